"""The exact solvers against plain memoised searches, and the planner against perfect play."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from statistics import mean
from typing import Any

import exactrisk as er
from analysis.benchmarks.timing import Row, faster, paired
from exactrisk.boards import Board, Bonus, Border, Territory

Counts = tuple[int, ...]
# Each is the stacks on A, B, C and so on, the borders, the continents, and the rounds.
SMALL_POSITIONS = [
    ("r3 b3", "AB", "", 3),
    ("r3 -2 b3", "AB BC", "", 2),
    ("r3 -1 b5", "AB BC CA", "", 3),
    ("r2 b4 r2", "AB BC", "", 3),
    ("r2 b2 r2 b2", "AB BC CD DA", "AB CD", 2),
    ("r2 b2 r2 b2", "AB BC CD DA", "AB CD", 3),
    ("r1 r4 b4 b1", "AB BC CD", "AB CD", 3),
    ("r5 b2 b2 b2", "AB AC AD", "", 2),
    ("r3 -1 -1 b3", "AB AC BD CD", "AB CD", 3),
    ("r2 r2 b3 b2 -1", "AB BC CD DE EA AC", "AB", 2),
]
RING = SMALL_POSITIONS[5]


def small_position(stacks: str, borders: str, continents: str) -> Board:
    """The board of one of `SMALL_POSITIONS`."""
    owners = {"r": "red", "b": "blue"}
    territories = {
        name: Territory(name, owner=owners.get(stack[0]), units=int(stack[1:]))
        for name, stack in zip("ABCDE", stacks.split(), strict=False)
    }
    bonuses = tuple(Bonus(members, tuple(members), 1) for members in continents.split())
    return Board(
        stacks, territories, borders=tuple(Border(*pair) for pair in borders.split()), declared=bonuses
    )


@cache
def _round(attack: int, defence: int) -> list[tuple[int, int, Fraction]]:
    return [
        (a.total, d.total, Fraction(p)) for (a, d), p in er.single_round(attack, defence).outcomes.items()
    ]


def _put(values: Counts, source: int, left: int, target: int, arrived: int) -> Counts:
    changed = list(values)
    changed[source], changed[target] = left, arrived
    return tuple(changed)


def _rolled(
    units: Counts, source: int, target: int, held: Callable[..., Any], taken: Callable[..., Any], best: Any
) -> Any:
    """The value of one round, from those of the positions in which the target is `held` or `taken`."""
    dice, total = min(3, units[source] - 1), Fraction(0)
    for lost, killed, chance in _round(dice, min(2, units[target])):
        left = units[source] - lost
        if units[target] > killed:
            total += chance * held(_put(units, source, left, target, units[target] - killed))
        else:
            total += chance * best(taken(_put(units, source, left - n, target, n)) for n in range(dice, left))
    return total


def _numbered(board: Board, names: Sequence[str]) -> tuple[list[tuple[int, int]], Counts]:
    arcs = [(names.index(a), names.index(b)) for a, b in board.graph.subgraph(names).edges]
    return arcs, tuple(board.territories[name].units or 0 for name in names)


def plain_game(board: Board, rounds: int) -> Fraction:
    """The first seat's chance, for two seats and no neutrals. A holding is a set of bits."""
    names = list(board.territories)
    arcs, start = _numbered(board, names)
    everything, places = 2 ** len(names) - 1, range(len(names))
    continents = [
        (sum(1 << names.index(n) for n in bonus.territories), bonus.value) for bonus in board.bonuses
    ]

    @cache
    def place(mine: int, units: Counts, turn: int, hand: int) -> Fraction:
        if not hand:
            return attack(mine, units, turn)
        more = (_put(units, at, 0, at, units[at] + 1) for at in places if mine >> at & 1)
        return (min if turn % 2 else max)(place(mine, each, turn, hand - 1) for each in more)

    @cache
    def begin(mine: int, units: Counts, turn: int) -> Fraction:
        if turn == 2 * rounds:
            ours, theirs = (
                (m.bit_count(), sum(units[at] for at in places if m >> at & 1))
                for m in (mine, everything ^ mine)
            )
            return Fraction(1 + (ours > theirs) - (ours < theirs), 2)
        paid = sum(value for members, value in continents if mine & members == members)
        return place(mine, units, turn, max(3, mine.bit_count() // 3) + paid)

    @cache
    def attack(mine: int, units: Counts, turn: int) -> Fraction:
        if mine == everything:
            return Fraction(1 - turn % 2)
        best, values = min if turn % 2 else max, [begin(everything ^ mine, units, turn + 1)]
        for s, t in arcs:
            if mine >> s & 1 and mine >> t & 1:
                moved = (_put(units, s, units[s] - n, t, units[t] + n) for n in range(1, units[s]))
                values += (begin(everything ^ mine, each, turn + 1) for each in moved)
            elif mine >> s & 1 and units[s] > 1:
                more = mine | 1 << t
                held, taken = lambda u: attack(mine, u, turn), lambda u, more=more: attack(more, u, turn)
                values.append(_rolled(units, s, t, held, taken, best))
        return best(values)

    return begin(sum(1 << at for at in places if board.territories[names[at]].owner == "red"), start, 0)


def plain_turn(board: Board, stacks: Sequence[str], targets: Sequence[str]) -> Fraction:
    """The chance to take all the targets, looking at no other territory."""
    arcs, start = _numbered(board, [*stacks, *targets])
    everything = 2 ** len(start) - 1

    @cache
    def attack(mine: int, units: Counts) -> Fraction:
        open_to = ((s, t) for s, t in arcs if mine >> s & 1 and not mine >> t & 1 and units[s] > 1)
        values = (
            _rolled(units, s, t, lambda u: attack(mine, u), lambda u, t=t: attack(mine | 1 << t, u), max)
            for s, t in open_to
        )
        return max(values, default=Fraction(mine == everything))

    return attack(2 ** len(stacks) - 1, start)


def classic_position(stacks: dict[str, int], defenders: int) -> Board:
    """The classic board, where red has these stacks and blue has `defenders` on each other territory."""
    board = er.load_board("classic")
    territories = {
        name: replace(each, owner="red" if name in stacks else "blue", units=stacks.get(name, defenders))
        for name, each in board.territories.items()
    }
    return replace(board, territories=territories)


def given_away(bot: str = "planner") -> Iterator[tuple[float, Any, int]]:
    """For each small position and seat, the exact chance that a bot loses by not playing as `perfect` does."""
    for *position, rounds in SMALL_POSITIONS:
        board, rules = small_position(*position), er.load_rules("classic", cards="none", round_limit=rounds)
        best = er.solve_game(board, rules, time_limit=600).wins
        for seat, bots in enumerate(([bot, "perfect"], ["perfect", bot])):
            wins = er.solve_game(board, rules, bots=bots, time_limit=600).wins
            assert best and wins
            yield float(best[seat] - wins[seat]), (*position, rounds), seat + 1


def _against(job: str, ours: Callable[[], Any], plain: Callable[[], Any], goal: float, turns: int) -> Row:
    return faster(job, *paired(ours, plain, turns, operator.eq), goal)


def measure() -> list[Row]:
    """The plain searches are slow, so they get few turns."""
    ring, rules = small_position(*RING[:3]), er.load_rules("classic", cards="none", round_limit=RING[3])
    africa = classic_position({"Brazil": 18}, 2)
    losses = [loss for loss, _, _ in given_away()]
    return [
        _against(
            "`solve_game` on the ring with 3 rounds, against a plain memoised search in fractions",
            lambda: er.solve_game(ring, rules).win,
            lambda: plain_game(ring, RING[3]),
            20,
            turns=3,
        ),
        _against(
            "`best_turn`, 18 units against 12 in Africa, against a plain memoised search in fractions",
            lambda: er.best_turn(africa, player="red", take="Africa").win,
            lambda: plain_turn(africa, ["Brazil"], africa.regions["Africa"]),
            50,
            turns=1,
        ),
        Row(
            f"Chance that `planner` gives away to `perfect`, in both seats of {len(SMALL_POSITIONS)} small positions",
            f"{100 * mean(losses):.1f} points on average, {100 * max(losses):.1f} at most (exact)",
            "≤ 2.8 points",
            mean(losses) <= 0.028,
        ),
    ]
