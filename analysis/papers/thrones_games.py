"""The Thrones paper's sections on whole games, and its advice on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

from analysis.papers import common
from analysis.papers.common import BOTS, middle, span
from analysis.papers.thrones_battles import RULES
from analysis.papers.thrones_income import BOARDS, POWERS
from analysis.studies import thrones as games
from analysis.studies.families import over_boards
from analysis.studies.thrones import (
    CHALLENGING,
    CONTESTED,
    JUDGED,
    LONGEST,
    OPENING,
    SEATS,
    TRAINING,
    Lone,
    Played,
    fields,
    on,
)
from exactrisk.base.estimate import Estimate
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, gain, listing, num, pct, points, share
from exactrisk.play.levels import tracks

FOLLOWED, DEALS, GAMES = 6, 12, 64  # on each board, in each field
FAIR, UNITS = 1 / SEATS, [0, 2, 4, 6]
FREE = {"power_garrison": 1, "power_penalty": 0}
SOUND = ("trained", "challenger")
_HEADINGS = ("Trained", "Challenger", "All rush the Others", "All rush Rhllor")


def _elsewhere(rival: str) -> Estimate:
    """What a rival gains against the trained bot, over all the boards."""
    return over_boards(games.gained(on(number), rival, 24) for number in BOARDS)


def _bred() -> Estimate:
    return games.challenger(on(1), TRAINING, CHALLENGING).gain


def _beaten() -> Estimate:
    return max(_bred(), _elsewhere("challenger"))


def _counts(count: int = FOLLOWED, **settings: Any) -> list[Counter[str]]:
    """Each field's counts, over all the boards."""
    found = [games.events(on(number), count, **settings) for number in BOARDS]
    return [sum((Counter(each[field]) for each in found), Counter[str]()) for field in fields()]


def _lone(experiment: Any, track: str, deals: int = DEALS, **settings: Any) -> list[Lone]:
    return [experiment(on(number), track, deals, **settings) for number in BOARDS]


def _played(**settings: Any) -> list[dict[str, Played]]:
    return [games.played(on(number), GAMES, **settings) for number in BOARDS]


def _held(counts: Counter[str], track: str) -> float:
    """The share of the games in which a track's second level was held in the opening."""
    [own] = (each for each in tracks(RULES).values() if each.name == track)
    return counts[own.levels[1].name] / counts["games"]


def _gains(found: Sequence[Lone]) -> dict[str, Estimate]:
    return {field: over_boards(each.wins[field] - FAIR for each in found) for field in found[0].wins}


def _brief(found: Estimate) -> str:
    return f"{100 * found:+.1f} ± {100 * (found.high - found):.1f}".replace("-", "−")


def _seat(seat: int, **settings: Any) -> dict[str, list[float]]:
    """In each field, a seat's share on each board."""
    return {field: [each[field].wins[seat] for each in _played(**settings)] for field in fields()}


def _pooled(wins: dict[str, list[float]]) -> list[float]:
    return list(map(fmean, zip(*wins.values(), strict=True)))


def method(paper: Paper) -> None:
    """Add the bots, and how far they could be beaten."""
    paper.section("The bots, and how far they can be beaten", 2, "bots")
    paper.say(
        f"""Our computer player, or _bot_, prices each territory by the income, trade and regions that it would bring,
        and guesses at what the fog hides. It values a level by its income, plus a _prize_ that training sets, and
        will gather an army and march to a site if that repays the walk. Its formulas are in {paper.cite(BOTS)}. We
        trained it for {num(TRAINING)} games on the first map, and then spent {num(CHALLENGING)} more on breeding a
        _challenger_ to beat it."""
    )
    paper.say(
        f"""Alone among trained bots, the challenger wins {gain(_bred())} points more than an equal share on that map,
        and {gain(_elsewhere("challenger"))} over all {len(BOARDS)}. <<Neither gain is clear.>> The training <<carries
        over to the other maps>>, since the untrained bot gains {gain(_elsewhere("planner"))} there. A _field_ is a
        table of like players, and our two _sound_ fields are those of the trained bot and of its challenger. They play
        much alike, so we add two that play very differently. In one, each player _rushes_ to the Others' site at once,
        and in the other to Red Rhllor's. Both are easily beaten (@worth), but they show what happens when a power is
        contested. From here on, a range in round brackets is the 95% interval for a mean over the maps.""",
        max(_bred().low, _elsewhere("challenger").low) < 0,
        _elsewhere("planner").high < 0,
    )


def in_play(paper: Paper) -> None:
    """Add how often each rule comes into play."""
    paper.section("Which rules come into play?", 2)
    seen = _counts()
    paper.say(
        f"""We followed {seen[0]["games"]} games in each field, move by move (@in-play). Castles are fought over all
        the time, but <<a full one is attacked in under one game in ten>>, so the caps of a siege seldom bind. Rivers
        are crossed in <<about one battle in a hundred>>, and artillery is <<rarer still>>. In the first {OPENING}
        rounds of turns, <<Red Rhllor is taken in most games>>, and <<the Children and the Dragons in under one in
        ten>>. Later the winner takes nearly everything, so we do not count that.""",
        all(each["full castles"] < each["games"] / 10 for each in seen),
        all(0.005 < each["rivers"] / each["battles"] < 0.015 for each in seen),
        all(each["artillery"] < each["rivers"] / 3 for each in seen),
        all(_held(each, "rhllor") > 0.5 for each in seen),
        all(_held(each, track) < 0.1 for each in seen for track in ("children", "dragons")),
    )

    def earned(each: Counter[str], source: str) -> str:
        return pct(each[source] / (each["base"] + each["trade"] + each["land"]), 0)

    rows = [
        ("Battles in a game", *(num(round(each["battles"] / each["games"])) for each in seen)),
        *(
            (label, *(pct(each[key] / each["battles"]) for each in seen))
            for label, key in (
                ("For a castle", "castles"),
                ("Across a river", "rivers"),
                ("By artillery", "artillery"),
            )
        ),
        ("Sets of cards in a game", *(num(round(each["sets of cards"] / each["games"])) for each in seen)),
        *(
            (f"Early income from {source}", *(earned(each, source) for each in seen))
            for source in ("trade", "land")
        ),
        *(
            (f"Level II held early: {name}", *(pct(_held(each, track), 0) for each in seen))
            for track, name in POWERS.items()
        ),
    ]
    caption = f"""What happens in ordinary games. Early means each player's first {OPENING} turns, and a level counts
    if any player held it. The income leaves out cards and powers, and the rest of it is the base."""
    paper.table("in-play", caption, ("", *_HEADINGS), rows)


def powers(paper: Paper) -> str:
    """Add what a player gains by going for each power, or by doing without it."""
    paper.section("Does any power win games?", 2)
    rushes = {track: _lone(games.rushing, track) for track in POWERS}
    bans = {track: _lone(games.barred, track) for track in CONTESTED}
    reached = {
        track: _held(sum((Counter(x.counts) for x in each), Counter[str]()), track)
        for track, each in rushes.items()
    }
    paper.say(
        f"""Winners end up holding powers because they are winning, so we changed what one player does instead. It
        either rushes a power, or is barred from it, as in the restricted play of Jaffe and others
        {paper.cite(JAFFE)}. A ban says nothing of a power that nobody takes, so we barred only the two that are in
        use. A barred player cannot finish off a rival who hides in those levels, so these games go to the leader in
        territories after {JUDGED} rounds."""
    )
    rush, ban = ({track: _gains(each) for track, each in found.items()} for found in (rushes, bans))
    best = max(each[field] for each in rush.values() for field in SOUND)
    banned = [each[field] for each in ban.values() for field in SOUND]
    crowded = dict(zip(CONTESTED, list(fields())[len(SOUND) :], strict=True))
    paper.say(
        f"""The rusher holds level II within {OPENING} rounds in {span(reached.values())} of the openings that we
        followed, depending on the power. <<No rush clearly gains in either sound field>> (@worth), and the best gains
        {gain(best)} points. <<Nor does a ban clearly cost or gain anything there>>, and the intervals allow a cost of
        at most {points(-min(each.low for each in banned), 0)} points. Either the powers are worth about what they
        cost at our price, or our bots use them badly, and we cannot tell which.""",
        all(each[field].low < 0 for each in rush.values() for field in SOUND),
        all(each.low < 0 < each.high for each in banned),
    )
    paper.say(
        f"""When the other three rush a power, a player who is barred from it
        <<wins more than an equal share>>, by {gain(ban["others"][crowded["others"]])} points for the Others and
        {gain(ban["rhllor"][crowded["rhllor"]])} for Rhllor. Each site has room for one holder, and those who fight
        over it seem to wear each other out. That is a fault of those two fields. <<The one rush that clearly pays>> is
        to Rhllor's site while the rest fight over the Others'.""",
        all(ban[track][field].low > 0 for track, field in crowded.items()),
        [(track, field) for track in rush for field, each in rush[track].items() if each.low > 0]
        == [("rhllor", crowded["others"])],
    )
    rows = [
        (
            f"{label} {POWERS[track].replace('The', 'the')}",
            *(_brief(each[field]) if field in each else NONE for field in fields()),
        )
        for label, found in (("Rush", rush), ("Barred from", ban))
        for track, each in found.items()
    ]
    caption = f"""The points that one player gains over an equal share at our price, with the margins of their 95%
    intervals. It takes each place in the order of play, and each figure is from {len(BOARDS) * DEALS * SEATS} games.
    In a rushing field, the lone player adds its rush to that of the field."""
    paper.table("worth", caption, ("", *_HEADINGS), rows)
    answer = """We found no clear gain against our sound bots, at the price that we assume. They may use the powers
    badly."""
    figure = f"the best rush gains {gain(best)} points"
    common.sampled(paper, "Is any power worth making straight for?", answer, figure, _beaten())
    return f"""At the price that we assumed, making straight for a power gave no clear gain against our two strongest
    players, though it reached the power's second level early in only {span(reached.values())} of games."""


def _gaps(**settings: Any) -> list[Estimate]:
    """In each field, the first player's share less the last one's."""
    first, last = _seat(0, **settings), _seat(SEATS - 1, **settings)
    return [over_boards(a - b for a, b in zip(first[field], last[field], strict=True)) for field in fields()]


def _sound(seat: int, **settings: Any) -> list[Estimate]:
    """A seat's share in the two fields that do not rush."""
    return [over_boards(_seat(seat, **settings)[field]) for field in SOUND]


def seats(paper: Paper) -> str:
    """Add the seats' shares."""
    paper.section("Does the order of play matter?", 2)
    played, gaps = [each for board in _played() for each in board.values()], _gaps()
    paper.say(
        f"""For our bots it does (@seats). With the trained bot and the challenger, the first player wins
        {listing(map(share, _sound(0)))} of the games, and the last {span(_sound(-1))}. The first is <<clearly ahead
        of the last in each field>>. Over the four fields, the median map gives the first player
        {middle(_pooled(_seat(0)))}. With {GAMES * len(fields())} games on a map, chance would give nearly as wide a
        range, so we did not look for a feature of the maps that explains it. The spare cities of @deal are one likely
        cause, and the race for empty land is another. A game lasts about {median(each.rounds for each in played):.0f}
        rounds of turns, and we stopped {sum(each.unfinished for each in played)} of the {num(len(played) * GAMES)}
        after {LONGEST}.""",
        all(each.low > 0 for each in gaps),
    )
    rows = [
        (
            f"{heading}{label}",
            *(pct(fmean(_seat(seat, **how)[field]), 0) for seat in range(SEATS)),
            gain(_gaps(**how)[n]),
        )
        for label, how in (("", {}), (", with extra units", {"seat_bonus": UNITS}))
        for n, (heading, field) in enumerate(zip(_HEADINGS, fields(), strict=True))
    ]
    caption = f"""Each player's share of the wins, from {len(BOARDS) * GAMES} games a row, without and with the units
    of @advice."""
    paper.table(
        "seats", caption, ("Field", "First", "Second", "Third", "Last", "First less last, in points"), rows
    )
    answer = "Yes, for our two sound but similar bots, on average over the generated maps."
    common.sampled(paper, "Is the first of four favoured?", answer, f"it wins {span(_sound(0))}", _beaten())
    return f"""Among those players, the first won {span(_sound(0))} of the games, and the last
    {span(_sound(-1))}."""


def advice(paper: Paper) -> str:
    """Add the extra units for the later seats, and why no price is advised."""
    before, after = _gaps(), _gaps(seat_bonus=UNITS)
    adapted = games.challenger(on(1), TRAINING, CHALLENGING // 2, seat_bonus=UNITS).gain
    paper.say(
        f"""*Give the four players {listing(UNITS)} extra units in their first turns.* We tried this one list, with no
        search, so we could use the same deals again. The bots were not trained anew, but a challenger that we bred
        with the units in force <<had no clear gain>>, at {gain(adapted)} points. The gap between the first player and
        the last <<shrinks by more than half in each field>> (@seats), and it <<stays clear only in the challenger's
        field>>.""",
        adapted.low < 0,
        all(now < was / 2 for was, now in zip(before, after, strict=True)),
        [each.low > 0 for each in after] == [False, True, False, False],
    )
    free, bans = _counts(3, **FREE), [_gains(_lone(games.barred, track, 4, **FREE)) for track in CONTESTED]
    helped, sound = (max(each[field] for each in bans for field in some) for some in (fields(), SOUND))
    paper.say(
        f"""*We advise no price for the powers.* The price does govern how much they are used. With one neutral unit
        on a level and no penalty, <<each power is taken early in most games>>. But our bots were not trained for that
        price, and there a ban <<helps a player by as much as {points(helped, 0)} points>> in a rushing field, and by
        {points(sound, 0)} in a sound one. Bots that play so badly cannot tell us which price is fair.""",
        all(_held(each, track) > 0.5 for each in free for track in POWERS),
        helped.low > 0.2,
    )
    figure = f"the first then wins {span(_sound(0, seat_bonus=UNITS))}"
    common.sampled(
        paper,
        "What would narrow that edge?",
        f"{listing(UNITS)} extra units.",
        figure,
        max(adapted, _beaten()),
    )
    return (
        f"Giving the later players {listing(UNITS[1:])} extra units narrowed that gap, with no new training."
    )


def readings(paper: Paper) -> None:
    """Add what the players earn under the generous reading of a region."""
    narrow, generous = (
        [each["trade"] / each["land"] for each in seen] for seen in (_counts(), _counts(2, settlements=True))
    )
    paper.say(
        f"""The reading of a region also changes what the players earn. In the first {OPENING} rounds, trade brings
        them {num(min(narrow), 1)} to {num(max(narrow), 1)} times as much as land under the narrow reading, and
        {num(min(generous), 1)} to {num(max(generous), 1)} times as much under the generous one. We played no games
        under the full reading. Trade has a head start, because the deal hands out cities. This is total income, and
        not the rate for each territory that @trade compares. That trade pays sooner does not show that it wins more
        games."""
    )
