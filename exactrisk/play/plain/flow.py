"""The order of a game: which phase follows which, and which seat is next."""

from __future__ import annotations

from exactrisk.play import cards
from exactrisk.play.match import Match
from exactrisk.play.moves import FREE, NOWHERE, Phase
from exactrisk.play.plain import income, territories
from exactrisk.play.position import Position

_AFTER = {
    Phase.CASH: Phase.PLACE,
    Phase.ATTACK: Phase.FORTIFY,
    Phase.MARCH: Phase.BATTLE,
    Phase.BATTLE: Phase.FORTIFY,
    Phase.FORTIFY: Phase.DRAW,
}


def _has_room(match: Match, now: Position, seat: int) -> bool:
    return any(territories.room(match, now, territory) > 0 for territory in now.held(seat))


def _can_spread(match: Match, now: Position, seat: int) -> bool:
    return now.spare[seat] > 0 and _has_room(match, now, seat)


def _needs_a_move(match: Match, now: Position) -> bool:
    seat = now.seat
    match now.phase:
        case Phase.DRAFT:
            return FREE in now.owners
        case Phase.SPREAD:
            return any(_can_spread(match, now, each) for each in range(len(match.seats)))
        case Phase.CAPITAL:
            return match.turn.victory == "capitals" and now.capitals[seat] == NOWHERE
        case Phase.CASH:
            hand = now.hands[seat]
            return len(hand) >= cards.MUST_CASH if now.mid_turn else bool(cards.sets(hand, len(match.names)))
        case Phase.PLACE:
            return any(income.placeable(match, now)) and _has_room(match, now, seat)
        case Phase.BATTLE:
            return bool(now.marches)
        case Phase.FORTIFY:
            return match.turn.fortify != "none"
        case Phase.DRAW:
            return now.conquered and match.may_cash[seat] and bool(income.deck(match, now))
    return True


def leave_phase(match: Match, now: Position) -> None:
    """Go on to the next phase, which may be the first of the next seat's turn."""
    if now.phase in (Phase.DRAFT, Phase.SPREAD):
        now.phase, now.seat = Phase(now.phase + 1), 0
    elif now.phase == Phase.CAPITAL:
        _first_turn(match, now)
    elif now.phase == Phase.PLACE:
        now.in_hand, now.points, now.mid_turn = match.nobody, 0, False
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


def _next_turn(match: Match, now: Position) -> None:
    living = territories.living(match, now)
    later = [seat for seat in living if seat > now.seat]
    if not later and now.round == match.turn.round_limit:
        scores = {team: territories.standing(now, territories.members(match, team)) for team in match.team}
        territories.finish(
            match, now, [team for team, score in scores.items() if score == max(scores.values())]
        )
    else:
        if not later:
            now.round += 1
        begin_turn(match, now, (later or living)[0])


def begin_turn(match: Match, now: Position, seat: int) -> None:
    """Start a seat's turn: its captures, its factories and its income."""
    now.seat, now.phase = seat, Phase.CASH
    now.conquered = now.bonus_used = False
    now.moved, now.fought = {}, frozenset()
    with territories.refereed(match, now):
        income.capture(match, now)
    if now.shares is None:
        income.collect(match, now)
