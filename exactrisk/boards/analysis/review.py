"""A map maker's first look at a board: quick at any size, with no costly search."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.result import Result, result
from exactrisk.boards.analysis.connections import Connectivity, connectivity
from exactrisk.boards.analysis.continents import ContinentValues, continent_values
from exactrisk.boards.analysis.trade import TradeCities, trade_cities
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.terrain import board_question, board_under
from exactrisk.rules.board_uses import REVIEW
from exactrisk.rules.model import RulesLike

_SHAPE = ("continent", "territories", "entrances", "facing")
_SHORT = (*_SHAPE, "bonus", "to_take", "to_hold", "suggested", "verdict")
_MOST_ROWS = 8


@result
class Review(Result):
    """A board's counts, faults, `connectivity` and `continents`."""

    board: Board
    connectivity: Connectivity
    continents: ContinentValues
    _cities: TradeCities

    @property
    def summary(self) -> Summary:
        base, shape = self.board.summary, self.connectivity
        facts = [
            *base.facts,
            ("Separate pieces", len(shape.components)),
            ("Choke points", listed(shape.choke_points, 6) or "none"),
            ("Bridges", listed(map(" – ".join, shape.bridges), 3) or "none"),
        ]
        if city := self._cities.key_city:
            facts.append(("Key city", f"{city}, whose loss costs up to {self._cities.its_loss} in trade"))
        if not self.board.faults:
            facts.append(("Faults", "none found"))
        tables, notes = base.tables, [*base.notes, *shape.notes]
        if any(bonus.units for bonus in self.board.continents):
            facts += self.continents.facts
            tables = [self._shortened(), *base.tables[1:]]
            notes += [note for note in self.continents.notes if not note.startswith("Upkeep")]
        if self._can_use:
            facts.append(("Combat", self._can_use))
        return Summary(base.title, facts, tables, notes)

    @property
    def _can_use(self) -> str | None:
        """A map's own game may fight in a way that its costs here do not use."""
        own, used = self.board.native_rules, self.continents.about["rules"]
        if not own or used.split(" with ")[0] == own:
            return None
        return (
            f"Costs here use the rules {used}. This map can use {own} combat, as its game does: --rules {own}"
        )

    def _shortened(self) -> Table:
        rows, title = self.table.records(), "Continents"
        if len(rows) > _MOST_ROWS:
            title = f"The {_MOST_ROWS} of {len(rows)} continents that are furthest from a fair bonus"
            rows.sort(key=lambda row: -abs(row["bonus"] - row["fair"]) if row["fair"] else 0)
        return Table(title, _SHORT, [[row[column] for column in _SHORT] for row in rows[:_MOST_ROWS]])

    @property
    def table(self) -> Table:
        return self.continents.table

    @property
    def about(self) -> Mapping[str, Any]:
        return self.continents.about

    @property
    def figures(self) -> dict[str, Any]:
        shape = {**self.connectivity.figures, "components": len(self.connectivity.components)}
        return {**self.board.figures, **shape, **self.continents.figures, "combat": self._can_use}


@board_question(REVIEW)
def review(board: BoardLike, rules: RulesLike | None = None, **assumed: Any) -> Review:
    """Get a first report on a map: its size, what looks wrong in it, and which bonuses to look at.

    This is what `exactrisk board` prints.

    Parameters
    ----------
    **assumed
        The assumptions of `continent_values`, such as `garrison`.

    Returns
    -------
    Review
        The report. Its `connectivity` and `continents` are the full results of those two questions.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.review("classic").continents.level
    'fair'
    """
    board, game = board_under(board, rules)
    values = continent_values(board, game, **assumed)
    shape, cities = connectivity(board, game), trade_cities(board, game)
    return Review(board=board, connectivity=shape, continents=values, _cities=cities)
