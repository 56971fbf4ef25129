"""What a bot is shown, and how it answers."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from exactrisk.play.compiled import bots
from exactrisk.play.compiled.holdings import follow_powers
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import Game, MoveRecord, View
from exactrisk.play.compiled.legal import to_move
from exactrisk.play.compiled.records import declared, layout_of
from exactrisk.play.compiled.units import clear
from exactrisk.play.moves import Phase


@cache
def memory_layout() -> np.dtype[Any]:
    """A `Game`, followed by each bot's scratch."""
    fields = declared(Game) | {
        bots.scratch_name(each): bots.load(each).Scratch for each in bots.MODULES.values()
    }
    return np.dtype([(name, layout_of(kind)) for name, kind in fields.items()], align=True)


def view_layout(module: str) -> np.dtype[Any]:
    """The fields of that memory which a bot can name. Code that names any other does not compile."""
    fields: Any = memory_layout().fields
    shown: Any = {
        name: fields[bots.scratch_name(module) if name == "scratch" else name] for name in declared(View)
    }
    return np.dtype(shown)


@kernel
def _show_cards(g: Game) -> None:
    for index in range(g.card_count):  # those of the seat that was asked before
        g.cards[index] = 0
    g.card_count = 0
    if g.now.phase == Phase.CASH:
        for card in range(g.match.size + 2):
            if g.hidden.holder[card] == g.now.seat:
                g.cards[g.card_count] = card
                g.card_count += 1


@inlined
def seat_view(g: Game) -> View:
    """What the seat to move is shown, once any fog has been drawn. Every question to a bot passes through here."""
    g.planned = 0
    if g.match.mission_count:
        g.mission = g.hidden.missions[to_move(g)]
    if g.match.changes:
        follow_powers(g)
    if g.card_count > 0 or g.now.phase == Phase.CASH:
        _show_cards(g)
    return g


@inlined
def sure_moves(g: View) -> int:
    """How many moves of a plan stand. Those after a move that could change the seat's powers do not."""
    may_change = g.match.power_count > 0 and (g.match.counts_units or g.now.phase != Phase.PLACE)
    return int(min(g.planned, 1) if may_change else g.planned)


@inlined
def propose(g: View, action: int, source: int, target: int) -> MoveRecord:
    """Add a move to the bot's plan, and return it so that its units can be filled in."""
    if g.planned >= g.plan.length:
        raise IndexError("The plan has no room for another move.")
    move = g.plan[g.planned]
    g.planned += 1
    move.action, move.source, move.target, move.kind, move.stop_at = action, source, target, 0, 0
    clear(move.units)
    return move
