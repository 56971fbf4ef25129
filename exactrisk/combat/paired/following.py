"""Following the best play forward through batches of states, in compiled code."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.compiling import compiled, uncounted
from exactrisk.combat.numbers import FLOOR, NEARLY_TINY
from exactrisk.combat.paired.batches import BATCH, Code, Layout, ScaledTable, evaluate, workspace
from exactrisk.combat.paired.one_state import Long, above, commitments, evaluate_long, fork, is_near, scratch


class PayoffValues(NamedTuple):
    """A game's values under one payoff."""

    values: ScaledTable
    attacker: Layout
    defender: Layout


class Flow(NamedTuple):
    """The chance at each state of the rows in use, and the row and column to which each move leads."""

    mass: Any
    rows: Any
    columns: Any


class Watch(NamedTuple):
    """What is needed to notice close calls, whose chance is added to `close`. Choices of one class are true ties."""

    close: Any
    attacks: Any  # the class of each commitment
    defences: Any
    rows: Any  # the class of the state to which each move leads
    columns: Any
    margin: float
    least: float  # the attack ends where its value is below this


class Appeal(NamedTuple):
    """The long numbers in which a close call is made again."""

    long: Long
    least: Any
    margin: float
    proves: bool  # whether values within the margin are truly equal


@uncounted
def _has_rival(
    values: Any, start: int, stride: int, barred: Any, classes: Any, best: int, margin: float
) -> bool:
    for option in range(len(barred)):
        rival = barred[option] == 0 and classes[option] != classes[best]
        if rival and is_near(values, start + option * stride, start + best * stride, margin):
            return True
    return False


@uncounted
def _resolve(slot: int, slots: Any, code: Code, margin: float) -> int:
    """The successor's slot that the choosers come to from `slot`."""
    while slot > len(code.successors):
        slot = fork(slot, slots, code, margin)[0]
    return slot


@uncounted
def _is_close(slot: int, slots: Any, code: Code, watch: Watch, a: int, d: int, margin: float) -> bool:
    """Whether other casualties, which leave other armies, are too near to those that are chosen at `slot`."""
    while slot > len(code.successors):
        slot, other = fork(slot, slots, code, margin)
        if is_near(slots, slot, other, margin):
            one = code.successors[_resolve(slot, slots, code, margin) - 1]
            two = code.successors[_resolve(other, slots, code, margin) - 1]
            rows, columns = watch.rows[:, a], watch.columns[:, d]
            if rows[one[0]] != rows[two[0]] or columns[one[1]] != columns[two[1]]:
                return True
    return False


@uncounted
def _play(
    work: Any, view: PayoffValues, code: Code, watch: Watch, a: int, d: int, margin: float, chosen: Any
) -> Any:
    """As `commitments`, and whether any choice was close. The slot that each term comes to goes in `leaves`."""
    (slots, sums, totals), (replies, leaves) = work, chosen
    attacks, defences = view.attacker.barred[:, a], view.defender.barred[:, d]
    best, attack = commitments(sums, attacks, defences, code, margin, totals, replies)
    if code.defender_first:
        close = _has_rival(totals, 0, 1, defences, watch.defences, best, margin)
        close |= _has_rival(sums, best, len(defences), attacks, watch.attacks, attack, margin)
    else:
        close = _has_rival(totals, 0, 1, attacks, watch.attacks, attack, margin)
    for roll in range(code.roll_starts[attack], code.roll_starts[attack + 1]):
        first = roll * len(defences)
        if not code.defender_first:
            close |= _has_rival(sums, first, 1, defences, watch.defences, replies[roll], margin)
        for t in range(code.sum_starts[first + replies[roll]], code.sum_starts[first + replies[roll] + 1]):
            leaves[t] = slot = np.int64(code.slots[t])
            if slot > len(code.successors):
                close |= _is_close(slot, slots, code, watch, a, d, margin)
                leaves[t] = _resolve(slot, slots, code, margin)
    return best, attack, close


@compiled
def _move_on(
    flow: Flow, watch: Watch, appeals: Any, views: Any, side: int, code: Code, work: Any, n: int, tiny: bool
) -> None:
    """Move the chance at the first `n` states of the batch to their successors."""
    rows, columns, slots, sums, depths = work
    view, mass = views[side], flow.mass
    defences = len(view.defender.barred)
    totals = np.empty(len(view.attacker.barred) + defences + 1)  # the last is what the attack must be worth
    chosen, again = np.empty((2, len(code.slots)), np.int64), np.empty((2, len(code.slots)), np.int64)
    for i in range(n):
        if tiny and depths[:-1, i].max() > depths[-1, i] + 1:
            continue  # floats cannot hold all of its successors at once, so it is left to the solver
        a, d, floats = np.int64(rows[i]), np.int64(columns[i]), (slots[:, i], sums[:, i], totals)
        row, column, play = view.attacker.place[a], view.defender.place[d], chosen
        best, attack, close = _play(floats, view, code, watch, a, d, watch.margin, (play[0], play[1]))
        if code.retreats:
            totals[-1] = slots[0, i]
            stops = not above(totals, best, -1, watch.margin)
        else:
            totals[best], totals[-1] = views[0].values.numbers[row, column], watch.least
            stops = above(totals, -1, best, watch.margin)
        close = is_near(totals, best, -1, watch.margin) or (close and not stops)
        for long, least, margin, proves in appeals:
            place = long.starts[row] + column
            if close and place < long.starts[row + 1]:
                room = scratch(long, code, len(totals))
                evaluate_long(long, view.attacker, view.defender, code, a, d, room)
                best, other, close = _play(room[0], view, code, watch, a, d, margin, (again[0], again[1]))
                for limb in range(len(least)):
                    room[0][2][-1, limb] = least[limb]
                is_below = above(room[0][2], -1, best, margin)
                is_level = watch.least > 0 and is_near(room[0][2], best, -1, margin)
                if not (close := (is_level or (close and not is_below)) and not proves):
                    play, attack, stops, long.used[place] = again, other, is_below, True
        here = a % len(mass), d
        watch.close[here] += mass[here] if close else 0.0
        if stops:
            continue
        chance, mass[here] = mass[here], 0
        for roll in range(code.roll_starts[attack], code.roll_starts[attack + 1]):
            k = roll * defences + play[0, roll]
            for t in range(code.sum_starts[k], code.sum_starts[k + 1]):
                to_row, to_column = here
                if play[1, t] > 0:
                    to_row = flow.rows[code.successors[play[1, t] - 1, 0], a]
                    to_column = flow.columns[code.successors[play[1, t] - 1, 1], d]
                mass[to_row, to_column] += chance * code.weights[t]


@compiled
def follow_level(
    flow: Flow, watch: Watch, appeals: Any, views: Any, code: Code, first: int, last: int, half: float
) -> None:
    """Move the chance at the attacker's states `first` to `last` onward, leaving only what ends there.

    A state whose value in the first of `views` is above `half` is decided in the second.
    """
    work = a, d, _, _, _ = workspace(code)
    values, attacker, defender = views[0]
    for level in range(len(defender.level_starts) - 2, -1, -1):
        start, stop = defender.level_starts[level], defender.level_starts[level + 1]
        for side in range(2):
            view, n, tiny = views[side], 0, False
            for row in range(first, last):
                here = flow.mass[row % len(flow.mass)]
                for column in range(start, stop):
                    if here[column] < FLOOR:
                        here[column] = 0
                    elif attacker.live[row] and defender.live[column]:
                        at = attacker.place[row], defender.place[column]
                        if (values.numbers[at] > half) == side:
                            a[n], d[n] = row, column
                            n, tiny = n + 1, tiny or abs(view.values.numbers[at]) < NEARLY_TINY
                    if n == BATCH or (n and row == last - 1 and column == stop - 1):
                        evaluate(view.values, view.attacker, view.defender, code, work, n, tiny)
                        _move_on(flow, watch, appeals, views, side, code, work, n, tiny)
                        n, tiny = 0, False
