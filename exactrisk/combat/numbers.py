"""The numbers that solvers compute with.

Exact values are whole numerators over a power of one base, which is chosen so that a round that
lowers the level by n has chances in multiples of base⁻ⁿ. Nothing is reduced until the end.
Floats run through the same code with a base of 1.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from gmpy2 import mpfr, mpq, mpz

from exactrisk.base.chance import ALMOST_ONE, Number, ratio
from exactrisk.combat.paired.model import BattleModel

# A float chance below this is raised to it: it stays clear of slow subnormals, and 0 means impossible.
FLOOR = 1e-280
# A value below this keeps its exponent apart, so that even the most lopsided choices can be compared.
TINY_BITS = 330
TINY = 2.0**-TINY_BITS
NEARLY_TINY = TINY * 2.0**60  # beside a larger value, any tiny one is lost in rounding
_ROUNDOFF = 2.0**-53


def common_base(chances: Iterable[tuple[Fraction, int]]) -> int:
    """A base whose n-th power clears the denominator of each (chance, n)."""
    base = 1
    for denominator, drop in sorted(
        {(chance.denominator, drop) for chance, drop in chances}, key=lambda x: x[::-1]
    ):
        base *= denominator // math.gcd(denominator, base**drop)
    return base


def rounding_bound(levels: int, operations: int) -> float:
    """A bound on the relative error after `levels` rounds of `operations` roundings each.

    Solvers only add numbers of one sign, multiply them by chances, and take minima and maxima,
    so relative errors add up and never cancel into something worse.
    """
    return 1.01 * (levels + 1) * (operations + 2) * _ROUNDOFF


def widened(value: Any) -> Any:
    """A float as it is, or where it is tiny as a number with the same precision that cannot underflow."""
    return mpfr(value) if value and -TINY < value < TINY else value


def narrowed(value: Any) -> float:
    """The inverse of `widened`, which is 0 only where `value` is."""
    return math.copysign(FLOOR, value) if value and -FLOOR < value < FLOOR else float(value)


def float_chance(value: float, certain: bool = False) -> float:
    """A solver's float as a chance that is 1 only when it is certain."""
    return 1.0 if certain else min(float(value), ALMOST_ONE)


class Numbers:
    """Exact or float arithmetic, on one scale for all of `games`."""

    def __init__(self, exact: bool, *games: BattleModel) -> None:
        self.exact = exact
        self._rational = any(game.loops_by_roll for game in games)
        self.base: Any = mpz(1) if exact else 1.0
        if exact and not self._rational:
            self.base = mpz(
                common_base(
                    (outcome.chance / (1 - game.stays[pair]), drop)
                    for game in games
                    for pair, seen in game.rounds.items()
                    for outcomes in seen.values()
                    for outcome in outcomes
                    if (drop := sum(game.losses(outcome)))
                )
            )
        self._powers: dict[int, Any] = {}

    @property
    def bits_per_level(self) -> int:
        """How fast exact numerators grow. Reduced fractions cost more than their length suggests."""
        return 0 if not self.exact else 2000 if self._rational else int(self.base.bit_length())

    def power(self, level: int) -> Any:
        """The numerator that stands for 1 at `level`."""
        if level not in self._powers:
            self._powers[level] = self.base**level
        return self._powers[level]

    def scaled(self, number: Fraction | int, level: int) -> Any:
        """The numerator that stands for `number` at `level`."""
        if not self.exact:
            return float(number)
        value = mpq(number.numerator * self.power(level), number.denominator)
        return value.numerator if value.denominator == 1 and not self._rational else value

    def plain(self, value: Any, level: int) -> Number:
        """The number that a numerator at `level` stands for."""
        if not self.exact:
            return narrowed(value)
        return ratio(value.numerator, value.denominator * self.power(level))
