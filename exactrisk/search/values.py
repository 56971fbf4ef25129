"""The chance from every position of a `Graph`, with both sides playing their best.

Floats value them all, once as a chance to win and once as a chance to lose, so that both ends keep their
precision. Fractions then value only the moves that the floats cannot prove to be worse than the best.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from gmpy2 import mpq

from exactrisk.base.chance import ALMOST_ONE, Number, ratio
from exactrisk.base.limits import Clock
from exactrisk.base.progress import track
from exactrisk.combat.formulas import Formula, floored, quick, weights, worth
from exactrisk.search.backward_induction import Choice, Graph, keep_time

_SLACK = 1e-140  # covers the chances that were raised to the floor


class Values:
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
            best[:] = worst + (not layer.maximises)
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

    def chances(self, choices: Sequence[Choice], maximises: bool, exact: bool) -> list[Number]:
        """The first side's chance after each of these moves."""
        if not exact:
            return [_joined(*self._odds(choice, maximises)) for choice in choices]
        nodes = sorted({node for choice in choices for node in choice.nodes})
        value = dict(zip(nodes, self.fractions(nodes), strict=True))
        found = (worth(c.formula, [value[node] for node in c.nodes], maximises, exact=True) for c in choices)
        return [ratio(each.numerator, each.denominator) for each in found]

    def _odds(self, choice: Choice, maximises: bool) -> tuple[float, float]:
        win, lose = (worth(choice.formula, v[choice.nodes], maximises) for v in (self._win, self._lose))
        return float(win), -float(lose)

    def chance(self, node: int, exact: bool = False) -> Number:
        """The first side's chance from one position."""
        return self.chances([Choice((), [], [node], 0)], True, exact)[0]

    def bounds(self, node: int) -> tuple[float, float]:
        """Floats that the exact chance is sure to lie between."""
        win, lose = self._odds(Choice((), [], [node], 0), True)
        if not win or not lose:
            return (float(bool(win)),) * 2
        return max(0.0, win * (1 - self.error) - _SLACK), min(1.0, math.nextafter(win * (1 + self.error), 2))

    def best(self, level: int, code: int) -> list[Choice]:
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
