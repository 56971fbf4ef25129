"""The paper on Risk of Thrones."""

from __future__ import annotations

from analysis.papers import thrones_battles as battles
from analysis.papers import thrones_games as games
from analysis.papers import thrones_income as income
from analysis.papers.common import reproduce
from analysis.papers.sources import JOSHUA, THRONES
from analysis.papers.thrones_battles import CAPS, RULES
from exactrisk.output.papers.literature import HENDEL, OSBORNE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import listing

_POWERS = [
    (
        "The Others",
        "3 units a turn on the site",
        "2 more; takes all land north of the Wall without dice; artillery on the North",
        "1 unit a turn on each ruin held; moves to ruins",
    ),
    ("The Children", "Sight", "1 unit a turn on each forest held; moves to forests", "Attacks any forest"),
    (
        "Dragons",
        "Sight",
        "Artillery on cities, castles and ruins",
        "3 units a turn on level II; attacks any castle at +1",
    ),
    (
        "Red Rhllor",
        "Sight",
        "1 unit a turn on each city and castle held",
        "Artillery at +1 on cities and castles",
    ),
]


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""Risk of Thrones is a board for the game site WarGear {paper.cite(THRONES)}. Its author added terrain,
        castles and rivers to classic Risk, and then two new ideas. One is _trade_, which pays a player for cities
        that roads or seas connect. The other is a set of four magical _powers_, each meant to bring different
        advantages at the price of a sacrifice. We ask what each kind of ground is worth, whether trade can compete
        with holding land, and whether the four powers are a fair choice."""
    )
    paper.introduction(
        f"""Osborne {paper.cite(OSBORNE)} solved a Risk battle as a Markov chain, and Hendel and others
        {paper.cite(HENDEL)} studied how its odds change with the number of faces on its dice. That is the right tool
        here, because ground on WarGear changes the size of a die. The other two questions need a map. The board's
        page gives its size but not its borders, so we generated maps of that size, and we say of each finding whether
        it needs one."""
    )


def _rules(paper: Paper) -> None:
    paper.section("The rules as modelled")
    paper.say(
        f"""*Battles* are those of classic Risk, with up to three attack dice against two. The two best on each side
        are compared in order, and the defender wins ties. “10 v 10” leaves out the attacker who must stay at home.
        Mountains, forests, swamps, ruins and archipelagos, which we call _terrain_, defend at +1, and castles at +2.
        An attack across a river is at −3. WarGear's game logs show that a positive _modifier_ adds faces to the die
        {paper.cite(JOSHUA)}, so +2 turns a six-sided die (a d6) into a d8, and we take −3 to give a d3. Most
        territories have a _cap_ on their units: {CAPS["city"]} for a city, {CAPS["castle"]} for a castle or a sea,
        {CAPS["terrain"]} for terrain on land, 15 for a power's site, and {CAPS["dragons"]} for the top level of the
        Dragons or of Rhllor."""
    )
    paper.say(
        f"""*Income.* The text gives no base income, so we use the classic one unit for each three territories, and at
        least three. The board's page gives sets of cards that pay {listing(RULES.turn.cards)}, and then start again.
        _Land_ pays for a whole region, held with its castle, one unit for each of its “territories”, and pays onto
        that castle. A region with no castle pays in hand, and needs “all territories plus all cities and ruins”,
        which suggests that those are not territories. On the _narrow reading_, which our whole games use unless we
        say otherwise, cities, castles and ruins therefore add nothing to a region's bonus. On the _full reading_,
        each adds one and must be held. On the _generous reading_ each adds one, but a region with a castle does not
        need its cities or ruins. Trade pays a unit for each pair of cities that a road joins, and a sea that is held
        with all its cities pays one for each. Castles count as cities."""
    )
    paper.say(
        f"""*Powers.* Each power has a _site_ on the map and three _levels_ above it (@powers). A player conquers them
        in order, like territories, and a level acts for as long as it is held. The text gives no figure for the
        sacrifice or for the levels' defence. _Our price_ is a _penalty_ of {RULES.turn.power_penalty} units a turn
        for a site's holder, and {RULES.turn.power_garrison} neutral units on each level. _Artillery_ fights as usual,
        but can neither kill the last defender nor move in."""
    )
    caption = "What each level of each power gives. Sight lets a player see further through the fog."
    paper.table("powers", caption, ("Power", "Level I", "Level II", "Level III"), _POWERS, words=4)
    paper.say(
        f"""*A game* has four players. The cities are dealt to them with four units on each, which is the middle of
        the text's range. The rest of the board is neutral, with {RULES.turn.terrain_neutrals} units on terrain and
        none elsewhere. The board's page sets a _fog_, which hides all but a player's own territories and their
        neighbours. In a turn, a player places its income, attacks, and makes one move, which may follow a road. That
        limit of one is classic Risk's. A sea can be attacked only from a city, a castle or ruins on its shore. The
        last player left wins."""
    )


def _limits(paper: Paper) -> None:
    paper.section("Limits")
    paper.say(
        """We know neither the real map nor the real price of a power. Our maps share one outline and put the four
        sites in the same places, so they cannot show how a site's position matters. Our bots are one program with
        different weights, and were trained and challenged on one map, so the gains of @bots are lower bounds. They
        put no value of their own on sight or on artillery, and forget what the fog has covered, so they are likely to
        underrate the Children and the Dragons. In the exact sieges, the defender does not strike back."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper("Rivers, trade and powers", "What can be said about Risk of Thrones, and what cannot")
    _introduction(paper)
    _rules(paper)
    battles.unequal_dice(paper)
    paper.section("Exact results")
    sites, sieges = battles.sites(paper), battles.sieges(paper)
    trade = income.trade(paper)
    income.payback(paper)
    income.deal(paper)
    paper.section("Whole games")
    games.method(paper)
    games.in_play(paper)
    powers, seats = games.powers(paper), games.seats(paper)
    paper.section("Advice", label="advice")
    fix = games.advice(paper)
    river = battles.river_advice(paper)
    battles.published(paper)
    paper.section("Sensitivity to each reading")
    battles.readings(paper)
    games.readings(paper)
    _limits(paper)
    paper.section("Conclusion")
    paper.say(
        f"""What we can say exactly is about the ground. On our reading, a well-held river is nearly a wall, and a
        castle is a strong place but not a safe one. {river} The game's two new ideas are harder to judge, because
        each turns on a figure or a word that the text leaves open. The designer could settle both in a sentence, and
        our program can then repeat this study on the real map."""
    )
    reproduce(paper, "thrones")
    paper.abstract(
        f"""Risk of Thrones adds castles, rivers, trade and four magical powers to Risk. We solve its battles exactly.
        {sites} {sieges} The game's map is not public, so we generated {len(income.BOARDS)} of the real size. {trade}
        We then had four computer players fight out whole games on those maps, with the fog and the cards. {powers}
        {seats} {fix}"""
    )
    return paper
