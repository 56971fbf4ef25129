"""The two kinds of number in which a battle of phases is solved.

Every value is a weighted mean of later values, so that is all that each kind needs to do. A round in which
nothing happens is simply left out of the mean.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gmpy2 import divexact, lcm, mpq, mpz

from exactrisk.base.chance import ALMOST_ONE, Number, ratio
from exactrisk.combat.numbers import FLOOR

Weighted = Sequence[tuple[Any, Any]]  # each a weight and a value
# Odds of 0 and SURE mean exactly that. All others are kept within FLOOR and its inverse.
SURE = 1e300


class Fractions:
    """Whole numerators over one shared denominator, which grows by whatever factor a new value lacks.

    Long fractions are thus never reduced on the way. A stored numerator is brought up to date when it is read.
    """

    one: Any = mpq(1)

    def __init__(self) -> None:
        self._denominators = [mpz(1)]

    def share(self, weight: Any, total: Any) -> Any:
        """The chance that a weight stands for."""
        return mpq(weight, total)

    def weight(self, weight: Any, total: Any) -> Any:
        """A weight as `mean` takes it."""
        return weight

    def mean(self, terms: Weighted) -> Any:
        """The weighted mean of the values."""
        if len(terms) == 1:
            return terms[0][1]
        return sum([weight * value for weight, value in terms]) / mpq(sum([weight for weight, _ in terms]))

    def above(self, value: Any, other: Any) -> bool:
        """Whether one value is higher than another."""
        return value > other

    def of(self, number: Any) -> Any:
        """The value that stands for a plain number."""
        number = Fraction(number)
        return mpq(number.numerator, number.denominator) * self._denominators[-1]

    def stored(self, value: Any) -> list[Any]:
        """A value in the form that stays right as the denominator grows."""
        if value.denominator != 1:
            self._denominators.append(self._denominators[-1] * value.denominator)
        return [value.numerator, len(self._denominators)]

    def read(self, stored: list[Any]) -> Any:
        """The value of what was stored, over today's denominator."""
        if stored[1] != len(self._denominators):
            if stored[0]:
                stored[0] *= divexact(self._denominators[-1], self._denominators[stored[1] - 1])
            stored[1] = len(self._denominators)
        return stored[0]

    def share_out(self, stored: list[Any], weights: Mapping[Any, Any], shares: dict[Any, Any]) -> None:
        """Add a stored value to the stored `shares`, in proportion to `weights`."""
        scale = lcm(*(weight.denominator for weight in weights.values()))
        whole = {key: weight.numerator * (scale // weight.denominator) for key, weight in weights.items()}
        part, age = self.stored(mpq(self.read(stored), sum(whole.values())))
        for key, weight in whole.items():
            shares[key] = [part * weight + (self.read(shares[key]) if key in shares else 0), age]

    def plain(self, value: Any, opposite: bool = False) -> Number:
        """The number that a value stands for, or with `opposite` 1 minus that."""
        whole = value.denominator * self._denominators[-1]
        return ratio(whole - value.numerator if opposite else value.numerator, whole)


class Odds:
    """A float chance p, held as p ÷ (1 − p). Both p and 1 − p stay accurate, however near to 0 either is."""

    one: Any = 1.0

    def __init__(self, error_bound: float) -> None:
        self._margin = 1 + 2 * error_bound

    def share(self, weight: Any, total: Any) -> Any:
        """The chance that a weight stands for. It is 0 only if the weight is."""
        return max(int(weight) / int(total), 1 / SURE) if weight else 0.0

    weight = share

    def mean(self, terms: Weighted) -> Any:
        """The odds of the weighted mean of the chances."""
        if len(terms) == 1:
            return terms[0][1]
        if (first := terms[0][1]) in (0.0, SURE) and all(odds == first for _, odds in terms):
            return first
        losing = [weight / (1 + odds) for weight, odds in terms]
        winning = math.fsum([weight * (odds / (1 + odds)) for weight, odds in terms])
        return min(max(winning / max(math.fsum(losing), 1 / SURE), FLOOR), 1 / FLOOR)

    def above(self, value: Any, other: Any) -> bool:
        """Whether one value is higher than another, beyond rounding."""
        return value > other * self._margin

    def of(self, number: Any) -> Any:
        """The odds of a chance, or of the pair of a chance and 1 minus it."""
        chance, against = number if isinstance(number, tuple) else (number, 1 - number)
        if not (chance > 0 and against > 0):
            return SURE if chance > 0 else 0.0
        return min(max(float(chance) / max(float(against), 1 / SURE), FLOOR), 1 / FLOOR)

    def stored(self, value: Any) -> Any:
        """Odds need no change to be stored."""
        return value

    read = stored

    def plain(self, value: Any, opposite: bool = False) -> Number:
        """The chance that odds stand for, or with `opposite` 1 minus that. It is 0 or 1 only when that is sure."""
        if value in (0.0, SURE):
            return float(bool(value) != opposite)
        return min((1 if opposite else value) / (1 + value), ALMOST_ONE)
