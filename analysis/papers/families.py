"""What the papers on games with no public board share: how their whole games were played, and their limits."""

from __future__ import annotations

from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import exactrisk as er
from analysis.papers.common import command
from analysis.studies.families import FRESH, MAX_ROUNDS
from exactrisk.base.estimate import Estimate
from exactrisk.output.papers import closing
from exactrisk.output.papers.blocks import PAGE_INCHES
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.whole_games import SHUFFLED

BLUE, RED, GREY = "#4477aa", "#cc5566", "#555555"


def restricted_play(paper: Paper) -> str:
    """A sentence for the introduction."""
    return f"""Jaffe and others {paper.cite(JAFFE)} proposed to measure balance by _restricted play_, in which a
    player who may not use some part of a game meets one who may."""


def how_played(paper: Paper, boards: str, bots: str) -> None:
    """Add the method. `boards` describes the family, and `bots` the players."""
    paper.say(
        f"""A whole game needs a board, and we do not have the real one. Any single board that we drew would give
        answers about our drawing. So we generated a _family_ of boards that all fit the text. {boards} We also give a
        few figures for one fixed board that comes with our program, the _stand-in_."""
    )
    paper.say(
        f"""A whole game has far too many positions to solve, so computer players, or _bots_, played it many times.
        {bots} The same bot plays for everyone in a game, and the figures are the planner's unless we name another.
        {SHUFFLED}
        A _round_ of a game is one turn for each player."""
    )
    paper.say(
        f"""Each sampled figure has its 95% interval in brackets. For the family, it is Student's interval for the
        mean of the boards' own figures, so it allows both for the dice and for the choice of boards. We call a
        difference real only if its interval leaves out zero. A game with no winner after {MAX_ROUNDS} rounds is
        stopped, and counted as shared equally."""
    )


def blank(x: str, y: str, height: float = 2.6) -> Figure:
    """A figure with one pair of labelled axes."""
    figure = Figure(figsize=(PAGE_INCHES, height), layout="constrained")
    axes = figure.add_subplot(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def shares_figure(x: str, series: Mapping[str, Mapping[str, Estimate]], fair: float) -> Figure:
    """A group of bars for each series, with their intervals and a dashed line at an equal share."""
    figure = blank(x, "Share of the wins")
    axes, labels = figure.axes[0], list(next(iter(series.values())))
    width = 0.8 / len(labels)
    for place, (label, colour) in enumerate(zip(labels, (BLUE, "#66ccee", "#ccbb44", RED), strict=False)):
        shares = [each[label] for each in series.values()]
        errors = [[each - each.low for each in shares], [each.high - each for each in shares]]
        middles = [group - 0.4 + (place + 0.5) * width for group in range(len(series))]
        axes.bar(middles, shares, width * 0.9, yerr=errors, label=label, color=colour, ecolor=GREY)
    axes.axhline(fair, color=GREY, linestyle="--", linewidth=0.8)
    axes.set_xticks(range(len(series)), list(series))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper center", ncols=len(labels), frameon=False)
    return figure


def limits(paper: Paper, rules: er.Rules, *own: str) -> None:
    """Add the section on limits, with the paper's `own` after the usual ones."""
    paper.section("Limits")
    closing.limits(paper, rules)
    paper.item(
        """The boards are our own. A mean over the family says what to expect of a board that fits the text, but the
        real board may be unlike any of ours."""
    )
    for limit in own:
        paper.item(limit)


def reproduce(paper: Paper, game: str, rules: er.Rules) -> None:
    """Add the last section."""
    seeds = f"""boards that are numbered from 1, and from {FRESH} where advice is tested on new ones. A board's number
    fixes the board and the seeds of its games, and the stand-in is number 0"""
    closing.reproduce(paper, command(game), rules, seeds)
