"""`exactrisk ask`: any question of the library, with its arguments read from the command line."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Annotated, Any, get_args

from typer import Argument, Context, Option

import exactrisk as er
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.file_kinds import Kind
from exactrisk.base.literals import written_value
from exactrisk.base.result import OldFindings, Result
from exactrisk.cli.shared import (
    ExactFlag,
    FloatFlag,
    JsonFlag,
    OutputFlag,
    SetFlag,
    WithFlag,
    by_cost,
    chosen_rules,
    deliver,
)
from exactrisk.output.exporting import check_output
from exactrisk.rules.respelling import spelling

Question = Callable[..., Any]

# These take Python objects or make files, and have commands of their own where that makes sense.
_NOT_QUESTIONS = {
    "explore",
    "export",
    "load_rules",
    "plot",
    "presets",
    "read_table",
    "report",
    "sweep",
    "win_table",
}
_PLURAL = re.compile(r"Sequence|Iterable|Collection|list\[|tuple\[")


def _questions() -> dict[str, Question]:
    """Each question by its full name, such as `thrones.siege`. Earlier groups win a name given bare."""
    groups = {"fairness.": "fairness", **{f"{game}.": f"games.{game}" for game in dir(er.games)}}
    modules = {prefix: import_module(f"exactrisk.{home}") for prefix, home in groups.items()}
    found: dict[str, Question] = {}
    for prefix, module in {**modules, "boards.": er.boards, "": er}.items():
        for name in module.__all__:
            value = getattr(module, name)
            repeated = not prefix and value in found.values()
            if inspect.isfunction(inspect.unwrap(value)) and name not in _NOT_QUESTIONS and not repeated:
                found[spelling(prefix + name)] = value
    return found


def _find(name: str, questions: Mapping[str, Question]) -> str:
    wanted = spelling(name).removeprefix("games.")
    matches = [each for each in questions if wanted in (each, each.rpartition(".")[2])]
    if not matches:
        close = {*questions, *(each.rpartition(".")[2] for each in questions)}
        raise ExactRiskError(f"{unknown('question', name, sorted(close))} `exactrisk ask` lists them all.")
    if len(matches) == 1 or matches[0].startswith("fairness."):
        return matches[0]
    if wanted in matches:
        return wanted
    raise ExactRiskError(f"More than one question is called {name}.", f"Choose from: {', '.join(matches)}.")


def _parameters(question: Question) -> dict[str, inspect.Parameter]:
    """The question's parameters, with any alias in their type hints written out."""
    scope = inspect.unwrap(question).__globals__

    def written_out(name: re.Match[str]) -> str:
        alias = scope.get(name[0])
        return re.sub(r"\w+\.", "", str(alias)) if get_args(alias) else name[0]

    parameters = inspect.signature(question).parameters.values()
    return {p.name: p.replace(annotation=re.sub(r"\w+", written_out, str(p.annotation))) for p in parameters}


def _value(text: str, parameter: inspect.Parameter) -> Any:
    """Text as the parameter wants it. A list may be written as a,b,c or 1..5, and a table as {a = 1}."""
    value, hint = written_value(text), str(parameter.annotation)
    if not _PLURAL.search(hint):
        return text.strip() if hint in ("str", "str | None") and value is not None else value
    if span := re.fullmatch(r"\s*(-?\d{1,6})\.\.(-?\d{1,6})", text):
        return list(range(int(span[1]), int(span[2]) + 1))
    if isinstance(value, list | dict) or value is None:
        return value
    one_will_do = not all(
        _PLURAL.match(part) or part == "None" for part in re.sub(r"\[.*\]", "[", hint).split(" | ")
    )
    is_one = "," not in text or re.fullmatch(r"\d{1,2}(,\d00)+", text)  # 1,000 is one army
    return value if one_will_do and is_one else [written_value(part) for part in text.split(",")]


def _split(words: list[str], parameters: Mapping[str, inspect.Parameter]) -> tuple[list[str], dict[str, str]]:
    """The values given in order, and those given by name as --name VALUE, --name=VALUE or name=VALUE."""
    ordered, named, waiting = [], dict[str, str](), words[::-1]
    while waiting:
        word = waiting.pop()
        key, equals, text = word.removeprefix("--").partition("=")
        key = key.replace("-", "_")
        if not word.startswith("--") and not (equals and re.fullmatch(r"\w+", key)):
            ordered.append(word)
            continue
        if key.startswith("no_") and key[3:] in parameters:
            key, equals, text = key[3:], "=", "false"
        if key not in parameters:
            raise unknown("argument", key.replace("_", "-"), map(spelling, parameters))
        switch = "bool" in str(parameters[key].annotation)
        if not equals and switch and not (waiting and waiting[-1].casefold() in ("true", "false")):
            text = "true"
        elif not equals:
            if not waiting:
                raise ExactRiskError(f"{word} needs a value after it.")
            text = waiting.pop()
        if named.setdefault(key, text) != text:
            raise ExactRiskError(f"--{spelling(key)} is given two values.", "Keep one.")
    return ordered, named


def _arguments(name: str, parameters: Mapping[str, inspect.Parameter], words: list[str]) -> dict[str, Any]:
    ordered, named = _split(words, {k: p for k, p in parameters.items() if p.kind is not p.VAR_KEYWORD})
    values = {key: _value(text, parameters[key]) for key, text in named.items()}
    for key, parameter in parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            values[key], ordered = [*ordered, *([named[key]] if key in named else [])], []
        elif ordered and parameter.kind is parameter.POSITIONAL_OR_KEYWORD and key not in values:
            values[key] = _value(ordered.pop(0), parameter)
        elif (
            key not in values
            and parameter.default is parameter.empty
            and parameter.kind is not parameter.VAR_KEYWORD
        ):
            raise ExactRiskError(f"{name} needs --{spelling(key)}.", f"See: exactrisk ask {name} --help")
    if ordered:
        raise ExactRiskError(
            f"{name} has no use for {shown(ordered[0])}.", f"See: exactrisk ask {name} --help"
        )
    return values


def _from_position(question: Question, maker: Question) -> tuple[Question, dict[str, inspect.Parameter]]:
    """A question that starts from a position, asked with the arguments that make that position."""
    own, making = (
        list(_parameters(question).items())[1:],
        _parameters(maker),
    )

    def asked(**values: Any) -> Any:
        rest = {key: values.pop(key) for key, _ in own if key in values}
        return question(maker(**values), **rest)

    return asked, {**making, **dict(own)}


def _as_result(name: str, answer: Any) -> Result:
    """A plain answer, such as a number or a mapping, as something that prints and exports."""
    if isinstance(answer, Result):
        return answer
    if hasattr(answer, "_asdict"):
        answer = answer._asdict()
    if isinstance(answer, Mapping) and not isinstance(answer, er.Army):
        return OldFindings(Table(name, ("key", "value"), list(answer.items())))
    return OldFindings(Table(name, ("answer",), []), {"answer": answer})


def _saves(question: Question) -> Kind | None:
    """What the answer is as a .toml file, if it can be one."""
    plain = inspect.unwrap(question)
    answer = plain.__globals__.get(plain.__annotations__["return"])
    if not hasattr(answer, "save"):
        return None
    return Kind.MAP if "Board" in plain.__annotations__["return"] else Kind.RULES


def _summary(question: Question) -> str:
    return " ".join((inspect.getdoc(question) or "").partition("\n\n")[0].split())


def ask_command(
    context: Context,
    words: Annotated[list[str] | None, Argument(metavar="[NAME [VALUES]]")] = None,
    show_help: Annotated[bool, Option("--help", help="Describe the question and its arguments.")] = False,
    options: WithFlag = None,
    settings: SetFlag = None,
    exact: ExactFlag = False,
    floats: FloatFlag = False,
    output: OutputFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Ask any question that Python offers on fairness, boards and the five games.

    With no NAME, it lists the questions. Give a question's arguments in order or by name, as in:
    exactrisk ask thrones.siege city castle --chance 75%. Write a list as a,b,c or 1..5.
    """
    if show_help and not words:
        print(context.get_help())
        return
    questions = _questions()
    if not words:
        rows = [(name, _summary(question)) for name, question in questions.items()]
        if output or as_json:
            deliver(OldFindings(Table("Questions", ("question", "answers"), rows)), output, as_json)
        else:
            page = context.make_formatter()
            page.write_dl(rows, col_max=32)
            print(page.getvalue(), "To learn more: exactrisk ask NAME --help", sep="\n")
        return
    name = _find(words[0], questions)
    question = questions[name]
    parameters = _parameters(question)
    if "Position" in str(next(iter(parameters.values())).annotation):
        question, parameters = _from_position(question, questions[f"{name.partition('.')[0]}.position"])
    if show_help:
        flags = " ".join(f"--{spelling(key)}" for key, p in parameters.items() if p.kind is not p.VAR_KEYWORD)
        print(
            f"Usage: exactrisk ask {name} [VALUES]",
            f"Flags: {flags}",
            "",
            inspect.getdoc(questions[name]),
            sep="\n",
        )
        return
    values = _arguments(name, parameters, words[1:])
    check_output(output, _saves(questions[name]))
    if options or settings:
        rules = values.get("rules", parameters["rules"].default) if "rules" in parameters else None
        if rules in (None, inspect.Parameter.empty):
            way_out = "Name the rules with --rules" if "rules" in parameters else "Leave them out"
            raise ExactRiskError(f"{name} has no rules for --with or --set to change.", f"{way_out}.")
        values["rules"] = chosen_rules(rules, options, settings)
    many: list[str] = next(
        (values.pop(key) for key, p in parameters.items() if p.kind is p.VAR_POSITIONAL), []
    )
    try:
        if "exact" in parameters and "exact" not in values:
            answer = by_cost(lambda exact: question(*many, **values, exact=exact), exact, floats)
        elif floats:
            raise ExactRiskError(f"{name} has no choice between fractions and floats.", "Leave out --float.")
        else:
            answer = question(*many, **values)
    except (TypeError, AttributeError) as error:  # Python's way of saying that a value is of the wrong kind
        raise ExactRiskError(
            f"{name} cannot use these values ({error}).", f"See: exactrisk ask {name} --help"
        ) from error
    deliver(_as_result(name, answer), output, as_json)
