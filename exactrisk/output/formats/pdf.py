"""PDF: a win table as a one-page odds card, and any other result as a short document."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from exactrisk.base.display import Page, TextTable
from exactrisk.output.formats.contents import Contents, Grid, plain, refuse_over
from exactrisk.output.formats.pages import page_of, shade
from exactrisk.output.typesetting import compile_pdf, string, text

MAX_CARD_SIDE, MAX_COLUMNS, MAX_CELLS = 50, 24, 30_000
_DECIMALS_UP_TO = 15  # columns of a card; past that, whole percentages read better
_STYLE = """
#set text(size: 10pt, number-width: "tabular")
#show heading.where(level: 1): set text(size: 16pt)
#show heading.where(level: 2): set text(size: 11pt)
"""
# The grid is set at its natural size, then scaled into the space that the text leaves.
GRID_TOOLS = """
#let turn(body) = rotate(-90deg, reflow: true, body)
#let factor(body, space) = {
  let natural = measure(body)
  calc.min(space.width / natural.width, space.height / natural.height, 1.8)
}
#let scaled(body, space) = align(
  center, scale(factor(body, space) * 100%, reflow: true, box(width: measure(body).width, body)),
)
#let fit(body) = block(height: 1fr, width: 100%, layout(space => scaled(body, space)))
"""


def _strings(cells: Iterable[str]) -> str:
    return "".join(f"{string(cell)}, " for cell in cells)


def _card_cell(grid: Grid, row: int, column: int, label: str) -> str:
    value = plain(grid.cells[row, column])
    if not grid.is_chance or value is None:
        return string(label)

    def favoured(r: int, c: int) -> bool:
        chance = plain(grid.cells[r, c]) if min(r, c) >= 0 else None
        return (value if chance is None else chance) >= 0.5

    here = favoured(row, column)
    beside = {"top": favoured(row - 1, column), "left": favoured(row, column - 1)}
    edges = ", ".join(f"{side}: 1.3pt + black" for side, there in beside.items() if there != here)
    stroke = f"stroke: ({edges}), " if edges else ""
    return f'table.cell(fill: rgb("{shade(value)}"), {stroke}{string(label.removesuffix("%"))})'


def odds_table(table: TextTable, grid: Grid, tight: bool = False) -> str:
    """A shaded grid with its break-even line, in Typst's code mode. It needs `GRID_TOOLS`.

    `tight` grids stand side by side, so their cells are small and all of one width.
    """
    spare, inset = (0.2, 3) if tight else (0.5, 5.5)
    turned = max(map(len, table.header[1:])) > 6
    heads = [f"strong({string(label)})" for label in table.header[1:]]
    cells = [
        f"table.cell(rowspan: 2, colspan: 2)[], table.cell(colspan: {len(heads)}, "
        f"strong({string(grid.across.capitalize())}))",
        *(f"table.cell(align: bottom + center, turn({head}))" if turned else head for head in heads),
        f"table.cell(rowspan: {len(table.rows)}, inset: 5pt, turn(strong({string(grid.down.capitalize())})))",
    ]
    for i, row in enumerate(table.rows):
        cells.append(f"table.cell(align: right + horizon, strong({string(row[0])}))")
        cells += [_card_cell(grid, i, j, label) for j, label in enumerate(row[1:])]
    longest = max(len(label.removesuffix("%")) for row in table.rows for label in row[1:])
    width = 0.55 * (max(longest, len(">99")) if tight else longest) + spare
    width = max(width, 0 if turned else 0.55 * max(map(len, table.header[1:])) + spare, 6 / len(heads))
    return f"""table(
  columns: (auto, auto) + ({width:.2f}em,) * {len(heads)},
  align: center + horizon, inset: (x: 2pt, y: {inset}pt), stroke: 0.4pt + white,
  {", ".join(cells)}
)"""


def _card(page: Page, grid: Grid) -> str:
    (table,) = page.tables
    key = " Chances are in per cent, and the black line is break-even." if grid.is_chance else ""
    wide = len(grid.columns) > max(1.5 * len(table.rows), 10)
    return f"""
#set page(paper: "a4", flipped: {str(wide).lower()}, margin: 12mm)
{GRID_TOOLS}
= {text(page.title)}
{text(" ".join(page.opening) + key)}
#text(size: 8.5pt)[{_notes(page)}]
#fit({odds_table(table, grid)})"""


def _notes(page: Page) -> str:
    return f"#list({_strings(page.notes)})" if page.notes else ""


def _breakable(fact: str) -> str:
    """A long fraction may run over several lines."""
    return re.sub(r"\d{40}(?=\d)", "\\g<0>\u200b", fact)


def text_table(table: TextTable) -> str:
    """A striped table under its title, in Typst's markup."""
    rows = "\n".join(_strings(row) for row in table.rows)
    return f"""
{table.title and f"== {text(table.title)}"}
#table(
  columns: {len(table.header)}, stroke: none, inset: (x: 0.5em, y: 0.35em),
  align: ({"".join("right, " if right else "left, " for right in table.numeric)}),
  fill: (_, y) => if y == 0 {{ luma(225) }} else if calc.even(y) {{ luma(246) }},
  table.header(..({_strings(table.header)}).map(strong)),
  {rows}
)"""


def _document(page: Page) -> str:
    columns = max((len(table.header) for table in page.tables), default=0)
    refuse_over(columns, MAX_COLUMNS, "columns", "a PDF page", ".xlsx or .html")
    facts = "".join(f"strong({string(label)}), {string(_breakable(fact))}, " for label, fact in page.facts)
    return f"""
#set page(paper: "a4", flipped: {str(columns > 8).lower()}, margin: 18mm, numbering: "1")
#show table: set text(size: {min(10, 130 / max(columns, 1)):.1f}pt)
= {text(page.title)}
{"".join(f"#par({string(sentences)})" for sentences in page.opening)}
#grid(columns: 2, column-gutter: 1em, row-gutter: 0.7em, {facts})
#text(size: 8.5pt)[{_notes(page)}]
{"".join(map(text_table, page.tables))}"""


def write(contents: Contents, path: Path) -> None:
    """Write the card or the document."""
    if grid := contents.grid:
        for labels, what in ((grid.rows, "rows"), (grid.columns, "columns")):
            refuse_over(len(labels), MAX_CARD_SIDE, what, "a one-page odds card", ".xlsx or .html")
        page = page_of(contents, "a PDF", places=1 if len(grid.columns) <= _DECIMALS_UP_TO else 0)
        body = _card(page, grid)
    else:
        page = page_of(contents, "a PDF", MAX_CELLS)
        body = _document(page)
    path.write_bytes(compile_pdf(f"#set document(title: {string(page.title)})\n{_STYLE}{body}"))
