"""Best play in any game whose positions are numbers, worked out for a whole layer of positions at a time.

Every move leads to a lower level, so the positions are listed from the top level down, and valued from the
bottom up. Floats value them all, once as a chance to win and once as a chance to lose, so that both ends keep
their precision. Fractions then value only the moves that the floats cannot prove to be worse than the best.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple, Protocol

import numpy as np
from gmpy2 import mpq

from exactrisk.base.chance import ALMOST_ONE, Number, ratio
from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Budget, Clock
from exactrisk.base.progress import track
from exactrisk.combat.formulas import Formula, floored, length, quick, weights, worth

MOST_LINKS = 60_000_000  # they take about ten seconds and up to 2 GB
OVER = -1  # the level of a finished game, whose code is the place of its payoff
_HASHED_FROM, _WORTH_LOADING = 1000, 50_000  # hashing beats sorting, but it needs pandas

# In steps of a budget: the cost of a link between codes of over 63 bits, and of starting a batch of links.
_LONG_CODES, _BATCH = 8, 200
_TERMS = 200  # in one step of a formula, beside one for each position that can follow
_SLACK = 1e-140  # covers the chances that were raised to the floor


class Moves(NamedTuple):
    """Moves of one sort. Each array has an entry for each move, and `rows` gives the position it starts from."""

    rows: Any
    label: tuple[Any, ...]
    after: Sequence[tuple[Any, Any]]  # the (levels, codes) that can follow
    formula: Formula = 0

    def only(self, which: Any) -> Moves:
        """Some of the moves. For a single place, each array gives way to its entry there."""

        def picked(part: Any) -> Any:
            if not isinstance(part, np.ndarray):
                return part
            return int(part[which]) if isinstance(which, int) else part[which]

        after = [(picked(levels), picked(codes)) for levels, codes in self.after]
        return Moves(picked(self.rows), tuple(map(picked, self.label)), after, self.formula)


class Layered(Protocol):
    """A game for `Graph`. A side that has no move loses."""

    ends: int  # the number of ways to finish
    dtype: Any  # what holds a code

    def maximises(self, level: int) -> bool:
        """Whether the first side is the one to move."""

    def moves(self, level: int, codes: Any) -> Iterable[Moves]:
        """All the moves from these positions."""


class Edge(NamedTuple):
    """One move from one position, the (level, code) pairs that can follow, and their places in the graph."""

    label: tuple[Any, ...]
    after: Sequence[tuple[int, int]]
    nodes: list[int]
    formula: Formula


class OutOfTime(TooLarge):
    """A search that its time limit cut short."""


def keep_time(clock: Clock) -> None:
    """Stop a search whose time is up."""
    if not clock.left:
        raise OutOfTime("The search ran out of time.", "Raise the time limit.")


def spans(counts: Any) -> tuple[Any, Any]:
    """Each row repeated `counts` times, and the numbers from 0 beside the repeats."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]


def distinct(values: Any) -> tuple[Any, Any]:
    """The different values, in no set order, and the place of each value among them."""
    if len(values) and values.dtype != object and values.min() >= 0 and values.max() < len(values):
        present = np.bincount(values) > 0  # small values need only be counted
        return np.flatnonzero(present), (np.cumsum(present) - 1).take(values)
    if len(values) < (_HASHED_FROM if "pandas" in sys.modules else _WORTH_LOADING):
        return np.unique(values, return_inverse=True)
    from pandas import factorize

    return factorize(values, size_hint=len(values) // 8)[::-1]


def grouped(keys: Any) -> Iterator[tuple[int, Any]]:
    """Each different key, with the places where it stands."""
    if len(keys):
        least = keys.min()
        short = (keys - least).astype(np.min_scalar_type(keys.max() - least))  # short keys sort quickly
        order = np.argsort(short, kind="stable").astype(np.int32)
        for places in np.split(order, np.flatnonzero(np.diff(short[order])) + 1):
            yield int(keys[places[0]]), places


def grouped_by(*columns: Any) -> Iterator[tuple[list[int], Any]]:
    """The same for rows of several counts."""
    shape = [int(column.max(initial=0)) + 1 for column in columns]
    for key, places in grouped(np.ravel_multi_index(columns, shape)):
        yield list(map(int, np.unravel_index(key, shape))), places


class Digits:
    """Codes that hold several counts, each below its radix, and above them all a mark of any size up to `marks`."""

    def __init__(self, radices: Sequence[int], marks: int) -> None:
        strides = list(accumulate(radices, mul, initial=1))
        self.radices, self.top = radices, strides[-1]
        self.dtype = np.int64 if self.top * (marks + 1) < 2**63 else object
        self.strides = np.array(strides[:-1], self.dtype)

    def code(self, counts: Sequence[int]) -> int:
        """The code of these counts, with no mark."""
        return sum(int(stride) * int(count) for stride, count in zip(self.strides, counts, strict=True))

    def split(self, codes: Any) -> tuple[Any, Any]:
        """The counts, with a row for each digit, and the marks."""
        counts = np.empty((len(self.radices), len(codes)), np.int32)
        for row, radix in enumerate(self.radices):
            above = codes // radix
            counts[row], codes = codes - above * radix, above
        return counts, codes.astype(np.int64)


@dataclass
class _Layer:
    nodes: slice
    codes: Any
    maximises: bool
    links: list[tuple[Any, list[Any], Formula]]

    @cached_property
    def order(self) -> Any:
        return np.argsort(self.codes)


class Graph:
    """Every position that can follow the `starts`. Each link from one to another spends a step of `budget`."""

    def __init__(
        self, game: Layered, starts: Sequence[tuple[int, int]], budget: Budget, clock: Clock
    ) -> None:
        self.game, self.size, self.links = game, game.ends, 0
        self.depth = _TERMS  # the most roundings in the value of one move
        self.layers: dict[int, _Layer] = {}
        self._waiting: dict[int, list[tuple[Any, Any, Any]]] = defaultdict(list)
        levels, codes = zip(*starts, strict=True)
        self._link(np.array(levels), np.array(codes, game.dtype))
        for top in track(iter(lambda: max(self._waiting, default=OVER), OVER), "Listing positions"):
            self.layers[top] = layer = self._gather(top)
            for moves in game.moves(top, layer.codes):
                keep_time(clock)
                if len(moves.rows):
                    terms = len(moves.after) + (steps := length(moves.formula)) - 1
                    self.links += (count := len(moves.rows) * terms)
                    self.depth = max(self.depth, steps * (len(moves.after) + _TERMS))
                    budget.spend(count * (1 if game.dtype is np.int64 else _LONG_CODES) + _BATCH * terms)
                    following = [self._link(*each) for each in moves.after]
                    layer.links.append((moves.rows.astype(np.int32), following, moves.formula))

    def _link(self, levels: Any, codes: Any) -> Any:
        """An array that will hold these positions' places, once their layers have been gathered."""
        nodes = np.empty(len(codes), np.int32)
        for level, where in grouped(levels) if np.ndim(levels) else [(int(levels), slice(None))]:
            if level == OVER:
                nodes[where] = codes[where]
            else:
                self._waiting[level].append((codes[where], nodes, where))
        return nodes

    def _gather(self, level: int) -> _Layer:
        arrivals = self._waiting.pop(level)
        repeated = np.concatenate([codes for codes, _, _ in arrivals])
        codes, places = distinct(repeated)
        done = 0
        for each, nodes, where in arrivals:
            nodes[where] = places[done : (done := done + len(each))] + self.size
        self.size += len(codes)
        return _Layer(slice(self.size - len(codes), self.size), codes, self.game.maximises(level), [])

    def node(self, level: int, code: int) -> int | None:
        """A position's place, or None if it cannot arise."""
        if level == OVER:
            return code
        if (layer := self.layers.get(level)) is None:
            return None
        row = layer.order[min(np.searchsorted(layer.codes, code, sorter=layer.order), len(layer.codes) - 1)]
        return layer.nodes.start + int(row) if layer.codes[row] == code else None

    def choices(self, level: int, code: int) -> list[Edge]:
        """The moves from one position of the graph."""
        found = []
        for moves in self.game.moves(level, np.array([code], self.layers[level].codes.dtype)):
            for _, label, after, formula in map(moves.only, range(len(moves.rows))):
                nodes: Any = [self.node(*each) for each in after]
                found.append(Edge(label, after, nodes, formula))
        return found


class GraphValues:
    """The first side's chance from each position of a graph, where the ways to finish are worth `payoffs`."""

    def __init__(self, graph: Graph, payoffs: Sequence[Fraction | int], clock: Clock) -> None:
        self.graph, self._payoffs, self._clock = graph, payoffs, clock
        # Chances to lose are kept below zero, so that the same side wants more of both.
        self._win, self._lose = self._floats(0), self._floats(-1)
        self.error = (len(graph.layers) + 1) * graph.depth * 2.0**-52  # relative, for either chance

    def _floats(self, worst: int) -> Any:
        values = np.empty(self.graph.size)
        values[: len(self._payoffs)] = [float(payoff + worst) for payoff in self._payoffs]
        for layer in track(list(self.graph.layers.values())[::-1], "Valuing positions"):
            best = values[layer.nodes]
            best[:] = worst if layer.maximises else worst + 1  # for a side that has no move
            keep = np.maximum.at if layer.maximises else np.minimum.at
            for rows, after, formula in layer.links:
                keep_time(self._clock)
                keep(best, rows, worth(formula, [values.take(nodes) for nodes in after], layer.maximises))
            best[:] = floored(best)
        return values

    def _may_be_best(self, nodes: Any, after: Sequence[Any], formula: Formula, maximises: bool) -> Any:
        near = [
            abs(worth(formula, [values[each] for each in after], maximises) - values[nodes])
            <= 2 * self.error * abs(values[nodes]) + _SLACK
            for values in (self._win, self._lose)
        ]
        return near[0] & near[1]

    def fractions(self, wanted: Sequence[int]) -> list[Any]:
        """The exact values of these positions."""
        needed, kept = np.zeros(self.graph.size, bool), []
        needed[list(wanted)] = True
        for layer in self.graph.layers.values():
            unsure = needed[layer.nodes] & (self._win[layer.nodes] != 0) & (self._lose[layer.nodes] != 0)
            for rows, after, formula in layer.links if unsure.any() else ():
                if len(at := np.flatnonzero(unsure.take(rows))):
                    nodes, after = rows[at] + layer.nodes.start, [each[at] for each in after]
                    if (near := self._may_be_best(nodes, after, formula, layer.maximises)).any():
                        kept.append((nodes[near], [each[near] for each in after], formula, layer.maximises))
                        needed[np.concatenate(kept[-1][1])] = True
        values, known = np.full(self.graph.size, mpq(0), object), np.zeros(self.graph.size, bool)
        values[self._lose == 0] = mpq(1)
        values[: len(self._payoffs)] = list(map(quick, self._payoffs))
        for nodes, after, formula, maximises in track(kept[::-1], "Working out fractions"):
            keep_time(self._clock)
            found = worth(formula, [values[each] for each in after], maximises, exact=True)
            fresh = ~known[nodes]
            values[nodes[fresh]], known[nodes] = found[fresh], True
            (np.maximum if maximises else np.minimum).at(values, nodes, found)
        return list(values[list(wanted)])

    def chances(self, choices: Sequence[Edge], maximises: bool, exact: bool) -> list[Number]:
        """The first side's chance after each of these moves."""
        if not exact:
            return [_joined(*self._odds(choice, maximises)) for choice in choices]
        nodes = sorted({node for choice in choices for node in choice.nodes})
        value = dict(zip(nodes, self.fractions(nodes), strict=True))
        found = (worth(c.formula, [value[node] for node in c.nodes], maximises, exact=True) for c in choices)
        return [ratio(each.numerator, each.denominator) for each in found]

    def _odds(self, choice: Edge, maximises: bool) -> tuple[float, float]:
        win, lose = (worth(choice.formula, v[choice.nodes], maximises) for v in (self._win, self._lose))
        return float(win), -float(lose)

    def chance(self, node: int, exact: bool = False) -> Number:
        """The first side's chance from one position."""
        return self.chances([Edge((), [], [node], 0)], True, exact)[0]

    def best(self, level: int, code: int) -> list[Edge]:
        """The moves from a position that floats cannot tell from the best."""
        node, maximises = self.graph.node(level, code), self.graph.game.maximises(level)
        choices = self.graph.choices(level, code)
        return [c for c in choices if self._may_be_best(node, c.nodes, c.formula, maximises)]

    def weights(self, formula: Formula, nodes: Sequence[int], maximises: bool) -> list[float]:
        """The chance of each position that can follow a move, when both sides choose their dice well."""
        return weights(formula, self._win[list(nodes)], maximises)


def _joined(win: float, lose: float) -> float:
    """The chance to win, from whichever of the two is the more precise."""
    return win if win <= lose else min(1 - lose, ALMOST_ONE) if lose else 1.0
