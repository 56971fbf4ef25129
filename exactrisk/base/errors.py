"""Refusals. Each names the cause and the way out."""

from __future__ import annotations

import difflib
import importlib
import operator
from collections.abc import Iterable
from types import ModuleType
from typing import Any


class ExactRiskError(ValueError):
    """Input that exactrisk refuses. The message is its `cause`, followed by its `way_out` if there is one.

    `settled_by` names the arguments or settings that the way out is about, so that a panel can word its own.
    """

    def __init__(self, cause: str, way_out: str = "", *, settled_by: tuple[str, ...] = ()) -> None:
        super().__init__(f"{cause} {way_out}" if way_out else cause)
        self.cause, self.way_out, self.settled_by = cause, way_out, settled_by

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The frames inside the library would not help to mend the input."""
        return [f"{type(self).__name__}: {self}"]


class Unreachable(ExactRiskError):
    """No army is enough."""


class TooLarge(ExactRiskError):
    """A job past one of the limits in docs/limits.md."""


def shown(value: object, width: int = 60) -> str:
    """A user's value as a message quotes it: short, and safe at any size."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of over 60 digits"
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is most likely a slip for."""
    folded = {choice.casefold(): choice for choice in choices}
    found = difflib.get_close_matches(name.casefold()[:200], folded, n=1, cutoff=0.6)
    return folded[found[0]] if found else None


def unknown(kind: str, name: object, choices: Iterable[str], where: str = "") -> ExactRiskError:
    """The error for a name that is not among `choices`, with the nearest one."""
    known = list(choices)
    way_out = []
    if close := nearest(name if isinstance(name, str) else shown(name), known):
        way_out.append(f"Did you mean {close!r}?")
    if 0 < len(known) <= 30:
        way_out.append(f"Choose from: {', '.join(known)}.")
    return ExactRiskError(f"{where + ': ' if where else ''}unknown {kind} {shown(name)}.", " ".join(way_out))


def whole(value: Any, what: str, least: int = 0, most: int | None = None) -> int:
    """`value` as an int, or an error that names `what`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ExactRiskError(f"{what} must be a whole number, not {shown(value)}.")
    number = operator.index(value)
    if number < least:
        raise ExactRiskError(f"{what} must be at least {least}, not {shown(number)}.")
    if most is not None and number > most:
        raise TooLarge(f"{what} can be at most {most:,}, not {shown(number)}.")
    return number


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that only an extra installs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ExactRiskError(
            f"This needs {module}, which comes with the {extra!r} extra. "
            f'In the exactrisk folder, run: pip install ".[{extra}]"'
        ) from error
