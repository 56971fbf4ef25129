"""The `balance` command."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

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


def balance_command(
    board: BoardArgument,
    rules: BoardRulesFlag = None,
    options: WithFlag = None,
    settings: SetFlag = None,
    players: PlayersFlag = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games in each experiment. By default, enough for 1.5 points.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        Option(metavar="NAMES", help="The bots to ask, as planner,greedy. The verdicts come from the first."),
    ] = None,
    seed: SeedFlag = 1,
    max_rounds: MaxRoundsFlag = 500,
    fix_map: Annotated[
        Path | None,
        Option(metavar="FILE", help="Tune the map's bonuses and starts instead, and write the changed map."),
    ] = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find what is unfair about a whole game, and a fix that has been tested.

    -o FILE.toml writes the rules with the fix for the seats, and --fix-map FILE writes a better map.
    """
    from exactrisk.boards.formats.writing import check_path
    from exactrisk.boards.loading import load_board
    from exactrisk.fairness.whole_games.balance import USUAL_BOTS, balance
    from exactrisk.fairness.whole_games.board_tuning import tune_board

    chosen = match_rules(board, rules, options, settings)
    how: dict[str, Any] = {"players": seats(players), "games": games, "seed": seed, "max_rounds": max_rounds}
    how |= {"workers": workers, "cluster": cluster}
    if fix_map is None:
        study = balance(board, chosen, **how, bots=",".join(bots or USUAL_BOTS))
        deliver(study, output, as_json)
        if output and output.suffix.casefold() == ".toml" and not as_json:  # the file holds only the fix
            deliver(study, None, False)
        return
    plain = load_board(board, rules=chosen)
    check_path(plain, fix_map)
    if output is not None and output.suffix.casefold() == ".map":
        check_path(plain, output)
    tuned = tune_board(plain, chosen, **how, bots=",".join(bots or ["planner"]).partition(",")[0])
    tuned.save(fix_map)
    print(f"Wrote {fix_map}{'' if tuned.bonuses or tuned.units else ', with no change'}", file=sys.stderr)
    deliver(tuned, output, as_json)
