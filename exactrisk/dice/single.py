"""One round between the units that roll."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gmpy2 import mpq

from exactrisk.base import limits
from exactrisk.base.chance import ratio
from exactrisk.base.display import Chart, Summary, Table
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.progress import track
from exactrisk.base.result import Result, result
from exactrisk.dice.clash import Clash
from exactrisk.dice.rolls import FACE_SYMBOLS, Symbols
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import ROUND
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Role, Rules, RulesLike
from exactrisk.rules.questions import question


@result
class Round(Result):
    """One round of a battle. `outcomes` has the chance of each (attacker's losses, defender's losses)."""

    attackers: Army
    defenders: Army
    rules: Rules
    symbolic: bool
    outcomes: Mapping[tuple[Army, Army], Any]

    @property
    def exact(self) -> bool:
        """A round is always exact."""
        return True

    @property
    def mean_losses(self) -> tuple[Any, Any]:
        """The expected numbers of attackers and of defenders lost."""
        attackers, defenders = (sum(lost[i].total * p for lost, p in self.outcomes.items()) for i in (0, 1))
        return attackers, defenders

    @property
    def table(self) -> Table:
        rows = [(str(a), str(d), str(p) if self.symbolic else p) for (a, d), p in self.outcomes.items()]
        title = f"One round: {self.attackers} against {self.defenders}"
        chart = Chart("attacker_loses defender_loses", "chance")
        return Table(title, ("attacker_loses", "defender_loses", "chance"), rows, ["chance"], chart)

    @property
    def notes(self) -> list[str]:
        """Anything to know about this round."""
        units = [unit for unit in self.rules.units if unit.name in self.attackers + self.defenders]
        notes = {
            "This is the first round of a battle; later rounds differ.": self.rules.first_round_differs,
            "A unit that is only damaged is not counted as lost.": any(unit.hit_points > 1 for unit in units),
            "The dice are rolled even if the rules would not let this attack begin.": (
                self.rules.combat.min_attackers > self.attackers.total or self.rules.combat.match_dice
            ),
        }
        return [note for note, applies in notes.items() if applies]

    @property
    def summary(self) -> Summary:
        if self.symbolic:
            return super().summary
        table, notes = self.table, self.notes
        rows = [(*row, str(row[-1])) for row in table.rows]
        facts = list(zip(("Mean attackers lost", "Mean defenders lost"), self.mean_losses, strict=True))
        return Summary(
            table.title, facts, [Table(table.title, (*table.columns, "fraction"), rows, table.chances)], notes
        )

    @property
    def about(self) -> dict[str, Any]:
        return {"rules": self.rules.label, "play": "strongest", "count": "units that roll", "exact": True}


def _rolling(rules: Rules, role: Role, given: ArmyLike) -> Army:
    """Where the units that do not roll can matter, a round takes the whole army."""
    army, limit = rules.army(given), rules.side(role).dice
    if not army.total or (army.total > limit and not rules.phased):
        most = "at least 1" if rules.phased else f"from 1 to {limit}"
        raise ExactRiskError(
            f"A round takes the units that roll: {most} for the {role} under these rules, not {army.total}.",
            "For whole armies, ask for a battle.",
        )
    return army


def _survivors(clash: Clash, start: tuple[int, int], weigh: Symbols) -> dict[tuple[int, int], Any]:
    """The chance of each pair of states after all the phases of a first round."""
    chances: dict[tuple[int, int], Any] = {start: 1}
    for stage in clash.stages:
        before, chances = chances, defaultdict(int)
        for states, chance in track(before.items(), "Listing the round"):
            if not all(troops.size[state] for troops, state in zip(clash.sides, states, strict=True)):
                chances[states] += chance
                continue
            rolls, total = stage.exchange(states, clash.menus(stage, *states, True), (0, 0), weigh)
            steps = len(before) * len(rolls[None])
            limits.afford(f"Listing about {steps:,} ways for a round to go", steps * 2e-5, steps * 300, False)
            for hits, weight in rolls[None].items():
                (a,), (d,) = stage.survivors(states, hits)
                chances[a, d] += chance * (weight if weigh else mpq(weight, total))
    return chances


@question(ROUND)
def single_round(
    attackers: ArmyLike, defenders: ArmyLike, rules: RulesLike = "classic", *, symbolic: bool = False
) -> Round:
    """What can one round of dice cost each side, and how likely is each result?

    A single round has no future to plan for, so each side gives up its least valuable units.

    Parameters
    ----------
    attackers, defenders
        The units that roll, as a count or as text such as "2 cavalry + 1 infantry". Under rules with phases,
        bonuses or other ways of scoring hits, give the whole armies.
    rules
        A preset's name, the path of a rules file, or loaded rules.
    symbolic
        With True, each chance is a sympy expression in the chances of the dice's faces. For example,
        `a_cavalry_8` is the chance that the die of an attacking cavalry shows 8. An upgraded die is named
        after its size, as in `a_d8_3`, and an extra die is named `extra`.

    Returns
    -------
    Round
        Its `outcomes` give the exact chance of each (attacker's losses, defender's losses), and its
        `mean_losses` give the two averages.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.single_round(3, 2).mean_losses
    (Exact(2387, 2592), Exact(2797, 2592))
    """
    rules = load_rules(rules)
    if rules.showdown:
        raise ExactRiskError(
            f"{rules.label} settles a battle at once, by strength and cards, so it has no rounds of dice.",
            "Ask for a battle instead.",
        )
    armies = _rolling(rules, "attacker", attackers), _rolling(rules, "defender", defenders)
    # A round counts the losses of the dice, even of a last defender that a battle would have to spare.
    clash = Clash(replace(rules, occupy=True), armies[:1], armies[1:], ("strongest", "strongest"))
    attacker, defender = clash.sides
    start = attacker.start(armies[0]), defender.start(armies[1])
    lost: dict[tuple[Army, Army], Any] = defaultdict(int)
    for (a, d), chance in _survivors(clash, start, FACE_SYMBOLS if symbolic else None).items():
        lost[armies[0] - attacker.army(a), armies[1] - defender.army(d)] += chance
    outcomes = {key: p if symbolic else ratio(p.numerator, p.denominator) for key, p in sorted(lost.items())}
    return Round(attackers=armies[0], defenders=armies[1], rules=rules, symbolic=symbolic, outcomes=outcomes)
