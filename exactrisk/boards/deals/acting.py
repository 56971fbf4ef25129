"""Counting the holdings in which given bonuses act, for bonuses that need only some members or are overridden.

Such a bonus is a signed sum of ordinary sets, by inclusion and exclusion. Under a random deal only the sizes of
those sets matter, so `weights` gives their signs summed by size, however many sets there are.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace

from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Budget
from exactrisk.boards.deals.by_bonus import hands_by_bonus
from exactrisk.boards.parts import Bonus

_MOST_STEPS = 100_000_000
_WAY_OUT = "Use fewer or smaller bonuses that override others or need only some of their members."


class Acting:
    """A board's bonuses, with those that override each."""

    def __init__(self, bonuses: Iterable[Bonus]) -> None:
        self._budget = Budget(_MOST_STEPS, _WAY_OUT)
        self._beaten_by: dict[str, list[Bonus]] = {}
        for bonus in bonuses:
            for name in bonus.overrides:
                self._beaten_by.setdefault(name, []).append(bonus)

    def beaten_by(self, bonus: Bonus) -> list[Bonus]:
        """The bonuses that override this one."""
        return self._beaten_by.get(bonus.name, [])

    def plain(self, bonus: Bonus) -> bool:
        """Whether it acts exactly when all that it needs is held."""
        return bonus.required is None and bonus.name not in self._beaten_by

    def acts(self, bonus: Bonus, held: Set[str]) -> bool:
        """Whether it acts for a player with these territories."""
        return bonus.met(held) and not any(other.met(held) for other in self.beaten_by(bonus))

    def reach(self, bonus: Bonus) -> frozenset[str]:
        """The territories that decide whether it acts."""
        return bonus.needs.union(*(other.needs for other in self.beaten_by(bonus)))

    def holdings(self, bonuses: Iterable[Bonus], cards: Set[str]) -> list[int]:
        """For each size, how many holdings out of `cards` make all of these bonuses act."""
        wanted = {bonus.name: bonus for bonus in bonuses}
        others = {other.name: other for bonus in wanted.values() for other in self.beaten_by(bonus)}
        # Each wanted bonus counts 1, whatever it pays. What a bonus captures need not be held.
        sets = [
            replace(b, value=int(name in wanted), onto=None if b.captures else b.onto, factory="standard")
            for name, b in (others | wanted).items()
        ]
        self._budget.spend(len(cards) ** 3 + 100 * len(cards) * len(sets))
        hands = hands_by_bonus(cards, sets, len(cards))
        if hands is None:
            raise TooLarge(f"The bonus {next(iter(wanted))} is too tangled to count exactly.", _WAY_OUT)
        return [hands[size][len(wanted)] for size in range(len(cards) + 1)]

    def weights(self, bonuses: list[Bonus], dealt: Set[str]) -> Counter[int]:
        """The signs, summed by size, of the ordinary sets that add up to "all of these bonuses act"."""
        cards = frozenset().union(*map(self.reach, bonuses)) & frozenset(dealt)
        weights: Counter[int] = Counter()
        for size, ways in enumerate(self.holdings(bonuses, cards)):
            for more in range(len(cards) - size + 1) if ways else ():
                weights[size + more] += (-1) ** more * ways * math.comb(len(cards) - size, more)
        return weights
