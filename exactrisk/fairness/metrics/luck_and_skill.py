"""Whether a variant has less luck or more skill than another."""

from __future__ import annotations

from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Table
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.ranges import dice_rules, largest_size
from exactrisk.fairness.metrics.upsets import upsets
from exactrisk.fairness.metrics.value_of_skill import skill_up_to
from exactrisk.fairness.purchase import best_buy
from exactrisk.fairness.variants import Solving, assumptions, solving_terms
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.model import ROLES, Rules, RulesLike
from exactrisk.rules.questions import question


def _profile(rules: Rules, size: int, solving: Solving) -> dict[str, Any]:
    attacking, defending = (rules.ranked(role)[-1].name for role in ROLES)
    spread = upsets(rules, size=size, ratios="3/2", attacking=attacking, defending=defending, **solving)
    skill = skill_up_to(size, rules.adjusted(fewer_dice=True), solving)
    plain = battle(size, size, rules, **solving).win
    bought = [best_buy(rules.cost(size), size, rules, role=role, **solving).chance for role in ROLES]
    return {
        "upset": spread.upset,
        "doubt": spread.doubt,
        "band": spread.band,
        "play_matters": skill.differ,
        "play_gain": max(skill.attacker_gain, skill.defender_gain),
        "purchase_gain": max(bought[0] - plain, bought[1] - (1 - plain)),
        "one_more_attacker": battle(size + 1, size, rules, **solving).win - plain,
    }


@result
class LuckAndSkill(Findings):
    """How much of a battle is dice and how much is choice. The notes define each figure.

    The last three figures are None unless the rules differ from the baseline.
    """

    upset: Number = figure("The smaller army wins", chance=True)
    doubt: Number | None = figure("Range in which luck decides (doubt)")
    band: int = figure("Spread of survivors (band)")
    play_matters: Number = figure("Battles in which skill matters", chance=True)
    play_gain: Number = figure("Best play gains at most", chance=True)
    purchase_gain: Number = figure("The best purchase gains", chance=True)
    one_more_attacker: Number = figure("One more attacker gains", chance=True)
    less_luck: bool | None = figure(means="Whether the doubt is below the baseline's.", default=None)
    more_skill_in_play: bool | None = figure(means="Whether the play gain is above it.", default=None)
    more_skill_in_purchase: bool | None = figure(means="The same for the purchase gain.", default=None)


@question(PURCHASE, "commits_first")
def luck_and_skill(
    rules: RulesLike = "classic",
    baseline: RulesLike = "classic",
    *,
    size: int = 10,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> LuckAndSkill:
    """Find whether a variant has less luck, or rewards skill more, than the game that it came from.

    Parameters
    ----------
    baseline
        The rules to compare it with.
    size
        The size of the armies.

    Returns
    -------
    LuckAndSkill
        The variant's measures and three verdicts, with a row for each set of rules.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.fairness.luck_and_skill("elite", size=4)
    >>> found.more_skill_in_play, found.more_skill_in_purchase
    (True, True)
    """
    solving, size = solving_terms(play, exact, on_territory), whole(size, "size", 1)
    games = list(dict.fromkeys(dice_rules(each, "luck_and_skill") for each in (baseline, rules)))
    asked, size = size, min(largest_size(game, size) for game in games)
    profiles = [_profile(game, size, solving) for game in track(games, "Measuring")]
    before, after = profiles[0], profiles[-1]
    figures = dict(after)
    if len(games) > 1:
        near = 1e-12 if any(isinstance(each["upset"], float) for each in profiles) else 0
        doubts = before["doubt"], after["doubt"]
        figures |= {
            "less_luck": None if None in doubts else doubts[0] - doubts[1] > near,
            "more_skill_in_play": after["play_gain"] - before["play_gain"] > near,
            "more_skill_in_purchase": after["purchase_gain"] - before["purchase_gain"] > near,
        }
    notes = [
        f"Upset is the chance that {size} units beat an army half as large again, as the mean of both roles. "
        "Band is the distance between the 10% and 90% points of attackers left minus defenders left, when "
        "equal armies fight. Each side uses its best kind of unit.",
        f"Doubt is the number of extra attackers that lifts the chance of beating {size} from 10% to 90%, "
        "divided by the number needed for 50%. Less luck means less doubt.",
        f"Play matters is the share of battles, up to {size} a side, in which best play differs from always "
        "rolling the strongest units. Play gain is the most that it gains. For both, each side is allowed to "
        "roll fewer dice, even if the rules do not allow it.",
        f"Purchase gain is what a side gains by buying its best army instead of {size} plain units, against "
        f"{size} plain units, in the role where it gains more.",
        "These are single battles. Choosing which to fight is a skill of the whole game, and is not "
        "measured.",
    ]
    if size < asked:
        notes.append(f"The armies have {size} units and not {asked}, since these rules allow so many mixes.")
    chances = [name for name in after if name not in ("doubt", "band")]
    rows = [(game.label, *profile.values()) for game, profile in zip(games, profiles, strict=True)]
    about = assumptions(games, solving, (value for row in rows for value in row))
    return LuckAndSkill(Table("Luck and skill", ("rules", *after), rows, chances), about, notes, **figures)
