"""The common kind of game, for backward induction: two sides, one kind of unit, and the classic turn without cards.

A position has a digit for each territory's units, one for this turn's conquests, one for each side's points, and one
for all the owners together. A level counts the turns that are left, then the stage of the turn, and then whatever the
moves of that stage use up.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.limits import check_count
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, Phase
from exactrisk.play.plain import engine, fighting, holdings, income, legal
from exactrisk.play.position import Position
from exactrisk.play.support import LEFT_TO_COMBAT, PLAIN_BOARD, SET_UP, any_value, unknown_rule
from exactrisk.search.attack_outcomes import ALL, attacks, outcomes_of
from exactrisk.search.backward_induction import MOST_LINKS, OVER, Digits, Moves, distinct, spans

LOST, WON, SHARED, UNFINISHED = range(4)
_SHIFT, _FORTIFY, _ATTACK, _PLACE, _BEGIN = _STAGES = range(5)
_TAKEN, _SCORES = -4, slice(-3, -1)  # the digits before that of the owners
_MOST_UNITS, _ROOM = 5000, 1 << 20  # _ROOM is the number of levels in a stage

_SETTINGS = SET_UP | any_value("setup seat_bonus keep_empty max_units fortify_units teams round_limit")
_SETTINGS |= any_value("bonuses last_place_income attacks advance")
# These do nothing where nobody may cash, and there are no markers or missions.
_SETTINGS |= any_value("cards cards_repeat card_cap hand_limit territory_bonus unit_cards")
_SETTINGS |= any_value("empty_areas showdown_cards kills_by_others")
_SETTINGS |= {
    "purchases": ("none", "territories", "all"),
    "movement": ("conquest",),
    "fortify": ("adjacent", "connected", "unlimited", "none"),
    "victory": ("domination", "areas", Fraction),
    "retreats": ("together", "walkers"),
}
# The engine is asked about all that follows from the owners alone. What a level gives is mostly on the board.
_STRATEGY = {
    "strategy": any_value("goals points powers tracks schedule"),
    "holds": any_value("of at_least continents"),
    "goal": any_value("holds seat"),
    "points": any_value("for_ to_win"),
    "power": any_value("name holds seat needs behind track garrison cap income with_ defends_with")
    | any_value("factories captures borders turn"),
    "when": any_value("players from_round until_round turn"),
    **dict.fromkeys(("factory", "opening")),
}
SUPPORT = {"turn": _SETTINGS, **_STRATEGY, **PLAIN_BOARD, **LEFT_TO_COMBAT}


def can_play(match: Match, turns: int) -> bool:
    """Whether `LayeredGame` plays this match by the engine's rules."""
    return (
        len(match.kinds) == 1
        and not any(match.may_cash)
        and not any(match.barred)
        and not any(power.factories or power.captures or power.openings for power in match.powers)
        and len({(turn.fortify, turn.fortify_units) for turn in match.turns}) == 1
        and _most_points(match, turns) <= _MOST_UNITS
        and not match.abandons
        and (len(match.seats) + 1) ** len(match.names) < 2**31
        and sum(match.opening.units) + _most_income(match, turns) <= _MOST_UNITS
        and not unknown_rule(match, SUPPORT)
    )


def _most_points(match: Match, turns: int) -> int:
    """The furthest from 0 that a side's score can get."""
    return sum(map(abs, match.points)) * -(-turns // len(match.seats))


def _most_income(match: Match, turns: int) -> int:
    """The most units that one seat can be given."""
    paid = -(-turns // len(match.seats)) * match.most_income + max(match.seat_bonus)
    return max(paid, paid * match.point // max(match.costs[0], 1))


class _Holding(NamedTuple):
    """What follows from the owners alone."""

    owners: list[int]
    mine: list[bool]
    side: list[int]  # 1 where the mover's team holds a territory, and -1 where the other does
    hand: int  # the mover's income
    won: bool  # whether the mover's team holds enough to win
    shifts: list[bool]  # the fortifying moves that are open
    open: list[bool]  # the territories that the mover may attack
    crossings: list[int]  # the rules of an attack along each arc
    advances: bool  # whether a conquest may attack
    points: list[int]  # what each team scores in a round


class _Holdings:
    """The fields of `_Holding` as arrays with a column for each position. Each is made when it is first read."""

    def __init__(self, different: Sequence[_Holding], which: Any) -> None:
        self._different, self._which = different, which

    def __getattr__(self, name: str) -> Any:
        table = np.array([getattr(each, name) for each in self._different]).T
        table = np.ascontiguousarray(table, bool if table.dtype == bool else np.int16)
        return vars(self).setdefault(name, table.take(self._which, axis=-1))


class LayeredGame:
    """The first `turns` of a match. If it is not over by then, it is scored or left unfinished, as the rules say."""

    ends = 4

    def __init__(self, match: Match, turns: int, starts: Sequence[Position]) -> None:
        self.match, self.turns, self._seats, size = match, turns, len(match.seats), len(match.names)
        arcs = [(s, t, arc) for s, out in enumerate(match.arcs) for t, arc in out.items()]
        self.outcomes = list(map(outcomes_of, match.crossings))
        self._grounds = np.array([arc.crossing for _, _, arc in arcs], np.int32)
        # Units shift along an arc after a conquest, and between any pair of territories when they fortify.
        self._arcs, self._pairs = len(arcs), list(permutations(range(size), 2))
        self.sources, self.targets = np.array([arc[:2] for arc in arcs] + self._pairs, np.int32).T
        most = max(sum(map(sum, now.units)) for now in starts) + _most_income(match, turns)
        self.stay, self.caps = match.stay_behind, np.array([min(cap, ALL) for cap in match.caps], np.int32)
        self._zero = _most_points(match, turns)  # the digit of no points
        record = [2**size if match.entrenches else 1, *[2 * self._zero + 1] * 2]
        radices = [*(min(most, cap) + 1 for cap in match.caps), *record, (self._seats + 1) ** size]
        self.digits = Digits(radices, len(self.sources))
        self.dtype, self.strides = self.digits.dtype, self.digits.strides
        # The place of each territory's owner, within the owners' digit.
        self._places = (self._seats + 1) ** np.arange(size, dtype=np.int64)
        self._holding = cache(self._work_out)

    def _level(self, turn: int, stage: int, left: Any = 0) -> Any:
        return ((self.turns - turn) * len(_STAGES) + stage) * _ROOM + np.asarray(left, np.int64)

    def _turn(self, level: int) -> int:
        return self.turns - level // _ROOM // len(_STAGES)

    def maximises(self, level: int) -> bool:
        """Whether the turn is one of the first side's."""
        return self.match.team[self._turn(level) % self._seats] == 0

    def place_of(self, now: Position) -> tuple[int, int] | None:
        """The level and code of one of the engine's positions, if it is at a decision that has one."""
        units, turn = [count for (count,) in now.units], self._seats * (now.round - 1) + now.seat
        if now.phase == Phase.PLACE:
            level = self._level(turn, _PLACE, income.placeable(self.match, now)[0])
        elif now.phase == Phase.ATTACK:
            to_use_up = sum(units) + sum(each != now.seat for each in now.owners)
            level = self._level(turn, _ATTACK, 2 * to_use_up)
        elif now.phase == Phase.FORTIFY:
            level = self._level(turn, _FORTIFY)
        else:
            return None
        taken = sum(1 << t for t in now.taken) if now.phase == Phase.ATTACK else 0
        scores = (
            self._zero + sum(now.scores[s] for s in holdings.members(self.match, team)) for team in (0, 1)
        )
        owners = int(np.subtract(now.owners, NEUTRAL) @ self._places)
        return int(level), self.digits.code([*units, taken, *scores, owners])

    def _work_out(self, owners: int, seat: int, round_: int) -> _Holding:
        """Ask the engine."""
        match, now = self.match, engine.empty(self.match)
        now.owners = (owners // self._places % (self._seats + 1) + NEUTRAL).tolist()
        now.seat, now.round = seat, round_
        holdings.review(match, now)
        mine = [owner == seat for owner in now.owners]
        side = [0 if each == NEUTRAL else 1 if match.are_allies(seat, each) else -1 for each in now.owners]
        income.collect(match, now)
        may_move = match.turn.fortify != "none" and match.terms[0, 1].fortifiers[0]
        shifts = [may_move and mine[s] and t in legal.fortifiable(match, now, s) for s, t in self._pairs]
        ends = zip(self.sources[: self._arcs].tolist(), self.targets.tolist(), strict=False)
        scoring = list(zip(match.points, now.owners, strict=False))
        return _Holding(
            owners=now.owners,
            mine=mine,
            side=side,
            hand=income.placeable(match, now)[0],
            won=holdings.has_won(match, now),
            shifts=shifts,
            open=[holdings.may_take(match, now, t) for t in range(len(mine))],
            crossings=[fighting.crossing(match, now, seat, *each) for each in ends],
            advances=holdings.terms(match, now).turn.advance,
            points=[
                sum(n for n, owner in scoring if owner >= 0 and match.team[owner] == team) for team in (0, 1)
            ],
        )

    def moves(self, level: int, codes: Any) -> Iterator[Moves]:
        """The moves of one stage of a turn."""
        turn, stage, left = self._turn(level), level // _ROOM % len(_STAGES), level % _ROOM
        if stage == _BEGIN:
            self._look_ahead(turn, len(codes))
        digits, marks = self.digits.split(codes)
        units, every = digits[:_TAKEN], np.arange(len(codes))
        owners, which = distinct(digits[-1])
        held = _Holdings(
            [self._holding(int(n), turn % self._seats, turn // self._seats + 1) for n in owners], which
        )
        if turn == self.turns or (turn + 1 == self.turns and stage == _FORTIFY):
            yield Moves(every, (), [(OVER, self._scores(level, digits, held, self.turns))])
        elif stage == _BEGIN:
            yield self._begin(level, codes, digits, held)
        elif stage == _PLACE:
            yield from self._place(level, codes, units, held)
        elif stage == _ATTACK:
            # Where both sides of a battle can die, the last rival can fall without a conquest.
            over = (held.side >= 0).all(0) | (held.won & bool(left % 2))
            yield Moves(
                every[over], (), [(OVER, np.full(over.sum(), WON if self.maximises(level) else LOST))]
            )
            if left % 2:
                yield self._shift(every[~over], marks[~over] - 1, codes, units, level - 1)
            else:
                yield from self._attack(level, every[~over], codes, digits, held)
        elif self.match.turn.fortify == "unlimited":
            yield from self._regroup(
                turn, len(self._pairs) if stage == _FORTIFY else left, codes, units, held
            )
        elif stage == _FORTIFY:
            yield Moves(every, (), [(self._level(turn + 1, _BEGIN), codes)])
            pairs, at = np.nonzero(held.shifts & (units > self.stay)[self.sources[self._arcs :]])
            marked = codes[at] + (pairs + self._arcs + 1).astype(self.dtype) * self.digits.top
            yield Moves(at, (), [(self._level(turn, _SHIFT), marked)])
        else:
            yield self._shift(every, marks - 1, codes, units, self._level(turn + 1, _BEGIN))

    def _look_ahead(self, turn: int, count: int) -> None:
        """Refuse now what would be refused later. The rates are below all those measured on rings and lines."""
        size = len(self.caps)
        growth = 0.75 * min(size - 1, 3) if turn > 1 and self.caps.min() == ALL else 0
        starts = count * sum((later / max(turn, 1)) ** growth for later in range(turn, self.turns))
        check_count(7 * size * starts, MOST_LINKS, "moves", "This game", "")

    def _begin(self, level: int, codes: Any, digits: Any, held: _Holdings) -> Moves:
        """Score the round that may just have ended, and start a turn unless the game is won."""
        turn, lives = self._turn(level), held.mine.any(0)
        levels = np.where(lives, self._level(turn, _PLACE, held.hand), self._level(turn + 1, _BEGIN))
        ends = np.where(lives & held.won, WON if self.maximises(level) else LOST, UNFINISHED)
        if self._zero and turn % self._seats == 0:
            scored = self._scores(level, digits, held, turn)
            ends, codes = (
                np.where(scored == UNFINISHED, ends, scored),
                codes + self.strides[_SCORES] @ held.points,
            )
        goes_on = ends == UNFINISHED
        return Moves(
            np.arange(len(codes)), (), [(np.where(goes_on, levels, OVER), np.where(goes_on, codes, ends))]
        )

    def _place(self, level: int, codes: Any, units: Any, held: _Holdings) -> Iterator[Moves]:
        """One unit at a time. Those for which there is no room are lost."""
        left, attack = level % _ROOM, self._level(self._turn(level), _ATTACK, 2 * (units + ~held.mine).sum(0))
        room = held.mine & (units < self.caps[:, None]) & (left > 0)
        places, at = np.nonzero(room)
        yield Moves(at, (), [(level - 1 if left > 1 else attack[at] + 2, codes[at] + self.strides[places])])
        at = np.flatnonzero(~room.any(0))
        yield Moves(at, (), [(attack[at], codes[at])])

    def _attack(self, level: int, going: Any, codes: Any, digits: Any, held: _Holdings) -> Iterator[Moves]:
        turn, units, taken = self._turn(level), digits[:_TAKEN], digits[_TAKEN]
        if turn + 1 == self.turns:  # fortifying changes no score
            scores = self._scores(level, digits, held, self.turns)[going]
            yield Moves(going, (), [(OVER, scores)])
            going = going[scores != (WON if self.maximises(level) else LOST)]  # nothing beats a sure win
        else:
            rested = codes[going] - taken[going].astype(self.dtype) * self.strides[_TAKEN]
            yield Moves(going, (), [(self._level(turn, _FORTIFY), rested)])
        able, open_to = (held.mine & (units > self.stay))[:, going], held.open[:, going]
        if self.match.entrenches:
            able &= (held.advances | (taken >> np.arange(len(units))[:, None] & 1 == 0))[:, going]
        arcs, rows = np.nonzero(able[self.sources[: self._arcs]] & open_to[self.targets[: self._arcs]])
        rows = going[rows]
        attackers, defenders = units[self.sources[arcs], rows] - self.stay, units[self.targets[arcs], rows]
        owner = self.strides[-1] * self._places.astype(self.dtype)
        crossings = held.crossings[arcs, rows] if self.match.powers else self._grounds[arcs]
        for at, throw in attacks(self.outcomes, crossings, attackers, defenders):
            arc, row, after = arcs[at], rows[at], []
            source, target = self.sources[arc], self.targets[arc]
            before, holding = codes[row], defenders[at]
            ours, theirs = self.strides[source], self.strides[target]
            for lost, killed, least in throw.endings:
                code = before - lost * ours if lost else before.copy()
                if killed:
                    code -= killed * theirs
                levels: Any = level - 2 * (lost + killed)
                if len(gone := np.flatnonzero(holding == killed)):
                    t = target[gone]
                    moving = np.minimum(np.minimum(attackers[at[gone]] - lost, least), self.caps[t])
                    won = moving > 0
                    change = np.where(won, turn % self._seats, NEUTRAL) - held.owners[t, row[gone]]
                    code[gone] += change * owner[t] + moving * (theirs[gone] - ours[gone])
                    code[gone] += np.where(won, arc[gone] + 1, 0).astype(self.dtype) * self.digits.top
                    if self.match.entrenches:
                        code[gone] += (won << t).astype(self.dtype) * self.strides[_TAKEN]
                    levels = np.full(len(code), levels, np.int64)
                    levels[gone] -= won
                after.append((levels, code))
            yield Moves(row, (), after, throw.formula)

    def _scores(self, level: int, digits: Any, held: _Holdings, turns: int) -> Any:
        """How the game would stand if nothing changed until so many turns were over."""
        is_last, to_win = turns == self.turns and self.match.turn.round_limit, self.match.points_to_win
        if not is_last and not (self._zero and to_win and turns % self._seats == 0):
            return np.full(digits.shape[1], UNFINISHED)
        lead = held.side.sum(0) * _ROOM + (held.side * digits[:_TAKEN]).sum(0)
        lead = lead * (1 if self.maximises(level) else -1)
        is_over: Any = True
        if self._zero:
            first, second = digits[_SCORES] + held.points - self._zero
            lead, is_over = (
                np.where(first == second, lead, first - second),
                is_last or np.maximum(first, second) >= to_win,
            )
        return np.where(is_over, np.where(lead > 0, WON, np.where(lead < 0, LOST, SHARED)), UNFINISHED)

    def _regroup(self, turn: int, left: int, codes: Any, units: Any, held: _Holdings) -> Iterator[Moves]:
        """Unlimited fortifying. One move for each pair, in a fixed order, reaches all that any run of moves does."""
        pairs = np.where(held.shifts[:left].any(0), left - 1 - held.shifts[:left][::-1].argmax(0), -1)
        at, done = np.flatnonzero(pairs >= 0), self._level(turn + 1, _BEGIN)
        levels = np.where(pairs > 0, self._level(turn, _SHIFT, pairs), done)
        yield self._shift(at, pairs[at] + self._arcs, codes, units, levels)
        yield Moves(at := np.flatnonzero(pairs < 0), (), [(done, codes[at])])

    def _shift(self, rows: Any, pairs: Any, codes: Any, units: Any, levels: Any) -> Moves:
        """Any number of units go from one territory of a pair to the other."""
        source, target = self.sources[pairs], self.targets[pairs]
        most = np.minimum(units[source, rows] - self.stay, self.caps[target] - units[target, rows])
        at, count = spans(np.maximum(most, 0) + 1)
        code = (codes[rows] % self.digits.top)[at] + count * (self.strides[target] - self.strides[source])[at]
        return Moves(rows[at], (), [(levels[rows[at]] if np.ndim(levels) else levels, code)])
