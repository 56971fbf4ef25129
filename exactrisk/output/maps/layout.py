"""Where a board's territories and their names go on a page. Lengths are in points."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

from exactrisk.boards.board import Board

FONT_SIZE = 8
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
        return FONT_SIZE * self.zoom >= _LEAST_FONT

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
    return np.array((max(map(len, text.split("\n"))) * 0.31, (text.count("\n") + 1) * 0.55)) * FONT_SIZE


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
