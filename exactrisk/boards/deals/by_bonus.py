"""The whole distribution of the bonuses in a random hand of territories.

Territories are decided one at a time. A state is the unfinished sets that can still be held, the size of the
hand and its bonuses so far. Roads are nearly a tree, so in a depth-first order few sets are unfinished.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import replace

import networkx as nx

from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Budget
from exactrisk.boards.deals.counting import need_of
from exactrisk.boards.parts import Bonus

_MOST_STATES = 200_000
_MOST_STEPS = 100_000_000
_WAY_OUT = "Use fewer or smaller bonuses that override others or need only some of their members."
_Alive = frozenset[tuple[int, int]]  # each set's number, and how many more of its members may be missed


def hands_by_bonus(
    cards: Collection[str], sets: Sequence[Bonus], most: int
) -> dict[int, Counter[int]] | None:
    """For each size of hand up to `most`, how many hands pay each bonus. None if the sets are too tangled.

    `sets` must include those that override any of them.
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
            missed = {(k, spare - (card in needs[k].some)) for k, spare in held if card not in needs[k].every}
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
