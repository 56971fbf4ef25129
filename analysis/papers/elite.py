"""The paper on Elite Risk."""

from __future__ import annotations

from analysis.papers import elite_advice as advice
from analysis.papers import elite_battles as battles
from analysis.papers import elite_games as games
from analysis.papers.common import reproduce
from analysis.papers.sources import KELLY
from exactrisk.output.papers.literature import HENDEL, ISAKSEN, OSBORNE
from exactrisk.output.papers.paper import Paper


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""Kelly and Lannin thought that the board game Risk had a little too much luck and not quite enough
        strategy, so they made Elite Risk {paper.cite(KELLY)}. It has two _elite_ units beside the usual infantry.
        Cavalry attacks with an eight-sided die (a d8), and artillery defends with one. In return, elites may not
        _fortify_, which is the free move between a player's own territories at the end of a turn. This paper asks
        whether the authors got what they wanted."""
    )
    paper.introduction(
        f"""Osborne {paper.cite(OSBORNE)} gave the odds of a battle between plain armies. Hendel and others
        {paper.cite(HENDEL)} varied the number of dice and their faces, and Isaksen and others {paper.cite(ISAKSEN)}
        also mixed dice of different sizes in one throw. Elite Risk needs something more, because the unit whose die
        loses is the one that dies, and its owner chooses which units to risk. We solve that game exactly (@battles).
        Which battles matter depends on what players buy, so we then have computer players, or _bots_, play whole
        games (@games)."""
    )


def _rules(paper: Paper) -> None:
    paper.section("The rules as modelled")
    paper.say(
        """In each _round_ of a battle, the attacker names up to three of its units to roll, and then the defender
        names up to two. Cavalry rolls a d8 in attack, artillery rolls a d8 in defence, and all other dice have six
        sides. The dice are ranked by the number shown, and the top two of each side meet in order. The unit whose die
        is lower dies, and a tie kills the attacker's. An owner may rank its own equal dice as it likes. Our armies do
        not count the unit that must stay at home."""
    )
    paper.say(
        """The rest is classic Risk on its usual board, with three changes. The income for territories, which is a
        third of their number and at least three, may be taken in any kinds, while continents give infantry. The text
        does not say what the starting armies are, and we make them infantry too. From the second set of cards
        onwards, three cavalry or three artillery cards may pay the previous set's value in that elite, and we let a
        wild card count as either. And only infantry may make the one fortifying move. A _duel_ is the boxed game for
        two, in which a neutral army holds a third of the board. For four players, the territories are dealt."""
    )


def _limits(paper: Paper) -> None:
    paper.section("Limits")
    paper.say(
        """Our bots buy whatever makes an army strongest at once, and do not plan their purchases around later
        fortifying. A player who did might get more from infantry. In whole games they also roll their best units
        first, which @battles shows to be a little short of best play. Both fields for duels buy nearly all cavalry,
        so they say little of a duel against someone who defends with artillery, beyond that such a player loses. We
        did not try elite starting armies, and we studied two and four players only. The authors also wanted one game
        to differ more from the next, and we have not measured that."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper(
        "Did Elite Risk get less luck and more strategy?",
        "What an eight-sided die changes, and what it should cost",
    )
    _introduction(paper)
    _rules(paper)
    battles.game(paper)
    paper.section("Exact results", label="battles")
    cancels, luck, choices, cards = (
        part(paper) for part in (battles.cancelling, battles.luck, battles.strategy, battles.prices)
    )
    paper.section("Whole games", label="games")
    games.method(paper)
    fielded, buying = games.fielded(paper), games.buying(paper)
    games.luck(paper)
    paper.section("Advice: what should an elite cost?", label="advice")
    price = advice.price(paper)
    paper.section("A check against published values")
    battles.published(paper)
    paper.section("Sensitivity")
    battles.sensitivity(paper)
    games.sensitivity(paper)
    _limits(paper)
    paper.section("Conclusion")
    paper.say(
        f"""The authors got a surer attack, but we found no consistent sign of less luck. Each round still stakes two
        units on one throw. They got a little more strategy, and less than they might have. {cards} For our bots,
        neither does the ban on fortifying, so they hardly have a reason to take infantry. With four players, keeping
        to artillery costs much less than in a duel. A price on elites makes infantry a close rival to cavalry, though
        our trained bots then buy no artillery."""
    )
    reproduce(paper, "elite")
    paper.abstract(
        f"""Elite Risk gives cavalry an eight-sided die in attack, and artillery one in defence. Its authors wanted
        less luck and more strategy than in classic Risk. We solve its battles exactly, and find that whether there is
        less luck depends on the measure. {luck} {cancels} {choices} We then sample whole games between versions of
        one strong computer player, which does not plan ahead to fortify. {fielded} {buying} {price}"""
    )
    return paper
