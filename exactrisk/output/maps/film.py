"""A game as frames for the browser. Each frame has one move in words, and only what that move changed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import percent
from exactrisk.base.display import cell_text
from exactrisk.base.errors import TooLarge
from exactrisk.play import battles
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action, Ending, Move
from exactrisk.play.plain import engine, fighting, hiding
from exactrisk.play.position import Position
from exactrisk.play.sampling.replay import Replay

Frame = dict[str, Any]
MAX_MOVES = 50_000
_SECONDS = 2.0  # for the chance of one attack


def _cells(match: Match, now: Position, territories: Iterable[int]) -> list[Any]:
    """For each territory its number, its owner, its army in words, each seat's units there, and any that march in."""
    marching, cells = now.attackers(), []
    for t in territories:
        stacks = [(now.owners[t], sum(now.units[t]))]
        stacks += [(seat, sum(units)) for (at, seat), units in now.guests.items() if at == t]
        army = str(match.army(now.garrison(t))) if match.kinds[1:] else ""
        cells.append(
            (t, {"stacks": stacks, "army": army, "marching": sum(marching.get(t, ())), "by": now.seat})
        )
    return cells


def _changed(before: Position, now: Position) -> list[int]:
    pairs = enumerate(zip(before.owners, now.owners, before.units, now.units, strict=True))
    found = {t for t, (was, owner, had, units) in pairs if was != owner or had != units}
    found |= {t for (t, _), _ in before.guests.items() ^ now.guests.items()}
    return sorted(found | {t for t, _ in before.attackers().items() ^ now.attackers().items()})


def _odds(match: Match, now: Position, move: Move) -> str:
    """The chance that an attack had, which is solved and not sampled."""
    if not engine.is_fought(match, now, move):
        return ""
    crossing, *armies = sides = fighting.sides(match, now, move)
    against = " against ".join(str(match.army(units)) for units in armies)
    if not match.crossings[crossing].occupy:
        return f"It was {against}, in an attack that cannot take the territory."
    try:
        with limits.within(_SECONDS):
            if move.stop_at or match.uses_up_cards:
                endings = engine.results(match, now, move, exact=False).items()
                chance = sum(p for ending, p in endings if isinstance(ending, Ending) and ending.won)
            else:
                chance = battles.chance_to_win(match, *sides)
    except TooLarge:
        return f"It was {against}, which is too large to solve here."
    how = "before breaking off" if move.stop_at else "by fighting on" if move.action == Action.ROLL else ""
    return f"With {against}, its chance to win {how}".strip() + f" was {percent(chance, 1)}."


def _seats(now: Position) -> list[Any]:
    """Each seat's cards and points, and where its marker and its capital are."""
    return list(zip(map(len, now.hands), now.scores, now.markers, now.capitals, strict=True))


def _fogs(match: Match, now: Position) -> list[tuple[frozenset[int], str]]:
    seats = range(len(match.seats)) if match.sight else ()
    return [(hiding.out_of_sight(match, now, seat), hiding.fog(match, now, seat)) for seat in seats]


def still(match: Match, now: Position, story: str) -> Frame:
    """A game that has only this position."""
    cells = _cells(match, now, range(len(match.names)))
    fog = [(sorted(hidden), kind) for hidden, kind in _fogs(match, now)]
    frame = {"what": cell_text(story), "round": now.round, "cells": cells, "seats": _seats(now), "fog": fog}
    return {"frames": [frame | {"places": [], "turn": 0}]}


def of_game(game: Replay) -> Frame:
    """The deal, and then each move. Under fog, a frame lists what has come into or gone out of each seat's sight."""
    if len(game._log) > MAX_MOVES:
        raise TooLarge(
            f"This game has {len(game._log):,} moves, and the map shows at most {MAX_MOVES:,}.",
            "Lower max_rounds (--max-rounds), or pick another game.",
            settled_by=("max_rounds",),
        )
    match, now = game._run.match, game._run.first_position(game.number)
    frames, fogs = still(match, now, game.at(0).story)["frames"], _fogs(match, now)
    turn, whose = 0, (0, NOWHERE)
    for (move, outcome), row in zip(game._log, game.moves, strict=True):
        before, odds = now.copy(), _odds(match, now, move)
        if now.round and (now.round, now.seat) != whose:  # setting up is one turn
            turn, whose = turn + 1, (now.round, now.seat)
        engine.apply(match, now, move, outcome)
        frame = {
            "seat": before.to_move,
            "round": row.round,
            "turn": turn,
            "what": cell_text(row.what),
            "result": cell_text(row.result),
            "odds": odds,
            "places": [t for t in (move.source, move.target) if t != NOWHERE],
            "cells": _cells(match, now, _changed(before, now)),
        }
        if move.action == Action.CASH or now.shares:
            frame["public"] = "wholly"
        elif move.action == Action.DRAW:
            frame["public"] = "but for its result"
        if (seats := _seats(now)) != _seats(before):
            frame["seats"] = seats
        if (after := _fogs(match, now)) != fogs:
            frame["fog"] = [
                (sorted(was ^ new), kind) for (was, _), (new, kind) in zip(fogs, after, strict=True)
            ]
        frames.append(frame)
        fogs = after
    return {"frames": frames}
