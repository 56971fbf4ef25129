"""Everything that changes during a whole game."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from exactrisk.base.result import Result
from exactrisk.play.moves import Counts, Phase, plus

if TYPE_CHECKING:
    from exactrisk.play.match import Match

_CHANGEABLE = list, dict


@dataclass
class Position:
    """A moment in a match. The engine changes it in place, so `copy` it to keep one."""

    owners: list[int]
    units: list[Counts]  # the owner's alone
    spare: list[int]  # each seat's starting units that are yet to be placed
    hands: list[tuple[int, ...]]  # each sorted
    markers: list[int]
    rolls: list[int]  # each seat's recruiting rolls since its marker moved
    capitals: list[int]
    powers: list[int]  # a bit for each that a seat has
    bought: list[int]  # and for each that it has paid for
    saved: list[int]  # points
    scores: list[int]
    missions: list[int]  # NOWHERE for a seat that has none, or none left
    killers: list[int]  # the seat in whose turn each was put out, where missions ask
    spent: list[tuple[int, int]]  # a bit for each showdown card that is used up, in attack and in defence
    in_hand: Counts  # units to place, of fixed kinds
    points: int = 0  # to spend on any kinds, counted as `Match.costs` are
    seat: int = 0  # whose turn it is
    round: int = 0
    phase: Phase = Phase.DRAFT
    guests: dict[tuple[int, int], Counts] = field(default_factory=dict)  # by territory and visiting ally
    discards: frozenset[int] = frozenset()
    cashed: int = 0  # sets, by all seats
    shares: tuple[Fraction, ...] | None = None  # of the win, once the game is over
    unseen: frozenset[int] = frozenset()  # in a view through fog, the living seats that are out of sight

    # These last for one turn at most.
    conquered: bool = False
    bonus_used: bool = False
    fortified: int = 0  # moves, where their number is limited
    taken: frozenset[int] = frozenset()  # territories, where they might not attack
    mid_turn: bool = False  # a rival's cards are being cashed, and the attacks will go on
    pending: tuple[int, int, int] | None = None  # a conquest: source, target, and the fewest to move in
    moved: dict[int, Counts] = field(default_factory=dict)  # pieces that have had their step
    marches: list[tuple[int, int, Counts]] = field(default_factory=list)  # source, target, attackers
    fought: frozenset[int] = frozenset()  # the targets at which a round has been rolled
    fleeing: tuple[int, Counts, int] | None = None  # a beaten defender, its survivors, and what it lost
    regrouped: int = field(default=0, compare=False)  # the other fortifying moves, which no rule asks about

    @property
    def to_move(self) -> int:
        """The seat that decides next. It is the one whose turn it is, unless a beaten army needs a refuge."""
        return self.fleeing[0] if self.fleeing else self.seat

    def holds(self, seat: int, territory: int) -> bool:
        """Whether a seat owns a territory, or shares it with the ally that does."""
        return self.owners[territory] == seat or (territory, seat) in self.guests

    def held(self, seat: int) -> list[int]:
        """The territories that a seat holds, in the board's order."""
        own = [territory for territory, owner in enumerate(self.owners) if owner == seat]
        return sorted(own + [at for at, guest in self.guests if guest == seat]) if self.guests else own

    def stack(self, seat: int, territory: int) -> Counts:
        """A seat's own units on a territory."""
        if self.owners[territory] == seat:
            return self.units[territory]
        return self.guests.get((territory, seat), (0,) * len(self.in_hand))

    def garrison(self, territory: int) -> Counts:
        """All the units that defend a territory."""
        if not self.guests:
            return self.units[territory]
        guests = [units for (at, _), units in self.guests.items() if at == territory]
        return tuple(map(sum, zip(self.units[territory], *guests, strict=True)))

    def attackers(self) -> dict[int, Counts]:
        """The pieces that have marched into each defended territory, and have yet to finish their battle."""
        found: dict[int, Counts] = {}
        for _, target, units in self.marches:
            found[target] = plus(found[target], units) if target in found else units
        return found

    def is_alive(self, seat: int) -> bool:
        """Whether a seat is still in the game."""
        marching = seat == self.seat and bool(self.marches)
        return (
            seat in self.owners
            or marching
            or seat in self.unseen
            or any(guest == seat for _, guest in self.guests)
        )

    def copy(self) -> Position:
        """A position that later moves in this one do not change."""
        values: list[Any] = [v.copy() if isinstance(v, _CHANGEABLE) else v for v in vars(self).values()]
        return Position(*values)

    def key(self) -> tuple[Hashable, ...]:
        """A value that is equal for equal positions, and can be the key of a dictionary."""
        return tuple(
            tuple(v) if isinstance(v, list) else frozenset(v.items()) if isinstance(v, dict) else v
            for v in _compared(self)
        )


_compared = attrgetter(*(each.name for each in fields(Position) if each.compare))


class Resumable(Result):
    """The start of a turn in some game, by name. `simulate` takes one in place of a board."""

    def in_play(self) -> tuple[Match, Position]:
        """The same moment in the general engine."""
        raise NotImplementedError
