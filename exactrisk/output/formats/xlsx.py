"""XLSX: real numbers under a colour scale, with fractions and names as text that no spreadsheet converts."""

from __future__ import annotations

import io
import math
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

from exactrisk.base.display import AXES
from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.base.files import PathLike, read_bytes
from exactrisk.output.formats import reading
from exactrisk.output.formats.contents import (
    EXACT,
    Contents,
    Grid,
    fraction,
    is_number,
    number,
    plain,
    refuse_over,
)
from exactrisk.output.formats.pages import SCALE
from exactrisk.output.formats.reading import MAX_TABLE_BYTES, Stored, army_label, check_count

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 1_048_575, 16_383, 2_000_000
_CELLS_READ = 3 * MAX_CELLS  # with their fractions, labels and notes
_CELL_CHARACTERS = 32_767
_PIECE = 16_000  # fits a cell even if every character counts as two
_FRACTIONS, _ABOUT, _LONG = "Fractions", "About", "Long text"
_POINTER = re.compile(rf"Too long for a cell: see the sheet {_LONG}, row ([1-9]\d*)")
_CORNERS = {" \\ ".join(axes): axes for axes in (AXES, AXES[::-1])}
_HEADING = {"bold": True, "bg_color": "#eeeeee", "num_format": "General"}
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {**_HEADING, "bottom": 1, "align": "center"},
    "label": {**_HEADING, "right": 1},
    "text": {"num_format": "@", "align": "left", "indent": 1},
    "note": {"text_wrap": True, "align": "left", "indent": 1, "valign": "top"},
    "number": {},
    "decimal": {"num_format": "0.000"},
    "near one": {"num_format": '[<1]">0.999";0.000'},
    "small": {"num_format": "0.00E+00"},
    "sure": {"num_format": "0%"},
    "chance": {"num_format": '[<0.00005]"<0.01%";[>=0.99995]">99.99%";0.00%'},
}


class _AllDigits(float):
    """XlsxWriter keeps 16 digits, and a float can need 17."""

    def __format__(self, spec: str) -> str:
        return float.__repr__(self).upper().removesuffix(".0")


def _style(value: Any, chance: bool) -> str:
    if chance:
        return "sure" if value in (0, 1) else "chance"
    if value == int(value):
        return "number"
    return "small" if abs(value) < 0.01 else "near one" if 0.999 < value < 1 else "decimal"


class _Book:
    """A workbook whose cells are written by type, so that text is never read as a formula or a link."""

    def __init__(self, file: io.BytesIO, title: str) -> None:
        import xlsxwriter

        self.book = xlsxwriter.Workbook(file, {"in_memory": True})
        # A fixed date makes the same table give the same bytes.
        self.book.set_properties(
            {"title": re.sub(r"[\x00-\x1f]", " ", title), "created": datetime(2000, 1, 1)}
        )
        self.styles = {name: self.book.add_format(style) for name, style in _STYLES.items()}
        self.long: list[str] = []

    def put(
        self, sheet: Any, row: int, column: int, value: Any, style: str = "", chance: bool = False
    ) -> None:
        value = number(value)
        if value is None or value != value:
            return
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value, self.styles[style or "number"])
        elif is_number(value) and math.isfinite(value):
            sheet.write_number(row, column, _AllDigits(value), self.styles[style or _style(value, chance)])
        else:
            text = str(value)
            if len(text.encode("utf-16-le")) > 2 * _CELL_CHARACTERS:
                self.long.append(text)
                text = f"Too long for a cell: see the sheet {_LONG}, row {len(self.long)}"
            self.text(sheet, row, column, text, style or "text")

    def text(self, sheet: Any, row: int, column: int, text: str, style: str) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # XlsxWriter would copy this into the file as its own rich-text XML
        sheet.write_string(row, column, text, self.styles[style])

    def sheet(self, name: str, header: Sequence[Any], widths: Iterable[float], frozen: int) -> Any:
        sheet = self.book.add_worksheet(name)
        for column, (heading, width) in enumerate(zip(header, widths, strict=True)):
            self.put(sheet, 0, column, heading, "heading")
            sheet.set_column(column, column, width)
        sheet.freeze_panes(1, frozen)
        sheet.repeat_rows(0)
        sheet.set_landscape()
        sheet.fit_to_pages(math.ceil(len(header) / 32), 0)
        return sheet


def _width(values: Iterable[Any], least: int = 9) -> int:
    return min(60, max([least, *(len(str(v)) + 2 for v in values if isinstance(v, str))]))


def _colour(sheet: Any, *area: int) -> None:
    scale: dict[str, Any] = {"type": "3_color_scale"}
    for point, value, colour in zip(("min", "mid", "max"), (0, 0.5, 1), SCALE, strict=True):
        scale |= {f"{point}_type": "num", f"{point}_value": value, f"{point}_color": colour}
    sheet.conditional_format(*area, scale)


def _write_grid(book: _Book, grid: Grid) -> None:
    exact = grid.cells.dtype == object and any(isinstance(cell, Fraction) for cell in grid.cells.flat)
    header = [grid.corner, *grid.columns]
    main = "Odds" if grid.is_chance else "Table"
    for name in [main, _FRACTIONS] if exact else [main]:
        widths = [_width([label], 24 if name == _FRACTIONS else 9) for label in grid.columns]
        sheet = book.sheet(name, header, [_width([grid.corner, *grid.rows]), *widths], 1)
        for row, (label, cells) in enumerate(zip(grid.rows, grid.cells, strict=True), 1):
            book.put(sheet, row, 0, label, "label")
            for column, cell in enumerate(cells.tolist(), 1):
                value = fraction(cell) if name == _FRACTIONS else cell
                book.put(sheet, row, column, value, "", grid.is_chance)
        if grid.is_chance and name != _FRACTIONS:
            _colour(sheet, 1, 1, len(grid.rows), len(grid.columns))


def _write_table(book: _Book, contents: Contents) -> None:
    (columns,) = contents.blocks()
    widths = [_width([name, *values[:200]]) + 2 for name, values in columns.items()]
    sheet = book.sheet("Table", list(columns), widths, 1)
    for column, (name, values) in enumerate(columns.items()):
        for row, value in enumerate(values, 1):
            book.put(sheet, row, column, value, "", name in contents.table.chances)
        if name in contents.table.chances and values:
            # From the least to the greatest, since each of many outcomes is small.
            scale = {"type": "2_color_scale", "min_color": SCALE[1], "max_color": SCALE[2]}
            sheet.conditional_format(1, column, len(values), column, scale)
    if columns:
        sheet.autofilter(0, 0, contents.length, len(columns) - 1)


def write(contents: Contents, path: Path) -> None:
    """Write the table, its fractions and its assumptions."""
    grid = contents.grid
    rows, columns = grid.cells.shape if grid else (contents.length, len(contents.table.columns))
    refuse_over(rows, MAX_ROWS, "rows", "a spreadsheet")
    refuse_over(columns, MAX_COLUMNS if grid else MAX_COLUMNS // 2, "columns", "a spreadsheet")
    refuse_over(rows * columns, MAX_CELLS, "cells", "an XLSX export")
    file = io.BytesIO()
    book = _Book(file, contents.title)
    if grid:
        _write_grid(book, grid)
    else:
        _write_table(book, contents)
    fields = contents.record()
    sheet = book.sheet(_ABOUT, ["about", "value"], [_width(fields, 14), 100], 0)
    for row, (key, value) in enumerate(fields.items(), 1):
        book.put(sheet, row, 0, key, "label")
        near_one = isinstance(value, float) and 0.999 < value < 1
        book.put(sheet, row, 1, value, "text" if key.endswith(EXACT) else "near one" if near_one else "note")
    if book.long:
        sheet = book.book.add_worksheet(_LONG)
        for row, text in enumerate(book.long):
            for column, start in enumerate(range(0, len(text), _PIECE)):
                book.text(sheet, row, column, text[start : start + _PIECE], "text")
    book.book.close()
    path.write_bytes(file.getvalue())


def is_export(path: Path) -> bool:
    """Whether a workbook has the fixed date that makes an export's bytes repeat."""
    with (
        suppress(OSError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(path) as book,
        book.open("docProps/core.xml") as facts,
    ):
        return b">2000-01-01T00:00:00Z<" in facts.read(2**16)
    return False


def _check_size(archive: zipfile.ZipFile, path: PathLike) -> None:
    """Count what the workbook holds, which is far quicker than reading it."""
    size = sum(part.file_size for part in archive.infolist())
    check_count(size, MAX_TABLE_BYTES, "unpacked bytes", path)
    tags = cells = 0
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # zipfile does not unpack the others a piece at a time
        rows = 0
        with archive.open(part) as file:
            while piece := file.read(2**20):
                tags, rows = tags + piece.count(b"<"), rows + piece.count(b"<row")
                cells += sum(map(piece.count, (b"<c ", b"<c>", b"<c/")))
                check_count(rows, MAX_ROWS + 1, "rows", path)
                check_count(cells, _CELLS_READ, "cells", path)
                check_count(tags, reading.MAX_VALUES_READ, "XML tags", path)
    reading.afford_reading(path, cells, size + 50 * tags)


def _sheets(path: PathLike) -> dict[str, list[tuple[Any, ...]]]:
    import openpyxl

    file = io.BytesIO(read_bytes(path, MAX_TABLE_BYTES))
    ours = {name.lower(): name for name in ("Odds", "Table", _FRACTIONS, _ABOUT, _LONG)}
    sheets: dict[str, list[tuple[Any, ...]]] = {}
    cells = 0
    try:
        _check_size(zipfile.ZipFile(file), path)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                rows = sheets[ours.get(sheet.title.lower(), sheet.title)] = []
                sheet.reset_dimensions()  # the size that a sheet claims is often wrong
                # The gaps before a far-off cell are not in the file, but are filled in here.
                for row in sheet.iter_rows(values_only=True):
                    rows.append(row)
                    check_count(len(rows), MAX_ROWS + 1, "rows", path)
                    check_count(cells := cells + (len(row) or 1), _CELLS_READ, "cells", path)
        return sheets
    except TooLarge:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in zipfile, XML or openpyxl
        raise ExactRiskError(f"{path} is not an XLSX workbook, or is cut off.", "Export it again.") from error


def _axes(corner: Any) -> tuple[str, str] | None:
    """Which side is down a grid and which is across, if this is its corner."""
    return _CORNERS.get(" ".join(str(corner).lower().split()))


def _block(rows: list[tuple[Any, ...]], long: list[str], path: PathLike) -> list[list[Any]]:
    """A sheet's header and rows, with long text joined up, and without blank rows or titles."""

    def whole(cell: Any) -> Any:
        pointer = _POINTER.fullmatch(cell) if isinstance(cell, str) else None
        return long[int(pointer[1]) - 1] if pointer and int(pointer[1]) <= len(long) else plain(cell)

    filled = [(sum(cell is not None for cell in row), row) for row in rows]
    filled = [(count, row) for count, row in filled if count]
    if not filled:
        return [[]]
    top = max(range(min(20, len(filled))), key=lambda i: (bool(_axes(filled[i][1][0])), filled[i][0]))
    kept = [i for i, heading in enumerate(filled[top][1]) if heading is not None]
    if _axes(filled[top][1][0]) and len(filled) > top + 1:
        headed = set(kept)
        if bare := [i for i, cell in enumerate(filled[top + 1][1]) if is_number(cell) and i not in headed]:
            raise ExactRiskError(
                f"{path}: column {bare[0] + 1} has numbers but no army above them.", "Fill it in."
            )
    check_count(len(kept) * len(filled), _CELLS_READ, "cells", path)
    return [[whole(row[i]) if i < len(row) else None for i in kept] for _, row in filled[top:]]


def _tidy_columns(header: list[Any], rows: list[list[Any]]) -> dict[str, list[Any]]:
    names = list(map(str, header))
    if reading.is_restyled(names):
        names = list(map(reading.folded, names))
    exact = [i for i, name in enumerate(names) if name.endswith(EXACT)]
    # A row of units or a sum that was added has no fractions, as the table's own rows have.
    if rows and exact and reading.is_rule(rows[0]):
        rows = rows[1:]
    if rows and exact and reading.is_total(rows[-1]) and all(rows[-1][i] is None for i in exact):
        rows = rows[:-1]
    return {name: [row[i] for row in rows] for i, name in enumerate(names)}


def read(path: PathLike) -> Stored:
    """Read the table, with the sheets that hold its fractions and assumptions."""
    sheets = _sheets(path)
    long = ["".join(str(piece or "") for piece in row) for row in sheets.pop(_LONG, [])]
    fields = {str(row[0]): row[1] for row in _block(sheets.pop(_ABOUT, []), long, path)[1:] if len(row) > 1}
    fractions = _block(sheets.pop(_FRACTIONS, []), long, path)
    header, *rows = _block(
        sheets.get("Odds") or sheets.get("Table") or next(iter(sheets.values()), []), long, path
    )
    axes = _axes(header[0]) if header else None
    if axes is None:
        return Stored(_tidy_columns(header, rows), fields)
    # Fractions are found by their labels, since one sheet may have been sorted and the other not.
    texts = {
        (army_label(row[0]), army_label(top)): cell
        for row in fractions[1:]
        for top, cell in zip(fractions[0], row, strict=True)
    }
    value = "win" if "Odds" in sheets else "value"
    pairs = list(product([army_label(row[0]) for row in rows], map(army_label, header[1:])))
    if texts and (stray := next((pair for pair in pairs if pair not in texts), None)):
        raise ExactRiskError(
            f"{path}: the sheet {_FRACTIONS} has no cell for {shown(stray[0])} v {shown(stray[1])}.",
            "Remove what was added to the table, or delete that sheet to read floats.",
        )
    columns = {
        axes[0]: [down for down, _ in pairs],
        axes[1]: [across for _, across in pairs],
        value: [cell for row in rows for cell in row[1:]],
        value + EXACT: list(map(texts.get, pairs)),
    }
    return Stored(columns, fields | {"layout": "grid"})
