"""What one side may roll in a phase, once the bonuses in force are counted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from gmpy2 import mpq

from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.limits import check_count
from exactrisk.dice import volleys
from exactrisk.dice.casualties import Counts, cheapest_first, selections
from exactrisk.dice.rolls import SPARE, Hand, Held, TooManyRolls, Weigh, refuse_past
from exactrisk.dice.sums import MAX_SUMMED_DICE
from exactrisk.dice.troops import Troops
from exactrisk.rules.parts import HAND_MECHANICS, ROLES, DiceBonus, HitTarget, RoundPhase, Unit

MAX_COMMITMENTS = 2000


class Circumstances(NamedTuple):
    """All that a side's bonuses can depend on, beside its own units."""

    facing: tuple[bool, ...]  # for each bonus, whether the enemy has a unit that it is against
    ahead: int  # 1 where the side has more units than the enemy, -1 where it has fewer
    first_round: bool


class Menu(NamedTuple):
    """The units that a side may commit, in the order that breaks ties, and the number of each one's throw."""

    commits: tuple[Counts, ...]
    throws: tuple[int, ...]
    bonuses: tuple[DiceBonus, ...]


class Thrower:
    """One side in one phase. Its throws are numbered, and those that must fall alike share a number."""

    def __init__(self, troops: Troops, phase: RoundPhase, play: str) -> None:
        self.troops, self.phase, self._play = troops, phase, play
        self._rules, self._role, self._side = troops.rules, troops.role, troops.rules.side(troops.role)
        names = phase.units[ROLES.index(troops.role)]
        self.rolls = [unit.name in names for unit, _ in troops.slots]
        self.is_tied = phase.casualties == "die" and len(troops.slots) > 1
        self.throws: list[Any] = []  # a Hand, or the groups of a volley
        self._numbers: dict[Any, int] = {}
        self.menu, self._menu_for = cache(self._menu), cache(self._commitments)
        self.volley, self._chances = cache(self._volley), cache(self._chances_under)

    def _in_force(self, state: int, setting: Circumstances) -> Iterator[int]:
        army = self.troops.army(state)
        holds = {"": True, "first-round": setting.first_round}
        holds |= {"outnumbering": setting.ahead > 0, "outnumbered": setting.ahead < 0}
        for number, (bonus, facing) in enumerate(zip(self._side.bonuses, setting.facing, strict=True)):
            if facing and holds[bonus.when] and (not bonus.giver or bonus.giver in army):
                yield number

    def _menu(self, state: int, setting: Circumstances) -> Menu:
        in_force = tuple(self._in_force(state, setting)) if self._side.bonuses else ()
        active = setting.first_round or not self.phase.first_round_only
        slots = zip(self.troops.counts[state], self.rolls, strict=True)
        counts = [n if rolls and active else 0 for n, rolls in slots]
        limit = sum(counts)
        if self.phase.mechanic == "paired":
            limit = min(limit, self._side.dice + sum(self._side.bonuses[i].more_dice for i in in_force))
        return self._menu_for(tuple(min(n, limit) for n in counts), limit, in_force)

    def _commitments(self, counts: Counts, limit: int, in_force: tuple[int, ...]) -> Menu:
        rules, bonuses = self._rules, tuple(self._side.bonuses[i] for i in in_force)
        commits = [counts]
        if self.phase.mechanic == "paired" and limit:
            free = rules.fewer_dice or (self._role == "defender" and rules.defender_sees_roll)
            commits = []
            for size in range(limit, 0 if free and self._play == "optimal" else limit - 1, -1):
                ways = []
                for way in selections(counts, size):
                    ways.append(way)
                    refuse_past(len(commits) + len(ways), MAX_COMMITMENTS, "list for every choice of dice")
                # Valuable units are kept from harm where their own dice can kill them.
                shy = self._play == "weakest" or (self._play == "optimal" and self.is_tied)
                commits += cheapest_first(ways)[:: 1 if shy else -1]
        first: dict[int, Counts] = {}
        for commit in commits if self._play == "optimal" else commits[:1]:
            is_hand = self.phase.mechanic in HAND_MECHANICS
            throw = self.hand(commit, bonuses) if is_hand else self._groups(commit, in_force)
            if throw not in self._numbers:
                self._numbers[throw] = len(self.throws)
                self.throws.append(throw)
            first.setdefault(self._numbers[throw], commit)
        return Menu(tuple(first.values()), tuple(first), bonuses)

    def _dice(
        self, commit: Counts, bonuses: Sequence[DiceBonus], named: bool = False
    ) -> Iterator[tuple[Unit, Held, int, list[DiceBonus]]]:
        """Each unit that rolls, with its die, how many of that die there are, and the bonuses that reach it."""
        for slot, (count, (unit, _)) in enumerate(zip(commit, self.troops.slots, strict=True)):
            if count:
                own = [bonus for bonus in bonuses if bonus.reaches(unit)]
                given = [bonus.die for bonus in own if bonus.die]
                die = given[-1] if given else unit.die(self._role)
                name = unit.name if die == unit.die(self._role) else f"{unit.name}_{die}"
                held = Held(die, slot if self.is_tied else 0, name if named else "")
                yield unit, held, count * (self.phase.dice_each or unit.dice), own

    def hand(self, commit: Counts, bonuses: Sequence[DiceBonus], named: bool = False) -> Hand:
        """The dice that are paired or added up. With `named`, they carry their unit's name, for symbols."""
        side, dice = self._side, [(held, count) for _, held, count, _ in self._dice(commit, bonuses, named)]
        size = sum(count for _, count in dice)
        check_count(
            size, MAX_SUMMED_DICE, "dice to add up", f"The {self._role}", "Use a smaller army.", TooManyRolls
        )
        dice.sort(key=lambda each: each[0].die.strength)
        early = len(side.steps) - side.last_steps
        given = (step for bonus in bonuses for step in bonus.steps)
        steps = *side.steps[:early], *given, *side.steps[early:]
        spare = Held(side.plain, SPARE, "extra" if named else "")
        return Hand(tuple(held for held, count in dice for _ in range(count)), spare, steps)

    def _target(self, unit: Unit, bonuses: Sequence[DiceBonus]) -> HitTarget:
        target = unit.target(self._role)
        assert target
        return target.eased(sum(bonus.to_hit for bonus in bonuses))

    def _chances_under(self, in_force: tuple[int, ...]) -> list[tuple[Any, int]]:
        """For each slot, the chance that one of its dice hits, and the number of dice that a unit has."""
        chances = [(mpq(0), 0)] * len(self.rolls)
        slots = [slot for slot, rolls in enumerate(self.rolls) if rolls]
        dice = self._dice(tuple(map(int, self.rolls)), [self._side.bonuses[i] for i in in_force])
        for slot, (unit, held, count, own) in zip(slots, dice, strict=True):
            if self.phase.mechanic == "target":
                chance = self._target(unit, own).chance(held.die)
            else:
                rate = (unit.kill_rate(self._role) or 0) + sum(bonus.kill_rate for bonus in own)
                chance = Fraction(min(max(rate, 0), 1))
            chances[slot] = mpq(chance.numerator, chance.denominator), count
        return chances

    def _groups(self, commit: Counts, in_force: tuple[int, ...]) -> volleys.Groups:
        chances = zip(commit, self._chances(in_force), strict=True)
        return tuple(sorted(Weights.of((chance, n * dice) for n, (chance, dice) in chances if n).items()))

    def _volley(self, throw: int) -> volleys.Volley:
        combat, groups = self._rules.combat, self.throws[throw]
        if self.phase.mechanic == "target":
            return volleys.hits(groups)
        return volleys.kills(groups, combat.luck, combat.rounding)

    def volley_in_symbols(self, menu: Menu, weigh: Weigh) -> volleys.Volley:
        """The hits of a volley, in the symbols of its dice's faces."""
        if self.phase.mechanic == "rate":
            raise ExactRiskError(
                f"{self._rules.label} uses kill rates, and so has no faces of dice to write symbols for.",
                "Leave out symbolic=True (--symbolic) to get exact fractions.",
            )
        dice = self._dice(menu.commits[0], menu.bonuses, named=True)
        return volleys.hits_in_symbols([(held, self._target(u, own), n) for u, held, n, own in dice], weigh)
