"""What a search knows of the rules and of a board. It declines all else, so no new rule is ignored in silence."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, fields
from typing import Any, NamedTuple

from exactrisk.play.match import Match

# The values that are known, by name. A class among them stands for all its instances.
Known = Mapping[str, tuple[Any, ...]]


def any_value(names: str) -> dict[str, tuple[Any, ...]]:
    """These names, each with any value."""
    return dict.fromkeys(names.split(), (object,))


INCOME = any_value("minimum_income maximum_income territories_per_unit usual_scoring") | {
    "purchases": ("none", "territories", "all")
}
# The parts of territories and borders that a search takes from a `Match`, or that never bear on play.
GROUND = any_value("kind region cap position tags owner units one_way river attack defence")
BORDER_TYPES = ("normal", "hyperspace", "attack", "fortify", "view")
BONUSES = any_value("source required overrides")


class Support(NamedTuple):
    """The settings of the turn that a search follows, and the fields of territories, borders and bonuses.

    Any other must be at its default.
    """

    settings: Known
    features: Known

    def lacks(self, match: Match) -> tuple[list[str], list[str]]:
        """The match's settings that it does not follow, and its board's features."""
        turn, board = match.turn, match.board
        settings = _unknown(turn, any_value("origin") | {**self.settings}, turn._chosen)
        parts = (*board.territories.values(), *board.borders, *board.bonuses)
        features = (name for part in parts for name in _unknown(part, self.features))
        return list(settings), list(dict.fromkeys(features))


def _unknown(part: Any, known: Known, given: Collection[str] = ()) -> Iterator[str]:
    for field in fields(part):
        name, value = field.name, getattr(part, field.name)
        if field.default is MISSING or not field.compare or (value == field.default and name not in given):
            continue
        if name not in known:
            yield name
        elif not any(
            isinstance(value, each) if isinstance(each, type) else value == each for each in known[name]
        ):
            yield f'{name}="{value}"'
