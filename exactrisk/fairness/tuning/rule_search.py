"""The search for rules that meet targets about whole games, where every figure is sampled.

All candidates play the same deals and seeds. Each plays a few games first, and is dropped as soon as an interval
rules a target out. One that meets every target plays again on fresh seeds, and only those figures count, since
the best of many candidates is partly the luckiest.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.progress import track
from exactrisk.fairness.measures import BadMeasure
from exactrisk.fairness.sampling import Sampler
from exactrisk.fairness.tuning.candidates import Candidate, Search, judged
from exactrisk.fairness.tuning.knobs import Change, applied
from exactrisk.fairness.tuning.targets import Goal
from exactrisk.fairness.whole_games.games import Games, fresh

_SCREENS = (200, 1000)  # the games after which a candidate may be dropped
_COMBINATIONS_TESTED = 30  # for each number of changes
_COMBINATIONS_GUESSED = 200_000
_STALLING = 0.05  # a candidate may leave this share of games unfinished, or as many as the rules did before

Changes = tuple[Change, ...]


class _Contest:
    def __init__(self, base: Any, goals: Sequence[Goal], sampler: Sampler) -> None:
        self.base, self.goals, self.sampler = base, goals, sampler
        self.start = judged(base, (), goals)
        self._stalling = max(_STALLING, sampler.played(base).unfinished.high)
        self.stalled = self.unconfirmed = 0

    def screened(self, changes: Changes) -> Candidate | None:
        """The candidate after as many games as it took to judge it, or None if its games stall."""
        rules = applied(self.base, changes)
        run, most = self.sampler.run(rules), self.sampler.games
        for count in (*(n for n in _SCREENS if most is None or n < most), most):
            games = Games.enough(run, count)
            if games.unfinished.low > self._stalling:
                self.stalled += 1
                return None
            candidate = judged(rules, changes, self.goals, games)
            if not all(map(Goal.may_hold, self.goals, candidate.values.values())):
                break
        return candidate

    def confirmed(self, rules: Any, changes: Changes) -> Candidate:
        """The candidate as it does on seeds that played no part in choosing it."""
        games = Games.enough(fresh(self.sampler.run(rules)), self.sampler.games)
        return judged(rules, changes, self.goals, games)

    def promising(self, singles: dict[Change, Candidate], count: int) -> list[Changes]:
        """The sets of changes that would come nearest if each scaled every measure as it does alone."""

        def miss(changes: Changes) -> tuple[float, float]:
            missed = 0.0
            for goal, (name, old) in zip(self.goals, self.start.values.items(), strict=True):
                new = [singles[change].values[name] for change in changes]
                if None in new:
                    return math.inf, 0
                guess = old * math.prod(value / old for value in new) if old else sum(new)
                missed += goal.miss(all(new) if not goal.limits else guess)
            return missed, float(sum(change.size for change in changes))

        sets = itertools.islice(itertools.combinations(singles, count), _COMBINATIONS_GUESSED)
        return sorted((each for each in sets if len({change.name for change in each}) == count), key=miss)


def search(
    base: Any,
    goals: Sequence[Goal],
    choices: list[list[Change]],
    sampler: Sampler,
    top: int,
    max_changes: int,
    max_tries: int,
) -> Search:
    """The fewest changes that meet every target on fresh seeds, or else the nearest misses."""
    contest = _Contest(base, goals, sampler)
    found = Search(contest.start)
    singles: dict[Change, Candidate] = {}
    near: list[tuple[Candidate, Changes]] = []
    for count in range(1, max_changes + 1):
        if found.hits:
            break
        wanted: list[Changes] = [(c,) for c in sorted(itertools.chain(*choices), key=lambda c: c.size)]
        wanted = contest.promising(singles, count) if count > 1 else wanted
        most = min(_COMBINATIONS_TESTED if count > 1 else len(wanted), max_tries - found.tried)
        found.complete &= len(wanted) <= most
        for changes in track(wanted[:most], "Playing candidates"):
            try:
                candidate = contest.screened(changes)
            except BadMeasure:
                raise
            except ExactRiskError as error:
                found.refusals.append(f"{', '.join(map(str, changes))}: {error}")
                continue
            found.tried += 1
            if candidate and count == 1:
                singles[changes[0]] = candidate
            if candidate and candidate.met:
                candidate = contest.confirmed(candidate.rules, changes)
                (found.hits if candidate.met else found.misses).append(candidate)
                contest.unconfirmed += not candidate.met
            elif candidate:
                near.append((candidate, changes))
            if len(found.hits) >= top:
                break
    if not found.hits:
        for candidate, changes in track(sorted(near, key=lambda each: each[0].miss)[:top], "Checking"):
            again = contest.confirmed(candidate.rules, changes)
            (found.hits if again.met else found.misses).append(again)
    found.notes += _notes(contest, found)
    return found


def _notes(contest: _Contest, found: Search) -> list[str]:
    notes = [
        "Every candidate was first played on the same deals and seeds. The figures shown for a change come from "
        "fresh seeds, which played no part in choosing it."
    ]
    if not found.complete:
        notes.append(
            f"Changes are combined only if none is enough alone, and then only in the {_COMBINATIONS_TESTED} most "
            "promising ways for each number of changes, within max_tries. A nearer answer may exist."
        )
    if contest.unconfirmed:
        notes.append(
            f"Candidates that met the targets at first, but not on fresh seeds: {contest.unconfirmed}."
        )
    if contest.stalled:
        notes.append(
            f"Candidates that were dropped because too many of their games never end: {contest.stalled}."
        )
    if found.hits and not all(each.sure for each in found.hits):
        notes.append(
            "Where sure is no, the figure meets its target but part of its interval does not. Play more games "
            "to settle it."
        )
    return notes
