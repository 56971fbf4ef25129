"""The planner's choice of the next attack, and of how many units follow it."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import is_rival, pop_best, worst_threat
from exactrisk.play.compiled.bots.planner.routes import best_route, claim_route, list_choices, prospect
from exactrisk.play.compiled.bots.planner.scratch import DEPTH, PlannerView
from exactrisk.play.compiled.kernels import kernel, select
from exactrisk.play.compiled.layout import NO_RETREATS
from exactrisk.play.compiled.legal import borders_others, free_to_leave, most_to_move_in
from exactrisk.play.compiled.units import best_of
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action

_NEAR = 3  # the steps that it looks ahead for sharing out an army
_WORTHWHILE = 0.02


@kernel
def rate_first_step(g: PlannerView, source: int, force: float) -> float:
    """A quick guess at how much an army can do, which decides where the search is spent."""
    leg = g.scratch.legs[0]
    leg.at, leg.force, leg.chance, leg.slack, g.scratch.searcher = source, force, 1.0, 0, source
    list_choices(g, leg, True)
    return float(select(leg.count > 0, leg.choices[0].score + 0.2 * force, -math.inf))


@kernel
def is_sure_to_win(g: PlannerView) -> bool:
    """Whether the game ends with this turn, and the seat is ahead."""
    now, s = g.now, g.scratch
    lead = s.left[now.seat] - s.left[s.front_runner]
    return bool(s.closing and (lead > 0 or (lead == 0 and s.pieces[now.seat] > s.pieces[s.front_runner])))


@kernel
def fight(g: PlannerView, index: int, all_in: bool) -> None:
    """Attack along an arc. Unless the seat goes `all_in`, the guard of a goal does not die for it."""
    match, now, arc = g.match, g.now, g.match.arcs[index]
    move = propose(g, Action.FIGHT.value, arc.source, arc.target)
    if match.by_rounds and now.terms.retreats != NO_RETREATS and now.total[arc.target] > 0:
        # Think again once the battle is no longer a sure thing, and has gone badly.
        fighters, kept = free_to_leave(g, arc.source, arc.target), 0 if all_in else g.scratch.kept[arc.source]
        doubtful = min(max(2, now.total[arc.target]), fighters - kept - max(1, (fighters - kept) // 4))
        move.stop_at = min(kept + max(0, doubtful), fighters - 1)


@kernel
def attack(g: PlannerView) -> None:
    """Start on the best route of the most promising army that has a good one, or else end the attacks."""
    match, now, s = g.match, g.now, g.scratch
    count = 0
    slack, s.depth = (0, 2) if s.dominant else (1, min(DEPTH, int(s.weights.depth)))
    if not is_sure_to_win(g):
        for t in range(match.size):
            if (now.owner[t] == now.seat) & (now.total[t] > match.guard + s.kept[t]):
                s.rate[t] = rate_first_step(g, t, max(1.0, s.attack[t]))
                s.candidates[count], count = t, count + (s.rate[t] > -math.inf)
    value = 0.0
    while count > 0 and value < _WORTHWHILE:
        source = pop_best(g, count)
        value, count = best_route(g, source, max(1.0, s.attack[source]), slack, _WORTHWHILE), count - 1
    if value < _WORTHWHILE:
        propose(g, Action.END.value, NOWHERE, NOWHERE)
    else:
        fight(g, s.first, False)


@kernel
def _split_value(g: PlannerView, moving: int) -> float:
    match, now, s = g.match, g.now, g.scratch
    source, target = now.pending_source, now.pending_target
    total = now.total[source]
    each = s.attack[source] / max(1, total - match.guard - s.kept[source])
    s.defence[source], s.defence[target] = total - moving, moving
    first, second = (target, source) if 2 * moving >= total else (source, target)
    value = prospect(g, first, each * max(0.0, s.defence[first] - match.guard - s.kept[first]), 0)
    claim_route(g)
    value += prospect(g, second, each * max(0.0, s.defence[second] - match.guard - s.kept[second]), 0)
    for t in range(match.size):
        s.claimed[t] = NOWHERE
    return float(value + s.rally * max(moving, total - moving))


@kernel
def most_to_move(g: PlannerView, kept: int) -> int:
    """The most units that can follow a conquest, if `kept` more than the guard stay behind."""
    now = g.now
    most = most_to_move_in(g, now.pending_source, now.pending_target)
    most = min(now.total[now.pending_source] - g.match.guard - kept, most)
    return int(max(now.pending_least, most))


@kernel
def has_a_choice(g: PlannerView) -> bool:
    """Whether more than the least may follow a conquest, and there could be a reason to leave some behind."""
    source, facing = g.now.pending_source, False
    for index in range(g.match.first_way[source], g.match.first_way[source + 1]):
        facing |= is_rival(g, g.now.owner[g.match.ways_in[index].source])
    reason = facing or g.match.has_goals or borders_others(g, g.now.seat, source)
    return bool(g.now.pending_least < most_to_move(g, 0) and reason)


@kernel
def move_in(g: PlannerView, count: int) -> None:
    """Send so many units after a conquest."""
    source, target = g.now.pending_source, g.now.pending_target
    best_of(
        g,
        propose(g, Action.OCCUPY.value, source, target).units,
        g.now.units[g.now.seat, source],
        count,
        target,
    )


@kernel
def occupy(g: PlannerView) -> None:
    """Share an army between the territory that it has taken and the one that it came from."""
    source, least = g.now.pending_source, g.now.pending_least
    g.scratch.depth = _NEAR
    most = chosen = most_to_move(g, g.scratch.kept[source])
    if borders_others(g, g.now.seat, source) or worst_threat(g, source) != NOWHERE:
        best, last = -math.inf, most + 1
        for moving in (most, most - max(1, most // 5), (most + 1) // 2, least):
            if least <= moving < last:
                value, last = _split_value(g, moving), moving
                if value > best:
                    best, chosen = value, moving
    move_in(g, chosen)
