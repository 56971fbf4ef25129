"""Whether trade or land pays more for the territories that it takes."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.uses import BONUS_VALUES, left_out
from exactrisk.rules.questions import question

_SOURCES = {
    "regions": ("region",),
    "land trade": ("land_trade",),
    "sea trade": ("sea_trade",),
    "all trade": ("land_trade", "sea_trade"),
}


class _Source(NamedTuple):
    source: str
    sets: int
    pays: int
    in_hand: int
    territories: int
    alone: Exact
    best_alone: Exact
    together: Exact


@result
class TradeOrLand(Findings):
    """What trade and regions pay for each territory. More is paid by "trade", "land" or "neither"."""

    pays_more_alone: str = figure("For one region or route, more is paid by")
    pays_more_together: str = figure("For all of them, more is paid by")
    land_per_territory: Exact = figure("All regions pay, for each territory")
    trade_per_territory: Exact = figure("All trade pays, for each territory")


@question(BONUS_VALUES, left_out("conditions_on_bonuses"))
def trade_or_land(board: BoardLike = "thrones") -> TradeOrLand:
    """Find whether trade routes or regions pay more for the territories that they need.

    Routes share their cities, so trade pays more for each territory as it grows, and regions do not.

    Returns
    -------
    TradeOrLand
        Which pays more for one set and for all sets together, with a row for each source of income.

    Examples
    --------
    >>> import exactrisk as er
    >>> pays = er.games.thrones.trade_or_land()
    >>> pays.pays_more_alone, pays.pays_more_together
    ('land', 'trade')
    """
    board = load_board(board)
    rows = {}
    for name, sources in _SOURCES.items():
        if sets := [bonus for bonus in board.bonuses if bonus.source in sources and bonus.units > 0]:
            paid, needed = sum(bonus.units for bonus in sets), frozenset().union(*(b.needs for b in sets))
            alone = ratio(paid, sum(len(bonus.needs) for bonus in sets))
            best = max(ratio(bonus.units, len(bonus.needs)) for bonus in sets)
            in_hand = sum(bonus.units for bonus in sets if not bonus.onto)
            rows[name] = _Source(
                name, len(sets), paid, in_hand, len(needed), alone, best, ratio(paid, len(needed))
            )
    if "regions" not in rows or "all trade" not in rows:
        raise ExactRiskError(
            f"{board.label} has no {'trade' if 'regions' in rows else 'region that pays'} to compare.",
            "Give it thrones scoring, regions, and cities joined by roads or seas.",
        )
    land, trade = rows["regions"], rows["all trade"]

    def better(lead: Fraction) -> str:
        return "trade" if lead > 0 else "land" if lead < 0 else "neither"

    note = (
        "The last three columns are the units a turn for each territory needed. Alone is for a typical single "
        "region or route, best alone is for the best one, and together is for holding all of them. The base "
        "income is left out, since it is the same for any territory."
    )
    notes = [note]
    counted = {source for sources in _SOURCES.values() for source in sources}
    if others := sum(
        bonus.units < 0 or (bonus.units > 0 and bonus.source not in counted) for bonus in board.bonuses
    ):
        notes.append(
            f"{others:,} penalties and other bonuses are neither regions nor trade, and are left out."
        )
    return TradeOrLand(
        Table(f"Trade against land on {board.label}", _Source._fields, list(rows.values())),
        {**board.about, "exact": True},
        notes,
        pays_more_alone=better(trade.alone - land.alone),
        pays_more_together=better(trade.together - land.together),
        land_per_territory=land.together,
        trade_per_territory=trade.together,
    )
