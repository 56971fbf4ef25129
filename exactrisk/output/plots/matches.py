"""Whole games: a simulation, one game's course, the map, a balance study, and the effect of a fair start."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactrisk.base.chance import percent
from exactrisk.base.estimate import Estimate
from exactrisk.boards.board import Board
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.challenge import Challenge
from exactrisk.fairness.whole_games.fair_start import FairStart
from exactrisk.fairness.whole_games.games import Games, side_names, side_seats
from exactrisk.output.maps.marks import seat_colours
from exactrisk.output.plots.canvas import (
    ATTACK,
    GREY,
    INK,
    Canvas,
    as_counts,
    as_percent,
    chances_over,
    displayable,
    drawing,
    short,
)
from exactrisk.play.match import Match
from exactrisk.play.sampling.replay import Moment, Replay
from exactrisk.play.sampling.simulation import Simulation

_BRIEF = ("not_used", "rules", "board", "bots", "seed")
# For fields, since colours stand for seats.
_DASHES: list[Any] = ["-", "--", ":", "-.", (0, (8, 2)), (0, (1, 4))]
_NOTE = "Sampled. Whiskers and bands are 95% intervals, and a dashed line is an equal share."


def _briefly(about: Mapping[str, Any]) -> dict[str, Any]:
    """The few assumptions that fit under a plot."""
    return {key: value for key, value in about.items() if key in _BRIEF}


def _colours(match: Match) -> list[str]:
    return seat_colours(match.board, match.seats)


def _wins(shares: Axes, games: Simulation) -> None:
    wins, seats = games.wins, range(len(games.seats))
    shares.bar(
        seats, wins, 0.65, yerr=_whiskers(wins), color=_colours(games._run.match), ecolor=INK, capsize=3
    )
    equal, edges = games._equal_shares, [seat + side for seat in seats for side in (-0.5, 0.5)]
    shares.plot(edges, [share for share in equal for _ in range(2)], color=GREY, linestyle="--", linewidth=1)
    for seat, win in enumerate(wins):
        shares.annotate(
            percent(win.value, 1), (seat, win.high), (0, 3), "data", "offset points", ha="center", size=8.5
        )
    mixed = len(set(games.bots)) > 1
    labels = [
        f"{short(name, 14)}\n{short(bot, 16)}" if mixed else short(name, 14)
        for name, bot in zip(games.seats, games.bots, strict=True)
    ]
    shares.set_xticks(seats, labels, rotation=90 if len(seats) > 8 else 0)
    shares.set(ylabel="Share of the games won", ylim=(0, 1.15 * max(*equal, *(win.high for win in wins))))
    shares.grid(axis="y")
    as_percent(shares.yaxis)


def _rounds(ax: Axes, games: Simulation) -> None:
    ax.bar(list(games.rounds), list(map(float, games.rounds.values())), 1, color=ATTACK)
    ax.set_xlim(0, 1.1 * games.rounds.quantile("99.5%") + 1)
    ax.grid(axis="y")
    chances_over(ax, "Round in which the game ended", "Share of the finished games")


@drawing.register
def simulation(games: Simulation, canvas: Canvas) -> Figure:
    """Each seat's share of the games with its interval, beside the games' lengths."""
    shares, *lengths = canvas.panels(2 if games.rounds else 1, 9.0, 3.8)
    _wins(shares, games)
    for ax in lengths:
        _rounds(ax, games)
    note = (
        f"Sampled from {games.games:,} games, of which {games.unfinished:,} did not end. The whiskers are 95% "
        "intervals, and the dashed line is an equal share of the games that ended."
    )
    return canvas.finish(shares, "Who wins, and how long it takes", _briefly(games.about), note)


@drawing.register
def replay(game: Replay, canvas: Canvas) -> Figure:
    """The territories that each seat held after each round."""
    ax, table = canvas.axes(), game.summary.tables[0]
    rounds, _, *seats = ([row[place] for row in table.rows] for place in range(len(table.columns)))
    colours = _colours(game._run.match)
    lines = [ax.plot(rounds, held, color=colours[n], marker=".")[0] for n, held in enumerate(seats)]
    ax.set(xlabel="Round", ylabel="Territories held", ylim=(0, None))
    ax.grid(axis="y")
    as_counts(ax.xaxis)
    as_counts(ax.yaxis)
    canvas.legend(ax, lines, [short(seat) for seat in table.columns[2:]])
    won = f"won by {' and '.join(game.winners)}" if game.winners else "which did not end"
    return canvas.finish(ax, f"Game {game.number}, {won}", _briefly(game.about), "One sampled game.")


def on_map(canvas: Canvas, board: Board, heading: str | None = None, **marks: Any) -> Figure:
    """A board, with any of the marks that `draw_board` takes."""
    from exactrisk.output.board_picture import draw_board

    ax = canvas.ax or (Figure(canvas.size).add_axes((0, 0, 1, 1)) if canvas.size else None)
    figure = draw_board(board, ax=ax, heading=heading if canvas.title is None else canvas.title, **marks)
    return figure if canvas.ax else displayable(figure)


@drawing.register
def moment(at: Moment, canvas: Canvas) -> Figure:
    """The map, with each territory's owner and units."""
    story = textwrap.shorten(f"Round {at.round}, move {at.move:,}: {at.story}", 140, placeholder="…")
    units = {name: str(army.total) for name, army in at.armies.items()}
    units |= {name: f"{army.total}v{units[name]}" for name, army in at.attackers.items()}
    return on_map(canvas, at._match.board, story, owners=at.owners, units=units, players=at._match.seats)


def _whiskers(figures: Sequence[Estimate], scale: float = 1) -> list[list[float]]:
    return [[scale * (x - x.low) for x in figures], [scale * (x.high - x) for x in figures]]


def _shares(ax: Axes, games: Games, groups: Mapping[str, Sequence[Estimate]]) -> None:
    """The sides' shares in each group of games. A side has the colour of its first seat."""
    match, shown = games.run.match, {label: wins for label, wins in groups.items() if wins}
    names = [short(name.removeprefix("the team of "), 18) for name in side_names(match)]
    for side, (name, (seat, *_)) in enumerate(zip(names, side_seats(match), strict=True)):
        at = np.arange(len(shown)) + 0.8 * ((side + 0.5) / len(names) - 0.5)
        wins, colour = [each[side] for each in shown.values()], _colours(match)[seat]
        ax.bar(
            at,
            wins,
            0.8 / len(names),
            yerr=_whiskers(wins) if wins else None,
            color=colour,
            ecolor=GREY,
            label=name,
        )
    ax.axhline(games.fair, color=GREY, linestyle="--", linewidth=1)
    ax.set_xticks(range(len(shown)), [textwrap.fill(short(label, 30), 12) for label in shown])
    top = max((win.high for wins in shown.values() for win in wins), default=1)
    ax.set(ylabel="Share of the wins", ylim=(0, 1.35 * top))
    as_percent(ax.yaxis)
    if shown:
        ax.legend(ncols=3, loc="upper right")


def _lengths(ax: Axes, study: Balance) -> None:
    played = study._study.fields.played
    last = max((1.2 * (games.length(0.95) or 1) for games in played.values()), default=1)
    for n, (name, games) in enumerate(played.items()):
        over = np.bincount(games.rows.rounds[games.finished], minlength=int(last) + 2).cumsum() / games.count
        ax.step(
            range(len(over)),
            over,
            where="post",
            color=INK,
            linestyle=_DASHES[n % len(_DASHES)],
            label=short(name, 20),
        )
    ax.legend(loc="lower right")
    ax.set_xlim(0, last)
    chances_over(ax, "Round", "Share of games that are over", 1.02)


def _leads(ax: Axes, study: Balance) -> None:
    leads = study.snowballing.leader_wins if study.snowballing else {}
    ax.plot(list(leads), list(leads.values()), color=ATTACK)
    band = [x.low for x in leads.values()], [x.high for x in leads.values()]
    ax.fill_between(list(leads), *band, color=ATTACK, alpha=0.2, linewidth=0)
    ax.axhline(study._study.fields.first.fair, color=GREY, linestyle="--", linewidth=1)
    chances_over(ax, "Round", "How often the leader then wins", 1.02)


def _bars(ax: Axes, shown: Mapping[str, Estimate], label: str) -> None:
    names, values = list(shown)[::-1], list(shown.values())[::-1]
    ax.barh(
        range(len(names)), [100 * x for x in values], xerr=_whiskers(values, 100), color=ATTACK, ecolor=INK
    )
    ax.set_yticks(range(len(names)), [textwrap.fill(short(name, 60), 32) for name in names])
    ax.set(xlabel=label, visible=bool(names))


def _worths(ax: Axes, study: Balance) -> None:
    lands = {name: study.continents[name] for name in study._study.continents.ranking.order}
    found = {**lands, **{f"start of {k}": x for k, x in study.starts.items()}, **study.tools}
    largest = sorted(found, key=lambda name: -abs(found[name]))[:14]
    _bars(
        ax,
        {name: x for name, x in found.items() if name in largest},
        "Worth, in points of the share of games won",
    )


def _incomes(ax: Axes, study: Balance) -> None:
    for n, (seat, incomes) in enumerate(study.income.items()):
        ax.plot(
            range(1, len(incomes) + 1),
            incomes,
            color=_colours(study._study.match)[n],
            marker=".",
            label=short(seat, 14),
        )
    ax.set(xlabel="Round", ylabel="Mean income, apart from cards", ylim=(0, None))
    as_counts(ax.xaxis)
    ax.legend(ncols=2)


def _uses(ax: Axes, study: Balance) -> None:
    _bars(ax, dict(list(study.in_play.items())[:14]), "Games in 100 in which it comes into play")


def _maps(fighting: Axes, holding: Axes, study: Balance) -> None:
    from exactrisk.output.board_picture import draw_board

    match = study._study.match
    draw_board(match.board, study.fighting, fighting, "Battles in a game", units={})
    draw_board(
        match.board,
        "owner",
        holding,
        "Who holds it most often",
        owners=study.holders,
        units={},
        players=match.seats,
    )


_PANELS = {
    "How often each seat wins, in each field": lambda ax, study: _shares(
        ax, study._study.fields.first, study.by_bot
    ),
    "How long a game lasts": _lengths,
    "What a lead is worth": _leads,
    "What each part of the game is worth": _worths,
    "What each seat earns": _incomes,
    "Which rules come into play": _uses,
}


def panels(result: Balance | Simulation) -> Iterator[tuple[str, Figure]]:
    """Its charts one by one, for a page that can be as narrow as a phone."""
    charts: Any
    if isinstance(result, Simulation):
        charts = [("Who wins", _wins), ("How long a game lasts", _rounds)][: 2 if result.rounds else 1]
    else:
        charts = list(_PANELS.items())[: None if result._study.course else 4]
    for title, chart in charts:
        chart(ax := Canvas().axes(5.0, 3.6), result)
        if ax.get_visible():
            yield title, Canvas(caption=False).finish(ax, title, {})


@drawing.register
def balance(study: Balance, canvas: Canvas) -> Figure:
    """The seats' shares in each field, what decides a game and what things are worth, and the maps of the fighting."""
    followed = study._study.course is not None
    first, *others = canvas.panels(2, *((17.0, 21.0) if followed else (9.5, 7.0)), rows=4 if followed else 2)
    for ax, draw in zip((first, *others), _PANELS.values(), strict=False):
        draw(ax, study)
    if others[5:]:
        first.get_gridspec().set_height_ratios([1, 1, 1, 2.6])  # type: ignore[union-attr]
        _maps(others[5], others[6], study)
    return canvas.finish(first, study.summary.title, _briefly(study.about), _NOTE)


@drawing.register
def fair_start(start: FairStart, canvas: Canvas) -> Figure:
    """The seats' shares without and with the extra units."""
    ax = canvas.axes()
    _shares(ax, start._tested.first, {"as it is": start.before, "with the bonus": start.after})
    return canvas.finish(ax, f"The effect of seat_bonus = {start.seat_bonus}", _briefly(start.about), _NOTE)


@drawing.register
def challenge(found: Challenge, canvas: Canvas) -> Figure:
    """What the challenger and each fixed strategy win against the field."""
    wins = {"the challenger": found.share} | {row[0]: Estimate(*row[2:]) for row in found.table.rows}
    ax, places, shares = canvas.axes(), range(len(wins)), list(wins.values())
    ax.barh(places, shares, xerr=_whiskers(shares), color=[ATTACK, *[GREY] * len(shares[1:])], ecolor=INK)
    ax.axvline(found._usual, color=INK, linestyle="--", linewidth=1)
    ax.set_yticks(places, [short(name, 30) for name in wins])
    ax.set(xlabel="Share of the games won against the field", xlim=(0, 1), ylim=(len(wins) - 0.4, -0.6))
    as_percent(ax.xaxis)
    note = "Sampled. The whiskers are 95% intervals, and the dashed line is the share of the field's own bot."
    return canvas.finish(ax, found.summary.title, _briefly(found.about), note)
