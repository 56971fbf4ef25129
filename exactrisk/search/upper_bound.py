"""A chance that no plan for one turn can beat, on a front of any size.

The bound makes the mover's task easier in three ways: its units form one pool that borders every target, it may
roll any number of dice however few units are left, and a territory on the way costs only the unit that it keeps.
The targets then cost losses independently of each other, and the turn can succeed only if the pool covers them.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import networkx as nx
import numpy as np

from exactrisk.combat.formulas import worth
from exactrisk.search.attack_outcomes import AttackOutcomes
from exactrisk.search.front import Front

_MOST_CELLS = 30_000


def ceiling(front: Front) -> float:
    """The bound, as a float that is rounded up."""
    is_simple = front.is_uniform and all(arc.outcomes.is_small for arc in front.arcs)
    if front.need < len(front.wanted) or not is_simple:
        return 1.0
    stay = min(front.stays.values())
    backward = nx.empty_graph(front.units, nx.DiGraph)
    backward.add_edges_from((arc.target, arc.source) for arc in front.arcs)
    away = nx.multi_source_dijkstra_path_length(backward, set(front.wanted))
    # A conquest cannot be attacked again, so no two stacks share a territory on the way.
    pool = sum(
        max(0, front.fighters(name) - (away[name] - 1) * stay) for name in front.stacks if name in away
    )
    spare = pool + front.place - max(1, stay * (len(front.wanted) - 1) + 1)
    if spare < 0:
        return 0.0
    if spare * sum(front.units[name] for name in front.wanted) > _MOST_CELLS:
        return 1.0
    losses = np.ones(1)
    for name in sorted(front.wanted):
        ways = {arc.outcomes.unopposed for arc in front.arcs if arc.target == name}
        at_most = _at_most(ways, front.units[name], spare)
        losses = np.convolve(losses, np.diff(at_most, prepend=0))[: spare + 1]
    return min(1.0, float(losses.sum()) * (1 + 1e-9) + 1e-300)


def _at_most(ways: Collection[AttackOutcomes], defenders: int, spare: int) -> Any:
    """For each number of losses up to `spare`, the best chance to beat the defenders with no more."""
    table = np.ones((defenders + 1, spare + 1))
    for left in range(1, defenders + 1):
        throws = [
            throw for way in ways for dice in range(way.most[0]) for throw in way.throws(dice + 1, left)
        ]
        for allowed in range(spare + 1):
            if allowed and table[left, allowed - 1] >= 1 - 1e-15:
                break
            table[left, allowed] = max(
                (
                    worth(
                        formula,
                        [table[left - k, allowed - n] if n <= allowed else 0.0 for n, k, _ in endings],
                        True,
                    )
                    for _, endings, formula in throws
                ),
                default=0,
            )
    return np.maximum.accumulate(table[-1])
