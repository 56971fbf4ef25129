"""What a seat receives: captures, factories and income as its turn starts, and its cards."""

from __future__ import annotations

from exactrisk.play.compiled.basics import add, below, best_of, is_open, payout, size
from exactrisk.play.compiled.ground import hand_over, remove, station_plain
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import CARDS, DECK, DISCARDED, FROM_ALL, FROM_TERRITORIES, Part, State
from exactrisk.play.moves import NOWHERE


@kernel
def _find_acting(g: State) -> None:
    for number in range(g.bonus_count):
        bonus = g.bonuses[number]
        placed = bonus.onto == NOWHERE or bonus.captures or g.holds[g.seat, bonus.onto]
        waived = bonus.universal and not placed
        g.acting[number] = (placed or waived) & (g.held_of[number, g.seat] + waived >= bonus.needed)
    if g.first_override[g.bonus_count] == 0:
        return
    for number in range(g.bonus_count):
        bonus = g.bonuses[number]
        held = g.acting[number] and (not bonus.universal or g.holds[g.seat, bonus.onto])
        for index in range(g.first_override[number], g.first_override[number + 1]):
            g.silenced[g.overrides[index]] |= held
    for number in range(g.bonus_count):
        g.acting[number], g.silenced[number] = g.acting[number] and not g.silenced[number], False


@kernel
def capture(g: State) -> None:
    """Take the territories that the seat's bonuses capture without dice."""
    _find_acting(g)
    for number in range(g.bonus_count):
        onto = g.bonuses[number].onto
        if g.acting[number] and g.bonuses[number].captures and is_open(g, g.seat, onto):
            hand_over(g, onto, g.seat)
            station_plain(g, g.seat, onto, int(not g.keep_empty))


@kernel
def _receive(g: State, count: int) -> None:
    if g.purchases == FROM_ALL:
        g.points += count * g.point
    else:
        g.in_hand[0] += count


@kernel
def collect(g: State) -> None:
    """Run the seat's factories, and put its income in its hand."""
    seat, extra, factories = g.seat, 0, False
    _find_acting(g)
    for number in range(g.bonus_count):
        bonus = g.bonuses[number]
        if bonus.onto == NOWHERE:
            extra += bonus.value * g.acting[number]
        elif g.acting[number] and (bonus.universal or g.holds[seat, bonus.onto]):
            g.paid[bonus.onto] += bonus.value
            factories = True
    for territory in range(g.size if factories else 0):
        paid, g.paid[territory] = g.paid[territory], 0
        holder = seat if g.holds[seat, territory] else g.owner[territory]
        if paid > 0:
            station_plain(g, holder, territory, paid)
        elif paid < 0:
            stack = g.units[holder, territory]
            best_of(g, g.scratch, stack, max(size(stack) + paid, int(not g.keep_empty)))
            add(g.scratch, stack, -1)
            add(g.scratch, g.scratch, -2)
            remove(g, holder, territory, g.scratch)
    base = g.base_income[g.held[seat]]
    total = max(base + extra, 0)
    free = min(base, total) if g.purchases == FROM_TERRITORIES else 0
    g.points += free * g.point
    _receive(g, total - free + (g.seat_bonus[seat] if g.round == 1 else 0))


@kernel
def cash(g: State, move: Part) -> None:
    """Exchange a set for units."""
    count = payout(g, move.cards[0], move.cards[1], move.cards[2], move.kind)
    if move.kind > 0:
        g.in_hand[move.kind] += count
    else:
        _receive(g, count)
    for index in range(3):
        card = move.cards[index]
        g.holder[card] = DISCARDED
        if not g.bonus_used and card < g.size and g.holds[g.seat, card]:
            station_plain(g, g.seat, card if move.target == NOWHERE else move.target, g.territory_bonus)
            g.bonus_used = True
    g.hand[g.seat] -= 3
    g.cashed += 1


@kernel
def has_set(g: State) -> bool:
    """Whether the seat can cash three of its cards."""
    if g.hand[g.seat] < 3:
        return False
    counts = 0  # a byte for each symbol
    for card in range(g.size):
        if g.holder[card] == g.seat:
            counts += 1 << 8 * (card % 3)
    first, second, third = counts & 255, counts >> 8 & 255, counts >> 16
    wild = first + second + third < g.hand[g.seat]
    return bool(wild or min(first, second, third) > 0 or max(first, second, third) > 2)


@kernel
def draw(g: State) -> int:
    """Give the seat a card, and return it. The discards come back once no other card is left."""
    count = 0
    while count == 0:
        for card in range(g.size + 2):
            g.queue[count] = card
            count += g.holder[card] == DECK
        for card in range(g.size + 2 if count == 0 else 0):
            g.holder[card] = max(g.holder[card], DECK)
    card = g.queue[below(g, CARDS, count)]
    g.holder[card] = g.seat
    g.hand[g.seat] += 1
    return int(card)
