"""The best moves of a solved game's first turn, as rows for a reader."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

from exactrisk.play import wording
from exactrisk.play.moves import Action, Move, plus
from exactrisk.play.position import Position
from exactrisk.search.best_play import BestPlay

COLUMNS = ("player", "move", "likeliest_result", "chance", "next_best", "its_chance")
_MOST_SHOWN = 40


def best_moves(solved: BestPlay, now: Position) -> Iterator[tuple[Any, ...]]:
    """Rows for the best moves. Units that are placed one by one on the same territory make one row."""
    match, seat = solved.match, now.seat
    held: tuple[Move, tuple[Any, ...]] | None = None
    for shown in count():
        if now.shares or now.round > 1 or (now.round and now.seat != seat) or shown > _MOST_SHOWN:
            break
        option, phase = solved.best(now, ranked := solved.ranked(now)), now.phase
        move, mover, flip = option.move, now.to_move, match.team[now.to_move]
        others: list[Any] = [
            (wording.move_text(match, phase, each.move), abs(flip - p))
            for each, p in ranked
            if each.move != move
        ]
        place = solved.likeliest(now, option)
        result, now = option.results[place], option.later[place].now
        if (
            held
            and move.action == Action.PLACE
            and (held[0][:3], held[1][0]) == (move[:3], match.seats[mover])
        ):
            move = move._replace(units=plus(move.units, held[0].units))
        elif held:
            yield held[1]
        told = wording.move_text(match, phase, move), wording.result_text(match, move, result) or None
        held = move, (match.seats[mover], *told, abs(flip - ranked[0][1]), *(others or [(None, None)])[0])
    if held:
        yield held[1]
