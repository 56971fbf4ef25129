"""Large duels in compiled floats: the endings of one battle, or a whole table of win chances.

After many rounds, nearly all the chance lies in a narrow band of losses. The band is leapt through
the interior by repeated squaring, then swept round by round. What is cut off goes into the error bound.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from exactrisk.base.chance import ALMOST_ONE
from exactrisk.base.compiling import compiled
from exactrisk.base.progress import track
from exactrisk.combat.numbers import FLOOR, rounding_bound
from exactrisk.combat.paired.one_kind.duel import Duel

_FULL_TAILS_UP_TO = 50_000  # units; past this, following chances down to FLOOR costs too much
_TAIL_CUT = 1e-30
_CELLS_PER_CALL = 20_000_000  # between chances to show progress and to be interrupted
_CHUNK = 512  # cells at a time, so that they stay in the processor's nearest cache
_LEAD = 8  # zeros before a chunk
_AS_GOOD_AS_ONE = 1 - 2.0**-50
_AS_GOOD_AS_NONE = FLOOR * 1e10


def _dense_chances(duel: Duel) -> Any:
    """A duel's rounds as chances[attack dice, defence dice, attackers lost, defenders lost]."""
    shape = duel.dice[0] + 1, duel.dice[1] + 1
    chances = np.zeros(shape + shape)
    for dice, losses in duel.rounds.items():
        for lost, chance in losses.items():
            chances[dice + lost] = float(chance)
    return chances


def _trimmed(band: Any, offset: int, cut: float) -> tuple[Any, int, float]:
    kept = np.flatnonzero(band >= cut)
    first, last = int(kept[0]), int(kept[-1]) + 1
    return band[first:last], offset + first, float(band[:first].sum() + band[last:].sum())


def _leap(duel: Duel, attackers: int, defenders: int, cut: float) -> tuple[Any, int, int, float]:
    """The chances of the attacker's losses after as many rounds as surely stay in the interior.

    Returns them, the least of those losses, both sides' losses together, and a bound on the error.
    """
    losses = duel.rounds[duel.dice]
    state = np.ones(1), 0, 0, 0.0
    totals = {sum(lost) for lost in losses}
    if len(totals) > 1:
        return state

    def joined(x: tuple[Any, int, int, float], y: tuple[Any, int, int, float]) -> tuple[Any, int, int, float]:
        band, offset, dropped = _trimmed(np.convolve(x[0], y[0]), x[1] + y[1], cut)
        return band, offset, x[2] + y[2], x[3] + y[3] + dropped + rounding_bound(0, min(len(x[0]), len(y[0])))

    def inside(band: Any, offset: int, lost: int, _: float) -> bool:
        return attackers - offset - len(band) >= duel.edges[0] and defenders - lost + offset >= duel.edges[1]

    (pairs,) = totals
    one = np.array([float(losses.get((u, pairs - u), 0)) for u in range(pairs + 1)])
    powers = [(one, 0, pairs, rounding_bound(0, 0))]
    while inside(*powers[-1]):
        powers.append(joined(powers[-1], powers[-1]))
    for power in reversed(powers[:-1]):
        if inside(*(further := joined(state, power))):
            state = further
    return state


@compiled
def _sweep(
    ring: Any,
    bands: Any,
    ends: Any,
    chances: Any,
    armies: Any,
    floors: Any,
    first: int,
    last: int,
    cut: float,
) -> float:
    """Move on the chance at each total of losses from `first` to `last`. Returns the chance cut off the tails.

    `ring[total % len(ring), i]` is the chance of having lost i attackers; `bands` has each row's extent.
    """
    full, dropped, size = chances[-1, -1], 0.0, len(ring)
    edges = max(len(chances) - 1, floors[0] + 1), max(chances.shape[1] - 1, floors[1] + 1)
    for total in range(first, last):
        layer, (low, high) = ring[total % size], bands[total % size]
        start, stop = low, high
        while low < high and layer[low] < cut:
            dropped, low = dropped + layer[low], low + 1
        while low < high and layer[high - 1] < cut:
            dropped, high = dropped + layer[high - 1], high - 1
        inner_low = min(high, max(low, total - armies[1] + edges[1]))
        inner_high = max(inner_low, min(high, armies[0] - edges[0] + 1))
        for u in range(len(full)):
            for v in range(full.shape[1]):
                if full[u, v] and inner_low < inner_high:
                    to, chance = (total + u + v) % size, full[u, v]
                    source, target = layer[inner_low:inner_high], ring[to, inner_low + u :]
                    for i in range(len(source)):
                        target[i] += chance * source[i]
                    bands[to] = min(bands[to, 0], inner_low + u), max(bands[to, 1], inner_high + u)
        for part in ((low, inner_low), (inner_high, high)):
            for i in range(part[0], part[1]):
                a, d = armies[0] - i, armies[1] - total + i
                if not layer[i]:
                    continue
                if d <= floors[1]:
                    ends[0, floors[1] - d, a] += layer[i]
                elif a <= floors[0]:
                    ends[1, floors[0] - a, d] += layer[i]
                else:
                    losses = chances[min(a, len(chances) - 1), min(d, chances.shape[1] - 1)]
                    for u in range(len(losses)):
                        for v in range(losses.shape[1]):
                            if losses[u, v]:
                                to = (total + u + v) % size
                                ring[to, i + u] += losses[u, v] * layer[i]
                                bands[to] = min(bands[to, 0], i + u), max(bands[to, 1], i + u + 1)
        layer[start:stop] = 0
        bands[total % size] = len(layer), 0
    return dropped


def float_endings(duel: Duel, attackers: int, defenders: int) -> tuple[dict[tuple[int, int], float], float]:
    """The chance of each (attackers left, defenders left), and a bound on the error of any sum of them."""
    length = attackers + defenders
    cut = FLOOR if length <= _FULL_TAILS_UP_TO else _TAIL_CUT
    band, offset, lost, bound = _leap(duel, attackers, defenders, cut)
    ring = np.zeros((sum(duel.dice) + 1, attackers + 1))
    bands = np.array([(attackers + 1, 0)] * len(ring))
    ring[lost % len(ring), offset : offset + len(band)] = band
    bands[lost % len(ring)] = offset, offset + len(band)
    ends = np.zeros((2, max(duel.dice), max(attackers, defenders) + 1))
    chances, block = _dense_chances(duel), 2000
    for first in track(range(lost, length + 1, block), "Solving"):
        last = min(first + block, length + 1)
        bound += _sweep(ring, bands, ends, chances, (attackers, defenders), duel.floors, first, last, cut)
    endings = {}
    for side, below, left in np.argwhere(ends).tolist():
        state = (duel.floors[0] - below, left) if side else (left, duel.floors[1] - below)
        endings[state] = float(ends[side, below, left])
    return endings, 1.01 * bound + rounding_bound(length - lost, sum(map(len, duel.rounds.values())))


@compiled
def _one_cell(table: Any, chances: Any, a: int, d: int) -> float:
    losses = chances[min(a, len(chances) - 1), min(d, chances.shape[1] - 1)]
    value, certain = 0.0, True
    for u in range(len(losses)):
        for v in range(losses.shape[1]):
            if losses[u, v]:
                after = table[(a - u) % len(table), d - v]
                value += losses[u, v] * after
                certain = certain and after == 1
    return 1.0 if certain else min(max(value, FLOOR), ALMOST_ONE) if value else 0.0


@compiled
def _open_cells(table: Any, losses: Any, a: int, start: int, n: int, scratch: Any) -> None:
    """`n` cells of a row in which no chance is 0 or 1. What comes from earlier rows is added first, in vectors."""
    row, inflow = table[a % len(table)], scratch[0, _LEAD:]
    inflow[:n] = FLOOR
    for u in range(1, len(losses)):
        for v in range(losses.shape[1]):
            if losses[u, v]:
                chance, earlier = losses[u, v], table[(a - u) % len(table), start - v :]
                for i in range(n):
                    inflow[i] += chance * earlier[i]
    out, along = row[start:], losses[0]
    if len(along) == 3 and along[1] == 0:
        # Two pairs a round. With four rounds unrolled, a cell waits only for the one 8 before it.
        p, earlier, sums = along[2], scratch[0], scratch[1]
        inflow[0] += p * row[start - 2]
        inflow[1] += p * row[start - 1]
        for i in range(n):
            sums[i + 8] = earlier[i + 8] + p * earlier[i + 6] + p**2 * earlier[i + 4] + p**3 * earlier[i + 2]
        for i in range(n):
            sums[i + 8] += p**4 * sums[i]
            out[i] = min(sums[i + 8], ALMOST_ONE)
        return
    for i in range(n):
        value = inflow[i]
        for v in range(len(along) - 1, 0, -1):
            value += along[v] * row[start + i - v]
        out[i] = min(value, ALMOST_ONE)


@compiled
def _open_row(table: Any, losses: Any, a: int, start: int, bands: Any, scratch: Any) -> None:
    """A row from `start` on. `bands` has each row's cells that floats can tell from 1 and from 0.

    A cell is an average of earlier ones, so outside their bands it need only be filled in.
    """
    row, reach = table[a % len(table)], losses.shape[1]
    low, high = len(row), 0
    for u in range(1, len(losses)):
        low = min(low, bands[(a - u) % len(table), 0])
        high = max(high, bands[(a - u) % len(table), 1] + reach)
    low = max(low, start) if row[:start].min() >= _AS_GOOD_AS_ONE else start
    ones = row[start:low]
    for i in range(len(ones)):
        ones[i] = ALMOST_ONE
    d = low
    while d < len(row) and (d < high or row[max(0, d - reach) : d].max() > _AS_GOOD_AS_NONE):
        _open_cells(table, losses, a, d, min(_CHUNK, len(row) - d), scratch)
        d = min(d + _CHUNK, len(row))
    nones = row[d:]
    for i in range(len(nones)):
        nones[i] = FLOOR
    low = low if low > start else 0
    while low < d and row[low] >= _AS_GOOD_AS_ONE:
        low += 1
    while d > low and row[d - 1] <= _AS_GOOD_AS_NONE:
        d -= 1
    bands[a % len(table)] = low, d


@compiled
def _fill_rows(
    table: Any, bands: Any, chances: Any, first: int, last: int, floors: Any, is_open: bool
) -> None:
    width, scratch = table.shape[1], np.zeros((2, _LEAD + _CHUNK))
    for a in range(first, last):
        row = table[a % len(table)]
        row[: floors[1] + 1] = 1
        if a <= floors[0]:
            row[floors[1] + 1 :] = 0
            bands[a % len(table)] = 0, floors[1] + 1
            continue
        start = min(width, max(chances.shape[1] - 1, floors[1] + 1)) if is_open else width
        for d in range(floors[1] + 1, start):
            row[d] = _one_cell(table, chances, a, d)
        if start < width:
            losses = chances[min(a, len(chances) - 1), -1, : min(a + 1, len(chances))]
            _open_row(table, losses, a, start, bands, scratch)


def table_bound(duel: Duel, attackers: int, defenders: int) -> float:
    """A bound on the error of `float_table`."""
    filled_in = attackers * (1 - _AS_GOOD_AS_ONE)
    return filled_in + rounding_bound(attackers + defenders, 1 + max(map(len, duel.rounds.values())))


def float_table(duel: Duel, attackers: Sequence[int], defenders: Sequence[int]) -> Any:
    """The win chance of each of `attackers` against each of `defenders`."""
    height, width = max(attackers) + 1, max(defenders) + 1
    rows, columns = np.asarray(attackers), np.asarray(defenders)
    block = max(1, _CELLS_PER_CALL // width)
    whole = all(np.array_equal(axis, np.arange(axis[0], axis[0] + len(axis))) for axis in (rows, columns))
    whole = whole and 2 * len(rows) * len(columns) > height * width
    if not whole:
        block = min(block, 64)
    table = np.empty((height if whole else block + duel.dice[0] + 1, width))
    picked = table[rows[0] :, columns[0] :] if whole else np.empty((len(rows), len(columns)))
    chances, order = _dense_chances(duel), np.argsort(rows)
    in_order, bands = rows[order], np.zeros((len(table), 2), np.int64)
    for first in track(range(0, height, block), "Solving"):
        last = min(first + block, height)
        _fill_rows(table, bands, chances, first, last, duel.floors, duel.is_open)
        if not whole:
            found = order[slice(*np.searchsorted(in_order, (first, last)))]
            picked[found] = table[np.ix_(rows[found] % len(table), columns)]
    return picked
