"""The part of a position that one turn's attacks can touch, and a plan for them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from exactrisk.base.chance import Number
from exactrisk.boards.terrain import crossing
from exactrisk.combat.terms import PlayLike
from exactrisk.play.match import Match
from exactrisk.play.position import Position
from exactrisk.rules.model import Rules
from exactrisk.search.attack_outcomes import ALL, AttackOutcomes, outcomes_of

MOST_UNITS = 500


class Approach(NamedTuple):
    """One way to attack `target` from `source`."""

    source: str
    target: str
    outcomes: AttackOutcomes


class PlannedAttack(NamedTuple):
    """A run of dice between two territories in a typical turn. `move_in` is None unless it takes the target."""

    source: str
    target: str
    attackers: int
    defenders: int
    attackers_lost: int
    defenders_lost: int
    move_in: int | None
    chance_after: float  # of success, once this has happened
    rules: Rules


@dataclass(frozen=True)
class Plan:
    """A way to play a turn, and its chance. `attacks` follows it through dice of middling luck that succeed."""

    win: Number
    placing: Mapping[str, int]
    attacks: tuple[PlannedAttack, ...]
    family: str  # the plans among which it was chosen, in words
    proved_best: bool = False  # among all that attack only `searched`
    searched: tuple[str, ...] = ()
    openings: tuple[tuple[str, str, int | None, Number], ...] = ()  # (source, target, dice, chance)


@dataclass(frozen=True)
class Front:
    """The mover holds `own`, has `place` units in hand, and succeeds on taking `need` of the `wanted`."""

    units: Mapping[str, int]
    own: frozenset[str]
    wanted: frozenset[str]
    need: int
    place: int
    arcs: tuple[Approach, ...]
    caps: Mapping[str, int]
    stays: Mapping[str, int]  # the units that may not attack from each territory

    @staticmethod
    def of(
        match: Match,
        now: Position,
        wanted: Collection[str],
        place: int = 0,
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
        lacking = frozenset(wanted) - own
        return Front(units, own, lacking, len(lacking), place, arcs, caps, stays)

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

    @property
    def may_crowd(self) -> bool:
        """Whether it can pay to leave units out of the way."""
        return any(arc.outcomes.may_crowd for arc in self.arcs)

    def only(self, enemies: Collection[str]) -> Front:
        """The same front, where just these may be attacked, less the territories that then play no part."""
        inside = {*enemies, *self.stacks}
        arcs = tuple(arc for arc in self.arcs if arc.target in enemies and arc.source in inside)
        inside = {*enemies, *(arc.source for arc in arcs)}
        if self.place and self.may_crowd:
            aside = sorted(self.own - inside, key=lambda name: (self.units[name] - self.caps[name], name))
            inside.update(aside[: 1 if aside and self.caps[aside[0]] == ALL else self.place])
        units = {name: count for name, count in self.units.items() if name in inside}
        return replace(self, units=units, own=self.own & inside, arcs=arcs, wanted=self.wanted & inside)
