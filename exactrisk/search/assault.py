"""Every way to play one turn's attacks on a front, as a game for backward induction.

A position has a digit for each territory: the number of its defenders' stack while the enemy holds it, and above
those the number of the mover's. A stack with nothing left to attack counts as empty, which merges the positions
that differ only there. The level is twice the units and enemy territories that remain, plus one while units are
being moved in. The mark is then the arc, and the target's digit has the fewest that must move. Otherwise the mark
is the number of the terms that hold.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from exactrisk.base.errors import TooLarge
from exactrisk.rules.army import Army
from exactrisk.search.attack_outcomes import ALL, AttackOutcomes, Throw, numbered
from exactrisk.search.backward_induction import OVER, Digits, Moves, distinct, grouped_by
from exactrisk.search.front import Front
from exactrisk.search.stacks import Stacks

LOST, WON = 0, 1
_MOST_TERMS = 64


def _column(values: Any) -> Any:
    return np.array(list(values), np.int32)


class Assault:
    """With an `order`, only its first territory that is not yet taken may be attacked."""

    ends = 2

    def __init__(self, front: Front, order: Sequence[str] = ()) -> None:
        self.front, self.names = front, list(front.units)
        index = self.names.index
        self.sources = _column(index(arc.source) for arc in front.arcs)
        self.targets = _column(index(arc.target) for arc in front.arcs)
        self.order = _column(map(index, order))
        self.stays, self.caps = (_column(map(each.get, self.names)) for each in (front.stays, front.caps))
        self.wanted = np.array([name in front.wanted for name in self.names])
        self.borders = np.zeros((len(self.names),) * 2, np.float32)
        self.borders[self.sources, self.targets] = 1
        own = np.array([name in front.own for name in self.names])
        self.own = np.flatnonzero(own)
        self._number_stacks(own)
        self._sort_stacks()
        self.dtype, self.strides = self.digits.dtype, self.digits.strides
        # The level at which the attacks begin.
        self.placed = 2 * (sum(front.units.values()) + len(front.enemies) + front.place)
        self.start = self.placed + 2 * front.place, self.digits.code(self.first)
        self._judge = _Judge(self)
        self._throws = cache(self._listed)

    def _number_stacks(self, own: Any) -> None:
        front, unit = self.front, self.front.arcs[0].outcomes.unit
        armies = {
            name: front.armies.get(name) or front.rules.army({unit: count} if name in front.own else count)
            for name, count in front.units.items()
        }
        hand = Army(Counter(front.hand))
        self.ours = Stacks([armies[name] + hand for name in front.own], front.rules)
        self.theirs = Stacks([armies[name] for name in front.enemies], front.rules)
        self.first = _column((self.ours if n in front.own else self.theirs).number(armies[n]) for n in armies)
        self.hand = [self.ours.number(Army({kind: 1})) for kind in front.hand]
        self.offsets = np.where(own, 0, self.first + 1).astype(np.int32)
        most = np.where(own, self.first + sum(self.hand), len(self.ours.size) - 1)
        marks = max(len(front.arcs), _MOST_TERMS if front.terms else 0)
        self.digits = Digits((self.offsets + most + 1).tolist(), marks)

    def _sort_stacks(self) -> None:
        """By arc and stack: the parts that fight, may enter and are free to leave, and the most that can move in."""
        front, ours, size = self.front, self.ours, self.ours.size

        @cache
        def parts(stay: int, at_home: int, cap: int, barred: frozenset[str]) -> Any:
            fighting = ours.strongest(size - stay + at_home, barred)
            free = size[fighting] - at_home
            counts = ALL, free, np.minimum(free, cap)
            return fighting * (free > 0), *(ours.strongest(count, barred) for count in counts)

        each = [
            parts(front.stays[source], outcomes.at_home.total, front.caps[target], front.barred[target])
            for source, target, outcomes in front.arcs
        ]
        self._fighting, self._entering, self.free, self._leaving = map(np.array, zip(*each, strict=True))
        # By territory and stack: one stack for all of a size that are too small to attack.
        alike = np.unique(size, return_index=True)[1][size]
        self._rested = np.where(size > self.stays[:, None], np.arange(len(size)), alike).astype(np.int32)
        self._counted = np.array([bool(front.terms and name in front.terms.counted) for name in self.names])

    def maximises(self, level: int) -> bool:
        """Only the mover chooses between positions."""
        return True

    @property
    def outcomes(self) -> list[AttackOutcomes]:
        """Those of all the attacks so far."""
        return self._judge.outcomes

    def ways(self, codes: Any) -> Any:
        """By position and arc: the place of its `outcomes` once the powers are judged there, or -1 if it is shut."""
        return self._judge.ways[self._judge.terms(codes)]

    def moves(self, level: int, codes: Any) -> Iterator[Moves]:
        """The ways to place a unit, to move in, or to attack."""
        digits, marks = self.digits.split(codes)
        stacks = digits - self.offsets[:, None]  # below zero where the enemy holds it
        if level > self.placed:
            return self._place(level, codes, stacks)
        return (self._move_in if level % 2 else self._attack)(level, codes, stacks, marks)

    def _place(self, level: int, codes: Any, stacks: Any) -> Iterator[Moves]:
        unit = (self.start[0] - level) // 2
        may = np.array([self.front.hand[unit] not in self.front.unraised[self.names[at]] for at in self.own])
        room = (self.ours.size[stacks[self.own]] < self.caps[self.own, None]) & may[:, None]
        places, rows = np.nonzero(room)
        later = codes[rows] + self.hand[unit] * self.strides[self.own[places]]
        yield Moves(rows, ("place", self.own[places]), [(level - 2, later)])
        rows = np.flatnonzero(~room.any(0))
        yield Moves(rows, ("pass",), [(level - 2, codes[rows])])

    def _reviewed(self, codes: Any) -> Any:
        """The same positions, marked with the terms that hold once the powers are judged again."""
        if not self.front.terms:
            return codes
        return codes % self.digits.top + self._judge.terms(codes).astype(self.dtype) * self.digits.top

    def _listed(self, way: int, ours: int, theirs: int, named: bool) -> list[Throw]:
        throws = self.outcomes[way].between(self.ours.army(ours), self.theirs.army(theirs), named)
        return numbered(throws, self.ours.number, self.theirs.number)

    def _open(self, stacks: Any, terms: Any) -> tuple[Any, Any, Any, Any]:
        """The attacks that can be made: each one's arc, position, outcomes and fighters."""
        open_to = enemy = stacks < 0
        if len(self.order):
            open_to = np.zeros_like(enemy)
            open_to[self.order] = enemy[self.order] & (np.cumsum(enemy[self.order], 0) == 1)
        arcs, rows = np.nonzero((stacks > self.stays[:, None])[self.sources] & open_to[self.targets])
        ways, fighters = (
            self._judge.ways[terms[rows], arcs],
            self._fighting[arcs, stacks[self.sources[arcs], rows]],
        )
        able = np.flatnonzero((ways >= 0) & (fighters > 0))
        return arcs[able], rows[able], ways[able], fighters[able]

    def _attack(self, level: int, codes: Any, stacks: Any, terms: Any) -> Iterator[Moves]:
        size, is_first, cleared = self.ours.size, level == self.placed, None
        foes = self.borders @ (stacks < 0).astype(np.float32) + 2 * self._counted[:, None]
        if is_first:
            idle = np.where(foes == 0, np.maximum(stacks, 0), 0)
            terms, cleared = self._judge.terms(codes), 2 * size[idle].sum(0)
            codes = self._reviewed(codes) - self.strides @ idle
        # The stacks that would have nothing left to attack if one more neighbour fell.
        last_use = np.where(foes == 1, np.maximum(stacks, 0), 0)
        arcs, rows, ways, fighters = self._open(stacks, terms)
        attackers, defenders = stacks[self.sources[arcs], rows], stacks[self.targets[arcs], rows]
        defenders += self.offsets[self.targets[arcs]]
        few = self._judge.few[0][ways, fighters], self._judge.few[1][ways, defenders]
        for alike, at in grouped_by(ways, *few):
            arc, row, stack, held = arcs[at], rows[at], attackers[at], defenders[at]
            source, target, start = self.sources[arc], self.targets[arc], codes[row]
            for throw in self._throws(*alike, is_first):
                after = []
                for lost, killed, least in throw.endings:
                    left = self._rested[source, stack - lost] if lost else stack
                    code = start - (stack - left) * self.strides[source] - killed * self.strides[target]
                    levels: Any = level - 2 * int(size[lost] + self.theirs.size[killed])
                    levels = levels if cleared is None else levels - cleared[row]
                    if self.front.terms:  # powers stand until one of the two territories is emptied
                        ends = (held == killed) | (left == 0) & self.front.terms.match.abandons
                        code[ends] = self._reviewed(code[ends])
                    beaten = np.flatnonzero(held == killed)
                    if len(won := beaten[self._fighting[arc[beaten], left[beaten]] > 0]):
                        s, t = source[won], target[won]
                        moving = np.minimum(size[self._leaving[arc[won], left[won]]], least)
                        idle = np.where(self.borders[:, t] > 0, last_use[:, row[won]], 0)
                        idle[s, np.arange(len(won))] = 0
                        code[won] %= self.digits.top
                        code[won] += (self.offsets[t] + moving) * self.strides[t] - self.strides @ idle
                        code[won] += (arc[won] + 1).astype(self.dtype) * self.digits.top
                        levels = np.full(len(code), levels, np.int32)
                        levels[won] -= 1 + 2 * size[idle].sum(0)
                    after.append((levels, code))
                label = "attack", arc, alike[0], throw.rolling, throw.endings
                yield Moves(row, label, after, throw.formula)

    def _move_in(self, level: int, codes: Any, stacks: Any, marks: Any) -> Iterator[Moves]:
        size, each, arc = self.ours.size, np.arange(len(codes)), marks - 1
        source, target = self.sources[arc], self.targets[arc]
        stack, least = stacks[source, each], stacks[target, each]
        most, done = self._leaving[arc, stack], (stacks[self.wanted] >= 0).sum(0) >= self.front.need
        rows = np.flatnonzero(done)
        yield Moves(rows, ("move", most[rows]), [(OVER, np.full(len(rows), WON))])
        matters = (self.borders @ (stacks < 0).astype(np.float32) > 0) | self._counted[:, None]
        keeps, gains = matters[source, each], matters[target, each]
        base = codes % self.digits.top - stack * self.strides[source] - least * self.strides[target]

        def moved(rows: Any, parts: Any) -> Moves:
            s, t, whole = source[rows], target[rows], stack[rows]
            left, entered = self._rested[s, whole - parts] * keeps[rows], self._rested[t, parts] * gains[rows]
            code = self._reviewed(base[rows] + left * self.strides[s] + entered * self.strides[t])
            return Moves(
                rows, ("move", parts), [(level - 1 - 2 * (size[whole] - size[left] - size[entered]), code)]
            )

        # Where only a good plan is wanted, a stack that has nothing else to do sends on all that it can.
        chooses = keeps if len(self.order) else keeps | gains
        rows = np.flatnonzero(~done & ~chooses)
        yield moved(rows, most[rows])
        choosing = np.flatnonzero(~done & chooses)
        for places, parts in self.ours.parts(self._entering[arc[choosing], stack[choosing]]):
            rows, sizes = choosing[places], size[parts]
            legal = np.flatnonzero((sizes >= least[rows]) & (sizes <= size[most][rows]))
            yield moved(rows[legal], parts[legal])


class _Judge:
    """Numbers the terms that hold in positions of a game, and the outcomes of its arcs under each, as they are met."""

    def __init__(self, game: Assault) -> None:
        self._game, terms = game, game.front.terms
        self.outcomes: list[AttackOutcomes] = []
        self.few = [
            np.zeros((0, 0), np.int32)
        ] * 2  # by side, outcomes and stack: the part that decides how a round goes
        self.ways = np.empty((_MOST_TERMS, len(game.sources)), np.int32)
        self._numbers, self._number = dict[tuple[int, ...], int](), cache(self._judged)
        watched = game.front.pivots.union(game.front.enemies if terms and terms.may_bar else ())
        self._states: dict[int, tuple[Any, Any]] = {}
        for at in sorted(map(game.names.index, watched)):
            offset, radix = game.offsets[at], game.digits.radices[at]
            steps = np.array(sorted({0, 1, *(terms.counted.get(game.names[at], ()) if terms else ())}))
            sizes = np.concatenate([game.theirs.size[:offset], game.ours.size[: radix - offset]])
            units = steps[np.searchsorted(steps, sizes, "right") - 1]
            states = np.column_stack([np.arange(radix) >= offset, units])
            # Each digit gives way to the first that no power can tell from it.
            _, firsts, places = np.unique(states, return_index=True, return_inverse=True, axis=0)
            self._states[at] = firsts[places.ravel()].astype(game.dtype), states
        self.terms(np.array([game.start[1]], game.dtype))

    def terms(self, codes: Any) -> Any:
        """The number of the terms for each position."""
        digits, keys = self._game.digits, np.zeros_like(codes)
        for at, (alike, _) in self._states.items():
            stride = digits.strides[at]
            keys += alike[(codes // stride % digits.radices[at]).astype(np.int64)] * stride
        different, places = distinct(keys)
        return _column(map(self._number, different.tolist()))[places]

    def _judged(self, key: int) -> int:
        game, front = self._game, self._game.front
        digits = game.digits.split(np.array([key], game.dtype))[0][:, 0]
        changed = {game.names[at]: states[digits[at]].tolist() for at, (_, states) in self._states.items()}
        found = front.terms.outcomes(front.arcs, changed) if front.terms else [a.outcomes for a in front.arcs]
        if new := [each for each in dict.fromkeys(found) if each and each not in self.outcomes]:
            self.outcomes += new
            sides = enumerate((game.ours, game.theirs))
            self.few = [np.array([its.clipped(o.most[side]) for o in self.outcomes]) for side, its in sides]
        ways = tuple(self.outcomes.index(each) if each else -1 for each in found)
        if (number := self._numbers.setdefault(ways, len(self._numbers))) == _MOST_TERMS:
            raise TooLarge("")
        self.ways[number] = ways
        return number
