"""Keys and keywords of rules in their standard spelling, whatever their letter case."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown

# The keys of these tables are the user's own names, and stay as written.
NAMED = ("units", "options", "caps", "kinds")
_KEYWORDS = ("ties", "casualties", "commits_first", "modifiers", "do", "end")
_COMBAT_KEYWORDS = ("mechanic", "when", "side", "rounding", "explode", "loser_loses", "if_both_die")


def spelling(name: str) -> str:
    """A preset's or an option's name in its standard spelling."""
    return re.sub(r"[\s_]+", "-", name.strip().casefold())


def setting_name(name: str) -> str:
    """A name as settings write it: the unit "war elephant" has `war_elephant_cost`."""
    return re.sub(r"[\s-]+", "_", name)


def known_as(name: str, names: Iterable[str]) -> str:
    """The one of `names` that is `name` in any spelling, or else `name` itself."""
    wanted = spelling(name)
    return next((each for each in names if spelling(each) == wanted), name)


def respelt(value: Any, key: str = "") -> Any:
    """The value of `key`, or a whole file, with its keys and keywords as the format spells them."""
    if isinstance(value, list):
        return [respelt(item) for item in value]
    if not isinstance(value, dict):
        return spelling(value) if key in _KEYWORDS + _COMBAT_KEYWORDS and isinstance(value, str) else value
    table: dict[str, Any] = {}
    written: dict[str, str] = {}
    for name, item in value.items():
        standard = spelling(name).replace("-", "_")
        if (first := written.setdefault(standard, name)) != name:
            kind = key if key in NAMED else "keys"
            raise ExactRiskError(f"Two {kind} are spelt {shown(first)} and {shown(name)}.", "Keep one.")
        table[name if key in NAMED else standard] = respelt(item, "" if key in NAMED else standard)
    return table
