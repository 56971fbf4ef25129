"""Which kinds of unit the planner places, and which cards it cashes for them."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import power
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER
from exactrisk.play.compiled.legal import allowance, first_placeable, may_place, payout, placeable, room
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.units import add, size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action


@kernel
def cheapest(g: PlannerView) -> int:
    """The cost of the cheapest unit that the seat may buy."""
    least = 1 << 30
    for kind in range(g.match.kinds):
        if g.match.may_buy[g.now.seat, kind]:
            least = min(least, max(1, g.match.costs[kind]))
    return least


@kernel
def _strength(g: PlannerView, units: Array, attacking: float) -> float:
    return attacking * power(g, units, ATTACKER) + (1 - attacking) * power(g, units, DEFENDER)


@kernel
def _taste(g: PlannerView, kind: int) -> float:
    """What a kind is worth beyond its force, as a share of its cost. Plain units also serve as guards."""
    return float(g.scratch.tastes[g.now.seat, kind] - g.scratch.weights.numbers * (kind > 0))


@kernel
def _allowed(g: PlannerView, kind: int, territory: int) -> int:
    return int(g.scratch.allowed[kind] * (g.match.raises[territory] >> kind & 1))


@kernel
def _best_buy(g: PlannerView, territory: int, points: int, others: int, space: int, attacking: float) -> int:
    """The kind that leaves an army strongest, if the rest of the points went on the cheapest units.

    Less than such a unit's cost may pass to or from the points for `others`, and counts as that part of a unit.
    """
    trial, least = g.scratch.trial, cheapest(g)
    best, chosen = -math.inf, NOWHERE
    for kind in range(g.match.kinds):
        left = points - g.match.costs[kind]
        if (
            g.match.may_buy[g.now.seat, kind]
            and left >= -min(others, least - 1)
            and _allowed(g, kind, territory) > 0
        ):
            g.scratch.trial = g.scratch.units[territory]
            trial[kind] += 1
            rest = max(0, left) // least
            trial[0] += min(space - 1, rest)
            # Of two that fight alike, the one that may also fortify is the better.
            value = _strength(g, trial, attacking) + (0.01 if g.now.terms.fortifiers[kind] else 0.0)
            value += (_taste(g, kind) * g.match.costs[kind] + (left - rest * least)) / least
            if value > best:
                best, chosen = value, kind
    return chosen


@kernel
def take_hand(g: PlannerView) -> None:
    """Start a plan for placing units."""
    g.scratch.in_hand = g.now.in_hand
    for kind in range(g.match.kinds):
        g.scratch.allowed[kind] = allowance(g, kind)


@kernel
def deploy(g: PlannerView, territory: int, amount: int, points: int, attacking: float) -> int:
    """Place what `amount` cheap units would cost, and return the points left.

    `attacking` is how far the units are wanted for attack, from 0 to 1. The scratch's `units` has the stack so far.
    """
    match, s = g.match, g.scratch
    army, space = s.units[territory], match.cap[territory] - g.now.total[territory] - s.placed[territory]
    move = propose(g, Action.PLACE.value, NOWHERE, territory)
    for kind in range(match.kinds - 1, -1, -1):  # what is in hand goes first
        move.units[kind] = min(s.in_hand[kind], amount, space, _allowed(g, kind, territory))
        s.in_hand[kind] -= move.units[kind]
        s.allowed[kind] -= move.units[kind]
        amount, space = amount - move.units[kind], space - move.units[kind]
    add(g, army, move.units, 1)
    least = cheapest(g)
    budget = min(points, amount * least)
    points -= budget
    while space > 0 and budget >= least:
        kind = _best_buy(g, territory, budget, points, space, attacking)
        if kind == NOWHERE:
            break
        count = min(s.allowed[kind], max(1, min(space, budget // max(1, match.costs[kind])) // 8))
        s.allowed[kind] -= count
        move.units[kind] += count
        army[kind] += count
        budget, space = budget - count * match.costs[kind], space - count
    s.placed[territory] += size(g, move.units)
    g.planned -= size(g, move.units) == 0
    return points + budget


@kernel
def place_anyhow(g: PlannerView) -> None:
    """Where the rules have left a plan with nothing to place, put what can be on the largest stack that takes it."""
    now, kind, target = g.now, first_placeable(g), NOWHERE
    for t in range(g.match.size if kind != NOWHERE else 0):
        if may_place(g, now.seat, kind, t) and (target == NOWHERE or now.total[t] > now.total[target]):
            target = t
    move = propose(g, Action.END.value if target == NOWHERE else Action.PLACE.value, NOWHERE, target)
    if target != NOWHERE:
        move.units[kind] = min(placeable(g, kind), room(g, target))


@kernel
def in_hand(g: PlannerView) -> int:
    """How many cheap units the seat could place."""
    return int(size(g, g.now.in_hand) + g.now.points // cheapest(g))


@kernel
def place_on(g: PlannerView, territory: int, amount: int, attacking: float) -> None:
    """Make one placement, of what `amount` cheap units would cost."""
    now, s = g.now, g.scratch
    take_hand(g)
    s.placed[territory], s.units[territory] = 0, now.units[now.seat, territory]
    deploy(g, territory, amount, now.points, attacking)


@kernel
def cash(g: PlannerView, needed: bool) -> None:
    """Cash the best set, unless it is not `needed`, is small, and will pay more later."""
    match, now, s = g.match, g.now, g.scratch
    count = g.card_count
    best, chosen, paid_in = -math.inf, (0, 0, 0), 0
    for i in range(count):
        for j in range(i + 1, count):
            for k in range(j + 1, count):
                cards, extra = (g.cards[i], g.cards[j], g.cards[k]), 0.0
                for card in cards:
                    if card >= match.size:
                        extra -= 1.5  # a wild is worth keeping
                    elif now.holds[now.seat, card] and not now.bonus_used:
                        extra += 0.4 * now.terms.territory_bonus
                for kind in range(min(3, match.kinds)):
                    pay = payout(g, cards[0], cards[1], cards[2], kind)
                    each = 0.5 * (match.edge[ATTACKER, kind] + match.edge[DEFENDER, kind])
                    value = pay * (each + s.tastes[now.seat, kind] * (kind > 0)) + extra
                    if pay >= 0 and (kind == 0 or match.may_buy[now.seat, kind]) and value > best:
                        best, chosen, paid_in = value, cards, kind
    pays_later = now.terms.card_then > 0 and now.round + 2 < match.round_limit
    if pays_later and not needed and best < s.weights.hoard * s.strength[now.seat]:
        propose(g, Action.END.value, NOWHERE, NOWHERE)
    else:
        move = propose(g, Action.CASH.value, NOWHERE, NOWHERE)
        move.kind, (move.cards[0], move.cards[1], move.cards[2]) = paid_in, chosen
