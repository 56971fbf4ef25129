"""A board as a picture: its continents and bonuses, who holds what, or any measure. Lengths are in points."""

from __future__ import annotations

import math
import numbers
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations, cycle
from typing import Any

import matplotlib as mpl
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.spatial import KDTree

from exactrisk.boards.analysis.measures import measured
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike, load_board

_FONT_SIZE = 8
_SPACING = 52  # points between typical neighbours
_LEAST_GAP = 40
_MARKER = 9
_MARGIN = 12
_LEAST_FONT = 5.5  # smaller names cannot be read in print, so they are left out


@dataclass(frozen=True)
class MapLayout:
    """The size of a map or of its page, each territory's point, and each label's text and centre."""

    size: Any
    points: dict[str, Any]
    labels: list[tuple[str, Any]]
    wraps_from: float  # a border this wide goes round the back of the world
    zoom: float = 1.0

    @property
    def named(self) -> bool:
        """Whether the territories' names are large enough to be read."""
        return _FONT_SIZE * self.zoom >= _LEAST_FONT

    @property
    def weight(self) -> float:
        """How large markers and lines are drawn. With no names between them, they shrink less than the map."""
        return self.zoom if self.named else min(1.7 * self.zoom, 0.8)

    def on_page(self, page: Any, below: float, above: float) -> MapLayout:
        """The map, shrunk if it must be and centred on a page, with room left below and above it."""
        room = np.maximum(np.array(page) - (0, below + above), 1)
        zoom = min(1.0, *(room / self.size))
        shift = (room - zoom * self.size) / 2 + (0, below)
        return replace(
            self,
            size=np.array(page),
            points={name: zoom * point + shift for name, point in self.points.items()},
            labels=[(text, zoom * centre + shift) for text, centre in self.labels],
            wraps_from=zoom * self.wraps_from,
            zoom=zoom,
        )

    def clear_spots(self, groups: list[list[str]]) -> list[Any]:
        """For each group of territories, a place near its middle that is clear of markers, names and the rest."""
        taken = list(self.points.values())
        for text, centre in self.labels if self.named else ():
            taken += [centre + np.array((dx * self.zoom, 0)) for dx in np.linspace(-1, 1, 5) * _half(text)[0]]
        turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        ring = 26 * self.zoom * np.stack([np.cos(turns), np.sin(turns)], 1)
        tree, spots = KDTree(taken), list[Any]()
        for group in groups:
            own = np.array([self.points[name] for name in group])
            tries = (own[:, None] + np.concatenate([ring, 0.75 * ring])).reshape(-1, 2)
            room = np.minimum(tree.query(tries)[0], 16 * self.weight)
            if spots:
                room = np.minimum(room, KDTree(spots).query(tries)[0])
            ours = KDTree(own).query(tries, 2)[0] <= self._tree.query(tries, 2)[0] + 1e-6
            away = np.hypot(*(tries - own.mean(0)).T)
            spots.append(tries[np.argmax(room + 6 * self.weight * ours.sum(1) - away / 12)])
        return spots

    def segments(self, a: str, b: str) -> list[Any]:
        """The line from a to b. One that spans a real map leaves by one side and returns by the other."""
        start, end = self.points[a], self.points[b]
        across = end[0] - start[0]
        if abs(across) < self.wraps_from:
            return [(start, end)]
        shift = np.array([np.sign(across) * self.size[0], 0])
        return [(start, end - shift), (start + shift, end)]

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(list(self.points.values()))

    def bowed(self, line: Any) -> Any:
        """A long link as the arc that keeps clearest of the territories between its ends."""
        start, end = line
        share = np.linspace(0, 1, 40)[:, None]
        bulge = share * (1 - share) * (end - start)[::-1] * (1, -1)
        arcs = [start + share * (end - start) + bend * bulge for bend in (0, 0.3, -0.3, 0.6, -0.6)]
        return max(arcs, key=lambda arc: min(self._tree.query(arc[7:-7])[0].min(), 2 * _MARKER * self.weight))


def _positions(board: Board) -> tuple[Any, bool]:
    """The file's coordinates where it has them, with y upwards; and whether it has."""
    graph = nx.Graph(board.graph.edges)
    graph.add_nodes_from(board.territories)
    known = {name: np.array(t.position) * (1, -1) for name, t in board.territories.items() if t.position}
    # Many files give every territory the same place, or 0,0.
    if len({tuple(point) for point in known.values()}) < max(2, len(graph) / 2):
        found = _computed(graph)
        return np.array([found[name] for name in board.territories]), False
    middle = np.mean(list(known.values()), 0)
    for layer in list(nx.bfs_layers(graph, list(known)))[1:]:
        known |= {name: np.mean([known[n] for n in graph[name] if n in known], 0) for name in layer}
    return np.array([known.get(name, middle) for name in board.territories]), True


def _computed(graph: nx.Graph) -> dict[str, Any]:
    """Places whose distances follow the graph's. Separate parts are tied on loosely, to stay in view."""
    parts = sorted(nx.connected_components(graph), key=len, reverse=True)
    nx.add_path(graph, [max(sorted(part), key=lambda n: -graph.degree(n)) for part in parts], weight=2)
    if len(graph) < 3:
        return nx.circular_layout(graph)
    # Classical scaling of the distances to a few far-apart territories: quick at any size.
    names = list(graph)
    columns, nearest = [], np.full(len(names), np.inf)
    for _ in range(min(30, len(names))):
        steps = nx.single_source_shortest_path_length(graph, names[int(nearest.argmax())])
        columns.append(np.array([steps[name] for name in names], float))
        nearest = np.minimum(nearest, columns[-1])
    squares = np.array(columns).T ** 2
    squares -= squares.mean(0)
    left, spread, _ = np.linalg.svd(squares - squares.mean(1, keepdims=True), full_matrices=False)
    rough = left[:, :2] * np.sqrt(spread[:2])
    rough += np.random.default_rng(0).normal(0, np.ptp(rough) / 1000, rough.shape)
    places = dict(zip(names, rough, strict=True))
    return nx.kamada_kawai_layout(graph, pos=places) if len(graph) <= 400 else places


def _spread_out(points: Any) -> Any:
    """Scale to the usual spacing, then nudge apart any territories that are still too close."""
    points = points - points.min(0)
    if len(points) > 1:
        gaps = KDTree(points).query(points, 2)[0][:, 1]
        typical = np.median(gaps[gaps > 0]) if gaps.any() else 1
        widest = 105 * np.sqrt(len(points)) + 300
        points = points * min(_SPACING / typical, widest / max(points.max(), 1e-9))
    points = points + np.random.default_rng(0).normal(0, 0.01, points.shape)
    for _ in range(100 if len(points) > 1 else 0):
        gaps, others = KDTree(points).query(points, min(5, len(points)))
        crowding = np.maximum(_LEAST_GAP - gaps[:, 1:], 0)
        if crowding.max() < 1:
            break
        away = (points[:, None] - points[others[:, 1:]]) / np.maximum(gaps[:, 1:, None], 1e-9)
        points = points + (away * crowding[..., None]).sum(1) / 2
    return points - points.min(0)


def _wrapped(name: str) -> str:
    """A name on up to three short lines. Files that write spaces as underscores get spaces."""
    spaced = name if " " in name else re.sub(r"(?<=\w)_(?=\w)", " ", name)
    return textwrap.fill(spaced, 13, break_long_words=len(name) > 24, max_lines=3, placeholder="…")


def _half(text: str) -> Any:
    """Half the width and the height of a label."""
    return np.array((max(map(len, text.split("\n"))) * 0.31, (text.count("\n") + 1) * 0.55)) * _FONT_SIZE


def _labels(texts: list[str], points: Any) -> Any:
    """Put each label on the side of its territory where it covers least, and then reconsider each."""
    half = np.array(list(map(_half, texts)))
    sides = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -0.8), (-0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)])
    spots = points[:, None] + sides * (half[:, None] + _MARKER + 1)
    centres = spots[:, 0].copy()
    near = KDTree(points).query(points, list(range(1, min(16, len(points)) + 1)))[1]
    for _ in range(4):
        for own, around in enumerate(near):
            others = around[around != own]
            boxes = np.concatenate([centres[others], points[around]])
            sizes = np.concatenate([half[others] + 1.5, np.full((len(around), 2), _MARKER)])
            overlap = np.maximum(half[own] + sizes - abs(spots[own, :, None] - boxes), 0).prod(2).sum(1)
            centres[own] = spots[own, np.argmin(overlap + np.arange(len(sides)))]
    return centres


@lru_cache(maxsize=4)  # a replay draws one board many times
def lay_out(board: Board) -> MapLayout:
    """The layout of a board at its natural size."""
    raw, from_file = _positions(board)
    points, texts = _spread_out(raw), list(map(_wrapped, board.territories))
    centres, half = _labels(texts, points), np.array(list(map(_half, texts))) * (1.15, 1)
    corners = np.concatenate([points - 2 * _MARKER, points + 2 * _MARKER, centres - half, centres + half])
    origin = corners.min(0) - _MARGIN
    wraps = max(0.8 * np.ptp(points[:, 0]), 5 * _SPACING) if from_file else np.inf
    return MapLayout(
        np.ptp(corners, 0) + 2 * _MARGIN,
        dict(zip(board.territories, points - origin, strict=True)),
        list(zip(texts, centres - origin, strict=True)),
        wraps,
    )


_PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
# Paul Tol's light scheme, then his muted one; both are made for colour-blind readers.
_PALETTE = (
    *("#77AADD", "#EE8866", "#EEDD88", "#FFAABB", "#99DDFF", "#44BB99", "#BBCC33"),
    *("#AA4499", "#332288", "#117733", "#882255", "#999933"),
)
# Players are often known by a colour, and the key must not contradict them.
_NAMED = {
    "red": "#EE6677",
    "blue": "#4477AA",
    "green": "#228833",
    "yellow": "#EEDD66",
    "grey": "#999999",
    "black": "#222222",
    "orange": "#EE8833",
    "purple": "#AA4499",
}
_ROW, _SIGN, _LETTER = 11, 20, 4.1  # in points: a row's height, a sign's width and a letter's
_LONGEST = 29
_TEXT_SIZE = 7.5
_Signs = list[tuple[dict[str, Any], str]]  # each is a line's style, and its meaning


def _colours_of(board: Board, group: Mapping[str, str], groups: list[str]) -> dict[str, str]:
    """A colour for each group of territories. Where there are more groups than colours, neighbours differ."""
    if len(groups) <= len(_PALETTE):
        named = {name: _NAMED[name.casefold()] for name in groups if name.casefold() in _NAMED}
        spare = iter(_PALETTE[7:] + _PALETTE[:7] if named else _PALETTE)
        return {name: named.get(name) or next(spare) for name in groups}
    touching = nx.empty_graph(groups)
    touching.add_edges_from((group[a], group[b]) for a, b in board.graph.edges if a in group and b in group)
    used: dict[str, int] = {}
    for turn, name in enumerate(sorted(groups, key=touching.degree, reverse=True)):
        near = {used.get(other) for other in touching[name]}
        choices = [*((turn + step) % 7 for step in range(7)), *range(7, len(_PALETTE))]
        used[name] = next((choice for choice in choices if choice not in near), choices[0])
    return {name: _PALETTE[used[name]] for name in groups}


def _tint(colour: Any, strength: float = 0.4) -> Any:
    """A paler shade of a colour."""
    return tuple(1 - strength * (1 - np.array(to_rgb(colour))))


def _ink(colour: Any) -> str:
    """Black or white, whichever can be read on this colour."""
    return "black" if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.5 else "white"


def _shortened(name: str, suffix: str = "") -> str:
    """A name that fits the key, with all of its suffix."""
    room = _LONGEST - len(suffix)
    return (name if len(name) <= room else f"{name[: room - 1]}…") + suffix


@dataclass
class _Key:
    """Blocks of signs with their meanings, set in columns at the foot of the page, and then lines of notes."""

    blocks: list[_Signs] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def _places(self, width: float) -> tuple[list[tuple[float, float, dict[str, Any] | None, str]], float]:
        places: list[tuple[float, float, dict[str, Any] | None, str]] = []
        down = 0.0
        for block in filter(None, self.blocks):
            step = _SIGN + 6 + _LETTER * max(len(text) for _, text in block)
            rows = math.ceil(len(block) / max(1, (width - 16) // step))
            for i, (sign, text) in enumerate(block):
                places.append((10 + i // rows * step, down + (i % rows + 0.5) * _ROW, sign, text))
            down += rows * _ROW + 4
        for note in self.notes:
            places.append((10, down + _ROW / 2, None, note))
            down += _ROW
        return places, down + 5

    def height(self, width: float) -> float:
        """The points that it takes on a page of this width."""
        return self._places(width)[1]

    def draw(self, ax: Axes, width: float) -> None:
        """Draw it along the bottom of axes whose unit is the point."""
        places, top = self._places(width)
        for x, down, sign, text in places:
            y = top - down
            if sign is not None:
                across = [x + 7] if "marker" in sign else [x, x + 14]
                ax.add_line(Line2D(across, [y] * len(across), **{"markersize": 7, **sign}))
            ax.text(x + (0 if sign is None else _SIGN - 2), y, text, size=_TEXT_SIZE, va="center", **_PLAIN)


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
_LINES: dict[str, dict[str, Any]] = {
    "border": {"color": "#909090", "linewidth": 0.8},
    "river": {"color": "#0077BB", "linewidth": 1.8},
    "hyperspace": {"color": "#AA3377", "linewidth": 1.0, "linestyle": "--"},
    "bombard": {"color": "#EE7733", "linewidth": 0.6, "linestyle": "-."},
    "road": {"color": "#CC3311", "linewidth": 1.8, "linestyle": ":"},
}
_BOWED = ("hyperspace", "bombard")
_OWN_MARKERS = "pvP<>"  # for the kinds that a board or its rules define
_AREAS = {"*": 380, "s": 120, "D": 100, "^": 190}
_SHADE_WIDTH, _SHADED_REACH = 32, 190  # in points, before any zoom


def _shapes(board: Board) -> dict[tuple[str, str], list[str]]:
    kinds = {name: board.kind(name).name for name in board.territories}
    own = dict.fromkeys(kind for kind in kinds.values() if kind not in _MARKERS)
    markers = _MARKERS | {kind: (sign, kind) for kind, sign in zip(own, cycle(_OWN_MARKERS))}
    shapes: dict[tuple[str, str], list[str]] = {}
    for name, kind in kinds.items():
        shapes.setdefault(markers[kind], []).append(name)
    return shapes


def _links(board: Board) -> dict[str, list[tuple[str, str]]]:
    pairs: dict[str, list[tuple[str, str]]] = {style: [] for style in _LINES}
    for a, b, ways in board.graph.edges(data="ways"):
        for way in ways:
            if a < b or not (board.graph.has_edge(b, a) and way in board.graph[b][a]["ways"]):
                pairs["river" if way.river else way.type if way.type in _LINES else "border"].append((a, b))
    return pairs | {"road": list(board.road_graph.edges)}


def _signs(board: Board) -> _Signs:
    """The key to the board's shapes and lines."""
    shapes: list[Any] = [
        ({"marker": m, "mfc": "white", "mec": "#333333"}, label) for m, label in _shapes(board)
    ]
    found = shapes if [label for _, label in shapes] != ["countryside"] else []
    found += [(_LINES[name], name) for name, pairs in _links(board).items() if pairs and name != "border"]
    if board.counts["one_way_borders"]:
        found.append(({"marker": "4", "markersize": 10, "color": "#444444"}, "one-way"))
    return found


def _shade(ax: Axes, board: Board, layout: MapLayout, members: list[str], colour: Any) -> None:
    """Shade the land of one continent: around its territories, along their borders and between them."""
    inside, at = set(members), layout.points
    near = {
        a: {
            b
            for b in board.coasts[a]
            if b in inside and np.hypot(*at[a] - at[b]) < _SHADED_REACH * layout.zoom
        }
        for a in members
    }
    lines, patches = [[at[a], at[a] + 0.01] for a in members], []
    for a in members:
        later = sorted(b for b in near[a] if b > a)
        lines += [[at[a], at[b]] for b in later]
        patches += [[at[a], at[b], at[c]] for b, c in combinations(later[:12], 2) if c in near[b]]
    width = (_SHADE_WIDTH if layout.named else 1.25 * _SHADE_WIDTH) * layout.zoom
    style = {"color": colour, "zorder": 0, "snap": False}
    ax.add_collection(PolyCollection(patches, linewidth=0, **style))
    ax.add_collection(LineCollection(lines, linewidth=width, capstyle="round", **style))


def _draw_borders(ax: Axes, board: Board, layout: MapLayout) -> None:
    """Draw the borders, rivers and roads, with an arrow on each border that goes one way."""
    scale = layout.weight
    for name, pairs in _links(board).items():
        lines = [line for a, b in pairs for line in layout.segments(a, b)]
        lines = list(map(layout.bowed, lines)) if name in _BOWED else lines
        style = {**_LINES[name], "linewidth": _LINES[name]["linewidth"] * scale}
        ax.add_collection(LineCollection(lines, zorder=1, **style))
    arrows = []
    for a, b, ways in board.graph.edges(data="ways"):
        if not board.graph.has_edge(b, a):
            line = layout.segments(a, b)[-1]
            arrows.append(layout.bowed(line)[-2:] if ways[0].type in _BOWED else line)
    if arrows:
        tails, heads = np.array(arrows).transpose(1, 0, 2)
        along = scale * (heads - tails) / np.maximum(np.hypot(*(heads - tails).T), 1e-9)[:, None]
        across = along[:, ::-1] * (1, -1)
        tips = heads - 10 * along
        barbs = np.stack([tips - 6 * along + 3 * across, tips, tips - 6 * along - 3 * across], 1)
        ax.add_collection(LineCollection(list(barbs), color="#444444", linewidth=scale, zorder=2))


def _count(units: Any) -> str:
    """A number of units in at most four characters."""
    if isinstance(units, str) or units < 1000:
        return str(units)
    return f"{units / 1000:.3g}k" if units < 999_500 else f"{units / 10**6:.3g}M"


def _draw_territories(
    ax: Axes, board: Board, layout: MapLayout, fills: Mapping[str, Any], units: Mapping[str, Any]
) -> None:
    """Draw each territory with its units, and its name where that can be read."""
    scale, centred = layout.weight, {"ha": "center", "va": "center", "zorder": 4, **_PLAIN}
    for (marker, _), names in _shapes(board).items():
        x, y = np.array([layout.points[name] for name in names]).T
        area = _AREAS.get(marker, 150) * scale**2 * (1.9 if units else 1)
        fill = [fills.get(name, "white") for name in names]
        ax.scatter(x, y, area, fill, marker=marker, edgecolors="#333333", linewidths=0.6 * scale, zorder=3)
    for name, count in units.items():
        text, (x, y) = _count(count), layout.points[name]
        size = scale * min(9.5, 22 / max(len(text), 1))
        ax.text(x, y - 0.5 * scale, text, size=size, color=_ink(fills.get(name, "white")), **centred)
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.6, "pad": 0.4}
    for text, (x, y) in layout.labels if layout.named else ():
        ax.text(x, y, text, size=_FONT_SIZE * layout.zoom, linespacing=1.0, bbox=backing, **centred)


_LEAST_WIDTH, _HEADING, _BAR = 455, 26, 30  # in points
_MOST_LISTED = 30


def draw_board(
    board: BoardLike,
    measure: str | Mapping[str, Any] | None = None,
    ax: Axes | None = None,
    heading: str | None = None,
    *,
    owners: Mapping[str, str | None] | None = None,
    units: Mapping[str, int | str] | None = None,
    players: Sequence[str] = (),
    width: float | None = None,
) -> Figure:
    """Draw a board with its continents and bonuses, or coloured by a measure of each territory.

    `owners` and `units` replace those of the board's file. `players` fixes the order of the owners' colours,
    so that they stay the same from one picture to the next. The figure grows until the names fit, unless
    `ax` or a `width` in inches limits it; names that would then be too small to read are left out.
    """
    board = load_board(board)
    owners, units = _position(board, "owner", owners), _position(board, "units", units)
    title, values = measured(board, "continent" if measure is None else measure)
    key, lands = _Key(), _Lands(board, values if title == "continent" else {})
    if title == "owner" or (measure is None and owners):
        title, values = "owner", owners
    shades = _shades(values) if title != "continent" else None
    if shades is not None:
        fills = {t: shades.to_rgba(np.array(float(v))) for t, v in values.items() if np.isfinite(float(v))}
    elif title == "continent":
        fills = {name: lands.colours[land] for name, land in values.items()}
    else:
        fills = _by_group(board, values, players, "held by " if title == "owner" else "", key)
    lands.explain(key)
    key.blocks.append(_signs(board))
    if units:
        key.notes.append("The number on a territory is its units.")
    ax, layout = _page(lay_out(board), key, ax, width, _HEADING + (_BAR if shades else 0))
    lands.draw(ax, layout)
    _draw_borders(ax, board, layout)
    _draw_territories(ax, board, layout, fills, units)
    key.draw(ax, layout.size[0])
    if heading is None:
        heading = f"{board.label}, by {title}" if values else board.label
    size = min(12, 1.5 * layout.size[0] / max(len(heading), 1))
    ax.text(10, layout.size[1] - 8, heading, va="top", size=size, weight="bold", **_PLAIN)
    if shades is not None:
        place = ax.inset_axes((14, layout.size[1] - _HEADING - 10, 170, 7), transform=ax.transData)
        ax.figure.colorbar(shades, cax=place, orientation="horizontal").ax.tick_params(labelsize=_TEXT_SIZE)
    return ax.figure.figure


def _position(board: Board, part: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    if given is None:
        given = {name: getattr(place, part) for name, place in board.territories.items()}
    return {board.find(name): value for name, value in given.items() if value is not None}


def _page(
    whole: MapLayout, key: _Key, ax: Axes | None, inches: float | None, top: float
) -> tuple[Axes, MapLayout]:
    """Axes whose unit is the point, and the map placed on them between the heading and the key."""
    if ax is None:
        width = max(whole.size[0], _LEAST_WIDTH) if inches is None else 72 * inches
        tall = whole.size[1] * min(1, width / whole.size[0])
        height = (tall if inches is None else min(tall, 1.1 * width)) + key.height(width) + top
        figure = Figure((width / 72, height / 72), dpi=min(150, 6000 * 72 / max(width, height)))
        ax = figure.add_axes((0, 0, 1, 1))
    else:
        width, height = np.array(ax.get_window_extent().size) * 72 / ax.figure.dpi
        if key.height(width) > height / 2:  # a small panel has no room for a key
            key.blocks, key.notes = [], []
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.set_axis_off()
    return ax, whole.on_page((width, height), key.height(width), top)


def _shades(values: Mapping[str, Any]) -> Any:
    """A colour scale, if the values are numbers."""
    if not values or not all(
        isinstance(v, numbers.Real) and not isinstance(v, bool) for v in values.values()
    ):
        return None
    finite = [float(value) for value in values.values() if np.isfinite(float(value))]
    return mpl.cm.ScalarMappable(Normalize(min(finite, default=0), max(finite, default=1)), "viridis")


def _by_group(
    board: Board, values: Mapping[str, Any], first: Sequence[str], prefix: str, key: _Key
) -> dict[str, str]:
    group = {name: str(value) for name, value in values.items()}
    colours = _colours_of(board, group, list(dict.fromkeys([*map(str, first), *group.values()])))
    if len(colours) <= len(_PALETTE):
        sign = {"marker": "o", "mec": "#333333"}
        key.blocks.append(
            [({**sign, "mfc": fill}, _shortened(prefix + name)) for name, fill in colours.items()]
        )
    return {name: colours[each] for name, each in group.items()}


class _Lands:
    """The continents that are shaded. Where there are more than colours, each also gets a number."""

    def __init__(self, board: Board, continent: Mapping[str, str]) -> None:
        self.board, self.members = board, dict[str, list[str]]()
        for name in board.territories:
            if name in continent:
                self.members.setdefault(continent[name], []).append(name)
        self.colours = _colours_of(board, continent, list(self.members))
        self.pays = {bonus.name: bonus.units for bonus in board.bonuses if bonus.units}
        largest = set(sorted(self.members, key=lambda land: -len(self.members[land]))[:_MOST_LISTED])
        self.listed = [land for land in self.members if land in largest]
        self.numbered = len(self.members) > len(_PALETTE)

    def explain(self, key: _Key) -> None:
        entries: _Signs = []
        for number, land in enumerate(self.listed, 1):
            text = f"{number}. {land}" if self.numbered else land
            colour = self.colours[land]
            sign = {"marker": "s", "markersize": 8, "mfc": _tint(colour), "mec": colour}
            entries.append((sign, _shortened(text, f" {self.pays[land]:+}" if land in self.pays else "")))
        key.blocks.append(entries)
        if self.pays.keys() & self.listed:
            key.notes.append(
                "Each shaded area is a continent. The figure after its name is its bonus, in units a turn."
            )
        elif self.listed:
            key.notes.append(
                "Each shaded area is a set of territories that the board names. None pays a bonus."
            )
        if self.members and (others := [v for name, v in self.pays.items() if name not in self.listed]):
            key.notes.append(
                f"Other bonuses, which are not shown: {len(others):,}, paying {sum(others):,} in all."
            )

    def draw(self, ax: Axes, layout: MapLayout) -> None:
        for land, members in self.members.items():
            _shade(ax, self.board, layout, members, _tint(self.colours[land]))
        spots = layout.clear_spots([self.members[land] for land in self.listed if self.numbered])
        badge = {"boxstyle": "round,pad=0.12", "facecolor": "#222222", "edgecolor": "none"}
        style: dict[str, Any] = {
            "size": 8 if layout.named else 6,
            "color": "white",
            "weight": "bold",
            "zorder": 5,
        }
        for number, (x, y) in enumerate(spots, 1):
            ax.text(x, y, str(number), ha="center", va="center", bbox=badge, **style, **_PLAIN)
