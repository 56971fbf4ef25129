"""One battle under any combat system, solved by the general solver."""

from __future__ import annotations

from collections.abc import Iterator

from exactrisk.base.chance import to_float
from exactrisk.combat.interface import Answer, Chain, Commitments, Fight, Followed, Option
from exactrisk.combat.phased.model import State, has_ended
from exactrisk.combat.phased.solver import METHOD, PhaseSolver
from exactrisk.dice.rolls import Symbols
from exactrisk.rules.army import Army


class PhasedFight(Fight[PhaseSolver]):
    """A battle for the general solver."""

    def _new_solver(self, exact: bool) -> PhaseSolver:
        return PhaseSolver(self.terms, self.candidates, [self.defenders], exact)

    def _starts(self, solver: PhaseSolver) -> list[State]:
        return [solver.model.start(army, self.defenders) for army in self.candidates]

    @property
    def _start(self) -> State:
        return self.solver.model.start(self._true_answer.attackers, self.defenders)

    @property
    def is_over(self) -> bool:
        return super().is_over or has_ended(self.solver.model.start(self.candidates[0], self.defenders))

    @property
    def has_choice(self) -> bool:
        rules, armies = self.terms.rules, (*self.candidates, self.defenders)
        names = {name for army in armies for name in army}
        varied = max(map(len, armies)) > 1 or any(rules.unit(name).hit_points > 1 for name in names)
        return "optimal" in self.terms.play and (varied or rules.fewer_dice or rules.defender_sees_roll)

    def _solve(self) -> Answer:
        starts = self._starts(self.solver)
        best = self._candidate(*self.solver.pick(starts))
        return Answer(self.candidates[best], self.solver.value(starts[best]), self.solver.error_bound, METHOD)

    def _play(self, solver: PhaseSolver) -> Followed[PhaseSolver]:
        solver.costs.afford_outcomes()
        best, is_close = solver.pick(starts := self._starts(solver))
        solver.doubt += is_close
        return Followed(solver, best, solver.outcomes({starts[best]: 1}, self.least))

    def chain(self, weigh: Symbols = None, *, kept: bool = False) -> Chain:
        solver = self.solver if self.exact or not (self.has_choice or self.least) else self._played.solver
        if kept and solver.doubt:  # every step is shown, however unlikely its state
            solver = self._new_solver(True)
        start = solver.model.start(self._true_answer.attackers, self.defenders)
        steps = solver.chain(start, lambda state: solver.step(state, weigh, self.least))
        if solver is self.solver:
            return steps

        def own(state: State) -> State:
            ours, its = self.solver.model.sides, solver.model.sides
            return (
                ours[0].number(its[0].counts[state[0]]),
                ours[1].number(its[1].counts[state[1]]),
                *state[2:],
            )

        return {
            own(state): {own(to): to_float(p) for to, p in onward.items()} for state, onward in steps.items()
        }

    def armies(self, state: State) -> tuple[Army, Army]:
        return self.solver.model.armies(state)

    def situation(self, state: State) -> str:
        return self.solver.model.describe(state)

    def _move(self, state: State) -> Commitments:
        """Where no dice are paired, every unit takes part."""
        return Commitments(*(self.solver.first_move(state) or self.armies(state)), self.solver.value(state))

    def first_move(self) -> Commitments | None:
        return self._move(self._start) if self.solver.first_move(self._start) else None

    def options(self, attackers: Army, defenders: Army) -> tuple[Commitments, list[Option]] | None:
        if self.is_over or (attackers, defenders) != self.armies(self._start):
            return None
        return self._move(self._start), self.solver.options(self._start)

    def moves(self) -> Iterator[tuple[State, Commitments]]:
        for state in reversed(self.solver.chain(self._start, self.solver.step)):
            if not has_ended(state):
                yield state, self._move(state)
