"""Running one job on many tasks: here, on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from exactrisk.base.errors import ExactRiskError, import_extra, shown, whole
from exactrisk.base.version import VERSION

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Failure:
    """Why a task has no answer. Unlike an exception, it can always be sent back from a worker."""

    cause: str
    way_out: str = ""

    def as_error(self) -> ExactRiskError:
        """The refusal that says the same."""
        return ExactRiskError(self.cause, self.way_out)


Finished: TypeAlias = Generator[tuple[int, R | Failure], None, None]

_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR")}
_ONE_THREAD["VECLIB_MAXIMUM_THREADS"] = "1"
_DIED = Failure("its worker died each time that it was tried, perhaps for lack of memory.")
_CONNECT_SECONDS = 10
_QUEUED_ON_CLUSTER = 2_000
_QUIET_SECONDS = 5  # time for a dead worker to be replaced
_NO_WORKER_SECONDS = 30
_REMINDER_SECONDS = 300
_idle_pools: ContextVar[list[Any] | None] = ContextVar("idle pools", default=None)


def checked_workers(workers: int | None, cluster: Any, most: int) -> int | None:
    """The number of processes that a user asked for, if any."""
    if workers is None:
        return None
    if cluster is not None:
        raise ExactRiskError("workers and cluster contradict each other: a cluster has its own.", "Keep one.")
    return whole(workers, "workers", 0, most)


def run_tasks(
    job: Callable[[T], R], tasks: Mapping[int, T], workers: int | None, cluster: Any
) -> Finished[R]:
    """Each task's number and answer, as the tasks finish. Close it to stop those that are still running.

    With `workers=None` there is a process for each core. With 0 the tasks run here, where a debugger can follow.
    """
    if cluster is not None:
        return _on_cluster(job, tasks, cluster)
    if workers == 0 or not tasks:
        return ((number, _attempt(job, task)) for number, task in tasks.items())
    return _on_processes(job, tasks, workers)


@contextmanager
def kept_workers() -> Iterator[None]:
    """Let the jobs of this block share their processes, which take seconds to start."""
    idle: list[Any] = []
    token = _idle_pools.set(idle)
    try:
        yield
    finally:
        _idle_pools.reset(token)
        for pool in idle:
            pool.shutdown()


def _attempt(job: Callable[[T], R], task: T) -> R | Failure:
    try:
        return job(task)
    except ExactRiskError as error:
        return Failure(error.cause, error.way_out)
    except (Exception, SystemExit) as error:  # a job may be the user's code, and the other tasks go on
        return Failure(f"{type(error).__name__}: {error}")


def _packed(value: Any) -> bytes:
    """Unlike pickle, cloudpickle sends lambdas and the functions of a notebook or script."""
    import cloudpickle

    try:
        return cloudpickle.dumps(value)
    except (pickle.PicklingError, TypeError, ValueError, AttributeError) as error:
        raise ExactRiskError(
            f"The question, its inputs or a bot cannot be sent to another process: {error}.",
            "Open such things inside the function that uses them, or pass workers=0.",
        ) from error


_unpacked_job = lru_cache(maxsize=1)(pickle.loads)


def _in_worker(job: bytes, task: bytes, version: str) -> Any:
    if version != VERSION:
        return Failure(f"its worker has exactrisk {VERSION}.", f"Install {version} there.")
    # Unpacking can fail too, as for a module that the worker lacks.
    return _attempt(lambda packed: _unpacked_job(job)(pickle.loads(packed)), task)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed.

    loky stops its workers only when the parent exits in good order. `os.getppid` cannot tell us either,
    since on Windows it keeps giving the dead parent's number.
    """
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _on_processes(job: Callable[[T], R], tasks: Mapping[int, T], workers: int | None) -> Finished[R]:
    """This machine's processes. Each is a pool of its own, so that a crash costs only its own task."""
    import loky

    packed, waiting = _packed(job), deque(tasks)
    idle, lanes = _idle_pools.get(), min(workers or loky.cpu_count(), len(tasks))
    pools: list[Any] = [idle.pop() if idle else None for _ in range(lanes)]
    running: dict[Any, tuple[int, int]] = {}
    crashed: set[int] = set()

    def start(lane: int) -> None:
        if not waiting:
            return
        if pools[lane] is None:
            pools[lane] = loky.ProcessPoolExecutor(
                1, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        try:
            future = pools[lane].submit(_in_worker, packed, _packed(tasks[waiting[0]]), VERSION)
        except loky.BrokenProcessPool:  # killed between two tasks
            pools[lane] = None
            start(lane)
        else:
            running[future] = (lane, waiting.popleft())

    try:
        for lane in range(len(pools)):
            start(lane)
        while running:
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                lane, number = running.pop(future)
                if not isinstance(future.exception(), loky.BrokenProcessPool):
                    yield number, future.result()
                else:
                    pools[lane] = None
                    if number in crashed:
                        yield number, _DIED
                    else:
                        crashed.add(number)
                        waiting.appendleft(number)
                start(lane)
    finally:
        for pool in filter(None, pools):
            if idle is None or running:
                pool.shutdown(kill_workers=bool(running))
            else:
                idle.append(pool)


def _client(cluster: Any, stack: ExitStack) -> Any:
    distributed = import_extra("distributed", "cluster")
    if isinstance(cluster, distributed.Client):
        if cluster.status != "running":
            raise ExactRiskError("That Dask client is closed.", "Start another, or leave out cluster.")
        return cluster
    address = getattr(cluster, "scheduler_address", cluster)
    if not isinstance(address, str) or not address:
        raise ExactRiskError(f"cluster must be a Dask client or a scheduler's address, not {shown(cluster)}.")
    try:
        # Given the cluster object itself, a client would wait in silence for all its workers to start.
        how = {"security": getattr(cluster, "security", None), "timeout": _CONNECT_SECONDS}
        return stack.enter_context(distributed.Client(address, set_as_default=False, **how))
    except (OSError, ValueError) as error:
        raise ExactRiskError(
            f"No Dask scheduler at {shown(address)}: {error}.", "Check the address, or leave out cluster."
        ) from error


def _on_cluster(job: Callable[[T], R], tasks: Mapping[int, T], cluster: Any) -> Finished[R]:
    """A Dask cluster, which itself runs a dead worker's tasks again, a few times."""
    with ExitStack() as stack:
        client, packed = _client(cluster, stack), _packed(job)
        submitted = partial(_submitted, client, client.cluster or cluster, packed)
        suspects = {}
        for number, answer in stack.enter_context(closing(submitted(tasks, _QUEUED_ON_CLUSTER))):
            if answer is _DIED:
                suspects[number] = tasks[number]
            else:
                yield number, answer
        # Dask blames every task that a dead worker held. Run alone, only the guilty fail again.
        yield from submitted(suspects, 1)


def _next_finished(client: Any, cluster: Any, finished: Any) -> Any:
    """The next future to finish. Dask itself would wait for ever, and in silence, for a worker to join."""
    staffed = asked = time.monotonic()
    quiet = _QUIET_SECONDS
    while not finished.has_ready():
        time.sleep(0.01)
        if (now := time.monotonic()) < asked + _QUIET_SECONDS / 5:
            continue
        asked = now
        if client.status != "running" or client.nthreads():  # one that has stopped cancels its futures
            staffed, quiet = now, _QUIET_SECONDS
        elif now > staffed + quiet:
            quiet += _REMINDER_SECONDS
            # Python shows the same words only once, so these say the time.
            message = (
                f"At {time.strftime('%X')}, the Dask cluster at {client.scheduler.address} has no workers. "
                "Waiting for one to join. Ctrl-C stops the job."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        # Workers that a cluster object has asked for may be a long time in a queue.
        elif now > staffed + _NO_WORKER_SECONDS and not getattr(cluster, "plan", None):
            raise ExactRiskError(
                f"The Dask cluster has had no workers for {_NO_WORKER_SECONDS:g} seconds.",
                "Start one with "
                f"`dask worker {client.scheduler.address}` and run the job again, or leave out cluster.",
            )
    return next(finished)


def _submitted(
    client: Any, cluster: Any, job: bytes, tasks: Mapping[int, Any], at_once: int
) -> Finished[Any]:
    import distributed

    waiting = iter(tasks)
    running: dict[Any, int] = {}
    finished = distributed.as_completed(loop=client.loop)

    def run_task(call: bytes) -> Any:
        """A local function is sent whole, so the scheduler, which unpacks each task, needs no exactrisk."""
        return pickle.loads(call)()

    def start(count: int) -> None:
        for number in islice(waiting, count):
            call = _packed(partial(_in_worker, job, _packed(tasks[number]), VERSION))
            future = client.submit(run_task, call, pure=False)
            running[future] = number
            finished.add(future)

    try:
        start(at_once)
        while running:
            try:
                future = _next_finished(client, cluster, finished)
                answer = future.result()
            except distributed.KilledWorker:
                answer = _DIED
            except (CancelledError, OSError, RuntimeError) as error:
                raise ExactRiskError(
                    "The Dask cluster stopped.", "Run the job again. A sweep resumes from its cache."
                ) from error
            except ImportError as error:
                raise ExactRiskError(f"Install exactrisk on the cluster's workers: {error}.") from error
            yield running.pop(future), answer
            start(1)
    finally:
        if running and client.status == "running":
            with suppress(OSError):
                client.cancel(list(running))
