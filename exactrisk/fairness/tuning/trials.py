"""One set of rules put to the test: the purchase at each budget, and whether it beats another's."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, percent
from exactrisk.base.errors import TooLarge
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.metrics.purchase_game import Bought, Market, on_sale
from exactrisk.fairness.metrics.ranges import QUICK_PHASED_ARMIES
from exactrisk.fairness.purchase import affordable, slack
from exactrisk.fairness.tuning.candidates import Changes, changes_text
from exactrisk.fairness.variants import Solving
from exactrisk.rules.model import Rules

_USUAL_ARMIES = 600  # the most that a budget may allow, when the user names none
_NOTICEABLE = Exact(1, 200)  # a change must move the chances by this much to be worth making


def usual_budgets(rules: Rules, kinds: Sequence[str]) -> list[Exact]:
    """Budgets that buy 10 to 20 plain units and 3 to 6 of the dearest, or as near as can be solved quickly."""
    costs = [Exact(rules.unit(name).cost) for name in kinds]
    most = _USUAL_ARMIES if combat_for(rules).plain_dice else QUICK_PHASED_ARMIES * (1 if kinds[2:] else 2)
    wanted, largest = 2 * max(10, math.ceil(3 * max(costs) / costs[0])), 1
    with suppress(TooLarge):
        while largest < wanted and len(affordable(Exact((largest + 1) * costs[0]), rules, kinds)) <= most:
            largest += 1
    return sorted({Exact(math.ceil(largest * quarters / 4) * costs[0]) for quarters in (2, 3, 4)})


class Conditions(NamedTuple):
    """What every trial of one search shares. A chance that is `within` 50% counts as even."""

    budgets: Sequence[Exact]
    kinds: Sequence[str]  # those on sale; the first is the plain unit
    solving: Solving
    within: Exact = Exact(0)
    every_unit: bool = False  # whether each kind must also be bought


class Trial:
    """The purchase under `rules` at each of the budgets that are tested."""

    def __init__(self, rules: Rules, test: Conditions, changes: Changes = ()) -> None:
        self.rules, self.test, self.changes = rules, test, changes
        self.text = changes_text(changes) or "as given"
        market = Market(rules, [test.budgets[-1]] * 2, test.kinds, test.solving)
        self.about = market.about
        self.purchases = [market.solve((budget, budget)) or _NOTHING for budget in test.budgets]
        self.wins = tuple(bought.win for bought in self.purchases)
        self.gains = [_gain_over_plain(market, budget, test.kinds[1:]) for budget in test.budgets]
        self._market = None if changes else market  # tables are large, and only the first is read again

    @cached_property
    def unused(self) -> tuple[str, ...]:
        """The kinds that nobody buys at any budget."""
        armies = [army for bought in self.purchases for army in (*bought.attack, *bought.defence)]
        return tuple(name for name in self.test.kinds if not any(army[name] for army in armies))

    def excess(self, win: Number) -> Number:
        """How far a chance lies outside the range that counts as even."""
        return max(abs(win - Exact(1, 2)) - self.test.within - slack(self.about), 0)

    @property
    def _unevenness(self) -> Number:
        return sum(map(self.excess, self.wins)) / len(self.wins)

    @property
    def fair(self) -> bool:
        """Whether the rules meet the target."""
        return not (self._unevenness or (self.test.every_unit and self.unused))

    def improves_on(self, other: Trial) -> bool:
        """Whether this is noticeably better than `other` in one way, and worse in none."""
        harms = (
            any(self.excess(new) > other.excess(old) for new, old in zip(self.wins, other.wins, strict=True))
            or not set(self.unused) <= set(other.unused)
            or any(
                (new or 0) - (old or 0) > self.test.within
                for new, old in zip(self.gains, other.gains, strict=True)
            )
        )
        evener = other._unevenness - self._unevenness >= _NOTICEABLE
        wider = self.test.every_unit and len(self.unused) < len(other.unused)
        return not harms and (self.fair > other.fair or evener or wider)

    def rank(self) -> tuple[Any, ...]:
        """Fair rules first, then those with fewer changes, then those nearest to 50%, then whole numbers."""
        distance = sum(abs(win - Exact(1, 2)) for win in self.wins)
        halves = sum(
            isinstance(change.value, float) and not change.value.is_integer() for change in self.changes
        )
        # Rounded, so that the last digits of floats do not decide between changes that do equally well.
        unevenness, nearness = round(float(self._unevenness), 9), round(float(distance), 9)
        return not self.fair, unevenness, len(self.changes), nearness, halves

    def worth(self) -> list[tuple[Any, ...]]:
        """Each kind, its cost, and how far the attacker's and the defender's chances drop without it."""
        units = map(self.rules.unit, self.test.kinds)
        return [(u.name, u.cost, self._loss([u.name], []), self._loss([], [u.name])) for u in units]

    def _loss(self, *barred: Sequence[str]) -> Number | None:
        assert self._market, "only the rules as given keep their table"
        if not (without := self._market.solve([self.test.budgets[-1]] * 2, barred)):
            return None
        gap: Any = abs(without.win - self.wins[-1])
        return gap if gap > slack(self.about) else 0 * gap


_NOTHING = Bought(Exact(0), {}, {})  # no attack can be bought, so none wins


def _gain_over_plain(market: Market, budget: Exact, special: Sequence[str]) -> Number | None:
    """The most that either side gains by buying freely, when the other buys only the first kind."""
    plain, attack, defence = (
        market.solve((budget, budget), barred)
        for barred in ((special, special), ([], special), (special, []))
    )
    return max(attack.win - plain.win, plain.win - defence.win) if plain and attack and defence else None


def price_check(before: Rules, after: Rules, solving: Solving) -> str:
    """A note on what rules that were priced against plain units do once both sides may buy."""
    warning = (
        "This target prices a unit against an opponent who does not adapt, so it may not make a fair game."
    )
    kinds = on_sale(before, None)
    budget = usual_budgets(before, kinds)[0]
    test = Conditions([budget], kinds, solving | {"exact": False})
    try:
        old, new = Trial(before, test), Trial(after, test)
    except TooLarge:
        return f"{warning} Test the result with unit_advice."
    unused = " or ".join(after.unit(name).plural for name in new.unused)
    return (
        f"{warning} When both sides buy their best army for {budget}, the attacker wins "
        f"{percent(old.wins[0], 1)} as given and {percent(new.wins[0], 1)} with the first candidate"
        f"{f', and then nobody buys {unused}' if unused else ''}. unit_advice searches with both sides adapting."
    )
