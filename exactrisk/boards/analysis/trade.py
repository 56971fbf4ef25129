"""Trade: which routes pay best for their cost, and which cities they hang on."""

from __future__ import annotations

from collections import Counter

from exactrisk.base.display import Table
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.analysis.costs import priced
from exactrisk.boards.board import Board
from exactrisk.boards.deals.counting import Overrides
from exactrisk.boards.earnings.income import income_of
from exactrisk.boards.earnings.shapley import shares
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import BONUSES, COSTS
from exactrisk.rules.model import RulesLike

_NO_TRADE = (
    "This board has no trade. That takes a scoring that pays for it, and cities joined by roads or seas."
)


@result
class TradeRoutes(Findings):
    """What all the routes by land and by sea pay, and the route that pays most for its cost."""

    land_trade: int = figure()
    sea_trade: int = figure()
    best_route: str | None = figure()


@result
class TradeCities(Findings):
    """The city whose loss costs most trade, and how much that is."""

    key_city: str | None = figure()
    its_loss: int = figure()


def _routes(board: Board) -> list[Bonus]:
    return [bonus for bonus in board.bonuses if bonus.source != "region" and bonus.needs]


@board_question(COSTS)
def trade_routes(board: BoardLike, rules: RulesLike | None = None, *, garrison: int = 3) -> TradeRoutes:
    """Find which trade routes pay most for what they cost to conquer.

    Parameters
    ----------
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
    rows.sort(key=lambda row: row[-1] or 0, reverse=True)
    paid = income_of(pricing.board, frozenset(pricing.board.territories), {})
    return TradeRoutes(
        Table(f"Trade routes of {pricing.board.label}", columns, rows),
        pricing.about(),
        pricing.notes() if rows else [_NO_TRADE],
        land_trade=paid.land_trade,
        sea_trade=paid.sea_trade,
        best_route=rows[0][0] if rows else None,
    )


@board_question(BONUSES)
def trade_cities(board: BoardLike, rules: RulesLike | None = None) -> TradeCities:
    """Find which cities the trade of a board depends on.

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
    routes, overrides, everything = _routes(board), Overrides(board.bonuses), frozenset(board.territories)
    share, count = shares(board, routes), Counter(name for route in routes for name in route.needs)
    trade, regions = Counter[str](), Counter[str]()
    for bonus in board.bonuses:
        lost, pays = regions if bonus.source == "region" else trade, overrides.acts(bonus, everything)
        for name in overrides.reach(bonus):
            if pays:
                lost[name] += bonus.units
            if not overrides.plain(bonus) and overrides.acts(bonus, everything - {name}):
                lost[name] -= bonus.units
    cities = sorted(board.cities, key=lambda name: (-trade[name], -share[name], name))
    rows = [(name, count[name], trade[name], regions[name], share[name]) for name in cities]
    key, loss = (cities[0], trade[cities[0]]) if cities and routes else (None, 0)
    columns = ("city", "routes", "trade_lost", "regions_lost", "shapley")
    table, notes = Table(f"Cities of {board.label}", columns, rows), [] if routes else [_NO_TRADE]
    return TradeCities(table, {**about, "exact": True}, notes, key_city=key, its_loss=loss)
