"""The Overwhelm paper's sections on whole games."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from statistics import fmean, median
from typing import Any

from matplotlib.figure import Figure

from analysis.papers import common
from analysis.papers.common import BOTS, COLOURS, MARKERS, middle, quoted, span
from analysis.papers.overwhelm_battles import JACKPOT, SHOWDOWN
from analysis.studies import overwhelm as games
from analysis.studies.families import FRESH, over_boards, ratio
from analysis.studies.fields import board, challenged, study
from analysis.studies.overwhelm import LONGEST, on
from exactrisk.base.estimate import Estimate
from exactrisk.boards import Board
from exactrisk.games import overwhelm
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import gain, listing, num, pct, points, share

BOARDS, GAMES, FOLLOWED = range(1, 61), 40, 8
NEW, FEWER = range(FRESH, FRESH + 40), 24
TABLES = {2: "Two players", 4: "Four players"}
HEADING_OFF = "head off the leader late"
BANDS = {"2 or less": range(-99, 3), "3 or more": range(3, 99)}  # of the time to spare


def gains(players: int, boards: range = BOARDS, games_each: int = 16, **settings: Any) -> dict[str, Estimate]:
    """What each fixed strategy gains over the boards, alone among trained players."""
    setup = on(0, players)
    return {
        name: over_boards(games.gained(setup, boards, name, games_each // players, **settings))
        for name in list(games.styles(setup))[1:]
    }


@cache
def fields(players: int) -> list[str]:
    """The trained bot, and the two strategies that gain most against it."""
    found = gains(players)
    return ["trained", *sorted(found, key=lambda name: -found[name])[:2]]


def _bred(players: int) -> Estimate:
    """The most that a challenger gained where the bot was trained. Games for two allow a long search."""
    setup = on(0, players)
    return max(study(setup).gain, challenged(setup, setup, 30000)) if players == 2 else study(setup).gain


def beaten(players: int) -> Estimate:
    """The most that any rival gained."""
    return max(_bred(players), *gains(players).values())


def firsts(
    players: int, field: str, boards: range = BOARDS, count: int = GAMES, **settings: Any
) -> list[float]:
    """On each board, the first player's share of the games that ended. It is an equal one if none did."""
    played = games.played(on(0, players), boards, field, count, **settings)
    return [1 / players if each.first is None else each.first for each in played]


def counted(field: str, boards: range = BOARDS, count: int = FOLLOWED, **settings: Any) -> Any:
    """What gives any one count of the games of four, for each board."""
    found = games.events(on(0, 4), boards, field, count, **settings)
    return lambda name: [each.get(name, 0) for each in found]


@cache
def _spare(boards: range = BOARDS) -> list[int]:
    return [games.time_to_spare(board("overwhelm", number)) for number in boards]


def _within(band: range, values: Sequence[float], boards: range = BOARDS) -> list[float]:
    return [value for spare, value in zip(_spare(boards), values, strict=True) if spare in band]


def _drawn(places: Board) -> Figure:
    figure = Figure(figsize=(2.4, 2.4), layout="constrained")
    axes = figure.add_subplot(aspect="equal")
    axes.set_axis_off()
    at = {name: each.position or () for name, each in places.territories.items()}
    for ends in places.coasts.edges:
        axes.plot(
            *zip(*map(at.__getitem__, ends), strict=True), color=common.GREY, lw=0.8, marker="o", mfc="white"
        )
    for colour, shade in zip(games.COLOURS[4], ("black", "#ddaa33", *COLOURS[:3:2]), strict=True):
        corner = [name for name, each in places.territories.items() if each.owner == colour]
        for names, marker in ((corner, "s"), (sorted(places.holding(colour)), "o")):
            axes.plot(*zip(*map(at.__getitem__, names), strict=True), marker, color=shade, ms=11)
    return figure


def method(paper: Paper) -> None:
    """Add the boards and the bots."""
    paper.section("The boards and the bots", 2)
    paper.say(
        f"""Each of our {len(BOARDS)} boards is a square grid of 16 to 49 areas, as in @board. It keeps at least three
        quarters of the grid's lines on average, adds a few diagonals, and marks areas at random. Each looks the same
        from all four corners, so only the order of play can favour a colour. Two players take opposite corners. A
        _round_ is a turn for each player, and we stop a game after {LONGEST} of them."""
    )
    caption = f"""One of the generated boards. A square is a player's corner, and a disc of the same colour is an area
    that it needs. This board's time to spare, which @first defines, is {_spare()[0]}."""
    paper.figure("board", caption, _drawn(board("overwhelm", BOARDS[0])))
    found = {players: gains(players) for players in TABLES}
    paper.say(
        f"""Our _bot_ tries each of its moves in several imagined games of five rounds, and makes the one that does
        best. In those games each player follows a rule of thumb: walk towards your next area, recruit if the way is
        barred, and take a rival's area in passing (Section 5 of {paper.cite(BOTS)}). We tuned it by self-play on one
        small board. The best weights that a search then found there gained {gain(_bred(2))} points with two
        players, and {gain(_bred(4))} with four."""
    )
    paper.say(
        """Watching its games showed a gap in that rule of thumb. It did not leave its own route to stop a rival who
        would finish first, so on some boards each game was the same walk. We therefore added a rule that _heads off_
        the leader, with a weight that training and the fixed strategies can turn on. It makes for the leader's
        nearest area, either at once or with at most two steps to spare, and recruits there. @strategies sets it and
        the other fixed strategies against trained players. With two players, <<no strategy clearly gains, and heading
        off is as good as any>>. With four it <<loses>>, presumably because the two who do not block get the
        benefit.""",
        max(found[2], key=found[2].__getitem__) == HEADING_OFF and found[2][HEADING_OFF].low < 0,
        found[4][HEADING_OFF].high < 0,
    )
    rows = [(name.capitalize(), *(gain(found[players][name]) for players in TABLES)) for name in found[2]]
    caption = """The points that one player gains by each strategy, as the mean over the boards and the places in the
    order of play. Round brackets hold the 95% interval of such a mean. To recruit first is to mind a lost turn less,
    and to race is to mind it more. Getting in the way values a rival's areas more highly, avoiding battles fears a
    defeat more, and looking at more games imagines four times as many."""
    paper.table("strategies", caption, ("Strategy", *TABLES.values()), rows)
    paper.say(
        f"""A _field_ is a game in which everyone plays the same way. We use three for each number of players: the
        trained bot and the two strategies that gain most. Those are {listing(map(quoted, fields(2)[1:]))} for two
        players, and {listing(map(quoted, fields(4)[1:]))} for four."""
    )


def luck(paper: Paper) -> str:
    """Add how often the cards and the die come into play, and what they are worth."""
    paper.section("Do the cards or the die decide games?", 2)
    seen = [counted(field) for field in fields(4)]
    empty = [sum(each("empty")) / (sum(each("empty")) + sum(each("battles"))) for each in seen]
    close = [ratio(each("close"), each("battles")) for each in seen]
    per_game = {
        name: [fmean(each(name)) / FOLLOWED for each in seen]
        for name in ("rolls", "battles", "close", "empty and close")
    }
    paper.say(
        f"""We followed {len(BOARDS) * FOLLOWED} games of four in each field, move by move (@luck). Of the attacks,
        {span(empty)} fall on an empty area. <<Over nine in ten of those are sure wins>>, being made with more than
        {SHOWDOWN.bonus} soldiers, so we count them apart, and call only the attacks on soldiers _battles_. Players
        do not roll equally often, so @ties need not apply to them. Even so, <<most battles are settled before the
        cards are played>>, and only {span(close, 1)} are close.""",
        all(sum(each("empty and close")) < sum(each("empty")) / 10 for each in seen),
        all(each.high < 1 / 4 for each in close),
    )
    sixes = [each * float(overwhelm.recruits(1)[JACKPOT]) for each in per_game["rolls"]]
    six = [ratio(each("sixes' worth"), each("rolls")) for each in seen]
    card = [ratio(each("cards' worth"), each("close")) for each in seen]
    paper.say(
        rf"""What is each piece of luck worth? Let an event have the known chance $p$, let $I$ be 1 if it happens and
        0 if not, and let $S$ be the player's final share of the win. Then the mean of $
        \frac{{(I - p)(S - 1/4)}}{{p(1 - p)}} $ is the player's chance of winning if the event happens, minus its
        chance if not. The event is random, so this is cause and not mere correlation. <<In each field, a 6 raises its
        roller's chance of winning the game>>, by {points(min(six), 0)} to {points(max(six), 0)} points. Winning a
        close battle <<may be worth as much or more>>. But even with the close attacks on empty areas, a game has
        <<over eight rolls for each attack that the cards can swing>>. About {num(min(sixes), 0)} to
        {num(max(sixes), 0)} of a game's rolls are sixes.""",
        all(each.low > 0 for each in six),
        all(ours < theirs.high for ours, theirs in zip(six, card, strict=True)),
        all(sum(each("rolls")) > 8 * (sum(each("close")) + sum(each("empty and close"))) for each in seen),
    )
    rows = {
        "Rolls in a game": (num(each, 1) for each in per_game["rolls"]),
        "Battles in a game": (f"{each:.1f}" for each in per_game["battles"]),
        "Close attacks on empty areas": (f"{each:.1f}" for each in per_game["empty and close"]),
        "Battles that are close": map(share, close),
        "Points for rolling a 6": map(gain, six),
        "Points for winning a close battle": map(gain, card),
    }
    headings = ("", *map(str.capitalize, fields(4)))
    paper.table(
        "luck",
        "The die and the cards in games of four, in each field.",
        headings,
        [(k, *v) for k, v in rows.items()],
    )
    figure = f"they can swing {span(close, 1)} of battles against soldiers"
    common.sampled(
        paper, "Do the cards matter in a game of four?", "In few of its battles.", figure, beaten(4)
    )
    figure = f"one 6 adds {points(min(six), 0)} to {points(max(six), 0)} points"
    common.sampled(paper, "Does the die matter in a game of four?", "Yes, greatly.", figure, beaten(4))
    return f"""In games of four, a single 6 adds {points(min(six), 0)} to {points(max(six), 0)} percentage points to
    its roller's chance of winning. Winning a battle that the cards can swing adds roughly {points(min(card), 0)} to
    {points(max(card), 0)}, but only {span(close, 1)} of the battles against soldiers are of that kind."""


def _figure(paper: Paper) -> None:
    figure, axes = common.chart("Time to spare, in steps", "The first player wins", None, 3)
    for (players, label), colour, marker in zip(TABLES.items(), COLOURS, MARKERS, strict=False):
        pooled = list(map(fmean, zip(*(firsts(players, field) for field in fields(players)), strict=True)))
        shift = 0.12 * (players - 3)
        axes.plot([spare + shift for spare in _spare()], pooled, marker, color=colour, ms=3.5, label=label)
        axes.axhline(1 / players, color=colour, linestyle="--", linewidth=0.8)
    caption = """The first player's share on each board, as the mean of the three fields. The dashed lines are the equal
    shares."""
    paper.figure("spare", caption, common.with_legend(figure))


def seats(paper: Paper) -> str:
    """Add the first player's share against the time that a rival has to stop it."""
    paper.section("Does the first player win?", 2, "first")
    paper.say("Start with the simplest case, in which the players keep out of each other's way.")
    paper.theorem(
        "race",
        "The first player wins a pure race",
        """On a board that looks the same from each corner, suppose that the rivals keep off one of the first player's
        shortest routes through its three areas. Then the first player can win without rolling the die.""",
        """Blank areas are taken at once, so a player needs no recruits, and only has to walk a shortest route through
        its three areas. By symmetry all those routes take the same number of turns. The first player is the first to
        have had that many.""",
    )
    won = {players: {field: firsts(players, field) for field in fields(players)} for players in TABLES}
    tight, loose = BANDS.values()
    medians = {
        (players, band): [median(_within(band, each)) for each in won[players].values()]
        for players in TABLES
        for band in (tight, loose)
    }
    paper.say(
        """So the others must get in the way, and what counts is whether they can do so in time. Count the steps of the
        first player's shortest route through its three areas. Take away the steps from the opposite corner to the
        nearest of those areas. We call the result the board's _time to spare_, and @spare and @seats show the first
        player's share against it."""
    )
    again = {
        (players, band): [median(_within(band, firsts(players, f, NEW, FEWER), NEW)) for f in fields(players)]
        for players in TABLES
        for band in (tight, loose)
    }
    mean, blocking = over_boards(won[4]["trained"]), firsts(4, HEADING_OFF)
    runaway = sum(each >= 0.9 for each in won[4]["trained"])
    paper.say(
        f"""*With four players*, the first wins {share(mean)} of the trained bot's games, but that mean misleads. It
        comes from a few boards, on {runaway} of which the first player wins nine games in ten. Given three or more
        steps to spare, <<the median board is fair in each field>>, at {span(medians[4, loose])}. Given fewer, <<it
        favours the first player in each field>>, with {span(medians[4, tight])}. The same split <<shows on {len(NEW)}
        new boards>>, with {span(again[4, loose])} and {span(again[4, tight])}. But the time to spare does not settle
        any one board, as the ranges show, and the edge is not forced by the rules. If all four head off the leader,
        against their own interest, <<no board gives the first player half of the games>>.""",
        all(abs(each - 1 / 4) < 0.03 for each in medians[4, loose]),
        min(medians[4, tight]) > 1 / 3,
        max(again[4, loose]) < 0.3 and min(again[4, tight]) > 1 / 3,
        max(blocking) < 0.5,
    )
    paper.say(
        f"""*With two players*, <<the first is favoured in each field>>, but the size of the edge depends on the play.
        The median board gives it {span(medians[2, loose])} with three or more steps to spare, and
        {span(medians[2, tight])} with fewer. On the new boards these are {span(again[2, loose])} and
        {span(again[2, tight])}. The trained bot lets it win nine games in ten on
        {sum(each >= 0.9 for each in won[2]["trained"])} boards, and heading off <<cuts that to under half as many>>.
        Most routes are longer than the five rounds that our bots look ahead, which probably explains the runaway
        boards at the right of @spare. We keep them in, and the medians are little moved by them.""",
        all(
            over_boards(_within(band, each)).low > 0.5 for each in won[2].values() for band in (tight, loose)
        ),
        2 * sum(each >= 0.9 for each in won[2][HEADING_OFF]) < sum(each >= 0.9 for each in won[2]["trained"]),
    )
    _figure(paper)
    rows = [
        (f"{players}: {field}", *(middle(_within(band, each)) for band in BANDS.values()), pct(stopped, 0))
        for players in TABLES
        for field, each in won[players].items()
        for stopped in [fmean(x.unfinished for x in games.played(on(0, players), BOARDS, field, GAMES))]
    ]
    sizes = listing(len(_within(band, _spare())) for band in BANDS.values())
    caption = f"""The first player's share on the median board, with the range in square brackets, by the time to
    spare. The bands have {sizes} boards, with {GAMES} games on each. Stopped games are left out of the shares, and a
    board on which none ended counts as even."""
    paper.table("seats", caption, ("Players and field", *BANDS, "Stopped"), rows)
    figure = f"""the median board gives {span(medians[2, loose])} with three or more steps to spare (@first), and
    {span(medians[2, tight])} with fewer"""
    common.sampled(
        paper, "Is the first of two favoured?", "Yes, on most of our generated boards.", figure, beaten(2)
    )
    figure = f"""the median board gives {span(medians[4, loose])} with three or more steps to spare, and
    {span(medians[4, tight])} with fewer"""
    answer = "Not on most of our generated boards. On the rest it depends on who blocks."
    common.sampled(paper, "Is the first of four favoured?", answer, figure, beaten(4))
    return f"""On most boards, the opposite player can reach one of the first player's areas in at least three steps
    fewer than that player's whole route. There the median board gives the first of two players
    {span(medians[2, loose])} of the wins, depending on how they play, and the first of four a fair
    {span(medians[4, loose])}. On the other {len(_within(tight, _spare()))} boards the medians are
    {span(medians[2, tight])} and {span(medians[4, tight])}. The latter falls to
    {pct(median(_within(tight, blocking)), 0)} if all four block the leader, though a lone blocker loses by it."""


def readings(paper: Paper) -> None:
    """Add whole games under two other readings."""
    cases: dict[str, dict[str, Any]] = {
        "if an empty area falls with no battle": {"empty_areas": "fall"},
        "if a 7 or an 8 gives nothing": {"recruit_table": [*SHOWDOWN.recruit_table[:6], 0, 0]},
    }
    found = {
        case: [over_boards(firsts(2, field, BOARDS, GAMES // 2, **settings)) for field in fields(2)]
        for case, settings in cases.items()
    }
    blanks = [counted(field, NEW, 3, **cases["if a 7 or an 8 gives nothing"]) for field in fields(4)]
    close = [ratio(each("close"), each("battles")) for each in blanks]
    usual = [over_boards(firsts(2, field)) for field in fields(2)]
    paper.say(
        f"""We tested two of the gaps in whole games, but not our reading of the marker, on which they all rest. As a
        mean over the boards, the first of two players wins {span(usual)} under our reading,
        {listing(f"{span(won)} {case}" for case, won in found.items())}. <<Neither reading moves any field by three
        points>>. With nothing on 7 and 8, <<most battles in games of four are still not close>>, and {span(close)}
        are.""",
        all(abs(a - b) < 0.03 for won in found.values() for a, b in zip(won, usual, strict=True)),
        max(close) < 1 / 4,
    )
