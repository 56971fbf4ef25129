"""The answers about battles of phases: values, the steps of a round, endings, and the choices on the way."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exactrisk.base.chance import Number, ratio
from exactrisk.base.progress import track
from exactrisk.combat.close_calls import is_near
from exactrisk.combat.phased.choosing import NO_HITS, Chooser, MenuPlaces
from exactrisk.combat.phased.model import OVER, PhaseModel, State
from exactrisk.combat.phased.numbers import FLOOR, SURE, Fractions
from exactrisk.combat.phased.options import ValuedOption, options
from exactrisk.combat.phased.state_values import Payoff, Values
from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Symbols
from exactrisk.rules.army import Army

METHOD = "backward induction over the units left and the phases of a round"
_ONLY_MOVE = MenuPlaces(0, {None: 0})


class PhaseSolver:
    """The best play in every battle between a part of one of `attackers` and a part of one of `defenders`.

    A state's value is the attacker's chance to win, or its expected `payoff` where one is given. With
    `may_retreat`, the attacker may take the payoff before any round, and does so unless fighting on is better.
    Where a method takes `least`, the attack also ends before a round once its value is below that.
    """

    def __init__(
        self,
        terms: Terms,
        attackers: Sequence[Army],
        defenders: Sequence[Army],
        exact: bool,
        payoff: Payoff | None = None,
        may_retreat: bool = False,
    ) -> None:
        self.terms, self.exact, self.model = terms, exact, PhaseModel(terms, attackers, defenders)
        self._values = Values(self.model, exact, payoff, may_retreat)
        self._numbers = self._values.numbers
        # A bound on the relative error of a float value, and of its complement.
        self.error_bound = 0.0 if exact else self._values.rounding
        # The most that close calls can have changed the chances which `endings` has given.
        self.doubt = 0.0
        self._merges, self._played = payoff is None, lru_cache(maxsize=1)(self._best_play)

    def afford_values(self) -> None:
        """Refuse now, if the values would be too much work."""
        self._values.costs.afford_values()

    def afford_endings(self) -> None:
        """Refuse now, if following the play to every ending would be too much work."""
        self._values.costs.afford_endings()

    def start(self, attackers: Army, defenders: Army) -> State:
        """The state in which these armies begin."""
        return self.model.at(self.model.sides[0].start(attackers), self.model.sides[1].start(defenders), 0, 0)

    def armies(self, state: State) -> tuple[Army, Army]:
        """The units that are alive."""
        return self.model.sides[0].army(state[0]), self.model.sides[1].army(state[1])

    def describe(self, state: State) -> str:
        """What tells a state from others with the same armies, such as damage. It is empty if nothing does."""
        return self.model.describe(state)

    def is_over(self, state: State) -> bool:
        """Whether the rules or the terms have ended the battle."""
        return state[2] == OVER

    def is_won(self, state: State) -> bool:
        """Whether the defender is beaten and an attacker is left."""
        return self.model.is_won(state)

    def _read(self, *states: State) -> list[Any]:
        self._values.solve(*states)
        return list(map(self._values.read, states))

    def value(self, state: State) -> Number:
        """The value of a state."""
        return self._numbers.plain(*self._read(state))

    def complement(self, state: State) -> Number:
        """1 minus the value, which in floats stays accurate when it is tiny."""
        return self._numbers.plain(self._read(state)[0], opposite=True)

    def better(self, state: State, other: State) -> bool:
        """Whether one state is worth more to the attacker than another, beyond rounding."""
        return self._numbers.above(*self._read(state, other))

    def is_near(self, state: State, other: State) -> bool:
        """Whether floats cannot tell which of two states that truly differ is worth more."""
        return self._kinds(state) != self._kinds(other) and self._is_near(*self._read(state, other))

    def _is_near(self, odds: Any, other: Any) -> bool:
        return not self.exact and SURE not in (odds, other) and is_near(odds, other, 2 * self.error_bound)

    def _kinds(self, state: State) -> Hashable:
        """A value that is equal for states which differ only in units that fight alike."""
        if not self._merges:
            return state
        return self.model.sides[0].strength(state[0]), self.model.sides[1].strength(state[1]), state[2:]

    def _is_close(self, state: State, least: Fraction | None) -> bool:
        """Whether the play in a state may depend on how floats were rounded."""
        if self.exact or self.is_over(state):
            return False
        if least and not state[3] and self._is_near(self._read(state)[0], self._numbers.of(least)):
            return True
        if self._values.may_retreat and not state[3]:
            fought = self._values.choices(state, every_choice=True).best()[0]
            if self._is_near(fought, self._read((*state[:2], OVER, 0))[0]):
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
        if not self._values.may_retreat:
            return self.value(state)
        steps = self.round(state)
        terms = list(zip(steps.values(), self._read(*steps), strict=True))
        return self._numbers.plain(self._numbers.mean(terms))

    def stops(self, state: State, least: Fraction | None = None) -> bool:
        """Whether the battle ends in this state, by rule or by the attacker's choice."""
        a, d, clock, phase = state
        if clock == OVER or phase:
            return clock == OVER
        if self._values.may_retreat and not self.better(state, (a, d, OVER, 0)):
            return True
        if not least:
            return False
        (value,) = self._read(state)
        return self._numbers.above(self._numbers.of(least), value)

    def _best_play(self, state: State) -> tuple[Chooser, Sequence[MenuPlaces]]:
        chooser = self._values.choices(state, every_choice=False)
        if all(len(turn.exchanges) == 1 for turn in chooser.turns):
            return chooser, [_ONLY_MOVE] * len(chooser.turns)
        return chooser, chooser.best()[1]

    def _phase(
        self, chooser: Chooser, at: int, move: MenuPlaces, weigh: Symbols = None
    ) -> dict[State | None, Any]:
        """The chance of each state after one phase. That of no hit is under None."""
        turn, steps = chooser.turns[at], defaultdict[State | None, Any](int)
        for roll, reply in move.replies.items():
            rolls, total = turn.exchanges[move.attack, reply]
            if weigh:
                rolls = turn.stage.exchange(turn.sides, turn.menus, (move.attack, reply), weigh).rolls
            for hits, weight in rolls[roll].items():
                to = None if hits == NO_HITS else chooser.picks[at][hits][1]
                steps[to] += weight if weigh else self._numbers.share(weight, total)
        return steps

    def round(self, state: State, weigh: Symbols = None) -> dict[State, Any]:
        """The chance of each state after a round that is fought, in the solver's own numbers or in symbols."""
        within: dict[State, Any] = {state: 1}
        ended: dict[State, Any] = defaultdict(int)
        while within:
            before, within = within, defaultdict(int)
            for now, chance in before.items():
                chooser, moves = self._played(now)
                idle = self.model.at(now[0], now[1], *chooser.turns[0].onward)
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
        steps, reach = defaultdict[State, Any](int), self._numbers.one
        for at, move in enumerate(moves):
            chances = self._phase(chooser, at, move)
            idle = chances.pop(None, 0)
            for to, chance in chances.items():
                steps[to or state] += reach * chance
            if not (reach := reach * idle):
                return steps
        if state[3] or state[2] != self.model.steady:
            steps[self.model.at(state[0], state[1], *chooser.turns[0].onward)] += reach
        return steps

    def endings(self, start: Mapping[State, Number], least: Fraction | None = None) -> dict[State, Number]:
        """Where the chances in `start` end up."""
        if not all(map(self.is_over, start)):
            self.afford_endings()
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
            self.doubt += chance if self._is_close(state, least) else 0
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

    def options(self, state: State) -> list[ValuedOption]:
        """Every choice that the next round can bring, in each phase as it is met if nobody was hit before it."""
        return [] if self.is_over(state) else list(dict.fromkeys(options(self._values, state)))
