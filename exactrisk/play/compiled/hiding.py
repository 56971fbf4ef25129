"""Fog, which is drawn over the position while a bot is asked, and lifted afterwards."""

from __future__ import annotations

from exactrisk.play.compiled.holdings import powers_of, terms_of
from exactrisk.play.compiled.kernels import deferred, kernel
from exactrisk.play.compiled.layout import LIGHT_FOG, NO_FOG, NOBODY, Game
from exactrisk.play.compiled.legal import to_move
from exactrisk.play.compiled.territories import reassign, set_holder
from exactrisk.play.compiled.units import copy, size
from exactrisk.play.moves import NOWHERE, Phase


@kernel
def _look(g: Game, me: int) -> None:
    """Mark what a seat sees: its side's land, what that and its side's powers show, and where it fights."""
    match, now, seen = g.match, g.now, g.scratch.seen
    for t in range(match.size):
        seen[t] = False
    for t in range(match.size):
        if not match.rivals[me] >> now.owner[t] & 1:
            seen[t] = True
            for index in range(match.first_sight[t], match.first_sight[t + 1]):
                seen[match.sights[index]] = True
    for index in range(match.opening_count):
        each = match.openings[index]
        for seat in range(match.seats if each.views else 0):
            if each.power & now.powers[seat] and now.holds[seat, each.arc.source]:
                seen[each.arc.target] |= not match.rivals[me] >> seat & 1
    for index in range(now.march_count):
        seen[now.marches[index].target] = True


@kernel
def _shift(g: Game, seat: int, t: int, hiding: bool) -> None:
    """Move a seat's units on a territory out of the position, or back."""
    shown, kept = g.now.units[seat, t], g.hidden.units[seat, t]
    if hiding:
        copy(g, kept, shown)
    for kind in range(g.match.kinds):
        shown[kind] = 0 if hiding else kept[kind]
    g.now.total[t] += -size(g, kept) if hiding else size(g, kept)


@deferred
def draw_fog(g: Game) -> None:
    """Leave only what the seat to move can see. A draft is made in the open."""
    match, now, hidden, me = g.match, g.now, g.hidden, to_move(g)
    fog = terms_of(g, me).fog
    if fog == NO_FOG or now.phase == Phase.DRAFT:
        return
    _look(g, me)
    now.sees_owners = fog == LIGHT_FOG
    for t in range(match.size):
        if not g.scratch.seen[t]:
            now.unseen[now.unseen_count], hidden.owner[t], hidden.guests[t] = t, now.owner[t], 0
            now.unseen_count += 1
            _shift(g, now.owner[t], t, True)
            for guest in range(match.seats if now.total[t] > 0 else 0):
                if now.holds[guest, t] and guest != now.owner[t]:
                    hidden.guests[t] |= 1 << guest
                    _shift(g, guest, t, True)
                    set_holder(g, guest, t, -1)
            if not now.sees_owners:
                reassign(g, t, NOBODY)
    for seat in range(match.seats if now.unseen_count > 0 else 0):
        hidden.markers[seat], hidden.powers[seat] = now.marker[seat], now.powers[seat]
        if now.marker[seat] != NOWHERE and not (now.sees_owners or g.scratch.seen[now.marker[seat]]):
            now.marker[seat] = NOWHERE
        if match.rivals[me] >> seat & 1:  # a rival's powers would tell what it holds
            now.powers[seat] = powers_of(g, seat)


@deferred
def lift_fog(g: Game) -> None:
    """Put back all that was hidden, in place of whatever the bot has imagined there."""
    match, now, hidden = g.match, g.now, g.hidden
    for seat in range(match.seats):
        now.marker[seat], now.powers[seat] = hidden.markers[seat], hidden.powers[seat]
    for index in range(now.unseen_count):
        t = now.unseen[index]
        now.units[now.owner[t], t, 0] = now.total[t] = 0
        reassign(g, t, hidden.owner[t])
        _shift(g, now.owner[t], t, False)
        for guest in range(match.seats if hidden.guests[t] else 0):
            if hidden.guests[t] >> guest & 1:
                _shift(g, guest, t, False)
                set_holder(g, guest, t, 1)
    now.unseen_count = 0
