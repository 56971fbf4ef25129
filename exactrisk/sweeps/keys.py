"""Keys for a sweep's cells: the same in every process, and different once anything that matters changes.

A pickle will not do. It names a notebook's scratch file, which changes at each restart, and it holds
an imported function by name, which stays the same when the function is edited.
"""

from __future__ import annotations

import copyreg
import dataclasses
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import read_bytes
from exactrisk.base.version import VERSION
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.sweeps.sources import INSTALLED, library_stamp

# Text that names such a file stands for its content. Any other may be a log, so `sources` decides.
_INPUT_FILES = (".toml", ".map", ".xml", ".json", ".graphml", ".csv", ".xlsx")


def _is_library(module: str | None) -> bool:
    """Whether a module changes only with its version, unlike a user's own."""
    package = (module or "__main__").partition(".")[0]
    if package == "exactrisk" or package in sys.builtin_module_names:
        return True
    file = getattr(sys.modules.get(module or ""), "__file__", None) or ""
    return package != "__main__" and file.startswith(INSTALLED)


def _version(module: str) -> str:
    return str(getattr(sys.modules.get(module.partition(".")[0]), "__version__", ""))


def _names(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return [*code.co_names, *inner]


def _file_content(name: str) -> Any:
    if name.lower().endswith(".toml"):
        with suppress(ExactRiskError):  # it may be a board; as rules, it includes the files that it extends
            return load_rules(name)
    with suppress(ExactRiskError):
        return read_bytes(name)
    return None


def _reached(namespace: dict[str, Any], names: list[str], seen: tuple[Any, ...] = ()) -> Iterator[Any]:
    """What code with these names can read: globals, and what is inside a user's own modules."""
    for name in dict.fromkeys(names):
        if name in namespace:
            yield name, (value := namespace[name])
            if isinstance(value, ModuleType) and value not in seen and not _is_library(value.__name__):
                yield from _reached(vars(value), names, (*seen, value))


def _function_parts(function: FunctionType) -> list[Any]:
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            enclosed[name] = cell.cell_contents
    parts = [function.__code__, function.__defaults__, function.__kwdefaults__]
    if _is_library(function.__globals__.get("__name__")):  # such as a decorator's wrapper
        return [*parts, enclosed]
    names = [*_names(function.__code__), *enclosed]
    return [*parts, *_reached(function.__globals__ | enclosed, names)]


def _parts(value: Any) -> list[Any]:
    """What decides how `value` behaves."""
    if isinstance(value, Rules):
        return [value.label, value.to_toml().encode()]
    if isinstance(value, Fraction):
        return [value.numerator, value.denominator]
    if type(value) in (list, tuple):
        return list(value)
    if type(value) in (dict, MappingProxyType):
        return [part for pair in value.items() for part in pair]
    if isinstance(value, CodeType):
        shape = [value.co_argcount, value.co_kwonlyargcount, value.co_flags, value.co_exceptiontable]
        return [value.co_code, value.co_consts, value.co_names, value.co_varnames, *shape]
    if isinstance(value, ModuleType):
        return [value.__name__, _version(value.__name__)]
    if isinstance(value, FunctionType | type):
        home = value.__globals__.get("__name__") if isinstance(value, FunctionType) else value.__module__
        if _is_library(home) and _is_library(value.__module__) and "<locals>" not in value.__qualname__:
            return [value.__module__, value.__qualname__, _version(value.__module__)]
        if isinstance(value, FunctionType):
            return _function_parts(value)
        own = {k: v for k, v in vars(value).items() if callable(v) or not k.startswith(("__", "_abc"))}
        return [value.__qualname__, value.__bases__, own]
    if isinstance(value, property | cached_property):
        return [value.fget if isinstance(value, property) else value.func]
    if hasattr(value, "__wrapped__"):  # functools.cache, staticmethod, numba
        return [type(value), value.__wrapped__]
    if dataclasses.is_dataclass(value):  # without what it has cached
        return [type(value), *(getattr(value, each.name, None) for each in dataclasses.fields(value))]
    try:
        reduced = copyreg.dispatch_table.get(type(value), lambda each: each.__reduce_ex__(4))(value)
    except Exception:  # an open file or a lock has no value
        return [type(value)]
    if isinstance(reduced, str):
        return [reduced]
    parts = [list(part) if isinstance(part, Iterator) else part for part in reduced]
    if len(parts) > 2 and isinstance(parts[2], dict):  # a graph gains cached views as it is used
        kind = type(value)
        parts[2] = {
            k: v for k, v in parts[2].items() if not isinstance(getattr(kind, str(k), 0), cached_property)
        }
    return parts


class Fingerprints:
    """Digests of values, of functions and of all that those functions read. Each includes exactrisk's own code."""

    def __init__(self) -> None:
        self.words: set[str] = set()  # all the text met so far, which may name modules
        self._library = (VERSION + library_stamp()).encode()
        self._folder = os.fsencode(os.getcwd())
        self._files: set[str] = set()
        self._known: dict[int, tuple[Any, bytes]] = {}  # holding the value keeps its id its own

    def of(self, value: Any) -> str:
        """The key for `value`."""
        try:
            # A relative name means another file in another folder.
            return hashlib.sha256(self._library + self._folder + self._digest(value)).hexdigest()
        except RecursionError:
            raise ExactRiskError(
                "The sweep's question or inputs are nested too deeply to key its cells.", "Pass cache=False."
            ) from None

    def files(self) -> list[str]:
        """The files that are named by any text met so far."""
        return sorted(self._files)

    def _digest(self, value: Any) -> bytes:
        if id(value) in self._known:
            return self._known[id(value)][1]
        if value is None or type(value) in (bool, int, float):
            text = hex(value) if type(value) is int else repr(value)
            return hashlib.sha256(text.encode()).digest()
        self._known[id(value)] = (value, b"itself")  # what a value that contains itself sees
        if isinstance(value, ModuleType | FunctionType | type):
            self.words.add(str(value.__name__ if isinstance(value, ModuleType) else value.__module__))
        if isinstance(value, str | os.PathLike):
            name = os.fsdecode(value)
            data = name.encode(errors="surrogatepass")
            self.words.add(name)
            if os.path.isfile(path := os.path.expanduser(name)):
                if name.lower().endswith(_INPUT_FILES):
                    data += self._digest(_file_content(name))
                else:
                    self._files.add(path)
        elif isinstance(value, bytes):
            data = value
        elif isinstance(value, set | frozenset):
            data = b"".join(sorted(map(self._digest, value)))
        else:
            data = b"".join(map(self._digest, _parts(value)))
        digest = hashlib.sha256(f"{type(value).__name__}:".encode() + data).digest()
        self._known[id(value)] = (value, digest)
        return digest
