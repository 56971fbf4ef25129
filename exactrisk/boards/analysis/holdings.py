"""The best holding of k territories, as an integer program.

x[t] says that a territory is held, y[b] that a set is held, and z[b] that a set which may be overridden pays.
For a connected holding, one
root sends a unit of flow to each held territory, along borders between held ones.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Hashable, Mapping
from concurrent.futures import Future, wait
from typing import Any

import networkx as nx

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.limits import Clock
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.analysis.connections import undirected
from exactrisk.boards.board import Board
from exactrisk.boards.deals.counting import Need, Overrides, need_of
from exactrisk.boards.earnings.income import income_of
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import INCOME, SHAPE
from exactrisk.rules.model import RulesLike

_Row = tuple[Mapping[Hashable, float], float, float]  # coefficients, and the bounds on their sum


@result
class BestHolding(Findings):
    """The income of the best holding found, its bonuses, and how much more another could pay."""

    income: int = figure()
    bonuses: tuple[str, ...] = figure()
    proved_best: bool = figure()
    gap: int = figure()


@board_question(INCOME, SHAPE)
def best_holding(
    board: BoardLike,
    size: int,
    *,
    connected: bool = False,
    time_limit: float = 30,
    rules: RulesLike | None = None,
) -> BestHolding:
    """Find the territories that pay most, for a player who can hold only so many.

    Parameters
    ----------
    size
        The number of territories held.
    connected
        Whether they must form one piece.
    time_limit
        The seconds to search. If they run out, `gap` is how much more another holding might pay.

    Returns
    -------
    BestHolding
        A row for each territory, with their `income` and whether it is `proved_best`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.best_holding("classic", 9, connected=True).income
    8
    """
    clock = Clock(time_limit)
    board, about = scored_board(board, rules)
    size = whole(size, "The size of a holding", 1)
    graph = undirected(board)
    room = max(map(len, nx.connected_components(graph))) if connected else len(graph)
    if size > room:
        which = "connected territories" if connected else "territories"
        raise ExactRiskError(f"{board.label} has only {room} {which}.", "Ask for at most that many.")

    def bonus_of(held: set[str]) -> int:
        return sum(bonus.units for bonus in board.paying(held))

    gains = dict.fromkeys(board.territories, Exact(0))
    for bonus, need in _within(board, size).items():
        for name in need.cards if bonus.units > 0 else ():
            gains[name] += ratio(bonus.units, need.size)
    bound = math.floor(sum(sorted(gains.values())[-size:]))
    best = _grown(graph, gains, size)
    # The free problem is far easier. It bounds the connected one, and often solves it.
    for joined_graph in [None, graph] if connected else [None]:
        if bonus_of(best) < bound and clock.left:
            found, ceiling = _solve(board, size, joined_graph, clock.left)
            bound = min(bound, math.floor(min(ceiling, bound) + 1e-6))
            if found and (not connected or nx.is_connected(graph.subgraph(found))):
                best = max(best, found, key=bonus_of)
    paid, gap = income_of(board, frozenset(best), about), max(0, bound - bonus_of(best))
    rows = [(name, board.territories[name].region) for name in board.territories if name in best]
    bonuses = tuple(bonus.name for bonus in paid.bonuses if bonus.units)
    title = f"The best {'connected ' if connected else ''}holding of {size} on {board.label}"
    notes = [f"Time ran out: a holding may pay up to {gap} more. Raise the time limit."] if gap else []
    notes.append("Only income is compared, and not what a holding costs to take or to defend.")
    about |= {"method": "integer program"}
    table = Table(title, ("territory", "region"), rows)
    return BestHolding(table, about, notes, income=paid.total, bonuses=bonuses, proved_best=not gap, gap=gap)


def _grown(graph: nx.Graph, gains: Mapping[str, Any], size: int) -> set[str]:
    """A fair first answer: start on the best territory, and keep taking the best neighbour."""
    held: set[str] = set()
    rank = {name: place for place, name in enumerate(sorted(graph, key=gains.__getitem__, reverse=True))}
    starts = {name for part in nx.connected_components(graph) if len(part) >= size for name in part}
    edge: set[str] = set()
    while len(held) < size:
        name = min(edge or (starts or set(graph)) - held, key=rank.__getitem__)
        held.add(name)
        edge = edge.union(graph[name]) - held
    return held


def _within(board: Board, size: int) -> dict[Bonus, Need]:
    """The bonuses that matter and that so many territories can hold."""
    needs = ((b, need_of(b, board.territories.keys())) for b in board.bonuses if b.units or b.overrides)
    return {bonus: need for bonus, need in needs if need and need.size <= size}


def _bonus_rows(board: Board, size: int) -> tuple[dict[Hashable, float], list[_Row]]:
    values: dict[Hashable, float] = {}
    rows: list[_Row] = [({("x", name): 1 for name in board.territories}, size, size)]
    needs = _within(board, size)
    overrides = Overrides(needs)
    for bonus, need in needs.items():
        y, z = ("y", bonus.name), ("z", bonus.name)
        every, some = ([("x", name) for name in sorted(names)] for names in (need.every, need.some))
        beaten_by = [("y", other.name) for other in overrides.beaten_by(bonus)]
        values[z if beaten_by else y] = bonus.units
        if bonus.units > 0 or bonus.overrides:  # y is 1 only if the set is held
            rows += [({y: 1, x: -1}, -math.inf, 0) for x in every]
            rows += [({y: need.least, **dict.fromkeys(some, -1)}, -math.inf, 0)] if some else []
        if bonus.units < 0 or bonus.overrides:  # y is 1 whenever the set is held
            spare = len(some) - need.least + 1
            terms: dict[Hashable, float] = {
                y: -spare,
                **dict.fromkeys(every, spare),
                **dict.fromkeys(some, 1),
            }
            rows.append((terms, -math.inf, spare * len(every) + need.least - 1))
        if beaten_by:
            rows += [
                ({z: 1, y: -1}, -math.inf, 0),
                ({z: 1, y: -1, **dict.fromkeys(beaten_by, 1)}, 0, math.inf),
            ]
            rows += [({z: 1, other: 1}, -math.inf, 1) for other in beaten_by]
    return values, rows


def _flow_rows(graph: nx.Graph, size: int) -> list[_Row]:
    rows: list[_Row] = [({("root", name): 1 for name in graph}, 1, 1)]
    for name in graph:
        x, root = ("x", name), ("root", name)
        inward: dict[Hashable, float] = {("flow", other, name): 1 for other in graph[name]}
        outward: dict[Hashable, float] = {("flow", name, other): -1 for other in graph[name]}
        rows += [
            ({**inward, **outward, root: size, x: -1}, 0, 0),
            ({**inward, x: 1 - size, root: size - 1}, -math.inf, 0),
            # Implied by the flow, but it tightens the relaxation: a held territory has a held neighbour.
            ({**{("x", other): 1 for other in graph[name]}, x: -1 if size > 1 else 0}, 0, math.inf),
            ({root: 1, x: -1}, -math.inf, 0),
        ]
    return rows


def _solve(board: Board, size: int, graph: nx.Graph | None, seconds: float) -> tuple[set[str], float]:
    """The best holding found, if any, and a ceiling on the bonuses of all holdings."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    values, rows = _bonus_rows(board, size)
    rows += _flow_rows(graph, size) if graph is not None else []
    index: dict[Any, int] = {}
    cells = [
        (weight, row, index.setdefault(key, len(index)))
        for row, (terms, _, _) in enumerate(rows)
        for key, weight in terms.items()
    ]
    weights, down, across = zip(*cells, strict=True)
    _, least, most = zip(*rows, strict=True)
    problem = {
        "c": [-values.get(key, 0) for key in index],
        "integrality": [key[0] != "flow" for key in index],
        "bounds": Bounds(0, [size if key[0] == "flow" else 1 for key in index]),
        "constraints": LinearConstraint(coo_array((weights, (down, across))), least, most),
        "options": {"time_limit": seconds, "mip_rel_gap": 0},
    }
    # HiGHS does not look for Ctrl-C, so it runs on a thread that the program need not wait for.
    answer: Future[Any] = Future()

    def run() -> None:
        try:
            answer.set_result(milp(**problem))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    clock = Clock(seconds + 0.7)  # HiGHS can overrun its own limit on a large board
    for _ in track(range(math.ceil(2 * clock.left)), "Searching for the best holding"):
        if wait([answer], min(0.5, clock.left)).done:
            break
    else:
        return set(), math.inf
    best = answer.result()
    held = set() if best.x is None else {k[1] for k, i in index.items() if k[0] == "x" and best.x[i] > 0.5}
    ceiling = best.get("mip_dual_bound")
    return held, -ceiling if ceiling is not None and math.isfinite(ceiling) else math.inf
