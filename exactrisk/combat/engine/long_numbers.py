"""A game's program, run on one state at a time in numbers of any length, in compiled code.

A number is a row of limbs: its digits in base 2²⁰, from the first after the point. Limbs are held in floats,
whose sums are exact while they stay below 2⁵³.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.compiling import compiled
from exactrisk.combat.engine.batches import SUM_WIDTH, Code, Layout
from exactrisk.combat.engine.comparing import LIMB_BITS, commitments, fork
from exactrisk.combat.engine.program import OUT_OF_REACH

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


@compiled
def scratch(long: Long, code: Code, options: int) -> Any:
    """Room for the slots, the sums and the totals of one state."""
    sizes = 1 + len(code.successors) + len(code.nodes), len(code.sum_starts), options
    length = long.limbs.shape[1]
    return np.zeros((sizes[0], length)), np.zeros((sizes[1], length)), np.zeros((sizes[2], length))


@compiled
def evaluate_long(
    long: Long, attacker: Layout, defender: Layout, code: Code, a: int, d: int, work: Any
) -> None:
    """Fill the slots and the sums of one state. Each sum is rounded down in its last limb."""
    slots, sums = work[:2]
    length, defences = slots.shape[1], len(defender.barred)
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
    for attack in range(len(attacker.barred)):
        for k in range(code.roll_starts[attack] * defences, code.roll_starts[attack + 1] * defences):
            for limb in range(length):
                sums[k, limb] = 0.0
            if attacker.barred[attack, a] or defender.barred[k % defences, d]:
                continue
            for t in range(code.sum_starts[k], code.sum_starts[k + 1], SUM_WIDTH):
                x, y, z = code.slots[t], code.slots[t + 1], code.slots[t + 2]
                p, q, r = long.numerators[t], long.numerators[t + 1], long.numerators[t + 2]
                for limb in range(length):
                    sums[k, limb] += p * slots[x, limb] + q * slots[y, limb] + r * slots[z, limb]
    # Long division, of all the sums side by side, since each limb must wait for the one before it.
    for limb in range(length):
        for k, denominator in enumerate(long.denominators):
            quotient = np.floor(sums[k, limb] / denominator)
            if limb + 1 < length:
                sums[k, limb + 1] += (sums[k, limb] - quotient * denominator) * _BASE
            sums[k, limb] = quotient


@compiled
def fill_row(long: Long, attacker: Layout, defender: Layout, code: Code, a: int) -> None:
    """Fill the values of one of the attacker's states."""
    work = scratch(long, code, len(attacker.barred) + len(defender.barred))
    sums, totals = work[1:]
    replies = np.empty(code.roll_starts[-1], np.int64)
    for d in range(long.starts[a + 1] - long.starts[a]):
        best, carry = 0, 0.0
        if attacker.live[a] and defender.live[d]:
            evaluate_long(long, attacker, defender, code, a, d, work)
            menus = attacker.barred[:, a], defender.barred[:, d]
            best = commitments(sums, menus[0], menus[1], code, 0.0, totals, replies)[0]
        else:
            for limb in range(totals.shape[1]):
                totals[0, limb] = long.own[1 if defender.live[d] else 0, a, limb] + long.standing[d, limb]
        for limb in range(totals.shape[1] - 1, -1, -1):
            digit = totals[best, limb] + carry
            carry = np.floor(digit / _BASE) if limb else 0.0
            long.limbs[long.starts[a] + d, limb] = digit - carry * _BASE
