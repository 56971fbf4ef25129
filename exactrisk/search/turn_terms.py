"""The terms of one turn's attacks, which the turn's own conquests may change by winning or losing a power."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain

from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL
from exactrisk.play.plain import holdings, territories
from exactrisk.play.position import Position
from exactrisk.play.powers import brought, in_play
from exactrisk.rules.model import Rules
from exactrisk.search.attack_outcomes import Approach, AttackOutcomes, outcomes_of

_Way = tuple[str, str, Rules]


class TurnTerms:
    """What the seat to move may attack, and under which rules, as its turn goes on.

    The **pivots** are the territories whose owners or units could change that. For those whose units could,
    `counted` has the numbers at which they do.
    """

    def __init__(self, match: Match, now: Position, borders: Collection[_Way]) -> None:
        self.match, self._now, self._written = match, now.copy(), in_play(match)
        self._fought = cache(self._under)
        self.opened: dict[_Way, int] = {}  # the borders of powers, and the powers that open each
        for number, power in enumerate(match.powers):
            for source, target, arc, *_ in power.openings:
                if arc and now.seat in power.seats:
                    way = match.names[source], match.names[target], match.crossings[arc.crossing]
                    if way not in borders:
                        self.opened[way] = self.opened.get(way, 0) | 1 << number
        self.pivots, self.counted = set[str](), dict[str, set[int]]()
        self._find_pivots()

    @property
    def may_bar(self) -> bool:
        """Whether a power can change whose territories may be attacked."""
        return any("attacks" in dict(power.turn) for power in self._written)

    @property
    def may_crowd(self) -> bool:
        """Whether, because of a power, it can pay to leave units out of the way."""
        return bool(self.counted) or any(outcomes_of(rules).may_crowd for rules in self.match.crossings)

    def _find_pivots(self) -> None:
        match, now, taken, bearing = self.match, self._now, self._now.copy(), 0
        taken.owners = [each if match.are_allies(now.seat, each) else now.seat for each in now.owners]
        holdings.review(match, taken)
        for number, written in reversed(list(enumerate(self._written))):
            power, changes = (
                match.powers[number],
                dict(written.turn).keys() & {"attacks", "advance", "retreats"},
            )
            if written.with_ or written.defends_with or changes or any(each.arc for each in power.openings):
                bearing |= 1 << number
            if bearing >> number & 1:
                bearing, test = bearing | power.needs, power.holding
                differs = any(
                    (old ^ new) >> number & 1 for old, new in zip(now.powers, taken.powers, strict=True)
                )
                for t in chain(test.members, *test.parts) if test else ():
                    if test and (test.units or match.abandons):
                        self.counted.setdefault(match.names[t], set()).add(max(test.units, 1))
                    elif (differs or power.needs) and not now.holds(now.seat, t):
                        self.pivots.add(match.names[t])
        self.pivots.update(self.counted)

    def outcomes(
        self, arcs: Iterable[Approach], changed: Mapping[str, tuple[bool, int]]
    ) -> list[AttackOutcomes | None]:
        """What each attack comes to, or None if it is not allowed.

        `changed` says of some territories whether the seat now holds them, and with how many units.
        """
        match, now = self.match, self._now.copy()
        for name, (is_held, units) in changed.items():
            at = match.numbers[name]
            if is_held:
                now.owners[at] = now.seat
                territories.put(match, now, now.seat, at, match.plain(units))
            elif units or any(now.units[at]):
                territories.hand_over(now, at, now.owners[at] if units else NEUTRAL, match.plain(units))
        holdings.review(match, now)
        return [self._outcomes(now, arc) for arc in arcs]

    def _outcomes(self, now: Position, arc: Approach) -> AttackOutcomes | None:
        match, turn, ours = self.match, holdings.terms(self.match, now).turn, now.powers[now.seat]
        source, target = match.numbers[arc.source], match.numbers[arc.target]
        is_shut = bool(self.opened) and arc.way in self.opened and not self.opened[arc.way] & ours
        if is_shut or not holdings.may_take(match, now, target):
            return None
        if not (turn.advance or self._now.holds(now.seat, source)):
            return None
        theirs = now.powers[owner] if (owner := now.owners[target]) != NEUTRAL else 0
        return self._fought(arc.outcomes, brought(self._written, ours, theirs), turn.retreats != "none")

    @staticmethod
    def _under(usual: AttackOutcomes, options: tuple[str, ...], may_stop: bool) -> AttackOutcomes:
        rules = usual.rules.adjusted(*options) if options else usual.rules
        return outcomes_of(rules, usual.terms.play, may_stop=may_stop)
