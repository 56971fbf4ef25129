"""A siege as a Markov chain on the number of defenders.

Its steps are whole battles, and between steps the defender may be reinforced up to its cap. Exact chances
stay whole-number weights until they are read.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from gmpy2 import mpz

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.distribution import Weights
from exactrisk.base.progress import track
from exactrisk.battles.battle import battle
from exactrisk.combat.numbers import FLOOR, float_chance
from exactrisk.rules.model import Rules


@lru_cache(maxsize=128)
def _step(rules: Rules, attackers: int, most: int, exact: bool) -> list[list[tuple[int, Any]]]:
    """For each number of defenders, the weight of each number left by one attack. Rows have equal sums."""
    spreads: list[Any] = [{0: Exact(1)}]
    spreads += [
        battle(attackers, d, rules, exact=exact).defenders_left
        for d in track(range(1, most + 1), "Solving each wave")
    ]
    if not exact:
        return [[(left, float(p)) for left, p in spread.items()] for spread in spreads]
    base = mpz(math.lcm(*(p.denominator for spread in spreads for p in spread.values())))
    return [[(left, p.numerator * base // p.denominator) for left, p in s.items()] for s in spreads]


@dataclass(frozen=True)
class SiegeChain:
    """Waves of `attackers` against `defenders`. A state is the weight of each number of defenders."""

    rules: Rules
    attackers: int
    defenders: int
    most: int  # the defenders can never be more than this
    reinforcements: int
    exact: bool

    def start(self) -> Weights[int]:
        return Weights({self.defenders: 1 if self.exact else 1.0})

    def attacked(self, weights: Weights[int], rules: Rules, attackers: int) -> Weights[int]:
        """The weights after one attack, and the reinforcement that follows it."""
        step = _step(rules, attackers, self.most, self.exact)
        return Weights.of(
            (left and min(left + self.reinforcements, self.most), weight * chance)
            for held, weight in weights.items()
            if weight
            for left, chance in step[held]
        )

    def wave(self, weights: Weights[int]) -> Weights[int]:
        return self.attacked(weights, self.rules, self.attackers)

    def taken(self, weights: Weights[int]) -> Number:
        if self.exact:
            return ratio(weights[0], sum(weights.values()))
        return float_chance(weights[0] and max(weights[0], FLOOR), not any(weights))

    def mean(self, weights: Weights[int]) -> Number:
        held = sum(count * weight for count, weight in weights.items())
        return ratio(held, sum(weights.values())) if self.exact else float(held)

    def afford(self, steps: int) -> None:
        bits = 8 * (self.attackers + self.most) if self.exact else 0
        seconds = (
            steps * self.most**2 * (2e-7 + 1e-13 * steps * bits**2) + self.most**2 * self.attackers * 3e-6
        )
        limits.afford(f"A siege of up to {steps:,} waves or strikes", seconds, 0, self.exact)

    def waves(self, chance: Number, limit: int) -> list[Weights[int]]:
        """The weights after each wave, until the target falls with `chance`."""
        history = [self.wave(self.start())]
        for _ in track(range(1, limit), "Sending waves"):
            if self.taken(history[-1]) >= chance:
                break
            history.append(self.wave(history[-1]))
        return history
