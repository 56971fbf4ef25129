"""What a file holds, whatever its format: a table of plain values, and its assumptions.

In the tidy form, which CSV, XLSX, JSON and Parquet share, a fraction is a number with `p/q` beside it.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact, fraction_text, ratio, to_float
from exactrisk.base.display import Table, quotient_text
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.result import Result

EXACT = "_exact"
_FLOATS_HOLD = 2**53
_BLOCK_ROWS = 200_000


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


class Contents:
    """A table to export, with the result or frame that it is from. Or a `grid` stands for millions of rows."""

    def __init__(
        self, table: Table, about: Mapping[str, Any], source: Any = None, grid: Grid | None = None
    ) -> None:
        self.table, self.source, self.grid = table, source, grid
        self.result = source if isinstance(source, Result) else None
        self.title, self.about = plain(table.title), _plain_fields(about)
        self.length = grid.cells.size if grid else len(table.rows)

    def record(self) -> dict[str, Any]:
        """All that a file says beside its rows: the assumptions, the headline figures, the title and layout."""
        figures = {} if self.result is None else self.result.figures
        fields = dict(self.about)
        for key, value in figures.items():
            if not isinstance(value, dict | list) and not key.endswith(EXACT):
                fields.setdefault(key, plain(value))
        fields["title"] = self.title
        if self.grid:
            fields["layout"] = "grid"
        return split_fields(fields)

    def blocks(self) -> Iterator[dict[str, list[Any]]]:
        """The tidy table's columns, a part at a time, so that a large grid is never copied whole."""
        grid = self.grid
        if grid is None:
            columns: dict[str, list[Any]] = {}
            for place, name in enumerate(map(str, map(plain, self.table.columns))):
                values = [plain(row[place]) for row in self.table.rows]
                columns[unused(name, columns) if name in columns else name] = values
            yield _split(columns)
            return
        step = max(1, _BLOCK_ROWS // len(grid.columns))
        for start in range(0, len(grid.rows), step):
            labels, cells = grid.rows[start : start + step], grid.cells[start : start + step]
            values = cells.ravel().tolist()
            if cells.dtype == object:
                values, fractions = list(map(number, values)), list(map(fraction, values))
            else:
                fractions = [None] * len(values)
                if math.isnan(cells.sum()):
                    values = list(map(plain, values))
            yield {
                grid.down: [label for label in map(number, labels) for _ in grid.columns],
                grid.across: list(map(number, grid.columns)) * len(labels),
                grid.value: values,
                grid.value + EXACT: fractions,
            }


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


def number(value: Any) -> Any:
    """A fraction as a float that is 0 or 1 only if the fraction is. Other values stay."""
    if not isinstance(value, Fraction):
        return value
    try:
        return to_float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def fraction(value: Any) -> str | None:
    """A fraction as `p/q`. Other values have none."""
    return quotient_text(value) if isinstance(value, Fraction) else None


def _split(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """Each column that holds fractions as two: `name` and `name_exact`."""
    exact = {name for name, values in columns.items() if any(isinstance(v, Fraction) for v in values)}
    flat: dict[str, list[Any]] = {}
    for name, values in columns.items():
        clashes = name.endswith(EXACT) and name.removesuffix(EXACT) in exact
        free = unused(name, columns) if clashes else name
        flat[free] = list(map(number, values)) if name in exact else values
        if name in exact:
            flat[free + EXACT] = list(map(fraction, values))
    return flat


def split_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Single values, with each fraction as two."""
    return {key: values[0] for key, values in _split({key: [value] for key, value in fields.items()}).items()}


def _plain_fields(fields: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key): plain(value) for key, value in fields.items()}


def contents_of(source: Any) -> Contents:
    """The contents of a result, a DataFrame, a Series or a mapping."""
    if isinstance(source, Result):
        return Contents(source.table, source.about, source)
    import pandas as pd

    if isinstance(source, pd.DataFrame | pd.Series):
        return _of_frame(source)
    if isinstance(source, Mapping):
        return Contents(Table("Table", ("key", "value"), list(source.items())), {})
    raise ExactRiskError(
        f"export takes a result, as from er.battle, or a DataFrame, not {type(source).__name__}.",
        "Rules and boards are saved as .toml." if hasattr(source, "save") else "",
    )


def _of_frame(source: Any) -> Contents:
    import numpy as np

    from exactrisk.base import frames

    frame = frames.as_frame(source)
    if not frames.is_by_armies(frame):
        return Contents(frames.table_of(frame, "Table"), frames.about_of(frame), frame)
    frame = frame.infer_objects()  # arithmetic on fractions may leave floats
    cells = frame.to_numpy()
    if cells.dtype != np.float64:
        cells = np.frompyfunc(plain, 1, 1)(cells)
    rows, columns = list(map(plain, frame.index)), list(map(plain, frame.columns))
    grid = Grid(frame.index.name, frame.columns.name, rows, columns, cells, frames.is_win_table(frame))
    title, chances = str(frame.attrs.get("title", "Table")), ["win"] if grid.is_chance else []
    return Contents(Table(title, [grid.value], (), chances), frames.about_of(frame), grid=grid)
