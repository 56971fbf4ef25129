"""Playing games: the deal, the effect of each move, and the loop that asks the bots.

It follows `play/plain` rule for rule, and a test replays its games there.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.play.compiled.dice import UNKNOWN, WORK
from exactrisk.play.compiled.fighting import attack, disband, march, occupy, storm, take_refuge
from exactrisk.play.compiled.flow import settle
from exactrisk.play.compiled.hiding import draw_fog, lift_fog
from exactrisk.play.compiled.holdings import follow_powers, review
from exactrisk.play.compiled.income import buy, cash, draw
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import (
    DECK,
    MARKER,
    NOBODY,
    OWNERS,
    STREAM_GAP,
    UNDEALT,
    UNLIMITED,
    Game,
    MoveRecord,
)
from exactrisk.play.compiled.legal import to_move
from exactrisk.play.compiled.pointers import call
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.streams import below
from exactrisk.play.compiled.territories import (
    hand_over,
    judge,
    rank,
    referee,
    remove,
    set_holder,
    station,
    station_plain,
)
from exactrisk.play.compiled.units import add, clear
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NEUTRAL, NOWHERE, Action, Phase

DONE, NEEDS_ODDS, NEEDS_ROOM, PAUSED, MOVED, BOT_FAILED, NEEDS_MOVE = range(7)  # why `run` has come back
NO_RESULT = -1
_MOST_MOVES = 1_000_000  # in one round, before a bot is taken to be going in circles


@kernel
def _start(g: Game, owners: Array, units: Array, spare: Array, missions: Array, seed: Any) -> None:
    match, now = g.match, g.now
    for seat in range(OWNERS):
        now.held[seat] = now.owned[seat] = now.earned[seat] = now.hand[seat] = now.rolls[seat] = 0
        now.marker[seat] = now.capital[seat] = NOWHERE
        now.won[seat], now.spare[seat] = False, spare[seat] if seat < match.seats else 0
        if seat < match.seats or seat >= NOBODY:
            for bonus in range(match.bonus_count):
                now.held_of[bonus, seat] = 0
            for window in range(now.held_bits.length):
                now.held_bits[window, seat] = 0
            for territory in range(match.size):
                now.holds[seat, territory] = False
                clear(now.units[seat, territory])
    for seat in range(match.seats):
        now.powers[seat] = now.bought[seat] = now.saved[seat] = now.scores[seat] = 0
        now.spent[seat, 0] = now.spent[seat, 1] = 0
        now.killers[seat], g.hidden.missions[seat] = NOWHERE, missions[seat]
    for territory in range(match.size):
        owner, now.taken[territory] = owners[territory], False
        if owner < 0:
            owner = NOBODY if owner == NEUTRAL else UNDEALT
        now.owner[territory] = owner
        now.total[territory] = now.units[owner, territory, 0] = units[territory]
        for kind in range(1, match.kinds):
            now.units[owner, territory, kind] = match.first_units[territory, kind]
            now.units[owner, territory, 0] -= match.first_units[territory, kind]
        now.owned[owner] += 1
        set_holder(g, owner, territory, 1)
    for card in range(match.size + 2):
        g.hidden.holder[card] = DECK
    g.hidden.dice.state = seed
    g.hidden.shuffle.state = seed + np.uint64(STREAM_GAP)
    g.random.state = seed + np.uint64(2 * STREAM_GAP)
    clear(now.in_hand)
    now.seat = now.round = now.points = now.cashed = now.march_count = now.fortified = now.regrouped = 0
    g.planned = g.played = g.moves = 0
    now.phase, now.pending_source, now.fugitive = Phase.DRAFT.value, NOWHERE, NOBODY
    now.conquered = now.bonus_used = now.mid_turn = g.battle.halfway = False
    if match.changes:
        review(g)


@kernel
def _set_up(g: Game, move: MoveRecord) -> None:
    now, target = g.now, move.target
    if now.phase == Phase.DRAFT:
        units = now.total[target]
        hand_over(g, target, now.seat)
        station_plain(g, now.seat, target, units)
    elif now.phase == Phase.SPREAD:
        add(g, now.units[now.seat, target], move.units, 1)
        now.total[target] += 1
        now.spare[now.seat] -= 1
    else:
        now.capital[now.seat] = target
    now.seat = (now.seat + 1) % g.match.seats


@inlined
def _apply(g: Game, move: MoveRecord) -> int:
    """Make a move, and return MOVED. Anything else says what it waits for, and the same call then goes on."""
    match, now = g.match, g.now
    action, seat = move.action, now.seat
    g.result = NO_RESULT
    if action == Action.FIGHT or action == Action.ROLL:
        ended = attack(g, move) if now.phase == Phase.ATTACK else storm(g, move)
        return MOVED if ended else NEEDS_ODDS if g.result == UNKNOWN else PAUSED
    if action == Action.OCCUPY:
        occupy(g, move.units)
    elif now.round == 0:
        _set_up(g, move)
    elif action == Action.PLACE:
        for kind in range(match.kinds):
            free = min(now.in_hand[kind], move.units[kind])
            now.in_hand[kind] -= free
            now.points -= (move.units[kind] - free) * match.costs[kind]
        station(g, seat, move.target, move.units)
    elif action == Action.CASH:
        cash(g, move)
    elif action == Action.FORTIFY:
        remove(g, seat, move.source, move.units)
        station(g, seat, move.target, move.units)
        now.fortified += now.terms.fortify != UNLIMITED
        now.regrouped += now.terms.fortify == UNLIMITED
    elif action == Action.DRAW:
        g.result = draw(g)
    elif action == Action.MARCH:
        if now.march_count == now.marches.length:
            return NEEDS_ROOM
        if match.movement == MARKER:
            now.rolls[seat], now.phase = 0, Phase.BATTLE.value
        march(g, move)
    elif action == Action.RECRUIT:
        g.result = match.recruits[below(g.hidden.dice, match.recruit_faces)]
        station_plain(g, seat, now.marker[seat], g.result)
        now.rolls[seat], now.phase = now.rolls[seat] + 1, Phase.FORTIFY.value
    elif action == Action.RETREAT:
        disband(g, move.target, True, True)
        referee(g)
    elif action == Action.PICK:
        take_refuge(g, move.target)
    elif action == Action.BUY:
        buy(g, move.kind)
    return MOVED


@kernel
def _watch(g: Game, move: MoveRecord) -> None:
    """Judge the powers and the goals after a move. Powers stand while a battle is undecided."""
    match, now = g.match, g.now
    is_stalled = (move.action == Action.FIGHT or move.action == Action.ROLL) and now.phase == Phase.ATTACK
    is_stalled = is_stalled and now.owner[move.source] == now.seat and now.total[move.target] > 0
    if match.power_count and not (now.march_count or now.pending_source != NOWHERE or is_stalled):
        review(g)
    if match.counts_units and now.round > 0:  # the referee has seen to any other test
        judge(g)


@inlined
def _ask(g: Game, seat: int) -> int:
    """Let a compiled bot plan its moves, and return their number."""
    if not (g.match.has_fog and g.looks_far[seat]):
        return int(call(g.deciders[seat, g.now.phase], g))
    draw_fog(g)
    planned = call(g.deciders[seat, g.now.phase], g)
    if g.now.unseen_count > 0:
        lift_fog(g)
    return int(planned)


@kernel
def _leader(g: Game) -> int:
    best, leader = (-1, 0, 0), 0
    for seat in range(g.match.seats):
        score = rank(g, 1 << seat)
        if score > best:
            best, leader = score, seat
    return leader


@kernel
def run(g: Game, deals: Any, seeds: Array, records: Any, stepping: bool) -> int:
    """Play from game `g.game` to the last, or for one move if `stepping`. It goes on from wherever it stopped.

    It pauses now and then, even within a battle, since only Python can notice Ctrl-C.
    """
    match, now = g.match, g.now
    won, rounds, starts, leaders = records
    g.work_left, is_watched, changes = WORK, match.power_count > 0 or match.counts_units, match.changes
    while g.game < len(seeds):
        if g.work_left <= 0:
            return PAUSED
        game, before, leaving, moved = g.game, now.round if g.playing else 0, False, g.playing
        if not g.playing:
            _start(g, deals[0][game], deals[1][game], deals[2][game], deals[3][game], seeds[game])
            g.playing = True
        else:
            if g.played == g.planned:
                g.played = g.planned = 0
                if changes:
                    follow_powers(g)
                if now.phase == Phase.DRAW:
                    propose(g, Action.DRAW.value, NOWHERE, NOWHERE)
                elif g.deciders[to_move(g), now.phase] == 0:
                    return NEEDS_MOVE
                else:
                    g.planned = _ask(g, to_move(g))
                    if g.planned == 0:
                        return BOT_FAILED
                g.work_left -= match.size + 32
            move = g.plan[g.played]
            status = _apply(g, move)
            if status != MOVED:
                return status
            g.played, g.moves = g.played + 1, g.moves + 1
            leaving = move.action == Action.END or move.action == Action.DRAW
            if move.action == Action.FORTIFY:
                leaving = now.terms.fortify != UNLIMITED and now.fortified >= now.terms.fortify_moves
            if is_watched:
                _watch(g, move)
        if leaving or not ((now.phase == Phase.ATTACK or now.phase == Phase.OCCUPY) and now.alive[now.seat]):
            settle(g, leaving)
        if now.round != before or now.phase == Phase.OVER or g.moves > _MOST_MOVES:
            if before == 0:
                for territory in range(match.size):
                    owner = now.owner[territory]
                    starts[game, territory] = owner if owner < NOBODY else NEUTRAL
            elif before <= leaders.shape[1]:
                leaders[game, before - 1] = _leader(g)
            if now.phase == Phase.OVER or now.round > g.max_rounds or g.moves > _MOST_MOVES:
                for seat in range(match.seats):
                    won[game, seat] = now.won[seat] and now.round <= g.max_rounds
                rounds[game], g.game, g.playing = min(now.round, g.max_rounds), game + 1, False
            g.moves = 0
        if stepping and moved:
            return MOVED
    return DONE
