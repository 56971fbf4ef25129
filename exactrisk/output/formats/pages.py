"""What a reader sees in Markdown, LaTeX, HTML and PDF: the whole result as a `Page`."""

from __future__ import annotations

from typing import Any

from exactrisk.base.chance import percent
from exactrisk.base.display import (
    Fact,
    Page,
    Summary,
    Table,
    TextTable,
    assumptions,
    cell_text,
    not_used,
    to_page,
)
from exactrisk.output.formats.contents import Contents, Grid, is_number, plain, refuse_over

MAX_CELLS = 250_000
# Orange through white to blue: safe for the colour-blind, and light enough for black text.
SCALE = ("#f1a340", "#f7f7f7", "#67a9cf")


def shade(chance: Any) -> str:
    """A chance's colour on the scale."""
    position = 2 * float(chance)
    low, high = SCALE[:2] if position < 1 else SCALE[1:]
    share = position if position < 1 else position - 1
    mixed = (int(low[i : i + 2], 16) * (1 - share) + int(high[i : i + 2], 16) * share for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)


def _plain(value: Any, chance: bool = False) -> Any:
    """A value for a page, on which yes and no are words, and nothing is rounded up to certainty."""
    value = value if isinstance(value, list | tuple) else plain(value)
    # A user's own column may hold chances without saying so.
    if not chance and is_number(value) and 0.999 < value < 1 and cell_text(value) == "1.000":
        return ">0.999"
    return cell_text(value) if isinstance(value, bool) else value


def _plain_table(table: Table) -> Table:
    chances = [name in table.chances for name in table.columns]
    rows = [list(map(_plain, row, chances)) for row in table.rows]
    return Table(plain(table.title), list(map(plain, table.columns)), rows, table.chances)


def _grid_page(contents: Contents, grid: Grid, places: int) -> Page:
    def text(value: Any, chance: bool = False) -> str:
        return percent(value, places) if chance and plain(value) is not None else cell_text(_plain(value))

    caption = f"{grid.down.capitalize()} are down the side, and {grid.across} across the top."
    if grid.is_chance and "chance" not in contents.title:
        caption += " Each cell is the attacker's chance to win."
    rows = [
        [text(label), *(text(cell, grid.is_chance) for cell in cells.tolist())]
        for label, cells in zip(grid.rows, grid.cells, strict=True)
    ]
    numeric = [all(map(is_number, grid.rows)), *[True] * len(grid.columns)]
    table = TextTable("", [grid.corner, *map(text, grid.columns)], rows, numeric)
    return Page(
        text(contents.title), [*not_used(contents.about), caption], [], [table], assumptions(contents.about)
    )


def page_of(contents: Contents, form: str, most: int = MAX_CELLS, places: int = 1) -> Page:
    """The page for `contents`, unless it has more cells than `form` holds."""
    whole = contents.table
    refuse_over(contents.length * len(whole.columns), most, "cells", form, ".csv or .parquet")
    if contents.grid:
        return _grid_page(contents, contents.grid, places)
    summary = Summary(whole.title, tables=[whole]) if contents.result is None else contents.result.summary
    tables = [whole if table.is_excerpt else table for table in summary.tables]
    seen = [[fact[:2] for fact in summary.facts], *(list(table.rows) for table in tables)]
    if not (summary.is_whole or list(whole.rows) in seen or whole.title in [table.title for table in tables]):
        tables.append(whole)
    shown = Summary(
        plain(summary.title),
        [Fact(plain(label), _plain(value, chance), chance) for label, value, chance in summary.facts],
        [_plain_table(table) for table in tables if table.columns and (table.rows or not summary.facts)],
        list(map(plain, summary.notes)),
        opening=list(map(plain, summary.opening)),
    )
    return to_page(shown, contents.about, None)
