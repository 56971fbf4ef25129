"""One refusal for all that is wrong in a file or a setting, with the line of each fault."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.files import parse_toml, unpasted
from exactrisk.rules.overlaying import listed
from exactrisk.rules.respelling import spelling

MAX_FAULTS = 50
# What these keys hold is kept or set aside as a whole, though it may be written as tables.
SINGLE_VALUES = ("attack", "defence", "sides", "die", "steps", "final_steps", "pairs", "reshape")
_MARK = "--on-line-"


class Fault(NamedTuple):
    """What is wrong, and the keys and the places in lists that lead to it."""

    path: tuple[str | int, ...]
    error: ExactRiskError

    @property
    def key(self) -> str:
        """The path as a user would write it, counting from 1."""
        return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part:.60}" for part in self.path)[1:]


def _marked(text: str, faults: Sequence[Fault]) -> dict[str, Any]:
    """The file's tables, where each key on the way to a fault ends in its line. tomllib keeps no lines."""
    keys = {part[:100] for fault in faults for part in fault.path if isinstance(part, str)}
    words = "|".join(re.escape(key).replace("_", "[-_ ]") for key in keys)
    key = re.compile(rf"""(?<![\w-])({words})(?=["']?[ \t]*[=.\]])""", re.IGNORECASE)
    lines = enumerate(unpasted(text).split("\n"), 1)
    try:
        return parse_toml("\n".join(key.sub(rf"\1{_MARK}{number}", line) for number, line in lines), "")
    except ExactRiskError:  # a key such as `true` or `1` is also a value
        return {}


def _entries(table: dict[str, Any], name: str) -> Iterator[tuple[int, Any]]:
    """The line and the value of each marked key that has this name."""
    for key, value in table.items():
        written, _, line = key.partition(_MARK)
        if line.isdecimal() and spelling(written) == spelling(name):
            yield int(line), value


def _line(marked: dict[str, Any], fault: Fault) -> int:
    """The line of the last key on a fault's path that the file has, or 0."""
    found: list[tuple[int, Any]] = [(0, marked)]  # a table that several lines add to is in several pieces
    for part in fault.path:
        if isinstance(part, int):
            inner = [(line, item) for line, value in found for item in listed(value)][part : part + 1]
        else:
            inner = [
                entry for _, table in found if isinstance(table, dict) for entry in _entries(table, part)
            ]
        if not inner:
            break
        found = inner
    return found[0][0]


def located(faults: Sequence[Fault], source: str = "", text: str = "") -> list[ExactRiskError]:
    """An error for each of these faults of the file `source`, which has this text; or else of a setting."""
    marked, errors = _marked(text, faults) if faults else {}, []
    lines = [(_line(marked, fault), fault) for fault in faults[: MAX_FAULTS + 1]]
    for line, fault in sorted(lines, key=lambda pair: pair[0]):
        place = f"{source}, line {line}" if line else source
        where = f"{place}: {fault.key}" if source else f"The setting {fault.key}"
        cause = f"{where}: {fault.error.cause.removeprefix(f'{fault.key}: ').rstrip('.')}."
        errors.append(type(fault.error)(cause, fault.error.way_out))
    return errors


def refusal(errors: Sequence[ExactRiskError], source: str = "") -> ExactRiskError:
    """One error that lists these errors of the file `source`, or else of a setting."""
    if len(errors) == 1:
        return errors[0]
    count = f"more than {MAX_FAULTS}" if len(errors) > MAX_FAULTS else len(errors)
    kind = TooLarge if all(isinstance(error, TooLarge) for error in errors) else ExactRiskError
    return kind("\n  ".join([f"{source or 'A setting'} has {count} errors.", *map(str, errors[:MAX_FAULTS])]))
