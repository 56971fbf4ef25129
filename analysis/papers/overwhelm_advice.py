"""The Overwhelm paper's advice, with the tests of it."""

from __future__ import annotations

from statistics import fmean, median
from typing import Any

from analysis.papers import common
from analysis.papers import overwhelm_games as games
from analysis.papers.common import span
from analysis.papers.overwhelm_battles import RULES
from analysis.papers.overwhelm_games import FEWER, NEW, TABLES, fields
from analysis.studies.families import over_boards, ratio
from analysis.studies.overwhelm import on, played
from exactrisk.base.estimate import Estimate
from exactrisk.games import overwhelm
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, num, pct

GUARDS = PRIZE = 2000


def _firsts(**settings: Any) -> dict[tuple[int, str], list[float]]:
    return {(n, field): games.firsts(n, field, NEW, FEWER, **settings) for n in TABLES for field in fields(n)}


def _changes(after: dict[tuple[int, str], list[float]]) -> dict[tuple[int, str], Estimate]:
    return {
        key: over_boards(new - old for old, new in zip(before, after[key], strict=True))
        for key, before in _firsts().items()
    }


def _rounds(players: int, field: str, **settings: Any) -> int:
    return round(median(each.rounds for each in played(on(0, players), NEW, field, FEWER, **settings)))


def guards(paper: Paper) -> str:
    """Add the neutral soldiers that end the pure race."""
    before, after = _firsts(), _firsts(guards=GUARDS)
    changes = _changes(after)
    was, now = (
        {n: [over_boards(each[n, field]) for field in fields(n)] for n in TABLES} for each in (before, after)
    )
    middles = [span(median(each[4, field]) for field in fields(4)) for each in (before, after)]
    paper.say(
        f"""*Put {num(GUARDS)} neutral soldiers on each marked area.* @race holds because the areas are free. These
        guards fight as a player's soldiers do, with a card. They outnumber a starting stack, and so make each player
        recruit, so the race no longer goes to whoever sets off first. We tested this on {len(NEW)} new boards
        (@advised). With two players it <<clearly lowers the first player's share in each field>>, from a mean of
        {span(was[2])} to {span(now[2])}. With four, the mean <<falls in each field>>, from {span(was[4])} to
        {span(now[4])}, but <<clearly so in only one>>, and the median board goes only from {middles[0]} to
        {middles[1]}. <<No board is left on which the first player wins nine games in ten>>.""",
        all(changes[2, field].high < 0 for field in fields(2)),
        all(changes[4, field] < 0 for field in fields(4)),
        sum(changes[4, field].high < 0 for field in fields(4)) == 1,
        all(max(each) < 0.9 for each in after.values()),
    )
    best = max(each for n in TABLES for each in games.gains(n, NEW, 8, guards=GUARDS).values())
    paper.say(
        f"""We did not train the bots again for the guards, but we tried each strategy of @strategies against those
        bots. <<None clearly gained>>, and the most was {gain(best)} points. The fix gives the die a part in each
        game, since a player must now roll before it can take a marked area.""",
        best.low < 0,
    )
    rows = [
        (
            f"{n}: {field}",
            pct(fmean(each)),
            pct(fmean(after[n, field])),
            gain(changes[n, field]),
            f"{_rounds(n, field)} → {_rounds(n, field, guards=GUARDS)}",
        )
        for (n, field), each in before.items()
    ]
    caption = f"The first player's mean share over the new boards, with {FEWER} games on each, and the median length."
    headings = ("Players and field", "As written", "With guards", "Change, in points", "Rounds")
    paper.table("advised", caption, headings, rows)
    answer = f"{num(GUARDS)} neutral soldiers on each marked area."
    common.sampled(
        paper,
        "What would make the order of play fairer?",
        answer,
        f"the first of two goes from {span(was[2])} to {span(now[2])}",
        best,
    )
    return f"With two, putting {num(GUARDS)} neutral soldiers on each marked area removes most of the edge."


def cards(paper: Paper) -> str:
    """Add the smaller 6 and the larger bonus."""
    prize = {"face_6": PRIZE, "bonus": PRIZE}
    old, new = (
        [
            ratio(each("close"), each("battles"))
            for each in (games.counted(f, NEW, 3, **how) for f in fields(4))
        ]
        for how in ({}, prize)
    )
    changed, tried = RULES.adjusted(**prize), games.gains(4, NEW, 8, **prize)
    best = max(tried.values())
    paper.say(
        f"""*To make the cards matter, let both the 6 and the winning card be worth {num(PRIZE)}.* After four rolls
        each, exactly {pct(overwhelm.cards_matter(rules=changed).cards_decide)} of battles are then close, in place of
        {pct(overwhelm.cards_matter().cards_decide)}, and the 6 gives
        {pct(overwhelm.lottery(rules=changed).jackpot_share, 0)} of the recruits. In games of four on the new boards,
        <<the share of close battles rises in each field>>, from {span(old)} to {span(new)}. The first player's share
        <<does not clearly rise in any field>>, with two players or with four. This moves luck and does not remove it,
        since against a sound opponent a card is a guess. We did not train the bots again, and in games of four <<one
        fixed strategy then clearly gains>>. A bot that looks at more games wins {gain(best)} points more, so the
        change may reward thought. We did not test this change together with the guards.""",
        all(after.low > before.high for before, after in zip(old, new, strict=True)),
        all(change.low < 0 for change in _changes(_firsts(**prize)).values()),
        [name for name, each in tried.items() if each.low > 0] == ["look at more games"],
    )
    answer = f"Make both the 6 and the winning card worth {num(PRIZE)}."
    common.sampled(
        paper,
        "What would make the cards matter?",
        answer,
        f"they then swing {span(new)} of battles",
        best,
    )
    return f"Making both the 6 and the winning card worth {num(PRIZE)} lets the cards swing {span(new)} of battles."
