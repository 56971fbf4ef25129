"""The fewest territories that keep an enemy out of a holding: a minimum vertex cut."""

from __future__ import annotations

from collections.abc import Iterable

import networkx as nx

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.analysis.connections import shape_notes
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.rules.board_uses import SHAPE
from exactrisk.rules.model import RulesLike


@result
class Seal(Findings):
    """Where the `guards` stand, what is still `to_take` behind them, and the holding's own `entrances`."""

    guards: tuple[str, ...] = figure()
    to_take: tuple[str, ...] = figure()
    entrances: tuple[str, ...] = figure()


@board_question(SHAPE)
def seal(
    board: BoardLike,
    holding: str | Iterable[str],
    *,
    against: str | Iterable[str] | None = None,
    within: int = 2,
    rules: RulesLike | None = None,
) -> Seal:
    """Find the fewest territories that a player must guard to keep an enemy out of a holding.

    The guards may stand outside the holding. Of the smallest seals, this is the one with least to take.

    Parameters
    ----------
    holding
        The territories to protect. A continent's name stands for all of its own.
    against
        The territories that the enemy holds.
    within
        Without `against`, the enemy holds everything more than this many steps away.

    Returns
    -------
    Seal
        The `guards`, and the territories `to_take` beyond the holding.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.seal("classic", "Asia").guards
    ('Kamchatka', 'Middle East', 'Siam', 'Ukraine')
    """
    board, about = scored_board(board, rules)
    held = board.holding(holding)
    if not held:
        raise ExactRiskError("There is nothing to seal.", "Name a territory or a continent.")
    if against is None:
        layers = list(nx.bfs_layers(board.conquests.reverse(copy=False), list(held)))
        within = max(0, min(whole(within, "within"), len(layers) - 2))
        enemy = frozenset(name for layer in layers[within + 1 :] for name in layer)
        where = f"everything more than {within} steps from the holding"
    else:
        enemy = board.holding(against)
        where = listed(sorted(enemy))
    if both := held & enemy:
        raise ExactRiskError(f"{listed(sorted(both))} cannot be both held and the enemy's.", "Choose one.")
    flow = nx.empty_graph(["enemy", "home"], nx.DiGraph)
    flow.add_edges_from(((name, "in"), (name, "out"), {"capacity": 1}) for name in board.territories)
    flow.add_edges_from(((a, "out"), (b, "in")) for a, b in board.conquests.edges)
    flow.add_edges_from(("enemy", (name, "out")) for name in enemy)
    flow.add_edges_from(((name, "out"), "home") for name in held)
    _, (_, safe) = nx.minimum_cut(flow, "enemy", "home")
    kept = {name for name in board.territories if (name, "out") in safe}
    guards = tuple(sorted(name for name in kept if (name, "in") not in safe))
    rows = [(name, name in guards, name in held) for name in sorted(set(guards) | (kept - held))]
    table = Table(f"The smallest seal on {board.label}", ("territory", "guard", "in_holding"), rows)
    about, beyond = {**about, "enemy": where}, tuple(sorted(kept - held))
    return Seal(
        table, about, shape_notes(board), guards=guards, to_take=beyond, entrances=board.entrances(held)
    )
