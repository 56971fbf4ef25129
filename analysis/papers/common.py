"""What several of the papers share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import exactrisk as er
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.theorems import defenders_lost
from exactrisk.output.papers.whole_games import SHUFFLED
from exactrisk.output.papers.wording import fraction, num
from exactrisk.play.sampling.run import MAX_ROUNDS

CLASSIC = er.load_rules("classic")
HALF = er.Exact(1, 2)


def command(game: str) -> str:
    """The command that builds a paper."""
    return f"python -m analysis.papers {game}"


def how_played(paper: Paper) -> None:
    """Say who played the games on the classic board, and how to read a sampled figure."""
    paper.say(
        """A whole game has far too many positions to solve, so we had bots play it many times. Our main bot is the
        _planner_, which plans each turn from the odds of its battles. It values continents and cards, puts weak
        rivals out for their cards, and guards against the same. The _bold_ and _cautious_ planners differ from it in
        how much they fear attack. After 20 rounds each grows readier to attack the leader, so that games end.
        The _greedy_ bot is a simple yardstick, which piles its units on one border and attacks
        while it is ahead. Unless we say otherwise, one bot takes all the seats, so that only the seats differ."""
    )
    paper.say(
        f"""A _seat_ is a place in the order of play, and a _round_ of a game is one turn for each seat. The
        territories are dealt at random, starting with the first seat, and the seats then take turns to place their
        other starting units. {SHUFFLED}
        Each sampled figure has its 95% interval in brackets, and we call a difference real only
        if its interval leaves out zero. A game that has no winner after {MAX_ROUNDS} rounds is stopped, and is left
        out of the shares."""
    )


def rises(values: Iterable[Any]) -> bool:
    """Whether each value is above the last."""
    return all(before < after for before, after in pairwise(values))


def round_table(paper: Paper, rules: er.Rules, rounds: Sequence[tuple[str, str]]) -> None:
    """Add the table `@round`, with a row for each (attackers, defenders) that roll."""
    rows = []
    for armies in rounds:
        lost = defenders_lost(*armies, rules)
        ours, theirs = er.single_round(*armies, rules).mean_losses
        rows.append((*armies, *(fraction(lost[count]) for count in range(3)), num(ours / theirs, 3)))
    paper.say(
        """@round gives the outcomes of a round. Its _attrition_ is the attackers lost for each defender killed. A
        large battle is nearly all at full dice, so an attrition below 1 there favours the attacker."""
    )
    caption = "The chance that the defender loses each number of units in one round."
    paper.table("round", caption, ("Attack", "Defence", "Loses 0", "1", "2", "Attrition"), rows, words=2)
