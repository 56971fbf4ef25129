"""A board as a picture: its continents and bonuses, who holds what, or any measure. Lengths are in points."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from exactrisk.boards.analysis.measures import measured
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.output.maps.layout import FONT_SIZE, MapLayout, lay_out
from exactrisk.output.maps.marks import (
    LINES,
    PALETTE,
    SHADE_WIDTH,
    barbs,
    drawn_links,
    ink,
    key_to,
    land_of,
    links,
    scale_of,
    shapes,
    tint,
)

_PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
_ROW, _SIGN, _LETTER = 11, 20, 4.1  # in points: a row's height, a sign's width and a letter's
_LONGEST = 29
_TEXT_SIZE = 7.5
_Signs = list[tuple[dict[str, Any], str]]  # each is a line's style, and its meaning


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


_AREAS = {"*": 380, "s": 120, "D": 100, "^": 190}


def _signs(board: Board) -> _Signs:
    """The key to the board's shapes and lines."""
    kinds: list[Any] = [
        ({"marker": m, "mfc": "white", "mec": "#333333"}, label) for m, label in shapes(board)
    ]
    found = kinds if [label for _, label in kinds] != ["countryside"] else []
    found += [(LINES[name], name) for name, pairs in links(board).items() if pairs and name != "border"]
    if board.counts["one_way_borders"]:
        found.append(({"marker": "4", "markersize": 10, "color": "#444444"}, "one-way"))
    return found


def _shade(ax: Axes, board: Board, layout: MapLayout, members: list[str], colour: Any) -> None:
    lines, patches = land_of(board, layout, members)
    width = (SHADE_WIDTH if layout.named else 1.25 * SHADE_WIDTH) * layout.zoom
    style = {"color": colour, "zorder": 0, "snap": False}
    ax.add_collection(PolyCollection(patches, linewidth=0, **style))
    ax.add_collection(LineCollection(lines, linewidth=width, capstyle="round", **style))


def _draw_borders(ax: Axes, board: Board, layout: MapLayout) -> None:
    """Draw the borders, rivers and roads, with an arrow on each border that goes one way."""
    scale = layout.weight
    for name, lines in drawn_links(board, layout).items():
        style = {**LINES[name], "linewidth": LINES[name]["linewidth"] * scale}
        ax.add_collection(LineCollection(lines, zorder=1, **style))
    ax.add_collection(LineCollection(barbs(board, layout), color="#444444", linewidth=scale, zorder=2))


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
    for (marker, _), names in shapes(board).items():
        x, y = np.array([layout.points[name] for name in names]).T
        area = _AREAS.get(marker, 150) * scale**2 * (1.9 if units else 1)
        fill = [fills.get(name, "white") for name in names]
        ax.scatter(x, y, area, fill, marker=marker, edgecolors="#333333", linewidths=0.6 * scale, zorder=3)
    for name, count in units.items():
        text, (x, y) = _count(count), layout.points[name]
        size = scale * min(9.5, 22 / max(len(text), 1))
        ax.text(x, y - 0.5 * scale, text, size=size, color=ink(fills.get(name, "white")), **centred)
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.6, "pad": 0.4}
    for text, (x, y) in layout.labels if layout.named else ():
        ax.text(x, y, text, size=FONT_SIZE * layout.zoom, linespacing=1.0, bbox=backing, **centred)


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
    shades = scale_of(values) if title != "continent" else None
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


def _by_group(
    board: Board, values: Mapping[str, Any], first: Sequence[str], prefix: str, key: _Key
) -> dict[str, str]:
    colours = key_to(board, values, first if prefix else None)
    if len(colours) <= len(PALETTE):
        sign = {"marker": "o", "mec": "#333333"}
        key.blocks.append(
            [({**sign, "mfc": fill}, _shortened(prefix + name)) for name, fill in colours.items()]
        )
    return {name: colours[str(value)] for name, value in values.items()}


class _Lands:
    """The continents that are shaded. Where there are more than colours, each also gets a number."""

    def __init__(self, board: Board, continent: Mapping[str, str]) -> None:
        self.board, self.members = board, dict[str, list[str]]()
        for name in board.territories:
            if name in continent:
                self.members.setdefault(continent[name], []).append(name)
        self.colours = key_to(board, {name: land for land, own in self.members.items() for name in own})
        self.pays = {bonus.name: bonus.units for bonus in board.bonuses if bonus.units}
        largest = set(sorted(self.members, key=lambda land: -len(self.members[land]))[:_MOST_LISTED])
        self.listed = [land for land in self.members if land in largest]
        self.numbered = len(self.members) > len(PALETTE)

    def explain(self, key: _Key) -> None:
        entries: _Signs = []
        for number, land in enumerate(self.listed, 1):
            text = f"{number}. {land}" if self.numbered else land
            colour = self.colours[land]
            sign = {"marker": "s", "markersize": 8, "mfc": tint(colour), "mec": colour}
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
            _shade(ax, self.board, layout, members, tint(self.colours[land]))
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
