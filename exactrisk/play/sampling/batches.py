"""Where the games of a run are played: here, on all this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import working
from exactrisk.play.sampling.run import Played, Run
from exactrisk.sweeps.answers import Answer
from exactrisk.sweeps.workers import on_cluster, on_processes

T = TypeVar("T")

MAX_WORKERS = 1024
_BATCH_SECONDS = 0.3  # short enough for Ctrl-C to feel immediate
_WORKER_SECONDS = 1.0  # long enough to be worth sending
_SHARED_FROM_SECONDS = 8.0  # below this, starting workers costs more than it saves
_WARM_UP_SECONDS = 2.0  # the first games also work out odds, so they are no guide to the rest
_BATCH_CELLS = 2**19  # the most numbers in any one of a batch's arrays
_BATCHES_AT_ONCE = 10_000


@dataclass(frozen=True)
class _Job(Generic[T]):
    run: Run
    summarise: Callable[[Played], T]
    leaders: bool

    def summary(self, games: range) -> T:
        return self.summarise(self.run.played(games, self.leaders))

    def __call__(self, arguments: dict[str, Any]) -> Answer:
        return Answer([{"summary": self.summary(arguments["games"])}])


def batches(
    run: Run,
    games: range,
    summarise: Callable[[Played], T],
    *,
    leaders: bool = False,
    workers: int | None = None,
    cluster: Any = None,
) -> Generator[T, None, None]:
    """What `summarise` makes of each batch of games, in the games' order. The batches' sizes follow the clock."""
    if workers is not None:
        whole(workers, "workers", 0, MAX_WORKERS)
    if workers is not None and cluster is not None:
        raise ExactRiskError("workers and cluster both say where to play.", "Keep one.")
    job = _Job(run, summarise, leaders)
    largest = max(_BATCH_CELLS // max(len(run.match.names), run.max_rounds * leaders), 1)
    with working("Playing games", len(games)) as task:
        size, played, each, spent = 1, 0, 0.0, 0.0
        while games and not (played > 2 and _is_shared(spent, len(games) * each, workers, cluster)):
            began, batch, games = time.monotonic(), games[:size], games[size:]
            yield job.summary(batch)
            task.done += len(batch)
            # The first game is slowed by loading or compiling, so the pace is that of the latest batch.
            played, each = played + 1, max(time.monotonic() - began, 1e-6) / len(batch)
            spent += each * len(batch) * (played > 1)
            size = max(min(int(_BATCH_SECONDS / each), 4 * size, largest), 1)
        if games:
            size = max(min(int(_WORKER_SECONDS / each), len(games) // 8, largest), 1)
        while games:
            wave, games = games[: size * _BATCHES_AT_ONCE], games[size * _BATCHES_AT_ONCE :]
            with closing(_shared(job, wave, size, workers, cluster)) as summaries:
                for summary in summaries:
                    yield summary
                    task.done += size


def _is_shared(spent: float, seconds: float, workers: int | None, cluster: Any) -> bool:
    if workers is not None or cluster is not None:
        return cluster is not None or bool(workers and workers > 1)
    in_a_worker = multiprocessing.parent_process()  # whose sweep already uses every core
    if spent < _WARM_UP_SECONDS or seconds < _SHARED_FROM_SECONDS or in_a_worker:
        return False
    import loky

    return bool(loky.cpu_count() > 1)


def _shared(
    job: _Job[T], games: range, size: int, workers: int | None, cluster: Any
) -> Generator[T, None, None]:
    cells = {n: {"games": games[at : at + size]} for n, at in enumerate(range(0, len(games), size))}
    asked: Any = job  # the workers need only something to call
    running = on_processes(asked, cells, workers) if cluster is None else on_cluster(asked, cells, cluster)
    early, due = dict[int, Answer](), 0
    with closing(running):
        for number, answer in running:
            early[number] = answer
            while due in early:
                ready, due = early.pop(due), due + 1
                if ready.error:
                    raise ExactRiskError(ready.error)
                yield ready.rows[0]["summary"]
