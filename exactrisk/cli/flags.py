"""The flags that commands share. A command takes a whole group of them as one parameter."""

from __future__ import annotations

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable
from functools import partial
from inspect import Parameter
from pathlib import Path
from typing import Any, TypeVar

from typer import Option

import exactrisk as er
from exactrisk.base import progress
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.literals import written_value
from exactrisk.base.result import Result
from exactrisk.rules.loading import setting_value

T = TypeVar("T")


def option(usage: str, help: str, default: Any = None) -> Any:
    """A flag that takes a value, and is required if its default is `...`.

    `usage` is as in "-o --output FILE". Given only "FILE", the flag has its parameter's name.
    """
    *names, metavar = usage.split()
    return Option(default, *names, metavar=metavar, help=help)


def switch(name: str, help: str) -> Any:
    """A flag that takes no value."""
    return Option(False, name, help=help)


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


def with_parameters(function: Callable[..., T], parameters: Iterable[Parameter]) -> Callable[..., T]:
    """Give `function(**values)` the signature from which typer makes its flags."""
    named = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    function.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in named}
    return function


class Flags:
    """A group of flags. Each annotated attribute is one, and in an instance holds its value."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """Its own flags, and then those that it inherits."""
        flags: dict[str, Parameter] = {}
        for base in cls.__mro__:
            for name, hint in inspect.get_annotations(base, eval_str=True).items():
                flag = Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(cls, name), annotation=hint)
                flags.setdefault(name, flag)
        return flags


def with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as typer needs it, with each group of flags spread out after the command's own."""
    own, groups = [], []
    for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
        kind = parameter.annotation
        if isinstance(kind, type) and issubclass(kind, Flags):
            groups.append((name, kind, kind.parameters()))
        else:
            own.append(parameter)

    def run(**values: Any) -> None:
        for name, kind, flags in groups:
            values[name] = kind(**{flag: values.pop(flag) for flag in flags})
        command(**values)

    run.__doc__ = command.__doc__
    return with_parameters(run, [*own, *(each for _, _, flags in groups for each in flags.values())])


class Output(Flags):
    output: Path | None = option("-o --output FILE", "Write to FILE; its extension picks the format.")
    as_json: bool = switch("--json", "Print one JSON object.")

    @property
    def suffix(self) -> str:
        """The output's extension in small letters, or nothing."""
        return self.output.suffix.casefold() if self.output else ""

    def deliver(self, result: Result, exported: Callable[[], Any] | None = None) -> None:
        """Write a result, or what `exported` makes of it, to the file; or print it."""
        if self.output is not None:
            er.export(exported() if exported else result, self.output)
            print(f"Wrote {self.output}", file=sys.stderr)
        if self.as_json or self.output is None:
            self.show(result)

    def show(self, result: Result) -> None:
        """Print a result as JSON or as text."""
        text = json.dumps(result.to_dict()) if self.as_json else repr(result)
        progress.clear()
        print(text)


class Changes(Flags):
    options: list[str] | None = option("--with OPTION", "A named option; repeatable.")
    settings: list[str] | None = option("--set KEY=VALUE", "A setting, as ties=nobody; repeatable.")

    @property
    def changes_rules(self) -> bool:
        """Whether either flag was given."""
        return bool(self.options or self.settings)

    def changed(self, rules: Any) -> er.Rules:
        """`rules` with what `--with` and `--set` change."""
        pairs = []
        for setting in self.settings or []:
            key, equals, text = setting.partition("=")
            if not equals:
                raise ExactRiskError(f"--set takes KEY=VALUE, as in attacker_dice=4, not {shown(setting)}.")
            pairs.append((key.strip().replace("-", "_"), setting_value(key.strip(), text)))
        options = self.options or []
        if not pairs:  # the loader can then give the line of a mistake inside an option
            return er.load_rules(rules, *options)
        return er.load_rules(rules).adjusted(*options, **one_each("--set", pairs))

    def on_board(self, board: str, rules: str | None) -> er.Rules:
        """The same for a game on `board`. With no `rules`, the changes are to those that the board names."""
        from exactrisk.boards.terrain import own_rules

        return self.changed(rules or own_rules(er.load_board(board)))


class RulesFlags(Changes):
    rules: str = option("NAME_OR_FILE", "A preset, or a rules file.", default="classic")

    @property
    def chosen(self) -> er.Rules:
        """The rules that `--rules`, `--with` and `--set` describe."""
        return self.changed(self.rules)


class BoardRulesFlags(Changes):
    rules: str | None = option("NAME_OR_FILE", "A preset or a rules file. By default, the board's own.")

    def chosen(self, board: str) -> er.Rules:
        """The rules that `--rules`, `--with` and `--set` describe on `board`."""
        return self.on_board(board, self.rules)


class Precision(Flags):
    exact: bool = switch("--exact", "Fractions, even if slow. By default, chosen by cost.")
    floats: bool = switch("--float", "Floats, with a bound on their error.")

    @property
    def wanted(self) -> bool | None:
        """The library's `exact`, which is None if neither flag was given."""
        if self.exact and self.floats:
            raise ExactRiskError("--exact and --float contradict each other.", "Keep one.")
        return self.exact if self.exact or self.floats else None

    def solve(self, question: Callable[..., T], /, *values: Any, **named: Any) -> T:
        """Ask a question as these flags say. With neither of them it is asked exactly, if that is quick."""
        from exactrisk.combat.budget import exact_if_quick

        asked = partial(question, *values, **named)
        if self.wanted is not None:
            return asked(exact=self.wanted)
        answer, in_floats = exact_if_quick(lambda exact: asked(exact=exact))
        if in_floats:
            print("Using floats, since fractions would be slow here. --exact asks for them.", file=sys.stderr)
        return answer


class SolvingFlags(Precision):
    play: str = Option(
        "optimal", help="optimal, strongest or weakest; or the attacker's and the defender's, as a,b."
    )
    on_territory: bool = switch("--on-territory", "Count the attacker that stays behind.")

    def solve(self, question: Callable[..., T], /, *values: Any, **named: Any) -> T:
        return super().solve(question, *values, play=self.play, on_territory=self.on_territory, **named)


class Seats(Flags):
    players: str | None = option("N", "The number of seats, or their names in order, as red,blue.")
    bots: list[str] | None = option(
        "NAMES", "Fixed bots in place of best play: one for all seats, or one for each."
    )

    @property
    def given(self) -> dict[str, Any]:
        """The library's keywords for the flags that have a value. It has its own defaults for the rest."""
        values = dict(vars(self))
        if seats := self.players:
            values["players"] = seats.split(",") if "," in seats else written_value(seats)
        values["bots"] = [name.strip() for name in ",".join(self.bots).split(",")] if self.bots else None
        return {name: value for name, value in values.items() if value is not None}


BOTS = "The bots are planner, trained, planner-bold, planner-cautious, planner-patient, greedy, random and perfect."


class Playing(Seats):
    """What every command that plays games takes."""

    bots: list[str] | None = option(
        "NAMES", f"One bot for all seats (planner by default), or one for each, as planner,greedy. {BOTS}"
    )
    games: int | None = option(
        "N", "Games in each experiment. By default, enough to know each share to 1.5 points."
    )
    seed: int = option("N", "The same seed always gives the same games.", default=1)
    workers: int | None = option("N", "Processes to play in. By default a long run uses every core.")
