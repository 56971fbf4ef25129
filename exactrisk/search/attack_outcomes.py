"""What one attack can come to: a round of dice, or else a whole battle."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.chance import Number
from exactrisk.base.limits import Clock
from exactrisk.base.progress import track
from exactrisk.combat.formulas import Formula, is_flat, worth
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.search.backward_induction import grouped_by, keep_time

ALL = 10**6  # more units than any stack here has
_MOST_CELLS = 20_000_000  # in the tables of survivors that are kept


class AttackEnding(NamedTuple):
    """The attackers lost, the defenders killed, and the fewest that must move in if that takes the territory."""

    lost: Any  # an army, or the number that stands for it
    killed: Any
    least: int


class Throw(NamedTuple):
    """One way to attack. `rolling` is None where the attacker does not name its units first."""

    rolling: Army | None
    endings: tuple[AttackEnding, ...]
    formula: Formula  # over the places in `endings`


class Approach(NamedTuple):
    """One way to attack `target` from `source`."""

    source: str
    target: str
    outcomes: AttackOutcomes

    @property
    def way(self) -> tuple[str, str, Rules]:
        """What it is, however its battles are played."""
        return self.source, self.target, self.outcomes.rules


class AttackOutcomes:
    """The attacks on one set of terms, by `unit` where only a count is given. `outcomes_of` shares them."""

    def __init__(self, terms: Terms, unit: str, at_home: int, may_stop: bool = True) -> None:
        self.terms, self.rules, self.unit = terms, terms.rules, unit
        self.combat, self.at_home = combat_for(self.rules), Army({unit: at_home})
        self.by_rounds = self.combat.by_rounds and may_stop
        self.is_small = self.by_rounds and self.combat.plain_dice
        # Past so many of a kind an attack is the same. A bombardment needs one more, as it spares the last defender.
        few = self.rules.attacker.dice, self.rules.defender.dice + terms.goal
        self.most = few if self.is_small else (ALL, ALL)
        self._throws: dict[tuple[int, int], list[Throw]] = {}
        self._survivors: dict[int, Any] = {}
        self.between = lru_cache(maxsize=4096)(self._between)

    def _armies(self, attackers: int, defenders: int) -> tuple[Army, Army]:
        return self.rules.army({self.unit: attackers}), self.rules.army(defenders)

    def throws(self, attackers: int, defenders: int) -> list[Throw]:
        """The ways in which these attackers can hurt these defenders, the usual one first."""
        sizes = min(attackers, self.most[0]), min(defenders, self.most[1])
        if sizes not in self._throws:
            ours, theirs = self._armies(*sizes)
            self._throws[sizes] = numbered(self._between(ours + self.at_home, theirs), *[_total] * 2)
        return self._throws[sizes]

    def _between(self, ours: Army, theirs: Army, named: bool = True) -> list[Throw]:
        """The same for any armies. Unless they are `named`, one throw stands for every choice of dice."""
        if theirs.total <= self.terms.goal:
            nobody = Army({})
            return [Throw(nobody, (AttackEnding(nobody, nobody, 1),), 0)] if self.rules.occupy else []
        ways = self.combat.attacks(ours, theirs, self.terms.play, by_round=self.by_rounds, named=named)
        least = ALL if self.combat.whole_army else 0
        return [
            Throw(
                rolling, tuple(AttackEnding(ours - a, theirs - d, least or n) for a, d, n in lefts), formula
            )
            for rolling, lefts, formula in ways
        ]

    def _free(self, left: Army) -> Army:
        return left - Army({self.unit: min(left[self.unit], self.at_home.total)})

    def _fight(self, attackers: Army, defenders: Army, exact: bool) -> list[tuple[Army, Army, Number]]:
        outcomes = self.combat.outcomes(
            attackers + self.at_home, defenders, exact=exact, play=self.terms.play
        )
        return [(self._free(left), held, chance) for left, held, _, chance in outcomes]

    def choosers(self, army: Army | None = None) -> tuple[bool, bool]:
        """Whether the attacker, and the defender, may have a choice within a battle."""
        ours, theirs = self._armies(1, 1)
        return self.combat.choosers(army or ours, theirs, self.terms.play)

    @cached_property
    def unopposed(self) -> AttackOutcomes:
        """The same attacks on a defender that makes no choices. They do at least as well."""
        if not self.choosers()[1]:
            return self
        return self.played((self.terms.play[0], "strongest"))

    def played(self, play: PlayLike) -> AttackOutcomes:
        """The same attacks by sides that choose their dice and casualties in another way."""
        return _shared(Terms.of(self.rules, play), self.unit, self.at_home.total, self.by_rounds)

    @cached_property
    def is_forced(self) -> bool:
        """Whether every round is one throw of a few dice, in which neither side has a choice."""
        if not self.is_small:
            return False
        sizes = product(range(1, self.most[0] + 1), range(self.terms.goal + 1, self.most[1] + 1))
        throws = (self.throws(*size) for size in sizes)
        return all(len(each) == 1 and is_flat(each[0].formula) for each in throws)

    @cached_property
    def may_crowd(self) -> bool:
        """Whether an attack may go worse for having more units in it."""
        bonuses = (*self.rules.attacker.bonuses, *self.rules.defender.bonuses)
        return any(bonus.when in ("outnumbering", "outnumbered") for bonus in bonuses)

    def least(self, survivors: Any, defenders: int) -> Any:
        """The fewest of the winners of a whole battle that are sure to be enough to move in."""
        dice = self.rules.attacker._most_dice
        return np.minimum(survivors, 1 if not defenders else ALL if self.combat.whole_army else dice)

    def values(
        self, armies: Sequence[Army], defenders: int, after: Callable[[Army], Number], exact: bool
    ) -> list[Number]:
        """What a battle to the end is worth to each army, if both sides play for what a win is worth `after` it."""

        def payoff(left: Army, held: Army) -> Number | int:
            return after(free) if not held and (free := self._free(left)) else 0

        ours, theirs = [army + self.at_home for army in armies], self.rules.army(defenders)
        return self.combat.values(ours, theirs, payoff, exact=exact, play=self.terms.play)

    def survivors(self, most: int, defenders: int, clock: Clock) -> Any:
        """[a, s]: the float chance that a attackers, fighting to the end, win with s left. s = 0 is a loss."""
        if len(self._survivors.get(defenders, ())) <= most:
            if sum(table.size for table in self._survivors.values()) > _MOST_CELLS:
                self._survivors.clear()
            fill = self._by_rounds if self.is_forced else self._by_battles
            self._survivors[defenders] = fill(most, defenders, clock) if defenders else np.eye(most + 1)
        return self._survivors[defenders][: most + 1, : most + 1]

    def hopes(self, most: int, defenders: int, clock: Clock) -> Any:
        """As `survivors`, but no play for a later goal leaves any number of them more often. It needs `by_rounds`."""
        if not any(self.choosers()):
            return self.survivors(most, defenders, clock)
        tails = [np.tri(most + 1, k=0)]  # [d][a, s]: the best chance to win with at least s left
        tails[0][0] = 0
        for count in track(range(1, defenders + 1), "Solving battles"):
            tails.append(table := np.zeros((most + 1,) * 2))
            for row in range(1, most + 1):
                keep_time(clock)
                for _, endings, formula in self.unopposed.throws(row, count):
                    later = [tails[count - killed][row - lost] for lost, killed, _ in endings]
                    table[row] = np.maximum(table[row], worth(formula, later, True))
        return np.maximum(0, -np.diff(tails[-1][:, 1:], prepend=1, append=0))

    def _by_battles(self, most: int, defenders: int, clock: Clock) -> Any:
        matrix = np.zeros((most + 1,) * 2)
        matrix[0, 0] = 1
        for count in track(range(1, most + 1), "Solving battles"):
            keep_time(clock)
            for left, held, chance in self._fight(*self._armies(count, defenders), False):
                matrix[count, 0 if held else left.total] += chance
        return matrix

    def _by_rounds(self, most: int, defenders: int, clock: Clock) -> Any:
        """One more defender at a time, from the tables for fewer."""
        tables = {0: np.eye(most + 1)}
        for count in track(range(1, defenders + 1), "Solving battles"):
            tables.pop(count - self.most[1] - 1, None)
            if len(self._survivors.get(count, ())) > most:
                tables[count] = self._survivors[count][: most + 1, : most + 1]
                continue
            keep_time(clock)
            tables[count] = table = np.zeros((most + 1,) * 2)
            table[0, 0] = 1
            for row in range(1, most + 1):
                if row <= self.most[0]:
                    _, endings, draw = self.throws(row, count)[0]
                    steps = [(float(p), endings[place]) for p, place in zip(*draw, strict=True)]  # type: ignore[misc]
                for chance, (lost, killed, _) in steps:
                    table[row] += chance * tables[count - killed][row - lost]
            if count * table.size <= _MOST_CELLS // 2:
                self._survivors[count] = table
        return tables[defenders]


def _total(army: Army) -> int:
    return army.total


def numbered(throws: list[Throw], ours: Callable[[Army], int], theirs: Callable[[Army], int]) -> list[Throw]:
    """The same throws, with a number in place of each side's losses."""
    return [
        each._replace(endings=tuple(AttackEnding(ours(a), theirs(d), least) for a, d, least in each.endings))
        for each in throws
    ]


@lru_cache(maxsize=512)
def winners(outcomes: AttackOutcomes, army: Army, defenders: int, exact: bool) -> Mapping[Army, Number]:
    """The chance that a battle to the end is won with each army left."""
    ends = outcomes._fight(army, outcomes.rules.army(defenders), exact)
    return {left: chance for left, held, chance in ends if left and not held}


def outcomes_of(
    rules: Rules,
    play: PlayLike = "optimal",
    unit: str | None = None,
    helped: bool = True,
    may_stop: bool = True,
) -> AttackOutcomes:
    """The attacks under these rules by `unit`, which is their first unless named.

    Where units that stay at home roll too, they are not counted among the attackers, unless `helped` is false.
    """
    at_home = combat_for(rules).staying - rules.stay_behind if helped else 0
    return _shared(Terms.of(rules, play), unit or rules.units[0].name, at_home, may_stop)


_shared = lru_cache(maxsize=64)(AttackOutcomes)


def attacks(
    outcomes: Sequence[AttackOutcomes], arcs: Any, attackers: Any, defenders: Any
) -> Iterator[tuple[Any, Throw]]:
    """Sort attacks into those that are thrown alike, and give their places. `outcomes` has an entry for each arc."""
    if not len(arcs):
        return
    firsts = np.array([outcomes.index(each) for each in outcomes], np.int32)
    most = np.array([each.most for each in outcomes], np.int32).T
    sizes = np.minimum(attackers, most[0].take(arcs)), np.minimum(defenders, most[1].take(arcs))
    for (first, *size), places in grouped_by(firsts.take(arcs), *sizes):
        for throw in outcomes[first].throws(*size):
            yield places, throw
