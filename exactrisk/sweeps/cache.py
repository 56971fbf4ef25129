"""Finished cells on disk. A stale answer is a wrong one, so a cell that has no safe key is not kept."""

from __future__ import annotations

import dataclasses
import inspect
import json
import os
import sqlite3
import sys
import warnings
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from exactrisk import boards
from exactrisk.base.caching import NoKey, digest, library_digest, usual_folder
from exactrisk.base.chance import fraction_text, parse_fraction
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.files import PathLike
from exactrisk.rules.army import Army
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.questions import RULES_ARGUMENTS
from exactrisk.sweeps.answers import CellAnswer

# What these return is not all that they do, or depends on how a file is read.
_NOT_QUESTIONS = ("exactrisk.output", "exactrisk.sweeps", "exactrisk.boards.loading")


def _is_library_question(question: Any) -> bool:
    home = getattr(question, "__module__", None) or ""
    # A user's wrapper may have copied the name of the function that it wraps.
    found = getattr(sys.modules.get(home), getattr(question, "__name__", ""), None)
    return found is question and home.startswith("exactrisk.") and not home.startswith(_NOT_QUESTIONS)


def _identity(question: Any) -> list[str]:
    """A function's name and its own source. What else a user's function reads is the user's to watch."""
    function = question.func if isinstance(question, partial) else question
    name = f"{getattr(function, '__module__', '')}.{getattr(function, '__qualname__', type(function))}"
    try:
        return [name, inspect.getsource(function)]
    except (OSError, TypeError) as error:  # typed at a plain prompt, or not a function
        raise NoKey(f"The source of {name} cannot be read.", "Define it in a file or a notebook.") from error


def _bound(question: Any) -> dict[str, Any]:
    """The arguments that a `partial` already holds."""
    if not isinstance(question, partial):
        return {}
    return inspect.signature(question.func).bind_partial(*question.args).arguments | question.keywords


class _Keys:
    """Arguments as plain values that change whenever they do. A pickle would hold a file only by its name."""

    def __init__(self) -> None:
        self.loaded: dict[tuple[str, PathLike], Any] = {}
        self._written: dict[int, tuple[Any, str]] = {}  # holding the value keeps its id its own

    def arguments(self, arguments: Mapping[str, Any]) -> Any:
        return [(name, self._content(arguments[name], name)) for name in sorted(arguments)]

    def _content(self, value: Any, name: str) -> Any:
        kind = type(value)
        if value is None or kind in (bool, float, range):
            return value
        if kind is int or isinstance(value, Fraction):
            return (kind.__name__, hex(value.numerator), hex(value.denominator))
        if isinstance(value, str | os.PathLike):
            return self._text(value, name)
        if kind in (list, tuple):
            return (kind.__name__, [self._content(each, name) for each in value])
        if kind in (dict, Army):
            return (kind.__name__, [(self._content(k, ""), self._content(v, name)) for k, v in value.items()])
        if kind is Rules:
            if id(value) not in self._written:  # many cells share their rules
                self._written[id(value)] = value, _as_written(value)
            return ("Rules", self._written[id(value)][1])
        if kind is boards.Board:
            return ("Board", _as_written(value), self._text(value.rules, "rules"))
        raise NoKey(f"{name} holds {shown(value)}, and the cache cannot tell when that changes.")

    def _text(self, text: PathLike, name: str) -> Any:
        if name in (*RULES_ARGUMENTS, "board"):
            if (name, text) not in self.loaded:
                loaded = boards.load_board(text) if name == "board" else load_rules(text)
                self.loaded[name, text] = self._content(loaded, name)
            return ("named", os.fspath(text), self.loaded[name, text])
        if not isinstance(text, str) or os.path.exists(os.path.expanduser(text)):
            raise NoKey(f"{name} names a file, and the cache cannot tell what that file leads to.")
        return text


def _as_written(value: Any) -> str:
    """Rules or a board as a file that stands alone, with its notes on the file that it came from."""
    notes = [getattr(value, each.name) for each in dataclasses.fields(value) if not each.compare]
    return digest([value.label, value.to_toml(), notes])


def _packed(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON, not pickle, so that a cache folder from someone else runs no code."""

    def pack(value: Any) -> Any:
        if isinstance(value, Fraction):
            return ["fraction", fraction_text(value)]
        return ["int", fraction_text(value)] if type(value) is int and abs(value) > 2**63 else value

    return {name: pack(value) for name, value in fields.items()}


def _unpacked(fields: dict[str, Any]) -> dict[str, Any]:
    def unpack(kind: str, text: str) -> Any:
        return parse_fraction(text) if kind == "fraction" else parse_fraction(text).numerator

    return {name: unpack(*value) if isinstance(value, list) else value for name, value in fields.items()}


class CellCache:
    """One question's answers, by cell. SQLite commits each one whole, so a killed sweep loses none."""

    def __init__(self, cache: PathLike | bool, question: Any, read: tuple[str, ...]) -> None:
        self.doubts: list[str] = []  # why cells are not being kept
        self._database: sqlite3.Connection | None = None
        self._keys, self._question = _Keys(), question
        if isinstance(cache, str | os.PathLike):
            folder = Path(cache)
        elif not isinstance(cache, bool | None):
            raise ExactRiskError(f"cache must be a folder's name, True or False, not {shown(cache)}.")
        elif cache and _is_library_question(question):
            folder = usual_folder()
        else:
            return
        self._path = Path(os.path.expanduser(folder), "sweeps.sqlite")
        try:
            self._common = digest([library_digest(), _identity(question), read])
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, timeout=60, isolation_level=None)
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS cells (key TEXT PRIMARY KEY, answer TEXT)"
            )
        except NoKey as error:
            self.doubts.append(str(error))
        except (OSError, ValueError, sqlite3.Error) as error:
            self._give_up(error, refuse=cache is not True)

    def key(self, arguments: Mapping[str, Any]) -> str | None:
        """What a cell is kept under, if it can be kept."""
        if not self._database:
            return None
        try:
            return digest([self._common, self._keys.arguments({**_bound(self._question), **arguments})])
        except ValueError as error:  # rules or a board that cannot be read have no key either
            self.doubts.append(str(error))
            return None

    def get(self, key: str) -> CellAnswer | None:
        """The answer under `key`, unless there is none or it is damaged."""
        found = self._run("SELECT answer FROM cells WHERE key = ?", key)
        try:
            about, *rows = map(_unpacked, json.loads(found[0]))
        except (ValueError, TypeError, AttributeError):
            return None
        return CellAnswer(rows, about)

    def put(self, key: str, arguments: Mapping[str, Any], answer: CellAnswer) -> None:
        """Keep an answer, unless a file behind it has been edited since `key` was made."""
        self._keys.loaded.clear()
        if self.key(arguments) == key:
            text = json.dumps(list(map(_packed, [answer.about, *answer.rows])))
            self._run("INSERT OR REPLACE INTO cells VALUES (?, ?)", key, text)

    def close(self) -> None:
        """Close the file."""
        if self._database:
            self._database.close()
        self._database = None

    def _run(self, statement: str, *values: str) -> Any:
        try:
            return self._database and self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:  # a full disk must not cost the work that is done
            self._give_up(error)
            return None

    def _give_up(self, error: Exception, refuse: bool = False) -> None:
        self.close()
        refusal = ExactRiskError(
            f"Cannot keep the sweep's cells in {self._path}: {getattr(error, 'strerror', None) or error}.",
            "Delete that file if it is damaged, or give another folder as cache, or cache=False.",
        )
        if refuse:
            raise refusal from error
        warnings.warn(f"{refusal} This sweep goes on, but cannot be resumed.", RuntimeWarning, stacklevel=4)
