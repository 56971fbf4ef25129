"""A duel's exact endings, from the edges of its interior.

A battle leaves the interior into one of two arms, in which one side is short of dice and the other
is not, and may pass on to the corner, where both are. Each arm is walked once, along its length.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from gmpy2 import fma, mpz

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.progress import track
from exactrisk.combat.paired.one_kind.duel import Duel
from exactrisk.combat.paired.one_kind.interior import can_march, edge_strip

METHOD = "recurrences along the edges of the state grid"
# Attackers left, defenders left, and a numerator with one power of the base for each unit lost.
Ending = tuple[int, int, Any]


def _weights(duel: Duel, a: int, d: int) -> dict[tuple[int, int], Any]:
    losses = duel.rounds[min(a, duel.dice[0]), min(d, duel.dice[1])]
    return {lost: p.numerator * duel.base ** sum(lost) // p.denominator for lost, p in losses.items()}


def _arm(
    duel: Duel, long: int, short: int, corner: dict[tuple[int, int], Any], second: bool, wanted: bool
) -> Iterator[Ending]:
    """The endings in which the first side is still large and the other is done, if `wanted`.

    The rest of the chance reaches `corner`.
    """
    (long_edge, short_edge), floor, reach = duel.edges, duel.floors[1], duel.dice[1]
    if long < long_edge:
        return
    # `ahead` has a column for this size of the first side and each that one round reaches. A column has the
    # other side's sizes from `top` down: the interior's edge, the arm's live rows, and those that are done.
    top, first_done = short_edge + reach - 1, short_edge + reach - 1 - floor
    height = first_done + reach
    blank = [0] * height
    ahead: list[Any] = blank * (duel.dice[0] + 1)
    full = _weights(duel, long, short_edge)
    losses = [full] * reach + [_weights(duel, long, top - row) for row in range(reach, first_done)]

    def steps(a: int, with_done: bool) -> list[tuple[int, list[tuple[Any, int]]]]:
        """Each row's weights, and where they lead in `ahead`."""
        # An exit straight into the corner belongs to both arms, and only the first counts it.
        return [
            (
                row,
                [
                    (mpz(weight), u * height + row + v)
                    for (u, v), weight in weights.items()
                    if row + v >= reach
                    and (with_done or row + v < first_done)
                    and not (second and row < reach and a - u < long_edge)
                ],
            )
            for row, weights in enumerate(losses)
        ]

    strip: Iterator[list[Any]] = repeat([])
    if short < short_edge:
        ahead[top - short] = mpz(1)
    elif any(v for _, v in full):
        strip = edge_strip(full, long - long_edge, short - short_edge)
    near = long_edge + duel.dice[0]
    plan, done = steps(near, wanted), range(first_done, height)
    for a, edge in zip(track(range(long, long_edge - 1, -1), "Solving"), strip, strict=False):
        if a < near:  # here every step counts, since the side that is done may still have won
            plan = steps(a, True)
        ahead[reach - len(edge) : reach] = edge
        for row, onward in plan:
            if mass := ahead[row]:
                for weight, to in onward:
                    ahead[to] = fma(mass, weight, ahead[to])
        for row in done:
            if ahead[row]:
                yield a, top - row, ahead[row]
        del ahead[:height]
        ahead += blank
    for place, mass in enumerate(ahead):
        if mass:
            a, d = long_edge - 1 - place // height, top - place % height
            corner[(d, a) if second else (a, d)] += mass


def _endings(duel: Duel, attackers: int, defenders: int, losses: bool = True) -> Iterator[Ending]:
    corner: dict[tuple[int, int], Any] = defaultdict(int)
    if attackers <= duel.floors[0] or defenders <= duel.floors[1]:
        yield attackers, defenders, mpz(1)
        return
    if attackers < duel.edges[0] and defenders < duel.edges[1]:
        corner[attackers, defenders] = mpz(1)
    yield from _arm(duel, attackers, defenders, corner, second=False, wanted=True)
    for d, a, mass in _arm(duel.turned(), defenders, attackers, corner, second=True, wanted=losses):
        yield a, d, mass
    while corner:
        a, d = max(corner)
        mass = corner.pop((a, d))
        if a <= duel.floors[0] or d <= duel.floors[1]:
            yield a, d, mass
        else:
            for (u, v), weight in _weights(duel, a, d).items():
                corner[a - u, d - v] += mass * weight


def exact_win(duel: Duel, attackers: int, defenders: int) -> Exact:
    """The chance that the defender is done, summed as the endings stream past."""
    base, total, level = mpz(duel.base), mpz(0), attackers + defenders
    for a, d, mass in _endings(duel, attackers, defenders, losses=False):
        if d <= duel.floors[1]:
            if a + d < level:
                total, level = fma(total, duel.base ** (level - a - d), mass), a + d
            else:
                total += mass * base ** (a + d - level)
    return ratio(total, base ** (attackers + defenders - level))


def exact_endings(duel: Duel, attackers: int, defenders: int) -> dict[tuple[int, int], Exact]:
    """The chance of each (attackers left, defenders left)."""
    base = mpz(duel.base)
    return {
        (a, d): ratio(mass, base ** (attackers - a + defenders - d))
        for a, d, mass in _endings(duel, attackers, defenders)
        if mass
    }


def exact_cost(duel: Duel, attackers: int, defenders: int, all_endings: bool) -> tuple[float, float]:
    """Rough seconds and bytes."""
    length, full = attackers + defenders, _weights(duel, *duel.dice)
    bits = length * math.log2(duel.base + 1)
    width = max(duel.dice)
    if length > 200 and not (can_march(full) and can_march({lost[::-1]: w for lost, w in full.items()})):
        width += min(attackers, defenders)
    seconds = length * width * len(full) * (1e-6 + bits * 4e-11)
    if not all_endings:
        return seconds, width * bits
    return seconds + length * 1e-4 * (bits / 1e4) ** 1.5, length * bits / 5
