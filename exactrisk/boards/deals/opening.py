"""The opening deal: territories are shuffled and dealt round the table.

A seat with k of the N cards holds a given s of them with chance C(k, s) / C(N, s). That gives the mean
income from single sets, and its variance from the unions of pairs of sets.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Chart, Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.limits import Clock
from exactrisk.base.progress import track
from exactrisk.base.result import Result, result
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.deals import pile
from exactrisk.boards.deals.counting import Overrides, hands_without, need_of
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus, is_neutral
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import DEAL
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables.turn import Turn


@dataclass(frozen=True)
class SeatOpening:
    """One seat's opening. `any_bonus` is its chance of a set that pays, or None if that took too long."""

    territories: int
    mean: Exact
    variance: Exact
    any_bonus: Exact | None

    @property
    def sd(self) -> float:
        """The standard deviation of its income, which is a float."""
        return math.sqrt(self.variance)


@result
class Deal(Result):
    """Each seat's income, and the chance of starting with each continent and route."""

    board: Board
    dealt: frozenset[str]
    seats: tuple[SeatOpening, ...]
    about: Mapping[str, Any] = field(compare=False)
    notes: Sequence[str] = field(compare=False)

    def chance(self, bonus: str, *, seat: int | None = None) -> Exact:
        """The chance that this seat (from 1), or else anybody, starts with a continent or route."""
        if seat is not None and whole(seat, "The seat", 1) > len(self.seats):
            raise ExactRiskError(f"There are only {len(self.seats)} seats, numbered from 1.")
        seats = self.seats if seat is None else [self.seats[int(seat) - 1]]
        return self._chance(self.board.bonus(bonus), seats)

    def _chance(self, bonus: Bonus, seats: Sequence[SeatOpening]) -> Exact:
        need, cards = need_of(bonus, self.dealt), len(self.dealt)
        if need is None:
            return Exact(0)
        hands, sure, some = [seat.territories for seat in seats], len(need.every), len(need.some)
        if not sure:  # several seats may each hold enough, so count the deals in which none does
            return 1 - _short_of(need.least, some, hands, cards)
        total = Exact(0)
        for hand in hands:
            if hand >= need.size:
                short = _short_of(need.least, some, [hand - sure], cards - sure) if some else 0
                total += _holds(cards, hand, sure) * (1 - short)
        return total

    @cached_property
    def table(self) -> Table:
        groups = (self.seats[:1], self.seats[-1:], self.seats)
        rows: list[tuple[Any, ...]] = [
            (b.name, b.units, *(self._chance(b, seats) for seats in groups)) for b in self.board.bonuses
        ]
        rows.sort(key=lambda row: -row[-1])
        chances = ("first_seat", "last_seat", "anybody")
        chart = Chart("bonus", " ".join(chances))
        return Table("Chance of starting with", ("bonus", "value", *chances), rows, chances, chart)

    @property
    def summary(self) -> Summary:
        rows = [(n, s.territories, s.mean, s.sd, s.any_bonus) for n, s in enumerate(self.seats, 1)]
        columns = ("seat", "territories", "mean_income", "spread", "any_bonus")
        title = f"Dealing {len(self.dealt)} territories of {self.board.label} to {len(self.seats)} players"
        if neutrals := len(self.dealt) - sum(seat.territories for seat in self.seats):
            title += f", with {neutrals} of them going to nobody"
        return Summary(title, (), [Table("Seats", columns, rows, ["any_bonus"]), self.table], self.notes)

    @property
    def figures(self) -> dict[str, Any]:
        return {"seats": [{**vars(seat), "sd": seat.sd} for seat in self.seats]}


@cache
def _holds(cards: int, hand: int, size: int) -> Exact:
    return ratio(math.comb(hand, size), math.comb(cards, size)) if size <= hand else Exact(0)


def _short_of(least: int, members: int, hands: list[int], cards: int) -> Exact:
    """The chance that each of these hands has fewer than `least` of a set's members."""
    ways = Counter({0: 1})  # by the number of members that are in the hands so far
    for hand in hands:
        ways = _product(ways, {held: math.comb(hand, held) for held in range(least)})
    rest = cards - sum(hands)
    short = sum(count * math.comb(rest, members - held) for held, count in ways.items() if held <= members)
    return ratio(short, math.comb(cards, members))


def _product(first: Mapping[int, int], second: Mapping[int, int]) -> Counter[int]:
    """The product of two polynomials, each given by its coefficients."""
    product: Counter[int] = Counter()
    for size, weight in first.items():
        for other, other_weight in second.items():
            product[size + other] += weight * other_weight
    return product


def _weights(board: Board, bonuses: list[Bonus], cards: frozenset[str]) -> tuple[Counter[int], Counter[int]]:
    """The values of all sets by their size, and the products of the values of all pairs by their union's."""
    overrides = Overrides(board.bonuses)
    plain, reach = list(map(overrides.plain, bonuses)), [overrides.reach(bonus) for bonus in bonuses]
    alone = [{len(b.needs): 1} if overrides.plain(b) else overrides.weights([b], cards) for b in bonuses]
    singles: Counter[int] = Counter()
    sets_of: dict[str, list[int]] = {}
    for place, bonus in enumerate(bonuses):
        singles.update(_product(alone[place], {0: bonus.units}))
        for name in reach[place]:
            sets_of.setdefault(name, []).append(place)
    limits.check_count(sum(len(sets) ** 2 for sets in sets_of.values()), 10**7, "overlaps between bonuses")
    pairs = _product(singles, singles)
    # That took every pair as disjoint; now move those that overlap.
    for one, bonus in enumerate(track(bonuses, "Pairs of bonuses")):
        for other, shared in Counter(o for name in reach[one] for o in sets_of[name] if o >= one).items():
            value = bonus.units * bonuses[other].units * (1 if one == other else 2)
            if plain[one] and plain[other]:
                apart = len(reach[one]) + len(reach[other])
                pairs[apart] -= value
                pairs[apart - shared] += value
            else:
                moved = overrides.weights([bonus, bonuses[other]], cards)
                moved.subtract(_product(alone[one], alone[other]))
                pairs.update(_product(moved, {0: value}))
    return singles, pairs


def _turn(board: Board, rules: RulesLike | None) -> Turn:
    """The settings of the deal. A game's usual choice of kinds holds only where its rules are asked for."""
    try:
        turn = load_rules(board.rules if rules is None else rules).turn
    except ExactRiskError:  # the result says that the board's rules could not be read
        return Turn()
    if rules is not None and turn.setup in ("board", "draft"):
        raise ExactRiskError(
            f'These rules have setup="{turn.setup}", so nothing is dealt at random.', 'Set setup="deal".'
        )
    return replace(turn, dealt_kinds=None) if rules is None and "dealt_kinds" not in turn._chosen else turn


def _notes(board: Board, turn: Turn, cards: frozenset[str], counted: bool) -> Iterator[str]:
    yield "The first seats get the spare cards. The spread is a standard deviation, and a float."
    if any(bonus.overrides for bonus in board.bonuses):
        yield "The incomes allow for overrides. A chance is that of holding a set, overridden or not."
    if any(not is_neutral(t) or (t.units and name in cards) for name, t in board.territories.items()):
        yield "The owners and units in the board's file are not used, since this deal is random."
    if any(bonus.captures for bonus in board.bonuses):
        yield "Territories that an autocapture would take are not added to a hand."
    if not counted:
        yield "The chance of any bonus was not counted in time. Raise the time limit."
    if turn.seat_bonus:
        yield "The incomes are those of the first turn, and include seat_bonus."
    if turn.powers and turn.power_penalty and cards.intersection(board.of_kind("power-site")):
        yield "The power tracks are not laid on the board, so power_penalty is not counted."
    if any(bonus.units < 0 for bonus in board.bonuses):
        yield "A penalty is counted in full, even where it is more than a seat has to lose."


@board_question(DEAL)
def opening_deal(
    board: BoardLike,
    players: int,
    *,
    dealt: str | Iterable[str] | None = None,
    time_limit: float = 5,
    rules: RulesLike | None = None,
) -> Deal:
    """Find how much luck there is in dealing the territories at random.

    Parameters
    ----------
    players
        The number of players. The first seats get any spare territories.
    dealt
        The territories that are dealt, while the rest start neutral. By default all are dealt, except those
        on which the board puts a neutral garrison, and those that `dealt_kinds` in `rules` leaves out.
    time_limit
        The seconds to spend on each seat's chance of starting with any bonus.
    rules
        The rules to play by. Their `neutral_share` goes to nobody, and their `seat_bonus` adds to the incomes.

    Returns
    -------
    Deal
        Each seat's mean income and its variance, and `chance(name)` of starting with each continent.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.opening_deal("classic", 3).chance("Australia")
    Exact(11, 410)
    """
    clock = Clock(time_limit)
    board, about = scored_board(board, rules)
    turn, players = _turn(board, rules), whole(players, "The number of players", 1, 100)
    cards = board.holding(pile.to_deal(board, turn) if dealt is None else dealt)
    handed = len(cards) - pile.neutrals(board, turn, len(cards), players)
    needs = {bonus: need for bonus in board.bonuses if bonus.units and (need := need_of(bonus, cards))}
    hands = [len(range(seat, handed, players)) for seat in range(players)]
    moments = _weights(board, list(needs), cards)
    paying = [need for bonus, need in needs.items() if bonus.units > 0]
    empty = hands_without(paying, len(cards), hands, clock)

    @cache
    def seat(hand: int, extra: int) -> SeatOpening:
        mean, square = (
            sum((weight * _holds(len(cards), hand, size) for size, weight in weights.items()), Exact(0))
            for weights in moments
        )
        some = None if empty is None else 1 - ratio(empty[hand], math.comb(len(cards), hand))
        return SeatOpening(hand, mean + board.scoring.base(hand) + extra, square - mean * mean, some)

    seats = tuple(map(seat, hands, turn._seat_bonuses(players)))
    about |= {"players": players, "exact": True}
    notes = tuple(_notes(board, turn, cards, empty is not None))
    return Deal(board=board, dealt=cards, seats=seats, about=about, notes=notes)
