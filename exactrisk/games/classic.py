"""Classic Risk outside its battles: the opening, and a turn's reinforcements."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from exactrisk.base.chance import Number
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.uses import DEAL, INCOME, left_out
from exactrisk.games.cards import CardsLike, cash_in_value, count_sets
from exactrisk.rules.questions import question

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike

__all__ = ["opening", "reinforcements", "starting_armies"]


def starting_armies(players: int) -> int:
    """Find how many armies each player starts with in classic Risk.

    Parameters
    ----------
    players
        The number of players, from 3 to 6.

    Returns
    -------
    int
        The armies for each player.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.classic.starting_armies(4)
    30
    """
    from exactrisk.play.dealing import BOXED_UNITS

    if not 3 <= whole(players, "The number of players") <= 6:  # two play with a neutral third
        raise ExactRiskError(f"Starting armies are set for 3 to 6 players, not {players}.")
    return BOXED_UNITS[players]


@result
class ClassicDeal(Findings):
    """What a random deal gives each seat."""

    spare_gap: int = figure(
        "Gap in spare armies", "How many more spare armies the last seat has than the first."
    )
    income_gap: Number = figure("Gap in mean first income", "The highest of any seat, minus the lowest.")
    first_seat_has_continent: Number | None = figure("Seat 1 is dealt a whole continent", chance=True)


@question(DEAL, left_out("starting_owners starting_units caps"))
def opening(players: int, board: BoardLike = "classic", *, armies: int | None = None) -> ClassicDeal:
    """Find how uneven the random deal at the start of classic Risk is.

    This looks at the deal alone. It does not measure what moving first is worth.

    Parameters
    ----------
    players
        The number of players.
    armies
        Each player's starting armies. The default is the number in the boxed rules.

    Returns
    -------
    ClassicDeal
        A row for each seat, with its territories, spare armies, mean income and chance of a whole continent.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.classic.opening(4).spare_gap
    1
    """
    from exactrisk.boards import opening_deal

    armies = starting_armies(players) if armies is None else whole(armies, "armies", 1)
    deal = opening_deal(board, players)
    if (most := deal.seats[0].territories) > armies:
        raise ExactRiskError(f"{armies} armies cannot hold a seat's {most} territories.", "Raise armies.")
    rows = [
        (n, seat.territories, armies, armies - seat.territories, seat.mean, seat.variance, seat.any_bonus)
        for n, seat in enumerate(deal.seats, 1)
    ]
    means = [seat.mean for seat in deal.seats]
    columns = ("seat", "territories", "armies", "spare", "mean_income", "income_variance", "has_continent")
    notes = [
        "The first seats get the spare cards. Spare armies are those left with one on each territory.",
        "This is the deal alone: it does not value moving first, or where the armies are placed.",
    ]
    return ClassicDeal(
        Table(f"The opening of {deal.board.label}, for {players}", columns, rows, ["has_continent"]),
        deal.about,
        notes,
        spare_gap=most - deal.seats[-1].territories,
        income_gap=max(means) - min(means),
        first_seat_has_continent=deal.seats[0].any_bonus,
    )


@result
class Reinforcements(Findings):
    """A turn's new armies, with a row for each source."""

    total: int = figure(means="All the new armies.")
    territories: int = figure("From territories")
    continents: int = figure("From continents", "From continents and any other bonuses.")
    cards: int = figure("From cards")


@question(INCOME)
def reinforcements(
    holding: str | Iterable[str], board: BoardLike = "classic", *, hand: CardsLike = None, cashed: int = 0
) -> Reinforcements:
    """Count the armies that a player gets at the start of a turn in classic Risk.

    Parameters
    ----------
    holding
        The territories held. A continent's name stands for all of its territories.
    hand
        The cards in hand, such as `"2 cavalry + 1 wild"`. Every set in it is cashed.
    cashed
        The number of sets that all players have cashed so far.

    Returns
    -------
    Reinforcements
        The `total`, and how much of it comes from territories, continents and cards.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.classic.reinforcements("Australia", hand="3 cavalry", cashed=2).total
    13
    """
    from exactrisk.boards import income

    earned, cashed = income(board, holding), whole(cashed, "The number of sets cashed")
    rows = [("territories", f"{len(earned.held)} held", earned.base)]
    rows += [("continents", bonus.name, bonus.units) for bonus in earned.bonuses if bonus.units]
    rows += [("cards", f"set {n + 1}", cash_in_value(n)) for n in range(cashed, cashed + count_sets(hand))]
    return Reinforcements(
        Table(f"Reinforcements on {earned.board.label}", ("source", "for", "armies"), rows),
        {**earned.about, "exact": True},
        total=sum(units for *_, units in rows),
        territories=earned.base,
        continents=sum(bonus.units for bonus in earned.bonuses),
        cards=sum(units for source, _, units in rows if source == "cards"),
    )
