"""Putting one state's choices in order, in compiled code.

Each value is a float or, where `values` has two axes, a row of limbs. The `margin` of rounding is a share of
a float, or a number of units in the last limb.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.base.compiling import uncounted
from exactrisk.combat.paired.batches import Code

LIMB_BITS = 20


@uncounted
def _gap(values: Any, one: int, other: int) -> float:
    """The difference of two rows of limbs, or a part of it that is too large for the rest to matter."""
    gap = 0.0
    for limb in range(values.shape[1]):
        gap = gap * 2.0**LIMB_BITS + (values[one, limb] - values[other, limb])
        if abs(gap) > 2.0**53:
            break
    return gap


@uncounted
def above(values: Any, one: int, other: int, margin: float) -> bool:
    """Whether one value is higher than another, beyond rounding."""
    if values.ndim > 1:
        return _gap(values, one, other) > margin
    x, y = values[one], values[other]
    return x > (y * (1 + margin) if y > 0 else y / (1 + margin))


@uncounted
def is_near(values: Any, one: int, other: int, margin: float) -> bool:
    """Whether rounding may have changed the order of two values."""
    if values.ndim > 1:
        return abs(_gap(values, one, other)) <= 2 * margin
    x, y = values[one], values[other]
    return x != 0 and y != 0 and abs(x - y) <= 2 * margin * abs(y)


@uncounted
def _add(totals: Any, option: int, sums: Any, k: int, is_first: bool) -> None:
    if totals.ndim > 1:
        for limb in range(totals.shape[1]):
            totals[option, limb] = sums[k, limb] + (0.0 if is_first else totals[option, limb])
    else:
        totals[option] = sums[k] + (0.0 if is_first else totals[option])


@uncounted
def _reply(values: Any, start: int, stride: int, barred: Any, highest: bool, margin: float) -> int:
    """The first commitment on the menu that no other beats by more than rounding."""
    best = -1
    for option in range(len(barred)):
        if barred[option] == 0:
            new, old = start + option * stride, start + best * stride
            if best < 0 or above(values, new if highest else old, old if highest else new, margin):
                best = option
    return best


@uncounted
def commitments(
    sums: Any, attacks: Any, defences: Any, code: Code, margin: float, totals: Any, replies: Any
) -> Any:
    """The place of one state's value in `totals`, and its attack. The defence for each roll goes in `replies`."""
    width = len(defences)
    if code.defender_first:
        for option in range(width):
            _add(
                totals,
                option,
                sums,
                _reply(sums, option, width, attacks, True, margin) * width + option,
                True,
            )
        defence = _reply(totals, 0, 1, defences, False, margin)
        attack = _reply(sums, defence, width, attacks, True, margin)
        replies[attack] = defence
        return defence, attack
    for option in range(len(attacks)):
        if attacks[option] == 0:
            for roll in range(code.roll_starts[option], code.roll_starts[option + 1]):
                replies[roll] = _reply(sums, roll * width, 1, defences, False, margin)
                _add(totals, option, sums, roll * width + replies[roll], roll == code.roll_starts[option])
    attack = _reply(totals, 0, 1, attacks, True, margin)
    return attack, attack


@uncounted
def fork(slot: int, slots: Any, code: Code, margin: float) -> Any:
    """The slot that is chosen at a choice of casualties, and the one that is turned down."""
    node = slot - 1 - len(code.successors)
    left, right = np.int64(code.nodes[node, 1]), np.int64(code.nodes[node, 2])
    high, low = (right, left) if code.nodes[node, 0] else (left, right)
    return (right, left) if above(slots, high, low, margin) else (left, right)
