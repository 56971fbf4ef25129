"""A sampled figure with its 95% interval, and whether a difference is more than chance."""

from __future__ import annotations

import math
import re
from statistics import NormalDist
from typing import Any

from exactrisk.base.chance import percent


def tail(among: int = 1) -> float:
    """The chance that each end of `among` intervals may miss, if all are to hold in 95% of runs (Bonferroni)."""
    return 0.025 / max(among, 1)


def critical(among: int = 1) -> float:
    """How many standard errors make a difference real, when it is one `among` so many that were looked at."""
    return NormalDist().inv_cdf(1 - tail(among))


Z = critical()


class Estimate(float):
    """A figure found by sampling. The true one lies between `low` and `high` in 95% of runs.

    It is also a float, so it can be added, compared and formatted like its `value`.

    >>> share = Estimate.share(30, 100)
    >>> f"{share:.0%}, from {share.low:.1%} to {share.high:.1%}"
    '30%, from 21.9% to 39.6%'
    """

    low: float
    high: float

    def __new__(cls, value: float, low: float, high: float) -> Estimate:
        estimate = super().__new__(cls, value)
        estimate.low, estimate.high = float(low), float(high)
        return estimate

    @property
    def value(self) -> float:
        """The figure itself."""
        return float(self)

    def text(self, spec: str) -> str:
        """The figure and its interval, each in this format. A percentage is 0% or 100% only if it is exactly so.

        >>> Estimate.share(30, 100).text(".1%")
        '30.0% (21.9% to 39.6%)'
        """
        places = re.fullmatch(r"\.(\d+)%", spec)
        value, low, high = (
            percent(each, int(places[1])) if places else format(each, spec)
            for each in (self.value, self.low, self.high)
        )
        return f"{value} ({low} to {high})"

    @staticmethod
    def share(wins: float, games: float, split: int = 1) -> Estimate:
        """A share of the games, with Wilson's interval, divided among `split` allies.

        Shared wins vary less than whole ones, so with them the interval is a little wider than it need be.
        """
        share, pull = wins / games, Z * Z / games
        middle = (share + pull / 2) / (1 + pull)
        half = Z * math.sqrt(share * (1 - share) / games + pull / (4 * games)) / (1 + pull)
        low, high = (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)
        return Estimate(share / split, low / split, high / split)

    @staticmethod
    def mean(mean: float, variance: float, games: float) -> Estimate:
        """A mean, with Student's interval. `variance` is that of the games themselves."""
        from scipy.special import stdtrit

        half = (
            float(stdtrit(games - 1, 0.975)) * math.sqrt(max(variance, 0) / (games - 1))
            if games > 1
            else math.inf
        )
        return Estimate(mean, mean - half, mean + half)

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (self.value, self.low, self.high)

    def __repr__(self) -> str:
        return f"Estimate({self.value:.4g}, low={self.low:.4g}, high={self.high:.4g})"


def gap(first: Estimate, second: Estimate) -> Estimate:
    """The first figure minus the second, where they come from separate games (Newcombe's interval)."""
    below = math.hypot(first - first.low, second.high - second)
    above = math.hypot(first.high - first, second - second.low)
    return Estimate(first - second, first - second - below, first - second + above)


def is_real(difference: Estimate, among: int = 1) -> bool:
    """Whether the interval leaves out zero, once it is widened for being one `among` so many."""
    reach = difference - difference.low if difference > 0 else difference.high - difference
    return abs(difference) > reach * critical(among) / Z


def padded(found: Estimate, games: float, below: float, above: float) -> Estimate:
    """A mean whose interval also allows for a few games that lie so far `below` it or `above` it.

    The spread of the games that were played says nothing of a kind of game too rare to have been among them. The
    weight of those few is as in Wilson's interval.
    """
    rare = Z * Z / (games + Z * Z)
    down, up = math.hypot(found - found.low, rare * below), math.hypot(found.high - found, rare * above)
    return Estimate(found, found - down, found + up)


def long_tailed(found: Estimate, games: float, largest: int) -> Estimate:
    """The `padded` mean of a count, such as rounds, that a rare game may take past twice the `largest` so far."""
    return padded(found, games, 1, 2 * largest + 1 - found)


def bounded(found: Estimate, games: float, least: float, most: float) -> Estimate:
    """A `padded` mean that must lie between `least` and `most`.

    If it fell outside, it is moved in together with its interval, so that only impossible values are cut off.
    """
    value = min(max(found.value, least), most)
    wide, moved = padded(found, games, value - least, most - value), value - found
    return Estimate(value, max(wide.low + moved, least), min(wide.high + moved, most))
