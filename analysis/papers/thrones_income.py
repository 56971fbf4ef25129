"""The Thrones paper's exact results on income, which need boards but no bots."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import Any

from matplotlib.ticker import MultipleLocator

from analysis.families.thrones import TERRITORIES
from analysis.papers import common
from analysis.papers.common import COLOURS, GREY, MARKERS
from analysis.papers.thrones_battles import RULES
from analysis.studies.fields import board
from exactrisk.boards import Board
from exactrisk.games import thrones
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, num

BOARDS = range(1, 13)
POWERS = {"others": "The Others", "children": "The Children", "dragons": "Dragons", "rhllor": "Red Rhllor"}


def _middle(values: list[Any], places: int = 1) -> str:
    """The median over the boards, with the range."""
    middle, least, most = (f"{float(pick(values)):.{places}f}" for pick in (median, min, max))
    return middle if least == most else f"{middle} [{least} to {most}]"


def _count(boards: Sequence[Board], *kinds: str) -> str:
    return _middle([len(each.of_kind(*kinds)) for each in boards], 0)


def deal(paper: Paper) -> None:
    """Add how uneven the deal of cities is."""
    paper.section("How uneven is the deal of cities?", 2, "deal")
    found = thrones.merchants(4, board("thrones", BOARDS[0]))
    first, *_, last = found.rows
    paper.say(
        f"""On the first map, the {found.cities} cities do not go evenly into four hands, so the last player gets
        {last.cities} where the others get {first.cities}. That <<costs it over a unit a turn>>, since its mean first
        income is {num(last.mean_income, 1)} against {num(first.mean_income, 1)}. The luck of the deal <<matters
        more>>. One deal in ten pays the first player {first.low} or less, and one in ten pays {first.high} or
        more.""",
        first.mean_income - last.mean_income > 1,
        first.high - first.low > first.mean_income - last.mean_income,
    )


def trade(paper: Paper) -> str:
    """Add what trade and land pay for each territory, under each reading of a region."""
    paper.section("Does trade pay more than land?", 2, "trade")
    boards = [board("thrones", number) for number in BOARDS]
    paper.say(
        f"""This needs a map. The real one has {TERRITORIES} territories, and so <<does each of our {len(boards)}>>.
        They follow the outline of the novels' world, with its regions, castles, seas and sites. Their cities, ruins,
        terrain, inland borders, rivers and roads are drawn at random. The median map has
        {_count(boards, "city", "castle")} cities and castles, {_count(boards, "ruins")} ruins and
        {_count(boards, "forest")} forests, with the ranges in square brackets.""",
        all(len(each.territories) == TERRITORIES for each in boards),
    )
    readings = {
        "Narrow reading": [thrones.trade_or_land(each) for each in boards],
        "Generous reading": [thrones.trade_or_land(each.scored(count_settlements=True)) for each in boards],
    }
    narrow, generous = (
        sum(each.pays_more_together == "trade" for each in found) for found in readings.values()
    )
    full = sum(each.trade_per_territory > 1 for each in readings["Narrow reading"])
    paper.say(
        f"""We add up all that a map's trade pays, and divide by the territories that it needs. We do the same for its
        regions. Regions do not overlap. So land pays a little under one unit for each territory on the narrow
        reading, where it needs castles that add nothing. It pays exactly one on the full reading, and more on the
        generous one. A city can trade along several roads and seas, so trade's rate depends on how many routes share
        each city. @rates shows that <<the answer turns on the reading>>. Trade pays more on {narrow} of the
        {len(boards)} maps under the narrow one and on {full} under the full one, but on {generous or "none"} under
        the generous one.""",
        min(narrow, full) > len(boards) / 2 > generous,
    )
    figure, axes = common.chart(
        "Trade's units a turn, for each territory", "Land's units a turn,\nfor each territory", None
    )
    axes.yaxis.set_major_formatter("{x:.1f}")
    axes.xaxis.set_major_locator(MultipleLocator(0.1))
    for (label, found), colour, marker in zip(readings.items(), COLOURS, MARKERS, strict=False):
        rates = [(float(each.trade_per_territory), float(each.land_per_territory)) for each in found]
        axes.plot(*zip(*rates, strict=True), marker, color=colour, ms=4, label=label)
    axes.axhline(1, color=COLOURS[2], linewidth=0.8, label="Full reading")
    axes.axline((1, 1), slope=1, color=GREY, linestyle="--", linewidth=0.8)
    caption = (
        "What trade and land pay on each map. The dashed line is equal pay, and land pays more above it."
    )
    paper.figure("rates", caption, common.with_legend(figure))
    told = f"on {narrow}, {full} and {generous} of {len(boards)} generated maps, under the three readings"
    paper.verdict(
        "Does trade pay more than land, for each territory needed?",
        "Usually, unless a region pays for cities that its holder need not own.",
        told,
        level="board",
    )
    return """For each territory needed, trade pays more than land on most of them, unless the rules are read so that
    a region pays for cities that its holder need not own."""


def payback(paper: Paper) -> None:
    """Add how soon each power's income repays the climb."""
    paper.section("Which power repays its climb first?", 2, "payback")
    turn = RULES.turn
    assert turn.power_garrison
    found = [
        thrones.payback(board("thrones", number), garrisons=turn.power_garrison, penalties=turn.power_penalty)
        for number in BOARDS
    ]
    first = sum(each.quickest == "rhllor" for each in found)
    cheap = thrones.payback(board("thrones", BOARDS[0]), garrisons=(1, 5, 10), penalties=(0, 2, 5))
    paper.say(
        rf"""Let a player who stands next to a site lose $C$ units, on average, in a _climb_ that takes it and some of
        its levels. We put {turn.power_garrison} neutrals on the site as on each level, give the player an ample army,
        and count the unit that it leaves on each. All three levels then cost a median of
        {num(median(r.cost for each in found for r in each.rows if r.level == 3), 1)} units. If the levels pay $I$
        units a turn and the penalty is $p$, the climb is repaid after $C / (I - p)$ turns. We take the player to hold
        a random quarter of the map, so Red Rhllor pays a quarter of the map's cities and castles, the Children a
        quarter of its forests, and so on. The Others also earn from the land that they take without dice. An owner of
        the real map can therefore count the answer. <<Rhllor is the quickest>> on {first} of our {len(found)} maps
        (@payback-table). On the first, it <<stays so with 1 to 10 neutrals on a level, and any penalty up to 5>>.
        This counts income alone. It gives no value to sight, reach or artillery, which are most of what the Dragons
        offer, and it charges nothing for the walk to the site.""",
        first > 0.75 * len(found),
        cheap.first_in_every_case and cheap.quickest == "rhllor",
    )
    rows = []
    for track, power in POWERS.items():
        turns = [
            min((r.turns for r in each.rows if r.track == track and r.turns), default=None) for each in found
        ]
        most = [max(r.income for r in each.rows if r.track == track) for each in found]
        stops = [getattr(each, f"{track}_stops_at") for each in found]
        rows.append((power, _middle(most), NONE if None in turns else _middle(turns), _middle(stops, 0)))
    headings = (
        "Power",
        "Income from all three levels",
        "Turns to repay its quickest climb",
        "Penalty that ends all profit",
    )
    caption = """What each power pays on the median map, at our price and with neutrals on the site too. Square
    brackets give the range over the maps."""
    paper.table("payback-table", caption, headings, rows)
    quickest = median(min(r.turns for r in each.rows if r.turns) for each in found)
    figure = f"""in {num(quickest, 1)} turns on the median map, for a quarter of the map and a price that we assume,
    and without the walk"""
    paper.verdict(
        "Which power's income repays its cost first?",
        f"Red Rhllor's, on {first} of {len(found)} generated maps.",
        figure,
        level="board",
    )
