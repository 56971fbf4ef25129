"""The part of a position that one turn's attacks can touch, and a plan for them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import networkx as nx

from exactrisk.base.chance import Number
from exactrisk.boards.terrain import crossing
from exactrisk.combat.terms import PlayLike
from exactrisk.play.match import Match
from exactrisk.play.position import Position
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.search.attack_outcomes import ALL, Approach, outcomes_of
from exactrisk.search.turn_terms import TurnTerms

MOST_UNITS = 500


class PlannedAttack(NamedTuple):
    """A run of dice between two territories in a typical turn. `move_in` is None unless it takes the target.

    Its units are counts, or armies in words where the front is mixed.
    """

    source: str
    target: str
    attackers: Any
    defenders: Any
    attackers_lost: Any
    defenders_lost: Any
    move_in: Any
    chance_after: float  # of success, once this has happened
    rules: Rules

    def told(self, shown: Callable[[Any, int], Any]) -> PlannedAttack:
        """The same run, with each group of units as `shown` gives it. Side 0 is the mover's, and 1 the enemy's."""
        groups = zip(self._fields[2:7], self[2:7], (0, 1, 0, 1, 0), strict=True)
        return self._replace(
            **{name: shown(units, side) for name, units, side in groups if units is not None}
        )


@dataclass(frozen=True)
class Plan:
    """A way to play a turn, and its chance. `attacks` follows it through dice of middling luck that succeed."""

    win: Number
    placing: tuple[str, ...]  # where each unit of the hand goes, or "" where that is left open
    attacks: tuple[PlannedAttack, ...]
    family: str  # the plans among which it was chosen, in words
    proved_best: bool = False  # among all that attack only `searched`
    searched: tuple[str, ...] = ()
    openings: tuple[tuple[str, str, int | str | None, Number], ...] = ()  # (source, target, dice, chance)


@dataclass(frozen=True)
class Front:
    """The mover holds `own`, has a `hand` of units to place, and succeeds on taking `need` of the `wanted`.

    With `terms`, the arcs are all that could come to be open, and their outcomes are those without any power.
    """

    units: Mapping[str, int]
    own: frozenset[str]
    wanted: frozenset[str]
    need: int
    hand: tuple[str, ...]  # their kinds
    arcs: tuple[Approach, ...]
    caps: Mapping[str, int]
    stays: Mapping[str, int]  # the units that may not attack from each territory
    rules: Rules
    armies: Mapping[str, Army]  # the stacks that have other kinds of unit than the first
    barred: Mapping[str, frozenset[str]]  # the kinds that may not enter each territory
    unraised: Mapping[str, frozenset[str]]  # and those that may not be placed there
    terms: TurnTerms | None = None

    @staticmethod
    def of(
        match: Match,
        now: Position,
        wanted: Collection[str],
        hand: Sequence[str] = (),
        within: Collection[str] | None = None,
        play: PlayLike = "optimal",
        unit: str | None = None,
    ) -> Front:
        """All that the seat to move could touch, or only the part `within`. What it has of `wanted` must be kept."""
        board, own = match.board, frozenset(match.names[at] for at in now.held(now.seat))
        units = {
            name: sum(now.garrison(at))
            for name, at in match.numbers.items()
            if (name in own or not match.are_allies(now.seat, now.owners[at]))
            and (within is None or name in within)
        }
        arcs = tuple(
            Approach(source, target, outcomes_of(way, play, unit))
            for source in units
            for target, border in board.graph[source].items()
            if target in units and target not in own
            # Bombardments count too, which `ways_in` leaves out.
            for way in dict.fromkeys(crossing(match.rules, board.kind(target), way) for way in border["ways"])
        )
        caps = {name: min(match.caps[match.numbers[name]], ALL) for name in units}
        kept = () if match.turn.keep_empty else wanted
        stays = {name: max(match.stay_behind, 1 if name in kept else 0) for name in units}
        stacks = {name: now.garrison(match.numbers[name]) for name in units}
        armies = {name: match.army(stack) for name, stack in stacks.items() if any(stack[1:])}
        every, kinds, lacking = (1,) * len(match.kinds), frozenset(match.kinds), frozenset(wanted) - own
        barred, unraised = (
            {
                name: kinds.difference(match.army(match.admitted(every, match.numbers[name], new)))
                for name in units
            }
            for new in (False, True)
        )
        parts = arcs, caps, stays, match.rules, armies, barred, unraised
        return Front(units, own, lacking, len(lacking), tuple(hand), *parts)

    @property
    def place(self) -> int:
        """The number of units in hand."""
        return len(self.hand)

    def under_terms(self, match: Match, now: Position) -> Front:
        """The same front, where powers and the round decide which attacks may be made, and how."""
        terms = TurnTerms(match, now, {arc.way for arc in self.arcs})
        ways = (Approach(source, target, outcomes_of(rules)) for source, target, rules in terms.opened)
        opened = (arc for arc in ways if arc.source in self.units and arc.target in self.enemies)
        front = replace(self, arcs=(*self.arcs, *opened), terms=terms)
        return front if front.pivots else front.at_start

    @cached_property
    def at_start(self) -> Front:
        """The front as it would be if the terms on which the turn starts held for all of it."""
        if not self.terms:
            return self
        pairs = zip(self.arcs, self.terms.outcomes(self.arcs, {}), strict=True)
        return replace(self, arcs=tuple(arc._replace(outcomes=now) for arc, now in pairs if now), terms=None)

    @cached_property
    def pivots(self) -> frozenset[str]:
        """The territories at which this turn could change the terms of a later attack."""
        if not self.terms:
            return frozenset()
        last = self.wanted.difference(self.terms.counted) if self.need == 1 else ()  # no attack follows these
        return frozenset(self.terms.pivots.intersection(self.units).difference(last))

    @property
    def is_mixed(self) -> bool:
        """Whether either side has other kinds of unit than the first."""
        return self._has_specials(self.units)

    def shown(self, units: Army | None) -> str | int | None:
        """Some units as a plan gives them: in words if the front is mixed, and otherwise as a count."""
        return None if units is None else str(units) if self.is_mixed else units.total

    def _has_specials(self, names: Collection[str]) -> bool:
        return not (self.armies.keys().isdisjoint(names) and {*self.hand} <= {self.rules.units[0].name})

    @property
    def is_uniform(self) -> bool:
        """Whether each side's units are alike, and each arc is fought on the same terms throughout."""
        return not (self.is_mixed or self.terms)

    def placed(self, placing: Sequence[str]) -> Front:
        """The front once the first units in hand have gone to these territories, as far as they may."""
        units, armies, hand = dict(self.units), dict(self.armies), list(self.hand)
        for name in placing:
            if hand[0] in self.unraised[name]:
                break
            armies[name] = (armies.get(name) or self.rules.army(units[name])) + Army({hand.pop(0): 1})
            units[name] += 1
        return replace(self, units=units, armies=armies if self.is_mixed else {}, hand=tuple(hand))

    @property
    def alike(self) -> Front:
        """The front as it would be if all units were of the first kind."""
        return replace(self, armies={}, hand=(self.rules.units[0].name,) * self.place)

    def played(self, play: PlayLike) -> Front:
        """The front on which the sides choose their dice and casualties in another way."""
        return replace(
            self, arcs=tuple(arc._replace(outcomes=arc.outcomes.played(play)) for arc in self.arcs)
        )

    def fighters(self, name: str) -> int:
        """The units that can attack from one of the mover's territories, before any are placed."""
        return max(0, self.units[name] - self.stays[name])

    @cached_property
    def enemies(self) -> tuple[str, ...]:
        """The territories that may be attacked."""
        return tuple(name for name in self.units if name not in self.own)

    @cached_property
    def stacks(self) -> tuple[str, ...]:
        """The mover's territories that border one of them, and have or may be given units to attack with."""
        sources = {arc.source for arc in self.arcs} & self.own
        return tuple(name for name in self.units if name in sources and (self.place or self.fighters(name)))

    @cached_property
    def conquests(self) -> nx.DiGraph:
        """The arcs that take a territory. An arc's `cost` is its defenders and the unit that it keeps."""
        graph = nx.empty_graph([*self.stacks, *self.enemies], nx.DiGraph)
        arcs = (arc for arc in self.arcs if arc.outcomes.rules.occupy and arc.source in graph)
        graph.add_edges_from((a.source, a.target, {"cost": self.units[a.target] + 1}) for a in arcs)
        return graph

    @cached_property
    def reached(self) -> frozenset[str]:
        """The enemy territories to which a chain of conquests leads."""
        return frozenset().union(*(nx.descendants(self.conquests, stack) for stack in self.stacks))

    @property
    def may_crowd(self) -> bool:
        """Whether it can pay to leave units out of the way, as it can where a weak unit's die costs a strong one."""
        by_terms = bool(self.terms and self.terms.may_crowd)
        return self._has_specials(self.stacks) or by_terms or any(arc.outcomes.may_crowd for arc in self.arcs)

    def only(self, enemies: Collection[str]) -> Front:
        """The same front, where just these may be attacked, less the territories that then play no part."""
        inside = {*enemies, *self.stacks}
        arcs = tuple(arc for arc in self.arcs if arc.target in enemies and arc.source in inside)
        inside = {*enemies, *(arc.source for arc in arcs)}
        if self.place and self.may_crowd:
            inside |= self.own & self.pivots
            aside = sorted(self.own - inside, key=lambda name: (self.units[name] - self.caps[name], name))
            inside.update(aside[: 1 if aside and self.caps[aside[0]] == ALL else self.place])
        units = {name: count for name, count in self.units.items() if name in inside}
        part = replace(self, units=units, own=self.own & inside, arcs=arcs, wanted=self.wanted & inside)
        return part.at_start.only(enemies) if part.terms and not part.pivots else part
