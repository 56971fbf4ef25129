"""What a change to a board does."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from exactrisk.base.display import Table, View
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.analysis.connections import connectivity, distances
from exactrisk.boards.analysis.continents import COST_COLUMNS, continent_values
from exactrisk.boards.analysis.costs import priced
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.earnings.shapley import shares
from exactrisk.boards.editing import Changes
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.terrain import board_question, board_under
from exactrisk.rules.board_uses import REVIEW
from exactrisk.rules.model import Rules, RulesLike

_MOST_FOR_DISTANCES = 1000
_CONTINENT_MEASURES = ("bonus", "entrances", "facing", *COST_COLUMNS, "suggested", "verdict")


@result
class WhatIf(Findings):
    """The number of measures that a change to a board alters."""

    changes: int = figure()


def _measures(board: Board, rules: Rules, assumed: dict[str, Any]) -> dict[tuple[str, str], Any]:
    """Everything worth comparing, by (what it is of, measure)."""
    shape, paid = connectivity(board, rules), income(board, board.territories, rules=rules)
    whole_board = {
        **board.counts,
        "components": len(shape.components),
        "land_trade": paid.land_trade,
        "sea_trade": paid.sea_trade,
        "total_income": paid.total,
        **(distances(board, rules=rules).figures if len(board.territories) <= _MOST_FOR_DISTANCES else {}),
    }
    found: dict[tuple[str, str], Any] = {("board", key): value for key, value in whole_board.items()}
    found |= {(name, "choke_point"): True for name in shape.choke_points}
    found |= {(" – ".join(pair), "bridge"): True for pair in shape.bridges}
    for row in continent_values(board, rules, **assumed).rows:
        found |= {(row.continent, key): getattr(row, key) for key in _CONTINENT_MEASURES}
    found |= {(bonus.name, "trade"): bonus.units for bonus in board.bonuses if bonus.source != "region"}
    found |= {(name, "shapley"): share for name, share in shares(board, board.bonuses).items()}
    return found | {(fault, "fault"): True for fault in board.faults}


@board_question(REVIEW)
def what_if(
    board: BoardLike,
    *,
    add: Changes = (),
    remove: Changes = (),
    rules: RulesLike | None = None,
    **assumed: Any,
) -> WhatIf:
    """Find what adding or removing a border, a road, a bonus or a territory would do to a board.

    To keep the changed board, use `Board.edited`.

    Parameters
    ----------
    add
        A `Border`, `Road`, `Bonus` or `Territory`, or a list of them.
    remove
        The same, for what is taken away. For a bonus, its name is enough.
    **assumed
        The assumptions of `continent_values`, such as `garrison`.

    Returns
    -------
    WhatIf
        A row for each measure that changes, with its value before and after.

    Examples
    --------
    >>> import exactrisk as er
    >>> ferry = er.boards.Border("Madagascar", "Western Australia")
    >>> er.boards.what_if("classic", add=ferry).rows[0]
    Row(of='board', measure='borders', before=83, after=84, change=1)
    """
    board, game = board_under(board, rules)
    before, after = (_measures(each, game, assumed) for each in (board, board.edited(add=add, remove=remove)))
    rows = []
    for key in before | after:
        absent: Any = False if (before.get(key) or after.get(key)) is True else None
        old, new = (side.get(key, absent) for side in (before, after))
        if old != new:
            numbers = all(isinstance(v, Fraction | int) and not isinstance(v, bool) for v in (old, new))
            rows.append((key[0], key[1].replace("_", " "), old, new, new - old if numbers else None))
    columns = ("of", "measure", "before", "after", "change")
    table = Table(f"What changes on {board.label}", columns, rows, view=View("of measure", "before after"))
    notes = priced(board, game, assumed.get("garrison", 3)).notes()
    if len(board.territories) > _MOST_FOR_DISTANCES:
        notes.append(f"Distances are not compared on a board of over {_MOST_FOR_DISTANCES:,} territories.")
    return WhatIf(table, {**board.about, "rules": game.label, "exact": True}, notes, changes=len(rows))
