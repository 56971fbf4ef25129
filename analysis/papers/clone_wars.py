"""The paper on the Clone Wars house rules."""

from __future__ import annotations

from analysis.papers import clone_wars_advice as advice
from analysis.papers import clone_wars_battles as battles
from analysis.papers import clone_wars_games as games
from analysis.papers.clone_wars_battles import PRICE
from analysis.papers.common import reproduce
from analysis.papers.sources import CLONE_WARS, CLONE_WARS_EDITION
from exactrisk.output.papers.literature import ISAKSEN, OSBORNE
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import points


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""A parent who wanted to play the Clone Wars edition of Risk {paper.cite(CLONE_WARS_EDITION)} with a
        five-year-old wrote a short set of house rules for it {paper.cite(CLONE_WARS)}. They drop the cards, and keep
        two teams and two pieces: a _guy_, and a _tank_ that costs {PRICE} times as much and rolls a larger die. After
        one close game, the author thought of giving each faction three tanks at the start. We ask whether the tank's
        price is right, which team is favoured, and whether those three tanks would change that."""
    )
    paper.introduction(
        f"""Guys alone fight the classic battle, which Osborne {paper.cite(OSBORNE)} solved, and Isaksen and others
        {paper.cite(ISAKSEN)} have measured throws of mixed dice. What is new here is that one piece may die in
        another's place, which makes a tank's worth depend on the army around it."""
    )
    paper.introduction(
        """The game is played on a retail board that we do not have. We know its systems, their regions and the starts,
        but not which systems touch. Our exact results need no board. For whole games we drew many boards, and show the
        result against a number that an owner of the real one can work out (@owners)."""
    )


def _rules(paper: Paper) -> None:
    paper.section("The rules as modelled")
    paper.say(
        """The board's 42 territories are called _systems_. Four factions play in two teams: red and yellow are the
        _clones_, and blue and grey are the _droids_. Each faction spreads 20 guys over four _starts_ that the text
        names. The order of play is red, blue, yellow, grey, so the clones move first. The last team with a piece wins.
        A turn has three steps."""
    )
    paper.item(
        f"""*Buy.* The faction gets one _credit_ for each system in which it has a piece, and cannot save them. A guy
        costs 1, and rolls a six-sided die. A tank costs {PRICE}, rolls an eight-sided die, and still dies to one hit.
        The text calls credits points, but we keep that word for percentage points."""
    )
    paper.item(
        """*Move.* Each piece may cross one border, or jump along one hyperspace line. Nobody has to stay behind, and
        allies may share a system, which we take to pay them both."""
    )
    paper.item(
        """*Fight.* Pieces that have entered an enemy's system attack it as one army. Those that came across a border
        may retreat after any round of dice."""
    )
    paper.say(
        """In each round of a battle, the attacker picks three pieces to roll and the defender two, or all that they
        have. The best die meets the best and the second the second, with ties to the defender. The loser of a pair
        gives up any one of its pieces in the system. We write “10 v 10” for ten guys that attack ten. Two of these
        rules depart from the letter of the text, which compares only the highest dice, and has the winner of a pair
        remove a piece. We take both as slips, and try them in @readings."""
    )


def _limits(paper: Paper) -> None:
    paper.section("Limits")
    paper.say(
        """The boards are our own, and the real one may be unlike all of them. The income lead accounts for only part
        of the differences between them, so it narrows the answer and does not settle it. Each team chose among just
        four openings, and a better one may exist. All three fields are one program with different weights, and the
        challengers met it on only five boards, so their gain is a lower bound. The bots do not plan together with an
        ally, as one person who runs both factions would, and they expand far faster than a young child is likely to.
        Slower games would have larger battles, in which tanks matter more."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper(
        "Tanks, room and the first move", "Battles and whole games under the Clone Wars house rules"
    )
    _introduction(paper)
    _rules(paper)
    battles.screen(paper)
    paper.section("Exact results")
    worth = battles.worth(paper)
    advice.price(paper)
    battles.retreat(paper)
    battles.first_strike(paper)
    paper.section("Whole games", label="games")
    games.method(paper)
    teams, first, tanks = games.teams(paper), games.order(paper), games.tanks(paper)
    paper.section("Advice for an owner of the board", label="owners")
    credits = advice.first_move(paper)
    battles.published(paper)
    paper.section("Sensitivity to each reading")
    battles.readings(paper)
    games.readings(paper)
    _limits(paper)
    paper.section("Conclusion")
    paper.say(
        """The tank is a good piece for a large battle, but our bots' games are races for empty systems, and are over
        before many such battles are fought. Moving first, the clones usually win on our boards, even when they claim
        less room, and starting tanks do not mend that. A few credits in the droids' first turns bring the median
        board close to even. Where the clones are 8 or more credits behind, they still win more often than not, and we
        have no tested remedy."""
    )
    reproduce(paper, "clone-wars")
    paper.abstract(
        f"""In these house rules for Clone Wars Risk, the _clones_ and the _droids_ spend _credits_ on cheap _guys_
        and dear _tanks_. We read them as comparing two pairs of dice, and as letting guys die in a tank's place,
        which we call a _screen_. We solve the battles exactly, and prove that no one price suits a tank in battles of
        all sizes. {worth} We lack the retail board, so the rest is about three versions of one computer player, on
        boards that we generated. The best challenger to it gained {points(games.beaten(), 0)} percentage points.
        {teams} {first} {tanks} {credits}"""
    )
    return paper
