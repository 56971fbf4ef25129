"""Values as people type them after an equals sign."""

from __future__ import annotations

import re
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.base.files import parse_toml

_WORDS = {"none": None, "true": True, "false": False}


def written_value(text: str) -> Any:
    """A number, true, false, none or a list, as TOML reads them; anything else is text.

    >>> [written_value(text) for text in ("8", "True", "[1, 2]", " nobody ")]
    [8, True, [1, 2], 'nobody']
    """
    try:
        return parse_toml(f"value = {text}", f"The value {shown(text)}")["value"]
    except TooLarge:
        raise
    except ExactRiskError:
        return _WORDS.get(text.strip().casefold(), text.strip())


def written_list(text: str) -> list[Any]:
    """The values in a text that has commas between them.

    >>> written_list("100, 1000,reroll"), written_list("[1, 3],[2, 4]")
    ([100, 1000, 'reroll'], [[1, 3], [2, 4]])
    """
    values = written_value(f"[{text}]")
    return values if isinstance(values, list) else [written_value(part) for part in text.split(",")]


def written_span(text: str) -> range | None:
    """The numbers that text such as 1..5 stands for."""
    found = re.fullmatch(r"\s*(-?\d{1,9})\.\.(-?\d{1,9})", text)
    return range(int(found[1]), int(found[2]) + 1) if found else None
