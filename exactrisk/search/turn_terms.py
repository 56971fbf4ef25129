"""One turn of a position under its powers and its terms, which the turn's own conquests may change.

A front takes every battle's rules as fixed, and its units as alike. Where they are not, each move is tried in the
plain engine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from typing import Any

from exactrisk.base.chance import Number, ratio
from exactrisk.base.limits import Clock
from exactrisk.combat.formulas import quick, weights, worth
from exactrisk.play.match import Match
from exactrisk.play.moves import END, Action, Move, Phase
from exactrisk.play.plain import fighting, flow, holdings, legal
from exactrisk.play.position import Position
from exactrisk.play.powers import in_play
from exactrisk.search.attack_outcomes import outcomes_of
from exactrisk.search.conquest import useful
from exactrisk.search.expectimax import Bounds, Expectimax, GameMove, GameState
from exactrisk.search.front import Approach, Front, Plan, PlannedAttack


def under_terms(match: Match, now: Position, front: Front) -> Front:
    """The front with the attacks that the seat may make as things stand."""
    turn, index = holdings.terms(match, now).turn, match.numbers
    ways = [(arc.source, arc.target, arc.outcomes.rules) for arc in front.arcs]
    if match.powers:
        ways = [
            (source, target, match.crossings[fighting.crossing(match, now, now.seat, index[source], end)])
            for source in front.units
            for end in holdings.ways(match, now).arcs[index[source]]
            if (target := match.names[end]) in front.enemies
        ]
    arcs = (
        Approach(source, target, outcomes_of(rules, may_stop=turn.retreats != "none"))
        for source, target, rules in ways
        if holdings.may_take(match, now, index[target]) and (turn.advance or source in front.own)
    )
    return replace(front, arcs=tuple(arcs))


def pivots(match: Match, now: Position) -> set[str]:
    """The territories whose owners or units could change the rules of a later attack in this turn."""
    taken, found, bearing = now.copy(), set[int](), 0
    taken.owners = [each if match.are_allies(now.seat, each) else now.seat for each in now.owners]
    holdings.review(match, taken)
    for number, written in reversed(list(enumerate(in_play(match)))):
        power, changes = match.powers[number], dict(written.turn).keys() & {"attacks", "advance", "retreats"}
        if written.with_ or written.defends_with or changes or any(each.arc for each in power.openings):
            bearing |= 1 << number
        if bearing >> number & 1:
            bearing, test = bearing | power.needs, power.holding
            differs = any(
                (old ^ new) >> number & 1 for old, new in zip(now.powers, taken.powers, strict=True)
            )
            if test and (differs or test.units or power.needs):
                found.update(
                    t for t in chain(test.members, *test.parts) if test.units or not now.holds(now.seat, t)
                )
    return {match.names[t] for t in found}


def at_stake(match: Match, now: Position, front: Front, turning: Collection[str]) -> Front:
    """The part of a front that could matter, whichever powers the seat came to have. `turning` has the pivots."""
    if turning:
        arcs, usual = match.widest_ways.arcs, outcomes_of(match.rules)
        ways = ((source, match.names[end]) for source in front.units for end in arcs[match.numbers[source]])
        front = replace(
            front, arcs=tuple(Approach(*ends, usual) for ends in ways if ends[1] in front.enemies)
        )
    part = useful(replace(front, wanted=front.wanted | (set(turning) - front.own) & front.units.keys()))
    kept = {name: count for name, count in front.units.items() if name in part.units or name in turning}
    return replace(part, units=kept, own=front.own & kept.keys(), wanted=front.wanted)


class EveryMove:
    """The best way for the seat to move to take what a front wants, within that front."""

    def __init__(
        self, match: Match, now: Position, front: Front, targets: Collection[str], clock: Clock
    ) -> None:
        outside = [t for t, name in enumerate(match.names) if name not in front.units]
        self.front, self._targets = front, [match.numbers[name] for name in targets]
        self.match = replace(
            match,
            team=tuple(
                (team - match.team[now.seat]) % len(match.team) for team in match.team
            ),  # its own comes first
            caps=tuple(sum(now.units[t]) if t in outside else cap for t, cap in enumerate(match.caps)),
            barred=(frozenset(outside),) * len(match.seats),
            may_cash=(False,) * len(match.seats),
            powers=tuple(
                each._replace(
                    seats=frozenset(s for s in each.seats if not each.cost or now.bought[s] >> number & 1)
                )
                for number, each in enumerate(match.powers)
            ),
        )
        self._start = replace(now.copy(), phase=Phase.PLACE, in_hand=match.plain(front.place))
        flow.settle(self.match, self._start)
        self._search = Expectimax(self.match, (now.round + 1) * len(match.seats), clock, self._known)

    def _known(self, now: Position) -> Bounds | None:
        goes_on = (now.seat, now.round) == (self._start.seat, self._start.round) and now.phase <= Phase.OCCUPY
        if goes_on and (now.phase != Phase.ATTACK or not all(now.holds(now.seat, t) for t in self._targets)):
            return None
        return (quick(int(goes_on)),) * 2

    def _values(self, option: GameMove) -> list[Any]:
        return [self._search.value(later)[0] for later in option.later]

    def _ranked(self, now: Position) -> list[tuple[Any, GameMove]]:
        """The moves from best to worst. Of equal ones, those that take more units come first."""
        options = (
            each for each in GameState(self.match, now).options() if each.move != END or now.in_hand[0]
        )
        valued = [(worth(each.formula, self._values(each), True, exact=True), each) for each in options]
        return sorted(valued, key=lambda pair: (-pair[0], -sum(pair[1].move.units)))

    def plan(self, exact: bool) -> tuple[Plan, Position]:
        """The plan, and the position in which its likeliest successful turn ends."""

        def shown(value: Any) -> Number:
            return ratio(int(value.numerator), int(value.denominator)) if exact else float(value)

        names, now, placing = self.match.names, self._start, Counter[str]()
        win = self._search.value(GameState(self.match, now))[0]
        while now.phase == Phase.PLACE:
            move, _, (later,), _ = self._ranked(now)[0][1]
            placing.update([names[move.target]] if move.units else [])
            now = later.now
        openings = tuple(
            (names[each.move.source], names[each.move.target], sum(each.move.units) or None, shown(value))
            for value, each in ([] if self._known(now) else self._ranked(now))
        )
        line: list[PlannedAttack] = []
        while win and not self._known(now):
            option = self._ranked(now)[0][1]
            values = self._values(option)
            likely = [
                p * value
                for p, value in zip(weights(option.formula, values, True, True), values, strict=True)
            ]
            before, now = now, option.later[place := likely.index(max(likely))].now
            self._tell(line, option.move, before, now, float(values[place]))
        return Plan(shown(win), placing, tuple(line), "", True, self.front.enemies, openings), now

    def _tell(
        self, line: list[PlannedAttack], move: Move, before: Position, after: Position, chance: float
    ) -> None:
        """Add a move to the runs of dice so far."""
        if move.action == Action.OCCUPY:
            line[-1] = line[-1]._replace(move_in=sum(move.units))
            return
        match, ends = self.match, (move.source, move.target)
        rules = match.crossings[fighting.crossing(match, before, before.seat, *ends)]
        sizes = legal.attackers(match, before, *ends), sum(before.units[move.target])
        run = PlannedAttack(match.names[move.source], match.names[move.target], *sizes, 0, 0, None, 0, rules)
        run = line.pop() if line and line[-1][:2] == run[:2] else run
        lost, killed = (sum(before.units[t]) - sum(after.units[t]) for t in ends)
        lost, killed = run.attackers_lost + lost, run.defenders_lost + killed
        line.append(run._replace(attackers_lost=lost, defenders_lost=killed, chance_after=chance))
