"""The search for the nearest rules that meet a designer's targets.

Candidates are tried in the order in which they are listed: by the number of settings changed, then by the sum
of the changes' relative sizes. So the search can stop as soon as it has enough, and has missed none nearer.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError, TooLarge, Unreachable
from exactrisk.base.progress import track
from exactrisk.fairness.measures import BadMeasure
from exactrisk.fairness.sampling import interval
from exactrisk.fairness.tuning.knobs import Change, applied, effect
from exactrisk.fairness.tuning.targets import Goal

MAX_LISTED_CANDIDATES = 1_000_000


@dataclass(frozen=True)
class Candidate:
    """Rules that were tried.

    `miss` is their largest distance from a target, as a share of the target. `sure` says whether they meet every
    target across the whole interval of each sampled figure.
    """

    rules: Any = field(repr=False)
    options: tuple[str, ...]
    settings: Mapping[str, Any]
    size: Fraction
    values: Mapping[str, Any]
    met: bool
    miss: float
    sure: bool = False

    @property
    def changes(self) -> str:
        """What differs from the rules given."""
        return ", ".join([*self.options, *(f"{k}={v}" for k, v in self.settings.items())]) or "no change"


class Search:
    """What a search has found so far."""

    def __init__(self, start: Candidate) -> None:
        self.start, self.tried, self.complete = start, 1, True
        self.hits, self.misses = ([start], []) if start.met else ([], [start])
        self.refusals: list[str] = []
        self.notes: list[str] = []

    def best(self, top: int) -> tuple[Candidate, ...]:
        """The nearest rules that meet the targets, or else the nearest misses."""
        hits = sorted(self.hits, key=lambda each: (_distance(each), each.miss))
        return tuple((hits or sorted(self.misses, key=lambda each: (each.miss, _distance(each))))[:top])


def _size(changes: Iterable[Change]) -> Fraction:
    return sum((change.size for change in changes), Exact(0))


def _in_order(choices: list[list[Change]], most: int) -> Iterator[tuple[Change, ...]]:
    counts = [1] + [0] * most  # the candidates with each number of changes
    for changes in choices:
        counts = [n + len(changes) * fewer for n, fewer in zip(counts, [0, *counts], strict=False)]
    for number in range(1, most + 1):
        if counts[number] > MAX_LISTED_CANDIDATES:
            raise TooLarge(
                f"There are {counts[number]:,} ways to change {number} of these settings, and the limit is "
                f"{MAX_LISTED_CANDIDATES:,}.",
                "Vary fewer settings or values, or lower max_changes.",
            )
        chosen = itertools.combinations(choices, number)
        level = itertools.chain.from_iterable(itertools.product(*some) for some in chosen)
        yield from sorted(level, key=lambda changes: round(math.fsum(c.size for c in changes), 12))


def judged(rules: Any, changes: tuple[Change, ...], goals: Sequence[Goal], games: Any = None) -> Candidate:
    """`rules` measured against each goal. Sampled measures are read from `games`, if any are given."""
    values: dict[str, Any] = {}
    for goal in goals:
        try:
            values[goal.measure.name] = value = (
                goal.measure.of_games(games) if games and goal.measure.of_games else goal.measure(rules)
            )
        except Unreachable:
            values[goal.measure.name] = value = None
        if not goal.limits and not isinstance(value, bool | None):
            raise BadMeasure(
                f"The target {goal.measure.name} has no aim.",
                "Write one such as '10 v 10 = 50%', or give a pair: (measure, value).",
            )
    pairs = list(zip(goals, values.values(), strict=True))
    return Candidate(
        rules,
        tuple(change.name for change in changes if change.is_option),
        {change.name: change.value for change in changes if not change.is_option},
        _size(changes),
        values,
        all(goal.holds(value) for goal, value in pairs),
        max(goal.miss(value) for goal, value in pairs),
        all(goal.holds(end) for goal, value in pairs for end in interval(value)),
    )


def _distance(candidate: Candidate) -> tuple[int, Fraction]:
    return len(candidate.options) + len(candidate.settings), candidate.size


def search(
    base: Any, goals: Sequence[Goal], choices: list[list[Change]], top: int, max_changes: int, max_tries: int
) -> Search:
    """Try every candidate in order, until `top` meet the targets."""
    found = Search(judged(base, (), goals))
    start, hits, misses, refusals = found.start, found.hits, found.misses, found.refusals
    seen, outcomes = {effect(base): start}, {frozenset[str](): start}
    for changes in track(_in_order(choices, max_changes), "Trying rules"):
        if len(hits) >= top and (len(changes), _size(changes)) > _distance(hits[top - 1]):
            break
        if len(seen) + len(refusals) >= max_tries:
            found.complete = False
            found.notes.append(
                f"The search stopped at {max_tries:,} tries, smallest first. Raise max_tries to go on."
            )
            break
        names = frozenset(map(str, changes))
        try:
            changed = applied(base, changes)
            if (key := effect(changed)) in seen:
                outcomes[names] = seen[key]
                continue
            outcomes[names] = seen[key] = candidate = judged(changed, changes, goals)
        except BadMeasure:
            raise
        except ExactRiskError as error:
            refusals.append(f"{', '.join(map(str, changes))}: {error}")
            continue
        # A change that moves no measure is no part of an answer.
        simpler = (outcomes.get(names - {name}) for name in names)
        if not any(other and other.values == candidate.values for other in simpler):
            (hits if candidate.met else misses).append(candidate)
    found.tried = len(seen)
    return found
