"""What the end of a battle is worth to the attacker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from exactrisk.combat.numbers import Numbers
from exactrisk.combat.paired.model import BattleModel

Pair = tuple[int, int]  # the attacker's state and the defender's


@dataclass(frozen=True)
class Payoff:
    """What the attacker has when a battle ends: `won` or `stopped` for its state, or `standing` for the defender's.

    Each is a numerator at its own side's level. Only one side's may differ from 0, and all have one sign.

    Floats cannot tell values that are close to `top` apart. `shortfall` makes the same payoff less `top`,
    which leads to the same play and whose values are close to 0 there, where floats are sharp.
    """

    won: Sequence[Any]
    stopped: Sequence[Any]
    standing: Sequence[Any]
    may_retreat: bool = False
    shortfall: Callable[[], Payoff] | None = None
    top: float = 1.0


def winning(game: BattleModel, numbers: Numbers, less: int = 0) -> Payoff:
    """1 for a win and otherwise 0, both lowered by `less`."""
    attacker = game.attacker
    return Payoff(
        [(1 - less) * numbers.power(level) for level in attacker.levels],
        [-less] * len(attacker.states),
        [0] * len(game.defender.states),
        shortfall=None if less else lambda: winning(game, numbers, 1),
    )
