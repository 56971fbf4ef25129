"""The best plan in a solved `Assault`: its placing, its openings, and a typical turn that follows it."""

from __future__ import annotations

from typing import Any

import numpy as np

from exactrisk.base.limits import Clock
from exactrisk.search.assault import LOST, WON, Assault
from exactrisk.search.backward_induction import OVER, Edge, Graph, GraphValues
from exactrisk.search.front import Plan, PlannedAttack


def best_assault(game: Assault, graph: Graph, exact: bool, clock: Clock, family: str) -> Plan:
    """The best plan in a graph of the game."""
    values, at, placing = GraphValues(graph, [LOST, WON], clock), game.start, list[str]()
    last, stacks = None, dict(zip(game.names, game.first.tolist(), strict=True))
    for unit in game.hand:
        best = values.best(*at)
        choice = next((each for each in best if each.label == last), best[0])
        placing.append(game.names[choice.label[1]] if choice.label[1:] else "")
        if placing[-1]:
            stacks[placing[-1]] += unit
        at, last = choice.after[0], choice.label
    firsts = graph.choices(*at)
    # The start is valued too, since two placings may differ by less than floats can tell.
    win, *chances = values.chances([Edge((), [], [game.ends], 0), *firsts], True, exact)
    openings: list[Any] = [
        (*game.front.arcs[first.label[1]][:2], game.front.shown(first.label[3]), chance)
        for first, chance in zip(firsts, chances, strict=True)
    ]
    openings.sort(key=lambda opening: -opening[-1])
    line = _typical(game, values, at, stacks) if win else ()
    return Plan(win, tuple(placing), line, family, not len(game.order), game.front.enemies, tuple(openings))


def middling(luck: float, weights: Any, swings: Any) -> tuple[int, float]:
    """The place of the result that keeps a turn's luck nearest to zero, and the luck after it.

    A result's swing is the defenders lost less the attackers lost, and its weight is its share of the successes.
    """
    lucks = luck + np.asarray(swings) - np.average(swings, weights=weights)
    place = int(np.argmin(np.where(np.asarray(weights) > 0, abs(lucks), np.inf)))
    return place, lucks[place]


def _typical(
    game: Assault, values: GraphValues, at: tuple[int, int], stacks: dict[str, int]
) -> tuple[PlannedAttack, ...]:
    """Follow the plan, choosing each result so that the losses stay near their mean in successful turns."""
    line: list[PlannedAttack] = []
    luck, last, ours, theirs = 0.0, None, game.ours, game.theirs
    while at[0] != OVER:
        best = values.best(*at)
        choice = next((each for each in best if each.label[1] == last), best[0])
        _, last, way, _, endings = choice.label
        (source, target, _), outcomes = game.front.arcs[last], game.outcomes[way]
        chances = [float(values.chance(node)) for node in choice.nodes]
        weights = np.multiply(values.weights(choice.formula, choice.nodes, True), chances)
        place, luck = middling(luck, weights, [theirs.size[e.killed] - ours.size[e.lost] for e in endings])
        (lost, killed, _), at = endings[place], choice.after[place]
        fighters, moved = int(game.free[last, stacks[source]]), None
        run = PlannedAttack(source, target, fighters, stacks[target], 0, 0, None, 0, outcomes.rules)
        if line and line[-1][:2] == run[:2]:
            run = line.pop()
        stacks[source], stacks[target] = stacks[source] - lost, stacks[target] - killed
        if at[0] % 2:
            move = max(values.best(*at), key=lambda each: (ours.size[each.label[1]], each.label[1]))
            moved, at = move.label[1], move.after[0]
            stacks[source], stacks[target] = stacks[source] - moved, moved
        losses = {"attackers_lost": run.attackers_lost + lost, "defenders_lost": run.defenders_lost + killed}
        line.append(run._replace(**losses, move_in=moved, chance_after=chances[place]))
    return tuple(run.told(lambda n, side: game.front.shown((ours, theirs)[side].army(n))) for run in line)
