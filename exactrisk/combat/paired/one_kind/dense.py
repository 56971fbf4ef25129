"""A duel's rounds as the array that the compiled loops read."""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.combat.paired.one_kind.duel import Duel


def dense_chances(duel: Duel) -> Any:
    """A duel's rounds as chances[attack dice, defence dice, attackers lost, defenders lost]."""
    shape = duel.dice[0] + 1, duel.dice[1] + 1
    chances = np.zeros(shape + shape)
    for dice, losses in duel.rounds.items():
        for lost, chance in losses.items():
            chances[dice + lost] = float(chance)
    return chances
