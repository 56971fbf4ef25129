"""Groups of units. A group is an array with a count for each kind, and assigning one to a field copies it.

One kind of unit is dealt with apart, since the processor stalls on reading a whole group after writing one count.
"""

from __future__ import annotations

from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import KINDS, View
from exactrisk.play.compiled.records import Array
from exactrisk.play.moves import NOWHERE


@kernel
def size(g: View, units: Array) -> int:
    """How many units a group has."""
    if g.match.kinds == 1:
        return int(units[0])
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
def copy(g: View, units: Array, original: Array) -> None:
    """The same as assigning a group, for where speed matters."""
    if g.match.kinds == 1:
        units[0] = original[0]
    else:
        for kind in range(KINDS):
            units[kind] = original[kind]


@kernel
def add(g: View, units: Array, more: Array, times: int) -> None:
    """Add to a group, or take away from it if `times` is -1."""
    if g.match.kinds == 1:
        units[0] += times * more[0]
    else:
        for kind in range(KINDS):
            units[kind] += times * more[kind]


@kernel
def admitted(g: View, units: Array, territory: int) -> int:
    """How many of a group may enter a territory."""
    count = 0
    for kind in range(g.match.kinds):
        count += units[kind] * (g.match.enters[territory] >> kind & 1)
    return count


@inlined
def best_of(g: View, part: Array, units: Array, count: int, territory: int) -> None:
    """Make `part` the `count` best attackers of a group that may enter a territory, which may be NOWHERE.

    The two may be the same group.
    """
    if g.match.kinds == 1:
        part[0] = min(units[0], count)
        return
    kinds = -1 if territory == NOWHERE else g.match.enters[territory]
    for rank in range(g.match.kinds - 1, -1, -1):
        kind = g.match.stays_first[rank]
        part[kind] = min(units[kind] * (kinds >> kind & 1), count)
        count -= part[kind]
