"""The rivals' strongest reply: whether one could win or put the seat out in its next turn, and what would stop it."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.aims import rough_cost
from exactrisk.play.compiled.bots.planner.campaigns import cover
from exactrisk.play.compiled.bots.planner.evaluation import is_goal, price
from exactrisk.play.compiled.bots.planner.paths import (
    begin,
    chance_of,
    finish,
    is_reached,
    losses,
    set_out,
    variance,
)
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.legal import room, set_value
from exactrisk.play.moves import NOWHERE, Phase

_DETOUR = 2.0  # the units that it takes to get to each further goal
_DETOURS = 1.3  # the factor by which a real campaign costs more than its battles
_HOPELESS = 0.98  # so that even a certain loss has a finite cost
_TRIED = 24  # sizes of garrison


@kernel
def fall_chance(g: PlannerView, t: int, count: int, siege: float) -> float:
    """The chance that a siege of some force takes one of the seat's goals from so many of its units."""
    s = g.scratch
    if siege <= 0:
        return 0.0
    defence = count * (s.defence[t] / g.now.total[t] if g.now.total[t] else 1.0)
    lost = losses(g, s.siege_crossing[t], defence)
    return chance_of(siege - 1 - lost, variance(lost, defence) + 0.2 * siege)


@kernel
def ruin(g: PlannerView, t: int, count: int, siege: float) -> float:
    """What that chance costs, in units. The logarithm makes a slim hope worth defending."""
    return (
        float(-g.scratch.doom * math.log(1 - _HOPELESS * fall_chance(g, t, count, siege)))
        if siege > 0
        else 0.0
    )


@kernel
def reach_from(g: PlannerView, rival: int) -> None:
    """Search for the ways by which a rival brings most force to each territory."""
    begin(g, rival)
    for t in range(g.match.size):
        if g.now.owner[t] == rival:
            set_out(g, t, t, -g.scratch.attack[t], 0.0)
    if g.now.terms.advance:
        finish(g)


@kernel
def arriving(g: PlannerView, t: int) -> float:
    """The force that is left to attack a territory which that search has reached."""
    s, label = g.scratch, g.scratch.search.labels[t]
    last_step = losses(g, g.match.arcs[label.arc].crossing, s.defence[t]) + g.match.guard
    return float(s.attack[label.root] - label.cost + last_step)


@kernel
def _mind_the_ways(g: PlannerView, rival: int, key: int, more: float) -> None:
    """A rival cannot march through its own land. Charge for each conquest that would open a way to `key`.

    It follows the search for that rival's force, which has `more` units besides.
    """
    match, now, s, labels = g.match, g.now, g.scratch, g.scratch.search.labels
    for t in range(match.size):
        passing = s.attack[labels[t].root] - labels[t].cost if is_reached(g, t) else -math.inf
        s.brought[t] = s.attack[t] if now.owner[t] == rival else passing
    begin(g, rival)
    set_out(g, key, key, 0.0, 0.0)
    finish(g)
    before = ruin(g, key, now.total[key], s.siege[key])
    for t in range(match.size):
        coming, going = -math.inf, math.inf
        for index in range(match.first_arc[t], match.first_arc[t + 1] if now.owner[t] == rival else 0):
            beside = match.arcs[index].target
            coming = max(coming, s.brought[beside] if beside != key else -math.inf)
            going = min(
                going, 0.0 if beside == key else labels[beside].cost if is_reached(g, beside) else math.inf
            )
        after = ruin(g, key, now.total[key], more + coming - _DETOUR - going)
        s.spur[t] -= s.weights.opening * max(0.0, after - before)


@kernel
def _lay_siege(g: PlannerView, rival: int) -> None:
    """Find the force that a rival could bring against the seat's best held goal, and still take the others."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    key, force = NOWHERE, w.dread * s.due[rival]
    for t in range(match.size):
        if is_goal(g, rival, t):
            force -= price(g, t) + _DETOUR
            if now.owner[t] == now.seat and (key == NOWHERE or s.defence[t] > s.defence[key]):
                key = t
    if key == NOWHERE or force + price(g, key) + _DETOUR + s.mobile[rival] <= 0:
        return
    force += price(g, key) + _DETOUR
    reach_from(g, rival)
    if is_reached(g, key):
        label = s.search.labels[key]
        siege = force + arriving(g, key) + w.pooling * 0.5 * (s.mobile[rival] - s.attack[label.root])
        if siege > s.siege[key]:
            s.siege[key], s.siege_crossing[key] = siege, match.arcs[label.arc].crossing
    if s.siege[key] <= 0:
        way = match.first_way[key]
        s.siege_crossing[key] = match.ways_in[way].crossing if way < match.first_way[key + 1] else 0
    if now.phase != Phase.FORTIFY:
        _mind_the_ways(g, rival, key, force)


@kernel
def _garrison(g: PlannerView, t: int, hand: int) -> None:
    """Choose how many units stay on a besieged goal. That may be more than it has, with those in hand."""
    match, s, total = g.match, g.scratch, g.now.total[t]
    most = total + min(hand, room(g, t))
    least, count, best, chosen = min(most, match.guard), most, math.inf, most
    while count >= least:
        cost = ruin(g, t, count, s.siege[t]) + count
        if cost < best:
            best, chosen = cost, count
        count = least if least < count <= least + most // _TRIED else count - 1 - most // _TRIED
    s.doomed = max(s.doomed, fall_chance(g, t, chosen, s.siege[t]))
    s.kept[t] = max(s.kept[t], chosen - least)
    s.attack[t] *= max(0, total - chosen) / max(1, total - match.guard)


@kernel
def _kill_chance(g: PlannerView, hand: int) -> float:
    """The greatest chance that a rival would find the seat's cards worth a campaign, and would succeed."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    cost = rough_cost(g, s.strength[now.seat] + hand, now.held[now.seat])
    motive, worst = (
        min(1.0, w.wary * (now.hand[now.seat] + 1) * set_value(g, now.cashed) / 3 / cost) ** 2,
        0.0,
    )
    for rival in range(match.seats if motive > 0.1 else 0):
        due = int(w.dread * s.due[rival])
        chance = chance_of(s.mobile[rival] + due - _DETOURS * cost, 2.5 * cost) if s.hate[rival] > 0 else 0.0
        # The rival's own campaign is worth planning only where it decides whether to cash a set.
        if (
            now.phase == Phase.CASH
            and worst < w.alarm / motive
            and s.mobile[rival] + due > cost
            and chance > 0
        ):
            for t in range(match.size):
                s.campaign.wanted[t] = now.owner[t] == now.seat
            chance = cover(g, rival, now.owned[now.seat], max(0, due - hand), True, 0.0)
        worst = max(worst, chance)
    return float(motive * worst)


@kernel
def guard(g: PlannerView, hand: int) -> None:
    """Keep back the units that the seat's goals need, and spend fewer while it could be put out."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    if match.goal_count:
        s.doom = w.doom * (s.strength[now.seat] + hand + 10)
        for rival in range(match.seats):
            if s.lacking[rival] > 0 and s.hate[rival] > 0 and s.boost[rival] > -math.inf:
                _lay_siege(g, rival)
        for t in range(match.size):
            if s.siege[t] > 0:
                _garrison(g, t, hand)
    s.danger = _kill_chance(g, hand) if s.rivals > 1 and s.future > 0 else 0.0
    s.thrift *= 1 + w.careful * s.danger
