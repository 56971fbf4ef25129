"""Reading a table back: how large it may be, what a spreadsheet's user adds to it, and its fractions."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from exactrisk.base import limits
from exactrisk.base.chance import parse_fraction
from exactrisk.base.display import AXES
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.files import PathLike
from exactrisk.output.formats.contents import EXACT, is_number, number

if TYPE_CHECKING:
    import pandas as pd

# A small file can unpack to any size, so each reader counts first.
MAX_TABLE_BYTES = 2**29  # of a file, and of what it unpacks to
MAX_VALUES_READ = 30_000_000
MAX_COLUMNS_READ = 16_384

_RULED = re.compile(r"[-=_]*|\[.*\]|\(.*\)")


def check_count(count: int, most: int, what: str, path: PathLike) -> None:
    """Refuse more than `most` of something."""
    limits.check_count(count, most, what, path, "Split the table.")


def afford_reading(path: PathLike, values: int, memory: float) -> None:
    """Refuse a table with too many values, or one that would not fit in memory."""
    check_count(values, MAX_VALUES_READ, "values", path)
    limits.afford(f"Reading {path}", 0, memory, exact=False, way_out="Split the table.")


def folded(heading: str) -> str:
    """A heading as exactrisk would spell it."""
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def is_restyled(header: list[str]) -> bool:
    """Whether a column of fractions has lost its spelling, as `Gain Exact`; then so have the others."""
    written, names = set(header), set(map(folded, header))
    return not any(name + EXACT in written for name in header) and any(
        name + EXACT in names for name in names
    )


def is_rule(row: Iterable[Any]) -> bool:
    """Whether a row only draws a line, or gives its columns' units."""
    return all(cell is None or (isinstance(cell, str) and _RULED.fullmatch(cell)) for cell in row)


def is_total(row: Iterable[Any]) -> bool:
    """Whether a row is labelled as a sum."""
    label = next((cell for cell in row if cell not in (None, "")), "")
    return folded(str(label)).rstrip(":") in ("total", "totals", "sum")


@dataclass(frozen=True)
class Stored:
    """A table as a format's reader finds it. `lines` gives each row's line in a text file.

    A column is a list or, in a grid of floats, may be a numpy array.
    """

    columns: dict[str, list[Any]]
    record: Mapping[str, Any]
    chances: Sequence[str] = ()
    lines: Sequence[int] | None = None


def restore(stored: Stored, source: str) -> pd.DataFrame:
    """The DataFrame that was exported."""
    try:
        return _frame(stored, source)
    except (OverflowError, UnicodeError) as error:
        held = "a number too large for a float" if isinstance(error, OverflowError) else "broken Unicode"
        raise ExactRiskError(f"{source} holds {held}, which no export does.", "Export it again.") from error


def _frame(stored: Stored, source: str) -> pd.DataFrame:
    from exactrisk.base.frames import Frame

    columns = _joined(stored.columns, source, stored.lines)
    fields = _joined({key: [value] for key, value in stored.record.items()}, source, stored.lines)
    attrs = {key: values[0] for key, values in fields.items()}
    is_grid = (
        str(attrs.pop("layout", "")).lower() == "grid" and len(columns) == 3 and set(AXES) < set(columns)
    )
    frame = _grid(columns, source, stored.lines) if is_grid else None
    if frame is None:
        frame = Frame(columns)
        if stored.chances:
            attrs["chances"] = list(stored.chances)
    frame.attrs.update(attrs)
    return frame


def _where(source: str, lines: Sequence[int] | None, row: int) -> str:
    return f"{source}, line {lines[row]}" if lines else f"{source}, entry {row + 1}"


def _joined(columns: dict[str, list[Any]], source: str, lines: Sequence[int] | None) -> dict[str, list[Any]]:
    """The columns, with each `name_exact` folded into `name`."""
    joined = dict(columns)
    for name, values in columns.items():
        texts = columns.get(name + EXACT)
        if texts is None or name not in joined or any(isinstance(text, bool) for text in texts):
            continue
        del joined[name + EXACT]
        joined[name] = values = list(values)
        for row, text in enumerate(texts):
            if text is None:
                continue
            try:
                values[row] = _fraction(text, values[row], name)
            except ExactRiskError as error:
                raise ExactRiskError(
                    f"{_where(source, lines, row)}: {error} "
                    "A spreadsheet turns 5/12 into a date and cuts long text, except in .xlsx exports.",
                    f"Export again, or delete the column {name}{EXACT} to read floats.",
                ) from None
    return joined


def _fraction(text: Any, beside: Any, name: str) -> Any:
    exact = parse_fraction(str(text))
    # The number may have been rounded for display, so only a gross difference is damage.
    if is_number(beside) and not math.isclose(number(exact), beside, rel_tol=0.01, abs_tol=0.0051):
        raise ExactRiskError(f"{name} is {beside}, but its fraction is {shown(text)}.")
    return exact


def army_label(value: Any) -> Any:
    """An army: a count, even if it is now spelt 3.0 or stored as text, or its text."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value)
    if isinstance(value, list | dict):
        return str(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _chances(columns: dict[str, Any], source: str, lines: Sequence[int] | None) -> list[Any]:
    chances = []
    for row, value in enumerate(columns["win"]):
        if isinstance(value, str):
            with suppress(ValueError):  # a number stored as text
                value = float(value)
        if value is not None and not (is_number(value) and 0 <= value <= 1):
            armies = " v ".join(shown(columns[name][row]) for name in AXES)
            where = _where(source, lines, row) if lines else f"{source}, at {armies}"
            raise ExactRiskError(f"{where}: win must be a chance such as 0.42, not {shown(value)}.")
        chances.append(value)
    return chances


def _grid(columns: dict[str, Any], source: str, lines: Sequence[int] | None) -> pd.DataFrame | None:
    """The grid again, unless the file repeats a match-up or has lost an army. Arrays need no mending."""
    import numpy as np
    import pandas as pd

    from exactrisk.base.frames import Frame

    (name,) = set(columns) - set(AXES)
    values, armies = columns[name], [columns[axis] for axis in AXES]
    if isinstance(values, list):
        values = pd.Series(_chances(columns, source, lines) if name == "win" else values).to_numpy()
        armies = [pd.Series(list(map(army_label, each))) for each in armies]
    (rows, down), (places, across) = map(pd.factorize, armies)
    if not len(values) or min(rows.min(), places.min()) < 0 or len(down) * len(across) > 10 * len(values):
        return None
    filled = np.zeros((len(down), len(across)), bool)
    filled[rows, places] = True
    if filled.sum() < len(values):
        return None
    cells = np.full(filled.shape, np.nan, float if values.dtype == float else object)
    cells[rows, places] = values
    return Frame(cells, pd.Index(down, name=AXES[0]), pd.Index(across, name=AXES[1])).infer_objects()
