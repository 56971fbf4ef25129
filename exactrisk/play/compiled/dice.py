"""Settling the battle between the attackers and the defenders of `g.battle`, which become its survivors.

The chances are those of the exact solver, fetched from Python when they are first needed. Volleys, in which every
unit fires in each round, are the exception: their dice are thrown here, so that armies can be of any size.
"""

from __future__ import annotations

import math

import numpy as np

from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import (
    ATTACKER,
    BY_MARGIN,
    DEFENDER,
    ENDINGS,
    KINDS,
    SHOWDOWN,
    VOLLEYS,
    Crossing,
    Game,
    LossRow,
    Slot,
)
from exactrisk.play.compiled.legal import showdown_chance
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.streams import below, uniform
from exactrisk.play.compiled.units import size

UNKNOWN, UNFINISHED, UNWON, WON = -3, -2, 0, 1
WORK = 2**22  # rounds, dice or the like between two pauses
_MOST_STATES = 150  # a larger battle is quicker to roll in Python, each time, than to solve
_MULTIPLIER = 0x2545F4914F6CDD1D
_SLIVER = 1e-9  # so that a half which floats put just below a half still rounds up


@kernel
def _left_after(g: Game, stack: int, lost: int) -> int:
    rules = g.match.showdown_rules
    step = rules.losses[lost, 1] * rules.token
    tokens, rest = divmod(stack * rules.losses[lost, 0], step)
    tokens += (False, 2 * rest > step, rest > 0)[rules.rounding]
    return int(max(0, stack - tokens * rules.token))


@kernel
def _showdown(g: Game) -> int:
    battle = g.battle
    battle.draw = uniform(g.hidden.dice)
    if g.match.uses_up_cards:
        return UNKNOWN
    won = int(battle.draw < showdown_chance(g, float(battle.attackers[0] - battle.defenders[0])))
    battle.attackers[0] = _left_after(g, battle.attackers[0], 1 - won)
    battle.defenders[0] = _left_after(g, battle.defenders[0], won)
    return won


@kernel
def _score(g: Game, crossing: Crossing, units: Array, role: int) -> int:
    """A side's hits in one round, or the sum of its dice."""
    score, expected = 0, 0.0
    for kind in range(g.match.kinds):
        dice, chance = units[kind] * crossing.rolls[role, kind], crossing.hit[role, kind]
        expected += dice * chance
        for _ in range(dice if crossing.luck > 0 else 0):
            if crossing.sums:
                score += 1 + below(g.hidden.dice, crossing.sides[role, kind])
            else:
                score += uniform(g.hidden.dice) < chance
    kills = crossing.luck * score + (1 - crossing.luck) * expected
    rounding = uniform(g.hidden.dice) * (1 - 2 * _SLIVER) if crossing.weighted else 0.5
    return math.floor(kills + _SLIVER + rounding)


@kernel
def _take(g: Game, units: Array, role: int, hits: int) -> None:
    for rank in range(g.match.kinds):
        kind = g.match.ranked[role, rank]
        lost = min(hits, units[kind])
        units[kind], hits = units[kind] - lost, hits - lost


@kernel
def _exchange_fire(g: Game, crossing: Crossing) -> bool:
    """Fire volleys, and say whether the battle has ended. The least valuable units die."""
    battle = g.battle
    for fought in range(battle.volleys if battle.halfway else 0, crossing.rounds):
        attackers, defenders = size(g, battle.attackers), size(g, battle.defenders)
        if attackers < crossing.least or defenders <= crossing.floor:
            break
        if g.work_left <= 0:
            battle.volleys = fought
            return False
        g.work_left -= attackers + defenders
        killed = _score(g, crossing, battle.attackers, ATTACKER)
        lost = _score(g, crossing, battle.defenders, DEFENDER)
        if crossing.sums:
            lead = killed - lost
            hits = max(1, abs(lead)) if crossing.loser_loses == BY_MARGIN else crossing.loser_loses
            killed, lost = (hits, 0) if lead > 0 else (0, hits)
        lost = min(lost, max(0, attackers - crossing.keeps))
        spared = max(crossing.floor, int(crossing.spares_defender and lost == attackers))
        _take(g, battle.attackers, ATTACKER, lost)
        _take(g, battle.defenders, DEFENDER, min(killed, defenders - spared))
    return True


@kernel
def _keyed(g: Game, crossing: Crossing, key: int, units: Array, role: int) -> int:
    """Mix into a key all that matters about one side's army, and keep that part of it in `asked`."""
    left = crossing.reach[role]
    for rank in range(g.match.kinds - 1, -1, -1):
        kind = g.match.ranked[role, rank]
        count = min(units[kind], left)
        if crossing.only_rollers:
            left -= count
        g.cache.asked[role, kind] = count
        key = (key + count) * _MULTIPLIER
    return key


@kernel
def _states(g: Game) -> float:
    states = 1.0
    for kind in range(g.match.kinds):
        states *= (g.battle.attackers[kind] + 1) * (g.battle.defenders[kind] + 1)
    return states


@kernel
def _look_up(g: Game, number: int, lead: int) -> Slot:
    """The slot of the present round or battle. It is empty if the chances have yet to be fetched."""
    battle, cache = g.battle, g.cache
    crossing = g.match.crossings[number]
    key = ((number + 1) * _MULTIPLIER + min(crossing.leads, max(-crossing.leads, lead))) * _MULTIPLIER
    cache.asked_once = crossing.method == ENDINGS and _states(g) > _MOST_STATES
    key = _keyed(g, crossing, key, battle.attackers, ATTACKER)
    key = _keyed(g, crossing, key, battle.defenders, DEFENDER)
    if cache.asked_once:  # a key that no later battle will have
        key += int(np.int64(g.hidden.dice.state)) * _MULTIPLIER
    index = key >> 40 & cache.slots.length - 1
    while cache.slots[index].key != key and cache.slots[index].count > 0:
        index = index + 1 & cache.slots.length - 1
    cache.asked_key, cache.asked_slot, cache.asked_crossing = key, index, number
    return cache.slots[index]


@inlined
def _drawn(g: Game, slot: Slot) -> LossRow:
    outcomes, draw = g.cache.outcomes, uniform(g.hidden.dice)
    # Most rounds have up to three outcomes, and a branch on a random number would often be mispredicted.
    second = slot.first + (slot.count > 1)
    index = slot.first + (draw >= outcomes[slot.first].below) + (draw >= outcomes[second].below)
    while draw >= outcomes[index].below:
        index += 1
    return outcomes[index]


@inlined
def _plain_rounds(g: Game, number: int, stop_at: int) -> int:
    """What `fight` does, for the commonest case: one kind of unit, and dice that depend only on its numbers."""
    battle = g.battle
    crossing, attackers, defenders = g.match.crossings[number], battle.attackers[0], battle.defenders[0]
    work, rolled = g.work_left, 0
    while attackers > stop_at and defenders > crossing.floor:
        if work <= 0:
            battle.attackers[0], battle.defenders[0] = attackers, defenders
            return UNFINISHED
        work -= 1
        ours, theirs = min(attackers, crossing.reach[ATTACKER]), min(defenders, crossing.reach[DEFENDER])
        slot = crossing.plain[ours, theirs]
        if slot.count == 0:
            battle.attackers[0], battle.defenders[0] = attackers, defenders
            crossing.plain[ours, theirs] = _look_up(g, number, 0)
            if slot.count == 0:
                return UNKNOWN
        outcome = _drawn(g, slot)
        attackers, defenders = attackers - outcome.lost[0], defenders - outcome.killed[0]
        rolled = outcome.rolled
        if slot.final:
            break
    battle.attackers[0], battle.defenders[0], g.work_left, battle.rolled = attackers, defenders, work, rolled
    return WON if attackers > 0 and defenders == 0 else UNWON


@inlined
def fight(g: Game, number: int, stop_at: int, once: bool) -> int:
    """Fight across a crossing until `stop_at` attackers are left, or for one round, and say how it ended."""
    g.battle.rolled = 0
    if g.match.crossings[number].is_plain and not once:
        return _plain_rounds(g, number, stop_at)
    return _any_battle(g, number, stop_at, once)


@kernel
def _any_battle(g: Game, number: int, stop_at: int, once: bool) -> int:
    battle, crossing = g.battle, g.match.crossings[number]
    if crossing.method == SHOWDOWN:
        return _showdown(g)
    if crossing.method == VOLLEYS and not _exchange_fire(g, crossing):
        return UNFINISHED
    attackers, defenders = size(g, battle.attackers), size(g, battle.defenders)
    while crossing.method != VOLLEYS and attackers > stop_at and defenders > crossing.floor:
        if g.work_left <= 0:
            return UNFINISHED
        g.work_left -= 4
        slot = _look_up(g, number, attackers - defenders)
        if slot.count == 0:
            return UNKNOWN
        outcome = _drawn(g, slot)
        for kind in range(KINDS):
            battle.attackers[kind] -= outcome.lost[kind]
            battle.defenders[kind] -= outcome.killed[kind]
        attackers, defenders = size(g, battle.attackers), size(g, battle.defenders)
        battle.rolled = outcome.rolled
        if once or crossing.method == ENDINGS or slot.final:
            break
    return WON if attackers > 0 and defenders == 0 else UNWON
