"""How much of the game is the die's best face, and what each reading of the d8 changes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.display import Table
from exactrisk.base.distribution import Weights, total
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.progress import track
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY, win_chance
from exactrisk.games.overwhelm.influence import MAX_STUDY_ROLLS, SETTING, shares
from exactrisk.games.overwhelm.recruiting import (
    add,
    against,
    checked_rolls,
    leads,
    one_roll,
    recruits,
    roll_budget,
)
from exactrisk.games.overwhelm.rules import DEFAULT, Rules, RulesLike, about, as_rules


def _by_jackpot_lead(rolls: int, rules: Rules) -> list[tuple[int, Number, Number]]:
    """Each lead in jackpots, its chance, and the attacker's chance of winning with it."""
    budget, die = roll_budget(), one_roll(rules)
    best = max(die)
    kinds = {1: {best: die[best]}, 0: {amount: faces for amount, faces in die.items() if amount != best}}
    found: dict[int, Weights[int]] = {0: Weights({0: 1})}
    for sign in track((1, -1) * rolls, "Rolling"):
        grown: dict[int, Weights[int]] = {}
        for ahead, ways in found.items():
            for jackpots, roll in kinds.items():
                for lead, count in add(ways, roll if sign > 0 else against(roll), budget).items():
                    grown.setdefault(ahead + sign * jackpots, Weights())[lead] += count
        found = grown
    rows: list[tuple[int, Number, Number]] = []
    for ahead, ways in sorted(found.items()):
        chance = ratio(sum(ways.values()), sum(die.values()) ** (2 * rolls))
        rows.append((ahead, chance, ways.mean(lambda lead: win_chance(lead, rules))))
    return rows


class Lottery(OldFindings):
    """How much depends on the die's best face.

    Attributes
    ----------
    jackpot_share
        The share of a player's mean recruits that comes from jackpots.
    no_jackpot
        The chance that a player rolls none.
    jackpots_differ
        The chance that two players roll different numbers of them.
    more_jackpots_win
        The chance that the one with more then wins their battle.
    """

    jackpot_share: Exact
    no_jackpot: Exact
    jackpots_differ: Exact
    more_jackpots_win: Exact | None
    _labels: ClassVar = {
        "jackpot_share": "Share of all recruits that comes from jackpots",
        "no_jackpot": "A player rolls no jackpot",
        "jackpots_differ": "One player rolls more jackpots than the other",
        "more_jackpots_win": "That player then wins the battle",
    }


def lottery(rolls: int | None = None, rules: RulesLike = DEFAULT) -> Lottery:
    """Find how much of Overwhelm is a lottery on the jackpot, which is the roll that gives the most soldiers.

    Parameters
    ----------
    rolls
        The turns that each player spends recruiting. The default is the most that the rules allow between
        moves.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.

    Returns
    -------
    Lottery
        How much jackpots give and decide, with a row for each lead in jackpots.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.games.overwhelm.lottery().jackpot_share:.0%}"
    '81%'
    """
    rules = as_rules(rules)
    rolls = checked_rolls(rolls, rules, 1, MAX_STUDY_ROLLS)
    die = one_roll(rules)
    best, faces = max(die), sum(die.values())
    rows = _by_jackpot_lead(rolls, rules)
    differ = total(chance for ahead, chance, _ in rows if ahead)
    luckier = total(chance * (win if ahead > 0 else 1 - win) for ahead, chance, win in rows if ahead)
    figures = {
        "jackpot_share": ratio(best * die[best], sum(amount * count for amount, count in die.items())),
        "no_jackpot": ratio(faces - die[best], faces) ** rolls,
        "jackpots_differ": differ,
        "more_jackpots_win": luckier / differ if differ else None,
    }
    columns = ("lead_in_jackpots", "chance", "win")
    return Lottery(
        Table(f"Is it a lottery on the {best:,}?", columns, rows, columns[1:]),
        figures,
        about(rules, rolls=rolls, play=PLAY),
        [SETTING],
        list(figures),
    )


def _measures(rolls: int, rules: Rules) -> dict[str, Any]:
    gained, die = recruits(rolls, rules), one_roll(rules)
    stacks = [(rules.start + amount, chance) for amount, chance in gained.items()]
    doubled = total(chance * gained.at_least(2 * stack - rules.start) for stack, chance in stacks)
    battle = shares(leads(rolls, rolls, rules), rules)
    return {
        "mean": gained.mean,
        "low": gained.quantile("10%"),
        "high": gained.quantile("90%"),
        "sd_over_mean": gained.sd / gained.mean,
        "throws_a_turn": ratio(len(rules.recruit_table), sum(die.values())),
        "jackpot_share": max(die) * die[max(die)] * rolls / (sum(die.values()) * gained.mean),
        "two_to_one": 2 * doubled,
        "cards_decide": battle["cards_decide"],
        "beyond_ties": battle["beyond_ties"],
    }


class DiceComparison(OldFindings):
    """Recruiting dice side by side.

    Attributes
    ----------
    same_as_d6
        The dice whose recruits have exactly the same chances as a six-sided die's.
    """

    same_as_d6: list[str]
    _labels: ClassVar = {"same_as_d6": "Dice that give the same recruits as a d6"}


def compare_dice(
    rolls: int | None = None, rules: RulesLike = DEFAULT, *, tables: Mapping[str, Any] | None = None
) -> DiceComparison:
    """Find what the eight-sided recruiting die changes, by setting each reading of it beside a six-sided one.

    Parameters
    ----------
    rolls
        The turns that each player spends recruiting. The default is the most that the rules allow between
        moves.
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
    tables
        Your own dice to add, as a mapping from a name to the soldiers on each face.

    Returns
    -------
    DiceComparison
        A row for each die, with the spread of its recruits and how often the cards then decide.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.compare_dice().same_as_d6
    ['reroll-7-and-8']
    """
    rules = as_rules(rules)
    rolls = checked_rolls(rolls, rules, 1, MAX_STUDY_ROLLS)
    if not isinstance(tables or {}, Mapping):
        raise ExactRiskError(f"tables must map a name to each recruit table, not {shown(tables)}.")
    dice = {name: rules.adjusted(name) for name in ("d6", "reroll-7-and-8", "nothing-on-7-and-8")}
    if rules not in dice.values():
        dice["these rules"] = rules
    dice |= {str(name): rules.adjusted(recruit_table=table) for name, table in (tables or {}).items()}
    measured = {name: _measures(rolls, die) for name, die in track(dice.items(), "Trying each die")}
    columns = ("die", *measured["d6"])
    plain = recruits(1, dice["d6"])
    return DiceComparison(
        Table(
            "Did the d8 help?", columns, [(name, *m.values()) for name, m in measured.items()], columns[-4:]
        ),
        {"same_as_d6": [name for name, die in dice.items() if name != "d6" and recruits(1, die) == plain]},
        about(rules, rolls=rolls, play=PLAY),
        [
            SETTING,
            "Low and high are the 10% and 90% points of a player's recruits. Two to one is the chance that one "
            "army is at least twice the other. Sd over mean is their standard deviation over their mean, a float.",
        ],
    )
