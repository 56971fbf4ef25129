"""An exact equilibrium of a zero-sum matrix game.

With every payoff made positive, the column player's problem is: maximise sum(y) with A y <= 1, y >= 0.
The game's value is 1 / sum(y), and the dual solution is the row player's. The origin is feasible, so
one phase of the simplex method is enough, and Bland's rule keeps it from cycling. scipy's solver gives
only floats, and loading sympy's would take far longer than any battle.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gmpy2 import mpq

from exactrisk.base.chance import Exact, ratio


class Equilibrium(NamedTuple):
    """The row player's value, and each player's chance of each choice."""

    value: Exact
    rows: tuple[Exact, ...]
    columns: tuple[Exact, ...]


def solve(payoffs: Sequence[Sequence[int | Fraction]]) -> Equilibrium:
    """The row player maximises. Of several equilibria, an even mix is preferred.

    >>> solve([[3, 0], [1, 2]])
    Equilibrium(value=Exact(3, 2), rows=(Exact(1, 4), Exact(3, 4)), columns=(Exact(1, 2), Exact(1, 2)))
    """
    height, width = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))
    tableau = [
        [
            *(mpq(*(cell + shift).as_integer_ratio()) for cell in row),
            *(mpq(int(i == j)) for j in range(height)),
            mpq(1),
        ]
        for i, row in enumerate(payoffs)
    ]
    tableau.append([mpq(-1)] * width + [mpq(0)] * (height + 1))
    basis = list(range(width, width + height))
    while (enters := next((j for j, cost in enumerate(tableau[-1]) if cost < 0), None)) is not None:
        *_, leaves = min(
            (row[-1] / row[enters], basis[i], i) for i, row in enumerate(tableau[:-1]) if row[enters] > 0
        )
        pivot = [cell / tableau[leaves][enters] for cell in tableau[leaves]]
        tableau = [[cell - row[enters] * by for cell, by in zip(row, pivot, strict=True)] for row in tableau]
        tableau[leaves], basis[leaves] = pivot, enters

    def scaled(number: mpq) -> Exact:
        return ratio(*(number / tableau[-1][-1]).as_integer_ratio())

    value = Exact(scaled(mpq(1)) - shift)
    rows = tuple(map(scaled, tableau[-1][width:-1]))
    columns = tuple(scaled(tableau[basis.index(j)][-1] if j in basis else mpq(0)) for j in range(width))
    if min(map(sum, zip(*payoffs, strict=True))) == value * height:
        rows = (ratio(1, height),) * height
    if max(map(sum, payoffs)) == value * width:
        columns = (ratio(1, width),) * width
    return Equilibrium(value, rows, columns)


def solve_large(
    cells: Any, rows: Sequence[int], columns: Sequence[int], slack: float = 0
) -> tuple[Exact, dict[int, Exact], dict[int, Exact]]:
    """The value of the game on these rows and columns of `cells`, and each player's chance of each.

    It solves a small part of the game, adds each player's best reply to that solution, and stops when neither
    reply gains more than `slack` (the double oracle method). With no slack the answer is exact.
    """
    mine, theirs = [rows[0]], [columns[0]]
    while True:
        value, *mixes = solve([[Exact(cells[i][k]) for k in theirs] for i in mine])
        played = [
            {i: share for i, share in zip(chosen, mix, strict=True) if share}
            for chosen, mix in zip((mine, theirs), mixes, strict=True)
        ]
        # A float times a fraction is slow.
        across, down = (
            [(i, float(share) if slack else share) for i, share in each.items()] for each in played
        )
        attacks = [sum(cells[i][k] * share for k, share in down) for i in rows]
        defences = [sum(cells[i][k] * share for i, share in across) for k in columns]
        row, column = rows[attacks.index(max(attacks))], columns[defences.index(min(defences))]
        new_row = max(attacks) - value > slack and row not in mine
        new_column = value - min(defences) > slack and column not in theirs
        if not (new_row or new_column):
            return value, played[0], played[1]
        if new_row:
            mine.append(row)
        if new_column:
            theirs.append(column)
