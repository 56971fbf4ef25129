"""Battles as a whole game plays them, where it also matters how many units rolled last."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.combat.interface import Left
from exactrisk.combat.phased.choosing import Chooser, MenuPlaces
from exactrisk.combat.phased.model import PhaseModel, State, has_ended
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.sampling import sample
from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Exchange
from exactrisk.dice.rolls import Symbols
from exactrisk.rules.army import Army


class Counting(PhaseSolver):
    """Best play for the battle alone. A state that is won has no next phase, and says there how many rolled last."""

    def _phase(
        self, chooser: Chooser, at: int, move: MenuPlaces, weigh: Symbols = None
    ) -> dict[State | None, Any]:
        rolled = sum(chooser.turns[at].menus[0].commits[move.attack])
        steps = super()._phase(chooser, at, move, weigh).items()
        return {(*to[:3], rolled) if to and self.model.is_won(to) else to: p for to, p in steps}

    def lefts(self, attackers: Army, defenders: Army) -> Iterator[tuple[Left, Number]]:
        """Each ending with its chance. Those that differ only in their wounds come one by one."""
        for state, chance in self.endings({self.model.start(attackers, defenders): 1}).items():
            yield Left(*self.model.armies(state), state[3]), chance


@lru_cache(maxsize=64)
def _best_play(terms: Terms, most: Army) -> PhaseSolver:
    return PhaseSolver(terms, [most], [most], exact=False)


def best_round(terms: Terms, attackers: Army, defenders: Army, most: Army) -> list[tuple[Left, Number]]:
    """A round of a fight to the end between armies within `most`, in floats. Every ending has those that rolled."""
    solver = _best_play(terms, most)
    start = solver.model.start(attackers, defenders)
    rolled = move[0].total if (move := solver.first_move(start)) else 0
    return [
        (Left(*solver.model.armies(state), rolled), chance) for state, chance in solver.step(start).items()
    ]


def holds_dice_back(terms: Terms, most: int) -> bool:
    """Whether up to `most` attackers ever do best to finish a battle with fewer dice than they could roll."""
    army, dice = terms.rules.army, terms.rules.attacker.dice
    solver = PhaseSolver(terms, [army(most)], [army(dice)], exact=False)
    return any(
        move[0].total < min(a, dice)
        for a, d in product(range(1, most + 1), range(1, dice + 1))
        if (move := solver.first_move(solver.model.start(army(a), army(d))))
    )


def rolled_out(terms: Terms, attackers: Army, defenders: Army, random: Random) -> Left:
    """A random ending, with each side making its first choice. For large armies that beats listing them all."""
    model = _model(terms, _rounded_up(attackers), _rounded_up(defenders))
    state = model.start(attackers, defenders)
    certain, rolled = set[State](), 0
    # To come round again with no chance on the way is a stall.
    while not has_ended(state) and state not in certain:
        hits, by_chance, rolled = _hits(model, state, random)
        certain = set() if by_chance else certain | {state}
        ours, theirs = model.stages[state[3]].survivors(state[:2], hits)
        state = model.at(ours[0], theirs[0], *model.following(*state[2:]))
    return Left(*model.armies(state), rolled)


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
    (hits,) = stage.fitted(scored, (model.sides[0].room[a], model.sides[1].room[d])).rolls[None]
    return hits, max(map(len, fire)) > 1, rolled
