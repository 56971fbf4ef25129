"""What goals, missions and points make each territory worth, and which goal each seat is nearest to."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import is_rival, price
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import deferred, kernel
from exactrisk.play.compiled.layout import AimRecord, HoldingRecord
from exactrisk.play.moves import NOWHERE

_FEW = 4  # while no more territories than this are lacking, each has the whole worth of a goal
_RIVALS = 0.3  # the worth of a territory that only rivals need
_ROUNDS = 4  # for which a territory is expected to score
_WATCHED = 6  # a rival that lacks more territories than this is no threat yet
_TOPPING_UP = 0.8  # the share of a goal's territories from which it leaves on each the units that it asks for
_SAVING, _LEAST_INCOME = (
    0.3,
    3,
)  # the turns of income that it saves for those, for each unit of the goal's worth


@kernel
def count_points(g: PlannerView, turns: int) -> int:
    """Find the points that each seat can expect soon. Return its turns, of which a race for points may leave fewer."""
    match, now, s = g.match, g.now, g.scratch
    for seat in range(match.seats if match.has_points else 0):
        rate = 0
        for t in range(match.size):
            rate += match.scores[t] * now.holds[seat, t]
        s.points[seat] = now.scores[seat] + rate * min(turns + 1, _ROUNDS)
        if rate > 0:
            turns = min(turns, max(1, (match.points_to_win - now.scores[seat] - 1) // rate))
    return turns


@kernel
def _add(g: PlannerView, t: int) -> None:
    s = g.scratch
    if t != NOWHERE and s.listed_in[t] != s.listing:
        s.listed_in[t], s.listed[s.listed_count], s.listed_count = s.listing, t, s.listed_count + 1


@kernel
def _add_set(g: PlannerView, number: int) -> None:
    for index in range(g.match.first_tested[number], g.match.first_tested[number + 1]):
        _add(g, g.match.tested[index])


@kernel
def _price_for(g: PlannerView, seat: int, t: int) -> float:
    return price(g, t) if g.match.rivals[seat] >> g.now.owner[t] & 1 else 0.0


@kernel
def list_test(g: PlannerView, test: HoldingRecord, seat: int, prey: int) -> tuple[int, int]:
    """List the territories that count for a seat's test, or those of its `prey`. Return how many it needs and lacks.

    Where it has a choice of continents, these are the cheapest.
    """
    match, now, s = g.match, g.now, g.scratch
    s.listing, s.listed_count, needed = s.listing + 1, 0, test.needed
    if prey != NOWHERE and match.rivals[seat] >> prey & 1 and (now.alive[prey] or now.round == 0):
        for t in range(match.size):
            _add(g, t if now.owner[t] == prey else NOWHERE)
        return s.listed_count, s.listed_count
    for each in range(match.seats if test.capitals else 0):
        _add(g, now.capital[each])
    _add_set(g, test.members)
    last, before = -1.0, s.listed_count
    for _ in range(test.continents):
        least, chosen = math.inf, test.members
        for part in range(test.members + 1, test.members + 1 + test.parts):
            cost = 1e-6 * part  # so that no two are equal
            for index in range(match.first_tested[part], match.first_tested[part + 1]):
                cost += _price_for(g, seat, match.tested[index])
            if last < cost < least:
                least, chosen = cost, part
        last = least
        _add_set(g, chosen)
    needed = lacking = needed + s.listed_count - before
    for index in range(s.listed_count):
        lacking -= not match.rivals[seat] >> now.owner[s.listed[index]] & 1
    return needed, lacking


@kernel
def spread(g: PlannerView, value: float, needed: int) -> None:
    """Add to the worth of the listed territories. Each gets all of `value` if all are needed."""
    s = g.scratch
    for index in range(s.listed_count):
        s.special[s.listed[index]] += value * min(1.0, needed / s.listed_count)


@kernel
def _is_out_of_reach(g: PlannerView, units: int, worth: float) -> bool:
    """Whether it would take too many turns to build a stack of so many units, for an aim of this worth."""
    now, largest = g.now, 0
    for t in range(g.match.size if units > _LEAST_INCOME else 0):
        largest = max(largest, now.total[t] * (now.owner[t] == now.seat))
    return units - largest > max(_LEAST_INCOME, now.held[now.seat] // 3) * max(1.0, _SAVING * worth)


@kernel
def _pursue(g: PlannerView, aim: AimRecord, worth: float) -> None:
    """Value what one of the seat's own aims needs."""
    match, now, s = g.match, g.now, g.scratch
    if _is_out_of_reach(g, aim.test.units, worth):
        return
    needed, lacking = list_test(g, aim.test, now.seat, aim.prey)
    if s.listed_count == match.size and needed > 0:
        s.land += worth * min(1.0, (needed - lacking) / needed) ** 6
        if lacking > 0 and not aim.pays:
            s.to_win = min(s.to_win, now.held[now.seat] + lacking)
    else:
        spread(g, worth * (1.0 if aim.test.capitals else min(1.0, _FEW / max(1, lacking))), needed)
    if aim.test.units > match.guard and lacking <= (1 - _TOPPING_UP) * needed:
        for index in range(s.listed_count):
            t = s.listed[index]
            if now.owner[t] == now.seat and aim.test.units <= match.cap[t]:
                s.kept[t] = aim.test.units - match.guard
                s.attack[t] *= max(0, now.total[t] - aim.test.units) / max(1, now.total[t] - match.guard)


@kernel
def _consider(g: PlannerView, aim: AimRecord, seat: int) -> None:
    """Make an aim the one that a seat is after, if it is the nearest so far. A rival's is cut to its cheapest part."""
    match, now, s = g.match, g.now, g.scratch
    lacking = list_test(g, aim.test, seat, aim.prey)[1]
    count = 0
    for index in range(s.listed_count):
        t = s.listed[count] = s.listed[index]
        count += match.rivals[seat] >> now.owner[t] & (not match.barred[seat, t])
    if not 0 < lacking <= min(count, count if seat == now.seat or aim.test.capitals else _WATCHED):
        return
    chosen, cost = count if seat == now.seat else lacking, 0.0
    for done in range(chosen):
        for index in range(done + 1, count if chosen < count else 0):
            if s.defence[s.listed[index]] < s.defence[s.listed[done]]:
                s.listed[done], s.listed[index] = s.listed[index], s.listed[done]
        cost += price(g, s.listed[done]) * lacking / chosen
    if cost < s.goal_cost[seat]:
        s.goal_cost[seat], s.lacking[seat] = cost, lacking
        for t in range(match.size):
            s.wanted_by[t] &= ~(1 << seat)
        for index in range(chosen):
            s.wanted_by[s.listed[index]] |= 1 << seat


@deferred
def weigh_goals(g: PlannerView) -> None:
    """Add what goals, missions and points are worth to the survey. Guessing at rivals' missions wins no more games."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    for t in range(match.size):
        s.special[t] += match.scores[t] * w.points * min(s.turns + 1, _ROUNDS)
        s.wanted_by[t] = 0
    for seat in range(match.seats):
        s.goal_cost[seat] = math.inf
    for number in range(match.goal_count + match.mission_count):
        aim, mission = match.aims[number], number - match.goal_count
        is_own = aim.seats >> now.seat & 1 == 1 if mission < 0 else mission == g.mission
        if is_own:
            _pursue(g, aim, w.goal if mission < 0 else aim.pays * w.points / _FEW if aim.pays else w.mission)
        elif mission < 0 and list_test(g, aim.test, now.seat, NOWHERE)[0] <= _WATCHED:
            spread(g, _RIVALS * w.goal, aim.test.needed)
        if aim.pays or aim.test.units > match.guard:  # no campaign could be sure to win by it
            continue
        if is_own:
            _consider(g, aim, now.seat)
        members = match.first_tested[aim.test.members + 1] - match.first_tested[aim.test.members]
        for seat in range(
            match.seats if mission < 0 and members < match.size else 0
        ):  # land has no key to guard
            if aim.seats >> seat & 1 and is_rival(g, seat) and now.held[seat] > 0:
                _consider(g, aim, seat)
