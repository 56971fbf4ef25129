"""Columns of a table as lines over a numeric column, or as bars over a named one."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactrisk.base.errors import ExactRiskError
from exactrisk.output.plots.canvas import (
    COLOURS,
    INK,
    MARKERS,
    Canvas,
    as_counts,
    as_percent,
    floats,
    short,
    words,
)
from exactrisk.output.plots.tables import Tidy, as_text, bar_text

Series: TypeAlias = dict[str, dict[Any, Any]]  # each line's or bar's {x: y}

_MOST_PANELS = 3
_MOST_BARS = 45
_MOST_SERIES = 16
_NOT_A_SCALE = ("seat", "rank", "player")


def _panels(data: Tidy, y: Sequence[str], used: Sequence[str], lined: bool) -> list[list[str]]:
    """The columns of each panel. Chances share one; other columns may differ in unit."""
    for column in y:
        if not data.numeric(column):
            raise ExactRiskError(f"The column {column!r} does not hold numbers.", "Use it as x= or by=.")
    columns = y or data.varying([c for c in data.table.columns if c not in used and data.numeric(c)])
    chances = [column for column in columns if column in data.table.chances]
    others = [column for column in columns if column not in chances]
    if y:
        return [group for group in (chances, others) if group]
    groups = [chances[:4], *([] if chances and lined else ([column] for column in others))]
    return [group for group in groups if group][:_MOST_PANELS]


def _series(data: Tidy, x: Sequence[Any], columns: Sequence[str], by: Sequence[str]) -> Series:
    series: Series = {}
    for column in columns:
        what = words(column).lower()
        names = [f"{n} · {what}" if columns[1:] else n for n in data.labels(by)] if by else [what] * len(x)
        for name, place, value in zip(names, x, data[column], strict=True):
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
        keys += ax.plot(x[order], y[order], style, color=COLOURS[i % len(COLOURS)], ms=4, **marks)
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
        look: dict[str, Any] = {"color": COLOURS[i % len(COLOURS)], "hatch": "///" * (i // len(COLOURS))}
        keys.append(ax.barh(places, np.nan_to_num(floats(cells)), height, **look))
        ax.bar_label(keys[-1], [bar_text(cell, chance) for cell in cells], size=7.5, padding=2, color=INK)
    ax.set_yticks(range(len(names)), [textwrap.fill(short(name, 96), 52) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.margins(x=0.22)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)
    return keys


def _is_scale(data: Tidy, columns: Sequence[str]) -> bool:
    column = columns[0]
    return (
        not columns[1:] and column not in _NOT_A_SCALE and data.numeric(column) and len(set(data[column])) > 2
    )


def _distinct(data: Tidy, columns: Sequence[str]) -> bool:
    return len(set(zip(*(map(str, data[column]) for column in columns), strict=True))) == len(data.table.rows)


def draw(canvas: Canvas, data: Tidy, x: list[str], y: list[str], by: list[str]) -> Figure:
    """Columns `y` over `x`, with a line or bar for each value of `by`. What is left out is guessed."""
    if not data.table.rows:
        return as_text(canvas, data)
    if not (x or y or by) and (view := data.table.view):
        panels = [kept for panel in view.panels if (kept := list(filter(data.numeric, panel)))]
        return _drawn(canvas, data, data.varying(view.x.split()), panels, view.by.split())
    keys, asked = [key for key in data.varying(data.keys()) if key not in (*x, *by, *y)], bool(x)
    if not x:
        scales = [key for key in reversed(keys) if _is_scale(data, [key])]
        x = [max(scales, key=lambda key: len(set(data[key])))] if scales else keys or [data.table.columns[0]]
    if not by and not _distinct(data, x):
        by = [key for key in keys if key not in x]
    if asked and not _distinct(data, [*x, *by]):
        raise ExactRiskError(
            f"Several rows share one {' and '.join([*x, *by])}.",
            "Name the columns that tell them apart, with by=.",
        )
    return _drawn(canvas, data, x, _panels(data, y, [*x, *by, *data.keys()], _is_scale(data, x)), by)


def _drawn(canvas: Canvas, data: Tidy, x: list[str], panels: list[list[str]], by: list[str]) -> Figure:
    if not panels:
        return as_text(canvas, data)
    lined = _is_scale(data, x)
    places = data[x[0]] if lined else data.labels(x)
    if len(set(zip(places, data.labels(by) or [""] * len(places), strict=True))) < len(places):
        places, lined, by = [f"{i}. {name}" for i, name in enumerate(data.labels([*x, *by]), 1)], False, []
    names, notes = list(dict.fromkeys(places)), []
    drawn = [_series(data, places, columns, by) for columns in panels]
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
        chance = columns[0] in data.table.chances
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
    return canvas.finish(axes[0], data.table.title, data.about, *notes)
