"""Stopwatches for the benchmarks, and the row that each one reports."""

from __future__ import annotations

import math
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

IMPORT_PANDAS = ("-c", "import pandas")
_TURN_SECONDS = 0.7
# The peak is read inside the child: the one that its parent is told includes the parent's own.
_PRINT_PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"


@dataclass(frozen=True)
class Row:
    """One job: what was measured, the goal, and whether it was met (None where there is no goal)."""

    job: str
    measured: str
    goal: str = ""
    met: bool | None = None


def timed(job: Callable[[], Any], repeat: int = 3) -> tuple[float, Any]:
    """The best of `repeat` wall times in seconds, and the job's answer."""
    best, answer = float("inf"), None
    for _ in range(repeat):
        answer = None  # so that freeing the last answer is not timed
        start = time.perf_counter()
        answer = job()
        best = min(best, time.perf_counter() - start)
    return best, answer


def paired(
    ours: Callable[[], Any],
    baseline: Callable[[], Any],
    turns: int = 3,
    same: Callable[..., Any] | None = None,
) -> tuple[float, float]:
    """The best wall times of two jobs that take turns, so that a slow spell of the machine falls on both.

    In its turn, a quick job is repeated for a while. With `same`, their answers must agree.
    """
    best, answers = [math.inf, math.inf], [None, None]
    for _ in range(turns):
        for i, job in enumerate((ours, baseline)):
            end = time.perf_counter() + _TURN_SECONDS
            while time.perf_counter() < end:
                answers[i] = None
                seconds, answers[i] = timed(job, 1)
                best[i] = min(best[i], seconds)
    agree(same is None or same(*answers))
    return best[0], best[1]


def agree(same: bool) -> None:
    """A time counts only if the answer is the baseline's."""
    if not same:
        raise AssertionError("The answers disagree.")


def python(*arguments: str) -> str:
    """Run this interpreter in a new process, and return its standard output."""
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True).stdout


def process(*arguments: str) -> Callable[[], str]:
    """A job that is a whole Python process."""
    return partial(python, *arguments)


def process_seconds(*arguments: str, repeat: int = 5) -> float:
    """The best wall time of a whole Python process."""
    return timed(process(*arguments), repeat)[0]


def footprint(code: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a new process that runs `code`. Needs Linux."""
    seconds, output = timed(lambda: python("-c", f"{code}\n{_PRINT_PEAK}"), 1)
    return seconds, int(output.split()[-1]) / 1024


def _times(ours: float, baseline: float) -> str:
    return " v ".join(f"{s:.3g} s" if s >= 1 else f"{s * 1000:.3g} ms" for s in (ours, baseline))


def faster(job: str, ours: float, baseline: float, goal: float) -> Row:
    """A job that must be at least `goal` times faster than its baseline."""
    ratio = baseline / ours
    return Row(
        job,
        f"{ratio:,.{2 if ratio < 10 else 0}f}× {'faster' if ratio >= 1 else 'the speed'} ({_times(ours, baseline)})",
        f"≥ {goal:.3g}×",
        ratio >= goal,
    )


def at_most(job: str, ours: float, baseline: float, goal: float) -> Row:
    """A job that may take at most `goal` times its baseline."""
    ratio = ours / baseline
    return Row(job, f"{ratio:,.2f}× the time ({_times(ours, baseline)})", f"≤ {goal:g}×", ratio <= goal)


def within_memory(job: str, code: str, megabytes: float | None = 1000) -> Row:
    """A job whose process must stay within `megabytes`; with None, it is only reported."""
    seconds, peak = footprint(code)
    measured = f"{peak:,.0f} MB, {seconds:.2g} s"
    return (
        Row(job, measured)
        if megabytes is None
        else Row(job, measured, f"≤ {megabytes:,g} MB", peak <= megabytes)
    )
