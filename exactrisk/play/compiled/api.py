"""The way in to the compiled engine: many games, one game move by move, and a bot's moves in any position."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from exactrisk.play.compiled import asking, loading, methods, odds, support
from exactrisk.play.compiled.bots import MODULES, load, scratch_name
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.compiled.layout import Game
from exactrisk.play.compiled.records import address_of, lengthen
from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.moves import Action, Ending, Log, Move, Outcome, Phase
from exactrisk.play.plain import hiding
from exactrisk.play.played import Played
from exactrisk.play.position import Position

BOTS = tuple(MODULES)
Bots = Sequence[str | Style | None]  # by name, or a planner by its weights; None is played in Python
Seating = Callable[[int], asking.Seated] | None  # who plays those seats, in the game of each row
Start = Deals | Position  # a deal for each game, or one position from which they all go on
_WITH_UNITS = (Action.PLACE, Action.OCCUPY, Action.MARCH, Action.FORTIFY)
_BOT_FAILED = "A compiled bot planned no move. If it raised an error, that is printed above."


@lru_cache(maxsize=4)  # a search asks for each of its games
def can_play(match: Match) -> bool:
    """Whether the compiled engine knows all of a match's rules, and has room for it."""
    return support.refusal(match) is None


@lru_cache(maxsize=4)
def _record(match: Match, thread: int) -> Game:
    """A match's record, which keeps the odds that it has fetched. Each thread needs its own."""
    from exactrisk.play.compiled.entries import load_deferred
    from exactrisk.play.compiled.view import memory_layout

    if refusal := support.refusal(match):
        raise refusal
    g = loading.new_record(match, memory_layout())
    methods.load_battles(g.match, match)
    load_deferred(g)
    return g


def _seat_bot(g: Game, match: Match, seat: int, bot: str | Style) -> list[Any]:
    """Get a bot ready, and return the compiled function that answers in each phase."""
    from exactrisk.play.compiled.entries import decider, load_deferred

    name = MODULES[bot if isinstance(bot, str) else "planner"]
    if hasattr(module := load(name), "take_seat"):
        kernels = module.take_seat(g, getattr(g, scratch_name(name)), match, seat, bot)
        load_deferred(g, name)
    else:
        kernels = [module.decide] * len(Phase)
    return [decider(name, each) for each in kernels]


def _run(
    match: Match,
    bots: Bots,
    deals: Start,
    seeds: Any,
    max_rounds: int,
    records: Any,
    seating: Seating,
    stepping: bool,
) -> Iterator[Game]:
    """Play the games, and yield the record after each move if `stepping`."""
    from exactrisk.play.compiled import engine, entries

    g, seeds = _record(match, threading.get_ident()), np.array(seeds, np.uint64)
    if g.waiting:  # a bot is playing games of its own, in the middle of one
        g = _record.__wrapped__(match, 0)
    for seat, bot in enumerate(bots):
        g.deciders[seat] = 0 if bot is None else [each.address for each in _seat_bot(g, match, seat, bot)]
        # Fog would take most of the simple bots' time, and hides nothing that they read, unless they steer a marker.
        g.looks_far[seat] = bot not in ("greedy", "random") or match.turn.movement == "marker"
    g.game, g.playing, g.max_rounds, g.battle.given = 0, False, max_rounds, False
    answer = seating and asking.answerer(g, match, seating)
    resumed = isinstance(deals, Position)
    dealt = tuple(
        np.array(part, np.int64, order="C") for part in (deals if isinstance(deals, Deals) else [[[]]] * 4)
    )
    for last in range(1, len(seeds) + 1) if resumed else [len(seeds)]:
        if isinstance(deals, Position):
            loading.load_position(g, match, deals, int(seeds[last - 1]))
            records[2][last - 1] = deals.owners
        arguments = address_of(g), dealt, seeds[:last], records, stepping
        while (status := entries.runner()(*arguments)) != engine.DONE:
            if status == engine.NEEDS_MOVE and answer:
                answer()
            elif status == engine.NEEDS_ODDS:
                odds.supply(g, match)
            elif status == engine.NEEDS_ROOM:
                lengthen(g.now, "marches", 2 * len(g.now.marches))
            elif status == engine.BOT_FAILED:
                raise RuntimeError(_BOT_FAILED)
            elif status == engine.MOVED:
                yield g


def _records(match: Match, games: int, watched_rounds: int) -> tuple[Any, ...]:
    won, starts = np.zeros((games, len(match.seats)), bool), np.zeros((games, len(match.names)), np.int64)
    return won, np.zeros(games, np.int64), starts, np.full((games, watched_rounds), -1, np.int8)


def play_games(
    match: Match,
    bots: Bots,
    deals: Start,
    seeds: Any,
    max_rounds: int,
    leaders: bool,
    seating: Seating = None,
) -> Played:
    """Play a game for each deal and seed."""
    records = won, rounds, starts, leading = _records(match, len(seeds), max_rounds if leaders else 0)
    for _ in _run(match, bots, deals, seeds, max_rounds, records, seating, stepping=False):
        pass
    missions = np.broadcast_to(deals.missions, won.shape)
    shares = won / np.array([match.team.count(team) for team in match.team])
    return Played(
        shares / np.maximum(shares.sum(axis=1, keepdims=True), 1), rounds, starts, leading, missions
    )


def _move(match: Match, written: Any) -> Move:
    action, source, target, kind, stop_at, units, cards = written.item()
    has_units = action in _WITH_UNITS or (action == Action.ROLL and units.any())
    units = tuple(units[: len(match.kinds)].tolist()) if has_units else ()
    cards = tuple(cards.tolist()) if action == Action.CASH else ()
    return Move(Action(action), source, target, units, cards, kind, stop_at)


def _result(match: Match, g: Game, move: Move) -> Outcome:
    if (result := int(g.result)) < 0:
        return None
    if move.action not in (Action.ROLL, Action.FIGHT):
        return result
    battle, kinds = g.battle, len(match.kinds)
    attackers, defenders = (tuple(side[:kinds].tolist()) for side in (battle.attackers, battle.defenders))
    cards = tuple(battle.cards.tolist()) if match.uses_up_cards else ()
    return Ending(attackers, defenders, bool(result), int(battle.rolled), cards)


def steps(
    match: Match, bots: Bots, deals: Start, seed: Any, max_rounds: int, seating: Seating = None
) -> Iterator[tuple[Move, Outcome, Game]]:
    """Each move of one game, with its result and the record after it. Ask nothing else until it ends."""
    for g in _run(match, bots, deals, [seed], max_rounds, _records(match, 1, 0), seating, stepping=True):
        move = _move(match, g.plan[g.played - 1])
        yield move, _result(match, g, move), g


def logged_game(
    match: Match, bots: Bots, deals: Start, seed: Any, max_rounds: int, seating: Seating = None
) -> Log:
    """The moves and results of the game that `play_games` plays from this deal and seed."""
    return [(move, result) for move, result, _ in steps(match, bots, deals, seed, max_rounds, seating)]


def choose(match: Match, position: Position, bot: str | Style, seed: int = 0) -> list[Move]:
    """A bot's next moves, of which only the last can have a chance result. `random` and drafts use the seed."""
    g = _record(match, -threading.get_ident())  # apart from any game under way
    decide = _seat_bot(g, match, position.to_move, bot)[position.phase]
    unseen = sorted(hiding.out_of_sight(match, position))
    loading.load_position(g, match, hiding.as_seen(match, position) if unseen else position)
    g.now.unseen, g.now.unseen_count, g.now.sees_owners = (
        unseen,
        len(unseen),
        hiding.fog(match, position) == "light",
    )
    g.random.state = np.uint64(seed)
    if not (planned := decide.ctypes(address_of(g))):
        raise RuntimeError(_BOT_FAILED)
    return [_move(match, written) for written in g.plan[:planned]]
