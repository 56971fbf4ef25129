"""One turn's best attacks, by trying every move of the plain engine.

This is for rules under which a stack can leave a territory to nobody. Others may then walk through it and back,
which uses nothing up, so the positions do not fall into the layers that an `Assault` needs.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from exactrisk.base.chance import Number, ratio
from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Clock
from exactrisk.combat.formulas import quick, weights, worth
from exactrisk.play.match import Match
from exactrisk.play.moves import END, Action, Counts, Phase, minus, plus
from exactrisk.play.plain import fighting, holdings, territories
from exactrisk.play.position import Position
from exactrisk.play.sets import Sets
from exactrisk.play.setting_up import with_ways
from exactrisk.search.best_assault import middling
from exactrisk.search.expectimax import Bounds, Expectimax, GameMove, GameState
from exactrisk.search.front import Front, Plan, PlannedAttack

_MOST_ARRANGEMENTS = 100_000  # few of them can arise


class EveryMove(Expectimax):
    """The seat to move may attack only the `field`, and needs as many of the `targets` as its front says."""

    def __init__(
        self,
        match: Match,
        now: Position,
        front: Front,
        targets: Collection[str],
        field: Collection[str],
        clock: Clock,
    ) -> None:
        self._front, self._field = front, tuple(name for name in front.units if name in field)
        graph, seats = match.board.graph, len(match.seats)
        self._own = [n for n in front.units if n in front.own and not {n, *graph[n]}.isdisjoint(field)]
        walkers = front.place + sum(front.units[name] for name in self._own)
        defences = math.prod(front.units[name] + 1 for name in self._field if name not in front.own)
        if math.comb(walkers + len(self._field), walkers) * defences > _MOST_ARRANGEMENTS:
            raise TooLarge("")
        team = tuple((team - match.team[now.seat]) % seats for team in match.team)  # its own comes first
        barred = (frozenset(at for name, at in match.numbers.items() if name not in field),) * seats
        # A match has only one way across each border.
        most = max((len(ways) for _, end, ways in graph.edges(data="ways") if end in field), default=1)
        matches = (with_ways(match, Sets(match.board, match.rules), nth) for nth in range(most))
        self._matches = [replace(m, team=team, barred=barred, may_cash=(False,) * seats) for m in matches]
        super().__init__(self._matches[0], 0, clock)
        self._start, self._targets = replace(now, phase=Phase.ATTACK), [match.numbers[n] for n in targets]
        self._need = len(targets) - len(front.wanted) + front.need

    def _payoff(self, now: Position) -> Bounds | None:
        if (now.seat, now.round) != (self._start.seat, self._start.round) or now.phase > Phase.OCCUPY:
            return quick(0), quick(0)
        is_done = (
            now.phase == Phase.ATTACK and sum(now.holds(now.seat, t) for t in self._targets) >= self._need
        )
        return (quick(1), quick(1)) if is_done else None

    def _options(self, state: GameState) -> Iterator[GameMove]:
        options = (option for match in self._matches for option in GameState(match, state.now).options())
        return (option for option in options if option.move != END)

    def plan(self, exact: bool) -> Plan:
        """The best plan."""

        def shown(value: Any) -> Number:
            return ratio(int(value.numerator), int(value.denominator)) if exact else float(value)

        names = self.match.names
        placing, start = max(self._placings(), key=lambda pair: self.value(pair[1]))
        win, _ = self.value(start)
        openings = dict.fromkeys(
            (
                names[move.source],
                names[move.target],
                self._shown(move.units) if move.units else None,
                shown(value),
            )
            for value, (move, *_) in self._ranked(start)
        )
        return Plan(
            shown(win), placing, self._typical(start) if win else (), "", True, self._field, (*openings,)
        )

    def _placings(self) -> Iterator[tuple[tuple[str, ...], GameState]]:
        """Each different way to place the hand on or beside the field."""
        match, found = self.match, [(tuple[str, ...](), self._start)]
        for kind in self._front.hand:
            unit, later = match.counts({kind: 1}), {}
            for placing, now in found:
                places = (name for name in self._own if kind not in self._front.unraised[name])
                for name in [n for n in places if territories.room(match, now, match.numbers[n]) > 0] or [""]:
                    after = now.copy()
                    if name:
                        territories.add(match, after, now.seat, match.numbers[name], unit)
                    later[after.key()] = (*placing, name), after
            found = list(later.values())
        for placing, now in found:
            holdings.review(match, now := now.copy())
            yield placing, GameState(match, now)

    def _values(self, option: GameMove) -> list[Any]:
        return [self.value(later)[0] for later in option.later]

    def _ranked(self, state: GameState) -> list[tuple[Any, GameMove]]:
        """The moves from best to worst. Of equal ones, those with more units come first."""
        valued = [
            (worth(each.formula, self._values(each), True, exact=True), each) for each in self._options(state)
        ]
        return sorted(valued, key=lambda pair: (-pair[0], -sum(pair[1].move.units)))

    def _to_next_roll(self, start: GameState) -> list[tuple[Position, GameMove]]:
        """The fewest best moves that lead to a roll or to success. Equally good walks could go round in a circle."""
        paths, seen = deque([(start, list[tuple[Position, GameMove]]())]), {start.key}
        while True:
            state, path = paths.popleft()
            for option in (each for value, each in self._ranked(state) if value == self.value(start)[0]):
                (later, *others), longer = option.later, [*path, (state.now, option)]
                if others or self._payoff(later.now):
                    return longer
                if later.key not in seen:
                    seen.add(later.key)
                    paths.append((later, longer))

    def _typical(self, state: GameState) -> tuple[PlannedAttack, ...]:
        match, line, luck = self.match, list[PlannedAttack](), 0.0
        while not self._payoff(state.now):
            for now, option in self._to_next_roll(state):
                move, values, ends = option.move, self._values(option), option.move[1:3]
                losses = [[minus(now.units[t], later.now.units[t]) for t in ends] for later in option.later]
                chances = weights(option.formula, values, True, True)
                likely = [float(chance * value) for chance, value in zip(chances, values, strict=True)]
                place, luck = middling(luck, likely, [sum(killed) - sum(lost) for lost, killed in losses])
                state = option.later[place]
                if move.action == Action.OCCUPY:
                    line[-1] = line[-1]._replace(move_in=move.units)
                    continue
                sides = (
                    fighting.free_to_leave(match, now.units[move.source], move.target),
                    now.units[move.target],
                )
                rules = state.match.crossings[fighting.crossing(state.match, now, now.seat, *ends)]
                names = match.names[move.source], match.names[move.target]
                run = PlannedAttack(*names, *sides, match.nobody, match.nobody, None, 0, rules)
                run = line.pop() if line and line[-1][:2] == names else run
                lost, killed = map(plus, run[4:6], losses[place])
                line.append(
                    run._replace(
                        attackers_lost=lost, defenders_lost=killed, chance_after=float(values[place])
                    )
                )
        return tuple(run.told(lambda units, _: self._shown(units)) for run in line)

    def _shown(self, units: Counts) -> Any:
        return self._front.shown(self.match.army(units))
