"""Showing that long work is under way: a bar on a terminal, or a line in a notebook.

A thread draws it, so it also appears while one long step runs. Nothing is drawn into a pipe or a file.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import dropwhile
from typing import TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 1.5
_REDRAW_SECONDS = 0.25


@dataclass(eq=False)
class Task:
    """Work under way. Raise `done` as it goes, where `total` is known."""

    label: str
    total: float | None = None
    done: float = 0
    first: bool = False  # it holds up the others, so it is shown in their place
    # While this is set, the work that inner tasks count adds up to so much here, once it reaches so many.
    stage: tuple[float, float] = (0, 1)
    counted: float = 0


Screen = Callable[[str, float | None], AbstractContextManager[Task]]
_screen: ContextVar[Screen | None] = ContextVar("screen", default=None)


@contextmanager
def shown_on(screen: Screen) -> Iterator[None]:
    """Draw nothing in this block, and let `screen` stand in for `working`. A panel has its own line."""
    token = _screen.set(screen)
    try:
        yield
    finally:
        _screen.reset(token)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class _Painter(threading.Thread):
    """Draws the tasks that are open, until it is stopped."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.tasks: list[Task] = []
        self.stopped = threading.Event()

    def _shown(self) -> Task:
        """A task that goes first, or the outermost that has a length, or else the innermost."""
        tasks = [Task("Working"), *self.tasks]
        return next((task for task in tasks if task.first), None) or next(
            (t for t in tasks if t.total), tasks[-1]
        )

    def _done(self, task: Task) -> float:
        inner = dropwhile(lambda each: each is not task, list(self.tasks))
        size, due = task.stage
        return task.done + size * min((task.counted + sum(t.done for t in inner if t is not task)) / due, 1)

    def run(self) -> None:
        if not self.stopped.wait(_QUIET_SECONDS):
            with suppress(OSError, ValueError):  # the terminal has gone
                self._in_line() if _in_notebook() else self._in_bar()

    def _in_bar(self) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress, TimeElapsedColumn

        columns = *Progress.get_default_columns()[:3], TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            shown = self._shown()
            row = bar.add_task(escape(shown.label), total=shown.total)
            while not self.stopped.is_set():
                if (task := self._shown()) is not shown:
                    bar.remove_task(row)
                    shown, row = task, bar.add_task(escape(task.label), total=task.total)
                bar.update(row, completed=self._done(task), total=task.total)
                self.stopped.wait(_REDRAW_SECONDS)

    def _in_line(self) -> None:
        from IPython.display import DisplayHandle

        line, began = DisplayHandle(), time.monotonic() - _QUIET_SECONDS
        draw = line.display
        while not self.stopped.is_set():
            task = self._shown()
            share = f": {self._done(task):,.0f} of {task.total:,.0f}" if task.total else ""
            draw({"text/plain": f"{task.label}{share} ({time.monotonic() - began:.0f} s)"}, raw=True)
            draw = line.update
            self.stopped.wait(4 * _REDRAW_SECONDS)
        line.update({"text/plain": ""}, raw=True)


_painters: list[_Painter] = []  # at most one, since nested tasks share the screen


def _is_watched() -> bool:
    on_screen = (sys.stderr and sys.stderr.isatty()) or _in_notebook()
    return bool(on_screen) and threading.current_thread() is threading.main_thread()


def clear() -> None:
    """Take the bar off the screen, before an answer is printed."""
    while _painters:
        painter = _painters.pop()
        painter.stopped.set()
        painter.join()


@contextmanager
def working(label: str, total: float | None = None) -> Iterator[Task]:
    """Show `label` for as long as the block runs, once it has taken a second or so."""
    if screen := _screen.get():
        with screen(label, total) as task:
            yield task
        return
    task = Task(label, total)
    if not _is_watched():
        yield task
        return
    if not _painters:
        _painters.append(_Painter())
        _painters[0].start()
    painter = _painters[0]
    painter.tasks.append(task)
    try:
        yield task
    finally:
        painter.tasks.remove(task)
        for outer in painter.tasks:
            outer.counted += task.done
        if not painter.tasks and painter in _painters:
            clear()


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, and show how far the loop has got."""
    if not (_screen.get() or _is_watched()):
        return iter(items)
    return _counted(items, label, len(items) if isinstance(items, Sized) else total)


def _counted(items: Iterable[T], label: str, total: int | None) -> Iterator[T]:
    with working(label, total) as task:
        for item in items:
            yield item
            task.done += 1
