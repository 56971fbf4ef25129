"""Targets: what a measure should come to."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from exactrisk.base.chance import Exact, Number, parse_chance, parse_number, percent
from exactrisk.base.display import cell_text
from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.fairness.measures import Measure, MeasureLike, as_measure, named_apart
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.fairness.sampling import Sampler, interval
from exactrisk.fairness.variants import Solving

_TOLERANCE = Exact(2, 100)
_PRICE_TOLERANCE = "0.1"  # prices are whole numbers, so they cannot come as close
_LIMITS = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}
_SIGNS = {">=": "at_least", "≥": "at_least", "<=": "at_most", "≤": "at_most", ">": "above", "<": "below"}
_FORMULA = re.compile(r"(.+?) ?(>=|<=|==?|[≥≤<>]) ?(\S+?)(?: ?(?:±|\+/?-| within) ?(\S+))?", re.IGNORECASE)
_WORDS = {
    **dict.fromkeys(("under", "below", "less than", "fewer than"), "<"),
    **dict.fromkeys(("at most", "no more than"), "<="),
    **dict.fromkeys(("over", "above", "more than"), ">"),
    "at least": ">=",
}
_IN_WORDS = re.compile(
    rf"(?:an? |the )?(.+?) (?:of |is )?({'|'.join(_WORDS)}) (\S+)( rounds?)?", re.IGNORECASE
)
_EQUAL_ARMIES = re.compile(r"equal armies of (\d+) win (\S+)(?: of)? the time", re.IGNORECASE)
_WORTH = re.compile(
    r"(?:an? |the )?(.+?) (?:is|are) worth (?:its|their) (?:price|cost)( behind \d+)?", re.IGNORECASE
)


@dataclass(frozen=True)
class Target:
    """What a measure should come to, for `tune` and `sensitivity`.

    Parameters
    ----------
    measure
        A few words, such as `"10 v 10"`, or a function from rules to one number.
    value
        The value to aim for.
    within
        How far from `value` is near enough. The default is 2% of the value.
    at_least, at_most, above, below
        Limits that the measure must keep to, in place of a value.
    name
        What to call the measure in results.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.tune("classic", er.fairness.Target("10 v 10", above="80%"), "ties").candidates[0].changes
    'ties=nobody'
    """

    measure: MeasureLike
    value: Number | str | None = None
    _: KW_ONLY
    within: Number | str | None = None
    at_least: Number | str | None = None
    at_most: Number | str | None = None
    above: Number | str | None = None
    below: Number | str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Goal:
    """A checked target. With no limits, its measure must itself say yes or no."""

    measure: Measure
    limits: tuple[tuple[str, Exact], ...]
    aim: Exact | None
    wording: str

    @property
    def text(self) -> str:
        """The target in words."""
        return f"{self.measure.name} {self.wording}".strip()

    def holds(self, value: Any) -> bool | None:
        """Whether a measured value meets it; None if there is nothing to decide."""
        if not self.limits or value is None:
            return value if isinstance(value, bool) else None
        return all(_LIMITS[kind](value, limit) for kind, limit in self.limits)

    def may_hold(self, value: Any) -> bool:
        """Whether it holds anywhere in a sampled value's interval."""
        if not self.limits or value is None:
            return bool(self.holds(value))
        low, high = interval(value)
        return all(
            _LIMITS[kind](high if kind in ("at_least", "above") else low, n) for kind, n in self.limits
        )

    def miss(self, value: Any) -> float:
        """How far a value is from the aim, or outside the limits, as a share of them."""
        if value is None or not self.limits:
            return math.inf if value is None else float(not value)
        broken = [limit for kind, limit in self.limits if not _LIMITS[kind](value, limit)]
        marks = broken if self.aim is None else [self.aim]
        return max((float(abs(value - mark) / (abs(mark) or 1)) for mark in marks), default=0.0)


def _percent(chance: Exact) -> str:
    """With the places that a fine target needs, and no more."""
    return percent(chance, next((n for n in range(6) if (chance * 10 ** (n + 2)).denominator == 1), 2))


def _from_text(text: str) -> Target:
    words = " ".join(text.split()).removesuffix(".")[:1000]
    words = re.sub(r"(?i)(\d) (?:percentage )?points?\b", r"\1%", words)
    if found := _IN_WORDS.fullmatch(words):
        unit = " rounds" if found[4] and found[1].casefold() in ("median", "mean") else ""
        words = f"{found[1]}{unit} {_WORDS[found[2].casefold()]} {found[3]}"
    if found := _EQUAL_ARMIES.fullmatch(words):
        return Target(f"{found[1]} v {found[1]}", "1/2" if found[2].casefold() == "half" else found[2])
    if found := _WORTH.fullmatch(words):
        return Target(f"worth {found[1]}{found[2] or ''}", 1, within=_PRICE_TOLERANCE)
    if found := _FORMULA.fullmatch(words):
        aim: dict[str, Any] = {_SIGNS.get(found[2], "value"): found[3]}
        return Target(found[1], within=found[4], **aim)
    return Target(words)


def _apart(item: Any) -> list[Any]:
    """The targets in a sentence that joins several with "and". An army may have that word too."""
    parts = re.split(r",? and ", item) if isinstance(item, str) and len(item) < 1000 else []
    has_aims = all(target != Target(target.measure) for target in map(_from_text, parts))
    return parts if parts and has_aims else [item]


def _goal(target: Target, solving: Solving, sampler: Sampler | None) -> Goal:
    measure = as_measure(target.measure, solving, target.name, sampler)
    read = parse_chance if measure.is_chance else parse_number
    given = {kind: n for kind in ("value", *_LIMITS) if (n := getattr(target, kind)) is not None}
    limits = {kind: read(n, f"The target for {measure.name}") for kind, n in given.items()}
    if any("%" in str(n) for n in given.values()) and all(0 <= n <= 1 for n in limits.values()):
        measure = replace(measure, is_chance=True)
    write: Any = _percent if measure.is_chance else cell_text
    aim = limits.pop("value", None)
    if aim is None:
        if target.within is not None:
            raise ExactRiskError(f"within goes with a value, and the target for {measure.name} has none.")
        wording = " and ".join(f"{kind.replace('_', ' ')} {write(limit)}" for kind, limit in limits.items())
        return Goal(measure, tuple(limits.items()), None, wording)
    if limits:
        raise ExactRiskError(f"The target for {measure.name} has both a value and a limit.", "Keep one.")
    within = abs(aim) * _TOLERANCE if target.within is None else read(target.within, "within")
    if within < 0:
        raise ExactRiskError(f"within cannot be negative, as {shown(target.within)} is.")
    span = ("at_least", aim - within), ("at_most", aim + within)
    return Goal(measure, span, aim, f"= {write(aim)} ± {write(within)}")


def _is_pair(given: Any) -> bool:
    """Whether this is (measure, value) or (measure, value, within), and not a list of targets."""
    if not isinstance(given, tuple) or len(given) not in (2, 3):
        return False
    return not any(callable(part) or isinstance(part, Target | tuple) for part in given[1:]) and not any(
        isinstance(part, str) and re.search(r"[a-df-zA-DF-Z<>=]", part) for part in given[1:]
    )


def as_goals(given: Any, solving: Solving, what: str, sampler: Sampler | None = None) -> list[Goal]:
    """Goals from targets, their words, (measure, value) pairs or bare measures; or a mapping of these."""
    if isinstance(given, Mapping):  # {measure: value}, or {name: target}
        given = [
            pair if _is_pair(pair) else replace(_target(pair[1]), name=str(pair[0])) for pair in given.items()
        ]
    items = listed([given] if _is_pair(given) else given, what)
    goals = [_goal(_target(part), solving, sampler) for item in items for part in _apart(item)]
    names = named_apart([goal.measure.name for goal in goals])
    return [replace(g, measure=replace(g.measure, name=name)) for g, name in zip(goals, names, strict=True)]


def _target(item: Any) -> Target:
    if isinstance(item, Target):
        return item
    if _is_pair(item):
        return Target(item[0], item[1], within=item[2] if len(item) == 3 else None)
    return _from_text(item) if isinstance(item, str) else Target(item)
