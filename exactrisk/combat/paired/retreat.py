"""The best retreats in a battle of paired dice."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from exactrisk.base import limits
from exactrisk.base.progress import track
from exactrisk.combat.close_calls import first_best
from exactrisk.combat.interface import Retreating, Stance
from exactrisk.combat.numbers import Numbers
from exactrisk.combat.paired.fight import outcomes_from
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.payoff import Payoff
from exactrisk.combat.paired.program import STAND
from exactrisk.combat.paired.solver import METHOD, Solver
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army


def _stances(solver: Solver) -> dict[tuple[int, int], Stance]:
    attacker, defender, plain = solver.game.attacker, solver.game.defender, solver.numbers.plain
    limits.afford(
        f"Listing the play in {solver.size:,} states",
        solver.size * 1e-4,
        solver.size * 800,
        solver.numbers.exact,
    )
    stances, defenders = {}, [defender.army(counts) for counts, _ in defender.states]
    for a, (counts, level) in enumerate(track(attacker.states, "Listing the play")):
        army = attacker.army(counts)
        for d, others in enumerate(defenders):
            if attacker.menus[a] and defender.menus[d]:
                sharp = solver.sharpest(a, d)
                slots = sharp.slots(a, d)
                values = sharp.program.choose(slots, attacker.menus[a], defender.menus[d]).value, slots[STAND]
                fighting = values[0] + sharp.offset if sharp.offset else values[0]
                worths = (
                    plain(value, level + defender.levels[d]) for value in (fighting, solver.stand(a, d))
                )
                stances[a, d] = Stance(army, others, bool(sharp.above(*values)), *worths)
    return stances


def retreating(
    terms: Terms,
    candidates: Sequence[Army],
    holding: Army,
    prize: Any,
    worth: Callable[[Army], Any],
    exact: bool,
) -> Retreating:
    """The attack that makes the most of the `prize` for a win and the `worth` of its survivors."""
    game = BattleModel(terms, candidates, [holding])
    numbers, attacker = Numbers(exact, game), game.attacker
    Solver(game, numbers).afford(game.least_states, listed=False, passes=10)
    kept = [worth(attacker.army(counts)) for counts, _ in attacker.states]

    def payoff(less: Any) -> Payoff:
        won, stopped = (
            [
                numbers.scaled(own + extra - less, level)
                for own, level in zip(kept, attacker.levels, strict=True)
            ]
            for extra in (prize, 0)
        )
        return Payoff(won, stopped, [0] * len(game.defender.states), may_retreat=True)

    best, top = payoff(0), max(kept) + prize
    if len(set(kept)) < len(
        kept
    ):  # where losses can be free, a safe attack is worth nearly `top` however played
        best = replace(best, shortfall=lambda: payoff(top), top=float(top))
    solver, stubborn = Solver(game, numbers, best), Solver(game, numbers, replace(best, may_retreat=False))
    d, level = game.defender.roots[0], attacker.armies[0].total + holding.total
    # Whoever stays behind keeps its worth too, so armies compare by what they gain.
    gains = [
        solver.table[a][d] - (solver.stand(a, d) if game.defender.menus[d] else 0) for a in attacker.roots
    ]
    place, is_close = first_best(gains, 4 * solver.error_bound * float(top))
    a = attacker.roots[place]
    value, stances = numbers.plain(solver.table[a][d], level), _stances(solver)
    return Retreating(
        attacker.army(attacker.states[a][0]),
        value,
        stances[a, d].fighting if (a, d) in stances else value,
        numbers.plain(stubborn.table[a][d], level),
        list(stances.values()),
        [],
        outcomes_from(solver, (a, d)),
        solver.error_bound,
        METHOD,
        solver.doubt + is_close,
    )
