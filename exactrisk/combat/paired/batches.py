"""A game's program, run on a batch of states at once.

States with the same two levels do not depend on each other. Each step of the program is then one
short loop over the batch, with no branches, which the compiler turns into vector instructions.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.compiling import compiled
from exactrisk.combat.numbers import NEARLY_TINY, TINY
from exactrisk.combat.paired.program import OUT_OF_REACH

BATCH = 128  # small enough for the slots to stay in the processor's nearest cache
SUM_WIDTH = 3  # sums are padded to a multiple of this many terms, which are added in one loop


class Code(NamedTuple):
    """A `Program` as arrays. Sum number `roll * defences + defence` has the terms from `sum_starts`."""

    successors: Any
    nodes: Any
    roll_starts: Any  # for each attack, its first roll
    sum_starts: Any
    slots: Any
    weights: Any
    defender_first: bool
    retreats: bool
    stands: bool  # whether a battle can end in a state in which both sides could fight on


class ScaledTable(NamedTuple):
    """A table of numbers. One below `TINY` stands for itself times `TINY` to the power of its depth."""

    numbers: Any
    depths: Any


class Layout(NamedTuple):
    """A `Force` as arrays, over its states."""

    place: Any  # the row or column in the table of values
    after: Any  # the same, after each move
    barred: Any
    live: Any
    payoff: ScaledTable  # won and stopped, or standing
    level_starts: Any


@compiled
def workspace(code: Code) -> Any:
    slots = np.zeros((1 + len(code.successors) + len(code.nodes), BATCH))
    return (
        np.empty(BATCH, np.uint32),
        np.empty(BATCH, np.uint32),
        slots,
        np.empty((len(code.sum_starts), BATCH)),
        np.zeros((2 + len(code.successors), BATCH), np.int32),
    )


@compiled
def _stand(attacker: Layout, defender: Layout, row: int, column: int) -> tuple[float, int]:
    """The payoff if the battle ends here, and its depth."""
    own, kind = attacker.payoff, 1 if defender.live[column] else 0
    return (
        own.numbers[kind, row] + defender.payoff.numbers[0, column],
        own.depths[kind, row] + defender.payoff.depths[0, column],
    )


@compiled
def _align(depths: Any, attacker: Layout, defender: Layout, code: Code, work: Any, n: int) -> None:
    """Bring each state's successors to the least of their depths, which goes in the last row of `found`."""
    a, d, slots, _, found = work
    for i in range(n):
        least = 2**30
        for k in range(len(found) - 1):
            size = abs(slots[k, i])
            if not 0 < size < TINY:
                found[k, i] = 0
            elif k:
                moves = code.successors[k - 1]
                found[k, i] = depths[attacker.after[moves[0], a[i]], defender.after[moves[1], d[i]]]
            else:
                found[k, i] = _stand(attacker, defender, a[i], d[i])[1]
            if 0 < size < OUT_OF_REACH and (k or code.stands):
                least = min(least, found[k, i])
        found[-1, i] = least
        for k in range(len(found) - 1):
            if found[k, i] == least + 1:
                slots[k, i] *= TINY
            elif found[k, i] > least:
                slots[k, i] = np.copysign(TINY**3, slots[k, i])  # too small to count, but not impossible


@compiled
def evaluate(
    values: ScaledTable, attacker: Layout, defender: Layout, code: Code, work: Any, n: int, tiny: bool
) -> None:
    """Fill the slots and the sums for the first `n` states of the batch. Depths count only if `tiny`."""
    a, d, slots, sums, _ = work
    table, stopped, standing = values.numbers, attacker.payoff.numbers[1], defender.payoff.numbers[0]
    for i in range(n):
        slots[0, i] = stopped[a[i]] + standing[d[i]]
    for k in range(len(code.successors)):
        rows, columns, out = (
            attacker.after[code.successors[k, 0]],
            defender.after[code.successors[k, 1]],
            slots[k + 1],
        )
        for i in range(n):
            out[i] = table[rows[a[i]], columns[d[i]]]
    if tiny:
        _align(values.depths, attacker, defender, code, work, n)
    for k in range(len(code.nodes)):
        slot, left, right = 1 + len(code.successors) + k, code.nodes[k, 1], code.nodes[k, 2]
        if code.nodes[k, 0]:
            for i in range(n):
                slots[slot, i] = max(slots[left, i], slots[right, i])
        else:
            for i in range(n):
                slots[slot, i] = min(slots[left, i], slots[right, i])
    for k in range(len(code.sum_starts) - 1):
        for t in range(code.sum_starts[k], code.sum_starts[k + 1], SUM_WIDTH):
            x, y, z = code.slots[t], code.slots[t + 1], code.slots[t + 2]
            p, q, r = code.weights[t], code.weights[t + 1], code.weights[t + 2]
            if t == code.sum_starts[k]:
                for i in range(n):
                    sums[k, i] = p * slots[x, i] + q * slots[y, i] + r * slots[z, i]
            else:
                for i in range(n):
                    sums[k, i] = sums[k, i] + p * slots[x, i] + q * slots[y, i] + r * slots[z, i]


@compiled
def _best(attacker: Layout, defender: Layout, code: Code, work: Any, n: int, scratch: Any) -> None:
    """Put each state's min-max over the commitments in `scratch[0]`."""
    a, d, _, sums, _ = work
    attacks, defences = len(attacker.barred), len(defender.barred)
    best, reply, total = scratch[0], scratch[1], scratch[2]
    for attack in range(attacks):
        for i in range(n):
            scratch[3 + attack, i] = attacker.barred[attack, a[i]]
    for defence in range(defences):
        for i in range(n):
            scratch[3 + attacks + defence, i] = defender.barred[defence, d[i]]
    if code.defender_first:
        best[:n] = np.inf
        for defence in range(defences):
            reply[:n] = -np.inf
            for attack in range(attacks):
                for i in range(n):
                    reply[i] = max(reply[i], sums[attack * defences + defence, i] - scratch[3 + attack, i])
            for i in range(n):
                best[i] = min(best[i], reply[i] + scratch[3 + attacks + defence, i])
        return
    best[:n] = -np.inf
    for attack in range(attacks):
        for i in range(n):
            total[i] = -scratch[3 + attack, i]
        for roll in range(code.roll_starts[attack], code.roll_starts[attack + 1]):
            reply[:n] = np.inf
            for defence in range(defences):
                for i in range(n):
                    reply[i] = min(
                        reply[i], sums[roll * defences + defence, i] + scratch[3 + attacks + defence, i]
                    )
            for i in range(n):
                total[i] += reply[i]
        for i in range(n):
            best[i] = max(best[i], total[i])


@compiled
def _fill_batch(
    values: ScaledTable, attacker: Layout, defender: Layout, code: Code, work: Any, n: int, scratch: Any
) -> None:
    a, d, slots, _, found = work
    for tiny in (False, True):
        evaluate(values, attacker, defender, code, work, n, tiny)
        _best(attacker, defender, code, work, n, scratch)
        again = False
        for i in range(n):
            value = max(scratch[0, i], slots[0, i]) if code.retreats else scratch[0, i]
            row = attacker.place[a[i]]
            if 0 < abs(value) < NEARLY_TINY:
                again, sinks = True, abs(value) < TINY * TINY
                value = value / TINY if sinks else value
                values.depths[row, d[i]] = found[-1, i] + sinks
            values.numbers[row, d[i]] = value
        if not again:
            return


@compiled
def fill_level(
    values: ScaledTable, attacker: Layout, defender: Layout, code: Code, first: int, last: int
) -> None:
    """Fill the rows of the attacker's states `first` to `last`, which share a level."""
    work = a, d, _, _, _ = workspace(code)
    scratch = np.empty((3 + len(attacker.barred) + len(defender.barred), BATCH))
    for level in range(len(defender.level_starts) - 1):
        start, stop, n = defender.level_starts[level], defender.level_starts[level + 1], 0
        for row in range(first, last):
            for column in range(start, stop):
                if attacker.live[row] and defender.live[column]:
                    a[n], d[n] = row, column
                    n += 1
                else:
                    value, depth = _stand(attacker, defender, row, column)
                    values.numbers[attacker.place[row], column] = value
                    if 0 < abs(value) < TINY:  # depths that are never touched take no memory
                        values.depths[attacker.place[row], column] = depth
                if n == BATCH or (n and row == last - 1 and column == stop - 1):
                    _fill_batch(values, attacker, defender, code, work, n, scratch)
                    n = 0
