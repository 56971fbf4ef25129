"""Fighting a battle out with random dice, which for large armies is far quicker than listing its endings."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Any

from exactrisk.combat.phased.attacks import Left
from exactrisk.combat.phased.model import OVER, PhaseModel, State
from exactrisk.combat.sampling import sample
from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Exchange
from exactrisk.rules.army import Army


def rolled_out(terms: Terms, attackers: Army, defenders: Army, random: Random) -> Left:
    """One ending of a battle in which each side makes its first choice."""
    model = _model(terms, _rounded_up(attackers), _rounded_up(defenders))
    state = model.at(model.sides[0].start(attackers), model.sides[1].start(defenders), 0, 0)
    certain, rolled = set[State](), 0
    # To come round again with no chance on the way is a stall.
    while state[2] != OVER and state not in certain:
        hits, by_chance, rolled = _hits(model, state, random)
        certain = set() if by_chance else certain | {state}
        ours, theirs = model.stages[state[3]].survivors(state[:2], hits)
        state = model.at(ours[0], theirs[0], *model.following(*state[2:]))
    return Left(model.sides[0].army(state[0]), model.sides[1].army(state[1]), rolled)


def _rounded_up(army: Army) -> Army:
    """A model serves every army within its own, so battles of about the same size share one."""
    return Army({kind: 4 ** (count.bit_length() // 2 + 1) for kind, count in army.items()})


@lru_cache(maxsize=64)
def _model(terms: Terms, attackers: Army, defenders: Army) -> PhaseModel:
    return PhaseModel(terms, [attackers], [defenders])


def _hits(model: PhaseModel, state: State, random: Random) -> tuple[Any, bool, int]:
    """The hits on each side in one phase, whether the dice could have fallen otherwise, and how many attacked."""
    a, d, clock, phase = state
    stage = model.stages[phase]
    menus = model.menus(stage, a, d, clock == 0)
    rolled = sum(menus[0].commits[0])
    if not stage.is_volley:
        weights = stage.exchange((a, d), menus, (0, 0)).rolls[None]
        return sample(weights, random), len(weights) > 1, rolled
    # The two sides fire independently, so their many joint results need not be listed.
    fire = [thrower.volley(menu.throws[0])[0] for thrower, menu in zip(stage.throwers, menus, strict=True)]
    scored = Exchange({None: {(sample(fire[1], random), sample(fire[0], random)): 1}}, 1)
    (hits,) = stage._fitted(scored, (model.sides[0].room[a], model.sides[1].room[d])).rolls[None]
    return hits, max(map(len, fire)) > 1, rolled
