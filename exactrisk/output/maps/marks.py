"""The colours, shapes and lines of a map, which the printed picture and the browser's view share."""

from __future__ import annotations

import numbers
import re
from collections.abc import Mapping, Sequence
from itertools import combinations, cycle
from typing import Any

import matplotlib as mpl
import networkx as nx
import numpy as np
from matplotlib.colors import Normalize, to_rgb

from exactrisk.boards.board import Board
from exactrisk.output.maps.layout import MapLayout
from exactrisk.play.seats import starts

# Paul Tol's light scheme, then his muted one; both are made for colour-blind readers.
PALETTE = (
    *("#77AADD", "#EE8866", "#EEDD88", "#FFAABB", "#99DDFF", "#44BB99", "#BBCC33"),
    *("#AA4499", "#332288", "#117733", "#882255", "#999933"),
)
# Seats take these in order, but a player who is known by a colour has that one.
_OF_SEATS = {
    "blue": "#2166C4",
    "orange": "#F28E1C",
    "green": "#1E9447",
    "purple": "#9145B6",
    "red": "#D7261E",
    "cyan": "#4CC6E0",
    "yellow": "#EDCB1E",
    "brown": "#8C5A2B",
    "pink": "#F48FC1",
    "black": "#222222",
    "olive": "#8F9A27",
    "teal": "#12807C",
    "grey": "#8A8A8A",
    "gray": "#8A8A8A",
    "white": "#E6E1D3",
    "neutral": "#FFFFFF",
}
_UNNAMED = 13  # the colours after these go only by name
SHADE_WIDTH, _SHADED_REACH = 32, 190  # in points, before any zoom


def seat_colours(board: Board, seats: Sequence[str]) -> list[str]:
    """The colour of each seat, in every map and chart. The board's own owners keep theirs in any order of play."""
    owners = starts(board)
    names = list(dict.fromkeys([*(owners if owners.keys() & seats else ()), *seats]))
    named: dict[str, str] = {}
    for name in sorted(names, key=len):
        own = (_OF_SEATS.get(word) for word in re.findall(r"[a-z]+", name.casefold()))
        if colour := next((each for each in own if each and each not in named.values()), None):
            named[name] = colour
    spare = cycle(
        [each for each in list(_OF_SEATS.values())[:_UNNAMED] if each not in named.values()] or PALETTE
    )
    colours = {name: named.get(name) or next(spare) for name in names}
    return [colours[seat] for seat in seats]


def _colours_of(board: Board, group: Mapping[str, str], groups: list[str]) -> dict[str, str]:
    """A colour for each group of territories. Where there are more groups than colours, neighbours differ."""
    if len(groups) <= len(PALETTE):
        return {name: _OF_SEATS.get(name.casefold(), own) for name, own in zip(groups, PALETTE, strict=False)}
    touching = nx.empty_graph(groups)
    touching.add_edges_from((group[a], group[b]) for a, b in board.graph.edges if a in group and b in group)
    used: dict[str, int] = {}
    for turn, name in enumerate(sorted(groups, key=touching.degree, reverse=True)):
        near = {used.get(other) for other in touching[name]}
        choices = [*((turn + step) % 7 for step in range(7)), *range(7, len(PALETTE))]
        used[name] = next((choice for choice in choices if choice not in near), choices[0])
    return {name: PALETTE[used[name]] for name in groups}


def key_to(board: Board, values: Mapping[str, Any], seats: Sequence[str] | None = None) -> dict[str, str]:
    """A colour for each of the territories' values, as text. With `seats`, the values are owners, and those lead."""
    group = {name: str(value) for name, value in values.items()}
    names = list(dict.fromkeys([*map(str, seats or ()), *group.values()]))
    return (
        _colours_of(board, group, names)
        if seats is None
        else dict(zip(names, seat_colours(board, names), strict=True))
    )


def tint(colour: Any, strength: float = 0.4) -> Any:
    """A paler shade of a colour."""
    return tuple(1 - strength * (1 - np.array(to_rgb(colour))))


def ink(colour: Any) -> str:
    """Black or white, whichever can be read on this colour."""
    return "black" if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.5 else "white"


def scale_of(values: Mapping[str, Any]) -> Any:
    """A colour scale, if the values are numbers."""
    if not values or not all(
        isinstance(v, numbers.Real) and not isinstance(v, bool) for v in values.values()
    ):
        return None
    finite = [float(value) for value in values.values() if np.isfinite(float(value))]
    return mpl.cm.ScalarMappable(Normalize(min(finite, default=0), max(finite, default=1)), "viridis")


_MARKERS = {
    "countryside": ("o", "countryside"),
    **dict.fromkeys(("mountain", "forest", "swamp"), ("h", "mountain, forest, swamp")),
    "ruins": ("X", "ruins"),
    "city": ("s", "city"),
    "castle": ("*", "castle"),
    "naval": ("D", "naval"),
    "archipelago": ("d", "archipelago"),
    "power-site": ("^", "power site"),
}
LINES: dict[str, dict[str, Any]] = {
    "border": {"color": "#909090", "linewidth": 0.8},
    "river": {"color": "#0077BB", "linewidth": 1.8},
    "hyperspace": {"color": "#AA3377", "linewidth": 1.0, "linestyle": "--"},
    "bombard": {"color": "#EE7733", "linewidth": 0.6, "linestyle": "-."},
    "road": {"color": "#CC3311", "linewidth": 1.8, "linestyle": ":"},
}
_BOWED = ("hyperspace", "bombard")
_OWN_MARKERS = "pvP<>"  # for the kinds that a board or its rules define


def shapes(board: Board) -> dict[tuple[str, str], list[str]]:
    """The territories that have each marker and meaning."""
    kinds = {name: board.kind(name).name for name in board.territories}
    own = dict.fromkeys(kind for kind in kinds.values() if kind not in _MARKERS)
    markers = _MARKERS | {kind: (sign, kind) for kind, sign in zip(own, cycle(_OWN_MARKERS))}
    found: dict[tuple[str, str], list[str]] = {}
    for name, kind in kinds.items():
        found.setdefault(markers[kind], []).append(name)
    return found


def links(board: Board) -> dict[str, list[tuple[str, str]]]:
    """The pairs of territories that each style of line joins."""
    pairs: dict[str, list[tuple[str, str]]] = {style: [] for style in LINES}
    for a, b, ways in board.graph.edges(data="ways"):
        for way in ways:
            if a < b or not (board.graph.has_edge(b, a) and way in board.graph[b][a]["ways"]):
                pairs["river" if way.river else way.type if way.type in LINES else "border"].append((a, b))
    return pairs | {"road": list(board.road_graph.edges)}


def _lines(layout: MapLayout, a: str, b: str, style: str) -> list[Any]:
    """A long link is an arc. Only a border can go round the back of the world."""
    return [layout.bowed((layout.points[a], layout.points[b]))] if style in _BOWED else layout.segments(a, b)


def drawn_links(board: Board, layout: MapLayout) -> dict[str, list[Any]]:
    """The points of each border, river and road, by its style."""
    return {
        style: [line for a, b in pairs for line in _lines(layout, a, b, style)]
        for style, pairs in links(board).items()
    }


def barbs(board: Board, layout: MapLayout) -> list[Any]:
    """The points of an arrowhead for each border that goes one way."""
    one_way = (
        (a, b, ways) for a, b, ways in board.graph.edges(data="ways") if not board.graph.has_edge(b, a)
    )
    arrows = [_lines(layout, a, b, ways[0].type)[-1][-2:] for a, b, ways in one_way]
    if not arrows:
        return []
    tails, heads = np.array(arrows).transpose(1, 0, 2)
    along = layout.weight * (heads - tails) / np.maximum(np.hypot(*(heads - tails).T), 1e-9)[:, None]
    across, tips = along[:, ::-1] * (1, -1), heads - 10 * along
    return list(np.stack([tips - 6 * along + 3 * across, tips, tips - 6 * along - 3 * across], 1))


def land_of(board: Board, layout: MapLayout, members: list[str]) -> tuple[list[Any], list[Any]]:
    """The wide lines and the triangles that shade a continent: around its territories, and between them."""
    inside, at = set(members), layout.points
    reach = _SHADED_REACH * layout.zoom
    near = {
        a: {b for b in board.coasts[a] if b in inside and np.hypot(*at[a] - at[b]) < reach} for a in members
    }
    lines, patches = [[at[a], at[a] + 0.1] for a in members], []
    for a in members:
        later = sorted(b for b in near[a] if b > a)
        lines += [[at[a], at[b]] for b in later]
        patches += [[at[a], at[b], at[c]] for b, c in combinations(later[:12], 2) if c in near[b]]
    return lines, patches
