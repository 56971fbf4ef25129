"""What the rules allow in a position. Both the engine and the bots ask."""

from __future__ import annotations

from exactrisk.play.cards import FIXED_ALIKE, FIXED_MIXED
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import KINDS, MARKER, NOBODY, PLACES, ArcRecord, View
from exactrisk.play.compiled.records import Array, array
from exactrisk.play.compiled.units import admitted, size
from exactrisk.play.match import NO_CAP
from exactrisk.play.moves import NOWHERE


class Flood:
    """Working space for a breadth-first search."""

    queue = array(int, PLACES)  # the territories found
    marks = array(int, PLACES)  # 0 for the others, and for all between searches


@kernel
def is_open(g: View, seat: int, territory: int) -> bool:
    """Whether a seat may try to take a territory."""
    return bool(g.now.foes[seat] >> g.now.owner[territory] & (not g.match.barred[seat, territory]))


@kernel
def may_enter(g: View, territory: int) -> bool:
    """Whether the seat's pieces may march into a territory, with a battle or without."""
    owners = g.now.foes[g.now.seat] | ~g.match.rivals[g.now.seat]
    return bool(owners >> g.now.owner[territory] & (not g.match.barred[g.now.seat, territory]))


@inlined
def free_to_leave(g: View, source: int, target: int) -> int:
    """How many units could leave one of the seat's territories for another. It may be below 0."""
    match, count = g.match, g.now.total[source] - g.match.idle
    if match.restricts:
        count = min(count, admitted(g, g.now.units[g.now.seat, source], target))
    return int(count - match.stay + match.idle)


@kernel
def attackers(g: View, source: int, target: int) -> int:
    """The same for an attack."""
    return 0 if g.now.taken[source] and not g.now.terms.advance else free_to_leave(g, source, target)


@inlined
def most_to_move_in(g: View, source: int, target: int) -> int:
    """The most units that can occupy a conquest."""
    return int(max(0, min(free_to_leave(g, source, target), g.match.cap[target])))


@kernel
def borders_others(g: View, seat: int, territory: int) -> bool:
    """Whether there is anything that a seat could take from here."""
    for index in range(g.match.first_arc[territory], g.match.first_arc[territory + 1]):
        if g.match.arcs[index].occupies and is_open(g, seat, g.match.arcs[index].target):
            return True
    return False


@kernel
def arc_between(g: View, source: int, target: int) -> ArcRecord:
    """The arc from one territory to another, which must exist."""
    index = g.match.first_arc[source]
    while g.match.arcs[index].target != target:
        index += 1
    return g.match.arcs[index]


@kernel
def room(g: View, territory: int) -> int:
    """How many more units fit on a territory."""
    return int(max(0, g.match.cap[territory] - g.now.total[territory]))


@kernel
def largest(g: View, seat: int) -> int:
    """A seat's territory with the most units."""
    best = NOWHERE
    for territory in range(g.match.size):
        if g.now.holds[seat, territory] and (best == NOWHERE or g.now.total[territory] > g.now.total[best]):
            best = territory
    return best


@kernel
def to_move(g: View) -> int:
    """The seat that decides next."""
    return int(g.now.seat if g.now.fugitive == NOBODY else g.now.fugitive)


@kernel
def set_value(g: View, cashed: int) -> int:
    """What a set pays after `cashed` earlier ones. With fixed values, this is the most."""
    terms = g.now.terms
    last, cashed = terms.card_steps - 1, cashed % terms.card_steps if terms.cards_repeat else cashed
    value = g.match.card_values[min(cashed, last)] + terms.card_then * max(0, cashed - last)
    return int(min(FIXED_MIXED if terms.fixed_cards else value, terms.card_cap))


@kernel
def payout(g: View, first: int, second: int, third: int, kind: int) -> int:
    """What three cards pay in a kind of unit, or -1 if they cannot be cashed for it."""
    terms, shown, plain = g.now.terms, 0, 0  # `shown` has a bit for each symbol
    for card in (first, second, third):
        if card < g.match.size:
            shown |= 1 << card % 3
            plain += 1
    symbols = (shown & 1) + (shown >> 1 & 1) + (shown >> 2)
    if plain == 3 and symbols == 2:
        return -1
    if kind > 0:
        allowed = terms.unit_cards and not terms.fixed_cards and g.now.cashed > 0 and shown == 1 << kind
        return set_value(g, g.now.cashed - 1) if allowed else -1
    if terms.fixed_cards and symbols < plain:
        return int(min(FIXED_ALIKE[shown >> 1], terms.card_cap))
    return set_value(g, g.now.cashed)


@kernel
def list_reach(g: View, flood: Flood, source: int, connected: bool) -> int:
    """Put in `flood.queue` the seat's territories that `source` can fortify, after itself, and return the count."""
    flood.queue[0], count, done = source, 1, 0
    flood.marks[source] = 1
    while done < (count if connected else 1):
        here = flood.queue[done]
        done += 1
        for index in range(g.match.first_road[here], g.match.first_road[here + 1]):
            there = g.match.roads[index]
            if g.now.holds[g.now.seat, there] and not flood.marks[there]:
                flood.marks[there] = 1
                flood.queue[count] = there
                count += 1
    for index in range(count):
        flood.marks[flood.queue[index]] = 0
    return count


@kernel
def showdown_chance(g: View, lead: float) -> float:
    """The chance of winning a showdown with this many more soldiers than the defender."""
    leads, chances = g.match.showdown_rules.leads, g.match.showdown_rules.chances
    return float(chances[int(lead >= leads[0]) + int(lead >= leads[1]) + int(lead >= leads[2])])


@kernel
def is_defended(g: View, target: int) -> bool:
    """Whether the seat must win a battle to enter. In a showdown even a rival's empty area may fight."""
    owner = g.now.owner[target]
    fights = g.now.total[target] > 0 or (g.match.empty_defends and owner != NOBODY)
    return bool(fights and g.match.team[owner] != g.match.team[g.now.seat])


@kernel
def marching_into(g: View, target: int) -> int:
    """How many units are waiting to fight for a territory."""
    count = 0
    for index in range(g.now.march_count):
        if g.now.marches[index].target == target:
            count += size(g, g.now.marches[index].units)
    return count


@inlined
def list_fresh(g: View, units: Array, source: int) -> int:
    """Make `units` the seat's units on a territory that have yet to march, and return how many may leave."""
    stack = g.now.units[g.now.seat, source]
    for kind in range(KINDS):
        units[kind] = max(0, stack[kind] - g.now.moved[source, kind])
    return int(max(0, min(size(g, units), size(g, stack) - g.match.stay)))


@kernel
def march_limit(g: View, arc: ArcRecord, fresh: Array, spare: int) -> int:
    """The most of `spare` units, out of those `fresh`, that may march along an arc, or -1 if it is closed."""
    match, now = g.match, g.now
    target, owner = arc.target, now.owner[arc.target]
    if not arc.occupies or not may_enter(g, target):
        return -1
    defended, spare = is_defended(g, target), min(spare, admitted(g, fresh, target))
    most = min(spare, match.cap[target] - marching_into(g, target) if defended else room(g, target))
    if match.movement != MARKER:
        return int(most) if most > 0 else -1
    able = most > 0 or match.has_showdown or not defended
    return int(most) if able and (owner == now.seat or match.team[owner] != match.team[now.seat]) else -1


@kernel
def allowance(g: View, kind: int) -> int:
    """How many more units of a kind the seat may have."""
    count = g.match.limits[kind]
    for territory in range(g.match.size if count < NO_CAP else 0):
        count -= g.now.units[g.now.seat, territory, kind]
    return int(max(0, count))


@inlined
def may_place(g: View, seat: int, kind: int, territory: int) -> bool:
    """Whether a seat may put a new unit on a territory. A starting unit need not be raised there."""
    match, now = g.match, g.now
    fits = now.holds[seat, territory] & (now.total[territory] < match.cap[territory])
    if match.restricts:
        fits &= (match.raises[territory] if now.round > 0 else match.enters[territory]) >> kind & 1 == 1
    return bool(fits)


@kernel
def has_room(g: View, seat: int, kind: int) -> bool:
    """Whether it may do that anywhere."""
    territory = 0  # numba cannot compile `any` of a generator
    while territory < g.match.size and not may_place(g, seat, kind, territory):
        territory += 1
    return bool(territory < g.match.size)


@inlined
def placeable(g: View, kind: int) -> int:
    """The most units of a kind that the seat could place if it bought nothing else, and had room."""
    match, now = g.match, g.now
    bought = now.points // match.costs[kind] if now.points > 0 and match.may_buy[now.seat, kind] else 0
    count = now.in_hand[kind] + bought
    return int(min(count, allowance(g, kind)) if match.restricts else count)


@inlined
def first_placeable(g: View) -> int:
    """The first kind of which the seat has a new unit and room for it, or NOWHERE."""
    for kind in range(g.match.kinds):
        if placeable(g, kind) > 0 and has_room(g, g.now.seat, kind):
            return kind
    return NOWHERE


@inlined
def next_starter(g: View, seat: int) -> int:
    """The kind of starting unit that a seat places next."""
    later = 0
    for kind in range(g.match.kinds - 1, 0, -1):
        later += g.match.extras[kind]
        if g.now.spare[seat] <= later:
            return kind
    return 0
