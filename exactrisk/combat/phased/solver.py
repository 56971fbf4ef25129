"""The answers about battles of phases: values, the steps of a round, endings, and the choices on the way."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from exactrisk.base.chance import Number, ratio
from exactrisk.base.distribution import total
from exactrisk.base.progress import track, working
from exactrisk.combat.close_calls import is_near
from exactrisk.combat.interface import Chain, Option, Outcomes
from exactrisk.combat.numbers import FLOOR
from exactrisk.combat.phased.choosing import NO_HITS, Chooser, MenuPlaces
from exactrisk.combat.phased.costs import afford_steps
from exactrisk.combat.phased.model import OVER, State, has_ended, stopped
from exactrisk.combat.phased.numbers import SURE, Fractions
from exactrisk.combat.phased.options import options
from exactrisk.combat.phased.state_values import PhaseValuer
from exactrisk.dice.rolls import Symbols
from exactrisk.rules.army import Army

METHOD = "backward induction over the units left and the phases of a round"
_ONLY_MOVE = MenuPlaces(0, {None: 0})
_STEPS_BETWEEN_CHECKS = 20_000


class PhaseSolver(PhaseValuer):
    """The values of some battles, their best play, and where that play leads.

    Where a method takes `least`, the attack also ends before a round once its value is below that.
    """

    doubt = 0.0  # the most that close calls can have changed the chances which `endings` has given

    def pick(self, states: Sequence[State]) -> tuple[int, bool]:
        """The place of the first of `states` that no other beats, and whether that is a close call."""
        best = 0
        for place, state in enumerate(states[1:], 1):
            best = place if self.numbers.above(*self.read(state, states[best])) else best
        rivals = (state for state in states if self._kinds(state) != self._kinds(states[best]))
        return best, any(self._is_near(*self.read(state, states[best])) for state in rivals)

    def _is_near(self, odds: Any, other: Any) -> bool:
        return not self.exact and SURE not in (odds, other) and is_near(odds, other, 2 * self.error_bound)

    def _kinds(self, state: State) -> Hashable:
        """A value that is equal for states which differ only in units that fight alike."""
        if self._payoff:
            return state
        return self.model.sides[0].strength(state[0]), self.model.sides[1].strength(state[1]), state[2:]

    def _is_close(self, state: State, least: Fraction | None) -> bool:
        """Whether the play in a state may depend on how floats were rounded."""
        if self.exact or has_ended(state):
            return False
        if least and not state[3] and self._is_near(self.read(state)[0], self.numbers.of(least)):
            return True
        if self.may_retreat and not state[3]:
            fought = self.choices(state, every_choice=True).best()[0]
            if self._is_near(fought, self.read(stopped(state))[0]):
                return True
        chooser, moves = self._played(state)
        if self.stops(state, least) or not any(turn.has_choice for turn in chooser.turns):
            return False
        other = chooser.reversed()
        value, others = other.best()
        if list(moves[: len(others)]) != list(others) and value not in (0.0, SURE):
            return True
        for at, (turn, move) in enumerate(zip(chooser.turns, moves, strict=False)):
            for roll, reply in move.replies.items():
                for hits in turn.exchanges[move.attack, reply].rolls[roll].keys() - {NO_HITS}:
                    (odds, one), (_, two) = chooser.picks[at][hits], other.picks[at][hits]
                    if odds not in (0.0, SURE) and self._kinds(one) != self._kinds(two):
                        return True
        return False

    def fighting_on(self, state: State) -> Number:
        """The value of a state that is not over, if its next round must be fought."""
        if not self.may_retreat:
            return self.value(state)
        steps = self.round(state)
        terms = list(zip(steps.values(), self.read(*steps), strict=True))
        return self.numbers.plain(self.numbers.mean(terms))

    def stops(self, state: State, least: Fraction | None = None) -> bool:
        """Whether the battle ends in this state, by rule or by the attacker's choice."""
        _, _, clock, phase = state
        if clock == OVER or phase:
            return clock == OVER
        if self.may_retreat and not self.numbers.above(*self.read(state, stopped(state))):
            return True
        if not least:
            return False
        (value,) = self.read(state)
        return self.numbers.above(self.numbers.of(least), value)

    @cached_property
    def _played(self) -> Callable[[State], tuple[Chooser, Sequence[MenuPlaces]]]:
        return lru_cache(maxsize=1)(self._best_play)

    def _best_play(self, state: State) -> tuple[Chooser, Sequence[MenuPlaces]]:
        chooser = self.choices(state, every_choice=False)
        if all(len(turn.exchanges) == 1 for turn in chooser.turns):
            return chooser, [_ONLY_MOVE] * len(chooser.turns)
        return chooser, chooser.best()[1]

    def _phase(
        self, chooser: Chooser, at: int, move: MenuPlaces, weigh: Symbols = None
    ) -> dict[State | None, Any]:
        """The chance of each state after one phase. That of no hit is under None."""
        turn, steps = chooser.turns[at], defaultdict[State | None, Any](int)
        for roll, reply in move.replies.items():
            rolls, whole = turn.exchanges[move.attack, reply]
            if weigh:
                rolls = turn.stage.exchange(turn.sides, turn.menus, (move.attack, reply), weigh).rolls
            for hits, weight in rolls[roll].items():
                to = None if hits == NO_HITS else chooser.picks[at][hits][1]
                steps[to] += weight if weigh else self.numbers.share(weight, whole)
        return steps

    def round(self, state: State, weigh: Symbols = None) -> dict[State, Any]:
        """The chance of each state after a round that is fought, in the solver's own numbers or in symbols."""
        within: dict[State, Any] = {state: 1}
        ended: dict[State, Any] = defaultdict(int)
        while within:
            before, within = within, defaultdict(int)
            for now, chance in before.items():
                chooser, moves = self._played(now)
                idle = chooser.turns[0].idle
                for to, p in self._phase(chooser, 0, moves[0], weigh).items():
                    (within if (to or idle)[3] else ended)[to or idle] += chance * p
        return dict(ended)

    def step(self, state: State, weigh: Symbols = None, least: Fraction | None = None) -> dict[State, Any]:
        """The chance of each state after one whole round, which may be this one; nothing if the battle ends here.

        With `weigh` the chances are in symbols, and the play stays as it is for the rules' own dice.
        """
        steps = {} if self.stops(state, least) else self.round(state, weigh)
        if weigh:
            return steps
        return {
            to: ratio(p.numerator, p.denominator) if self.exact else max(p, FLOOR) for to, p in steps.items()
        }

    def _onward(self, state: State) -> dict[State, Any]:
        """The weight of each state that this one moves to first. It has none if nobody can ever be hit."""
        chooser, moves = self._played(state)
        steps, reach = defaultdict[State, Any](int), self.numbers.one
        for at, move in enumerate(moves):
            chances = self._phase(chooser, at, move)
            idle = chances.pop(None, 0)
            for to, chance in chances.items():
                steps[to or state] += reach * chance
            if not (reach := reach * idle):
                return steps
        if state[3] or state[2] != self.model.steady:
            steps[chooser.turns[0].idle] += reach
        return steps

    def endings(self, start: Mapping[State, Number], least: Fraction | None = None) -> dict[State, Number]:
        """Where the chances in `start` end up."""
        if any(not has_ended(state) for state in start):
            self.costs.afford_endings()
        scale, order = Fractions() if self.exact else None, self.model.order
        mass: dict[State, Any] = {
            state: scale.stored(scale.of(p)) if scale else float(p) for state, p in start.items()
        }
        ended, waiting = {}, sorted((order(state), state) for state in start)

        def states() -> Iterator[State]:
            while waiting:
                yield heapq.heappop(waiting)[1]

        for state in track(states(), "Following the best play"):
            chance = mass.pop(state)
            if self._is_close(state, least):
                self.doubt += chance
            if self.stops(state, least) or not (steps := self._onward(state)):
                ended[state] = chance
                continue
            for to in steps.keys() - mass.keys():
                heapq.heappush(waiting, (order(to), to))
            if scale:
                scale.share_out(chance, steps, mass)
            else:
                whole = sum(steps.values())
                for to, weight in steps.items():
                    mass[to] = mass.get(to, 0.0) + chance * (weight / whole)
        return {state: scale.plain(scale.read(p)) if scale else max(p, FLOOR) for state, p in ended.items()}

    def outcomes(self, start: Mapping[State, Number], least: Fraction | None = None) -> Outcomes:
        """`endings`, with their wounds forgotten."""
        gathered: dict[tuple[Army, Army], list[Number]] = defaultdict(list)
        for state, chance in self.endings(start, least).items():
            gathered[self.model.armies(state)].append(chance)
        return {left: each[0] if len(each) == 1 else total(each) for left, each in gathered.items()}

    def chain(self, start: State, step: Callable[[State], dict[State, Any]]) -> Chain:
        """The steps from every state that can be reached from `start`, none of which leads to an earlier state."""
        self.costs.afford_chain()
        steps: Chain = {}
        waiting, listed, checked = [start], 0, 0
        with working("Listing the steps"):
            while waiting:
                if (state := waiting.pop()) in steps:
                    continue
                steps[state] = onward = {} if has_ended(state) else step(state)
                waiting += [to for to in onward if to not in steps]
                if (listed := listed + len(onward)) > checked + _STEPS_BETWEEN_CHECKS:
                    checked = listed
                    afford_steps("over", listed)
        return {state: steps[state] for state in sorted(steps, key=self.model.order)}

    def first_move(self, state: State) -> tuple[Army, Army | None] | None:
        """What each side rolls in the first phase of paired dice, if nobody is hit before it.

        The defence is None where it depends on the attack roll. Without such a phase there is no move.
        """
        a, d, clock, _ = state
        for phase, stage in enumerate(self.model.stages):
            if clock != OVER and stage.phase.mechanic == "paired":
                menus, move = self.model.menus(stage, a, d, clock == 0), _ONLY_MOVE
                if not all(any(menu.commits[0]) for menu in menus):
                    continue
                if any(menu.commits[1:] for menu in menus):
                    move = self._played((a, d, clock, phase))[1][0]
                replies, (attacker, defender) = set(move.replies.values()), self.model.sides
                defence = defender.named(menus[1].commits[replies.pop()]) if len(replies) == 1 else None
                return attacker.named(menus[0].commits[move.attack]), defence
        return None

    def options(self, state: State) -> list[Option]:
        """Every choice that the next round can bring, in each phase as it is met if nobody was hit before it."""
        return [] if has_ended(state) else list(dict.fromkeys(options(self, state)))
