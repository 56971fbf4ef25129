"""Results and DataFrames, sliced or reshaped, as the tidy tables and assumptions that plots read."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import pandas as pd

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.base.result import Result
from exactrisk.battles.win_table import WinChances
from exactrisk.output.plots.canvas import is_number
from exactrisk.output.plots.tables import Tidy

ODDS = "The attacker's chance to win"
MAX_ROWS = 200_000


def as_grid(result: Any) -> pd.DataFrame | None:
    """A table whose rows and columns are both named, such as a win table or a pivot."""
    if isinstance(result, WinChances):
        return result.to_frame()
    named = isinstance(result, pd.DataFrame) and None not in (result.index.name, result.columns.name)
    return result if named else None


def _between_0_and_1(values: pd.DataFrame | pd.Series) -> bool:
    cells = values.to_numpy().ravel()
    return not any(is_number(p) and (p < 0 or p > 1) for p in cells[:: len(cells) // 20_000 + 1].tolist())


def holds_odds(values: pd.DataFrame | pd.Series) -> bool:
    """Whether this is a win table or a part of one. Arithmetic keeps the title, so the range is checked too."""
    return values.attrs.get("title") == ODDS and _between_0_and_1(values)


def about(values: pd.DataFrame | pd.Series) -> dict[str, Any]:
    """A frame's assumptions, which a sweep keeps in columns where they vary."""
    stated = {str(key): item for key, item in values.attrs.items()}
    if stated.get("title") == ODDS and values.to_numpy().dtype.kind == "f":
        stated["exact"] = False  # as after .astype(float)
    for key in ("rules", "play", "count"):
        if isinstance(values, pd.DataFrame) and key in values.columns and key not in stated:
            stated[key] = "; ".join(dict.fromkeys(map(str, values[key].dropna())))
    return stated


def tidy(result: Any) -> Tidy:
    """The table of a result, a DataFrame or a Series."""
    if isinstance(result, Result):
        # A table's own title, such as "Steps", is written to stand under its result's.
        return Tidy(replace(result.table, title=result.summary.title), result.about)
    if not isinstance(result, pd.DataFrame | pd.Series):
        raise ExactRiskError(
            f"Cannot plot {shown(result)}.", "Give a result, such as battle(10, 10), or a DataFrame."
        )
    title, frame = str(result.attrs.get("title", "")), result
    if as_grid(result) is not None:
        frame = result.melt(ignore_index=False, value_name="win" if holds_odds(result) else "value")
    elif isinstance(result, pd.Series) and holds_odds(result):
        other = "defenders" if result.index.name == "attackers" else "attackers"
        title, frame = (
            title + f" ({other}: {result.name})" * (result.name is not None),
            result.to_frame("win"),
        )
    elif isinstance(result, pd.Series):
        frame = result.to_frame("value" if result.name is None else result.name)
    if len(frame) > MAX_ROWS:
        raise TooLarge(
            f"A plot takes up to {MAX_ROWS:,} rows, not {len(frame):,}.", "Draw a slice of the table."
        )
    if any(frame.index.names) or frame.index.dtype.kind not in "iu" or len(frame.columns) == 1:
        frame = frame.reset_index(allow_duplicates=True)
    columns = list(map(str, frame.columns))
    guessed = [
        name
        for i, name in enumerate(columns)
        if ("win" in name or "chance" in name) and _between_0_and_1(frame.iloc[:, i])
    ]
    rows = [
        [None if cell is pd.NA else cell for cell in row] for row in frame.astype(object).to_numpy().tolist()
    ]
    view = result.attrs.get("view")  # a slice of the frame may have lost a column that it draws
    chances = list(result.attrs.get("chances", guessed))
    return Tidy(
        Table(title, columns, rows, chances, view if view and view.fits(columns) else None), about(result)
    )
