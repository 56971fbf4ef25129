"""The Clone Wars paper's advice, with the tests of it."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, median

from analysis.papers import clone_wars_games as games
from analysis.papers import common
from analysis.papers.clone_wars_battles import RULES
from analysis.papers.clone_wars_games import BOARDS, LAST, NEW, SOME, banded, shares, solved
from analysis.papers.common import middle, span
from analysis.studies.families import over_boards
from exactrisk import fairness
from exactrisk.base.estimate import Estimate
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, gain, listing, num, pct, points

TRIAL, WORTH_MENDING = 4, 0.1  # the credits with which we measure what one is worth, and the least edge
BUDGETS = (6, 10, 15, 20, 30)


def _bonus(credits: int) -> dict[str, list[int]]:
    """The droids share the credits, and blue gets an odd one."""
    return {"seat_bonus": [0, (credits + 1) // 2, 0, credits // 2]} if credits else {}


def _tilt(won: Sequence[float]) -> float:
    return fmean(abs(each - 0.5) for each in won)


def first_move(paper: Paper) -> str:
    """Add the extra credits for each band of the income lead."""
    paper.say(
        """The folder `docs/games/clone-wars-board` of our program has a sheet of the 42 systems with their starts,
        and an empty sheet for the borders and hyperspace lines. Once those are typed in, the first of these commands
        checks them, and the second gives the board's income lead. The third has bots play on that very board, though
        with their own opening only."""
    )
    folder = "docs/games/clone-wars-board"
    paper.listing(
        f"exactrisk board {folder} --rules clone-wars\n"
        f"exactrisk ask clone-wars.opening {folder}\n"
        f"exactrisk balance {folder} --rules clone-wars"
    )
    new = banded(LAST)
    trial = over_boards(
        (a - b) / TRIAL for a, b in zip(shares(SOME), shares(SOME, seat_bonus=[0, 2, 0, 2]), strict=True)
    )
    edges = {label: median(shares(boards)) - 0.5 for label, boards in banded(BOARDS).items()}
    guess = {label: int(edge / trial) * (edge > WORTH_MENDING) for label, edge in edges.items()}
    lowest, _, top = guess
    credits = guess | {top: guess[top] - 1}
    paper.say(
        f"""On {len(SOME)} boards, {TRIAL} extra credits in the droids' first turns changed the clones' share by
        {gain(Estimate(-trial, -trial.high, -trial.low))} points for each credit. From that and the medians of our
        first {len(BOARDS)} boards, we guessed {listing(guess.values())} credits for the three bands. Blue and grey
        share them, and blue takes an odd one. On the other {len(NEW)} boards, the top band's guess <<overshot>>, and
        left the clones with {pct(too_low := median(shares(banded(NEW)[top], **_bonus(guess[top]))), 0)}, so we took
        one credit off. We then generated {len(LAST)} more boards to test the advice, and there both teams solved
        their openings again (@credits).""",
        too_low < 0.47,
    )
    helped = [label for label in credits if credits[label]]
    before = [each for label in helped for each in solved(new[label])]
    after = [each for label in helped for each in solved(new[label], **_bonus(credits[label]))]
    was, now = ([each.share for each in found] for found in (before, after))
    worse = sum(abs(b - 0.5) > abs(a - 0.5) + 0.05 for a, b in zip(was, now, strict=True))
    pairs = list(zip(before, after, strict=True))
    paper.say(
        f"""On the {len(was)} boards that got credits, the clones' mean distance from an even share <<fell in each
        field>>, and overall from {points(_tilt(was), 0)} points to {points(_tilt(now), 0)}. But {worse} of them
        became more than five points less even, so the table is a first guess, to be adjusted after a few games. We
        give <<nothing in the lowest band>>, although the clones lead on most of its new boards. It also has boards
        like the stand-in, which is even already, and we cannot tell the two kinds apart.""",
        all(
            over_boards(abs(b.wins[field] - 0.5) - abs(a.wins[field] - 0.5) for a, b in pairs).high < 0
            for field in before[0].wins
        ),
        not credits[lowest] and banded([0])[lowest],
    )
    rows = [
        (
            label,
            credits[label],
            len(boards),
            middle(shares(boards)),
            middle(shares(boards, **_bonus(credits[label]))) if credits[label] else NONE,
        )
        for label, boards in new.items()
    ]
    headings = (
        "Income lead",
        "Credits for the droids",
        "New boards",
        "Clones win, without",
        "Clones win, with",
    )
    caption = "The advice and its test. Each share is that of the median board, with the range."
    paper.table("credits", caption, headings, rows)
    some = listing((credits[label] for label in helped), "or")
    figure = f"the median board goes from {pct(median(was), 0)} to {pct(median(now), 0)}"
    answer = f"""{some} extra credits in the droids' first turns (@credits), or none if the clones are far behind in
    income."""
    common.sampled(paper, "What would even the game?", answer, figure, games.beaten())
    return f"""Leaving out the boards where the clones are 8 or more credits behind, {some} extra credits in the
    droids' first turns brought the median of {len(was)} new boards from {pct(median(was), 0)} to
    {pct(median(now), 0)}."""


def price(paper: Paper) -> None:
    """Add the purchase as a game between two buyers, and what another price does to it."""
    paper.section("What if both sides buy tanks?", 2)
    wins = {
        cost: [
            fairness.purchase_game(budget, RULES.adjusted(tank_cost=cost), exact=False).win
            for budget in BUDGETS
        ]
        for cost in (2, 3, 4, 5)
    }
    worst = {cost: max(abs(win - 0.5) for win in each) for cost, each in wins.items()}
    paper.say(
        f"""The rates of @rates are against guys, but a real opponent buys tanks too. So we gave both sides the same
        budget, let each buy in secret, and solved that as a game, in which a buyer may pick its army at random
        (@purchases). At the written price <<the attacker is favoured at each budget>>. So it is in classic Risk. <<No
        whole price from 2 to 5 keeps each of these battles within five points of even>>. <<A price of 5 has the least
        uneven worst case>>, but <<the written one is as close to even, or closer, up to a budget of {BUDGETS[2]}>>,
        and most battles are small. So we advise no change.""",
        min(wins[3]) > 0.5,
        min(worst.values()) > 0.05,
        min(worst, key=worst.__getitem__) == 5,
        all(
            abs(ours - 0.5) < abs(dear - 0.5) + 0.001
            for ours, dear in zip(wins[3][:3], wins[5], strict=False)
        ),
    )
    caption = """The attacker's chance when both sides spend the same budget as well as they can, computed in floating
    point."""
    rows = [(cost, *map(pct, each)) for cost, each in wins.items()]
    paper.table(
        "purchases", caption, ("A tank's price", *(f"Budget {num(b)}" for b in BUDGETS)), rows, words=0
    )
    figure = f"the attacker wins {span(wins[3])} at the written price, by the budget"
    paper.verdict(
        "Would another price even a battle?", "None from 2 to 5 evens each budget.", figure, basis="floats"
    )
