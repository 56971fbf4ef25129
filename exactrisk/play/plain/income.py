"""What a seat receives: captures, factories and income as its turn starts, and the pay for its cards."""

from __future__ import annotations

from collections import Counter

from exactrisk.play import cards
from exactrisk.play.match import NO_CAP, Match, Pay
from exactrisk.play.moves import NOWHERE, Counts, Move, common, minus, plus, taken
from exactrisk.play.plain import holdings, territories
from exactrisk.play.position import Position


def acting(match: Match, held: set[int]) -> list[Pay]:
    """The bonuses that act for a holding."""
    met = {
        number: pay
        for number, pay in enumerate(match.bonuses)
        if len(held.intersection(pay.members)) >= pay.needed
        and (pay.onto == NOWHERE or pay.captures or pay.universal or pay.onto in held)
    }
    # A factory that pays someone else is not held, and so overrides nothing.
    silenced = {n for pay in met.values() if not pay.universal or pay.onto in held for n in pay.overrides}
    return [pay for number, pay in met.items() if number not in silenced]


def _fewest(match: Match) -> int:
    """The fewest units with which a territory is still held."""
    return 0 if match.turn.keep_empty else 1


def capture(match: Match, now: Position) -> None:
    """Take the territories that the seat's bonuses and powers capture without dice."""
    prizes = [pay.onto for pay in acting(match, set(now.held(now.seat))) if pay.captures]
    for prize in (*prizes, *(t for power in holdings.own_powers(match, now) for t in power.captures)):
        if holdings.may_take(match, now, prize):
            territories.hand_over(now, prize, now.seat, match.plain(_fewest(match)))
            territories.note_taken(match, now, prize)


def _receive(match: Match, now: Position, count: int) -> None:
    if holdings.terms(match, now).turn.purchases == "all":
        now.points += count * match.point
    else:
        now.in_hand = plus(now.in_hand, match.plain(count))


def _payments(match: Match, now: Position, held: set[int]) -> Counter[int]:
    """What bonuses and powers pay onto each territory, and in hand, which is NOWHERE."""
    paid, turn = Counter[int](), holdings.terms(match, now).turn
    for pay in acting(match, held):
        if (pay.onto == NOWHERE or pay.universal or pay.onto in held) and (turn.bonuses or pay.of_power):
            paid[pay.onto] += pay.value
    for power in holdings.own_powers(match, now):
        paid[NOWHERE] += power.income
        for territory, units in power.factories:
            paid[territory] += units * (territory in held)
    if turn.last_place_income:
        sizes = [len(now.held(seat)) for seat in territories.living(match, now)]
        paid[NOWHERE] += turn.last_place_income * (min(sizes) == len(held) < max(sizes))
    return paid


def earned(match: Match, now: Position) -> int:
    """What the seat's holding pays in a turn, in hand and from its factories. Cards and savings are apart."""
    held = set(now.held(now.seat))
    paid = _payments(match, now, held)
    in_hand = max(holdings.terms(match, now).base_income[len(held)] + paid.pop(NOWHERE, 0), 0)
    return in_hand + sum(units for territory, units in paid.items() if territory in held)


def collect(match: Match, now: Position) -> None:
    """Run the seat's factories, and put its income and its savings in its hand."""
    seat, held, terms = now.seat, set(now.held(now.seat)), holdings.terms(match, now)
    paid = _payments(match, now, held)
    for territory in paid.keys() - {NOWHERE}:
        holder = seat if territory in held else now.owners[territory]
        if paid[territory] > 0:
            territories.add(match, now, holder, territory, match.plain(paid[territory]))
        elif paid[territory] < 0:
            stack = now.stack(holder, territory)
            lost = taken(stack, min(-paid[territory], sum(stack) - _fewest(match)), match.stays_first)
            territories.remove(match, now, holder, territory, lost)
    base = terms.base_income[len(held)]
    total = max(base + paid[NOWHERE], 0)
    free = min(base, total) if terms.turn.purchases == "territories" else 0
    saved, now.saved[seat] = now.saved[seat], 0
    if terms.turn.purchases == "none":
        total, saved = total + saved // match.point, 0
    now.points += free * match.point + saved
    _receive(match, now, total - free + (match.seat_bonus[seat] if now.round == 1 else 0))


def put_away(match: Match, now: Position) -> None:
    """Empty the seat's hand, into its savings where the rules allow."""
    if (turn := holdings.terms(match, now).turn).saving:
        now.saved[now.seat] += now.points + now.in_hand[0] * match.point * (turn.purchases == "none")
    now.in_hand, now.points = match.nobody, 0


def buyable(match: Match, now: Position) -> list[int]:
    """The powers that the seat could buy."""
    seat, funds = now.seat, now.in_hand[0] + now.points // match.point
    return [
        number
        for number, power in enumerate(match.powers)
        if 0 < power.cost <= funds and not now.bought[seat] >> number & 1
        if holdings.qualifies(now, seat, power, now.powers[seat])
    ]


def buy(match: Match, now: Position, number: int) -> None:
    """Pay for a power, first with the plain units in hand."""
    units = min(cost := match.powers[number].cost, now.in_hand[0])
    now.in_hand, now.points = (
        minus(now.in_hand, match.plain(units)),
        now.points - (cost - units) * match.point,
    )
    now.bought[now.seat] |= 1 << number


def price(match: Match, now: Position, units: Counts) -> int:
    """The points that placing these units costs. Units in hand are used first, and are free."""
    bought = minus(units, common(units, now.in_hand))
    return sum(count * cost for count, cost in zip(bought, match.costs, strict=True))


def placeable(match: Match, now: Position) -> Counts:
    """For each kind of unit, the most that the seat could place if it bought nothing else."""
    offers = zip(match.costs, match.may_buy[now.seat], strict=True)
    units = plus(now.in_hand, tuple(now.points // cost if allowed else 0 for cost, allowed in offers))
    if min(match.limits) < NO_CAP:
        stacks = (now.stack(now.seat, t) for t in now.held(now.seat))
        units = common(units, minus(match.limits, tuple(map(sum, zip(match.nobody, *stacks, strict=True)))))
        units = tuple(max(count, 0) for count in units)
    if match.raises:
        rooms = (t for t in now.held(now.seat) if territories.room(match, now, t) > 0)
        units = tuple(
            map(max, zip(match.nobody, *(match.admitted(units, t, True) for t in rooms), strict=True))
        )
    return units


def next_starter(match: Match, now: Position, seat: int) -> Counts:
    """The starting unit that a seat places next. Its `extra_units` come last, in the order of their kinds."""
    extras = match.opening.extras
    return match.plain(
        1, next((k for k in range(len(extras))[::-1] if now.spare[seat] <= sum(extras[k:])), 0)
    )


def sets(match: Match, now: Position) -> list[tuple[int, ...]]:
    """The sets that the seat could cash."""
    hand = now.hands[now.seat]
    return (
        cards.sets(hand, len(match.names))
        if hand[2:] and holdings.terms(match, now).turn.cards != "none"
        else []
    )


def must_cash(match: Match, now: Position) -> bool:
    """Whether the seat's hand has reached its limit, and holds a set."""
    return len(now.hands[now.seat]) >= holdings.terms(match, now).turn.hand_limit and bool(sets(match, now))


def payouts(match: Match, now: Position, three: tuple[int, ...]) -> dict[int, int]:
    """What the seat may take for a set: the number of units, by their kind."""
    offers = cards.payouts(
        holdings.terms(match, now).turn, three, len(match.names), now.cashed, len(match.kinds)
    )
    return {kind: count for kind, count in offers.items() if not kind or match.may_buy[now.seat][kind]}


def shown_and_held(match: Match, now: Position, three: tuple[int, ...]) -> list[int]:
    """The seat's territories that a set's cards show."""
    return [card for card in sorted(three) if card < len(match.names) and now.holds(now.seat, card)]


def bonus_target(match: Match, now: Position, move: Move) -> int:
    """The territory that gets the bonus for the set which is being cashed, or NOWHERE."""
    if now.bonus_used or not (own := shown_and_held(match, now, move.cards)):
        return NOWHERE
    return own[0] if move.target == NOWHERE else move.target


def cash(match: Match, now: Position, move: Move) -> None:
    """Exchange a set for units."""
    count = payouts(match, now, move.cards)[move.kind]
    if move.kind:
        now.in_hand = plus(now.in_hand, match.plain(count, move.kind))
    else:
        _receive(match, now, count)
    if (target := bonus_target(match, now, move)) != NOWHERE:
        territories.add(
            match, now, now.seat, target, match.plain(holdings.terms(match, now).turn.territory_bonus)
        )
        now.bonus_used = True
    now.hands[now.seat] = tuple(card for card in now.hands[now.seat] if card not in move.cards)
    now.discards |= set(move.cards)
    now.cashed += 1


def deck(match: Match, now: Position) -> list[int]:
    """The cards that the next draw may give. The discards come back once no other card is left."""
    unseen = set(range(len(match.names) + cards.WILDS)).difference(*now.hands)
    return sorted(unseen - now.discards or unseen)
