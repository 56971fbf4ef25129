"""The Clone Wars paper's sections on whole games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

import numpy as np

from analysis.families.clone_wars import CONTACTS
from analysis.papers import common
from analysis.papers.clone_wars_battles import PRICE
from analysis.papers.common import BOTS, COLOURS, middle, quoted, span
from analysis.studies import clone_wars as games
from analysis.studies.clone_wars import ENEMY_WEIGHT, OPENINGS, STAND_IN, SWAPPED, WRITTEN, Solved, on
from analysis.studies.families import FRESH, over_boards
from analysis.studies.fields import challenged, study
from exactrisk.base.estimate import Estimate
from exactrisk.output.papers.literature import JAFFE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import amount, gain, listing, num, pct, points, share
from exactrisk.play.training.strategies import NEVER

BOARDS, NEW, GAMES = range(201, 281), range(FRESH, FRESH + 60), 120
EVERY, LAST = [*BOARDS, *NEW], range(NEW.stop, NEW.stop + 60)  # the last are only for testing advice
SOME, FEW = BOARDS[:24], BOARDS[:12]  # for the changes of rule
BANDS = {"−8 or less": range(-99, -7), "−7 to −1": range(-7, 0), "0 or more": range(99)}  # of the income lead
LARGE = 8  # pieces in an attack


def solved(boards: Sequence[int], order: tuple[str, ...] = WRITTEN, **settings: Any) -> list[Solved]:
    """Each board's games."""
    return [games.solved(on(number, order), GAMES, **settings) for number in boards]


def shares(boards: Sequence[int], order: tuple[str, ...] = WRITTEN, **settings: Any) -> list[float]:
    """The clones' share on each board."""
    return [each.share for each in solved(boards, order, **settings)]


def lead(number: int) -> int:
    """A board's income lead."""
    return games.features(on(number)).lead


def banded(boards: Sequence[int]) -> dict[str, list[int]]:
    """The boards in each of the `BANDS`."""
    return {label: [number for number in boards if lead(number) in band] for label, band in BANDS.items()}


def explained(feature: Sequence[float], boards: Sequence[int]) -> float:
    """The share of the variance in the clones' share that a line through a feature of the boards accounts for."""
    return float(np.corrcoef(feature, shares(boards))[0, 1] ** 2)


def beaten() -> Estimate:
    """The most that a challenger gained on any board on which one was bred."""
    return max(study(STAND_IN).gain, *(challenged(on(number), STAND_IN, 6000) for number in BOARDS[:4]))


def _changes(boards: Sequence[int], order: tuple[str, ...] = WRITTEN, **settings: Any) -> dict[str, Estimate]:
    """In each field, how far a change of rule moves the clones' share."""
    pairs = list(zip(solved(boards), solved(boards, order, **settings), strict=True))
    return {
        name: over_boards(new.wins[name] - old.wins[name] for old, new in pairs) for name in pairs[0][0].wins
    }


def method(paper: Paper) -> None:
    """Add the boards, the bots and the openings."""
    paper.section("The boards, the bots and their openings", 2)
    paper.say(
        f"""We generated {len(EVERY)} flat maps of the real systems. Each keeps its regions in one piece, and has 4 to
        12 hyperspace lines between distant systems. A _contact_ is a border or a line that joins a clone start to a
        droid start, and we gave about equally many boards each number of contacts from 0 to {CONTACTS - 1}. We also
        use the _stand-in_, a board that we drew for our program before this study."""
    )
    found = study(STAND_IN)
    paper.say(
        f"""Our computer player, or _bot_, values each system by its income and by the enemy pieces that could reach it
        next turn. It then makes the single move or joint attack that adds most, again and again, and retreats when a
        battle stops paying. Section 4 of {paper.cite(BOTS)} defines it. We trained its weights on the stand-in, and let
        a search breed a _challenger_ to beat it. No strategy won more than {gain(found.gain)} points above an even
        share there. On four of the generated boards, the best that a new challenger gained was {gain(beaten())}."""
    )
    paper.say(
        f"""Each result is measured in three _fields_, which are sets of games in which all four factions play alike.
        One has the trained bot. The others have its two strong rivals that differ most from it:
        {listing(map(quoted, list(found.fields)[1:]))}. The first is the same program before training, which <<buys
        more tanks>>, and the second <<attacks more often>>.""",
        list(found.fields)[1] == "planner" and "buys more tanks" in found.rivals["planner"].how,
        "attacks more often" in found.rivals[list(found.fields)[2]].how,
    )
    trials = np.array([each.trials for each in solved(EVERY)])
    mean = trials.mean(axis=0)
    paper.say(
        f"""Watching the games showed a weakness that no challenger had found. The bot spreads its 20 guys in the same
        way in each game on a board, and often badly. So we let each team pick one of four _openings_ (@openings).
        Apart from the bot's own, each shares out a faction's guys in proportion to weights. _Even_ gives each start
        the weight 1. _Towards room_ adds 1 for each of its empty neighbours, and _towards the enemy_ also adds
        {ENEMY_WEIGHT} for each contact. On average <<the last is best for both teams>>, and gains the droids
        {points((mean[:, 0] - mean[:, -1]).mean(), 0)} points over the bot's own, which is more than any challenger
        gained. The “rival” of @verdicts is the challenger's gain.""",
        mean.mean(axis=1).argmax() == mean.mean(axis=0).argmin() == len(OPENINGS) - 1,
    )
    paper.say(
        f"""On each board we played each pair of openings {GAMES // 2} times, and solved that table as a game between
        the teams. Each field then played {GAMES} new games, with openings drawn from the solution. A board's share is
        thus good to about {points((3 * GAMES) ** -0.5, 0)} points. An interval in round brackets is for a mean over
        boards, and square brackets give a range."""
    )
    caption = """The clones' mean share of the wins for each pair of openings. Their own is the row, and the droids'
    the column."""
    rows = [
        (name, *(pct(each, 0) for each in row)) for name, row in zip(OPENINGS, mean.tolist(), strict=True)
    ]
    paper.table("openings", caption, ("", *OPENINGS), rows)


def teams(paper: Paper) -> str:
    """Add the clones' share against the income lead."""
    paper.section("Which team is favoured?", 2)
    won, leads, bands = shares(EVERY), list(map(lead, EVERY)), banded(EVERY)
    contacts = [games.features(on(number)).contacts for number in EVERY]
    [stand_in], fields = shares([0]), list(solved([0])[0].wins)
    paper.say(
        f"""It depends on the board. The clones win {middle(won)} of the games on the median board, and each faction
        gets about {median(each.rounds for each in solved(EVERY)):.0f} turns. <<All {num(3 * GAMES * len(EVERY))}
        games ended.>> Most systems start empty, and each pays as soon as one guy walks in, so the game is a race for
        room. Let each faction in turn spread into as many systems as it can without a battle. The clones' next
        income, less the droids', is the board's _income lead_. It takes no dice and no bot to find it.""",
        not any(each.unfinished for each in solved(EVERY)),
    )
    low, between, high = (shares(boards) for boards in bands.values())
    new, behind = [shares(boards) for boards in banded(NEW).values()], [*low, *between]
    paper.say(
        f"""@room shows the result against that lead. We sort the boards into three _bands_ by it. <<In each field,
        the clones do best in the top band>> (@bands). But the lead is far from deciding the game. It did as well as
        any of some forty features that we tried on the first {len(BOARDS)} boards, where it accounts for
        {pct(explained(leads[: len(BOARDS)], BOARDS), 0)} of the variance. On the other {len(NEW)} it accounts for
        {pct(explained(leads[len(BOARDS) :], NEW), 0)}, and there <<only the top band stands apart>>. The number of
        contacts <<accounts for almost none>>. The stand-in's lead is {num(lead(0))}, and its {pct(stand_in, 0)} for
        the clones <<lies within the range of its band>>.""",
        all(
            np.argmax([median(s.wins[f] for s in solved(each)) for each in bands.values()]) == 2
            for f in fields
        ),
        abs(median(new[0]) - median(new[1])) < 0.02 < median(new[2]) - median(new[1]),
        explained(contacts, EVERY) < 0.05,
        0 in banded([0])["−8 or less"] and min(low) <= stand_in <= max(low),
    )
    figure, axes = common.chart("The clones' income lead", "The clones win")
    axes.plot(leads, won, "o", color=COLOURS[0], ms=4, label="a generated board")
    axes.plot([lead(0)], [stand_in], "*", color=COLOURS[1], ms=12, label="the stand-in")
    for n, boards in enumerate(bands.values()):
        ends = min(map(lead, boards)) - 0.4, max(map(lead, boards)) + 0.4
        axes.plot(
            ends, [median(shares(boards))] * 2, color="black", lw=1.5, label=None if n else "a band's median"
        )
    caption = f"The clones' share of the wins on each board, from {3 * GAMES} games."
    paper.figure("room", caption, common.with_legend(figure))
    rows = [
        (
            label,
            len(boards),
            middle(shares(boards)),
            *(pct(median(s.wins[f] for s in solved(boards)), 0) for f in fields),
        )
        for label, boards in bands.items()
    ]
    caption = (
        "The clones' share on the median board of each band, with its range, and then in each field alone."
    )
    paper.table("bands", caption, ("Income lead", "Boards", "All fields", *map(str.capitalize, fields)), rows)
    common.sampled(
        paper,
        "Which team is favoured?",
        "The clones on most of our boards, and more so if they can claim as much income as the droids.",
        f"""on the median board they win {pct(median(high), 0)} if so, and {pct(median(behind), 0)} if not""",
        beaten(),
    )
    return f"""Where the clones can claim at least as much income as the droids in the first round, they win
    {pct(median(high), 0)} of games on the median board, with a range of {span(high)}. Elsewhere they win
    {pct(median(behind), 0)}, with a range of {span(behind)}."""


def order(paper: Paper) -> str:
    """Add what moving first is worth."""
    paper.section("What does moving first give?", 2, "order")
    before, after = shares(SOME), shares(SOME, SWAPPED)
    drop = over_boards(old - new for old, new in zip(before, after, strict=True))
    in_points = Estimate(100 * drop, 100 * drop.low, 100 * drop.high)
    paper.say(
        f"""We reversed the teams' places, so that play went blue, red, grey, yellow, on {len(SOME)} of the boards.
        The clones' share fell from {middle(before)} to {middle(after)}. It <<fell on each board, and in each field>>,
        by {amount(in_points)} points on average. So on our boards the order of play is the larger force, and it works
        for the clones. Our borders <<leave them the worse starts>>: over both orders they win only
        {share(over_boards(map(fmean, zip(before, after, strict=True))))}.""",
        all(new < old for old, new in zip(before, after, strict=True))
        and all(change.high < 0 for change in _changes(SOME, SWAPPED).values()),
        over_boards(map(fmean, zip(before, after, strict=True))).high < 0.5,
    )
    figure = f"the swing between the two orders is {amount(in_points)} points"
    common.sampled(paper, "Does moving first help?", "Yes, on each board that we tried.", figure, beaten())
    return f"""On {len(SOME)} boards, letting the droids move first lowered the clones' share by {points(drop, 0)}
    percentage points on average."""


def tanks(paper: Paper) -> str:
    """Add how far tanks come into play, and what they change."""
    paper.section("Do tanks matter in a whole game?", 2)
    seen = sum((Counter(games.events(on(number), 2)) for number in SOME), Counter[str]())
    large = sum(seen[f"attack of {size}"] for size in range(LARGE, 100))
    paper.say(
        f"""They <<hardly come into play>>. We followed {len(SOME) * 6} games move by move. Only
        {pct(PRICE * seen["tanks"] / (PRICE * seen["tanks"] + seen["guys"]))} of the credits went on tanks, and only
        {pct(large / seen["battles"], 0)} of the {num(seen["battles"])} attacks had {LARGE} or more pieces. The
        attacker retreated from {pct(seen["retreats"] / seen["battles"])} of them. Training <<gave tanks up
        altogether>>, so only the untrained bot bought any. Three guys can take three empty systems, and one tank
        cannot.""",
        PRICE * seen["tanks"] < 0.05 * seen["guys"],
        [field for field, used in study(STAND_IN).uses["tanks"].each.items() if used] == ["planner"],
    )
    keen = [games.with_tanks(on(number), -NEVER, 20) for number in SOME]
    careful = [games.with_tanks(on(number), 0, 20) for number in SOME]
    forced, free = (
        [over_boards(x.gains[f] for x in each) for f in each[0].gains] for each in (keen, careful)
    )
    spent = sum((Counter(each.bought) for each in keen), Counter[str]())
    paper.say(
        f"""That might be the bot's blindness, so we made one team buy a tank wherever it could, against one that
        bought none. This is the _restricted play_ of Jaffe and others {paper.cite(JAFFE)}. The team spent
        {pct(PRICE * spent["tanks"] / (PRICE * spent["tanks"] + spent["guys"]), 0)} of its credits on tanks, and
        <<lost by it in each field>>, by {points(-max(forced), 0)} to {points(-min(forced), 0)} points. A team that
        bought them only where they made its army stronger <<gained under a point>>, on so few tanks that we put no
        worth on them. All these games used the bot's own opening.""",
        all(each.high < 0 for each in forced),
        all(each.high < 0.01 for each in free),
    )
    changes = _changes(SOME, extra_units="3 tanks")
    change = over_boards(
        b - a for a, b in zip(shares(SOME), shares(SOME, extra_units="3 tanks"), strict=True)
    )
    paper.say(
        f"""The author's three starting tanks do take part, since each faction has them. On the {len(SOME)} boards of
        @order, they changed the clones' share by {gain(change)} points, and <<lowered it clearly in no field>>.""",
        all(each.high > 0 for each in changes.values()),
    )
    figure = f"the clones' share changes by {gain(change)} points"
    common.sampled(paper, "Would three starting tanks even the game?", "No.", figure, beaten())
    figure = (
        f"buying all that it can costs a team {points(-max(forced), 0)} to {points(-min(forced), 0)} points"
    )
    common.sampled(
        paper,
        "Should a team buy tanks?",
        "Not at each chance. We could not measure what a few well-chosen ones are worth.",
        figure,
        beaten(),
    )
    return "Three starting tanks for each faction did not reduce their edge."


def readings(paper: Paper) -> None:
    """Add whole games under the letter of the text."""
    before, after = shares(FEW), shares(FEW, pairs=1)
    paper.say(
        f"""We also played whole games on {len(FEW)} boards with only the highest pair compared, and without training
        the bots again. The clones' share goes from {middle(before)} to {middle(after)}, so <<they are still favoured
        on the median board>>. We played none under the other readings, so the verdict on starting tanks assumes that
        the loser picks the casualty.""",
        median(after) > 0.55,
    )
