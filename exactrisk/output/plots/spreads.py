"""Distributions: survivors, losses, rounds, or any other whole number."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from exactrisk.base.chance import percent
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.errors import ExactRiskError
from exactrisk.battles.battle import Battle
from exactrisk.battles.endings import Survivors
from exactrisk.output.plots.canvas import (
    ATTACK,
    COLOURS,
    DEFENCE,
    INK,
    Canvas,
    as_counts,
    as_percent,
    floats,
    short,
    words,
)

_UNSEEN = 1e-3  # of the tallest bar: such tails would only squeeze the rest
_MOST_BARS = 80


def _bars(ax: Axes, chances: Mapping[int, Any], colour: str, tallest: float, **place: float) -> Any:
    values, heights = floats(list(chances)), floats(list(chances.values()))
    if len(values) > 12:
        seen = np.flatnonzero(heights >= tallest * _UNSEEN)
        span = slice(seen[0], seen[-1] + 1) if len(seen) else slice(heights.argmax(), heights.argmax() + 1)
        values, heights = values[span], heights[span]
    step = np.abs(np.diff(values)).min() if len(values) > 1 else 1
    if len(values) > _MOST_BARS or np.ptp(values) / step > 3 * _MOST_BARS:
        return ax.vlines(values, 0, heights, color=colour, linewidth=1.5, alpha=0.85)
    centres = values + place.get("shift", 0) * step
    return ax.bar(centres, heights, place.get("width", 0.85) * step, color=colour)


def _frame(ax: Axes, label: str) -> None:
    ax.set(xlabel=label, ylabel="Chance", ylim=(0, None))
    ax.grid(axis="y")
    as_percent(ax.yaxis)
    as_counts(ax.xaxis)


def _tallest(*spreads: Mapping[int, Any]) -> float:
    if not any(spreads):
        raise ExactRiskError("It takes no value, so there is nothing to draw.")
    return float(max(chance for spread in spreads for chance in spread.values()))


def distribution(canvas: Canvas, spread: Distribution) -> Figure:
    """One distribution, with its mean and its 10% to 90% band."""
    tallest, ax = _tallest(spread), canvas.axes(7, 3.7)
    _bars(ax, spread, DEFENCE if spread.name.startswith("defender") else ATTACK, tallest)
    keys: dict[str, Any] = {}
    if np.isfinite(mean := float(spread.mean)):
        keys[f"mean {short(round(mean, 2))}"] = ax.axvline(mean, color=INK, linestyle="--", linewidth=1.2)
    if spread.at_most(max(spread)) >= 0.9:
        low, high = spread.quantile(0.1), spread.quantile(0.9)
        band = ax.axvspan(low - 0.5, high + 0.5, color="#ECECEC", zorder=0)
        keys[f"10% to 90%: {low:,} to {high:,}"] = band
    _frame(ax, words(spread.name))
    if keys:
        canvas.legend(ax, list(keys.values()), list(keys))
    return canvas.finish(ax, words(spread.name), spread.about)


def distributions(canvas: Canvas, spreads: Mapping[Any, Distribution], title: str = "") -> Figure:
    """Several distributions on one pair of axes."""
    tallest, ax, count = _tallest(*spreads.values()), canvas.axes(7, 3.9), len(spreads)
    keys = []
    for i, spread in enumerate(spreads.values()):
        colour = COLOURS[i % len(COLOURS)]
        if count <= 3 and spread and sum(map(len, spreads.values())) <= _MOST_BARS:
            shift = (i - (count - 1) / 2) * 0.85 / count
            keys.append(_bars(ax, spread, colour, tallest, shift=shift, width=0.85 / count))
        else:
            style = ("-", "--", ":", "-.")[i % 4]
            keys += ax.plot(floats(list(spread)), floats(list(spread.values())), style, color=colour)
    names = " or ".join(dict.fromkeys(spread.name for spread in spreads.values()))
    _frame(ax, words(names))
    canvas.legend(ax, keys, [short(name) for name in spreads])
    about: dict[str, list[Any]] = {}
    for spread in spreads.values():
        for key, value in spread.about.items():
            about.setdefault(key, []).append(short(value, 160))
    merged: dict[str, Any] = {key: "; ".join(dict.fromkeys(values)) for key, values in about.items()}
    merged["exact"] = all(spread.exact for spread in spreads.values())
    return canvas.finish(ax, title or words(names), merged)


def survivors(canvas: Canvas, result: Survivors) -> Figure:
    """Who is left: defenders to the left and attackers to the right, or both where both can survive."""
    if isinstance(result, Battle):
        result = result._shown or result  # in floats, where fractions would take long
    title = f"Survivors of {result.attackers} against {result.defenders}"
    if any(a and d for a, d in result.outcomes) or any(not (a or d) for a, d in result.outcomes):
        both = {"attackers left": result.attackers_left, "defenders left": result.defenders_left}
        dead = f" (both sides die: {percent(result.both_die, 1)})" if result.both_die else ""
        return distributions(canvas, both, title + dead)
    sides = [
        ("defender", DEFENCE, {-n: p for n, p in result.defenders_left.items() if n}),
        ("attacker", ATTACK, {n: p for n, p in result.attackers_left.items() if n}),
    ]
    ax, tallest = canvas.axes(7, 3.7), _tallest(*(left for _, _, left in sides))
    keys = {
        f"the {side} wins: {_share(left)}": _bars(ax, left, colour, tallest)
        for side, colour, left in sides
        if left
    }
    label = "← Defenders left   |   Attackers left →"
    _frame(ax, label if len(keys) > 1 else "Attackers left" if sides[1][2] else "Defenders left")
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{abs(value):,.0f}"))
    canvas.legend(ax, list(keys.values()), list(keys))
    return canvas.finish(ax, title, result.about)


def _share(left: Mapping[int, Any]) -> str:
    chance = total(left.values())
    # Floats may sum to 1, or past it, though the other side can still win.
    return percent(min(chance, 1 - 1e-12) if isinstance(chance, float) else chance, 1)
