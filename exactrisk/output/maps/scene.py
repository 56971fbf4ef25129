"""A result's map as plain values, which `view.js` draws. Lengths are in points, and y runs down the page."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import Any

import numpy as np
from matplotlib.colors import to_hex

from exactrisk.base.display import cell_text
from exactrisk.boards.analysis.connections import Connectivity, Seal
from exactrisk.boards.analysis.measures import explained, measured
from exactrisk.boards.analysis.review import Review
from exactrisk.boards.board import Board
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.board_tuning import BoardTuning
from exactrisk.output.maps import film, marks
from exactrisk.output.maps.layout import lay_out
from exactrisk.play.match import Match
from exactrisk.play.sampling.replay import Moment, Replay

Scene = dict[str, Any]
_QUICK = ("choke-points", "owner", "continent", "entrances", "kind", "cap", "degree")  # on any board
_STEPS = 5  # in the key to a colour scale


def _ground(board: Board) -> Scene:
    """All that never changes: the territories, the borders and the continents."""
    layout, continent = lay_out(board), measured(board, "continent")[1]
    height, pays = layout.size[1], {bonus.name: bonus.units for bonus in board.bonuses}

    def path(lines: Iterable[Any]) -> str:
        return "".join("M" + " ".join(f"{x:.1f},{height - y:.1f}" for x, y in line) for line in lines)

    shapes, lands = marks.shapes(board), {}
    kinds = {name: sign for sign, names in shapes.items() for name in names}
    for land, colour in marks.key_to(board, continent).items():
        members = [t for t, its in continent.items() if its == land]
        lines, patches = marks.land_of(board, layout, members)
        centre = np.mean([layout.points[t] for t in members], axis=0)
        lands[land] = {
            "name": cell_text(land) + (f" ({pays[land]:+})" if pays.get(land) else ""),
            "colour": to_hex(marks.tint(colour)),
            "path": path([*lines, *patches]),
            "middle": list(layout.points).index(
                min(members, key=lambda t: math.dist(layout.points[t], centre))
            ),
        }
    places = [
        {"name": cell_text(name), "label": label, "x": round(float(x), 1), "y": round(float(height - y), 1)}
        | {"shape": kinds[name][0], "kind": board.kind(name).name}
        | {"land": lands[continent[name]]["name"] if name in continent else ""}
        for (name, (x, y)), (label, _) in zip(layout.points.items(), layout.labels, strict=True)
    ]
    links = [
        {"name": name, "path": path(lines), **marks.LINES[name]}
        for name, lines in marks.drawn_links(board, layout).items()
        if lines
    ]
    if barbs := marks.barbs(board, layout):
        links.append({"name": "one-way", "path": path(barbs), "color": "#444444", "linewidth": 1})
    return {
        "title": cell_text(board.label),
        "size": layout.size.tolist(),
        "places": places,
        "lands": list(lands.values()),
        "links": links,
        "shapes": list(shapes),
    }


def _text(value: Any) -> str:
    return (
        f"{float(value):.3g}"
        if isinstance(value, Fraction | float) and -1000 < value < 1000
        else cell_text(value)
    )


def _layer(
    board: Board, name: str, about: str, values: Mapping[str, Any], seats: Sequence[str] | None
) -> Scene:
    """A colour and a value for each territory. With `seats`, the values are their names."""
    values = {t: value for t, value in values.items() if value is not None}
    if scale := marks.scale_of(values):
        fills = {t: to_hex(scale.to_rgba(float(v))) for t, v in values.items() if math.isfinite(v)}
        ranked = sorted({values[t] for t in fills})
        steps = (ranked[round(n * (len(ranked) - 1) / (_STEPS - 1))] for n in range(_STEPS) if ranked)
        key = {_text(step): to_hex(scale.to_rgba(float(step))) for step in steps}
    else:
        key = marks.key_to(board, values, seats)
        fills = {t: key[str(value)] for t, value in values.items()}
    return {
        "name": name.replace("-", " "),
        "about": about,
        "fills": [fills.get(t) for t in board.territories],
        "values": [_text(values[t]) if t in values else "" for t in board.territories],
        "key": [] if name == "continent" else list(key.items()),
    }


def _measure(board: Board, name: str, values: Mapping[str, Any] | None = None) -> Scene:
    values = measured(board, name)[1] if values is None else values
    return _layer(board, name, explained(name, values), values, [] if name == "owner" else None)


def coloured(board: Board, names: Iterable[str], **known: Mapping[str, Any]) -> Scene:
    """A board with the units that it starts with, and a layer for each of these measures."""
    layers = [_measure(board, name, known.get(name)) for name in names]
    units = [place.units for place in board.territories.values()]
    return _ground(board) | {
        "layers": [each for each in layers if any(each["fills"])] or layers,
        "units": units,
    }


@singledispatch
def scene_of(result: Any) -> Scene | None:
    """The map of a result, if it has one."""
    return None


@scene_of.register
def _board(board: Board) -> Scene:
    return coloured(board, [*_QUICK[1:], _QUICK[0]])


@scene_of.register
def _tuning(tuning: BoardTuning) -> Scene:
    return _board(tuning.board)


def _chokes(found: Connectivity) -> dict[str, Mapping[str, Any]]:
    return {"choke-points": dict.fromkeys(found.choke_points, "choke point")}


@scene_of.register
def _connectivity(found: Connectivity) -> Scene:
    return coloured(found._board, ["choke-points"], **_chokes(found))


@scene_of.register
def _seal(found: Seal) -> Scene:
    parts = dict.fromkeys(found.to_take, "to take") | dict.fromkeys(found.guards, "guard")
    about = "A territory's colour shows where the guards stand, and what is still to take behind them."
    return _ground(found._board) | {"layers": [_layer(found._board, "seal", about, parts, None)]}


@scene_of.register
def _review(review: Review) -> Scene:
    verdicts = {row.continent: row.verdict for row in review.continents.rows}
    known = _chokes(review.connectivity) | {
        "verdict": {
            t: v for t, land in measured(review.board, "continent")[1].items() if (v := verdicts.get(land))
        },
    }
    return coloured(review.board, [*_QUICK, "verdict"], **known)


@scene_of.register
def _balance(study: Balance) -> Scene | None:
    if not study._study.course:
        return None
    board, seats = study._study.match.board, study._study.match.seats
    shows = "A territory's colour shows {}, in the sampled games that the study followed.".format
    layers = [
        _layer(board, "fighting", shows("the mean number of battles for it"), study.fighting, None),
        _layer(board, "holder", shows("the seat that holds it most often"), study.holders, seats),
    ]
    return _ground(board) | {"layers": layers}


def _with_game(match: Match, game: Scene) -> Scene:
    colours = marks.seat_colours(match.board, match.seats)
    seats = [
        {"name": cell_text(name), "colour": colour, "team": team}
        for name, colour, team in zip(match.seats, colours, match.team, strict=True)
    ]
    return _ground(match.board) | {"game": game | {"seats": seats, "scored": bool(match.points)}}


@scene_of.register
def _replay(game: Replay) -> Scene:
    return _with_game(game._run.match, film.of_game(game))


@scene_of.register
def _moment(moment: Moment) -> Scene:
    return _with_game(moment._match, film.still(moment._match, moment._now, moment.story))
