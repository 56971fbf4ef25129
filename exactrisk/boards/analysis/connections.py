"""How a board hangs together: its parts, choke points, centres, distances and smallest seals."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field

import networkx as nx

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Chart, Fact, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.limits import afford
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.terrain import board_question, scored_board
from exactrisk.boards.uses import SHAPE
from exactrisk.rules.model import RulesLike


@result
class Connectivity(Findings):
    """The separate pieces of a board, and the territories and borders whose loss would split it."""

    components: tuple[tuple[str, ...], ...] = figure()
    choke_points: tuple[str, ...] = figure()
    bridges: tuple[tuple[str, ...], ...] = figure()
    _board: Board = field(compare=False)

    @property
    def facts(self) -> list[Fact]:
        return [Fact(fact.label, len(fact.value)) for fact in super().facts]


@result
class Centrality(Findings):
    """The territory that lies on most shortest paths."""

    most_central: str = figure()


@result
class Distances(Findings):
    """With a start, the steps to the `farthest` territory. Without one, the most and the mean between any two."""

    farthest: int | None = figure(default=None)
    diameter: int | None = figure(default=None)
    mean_steps: Exact | None = figure(default=None)


@result
class Seal(Findings):
    """Where the `guards` stand, what is still `to_take` behind them, and the holding's own `entrances`."""

    guards: tuple[str, ...] = figure()
    to_take: tuple[str, ...] = figure()
    entrances: tuple[str, ...] = figure()
    _board: Board = field(compare=False)


def _shape_notes(board: Board) -> list[str]:
    """What a question about the shape of this board does not count."""
    others = {f"{border.type} borders" for border in board.borders if not border.way.occupies}
    others |= {"autocaptures" for bonus in board.declared if bonus.captures}
    note = "Only borders across which a territory can be taken count, each as one step whatever its dice."
    return [note + (f" These are left out: {', '.join(sorted(others))}." if others else "")]


def _afford(board: Board, what: str, seconds_a_step: float) -> None:
    steps = len(board.territories) * (len(board.territories) + board.conquests.number_of_edges())
    afford(f"{what} on {board.label}", steps * seconds_a_step, 0, False, "Use a smaller board.")


def undirected(board: Board) -> nx.Graph:
    """Pairs of territories of which either can take the other."""
    graph = nx.empty_graph(board.territories)
    graph.add_edges_from(board.conquests.edges)
    return graph


@board_question(SHAPE)
def connectivity(board: BoardLike, rules: RulesLike | None = None) -> Connectivity:
    """Find whether a board is in one piece, and where it is easiest to cut in two.

    A choke point is a territory, and a bridge is a border, whose loss would split the board.

    Returns
    -------
    Connectivity
        The `components`, `choke_points` and `bridges`, with every border read both ways.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.connectivity("classic").choke_points
    ('Indonesia', 'Siam')
    """
    board, about = scored_board(board, rules)
    graph = undirected(board)
    parts = [tuple(sorted(part)) for part in nx.connected_components(graph)]
    parts.sort(key=lambda part: (-len(part), part))
    chokes = tuple(sorted(nx.articulation_points(graph)))
    bridges = tuple(sorted(tuple(sorted(bridge)) for bridge in nx.bridges(graph)))
    rows = [
        *(("component", f"{p[0]} and all it connects to" if p[1:] else p[0], len(p)) for p in parts),
        *(("choke point", name, 1) for name in chokes),
        *(("bridge", " – ".join(bridge), 2) for bridge in bridges),
    ]
    table = Table(f"Connectivity of {board.label}", ("what", "where", "territories"), rows)
    note = "A choke point is a territory, and a bridge a border, whose loss splits the board."
    notes = [note, *_shape_notes(board)]
    return Connectivity(
        table, about, notes, components=tuple(parts), choke_points=chokes, bridges=bridges, _board=board
    )


@board_question(SHAPE)
def centrality(board: BoardLike, rules: RulesLike | None = None) -> Centrality:
    """Find which territories lie at the heart of a board.

    A territory's betweenness is the share of shortest paths between other territories that pass through it. Its
    closeness is 1 divided by its mean distance to the others. Both are floats.

    Returns
    -------
    Centrality
        A row for each territory, the most central first.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.centrality("classic").most_central
    'Middle East'
    """
    board, about = scored_board(board, rules)
    _afford(board, "Centrality", 1e-6)
    graph = nx.DiGraph(board.conquests.edges)
    graph.add_nodes_from(board.territories)
    names = list(graph)
    between, close = dict.fromkeys(names, 0.0), dict[str, float]()
    for first in track(range(0, len(names), 20), "Centrality"):
        sources = names[first : first + 20]
        for name, share in nx.betweenness_centrality_subset(graph, sources, graph, normalized=True).items():
            between[name] += share
        close |= {name: _closeness(graph, name) for name in sources}
    rows = [
        (name, graph.out_degree(name), graph.in_degree(name), between[name], close[name]) for name in graph
    ]
    rows.sort(key=lambda row: (-round(row[3], 12), row[0]))
    columns = ("territory", "attacks", "attacked_from", "betweenness", "closeness")
    table = Table(
        f"Centrality on {board.label}", columns, rows, chart=Chart("territory", "betweenness | closeness")
    )
    return Centrality(table, {**about, "exact": False}, _shape_notes(board), most_central=rows[0][0])


def _closeness(graph: nx.DiGraph, name: str) -> float:
    """As networkx has it, which for one territory would copy the whole graph each time."""
    steps = nx.single_source_shortest_path_length(graph, name)
    others = len(steps) - 1
    return others / sum(steps.values()) * (others / (len(graph) - 1)) if others else 0.0


@board_question(SHAPE)
def distances(
    board: BoardLike, start: str | Iterable[str] | None = None, *, rules: RulesLike | None = None
) -> Distances:
    """Find how many conquests it takes to get from one place to another.

    Parameters
    ----------
    start
        The territories to measure from. Without them, each territory is measured against all the rest.

    Returns
    -------
    Distances
        A row for each territory. With a start it has `farthest`, and without one `diameter` and `mean_steps`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.distances("classic", "Siam").farthest
    7
    """
    board, about = scored_board(board, rules)
    if start is not None:
        origins = sorted(board.holding(start))
        layers = nx.bfs_layers(board.conquests, origins)
        steps = {name: depth for depth, layer in enumerate(layers) for name in sorted(layer)}
        rows = [*steps.items(), *((name, None) for name in board.territories if name not in steps)]
        table = Table(f"Steps from {listed(origins, 3)} on {board.label}", ("territory", "steps"), rows)
        return Distances(table, about, _shape_notes(board), farthest=max(steps.values(), default=0))
    _afford(board, "Distances", 2e-7)
    spans, pairs, length = [], 0, 0
    for name in track(board.territories, "Distances"):
        reach = nx.single_source_shortest_path_length(board.conquests, name)
        others, total = len(reach) - 1, sum(reach.values())
        spans.append((name, others, max(reach.values()), ratio(total, others) if others else None))
        pairs, length = pairs + others, length + total
    table = Table(f"Distances on {board.label}", ("territory", "reaches", "farthest", "mean_steps"), spans)
    notes = ["Pairs with no path between them are left out.", *_shape_notes(board)]
    mean = ratio(length, pairs) if pairs else None
    return Distances(table, about, notes, diameter=max(span[2] for span in spans), mean_steps=mean)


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
    # A minimum vertex cut: each territory is an arc that one guard closes.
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
        table,
        about,
        _shape_notes(board),
        guards=guards,
        to_take=beyond,
        entrances=board.entrances(held),
        _board=board,
    )
