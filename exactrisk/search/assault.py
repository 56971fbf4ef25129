"""Every way to play one turn's attacks on a front, as a game for backward induction.

A position has a digit for each territory: its defenders while the enemy holds it, and above those the mover's
units. A stack with nothing left to attack counts as empty, which merges the positions that differ only there.
The level is twice the units and enemy territories that remain, plus one while units are being moved in.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exactrisk.base.limits import Clock
from exactrisk.search.attack_outcomes import attacks
from exactrisk.search.backward_induction import OVER, Digits, Edge, Graph, GraphValues, Moves, spans
from exactrisk.search.front import Front, Plan, PlannedAttack

_LOST, _WON = 0, 1


class Assault:
    """With an `order`, only its first territory that is not yet taken may be attacked."""

    ends = 2

    def __init__(self, front: Front, order: Sequence[str] = ()) -> None:
        self.front, self.names = front, list(front.units)
        index = self.names.index

        def column(values: Any) -> Any:
            return np.array(list(values), np.int32)

        self.sources = column(index(arc.source) for arc in front.arcs)
        self.targets = column(index(arc.target) for arc in front.arcs)
        self.outcomes = [arc.outcomes for arc in front.arcs]
        self.order = column(map(index, order))
        units, own = column(front.units.values()), np.array([name in front.own for name in self.names])
        self.stays, self.caps = (column(map(each.get, self.names)) for each in (front.stays, front.caps))
        self.wanted = np.array([name in front.wanted for name in self.names])
        self.offsets = np.where(own, 0, units + 1).astype(np.int32)
        self.borders = np.zeros((len(units),) * 2, np.float32)
        self.borders[self.sources, self.targets] = 1
        most = np.where(own, units, units[own].max()) + front.place
        self.digits = Digits((self.offsets + most + 1).tolist(), len(front.arcs))
        self.dtype, self.strides = self.digits.dtype, self.digits.strides
        self.own, self._size = np.flatnonzero(own), int(units.sum() + (~own).sum())
        self.placed = 2 * (self._size + front.place)  # the level at which the attacks begin
        self.start = self.placed + 2 * front.place, self.digits.code(units)

    def maximises(self, level: int) -> bool:
        """Only the mover chooses between positions."""
        return True

    def moves(self, level: int, codes: Any) -> Iterator[Moves]:
        """The ways to place a unit, to move in, or to attack."""
        digits, marks = self.digits.split(codes)
        units = digits - self.offsets[:, None]  # below zero where the enemy holds it
        if level > self.placed:
            return self._place(level, codes, units)
        return self._move_in(level, codes, units, marks) if level % 2 else self._attack(level, codes, units)

    def _place(self, level: int, codes: Any, units: Any) -> Iterator[Moves]:
        room = units[self.own] < self.caps[self.own, None]
        places, rows = np.nonzero(room)
        yield Moves(
            rows, ("place", self.own[places]), [(level - 2, codes[rows] + self.strides[self.own[places]])]
        )
        rows = np.flatnonzero(~room.any(0))
        yield Moves(rows, ("pass",), [(level - 2, codes[rows])])

    def _attack(self, level: int, codes: Any, units: Any) -> Iterator[Moves]:
        enemy, fighters = units < 0, np.maximum(units - self.stays[:, None], 0)
        open_to = enemy
        if len(self.order):
            open_to = np.zeros_like(enemy)
            open_to[self.order] = enemy[self.order] & (np.cumsum(enemy[self.order], 0) == 1)
        arcs, rows = np.nonzero((fighters > 0)[self.sources] & open_to[self.targets])
        attackers = fighters[self.sources[arcs], rows]
        defenders = units[self.targets[arcs], rows] + self.offsets[self.targets[arcs]]
        # The fighters that would have nothing left to attack if one more neighbour fell.
        last_use = np.where(self.borders @ enemy.astype(np.float32) == 1, fighters, 0)
        for at, throw in attacks(self.outcomes, arcs, attackers, defenders):
            arc, row, after = arcs[at], rows[at], []
            source, target = self.sources[arc], self.targets[arc]
            start, left, held = codes[row], attackers[at], defenders[at]
            for lost, killed, least in throw.endings:
                code = start - lost * self.strides[source] - killed * self.strides[target]
                levels: Any = level - 2 * (lost + killed)
                if len(won := np.flatnonzero((held == killed) & (left > lost))):
                    s, t = source[won], target[won]
                    moving = np.minimum(np.minimum(left[won] - lost, least), self.caps[t])
                    idle = np.where(self.borders[:, t] > 0, last_use[:, row[won]], 0)
                    idle[s, np.arange(len(won))] = 0
                    code[won] += (self.offsets[t] + moving) * self.strides[t] - moving * self.strides[s]
                    code[won] += (arc[won] + 1).astype(self.dtype) * self.digits.top - self.strides @ idle
                    levels = np.full(len(code), levels, np.int32)
                    levels[won] -= 1 + 2 * idle.sum(0)
                after.append((levels, code))
            yield Moves(row, ("attack", arc, throw.dice, throw.endings), after, throw.formula)

    def _move_in(self, level: int, codes: Any, units: Any, marks: Any) -> Iterator[Moves]:
        """The fewest that must move in have done so, and any more may follow."""
        each, source, target = np.arange(len(codes)), self.sources[marks - 1], self.targets[marks - 1]
        spare = [np.maximum(units[end, each] - self.stays[end], 0) for end in (source, target)]
        most = np.clip(self.caps[target] - units[target, each], 0, spare[0])
        done = (units[self.wanted] >= 0).sum(0) >= self.front.need
        rows = np.flatnonzero(done)
        yield Moves(rows, ("move", most[rows]), [(OVER, np.full(len(rows), _WON))])
        useful = self.borders @ (units < 0).astype(np.float32) > 0
        # These are 0 or 1, so that the same sums serve every position at once.
        keeps, gains = (useful[end, each].astype(np.int32) for end in (source, target))
        idle = spare[0] * (1 - keeps), spare[1] * (1 - gains)
        base = codes % self.digits.top - idle[0] * self.strides[source] - idle[1] * self.strides[target]
        rows, fewer = spans(np.where(done, 0, np.where(keeps | gains, most + 1, 1)))
        more = most[rows] - fewer
        code = base[rows] + more * (gains * self.strides[target] - keeps * self.strides[source])[rows]
        levels = (level - 1 - 2 * (idle[0] + idle[1]))[rows] + 2 * more * (gains - keeps)[rows]
        yield Moves(rows, ("move", more), [(levels, code)])


def best_assault(game: Assault, graph: Graph, exact: bool, clock: Clock, family: str) -> Plan:
    """The best plan in a graph of the game."""
    values, at, placing = GraphValues(graph, [_LOST, _WON], clock), game.start, Counter[str]()
    last = None
    for _ in range(game.front.place):
        best = values.best(*at)
        choice = next((each for each in best if each.label == last), best[0])
        placing.update(game.names[place] for place in choice.label[1:])
        at, last = choice.after[0], choice.label
    firsts = graph.choices(*at)
    # The start is valued too, since two placings may differ by less than floats can tell.
    win, *chances = values.chances([Edge((), [], [game.ends], 0), *firsts], True, exact)
    openings: list[Any] = [
        (*game.front.arcs[first.label[1]][:2], first.label[2], chance)
        for first, chance in zip(firsts, chances, strict=True)
    ]
    openings.sort(key=lambda opening: -opening[-1])
    line = _typical(game, values, at, Counter(game.front.units) + placing) if win else ()
    return Plan(win, dict(placing), line, family, not len(game.order), game.front.enemies, tuple(openings))


def _typical(
    game: Assault, values: GraphValues, at: tuple[int, int], units: Counter[str]
) -> tuple[PlannedAttack, ...]:
    """Follow the plan, choosing each result so that the losses stay near their mean in successful turns."""
    line: list[PlannedAttack] = []
    luck, last = 0.0, None
    while at[0] != OVER:
        best = values.best(*at)
        choice = next((each for each in best if each.label[1] == last), best[0])
        _, last, _, endings = choice.label
        source, target, outcomes = game.front.arcs[last]
        chances = [float(values.chance(node)) for node in choice.nodes]
        weights = np.multiply(values.weights(choice.formula, choice.nodes, True), chances)
        swings = np.array([ending.killed - ending.lost for ending in endings])
        lucks = luck + swings - weights @ swings / weights.sum()
        place = int(np.argmin(np.where(weights > 0, abs(lucks), np.inf)))
        (lost, killed, least), luck, at = endings[place], lucks[place], choice.after[place]
        fighters, moved = units[source] - game.front.stays[source], None
        run = PlannedAttack(source, target, fighters, units[target], 0, 0, None, 0, outcomes.rules)
        if line and line[-1][:2] == run[:2]:
            run = line.pop()
        units.subtract({source: lost, target: killed})
        if at[0] % 2:
            move = values.best(*at)[0]
            moved = min(fighters - lost, least, game.front.caps[target]) + move.label[1]
            units.update({source: -moved, target: moved})
            at = move.after[0]
        losses = {"attackers_lost": run.attackers_lost + lost, "defenders_lost": run.defenders_lost + killed}
        line.append(run._replace(**losses, move_in=moved, chance_after=chances[place]))
    return tuple(line)
