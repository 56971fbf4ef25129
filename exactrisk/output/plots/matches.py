"""Whole games: who wins a simulation and how long it takes, one game's course, and one moment on the map."""

from __future__ import annotations

import textwrap

from matplotlib.figure import Figure

from exactrisk.base.chance import percent
from exactrisk.output.plots.canvas import (
    ATTACK,
    COLOURS,
    GREY,
    INK,
    Canvas,
    as_counts,
    as_percent,
    briefly,
    displayable,
    short,
)
from exactrisk.play.sampling.replay import Moment, Replay
from exactrisk.play.sampling.simulation import Simulation


def simulation(canvas: Canvas, games: Simulation) -> Figure:
    """Each seat's share of the games with its interval, beside the games' lengths."""
    shares, *lengths = canvas.panels(2 if games.rounds else 1, 9.0, 3.8)
    wins, seats = games.wins, range(len(games.seats))
    errors = [[win - win.low for win in wins], [win.high - win for win in wins]]
    shares.bar(seats, wins, 0.65, yerr=errors, color=ATTACK, ecolor=INK, capsize=3)
    equal, edges = games._equal_shares, [seat + side for seat in seats for side in (-0.5, 0.5)]
    shares.plot(edges, [share for share in equal for _ in range(2)], color=GREY, linestyle="--", linewidth=1)
    for seat, win in enumerate(wins):
        shares.annotate(
            percent(win.value, 1), (seat, win.high), (0, 3), "data", "offset points", ha="center", size=8.5
        )
    mixed = len(set(games.bots)) > 1
    labels = [
        short(name, 14) + f"\n{short(bot, 16)}" * mixed
        for name, bot in zip(games.seats, games.bots, strict=True)
    ]
    shares.set_xticks(seats, labels, rotation=90 * (len(seats) > 8))
    shares.set(ylabel="Share of the games won", ylim=(0, 1.15 * max(*equal, *(win.high for win in wins))))
    for ax in lengths:
        ax.bar(list(games.rounds), list(map(float, games.rounds.values())), 1, color=ATTACK)
        ax.set(xlabel="Round in which the game ended", ylabel="Share of the finished games")
        ax.set_xlim(0, 1.1 * games.rounds.quantile("99.5%") + 1)
        as_counts(ax.xaxis)
    for ax in (shares, *lengths):
        ax.grid(axis="y")
        as_percent(ax.yaxis)
    note = (
        f"Sampled from {games.games:,} games, of which {games.unfinished:,} did not end. The whiskers are 95% "
        "intervals, and the dashed line is an equal share of the games that ended."
    )
    return canvas.finish(shares, "Who wins, and how long it takes", briefly(games.about), note)


def replay(canvas: Canvas, game: Replay) -> Figure:
    """The territories that each seat held after each round."""
    ax, table = canvas.axes(), game._walked[1]
    rounds = [row[0] for row in table.rows]
    lines = [
        ax.plot(rounds, [row[column] for row in table.rows], color=COLOURS[seat % len(COLOURS)], marker=".")[
            0
        ]
        for seat, column in enumerate(range(2, len(table.columns)))
    ]
    ax.set(xlabel="Round", ylabel="Territories held", ylim=(0, None))
    ax.grid(axis="y")
    as_counts(ax.xaxis)
    as_counts(ax.yaxis)
    canvas.legend(ax, lines, [short(seat) for seat in table.columns[2:]])
    won = f"won by {' and '.join(game.winners)}" if game.winners else "which did not end"
    return canvas.finish(ax, f"Game {game.number}, {won}", briefly(game.about), "One sampled game.")


def moment(canvas: Canvas, at: Moment) -> Figure:
    """The map, with each territory's owner and units."""
    from exactrisk.output.board_picture import draw_board

    ax = canvas.ax or (Figure(canvas.size).add_axes((0, 0, 1, 1)) if canvas.size else None)
    story = textwrap.shorten(f"Round {at.round}, move {at.move:,}: {at.story}", 140, placeholder="…")
    units = {name: str(army.total) for name, army in at.armies.items()}
    units |= {name: f"{army.total}v{units[name]}" for name, army in at.attackers.items()}
    figure = draw_board(
        at._match.board,
        ax=ax,
        heading=story if canvas.title is None else canvas.title,
        owners=at.owners,
        units=units,
        players=at._match.seats,
    )
    return figure if canvas.ax else displayable(figure)
