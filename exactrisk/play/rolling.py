"""Fighting a battle out with random dice, which for large armies is far quicker than listing its endings."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

from exactrisk.combat.phased.model import OVER, PhaseModel, State
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Exchange
from exactrisk.play import battles
from exactrisk.play.battles import CHOOSES_AS_WITH
from exactrisk.play.match import Match
from exactrisk.play.moves import Counts, Ending

T = TypeVar("T")


def drawn(weights: Mapping[T, Any], random: Random) -> T:
    """One of the results, each in proportion to its weight. Whole weights may be of any size."""
    first = next(iter(weights.values()))
    if not isinstance(first, float | Fraction):
        below = list(accumulate(weights.values()))
        return list(weights)[bisect(below, random.randrange(int(below[-1])))]
    return random.choices(list(weights), list(map(float, weights.values())))[0]


def fought(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, stop_at: int, random: Random
) -> Ending:
    """One ending of a battle that goes on until `stop_at` attackers are left."""
    rules = match.crossings[crossing]
    chooses = battles.chooses_dice(match, rules)
    if rules.showdown or rules.reshape or (chooses and rules.phased):
        return drawn(battles.endings(match, crossing, attackers, defenders, False, stop_at), random)
    if rules.phased:
        return _by_phases(match, crossing, (attackers, defenders), stop_at, random)
    left, one_round = Ending(attackers, defenders, False), _best_round if chooses else battles.one_round
    while sum(left.attackers) > stop_at and sum(left.defenders) > (not rules.occupy):
        chances = one_round(match, crossing, left.attackers, left.defenders)
        if list(chances) == [left]:  # these dice can never decide anything
            break
        left = drawn(chances, random)
    return left


@lru_cache(maxsize=64)
def _best_play(match: Match, crossing: int) -> PhaseSolver:
    most = [match.army((CHOOSES_AS_WITH,))]
    return PhaseSolver(Terms.of(match.crossings[crossing], "optimal"), most, most, exact=False)


@lru_cache(maxsize=32768)
def _best_losses(match: Match, crossing: int, ours: int, theirs: int) -> list[tuple[int, int, int, float]]:
    """The losses on each side, the attackers that roll where that is counted, and the chance."""
    solver = _best_play(match, crossing)
    start = solver.start(match.army((ours,)), match.army((theirs,)))
    move = battles.counts_dice(match, crossing) and solver.first_move(start)
    return [
        (ours - a.total, theirs - d.total, move[0].total if move else 0, p)
        for state, p in solver.step(start).items()
        for a, d in [solver.armies(state)]
    ]


def _best_round(match: Match, crossing: int, attackers: Counts, defenders: Counts) -> battles.Endings:
    (ours,), (theirs,) = attackers, defenders
    losses = _best_losses(match, crossing, min(ours, CHOOSES_AS_WITH), min(theirs, CHOOSES_AS_WITH))
    return {
        Ending((ours - a,), (theirs - d,), won, rolled * won): p
        for a, d, rolled, p in losses
        for won in [a < ours and d == theirs]
    }


@lru_cache(maxsize=64)
def _model(match: Match, crossing: int, most: tuple[Counts, ...], stop_at: int) -> PhaseModel:
    terms = Terms.of(match.crossings[crossing], "strongest", stop_at)
    return PhaseModel(terms, [match.army(most[0])], [match.army(most[1])])


def _hits(model: PhaseModel, state: State, random: Random) -> tuple[Any, bool, int]:
    """The hits on each side in one phase, whether the dice could have fallen otherwise, and how many attacked."""
    a, d, clock, phase = state
    stage = model.stages[phase]
    menus = model.menus(stage, a, d, clock == 0)
    rolled = sum(menus[0].commits[0])
    if not stage.is_volley:
        weights = stage.exchange((a, d), menus, (0, 0)).rolls[None]
        return drawn(weights, random), len(weights) > 1, rolled
    # The two sides fire independently, so their many joint results need not be listed.
    fire = [thrower.volley(menu.throws[0])[0] for thrower, menu in zip(stage.throwers, menus, strict=True)]
    scored = Exchange({None: {(drawn(fire[1], random), drawn(fire[0], random)): 1}}, 1)
    (hits,) = stage._fitted(scored, (model.sides[0].room[a], model.sides[1].room[d])).rolls[None]
    return hits, max(map(len, fire)) > 1, rolled


def _by_phases(
    match: Match, crossing: int, armies: tuple[Counts, Counts], stop_at: int, random: Random
) -> Ending:
    # A model serves every army within its own, so battles of about the same size share one.
    most = tuple(tuple(count and 4 ** (count.bit_length() // 2 + 1) for count in army) for army in armies)
    model = _model(match, crossing, most, stop_at)
    a, d = (side.start(match.army(army)) for side, army in zip(model.sides, armies, strict=True))
    state, certain, rolled = model.at(a, d, 0, 0), set[State](), 0
    while (
        state[2] != OVER and state not in certain
    ):  # to come round again with no chance on the way is a stall
        hits, by_chance, rolled = _hits(model, state, random)
        certain = set() if by_chance else certain | {state}
        ours, theirs = model.stages[state[3]].survivors(state[:2], hits)
        state = model.at(ours[0], theirs[0], *model.following(*state[2:]))
    left, holding = (side.army(at) for side, at in zip(model.sides, state, strict=False))
    return battles.ending(match, left, holding, rolled * battles.counts_dice(match, crossing))
