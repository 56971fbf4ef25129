"""Branch and bound over marches: chains of attacks by one army.

Floats steer the search. Each march carries the chances of winning and of losing separately, as sums of
positive terms, so that both tails are accurate and marches compare by log odds. Marches that floats
cannot tell apart are compared in fractions. The proof takes it that more attackers never hurt.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.chance import Number
from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import MAX_SECONDS, Clock, allowed, within
from exactrisk.base.progress import working
from exactrisk.battles.campaign import Campaign, campaign, campaign_stages
from exactrisk.combat.series import series
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.search.attack_outcomes import outcomes_of
from exactrisk.search.backward_induction import OutOfTime, keep_time

Path = tuple[str, ...]
Odds = tuple[float, float]  # the chances of winning and of losing

_SLACK = 1e-9
_MOST_TRIES = 20_000
_LEAST_SECONDS = 1.5  # that the first march may take, however short the time limit


@dataclass(frozen=True)
class Leg:
    """One attack: its rules, its defenders, and the most attackers that the territory behind allows.

    `leave` units stay on the territory that it takes, if the army goes further.
    """

    rules: Rules
    defenders: int
    most: int | None
    leave: int = 1


class March(NamedTuple):
    """A path, and the steps along it."""

    path: Path
    steps: tuple[Leg, ...] = ()

    def then(self, name: str, step: Leg) -> March:
        """The march that goes one step further."""
        return March((*self.path, name), (*self.steps, step))


class Course(NamedTuple):
    """Where a march may go. Marches with the same `state` and the same steps are alike."""

    moves: Callable[[Path], Iterable[tuple[str, Leg]]]
    finished: Callable[[Path], bool]
    state: Callable[[Path], Hashable]
    hope: Callable[[Path, Any], Odds]  # a bound on the odds of any way to finish a march that has begun


class Fights:
    """The battles of one army, and the clock that they run against."""

    def __init__(self, terms: Terms, given: Army, on_territory: bool, exact: bool, clock: Clock) -> None:
        self.terms, self.given, self.on_territory = terms, given, on_territory
        self.exact, self.clock = exact, clock
        self.army = terms.fighting(given, on_territory)[0]
        self.plain = sum(map(bool, given.values())) == 1
        self.unit = max(given, key=given.__getitem__)
        chooses = any(outcomes_of(terms.rules, terms.play, self.unit).choosers())
        # The tables of `survivors` bound every march. Where nobody has a choice, they give its own chance.
        self.has_tables = self.plain and (combat_for(terms.rules).by_rounds or not chooses)
        self.tables_are_true = self.plain and not chooses
        self._matrices: dict[Leg, Any] = {}
        self._wins: dict[tuple[tuple[Leg, ...], bool], Number] = {}

    def survivors(self, step: Leg) -> Any:
        """[a, s]: the chance that a attackers win with s left, at best; s = 0 is a loss."""
        if step not in self._matrices:
            outcomes = outcomes_of(step.rules, self.terms.play, self.unit, helped=False)
            matrix = outcomes.hopes(self.army.total, step.defenders, self.clock)
            self._matrices[step] = matrix[np.minimum(np.arange(len(matrix)), step.most or len(matrix))]
        return self._matrices[step]

    def _arguments(self, steps: tuple[Leg, ...]) -> dict[str, Any]:
        leaves = [step.leave for step in steps]
        caps = [step.most and step.most + leave for step, leave in zip(steps[1:], leaves, strict=False)]
        return {
            "defenders": [step.defenders for step in steps],
            "rules": [step.rules for step in steps],
            "leave": leaves[0] if len(set(leaves)) == 1 else leaves,
            "caps": [*caps, None],
            "play": self.terms.play,
            "stop_at": 0,
        }

    def win(self, steps: tuple[Leg, ...], exact: bool) -> Number:
        """The chance of the whole march."""
        if (steps, exact) not in self._wins:
            stages = campaign_stages(**self._arguments(steps))
            armies = stages[0].terms.fighting(self.given, self.on_territory)
            self._wins[steps, exact] = max(series("attacker", armies, stages, exact).wins())
        return self._wins[steps, exact]

    def campaign(self, steps: tuple[Leg, ...]) -> Campaign:
        """The whole march, with all that can come of it."""
        return campaign(
            self.given, **self._arguments(steps), on_territory=self.on_territory, exact=self.exact
        )


def log_odds(odds: Odds) -> float:
    """A score that keeps its precision near both 0 and 1."""
    win, lose = odds
    return -math.inf if win <= 0 else math.inf if lose <= 0 else math.log(win) - math.log(lose)


def any_march(start: str, course: Course, clock: Clock) -> March | None:
    """A march that finishes the course, found without solving a battle; or None, if a short search finds none."""
    stack, seen = [March((start,))], set[Hashable]()
    while stack and len(seen) < _MOST_TRIES and clock.left:
        if course.finished((march := stack.pop()).path):
            return march
        if (key := course.state(march.path)) not in seen:
            seen.add(key)
            stack += [march.then(*move) for move in course.moves(march.path)]
    return None


def search(fights: Fights, first: March, course: Course) -> tuple[March, float | None]:
    """The best march found, and a ceiling on the chance of those not tried (None if none could be better).

    `first` is a march to fall back on.
    """
    began = time.monotonic()
    try:
        with within(min(allowed(), max(_LEAST_SECONDS, fights.clock.left / 2))):
            floor = float(fights.win(first.steps, fights.exact))
    except TooLarge as error:
        way_out = f"{error.way_out} One route may take at most half of the search's time limit."
        raise type(error)(error.cause, way_out.lstrip()) from None
    # The march that is chosen will take longer to solve in full, so the search leaves time for that.
    fights.clock = Clock(max(0, fights.clock.left - 3 * (time.monotonic() - began)))
    spread = np.zeros(fights.army.total + 1)
    spread[-1] = 1
    stack, seen = [((1.0, 0.0), March(first.path[:1]), spread)], set[Hashable]()
    best, score = first, -math.inf if fights.tables_are_true else log_odds(_roughly(floor))

    def is_better(march: March, other: March) -> bool:
        return fights.win(march.steps, fights.exact) > fights.win(other.steps, fights.exact)

    with suppress(OutOfTime), working("Searching for the best route"), within(MAX_SECONDS):
        while stack:
            odds, march, spread = stack[-1]
            mark, children = log_odds(odds), []
            if mark >= score - _SLACK and mark > -math.inf and score < math.inf:
                keep_time(fights.clock)
                if not course.finished(march.path):
                    for longer in (march.then(*move) for move in course.moves(march.path)):
                        if (key := (course.state(longer.path), longer.steps)) not in seen:
                            seen.add(key)
                            keep_time(fights.clock)
                            children.append(_advance(fights, longer, spread, course))
                elif mark > score + _SLACK or is_better(march, best):
                    best, score = march, mark
            stack[-1:] = sorted(children, key=lambda child: log_odds(child[0]))
    with within(MAX_SECONDS):  # a refusal now would waste the search
        best = first if is_better(first, best) else best
    return best, max((odds[0] for odds, _, _ in stack), default=None)


def _roughly(win: float) -> Odds:
    """Odds from a chance to win alone, which cannot tell very small chances to lose apart."""
    return (win, max(1 - win, 1e-6)) if win < 1 else (1, 0)


def _advance(fights: Fights, march: March, spread: Any, course: Course) -> tuple[Odds, March, Any]:
    """Fight the march's last step. `spread` has the chance of each number of attackers that reach it."""
    if not fights.has_tables or (course.finished(march.path) and not fights.tables_are_true):
        # Without tables, the only bound is the chance of getting this far.
        return _roughly(float(fights.win(march.steps, False))), march, spread
    after = spread @ fights.survivors(march.steps[-1])
    if course.finished(march.path):
        return (after[1:].sum(), after[0]), march, after
    onward = np.bincount(np.maximum(np.arange(len(after)) - march.steps[-1].leave, 0), after, len(after))
    return course.hope(march.path, onward), march, onward
