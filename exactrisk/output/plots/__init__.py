"""`plot` draws any result. This module picks the drawing; the others make them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactrisk.base.distribution import Distribution
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.frames import about_of, is_by_armies
from exactrisk.base.result import Result
from exactrisk.battles.policy import Policy
from exactrisk.boards.board import Board
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.board_tuning import BoardTuning
from exactrisk.output.plots import battles, frames, grids, matches, tables
from exactrisk.output.plots import studies as studies  # importing it registers its drawings
from exactrisk.output.plots.canvas import STYLE, Canvas, drawing, is_number
from exactrisk.play.sampling.simulation import Simulation

__all__ = ["plot"]

Columns = str | Sequence[str] | None


def plot(
    result: Any,
    *,
    x: Columns = None,
    y: Columns = None,
    by: Columns = None,
    value: str | Mapping[str, Any] | None = None,
    against: Any = None,
    title: str | None = None,
    size: tuple[float, float] | None = None,
    caption: bool = True,
    ax: Axes | None = None,
) -> Figure:
    """Draw a result, in the way that suits its kind.

    Parameters
    ----------
    result : result, DataFrame or mapping
        Anything that exactrisk returns, or a mapping from names to distributions.
    x : str or a list, optional
        The columns of the result's table to put along the axis.
    y : str or a list, optional
        The columns whose values are drawn.
    by : str or a list, optional
        The columns whose values each get their own line or bar.
    value : str or mapping, optional
        What colours a map: a column to draw over `x` and `y`, a policy's side, or a board's measure.
    against : DataFrame, optional
        A second table from `win_table`. The difference between the two is drawn.
    title : str, optional
        A title in place of the result's own.
    size : pair of numbers, optional
        The width and the height, in inches.
    caption : bool
        Whether to state the assumptions under the drawing.
    ax : matplotlib Axes, optional
        Axes of your own to draw on.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it at once, and its `savefig` writes it to a file.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.plot(er.needed(7, "80%")).axes[0].get_ylabel()
    'Chance to win'
    """
    canvas = Canvas(ax, title, _inches(size), caption)
    with mpl.rc_context(STYLE):
        if against is not None:
            ours, theirs = frames.as_grid(result), frames.as_grid(against)
            if ours is None or theirs is None:
                raise ExactRiskError("against= compares two win tables.", "Make both with win_table.")
            return grids.difference(canvas, ours, theirs)
        if x is None and y is None and by is None and (figure := _own_drawing(canvas, result, value)):
            return figure
        table, about = frames.table_and_about(result)
        if value is None:
            return tables.draw(canvas, table, about, _listed(x), _listed(y), _listed(by))
        if not (isinstance(x, str) and isinstance(y, str) and isinstance(value, str)):
            raise ExactRiskError("value= draws a heat map, so name one column for each of x=, y= and value=.")
        return tables.grid(canvas, table, about, x, y, value)


def for_a_page(result: Result | pd.DataFrame, has_map: bool) -> list[tuple[str, Figure]]:
    """The charts of a web page, after their titles. The page has its own title, assumptions, tables and map."""
    if isinstance(result, Balance | Simulation):
        with mpl.rc_context(STYLE):
            return list(matches.panels(result))
    if has_map:
        return []
    figure = plot(result, title="", caption=False)
    return [("the main figures below", figure)] if any(ax.axison for ax in figure.axes) else []


def _listed(names: Columns) -> list[str]:
    return [] if names is None else list(map(str, names if isinstance(names, list | tuple) else [names]))


def _inches(size: Any) -> tuple[float, float] | None:
    if size is None:
        return None
    if not (
        isinstance(size, Sequence) and len(size) == 2 and all(is_number(n) and 1 <= n <= 100 for n in size)
    ):
        raise ExactRiskError(f"size is (width, height) in inches, each from 1 to 100, not {shown(size)}.")
    return float(size[0]), float(size[1])


def _own_drawing(canvas: Canvas, result: Any, value: Any) -> Figure | None:
    if isinstance(result, Board | BoardTuning):
        return matches.on_map(canvas, result if isinstance(result, Board) else result.board, measure=value)
    if isinstance(result, Policy):
        return battles.policy(canvas, result, value)
    if value is not None:
        return None
    if (grid := frames.as_grid(result)) is not None:
        return _grid(canvas, grid)
    if isinstance(result, Mapping) and result and all(isinstance(v, Distribution) for v in result.values()):
        return battles.distributions(canvas, result)
    return drawing(result, canvas)


def _grid(canvas: Canvas, frame: pd.DataFrame) -> Figure:
    title, about = frame.attrs.get("title", ""), about_of(frame)
    if frames.holds_odds(frame):
        return grids.odds(canvas, frame, title, about, "Chance to win")
    if "rules" in about and is_by_armies(frame):
        title = ""  # arithmetic keeps a win table's title, which is then no longer true
    return grids.amounts(canvas, frame, title, about, "Value")
