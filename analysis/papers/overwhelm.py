"""The paper on Overwhelm."""

from __future__ import annotations

import exactrisk as er
from analysis.papers import families
from analysis.papers import overwhelm_battles as battles
from analysis.papers import overwhelm_games as games
from analysis.papers.overwhelm_battles import JACKPOT, MIDDLE, ROLLS, SHOWDOWN, SMALL
from exactrisk.output.papers import closing
from exactrisk.output.papers.blocks import Reference
from exactrisk.output.papers.literature import ISAKSEN, OSBORNE
from exactrisk.output.papers.mathematics import mathematics
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import fraction, num

SOURCE = Reference("overwhelm", [], None, "Overwhelm", "The unsigned rules and design notes for a board game")
PRESET = er.load_rules("overwhelm")


def _introduction(paper: Paper) -> None:
    paper.introduction(
        f"""Overwhelm is an amateur board game for up to four players, who race to take three areas each while keeping
        their rivals from doing the same {paper.cite(SOURCE)}. A die raises the armies, and cards that are played in
        secret help to settle battles. Its designer wanted a game of strategic placement and movement, met problems of
        probability and time, and believed that an eight-sided die and a limit on some actions had solved them. We ask
        whether the cards and that die matter, and whether the first player wins."""
    )
    paper.introduction(
        f"""We know of no earlier study of this game. The battles of classic Risk, with which we compare it, were solved
        as a Markov chain by Osborne {paper.cite(OSBORNE)}, who corrected earlier work by Tan. Isaksen and others
        {paper.cite(ISAKSEN)} treated the rules of dice battles as a space of designs that can be measured. We do the
        same for a game whose luck comes before the battle and not in it."""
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
        rival's area is fought for, even if no soldier is there."""
    )
    paper.say(
        f"""In a battle, each side plays one of three cards in secret. The winning card adds a _bonus_ of
        {SHOWDOWN.bonus} to its side's soldiers, and the greater total wins. The winner loses
        {fraction(SHOWDOWN.winner_loss)} of its soldiers, and the loser {fraction(SHOWDOWN.loser_loss)}.
        A beaten defender flees to another area that it holds."""
    )
    paper.say(
        """The text leaves some gaps, which we fill as follows. The die has eight sides but the table of recruits stops
        at 6, so we roll a 7 or an 8 again. The text does not say which card beats which, so we use a cycle with draws,
        as in rock, paper, scissors, and let the cards be used again. Equal totals go to the defender, a beaten attacker
        goes back, and losses are rounded to the nearest hundred. In this paper a _point_ is a percentage point."""
    )


def written() -> Paper:
    """The paper, with every number computed now."""
    paper = Paper("A lottery on the six", "The die, the cards and the first move in Overwhelm")
    _introduction(paper)
    _rules(paper)
    paper.section("The mathematics of a battle", label="mathematics")
    mathematics(paper, PRESET)
    battles.closed_forms(paper)
    exact = [battles.cards(paper), battles.lottery(paper)]
    battles.dice(paper)
    battles.timing(paper)
    of_battles = len(paper.verdicts)
    findings = [*exact, *games.whole_games(paper)]
    paper.verdicts = paper.verdicts[of_battles:] + paper.verdicts[:of_battles]
    battles.published(paper)
    paper.section("Sensitivity to each reading")
    battles.readings(paper)
    games.readings(paper)
    families.limits(
        paper,
        PRESET,
        "Our boards look the same from each corner. If the real one does not, that may outweigh the order of play.",
        "The bots play their cards perfectly, by picking at random. A person who reads a rival well would gain more.",
    )
    paper.section("Advice")
    advised = games.advice(paper)
    paper.section("Conclusion")
    closing.conclusion(paper, findings, advised)
    families.reproduce(paper, "overwhelm", PRESET)
    paper.abstract(
        f"""Overwhelm is a race across a map, in which a die raises armies and a secret card helps to settle battles. We
        solve its recruiting and its battles exactly. Its board is not public, so computer players played whole games on
        {len(games.boards())} generated boards that fit the rules; brackets give 95% intervals. {" ".join(findings)}
        {advised[0]}"""
    )
    return paper
