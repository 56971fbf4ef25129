"""Contests between styles, and an evolution strategy (Salimans and others, 2017) that improves one.

A *table* gives each side a bot, or None for the run's own. It is played once in each rotation of the sides, on one
deal, so that the order of play favours no bot.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.progress import Task
from exactrisk.base.workers import Failure, run_tasks
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.compiled.bots.planner.weights import Weights
from exactrisk.play.match import Match
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.strategies import bought_kinds, tracks_of

Table = Sequence[Any]
Floats = NDArray[np.float64]

_WEIGHTS = [name for name in Weights._fields if name not in ("discount", "rollouts")]
_FACTOR, _TASTE, _PRIZE = 0.45, 0.25, 5.0  # the spreads of a weight's logarithm, a taste and a prize
_NOISE = 0.8  # evidence of fewer standard errors than this moves nothing
_PACE = 0.4  # spreads for each further standard error
_PARTS = 24  # into which a contest is cut for the workers


def nudged(match: Match, style: Style, change: Floats) -> Style:
    """A style with each of its weights, tastes and prizes moved by so many spreads."""
    steps = iter(change.tolist())
    factors = {name: style.factors.get(name, 1) * math.exp(_FACTOR * next(steps)) for name in _WEIGHTS}
    tastes = {kind: style.tastes.get(kind, 0) + _TASTE * next(steps) for kind in bought_kinds(match)}
    levels = [name for names in tracks_of(match).values() for name in names]
    prizes = {name: style.prizes.get(name, 0) + _PRIZE * next(steps) for name in levels}
    return Style(style.name, {**style.factors, **factors}, tastes, prizes)


def dimensions(match: Match) -> int:
    """The length of such a change."""
    return len(_WEIGHTS) + len(bought_kinds(match)) + sum(map(len, tracks_of(match).values()))


def seated(run: Run, table: Table, turn: int) -> Run:
    """The run in which side `turn` has the table's first bot, the next side its second, and so on."""
    bots = [table[(side - turn) % len(table)] for side in run.match.team]
    return replace(run, bots=tuple(own if bot is None else bot for bot, own in zip(bots, run.bots, strict=True)))


def _play(run: Run, tables: Sequence[tuple[Table, range]]) -> Floats:
    found = np.zeros((len(tables), max(run.match.team) + 2))
    for row, (table, games) in zip(found, tables, strict=True):
        for turn in range(len(table)):
            played = seated(run, table, turn).played(games)
            won = np.bincount(run.match.team, played.shares.mean(axis=0))
            row += [*np.roll(won, -turn), played.rounds.mean()]
    return found / (found.shape[1] - 1)


class Arena:
    """Where the games of one search are played. No deal is used twice, unless to compare bots on it."""

    def __init__(self, run: Run, task: Task, workers: int | None, cluster: Any) -> None:
        self.run, self.sides, self.random = run, max(run.match.team) + 1, np.random.default_rng(run.seed)
        self.games, self.rounds = 0, 0.0  # how many have been played, and the mean length of the latest
        self._task, self._where, self._dealt = task, (workers, cluster), 0

    def _deals(self, count: int) -> range:
        self._dealt += count
        return range(self._dealt - count, self._dealt)

    def _played(self, tables: Sequence[tuple[Table, range]]) -> Floats:
        """The share of the wins that each bot at each table gets."""
        size = math.ceil(len(tables) / _PARTS)
        parts, found = dict(enumerate(tables[at : at + size] for at in range(0, len(tables), size))), {}
        with closing(run_tasks(partial(_play, self.run), parts, *self._where)) as running:
            for number, rows in running:
                if isinstance(rows, Failure):
                    raise rows.as_error()
                found[number], games = rows, self.sides * sum(len(deals) for _, deals in parts[number])
                self.games, self._task.done = self.games + games, self._task.done + games
        rows = np.concatenate([found[number] for number in parts])
        self.rounds = float(rows[:, -1].mean())
        return rows[:, :-1]

    def shares(self, bots: Sequence[Any], field: Any, games: int) -> Floats:
        """What each bot wins alone against a field, in about `games` games each, on the same deals."""
        deals = self._deals(max(games // self.sides, 1))
        size = math.ceil(len(deals) / math.ceil(_PARTS / len(bots)))
        blocks = [deals[at : at + size] for at in range(0, len(deals), size)]
        tables = [([bot, *[field] * (self.sides - 1)], block) for bot in bots for block in blocks]
        won = self._played(tables)[:, 0].reshape(len(bots), -1)
        return np.asarray(np.average(won, axis=1, weights=list(map(len, blocks))))

    def best_of(self, styles: Sequence[Style], field: Any, games: int) -> tuple[Style, float]:
        """The style that does best against a field, and its share, by successive halving with `games` in all."""
        stages = max(math.ceil(math.log2(len(styles))), 1)
        won, played = np.zeros(len(styles)), 0
        for _ in range(stages):
            each = games // stages // len(styles) + 1
            won, played = won + each * self.shares(styles, field, each), played + each
            order = np.argsort(-won, kind="stable")[: (len(styles) + 1) // 2]
            styles, won = [styles[index] for index in order], won[order]
        return styles[0], float(won[0] / played)

    def evidence(self, style: Style, rivals: Sequence[Any], learning: float, games: int) -> Floats:
        """A row for each seat that tried a random change to a style: the change times what it gained by that.

        Each other side tries one too, with the chance `learning`, and is otherwise one of the `rivals`.
        """
        match, count = self.run.match, max(games // self.sides, 2)
        changes = self.random.standard_normal((count, self.sides, dimensions(match)))
        if self.sides == 2:  # opposite changes show their difference best
            changes[:, 1] = -changes[:, 0]
        learns = self.random.random((count, self.sides)) < [1, *[learning] * (self.sides - 1)]
        drawn = self.random.integers(len(rivals), size=learns.shape)
        tables = [
            [nudged(match, style, change) if own else rivals[n] for change, own, n in zip(*row, strict=True)]
            for row in zip(changes, learns, drawn, strict=True)
        ]
        won = self._played([(table, self._deals(1)) for table in tables])
        gained = (won - won[learns].mean()) * learns
        return np.asarray(np.einsum("ts,tsd->td", gained, changes))


def step(evidence: Floats) -> Floats:
    """The change that some evidence calls for. What chance could explain is left alone."""
    errors = evidence.sum(axis=0) / np.sqrt(np.square(evidence).sum(axis=0) + 1e-9)
    return np.asarray(np.sign(errors) * np.clip(_PACE * (abs(errors) - _NOISE), 0, 1.2))
