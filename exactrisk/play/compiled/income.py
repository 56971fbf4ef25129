"""What a seat receives: captures, factories and income as its turn starts, and its cards."""

from __future__ import annotations

from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import (
    DECK,
    DISCARDED,
    FROM_ALL,
    FROM_TERRITORIES,
    NO_PURCHASES,
    Game,
    MoveRecord,
)
from exactrisk.play.compiled.legal import is_open, payout
from exactrisk.play.compiled.streams import below
from exactrisk.play.compiled.territories import hand_over, remove, station_plain
from exactrisk.play.compiled.units import add, best_of, clear, size
from exactrisk.play.moves import NOWHERE


@kernel
def _find_acting(g: Game) -> None:
    match, now, s = g.match, g.now, g.scratch
    for number in range(match.bonus_count):
        bonus = match.bonuses[number]
        placed = bonus.onto == NOWHERE or bonus.captures or now.holds[now.seat, bonus.onto]
        waived = bonus.universal and not placed
        s.acting[number] = (placed or waived) & (now.held_of[number, now.seat] + waived >= bonus.needed)
    if match.first_override[match.bonus_count] == 0:
        return
    for number in range(match.bonus_count):
        bonus = match.bonuses[number]
        held = s.acting[number] and (not bonus.universal or now.holds[now.seat, bonus.onto])
        for index in range(match.first_override[number], match.first_override[number + 1]):
            s.silenced[match.overrides[index]] |= held
    for number in range(match.bonus_count):
        s.acting[number], s.silenced[number] = s.acting[number] and not s.silenced[number], False


@kernel
def _capture(g: Game, territory: int) -> None:
    if is_open(g, g.now.seat, territory):
        hand_over(g, territory, g.now.seat)
        station_plain(g, g.now.seat, territory, int(not g.match.keep_empty))
        g.now.taken[territory] = g.match.entrenches


@kernel
def capture(g: Game) -> None:
    """Take the territories that the seat's bonuses and powers capture without dice."""
    match = g.match
    _find_acting(g)
    for number in range(match.bonus_count):
        if g.scratch.acting[number] and match.bonuses[number].captures:
            _capture(g, match.bonuses[number].onto)
    for number in range(match.gift_count):
        if match.gifts[number].captures and match.gifts[number].power & g.now.powers[g.now.seat]:
            _capture(g, match.gifts[number].territory)


@inlined
def _receive(g: Game, count: int) -> None:
    if g.now.terms.purchases == FROM_ALL:
        g.now.points += count * g.match.point
    else:
        g.now.in_hand[0] += count


@kernel
def _run_factories(g: Game) -> None:
    match, now, s = g.match, g.now, g.scratch
    for territory in range(match.size):
        paid, s.paid[territory] = s.paid[territory], 0
        holder = now.seat if now.holds[now.seat, territory] else now.owner[territory]
        if paid > 0:
            station_plain(g, holder, territory, paid)
        elif paid < 0:
            s.drained = now.units[holder, territory]
            best_of(
                g, s.spared, s.drained, max(size(g, s.drained) + paid, int(not match.keep_empty)), NOWHERE
            )
            add(g, s.drained, s.spared, -1)
            remove(g, holder, territory, s.drained)


@kernel
def _stipends(g: Game) -> int:
    """What the seat gets from its powers and for being last. Their factories are added to `paid`."""
    match, now, powers = g.match, g.now, g.now.powers[g.now.seat]
    extra, held, fewest, most = 0, now.held[now.seat], match.size, 0
    for number in range(match.power_count):
        extra += match.powers[number].income * (powers >> number & 1)
    for number in range(match.gift_count):
        gift = match.gifts[number]
        if gift.power & powers and now.holds[now.seat, gift.territory]:
            g.scratch.paid[gift.territory] += gift.units
    for seat in range(match.seats):
        if now.alive[seat]:
            fewest, most = min(fewest, now.held[seat]), max(most, now.held[seat])
    return int(extra + now.terms.last_place_income * (fewest == held < most))


@kernel
def collect(g: Game) -> None:
    """Run the seat's factories, and put its income and its savings in its hand."""
    match, now, s, terms = g.match, g.now, g.scratch, g.now.terms
    seat, factories = now.seat, match.gift_count > 0
    extra = _stipends(g) if match.power_count or terms.last_place_income else 0
    _find_acting(g)
    for number in range(match.bonus_count):
        bonus = match.bonuses[number]
        pays = s.acting[number] & (terms.bonuses | bonus.of_power)
        if bonus.onto == NOWHERE:
            extra += bonus.value if pays else 0
        elif pays and (bonus.universal or now.holds[seat, bonus.onto]):
            s.paid[bonus.onto] += bonus.value
            factories = True
    if factories:
        _run_factories(g)
    base, saved, now.saved[seat] = match.base_income[now.held[seat]], now.saved[seat], 0
    total = max(base + extra, 0)
    free = min(base, total) if terms.purchases == FROM_TERRITORIES else 0
    if saved and terms.purchases == NO_PURCHASES:
        total, saved = total + saved // match.point, 0
    now.points += free * match.point + saved
    _receive(g, total - free + (match.seat_bonus[seat] if now.round == 1 else 0))


@inlined
def put_away(g: Game) -> None:
    """Empty the seat's hand, into its savings where the rules allow."""
    now = g.now
    if now.terms.saving:
        now.saved[now.seat] += now.points + now.in_hand[0] * g.match.point * (
            now.terms.purchases == NO_PURCHASES
        )
    clear(now.in_hand)
    now.points = 0


@kernel
def buy(g: Game, number: int) -> None:
    """Pay for a power, first with the plain units in hand."""
    now, cost = g.now, g.match.powers[number].cost
    units = min(cost, now.in_hand[0])
    now.in_hand[0], now.points = now.in_hand[0] - units, now.points - (cost - units) * g.match.point
    now.bought[now.seat] |= 1 << number


@kernel
def cash(g: Game, move: MoveRecord) -> None:
    """Exchange a set for units."""
    match, now = g.match, g.now
    count = payout(g, move.cards[0], move.cards[1], move.cards[2], move.kind)
    if move.kind > 0:
        now.in_hand[move.kind] += count
    else:
        _receive(g, count)
    for index in range(3):
        card = move.cards[index]
        g.hidden.holder[card] = DISCARDED
        if not now.bonus_used and card < match.size and now.holds[now.seat, card]:
            station_plain(
                g, now.seat, card if move.target == NOWHERE else move.target, now.terms.territory_bonus
            )
            now.bonus_used = True
    now.hand[now.seat] -= 3
    now.cashed += 1


@kernel
def has_set(g: Game) -> bool:
    """Whether the seat can cash three of its cards."""
    hand = g.now.hand[g.now.seat] * g.now.terms.has_cards
    if hand < 3 or hand > 4:  # any five hold a set
        return bool(hand > 4)
    counts = 0  # a byte for each symbol
    for card in range(g.match.size):
        if g.hidden.holder[card] == g.now.seat:
            counts += 1 << 8 * (card % 3)
    first, second, third = counts & 255, counts >> 8 & 255, counts >> 16
    wild = first + second + third < hand
    return bool(wild or min(first, second, third) > 0 or max(first, second, third) > 2)


@kernel
def _list_deck(g: Game) -> int:
    count = 0
    for card in range(g.match.size + 2):
        g.scratch.deck[count] = card
        count += g.hidden.holder[card] == DECK  # an `if` would often be mispredicted
    return count


@kernel
def draw(g: Game) -> int:
    """Give the seat a card, and return it. The discards come back once no other card is left."""
    count = _list_deck(g)
    if count == 0:
        for card in range(g.match.size + 2):
            if g.hidden.holder[card] == DISCARDED:
                g.hidden.holder[card] = DECK
        count = _list_deck(g)
    card = g.scratch.deck[below(g.hidden.shuffle, count)]
    g.hidden.holder[card] = g.now.seat
    g.now.hand[g.now.seat] += 1
    return int(card)
