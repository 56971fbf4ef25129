"""The order of a game: which phase follows which, and which seat is next."""

from __future__ import annotations

from exactrisk.play.compiled.holdings import can_buy, review
from exactrisk.play.compiled.income import capture, collect, has_set, put_away
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import CONQUEST, MARKER, NO_FORTIFYING, UNDEALT, Game
from exactrisk.play.compiled.legal import first_placeable, has_room, largest, next_starter
from exactrisk.play.compiled.territories import finish, judge, rank, referee
from exactrisk.play.compiled.units import clear
from exactrisk.play.moves import NOWHERE, Phase


@inlined
def _needs_a_move(g: Game) -> bool:
    """Whether the phase has anything to decide. In set-up it also passes over seats that cannot place."""
    match, now = g.match, g.now
    seat, phase, count = now.seat, now.phase, 0
    if phase == Phase.ATTACK or phase == Phase.OCCUPY:
        return True
    if phase == Phase.CASH:
        return bool((now.hand[seat] >= now.terms.hand_limit or not now.mid_turn) and has_set(g))
    if phase == Phase.PLACE:
        return first_placeable(g) != NOWHERE or (match.power_count > 0 and can_buy(g))
    if phase == Phase.FORTIFY:
        return bool(now.terms.fortify != NO_FORTIFYING)
    if phase == Phase.DRAW:
        for each in range(match.seats):
            count += now.hand[each]
        return bool(now.conquered and match.may_cash[seat] and now.terms.has_cards and count < match.size + 2)
    if phase == Phase.SPREAD:
        while count < match.seats:
            if now.spare[now.seat] > 0 and has_room(g, now.seat, next_starter(g, now.seat)):
                return True
            now.seat, count = (now.seat + 1) % match.seats, count + 1
        return False
    if phase == Phase.DRAFT:
        return bool(now.owned[UNDEALT] > 0)
    if phase == Phase.CAPITAL:
        return bool(match.by_capitals and now.capital[seat] == NOWHERE)
    return bool(phase != Phase.BATTLE or now.march_count > 0)


@kernel
def _end_round(g: Game) -> None:
    """Score the round, and end the game if it was the last."""
    match, now = g.match, g.now
    best, teams = (-1, 0, 0), 0
    for seat in range(match.seats if match.has_points else 0):
        for territory in range(match.size):
            now.scores[seat] += match.scores[territory] * now.holds[seat, territory]
    for seat in range(match.seats):
        score = rank(g, ~match.rivals[seat])
        if score >= best:
            best, teams = score, (teams if score == best else 0) | 1 << match.team[seat]
    if now.round == match.round_limit or best[1] >= match.points_to_win:
        finish(g, teams)


@inlined
def _begin_turn(g: Game, seat: int) -> None:
    match, now = g.match, g.now
    now.seat, now.phase, now.conquered, now.bonus_used = seat, Phase.CASH.value, False, False
    now.fortified = now.regrouped = 0
    for territory in range(match.size if match.movement != CONQUEST or match.entrenches else 0):
        clear(now.moved[territory])
        now.fought[territory] = now.taken[territory] = False
    if match.changes:
        review(g)
    if match.captors:
        capture(g)
        referee(g)
        if match.changes:
            review(g)
    if now.phase != Phase.OVER:
        collect(g)
        if match.changes:
            review(g)
        if match.has_goals and (now.round == 1 or match.mission_count or match.counts_units):
            judge(g)  # at any other time, the referee has seen every change that could meet a goal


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
            continue
        if now.round == match.round_limit or (match.has_points and now.round > 0):
            _end_round(g)
        if now.phase == Phase.OVER:
            return
        seat, now.round = 0, now.round + 1
    _begin_turn(g, seat)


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
            put_away(g)
            now.mid_turn = False
            now.phase = Phase.ATTACK.value if g.match.movement == CONQUEST else Phase.MARCH.value
        elif phase == Phase.ATTACK or phase == Phase.BATTLE:
            now.phase = Phase.FORTIFY.value
        else:
            now.phase = phase + 1
            if now.round == 0:  # each phase of set-up starts with the first seat
                now.seat = 0
