"""Loading a board from a name, files of any known format, or a graph."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import networkx as nx

from exactrisk.base.errors import ExactRiskError, nearest, shown
from exactrisk.base.files import PathLike, decode, note_loaded, read_bytes, unpasted
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.features import features
from exactrisk.boards.formats.checking import checked
from exactrisk.boards.formats.sheets import is_workbook
from exactrisk.boards.formats.words import Words
from exactrisk.boards.names import Names, listed
from exactrisk.boards.parts import allowing
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike

BoardLike: TypeAlias = "Board | PathLike | Sequence[PathLike] | nx.Graph"

SHIPPED = ("classic", "clone-wars", "overwhelm", "thrones")
_XML, _JSON = r"\A\s*+<(?s:.*?)(?<=<)", r"\A\s*+[{\[]"
_COMMENTS = r"\A(?:\s++|//.*+|#.*+|/\*(?s:.*?)\*/|(?:creator|version) .*+)*+"
# Each reader in formats/, and a pattern that only its files hold. The first match wins.
_SIGNS = {
    "graphs.graphml": rf"{_XML}(graphml|gexf)\b",
    "games.wargear": rf"{_XML}(wargearxml\b|territory\s[^<>]*?\btid ?=)"
    rf"|{_JSON}(?!(?s:.*?)\"(neighbo|adjac))(?s:.*?)\"[@_-]?tid\"\s*+:",
    "games.lux": rf"{_XML}luxboard\b",
    "games.triplea": rf"{_XML}(!doctype game\b|connection\s++t[12] ?=)",
    "games.conquer_club": rf"{_XML}(components|bombardments|smallx)>",
    "games.warzone": rf"{_JSON}(?=(?s:.*?)\"territories\")(?!(?s:.*?)\"(continent|region)\w*+\"\s*+:)"
    r"(?s:.*?)\"connectedTo\"\s*+:\s*+\[?\s*+\"?\d",
    "graphs.dot": rf"{_COMMENTS}(strict\s++)?(di)?graph\b[^\n{{,:=]{{0,200}}\s*+\{{",
    "graphs.gml": rf"{_COMMENTS}graph\s*+\[",
    "games.warlight": r"\bsetup_map[ \t]++(super_regions|regions|neighbors)\b",
    "games.ksirk": r"^[ \t]*+(\[onu\]|(continent-countries|central-point) ?=)",
    "native": r"^[ \t]*+[\"']?(format[\"']?[ \t]*=[ \t]*[\"']?\d|(borders|rivers)[\"']?[ \t]*=[ \t]*\[)",
    "games.domination": r"^[ \t]*+\[[ \t]*(countries|files|borders)[ \t]*\]",
    "games.conquest": r"^[ \t]*+\[[ \t]*(map|territories|continents)[ \t]*\]",
}
_IN_A_FOLDER = (".csv", ".tsv", ".xlsx", ".json", ".yaml", ".yml", ".txt")


class MapWarning(UserWarning):
    """A reader dropped, renamed or did not use part of a map file. `board.faults` lists it all."""


def load_board(
    board: BoardLike = "classic",
    *,
    territories: PathLike | None = None,
    keys: Mapping[str, str] | None = None,
    rules: RulesLike | None = None,
) -> Board:
    """What map does this name, file or graph hold?

    A file's format is told from its content. For a home-made file, `board.reading` says what was taken for
    what. Whatever was dropped or not used is named in a `MapWarning`, and in `board.faults`.

    Parameters
    ----------
    board
        The name of a board that comes with exactrisk ("classic", "clone-wars", "overwhelm" or "thrones"),
        the path of a map file, a folder or a list of files that make one map together, or a networkx graph.
    territories
        The path of a list of territories that goes with a list of borders.
    keys
        Which key or column of a home-made file holds what, as in `{"neighbours": "links"}`. It is needed only
        when the reader asks, or guesses wrong.
    rules
        Rules whose kinds of territory and income the board should use in place of its own.

    Returns
    -------
    Board
        The map, with its `territories`, `borders`, `continents` and `faults`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.load_board("classic").counts["borders"]
    83
    """
    game = None if rules is None else load_rules(rules)
    with allowing(name for name, _ in (game.terrain.kinds if game else ())):
        loaded = _loaded(board, territories, Words(keys))
    note_loaded("board", board, loaded)
    if (faults := loaded.file_faults) and loaded is not board:
        more = f" And {len(faults) - 5:,} more: see board.faults." if len(faults) > 5 else ""
        warnings.warn(f"{loaded.name}: {' '.join(faults[:5])}{more}", MapWarning, stacklevel=2)
    return loaded if game is None else loaded.under(game)


def _loaded(board: BoardLike, territories: PathLike | None, words: Words) -> Board:
    if isinstance(board, Board) and territories is None:
        return board
    if isinstance(board, nx.Graph) and territories is None:
        from exactrisk.boards.formats.graphs.attributes import from_graph

        return checked(partial(from_graph, board, "The graph"), words, "The graph")
    paths: list[Any] = list(board) if isinstance(board, list | tuple) else [board]
    if territories:
        paths.append(territories)
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise ExactRiskError(
            f"A board is a name, a path, a list of paths or a networkx graph, and `territories` is the path of a "
            f"list that goes with a file of borders. Cannot use a {type(board).__name__} this way."
        )
    source = str(paths[0])
    if len(paths) == 1 and (name := _shipped_name(paths[0])):
        return _shipped(name)
    if len(paths) == 1 and os.path.isdir(os.path.expanduser(source)):
        paths = [*_in_folder(source)]
    limits.check_count(len(paths), limits.FILES, "files", source)
    found: list[tuple[bytes, str]] = []
    for path in paths:
        found.append((read_bytes(path, limits.FILE_BYTES), str(path)))
        limits.check_count(sum(len(data) for data, _ in found), limits.FILE_BYTES, "bytes", source)
    if len(found) == 1:
        return parse(*found[0], words)
    for data, path in found:
        if not is_workbook(data) and _reader(unpasted(decode(data, path)), path):
            raise ExactRiskError(
                f"{path} is a whole map, so it cannot be joined with other files.", "Load it alone."
            )
    return _homemade(found, words, source)


def _in_folder(folder: str) -> list[Path]:
    try:
        every = sorted(path for path in Path(folder).expanduser().iterdir() if path.name[0] not in ".~")
    except OSError as error:
        raise ExactRiskError(f"Cannot read {folder}: {error.strerror}.") from error
    if found := [path for path in every if path.suffix.lower() in _IN_A_FOLDER and path.is_file()]:
        return found
    raise ExactRiskError(
        f"Cannot read the folder {folder}: it holds no {listed(_IN_A_FOLDER)} file.", "Name a map file."
    )


def _shipped_name(board: PathLike) -> str | None:
    if not isinstance(board, str) or (board not in SHIPPED and os.path.isfile(os.path.expanduser(board))):
        return None
    name = Names("board", SHIPPED).get(board)
    if name is None and not re.search(r"[./\\]", board) and not os.path.isdir(board):
        hint = f"Did you mean {close!r}? " if (close := nearest(board, SHIPPED)) else ""
        raise ExactRiskError(
            f"Unknown board {shown(board)}.",
            f"{hint}Give the path of a map file, or one of: {', '.join(SHIPPED)}.",
        )
    return name


@cache
def _shipped(name: str) -> Board:
    board = parse((files("exactrisk.boards") / "shipped" / f"{name}.toml").read_bytes(), name)
    return replace(board, _as_shipped=features(board))


def _reader(text: str, source: str) -> str | None:
    reader = next((name for name, sign in _SIGNS.items() if re.search(sign, text, re.I | re.M)), None)
    suffix = Path(source).suffix.lower()
    if reader == "native" and suffix in (".js", ".ts", ".py"):
        return None
    return "native" if reader in (None, "games.conquest") and suffix == ".toml" else reader


def _homemade(found: list[tuple[bytes, str]], words: Words, source: str) -> Board:
    from exactrisk.boards.formats.homemade.reading import read_files

    return checked(partial(read_files, found, source), words, source)


def parse(data: bytes, source: str, words: Words | None = None) -> Board:
    """The board in a file's bytes."""
    words = words or Words()
    if is_workbook(data):
        return _homemade([(data, source)], words, source)
    text = unpasted(decode(data, source))
    if not text.strip():
        raise ExactRiskError(f"{source} is empty.")
    if (reader := _reader(text, source)) is None:
        return _homemade([(data, source)], words, source)
    read = import_module(f"exactrisk.boards.formats.{reader}").read
    if reader.startswith("graphs."):  # the user may say what their attributes mean
        return checked(partial(read, text, source), words, source)
    chosen = set(words.chosen.values()) - {"ignore"}
    if chosen and reader in ("games.warzone", "games.conquer_club"):  # a home-made file may use their words
        return _homemade([(data, source)], words, source)
    if reader == "native":  # it leaves nothing unread, and may hold an empty bonus on purpose
        words.check_seen(source)
        return read(text, source)
    board = checked(lambda _: read(text, source), words, source)
    return replace(board, origin=replace(board.origin, data=data)) if board.origin else board
