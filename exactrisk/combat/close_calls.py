"""Close calls, which are the choices that floats cannot put in order.

With a vast reserve, two choices can differ by 1 part in 10³⁰ of the chance to lose, and still leave different
survivors. The *doubt* of a float result is the chance that its play meets such a choice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from exactrisk.base import limits
from exactrisk.base.errors import TooLarge

T = TypeVar("T")
PATIENT_SECONDS = 60.0
ATTEMPTS = 3  # at a close call, each with longer numbers
# The share of the error bound that the least likely close calls may have, and be left unsettled.
SLIGHT = 1e-3


def is_near(value: Any, other: Any, error_bound: float) -> bool:
    """Whether rounding may have changed the order of two values. A value of 0 is exact."""
    return bool(value and other and abs(value - other) <= 2 * error_bound * abs(other))


def first_best(gains: Sequence[Any], margin: float) -> tuple[int, bool]:
    """The place of the first highest gain, and whether another is within `margin` of it. A gain of 0 is exact."""
    best = gains.index(max(gains))
    rivals = (gain for place, gain in enumerate(gains) if place != best and (gain or gains[best]))
    return best, bool(margin) and any(gains[best] - gain <= margin for gain in rivals)


def in_time(job: Callable[[], T], *, patient: bool) -> T | None:
    """`job()`, unless it would take too long."""
    with suppress(TooLarge), limits.within(PATIENT_SECONDS if patient else limits.QUICK_SECONDS):
        return job()
    return None


def settled(doubt: float, error_bound: float, exactly: Callable[[], T]) -> T | None:
    """`exactly()`, if there is any doubt and that is quick. Doubt beyond the bound is worth a longer wait."""
    return in_time(exactly, patient=is_open(doubt, error_bound)) if doubt else None


def is_open(doubt: float, error_bound: float) -> bool:
    """Whether so much doubt is left that the endings may be outside their bound."""
    return doubt > error_bound / 2


def unsettled() -> TooLarge:
    """The refusal of all that depends on the play, where its close calls are open."""
    return TooLarge(
        "Settling this battle's close calls would take over a minute, or too much memory, "
        "so its survivors cannot be given.",
        "Use smaller armies, or strongest play.",
    )
