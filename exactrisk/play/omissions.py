"""Notes that say which parts of a board or of the rules a result does not use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.turn import SETTINGS

if TYPE_CHECKING:
    from exactrisk.boards import Board

INCOME = (
    "minimum_income",
    "maximum_income",
    "territories_per_unit",
)  # the settings that `Board.under` applies


def board_omits(board: Board, *unused: str) -> list[str]:
    """A note on those of the `unused` parts that this board has, or none if it has none."""
    places = board.territories.values()
    parts = {
        "owners": ("starting owners", any(place.owner for place in places)),
        "units": ("starting units", any(place.units is not None for place in places)),
        "neutrals": ("neutral units", any(place.units and not place.owner for place in places)),
        "caps": ("caps", any(map(board.cap, board.territories))),
        "terrain": (
            "terrain, rivers and border modifiers",
            any(board.kind(name).defence for name in board.territories)
            or any(each.way.river or each.way.attack or each.way.defence for each in board.borders),
        ),
        "conditions": (
            "bonuses that need only some of their territories or replace others, which count here as plain ones",
            any(bonus.required or bonus.overrides for bonus in board.bonuses),
        ),
    }
    found = [parts[part][0] for part in unused if parts[part][1]]
    return [f"This does not use these parts of the board: {'; '.join(found)}."] if found else []


def turn_omits(rules: Rules, *used: str) -> list[str]:
    """A note on each setting of the turn that these rules change from their game's, other than those `used`."""
    usual = load_rules(rules.turn.origin).turn
    found = [key for key in SETTINGS if key not in used and getattr(rules.turn, key) != getattr(usual, key)]
    return [f"This does not use these settings of the rules: {', '.join(found)}."] if found else []
