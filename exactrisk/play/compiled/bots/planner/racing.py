"""The planner where a turn is one recruiting roll or one move of a marker.

It tries each move, plays the game on from there many times with a quick rule of thumb for every seat, and keeps
the move that wins most. Its imagined dice are fixed by the round, so a position always gets the same move.
"""

from __future__ import annotations

import numpy as np

from exactrisk.play.compiled.bots.planner.buying import place_all
from exactrisk.play.compiled.bots.planner.rollouts import RECRUITING, roll_out, rule_of_thumb, start_rollout
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.legal import largest, list_fresh, march_limit, room
from exactrisk.play.compiled.units import best_of
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action, Phase

_STAGES, _TRIES = 2, 3  # each stage drops the worse half of the moves, and doubles the games for the rest
_TRUST = 0.1  # the head start of the rule of thumb's own move, so that noise alone does not overrule it


@kernel
def _list_options(g: PlannerView, here: int, spare: int) -> int:
    """List the marker's moves as options, and return their number."""
    match, now, s = g.match, g.now, g.scratch
    count = 0
    if now.rolls[now.seat] < match.max_rolls:
        s.option_arc[0], count = RECRUITING, 1
    guarded, token = False, max(1, match.showdown_rules.token)
    for index in range(match.area_count[now.seat]):
        guarded |= match.areas[now.seat, index] == here
    for index in range(match.first_arc[here], match.first_arc[here + 1]):
        most = march_limit(g, match.arcs[index], spare)
        if most >= 0:
            s.option_arc[count], s.option_soldiers[count] = index, most
            count += 1
        if guarded and most >= 2 * token:  # half may stay, to keep one of the seat's areas
            s.option_arc[count], s.option_soldiers[count] = index, most // (2 * token) * token
            count += 1
    return count


@kernel
def _march(g: PlannerView) -> None:
    now, s = g.now, g.scratch
    here = now.marker[now.seat]
    spare = list_fresh(g, s.fresh, here)
    count = _list_options(g, here, spare)
    start_rollout(g)
    s.rollout.dice.state = np.uint64(now.round)
    usual, tries, played = rule_of_thumb(g, now.seat), _TRIES, 0
    for option in range(count):
        s.ranking[option], s.option_wins[option] = option, 0.0
    for _ in range(_STAGES):
        if count <= 1:
            break
        for place in range(count):
            option = s.ranking[place]
            for game in range(played, played + tries):
                s.rollout.dice.state = np.uint64((now.round << 40) + (game << 20))
                start_rollout(g)
                s.option_wins[option] += roll_out(g, s.option_arc[option], float(s.option_soldiers[option]))
            in_full = usual == RECRUITING or s.option_soldiers[option] == spare
            trusted = s.option_arc[option] == usual and in_full
            s.option_rate[option] = s.option_wins[option] / (played + tries) + (_TRUST if trusted else 0.0)
            while place > 0 and s.option_rate[s.ranking[place - 1]] < s.option_rate[option]:
                s.ranking[place], s.ranking[place - 1] = s.ranking[place - 1], option
                place -= 1
        count, played, tries = min(count, max(2, (count + 1) // 2)), played + tries, 2 * tries
    option = s.ranking[0]
    if count == 0 or s.option_arc[option] == RECRUITING:
        propose(g, Action.RECRUIT.value if count else Action.END.value, NOWHERE, NOWHERE)
    else:
        move = propose(g, Action.MARCH.value, here, g.match.arcs[s.option_arc[option]].target)
        best_of(g, move.units, s.fresh, s.option_soldiers[option])


@kernel
def decide(g: PlannerView) -> None:
    """Write the planner's next move in `g.plan`."""
    now = g.now
    if now.phase == Phase.MARCH:
        _march(g)
    elif now.phase == Phase.BATTLE:
        propose(g, Action.FIGHT.value, NOWHERE, now.marches[0].target)
    elif now.phase == Phase.REFUGE:
        seat = now.fugitive
        marker = now.marker[seat]
        propose(g, Action.PICK.value, NOWHERE, marker if now.holds[seat, marker] else largest(g, seat))
    else:
        target = now.marker[now.seat]
        for t in range(g.match.size):
            if room(g, target) == 0 and now.holds[now.seat, t]:
                target = t
        place_all(g, target)
