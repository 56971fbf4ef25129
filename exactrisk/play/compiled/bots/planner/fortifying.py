"""The planner's fortifying move: to where the seat is in danger, or towards the next thing worth taking."""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.evaluation import gain, price, risk
from exactrisk.play.compiled.bots.planner.guarding import ruin
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ADJACENT
from exactrisk.play.compiled.legal import list_reach, room
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.units import admitted, best_of, size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action

_FADING = 0.6  # what is left of the front's pull one step further back
_WORTHWHILE = 0.01


@kernel
def _find_pull(g: PlannerView) -> None:
    """How useful one unit is on each of the seat's territories."""
    match, now, s = g.match, g.now, g.scratch
    w, count = s.weights, 0
    s.card_due = False
    for t in range(match.size):
        s.pull[t] = 0.0
        if now.holds[now.seat, t]:
            for index in range(match.first_arc[t], match.first_arc[t + 1]):
                arc = match.arcs[index]
                if s.open[arc.target]:
                    lure = gain(g, arc.target) / (2 + price(g, arc.target)) if arc.occupies else 0.0
                    lure = (min(4.0, max(0.0, lure)) + s.hate[now.owner[arc.target]]) * w.lure
                    ease = min(1.0, match.crossings[arc.crossing].ease)
                    s.pull[t] = max(s.pull[t], (w.front + lure) * ease)
            s.pull[t] += s.muster * (t == s.muster_at)
            if s.pull[t] > 0:
                s.pulled[count], count = t, count + 1
    done = 0
    while done < count:
        here = s.pulled[done]
        done += 1
        for index in range(match.first_entry[here], match.first_entry[here + 1]):
            t = match.arcs[match.entries[index]].source
            if now.holds[now.seat, t] and s.pull[t] == 0:
                s.pull[t], s.pulled[count] = _FADING * s.pull[here], t
                count += 1


@kernel
def _standing(g: PlannerView, t: int, more: int) -> float:
    garrison = float(g.now.total[t] + more)  # by count, so that no run of moves can go in a circle
    use = g.scratch.pull[t] * garrison * (1 + g.scratch.mass * garrison / (garrison + 8))
    lost = risk(g, t, garrison) + ruin(g, t, int(garrison), g.scratch.siege[t])
    lost += g.scratch.weights.mission * (0 < g.scratch.kept[t] > garrison - g.match.guard)
    return float(g.scratch.future * use - lost)


@kernel
def _list_movers(g: PlannerView, units: Array, source: int) -> None:
    for kind in range(g.match.kinds):
        units[kind] = g.now.units[g.now.seat, source, kind] * g.now.terms.fortifiers[kind]


@kernel
def fortify(g: PlannerView) -> None:
    """Make the move that gains most."""
    match, now, s = g.match, g.now, g.scratch
    _find_pull(g)
    for t in range(match.size):
        if now.holds[now.seat, t]:
            s.standing[t] = _standing(g, t, 0)
    best, source, target, amount = _WORTHWHILE, NOWHERE, NOWHERE, 0
    # Each move changes the survey a little, so unlimited ones could go in a circle.
    for here in range(match.size if now.regrouped < 2 * now.held[now.seat] else 0):
        if not now.holds[now.seat, here] or now.total[here] <= match.stay:
            continue
        _list_movers(g, s.fresh, here)
        movers = size(g, now.units[now.seat, here]) - max(match.stay, int(not match.keep_empty))
        movers = min(movers, size(g, s.fresh))
        if movers <= 0:
            continue
        reach = list_reach(g, s.flood, here, now.terms.fortify > ADJACENT)
        for wanted in (movers, movers // 2):
            if wanted == 0:
                break
            leaving = _standing(g, here, -wanted)
            for index in range(1, reach):
                there = s.flood.queue[index]
                moving = min(
                    wanted, room(g, there), admitted(g, s.fresh, there) if match.restricts else wanted
                )
                if moving > 0:
                    value = leaving if moving == wanted else _standing(g, here, -moving)
                    value += _standing(g, there, moving) - s.standing[here] - s.standing[there]
                    if value > best:
                        best, source, target, amount = value, here, there, moving
    move = propose(g, Action.END.value if source == NOWHERE else Action.FORTIFY.value, source, target)
    if source != NOWHERE:
        _list_movers(g, move.units, source)
        best_of(g, move.units, move.units, amount, target)
