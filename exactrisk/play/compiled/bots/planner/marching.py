"""The planner where every piece takes one step, and all battles are fought after that.

Each territory is given a value for any number of pieces that end the turn there. Pieces are then sent, a group at
a time, to wherever they add most, and several territories may join in one attack.
"""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.buying import cheapest, deploy, place_anyhow, take_hand
from exactrisk.play.compiled.bots.planner.evaluation import gain, odds, pop_best, power
from exactrisk.play.compiled.bots.planner.powers import shop
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.bots.planner.surveying import survey
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ATTACKER, NO_RETREATS, NOBODY, WALKERS
from exactrisk.play.compiled.legal import arc_between, is_defended, list_fresh, marching_into, may_enter, room
from exactrisk.play.compiled.units import add, admitted, best_of, clear, size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action, Phase

_WORTHWHILE = 0.01
_FADING = 0.7  # what is left of a pull one step further away
_ALL_BUT_ONE, _ALL, _ENOUGH = range(3)  # what each neighbour sends to a joint attack


@kernel
def _sum_threat(g: PlannerView, t: int) -> float:
    """The force that the rivals could bring against a territory."""
    match, s = g.match, g.scratch
    total, boost = 0.0, 0.0
    for index in range(match.first_entry[t], match.first_entry[t + 1]):
        source = match.arcs[match.entries[index]].source
        total += s.menace[source]
        if s.menace[source] > 0.3:
            boost = max(boost, s.boost[g.now.owner[source]])
    return float(s.weights.pooling * total + boost)


@kernel
def _holding(g: PlannerView, t: int, force: float, threat: float) -> float:
    """Where every piece takes one step: the value of a force on a territory when the rivals come to move."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    present = force > 0.1 or (match.keep_empty and now.owner[t] == now.seat)
    value = s.worth[t] if present else 0.0
    friendly = match.team[now.owner[t]] == match.team[now.seat]
    allies = now.total[t] - size(g, now.units[now.seat, t]) if friendly else 0
    if threat > 0 and (present or allies > 0):
        win, lost, killed, _ = odds(g, s.way_in[t], threat, force + allies)
        stake = value + s.worth[t] if allies > 0 else value
        value -= max(0.0, w.fear * win * stake + w.trade * s.thrift * s.future * (killed - lost))
    return float(value + s.future * s.pull[t] * force * (1 + s.mass * force / (force + 8)))


@kernel
def _outcome(g: PlannerView, t: int, force: float) -> float:
    """The same, for a territory that may have to be fought for first."""
    if not is_defended(g, t):
        return _holding(g, t, force, g.scratch.threat[t])
    if force < 0.1:
        return 0.0
    win, lost, killed, left = odds(g, g.scratch.way_in[t], force, g.scratch.defence[t])
    hate = g.scratch.hate[g.now.owner[t]] * (0.05 + 0.95 * g.scratch.future)
    trade = hate * killed - g.scratch.thrift * lost
    return float(trade + win * _holding(g, t, max(left, 1.0), g.scratch.threat[t]))


@kernel
def _lay_out(g: PlannerView) -> None:
    """Find each territory's worth, its danger, and its pull on spare pieces."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    for t in range(match.size):
        owner = now.owner[t]
        s.menace[t] = s.attack[t] if s.hate[owner] > 0 and s.boost[owner] >= 0 else 0.0
        s.worth[t] = s.land + s.special[t] if now.holds[now.seat, t] else gain(g, t)
        s.way_in[t] = match.arcs[match.entries[match.first_entry[t]]].crossing
        at_front, vacant = False, 0
        for index in range(match.first_arc[t], match.first_arc[t + 1]):
            beside = now.owner[match.arcs[index].target]
            at_front |= s.hate[beside] > 0
            vacant += beside == NOBODY
        s.pull[t] = (w.front if at_front else 0.0) + w.lure * vacant
        s.pull[t] += w.lure * w.travel * max(0.0, s.special[t]) * s.open[t]
    for sweep in range(6):
        for step in range(match.size):
            t = step if sweep % 2 else match.size - 1 - step
            for index in range(match.first_arc[t], match.first_arc[t + 1]):
                s.pull[t] = max(s.pull[t], _FADING * s.pull[match.arcs[index].target])
    for t in range(match.size):
        s.threat[t] = _sum_threat(g, t)
        s.value[t] = _outcome(g, t, s.force[t])


@kernel
def _may_leave(g: PlannerView, t: int) -> int:
    return int(max(0, min(size(g, g.scratch.unmoved[t]), g.scratch.present[t] - g.match.stay)))


@kernel
def _space(g: PlannerView, t: int) -> int:
    others = 0 if is_defended(g, t) else g.now.total[t] - size(g, g.now.units[g.now.seat, t])
    return int(g.match.cap[t] - others - g.scratch.present[t])


@kernel
def _force(g: PlannerView, t: int, count: int) -> float:
    """The share of a territory's force that some of its pieces have."""
    return float(g.scratch.force[t] * count / g.scratch.present[t])


@kernel
def _send(g: PlannerView, source: int, target: int, count: int) -> None:
    match, s = g.match, g.scratch
    force = _force(g, source, count)
    move = propose(g, Action.MARCH.value, source, target)
    best_of(g, move.units, s.unmoved[source], count, target)
    add(g, s.unmoved[source], move.units, -1)
    for t, way in ((source, -1), (target, 1)):
        s.present[t] += way * count
        s.force[t] += way * force
    if is_defended(g, target):  # an army that is likely to be beaten is less of a threat
        win = odds(g, s.way_in[target], s.force[target], s.defence[target])[0]
        s.menace[target] = s.attack[target] * (1 - win) if s.hate[g.now.owner[target]] > 0 else 0.0
        for index in range(match.first_arc[target], match.first_arc[target + 1]):
            t = match.arcs[index].target
            s.threat[t] = _sum_threat(g, t)
            s.value[t] = _outcome(g, t, s.force[t])
    s.value[source] = _outcome(g, source, s.force[source])
    s.value[target] = _outcome(g, target, s.force[target])


@kernel
def _rate_steps(g: PlannerView, source: int) -> None:
    """Find the best single march from a territory."""
    match, s = g.match, g.scratch
    spare, last = _may_leave(g, source), 0
    for count in (1, (spare + 1) // 2, spare - 1, spare):
        if last < count <= spare:
            last, force = count, _force(g, source, count)
            leaving = _holding(g, source, s.force[source] - force, s.threat[source]) - s.value[source]
            for index in range(match.first_arc[source], match.first_arc[source + 1]):
                t = match.arcs[index].target
                most = min(_space(g, t), admitted(g, s.unmoved[source], t) if match.restricts else count)
                if match.arcs[index].occupies and may_enter(g, t) and most >= count:
                    rate = (leaving + _outcome(g, t, s.force[t] + force) - s.value[t]) / math.sqrt(count)
                    if rate > s.rate[source]:
                        s.rate[source], s.heading[source], s.group[source] = rate, t, count


@kernel
def _join(g: PlannerView, target: int, manner: int, going: bool) -> float:
    """The rate of an attack by all of a territory's neighbours together, which is made if `going`."""
    match, now, s = g.match, g.now, g.scratch
    space, pieces, force, change = _space(g, target), 0, s.force[target], 0.0
    if manner == _ENOUGH:
        space = min(space, int(2 * s.defence[target] + 2) - s.present[target])
    for index in range(match.first_entry[target], match.first_entry[target + 1]):
        arc = match.arcs[match.entries[index]]
        t = arc.source
        if arc.occupies and now.holds[now.seat, t]:
            count = min(_may_leave(g, t), s.present[t] - (manner != _ALL), space - pieces)
            count = min(count, admitted(g, s.unmoved[t], target)) if match.restricts else count
            if count > 0:
                sent, threat = _force(g, t, count), max(0.0, s.threat[t] - 0.8 * s.menace[target])
                change += _holding(g, t, s.force[t] - sent, threat) - s.value[t]
                pieces, force = pieces + count, force + sent
                if going:
                    _send(g, t, target, count)
    if pieces == 0:
        return 0.0
    return float((change + _outcome(g, target, force) - s.value[target]) / math.sqrt(pieces))


@kernel
def _rate(g: PlannerView, t: int) -> None:
    g.scratch.rate[t], g.scratch.stale[t] = 0.0, False
    if g.now.holds[g.now.seat, t]:
        _rate_steps(g, t)
        return
    for manner in range(3):
        rate = _join(g, t, manner, False)
        if rate > g.scratch.rate[t]:
            g.scratch.rate[t], g.scratch.manner[t] = rate, manner


@kernel
def _march(g: PlannerView) -> None:
    match, now, s = g.match, g.now, g.scratch
    count = 0
    for t in range(match.size):
        list_fresh(g, s.unmoved[t], t)
        if now.holds[now.seat, t] or (is_defended(g, t) and may_enter(g, t)):
            s.candidates[count], count = t, count + 1
    for _ in range(2):  # the second pass finds the marches that the first has made worth while
        for index in range(count):
            _rate(g, s.candidates[index])
        while True:
            t = pop_best(g, count)
            if s.rate[t] < _WORTHWHILE or g.planned > g.plan.length - match.size - 2:
                break
            if s.stale[t]:
                _rate(g, t)
                continue
            if now.holds[now.seat, t]:
                _send(g, t, s.heading[t], s.group[t])
            else:
                _join(g, t, s.manner[t], True)
            for index in range(count):
                s.stale[s.candidates[index]] = True
    propose(g, Action.END.value, NOWHERE, NOWHERE)


@kernel
def _use_of(g: PlannerView, t: int, more: int) -> float:
    """What more pieces on a territory would add, where they stand or in the best place one step away."""
    match, now, s = g.match, g.now, g.scratch
    best = _holding(g, t, s.force[t] + more, s.threat[t]) - _holding(g, t, s.force[t], s.threat[t])
    vacant, spare = 0.0, s.present[t] - 1
    for index in range(match.first_arc[t], match.first_arc[t + 1]):
        there = match.arcs[index].target
        if not match.arcs[index].occupies or not may_enter(g, there) or now.holds[now.seat, there]:
            continue
        pool = 0.0
        for entry in range(match.first_entry[there], match.first_entry[there + 1]):
            source = match.arcs[match.entries[entry]].source
            if now.holds[now.seat, source]:
                pool += max(0.0, s.force[source] - 1)
        best = max(best, _outcome(g, there, pool + more) - max(0.0, _outcome(g, there, pool)))
        if now.total[there] == 0:
            spare -= 1
            if -more <= spare < 0:
                vacant += _outcome(g, there, 1.0) / (1 + max(0.0, pool - s.force[t] + 1))
    return float(max(best, vacant))


@kernel
def _place(g: PlannerView) -> None:
    match, now, s = g.match, g.now, g.scratch
    points = now.points
    take_hand(g)
    for t in range(match.size):
        s.placed[t], s.units[t] = 0, now.units[now.seat, t]
    hand = size(g, s.in_hand) + points // cheapest(g)
    least = (hand + 5) // 6
    while hand > 0:
        best, target, amount = -math.inf, NOWHERE, 0
        for t in range(match.size):
            most = min(hand, room(g, t) - s.placed[t]) if now.holds[now.seat, t] else 0
            for more in (most, min(most, least)):
                rate = _use_of(g, t, more) / more if more > 0 else -math.inf
                if rate > best:
                    best, target, amount = rate, t, more
        if target == NOWHERE:
            return
        points = deploy(g, target, amount, points, 0.75 * s.weights.offence)
        s.present[target], s.force[target] = size(g, s.units[target]), power(g, s.units[target], ATTACKER)
        before, hand = hand, size(g, s.in_hand) + points // cheapest(g)
        if hand == before and match.restricts:
            return


@kernel
def _battle(g: PlannerView) -> None:
    """Fight the first battle, a round at a time if it may yet be better to retreat."""
    now, s = g.now, g.scratch
    target, walkers, free = now.marches[0].target, 0, True
    move = propose(g, Action.FIGHT.value, NOWHERE, target)
    clear(s.attackers)
    for index in range(now.march_count):
        if now.marches[index].target == target:
            walked = arc_between(g, now.marches[index].source, target).retreats
            walkers, free = walkers + walked * size(g, now.marches[index].units), free and walked
            add(g, s.attackers, now.marches[index].units, 1)
    free = walkers > 0 if now.terms.retreats == WALKERS else free and now.terms.retreats != NO_RETREATS
    crossing = arc_between(g, now.marches[0].source, target).crossing
    win, lost, killed, _ = odds(g, crossing, power(g, s.attackers, ATTACKER), s.defence[target])
    if free and g.match.by_rounds and win < 0.95 and lost + killed > 0:
        hate = s.hate[now.owner[target]]
        harm = 0.0 if now.owner[target] == NOBODY else killed
        pays = win * s.land * (1 + hate) + harm > s.thrift * lost
        move.action = Action.ROLL.value if pays or not now.fought[target] else Action.RETREAT.value


@kernel
def decide(g: PlannerView) -> None:
    """Write the planner's placing, marches or next battle in `g.plan`."""
    survey(g)
    if g.now.phase == Phase.BATTLE:
        _battle(g)
        return
    for t in range(g.match.size):
        own = g.now.units[g.now.seat, t]
        g.scratch.present[t] = size(g, own) + marching_into(g, t)
        g.scratch.force[t] = power(g, own, ATTACKER) + marching_into(g, t)
    _lay_out(g)
    if g.now.phase != Phase.PLACE:
        _march(g)
    elif not (g.match.power_count and shop(g)):
        _place(g)
    if g.planned == 0:
        place_anyhow(g)
