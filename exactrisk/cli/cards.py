"""The `cards` command."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from exactrisk.base.literals import written_value
from exactrisk.cli.flags import Output
from exactrisk.games import cards


def cards_command(
    out: Output,
    hand: Annotated[
        list[str] | None, Argument(help='Your cards, as "2 infantry + 1 wild" or inf inf wild.')
    ] = None,
    draws: Annotated[
        int | None, Option(metavar="N", help="Cards still to draw. By default one, or enough to hold three.")
    ] = None,
    deck: Annotated[str, Option(metavar="CARDS", help="The whole deck, your hand included.")] = str(
        cards.DECK
    ),
    gone: Annotated[str, Option(metavar="CARDS", help="Cards known to be out of the deck.")] = "",
    only: Annotated[
        str | None, Option(metavar="SYMBOLS", help="Count just three alike of these; a wild counts.")
    ] = None,
    cashed: Annotated[int, Option(metavar="N", help="Sets cashed so far, by all players.")] = 0,
    sequence: Annotated[str, Option(metavar="VALUES", help="What the first sets pay.")] = ",".join(
        map(str, cards.SEQUENCE)
    ),
    then_add: Annotated[int, Option(metavar="N", help="What each later set adds.")] = 5,
) -> None:
    """The chance of a set of cards, the draws until one, and what it pays."""
    result = cards.odds(
        " ".join(hand or []),
        draws,
        deck=deck,
        gone=gone,
        only=only,
        cashed=cashed,
        sequence=[written_value(value) for value in sequence.replace(",", " ").split()],
        then_add=then_add,
    )
    out.deliver(result)
