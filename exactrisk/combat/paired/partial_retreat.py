"""An attack in which some units walked and may retreat, while others jumped and must fight on.

The attacker maximises, and the defender minimises, the worth of the territory if it is taken plus that of the
attacker's survivors. Pieces that jumped are units of their own, so the attacker can give them up first.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Any

from exactrisk.base.chance import Exact, Number, to_float
from exactrisk.base.distribution import total
from exactrisk.combat.numbers import Numbers, float_chance
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.payoff import Pair, Payoff
from exactrisk.combat.paired.program import Program
from exactrisk.combat.paired.solver import Solver
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army

_JUMPED = "jumped "


class _Retreating(Solver):
    """After any round, the pieces that walked may all leave. Those that jumped then fight on."""

    def __init__(self, game: BattleModel, numbers: Numbers, worth: list[Any], territory: Exact) -> None:
        attacker = game.attacker

        def scaled(values: list[Any]) -> list[Any]:
            return list(map(numbers.scaled, values, attacker.levels))

        payoff = Payoff(
            scaled([w + territory for w in worth]), scaled(worth), [0] * len(game.defender.states)
        )
        self.stranded = Solver(game, numbers, payoff)
        jumped = [unit.name.startswith(_JUMPED) for unit in attacker.kinds]
        left = [
            tuple(n if stays else 0 for n, stays in zip(counts, jumped, strict=True))
            for counts, _ in attacker.states
        ]
        self.stays = [attacker.index[counts, sum(counts)] for counts in left]
        self._saved = scaled([worth[a] - worth[stays] for a, stays in enumerate(self.stays)])
        self.start = attacker.roots[0], game.defender.roots[0]
        super().__init__(game, numbers, replace(payoff, may_retreat=True))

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
    """The attack's value, its chance of taking the territory, and its chance of a retreat."""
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
    attacker, defender, numbers = game.attacker, game.defender, Numbers(exact, game)
    Solver(game, numbers).afford(attacker.least_states * defender.least_states, listed=False, passes=4)
    worth = [survivor * rules.cost(attacker.army(counts)) for counts, _ in attacker.states]
    solved = _Retreating(game, numbers, worth, territory)
    top = attacker.levels[solved.start[0]] + defender.levels[solved.start[1]]

    def chance(ended: dict[Pair, Any]) -> Number:
        parts = (
            numbers.plain(mass, top - attacker.levels[a] - defender.levels[d])
            for (a, d), mass in ended.items()
        )
        return total(parts) if exact else float_chance(float(total(parts)))

    ended = (solved if walked else solved.stranded).endings({solved.start: numbers.power(0)})
    fled = {(a, d): mass for (a, d), mass in ended.items() if defender.menus[d] and solved.walkers(a)}
    onward: dict[Pair, Any] = defaultdict(int)
    for (a, d), mass in ended.items():
        leaving = solved.walkers(a) if (a, d) in fled else 0
        onward[solved.stays[a] if leaving else a, d] += mass * numbers.power(leaving)
    final = solved.stranded.endings(onward) if walked and jumped else onward
    won = {(a, d): mass for (a, d), mass in final.items() if not defender.menus[d]}
    if solved.doubt + solved.stranded.doubt > solved.error_bound:
        mean, win, retreats = map(
            to_float, partial_retreat(terms, walked, jumped, defenders, territory, survivor, True)
        )
        return mean, win, retreats
    value = (solved if walked else solved.stranded).table[solved.start[0]][solved.start[1]]
    return numbers.plain(value, top), chance(won), chance(fled)
