"""Summaries and tables as text, HTML and JSON values, without loading pandas."""

from __future__ import annotations

import math
import numbers
import re
import textwrap
from collections import namedtuple
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, chance_text, fraction_text, percent, to_float

SHOWN_ROWS = 60
_WIDTH = 100


class View(NamedTuple):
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
    view: View | None = None  # without one, a plot guesses

    def __post_init__(self) -> None:
        assert not self.view or self.view.fits(self.columns), f"{self.view} names a column that is not there."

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
    chances: Sequence[str] = ()  # TRANSITION: this goes, since a `Fact` says whether it is a chance
    opening: Sequence[str] = ()  # sentences that come before all else

    def __post_init__(self) -> None:
        facts = [
            Fact(*fact) if len(fact) > 2 else Fact(fact[0], fact[1], fact[0] in self.chances)
            for fact in self.facts
        ]
        object.__setattr__(self, "facts", facts)


def in_words(items: Iterable[Any], joined_by: str = "and") -> str:
    """A list for a sentence, as in "0, 2 and 3"."""
    *first, last = map(str, items)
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


def _cells(table: Table, most: int | None) -> list[list[str]]:
    chances = [column in table.chances for column in table.columns]
    return [list(map(cell_text, row, chances)) for row in table.rows[:most]]


def _left_out(table: Table, most: int | None) -> list[str]:
    hidden = 0 if most is None else len(table.rows) - most
    return [f"... and {hidden:,} more rows: export the result to see them all"] if hidden > 0 else []


def _heading(column: str) -> str:
    return cell_text(column).replace("_", " ")


def table_text(table: Table, most: int | None = SHOWN_ROWS) -> list[str]:
    """A table's lines, with numbers set to the right."""
    rows = [list(map(_heading, table.columns)), *_cells(table, most)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    numeric = [
        any(isinstance(row[i], numbers.Real) for row in table.rows[:SHOWN_ROWS]) for i in range(len(widths))
    ]
    lines = [
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in rows
    ]
    return lines + _left_out(table, most)


def _facts(summary: Summary) -> list[tuple[str, str]]:
    return [
        (cell_text(label), chance_text(value) if chance and value is not None else cell_text(value))
        for label, value, chance in summary.facts
    ]


def assumptions(about: Mapping[str, Any]) -> list[str]:
    """A result's `about`, one line each."""
    return [
        f"Numbers: {'exact' if value else 'sampled' if about.get('sampled') else 'floats'}"
        if key == "exact"
        else f"{_heading(key).capitalize()}: {cell_text(value)}"
        for key, value in about.items()
        if key != "sampled" or "exact" not in about
    ]


def to_text(summary: Summary, about: Mapping[str, Any], most: int | None = SHOWN_ROWS) -> str:
    """A summary for a terminal."""
    facts = _facts(summary)
    width = max((len(label) for label, _ in facts), default=0)
    opening = [[textwrap.fill(cell_text(text), _WIDTH)] for text in summary.opening]
    blocks = [
        [cell_text(summary.title)],
        *opening,
        [f"{label.ljust(width)}  {text}" for label, text in facts],
    ]
    for table in summary.tables:
        if table.rows:
            title = [cell_text(table.title)] if table.title != summary.title else []
            blocks.append(title + [f"  {line}" for line in table_text(table, most)])
    if notes := [*assumptions(about), *map(cell_text, summary.notes)]:
        wrapped = [
            textwrap.fill(note, _WIDTH, initial_indent="  - ", subsequent_indent="    ") for note in notes
        ]
        blocks.append(["Assumptions", *wrapped])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _row_html(cells: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def to_html(summary: Summary, about: Mapping[str, Any], most: int | None = SHOWN_ROWS) -> str:
    """A summary for a notebook. Every name is escaped, and none is read as TeX."""
    parts = [f"<p><strong>{escape(cell_text(summary.title))}</strong></p>"]
    parts += [f"<p>{escape(cell_text(text))}</p>" for text in summary.opening]
    if summary.facts:
        left = 'style="text-align:left;overflow-wrap:anywhere"'
        rows = (
            f"<tr><th {left}>{escape(k)}</th><td {left}>{escape(v)}</td></tr>" for k, v in _facts(summary)
        )
        parts.append(f'<table style="margin-left:0">{"".join(rows)}</table>')
    for table in summary.tables:
        if not table.rows:
            continue
        if table.title != summary.title:
            parts.append(f"<p><em>{escape(cell_text(table.title))}</em></p>")
        head = _row_html(list(map(_heading, table.columns)), "th")
        body = "".join(_row_html(row, "td") for row in _cells(table, most))
        parts.append(f'<table style="margin-left:0"><thead>{head}</thead><tbody>{body}</tbody></table>')
        parts += [f"<p>{line}</p>" for line in _left_out(table, most)]
    if notes := [*assumptions(about), *map(cell_text, summary.notes)]:
        parts.append(f'<ul style="font-size:smaller">{"".join(f"<li>{escape(n)}</li>" for n in notes)}</ul>')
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
