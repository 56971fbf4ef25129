"""The right to retreat, which only pieces that came from an adjacent system have.

The attacker maximises, and the defender minimises, the worth of the system if it is taken plus that of the
attacker's survivors. Pieces that jumped are units of their own, so the attacker can give them up first.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Any, ClassVar

from exactrisk.base.chance import Exact, Number, parse_number, to_float
from exactrisk.base.display import Table, cell_text
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.combat import budget
from exactrisk.combat.numbers import Numbers, float_chance
from exactrisk.combat.paired import solver
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.payoff import Pair, Payoff
from exactrisk.combat.paired.program import Program
from exactrisk.combat.paired.solver import Solver
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.model import RulesLike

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
            tuple(n * flag for n, flag in zip(counts, jumped, strict=True)) for counts, _ in attacker.states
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


def _solve(
    terms: Terms, walked: Army, jumped: Army, defenders: Army, territory: Exact, survivor: Exact, exact: bool
) -> tuple[Number, Number, Number]:
    """The attack's value, its chance of taking the system, and its chance of a retreat."""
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
        leaving = solved.walkers(a) * ((a, d) in fled)
        onward[solved.stays[a] if leaving else a, d] += mass * numbers.power(leaving)
    final = solved.stranded.endings(onward) if walked and jumped else onward
    won = {(a, d): mass for (a, d), mass in final.items() if not defender.menus[d]}
    if solved.doubt + solved.stranded.doubt > solved.error_bound:
        mean, win, retreats = map(
            to_float, _solve(terms, walked, jumped, defenders, territory, survivor, True)
        )
        return mean, win, retreats
    value = (solved if walked else solved.stranded).table[solved.start[0]][solved.start[1]]
    return numbers.plain(value, top), chance(won), chance(fled)


class RetreatValue(OldFindings):
    """What an attack is worth, with and without the right to retreat.

    Attributes
    ----------
    value
        The mean value of the attack as it was given.
    win
        The chance that it takes the system, when it retreats at the best moments.
    right_to_retreat
        The value if all may retreat, minus the value if none may.
    staying_home
        The value of the army if it does not attack.
    """

    value: Number
    win: Number
    right_to_retreat: Number
    staying_home: Number
    _labels: ClassVar = {
        "value": "The attack is worth",
        "win": "It takes the system",
        "right_to_retreat": "The right to retreat is worth",
        "staying_home": "Not attacking is worth",
    }


@question
def retreat(
    attackers: ArmyLike = 10,
    defenders: ArmyLike = 10,
    rules: RulesLike = "clone-wars",
    *,
    jumped: ArmyLike = 0,
    territory: Number | str = 5,
    survivor: Number | str = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> RetreatValue:
    """Find what the right to retreat is worth to an attacker.

    Pieces that attack from an adjacent system may leave after any round, and those that jump through
    hyperspace may not. An attack's value is the system's worth, if it is taken, plus that of the surviving
    pieces.

    Parameters
    ----------
    attackers
        The attacking army: a count of guys, or text such as `"7 guys + 1 tank"`.
    jumped
        Those of the attackers that came through hyperspace.
    territory
        What taking the system is worth.
    survivor
        What each point's worth of surviving attackers is worth.

    Returns
    -------
    RetreatValue
        The attack's `value` and the worth of the `right_to_retreat`, with a row for each way to arrive.

    Examples
    --------
    >>> import exactrisk as er
    >>> f"{er.games.clone_wars.retreat(10, 10, territory=20).right_to_retreat:.2f}"
    '0.41'
    """
    terms = Terms.of(rules, play)
    game, exact = terms.rules, budget.wants_exact(exact, terms.rules)
    if game.phased:
        raise ExactRiskError(
            f"This tells jumped pieces from the rest only in rounds of plain paired dice, and {game.label} has "
            "more than that.",
            "Use best_retreat, which works under any rules.",
        )
    terms.refuse_reshaped("retreat between rounds")
    army, holding, jumpers = terms.fighting(attackers, False)[0], game.army(defenders), game.army(jumped)
    prize, point = parse_number(territory, "territory"), parse_number(survivor, "survivor")
    if min(prize, point) < 0:
        raise ExactRiskError("A system and a survivor cannot be worth less than nothing.", "Give 0 or more.")
    if not holding:
        raise ExactRiskError("There is no defender, so no battle to retreat from.", "Give at least one.")
    if any(count > army[name] for name, count in jumpers.items()):
        raise ExactRiskError(f"{jumpers} cannot have jumped: they are counted among the {army} that attack.")
    arrivals = {"adjacent": game.army(0), "hyperspace": army}
    if jumpers not in arrivals.values():
        arrivals[f"{jumpers} by hyperspace"] = jumpers
    rows = [(name, *_solve(terms, army - j, j, holding, prize, point, exact)) for name, j in arrivals.items()]
    _, value, win, _ = rows[list(arrivals.values()).index(jumpers)]
    walking, jumping, *_ = (worth for _, worth, *_ in rows)
    figures = {
        "value": value,
        "win": win,
        "right_to_retreat": max(walking - jumping, 0 * walking),
        "staying_home": point * game.cost(army),
    }
    title = f"{army} against {holding}, for a system worth {cell_text(prize)}"
    table = Table(title, ("arrival", "value", "win", "retreats"), rows, ["win", "retreats"])
    note = (
        "The right to retreat is the adjacent value less the hyperspace one. The first round must be fought, "
        "and the defender's losses count for nothing."
    )
    about = terms.about(False, exact, solver.METHOD) | {"survivor": f"{cell_text(point)} for each point"}
    return RetreatValue(table, figures, about, [note, *terms.above_caps(army.total, holding.total)], ["win"])
