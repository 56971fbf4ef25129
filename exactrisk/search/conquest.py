"""The best plan for one turn's attacks: every plan where that is within reach, and otherwise a narrower family."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import networkx as nx

from exactrisk.base.chance import Exact
from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import Budget, Clock
from exactrisk.rules.army import Army
from exactrisk.search.assault import Assault
from exactrisk.search.backward_induction import MOST_LINKS, Graph, Layered, OutOfTime
from exactrisk.search.best_assault import best_assault
from exactrisk.search.branches import Forest, fraction_seconds
from exactrisk.search.float_pruning import Blocks, Pruned
from exactrisk.search.front import Front, Plan

_WIDER_LINKS = 5_000_000  # for a second search, which may also attack territories on the way
_MOST_SOLVED, _MOST_DETOURS = 14, 4
GRACE_SECONDS = 1.0
PRUNED_FROM = 1_000_000  # fewer positions are listed sooner than compiled code is loaded
_PRUNED_EACH_SECOND, _LOADING_SECONDS = 12_000_000, 2
_PRUNED_FOR_A_LINK = 4  # they take about the same memory
_LINKS_FROM_EACH = 4  # fewer than a position has on average
_ORDERED = "plans that take the territories in one fixed order"
_FROM_ONE, _STRONGEST = ", each from one place", ", rolling the strongest units"


def useful(front: Front) -> Front:
    """The front without the enemy territories that no plan could gain from taking."""
    mover, beyond, graph = object(), object(), nx.Graph()
    spare = {name: front.fighters(name) + front.place for name in front.stacks}
    stay = min(front.stays.values())
    reach = {
        name
        for stack in front.stacks
        for name in nx.single_source_shortest_path_length(
            front.conquests, stack, spare[stack] if stay else None
        )
    }
    if front.may_crowd:  # even a dead end can take units off a stack
        return front.only({name for name in front.enemies if name in reach | front.wanted})
    arcs = [arc for arc in front.arcs if arc.source in reach and arc.target in reach | front.wanted]
    graph.add_edges_from((mover if arc.source in front.own else arc.source, arc.target) for arc in arcs)
    # A territory helps only if it is on a path between two different ends, and such a path closes a ring.
    graph.add_edges_from((beyond, end) for end in (mover, *front.wanted, *front.pivots & reach - front.own))
    ring = set().union(*(part for part in nx.biconnected_components(graph) if beyond in part))
    return front.only({name for name in front.enemies if name in ring})


def _guides(front: Front) -> Iterator[Front]:
    """Uniform fronts that show which way a plan might go: as the turn starts, and then by way of every pivot."""
    start, pivots = front.at_start, front.pivots & front.reached
    if len(start.wanted & start.reached) >= front.need:
        yield start.alike
    if pivots - front.wanted or not start.reached >= front.wanted & front.reached:
        yield replace(front.alike, terms=None, wanted=front.wanted | pivots)


def _fields(front: Front) -> Iterator[Front]:
    """The targets with the cheapest ways to them, and then also with a few more territories on the way."""
    guide = next(_guides(front))

    def cost(_: str, target: str, arc: dict[str, int]) -> int:
        return 0 if target in guide.wanted else arc["cost"]

    # A stack's way is cheap if it has much to spare at the end of it.
    ways: list[Any] = [
        (stack, *nx.single_source_dijkstra(guide.conquests, stack, weight=cost)) for stack in guide.stacks
    ]

    def way_to(name: str) -> list[str]:
        offers = [
            (costs[name] > 0, costs[name] - front.fighters(stack), paths[name][1:])
            for stack, costs, paths in ways
            if name in costs
        ]
        return min(offers)[2] if offers else []

    core, more = set(guide.wanted).union(*map(way_to, guide.wanted)), dict[str, None]()
    yield front.only(core)
    offers = [
        (costs[nearest] - front.fighters(stack), paths[nearest][1:])
        for stack, costs, paths in ways
        if (nearest := min(sorted(front.wanted & costs.keys()), key=costs.get, default=None))
    ]
    to_pivots = sorted(map(way_to, sorted(front.pivots)), key=len)
    for path in (*to_pivots, *(path for lack, path in sorted(offers) if lack < 0)):
        if len({*more, *path} - core) <= _MOST_DETOURS:
            more |= dict.fromkeys(path)
    wider = set(front.enemies) if len(front.enemies) <= len(core) + _MOST_DETOURS else core.union(more)
    if wider != core:
        yield front.only(wider)


def best_plan(
    front: Front, exact: bool, clock: Clock, mixed: Army | None = None, links: int = MOST_LINKS
) -> Plan:
    """The best plan found in time. It is `proved_best` among those that attack only what it `searched`."""
    front = useful(front)
    reached = front.wanted & front.reached
    if not front.need or len(reached) < front.need:
        return Plan((Exact if exact else float)(0 if front.need else 1), (), (), "", True, front.enemies)
    if exact:
        fraction_seconds(front)  # a refusal is due now, not once the time has been spent
    deadline, (core, *wider) = Clock(clock.left + GRACE_SECONDS), _fields(front)
    if not mixed and (plan := _solved(core, exact, links, clock)):
        allowed = links if wider and wider[0].terms else min(links, _WIDER_LINKS)  # a power may be worth much
        better = _solved(wider[0], exact, allowed, clock) if wider else None
        if better or not wider or len(front.wanted) > front.need:
            return better or plan
        # The stacks that stand further off may still do better than those that were searched.
        with suppress(TooLarge):
            other = _unproved(wider[0], exact, clock, deadline, None, min(links, _WIDER_LINKS))
            plan = other if other.win > plan.win else plan
        return plan
    if len(front.wanted) > front.need:
        singles = (replace(front, wanted=frozenset([name])) for name in sorted(reached))
        plans = (best_plan(each, exact, clock, links=links // len(reached)) for each in singles)
        return replace(
            max(plans, key=lambda each: each.win), family="plans with one target", proved_best=False
        )
    try:
        return _unproved((wider or [core])[0], exact, clock, deadline, mixed, links // 4)
    except OutOfTime:
        floats = ", or use floats, with exact=False (--float)" if exact else ""
        raise OutOfTime("No plan could be worked out in time.", f"Raise the time limit{floats}.") from None


def _solved(front: Front, exact: bool, links: int, clock: Clock, order: tuple[str, ...] = ()) -> Plan | None:
    """Search every plan, leaving some time for a simpler one in case that fails."""
    if len(front.enemies) > _MOST_SOLVED and not order:
        return None
    share = Clock(clock.left * (0.9 if front.is_uniform else 0.6))
    with suppress(TooLarge):
        searched: Layered = (game := Assault(front, order))
        if not order and (blocks := Blocks(game)).size > PRUNED_FROM:
            in_time = _PRUNED_EACH_SECOND * (share.left - _LOADING_SECONDS)
            if blocks.size <= min(links * _PRUNED_FOR_A_LINK, in_time) and blocks.can_be_pruned:
                searched = Pruned(blocks, share)
            elif blocks.size > links / _LINKS_FROM_EACH:
                return None
        graph = Graph(searched, [game.start], Budget(links, ""), share)
        return best_assault(game, graph, exact, share, _ORDERED if order else "")
    return None


def _unproved(
    front: Front, exact: bool, clock: Clock, deadline: Clock, mixed: Army | None, links: int
) -> Plan:
    """The best forest; or, keeping only its order, a plan in which the stacks can also help each other."""
    if not front.is_uniform:
        return _guided(front, exact, clock, deadline, links)
    reserve = fraction_seconds(front) if exact else 0
    forest = Forest(front, Clock(max(0, clock.left - reserve) / 2), deadline)
    plan = forest.plan(exact, mixed)
    order = tuple(front.arcs[branch.arc].target for branch in forest.branches)
    ordered = None if mixed else _solved(front.only(order), exact, links, clock, order)
    return ordered if ordered and ordered.win > plan.win else plan


def _guided(front: Front, exact: bool, clock: Clock, deadline: Clock, links: int) -> Plan:
    """The best of the plans that keep to a guide's forest. Their chances are those on the front itself."""
    plans, refusal = [], TooLarge("")
    for guide in _guides(front):
        try:
            plans.append(_along(front, guide, exact, clock, deadline, links))
        except TooLarge as error:
            refusal = error
    if plans:
        return max(plans, key=lambda plan: plan.win)
    if isinstance(refusal, OutOfTime):
        raise refusal
    raise TooLarge(
        "The units of this turn can be split in too many ways to work out even one plan.",
        "Ask for fewer targets, or follow one army with campaign.",
    )


def _along(front: Front, guide: Front, exact: bool, clock: Clock, deadline: Clock, links: int) -> Plan:
    """Follow the guide's best forest, with the pivots first. While there is time, widen the search from there."""
    forest = Forest(guide.played("strongest"), Clock(clock.left / 8), deadline)
    sources = {arc.target: arc.source for arc in (guide.arcs[branch.arc] for branch in forest.branches)}
    if (part := front.only(sources)).is_uniform:
        return best_plan(part, exact, clock, links=links)
    early = set(front.pivots)
    for target in reversed(sources):
        if target in early:
            early.add(sources[target])
    order = tuple(sorted(sources, key=lambda target: target not in early))
    tree = replace(part, arcs=tuple(arc for arc in part.arcs if sources[arc.target] == arc.source))
    tree, simply = tree.placed(forest.placing), ("strongest", "optimal")
    placing = forest.placing[: part.place - tree.place]
    game = Assault(tree.played(simply).only(order), order)
    plan = best_assault(
        game, Graph(game, [game.start], Budget(MOST_LINKS, ""), deadline), exact, deadline, ""
    )
    plans = [replace(plan, placing=placing + plan.placing, family=f"{_ORDERED}{_FROM_ONE}{_STRONGEST}")]
    wider = [(tree.only(order), placing, _FROM_ONE), (part.played(simply), (), _STRONGEST), (part, (), "")]
    if not any(arc.outcomes.choosers(part.armies.get(arc.source))[0] for arc in part.arcs):
        del wider[:2]
    for each, placed, words in wider:
        if found := _solved(each, exact, 4 * links, clock, order):
            plans.append(replace(found, placing=placed + found.placing, family=f"{_ORDERED}{words}"))
    return max(reversed(plans), key=lambda plan: plan.win)
