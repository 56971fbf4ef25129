"""A position as the seat to move sees it: without its rivals' cards and missions, and without what fog covers."""

from __future__ import annotations

from itertools import filterfalse, islice

from exactrisk.play import cards
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, NOWHERE, Phase
from exactrisk.play.plain import holdings, territories
from exactrisk.play.position import Position


def fog(match: Match, now: Position, viewer: int | None = None) -> str:
    """The fog for a seat, which by default is the one to move. A draft is made in the open."""
    viewer = now.to_move if viewer is None else viewer
    return "none" if now.phase == Phase.DRAFT else holdings.terms(match, now, viewer).turn.fog


def out_of_sight(match: Match, now: Position, viewer: int | None = None) -> frozenset[int]:
    """The territories whose units that seat cannot see. It sees what its allies do, and where it fights."""
    viewer = now.to_move if viewer is None else viewer
    if not match.sight or fog(match, now, viewer) == "none":
        return frozenset()
    seen = {target for _, target, _ in now.marches if viewer in (now.to_move, now.seat)}
    for seat in holdings.members(match, match.team[viewer]):
        held, sight = now.held(seat), match.ways_for(now.powers[seat]).sight
        seen.update(held, *(sight[t] for t in held))
    return frozenset(range(len(now.owners))) - seen


def _cover(match: Match, now: Position, hidden: frozenset[int]) -> None:
    """Make each hidden territory empty, and under medium fog neutral too."""
    living, shows_owners = territories.living(match, now), fog(match, now) == "light"
    for t in hidden:
        now.owners[t], now.units[t] = now.owners[t] if shows_owners else NEUTRAL, match.nobody
    now.guests = {key: units for key, units in now.guests.items() if key[0] not in hidden}
    now.markers = [NOWHERE if t in hidden and not shows_owners else t for t in now.markers]
    now.unseen |= {seat for seat in living if not now.is_alive(seat)}
    for seat in range(len(match.seats)):  # a rival's powers would tell what it holds
        if not match.are_allies(now.to_move, seat):
            now.powers[seat] = holdings.powers_of(match, now, seat)


def as_seen(match: Match, now: Position) -> Position:
    """A copy with nothing that the seat to move may not know. Each rival's cards are swapped for as many others."""
    seen, me = now.copy(), now.to_move
    known = now.discards.union(now.hands[me])
    unseen = filterfalse(known.__contains__, range(len(match.names) + cards.WILDS))
    for seat, hand in enumerate(now.hands):
        if seat != me:
            seen.hands[seat], seen.missions[seat] = tuple(islice(unseen, len(hand))), NOWHERE
    if hidden := out_of_sight(match, now):
        _cover(match, seen, hidden)
    return seen
