"""The exact expected cost, in units, of taking territories and of guarding them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import networkx as nx

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError, Unreachable, whole
from exactrisk.battles.battle import battle
from exactrisk.battles.needed import armies_needed
from exactrisk.boards.board import Board
from exactrisk.boards.deals.counting import need_of
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.parts import Bonus, is_neutral
from exactrisk.boards.terrain import board_under, ways_in
from exactrisk.combat.solvers import combat_for
from exactrisk.dice.single import single_round
from exactrisk.rules.model import Rules, RulesLike

_MOST_GUARDS = 200
_MOST_DEFENDERS = 1000
_SURE_ENOUGH = Exact(9, 10)
_OUTSIDE = ""  # no territory has this name


@lru_cache(maxsize=4096)
def _losses(rules: Rules, defenders: int) -> Exact | None:
    """Expected losses of an attacker who never runs short of dice; None if it may never win."""
    if defenders and not combat_for(rules).plain_dice:
        return _losses_of_enough(rules, defenders)
    losses = [Exact(0)]
    rounds = {
        dice: single_round(rules.attacker.dice, dice, rules).outcomes
        for dice in range(1, min(defenders, rules.defender.dice) + 1)
    }
    for left in range(1, defenders + 1):
        outcomes = [(a.total, d.total, p) for (a, d), p in rounds[min(left, rules.defender.dice)].items()]
        progress = sum(p for _, killed, p in outcomes if killed)
        if not progress:
            return None
        paid = sum(p * (lost + (losses[left - killed] if killed else 0)) for lost, killed, p in outcomes)
        losses.append(paid / progress)
    return losses[-1]


def _losses_of_enough(rules: Rules, defenders: int) -> Exact | None:
    """Expected losses for each conquest, where an army's size changes every round and so must be chosen."""
    try:
        fight = battle(armies_needed(defenders, _SURE_ENOUGH, rules), defenders, rules)
    except Unreachable:
        return None
    return Exact(fight.attacker_losses.mean) / Exact(fight.win)


def step_cost(board: Board, rules: Rules, source: str, target: str, garrison: int) -> Exact | None:
    """The units lost in taking `target` the cheapest way, and those that then stay on it."""
    if not combat_for(rules).has_rounds:
        return None
    defenders = min(garrison, board.cap(target) or garrison)
    losses = (_losses(way, defenders) for way in ways_in(board, rules, source, target))
    return min((lost + max(1, rules.stay_behind) for lost in losses if lost is not None), default=None)


def _neutrals(board: Board, name: str) -> int | None:
    place = board.territories[name]
    return place.units if is_neutral(place) and (place.units or 0) <= _MOST_DEFENDERS else None


@dataclass(frozen=True)
class Guard:
    """The units on an entrance, and how many of them one raid kills on average."""

    units: int
    lost: Exact


@lru_cache(maxsize=4096)
def _guard(ways: frozenset[Rules], raid: int, chance: Exact, cap: int) -> Guard:
    for units in range(1, cap + 1):
        fights = [battle(raid, units, rules) for rules in ways]
        if all(1 - fight.win >= chance for fight in fights):
            break
    return Guard(units, max(Exact(fight.defender_losses.mean) for fight in fights))


@dataclass(frozen=True)
class Pricing:
    """A board under its rules, with the `garrison` that is assumed on each territory."""

    board: Board
    rules: Rules
    garrison: int

    def to_take(self, wanted: Collection[str]) -> Exact | None:
        """The expected units to take all of `wanted` from outside, in the cheapest order; None if one cannot.

        Each territory is entered once, from outside or from one already taken: a spanning arborescence.
        """
        arcs = nx.empty_graph([_OUTSIDE, *wanted], nx.DiGraph)
        for target in wanted:
            neutrals = _neutrals(self.board, target)
            garrison = self.garrison if neutrals is None else neutrals
            for source in self.board.conquests.pred[target]:
                cost = step_cost(self.board, self.rules, source, target, garrison)
                origin = source if source in wanted else _OUTSIDE
                rival = arcs.get_edge_data(origin, target)
                if cost is not None and (rival is None or cost < rival["cost"]):
                    arcs.add_edge(origin, target, cost=cost)
        if len(nx.descendants(arcs, _OUTSIDE)) < len(wanted):
            return None
        # Whatever can be reached by cheapest ways alone is settled; Edmonds' slower method does the rest.
        cheapest = {name: min(data["cost"] for data in arcs.pred[name].values()) for name in wanted}
        easy = nx.subgraph_view(arcs, filter_edge=lambda a, b: arcs[a][b]["cost"] == cheapest[b])
        settled = nx.descendants(easy, _OUTSIDE)
        total = sum((cheapest[name] for name in settled), Exact(0))
        rest = nx.MultiDiGraph()
        # Each arc is worth more than any saving, so the heaviest branching enters every territory.
        prize = 1 + sum(cost for _, _, cost in arcs.edges(data="cost"))
        for a, b, cost in arcs.edges(data="cost"):
            if b not in settled:
                rest.add_edge(_OUTSIDE if a in settled else a, b, weight=prize - cost)
        if rest:
            total += sum(prize - weight for _, _, weight in nx.maximum_branching(rest).edges(data="weight"))
        return total

    def guard(self, held: Collection[str], entrance: str, raid: int, chance: Exact) -> Guard:
        """The fewest units, up to the cap, that hold with `chance` against a raid by any way in."""
        board, rules = self.board, self.rules
        if not combat_for(rules).has_rounds:
            return Guard(1, Exact(0))
        outside = (source for source in board.conquests.pred[entrance] if source not in held)
        ways = frozenset(way for source in outside for way in ways_in(board, rules, source, entrance))
        return _guard(ways, raid, chance, min(board.cap(entrance) or _MOST_GUARDS, _MOST_GUARDS))

    def holding_for(self, bonus: Bonus) -> frozenset[str]:
        """The territories that earn a bonus. Where some are enough, they are the most sheltered."""
        need = need_of(bonus, self.board.territories.keys())
        if need is None:
            return frozenset()
        exposed = {name: len(set(self.board.conquests.pred[name]) - need.cards) for name in sorted(need.some)}
        return need.every.union(sorted(exposed, key=exposed.__getitem__)[: need.least])

    def about(self) -> dict[str, Any]:
        """The assumptions to record."""
        return {**self.board.about, "rules": self.rules.label, "exact": True}

    def notes(self) -> list[str]:
        """How a conquest is priced, and which of the rules and of the board's fields play no part."""
        if not combat_for(self.rules).has_rounds:
            return [f"The battles of {self.rules.label} use no dice, so no conquest has a price here."]
        neutral = any(_neutrals(self.board, name) is not None for name in self.board.territories)
        army = "an army that always rolls all its dice"
        if not combat_for(self.rules).plain_dice:
            army = f"the smallest army that wins {float(_SURE_ENOUGH):.0%} of the time"
        neutrals = ", or the neutral units in the file" if neutral else ""
        note = (
            f"To take is the units that {army} expects to lose against {self.garrison} defenders on each territory"
            f"{neutrals}, plus {max(1, self.rules.stay_behind)} left on each."
        )
        left_out = "; ".join(self._left_out())
        return [note, *([f"These play no part in the costs: {left_out}."] if left_out else [])]

    def _left_out(self) -> Iterator[str]:
        board, rules = self.board, self.rules
        if len(rules.units) > 1:
            yield f"units other than {rules.units[0].plural}"
        if rules.defender_sees_roll or rules.fewer_dice:
            yield "the choice to roll fewer dice, in a conquest"
        if board.sides and not combat_for(rules).rolls_dice:
            yield f"the board's own dice, d{board.sides[0]} against d{board.sides[1]}"
        if not rules.stay_behind:
            yield "the right to leave a territory empty"
        if any(not is_neutral(p) or (p.units or 0) > _MOST_DEFENDERS for p in board.territories.values()):
            yield "the players' starting territories and units"
        if any(border.type == "bombard" for border in board.borders):
            yield "bombardments"
        if any(bonus.captures for bonus in board.bonuses):
            yield "where a bonus is paid, and autocaptures"
        elif any(bonus.onto for bonus in board.bonuses):
            yield "where a bonus is paid"


def priced(board: BoardLike, rules: RulesLike | None, garrison: int) -> Pricing:
    """A board ready to be priced. Costs are summed round by round, which some battles do not allow."""
    board, game = board_under(board, rules)
    if game.reshape:
        cause = f"{game.label} has no exact cost for a conquest."
        raise ExactRiskError(cause, "Price the board with true dice.")
    return Pricing(board, game, whole(garrison, "The garrison", 0, _MOST_DEFENDERS))
