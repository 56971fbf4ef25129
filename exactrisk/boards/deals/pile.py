"""Which territories the rules put into a deal, and how many of those go to nobody."""

from __future__ import annotations

import math
from fractions import Fraction

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.parts import is_neutral
from exactrisk.rules.tables.turn import Turn

LEVEL_TAG = "power-level"


def rounded(number: Fraction) -> int:
    """The nearest whole number. A half goes up."""
    return math.floor(number + Fraction(1, 2))


def to_deal(board: Board, turn: Turn) -> list[str]:
    """Levels of a power, and garrisons that the board gives to nobody, are never dealt."""
    places = [t for t in board.territories.values() if LEVEL_TAG not in t.tags]
    of_kinds = set(board.of_kind(*turn.dealt_kinds or ()))
    if not of_kinds and "dealt_kinds" in turn._chosen:
        raise ExactRiskError(
            f"dealt_kinds leaves nothing to deal: {board.label} has no {' or '.join(turn.dealt_kinds or ())}.",
            'Name a kind that it has, or set dealt_kinds="none".',
        )
    wanted = [t for t in places if t.name in of_kinds] or places
    free = [t for t in wanted if not is_neutral(t) or t.units is None]
    return [t.name for t in free or wanted]


def neutrals(board: Board, turn: Turn, cards: int, players: int) -> int:
    """How many of `cards` territories go to nobody. Each player must get one of the rest."""
    count = rounded(turn.neutral_share * cards)
    if cards - count < players:
        left = f", once {count} are neutral" if count else ""
        raise ExactRiskError(
            f"{board.label} has {cards - count} territories to deal{left}, which is too few for "
            f"{players} players: they cannot go round.",
            "Use fewer players, or a larger board.",
            settled_by=("players", "board"),
        )
    return count
