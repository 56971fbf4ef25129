"""What to commit and what to give up in any state, and what each other choice costs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Summary, Table, View
from exactrisk.base.errors import whole
from exactrisk.base.result import Result, figure, result
from exactrisk.combat.interface import Commitments, Fight, Option
from exactrisk.combat.solvers import fight
from exactrisk.rules.army import Army, ArmyLike


@result
class Decision(Result):
    """The play in one state: the units that each side rolls, and in `options` every choice with its cost.

    `defence` is None where it depends on the attacker's roll. A cost is the chance that the chooser gives away.
    """

    attackers: Army
    defenders: Army
    win: Number = figure("Attacker wins", chance=True)
    attack: Army = figure("Attacker rolls")
    defence: Army | None = figure(means="The units that the defender rolls.", printed=False)
    options: tuple[Option, ...]
    about: dict[str, Any] = field(compare=False)

    @staticmethod
    def of(
        armies: tuple[Army, Army], move: Commitments, options: Iterable[Option], about: dict[str, Any]
    ) -> Decision:
        """The decision between these attackers and defenders."""
        return Decision(
            attackers=armies[0], defenders=armies[1], **move._asdict(), options=tuple(options), about=about
        )

    @property
    def table(self) -> Table:
        rows = [(side, decision, str(units), *rest) for side, decision, units, *rest in self.options]
        return Table(
            "Every choice", Option._fields, rows, ("win", "cost"), View("side decision units", "cost")
        )

    @property
    def summary(self) -> Summary:
        facts = [*self.facts, ("Defender rolls", self.defence or "according to the attack roll")]
        return Summary(f"Best play: {self.attackers} against {self.defenders}", facts, [self.table])


def first_choices(solved: Fight) -> tuple[Commitments, list[Option]]:
    """The play in the first round of a battle, and every alternative."""
    solved.refuse_if_over()
    found = solved.options(solved.answer.attackers, solved.defenders)
    assert found, "the first state is always at hand"
    return found


@result
class Policy(Result):
    """A battle's play in every state. A side that does not play optimally has one option in each."""

    _fight: Fight
    about: dict[str, Any] = field(compare=False)

    def at(self, attackers: ArmyLike, defenders: ArmyLike, *, rounds_left: int | None = None) -> Decision:
        """Find what to roll and what to give up with these armies, and what each other choice costs.

        Count only the units that can roll. `rounds_left` sets a limit on the rounds still to come. Where the
        rules have wounds or a special first round, the armies are taken as they are at the start of a battle.
        """
        terms = self._fight.terms
        armies = terms.rules.army(attackers), terms.rules.army(defenders)
        if rounds_left is not None:
            terms = replace(terms, max_rounds=whole(rounds_left, "rounds_left"))
        known = self._fight.options(*armies) if rounds_left is None else None
        move, options = known or first_choices(fight(terms, armies[:1], armies[1], self._fight.exact))
        return Decision.of(armies, move, options, self.about)

    @cached_property
    def _plays(self) -> Table:
        solved, rows, extras = self._fight, [], []
        for state, (attack, defence, win) in solved.moves():
            armies = *solved.armies(state), attack, "by the roll" if defence is None else defence
            rows.append((*map(str, armies), win))
            extras.append(solved.detail(state))
        columns = ["attackers", "defenders", "attacker_rolls", "defender_rolls", "win"]
        if any(extras):
            columns.append(solved.detail_name)
            rows = [(*row, more) for row, more in zip(rows, extras, strict=True)]
        title = f"The play in every state of {solved.answer.attackers} against {solved.defenders}"
        return Table(title, columns, rows, ["win"])

    @property
    def table(self) -> Table:
        return self._plays
