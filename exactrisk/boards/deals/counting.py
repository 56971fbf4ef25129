"""Counting the hands of territories that hold bonuses, where their sets overlap and override each other."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import networkx as nx
from gmpy2 import f_mod_2exp, mpz

from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Budget, Clock
from exactrisk.boards.parts import Bonus

_MOST_STATES = 200_000
_MOST_STEPS = 100_000_000
_WAY_OUT = "Use fewer or smaller bonuses that override others or need only some of their members."
_Alive = frozenset[tuple[int, int]]  # each set's number, and how many more of its members may be missed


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
        if card not in self.some:
            return self
        return _need(self.every, self.some - {card}, self.least - 1 if held else self.least)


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
    """For each size in `hands`, how many hands complete none of `sets`; None if time runs out.

    The counts by size of hand are a polynomial. Groups of sets with no territory in common multiply, and
    within a group we branch on the territory that is in most sets. A polynomial is kept as one integer, its
    value at a power of two so large that the coefficients do not touch.
    """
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


def hands_by_bonus(
    cards: Collection[str], sets: Sequence[Bonus], most: int
) -> dict[int, Counter[int]] | None:
    """For each size of hand up to `most`, how many hands pay each bonus. None if the sets are too tangled.

    `sets` must include those that override any of them.

    Territories are decided one at a time. A state is the unfinished sets that can still be held, the size of the
    hand and its bonuses so far. Roads are nearly a tree, so in a depth-first order few sets are unfinished.
    """
    deck = frozenset(cards)
    needs = {k: need for k, bonus in enumerate(sets) if (need := need_of(bonus, deck))}
    touching = nx.empty_graph(sorted(cards))
    for need in needs.values():
        nx.add_path(touching, sorted(need.cards))
    order = list(nx.dfs_preorder_nodes(touching))
    place = {name: i for i, name in enumerate(order)}
    spans = {k: sorted(place[name] for name in need.cards) for k, need in needs.items()}
    beaten_by = {k: {j for j in needs if sets[k].name in sets[j].overrides} for k in needs}
    # A set is paid once it and all that override it are decided, and those are remembered until then.
    paid_at = {k: max(spans[j][-1] for j in (k, *beaten_by[k])) for k in needs}
    kept_to = {j: max(paid_at[k] for k in needs if k == j or j in beaten_by[k]) for j in needs}
    states: Counter[tuple[_Alive, int, int]] = Counter({(frozenset(), 0, 0): 1})
    for i, card in enumerate(order):
        opening = {(k, len(need.some) - need.least) for k, need in needs.items() if spans[k][0] == i}
        due = [k for k in needs if paid_at[k] == i]
        moves: dict[_Alive, list[tuple[_Alive, int]]] = {}
        for alive in {alive for alive, _, _ in states}:
            held = alive | opening
            possible = ((k, spare) for k, spare in held if card not in needs[k].every)
            missed = {(k, spare - 1 if card in needs[k].some else spare) for k, spare in possible}
            for left in ({each for each in missed if each[1] >= 0}, held):
                met = {k for k, _ in left}
                gain = sum(sets[k].units for k in due if k in met and not beaten_by[k] & met)
                moves.setdefault(alive, []).append((frozenset(e for e in left if kept_to[e[0]] > i), gain))
        after: Counter[tuple[_Alive, int, int]] = Counter()
        for (alive, size, paid), ways in states.items():
            (without, little), (holding, gain) = moves[alive]
            after[without, size, paid + little] += ways
            if size < most:
                after[holding, size + 1, paid + gain] += ways
        if len(states := after) > _MOST_STATES:
            return None
    hands: dict[int, Counter[int]] = {}
    for (_, size, paid), ways in states.items():
        hands.setdefault(size, Counter())[paid] += ways
    return hands


class Overrides:
    """A board's bonuses, with those that override each, for counting the holdings in which they act.

    A bonus that is overridden, or needs only some members, is a signed sum of ordinary sets, by inclusion and
    exclusion. Under a random deal only the sizes of those sets matter, so `weights` sums their signs by size.
    """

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
