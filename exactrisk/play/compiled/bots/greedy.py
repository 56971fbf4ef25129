"""The compiled `greedy`, which makes the same moves as the one in `play/bots/simple.py`."""

from __future__ import annotations

from numba.cpython.unsafe.numbers import trailing_zeros

from exactrisk.play.compiled.kernels import inlined, kernel, select
from exactrisk.play.compiled.layout import KINDS, LANES, NO_FORTIFYING, STEP, UNDEALT, WINDOW, View
from exactrisk.play.compiled.legal import (
    Flood,
    attackers,
    borders_others,
    first_placeable,
    is_open,
    largest,
    list_fresh,
    march_limit,
    marching_into,
    may_place,
    most_to_move_in,
    next_starter,
    payout,
    placeable,
    room,
    to_move,
)
from exactrisk.play.compiled.records import array
from exactrisk.play.compiled.units import admitted, best_of, size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action, Phase

_FAR = 1 << 40


class Scratch:
    """Greedy's working space."""

    fresh = array(int, KINDS)  # the units of one territory that have yet to march
    flood: Flood  # how far each territory is from those that a marker is after


@inlined
def _others(g: View[Scratch]) -> int:
    """A bit for each territory that the seat does not hold. As in `near`, those a window apart share one."""
    others = 0
    for window in range(g.now.held_bits.length):
        others |= ~g.now.held_bits[window, g.now.seat]
    return others


@inlined
def _place(g: View[Scratch]) -> None:
    match, now = g.match, g.now
    best, target, seat, others = -1, NOWHERE, now.seat, _others(g)
    kind = 0 if match.near_is_exact and match.kinds == 1 else first_placeable(g)
    if kind == NOWHERE:  # it buys no power
        propose(g, Action.END.value, NOWHERE, NOWHERE)
        return
    if match.near_is_exact:
        for t in range(WINDOW):  # the processor rates several at once, with the territory in the low bits
            score = (now.total[t] + _FAR * (match.near[t] & others != 0)) << 6 | 63 - t
            best = max(best, score if now.holds[seat, t] & (now.total[t] < match.cap[t]) else -1)
        target = 63 - best % 64
    else:
        for window in range(now.held_bits.length):
            own = now.held_bits[window, seat]
            while own:
                t, own = window * WINDOW + trailing_zeros(own), own & (own - 1)
                count = now.total[t] if match.movement != STEP else size(g, now.units[seat, t])
                if count + _FAR > best and may_place(g, seat, kind, t):
                    score = count + _FAR if borders_others(g, seat, t) else count
                    if score > best:
                        best, target = score, t
    propose(g, Action.PLACE.value, NOWHERE, target).units[kind] = min(placeable(g, kind), room(g, target))


@inlined
def _attack(g: View[Scratch]) -> None:
    """Find the largest lead. Most of greedy's time goes on this, so it has as few branches as it can."""
    match, now = g.match, g.now
    best, source, target, seat, others = 0, NOWHERE, NOWHERE, now.seat, _others(g)
    for window in range(now.held_bits.length):
        first, sources, least = window * WINDOW, 0, match.stay + max(2, best + 1)
        for offset in range(WINDOW):  # the processor tests several at once
            t = first + offset
            sources |= ((now.total[t] >= least) & (match.near[t] & others != 0)) << offset
        sources &= now.held_bits[window, seat]
        while sources:
            t = first + trailing_zeros(sources)
            sources &= sources - 1
            spare, targets = now.total[t] - match.stay, match.near[t] & others
            if match.near_is_exact:
                while targets:
                    for _ in range(LANES):
                        there = trailing_zeros(targets)
                        better = (spare - now.total[there] > best) & (targets != 0)
                        best = select(better, spare - now.total[there], best)
                        source, target = select(better, t, source), select(better, there, target)
                        targets &= targets - 1
            elif spare > best:
                for index in range(match.first_arc[t], match.first_arc[t + 1]):
                    arc = match.arcs[index]
                    able = attackers(g, t, arc.target) if match.restricts else spare
                    lead = (able - now.total[arc.target]) * (
                        arc.occupies & is_open(g, seat, arc.target) & (able > 1)
                    )
                    source, target = select(lead > best, t, source), select(lead > best, arc.target, target)
                    best = max(lead, best)
    propose(g, Action.FIGHT.value if best > 0 else Action.END.value, source, target)
    if best == 0 and now.terms.fortify != NO_FORTIFYING:
        propose(g, Action.END.value, NOWHERE, NOWHERE)


@inlined
def _step(g: View[Scratch]) -> None:
    match, now, s = g.match, g.now, g.scratch
    move, best = propose(g, Action.END.value, NOWHERE, NOWHERE), 0
    for t in range(match.size):
        if now.holds[now.seat, t] & (now.total[t] - 1 > best):
            spare = min(list_fresh(g, s.fresh, t), size(g, now.units[now.seat, t]) - 1)
            for index in range(match.first_arc[t], match.first_arc[t + 1]):
                target = match.arcs[index].target
                allowed = match.arcs[index].occupies and is_open(g, now.seat, target)
                able = min(spare, admitted(g, s.fresh, target)) if match.restricts else spare
                if allowed and able - now.total[target] > best and marching_into(g, target) == 0:
                    best = able - now.total[target]
                    move.action, move.source, move.target = Action.MARCH.value, t, target
                    best_of(g, move.units, s.fresh, min(able, match.cap[target]), target)


@inlined
def _mark_distances(g: View[Scratch]) -> None:
    """Mark each territory with one more than its steps to the nearest that the seat is after."""
    match, now, s = g.match, g.now, g.scratch
    queue, marks, count, done = s.flood.queue, s.flood.marks, 0, 0
    for index in range(match.area_count[now.seat]):
        if is_open(g, now.seat, match.areas[now.seat, index]):
            queue[count], count = match.areas[now.seat, index], count + 1
    if count == 0:
        for t in range(match.size):
            if is_open(g, now.seat, t):
                queue[count], count = t, count + 1
    for index in range(count):
        marks[queue[index]] = 1
    while done < count:
        here = queue[done]
        done += 1
        for index in range(match.first_entry[here], match.first_entry[here + 1]):
            arc = match.arcs[match.entries[index]]
            if arc.occupies and not marks[arc.source]:
                marks[arc.source], queue[count] = marks[here] + 1, arc.source
                count += 1


@inlined
def _marker(g: View[Scratch]) -> None:
    match, now, s = g.match, g.now, g.scratch
    move, here, best = propose(g, Action.RECRUIT.value, NOWHERE, NOWHERE), now.marker[now.seat], _FAR + 1
    if now.rolls[now.seat] < match.max_rolls:
        return
    move.action, spare = Action.END.value, list_fresh(g, s.fresh, here)
    _mark_distances(g)
    for index in range(match.first_arc[here], match.first_arc[here + 1]):
        target, most = match.arcs[index].target, march_limit(g, match.arcs[index], s.fresh, spare)
        steps = s.flood.marks[target] or _FAR
        if most >= 0 and steps < best:
            best, move.action, move.source, move.target = steps, Action.MARCH.value, here, target
            best_of(g, move.units, s.fresh, most, target)
    for t in range(match.size):
        s.flood.marks[t] = 0


@kernel
def _cash(g: View[Scratch]) -> None:
    move, count, fewest = propose(g, Action.CASH.value, NOWHERE, NOWHERE), g.card_count, 3
    for i in range(count):
        for j in range(i + 1, count):
            for k in range(j + 1, count):
                first, second, third = g.cards[i], g.cards[j], g.cards[k]
                wilds = int(second >= g.match.size) + int(third >= g.match.size)
                if wilds < fewest and payout(g, first, second, third, 0) >= 0:
                    fewest, move.cards[0], move.cards[1], move.cards[2] = wilds, first, second, third


@kernel
def _set_up(g: View[Scratch]) -> None:
    match, now = g.match, g.now
    best, target, drafting, kind = _FAR, NOWHERE, now.phase == Phase.DRAFT, next_starter(g, now.seat)
    for t in range(match.size):
        score = int(match.barred[now.seat, t]) if drafting else now.total[t]
        allowed = now.owner[t] == UNDEALT if drafting else may_place(g, now.seat, kind, t)
        if allowed and score < best:
            best, target = score, t
    move = propose(g, Action.PICK.value if drafting else Action.PLACE.value, NOWHERE, target)
    move.units[kind] = not drafting


@inlined
def decide(g: View[Scratch]) -> None:
    """Write greedy's next move in `g.plan`."""
    match, now = g.match, g.now
    phase = now.phase
    if phase == Phase.ATTACK:
        _attack(g)
    elif phase == Phase.OCCUPY:
        source, target = now.pending_source, now.pending_target
        most = min(most_to_move_in(g, source, target), now.total[source] - (not match.keep_empty))
        move = propose(g, Action.OCCUPY.value, source, target)
        best_of(g, move.units, now.units[now.seat, source], max(now.pending_least, most), target)
    elif phase == Phase.PLACE:
        _place(g)
    elif phase == Phase.FORTIFY:
        propose(g, Action.END.value, NOWHERE, NOWHERE)
    elif phase == Phase.CASH:
        _cash(g)
    elif phase == Phase.MARCH:
        _step(g) if match.movement == STEP else _marker(g)
    elif phase == Phase.BATTLE:
        propose(g, Action.FIGHT.value, NOWHERE, now.marches[0].target)
    elif phase == Phase.DRAFT or phase == Phase.SPREAD:
        _set_up(g)
    else:
        propose(g, Action.PICK.value, NOWHERE, largest(g, to_move(g)))
