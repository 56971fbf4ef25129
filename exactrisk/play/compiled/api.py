"""The way in to the compiled engine: many games, one game move by move, and a bot's moves in any position."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.errors import TooLarge
from exactrisk.base.progress import working
from exactrisk.play.compiled import layout, loading, methods, odds
from exactrisk.play.compiled.layout import Part, State
from exactrisk.play.compiled.planner.styles import STYLES, Style
from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.moves import Action, Ending, Log, Move, Outcome, Phase
from exactrisk.play.position import Position

BOTS = ("random", "greedy", *STYLES)
Bots = Sequence[str | Style]  # by name, or a planner by its weights
Start = Deals | Position  # a deal for each game, or one position from which they all go on
_WITH_UNITS = (Action.PLACE, Action.OCCUPY, Action.MARCH, Action.FORTIFY)
_OF_MARCHING = [Phase.PLACE, Phase.MARCH, Phase.BATTLE, Phase.REFUGE]


class Played(NamedTuple):
    """A row for each game."""

    shares: NDArray[np.float64]  # of the win, by seat; all 0 where the game did not end
    rounds: NDArray[np.int64]
    starts: NDArray[np.int64]  # each territory's owner after set-up
    leaders: NDArray[np.int8]  # after each round, padded with -1


def can_play(match: Match) -> bool:
    """Whether the twin has room for a match."""
    return not loading.excess(match)


@lru_cache(maxsize=4)
def _record(match: Match, thread: int) -> State:
    """A match's record, which keeps the odds that it has fetched. Each thread needs its own."""
    if excess := loading.excess(match):
        raise TooLarge(f"The planner plays matches of {excess}.", 'Make it smaller, or use bots="greedy".')
    methods.load_battles(g := loading.new_record(match), match)
    return g


def _seat_bots(g: State, match: Match, bots: Mapping[int, str | Style]) -> None:
    from exactrisk.play.compiled import entries

    for seat, bot in bots.items():
        if bot in ("random", "greedy"):
            g["brain"][seat] = entries.RANDOM if bot == "random" else entries.GREEDY
            continue
        if not g["edge"].any():
            with working("Working out the planner's odds"):
                odds.load_estimates(g, match)
        g["styles"][seat] = [tuple(weights) for weights in (STYLES[bot] if isinstance(bot, str) else bot)]
        g["brain"][seat] = entries.PLANNING
        if match.turn.movement != "conquest":
            g["brain"][seat, _OF_MARCHING] = (
                entries.MARCHING if match.turn.movement == "step" else entries.RACING
            )


def _run(
    match: Match, bots: Bots, deals: Start, seeds: Any, max_rounds: int, records: Any, stepping: bool
) -> Iterator[State]:
    """Play the games, and yield the state after each move if `stepping`."""
    from exactrisk.play.compiled import engine, entries

    g, seeds = _record(match, threading.get_ident()), np.array(seeds, np.uint64)
    _seat_bots(g, match, dict(enumerate(bots)))
    g["game"], g["playing"], g["max_rounds"] = 0, False, max_rounds
    used = set(g["brain"][: len(bots)].flat)
    brains = tuple(entries.bot(brain if brain in used else min(used)).ctypes for brain in entries.BRAINS)
    resumed = isinstance(deals, Position)
    dealt = tuple(
        np.array(part, np.int64, order="C") for part in (deals if isinstance(deals, Deals) else [[[]]] * 3)
    )
    for last in range(1, len(seeds) + 1) if resumed else [len(seeds)]:
        if isinstance(deals, Position):
            loading.resume(g, match, deals, int(seeds[last - 1]))
            records[2][last - 1] = deals.owners
        arguments = g.address, brains, dealt, seeds[:last], records, stepping
        while (status := entries.runner()(*arguments)) != engine.DONE:
            if status == engine.NEEDS_ODDS:
                odds.supply(g, match)
            elif status == engine.NEEDS_ROOM:
                g.lengthen("marches", 2 * len(g["marches"]))
            elif status == engine.MOVED:
                yield g


def _records(match: Match, games: int, watched_rounds: int) -> tuple[Any, ...]:
    won, starts = np.zeros((games, len(match.seats)), bool), np.zeros((games, len(match.names)), np.int64)
    return won, np.zeros(games, np.int64), starts, np.full((games, watched_rounds), -1, np.int8)


def play_games(match: Match, bots: Bots, deals: Start, seeds: Any, max_rounds: int, leaders: bool) -> Played:
    """Play a game for each deal and seed."""
    records = won, *rest = _records(match, len(seeds), max_rounds if leaders else 0)
    for _ in _run(match, bots, deals, seeds, max_rounds, records, stepping=False):
        pass
    shares = won / np.array([match.team.count(team) for team in match.team])
    return Played(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1), *rest)


def _move(match: Match, written: Part) -> Move:
    action, source, target, kind, stop_at, units, cards = written.item()
    units = tuple(units[: len(match.kinds)].tolist()) if action in _WITH_UNITS else ()
    cards = tuple(cards.tolist()) if action == Action.CASH else ()
    return Move(Action(action), source, target, units, cards, kind, stop_at)


def _result(match: Match, g: State, move: Move) -> Outcome:
    if (result := int(g["result"])) < 0:
        return None
    if move.action not in (Action.ROLL, Action.FIGHT):
        return result
    attackers, defenders = (
        tuple(g[side][: len(match.kinds)].tolist()) for side in ("attackers", "defenders")
    )
    return Ending(attackers, defenders, bool(result), int(g["rolled"]))


def steps(
    match: Match, bots: Bots, deals: Start, seed: Any, max_rounds: int
) -> Iterator[tuple[Move, Outcome, State]]:
    """Each move of one game, with its result and the twin's state after it. Ask nothing else until it ends."""
    for g in _run(match, bots, deals, [seed], max_rounds, _records(match, 1, 0), stepping=True):
        move = _move(match, g["plan"][g["played"] - 1])
        yield move, _result(match, g, move), g


def logged_game(match: Match, bots: Bots, deals: Start, seed: Any, max_rounds: int) -> Log:
    """The moves and results of the game that `play_games` plays from this deal and seed."""
    return [(move, result) for move, result, _ in steps(match, bots, deals, seed, max_rounds)]


def choose(match: Match, position: Position, bot: str | Style, seed: int = 0) -> list[Move]:
    """A bot's next moves, of which only the last can have a chance result. Only `random` uses the seed."""
    from exactrisk.play.compiled import entries

    g, seat = _record(match, -threading.get_ident()), position.to_move  # apart from any game under way
    _seat_bots(g, match, {seat: bot})
    loading.load_position(g, match, position)
    g["seeds"][layout.WHIMS] = seed
    entries.bot(int(g["brain"][seat, position.phase])).ctypes(g.address)
    return [_move(match, written) for written in g["plan"][: g["planned"]]]
