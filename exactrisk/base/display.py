"""Summaries and tables as text, HTML and JSON values, without loading pandas."""

from __future__ import annotations

import math
import numbers
import re
import textwrap
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, chance_text, fraction_text, percent, to_float
from exactrisk.base.errors import unknown

AXES = ("attackers", "defenders")  # of a win table
SHOWN_ROWS = 60
_WIDTH = 100


class Chart(NamedTuple):
    """The columns that a plot draws, parted by spaces. In `y`, a bar starts a new panel."""

    x: str
    y: str
    by: str = ""

    @property
    def panels(self) -> list[list[str]]:
        """The columns of each panel."""
        return [panel.split() for panel in self.y.split("|")]

    def fits(self, columns: Iterable[str]) -> bool:
        """Whether a table has every column that is drawn."""
        return set(" ".join(self).replace("|", " ").split()) <= set(columns)


@dataclass(frozen=True)
class Table:
    """Rows of plain values. Columns named in `chances` print as percentages."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    chances: Sequence[str] = ()
    chart: Chart | None = None  # without one, a plot guesses
    is_excerpt: bool = False  # of its result's own table, which takes its place in an export

    def __post_init__(self) -> None:
        assert not self.chart or self.chart.fits(self.columns), (
            f"{self.chart} names a column that is not there."
        )

    def column(self, name: str) -> list[Any]:
        """One column's values."""
        if name not in self.columns:
            raise unknown("column", name, self.columns)
        place = self.columns.index(name)
        return [row[place] for row in self.rows]

    def records(self) -> list[dict[str, Any]]:
        """Each row's values by column name."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def named(self) -> Table:
        """The same table, with rows that can also be read by column, as `row.win`."""
        columns = tuple(self.columns)
        return replace(self, rows=[_row(columns, row) for row in self.rows])


def _row(columns: tuple[str, ...], values: Iterable[Any]) -> Any:
    return _row_type(columns)._make(values)


@lru_cache(maxsize=256)
def _row_type(columns: tuple[str, ...]) -> Any:
    names = [re.sub(r"\W+", "_", str(column)).strip("_") for column in columns]
    make: Any = namedtuple  # the fields are known only now, which a type checker cannot follow
    kind = make("Row", names, rename=True)
    kind.__reduce__ = lambda row: (_row, (columns, tuple(row)))  # the class has no home to be found in
    return kind


class Fact(NamedTuple):
    """A labelled value. A `chance` prints as a percentage."""

    label: str
    value: Any
    chance: bool = False


@dataclass(frozen=True)
class Summary:
    """A title, labelled facts, tables and notes. A plain (label, value) will do for a fact that is no chance."""

    title: str
    facts: Sequence[Any] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    opening: Sequence[str] = ()  # sentences that come before all else
    is_whole: bool = False  # its tables hold what the result's own does, in another form

    def __post_init__(self) -> None:
        object.__setattr__(self, "facts", [Fact(*fact) for fact in self.facts])


def in_words(items: Iterable[Any], joined_by: str = "and") -> str:
    """A list for a sentence, as in "0, 2 and 3"."""
    *first, last = list(map(str, items)) or [""]
    return f"{', '.join(first)} {joined_by} {last}" if first else last


def cell_text(value: Any, chance: bool = False) -> str:
    """One value as a table shows it."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction | float | int):
        if chance:
            return percent(value)
        if isinstance(value, float) and math.isinf(value):
            return str(value)
        number = Exact(value)
        if number.denominator == 1:
            return str(number)
        return format(number, ".3f" if abs(number) >= 0.01 else ".2e")
    if isinstance(value, list | tuple):
        return ", ".join(cell_text(item, chance) for item in value) or "none"
    # A name from a user's file must not steer the terminal.
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))


def _heading(column: str) -> str:
    return cell_text(column).replace("_", " ")


def not_used(about: Mapping[Any, Any]) -> list[str]:
    """The sentence that opens a result which had no use for some of the user's rules or board, if it had none."""
    unused = about.get("not_used")
    return [f"Not used: this answer takes no account of {cell_text(unused)}."] if unused else []


def assumptions(about: Mapping[str, Any]) -> list[str]:
    """The rest of a result's `about`, one line each."""
    return [
        f"Numbers: {'exact' if value else 'sampled' if about.get('sampled') else 'floats'}"
        if key == "exact"
        else f"{_heading(key).capitalize()}: {cell_text(value)}"
        for key, value in about.items()
        if key != "not_used" and (key != "sampled" or "exact" not in about)
    ]


class TextTable(NamedTuple):
    """A table as it is printed. `numeric` marks the columns that are set to the right."""

    title: str
    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    left_out: str = ""


class Page(NamedTuple):
    """A summary and its assumptions as plain text, which each format for readers escapes and sets."""

    title: str
    opening: list[str]
    facts: list[tuple[str, str]]
    tables: list[TextTable]
    notes: list[str]


def _text_table(table: Table, most: int | None, under: str = "") -> TextTable:
    rows, chances = table.rows[:most], [column in table.chances for column in table.columns]
    hidden = len(table.rows) - len(rows)
    return TextTable(
        "" if table.title == under else cell_text(table.title),
        list(map(_heading, table.columns)),
        [list(map(cell_text, row, chances)) for row in rows],
        [any(isinstance(row[i], numbers.Real) for row in rows) for i in range(len(chances))],
        f"... and {hidden:,} more rows: export the result to see them all" if hidden else "",
    )


def _fact_text(fact: Fact) -> str:
    is_chance = fact.chance and isinstance(fact.value, Fraction | float | int)
    return chance_text(fact.value) if is_chance else cell_text(fact.value)


def to_page(summary: Summary, about: Mapping[str, Any], most: int | None = SHOWN_ROWS) -> Page:
    """A summary as text, with the first `most` rows of each table."""
    return Page(
        cell_text(summary.title),
        [*not_used(about), *map(cell_text, summary.opening)],
        [(cell_text(fact.label), _fact_text(fact)) for fact in summary.facts],
        [_text_table(table, most, summary.title) for table in summary.tables],
        [*assumptions(about), *map(cell_text, summary.notes)],
    )


def _lines(table: TextTable) -> list[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, table.numeric, strict=True)
        ).rstrip()
        for row in rows
    ]
    return [*lines, table.left_out] if table.left_out else lines


def table_text(table: Table, most: int | None = SHOWN_ROWS) -> list[str]:
    """A table's lines, with numbers set to the right."""
    return _lines(_text_table(table, most))


def to_text(summary: Summary, about: Mapping[str, Any], most: int | None = SHOWN_ROWS) -> str:
    """A summary for a terminal."""
    page = to_page(summary, about, most)
    width = max((len(label) for label, _ in page.facts), default=0)
    blocks = [[page.title], *([textwrap.fill(text, _WIDTH)] for text in page.opening)]
    blocks.append([f"{label.ljust(width)}  {text}" for label, text in page.facts])
    for table in page.tables:
        if table.rows:
            title = [table.title] if table.title else []
            blocks.append(title + [f"  {line}" for line in _lines(table)])
    if page.notes:
        item = textwrap.TextWrapper(_WIDTH, initial_indent="  - ", subsequent_indent="    ")
        blocks.append(["Assumptions", *map(item.fill, page.notes)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def table_html(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    look: str,
    cell_look: Callable[[int | None, int], str] = lambda row, column: "",
    *,
    labelled: bool = False,
) -> str:
    """A table with every cell escaped. If it is `labelled`, each row starts with a heading.

    `look` has the table's attributes, and `cell_look` gives those of a cell. The header's row is None.
    """

    def line(cells: Sequence[str], row: int | None) -> str:
        parts = []
        for column, text in enumerate(cells):
            tag = "th" if row is None or (labelled and column == 0) else "td"
            parts.append(f"<{tag}{cell_look(row, column)}>{escape(text)}</{tag}>")
        return f"<tr>{''.join(parts)}</tr>"

    body = "\n".join(line(cells, row) for row, cells in enumerate(rows))
    if header:
        body = f"<thead>{line(header, None)}</thead><tbody>{body}</tbody>"
    return f"<table {look}>{body}</table>"


def to_html(summary: Summary, about: Mapping[str, Any], most: int | None = SHOWN_ROWS) -> str:
    """A summary for a notebook. Every name is escaped, and none is read as TeX."""
    page, flush = to_page(summary, about, most), 'style="margin-left:0"'
    parts = [f"<p><strong>{escape(page.title)}</strong></p>"]
    parts += [f"<p>{escape(text)}</p>" for text in page.opening]
    if page.facts:
        left = ' style="text-align:left;overflow-wrap:anywhere"'
        parts.append(table_html((), page.facts, flush, lambda row, column: left, labelled=True))
    for table in page.tables:
        if not table.rows:
            continue
        if table.title:
            parts.append(f"<p><em>{escape(table.title)}</em></p>")
        parts.append(table_html(table.header, table.rows, flush))
        if table.left_out:
            parts.append(f"<p>{table.left_out}</p>")
    if page.notes:
        items = "".join(f"<li>{escape(note)}</li>" for note in page.notes)
        parts.append(f'<ul style="font-size:smaller">{items}</ul>')
    return f'<div class="exactrisk tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def json_value(value: Any) -> Any:
    """One value in JSON's own types."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Fraction | float):
        return to_float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return json_fields(value)
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    return value.item() if hasattr(value, "item") else str(value)


def quotient_text(value: Fraction) -> str:
    """`p/q`, even for a whole number, so that no reader takes it for a number."""
    return f"{fraction_text(value.numerator)}/{fraction_text(value.denominator)}"


def json_fields(fields: Mapping[Any, Any], chances: Sequence[str] = ()) -> dict[str, Any]:
    """Named values for JSON: a fraction is a number, with `p/q` beside it under `<key>_exact`.

    Each of the `chances` has that key even if it is a float, so that a program can always read it.
    """
    plain: dict[str, Any] = {}
    for key, value in fields.items():
        plain[str(key)] = json_value(value)
        if isinstance(value, Fraction):
            plain[f"{key}_exact"] = quotient_text(value)
        elif key in chances:
            plain[f"{key}_exact"] = None
    return plain
