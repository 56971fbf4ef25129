"""The best path between two territories, and the best order in which to take a continent."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from exactrisk.base.errors import ExactRiskError, TooLarge, Unreachable
from exactrisk.base.limits import Clock
from exactrisk.base.questions import question
from exactrisk.boards.loading import BoardLike
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import RulesLike
from exactrisk.search.backward_induction import keep_time
from exactrisk.search.conquest import GRACE_SECONDS
from exactrisk.search.expedition import Expedition, Route
from exactrisk.search.marching import Course, March, Odds, Path, Step, any_march, search

_MOST_TO_ORDER = 200


@question
def best_route(
    board: BoardLike,
    start: str,
    target: str,
    attackers: ArmyLike,
    rules: RulesLike | None = None,
    *,
    garrison: int | None = None,
    garrisons: Mapping[str, int] | None = None,
    avoid: str | Iterable[str] = (),
    play: Any = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    time_limit: float = 30,
) -> Route:
    """Find the path that gives one army its best chance of taking a distant territory.

    Each step is fought under its own terrain, river and cap. If the board gives `start` an owner, the army
    crosses that owner's other territories without a battle.

    Parameters
    ----------
    board : str, path or Board
        The map.
    start : str
        The territory that the army leaves.
    target : str
        The territory to take.
    attackers : int, str or mapping
        The army that sets out, such as `12` or `"7 infantry + 3 cavalry"`.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    garrison : int, optional
        The defenders on every enemy territory. By default, each has the units that the board gives it, or 3.
    garrisons : mapping, optional
        The defenders on particular territories. A territory that is named here always counts as an enemy's.
    avoid : str or list of str
        Territories or continents that the path may not enter.
    play : str or pair of str
        How the sides choose their dice and casualties: "optimal", "strongest" or "weakest".
    on_territory : bool
        Whether `attackers` includes the unit that stays on `start`.
    time_limit : float
        The seconds after which the search gives the best that it has found.

    Returns
    -------
    Route
        The `path`, the chance to `win` every battle on it, and whether it is `proved_best`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.best_route("classic", "Brazil", "Egypt", 12, garrisons={"North Africa": 2}).path
    ('Brazil', 'North Africa', 'Egypt')
    """
    trip = Expedition.of(
        board, start, attackers, rules, garrison, garrisons, play, exact, on_territory, time_limit
    )
    board, goal = trip.board, trip.board.find(target)
    if goal == trip.start:
        raise ExactRiskError(f"The route starts and ends on {goal}.", "Name another target.")
    closed = {name for name in board.territories if name != goal and not trip.is_open(name)}
    graph = nx.restricted_view(board.conquests, closed | board.holding(avoid) - {trip.start}, [])
    away = nx.shortest_path_length(graph, target=goal) if goal in graph else {}
    if trip.start not in away:
        raise Unreachable(f"No chain of attacks leads from {trip.start} to {goal} on {board.label}.")

    @cache
    def onward(source: str) -> list[tuple[str, Step]]:
        keep_time(trip.fights.clock)
        # Among hopeless moves the order decides, and the last is the nearest to the goal.
        names = sorted(away.keys() & graph[source], key=lambda name: (-away[name], name))
        return [(name, step) for name in names for step in trip.steps(source, name)]

    @cache
    def free_odds() -> tuple[Any, Any, Any]:
        return _free_odds(trip, {name: onward(name) for name in away if name != goal}, goal)

    def hope(path: Path, spread: Any) -> Odds:
        place, win, lose = free_odds()
        return spread @ win[place[path[-1]]], spread @ lose[place[path[-1]]]

    def moves(path: Path) -> Iterator[tuple[str, Step]]:
        return (move for move in onward(path[-1]) if move[0] not in path)

    path = nx.dijkstra_path(
        graph, trip.start, goal, lambda _, to, __: (to not in trip.own) * (trip.garrisons[to] + 1)
    )
    first = March(tuple(path), tuple(trip.steps(*arc)[0] for arc in pairwise(path)))
    course = Course(moves, lambda path: path[-1] == goal, lambda path: path[-1])
    march, ceiling = search(trip.fights, first, course, hope, trip.exact)
    title = f"The best route from {trip.start} to {goal}"
    return trip.route(title, march, ceiling, "paths that are fixed before the first roll")


def _free_odds(
    trip: Expedition, onward: Mapping[str, list[tuple[str, Step]]], goal: str
) -> tuple[Any, Any, Any]:
    """Each territory's row, and the odds from there, by army, of one who may change course at any time.

    No fixed path does better. The table fills by rising army, and each army is tried again for as long as
    steps that cost it no unit improve its odds.
    """
    place = {name: row for row, name in enumerate([goal, *onward])}
    arcs: dict[Step, list[tuple[int, int]]] = {}
    for source, moves in onward.items():
        for target, step in moves:
            arcs.setdefault(step, []).append((place[source], place[target]))
    ends = {step: np.array(pairs).T for step, pairs in arcs.items()}
    win = np.zeros((len(place), trip.fights.army.total + 1))
    lose = 1 - win
    win[0], lose[0] = 1, 0
    for count in range(1, win.shape[1]):
        for _ in range(1 if all(step.leave for step in ends) else len(place)):
            keep_time(trip.fights.clock)
            before = win[:, count].tolist(), lose[:, count].tolist()
            for step, (sources, targets) in ends.items():
                after = trip.fights.survivors(step)[count, : count + 1]
                going = np.bincount(np.maximum(np.arange(1, count + 1) - step.leave, 0), after[1:], count + 1)
                np.maximum.at(win[:, count], sources, (win[:, : count + 1] @ going)[targets])
                np.minimum.at(lose[:, count], sources, (lose[:, : count + 1] @ going)[targets] + after[0])
            if before == (win[:, count].tolist(), lose[:, count].tolist()):
                break
    return place, win, lose


@question
def conquest_order(
    board: BoardLike,
    start: str,
    continent: str | Iterable[str],
    attackers: ArmyLike,
    rules: RulesLike | None = None,
    *,
    garrison: int | None = None,
    garrisons: Mapping[str, int] | None = None,
    play: Any = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
    time_limit: float = 30,
) -> Route:
    """Find the order of attacks that gives one army its best chance of taking a whole continent.

    The army marches from each conquest to the next. If no such march visits every territory, the army splits,
    and its choices follow the dice. Territories that belong to the owner of `start` are never attacked.

    Parameters
    ----------
    board : str, path or Board
        The map.
    start : str
        The territory that the army leaves.
    continent : str or list of str
        The continent to take, or any list of territories and continents.
    attackers : int, str or mapping
        The army that sets out, such as `12` or `"7 infantry + 3 cavalry"`.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    garrison : int, optional
        The defenders on every enemy territory. By default, each has the units that the board gives it, or 3.
    garrisons : mapping, optional
        The defenders on particular territories. A territory that is named here always counts as an enemy's.
    play : str or pair of str
        How the sides choose their dice and casualties: "optimal", "strongest" or "weakest".
    on_territory : bool
        Whether `attackers` includes the unit that stays on `start`.
    time_limit : float
        The seconds after which the search gives the best that it has found.

    Returns
    -------
    Route
        The territories in order as its `path`, the chance to `win` them all, and whether it is `proved_best`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.conquest_order("classic", "Siam", "Australia", 20).path[:2]
    ('Siam', 'Indonesia')
    """
    trip = Expedition.of(
        board, start, attackers, rules, garrison, garrisons, play, exact, on_territory, time_limit
    )
    wanted = _to_visit(trip, trip.board.holding(continent))
    graph = nx.DiGraph(trip.board.conquests.subgraph({trip.start, *wanted}))

    @cache
    def alone(name: str) -> tuple[Any, Any]:
        """The odds of taking one territory by its best way in, with up to each number of attackers."""
        tables = [trip.fights.survivors(s) for source in graph.pred[name] for s in trip.steps(source, name)]
        win = np.maximum.accumulate(np.max([table[:, 1:].sum(1) for table in tables], 0))
        return win, np.minimum.accumulate(np.min([table[:, 0] for table in tables], 0))

    def hope(path: Path, spread: Any) -> Odds:
        win, lose = np.ones_like(spread), np.zeros_like(spread)
        for name in sorted(wanted.difference(path)):
            win, lose = win * alone(name)[0], lose + win * alone(name)[1]
        return spread @ win, spread @ lose

    def moves(path: Path) -> Iterator[tuple[str, Step]]:
        left = wanted.difference(path)
        # Tight corners go first (the stack is read from its end), which finds a full march soonest.
        for name in sorted(left.intersection(graph[path[-1]]), key=lambda n: (-len(left & set(graph[n])), n)):
            if _may_finish(graph, name, left) and (len(left) == 1 or trip.is_open(name)):
                yield from ((name, step) for step in trip.steps(path[-1], name))

    title = f"The best order of conquest from {trip.start}"
    course = Course(moves, lambda path: len(path) > len(wanted), lambda path: (frozenset(path), path[-1]))
    first = any_march(trip.start, course, Clock(trip.fights.clock.left / 3 + GRACE_SECONDS / 2))
    if first is None:
        return trip.fork(title, wanted)
    march, ceiling = search(trip.fights, first, course, hope, trip.exact)
    note = "A plan that splits the army, or follows the dice, may do better. best_turn searches those."
    return trip.route(title, march, ceiling, "single marches", note)


def _to_visit(trip: Expedition, named: frozenset[str]) -> frozenset[str]:
    """The territories to take, and any of the mover's own that the army must cross to reach them."""
    wanted = named - {trip.start} - trip.own
    if not wanted:
        held = "that its owner lacks" if named - {trip.start} else f"but {trip.start}"
        raise ExactRiskError(
            f"There is nothing to take {held}.", "Name another continent or other territories."
        )
    if len(wanted) > _MOST_TO_ORDER:
        raise TooLarge(
            f"An order can be found for at most {_MOST_TO_ORDER} territories.", "Take it in parts."
        )
    graph = trip.board.conquests.subgraph({trip.start, *wanted, *filter(trip.is_open, trip.own)})
    paths = nx.single_source_dijkstra_path(graph, trip.start, weight=lambda _, to, __: int(to in trip.own))
    if lost := wanted - paths.keys():
        raise Unreachable(
            f"{min(lost)} cannot be reached from {trip.start} through these territories alone.",
            "Start next to them, or list the territories on the way too.",
        )
    return frozenset(name for end in wanted for name in paths[end][1:])


def _may_finish(graph: nx.DiGraph, head: str, left: frozenset[str]) -> bool:
    """Whether all of `left` is still reachable from `head`, with at most one dead end."""
    reached, edge = {head}, [head]
    while edge:
        fresh = left.intersection(graph[edge.pop()]) - reached
        reached |= fresh
        edge += fresh
    dead_ends = sum(len(left & {*graph[name], *graph.pred[name]}) == 1 for name in left - {head})
    return len(reached) == len(left) and dead_ends <= 1
