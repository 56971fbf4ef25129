"""Contests between styles, and an evolution strategy (Salimans and others, 2017) that improves one.

A *table* gives each side a bot, or None for the run's own. It is played once in each rotation of the sides, on one
deal, so that the order of play favours no bot.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing import parent_process
from random import Random
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.progress import Task, working
from exactrisk.base.workers import Failure, checked_workers, kept_workers, run_tasks
from exactrisk.play.compiled import support
from exactrisk.play.compiled.bots.planner.styles import STYLES, Style
from exactrisk.play.sampling.batches import MAX_WORKERS
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.strategies import strategies
from exactrisk.play.training.variation import Floats, joined, nudged, parts, shape, split

Table = Sequence[Any]

# A challenge's usual games at most, the share of them in its search, and the generations of that.
MOST_GAMES, SEARCHING, LONG_SEARCH = 30_000, 0.78, 6
_LEAPING, _LEAP, _CREEP = 0.08, 3.0, 0.8  # a few changes are large, so that a local best is no trap
_WILD = 2.8  # the spreads by which a style that is drawn at random differs from the planner
_GAMES_PER_WILD, _MOST_WILD = 100, 100
_NOISE = 1.0  # evidence of fewer standard errors than this moves nothing
_PACE = 0.4  # spreads for each further standard error
_WORK, _FEWEST = 3.2e7, 4_000  # the usual budget in turns times territories, and the fewest games
_AGAINST_PYTHON, _PROBED = 2_000, 40
_LONGEST = 100  # the rounds after which a search gives a game up
_SCREENING, _EVOLVING, _CHOOSING = 0.35, 0.5, 0.15  # shares of the games in the search for a reply
_TASKS = 24  # into which a contest is cut for the workers


def seated(run: Run, table: Table, turn: int) -> Run:
    """The run in which side `turn` has the table's first bot, the next side its second, and so on."""
    bots = [table[(side - turn) % len(table)] for side in run.match.team]
    return replace(
        run, bots=tuple(own if bot is None else bot for bot, own in zip(bots, run.bots, strict=True))
    )


def _play(run: Run, tables: Sequence[tuple[Table, range]]) -> Floats:
    sides = np.arange(max(run.match.team) + 1)
    found = np.zeros((len(tables), len(sides), len(sides)))
    for row, (table, games) in zip(found, tables, strict=True):
        for turn in range(len(table)):
            won = seated(run, table, turn).played(games).shares.mean(axis=0)
            row[sides - turn, sides] = np.bincount(run.match.team, won)
    return found


class Score(NamedTuple):
    """What a style won alone against a field."""

    style: Style
    share: float
    games: int


class Arena:
    """Where the games of one search are played. No deal is used twice, unless to compare bots on it."""

    def __init__(self, run: Run, budget: int, task: Task, workers: int | None, cluster: Any) -> None:
        self.run, self.sides, self.random = run, max(run.match.team) + 1, np.random.default_rng(run.seed)
        self.budget, self.games = budget, 0  # the games that the search may play, and those that it has
        self.is_brief = (
            False  # it then makes no long search, and starts no more rounds once its budget is spent
        )
        self.where: dict[str, Any] = {"workers": workers, "cluster": cluster}
        self._task, self._dealt = task, 0

    @property
    def is_spent(self) -> bool:
        """Whether it is brief, and has played all its budget."""
        return self.is_brief and self.games >= self.budget

    def _deals(self, count: int) -> range:
        self._dealt += count
        return range(self._dealt - count, self._dealt)

    def _played(self, tables: Sequence[tuple[Table, range]]) -> Floats:
        """The share of the wins that each table's bots get on each side."""
        size = math.ceil(len(tables) / _TASKS)
        tasks, found = dict(enumerate(tables[at : at + size] for at in range(0, len(tables), size))), {}
        # Each contest breaks ties between territories in another order, so that no style is fitted to one.
        run = replace(self.run, shuffled=True).in_order_of(self.games)
        with closing(run_tasks(partial(_play, run), tasks, **self.where)) as running:
            for number, rows in running:
                if isinstance(rows, Failure):
                    raise rows.as_error()
                found[number], games = rows, self.sides * sum(len(deals) for _, deals in tasks[number])
                self.games, self._task.done = self.games + games, self._task.done + games
                self._task.total = math.ceil(self.games / self.budget) * self.budget
        return np.concatenate([found[number] for number in tasks])

    def shares(self, bots: Sequence[Any], field: Any, games: int) -> Floats:
        """What each bot wins alone against one field."""
        return self.contests([(bot, field) for bot in bots], games)

    def contests(self, pairs: Sequence[tuple[Any, Any]], games: int) -> Floats:
        """What each bot wins alone against its field, on the same deals. Each part of it has a column.

        Each plays about `games` games, and its row adds up to its share of them.
        """
        deals = self._deals(max(games // self.sides, 1))
        size = math.ceil(len(deals) / math.ceil(_TASKS / len(pairs)))
        blocks = [deals[at : at + size] for at in range(0, len(deals), size)]
        tables = [([bot, *[field] * (self.sides - 1)], block) for bot, field in pairs for block in blocks]
        won = self._played(tables)[:, 0].reshape(len(pairs), len(blocks), -1)
        by_side = np.average(won, axis=1, weights=list(map(len, blocks))) / self.sides
        return np.stack([by_side[:, sides].sum(axis=1) for sides in parts(self.run.match)], axis=1)

    def best(self, styles: Sequence[Style], field: Any, games: int) -> tuple[Style, list[Score]]:
        """The best parts of some styles against a field, joined, and how each style did.

        The worse half is dropped after each stage of the games (successive halving).
        """
        each = [split(self.run.match, style) for style in styles]
        stages, columns = max(math.ceil(math.log2(len(styles))), 1), np.arange(len(each[0]))
        left = np.repeat(np.arange(len(styles))[:, None], len(columns), axis=1)
        won, played = np.zeros(left.shape), np.zeros(left.shape, int)
        for _ in range(stages):
            count = (games // stages // len(left) // self.sides + 1) * self.sides
            bots = [joined(each[n][part] for part, n in enumerate(row)) for row in left]
            won[left, columns] += count * self.shares(bots, field, count)
            played[left, columns] += count
            order = np.argsort(-won[left, columns], axis=0, kind="stable")
            left = np.take_along_axis(left, order, axis=0)[: (len(left) + 1) // 2]
        best = joined(each[n][part] for part, n in enumerate(left[0]))
        scores = map(Score, styles, (won / played).sum(axis=1).tolist(), played.min(axis=1).tolist())
        return best, list(scores)

    def evidence(self, style: Style, rivals: Sequence[Any], learning: float, games: int) -> Floats:
        """A row for each seat that tried a random change to a style: the change times what it gained by that.

        Each other side tries one too, with the chance `learning`, and is otherwise one of the `rivals`.
        """
        match, count = self.run.match, max(games // self.sides, 2)
        changes = self.random.standard_normal((count, self.sides, *shape(match)))
        changes *= np.where(self.random.random(changes.shape) < _LEAPING, _LEAP, _CREEP)
        if self.sides == 2:  # opposite changes show their difference best
            changes[:, 1] = -changes[:, 0]
        learns = self.random.random((count, self.sides)) < [1, *[learning] * (self.sides - 1)]
        drawn = self.random.integers(len(rivals), size=learns.shape)
        tables = [
            [nudged(match, style, change) if own else rivals[n] for change, own, n in zip(*row, strict=True)]
            for row in zip(changes, learns, drawn, strict=True)
        ]
        won = self._played([(table, self._deals(1)) for table in tables]).mean(axis=2)
        gained = (won - won[learns].mean()) * learns
        return np.asarray(np.einsum("ts,tspd->tpd", gained, changes))


def _usual_budget(run: Run, most: int) -> int:
    """As many games as can be played in a like time. That must not depend on the machine, so it counts turns."""
    if run.in_python:
        return _AGAINST_PYTHON
    turns = run.played(range(_PROBED)).rounds.mean() * len(run.bots)
    return int(np.clip(_WORK / (turns * len(run.match.names)), _FEWEST, most))


@contextmanager
def searching(
    label: str,
    run: Run,
    games: int | None,
    workers: int | None = None,
    cluster: Any = None,
    most: int = MOST_GAMES,
) -> Iterator[Arena]:
    """An arena for about so many games, or for the usual number up to `most`. Its deals and dice are its own."""
    workers = checked_workers(workers, cluster, MAX_WORKERS)
    if refusal := support.refusal(run.match):
        raise refusal
    seed = Random(f"{label} {run.seed}").getrandbits(62)
    own = replace(run, seed=seed, max_rounds=min(run.max_rounds, _LONGEST))
    with working(label, games or _FEWEST) as task, kept_workers():
        # This compiles the planner, which every worker would otherwise do for itself.
        replace(own, bots=("planner", *own.bots[1:]), max_rounds=1).played(range(1))
        task.total = games = games or _usual_budget(own, most)
        # A worker's sweep already uses every core.
        here = workers == 1 or (workers is None and (games < _AGAINST_PYTHON or parent_process()))
        yield Arena(own, games, task, 0 if here and cluster is None else workers, cluster)


class Climb:
    """The steps of one evolution. A coordinate that overshoots goes on at half its pace."""

    def __init__(self) -> None:
        self._pace: Any = 1.0
        self._last: Any = 0.0

    def step(self, evidence: Floats) -> Floats:
        """The change that some evidence calls for. What chance could explain is left alone."""
        errors = evidence.sum(axis=0) / np.sqrt(np.square(evidence).sum(axis=0) + 1e-9)
        step = np.sign(errors) * np.clip(_PACE * (abs(errors) - _NOISE), 0, 1.2)
        self._pace = self._pace * np.where(step * self._last < 0, 0.5, 1)
        self._last = np.where(step, step, self._last)
        return np.asarray(self._pace * step)


def best_reply(
    arena: Arena, field: Style | None, others: Sequence[Style], games: int, generations: int
) -> tuple[Style, list[Score], list[Score]]:
    """The best style against a field, how the fixed strategies did, and how the rest did, such as the `others`."""
    match, own = arena.run.match, field or arena.run.bots[0]
    fixed = strategies(match, own if isinstance(own, Style) else STYLES["planner"])
    # Every small change to a poor field can fail alike, so it also tries styles that are far from it.
    plain = [each for each in strategies(match, STYLES["planner"]) if each not in fixed]
    leaps = arena.random.standard_normal(
        (min(games // _GAMES_PER_WILD // arena.sides, _MOST_WILD), *shape(match))
    )
    wild = [nudged(match, STYLES["planner"], _WILD * leap) for leap in leaps]
    first, scores = arena.best([*fixed, *others, *plain, *wild], field, int(_SCREENING * games))
    styles, climb = [first], Climb()
    for _ in range(generations):
        evidence = arena.evidence(styles[-1], [field], 0, int(_EVOLVING * games / generations))
        styles.append(nudged(match, styles[-1], climb.step(evidence)))
    finalists = [styles[-1], styles[generations // 2], styles[0], fixed[0]]
    last, _ = arena.best(finalists, field, int(_CHOOSING * games))
    return last, scores[: len(fixed)], scores[len(fixed) :]
