"""What a file holds, whatever its format: a tidy table of plain values, and its assumptions."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact, fraction_text, ratio
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.result import Result

AXES = ("attackers", "defenders")
_FLOATS_HOLD = 2**53


@dataclass(frozen=True)
class Grid:
    """A table with one army down the side and the other across. `cells` is a numpy array."""

    down: str
    across: str
    rows: list[Any]
    columns: list[Any]
    cells: Any
    is_chance: bool

    @property
    def value(self) -> str:
        """The cells' column in the tidy form."""
        return "win" if self.is_chance else "value"

    @property
    def corner(self) -> str:
        """The heading over the rows' labels."""
        return f"{self.down} \\ {self.across}"


@dataclass(frozen=True)
class Contents:
    """A table, as `columns` or as a `grid`. `figures` are the result's headline numbers."""

    title: str
    about: dict[str, Any]
    columns: dict[str, list[Any]] = field(default_factory=dict)
    chances: Sequence[str] = ()
    figures: dict[str, Any] = field(default_factory=dict)
    grid: Grid | None = None
    result: Result | None = None

    @property
    def length(self) -> int:
        """The rows of the tidy form."""
        return self.grid.cells.size if self.grid else len(next(iter(self.columns.values()), ()))


def refuse_over(count: int, most: int, what: str, form: str, instead: str = ".parquet") -> None:
    """Refuse a table that is too large for its format."""
    if count > most:
        raise TooLarge(
            f"This table has {count:,} {what}, and {form} holds at most {most:,}.",
            f"Write it as {instead}, or export a part of it, such as table.iloc[:30, :30].",
        )


def plain(value: Any) -> Any:
    """None, a bool, an int that a float holds, a float, an `Exact`, or text."""
    if value is None or type(value) in (bool, Exact):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, numbers.Integral):
        return int(value) if abs(int(value)) <= _FLOATS_HOLD else ratio(int(value))
    if isinstance(value, Fraction):
        return Exact(value)
    if isinstance(value, list | tuple | set | frozenset):
        items = [_item_text(plain(item)) for item in value]
        return ", ".join(items if isinstance(value, Sequence) else sorted(items))
    if isinstance(value, dict):
        return ", ".join(f"{plain(key)}: {_item_text(plain(item))}" for key, item in value.items())
    if type(value).__module__ == "numpy" and type(value := value.tolist()).__module__ != "numpy":
        return plain(value)
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    return str(getattr(value, "label", value)).encode(errors="replace").decode()


def _item_text(value: Any) -> str:
    return fraction_text(value) if isinstance(value, Fraction) else "-" if value is None else str(value)


def is_number(value: Any) -> bool:
    """Whether a plain value is a number."""
    return type(value) in (int, float, Exact)


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, numbered if it is taken."""
    names = set(taken)
    return next(
        each for n in range(1, len(names) + 2) if (each := f"{name}_{n}" if n > 1 else name) not in names
    )


def _columns(named: Iterable[tuple[Any, Iterable[Any]]]) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    for name, values in named:
        label = " ".join(str(part) for part in name if part != "") if isinstance(name, tuple) else name
        label = str(plain(label))
        columns[unused(label, columns) if label in columns else label] = list(map(plain, values))
    return columns


def _plain_fields(fields: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key): plain(value) for key, value in fields.items()}


def contents_of(source: Any) -> Contents:
    """The contents of a result, a DataFrame, a Series or a mapping."""
    if isinstance(source, Result):
        return _of_result(source)
    import pandas as pd

    if isinstance(source, pd.Series):
        source = _series_frame(source)
    if isinstance(source, pd.DataFrame):
        return _of_frame(source)
    if isinstance(source, Mapping):
        return Contents("Table", {}, _columns([("key", source), ("value", source.values())]))
    hint = " Rules and boards are saved as .toml." if hasattr(source, "save") else ""
    raise ExactRiskError(
        f"export takes a result, as from er.battle, or a DataFrame, not {type(source).__name__}.{hint}"
    )


def _of_result(result: Result) -> Contents:
    table = result.table
    columns = _columns((name, [row[i] for row in table.rows]) for i, name in enumerate(table.columns))
    figures = {key: value for key, value in result.figures.items() if not isinstance(value, dict | list)}
    # A float result has a null in place of each fraction, which is not a figure.
    figures = {key: value for key, value in figures.items() if not key.endswith("_exact")}
    about = _plain_fields(result.about)
    return Contents(plain(table.title), about, columns, table.chances, _plain_fields(figures), result=result)


def _series_frame(series: Any) -> Any:
    """One row or column of a win table is still a grid."""
    if series.index.name not in AXES or series.name in (None, "win", "value") or "rules" not in series.attrs:
        return series.to_frame("value" if series.name is None else series.name)
    if series.index.name == "attackers":
        return series.to_frame().rename_axis(columns="defenders")
    return series.to_frame().rename_axis(columns="attackers").T


def _of_frame(frame: Any) -> Contents:
    import pandas as pd

    about = dict(frame.attrs)
    title = str(plain(about.pop("title", "Table")))
    declared = about.pop("chances", None)
    about.pop("view", None)
    about = _plain_fields(about)
    if frame.size and {frame.index.name, frame.columns.name} == set(AXES):
        grid = _grid(frame)
        if "exact" in about and grid.cells.dtype != object:
            about["exact"] = False  # `astype(float)` keeps the attrs of the exact table
        return Contents(title, about, chances=["win"] if grid.is_chance else [], grid=grid)
    index = frame.index
    labelled = any(index.names) or not pd.api.types.is_integer_dtype(index.dtype)
    levels = [(name or "index", index.get_level_values(i)) for i, name in enumerate(index.names)]
    columns = _columns([*(levels if labelled and len(index) else []), *frame.items()])
    if declared is None:
        declared = [name for name in columns if {"win", "chance"} & set(name.lower().split("_"))]
    chances = [name for name in declared if name in columns and _are_chances(columns[name])]
    return Contents(title, about, columns, chances)


def _are_chances(values: Iterable[Any]) -> bool:
    return all(value is None or (is_number(value) and 0 <= value <= 1) for value in values)


def _grid(frame: Any) -> Grid:
    import numpy as np

    cells = frame.to_numpy()
    if cells.dtype != np.float64:
        cells = np.frompyfunc(plain, 1, 1)(cells)
        if all(type(cell) is float for cell in cells.flat):
            cells = cells.astype(float)
    is_chance = _are_chances(cells.flat) if cells.dtype == object else not ((cells < 0) | (cells > 1)).any()
    rows, columns = list(map(plain, frame.index)), list(map(plain, frame.columns))
    return Grid(frame.index.name, frame.columns.name, rows, columns, cells, is_chance)
