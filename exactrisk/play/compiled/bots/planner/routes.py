"""The search for the best run of attacks from one territory.

A route is followed as if each battle were won with the mean number of survivors, and each step counts by the
chance of getting that far. The search goes on by the most promising arc, and may stray from that a few times.
"""

from __future__ import annotations

import math

from numba.cpython.unsafe.numbers import trailing_zeros

from exactrisk.play.compiled.bots.planner.evaluation import (
    able_share,
    gain,
    is_last,
    odds,
    peril,
    price,
    risk,
    risk_by,
    worst_threat,
    worth,
)
from exactrisk.play.compiled.bots.planner.scratch import CHOICES, PlannerView, RouteStep
from exactrisk.play.compiled.kernels import inlined, kernel, select
from exactrisk.play.compiled.layout import LANES, ArcRecord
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


@inlined
def _consider(g: PlannerView, leg: RouteStep, index: int) -> None:
    """Rank an arc among a leg's choices, if it is worth trying."""
    s, arc = g.scratch, g.match.arcs[index]
    claimed = s.claimed[arc.target] != NOWHERE and s.claimed[arc.target] != s.searcher
    if claimed or not (arc.occupies or g.now.total[arc.target] > 1):
        return
    force = leg.force * able_share(g, s.searcher, arc.target) if g.match.restricts else leg.force
    if force == 0:
        return
    score, win, left = promise(g, arc, force)
    place, least, choice = leg.count, select(win > _LONG_SHOT, -math.inf, 0.0), leg.choices[0]
    if leg.slack == 0:  # only the best will be tried, and keeping that needs no branch
        better, leg.count = score > max(least, choice.score), place | (score > least)
        choice.arc, choice.score = select(better, index, choice.arc), select(better, score, choice.score)
        choice.win, choice.left = select(better, win, choice.win), select(better, left, choice.left)
    elif score > least:
        while place > 0 and leg.choices[place - 1].score < score:
            leg.choices[place] = leg.choices[place - 1]
            place -= 1
        choice, leg.count = leg.choices[place], min(CHOICES, leg.count + 1)
        choice.arc, choice.score, choice.win, choice.left = index, score, win, left


@inlined
def _arcs_where(g: PlannerView, start: int, end: int, is_open: bool) -> int:
    """A bit for each of the next LANES arcs before `end` whose target is open, or for each of the others."""
    bits = 0
    for lane in range(LANES):
        bits |= g.scratch.open[g.match.arcs[start + lane].target] << lane
    return int((bits if is_open else ~bits) & (1 << min(LANES, end - start)) - 1)


@inlined
def list_choices(g: PlannerView, leg: RouteStep, going_on: bool) -> bool:
    """Rank the attacks from where a leg ends, and say whether there is anything there to attack at all."""
    leg.count, leg.tried, leg.choices[0].score = 0, 0, -math.inf
    busy, going_on = False, going_on & (leg.force > 0.99) & (leg.chance > _LEAST_CHANCE)
    start, end = g.match.first_arc[leg.at], g.match.first_arc[leg.at + 1]
    while start < end:
        targets = _arcs_where(g, start, end, True)
        busy |= targets != 0
        targets *= going_on
        while targets:
            _consider(g, leg, start + trailing_zeros(targets))
            targets &= targets - 1
        start += LANES
    return busy


@inlined
def _hand_over(g: PlannerView, leg: RouteStep, way: int) -> None:
    """Suppose that a leg's territory is taken (`way` is 1), or undo that (-1)."""
    match, now, s = g.match, g.now, g.scratch
    t = leg.at
    if way > 0:
        leg.owner, leg.menace, leg.defence, leg.card_due = s.owner[t], s.menace[t], s.defence[t], s.card_due
    s.defence[t] = leg.defence
    for index in range(match.first_share[t], match.first_share[t + 1]):
        bonus = match.shares[index]
        worth(g, bonus)  # so that it is assessed before it is changed
        s.missing[bonus] -= way
        s.cost[bonus] -= way * price(g, t)
        s.broken[bonus] += way if now.held_of[bonus, leg.owner] > 0 else 0
    s.left[leg.owner] -= way
    s.left[now.seat] += way
    s.open[t] = way < 0
    if way > 0:
        s.owner[t], s.menace[t], s.defence[t], s.card_due = now.seat, 0.0, match.guard, False
    else:
        s.owner[t], s.menace[t], s.card_due = leg.owner, leg.menace, leg.card_due


@inlined
def _relief(g: PlannerView, target: int, source: int) -> float:
    """How much safer the seat's other territories would be with no rival on `target`."""
    match, s = g.match, g.scratch
    total, menace = 0.0, s.menace[target]
    start, end = match.first_arc[target], match.first_arc[target + 1]
    s.open[source] = True  # which leaves it out of `own`
    while start < end:
        own = _arcs_where(g, start, end, False)
        while own:
            t = match.arcs[start + trailing_zeros(own)].target
            own &= own - 1
            way = worst_threat(g, t)
            if way != NOWHERE and match.ways_in[way].source == target and s.owner[t] == g.now.seat:
                total += risk_by(g, way, t, s.defence[t])
                s.menace[target] = 0.0
                total -= risk(g, t, s.defence[t])
                s.menace[target] = menace
        start += LANES
    s.open[source] = False
    return total


@inlined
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


@inlined
def _advance(g: PlannerView, leg: RouteStep, onward: RouteStep, going_on: bool) -> float:
    """Take one step, and return what it adds to the route if the army gets this far."""
    match, s = g.match, g.scratch
    choice, source, stay = leg.choices[leg.tried - 1], leg.at, float(match.guard)
    target, value, win, left = match.arcs[choice.arc].target, choice.score, choice.win, choice.left
    onward.at, onward.chance = target, leg.chance * win * s.weights.discount
    onward.force = min(left, match.cap[target]) - stay
    behind = stay + s.kept[source] + max(0.0, left - match.cap[target])
    beaten = risk_by(g, leg.way, source, stay + s.kept[source]) if win < 0.9 else 0.0
    s.defence[source] = behind
    relief = _relief(g, target, source) if s.menace[target] > 0 else 0.0
    _hand_over(g, onward, 1)
    busy = list_choices(g, onward, going_on)  # first, since the next step waits for it and not for the rest
    idle = select(busy, 0.0, s.weights.idle * s.future * max(0.0, onward.force))
    onward.way = worst_threat(g, target)
    onward.standing = -risk_by(g, onward.way, target, onward.force + stay) - idle
    won = onward.standing + relief - _exposure(g, target) - risk(g, source, behind)
    if s.left[onward.owner] == 0 and is_last(g, onward.owner):
        won = 0.0
    return float(value + win * won - (1 - win) * beaten - leg.standing)


@kernel
def best_route(g: PlannerView, source: int, force: float, slack: int, enough: float) -> float:
    """How much better attacking with `force` units is than standing still.

    With no slack, `legs` keeps the route. Once its `first` arc is settled and it is worth `enough`, the search ends
    without undoing its steps, and so must the decision.
    """
    s = g.scratch
    s.searcher, s.length = source, 0
    leg, garrison = s.legs[0], s.defence[source]
    leg.at, leg.force, leg.chance, leg.value, leg.slack = source, force, 1.0, 0.0, slack
    if not list_choices(g, leg, True):
        return -float(s.weights.idle * s.future * force)
    leg.way = worst_threat(g, source)
    leg.standing = -risk_by(g, leg.way, source, force + g.match.guard + s.kept[source]) if leg.count else 0.0
    best, depth, root = 0.0, 0, leg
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
        onward.value = leg.value + leg.chance * _advance(
            g, leg, onward, depth + 1 < s.depth and g.now.terms.advance
        )
        depth += 1
        better, first = onward.value > best, root.choices[root.tried - 1].arc
        s.length, s.first = select(better, depth, s.length), select(better, first, s.first)
        best = max(best, onward.value)
        if best >= enough and s.first == first and root.tried == min(root.count, 2 * slack + 1):
            break
    s.defence[source] = garrison
    return best


@kernel
def claim_route(g: PlannerView) -> None:
    """Keep other armies from counting on what the last route, found with no slack, is likely to take."""
    s = g.scratch
    for step in range(1, s.length + 1):
        if s.legs[step].chance > _SURE:
            s.claimed[s.legs[step].at] = s.searcher


@kernel
def prospect(g: PlannerView, territory: int, force: float, slack: int) -> float:
    """What a territory is worth with `force` units free to leave it, whether they attack or stand."""
    value, leg = best_route(g, territory, force, slack, math.inf), g.scratch.legs[0]
    garrison = force + g.match.guard + g.scratch.kept[territory]
    return float(value + (leg.standing if leg.count else -risk(g, territory, garrison)))
