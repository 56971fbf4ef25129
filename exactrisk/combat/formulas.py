"""The value of a move as a formula in the values of what can follow it, with both sides choosing their best.

The values may be numbers, or arrays with an entry for each of many positions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import add, mul
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpq

from exactrisk.base.chance import Number

# A chance is never let fall below the floor, so a float of 0 is exactly 0.
_FLOOR = 1e-150


class Draw(NamedTuple):
    """Chance picks one of `parts`."""

    chances: tuple[Any, ...]
    parts: tuple[Any, ...]


class Pick(NamedTuple):
    """The side whose move it is, or else its opponent, picks one of `parts`."""

    by_mover: bool
    parts: tuple[Any, ...]


class Block(NamedTuple):
    """The last of `steps`. A step names the first as -1, the second as -2, and so on."""

    steps: tuple[Any, ...]


class Loop(NamedTuple):
    """`body` starts again wherever it has None. The mover, or else its opponent, may not keep that up for ever."""

    by_mover: bool
    places: tuple[int, ...]  # those that `body` names
    body: Any


Formula = Draw | Pick | Block | Loop | int | None  # an int is a place in the list of what can follow a move


def quick(chance: Number | int) -> Any:
    """A chance as gmpy2's fraction, which is several times quicker than Python's."""
    return mpq(*chance.as_integer_ratio())


def drawn(terms: Iterable[tuple[Any, Formula]]) -> Draw:
    """One draw among these (chance, formula) pairs, with any draws in them multiplied out."""
    places, others = defaultdict[int | None, Any](int), []
    for chance, formula in terms:
        for share, part in zip(*formula, strict=True) if isinstance(formula, Draw) else [(1, formula)]:
            if isinstance(part, tuple):
                others.append((part, chance * share))
            else:
                places[part] += chance * share
    parts, chances = zip(*places.items(), *others, strict=True)
    return Draw(chances, parts)


def is_flat(formula: Formula) -> bool:
    """Whether a formula is one draw, in which nobody has a choice."""
    return isinstance(formula, Draw) and not any(isinstance(part, tuple) for part in formula.parts)


def length(formula: Formula) -> int:
    """The number of steps in a formula."""
    if isinstance(formula, Loop):
        return length(formula.body)
    return len(formula.steps) if isinstance(formula, Block) else 1


def floored(values: Any) -> Any:
    """Floats, with those that are nearly 0 moved out to the floor."""
    return np.where((values != 0) & (abs(values) < _FLOOR), np.copysign(_FLOOR, values), values)


def worth(
    formula: Formula, values: Sequence[Any] | dict[Any, Any], maximises: bool, exact: bool = False
) -> Any:
    """The value of a move, where the mover wants it high if it `maximises`."""
    by_place = values if isinstance(values, dict) else dict(enumerate(values))
    return _Play(maximises, exact).value(formula, by_place)


def weights(formula: Formula, values: Sequence[Any], maximises: bool, exact: bool = False) -> list[Any]:
    """The chance of each thing that can follow one move. Among equal choices, a side takes the first."""
    if isinstance(formula, Draw) and is_flat(formula):
        chances = dict(zip(formula.parts, formula.chances, strict=True))
        return [(quick if exact else float)(chances.get(place, 0)) for place in range(len(values))]
    rows = np.column_stack([values, np.eye(len(values), dtype=int)])
    rows = np.frompyfunc(mpq, 1, 1)(rows) if exact else rows.astype(float)
    return list(_Play(maximises, exact, rows=True).value(formula, dict(enumerate(rows)))[1:])


class _Play(NamedTuple):
    """With `rows`, each value is the first row of an array, and the other rows follow the choices made on it."""

    maximises: bool
    exact: bool
    rows: bool = False
    planner: bool | None = None  # whether it is the mover that keeps to `plan`, once it has made it
    plan: Any = None

    def value(self, formula: Formula, values: Mapping[int | None, Any]) -> Any:
        if isinstance(formula, Block):
            known = dict(values)
            for number, step in enumerate(formula.steps):
                found = self.value(step, known)
                known[~number] = found if self.exact else floored(found)
            return found
        if isinstance(formula, Loop):
            rows = {at: values[at] if self.rows else np.asarray(values[at])[None] for at in formula.places}
            found = self._repeated(formula, rows)
            return found if self.rows else found[0]
        if not isinstance(formula, tuple):
            return values[formula]
        parts = [self.value(part, values) for part in formula.parts]
        if isinstance(formula, Pick):
            return self._picked(formula, parts)
        chances = formula.chances if self.exact else [max(float(p), _FLOOR) for p in formula.chances]
        return reduce(add, map(mul, parts, chances))

    def _picked(self, pick: Pick, parts: list[Any]) -> Any:
        highest = pick.by_mover == self.maximises
        if not self.rows:
            return reduce(np.maximum if highest else np.minimum, parts)
        best = parts[0]
        for number, part in enumerate(parts[1:]):
            better = part[0] > best[0] if highest else part[0] < best[0]
            if pick.by_mover == self.planner:
                better = self.plan.setdefault((id(pick), number), better)
            best = np.where(better, part, best)
        return best

    def _repeated(self, loop: Loop, values: Mapping[int, Any]) -> Any:
        """Hoffman and Karp's strategy iteration: one side improves its plan, and the other finds the best answer."""
        sign, one = 1 if loop.by_mover == self.maximises else -1, np.ones_like(values[loop.places[0]][:1])

        def tried(guess: Any, plan: dict[Any, Any]) -> tuple[Any, Any]:
            """The value of the choices that are best if starting again is worth `guess`, and whether they end."""
            rows: dict[int | None, Any] = {
                at: np.concatenate([sign * one if guess is None else each[:1] - guess[:1], each, one])
                for at, each in values.items()
            }
            rows[None] = 0 * rows[loop.places[0]]
            found = self._replace(rows=True, planner=loop.by_mover, plan=plan).value(loop.body, rows)
            ends = found[-1:] > 0
            return found[1:-1] / np.where(ends, found[-1:], 1), ends

        def improved(best: Any, ends: Any, way: int, step: Any) -> tuple[Any, Any]:
            while True:
                other, also = step(best)
                if not (better := ends & also & (way * (other[:1] - best[:1]) > 0)).any():
                    return best, ends
                best = np.where(better, other, best)

        def answered(guess: Any) -> tuple[Any, Any]:
            plan: dict[Any, Any] = {}
            return improved(*tried(guess, plan), -sign, lambda best: tried(best, plan))

        return improved(*answered(None), sign, answered)[0]
