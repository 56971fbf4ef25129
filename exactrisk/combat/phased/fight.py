"""One battle under any combat system, solved by the general solver."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import Number, to_float
from exactrisk.base.distribution import total
from exactrisk.base.errors import TooLarge
from exactrisk.base.progress import working
from exactrisk.combat.close_calls import settled
from exactrisk.combat.interface import Answer, Chain, Commitments, Fight, Option, Outcomes
from exactrisk.combat.phased.model import State
from exactrisk.combat.phased.solver import METHOD, PhaseSolver
from exactrisk.dice.rolls import Weigh
from exactrisk.rules.army import Army

_STEP_SECONDS, _STEP_BYTES = 4e-5, 500
_STEPS_BETWEEN_CHECKS = 20_000


def best_start(solver: PhaseSolver, states: list[State]) -> tuple[int, bool]:
    """The place of the first of `states` that no other beats, and whether that is a close call."""
    best = 0
    for place, state in enumerate(states[1:], 1):
        best = place if solver.better(state, states[best]) else best
    return best, any(solver.is_near(state, states[best]) for state in states)


def by_armies(solver: PhaseSolver, endings: Mapping[State, Number]) -> Outcomes:
    """Endings with their wounds forgotten."""
    gathered: dict[tuple[Army, Army], list[Number]] = {}
    for state, chance in endings.items():
        gathered.setdefault(solver.armies(state), []).append(chance)
    return {left: chances[0] if len(chances) == 1 else total(chances) for left, chances in gathered.items()}


def afford_endings(solver: PhaseSolver, battles: int = 1) -> None:
    """Refuse to list the endings if that is too much. Even a single exchange can have a great many."""
    solver.afford_endings()
    model, combat = solver.model, solver.terms.rules.combat
    if model.is_one_exchange:
        spread = float(combat.luck) ** 2 if "rate" in combat.mechanics else 1
        steps, bits = (
            battles * 2.5 * model.size.outcomes * spread,
            3 * sum(model.lives) if solver.exact else 0,
        )
        count = min(steps, model.size.pairs)
        seconds = steps * (1.2e-5 + bits * 4e-9) + count * (8e-5 + 1e-3 * (bits / 1e4) ** 1.5)
        limits.afford(f"Listing about {count:,.0f} endings", seconds, count * (1500 + bits), solver.exact)


def walk(solver: PhaseSolver, start: State, step: Callable[[State], dict[State, Any]]) -> Chain:
    """The steps from every state that can be reached from `start`, with no step leading to an earlier state."""
    afford_endings(solver)
    if solver.model.limit is None:
        least = math.prod(solver.model.lives) * solver.model.size.outcomes / 2
        limits.afford(
            f"Listing about {least:,.0f} steps", least * _STEP_SECONDS, least * _STEP_BYTES, exact=False
        )
    steps: Chain = {}
    waiting, listed, checked = [start], 0, 0
    with working("Listing the steps"):
        while waiting:
            if (state := waiting.pop()) in steps:
                continue
            steps[state] = onward = step(state)
            waiting += [to for to in onward if to not in steps]
            if (listed := listed + len(onward)) > checked + _STEPS_BETWEEN_CHECKS:
                checked = listed
                what = f"Listing over {listed:,} steps"
                limits.afford(what, listed * _STEP_SECONDS, listed * _STEP_BYTES, exact=False)
    return {state: steps[state] for state in sorted(steps, key=solver.model.order)}


class PhasedFight(Fight):
    """A battle for the general solver."""

    @cached_property
    def solver(self) -> PhaseSolver:
        """The solver of these armies, and of every part of them."""
        return PhaseSolver(self.terms, self.candidates, [self.defenders], self.exact)

    @property
    def _start(self) -> State:
        return self.solver.start(self._true_answer.attackers, self.defenders)

    @property
    def is_over(self) -> bool:
        return super().is_over or self.solver.is_over(self.solver.start(self.candidates[0], self.defenders))

    @property
    def has_choice(self) -> bool:
        rules, armies = self.terms.rules, (*self.candidates, self.defenders)
        varied = any(
            len(army) > 1 or any(rules.unit(name).hit_points > 1 for name in army) for army in armies
        )
        return "optimal" in self.terms.play and (varied or rules.fewer_dice or rules.defender_sees_roll)

    def _solve(self) -> Answer:
        starts = [self.solver.start(army, self.defenders) for army in self.candidates]
        best, is_close = best_start(self.solver, starts)
        if is_close:
            with suppress(TooLarge):
                best = self._played[1]
        return Answer(self.candidates[best], self.solver.value(starts[best]), self.solver.error_bound, METHOD)

    def _play(self, solver: PhaseSolver) -> tuple[PhaseSolver, int, Outcomes]:
        afford_endings(solver)
        starts = [solver.start(army, self.defenders) for army in self.candidates]
        best, is_close = best_start(solver, starts)
        solver.doubt += is_close
        return solver, best, by_armies(solver, solver.endings({starts[best]: 1}, self.least))

    @cached_property
    def _played(self) -> tuple[PhaseSolver, int, Outcomes]:
        """As for a `PairedFight`. The solver is an exact one if floats met close calls."""
        found, sides = self._play(self.solver), (self.terms, self.candidates, [self.defenders])
        doubt, bound = self.solver.doubt, self.solver.error_bound
        return settled(doubt, bound, lambda: self._play(PhaseSolver(*sides, True))) or found

    @property
    def doubt(self) -> float:
        return self._played[0].doubt if "_played" in vars(self) else 0.0

    def _endings(self) -> Outcomes:
        return self._played[2]

    def chain(self, weigh: tuple[Weigh, Weigh] | None = None, *, kept: bool = False) -> Chain:
        solver = self.solver if self.exact or not (self.has_choice or self.least) else self._played[0]
        if kept and solver.doubt:  # every step is shown, however unlikely its state
            solver = PhaseSolver(self.terms, self.candidates, [self.defenders], True)
        start = solver.start(self._true_answer.attackers, self.defenders)
        steps = walk(solver, start, lambda state: solver.step(state, weigh, self.least))
        if solver is self.solver:
            return steps

        def own(state: State) -> State:
            a, d = (
                mine.number(its.counts[at])
                for mine, its, at in zip(self.solver.model.sides, solver.model.sides, state, strict=False)
            )
            return a, d, *state[2:]

        return {
            own(state): {own(to): to_float(p) for to, p in onward.items()} for state, onward in steps.items()
        }

    def armies(self, state: State) -> tuple[Army, Army]:
        return self.solver.armies(state)

    def situation(self, state: State) -> str:
        return self.solver.describe(state)

    def _move(self, state: State) -> Commitments:
        """Where no dice are paired, every unit takes part."""
        return Commitments(*(self.solver.first_move(state) or self.armies(state)), self.solver.value(state))

    def first_move(self) -> Commitments | None:
        return self._move(self._start) if self.solver.first_move(self._start) else None

    def options(self, attackers: Army, defenders: Army) -> tuple[Commitments, list[Option]] | None:
        if self.is_over or (attackers, defenders) != self.armies(self._start):
            return None
        return self._move(self._start), [Option(*choice) for choice in self.solver.options(self._start)]

    def moves(self) -> Iterator[tuple[State, Commitments]]:
        for state in reversed(walk(self.solver, self._start, self.solver.step)):
            if not self.solver.is_over(state):
                yield state, self._move(state)
