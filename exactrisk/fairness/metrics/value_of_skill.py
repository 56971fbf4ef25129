"""What best play gains over a simple policy."""

from __future__ import annotations

import itertools
from functools import cache
from typing import Any, ClassVar

from exactrisk.base.chance import Number, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import unknown, whole
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.battles.win_table import WinChances, win_chances
from exactrisk.combat.terms import PLAYS
from exactrisk.fairness.metrics.ranges import dice_rules, every_army, largest_size, recorded
from exactrisk.fairness.purchase import slack
from exactrisk.rules.model import ROLES, RulesLike

_GAPS = ("attacker_gain", "defender_gain", "largest_difference")

_USUAL_SIZE = 10


class SkillValue(OldFindings):
    """What best play gains over a simple habit. The rows group the battles by size.

    Attributes
    ----------
    battles
        The number of battles tried.
    differ
        The share of them whose chance moves when both sides change from the habit to best play.
    attacker_gain
        The most that best play adds to the attacker's chance.
    attacker_gain_at
        The battle in which it does.
    defender_gain
        The most that best play adds to the defender's chance.
    defender_gain_at
        The battle in which it does.
    largest_difference
        The most that the chance moves when both sides change.
    largest_difference_at
        The battle in which it does.
    """

    battles: int
    differ: Number
    attacker_gain: Number
    attacker_gain_at: str | None
    defender_gain: Number
    defender_gain_at: str | None
    largest_difference: Number
    largest_difference_at: str | None
    _labels: ClassVar = {
        "battles": "Battles tried",
        "differ": "Battles in which skill matters",
        "attacker_gain": "The attacker gains at most",
        "attacker_gain_at": "The attacker gains most in",
        "defender_gain": "The defender gains at most",
        "defender_gain_at": "The defender gains most in",
        "largest_difference": "If both change, the chance moves at most",
        "largest_difference_at": "It moves most in",
    }


@question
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

    columns = (
        gaps(table("optimal", opponent), table(simple, opponent)),
        gaps(table(opponent, simple), table(opponent, "optimal")),
        gaps(table("optimal", "optimal"), table(simple, simple)),
    )
    battles = list(itertools.product(attacks, defences))
    by_size: dict[int, list[int]] = {}
    for place, (a, d) in enumerate(battles):
        by_size.setdefault(max(a.total, d.total), []).append(place)
    rows = [
        (
            size,
            len(places),
            ratio(sum(bool(columns[2][i]) for i in places), len(places)),
            *(max(column[i] for i in places) for column in columns),
        )
        for size, places in sorted(by_size.items())
    ]
    figures: dict[str, Any] = {
        "battles": len(battles),
        "differ": ratio(sum(map(bool, columns[2])), len(battles)),
    }
    for name, column in zip(_GAPS, columns, strict=True):
        figures[name] = largest = max(column)
        a, d = battles[column.index(largest)]
        figures[f"{name}_at"] = f"{a} v {d}" if largest else None
    notes = [
        "A gain is how much best play adds to a side's chance, in the battle where it adds most. Each row "
        "covers the battles whose larger army has that size. Kinds that fight alike in a role count as one.",
        "This is skill within a battle. It says nothing of choosing battles, or of a whole game.",
    ]
    about = recorded(
        table("optimal", "optimal").about, play=f"optimal minus {simple}, against {opponent} play"
    )
    title, chances = f"The value of skill, up to {up_to} a side", ("differ", *_GAPS)
    return SkillValue(
        Table(title, ("size", "battles", *chances), rows, chances), figures, about, notes, chances
    )
