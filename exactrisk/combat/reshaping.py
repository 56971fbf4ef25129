"""Outcomes pulled towards the likely ones, by the method that SMG Studio published for Balanced Blitz."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple
from typing import Any, TypeVar

from gmpy2 import context, mpfr, mpq

from exactrisk.base.chance import Number
from exactrisk.combat.numbers import FLOOR
from exactrisk.rules.model import Reshape

K = TypeVar("K")
_BITS = 256  # so many that only the last rounding, to a float, adds any error
_NOISE = 2.0 ** (50 - _BITS)  # a smaller difference may be only their rounding
LAST_ROUNDING = 2.0**-52


def _sharpened(win: Any, shape: Reshape, bound: float) -> Any:
    """A chance that may be on the very point of snapping does snap."""
    if min(win, 1 - win) <= (shape.snap and shape.snap + bound):
        return int(win > 0.5)
    return win**shape.win_power / (win**shape.win_power + (1 - win) ** shape.win_power)


def reshaped_win(win: Any, shape: Reshape, bound: float) -> Any:
    """The win chance after reshaping, from the true one and a bound on its error."""
    return min(1.0, max(0.0, (_sharpened(win, shape, bound) - shape.trim) / (1 - 2 * shape.trim)))


def reshaped_bound(bound: float, shape: Reshape) -> float:
    """A bound on the error of `reshaped_win`: the true chance's, times the steepest slope."""
    return (bound + 2.0**-50) * shape.win_power / (1 - 2 * shape.trim)


def _rescaled(chances: Mapping[K, Any], mass: Any) -> dict[K, Any]:
    whole = sum(chances.values())
    return {key: chance / whole * mass for key, chance in chances.items() if chance and mass}


def reshaped(
    wins: Mapping[K, Number], losses: Mapping[K, Number], shape: Reshape, bound: float
) -> tuple[dict[K, float], float]:
    """The new chances of the outcomes, each of the two lists being given from best to worst for the attacker.

    `bound` limits the error in the chance of any set of outcomes, and the same is returned for the new chances.
    """
    with context(precision=_BITS):
        shape = Reshape(*(mpfr(repr(value)) for value in astuple(shape)))
        sides = [
            {key: mpfr(mpq(*p.as_integer_ratio())) for key, p in each.items()} for each in (wins, losses)
        ]
        slack = bound or _NOISE
        win = sum(sides[0].values()) / sum(sum(side.values()) for side in sides)
        sharp, final = _sharpened(win, shape, slack), reshaped_win(win, shape, slack)
        trimmed, before = {}, 0
        for key, chance in (_rescaled(sides[0], sharp) | _rescaled(sides[1], 1 - sharp)).items():
            inside = min(before + chance, 1 - shape.trim) - max(before, shape.trim) if shape.trim else chance
            if inside > (_NOISE if shape.trim else 0):
                trimmed[key] = inside
            before += chance
        # All the errors together, in size, are at most twice `bound`. Rescaling a list doubles that twice at
        # most, and the slope of the win chance counts on both lists. Trimming counts it twice more at each cut.
        spread = (8 + 2 * shape.win_power) * bound * (5 if shape.trim else 1)
        found, error = dict[K, float](), spread / (1 - 2 * shape.trim) + LAST_ROUNDING
        for side, mass in zip(sides, (final, 1 - final), strict=True):
            kept = {key: p for key, p in trimmed.items() if key in side}
            raised = {key: p**shape.outcome_power for key, p in kept.items()}
            found |= {key: max(float(p), FLOOR) for key, p in _rescaled(raised, mass).items()}
            if kept:  # the power's steepest slope, against the sum that it is then divided by
                slope = shape.outcome_power * (max(kept.values()) + spread) ** (shape.outcome_power - 1)
                error += mass * min(1, slope * spread / sum(raised.values()))
        return found, float(error)
