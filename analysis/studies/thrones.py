"""Whole games of Risk of Thrones between four players."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

import numpy as np

import exactrisk as er
from analysis.studies.common import kept
from analysis.studies.families import MAX_ROUNDS, Outcomes, board
from exactrisk.play.match import Match
from exactrisk.play.sampling.run import Run, restricted
from exactrisk.rules.tables.strategy import usual as usual_strategy

GAME, SEATS, UNITS = "thrones", 4, 4
# A player who is barred from a rival's levels could not knock it out, so contests are for a share of the board.
VICTORY = er.Exact(3, 5)
TRACKS = usual_strategy().tracks
READING = "open-board"  # these games have no fog and no cards
HOLDING = 8  # the territories in a gift of trade or of land


@cache
def _run(number: int, settlements: bool = False, **settings: Any) -> Run:
    """With `settlements`, a region's cities, castles and ruins count towards its bonus."""
    places = board(GAME, number).scored(count_settlements=True) if settlements else board(GAME, number)
    return Run.of(places, er.load_rules(GAME, READING, **settings), SEATS, "planner", number, MAX_ROUNDS)


def _given(match: Match, gifts: Sequence[Collection[str]]) -> Match:
    """Each seat starts with its gift, as thickly held as a city. The other cities are dealt as usual."""
    owners, units = list(match.opening.owners), list(match.opening.units)
    for seat, gift in enumerate(gifts):
        for name in gift:
            owners[match.numbers[name]], units[match.numbers[name]] = seat, UNITS
    return replace(match, opening=match.opening._replace(owners=tuple(owners), units=tuple(units)))


def _in_each_seat(runs_for: Callable[[int], Iterable[Run]], games: int) -> Outcomes:
    """Side `n` takes seat `n + turn` in `runs_for(turn)`, so that the order of play favours none."""
    parts = []
    for turn in range(SEATS):
        runs = (replace(run, seed=SEATS * run.seed + turn) for run in runs_for(turn))
        found = Outcomes.of(runs, max(games // SEATS, 1))
        parts.append(found._replace(shares=np.roll(found.shares, -turn, axis=2)))
    return Outcomes.joined(parts)


@kept
def played(boards: range, games: int, bot: str = "planner", **settings: Any) -> Outcomes:
    """Ordinary games. A side is a seat."""
    return Outcomes.of((replace(_run(number, **settings), bots=(bot,) * SEATS) for number in boards), games)


@kept
def contest_of_powers(
    boards: range, games: int, held: int, bot: str = "planner", **settings: Any
) -> Outcomes:
    """Each side may climb only its own track, and starts with `held` of its site and three levels."""

    def run(number: int, turn: int) -> Run:
        usual = _run(number, victory=VICTORY, **settings)
        match, tracks = usual.match, [TRACKS[(seat - turn) % SEATS] for seat in range(SEATS)]
        for seat, own in enumerate(tracks):
            match = restricted(match, seat, tracks=[track.name for track in TRACKS if track != own])
        gifts = [[track.site, *(level.name for level in track.levels)][:held] for track in tracks]
        return replace(usual, match=_given(match, gifts), bots=(bot,) * SEATS)

    return _in_each_seat(lambda turn: (run(number, turn) for number in boards), games)


def holdings(number: int, turn: int) -> tuple[set[str], set[str]]:
    """`HOLDING` territories that make whole trade routes, and as many others that make whole regions."""
    bonuses, draw = board(GAME, number).bonuses, Random(f"holdings {number} {turn}")
    routes, regions = ([b.needs for b in bonuses if (b.source == "region") == land] for land in (False, True))
    while True:
        trade: set[str] = set()
        land: set[str] = set()
        for held, sets in ((land, regions), (trade, routes)):
            # A holding grows from its own territories where it can, as a trader's network would.
            while fits := [s for s in sets if len(held) < len(held | s) <= HOLDING]:
                held |= draw.choice([s for s in fits if s & held] or fits)
        if len(trade) == len(land) == HOLDING and not trade & land:
            return trade, land


@kept
def trade_against_land(boards: range, games: int, bot: str = "planner", **settings: Any) -> Outcomes:
    """Side 0 starts with a holding of trade, side 2 with one of land, and the other two with neither."""

    def run(number: int, turn: int) -> Run:
        (trade, land), usual = holdings(number, turn), _run(number, victory=VICTORY, **settings)
        gifts = [(trade, (), land, ())[(seat - turn) % SEATS] for seat in range(SEATS)]
        return replace(usual, match=_given(usual.match, gifts), bots=(bot,) * SEATS)

    return _in_each_seat(lambda turn: (run(number, turn) for number in boards), games)
