"""The `simulate` command."""

from __future__ import annotations

from typing import Annotated

from typer import Exit, Option

from exactrisk.cli.matches import (
    BoardArgument,
    BoardRulesFlag,
    ClusterFlag,
    MaxRoundsFlag,
    PlayersFlag,
    SeedFlag,
    WorkersFlag,
    match_rules,
    seats,
)
from exactrisk.cli.shared import JsonFlag, OutputFlag, SetFlag, WithFlag, deliver


def simulate_command(
    board: BoardArgument,
    rules: BoardRulesFlag = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    players: PlayersFlag = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    bots: Annotated[
        list[str] | None,
        Option(
            metavar="NAMES",
            help="One bot for all seats, or one for each, as planner,greedy. The bots are planner (the "
            "default), planner-bold, planner-cautious, greedy, random and perfect.",
        ),
    ] = None,
    seed: SeedFlag = 1,
    max_rounds: MaxRoundsFlag = 500,
    game: Annotated[
        int | None, Option(metavar="N", help="Show only game N, move by move. The first is game 0.")
    ] = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play whole games, to see how often each seat wins and how long a game lasts."""
    from exactrisk.base.errors import whole
    from exactrisk.play.sampling.replay import Replay
    from exactrisk.play.sampling.run import Run
    from exactrisk.play.sampling.simulation import MAX_GAMES, simulate

    chosen = match_rules(board, rules, options, settings)
    named = ",".join(bots or ["planner"])
    if game is not None:
        run = Run.of(board, chosen, seats(players), named, seed, max_rounds)
        deliver(Replay.of(run, whole(game, "--game", 0, MAX_GAMES)), output, as_json)
        return
    result = simulate(
        board,
        chosen,
        players=seats(players),
        games=games,
        bots=named,
        seed=seed,
        max_rounds=max_rounds,
        workers=workers,
        cluster=cluster,
    )
    deliver(result, output, as_json)
    if result.interrupted:
        raise Exit(130)
