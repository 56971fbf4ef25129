"""What the rules allow in a position. Both the engine and the bots ask."""

from __future__ import annotations

from exactrisk.play.cards import FIXED_ALIKE, FIXED_MIXED
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import KINDS, MARKER, NOBODY, PLACES, ArcRecord, View
from exactrisk.play.compiled.records import Array, array
from exactrisk.play.compiled.units import size
from exactrisk.play.moves import NOWHERE


class Flood:
    """Working space for a breadth-first search."""

    queue = array(int, PLACES)  # the territories found
    marks = array(int, PLACES)  # 0 for the others, and for all between searches


@kernel
def is_open(g: View, seat: int, territory: int) -> bool:
    """Whether a seat may try to take a territory."""
    match = g.match
    foreign = match.team[g.now.owner[territory]] != match.team[seat]
    return bool(foreign & (not match.barred[seat, territory]))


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
    last = g.match.card_steps - 1
    value = g.match.card_values[min(cashed, last)] + g.match.card_then * max(0, cashed - last)
    return int(min(FIXED_MIXED if g.match.fixed_cards else value, g.match.card_cap))


@kernel
def payout(g: View, first: int, second: int, third: int, kind: int) -> int:
    """What three cards pay in a kind of unit, or -1 if they cannot be cashed for it."""
    shown, plain = 0, 0  # `shown` has a bit for each symbol
    for card in (first, second, third):
        if card < g.match.size:
            shown |= 1 << card % 3
            plain += 1
    symbols = (shown & 1) + (shown >> 1 & 1) + (shown >> 2)
    if plain == 3 and symbols == 2:
        return -1
    if kind > 0:
        allowed = g.match.unit_cards and not g.match.fixed_cards and g.now.cashed > 0 and shown == 1 << kind
        return set_value(g, g.now.cashed - 1) if allowed else -1
    if g.match.fixed_cards and symbols < plain:
        return int(min(FIXED_ALIKE[shown >> 1], g.match.card_cap))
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
    """Whether the seat must win a battle to enter. In a showdown even a rival's empty area fights."""
    owner = g.now.owner[target]
    fights = g.now.total[target] > 0 or (g.match.has_showdown and owner != NOBODY)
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
def march_limit(g: View, arc: ArcRecord, spare: int) -> int:
    """The most of `spare` units that may march along an arc, or -1 if it is closed to the seat."""
    match, now = g.match, g.now
    target, owner = arc.target, now.owner[arc.target]
    if not arc.occupies or match.barred[now.seat, target]:
        return -1
    defended = is_defended(g, target)
    most = min(spare, match.cap[target] - marching_into(g, target) if defended else room(g, target))
    if match.movement != MARKER:
        return int(most) if most > 0 else -1
    able = most > 0 or match.has_showdown or not defended
    return int(most) if able and (owner == now.seat or match.team[owner] != match.team[now.seat]) else -1


@kernel
def placeable(g: View, kind: int) -> int:
    """The most units of a kind that the seat could place if it bought nothing else."""
    match, now = g.match, g.now
    bought = now.points // match.costs[kind] if now.points > 0 and match.may_buy[now.seat, kind] else 0
    return int(now.in_hand[kind] + bought)
