"""Names in rules, whatever their letter case, and whether they have spaces, hyphens or underscores."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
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
