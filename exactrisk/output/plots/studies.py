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

from exactrisk.fairness.comparing import Comparison
from exactrisk.fairness.metrics.sensitivity import Sensitivity
from exactrisk.fairness.tuning.tune import Tuning
from exactrisk.output.plots.canvas import (
    ATTACK,
    COLOURS,
    DEFENCE,
    GREY,
    INK,
    MARKERS,
    Canvas,
    as_counts,
    floats,
    short,
    words,
)
from exactrisk.output.plots.tables import Tidy, bar_text

# The columns of a rate's bracket: (low, rate, high).
BRACKETS = (("low", "rate", "high"), ("at_least", "price", "below"))
_ACROSS = 3


def exchange(canvas: Canvas, data: Tidy, bracket: tuple[str, ...], price: Any) -> Figure:
    """A unit's worth behind each screen, within the bracket that is proved, and against its price."""
    screens, (low, rate, high) = floats(data["screen"]), (floats(data[column]) for column in bracket)
    split = [column for column in ("role",) if column in data.table.columns]
    names = np.array(data.labels(split) if split else ["worth"] * len(screens))
    if len(set(zip(names, screens, strict=True))) < len(names):
        names = np.array(data.labels([*split, "opponent"]))
    ax, keys = canvas.axes(), {}
    for i, name in enumerate(dict.fromkeys(names)):
        rows, colour = np.flatnonzero(names == name), COLOURS[i % len(COLOURS)]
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
    return canvas.finish(ax, data.table.title, data.about)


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


def comparison(canvas: Canvas, result: Comparison) -> Figure:
    """Each measure, with a bar for each variant."""
    names = list(result.variants)
    axes = _panels(canvas, list(result.values), len(names), "Variant")
    colours = [COLOURS[i % len(COLOURS)] for i in range(len(names))]
    for ax, (measure, row) in zip(axes, result.values.items(), strict=False):
        _measure(ax, names, [row[name] for name in names], colours, measure in result.chances)
    return canvas.finish(axes[0], result.table.title, result.about)


def tuning(canvas: Canvas, result: Tuning) -> Figure:
    """Each target's measure, under the rules as given and under each candidate."""
    tried = [result.start, *result.candidates]
    names = ["as given", *(f"{rank}. {each.changes}" for rank, each in enumerate(result.candidates, 1))]
    axes = _panels(canvas, [f"Target: {target}" for target in result.targets], len(tried), "Change")
    colours = [GREY, *(ATTACK if each.met else DEFENCE for each in result.candidates)]
    for ax, measure in zip(axes, result.start.values, strict=False):
        _measure(ax, names, [each.values[measure] for each in tried], colours, measure in result.chances)
    return canvas.finish(axes[0], result.table.title, result.about)


def sensitivity(canvas: Canvas, result: Sensitivity) -> Figure:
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


def leads(canvas: Canvas, data: Tidy) -> Figure:
    """The best choice over each range of leads, after each number of rolls."""
    ax, choices = canvas.axes(7, 3.4), list(dict.fromkeys(data["choice"]))
    colour = {choice: COLOURS[i % len(COLOURS)] for i, choice in enumerate(choices)}
    for rolls, least, most, choice in zip(
        *(data[c] for c in ("rolls", "least_lead", "most_lead", "choice")), strict=True
    ):
        ax.plot(
            [least, most],
            [rolls, rolls],
            color=colour[choice],
            linewidth=9,
            solid_capstyle="butt",
            marker="|",
            ms=13,
        )
    ax.set(xlabel="The attacker's lead, in soldiers", ylabel="Rolls")
    ax.margins(y=0.12)
    as_counts(ax.yaxis)
    canvas.legend(ax, [Patch(color=c) for c in colour.values()], [short(choice) for choice in choices])
    return canvas.finish(ax, data.table.title, data.about)
