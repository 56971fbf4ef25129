"""What a hand needs for a bonus, and counting the hands that hold no complete set, when sets overlap.

The counts by size of hand are a polynomial. Groups of sets with no territory in common multiply, and
within a group we branch on the territory that is in most sets. A polynomial is kept as one integer, its
value at a power of two so large that the coefficients do not touch.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Set
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import networkx as nx
from gmpy2 import f_mod_2exp, mpz

from exactrisk.base.limits import Clock
from exactrisk.boards.parts import Bonus


class Need(NamedTuple):
    """A hand meets it by holding all of `every`, and at least `least` of `some`."""

    every: frozenset[str]
    some: frozenset[str] = frozenset()
    least: int = 0

    @property
    def cards(self) -> frozenset[str]:
        """The territories that count towards it."""
        return self.every | self.some if self.some else self.every

    @property
    def size(self) -> int:
        """The fewest territories that meet it."""
        return len(self.every) + self.least

    def given(self, card: str, held: bool) -> Need | None:
        """What is still needed once it is known whether a card is held. None if it cannot be met."""
        if card in self.every:
            return Need(self.every - {card}, self.some, self.least) if held else None
        return _need(self.every, self.some - {card}, self.least - held) if card in self.some else self


def _need(every: frozenset[str], some: frozenset[str], least: int) -> Need | None:
    if least > len(some):
        return None
    if least <= 0:
        return Need(every)
    return Need(every | some) if least == len(some) else Need(every, some, least)


def need_of(bonus: Bonus, cards: Set[str]) -> Need | None:
    """What a hand dealt from these cards needs for a bonus. None if no hand can hold it."""
    if bonus.required is None:
        return Need(bonus.needs) if bonus.met(cards) else None
    members = frozenset(bonus.territories)
    every = frozenset([bonus.onto] if bonus.onto and not bonus.captures else [])
    some = frozenset(name for name in members - every if name in cards)
    return _need(every, some, bonus.required - len(every & members)) if every <= cards else None


Sets = frozenset[Need]
_MET = Need(frozenset())


def _groups(sets: Sets) -> list[Sets]:
    joined = nx.utils.UnionFind()
    for need in sets:
        joined.union(*need.cards)
    groups: dict[str, list[Need]] = {}
    for need in sets:
        groups.setdefault(joined[next(iter(need.cards))], []).append(need)
    return [frozenset(group) for group in groups.values()]


def hands_without(sets: list[Need], cards: int, hands: list[int], clock: Clock) -> dict[int, int] | None:
    """For each size in `hands`, how many hands complete none of `sets`; None if time runs out."""
    width = cards + 1
    x, bits = mpz(1) << width, width * (max(hands) + 1)

    def over(family: Sets, size: int) -> Any:
        """The polynomial over `size` cards, which include all those in `family`."""
        if _MET in family:
            return mpz(0)
        factors = [
            (1 + x) ** (size - len(frozenset().union(*(need.cards for need in family)))),
            *map(group, _groups(family)),
        ]
        while len(factors) > 1:  # in pairs, so that the large products are few
            halves = zip_longest(factors[::2], factors[1::2], fillvalue=1)
            factors = [f_mod_2exp(a * b, bits) for a, b in halves]
        return factors[0]

    @lru_cache(maxsize=max(16, 2**30 // max(bits, 2**14)))
    def group(family: Sets) -> Any:
        uses = Counter(name for need in family for name in need.cards)
        if len(family) == 1 and not next(iter(family)).some:
            return (1 + x) ** len(uses) - x ** len(uses)
        if not clock.left:
            raise TimeoutError
        card = max(uses, key=lambda name: (uses[name], name))
        without, holding = (
            frozenset(left for need in family if (left := need.given(card, held))) for held in (False, True)
        )
        return over(without, len(uses) - 1) + (over(holding, len(uses) - 1) << width)

    try:
        counts = over(frozenset(need for need in sets if need.size <= max(hands)), cards)
    except (TimeoutError, RecursionError):
        return None
    return {hand: int(f_mod_2exp(counts >> width * hand, width)) for hand in set(hands)}
