"""One refusal for all that is wrong in a file or a setting, with the line of each fault."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.files import parse_toml, unpasted
from exactrisk.rules.overlaying import listed
from exactrisk.rules.respelling import spelling

MAX_FAULTS = 50
Key = tuple[str | int, ...]  # keys, and places in lists
_MARK = "--on-line-"
_INLINE_TABLE = re.compile(r"\{(?=[ \t]*[\w\"'-])")  # it gets a key with no name, for its own line
_noted: ContextVar[list[ExactRiskError] | None] = ContextVar("errors, while all are wanted", default=None)


def report(error: ExactRiskError, *parts: ExactRiskError) -> None:
    """Raise an error. Within `every_error` it is noted instead, or its `parts` are, and the caller goes on."""
    if (noted := _noted.get()) is None:
        raise error
    noted += parts or [error]


def note(cause: str) -> None:
    """A mistake that does not stop a file from opening is still listed by `every_error`."""
    if (noted := _noted.get()) is not None:
        noted.append(ExactRiskError(cause))


def refuse(cause: str, way_out: str = "", settled_by: tuple[str, ...] = ()) -> None:
    """`report` a new error."""
    report(ExactRiskError(cause, way_out, settled_by=settled_by))


@contextmanager
def reporting() -> Iterator[None]:
    """`report` an error that this block raises."""
    try:
        yield
    except ExactRiskError as error:
        report(error)


def every_error(build: Callable[[], object]) -> list[ExactRiskError]:
    """All that `build` reports or raises."""
    token = _noted.set(errors := list[ExactRiskError]())
    try:
        with reporting():
            build()
    finally:
        _noted.reset(token)
    return errors


class Fault(NamedTuple):
    """What is wrong, and where."""

    path: Key  # empty for a line that is not TOML, whose error names the place itself
    error: ExactRiskError
    slip: tuple[Any, Any, Any] | None = None  # the key that was likely meant, its form, and the value given
    line: int = 0  # where the path cannot tell

    @property
    def key(self) -> str:
        """The path as a user would write it, counting from 1."""
        return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part:.60}" for part in self.path)[1:]


def _marked(text: str, faults: Sequence[Fault]) -> dict[str, Any]:
    """The file's tables, where each key on the way to a fault ends in its line. tomllib keeps no lines."""
    keys = {part[:100] for fault in faults for part in fault.path if isinstance(part, str)}
    words = "|".join(re.escape(key).replace("_", "[-_ ]") for key in keys)
    value = r"(?:[\d_-]+|true|false)[ \t]*[.\]]"  # a key such as `true` or `1` may also be a value
    key = re.compile(rf"""(?<![\w-])(?!{value})({words})(?=["']?[ \t]*[=.\]])""", re.IGNORECASE)
    lines = (
        _INLINE_TABLE.sub(f"{{ {_MARK}{number} = 0,", key.sub(rf"\1{_MARK}{number}", line))
        for number, line in enumerate(unpasted(text).split("\n"), 1)
    )
    try:
        return parse_toml("\n".join(lines), "")
    except ExactRiskError:
        return {}


def _entries(table: dict[str, Any], name: str) -> Iterator[tuple[int, Any]]:
    """The line and the value of each marked key that has this name."""
    for key, value in table.items():
        written, _, line = key.partition(_MARK)
        if line.isdecimal() and spelling(written) == spelling(name):
            yield int(line), value


def _own_line(item: Any) -> int:
    return next(_entries(item, ""), (0,))[0] if isinstance(item, dict) else 0


def _line(marked: dict[str, Any], fault: Fault) -> int:
    """The line of the last key on a fault's path that the file has, or 0."""
    found: list[tuple[int, Any]] = [(0, marked)]  # a table that several lines add to is in several pieces
    for part in fault.path:
        if isinstance(part, int):
            inner = [(line, item) for line, value in found for item in listed(value)][part : part + 1]
            inner = [(_own_line(item) or line, item) for line, item in inner]
        else:
            inner = [
                entry for _, table in found if isinstance(table, dict) for entry in _entries(table, part)
            ]
        if not inner:
            break
        found = inner
    return found[0][0]


def _placed(faults: Sequence[Fault], source: str, line: int) -> ExactRiskError:
    """One error for the faults of one key."""
    first, errors = faults[0], [fault.error for fault in faults]
    if not first.path:
        return first.error
    place = f"{source}, line {line}" if line else source
    where = f"{place}: {first.key}" if source else f"The setting {first.key}"
    causes = " ".join(f"{error.cause.removeprefix(f'{first.key}: ').rstrip('.')}." for error in errors)
    ways_out = " ".join(dict.fromkeys(error.way_out for error in errors if error.way_out))
    return type(first.error)(f"{where}: {causes}", ways_out)


def located(faults: Sequence[Fault], source: str = "", text: str = "") -> list[ExactRiskError]:
    """An error for each key at fault in the file `source`, which has this text; or else in a setting."""
    marked = _marked(text, faults) if faults else {}
    not_toml = {fault.line for fault in faults if not fault.path}
    places: dict[tuple[int, Key], list[Fault]] = {}
    for fault in faults:
        line = fault.line or _line(marked, fault)
        if fault.line or line not in not_toml:
            places.setdefault((line, fault.path), []).append(fault)
    in_order = sorted(places, key=lambda place: place[0])
    return [_placed(places[place], source, place[0]) for place in in_order]


def refusal(errors: Sequence[ExactRiskError], source: str = "") -> ExactRiskError:
    """One error that lists these errors of the file `source`, or else of a setting."""
    if len(errors) == 1:
        return errors[0]
    count = f"more than {MAX_FAULTS}" if len(errors) > MAX_FAULTS else len(errors)
    kind = TooLarge if all(isinstance(error, TooLarge) for error in errors) else ExactRiskError
    return kind("\n  ".join([f"{source or 'A setting'} has {count} errors.", *map(str, errors[:MAX_FAULTS])]))
