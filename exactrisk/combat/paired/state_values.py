"""The value of every state of a battle, by backward induction from its end."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, reduce
from typing import Any, Self, cast

from exactrisk.base import limits
from exactrisk.base.chance import Number
from exactrisk.base.progress import track
from exactrisk.combat.close_calls import is_near
from exactrisk.combat.numbers import TINY, float_chance, narrowed, rounding_bound, widened
from exactrisk.combat.paired.force import MAX_FORCE_STATES, NONE
from exactrisk.combat.paired.model import BattleModel
from exactrisk.combat.paired.numerators import Numbers, Payoff, winning
from exactrisk.combat.paired.program import Program, above_by

_KEEP_BYTES = 2e8  # a table this small is kept, in case the endings or the policy are asked for


class Valuer:
    """The values of a game. With no `payoff`, a value is the chance of a win."""

    referees: Sequence[Any] = ()  # these have long numbers, in which they settle close calls

    def __init__(self, game: BattleModel, numbers: Numbers, payoff: Payoff | None = None) -> None:
        self.game, self.numbers, self._payoff = game, numbers, payoff
        self.valued = game if payoff else game.merged  # the game whose table of values is filled
        self.program = Program(game, numbers)
        self.value_program = self.program if self.valued is game else Program(self.valued, numbers)
        self._table: Any = None
        self.offset = 0.0  # what has been taken off every value
        self.afford(self.valued.least_states, listed=False)

    @cached_property
    def payoff(self) -> Payoff:
        """The payoff, on the states of `valued`."""
        return self._payoff or winning(self.valued, self.numbers)

    @cached_property
    def shortfall(self) -> Self:
        """The solver whose values are these less the payoff's `top`; or this one, where none is needed."""
        if self.numbers.exact or not self.payoff.shortfall:
            return self
        twin = copy(self)
        vars(twin).pop("values", None)
        twin.payoff, twin.offset, twin._table = self.payoff.shortfall(), self.payoff.top, None
        return twin

    def sharpest(self, a: int, d: int) -> Self:
        """The solver whose numbers tell the choices at a state of the game apart best."""
        for referee in self.referees:
            if referee.has_decided(a, d):
                return cast(Self, referee)
        if self.numbers.exact or not (self.game.has_choice or self.payoff.may_retreat):
            return self
        return self.shortfall if self.value(a, d) > self.payoff.top / 2 else self

    def sharpest_values(self, places: Sequence[int]) -> list[Any]:
        """`values`, in the form that tells those at `places` apart best."""
        high = not self.numbers.exact and max(self.values[place] for place in places) > self.payoff.top / 2
        return self.shortfall.values if high else self.values

    def best_root(self, places: Sequence[int]) -> tuple[int, list[int]]:
        """The first of `places`, among the attacker's armies, that no other beats; and those that are near it."""
        values = self.sharpest_values(places)
        best = reduce(lambda i, k: k if self.above(values[k], values[i]) else i, places)
        return best, [place for place in places if self.is_near(values[place], values[best])]

    @cached_property
    def values(self) -> list[Any]:
        """`root_values` in one list."""
        return [value for row in self.root_values() for value in row]

    @cached_property
    def top_level(self) -> int:
        """The highest level that a state has."""
        return sum(max(level for _, level in force.starts) for force in self.game.forces)

    @cached_property
    def error_bound(self) -> float:
        """A bound on the relative error of every value, where values are floats."""
        if self.numbers.exact:
            return 0.0
        # Dividing by the chance of not idling magnifies the error in that chance.
        idle = any(float(term.stay) for row in max(self.program.sums, key=len, default=()) for term in row)
        stays = [stay for stay in self.game.stays.values() if stay < 1] if idle else [0]
        return rounding_bound(self.top_level, self.program.longest_sum) / float(1 - max(stays, default=0))

    def _python_seconds(self, program: Program) -> float:
        """For one state."""
        slots, terms = program.size
        terms = terms if self.game.seen else min(terms, 4 + terms // 3)
        bits = self.top_level * self.numbers.bits_per_level
        return 4e-6 + 2e-7 * slots + terms * (3e-7 + bits * 2e-11 + (6e-7 if self.game.seen else 0))

    def _compiled(self, states: float, program: Program) -> bool:
        slow = self.game.battles * states * self._python_seconds(program) > limits.COMPILED_FROM_SECONDS
        return slow and not self.numbers.exact and not self.game.loops_by_roll

    def _bytes(self, states: float) -> float:
        """For a table of values."""
        if self._compiled(states, self.value_program):
            return 8 * states
        return states * (64 + self.top_level * self.numbers.bits_per_level / 16)

    def afford(self, states: float, *, listed: bool = True, kept: float = 0, passes: float = 1) -> None:
        """Refuse to go over `states` states, `passes` times, if that is too much."""
        seconds = self._python_seconds(self.value_program)
        if self._compiled(states, self.value_program):
            narrow = len(self.valued.attacker.kinds) * len(self.valued.defender.kinds) == 1
            seconds = (2e-8 + sum(self.value_program.size) * 4e-10) * (20 if narrow else 1)
        what = f"Solving {'' if listed else 'at least '}{states:,.0f} states"
        memory = kept * self._bytes(states) / max(states, 1)
        limits.afford(what, passes * states * seconds, memory, self.numbers.exact)
        for force in self.valued.forces:
            if force.least_states > MAX_FORCE_STATES:
                raise force.too_many_states()

    def afford_unlisted(self, passes: float = 1) -> None:
        """Refuse a game that is sure to be too much, before its states are listed."""
        self.afford(self.game.least_states, listed=False, passes=passes)

    def stand(self, a: int, d: int) -> Any:
        """The payoff if the battle ends in a state of `valued`."""
        (attacker, defender), payoff, power = self.valued.forces, self.payoff, self.numbers.power
        own = (payoff.stopped if defender.menus[d] else payoff.won)[a]
        return own * power(defender.levels[d]) + payoff.standing[d] * power(attacker.levels[a])

    def _rows(self, keep: bool) -> Iterator[tuple[int, Any]]:
        """Each attacker state's values against every defender state. With `keep`, they stay as the table."""
        attacker = self.valued.attacker
        reach = 1 + max(a - min(set(after) - {NONE}, default=a) for a, after in enumerate(attacker.after))
        rows = len(attacker.states) if keep else min(len(attacker.states), 2 * reach)
        self.afford(self.valued.size, kept=rows * len(self.valued.defender.states))
        if self._compiled(self.valued.size, self.value_program):
            from exactrisk.combat.paired.compiled_model import CompiledModel

            model = CompiledModel(self.valued, self.value_program, self.valued, self.payoff.may_retreat)
            table = yield from model.rows(self.payoff, keep)
        else:
            table = yield from self._python_rows(len(attacker.states) if keep else reach)
        if keep:
            self._table = table

    def _python_rows(self, reach: int) -> Any:
        (attacker, defender), program = self.valued.forces, self.value_program
        no_column = program.no_column
        if self.numbers.exact:
            no_column *= float("inf")  # exact numerators outgrow any finite float
        no_row = [-no_column] * len(defender.states) + [-abs(no_column)]
        table: list[Any] = [None] * len(attacker.states) + [no_row]
        # Strong commitments come first, since they cut the search soonest.
        attacks, defences = (list(map(force.strongest_first, force.menus)) for force in self.valued.forces)
        retreats, floats = self.payoff.may_retreat, not self.numbers.exact
        stands = retreats or self.game.can_stall or self.game.loops_by_roll
        for a in track(range(len(attacker.states)), "Solving"):
            table[a] = row = [no_column] * (len(defender.states) + 1)
            rows = [table[after] for after in attacker.after[a]]
            for d, columns in enumerate(defender.after):
                if not (attacks[a] and defences[d]):
                    row[d] = self.stand(a, d)
                    continue
                stand = self.stand(a, d) if stands else 0
                value = program.choose(program.slots(stand, rows, columns), attacks[a], defences[d]).value
                if retreats and stand > value:
                    value = stand
                row[d] = widened(value) if floats and -TINY < value < TINY else value
            yield a, row
            if a >= reach:
                table[a - reach] = None
        return table

    @property
    def table(self) -> Any:
        """`table[a][d]` is the value of a state of `valued`, as a numerator at its level."""
        if self._table is None:
            for _ in self._rows(keep=True):
                pass
        return self._table

    def root_values(self) -> list[list[Any]]:
        """The numerators for each of the game's attackers against each of its defenders."""
        roots, columns = self.valued.attacker.roots, self.valued.defender.roots
        if self._table is not None or self._bytes(self.valued.size) <= _KEEP_BYTES:
            return [[self.table[a][d] for d in columns] for a in roots]
        wanted = set(roots)
        found = {a: [row[d] for d in columns] for a, row in self._rows(keep=False) if a in wanted}
        return [found[a] for a in roots]

    def chance(self, value: Any, a: int, d: int) -> Number:
        """The win chance that a numerator at a state of `valued` stands for."""
        if self.numbers.exact:
            return self.numbers.plain(value, self.valued.level(a, d))
        attacker, defender = self.valued.forces
        certain = bool(attacker.menus[a] and self.game.attacker_is_safe)
        return float_chance(narrowed(value + self.offset), certain or not defender.menus[d])

    @cached_property
    def places(self) -> tuple[list[int], list[int]]:
        """For each side, where the game's states are in `valued`."""
        return self.game.places_in(self.valued)

    def value(self, a: int, d: int) -> Any:
        """The numerator at a state of the game."""
        return self.table[self.places[0][a]][self.places[1][d]]

    @cached_property
    def above(self) -> Callable[[Any, Any], bool]:
        """Whether one value is better for the attacker than another, beyond rounding."""
        return above_by(self.error_bound)

    def is_near(self, value: Any, other: Any) -> bool:
        """Whether rounding may have changed the order of two values."""
        return not self.numbers.exact and is_near(value, other, self.error_bound)

    @cached_property
    def _columns(self) -> list[list[int]]:
        return [[self.places[1][state] for state in after] for after in self.game.defender.after]

    def slots(self, a: int, d: int) -> list[Any]:
        """The program's slots at a state of the game."""
        table, (rows, columns) = self.table, self.places
        successors = [table[rows[after]] for after in self.game.attacker.after[a]]
        return self.program.slots(self.stand(rows[a], columns[d]), successors, self._columns[d])
