"""Journeys to prizes that are too far for a route to see, such as a rival's capital or the last level of a power.

The best journey draws new units to its army. Once that is strong enough, each step pays for itself in `gain`.
"""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.evaluation import income, worth
from exactrisk.play.compiled.bots.planner.paths import begin, chance_of, go_on, losses, nearest, set_out
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.moves import NOWHERE

_HEAD_START = 0.5  # for each unit that an army has already
_TURNS, _FADING = 4, 0.8  # the most turns of income that it saves up, and what each leaves of a prize
_READY = 0.7  # the chance with which an army sets out
_SMALLEST = 4.0  # the least prize, and the least army, that is worth a search


@kernel
def _prize(g: PlannerView, t: int) -> float:
    """What a territory brings by itself. That may be a penalty."""
    match, s = g.match, g.scratch
    value = s.special[t]
    for index in range(match.first_share[t], match.first_share[t + 1] if s.site[t] else 0):
        full = worth(g, match.shares[index])
        value += full * (s.missing[match.shares[index]] == 1)
    return float(value * s.weights.travel if value > 0 else value)


@kernel
def plan_journey(g: PlannerView, hand: int, saving: bool) -> None:
    """Find the way whose prizes most outweigh its losses. If `saving`, its army may be built up over some turns."""
    match, now, s, labels = g.match, g.now, g.scratch, g.scratch.search.labels
    most, each_turn = 0.0, income(g, now.seat) + 1
    for t in range(match.size):
        s.trophy[t] = _prize(g, t) if s.open[t] and (s.site[t] or s.special[t] != 0) else 0.0
        most = max(most, s.trophy[t])
    if most < _SMALLEST:
        return
    coming, best, end = hand + saving * _TURNS * each_turn, 0.0, NOWHERE
    begin(g, now.seat)
    for t in range(match.size):
        if now.owner[t] == now.seat and s.attack[t] + coming >= _SMALLEST:
            set_out(g, t, t, -_HEAD_START * min(s.attack[t], most), 0.0)
    t = nearest(g)
    while t != NOWHERE:
        label = labels[t]
        arc, force = match.arcs[label.arc], s.attack[label.root]
        label.value = labels[arc.source].value if s.open[arc.source] else 0.0
        label.value += s.trophy[t] - s.thrift * (losses(g, arc.crossing, s.defence[t]) + 0.3 * match.guard)
        if label.cost < force + coming and label.value > -2 * most:
            value = label.value * _FADING ** (max(0.0, label.cost - force - hand) / each_turn)
            if value > best and s.trophy[t] > 0:
                best, end = value, t
            go_on(g, t)
        t = nearest(g)
    if end == NOWHERE:
        return
    cost, s.muster_at = labels[end].cost, labels[end].root
    ready = chance_of(s.attack[s.muster_at] + hand - cost, 2 * cost) > _READY
    s.muster = s.weights.muster * min(1.0, best / (cost + 1))
    t = match.arcs[labels[end].arc].source
    while ready and s.open[t]:  # each step is repaid, and gets its share of what is left
        arc = match.arcs[labels[t].arc]
        lost = losses(g, arc.crossing, s.defence[t])
        s.spur[t] += s.thrift * lost + best * (lost + 1) / (cost + 1) - min(0.0, s.trophy[t])
        t = arc.source
