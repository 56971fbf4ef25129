"""The search for rules that meet targets about whole games, where every figure is sampled.

All candidates play the same deals and seeds. Each plays a few games first, and is dropped as soon as an interval
rules a target out. One that meets every target plays again on fresh seeds, and only those figures count, since
the best of many candidates is partly the luckiest. It must then pass the test of `balance`.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from exactrisk.base.display import in_words
from exactrisk.base.progress import track
from exactrisk.fairness.sampling import Sampler
from exactrisk.fairness.tuning.candidates import Candidate, Changes, TargetSearch, promising
from exactrisk.fairness.tuning.knobs import Change
from exactrisk.fairness.tuning.targets import Goal
from exactrisk.fairness.whole_games.fields import Design
from exactrisk.fairness.whole_games.games import Games, Where, fresh
from exactrisk.fairness.whole_games.study import Asked, Study, studying
from exactrisk.fairness.whole_games.trial import harm, tested
from exactrisk.play.bots import roster
from exactrisk.play.sampling.run import MAX_ROUNDS
from exactrisk.rules.model import Rules

_SCREENS = (200, 1000)  # the games after which a candidate may be dropped
_COMBINATIONS_TESTED = 30  # for each number of changes
_COMBINATIONS_GUESSED = 200_000
_STALLING = 0.05  # a candidate may leave this share of games unfinished, or as many as the rules did before


@dataclass
class SampledSearch(TargetSearch):
    """Finds the fewest changes that meet every target on fresh seeds, or else the nearest misses."""

    sampler: Sampler

    def __post_init__(self) -> None:
        super().__post_init__()
        self._stalling = max(_STALLING, self.sampler.played(self.base).unfinished.high)
        self._stalled = self._unconfirmed = 0
        self._refused: list[str] = []
        self._alone: dict[Change, Candidate] = {}
        self._near: list[tuple[Candidate, Changes]] = []

    def run(self, max_changes: int) -> None:
        super().run(max_changes)
        if not self.hits:
            nearest = sorted(self._near, key=lambda each: each[0].miss)[: self.top]
            for candidate, changes in track(nearest, "Checking"):
                self._confirm(candidate.rules, changes)

    def order(self, count: int) -> Iterator[Changes]:
        if self.hits:
            return
        most = self.max_tries - self.tried
        wanted: list[Changes] = [(c,) for c in sorted(itertools.chain(*self.choices), key=lambda c: c.size)]
        if count > 1:
            wanted = promising(self._alone, count, self._guess, _COMBINATIONS_GUESSED)
            most = min(most, _COMBINATIONS_TESTED)
        self.complete &= len(wanted) <= most
        for changes in track(wanted[:most], "Playing candidates"):
            if len(self.hits) >= self.top:
                return
            yield changes

    def judge(self, rules: Rules, changes: Changes) -> None:
        candidate = self._screened(rules, changes)
        self.tried += 1
        if not candidate:
            self._stalled += 1
            return
        if len(changes) == 1:
            self._alone[changes[0]] = candidate
        if not candidate.met:
            self._near.append((candidate, changes))
        elif not self._confirm(rules, changes):
            self._unconfirmed += 1

    def _screened(self, rules: Rules, changes: Changes) -> Candidate | None:
        """The candidate after as many games as it took to judge it, or None if its games stall."""
        run, most = self.sampler.run(rules), self.sampler.games
        for count in (*(n for n in _SCREENS if most is None or n < most), most):
            games = Games.enough(run, count, workers=self.sampler.workers)
            if games.unfinished.low > self._stalling:
                return None
            candidate = self.measured(rules, changes, games)
            if not all(map(Goal.may_hold, self.goals, candidate.values.values())):
                break
        return candidate

    def _confirm(self, rules: Rules, changes: Changes) -> bool:
        """Keep a candidate as it does on seeds that played no part in choosing it, and say if it met the targets."""
        games = Games.enough(fresh(self.sampler.run(rules)), self.sampler.games, workers=self.sampler.workers)
        candidate = self.measured(rules, changes, games)
        if (met := candidate.met) and (objection := self._objection(rules, changes)):
            self._refused.append(
                f"{candidate.changes} met the targets, but is not advised, since {objection}."
            )
            candidate = replace(candidate, met=False, sure=False)
        self.keep(candidate)
        return met

    @cached_property
    def _study(self) -> Study:
        """The rules as they are, in the user's field or else in strong ones."""
        how = self.sampler
        bots = None if how.bots is None else [roster.listed(how.bots)]
        asked = Asked(bots, how.games, 1, how.seed, MAX_ROUNDS, Where(workers=how.workers))
        design = Design.of(how.board_for(self.base), self.base)
        with studying("Finding strong fields", design, [how.players], asked, lambda _: ["tuning"]) as [
            (study, run)
        ]:
            study.measure(run, bots)
        return study

    def _objection(self, rules: Rules, changes: Changes) -> str:
        """How a change fails in some field. Where a target is about the seats, that says how even they should be."""
        before = self._study.fields
        after = tested(before, self._study.design._replace(rules=rules))
        for name, games in after.played.items() if before.adapts else ():
            values = self.measured(rules, changes, games).values.values()
            if games.wins and not all(map(Goal.may_hold, self.goals, values)):
                return f'it misses one with "{name}"'
        return harm(
            [before], [after], seats=not any(goal.measure.name.startswith("seat") for goal in self.goals)
        )

    def _guess(self, changes: Changes) -> tuple[float, float]:
        """How far these changes would miss if each scaled every measure as it does alone; and their size."""
        missed = 0.0
        for goal, (name, old) in zip(self.goals, self.start.values.items(), strict=True):
            new = [self._alone[change].values[name] for change in changes]
            if None in new:
                return math.inf, 0
            guess = old * math.prod(value / old for value in new) if old else sum(new)
            missed += goal.miss(guess if goal.limits else all(new))
        return missed, float(sum(change.size for change in changes))

    def notes(self) -> list[str]:
        notes = [
            "Every candidate was first played on the same deals and seeds. The figures shown for a change come "
            "from fresh seeds, which played no part in choosing it."
        ]
        if self.sampler.bots is None and any(each.size for each in self.hits):
            fields = in_words(f'"{name}"' for name in self._study.fields.played)
            notes.append(f"Each change that meets the targets also passed in these strong fields: {fields}.")
        notes += self._refused
        if not self.complete:
            notes.append(
                f"Changes are combined only if none is enough alone, and then only in the {_COMBINATIONS_TESTED} "
                "most promising ways for each number of changes, within max_tries. A nearer answer may exist."
            )
        if failed := self._unconfirmed:
            notes.append(f"Candidates that met the targets at first, but not on fresh seeds: {failed}.")
        if stalled := self._stalled:
            notes.append(
                f"Candidates that were dropped because too many of their games never end: {stalled}."
            )
        if not all(each.sure for each in self.hits):
            notes.append(
                "Where sure is no, the figure meets its target but part of its interval does not. Play more "
                "games to settle it."
            )
        return notes + self.sampler.notes()
