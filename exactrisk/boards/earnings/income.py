"""The income of a holding."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from exactrisk.base.display import Summary, Table
from exactrisk.base.questions import question
from exactrisk.base.result import Result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.parts import Bonus
from exactrisk.boards.scoring import Scoring
from exactrisk.boards.terrain import scored_board
from exactrisk.rules.model import RulesLike


@dataclass(frozen=True, repr=False)
class Income(Result):
    """Units a turn: `total = base + regions + land_trade + sea_trade`. Factories count as regions.

    A penalty can take away only what there is in hand, and `total` leaves out the part that it cannot.
    """

    board: Board
    held: frozenset[str]
    bonuses: tuple[Bonus, ...]  # those that are held, and not overridden
    _assumed: dict[str, Any] = field(default_factory=dict, compare=False)

    def _from(self, source: str) -> int:
        return sum(bonus.units for bonus in self.bonuses if bonus.source == source)

    @property
    def base(self) -> int:
        """Units for the number of territories."""
        return self.board.scoring.base(len(self.held))

    @property
    def regions(self) -> int:
        """Units from continents, regions and factories."""
        return self._from("region")

    @property
    def land_trade(self) -> int:
        """Units from pairs of cities joined by road."""
        return self._from("land_trade")

    @property
    def sea_trade(self) -> int:
        """Units from naval territories held with their cities."""
        return self._from("sea_trade")

    @property
    def total(self) -> int:
        """All units, wherever they are paid."""
        return self.in_hand + sum(self.onto.values())

    @property
    def onto(self) -> Mapping[str, int]:
        """The units that factories pay onto each territory, before its cap."""
        paid: dict[str, int] = {}
        for bonus in self.bonuses:
            if bonus.onto and bonus.units:
                paid[bonus.onto] = paid.get(bonus.onto, 0) + bonus.units
        return paid

    @property
    def in_hand(self) -> int:
        """The units that may be placed anywhere, which are never fewer than none."""
        return max(self._balance, 0)

    @property
    def _balance(self) -> int:
        return self.base + sum(bonus.units for bonus in self.bonuses if not bonus.onto)

    @property
    def captures(self) -> tuple[str, ...]:
        """The territories that autocapture takes without dice."""
        taken = (bonus.onto for bonus in self.bonuses if bonus.captures)
        return tuple(dict.fromkeys(name for name in taken if name and name not in self.held))

    @property
    def summary(self) -> Summary:
        facts: list[tuple[str, Any]] = [("Total", self.total), ("In hand", self.in_hand)]
        if self.captures:
            facts.append(("Captures", self.captures))
        rows = [("base", "territories held", self.base, "hand")]
        rows += [
            (bonus.source.replace("_", " "), bonus.name, bonus.units, bonus.onto or "hand")
            for bonus in self.bonuses
            if bonus.units
        ]
        if self._balance < 0:
            rows.append(("waived", "the penalty beyond the income", -self._balance, "hand"))
        title = f"Income from {len(self.held)} of the territories of {self.board.label}"
        notes = []
        if capped := [name for name in self.onto if self.board.cap(name)]:
            notes.append(f"Units paid onto {listed(capped)} are counted in full. Any over its cap are lost.")
        if self.captures:
            notes.append("The captured territories are not counted as held.")
        return Summary(title, facts, [Table(title, ("source", "for", "units", "paid_to"), rows)], notes)

    @property
    def about(self) -> dict[str, Any]:
        return self._assumed | self.board.about

    @property
    def figures(self) -> dict[str, Any]:
        keys = ("total", "base", "regions", "land_trade", "sea_trade", "in_hand")
        return {key: getattr(self, key) for key in keys}


@question
def income(
    board: BoardLike,
    holding: str | Iterable[str],
    *,
    scoring: str | Scoring | None = None,
    rules: RulesLike | None = None,
) -> Income:
    """Find how many units a player gets each turn for holding some territories.

    Parameters
    ----------
    holding
        The territories that the player holds. A continent's name stands for all of its own.
    scoring
        The name of a game whose way of scoring to use instead, such as "thrones".
    rules
        The rules to play by. What they say about terrain and income replaces the board's own.

    Returns
    -------
    Income
        The `total`, and its parts: `base`, `regions`, `land_trade` and `sea_trade`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.income("classic", ["Australia", "Siam"]).total
    5
    """
    board, about = scored_board(board, rules)
    board = board if scoring is None else board.scored(scoring)
    held = board.holding(holding)
    return Income(board, held, board.paying(held), about)
