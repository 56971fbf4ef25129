"""What powers are worth to the planner: the territories that bring them, and whether to buy one or to save for it."""

from __future__ import annotations

import math

from exactrisk.play.compiled.bots.planner.evaluation import income
from exactrisk.play.compiled.bots.planner.goals import list_test, spread
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.holdings import for_sale, funds, is_within_reach, terms_of
from exactrisk.play.compiled.kernels import deferred
from exactrisk.play.compiled.layout import NO_PURCHASES, MatchRecord
from exactrisk.play.compiled.legal import first_placeable
from exactrisk.play.compiled.units import size
from exactrisk.play.compiled.view import propose
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action

_SOME = 0.3  # the units a turn that a border or a changed setting is taken to be worth
_TURNS = 8  # for which it counts on a power that it has bought
_LATER = 0.8  # the share that it expects of a power that this one opens
_SAVING = 2  # the most turns for which it saves


def yields(odds: MatchRecord, match: Match) -> list[float]:
    """A rough guess at each power's worth, in units a turn. Training corrects it with a prize for each."""
    found, needs, ease = [], list[int](), odds.crossings["ease"] + 0.01
    held = len(match.names) // len(match.seats)
    for number, power in enumerate(match.powers):
        before = power.needs
        for other in range(number):
            before |= needs[other] * (power.needs >> other & 1)
        needs.append(before)
        old, new = (match.terms_for(each, 1) for each in (before, before | 1 << number))
        edge = (
            ease[new.attack_shift]
            / ease[old.attack_shift]
            * ease[old.defence_shift]
            / ease[new.defence_shift]
        )
        worth: float = power.income + new.base_income[held] - old.base_income[held] + len(power.captures)
        worth += sum(units for _, units in power.factories) / len(match.seats)
        worth += math.log(edge) * (old.base_income[held] + 2)
        found.append(worth + _SOME * (bool(power.openings) + (new.turn != old.turn)))
    return found


@deferred
def shift_battles(g: PlannerView) -> None:
    """Give each arc the battle that the seat would fight along it, and each way in the one that it would face."""
    match, now, s = g.match, g.now, g.scratch
    for seat in range(match.seats):
        s.shifts[seat, 0], s.shifts[seat, 1] = terms_of(g, seat).attack_shift, terms_of(g, seat).defence_shift
    for index in range(match.first_arc[match.size]):
        arc = match.arcs[index]
        arc.crossing = (
            arc.crossing % match.grounds + s.shifts[now.seat, 0] + s.shifts[now.owner[arc.target], 1]
        )
    for index in range(match.first_way[match.size]):
        way = match.ways_in[index]
        way.crossing = (
            way.crossing % match.grounds + s.shifts[now.owner[way.source], 0] + s.shifts[now.seat, 1]
        )
        way.ease = match.crossings[way.crossing].ease


@deferred
def weigh_powers(g: PlannerView) -> None:
    """Add to the survey what powers do to battles, and to the worth of the territories that bring them."""
    match, now, s = g.match, g.now, g.scratch
    if match.grounds < match.crossings.length:
        shift_battles(g)
    for number in range(match.power_count):
        test = match.powers[number].test
        if test.needed + test.continents > 0 and is_within_reach(g, now.seat, number, now.powers[now.seat]):
            needed, lacking = list_test(g, test, now.seat, NOWHERE)
            worth = s.weights.powers * s.horizon * s.yields[number] + s.power_prizes[now.seat, number]
            spread(g, s.future * worth / max(1, lacking), needed)


@deferred
def shop(g: PlannerView) -> bool:
    """Buy the power that is worth most above its cost, or save for it. Say whether that has made a move."""
    match, now, s, have = g.match, g.now, g.scratch, funds(g)
    loses_nothing = size(g, now.in_hand) == now.in_hand[0] * (now.terms.purchases == NO_PURCHASES)
    may_save = now.terms.saving and loses_nothing and not now.mid_turn and now.round < match.round_limit
    offered = for_sale(g, have + may_save * _SAVING * int(income(g, now.seat)))
    turns, best, chosen = min(_TURNS, s.turns + 1), 0.0, NOWHERE
    for number in range(match.power_count - 1, -1, -1):
        power, opened = match.powers[number], 0.0
        for later in range(number + 1, match.power_count):
            opened = max(opened, s.appeal[later] * (match.powers[later].needs >> number & 1))
        worth = s.weights.powers * 0.5 * s.yields[number] + s.power_prizes[now.seat, number] / _TURNS
        s.appeal[number] = (worth * turns - power.cost + _LATER * opened) * (power.seats >> now.seat & 1)
        if offered >> number & 1 and s.appeal[number] > best:
            best, chosen = s.appeal[number], number
    if chosen != NOWHERE and match.powers[chosen].cost <= have:
        propose(g, Action.BUY.value, NOWHERE, NOWHERE).kind = chosen
    elif chosen != NOWHERE or first_placeable(g) == NOWHERE:
        propose(g, Action.END.value, NOWHERE, NOWHERE)
    return bool(g.planned > 0)
