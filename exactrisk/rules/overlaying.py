"""Laying one table of rules over another, as `extends`, options and settings all do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from exactrisk.rules.respelling import known_as

Document = dict[str, Any]
KeyPath = tuple[str, ...]

# The keys of these tables are the user's own names, and stay as they were first written.
_NAMED = ("units", "options", "caps", "kinds", "powers")
_NESTED = ("units", "kinds", "powers")  # each name has a table, whose keys are merged one by one
_APPENDED = ("steps", "final_steps")
SUMMED = ("modifier", "more_dice")  # between options
# The keys of a unit that hold in both roles, unless the same table has one such as `attack_hits_on`.
BY_ROLE = ("hits_on", "hits_up_to", "kill_rate")


def listed(value: Any) -> list[Any]:
    """A value that a file may give alone or as a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def value_at(document: Document, path: KeyPath) -> Any:
    """What a file has at this path, or None."""
    value: Any = document
    for key in path:
        value = (value or {}).get(key)
    return value


def adds_up(path: KeyPath) -> bool:
    """Whether a value at this path follows on from an earlier one, and does not replace it."""
    return path[-1] in _APPENDED or path in (
        ("with",),
        ("when",),
        ("attacker", "bonus"),
        ("defender", "bonus"),
    )


def entries(table: Mapping[str, Any], path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each value with its path. A die and an option are single values, though written as tables."""
    for key, value in table.items():
        here = (*path, key)
        if isinstance(value, dict) and value and len(here) < (3 if here[0] in _NESTED else 2):
            yield from entries(value, here)
        else:
            yield here, value


def overlay(document: Document, changes: Mapping[str, Any], summed: Sequence[str] = ()) -> Document:
    """`document` with `changes` laid over it: tables merge, steps follow on, and other values replace."""
    merged = dict(document)
    given = dict(entries(changes))
    for written, value in given.items():
        path = written
        if path[0] in _NAMED and path[1:]:
            path = (path[0], known_as(path[1], merged.get(path[0], ())), *path[2:])
        table, key = merged, path[-1]
        for name in path[:-1]:
            table[name] = dict(table.get(name, {}))  # a copy, so that `document` stays as it is
            table = table[name]
        if path[0] == "units" and key in BY_ROLE:
            for narrower in (f"attack_{key}", f"defence_{key}"):
                if (*written[:-1], narrower) not in given:
                    table.pop(narrower, None)
        if value == {}:
            table.setdefault(key, {})
        elif key == "bonus" and adds_up(path):
            table[key] = listed(table.get(key)) + listed(value)
        elif key in table and (adds_up(path) or key in summed) and not isinstance(value, dict):
            table[key] = table[key] + value
        else:
            table[key] = value
    return merged
