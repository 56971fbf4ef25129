"""The Merchants of Westeros: cities are dealt, and everything else starts neutral."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from exactrisk.base.chance import Number, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.distribution import Distribution
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.deals.counting import hands_by_bonus
from exactrisk.boards.deals.opening import opening_deal
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names
from exactrisk.boards.parts import KINDS
from exactrisk.boards.terrain import board_under
from exactrisk.boards.uses import CAPS, INCOME, left_out, on_board
from exactrisk.games._arguments import Glossary, mapping

_TERRAIN = ("mountain", "forest", "swamp")
# The text gives terrain 3 and open countryside 0. Other kinds follow whichever they defend like.
_ON_TERRAIN = 3
_FEWEST_UNITS, _MOST_UNITS = 2, 6
_glossary = Glossary(
    neutrals='The neutral units for a kind of territory, or for all `"terrain"`, as in `{"ruins": 5}`. The default '
    "is 3 where the defender has a bonus, and otherwise 0. A territory's own `units` come first.",
    deal_castles="Whether castles are dealt along with the cities.",
)


@result
class Merchants(Findings):
    """The deal of cities, with a row for each seat.

    `incomes` has the distribution of each seat's first income. It is empty if the roads are too tangled to count.
    """

    cities: int = figure("Cities dealt")
    units_on_each_city: int = figure()
    neutral_units: int = figure()
    mean_income: Number = figure("Seat 1's mean first income")
    first_seat_leads_by: Number = figure("That is above the last seat's by")
    income_low: int | None = figure("In a bad deal (the 10% point) it is")
    income_high: int | None = figure("In a good deal (the 90% point) it is")
    starts_with_trade: Number | None = figure(
        "Seat 1 starts with some trade",
        "The chance that seat 1 is dealt both ends of a route, or any other set that pays.",
        chance=True,
    )
    incomes: tuple[Distribution, ...]


def _dealt(board: Board, deal_castles: bool) -> tuple[str, ...]:
    return board.cities if deal_castles else board.of_kind("city")


_GARRISONS = CAPS, "terrain.*_defence kinds.*", on_board("terrain cities starting_units neutral_units")


@_glossary.question(_GARRISONS)
def neutral_garrisons(
    board: BoardLike = "thrones", *, neutrals: Mapping[str, int] | None = None, deal_castles: bool = True
) -> dict[str, int]:
    """List the neutral units that guard each territory at the start of the Merchants set-up.

    Returns
    -------
    dict
        The units on each territory that is not dealt, in the form that `best_route` takes.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.neutral_garrisons()["Wolfswood"]
    3
    """
    board = board_under(board)[0]
    neutrals = mapping(neutrals, 'neutrals gives units by kind, as {"ruins": 5}')
    kinds = Names("kind of territory", ["terrain", *KINDS, *(kind.name for kind in board.kinds)])
    given = {kinds.find(kind): whole(n, f"The neutrals on {kind}") for kind, n in neutrals.items()}
    by_kind = (dict.fromkeys(_TERRAIN, given["terrain"]) if "terrain" in given else {}) | given
    dealt, garrisons = set(_dealt(board, deal_castles)), {}
    for name, territory in board.territories.items():
        if name not in dealt:
            usual = by_kind.get(territory.kind, _ON_TERRAIN if board.kind(name).defence else 0)
            units = usual if territory.units is None else territory.units
            garrisons[name] = min(units, board.cap(name) or units)
    return garrisons


@_glossary.question(_GARRISONS, INCOME, left_out("starting_owners"))
def merchants(
    players: int = 4,
    board: BoardLike = "thrones",
    *,
    units: int | None = None,
    neutrals: Mapping[str, int] | None = None,
    deal_castles: bool = True,
) -> Merchants:
    """Find how uneven the Merchants set-up is, in which cities are dealt and all else starts neutral.

    Parameters
    ----------
    players
        The number of players.
    units
        The units on each city. The default is 6 for two players, and one fewer for each further player, down
        to 2.

    Returns
    -------
    Merchants
        Each seat's cities, units, castles and first income.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.merchants(4).units_on_each_city
    4
    """
    board, players = board_under(board)[0], whole(players, "The number of players", 2, 100)
    cards = _dealt(board, deal_castles)
    if not cards:
        raise ExactRiskError(f"{board.label} has no city to deal.", 'Give some territories kind = "city".')
    usual = max(_MOST_UNITS + 2 - players, _FEWEST_UNITS)
    each = usual if units is None else whole(units, "The units on a city", 1)
    if each > (room := min(board.cap(name) or each for name in cards)):
        raise ExactRiskError(f"A city of {board.label} holds only {room}.", f"Give units={room} or fewer.")
    garrisons = neutral_garrisons(board, neutrals=neutrals, deal_castles=deal_castles)
    seats = opening_deal(board, players, dealt=cards).seats
    about = {**board.about, "players": players, "exact": True}
    sets = [bonus for bonus in board.bonuses if bonus.units and bonus.needs <= set(cards)]
    hands = hands_by_bonus(cards, sets, seats[0].territories)
    castles = len(set(board.of_kind("castle")).intersection(cards))
    rows: list[tuple[Any, ...]] = []
    incomes = []
    for number, seat in enumerate(seats, 1):
        size = seat.territories
        if hands:
            base, deals = board.scoring.base(size), math.comb(len(cards), size)
            pairs = ((base + paid, ratio(ways, deals)) for paid, ways in hands[size].items())
            incomes.append(Distribution.of("first_income", pairs, about))
        band = [incomes[-1].quantile(level) if hands else None for level in ("10%", "90%")]
        mean_castles = ratio(size * castles, len(cards))
        rows.append((number, size, size * each, mean_castles, seat.mean, seat.sd, *band, seat.any_bonus))
    notes = [
        "The figures are the first seat's, and the first seats get the spare cities. Low and high are the "
        "10% and 90% points of the first income. The spread is its standard deviation, and a float."
    ]
    if any(board.territories[name].units is not None for name in cards):
        notes.append("The units that the board puts on its cities are not used, since the cities are dealt.")
    if not hands:
        notes.append("The roads are too tangled to count the low and high points.")
    columns = ("seat", "cities", "units", "castles", "mean_income", "spread", "low", "high", "any_trade")
    chart = Chart("seat", "mean_income | any_trade")
    return Merchants(
        Table(f"The Merchants' deal to {players} on {board.label}", columns, rows, ["any_trade"], chart),
        about,
        notes,
        cities=len(cards),
        units_on_each_city=each,
        neutral_units=sum(garrisons.values()),
        mean_income=seats[0].mean,
        first_seat_leads_by=seats[0].mean - seats[-1].mean,
        income_low=incomes[0].quantile("10%") if incomes else None,
        income_high=incomes[0].quantile("90%") if incomes else None,
        starts_with_trade=seats[0].any_bonus,
        incomes=tuple(incomes),
    )
