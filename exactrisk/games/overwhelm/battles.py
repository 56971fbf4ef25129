"""One battle: the cards, who wins, and the losses."""

from __future__ import annotations

from exactrisk.base.chance import Exact
from exactrisk.base.display import Table, View
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.showdown import ShowdownBattle
from exactrisk.battles.showdown import battle as showdown_battle
from exactrisk.combat.showdown.cards import (
    PLAY,
    cards_decide,
    equilibrium,
    left_after,
    sure_lead,
    turning_leads,
    win_chance,
)
from exactrisk.games.overwhelm.rules import about, overwhelm_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables import showdown as checks


def losses(soldiers: int, won: bool, rules: RulesLike = "overwhelm") -> int:
    """Find how many soldiers a side loses in a battle.

    The winner loses a tenth and the loser half, rounded to the nearest 100, with 50 going down.

    Parameters
    ----------
    soldiers
        The soldiers that it fought with.
    won
        Whether it won.
    rules
        Overwhelm's rules, or the name of one of their options.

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
    return stack - left_after(stack, won, overwhelm_rules(rules)[1])


def battle(attackers: int, defenders: int, rules: RulesLike = "overwhelm") -> ShowdownBattle:
    """Find the attacker's chance in an Overwhelm battle, when both sides play their cards as well as they can.

    Parameters
    ----------
    attackers
        The attacking soldiers.
    defenders
        The defending soldiers. An empty area defends with 0.
    rules
        Overwhelm's rules, or the name of one of their options.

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
    return showdown_battle(attackers, defenders, overwhelm_rules(rules)[0])


@result
class CardGame(Findings):
    """The card game, solved for every lead."""

    win_when_level: Exact = figure("With equal armies, the attacker wins", chance=True)
    sure_lead: int = figure("The attacker is sure to win with a lead of")


def card_game(rules: RulesLike = "overwhelm") -> CardGame:
    """Find the attacker's chance at every lead, and how each side should play its cards.

    The lead is the attacker's soldiers minus the defender's.

    Parameters
    ----------
    rules
        Overwhelm's rules, or the name of one of their options.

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
    game, showdown = overwhelm_rules(rules)
    edges = turning_leads(showdown)
    rows = []
    for least, beyond in zip([None, *edges], [*edges, None], strict=True):
        lead = edges[0] - 1 if least is None else least
        value, *mixes = equilibrium(lead, showdown)
        texts = [", ".join(map(str, mix)) if cards_decide(lead, showdown) else "any" for mix in mixes]
        rows.append((least, None if beyond is None else beyond - 1, value, *texts))
    columns = ("least_lead", "most_lead", "win", "attacker_cards", "defender_cards")
    view = View("least_lead most_lead", "win")
    return CardGame(
        Table("The card game, by the attacker's lead", columns, rows, ["win"], view),
        about(game, play=PLAY),
        win_when_level=win_chance(0, showdown),
        sure_lead=sure_lead(showdown),
    )
