"""What follows from what a seat holds: its powers, and the terms and borders that they bring."""

from __future__ import annotations

from exactrisk.play.compiled.kernels import deferred, kernel
from exactrisk.play.compiled.layout import HoldingRecord, TermsRecord, View
from exactrisk.play.compiled.legal import to_move
from exactrisk.play.moves import NOWHERE


@kernel
def _counts(g: View, territory: int, units: int, seat: int, allied: bool) -> bool:
    now = g.now
    held = not g.match.rivals[seat] >> now.owner[territory] & 1 if allied else now.holds[seat, territory]
    return bool(held and now.total[territory] >= units)


@kernel
def _holds(g: View, number: int, needed: int, units: int, seat: int, allied: bool) -> bool:
    """Whether a seat has enough of a set. With NOWHERE, it needs all."""
    first, last = g.match.first_tested[number], g.match.first_tested[number + 1]
    spare = 0 if needed == NOWHERE else last - first - needed
    while first < last and spare >= 0:
        spare, first = spare - (not _counts(g, g.match.tested[first], units, seat, allied)), first + 1
    return bool(spare >= 0)


@kernel
def meets(g: View, test: HoldingRecord, seat: int, allied: bool) -> bool:
    """Whether a seat passes a holding test, alone or with its `allied` seats."""
    match, now = g.match, g.now
    land, whole = 0 if allied else now.held[seat], 0
    for each in range(match.seats if allied else 0):
        land += now.owned[each] * (match.team[each] == match.team[seat])
    if land < test.needed:
        return False
    if test.capitals:
        for each in range(match.seats):
            whole += now.capital[each] != NOWHERE and _counts(g, now.capital[each], 0, seat, allied)
        return bool(whole >= test.needed)
    if not _holds(g, test.members, test.needed, test.units, seat, allied):
        return False
    for part in range(test.members + 1, test.members + 1 + test.parts):
        whole += _holds(g, part, NOWHERE, test.units, seat, allied)
    return bool(whole >= test.continents)


@kernel
def is_within_reach(g: View, seat: int, number: int, others: int) -> bool:
    """Whether a power is for a seat, which has the powers `others`, and it has all that the power needs."""
    power = g.match.powers[number]
    return bool(power.seats >> seat & 1 and not power.needs & ~others)


@kernel
def powers_of(g: View, seat: int) -> int:
    """The powers whose conditions a seat meets."""
    had = 0
    for number in range(g.match.power_count):
        power = g.match.powers[number]
        is_paid = power.cost == 0 or g.now.bought[seat] >> number & 1
        if is_paid and is_within_reach(g, seat, number, had) and meets(g, power.test, seat, False):
            had |= 1 << number
    return had


@kernel
def funds(g: View) -> int:
    """What the seat could pay for a power."""
    return int(g.now.in_hand[0] + g.now.points // g.match.point)


@kernel
def for_sale(g: View, most: int) -> int:
    """The powers that the seat could buy for up to so much."""
    now, offered = g.now, 0
    for number in range(g.match.power_count):
        power = g.match.powers[number]
        is_new = 0 < power.cost <= most and not now.bought[now.seat] >> number & 1
        if is_new and is_within_reach(g, now.seat, number, now.powers[now.seat]):
            offered |= meets(g, power.test, now.seat, False) << number
    return offered


@deferred
def can_buy(g: View) -> bool:
    """Whether it could buy any."""
    return for_sale(g, funds(g)) != 0


@kernel
def terms_of(g: View, owner: int) -> TermsRecord:
    """The rules for an owner. In set-up, they are those of the first round."""
    terms, powers, number = g.match.terms, g.now.powers[owner] & g.match.changers, g.match.terms.length - 1
    while terms[number].powers != powers or terms[number].first_round > max(1, g.now.round):
        number -= 1
    return terms[number]


@kernel
def crossing_of(g: View, crossing: int, attacker: int, defender: int) -> int:
    """The rules of a battle on a crossing's ground, with those that the powers of both sides bring."""
    return int(
        crossing % g.match.grounds + terms_of(g, attacker).attack_shift + terms_of(g, defender).defence_shift
    )


@kernel
def _lay_borders(g: View, powers: int) -> None:
    match = g.match
    for step in range(2 * match.opening_count):  # all are closed first
        each, opens = match.openings[step % match.opening_count], step >= match.opening_count
        if opens and not each.power & powers:
            continue
        if each.arc_at != NOWHERE:
            match.arcs[each.arc_at] = each.arc if opens else match.board_arcs[each.arc_at]
        if each.road_at != NOWHERE:
            match.roads[each.road_at] = each.arc.target if opens else each.arc.source
    g.now.laid = powers


@deferred
def follow_powers(g: View) -> None:
    """Put in force the terms of the seat whose turn it is, and the borders of the seat to move."""
    match, now = g.match, g.now
    terms = terms_of(g, now.seat)
    if terms.number != now.terms.number:
        now.terms = terms
        for held in range(match.size + 1):
            match.base_income[held] = match.incomes[terms.number, held]
        for step in range(terms.card_steps):
            match.card_values[step] = match.card_lists[terms.number, step]
    for seat in range(match.seats):
        now.foes[seat] = match.rivals[seat] & (terms.targets if seat == now.seat and now.round > 0 else -1)
    if now.powers[to_move(g)] != now.laid:
        _lay_borders(g, now.powers[to_move(g)])


@deferred
def review(g: View) -> None:
    """Judge who has which power."""
    for seat in range(g.match.seats):
        g.now.powers[seat] = powers_of(g, seat)
    follow_powers(g)
