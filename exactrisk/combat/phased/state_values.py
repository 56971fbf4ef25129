"""The value of every state that a question needs, worked out from the end of the battle backward."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exactrisk.base.chance import Number
from exactrisk.base.progress import track
from exactrisk.combat.phased.choosing import Chooser, PhaseChoices
from exactrisk.combat.phased.costs import Costs
from exactrisk.combat.phased.model import OVER, PhaseModel, State, has_ended, stopped
from exactrisk.combat.phased.numbers import Fractions, Odds
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

if TYPE_CHECKING:
    from exactrisk.combat.phased.table import OddsTable

# What the attacker has, from 0 to 1, when a battle ends with these armies. A float may come with 1 minus it.
Payoff = Callable[[Army, Army], Any]


class PhaseValuer:
    """The values of every battle between a part of one of `attackers` and a part of one of `defenders`.

    A state's value is the attacker's chance to win, or its expected `payoff` where one is given. With
    `may_retreat`, the attacker may take the payoff before any round, and does so unless fighting on is better.

    Small battles are solved state by state in Python. A large one first fills a compiled table of floats,
    which either is the answer or rules out the casualties that exact numbers need not try.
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
        self.model = PhaseModel(terms, attackers, defenders)
        self.exact, self._payoff, self.may_retreat = exact, payoff, may_retreat
        self.costs = Costs(self.model, exact, payoff is not None)
        self.error_bound = 0.0 if exact else self.costs.rounding
        self.numbers = Fractions() if exact else Odds(self.error_bound)
        self._known: dict[State, Any] = {}

    def _worth(self, a: int, d: int) -> Any:
        state = a, d, OVER, 0
        return self._payoff(*self.model.armies(state)) if self._payoff else int(self.model.is_won(state))

    @cached_property
    def _table(self) -> OddsTable | None:
        self.costs.afford_values()
        if not self.costs.tabled:
            return None
        from exactrisk.combat.phased.table import OddsTable

        odds = Odds(0).of
        worth = (lambda a, d: odds(self._worth(a, d))) if self._payoff else None
        return OddsTable(self.model, worth, self.may_retreat, self.costs.rounding)

    def _turn(self, state: State, every_choice: bool, to_the_end: bool = False) -> PhaseChoices:
        turn = PhaseChoices(self.model, state, self._table.narrow if self._table else None, to_the_end)
        if self._table and not every_choice:
            self._table.narrow_dice(turn)
        return turn

    def _turns(
        self, state: State, value_only: bool, every_choice: bool = False
    ) -> tuple[list[PhaseChoices], State | None]:
        """The phases that one choice spans, and the state after them if nobody is hit; None if it is this one."""
        model, (a, d, clock, phase) = self.model, state
        if phase or clock != model.steady:
            onward = model.following(clock, phase)
            last = value_only and onward[0] == model.limit and not (self._payoff or model.terms.goal)
            return [self._turn(state, every_choice, last)], model.at(a, d, *onward)
        turns = [self._turn(state, every_choice)]
        while turns[-1].can_idle and len(turns) < len(model.stages):
            turns.append(self._turn((a, d, clock, len(turns)), every_choice))
        return turns, None

    def _needs(self, state: State, turns: list[PhaseChoices], tail: State | None) -> list[State]:
        needs = [each for turn in turns for each in turn.leads_to()]
        if (self.may_retreat and not state[3]) or (tail is None and turns[-1].can_idle):
            needs.append(stopped(state))
        return [*needs, tail] if tail and turns[0].can_idle else needs

    def _solved(self, state: State) -> Any:
        return self.numbers.read(self._known[state])

    def _chooser(self, state: State, turns: list[PhaseChoices], tail: State | None) -> Chooser:
        after = self._solved(tail) if tail and turns[0].can_idle else None
        return Chooser(turns, self.numbers, self._solved, after, lambda: self._solved(stopped(state)))

    def _solving(self, waiting: list[State]) -> Iterator[None]:
        """Solve these states and all that they need, with a pause after each."""
        known, numbers, opened = self._known, self.numbers, dict[State, Any]()
        while waiting:
            if (state := waiting[-1]) in known:
                waiting.pop()
            elif has_ended(state):
                known[state] = numbers.stored(numbers.of(self._worth(state[0], state[1])))
            elif self._table and not self.exact:
                known[state] = self._table.odds(state)
            elif state not in opened:
                plan = opened[state] = self._turns(state, value_only=True)
                needs = self._needs(state, *plan)
                self.costs.spend(len(needs))
                waiting += [each for each in needs if each not in known]
            else:
                value = self._chooser(state, *opened.pop(state)).best()[0]
                if self.may_retreat and not state[3]:
                    value = max(value, self._solved(stopped(state)))
                known[state] = numbers.stored(value)
                yield

    def _cover(self, states: Sequence[State]) -> None:
        """Fixed play passes through few states, so another army may lie outside the table. It is then filled anew."""
        if vars(self).get("_table") and not all(map(vars(self)["_table"].has, states)):
            del self._table

    def solve(self, *states: State) -> None:
        """Make sure that these states can be read."""
        if waiting := [state for state in states if state not in self._known]:
            self._cover(waiting)
            for _ in track(self._solving(waiting), "Solving"):
                pass

    def read(self, *states: State) -> list[Any]:
        """The values of these states, in the form of `numbers`."""
        self.solve(*states)
        return list(map(self._solved, states))

    def value(self, state: State) -> Number:
        """The value of a state."""
        return self.numbers.plain(*self.read(state))

    def complement(self, state: State) -> Number:
        """1 minus the value, which in floats stays accurate when it is tiny."""
        return self.numbers.plain(self.read(state)[0], opposite=True)

    def choices(self, state: State, every_choice: bool) -> Chooser:
        """The search in a state that is not over. Without `every_choice`, it values only what best play needs."""
        self._cover([state])
        turns, tail = self._turns(state, False, every_choice)
        if not (every_choice or any(turn.has_choice for turn in turns)):
            return Chooser(turns, self.numbers, lambda _: None, None, lambda: None)
        self.solve(*self._needs(state, turns, tail))
        return self._chooser(state, turns, tail)
