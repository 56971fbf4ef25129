"""What either engine records of the games that it plays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Played(NamedTuple):
    """Some games, a row for each."""

    shares: NDArray[np.float64]  # of the win, by seat; all 0 in a game that did not end
    rounds: NDArray[np.int64]
    starts: NDArray[np.int64]  # each territory's owner after set-up
    leaders: NDArray[np.int8]  # after each round, the last included, and then -1
    missions: NDArray[np.int64] = np.zeros((0, 0), np.int64)  # as they were dealt, by seat

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Whether each game ended."""
        return np.asarray(self.shares.any(axis=1))
