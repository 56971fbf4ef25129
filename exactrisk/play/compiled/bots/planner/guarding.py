"""The rivals' strongest reply: whether one could win or put the seat out in its next turn, and what would stop it."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.aims import rough_cost
from exactrisk.play.compiled.bots.planner.campaigns import cover
from exactrisk.play.compiled.bots.planner.evaluation import is_goal, price
from exactrisk.play.compiled.bots.planner.paths import (
    begin,
    chance_of,
    go_on,
    losses,
    nearest,
    set_out,
    variance,
)
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.legal import room, set_value
from exactrisk.play.moves import NOWHERE, Phase

_DETOUR = 2.0  # the units that it takes to get to each further goal
_DETOURS = 1.3  # the factor by which a real campaign costs more than its battles
_TRIED = 24  # sizes of garrison


@kernel
def fall_chance(g: PlannerView, t: int, count: int) -> float:
    """The chance that a siege takes one of the seat's goals from so many of its units."""
    s = g.scratch
    if s.siege[t] <= 0:
        return 0.0
    defence = count * (s.defence[t] / g.now.total[t] if g.now.total[t] else 1.0)
    lost = losses(g, s.siege_crossing[t], defence)
    return chance_of(s.siege[t] - 1 - lost, variance(lost, defence) + 0.2 * s.siege[t])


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
    begin(g, rival, math.inf)
    for t in range(match.size):
        if now.owner[t] == rival:
            set_out(g, t, t, -s.attack[t], 0.0)
    t = nearest(g)
    while t != NOWHERE and t != key:
        go_on(g, t)
        t = nearest(g)
    if t == key:
        label = s.search.labels[key]
        crossing, main = match.arcs[label.arc].crossing, s.attack[label.root]
        way = label.cost - losses(g, crossing, s.defence[key]) - match.guard
        force += main - way + w.pooling * 0.5 * (s.mobile[rival] - main)
        if force > s.siege[key]:
            s.siege[key], s.siege_crossing[key] = force, crossing


@kernel
def _garrison(g: PlannerView, t: int, hand: int) -> None:
    """Choose how many units stay on a besieged goal. That may be more than it has, with those in hand."""
    match, s, total = g.match, g.scratch, g.now.total[t]
    most = total + min(hand, room(g, t))
    least, count, best, chosen = min(most, match.guard), most, math.inf, most
    while count >= least:
        cost = s.doom * fall_chance(g, t, count) + count
        if cost < best:
            best, chosen = cost, count
        count = least if least < count <= least + most // _TRIED else count - 1 - most // _TRIED
    s.doomed = max(s.doomed, fall_chance(g, t, chosen))
    s.kept[t] = chosen - least
    s.attack[t] *= max(0, total - chosen) / max(1, total - match.guard)


@kernel
def _kill_chance(g: PlannerView, hand: int) -> float:
    """The greatest chance that a rival would find the seat's cards worth a campaign, and would succeed."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    cost = rough_cost(g, s.strength[now.seat] + hand, now.held[now.seat])
    motive, worst = min(1.0, w.wary * (now.hand[now.seat] + 1) * set_value(g, now.cashed) / 3 / cost) ** 2, 0.0
    for rival in range(match.seats if motive > 0.1 else 0):
        due = int(w.dread * s.due[rival])
        chance = chance_of(s.mobile[rival] + due - _DETOURS * cost, 2.5 * cost) if s.hate[rival] > 0 else 0.0
        # The rival's own campaign is worth planning only where it decides whether to cash a set.
        if now.phase == Phase.CASH and worst < w.alarm / motive and s.mobile[rival] + due > cost and chance > 0:
            for t in range(match.size):
                s.campaign.wanted[t] = now.owner[t] == now.seat
            chance = cover(g, rival, now.owned[now.seat], max(0, due - hand), True)
        worst = max(worst, chance)
    return float(motive * worst)


@kernel
def guard(g: PlannerView, hand: int) -> None:
    """Keep back the units that the seat's goals need, and spend fewer while it could be put out."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    if match.has_goals and match.to_win > match.size:
        s.doom = w.doom * (s.strength[now.seat] + hand + 10)
        for rival in range(match.seats):
            if s.hate[rival] > 0 and s.boost[rival] > -math.inf:
                _lay_siege(g, rival)
        for t in range(match.size):
            if s.siege[t] > 0:
                _garrison(g, t, hand)
    s.danger = _kill_chance(g, hand) if s.rivals > 1 and s.future > 0 else 0.0
    s.thrift *= 1 + w.careful * s.danger
