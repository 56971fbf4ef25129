"""Best play in any game of two sides, by trying every move and remembering each position.

This is the plain way, and it works for whatever rules the engine plays. A value is a pair of bounds on the first
side's chance, which differ only where the search stops before the game does.
"""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterable, Sequence
from typing import Any, Protocol, Self, TypeAlias

from exactrisk.base.limits import Budget, Clock
from exactrisk.combat.formulas import Formula, length, quick, worth
from exactrisk.search.backward_induction import keep_time

MOST_STEPS = 300_000
Bounds: TypeAlias = tuple[Any, Any]
_SETTLED = float("inf")  # the depth of a position that no longer waits for any other


class State(Protocol):
    """A position of any game. Only moves that leave nothing to chance, all by one side, may go round in a circle."""

    @property
    def key(self) -> Hashable:
        """A value that is equal for equal positions."""

    @property
    def maximises(self) -> bool:
        """Whether the first side is the one to move."""

    def payoff(self) -> Bounds | None:
        """The value, if it is known without trying a move."""

    def options(self) -> Iterable[tuple[Any, Formula, Sequence[Self], Any]]:
        """Each move to try, with its value as a formula in those of the positions that it can lead to."""


class Search:
    """The values found so far. Each position that is reached spends a step of `budget`."""

    def __init__(self, budget: Budget, clock: Clock) -> None:
        self.budget, self.clock = budget, clock
        self.values: dict[Hashable, Bounds] = {}

    def value(self, state: State) -> Bounds:
        """The bounds on the first side's chance. A game is deeper than Python may recurse, so this keeps a stack."""
        unsettled: dict[Hashable, int] = {}
        stack, found = [self._visit(state, unsettled)], None
        while stack:
            try:
                stack.append(self._visit(stack[-1].send(found), unsettled))
                found = None
            except StopIteration as stop:
                stack.pop()
                found = stop.value
        return found[0]  # type: ignore[index]

    def _visit(
        self, state: State, unsettled: dict[Hashable, int]
    ) -> Generator[State, Any, tuple[Any, float]]:
        """The value, and the depth of the first position that it waits for.

        Positions that lead to each other share one value, which is the best way out of their circle. They are
        found as in Tarjan's search for strongly connected components.
        """
        if state.key in unsettled:
            return (quick(not state.maximises),) * 2, unsettled[state.key]
        if known := self.values.get(state.key) or state.payoff():
            return known, _SETTLED
        depth = unsettled[state.key] = len(unsettled)
        pick, waits = max if state.maximises else min, _SETTLED
        best = (quick(not state.maximises),) * 2
        for _, formula, following, _ in state.options():
            self.budget.spend(len(following) + length(formula) - 1)
            keep_time(self.clock)
            values = []
            for later in following:
                value, waited = yield later
                values.append(value)
                waits = min(waits, waited)
            lows, highs = zip(*values, strict=True)
            low = worth(formula, lows, state.maximises, exact=True)
            high = low if lows == highs else worth(formula, highs, state.maximises, exact=True)
            best = pick(best[0], low), pick(best[1], high)
            if best[0] == best[1] == state.maximises:
                break
        if waits < depth:
            return best, waits
        while len(unsettled) > depth:
            self.values[unsettled.popitem()[0]] = best
        return best, _SETTLED
