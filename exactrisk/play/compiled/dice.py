"""Settling a battle between `g.attackers` and `g.defenders`, which become its survivors.

The chances are those of the exact solver. They are fetched from Python the first time that they are needed,
and are then remembered in a hash table.
"""

from __future__ import annotations

import numpy as np

from exactrisk.play.compiled.basics import showdown_chance, size, uniform
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import (
    ATTACKER,
    DEFENDER,
    DICE,
    ENDINGS,
    KINDS,
    SHOWDOWN,
    VOLLEYS,
    Part,
    State,
)
from exactrisk.play.compiled.volleys import exchange_fire

UNKNOWN, UNFINISHED, UNWON, WON = -3, -2, 0, 1
WORK = 2**22  # rounds, dice or the like between two pauses
_MOST_STATES = 150  # a larger battle is quicker to roll in Python, each time, than to solve
_MULTIPLIER = 0x2545F4914F6CDD1D


@kernel
def _left_after(g: State, stack: int, lost: int) -> int:
    rules = g.showdown
    step = rules.losses[lost, 1] * rules.token
    tokens, rest = divmod(stack * rules.losses[lost, 0], step)
    tokens += (False, 2 * rest > step, rest > 0)[rules.rounding]
    return int(max(0, stack - tokens * rules.token))


@kernel
def _showdown(g: State) -> int:
    won = int(uniform(g, DICE) < showdown_chance(g, float(g.attackers[0] - g.defenders[0])))
    g.attackers[0], g.defenders[0] = (
        _left_after(g, g.attackers[0], 1 - won),
        _left_after(g, g.defenders[0], won),
    )
    return won


@kernel
def _keyed(g: State, crossing: Part, key: int, units: Part, role: int) -> int:
    """Mix into a key all that matters about one side's army, and keep that part of it in `g.asked`."""
    left = crossing.reach[role]
    for rank in range(g.kinds - 1, -1, -1):
        kind = g.ranked[role, rank]
        count = min(units[kind], left)
        left -= count * crossing.only_rollers
        g.asked[role, kind] = count
        key = (key + count) * _MULTIPLIER
    return key


@kernel
def _states(g: State) -> float:
    states = 1.0
    for kind in range(g.kinds):
        states *= (g.attackers[kind] + 1) * (g.defenders[kind] + 1)
    return states


@kernel
def _look_up(g: State, number: int, lead: int) -> Part:
    """The slot of the present round or battle. It is empty if the chances have yet to be fetched."""
    crossing = g.crossings[number]
    key = ((number + 1) * _MULTIPLIER + min(crossing.leads, max(-crossing.leads, lead))) * _MULTIPLIER
    g.asked_once = crossing.method == ENDINGS and _states(g) > _MOST_STATES
    key = _keyed(g, crossing, _keyed(g, crossing, key, g.attackers, ATTACKER), g.defenders, DEFENDER)
    key += g.asked_once * np.int64(g.seeds[DICE]) * _MULTIPLIER
    index = key >> 40 & g.slots.length - 1
    while g.slots[index].key != key and g.slots[index].count > 0:
        index = index + 1 & g.slots.length - 1
    g.asked_key, g.asked_slot, g.asked_crossing = key, index, number
    return g.slots[index]


@inlined
def _drawn(g: State, slot: Part) -> Part:
    draw, index = uniform(g, DICE), slot.first
    for other in range(slot.first, slot.first + slot.count - 1):
        index += draw >= g.outcomes[other].below
    return g.outcomes[index]


@inlined
def _plain_rounds(g: State, number: int, stop_at: int) -> int:
    """What `fight` does, for the commonest case: one kind of unit, and dice that depend only on its numbers."""
    crossing, attackers, defenders = g.crossings[number], g.attackers[0], g.defenders[0]
    work, rolled = g.work_left, 0
    while attackers > stop_at and defenders > crossing.floor:
        if work <= 0:
            g.attackers[0], g.defenders[0] = attackers, defenders
            return UNFINISHED
        work -= 1
        ours, theirs = min(attackers, crossing.reach[ATTACKER]), min(defenders, crossing.reach[DEFENDER])
        slot = crossing.plain[ours, theirs]
        if slot.count == 0:
            g.attackers[0], g.defenders[0] = attackers, defenders
            crossing.plain[ours, theirs] = _look_up(g, number, 0)
            if slot.count == 0:
                return UNKNOWN
        outcome = _drawn(g, slot)
        attackers, defenders = attackers - outcome.lost[0], defenders - outcome.killed[0]
        rolled = outcome.rolled
        if slot.final:
            break
    g.attackers[0], g.defenders[0], g.work_left, g.rolled = attackers, defenders, work, rolled
    return WON if attackers > 0 and defenders == 0 else UNWON


@kernel
def fight(g: State, number: int, stop_at: int, once: bool) -> int:
    """Fight across a crossing until `stop_at` attackers are left, or for one round, and say how it ended."""
    crossing, g.rolled = g.crossings[number], 0
    if crossing.is_plain and not once:
        return _plain_rounds(g, number, stop_at)
    if crossing.method == SHOWDOWN:
        return _showdown(g)
    if crossing.method == VOLLEYS and not exchange_fire(g, crossing):
        return UNFINISHED
    attackers, defenders = size(g.attackers), size(g.defenders)
    while crossing.method != VOLLEYS and attackers > stop_at and defenders > crossing.floor:
        if g.work_left <= 0:
            return UNFINISHED
        g.work_left -= 4
        slot = _look_up(g, number, attackers - defenders)
        if slot.count == 0:
            return UNKNOWN
        outcome = _drawn(g, slot)
        for kind in range(KINDS):
            g.attackers[kind] -= outcome.lost[kind]
            g.defenders[kind] -= outcome.killed[kind]
        attackers, defenders, g.rolled = size(g.attackers), size(g.defenders), outcome.rolled
        if once or crossing.method == ENDINGS or slot.final:
            break
    return WON if attackers > 0 and defenders == 0 else UNWON
