"""The income of a holding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Any

from exactrisk.base.display import Chart, Fact, Table
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.parts import Bonus
from exactrisk.boards.scoring import Scoring
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import INCOME
from exactrisk.rules.model import RulesLike


@result
class Income(Result):
    """Units a turn: `total = base + regions + land_trade + sea_trade`. Factories count as regions.

    A penalty can take away only what there is in hand, and `total` leaves out the part that it cannot.
    """

    board: Board
    held: frozenset[str]
    bonuses: tuple[Bonus, ...]  # those that are held, and not overridden
    about: Mapping[str, Any] = field(compare=False)
    onto: Mapping[str, int] = field(compare=False)  # what factories pay onto each territory, before its cap
    total: int = figure(means="All units, wherever they are paid.")
    base: int = figure(means="Units for the number of territories.", printed=False)
    regions: int = figure(means="Units from continents, regions and factories.", printed=False)
    land_trade: int = figure(means="Units from pairs of cities joined by road.", printed=False)
    sea_trade: int = figure(means="Units from naval territories held with their cities.", printed=False)
    in_hand: int = figure(means="The units that may be placed anywhere, which are never fewer than none.")

    @property
    def captures(self) -> tuple[str, ...]:
        """The territories that autocapture takes without dice."""
        taken = (bonus.onto for bonus in self.bonuses if bonus.captures)
        return tuple(dict.fromkeys(name for name in taken if name and name not in self.held))

    @property
    def facts(self) -> list[Fact]:
        return [*super().facts, Fact("Captures", self.captures)] if self.captures else super().facts

    @property
    def table(self) -> Table:
        rows = [("base", "territories held", self.base, "hand")]
        rows += [
            (bonus.source.replace("_", " "), bonus.name, bonus.units, bonus.onto or "hand")
            for bonus in self.bonuses
            if bonus.units
        ]
        if waived := self.total - sum(row[2] for row in rows):
            rows.append(("waived", "the penalty beyond the income", waived, "hand"))
        title = f"Income from {len(self.held)} of the territories of {self.board.label}"
        return Table(title, ("source", "for", "units", "paid_to"), rows, chart=Chart("source for", "units"))

    @property
    def notes(self) -> list[str]:
        """What the figures leave out."""
        notes = []
        if capped := [name for name in self.onto if self.board.cap(name)]:
            notes.append(f"Units paid onto {listed(capped)} are counted in full. Any over its cap are lost.")
        if self.captures:
            notes.append("The captured territories are not counted as held.")
        return notes


def income_of(board: Board, held: frozenset[str], about: Mapping[str, Any]) -> Income:
    """The income of territories that are spelt as the board spells them."""
    bonuses, base = board.paying(held), board.scoring.base(len(held))
    by_source, onto = Counter[str](), Counter[str]()
    for bonus in bonuses:
        by_source[bonus.source] += bonus.units
        if bonus.onto and bonus.units:
            onto[bonus.onto] += bonus.units
    in_hand = max(0, base + by_source.total() - onto.total())
    return Income(
        board=board,
        held=held,
        bonuses=bonuses,
        about=about,
        onto=dict(onto),
        total=in_hand + onto.total(),
        base=base,
        regions=by_source["region"],
        land_trade=by_source["land_trade"],
        sea_trade=by_source["sea_trade"],
        in_hand=in_hand,
    )


@board_question(INCOME)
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
    return income_of(board, board.holding(holding), about | board.about)
