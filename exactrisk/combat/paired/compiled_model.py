"""A game and its program as arrays, and the walk over its levels that feeds the compiled loops."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from gmpy2 import get_exp, mpfr, mul_2exp

from exactrisk.base.progress import track
from exactrisk.combat.close_calls import ATTEMPTS, SLIGHT
from exactrisk.combat.numbers import TINY, TINY_BITS
from exactrisk.combat.paired.batches import SUM_WIDTH, Code, Layout, ScaledTable, fill_level
from exactrisk.combat.paired.following import Appeal, Flow, PayoffValues, Watch, follow_level
from exactrisk.combat.paired.force import NONE, Force
from exactrisk.combat.paired.model import BattleModel, Pair
from exactrisk.combat.paired.numerators import Payoff
from exactrisk.combat.paired.one_state import Long
from exactrisk.combat.paired.program import OUT_OF_REACH, Program


class _Unpacked:
    """`ScaledTable`, or one row of them, read like the solver's lists of `widened` floats."""

    def __init__(self, numbers: Any, depths: Any) -> None:
        self.numbers, self.depths = numbers, depths

    def __getitem__(self, place: int) -> Any:
        if self.numbers.ndim > 1:
            return _Unpacked(self.numbers[place], self.depths[place])
        number = self.numbers.item(place)
        if number and -TINY < number < TINY:
            return mpfr(number) * mpfr(TINY) ** self.depths.item(place)
        return number


def _packed(table: Any) -> ScaledTable:
    if isinstance(table, _Unpacked):
        return ScaledTable(table.numbers, table.depths)
    given = np.array(table, dtype=object)
    numbers, depths = given.astype(np.float64), np.zeros(given.shape, np.int32)
    for at in map(tuple, np.argwhere((abs(numbers) < TINY) & (given != 0))):
        depth = max(0, -get_exp(mpfr(given[at])) // TINY_BITS - 1)
        numbers[at], depths[at] = mul_2exp(mpfr(given[at]), TINY_BITS * depth), depth
    return ScaledTable(numbers, depths)


def _indices(values: Any) -> Any:
    # Unsigned, so that compiled code need not check for indices that count from the end.
    return np.ascontiguousarray(values, dtype=np.uint32)


def coded(program: Program, retreats: bool, stalls: bool) -> Code:
    """A program of floats as arrays."""
    padded = [(term, -len(term.slots) % SUM_WIDTH) for term in program.every_sum]
    return Code(
        _indices(program.successors).reshape(-1, 2),
        _indices(program.nodes).reshape(-1, 3),
        _indices(np.cumsum([0, *map(len, program.sums)])),
        _indices(np.cumsum([0, *(len(term.slots) + pad for term, pad in padded)])),
        _indices([slot for term, pad in padded for slot in (*term.slots, *[0] * pad)]),
        np.array([weight for term, pad in padded for weight in (*term.weights, *[0.0] * pad)]),
        program.defender_first,
        retreats,
        retreats or stalls,
    )


def _level_starts(force: Force) -> Any:
    return _indices([0, *np.flatnonzero(np.diff(force.levels)) + 1, len(force.levels)])


def _barred(force: Force) -> Any:
    """For each commitment and state, 0 where it is on the menu, and a penalty where not."""
    barred = np.full((len(force.commits), len(force.states)), OUT_OF_REACH**2)
    for state, menu in enumerate(force.menus):
        barred[menu, state] = 0
    return barred


def _no_appeal(rows: int) -> Appeal:
    """One that has no states."""
    table = np.empty((0, 1), np.float32), np.zeros(rows + 1, np.int64), np.empty(0, bool)
    long = Long(*table, np.empty((0, 0, 1)), np.empty((0, 1)), 0.0, np.empty(0), np.empty(0))
    return Appeal(long, np.zeros(1), 0.0, False)


class CompiledModel:
    """`game`, whose states have their values in the table of `valued`."""

    def __init__(self, game: BattleModel, program: Program, valued: BattleModel, retreats: bool) -> None:
        self._game, self._valued, self.code = game, valued, coded(program, retreats, game.can_stall)
        self._no_column = program.no_column
        self._levels = _level_starts(game.attacker)
        self._after = [np.array(f.after, dtype=np.int64).reshape(len(f.states), -1).T for f in game.forces]
        # Rows that are needed at one time: those of a level, and of the levels that one round can reach.
        states = np.arange(len(game.attacker.states))
        lowest = np.where(self._after[0] == NONE, states, self._after[0]).min(axis=0, initial=len(states))
        starts = self._levels.astype(np.int64)
        self._window = int((starts[1:] - np.minimum.reduceat(np.minimum(lowest, states), starts[:-1])).max())

    def _layout(self, force: Force, places: Any, rows: Any, own: Any, after: Any) -> Layout:
        """`places` are the force's states in the valued game, and `rows` where the table keeps those."""
        return Layout(
            _indices(rows[places[:-1]]),
            _indices(rows[places[after]]),
            _barred(force),
            np.array([bool(menu) for menu in force.menus]),
            ScaledTable(*(np.ascontiguousarray(part[:, places[:-1]]) for part in _packed(own))),
            _level_starts(force),
        )

    def layouts(self, payoff: Payoff, window: int) -> tuple[Layout, Layout]:
        """Both forces, for a table that keeps `window` rows at a time."""
        game, valued = self._game, self._valued
        ours, theirs = map(np.array, game.places_in(valued))
        rows = np.append(np.arange(len(valued.attacker.states)) % window, window)
        columns = np.arange(len(valued.defender.states) + 1)
        return (
            self._layout(game.attacker, ours, rows, [payoff.won, payoff.stopped], self._after[0]),
            self._layout(game.defender, theirs, columns, [payoff.standing], self._after[1]),
        )

    def rows(self, payoff: Payoff, keep: bool) -> Generator[tuple[int, Any], None, Any]:
        """Yield each attacker state's row of values, and return the table."""
        window = len(self._game.attacker.states) if keep else self._window
        attacker, defender = self.layouts(payoff, window)
        numbers = np.empty((window + 1, len(defender.live) + 1))
        numbers[-1], numbers[:, -1], numbers[-1, -1] = -self._no_column, self._no_column, -OUT_OF_REACH
        values = ScaledTable(numbers, np.zeros(numbers.shape, np.int32))
        table = _Unpacked(*values)
        for first, last in track(list(pairwise(self._levels.tolist())), "Solving"):
            fill_level(values, attacker, defender, self.code, first, last)
            yield from ((a, table[a % window]) for a in range(first, last))
        return table

    def endings(
        self,
        start: Mapping[Pair, float],
        solved: Sequence[tuple[Payoff, Any]],
        least: float,
        tolerance: float,
        classes: tuple[Sequence[Sequence[int]], Sequence[Sequence[int]]],
        appeals: Sequence[Appeal],
    ) -> tuple[dict[Pair, float], dict[Pair, float]]:
        """As `Solver.endings`, and its close calls. `solved` has the payoff and then its shortfall, with tables."""
        window, rows = self._window, len(self._valued.attacker.states)
        views = [PayoffValues(_packed(table), *self.layouts(payoff, rows)) for payoff, table in solved]
        mass = np.zeros((window, len(self._game.defender.states)))
        flow = Flow(mass, _indices(self._after[0] % window), _indices(np.maximum(self._after[1], 0)))
        ours, theirs = (
            np.ascontiguousarray(np.array(each)[after])
            for each, after in zip(classes[1], self._after, strict=True)
        )
        attacks, defences = map(_indices, classes[0])
        watch = Watch(np.zeros_like(mass), attacks, defences, ours, theirs, tolerance, least)
        # There are as many each time, so that the loops are compiled once.
        appeals = *appeals, *[_no_appeal(rows)] * (ATTEMPTS - len(appeals))
        slight = tolerance * SLIGHT / 2 / len(self._game.attacker.states) / mass.shape[1]
        places = views[0].defender.place
        close: dict[Pair, float] = {}
        entering: dict[int, list[tuple[int, float]]] = {}
        for (a, d), chance in start.items():
            entering.setdefault(a, []).append((d, chance))
        half = solved[0][0].top / 2
        ended: dict[Pair, float] = {}
        for first, last in track(list(pairwise(self._levels.tolist()))[::-1], "Following the best play"):
            for a in range(first, last):
                for d, chance in entering.get(a, ()):
                    mass[a % window, d] += chance
            follow_level(flow, watch, appeals, (views[0], views[-1]), self.code, first, last, half)
            for a in range(first, last):
                row = mass[a % window]
                ended.update(((a, d), float(row[d])) for d in np.flatnonzero(row).tolist())
                row[:] = 0
                # A row's close calls are summed at the furthest of the weighty ones, and of the others.
                found = np.flatnonzero(row := watch.close[a % window])
                for some in (found[row[found] > slight], found[row[found] <= slight]) if len(found) else ():
                    if len(some):
                        close[a, int(some[places[some].argmax()])] = float(row[some].sum())
                row[found] = 0
        return ended, close
