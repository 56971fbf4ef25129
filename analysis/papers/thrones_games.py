"""The Thrones paper's sections on whole games, and its advice on the powers."""

from __future__ import annotations

from typing import Any

import numpy as np

import exactrisk as er
from analysis.papers import families
from analysis.papers.thrones_battles import RULES
from analysis.studies import thrones as study
from analysis.studies.families import FRESH, STAND_IN, Outcomes, board, numbers, over_boards
from exactrisk.base.estimate import is_real
from exactrisk.fairness.whole_games.games import mean
from exactrisk.games import thrones
from exactrisk.output.papers.boards import board_figure
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.whole_games import sampled as verdict
from exactrisk.output.papers.wording import amount, gain, num, pct, share

GAMES = 20  # on each board
POWERS = ("The Others", "The Children", "Dragons", "Red Rhllor")
DRAGONS, RHLLOR, FAIR = 2, 3, 1 / study.SEATS
CHEAP = {"power_garrison": 1, "power_penalty": 0}


def boards(first: int = 1) -> range:
    """The numbers of the family's boards."""
    return numbers(16, first)


def _contest(held: int, first: int = 1, **how: Any) -> Outcomes:
    return study.contest_of_powers(boards(first), GAMES, held, **how)


def _shares(found: Outcomes) -> list[str]:
    return [share(found.share(side)) for side in range(study.SEATS)]


def _method(paper: Paper) -> None:
    paper.section("Whole games")
    families.how_played(
        paper,
        f"""Each of its {len(boards())} boards has the {board(study.GAME, 0).counts["territories"]} territories, the
        regions, the castles, the seas and the power sites of @board. Its cities, ruins, terrain, inland borders, rivers
        and roads are drawn at random.""",
        """The _planner_ works from the odds of each battle, and values regions, trade and the income of the powers.
        The simple bot _greedy_ piles its units on one border and attacks while it is ahead. It plans for nothing, and
        uses no artillery. Each game has four players.""",
    )
    caption = "The stand-in board. Its outline follows the novels, and its details are ours."
    board_figure(paper, board(study.GAME, 0), caption)


def _seats(paper: Paper) -> None:
    paper.section("Are the seats fair?", level=2)
    sets = {
        "Planner": study.played(boards(), GAMES),
        "Greedy": study.played(boards(), 10 * GAMES, "greedy"),
        "Greedy, stand-in": study.played(STAND_IN, 2000, "greedy"),
    }
    planner, greedy, _ = sets.values()
    gaps = [mean(found.wins(0) - found.wins(-1)) for found in (planner, greedy)]
    paper.say(
        f"""A _seat_ is a place in the order of play. The first seat moves first, and gets an extra city if the cities
        do not divide evenly. With the planner, its share minus the last seat's is {gain(gaps[0])} points, which is
        {"a real difference" if is_real(gaps[0]) else "no clear difference"} (@seats). Greedy is quicker, so we could
        play it ten times as often, and its gap of {gain(gaps[1])} points is
        {"real" if is_real(gaps[1]) else "not clear"}. The planner's games last {amount(planner.length)} rounds."""
    )
    paper.table(
        "seats",
        "The seats' shares of the wins in ordinary games.",
        ("Bot", "Games", "Stopped", "First seat", "Last seat", "Mean rounds"),
        [
            (label, num(x.count), x.unfinished, share(x.share(0)), share(x.share(-1)), amount(x.length))
            for label, x in sets.items()
        ],
    )
    answers = "Not clearly, with either bot.", "With one of the two bots.", "Yes, with both bots."
    figure = f"the planner's first seat wins {share(planner.share(0))}"
    verdict(paper, "Does the first seat have an edge?", answers[sum(gap.low > 0 for gap in gaps)], figure)


def _powers(paper: Paper) -> str:
    paper.section("Which power wins games?", level=2)
    reach, site, cheap, whole = _contest(0), _contest(1), _contest(1, **CHEAP), _contest(4)
    paper.say(
        f"""Winners end up holding powers because they are winning, so counting who holds them would mislead. We
        therefore held contests in which each player may enter the levels of only one power, and the powers take turns
        in the seats. A player cannot then knock out a rival who holds a level, so a contest is won by holding
        {pct(study.VICTORY, 0)} of the territories. If the powers were equal, each would win a quarter of the time."""
    )
    last = whole.ranking(POWERS).worst
    bottom = f"{last} clearly win the fewest" if last else "No power is clearly the last"
    paper.say(
        f"""When each player is given its whole power at the start, <<the Dragons and Red Rhllor both win more than
        their share>>: {share(whole.share(DRAGONS))} and {share(whole.share(RHLLOR))} of the games (@contest).
        {bottom}, and <<the Others win less than their share>>:
        {share(whole.share(0))}. The likely reason is where the units land. Rhllor pays onto each city that its owner
        holds, all over the map and more as the owner grows. The Others pay onto one remote site, which holds only 15
        units.""",
        min(whole.share(DRAGONS).low, whole.share(RHLLOR).low) > FAIR,
        whole.share(0).high < FAIR,
    )
    paper.say(
        f"""Whether this decides real games depends on the price, which the text leaves open. Let each player start on
        its power's site, and climb from there. If the levels are nearly free, with one neutral unit on each and no
        penalty, <<Rhllor is still well above its share>>, with {share(cheap.share(RHLLOR))}. At our price of
        {RULES.turn.power_garrison} neutrals and a penalty of {RULES.turn.power_penalty}, <<it stays above it>>,
        and wins {share(site.share(RHLLOR))}. If the players must also walk to their sites, as in the real game,
        <<it has no clear lead>>, and wins {share(reach.share(RHLLOR))}.""",
        cheap.share(RHLLOR).low > 1 / 3,
        site.share(RHLLOR).low > FAIR,
        reach.share(RHLLOR).low < FAIR,
    )
    sets = {
        "Given the\nwhole power": whole,
        "On the site,\nlevels nearly free": cheap,
        "On the site,\nat our price": site,
        "Must reach the site,\nat our price": reach,
    }
    bars = {label: {name: x.share(side) for side, name in enumerate(POWERS)} for label, x in sets.items()}
    caption = f"""The planner's contests of the powers, with {whole.count} games for each way to start. The whiskers are
    95% intervals, and the dashed line is an equal share."""
    paper.figure("contest", caption, families.shares_figure("", bars, FAIR))
    greedy, stand_in = _contest(4, bot="greedy"), study.contest_of_powers(STAND_IN, 100, 4)
    quickest = [
        thrones.payback(board=board(study.GAME, n), garrisons=5, penalties=2)["first"] for n in boards()
    ]
    paper.say(
        f"""Which of the two leads depends on the bot. Given the whole power, <<Rhllor wins most games for greedy>>,
        with {share(greedy.share(RHLLOR))}, and the Dragons win {share(greedy.share(DRAGONS))}. For the planner on the
        stand-in, Rhllor wins {share(stand_in.share(RHLLOR))}.
        We also worked out, with no bots, how soon each power's income repays the units that are lost in
        taking it, for a player who holds a random quarter of the board. At our price Rhllor is the quickest on
        {quickest.count("rhllor")} of the {len(quickest)} boards.""",
        greedy.share(RHLLOR).low > 0.5,
    )
    both = f"{share(whole.share(DRAGONS))} and {share(whole.share(RHLLOR))}"
    answer = "The Dragons and Red Rhllor, if the players are given their powers."
    verdict(paper, "Which power wins games?", answer, f"they win {both}")
    return f"When four players are each given one power, the Dragons and Red Rhllor win {both} of games."


def _income(number: int) -> list[float]:
    """The bonuses of the two holdings on a board, as a mean over the seats."""
    places = board(study.GAME, number)
    pays = [[er.income(places, held) for held in study.holdings(number, turn)] for turn in range(study.SEATS)]
    return list(np.mean([[each.total - each.base for each in pair] for pair in pays], axis=0))


def _trade(paper: Paper) -> str:
    paper.section("Does trade beat land?", level=2)
    pays = [thrones.trade_or_land(board(study.GAME, number)) for number in boards()]
    trade, land = (
        np.mean([float(getattr(each, f"{key}_per_territory")) for each in pays]) for key in ("trade", "land")
    )
    paper.say(
        f"""On paper it does. Regions do not overlap, but one city can trade along several roads and seas. So all of a
        board's trade pays {num(float(trade))} units a turn for each territory that it needs, on average, and all its
        regions pay {num(float(land))}. Trade pays more on {sum(each.pays_more_together == "trade" for each in pays)}
        of the {len(pays)} boards."""
    )
    sets = {
        "Planner": study.trade_against_land(boards(), 2 * GAMES),
        "Greedy": study.trade_against_land(boards(), 10 * GAMES, "greedy"),
    }
    planner, greedy = (mean(found.wins(0) - found.wins(2)) for found in sets.values())
    incomes, found = np.mean([_income(number) for number in boards()], axis=0), sets["Planner"]
    paper.say(
        f"""To test this in play, we gave one player, the _merchant_, {study.HOLDING} extra territories that make whole
        trade routes, and another, the _lord_, as many that make whole regions. Each of these territories started with
        {study.UNITS} units, and the other cities were dealt to all four players as usual. By themselves the merchant's
        gift paid {num(float(incomes[0]), 1)} units a turn on average, and the lord's {num(float(incomes[1]), 1)}. The
        roles took turns in the seats, and games were won as in the contests above."""
    )
    lead = {1: "trade is ahead", 0: "neither is clearly ahead", -1: "land is ahead"}
    first, second = (lead[(gap.low > 0) - (gap.high < 0)] for gap in (planner, greedy))
    paper.say(
        f"""With the planner, {first}: the merchant's share minus the lord's is {gain(planner)} points (@trade). With
        greedy, {second}, and the gap is {gain(greedy)} points. {"So the bots disagree." * (first != second)} With both
        bots, <<each gift is a real advantage>> over having none. The merchant's gift is
        mostly cities, which also join up with those that it is dealt, so this measures the whole worth of starting as a
        trader, and not the bonus alone.""",
        all(mean(x.wins(n) - (x.wins(1) + x.wins(3)) / 2).low > 0 for x in sets.values() for n in (0, 2)),
    )
    paper.table(
        "trade",
        "The shares of the wins when one player starts with trade and another with land.",
        ("Bot", "Games", "The merchant", "The lord", "Each other player"),
        [
            (
                bot,
                num(x.count),
                share(x.share(0)),
                share(x.share(2)),
                share(over_boards((x.wins(1) + x.wins(3)) / 2)),
            )
            for bot, x in sets.items()
        ],
    )
    figure = f"{share(found.share(0))} of wins for trade, and {share(found.share(2))} for land"
    verdict(
        paper, "Does trade beat land?", f"For the strong bot, {first}. For the simple one, {second}.", figure
    )
    return f"""On our reading of the bonuses, a player who starts with trade routes wins {share(found.share(0))} of
    games, and one who starts with as many territories in regions wins {share(found.share(2))}."""


def whole_games(paper: Paper) -> list[str]:
    """Add the section, and return its findings."""
    _method(paper)
    findings = [_powers(paper), _trade(paper)]
    _seats(paper)
    return findings


def readings(paper: Paper) -> None:
    """Add the findings on trade and the powers under other readings."""
    pays = [thrones.trade_or_land(board(study.GAME, n).scored(count_settlements=True)) for n in boards()]
    added = _contest(4, bot="greedy", modifiers="highest")
    paper.say(
        f"""With the modifier added to the highest roll, <<Red Rhllor still wins most of greedy's contests>> of whole
        powers, with {share(added.share(RHLLOR))}. The choice of bot matters far more.""",
        added.share(RHLLOR).low > 0.5,
    )
    richer = study.trade_against_land(boards(), GAMES, settlements=True)
    gap, ahead = (
        mean(richer.wins(0) - richer.wins(2)),
        sum(each.pays_more_together == "trade" for each in pays),
    )
    paper.say(
        f"""The finding on trade is less firm. The text may mean a region's cities, castles and ruins to count towards
        its bonus, and <<the comparison on paper then flips>>: trade pays more for each territory on only {ahead} of the
        {len(pays)} boards. In {richer.count} of the planner's games under that reading, the merchant won
        {share(richer.share(0))} and the lord {share(richer.share(2))}. That gap of {gain(gap)} points is
        {"real" if is_real(gap) else "not clear"}.""",
        2 * ahead < len(pays),
    )


def advice(paper: Paper) -> str:
    """Add the test of a price for the powers, on new boards."""
    before, after = _contest(1, FRESH, **CHEAP), _contest(1, FRESH)
    cut, turn = mean(after.wins(RHLLOR) - before.wins(RHLLOR)), RULES.turn
    paper.say(
        f"""*Do not count on a price to even out the powers.* We put {turn.power_garrison} neutral units on each level,
        and charged {turn.power_penalty} units a turn for a site. We tested this on {len(boards())} new boards, with
        each player starting on its own site (@advised).
        Against nearly free levels, it <<does not clearly lower Rhllor's
        share>>: the change is {gain(cut)} points. We have found no fix for this. A long way to the sites did more
        (@contest), but we have not tested that on new boards.""",
        cut.high > 0,
    )
    paper.table(
        "advised",
        f"Each power's share of the wins on new boards, in {after.count} games for each price.",
        ("Power", "Levels nearly free", "At our price"),
        zip(POWERS, _shares(before), _shares(after), strict=True),
    )
    change = f"from {pct(before.share(RHLLOR).value)} to {share(after.share(RHLLOR))}"
    price = f"{turn.power_garrison} neutral units on each level and a penalty of {turn.power_penalty} units a turn"
    verdict(paper, "Does a price even out the powers?", "Not clearly.", f"Rhllor's share goes {change}")
    return f"""A price does not clearly even out the powers: for players who start beside them, {price} took Rhllor's
    share {change}."""
