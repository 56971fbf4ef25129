"""What several of the papers share. Their prose is their own, so this is only tables, plots and a few forms."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

import exactrisk as er
from analysis.studies.fields import Studied
from exactrisk.base.estimate import Estimate
from exactrisk.base.version import VERSION
from exactrisk.output.papers.blocks import PAGE_INCHES, Reference
from exactrisk.output.papers.literature import Check
from exactrisk.output.papers.mathematics import matrix_table, win_from
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import defenders_lost
from exactrisk.output.papers.wording import NONE, fraction, gain, num, pct

CLASSIC = er.load_rules("classic")
HALF = er.Exact(1, 2)
DASH = "\u2060–\u2060"  # which keeps a range on one line
COLOURS, MARKERS, GREY = ("#4477aa", "#cc5566", "#228833", "#aa7722"), "os^D", "#555555"


_KEY = """In @verdicts, a _sampled_ figure comes from games between computer players, and the others involve no
sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A
_point_ is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained
against our trained player."""


def _companion(key: str, title: str) -> Reference:
    where = f"Companion paper, version {VERSION} of exactrisk"
    return Reference(key, ["The exactrisk project"], None, title, where, f"analysis/papers/{key}.pdf")


BOTS = _companion("bots", "The computer players behind the exactrisk papers")
THEOREMS = _companion("theorems", "Three theorems on the battles of Risk")
ON_CLASSIC = _companion("classic", "What moving first is worth in classic Risk")


def rises(values: Iterable[Any]) -> bool:
    """Whether each value is above the last."""
    return all(before < after for before, after in pairwise(values))


def span(shares: Iterable[Any], places: int = 0) -> str:
    """The least and the greatest of some shares.

    >>> span([0.3, 0.251]).replace(DASH, "–"), span([0.5, 0.501])
    ('25–30%', '50%')
    """
    least, *_, most = sorted([*shares] * 2)
    return DASH.join(dict.fromkeys(f"{100 * each:.{places}f}" for each in (least, most))) + "%"


def middle(shares: Sequence[float]) -> str:
    """The median of some boards' shares, with their range in square brackets."""
    return f"{pct(median(shares), 0)} [{span(shares)}]" if shares else NONE


def quoted(field: str) -> str:
    """A field's name, as a sentence or a table gives it."""
    return f"“{field}”"


def sampled(paper: Paper, question: str, answer: str, figure: str, beaten: Estimate, *facts: object) -> None:
    """Add a verdict on whole games, with the most by which its bots were `beaten`."""
    paper.key = " ".join(_KEY.split())
    best = f"{100 * beaten:+.1f}".replace("-", "−")
    paper.verdict(question, answer, figure, *facts, basis=f"sampled; rival {best}", level="whole game")


def fields_table(paper: Paper, caption: str, studies: Mapping[str, Studied]) -> None:
    """Add the table `@fields`, which names each study's fields and says how far the first was beaten."""
    rows = []
    for label, found in studies.items():
        others = ", ".join(list(found.fields)[1:])
        best = max(found.rivals, key=lambda name: found.rivals[name].gain)
        rows.append((label, others, best, gain(found.gain), num(found.pooled.games)))
    headings = ("Set-up", "Fields besides the trained", "Best rival", "Its gain, in points", "Fields' games")
    paper.table("fields", caption, headings, rows, words=3)


def worked_matrix(paper: Paper, attackers: Any, defenders: Any, rules: er.Rules) -> str:
    """Add the table `@matrix`, and return the chance that it gives, once the solver has agreed."""
    matrix = er.transition_matrix(attackers, defenders, rules)
    matrix_table(paper, matrix)
    win = win_from(matrix)
    paper.check("the matrix gives the solver's chance", win == er.battle(attackers, defenders, rules).win)
    return f"{fraction(win)}, or {pct(win)}"


def round_table(paper: Paper, caption: str, rules: er.Rules, rounds: Sequence[tuple[str, str]]) -> None:
    """Add the table `@round`, with a row for each (attackers, defenders) that roll."""
    rows = []
    for armies in rounds:
        lost = defenders_lost(*armies, rules)
        ours, theirs = er.single_round(*armies, rules).mean_losses
        rows.append((*armies, *(fraction(lost[count]) for count in range(3)), num(ours / theirs, 3)))
    paper.table(
        "round", caption, ("Attack", "Defence", "Kills 0", "Kills 1", "Kills 2", "Attrition"), rows, words=2
    )


def agrees(paper: Paper, checks: Sequence[Check]) -> str:
    """Stop unless each published figure is reproduced, and return how many there are."""
    for check in checks:
        paper.check(f"{check.what} is {check.printed}, as published", check.agrees)
    return str(len(checks))


def chart(x: str, y: str, fair: float | None = 0.5, height: float = 2.7) -> tuple[Figure, Axes]:
    """A figure whose vertical axis is a share, with a dashed line at the `fair` one."""
    figure = Figure(figsize=(PAGE_INCHES, height), layout="constrained")
    axes = figure.add_subplot(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if fair is not None:
        axes.axhline(fair, color=GREY, linestyle="--", linewidth=0.8)
    return figure, axes


def with_legend(figure: Figure) -> Figure:
    """The figure, with its series named above it."""
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure


def error_bars(axes: Axes, series: Mapping[str, Mapping[float, Estimate]]) -> None:
    """Draw a line for each named {x: share}, with the shares' intervals."""
    for (label, line), colour, marker in zip(series.items(), COLOURS, MARKERS, strict=False):
        shares = [line[x] for x in sorted(line)]
        errors = [[each - each.low for each in shares], [each.high - each for each in shares]]
        axes.errorbar(sorted(line), shares, errors, label=label, color=colour, marker=marker, ms=4, lw=1)


def reproduce(paper: Paper, game: str) -> None:
    """Add the last section."""
    paper.section("Data and code")
    paper.say(
        f"""The sampled results and the bots are in `analysis/papers/results/{game}.json`, and the seeds in
        `analysis/studies/`. In exactrisk {VERSION}, this builds the paper, and `--replay` plays its games again:"""
    )
    paper.listing(f"python -m analysis.papers {game}")
