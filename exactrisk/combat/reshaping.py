"""Outcomes pulled towards the likely ones, by the method that SMG Studio published for Balanced Blitz."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TypeVar

from exactrisk.combat.numbers import FLOOR
from exactrisk.rules.model import Reshape

K = TypeVar("K")


def _sharpened(win: float, shape: Reshape) -> float:
    if min(win, 1 - win) <= shape.snap:
        return float(win > 0.5)
    return float(win**shape.win_power / (win**shape.win_power + (1 - win) ** shape.win_power))


def reshaped_win(win: float, shape: Reshape) -> float:
    """The win chance after reshaping, which depends on nothing but the true one."""
    return min(1.0, max(0.0, (_sharpened(win, shape) - shape.trim) / (1 - 2 * shape.trim)))


def reshaped_bound(bound: float, shape: Reshape) -> float:
    """A bound on the error of `reshaped_win`, away from its jumps: the true chance's, times the steepest slope."""
    return (bound + 2.0**-50) * shape.win_power / (1 - 2 * shape.trim)


def _rescaled(chances: Mapping[K, float], mass: float) -> dict[K, float]:
    whole = math.fsum(chances.values())
    return {key: chance / whole * mass for key, chance in chances.items() if chance and mass}


def reshaped(wins: Mapping[K, float], losses: Mapping[K, float], shape: Reshape) -> dict[K, float]:
    """The new chances of the outcomes, each of the two lists being given from best to worst for the attacker."""
    win = math.fsum(wins.values())
    sharp, final = _sharpened(win, shape), reshaped_win(win, shape)
    trimmed, before = {}, 0.0
    for key, chance in (_rescaled(wins, sharp) | _rescaled(losses, 1 - sharp)).items():
        inside = min(before + chance, 1 - shape.trim) - max(before, shape.trim) if shape.trim else chance
        if inside > 0:
            trimmed[key] = max(inside**shape.outcome_power, FLOOR)
        before += chance
    won, lost = ({key: p for key, p in trimmed.items() if key in side} for side in (wins, losses))
    return _rescaled(won, final) | _rescaled(lost, 1 - final)
