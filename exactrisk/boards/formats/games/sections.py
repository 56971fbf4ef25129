"""Files of lines under [headings], as Domination and Conquest write them."""

from __future__ import annotations

import re

from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.refusals import cut_off
from exactrisk.boards.formats.sheets import numbered_lines

Lines = list[tuple[int, str]]


def sections(text: str, source: str, needed: list[str]) -> dict[str, Lines]:
    """Each section's numbered lines, without blanks and comments. Those before any heading are under ""."""
    found: dict[str, Lines] = {"": []}
    lines = found[""]
    for number, line in numbered_lines(text, source):
        if heading := re.fullmatch(r"\[ *(\w+) *\][\s,]*(;.*)?", line):
            lines = found.setdefault(heading[1].lower(), [])
        elif line.strip(", \t") and not line.startswith((";", "//")):
            lines.append((number, line))
    for name in needed:
        if name not in found:
            raise cut_off(source, text, f"it has no [{name}] section")
    return found


def leave_sections(draft: Draft, parts: dict[str, Lines], read: list[str]) -> None:
    """Note the sections that are not `read`."""
    draft.leave({f"[{name}]": lines for name, lines in parts.items() if name}, [f"[{name}]" for name in read])
