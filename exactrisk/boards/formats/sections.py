"""Files of lines under [headings], as Domination and Conquest write them."""

from __future__ import annotations

import re

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards import limits

Lines = list[tuple[int, str]]


def sections(text: str, source: str, needed: list[str]) -> dict[str, Lines]:
    """Each section's numbered lines, without blanks and comments. Those before any heading are under ""."""
    limits.check_count(text.count("\n"), limits.ROWS, "lines", source)
    found: dict[str, Lines] = {"": []}
    lines = found[""]
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if heading := re.fullmatch(r"\[ *(\w+) *\][\s,]*(;.*)?", line):
            lines = found.setdefault(heading[1].lower(), [])
        elif line.strip(", \t") and not line.startswith((";", "//")):
            lines.append((number, line))
    for name in needed:
        if name not in found:
            raise cut_off(source, text, f"it has no [{name}] section")
    return found


def cut_off(source: str, text: str, sign: str) -> ExactRiskError:
    """The error for a file that stops early."""
    last = text.rstrip().count("\n") + 1
    return ExactRiskError(f"{source}, line {last}: the file seems cut off: {sign}.", "Get the whole file.")
