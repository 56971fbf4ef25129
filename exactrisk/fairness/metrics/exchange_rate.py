"""What a special unit is worth in plain ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Table
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, listed, pure, recorded
from exactrisk.fairness.purchase import NOT_A_PRICE, plain_match, role_named
from exactrisk.fairness.variants import solving_terms
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.model import ROLES, RulesLike
from exactrisk.rules.questions import question


class _Rate(NamedTuple):
    role: str
    screen: int
    opponent: str
    chance: Number
    low: Number | None
    high: Number | None
    rate: Number | None
    worth_its_price: bool | None


@result
class ExchangeRate(Findings):
    """What one special unit is worth and what it costs, both counted in ordinary units."""

    low: Number | None = figure("It is worth at least")
    high: Number | None = figure("It is worth at most")
    rate: Number | None = figure("Mean of the rates below", "The mean of the rows' rates.")
    price: Number | None = figure("It costs as much as")
    worth_its_price: str | None = figure(means='In which rows it is: "always", "sometimes" or "never".')


@question(PURCHASE)
def exchange_rate(
    unit: str,
    rules: RulesLike = "classic",
    *,
    role: str = "both",
    screen: int | Iterable[int] = (0, 1, 2, 4, 9, 19),
    opponent: ArmyLike | Iterable[ArmyLike] | None = None,
    count: int = 1,
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> ExchangeRate:
    """Find how many ordinary units one special unit, such as a tank, is worth.

    The army tested has `count` special units and `screen` ordinary ones, and its chance is compared with that
    of armies of ordinary units alone. The opponent does not adapt, so use `unit_advice` to set a price.

    Parameters
    ----------
    unit
        The name of the special unit.
    role
        Whether its army is the `"attacker"`, the `"defender"`, or `"both"` in turn.
    screen
        The numbers of ordinary units that fight beside it. The ordinary unit is the rules' first.
    opponent
        The other army, or a list of them. The default is as many ordinary units as the tested army has
        pieces.
    count
        The number of special units in the army.

    Returns
    -------
    ExchangeRate
        A row for each role, screen and opponent, and the range of the rates in them.

    Examples
    --------
    >>> import exactrisk as er
    >>> rates = er.fairness.exchange_rate("tank", "clone-wars", role="attacker", screen=[0, 9])
    >>> print(rates.low, "to", rates.high)
    1 to 5
    """
    game, role = dice_rules(rules, "An exchange rate"), role_named(role, both=True)
    count, solving = whole(count, "count", 1), solving_terms(play, exact, on_territory)
    special, plain = game.unit(unit), game.units[0]
    price = Exact(special.cost) / plain.cost if plain.cost else None
    screens = [whole(size, "A screen") for size in listed(screen, "screens")]
    enemies = None if opponent is None else [game.army(each) for each in listed(opponent, "opponents")]
    if enemies and not all(enemies):
        raise ExactRiskError("An opponent has no units.", "Give it at least one.")
    rows = []
    for side in ROLES if role == "both" else [role]:
        for size in track(screens, "Matching armies"):
            army = game.army(size) + pure(game, special, count)
            for enemy in enemies or [game.army(army.total)]:
                match, about = plain_match(army, enemy, game, side, **solving)
                low, high, rate = (None if n is None else (n - size) / Exact(count) for n in match[1:])
                least = low if rate is None else rate
                pays = None if least is None or price is None else least >= price
                rows.append(_Rate(side, size, str(enemy), match.chance, low, high, rate, pays))
    matched = [row for row in rows if row.low is not None]
    lows, highs, rates, pays_in = (
        [getattr(row, name) for row in matched] for name in ("low", "high", "rate", "worth_its_price")
    )
    bounded = bool(rates) and None not in rates
    verdict = "always" if all(pays_in) else "sometimes" if any(pays_in) else "never"
    notes = [
        f"The screen is the {plain.plural} that fight beside it. In each row, low {plain.plural} in its place "
        "would do no better and high would do no worse, and the rate is on a straight line between the two. "
        "A chance of 0 or 1 has no rate.",
        "The rate depends on the size, the role and the opponent, and the headline is only the mean of the "
        f"rows. {NOT_A_PRICE}",
    ]
    group = f", in a group of {count}" if count > 1 else ""
    return ExchangeRate(
        Table(f"How many {plain.plural} one {special.name} is worth{group}", _Rate._fields, rows, ["chance"]),
        recorded(about),
        notes + cap_notes(game),
        low=min(lows, default=None),
        high=max(highs) if bounded else None,
        rate=total(rates) / len(rates) if bounded else None,
        price=price,
        worth_its_price=verdict if matched and price is not None else None,
    )
