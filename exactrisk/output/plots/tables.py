"""Any tidy table: its columns as a plot reads them, and the drawings that need no guess."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from exactrisk.base.chance import Exact, percent
from exactrisk.base.display import Table, table_text
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.output.plots import grids
from exactrisk.output.plots.canvas import (
    Canvas,
    is_number,
    short,
    words,
)


@dataclass(frozen=True)
class Tidy:
    """A table by columns, with its assumptions."""

    table: Table
    about: Mapping[str, Any]

    def __getitem__(self, column: str) -> list[Any]:
        if column not in self.table.columns:
            raise unknown("column", column, self.table.columns)
        place = self.table.columns.index(column)
        return [row[place] for row in self.table.rows]

    def numeric(self, column: str) -> bool:
        """Whether a column holds numbers, and otherwise only gaps."""
        cells = [cell for cell in self[column] if cell is not None and cell == cell]
        return bool(cells) and all(map(is_number, cells))

    def keys(self) -> list[str]:
        """The first columns, as many as tell the rows apart, but never the last one with numbers."""
        columns = list(self.table.columns)
        last = max((i for i, column in enumerate(columns) if self.numeric(column)), default=0)
        for count in range(1, max(last, 1) + 1):
            if count < len(columns) and columns[count - 1] in self.table.chances and count > 1:
                return columns[: count - 1]
            if len({tuple(map(str, row[:count])) for row in self.table.rows}) == len(self.table.rows):
                return columns[:count]
        return columns[: max(last, 1)]

    def varying(self, columns: Sequence[str]) -> list[str]:
        """Those of `columns` that have more than one value, or else all of them."""
        return [column for column in columns if len(set(map(str, self[column]))) > 1] or list(columns)

    def labels(self, columns: Sequence[str]) -> list[str]:
        """Each row's name."""
        # A bare number beside another name would not say what it counts.
        prefixes = [f"{words(c).lower()} " if len(columns) > 1 and self.numeric(c) else "" for c in columns]
        return [
            " · ".join(prefix + short(cell, 80) for prefix, cell in zip(prefixes, cells, strict=True))
            for cells in zip(*map(self.__getitem__, columns), strict=True)
        ]


def bar_text(cell: Any, chance: bool) -> str:
    """A value as it is printed at the end of its bar."""
    if not is_number(cell) or cell != cell or (isinstance(cell, float) and math.isinf(cell)):
        return short(cell)
    if chance:
        return percent(cell, 1)
    size = abs(cell)
    if 0 < size < 0.1 or size >= 1e15:
        return format(Exact(cell), ".2g")
    return f"{float(cell):,.{0 if size >= 1000 else 2}f}".removesuffix(".00")


def as_text(canvas: Canvas, data: Tidy) -> Figure:
    """A table with no numbers to draw, in print."""
    lines = [short(line, 95) for line in table_text(data.table, 30)] if data.table.rows else ["(no rows)"]
    ax = canvas.axes(7, 0.9 + 0.14 * len(lines))
    ax.text(0, 1, "\n".join(lines), family="monospace", size=8, va="top", in_layout=False)
    ax.set_axis_off()
    return canvas.finish(ax, data.table.title, data.about)


def grid(canvas: Canvas, data: Tidy, x: str, y: str, value: str) -> Figure:
    """One column as a heat map over two others."""
    cells = dict(zip(zip(data[y], data[x], strict=True), data[value], strict=True))
    if len(cells) < len(data.table.rows):
        raise ExactRiskError(
            f"Several rows share one {x} and {y}.", "Keep one row for each, with .to_frame()."
        )
    rows, columns = (
        sorted(set(data[name])) if all(map(is_number, data[name])) else list(dict.fromkeys(data[name]))
        for name in (y, x)
    )
    frame = pd.DataFrame(
        [[cells.get((row, column)) for column in columns] for row in rows],
        pd.Index(rows, name=y),
        pd.Index(columns, name=x),
        dtype=object,
    )
    if data.numeric(value):
        draw = grids.odds if value in data.table.chances else grids.amounts
        return draw(canvas, frame, data.table.title, data.about, words(value))
    ax = canvas.axes(*grids.grid_size(frame, key=2.4))
    order = list(dict.fromkeys(map(short, data[value])))
    note = grids.categories(
        canvas, ax, frame.map(lambda cell: None if cell is None else short(cell)), order, words(value)
    )
    return canvas.finish(ax, data.table.title, data.about, note)
