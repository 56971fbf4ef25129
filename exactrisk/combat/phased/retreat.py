"""The best retreats under any combat system."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.combat.close_calls import first_best
from exactrisk.combat.interface import Retreating, Stance
from exactrisk.combat.phased.fight import by_armies, walk
from exactrisk.combat.phased.model import State
from exactrisk.combat.phased.solver import METHOD, PhaseSolver
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army


def retreating(
    terms: Terms,
    candidates: Sequence[Army],
    holding: Army,
    prize: Any,
    worth: Callable[[Army], Any],
    exact: bool,
) -> Retreating:
    """The attack that makes the most of the `prize` for a win and the `worth` of its survivors."""
    top = max(map(worth, candidates)) + prize or 1  # the solver's payoffs run from 0 to 1

    def payoff(attackers: Army, defenders: Army) -> Any:
        return (worth(attackers) + prize * terms.is_win(attackers, defenders)) / top

    def scaled(share: Any) -> Number:
        return share * top if exact else float(share * top)

    solver, stubborn = (
        PhaseSolver(terms, candidates, [holding], exact, payoff, may) for may in (True, False)
    )
    # Whoever stays behind keeps its worth too, so armies compare by what they gain.
    gains = [solver.value(solver.start(army, holding)) - payoff(army, holding) for army in candidates]
    place, is_close = first_best(gains, 4 * solver.error_bound)
    army = candidates[place]
    start = solver.start(army, holding)

    def fought(state: State) -> dict[State, Any]:
        return {} if solver.is_over(state) else solver.round(state)

    stances, situations = [], []
    for state in reversed(walk(solver, start, fought)):
        if not solver.is_over(state):
            armies, fighting = solver.armies(state), scaled(solver.fighting_on(state))
            stances.append(Stance(*armies, not solver.stops(state), fighting, scaled(payoff(*armies))))
            situations.append(solver.describe(state))
    value = scaled(solver.value(start))
    return Retreating(
        army,
        value,
        stances[-1].fighting if stances else value,
        scaled(stubborn.value(stubborn.start(army, holding))),
        stances,
        situations,
        by_armies(solver, solver.endings({start: 1})),
        solver.error_bound,
        METHOD,
        solver.doubt + is_close,
    )
