"""Taking a game up from a position that a user has built, in place of a deal."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from exactrisk.base.chance import Number
from exactrisk.base.display import in_words
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.play.match import Match
from exactrisk.play.moves import END, NEUTRAL, Phase
from exactrisk.play.plain import engine, flow
from exactrisk.play.position import Position, Resumable
from exactrisk.play.setting_up import refuse_unconnected, set_up
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.strategy import Strategy

Armies = Mapping[tuple[str, str], Army]  # by the names of a seat and a territory


def _placed(match: Match, armies: Armies) -> Position:
    now = engine.empty(match)
    for (name, territory), army in armies.items():
        seat, at = match.seats.index(name), match.numbers[territory]
        if now.owners[at] == NEUTRAL:
            now.owners[at], now.units[at] = seat, match.counts(army)
        else:
            now.guests[at, seat] = match.counts(army)
    now.round = 1
    return now


def resumed(match: Match, armies: Armies) -> Position:
    """The position with these armies, as the first seat's turn begins."""
    now = _placed(match, armies)
    flow.begin_turn(match, now, 0)
    flow.settle(match, now)
    return now


def alone(board: BoardLike, rules: Rules, armies: Mapping[str, Army]) -> tuple[Match, Position]:
    """One seat's armies and no others, for a question about a single step of its turn."""
    # The board is taken as it is given, and units of every kind may be anywhere on it.
    rules = rules.adjusted(powers="none", purchases="all")
    units = tuple(replace(unit, raised_in=(), cannot_enter=()) for unit in rules.units)
    match = set_up(board, replace(rules, strategy=Strategy(), units=units), resumed=True)
    return match, _placed(match, {(match.seats[0], name): army for name, army in armies.items()})


def skip(match: Match, now: Position, *phases: Phase) -> None:
    """Do nothing in these phases."""
    while now.phase in phases:
        engine.apply(match, now, END)


@dataclass(frozen=True, eq=False, repr=False)
class NamedPosition(Resumable):
    """The start of a turn, read by name. `match` and `now` are the engine's, and must not be changed."""

    board: Board
    rules: Rules
    match: Match
    now: Position

    @property
    def to_move(self) -> str:
        """Whose turn it is."""
        return self.match.seats[self.now.seat]

    @cached_property
    def armies(self) -> Armies:
        """The units that each player has on each of its territories."""
        match, now = self.match, self.now
        found = {
            (name, match.names[at]): match.army(now.stack(seat, at))
            for seat, name in enumerate(match.seats)
            for at in now.held(seat)
        }
        return dict(sorted(found.items()))

    @property
    def winners(self) -> list[str]:
        """The players who share the win, once the game is over."""
        return [self.match.seats[seat] for seat, share in enumerate(self.now.shares or ()) if share]

    def refuse_if_over(self) -> None:
        """Refuse to play on in a game that has ended."""
        if self.winners:
            raise ExactRiskError(
                f"The game is over, and was won by {in_words(self.winners)}.", "Start from another position."
            )

    def _next_turns(self, endings: Iterable[tuple[Position, Number]]) -> dict[Self, Number]:
        """The start of the next turn after each of these, in which all the battles have been fought."""
        found = []
        for now, chance in endings:
            skip(self.match, now, Phase.FORTIFY, Phase.DRAW)
            found.append((replace(self, now=now), chance))
        return dict(Weights.of(found))

    def in_play(self) -> tuple[Match, Position]:
        self.refuse_if_over()
        refuse_unconnected(self.match.board, self.match)
        return self.match, replace(self.now.copy(), round=self._round)  # bots count their rounds from here

    @property
    def _round(self) -> int:
        """How long the game has taken does not matter, unless a rule depends on the round."""
        return self.now.round if any(first > 1 for _, first in self.match.terms) else 1

    @property
    def _record(self) -> Hashable:
        """What earlier turns have left, apart from the board."""
        now = self.now
        return self._round, *now.scores, *now.saved, *now.bought, *now.spent

    @property
    def _key(self) -> Hashable:
        """What tells positions apart under the same rules."""
        return self.match.seats, self.to_move, tuple(self.armies.items()), self._record

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NamedPosition):
            return NotImplemented
        return (self._key, self.board, self.rules) == (other._key, other.board, other.rules)
