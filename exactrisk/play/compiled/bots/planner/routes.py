"""The search for the best run of attacks from one territory.

A route is followed as if each battle were won with the mean number of survivors, and each step counts by the
chance of getting that far. The search goes on by the most promising arc, and may stray from that a few times.
"""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.evaluation import (
    gain,
    is_last,
    odds,
    peril,
    price,
    risk,
    worst_threat,
    worth,
)
from exactrisk.play.compiled.bots.planner.scratch import CHOICES, Leg, PlannerView
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import ArcRecord
from exactrisk.play.moves import NOWHERE

_LEAST_CHANCE = 0.15  # of getting to a territory, for the route to go on from it
_LONG_SHOT = 0.5  # an attack that does not pay by itself is followed up only with a better chance than this
_STRAYING_DEPTH = 2  # after this many steps, a route goes on only by the most promising arc
_SURE = 0.6  # a territory that is this likely to fall is left to the army that claims it


@inlined
def promise(g: PlannerView, arc: ArcRecord, force: float) -> tuple[float, float, float]:
    """The value of one attack on its own, its win chance, and the attackers left after a win."""
    target = arc.target
    hate = g.scratch.hate[g.scratch.owner[target]] * (0.05 + 0.95 * g.scratch.future)
    if not arc.occupies:
        _, lost, killed, _ = odds(g, arc.crossing, force, g.scratch.defence[target] - 1)
        return hate * killed - g.scratch.thrift * lost, 0.0, 0.0
    win, lost, killed, left = odds(g, arc.crossing, force, g.scratch.defence[target])
    prize = win * gain(g, target) if win > 0.02 else 0.0
    return prize + hate * killed - g.scratch.thrift * lost, win, left


@kernel
def list_choices(g: PlannerView, leg: Leg, going_on: bool) -> bool:
    """Rank the attacks from where a leg ends, and say whether there is anything there to attack at all."""
    match, now, s = g.match, g.now, g.scratch
    leg.count = leg.tried = 0
    busy, going_on = False, going_on and leg.force > 0.99 and leg.chance > _LEAST_CHANCE
    for index in range(match.first_arc[leg.at], match.first_arc[leg.at + 1]):
        arc = match.arcs[index]
        target = arc.target
        if match.team[s.owner[target]] == match.team[now.seat] or match.barred[now.seat, target]:
            continue
        if not going_on:
            return True
        busy = True
        claimed = s.claimed[target] != NOWHERE and s.claimed[target] != s.searcher
        if claimed or not (arc.occupies or now.total[target] > 1):
            continue
        score, win, left = promise(g, arc, leg.force)
        if score > 0 or win > _LONG_SHOT:
            place = leg.count
            while place > 0 and leg.choices[place - 1].score < score:
                leg.choices[place] = leg.choices[place - 1]
                place -= 1
            choice, leg.count = leg.choices[place], min(CHOICES, leg.count + 1)
            choice.arc, choice.score, choice.win, choice.left = index, score, win, left
    return busy


@inlined
def _hand_over(g: PlannerView, leg: Leg, way: int) -> None:
    """Suppose that a leg's territory is taken (`way` is 1), or undo that (-1)."""
    match, now, s = g.match, g.now, g.scratch
    t = leg.at
    if way > 0:
        leg.owner, leg.menace, leg.defence, leg.card_due = s.owner[t], s.menace[t], s.defence[t], s.card_due
    s.defence[t] = leg.defence
    for index in range(match.first_share[t], match.first_share[t + 1]):
        bonus = match.shares[index]
        s.missing[bonus] -= way
        s.cost[bonus] -= way * price(g, t)
        s.broken[bonus] += way if now.held_of[bonus, leg.owner] > 0 else 0
    s.left[leg.owner] -= way
    s.left[now.seat] += way
    if way > 0:
        s.owner[t], s.menace[t], s.defence[t], s.card_due = now.seat, 0.0, match.guard, False
    else:
        s.owner[t], s.menace[t], s.card_due = leg.owner, leg.menace, leg.card_due


@inlined
def _relief(g: PlannerView, target: int, source: int) -> float:
    """How much safer the seat's other territories would be with no rival on `target`."""
    match, s = g.match, g.scratch
    total, menace = 0.0, s.menace[target]
    for index in range(match.first_arc[target], match.first_arc[target + 1]):
        t = match.arcs[index].target
        if s.owner[t] == g.now.seat and t != source:
            way = worst_threat(g, t)
            if way != NOWHERE and match.ways_in[way].source == target:
                total += risk(g, t, s.defence[t])
                s.menace[target] = 0.0
                total -= risk(g, t, s.defence[t])
                s.menace[target] = menace
    return total


@kernel
def _exposure(g: PlannerView, target: int) -> float:
    """How much of the bonuses that `target` has just completed is likely to be lost again elsewhere."""
    match, s = g.match, g.scratch
    total = 0.0
    for share in range(match.first_share[target], match.first_share[target + 1]):
        bonus = match.shares[share]
        if s.missing[bonus] == 0:
            safe = 1.0
            for index in range(match.first_member[bonus], match.first_member[bonus + 1]):
                t = match.members[index]
                if t != target and s.owner[t] == g.now.seat:
                    safe *= 1 - peril(g, worst_threat(g, t), s.defence[t])[0]
            total += s.weights.exposure * worth(g, bonus) * (1 - safe)
    return total


@kernel
def _advance(g: PlannerView, leg: Leg, onward: Leg, going_on: bool) -> float:
    """Take one step, and return what it adds to the route if the army gets this far."""
    match, s = g.match, g.scratch
    choice, source, stay = leg.choices[leg.tried - 1], leg.at, float(match.guard)
    target, value, win, left = match.arcs[choice.arc].target, choice.score, choice.win, choice.left
    onward.at, onward.chance = target, leg.chance * win * s.weights.discount
    onward.force = min(left, match.cap[target]) - stay
    behind = stay + max(0.0, left - match.cap[target])
    beaten = risk(g, source, stay) if win < 0.9 else 0.0
    s.defence[source] = behind
    relief = _relief(g, target, source) if s.menace[target] > 0 else 0.0
    _hand_over(g, onward, 1)
    onward.standing = -risk(g, target, onward.force + stay)
    if not list_choices(g, onward, going_on):
        onward.standing -= s.weights.idle * s.future * max(0.0, onward.force)
    won = onward.standing + relief - _exposure(g, target) - risk(g, source, behind)
    if s.left[onward.owner] == 0 and is_last(g, onward.owner):
        won = 0.0
    return float(value + win * won - (1 - win) * beaten - leg.standing)


@kernel
def best_route(g: PlannerView, source: int, force: float, slack: int) -> float:
    """How much better attacking with `force` units is than standing still. The arcs go in `route`."""
    s = g.scratch
    s.searcher, s.length = source, 0
    leg, garrison = s.legs[0], s.defence[source]
    leg.at, leg.force, leg.chance, leg.value, leg.slack = source, force, 1.0, 0.0, slack
    if not list_choices(g, leg, True):
        return -float(s.weights.idle * s.future * force)
    leg.standing = -risk(g, source, force + g.match.guard) if leg.count else 0.0
    best, depth = 0.0, 0
    while depth >= 0:
        leg = s.legs[depth]
        straying = leg.tried if depth > 0 else (leg.tried + 1) // 2
        if leg.tried == leg.count or straying > leg.slack:
            if depth > 0:
                _hand_over(g, leg, -1)
            depth -= 1
            continue
        onward = s.legs[depth + 1]
        onward.slack = leg.slack - straying if depth < _STRAYING_DEPTH else 0
        leg.tried += 1
        onward.value = leg.value + leg.chance * _advance(g, leg, onward, depth + 1 < s.depth)
        depth += 1
        if onward.value > best:
            best, s.length = onward.value, depth
            for step in range(depth):
                s.route[step] = s.legs[step].choices[s.legs[step].tried - 1].arc
                s.route_chance[step] = s.legs[step + 1].chance
    s.defence[source] = garrison
    return best


@kernel
def claim_route(g: PlannerView) -> None:
    """Keep other armies from counting on what the last route found is likely to take."""
    for step in range(g.scratch.length):
        if g.scratch.route_chance[step] > _SURE:
            g.scratch.claimed[g.match.arcs[g.scratch.route[step]].target] = g.scratch.searcher


@kernel
def prospect(g: PlannerView, territory: int, force: float, slack: int) -> float:
    """What a territory is worth with `force` units free to leave it, whether they attack or stand."""
    return best_route(g, territory, force, slack) - risk(g, territory, force + g.match.guard)
