"""The planner's answer in each phase of a turn, apart from the marches that `marching` and `racing` plan."""

from __future__ import annotations

from typing import Any

from exactrisk.base.progress import working
from exactrisk.play.compiled.bots.planner import marching, racing
from exactrisk.play.compiled.bots.planner.aims import choose_campaign
from exactrisk.play.compiled.bots.planner.attacking import (
    attack,
    fight,
    has_a_choice,
    is_sure_to_win,
    most_to_move,
    move_in,
    occupy,
)
from exactrisk.play.compiled.bots.planner.buying import (
    cash,
    deploy,
    in_hand,
    place_anyhow,
    place_on,
    take_hand,
)
from exactrisk.play.compiled.bots.planner.campaigns import next_arc
from exactrisk.play.compiled.bots.planner.fortifying import fortify
from exactrisk.play.compiled.bots.planner.guarding import guard
from exactrisk.play.compiled.bots.planner.placing import draft, pick_capital, place
from exactrisk.play.compiled.bots.planner.powers import shop, yields
from exactrisk.play.compiled.bots.planner.scratch import PlannerView, Scratch
from exactrisk.play.compiled.bots.planner.styles import STYLES, Style
from exactrisk.play.compiled.bots.planner.surveying import survey
from exactrisk.play.compiled.bots.planner.travelling import plan_journey
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import CONQUEST, View
from exactrisk.play.compiled.legal import set_value
from exactrisk.play.compiled.odds import load_estimates
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Phase

_OF_MARCHING = (Phase.PLACE, Phase.MARCH, Phase.BATTLE, Phase.REFUGE)


def take_seat(g: View, scratch: Scratch, match: Match, seat: int, bot: str | Style) -> list[Any]:
    """Load the planner's odds and a seat's style, and return the kernel that decides in each phase."""
    if not g.match.edge.any():
        with working("Working out the planner's odds"):
            load_estimates(g.match, match)
        scratch.site[[pay.members[0] for pay in match.bonuses if len(pay.members) == 1]] = True
        scratch.yields = yields(g.match, match)
    style = STYLES[bot] if isinstance(bot, str) else bot.on_side(match, seat)
    scratch.styles[seat] = list(map(tuple, style.weights(match)))
    scratch.tastes[seat, : len(match.kinds)] = [style.tastes.get(kind, 0) for kind in match.kinds]
    scratch.prizes[seat, : len(match.names)] = [style.prizes.get(name, 0) for name in match.names]
    scratch.power_prizes[seat, : len(match.powers)] = [
        style.prizes.get(each.name, 0) for each in match.powers
    ]
    moving = {"conquest": decide, "step": marching.decide, "marker": racing.decide}[match.turn.movement]
    return [moving if phase in _OF_MARCHING else decide for phase in Phase]


@kernel
def _carry_out(g: PlannerView) -> None:
    """Make the campaign's next move, if it has one in this phase."""
    now, c = g.now, g.scratch.campaign
    if now.phase == Phase.ATTACK:
        fight(g, next_arc(g), c.all_in)
    elif now.phase == Phase.OCCUPY:
        source, target = now.pending_source, now.pending_target
        if c.branches[source] or c.branches[target]:
            move_in(g, now.pending_least + (c.armies[target].extra if c.branches[target] else 0))
    else:
        points = now.points
        take_hand(g)
        for index in range(c.army_count):
            t = c.nodes[index]
            if c.armies[t].extra > 0:
                g.scratch.placed[t], g.scratch.units[t] = 0, now.units[now.seat, t]
                points = deploy(g, t, c.armies[t].extra, points, 1.0)


@kernel
def _plan_turn(g: PlannerView) -> bool:
    """Make a move for a campaign or for a goal's guard, if one is called for. Return whether a set is needed."""
    match, now, s = g.match, g.now, g.scratch
    phase, hand = now.phase, in_hand(g)
    guard(g, hand)
    if phase == Phase.OCCUPY:
        hand = most_to_move(g, s.kept[now.pending_source]) - now.pending_least
    if max(s.danger, s.doomed) > s.weights.alarm and phase == Phase.CASH:
        return True
    if phase != Phase.FORTIFY and not is_sure_to_win(g):
        sets = int(phase == Phase.CASH)
        outlook, going = choose_campaign(g, hand + sets * set_value(g, now.cashed), sets)
        if sets:
            return going and outlook > choose_campaign(g, hand, 0)[0]
        if going:
            _carry_out(g)
    short = NOWHERE
    for t in range(match.size if match.has_goals else 0):
        if s.kept[t] > 0 and s.kept[t] + match.guard > now.total[t]:
            short = t
    if phase == Phase.PLACE and short != NOWHERE and g.planned == 0:
        place_on(g, short, s.kept[short] + match.guard - now.total[short], 0.0)
    if g.planned == 0 and phase != Phase.CASH and s.future > 0:
        plan_journey(g, hand * (phase == Phase.PLACE), phase == Phase.PLACE or phase == Phase.FORTIFY)
    return False


@kernel
def decide(g: PlannerView) -> None:
    """Write the planner's next moves in `g.plan`."""
    phase = g.now.phase
    if phase == Phase.OCCUPY and not has_a_choice(g):
        move_in(g, most_to_move(g, 0))
        return
    survey(g)
    must_cash = phase == Phase.CASH and (g.now.mid_turn or g.card_count >= g.now.terms.hand_limit)
    needs_set = must_cash or (g.now.round > 0 and g.match.movement == CONQUEST and _plan_turn(g))
    if g.planned > 0:
        return
    if phase == Phase.ATTACK:
        attack(g)
    elif phase == Phase.OCCUPY:
        occupy(g)
    elif phase == Phase.FORTIFY:
        fortify(g)
    elif phase == Phase.CASH:
        cash(g, needs_set)
    elif phase == Phase.DRAFT:
        draft(g)
    elif phase == Phase.CAPITAL:
        pick_capital(g)
    elif not (phase == Phase.PLACE and g.match.power_count and shop(g)):
        place(g, phase == Phase.SPREAD)
    if g.planned == 0:
        place_anyhow(g)
