"""The errors that several readers raise, each with its file and line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from exactrisk.base.errors import ExactRiskError

Keys = dict[str, list[str]]  # meanings in the user's words, and the keys that have each
Where = tuple[str, int | None]  # a file, and a line if it is known
_READABLE = {
    "text": "Moor: Fen, Keep\nFen: Moor\nKeep: Moor",
    "sheet": "territory,continent,bonus,neighbours\nMoor,West,2,Fen\nFen,West,2,Moor",
    "JSON": '{"Moor": ["Fen", "Keep"],\n "Fen": ["Moor"],\n "Keep": ["Moor"]}',
    "YAML": "Moor: [Fen, Keep]\nFen: [Moor]\nKeep: [Moor]",
    "XML": '<map><territory name="Moor" neighbours="Fen, Keep"/>\n<territory name="Fen" neighbours="Moor"/>\n'
    '<territory name="Keep" neighbours="Moor"/></map>',
}


class Ambiguity(ExactRiskError):
    """A doubt that a `--key` may settle. The check on a reading tries each answer before it offers one."""

    def __init__(self, text: str, answers: Iterable[Keys] = ()) -> None:
        super().__init__(text)
        self.answers = list(answers)


def which(source: str, what: str, keys: list[str]) -> Ambiguity:
    """The question to ask where several keys could hold the same thing."""
    a, b = (key[:60] for key in keys[:2])
    answers = [{what: [key]} for key in keys[:3]]
    if what == "neighbours":  # each key may hold some of them
        answers.append({what: keys})
    return Ambiguity(f"{source and source + ': '}which holds the {what}, `{a}` or `{b}`?", answers)


def located(where: Where, cause: str, way_out: str = "", *, answers: Sequence[Keys] = ()) -> ExactRiskError:
    """An error that names the file and the line. With `answers`, it is a question."""
    return relocated(Ambiguity(cause, answers) if answers else ExactRiskError(cause, way_out), where)


def relocated(error: ExactRiskError, where: Where) -> ExactRiskError:
    """The same error, now starting with the file and the line."""
    place = f"{where[0]}, line {where[1]}" if where[1] else where[0]
    error.args, error.cause = (f"{place}: {error}",), f"{place}: {error.cause}"
    return error


@contextmanager
def locating(where: Where) -> Iterator[None]:
    """Errors in this block start with the file and the line."""
    try:
        yield
    except ExactRiskError as error:
        raise relocated(error, where) from None


def cut_off(source: str, text: str, sign: str) -> ExactRiskError:
    """The error for a file that stops early."""
    last = text.rstrip().count("\n") + 1
    return located((source, last), f"the file seems cut off: {sign}.", "Get the whole file.")


def refusal(where: str, looks: str, form: str) -> ExactRiskError:
    """The error for a file that no reader knows, with three lines of its own form that would be read."""
    return ExactRiskError(
        f"{where}: unknown board format: {looks.rstrip('?')}{'?' if looks.endswith('?') else '.'}",
        "Besides the files of Domination, Conquest, Lux, Warzone, WarGear and other games, exactrisk reads any "
        "file that gives each territory's neighbours. These three lines would be readable:\n\n"
        f"{_READABLE[form]}\n\nIf your file holds them under other words, name those with --key neighbours=NAME.",
    )
