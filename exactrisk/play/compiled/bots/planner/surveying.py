"""The survey of who is strong, whom to harm and what is at stake.

Every decision starts from it, so that the same position always gets the same move.
"""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import income, is_last, is_rival, power
from exactrisk.play.compiled.bots.planner.goals import count_points, weigh_goals
from exactrisk.play.compiled.bots.planner.guessing import imagine
from exactrisk.play.compiled.bots.planner.powers import weigh_powers
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER, NOBODY
from exactrisk.play.compiled.legal import is_open, set_value
from exactrisk.play.compiled.units import size
from exactrisk.play.moves import NOWHERE

# Once patience has run out, it gathers its units and fights the leader alone. If it fought the others too, or had no
# army to match the leader's, a rival that only waited would win.
_HASTY_HATE, _HASTY_FOCUS = 3.0, 30.0  # `hate` against `thrift`, and more `focus`
_HASTY_MASS, _HASTY_RALLY = 0.33, 1.3
_MOST_FOCUS = 8.0  # so that no power of a strength overflows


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
    s.closing = turns == 0 and not match.has_points and now.unseen_count == 0
    s.front_runner, s.rivals = NOBODY, 0
    for seat in range(match.seats):
        s.left[seat], s.lacking[seat] = now.held[seat], 0
        if now.held[seat] > 0:
            in_cards = now.hand[seat] * card
            strength = 1 + s.strength[seat] + w.income * income(g, seat) + in_cards + now.spare[seat]
            strength = max(1.0, strength + w.standing * s.points[seat])
            if is_rival(g, seat):
                s.hate[seat] = strength**focus
                others, hated, s.rivals = others + strength**calm, hated + s.hate[seat], s.rivals + 1
                if s.front_runner == NOBODY or now.held[seat] > now.held[s.front_runner]:
                    s.front_runner = seat
                cashing = min(1.0, max(0.0, 0.36 * (now.hand[seat] - 2)))  # its chance of holding a set
                s.due[seat] = income(g, seat) + 3 * card * cashing + now.spare[seat]
                coming = (w.boost if turns > 1 else w.late_boost) * s.due[seat]
                is_truce = seat > now.seat and now.round > 0 and now.terms.targets != -1
                s.boost[seat] = coming if (turns > 0 or seat > now.seat) and not is_truce else -math.inf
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
        if (now.alive[seat] or now.round == 0) and not alive >> match.team[seat] & 1:
            alive |= 1 << match.team[seat]
            teams += 1
    s.weights = s.styles[now.seat, int(teams > 2)]
    w = s.weights
    s.stamp += 1
    s.searcher, s.muster_at, s.danger, s.doomed = NOWHERE, NOWHERE, 0.0, 0.0
    if now.unseen_count > 0:
        imagine(g)
    turns = count_points(g, match.round_limit - now.round)  # that this seat has after this one
    s.future, s.horizon = 1.0 if turns > 0 else 0.0, min(w.horizon, w.late_horizon * turns)
    _armies(g)
    _rivals(g, turns)
    # A rival makes only the attacks that pay. The nearer the limit, the surer it is to make them.
    s.fear = w.fear + (w.last_fear - w.fear) * (1 - s.future)
    s.reach = w.closeness * (income(g, now.seat) + 1)
    s.rent = match.base_income[match.size] / match.size
    s.land = s.future * w.land + s.horizon * s.rent
    if turns < 8 and not match.has_points:
        s.land += w.final * w.fading**turns
    s.card = w.card * min(1.0, turns / 2) * set_value(g, now.cashed + 1) / 3
    s.card_due = match.may_cash[now.seat] and now.terms.has_cards and not now.conquered
    for t in range(match.size):
        s.menace[t] = max(0.0, s.attack[t] + s.boost[now.owner[t]])
    s.turns, s.to_win = turns, match.size + 2
    if match.has_goals or match.has_points:
        weigh_goals(g)
    if match.power_count:
        weigh_powers(g)
