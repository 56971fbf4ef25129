"""How the planner values a position: who is strong, whom to harm, and what is worth taking or could be lost.

Every decision starts from the `survey`, so that the same position always gets the same move.
"""

from __future__ import annotations

import math

import numpy as np

from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import inlined, kernel, select
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER, LANES, NOBODY, ODDS
from exactrisk.play.compiled.legal import is_open, set_value
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.units import size
from exactrisk.play.moves import NOWHERE

_OUT_OF_REACH = 1e6
# Once patience has run out, it gathers its units and fights the leader alone. If it fought the others too, or had no
# army to match the leader's, a rival that only waited would win.
_HASTY_HATE, _HASTY_FOCUS = 3.0, 30.0  # `hate` against `thrift`, and more `focus`
_HASTY_MASS, _HASTY_RALLY = 0.33, 1.3
_MOST_FOCUS = 8.0  # so that no power of a strength overflows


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
    """Whether a territory is a capital or a marked area that a seat has yet to take."""
    match, wanted = g.match, g.match.wanted_by[t] >> seat & 1 == 1
    for each in range(match.seats if match.by_capitals else 0):
        wanted |= g.now.capital[each] == t
    return bool(wanted and match.team[g.now.owner[t]] != match.team[seat])


@kernel
def income(g: PlannerView, seat: int) -> float:
    """About what a seat will get in its next turn."""
    return float(max(0, g.match.base_income[g.now.held[seat]] + g.now.earned[seat]))


@kernel
def price(g: PlannerView, territory: int) -> float:
    """About how many units it takes to win a territory and leave a guard there."""
    return float(0.9 * g.scratch.defence[territory] + g.match.guard + 0.2)


@kernel
def _armies(g: PlannerView) -> None:
    match, now, s = g.match, g.now, g.scratch
    for index in range(match.seats + 2):
        owner = index if index < match.seats else NOBODY + index - match.seats
        s.strength[owner] = s.hate[owner] = s.mobile[owner] = s.prize[owner] = 0.0
        s.boost[owner], s.pieces[owner] = -math.inf, 0
    for t in range(match.size):
        owner, total = now.owner[t], now.total[t]
        attack = defence = float(total)
        if match.kinds > 1 and total > 0:
            units = now.units[owner, t]
            share = total / max(1, size(g, units))  # guests are taken to be like their hosts
            attack, defence = share * power(g, units, ATTACKER), share * power(g, units, DEFENDER)
        s.attack[t], s.defence[t], s.open[t] = attack, defence, is_open(g, now.seat, t)
        s.strength[owner] += 0.5 * (attack + defence)
        s.pieces[owner] += total
        s.mobile[owner] += max(0.0, attack - match.guard)
    for t in range(match.size):  # apart, so that the processor does several at once
        s.owner[t], s.claimed[t], s.special[t], total = (
            now.owner[t],
            NOWHERE,
            s.prizes[now.seat, t],
            now.total[t],
        )
        s.attack[t] = s.attack[t] * (total - match.guard) / total if total > match.guard else 0.0
        s.kept[t], s.siege[t], s.spur[t] = 0, 0.0, 0.0


@kernel
def _past(round_: int, start: float) -> float:
    """0 until the round `start`, and rising to 1 by twice that."""
    return min(1.0, max(0.0, round_ / start - 1))


@kernel
def _rivals(g: PlannerView, turns: int) -> None:
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    own, others, card = 0.0, 0.0, set_value(g, now.cashed) / 3
    # Once its patience is over, it first turns on the leader. If that settles nothing, it turns on the weak.
    haste, despair = _past(now.round, w.patience), _past(now.round, 2 * w.patience)
    s.mass, s.rally = max(w.mass, haste * _HASTY_MASS), max(w.rally, haste * _HASTY_RALLY)
    calm = min(w.focus, _MOST_FOCUS)
    focus, hated = (calm + haste * _HASTY_FOCUS) * (1 - despair) - despair, 0.0
    s.closing, s.front_runner, s.rivals = turns == 0, NOBODY, 0
    for seat in range(match.seats):
        s.left[seat] = now.held[seat]
        if now.held[seat] > 0:
            in_cards = now.hand[seat] * card
            strength = 1 + s.strength[seat] + w.income * income(g, seat) + in_cards + now.spare[seat]
            if is_rival(g, seat):
                s.hate[seat] = strength**focus
                others, hated, s.rivals = others + strength**calm, hated + s.hate[seat], s.rivals + 1
                if s.front_runner == NOBODY or now.held[seat] > now.held[s.front_runner]:
                    s.front_runner = seat
                cashing = min(1.0, max(0.0, 0.36 * (now.hand[seat] - 2)))  # its chance of holding a set
                s.due[seat] = income(g, seat) + 3 * card * cashing + now.spare[seat]
                coming = (w.boost if turns > 1 else w.late_boost) * s.due[seat]
                s.boost[seat] = coming if turns > 0 or seat > now.seat else -math.inf
            else:
                own += strength**calm
            s.closing &= seat == now.seat or (seat < now.seat and is_rival(g, seat))
    s.dominant = own > others * 2.0**calm  # twice as strong as all its rivals, so it need think less
    lead = (others / own) ** (w.press / calm)
    later = s.future or 0.1 - (0.09 if s.closing else 0.0)  # units count for little once they cannot be used
    s.thrift = w.thrift * min(1.2, max(0.3, lead)) * later
    hate = w.hate + haste * max(0.0, _HASTY_HATE * w.thrift - w.hate)
    for seat in range(match.seats):
        if s.hate[seat] > 0:
            s.hate[seat] *= hate / hated
            spoils = now.hand[seat] * card if match.may_cash[now.seat] else 0.0
            s.prize[seat] = 2 * w.kill if is_last(g, seat) else s.future * (w.kill + spoils)


@kernel
def survey(g: PlannerView) -> None:
    """Size up the position for the seat whose turn it is."""
    match, now, s = g.match, g.now, g.scratch
    teams, alive = 0, 0
    for seat in range(match.seats):
        if (now.held[seat] > 0 or now.round == 0) and not alive >> match.team[seat] & 1:
            alive |= 1 << match.team[seat]
            teams += 1
    s.weights = s.styles[now.seat, int(teams > 2)]
    w = s.weights
    s.stamp += 1
    s.searcher, s.muster_at, s.danger, s.doomed = NOWHERE, NOWHERE, 0.0, 0.0
    turns = match.round_limit - now.round  # that this seat has after this one
    s.future, s.horizon = 1.0 if turns > 0 else 0.0, min(w.horizon, w.late_horizon * turns)
    _armies(g)
    _rivals(g, turns)
    # A rival makes only the attacks that pay. The nearer the limit, the surer it is to make them.
    s.fear = w.fear + (w.last_fear - w.fear) * (1 - s.future)
    s.reach = w.closeness * (income(g, now.seat) + 1)
    s.rent = match.base_income[match.size] / match.size
    s.land = s.future * w.land + s.horizon * s.rent
    if turns < 8:
        s.land += w.final * w.fading**turns
    if match.to_win <= match.size:
        s.land += w.goal * (now.held[now.seat] / match.to_win) ** 6
    s.card = w.card * min(1.0, turns / 2) * set_value(g, now.cashed + 1) / 3
    s.card_due = match.may_cash[now.seat] and not now.conquered
    for t in range(match.size):
        s.menace[t] = max(0.0, s.attack[t] + s.boost[now.owner[t]])
    for seat in range(match.seats):
        if now.capital[seat] != NOWHERE:
            s.special[now.capital[seat]] += w.goal
        for index in range(match.area_count[seat]):
            s.special[match.areas[seat, index]] += w.goal * (0.3 if is_rival(g, seat) else 1.0)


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
    if s.left[now.seat] + 1 >= match.to_win:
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
