"""The order of a game: which phase follows which, and which seat is next."""

from __future__ import annotations

from exactrisk.play.cards import MUST_CASH
from exactrisk.play.compiled.income import capture, collect, has_set
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import CONQUEST, MARKER, NO_FORTIFYING, UNDEALT, Game
from exactrisk.play.compiled.legal import largest, placeable
from exactrisk.play.compiled.territories import finish, referee, standing
from exactrisk.play.compiled.units import clear
from exactrisk.play.moves import NOWHERE, Phase


@kernel
def _has_room(g: Game, seat: int) -> bool:
    for territory in range(g.match.size):  # numba cannot compile `any` of a generator
        if g.now.holds[seat, territory] and g.now.total[territory] < g.match.cap[territory]:
            return True
    return False


@inlined
def _needs_a_move(g: Game) -> bool:
    """Whether the phase has anything to decide. In set-up it also passes over seats that cannot place."""
    match, now = g.match, g.now
    seat, phase, count = now.seat, now.phase, 0
    if phase == Phase.ATTACK or phase == Phase.OCCUPY:
        return True
    if phase == Phase.CASH:
        return bool(now.hand[seat] >= MUST_CASH) if now.mid_turn else has_set(g)
    if phase == Phase.PLACE:
        for kind in range(match.kinds):
            count += placeable(g, kind)
        return count > 0 and _has_room(g, seat)
    if phase == Phase.FORTIFY:
        return bool(match.fortify != NO_FORTIFYING)
    if phase == Phase.DRAW:
        for each in range(match.seats):
            count += now.hand[each]
        return bool(now.conquered and match.may_cash[seat] and count < match.size + 2)
    if phase == Phase.SPREAD:
        while count < match.seats and not (now.spare[now.seat] > 0 and _has_room(g, now.seat)):
            now.seat, count = (now.seat + 1) % match.seats, count + 1
        return bool(count < match.seats)
    if phase == Phase.DRAFT:
        return bool(now.owned[UNDEALT] > 0)
    if phase == Phase.CAPITAL:
        return bool(match.by_capitals and now.capital[seat] == NOWHERE)
    return bool(phase != Phase.BATTLE or now.march_count > 0)


@kernel
def _end_at_limit(g: Game) -> None:
    best, teams = -1, 0
    for team in range(g.match.seats):
        members = 0
        for seat in range(g.match.seats):
            if g.match.team[seat] == team:
                members |= 1 << seat
        score = standing(g, members)
        if members and score >= best:
            best, teams = score, (teams if score == best else 0) | 1 << team
    finish(g, teams)


@kernel
def _next_turn(g: Game) -> None:
    match, now = g.match, g.now
    if now.round == 0:
        for seat in range(match.seats):
            now.spare[seat], now.alive[seat], home = 0, now.held[seat] > 0, match.home[seat]
            if match.movement == MARKER:
                now.marker[seat] = home if home != NOWHERE and now.holds[seat, home] else largest(g, seat)
        now.seat, now.changed = match.seats, False
    seat = now.seat + 1
    while seat >= match.seats or not now.alive[seat]:
        if seat < match.seats:
            seat += 1
        elif now.round == match.round_limit:
            _end_at_limit(g)
            return
        else:
            seat, now.round = 0, now.round + 1
    now.seat, now.phase, now.conquered, now.bonus_used = seat, Phase.CASH.value, False, False
    if match.movement != CONQUEST:
        for territory in range(match.size):
            clear(now.moved[territory])
            now.fought[territory] = False
    if match.captors:
        capture(g)
        referee(g)
    if now.phase != Phase.OVER:
        collect(g)


@kernel
def settle(g: Game, leaving: bool) -> None:
    """Pass over all that needs no decision, after `leaving` the present phase, until a seat has a move to make."""
    now = g.now
    while now.phase != Phase.OVER:
        phase, out = now.phase, now.round > 0 and not now.alive[now.seat]
        if not (leaving or out) and _needs_a_move(g):
            return
        leaving = False
        if out or phase == Phase.DRAW or phase == Phase.CAPITAL:
            _next_turn(g)
        elif phase == Phase.PLACE:
            clear(now.in_hand)
            now.points, now.mid_turn = 0, False
            now.phase = Phase.ATTACK.value if g.match.movement == CONQUEST else Phase.MARCH.value
        elif phase == Phase.ATTACK or phase == Phase.BATTLE:
            now.phase = Phase.FORTIFY.value
        else:
            now.phase = phase + 1
            if now.round == 0:  # each phase of set-up starts with the first seat
                now.seat = 0
