"""The win chances of every row of armies against every column, for paired dice."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from exactrisk.base import limits
from exactrisk.base.progress import track
from exactrisk.combat.numbers import Numbers
from exactrisk.combat.paired import solver
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.one_kind.duel import Duel
from exactrisk.combat.paired.solver import Solver
from exactrisk.combat.reshaping import reshaped_bound, reshaped_win
from exactrisk.combat.terms import Terms, largest_of
from exactrisk.rules.army import Army

_COMPILED_FROM_CELLS = 100_000


def _totals(axis: Sequence[Any]) -> Any:
    return [army.total for army in axis] if isinstance(axis[0], Army) else axis


def _general_cells(game: BattleModel, candidates: Sequence[Sequence[Army]], exact: bool) -> tuple[Any, float]:
    solved = Solver(game, Numbers(exact, game))
    cells = len(game.attacker.armies) * len(game.defender.armies)
    bits = (max(map(sum, (game.attacker.most, game.defender.most))) * 1.2) * solved.numbers.bits_per_level
    seconds = cells * (6e-6 + 1e-4 * (bits / 1e4) ** 1.5 if exact else 2e-6)
    limits.afford(f"A table of {cells:,} chances", seconds, cells * (150 + bits / 3), exact)
    values = iter(zip(solved.valued.attacker.roots, solved.root_values(), strict=True))
    rows = []
    for armies in track(candidates, "Filling the table"):
        roots, options = zip(*itertools.islice(values, len(armies)), strict=True)
        best = map(max, *options) if len(options) > 1 else options[0]
        rows.append(
            [solved.chance(v, roots[0], d) for v, d in zip(best, solved.valued.defender.roots, strict=True)]
        )
    return rows, solved.error_bound


def cells(terms: Terms, rows: Any, columns: Any, staying: int, exact: bool) -> tuple[Any, float, str]:
    """The chances, a bound on their error, and the method. `staying` units of each row stay behind."""
    army, sizes = terms.rules.army, (_totals(rows), _totals(columns))
    largest, cells = [largest_of(rows), largest_of(columns)], len(rows) * len(columns)
    area = (largest[0] + 1) * (largest[1] + 1)
    limits.afford(
        f"A table of {cells:,} chances", area * (5e-6 if exact else 5e-9), cells * 8 + len(rows) * 60, exact
    )
    spans = [
        axis if isinstance(axis[0], Army) else [army(top)]
        for axis, top in zip((rows, columns), largest, strict=True)
    ]
    duel = None if exact or area < _COMPILED_FROM_CELLS else Duel.of(BattleModel(terms, *spans).merged)  # type: ignore[arg-type]
    if duel:
        from exactrisk.combat.paired.one_kind.duel_table import float_table, table_bound

        fighting = [max(0, size - staying) for size in sizes[0]] if staying else sizes[0]
        chances, bound = float_table(duel, fighting, sizes[1]), table_bound(duel, *largest)
    else:
        candidates = [terms.remainders(army(item), staying) for item in rows]
        game = BattleModel(terms, list(itertools.chain(*candidates)), [army(item) for item in columns])
        chances, bound = _general_cells(game, candidates, exact)
    if shape := terms.rules.reshape:
        limits.afford(f"Reshaping {cells:,} chances", cells * 2e-6, cells * 40, exact=False)
        chances = [[reshaped_win(float(p), shape) for p in row] for row in chances]
        bound = reshaped_bound(bound, shape)
    return chances, bound, solver.METHOD
