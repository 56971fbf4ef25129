"""What best play gains over a simple policy."""

from __future__ import annotations

import itertools
from functools import cache

from exactrisk.base.chance import Number, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.errors import unknown, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import WinChances, win_chances
from exactrisk.combat.terms import PLAYS
from exactrisk.fairness.metrics.ranges import dice_rules, every_army, largest_size, recorded
from exactrisk.fairness.purchase import slack
from exactrisk.fairness.variants import Solving
from exactrisk.rules.battle_uses import BATTLE
from exactrisk.rules.model import ROLES, Rules, RulesLike
from exactrisk.rules.questions import question

_USUAL_SIZE = 10
_CHANCES = ("differ", "attacker_gain", "defender_gain", "largest_difference")
_VIEW = Chart("size", "differ | attacker_gain defender_gain")


@result
class SkillValue(Findings):
    """What best play adds to each side's chance, over a simple habit. The rows group the battles by size."""

    battles: int = figure("Battles tried")
    differ: Number = figure(
        "Battles in which skill matters", "The share whose chance moves when both sides change.", chance=True
    )
    attacker_gain: Number = figure("The attacker gains at most", chance=True)
    attacker_gain_at: str | None = figure("The attacker gains most in")
    defender_gain: Number = figure("The defender gains at most", chance=True)
    defender_gain_at: str | None = figure("The defender gains most in")
    largest_difference: Number = figure("If both change, the chance moves at most", chance=True)
    largest_difference_at: str | None = figure("It moves most in")


@question(BATTLE)
def value_of_skill(
    rules: RulesLike = "classic",
    *,
    up_to: int = _USUAL_SIZE,
    simple: str = "strongest",
    opponent: str = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> SkillValue:
    """Find how much a player gains by choosing dice and casualties well, instead of following a simple habit.

    Every battle with up to `up_to` units a side is solved twice, once with each way of playing.

    Parameters
    ----------
    up_to
        The most units on each side.
        The default is lowered for rules with several kinds of unit and more than plain paired dice.
    simple
        The habit: `"strongest"` rolls the best units and gives up the worst, and `"weakest"` does the
        opposite.
    opponent
        How the other side plays: `"optimal"`, `"strongest"` or `"weakest"`.

    Returns
    -------
    SkillValue
        The most that each side gains, and the share of battles in which skill makes any difference.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.fairness.value_of_skill("classic with fewer-dice").attacker_gain
    Exact(0, 1)
    """
    game, up_to = dice_rules(rules, "value_of_skill"), whole(up_to, "up_to", 1)
    up_to = largest_size(game, up_to) if up_to == _USUAL_SIZE else up_to
    for name in (simple, opponent):
        if name not in PLAYS:
            raise unknown("play", name, PLAYS)
    attacks, defences = (every_army(game, role, up_to) for role in ROLES)

    @cache
    def table(*play: str) -> WinChances:
        return win_chances(attacks, defences, game, play=play, exact=exact, on_territory=on_territory)

    def gaps(more: WinChances, less: WinChances) -> list[Number]:
        near = max(slack(more.about), slack(less.about))
        pairs = zip(itertools.chain(*more.cells), itertools.chain(*less.cells), strict=True)
        return [gap if (gap := abs(p - q)) > near else 0 * gap for p, q in pairs]

    attack = gaps(table("optimal", opponent), table(simple, opponent))
    defence = gaps(table(opponent, simple), table(opponent, "optimal"))
    both = gaps(table("optimal", "optimal"), table(simple, simple))
    battles = list(itertools.product(attacks, defences))
    by_size: dict[int, list[int]] = {}
    for place, (a, d) in enumerate(battles):
        by_size.setdefault(max(a.total, d.total), []).append(place)
    rows = [
        (
            size,
            len(places),
            ratio(sum(bool(both[i]) for i in places), len(places)),
            *(max(column[i] for i in places) for column in (attack, defence, both)),
        )
        for size, places in sorted(by_size.items())
    ]

    def largest_at(column: list[Number]) -> str | None:
        a, d = battles[column.index(max(column))]
        return f"{a} v {d}" if any(column) else None

    notes = [
        "A gain is how much best play adds to a side's chance, in the battle where it adds most. Each row "
        "covers the battles whose larger army has that size. Kinds that fight alike in a role count as one.",
        "This is skill within a battle. It says nothing of choosing battles, or of a whole game.",
    ]
    play = f"optimal minus {simple}, against {opponent} play"
    title = f"The value of skill, up to {up_to} a side"
    return SkillValue(
        Table(title, ("size", "battles", *_CHANCES), rows, _CHANCES, _VIEW),
        recorded(table("optimal", "optimal").about, play=play),
        notes,
        battles=len(battles),
        differ=ratio(sum(map(bool, both)), len(battles)),
        attacker_gain=max(attack),
        attacker_gain_at=largest_at(attack),
        defender_gain=max(defence),
        defender_gain_at=largest_at(defence),
        largest_difference=max(both),
        largest_difference_at=largest_at(both),
    )


def skill_up_to(size: int, rules: Rules, solving: Solving) -> SkillValue:
    """`value_of_skill`, which chooses the sides' play itself."""
    return value_of_skill(rules, up_to=size, exact=solving["exact"], on_territory=solving["on_territory"])
