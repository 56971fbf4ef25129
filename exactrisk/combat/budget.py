"""Choosing between fractions and floats."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import QUICK_SECONDS, within
from exactrisk.dice.rolls import TooManyRolls
from exactrisk.rules.model import Rules

T = TypeVar("T")


def exact_if_quick(solve: Callable[[bool | None], T]) -> tuple[T, bool]:
    """`solve(None)` if that is quick, else `solve(False)`; and whether it came to that."""
    try:
        with within(QUICK_SECONDS):
            return solve(None), False
    except TooLarge as error:
        if isinstance(error, TooManyRolls):
            raise
    return solve(False), True


def wants_exact(exact: bool | None, *rules: Rules) -> bool:
    """The meaning of `exact=None`: exact unless the rules cannot be."""
    if exact not in (None, True, False):
        raise ExactRiskError(f"exact must be True, False or None, not {exact!r}.")
    reshaped = [each for each in rules if each.reshape]
    if exact and reshaped:
        raise ExactRiskError(
            f"{reshaped[0].label} raises chances to fractional powers, so it has no exact answer.",
            "Use floats, with exact=False (--float).",
            settled_by=("exact",),
        )
    return not reshaped if exact is None else bool(exact)
