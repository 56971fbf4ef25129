"""How many ways a phase can go, found without listing any of them."""

from __future__ import annotations

import math
from typing import NamedTuple

from exactrisk.dice.clash import PhaseClash
from exactrisk.rules.model import Rules

HUGE = 10**60  # counts stop here, so that their products still fit a float


class Size(NamedTuple):
    """Rough counts for one phase of an average state, or for a whole round."""

    pairs: float  # of the two sides' states
    outcomes: float
    casualties: float  # the ways to take the hits of those outcomes
    hits: float  # the pairs of numbers of hits, up to the most that can be scored


def _outcomes(rules: Rules, stage: PhaseClash, dice: tuple[int, int], hits: list[int]) -> float:
    combat, mechanic = rules.combat, stage.phase.mechanic
    if mechanic == "target" or (mechanic == "rate" and combat.luck):
        return math.prod(1 + most / 2 for most in hits)
    if mechanic == "rate":
        return 4 if combat.rounding == "weighted" else 1
    if mechanic == "sums":
        return sum(hits) / 2 if combat.loser_loses == "difference" else 3
    menus = 1
    for thrower, count in zip(stage.throwers, dice, strict=True):
        troops = thrower.troops
        kinds = (
            len(troops.slots) if thrower.is_tied else len({unit.die(troops.role) for unit in troops.units})
        )
        menus *= math.comb(kinds + count - 1 + rules.fewer_dice, count)
    return (min(dice) + 2) * max(1, min(menus, HUGE) / 2) * (50 if stage.defender_sees else 1)


def size_of(
    rules: Rules, stage: PhaseClash, dice: tuple[int, int], lives: list[int], states: list[int]
) -> Size:
    """The counts for a phase, given each side's most dice, hit points and states."""
    loses = rules.combat.loser_loses
    most = {"paired": [min(dice)] * 2, "sums": [loses] * 2 if isinstance(loses, int) else lives}
    hits = list(map(min, most.get(stage.phase.mechanic, dice[::-1]), lives))
    outcomes = casualties = _outcomes(rules, stage, dice, hits)
    for troops, count, life, taken in zip(stage.sides, states, lives, hits, strict=True):
        ways = math.comb(len(troops.slots) - 1 + taken // 2, len(troops.slots) - 1)
        casualties *= min(max(1, count / (life + 1) / 2), ways)
    return Size(math.prod(states), outcomes, casualties, math.prod(1 + taken for taken in hits))
