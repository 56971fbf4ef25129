"""How the planner values a position, once it has been surveyed: what is worth taking, and what could be lost."""

from __future__ import annotations

import math

import numpy as np

from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import inlined, kernel, select
from exactrisk.play.compiled.layout import LANES, NOBODY, ODDS
from exactrisk.play.compiled.legal import attackers, free_to_leave, is_open
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.units import size
from exactrisk.play.moves import NOWHERE, Phase

_OUT_OF_REACH = 1e6


@inlined
def odds(g: PlannerView, crossing: int, attack: float, defence: float) -> tuple[float, float, float, float]:
    """A battle's win chance, mean attackers lost, mean defenders killed, and attackers left after a win.

    These are exact for whole numbers of plain units within the table, and are scaled up from it beyond.
    """
    scale, attack = 1.0, max(attack, 0.0)
    while max(attack, defence) >= ODDS:  # once at most; after an `if`, the compiler would always divide
        scale = max(attack, defence) * (1.000001 / ODDS)
        attack, defence = attack / scale, defence / scale
    a, d = int(attack), int(defence)
    up, across = attack - np.trunc(attack), defence - np.trunc(defence)  # quicker than from `a` and `d`
    table = g.match.crossings[crossing].odds
    p, q, r, t = table[a, d], table[a, d + 1], table[a + 1, d], table[a + 1, d + 1]
    if across == 0:  # whole defenders are the usual case, and half the work
        return (
            (1 - up) * p.win + up * r.win,
            scale * ((1 - up) * p.lost + up * r.lost),
            scale * ((1 - up) * p.killed + up * r.killed),
            scale * ((1 - up) * p.left + up * r.left),
        )
    i, j, k, n = (1 - up) * (1 - across), (1 - up) * across, up * (1 - across), up * across
    return (
        i * p.win + j * q.win + k * r.win + n * t.win,
        scale * (i * p.lost + j * q.lost + k * r.lost + n * t.lost),
        scale * (i * p.killed + j * q.killed + k * r.killed + n * t.killed),
        scale * (i * p.left + j * q.left + k * r.left + n * t.left),
    )


@kernel
def power(g: PlannerView, units: Array, role: int) -> float:
    """How many plain units would fight as well as a mixed group."""
    if not g.match.shielded:
        total = 0.0
        for kind in range(g.match.kinds):
            total += units[kind] * g.match.edge[role, kind]
        return total
    # Cheap units take the hits, so the whole group fights with the dice of its best few.
    count = size(g, units)
    dice = min(count, g.match.dice[role])
    left, boost = dice, 1.0
    for rank in range(g.match.kinds - 1, -1, -1):
        kind = g.match.ranked[role, rank]
        rolling = min(left, units[kind])
        left -= rolling
        if rolling > 0 and kind > 0:
            boost *= g.match.edge[role, kind] ** (rolling / dice)
    return count * boost


@kernel
def is_rival(g: PlannerView, owner: int) -> bool:
    """Whether an owner plays against the seat to move."""
    return bool(owner < NOBODY and g.match.team[owner] != g.match.team[g.now.seat])


@kernel
def is_last(g: PlannerView, owner: int) -> bool:
    """Whether an owner is the only rival left."""
    return bool(g.scratch.rivals == 1 and g.scratch.hate[owner] > 0)


@kernel
def is_goal(g: PlannerView, seat: int, t: int) -> bool:
    """Whether a seat lacks a territory for the goal to which it is nearest."""
    return bool(g.scratch.wanted_by[t] >> seat & 1)


@kernel
def able_share(g: PlannerView, source: int, target: int) -> float:
    """The share of one of the seat's armies that may attack a territory."""
    spare = g.now.total[source] - g.match.stay
    if g.now.phase == Phase.ATTACK:
        return float(max(0, attackers(g, source, target)) / max(1, spare))
    return float((max(0, free_to_leave(g, source, target)) + 1) / (max(0, spare) + 1))


@kernel
def income(g: PlannerView, seat: int) -> float:
    """About what a seat will get in its next turn."""
    return float(max(0, g.match.base_income[g.now.held[seat]] + g.now.earned[seat]))


@kernel
def price(g: PlannerView, territory: int) -> float:
    """About how many units it takes to win a territory and leave a guard there."""
    return float(0.9 * g.scratch.defence[territory] + g.match.guard + 0.2)


@kernel
def pop_best(g: PlannerView, count: int) -> int:
    """Move the best rated of the first `count` `candidates` to their end, and return it."""
    s = g.scratch
    best, most = 0, -math.inf
    for index in range(count):
        rate = s.rate[s.candidates[index]]
        best, most = select(rate > most, index, best), max(most, rate)
    s.candidates[best], s.candidates[count - 1] = s.candidates[count - 1], s.candidates[best]
    return int(s.candidates[count - 1])


@kernel
def _assess(g: PlannerView, bonus: int) -> None:
    """Work out what the rest of a bonus would cost, the first time that a decision asks."""
    match, now, s = g.match, g.now, g.scratch
    cost, lacking = 0.0, 0
    for index in range(match.first_member[bonus], match.first_member[bonus + 1]):
        t = match.members[index]
        held = now.holds[now.seat, t]
        cost += select(held, 0.0, select(is_open(g, now.seat, t), price(g, t), _OUT_OF_REACH))
        lacking += not held
    s.seen[bonus], s.broken[bonus] = s.stamp, 0
    s.missing[bonus] = match.bonuses[bonus].needed - now.held_of[bonus, now.seat]
    s.cost[bonus] = cost * max(0, s.missing[bonus]) / max(1, lacking)
    pays = match.bonuses[bonus].value + (0.5 if match.bonuses[bonus].captures else 0.0)
    s.full[bonus] = s.horizon * pays / (1 + s.weights.entrances * match.bonuses[bonus].ways_in)
    theirs = s.horizon * match.bonuses[bonus].value
    for seat in range(match.seats):
        share = now.held_of[bonus, seat] / match.bonuses[bonus].needed
        weight = select(share >= 1, s.weights.breaking, s.weights.denying * share * share * share)
        s.harm[bonus, seat] = select(s.hate[seat] > 0, s.hate[seat] * theirs * weight, 0.0)


@inlined
def worth(g: PlannerView, bonus: int) -> float:
    """What holding a bonus is worth."""
    if g.scratch.seen[bonus] != g.scratch.stamp:
        _assess(g, bonus)
    return float(g.scratch.full[bonus])


@inlined
def _step(g: PlannerView, held: int) -> float:
    """How much more than the average territory the last of so many pays."""
    pay, held = g.match.base_income, max(1, min(held, g.match.size))
    return float(pay[held] - pay[held - 1] - g.scratch.rent)


@inlined
def gain(g: PlannerView, target: int) -> float:
    """What taking a territory brings, apart from the units that die."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    owner, cost = s.owner[target], price(g, target)
    hate = s.hate[owner]
    value = (s.land + s.special[target]) * (1 + hate) + s.spur[target]
    value += select(s.card_due, s.card, 0.0) - w.stranding * s.thrift * s.future * match.guard
    value += w.steps * s.horizon * (_step(g, s.left[now.seat] + 1) + hate * _step(g, s.left[owner]))
    if owner < NOBODY and s.left[owner] == 1:
        value += s.prize[owner]
    if s.closing:  # all that matters is to end ahead
        lead = s.left[now.seat] - s.left[s.front_runner]
        later = lead + 1 + (owner == s.front_runner)
        ending = 1.0 if later > 0 else 0.3 if later == 0 else 0.0
        return 0.0 if lead > 0 else float(w.final * (0.1 * (later - lead) + ending))
    if s.left[now.seat] + 1 >= s.to_win:
        value += 4 * w.goal
    for index in range(match.first_share[target], match.first_share[target + 1]):
        bonus = match.shares[index]
        full = worth(g, bonus)
        if full < 0:  # a penalty must not keep the seat from finishing a game
            if s.missing[bonus] == 1 and not s.dominant:
                value += full * s.thrift
            continue
        if s.missing[bonus] > 0:
            before = s.reach / (s.reach + max(0.0, s.cost[bonus]))
            after = s.reach / (s.reach + max(0.0, s.cost[bonus] - cost))
            reached = select(s.missing[bonus] == 1, 1.0, w.progress * after * after)
            value += full * (reached - w.progress * before * before)
        value += select(s.broken[bonus] == 0, s.harm[bonus, owner], 0.0)
    return float(value)


@inlined
def worst_threat(g: PlannerView, territory: int) -> int:
    """The way in by which the strongest attack on a territory could come, if any can."""
    worst, way, start = 0.0, NOWHERE, g.match.first_way[territory]
    while start < g.match.first_way[territory + 1]:
        for index in range(start, start + LANES):
            force = g.scratch.menace[g.match.ways_in[index].source] * g.match.ways_in[index].ease
            worst, way = max(worst, force), select(force > worst, index, way)
        start += LANES
    return way


@inlined
def peril(g: PlannerView, way: int, garrison: float) -> tuple[float, float]:
    """The chance that an attack by a way in takes the territory, and the units that this would cost, net."""
    match, s = g.match, g.scratch
    if way == NOWHERE:
        return 0.0, 0.0
    # The nearest entry of the table is near enough here, and this is the planner's most frequent question.
    force, scale = s.menace[match.ways_in[way].source], 1.0
    if max(force, garrison) > ODDS:
        scale = max(force, garrison) / ODDS
        force, garrison = force / scale, max(min(1.0, garrison), garrison / scale)
    table = match.crossings[match.ways_in[way].crossing].odds
    battle = table[int(force + 0.5), int(max(0.0, garrison) + 0.5)]
    return battle.win, s.future * scale * (battle.killed - battle.lost)


@inlined
def risk(g: PlannerView, territory: int, garrison: float) -> float:
    """What the seat can expect to lose on one of its territories before its next turn."""
    return risk_by(g, worst_threat(g, territory), territory, garrison)


@inlined
def risk_by(g: PlannerView, way: int, territory: int, garrison: float) -> float:
    """The same, where the worst threat is known."""
    match, s, w = g.match, g.scratch, g.scratch.weights
    win, trade = peril(g, way, garrison)
    if win == 0:
        return 0.0
    stake = 2 * s.land + s.special[territory]
    for index in range(match.first_share[territory], match.first_share[territory + 1]):
        bonus = match.shares[index]
        full = worth(g, bonus)
        stake += select(s.missing[bonus] <= 0, full, 0.0)
    if s.left[g.now.seat] == 1:
        stake += w.goal
    return float(max(0.0, s.fear * win * stake + w.trade * s.thrift * trade))
