"""A report's sections on buying armies: who wins when both sides buy, and which changes help."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from exactrisk.base.chance import Exact, Number
from exactrisk.fairness.metrics.purchase_game import purchase_game
from exactrisk.fairness.purchase import affordable, buying_rules
from exactrisk.fairness.tuning.trials import usual_budgets
from exactrisk.fairness.tuning.unit_advice import unit_advice
from exactrisk.output.papers import advice
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.study_battles import EVEN, NEAR, lean
from exactrisk.output.papers.wording import names, num, pct
from exactrisk.rules.model import Rules

_MOST_MIXES = 60  # armies within a budget
_MOST_SPECIAL = 3  # kinds of unit on sale, beside the plain one


class Purchase:
    """The purchase at three budgets that are quick to search, and at a larger one that tests what was found."""

    def __init__(self, rules: Rules) -> None:
        self.rules, plain = buying_rules(rules), rules.units[0].cost
        # With many kinds on sale, only a tiny budget is quick to solve.
        special = sorted(rules.units[1:], key=lambda unit: unit.cost)[: _MOST_SPECIAL - rules.phased]
        self.units = [rules.units[0], *special]
        self.kinds = [unit.name for unit in self.units]
        self.large = usual_budgets(rules, self.kinds)[-1]
        size, least = int(self.large / plain), 3 * max(unit.cost for unit in self.units)
        while (size - 1) * plain >= least and len(
            affordable(Exact(size * plain), rules, self.kinds)
        ) > _MOST_MIXES:
            size -= 1
        self.beyond = size * plain < self.large
        self.budgets = sorted({-(-size * quarters // 4) * plain for quarters in (2, 3, 4)})
        self.found = unit_advice(rules, budgets=self.budgets, units=self.kinds)

    def _win_with_more(self, rules: Rules) -> Number:
        return purchase_game(self.large, rules, units=self.kinds, exact=False).win

    @cached_property
    def _large_win(self) -> Number:
        return self._win_with_more(self.rules)

    def results(self, paper: Paper) -> str:
        """Add who wins when both sides buy."""
        paper.section("Are the prices fair?", 2)
        finding = advice.purchases(paper, self.found)
        if len(self.units) < len(self.rules.units):
            only = f"To keep the purchase quick to solve, we put only {names(self.kinds)} on sale."
            paper.say(only)
            finding += f" {only}"
        if dear := [unit.name for unit in self.units if 3 * unit.cost > self.budgets[-1]]:
            paper.say(
                f"""Larger budgets allow too many armies to solve quickly. A price is well tested only by a budget that
                buys three of the unit, so this says little about the price of {names(dear)}."""
            )
        if not self.beyond:
            return finding
        larger = f"""At a larger budget of {num(self.large)} the attacker wins {pct(self._large_win)}, which
        {lean(self._large_win)}."""
        paper.say(larger)
        return f"{finding} {larger}"

    def changes(self, paper: Paper) -> str:
        """Add the changes that helped, less any that make the larger budget less fair."""
        found, wins = self.found, {}
        if self.beyond and found.suggestions:
            wins = {s.changes: self._win_with_more(s.rules) for s in found.suggestions}
            worst = max(abs(self._large_win - EVEN), NEAR)
            kept = tuple(each for each in found.suggestions if abs(wins[each.changes] - EVEN) <= worst)
            found = replace(found, suggestions=kept)
        finding = advice.unit_changes(paper, found)
        if wins and found.suggestions:
            win = wins[found.suggestions[0].changes]
            tested = f"""At the larger budget of {num(self.large)}, which the search did not use, the change takes the
            attacker's chance from {pct(self._large_win)} to {pct(win)}, which {lean(win)}."""
            paper.say(tested)
            finding += f" {tested}"
        elif found.fair and self.beyond and abs(self._large_win - EVEN) > NEAR:
            finding += f" That holds for budgets of up to {num(self.budgets[-1])}, and we did not search larger ones."
        return finding
