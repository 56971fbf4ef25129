"""One value for each territory, to colour a picture by."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from exactrisk.base.display import cell_text
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.result import Findings
from exactrisk.boards.analysis.connections import centrality, connectivity, distances
from exactrisk.boards.analysis.continents import continent_values
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.shapley import shapley
from exactrisk.boards.names import Names

Values = Mapping[str, Any]
_OF_CONTINENTS = {
    "bonus": "the units that its continent pays each turn",
    "per_territory": "its continent's bonus for each territory",
    "per_entrance": "its continent's bonus for each territory that can be taken from outside",
    "to_take": "the units that it costs to conquer its continent",
    "to_hold": "the guards that its continent needs, plus their losses over ten turns",
    "upkeep": "the guards that its continent loses to raids in a turn",
    "payback": "the turns that its continent takes to pay for itself",
    "verdict": "whether its continent pays too much or too little for what it costs",
}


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


class Measure(NamedTuple):
    """How a measure is found, what it `means` for a territory, and what a board `lacks` if none has a value."""

    of: Callable[[Board], Values]
    means: str
    lacks: str = "territories that this measure applies to"


def _of_places(part: str) -> Callable[[Board], Values]:
    return lambda board: {name: getattr(place, part) for name, place in board.territories.items()}


MEASURES = {
    "continent": Measure(_continent, "the continent that it is in", "continents"),
    "kind": Measure(_of_places("kind"), "its kind of ground, such as city or forest", "kinds of ground"),
    "owner": Measure(_of_places("owner"), "the player who starts there", "starting owners, so it is dealt"),
    "cap": Measure(
        lambda board: {name: board.cap(name) for name in board.territories},
        "the most units that it may hold",
        "limits on units",
    ),
    "degree": Measure(lambda board: dict(board.conquests.out_degree), "how many neighbours it can conquer"),
    "betweenness": Measure(
        lambda board: _column(centrality(board), "betweenness"),
        "the share of the shortest paths that pass through it",
    ),
    "closeness": Measure(
        lambda board: _column(centrality(board), "closeness"),
        "how near it is to the others, where 1 is next to all",
    ),
    "mean-steps": Measure(
        lambda board: _column(distances(board), "mean_steps"),
        "the mean number of steps from it to the others",
    ),
    "choke-points": Measure(
        lambda board: dict.fromkeys(connectivity(board).choke_points, "choke point"),
        "whether its loss would split the board",
        "choke points",
    ),
    "entrances": Measure(_entrances, "whether it can be taken from outside its continent", "entrances"),
    "shapley": Measure(
        lambda board: _column(shapley(board), "shapley"), "the bonus income that taking it adds, on average"
    ),
    "trade": Measure(
        lambda board: _column(shapley(board), "trade"),
        "the income from trade that taking it adds, on average",
    ),
    **{
        column.replace("_", "-"): Measure(_of_continent(column), means, "continents that pay a bonus")
        for column, means in _OF_CONTINENTS.items()
    },
}


def explained(name: str, values: Values) -> str:
    """What the colours of a measure mean, and why they say nothing if that is so."""
    measure, different = MEASURES[name], set(values.values())
    said = f"A territory's colour shows {measure.means}."
    if not different:
        return f"{said} Nothing is coloured, because this board has no {measure.lacks}."
    if len(different) == 1 and not isinstance(only := different.pop(), str):
        return f"{said} It is {cell_text(only)} wherever it applies."
    return said


def measured(board: Board, measure: str | Values) -> tuple[str, Values]:
    """The measure's title, and its value on each territory that has one."""
    if isinstance(measure, str):
        name = Names("measure", MEASURES).find(measure)
        return name.replace("-", " "), {t: v for t, v in MEASURES[name].of(board).items() if v is not None}
    if not hasattr(measure, "items"):
        raise ExactRiskError(f"A measure is a name, or maps territories to values; not {shown(measure)}.")
    return "value", {board.find(t): v for t, v in measure.items() if v is not None and v == v}
