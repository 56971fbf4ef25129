"""Seats that are played in Python: the position is copied out of the record for them, and their move into it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeAlias

import numpy as np

from exactrisk.play import cards
from exactrisk.play.compiled.layout import DISCARDED, KINDS, NOBODY, OWNERS, UNDEALT, Game
from exactrisk.play.compiled.records import fields_of
from exactrisk.play.match import Match
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE, Action, Counts, Ending, Move, Phase
from exactrisk.play.plain import engine
from exactrisk.play.position import Position

_OWNERS = np.array([{NOBODY: NEUTRAL, UNDEALT: FREE}.get(owner, owner) for owner in range(OWNERS)])
_NUMBERS = [
    *("seat", "round", "phase", "cashed", "points", "conquered", "bonus_used", "mid_turn", "march_count"),
    *("fugitive", "fortified", "regrouped", "pending_source", "pending_target", "pending_least"),
]
# What asks one game's bots for a move, and the dice for the battles that Python fights.
Seated: TypeAlias = tuple[Callable[[Position], Sequence[Move]], Random]


def _groups(rows: Any) -> list[Counts]:
    return list(zip(*rows.T.tolist(), strict=True))


class Reader:
    """The opposite of `load_position`. It finds the record's fields once, since that is most of the cost."""

    def __init__(self, g: Game, match: Match) -> None:
        now, size, seats, kinds = g.now, len(match.names), len(match.seats), len(match.kinds)
        self._match, self._now, self._places = match, now, np.arange(size)
        self._numbers = fields_of(now, _NUMBERS)
        self._owner, self._units = now.owner[:size], now.units[:, :size, :kinds]
        self._holder, self._in_hand = g.hidden.holder[: size + cards.WILDS], now.in_hand[:kinds]
        by_seat = {"markers": now.marker, "capitals": now.capital, "missions": g.hidden.missions}
        by_seat |= {
            name: getattr(now, name)
            for name in ["spare", "rolls", "powers", "bought", "saved", "scores", "killers"]
        }
        self._by_seat, self._spent = {name: each[:seats] for name, each in by_seat.items()}, now.spent[:seats]
        self._has_allies = len(set(match.team)) < seats

    def position(self) -> Position:
        """The game as it now stands."""
        seat, round_, phase, cashed, points, conquered, bonus_used, mid_turn, *more = self._numbers.item()
        marches, fugitive, fortified, regrouped, *pending = more
        hands: list[tuple[int, ...]] = [()] * len(self._spent)
        discards = []
        for card, holder in enumerate(self._holder.tolist()):
            if holder >= 0:
                hands[holder] += (card,)
            elif holder == DISCARDED:
                discards.append(card)
        now = Position(
            owners=_OWNERS[self._owner].tolist(),
            units=_groups(self._units[self._owner, self._places]),
            **{name: each.tolist() for name, each in self._by_seat.items()},
            hands=hands,
            spent=list(map(tuple, self._spent.tolist())),
            fortified=fortified,
            regrouped=regrouped,
            in_hand=tuple(self._in_hand.tolist()),
            points=points,
            seat=seat,
            round=round_,
            phase=Phase(phase),
            discards=frozenset(discards),
            cashed=cashed,
            conquered=conquered,
            bonus_used=bonus_used,
            mid_turn=mid_turn,
            pending=None if pending[0] == NOWHERE else tuple(pending),
        )
        if self._match.entrenches:
            now.taken = frozenset(np.flatnonzero(self._now.taken).tolist())
        if self._has_allies:
            for guest, t in np.argwhere(self._now.holds[: len(hands), : len(now.owners)]).tolist():
                if guest != now.owners[t]:
                    now.guests[t, guest] = tuple(self._units[guest, t].tolist())
        if round_ and self._match.turn.movement != "conquest":  # in set-up, these are the last game's
            self._add_marching(now, marches, fugitive)
        return now

    def _add_marching(self, now: Position, marches: int, fugitive: int) -> None:
        at, kinds = self._now, len(now.in_hand)
        moved = at.moved[: len(now.owners), :kinds]
        now.moved = {t: tuple(moved[t].tolist()) for t in np.flatnonzero(moved.any(axis=1)).tolist()}
        now.fought = frozenset(np.flatnonzero(at.fought).tolist())
        now.marches = [
            (source, target, tuple(units[:kinds].tolist()))
            for _, source, target, _, _, units, _ in at.marches[:marches].tolist()
        ]
        if fugitive != NOBODY:
            now.fleeing = fugitive, tuple(at.fleeing[:kinds].tolist()), int(at.fled_from)


def _padded(units: Counts) -> Counts:
    return units + (0,) * (KINDS - len(units))


def _plan(g: Game, match: Match, now: Position, move: Move, dice: Random) -> None:
    action, source, target, units, three, kind, stop_at = move
    g.plan[0] = action, source, target, kind, stop_at, _padded(units), sorted(three) or 0
    g.planned = 1
    # The compiled dice know no choice of who rolls, and can break off only the commonest kinds of battle.
    if (action == Action.ROLL or stop_at) and (units or not g.match.by_rounds):
        ending, battle = engine.sampled(match, now, move, dice), g.battle
        if isinstance(ending, Ending):
            battle.paused = _padded(ending.attackers), _padded(ending.defenders)
            battle.given, battle.won, battle.rolled = True, ending.won, ending.rolled


def answerer(g: Game, match: Match, seating: Callable[[int], Seated]) -> Callable[[], None]:
    """A function that asks the seat to move, and makes its move the plan."""
    reader, seated = Reader(g, match), lru_cache(maxsize=1)(seating)  # once for each game

    def answer() -> None:
        try:
            g.waiting = True
            now, (ask, dice) = reader.position(), seated(int(g.game))
            (move,) = ask(now)
        finally:
            g.waiting = False
        _plan(g, match, now, move, dice)

    return answer
