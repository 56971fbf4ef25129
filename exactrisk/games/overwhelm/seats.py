"""Each player's corner and marked areas, from a board or from the caller."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.boards.board import Board
from exactrisk.boards.names import Names
from exactrisk.play.seats import clockwise, homes, marked_areas
from exactrisk.rules.tables.showdown import listed

MAX_AREAS = 6
MAX_PLAYERS = 12

# The colours that play, in order; or each player's (corner, areas), for a board that marks none.
Players: TypeAlias = Iterable[str] | Mapping[str, tuple[str, Iterable[str]]] | None


class Racer(NamedTuple):
    """A player, where it starts, and the areas that it needs."""

    name: str
    corner: str
    areas: tuple[str, ...]

    @staticmethod
    def on(board: Board, name: str, corner: str, areas: Iterable[str]) -> Racer:
        """A player whose places are checked against the board."""
        needed = tuple(sorted(board.holding(areas)))
        if not needed:
            raise ExactRiskError(
                f"{name} has no areas to take.", f"Tag them marked-{name}, or name them in the call."
            )
        if len(needed) > MAX_AREAS:
            raise TooLarge(f"A player can need at most {MAX_AREAS} areas, not {len(needed)}.")
        return Racer(name, board.find(corner), needed)


def pair(given: Any, what: str, form: str) -> tuple[Any, Any]:
    """Two things, checked."""
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise ExactRiskError(f"{what} must be given as {form}, not {shown(given)}.")
    return given[0], given[1]


def corners(board: Board) -> dict[str, str]:
    """Each colour's corner: clockwise where the board has positions, and in its own order otherwise."""
    places = homes(board)
    found = {colour: places[colour] for colour in clockwise(board, places)}
    if not found:
        raise ExactRiskError(
            f"{board.label} marks no corners.",
            "Give each one an owner and the tag start, or name the corner and the areas in the call.",
        )
    return found


def racers(board: Board, players: Players) -> tuple[Racer, ...]:
    """Two or more players, in the order of play."""
    if isinstance(players, Mapping):
        found = [
            Racer.on(board, str(n), *pair(at, f"Player {n}", "(corner, areas)")) for n, at in players.items()
        ]
    else:
        starts = corners(board)
        given = starts if players is None else listed(players, "players", MAX_PLAYERS)
        names = map(Names("player", starts).find, given)
        found = [Racer.on(board, name, starts[name], marked_areas(board, name)) for name in names]
    if not 2 <= len(found) <= MAX_PLAYERS:
        raise ExactRiskError(f"A game has 2 to {MAX_PLAYERS} players, not {len(found)}.")
    if len({each.corner for each in found}) < len(found):
        raise ExactRiskError(
            "Two players share a corner.", "Name each player once, with a corner of its own."
        )
    return tuple(found)
