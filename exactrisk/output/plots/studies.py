"""Drawings for balance studies: exchange rates, variants side by side, and tuned rules."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from exactrisk.base.result import Result
from exactrisk.fairness.comparing import Comparison
from exactrisk.fairness.metrics.exchange_rate import ExchangeRate
from exactrisk.fairness.metrics.sensitivity import Sensitivity
from exactrisk.fairness.tuning.tune import Tuning
from exactrisk.games.clone_wars.buying import FairPrice
from exactrisk.games.overwhelm.stopping import WhenToMove
from exactrisk.output.plots.canvas import (
    ATTACK,
    DEFENCE,
    GREY,
    INK,
    MARKERS,
    Canvas,
    as_counts,
    colour_at,
    drawing,
    floats,
    short,
    words,
)
from exactrisk.output.plots.tables import as_text, bar_text, row_labels

_ACROSS = 3


@drawing.register
def exchange_rate(result: ExchangeRate, canvas: Canvas) -> Figure:
    """A unit's worth in each role, and against each opponent if there are several."""
    table = result.table
    names = row_labels(table, ["role"])
    if len(set(zip(names, table.column("screen"), strict=True))) < len(names):
        names = row_labels(table, ["role", "opponent"])
    return _worth(canvas, result, np.array(names), ("low", "rate", "high"), result.price)


@drawing.register
def fair_price(result: FairPrice, canvas: Canvas) -> Figure:
    """A tank's worth in points."""
    names = np.array(["worth"] * len(result.table.rows))
    return _worth(canvas, result, names, ("at_least", "price", "below"), result.cost)


def _worth(canvas: Canvas, result: Result, names: np.ndarray, bracket: Sequence[str], price: Any) -> Figure:
    """A unit's worth behind each screen, within the bracket that is proved, and against its price.

    `names` has each row's line, and `bracket` the columns of the least worth, the rate and the most.
    """
    screens, low, rate, high = (floats(result.table.column(name)) for name in ("screen", *bracket))
    ax, keys = canvas.axes(), {}
    for i, name in enumerate(dict.fromkeys(names)):
        rows, colour = np.flatnonzero(names == name), colour_at(i)
        rows = rows[screens[rows].argsort()]
        ax.vlines(screens[rows], low[rows], high[rows], GREY, linewidth=7, alpha=0.25)
        (keys[name],) = ax.plot(
            screens[rows], rate[rows], color=colour, marker=MARKERS[i % len(MARKERS)], ms=5
        )
    keys["bracket"] = Line2D([], [], color=GREY, linewidth=7, alpha=0.4)
    if price is not None:
        keys[f"its price, {short(price)}"] = ax.axhline(float(price), color=INK, linestyle="--", linewidth=1)
    ax.set(
        xlabel="Plain units in its screen", ylabel="Worth, interpolated within the bracket", ylim=(0, None)
    )
    ax.grid(axis="y")
    as_counts(ax.xaxis)
    canvas.legend(ax, list(keys.values()), list(keys))
    return canvas.finish(ax, result.summary.title, result.about)


def _measure(
    ax: Axes, names: Sequence[str], cells: Sequence[Any], colours: Sequence[str], chance: bool
) -> None:
    """One measure under each of several rules, as labelled bars. A yes is as long as a 1."""
    lengths = np.nan_to_num(floats([int(cell) if isinstance(cell, bool) else cell for cell in cells]))
    bars = ax.barh(range(len(names)), lengths, 0.72, color=colours)
    ax.bar_label(bars, [bar_text(cell, chance) for cell in cells], size=8, padding=2)
    ax.set_yticks(range(len(names)), [textwrap.fill(short(name, 84), 44) for name in names])
    ax.set(xticks=[], ylim=(len(names) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.margins(x=0.35)
    if not lengths.any():
        ax.set_xlim(0, 1)


def _panels(canvas: Canvas, measures: Sequence[str], bars: int, what: str) -> list[Axes]:
    """A labelled panel for each measure."""
    across = min(len(measures), _ACROSS)
    rows = math.ceil(len(measures) / across)
    axes = canvas.panels(
        across, 5.4 + 1.3 * across, 1.1 + rows * (0.45 + 0.3 * bars), rows=rows, share_y=True
    )
    for ax, measure in zip(axes, measures, strict=False):
        ax.set_xlabel(textwrap.fill(words(short(measure, 80)), 66 // across))
    for ax in axes[len(measures) :]:
        ax.remove()
    axes[0].set_ylabel(what)
    return axes[: len(measures)]


@drawing.register
def comparison(result: Comparison, canvas: Canvas) -> Figure:
    """Each measure, with a bar for each variant."""
    names = list(result.variants)
    axes = _panels(canvas, list(result.values), len(names), "Variant")
    colours = [colour_at(i) for i in range(len(names))]
    for ax, (measure, row) in zip(axes, result.values.items(), strict=False):
        _measure(ax, names, [row[name] for name in names], colours, measure in result.chances)
    return canvas.finish(axes[0], result.table.title, result.about)


@drawing.register
def tuning(result: Tuning, canvas: Canvas) -> Figure:
    """Each target's measure, under the rules as given and under each candidate."""
    tried = [result.start, *result.candidates]
    names = ["as given", *(f"{rank}. {each.changes}" for rank, each in enumerate(result.candidates, 1))]
    axes = _panels(canvas, [f"Target: {target}" for target in result.targets], len(tried), "Change")
    colours = [GREY, *(ATTACK if each.met else DEFENCE for each in result.candidates)]
    for ax, measure in zip(axes, result.start.values, strict=False):
        _measure(ax, names, [each.values[measure] for each in tried], colours, measure in result.chances)
    return canvas.finish(axes[0], result.table.title, result.about)


@drawing.register
def sensitivity(result: Sensitivity, canvas: Canvas) -> Figure:
    """Each headline under each reading, with those that flip it marked."""
    found = {(headline, reading): (value, flips) for headline, reading, value, _, flips in result.table.rows}
    headlines, readings = (list(dict.fromkeys(column)) for column in zip(*found, strict=True))
    axes = _panels(canvas, headlines, len(readings), "Reading")
    for ax, headline in zip(axes, headlines, strict=False):
        cells, flips = zip(*(found.get((headline, each), (None, False)) for each in readings), strict=True)
        colours = [DEFENCE if flipped else ATTACK for flipped in flips]
        _measure(ax, readings, cells, colours, headline in result.percentages)
    canvas.legend(axes[0], [Patch(color=ATTACK), Patch(color=DEFENCE)], ["stands", "flips"])
    return canvas.finish(axes[0], result.table.title, result.about)


@drawing.register
def when_to_move(result: WhenToMove, canvas: Canvas) -> Figure:
    """The best choice over each range of leads, after each number of rolls."""
    if not result.table.rows:
        return as_text(canvas, result.table, result.about)
    ax, choices = canvas.axes(7, 3.4), list(dict.fromkeys(result.table.column("choice")))
    colour = {choice: colour_at(i) for i, choice in enumerate(choices)}
    look: dict[str, Any] = {"linewidth": 9, "solid_capstyle": "butt", "marker": "|", "ms": 13}
    for rolls, least, most, choice in result.table.rows:
        ax.plot([least, most], [rolls, rolls], color=colour[choice], **look)
    ax.set(xlabel="The attacker's lead, in soldiers", ylabel="Rolls")
    ax.margins(y=0.12)
    as_counts(ax.yaxis)
    canvas.legend(ax, [Patch(color=c) for c in colour.values()], [short(choice) for choice in choices])
    return canvas.finish(ax, result.summary.title, result.about)
