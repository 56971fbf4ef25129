"""A game's program, run on one state at a time in compiled code, in floats or in numbers of any length.

A long number is a row of limbs: its digits in base 2²⁰, from the first after the point. Limbs are held in floats,
whose sums are exact while they stay below 2⁵³. Comparisons take floats or, where `values` has two axes, rows of
limbs. Their `margin` of rounding is a share of a float, or a number of units in the last limb.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.compiling import compiled, uncounted
from exactrisk.combat.paired.batches import Code, Layout
from exactrisk.combat.paired.program import OUT_OF_REACH

LIMB_BITS = 20
MAX_DENOMINATOR = 2**32
_BASE = 2.0**LIMB_BITS


class Long(NamedTuple):
    """Values for the first few states of each row, which lie from `starts[row]` on."""

    limbs: Any
    starts: Any
    used: Any  # whether the value's state was decided in these numbers
    own: Any  # the payoffs: won and stopped by row, and standing by column
    standing: Any
    no_column: float
    numerators: Any  # of the weights of a `Code`
    denominators: Any  # one for each of its sums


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
            answer = _reply(sums, option, width, attacks, True, margin)
            _add(totals, option, sums, answer * width + option, True)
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


@compiled
def scratch(long: Long, code: Code, options: int) -> Any:
    """Room for the slots, the sums and the totals of one state: in limbs, and roughly; and for its replies."""
    slots, sums = 1 + len(code.successors) + len(code.nodes), len(code.sum_starts) - 1
    length = long.limbs.shape[1]
    limbs = np.zeros((slots, length)), np.zeros((sums, length)), np.zeros((options, length))
    return limbs, (np.zeros(slots), np.zeros(sums), np.zeros(options)), np.empty(sums, np.int64)


@uncounted
def _fill_slots(
    long: Long, attacker: Layout, defender: Layout, code: Code, a: int, d: int, slots: Any
) -> None:
    length = slots.shape[1]
    for limb in range(length):
        slots[0, limb] = long.own[1, attacker.place[a], limb] + long.standing[defender.place[d], limb]
    for k in range(len(code.successors)):
        row, column = attacker.after[code.successors[k, 0], a], defender.after[code.successors[k, 1], d]
        no_row, no_column = row == len(long.starts) - 1, column == len(long.standing)
        if no_row or no_column:
            slots[k + 1, 0] = -OUT_OF_REACH if no_row == no_column else long.no_column * (-1 if no_row else 1)
            continue
        place = long.starts[row] + column
        for limb in range(length):
            slots[k + 1, limb] = long.limbs[place, limb]
    for slot in range(1 + len(code.successors), len(slots)):
        chosen = fork(slot, slots, code, 0.0)[0]
        for limb in range(length):
            slots[slot, limb] = slots[chosen, limb]


@uncounted
def _roughly(slots: Any, rough: Any) -> float:
    """Fill `rough` with how far each successor is above one of them, on a scale that suits floats.

    Returns a gap between means of these that is sure to be real, and beyond the rounding of the limbs.
    """
    rough[:], first = 0.0, 1
    while first < len(slots) - 1 and abs(slots[first, 0]) == OUT_OF_REACH:
        first += 1
    for limb in range(slots.shape[1] - 2):
        widest = 0.0
        for slot in range(1, len(slots)):
            if abs(slots[slot, 0]) < OUT_OF_REACH:
                rough[slot] = rough[slot] * _BASE + (slots[slot, limb] - slots[first, limb])
                widest = max(widest, abs(rough[slot]))
        if widest > _BASE**2:
            return widest * 2.0**-36
    return np.inf


@uncounted
def evaluate_long(
    long: Long, attacker: Layout, defender: Layout, code: Code, a: int, d: int, work: Any
) -> None:
    """Fill the slots and the sums of one state. A sum that is far from the state's value only shows which way."""
    (slots, sums, _), (rough, means, totals), replies = work
    attacks, defences, length = attacker.barred[:, a], defender.barred[:, d], slots.shape[1]
    _fill_slots(long, attacker, defender, code, a, d, slots)
    # Every sum counts if a value is a total of them, one for each roll seen, or if the battle can stall.
    gap = _roughly(slots, rough) if len(sums) == len(attacks) * len(defences) and not code.stands else np.inf
    for k in range(len(sums)):
        mean = 0.0
        for t in range(code.sum_starts[k], code.sum_starts[k + 1]):
            mean += code.weights[t] * rough[code.slots[t]]
        means[k] = mean
    value = totals[commitments(means, attacks, defences, code, 0.0, totals, replies)[0]]
    for attack in range(len(attacks)):
        for k in range(
            code.roll_starts[attack] * len(defences), code.roll_starts[attack + 1] * len(defences)
        ):
            if abs(means[k] - value) > gap or attacks[attack] or defences[k % len(defences)]:
                sums[k, 0] = np.copysign(OUT_OF_REACH, means[k] - value)
                continue
            sums[k] = 0.0
            for t in range(code.sum_starts[k], code.sum_starts[k + 1]):
                numerator, slot = long.numerators[t], code.slots[t]
                for limb in range(length):
                    sums[k, limb] += numerator * slots[slot, limb]
            denominator = long.denominators[k]
            rest = 0.0
            for limb in range(length):
                rest = rest * _BASE + sums[k, limb]
                sums[k, limb] = np.floor(rest / denominator)
                rest -= sums[k, limb] * denominator


@compiled
def fill_row(long: Long, attacker: Layout, defender: Layout, code: Code, a: int) -> None:
    """Fill the values of one of the attacker's states. Each is rounded down in its last limb."""
    work = scratch(long, code, len(attacker.barred) + len(defender.barred))
    sums, totals = work[0][1:]
    for d in range(long.starts[a + 1] - long.starts[a]):
        best, carry = 0, 0.0
        if attacker.live[a] and defender.live[d]:
            evaluate_long(long, attacker, defender, code, a, d, work)
            best = commitments(
                sums, attacker.barred[:, a], defender.barred[:, d], code, 0.0, totals, work[2]
            )[0]
        else:
            for limb in range(totals.shape[1]):
                totals[0, limb] = long.own[1 if defender.live[d] else 0, a, limb] + long.standing[d, limb]
        for limb in range(totals.shape[1] - 1, -1, -1):
            digit = totals[best, limb] + carry
            carry = np.floor(digit / _BASE) if limb else 0.0
            long.limbs[long.starts[a] + d, limb] = digit - carry * _BASE
