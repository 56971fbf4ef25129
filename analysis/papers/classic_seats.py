"""The classic paper's sections on the order of play: what it gives in each set-up, and what would even it out."""

from __future__ import annotations

from statistics import median

from analysis.papers import classic_openings as openings
from analysis.papers import common
from analysis.papers.common import BOTS, quoted, span
from analysis.papers.sources import CONQUER_CLUB, GELMAN
from analysis.studies.classic import BOXED, CROWDS, DEALT, DRAFTED, MISSIONS, OUTSIDERS, outsider
from analysis.studies.fields import Price, Setup, Shares, Studied, played, study
from exactrisk.base.estimate import Estimate, gap
from exactrisk.fairness.whole_games.games import NOTICEABLE
from exactrisk.games import classic
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, gain, listing, num, pct, points, share
from exactrisk.play.sampling.run import MAX_ROUNDS

CLUB_GAIN, GELMAN_UNITS = 0.31, [0, 2, 4]
LADDER, GAMES, FEWER, OUTSIDE = (2, 3, 4, 5, 7), 2000, 1500, 600


def studies() -> dict[str, Studied]:
    """Each set-up's study, with the boxed ones first."""
    setups = {"Boxed game, 2": BOXED} | {
        f"{label}, {n}": setup
        for label, each in (("Draft", DRAFTED), ("Missions", MISSIONS), ("Plain deal", DEALT))
        for n, setup in each.items()
    }
    return {label: study(setup) for label, setup in setups.items()}


def _retrained(setup: Setup, budget: float = 0.35) -> Studied:
    """A second study, whose bots are trained from another seed."""
    return study(setup._replace(budget=budget, stages=()), 2)


def _price(found: Studied) -> Price:
    assert found.price
    return found.price


def _firsts(each: dict[str, Shares]) -> list[Estimate]:
    return [shares.wins[0] for shares in each.values()]


def deal(paper: Paper) -> None:
    """How far a deal alone can favour a seat."""
    paper.section("How uneven is a deal?", 2)
    deals = [classic.opening(players) for players in CROWDS]
    most = max(each.income_gap for each in deals)
    paper.say(
        f"""The territories do not go evenly into four or five hands, so the early seats get one more. That is worth
        <<almost nothing>>: with three to six players, no seat's mean first income exceeds another's by more than
        {num(most, 3)} units. The first seat is dealt a whole continent at most
        {pct(max(each.first_seat_has_continent for each in deals))} of the time. What the order of play adds to this,
        only whole games can measure.""",
        most < 0.1,
    )
    paper.verdict(
        "Does a deal favour a seat's first income?",
        "Hardly.",
        f"{num(most, 3)} units of income",
        level="board",
    )


def method(paper: Paper) -> None:
    """Who played, and how far they could be beaten."""
    paper.section("The bots, and how far they can be beaten", 2)
    found = studies()
    paper.say(
        f"""All our strong bots are one program, the _planner_, with different weights. It first looks for a turn that
        wins the game, meets its mission, or puts a rival out for its cards. Failing that, it searches short routes of
        attack, and weighs the income, bonuses and card that each would bring against its losses and the likely reply.
        After 20 rounds it grows ever readier to attack the leader. A companion paper {paper.cite(BOTS)} has its
        formulas."""
    )
    paper.say(
        f"""A _field_ is a table at which each seat plays in one way. For each set-up we trained the planner by
        self-play, which gave the first field. We then sent _rivals_ against it, one at a time and in each seat: fixed
        strategies such as {quoted("hunt for cards")}, and a _challenger_ that was bred to beat it. A rival's _gain_ is
        the share of the games that it wins, less what a trained bot wins in its place. We give gains in percentage
        _points_. The strong rivals that played least like the trained bot became further fields. With three or more
        players we also looked for a _dissenter_, which is a strong bot whose games contradict the others'."""
    )
    *_, second, worst = sorted(found, key=lambda label: found[label].gain)
    paper.say(
        f"""@fields gives the best rival's gain, which leans high, being the best of about six. <<Only in the draft
        for three does it pass ten points>>, and @draft replaces those bots' picks. The next largest is
        {gain(found[second].gain)}. We state an edge only if it is over {points(NOTICEABLE, 0)} points, its interval
        leaves out zero, and it shows in each field. A game with no winner after {MAX_ROUNDS} rounds is left out of
        the shares.""",
        worst == "Draft, 3" and found[second].gain < 0.1 < found[worst].gain,
    )
    caption = """The studies. The number after a set-up is that of its players, and the games are those from which its
    seats' shares come. In the rows for the draft, the bots pick by a rule of thumb."""
    common.fields_table(paper, caption, found)


def duels(paper: Paper) -> str:
    """The first seat's edge with two players."""
    paper.section("Two players", 2, "duels")
    boxed, plain = study(BOXED), study(DEALT[2])
    again = _retrained(BOXED, 0.7).wins(0)
    strong = [*boxed.wins(0), *again, *openings.placed()]
    first, cashed = boxed.pooled.wins[0], boxed.uses["cards"]
    paper.say(
        f"""In the boxed game for two, <<the first seat wins about two games in three, in each field>>, and
        {share(first)} over both. Bots that we trained again from another seed <<agree within a few points>>, and give
        it {span(again)}. The first seat attacks first, with more dice, and each territory that it takes from its only
        rival cuts that rival's income. Half of the games are over by round {boxed.pooled.median:.0f}, and a set of
        cards is cashed in {pct(cashed.share.value, 0)} of them.""",
        all(0.62 < won < 0.72 for won in boxed.wins(0)),
        all(abs(won - first) < 0.06 for won in again),
    )
    paper.say(
        f"""The neutral army <<softens this edge a good deal>>. With a plain deal, the first of two wins
        {share(plain.pooled.wins[0])}. That is the game that a program plays if it simply shares the board between two
        seats, but it is not the one in the box, and the two need different remedies (@advice).""",
        gap(plain.pooled.wins[0], first).low > 0.08,
    )
    openings.neutral_army(paper)
    hunter, greedy = (outsider(BOXED, bot, OUTSIDE).wins[0] for bot in OUTSIDERS)
    paper.say(
        f"""All these bots are close relatives, so we also tried two weaker bots that share no code with the planner.
        _Hunter_ keeps one large army, takes a card each turn, and strikes when it can put a rival out. _Greedy_ piles
        its new units on its largest border army, and attacks wherever it is furthest ahead. <<The first seat is
        favoured with both, though by less>>: it wins {share(hunter)} of games between Hunters, and {share(greedy)}
        between greedy bots.""",
        min(hunter.low, greedy.low) > 0.5 and max(hunter, greedy) < first.low,
    )
    answer = "Yes, in the boxed game, and still more without its neutral army."
    common.sampled(
        paper,
        "Is the first of two favoured?",
        answer,
        f"it wins {span(strong)} between strong bots, and {span([hunter, greedy])} between weak ones",
        boxed.gain,
    )
    return f"""In the boxed game for two, with its neutral army, the first player wins {span(strong)} of
    games between strong bots, and {span([hunter, greedy])} between two weaker ones."""


def crowds(paper: Paper) -> str:
    """The seats with three to six players."""
    paper.section("Three to six players, with missions", 2)
    three, four, *more = (study(MISSIONS[n]) for n in CROWDS)
    paper.say(
        f"""@seats has each set-up. With missions, games are short, and half of those for three are over by round
        {three.pooled.median:.0f}. A head start counts for much in so short a race. <<The first of three is favoured
        in each field>>, and wins {share(three.pooled.wins[0])}. With bots from another seed it wins
        {span(_retrained(MISSIONS[3]).wins(0))}. <<The first of four is favoured too>>, with
        {share(four.pooled.wins[0])}, though by little. With five or six, <<no seat is as much as five points from its
        share in any field>>.""",
        0 in three.uneven and min(*three.wins(0), *_retrained(MISSIONS[3]).wins(0)).low > 1 / 3,
        0 in four.uneven and min(four.wins(0)) > 0.25,
        all(
            abs(won - 1 / n) < 0.05
            for n, f in zip((5, 6), more, strict=True)
            for s in range(n)
            for won in f.wins(s)
        ),
    )
    rows = []
    for label, found in studies().items():
        players = len(found.pooled.wins)
        each = (
            openings.drafted(players)
            if label.startswith("Draft")
            else [f.shares for f in found.fields.values()]
        )
        seats = [span(one.wins[seat] for one in each) for seat in range(players)]
        rounds = f"{median(one.median for one in each):.0f}"
        cards = NONE if label.startswith("Draft") else pct(found.uses["cards"].share.value, 0)
        rows.append((label, *seats, *[""] * (CROWDS[-1] - players), rounds, cards))
    caption = """Each seat's share of the wins, from the lowest field to the highest, and the middle field's median
    number of rounds. The last column is the share of the games in which a set of cards is cashed. The drafts are
    those of @draft, in which we did not count the sets."""
    paper.table(
        "seats", caption, ("Set-up", *(f"Seat {n + 1}" for n in range(CROWDS[-1])), "Rounds", "Cards"), rows
    )
    common.sampled(
        paper,
        "Is the first seat favoured with missions?",
        "Yes with three players, a little with four, and hardly with more.",
        f"the first of three wins {share(three.pooled.wins[0])}",
        three.gain,
    )
    return f"""With secret missions, the first of three wins {share(three.pooled.wins[0])}, and the edge fades as
    players are added."""


def _units(price: Price) -> str:
    return ", ".join(map(str, price.bonus))


def advice(paper: Paper) -> str:
    """The extra units that even out each set-up."""
    found = studies()
    paper.say(
        """A set-up's _price_ is the list of extra units, one figure for each seat's first turn, that brings the seats
        closest to even. We searched for it in one set of games, and tested it in new ones in each field. There the
        players could also switch to any fixed strategy that now paid. We kept a price only if it took a third off the
        edge and harmed no field. @prices has the results. We give none for a plain deal among three or four, where
        the fields disagree. With missions for five or six, the edges are too slight to need one, and the draft is
        priced below."""
    )
    priced = {
        label: each for label, each in found.items() if any(_price(each).bonus) and "Draft" not in label
    }
    rows = [
        (
            label,
            _units(price),
            share(each.pooled.wins[0]),
            share(price.pooled[0]),
            span(won for shares in price.each.values() for won in shares.wins),
        )
        for label, each in priced.items()
        for price in [_price(each)]
    ]
    headings = ("Set-up", "Extra units", "First seat, without", "First seat, with", "Any seat")
    caption = """The prices that passed this test. The last column runs over all the seats and fields, with the extra
    units."""
    paper.table("prices", caption, headings, rows, words=2)
    boxed, price, plain = study(BOXED), _price(study(BOXED)), _price(study(DEALT[2]))
    ladder = {units: played(BOXED, GAMES, seat_bonus=[0, units]) for units in LADDER}
    too_many, placed = _firsts(ladder[plain.bonus[1]]), openings.placed(seat_bonus=list(price.bonus))
    paper.say(
        f"""*Between strong players of the boxed game for two, give the second {price.bonus[1]} extra units.* The
        first seat then <<wins about half of the games in each field>>, and {share(price.pooled[0])} over all of them.
        It <<does so too where the players place the neutral army>>, with {span(placed)}. @ladder shows how its share
        falls with each unit. A plain deal needs {plain.bonus[1]}, and so many <<would tip the boxed game the other
        way>>, where they leave the first seat with {span(too_many)}.""",
        all(abs(won - 0.5) < 0.04 for won in _firsts(dict(price.each))),
        all(abs(won - 0.5) < 0.04 for won in placed),
        all(won.high < 0.45 for won in too_many),
    )
    adapted = study(Setup(f"{BOXED.rules}, seat_bonus={list(price.bonus)}", 2, 0, 0.7), 2)
    full, half = (
        [outsider(BOXED, bot, OUTSIDE, seat_bonus=[0, n]).wins[0] for bot in OUTSIDERS]
        for n in (price.bonus[1], price.bonus[1] // 2)
    )
    paper.say(
        f"""The price <<still removes most of the edge after new training>>. Bots that learnt the game with those
        units in force give the first seat {span(adapted.wins(0))}, so a slight edge remains. Their best rival gains
        {gain(adapted.gain)} points. But weaker players need less. Between Hunters or greedy bots, {price.bonus[1]}
        units <<overshoot>>, and leave the first seat with {span(full)}. Half as many <<suit them>>, and leave it with
        {span(half)}.""",
        all(abs(won - 0.5) < (min(_retrained(BOXED, 0.7).wins(0)) - 0.5) / 3 for won in adapted.wins(0)),
        all(won.high < 0.5 for won in full),
        all(abs(won - 0.5) < 0.05 for won in half),
    )
    figure, axes = common.chart("Extra units for the second player", "The first player wins")
    lines = {
        name: {0: field.shares.wins[0]} | {units: each[name].wins[0] for units, each in ladder.items()}
        for name, field in boxed.fields.items()
    }
    common.error_bars(axes, lines)
    caption = (
        f"The boxed game for two, in each field. Each point after the first is from {num(GAMES)} new games."
    )
    paper.figure("ladder", caption, common.with_legend(figure))
    evened = [*_firsts(dict(price.each)), *adapted.wins(0), *placed]
    missions, dealt = _price(study(MISSIONS[3])), study(DEALT[3])
    gelman = played(DEALT[3], FEWER, seat_bonus=GELMAN_UNITS)
    paper.say(
        f"""*With missions for three, give {listing(missions.bonus)}.* That <<leaves each seat within four points of
        its share, in each field>>. Gelman {paper.cite(GELMAN)} suggested {listing(GELMAN_UNITS)} for three players.
        On a plain deal, where the first seat wins {span(dealt.wins(0))} without them, his units leave it with
        {span(_firsts(gelman))}, so they <<give a little too much>>.""",
        all(abs(won - 1 / 3) < 0.04 for shares in missions.each.values() for won in shares.wins),
        max(_firsts(gelman)) < 1 / 3,
    )
    openings.draft_price(paper)
    common.sampled(
        paper,
        "What evens out the boxed game for two?",
        f"{price.bonus[1]} extra units in the second player's first turn, or half that for weak players.",
        f"the first strong bot then wins {span(evened)}",
        adapted.gain,
    )
    four = _price(study(MISSIONS[4]))
    answer = f"Extra units by seat: {_units(missions)} for three players, and {_units(four)} for four."
    figure = f"the first of three then wins {share(missions.pooled[0])}"
    common.sampled(paper, "What evens out a game with missions?", answer, figure, study(MISSIONS[3]).gain)
    return f"""Giving the second of two strong players {price.bonus[1]} extra units in its first turn brings the first
    player's share to {span(evened)}. With missions, three players need {listing(missions.bonus)} extra units, and four
    need {listing(four.bonus)}."""


def among_people(paper: Paper) -> None:
    """Our first seat's edge, beside the one count that we have from people."""
    found = studies()
    more = {label: each.pooled.wins[0] * len(each.pooled.wins) - 1 for label, each in found.items()}
    crowd = [more[f"Missions, {n}"] for n in CROWDS]
    paper.say(
        f"""We know of one count among people. On the site Conquer Club, where players take turns and the starting
        units are placed for them, the first mover won {pct(CLUB_GAIN, 0)} more games than an equal share
        {paper.cite(CONQUER_CLUB)}. In a game for two, that would be a share of {pct((1 + CLUB_GAIN) / 2)}. Our boxed
        game gives {share(found["Boxed game, 2"].pooled.wins[0])}, and our plain deal is <<far above both>>. But the
        site's figure pools all its maps and all sizes of game, and comes with no sample size, so this is a comparison
        and not a check. On the site's scale, our first seat wins {pct(more["Boxed game, 2"], 0)} more than its share
        in the boxed game, and {pct(crowd[0], 0)} more with missions for three. But it wins only {pct(crowd[1], 0)}
        more with missions for four, and {span(crowd[2:])} more for five or six. Since <<the edge is smaller in our
        games for five or six>>, the site's figure for two players alone may well be higher.""",
        (more["Plain deal, 2"] - max(CLUB_GAIN, more["Boxed game, 2"])) / 2 > 0.1,
        max(crowd[2:]) < more["Boxed game, 2"],
    )


def sensitivity(paper: Paper) -> None:
    """The boxed game for two under other editions' rules for a turn."""
    cases: dict[str, dict[str, str]] = {
        "with sets of cards that keep a fixed value": {"cards": "fixed"},
        "with no cards": {"cards": "none"},
        "where the last move of a turn may cross any chain of one's own territories": {
            "fortify": "connected"
        },
    }
    firsts = {case: _firsts(played(BOXED, FEWER, **settings)) for case, settings in cases.items()}
    paper.say(
        f"""Editions also differ in the turn, so we played the boxed game for two under three other rules, with the
        same bots and {num(FEWER)} games in each field. The first seat wins
        {listing(f"{span(won)} {case}" for case, won in firsts.items())}. <<Its edge holds in each case>>.""",
        all(won.low > 0.55 for each in firsts.values() for won in each),
    )
