"""Whole games over a family of generated boards.

Games on one board are alike, so an interval comes from the spread between the boards, and not between the games.
The games are shuffled, since a generator lists the territories of all its boards in much the same order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import exactrisk as er
from analysis.families import GENERATORS
from exactrisk.base.estimate import Estimate
from exactrisk.boards import Board
from exactrisk.fairness.whole_games.games import Games, mean, share
from exactrisk.play.sampling.ranking import Ranking
from exactrisk.play.sampling.run import Run

MAX_ROUNDS = 200
FRESH = 1001  # the first board, and so the first seed, of those on which advice is tested
STAND_IN = range(1)


def numbers(count: int, first: int = 1) -> range:
    """The numbers of so many boards. A board's number is also the seed of its games."""
    return range(first, first + count)


@cache
def board(game: str, number: int) -> Board:
    """One of a game's generated boards. Number 0 is the stand-in that exactrisk ships."""
    return GENERATORS[game](number) if number else er.load_board(game)


class Outcomes(NamedTuple):
    """Each array has a row for each board, and a column for each game on it."""

    shares: NDArray[np.float64]  # of the win, by side; all 0 in a game that did not end
    rounds: NDArray[np.int64]
    blocks: NDArray[np.int64]

    @staticmethod
    def of(runs: Iterable[Run], games: int) -> Outcomes:
        """Play so many games of each board's run."""
        played = [Games.of(run, games, workers=0) for run in runs]
        return Outcomes(
            *map(np.stack, zip(*((g.rows.shares, g.rows.rounds, g.blocks) for g in played), strict=True))
        )

    @staticmethod
    def joined(parts: Iterable[Outcomes]) -> Outcomes:
        """Several sets of games on the same boards, as one."""
        return Outcomes(*(np.concatenate(arrays, axis=1) for arrays in zip(*parts, strict=True)))

    def _won(self, side: int) -> NDArray[np.float64]:
        return np.where(self.shares.any(axis=2), self.shares[..., side], 1 / self.shares.shape[2])

    def wins(self, side: int) -> NDArray[np.float64]:
        """On each board, a side's share of the wins. An unfinished game is shared equally."""
        return self._won(side).mean(axis=1)

    def share(self, side: int) -> Estimate:
        """A side's share of the wins, over the family or, if there is one board, over its games."""
        if not (wins := self.wins(side))[1:].size:
            return share(self._won(side)[0], self.blocks[0])
        # Boards that happen to agree do not make a share surer than its number of games allows.
        boards, games = over_boards(wins), share(self._won(side).ravel())
        return Estimate(boards.value, min(boards.low, games.low), max(boards.high, games.high))

    def ranking(self, names: Sequence[str]) -> Ranking:
        """Which sides, with these names, clearly win more often than which over the family."""
        boards = np.indices(self.rounds.shape)[0].ravel()
        return Ranking.of({name: self._won(side).ravel() for side, name in enumerate(names)}, boards)

    @property
    def count(self) -> int:
        """The number of games."""
        return int(self.rounds.size)

    @property
    def unfinished(self) -> int:
        """The games that were stopped at `MAX_ROUNDS`."""
        return int((~self.shares.any(axis=2)).sum())

    @property
    def length(self) -> Estimate:
        """The mean number of rounds. An unfinished game counts as `MAX_ROUNDS`."""
        return (
            mean(self.rounds.mean(axis=1)) if self.rounds[1:].size else mean(self.rounds[0], self.blocks[0])
        )


def over_boards(shares: NDArray[Any]) -> Estimate:
    """The mean of a share that was measured on each board."""
    found = mean(shares)
    return Estimate(found.value, max(found.low, 0), min(found.high, 1))


def ratio(top: NDArray[Any], bottom: NDArray[Any]) -> Estimate:
    """The ratio of two means over the boards, with its interval to first order."""
    scale = float(bottom.mean()) or 1.0
    value = top.mean() / scale
    return mean(value + (top - value * bottom) / scale)
