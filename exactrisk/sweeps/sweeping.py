"""Any question over a grid of rules, settings and armies, as one tidy table."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import PathLike
from exactrisk.base.progress import track
from exactrisk.base.workers import Failure, checked_workers, run_tasks
from exactrisk.sweeps.answers import CellAnswer, answer_cell
from exactrisk.sweeps.cache import CellCache
from exactrisk.sweeps.grid import Cell, cells_of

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
        Where finished cells are kept, so that a stopped sweep can resume. A cell is one combination of the
        grid's values. True keeps those of exactrisk's own questions, in the user's cache folder, and False keeps
        none. A name keeps them in the folder of that name, and is the only way to keep those of your own
        function. The cache sees that function's own source, but not the variables, functions and files that it
        uses: choose a new name when those change. A cell is never kept if its arguments hold a function, a bot
        of your own, or a file that is not its `rules` or its `board`.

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
    workers = checked_workers(workers, cluster, MAX_WORKERS)
    paths = (read,) if isinstance(read, str) else tuple(read)
    cells = cells_of(question, grid)
    answers: dict[int, CellAnswer | Failure] = {
        i: Failure(c.refusal) for i, c in enumerate(cells) if c.refusal
    }
    with closing(CellCache(cache, question, paths)) as kept:
        keys = {
            i: key for i, cell in enumerate(cells) if not cell.refusal and (key := kept.key(cell.arguments))
        }
        answers |= {i: found for i, key in keys.items() if (found := kept.get(key))}
        if kept.doubts and cache is not True:
            warnings.warn(f"Not every cell can be kept: {kept.doubts[0]}", RuntimeWarning, stacklevel=2)
        tasks = {i: cell.arguments for i, cell in enumerate(cells) if i not in answers}
        with closing(run_tasks(partial(answer_cell, question, paths), tasks, workers, cluster)) as running:
            for i, answer in track(running, "Sweep", len(tasks)):
                answers[i] = answer
                if i in keys and isinstance(answer, CellAnswer):
                    kept.put(keys[i], tasks[i], answer)
    return _frame(question, cells, [answers[i] for i in range(len(cells))])


def _frame(question: Any, cells: list[Cell], answers: list[CellAnswer | Failure]) -> pd.DataFrame:
    import pandas as pd

    from exactrisk.base.frames import Frame

    inputs, solved = list(cells[0].labels), list(zip(cells, answers, strict=True))
    abouts = [cell.about | answer.about for cell, answer in solved if isinstance(answer, CellAnswer)]
    # An assumption that all cells share is said once; one that differs is a column.
    names = [name for name in dict.fromkeys(key for about in abouts for key in about) if name not in inputs]
    shared = {name: abouts[0].get(name) for name in names}
    shared = {name: one for name, one in shared.items() if all(about.get(name) == one for about in abouts)}
    rows: list[dict[str, Any]] = []
    errors: dict[int, str] = {}  # by row
    for cell, answer in solved:
        if isinstance(answer, Failure):
            errors[len(rows)] = f"{cell}: {answer.as_error()}"
            rows.append(cell.labels)
            continue
        about = {name: (cell.about | answer.about).get(name) for name in names if name not in shared}
        for found in answer.rows or [{}]:
            own = {f"answer_{k}" if k in inputs or k == "error" else k: value for k, value in found.items()}
            rows.append(cell.labels | own | {k: value for k, value in about.items() if k not in own})
    columns = dict.fromkeys(key for row in rows for key in row)
    frame = Frame({name: _column([row.get(name) for row in rows]) for name in columns})
    frame["error"] = pd.Series(list(map(errors.get, range(len(rows)))), dtype=object)
    name = getattr(question, "__name__", "<lambda>")
    frame.attrs.update(shared, title="Sweep" if name == "<lambda>" else f"Sweep of {name}")
    if errors:
        warnings.warn(
            f"{len(errors):,} of {len(cells):,} cells failed; see the error column. "
            f"The first: {errors[min(errors)]}",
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
