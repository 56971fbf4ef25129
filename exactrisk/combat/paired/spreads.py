"""The search for the spread of a garrison that makes an attacker least likely to take a chain of territories.

Suppose that the defender could wait to see how many attackers arrive before it manned each territory. That
game is easy to solve from the far end, and no real spread does better for the defender. So it bounds every
spread that begins in a given way, and the search skips all that cannot beat the best so far.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from exactrisk.base.limits import Budget
from exactrisk.base.progress import track, working
from exactrisk.combat.numbers import Numbers
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.payoff import Payoff, winning
from exactrisk.combat.paired.program import above_by
from exactrisk.combat.paired.series import solver_for
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

MAX_SEARCH_STEPS = 5_000_000
Column = Sequence[Any]  # for each attacking army, its chance to take the rest of the chain
# The spreads that begin with these armies, have these units still to place, and go on with one of these.
Node = tuple[tuple[Army, ...], Army, Sequence[Army]]


class PairedSteps:
    """One territory's battle for every attacking army. Values are numerators, or floats lowered by `less`."""

    def __init__(
        self, terms: Sequence[Terms], attackers: Sequence[Army], parts: Sequence[Army], exact: bool
    ) -> None:
        self._terms, self.exact, self.less = terms, exact, 0
        self._game = cache(lambda each, garrisons: BattleModel(each, attackers, garrisons))
        self._place = {army: i for i, army in enumerate(attackers)}
        games = [self._game(each, tuple(parts)) for each in dict.fromkeys(terms)]
        self._numbers = Numbers(exact, *games)
        solver = solver_for(games[0], self._numbers, None)
        # On average, half of the garrison's parts fit beside those that are already placed.
        solves = max(1, len(terms) * len(parts) / 2) if len(terms) > 1 else 1
        for size, listed in ((games[0].least_states, False), (None, True)):
            solver.afford(
                size or solver.size, listed=listed, passes=solves, kept=solves * (size or solver.size)
            )
        self.error_bound = len(terms) * solver.error_bound

    def columns(
        self, step: int, garrisons: Sequence[Army], worth: Sequence[Any] | None, leave: int
    ) -> list[Column]:
        """A column for each garrison. `worth` has what each army of survivors is worth, or None if it is stuck."""
        game, numbers, less = self._game(self._terms[step], tuple(garrisons)), self._numbers, self.less
        attacker = game.attacker
        if worth is None:
            payoff = winning(game, numbers, less)
        else:
            own = (worth[self._place[attacker.army(counts)]] for counts, _ in attacker.states)
            won = [-less if value is None else value * numbers.power(leave) for value in own]
            payoff = Payoff(won, [-less] * len(won), [0] * len(game.defender.states))
        return list(zip(*solver_for(game, numbers, payoff).root_values(), strict=True))


class SpreadSearch:
    """`onward[step][i]` lists the armies with which the i-th may go on after that step. `firsts` may begin."""

    def __init__(
        self,
        steps: Any,
        fits: Sequence[Sequence[Army]],
        onward: Sequence[Sequence[Sequence[int]]],
        leave: int,
    ) -> None:
        self._steps, self._fits, self._onward, self._leave = steps, fits, onward, leave
        self._budget = Budget(MAX_SEARCH_STEPS, "Use a smaller garrison or fewer territories.")
        self._above = above_by(steps.error_bound)
        self._bounds: list[dict[Army, dict[Army, Column]]] = []

    def _columns(self, step: int, garrisons: Sequence[Army], after: Column | None) -> list[Column]:
        worth = (
            [max((after[i] for i in each), default=None) for each in self._onward[step]] if after else None
        )
        return self._steps.columns(step, garrisons, worth, self._leave)

    def _bound_all(self, garrison: Army) -> None:
        """For each step, the units still to place and this step's share: the waiting defender's column."""
        self._bounds = [{} for _ in self._fits]
        tails: dict[Army, Column | None] = {Army({}): None}
        for step in track(range(len(self._fits) - 1, -1, -1), "Bounding the spreads"):
            reserved = sum(min(army.total for army in each) for each in self._fits[:step])
            for used, after in tails.items():
                spare = garrison - used
                fitting = [
                    army
                    for army in self._fits[step]
                    if (
                        army.total + reserved <= spare.total and _within(army, spare)
                        if step
                        else army == spare
                    )
                ]
                columns = self._columns(step, fitting, after) if fitting else []
                for army, column in zip(fitting, columns, strict=True):
                    self._bounds[step].setdefault(used + army, {})[army] = column
            tails = {used: _lowest(list(shares.values())) for used, shares in self._bounds[step].items()}

    def _bound(self, node: Node, firsts: Sequence[int]) -> Any:
        """No spread of this kind holds the attacker's chance below this."""
        placed, rest, shares = node
        column = _lowest([self._bounds[len(placed)][rest][share] for share in shares])
        for step in range(len(placed) - 1, -1, -1):
            self._budget.spend(len(column) * (placed[step].total + 5))
            (column,) = self._columns(step, [placed[step]], column)
        return max(column[i] for i in firsts)

    def _branches(self, node: Node) -> Iterator[Node]:
        placed, rest, shares = node
        if len(shares) > 1:
            yield from (
                (placed, rest, half) for half in (shares[: len(shares) // 2], shares[len(shares) // 2 :])
            )
        else:
            yield (
                (*placed, shares[0]),
                rest - shares[0],
                sorted(self._bounds[len(placed) + 1][rest - shares[0]]),
            )

    def best(self, garrison: Army, firsts: Sequence[int]) -> tuple[Army, ...] | None:
        """The best spread, or None if there is none that fits."""
        self._bound_all(garrison)
        if garrison not in self._bounds[0]:
            return None
        first: Node = (), garrison, sorted(self._bounds[0][garrison])
        if not self._steps.exact and self._bound(first, firsts) > 0.999:
            self._steps.less = 1  # floats are sharp near 0, so compare the attacker's chances to fail
            self._bound_all(garrison)
        waiting, best, lowest = [(self._bound(first, firsts), first)], None, None
        with working("Searching the spreads"):
            while waiting:
                bound, (placed, rest, shares) = waiting.pop()
                if best and not self._above(lowest, bound):
                    continue
                if len(placed) == len(self._fits) - 1:
                    best, lowest = (*placed, rest), bound
                    continue
                branches = [
                    (self._bound(each, firsts), each) for each in self._branches((placed, rest, shares))
                ]
                waiting += sorted(branches, key=lambda branch: branch[0])[::-1]
        return best


def _within(part: Army, whole: Army) -> bool:
    return all(count <= whole[name] for name, count in part.items())


def _lowest(columns: Sequence[Column]) -> Column:
    return list(map(min, zip(*columns, strict=True)))
