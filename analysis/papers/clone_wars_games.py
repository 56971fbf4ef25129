"""The Clone Wars paper's sections on whole games."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.papers import families
from analysis.studies import clone_wars as study
from analysis.studies.families import STAND_IN, Outcomes, board, numbers, over_boards
from exactrisk.base.estimate import Estimate, is_real
from exactrisk.fairness.whole_games.games import mean
from exactrisk.output.papers.boards import board_figure
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.whole_games import sampled as verdict
from exactrisk.output.papers.wording import amount, gain, num, pct, share

GAMES, FEWER = 40, 12  # on each board: for the main findings, and for the checks on them


def boards() -> range:
    """The numbers of the family's boards."""
    return numbers(40)


@cache
def _both_orders(family: range, games: int, **how: Any) -> tuple[Outcomes, Outcomes]:
    return study.played(family, games, first=0, **how), study.played(family, games, first=1, **how)


def both_orders(games: int = GAMES, **how: Any) -> tuple[Outcomes, Outcomes]:
    """The family's games with the clones moving first, and with the droids moving first."""
    return _both_orders(boards(), games, **how)


def _first_team(orders: tuple[Outcomes, Outcomes]) -> Any:
    """On each board, the share of the team that moves first. Each team does so equally often."""
    return (orders[0].wins(0) + orders[1].wins(1)) / 2


def _row(label: str, orders: tuple[Outcomes, Outcomes]) -> tuple[str, ...]:
    first = over_boards(_first_team(orders))
    return (
        label,
        num(2 * orders[0].count),
        share(orders[0].share(0)),
        share(first),
        amount(orders[0].length, 1),
    )


_HEADINGS = ("Games", "Clones win, moving first", "First team wins", "Mean rounds")


def line() -> tuple[float, float]:
    """The slope and the intercept of the clones' share against their lead in nearby systems."""
    slope, level = np.polyfit([study.nearer(number) for number in boards()], both_orders()[0].wins(0), 1)
    return float(slope), float(level)


def _method(paper: Paper) -> None:
    paper.section("Whole games", label="games")
    families.how_played(
        paper,
        f"""Each of its {len(boards())} boards has the real systems, regions and starts, with each region in one piece,
        and has random borders and hyperspace lines. @board shows what such a board is like.""",
        """The _planner_ works from the odds of each battle. It may buy tanks, joins attacks from several systems and
        retreats, and it also has a _bold_ and a _cautious_ style. The simple bot _greedy_ buys only guys, piles them on
        one border and attacks while it is ahead.""",
    )
    board_figure(
        paper, board(study.GAME, 0), "The stand-in board. Its borders are ours, and not the real ones."
    )


def _teams(paper: Paper) -> str:
    paper.section("Which team is favoured?", level=2)
    written, swapped = orders = both_orders()
    first, clones = over_boards(_first_team(orders)), written.share(0)
    leads, stand_in = [study.nearer(number) for number in boards()], study.played(STAND_IN, 1000)
    paper.say(
        f"""As the rules are written, the clones win {share(clones)} of games over the family, and a game lasts
        {amount(written.length, 1)} rounds. So <<the clones are favoured>>, and the cause is the order of play.
        When we let the droids move first on the same boards, the clones won only
        {share(swapped.share(0))}. Over both orders, <<the team that moves first is the clear favourite>>, and wins
        {share(first)} of games.""",
        clones.low > 0.5,
        first.low > 0.6,
    )
    level = over_boards((written.wins(0) + swapped.wins(0)) / 2)
    fit = float(np.corrcoef(leads, written.wins(0))[0, 1]) if np.ptp(written.wins(0)) else 0
    paper.say(
        f"""A smaller effect, room to grow, pulls the other way. Most systems start empty, and each pays as soon as
        one guy walks in. Call a system _nearer_ to a team if it is fewer steps from that team's starts than from the
        other's. On our boards the droids have {num(-np.mean(leads), 1)} more nearer systems on average, and with the
        order of play averaged out <<they are favoured>>: the clones win {share(level)}. This count <<foretells only
        part of the result>> on a given board (@room), with a correlation of {num(fit)}. The clones' share runs from
        {pct(written.wins(0).min(), 0)} on one board to {pct(written.wins(0).max(), 0)} on another, and is
        {share(stand_in.share(0))} in {num(stand_in.count)} games on the stand-in. So the clones are the likely
        favourites on the real board, but they need not be.""",
        level.high < 0.5,
        0 < fit < 0.7,
    )
    figure = families.blank("Systems nearer the clones, minus those nearer the droids", "The clones win")
    axes = figure.axes[0]
    axes.plot(leads, written.wins(0), "o", color=families.RED, label="clones move first (as written)")
    axes.plot(leads, swapped.wins(0), "x", color=families.BLUE, label="droids move first")
    axes.plot(ends := [min(leads), max(leads)], np.polyval(line(), ends), color=families.RED, linewidth=1)
    axes.axhline(0.5, color=families.GREY, linestyle="--", linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    caption = f"""The clones' share of the wins. Each mark is {written.rounds.shape[1]} games on one board, and the
    solid line is fitted to the dots by least squares."""
    paper.figure("room", caption, figure)
    verdict(paper, "Does moving first win games?", "Yes, strongly.", f"the first team wins {share(first)}")
    verdict(
        paper,
        "Which team is favoured?",
        "The clones, on most boards, because they move first.",
        f"the clones win {share(clones)}",
    )
    return f"""Between strong computer players, the team that moves first wins {share(first)} of games. As written the
    clones move first. They have somewhat worse starts, but still win {share(clones)}."""


def _tanks(paper: Paper) -> str:
    paper.section("Do three starting tanks change it?", level=2)
    plain, tanks = both_orders(), both_orders(tanks=3)
    clones, first = mean(tanks[0].wins(0) - plain[0].wins(0)), mean(_first_team(tanks) - _first_team(plain))
    paper.say(
        f"""We gave each faction three extra tanks, one on each of its three systems nearest the enemy, and played the
        same boards again. The clones' share changed by {gain(clones)} points, and that of the first team by
        {gain(first)}. So the tanks change little, and <<leave the first team the clear favourite>> (@bots).""",
        over_boards(_first_team(tanks)).low > 0.6,
    )
    barred = [study.without_tanks(boards(), GAMES // 2, side) for side in (0, 1)]
    loss: Estimate = mean(sum(plain[0].wins(side) - barred[side].wins(side) for side in (0, 1)) / 2)
    paper.say(
        f"""Do bought tanks matter? We barred one team alone from buying them. As a mean over the two teams, being
        allowed tanks changes a team's share by {gain(loss)} points.
        {"That is a real effect, but it" if is_real(loss) else "That"} is <<small beside the first move>>, and far
        smaller than the battles of @budgets would suggest. A likely reason is that a tank pays only in a large
        battle, while three guys can take three empty systems, and these games are over quickly. The planner was tuned
        on this game, and learnt to buy few tanks. It may use them less well than it could, and slower
        players would build larger armies in which tanks matter
        more.""",
        max(loss.high, -loss.low) < over_boards(_first_team(plain)).low - 0.5,
    )
    verdict(
        paper,
        "Do three starting tanks change that?",
        "Hardly.",
        f"the first team's share changes by {gain(first)} points",
    )
    verdict(
        paper,
        "Do bought tanks win games?",
        "Much less than moving first does." if is_real(loss) else "Not clearly.",
        f"they add {gain(loss)} points",
    )
    return f"""With three starting tanks for each faction, the first team still wins
    {share(over_boards(_first_team(tanks)))}."""


def _bots(paper: Paper) -> None:
    paper.section("Do the bots agree?", level=2)
    styles = {
        f"Planner, {style}": both_orders(FEWER, bot=f"planner-{style}") for style in ("bold", "cautious")
    }
    greedy, usual = both_orders(FEWER, bot="greedy"), both_orders()
    stalled = sum(each.unfinished for each in greedy) / sum(each.count for each in greedy)
    paper.say(
        f"""The planner's styles <<agree that moving first is a large edge>> (@bots). Greedy disagrees, and <<finds
        little or none>>. It does not race for empty systems, and {pct(stalled, 0)} of its games were stopped
        unfinished, against {sum(each.unfinished for each in usual)} of the planner's {num(2 * usual[0].count)}. So
        the edge belongs to players who expand quickly, and may be smaller with a young child at the table.""",
        all(over_boards(_first_team(each)).low > 0.55 for each in styles.values()),
        over_boards(_first_team(greedy)).high < 0.6,
    )
    sets = {"Planner": usual, "With three tanks": both_orders(tanks=3), **styles, "Greedy": greedy}
    caption = """Whole games over the family. In half of them the droids moved first. The first team's share is over
    both halves, and the clones' share and the rounds are for the order as written."""
    paper.table("bots", caption, ("", *_HEADINGS), [_row(*each) for each in sets.items()])


def whole_games(paper: Paper) -> list[str]:
    """Add the section, and return its findings."""
    _method(paper)
    findings = [_teams(paper), _tanks(paper)]
    _bots(paper)
    return findings


def readings(paper: Paper) -> None:
    """Add whole games under the letter of the text."""
    highest = both_orders(FEWER, pairs=1)
    first = over_boards(_first_team(highest))
    paper.say(
        f"""We also played {num(2 * highest[0].count)} whole games in which only the highest pair counts. The clones
        then win {share(highest[0].share(0))} as the order is written, and <<the first team is still favoured>>, with
        {share(first)}. We played no whole games under the other readings.""",
        first.low > 0.5,
    )
