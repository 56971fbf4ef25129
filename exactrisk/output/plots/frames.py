"""What a plot reads from a result, or from a DataFrame however it has been sliced or reshaped."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.base.frames import about_of, as_frame, is_win_table, table_of
from exactrisk.base.result import Result
from exactrisk.battles.win_table import WinChances

MAX_ROWS = 200_000


def as_grid(result: Any) -> pd.DataFrame | None:
    """A table whose rows and columns are both named, such as a win table or a pivot."""
    if isinstance(result, WinChances):
        return result.to_frame()
    named = isinstance(result, pd.DataFrame) and None not in (result.index.name, result.columns.name)
    return result if named else None


def holds_odds(frame: pd.DataFrame) -> bool:
    """Whether a grid is a win table or a part of one. A pivot of some other chance states no rules."""
    return "rules" in frame.attrs and is_win_table(frame)


def table_and_about(result: Any) -> tuple[Table, Mapping[str, Any]]:
    """The tidy table of a result, a DataFrame or a Series, and its assumptions."""
    if isinstance(result, Result):
        # A table's own title, such as "Steps", is written to stand under its result's.
        return replace(result.table, title=result.summary.title), result.about
    if not isinstance(result, pd.DataFrame | pd.Series):
        raise ExactRiskError(
            f"Cannot plot {shown(result)}.", "Give a result, such as battle(10, 10), or a DataFrame."
        )
    frame = as_frame(result)
    about, title = about_of(frame), str(frame.attrs.get("title", ""))
    if as_grid(frame) is not None:
        if isinstance(result, pd.Series):  # one army against each of the other side's
            title += f" ({'defenders' if result.index.name == 'attackers' else 'attackers'}: {result.name})"
        frame = frame.melt(ignore_index=False, value_name="win" if holds_odds(frame) else "value")
    if len(frame) > MAX_ROWS:
        raise TooLarge(
            f"A plot takes up to {MAX_ROWS:,} rows, not {len(frame):,}.", "Draw a slice of the table."
        )
    if len(frame.columns) == 1 and frame.index.names == [None]:
        frame = frame.rename_axis("index")  # there is nothing else to draw it over
    for key in ("rules", "play", "count"):  # a sweep keeps these in columns where they vary
        if key in frame.columns and key not in about:
            about[key] = "; ".join(dict.fromkeys(map(str, frame[key].dropna())))
    return replace(table_of(frame), title=title), about
