"""Attacks that may be broken off.

The attacker maximises, and the defender minimises, the worth of the territory if it is taken plus that of the
attacker's survivors.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from exactrisk.base import limits
from exactrisk.base.chance import Exact, Number, to_float
from exactrisk.base.distribution import total
from exactrisk.base.progress import track
from exactrisk.combat.close_calls import first_best
from exactrisk.combat.interface import Retreating, Stance
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.paired.model import BattleModel, Pair
from exactrisk.combat.paired.numerators import Numbers, Payoff
from exactrisk.combat.paired.program import STAND, Program
from exactrisk.combat.paired.solver import METHOD, Solver
from exactrisk.combat.phased.model import has_ended
from exactrisk.combat.phased.solver import METHOD as PHASED_METHOD
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

Worth = Callable[[Army], Any]
_JUMPED = "jumped "


def _payoff(game: BattleModel, numbers: Numbers, kept: Sequence[Any], prize: Any, less: Any = 0) -> Payoff:
    """What is `kept` in each of the attacker's states, with the `prize` for a win, all lowered by `less`."""
    won, stopped = (
        list(map(numbers.scaled, (own + extra - less for own in kept), game.attacker.levels))
        for extra in (prize, 0)
    )
    return Payoff(won, stopped, [0] * len(game.defender.states), may_retreat=True)


def _stances(solver: Solver) -> dict[Pair, Stance]:
    game, numbers, (attacker, defender) = solver.game, solver.numbers, solver.game.forces
    limits.afford(
        f"Listing the play in {game.size:,} states", game.size * 1e-4, game.size * 800, numbers.exact
    )
    stances, defenders = {}, [defender.army(counts) for counts, _ in defender.states]
    for a in track(range(len(attacker.states)), "Listing the play"):
        army = attacker.army_in(a)
        for d, others in enumerate(defenders):
            if game.is_live(a, d):
                sharp = solver.sharpest(a, d)
                slots = sharp.slots(a, d)
                value = sharp.program.choose(slots, attacker.menus[a], defender.menus[d]).value
                fighting = value + sharp.offset if sharp.offset else value
                worths = (numbers.plain(each, game.level(a, d)) for each in (fighting, solver.stand(a, d)))
                stances[a, d] = Stance(army, others, bool(sharp.above(value, slots[STAND])), *worths)
    return stances


def paired(
    terms: Terms, candidates: Sequence[Army], holding: Army, prize: Any, worth: Worth, exact: bool
) -> Retreating:
    """The attack that makes the most of the `prize` for a win and the `worth` of its survivors."""
    game = BattleModel(terms, candidates, [holding])
    numbers, attacker = Numbers(exact, game), game.attacker
    Solver(game, numbers).afford_unlisted(passes=10)
    kept = [worth(attacker.army(counts)) for counts, _ in attacker.states]
    best, top = _payoff(game, numbers, kept, prize), max(kept) + prize
    # Where losses can be free, a safe attack is worth nearly `top` however it is played.
    if len(set(kept)) < len(kept):
        best = replace(best, shortfall=lambda: _payoff(game, numbers, kept, prize, top), top=float(top))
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
        attacker.army_in(a),
        value,
        stances[a, d].fighting if (a, d) in stances else value,
        numbers.plain(stubborn.table[a][d], level),
        list(stances.values()),
        [],
        solver.outcomes((a, d)),
        solver.error_bound,
        METHOD,
        solver.doubt + is_close,
    )


def phased(
    terms: Terms, candidates: Sequence[Army], holding: Army, prize: Any, worth: Worth, exact: bool
) -> Retreating:
    """As `paired`, under any combat system."""
    top = max(map(worth, candidates)) + prize or 1  # the solver's payoffs run from 0 to 1

    def payoff(attackers: Army, defenders: Army) -> Any:
        return (worth(attackers) + (prize if terms.is_win(attackers, defenders) else 0)) / top

    def scaled(share: Any) -> Number:
        return share * top if exact else float(share * top)

    solver, stubborn = (
        PhaseSolver(terms, candidates, [holding], exact, payoff, may) for may in (True, False)
    )
    model = solver.model
    gains = [solver.value(model.start(army, holding)) - payoff(army, holding) for army in candidates]
    place, is_close = first_best(gains, 4 * solver.error_bound)
    army = candidates[place]
    start, stances, situations = model.start(army, holding), [], []
    for state in reversed(solver.chain(start, solver.round)):
        if not has_ended(state):
            armies, fighting = model.armies(state), scaled(solver.fighting_on(state))
            stances.append(Stance(*armies, not solver.stops(state), fighting, scaled(payoff(*armies))))
            situations.append(model.describe(state))
    value = scaled(solver.value(start))
    return Retreating(
        army,
        value,
        stances[-1].fighting if stances else value,
        scaled(stubborn.value(stubborn.model.start(army, holding))),
        stances,
        situations,
        solver.outcomes({start: 1}),
        solver.error_bound,
        PHASED_METHOD,
        solver.doubt + is_close,
    )


class _PartlyRetreating(Solver):
    """After any round, the pieces that walked may all leave. Those that jumped then fight on."""

    def __init__(self, game: BattleModel, numbers: Numbers, worth: list[Any], territory: Exact) -> None:
        attacker, payoff = game.attacker, _payoff(game, numbers, worth, territory)
        self.stranded = Solver(game, numbers, replace(payoff, may_retreat=False))
        jumped = [unit.name.startswith(_JUMPED) for unit in attacker.kinds]
        left = [
            tuple(n if stays else 0 for n, stays in zip(counts, jumped, strict=True))
            for counts, _ in attacker.states
        ]
        self.stays = [attacker.index[counts, sum(counts)] for counts in left]
        saved = (worth[a] - worth[stays] for a, stays in enumerate(self.stays))
        self._saved = list(map(numbers.scaled, saved, attacker.levels))
        self.start = attacker.roots[0], game.defender.roots[0]
        super().__init__(game, numbers, payoff)

    def _compiled(self, states: float, program: Program) -> bool:
        return False  # the kernels know only payoffs that are a sum over the two sides

    def walkers(self, a: int) -> int:
        return self.game.attacker.levels[a] - self.game.attacker.levels[self.stays[a]]

    def stand(self, a: int, d: int) -> Any:
        if not self.game.defender.menus[d]:
            return super().stand(a, d)
        if (a, d) == self.start and not self.game.can_stall:
            return 0  # the first round must be fought
        power = self.numbers.power
        fighting_on = self.stranded.table[self.stays[a]][d] if self.game.attacker.menus[self.stays[a]] else 0
        return self._saved[a] * power(self.game.defender.levels[d]) + fighting_on * power(self.walkers(a))


def partial_retreat(
    terms: Terms, walked: Army, jumped: Army, defenders: Army, territory: Exact, survivor: Exact, exact: bool
) -> tuple[Number, Number, Number]:
    """The value, the chance to win and the chance of a retreat, where only the units that `walked` may retreat.

    Those that `jumped` are units of their own, so the attacker can give them up first.
    """
    copies = [
        replace(unit, name=_JUMPED + unit.name, plural=_JUMPED + unit.plural) for unit in terms.rules.units
    ]
    units, combat = (*copies, *terms.rules.units), terms.rules.combat
    phase = replace(combat.phases[0], units=(tuple(unit.name for unit in units),) * 2)
    rules = replace(terms.rules, units=units, combat=replace(combat, phases=(phase,)))
    remnants = [
        rules.army({_JUMPED + name: n for name, n in zip(jumped, counts, strict=True)})
        for counts in product(*(range(n + 1) for n in jumped.values()))
    ]
    game = BattleModel(replace(terms, rules=rules), [remnants[-1] + walked, *remnants], [defenders])
    (attacker, defender), numbers = game.forces, Numbers(exact, game)
    Solver(game, numbers).afford_unlisted(passes=4)
    worth = [survivor * rules.cost(attacker.army(counts)) for counts, _ in attacker.states]
    solved = _PartlyRetreating(game, numbers, worth, territory)
    first, top = solved if walked else solved.stranded, game.level(*solved.start)

    def chance(ended: dict[Pair, Any]) -> Number:
        parts = (numbers.plain(mass, top - game.level(*state)) for state, mass in ended.items())
        return total(parts) if exact else float_chance(float(total(parts)))

    ended = first.endings({solved.start: numbers.power(0)})
    fled = {(a, d): mass for (a, d), mass in ended.items() if defender.menus[d] and solved.walkers(a)}
    onward: dict[Pair, Any] = defaultdict(int)
    for (a, d), mass in ended.items():
        leaving = solved.walkers(a) if (a, d) in fled else 0
        onward[solved.stays[a] if leaving else a, d] += mass * numbers.power(leaving)
    final = solved.stranded.endings(onward) if walked and jumped else onward
    won = {(a, d): mass for (a, d), mass in final.items() if not defender.menus[d]}
    if solved.doubt + solved.stranded.doubt > solved.error_bound:
        exactly = partial_retreat(terms, walked, jumped, defenders, territory, survivor, True)
        mean, win, retreats = map(to_float, exactly)
        return mean, win, retreats
    value = first.table[solved.start[0]][solved.start[1]]
    return numbers.plain(value, top), chance(won), chance(fled)
