"""The compiled loops of `float_pruning`. They are apart so that only a large turn loads numba."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.compiling import compiled


class BlockLayout(NamedTuple):
    """Where each position is kept. Every array has an entry for each block."""

    starts: Any
    fewer: Any  # counts of rows, from `Blocks.fewer`
    bounds: Any  # the most fighters on each territory, and 0 where they have nothing to attack
    totals: Any
    next: Any  # the block after taking each territory, or -1 if that wins
    widths: Any
    strides: Any  # how far apart the columns are that differ by one defender of each territory


class BlockColumns(NamedTuple):
    """What a block's columns mean for each attack that is open in it."""

    arcs: Any  # (source, target, cap, stay, defenders)
    holds: Any  # by arc, dice, attackers lost, defenders killed and column: the chance, if the target holds
    takes: Any  # by arc, dice and column: the chance that it falls
    onward: Any  # by arc: the columns of the next block that its fall can lead to
    which: Any  # by arc and column: which of those it leads to


@compiled
def _next_row(fighters: Any, bounds: Any, total: int) -> None:
    used = fighters.sum()
    for stack in range(len(fighters) - 1, -1, -1):
        if fighters[stack] < bounds[stack] and used < total:
            fighters[stack] += 1
            return
        used -= fighters[stack]
        fighters[stack] = 0


@compiled
def fill(
    values: Any, layout: BlockLayout, block: int, rows: tuple[int, int], fighters: Any, columns: BlockColumns
) -> None:
    """Value a range of a block's rows. `fighters` holds the first of them, and is left at the one after the last."""
    starts, fewer, bounds, totals, following, widths, strides = layout
    arcs, holds, takes, onward, which = columns
    width, most, deepest = widths[block], holds.shape[1] - 1, holds.shape[3]
    known, gain, other = np.empty((len(arcs), width)), np.empty(width), fighters.copy()
    active, possible = np.empty((len(arcs), 3), np.int64), holds.sum(4) > 0

    def row_of(block: int) -> Any:
        """Where the row for `other` begins. Rows are in dictionary order, so this counts those before it."""
        before, left = 0, totals[block] + 1
        for stack in range(len(other)):
            count = min(other[stack], bounds[block, stack])
            if count > 0:
                before += fewer[block, stack + 1, left] - fewer[block, stack + 1, left - count]
                left -= count
        return starts[block] + before * widths[block]

    # Unsigned indices spare each look-up a test for counting from the end.
    at = np.uint64
    for row in range(rows[0], rows[1]):
        count = 0
        for stack in range(len(fighters)):
            other[stack] = fighters[stack]
        # First come the results that lead to other rows, which are all known.
        for arc in range(len(arcs)):
            source, target, cap, stay = arcs[arc, 0], arcs[arc, 1], arcs[arc, 2], arcs[arc, 3]
            have, stride, later = fighters[source], strides[block, target], following[block, target]
            if have == 0:
                continue
            dice, ways = min(have, most), which[arc, width - 1] + 1
            active[count, 0], active[count, 1], active[count, 2] = arc, dice, stride
            count += 1
            for way in range(ways):
                gain[at(way)] = later < 0
            for moving in range(
                min(dice if arcs[arc, 4] else 1, cap), min(have, cap) + 1 if later >= 0 else 0
            ):
                other[source], other[target] = have - moving, moving - stay
                there = row_of(later)
                for way in range(ways):
                    gain[at(way)] = max(gain[at(way)], values[at(there + onward[at(arc), at(way)])])
            other[target] = 0
            for column in range(width):
                known[at(arc), at(column)] = (
                    takes[at(arc), at(dice), at(column)] * gain[at(which[at(arc), at(column)])]
                )
            for lost in range(1, dice + 1):
                other[source] = have - lost
                for killed in range(deepest):
                    if possible[arc, dice, lost, killed]:
                        there = row_of(block) - killed * stride
                        for column in range(killed * stride, width):
                            chance = holds[at(arc), at(dice), at(lost), at(killed), at(column)]
                            known[at(arc), at(column)] += chance * values[at(there + column)]
            other[source] = have
        # A round that costs the attacker nothing leads to an earlier column of the same row.
        here = starts[block] + row * width
        for column in range(width):
            best = 0.0
            for each in range(count):
                index, rolled, total = at(active[each, 0]), at(active[each, 1]), 0.0
                for killed in range(1, deepest):
                    chance = holds[index, rolled, 0, at(killed), at(column)]
                    if chance > 0:
                        total += chance * values[at(here + column - killed * active[each, 2])]
                best = max(best, total + known[index, at(column)])
            values[at(here + column)] = best
        _next_row(fighters, bounds[block], totals[block])
