"""What every public question shares: the usual parameters, and a declaration of the rules that it uses.

A declaration is words, a function from a `Call` to a declaration, or a tuple of declarations. A word is a group
of settings ("dice"), a group's settings of one unit or kind ("terrain:castle"), a setting ("max_units"), a pattern
("terrain.*_cap") or a feature ("board.rivers"). A minus sign withdraws it, and the last word that fits decides.
Whatever else the user gave is named as not used.
"""

from __future__ import annotations

import glob
import inspect
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache, wraps
from itertools import chain
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from exactrisk.base.display import in_words, not_used
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import LOADED
from exactrisk.base.result import Result
from exactrisk.rules import building, resolving
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES, Unit
from exactrisk.rules.phases import FIRST_STRIKE
from exactrisk.rules.respelling import setting_name, spelling
from exactrisk.rules.shipped import is_preset
from exactrisk.rules.tables.terrain import at_site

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
        if not features and not any(_given(rules) for rules in every):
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


def _given(rules: Rules) -> Mapping[str, str]:
    if is_preset(rules.name) and rules is load_rules(rules.name):
        return {}
    from exactrisk.rules.catalog import given

    return given(rules)


def _idle_settings(declared: Sequence[tuple[Rules, tuple[str, ...]]]) -> list[str]:
    """The settings that no set of rules used. A unit of the user's own that had no part is named as a whole."""
    from exactrisk.rules.catalog import added_units, owner

    used: set[str] = set()
    unit_of: dict[str, str] = {}
    for rules, words in declared:
        added = {spelling(name): name for name in added_units(rules)}
        for name, group in _given(rules).items():
            whose = owner(rules, name)
            unit_of[name] = added.get(whose, "") if group in ("units", "cost") else ""
            if is_used(words, group, name, whose):
                used.add(name)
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


def documented(function: F, **meanings: str) -> F:
    """Complete a docstring: a parameter that it does not describe has one of these `meanings`, or its usual one."""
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
        own.get(name) or f"{name}\n{textwrap.indent(textwrap.fill((_USUAL | meanings)[name], 100), '    ')}"
        for name in inspect.signature(function).parameters
        if name in own or name not in named
    ]
    function.__doc__ = "\n".join([f"{found[1]}Parameters\n----------", *entries, "", found[3]])
    return function


def own_code(call: Call) -> str:
    """A bot or a measure of the user's own may read anything."""
    given = _leaves([call.arguments.get(name) for name in ("bots", "measures", "targets", "headlines")])
    return "" if all(isinstance(each, str | int | float) for each in given) else "*"


def owned_by(names: Iterable[str], *groups: str) -> str:
    """Words for these groups' settings of some units or kinds. A group may have a minus sign."""
    return " ".join(f"{group}:{glob.escape(spelling(name))}" for name in names for group in groups)


def site_kinds(rules: Rules) -> list[str]:
    """The kind of territory that battles are fought on, if any, and its other name under `[caps]`."""
    site = spelling(resolving.flattened(rules).get("site", ""))
    kinds = (kind for kind in rules.terrain.over().values() if spelling(kind.name) == site)
    return [name for kind in kinds for name in (kind.name, kind.option) if name]


def at_its_site(call: Call) -> str:
    """A site gives the defender its defence and its cap."""
    return f"site {owned_by(site_kinds(call.rules), 'terrain')}" if "site" in _given(call.rules) else ""


def if_modified(call: Call) -> str:
    """What a modifier does matters only where a side has one."""
    if "modifiers" not in _given(call.rules):
        return ""
    file = at_site(resolving.flattened(call.rules))
    return "" if any(building.side_table(file, role)["modifier"] for role in ROLES) else "-modifiers"


def _with_only(rules: Rules, present: set[str]) -> Rules:
    """The rules as they would be without the other kinds of unit."""
    attacker, defender = (
        replace(side, bonuses=tuple(bonus for bonus in side.bonuses if bonus.giver in ("", *present)))
        for side in (rules.attacker, rules.defender)
    )
    phases = [
        replace(phase, units=tuple(tuple(name for name in side if name in present) for side in phase.units))
        for phase in rules.combat.phases
    ]
    kept = [phase for phase in phases if any(phase.units) or phase.name != FIRST_STRIKE]
    units = tuple(unit for unit in rules.units if unit.name in present)
    combat = replace(rules.combat, phases=tuple(kept or phases))
    return replace(rules, units=units, attacker=attacker, defender=defender, combat=combat)


def _felt_when_absent(rules: Rules, rest: Rules, unit: Unit, heeded: Sequence[str]) -> Iterator[str]:
    """The keys by which an absent unit gives the rules a `heeded` trait that the `rest` of them lack."""
    bonuses = [b for side in (rules.attacker, rules.defender) for b in side.bonuses if b.giver == unit.name]
    strikes = any(p.name == FIRST_STRIKE and unit.name in chain(*p.units) for p in rules.combat.phases)
    solver = "solver" in heeded and not rest.phased
    rounds = "rounds" in heeded and not rest.combat.whole_armies
    if unit.dice > 1 and solver:
        yield "dice"
    if unit.hit_points > 1 and (solver or (rounds and rest.resumable)):
        yield "hit_points"
    if strikes and (solver or rounds):
        yield "first_strike"
    for bonus in bonuses:
        sets_apart = bonus.when == "first-round" and not rest.first_round_differs  # and results say so
        if solver or sets_apart or (rounds and (bonus.when or bonus.more_dice)):
            yield "bonus"


def only_units_of(call: Call, armies: Any, heeded: Sequence[str] = ("solver", "rounds")) -> str:
    """Withdraw the kinds of unit that are in none of these armies, unless one of them cannot be read again.

    Even an absent unit can decide the "solver", on which sampled and estimated figures depend, and whether
    "rounds" are all alike and can be broken off. `heeded` has those of the two that matter to the question.
    """
    rules = call.rules
    if not rules.units[1:] or not _given(rules):
        return ""
    try:
        present = {name for army in _armies(armies) for each in call.every for name in each.army(army)}
    except ExactRiskError:
        return ""
    absent, rest = [unit for unit in rules.units if unit.name not in present], _with_only(rules, present)
    felt = (
        glob.escape(f"{setting_name(unit.name)}_{key}")
        for unit in absent
        for key in _felt_when_absent(rules, rest, unit, heeded)
    )
    return " ".join([owned_by((unit.name for unit in absent), "-units", "-cost"), *felt])


def _armies(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for each in value:
            yield from _armies(each)
    else:
        yield 1 if isinstance(value, range) else value


def _fielded(call: Call) -> str:
    given = call.arguments
    sides = ("attackers", "defenders", "opponent", "alongside", "battles")
    armies = [given[name] for name in sides if name in given]
    kinds = [given[name] for name in ("unit", "attacking", "defending") if name in given]
    heeded = []  # every solver gives the same chances for a battle between given armies
    if not armies:  # a measure of large armies needs rounds that are all alike
        heeded = ["rounds", "solver"] if call.rules.defender_sees_roll else ["rounds"]
    return only_units_of(call, [*armies, *({kind: 1} if kind else 1 for kind in kinds)], heeded)


def _in_a_battle(call: Call) -> str:
    rules, words = call.rules, []
    if any(len({unit.strength(role) for unit in rules.units}) < len(rules.units) for role in ROLES):
        words.append("cost")  # it ranks units of equal strength
    if "paired" not in rules.combat.mechanics:
        words.append("-fewer_dice")  # every unit rolls
    if not (rules.phased or rules.fewer_dice or rules.defender_sees_roll or rules.units[1:]):
        words.append("-commits_first")  # there is nothing to choose
    return " ".join(words)


def _if_counted(call: Call) -> str:
    """The unit that stays behind matters only to a count on the territory, or beside a cap."""
    given = call.arguments
    return "" if given.get("on_territory") or given.get("cap") or call.rules.attacker.cap else "-stay_behind"


NO_RECRUITS = "-recruit_table -face_* -max_rolls -start"
NO_LOSSES = "-winner_loss -loser_loss -showdown.rounding"
# Battles, and the units that stay behind.
ARMIES = "battle dice units showdown", NO_RECRUITS, _in_a_battle, at_its_site
# For a question that fights only with the armies and the rules that it is given.
AS_GIVEN = _fielded, if_modified
BATTLE = ARMIES, _if_counted
PURCHASE = BATTLE, "cost"
NO_CAPS = "-terrain.*_cap -caps.*"
ROUND = (
    ARMIES,
    AS_GIVEN,
    NO_CAPS,
    "-stay_behind -occupy -battle.*_cap -rounds -min_attackers -match_dice",
    "-commits_first -fewer_dice -defender_sees_roll",  # the dice are already chosen
)
ANY_BATTLE = "battle dice units showdown cost terrain"  # for a question that tries other rules too
