"""Rollouts: quick imagined games with markers, in which every seat follows one rule of thumb."""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.evaluation import odds
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import NOBODY, ArcRecord
from exactrisk.play.compiled.legal import showdown_chance
from exactrisk.play.compiled.streams import below, uniform
from exactrisk.play.moves import NOWHERE

RECRUITING = -1  # in place of an arc
_ROUNDS = 5  # after which an imagined game is judged as it stands
_HASTE = 0.985  # a win one round later is worth this much


@kernel
def start_rollout(g: PlannerView) -> None:
    """Start an imagined game from the real position."""
    match, now, r = g.match, g.now, g.scratch.rollout
    for t in range(match.size):
        r.owner[t], r.force[t] = now.owner[t], now.total[t]
    for seat in range(match.seats):
        racer = r.racers[seat]
        racer.marker, racer.rolls, racer.held = now.marker[seat], now.rolls[seat], now.held[seat]
    for seat in range(match.seats):
        _take_aim(g, seat)


@kernel
def _take_aim(g: PlannerView, seat: int) -> None:
    """Find how many areas a seat lacks, which to go for first, and about how many steps it needs for all."""
    match, r = g.match, g.scratch.rollout
    racer, team = r.racers[seat], match.team[seat]
    racer.lacks, racer.goal, racer.steps = 0, NOWHERE, 0
    if racer.held == 0:
        return
    best, around = 1 << 30, 0
    for index in range(match.area_count[seat]):
        area, furthest = match.areas[seat, index], 0
        if match.team[r.owner[area]] != team:
            racer.lacks += 1
            for other in range(match.area_count[seat]):
                if match.team[r.owner[match.areas[seat, other]]] != team:
                    furthest = max(furthest, match.distance[area, match.areas[seat, other]])
                    around += match.distance[area, match.areas[seat, other]]
            # With three areas, the shortest tour leaves out the longest side from the first.
            if match.distance[racer.marker, area] - furthest < best:
                best, racer.goal = match.distance[racer.marker, area] - furthest, area
    racer.steps = min(best, 99) + (around // 2 if racer.lacks == 3 else around // max(1, racer.lacks - 1))
    if match.area_count[seat] > 0:
        return
    for t in range(match.size):
        steps = match.distance[racer.marker, t] + (2 if r.owner[t] == NOBODY else 0)
        if match.team[r.owner[t]] != team and steps < best and not match.barred[seat, t]:
            best, racer.goal, racer.lacks, racer.steps = steps, t, match.size, 0


@inlined
def _chance(g: PlannerView, seat: int, arc: ArcRecord, soldiers: float) -> float:
    match, r = g.match, g.scratch.rollout
    target = arc.target
    undefended = r.force[target] == 0 and (r.owner[target] == NOBODY or not match.has_showdown)
    if r.owner[target] == seat or undefended:
        return 1.0
    if match.has_showdown:
        return showdown_chance(g, soldiers - r.force[target])
    return odds(g, arc.crossing, soldiers, r.force[target])[0]


@kernel
def rule_of_thumb(g: PlannerView, seat: int) -> int:
    """Head for the next area, recruit if the way is blocked, and get in the way of a rival that would win first."""
    match, r = g.match, g.scratch.rollout
    racer = r.racers[seat]
    here, best, chosen = racer.marker, -1e9, RECRUITING
    if racer.goal == NOWHERE:
        return RECRUITING
    if racer.rolls < match.max_rolls:
        best = -0.3 - match.distance[here, racer.goal] + 0.3 * uniform(r.dice)
    for index in range(match.first_arc[here], match.first_arc[here + 1]):
        arc = match.arcs[index]
        target, owner = arc.target, r.owner[arc.target]
        allied = owner != seat and match.team[owner] == match.team[seat]
        if not arc.occupies or match.barred[seat, target] or allied:
            continue
        win, harm = _chance(g, seat, arc, r.force[here] - match.stay), 0.0
        if owner != seat and owner != NOBODY:
            rival = r.racers[owner]
            harm = 0.2
            if match.wanted_by[target] >> owner & 1 or target == rival.marker:
                harm += 3.0 if rival.steps <= 2 and rival.steps < racer.steps else 0.5
        progress = match.distance[here, racer.goal] - match.distance[target, racer.goal]
        score = win * (progress + harm) - 1.2 * (1 - win) - match.distance[here, racer.goal] - 0.4
        score += 0.3 * uniform(r.dice)
        if score > best:
            best, chosen = score, index
    return chosen


@kernel
def _lose(g: PlannerView, owner: int, target: int, survivors: float) -> None:
    r = g.scratch.rollout
    racer = r.racers[owner]
    racer.held -= 1
    if racer.marker == target:
        most = -1.0
        for t in range(g.match.size):
            if r.owner[t] == owner and r.force[t] > most:
                most, racer.marker = r.force[t], t
    if racer.held > 0:
        r.force[racer.marker] += survivors
    _take_aim(g, owner)


@kernel
def _move(g: PlannerView, seat: int, index: int, soldiers: float) -> None:
    match, r = g.match, g.scratch.rollout
    racer = r.racers[seat]
    if index == RECRUITING:
        racer.rolls += 1
        r.force[racer.marker] += match.recruits[below(r.dice, match.recruit_faces)]
        return
    arc = match.arcs[index]
    target, owner, defenders = arc.target, r.owner[arc.target], r.force[arc.target]
    racer.rolls = 0
    r.force[racer.marker] -= soldiers
    fleeing = 0.0
    if owner != seat and (defenders > 0 or (owner != NOBODY and match.has_showdown)):
        won, shares = uniform(r.dice) < _chance(g, seat, arc, soldiers), match.showdown_rules.losses
        if match.has_showdown:
            winner, loser = 1 - shares[0, 0] / shares[0, 1], 1 - shares[1, 0] / shares[1, 1]
            soldiers, fleeing = soldiers * (winner if won else loser), defenders * (loser if won else winner)
        else:
            _, _, killed, left = odds(g, arc.crossing, soldiers, defenders)
            soldiers, fleeing = (left, 0.0) if won else (0.0, max(1.0, defenders - killed))
        if not won:
            r.force[racer.marker] += soldiers
            r.force[target] = fleeing
            return
    racer.marker = target
    r.force[target] = soldiers + defenders if owner == seat else soldiers
    if owner != seat:
        r.owner[target] = seat
        racer.held += 1
        if owner != NOBODY:
            _lose(g, owner, target, fleeing)
    _take_aim(g, seat)


@kernel
def roll_out(g: PlannerView, first: int, soldiers: float) -> float:
    """Make one move for the seat whose turn it is, imagine the rest, and return its team's share of the win."""
    match, now, r = g.match, g.now, g.scratch.rollout
    worth = 1.0
    turns_left = (match.round_limit - now.round + 1) * match.seats - now.seat
    for turn in range(min(_ROUNDS * match.seats, turns_left)):
        seat = (now.seat + turn) % match.seats
        racer = r.racers[seat]
        if racer.held == 0:
            continue
        if not match.has_showdown and turn > 0:
            r.force[racer.marker] += match.base_income[racer.held]
        if turn > 0:
            first, soldiers = rule_of_thumb(g, seat), max(0.0, r.force[racer.marker] - match.stay)
        if first != RECRUITING or racer.rolls < match.max_rolls:
            _move(g, seat, first, soldiers)
        if racer.lacks == 0 and match.area_count[seat] > 0:
            return worth if match.team[seat] == match.team[now.seat] else 0.1 * (1 - worth)
        worth *= _HASTE if seat == now.seat else 1.0
    ours, total, at_limit = 0.0, 1e-9, match.round_limit - now.round < _ROUNDS
    for seat in range(match.seats):
        racer = r.racers[seat]
        if racer.held > 0:
            land = racer.held ** (8.0 if at_limit else 2.0 if match.area_count[seat] == 0 else 0.0)
            standing = land * (1 + r.force[racer.marker]) ** 0.4 * 0.7**racer.steps
            total += standing
            if match.team[seat] == match.team[now.seat]:
                ours += standing
    return float(worth * ours / total)
