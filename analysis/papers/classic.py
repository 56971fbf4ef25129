"""The paper on classic Risk."""

from __future__ import annotations

from analysis.papers import classic_battles as battles
from analysis.papers import classic_games as games
from analysis.papers import classic_openings as openings
from analysis.papers import classic_seats as seats
from analysis.papers.common import CLASSIC, ON_CLASSIC, reproduce
from analysis.papers.sources import BLATT, GELMAN, GIBSON, GUIDE, HASBRO, KOOLE, NORVIG
from analysis.studies.fields import board
from exactrisk.output.papers import boards
from exactrisk.output.papers.literature import HENDEL, OSBORNE
from exactrisk.output.papers.paper import Paper


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""In Risk, players fight with dice for the 42 territories of a map of the world. Two things are often said
        of it. A players' guide says that its battles are settled by dice and not by skill {paper.cite(GUIDE)}. Gelman
        says that whoever moves first has a large advantage, which a few extra units for the others would correct
        {paper.cite(GELMAN)}. We test both claims. The second turns out to depend on how the game is set up, so we
        take three official set-ups {paper.cite(HASBRO)} one by one. We leave out the game for capitals."""
    )
    paper.introduction(
        f"""The single battle is well studied. Osborne {paper.cite(OSBORNE)} and Blatt {paper.cite(BLATT)} solved it
        as a Markov chain, and corrected an earlier treatment by Tan, which took a throw's two comparisons as
        independent. Koole {paper.cite(KOOLE)} found the best number of dice under the Dutch rules, Hendel and others
        {paper.cite(HENDEL)} gave a rule of thumb for the attackers needed, and Norvig {paper.cite(NORVIG)} simulated
        an attack along a chain of territories. Work on whole games has mostly aimed at a stronger computer player, as
        when Gibson and others {paper.cite(GIBSON)} taught one to pick its territories. We use such players, or
        _bots_, as instruments, and keep only the findings that hold for several ways of playing."""
    )


def _rules(paper: Paper) -> None:
    paper.section("The rules as modelled")
    paper.say(
        """*A battle.* The attacker throws a die for each unit that can leave its territory, up to three, and the
        defender one for each unit, up to two. The highest dice are compared, and then the second highest. The lower of
        each pair loses a unit, and a tie goes to the defender. One attacker stays at home, and “10 v 10” does not
        count it."""
    )
    paper.say(
        """*A turn.* A player gains a unit for each three territories, and at least three, plus a _bonus_ for each
        whole continent (@board). It attacks as often as it likes, and may then make one move between two neighbouring
        territories of its own. If it took a territory, it draws a card. Sets of three cards pay 4, 6, 8, 10, 12 and
        15 units, and then 5 more each time, plus 2 for a pictured territory that is held. Whoever puts a rival out
        takes its cards. A _seat_ is a place in the order of play, and its _edge_ is its share of the wins less an
        equal share. A _round_ of a game is one turn for each seat."""
    )
    paper.say(
        """*The set-ups.* Three, four, five or six players have 35, 30, 25 or 20 units each. They take turns to place
        them, once the territories are shared out in one of these ways."""
    )
    paper.item(
        """In the _boxed game for two_, each player and a neutral army are dealt 14 territories and have 40 units. The
        neutral army only defends, and need not be beaten. The players place it between them. We spread it evenly in
        most of our games, and test that in @duels."""
    )
    paper.item(
        "In the _draft_, which is the standard game for three to six, the players pick territories in turn."
    )
    paper.item(
        """With _missions_, the territories are dealt, and each player wins by meeting a secret aim. Printings differ:
        the booklet that we cite has 12 mission cards, and we use the set of 14 in @missions. In our games, another
        player's kill does not complete a mission."""
    )
    paper.item(
        """A _plain deal_ has no neutral army and no missions. We include it for two, three and four players, because
        it is the simplest set-up, and shows what the others change."""
    )
    caption = "The classic board. A line joins territories that share a border, and Alaska borders Kamchatka."
    boards.board_figure(paper, board("classic", 0), caption)


def _limits(paper: Paper) -> None:
    paper.section("Limits")
    paper.say(
        """Our bots make no deals and bear no grudges. People do both, and may well join forces against a first player
        whom they know to be ahead, so our figures for three or more are those of a table where nobody talks. The bots
        do not guess each other's missions from their moves. Their drafter's model takes each continent by itself, and
        they place the neutral army in only a few ways, and all at once. Every strong bot that we tried is a variation
        on one program, so another kind of player might gain more than @fields shows. The exact results treat a battle
        as a fight to the end, and hold for the sizes that we name."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper(
        ON_CLASSIC.title, "Exact odds for its battles, and sampled games for three official set-ups"
    )
    _introduction(paper)
    _rules(paper)
    battles.chain(paper)
    paper.section("Exact results")
    equal, dice, garrison = (
        part(paper) for part in (battles.equal_armies, battles.dice_or_skill, battles.garrison)
    )
    seats.deal(paper)
    paper.section("Which continents repay their cost?", 2)
    games.continent_costs(paper)
    paper.section("Whole games", label="games")
    seats.method(paper)
    duel, crowd, draft = seats.duels(paper), seats.crowds(paper), openings.draft(paper)
    missions, skill = games.missions(paper), games.what_decides(paper)
    games.continents(paper)
    paper.section("Advice: the price of each seat", label="advice")
    price = seats.advice(paper)
    paper.section("A check against published values")
    battles.published(paper)
    seats.among_people(paper)
    paper.section("Sensitivity")
    battles.sensitivity(paper)
    boards.pricing_sensitivity(paper, board("classic", 0), CLASSIC)
    seats.sensitivity(paper)
    _limits(paper)
    paper.section("Conclusion")
    paper.say(
        f"The guide is right about a battle. {dice} Which battles to fight is another matter. {skill} {garrison}"
    )
    paper.say(
        """Gelman's view holds in the game for two and with missions for three, where the first seat's edge is large
        and a few units repay it. Missions for four give it a smaller edge. In a draft, the favoured seat depends on
        how the table picks. No one list of extra units suits every set-up."""
    )
    reproduce(paper, "classic")
    paper.abstract(
        f"""Is Risk fair to the player who does not go first? Its battles can be solved exactly, and they reward
        attack. {equal} {dice} Whole games cannot be solved, so we had a strong computer player and its best rivals
        play three official set-ups. {duel} {draft} {crowd} {missions} {price}"""
    )
    return paper
