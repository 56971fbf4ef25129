"""What the table of settings is made of: a `Setting` is one row, and a `Form` the values that it takes.

A row is declared once, with `setting` where it is also a field. Its check, its words, the values that a tuner
tries and its line in docs/settings.md all follow from that.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, field, fields
from fractions import Fraction
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from exactrisk.base.chance import parse_chance
from exactrisk.base.errors import ExactRiskError, TooLarge, nearest, shown
from exactrisk.base.literals import written_list
from exactrisk.rules.army import MAX_ARMY
from exactrisk.rules.faults import MAX_FAULTS, Fault, located, refusal
from exactrisk.rules.limits import MAX_DICE, MAX_ENTRIES
from exactrisk.rules.respelling import spelling

REQUIRED: Any = MISSING
Rows: TypeAlias = Mapping[str, "Setting"]
# The values for a tuner to try, or a function that gives them from the value now.
Tries: TypeAlias = Sequence[Any] | Callable[[Any], Iterable[Any]]
_SCALES = tuple(map(Fraction, ("1/10", "1/4", "1/2", "3/4", "3/2", "2", "3", "5", "10")))


class Misfit(Exception):
    """A value is not of a form, and there is no more to say than what the form wants."""


class _Faults(Exception):
    """The faults inside a table or a list of tables, and the rest of it, which is sound. A list's is by place."""

    def __init__(self, faults: list[Fault], rest: Any) -> None:
        self.faults, self.rest = faults, rest


class Form(NamedTuple):
    """The values that a key takes."""

    wanted: str  # those values in words
    read: Callable[[Any], Any]  # checks a user's value, and gives it as a saved file has it
    parse: Callable[[Any], Any] = lambda value: value  # from that to the value of a field
    words: Mapping[str, str] = MappingProxyType({})  # each keyword, with what it means
    tries: Tries = ()
    tables: tuple[Rows, ...] = ()  # the keys that a value may hold
    example: Any = None  # for a setting that has no value now, and so none to try
    meant: tuple[str | None, Form | None] | None = None  # for an unknown key: the nearest, and its form

    @property
    def is_whole(self) -> bool:
        """Whether part of a value is of no use, since a table in it has a required key."""
        return any(row.default is REQUIRED for rows in self.tables for row in rows.values())


class Setting(NamedTuple):
    """One key of a rules file. Its name is that of its field, or its key in a table of rows."""

    form: Form
    default: Any
    meaning: str
    usual: str = ""  # the default in words, where its value would not say enough
    tries: Tries = ()  # in place of the form's
    example: Any = None  # a value other than the default, where none to try would do
    family: str = ""  # the name under which a tuner varies it with its like
    group: str = ""  # the part of the game that it governs, where that is not its table's
    file_only: bool = False  # no keyword or --set changes it

    def to_try(self, now: Any) -> list[Any]:
        """The values worth trying when the user names none."""
        tries = self.tries or self.form.tries
        return list(tries(now) if callable(tries) else tries)


def setting(form: Form, default: Any, meaning: str, **more: Any) -> Any:
    """Declare a dataclass's field as a key of a rules file. The arguments are those of `Setting`."""
    return field(default=default, metadata={Setting: Setting(form, default, meaning, **more)})


@cache
def rows_of(kind: Any) -> Rows:
    """The settings among a dataclass's fields."""
    return {each.name: each.metadata[Setting] for each in fields(kind) if Setting in each.metadata}


def every_row(rows: Rows) -> Iterator[tuple[str, Setting]]:
    """Each key of these rows and of the tables within them."""
    for key, row in rows.items():
        yield key, row
        for inner in row.form.tables:
            yield from every_row(inner)


def defaults(rows: Rows) -> dict[str, Any]:
    """What each key is when a file leaves it out."""
    return {key: row.default for key, row in rows.items()}


def parsed(rows: Rows, table: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the fields that a checked table gives."""
    return {key: row.form.parse(table[key]) for key, row in rows.items() if table.get(key) is not None}


def in_words(owner: Any, name: str) -> str:
    """What the keyword in this field of `owner` means; nothing if the value is no keyword."""
    return rows_of(owner.__class__)[name].form.words.get(getattr(owner, name), "")


def is_number(value: Any) -> bool:
    """Whether this is a number, and not a switch."""
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def scaled(now: Any) -> list[Any]:
    """Values to try, from a tenth of a number to ten times it."""
    values = [now * scale for scale in _SCALES] if is_number(now) else []
    return sorted({*map(round, values), now + 1}) if values and isinstance(now, int) else values


def around(reach: int, least: int = -MAX_ARMY) -> Tries:
    """Values to try: the whole numbers within `reach` of a number."""
    return lambda now: range(max(least, round(now) - reach), round(now) + reach + 1) if is_number(now) else ()


def caps_near(now: int | None) -> range:
    """Values to try for a limit, which may now be None."""
    return range(5, max(2 * (now or 0), 40) + 1, 5)


def passing(wanted: str, test: Callable[[Any], object]) -> Form:
    """The values that pass `test`."""

    def read(value: Any) -> Any:
        if not test(value):
            raise Misfit
        return value

    return Form(wanted, read)


def parsed_by(wanted: str, parse: Callable[[Any], Any], tries: Tries = scaled) -> Form:
    """The values that `parse` takes. It refuses the rest in its own words."""

    def read(value: Any) -> Any:
        parse(value)
        return value

    return Form(wanted, read, parse, tries=tries)


def one_of(words: Mapping[str, str]) -> Form:
    """A keyword in any spelling. `words` says what each means."""

    def read(value: Any) -> str:
        if not isinstance(value, str) or spelling(value) not in words:
            raise Misfit
        return spelling(value)

    *others, last = (f'"{word}"' for word in words)
    return Form(f"{', '.join(others)} or {last}" if others else last, read, words=words, tries=tuple(words))


def whole_number(least: int, most: int) -> Form:
    """A whole number between two bounds."""
    low, high = (f"{bound:,}" if abs(bound) >= 10_000 else bound for bound in (least, most))
    wanted = f"a whole number from {low} to {high}"

    def read(value: Any) -> int:
        if type(value) is not int or value < least:
            raise Misfit
        if value > most:
            raise TooLarge(f"should be {wanted}, not {shown(value)}.")
        return value

    return Form(wanted, read, tries=scaled, example=2)


def either(*forms: Form, wanted: str = "") -> Form:
    """A value of the first of these forms that it fits."""

    def fitted(value: Any) -> tuple[Form, Any]:
        for form in forms:
            with suppress(Misfit):
                return form, form.read(value)
        raise Misfit

    return Form(
        wanted or ", or ".join(form.wanted for form in forms if form.wanted),
        lambda value: fitted(value)[1],
        lambda value: fitted(value)[0].parse(value),
        {word: means for form in forms for word, means in form.words.items()},
        forms[0].tries,
        tuple(rows for form in forms for rows in form.tables),
        forms[0].example,
    )


def such_that(form: Form, check: Callable[[Any], object]) -> Form:
    """A value of `form` that `check` does not refuse."""

    def read(value: Any) -> Any:
        check(found := form.read(value))
        return found

    return form._replace(read=read)


def _check_length(entries: Sequence[Any] | Mapping[str, Any], most: int) -> None:
    if len(entries) > most:
        raise TooLarge(f"can have at most {most:,} entries, not {len(entries):,}.")


def list_of(item: Form, wanted: str, most: int = MAX_ENTRIES) -> Form:
    """A list of one or more values, or a text with commas between them."""

    def read(value: Any) -> list[Any]:
        if isinstance(value, str) and "," in value:
            value = written_list(value)
        if not isinstance(value, list) or not value:
            raise Misfit
        _check_length(value, most)
        return list(map(item.read, value))

    return Form(wanted, read, lambda value: tuple(map(item.parse, value)))


def names(item: Form, wanted: str = "a list of names", most: int = MAX_ENTRIES) -> Form:
    """A list of names. A text gives one, or several with commas between them."""
    form = list_of(item, wanted, most)

    def read(value: Any) -> list[str]:
        if isinstance(value, str):
            value = [name.strip() for name in value.split(",") if name.strip()]
        return list(form.read(value))

    return form._replace(read=read)


def _read_each(entries: Iterable[tuple[str | int, Form, Any]]) -> dict[Any, Any]:
    """Each entry as its form reads it. One that is refused does not stop the rest from being checked."""
    found, faults = {}, list[Fault]()
    for key, form, value in entries:
        slip = (*(form.meant or (key, form)), value)
        try:
            found[key] = form.read(value)
        except Misfit:
            close = isinstance(value, str) and nearest(value, form.words)
            hint = f'Did you mean "{close}"?' if close else ""
            cause = f"should be {form.wanted}, not {shown(value)}."
            faults.append(Fault((key,), ExactRiskError(cause, hint), slip))
        except ExactRiskError as error:
            faults.append(Fault((key,), error, slip))
        except _Faults as inner:
            if form.is_whole:
                faults += [Fault((key, *fault.path), fault.error) for fault in inner.faults]
            else:
                faults += [fault._replace(path=(key, *fault.path)) for fault in inner.faults]
                found[key] = inner.rest
        if len(faults) > MAX_FAULTS:
            break
    if faults:
        raise _Faults(faults, found)
    return found


def fitting(form: Form, values: Iterable[Any]) -> list[Any]:
    """What `form` reads in each of these values that it takes, as a whole or in part."""
    found = []
    for value in values:
        with suppress(Misfit, ExactRiskError):
            try:
                found.append(form.read(value))
            except _Faults as faults:
                found += [] if form.is_whole else [faults.rest]
    return found


def _refused(cause: str, way_out: str = "") -> Form:
    """The form of a key that is wrong whatever its value."""

    def read(value: Any) -> None:
        raise ExactRiskError(cause, way_out)

    return Form("", read)


def _entries(
    given: Any, kind: str, form_of: Callable[[str], tuple[str, Form]]
) -> Iterable[tuple[str, Form, Any]]:
    """A table's entries. `form_of` gives a key's standard spelling and its form."""
    if not isinstance(given, dict):
        raise Misfit
    spellings: dict[str, str] = {}
    for written, value in given.items():
        key, form = form_of(written)
        if (first := spellings.setdefault(spelling(written), written)) != written:
            form = _refused(f"Two {kind} are spelt {shown(first)} and {shown(written)}.", "Keep one.")
        yield key, form, value


def table(rows: Rows, example: str = "") -> Form:
    """A table of these keys, in any spelling. In a key that ends in `_N`, the N stands for a number."""

    def form_of(written: str) -> tuple[str, Form]:
        key = spelling(written).replace("-", "_")
        if row := rows.get(key) or rows.get(re.sub(r"_[1-9]\d{0,2}$", "_N", key)):
            return key, row.form
        close = nearest(key, rows)
        hint = f"Did you mean {close!r}?" if close else f"Use one of: {', '.join(rows)}."
        homes = [name for name, row in rows.items() if any(key in inner for inner in row.form.tables)]
        if "turn" in homes:
            close, hint = None, "It belongs in the table `turn`."
        return key, _refused("unknown key.", hint)._replace(
            meant=(close, rows[close].form if close else None)
        )

    def read(given: Any) -> dict[str, Any]:
        def entries() -> Iterable[tuple[str, Form, Any]]:
            yield from _entries(given, "keys", form_of)
            for key, row in rows.items():
                if row.default is REQUIRED and spelling(key) not in map(spelling, given):
                    yield key, _refused("this key is missing."), None

        return _read_each(entries())

    return Form(f"a table, as in {example}" if example else "a table", read, tables=(rows,))


def named(kind: str, item: Form, example: str, most: int, key: Form | None = None) -> Form:
    """A table whose keys are the user's own names for things of this `kind`, and stay as written."""

    def form_of(name: str) -> tuple[str, Form]:
        form = key or NAME
        return name, item if fitting(form, [name]) else _refused(f"should be {form.wanted}.")

    def read(given: Any) -> dict[str, Any]:
        if isinstance(given, dict):
            _check_length(given, most)
        return _read_each(_entries(given, kind, form_of))

    return Form(f"a table, as in {example}", read, tables=item.tables)


def tables(item: Form, most: int, wanted: str, least: int = 0) -> Form:
    """A list of tables."""

    def read(given: Any) -> list[Any]:
        if not isinstance(given, list) or len(given) < least:
            raise Misfit
        _check_length(given, most)
        return list(_read_each((index, item, each) for index, each in enumerate(given)).values())

    return Form(wanted, read, lambda value: tuple(map(item.parse, value)), tables=item.tables)


def sifted(rows: Rows, given: dict[str, Any]) -> tuple[dict[str, Any], list[Fault]]:
    """What is sound in a file's tables, in its standard spelling, and the faults of the rest."""
    try:
        return dict(table(rows).read(given)), []
    except _Faults as found:
        return found.rest, found.faults


def checked(rows: Rows, given: dict[str, Any], source: str, text: str) -> dict[str, Any]:
    """The tables of the file `source` in their standard spelling, or a refusal that lists all their faults."""
    sound, faults = sifted(rows, given)
    if faults:
        raise refusal(located(faults, source, text), source)
    return sound


def checked_setting(name: str, row: Setting, value: Any) -> Any:
    """A setting's value as a file has it."""
    try:
        return _read_each([(name, row.form, value)])[name]
    except _Faults as found:
        if value is None:
            raise ExactRiskError(f"The setting {name} needs a value.") from None
        raise refusal(located(found.faults)) from None


def _is_name(name: Any) -> bool:
    tidy = isinstance(name, str) and name == " ".join(name.split()) and name.isprintable()
    return tidy and bool(re.fullmatch(r"[^\d\s].{0,59}", name))


TEXT = passing("a text", lambda value: isinstance(value, str))
NAME = passing(
    "a name of 1 to 60 printable characters that starts with neither a digit nor a space", _is_name
)
SET = names(TEXT, "a set of territories")
SWITCH = passing("true or false", lambda value: isinstance(value, bool))._replace(tries=(True, False))
SHARE = parsed_by('a share from 0 to 1, as 0.6, "3/5" or "60%"', lambda value: parse_chance(value, "it"))
COUNT = whole_number(1, MAX_DICE)
FROM_ZERO = whole_number(0, MAX_ARMY)
FROM_ONE = whole_number(1, MAX_ARMY)
# A file cannot write None. As a setting, it lifts a limit that the rules have.
LIFTED = passing("", lambda value: value is None)
