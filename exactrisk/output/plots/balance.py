"""A balance study, and the effect of a fair start."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.fair_start import FairStart
from exactrisk.fairness.whole_games.games import Games, side_names
from exactrisk.output.plots.canvas import (
    ATTACK,
    COLOURS,
    GREY,
    INK,
    Canvas,
    as_counts,
    as_percent,
    briefly,
    short,
)

_NOTE = "Sampled. Whiskers and bands are 95% intervals, and a dashed line is an equal share."


def _whiskers(figures: Sequence[Estimate], scale: float = 1) -> list[list[float]]:
    return [[scale * (x - x.low) for x in figures], [scale * (x.high - x) for x in figures]]


def _shares(ax: Axes, games: Games, groups: Mapping[str, Sequence[Estimate]]) -> None:
    names = [short(name.removeprefix("the team of "), 18) for name in side_names(games.run.match)]
    shown = {label: wins for label, wins in groups.items() if wins}
    for n, (label, wins) in enumerate(shown.items()):
        at = np.arange(len(names)) + 0.8 * ((n + 0.5) / len(shown) - 0.5)
        colour = COLOURS[n % len(COLOURS)]
        ax.bar(
            at, wins, 0.8 / len(shown), yerr=_whiskers(wins), color=colour, ecolor=INK, label=short(label, 20)
        )
    ax.axhline(games.fair, color=GREY, linestyle="--", linewidth=1)
    ax.set_xticks(range(len(names)), names, rotation=90 * (len(names) > 8))
    top = max((win.high for wins in shown.values() for win in wins), default=1)
    ax.set(ylabel="Share of the wins", ylim=(0, 1.35 * top))
    as_percent(ax.yaxis)
    if shown:
        ax.legend(ncols=2, loc="upper right")


def _lengths(ax: Axes, study: Balance) -> None:
    last = max((1.2 * (games.length(0.95) or 1) for games in study._played.values()), default=1)
    for n, games in enumerate(study._played.values()):
        over = np.bincount(games.rows.rounds[games.finished], minlength=int(last) + 2).cumsum() / games.count
        ax.step(range(len(over)), over, where="post", color=COLOURS[n % len(COLOURS)])
    ax.set(xlabel="Round", ylabel="Share of games that are over", xlim=(0, last), ylim=(0, 1.02))
    as_counts(ax.xaxis)
    as_percent(ax.yaxis)


def _leads(ax: Axes, study: Balance) -> None:
    leads = study.snowballing.leader_wins if study.snowballing else {}
    ax.plot(list(leads), list(leads.values()), color=ATTACK)
    band = [x.low for x in leads.values()], [x.high for x in leads.values()]
    ax.fill_between(list(leads), *band, color=ATTACK, alpha=0.2, linewidth=0)
    ax.axhline(study._main.fair, color=GREY, linestyle="--", linewidth=1)
    ax.set(xlabel="Round", ylabel="How often the leader then wins", ylim=(0, 1.02))
    as_counts(ax.xaxis)
    as_percent(ax.yaxis)


def _worths(ax: Axes, study: Balance) -> None:
    lands = {name: study.continents[name] for name in study._continents.ranking.order}
    found = {**lands, **{f"start of {k}": x for k, x in study.starts.items()}, **study.tools}
    largest = sorted(found, key=lambda name: -abs(found[name]))[:14]
    shown = [(name, gain) for name, gain in reversed(found.items()) if name in largest]
    gains = [gain for _, gain in shown]
    ax.barh(range(len(shown)), [100 * x for x in gains], xerr=_whiskers(gains, 100), color=ATTACK, ecolor=INK)
    ax.set_yticks(range(len(shown)), [short(name, 24) for name, _ in shown])
    ax.set(xlabel="Worth, in points of the share of games won")
    ax.set_visible(bool(shown))


def balance(canvas: Canvas, study: Balance) -> Figure:
    """The seats' shares and the game's length under each bot, snowballing, and what things are worth."""
    first, *others = canvas.panels(2, 9.5, 7.0, rows=2)
    _shares(first, study._main, study.by_bot)
    for ax, draw in zip(others, (_lengths, _leads, _worths), strict=False):
        draw(ax, study)
    return canvas.finish(first, study.summary.title, briefly(study.about), _NOTE)


def fair_start(canvas: Canvas, start: FairStart) -> Figure:
    """The seats' shares without and with the extra units."""
    ax = canvas.axes()
    _shares(ax, start._test.before, {"as it is": start.before, "with the bonus": start.after})
    return canvas.finish(ax, f"The effect of seat_bonus = {start.seat_bonus}", briefly(start.about), _NOTE)
