"""The best path between two territories, and the best order in which to take a continent."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from exactrisk.base.chance import Number, percent
from exactrisk.base.display import Fact, Summary, Table
from exactrisk.base.errors import ExactRiskError, TooLarge, Unreachable, shown, whole
from exactrisk.base.limits import Clock
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import listed
from exactrisk.boards.terrain import board_under, refuse_bombardment, ways_in
from exactrisk.boards.uses import (
    CONQUEST,
    STARTS,
    if_modified_on_the_map,
    left_out,
    on_board,
    plain_armies,
)
from exactrisk.combat.budget import wants_exact
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import Terms
from exactrisk.play import seats
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL
from exactrisk.play.plain import engine
from exactrisk.play.setting_up import laid_out
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import Call, question
from exactrisk.search.backward_induction import keep_time
from exactrisk.search.conquest import GRACE_SECONDS, best_plan
from exactrisk.search.front import MOST_UNITS, Front
from exactrisk.search.marching import Course, Fights, Leg, March, Odds, Path, any_march, search
from exactrisk.search.upper_bound import ceiling

_MOST_TO_ORDER = 200
_SPLITTING = "search over plans"  # the method for an army that splits
USUAL_GARRISON = 3


@dataclass(frozen=True)
class Fork:
    """What stands for the campaign of an army that splits. Each tuple has an entry for each conquest."""

    win: Number
    sources: tuple[str, ...]
    move_in: tuple[int | None, ...]  # in a turn of middling luck

    @property
    def taken(self) -> tuple[Number | None, ...]:
        """The order follows the dice, so only the last entry is known: the chance of taking them all."""
        return (*(None,) * (len(self.sources) - 1), self.win)


@result
class Route(Result):
    """A way to take some territories with one army, and its chance."""

    win: Number = figure("Chance", "The chance to win every battle on it.", chance=True)
    path: tuple[str, ...] = figure(means="The territories in order, from the start.", printed=False)
    proved_best: bool = figure(means="Whether no better plan exists among those searched.", printed=False)
    gap: float = figure(means="How much better another of them may be, as a float.", printed=False)
    notes: tuple[str, ...] = figure(printed=False)
    title: str
    campaign: Any
    steps: tuple[Leg, ...]
    about: Mapping[str, Any]

    @property
    def exact(self) -> bool:
        """Whether `win` is a fraction."""
        return not isinstance(self.win, float)

    @property
    def table(self) -> Table:
        columns = {
            "take": self.path[1:],
            "defenders": [step.defenders for step in self.steps],
            "fought_under": [step.rules.label for step in self.steps],
            "taken": self.campaign.taken,
        }
        if isinstance(self.campaign, Fork):
            columns |= {"attack_from": self.campaign.sources, "move_in": self.campaign.move_in}
        return Table("Steps", tuple(columns), list(zip(*columns.values(), strict=True)), ["taken"])

    @property
    def summary(self) -> Summary:
        way = Fact("Path", " > ".join(self.path))
        if isinstance(self.campaign, Fork):
            way = Fact("Order", ", ".join(self.path[1:]))
        proof = f"proved best among {self.about['searched']}"
        if not self.proved_best:
            proof = f"not proved: another may add up to {percent(self.gap, 4)}"
        return Summary(self.title, [*self.facts, way, Fact("Search", proof)], [self.table], self.notes)


class Expedition:
    """An army that sets out from `start`. It has the only seat of the match, so all its enemies are neutral."""

    def __init__(
        self,
        board: BoardLike,
        start: str,
        attackers: ArmyLike,
        rules: RulesLike | None,
        garrison: int | None,
        garrisons: Mapping[str, int] | None,
        play: Any,
        exact: bool | None,
        on_territory: bool,
        time_limit: float,
    ) -> None:
        clock, (self.board, game) = Clock(time_limit), board_under(board, rules)
        if not combat_for(game).has_rounds:
            raise ExactRiskError(
                f"A route is fought with dice, and {game.label} has none.", "Use other rules."
            )
        refuse_bombardment(game)
        self.start, exact = self.board.find(start), wants_exact(exact, game)
        self.fights = Fights(Terms.of(game, play), game.army(attackers), on_territory, exact, clock)
        match = laid_out(self.board, game, ["the army"])
        stack = whole(self.fights.army.total, "The attackers on a route", 1, MOST_UNITS) + game.stay_behind
        if stack > (cap := match.caps[match.numbers[self.start]]):
            raise ExactRiskError(
                f"{self.start} holds at most {cap} units, so send at most {cap - game.stay_behind} attackers."
            )
        self.own, units, self._notes = _garrisoned(match, self.start, garrison, garrisons)
        # Land of its own that the army crosses is to a search an empty territory, with only the room that is left.
        room = list(match.caps)
        for name in self.own:
            room[match.numbers[name]] = max(0, room[match.numbers[name]] - units[name])
        units |= dict.fromkeys(self.own, 0) | {self.start: stack}
        self.match = replace(match, caps=tuple(room))
        owners = (0 if name == self.start else NEUTRAL for name in match.names)
        self.now = engine.holding(self.match, owners, (units[name] for name in match.names))

    def defenders(self, name: str) -> int:
        """The units that the army must beat to enter a territory."""
        return sum(self.now.garrison(self.match.numbers[name]))

    def leave(self, name: str) -> int:
        """The units that the army must leave on a territory when it goes further."""
        return 0 if name in self.own else self.match.stay_behind

    def room(self, name: str) -> int:
        """The most units that can move into a territory, once any defenders are gone."""
        return self.match.caps[self.match.numbers[name]]

    def is_open(self, name: str) -> bool:
        """Whether an army can enter a territory and go on from it."""
        return name == self.start or self.room(name) > self.leave(name)

    def steps(self, source: str, target: str) -> list[Leg]:
        """Each way to take `target` from `source`, or to cross it if it is the mover's own."""
        rules, most = self.match.rules, None
        if source != self.start and 0 < self.room(source) < self.fights.army.total:
            most = self.room(source) - min(self.leave(source), rules.stay_behind)
        ways = [rules] if target in self.own else ways_in(self.board, rules, source, target)
        return [Leg(way, self.defenders(target), most, self.leave(target)) for way in ways]

    def route(
        self,
        title: str,
        march: March,
        most: float | None,
        searched: str,
        *notes: str,
        fork: Fork | None = None,
    ) -> Route:
        """The result of a search, in which the plans that were not tried win at `most`."""
        fights = self.fights
        campaign, method = fork or fights.campaign(march.steps), _SPLITTING if fork else "branch and bound"
        terms = fights.terms.about(fights.on_territory, fights.exact, method)
        return Route(
            win=campaign.win,
            path=march.path,
            proved_best=most is None,
            gap=0.0 if most is None else max(0.0, min(1.0, float(most)) - float(campaign.win)),
            notes=(*self._assumed(march.path), *notes),
            title=title,
            campaign=campaign,
            steps=march.steps,
            about={"board": self.board.label, "attackers": str(fights.given), **terms, "searched": searched},
        )

    def fork(self, title: str, wanted: frozenset[str]) -> Route:
        """The best plan for an army that may split."""
        fights, inside = self.fights, wanted | {self.start}
        front = Front.of(self.match, self.now, wanted, (), inside, fights.terms.play, fights.unit)
        front = replace(front, stays={name: self.leave(name) for name in inside})
        plan = best_plan(front, fights.exact, fights.clock, None if fights.plain else fights.army)
        taken = {
            attack.target: (attack.source, attack.rules, attack.move_in if fights.plain else None)
            for attack in plan.attacks
            if attack.move_in
        }
        for source, target in (
            () if taken else nx.dfs_edges(self.board.conquests.subgraph(inside), self.start)
        ):
            taken[target] = source, self.steps(source, target)[0].rules, None
        sources, _, moves = zip(*taken.values(), strict=True)
        steps = tuple(Leg(way, self.defenders(t), None, self.leave(t)) for t, (_, way, _) in taken.items())
        most = None if plan.proved_best else ceiling(front) if fights.plain else 1.0
        searched = plan.family or "all plans that attack only these territories"
        note = (
            "No single march through them all was found, so the army splits. Its choices follow the dice, and "
            "the table shows them in a successful turn of middling luck."
        )
        march = March((self.start, *taken), steps)
        return self.route(title, march, most, searched, note, fork=Fork(plan.win, sources, moves))

    def _assumed(self, path: Path) -> Iterator[str]:
        stay = self.match.stay_behind
        stays = {0: "No unit has to stay", 1: "One unit stays"}.get(stay, f"{stay} units stay")
        yield f"{stays} on each conquest but the last, and units over a cap go no further."
        yield from self._notes
        if crossed := [name for name in path if name in self.own]:
            yield (
                f"The army crosses its own {listed(crossed)} without a battle, and the units there do not join "
                "it. In most games, that takes a fortifying move between two turns."
            )
        yield "Only battles count: nobody gets income or cards, moves or strikes back while the army marches."
        yield from self.board._notes()


def _garrisoned(
    match: Match, start: str, garrison: int | None, garrisons: Mapping[str, int] | None
) -> tuple[frozenset[str], dict[str, int], list[str]]:
    """The other land of the start's owner, the units on each territory, and notes on where they come from."""
    if not isinstance(garrisons, Mapping | None):
        raise ExactRiskError(
            f"garrisons maps territories to their defenders, and cannot be {shown(garrisons)}."
        )
    board, caps, named = match.board, dict(zip(match.names, match.caps, strict=True)), {}
    for written, units in (garrisons or {}).items():
        name = board.find(written)
        named[name] = whole(units, f"The garrison of {name}", 0, min(caps[name], MOST_UNITS))
    usual = USUAL_GARRISON if garrison is None else whole(garrison, "The garrison", 0, MOST_UNITS)
    stated = {name: t.units for name, t in board.territories.items() if t.units is not None}
    mover, notes = board.territories[start].owner, []
    own = frozenset(seats.starts(board).get(mover or "", ())) - {start, *named}
    if any(units > MOST_UNITS for name, units in stated.items() if name not in named):
        stated, own = {}, frozenset()
        notes.append(
            f"The board's owners and units are not used, since a route can handle at most {MOST_UNITS} units "
            f"on a territory. Each has {usual} defenders, unless you gave it a garrison."
        )
    elif stated and garrison is not None:
        stated = {name: units for name, units in stated.items() if name in own}
        notes.append(f"The board's own units are not used, since you gave each territory {usual} defenders.")
    elif stated:
        rest = f" Where it gives none, there are {usual}." if len(stated | named) < len(caps) else ""
        notes.append(f"The defenders are the board's own units, except where you gave a garrison.{rest}")
    if own and match.turn.teams:
        notes.append(f"Every owner but {mover} counts as an enemy.")
    unstated = {name: 0 if name in own else min(usual, cap) for name, cap in caps.items()}
    return own, unstated | stated | named, notes


_MARCH = CONQUEST, plain_armies, if_modified_on_the_map, STARTS, "max_units", left_out("autocaptures")


def _if_it_splits(call: Call) -> str:
    """Only an army that splits can bombard."""
    return (on_board if call.about["method"] == _SPLITTING else left_out)("bombardments")


@question(_MARCH, left_out("bombardments"))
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
    start : str
        The territory that the army leaves.
    target : str
        The territory to take.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    garrison : int, optional
        The defenders on every enemy territory. By default, each has the units that the board gives it, or 3.
    garrisons : mapping, optional
        The defenders on particular territories. A territory that is named here always counts as an enemy's.
    avoid : str or list of str
        Territories or continents that the path may not enter.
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
    trip = Expedition(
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
    def onward(source: str) -> list[tuple[str, Leg]]:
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

    def moves(path: Path) -> Iterator[tuple[str, Leg]]:
        return (move for move in onward(path[-1]) if move[0] not in path)

    path = nx.dijkstra_path(
        graph, trip.start, goal, lambda _, to, __: 0 if to in trip.own else trip.defenders(to) + 1
    )
    first = March(tuple(path), tuple(trip.steps(*arc)[0] for arc in pairwise(path)))
    course = Course(moves, lambda path: path[-1] == goal, lambda path: path[-1], hope)
    title = f"The best route from {trip.start} to {goal}"
    march, most = search(trip.fights, first, course)
    return trip.route(title, march, most, "paths that are fixed before the first roll")


def _free_odds(
    trip: Expedition, onward: Mapping[str, list[tuple[str, Leg]]], goal: str
) -> tuple[Any, Any, Any]:
    """Each territory's row, and the odds from there, by army, of one who may change course at any time.

    No fixed path does better. The table fills by rising army, and each army is tried again for as long as
    steps that cost it no unit improve its odds.
    """
    place = {name: row for row, name in enumerate([goal, *onward])}
    arcs: dict[Leg, list[tuple[int, int]]] = {}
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


@question(_MARCH, _if_it_splits)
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
    start : str
        The territory that the army leaves.
    continent : str or list of str
        The continent to take, or any list of territories and continents.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    garrison : int, optional
        The defenders on every enemy territory. By default, each has the units that the board gives it, or 3.
    garrisons : mapping, optional
        The defenders on particular territories. A territory that is named here always counts as an enemy's.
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
    trip = Expedition(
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

    def moves(path: Path) -> Iterator[tuple[str, Leg]]:
        left = wanted.difference(path)
        # Tight corners go first (the stack is read from its end), which finds a full march soonest.
        for name in sorted(left.intersection(graph[path[-1]]), key=lambda n: (-len(left & set(graph[n])), n)):
            if _may_finish(graph, name, left) and (len(left) == 1 or trip.is_open(name)):
                yield from ((name, step) for step in trip.steps(path[-1], name))

    title = f"The best order of conquest from {trip.start}"
    course = Course(
        moves, lambda path: len(path) > len(wanted), lambda path: (frozenset(path), path[-1]), hope
    )
    first = any_march(trip.start, course, Clock(trip.fights.clock.left / 3 + GRACE_SECONDS / 2))
    if first is None:
        return trip.fork(title, wanted)
    note = "A plan that splits the army, or follows the dice, may do better. best_turn searches those."
    return trip.route(title, *search(trip.fights, first, course), "single marches", note)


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
