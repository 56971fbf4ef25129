"""One cell of a sweep: asking the question, and keeping its answer as rows of plain values."""

from __future__ import annotations

import dataclasses
import numbers
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Findings, Result
from exactrisk.rules.questions import ask


@dataclass(frozen=True)
class CellAnswer:
    """A cell's rows and assumptions."""

    rows: list[dict[str, Any]]
    about: dict[str, Any]


def plain(value: Any) -> Any:
    """None, a bool, a number or text, which come back the same from a worker and from disk."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return (
            value if type(value) is Exact else Exact(Fraction(int(value.numerator), int(value.denominator)))
        )
    if isinstance(value, float):
        return float(value)
    if isinstance(value, list | tuple):
        return ", ".join(str(plain(item)) for item in value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, dict):  # an army, as `{"cavalry": 3}`
        return " + ".join(f"{plain(count)} {name}" for name, count in value.items())
    names = (getattr(value, name, None) for name in ("label", "name", "__name__"))
    return next((name for name in names if isinstance(name, str)), None) or str(value)


def _plain_fields(fields: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(plain(name)): plain(value) for name, value in fields.items()}


def _read(found: Any, path: str) -> Any:
    named = found.figures if isinstance(found, Findings) else found
    if isinstance(named, Mapping) and path in named:
        return named[path]
    try:
        return attrgetter(path)(found)
    except AttributeError as error:
        raise ExactRiskError(f"Cannot read {path!r} from the answer: {error}.") from error


def _result_rows(result: Result) -> Sequence[Mapping[Any, Any]]:
    """Its win chance; failing that its headline figures; failing that its table."""
    # A result about either role has a `win` too, but it is one figure among others.
    if hasattr(result, "win") and not (isinstance(result, Findings) or hasattr(result, "chance")):
        return [{"win": result.win}]
    if figures := {
        name: value for name, value in result.figures.items() if not isinstance(value, dict | list)
    }:
        return [figures]
    return result.table.records()


def _frame_rows(frame: Any) -> Sequence[Mapping[Any, Any]]:
    if frame.index.name and frame.columns.name:  # a win table
        return [
            {frame.index.name: down, frame.columns.name: across, "win": cell}
            for down, cells in zip(frame.index, frame.to_numpy(), strict=True)
            for across, cell in zip(frame.columns, cells, strict=True)
        ]
    labelled = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    return (frame.reset_index() if labelled else frame).to_dict("records")


def _rows(found: Any) -> Sequence[Mapping[Any, Any]]:
    if isinstance(found, Result):
        return _result_rows(found)
    pandas = sys.modules.get("pandas")  # a worker that has not loaded it has no table to give
    if pandas and isinstance(found, pandas.DataFrame | pandas.Series):
        return _frame_rows(found) if found.ndim == 2 else [found.to_dict()]
    if isinstance(found, dict):
        return [found]
    if isinstance(found, tuple):
        names = getattr(found, "_fields", [f"value_{n}" for n in range(1, len(found) + 1)])
        return [dict(zip(names, found, strict=True))]
    if isinstance(found, list):
        return [item if isinstance(item, dict) else {"value": item} for item in found]
    if dataclasses.is_dataclass(found) and not isinstance(found, Mapping) and not hasattr(found, "label"):
        return [{each.name: getattr(found, each.name) for each in dataclasses.fields(found)}]
    return [{"value": found}]


def answer_cell(question: Callable[..., Any], read: tuple[str, ...], arguments: dict[str, Any]) -> CellAnswer:
    """Ask `question`. `read` names the attributes to keep, if not the usual ones."""
    found, unused = ask(question, (), arguments)
    if isinstance(found, Result) and getattr(found, "interrupted", False):
        raise KeyboardInterrupt  # Ctrl-C was meant for the sweep, and half a simulation must not be kept
    rows = [{path.replace(".", "_"): _read(found, path) for path in read}] if read else _rows(found)
    about = found.about if isinstance(found, Result) else dict(getattr(found, "attrs", {}))
    about = {name: value for name, value in about.items() if name not in ("title", "chances", "view")}
    if unused:
        about["not_used"] = unused
    return CellAnswer(list(map(_plain_fields, rows)), _plain_fields(about))
