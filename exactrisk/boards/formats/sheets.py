"""Rows of text from CSV and XLSX files, however a spreadsheet saved them."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.boards import limits

Row = tuple[int, list[str]]  # a line's number, and its cells without the empty ones at the end

HEADER_WITHIN = 30  # rows; a title and notes may come first


def numbered_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Each line of a text with its number, and without the spaces round it."""
    limits.check_count(text.count("\n"), limits.ROWS, "lines", source)
    return enumerate(map(str.strip, text.split("\n")), 1)


def _tidy(cells: list[str]) -> list[str]:
    cells = [cell.replace("\u200b", "").strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _csv_rows(text: str, source: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if cells := _tidy(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ExactRiskError(f"{source}, line {reader.line_num}: not a list of rows ({error}).") from None


def csv_rows(text: str, source: str, fit: Callable[[list[Row]], int]) -> list[Row]:
    """The rows that are not blank, split on the separator that `fit` scores highest."""
    limits.check_count(text.count("\n"), limits.ROWS, "rows", source)
    limits.check_count(sum(map(text.count, "\t,;|")), 4 * limits.CELLS, "cells", source)
    text = re.sub(r"(?i)\A\"?sep=.\"?", "", text)
    best = max("\t,;|", key=lambda mark: fit(list(islice(_csv_rows(text, source, mark), HEADER_WITHIN))))
    return list(_csv_rows(text, source, best))


def is_workbook(data: bytes) -> bool:
    """Whether the bytes start as an Office file's do, new or old."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_rows(data: bytes, source: str) -> dict[str, list[Row]]:
    """Each sheet's rows that are not blank."""
    if not data.startswith(b"PK"):
        raise ExactRiskError(f"{source} is an old or locked Office file.", "Save it as XLSX or CSV.")
    try:
        _check_unpacked_size(data, source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles, which are not read
            return _sheets(data, source)
    except ExactRiskError:
        raise
    except Exception as error:  # openpyxl and zipfile raise a dozen kinds on a damaged file
        raise ExactRiskError(
            f"{source} is not an XLSX workbook, or is damaged or cut off.",
            "Save it again as XLSX or CSV; if it is a zipped map, unzip it first.",
        ) from error


def _check_unpacked_size(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never yields more than a part's declared size, so the sum is a true bound.
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 2**20
            raise TooLarge(f"{source} unzips to over {most} MB, which is the limit.")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile
        tags = sum(archive.open(part).read(part.file_size).count(b"<") for part in parts)
        limits.check_count(tags, 2 * limits.XML_ELEMENTS, "XML tags", source)


def _sheets(data: bytes, source: str) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[Row]] = {}
    seen = 0
    limits.check_count(len(book.worksheets), 100, "sheets", source)
    for sheet in book.worksheets:
        rows = sheets[sheet.title] = []
        sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            seen += 1 + len(values) // 200 * 10
            limits.check_count(seen, limits.ROWS, "rows", source)
            if cells := _tidy(["" if value is None else str(value) for value in values]):
                limits.check_count(len(cells), limits.COLUMNS, "columns", source)
                rows.append((number, cells))
        # Read-only mode, which is what keeps memory low, does not report merged cells.
        with sheet._get_source() as part:
            _fill_merged(dict(rows), part.read(), source)
    return sheets


def _fill_merged(rows: dict[int, list[str]], xml: bytes, source: str) -> None:
    """Copy a merged cell's value to the other rows that it covers."""
    from openpyxl.utils.cell import range_boundaries

    covered = 0
    for area in re.findall(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"', xml):
        column, top, _, bottom = range_boundaries(area.decode())
        for value in rows.get(top, [])[column - 1 : column]:
            covered += abs(bottom - top) * column
            limits.check_count(covered, limits.CELLS, "merged cells", source)
            for cells in filter(None, map(rows.get, range(top + 1, bottom + 1))) if value else ():
                cells += [""] * (column - len(cells))
                cells[column - 1] = value
