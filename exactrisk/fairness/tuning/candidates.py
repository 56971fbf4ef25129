"""The search through changes to the rules, and its use for finding the nearest rules that meet some targets."""

from __future__ import annotations

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError, TooLarge, Unreachable
from exactrisk.base.progress import track
from exactrisk.fairness.measures import BadMeasure
from exactrisk.fairness.sampling import interval
from exactrisk.fairness.tuning.knobs import Change, applied, effect
from exactrisk.fairness.tuning.targets import Goal
from exactrisk.rules.model import Rules

if TYPE_CHECKING:
    from exactrisk.fairness.whole_games.games import Games

MAX_LISTED_CANDIDATES = 1_000_000

Changes: TypeAlias = tuple[Change, ...]


@dataclass
class ChangeSearch(ABC):
    """Tries single changes to some rules, then pairs, and so on. `choices` has the changes of each setting."""

    base: Rules
    choices: list[list[Change]]
    refusals: list[str] = field(default_factory=list, init=False)

    @abstractmethod
    def order(self, count: int) -> Iterable[Changes]:
        """The sets of `count` changes to try, for as long as more are wanted. Each is judged before the next."""

    @abstractmethod
    def judge(self, rules: Rules, changes: Changes) -> None:
        """Measure the `rules` that these changes make, and keep what is found."""

    def run(self, max_changes: int) -> None:
        """Search. Changes that the rules or a measure refuse are recorded, and passed over."""
        for count in range(1, min(max_changes, len(self.choices)) + 1):
            for changes in self.order(count):
                try:
                    self.judge(applied(self.base, changes), changes)
                except BadMeasure:
                    raise
                except ExactRiskError as error:
                    self.refusals.append(f"{changes_text(changes)}: {error}")


def changes_text(changes: Changes) -> str:
    """The changes as a label has them."""
    return ", ".join(map(str, changes))


def promising(
    singles: Iterable[Change], count: int, guess: Callable[[Changes], Any], most: int
) -> list[Changes]:
    """Sets of `count` changes to different settings, with the lowest `guess` first. At `most` so many are weighed."""
    sets = itertools.islice(itertools.combinations(singles, count), most)
    return sorted((each for each in sets if len({change.name for change in each}) == count), key=guess)


@dataclass(frozen=True)
class Candidate:
    """Rules that were tried.

    `miss` is their largest distance from a target, as a share of the target. `sure` says whether they meet every
    target across the whole interval of each sampled figure.
    """

    rules: Rules = field(repr=False)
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


def _size(changes: Changes) -> Fraction:
    return sum((change.size for change in changes), Exact(0))


def _distance(candidate: Candidate) -> tuple[int, Fraction]:
    return len(candidate.options) + len(candidate.settings), candidate.size


@dataclass
class TargetSearch(ChangeSearch):
    """A search for `top` sets of rules that meet every goal."""

    goals: Sequence[Goal]
    top: int
    max_tries: int

    def __post_init__(self) -> None:
        self.tried, self.complete = 1, True
        self.hits: list[Candidate] = []
        self.misses: list[Candidate] = []
        self.start = self.measured(self.base, ())
        self.keep(self.start)

    @abstractmethod
    def notes(self) -> list[str]:
        """What a reader must know of how the search went."""

    def measured(self, rules: Rules, changes: Changes, games: Games | None = None) -> Candidate:
        """`rules` measured against each goal. Sampled measures are read from `games`, if any are given."""
        values: dict[str, Any] = {}
        for goal in self.goals:
            measure = goal.measure
            try:
                values[measure.name] = (
                    measure.of_games(games) if games and measure.of_games else measure(rules)
                )
            except Unreachable:
                values[measure.name] = None
            if not goal.limits and not isinstance(values[measure.name], bool | None):
                raise BadMeasure(
                    f"The target {measure.name} has no aim.",
                    "Write one such as '10 v 10 = 50%', or give a pair: (measure, value).",
                )
        pairs = list(zip(self.goals, values.values(), strict=True))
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

    def keep(self, candidate: Candidate) -> None:
        """Let a candidate be listed."""
        (self.hits if candidate.met else self.misses).append(candidate)

    def best(self) -> tuple[Candidate, ...]:
        """The nearest rules that meet the targets, or else the nearest misses."""
        hits = sorted(self.hits, key=lambda each: (_distance(each), each.miss))
        return tuple((hits or sorted(self.misses, key=lambda each: (each.miss, _distance(each))))[: self.top])


class ExactSearch(TargetSearch):
    """Tries every candidate in the order in which they are listed: by the number of changes, then by their size.

    So it can stop as soon as it has enough, and has missed none nearer.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._by_effect = {effect(self.base): self.start}
        self._by_changes = {frozenset[str](): self.start}

    def order(self, count: int) -> Iterator[Changes]:
        if len(self.hits) >= self.top or not self.complete:
            return
        for changes in track(self._smallest_first(count), "Trying rules"):
            if len(self.hits) >= self.top and _size(changes) > self.hits[self.top - 1].size:
                return
            if self.tried + len(self.refusals) >= self.max_tries:
                self.complete = False
                return
            yield changes

    def _smallest_first(self, count: int) -> list[Changes]:
        ways = [1] + [0] * count  # with each number of changes
        for changes in self.choices:
            ways = [n + len(changes) * fewer for n, fewer in zip(ways, [0, *ways], strict=False)]
        if ways[count] > MAX_LISTED_CANDIDATES:
            raise TooLarge(
                f"There are {ways[count]:,} ways to change {count} of these settings, and the limit is "
                f"{MAX_LISTED_CANDIDATES:,}.",
                "Vary fewer settings or values, or lower max_changes.",
            )
        chosen = itertools.combinations(self.choices, count)
        every = itertools.chain.from_iterable(itertools.product(*some) for some in chosen)
        return sorted(every, key=lambda changes: round(math.fsum(c.size for c in changes), 12))

    def judge(self, rules: Rules, changes: Changes) -> None:
        names = frozenset(map(str, changes))
        if (key := effect(rules)) in self._by_effect:
            self._by_changes[names] = self._by_effect[key]
            return
        self._by_changes[names] = self._by_effect[key] = candidate = self.measured(rules, changes)
        self.tried += 1
        # A change that moves no measure is no part of an answer.
        simpler = (self._by_changes.get(names - {name}) for name in names)
        if not any(other and other.values == candidate.values for other in simpler):
            self.keep(candidate)

    def notes(self) -> list[str]:
        if self.complete:
            return []
        return [f"The search stopped at {self.max_tries:,} tries, smallest first. Raise max_tries to go on."]
