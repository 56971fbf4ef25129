"""Numbers and names as a paper prints them. All but `name` and `names` give plain text."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactrisk.base.chance import Number, fraction_text, percent
from exactrisk.base.display import in_words
from exactrisk.output.papers.markup import literal

if TYPE_CHECKING:
    from exactrisk.base.estimate import Estimate

NONE = "–"
_LONGEST_FRACTION = 25
_LONGEST_WORD = 24


def breakable(value: object) -> str:
    """`value` as text that can wrap, even where it has no spaces."""
    return re.sub(rf"(\S{{{_LONGEST_WORD}}})(?=\S{{4}})", "\\1\u200b", str(value))


def name(value: object) -> str:
    """Markup for a name from a user's file, which stays text whatever it holds."""
    return literal(breakable(value))


def listing(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them.

    >>> listing([1, 2, 3]), listing([])
    ('1, 2 and 3', 'none')
    """
    return in_words(list(items) or ["none"], last)


def names(values: Iterable[object], most: int = 8) -> str:
    """Markup for a list of names, cut off after `most`."""
    every = list(map(name, values))
    return listing(every if len(every) <= most else [*every[:most], f"{len(every) - most:,} more"])


def pct(chance: Number | None, places: int = 1) -> str:
    """A chance as a percentage, which is 0% or 100% only if the chance is."""
    return NONE if chance is None else percent(chance, places)


def num(value: Number | None, places: int = 2) -> str:
    """A whole number in full, and any other to `places`.

    >>> num(12000), num(Fraction(-1, 3)), num(1e-9), num(math.inf)
    ('12,000', '−0.33', '<0.01', '∞')
    """
    if value is None:
        return NONE
    if value < 0:
        return "−" + num(-value, places) if 2 * -value > 10**-places else f">−{10**-places:.{places}f}"
    if value == math.inf:
        return "∞"
    if value == int(value):
        return f"{int(value):,}"
    return f"{float(value):,.{places}f}" if 2 * value > 10**-places else f"<{10**-places:.{places}f}"


def points(gap: Number | None, places: int = 1) -> str:
    """A difference between two chances, in percentage points."""
    return num(None if gap is None else 100 * gap, places)


def share(found: Estimate | None) -> str:
    """A sampled share, with its 95% interval."""
    return NONE if found is None else found.text(".1%")


def gain(found: Estimate | None) -> str:
    """A sampled difference between two shares, in percentage points, with its 95% interval."""
    if found is None:
        return NONE
    value, low, high = (f"{100 * x:+.1f}".replace("-", "−") for x in (found.value, found.low, found.high))
    return f"{value} ({low} to {high})"


def amount(found: Estimate | None, places: int = 0) -> str:
    """A sampled count, such as a number of rounds, with its 95% interval."""
    if found is None:
        return NONE
    return f"{found.value:.{places}f} ({max(found.low, 0):.{places}f} to {found.high:.{places}f})"


def fraction(chance: Any) -> str:
    """An exact chance in lowest terms, or as a percentage if that would be too long to read."""
    short = isinstance(chance, Fraction | int) and len(fraction_text(chance)) <= _LONGEST_FRACTION
    return fraction_text(chance) if short else pct(chance, 4)
