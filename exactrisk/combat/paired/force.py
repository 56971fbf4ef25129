"""One side of a battle: the states that it can be in, what it may commit, and how losses move it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from operator import ge, sub

from exactrisk.base.errors import TooLarge
from exactrisk.combat.terms import Terms
from exactrisk.dice.casualties import Counts, casualty_options, cheapest_first, selections
from exactrisk.dice.comparing import Losers
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role, Unit

MAX_FORCE_STATES = 500_000
# Counts and a level: the number of units, plus the rounds left where those are limited.
# Every round that changes anything lowers the level, which is why the chain is triangular.
ForceState = tuple[Counts, int]
NONE = -1  # the state after a loss that cannot be taken


class Force:
    """A side's armies as counts of kinds. With `merged`, units that roll the same die are one kind.

    A move is a way to take losses. It lists counts to remove, and takes the first that the army has:
    optimal play gets one move for each choice, and fixed play one move with the choices in its order.
    """

    def __init__(self, terms: Terms, role: Role, armies: Sequence[Army], merged: bool) -> None:
        rules = terms.rules
        self.rules, self.role, self.armies = rules, role, armies
        self.play = terms.play_of(role)
        other: Role = "defender" if role == "attacker" else "attacker"
        self.chooser = other if rules.casualties == "winner" else role
        self._chooser_play = terms.play_of(self.chooser)
        self.floor = terms.stop_at if role == "attacker" else terms.goal
        self._rounds = terms.max_rounds if role == "attacker" else None
        self._may_roll_fewer = rules.fewer_dice or (role == "defender" and rules.defender_sees_roll)
        self._dice = rules.side(role).dice

        present = {name for army in armies for name in army}
        units = [unit for unit in rules.ranked(role) if unit.name in present] or [rules.units[0]]
        self.kinds: list[Unit] = []
        self._kind_of: dict[str, int] = {}
        for unit in units:
            if not (merged and self.kinds and self.kinds[-1].die(role) == unit.die(role)):
                self.kinds.append(unit)
            self._kind_of[unit.name] = len(self.kinds) - 1
        self.starts = [self.start(army) for army in armies]
        self.most = tuple(map(max, zip(*(counts for counts, _ in self.starts), strict=True)))
        self.commits = self._commits()
        self.moves: list[tuple[Counts, ...]] = []
        self.moves_of_commit: list[set[int]] = [set() for _ in self.commits]
        self._moves_for: dict[Losers, tuple[int, ...]] = {}
        self._menus: dict[Counts, tuple[int, ...]] = {}

    def counts(self, army: Army) -> Counts:
        """An army as counts of this force's kinds."""
        counts = [0] * len(self.kinds)
        for name, count in army.items():
            counts[self._kind_of[name]] += count
        return tuple(counts)

    def start(self, army: Army) -> ForceState:
        """The state in which `army` begins a battle."""
        return self.counts(army), army.total + (self._rounds or 0)

    def army(self, counts: Counts) -> Army:
        """The inverse of `counts`, where kinds are not merged."""
        named = {unit.name: count for unit, count in zip(self.kinds, counts, strict=True)}
        return Army({name: named.get(name, 0) for name in self.rules._plurals}, self.rules._plurals)

    def army_in(self, state: int) -> Army:
        """The army at a place in `states`."""
        return self.army(self.states[state][0])

    def committed(self, commit: int) -> Army:
        """The units at a place in `commits`."""
        return self.army(self.commits[commit])

    def _commits(self) -> list[Counts]:
        """Every commitment, in the order that breaks ties: more dice, then valuable units kept from harm."""
        commits, armies = [], {self._capped(counts) for counts, _ in self.starts}
        for size in range(self._dice, 0, -1):
            # One that no army can make would add states that the merged force lacks.
            options = cheapest_first({commit for army in armies for commit in selections(army, size)})
            commits += options if self.rules.casualties == "die" else options[::-1]
        return commits

    def _capped(self, counts: Counts) -> Counts:
        """All that matters about an army within one round."""
        return tuple([count if count < self._dice else self._dice for count in counts])

    def menu(self, counts: Counts) -> tuple[int, ...]:
        """The commitments that this side's play may choose between."""
        capped = self._capped(counts)
        if capped not in self._menus:
            full = min(sum(capped), self._dice)
            least = 1 if self._may_roll_fewer and self.play == "optimal" else full
            menu = [i for i, c in enumerate(self.commits) if sum(c) >= least and all(map(ge, capped, c))]
            if self.play != "optimal":
                menu = [self.strongest_first(menu)[0 if self.play == "strongest" else -1]]
            self._menus[capped] = tuple(menu)
        return self._menus[capped]

    def strongest_first(self, menu: Sequence[int]) -> list[int]:
        """Commitments by their number of dice, then by the value of their units."""
        return sorted(menu, key=lambda i: (sum(self.commits[i]), self.commits[i][::-1]), reverse=True)

    def moves_for(self, losses: Losers) -> tuple[int, ...]:
        """The moves among which the chooser picks to take `losses`, the one that breaks ties first."""
        if losses not in self._moves_for:
            options = tuple(casualty_options(self.rules, losses, self.most))
            fixed = {"strongest": [options], "weakest": [options[::-1]]}
            moves = fixed.get(self._chooser_play) or [(option,) for option in options]
            self.moves += [move for move in moves if move not in self.moves]
            self._moves_for[losses] = tuple(map(self.moves.index, moves))
        return self._moves_for[losses]

    def drop(self, move: int) -> int:
        """How far a move lowers the level."""
        return sum(self.moves[move][0]) + (self._rounds is not None)

    def is_done(self, state: ForceState) -> bool:
        """Whether this side has stopped, or has been beaten."""
        counts, level = state
        return sum(counts) <= self.floor or (self._rounds is not None and level == sum(counts))

    @cached_property
    def least_states(self) -> int:
        """A rough lower bound on the number of states, found without listing them."""
        if self._rounds is not None:
            return self._rounds
        free = self._chooser_play == "optimal" and self.play == "optimal" and not self.floor
        box = max(math.prod(n + 1 for n in counts) if free else sum(counts) for counts, _ in self.starts)
        return max(1, box - self.floor)

    def _onward(self, counts: Counts) -> list[tuple[int, Counts, int]]:
        moves = set().union(*(self.moves_of_commit[commit] for commit in self.menu(counts)))
        taken = (
            (m, next((lost for lost in self.moves[m] if all(map(ge, counts, lost))), None)) for m in moves
        )
        return [(move, lost, self.drop(move)) for move, lost in taken if lost is not None]

    @cached_property
    def _graph(self) -> dict[ForceState, dict[int, ForceState]]:
        spares_last = self.role == "defender" and not self.rules.occupy
        onward: dict[Counts, list[tuple[int, Counts, int]]] = {}
        graph: dict[ForceState, dict[int, ForceState]] = {}
        waiting = list(self.starts)
        while waiting:
            state = counts, level = waiting.pop()
            if state in graph:
                continue
            graph[state] = after = {}
            if len(graph) > MAX_FORCE_STATES:
                raise self.too_many_states()
            if self.is_done(state):
                continue
            if (capped := self._capped(counts)) not in onward:
                onward[capped] = self._onward(capped)
            for move, lost, drop in onward[capped]:
                left = tuple(map(sub, counts, lost))
                if spares_last and not any(left):
                    survivors = cheapest_first(selections(counts, 1))
                    keeps_best = (self.chooser == self.role) == (self._chooser_play != "weakest")
                    left = survivors[-1 if keeps_best else 0]
                after[move] = left, level - drop
            waiting += after.values()
        return graph

    def too_many_states(self) -> TooLarge:
        """The refusal of a force past `MAX_FORCE_STATES`."""
        return TooLarge(
            f"The {self.role} can be in over {MAX_FORCE_STATES:,} states, which is too many even for floats "
            "(exact=False).",
            "Use smaller armies, fewer kinds of unit, or strongest play.",
        )

    @cached_property
    def states(self) -> list[ForceState]:
        """Every state, from the lowest level up."""
        return sorted(self._graph, key=lambda state: (state[1], state[0]))

    @cached_property
    def index(self) -> dict[ForceState, int]:
        """Each state's place in `states`."""
        return {state: i for i, state in enumerate(self.states)}

    @cached_property
    def roots(self) -> list[int]:
        """The state of each of `armies`."""
        return [self.index[start] for start in self.starts]

    @cached_property
    def levels(self) -> list[int]:
        """Each state's level."""
        return [level for _, level in self.states]

    @cached_property
    def menus(self) -> list[tuple[int, ...]]:
        """Each state's commitments. A side that is done has none."""
        return [() if self.is_done(state) else self.menu(state[0]) for state in self.states]

    @cached_property
    def after(self) -> list[list[int]]:
        """For each state and each move, the next state or `NONE`."""
        table = [[NONE] * len(self.moves) for _ in self.states]
        for row, state in zip(table, self.states, strict=True):
            for move, following in self._graph[state].items():
                row[move] = self.index[following]
        return table

    def upgrades(self) -> Iterator[tuple[int, int]]:
        """Each state that could roll all its units of some kind, and that in which one of them is a stronger unit."""
        for state, (counts, level) in enumerate(self.states):
            for weak, strong in combinations(range(len(counts)), 2):
                if 0 < counts[weak] <= self._dice:
                    better = tuple(n - (kind == weak) + (kind == strong) for kind, n in enumerate(counts))
                    if (better, level) in self.index:
                        yield state, self.index[better, level]

    def commits_in(self, merged: Force) -> list[int]:
        """Each commitment's place among those of `merged`."""
        return [merged.commits.index(merged.counts(self.army(commit))) for commit in self.commits]

    def seen_by(self, merged: Force) -> list[int]:
        """Each state's place among the states of `merged`, with `NONE` at the end for `NONE`."""
        if merged is self:
            return [*range(len(self.states)), NONE]
        places = [merged.index[merged.counts(self.army(counts)), level] for counts, level in self.states]
        return [*places, NONE]
