"""The explorer's tab for one battle, which is solved again whenever a control changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

import ipywidgets as widgets

from exactrisk.base import limits
from exactrisk.base.chance import percent
from exactrisk.base.display import Summary
from exactrisk.battles.battle import Battle, battle
from exactrisk.combat import budget
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PLAYS
from exactrisk.output.explorer.answer import AnswerBox, Shown, Work, headline, picture, small_print, status
from exactrisk.output.explorer.controls import (
    Count,
    RulesPicker,
    columns,
    heading,
    inputs_in,
    look,
    refill,
    typed,
)
from exactrisk.rules.model import ROLES, Rules

# A panel that stalls feels broken, so it allows less time than a script does.
_EXACT_SECONDS = 1.0
_MOST_SECONDS = 30.0
_NUMBERS = {"exact if quick": None, "exact": True, "floats": False}


def _answer(solve: Callable[..., Battle], exact: bool | None) -> Shown:
    """Solve and describe a battle. With `exact=None`, the cost picks fractions or floats."""

    def in_time(wanted: bool | None) -> Battle:
        with limits.within(_EXACT_SECONDS if wanted is None else _MOST_SECONDS):
            return solve(exact=wanted)

    solved, by_cost = budget.exact_if_quick(in_time) if exact is None else (in_time(exact), False)
    summary, drawn = solved.summary, b""
    if combat_for(solved.rules).has_rounds:  # otherwise it has only two endings, and shows them in a table
        summary = replace(summary, tables=())
        drawn = picture(solved, title="", caption=False, size=(6.0, 2.8)) if solved._shown else b""
    numbers = "Exact." if solved.exact else "A float."
    if by_cost:
        numbers = "A float, since fractions would be slow here. To wait for them, set Numbers to exact."
    others = ". ".join(
        f"{fact.label}: <b>{percent(fact.value)}</b>" for fact in summary.facts[1:] if fact.chance
    )
    return Shown(
        status(f'<b style="font-size:2.2em">{percent(solved.win)}</b> to win. {numbers}<div>{others}</div>'),
        headline(replace(summary, notes=()), solved),
        drawn,
        small_print(Summary("Assumptions", notes=summary.notes), solved),
        solved,
    )


class BattleTab(widgets.HBox):
    """Rules, armies and play on one side, and the odds on the other."""

    def __init__(
        self,
        rules: Rules,
        armies: Iterable[Mapping[str, int]],
        play: Iterable[str],
        exact: bool | None,
        on_territory: bool,
    ) -> None:
        self._rules = RulesPicker(rules, self._change_rules, self._solve)
        self._armies = [widgets.VBox().add_class(f"exactrisk-{role}") for role in ROLES]
        self._plays = [
            widgets.Dropdown(options=PLAYS, value=each, description="Play", **look()) for each in play
        ]
        self._stop_at = Count("Stop at", 0, 20, self._solve)
        self._on_territory = widgets.Checkbox(
            on_territory, description="Count the unit that stays behind", **look()
        )
        self._numbers = widgets.Dropdown(
            options=list(_NUMBERS),
            index=list(_NUMBERS.values()).index(exact),
            description="Numbers",
            **look(),
        )
        self._of_dice = [*self._plays, *self._stop_at.children, self._on_territory, self._numbers]
        controls = [
            self._rules,
            *(heading("Attacker"), self._armies[0], self._stop_at, self._plays[0], self._on_territory),
            *(heading("Defender"), self._armies[1], self._plays[1], heading("Shown"), self._numbers),
        ]
        self.answer = AnswerBox(
            "Change any control to solve again.", partial(inputs_in, controls), layout={"min_height": "640px"}
        )
        super().__init__(columns(controls, self.answer), layout={"flex_flow": "row wrap"})
        for control in (*self._plays, self._on_territory, self._numbers):
            control.observe(self._solve, "value")
        self._lay_out(armies)

    @property
    def _base(self) -> Rules:
        return cast(Rules, self._rules.base)

    def _lay_out(self, armies: Iterable[Mapping[str, int]]) -> None:
        """Make a count for each unit of the chosen rules, and solve."""
        base = self._base
        combat = combat_for(base)
        step = combat.token
        usual = step * (100 if len(base.units) == 1 else 30)
        self._is_ready = False
        for box, army in zip(self._armies, armies, strict=True):
            counts = [(unit.name, army.get(unit.name, 0), usual) for unit in base.units]
            kept = [count.become(*counts.pop(0), step) for count in box.children[:1]]
            refill(box, [*kept, *(Count(*each, self._solve, step) for each in counts)])
        self._is_ready = True
        for control in self._of_dice:
            control.disabled = not combat.has_rounds
        self._solve()

    def _change_rules(self, _: Any) -> None:
        """Keep each army's size: units that the new rules lack become their first unit."""
        names, armies = [unit.name for unit in self._base.units], []
        for box in self._armies:
            army = {count.box.description: max(count.box.value, 0) for count in box.children}
            kept = {name: army.get(name, 0) for name in names[1:]}
            armies.append({names[0]: sum(army.values()) - sum(kept.values()), **kept})
        self._lay_out(armies)

    def _solve(self, _: Any = None) -> None:
        if self._is_ready:
            self.answer.ask("Solving", self._question)

    def _question(self) -> Work:
        rules = self._rules.applied_to(self._base)
        attackers, defenders = (
            {each.box.description: typed(each.box, where=f" under {role.title()}") for each in box.children}
            for role, box in zip(ROLES, self._armies, strict=True)
        )
        if not combat_for(rules).has_rounds:
            return partial(
                _answer, partial(battle, sum(attackers.values()), sum(defenders.values()), rules), None
            )
        solve = partial(
            battle,
            attackers,
            defenders,
            rules,
            play=(self._plays[0].value, self._plays[1].value),
            on_territory=self._on_territory.value,
            stop_at=typed(self._stop_at.box),
        )
        return partial(_answer, solve, _NUMBERS[self._numbers.value])
