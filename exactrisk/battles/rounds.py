"""How many rounds a battle takes."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gmpy2 import mpq, mpz

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number, parse_chance, ratio
from exactrisk.base.display import Fact, Summary
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.progress import track
from exactrisk.combat.interface import Chain, Fight

_TAIL = 10**12  # with idle rounds there is no longest battle: the list ends when under 1 in this is left


@dataclass(frozen=True, repr=False, eq=False)
class Rounds(Distribution):
    """The chance of each number of rounds.

    Where a round can kill nobody, `longer` is the chance of ending after the last number listed, and
    `endless` that of never ending. `mean` and `variance` take in both, and are infinite if need be.
    """

    longer: Number = 0.0
    endless: Number = 0.0
    _moments: tuple[Number, Number] | None = None

    @cached_property
    def mean(self) -> Number:
        """The expected number of rounds."""
        return self._moments[0] if self._moments else super().mean

    @cached_property
    def variance(self) -> Number:
        """The expected squared distance from the mean."""
        return self._moments[1] if self._moments else super().variance

    @property
    def exact(self) -> bool:
        """Whether the chances are fractions."""
        return not isinstance(self.longer, float)

    def at_least(self, value: int) -> Number:
        """The chance of `value` rounds or more."""
        return total([super().at_least(value), self.longer, self.endless])

    def quantile(self, level: Number | str) -> int:
        """The least number of rounds within which the battle ends with chance `level`."""
        rounds = super().quantile(level)
        if self._moments and self.at_most(rounds) < parse_chance(level):
            raise ExactRiskError(f"No number of rounds ends the battle with a chance of {level}.")
        return rounds

    @property
    def summary(self) -> Summary:
        if not self.endless:
            return super().summary
        return Summary("Rounds", [Fact("Never ends", self.endless, True)], [self.table])


def _moments(steps: Chain, number: Any) -> tuple[Any, Any, Any]:
    """The mean and mean square of the rounds, and the chance of no end, from the first state."""
    found: dict[Any, tuple[Any, Any, Any]] = {}
    for state, onward in reversed(steps.items()):
        stay = number(onward.get(state, 0))
        if not onward or stay == 1:
            found[state] = 0, 0, stay
            continue
        mean, square, endless = (
            sum(number(p) * found[to][i] for to, p in onward.items() if to != state) for i in range(3)
        )
        mean = (1 + mean) / (1 - stay)
        found[state] = mean, (2 * mean - 1 + square) / (1 - stay), endless / (1 - stay)
    return found[next(iter(steps))]


def rounds(fight: Fight, assumptions: Callable[[], dict[str, Any]]) -> Rounds:
    """The number of rounds under the play that `fight` follows."""
    fight.terms.refuse_reshaped("rounds")
    steps, exact, about = fight.chain(), fight.exact, assumptions()
    fight.refuse_if_unsettled()
    stays = [onward[state] for state, onward in steps.items() if state in onward]
    denominators = (p.denominator for onward in steps.values() for p in onward.values())
    base = mpz(math.lcm(*set(denominators))) if exact else 1.0
    size = fight.answer.attackers.total + fight.defenders.total
    slowest = max((stay for stay in stays if stay < 1), default=0)
    longest = size + (size + math.log(_TAIL)) / float(1 - slowest) if stays else size
    longest = min(longest, fight.terms.rules.combat.rounds or longest)
    branching = max(1.0, sum(map(len, steps.values())) / len(steps) / 3)
    visits = len(steps) * branching * (2 if fight.has_steady_rounds else longest / 4)
    bits = longest * math.log2(base) / 2
    limits.afford("Counting the rounds", visits * (3e-6 + bits * 1e-10), len(steps) * bits / 8, exact)

    def plain(value: Any, rounds: int = 0) -> Number:
        return ratio(value.numerator, value.denominator * base**rounds) if exact else float(value)

    def weight(chance: Any) -> Any:
        return mpz(chance.numerator) * (base // chance.denominator) if exact else float(chance)

    weights = {state: [(to, weight(p)) for to, p in onward.items()] for state, onward in steps.items()}
    mass: dict[Any, Any] = {next(iter(steps)): base**0}
    chances: dict[int, Number] = {}
    for count in track(itertools.count(), "Counting the rounds"):
        if ended := sum(chance for state, chance in mass.items() if not steps[state]):
            chances[count] = plain(ended, count)
        mass = {state: p for state, p in mass.items() if steps[state] and steps[state].get(state) != 1}
        longer = sum(mass.values())
        if not mass or (stays and longer * _TAIL < base**count):
            break
        moved: dict[Any, Any] = defaultdict(int)
        for state, chance in mass.items():
            for to, share in weights[state]:
                moved[to] += chance * share
        mass = moved
    nothing = Exact(0) if exact else 0.0
    if not stays:
        return Rounds("rounds", chances, about, nothing, nothing)
    mean, square, endless = _moments(steps, (lambda p: mpq(p.numerator, p.denominator)) if exact else float)
    moments = (math.inf, math.inf) if endless else (plain(mean), plain(square - mean**2))
    unlisted = max(nothing, 1 - total(chances.values()) - plain(endless)) if endless else plain(longer, count)
    return Rounds("rounds", chances, about, unlisted, plain(endless), moments)
