"""Drawing one result at random."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def sample(weights: Mapping[T, Any], random: Random) -> T:
    """One of the results, each in proportion to its weight. Whole weights may be of any size."""
    if isinstance(next(iter(weights.values())), float | Fraction):
        return random.choices(list(weights), list(map(float, weights.values())))[0]
    below = list(accumulate(weights.values()))
    return list(weights)[bisect(below, random.randrange(int(below[-1])))]
