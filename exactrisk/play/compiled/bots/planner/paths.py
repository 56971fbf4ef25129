"""The cheapest ways through foreign land from a seat's armies, by Dijkstra's search, and the chance of getting there.

Campaigns, sieges and journeys all use it, for the seat to move or for a rival.
"""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ODDS
from exactrisk.play.compiled.legal import is_open
from exactrisk.play.moves import NOWHERE

_TABLED = ODDS // 2 - 2  # the most defenders against whom the table has an army that is nearly sure to win
_FROM_HAND, _LACKING = (
    0.3,
    3.0,
)  # the rank of a unit that must be placed, and of one that the seat has not got


@kernel
def losses(g: PlannerView, crossing: int, defence: float) -> float:
    """The attackers that a large army can expect to lose against a garrison."""
    tabled = min(_TABLED, max(1, int(defence + 0.5)))
    return float(g.match.crossings[crossing].odds[2 * tabled + 4, tabled].lost * defence / tabled)


@kernel
def variance(lost: float, defence: float) -> float:
    """Of those losses, taken to be about that of a negative binomial distribution."""
    return 1.2 * lost * (1 + lost / max(1.0, defence))


@kernel
def chance_of(margin: float, spread: float) -> float:
    """The chance that an army suffices, from the units that it expects to have over and the variance of that."""
    return 1 / (1 + math.exp(min(50.0, -1.7 * margin / math.sqrt(spread + 0.1))))


@kernel
def begin(g: PlannerView, seat: int, spare: float) -> None:
    """Start a search. A way ranks worse as it overtaxes its army and the `spare` units, unless those are infinite."""
    search = g.scratch.search
    search.stamp, search.count, search.seat, search.spare = search.stamp + 1, 0, seat, spare


@kernel
def _strain(g: PlannerView, root: int, cost: float) -> float:
    army, spare = g.scratch.campaign.armies[root], g.scratch.search.spare
    if spare == math.inf:
        return 0.0
    short = cost - army.slack
    return float(_FROM_HAND * max(0.0, short) + _LACKING * max(0.0, short - min(spare, army.room)))


@kernel
def _exits(g: PlannerView, t: int) -> int:
    """Warnsdorff's rule: take first the target that leads to the fewest others, and a dead end last."""
    c, count = g.scratch.campaign, 0
    for index in range(g.match.first_arc[t], g.match.first_arc[t + 1]):
        count += c.wanted[g.match.arcs[index].target]
    return count or 9


@kernel
def set_out(g: PlannerView, here: int, root: int, length: float, cost: float) -> None:
    """Offer each step from a territory, which the army of `root` reaches for `cost` units."""
    match, s, search = g.match, g.scratch, g.scratch.search
    covering = search.spare < math.inf
    for index in range(match.first_arc[here], match.first_arc[here + 1]):
        arc = match.arcs[index]
        t, label = arc.target, search.labels[arc.target]
        if not (arc.occupies and is_open(g, search.seat, t)) or (covering and s.campaign.root[t] != NOWHERE):
            continue
        step = losses(g, arc.crossing, s.defence[t]) + match.guard
        further = length + (0.02 * _exits(g, t) if covering and s.campaign.wanted[t] else step + 0.01)
        rank = further + _strain(g, root, cost + step)
        if label.stamp != search.stamp:
            label.stamp, label.rank, search.waiting[search.count] = search.stamp, math.inf, t
            search.count += 1
        if rank < label.rank:
            label.rank, label.length, label.cost = rank, further, cost + step
            label.arc, label.root = index, root


@kernel
def nearest(g: PlannerView) -> int:
    """The next territory that the search reaches, or NOWHERE. To go on through it, call `go_on`."""
    search, best, least = g.scratch.search, NOWHERE, math.inf
    for index in range(search.count):
        if search.labels[search.waiting[index]].rank < least:
            best, least = index, search.labels[search.waiting[index]].rank
    if best == NOWHERE:
        return NOWHERE
    t, search.count = search.waiting[best], search.count - 1
    search.waiting[best], search.labels[t].rank = search.waiting[search.count], -math.inf
    return int(t)


@kernel
def go_on(g: PlannerView, t: int) -> None:
    """Offer each step from a territory that the search has reached."""
    label = g.scratch.search.labels[t]
    set_out(g, t, label.root, label.length, label.cost)


@kernel
def finish(g: PlannerView) -> None:
    """Search on, as far as there is a way."""
    t = nearest(g)
    while t != NOWHERE:
        go_on(g, t)
        t = nearest(g)


@kernel
def is_reached(g: PlannerView, t: int) -> bool:
    """Whether the search has found a way to a territory."""
    return bool(g.scratch.search.labels[t].stamp == g.scratch.search.stamp)
