"""A match: rules laid on a board for some seats. It holds all that stays the same from deal to victory."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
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


class SetUp(NamedTuple):
    """How the board is filled before the first round."""

    setup: str
    owners: tuple[int, ...]  # FREE where the deal or the draft decides
    units: tuple[int, ...]  # on a FREE territory, for the seat that gets it
    neutrals: int  # how many of the FREE territories go to nobody
    neutral_units: tuple[int, ...]  # on each of those; -1 where it depends on the others
    allowances: tuple[int, ...]  # each seat places units until it has this many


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

    kinds: tuple[str, ...]  # only the first, if no other can enter play
    costs: Counts
    point: int  # what one unit of income is worth, so that every cost is whole
    stays_first: tuple[int, ...]  # the kinds, from the least valuable attacker up
    fortifiers: tuple[bool, ...]

    bonuses: tuple[Pay, ...]
    base_income: tuple[int, ...]  # by the number of territories held
    seat_bonus: tuple[int, ...]
    recruits: tuple[int, ...]  # the equally likely results of a recruiting roll
    max_rolls: int

    territories_to_win: int  # more than the board has, unless a share of it wins
    areas: tuple[tuple[int, ...], ...]

    # Handicaps, for studies of what something is worth.
    may_buy: tuple[tuple[bool, ...], ...]
    may_cash: tuple[bool, ...]
    barred: tuple[frozenset[int], ...]

    notes: tuple[str, ...]

    @property
    def turn(self) -> Turn:
        """The settings of the turn."""
        return self.rules.turn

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
        return self.combat.by_rounds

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

    def army(self, units: Counts) -> Army:
        """A group of units as battles take it and as people read it."""
        return Army(dict(zip(self.kinds, units, strict=True)), self.rules._plurals)

    def counts(self, army: Mapping[str, int]) -> Counts:
        """The opposite of `army`."""
        return tuple(army.get(kind, 0) for kind in self.kinds)

    def are_allies(self, seat: int, owner: int) -> bool:
        """Whether `owner` is `seat` or is in its team."""
        return owner > NEUTRAL and self.team[seat] == self.team[owner]
