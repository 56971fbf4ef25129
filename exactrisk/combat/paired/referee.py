"""Values in long numbers, for the states of a large battle in which floats meet close calls."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import numpy as np
from gmpy2 import mpq, mpz

from exactrisk.base.errors import TooLarge
from exactrisk.base.progress import track
from exactrisk.combat.paired.batches import Code
from exactrisk.combat.paired.compiled_model import CompiledModel, coded
from exactrisk.combat.paired.following import Appeal
from exactrisk.combat.paired.numerators import Numbers, Payoff
from exactrisk.combat.paired.one_state import LIMB_BITS, MAX_DENOMINATOR, Long, fill_row
from exactrisk.combat.paired.program import OUT_OF_REACH, Program
from exactrisk.combat.paired.state_values import Valuer

# In units of the last limb. Each sum is out by less than one, and no job that is allowed has this many.
_MARGIN = 2**36


def limbs_for(bits: int) -> int:
    """The length that tells apart any two values which differ within `bits` binary places."""
    return math.ceil((bits + (4 * _MARGIN).bit_length()) / LIMB_BITS)


def _in_whole_numbers(program: Program, code: Code) -> tuple[Any, Any]:
    """The numerators and the denominators of the weights of `code`, whose exact form `program` has."""
    sums = program.every_sum
    found = [math.lcm(*(int(weight.denominator) for weight in term.weights)) for term in sums]
    if max(found, default=0) >= MAX_DENOMINATOR or any(term.stay for term in sums):
        raise TooLarge("Long numbers cannot take the rounds of these dice.")
    return np.rint(code.weights * np.repeat(found, np.diff(code.sum_starts))), np.array(found, float)


class _Read:
    """A list whose items are found when they are first asked for."""

    def __init__(self, item: Callable[[int], Any]) -> None:
        self._item = cache(item)

    def __getitem__(self, place: int) -> Any:
        return self._item(place)


class Referee(Valuer):
    """The first `widths` values in each row of a float solver's table, rounded to `length` limbs.

    It `proves` two values equal, where they are near, if they are too long to hide a true difference.
    """

    def __init__(
        self, floats: Valuer, payoff: Payoff | None, widths: Sequence[int], length: int, proves: bool
    ) -> None:
        super().__init__(floats.game, Numbers(True), payoff)
        self.widths, self.length, self.proves = widths, length, proves
        self._one, states = mpz(2) ** (LIMB_BITS * length), sum(widths)
        model = CompiledModel(self.valued, floats.value_program, self.valued, retreats=False)
        self._weights = _in_whole_numbers(self.program, coded(floats.program, False, False))
        payoff, limbs = self.payoff, cache(self._limbs)
        self._long = Long(
            np.empty((states, length), np.float32),
            np.cumsum([0, *widths]),
            np.zeros(states, bool),
            np.array([list(map(limbs, each)) for each in (payoff.won, payoff.stopped)]),
            np.array(list(map(limbs, payoff.standing))),
            self.program.no_column,
            *_in_whole_numbers(self.value_program, model.code),
        )
        layouts = model.layouts(floats.payoff, len(widths))
        for row in track(np.flatnonzero(widths).tolist(), "Settling close calls"):
            fill_row(self._long, *layouts, model.code, row)
        self._table = _Read(lambda row: _Read(lambda column: self._value(row, column)))

    def afford(self, *_: Any, **__: Any) -> None:
        """Its whole cost is weighed before it is made."""

    def _limbs(self, value: Any) -> list[float]:
        whole = value.numerator * self._one // value.denominator
        limbs = [whole >> (LIMB_BITS * place) for place in range(self.length - 1, -1, -1)]
        return [float(limbs[0]), *(float(limb % 2**LIMB_BITS) for limb in limbs[1:])]

    def _value(self, row: int, column: int) -> Any:
        if row < 0 or column < 0:
            return -OUT_OF_REACH if row == column else self.program.no_column * (1 if column < 0 else -1)
        if column >= self.widths[row]:
            return mpq(0)  # only states that are left out too can lead here
        limbs = self._long.limbs[self._long.starts[row] + column].tolist()
        return mpq(reduce(lambda whole, limb: (whole << LIMB_BITS) + int(limb), limbs, 0), self._one)

    def has_decided(self, a: int, d: int) -> bool:
        """Whether it has settled a close call at a state of the game."""
        row, column = self.places[0][a], self.places[1][d]
        return column < self.widths[row] and bool(self._long.used[self._long.starts[row] + column])

    @property
    def above(self) -> Callable[[Any, Any], bool]:
        margin = mpq(_MARGIN, self._one)
        return lambda value, other: value > other + margin

    def is_near(self, value: Any, other: Any) -> bool:
        return not self.proves and abs(value - other) * self._one <= 2 * _MARGIN

    def appeal(self, least: Fraction | None) -> Appeal:
        """What the compiled loops need in order to follow its play."""
        long = Long(*self._long[:-2], *self._weights)
        return Appeal(long, np.array(self._limbs(least or 0)), float(_MARGIN), self.proves)
