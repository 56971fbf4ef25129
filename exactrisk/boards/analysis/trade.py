"""Trade: which routes pay best for their cost, and which cities they hang on."""

from __future__ import annotations

from collections import Counter
from typing import Any

from exactrisk.base.display import Table
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.boards.analysis.costs import priced
from exactrisk.boards.board import Board
from exactrisk.boards.deals.acting import Acting
from exactrisk.boards.earnings.worth import shares
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus
from exactrisk.boards.terrain import scored_board
from exactrisk.rules.model import RulesLike

_NO_TRADE = (
    "This board has no trade. That takes a scoring that pays for it, and cities joined by roads or seas."
)


class TradeRoutes(OldFindings):
    """What all the routes by land and by sea pay, and the route that pays most for its cost."""

    land_trade: int
    sea_trade: int
    best_route: str | None


class TradeCities(OldFindings):
    """The city whose loss costs most trade, and how much that is."""

    key_city: str | None
    its_loss: int


def _routes(board: Board) -> list[Bonus]:
    return [bonus for bonus in board.bonuses if bonus.source != "region" and bonus.needs]


@question
def trade_routes(board: BoardLike, rules: RulesLike | None = None, *, garrison: int = 3) -> TradeRoutes:
    """Find which trade routes pay most for what they cost to conquer.

    Parameters
    ----------
    rules
        The rules to play by. What they say about terrain and income replaces the board's own.
    garrison
        The defenders on each territory, except where the board's file puts neutral units.

    Returns
    -------
    TradeRoutes
        A row for each pair of cities and each sea route, the best first.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.trade_routes("thrones").sea_trade
    44
    """
    pricing, rows = priced(board, rules, garrison), []
    routes = _routes(pricing.board)
    for route in track(routes, "Trade routes"):
        held = pricing.holding_for(route)
        cost, by = pricing.to_take(held), route.source.removesuffix("_trade")
        rows.append((route.name, by, len(held), route.units, cost, route.units / cost if cost else None))
    columns = ("route", "by", "territories", "income", "to_take", "income_per_unit")
    title = f"Trade routes of {pricing.board.label}"
    ranked = sorted(Table(title, columns, rows).named().rows, key=_income_per_unit, reverse=True)
    paid = pricing.board.paying(pricing.board.territories.keys())
    figures = {
        **{
            source: sum(b.units for b in paid if b.source == source) for source in ("land_trade", "sea_trade")
        },
        "best_route": ranked[0][0] if ranked else None,
    }
    return TradeRoutes(
        Table(title, columns, ranked), figures, pricing.about(), pricing.notes() if rows else [_NO_TRADE]
    )


def _income_per_unit(row: Any) -> Any:
    return row.income_per_unit or 0


@question
def trade_cities(board: BoardLike, rules: RulesLike | None = None) -> TradeCities:
    """Find which cities the trade of a board depends on.

    Parameters
    ----------
    rules
        The rules to play by. What they say about terrain and income replaces the board's own.

    Returns
    -------
    TradeCities
        A row for each city: its routes, and the income that a player who held everything would lose with it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.trade_cities("thrones").key_city
    'Myr'
    """
    board, about = scored_board(board, rules)
    routes, acting, everything = _routes(board), Acting(board.bonuses), frozenset(board.territories)
    share, count = shares(board, routes), Counter(name for route in routes for name in route.needs)
    trade, regions = Counter[str](), Counter[str]()
    for bonus in board.bonuses:
        for name in acting.reach(bonus):
            lost = acting.plain(bonus) or acting.acts(bonus, everything) - acting.acts(
                bonus, everything - {name}
            )
            (regions if bonus.source == "region" else trade)[name] += lost * bonus.units
    cities = sorted(board.cities, key=lambda name: (-trade[name], -share[name], name))
    rows = [(name, count[name], trade[name], regions[name], share[name]) for name in cities]
    key = cities[0] if cities and routes else None
    table = Table(
        f"Cities of {board.label}", ("city", "routes", "trade_lost", "regions_lost", "shapley"), rows
    )
    figures = {"key_city": key, "its_loss": trade[key] if key else 0}
    return TradeCities(table, figures, {**about, "exact": True}, [] if routes else [_NO_TRADE])
