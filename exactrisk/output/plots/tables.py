"""Any table: lines over a numeric column, bars over a named one, a heat map, or else its text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactrisk.base.chance import Exact, percent
from exactrisk.base.display import Table, table_text
from exactrisk.base.errors import ExactRiskError
from exactrisk.output.plots import grids
from exactrisk.output.plots.canvas import (
    COLOURS,
    INK,
    MARKERS,
    About,
    Canvas,
    as_counts,
    as_percent,
    colour_at,
    floats,
    is_number,
    short,
    words,
)

Series: TypeAlias = dict[str, dict[Any, Any]]  # each line's or bar's {x: y}

_MOST_PANELS = 3
_MOST_BARS = 45
_MOST_SERIES = 16
_NOT_A_SCALE = ("seat", "rank", "player")


def _numeric(table: Table, column: str) -> bool:
    """Whether a column holds numbers, and otherwise only gaps."""
    cells = [cell for cell in table.column(column) if cell is not None and cell == cell]
    return bool(cells) and all(map(is_number, cells))


def _keys(table: Table) -> list[str]:
    """The first columns, as many as tell the rows apart, but never the last one with numbers."""
    columns = list(table.columns)
    last = max((i for i, column in enumerate(columns) if _numeric(table, column)), default=0)
    for count in range(1, max(last, 1) + 1):
        if count < len(columns) and columns[count - 1] in table.chances and count > 1:
            return columns[: count - 1]
        if _distinct(table, columns[:count]):
            return columns[:count]
    return columns[: max(last, 1)]


def _varying(table: Table, columns: Sequence[str]) -> list[str]:
    """Those of `columns` that have more than one value, or else all of them."""
    return [column for column in columns if len(set(map(str, table.column(column)))) > 1] or list(columns)


def row_labels(table: Table, columns: Sequence[str]) -> list[str]:
    """Each row's name, from these columns."""
    # A bare number beside another name would not say what it counts.
    prefixes = [f"{words(c).lower()} " if len(columns) > 1 and _numeric(table, c) else "" for c in columns]
    return [
        " · ".join(prefix + short(cell, 80) for prefix, cell in zip(prefixes, cells, strict=True))
        for cells in zip(*map(table.column, columns), strict=True)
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


def as_text(canvas: Canvas, table: Table, about: About) -> Figure:
    """A table with no numbers to draw, in print."""
    lines = [short(line, 95) for line in table_text(table, 30)] if table.rows else ["(no rows)"]
    ax = canvas.axes(7, 0.9 + 0.14 * len(lines))
    ax.text(0, 1, "\n".join(lines), family="monospace", size=8, va="top", in_layout=False)
    ax.set_axis_off()
    return canvas.finish(ax, table.title, about)


def grid(canvas: Canvas, table: Table, about: About, x: str, y: str, value: str) -> Figure:
    """One column as a heat map over two others."""
    cells = dict(zip(zip(table.column(y), table.column(x), strict=True), table.column(value), strict=True))
    if len(cells) < len(table.rows):
        raise ExactRiskError(
            f"Several rows share one {x} and {y}.", "Keep one row for each, with .to_frame()."
        )
    rows, columns = (
        sorted(set(table.column(name)))
        if all(map(is_number, table.column(name)))
        else list(dict.fromkeys(table.column(name)))
        for name in (y, x)
    )
    frame = pd.DataFrame(
        [[cells.get((row, column)) for column in columns] for row in rows],
        pd.Index(rows, name=y),
        pd.Index(columns, name=x),
        dtype=object,
    )
    if _numeric(table, value):
        draw = grids.odds if value in table.chances else grids.amounts
        return draw(canvas, frame, table.title, about, words(value))
    order = list(dict.fromkeys(map(short, table.column(value))))
    named = frame.map(lambda cell: None if cell is None else short(cell))
    ax, note = grids.categories(canvas, named, order, words(value))
    return canvas.finish(ax, table.title, about, note)


def _panels(table: Table, y: Sequence[str], used: Sequence[str], lined: bool) -> list[list[str]]:
    """The columns of each panel. Chances share one; other columns may differ in unit."""
    for column in y:
        if not _numeric(table, column):
            raise ExactRiskError(f"The column {column!r} does not hold numbers.", "Use it as x= or by=.")
    columns = y or _varying(table, [c for c in table.columns if c not in used and _numeric(table, c)])
    chances = [column for column in columns if column in table.chances]
    others = [column for column in columns if column not in chances]
    if y:
        return [group for group in (chances, others) if group]
    groups = [chances[:4], *([] if chances and lined else ([column] for column in others))]
    return [group for group in groups if group][:_MOST_PANELS]


def _series(table: Table, x: Sequence[Any], columns: Sequence[str], by: Sequence[str]) -> Series:
    series: Series = {}
    for column in columns:
        what = words(column).lower()
        names = (
            [f"{n} · {what}" if columns[1:] else n for n in row_labels(table, by)] if by else [what] * len(x)
        )
        for name, place, value in zip(names, x, table.column(column), strict=True):
            if place in series.setdefault(name, {}):
                raise ExactRiskError(
                    f"Several rows share {short(place)}.", "Name the columns that tell them apart, with by=."
                )
            series[name][place] = value
    return series


def _lines(ax: Axes, series: Series, chance: bool) -> list[Any]:
    keys = []
    for i, points in enumerate(series.values()):
        x, y = floats(list(points)), floats(list(points.values()))
        order, style = x.argsort(), ("-", "--")[i // len(COLOURS) % 2]
        marks: dict[str, Any] = {"marker": MARKERS[i % len(MARKERS)], "markevery": math.ceil(len(x) / 30)}
        keys += ax.plot(x[order], y[order], style, color=colour_at(i), ms=4, **marks)
    for axis, place in ((ax.xaxis, 0), (ax.yaxis, 1)):
        drawn = np.concatenate([key.get_xydata()[:, place] for key in keys])  # type: ignore[index]
        if not (chance and place) and not (drawn % 1 > 0).any():
            as_counts(axis)
    ax.grid()
    return keys


def _bars(ax: Axes, series: Series, names: Sequence[str], chance: bool) -> list[Any]:
    keys, height = [], 0.8 / len(series)
    for i, points in enumerate(series.values()):
        cells = [points.get(name) for name in names]
        places = np.arange(len(names)) - 0.4 + (i + 0.5) * height
        look: dict[str, Any] = {"color": colour_at(i), "hatch": "///" * (i // len(COLOURS))}
        keys.append(ax.barh(places, np.nan_to_num(floats(cells)), height, **look))
        ax.bar_label(keys[-1], [bar_text(cell, chance) for cell in cells], size=7.5, padding=2, color=INK)
    ax.set_yticks(range(len(names)), [textwrap.fill(short(name, 96), 52) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.margins(x=0.22)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)
    return keys


def _is_scale(table: Table, columns: Sequence[str]) -> bool:
    column = columns[0]
    return (
        not columns[1:]
        and column not in _NOT_A_SCALE
        and _numeric(table, column)
        and len(set(table.column(column))) > 2
    )


def _distinct(table: Table, columns: Sequence[str]) -> bool:
    names = zip(*(map(str, table.column(column)) for column in columns), strict=True)
    return len(set(names)) == len(table.rows)


def draw(canvas: Canvas, table: Table, about: About, x: list[str], y: list[str], by: list[str]) -> Figure:
    """Columns `y` over `x`, with a line or bar for each value of `by`. What is left out is guessed."""
    if not table.rows:
        return as_text(canvas, table, about)
    if not (x or y or by) and (chart := table.chart):
        panels = [kept for panel in chart.panels if (kept := [c for c in panel if _numeric(table, c)])]
        return _drawn(canvas, table, about, _varying(table, chart.x.split()), panels, chart.by.split())
    keys, asked = [key for key in _varying(table, _keys(table)) if key not in (*x, *by, *y)], bool(x)
    if not x:
        scales = [key for key in reversed(keys) if _is_scale(table, [key])]
        finest = max(scales, key=lambda key: len(set(table.column(key))), default=None)
        x = [finest] if finest is not None else (keys or [table.columns[0]])
    if not by and not _distinct(table, x):
        by = [key for key in keys if key not in x]
    if asked and not _distinct(table, [*x, *by]):
        raise ExactRiskError(
            f"Several rows share one {' and '.join([*x, *by])}.",
            "Name the columns that tell them apart, with by=.",
        )
    panels = _panels(table, y, [*x, *by, *_keys(table)], _is_scale(table, x))
    return _drawn(canvas, table, about, x, panels, by)


def _drawn(
    canvas: Canvas, table: Table, about: About, x: list[str], panels: list[list[str]], by: list[str]
) -> Figure:
    if not panels:
        return as_text(canvas, table, about)
    lined = _is_scale(table, x)
    places = table.column(x[0]) if lined else row_labels(table, x)
    if len(set(zip(places, row_labels(table, by) or [""] * len(places), strict=True))) < len(places):
        places = [f"{i}. {name}" for i, name in enumerate(row_labels(table, [*x, *by]), 1)]
        lined, by = False, []
    names, notes = list(dict.fromkeys(places)), []
    drawn = [_series(table, places, columns, by) for columns in panels]
    if (count := max(map(len, drawn))) > _MOST_SERIES:
        drawn = [dict(list(series.items())[:_MOST_SERIES]) for series in drawn]
        notes.append(f"The first {_MOST_SERIES} of {count:,} series are drawn.")
    thickness = max(map(len, drawn))
    if not lined and len(names) > (most := max(8, _MOST_BARS // thickness)):
        notes.append(f"The first {most} of {len(names):,} are drawn.")
        names = names[:most]
    row = max(0.16 * thickness + 0.05, 0.32 if not lined and max(map(len, names)) > 52 else 0.22)
    height = 3.9 if lined else 1.6 + row * max(len(names), 3)
    axes = canvas.panels(len(panels), 5.7 + 1.3 * len(panels), height, share_y=not lined)
    for ax, columns, series in zip(axes, panels, drawn, strict=False):
        chance = columns[0] in table.chances
        handles = _lines(ax, series, chance) if lined else _bars(ax, series, names, chance)
        along, measured = (ax.xaxis, ax.yaxis) if lined else (ax.yaxis, ax.xaxis)
        label = "Chance" if chance and columns[1:] else words(", ".join(columns))
        measured.set_label_text(textwrap.fill(label, 40 if lined else 60 // len(axes) + 6))
        along.set_label_text(
            textwrap.fill(words(" · ".join(x)), 20 + len(names)) if lined or ax is axes[0] else ""
        )
        if chance:
            as_percent(measured)
        if len(series) > 1 and (columns[1:] or ax is axes[-1]):
            canvas.legend(ax, handles, list(series), "" if columns[1:] else words(" · ".join(by)))
    return canvas.finish(axes[0], table.title, about, *notes)
