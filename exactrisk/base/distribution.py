"""The chances of a whole number, such as losses or rounds."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from gmpy2 import lcm, mpz

from exactrisk.base.chance import Exact, Number, parse_chance, ratio
from exactrisk.base.display import Fact, Table
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Result

K = TypeVar("K")


def total(numbers: Iterable[Number]) -> Number:
    """A sum that reduces once, not at every term."""
    terms = list(numbers)
    if any(isinstance(term, float) for term in terms):
        return math.fsum(terms)
    top, bottom = mpz(0), mpz(1)
    fractions: list[Any] = terms
    for term in fractions:
        denominator = mpz(term.denominator)
        if bottom % denominator:
            common = lcm(bottom, denominator)
            top, bottom = top * (common // bottom), common
        top += term.numerator * (bottom // denominator)
    return ratio(top, bottom)


class Weights(dict[K, Any]):
    """How much each outcome weighs. Whole numbers keep sums quick, and are divided once at the end.

    An outcome that is not there weighs 0, so `weights[outcome] += 1` works.

    >>> die = Weights.of((face, 1) for face in range(1, 7))
    >>> two_dice = die.plus(die)
    >>> two_dice[7], two_dice.mean(), two_dice.shares()[12]
    (6, Exact(7, 1), Exact(1, 36))
    """

    def __missing__(self, outcome: K) -> int:
        return 0

    @staticmethod
    def of(pairs: Iterable[tuple[K, Any]]) -> Weights[K]:
        """Add up (outcome, weight) pairs, in which an outcome may repeat."""
        summed: Weights[K] = Weights()
        for outcome, weight in pairs:
            summed[outcome] = summed.get(outcome, 0) + weight
        return summed

    @staticmethod
    def whole(chances: Mapping[K, Any]) -> Weights[K]:
        """Fractions as whole numbers in the same proportions. Floats stay as they are."""
        if any(isinstance(chance, float) for chance in chances.values()):
            return Weights(chances)
        scale = math.lcm(*(chance.denominator for chance in chances.values()))
        return Weights((key, p.numerator * (scale // p.denominator)) for key, p in chances.items())

    def plus(self, other: Mapping[Any, Any], join: Callable[[K, Any], K] = operator.add) -> Weights[K]:
        """The weights of the sum, or of `join`, of one outcome from here and an independent one from `other`."""
        return Weights.of((join(a, b), x * y) for b, y in other.items() for a, x in self.items())

    def shares(self) -> dict[K, Number]:
        """Each outcome's chance: its weight as a share of them all."""
        whole = sum(self.values())
        return {key: w / whole if isinstance(whole, float) else ratio(w, whole) for key, w in self.items()}

    def mean(self, value: Callable[[K], Any] = lambda outcome: outcome) -> Number:
        """The average outcome, or the average of `value(outcome)`."""
        return total(value(outcome) * weight for outcome, weight in self.items()) / sum(self.values())


@dataclass(frozen=True, repr=False, eq=False)
class Distribution(Result, Mapping[int, Number]):
    """A mapping from each value, in rising order, to its chance.

    >>> die = Distribution.of("face", [(face, Exact(1, 6)) for face in range(1, 7)])
    >>> die.mean, die.quantile(0.5), die.at_least(5)
    (Exact(7, 2), 3, Exact(1, 3))
    """

    name: str
    chances: Mapping[int, Number]
    about: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "about", {**self.about, "exact": self.exact})

    @staticmethod
    def of(
        name: str, pairs: Iterable[tuple[int, Number]], about: Mapping[str, Any] | None = None
    ) -> Distribution:
        """Gather (value, chance) pairs, in which a value may repeat."""
        gathered: dict[int, list[Number]] = {}
        for value, chance in pairs:
            if chance:
                gathered.setdefault(value, []).append(chance)
        chances = {
            value: terms[0] if len(terms) == 1 and isinstance(terms[0], Exact) else total(terms)
            for value, terms in sorted(gathered.items())
        }
        return Distribution(name, chances, about or {})

    def __getitem__(self, value: int) -> Number:
        return self.chances[value]

    def __iter__(self) -> Iterator[int]:
        return iter(self.chances)

    def __len__(self) -> int:
        return len(self.chances)

    @property
    def exact(self) -> bool:
        """Whether the chances are fractions."""
        return all(isinstance(chance, Fraction) for chance in self.values())

    @cached_property
    def mean(self) -> Number:
        """The expected value."""
        return total(value * chance for value, chance in self.items())

    @cached_property
    def variance(self) -> Number:
        """The expected squared distance from the mean."""
        centre = round(self.mean)  # a whole number keeps fractions short and floats accurate
        spread = total((value - centre) ** 2 * chance for value, chance in self.items())
        return spread - (self.mean - centre) ** 2

    @property
    def sd(self) -> float:
        """The standard deviation, which is a float."""
        return math.sqrt(max(self.variance, 0))

    def at_least(self, value: int) -> Number:
        """The chance of `value` or more."""
        return self._mass(chance for each, chance in self.items() if each >= value)

    def at_most(self, value: int) -> Number:
        """The chance of `value` or less."""
        return self._mass(chance for each, chance in self.items() if each <= value)

    def _mass(self, chances: Iterable[Number]) -> Number:
        terms = list(chances)
        if self.exact:
            return total(terms)
        return min(math.fsum(terms), 1.0 if len(terms) == len(self) else math.nextafter(1, 0))

    def quantile(self, level: Number | str) -> int:
        """The least value whose `at_most` reaches `level`."""
        wanted: Number = parse_chance(level, "A quantile's level")
        values = list(self)
        if not values:
            raise ExactRiskError(f"There is no quantile of {self.name}: it takes no value.")
        return values[bisect_left(values, wanted, hi=len(values) - 1, key=self.at_most)]

    @property
    def table(self) -> Table:
        title = self.name.replace("_", " ").capitalize()
        return Table(title, (self.name, "chance"), list(self.items()), ["chance"])

    @property
    def facts(self) -> list[Fact]:
        if not self:
            return []
        band = f"{self.quantile(0.1)} to {self.quantile(0.9)}"
        return [Fact("Mean", self.mean), Fact("Median", self.quantile(0.5)), Fact("10% to 90%", band)]

    @property
    def figures(self) -> dict[str, Any]:
        return {"mean": self.mean}
