"""How large a set of rules may be, once its files, options and settings are put together."""

from __future__ import annotations

from exactrisk.base.limits import check_count

MAX_DICE = 12
MAX_UNITS = 20
MAX_STEPS = 20
MAX_OPTIONS = 200
MAX_EXPLOSIONS = 10
MAX_ENTRIES = 1000  # of a list that has no limit of its own


def check_total(count: int, most: int, what: str) -> None:
    """Refuse more than `most` of something."""
    check_count(count, most, what, "This set of rules", f"It comes to {count:,}. Use fewer.")
