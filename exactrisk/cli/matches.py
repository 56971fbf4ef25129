"""The flags that the commands on whole games share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from exactrisk.base.literals import written_value
from exactrisk.cli.shared import chosen_rules

if TYPE_CHECKING:
    from exactrisk.rules.model import Rules

BoardArgument = Annotated[
    str, Argument(metavar="BOARD", help="classic, clone-wars, thrones, overwhelm or a map file.")
]
BoardRulesFlag = Annotated[
    str | None,
    Option("--rules", metavar="NAME_OR_FILE", help="A preset or a rules file. By default, the board's own."),
]
PlayersFlag = Annotated[
    str | None, Option(metavar="N", help="The number of seats, or their names in order, as red,blue.")
]
SeedFlag = Annotated[int, Option(metavar="N", help="The same seed always gives the same games.")]
MaxRoundsFlag = Annotated[int, Option(metavar="N", help="Count a game as unfinished after N rounds.")]
WorkersFlag = Annotated[
    int | None, Option(metavar="N", help="Processes to play in. By default a long run uses every core.")
]
ClusterFlag = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to play on.")]


def match_rules(
    board: str, rules: str | None, options: list[str] | None, settings: list[str] | None
) -> Rules:
    """The rules that the flags describe. With no `--rules`, they start from those that the board names."""
    from exactrisk.boards.loading import load_board
    from exactrisk.boards.terrain import own_rules

    return chosen_rules(rules or own_rules(load_board(board)), options, settings)


def seats(players: str | None) -> Any:
    """What `--players` gives: a number, or a list of names."""
    return players and (players.split(",") if "," in players else written_value(players))
