"""CSV cells as values, in whichever way a spreadsheet or its language has spelt them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.output.formats.tidy import EXACT

_FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")
_TRUTH = {"true": True, "wahr": True, "vrai": True, "verdadero": True, "vero": True}
_TRUTH |= {"false": False, "falsch": False, "faux": False, "falso": False}
_MISSING = ("nan", "n/a", "na", "null", "#n/a")
_NUMBER = re.compile(r"([-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?|inf))\s*(%?)")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3})*")
_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}[,.][0-9]{3}")


def guarded(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """The inverse of `guarded`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _ascii(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("\u2212", "-")


def _proves(cells: set[str], mark: str) -> bool:
    """Whether a column's numbers show that `mark` is the decimal mark."""
    proof = re.compile(rf"[-+]?(0[{mark}]\d+|\d+[{mark}](\d\d?|\d{{4,}}))([eE][-+]?\d+)?\s*%?")
    return any(map(proof.fullmatch, cells))


def _decimal_marks(distinct: dict[str, set[str]], delimiter: str) -> dict[str, str | None]:
    """Each column's own, if its numbers show one, or else the one that the rest of the file agrees on."""
    own = {name: next((m for m in ".," if _proves(cells, m)), None) for name, cells in distinct.items()}
    found = set(own.values()) - {None}
    usual = found.pop() if len(found) == 1 else "." if delimiter == "," else None
    return {name: mark or usual for name, mark in own.items()}


def _value(cell: str, mark: str) -> Any:
    if not cell:
        return None
    if cell.lower() in _TRUTH:
        return _TRUTH[cell.lower()]
    digits = _ascii(cell)
    if (grouped := _GROUPED.fullmatch(digits)) and grouped[1] != mark:
        digits = digits.replace(grouped[1], "")
    found = _NUMBER.fullmatch(digits.replace(mark, ".")) if len(cell) < 400 else None
    if not found or re.fullmatch(r"0\d+", cell):
        return unguarded(cell)
    if found[2]:
        return float(found[1]) / 100
    return int(found[1]) if found[1].lstrip("+-").isdigit() else float(found[1])


def typed(
    texts: Mapping[str, list[str]], delimiter: str, path: object, lines: list[int]
) -> dict[str, list[Any]]:
    """Each column's values. Fractions stay text."""
    distinct = {name: set(cells) for name, cells in texts.items() if not name.endswith(EXACT)}
    marks = _decimal_marks(distinct, delimiter)
    columns: dict[str, list[Any]] = {}
    for name, cells in texts.items():
        if name not in distinct:
            columns[name] = [_TRUTH.get(cell.lower(), _ascii(cell).lstrip("'") or None) for cell in cells]
            continue
        if marks[name] is None and (unclear := next(filter(_EITHER.fullmatch, cells), None)):
            raise ExactRiskError(
                f"{path}, line {lines[cells.index(unclear)]}: {shown(unclear)} may be a decimal "
                "or thousands.",
                "Save the file with commas between values and a point as its decimal mark.",
            )
        known = {cell: _value(cell, marks[name] or ".") for cell in distinct[name]}
        words = [cell for cell, value in known.items() if isinstance(value, str)]
        if len(words) < len(known) and all(word.lower() in _MISSING for word in words):
            known |= dict.fromkeys(words)
        if "0" in known and words and all(re.match(r"\d+ \w", word) for word in words):
            known["0"] = "0"  # among armies, it is the empty army
        columns[name] = [known[cell] for cell in cells]
    return columns
