"""The recruiting die: what it gives, how much turns on its best face, and whether early luck lasts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.display import Table
from exactrisk.base.distribution import Distribution, Weights, total
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.showdown import recruiting
from exactrisk.combat.showdown.cards import PLAY, left_after, showdown_of, win_chance
from exactrisk.combat.showdown.recruiting import (
    MAX_STUDY_ROLLS,
    add,
    against,
    checked_rolls,
    one_roll,
    recruited,
)
from exactrisk.games._arguments import mapping
from exactrisk.games.overwhelm.rules import (
    CARDS,
    LEVEL_START,
    LOSSES,
    RECRUITS,
    about,
    glossary,
    overwhelm_rules,
)
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables.showdown import Showdown

MAX_BATTLES = 100


@glossary.question(RECRUITS)
def recruits(rolls: int | None = None, rules: RulesLike = "overwhelm") -> Distribution:
    """Find the chance of each number of soldiers that some turns of recruiting give.

    Parameters
    ----------
    rolls
        The turns that are spent recruiting. By default, all that the rules allow.

    Returns
    -------
    Distribution
        A mapping from each total, without the starting soldiers, to its chance. It also has a `mean`.

    Examples
    --------
    >>> import exactrisk as er
    >>> print(er.games.overwhelm.recruits(1).mean)
    2050
    """
    game, showdown = overwhelm_rules(rules)
    rolls = checked_rolls(rolls, showdown)
    return recruited(rolls, showdown, about(game, rolls=rolls))


def _by_jackpot_lead(rolls: int, rules: Showdown) -> list[tuple[int, Number, Number]]:
    """Each lead in jackpots, its chance, and the attacker's chance of winning with it."""
    budget, die = recruiting.roll_budget(), one_roll(rules)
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


@result
class Lottery(Findings):
    """How much depends on the die's best face."""

    jackpot_share: Exact = figure("Share of all recruits that comes from jackpots", chance=True)
    no_jackpot: Number = figure("A player rolls no jackpot", chance=True)
    jackpots_differ: Number = figure("One player rolls more jackpots than the other", chance=True)
    more_jackpots_win: Number | None = figure("That player then wins the battle", chance=True)


@glossary.question(CARDS, RECRUITS)
def lottery(rolls: int | None = None, rules: RulesLike = "overwhelm") -> Lottery:
    """Find how much of Overwhelm is a lottery on the jackpot, which is the roll that gives the most soldiers.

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
    game, showdown = overwhelm_rules(rules)
    rolls, die = checked_rolls(rolls, showdown, 1, MAX_STUDY_ROLLS), one_roll(showdown)
    best, faces = max(die), sum(die.values())
    rows = _by_jackpot_lead(rolls, showdown)
    differ = total(chance for ahead, chance, _ in rows if ahead)
    luckier = total(chance * (win if ahead > 0 else 1 - win) for ahead, chance, win in rows if ahead)
    columns = ("lead_in_jackpots", "chance", "win")
    return Lottery(
        Table(f"Is it a lottery on the {best:,}?", columns, rows, columns[1:]),
        about(game, rolls=rolls, play=PLAY),
        [LEVEL_START],
        jackpot_share=recruiting.jackpot_share(showdown),
        no_jackpot=ratio(faces - die[best], faces) ** rolls,
        jackpots_differ=differ,
        more_jackpots_win=luckier / differ if differ else None,
    )


def _measures(rolls: int, rules: Showdown) -> dict[str, Any]:
    gained, battle = recruited(rolls, rules), recruiting.first_battle(rolls, rolls, rules)
    doubled = total(chance * gained.at_least(rules.start + 2 * amount) for amount, chance in gained.items())
    return {
        "mean": gained.mean,
        "low": gained.quantile("10%"),
        "high": gained.quantile("90%"),
        "sd_over_mean": gained.sd / gained.mean,
        "throws_a_turn": ratio(len(rules.recruit_table), sum(one_roll(rules).values())),
        "jackpot_share": recruiting.jackpot_share(rules),
        "two_to_one": 2 * doubled,
        "cards_decide": battle.cards_decide,
        "beyond_ties": battle.beyond_ties,
    }


@result
class DiceComparison(Findings):
    """Recruiting dice side by side."""

    same_as_d6: list[str] = figure("Dice that give the same recruits as a d6")


@glossary.question(CARDS, RECRUITS, "start")
def compare_dice(
    rolls: int | None = None, rules: RulesLike = "overwhelm", *, tables: Mapping[str, Any] | None = None
) -> DiceComparison:
    """Find what the eight-sided recruiting die changes, by setting each reading of it beside a six-sided one.

    Parameters
    ----------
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
    game, showdown = overwhelm_rules(rules)
    rolls = checked_rolls(rolls, showdown, 1, MAX_STUDY_ROLLS)
    tables = mapping(tables or None, "tables must map a name to each recruit table")

    def with_die(*option: str, **setting: Any) -> Showdown:
        faces = showdown_of(load_rules("overwhelm", *option, **setting)).recruit_table
        return replace(showdown, recruit_table=faces)

    dice = {name: with_die(name) for name in ("d6", "reroll-7-and-8", "nothing-on-7-and-8")}
    if showdown not in dice.values():
        dice["these rules"] = showdown
    dice |= {str(name): with_die(recruit_table=faces) for name, faces in tables.items()}
    measured = {name: _measures(rolls, die) for name, die in track(dice.items(), "Trying each die")}
    columns, plain = ("die", *measured["d6"]), recruited(1, dice["d6"])
    rows = [(name, *measures.values()) for name, measures in measured.items()]
    return DiceComparison(
        Table("Did the d8 help?", columns, rows, columns[-4:]),
        about(game, rolls=rolls, play=PLAY),
        [
            LEVEL_START,
            "Low and high are the 10% and 90% points of a player's recruits. Two to one is the chance that one "
            "army is at least twice the other. Sd over mean is their standard deviation over their mean, a float.",
        ],
        same_as_d6=[name for name, die in dice.items() if name != "d6" and recruited(1, die) == plain],
    )


def _unharmed(won: bool, rules: Showdown) -> int | None:
    """The largest stack of whole tokens whose loss rounds to nothing; None if no stack ever loses any."""
    share = rules.winner_loss if won else rules.loser_loss
    if not share:
        return None
    tokens = {"up": 0, "nearest": 1 // (2 * share), "down": -(-1 // share) - 1}[rules.rounding]
    return tokens * rules.token


def _raids_to_halve(stack: int, rules: Showdown) -> int | None:
    """How many won battles cost a stack half of its soldiers, if at most 10,000 do."""
    left = stack
    for raids in range(1, 10_001):
        left = left_after(left, True, rules)
        if 2 * left <= stack:
            return raids
    return None


@result
class Runaway(Findings):
    """How the winner of a first battle fares."""

    wins_next: Number = figure("It wins the second battle", chance=True)
    wins_last: Number = figure("It wins the last battle", chance=True)
    immortal_stack: int | None = figure("Largest army that loses nobody when beaten")
    free_winner: int | None = figure("Largest army that loses nobody when it wins")
    raids_to_halve_a_jackpot: int | None = figure("Won battles that halve the best roll's army")


@glossary.question(CARDS, RECRUITS, LOSSES, "start")
def runaway(battles: int = 3, rules: RulesLike = "overwhelm", *, rolls: int | None = None) -> Runaway:
    """Find whether the winner of one battle goes on winning.

    Two players recruit and then fight with everything, again and again. The rows set this beside the same
    feud with no losses, in which only early luck carries over.

    Parameters
    ----------
    battles
        The number of battles, counting the first.
    rolls
        The turns that each player spends recruiting before each battle. By default, all that the rules allow.

    Returns
    -------
    Runaway
        The chance that the first battle's winner wins each later one.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.runaway(2).immortal_stack
    100
    """
    game, showdown = overwhelm_rules(rules)
    battles, rolls = whole(battles, "The number of battles", 2, MAX_BATTLES), checked_rolls(rolls, showdown)
    feud = recruiting.feud(battles, rolls, showdown)
    bloodless = recruiting.feud(battles, rolls, replace(showdown, winner_loss=Exact(0), loser_loss=Exact(0)))
    rows = [(n + 2, *feud[n], *bloodless[n]) for n in range(battles - 1)]
    columns = ("battle", "win", "mean_lead", "win_without_losses", "mean_lead_without_losses")
    return Runaway(
        Table("How the first battle's winner fares", columns, rows, ["win", "win_without_losses"]),
        about(game, rolls=rolls, play=PLAY),
        [
            "Before each battle both sides recruit. Both fight with everything, and either is as likely to "
            "attack. The loser always has an area to retreat to."
        ],
        wins_next=feud[0][0],
        wins_last=feud[-1][0],
        immortal_stack=_unharmed(False, showdown),
        free_winner=_unharmed(True, showdown),
        raids_to_halve_a_jackpot=_raids_to_halve(max(one_roll(showdown)), showdown),
    )
