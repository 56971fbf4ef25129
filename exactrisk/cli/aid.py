"""The `aid` command."""

from __future__ import annotations

import sys
from pathlib import Path

from typer import Argument

import exactrisk as er
from exactrisk.cli.flags import Changes, SolvingFlags, option


def aid_command(
    changes: Changes,
    output: Path = option("-o --output FILE", "The .pdf to write.", default=...),
    rules: str | None = Argument(
        None, help="A preset or a rules file. With --board, the default is the map's own rules."
    ),
    board: str | None = option("NAME_OR_FILE", "Take the kinds of ground from this map."),
    size: int | None = option("N", "The rows and the columns of each grid. By default, as many as suit."),
    attacking: str | None = option("UNIT", "The kind of unit that attacks in the grids."),
    defending: str | None = option("UNIT", "The kind of unit that defends in the grids."),
    play: str = SolvingFlags.play,
    on_territory: bool = SolvingFlags.on_territory,
) -> None:
    """Write a player's aid: one page with the units, the turn and the odds on each kind of ground."""
    er.players_aid(
        changes.on_board(board, rules) if board else changes.changed(rules or "classic"),
        output,
        board=board,
        size=size,
        attacking=attacking,
        defending=defending,
        play=play,
        on_territory=on_territory,
    )
    print(f"Wrote {output}", file=sys.stderr)
