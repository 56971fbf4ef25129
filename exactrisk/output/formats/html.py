"""HTML: one page that loads nothing and runs nothing."""

from __future__ import annotations

from html import escape
from pathlib import Path

from exactrisk.base.display import TextTable, table_html
from exactrisk.output.formats.contents import Contents, Grid, plain
from exactrisk.output.formats.pages import page_of, shade

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.4 system-ui, sans-serif; margin: 1.5em; color: #111; background: #fff }
h1 { font-size: 1.4em } h2 { font-size: 1.1em; margin-top: 1.4em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; print-color-adjust: exact }
th, td { padding: .15em .6em; text-align: left; border-bottom: 1px solid #ddd }
thead th { position: sticky; top: 0; background: #eee }
.number, .grid td { text-align: right }
h1, li, .facts td { overflow-wrap: anywhere } .facts { margin-bottom: 1em }
img, svg { max-width: 100%; height: auto }
.scroll { overflow: auto; max-height: 90vh }
.scroll tr > :first-child { position: sticky; left: 0; background: #f6f6f6 }
.scroll thead th { z-index: 1 } .scroll thead tr > :first-child { z-index: 2; background: #eee }
.grid { font-size: 12px } .grid td, .grid th { padding: .2em .35em; border: 1px solid #fff }
@media (max-width: 600px) {
  body { margin: .6em; font-size: 13px } th, td { padding: .15em .35em }
  .facts th, .facts td { display: block; padding: 0 } .facts th { border: 0; padding-top: .4em }
  .list tr > :first-child { max-width: 38vw; overflow-wrap: break-word }
  .list .chance { position: sticky; right: 0; background: #f6f6f6 } .list th.chance { background: #eee }
}
</style>"""


def _table(table: TextTable, grid: Grid | None) -> str:
    marks = [' class="number"' if right else "" for right in table.numeric]
    # On a phone the row's label and its last chance stay in view, and the columns between them scroll.
    chances = [i for i, cell in enumerate(table.rows[0] if table.rows else ()) if i and cell.endswith("%")]
    if chances and not grid:
        marks[chances[-1]] = ' class="number chance"'

    def look(row: int | None, column: int) -> str:
        if row is None:
            return f' scope="col"{marks[column]}'
        if not grid:
            return marks[column]
        if column == 0:
            return f' scope="row"{marks[0]}'
        value = plain(grid.cells[row, column - 1])
        return f' style="background:{shade(value)}"' if grid.is_chance and value is not None else ""

    kind = 'class="grid"' if grid else 'class="list"'
    return (
        f'<div class="scroll">{table_html(table.header, table.rows, kind, look, labelled=bool(grid))}</div>'
    )


def write(contents: Contents, path: Path) -> None:
    """Write the page."""
    page = page_of(contents, "an HTML export")
    parts = [_HEAD, f"<title>{escape(page.title)}</title>", f"<h1>{escape(page.title)}</h1>"]
    parts += [f"<p>{escape(text)}</p>" for text in page.opening]
    if page.facts:
        scopes = (' scope="row"', "")
        parts.append(table_html((), page.facts, 'class="facts"', lambda _, i: scopes[i], labelled=True))
    for table in page.tables:
        parts += [table.title and f"<h2>{escape(table.title)}</h2>", _table(table, contents.grid)]
    if page.notes:
        items = [f"<li>{escape(note)}</li>" for note in page.notes]
        parts += ["<h2>Assumptions</h2>", "<ul>", *items, "</ul>"]
    path.write_text("\n".join(filter(None, parts)) + "\n</html>\n", encoding="utf-8", newline="")
