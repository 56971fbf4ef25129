"""Where the games of a run are played: here, on all this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

from exactrisk.base.progress import working
from exactrisk.base.workers import Failure, checked_workers, run_tasks
from exactrisk.play.played import Played
from exactrisk.play.sampling.run import Run

T = TypeVar("T")

MAX_WORKERS = 1024
_BATCH_SECONDS = 0.3  # short enough for Ctrl-C to feel immediate
_WORKER_SECONDS = 1.0  # long enough to be worth sending
_SHARED_FROM_SECONDS = 8.0  # below this, starting workers costs more than it saves
_WARM_UP_SECONDS = 2.0  # the first games also work out odds, so they are no guide to the rest
_BATCH_CELLS = 2**19  # the most numbers in any one of a batch's arrays
_BATCHES_AT_ONCE = 10_000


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
    workers = checked_workers(workers, cluster, MAX_WORKERS)

    def job(batch: range) -> T:
        return summarise(run.played(batch, leaders))

    widest = max(len(run.match.names), run.max_rounds if leaders else 0)
    largest = max(_BATCH_CELLS // widest, 1)
    with working("Playing games", len(games)) as task:
        size, played, each, spent = 1, 0, 0.0, 0.0
        while games and not (played > 2 and _is_shared(spent, len(games) * each, workers, cluster)):
            began, batch, games = time.monotonic(), games[:size], games[size:]
            yield job(batch)
            task.done += len(batch)
            # The first game is slowed by loading or compiling, so the pace is that of the latest batch.
            played, each = played + 1, max(time.monotonic() - began, 1e-6) / len(batch)
            if played > 1:
                spent += each * len(batch)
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
    job: Callable[[range], T], games: range, size: int, workers: int | None, cluster: Any
) -> Generator[T, None, None]:
    tasks = dict(enumerate(games[at : at + size] for at in range(0, len(games), size)))
    early: dict[int, T | Failure] = {}
    due = 0
    with closing(run_tasks(job, tasks, workers, cluster)) as running:
        for number, summary in running:
            early[number] = summary
            while due in early:
                ready, due = early.pop(due), due + 1
                if isinstance(ready, Failure):
                    raise ready.as_error()
                yield ready
