"""The compiled loop that fills a table of odds for a battle of phases.

Hits are placed one at a time: the best way to take n hits is one hit, and then the best way to take n − 1. So each
outcome of a roll costs a few comparisons, however many ways there are to choose the casualties.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.base.compiling import compiled
from exactrisk.combat.numbers import FLOOR
from exactrisk.combat.phased.numbers import SURE


@compiled
def _odds(winning: float, losing: float, lowest: float, highest: float) -> float:
    """The odds of a mean, whose terms have odds from `lowest` to `highest`."""
    if highest == 0.0 or lowest == SURE:
        return highest
    return min(max(winning / max(losing, 1 / SURE), FLOOR), 1 / FLOOR)


@compiled
def _mixed(weight: float, odds: float, other_weight: float, other: float) -> float:
    if weight == 0.0 or other_weight == 0.0:
        return odds if weight else other
    share, other_share = weight / (weight + other_weight), other_weight / (weight + other_weight)
    winning = share * (odds / (1 + odds)) + other_share * (other / (1 + other))
    return _odds(winning, share / (1 + odds) + other_share / (1 + other), min(odds, other), max(odds, other))


@compiled
def _of_volleys(
    after: Any, ours: Any, theirs: Any, room: int, their_room: int, spares: bool
) -> tuple[float, float, float]:
    """The odds after a hit, the chance of a hit, and the chance of none. `ours` are the hits on the attacker."""
    winning = losing = idle = highest = 0.0
    lowest = SURE
    for i in range(len(ours)):
        if ours[i] == 0.0:
            continue
        taken, won, lost = min(i, room), 0.0, 0.0
        most = their_room - 1 if spares and taken == room else their_room
        for k in range(len(theirs)):
            if theirs[k] == 0.0:
                continue
            dealt = min(k, most)
            if taken == 0 and dealt == 0:
                idle += max(ours[i] * theirs[k], 1 / SURE)
                continue
            odds = after[taken, dealt]
            against = 1 / (1 + odds)
            won, lost = won + theirs[k] * (odds * against), lost + theirs[k] * against
            lowest, highest = min(lowest, odds), max(highest, odds)
        winning, losing = winning + ours[i] * won, losing + ours[i] * lost
    hit = max(winning + losing, 1 / SURE) if lowest <= highest else 0.0
    return _odds(winning, losing, lowest, highest), hit, idle


@compiled
def _of_hands(
    after: Any, hits: Any, chances: Any, room: int, their_room: int, spares: bool
) -> tuple[float, float, float]:
    """The same three figures, for a list of the hits on both sides."""
    winning = losing = idle = highest = 0.0
    lowest = SURE
    for i in range(len(chances)):
        taken = min(hits[i, 0], room)
        dealt = min(hits[i, 1], their_room - 1 if spares and taken == room else their_room)
        if taken == 0 and dealt == 0:
            idle += chances[i]
            continue
        odds = after[taken, dealt]
        against = 1 / (1 + odds)
        winning, losing = winning + chances[i] * (odds * against), losing + chances[i] * against
        lowest, highest = min(lowest, odds), max(highest, odds)
    hit = max(winning + losing, 1 / SURE) if lowest <= highest else 0.0
    return _odds(winning, losing, lowest, highest), hit, idle


@compiled
def _of_menus(
    after: Any, menu: Any, hands: Any, room: int, their_room: int, spares: bool, defender_first: bool
) -> tuple[float, float, float]:
    """The same three figures, under the best commitments. A menu is its first cell and each side's choices."""
    cells, starts, hits, chances = hands
    best = (0.0, 0.0, 0.0)
    for first in range(menu[2] if defender_first else menu[1]):
        reply = best
        for second in range(menu[1] if defender_first else menu[2]):
            at = menu[0] + (second * menu[2] + first if defender_first else first * menu[2] + second)
            low, high = starts[cells[at]], starts[cells[at] + 1]
            line = _of_hands(after, hits[low:high], chances[low:high], room, their_room, spares)
            if second == 0 or (line[0] > reply[0]) == defender_first:
                reply = line
        if first == 0 or (reply[0] < best[0]) == defender_first:
            best = reply
    return best


@compiled
def _defender_takes(d: Any, most: int, side: Any, odds: Any, later: Any, after: Any, reach: Any) -> None:
    """Set `after[phase, a, 0, n]` to the odds once the defender has taken n hits in its best way."""
    _, room, starts, onward = side
    phases, layer, seen = len(odds), [d], np.zeros(len(room), np.bool_)
    lowest = np.empty(odds.shape[2])
    for hits in range(1, min(most, room[d]) + 1):
        before, layer = layer, [d][:0]
        for state in before:
            for each in onward[starts[state] : starts[state + 1]]:
                if not seen[each]:
                    seen[each] = True
                    layer.append(np.int64(each))
        for phase in range(phases):
            if hits <= reach[phase, 1]:
                lowest[:] = SURE
                for state in layer:
                    row = odds[phase + 1, state] if phase + 1 < phases else later[state]
                    for a in range(len(row)):
                        lowest[a] = min(lowest[a], row[a])
                after[phase, :, 0, hits] = lowest


@compiled
def _from_lists(
    after: Any, layer: Any, a: int, d: int, reach: Any, listing: Any, starts: Any, ways: Any
) -> None:
    """Set `after[i, k]` by trying every listed way in which the two sides can take those hits."""
    winner_picks = listing[1]
    for i in range(reach[0] + 1):
        at = listing[3] + a * (reach[0] + 1) + i
        for k in range(reach[1] + 1):
            to = listing[4] + d * (reach[1] + 1) + k
            first, second, best = (to, at, 0.0) if winner_picks else (at, to, 0.0)
            for x in range(starts[first], starts[first + 1]):
                lowest = SURE
                for y in range(starts[second], starts[second + 1]):
                    lowest = min(lowest, layer[ways[x], ways[y]] if winner_picks else layer[ways[y], ways[x]])
                best = max(best, lowest)
            after[i, k] = best


@compiled
def fill(
    defenders: Any, odds: Any, later: Any, after: Any, sides: Any, ends: Any, throws: Any, flags: Any
) -> None:
    """Fill `odds[phase, d, a]` for one round and each d in `defenders`. `later` is the next round's first phase.

    `after[phase, a, i, k]` is scratch: the odds after i hits on the attacker and k on the present defender.
    """
    (order, room, starts, onward), their_room = sides[0], sides[1][1]
    stand, decided, called_off = ends
    is_volley, codes, reach, volley_starts, volleys, menus, hands, ways = throws
    repeats, retreats, spares, defender_first = flags
    phases = len(odds)
    lines = np.empty((phases, 3))
    for d in defenders:
        _defender_takes(np.int64(d), reach[d, :, 1].max(), sides[1], odds, later, after, reach[d])
        for a in order:
            for phase in range(phases):
                width, listing = min(reach[d, phase, 1], their_room[d]) + 1, ways[0][phase]
                for taken in range(1, 0 if listing[0] else min(reach[d, phase, 0], room[a]) + 1):
                    for dealt in range(width):
                        after[phase, a, taken, dealt] = after[phase, onward[starts[a]], taken - 1, dealt]
                    for at in range(starts[a] + 1, starts[a + 1]):
                        for dealt in range(width):
                            other = after[phase, onward[at], taken - 1, dealt]
                            after[phase, a, taken, dealt] = max(after[phase, a, taken, dealt], other)
                if decided[d, a]:
                    continue
                if listing[0]:
                    layer = odds[phase + 1] if phase + 1 < phases else later
                    _from_lists(after[phase, a], layer, a, d, reach[d, phase], listing, ways[1], ways[2])
                # Hits that are tied to units are numbered and not counted, so there is room for all.
                rooms = (after.shape[2], after.shape[3]) if listing[2] else (room[a], their_room[d])
                i, k = codes[phase, 0, d, a], codes[phase, 1, d, a]
                if is_volley[phase]:
                    theirs = volleys[volley_starts[i] : volley_starts[i + 1]]
                    ours = volleys[volley_starts[k] : volley_starts[k + 1]]
                    line = _of_volleys(after[phase, a], ours, theirs, room[a], their_room[d], spares)
                else:
                    line = _of_menus(
                        after[phase, a], menus[i], hands, rooms[0], rooms[1], spares, defender_first
                    )
                lines[phase, 0], lines[phase, 1], lines[phase, 2] = line
            value = stand[d, a]
            if not (decided[d, a] or called_off[d, a]):
                # Going backward, `hit` is the chance that the rest of the round has one.
                value, hit = (value, 0.0) if repeats else (later[d, a], 1.0)
                for phase in range(phases - 1, -1, -1):
                    onward_hit = max(lines[phase, 2] * hit, 1 / SURE) if lines[phase, 2] and hit else 0.0
                    value = _mixed(lines[phase, 1], lines[phase, 0], onward_hit, value)
                    hit = lines[phase, 1] + onward_hit
                value = max(value, stand[d, a]) if retreats else value
            odds[0, d, a] = value
            value = later[d, a]
            for phase in range(phases - 1, -1, -1):
                after[phase, a, 0, 0] = value
                if phase:
                    if not decided[d, a]:
                        value = _mixed(lines[phase, 1], lines[phase, 0], lines[phase, 2], value)
                    odds[phase, d, a] = value
