"""Groups of units. A group is an array with a count for each kind, and assigning one to a field copies it."""

from __future__ import annotations

from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import KINDS, View
from exactrisk.play.compiled.records import Array


@kernel
def size(units: Array) -> int:
    """How many units a group has."""
    total = 0
    for kind in range(KINDS):
        total += units[kind]
    return total


@kernel
def clear(units: Array) -> None:
    """Empty a group."""
    for kind in range(KINDS):
        units[kind] = 0


@kernel
def add(units: Array, more: Array, times: int) -> None:
    """Add to a group, or take away from it if `times` is -1."""
    for kind in range(KINDS):
        units[kind] += times * more[kind]


@inlined
def best_of(g: View, part: Array, units: Array, count: int) -> None:
    """Make `part` the `count` units of a group that attack best. The two may be the same group."""
    for rank in range(g.match.kinds - 1, -1, -1):
        kind = g.match.stays_first[rank]
        part[kind] = min(units[kind], count)
        count -= part[kind]
