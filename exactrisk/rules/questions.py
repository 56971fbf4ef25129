"""The guard on every public question, which declares the rules that it uses.

A declaration is words, a function from a `Call` to a declaration, or a tuple of declarations. A word is a group
of settings ("dice"), a group's settings of one unit or kind ("terrain:castle"), a setting ("max_units"), a pattern
("terrain.*_cap") or a feature ("board.rivers"). A minus sign withdraws it, and the last word that fits decides.
Whatever else the user gave is named as not used.
"""

from __future__ import annotations

import inspect
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache, wraps
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from exactrisk.base.display import in_words, not_used
from exactrisk.base.files import LOADED
from exactrisk.base.result import Result
from exactrisk.rules.docstrings import documented
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import spelling
from exactrisk.rules.shipped import is_preset

F = TypeVar("F", bound=Callable[..., Any])
Uses: TypeAlias = "str | Callable[[Call], Uses] | tuple[Uses, ...]"

# Text in these arguments stands for rules, and in `board` for a board.
RULES_ARGUMENTS = ("rules", "baseline", "readings", "variants", "fix")
DECLARED: dict[Callable[..., Any], Uses] = {}
# These ask on the user's behalf. Any other part of the library asks for its own ends.
_FOR_THE_USER = ("exactrisk.cli", "exactrisk.sweeps", "exactrisk.output.explorer", __name__)


class NotUsedWarning(UserWarning):
    """Part of the rules or the board had no part in an answer, which is too plain a value to say so itself."""


class Call(NamedTuple):
    """What a declaration may depend on. It is read once for each set of `rules` among `every`."""

    arguments: Mapping[str, Any]
    rules: Rules
    every: Sequence[Rules]
    board: Any
    answer: Any

    @property
    def about(self) -> Mapping[str, Any]:
        """The answer's assumptions."""
        return self.answer.about if isinstance(self.answer, Result) else {}


def _leaves(value: Any) -> Iterator[Any]:
    """All the values in nested lists and tables, and their keys."""
    if isinstance(value, list | tuple | dict):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _leaves(each)
    elif value is not None:
        yield value


def is_written_out(value: Any) -> bool:
    """Whether this holds only text, numbers and built-in bots, and so no code of the user's own."""
    return all(isinstance(each, str | int | float) or hasattr(each, "_built_in") for each in _leaves(value))


def words_of(uses: Uses, call: Call) -> tuple[str, ...]:
    """A declaration as it stands for one call."""
    if isinstance(uses, str):
        return tuple(uses.split())
    if isinstance(uses, tuple):
        return tuple(word for each in uses for word in words_of(each, call))
    return words_of(uses(call), call)


@lru_cache(maxsize=4096)
def is_used(words: tuple[str, ...], group: str, name: str, owner: str = "") -> bool:
    """Whether these words declare a setting of this group, or a feature of the group "board"."""
    names = [f"{group}.{name}"] if group == "board" else [f"{group}.{name}", f"{group}:{owner}", group, name]
    fitting = [word for word in words if any(fnmatchcase(each, word.removeprefix("-")) for each in names)]
    return bool(fitting) and not fitting[-1].startswith("-")


class Asking:
    """A user's question while it is answered."""

    def __init__(self) -> None:
        self._loaded: dict[tuple[str, str], Any] = {}

    def __enter__(self) -> Self:
        self._token = LOADED.set(self._loaded)
        return self

    def __exit__(self, *_: object) -> None:
        LOADED.reset(self._token)

    def _subject(self, arguments: Mapping[str, Any]) -> tuple[list[Rules], Any]:
        """The rules and the board as the user gave them, before either has changed the other."""
        board, sources = arguments.get("board"), [arguments.get(name) for name in RULES_ARGUMENTS]
        for position in (board, arguments.get("start")):
            if isinstance(getattr(position, "rules", None), Rules):
                board, sources = position.board, [position.rules]  # type: ignore[union-attr]
        if board is not None and not isinstance(board, Result):
            board = self._loaded.get(("board", str(board)))
        named = list(_leaves(sources)) or [getattr(board, "rules", None)]
        found = (
            each if isinstance(each, Rules) else self._loaded.get(("rules", str(each))) for each in named
        )
        return list(filter(None, found)), board

    def unused(self, uses: Uses, arguments: Mapping[str, Any], answer: Any = None) -> str:
        """What the user gave and the question did not use, in words."""
        every, board = self._subject(arguments)
        features = getattr(board, "_features", {})
        if not features and not any(given_settings(rules) for rules in every):
            return ""
        every = every or [load_rules()]
        declared = [words_of(uses, Call(arguments, rules, every, board, answer)) for rules in every]
        parts = []
        if settings := _idle_settings(list(zip(every, declared, strict=True))):
            parts.append(f"{in_words(settings)} in the rules")
        if idle := [
            name.replace("_", " ")
            for name, is_own in features.items()
            if is_own or f"-board.{name}" in declared[0]
            if not any(is_used(words, "board", name) for words in declared)
        ]:
            parts.append(f"the board's {in_words(idle)}")
        return ", and ".join(parts)


def given_settings(rules: Rules) -> Mapping[str, str]:
    """The group of each setting that the user gave. A plain preset has none, and does not load the catalogue."""
    if is_preset(rules.name) and rules is load_rules(rules.name):
        return {}
    from exactrisk.rules.catalog import given

    return given(rules)


def _idle_settings(declared: Sequence[tuple[Rules, tuple[str, ...]]]) -> list[str]:
    """The settings that no set of rules used. A unit of the user's own that had no part is named as a whole."""
    from exactrisk.rules.catalog import added_units, changed_by, owner

    used: set[str] = set()
    unit_of: dict[str, str] = {}
    for rules, words in declared:
        added = {spelling(name): name for name in added_units(rules)}
        for name, group in given_settings(rules).items():
            whose = owner(rules, name)
            unit_of[name] = added.get(whose, "") if group in ("units", "cost") else ""
            if is_used(words, group, name, whose):
                used.add(name)
                for key, its_group in changed_by(rules, name).items():
                    unit_of[inner := f"{name}.{key}"] = ""
                    used.update([inner] if is_used(words, its_group, key) else [])
    took_part = {unit_of[name] for name in used} | {
        unit.name
        for rules, words in declared
        for unit in rules.units
        if is_used(words, "units", "", spelling(unit.name))
    }
    names = (
        f"the unit {unit}" if unit and unit not in took_part else name
        for name, unit in unit_of.items()
        if name not in used
    )
    return list(dict.fromkeys(names))


@lru_cache(maxsize=256)
def _signature(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function)


def ask(function: Callable[..., Any], values: Sequence[Any], named: Mapping[str, Any]) -> tuple[Any, str]:
    """A function's answer and, if it is a declared question, what it did not use."""
    if not (inspect.isfunction(function) and function in DECLARED):
        return function(*values, **named), ""
    with Asking() as asking:
        answer = function(*values, **named)
        bound = _signature(function).bind(*values, **named)
        bound.apply_defaults()
        return answer, asking.unused(DECLARED[function], bound.arguments, answer)


def using(*uses: Uses) -> Callable[[F], F]:
    """Declare what a function uses of its rules and its board. Its answer then names the rest."""

    def decorate(function: F) -> F:
        @wraps(function)
        def guarded(*values: Any, **named: Any) -> Any:
            # A result's lazy parts and a worker's tasks are worked out after, or outside, the user's call.
            caller = sys._getframe(1).f_globals.get("__name__", "")
            is_inner = caller.startswith("exactrisk.") and not caller.startswith(_FOR_THE_USER)
            if is_inner or LOADED.get() is not None:
                return function(*values, **named)
            answer, unused = ask(guarded, values, named)
            if unused and isinstance(answer, Result):
                return answer._without(unused)
            if unused and hasattr(answer, "attrs"):
                answer.attrs["not_used"] = unused
            elif unused:
                warnings.warn(not_used({"not_used": unused})[0], NotUsedWarning, stacklevel=2)
            return answer

        DECLARED[guarded] = uses
        return cast(F, guarded)

    return decorate


def question(*uses: Uses, **meanings: str) -> Callable[[F], F]:
    """Make a public question, which is `documented`, and is `using` only this of its rules and its board."""
    return lambda function: using(*uses)(documented(function, **meanings))
