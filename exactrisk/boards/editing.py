"""Deriving one board from another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TypeAlias, TypeVar

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards.model import BoardModel
from exactrisk.boards.parts import Bonus, Border, Road, Territory

Change: TypeAlias = Territory | Border | Road | Bonus | str
Changes: TypeAlias = Change | Iterable[Change]
Board = TypeVar("Board", bound=BoardModel)


def as_list(changes: Changes) -> list[Change]:
    """One change or several, as a list."""
    every = list(changes) if isinstance(changes, Iterable) and not isinstance(changes, str) else [changes]
    for change in every:
        if not isinstance(change, Change):
            raise ExactRiskError(f"A change is a Border, Road, Bonus or Territory, not {shown(change)}.")
    return every


def edit(board: Board, add: Changes, remove: Changes) -> Board:
    """The board with `remove` taken out and then `add` put in."""
    for part in as_list(remove):
        board = _without(board, part)
    added = as_list(add)
    places = {part.name: part for part in added if isinstance(part, Territory)}
    board = replace(board, territories={**board.territories, **places})
    borders, roads = dict.fromkeys(board.borders), list(board.roads)
    bonuses = {bonus.name: bonus for bonus in board.declared}
    for part in added:
        if isinstance(part, Border):
            borders[_spelt(board, part)] = None
        elif isinstance(part, Road):
            roads.append(Road(tuple(map(board.find, part.territories))))
        elif isinstance(part, Bonus):
            members, onto = tuple(map(board.find, part.territories)), part.onto and board.find(part.onto)
            bonuses[part.name] = replace(part, territories=members, onto=onto)
        elif isinstance(part, str):
            raise ExactRiskError(f"Cannot add {shown(part)}: give a Border, Road, Bonus or Territory.")
    board = replace(
        board,
        borders=_latest(list(borders), len(board.borders)),
        roads=tuple(roads),
        declared=tuple(bonuses.values()),
        dropped=tuple(name for name in board.dropped if name not in bonuses),
    )
    for a, b in board.road_graph.edges:
        if not board.coasts.has_edge(a, b):
            cause = f"A road cannot run from {a} to {b}: they do not border."
            raise ExactRiskError(cause, "Add that border too.")
    return board


def _latest(borders: list[Border], old: int) -> tuple[Border, ...]:
    """The borders, where each after the first `old` replaces those of its type that run the same way."""
    last = {(arc, border.type): border for border in borders[old:] for arc in border.arcs}
    kept: list[Border] = []
    for border in borders:
        left = [arc for arc in border.arcs if last.get((arc, border.type), border) is border]
        kept += _only(border, left)
    return tuple(kept)


def _only(border: Border, arcs: list[tuple[str, str]]) -> list[Border]:
    """What is left of a border that keeps only these of its directions."""
    if len(arcs) == len(border.arcs):
        return [border]
    return [replace(border, source=a, target=b, one_way=True) for a, b in arcs]


def revalued(board: Board, values: Mapping[str, int]) -> Board:
    """The board with new values for these bonuses."""
    return edit(board, [replace(board.bonus(name), value=value) for name, value in values.items()], ())


def _spelt(board: BoardModel, border: Border) -> Border:
    source, target = board.find(border.source), board.find(border.target)
    if source == target:
        raise ExactRiskError(f"{source} cannot border itself.", "Name two territories.")
    return replace(border, source=source, target=target)


def _without(board: Board, part: Change) -> Board:
    if isinstance(part, Border):
        return _without_border(board, _spelt(board, part))
    if isinstance(part, Road):
        steps = list(pairwise(map(board.find, part.territories)))
        for a, b in steps:
            if not board.road_graph.has_edge(a, b):
                raise ExactRiskError(f"{board.label} has no road from {a} to {b} to remove.")
        return _cut_roads(board, lambda a, b: (a, b) not in steps and (b, a) not in steps)
    if isinstance(part, Territory):
        return _without_territory(board, board.find(part.name))
    name = board.bonus(part if isinstance(part, str) else part.name).name
    declared = tuple(bonus for bonus in board.declared if bonus.name != name)
    board = replace(board, declared=declared)
    # Only a name that is still in use needs to be remembered as dropped.
    in_use = any(name in (bonus.name, *bonus.overrides) for bonus in board.bonuses)
    return replace(board, dropped=(*board.dropped, name)) if in_use else board


def _without_border(board: Board, gone: Border) -> Board:
    """Remove that type of border between the two, whatever its modifiers; if one-way, only that way."""
    kept: list[Border] = []
    for border in board.borders:
        kept += _only(
            border, [arc for arc in border.arcs if border.type != gone.type or arc not in gone.arcs]
        )
    if tuple(kept) == board.borders:
        raise ExactRiskError(
            f"{board.label} has no {gone.type} border from {gone.source} to {gone.target} to remove."
        )
    board = replace(board, borders=tuple(kept))
    return _cut_roads(board, board.coasts.has_edge)


def _without_territory(board: Board, name: str) -> Board:
    return replace(
        _cut_roads(board, lambda a, b: name not in (a, b)),
        territories={key: territory for key, territory in board.territories.items() if key != name},
        borders=tuple(border for border in board.borders if name not in (border.source, border.target)),
        declared=tuple(_without_member(bonus, name) for bonus in board.declared if bonus.onto != name),
    )


def _without_member(bonus: Bonus, name: str) -> Bonus:
    left = tuple(member for member in bonus.territories if member != name)
    return replace(bonus, territories=left, required=bonus.required and min(bonus.required, len(left)))


def _cut_roads(board: Board, keep: Callable[[str, str], bool]) -> Board:
    def pieces(road: Road) -> Iterator[Road]:
        for kept, run in groupby(pairwise(road.territories), lambda step: keep(*step)):
            steps = list(run)
            if kept:
                yield Road((steps[0][0], *(b for _, b in steps)))

    return replace(board, roads=tuple(piece for road in board.roads for piece in pieces(road)))
