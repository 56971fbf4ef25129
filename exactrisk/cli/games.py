"""The commands on whole games: playing them, solving them, and writing a paper on them."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import exactrisk as er
from exactrisk.base.errors import whole
from exactrisk.cli.board import territory_names
from exactrisk.cli.flags import BoardRulesFlags, Changes, Output, Playing, Precision, Seats, StudyBots

BoardArgument = Annotated[
    str, Argument(metavar="BOARD", help="classic, clone-wars, thrones, overwhelm or a map file.")
]
PositionArgument = Annotated[
    str, Argument(metavar="BOARD", help="A map file, usually with owners and units.")
]
TimeFlag = Annotated[float, Option(metavar="SECONDS", help="How long the search may take.")]
_SECTIONS_HELP = (
    "The sections to write, with commas between them: mathematics, theorems, battles, units, board, games, "
    "published, sensitivity, advice; or all. By default, those that suit the subject."
)


class _LongRun(Playing):
    max_rounds: Annotated[int, Option(metavar="N", help="Count a game as unfinished after N rounds.")] = 500
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to play on.")] = None


class _SimulateFlags(_LongRun):
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000


class _BalanceFlags(_LongRun):
    bots: StudyBots = None


class _ReportFlags(Playing):
    bots: StudyBots = None
    players: Annotated[
        str | None,
        Option(metavar="N", help="Play whole games with this many players, or with names as red,blue."),
    ] = None


def simulate_command(
    ruled: BoardRulesFlags,
    playing: _SimulateFlags,
    out: Output,
    board: BoardArgument,
    game: Annotated[
        int | None, Option(metavar="N", help="Show only game N, move by move. The first is game 0.")
    ] = None,
) -> None:
    """Let bots play whole games, to see how often each seat wins and how long a game lasts."""
    from exactrisk.play.sampling.replay import replayed
    from exactrisk.play.sampling.simulation import MAX_GAMES

    rules, how = ruled.chosen(board), playing.given
    if game is not None:
        number, seats = whole(game, "--game", 0, MAX_GAMES), (how.get("players"), how.get("bots", "planner"))
        out.deliver(replayed(number, board, rules, *seats, playing.seed, playing.max_rounds))
        return
    played = er.simulate(board, rules, **how)
    out.deliver(played)
    if played.interrupted:
        raise Exit(130)


def balance_command(
    ruled: BoardRulesFlags,
    playing: _BalanceFlags,
    out: Output,
    board: BoardArgument,
    fix_map: Annotated[
        Path | None,
        Option(metavar="FILE", help="Tune the map's bonuses and starts instead, and write the changed map."),
    ] = None,
) -> None:
    """Find what is unfair about a whole game, and a fix that has been tested.

    -o FILE.toml writes the rules with the fix for the seats, and --fix-map FILE writes a better map.
    """
    from exactrisk.boards.formats.writing import check_path

    rules, how = ruled.chosen(board), playing.given
    if fix_map is None:
        study = er.balance(board, rules, **how)
        out.deliver(study)
        if out.suffix == ".toml" and not out.as_json:  # the file holds only the fix
            out.show(study)
        return
    plain = er.load_board(board, rules=rules)
    check_path(plain, fix_map)
    if out.output and out.suffix == ".map":
        check_path(plain, out.output)
    if "bots" in how:
        how["bots"] = how["bots"][0]  # the verdicts come from the first
    tuned = er.fairness.tune_board(plain, rules, **how)
    tuned.save(fix_map)
    print(f"Wrote {fix_map}{'' if tuned.bonuses or tuned.units else ', with no change'}", file=sys.stderr)
    out.deliver(tuned)


def solve_command(
    ruled: BoardRulesFlags,
    seats: Seats,
    precision: Precision,
    out: Output,
    board: PositionArgument,
    gap: Annotated[
        str, Option(metavar="CHANCE", help="With no round limit, how close the two bounds must come.")
    ] = "0.01",
    time_limit: TimeFlag = 30,
) -> None:
    """Solve a whole game on a small board: who wins with best play, and the best moves."""
    exact, rules = precision.wanted, ruled.chosen(board)
    out.deliver(er.solve_game(board, rules, **seats.given, gap=gap, exact=exact, time_limit=time_limit))


def turn_command(
    ruled: BoardRulesFlags,
    precision: Precision,
    out: Output,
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
    time_limit: TimeFlag = 30,
) -> None:
    """Plan one turn of a real position: where to place, what to attack, and the chance that it works."""
    from exactrisk.boards.terrain import board_under

    loaded, rules = board_under(board, ruled.chosen(board))
    names = [name for text in take or () for name in territory_names(loaded, text)]
    aim = {"player": player, "take": names, "eliminate": eliminate or (), "place": place}
    out.deliver(precision.solve(er.best_turn, board, rules, **aim, time_limit=time_limit))


def report_command(
    changes: Changes,
    playing: _ReportFlags,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE", help="The .pdf to write, or a .tex for LaTeX.")
    ],
    rules: Annotated[
        str | None,
        Argument(help="A preset or a rules file. With --board, the default is the map's own rules."),
    ] = None,
    board: Annotated[
        str | None,
        Option(metavar="NAME_OR_FILE", help="Make this map the subject, and play whole games on it."),
    ] = None,
    keep_source: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep the Typst source and figures there, to edit.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The paper's title.")] = None,
    author: Annotated[str | None, Option(metavar="TEXT", help="The name to print under the title.")] = None,
    sections: Annotated[list[str] | None, Option(metavar="NAMES", help=_SECTIONS_HELP)] = None,
) -> None:
    """Write the draft of a paper on how fair a set of rules or a map is, as a PDF or as LaTeX."""
    from exactrisk.output.papers.study import write
    from exactrisk.output.papers.subject import Request

    # The paper quotes the command that would write it again.
    typed = [rules] if rules else []
    for flag, values in (("--with", changes.options), ("--set", changes.settings)):
        typed += [word for value in values or () for word in (flag, value)]
    chosen = changes.changed(rules) if rules else None
    if board and changes.changes_rules and not rules:
        chosen = changes.on_board(board, None)
    paper: dict[str, Any] = {"title": title, "author": author, "sections": sections or None, "typed": typed}
    write(Request(chosen, output, board=board, keep_source=keep_source, **paper, **playing.given))
    beside = ", with its figures and references beside it" if output.suffix.casefold() == ".tex" else ""
    kept = f", and its Typst source in {keep_source}" if keep_source else ""
    print(f"Wrote {output}{beside}{kept}", file=sys.stderr)
