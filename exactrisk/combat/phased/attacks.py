"""An attack as a formula in the values of its endings, so that both sides can choose for more than the battle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

from gmpy2 import mpq

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.limits import Budget
from exactrisk.combat.formulas import Block, Draw, Formula, Loop, Pick, drawn, is_flat, quick, weights, worth
from exactrisk.combat.interface import Left, Outcomes
from exactrisk.combat.phased.choosing import NO_HITS, PhaseChoices
from exactrisk.combat.phased.model import OVER, PhaseModel, State, has_ended
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

_MOST_BRANCHES = 300_000
_Commits = tuple[int, Sequence[int]]  # the attacker's place in its menu, and those left to the defender


class Attack(NamedTuple):
    """One way to attack. `rolling` is None where the attacker does not name its units first."""

    rolling: Army | None
    endings: tuple[Left, ...]
    formula: Formula  # over the places in `endings`


def one_round(terms: Terms, attackers: Army, defenders: Army, again: bool, named: bool) -> Iterator[Attack]:
    """The ways to roll a round, the usual one first. Unless they are `named`, one attack stands for them all.

    With `again`, a round without a hit is rolled again, and dice that can be met by a sure stalemate are left out.
    """
    model, start = _begun(terms, attackers, defenders)
    if has_ended(start):
        return
    turn = _turn(model, start)
    named = named and not _defender_commits_first(turn)
    for first in range(len(turn.attacks)) if named else [None]:
        if (formula := _Tree(model, start, places := _Places(), False, first).formula(again)) is not None:
            rolling = None if first is None else turn.committed(0, first)
            yield Attack(rolling, tuple(places.endings), formula)


def chosen_round(
    terms: Terms, attackers: Army, defenders: Army, rolling: Army | None, value: Callable[[Left], float]
) -> list[tuple[Left, Number]]:
    """One round, rolled with those of `rolling` that can. Any other choice is made for the `value` of its ending."""
    model, start = _begun(terms, attackers, defenders)
    if has_ended(start):
        return [(Left(attackers, defenders), Exact(1))]
    turn, troops = _turn(model, start), model.sides[0]
    thrower, menu = turn.stage.throwers[0], turn.menus[0]
    counts = troops.counts[troops.start(rolling or Army({}))]
    wanted = thrower.hand(tuple(map(mul, counts, thrower.rolls)), menu.bonuses)
    first = next((at for at, throw in enumerate(menu.throws) if thrower.throws[throw] == wanted), 0)
    formula = _Tree(model, start, places := _Places(), False, first).formula(False)
    values = [0.0 if is_flat(formula) else value(left) for left in places.endings]
    chances = zip(places.endings, weights(formula, values, True, exact=True), strict=True)
    return [(left, ratio(p.numerator, p.denominator)) for left, p in chances if p]


def whole_battle(
    terms: Terms, attackers: Army, defenders: Army, again: bool, outcomes: Outcomes | None
) -> Iterator[Attack]:
    """A battle that is fought to its end. With `again`, one that changes nothing is fought again, or left out.

    It is given its `outcomes` where nothing that follows could change them.
    """
    places = _Places(Left(attackers, defenders) if again else None)
    if outcomes is None:
        formula = _Tree(*_begun(terms, attackers, defenders), places, True).formula(True)
    else:
        formula = drawn(
            (quick(chance), places.of(_left(terms, *armies, terms.rules.attacker.dice)))
            for armies, chance in outcomes.items()
        )
    if places.restarts:
        formula = _until_it_ends(formula, range(len(places.endings)), True)
    if formula is not None:
        yield Attack(None, tuple(places.endings), formula)


def _left(terms: Terms, attackers: Army, defenders: Army, rolled: int) -> Left:
    return Left(attackers, defenders, rolled if defenders.total <= terms.goal else 0)


class _Places:
    """Numbers the endings as they are met. The `same` armies as at the start have no place, and start it again."""

    def __init__(self, same: Left | None = None) -> None:
        self.same, self.restarts = same, False
        self.endings: dict[Left, int] = {}

    def of(self, left: Left) -> int | None:
        self.restarts |= left == self.same
        return None if left == self.same else self.endings.setdefault(left, len(self.endings))


@lru_cache(maxsize=64)
def _model(terms: Terms, ours: frozenset[str], theirs: frozenset[str]) -> PhaseModel:
    return PhaseModel(terms, [Army(dict.fromkeys(ours, 1))], [Army(dict.fromkeys(theirs, 1))])


def _begun(terms: Terms, attackers: Army, defenders: Army) -> tuple[PhaseModel, State]:
    model = _model(terms, frozenset(attackers), frozenset(defenders))
    return model, model.start(attackers, defenders)


@lru_cache(maxsize=10_000)
def _turn(model: PhaseModel, state: State) -> PhaseChoices:
    return PhaseChoices(model, state, None)


def _defender_commits_first(turn: PhaseChoices) -> bool:
    unseen = None in turn.exchanges[0, 0].rolls
    return turn.model.rules.commits_first == "defender" and unseen and len(turn.defences) > 1


def _picked(by_mover: bool, parts: Iterable[Formula]) -> Formula:
    """None stands for a stalemate, which the mover never picks, and its opponent always does."""
    every = list(parts)
    if not (kept := [part for part in every if part is not None]) or (None in every and not by_mover):
        return None
    return kept[0] if len(kept) == 1 else Pick(by_mover, tuple(kept))


def _ends(body: Formula, places: Sequence[int], wanted_by_mover: bool) -> Any:
    """The chance that `body` does not start again, where one side wants that and the other does not."""
    return worth(body, {None: mpq(0)} | dict.fromkeys(places, mpq(1)), wanted_by_mover, exact=True)


def _until_it_ends(body: Formula, places: Sequence[int], by_mover: bool) -> Formula:
    """`body` over and over, or None if that side cannot make it end."""
    if not (chance := _ends(body, places, by_mover)):
        return None
    if isinstance(body, Draw) and is_flat(body):
        return drawn((share / chance, part) for share, part in zip(*body, strict=True) if part is not None)
    return Loop(by_mover, tuple(places), body)


class _Tree:
    """The choices and dice from `start` to the end of the battle, or of the round. `first` fixes the first choice."""

    def __init__(
        self, model: PhaseModel, start: State, places: _Places, whole: bool, first: int | None = None
    ) -> None:
        self.model, self.start, self.places, self.whole, self.first = model, start, places, whole, first
        self._steps: list[Formula] = []
        self._solved: dict[State, Formula] = {}
        self._casualties: dict[tuple[PhaseChoices, Any, int], int] = {}

    def _is_ending(self, state: State) -> bool:
        return has_ended(state) or not (self.whole or state[3])

    def _turns(self, state: State, repeats: bool) -> list[PhaseChoices]:
        """The phases that follow each other while nobody is hit, if they come round again; otherwise the first."""
        turns = [_turn(self.model, state)]
        while repeats and turns[-1].can_idle and len(turns) < len(self.model.stages):
            turns.append(_turn(self.model, (*state[:3], len(turns))))
        return turns

    def formula(self, again: bool) -> Formula:
        """The whole formula. With `again`, a round without a hit is rolled again where the rules allow."""
        if has_ended(self.start):
            return drawn([(1, self._ending(self.start, 0))])
        budget = Budget(_MOST_BRANCHES, "This battle has too many choices to plan. Use smaller armies.")
        waiting, plans = [self.start], {}
        while waiting:
            if (state := waiting.pop()) not in plans:
                repeats = again and state[2:] == (self.model.steady, 0)
                turns, _ = plans[state] = self._turns(state, repeats), repeats
                later = [each for turn in turns for each in turn.leads_to()]
                if turns[0].can_idle and not repeats:
                    later.append(turns[0].idle)
                budget.spend(sum(len(e.rolls) for t in turns for e in t.exchanges.values()) + len(later))
                waiting += [each for each in later if not self._is_ending(each)]
        for state in sorted(plans.keys() - {self.start}, key=self.model.order, reverse=True):
            self._solved[state] = self._step(self._from(*plans[state]))
        last = self._from(*plans[self.start])
        return Block((*self._steps, last)) if self._steps and last is not None else last

    def _step(self, formula: Formula) -> int:
        self._steps.append(formula)
        return -len(self._steps)

    def _ending(self, state: State, rolled: int) -> int | None:
        return self.places.of(_left(self.model.terms, *self.model.armies(state), rolled))

    def _place(self, state: State, rolled: int) -> Formula:
        if not self._is_ending(state):
            return self._solved[state]
        # A step of its own keeps a fresh start of the battle apart from a fresh start of the round.
        return self._step(None) if (place := self._ending(state, rolled)) is None else place

    def _after(self, turn: PhaseChoices, hits: Any, attack: int) -> int:
        """The attacker's choice of casualties, and then the defender's."""
        if (key := (turn, hits, rolled := sum(turn.menus[0].commits[attack]))) not in self._casualties:
            rows = (_picked(False, (self._place(s, rolled) for s in row)) for row in turn.grids[hits])
            choice = _picked(True, rows)
            self._casualties[key] = choice if isinstance(choice, int) else self._step(choice)
        return self._casualties[key]

    def _rolled(self, turn: PhaseChoices, commits: _Commits, idle: Formula, named: set[int]) -> Formula:
        """One phase, in which a defender that has seen the roll still has a choice. It adds to `named`."""
        attack, defences = commits

        def draw(defence: int, roll: Any) -> Draw:
            rolls, total = turn.exchanges[attack, defence]
            places = {hits: self._after(turn, hits, attack) for hits in rolls[roll] if hits != NO_HITS}
            named.update(places.values())
            return drawn((mpq(weight, total), places.get(hits, idle)) for hits, weight in rolls[roll].items())

        rolls = turn.exchanges[attack, 0].rolls
        return drawn((1, _picked(False, (draw(defence, roll) for defence in defences))) for roll in rolls)

    def _committed(self, turn: PhaseChoices, then: Callable[[_Commits], Formula]) -> Formula:
        is_first = self.first is not None and turn is _turn(self.model, self.start)
        attacks = [self.first or 0] if is_first else turn.attacks
        if None not in turn.exchanges[0, 0].rolls:
            return _picked(True, (then((a, turn.defences)) for a in attacks))
        if _defender_commits_first(turn):
            return _picked(False, (_picked(True, (then((a, [d])) for a in attacks)) for d in turn.defences))
        return _picked(True, (_picked(False, (then((a, [d])) for d in turn.defences)) for a in attacks))

    def _from(self, turns: list[PhaseChoices], repeats: bool) -> Formula:
        if repeats:
            return self._repeated(turns, [])
        idle = self._place(turns[0].idle, 0) if turns[0].can_idle else None
        return self._committed(turns[0], lambda commits: self._rolled(turns[0], commits, idle, set()))

    def _repeated(self, turns: list[PhaseChoices], chosen: list[_Commits]) -> Formula:
        """A round that repeats is played alike each time, so its commitments can all be made before any roll."""
        idles = not chosen or any(
            NO_HITS in outcomes
            for defence in chosen[-1][1]
            for outcomes in turns[len(chosen) - 1].exchanges[chosen[-1][0], defence].rolls.values()
        )
        if idles and len(chosen) < len(turns):
            return self._committed(turns[len(chosen)], lambda each: self._repeated(turns, [*chosen, each]))
        body: Formula = None
        named: set[int] = set()
        for turn, commits in list(zip(turns, chosen, strict=False))[::-1]:
            body = self._rolled(turn, commits, body, named)
        if not idles:
            return body
        loop = _until_it_ends(body, sorted(named), False)
        if _ends(body, sorted(named), True):
            return loop
        stalemate = self._place((*turns[0].sides, OVER, 0), 0) if self.whole else None
        return stalemate if loop is None else _picked(False, [loop, stalemate])
