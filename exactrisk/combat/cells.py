"""The win chances of every row of armies against every column."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from exactrisk.base import limits
from exactrisk.base.progress import track
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.numerators import Numbers
from exactrisk.combat.paired.one_kind.duel import Duel
from exactrisk.combat.paired.solver import METHOD, Solver
from exactrisk.combat.reshaping import reshaped_bound, reshaped_win
from exactrisk.combat.terms import Terms, largest_of
from exactrisk.rules.army import Army

_COMPILED_FROM_CELLS = 100_000
Cells = tuple[Any, float, str]  # the chances, a bound on their error, and the method


def _totals(axis: Sequence[Any]) -> Any:
    return [army.total for army in axis] if isinstance(axis[0], Army) else axis


def _armies(terms: Terms, rows: Any, columns: Any, staying: int) -> tuple[list[list[Army]], list[Army]]:
    """The armies that each row may attack with, and the army of each column."""
    army = terms.rules.army
    return [terms.remainders(army(item), staying) for item in rows], list(map(army, columns))


def _general_cells(game: BattleModel, candidates: Sequence[Sequence[Army]], exact: bool) -> tuple[Any, float]:
    solved = Solver(game, Numbers(exact, game))
    cells = len(game.attacker.armies) * len(game.defender.armies)
    bits = (max(map(sum, (game.attacker.most, game.defender.most))) * 1.2) * solved.numbers.bits_per_level
    seconds = cells * (6e-6 + 1e-4 * (bits / 1e4) ** 1.5 if exact else 2e-6)
    limits.afford(f"A table of {cells:,} chances", seconds, cells * (150 + bits / 3), exact)
    values = iter(zip(solved.valued.attacker.roots, solved.root_values(), strict=True))
    rows, columns = [], solved.valued.defender.roots
    for armies in track(candidates, "Filling the table"):
        roots, options = zip(*itertools.islice(values, len(armies)), strict=True)
        best = map(max, *options) if len(options) > 1 else options[0]
        rows.append([solved.chance(v, roots[0], d) for v, d in zip(best, columns, strict=True)])
    return rows, solved.error_bound


def _paired_cells(terms: Terms, rows: Any, columns: Any, staying: int, exact: bool) -> Cells:
    army, sizes = terms.rules.army, (_totals(rows), _totals(columns))
    largest, cells = [largest_of(rows), largest_of(columns)], len(rows) * len(columns)
    area = (largest[0] + 1) * (largest[1] + 1)
    seconds, memory = area * (5e-6 if exact else 5e-9), cells * 8 + len(rows) * 60
    limits.afford(f"A table of {cells:,} chances", seconds, memory, exact)
    ours, theirs = (
        axis if isinstance(axis[0], Army) else [army(top)]
        for axis, top in zip((rows, columns), largest, strict=True)
    )
    duel = None if exact or area < _COMPILED_FROM_CELLS else Duel.of(BattleModel(terms, ours, theirs).merged)
    if duel:
        from exactrisk.combat.paired.one_kind.duel_floats import float_table, table_bound

        fighting = [max(0, size - staying) for size in sizes[0]] if staying else sizes[0]
        chances, bound = float_table(duel, fighting, sizes[1]), table_bound(duel, *largest)
    else:
        candidates, defenders = _armies(terms, rows, columns, staying)
        game = BattleModel(terms, list(itertools.chain(*candidates)), defenders)
        chances, bound = _general_cells(game, candidates, exact)
    if shape := terms.rules.reshape:
        limits.afford(f"Reshaping {cells:,} chances", cells * 2e-6, cells * 40, exact=False)
        chances = [[reshaped_win(float(p), shape, bound) for p in row] for row in chances]
        bound = reshaped_bound(bound, shape)
    return chances, bound, METHOD


def _phased_cells(terms: Terms, rows: Any, columns: Any, staying: int, exact: bool) -> Cells:
    from exactrisk.combat.phased.solver import METHOD, PhaseSolver

    size, units = len(rows) * len(columns), largest_of(rows) + largest_of(columns)
    limits.afford(f"A table of {size:,} chances", size * (5e-5 + units * 2e-7), size * 600, exact)
    candidates, defenders = _armies(terms, rows, columns, staying)
    solved = PhaseSolver(terms, list(itertools.chain(*candidates)), defenders, exact)
    chances = [
        [max(solved.value(solved.model.start(each, holding)) for each in armies) for holding in defenders]
        for armies in track(candidates, "Filling the table")
    ]
    return chances, solved.error_bound, METHOD


def cells(terms: Terms, rows: Any, columns: Any, staying: int, exact: bool) -> Cells:
    """The table, in which `staying` units of each row stay behind."""
    return (_phased_cells if terms.rules.phased else _paired_cells)(terms, rows, columns, staying, exact)
