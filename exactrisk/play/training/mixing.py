"""The mixture of some styles that is hardest for any of them to beat in a duel.

With a search for replies, this is PSRO (Lanctot and others, 2017).
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exactrisk.play.bots.roster import TRAINED
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.training.evolution import Arena
from exactrisk.play.training.variation import Floats, joined, split, towards

_PAIRING = 0.006  # the share of the budget that two styles play
_RARE = 0.02  # a smaller chance is noise


def _maximin(wins: Floats) -> Floats:
    """The chances of the rows that win most against the worst column."""
    from scipy.optimize import linprog

    weights = linprog(np.ones(len(wins)), -1 - wins.T, -np.ones(wins.shape[1])).x
    weights[weights < _RARE * weights.sum()] = 0
    return np.asarray(weights / weights.sum())


def _mixture(styles: Sequence[Style], chances: Floats) -> Style:
    pairs = [(chance, style) for chance, style in zip(chances.tolist(), styles, strict=True) if chance]
    (_, likeliest), *others = sorted(pairs, key=lambda pair: -pair[0])
    return replace(likeliest, others=tuple(others))


class Duels:
    """What each of a growing list of styles wins on the first side, against each on the last."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self._wins = arena, np.empty((0, 0))

    def equilibrium(self, styles: Sequence[Style]) -> Style:
        """The style that draws one of these for each game. An unfinished game counts against the newer of two."""
        arena, match, met = self._arena, self._arena.run.match, len(self._wins)
        # Of a reply that is itself a mixture this keeps the likeliest style, and the planner's patience.
        styles = [joined(towards(Style(TRAINED), part, 1) for part in split(match, each)) for each in styles]
        self._wins = wins = np.pad(self._wins, (0, len(styles) - met))
        new, old = np.array([(new, old) for new in range(met, len(styles)) for old in range(new + 1)]).T
        pairs = [(styles[one], styles[other]) for one, other in zip(new, old, strict=True)]
        first, last = 2 * arena.contests(pairs, int(_PAIRING * arena.budget)).T
        wins[new, old], wins[old, new] = first, 1 - last
        parts = zip(*(split(match, style) for style in styles), strict=True)
        return joined(map(_mixture, parts, map(_maximin, (wins, 1 - wins.T))))
