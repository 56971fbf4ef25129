"""The classic paper's sections on the choices of a set-up: the picks of a draft, and the place of the neutral army."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from analysis.papers import common
from analysis.papers.common import BOTS, span
from analysis.papers.sources import GIBSON
from analysis.studies import drafts, neutrals
from analysis.studies.classic import BOXED, CROWDS, DRAFTED
from analysis.studies.drafts import BY_RULE, DEEP, STAGES, SURE, USUAL
from analysis.studies.fields import Shares, study
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import NOTICEABLE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, listing, num, pct, points

FITTING, GAMES, TRYING = 2400, 3000, 600


def drafted(players: int, **settings: Any) -> list[Shares]:
    """Each field's games, where all the seats search for their picks."""
    setup = DRAFTED[players]
    return [drafts.searched(setup, name, FITTING, USUAL, GAMES, **settings) for name in drafts.fields(setup)]


def _wins(players: int, seat: int, **settings: Any) -> list[Estimate]:
    return [each.wins[seat] for each in drafted(players, **settings)]


def _furthest(wins: Sequence[float]) -> float:
    """The furthest that any seat is from its share."""
    return max(abs(won - 1 / len(wins)) for won in wins)


def _edge(players: int, **settings: Any) -> float:
    """The same, over all the fields."""
    return _furthest([fmean(_wins(players, seat, **settings)) for seat in range(players)])


def _helps(players: int, units: list[int]) -> list[bool]:
    """Whether these extra units lessen the largest edge, in each field."""
    pairs = zip(drafted(players), drafted(players, seat_bonus=units), strict=True)
    return [_furthest(now.wins) < _furthest(was.wins) for was, now in pairs]


def _sure(players: int, **settings: Any) -> Sequence[Estimate]:
    """The seats' shares where the trained field's drafters make no errors."""
    return drafts.searched(DRAFTED[players], "trained", FITTING, SURE, 1500, **settings).wins


def _beaten(players: int) -> Estimate:
    return drafts.gained(DRAFTED[players], FITTING, DEEP, USUAL, 1200)


def placed(**settings: Any) -> list[Estimate]:
    """The first seat's share in each field of the boxed game, where the players place the neutral army."""
    return [each.shares.wins[0] for each in neutrals.placed(BOXED, TRYING, GAMES, **settings).values()]


def neutral_army(paper: Paper) -> None:
    """Whether it matters that the players place the neutral army."""
    tables = [each.trials for each in neutrals.placed(BOXED, TRYING, GAMES).values()]
    paper.say(
        f"""In the boxed games above, the neutral army is spread evenly. The box has each player place half of it, so
        we also gave each a choice of {len(neutrals.WAYS)} ways to do that, before it places its own units. It may
        spread its half evenly. It may put it on the two or the four neutral territories in whose continents its rival
        leads most. Or it may put it on the one or the four among whose neighbours its rival leads most. We played
        each pair of ways {TRYING} times, and solved that table as a game. <<The choice hardly matters>>: the first
        seat wins {span(won for table in tables for row in table for won in row)} throughout the table, and
        {span(placed())} in new games in which both players follow that solution.""",
        all(abs(a - b) < 0.04 for a, b in zip(placed(), study(BOXED).wins(0), strict=True)),
    )


def draft(paper: Paper) -> str:
    """The seats after a draft between players who search."""
    paper.section("The draft", 2, "draft")
    paper.say(
        f"""The planner picks its territories by a rule of thumb, and that tells us nothing about the draft. Each
        field falls into a few openings of its own, so that <<the fields contradict each other>>: the second of three
        wins {span(study(DRAFTED[3]).wins(1))}. So we built a drafter that searches, after Gibson and others
        {paper.cite(GIBSON)}. We left out <<the one field>> that had stalled in over a tenth of its games. For each of
        the others, we fitted a model of who wins to {num(STAGES * FITTING)} games, from the number of each
        continent's territories that each seat had picked. The drafter imagines {USUAL.trials} ways for the draft to
        go on, and makes the pick that the model likes best. People differ in what they think a continent is worth, so
        each drafter adds its own small errors to the model in each game. The companion paper {paper.cite(BOTS)} has
        the details.""",
        study(DRAFTED[3]).depends_on_play,
        sum(len(study(DRAFTED[n]).fields) - len(drafted(n)) for n in CROWDS) == 1,
    )
    better = {n: drafts.gained(DRAFTED[n], FITTING, USUAL, BY_RULE, 600) for n in CROWDS}
    sure = {n: _sure(n) for n in CROWDS}
    furthest = max(_furthest(each.wins) for n in CROWDS[1:] for each in drafted(n))
    paper.say(
        f"""This drafter <<clearly beats the rule of thumb among three and among four>> (@drafts). Among five or six
        it <<does no better, and perhaps a little worse>>, so there it is only a second opinion. With it, <<the first
        of three is favoured in each field>>, and wins {span(_wins(3, 0))}, while the last wins {span(_wins(3, -1))}.
        With four to six, <<no seat is more than {points(NOTICEABLE, 0)} points from its share>> over all the fields.
        A single field can put one {points(furthest, 0)} points from it, but <<no such edge shows in each field>>
        (@seats). At most {pct(max(each.unfinished for n in CROWDS for each in drafted(n)), 0)} of a field's games did
        not end.""",
        min(better[3].low, better[4].low) > 0,
        all(each < 0 < each.high for each in (better[5], better[6])),
        min(_wins(3, 0)).low > 1 / 3 > max(_wins(3, -1)).high,
        all(_edge(n) < NOTICEABLE for n in CROWDS[1:]),
        all(
            min(abs(won - 1 / n) for won in _wins(n, seat)) < NOTICEABLE
            for n in CROWDS[1:]
            for seat in range(n)
        ),
    )
    paper.say(
        f"""The edge with three is small, and we would not stake much on it. A drafter that searches further, and
        makes no errors, gains {gain(_beaten(3))} points there, which is <<more than the edge itself>>. And if all
        three drafters drop their errors, they fall into a few openings again, which <<favour the last seat>>, with
        {pct(sure[3][-1], 0)} against the first seat's {pct(sure[3][0], 0)}. So the seat that a draft favours at any
        one table may depend more on that table's habits than on the order of play.""",
        _beaten(3) > _edge(3),
        sure[3][-1].low > 1 / 3,
    )
    rows = [
        (n, len(drafted(n)), gain(better[n]), gain(_beaten(n)), points(_edge(n)), points(_furthest(sure[n])))
        for n in CROWDS
    ]
    headings = (
        "Players",
        "Fields",
        "Gain over the rule of thumb",
        "Gain of a deeper search, with no errors",
        "Largest edge",
        "Largest edge, with no errors",
    )
    caption = f"""The searching drafter, in points. Each field played {num(GAMES)} games. The gains and the last column
    are for the trained field, and the deeper search imagines {num(DEEP.trials)} drafts for each pick."""
    paper.table("drafts", caption, headings, rows, words=0)
    common.sampled(
        paper,
        "Is a draft fair?",
        "Nearly, on average over drafters who differ in judgement. Players who all pick alike can favour any seat.",
        f"""the first of three wins {span(_wins(3, 0))}; with more players, edges are at most {points(NOTICEABLE, 0)}
        points; the rival is a deeper drafter""",
        max(map(_beaten, CROWDS)),
    )
    return f"""Between drafters who search ahead and differ in judgement, the first of three wins {span(_wins(3, 0))}
    ({pct(sure[3][0], 0)} in one trial in which all judged alike), and a draft for four to six is close to fair."""


def draft_price(paper: Paper) -> None:
    """The extra units for a draft."""
    units, small = (drafts.price(DRAFTED[n], FITTING, GAMES) for n in (3, 4))
    alike = _sure(3, seat_bonus=units)
    paper.say(
        f"""*The draft for three has the price {listing(units)}*, on average over drafters who differ in judgement. We
        worked it out from the seats' shares and from the models' worth of a unit. In new games, in which the drafters
        allowed for the units, <<the largest edge fell in each field>>, and over all the fields it went from
        {points(_edge(3))} points to {points(_edge(3, seat_bonus=units))}. The first seat then wins
        {span(_wins(3, 0, seat_bonus=units))}. But we do not advise it for any one table. Among drafters who all judge
        alike it <<does nothing to help>>, and leaves the seats with {listing(pct(won, 0) for won in alike)}. With
        four to six the edges are too slight to need a price. We tried {listing(small)} for four, and it <<helped only
        one of the two fields>>.""",
        all(_helps(3, units)),
        _furthest(alike) > _furthest(_sure(3)) - 0.005,
        sorted(_helps(4, small)) == [False, True],
    )
