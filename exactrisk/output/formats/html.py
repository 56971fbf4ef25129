"""HTML: one page with its pictures, which loads nothing."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from exactrisk.base.display import TextTable, table_html
from exactrisk.base.errors import ExactRiskError
from exactrisk.output.formats.contents import Contents, Grid, plain
from exactrisk.output.formats.pages import page_of, shade

# In letters: a printed line, a cell's margins, and the longest word that is kept whole.
_PAPER, _CELL, _MOST_WORD = 100, 2, 24
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.4 system-ui, sans-serif; margin: 1em 1.5em; color: #111; background: #fff }
h1 { font-size: 1.4em; margin: 0 0 .4em } h2 { font-size: 1.1em; margin-top: 1.4em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; print-color-adjust: exact }
th, td { padding: .15em .6em; text-align: left; border-bottom: 1px solid #ddd }
thead th { position: sticky; top: 0; background: #eee }
.number, .grid td { text-align: right }
h1, li, .facts td { overflow-wrap: anywhere } .facts { margin-bottom: 1em }
img { max-width: 100%; height: auto } .printed { display: none }
.scroll { overflow: auto; max-height: 90vh }
.grid { font-size: 12px } .grid td, .grid th { padding: .2em .35em; border: 1px solid #fff }
@media screen {
  .scroll tr > :first-child { position: sticky; left: 0; background: #f6f6f6 }
  .scroll thead th { z-index: 1 } .scroll thead tr > :first-child { z-index: 2; background: #eee }
  .list .chance { position: sticky; right: 0; background: #f6f6f6 } .list th.chance { background: #eee }
}
@media screen and (max-width: 600px) {
  body { margin: .6em; font-size: 13px } th, td { padding: .15em .35em }
  .facts th, .facts td { display: block; padding: 0 } .facts th { border: 0; padding-top: .4em }
  .list tr > :first-child, .list .chance { max-width: 34vw; overflow-wrap: break-word }
}
@media print {
  body { margin: 0; font-size: 12px } .list, .grid { font-size: 10px }
  thead th { position: static } tr, img, .map { break-inside: avoid } h2, .printed p { break-after: avoid }
  .map { max-height: 17cm }
  .long td, .long th { overflow-wrap: anywhere }
  .scroll { overflow: visible; max-height: none } .wide { display: none } .printed { display: block }
}
</style>"""


def _columns(table: TextTable, grid: Grid | None, shown: list[int]) -> str:
    """Some of a table's columns."""
    marks = [' class="number"' if right else "" for right in table.numeric]
    # On a phone the row's label and its verdict, or else its last chance, stay in view as the rest scrolls.
    chances = [i for i, cell in enumerate(table.rows[0] if table.rows else ()) if i and cell.endswith("%")]
    if "verdict" in table.header[1:]:
        marks[table.header.index("verdict")] = ' class="chance"'
    elif chances and not grid:
        marks[chances[-1]] = ' class="number chance"'

    def look(row: int | None, place: int) -> str:
        column = shown[place]
        if row is None:
            return f' scope="col"{marks[column]}'
        if not grid:
            return marks[column]
        if column == 0:
            return f' scope="row"{marks[0]}'
        value = plain(grid.cells[row, column - 1])
        return f' style="background:{shade(value)}"' if grid.is_chance and value is not None else ""

    header, *rows = ([row[column] for column in shown] for row in (table.header, *table.rows))
    return table_html(header, rows, 'class="grid"' if grid else 'class="list"', look, labelled=bool(grid))


def _parts(longest: list[int]) -> list[list[int]]:
    """The columns in groups that fit across paper, by their `longest` words. Each group starts with the first."""
    widths = [min(each, _MOST_WORD) + _CELL for each in longest]
    parts = [[0]]
    for column, width in enumerate(widths[1:], 1):
        if sum(widths[each] for each in parts[-1]) + width > _PAPER:
            parts.append([0])
        parts[-1].append(column)
    return parts


def _table(table: TextTable, grid: Grid | None) -> str:
    """A table that scrolls on a screen. Paper cannot, so there a wide one is set in parts."""
    columns = zip(table.header, *table.rows, strict=True)
    longest = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    whole, parts = _columns(table, grid, list(range(len(longest)))), _parts(longest)
    long = " long" * (max(longest) > _MOST_WORD)
    if len(parts) == 1:
        return f'<div class="scroll{long}">{whole}</div>'
    printed = (
        f"<p>Part {n} of {len(parts)}</p>{_columns(table, grid, part)}" for n, part in enumerate(parts, 1)
    )
    return f'<div class="scroll wide">{whole}</div><div class="printed{long}">{"".join(printed)}</div>'


def _pictures(result: Any) -> Iterator[str]:
    """Its map if it has one, and its charts."""
    from exactrisk.output import plots
    from exactrisk.output.exporting import save_figure
    from exactrisk.output.maps import page, scene

    if drawn := scene.scene_of(result):
        yield page.embedded(drawn, "clamp(420px, 100dvh - 80px, 900px)")
    try:
        charts = plots.for_a_page(result, has_map=bool(drawn))
    except ExactRiskError:  # its table has no form that a chart can take
        return
    for title, figure in charts:
        save_figure(figure, data := io.BytesIO(), "svg")
        source = f"data:image/svg+xml;base64,{base64.b64encode(data.getvalue()).decode()}"
        yield f'<img alt="A chart: {escape(title)}" src="{source}">'


def write(contents: Contents, path: Path) -> None:
    """Write the page."""
    pictures = [] if contents.source is None else list(_pictures(contents.source))
    page = page_of(contents, "an HTML export")
    parts = [_HEAD, f"<title>{escape(page.title)}</title>", f"<h1>{escape(page.title)}</h1>"]
    parts += [f"<p>{escape(text)}</p>" for text in page.opening]
    scopes = (' scope="row"', "")
    facts = (
        table_html((), page.facts, 'class="facts"', lambda _, i: scopes[i], labelled=True)
        if page.facts
        else ""
    )
    # A replay fills the window, so it goes where no scrolling is needed to use it.
    parts += [*pictures, facts] if "game" in contents.about else [facts, *pictures]
    for table in page.tables:
        parts += [table.title and f"<h2>{escape(table.title)}</h2>", _table(table, contents.grid)]
    if page.notes:
        items = [f"<li>{escape(note)}</li>" for note in page.notes]
        parts += ["<h2>Assumptions</h2>", "<ul>", *items, "</ul>"]
    path.write_text("\n".join(filter(None, parts)) + "\n</html>\n", encoding="utf-8", newline="")
