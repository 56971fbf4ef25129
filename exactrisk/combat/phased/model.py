"""A battle of phases as a game: its states, and when it is over."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

from exactrisk.combat.phased.sizes import HUGE, Size, size_of
from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Clash, PhaseClash
from exactrisk.dice.troops import Taking, Troops
from exactrisk.rules.army import Army

# The attacker's state, the defender's, the rounds fought as far as the rules tell them apart, and the next phase.
State: TypeAlias = tuple[int, int, int, int]
OVER = -1  # the round of a state in which the battle has ended


class PhaseModel(Clash):
    """Every battle between a part of one of `attackers` and a part of one of `defenders`."""

    def __init__(self, terms: Terms, attackers: Sequence[Army], defenders: Sequence[Army]) -> None:
        super().__init__(terms.rules, attackers, defenders, terms.play)
        self.terms = terms
        self.limit = min(
            (n for n in (terms.max_rounds, terms.rules.combat.rounds) if n is not None), default=None
        )
        # Without a limit, all rounds from this one on are alike, and a round without a hit repeats itself.
        self.steady = int(terms.rules.first_round_differs) if self.limit is None else None
        self.clocks = (self.limit or 0) if self.steady is None else self.steady + 1
        self.lives = [max(troops.life[troops.start(army)] for army in troops.armies) for troops in self.sides]

    def is_decided(self, attackers: Any, defenders: Any) -> Any:
        """Whether so many units end the battle even within a round. It takes numbers or arrays."""
        return (attackers == 0) | (defenders <= self.terms.goal)

    def is_called_off(self, attackers: Any, defenders: Any) -> Any:
        """Whether so many units may not begin a round. It takes numbers or arrays."""
        rules = self.rules
        off = (attackers <= self.terms.stop_at) | (attackers < rules.combat.min_attackers)
        if rules.combat.match_dice:
            short = (attackers < defenders) & (attackers < rules.defender.dice)
            off = (
                off
                | short
                | ((rules.attacker.dice < defenders) & (rules.attacker.dice < rules.defender.dice))
            )
        return off

    def following(self, clock: int, phase: int) -> tuple[int, int]:
        """The round and the phase that come next."""
        if phase + 1 < len(self.stages):
            return clock, phase + 1
        return clock + (clock != self.steady), 0

    def at(self, a: int, d: int, clock: int, phase: int) -> State:
        """The state with these parts, which is marked if the battle is over there."""
        attackers, defenders = self.sides[0].size[a], self.sides[1].size[d]
        if (
            clock == self.limit
            or self.is_decided(attackers, defenders)
            or (not phase and self.is_called_off(attackers, defenders))
        ):
            return a, d, OVER, 0
        return a, d, clock, phase

    def is_won(self, state: State) -> bool:
        """Whether the defender is beaten and an attacker is left."""
        return self.sides[0].size[state[0]] > 0 and self.sides[1].size[state[1]] <= self.terms.goal

    def order(self, state: State) -> tuple[int, int, int]:
        """Sorts states so that each comes before all that it can lead to."""
        a, d, clock, phase = state
        last = len(self.stages)
        life = self.sides[0].life[a] + self.sides[1].life[d]
        return (
            -life,
            self.clocks + 1 if clock == OVER else clock,
            phase or (last if clock == self.steady else 0),
        )

    def describe(self, state: State) -> str:
        """What tells a state from others with the same armies."""
        a, d, clock, _ = state
        hurt = (
            f"{t.role} has {text}"
            for t, side in zip(self.sides, (a, d), strict=True)
            if (text := t.damage(side))
        )
        if clock == OVER or self.clocks == 1:
            return ", ".join(hurt)
        return ", ".join(
            [*hurt, f"round {clock + 1}" if self.limit else ("first round", "later round")[clock]]
        )

    @property
    def is_one_exchange(self) -> bool:
        """Whether the whole battle is a single phase."""
        return self.limit is not None and self.limit * len(self.stages) <= 1

    def taking(self, side: int) -> Taking:
        """How a side takes its hits; any way at all, if that differs between phases or its dice decide."""
        ways = {"any" if s.throwers[side].is_tied else s.takings[side] for s in self.stages}
        return ways.pop() if len(ways) == 1 else "any"

    def takes_hits_singly(self, stage: PhaseClash) -> bool:
        """Whether the best casualties of a phase are found by letting each owner place one hit at a time."""
        if all(len(troops.slots) == 1 for troops in self.sides):
            return True
        return stage.phase.casualties == "owner" and stage.takings == [self.taking(0), self.taking(1)]

    def _dice(self, stage: PhaseClash, troops: Troops) -> int:
        """The most dice that a side rolls in a phase."""
        units = [u for u in troops.units if u.name in stage.phase.units[troops is self.sides[1]]]
        each = {unit.name: stage.phase.dice_each or unit.dice for unit in units}
        dice = max(sum(army[name] * n for name, n in each.items()) for army in troops.armies)
        if stage.phase.mechanic != "paired":
            return dice
        return min(dice, self.rules.side(troops.role).dice * max(each.values(), default=0))

    @cached_property
    def dice(self) -> list[tuple[int, int]]:
        """For each phase, the most dice of each side."""
        return [(self._dice(stage, self.sides[0]), self._dice(stage, self.sides[1])) for stage in self.stages]

    @cached_property
    def states(self) -> list[int]:
        """About how many states each side can come to."""
        return [min(troops.most_states(self.taking(side)), HUGE) for side, troops in enumerate(self.sides)]

    @cached_property
    def sizes(self) -> list[Size]:
        """How many ways each phase can go."""
        stages = zip(self.stages, self.dice, strict=True)
        return [size_of(self.rules, stage, dice, self.lives, self.states) for stage, dice in stages]

    @cached_property
    def size(self) -> Size:
        """The sums of those counts over a round."""
        return Size(*map(sum, zip(*self.sizes, strict=True)))._replace(pairs=self.sizes[0].pairs)
