"""The best play in one state, given the values of the states that it can lead to.

The attacker seeks the highest value and the defender the lowest. Where a round without a hit repeats itself, the
choices of all its phases are weighed together, since each changes the chance of coming back to the others.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple, TypeVar

from exactrisk.combat.phased.model import PhaseModel, State
from exactrisk.combat.phased.numbers import Fractions, Odds
from exactrisk.dice.troops import Hits
from exactrisk.rules.army import Army

T = TypeVar("T", bound=Sequence[Any])
# The attacker picks a row, and then the defender a state in it.
Grid = list[list[State]]
# Narrows the attacker's and the defender's options to a grid of those that may be best.
Narrow = Callable[[Sequence[int], Sequence[int], "PhaseChoices"], Grid]
NO_HITS = (0, 0)


class MenuPlaces(NamedTuple):
    """The attacker's place in its menu, and the defender's for each attack roll that it can tell apart."""

    attack: int
    replies: dict[Any, int]


Plan = tuple[Any, tuple[MenuPlaces, ...]]  # a value, and the move in each phase that leads to it


class PhaseChoices:
    """One phase in one state: every pair of commitments, and every way to take the hits that follow."""

    def __init__(
        self, model: PhaseModel, state: State, narrow: Narrow | None, to_the_end: bool = False
    ) -> None:
        a, d, clock, phase = state
        self.model, self.sides, self.stage = model, (a, d), model.stages[phase]
        self.menus = model.menus(self.stage, a, d, clock == 0)
        self.onward = model.following(clock, phase)
        self.attacks: Sequence[int] = range(len(self.menus[0].throws))
        self.defences: Sequence[int] = range(len(self.menus[1].throws))
        self.exchanges = {
            (i, k): self.stage.exchange(self.sides, self.menus, (i, k), None, to_the_end)
            for i in self.attacks
            for k in self.defences
        }
        every = {hits: None for e in self.exchanges.values() for each in e.rolls.values() for hits in each}
        self.can_idle = every.pop(NO_HITS, True) is None
        self.grids = {hits: self.grid(hits, narrow) for hits in every}

    @property
    def idle(self) -> State:
        """The state that follows if nobody is hit."""
        return self.model.at(*self.sides, *self.onward)

    def committed(self, side: int, place: int) -> Army:
        """The units at a place in a side's menu."""
        return self.model.sides[side].named(self.menus[side].commits[place])

    def grid(self, hits: tuple[Hits, Hits], narrow: Narrow | None = None) -> Grid:
        """The states that these hits can lead to."""
        ours, theirs = self.stage.survivors(self.sides, hits)
        (clock, phase), at = self.onward, self.model.at
        if narrow and len(ours) * len(theirs) > 1:
            return narrow(ours, theirs, self)
        if self.stage.winner_picks:
            return [[at(a, d, clock, phase) for a in ours] for d in theirs]
        return [[at(a, d, clock, phase) for d in theirs] for a in ours]

    def keep(self, attacks: Sequence[int], defences: Sequence[int]) -> None:
        """Forget all other commitments, and the hits that only they can lead to."""
        self.attacks, self.defences = attacks, defences
        kept = {hits for i in attacks for k in defences for hits in self.exchanges[i, k].rolls[None]}
        self.grids = {hits: grid for hits, grid in self.grids.items() if hits in kept}

    @property
    def has_choice(self) -> bool:
        """Whether either side has more than one commitment or one way to take hits."""
        return len(self.exchanges) > 1 or any(len(grid) * len(grid[0]) > 1 for grid in self.grids.values())

    def reversed(self) -> PhaseChoices:
        """The same choices from last to first, so that ties go the other way."""
        other = copy(self)
        other.attacks, other.defences = self.attacks[::-1], self.defences[::-1]
        other.grids = {hits: [row[::-1] for row in grid[::-1]] for hits, grid in self.grids.items()}
        return other

    def leads_to(self) -> Iterator[State]:
        """Every state whose value a choice here depends on."""
        return (state for grid in self.grids.values() for row in grid for state in row)


class Line(NamedTuple):
    """What follows from some rolls: the chance of a hit, the mean value after one, and the chance of none."""

    hit: Any
    value: Any
    idle: Any


class Chooser:
    """The search through `turns`, the phases that follow each other for as long as nobody is hit.

    After the last comes `tail`, which is None where the first comes round again. `stand` gives the value of a
    battle in which nobody can ever be hit.
    """

    def __init__(
        self,
        turns: Sequence[PhaseChoices],
        numbers: Fractions | Odds,
        value: Callable[[State], Any],
        tail: Any,
        stand: Callable[[], Any],
    ) -> None:
        self.turns, self._numbers, self._tail, self._stand = turns, numbers, tail, stand
        self._value = value
        self.picks = [{hits: self.pick(grid) for hits, grid in turn.grids.items()} for turn in turns]
        self._lines: dict[tuple[int, int, int, Any], Line] = {}

    def _best(self, options: Iterable[T], highest: bool) -> T:
        """The option whose first item is best. Of equals, the first is kept."""
        above, (best, *others) = self._numbers.above, options
        for option in others:
            if above(option[0], best[0]) if highest else above(best[0], option[0]):
                best = option
        return best

    def pick(self, grid: Grid) -> tuple[Any, State]:
        """The value and the state that the choice of casualties leads to."""
        value = self._value
        if len(grid) == 1 == len(grid[0]):
            return value(grid[0][0]), grid[0][0]
        return self._best([self._best([(value(s), s) for s in row], False) for row in grid], True)

    def _line(self, at: int, attack: int, defence: int, roll: Any) -> Line:
        if (key := (at, attack, defence, roll)) not in self._lines:
            numbers, picks = self._numbers, self.picks[at]
            rolls, total = self.turns[at].exchanges[attack, defence]
            outcomes, idle = rolls[roll], rolls[roll].get(NO_HITS, 0)
            terms = [
                (numbers.weight(w, total), picks[hits][0]) for hits, w in outcomes.items() if hits != NO_HITS
            ]
            hit = numbers.share(sum(outcomes.values()) - idle, total)
            self._lines[key] = Line(hit, numbers.mean(terms) if terms else None, numbers.share(idle, total))
        return self._lines[key]

    def _after(self, at: int, move: MenuPlaces, terms: list[Any], reach: Any, tail: Any) -> Plan:
        lines = [self._line(at, move.attack, reply, roll) for roll, reply in move.replies.items()]
        terms = terms + [(self._onward(reach, line.hit), line.value) for line in lines if line.hit]
        reach = self._onward(reach, sum(line.idle for line in lines))
        value, later = self._search(at + 1, terms, reach, tail)
        return value, (move, *later)

    @staticmethod
    def _onward(reach: Any, chance: Any) -> Any:
        """A product that is 0 only if a factor is."""
        return reach * chance or (chance and min(reach, chance))

    def _by_roll(self, at: int, attack: int, defences: Sequence[int], *so_far: Any) -> Plan:
        """A defender that sees the roll improves its replies, given the value of a round without a hit."""
        numbers, rolls = self._numbers, self.turns[at].exchanges[attack, 0].rolls
        best = self._after(at, MenuPlaces(attack, dict.fromkeys(rolls, defences[0])), *so_far)
        while True:
            tail = best[0] if so_far[-1] is None else so_far[-1]
            idle = self._search(at + 1, [], numbers.one, tail)[0] if self.turns[at].can_idle else None
            replies = {}
            for roll in rolls:
                lines = (self._line(at, attack, defence, roll) for defence in defences)
                terms = ([t for t in ((line.hit, line.value), (line.idle, idle)) if t[0]] for line in lines)
                replies[roll] = self._best(zip(map(numbers.mean, terms), defences, strict=True), False)[1]
            better = self._after(at, MenuPlaces(attack, replies), *so_far)
            if not numbers.above(best[0], better[0]):
                return best if numbers.above(better[0], best[0]) else better
            best = better

    def _search(
        self, at: int, terms: list[Any], reach: Any, tail: Any, only: Sequence[Sequence[int]] = ()
    ) -> Plan:
        """The value and the moves from one phase on. `terms` lead here, with the chance `reach` of no hit so far."""
        if at == len(self.turns) or not reach:
            terms = [*terms, (reach, tail)] if reach and tail is not None else terms
            return (self._numbers.mean(terms) if terms else self._stand()), ()
        turn, so_far = self.turns[at], (terms, reach, tail)
        attacks, defences = only or (turn.attacks, turn.defences)
        if None not in turn.exchanges[0, 0].rolls:
            return self._best([self._by_roll(at, attack, defences, *so_far) for attack in attacks], True)
        grid = [[self._after(at, MenuPlaces(i, {None: k}), *so_far) for k in defences] for i in attacks]
        if turn.model.rules.commits_first == "defender":
            return self._best([self._best(column, True) for column in zip(*grid, strict=True)], False)
        return self._best([self._best(row, False) for row in grid], True)

    def reversed(self) -> Chooser:
        """The same search, in which ties go the other way."""
        turns = [turn.reversed() for turn in self.turns]
        return Chooser(turns, self._numbers, self._value, self._tail, self._stand)

    def best(self, *only: Sequence[int]) -> Plan:
        """The value and each phase's move. `only` narrows the two menus of the first phase."""
        return self._search(0, [], self._numbers.one, self._tail, only)
