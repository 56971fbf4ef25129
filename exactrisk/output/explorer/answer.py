"""The half of a tab that shows an answer, and never one to an earlier question.

The work is done in a thread, so that a Stop button, or a change to a control, can end it.
"""

from __future__ import annotations

import threading
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets

from exactrisk.base import progress
from exactrisk.base.display import Summary, to_html
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Result
from exactrisk.output.explorer.guard import Guard
from exactrisk.output.plots import plot

_PATIENCE_SECONDS = 0.5  # a notebook waits this long for an answer, and then gets its controls back
_PLAIN = "tex2jax_ignore mathjax_ignore"
_WAITING = (
    "The inputs have changed. Finish typing and press Enter, or wait for any other cell that is running."
)
_REDRAW_SECONDS = 0.25
_DRAWING = threading.Lock()  # matplotlib's style is global
# What to do with the controls, for each argument or setting that would settle a refusal.
_WAYS_OUT = {
    "exact": "set Numbers to floats",
    "armies": "use smaller armies",
    "option": "untick the option that causes this",
    "options": "untick one",
    "max_rounds": "lower Most rounds, or change Game number",
    "players": "lower Players",
    "board": "choose a larger Board",
    "teams": "change Players, or type other teams under Changes",
    "seat_bonus": "change Players, or the list",
    "setup": "type setup=deal under Changes",
    "movement": "type movement=marker under Changes",
}


@dataclass(frozen=True)
class Shown:
    """A result as it is shown: the headline, facts, picture and details come in that order."""

    headline: str = ""
    facts: str = ""
    picture: bytes = b""
    details: str = ""
    result: Any = None
    widget: widgets.Widget | None = None
    fault: Exception | None = None  # a bug, which is raised again for whoever waits


Work = Callable[[], Shown]


def headline(summary: Summary, result: Result) -> str:
    """The first part of a result as HTML. It says what was not used, and none of the other assumptions."""
    return to_html(summary, {"not_used": result.about.get("not_used")})


def small_print(summary: Summary, result: Result) -> str:
    """The last part of a result as HTML, with those other assumptions."""
    return to_html(summary, {**result.about, "not_used": ""})


def status(html: str) -> str:
    """A line that a screen reader announces."""
    return f'<div role="status" class="{_PLAIN}">{html}</div>'


def picture(result: Any, **options: Any) -> bytes:
    """The result's plot as a PNG."""
    with _DRAWING:
        return bytes(plot(result, **options)._repr_png_())  # type: ignore[attr-defined]


def _alert(message: str, fault: Exception | None = None) -> Shown:
    return Shown(f'<div role="alert" class="{_PLAIN}">{escape(message)}</div>', fault=fault)


def _refusal(error: ExactRiskError) -> Shown:
    """The cause, and a way out that names the controls where the library's own would name arguments."""
    ways = ", or ".join(_WAYS_OUT[name] for name in error.settled_by if name in _WAYS_OUT)
    return _alert(f"{error.cause} {ways[0].upper()}{ways[1:]}." if ways else str(error))


class PanelJob:
    """One question's work. It stands in for the progress line, and can be stopped at each step."""

    def __init__(self, label: str) -> None:
        self.stopping = False
        self._label, self._tasks, self._began = label, progress.Tasks(), time.monotonic()

    def line(self) -> str:
        """What is being done, and how far it has got, as HTML."""
        label = "Stopping" if self.stopping else self._label
        return self._tasks.line(time.monotonic() - self._began, label)["text/html"]

    def step(self) -> None:
        """Called whenever the work moves on."""
        if self.stopping:
            raise KeyboardInterrupt

    def working(self, label: str, total: float | None) -> AbstractContextManager[progress.Task]:
        """As `progress.working`."""
        task = _Task(label, total)
        task.step = self.step
        return self._tasks.opened(task)


class _Task(progress.Task):
    step: Callable[[], None] | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "done" and self.step:
            self.step()


class AnswerBox(widgets.VBox):
    """Shows the answer to the latest question, or that it is being worked on, or why there is none.

    `inputs` gives the controls on which the answer depends.
    """

    def __init__(self, if_stopped: str, inputs: Callable[[], Iterable[widgets.Widget]], **look: Any) -> None:
        self._inputs, self._guard = inputs, Guard(layout={"display": "none"})
        self._stopped = Shown(status(f"Stopped. {if_stopped}"))
        self._shown = Shown()
        self._job: PanelJob | None = None
        self._thread: threading.Thread | None = None
        self._turn = threading.RLock()
        self._headline, self._facts, self._details = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._picture = widgets.Image(format="png", layout={"max_width": "100%", "align_self": "flex-start"})
        self._stop, self._extra = widgets.Button(description="Stop"), widgets.VBox()
        self._stop.on_click(lambda _: self.stop())
        parts = (self._headline, self._stop, self._facts, self._picture, self._extra, self._details)
        super().__init__([self._guard, widgets.HTML(_WAITING).add_class("exactrisk-waiting"), *parts], **look)
        self.add_class("exactrisk-answer")
        self.show(Shown())

    @property
    def result(self) -> Any:
        """The result on show, or None. It waits for any work under way."""
        self._wait(None)
        return self._shown.result

    def show(self, answer: Shown) -> None:
        """Show this, and drop any work under way."""
        with self._turn:
            if self._job:
                self._job.stopping = True
            self._job = None
            self._draw(answer)
            self._guard.note(self._inputs())  # only now, or the old answer would pass for the new one

    def stop(self) -> None:
        """End the work under way at its next step. Games that have been played by then are still shown."""
        if job := self._job:
            job.stopping = True
            self._report(job)

    def ask(self, label: str, question: Callable[[], Work]) -> None:
        """Clear the old answer, and find a new one. `question` reads the controls, and returns the slow part."""
        job = PanelJob(label)
        self.show(Shown(status(job.line())))
        try:
            with warnings.catch_warnings(action="ignore"):  # the answers state the same things themselves
                work = question()
        except ExactRiskError as error:
            self.show(_refusal(error))
            return
        self._job, earlier = job, self._thread
        self._thread = threading.Thread(target=self._do, args=(job, work, earlier), daemon=True)
        self._thread.start()
        self._wait(_PATIENCE_SECONDS if progress._in_notebook() else None)
        if job is self._job:
            threading.Thread(target=self._keep_reporting, args=(job, self._thread), daemon=True).start()
        self._report(job)

    def _keep_reporting(self, job: PanelJob, worker: threading.Thread) -> None:
        while job is self._job and worker.is_alive():
            worker.join(_REDRAW_SECONDS)
            self._report(job)

    def _wait(self, seconds: float | None) -> None:
        try:
            if self._thread:
                self._thread.join(seconds)
        except KeyboardInterrupt:
            self.show(self._stopped)
            raise
        if self._shown.fault:
            raise self._shown.fault

    def _do(self, job: PanelJob, work: Work, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()  # the solvers share their tables
        try:
            with progress.shown_on(job.working):
                answer = self._stopped if job.stopping else work()
        except KeyboardInterrupt:
            answer = self._stopped
        except ExactRiskError as error:
            answer = _refusal(error)
        except Exception as error:
            answer = _alert(
                f"This failed through a fault in exactrisk. {type(error).__name__}: {error}", error
            )
        with self._turn:
            if job is self._job:
                self.show(answer)

    def _report(self, job: PanelJob) -> None:
        with self._turn:
            if job is self._job:
                self._draw(Shown(status(job.line())))

    def _draw(self, answer: Shown) -> None:
        old, self._shown = self._shown.widget, answer
        self._headline.value, self._facts.value = answer.headline, answer.facts
        self._picture.value, self._details.value = answer.picture, answer.details
        self._picture.layout.display = None if answer.picture else "none"
        self._stop.layout.display = None if self._job else "none"
        self._extra.children = [answer.widget] if answer.widget else []
        if old:
            old.close()
