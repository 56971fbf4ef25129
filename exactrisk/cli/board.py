"""`exactrisk board`: a report on a map, a picture of it, or one question about it."""

from __future__ import annotations

import csv
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import Argument

from exactrisk import boards
from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.literals import written_value
from exactrisk.base.result import Findings, Result
from exactrisk.boards.terrain import board_under
from exactrisk.boards.uses import CAPS, SHAPE, on_board
from exactrisk.cli.flags import BoardRulesFlags, Output, SolvingFlags, one_each, option, switch
from exactrisk.rules.questions import using

if TYPE_CHECKING:
    from exactrisk.boards.editing import Change

_TABLES = "territories, continents, connectivity, centrality, distances, shapley, trade or cities"
_MAP_FILES = (".toml", ".map")
_CHANGE = "border:A,B  river:A,B  one-way:A,B  hyperspace:A,B  road:A,B,C  bonus:NAME=VALUE,A,B"


def board_command(
    ruled: BoardRulesFlags,
    solving: SolvingFlags,
    out: Output,
    board: list[str] = Argument(
        metavar="BOARD", help="classic, clone-wars, thrones, overwhelm, or a map's file, files or folder."
    ),
    territories: Path | None = option("FILE", "A border list's territory list."),
    keys: list[str] | None = option(
        "--key MEANING=NAME", "The key or column that holds something, as neighbours=links; repeatable."
    ),
    scoring: str | None = option("GAME", "Score the map as this game does."),
    show: str | None = option("TABLE", f"One of {_TABLES}."),
    income: str | None = option("A,B,...", "The income of a holding."),
    seal: str | None = option("A,B,...", "The fewest territories that seal a holding."),
    against: str | None = option("A,B,...", "With --seal: where the enemy is."),
    deal: int | None = option("PLAYERS", "The odds of the opening deal."),
    cities_only: bool = switch("--cities-only", "With --deal: deal only the cities."),
    best: int | None = option("K", "Search for the best holding of K territories."),
    connected: bool = switch("--connected", "With --best: in one piece."),
    start: str | None = option("--from A", "Where a route starts; alone, distances from it."),
    to: str | None = option("B", "Search for the best route to a territory."),
    take: str | None = option("CONTINENT", "Search for the best order of conquest."),
    attackers: str | None = option("ARMY", "The army for --to or --take."),
    garrison: list[str] | None = option(
        "[A=]N",
        "Defenders on A, or on each territory; repeatable. "
        "By default a route uses the file's units, and otherwise 3.",
    ),
    add: list[str] | None = option("CHANGE", f"What if; repeatable. {_CHANGE}"),
    remove: list[str] | None = option("CHANGE", "What if; as --add."),
    time_limit: float = option("SECONDS", "For a search, which reports any gap.", default=30),
    measure: str | None = option("NAME", "What colours -o map.svg, .png or .pdf."),
) -> None:
    """Report on a map, draw it (-o map.svg), convert it (-o map.toml), or ask one question of it."""
    from exactrisk.boards.formats.writing import check_path
    from exactrisk.boards.parts import allowing

    reading: dict[str, Any] = {"keys": _keys(keys)} if keys else {}
    named = ruled.changed(ruled.rules) if ruled.rules else None
    with warnings.catch_warnings(), allowing(name for name, _ in (named.terrain.kinds if named else ())):
        warnings.simplefilter("ignore", boards.MapWarning)  # said below, without Python's trimmings
        files: Any = board if board[1:] else board[0]
        plain = boards.load_board(files, territories=territories, **reading).scored(scoring)
        game = named or ruled.changed(plain.rules)
        original = board_under(plain, game)[0]
    changes: dict[str, Any] = {
        key: [_change(original, text) for text in texts]
        for key, texts in (("add", add), ("remove", remove))
        if texts
    }
    loaded = original.edited(**changes) if changes else original
    # A question that rolls no dice names the rules only if the user did.
    under: dict[str, Any] = {"rules": game} if ruled.rules or ruled.changes_rules else {}
    # An answer must not take what the rules say about terrain and income for the board's own.
    subject = plain if under and not changes else loaded
    usual, garrisons = _garrisons(garrison or [])

    def march(search: Callable[..., Result], goal: Any) -> Result:
        how = {**usual, "garrisons": garrisons, "time_limit": time_limit}
        return solving.solve(search, subject, start, goal, attackers, game, **how)

    def names(text: str | None) -> Any:
        return None if text is None else territory_names(loaded, text)

    marching = to is not None or take is not None
    dealt, timed = loaded.cities if cities_only else None, {**under, "time_limit": time_limit}
    questions: dict[str, tuple[Any, Callable[[], Result]]] = {
        "--show": (show, lambda: _table(subject, str(show), game, usual, under)),
        "--income": (income, lambda: boards.income(subject, names(income), **under)),
        "--seal": (seal, lambda: boards.seal(subject, names(seal), against=names(against), **under)),
        "--deal": (deal, lambda: boards.opening_deal(subject, deal or 0, dealt=dealt, **timed)),
        "--best": (best, lambda: boards.best_holding(subject, best or 0, connected=connected, **timed)),
        "--to": (to, lambda: march(boards.best_route, to)),
        "--take": (take, lambda: march(boards.conquest_order, names(take))),
        "--from": (None if marching else start, lambda: boards.distances(subject, names(start), **under)),
    }
    asked = [flag for flag, (given, _) in questions.items() if given is not None]
    if len(asked) > 1:
        raise ExactRiskError(f"{' and '.join(asked)} are separate questions.", "Ask one at a time.")
    output, suffix = out.output, out.suffix
    # With a question, a PDF is its table; without one it is the picture.
    picture = suffix in (".svg", ".png") or (suffix == ".pdf" and not asked)
    for flag, given, needs, present in (
        ("--against", against, "--seal", seal),
        ("--cities-only", cities_only, "--deal", deal is not None),
        ("--connected", connected, "--best", best is not None),
        ("--attackers or --garrison A=N", attackers or garrisons, "--to or --take", marching),
        ("A route", marching, "--from and --attackers", start or attackers),
        ("A route", marching, "--from, the territory that it starts from", start),
        ("A route", marching, "--attackers, the size of the army that sets out", attackers),
        ("--measure", measure, "-o with a .svg, .png or .pdf file", picture),
    ):
        if given and not present:
            raise ExactRiskError(f"{flag} needs {needs}.")
    if output and suffix in _MAP_FILES:
        check_path(loaded, output)
    if asked:
        result = questions[asked[0]][1]()
    elif changes:
        result = boards.what_if(original, rules=game, **changes, **usual)
    else:
        result = boards.review(subject, game, **usual)
    if output and (picture or suffix in _MAP_FILES):
        _write_board(loaded, output, measure)
        output = None
    if original.file_faults and (asked or changes or output):
        faults = original.file_faults
        more = f" The plain report lists {len(faults) - 3:,} more." if faults[3:] else ""
        print(f"Warning about the map: {' '.join(faults[:3])}{more}", file=sys.stderr)
    if output:
        out.deliver(result)
    else:
        out.show(result)


def _write_board(board: boards.Board, path: Path, measure: str | None) -> None:
    if path.suffix.lower() in _MAP_FILES:
        board.save(path)
    else:
        from exactrisk.output.board_picture import draw_board
        from exactrisk.output.exporting import export

        export(draw_board(board, measure), path)
    print(f"Wrote {path}", file=sys.stderr)


@using(SHAPE, CAPS, on_board("bombardments"))
def _territories(board: boards.Board, rules: Any = None) -> Result:
    scored = board if rules is None else board_under(board, rules)[0]
    return Findings(scored.table, scored.about)


def _table(
    board: boards.Board, name: str, rules: Any, usual: dict[str, Any], under: dict[str, Any]
) -> Result:
    tables: dict[str, Callable[[boards.Board], Result]] = {
        "territories": partial(_territories, **under),
        "continents": lambda b: boards.continent_values(b, rules, **usual),
        "connectivity": partial(boards.connectivity, **under),
        "centrality": partial(boards.centrality, **under),
        "distances": partial(boards.distances, **under),
        "shapley": partial(boards.shapley, **under),
        "trade": lambda b: boards.trade_routes(b, rules, **usual),
        "cities": partial(boards.trade_cities, **under),
    }
    if name.lower() not in tables:
        raise unknown("table", name, tables)
    return tables[name.lower()](board)


def territory_names(board: boards.Board, text: str) -> list[str]:
    """Names between commas; one that holds a comma goes in double quotes, unless it stands alone."""
    if text in board.territories:
        return [text]
    names = next(csv.reader([" ".join(text.split())], skipinitialspace=True))
    return [name.strip() for name in names if name.strip()]


def _keys(texts: list[str]) -> dict[str, str]:
    """Each meaning's names, with commas between them."""
    names: dict[str, dict[str, None]] = {}
    for text in texts:
        meaning, _, name = map(str.strip, text.partition("="))
        if not meaning or not name:
            raise ExactRiskError(
                f"Cannot read --key {shown(text)}.", "Write it as MEANING=NAME, such as neighbours=links."
            )
        names.setdefault(meaning.lower(), {})[name] = None
    return {meaning: ",".join(each) for meaning, each in names.items()}


def _garrisons(texts: list[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keyword for the usual garrison, if one is given, and each named territory's."""
    pairs = [text.rpartition("=") for text in texts]
    named = one_each("--garrison", ((name.strip(), written_value(units)) for name, _, units in pairs))
    return ({"garrison": named.pop("")} if "" in named else {}), named


def _change(board: boards.Board, text: str) -> Change:
    from exactrisk.boards.parts import BORDER_TYPES

    word, colon, rest = text.partition(":")
    kind, names = word.strip().lower(), territory_names(board, rest)
    borders: dict[str, Any] = {"border": {}, "river": {"river": True}, "one-way": {"one_way": True}}
    borders |= {name: {"type": name} for name in BORDER_TYPES}
    if colon and kind not in (*borders, "road", "bonus"):
        raise unknown("change", kind, [*borders, "road", "bonus"])
    if kind in borders and len(names) == 2:
        return boards.Border(*names, **borders[kind])
    if kind == "road" and names:
        return boards.Road(tuple(names))
    if kind == "bonus" and names:
        priced = re.fullmatch(r"(.+?) ?= ?([-+]?[0-9]{1,12})", names[0])
        if priced and names[1:]:
            return boards.Bonus(priced[1], tuple(sorted(board.holding(names[1:]))), int(priced[2]))
        if priced:
            return replace(board.bonus(priced[1]), value=int(priced[2]))
        if not names[1:]:
            return names[0]
    raise ExactRiskError(f"Cannot read the change {shown(text)}.", f"Write it as one of: {_CHANGE}")
