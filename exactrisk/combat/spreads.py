"""The search for the spread of a garrison that makes an attacker least likely to take a chain of territories.

Suppose that the defender could wait to see how many attackers arrive before it manned each territory. That
game is easy to solve from the far end, and no real spread does better for the defender. So it bounds every
spread that begins in a given way, and the search skips all that cannot beat the best so far.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any

from exactrisk.base import limits
from exactrisk.base.limits import Budget
from exactrisk.base.progress import track, working
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.numerators import Numbers, Payoff, winning
from exactrisk.combat.paired.program import above_by
from exactrisk.combat.paired.series import solver_for
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.series import has_phases
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

MAX_SEARCH_STEPS = 5_000_000
Column = Sequence[Any]  # for each attacking army, its chance to take the rest of the chain
# The spreads that begin with these armies, have these units still to place, and go on with one of these.
Node = tuple[tuple[Army, ...], Army, Sequence[Army]]


class Steps(ABC):
    """Each territory's battle, for every one of `attackers` against any of the garrison's `parts`."""

    def __init__(
        self, terms: Sequence[Terms], attackers: Sequence[Army], parts: Sequence[Army], exact: bool
    ) -> None:
        self._terms, self._attackers, self.exact = terms, attackers, exact
        self._place = {army: i for i, army in enumerate(attackers)}
        self.less = 0  # what is taken off every value
        self.error_bound = len(terms) * self._prepare(parts)

    @abstractmethod
    def _prepare(self, parts: Sequence[Army]) -> float:
        """Refuse a search that is too much, or else give the error bound of one battle."""

    @abstractmethod
    def columns(self, step: int, garrisons: Sequence[Army], worth: Column | None, leave: int) -> list[Column]:
        """A column for each garrison. `worth` has what each army of survivors is worth, or None if it is stuck."""


class _PairedSteps(Steps):
    """Exact values are numerators."""

    def _prepare(self, parts: Sequence[Army]) -> float:
        terms = self._terms
        self._game = cache(lambda each, garrisons: BattleModel(each, self._attackers, garrisons))
        games = [self._game(each, tuple(parts)) for each in dict.fromkeys(terms)]
        self._numbers = Numbers(self.exact, *games)
        solver = solver_for(games[0], self._numbers, None)
        # On average, half of the garrison's parts fit beside those that are already placed.
        solves = max(1, len(terms) * len(parts) / 2) if len(terms) > 1 else 1
        solver.afford(games[0].least_states, listed=False, passes=solves, kept=solves * games[0].least_states)
        solver.afford(solver.valued.size, passes=solves, kept=solves * solver.valued.size)
        return solver.error_bound

    def columns(self, step: int, garrisons: Sequence[Army], worth: Column | None, leave: int) -> list[Column]:
        game, numbers, less = self._game(self._terms[step], tuple(garrisons)), self._numbers, self.less
        attacker = game.attacker
        if worth is None:
            payoff = winning(game, numbers, less)
        else:
            own = (worth[self._place[attacker.army(counts)]] for counts, _ in attacker.states)
            won = [-less if value is None else value * numbers.power(leave) for value in own]
            payoff = Payoff(won, [-less] * len(won), [0] * len(game.defender.states))
        return list(zip(*solver_for(game, numbers, payoff).root_values(), strict=True))


class _PhasedSteps(Steps):
    """Values are chances."""

    def _prepare(self, parts: Sequence[Army]) -> float:
        solves = len(self._terms) * len(parts) / 2
        solver = PhaseSolver(self._terms[0], self._attackers[-1:], parts[-1:], self.exact)
        cells = solves * len(self._attackers) * len(parts) / 2
        limits.afford(f"Comparing {cells:,.0f} battles", cells * 1e-4, cells * 200, self.exact)
        with limits.within(limits.allowed() / solves):
            solver.costs.afford_values()
        return solver.error_bound

    def columns(self, step: int, garrisons: Sequence[Army], worth: Column | None, leave: int) -> list[Column]:
        terms, less = self._terms[step], self.less

        def payoff(attackers: Army, defenders: Army) -> Any:
            value = worth[self._place[attackers]] if worth and terms.is_win(attackers, defenders) else None
            return 0 if value is None else (1 + value, -value) if less else value

        solver = PhaseSolver(terms, self._attackers, garrisons, self.exact, payoff if worth else None)
        read = (lambda state: -solver.complement(state)) if less else solver.value
        return [[read(solver.model.start(army, held)) for army in self._attackers] for held in garrisons]


def steps_for(terms: Sequence[Terms], armies: list[Army], garrisons: list[Army], exact: bool) -> Steps:
    """The battles of every army against every garrison, at each step of a chain."""
    return (_PhasedSteps if has_phases(terms) else _PairedSteps)(terms, armies, garrisons, exact)


class SpreadSearch:
    """`onward[step][i]` lists the armies with which the i-th may go on after that step. `firsts` may begin."""

    def __init__(
        self,
        steps: Steps,
        fits: Sequence[Sequence[Army]],
        onward: Sequence[Sequence[Sequence[int]]],
        leave: int,
    ) -> None:
        self._steps, self._fits, self._onward, self._leave = steps, fits, onward, leave
        self._budget = Budget(MAX_SEARCH_STEPS, "Use a smaller garrison or fewer territories.")
        self._above = above_by(steps.error_bound)
        self._bounds: list[dict[Army, dict[Army, Column]]] = []

    def _columns(self, step: int, garrisons: Sequence[Army], after: Column | None) -> list[Column]:
        onward = self._onward
        worth = [max((after[i] for i in each), default=None) for each in onward[step]] if after else None
        return self._steps.columns(step, garrisons, worth, self._leave)

    def _bound_all(self, garrison: Army) -> None:
        """For each step, the units still to place and this step's share: the waiting defender's column."""
        self._bounds = [{} for _ in self._fits]
        tails: dict[Army, Column | None] = {Army({}): None}
        for step in track(range(len(self._fits) - 1, -1, -1), "Bounding the spreads"):
            reserved = sum(min(army.total for army in each) for each in self._fits[:step])
            for used, after in tails.items():
                spare = garrison - used
                if step:
                    room = spare.total - reserved
                    fitting = [
                        army for army in self._fits[step] if army.total <= room and _within(army, spare)
                    ]
                else:
                    fitting = [army for army in self._fits[step] if army == spare]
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

    def _branches(self, node: Node) -> list[Node]:
        placed, rest, shares = node
        if half := len(shares) // 2:
            return [(placed, rest, shares[:half]), (placed, rest, shares[half:])]
        placed, rest = (*placed, shares[0]), rest - shares[0]
        return [(placed, rest, sorted(self._bounds[len(placed)][rest]))]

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
                bound, node = waiting.pop()
                placed, rest, _ = node
                if best and not self._above(lowest, bound):
                    continue
                if len(placed) == len(self._fits) - 1:
                    best, lowest = (*placed, rest), bound
                    continue
                branches = [(self._bound(each, firsts), each) for each in self._branches(node)]
                waiting += sorted(branches, key=lambda branch: branch[0])[::-1]
        return best


def _within(part: Army, whole: Army) -> bool:
    return all(count <= whole[name] for name, count in part.items())


def _lowest(columns: Sequence[Column]) -> Column:
    return list(map(min, zip(*columns, strict=True)))
