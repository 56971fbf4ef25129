"""What every public question shares: the usual parameters, and a declaration of the rules that it uses.

A declaration is words, a function from a `Call` to a declaration, or a tuple of declarations. A word is a group
of settings ("dice"), a setting ("max_units"), a pattern ("terrain.*_cap") or a feature ("board.rivers"). A minus
sign withdraws it, and the last word that fits decides. Whatever else the user gave is named as not used.
"""

from __future__ import annotations

import inspect
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache, wraps
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from exactrisk.base.display import in_words, not_used
from exactrisk.base.files import LOADED
from exactrisk.base.result import Result
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES
from exactrisk.rules.shipped import is_preset

F = TypeVar("F", bound=Callable[..., Any])
Uses: TypeAlias = "str | Callable[[Call], Uses] | tuple[Uses, ...]"

# Text in these arguments stands for rules, and in `board` for a board.
RULES_ARGUMENTS = ("rules", "baseline", "readings", "variants")
DECLARED: dict[Callable[..., Any], Uses] = {}
# These ask on the user's behalf. Any other part of the library asks for its own ends.
_FOR_THE_USER = ("exactrisk.cli", "exactrisk.sweeps", "exactrisk.output.explorer", __name__)

_USUAL = {
    "attackers": 'The attacking army: a count, or text such as `"7 infantry + 3 cavalry"`.',
    "defenders": "The defending army: a count, or text.",
    "attacking": "The kind of unit that attacks. The default is the rules' first unit.",
    "defending": "The kind of unit that defends. The default is the rules' first unit.",
    "rules": 'A preset\'s name, a rules file, a label such as `"thrones with castle"`, or a `Rules`.',
    "board": "The name of a board that comes with exactrisk, the path of a map file, or a `Board`.",
    "chance": 'The chance to reach, such as `0.9` or `"90%"`. It is compared exactly, so 79.98% is not 80%.',
    "play": 'How the sides choose their dice and casualties: `"optimal"`, `"strongest"` or `"weakest"`. In a pair, '
    "the attacker's comes first.",
    "exact": "Fractions are the default. `False` gives floats, which are quicker and reach much larger armies.",
    "on_territory": "Whether the attackers as given include the unit that must stay behind.",
    "stop_at": "The attack ends once this many attackers, or fewer, are left.",
    "players": "The number of seats, or their names in the order of play, as for `simulate`.",
    "workers": "The number of processes to play in. By default a long run uses every core. 0 plays in this process.",
    "cluster": "A Dask client, or the address of a scheduler, to play the games on.",
}


class NotUsedWarning(UserWarning):
    """Part of the rules or the board had no part in an answer, which is too plain a value to say so itself."""


class Call(NamedTuple):
    """What a declaration may depend on. `about` is the answer's."""

    arguments: Mapping[str, Any]
    rules: Rules
    about: Mapping[str, Any]


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _leaves(each)
    elif value is not None:
        yield value


def words_of(uses: Uses, call: Call) -> tuple[str, ...]:
    """A declaration as it stands for one call."""
    if isinstance(uses, str):
        return tuple(uses.split())
    if isinstance(uses, tuple):
        return tuple(word for each in uses for word in words_of(each, call))
    return words_of(uses(call), call)


@lru_cache(maxsize=4096)
def is_used(words: tuple[str, ...], group: str, name: str) -> bool:
    """Whether these words declare a setting of this group, or a feature of the group "board"."""
    names = [f"{group}.{name}"] if group == "board" else [f"{group}.{name}", group, name]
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
        if not features and not any(_given(rules) for rules in every):
            return ""
        about = answer.about if isinstance(answer, Result) else {}
        used: dict[str, bool] = {}
        declared: list[tuple[str, ...]] = []
        for rules in every or [load_rules()]:
            declared.append(words := words_of(uses, Call(arguments, rules, about)))
            for name, group in _given(rules).items():
                used[name] = used.get(name) or is_used(words, group, name)
        parts = []
        if settings := [name for name in used if not used[name]]:
            parts.append(f"{in_words(settings)} in the rules")
        if idle := [
            name.replace("_", " ")
            for name, is_own in features.items()
            if is_own or f"-board.{name}" in declared[0]
            if not any(is_used(words, "board", name) for words in declared)
        ]:
            parts.append(f"the board's {in_words(idle)}")
        return ", and ".join(parts)


def _given(rules: Rules) -> Mapping[str, str]:
    if is_preset(rules.name) and rules is load_rules(rules.name):
        return {}
    from exactrisk.rules.catalog import given

    return given(rules)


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


def question(*uses: Uses) -> Callable[[F], F]:
    """Make a public question, which is `documented`, and is `using` only this of its rules and its board."""
    return lambda function: using(*uses)(documented(function))


def documented(function: F) -> F:
    """Complete a docstring: a parameter that it does not describe has its usual meaning."""
    if not function.__doc__:
        return function
    found = re.fullmatch(
        r"(?s)(.*?\n\n)(?:Parameters\n-+\n(.*?)\n\n)?(Returns\n.*)", inspect.cleandoc(function.__doc__)
    )
    assert found, f"The docstring of {function.__name__} needs a section called Returns."
    own = {
        re.findall(r"\w+", entry)[0]: entry for entry in re.findall(r"(?m)^\S.*(?:\n .*)*", found[2] or "")
    }
    named = {name for entry in own.values() for name in re.findall(r"\w+", entry.partition("\n")[0])}
    entries = [
        own.get(name) or f"{name}\n{textwrap.indent(textwrap.fill(_USUAL[name], 100), '    ')}"
        for name in inspect.signature(function).parameters
        if name in own or name not in named
    ]
    function.__doc__ = "\n".join([f"{found[1]}Parameters\n----------", *entries, "", found[3]])
    return function


def own_code(call: Call) -> str:
    """A bot or a measure of the user's own may read anything."""
    given = _leaves([call.arguments.get(name) for name in ("bots", "measures", "targets", "headlines")])
    return "" if all(isinstance(each, str | int | float) for each in given) else "*"


def _in_a_battle(call: Call) -> str:
    rules, words = call.rules, []
    if any(len({unit.strength(role) for unit in rules.units}) < len(rules.units) for role in ROLES):
        words.append("cost")  # it ranks units of equal strength
    if "site" in _given(rules):
        words.append("terrain")  # a site gives the defender its defence and its cap
    if "paired" not in rules.combat.mechanics:
        words.append("-fewer_dice")  # every unit rolls
    if not (rules.phased or rules.fewer_dice or rules.defender_sees_roll or rules.units[1:]):
        words.append("-commits_first")  # there is nothing to choose
    return " ".join(words)


def _if_counted(call: Call) -> str:
    """The unit that stays behind matters only to a count on the territory, or beside a cap."""
    return "" if call.arguments.get("on_territory") or call.rules.attacker.cap else "-stay_behind"


NO_RECRUITS = "-recruit_table -face_* -max_rolls -start"
NO_LOSSES = "-winner_loss -loser_loss -showdown.rounding"
ARMIES = "battle dice units showdown", NO_RECRUITS, _in_a_battle  # battles, and the units that stay behind
BATTLE = ARMIES, _if_counted
PURCHASE = BATTLE, "cost"
ROUND = ARMIES, "-stay_behind -occupy -battle.*_cap -commits_first -rounds -min_attackers -match_dice"
ANY_BATTLE = "battle dice units showdown cost terrain"  # for a question that tries other rules too
