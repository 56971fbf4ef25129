"""What every plot shares: its colours, its figure, and the line that states its assumptions."""

from __future__ import annotations

import io
import numbers
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, singledispatch
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from exactrisk.base.display import cell_text, not_used

About: TypeAlias = Mapping[str, Any]  # a result's assumptions

# Okabe and Ito's colours, which colour-blind readers can tell apart.
ATTACK, DEFENCE, GREEN, GREY, INK = "#0072B2", "#E69F00", "#009E73", "#999999", "#222222"
COLOURS = (ATTACK, DEFENCE, GREEN, "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", INK)
MARKERS = "os^Dv<>"
SIDES = LinearSegmentedColormap.from_list("sides", ["#B35806", "#F1A340", "#F7F7F7", "#67A9CF", "#155A9C"])

# In force only while a plot is built. Without parse_math, a name with dollar signs stays text.
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.formatter.useoffset": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.labelsize": 9.5,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
    "legend.fontsize": 8.5,
    "legend.title_fontsize": 8.5,
    "legend.frameon": False,
    "grid.color": "#E4E4E4",
}
_OF_THE_TABLE = ("title", "chances", "figures", "notes", "columns", "layout")
_UNSTATED = (*_OF_THE_TABLE, "not_used", "method", "exact", "version")
_STATED_FIRST = ("rules", "board", "play", "count")


def colour_at(place: int) -> str:
    """The colour of the line or bar in this place. Past the last colour, they start again."""
    return COLOURS[place % len(COLOURS)]


def words(name: Any) -> str:
    """A column's name as an axis shows it."""
    text = cell_text(name).replace("_", " ")
    return text[:1].upper() + text[1:]


def short(value: Any, width: int = 44) -> str:
    """A value as a label, cut to `width`."""
    text = cell_text(value)
    if is_number(value) and "." in text and "e" not in text:
        text = text.rstrip("0").rstrip(".")
    return text if len(text) <= width else text[: width - 1] + "…"


def is_number(value: Any) -> bool:
    """Whether a cell can be a coordinate."""
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def floats(values: Sequence[Any]) -> np.ndarray:
    """Coordinates, with NaN where there is no finite number."""
    return np.array([float(v) if is_number(v) and abs(v) < 10**300 else np.nan for v in values], dtype=float)


def as_percent(axis: Axis) -> None:
    """Label an axis of chances. Any room left past 100% gets no label."""
    axis.set_major_formatter(FuncFormatter(lambda p, _: f"{p * 100:.6g}%" if p < 1.0001 else ""))


def as_counts(axis: Axis) -> None:
    """Put ticks on whole numbers only."""
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def chances_over(ax: Axes, counted: str, chance: str = "Chance", top: float | None = None) -> None:
    """Label axes that have whole numbers along the bottom, and chances from 0 up the side."""
    ax.set(xlabel=counted, ylabel=chance, ylim=(0, top))
    as_counts(ax.xaxis)
    as_percent(ax.yaxis)


def _stated(about: About) -> str:
    """The assumptions in one line."""
    keys = [key for key in dict.fromkeys([*_STATED_FIRST, *about]) if key in about and key not in _UNSTATED]
    parts = [
        f"{words(key)}: {short(about[key], 160).rstrip('.')}."
        for key in keys
        if not isinstance(about[key], Mapping)
    ]
    if "exact" in about:
        parts.append("Exact numbers." if about["exact"] else "Floats.")
    return " ".join(parts)


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def displayable(figure: Figure) -> Figure:
    """Let a notebook show the figure. It is unknown to pyplot, which would show it a second time."""
    figure._repr_png_ = partial(_png, figure)  # type: ignore[attr-defined]
    return figure


@dataclass
class Canvas:
    """Where a plot goes: a new figure, or the caller's axes. `title` and `size` override the plot's own."""

    ax: Axes | None = None
    title: str | None = None
    size: tuple[float, float] | None = None
    caption: bool = True

    def panels(
        self, count: int, width: float, height: float, *, rows: int = 1, share_y: bool = False
    ) -> list[Axes]:
        """Axes side by side. The caller's axes hold only the first panel."""
        if self.ax is not None:
            return [self.ax]
        figure = Figure(self.size or (width, height), dpi=100, layout="constrained")
        return list(figure.subplots(rows, count, sharey=share_y, squeeze=False).flat)

    def axes(self, width: float = 7.0, height: float = 4.0) -> Axes:
        """The one panel of a plain plot."""
        return self.panels(1, width, height)[0]

    def legend(self, ax: Axes, handles: Sequence[Any], labels: Sequence[str], title: str = "") -> None:
        """A key above the plot if it is short, and beside it if not."""
        if not title and sum(len(label) + 7 for label in labels) < 13 * self._inches(ax) and self.ax is None:
            place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": len(labels)}
        elif self.ax is not None and len(labels) < 5 and not ax.images:
            place = {"loc": "best"}
        else:
            place = {"loc": "upper left", "bbox_to_anchor": (1.02, 1)}
        wrapped = labels if "ncols" in place else [textwrap.fill(label, 30) for label in labels]
        ax.legend(handles, wrapped, title=title or None, alignment="left", borderaxespad=0.2, **place)

    @staticmethod
    def _inches(ax: Axes) -> float:
        return ax.get_position().width * ax.figure.figure.get_figwidth()

    def finish(self, ax: Axes, title: str, about: About, *notes: str) -> Figure:
        """Add the title and the assumptions, and return the figure."""
        figure, title = ax.figure.figure, short(title if self.title is None else self.title, 200)
        inches = figure.get_figwidth() if self.ax is None else self._inches(ax)
        caption = " ".join(filter(None, [*not_used(about), *notes, _stated(about)])) if self.caption else ""
        caption = textwrap.fill(caption, max(20, int(inches * 17.5)))
        title = textwrap.fill(title, max(15, int(inches * 10.5)))
        small: dict[str, Any] = {"size": 7.5, "color": "#555555", "ha": "left"}
        if self.ax is not None:
            ax.set_title(title, loc="left", size=10.5, weight="bold")
            if caption:
                ax.annotate(
                    caption, (0, 0), (0, -5), (ax, ax.xaxis.label), "offset points", va="top", **small
                )
            return figure
        if title:
            figure.suptitle(title, x=0.01, ha="left", size=11, weight="bold")
        if caption:
            figure.supxlabel(caption, x=0.01, **small)
        return displayable(figure)


@singledispatch
def drawing(result: Any, canvas: Canvas) -> Figure | None:
    """The drawing that a kind of result has registered as its own. The others are drawn from their tables."""
    return None
