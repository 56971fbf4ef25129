"""One side's units as a battle wears them down: who is left, how hurt they are, and where hits can go."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import Literal, TypeAlias

from exactrisk.dice.casualties import Counts, selections
from exactrisk.dice.comparing import Losers
from exactrisk.rules.army import Army
from exactrisk.rules.model import ROLES, Role, Rules

# A number of hits, which may go anywhere; or the slots that they may go to, where each die belongs to a unit.
Hits: TypeAlias = int | Losers
# Every way to take the hits, from the gentlest down; or only the gentlest; or only the harshest.
Taking: TypeAlias = Literal["any", "gently", "harshly"]


class Troops:
    """The states of a side, numbered as they are met.

    A state counts the units in each slot. A slot is a kind of unit with so many hit points left, and slots run
    from the least valuable to the most. Kinds are never merged.
    """

    def __init__(self, rules: Rules, role: Role, armies: Sequence[Army]) -> None:
        self.rules, self.role, self.armies = rules, role, armies
        present = {name for army in armies for name in army}
        self.units = [unit for unit in rules.ranked(role) if unit.name in present] or [rules.units[0]]
        self.slots = [(unit, life) for unit in self.units for life in range(1, unit.hit_points + 1)]
        ends = list(accumulate((unit.hit_points for unit in self.units), initial=0))
        # Each kind's slots, the most valuable first.
        self._kinds = [slice(*span) for span in pairwise(ends)][::-1]
        self.keeps = rules.combat.attacker_keeps if role == "attacker" else int(not rules.occupy)
        self.counts: list[Counts] = []
        self.size: list[int] = []
        self.life: list[int] = []
        self.room: list[int] = []  # the most hits that can be taken
        self._numbers: dict[Counts, int] = {}
        self.after, self.army, self._worth = cache(self._after), cache(self._army), cache(self._worth_of)

    def number(self, counts: Counts) -> int:
        """The state with these counts."""
        if (state := self._numbers.get(counts)) is None:
            state = self._numbers[counts] = len(self.counts)
            self.counts.append(counts)
            self.size.append(sum(counts))
            self.life.append(sum(n * life for n, (_, life) in zip(counts, self.slots, strict=True)))
            self.room.append(self.life[-1] - min(self.keeps, self.size[-1]))
        return state

    def start(self, army: Army) -> int:
        """The state in which every unit of `army` is unhurt."""
        return self.number(
            tuple(army[unit.name] if life == unit.hit_points else 0 for unit, life in self.slots)
        )

    def named(self, counts: Counts) -> Army:
        """The units in these slots, whether they are hurt or not."""
        found = dict.fromkeys(self.rules._plurals, 0)
        for count, (unit, _) in zip(counts, self.slots, strict=True):
            found[unit.name] += count
        return Army(found, self.rules._plurals)

    def _army(self, state: int) -> Army:
        return self.named(self.counts[state])

    @cached_property
    def _firsts_alike(self) -> list[int]:
        """For each slot, the first whose units fight in the same way."""
        rules, side = self.rules, ROLES.index(self.role)
        bonuses = [bonus for role in ROLES for bonus in rules.side(role).bonuses]
        ways = []
        for unit, life in self.slots:
            fire = unit.dice, unit.die(self.role), unit.targets[side], unit.kill_rates[side]
            phases = [unit.name in phase.units[side] for phase in rules.combat.phases]
            is_named = any(unit.name in (b.giver, *b.units, *b.against) for b in bonuses)
            ways.append((life, unit.hit_points, fire, phases, is_named and unit.name))
        return list(map(ways.index, ways))

    def strength(self, state: int) -> Counts:
        """A state's counts, with units that fight in the same way taken as one kind."""
        counts = [0] * len(self.slots)
        for slot, count in zip(self._firsts_alike, self.counts[state], strict=True):
            counts[slot] += count
        return tuple(counts)

    def damage(self, state: int) -> str:
        """The units that are hurt, in words; empty if there are none."""
        return " + ".join(
            f"{count} damaged {unit.name if count == 1 else unit.plural}"
            + (f" ({life} of {unit.hit_points} hit points left)" if unit.hit_points > 2 else "")
            for count, (unit, life) in zip(self.counts[state], self.slots, strict=True)
            if count and life < unit.hit_points
        )

    def most_states(self, taking: Taking) -> int:
        """About how many states the armies can come to, found without listing them."""
        if taking != "any":
            return 1 + max(self.life[self.start(army)] for army in self.armies)
        return max(
            math.prod(math.comb(army[unit.name] + unit.hit_points, unit.hit_points) for unit in self.units)
            for army in self.armies
        )

    def _worth_of(self, state: int) -> tuple[list[int], Counts]:
        """Orders states by the valuable units that are alive, and then by their health."""
        counts = self.counts[state]
        return [sum(counts[kind]) for kind in self._kinds], counts[::-1]

    def _hit(self, counts: Sequence[int], slot: int, units: int = 1) -> Counts:
        left = list(counts)
        left[slot] -= units
        if self.slots[slot][1] > 1:
            left[slot - 1] += units
        return tuple(left)

    def _open(self, counts: Counts) -> list[int]:
        """The slots that can take the next hit."""
        may_die = sum(counts) > self.keeps
        return [slot for slot, n in enumerate(counts) if n and (may_die or self.slots[slot][1] > 1)]

    def _in_order(self, counts: Counts, hits: int, gently: bool) -> Counts:
        """Gently, a hit wounds where it can and else kills the least valuable. Harshly, it goes to the most."""
        while hits:
            slots = self._open(counts)
            if gently:
                slot = next((slot for slot in slots if self.slots[slot][1] > 1), slots[0])
            else:
                slot = next(slot for slot in slots if self.slots[slot][0] is self.slots[slots[-1]][0])
            units = 1 if self.slots[slot][1] > 1 else min(hits, counts[slot], sum(counts) - self.keeps)
            counts, hits = self._hit(counts, slot, units), hits - units
        return counts

    def _anywhere(self, state: int, hits: int) -> Iterator[int]:
        counts = self.counts[state]
        if hits == 1:
            return (self.number(self._hit(counts, slot)) for slot in self._open(counts))
        if len(self.slots) == len(self.units):
            lost = selections(counts, hits)
            return (self.number(tuple(n - k for n, k in zip(counts, each, strict=True))) for each in lost)
        half = hits // 2
        return (end for way in self.after(state, half, "any") for end in self.after(way, hits - half, "any"))

    def _on_own_units(self, counts: Counts, ways: Losers) -> Iterator[int]:
        for slots in ways:
            left = counts
            for slot in slots:
                left = self._hit(left, slot)
            if sum(left) >= min(self.keeps, sum(counts)):
                yield self.number(left)

    def if_possible(self, state: int, hits: Hits, taking: Taking) -> tuple[int, ...]:
        """The states that `hits` can lead to; none if they are tied to units that are not there."""
        if isinstance(hits, int) or not self.room[state]:
            return self.after(state, min(hits, self.room[state]) if isinstance(hits, int) else 0, taking)
        there = all(slots.count(slot) <= self.counts[state][slot] for slots in hits for slot in slots)
        return self.after(state, hits, taking) if there else ()

    def _after(self, state: int, hits: Hits, taking: Taking) -> tuple[int, ...]:
        """The states that `hits` can lead to. There must be room for them."""
        counts = self.counts[state]
        if not hits:
            return (state,)
        if isinstance(hits, int):
            if taking != "any" or len(self.slots) == 1:
                return (self.number(self._in_order(counts, hits, taking == "gently")),)
            return tuple(sorted(set(self._anywhere(state, hits)), key=self._worth, reverse=True))
        ways = sorted(set(self._on_own_units(counts, hits)), key=self._worth, reverse=True)
        if not ways:  # the units whose dice lost are the last, and one must be spared
            return self.after(state, min(len(min(hits)), self.room[state]), taking)
        return tuple({"any": ways, "gently": ways[:1], "harshly": ways[-1:]}[taking])
