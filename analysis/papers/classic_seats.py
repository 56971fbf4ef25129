"""The classic paper's sections on the order of play: what it gives, and what would even it out."""

from __future__ import annotations

from analysis.papers.sources import CONQUER_CLUB, DOMINATION, GELMAN, GIBSON, GLOBAL_DOMINATION, HAHN
from analysis.studies.classic import Price, played, seat_price
from exactrisk.base.estimate import Estimate, gap, is_real
from exactrisk.fairness.whole_games.games import NOTICEABLE
from exactrisk.games import classic
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, gain, listing, num, pct, points, share

SEATS = range(2, 7)
SEED, TEST_SEED = 1, 2
GAMES, FEWER = 3000, 1500
DOMINATION_FIRST = {2: 0.76, 3: 0.35, 4: 0.25, 6: 0.19}
HAHN_FIRST, CLUB_GAIN, GIBSON_WORTH = Estimate(0.666, 0.58, 0.75), 0.31, (13.4, 5.4)
GLOBAL_UNITS, GELMAN_UNITS = {3: [0, 0, 1], 6: [0, 0, 0, 1, 2, 3]}, {3: [0, 2, 4]}


def prices(bot: str = "planner") -> dict[int, Price]:
    """The price of the seats, for each number of players."""
    return {players: seat_price("classic", players, bot, GAMES, SEED) for players in SEATS}


def _units(bonus: list[int] | None) -> str:
    return NONE if bonus is None else ", ".join(map(str, bonus))


def _span(wins: list[Estimate]) -> str:
    return f"{pct(min(wins))} to {pct(max(wins))}"


def edges(paper: Paper) -> str:
    """How much do the deal and the first move give each seat?"""
    paper.section("How uneven is the opening?", 2, "opening")
    deals = [classic.opening(players) for players in SEATS[1:]]
    paper.say(
        f"""The opening has two parts, the deal and the order of play. The deal can be worked out exactly. With three to
        six players, no seat's mean first income exceeds another's by more than
        {num(max(deal.income_gap for deal in deals), 3)} units, and the first seat is dealt a whole continent at most
        {pct(max(deal.first_seat_has_continent for deal in deals))} of the time. That does not make the opening fair,
        because someone has to move first. Only whole games can show what that is worth."""
    )
    strong, simple = prices(), prices("greedy")
    first, crowd = strong[2].before[0], SEATS[2:]
    furthest = max(abs(win - 1 / players) for players in crowd for win in strong[players].before)
    paper.say(
        f"""@seats has the answer. With two players the deal treats both alike, and yet <<the first seat wins most
        games>>: {share(first)} of them. It attacks first, with more dice, and each territory that it takes cuts the
        income of its only rival. With three planners <<a smaller edge remains>>, and the first seat wins
        {share(strong[3].before[0])}. With four to six <<the first seat has no edge>>, and no seat's sampled share is
        more than {points(furthest)} points from an equal one. Among greedy bots <<the edge is smaller in a duel, and
        also lasts into games for three>>, where the first seat wins {share(simple[3].before[0])}.""",
        first.low > 2 / 3,
        1 / 3 < strong[3].before[0].low < strong[3].before[0].high < 0.5,
        furthest < 0.035 and all(strong[players].before[0].low < 1 / players for players in crowd),
        0.6 < simple[2].before[0].high < first.low and simple[3].before[0].low > 1 / 3,
    )
    paper.table(
        "seats",
        f"""The first and the last seat's shares of the wins, in {num(GAMES)} games for each bot and number of
        players. The last column is another program's Hard bot {paper.cite(DOMINATION)}.""",
        (
            "Players",
            "Equal share",
            "Planner: first seat",
            "Planner: last seat",
            "Greedy: first seat",
            "Domination: first",
        ),
        [
            (
                players,
                pct(1 / players),
                *map(
                    share, (strong[players].before[0], strong[players].before[-1], simple[players].before[0])
                ),
                pct(DOMINATION_FIRST.get(players), 0),
            )
            for players in SEATS
        ],
        words=0,
    )
    paper.say(
        f"""Others have seen the same large edge in duels. Domination's bot, which is independent of ours, <<also has a
        far larger edge in a duel than in any other game>> (@seats). We know three more figures only second-hand.
        Hahn {paper.cite(HAHN)} found that the first
        of two bots wins {pct(HAHN_FIRST)} of games, with an interval of {pct(HAHN_FIRST.low, 0)} to
        {pct(HAHN_FIRST.high, 0)}. Among people on Conquer Club {paper.cite(CONQUER_CLUB)}, the first mover wins
        {pct(CLUB_GAIN, 0)} more than an equal share. Gibson and others {paper.cite(GIBSON)} valued the first and
        second of three seats at {listing(num(worth, 1) for worth in GIBSON_WORTH)} wins in a hundred, with drafted
        territories. That is <<near the gaps among our planners>>. The players and the set-ups differ, so these
        figures are comparisons and not checks.""",
        all(won - 1 / n < (DOMINATION_FIRST[2] - 0.5) / 3 for n, won in DOMINATION_FIRST.items() if n > 2),
        all(
            abs(100 * (strong[3].before[seat] - strong[3].before[-1]) - worth) < 3
            for seat, worth in enumerate(GIBSON_WORTH)
        ),
    )
    paper.verdict(
        "How uneven is the opening?",
        "With two players, very: moving first settles most games. With three it helps, and with more it does not.",
        f"the first of two wins {share(first)}",
        basis="sampled",
        level="whole game",
    )
    return f"""In a game for two strong computer players, the one who moves first wins {pct(first, 0)} of the time. A
    smaller edge remains with three of them, and with four to six the seats are nearly even."""


def sensitivity(paper: Paper) -> None:
    """The first seat's share under other bots, cards and set-ups."""
    cases = {
        "The bold planner": ("planner-bold", {}),
        "The cautious planner": ("planner-cautious", {}),
        "Sets of cards have fixed values": ("planner", {"cards": "fixed"}),
        "No cards": ("planner", {"cards": "none"}),
        "A third of the deal is neutral": ("planner", {"neutral_share": "1/3"}),
    }
    games = FEWER // 2
    firsts = {"Our rules, and the planner": [prices()[players].before[0] for players in (2, 3)]} | {
        case: [played("classic", players, bot, games, SEED, **settings).wins[0] for players in (2, 3)]
        for case, (bot, settings) in cases.items()
    }
    duels, (rising, bold, _, fixed, bare, _) = zip(*firsts.values(), strict=True)
    change = gap(bare, rising)
    paper.say(
        f"""@first-seat changes the bots, the cards and the set-up. The boxed game for two gives a third of the
        territories to a neutral army, and the last row copies that. In a duel, <<the first seat has a real edge in
        each case>>. A reader of Gelman's post {paper.cite(GELMAN)} argued that the rising values of the cards already
        repay the later seats. Taking the cards away changes the first of three seats' share by {gain(change)} points,
        and fixing their values changes it by {gain(gap(fixed, rising))} points. So <<we see no sign of that>>. With
        three players, <<the bold planner's first seat has a smaller edge>>, so its size depends on the play.""",
        all(first.low > 0.5 for first in duels),
        not is_real(change) and not is_real(gap(fixed, rising)),
        gap(rising, bold).low > 0,
    )
    caption = (
        f"The first seat's share of the wins. Each figure below the first row is from {num(games)} games."
    )
    rows = [(case, *map(share, wins)) for case, wins in firsts.items()]
    paper.table("first-seat", caption, ("Case", "Two players", "Three players"), rows)


def advice(paper: Paper) -> str:
    """The extra units that even out the seats, beside those that others give."""
    strong, simple, games = prices(), prices("greedy"), FEWER
    duel, extra = strong[2], strong[2].bonus[1]
    paper.say(
        f"""A seat's _price_ is the number of extra units in its first turn that would give all seats an equal share
        of the wins. We searched for the prices with one seed, and kept a list only if it also helped in new games,
        with another. Seats that were already within {points(NOTICEABLE, 0)} points of equal get nothing. @prices has
        the result, beside the units that Risk: Global Domination gives {paper.cite(GLOBAL_DOMINATION)} and those that
        Gelman suggested {paper.cite(GELMAN)}. We have seen no derivation of either."""
    )
    paper.table(
        "prices",
        """The price of each seat, in extra units from the first seat to the last. The shares are the least and the
        greatest that any seat wins among planners. A dash means that we have no figure.""",
        (
            "Players",
            "Planner's price",
            "Shares without",
            "Shares with",
            "Greedy's price",
            "Global Domination",
            "Gelman",
        ),
        [
            (
                players,
                _units(price.bonus),
                _span(price.before),
                _span(price.after) if any(price.bonus) else "the same",
                *map(_units, (simple[players].bonus, GLOBAL_UNITS.get(players), GELMAN_UNITS.get(players))),
            )
            for players, price in strong.items()
        ],
        words=0,
    )
    others = {
        bot: played("classic", 2, bot, games, TEST_SEED, seat_bonus=duel.bonus).wins[0]
        for bot in ("planner-bold", "planner-cautious", "greedy")
    }
    bold, cautious, greedy = map(share, others.values())
    paper.say(
        f"""*With two players, give the second {extra} extra units in its first turn.* In new games, that <<brings the
        first seat to about half>>, from {share(duel.before[0])} to {share(duel.after[0])}. With the same units, the
        first seat wins {bold} between bold planners, {cautious} between cautious ones, and {greedy} between greedy
        bots. The right price <<depends on the players>>, so a group should start from ours and adjust it.""",
        abs(duel.after[0] - 0.5) < 0.035,
        any(win.high < 0.5 or win.low > 0.5 for win in others.values()),
    )
    lists = [("Global Domination", units) for units in GLOBAL_UNITS.values()] + [("Gelman", GELMAN_UNITS[3])]
    tried = [played("classic", len(u), "planner", games, TEST_SEED, seat_bonus=u) for _, u in lists]
    (small, six, large), three = tried, strong[3]
    paper.say(
        f"""*With three players, give them {_units(three.bonus)} extra units. With more, the later seats need no help.*
        In new games for three, that <<lowers the first seat's share>>,
        from {share(three.before[0])} to {share(three.after[0])}. We also
        tried the others' lists among planners (@their-prices). <<Gelman's leaves the first of three near an equal
        share>>. Those of Global Domination <<give too little with three players, and too much with six>>.""",
        gap(three.before[0], three.after[0]).low > 0
        and all(strong[n].bonus[-1] <= strong[n].bonus[0] for n in SEATS[2:]),
        large.wins[0].low < 1 / 3 < large.wins[0].high,
        small.wins[0].low > 1 / 3 and six.wins[0].high < 1 / 6,
    )
    paper.table(
        "their-prices",
        f"The shares of the wins among planners with others' extra units, in {num(games)} games each.",
        ("Source", "Extra units", "First seat", "Last seat"),
        [
            (source, _units(u), share(g.wins[0]), share(g.wins[-1]))
            for (source, u), g in zip(lists, tried, strict=True)
        ],
        words=2,
    )
    paper.verdict(
        "What would make a game for two fair?",
        f"Give the second player {extra} extra units in its first turn.",
        f"the first then wins {share(duel.after[0])}",
        basis="sampled",
        level="whole game",
    )
    return f"""Giving the second of two players {extra} extra units in its first turn brings the first player's share to
    {pct(duel.after[0], 0)} in new games."""
