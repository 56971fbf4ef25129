"""The race for a player's marked areas, against garrisons that stand still.

Blank areas cost nothing but a turn, so without garrisons the race is a shortest walk through the areas.
With them it is a finite decision process, solved backwards from the deadline; that walk's length rules
out every state that cannot finish in time.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from gmpy2 import mpq

from exactrisk.base.errors import Unreachable
from exactrisk.base.limits import Budget
from exactrisk.combat.showdown.cards import left_after, throw_chance, win_chance
from exactrisk.games.overwhelm.recruiting import one_roll
from exactrisk.games.overwhelm.rules import Rules
from exactrisk.games.overwhelm.seats import Seat

if TYPE_CHECKING:
    from exactrisk.boards import Board

MAX_STATES = 1_000_000


class Walks:
    """Shortest walks that end having passed through a seat's areas."""

    def __init__(self, board: Board, racer: Seat) -> None:
        import networkx as nx

        self._lines = board.conquests
        self._distances = {area: nx.shortest_path_length(self._lines, target=area) for area in racer.areas}
        self._moves: dict[tuple[str, frozenset[str]], float] = {}
        self._steps: dict[tuple[str, frozenset[str]], list[tuple[float, str]]] = {}
        self.missing = missing = frozenset(racer.areas) - {racer.corner}
        if self.moves(racer.corner, missing) == math.inf:
            raise Unreachable(
                f"No walk from {racer.corner} on {board.label} passes through all of "
                f"{', '.join(racer.areas)}.",
                "Check the board's lines.",
            )
        self.route = [racer.corner]
        while missing:
            self.route.append(self.steps(self.route[-1], missing)[0][1])
            missing -= {self.route[-1]}

    def distance(self, here: str, area: str) -> float:
        return self._distances[area].get(here, math.inf)

    def steps(self, here: str, missing: frozenset[str]) -> list[tuple[float, str]]:
        """Each next area with the moves still needed from it, fewest first."""
        if (here, missing) not in self._steps:
            self._steps[here, missing] = sorted(
                (self.moves(to, missing - {to}), to) for to in self._lines[here]
            )
        return self._steps[here, missing]

    def moves(self, here: str, missing: frozenset[str]) -> float:
        if (here, missing) not in self._moves:
            rest = (self.distance(here, area) + self.moves(area, missing - {area}) for area in missing)
            self._moves[here, missing] = min(rest, default=0)
        return self._moves[here, missing]


class RaceState(NamedTuple):
    here: str
    stack: int
    rolls: int
    missing: frozenset[str]
    garrisons: frozenset[tuple[str, int]]


class RaceSearch:
    """The chance of finishing from a state within a number of turns."""

    def __init__(self, walks: Walks, rules: Rules) -> None:
        self._walks, self._rules = walks, rules
        die = one_roll(rules)
        self._die = [(amount, mpq(faces, sum(die.values()))) for amount, faces in die.items()]
        self._win = cache(lambda lead: mpq(*win_chance(lead, rules).as_integer_ratio()))
        self._can_win = cache(lambda lead: bool(win_chance(lead, rules) or throw_chance(lead, rules)))
        self._left = cache(partial(left_after, rules=rules))
        self._known: dict[tuple[RaceState, int], mpq] = {}
        self._budget = Budget(MAX_STATES, "Ask for fewer turns, or give fewer garrisons.")

    def value(self, now: RaceState, turns: int) -> mpq:
        if (known := self._known.get((now, turns))) is not None:
            return known
        if self._walks.moves(now.here, now.missing) > turns:
            return 0
        if not now.missing or self._beats_all(now) or self._known.get((now, turns - 1)) == 1:
            found = 1
        else:
            found = self.best(now, turns)[0]
        self._budget.spend()
        self._known[now, turns] = found
        return found

    def _beats_all(self, now: RaceState) -> bool:
        """Whether the stack is sure to take every garrison, in any order."""
        stack, largest = now.stack, max((held for _, held in now.garrisons), default=0)
        for _ in now.garrisons:
            if self._win(stack - largest) < 1:
                return False
            stack = self._left(stack, True)
        return True

    def best(self, now: RaceState, turns: int) -> tuple[mpq, str | None]:
        found: tuple[mpq, str | None] = (0, None)
        for option in self._options(now, turns - 1):
            found = option if option[0] > found[0] else found
            if found[0] == 1:
                break
        return found

    def _options(self, now: RaceState, turns: int) -> Iterator[tuple[mpq, str]]:
        here, stack, rolls, missing, held = now
        garrisons, token, steps = dict(held), self._rules.token, self._walks.steps(here, missing)
        for moves, to in steps:
            if to in garrisons:
                yield self._attack(now, to, garrisons[to], turns), f"attack {to}"
            elif moves <= turns:
                yield self.value(RaceState(to, stack, 0, missing - {to}, held), turns), f"move to {to}"
        if self._walks.moves(here, missing) > turns:
            return
        if rolls < self._rules.max_rolls:
            grown = (
                (RaceState(here, stack + amount, rolls + 1, missing, held), p) for amount, p in self._die
            )
            yield sum(chance * self.value(after, turns) for after, chance in grown), "recruit"
        for _, to in steps:
            # Only a raid that is sure to be beaten: one that won would leave the stack behind.
            if to in garrisons and stack > token and not self._can_win(token - garrisons[to]):
                yield self.value(self._beaten(now, to, token, garrisons[to]), turns), f"raid {to}"

    def _beaten(self, now: RaceState, to: str, sent: int, held: int) -> RaceState:
        garrisons = now.garrisons - {(to, held)} | {(to, self._left(held, True))}
        return RaceState(now.here, now.stack - sent + self._left(sent, False), 0, now.missing, garrisons)

    def _attack(self, now: RaceState, to: str, held: int, turns: int) -> mpq:
        win, chance = self._win(now.stack - held), 0
        if win > 0:
            rest = now.garrisons - {(to, held)}
            chance += win * self.value(
                RaceState(to, self._left(now.stack, True), 0, now.missing - {to}, rest), turns
            )
        if win < 1:
            chance += (1 - win) * self.value(self._beaten(now, to, now.stack, held), turns)
        return chance
