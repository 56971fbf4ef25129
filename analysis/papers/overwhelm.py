"""The paper on Overwhelm."""

from __future__ import annotations

import exactrisk as er
from analysis.papers import overwhelm_advice as advice
from analysis.papers import overwhelm_battles as battles
from analysis.papers import overwhelm_games as games
from analysis.papers.common import reproduce
from analysis.papers.overwhelm_battles import JACKPOT, MIDDLE, ROLLS, SHOWDOWN, SMALL
from analysis.papers.sources import OVERWHELM
from exactrisk.output.papers.literature import ISAKSEN
from exactrisk.output.papers.mathematics import mathematics
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import fraction, num

PRESET = er.load_rules("overwhelm")


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""Overwhelm is an amateur board game with four colours, whose players race to take three areas each while
        keeping their rivals from doing the same {paper.cite(OVERWHELM)}. A die raises the armies, and cards that are
        played in secret help to settle battles. Its designer wanted a game of strategic placement and movement, met
        problems of probability and time, and believed that an eight-sided die and a limit on some actions had solved
        them. We ask whether the cards and that die matter, and whether the first player wins."""
    )
    paper.introduction(
        f"""We know of no earlier study of this game. Isaksen and others {paper.cite(ISAKSEN)} measured how the rules
        of a dice battle shape its bias and its closeness. We ask the same of a game whose dice are thrown before the
        battle and not in it. The rules do not give the board, so for whole games we generated boards that fit their
        description."""
    )


def _rules(paper: Paper) -> None:
    paper.section("The rules as modelled")
    paper.say(
        f"""The board is a set of _areas_ joined by lines. Each player starts in a corner, with a _marker_ and
        {num(SHOWDOWN.start)} soldiers. It wins by holding the three areas that are _marked_ with its colour, or by
        being the last one on the board. On its turn, a player does one of two things."""
    )
    paper.item(
        f"""*Recruit.* It rolls the die, and adds soldiers to its marker's _stack_: {num(SMALL)} for a 1, 2 or 3,
        {num(MIDDLE)} for a 4 or 5, and {num(JACKPOT)} for a 6. It may do so at most {ROLLS} times between moves."""
    )
    paper.item(
        """*Move.* It takes its marker along one line, with any part of the stack. A blank area is taken at once, and a
        rival's area is fought for, even if it is _empty_ of soldiers."""
    )
    paper.say(
        f"""In a battle, each side plays one of three cards in secret. The winning card adds a _bonus_ of
        {SHOWDOWN.bonus} to its side's soldiers, and the greater total wins. The winner loses
        {fraction(SHOWDOWN.winner_loss)} of its soldiers, and the loser {fraction(SHOWDOWN.loser_loss)}.
        A beaten defender flees to another area that it holds."""
    )
    paper.say(
        """The text leaves some gaps, which we fill as follows. The die has eight sides but the table of recruits
        stops at 6, so we roll a 7 or an 8 again. The text does not say which card beats which, so we use a cycle with
        draws, as in rock, paper, scissors, and let the cards be used again. Equal totals go to the defender, a beaten
        attacker goes back, and losses are rounded to the nearest hundred, with a 50 going down. More broadly, the
        text says only that soldiers move from a player's “marked area”. That the marker travels with them, that
        recruits join it, and that an emptied area stays owned are our reading, and all the whole games rest on
        it."""
    )


def _limits(paper: Paper) -> None:
    paper.section("Limits")
    paper.say(
        """Our boards look the same from each corner. If the real one does not, that may outweigh the order of play.
        All our fields are one program with different weights. It leaves soldiers behind only on its own marked areas,
        which is one reason why so many areas are empty. It looks only five rounds ahead, and one new idea was enough
        to change what they say about the first player, so another might change it again. People can also ask each
        other to block a leader, which bots cannot. Our bots pick their cards at random, which no opponent can
        exploit, but a person who reads a rival well would get more from the cards than we found. We did not try cards
        that are used up."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper("A lottery on the six", "The die, the cards and the first move in Overwhelm")
    _introduction(paper)
    _rules(paper)
    paper.section("The mathematics of a battle", label="mathematics")
    mathematics(paper, PRESET)
    battles.closed_forms(paper)
    paper.section("Exact results")
    ties, six = battles.cards(paper), battles.lottery(paper)
    battles.dice(paper)
    battles.timing(paper)
    paper.section("Whole games")
    games.method(paper)
    luck, seats = games.luck(paper), games.seats(paper)
    paper.section("Advice")
    guards, cards = advice.guards(paper), advice.cards(paper)
    battles.published(paper)
    paper.section("Sensitivity to each reading")
    battles.readings(paper)
    games.readings(paper)
    _limits(paper)
    paper.section("Conclusion")
    paper.say(
        f"""The designer hoped that a larger die had solved the problems of probability. As the numbers stand, a game
        of four has several sixes, and only about one battle that the cards can swing. {cards} On our generated
        boards, the first move matters with two players, and with four it seldom does. {guards}"""
    )
    reproduce(paper, "overwhelm")
    paper.abstract(
        f"""Overwhelm is a race across a map, in which a die raises armies and a secret card helps to settle battles. We
        solve its recruiting and its battles exactly. {ties} {six} We then had computer players race on
        {len(games.BOARDS)} generated boards, each the same from all four corners. {luck} {seats}"""
    )
    return paper
