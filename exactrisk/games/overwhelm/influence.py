"""How often the cards decide a battle, and what bonus would let them."""

from __future__ import annotations

from collections import defaultdict
from typing import ClassVar

from exactrisk.base.chance import Exact, Number, parse_chance, percent
from exactrisk.base.display import Table
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.errors import Unreachable
from exactrisk.base.progress import track
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY, cards_decide, level_lead, win_chance
from exactrisk.games.overwhelm.recruiting import checked_rolls, leads
from exactrisk.games.overwhelm.rules import DEFAULT, Rules, RulesLike, about, as_rules

MAX_STUDY_ROLLS = 40
SETTING = "Both sides start level, recruit, and then fight one battle with everything."


def shares(lead: Distribution, rules: Rules) -> dict[str, Number]:
    """What becomes of a battle whose lead has this distribution."""
    close = [(n, chance) for n, chance in lead.items() if cards_decide(n, rules)]
    upsets = (p * (win_chance(n, rules) if n < 0 else 1 - win_chance(n, rules)) for n, p in close if n)
    return {
        "cards_decide": total(chance for _, chance in close),
        "level": lead.get(0, Exact(0)),
        "beyond_ties": total(chance for n, chance in close if n),
        "upset": total(upsets),
        "win": total(chance * win_chance(n, rules) for n, chance in lead.items()),
    }


class CardsMatter(OldFindings):
    """How much the cards matter.

    Attributes
    ----------
    cards_decide
        The chance that the winner depends on the cards played.
    level
        The chance that the two armies are equal.
    beyond_ties
        The chance that the armies differ and the cards still decide.
    upset
        The chance that the smaller army wins.
    win
        The attacker's chance.
    """

    cards_decide: Exact
    level: Exact
    beyond_ties: Exact
    upset: Exact
    win: Exact
    _labels: ClassVar = {
        "cards_decide": "The cards decide",
        "level": "The armies are equal",
        "beyond_ties": "The cards decide between unequal armies",
        "upset": "The smaller army wins",
        "win": "The attacker wins",
    }


def cards_matter(
    rolls: int | None = None, rules: RulesLike = DEFAULT, *, defender_rolls: int | None = None
) -> CardsMatter:
    """Find how often the cards decide a battle, between two players who start level and then recruit.

    Parameters
    ----------
    rolls
        The turns that each player spends recruiting. The default is the most that the rules allow between
        moves.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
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
    rules = as_rules(rules)
    rolls = checked_rolls(rolls, rules, most=MAX_STUDY_ROLLS)
    theirs = rolls if defender_rolls is None else checked_rolls(defender_rolls, rules, most=MAX_STUDY_ROLLS)
    rows = []
    for turn in track(range(max(rolls, theirs) + 1), "Recruiting"):
        made = min(turn, rolls), min(turn, theirs)
        figures = shares(leads(*made, rules), rules)
        rows.append((*made, *figures.values()))
    table = Table("Do the cards matter?", ("rolls", "defender_rolls", *figures), rows, list(figures))
    return CardsMatter(table, figures, about(rules, play=PLAY), [SETTING], list(figures))


def _least_bonus(lead: int, rules: Rules) -> int | None:
    """The least bonus with which the cards decide at this lead. Any greater one does too."""
    over = lead - level_lead(rules)
    bonus = over + 1 if over >= 0 else -over
    return bonus if cards_decide(lead, rules.adjusted(bonus=bonus)) else None


class BonusNeeded(OldFindings):
    """The bonus that would make the cards matter.

    Attributes
    ----------
    share_wanted
        The share of battles that was asked for.
    bonus
        The least bonus that reaches it.
    cards_decide
        The share that the cards decide with that bonus.
    bonus_beyond_ties
        The least bonus with which the cards ever decide between unequal armies.
    """

    share_wanted: Exact
    bonus: int
    cards_decide: Exact
    bonus_beyond_ties: int | None
    _labels: ClassVar = {
        "bonus": "Bonus needed",
        "cards_decide": "With it, the cards decide",
        "bonus_beyond_ties": "Bonus that does more than break ties",
    }


def bonus_needed(
    share: Number | str = "50%", rules: RulesLike = DEFAULT, *, rolls: int | None = None
) -> BonusNeeded:
    """Find how large the winning card's bonus must be for the cards to decide a given share of battles.

    Parameters
    ----------
    share
        The share of battles that the cards should decide, such as `"50%"`.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
    rolls
        The turns that each player spends recruiting. The default is the most that the rules allow between
        moves.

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
    rules, wanted = as_rules(rules), parse_chance(share, "The share of battles")
    rolls = checked_rolls(rolls, rules, most=MAX_STUDY_ROLLS)
    gained: dict[int, list[tuple[int, Number]]] = defaultdict(list, {0: []})
    for lead, chance in track(leads(rolls, rolls, rules).items(), "Trying each lead"):
        if (least := _least_bonus(lead, rules)) is not None:
            gained[-(-least // rules.token) * rules.token].append((lead, chance))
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
        {"share_wanted": wanted, "bonus": bonus, "cards_decide": reached, "bonus_beyond_ties": beyond},
        about(rules, rolls=rolls),
        [SETTING],
        ["share_wanted", "cards_decide"],
    )
