"""The win chances of every row of armies against every column, under any combat system."""

from __future__ import annotations

import itertools
from typing import Any

from exactrisk.base import limits
from exactrisk.base.progress import track
from exactrisk.combat.phased.solver import METHOD, PhaseSolver
from exactrisk.combat.terms import Terms, largest_of


def cells(terms: Terms, rows: Any, columns: Any, staying: int, exact: bool) -> tuple[Any, float, str]:
    """The chances, a bound on their error, and the method. `staying` units of each row stay behind."""
    army, size, units = terms.rules.army, len(rows) * len(columns), largest_of(rows) + largest_of(columns)
    limits.afford(f"A table of {size:,} chances", size * (5e-5 + units * 2e-7), size * 600, exact)
    candidates = [terms.remainders(army(item), staying) for item in rows]
    defenders = [army(item) for item in columns]
    solved = PhaseSolver(terms, list(itertools.chain(*candidates)), defenders, exact)
    chances = [
        [max(solved.value(solved.start(each, holding)) for each in armies) for holding in defenders]
        for armies in track(candidates, "Filling the table")
    ]
    return chances, solved.error_bound, METHOD
