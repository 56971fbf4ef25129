"""What a seat receives: captures, factories and income as its turn starts, and the pay for its cards."""

from __future__ import annotations

from collections import Counter

from exactrisk.play import cards
from exactrisk.play.match import Match, Pay
from exactrisk.play.moves import NOWHERE, Counts, Move, common, minus, plus, taken
from exactrisk.play.plain import territories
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
    """Take the territories that the seat's bonuses capture without dice."""
    for pay in acting(match, set(now.held(now.seat))):
        friendly = pay.captures and match.are_allies(now.seat, now.owners[pay.onto])
        if pay.captures and not friendly and pay.onto not in match.barred[now.seat]:
            territories.hand_over(now, pay.onto, now.seat, match.plain(_fewest(match)))


def _receive(match: Match, now: Position, count: int) -> None:
    if match.turn.purchases == "all":
        now.points += count * match.point
    else:
        now.in_hand = plus(now.in_hand, match.plain(count))


def collect(match: Match, now: Position) -> None:
    """Run the seat's factories, and put its income in its hand."""
    seat, held = now.seat, set(now.held(now.seat))
    paid = Counter[int]()
    for pay in acting(match, held):
        if pay.onto == NOWHERE or pay.universal or pay.onto in held:
            paid[pay.onto] += pay.value
    for territory in paid.keys() - {NOWHERE}:
        holder = seat if territory in held else now.owners[territory]
        if paid[territory] > 0:
            territories.add(match, now, holder, territory, match.plain(paid[territory]))
        elif paid[territory] < 0:
            stack = now.stack(holder, territory)
            lost = taken(stack, min(-paid[territory], sum(stack) - _fewest(match)), match.stays_first)
            territories.remove(match, now, holder, territory, lost)
    base = match.base_income[len(held)]
    total = max(base + paid[NOWHERE], 0)
    free = min(base, total) if match.turn.purchases == "territories" else 0
    now.points += free * match.point
    _receive(match, now, total - free + (match.seat_bonus[seat] if now.round == 1 else 0))


def price(match: Match, now: Position, units: Counts) -> int:
    """The points that placing these units costs. Units in hand are used first, and are free."""
    bought = minus(units, common(units, now.in_hand))
    return sum(count * cost for count, cost in zip(bought, match.costs, strict=True))


def placeable(match: Match, now: Position) -> Counts:
    """For each kind of unit, the most that the seat could place if it bought nothing else."""
    offers = zip(match.costs, match.may_buy[now.seat], strict=True)
    return plus(now.in_hand, tuple(now.points // cost if allowed else 0 for cost, allowed in offers))


def payouts(match: Match, now: Position, three: tuple[int, ...]) -> dict[int, int]:
    """What the seat may take for a set: the number of units, by their kind."""
    offers = cards.payouts(match.turn, three, len(match.names), now.cashed, len(match.kinds))
    return {kind: count for kind, count in offers.items() if not kind or match.may_buy[now.seat][kind]}


def shown_and_held(match: Match, now: Position, three: tuple[int, ...]) -> list[int]:
    """The seat's territories that a set's cards show."""
    return [card for card in sorted(three) if card < len(match.names) and now.holds(now.seat, card)]


def cash(match: Match, now: Position, move: Move) -> None:
    """Exchange a set for units."""
    count = payouts(match, now, move.cards)[move.kind]
    if move.kind:
        now.in_hand = plus(now.in_hand, match.plain(count, move.kind))
    else:
        _receive(match, now, count)
    if not now.bonus_used and (own := shown_and_held(match, now, move.cards)):
        target = own[0] if move.target == NOWHERE else move.target
        territories.add(match, now, now.seat, target, match.plain(match.turn.territory_bonus))
        now.bonus_used = True
    now.hands[now.seat] = tuple(card for card in now.hands[now.seat] if card not in move.cards)
    now.discards |= set(move.cards)
    now.cashed += 1


def deck(match: Match, now: Position) -> list[int]:
    """The cards that the next draw may give. The discards come back once no other card is left."""
    unseen = set(range(len(match.names) + cards.WILDS)).difference(*now.hands)
    return sorted(unseen - now.discards or unseen)
