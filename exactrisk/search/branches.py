"""Plans for fronts that are too large to solve: each territory is attacked from one place, to the end.

Such a plan is a forest that grows from the mover's stacks. Once its shape is fixed, the branches cannot affect
each other, so the best number to move in after each battle is quick to find. The shape comes from a local search.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from exactrisk.base.chance import ALMOST_ONE, Number, ratio
from exactrisk.base.limits import Clock, afford
from exactrisk.base.progress import track
from exactrisk.combat.formulas import quick
from exactrisk.combat.terms import armies_within
from exactrisk.dice.casualties import selections
from exactrisk.rules.army import Army
from exactrisk.search.attack_outcomes import winners
from exactrisk.search.backward_induction import keep_time
from exactrisk.search.front import Front, Plan, PlannedAttack

FAMILY = "plans that attack each territory from one place and fight each battle to its end"
_STARTS, _IMPROVED, _MOST_TRIES = 40, 3, 3000
Shape = Mapping[str, int]  # the number of the arc by which each territory is taken


class Branch(NamedTuple):
    """An attack along an arc, what its conquest does next, and what the stack left behind does next."""

    arc: int
    onward: Branch | None
    then: Branch | None


class Forest:
    """The best shape found before `clock` runs out. Nothing at all is done once `deadline` has."""

    def __init__(self, front: Front, clock: Clock, deadline: Clock) -> None:
        self.front, self._deadline = front, deadline
        self._most = max(front.units[name] for name in front.stacks) + front.place
        self._out: dict[str, list[int]] = defaultdict(list)
        for number, arc in enumerate(front.arcs):
            if front.conquests.has_edge(arc.source, arc.target) and arc.outcomes.rules.occupy:
                self._out[arc.source].append(number)
        self._is_settled = False
        self._odds = lru_cache(maxsize=20_000)(self._work_out)
        random, shapes = Random(0), list[tuple[float, Shape]]()
        for _ in range(_STARTS):
            shapes.append((self._score(shape := self._grown(random, len(shapes) / _STARTS)), shape))
            if not clock.left:
                break
        shapes.sort(key=lambda each: -each[0])
        improved = (self._improved(*each, clock) for each in shapes[:_IMPROVED])
        self.roots = self._roots(max(improved, key=lambda each: each[0])[1])
        # The search takes it that the defender plays for each battle alone. The plan must stand its best play.
        self._is_settled = True
        if any(arc.outcomes.choosers()[1] for arc in front.arcs):
            self._odds.cache_clear()
        self.placing = tuple(
            name for name, n in Counter(self._placed(self.roots)[1]).most_common() for _ in range(n)
        )
        self.branches = [each for root in self.roots.values() for each in _in_order(root)]

    def _grown(self, random: Random, noise: float) -> Shape:
        """The strongest stack marches on, into tight corners first, and turns back only at a dead end."""
        front, shape = self.front, dict[str, int]()
        trails = {name: [name] for name in front.stacks}
        strength = {name: front.fighters(name) * (1 + noise * random.random()) for name in trails}

        def free(name: str) -> list[int]:
            return [arc for arc in self._out[name] if front.arcs[arc].target not in shape]

        def rank(arc: int) -> float:
            target = front.arcs[arc].target
            detour = 0 if target in front.wanted else 6 * (1 - noise)
            return len(free(target)) + 4 * noise * random.random() + detour

        while trails:
            root = max(trails, key=strength.__getitem__)
            if arcs := free(trails[root][-1]):
                target = front.arcs[arc := min(arcs, key=rank)].target
                shape[target] = arc
                trails[root].append(target)
                strength[root] -= front.units[target] + 1
            elif trails[root].pop() == root:
                del trails[root]
        return shape

    def _improved(self, score: float, shape: Shape, clock: Clock) -> tuple[float, Shape]:
        """Attack one territory from somewhere else, for as long as that helps."""
        arcs, idle = [arc for each in list(self._out.values()) for arc in each], 0
        for tries in track(range(_MOST_TRIES), "Improving the plan"):
            if not clock.left or (idle := idle + 1) > len(arcs):
                break
            above, target, _ = self.front.arcs[arc := arcs[tries % len(arcs)]]
            while above in shape and above != target:
                above = self.front.arcs[shape[above]].source
            if above != target and (found := self._score(other := {**shape, target: arc})) > score + 1e-12:
                score, shape, idle = found, other, 0
        return score, shape

    def _roots(self, shape: Shape) -> dict[str, Branch]:
        """Each stack's branches, the lightest first, without those that lead to nothing that is wanted."""
        front, below = self.front, defaultdict[str, list[str]](list)
        for target, arc in shape.items():
            below[front.arcs[arc].source].append(target)
        names = list(front.stacks)
        for name in names:
            names += below[name]
        weights, first = dict[str, int](), dict[str, Any]()
        for name in reversed(names):
            first[name], needed = None, [each for each in below[name] if each in weights]
            for target in sorted(needed, key=lambda each: (-weights[each], each)):
                first[name] = Branch(shape[target], first[target], first[name])
            if needed or name in front.wanted:
                weights[name] = front.units[name] + 1 + sum(map(weights.__getitem__, needed))
        return {name: first[name] for name in front.stacks if first[name]}

    def _work_out(self, branch: Branch | None) -> tuple[Any, Any, Any]:
        """The chance by units on the source; and by survivors of its battle, the chance and the best move."""
        counts = np.arange(self._most + 1)
        if branch is None:
            return np.ones(len(counts)), None, None
        keep_time(self._deadline)
        source, target, outcomes = self.front.arcs[branch.arc]
        stay, cap, defenders = self.front.stays[source], self.front.caps[target], self.front.units[target]
        left = counts[:, None] - counts  # by survivors, then by the number that move in
        legal = (
            (left >= 0)
            & (counts <= cap)
            & (counts >= np.minimum(outcomes.least(counts, defenders), cap)[:, None])
        )
        behind = self._odds(branch.then)[0][np.clip(left + stay, 0, self._most)]
        splits = np.where(legal, self._odds(branch.onward)[0] * behind, -1)
        after = np.where(counts > 0, splits.max(1), 0)
        if self._is_settled and defenders and outcomes.choosers()[1]:
            armies = [Army({outcomes.unit: count}) for count in range(1, len(counts))]
            chances = np.array(
                [0, *outcomes.values(armies, defenders, lambda won: float(after[won.total]), False)]
            )
        else:
            chances = outcomes.survivors(self._most, defenders, self._deadline) @ after
        return chances[np.maximum(counts - stay, 0)], after, self._most - splits[:, ::-1].argmax(1)

    def _placed(self, roots: Mapping[str, Branch]) -> tuple[float, dict[str, int]]:
        """The logarithm of the chance with the best placing, and that placing."""
        front = self.front
        best: list[tuple[float, dict[str, int]]] = [(0.0, {})] * (front.place + 1)  # by the units to place
        for name, branch in roots.items():
            room = min(front.place, max(0, front.caps[name] - front.units[name]))
            logs = np.log(np.maximum(self._odds(branch)[0][front.units[name] :], 1e-300)).tolist()
            picks = [
                max((best[hand - n][0] + logs[n], n) for n in range(min(hand, room) + 1))
                for hand in range(len(best))
            ]
            best = [(score, best[hand - n][1] | {name: n}) for hand, (score, n) in enumerate(picks)]
        return best[-1][0], {name: count for name, count in best[-1][1].items() if count}

    def _score(self, shape: Shape) -> float:
        return self._placed(self._roots(shape))[0]

    def plan(self, exact: bool, mixed: Army | None = None) -> Plan:
        """The plan and its chance. A `mixed` army stands for the fighters of the only stack."""
        units = Counter(self.front.units) + Counter(self.placing)
        win: Number = math.prod(
            float(self._odds(branch)[0][units[name]]) for name, branch in self.roots.items()
        )
        line = tuple(self._typical(units.copy(), float(win))) if win else ()
        if exact or mixed:
            win = self._chance(units, exact, mixed)
        return Plan(
            win if exact else min(win, ALMOST_ONE), self.placing, line, FAMILY, False, self.front.enemies
        )

    def _typical(self, units: Counter[str], chance: float) -> Iterator[PlannedAttack]:
        """Each battle ends with its median number of survivors, among the turns that succeed."""
        for branch in self.branches:
            source, target, outcomes = self.front.arcs[branch.arc]
            (before, after, moves), defenders = self._odds(branch), units[target]
            fighters = units[source] - self.front.stays[source]
            weights = np.cumsum(outcomes.survivors(self._most, defenders, self._deadline)[fighters] * after)
            left = int(np.searchsorted(weights, weights[-1] / 2))
            chance, moved = min(1.0, chance * after[left] / before[units[source]]), int(moves[left])
            units[source], units[target] = units[source] - fighters + left - moved, moved
            lost = fighters - left
            yield PlannedAttack(
                source, target, fighters, defenders, lost, defenders, moved, float(chance), outcomes.rules
            )

    def _splits(self, branch: Branch, won: Army, mixed: bool) -> list[tuple[Army, Army]]:
        """The fighters that the conquest and the source may be left with. Only a mixed army has a choice."""
        _, target, outcomes = self.front.arcs[branch.arc]
        moving = int(self._odds(branch)[2][won.total])

        def parts(army: Army, count: int) -> list[Army]:
            each = selections(list(army.values()), min(count, army.total))
            return [Army(dict(zip(army, counts, strict=True))) for counts in each]

        least = min(outcomes.least(won.total, self.front.units[target]), self.front.caps[target])
        sizes = (
            range(least, min(won.total, self.front.caps[target]) + 1) if mixed and branch.then else [moving]
        )
        return [
            (going - staying, won - going)
            for size in sizes
            for going in parts(won, size)
            for staying in parts(going, self.front.stays[target])
        ]

    def _chance(self, units: Mapping[str, int], exact: bool, mixed: Army | None) -> Number:
        """List the armies that can start each branch, and then value them from the last branch back."""
        front, number = self.front, quick if exact else float
        firsts = {
            branch: mixed
            or Army({front.arcs[branch.arc].outcomes.unit: max(0, units[name] - front.stays[name])})
            for name, branch in self.roots.items()
        }
        entering = defaultdict[Any, set[Army]](set, {branch: {army} for branch, army in firsts.items()})
        fights, splits = dict[tuple[int, Army], Any](), {}
        for branch in track(self.branches, "Solving the battles"):
            _, target, outcomes = front.arcs[branch.arc]
            wins = set[Army]()
            for army in filter(None, entering[branch]):
                keep_time(self._deadline)
                if front.units[target] and outcomes.choosers(army)[1]:
                    wins.update(filter(None, armies_within(outcomes.rules, army)))
                else:
                    fights[branch.arc, army] = winners(outcomes, army, front.units[target], exact)
                    wins.update(fights[branch.arc, army])
            splits[branch.arc] = {won: self._splits(branch, won, bool(mixed)) for won in wins}
            for following, side in ((branch.onward, 0), (branch.then, 1)):
                entering[following].update(
                    pair[side] for each in splits[branch.arc].values() for pair in each
                )
        values: dict[tuple[int, Army], Any] = {}

        def value(branch: Branch | None, army: Army) -> Any:
            return (values[branch.arc, army] if army else number(0)) if branch else number(1)

        for branch in track(self.branches[::-1], "Adding up the chances"):
            after = {
                won: max(value(branch.onward, going) * value(branch.then, left) for going, left in pairs)
                for won, pairs in splits[branch.arc].items()
            }
            _, target, outcomes = front.arcs[branch.arc]
            if opposed := [army for army in entering[branch] if army and (branch.arc, army) not in fights]:
                found = outcomes.values(
                    opposed, front.units[target], defaultdict(int, after).__getitem__, exact
                )
                values |= {(branch.arc, army): number(p) for army, p in zip(opposed, found, strict=True)}
            for army in entering[branch].difference(opposed):
                keep_time(self._deadline)
                ends = fights.get((branch.arc, army), {}).items()
                values[branch.arc, army] = sum((number(p) * after[won] for won, p in ends), number(0))
        win = math.prod(value(branch, army) for branch, army in firsts.items())
        return ratio(win.numerator, win.denominator) if exact else win


def _in_order(branch: Branch | None) -> Iterator[Branch]:
    waiting = [branch]
    while waiting:
        if branch := waiting.pop():
            yield branch
            waiting += [branch.then, branch.onward]


def fraction_seconds(front: Front) -> float:
    """Roughly how long a forest's chance takes in fractions. A job that would take too long is refused."""
    most = max(front.units[name] for name in front.stacks) + front.place
    seconds = len(front.wanted) * most**2 * (2e-6 + most * 2e-8)
    afford("The exact chance of this plan", seconds, 0, True)
    return seconds
