"""Runs in which something other than the bots makes the choices of the set-up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.sampling.run import Run

Opening = Callable[[Run, Deals, np.random.Generator], Deals]


@dataclass(frozen=True, eq=False)
class _Opened(Run):
    opening: Opening = field(kw_only=True)

    def _deals(self, games: Sequence[int]) -> Deals:
        rows = (
            self.opening(self, Run._deals(self, [game]), np.random.default_rng([self.seed, game]))
            for game in games
        )
        return Deals(*map(np.concatenate, zip(*rows, strict=True)))


def opened(run: Run, opening: Opening) -> Run:
    """The run in which `opening` changes each game's deal before the bots take over."""
    return _Opened(**{each.name: getattr(run, each.name) for each in fields(Run)}, opening=opening)


@lru_cache(maxsize=1)
def layout(match: Match) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A row for each territory, with a 1 for its continent; and one with a 1 for each of its neighbours."""
    names, places = match.names, match.board
    continents = sorted(places.continents, key=lambda each: each.name)
    return (
        np.array([[name in each.territories for each in continents] for name in names], np.int64),
        np.array([[other in places.conquests[name] for other in names] for name in names], np.int64),
    )
