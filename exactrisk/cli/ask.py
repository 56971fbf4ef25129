"""`exactrisk ask`: any question of the library, with flags that are made from its signature."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from inspect import Parameter
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import typer
from typer import Argument, Context, Option

import exactrisk as er
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.base.file_kinds import FileKind
from exactrisk.base.literals import written_span, written_value
from exactrisk.base.result import Findings, Result, figure, result
from exactrisk.cli.flags import Changes, Output, Precision, one_each, switch, with_parameters
from exactrisk.output.exporting import check_output
from exactrisk.rules.respelling import spelling

Question = Callable[..., Any]
Parameters = dict[str, Parameter]

# These take Python objects or make files, and have commands of their own where that makes sense.
_NOT_QUESTIONS = ("explore", "export", "players_aid", "plot", "read_table", "report", "sweep", "win_table")
_MAKE_RULES = ("load_rules", "presets", "Rules")
_LISTS = (Sequence, Iterable, Collection, list, tuple)
_LONGEST_SPAN = 10**6


def _questions() -> dict[str, Question]:
    """Each question by its full name, such as `thrones.siege`."""
    games = {f"{name}.": getattr(er.games, name) for name in dir(er.games)}
    found: dict[str, Question] = {}
    for prefix, module in {"fairness.": er.fairness, **games, "boards.": er.boards, "": er}.items():
        for name in module.__all__:
            value = getattr(module, name)
            left_out = name in (*_NOT_QUESTIONS, *_MAKE_RULES) or (not prefix and value in found.values())
            if inspect.isfunction(inspect.unwrap(value)) and not left_out:
                found[spelling(prefix + name)] = value
    return found


def _find(name: str, questions: Mapping[str, Question]) -> str:
    wanted = spelling(name).removeprefix("games.")
    matches = [each for each in questions if wanted in (each, each.rpartition(".")[2])]
    if not matches:
        close = {*questions, *(each.rpartition(".")[2] for each in questions)}
        error = unknown("question", name, sorted(close))
        raise ExactRiskError(error.cause, f"{error.way_out} `exactrisk ask` lists them all.".strip())
    # A name that several have means what it means in Python, as `er.luck`.
    in_python = getattr(er, wanted.replace("-", "_"), None)
    matches = [each for each in matches if questions[each] is in_python] or matches
    if matches[1:]:
        way_out = f"Choose from: {', '.join(matches)}."
        raise ExactRiskError(f"More than one question is called {name}.", way_out)
    return matches[0]


def _signature(question: Question, **assumed: Any) -> inspect.Signature:
    """A signature whose type hints are types, and not their text."""
    plain = inspect.unwrap(question)
    # An alias that is written as text, or a name that only type checkers import, can stand for anything here.
    scope = {name: object if isinstance(value, str) else value for name, value in plain.__globals__.items()}
    try:
        return inspect.signature(plain, globals=scope | assumed, eval_str=True)
    except NameError as error:
        return _signature(question, **assumed, **{str(error.name): object})


def _parameters(question: Question) -> Parameters:
    every = _signature(question).parameters
    return {name: each for name, each in every.items() if each.kind != each.VAR_KEYWORD}


def _from_position(question: Question, maker: Question) -> tuple[Question, Parameters]:
    """A question that starts from a position, asked with the arguments that make that position."""
    own = dict(list(_parameters(question).items())[1:])

    def asked(**values: Any) -> Any:
        rest = {name: values.pop(name) for name in own if name in values}
        return question(maker(**values), **rest)

    return asked, _parameters(maker) | own


def _types(parameter: Parameter) -> set[Any]:
    """The types that a parameter takes, apart from None. `list[int]` counts as `list`."""
    hint = parameter.annotation
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return {get_origin(each) or each for each in members} - {NoneType}


def _value(text: str, parameter: Parameter) -> Any:
    """Text as the parameter wants it. A list may be written as a,b,c or 1..5, and a table as {a = 1}."""
    value, types = written_value(text), _types(parameter)
    if types.isdisjoint(_LISTS):
        return text.strip() if types == {str} and value is not None else value
    if (span := written_span(text)) is not None:
        if len(span) > _LONGEST_SPAN:
            raise TooLarge(f"{text.strip()} has more than {_LONGEST_SPAN:,} numbers.", "Give fewer.")
        return list(span)
    if isinstance(value, list | dict) or value is None:
        return value
    is_one = "," not in text or re.fullmatch(r"\d{1,2}(,\d00)+", text)  # 1,000 is one army
    if is_one and types.difference(_LISTS, (Mapping, dict)):  # one value will do
        return value
    return [written_value(part) for part in text.split(",")]


def _flags(name: str, parameters: Parameters, words: list[str]) -> dict[str, Any]:
    """What the words give a flag that is made for each parameter. The other words are under `_values`."""
    flag = partial(Parameter, kind=Parameter.KEYWORD_ONLY, default=None)
    flags = [flag("_values", annotation=Annotated[list[str] | None, Argument(metavar="VALUES")])]
    takes_values = Annotated[list[str] | None, Option(metavar="VALUE")]
    for key, parameter in parameters.items():
        if key != "exact":  # `ask` has its own flags for that
            flags.append(flag(key, annotation=bool | None if bool in _types(parameter) else takes_values))
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(with_parameters(lambda **values: None, flags))
    command = typer.main.get_command(app)
    return dict(command.make_context(f"exactrisk ask {name}", words, token_normalize_func=spelling).params)


def _arguments(name: str, parameters: Parameters, words: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The question's `*arguments` and its keywords, from flags, from name=VALUE, and from values in order."""
    flags = _flags(name, parameters, words)
    ordered, see_help = [], f"See: exactrisk ask {name} --help"
    for word in flags.pop("_values") or ():
        if pair := re.fullmatch(r"(?s)([\w-]+)=(.*)", word):
            if (key := pair[1].replace("-", "_")) not in parameters:
                raise unknown("argument", spelling(key), map(spelling, parameters))
            flags[key] = [*_texts(flags.get(key)), pair[2]]
        else:
            ordered.append(word)
    many, values = [], {}
    for key, parameter in parameters.items():
        text = one_each(f"--{spelling(key)}", (("", each) for each in _texts(flags.get(key)))).get("")
        if parameter.kind is parameter.VAR_POSITIONAL:
            many, ordered = [*ordered, *_texts(flags.get(key))], []
        elif text is not None:
            values[key] = _value(text, parameter)
        elif ordered and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            values[key] = _value(ordered.pop(0), parameter)
        elif parameter.default is parameter.empty:
            raise ExactRiskError(f"{name} needs --{spelling(key)}.", see_help)
    if ordered:
        raise ExactRiskError(f"{name} has no use for {shown(ordered[0])}.", see_help)
    return many, values


def _texts(given: Any) -> list[str]:
    """All that a flag was given."""
    return [str(given).lower()] if isinstance(given, bool) else list(given or ())


@result
class _PlainAnswer(Findings):
    answer: Any = figure()


def _as_result(name: str, answer: Any) -> Result:
    """A plain answer, such as a number or a mapping, as something that prints and exports."""
    if isinstance(answer, Result):
        return answer
    if hasattr(answer, "_asdict"):
        answer = answer._asdict()
    if isinstance(answer, Mapping) and not isinstance(answer, er.Army):
        return Findings(Table(name, ("key", "value"), list(answer.items())), {})
    return _PlainAnswer(Table(name, ("answer",), []), {}, answer=answer)


def _saves(question: Question) -> FileKind | None:
    """What the answer is as a .toml file, if it can be one."""
    answer = _signature(question).return_annotation
    if not hasattr(answer, "save"):
        return None
    return FileKind.MAP if answer is er.Board or question is er.fairness.tune_board else FileKind.RULES


def _list_questions(context: Context, out: Output) -> None:
    rows = [
        (name, " ".join((inspect.getdoc(question) or "").partition("\n\n")[0].split()))
        for name, question in _questions().items()
    ]
    if out.output or out.as_json:
        out.deliver(Findings(Table("Questions", ("question", "answers"), rows), {}))
    else:
        page = context.make_formatter()
        page.write_dl(rows, col_max=32)
        print(page.getvalue(), "To learn more: exactrisk ask NAME --help", sep="\n")


def ask_command(
    context: Context,
    changes: Changes,
    precision: Precision,
    out: Output,
    words: Annotated[list[str] | None, Argument(metavar="[NAME [VALUES]]")] = None,
    show_help: bool = switch("--help", "Describe the question and its arguments."),
) -> None:
    """Ask any question that Python offers on fairness, boards and the five games.

    With no NAME, it lists the questions. Give a question's arguments in order or by name, as in:
    exactrisk ask thrones.siege city castle --chance 75%. Write a list as a,b,c or 1..5.
    """
    if not words:
        if show_help:
            print(context.get_help())
        else:
            _list_questions(context, out)
        return
    questions = _questions()
    name = _find(words[0], questions)
    question, parameters = questions[name], _parameters(questions[name])
    maker = questions.get(f"{name.partition('.')[0]}.position")
    if maker and _types(next(iter(parameters.values()))) == {_signature(maker).return_annotation}:
        question, parameters = _from_position(question, maker)
    if show_help:
        flags = " ".join(f"--{spelling(key)}" for key in parameters)
        print(f"Usage: exactrisk ask {name} [VALUES]\nFlags: {flags}\n\n{inspect.getdoc(questions[name])}")
        return
    many, values = _arguments(name, parameters, words[1:])
    check_output(out.output, _saves(questions[name]))
    if changes.changes_rules:
        rules = values.get("rules", parameters["rules"].default) if "rules" in parameters else None
        if rules in (None, Parameter.empty):
            way_out = "Name the rules with --rules." if "rules" in parameters else "Leave them out."
            raise ExactRiskError(f"{name} has no rules for --with or --set to change.", way_out)
        values["rules"] = changes.changed(rules)
    try:
        if "exact" in parameters and "exact" not in values:
            answer = precision.solve(question, *many, **values)
        elif precision.floats:
            raise ExactRiskError(f"{name} has no choice between fractions and floats.", "Leave out --float.")
        else:
            answer = question(*many, **values)
    except (TypeError, AttributeError) as error:  # Python's way of saying that a value is of the wrong kind
        raise ExactRiskError(
            f"{name} cannot use these values ({error}).", f"See: exactrisk ask {name} --help"
        ) from error
    out.deliver(_as_result(name, answer))
