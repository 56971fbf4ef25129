"""The planner's answer in each phase of a turn, apart from the marches that `marching` and `racing` plan."""

from __future__ import annotations

from typing import Any

from exactrisk.base.progress import working
from exactrisk.play.compiled.bots.planner import marching, racing
from exactrisk.play.compiled.bots.planner.attacking import attack, has_a_choice, occupy
from exactrisk.play.compiled.bots.planner.buying import cash, cheapest
from exactrisk.play.compiled.bots.planner.evaluation import survey
from exactrisk.play.compiled.bots.planner.fortifying import fortify
from exactrisk.play.compiled.bots.planner.placing import draft, pick_capital, place
from exactrisk.play.compiled.bots.planner.scratch import PlannerView, Scratch
from exactrisk.play.compiled.bots.planner.styles import STYLES, Style
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import View
from exactrisk.play.compiled.legal import set_value
from exactrisk.play.compiled.odds import load_estimates
from exactrisk.play.compiled.units import size
from exactrisk.play.match import Match
from exactrisk.play.moves import Phase

_OF_MARCHING = (Phase.PLACE, Phase.MARCH, Phase.BATTLE, Phase.REFUGE)


def take_seat(g: View, scratch: Scratch, match: Match, seat: int, bot: str | Style) -> list[Any]:
    """Load the planner's odds and a seat's weights, and return the kernel that decides in each phase."""
    if not g.match.edge.any():
        with working("Working out the planner's odds"):
            load_estimates(g.match, match)
    scratch.styles[seat] = [tuple(weights) for weights in (STYLES[bot] if isinstance(bot, str) else bot)]
    moving = {"conquest": decide, "step": marching.decide, "marker": racing.decide}[match.turn.movement]
    return [moving if phase in _OF_MARCHING else decide for phase in Phase]


@kernel
def decide(g: PlannerView) -> None:
    """Write the planner's next moves in `g.plan`."""
    phase = g.now.phase
    in_hand = size(g, g.now.in_hand) + g.now.points // cheapest(g)
    if phase == Phase.CASH:
        in_hand += set_value(g, g.now.cashed)
    if phase != Phase.OCCUPY or has_a_choice(g):
        survey(g, float(in_hand))
    if phase == Phase.ATTACK:
        attack(g)
    elif phase == Phase.OCCUPY:
        occupy(g)
    elif phase == Phase.FORTIFY:
        fortify(g)
    elif phase == Phase.CASH:
        cash(g)
    elif phase == Phase.DRAFT:
        draft(g)
    elif phase == Phase.CAPITAL:
        pick_capital(g)
    else:
        place(g, phase == Phase.SPREAD)
