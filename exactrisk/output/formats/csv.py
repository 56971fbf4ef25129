"""Plain CSV: one header, and the assumptions in columns. It is read back however it was re-saved."""

from __future__ import annotations

import csv
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from exactrisk.base.display import AXES
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.file_kinds import opening
from exactrisk.base.files import PathLike, read_text
from exactrisk.boards.formats.sheets import HEADER_WITHIN, Row, csv_rows
from exactrisk.output.formats import reading
from exactrisk.output.formats.contents import EXACT, Contents, refuse_over
from exactrisk.output.formats.reading import Stored, folded, is_rule, is_total

MAX_ROWS = 2_000_000
# These assumptions head their own columns. Any other, or one whose name the table uses, has the prefix.
_BARE = ("rules", "play", "count", "exact", "method", "error_bound", "title", "layout")
_PREFIX = "about_"
_TITLES = {"title", "about_title"}  # every export has one of these columns
_KNOWN = {*_BARE, *AXES, "win", "chance", "value"}
_TOP_LINES, _TOP_CHARACTERS = 100, 1_000_000  # in which the header is looked for
_Line = tuple[int, tuple[str, ...]]  # its number, and its cells

_FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")
_TRUTH = {"true": True, "wahr": True, "vrai": True, "verdadero": True, "vero": True}
_TRUTH |= {"false": False, "falsch": False, "faux": False, "falso": False}
_MISSING = ("nan", "n/a", "na", "null", "#n/a")
_NUMBER = re.compile(r"([-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?|inf))\s*(%?)")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3})*")
_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}[,.][0-9]{3}")


def _guarded(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unguarded(cell: str) -> str:
    """The inverse of `_guarded`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _ascii(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("\u2212", "-")


def _proves(cells: set[str], mark: str) -> bool:
    """Whether a column's numbers show that `mark` is the decimal mark."""
    proof = re.compile(rf"[-+]?(0[{mark}]\d+|\d+[{mark}](\d\d?|\d{{4,}}))([eE][-+]?\d+)?\s*%?")
    return any(map(proof.fullmatch, cells))


def _decimal_marks(distinct: dict[str, set[str]], delimiter: str) -> dict[str, str | None]:
    """Each column's own, if its numbers show one, or else the one that the rest of the file agrees on."""
    own = {name: next((m for m in ".," if _proves(cells, m)), None) for name, cells in distinct.items()}
    found = set(own.values()) - {None}
    usual = found.pop() if len(found) == 1 else "." if delimiter == "," else None
    return {name: mark or usual for name, mark in own.items()}


def _value(cell: str, mark: str) -> Any:
    if not cell:
        return None
    if cell.lower() in _TRUTH:
        return _TRUTH[cell.lower()]
    digits = _ascii(cell)
    if (grouped := _GROUPED.fullmatch(digits)) and grouped[1] != mark:
        digits = digits.replace(grouped[1], "")
    found = _NUMBER.fullmatch(digits.replace(mark, ".")) if len(cell) < 400 else None
    if not found or re.fullmatch(r"0\d+", cell):
        return _unguarded(cell)
    if found[2]:
        return float(found[1]) / 100
    return int(found[1]) if found[1].lstrip("+-").isdigit() else float(found[1])


def _typed(
    texts: Mapping[str, list[str]], delimiter: str, path: object, lines: list[int]
) -> dict[str, list[Any]]:
    """Each column's values. Fractions stay text."""
    distinct = {name: set(cells) for name, cells in texts.items() if not name.endswith(EXACT)}
    marks = _decimal_marks(distinct, delimiter)
    columns: dict[str, list[Any]] = {}
    for name, cells in texts.items():
        if name not in distinct:
            columns[name] = [_TRUTH.get(cell.lower(), _ascii(cell).lstrip("'") or None) for cell in cells]
            continue
        if marks[name] is None and (unclear := next(filter(_EITHER.fullmatch, cells), None)):
            raise ExactRiskError(
                f"{path}, line {lines[cells.index(unclear)]}: {shown(unclear)} may be a decimal "
                "or thousands.",
                "Save the file with commas between values and a point as its decimal mark.",
            )
        known = {cell: _value(cell, marks[name] or ".") for cell in distinct[name]}
        words = [cell for cell, value in known.items() if isinstance(value, str)]
        if len(words) < len(known) and all(word.lower() in _MISSING for word in words):
            known |= dict.fromkeys(words)
        if "0" in known and words and all(re.match(r"\d+ \w", word) for word in words):
            known["0"] = "0"  # among armies, it is the empty army
        columns[name] = [known[cell] for cell in cells]
    return columns


def write(contents: Contents, path: Path) -> None:
    """Write the tidy table."""
    refuse_over(contents.length, MAX_ROWS, "rows", "a CSV export")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for part, columns in enumerate(contents.blocks()):
            if part == 0:
                about = _about_columns(contents.record(), columns)
                writer.writerow(map(_guarded, [*columns, *about]))
                same = tuple(map(_guarded, about.values()))
            safe = [v if _holds_fractions(name, v) else map(_guarded, v) for name, v in columns.items()]
            writer.writerows(row + same for row in zip(*safe, strict=True))


def _holds_fractions(name: str, values: list[Any]) -> bool:
    return name.endswith(EXACT) and all(v is None or re.fullmatch(r"-?\d+/\d+", str(v)) for v in values)


def _about_columns(fields: dict[str, Any], columns: dict[str, list[Any]]) -> dict[str, Any]:
    # An empty `about_count` tells the reader that a constant `count` is the table's own.
    own = {name: None for name, values in columns.items() if name.lower() in _BARE and len(set(values)) == 1}
    taken = {name.lower() for name in columns}
    return {
        key if key in _BARE and key not in taken and key + EXACT not in fields else _PREFIX + key: value
        for key, value in ({name.lower(): None for name in own} | fields).items()
    }


def _name(cell: str) -> str:
    """A heading. Ours are known in any case, and with spaces for underscores."""
    return folded(cell) if folded(cell).removesuffix(EXACT) in _KNOWN else _unguarded(cell)


def _fit(row: Row) -> int:
    """How much a row is like a header. In a file that is not an export, that is the first of the fullest."""
    cells = row[1]
    titled = len(cells) > 1 and not _TITLES.isdisjoint(map(folded, cells))
    return sum(map(bool, cells)) + (_TOP_CHARACTERS if titled else 0)


@contextmanager
def _long_cells() -> Iterator[None]:
    """A fraction can be longer than the usual limit on a cell."""
    limit = csv.field_size_limit(reading.MAX_TABLE_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(limit)


def _top(text: str, path: PathLike) -> list[Row]:
    """The header and the first rows under it, found as those of a map's sheet are."""
    top = "".join(line[0] for line in islice(re.finditer(r".*\n?", text[:_TOP_CHARACTERS]), _TOP_LINES))
    with _long_cells():
        rows = csv_rows(top, str(path), lambda rows: max(map(_fit, rows), default=0))
    if len(top) < len(text) and rows[1:]:
        rows.pop()  # it may be cut off
    return rows[rows.index(max(rows[:HEADER_WITHIN], key=_fit)) :] if rows else []


def _title_column(names: list[str]) -> int | None:
    return max((i for i, name in enumerate(names) if name in _TITLES), default=None)


def is_export(path: Path) -> bool:
    """Whether a file has one title on all its rows, last or beside other assumptions, however it was re-saved."""
    if not (rows := _top(opening(path), path)):
        return False
    (line, header), *body = rows
    names = list(map(folded, header))
    at = _title_column(names)
    if at is None or (line > 1 and not body):
        return False
    stated = any(name in ("rules", "layout") or name.startswith(_PREFIX) for name in names[:at])
    # A sum, a rule or a note may have been added.
    own = [row for _, row in body if not (is_total(row) or is_rule(row)) and (at == 0 or row[1:])]
    if stated:  # a damaged export may have rows that are cut short
        return len({row[at] for row in own if row[at:]}) <= 1
    return at == len(names) - 1 and len({tuple(row[at : at + 1]) for row in own}) <= 1


def read(path: PathLike) -> Stored:
    """Read the table, and move its constant assumption columns to the record."""
    header, rows, delimiter = _rows(read_text(path, reading.MAX_TABLE_BYTES), path)
    lines = [line for line, _ in rows]
    texts = {name: [cells[i] for _, cells in rows] for i, name in enumerate(header) if name}
    columns = _typed(texts, delimiter, path, lines)
    fields: dict[str, Any] = {}
    for name in texts:
        if name.startswith(_PREFIX) or (name in _BARE and _PREFIX + name not in texts):
            found = [value for value, _ in Counter(columns[name]).most_common() if value is not None]
            # Exports of different rules, pasted together, keep those columns.
            if len(set(map(_loosely, found))) <= 1:
                del columns[name]
                fields |= {name.removeprefix(_PREFIX): value for value in found[:1]}
    return Stored(columns, fields, lines=lines)


def _loosely(value: Any) -> Any:
    """A value without the differences that retyping it makes."""
    if not isinstance(value, str):
        return value
    return " ".join(unicodedata.normalize("NFKC", value).casefold().replace("’", "'").rstrip(".").split())


def _body(lines: list[str], top: int, delimiter: str, path: PathLike) -> list[_Line]:
    """The rows after line `top`. Cells that repeat, as the assumptions do, are stored once."""
    reader = csv.reader(
        (f"{line}\n" for line in [*lines[top:], ""]), delimiter=delimiter, skipinitialspace=True
    )
    with _long_cells():
        rows = [(top + reader.line_num, tuple(map(sys.intern, map(str.strip, row)))) for row in reader]
    if rows[-1][1]:  # a quote has swallowed the blank line that was added
        raise ExactRiskError(f"{path} is cut off, or a quote is not closed.", "Export it again.")
    return rows


def _rows(text: str, path: PathLike) -> tuple[list[str], list[_Line], str]:
    """The header, the rows and the delimiter. Titles above the header, and notes below the rows, are passed over."""
    if not (found := _top(text, path)):
        raise ExactRiskError(f"{path} is empty.", "Export the table again.")
    top, first = found[0]
    header, width = _header(first), len(first)
    if twice := [name for name, times in Counter(header).items() if name and times > 1]:
        raise ExactRiskError(f"{path}, line {top}: two columns are named {shown(twice[0])}.", "Rename one.")
    # The delimiter is the mark that split the header, which may end in empty cells.
    within = "".join(first)
    written = "".join(text.split("\n", top)[top - 1 - within.count("\n") : top])
    values = {mark: written.count(mark) - within.count(mark) + 1 for mark in ",;\t|"}
    delimiter = max(values, key=values.__getitem__)
    held, count = max(width, values[delimiter]), text.count("\n")
    reading.check_count(held, reading.MAX_COLUMNS_READ, "columns", path)
    reading.afford_reading(path, count * held, 4 * len(text) + 400 * count + 30 * count * held)
    repeated = tuple(first)
    body = [
        (line, cells)
        for line, cells in _body(text.split("\n"), top, delimiter, path)
        if any(cells[:held]) and cells[:width] != repeated and (width < 3 or not is_rule(cells[:held]))
    ]
    while width > 2 and body and not any(body[-1][1][1:held]) and not body[-1][1][0].isdigit():
        body.pop()  # a note under the table
    at = _title_column(header)
    if body and at is not None and is_total(last := body[-1][1]) and not any(last[at : at + 1]):
        body.pop()  # a sum that was added: the table's own rows all have the title
    for line, cells in body:
        if len(cells) < width or any(cells[held:]):
            raise ExactRiskError(
                f"{path}, line {line}: {len(cells)} values under {width} headings. "
                "The file is cut off, or a value lacks its quotes.",
                "Mend that line, or export again.",
            )
    return header, body, delimiter


def _header(cells: list[str]) -> list[str]:
    """The headings as they were exported, if they have been restyled, or else with ours mended."""
    every = list(map(folded, cells))
    if (
        _TITLES.isdisjoint(cells)
        and _TITLES & set(every)
        and (len(_KNOWN & set(every)) > 2 or reading.is_restyled(cells))
    ):
        return every
    names = [folded(cell) if re.match(r"(About|ABOUT)[\s_-]", cell) else _name(cell) for cell in cells]
    pairs = {folded(name) + EXACT: name + EXACT for name in names}
    paired = set(pairs.values())
    return [name if name in paired else pairs.get(folded(name), name) for name in names]
