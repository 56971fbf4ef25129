"""Drawings of a battle: who is left, what to roll, when to retreat, where a round leads, and how many to bring."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from exactrisk.base.chance import percent
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.battles.battle import Battle
from exactrisk.battles.best_retreat import Retreat
from exactrisk.battles.endings import Survivors
from exactrisk.battles.needed import Needed
from exactrisk.battles.policy import Policy
from exactrisk.battles.transition_matrix import TransitionMatrix
from exactrisk.output.plots import grids
from exactrisk.output.plots.canvas import (
    ATTACK,
    DEFENCE,
    GREY,
    INK,
    Canvas,
    as_counts,
    as_percent,
    chances_over,
    colour_at,
    drawing,
    floats,
    short,
    words,
)
from exactrisk.rules.army import Army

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
    chances_over(ax, label)
    ax.grid(axis="y")


def _tallest(*spreads: Mapping[int, Any]) -> float:
    if not any(spreads):
        raise ExactRiskError("It takes no value, so there is nothing to draw.")
    return float(max(chance for spread in spreads for chance in spread.values()))


@drawing.register
def distribution(spread: Distribution, canvas: Canvas) -> Figure:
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
        colour = colour_at(i)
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


@drawing.register
def survivors(result: Survivors, canvas: Canvas) -> Figure:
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


_SIDES = ("attacker_rolls", "defender_rolls")
_EARLIEST = "Where the same armies can meet in several situations, the earliest is shown."


def _labels(armies: Iterable[Army]) -> tuple[dict[Army, Any], str]:
    """Each army's label, in order, and what the labels count."""
    ordered = sorted(set(armies))
    kinds = list(dict.fromkeys(name for army in reversed(ordered) for name in army))
    if len(kinds) < 2:
        return {army: army.total for army in ordered}, ""
    ordered.sort(key=lambda army: [army[kind] for kind in reversed(kinds)])
    labels = {army: " + ".join(str(army[kind]) for kind in kinds) for army in ordered}
    return labels, f" ({' + '.join(kinds)})"


def _by_state(cells: Sequence[tuple[Army, Army, Any]]) -> pd.DataFrame:
    if not cells:
        raise ExactRiskError("No dice are rolled in this battle, so there is no choice to draw.")
    (rows, row_kinds), (columns, column_kinds) = (_labels(cell[i] for cell in cells) for i in (0, 1))
    found = {(a, d): value for a, d, value in cells}
    return pd.DataFrame(
        [[found.get((a, d)) for d in columns] for a in rows],
        pd.Index(list(rows.values()), name=f"attackers{row_kinds}"),
        pd.Index(list(columns.values()), name=f"defenders{column_kinds}"),
    )


def policy(canvas: Canvas, result: Policy, value: str | None) -> Figure:
    """What one side rolls in each state, or the win chance there."""
    table, rules = result.table, result._fight.terms.rules
    value = value or (_SIDES[0] if "paired" in rules.combat.mechanics else "win")  # otherwise all units roll
    if value not in (*_SIDES, "win"):
        raise unknown("value", value, (*_SIDES, "win"))
    rows, note = table.rows, ""
    if "rounds_left" in table.columns:
        # Later rows overwrite earlier ones.
        rows, note = sorted(rows, key=lambda row: row[-1]), "Each state is shown with the most rounds left."
    if "situation" in table.columns:
        note = _EARLIEST
    armies = {text: rules.army(text) for text in {text for row in rows for text in row[:2]}}
    column = table.columns.index(value)
    frame = _by_state([(armies[row[0]], armies[row[1]], row[column]) for row in rows])
    if value == "win":
        about = result.about | ({"note": note} if note else {})
        return grids.odds(canvas, frame, table.title, about, "The attacker's chance to win")
    commonest = [choice for choice, _ in Counter(row[column] for row in rows).most_common()]
    ax, thinned = grids.categories(canvas, frame, commonest, words(value))
    return canvas.finish(ax, table.title, result.about, note, thinned)


@drawing.register
def retreat(result: Retreat, canvas: Canvas) -> Figure:
    """Where the attacker fights on, and where it retreats."""
    cells = [(s.attackers, s.defenders, "fight on" if s.fight_on else "retreat") for s in result.policy]
    title = f"When to retreat: {result.attackers} against {result.defenders}"
    ax, thinned = grids.categories(canvas, _by_state(cells), ("fight on", "retreat"), "", key=1.3)
    return canvas.finish(ax, title, result.about, thinned, _EARLIEST if result._situations else "")


@drawing.register
def needed(result: Needed, canvas: Canvas) -> Figure:
    """The chances of the armies around the smallest that is enough, with that one and the chance wanted marked."""
    rows, ax = result.rows, canvas.axes(7, 3.9)
    places, chances = range(len(rows)), floats([row.chance for row in rows])
    at = [row.army for row in rows].index(result.army)
    colour = ATTACK if result.about["role"] == "attacker" else DEFENCE
    ax.plot(places, chances, color=GREY, marker="o", ms=5)
    keys = {
        f"the answer: {result.army}": ax.plot([at], [chances[at]], "o", color=colour, ms=12)[0],
        f"the chance wanted: {percent(result.wanted)}": ax.axhline(
            float(result.wanted), color=INK, linestyle="--", linewidth=1
        ),
    }
    for place, row in enumerate(rows):
        look: dict[str, Any] = {"weight": "bold", "color": colour} if place == at else {}
        shift = (0, 10) if row.chance >= result.wanted else (0, -16)  # away from the line
        point = (place, chances[place])
        ax.annotate(percent(row.chance), point, shift, textcoords="offset points", ha="center", **look)
    ax.set_xticks(places, [textwrap.fill(row.army, 16) for row in rows])
    ax.set(xlabel="Army", ylabel="Chance to win" if colour == ATTACK else "Chance to hold")
    ax.margins(0.1, 0.2)
    ax.set_yticks([tick for tick in ax.get_yticks()[1:-1] if 0 <= tick <= 1])
    as_percent(ax.yaxis)
    canvas.legend(ax, list(keys.values()), list(keys))
    return canvas.finish(ax, result.table.title, result.about)


@drawing.register
def matrix(result: TransitionMatrix, canvas: Canvas) -> Figure:
    """Each step that one round can make, coloured by its chance."""
    states, live = result.states, len(result.transient)
    mixed = any(len(army) > 1 or hasattr(state, "note") for state in states for army in state)
    ax = canvas.axes(7, 6.2)
    rows, columns = np.array(list(result.entries)).T
    cell = min(26.0, max(1.0, 300 / len(states)))
    colours = [1.0 if result.symbolic else float(p) for p in result.entries.values()]
    cells = ax.scatter(
        columns, rows, cell**2, colours, marker="s", cmap="viridis_r", vmin=0, vmax=1, linewidths=0
    )
    if not result.symbolic:
        bar = ax.figure.colorbar(cells, ax=ax, label="Chance in one round", aspect=28, pad=0.02)
        as_percent(bar.ax.yaxis)
    ax.axvline(live - 0.5, color=GREY, linewidth=0.8)
    ax.axhline(live - 0.5, color=GREY, linewidth=0.8)
    named = len(states) <= 40 and not mixed
    if named:
        labels = [f"{a.total} v {d.total}" for a, d in states]
        ax.set_xticks(range(len(states)), labels, rotation=90)
        ax.set_yticks(range(len(states)), labels)
    else:
        as_counts(ax.xaxis)
        as_counts(ax.yaxis)
    what = "attackers v defenders" if named else "its place in .states"
    ax.set(xlabel=f"State after the round ({what})", ylabel=f"State before the round ({what})")
    ax.set(xlim=(-0.5, len(states) - 0.5), ylim=(len(states) - 0.5, -0.5))
    notes = ["The lines part the Q block, top left, from R, top right."]
    if result.symbolic:
        notes.append("The chances are symbols, so only the possible steps are marked.")
    return canvas.finish(
        ax, f"One round's steps from {states[0][0]} against {states[0][1]}", result.about, *notes
    )
