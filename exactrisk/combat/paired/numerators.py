"""The numbers in which a battle of paired dice is solved, and what its end is worth in them.

Exact values are whole numerators over a power of one base, which is chosen so that a round that
lowers the level by n has chances in multiples of base⁻ⁿ. Nothing is reduced until the end.
Floats run through the same code with a base of 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gmpy2 import mpq, mpz

from exactrisk.base.chance import Number, ratio
from exactrisk.combat.numbers import narrowed
from exactrisk.combat.paired.model import BattleModel


def common_base(chances: Iterable[tuple[Fraction, int]]) -> int:
    """A base whose n-th power clears the denominator of each (chance, n)."""
    base = 1
    for drop, denominator in sorted({(drop, chance.denominator) for chance, drop in chances}):
        base *= denominator // math.gcd(denominator, base**drop)
    return base


class Numbers:
    """Exact or float arithmetic, on one scale for all of `games`."""

    def __init__(self, exact: bool, *games: BattleModel) -> None:
        self.exact = exact
        self._rational = any(game.loops_by_roll for game in games)
        self.base: Any = mpz(1) if exact else 1.0
        if exact and not self._rational:
            moving = (
                (outcome.chance / (1 - game.stays[pair]), drop)
                for game in games
                for pair, outcome in game.outcomes
                if (drop := sum(game.losses(outcome)))
            )
            self.base = mpz(common_base(moving))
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


@dataclass(frozen=True)
class Payoff:
    """What the attacker has when a battle ends: `won` or `stopped` for its state, or `standing` for the defender's.

    Each is a numerator at its own side's level. Only one side's may differ from 0, and all have one sign.

    Floats cannot tell values that are close to `top` apart. `shortfall` makes the same payoff less `top`,
    which leads to the same play and whose values are close to 0 there, where floats are sharp.
    """

    won: Sequence[Any]
    stopped: Sequence[Any]
    standing: Sequence[Any]
    may_retreat: bool = False
    shortfall: Callable[[], Payoff] | None = None
    top: float = 1.0


def winning(game: BattleModel, numbers: Numbers, less: int = 0) -> Payoff:
    """1 for a win and otherwise 0, both lowered by `less`."""
    won = [(1 - less) * numbers.power(level) for level in game.attacker.levels]
    shortfall = None if less else lambda: winning(game, numbers, 1)
    return Payoff(won, [-less] * len(won), [0] * len(game.defender.states), shortfall=shortfall)
