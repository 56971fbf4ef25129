"""Battles in a row under any combat system. Each battle's payoff is the value of the next one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number
from exactrisk.base.distribution import total
from exactrisk.base.progress import track
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.phased.model import State
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.stages import Series, SeriesEndings, Stage
from exactrisk.combat.terms import armies_within
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role

_DEEPEST = 25  # battles that may wait on each other's values; more would overflow Python's stack


class PhasedSeries(Series):
    """A series for the general solver. Only the armies that can come to a battle are solved for it."""

    def __init__(self, carried: Role, armies: Sequence[Army], stages: Sequence[Stage], exact: bool) -> None:
        super().__init__(carried, armies, stages, exact)
        self._entry = cache(self._best_entry)
        self._close: set[tuple[int, State]] = set()  # the first states of battles that won a close call

    @cached_property
    def _solvers(self) -> list[PhaseSolver]:
        solvers = []
        for step, stage in enumerate(self._stages):
            payoff = partial(self._worth, step) if step + 1 < len(self._stages) else None
            solvers.append(
                PhaseSolver(stage.terms, *self._sides(self._armies, [stage.fresh]), self.exact, payoff)
            )
        with limits.within(limits.allowed() / len(solvers)):
            solvers[0].costs.afford_values()
        return solvers

    def _start(self, step: int, own: Army) -> State:
        return self._solvers[step].model.start(*self._sides(own, self._stages[step].fresh))

    def _best_entry(self, step: int, own: Army) -> State | None:
        """The state in which these survivors begin a battle, if they do."""
        armies = self._stages[step].entering(own) if self._carried == "attacker" else [own]
        states = [self._start(step, army) for army in armies]
        return states[self._best(step, states)] if states else None

    def _best(self, step: int, states: list[State]) -> int:
        best, is_close = self._solvers[step].pick(states)
        if is_close:
            self._close.add((step, states[best]))
        return best

    def _onward(self, step: int, attackers: Army, defenders: Army) -> State | None:
        """The next battle's first state after this ending, or None if the series is over."""
        won = self._stages[step].terms.is_win(attackers, defenders)
        if step == len(self._stages) - 1:
            return None
        if self._carried == "attacker":
            return self._entry(step + 1, attackers) if won else None
        return None if won and not defenders else self._entry(step + 1, defenders)

    def _worth(self, step: int, attackers: Army, defenders: Army) -> Any:
        state, solver = self._onward(step, attackers, defenders), self._solvers[step + 1]
        if state is None:
            return int(self._carried == "defender")
        return solver.value(state) if self.exact else (solver.value(state), solver.complement(state))

    @cached_property
    def _firsts(self) -> list[State]:
        rules = self._stages[0].terms.rules
        for step in range(len(self._stages) - _DEEPEST, 0, -_DEEPEST):
            for own in {part for army in self._armies for part in armies_within(rules, army)}:
                self._solvers[step].value(self._start(step, own))
        return [self._start(0, army) for army in self._armies]

    @property
    def error_bound(self) -> float:
        return sum(solver.error_bound for solver in self._solvers)

    def wins(self) -> list[Number]:
        return [self._solvers[0].value(state) for state in track(self._firsts, "Solving the series")]

    def _sum(self, chances: Sequence[Number], is_all: bool) -> Number:
        return total(chances) if self.exact else float_chance(float(total(chances)), is_all)

    def _follow(self) -> tuple[Army, SeriesEndings]:
        first, doubt = self._best(0, self._firsts), 0.0
        start: dict[State, list[Number]] = {self._firsts[first]: [Exact(1) if self.exact else 1.0]}
        reached, won, final = [], [], dict[tuple[int, Army, Army], Number]()
        for step, solver in enumerate(track(self._solvers, "Following the series")):
            entering = {state: total(chances) for state, chances in start.items()}
            solver.costs.afford_outcomes(len(entering))
            outcomes = solver.outcomes(entering)
            close = sum(float(p) for state, p in entering.items() if (step, state) in self._close)
            doubt += solver.doubt + close
            wins = [chance for left, chance in outcomes.items() if solver.model.terms.is_win(*left)]
            reached.append(self._sum(list(entering.values()), not final))
            won.append(self._sum(wins, not final and len(wins) == len(outcomes)))
            start = defaultdict(list)
            for left, chance in outcomes.items():
                if state := self._onward(step, *left):
                    start[state].append(chance)
                else:
                    final[step, *left] = chance
        if self._carried == "attacker":
            won[-1] = self._solvers[0].value(self._firsts[first])
        ones = [1 if self.exact else 1.0] * len(won)
        return self._armies[first], SeriesEndings(tuple(reached), tuple(won), final, ones, doubt)
