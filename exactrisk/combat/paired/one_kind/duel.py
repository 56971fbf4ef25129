"""Battles with one kind of unit a side and no choices, which have much faster methods."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactrisk.base.distribution import Weights
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.numerators import common_base

# The chance of each (attackers lost, defenders lost), with idle rounds divided out.
LossChances = Mapping[tuple[int, int], Fraction]


@dataclass(frozen=True)
class Duel:
    """A round's losses for each pair of dice counts. A side is done at its `floors` entry or below."""

    rounds: Mapping[tuple[int, int], LossChances]
    floors: tuple[int, int]

    @staticmethod
    def of(game: BattleModel) -> Duel | None:
        """`game` as a duel, if it is one."""
        (attacker, defender), terms = game.forces, game.terms
        if len(attacker.kinds) * len(defender.kinds) > 1 or game.has_choice or game.can_stall:
            return None
        if terms.max_rounds is not None or game.seen or not game.rounds:
            return None
        rounds = {
            (attacker.commits[attack][0], defender.commits[defence][0]): Weights.of(
                (game.losses(outcome), outcome.chance / (1 - game.stays[attack, defence]))
                for outcome in seen[None]
                if any(game.losses(outcome))
            )
            for (attack, defence), seen in game.rounds.items()
        }
        return Duel(rounds, (terms.stop_at, terms.goal))

    @cached_property
    def dice(self) -> tuple[int, int]:
        """The most dice that each side rolls."""
        return max(self.rounds)

    @property
    def edges(self) -> tuple[int, int]:
        """The least armies of the interior, where both sides fight on with full dice."""
        return max(self.dice[0], self.floors[0] + 1), max(self.dice[1], self.floors[1] + 1)

    @cached_property
    def base(self) -> int:
        """The base of exact numerators: one power for each unit lost."""
        return common_base((p, sum(lost)) for losses in self.rounds.values() for lost, p in losses.items())

    @property
    def is_open(self) -> bool:
        """Whether either side can come through any round unharmed, so that no battle is certain."""
        return all(
            any(not lost[side] for lost in losses) for losses in self.rounds.values() for side in (0, 1)
        )

    def turned(self) -> Duel:
        """The same duel with the sides' places swapped."""
        rounds = {
            (d, a): {(v, u): p for (u, v), p in losses.items()} for (a, d), losses in self.rounds.items()
        }
        return Duel(rounds, self.floors[::-1])
