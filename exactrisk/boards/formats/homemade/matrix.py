"""Adjacency matrices: a row and a column for each territory, and a mark where two of them border."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from exactrisk.base.errors import shown
from exactrisk.boards.formats.coercion import NOTHING
from exactrisk.boards.formats.entries import Index
from exactrisk.boards.formats.homemade.records import Adjacency, MapRecord, Pieces
from exactrisk.boards.formats.refusals import Where, located
from exactrisk.boards.formats.sheets import HEADER_WITHIN, Row
from exactrisk.boards.names import fold

_WORDS = dict.fromkeys(["x", "y", "yes", "true", "✓", "✔", "*", "•"], True)
_WORDS |= dict.fromkeys([*NOTHING, "n", "no", "false", ".", "\\"], False)


def _mark(cell: object) -> bool | None:
    """Whether a cell marks a border, or None if it is no mark at all."""
    text = str(cell).lower()
    if number := re.fullmatch(r"([01])([.,]0{1,9})?(e\+?0{1,3})?", text):
        return number[1] == "1"
    return _WORDS.get(text)


def is_square(table: Any) -> bool:
    """Whether this is a list of n rows of n marks."""
    return isinstance(table, list) and all(
        isinstance(row, list) and len(row) == len(table) and all(_mark(cell) is not None for cell in row)
        for row in table
    )


def corner(rows: list[Row]) -> tuple[int, int] | None:
    """The row of names along the top and the column of names down the side, if the rows are a matrix."""
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        body = [row for _, row in rows[place + 1 : place + 1 + HEADER_WITHIN]]
        top = {fold(cell) for cell in cells if cell}
        if len(top) < 2 or sum(_mark(cell) is not None for cell in top) > len(top) / 2:
            continue
        blanks = [column for column, cell in enumerate([*cells, ""]) if not cell]
        for column in dict.fromkeys([0, *blanks[:2], 1]):
            side = [fold(row[column]) for row in body if row[column:] and row[column]]
            if len(set(side)) == len(side) > 1 and 2 * sum(name in top for name in side) > len(side):
                own = [n for n, cell in enumerate(cells) if n != column and fold(cell) in side]
                if _are_marks([row[n] for row in body for n in own if n < len(row) and n]):
                    return place, column
    return None


def _are_marks(cells: list[str]) -> bool:
    return sum(_mark(cell) is not None for cell in cells) > 0.8 * len(cells)


def is_matrix(rows: list[Row]) -> bool:
    """Whether the rows are a matrix, with names or without."""
    return corner(rows) is not None or (len(rows) > 2 and is_square([cells for _, cells in rows]))


def add_sheet_matrix(pieces: Pieces, rows: list[Row], source: str) -> None:
    """Add the matrix in a sheet. Columns beside it, such as a continent, describe each row's territory."""
    if found := corner(rows):
        (place, side), top = found, rows[found[0]][1]
        body = [(line, cells) for line, cells in rows[place + 1 :] if cells[side:] and cells[side]]
        # The corner is left out where the first name stands above the names at the side.
        top = ["", *top] if side == 0 and fold(top[0]) == fold(body[0][1][0]) else top
    else:
        top, side = ["", *map(str, range(1, len(rows) + 1))], 0
        body = [(line, [name, *cells]) for name, (line, cells) in zip(top[1:], rows, strict=True)]
    named = {fold(cells[side]) for _, cells in body}
    beside = {
        column: name
        for column, name in enumerate(top)
        if name and column != side and fold(name) not in named
        if not _are_marks([cells[column] for _, cells in body if cells[column:]] or [""])
    }
    names = ["" if column in (side, *beside) else name for column, name in enumerate(top)]
    marks = [["" if n == side or n in beside else cell for n, cell in enumerate(cells)] for _, cells in body]
    lines = [((source, line), cells[side], own) for (line, cells), own in zip(body, marks, strict=True)]
    add_matrix(pieces, " a matrix", names, lines)
    if beside:
        places = [
            MapRecord(
                (source, line), {name: cells[n] for n, name in beside.items() if cells[n:]}, cells[side]
            )
            for line, cells in body
        ]
        pieces.add_territories("", places)


def add_matrix(
    pieces: Pieces, label: str, names: list[str], rows: Sequence[tuple[Where, str, list[str]]]
) -> None:
    """Add the borders from each row's territory to the columns that it marks."""
    if not pieces.territories:
        pieces.add_territories(label, [MapRecord(rows[0][0], {"name": name}) for name in names if name])
    index = Index(pieces.territories)
    for where, name, cells in rows:
        if index.get(name) is None:
            raise located(where, f"{shown(name)} has a row but no column.", "Spell it as the top row does.")
        others = []
        for column, cell in enumerate(cells):
            other = names[column] if column < len(names) else ""
            if _mark(cell) is False or index.get(other) is index.get(name):
                continue
            if not _mark(cell) or not other:
                cause = "is not 1, 0 or a blank" if other else "is under no name"
                raise located(where, f"in the row of {name}, {shown(cell)} {cause}.")
            others.append(other)
        pieces.link(Adjacency(where, label, name, others))
    if len(rows) < sum(map(bool, names)) - 1:
        pieces.faults.append("The matrix has fewer rows than columns. Is the file cut off?")
    pieces.took("borders", [label])
