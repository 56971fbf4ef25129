"""A paper's closing sections: its limits, its conclusion, and how to reproduce it."""

from __future__ import annotations

from collections.abc import Iterable

from exactrisk.base.version import VERSION
from exactrisk.boards.board import Board
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import name
from exactrisk.rules.model import Rules


def limits(
    paper: Paper, rules: Rules, battles: bool = True, whole_games: bool = True, board: Board | None = None
) -> None:
    """Add the limits that hold for any paper with such results. More can follow, as items."""
    paper.say("These results should be read with the following limits in mind.")
    paper.item(
        "They are about the rules as we read them. We cannot check that this is what their author meant."
    )
    if battles:
        paper.item(
            """In a single battle, each side plays only to win that battle. It does not retreat, or save units for
            later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving."""
        )
        paper.item("What holds for the sizes of army that we tried need not hold for larger ones.")
        if rules.attacker.cap or rules.defender.cap:
            paper.item(
                "In single battles we take armies as given, even where a territory could not hold so many."
            )
    if whole_games:
        paper.item(
            """The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well
            than people would. Their results are for one map and one number of players at a time."""
        )
        paper.item("Each 95% interval stands alone, so about one in twenty will miss the true figure.")
    else:
        paper.item(
            """We played no whole games. A game also turns on which battles are fought, on income and on the order of
            play, so nothing here says who wins it."""
        )
    if board is not None and board.stand_in:
        paper.item(
            "The map is a *stand-in* for one that we do not have, so its figures say nothing of the real one."
        )


def conclusion(paper: Paper, findings: Iterable[str], advice: Iterable[str] = ()) -> None:
    """Add a paragraph of the findings, and one of the advice."""
    for sentences in (findings, advice):
        if prose := " ".join(sentences).strip():
            paper.say(prose)


def reproduce(paper: Paper, command: str, rules: Rules, seeds: str = "") -> None:
    """Add the last section. `seeds` says which were used, and is empty if nothing was sampled."""
    paper.section("How to reproduce this paper")
    sampled = (
        f"The sampled figures use {seeds}." if seeds else "Nothing in it is sampled, so it uses no seed."
    )
    paper.say(
        f"""This paper was written by version {VERSION} of the program exactrisk, from the rules
        _{name(rules.label)}_. Each result, in the prose too, is computed when the paper is built. {sampled} This
        command builds it again:"""
    )
    paper.listing(command)
