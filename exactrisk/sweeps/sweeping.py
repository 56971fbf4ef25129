"""Any question over a grid of rules, settings and armies, as one tidy table."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.files import PathLike
from exactrisk.base.progress import track
from exactrisk.sweeps.answers import Answer, Job
from exactrisk.sweeps.grid import Cell, cells_of
from exactrisk.sweeps.keys import Fingerprints
from exactrisk.sweeps.sources import Sources
from exactrisk.sweeps.store import Store
from exactrisk.sweeps.workers import in_this_process, on_cluster, on_processes

if TYPE_CHECKING:
    import pandas as pd

MAX_WORKERS = 256


def sweep(
    question: Callable[..., Any],
    grid: Mapping[str, Any],
    *,
    read: str | Sequence[str] = (),
    workers: int | None = None,
    cluster: Any = None,
    cache: PathLike | bool = True,
) -> pd.DataFrame:
    """Ask `question` for every combination in `grid`, and return the inputs beside the answers.

    Parameters
    ----------
    question
        Any function, such as `er.battle` or one of your own. Pass it without calling it.
    grid
        The values to try. A key is one of the question's arguments or, if it takes `rules`, a setting of
        the rules or `options`. A list or a range is swept, and any other value is held fixed.
    read
        The attributes of each answer to keep, as in `["win", "attacker_losses.mean"]`.
    workers
        The number of processes: by default one for each core, and 0 for this process alone.
    cluster
        A Dask client, or a scheduler's address, to run on instead of this machine's processes.
    cache
        The folder in which finished cells are kept, so that a stopped sweep can resume. True means the
        user's cache folder, and False keeps nothing. A cell is one combination of the grid's values.

    Returns
    -------
    DataFrame
        It has a row for each cell. A cell that fails has the cause in the `error` column, and is tried
        again next time.

    Examples
    --------
    >>> import exactrisk as er
    >>> grid = {"attackers": 1, "defenders": 1, "attacker_sides": [6, 8]}
    >>> er.sweep(er.battle, grid, workers=0)["win"].tolist()
    [Exact(5, 12), Exact(9, 16)]
    """
    if not callable(question):
        raise ExactRiskError(
            "A sweep's question is a function, such as er.battle: pass it without calling it."
        )
    if workers is not None:
        workers = whole(workers, "workers", 0, MAX_WORKERS)
        if cluster is not None:
            raise ExactRiskError(
                "workers and cluster contradict each other: a cluster has its own.", "Keep one."
            )
    paths = (read,) if isinstance(read, str) else tuple(read)
    cells = cells_of(question, grid)
    answers = {i: Answer(error=cell.refusal) for i, cell in enumerate(cells) if cell.refusal}
    with closing(Store(cache)) as store:
        keys: dict[int, str] = {}
        job = Job(question, paths)
        if store.is_open:
            prints = Fingerprints()
            asked = prints.of((question, paths))
            keys = {i: prints.of((asked, cell.arguments)) for i, cell in enumerate(cells) if i not in answers}
            answers |= {i: kept for i, key in keys.items() if (kept := store.get(key))}
            job = Job(question, paths, Sources(prints.words), prints.files())
        jobs = {i: cell.arguments for i, cell in enumerate(cells) if i not in answers}
        if cluster is not None:
            running = on_cluster(job, jobs, cluster)
        else:
            running = in_this_process(job, jobs) if workers == 0 else on_processes(job, jobs, workers)
        with closing(running):
            for i, answer in track(running, "Sweep", len(jobs)):
                answers[i] = answer
                if i in keys and not answer.error:
                    store.put(keys[i], answer)
    return _frame(question, cells, [answers[i] for i in range(len(cells))])


def _frame(question: Any, cells: list[Cell], answers: list[Answer]) -> pd.DataFrame:
    import pandas as pd

    from exactrisk.base.frames import Frame

    inputs = list(cells[0].labels)
    abouts = [
        cell.about | answer.about for cell, answer in zip(cells, answers, strict=True) if not answer.error
    ]
    # An assumption that all cells share is said once; one that differs is a column.
    names = [name for name in dict.fromkeys(key for about in abouts for key in about) if name not in inputs]
    shared = {name: abouts[0].get(name) for name in names}
    shared = {name: one for name, one in shared.items() if all(about.get(name) == one for about in abouts)}
    rows, errors, failures = [], [], []
    for cell, answer in zip(cells, answers, strict=True):
        error = answer.error and f"{cell}: {answer.error}"
        failures += [error] if error else []
        about = {} if error else {n: (cell.about | answer.about).get(n) for n in names if n not in shared}
        for found in answer.rows or [{}]:
            own = {f"answer_{k}" if k in inputs or k == "error" else k: value for k, value in found.items()}
            rows.append({**cell.labels, **own} | {k: value for k, value in about.items() if k not in own})
            errors.append(error)
    columns = dict.fromkeys(key for row in rows for key in row)
    frame = Frame({name: _column([row.get(name) for row in rows]) for name in columns})
    frame["error"] = pd.Series(errors, dtype=object)
    name = getattr(question, "__name__", "<lambda>")
    frame.attrs.update(shared, title="Sweep" if name == "<lambda>" else f"Sweep of {name}")
    if failures:
        warnings.warn(
            f"{len(failures):,} of {len(cells):,} cells failed; see the error column. "
            f"The first: {failures[0]}",
            RuntimeWarning,
            stacklevel=3,
        )
    return frame


def _column(values: list[Any]) -> pd.Series:
    """A gap left by a failed cell must not turn the other cells' whole numbers into floats."""
    import pandas as pd

    kinds = set(map(type, values))
    huge = any(type(value) is int and abs(value) >= 2**64 for value in values)  # older pandas overflows
    return pd.Series(values, dtype=object if huge or (int in kinds and len(kinds) > 1) else None)
