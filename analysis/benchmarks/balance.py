"""The default balance study, training included, against games of the plain baseline."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import networkx as nx

import exactrisk as er
from analysis.benchmarks.games import SEED, baseline_seconds, made_up_map
from analysis.benchmarks.timing import Row, at_most, timed
from exactrisk.base import caching
from exactrisk.boards.loading import BoardLike


def _study(job: str, board: BoardLike, games: int) -> Row:
    """Both run on one core, and no trained style is at hand."""
    er.simulate("classic", games=1)  # compiles
    before = baseline_seconds()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(caching, "usual_folder", lambda: Path(folder)),
    ):
        ours, _ = timed(lambda: er.balance(board, players=4, seed=SEED, workers=0), 1)
    baseline = games * min(before, baseline_seconds())
    return at_most(f"`balance` of {job} with 4 seats, against {games:,} plain games", ours, baseline, 1)


def measure() -> Iterator[Row]:
    """The large map is a grid, on which games are long."""
    yield _study("the classic board", "classic", 100_000)
    yield _study("a grid of 420 territories", made_up_map("Grid", nx.grid_2d_graph(20, 21)), 300_000)
