"""Showing that long work is under way: a bar on a terminal, or in a notebook.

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
from html import escape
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


class Tasks(list[Task]):
    """Those that are open, from the outermost in."""

    def shown(self) -> Task:
        """A task that goes first, or the outermost that has a length, or else the innermost."""
        tasks = [Task("Working"), *self]
        return next((task for task in tasks if task.first), None) or next(
            (t for t in tasks if t.total), tasks[-1]
        )

    def done(self, task: Task) -> float:
        """How far one of them has got."""
        inner = dropwhile(lambda each: each is not task, list(self))
        size, due = task.stage
        return task.done + size * min((task.counted + sum(t.done for t in inner if t is not task)) / due, 1)

    @contextmanager
    def opened(self, task: Task) -> Iterator[Task]:
        """Hold a task for the block, and then count its work towards the others."""
        self.append(task)
        try:
            yield task
        finally:
            self.remove(task)
            for outer in self:
                outer.counted += task.done

    def line(self, seconds: float, label: str = "") -> dict[str, str]:
        """A bar for a notebook, and the same in words. Work of unknown length gets a bar that sweeps."""
        task = self.shown()
        share = min(self.done(task) / task.total, 1) if task.total else None
        text = ". ".join(dict.fromkeys(filter(None, [label, task.label if self else ""]))) or task.label
        text += f"… {seconds:.0f} s" if share is None else f": {share:.0%}, after {seconds:.0f} s"
        value = "" if share is None else f' value="{share:.3f}"'
        return {
            "text/plain": text,
            "text/html": f'<progress style="width:260px"{value}></progress> {escape(text)}',
        }


class _Painter(threading.Thread):
    """Draws the tasks that are open, until it is stopped."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.tasks = Tasks()
        self.stopped = threading.Event()

    def run(self) -> None:
        if not self.stopped.wait(_QUIET_SECONDS):
            with suppress(OSError, ValueError):  # the terminal has gone
                self._in_line() if _in_notebook() else self._in_bar()

    def _in_bar(self) -> None:
        from rich import markup
        from rich.console import Console
        from rich.progress import Progress, TimeElapsedColumn

        columns = *Progress.get_default_columns()[:3], TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            shown = self.tasks.shown()
            row = bar.add_task(markup.escape(shown.label), total=shown.total)
            while not self.stopped.is_set():
                if (task := self.tasks.shown()) is not shown:
                    bar.remove_task(row)
                    shown, row = task, bar.add_task(markup.escape(task.label), total=task.total)
                bar.update(row, completed=self.tasks.done(task), total=task.total)
                self.stopped.wait(_REDRAW_SECONDS)

    def _in_line(self) -> None:
        from IPython.display import DisplayHandle

        line, began = DisplayHandle(), time.monotonic() - _QUIET_SECONDS
        draw = line.display
        while not self.stopped.is_set():
            draw(self.tasks.line(time.monotonic() - began), raw=True)
            draw = line.update
            self.stopped.wait(2 * _REDRAW_SECONDS)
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
    try:
        with painter.tasks.opened(task):
            yield task
    finally:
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
