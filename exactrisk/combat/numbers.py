"""Floats as the solvers use them: how far they can be out, and how they stay apart from 0 and 1."""

from __future__ import annotations

import math
from typing import Any

from gmpy2 import mpfr

from exactrisk.base.chance import ALMOST_ONE

# A float chance below this is raised to it: it stays clear of slow subnormals, and 0 means impossible.
FLOOR = 1e-280
# A value below this keeps its exponent apart, so that even the most lopsided choices can be compared.
TINY_BITS = 330
TINY = 2.0**-TINY_BITS
NEARLY_TINY = TINY * 2.0**60  # beside a larger value, any tiny one is lost in rounding
_ROUNDOFF = 2.0**-53


def rounding_bound(levels: int, operations: int) -> float:
    """A bound on the relative error after `levels` rounds of `operations` roundings each.

    Solvers only add numbers of one sign, multiply them by chances, and take minima and maxima,
    so relative errors add up and never cancel into something worse.
    """
    return 1.01 * (levels + 1) * (operations + 2) * _ROUNDOFF


def widened(value: Any) -> Any:
    """A float as it is, or where it is tiny as a number with the same precision that cannot underflow."""
    return mpfr(value) if value and -TINY < value < TINY else value


def narrowed(value: Any) -> float:
    """The inverse of `widened`, which is 0 only where `value` is."""
    return math.copysign(FLOOR, value) if value and -FLOOR < value < FLOOR else float(value)


def float_chance(value: float, certain: bool = False) -> float:
    """A solver's float as a chance that is 1 only when it is certain."""
    return 1.0 if certain else min(float(value), ALMOST_ONE)
