"""What to buy, whether a tank is worth its price, and what its price should be."""

from __future__ import annotations

from statistics import median
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, parse_number
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.purchase import (
    NOT_A_PRICE,
    Purchase,
    affordable,
    best_buy,
    bracket,
    role_named,
    slack,
    successes,
)
from exactrisk.games.clone_wars.pieces import force, glossary, two_pieces
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike

_MOST_POINTS = 500
_MOST_GUYS_FOR_A_TANK = 12


class _Buy(NamedTuple):
    budget: int
    best_mix: str
    tanks: int
    best: Number
    guys_only: Number
    tanks_only: Number | None


class _Price(NamedTuple):
    screen: int
    opponent: str
    chance: Number
    at_least: Any
    below: Any
    price: Any


@glossary.question(PURCHASE)
def best_purchase(
    budget: Number | str,
    opponent: ArmyLike | None = None,
    rules: RulesLike = "clone-wars",
    *,
    role: str = "attacker",
    joining: ArmyLike = 0,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> Purchase:
    """Find the best mix of guys and tanks to buy, against an opponent whose army is known.

    Parameters
    ----------
    budget
        The points to spend. A guy costs 1 and a tank 3.
    opponent
        The other army. The default is all guys, worth as many points as the buyer's whole army.
    role
        Whether the buyer is the `"attacker"` or the `"defender"`, or `"both"` if it may be either.
    joining
        The player's units that are already there.

    Returns
    -------
    Purchase
        The best `army`, its `chance` in the role asked about, and every other mix in `mixes`.

    Examples
    --------
    >>> import exactrisk as er
    >>> str(er.games.clone_wars.best_purchase(12).army)
    '6 guys + 2 tanks'
    """
    game = load_rules(rules)
    if opponent is None:
        opponent = max((parse_number(budget, "The budget") + game.cost(joining)) // game.units[0].cost, 1)
    return best_buy(budget, opponent, game, role=role, joining=joining, play=play, exact=exact)


@result
class TankWorth(Findings):
    """Whether tanks pay, at each budget that was tried. One pays where the best mix has it."""

    first_pays_at: int | None = figure("A tank first pays at a budget of")
    pays_from: int | None = figure("A tank always pays from a budget of")
    tanks_alone_ever_pay: bool = figure("Tanks alone ever beat guys alone")
    largest_gain: Number = figure(
        "The best mix gains at most",
        "The most that the best mix adds to the chance of guys alone.",
        chance=True,
    )


@glossary.question(PURCHASE)
def tank_worth(
    up_to: int = 20,
    rules: RulesLike = "clone-wars",
    *,
    role: str = "attacker",
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> TankWorth:
    """Find the budget from which it pays to buy a tank, against an opponent who spends as much on guys.

    Parameters
    ----------
    up_to
        The largest budget to try.

    Returns
    -------
    TankWorth
        That budget, as `pays_from`, with the best mix for each budget in the rows.

    Examples
    --------
    >>> import exactrisk as er
    >>> worth = er.games.clone_wars.tank_worth(12)
    >>> worth.pays_from, worth.tanks_alone_ever_pay
    (8, False)
    """
    game, role = two_pieces(rules), role_named(role)
    guy, tank = game.units
    up_to = whole(up_to, "The largest budget", 1, _MOST_POINTS)
    armies = affordable(Exact(up_to), game)
    budgets = [budget for budget in range(1, up_to + 1) if budget >= guy.cost]
    if not budgets:
        raise ExactRiskError(f"A budget of {up_to} buys no {guy.name}.", "Use a larger one.")
    rivals = [force(game, budget // guy.cost, 0) for budget in budgets]
    cells, about = successes(armies, rivals, game, role, play=play, exact=exact)
    chances, costs = dict(zip(armies, cells, strict=True)), {army: game.cost(army) for army in armies}
    rows = []
    for i, (budget, guys) in enumerate(zip(budgets, rivals, strict=True)):
        options = [army for army in armies if costs[army] <= budget]
        top = max(chances[army][i] for army in options)
        best, *tied = (army for army in options if top - chances[army][i] <= slack(about))
        if tied:
            best = best_buy(budget, guys, game, role=role, play=play, exact=exact).army
        alone = chances[force(game, 0, budget // tank.cost)][i] if budget >= tank.cost else None
        rows.append(_Buy(budget, str(best), best[tank.name], chances[best][i], chances[guys][i], alone))
    without = [row.budget for row in rows if not row.tanks]
    title = f"The {role}'s chance with each budget, against as many points in {guy.plural}"
    note = f"The figures hold for budgets up to {up_to}. A dash means none in that range."
    fixed = f"The opponent buys only {guy.plural}. To let both sides buy, use fairness.purchase_game."
    return TankWorth(
        Table(title, _Buy._fields, rows, _Buy._fields[3:]),
        about | {"role": role},
        [note, fixed],
        first_pays_at=next((row.budget for row in rows if row.tanks), None),
        pays_from=next((budget for budget in budgets if budget > max(without, default=0)), None),
        tanks_alone_ever_pay=any((row.tanks_only or 0) > row.guys_only + slack(about) for row in rows),
        largest_gain=max(row.best - row.guys_only for row in rows),
    )


@result
class FairPrice(Findings):
    """What a tank is worth, in points, behind each number of guys that was tried."""

    cost: Number = figure("A tank costs")
    alone: Number | None = figure("Alone, it is worth")
    median: Number | None = figure("Its median worth below", "Its median worth over the rows.")
    highest: Number | None = figure("Its highest worth below", "Its highest worth in any row.")
    worth_its_cost_from: int | None = figure("It is worth its cost from a screen of")


@glossary.question(PURCHASE)
def fair_price(
    up_to: int = 20,
    rules: RulesLike = "clone-wars",
    *,
    tanks: int = 1,
    opponent: ArmyLike | None = None,
    role: str = "attacker",
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> FairPrice:
    """Find how many points in guys would do as well as a tank, against a fixed opponent.

    The answer depends on the screen, which is the guys who fight beside the tank and die in its place. In
    each row the answer lies between `at_least` and `below`, and `price` is on a straight line between the
    two. The opponent does not adapt, so use `fairness.unit_advice` before changing a tank's cost.

    Parameters
    ----------
    up_to
        The largest screen to try.
    tanks
        The number of tanks in the army.
    opponent
        The other army. The default is all guys, worth as many points as the army tested.

    Returns
    -------
    FairPrice
        A row for each size of screen, and the range of the answers.

    Examples
    --------
    >>> import exactrisk as er
    >>> price = er.games.clone_wars.fair_price(10)
    >>> f"{price.alone:.1f} to {price.highest:.1f}", price.worth_its_cost_from
    ('1.5 to 4.9', 5)
    """
    game, role = two_pieces(rules), role_named(role)
    guy, tank = game.units
    tanks = whole(tanks, "The number of tanks", 1, 50)
    screens = range(whole(up_to, "The largest screen", 0, _MOST_POINTS) + 1)
    mixed = [force(game, screen, tanks) for screen in screens]
    rivals = [
        game.army(max(game.cost(army) // guy.cost, 1) if opponent is None else opponent) for army in mixed
    ]
    if not all(rivals):
        raise ExactRiskError("There is no opponent.", "Give it at least one unit.")
    # One table serves every screen. A tank is worth more behind a larger one, so the ladder grows with them.
    plain = [force(game, guys, 0) for guys in range(1, 2 * screens[-1] + tanks * _MOST_GUYS_FOR_A_TANK + 1)]
    cells, about = successes([*mixed, *plain], rivals, game, role, play=play, exact=exact)
    rows = []
    for screen, rival in enumerate(rivals):
        chance, ladder = cells[screen][screen], [0, *(row[screen] for row in cells[len(mixed) :])]
        near = slack(about) * (chance if role == "attacker" else 1)
        _, low, _, guys = bracket(ladder, chance, near, about["exact"])
        prices: list[Any] = [None] * 3
        if 0 < chance < 1 and low is not None and guys is not None and low >= screen:
            prices = [(count - screen) * guy.cost / Exact(tanks) for count in (low, low + 1, guys)]
        rows.append(_Price(screen, str(rival), chance, *prices))
    priced = [row for row in rows if row.price is not None]
    last_short = max((row.screen for row in priced if row.price < tank.cost), default=-1)
    title = f"The points in {guy.plural} that do as well for the {role} as each of {force(game, 0, tanks)}"
    table = Table(title, _Price._fields, rows, ["chance"])
    notes = [
        f"The screen is the {guy.plural} that fight beside the {tank.plural}. The worth depends on the screen, "
        "the role and the opponent.",
        NOT_A_PRICE,
    ]
    if len(priced) < len(rows):
        notes.append(f"A dash means that no number of {guy.plural} up to {len(plain)} matches.")
    return FairPrice(
        table,
        about | {"role": role},
        notes,
        cost=tank.cost,
        alone=rows[0].price,
        median=median(row.price for row in priced) if priced else None,
        highest=max((row.price for row in priced), default=None),
        worth_its_cost_from=next((row.screen for row in priced if row.screen > last_short), None),
    )
