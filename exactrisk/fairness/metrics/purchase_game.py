"""The purchase as a game: both sides buy an army in secret, and then they fight.

The attacker wants the chance of taking the territory high and the defender wants it low, so this is a
zero-sum matrix game with a row and a column for every army that the budgets allow.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, complement, to_float
from exactrisk.base.display import Table, cell_text
from exactrisk.base.limits import check_count
from exactrisk.base.matrix_game import solve_large
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.ranges import cap_notes, listed, recorded
from exactrisk.fairness.purchase import affordable, buying_rules, checked_budget, slack
from exactrisk.fairness.variants import Solving, solving_terms
from exactrisk.rules.army import Army
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.model import ROLES, Rules, RulesLike
from exactrisk.rules.questions import question

MAX_PAIRS = 4_000_000


class Bought(NamedTuple):
    """The attacker's chance when both buy their best, and how often each side buys each army."""

    win: Number
    attack: Mapping[Army, Number]
    defence: Mapping[Army, Number]


class Market:
    """Every battle between armies within two budgets, from which any smaller purchase is solved too."""

    def __init__(
        self, rules: Rules, budgets: Sequence[Exact], kinds: Sequence[str], solving: Solving
    ) -> None:
        self.armies = [affordable(budget, rules, kinds) for budget in budgets]
        pairs = len(self.armies[0]) * len(self.armies[1])
        check_count(
            pairs, MAX_PAIRS, "pairs of armies", "This purchase", "Use a smaller budget, or fewer units."
        )
        self._costs = [list(map(rules.cost, armies)) for armies in self.armies]
        table = win_chances(self.armies[0], self.armies[1], rules, **solving)
        self._cells, self.about = table.cells, table.about

    def solve(self, budgets: Sequence[Exact], barred: Sequence[Sequence[str]] = ((), ())) -> Bought | None:
        """The purchase when each side may not buy its `barred` kinds; None if that leaves it nothing."""
        rows, columns = (
            [i for i, army in enumerate(armies) if costs[i] <= budget and not any(army[k] for k in kinds)]
            for armies, costs, budget, kinds in zip(self.armies, self._costs, budgets, barred, strict=True)
        )
        if not (rows and columns):
            return None
        value, *mixes = solve_large(self._cells, rows, columns, slack(self.about))
        number: Any = Exact if self.about["exact"] else to_float
        attack, defence = (
            {armies[i]: number(share) for i, share in mix.items()}
            for armies, mix in zip(self.armies, mixes, strict=True)
        )
        return Bought(number(value), attack, defence)


def on_sale(rules: Rules, units: str | Iterable[str] | None) -> list[str]:
    """The names of the kinds that may be bought, in the rules' order."""
    named = rules.units if units is None else [rules.unit(name) for name in listed(units, "units")]
    return [unit.name for unit in rules.units if unit in named]


def plan_text(plan: Mapping[Army, Number]) -> str:
    """One side's purchase in words."""
    if len(plan) == 1:
        return str(next(iter(plan)))
    return ", or ".join(f"{army} ({cell_text(share, True)} of the time)" for army, share in plan.items())


@result
class PurchaseGame(Findings):
    """The purchases that neither side can improve on. The rows list each army that a side should ever buy."""

    win: Number = figure("Attacker wins", chance=True)
    hold: Number = figure("Defender holds", chance=True)
    attacker_buys: str = figure()
    defender_buys: str = figure()
    mixed: bool = figure("A side must buy at random", "Whether any one army has a better answer.")


@question(PURCHASE)
def purchase_game(
    budget: Number | str,
    rules: RulesLike = "classic",
    *,
    defender_budget: Number | str | None = None,
    units: str | Iterable[str] | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> PurchaseGame:
    """Find who is favoured when both sides buy their best army, and what each should buy.

    Neither side sees the other's purchase. If every army has an answer that beats it, as in rock, paper,
    scissors, the best plan is to pick among several at random, and the result says how often to pick each.

    Parameters
    ----------
    budget
        The points that the attacker spends. Each unit's cost is in the rules.
    defender_budget
        The points that the defender spends. The default is the same as the attacker's.
    units
        The kinds of unit that are on sale. The default is all of them. Fewer kinds allow larger budgets.

    Returns
    -------
    PurchaseGame
        The attacker's chance to `win`, and what each side buys.

    Examples
    --------
    >>> import exactrisk as er
    >>> bought = er.fairness.purchase_game(20, "clone-wars")
    >>> f"{bought.win:.1%} with {bought.attacker_buys}"
    '57.9% with 11 guys + 3 tanks'
    """
    game = buying_rules(rules)
    kinds = on_sale(game, units)
    budgets = [
        checked_budget(each, game, kinds)
        for each in (budget, budget if defender_budget is None else defender_budget)
    ]
    market = Market(game, budgets, kinds, solving_terms(play, exact, on_territory))
    bought = market.solve(budgets)
    assert bought, "each budget buys something"
    rows = [
        (role, str(army), game.cost(army), share)
        for role, plan in zip(ROLES, (bought.attack, bought.defence), strict=True)
        for army, share in plan.items()
    ]
    attacks, defences = map(len, market.armies)
    method = f"a zero-sum game between all {attacks:,} attacks and {defences:,} defences within the budgets"
    title = f"Both sides buy their best army, with {cell_text(budgets[0])} against {cell_text(budgets[1])}"
    notes = [
        "Neither side sees the other's purchase, and money that is left over is worth nothing.",
        "Other purchases may do just as well. This is one battle, and not a whole game.",
    ]
    return PurchaseGame(
        Table(title, ("role", "army", "cost", "how_often"), rows, ["how_often"]),
        recorded(market.about, method=method, on_sale=kinds),
        notes + cap_notes(game),
        win=bought.win,
        hold=complement(bought.win),
        attacker_buys=plan_text(bought.attack),
        defender_buys=plan_text(bought.defence),
        mixed=len(rows) > 2,
    )
