"""How a record is declared, and how Python reads and writes one.

A record is a class with an annotation for each number or inner record, and an `array(...)` for each array. An array
whose lengths are all numbers lies inside the record. One that is sized to the match lies outside, and the record
holds a span, which is its address, length and stride. So the same compiled code serves every match.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias, get_type_hints

import numpy as np

Array: TypeAlias = Any  # an array of a record, or a row of one
_NUMBERS = {int: np.int64, float: np.float64, bool: np.bool_}
_LONG = 2**20  # stands for the length of a row that depends on the match


class _Array(NamedTuple):
    kind: type
    shape: tuple[int | str, ...]


def array(kind: type, *shape: int | str) -> Array:
    """Declare an array of numbers or records. A length that depends on the match is given by its name."""
    return _Array(kind, shape)


def declared(record: type) -> dict[str, Any]:
    """A record's fields, in the order in which they are stored."""
    members = {name: each for base in reversed(record.__mro__) for name, each in vars(base).items()}
    return get_type_hints(record) | {name: each for name, each in members.items() if isinstance(each, _Array)}


@cache
def layout_of(kind: Any) -> np.dtype[Any]:
    """The numpy type of a number, a record or an array."""
    if isinstance(kind, _Array):
        if all(isinstance(length, int) for length in kind.shape):
            return np.dtype((layout_of(kind.kind), kind.shape))
        rows = [_LONG if isinstance(length, str) else length for length in kind.shape[1:]]
        items = "items", layout_of(kind.kind), (0, *rows)  # it is empty, and gives the form of a row
        span: Any = [("address", "u8"), ("length", "i8"), ("stride", "i8"), items]
        return np.dtype(span, align=True, metadata={"shape": kind.shape})
    if issubclass(kind := _NUMBERS.get(kind, kind), np.generic):
        return np.dtype(kind)
    return np.dtype([(name, layout_of(each)) for name, each in declared(kind).items()], align=True)


class Handle:
    """A record as Python sees it, with its fields as attributes. Assigning to an array fills the start of it."""

    def __init__(self, memory: Any, lengths: Mapping[str, int]) -> None:
        vars(self)["_memory"] = memory
        for name in memory.dtype.names:
            field = memory.dtype[name]
            if field.metadata:
                shape = [lengths.get(each, each) for each in field.metadata["shape"]]
                _attach(self, name, np.zeros(shape, field["items"].base))
            elif field.names is not None:
                vars(self)[name] = Handle(memory[name], lengths)

    def __getattr__(self, name: str) -> Any:
        if name not in self._memory.dtype.fields:
            raise AttributeError(name)
        return self._memory[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(field := getattr(self, name), np.ndarray):
            field[tuple(map(slice, np.shape(value)))] = value
        else:
            self._memory[name] = value


def _attach(record: Any, name: str, items: Array) -> None:
    span, vars(record)[name] = record._memory[name], items
    span["address"], span["length"], span["stride"] = items.ctypes.data, len(items), items.strides[0]


def address_of(record: Any) -> int:
    """Where compiled code finds a record that was made from the one row of an array."""
    return int(record._memory.base.ctypes.data)


def fields_of(record: Any, names: list[str]) -> Any:
    """Some numbers of a record, whose `item()` reads them all at once."""
    return record._memory[names]


def lengthen(record: Any, name: str, length: int) -> None:
    """Make an array at least this long, and keep what it holds."""
    if len(old := getattr(record, name)) < length:
        _attach(record, name, np.zeros(length, old.dtype))
        setattr(record, name, old)
