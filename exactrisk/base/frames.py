"""DataFrames: one in which fractions can be read, and any one as a `Table`. Importing this loads pandas."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from exactrisk.base.display import AXES, Chart, Table, assumptions, cell_text, not_used

_KEPT_AT_EACH_END = 100  # more than pandas shows, so that it still marks the gap
_ABOUT = ("rules", "play", "count", "caps", "exact", "error_bound")


def _name(label: Any) -> str:
    if isinstance(label, tuple):
        return " ".join(str(part) for part in label if part != "")
    return str(getattr(label, "label", label))


def _columns(frame: pd.DataFrame) -> list[tuple[str, Any]]:
    """Each column with its name. The index comes first, unless it only numbers the rows."""
    index, columns = frame.index, list(frame.items())
    if len(index) and (any(index.names) or not pd.api.types.is_integer_dtype(index.dtype)):
        columns[:0] = [(name or "index", index.get_level_values(i)) for i, name in enumerate(index.names)]
    return [(_name(label), values) for label, values in columns]


def _at_most_one(values: Any, least: int) -> bool:
    """Whether all the values but the gaps are numbers from `least` to 1."""
    cells = values.to_numpy()
    if cells.dtype.kind in "fiu":
        return not ((cells < least) | (cells > 1)).any()
    return all(
        isinstance(cell, Fraction | float | int) and not isinstance(cell, bool) and least <= cell <= 1
        for cell in cells[pd.notna(cells)]
    )


def is_by_armies(frame: pd.DataFrame) -> bool:
    """Whether one side's armies are down the side, and the other's across the top."""
    return bool(frame.size) and {frame.index.name, frame.columns.name} == set(AXES)


def is_win_table(frame: pd.DataFrame) -> bool:
    """Whether a frame is a grid of armies whose cells are chances."""
    return is_by_armies(frame) and _at_most_one(frame, 0)


def chances_in(frame: pd.DataFrame) -> list[str]:
    """The columns that print as percentages. Nothing else guesses which those are.

    They are those of `attrs["chances"]`, or else all of a grid that exactrisk made, or else those with "win" or
    "chance" in their names. Arithmetic keeps `attrs`, so the values must still be chances or their differences.
    """
    if (declared := frame.attrs.get("chances")) is not None:
        return [name for name, values in _columns(frame) if name in declared and _at_most_one(values, -1)]
    if isinstance(frame, Frame) and frame.columns.name:
        return list(map(_name, frame.columns)) if _at_most_one(frame, -1) else []
    return [
        name
        for name, values in _columns(frame)
        if {"win", "chance"} & set(re.split(r"[\W_]", name.lower())) and _at_most_one(values, 0)
    ]


def as_frame(values: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """A Series as a DataFrame. One row or column of a win table, which is named after an army, is still a grid."""
    if isinstance(values, pd.DataFrame):
        return values
    if values.index.name not in AXES or not str(values.name)[:1].isdigit():
        return values.to_frame("value" if values.name is None else values.name)
    if values.index.name == "attackers":
        return values.to_frame().rename_axis(columns="defenders")
    return values.to_frame().rename_axis(columns="attackers").T


def about_of(frame: pd.DataFrame) -> dict[str, Any]:
    """A frame's assumptions: the part of its `attrs` that does not describe its table."""
    about = {str(key): value for key, value in frame.attrs.items() if key not in ("title", "chances", "view")}
    if about.get("exact") and set(frame.dtypes) == {np.dtype(float)}:
        about["exact"] = False  # `astype(float)` keeps the attrs of the exact table
    return about


def table_of(frame: pd.DataFrame, untitled: str = "") -> Table:
    """A frame as a table: the inverse of `Result.to_frame`."""
    columns = _columns(frame)
    names = [name for name, _ in columns]
    cells = ([None if cell is pd.NA else cell for cell in values.tolist()] for _, values in columns)
    chart = Chart(*frame.attrs["view"]) if frame.attrs.get("view") else None
    if chart and not chart.fits(names):  # a slice has lost a column that it draws
        chart = None
    title = str(frame.attrs.get("title", untitled))
    return Table(title, names, list(zip(*cells, strict=True)), chances_in(frame), chart)


def _ends(length: int) -> Any:
    places = np.arange(length)
    return places[(places < _KEPT_AT_EACH_END) | (places >= length - _KEPT_AT_EACH_END)]


class Frame(pd.DataFrame):
    """Holds exact fractions, and shows them as percentages and decimals, with its assumptions."""

    @property
    def _constructor(self) -> Callable[..., Frame]:
        return Frame

    def _readable(self) -> pd.DataFrame:
        part = self.iloc[_ends(len(self)), _ends(len(self.columns))]
        chances, columns = chances_in(part), []
        for label, column in part.items():
            chance = _name(label) in chances
            shown = Fraction | float if chance else Fraction
            columns.append([cell_text(v, chance) if isinstance(v, shown) else v for v in column])
        readable = pd.DataFrame(dict(enumerate(columns)), index=part.index)
        return readable.set_axis(part.columns, axis="columns")

    def _footer(self) -> str:
        size = [f"{len(self):,} rows × {len(self.columns):,} columns"] if max(self.shape) > 20 else []
        about = about_of(self)
        return ". ".join(size + assumptions({key: about[key] for key in _ABOUT if key in about}))

    def __repr__(self) -> str:
        with pd.option_context("display.show_dimensions", False):
            return "\n".join([*not_used(self.attrs), repr(self._readable()), self._footer()]).rstrip()

    def _repr_html_(self) -> str:
        with pd.option_context("display.show_dimensions", False, "display.html.use_mathjax", False):
            table = self._readable()._repr_html_()
        look = 'class="tex2jax_ignore mathjax_ignore" style="font-size:smaller"'
        opening = "".join(f"<p {look}>{escape(text)}</p>" for text in not_used(self.attrs))
        return f"{opening}{table or ''}<p {look}>{escape(self._footer())}</p>"


def grid(cells: Any, axes: Mapping[str, Sequence[Any]], about: Mapping[str, Any], title: str) -> Frame:
    """A frame of chances. `axes` has the name and the labels of its rows, and then of its columns."""
    index, columns = (pd.Index(labels, name=name) for name, labels in axes.items())
    frame = Frame(cells, index, columns, dtype=object if about["exact"] else float, copy=False)
    frame.attrs.update(about, title=title)
    return frame
