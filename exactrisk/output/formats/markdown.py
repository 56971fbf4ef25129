"""Markdown, with pipe tables."""

from __future__ import annotations

import re
from pathlib import Path

from tabulate import tabulate

from exactrisk.base.display import TextTable
from exactrisk.base.file_kinds import MARK
from exactrisk.output.formats.contents import Contents
from exactrisk.output.formats.pages import page_of

_MARKUP = re.compile(r"[\\`*_\[\]|~$#]|:(?=//)|(?<=www)\.|^[-+](?=[-+ ]|$)|^>(?![\d.]+%?$)|(?<=^\d)[.)](?= )")


def escape(text: str) -> str:
    r"""Text that no Markdown reader takes for markup.

    >>> print(escape("<b>*a*|b"), escape("<0.1%"))
    &lt;b>\*a\*\|b <0.1%
    """
    text = re.sub(r"<(?!0\.0*1%)", "&lt;", text.replace("&", "&amp;"))
    return _MARKUP.sub(r"\\\g<0>", text)


def _table(table: TextTable) -> str:
    return tabulate(
        [list(map(escape, row)) for row in table.rows],
        list(map(escape, table.header)),
        tablefmt="pipe",
        colalign=["right" if right else "left" for right in table.numeric] if table.rows else None,
        disable_numparse=bool(table.rows),
    )


def write(contents: Contents, path: Path) -> None:
    """Write the page."""
    page = page_of(contents, "a Markdown export")
    parts = [f"# {escape(page.title)}", f"<!-- {MARK} -->", *map(escape, page.opening)]
    parts.append("\n".join(f"- {escape(label)}: {escape(text)}" for label, text in page.facts))
    for table in page.tables:
        parts += [table.title and f"## {escape(table.title)}", _table(table)]
    if page.notes:
        parts += ["## Assumptions", "\n".join(f"- {escape(note)}" for note in page.notes)]
    path.write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8", newline="")
