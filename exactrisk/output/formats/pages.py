"""What a reader sees in Markdown, LaTeX, HTML and PDF: every value as text, ready to be escaped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import chance_text, percent
from exactrisk.base.display import Summary, Table, assumptions, cell_text
from exactrisk.output.formats.contents import Contents, Grid, is_number, plain, refuse_over

MAX_CELLS = 250_000
# Orange through white to blue: safe for the colour-blind, and light enough for black text.
SCALE = ("#f1a340", "#f7f7f7", "#67a9cf")


@dataclass(frozen=True)
class Block:
    """One table as text. `numeric` marks the columns that are set to the right."""

    title: str
    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]


@dataclass(frozen=True)
class Page:
    """A title, a line that says how to read a grid, labelled facts, tables and assumptions."""

    title: str
    caption: str
    facts: list[tuple[str, str]]
    blocks: list[Block]
    notes: list[str]
    opening: Sequence[str] = ()


def shade(chance: Any) -> str:
    """A chance's colour on the scale."""
    position = 2 * float(chance)
    low, high = SCALE[:2] if position < 1 else SCALE[1:]
    share = position if position < 1 else position - 1
    mixed = (int(low[i : i + 2], 16) * (1 - share) + int(high[i : i + 2], 16) * share for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)


def _text(value: Any, chance: bool = False) -> str:
    value = value if isinstance(value, list | tuple) else plain(value)
    text = cell_text(value, chance)
    # A user's own column may hold chances without saying so.
    return ">0.999" if text == "1.000" and is_number(value) and value < 1 else text


def _block(table: Table, title: str) -> Block:
    chances = [name in table.chances for name in table.columns]
    numeric = [any(is_number(plain(row[i])) for row in table.rows) for i in range(len(chances))]
    return Block(
        "" if table.title == title else _text(table.title),
        [_text(name).replace("_", " ") for name in table.columns],
        [list(map(_text, row, chances)) for row in table.rows],
        numeric,
    )


def _grid_block(grid: Grid, places: int) -> Block:
    def text(cell: Any) -> str:
        return percent(cell, places) if grid.is_chance and plain(cell) is not None else _text(cell)

    rows = [
        [_text(label), *map(text, cells.tolist())] for label, cells in zip(grid.rows, grid.cells, strict=True)
    ]
    numeric = [all(map(is_number, grid.rows)), *[True] * len(grid.columns)]
    return Block("", [grid.corner, *map(_text, grid.columns)], rows, numeric)


def _summary(contents: Contents) -> tuple[Summary, Sequence[Table]]:
    """The summary, and its tables followed by the whole result if they show only a part of it."""
    if contents.result is None:
        rows = list(zip(*contents.columns.values(), strict=True))
        return Summary(contents.title), [
            Table(contents.title, list(contents.columns), rows, contents.chances)
        ]
    summary, whole = contents.result.summary, contents.result.table
    seen = [[fact[:2] for fact in summary.facts], *(list(table.rows) for table in summary.tables)]
    return summary, [*summary.tables, *([] if list(whole.rows) in seen else [whole])]


def page_of(contents: Contents, form: str, most: int = MAX_CELLS, places: int = 1) -> Page:
    """The page for `contents`, unless it has more cells than `form` holds."""
    grid = contents.grid
    refuse_over(contents.length * (len(contents.columns) or 1), most, "cells", form, ".csv or .parquet")
    notes = assumptions(contents.about)
    if grid:
        caption = f"{grid.down.capitalize()} are down the side, and {grid.across} across the top."
        if grid.is_chance and "chance" not in contents.title:
            caption += " Each cell is the attacker's chance to win."
        return Page(_text(contents.title), caption, [], [_grid_block(grid, places)], notes)
    summary, tables = _summary(contents)
    facts = [
        (
            _text(label),
            chance_text(value) if chance and isinstance(value, Fraction | float | int) else _text(value),
        )
        for label, value, chance in summary.facts
    ]
    shown = [_block(table, summary.title) for table in tables if table.columns and (table.rows or not facts)]
    notes += map(_text, summary.notes)
    return Page(_text(summary.title), "", facts, shown, notes, list(map(_text, summary.opening)))
