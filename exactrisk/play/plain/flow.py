"""The order of a game: which phase follows which, and which seat is next."""

from __future__ import annotations

import math

from exactrisk.play.match import Match
from exactrisk.play.moves import FREE, NOWHERE, Phase
from exactrisk.play.plain import holdings, income, territories
from exactrisk.play.position import Position

_AFTER = {
    Phase.CASH: Phase.PLACE,
    Phase.ATTACK: Phase.FORTIFY,
    Phase.MARCH: Phase.BATTLE,
    Phase.BATTLE: Phase.FORTIFY,
    Phase.FORTIFY: Phase.DRAW,
}


def can_place(match: Match, now: Position) -> bool:
    """Whether the seat has a new unit, and room for it."""
    rooms = (territories.room(match, now, territory) > 0 for territory in now.held(now.seat))
    return any(income.placeable(match, now)) and any(rooms)


def _can_spread(match: Match, now: Position, seat: int) -> bool:
    unit = income.next_starter(match, now, seat)
    rooms = (territories.room(match, now, t) > 0 and any(match.admitted(unit, t)) for t in now.held(seat))
    return now.spare[seat] > 0 and any(rooms)


def _needs_a_move(match: Match, now: Position) -> bool:
    seat = now.seat
    match now.phase:
        case Phase.DRAFT:
            return FREE in now.owners
        case Phase.SPREAD:
            return any(_can_spread(match, now, each) for each in range(len(match.seats)))
        case Phase.CAPITAL:
            return match.by_capitals and now.capitals[seat] == NOWHERE
        case Phase.CASH:
            return income.must_cash(match, now) if now.mid_turn else bool(income.sets(match, now))
        case Phase.PLACE:
            return can_place(match, now) or bool(income.buyable(match, now))
        case Phase.BATTLE:
            return bool(now.marches)
        case Phase.FORTIFY:
            return holdings.terms(match, now).turn.fortify != "none"
        case Phase.DRAW:
            earns = now.conquered and match.may_cash[seat] and holdings.terms(match, now).turn.cards != "none"
            return earns and bool(income.deck(match, now))
    return True


def leave_phase(match: Match, now: Position) -> None:
    """Go on to the next phase, which may be the first of the next seat's turn."""
    if now.phase in (Phase.DRAFT, Phase.SPREAD):
        now.phase, now.seat = Phase(now.phase + 1), 0
    elif now.phase == Phase.CAPITAL:
        _first_turn(match, now)
    elif now.phase == Phase.PLACE:
        income.put_away(match, now)
        now.mid_turn = False
        now.phase = Phase.ATTACK if match.turn.movement == "conquest" else Phase.MARCH
    elif now.phase == Phase.DRAW:
        _next_turn(match, now)
    else:
        now.phase = _AFTER[now.phase]


def settle(match: Match, now: Position) -> None:
    """Pass over all that needs no decision, until a seat has a move to make or the game is over."""
    while now.phase != Phase.OVER:
        if now.round and not now.is_alive(now.seat):
            _next_turn(match, now)
        elif not _needs_a_move(match, now):
            leave_phase(match, now)
        elif now.phase == Phase.SPREAD and not _can_spread(match, now, now.seat):
            now.seat = (now.seat + 1) % len(match.seats)
        else:
            return


def _first_turn(match: Match, now: Position) -> None:
    if match.turn.movement == "marker":
        now.markers = [
            home if home != NOWHERE and now.holds(seat, home) else territories.largest(now, seat)
            for seat, home in enumerate(match.homes)
        ]
    now.round, now.spare = 1, [0] * len(match.seats)
    begin_turn(match, now, territories.living(match, now)[0])


def _end_round(match: Match, now: Position) -> None:
    """Score the round, and end the game if it was the last."""
    holdings.score(match, now)
    if (is_last := now.round == match.turn.round_limit) or match.points:
        ranks = {team: territories.rank(now, holdings.members(match, team)) for team in match.team}
        _, points, *_ = best = max(ranks.values())
        if is_last or points >= (match.points_to_win or math.inf):
            territories.finish(match, now, [team for team, rank in ranks.items() if rank == best])


def _next_turn(match: Match, now: Position) -> None:
    living = territories.living(match, now)
    if not (later := [seat for seat in living if seat > now.seat]):
        _end_round(match, now)
    if not now.shares:
        now.round += not later
        begin_turn(match, now, (later or living)[0])


def begin_turn(match: Match, now: Position, seat: int) -> None:
    """Start a seat's turn: its captures, its factories and its income."""
    now.seat, now.phase = seat, Phase.CASH
    now.conquered, now.bonus_used, now.regrouped = False, False, 0
    now.moved, now.fought, now.taken, now.fortified = {}, frozenset(), frozenset(), 0
    holdings.review(match, now)
    with territories.refereed(match, now):
        income.capture(match, now)
    holdings.review(match, now)
    if now.shares is None:
        income.collect(match, now)
        holdings.review(match, now)
        territories.judge(match, now)
