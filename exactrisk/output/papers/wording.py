r"""A paper's text: its marks, which each back end sets in its own way, and how it prints numbers and names.

The marks are `*bold*`, `_italic_`, code between backticks, `@label` for a table, figure, section or theorem,
and LaTeX mathematics: `$x^2$` in the line, or `$ x^2 $`, with spaces, on a line of its own.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Number, fraction_text, percent
from exactrisk.base.display import in_words
from exactrisk.base.estimate import Estimate

NONE = "–"
_LONGEST_FRACTION = 25
_LONGEST_WORD = 24

ABSOLUTES = re.compile(r"\b(?:never|always)\b", re.IGNORECASE)
_MARKS = re.compile(
    r"\$ (?P<display>[^$]+) \$|\$(?P<maths>[^$]+)\$|`(?P<code>[^`]+)`|@\[(?P<cite>[\w-]+)\]"
    r"|@(?P<label>[a-z](?:[a-z0-9-]*[a-z0-9])?)|\*(?P<bold>[^*]+)\*"
    r"|(?<!\w)_(?P<italic>(?:\$[^$]+\$|[^_$])+)_(?!\w)"
)
# A character of a user's own text is hidden in a private plane of Unicode, where no mark can match it.
_PRIVATE = 0xF0000
_HIDDEN = {ord(mark): _PRIVATE + ord(mark) for mark in "*_`@$<>"}
_SHOWN = {_PRIVATE + code: code for code in range(33, 127)}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Markup(str):
    """A table cell whose marks are obeyed. Any other cell is shown as it is."""


def name(value: object) -> str:
    """Markup for a name from a user's file. It stays text whatever it holds, and can wrap even with no spaces."""
    breakable = re.sub(rf"(\S{{{_LONGEST_WORD}}})(?=\S{{4}})", "\\1\u200b", str(value))
    words = _UNPRINTABLE.sub(" ", breakable).translate(_HIDDEN)
    return ABSOLUTES.sub(lambda word: chr(_PRIVATE + ord(word[0][0])) + word[0][1:], words)


def rendered(prose: str, styles: Mapping[str, Callable[[str], str]]) -> str:
    """`prose` with each kind of mark set by its style, and the rest by the style `text`."""
    parts, end = [], 0
    for found in _MARKS.finditer(prose):
        kind = str(found.lastgroup)
        inner = rendered(found[kind], styles) if kind in ("bold", "italic") else found[kind].translate(_SHOWN)
        parts += [styles["text"](prose[end : found.start()].translate(_SHOWN)), styles[kind](inner)]
        end = found.end()
    return "".join([*parts, styles["text"](prose[end:].translate(_SHOWN))])


def plain(prose: str) -> str:
    """`prose` without its marks.

    >>> plain(f"*Two* are _{name('a_b *c*')}_")
    'Two are a_b *c*'
    """
    return rendered(prose, dict.fromkeys(["text", *_MARKS.groupindex], str))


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
