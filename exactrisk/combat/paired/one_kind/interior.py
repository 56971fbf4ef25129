"""The chance of passing through each state at the edge of a duel's interior, without visiting the rest.

While both sides roll full dice, every round has the same loss polynomial P(x, y), where x and y count
the two sides' losses. The chance G(i, j) of ever having lost exactly i and j is a coefficient of 1/Q,
with Q = 1 − P = Σ q(u, v) xᵘ yᵛ. Away from the origin, two relations hold:

    Σ q(u, v) G(i − u, j − v) = 0                  from Q · (1/Q) = 1
    Σ q(u, v) (v·i − u·j) G(i − u, j − v) = 0      from Q_y · (1/Q)_x = Q_x · (1/Q)_y

If a round costs at most m in y, then m copies of each settle 2m neighbouring values of j at the next i.
So a strip 2m wide can be marched along i, at a few big-by-small products a step. This holds for any
dice, and also where a tie kills nobody. Numerators carry one power of the base for each unit lost.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from gmpy2 import divexact, fma, mpz

Numerators = Mapping[tuple[int, int], int]
# A value is Σ (slope·i + offset)·history[back], over divisor·i.
_Formula = tuple[list[tuple[int, int, int]], int]


@lru_cache(maxsize=256)
def _inverse(matrix: tuple[tuple[int, ...], ...]) -> list[list[Fraction]] | None:
    size = len(matrix)
    rows = [[*map(Fraction, row), *(Fraction(i == k) for k in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = next((k for k in range(i, size) if rows[k][i]), None)
        if pivot is None:
            return None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        unit = rows[i] = [x / rows[i][i] for x in rows[i]]
        rows = [
            row if row is unit else [x - row[i] * y for x, y in zip(row, unit, strict=True)] for row in rows
        ]
    return [row[size:] for row in rows]


def _lower_rows(weights: Numerators, reach: int, top: int) -> list[_Formula] | None:
    """Formulas for the strip's lower `reach` rows; None for the rare dice whose relations are singular."""
    width, q = 2 * reach, {(0, 0): 1, **{lost: -weight for lost, weight in weights.items()}}
    equations = [(row, second) for row in range(reach, width) for second in (False, True)]
    inverse = _inverse(
        tuple(
            tuple(q.get((0, row - r), 0) * (row - r if second else 1) for r in range(width))
            for row, second in equations
        )
    )
    if not inverse:
        return None
    formulas = []
    for unknown in range(reach):
        terms: dict[int, list[Fraction]] = {}
        for factor, (row, second) in zip(inverse[unknown], equations, strict=True):
            j = top - (width - 1) + row
            for (u, v), weight in weights.items():
                if u and factor:
                    term = terms.setdefault(row - v - unknown - u * width, [Fraction(0), Fraction(0)])
                    term[0] += factor * weight * (v if second else 1)
                    term[1] -= factor * weight * (u * j if second else 0)
        divisor = math.lcm(*(x.denominator for term in terms.values() for x in term))
        whole = [(int(s * divisor), int(o * divisor), back) for back, (s, o) in terms.items() if s or o]
        formulas.append((whole, divisor))
    return formulas


def can_march(weights: Numerators) -> bool:
    """Whether `edge_strip` takes time in proportion to its length, and not to its area."""
    reach = max(v for _, v in weights)
    return not reach or _lower_rows(weights, reach, 0) is not None


def _first_column(weights: Numerators, top: int, width: int) -> Iterable[Any]:
    """G(0, j) for the `width` values of j up to `top`."""
    down = [(mpz(weight), v) for (u, v), weight in weights.items() if not u]
    if len(down) == 1:
        ((weight, v),) = down
        return [0 if j < 0 or j % v else weight ** (j // v) for j in range(top + 1 - width, top + 1)]
    column: deque[Any] = deque([0] * width + [mpz(1)], maxlen=width)
    for _ in range(top):
        column.append(sum(weight * column[-v] for weight, v in down))
    return column


def edge_strip(weights: Numerators, length: int, top: int) -> Iterator[list[Any]]:
    """For i from 0 to `length`, the numerators of ..., G(i, top − 1), G(i, top), as far as one round reaches."""
    reach = max(v for _, v in weights)
    lower = _lower_rows(weights, reach, top) if top >= 2 * reach else None
    # With no formulas, the strip is widened down to the rows below j = 0, which hold nothing.
    width = 2 * reach if lower else top + 1 + reach
    step = math.gcd(*(u + v for u, v in weights))  # G is 0 unless this divides i + j
    (first_weight, first_back), *plain = [(mpz(weight), -v - u * width) for (u, v), weight in weights.items()]
    # Where each column's cells go in `history`, as counted from its end.
    rows = [
        [row - width for row in range(width) if (i + top + 1 - width + row) % step == 0] for i in range(step)
    ]
    blank = [0] * width
    history = [*blank * max(u for u, _ in weights), *_first_column(weights, top, width)]
    yield history[-reach:]

    for i in range(1, length + 1):
        history += blank
        for at in rows[i % step]:
            if at + width >= reach:
                value = first_weight * history[at + first_back]
                for weight, back in plain:
                    value = fma(weight, history[at + back], value)
                history[at] = value
            elif lower:
                terms, divisor = lower[at + width]
                value = 0
                for slope, offset, back in terms:
                    if known := history[at + back]:
                        value = fma(known, slope * i + offset, value)
                history[at] = divexact(value, divisor * i)
        del history[:width]
        yield history[-reach:]
