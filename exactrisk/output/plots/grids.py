"""Heat maps: odds with their break-even line, differences between variants, and any other grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patches import Patch

from exactrisk.base.chance import percent
from exactrisk.base.errors import ExactRiskError
from exactrisk.output.plots.canvas import COLOURS, INK, SIDES, About, Canvas, as_percent, floats, short, words

_MOST_DRAWN = 600  # rows or columns: no picture has the pixels for more
_MOST_NAMED = 45
_HATCHES = ("", "///", "...", "xxx", "\\\\\\", "+++")


def _named(labels: Sequence[Any]) -> bool:
    return any(len(short(label)) > 5 and isinstance(label, str) for label in labels)


def _ticks(axis: Axis, labels: Sequence[Any]) -> None:
    places: Sequence[int] = range(0, len(labels), math.ceil(len(labels) / _MOST_NAMED))
    if not _named(labels) and len(labels) > 20:
        step = next(s * 10**k for k in range(9) for s in (1, 2, 5) if len(labels) / (s * 10**k) <= 12)
        round_ones = [i for i, label in enumerate(labels) if isinstance(label, int) and label % step == 0]
        places = round_ones if 2 <= len(round_ones) <= 13 else range(0, len(labels), step)
    axis.set_ticks(places, [short(labels[i]) for i in places])
    axis.set_tick_params(length=0, labelsize=7.5 if _named(labels) else 8.5)
    if axis is axis.axes.xaxis and _named(labels):
        axis.set_tick_params(labelrotation=90)


def _size(frame: pd.DataFrame, key: float = 1.3) -> tuple[float, float]:
    """Inches for a grid, its labels and its key."""
    inches = []
    for along, across, spare in ((frame.columns, frame.index, key + 0.6), (frame.index, frame.columns, 1.3)):
        margin = 0.06 * max(len(short(label)) for label in across) if _named(list(across)) else 0
        named = 0.15 * min(len(along), _MOST_NAMED) if _named(list(along)) else 0
        inches.append(max(min(max(0.4 * len(along), 2.6), 5.2), named) + margin + spare)
    return max(inches[0], 6.0), inches[1]


def _image(ax: Axes, frame: pd.DataFrame, values: np.ndarray, **colours: Any) -> AxesImage:
    image = ax.imshow(values, origin="lower", aspect="auto", interpolation="nearest", **colours)
    _ticks(ax.xaxis, frame.columns.tolist())
    _ticks(ax.yaxis, frame.index.tolist())
    ax.set(xlabel=words(frame.columns.name or "column"), ylabel=words(frame.index.name or "row"))
    ax.spines[:].set_visible(False)
    return image


def _thinned(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    if frame.empty:
        raise ExactRiskError("The table is empty, so there is nothing to draw.", "Keep a row and a column.")
    rows, columns = (math.ceil(size / _MOST_DRAWN) for size in frame.shape)
    note = f"One row in {rows} and one column in {columns} are drawn." if rows * columns > 1 else ""
    return frame.iloc[rows - 1 :: rows, columns - 1 :: columns], note


def _values(frame: pd.DataFrame) -> np.ndarray:
    cells = frame.to_numpy()
    return cells if cells.dtype == float else floats(cells.ravel().tolist()).reshape(frame.shape)


def _write_cells(image: AxesImage, values: np.ndarray, texts: Sequence[str]) -> None:
    """Print each cell's value, where there is room."""
    ax: Any = image.axes
    width, height = ax.get_position().size * ax.figure.figure.get_size_inches() * 72 / values.shape[::-1]
    size = min(8.5, height * 0.62, width / (0.62 * max(map(len, texts)) + 0.3))
    if size < 5.5:
        return
    for (row, column), text in zip(np.ndindex(values.shape), texts, strict=True):
        if np.isfinite(values[row, column]):
            light = np.dot(image.to_rgba(values[row, column])[:3], (0.3, 0.59, 0.11)) > 0.52
            ax.text(column, row, text, size=size, ha="center", va="center", color=INK if light else "white")


def _border(ax: Axes, inside: np.ndarray, known: np.ndarray) -> LineCollection | None:
    """A line along the cells' edges, around those `inside`."""
    across = np.argwhere((inside[1:] != inside[:-1]) & known[1:] & known[:-1])
    up = np.argwhere((inside[:, 1:] != inside[:, :-1]) & known[:, 1:] & known[:, :-1])
    segments = [((x - 0.5, y + 0.5), (x + 0.5, y + 0.5)) for y, x in across]
    segments += [((x + 0.5, y - 0.5), (x + 0.5, y + 0.5)) for y, x in up]
    if not segments:
        return None
    line = LineCollection(segments, color=INK, linewidth=1.6, capstyle="projecting", label="break-even")
    ax.add_collection(line, autolim=False)
    return line


def _bar(ax: Axes, image: AxesImage, label: str) -> Any:
    bar: Any = ax.figure.colorbar(image, ax=ax, label=label, aspect=28, pad=0.02)
    bar.outline.set_visible(False)
    return bar


def odds(canvas: Canvas, frame: pd.DataFrame, title: str, about: About, label: str) -> Figure:
    """Chances, with a line around those of at least a half. The line is decided before rounding."""
    frame, note = _thinned(frame)
    ax, values = canvas.axes(*_size(frame)), _values(frame)
    image = _image(ax, frame, values, cmap=SIDES, vmin=0, vmax=1)
    bar, known, cells = _bar(ax, image, label), np.isfinite(values), frame.to_numpy()
    as_percent(bar.ax.yaxis)
    bar.set_ticks([0, 0.25, 0.5, 0.75, 1])
    ahead = values > 0.5
    for row, column in np.argwhere(values == 0.5):
        ahead[row, column] = cells[row, column] >= Fraction(1, 2)
    if line := _border(ax, ahead, known):
        bar.ax.axhline(0.5, color=INK, linewidth=1.6)
        key = "break-even line: 50% or more on the blue side"
        ax.legend([line], [key], loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, borderpad=0.1)
    if values.size <= 900:
        texts = [percent(p, 0)[:-1] if ok else "" for p, ok in zip(cells.flat, known.flat, strict=True)]
        _write_cells(image, values, texts)
    return canvas.finish(ax, title, about, note)


def amounts(
    canvas: Canvas, frame: pd.DataFrame, title: str, about: About, label: str, signed: bool = False
) -> Figure:
    """Any numbers. Where they have both signs, or are `signed`, white is zero."""
    frame, note = _thinned(frame)
    ax, values = canvas.axes(*_size(frame)), _values(frame)
    finite = values[np.isfinite(values)]
    reach = np.abs(finite).max(initial=0) or 1
    signed = signed or finite.min(initial=0) < 0
    colours = {"cmap": SIDES, "vmin": -reach, "vmax": reach} if signed else {"cmap": "viridis"}
    image = _image(ax, frame, values, **colours)
    _bar(ax, image, label)
    if values.size <= 900:
        whole = bool((finite == finite.round()).all())
        places = 0 if whole or reach >= 20 else min(4, 1 - math.floor(math.log10(reach)))
        texts = [f"{v:{'+' if signed and round(v, places) else 'z'}.{places}f}" for v in values.flat]
        _write_cells(image, values, texts)
    return canvas.finish(ax, title, about, note)


def difference(canvas: Canvas, frame: pd.DataFrame, other: pd.DataFrame) -> Figure:
    """One win table less another, in points of chance."""
    if frame.shape != other.shape or frame.index.name != other.index.name:
        raise ExactRiskError(
            "The two tables have different rows or columns.", "Solve both for the same armies."
        )
    note = ""
    if set(frame.index) == set(other.index) and set(frame.columns) == set(other.columns):
        if not (other.index.has_duplicates or other.columns.has_duplicates):
            other = other.loc[frame.index, frame.columns]
    else:
        last = " with ".join(f"{each.index[-1]} v {each.columns[-1]}" for each in (frame, other))
        note = f"cells are matched by place, as {last}"
    cells = (frame.to_numpy() - other.to_numpy()) * 100
    ours, theirs = dict(frame.attrs), dict(other.attrs)
    if "stops" in ours or "stops" in theirs:
        ours, theirs = ({"stops": "at the end"} | about for about in (ours, theirs))
    about = {
        key: value if theirs.get(key, value) == value else f"{value}, less {theirs[key]}"
        for key, value in ours.items()
        if key in ("rules", "play", "count", "stops")
    }
    about["exact"] = all(isinstance(cell, Fraction) for cell in cells.flat)
    if note:
        about["note"] = note
    title = "How the attacker's chance changes"
    changes = pd.DataFrame(cells, frame.index, frame.columns)
    return amounts(canvas, changes, title, about, "Change in the chance to win (points)", signed=True)


def categories(
    canvas: Canvas, frame: pd.DataFrame, order: Sequence[str], label: str, key: float = 2.4
) -> tuple[Axes, str]:
    """A grid of choices, and any note for its caption. Past the colours, hatching tells them apart."""
    ax = canvas.axes(*_size(frame, key))
    frame, note = _thinned(frame)
    places = {name: i for i, name in enumerate(order)}
    values = np.array([[places.get(cell, np.nan) for cell in row] for row in frame.to_numpy()], dtype=float)
    fills = [COLOURS[i % 7] for i in range(len(order))]
    hatches = [_HATCHES[i // 7 % len(_HATCHES)] for i in range(len(order))]
    _image(ax, frame, values, cmap=ListedColormap(fills), vmin=-0.5, vmax=len(order) - 0.5)
    for i, hatch in enumerate(hatches):
        if hatch:
            rows, columns = np.nonzero(values == i)
            ax.bar(columns, 1, 1, rows - 0.5, fill=False, hatch=hatch, linewidth=0, edgecolor=INK)
    if max(values.shape) <= 60:
        ax.hlines(np.arange(values.shape[0]) - 0.5, -0.5, values.shape[1] - 0.5, "white", linewidth=0.6)
        ax.vlines(np.arange(values.shape[1]) - 0.5, -0.5, values.shape[0] - 0.5, "white", linewidth=0.6)
    ax.set(xlim=(-0.5, values.shape[1] - 0.5), ylim=(-0.5, values.shape[0] - 0.5))
    keys = [Patch(facecolor=fill, hatch=hatch) for fill, hatch in zip(fills, hatches, strict=True)]
    canvas.legend(ax, keys, [short(name) for name in order], label)
    return ax, note
