"""Finding the army size that reaches a chance.

A ladder lists the chance of an army of 0, 1, 2, ... units, and each entry is a rung. It is always
scanned from the bottom and never bisected, because an extra unit can lower the chance: a weak unit
that has to roll does harm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from exactrisk.base.chance import Number

T = TypeVar("T")


def first_reaching(ladder: Sequence[Number], chance: Number, slack: float = 0) -> int | None:
    """The lowest rung with at least `chance`, or None. A rung that is within `slack` of it counts."""
    return next((size for size, rung in enumerate(ladder) if rung >= chance or chance - rung <= slack), None)


def between(ladder: Sequence[Any], size: int, chance: Number) -> Number:
    """The fractional size at which a straight line from the rung below `size` up to `size` has `chance`."""
    return size - 1 + (chance - ladder[size - 1]) / (ladder[size] - ladder[size - 1])


def heights(first: int, most: int | None = None) -> Iterator[int]:
    """The sizes up to which to solve, each twice the last, so that the search costs little more than its end."""
    while most is None or first < most:
        yield first
        first = max(1, 2 * first)
    yield most


def climb(solve: Callable[[int], T], is_enough: Callable[[T], Any], first: int, most: int) -> T:
    """Call `solve(largest size)` for ever larger sizes, from `first` to `most`, until its answer is enough."""
    for height in heights(first, most):
        if is_enough(answer := solve(height)):
            break
    return answer
