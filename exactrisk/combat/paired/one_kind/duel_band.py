"""One very large duel's endings, in floats.

After many rounds, nearly all the chance lies in a narrow band of losses. The band is leapt through
the interior by repeated squaring, then swept round by round. What is cut off goes into the error bound.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.base.compiling import compiled
from exactrisk.base.progress import track
from exactrisk.combat.numbers import FLOOR, rounding_bound
from exactrisk.combat.paired.one_kind.dense import dense_chances
from exactrisk.combat.paired.one_kind.duel import Duel

_FULL_TAILS_UP_TO = 50_000  # units; past this, following chances down to FLOOR costs too much
_TAIL_CUT = 1e-30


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
    ring[lost % len(ring), offset : offset + len(band)], bands[lost % len(ring)] = (
        band,
        (offset, offset + len(band)),
    )
    ends = np.zeros((2, max(duel.dice), max(attackers, defenders) + 1))
    chances, block = dense_chances(duel), 2000
    for first in track(range(lost, length + 1, block), "Solving"):
        last = min(first + block, length + 1)
        bound += _sweep(ring, bands, ends, chances, (attackers, defenders), duel.floors, first, last, cut)
    endings = {}
    for side, below, left in np.argwhere(ends).tolist():
        state = (duel.floors[0] - below, left) if side else (left, duel.floors[1] - below)
        endings[state] = float(ends[side, below, left])
    return endings, 1.01 * bound + rounding_bound(length - lost, sum(map(len, duel.rounds.values())))
