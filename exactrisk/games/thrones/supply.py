"""Getting units to where they are needed, under the caps: fortifying, and factories."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import networkx as nx

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.terrain import board_under
from exactrisk.play.omissions import board_omits


def _stacks(board: Board, units: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(units, Mapping):
        raise ExactRiskError(
            f'Give the units on each territory held, as {{"Winterfell": 12}}, not {shown(units)}.'
        )
    stacks = {board.find(name): whole(count, f"The units on {name}") for name, count in units.items()}
    for name, count in stacks.items():
        if count > (board.cap(name) or count):
            raise ExactRiskError(f"{name} holds at most {board.cap(name)}, not {count}.", "Give it fewer.")
    return stacks


def _fits(board: Board, name: str, present: int, arriving: int) -> int:
    cap = board.cap(name)
    return arriving if cap is None else min(arriving, cap - present)


class Fortifying(OldFindings):
    """Where a fortifying move can go.

    Attributes
    ----------
    spare
        The units that may leave the source.
    destinations
        The territories that have room for some of them.
    only_by_road
        Those that only a road reaches.
    """

    spare: int
    destinations: tuple[str, ...]
    only_by_road: tuple[str, ...]
    _labels: ClassVar = {"spare": "Units that may leave"}


@question
def fortify(
    source: str, units: Mapping[str, int], board: BoardLike = "thrones", *, blockades: bool = False
) -> Fortifying:
    """Find where one fortifying move can go, and how many units the caps let it take there.

    A move crosses one border, or follows a road as far as the next city.

    Parameters
    ----------
    source
        The territory that the units leave.
    units
        The player's units on each territory that it holds, as `{"Winterfell": 12}`.
    blockades
        Whether a road is closed where it passes through a territory that the player does not hold.

    Returns
    -------
    Fortifying
        The `destinations`, with a row for each.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.fortify("Winterfell", {"Winterfell": 12, "Castle Black": 25}).destinations
    ('Castle Black',)
    """
    board, rules = board_under(board)
    stacks, source = _stacks(board, units), board.find(source)
    if source not in stacks:
        raise ExactRiskError(f"{source} is not held.", "Add it, with its units.")
    spare = max(stacks[source] - rules.stay_behind, 0)
    passable = {source, *(stacks.keys() - set(board.cities))}
    roads = board.road_graph
    inner = nx.node_connected_component(roads.subgraph(passable), source) if source in roads else set()
    clear = inner | nx.node_boundary(roads, inner)
    rows = []
    for name, arc in board.links("fortify")[source].items():
        types = {way.type for way in arc["ways"]} - ({"road"} if blockades and name not in clear else set())
        if name in stacks and types:
            by = "border" if "normal" in types else "road" if "road" in types else "power"
            rows.append((name, by, stacks[name], board.cap(name), _fits(board, name, stacks[name], spare)))
    rows.sort()
    figures = {
        "spare": spare,
        "destinations": tuple(name for name, *_, fits in rows if fits),
        "only_by_road": tuple(name for name, by, *_, fits in rows if fits and by == "road"),
    }
    table = Table(
        f"Fortifying from {source} on {board.label}", ("to", "by", "units", "cap", "can_move"), rows
    )
    return Fortifying(
        table,
        figures,
        {**board.about, "blockades": bool(blockades), "exact": True},
        board_omits(board, "owners", "units"),
    )


class Factories(OldFindings):
    """A player's income at the start of a turn.

    Attributes
    ----------
    in_hand
        The units that the player may place anywhere.
    placed
        The units that factories put on the board.
    wasted
        The units that would have gone over a cap.
    captured
        The territories that are taken without dice.
    """

    in_hand: int
    placed: int
    wasted: int
    captured: tuple[str, ...]
    _labels: ClassVar = {
        "in_hand": "Units to place freely",
        "placed": "Units placed by factories",
        "wasted": "Units lost to caps",
        "captured": "Taken without dice",
    }


def factories(units: Mapping[str, int], board: BoardLike = "thrones") -> Factories:
    """Find what a player's factories make at the start of a turn, and how much the caps waste.

    A factory is a bonus that pays onto a fixed territory.

    Parameters
    ----------
    units
        The player's units on each territory that it holds, as `{"Winterfell": 12}`.
    board
        A board's name, a board file, or a `Board`. To include the powers, pass `with_powers(board)`.

    Returns
    -------
    Factories
        The units in hand, placed and wasted, with a row for each territory that is paid onto.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.factories({"Winterfell": 12}).in_hand
    3
    """
    board = board_under(board)[0]
    stacks = _stacks(board, units)
    captured = income(board, stacks).captures
    paid = income(board, [*stacks, *captured])
    rows = []
    for name, made in paid.onto.items():
        present = stacks.get(name, 0)
        placed = max(_fits(board, name, present, made), -present)
        rows.append((name, present, made, placed, max(made - placed, 0), present + placed))
    figures = {
        "in_hand": paid.in_hand,
        "placed": sum(placed for *_, placed, _, _ in rows),
        "wasted": sum(wasted for *_, wasted, _ in rows),
        "captured": captured,
    }
    columns = ("territory", "before", "made", "placed", "wasted", "after")
    return Factories(
        Table(f"Factories on {board.label}", columns, rows),
        figures,
        {**board.about, "exact": True},
        board_omits(board, "owners", "units"),
    )
