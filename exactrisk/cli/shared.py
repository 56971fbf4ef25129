"""The flags that commands share, and how a result is delivered."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Option

from exactrisk.base import progress
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.file_kinds import Kind
from exactrisk.base.files import check_apart, claim
from exactrisk.base.literals import written_value
from exactrisk.base.result import Result

if TYPE_CHECKING:
    from exactrisk.rules.model import Rules

T = TypeVar("T")

AttackersArgument = Annotated[str, Argument(help='A count, or text such as "7 infantry + 3 cavalry".')]
DefendersArgument = Annotated[str, Argument(help="The defending army.")]
GoalFlag = Annotated[int, Option("--goal", metavar="N", help="Win once N or fewer defenders are left.")]
RulesFlag = Annotated[str, Option("--rules", metavar="NAME_OR_FILE", help="A preset, or a rules file.")]
WithFlag = Annotated[list[str] | None, Option("--with", metavar="OPTION", help="A named option; repeatable.")]
SetFlag = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting, as ties=nobody; repeatable.")
]
PlayFlag = Annotated[
    str, Option("--play", help="optimal, strongest or weakest; or the attacker's and the defender's, as a,b.")
]
OnTerritoryFlag = Annotated[bool, Option("--on-territory", help="Count the attacker that stays behind.")]
StopAtFlag = Annotated[int, Option("--stop-at", metavar="N", help="End the attack at N or fewer attackers.")]
ExactFlag = Annotated[bool, Option("--exact", help="Fractions, even if slow. By default, chosen by cost.")]
FloatFlag = Annotated[bool, Option("--float", help="Floats, with a bound on their error.")]
OutputFlag = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Write to FILE; its extension picks the format."),
]
JsonFlag = Annotated[bool, Option("--json", help="Print one JSON object.")]


# What each command's answer is as a .toml file. That of `ask` depends on the question.
_SAVES = {"rules": Kind.RULES, "tune": Kind.RULES, "balance": Kind.RULES, "board": Kind.MAP}


def check_before_work(command: str, /, output: Any = None, fix_map: Any = None, **others: Any) -> None:
    """Refuse an output that the command could not write. A report checks its own files."""
    if output is None or command == "report":
        return
    from exactrisk.output.exporting import check_destination, check_output

    check_destination(output)
    # An input must be refused as one, and not with the advice to delete it.
    for value in others.values():
        for word in value if isinstance(value, list | tuple) else [value]:
            claim(str(word), "read")
    if fix_map is not None:
        check_apart(fix_map, output)
    if command != "ask":
        check_output(output, Kind.MAP if fix_map else _SAVES.get(command))


def one_each(flag: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """The value that a flag gives each name. A second one for the same name would hide the first."""
    values: dict[str, T] = {}
    seen: dict[str, T] = {}
    for name, value in pairs:
        if seen.setdefault(re.sub(r"[\s_-]+", "_", name).casefold(), value) != value:
            cause = f"gives {name} two values" if name else "is given two values"
            raise ExactRiskError(f"{flag} {cause}.", "Keep one.")
        values[name] = value
    return values


def chosen_rules(name: Any, options: list[str] | None, settings: list[str] | None) -> Rules:
    """The rules that `--rules`, `--with` and `--set` describe."""
    from exactrisk.rules.loading import load_rules

    pairs = []
    for setting in settings or []:
        key, equals, text = setting.partition("=")
        if not equals:
            raise ExactRiskError(f"--set takes KEY=VALUE, as in attacker_dice=4, not {shown(setting)}.")
        pairs.append((key.strip().replace("-", "_"), written_value(text)))
    values = one_each("--set", pairs)
    rules = name if hasattr(name, "adjusted") else load_rules(name)
    return rules.adjusted(*(options or []), **values)


def by_cost(solve: Callable[..., T], exact: bool, floats: bool) -> T:
    """Call `solve(exact=...)` as `--exact` or `--float` asks; with neither, exactly if that is quick."""
    from exactrisk.combat.budget import exact_if_quick

    if exact and floats:
        raise ExactRiskError("--exact and --float contradict each other.", "Keep one.")
    if exact or floats:
        return solve(exact=exact)
    result, in_floats = exact_if_quick(lambda wanted: solve(exact=wanted))
    if in_floats:
        print("Using floats, since fractions would be slow here. --exact asks for them.", file=sys.stderr)
    return result


def deliver(
    result: Result, output: Path | None, as_json: bool, exported: Callable[[], Any] | None = None
) -> None:
    """Write a result, or what `exported` makes of it, to a file; or print it as JSON or text."""
    if output is not None:
        from exactrisk.output.exporting import export

        export(exported() if exported else result, output)
        print(f"Wrote {output}", file=sys.stderr)
    if as_json or output is None:
        text = json.dumps(result.to_dict()) if as_json else repr(result)
        progress.clear()
        print(text)
