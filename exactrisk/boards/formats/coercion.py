"""Names, numbers and ticks as files write them, and the check that a value stated twice agrees."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards import limits
from exactrisk.boards.formats.words import is_silent, meaning
from exactrisk.boards.names import fold

NOTHING = ("", "-", "–", "—", "none", "null", "n/a", "~")
YES, NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0", "")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_YES = {*YES, "one way", "oneway"}
_NO = {*NO, "two way", "twoway", "both"}


def is_scalar(value: Any) -> bool:
    """Whether a value is neither a list nor an object."""
    return not isinstance(value, dict | list)


def is_number(value: Any) -> bool:
    """Whether a value is a number, in digits or as text."""
    return is_scalar(value) and bool(re.fullmatch(r"[-+]?\d{1,15}([.,]\d+)?", str(value)))


def text_of(value: Any) -> str:
    """A name or an id that may have been written as a number."""
    if isinstance(value, list | dict):
        raise ExactRiskError(f"expected a name or a number, not {shown(value)}.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def ids(value: Any) -> list[str]:
    """Ids from a list, or from text with commas."""
    items = value if isinstance(value, list) else re.split(r"[,\s]+", text_of(value))
    return [key for item in items if (key := text_of(item))]


def mentions(value: Any) -> list[str]:
    """The names or ids in a list, in an object keyed by them, or in objects that each hold one."""
    if isinstance(value, str):  # nearly every call, so it goes first
        return [text] if (text := value.strip()) else []
    if isinstance(value, dict):
        named = [key for key in value if meaning(key) in ("id", "name", "to", "territory", "neighbours")]
        if named:
            return mentions(value[named[0]])
        return [key for key, held in value.items() if str(held).lower() not in ("0", "false")]
    if isinstance(value, list):
        return [name for item in value for name in mentions(item)]
    return [text] if (text := text_of(value)) else []


def plain(value: Any) -> str:
    """A fact as text: the first name in it, where it is a list or an object."""
    return next(iter(mentions(value)), "") if isinstance(value, list | dict) else text_of(value)


def integer(value: Any, what: str, default: int | None = None) -> int:
    """A whole number as a file writes it. A blank is `default`, where there is one."""
    text = "" if value is None else value.strip() if isinstance(value, str) else shown(value)
    if not text and default is not None:
        return default
    # 1.000 is a thousand in some countries, so it is not taken for 1.
    text = unicodedata.normalize("NFKC", text[:100]).replace("−", "-")
    if parts := re.fullmatch(r"([-+]?[0-9]{1,12})([.,]00?)?", text):
        return int(parts[1])
    if re.fullmatch(r"[-+]?[0-9](\.[0-9]{1,9})?[eE]\+?0?[0-9]", text) and float(text).is_integer():
        return int(float(text))
    raise ExactRiskError(f"{what} must be a whole number in plain digits, not {shown(value)}.")


def point(x: Any, y: Any) -> tuple[float, float] | None:
    """A position, or None where the file has none that can be used: it matters only to the picture."""
    try:
        across, down = (
            float(v.replace(",", "" if THOUSANDS.fullmatch(v) else ".") if isinstance(v, str) else v)
            for v in (x, y)
        )
    except (TypeError, ValueError, OverflowError):
        return None
    return (across, down) if abs(across) <= limits.NUMBER and abs(down) <= limits.NUMBER else None


def yes_or_no(value: object, what: str) -> bool:
    """A cell or an attribute that is ticked or not."""
    word = fold(str(value))
    if word not in _YES | _NO:
        raise ExactRiskError(f"{what} must be yes or no, not {shown(value)}.")
    return word in _YES


def same(a: Any, b: Any) -> bool:
    """Whether two values say the same, as 3 and "3" or Red and red do."""
    if isinstance(a, list | dict) or isinstance(b, list | dict):
        return bool(a == b)
    x, y = text_of(a), text_of(b)
    return fold(x) == fold(y) and x.startswith("-") == y.startswith("-")


def agree(facts: dict[Any, Any], key: Any, value: Any, what: str) -> None:
    """Note a fact. One that is stated again must be the same."""
    if not same(earlier := facts.setdefault(key, value), value):
        raise ExactRiskError(f"{what} is given as both {shown(earlier)} and {shown(value)}.", "Keep one.")


def merged(items: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """An object whose keys may recur. Lists and objects are joined, and other values must agree."""
    every: dict[Any, list[Any]] = {}
    for key, value in items:
        every.setdefault(key, []).append(value)
    return {key: values[0] if len(values) == 1 else _joined(key, values) for key, values in every.items()}


def _joined(key: Any, values: list[Any]) -> Any:
    values = [value for value in values if value not in (None, "")] or values
    if all(isinstance(value, dict) for value in values):
        return merged(item for value in values for item in value.items())
    if all(isinstance(value, list) for value in values):
        return [item for value in values for item in value]
    for value in () if is_silent(str(key)) and meaning(str(key)) not in ("name", "id") else values:
        agree({key: values[0]}, key, value, f"`{str(key)[:60]}`")
    return values[-1]
