"""One value for each territory, to colour a picture by."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import Findings
from exactrisk.boards.analysis.connections import centrality, connectivity, distances
from exactrisk.boards.analysis.continents import COST_COLUMNS, continent_values
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.shapley import shapley
from exactrisk.boards.names import Names

Values = Mapping[str, Any]
_OF_CONTINENTS = ("bonus", "per_territory", "per_entrance", *COST_COLUMNS, "verdict")


def _column(findings: Findings, column: str) -> Values:
    return {name: getattr(row, column) for row in findings.rows for name in row[:1]}


def _continent(board: Board) -> Values:
    """Where sets overlap, a territory shows its region, or else the smallest set of several that it is in."""
    by_size = sorted(board.continents, key=lambda b: (len(b.territories) > 1, -len(b.territories)))
    found = {name: bonus.name for bonus in by_size for name in bonus.territories}
    return found | {name: place.region for name, place in board.territories.items() if place.region}


def _of_continent(column: str) -> Callable[[Board], Values]:
    def values(board: Board) -> Values:
        by_continent = _column(continent_values(board), column)
        return {name: by_continent.get(continent) for name, continent in _continent(board).items()}

    return values


def _entrances(board: Board) -> Values:
    return {name: "entrance" for bonus in board.continents for name in board.entrances(bonus.needs)}


MEASURES: dict[str, Callable[[Board], Values]] = {
    "continent": _continent,
    "kind": lambda board: {name: place.kind for name, place in board.territories.items()},
    "owner": lambda board: {name: place.owner for name, place in board.territories.items()},
    "cap": lambda board: {name: board.cap(name) for name in board.territories},
    "degree": lambda board: dict(board.conquests.out_degree),
    "betweenness": lambda board: _column(centrality(board), "betweenness"),
    "closeness": lambda board: _column(centrality(board), "closeness"),
    "mean-steps": lambda board: _column(distances(board), "mean_steps"),
    "choke-points": lambda board: dict.fromkeys(connectivity(board).choke_points, "choke point"),
    "entrances": _entrances,
    "shapley": lambda board: _column(shapley(board), "shapley"),
    "trade": lambda board: _column(shapley(board), "trade"),
    **{column.replace("_", "-"): _of_continent(column) for column in _OF_CONTINENTS},
}


def measured(board: Board, measure: str | Values) -> tuple[str, Values]:
    """The measure's title, and its value on each territory that has one."""
    if isinstance(measure, str):
        name = Names("measure", MEASURES).find(measure)
        return name.replace("-", " "), {t: v for t, v in MEASURES[name](board).items() if v is not None}
    if not hasattr(measure, "items"):
        raise ExactRiskError(f"A measure is a name, or maps territories to values; not {shown(measure)}.")
    return "value", {board.find(t): v for t, v in measure.items() if v is not None and v == v}
