"""A battle of phases as a game: its states, and when it is over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from exactrisk.combat.terms import Terms
from exactrisk.dice.clash import Clash, PhaseClash
from exactrisk.dice.troops import Taking
from exactrisk.rules.army import Army
from exactrisk.rules.model import ROLES

# The attacker's state, the defender's, the rounds fought as far as the rules tell them apart, and the next phase.
State: TypeAlias = tuple[int, int, int, int]
OVER = -1  # the round of a state in which the battle has ended


def has_ended(state: State) -> bool:
    """Whether the rules or the terms have ended the battle."""
    return state[2] == OVER


def stopped(state: State) -> State:
    """The same armies, once the battle has ended."""
    return state[0], state[1], OVER, 0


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
        if not rules.combat.match_dice:
            return off
        short = (attackers < defenders) & (attackers < rules.defender.dice)
        outrolled = (rules.attacker.dice < defenders) & (rules.attacker.dice < rules.defender.dice)
        return off | short | outrolled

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

    def start(self, attackers: Army, defenders: Army) -> State:
        """The state in which these armies begin."""
        return self.at(self.sides[0].start(attackers), self.sides[1].start(defenders), 0, 0)

    def armies(self, state: State) -> tuple[Army, Army]:
        """The units that are alive."""
        return self.sides[0].army(state[0]), self.sides[1].army(state[1])

    def is_won(self, state: State) -> bool:
        """Whether the defender is beaten and an attacker is left."""
        return self.sides[0].size[state[0]] > 0 and self.sides[1].size[state[1]] <= self.terms.goal

    def order(self, state: State) -> tuple[int, int, int]:
        """Sorts states so that each comes before all that it can lead to."""
        a, d, clock, phase = state
        life = self.sides[0].life[a] + self.sides[1].life[d]
        if clock == self.steady and not phase:  # the later phases of a round without a hit lead back to it
            phase = len(self.stages)
        return -life, self.clocks + 1 if clock == OVER else clock, phase

    def describe(self, state: State) -> str:
        """What tells a state from others with the same armies, such as damage. It is empty if nothing does."""
        a, d, clock, _ = state
        damage = self.sides[0].damage(a), self.sides[1].damage(d)
        notes = [f"{role} has {text}" for role, text in zip(ROLES, damage, strict=True) if text]
        if clock != OVER and self.clocks != 1:
            notes.append(f"round {clock + 1}" if self.limit else ("first round", "later round")[clock])
        return ", ".join(notes)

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
