"""The functions that Python calls, each compiled on first use and then kept on disk.

The bots are compiled apart from the engine, which calls them by address, so a run waits only for those it uses.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numba

from exactrisk.base.compiling import Entry, callback, compiled
from exactrisk.play.compiled import bots, engine
from exactrisk.play.compiled.kernels import APART, digest
from exactrisk.play.compiled.layout import Game
from exactrisk.play.compiled.pointers import reader
from exactrisk.play.compiled.records import layout_of
from exactrisk.play.compiled.view import memory_layout, seat_view, sure_moves, view_layout

_game_at = reader(layout_of(Game))


@cache
def _version() -> str:
    # The layout comes first, since it imports the bots, whose kernels the digest must see.
    return f"{memory_layout()} {digest()} {bool(numba.config.BOUNDSCHECK)}"


@cache
def decider(module: str, decide: Callable[[Any], None]) -> Any:
    """A function of the bot in `module`, compiled. It takes a game's address, and says how many moves it planned."""
    as_view = reader(view_layout(module))

    def ask(address: int) -> int:
        view = as_view(seat_view(_game_at(address)))
        decide(view)
        return sure_moves(view)

    ask.__qualname__ = f"{decide.__module__}.{decide.__name__}"  # numba names its files and symbols by this
    return callback(ask, _version())


@cache
def _apart(slot: int, module: str) -> Any:
    function, read = APART[slot], reader(view_layout(module)) if module else _game_at

    def enter(address: int) -> int:
        return int(bool(function(read(address))))

    enter.__qualname__ = f"{function.__module__}.{function.__name__}"
    return callback(enter, _version())


def load_deferred(g: Game, module: str = "") -> None:
    """Compile the `deferred` kernels of the engine, or those of a bot, if the match could call them."""
    match, own = g.match, f"{bots.__name__}.{module.partition('.')[0]}"
    if match.changes or match.has_goals or match.has_points or match.has_fog:
        for slot, function in APART.items():
            if function.__module__.startswith(own) == bool(module):
                match.deferred[slot] = _apart(slot, module).address


@cache
def runner() -> Any:
    """The compiled form of `engine.run`."""

    def run(address: int, deals: Any, seeds: Any, records: Any, stepping: bool) -> int:
        return engine.run(_game_at(address), deals, seeds, records, stepping)

    return compiled(run, _version(), pipeline_class=Entry)
