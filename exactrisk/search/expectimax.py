"""Best play between two sides, by trying every move of the plain engine and remembering each position.

It works for whatever rules the engine plays. A value is a pair of bounds on the first side's chance, which differ
only where the search stops before the game does.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import Budget, Clock
from exactrisk.combat.formulas import Formula, Pick, drawn, length, quick, worth
from exactrisk.combat.showdown.cards import left_after, showdown_of, throw_chance, win_chance
from exactrisk.combat.solvers import combat_for
from exactrisk.play import battles, dealing
from exactrisk.play.match import Match
from exactrisk.play.moves import END, FREE, Action, Counts, Ending, Move, Outcome
from exactrisk.play.plain import engine, fighting, legal
from exactrisk.play.position import Position
from exactrisk.search.backward_induction import keep_time

MOST_STEPS = 300_000
_MOST_DEALT = 8
_SET = 3
_SETTLED = float("inf")  # the depth of a position that no longer waits for any other
Bounds = tuple[Any, Any]
Lookup = Callable[[Position], Bounds | None]  # a position's value, where that is at hand
Starts = list[tuple[Position, Any]]


def too_large(match: Match, why: str) -> TooLarge:
    """The refusal of a match that cannot be solved."""
    return TooLarge(
        f"This game on {match.board.label} is too large to solve, since {why}.",
        "Use a smaller board, fewer units or a lower round_limit, or sample games with simulate.",
    )


def refuse_secrets(match: Match) -> None:
    """Best play is found only where both sides know all that matters."""
    for is_secret, what, way_out in (
        (any(turn.fog != "none" for turn in match.turns), "fog hides part of the board", 'Set fog="none"'),
        (
            match.missions,
            "each seat's mission is a secret",
            "Write the missions as [[goals]], each with its seat",
        ),
    ):
        if is_secret:
            raise ExactRiskError(
                f"Under {match.rules.label} {what}, and a game can be solved only if every player sees all of it.",
                f"{way_out}, or sample games with simulate.",
            )


def every_deal(match: Match) -> Starts:
    """The position after each deal, with its chance."""
    refuse_secrets(match)
    free = np.flatnonzero(np.array(match.opening.owners) == FREE)
    if len(free) > _MOST_DEALT:
        raise too_large(match, f"its {len(free)} territories can be shared out in too many ways")
    deals = dealing.handed_round(match, np.array(list(permutations(free)), np.intp))
    _, rows, counts = np.unique(deals.owners, axis=0, return_index=True, return_counts=True)
    return [
        (engine.start(match, deals, row), quick(int(count)) / math.factorial(len(free)))
        for row, count in zip(rows, counts, strict=True)
    ]


def without_idle_cards(match: Match, rounds: int) -> Match:
    """The same match without cards, if nobody can collect a set in so few rounds."""
    each_round = len(match.seats) - 1  # a seat can inherit the cards of all but one rival
    idle = each_round * (rounds - 1) < _SET and each_round * rounds <= min(
        turn.hand_limit for turn in match.turns
    )
    idle |= len(match.names) == 2  # the first conquest ends the game
    return replace(match, may_cash=(False,) * len(match.seats)) if idle and any(match.may_cash) else match


def position_key(match: Match, now: Position) -> Hashable:
    """The engine's key, less what cannot matter."""
    if now.conquered and not any(match.may_cash):
        now.conquered = False
    return now.key()


@dataclass(frozen=True)
class GameState:
    """A position to search. The first side is the first seat's team.

    Only moves that leave nothing to chance, all by one side, may go round in a circle.
    """

    match: Match
    now: Position

    @cached_property
    def key(self) -> Hashable:
        """A value that is equal for equal positions."""
        return position_key(self.match, self.now)

    @property
    def maximises(self) -> bool:
        """Whether the first side is the one to move."""
        return self.match.team[self.now.to_move] == 0

    def options(self) -> Iterator[GameMove]:
        """The legal moves that change something, less those that are only runs of others."""
        match, now = self.match, self.now
        marched = Counter(march[:2] for march in now.marches)
        # Stopping comes first, since it is the quickest to value, and a sure win ends the search.
        for move in sorted(legal.legal_moves(match, now), key=lambda move: move != END):
            run_of_placings = move.action == Action.PLACE and sum(move.units) > 1
            second_march = move.action == Action.MARCH and marched[move.source, move.target]
            if run_of_placings or second_march or move.action == Action.ROLL:
                continue
            if move.action == Action.FIGHT and fighting.is_defended(match, now, move.target):
                yield from self._attacks(move) if match.combat.has_rounds else [self._showdown(move)]
                continue
            results = engine.results(match, now, move)
            later = [self._after(move, result) for result in results]
            if len(later) > 1 or later[0].key != self.key:
                formula = drawn((quick(p), at) for at, p in enumerate(results.values()))
                yield GameMove(move, formula, later, [*results])

    def _after(self, move: Move, result: Outcome) -> GameState:
        engine.apply(self.match, later := self.now.copy(), move, result)
        return GameState(self.match, later)

    def _showdown(self, fight: Move) -> GameMove:
        """A battle in which both sides pick their cards for the whole game, which may be better for losing it."""
        crossing, (ours,), (theirs,) = fighting.sides(self.match, self.now, fight)
        table = showdown_of(self.match.crossings[crossing])
        wanted, unwanted = win_chance(ours - theirs, table), throw_chance(ours - theirs, table)
        chances = [{True: quick(p), False: 1 - quick(p)} for p in dict.fromkeys((wanted, unwanted))]
        ends = [won for won in (True, False) if any(each[won] for each in chances)]
        results = [
            Ending((left_after(ours, won, table),), (left_after(theirs, not won, table),), won)
            for won in ends
        ]
        draws = [drawn((each[won], at) for at, won in enumerate(ends) if each[won]) for each in chances]
        # The side that can bend the cards its way, whichever way that is, gets the better of the two chances.
        formula = Pick(wanted > unwanted, tuple(draws)) if draws[1:] else draws[0]
        return GameMove(fight, formula, [self._after(fight, result) for result in results], results)

    def _attacks(self, fight: Move) -> Iterator[GameMove]:
        """The ways to fight one battle, in which both sides choose their dice and casualties for the whole game."""
        match, roll = self.match, fight._replace(action=Action.ROLL)
        _, ours, theirs = sides = fighting.sides(match, self.now, fight)
        for move in (roll, fight) if legal.by_rounds(match, self.now) else (fight,):
            again = self._after(move, Ending(ours, theirs, False)).key == self.key
            if not (attacks := _ways(match, sides, move is roll, again)):
                continue
            for units, (_, lefts, formula) in attacks.items():
                results: list[Outcome] = [battles.ending(match, *left) for left in lefts]
                later = [self._after(move, result) for result in results]
                yield GameMove(move._replace(units=units), formula, later, results)
            return


class GameMove(NamedTuple):
    """A move, and its value as a formula in those of the `later` positions, to which its `results` lead."""

    move: Move
    formula: Formula
    later: Sequence[GameState]
    results: Sequence[Outcome]


@lru_cache(maxsize=4096)
def _ways(match: Match, sides: tuple[int, Counts, Counts], by_round: bool, again: bool) -> dict[Counts, Any]:
    """The attacks, by the `units` of the move that makes them. Only rules that allow fewer dice let a move name any."""
    rules, ours, theirs = match.crossings[sides[0]], *map(match.army, sides[1:])
    ways = combat_for(rules).attacks(
        ours, theirs, "optimal", by_round=by_round, again=again, named=rules.fewer_dice
    )
    return {match.counts(each.rolling) if each.rolling else (): each for each in ways}


class Expectimax:
    """The values found so far in the first `turns` of a match. Each position reached spends a step of `budget`."""

    def __init__(self, match: Match, turns: int, clock: Clock, known: Lookup = lambda _: None) -> None:
        self.match, self.turns, self.clock, self.known = match, turns, clock, known
        self.budget = Budget(MOST_STEPS, "")
        self.values: dict[Hashable, Bounds] = {}

    def expected(self, starts: Starts) -> Bounds:
        """The bounds before the deal."""
        values = [(self.value(GameState(self.match, now)), chance) for now, chance in starts]
        low, high = (sum(value[end] * chance for value, chance in values) for end in (0, 1))
        return low, high

    def _payoff(self, now: Position) -> Bounds | None:
        """The first side's share of a finished game. Past the last turn, it might be anything."""
        match = self.match
        if now.shares:
            won = quick(sum(share for share, team in zip(now.shares, match.team, strict=True) if not team))
            return won, won
        if (now.round - 1) * len(match.seats) + now.seat >= self.turns:
            return quick(0), quick(1)
        return self.known(now)

    def _options(self, state: GameState) -> Iterator[GameMove]:
        return state.options()

    def value(self, state: GameState) -> Bounds:
        """The bounds on the first side's chance. A game is deeper than Python may recurse, so this keeps a stack."""
        unsettled: dict[Hashable, int] = {}
        stack, found = [self._visit(state, unsettled)], None
        while stack:
            try:
                stack.append(self._visit(stack[-1].send(found), unsettled))
                found = None
            except StopIteration as stop:
                stack.pop()
                found = stop.value
        return found[0]  # type: ignore[index]

    def _visit(
        self, state: GameState, unsettled: dict[Hashable, int]
    ) -> Generator[GameState, Any, tuple[Any, float]]:
        """The value, and the depth of the first position that it waits for.

        Positions that lead to each other share one value, which is the best way out of their circle. They are
        found as in Tarjan's search for strongly connected components.
        """
        pick, worst, ideal = (max, 0, 1) if state.maximises else (min, 1, 0)
        if state.key in unsettled:
            return (quick(worst),) * 2, unsettled[state.key]
        if known := self.values.get(state.key) or self._payoff(state.now):
            return known, _SETTLED
        depth = unsettled[state.key] = len(unsettled)
        best, waits = (quick(worst),) * 2, _SETTLED
        for _, formula, following, _ in self._options(state):
            self.budget.spend(len(following) + length(formula) - 1)
            keep_time(self.clock)
            values = []
            for later in following:
                value, waited = yield later
                values.append(value)
                waits = min(waits, waited)
            lows, highs = zip(*values, strict=True)
            low = worth(formula, lows, state.maximises, exact=True)
            high = low if lows == highs else worth(formula, highs, state.maximises, exact=True)
            best = pick(best[0], low), pick(best[1], high)
            if best[0] == best[1] == ideal:
                break
        if waits < depth:
            return best, waits
        while len(unsettled) > depth:
            self.values[unsettled.popitem()[0]] = best
        return best, _SETTLED
