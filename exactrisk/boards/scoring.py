"""How a board pays: the base income, and which sets of territories earn a bonus."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.names import Names
from exactrisk.boards.parts import number
from exactrisk.rules.tables.terrain import Pairs, usual_scorings

BASE_SETTINGS = ("territories_per_unit", "minimum_income", "maximum_income")


@dataclass(frozen=True)
class Scoring:
    """One unit for each `territories_per_unit` held (0: none), at least `minimum_income`, plus bonuses."""

    name: str = "classic"
    territories_per_unit: int = 3
    minimum_income: int = 3
    pays_bonuses: bool = True
    regions_by_size: bool = False  # a region with no value of its own is worth its number of territories
    count_settlements: bool = False  # cities, castles and ruins add to that number
    land_trade: int = 0  # for each pair of cities that a road joins
    sea_trade: int = 0  # for each city on a sea that is held with all its cities
    pairs: tuple[Pairs, ...] = ()
    maximum_income: int | None = None  # of the base income; bonuses come on top

    def __post_init__(self) -> None:
        for key in (*BASE_SETTINGS, "land_trade", "sea_trade"):
            if key != "maximum_income" or self.maximum_income is not None:
                least = [0] if key in BASE_SETTINGS else []
                object.__setattr__(self, key, number(getattr(self, key), key, *least))

    def base(self, held: int) -> int:
        """The income for the number of territories alone. A player with none is out, and gets none."""
        earned = held // self.territories_per_unit if self.territories_per_unit else 0
        earned = max(earned, self.minimum_income) if held else 0
        return earned if self.maximum_income is None else min(earned, self.maximum_income)

    def changed(self, income: Mapping[str, Any]) -> Scoring:
        """This scoring under an `[income]` table, whose key `scoring` starts afresh from another game's."""
        changes = dict(income)
        return replace(as_scoring(changes.pop("scoring", self)), **changes)


def as_scoring(scoring: str | Scoring) -> Scoring:
    """A scoring, from its game's name."""
    if isinstance(scoring, Scoring):
        return scoring
    known = usual_scorings()
    if not isinstance(scoring, str):
        raise ExactRiskError(f"scoring must be one of {', '.join(known)}, not {shown(scoring)}.")
    name = Names("scoring", known).find(scoring)
    return Scoring(name, **known[name])
