"""The `solve` and `turn` commands."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from exactrisk.base.errors import ExactRiskError
from exactrisk.cli.matches import BoardRulesFlag, PlayersFlag, match_rules, seats
from exactrisk.cli.shared import (
    ExactFlag,
    FloatFlag,
    JsonFlag,
    OutputFlag,
    SetFlag,
    WithFlag,
    by_cost,
    deliver,
)

PositionArgument = Annotated[
    str, Argument(metavar="BOARD", help="A map file, usually with owners and units.")
]
TimeFlag = Annotated[float, Option(metavar="SECONDS", help="How long the search may take.")]


def solve_command(
    board: PositionArgument,
    rules: BoardRulesFlag = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    players: PlayersFlag = None,
    bots: Annotated[
        list[str] | None,
        Option(metavar="NAMES", help="Fixed bots in place of best play: one for all seats, or one for each."),
    ] = None,
    gap: Annotated[
        str, Option(metavar="CHANCE", help="With no round limit, how close the two bounds must come.")
    ] = "0.01",
    time_limit: TimeFlag = 30,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve a whole game on a small board: who wins with best play, and the best moves."""
    from exactrisk.search.solve_game import solve_game

    if exact and floats:
        raise ExactRiskError("--exact and --float contradict each other.", "Keep one.")
    result = solve_game(
        board,
        match_rules(board, rules, options, settings),
        players=seats(players),
        bots=",".join(bots) if bots else None,
        gap=gap,
        exact=exact or (False if floats else None),
        time_limit=time_limit,
    )
    deliver(result, output, as_json)


def turn_command(
    board: PositionArgument,
    player: Annotated[
        str | None, Option(metavar="OWNER", help="Whose turn it is. By default, the first owner's.")
    ] = None,
    take: Annotated[
        list[str] | None, Option(metavar="A,B,...", help="Territories or continents to take; repeatable.")
    ] = None,
    eliminate: Annotated[
        list[str] | None, Option(metavar="OWNER", help="A rival to knock out; repeatable.")
    ] = None,
    place: Annotated[int, Option(metavar="N", help="The units that are yet to be placed.")] = 0,
    rules: BoardRulesFlag = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    time_limit: TimeFlag = 30,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Plan one turn of a real position: where to place, what to attack, and the chance that it works."""
    from exactrisk.boards.terrain import board_under
    from exactrisk.cli.board import _names
    from exactrisk.search.best_turn import best_turn

    loaded, game = board_under(board, match_rules(board, rules, options, settings))
    names = [name for text in take or () for name in _names(loaded, text)]
    ask: dict[str, Any] = {"player": player, "take": names, "eliminate": eliminate or (), "place": place}
    deliver(
        by_cost(partial(best_turn, board, game, time_limit=time_limit, **ask), exact, floats), output, as_json
    )
