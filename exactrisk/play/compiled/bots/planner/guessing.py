"""The planner's guess at what fog hides. It has no memory, and goes by the start of the game and by what it sees."""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import deferred, kernel
from exactrisk.play.compiled.layout import MARKER, NOBODY
from exactrisk.play.compiled.legal import largest, to_move
from exactrisk.play.compiled.territories import reassign
from exactrisk.play.moves import NOWHERE


@kernel
def _is_in(g: PlannerView, owner: int) -> bool:
    return bool(
        owner < NOBODY and g.match.rivals[to_move(g)] >> owner & 1 and (g.now.alive[owner] or not g.now.round)
    )


@kernel
def _guess_owners(g: PlannerView) -> None:
    """Each rival reaches into the fog from where it is seen, until it is as large as the seat itself."""
    match, now, queue, marks = g.match, g.now, g.scratch.flood.queue, g.scratch.flood.marks
    count, done, quota = 0, 0, now.held[to_move(g)]
    for index in range(now.unseen_count):
        marks[now.unseen[index]] = 1
    for t in range(match.size):
        if not marks[t] and _is_in(g, now.owner[t]):
            queue[count], count = t, count + 1
    while done < count:
        owner = now.owner[queue[done]]
        for index in range(match.first_sight[queue[done]], match.first_sight[queue[done] + 1]):
            t = match.sights[index]
            if marks[t] and now.held[owner] < quota and not _is_in(g, match.first_owner[t]):
                reassign(g, t, owner)
                marks[t], queue[count], count = 0, t, count + 1
        done += 1
    for index in range(now.unseen_count):
        t, owner = now.unseen[index], match.first_owner[now.unseen[index]]
        if (
            marks[t] and owner != NOBODY and not _is_in(g, owner)
        ):  # it was dealt, so the smallest rival gets it
            owner = NOBODY
            for seat in range(match.seats):
                if _is_in(g, seat) and (owner == NOBODY or now.held[seat] < now.held[owner]):
                    owner = seat
        if marks[t]:
            reassign(g, t, owner)
        marks[t] = 0
    for seat in range(match.seats):  # a seat that is in the game has some territory
        index = now.unseen_count - 1
        while _is_in(g, seat) and now.held[seat] == 0 and index >= 0:
            if now.held[now.owner[now.unseen[index]]] > 1:
                reassign(g, now.unseen[index], seat)
            index -= 1


@deferred
def imagine(g: PlannerView) -> None:
    """Fill in the hidden territories. Neutrals are as they started, and a rival has units as the seat does."""
    match, now, s = g.match, g.now, g.scratch
    if not now.sees_owners:
        _guess_owners(g)
    for seat in range(match.seats):
        s.pieces[seat] = s.left[seat] = 0
    for t in range(match.size):
        s.pieces[now.owner[t]] += now.total[t]
    for index in range(now.unseen_count):
        s.left[now.owner[now.unseen[index]]] += 1
    held, expected = max(1, now.held[to_move(g)]), s.weights.unseen * s.pieces[to_move(g)]
    for index in range(now.unseen_count):
        t = now.unseen[index]
        owner, units = now.owner[t], match.first_units[t, 0]
        if owner < NOBODY:
            missing = int(expected * min(1.0, now.held[owner] / held)) - s.pieces[owner]
            units = min(match.cap[t], max(1, missing // s.left[owner]))
            s.pieces[owner], s.left[owner] = s.pieces[owner] + units, s.left[owner] - 1
        now.units[owner, t, 0] = now.total[t] = units
    for seat in range(match.seats if match.movement == MARKER and now.round > 0 else 0):
        if now.marker[seat] == NOWHERE:
            now.marker[seat] = largest(g, seat)
