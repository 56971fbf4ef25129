"""Plain CSV: one header, and the assumptions in columns. It is read back however it was re-saved."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.file_kinds import opening
from exactrisk.base.files import PathLike, read_text
from exactrisk.output.formats.contents import AXES, Contents, refuse_over
from exactrisk.output.formats.csv_cells import guarded, typed, unguarded
from exactrisk.output.formats.limits import MAX_COLUMNS_READ, MAX_TABLE_BYTES, afford_reading, check_count
from exactrisk.output.formats.retyped import folded, is_restyled, is_rule, is_total
from exactrisk.output.formats.tidy import EXACT, blocks, record

if TYPE_CHECKING:
    from exactrisk.output.formats.restoring import Stored

MAX_ROWS = 2_000_000
# These assumptions head their own columns. Any other, or one whose name the table uses, has the prefix.
_BARE = ("rules", "play", "count", "exact", "method", "error_bound", "title", "layout")
_PREFIX = "about_"
_TITLES = {"title", "about_title"}  # every export has one of these columns
_KNOWN = {*_BARE, *AXES, "win", "chance", "value"}


def write(contents: Contents, path: Path) -> None:
    """Write the tidy table."""
    refuse_over(contents.length, MAX_ROWS, "rows", "a CSV export")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for part, columns in enumerate(blocks(contents)):
            if part == 0:
                about = _about_columns(record(contents), columns)
                writer.writerow(map(guarded, [*columns, *about]))
                same = tuple(map(guarded, about.values()))
            safe = [v if _holds_fractions(name, v) else map(guarded, v) for name, v in columns.items()]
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


def is_export(path: Path) -> bool:
    """Whether a file has one title on all its rows, last or beside other assumptions, however it was re-saved."""
    text = opening(path)
    for mark in ",;\t|":
        rows = [row for _, row in islice(_records(text, mark, path), 40)]
        for n, row in enumerate(rows[:20]):
            names, body = [folded(cell) for cell in row], rows[n + 1 :]
            at = max((i for i, name in enumerate(names) if name in _TITLES), default=None)
            if at is None or (n and not body):
                continue
            stated = any(name in ("rules", "layout") or name.startswith(_PREFIX) for name in names[:at])
            # A sum, a rule or a note may have been added.
            own = (each for each in body if not (is_total(each) or is_rule(each)) and any(each[bool(at) :]))
            if (stated or not any(names[at + 1 :])) and len({each[at] for each in own if each[at:]}) <= 1:
                return True
    return False


def read(path: PathLike) -> Stored:
    """Read the table, and move its constant assumption columns to the record."""
    from exactrisk.output.formats.restoring import Stored

    header, rows, lines, delimiter = _rows(read_text(path, MAX_TABLE_BYTES), path)
    texts = {name: [row[i] for row in rows] for i, name in enumerate(header) if name}
    columns = typed(texts, delimiter, path, lines)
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


def _records(text: str, delimiter: str, path: PathLike) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row that is not blank, with its line."""
    lines = (line[0] for line in re.finditer(r".*\n?", text))  # StringIO would take four bytes a character
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    shared: dict[str, str] = {}  # the assumptions repeat on every row
    limit = csv.field_size_limit(max(len(text), csv.field_size_limit()))
    try:
        for row in reader:
            cells = tuple(shared.setdefault(cell, cell) for cell in map(str.strip, row))
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ExactRiskError(f"{path}, line {reader.line_num}: {error}.", "Export it again.") from error
    finally:
        csv.field_size_limit(limit)


def _name(cell: str) -> str:
    """A heading. Ours are known in any case, and with spaces for underscores."""
    return folded(cell) if folded(cell).removesuffix(EXACT) in _KNOWN else unguarded(cell)


def _rows(text: str, path: PathLike) -> tuple[list[str], list[tuple[str, ...]], list[int], str]:
    """The header, the rows, their lines and the delimiter. Titles above the header are passed over."""
    # In a file that is not an export, the header is the first of the fullest rows.
    candidates = [
        (
            bool(_TITLES & set(map(_name, row))) and len(row) > 1,
            sum(map(bool, row)),
            -n,
            mark,
        )
        for mark in ",;\t|"
        for n, row in islice(_records(text[:1_000_000], mark, path), 20)
    ]
    if not candidates:
        raise ExactRiskError(f"{path} is empty.", "Export the table again.")
    *_, start, delimiter = max(candidates, key=lambda candidate: candidate[:3])
    rows, marks = text.count("\n"), text.count(delimiter)
    afford_reading(path, rows + marks, 2 * len(text) + 400 * rows + 30 * marks)
    records = (found for found in _records(text, delimiter, path) if found[0] >= -start)
    top, first = next(records, (-start, ()))
    check_count(len(first), MAX_COLUMNS_READ, "columns", path)
    header = _header(first)
    if twice := [name for name, times in Counter(header).items() if name and times > 1]:
        raise ExactRiskError(f"{path}, line {top}: two columns are named {shown(twice[0])}.", "Rename one.")
    width = max((i + 1 for i, name in enumerate(header) if name), default=0)
    body = [(line, row) for line, row in records if row != first and (width < 3 or not is_rule(row))]
    while width > 2 and body and not any(body[-1][1][1:]) and not body[-1][1][0].isdigit():
        body.pop()  # a note under the table
    titles = [i for i, name in enumerate(header) if name in _TITLES]
    if body and titles and is_total(last := body[-1][1]) and not any(last[titles[-1] :][:1]):
        body.pop()  # a sum that was added: the table's own rows all have the title
    for line, row in body:
        if len(row) < width or any(row[len(header) :]):
            raise ExactRiskError(
                f"{path}, line {line}: {len(row)} values under {width} headings. "
                "The file is cut off, or a value lacks its quotes.",
                "Mend that line, or export again.",
            )
    return header[:width], [row for _, row in body], [line for line, _ in body], delimiter


def _header(cells: tuple[str, ...]) -> list[str]:
    """The headings as they were exported, if they have been restyled, or else with ours mended."""
    every = list(map(folded, cells))
    if (
        _TITLES.isdisjoint(cells)
        and _TITLES & set(every)
        and (len(_KNOWN & set(every)) > 2 or is_restyled(list(cells)))
    ):
        return every
    names = [folded(cell) if re.match(r"(About|ABOUT)[\s_-]", cell) else _name(cell) for cell in cells]
    pairs = {folded(name) + EXACT: name + EXACT for name in names}
    paired = set(pairs.values())
    return [name if name in paired else pairs.get(folded(name), name) for name in names]
