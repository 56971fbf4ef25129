"""A match: rules laid on a board for some seats. It holds all that stays the same from deal to victory."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from exactrisk.combat.solvers import Combat, combat_for
from exactrisk.play.moves import NEUTRAL, Counts, taken
from exactrisk.rules.army import Army

if TYPE_CHECKING:
    from exactrisk.boards.board import Board
    from exactrisk.rules.model import Rules
    from exactrisk.rules.tables.turn import Turn

NO_CAP = 10**15


class Arc(NamedTuple):
    """The way from one territory into another. `crossing` is the number of its battle's rules."""

    crossing: int
    occupies: bool
    retreats: bool


class Pay(NamedTuple):
    """A bonus, which acts when `needed` of its members are held.

    It pays in hand, or `onto` a territory that must be held too. One that `captures` takes `onto` first.
    While it acts, the bonuses that it `overrides` do not.
    """

    members: tuple[int, ...]
    needed: int
    value: int
    onto: int
    captures: bool
    overrides: tuple[int, ...]
    universal: bool = False  # it pays `onto` whoever holds that
    of_power: bool = False  # it pays even while `bonuses` is off


class Holding(NamedTuple):
    """A holding test: `needed` of the members, and `continents` of the `parts` whole, with `units` on each."""

    members: tuple[int, ...]
    needed: int
    units: int = 0
    continents: int = 0
    parts: tuple[tuple[int, ...], ...] = ()
    capitals: bool = False  # its members are whatever the seats pick


class Goal(NamedTuple):
    """The side of any of these seats wins by meeting a test."""

    holding: Holding
    seats: frozenset[int]


class Mission(NamedTuple):
    """A secret goal. Where it has `prey` to put out, `holding` is only for a seat that cannot do that."""

    name: str
    holding: Holding | None
    prey: int
    pays: int  # points, in place of the win


class Opening(NamedTuple):
    """A one-way border of a power. Of several arcs between two territories, the one of most `merit` is used."""

    source: int
    target: int
    arc: Arc | None
    merit: tuple[int, ...]
    fortifies: bool
    views: bool


class Power(NamedTuple):
    """Who has a power, and what it gives beyond its `Terms`. A set of powers is a bit for each."""

    name: str
    holding: Holding | None
    seats: frozenset[int]
    cost: int
    needs: int
    income: int
    factories: tuple[tuple[int, int], ...]  # territories, and the units for each
    captures: tuple[int, ...]
    openings: tuple[Opening, ...]


class Terms(NamedTuple):
    """The rules for one seat at one time. The two shifts are added to the `crossing` of its battles."""

    turn: Turn
    base_income: tuple[int, ...]  # by the number of territories held
    fortifiers: tuple[bool, ...]
    attack_shift: int = 0
    defence_shift: int = 0


class Ways(NamedTuple):
    """Where a seat can attack, fortify and see from each territory."""

    arcs: tuple[Mapping[int, Arc], ...]
    fortify_to: tuple[tuple[int, ...], ...]
    sight: tuple[tuple[int, ...], ...]


class SetUp(NamedTuple):
    """How the board is filled before the first round."""

    setup: str
    owners: tuple[int, ...]  # FREE where the deal or the draft decides
    units: tuple[int, ...]  # on a FREE territory, for the seat that gets it
    neutrals: int  # how many of the FREE territories go to nobody
    neutral_units: tuple[int, ...]  # on each of those; -1 where it depends on the others
    allowances: tuple[int, ...]  # each seat places units until it has this many
    specials: tuple[Counts, ...] = ()  # those of `units` that are not of the first kind, if any are
    extras: Counts = ()  # each seat places these last


@dataclass(frozen=True, eq=False)
class Match:
    """Seats, territories and kinds of unit are numbered from 0. `set_up` makes one."""

    board: Board  # with any powers laid on
    rules: Rules
    names: tuple[str, ...]
    seats: tuple[str, ...]
    team: tuple[int, ...]  # each seat's, numbered in order of their first seats
    opening: SetUp
    homes: tuple[int, ...]  # where each marker starts, if the board says

    caps: tuple[int, ...]
    arcs: tuple[Mapping[int, Arc], ...]  # by source, then by target in the board's order
    crossings: tuple[Rules, ...]
    fortify_to: tuple[tuple[int, ...], ...]
    sight: tuple[tuple[int, ...], ...]  # empty where there is never fog

    kinds: tuple[str, ...]  # only the first, if no other can enter play
    costs: Counts
    point: int  # what one unit of income is worth, so that every cost is whole
    stays_first: tuple[int, ...]  # the kinds, from the least valuable attacker up
    limits: Counts  # on each seat's units
    enters: tuple[int, ...]  # a bit for each kind that may enter each territory; empty if all may enter all
    raises: tuple[int, ...]  # the same for being placed there

    bonuses: tuple[Pay, ...]
    powers: tuple[Power, ...]
    terms: Mapping[
        tuple[int, int], Terms
    ]  # by the powers that change them and then their first round, in order
    seat_bonus: tuple[int, ...]
    recruits: tuple[int, ...]  # the equally likely results of a recruiting roll
    max_rolls: int

    goals: tuple[Goal, ...]
    missions: tuple[Mission, ...]
    points: tuple[int, ...]  # for each territory; empty where nothing scores

    # Handicaps, for studies of what something is worth.
    may_buy: tuple[tuple[bool, ...], ...]
    may_cash: tuple[bool, ...]
    barred: tuple[frozenset[int], ...]

    notes: tuple[str, ...]

    @property
    def turn(self) -> Turn:
        """The settings of the turn. For those that a round or a power may change, ask `terms_for`."""
        return self.rules.turn

    @cached_property
    def turns(self) -> list[Turn]:
        """All the settings under which a seat may come to play."""
        return [terms.turn for terms in self.terms.values()]

    @cached_property
    def _changing(self) -> tuple[int, list[int]]:
        """The powers that change the terms, and the rounds in which they change, the last first."""
        return reduce(or_, (mask for mask, _ in self.terms)), sorted({r for _, r in self.terms}, reverse=True)

    def terms_for(self, powers: int, round_: int) -> Terms:
        """Those of a seat with these powers. In set-up, they are those of the first round."""
        mask, rounds = self._changing
        return self.terms[
            powers & mask, next(r for r in rounds if r <= round_ or r == 1) if rounds[1:] else 1
        ]

    @cached_property
    def _ways(self) -> dict[int, Ways]:
        return {0: Ways(self.arcs, self.fortify_to, self.sight)}

    def ways_for(self, powers: int) -> Ways:
        """Those of a seat with these powers."""
        if powers not in self._ways:
            own = (each for n, power in enumerate(self.powers) if powers >> n & 1 for each in power.openings)
            arcs, roads, sight = (
                list(map(dict, self.arcs)),
                list(map(set, self.fortify_to)),
                list(map(set, self.sight)),
            )
            for source, target, arc, _, fortifies, views in sorted(own, key=lambda each: each.merit):
                arcs[source] |= {target: arc} if arc else {}
                for ends, is_open in ((roads, fortifies), (sight, views and sight)):
                    if is_open:
                        ends[source].add(target)
            lists = (tuple(tuple(sorted(ends)) for ends in each) for each in (roads, sight))
            self._ways[powers] = Ways(tuple(dict(sorted(each.items())) for each in arcs), *lists)
        return self._ways[powers]

    @property
    def widest_ways(self) -> Ways:
        """Those of a seat with every power."""
        return self.ways_for((1 << len(self.powers)) - 1)

    @property
    def most_income(self) -> int:
        """No turn's income, factories and captures add more than this, apart from cards and a seat's bonus."""
        most = max(max(each.base_income) + each.turn.last_place_income for each in self.terms.values())
        most += sum(max(pay.value, 0) + pay.captures for pay in self.bonuses)
        for power in self.powers:
            most += max(power.income, 0) + len(power.captures) + sum(max(n, 0) for _, n in power.factories)
        return most

    @property
    def base_income(self) -> tuple[int, ...]:
        """That of the first round, by the number of territories held."""
        return self.terms[0, 1].base_income

    @cached_property
    def entrenches(self) -> bool:
        """Whether it can matter which territories were taken in a turn."""
        return self.turn.movement == "conquest" and not all(turn.advance for turn in self.turns)

    @property
    def uses_up_cards(self) -> bool:
        """Whether a showdown depends on the cards that were played before."""
        return self.turn.showdown_cards == "used-up" and not self.combat.has_rounds

    @cached_property
    def empty_defends(self) -> bool:
        """Whether it takes a battle to enter a rival's territory that has no units."""
        return self.combat.beaten_survive and self.turn.empty_areas == "defend"

    @property
    def by_capitals(self) -> bool:
        """Whether each seat picks a capital."""
        return any(goal.holding.capitals for goal in self.goals)

    def is_share(self, holding: Holding) -> bool:
        """Whether a test only counts territories."""
        return len(holding.members) == len(self.names) and not (holding.units or holding.continents)

    @cached_property
    def areas(self) -> tuple[tuple[int, ...], ...]:
        """For each seat, the first set of territories that wins it the game and that it needs whole."""
        sets = [goal for goal in self.goals if 0 < goal.holding.needed == len(goal.holding.members)]
        sets = [goal for goal in sets if not (self.is_share(goal.holding) and len(goal.seats) > 1)]
        return tuple(
            next((goal.holding.members for goal in sets if seat in goal.seats), ())
            for seat in range(len(self.seats))
        )

    @property
    def points_to_win(self) -> int | None:
        """The score that ends the game."""
        return self.rules.strategy.points.to_win if self.rules.strategy.points else None

    @cached_property
    def combat(self) -> Combat:
        """How a battle is settled, where no terrain or border changes it."""
        return combat_for(self.rules)

    @cached_property
    def whole_army(self) -> bool:
        """Whether all of an army fights at once, and all its survivors move in."""
        return self.combat.whole_army

    @cached_property
    def by_rounds(self) -> bool:
        """Whether a battle can be fought a round at a time."""
        return all(combat_for(rules).by_rounds for rules in (self.rules, *self.crossings))

    @cached_property
    def stay_behind(self) -> int:
        """How many units must stay on a territory when the rest leave."""
        return self.combat.staying

    @property
    def abandons(self) -> bool:
        """Whether a stack can leave its territory to nobody, and so let others pass through it."""
        return not (self.turn.keep_empty or self.stay_behind)

    @property
    def play(self) -> str:
        """How both sides choose their dice and casualties within a battle."""
        return "optimal" if len(self.kinds) == self.rules.units[0].hit_points == 1 else "strongest"

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """Each territory's number, by its name."""
        return {name: number for number, name in enumerate(self.names)}

    @property
    def nobody(self) -> Counts:
        """A group of no units."""
        return (0,) * len(self.kinds)

    def plain(self, count: int, kind: int = 0) -> Counts:
        """A group of units of one kind."""
        return tuple(count if each == kind else 0 for each in range(len(self.kinds)))

    def strongest(self, units: Counts, count: int) -> Counts:
        """Up to `count` of a group, from its most valuable attackers down."""
        return taken(units, count, self.stays_first[::-1])

    def admitted(self, units: Counts, territory: int, placing: bool = False) -> Counts:
        """Those of a group that may enter a territory, or that may be raised there."""
        masks = self.raises if placing else self.enters
        return tuple(n * (masks[territory] >> kind & 1) for kind, n in enumerate(units)) if masks else units

    def army(self, units: Counts) -> Army:
        """A group of units as battles take it and as people read it."""
        return Army(dict(zip(self.kinds, units, strict=True)), self.rules._plurals)

    def counts(self, army: Mapping[str, int]) -> Counts:
        """The opposite of `army`."""
        return tuple(army.get(kind, 0) for kind in self.kinds)

    def are_allies(self, seat: int, owner: int) -> bool:
        """Whether `owner` is `seat` or is in its team."""
        return owner > NEUTRAL and self.team[seat] == self.team[owner]
