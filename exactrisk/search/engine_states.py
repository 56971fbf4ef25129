"""The plain engine's positions as states to search, and the ways in which a match can start."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.errors import TooLarge
from exactrisk.combat.formulas import Formula, drawn, quick
from exactrisk.combat.phased.attacks import Attack, one_round, whole_battle
from exactrisk.combat.terms import Terms
from exactrisk.play import battles, cards, dealing
from exactrisk.play.match import Match
from exactrisk.play.moves import END, FREE, Action, Counts, Ending, Move, Outcome
from exactrisk.play.plain import engine, fighting, legal
from exactrisk.play.position import Position
from exactrisk.search.expectimax import Bounds

WAY_OUT = "Use a smaller board, fewer units or a lower round_limit, or sample games with simulate."
_MOST_DEALT = 8
_SET = 3
Starts = list[tuple[Position, Any]]


def too_large(match: Match, why: str) -> TooLarge:
    """The refusal of a match that cannot be solved."""
    return TooLarge(f"This game on {match.board.label} is too large to solve, since {why}.", WAY_OUT)


def starts(match: Match) -> Starts:
    """Every deal, with its chance."""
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
    idle = each_round * (rounds - 1) < _SET and each_round * rounds < cards.MUST_CASH_AT_ONCE
    idle |= len(match.names) == 2  # the first conquest ends the game
    return replace(match, may_cash=(False,) * len(match.seats)) if idle and any(match.may_cash) else match


def position_key(match: Match, now: Position) -> Hashable:
    """The engine's key, less what cannot matter."""
    if now.conquered and not any(match.may_cash):
        now.conquered = False
    return now.key()


def outcomes(match: Match, now: Position, move: Move) -> Starts:
    """The positions that a move can lead to, with exact chances where the rules allow them."""
    return [
        (later, quick(chance)) for later, chance in engine.after(match, now, move, not match.rules.reshape)
    ]


@dataclass(frozen=True)
class Horizon:
    """A match that is searched for so many `turns`. `known` gives a position's value where that is at hand."""

    match: Match
    turns: int
    known: Callable[[Position], Bounds | None] = lambda _: None


@dataclass(frozen=True)
class GameState:
    """A position as `Search` takes it. The first side is the first seat's team."""

    horizon: Horizon
    now: Position

    @cached_property
    def key(self) -> Hashable:
        """A value that is equal for equal positions."""
        return position_key(self.horizon.match, self.now)

    @property
    def maximises(self) -> bool:
        """Whether the first side is the one to move."""
        return self.horizon.match.team[self.now.to_move] == 0

    def payoff(self) -> Bounds | None:
        """The first side's share of a finished game. Past the horizon, it might be anything."""
        match, now = self.horizon.match, self.now
        if now.shares:
            return (
                quick(sum(share for share, team in zip(now.shares, match.team, strict=True) if not team)),
            ) * 2
        if (now.round - 1) * len(match.seats) + now.seat >= self.horizon.turns:
            return quick(0), quick(1)
        return self.horizon.known(now)

    def options(self) -> Iterator[Option]:
        """The legal moves that change something, less those that are only runs of others."""
        match, now = self.horizon.match, self.now
        marched = Counter(march[:2] for march in now.marches)
        # Stopping comes first, since it is the quickest to value, and a sure win ends the search.
        for move in sorted(legal.legal_moves(match, now), key=lambda move: move != END):
            run_of_placings = move.action == Action.PLACE and sum(move.units) > 1
            second_march = move.action == Action.MARCH and marched[move.source, move.target]
            if run_of_placings or second_march or move.action == Action.ROLL:
                continue
            with_dice = move.action == Action.FIGHT and not match.rules.showdown
            if with_dice and fighting.is_defended(match, now, move.target):
                yield from self._attacks(move)
                continue
            results = engine.results(match, now, move)
            later = [self._after(move, result) for result in results]
            if len(later) > 1 or later[0].key != self.key:
                yield Option(
                    move, drawn((quick(p), at) for at, p in enumerate(results.values())), later, [*results]
                )

    def _after(self, move: Move, result: Outcome) -> GameState:
        engine.apply(self.horizon.match, later := self.now.copy(), move, result)
        return GameState(self.horizon, later)

    def _attacks(self, fight: Move) -> Iterator[Option]:
        """The ways to fight one battle, in which both sides choose their dice and casualties for the whole game."""
        match, roll = self.horizon.match, fight._replace(action=Action.ROLL)
        _, ours, theirs = sides = fighting.sides(match, self.now, fight)
        for move in [roll] * match.by_rounds + [fight]:
            again = self._after(move, Ending(ours, theirs, False)).key == self.key
            if not (attacks := _ways(match, sides, move is roll, again)):
                continue
            for units, (_, lefts, formula) in attacks.items():
                results: list[Outcome] = [battles.ending(match, *left) for left in lefts]
                later = [self._after(move, result) for result in results]
                yield Option(move._replace(units=units), formula, later, results)
            return


class Option(NamedTuple):
    """A move, and its value as a formula in those of the `later` positions, to which its `results` lead."""

    move: Move
    formula: Formula
    later: Sequence[GameState]
    results: Sequence[Outcome]


@lru_cache(maxsize=4096)
def _ways(
    match: Match, sides: tuple[int, Counts, Counts], by_round: bool, again: bool
) -> dict[Counts, Attack]:
    """The attacks, by the `units` of the move that makes them. Only rules that allow fewer dice let a move name any."""
    terms, ours, theirs = Terms.of(match.crossings[sides[0]], "optimal"), *map(match.army, sides[1:])
    named = terms.rules.fewer_dice
    ways = (
        one_round(terms, ours, theirs, again, named) if by_round else whole_battle(terms, ours, theirs, again)
    )
    return {match.counts(each.rolling) if each.rolling else (): each for each in ways}
