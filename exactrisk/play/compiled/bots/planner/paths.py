"""The cheapest ways through foreign land from a seat's armies, by Dijkstra's search, and the chance of getting there.

Campaigns, sieges and journeys all use it, for the seat to move or for a rival.
"""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import able_share
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ODDS
from exactrisk.play.compiled.legal import is_open
from exactrisk.play.moves import NOWHERE

_TABLED = ODDS // 2 - 2  # the most defenders against whom the table has an army that is nearly sure to win
_FROM_HAND, _LACKING = 0.3, 3.0  # the rank of a unit that must be placed, and of one that is not there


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
def restart(g: PlannerView, spare: float) -> None:
    """Search anew. A way ranks worse as it overtaxes its army and the `spare` units, unless those are infinite."""
    search = g.scratch.search
    search.stamp, search.count, search.spare = search.stamp + 1, 0, spare


@kernel
def begin(g: PlannerView, seat: int) -> None:
    """Start a seat's first search, which may go through any land that is open to it."""
    search = g.scratch.search
    for t in range(g.match.size):
        search.open[t], search.labels[t].crossing = is_open(g, seat, t), NOWHERE
    restart(g, math.inf)


@kernel
def _exits(g: PlannerView, t: int) -> int:
    """Warnsdorff's rule: take first the target that leads to the fewest others, and a dead end last."""
    c, count = g.scratch.campaign, 0
    for index in range(g.match.first_arc[t], g.match.first_arc[t + 1]):
        count += c.wanted[g.match.arcs[index].target]
    return count or 9


@kernel
def _is_shut(g: PlannerView, here: int, root: int, target: int) -> bool:
    """Whether the rules keep most of a campaign's army from a step."""
    is_own = g.now.owner[root] == g.now.seat
    return bool((here != root and not g.now.terms.advance) or (is_own and able_share(g, root, target) < 0.5))


@kernel
def set_out(g: PlannerView, here: int, root: int, length: float, cost: float) -> None:
    """Offer each step from a territory, which the army of `root` reaches for `cost` units."""
    match, s, search = g.match, g.scratch, g.scratch.search
    covering, army = search.spare < math.inf, s.campaign.armies[root]
    slack, funds = (army.slack, min(search.spare, army.room)) if covering else (math.inf, 0.0)
    for index in range(match.first_arc[here], match.first_arc[here + 1]):
        arc = match.arcs[index]
        t, label = arc.target, search.labels[arc.target]
        if not arc.occupies & search.open[t] & ((label.stamp != search.stamp) | (label.rank > length)):
            continue
        if match.restricts and covering and _is_shut(g, here, root, t):
            continue
        if label.crossing != arc.crossing:
            label.crossing, label.step = arc.crossing, losses(g, arc.crossing, s.defence[t]) + match.guard
        step, short = label.step, cost + label.step - slack
        further = length + (0.02 * _exits(g, t) if covering and s.campaign.wanted[t] else step + 0.01)
        rank = further + (_FROM_HAND * max(0.0, short) + _LACKING * max(0.0, short - funds))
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
