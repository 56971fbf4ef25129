"""Units that arrive and leave, territories that change hands, and the seats that lose or win by it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction

from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, NOWHERE, Counts, Phase, minus, plus
from exactrisk.play.plain.holdings import has_won
from exactrisk.play.position import Position


def room(match: Match, now: Position, territory: int) -> int:
    """How many more units a territory can hold."""
    return match.caps[territory] - sum(now.garrison(territory))


def put(match: Match, now: Position, seat: int, territory: int, units: Counts) -> None:
    """Set a seat's units on a territory that it holds or that an ally owns."""
    if now.owners[territory] != seat:
        now.guests[territory, seat] = units
        if not any(units):
            del now.guests[territory, seat]
    elif any(units) or match.turn.keep_empty:
        now.units[territory] = units
    else:
        heir = min((guest for at, guest in now.guests if at == territory), default=NEUTRAL)
        now.owners[territory], now.units[territory] = heir, now.guests.pop((territory, heir), units)


def add(match: Match, now: Position, seat: int, territory: int, units: Counts) -> None:
    """Add to a seat's units. Those above the cap are lost, the least valuable first."""
    fitting = match.strongest(units, room(match, now, territory))
    put(match, now, seat, territory, plus(now.stack(seat, territory), fitting))


def remove(match: Match, now: Position, seat: int, territory: int, units: Counts) -> None:
    """Take some of a seat's units off a territory."""
    put(match, now, seat, territory, minus(now.stack(seat, territory), units))


def hand_over(now: Position, territory: int, owner: int, units: Counts) -> None:
    """Give a territory a new owner, in place of all who were there."""
    now.owners[territory], now.units[territory] = owner, units
    now.guests = {key: stack for key, stack in now.guests.items() if key[0] != territory}


def largest(now: Position, seat: int) -> int:
    """The territory with a seat's largest stack. Ties go to the first."""
    return max(now.held(seat), key=lambda territory: sum(now.stack(seat, territory)), default=NOWHERE)


def living(match: Match, now: Position) -> list[int]:
    """The seats that are still in the game."""
    return [seat for seat in range(len(match.seats)) if now.is_alive(seat)]


def standing(now: Position, seats: Collection[int]) -> tuple[int, int]:
    """The territories and the units that some seats have between them."""
    held = {territory for seat in seats for territory in now.held(seat)}
    return len(held), sum(sum(now.stack(seat, territory)) for seat in seats for territory in held)


def rank(now: Position, seats: Collection[int]) -> tuple[int, ...]:
    """What puts some seats ahead of others: being in the game, then points, then territories, then units."""
    return any(map(now.is_alive, seats)), sum(now.scores[seat] for seat in seats), *standing(now, seats)


def leader(match: Match, now: Position) -> int:
    """The seat that is ahead. Ties go to the earliest."""
    return max(range(len(match.seats)), key=lambda seat: rank(now, [seat]))


def finish(match: Match, now: Position, teams: Collection[int]) -> None:
    """End the game. The teams share the win, and each splits its part among its seats."""
    now.phase = Phase.OVER
    now.shares = tuple(Fraction(team in teams, len(teams) * match.team.count(team)) for team in match.team)


def judge(match: Match, now: Position) -> None:
    """End the game if the seat whose turn it is has met a goal or its mission."""
    if (match.goals or match.missions) and now.round and not now.shares and has_won(match, now):
        finish(match, now, {match.team[now.seat]})


def note_taken(match: Match, now: Position, territory: int) -> None:
    """Remember that a territory was taken in this turn, where that can matter."""
    if match.entrenches:
        now.taken |= {territory}


@contextmanager
def refereed(match: Match, now: Position) -> Iterator[None]:
    """After the changes made inside, seats with nothing left are out, and the game may be won."""
    before, owners = living(match, now), list(now.owners)
    yield
    after = living(match, now)
    if (owners, before) == (now.owners, after):
        return
    for seat in set(before) - set(after):
        now.killers[seat] = now.seat if match.missions else NOWHERE
        cards, now.hands[seat] = now.hands[seat], ()
        if now.seat in after and match.may_cash[now.seat]:
            now.hands[now.seat] = tuple(sorted(now.hands[now.seat] + cards))
        else:
            now.discards |= set(cards)
    for seat, marker in enumerate(now.markers):
        if marker != NOWHERE and not now.holds(seat, marker) and not (now.fleeing and seat == now.to_move):
            now.markers[seat] = largest(now, seat)
    teams = {match.team[seat] for seat in after}
    # A single turn goes on among the neutrals.
    if len(teams) < (1 if match.opening.setup == "written" else 2):
        finish(match, now, teams or {match.team[seat] for seat in before})
    else:
        judge(match, now)
