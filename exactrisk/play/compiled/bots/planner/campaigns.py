"""Campaigns: plans to take a set of territories in one turn, with several armies and the units in hand.

A campaign is a forest. Each tree starts at one army, which may split, and the forest grows by the cheapest way to
one more of the `wanted` territories. Like every plan it is made afresh after each battle.
"""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import odds
from exactrisk.play.compiled.bots.planner.paths import (
    begin,
    chance_of,
    go_on,
    losses,
    nearest,
    restart,
    set_out,
    variance,
)
from exactrisk.play.compiled.bots.planner.scratch import Column, PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.legal import borders_others, room
from exactrisk.play.moves import NOWHERE, Phase

_SPLIT = 2.0  # the units that are stranded when an army splits
_RESERVE, _MARGIN = 1.5, 1.15  # what an army should have beyond its expected cost, in units and as a factor
_LOTS = 12  # in which the hand is shared out
_MASSING = 0.004  # a unit that adds less than this share to the chance stays with the main army


@kernel
def _list_armies(g: PlannerView, seat: int, all_in: bool, hand: int) -> None:
    match, now, s, c = g.match, g.now, g.scratch, g.scratch.campaign
    occupying, c.count = now.phase == Phase.OCCUPY and seat == now.seat, 0
    for t in range(match.size):
        c.root[t], c.branches[t], c.load[t] = NOWHERE, 0, 0.0
        if now.owner[t] == seat and borders_others(g, seat, t):
            army = c.armies[t]
            army.force = s.attack[t] + all_in * max(0, min(s.kept[t], now.total[t] - match.guard))
            army.room = 0 if occupying else room(g, t)
            if occupying and (t == now.pending_source or t == now.pending_target):
                army.room = hand  # the units that may go either way
                army.force = max(0, now.pending_least - match.guard) if t == now.pending_target else 0
            army.slack, army.limit, army.extra = army.force, math.inf, 0
            army.cost = army.spread = army.hardest = 0.0
            c.root[t], c.nodes[c.count], c.count = t, t, c.count + 1
    c.army_count, c.losses = c.count, 0.0


@kernel
def _join(g: PlannerView, target: int) -> None:
    """Add the way that the search has found to its army's tree."""
    match, s, c, labels = g.match, g.scratch, g.scratch.campaign, g.scratch.search.labels
    root, t, cost = labels[target].root, target, 0.0
    army = c.armies[root]
    while c.root[t] == NOWHERE:
        arc = match.arcs[labels[t].arc]
        lost = losses(g, arc.crossing, s.defence[t])
        c.root[t], c.arc[t], c.nodes[c.count], c.count = root, labels[t].arc, t, c.count + 1
        cost += lost + match.guard + _SPLIT * (c.branches[arc.source] > 0)
        c.load[t], c.losses, s.search.open[t] = cost, c.losses + lost, False
        army.spread += variance(lost, s.defence[t])
        if lost > army.hardest:
            army.hardest, army.hardest_arc = lost, labels[t].arc
        t = arc.source
        c.branches[t] += 1
        if t != root:  # no more can go on from a territory than it holds
            army.limit = min(army.limit, army.cost + labels[t].cost + match.cap[t] - match.guard)
    while t != root:
        c.load[t] += cost
        t = match.arcs[c.arc[t]].source
    army.cost += cost
    army.slack, c.wanted[target] = max(0.0, army.force - _MARGIN * army.cost - _RESERVE), False


@kernel
def _chance(army: Column, more: int) -> float:
    return chance_of(min(army.force + army.extra + more, army.limit) - army.cost, army.spread)


@kernel
def _share_out(g: PlannerView, hand: int) -> None:
    """Give each lot of the hand to the army whose chance it raises most."""
    c, lot = g.scratch.campaign, (hand + _LOTS - 1) // _LOTS
    while hand > 0:
        best, chosen, given = -math.inf, NOWHERE, 0
        for index in range(c.army_count):
            t = c.nodes[index]
            army = c.armies[t]
            more = min(lot, hand, army.room - army.extra)
            if c.branches[t] > 0 and more > 0:
                rate = (_chance(army, more) / _chance(army, 0) - 1) / more + _MASSING * (t == c.main)
                if rate > best:
                    best, chosen, given = rate, t, more
        if chosen == NOWHERE:
            return
        c.armies[chosen].extra += given
        hand -= given


@kernel
def _success(g: PlannerView) -> float:
    """The chance that every army takes its tree. The one that is least likely to goes `first`."""
    match, c = g.match, g.scratch.campaign
    success, least, c.left = 1.0, math.inf, 0.0
    for index in range(c.army_count):
        t = c.nodes[index]
        army = c.armies[t]
        if c.branches[t] > 0:
            force, chance = army.force + army.extra, _chance(army, 0)
            if army.hardest > 0:  # where every unit fires, large armies are no guide to an even fight
                arc = match.arcs[army.hardest_arc]
                chance = min(chance, 0.1 + odds(g, arc.crossing, force, g.scratch.defence[arc.target])[0])
            success, c.left = success * chance * (force > 0), c.left + max(0.0, force - army.cost)
            if chance < least:
                least, c.first = chance, t
    return success


@kernel
def _next_target(g: PlannerView, spare: float, last: int) -> int:
    """Search for the wanted territory that is cheapest to add. Most often it lies beside the `last`."""
    c = g.scratch.campaign
    if last != NOWHERE:
        restart(g, spare)
        set_out(g, last, c.root[last], 0.0, 0.0)
        t = nearest(g)
        if t != NOWHERE and c.wanted[t]:
            short = g.scratch.search.labels[t].cost - c.armies[c.root[last]].slack
            if short <= (min(spare, c.armies[c.main].room) if c.root[last] == c.main else 0):
                return t
    restart(g, spare)
    for index in range(c.count):
        t = c.nodes[index]
        waste = _SPLIT * (c.branches[t] > 0)
        if index >= c.army_count or c.armies[t].slack + spare > 0 or waste:
            set_out(g, t, c.root[t], waste, waste or _RESERVE * (index < c.army_count))
    t = nearest(g)
    while t != NOWHERE and not c.wanted[t]:
        go_on(g, t)
        t = nearest(g)
    return t


@kernel
def cover(g: PlannerView, seat: int, needed: int, hand: int, all_in: bool, least: float) -> float:
    """Plan for a seat to take `needed` of the `wanted` territories, and return its chance.

    It gives up once that falls below `least`. If it goes `all_in`, even the guards of its goals march.
    """
    c, spare = g.scratch.campaign, float(hand)
    _list_armies(g, seat, all_in, hand)
    begin(g, seat)
    c.main = t = NOWHERE
    for _ in range(needed):
        t = _next_target(g, max(0.0, spare), t)
        if t == NOWHERE:
            return 0.0
        label = g.scratch.search.labels[t]
        spare -= max(0.0, label.cost - c.armies[label.root].slack)
        _join(g, t)
        army = c.armies[label.root]
        if army.slack == 0 and _chance(army, min(hand, army.room)) < least:
            return 0.0
        if c.main == NOWHERE or army.cost > c.armies[c.main].cost:
            c.main = label.root
    _share_out(g, hand)
    return _success(g)


@kernel
def next_arc(g: PlannerView) -> int:
    """The campaign's next attack. A short branch goes first, so that the army stays together for longest."""
    c, least, chosen = g.scratch.campaign, math.inf, NOWHERE
    for index in range(c.army_count, c.count):
        t = c.nodes[index]
        if g.match.arcs[c.arc[t]].source == c.first and c.load[t] < least:
            least, chosen = c.load[t], c.arc[t]
    return chosen
