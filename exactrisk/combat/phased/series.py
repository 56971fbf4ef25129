"""Battles in a row under any combat system. Each battle's payoff is the value of the next one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.progress import track
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.phased.fight import afford_endings, best_start, by_armies
from exactrisk.combat.phased.model import State
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.stages import Series, SeriesEndings, Stage
from exactrisk.combat.terms import Terms, armies_within
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role

_DEEPEST = 25  # battles that may wait on each other's values; more would overflow Python's stack


def _refuse_reshaped(terms: Sequence[Terms]) -> None:
    if reshaped := next((each.rules for each in terms if each.rules.reshape), None):
        raise ExactRiskError(
            f"{reshaped.label} can be in a series only with other battles of plain paired dice.",
            "Ask without that option.",
            settled_by=("option",),
        )


class PhasedSeries(Series):
    """A series for the general solver. Only the armies that can come to a battle are solved for it."""

    def __init__(self, carried: Role, armies: Sequence[Army], stages: Sequence[Stage], exact: bool) -> None:
        super().__init__(carried, armies, stages, exact)
        _refuse_reshaped([stage.terms for stage in stages])
        self._entry = cache(self._best_entry)
        self._close: set[tuple[int, State]] = set()  # the first states of battles that won a close call

    def _pair(self, own: Any, fresh: Any) -> tuple[Any, Any]:
        return (own, fresh) if self._carried == "attacker" else (fresh, own)

    @cached_property
    def _solvers(self) -> list[PhaseSolver]:
        last = len(self._stages) - 1
        solvers = [
            PhaseSolver(
                stage.terms,
                *self._pair(self._armies, [stage.fresh]),
                self.exact,
                None if step == last else lambda a, d, step=step: self._worth(step, a, d),  # type: ignore[misc]
            )
            for step, stage in enumerate(self._stages)
        ]
        with limits.within(limits.allowed() / len(solvers)):
            solvers[0].afford_values()
        return solvers

    def _start(self, step: int, own: Army) -> State:
        return self._solvers[step].start(*self._pair(own, self._stages[step].fresh))

    def _best_entry(self, step: int, own: Army) -> State | None:
        """The state in which these survivors begin a battle, if they do."""
        armies = self._stages[step].entering(own) if self._carried == "attacker" else [own]
        states = [self._start(step, army) for army in armies]
        return states[self._best(step, states)] if states else None

    def _best(self, step: int, states: list[State]) -> int:
        best, is_close = best_start(self._solvers[step], states)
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
        for step in range(len(self._stages) - _DEEPEST, 0, -_DEEPEST):
            for own in {
                part for army in self._armies for part in armies_within(self._stages[0].terms.rules, army)
            }:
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
            afford_endings(solver, len(entering))
            outcomes = by_armies(solver, solver.endings(entering))
            doubt += solver.doubt + sum(
                float(p) for state, p in entering.items() if (step, state) in self._close
            )
            wins = [chance for left, chance in outcomes.items() if solver.terms.is_win(*left)]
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


class PhasedSteps:
    """As `spreads.PairedSteps`, under any combat system. Values are chances, lowered by `less`."""

    def __init__(
        self, terms: Sequence[Terms], attackers: Sequence[Army], parts: Sequence[Army], exact: bool
    ) -> None:
        _refuse_reshaped(terms)
        self._terms, self._attackers, self.exact, self.less = terms, attackers, exact, 0
        self._place = {army: i for i, army in enumerate(attackers)}
        solves = len(terms) * len(parts) / 2
        solver = PhaseSolver(terms[0], attackers[-1:], parts[-1:], exact)
        cells = solves * len(attackers) * len(parts) / 2
        limits.afford(f"Comparing {cells:,.0f} battles", cells * 1e-4, cells * 200, exact)
        with limits.within(limits.allowed() / solves):
            solver.afford_values()
        self.error_bound = len(terms) * solver.error_bound

    def columns(
        self, step: int, garrisons: Sequence[Army], worth: Sequence[Any] | None, leave: int
    ) -> list[Any]:
        """A column for each garrison. `worth` has what each army of survivors is worth, or None if it is stuck."""
        terms, less = self._terms[step], self.less

        def payoff(attackers: Army, defenders: Army) -> Any:
            value = worth[self._place[attackers]] if worth and terms.is_win(attackers, defenders) else None
            return 0 if value is None else (1 + value, -value) if less else value

        solver = PhaseSolver(terms, self._attackers, garrisons, self.exact, payoff if worth else None)
        read = (lambda state: -solver.complement(state)) if less else solver.value
        return [[read(solver.start(army, garrison)) for army in self._attackers] for garrison in garrisons]
