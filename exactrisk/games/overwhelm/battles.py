"""One battle: who wins, the losses, and how much the cards have to do with it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from exactrisk.base.chance import Exact, Number, parse_chance, percent
from exactrisk.base.display import Chart, Table
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError, Unreachable, shown
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.showdown import ShowdownBattle
from exactrisk.battles.showdown import battle as showdown_battle
from exactrisk.combat.showdown import cards, recruiting
from exactrisk.combat.showdown.cards import PLAY
from exactrisk.combat.showdown.recruiting import MAX_STUDY_ROLLS, FirstBattle, checked_rolls
from exactrisk.games.overwhelm.rules import (
    CARDS,
    LEVEL_START,
    LOSSES,
    RECRUITS,
    about,
    glossary,
    overwhelm_rules,
)
from exactrisk.rules.battle_uses import BATTLE
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables import showdown as checks
from exactrisk.rules.tables.showdown import Showdown


@glossary.question(LOSSES)
def losses(soldiers: int, won: bool, rules: RulesLike = "overwhelm") -> int:
    """Find how many soldiers a side loses in a battle.

    The winner loses a tenth and the loser half, rounded to the nearest 100, with 50 going down.

    Parameters
    ----------
    soldiers
        The soldiers that it fought with.
    won
        Whether it won.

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
    return stack - cards.left_after(stack, won, overwhelm_rules(rules)[1])


@glossary.question(BATTLE)
def battle(attackers: int, defenders: int, rules: RulesLike = "overwhelm") -> ShowdownBattle:
    """Find the attacker's chance in an Overwhelm battle, when both sides play their cards as well as they can.

    Parameters
    ----------
    attackers
        The attacking soldiers.
    defenders
        The defending soldiers. An empty area defends with 0.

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


@glossary.question(CARDS)
def card_game(rules: RulesLike = "overwhelm") -> CardGame:
    """Find the attacker's chance at every lead, and how each side should play its cards.

    The lead is the attacker's soldiers minus the defender's.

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
    edges = cards.turning_leads(showdown)
    rows = []
    for least, beyond in zip([None, *edges], [*edges, None], strict=True):
        lead = edges[0] - 1 if least is None else least
        value, *mixes = cards.equilibrium(lead, showdown)
        texts = [", ".join(map(str, mix)) if cards.cards_decide(lead, showdown) else "any" for mix in mixes]
        rows.append((least, None if beyond is None else beyond - 1, value, *texts))
    columns = ("least_lead", "most_lead", "win", "attacker_cards", "defender_cards")
    chart = Chart("least_lead most_lead", "win")
    return CardGame(
        Table("The card game, by the attacker's lead", columns, rows, ["win"], chart),
        about(game, play=PLAY),
        win_when_level=cards.win_chance(0, showdown),
        sure_lead=cards.sure_lead(showdown),
    )


@result
class CardsMatter(Findings):
    """How much the cards matter."""

    cards_decide: Number = figure(
        "The cards decide", "The chance that the winner depends on the cards played.", chance=True
    )
    level: Number = figure("The armies are equal", chance=True)
    beyond_ties: Number = figure("The cards decide between unequal armies", chance=True)
    upset: Number = figure("The smaller army wins", chance=True)
    win: Number = figure("The attacker wins", chance=True)


@glossary.question(CARDS, RECRUITS)
def cards_matter(
    rolls: int | None = None, rules: RulesLike = "overwhelm", *, defender_rolls: int | None = None
) -> CardsMatter:
    """Find how often the cards decide a battle, between two players who start level and then recruit.

    Parameters
    ----------
    defender_rolls
        The defender's turns of recruiting, if they differ from the attacker's.

    Returns
    -------
    CardsMatter
        The chance that the winner depends on the cards, with a row for each number of rolls so far.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.games.overwhelm.cards_matter(4).cards_decide:.1%}"
    '11.8%'
    """
    game, showdown = overwhelm_rules(rules)
    rolls = checked_rolls(rolls, showdown, most=MAX_STUDY_ROLLS)
    theirs = checked_rolls(rolls if defender_rolls is None else defender_rolls, showdown, 0, MAX_STUDY_ROLLS)
    rows = []
    for turn in track(range(max(rolls, theirs) + 1), "Recruiting"):
        made = min(turn, rolls), min(turn, theirs)
        battle = recruiting.first_battle(*made, showdown)
        rows.append((*made, *battle))
    chances, chart = FirstBattle._fields, Chart("rolls", "cards_decide beyond_ties upset")
    table = Table("Do the cards matter?", ("rolls", "defender_rolls", *chances), rows, chances, chart)
    return CardsMatter(table, about(game, play=PLAY), [LEVEL_START], **battle._asdict())


def _least_bonus(lead: int, showdown: Showdown) -> int | None:
    """The least bonus with which the cards decide at this lead. Any greater one does too."""
    over = lead - cards.level_lead(showdown)
    bonus = over + 1 if over >= 0 else -over
    return bonus if cards.cards_decide(lead, replace(showdown, bonus=bonus)) else None


@result
class BonusNeeded(Findings):
    """The least bonus with which the cards decide the share of battles that was asked for."""

    share_wanted: Number = figure(chance=True)
    bonus: int = figure("Bonus needed")
    cards_decide: Number = figure("With it, the cards decide", chance=True)
    bonus_beyond_ties: int | None = figure("Bonus that does more than break ties")


@glossary.question(CARDS, RECRUITS, "-bonus token")
def bonus_needed(
    share: Number | str = "50%", rules: RulesLike = "overwhelm", *, rolls: int | None = None
) -> BonusNeeded:
    """Find how large the winning card's bonus must be for the cards to decide a given share of battles.

    Parameters
    ----------
    share
        The share of battles that the cards should decide, such as `"50%"`.

    Returns
    -------
    BonusNeeded
        The least such `bonus`, in whole tokens, with a row for each bonus at which the share rises.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.bonus_needed().bonus_beyond_ties
    900
    """
    (game, showdown), wanted = overwhelm_rules(rules), parse_chance(share, "The share of battles")
    rolls = checked_rolls(rolls, showdown, most=MAX_STUDY_ROLLS)
    gained: dict[int, list[tuple[int, Number]]] = defaultdict(list, {0: []})
    for lead, chance in track(recruiting.leads(rolls, rolls, showdown).items(), "Trying each lead"):
        if (least := _least_bonus(lead, showdown)) is not None:
            gained[-(-least // showdown.token) * showdown.token].append((lead, chance))
    rows: list[tuple[int, Number]] = []
    for bonus in sorted(gained):
        rows.append((bonus, total([rows[-1][1] if rows else Exact(0), *(p for _, p in gained[bonus])])))
    if rows[-1][1] < wanted:
        raise Unreachable(
            f"With this card table no bonus lets the cards decide more than {percent(rows[-1][1])} of "
            "battles.",
            "Ask for less, or give both sides a card that can win.",
        )
    bonus, reached = next(row for row in rows if row[1] >= wanted)
    beyond = min((step for step, found in gained.items() if any(lead for lead, _ in found)), default=None)
    return BonusNeeded(
        Table("What bonus would make the cards matter?", ("bonus", "cards_decide"), rows, ["cards_decide"]),
        about(game, rolls=rolls),
        [LEVEL_START],
        share_wanted=wanted,
        bonus=bonus,
        cards_decide=reached,
        bonus_beyond_ties=beyond,
    )
