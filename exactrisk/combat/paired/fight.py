"""One battle of sorted, paired dice, solved by the fastest method that its rules allow."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import Number, to_float
from exactrisk.base.errors import TooLarge
from exactrisk.base.progress import track
from exactrisk.combat.close_calls import is_open
from exactrisk.combat.interface import Answer, Chain, Commitments, Fight, Followed, Option, Outcomes
from exactrisk.combat.numbers import FLOOR, float_chance, rounding_bound
from exactrisk.combat.paired.choices import LiveState
from exactrisk.combat.paired.model import BattleModel, Pair
from exactrisk.combat.paired.numerators import Numbers
from exactrisk.combat.paired.one_kind import duel_exact
from exactrisk.combat.paired.one_kind.duel import Duel
from exactrisk.combat.paired.settling import settle
from exactrisk.combat.paired.solver import METHOD, Solver
from exactrisk.dice.rolls import Symbols
from exactrisk.rules.army import Army

BAND_METHOD = "a sweep of the band of states that can occur"


class PairedFight(Fight[Solver]):
    """A battle for the fast engine."""

    @cached_property
    def game(self) -> BattleModel:
        """The two forces, and their rounds."""
        return BattleModel(self.terms, self.candidates, [self.defenders])

    def _new_solver(self, exact: bool) -> Solver:
        return Solver(self.game, Numbers(exact, self.game))

    def _play(self, solver: Solver) -> Followed[Solver]:
        solver.afford_unlisted()
        best, _ = solver.pick(range(len(self.candidates)))
        start = self.game.attacker.roots[best], self.game.defender.roots[0]
        return Followed(solver, best, solver.outcomes(start, self.least))

    def _settled(self, found: Followed[Solver]) -> Followed[Solver]:
        """A large battle takes referees first, and fractions only for the close calls that those leave open."""
        solver = self.solver
        while settle([solver], least=self.least):
            found = self._play(solver)
        if not is_open(solver.doubt, solver.error_bound) and solver.takes_referee:
            return found
        return super()._settled(found)

    @cached_property
    def _followed(self) -> Solver:
        """The solver, once it is sure to choose as it does for the outcomes."""
        if not self.exact and (self.has_choice or self.least):
            with suppress(TooLarge):
                return self._played.solver
        return self.solver

    @property
    def has_choice(self) -> bool:
        return self.game.has_choice

    @property
    def has_steady_rounds(self) -> bool:
        first = next(iter(self.game.rounds[0, 0].values())) if self.game.rounds else []
        return len({sum(self.game.losses(outcome)) for outcome in first}) <= 1 and not self.has_choice

    @property
    def _sizes(self) -> tuple[int, int]:
        return self.candidates[0].total, self.defenders.total

    @cached_property
    def _duel(self) -> Duel | None:
        return None if self.least else Duel.of(self.game.merged)

    def _solve(self) -> Answer:
        if self._duel:
            win, bound, method = self._duel_win(self._duel)
            if not self.exact and self.game.merged is not self.game:
                # The endings tell like kinds apart, so the general solver finds them.
                with suppress(TooLarge):
                    bound = max(bound, self.solver.error_bound)
            return Answer(self.candidates[0], win, bound, method)
        solver, (attacker, defender) = self.solver, self.solver.valued.forces
        best = self._candidate(*solver.pick(range(len(self.candidates))))
        win = solver.chance(solver.values[best], attacker.roots[best], defender.roots[0])
        return Answer(self.candidates[best], win, solver.error_bound, METHOD)

    def _is_small(self, duel: Duel, all_endings: bool) -> bool:
        return duel_exact.exact_cost(duel, *self._sizes, all_endings)[0] <= limits.COMPILED_FROM_SECONDS / 2

    def _in_integers(self, duel: Duel, all_endings: bool) -> bool:
        """Whether to use the exact method, which for a small float job beats loading compiled code."""
        if not self.exact and self._is_small(duel, all_endings):
            return True
        what = f"{'Listing the endings of' if all_endings else 'Solving'} {self._sizes[0]:,} v {self._sizes[1]:,}"
        if self.exact:
            seconds, memory = duel_exact.exact_cost(duel, *self._sizes, all_endings)
        else:
            steady = len({sum(lost) for lost in duel.rounds[duel.dice]}) == 1
            length = sum(self._sizes)
            seconds, memory = length * 2e-6 if steady else length**1.5 * 5e-8, length * 50 * max(duel.dice)
        limits.afford(what, seconds, memory, self.exact)
        return self.exact

    @cached_property
    def _band(self) -> tuple[dict[Pair, float], float]:
        from exactrisk.combat.paired.one_kind.duel_floats import float_endings

        assert self._duel
        return float_endings(self._duel, *self._sizes)

    def _duel_win(self, duel: Duel) -> tuple[Number, float, str]:
        if self._in_integers(duel, all_endings=False):
            win = duel_exact.exact_win(duel, *self._sizes)
            if self.exact:
                return win, 0.0, duel_exact.METHOD
            if self._is_small(duel, all_endings=True):
                return to_float(win), rounding_bound(0, 0), duel_exact.METHOD
            # The endings will come from the band. Each squaring there adds under one rounding for each unit lost.
            length = sum(self._sizes)
            roundings = sum(map(len, duel.rounds.values())) + 10 + length.bit_length()
            return to_float(win), rounding_bound(length, roundings), duel_exact.METHOD
        endings, bound = self._band
        chance = math.fsum(p for (_, d), p in endings.items() if d <= self.terms.goal)
        if duel.is_open:
            chance = max(chance, FLOOR)  # the tail that was cut off held a win
        return float_chance(chance, self.game.attacker_is_safe), bound, BAND_METHOD

    @property
    def start(self) -> Pair:
        """The first state, in the general solver."""
        self.solver.afford_unlisted()
        attacker = self.game.attacker
        return attacker.index[attacker.start(self._true_answer.attackers)], self.game.defender.roots[0]

    def _duel_outcomes(self, duel: Duel) -> Outcomes:
        if self._in_integers(duel, all_endings=True):
            endings: Mapping[Pair, Any] = duel_exact.exact_endings(duel, *self._sizes)
        else:
            endings = self._band[0]
        attacker, defender = self.game.forces
        spared = 0 if self.terms.rules.occupy else 1
        gathered: Outcomes = {}
        for (a, d), chance in endings.items():
            left = attacker.army((a,)), defender.army((max(d, spared),))
            gathered[left] = gathered[left] + chance if left in gathered else chance
        return gathered

    def _endings(self) -> Outcomes:
        if self._duel and self.game.merged is self.game:
            return self._duel_outcomes(self._duel)
        return super()._endings()

    def armies(self, state: Pair) -> tuple[Army, Army]:
        return self.game.armies(*state)

    detail_name = "rounds_left"

    def detail(self, state: Pair) -> int | None:
        if self.terms.max_rounds is None:
            return None
        counts, level = self.game.attacker.states[state[0]]
        return level - sum(counts)

    def position(self, state: Pair | None = None) -> LiveState:
        """The choices in a state, which by default is the first."""
        state = state or self.start
        return LiveState(self._followed, *state, floats=not self.exact)

    def first_move(self) -> Commitments:
        if self.has_choice:
            return self.position().move
        forces = (self.game.attacker, self.answer.attackers), (self.game.defender, self.defenders)
        attack, defence = (force.committed(force.menu(force.counts(army))[0]) for force, army in forces)
        return Commitments(attack, defence, self._true_answer.win)

    def options(self, attackers: Army, defenders: Army) -> tuple[Commitments, list[Option]] | None:
        state = []
        for force, army in ((self.game.attacker, attackers), (self.game.defender, defenders)):
            if not set(army) <= {unit.name for unit in force.kinds} or self.is_over:
                return None
            self.solver.afford_unlisted()
            index = force.index.get(force.start(army))
            if index is None or not force.menus[index]:
                return None
            state.append(index)
        here = self.position((state[0], state[1]))
        return here.move, list(dict.fromkeys([*here.commitments(), *here.casualties()]))

    def moves(self) -> Iterator[tuple[Pair, Commitments]]:
        self.solver.afford_unlisted()
        (attacker, defender), states = self.game.forces, self.game.size
        limits.afford(f"Listing the play in {states:,} states", states * 3e-4, states * 1000, exact=False)
        for a in track(range(len(attacker.states)), "Listing the play"):
            for d in range(len(defender.states)):
                if self.game.is_live(a, d):
                    yield (a, d), self.position((a, d)).move

    def chain(self, weigh: Symbols = None, *, kept: bool = False) -> Chain:
        game, (attacker, defender) = self.game, self.game.forces
        # The more ways a round can end, the more steps a state has, and the more states are reached.
        ways = len({game.losses(o) for each in game.rounds.get((0, 0), {}).values() for o in each})
        state_bytes = 700 if not kept else 700 * max(3, 2 * ways - 3)
        for states in (game.least_states, None):
            states = states or game.size
            what = f"Listing the steps of {states:,} states"
            limits.afford(what, states * 5e-5, states * state_bytes, exact=False)

        @cache
        def outcomes(attack: int, defence: int) -> list[list[Any]]:
            seen = game.round(attack, defence, weigh)
            return [seen[roll] for roll in game.rounds[attack, 0]]

        steps: Chain = {}
        solver = self._followed
        if kept and self.doubt:  # every step is shown, however unlikely its state
            solver = self._new_solver(True)
        reached = {self.start}
        for a in track(range(self.start[0], -1, -1), "Listing the steps"):
            for d in range(self.start[1], -1, -1):
                if (a, d) not in reached:
                    continue
                onward = steps[a, d] = {}
                if not (decided := solver.decide(a, d, self.least)):
                    continue
                choice, slots, above = decided
                for roll, reply in enumerate(choice.replies):
                    for outcome in outcomes(choice.attack, reply)[roll]:
                        to = a, d
                        if any(game.losses(outcome)):
                            moves = solver.program.resolve(solver.program.slot_of[outcome[1:]], slots, above)
                            to = attacker.after[a][moves[0]], defender.after[d][moves[1]]
                        onward[to] = onward[to] + outcome.chance if to in onward else outcome.chance
                reached.update(onward)
        return {state: steps[state] for state in sorted(steps, key=lambda state: -game.level(*state))}
