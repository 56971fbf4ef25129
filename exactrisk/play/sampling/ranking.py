"""Which of several things that were measured in the same games are clearly better than which."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import comb, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.estimate import critical


class Ranking(NamedTuple):
    """If the things are all alike, `clear` is empty in at least 95% of runs, however many they are.

    Each pair gets a sign test, in which independent games or blocks of games count by the size of their difference.
    """

    order: list[str]  # from the top down, or as they were given if no difference is clear
    clear: list[tuple[str, str]]  # (better, worse), the widest gap first

    @staticmethod
    def of(values: Mapping[str, NDArray[Any]], blocks: NDArray[Any], among: int = 1) -> Ranking:
        """From each thing's value in each game. Games with the same number in `blocks` need not be independent.

        Where it is one `among` several rankings, the 95% holds for them all together.
        """
        sums = np.array([np.bincount(blocks, each) for each in values.values()], ndmin=2)
        step = max((float(abs(each).max(initial=0)) for each in values.values()), default=0)
        return _ranked(list(values), sums.sum(axis=1), sums @ sums.T, step, among)

    @staticmethod
    def of_wins(names: Sequence[str], won: Sequence[float]) -> Ranking:
        """From the number of independent games that each rival won."""
        return _ranked(names, np.array(won), np.diag(won), 1)

    @property
    def best(self) -> str | None:
        """The one that is clearly better than each of the others, if there is one."""
        return self._apart(0)

    @property
    def worst(self) -> str | None:
        """The one that is clearly worse than each of the others, if there is one."""
        return self._apart(-1)

    def _apart(self, end: int) -> str | None:
        beaten = sum(pair[end] == self.order[end] for pair in self.clear)
        return self.order[end] if 0 < beaten == len(self.order) - 1 else None


def _ranked(
    names: Sequence[str], totals: NDArray[Any], products: NDArray[Any], step: float, among: int = 1
) -> Ranking:
    """`step` is what one game can add. Taking it off a lead keeps the test honest with very few games."""
    things, z = range(len(names)), critical(among * comb(len(names), 2))
    clear = [
        (a, b)
        for a, b in permutations(things, 2)
        if totals[a] - totals[b] - step > z * sqrt(abs(products[a, a] + products[b, b] - 2 * products[a, b]))
    ]
    clear.sort(key=lambda pair: totals[pair[1]] - totals[pair[0]])
    order = sorted(things, key=lambda thing: -totals[thing]) if clear else things
    return Ranking([names[thing] for thing in order], [(names[a], names[b]) for a, b in clear])
