"""One battle: the cards, who wins, and the losses."""

from __future__ import annotations

from typing import ClassVar

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import OldFindings
from exactrisk.battles import showdown
from exactrisk.battles.showdown import ShowdownBattle
from exactrisk.combat.showdown.cards import (
    PLAY,
    cards_decide,
    equilibrium,
    left_after,
    turning_leads,
    win_chance,
)
from exactrisk.games.overwhelm.rules import DEFAULT, RulesLike, about, as_rules
from exactrisk.rules.tables import showdown as checks


def losses(soldiers: int, won: bool, rules: RulesLike = DEFAULT) -> int:
    """Find how many soldiers a side loses in a battle.

    The winner loses a tenth and the loser half, rounded to the nearest 100, with 50 going down.

    Parameters
    ----------
    soldiers
        The soldiers that it fought with.
    won
        Whether it won.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.

    Returns
    -------
    int
        The soldiers lost.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.losses(1500, won=True), er.games.overwhelm.losses(1600, won=True)
    (100, 200)
    """
    if won not in (True, False):
        raise ExactRiskError(f"won must be True or False, not {shown(won)}.")
    stack = checks.soldiers(soldiers, "The number of soldiers")
    return stack - left_after(stack, won, as_rules(rules))


def battle(attackers: int, defenders: int, rules: RulesLike = DEFAULT) -> ShowdownBattle:
    """Find the attacker's chance in an Overwhelm battle, when both sides play their cards as well as they
    can.

    Parameters
    ----------
    attackers
        The attacking soldiers.
    defenders
        The defending soldiers. An empty area defends with 0.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.

    Returns
    -------
    ShowdownBattle
        The attacker's chance to `win`, how often each side should play each card, and the survivors.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.battle(1100, 1000).win
    Exact(2, 3)
    """
    return showdown.battle(attackers, defenders, as_rules(rules)._as_preset())


class CardGame(OldFindings):
    """The card game, solved for every lead.

    Attributes
    ----------
    win_when_level
        The attacker's chance between equal armies.
    sure_lead
        The least lead with which the attacker wins whatever the defender plays.
    """

    win_when_level: Exact
    sure_lead: int
    _labels: ClassVar = {
        "win_when_level": "With equal armies, the attacker wins",
        "sure_lead": "The attacker is sure to win with a lead of",
    }


def card_game(rules: RulesLike = DEFAULT) -> CardGame:
    """Find the attacker's chance at every lead, and how each side should play its cards.

    The lead is the attacker's soldiers minus the defender's.

    Parameters
    ----------
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.

    Returns
    -------
    CardGame
        A row for each range of leads.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.card_game().sure_lead
    501
    """
    rules = as_rules(rules)
    edges = turning_leads(rules)
    rows = []
    for least, beyond in zip([None, *edges], [*edges, None], strict=True):
        lead = edges[0] - 1 if least is None else least
        value, *mixes = equilibrium(lead, rules)
        texts = [", ".join(map(str, mix)) if cards_decide(lead, rules) else "any" for mix in mixes]
        rows.append((least, None if beyond is None else beyond - 1, value, *texts))
    columns = ("least_lead", "most_lead", "win", "attacker_cards", "defender_cards")
    figures = {
        "win_when_level": win_chance(0, rules),
        "sure_lead": next(edge for edge in edges if win_chance(edge, rules) == ratio(1)),
    }
    return CardGame(
        Table("The card game, by the attacker's lead", columns, rows, ["win"]),
        figures,
        about(rules, play=PLAY),
        chances=["win_when_level"],
    )
