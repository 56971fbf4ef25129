"""Refusing work that is too large, by a count, an estimate, a budget of steps or a clock.

Estimates are rough seconds on one slow core. Like counts and budgets they depend only on the job, so a
refusal is repeatable. Only a clock depends on the machine's speed.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from exactrisk.base.chance import parse_number
from exactrisk.base.errors import ExactRiskError, TooLarge, shown

MAX_SECONDS = 300.0
QUICK_SECONDS = 3.0
# Loading compiled code takes about this long, so shorter jobs stay in Python.
COMPILED_FROM_SECONDS = 1.0
_MEMORY_SHARE = 0.6

_allowed: ContextVar[float] = ContextVar("seconds allowed", default=MAX_SECONDS)


@cache
def _memory() -> float:
    limits = []
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if sys.platform != "win32":
        import resource

        limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return _MEMORY_SHARE * min((limit for limit in limits if limit > 0), default=8e9)


def _figure(number: float, places: int) -> str:
    return f"{number:,.{places}f}" if number < 1e6 else f"{number:.0e}"


def _duration(seconds: float) -> str:
    for name, length in (("years", 31_557_600), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{_figure(seconds / length, 0)} {name}"
    return f"{seconds:.0f} seconds"


def afford(what: str, seconds: float, memory: float, exact: bool, way_out: str = "") -> None:
    """Refuse `what` if it would take too long or too much memory."""
    if memory > _memory():
        need = f"about {_figure(memory / 1e9, 1)} GB, and {_memory() / 1e9:.1f} GB can be used here"
    elif seconds > _allowed.get():
        need = f"about {_duration(seconds)}, and the limit is {_duration(_allowed.get())}"
    else:
        return
    cause = f"{what} would need {need}."
    if way_out or not exact:
        raise TooLarge(cause, way_out or "Use fewer kinds of unit, or smaller armies.")
    way_out = "Use floats, with exact=False (--float), or smaller armies."
    raise TooLarge(cause, way_out, settled_by=("exact", "armies"))


def allowed() -> float:
    """The seconds that a job may take here."""
    return _allowed.get()


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Refuse jobs that would take longer than `seconds`."""
    token = _allowed.set(seconds)
    try:
        yield
    finally:
        _allowed.reset(token)


def check_count(
    count: float, most: int, what: str, source: object, way_out: str, refusal: type[TooLarge] = TooLarge
) -> None:
    """Refuse more than `most` of something. `source` names what has them, and `way_out` is a sentence."""
    if count > most:
        raise refusal(f"{source} has more than {most:,} {what}, which is the limit.", way_out)


class Budget:
    """Counts steps, and refuses once there are too many."""

    def __init__(self, steps: int, way_out: str) -> None:
        self._steps = self._left = steps
        self.way_out = way_out

    def spend(self, steps: int = 1) -> None:
        """Call before doing `steps` more."""
        self._left -= steps
        if self._left < 0:
            raise TooLarge(f"This needs more than the limit of {self._steps:,} steps.", self.way_out)


class Clock:
    """Counts down from `time_limit` seconds."""

    def __init__(self, time_limit: float) -> None:
        seconds = parse_number(time_limit, "time_limit")
        if seconds < 0:
            raise ExactRiskError(
                f"time_limit is in seconds and cannot be negative, as {shown(time_limit)} is."
            )
        self._end = time.monotonic() + (float(seconds) if seconds < 10**9 else 10**9)

    @property
    def left(self) -> float:
        """The seconds that remain, and 0 once they are up."""
        return max(0.0, self._end - time.monotonic())
