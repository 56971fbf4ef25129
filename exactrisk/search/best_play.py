"""Both sides' best play for some turns of a match: by layers where the match allows, and otherwise move by move."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import Budget, Clock
from exactrisk.base.progress import working
from exactrisk.combat.formulas import quick, weights, worth
from exactrisk.play.match import Match
from exactrisk.play.moves import END, Phase
from exactrisk.play.plain import engine, flow, income
from exactrisk.play.position import Position
from exactrisk.search import layered_game
from exactrisk.search.backward_induction import MOST_LINKS, Graph, GraphValues, OutOfTime
from exactrisk.search.expectimax import (
    MOST_STEPS,
    Bounds,
    Expectimax,
    GameMove,
    GameState,
    Starts,
    too_large,
    without_idle_cards,
)

FOREVER = 10**9
_TIED = 1e-12
Ranked = list[tuple[GameMove, float]]


class BestPlay:
    """The values of the positions within `turns` of the `starts`."""

    def __init__(self, match: Match, starts: Starts, turns: int, clock: Clock) -> None:
        if len(set(match.team)) != 2:
            raise ExactRiskError(
                f"Best play has a meaning only between two sides, and this game has {len(set(match.team))}.",
                'Use players=2 or two teams, or name fixed bots, as in bots="greedy", here or in simulate.',
            )
        if match.uses_up_cards:
            raise ExactRiskError(
                "Where cards are used up, both sides choose in secret what they keep for later battles, so best play "
                "is not solved.",
                'Set showdown_cards="reused", or name fixed bots, as in bots="greedy".',
            )
        self.match = match = without_idle_cards(match, -(-turns // len(match.seats)))
        self._starts, self._turns, self._clock = starts, turns, clock
        self.layered = layered_game.can_play(match, turns)
        self._search = Expectimax(match, turns, clock)
        _refuse_at_once(match, starts[0][0], turns, MOST_LINKS // 100 if self.layered else MOST_STEPS // 20)
        try:
            with working("Solving the game"):
                if self.layered:
                    self._solve_layers()
                bounds = self._search.expected(starts)
                self.low, self.high = (float(end) if self.layered else end for end in bounds)
        except OutOfTime:
            raise too_large(match, "the time limit ran out") from None
        except TooLarge:
            raise too_large(match, "it has too many positions") from None
        self._search.clock = Clock(FOREVER)

    def _solve_layers(self) -> None:
        firsts: list[Position] = []

        def note(now: Position) -> Bounds | None:
            if not now.round:
                return None
            firsts.append(now)
            return quick(0), quick(1)

        # The set-up is searched move by move, and each position that it can end in starts the graph.
        Expectimax(self.match, self._turns, self._clock, note).expected(self._starts)
        self._game = layered_game.LayeredGame(self.match, self._turns, firsts)
        places: Any = [self._game.place_of(now) for now in firsts]
        self._graph = Graph(self._game, places, Budget(MOST_LINKS, ""), self._clock)
        self._firsts = sorted({self._graph.node(*place) or 0 for place in places})
        self._values = [
            GraphValues(self._graph, [0, 1, Fraction(1, 2), unfinished], self._clock)
            for unfinished in ([0] if self.match.turn.round_limit else [0, 1])
        ]
        self._search.known = self._looked_up

    def _node(self, now: Position) -> int | None:
        place = self._game.place_of(now)
        return place and self._graph.node(*place)

    def _looked_up(self, now: Position) -> Bounds | None:
        node = self._node(now)
        return None if node is None else tuple(quick(self._values[end].chance(node)) for end in (0, -1))

    @property
    def positions(self) -> int:
        """How many positions have been valued."""
        return self._graph.size if self.layered else len(self._search.values)

    @property
    def error(self) -> float:
        """A bound on the error of `low` and `high`, which are floats after a search by layers."""
        return 4 * self._values[0].error if self.layered else 0.0

    def fraction(self) -> Any:
        """`low`, exactly."""
        if not self.layered:
            return self.low
        try:
            exact = dict(zip(self._firsts, self._values[0].fractions(self._firsts), strict=True))
        except OutOfTime:
            raise too_large(
                self.match, "the time limit ran out, though exact=False might be in time"
            ) from None

        def known(now: Position) -> Bounds | None:
            return (exact[self._node(now) or 0],) * 2 if now.round else None

        return Expectimax(self.match, self._turns, Clock(FOREVER), known).expected(self._starts)[0]

    def _bounds(self, option: GameMove) -> Iterator[Any]:
        """The low values of what a move can lead to, and then the high ones."""
        self._search.budget = Budget(MOST_STEPS, "")
        return zip(*map(self._search.value, option.later), strict=True)

    def ranked(self, now: Position) -> Ranked:
        """The moves from best to worst, with the first side's chance after each, halfway between any bounds."""
        state = GameState(self.match, now)
        found = [
            (each, float(sum(worth(each.formula, v, state.maximises, True) for v in self._bounds(each)) / 2))
            for each in state.options()
        ]
        return sorted(found, key=lambda each: -each[1] if state.maximises else each[1])

    def likeliest(self, now: Position, option: GameMove) -> int:
        """The place of the likeliest result of a move that changes something, when both sides choose well."""
        values = [sum(bounds) / 2 for bounds in zip(*self._bounds(option), strict=True)]
        chances = weights(option.formula, values, GameState(self.match, now).maximises, exact=True)
        return chances.index(max(chances))

    def best(self, now: Position, ranked: Ranked | None = None) -> GameMove:
        """A best move. Among several, it is one that gets on with the game, since fortifying can go in circles."""
        ranked, sign = ranked or self.ranked(now), 1 if GameState(self.match, now).maximises else -1
        wanted = sign * ranked[0][1]
        # A circle has the best low bound and the best high bound of its ways out, and no one of them may have both.
        while True:
            passed = []
            for first, chance in self._ways_on(now, ranked, sign, wanted - _TIED):
                if chance >= wanted - _TIED:
                    return first
                passed.append(chance)
            wanted = max(passed)

    def _ways_on(
        self, now: Position, ranked: Ranked, sign: int, least: float
    ) -> Iterator[tuple[GameMove, float]]:
        """The first move of each run that gets on with the game, or whose signed chance falls below `least`.

        The shortest runs come first.
        """
        waiting, seen = deque[tuple[Position, GameMove | None]]([(now, None)]), set()
        while waiting:
            here, first = waiting.popleft()
            moves = self.ranked(here) if first else ranked
            for option, chance in sorted(moves, key=lambda each: each[0].move != END):
                later, *others = (each.now for each in option.later)
                goes_on = option.move != END and (later.seat, later.shares) == (now.seat, None)
                may_circle = goes_on and not others and (here.phase == Phase.FORTIFY or self.match.abandons)
                if not may_circle or sign * chance < least:
                    yield first or option, sign * chance
                elif (key := later.key()) not in seen:
                    seen.add(key)
                    waiting.append((later, first or option))


def _refuse_at_once(match: Match, start: Position, turns: int, most: int) -> None:
    """Refuse a match in which merely placing the income, with no attack, gives too many positions."""
    ways = 1
    for seat, spare in enumerate(start.spare):
        now = engine.empty(match)
        now.owners, now.units, now.round = list(start.owners), list(start.units), 2
        if (held := len(now.held(seat))) and not any(cap < FOREVER for cap in match.caps):
            flow.begin_turn(match, now, seat)
            rounds = len(range(seat, turns, len(match.seats)))
            ways *= math.comb(spare + rounds * income.placeable(match, now)[0] + held - 1, held - 1)
    if ways > most:
        raise too_large(match, "its units can be placed in too many ways")
