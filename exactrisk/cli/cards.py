"""The `cards` command."""

from __future__ import annotations

from typer import Argument

from exactrisk.base.literals import written_value
from exactrisk.cli.flags import Output, option
from exactrisk.games import cards

_SEQUENCE = ",".join(map(str, cards.SEQUENCE))


def cards_command(
    out: Output,
    hand: list[str] | None = Argument(None, help='Your cards, as "2 infantry + 1 wild" or inf inf wild.'),
    draws: int | None = option("N", "Cards still to draw. By default one, or enough to hold three."),
    deck: str = option("CARDS", "The whole deck, your hand included.", default=str(cards.DECK)),
    gone: str = option("CARDS", "Cards known to be out of the deck.", default=""),
    only: str | None = option("SYMBOLS", "Count just three alike of these; a wild counts."),
    cashed: int = option("N", "Sets cashed so far, by all players.", default=0),
    sequence: str = option("VALUES", "What the first sets pay.", default=_SEQUENCE),
    then_add: int = option("N", "What each later set adds.", default=5),
) -> None:
    """The chance of a set of cards, the draws until one, and what it pays."""
    held, pays = " ".join(hand or []), [written_value(value) for value in sequence.replace(",", " ").split()]
    out.deliver(
        cards.odds(
            held, draws, deck=deck, gone=gone, only=only, cashed=cashed, sequence=pays, then_add=then_add
        )
    )
