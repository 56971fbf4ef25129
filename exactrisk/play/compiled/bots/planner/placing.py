"""Where the planner puts new units, and which territories it picks at the start."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.attacking import rate_first_step
from exactrisk.play.compiled.bots.planner.buying import cheapest, deploy, take_hand
from exactrisk.play.compiled.bots.planner.evaluation import pop_best, risk, worth
from exactrisk.play.compiled.bots.planner.guarding import arriving, reach_from
from exactrisk.play.compiled.bots.planner.paths import is_reached
from exactrisk.play.compiled.bots.planner.routes import best_route, claim_route, prospect
from exactrisk.play.compiled.bots.planner.scratch import DEPTH, PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import UNDEALT
from exactrisk.play.compiled.legal import borders_others, may_place, next_starter, room
from exactrisk.play.compiled.streams import uniform
from exactrisk.play.compiled.units import size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action

_SHORTLIST = 3  # the territories from which routes are searched
_WHIM = 0.6  # the most that chance adds to the value of a pick, so that drafts differ
_NEAR = 3  # the steps that it looks ahead during set-up


@kernel
def _value(g: PlannerView, t: int, more: int) -> float:
    if g.scratch.searched[t]:
        return prospect(g, t, g.scratch.attack[t] + more, 0)
    return -risk(g, t, g.scratch.defence[t] + more)


@kernel
def _rate(g: PlannerView, t: int, hand: int, least: int) -> None:
    """Find the number of units that adds most for each of them on a territory, which becomes its `batch`."""
    s = g.scratch
    most = min(hand, room(g, t) - s.placed[t])
    s.rate[t], s.stale[t], last = -math.inf, False, 0
    before = _value(g, t, 0)
    for more in (most, min(most, max(least, (most + 2) // 3 if s.searched[t] else 0))):
        if more > 0 and more != last and (s.searched[t] or before < 0 or last == 0):
            rate, last = (_value(g, t, more) - before) / more, more
            rate += s.mass * (s.attack[t] + more) / (s.attack[t] + more + 8) - s.idleness[t]
            rate += s.muster * (t == s.muster_at)
            if rate > s.rate[t]:
                s.rate[t], s.batch[t] = rate, more


@kernel
def _opening(g: PlannerView, t: int) -> float:
    """What a starting unit gains from the ways out of a territory, or from being in the future capital."""
    match, s, ways = g.match, g.scratch, 0
    for index in range(match.first_arc[t], match.first_arc[t + 1]):
        ways += s.open[match.arcs[index].target]
    return float(
        s.weights.outlets * ways * 8 / (8 + s.attack[t]) + match.by_capitals * s.weights.citadel * s.attack[t]
    )


@kernel
def _candidates(g: PlannerView, hand: int, shortlist: int) -> int:
    """List the territories with room, and mark those that look best to attack from."""
    now, s = g.now, g.scratch
    count, kind = 0, next_starter(g, now.seat) if now.round == 0 else 0
    for t in range(g.match.size):
        if may_place(g, now.seat, kind, t):
            s.candidates[count], s.placed[t], s.searched[t] = t, 0, False
            s.rate[t] = rate_first_step(g, t, s.attack[t] + min(hand, room(g, t)))
            busy = s.rate[t] > -math.inf or borders_others(g, now.seat, t)
            s.idleness[t] = 0.0 if busy else s.weights.idle + 0.1
            if now.round == 0:
                s.idleness[t] -= _opening(g, t)
            s.units[t] = now.units[now.seat, t]
            count += 1
    for rank in range(min(count, shortlist)):
        t = pop_best(g, count - rank)
        s.searched[t] = s.rate[t] > -math.inf
    return count


@kernel
def place(g: PlannerView, spreading: bool) -> None:
    """Share out the seat's new units, a few at a time. In set-up only the first of them is placed."""
    now, s = g.now, g.scratch
    points = now.points
    s.depth = _NEAR if spreading else DEPTH // 2 if s.dominant else DEPTH
    take_hand(g)
    hand = now.spare[now.seat] if spreading else size(g, s.in_hand) + points // cheapest(g)
    least = (hand + 5) // 6
    count = _candidates(g, hand, _SHORTLIST - 1 if spreading or s.dominant else _SHORTLIST)
    for index in range(count):
        _rate(g, s.candidates[index], hand, least)
    while hand > 0:
        t = pop_best(g, count)
        if s.rate[t] == -math.inf:
            return
        if s.stale[t]:
            _rate(g, t, hand, least)
            continue
        if spreading:
            propose(g, Action.PLACE.value, NOWHERE, t).units[next_starter(g, now.seat)] = 1
            return
        more, attacking = s.batch[t], 0.2
        s.attack[t] += more
        s.defence[t] += more
        if (
            s.searched[t]
            and (more < hand or g.match.kinds > 1)
            and best_route(g, t, s.attack[t], 0, math.inf) > 0
        ):
            claim_route(g)
            attacking = min(1.0, s.weights.offence)
        points = deploy(g, t, more, points, attacking)
        before, hand = hand, size(g, s.in_hand) + points // cheapest(g)
        if hand == before and g.match.restricts:
            return
        for index in range(count):
            s.stale[s.candidates[index]] = True


@kernel
def draft(g: PlannerView) -> None:
    """Pick a territory of a bonus that the seat could get, or of one that a rival nearly has."""
    match, now = g.match, g.now
    best, chosen = -math.inf, NOWHERE
    for t in range(match.size):
        if now.owner[t] != UNDEALT:
            continue
        value = 0.3 * g.scratch.special[t]
        for index in range(match.first_share[t], match.first_share[t + 1]):
            bonus = match.shares[index]
            needed, mine = match.bonuses[bonus].needed, now.held_of[bonus, now.seat]
            taken = needed - mine - now.held_of[bonus, UNDEALT]
            value += worth(g, bonus) * (mine + 1) / needed**2 / (1 + max(0, taken))
            for seat in range(match.seats):
                if match.team[seat] != match.team[now.seat] and now.held_of[bonus, seat] == needed - 1:
                    value += g.scratch.weights.breaking * worth(g, bonus)
        for index in range(match.first_arc[t], match.first_arc[t + 1]):
            value += 0.05 if now.owner[match.arcs[index].target] == now.seat else -0.01
        value += _WHIM * (abs(value) + 0.05) * uniform(g.random)
        if match.barred[now.seat, t]:
            value -= 1e6
        if value > best:
            best, chosen = value, t
    propose(g, Action.PICK.value, NOWHERE, chosen)


@kernel
def pick_capital(g: PlannerView) -> None:
    """Pick the territory that is strongest against the force that any rival could bring to it."""
    match, now, s = g.match, g.now, g.scratch
    for t in range(match.size):
        s.rate[t] = 0.0
    for rival in range(match.seats):
        if s.hate[rival] > 0:
            reach_from(g, rival)
            for t in range(match.size):
                if is_reached(g, t):
                    s.rate[t] = max(s.rate[t], arriving(g, t) + s.due[rival])
    best, chosen = -math.inf, NOWHERE
    for t in range(match.size):
        value = (s.defence[t] - s.rate[t]) / math.sqrt(1 + s.defence[t])  # in standard deviations, roughly
        if now.owner[t] == now.seat and value > best:
            best, chosen = value, t
    propose(g, Action.PICK.value, NOWHERE, chosen)
