"""The compiled `random`, whose moves have the same chances as those of the one in `play/bots/simple.py`."""

from __future__ import annotations

from exactrisk.play.compiled.holdings import for_sale, funds
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import ADJACENT, KINDS, STEP, UNDEALT, View
from exactrisk.play.compiled.legal import (
    Flood,
    attackers,
    first_placeable,
    is_open,
    list_fresh,
    list_reach,
    march_limit,
    may_place,
    most_to_move_in,
    next_starter,
    payout,
    placeable,
    room,
    to_move,
)
from exactrisk.play.compiled.records import array
from exactrisk.play.compiled.streams import below
from exactrisk.play.compiled.units import size
from exactrisk.play.compiled.view import propose
from exactrisk.play.moves import NOWHERE, Action, Phase


class Scratch:
    """The working space of `random`."""

    offers: int  # the moves that it has come across so far
    most: int  # the limit on the units of the one that it has chosen
    movers = array(int, KINDS)  # the units that a move may take
    order = array(int, KINDS)  # the kinds, shuffled
    flood: Flood  # where a garrison can go


@kernel
def _offer(g: View[Scratch], action: int, source: int, target: int, most: int) -> bool:
    """Let a move replace the one chosen so far, so that in the end each is as likely. `most` limits its units."""
    g.scratch.offers += 1
    if below(g.random, g.scratch.offers) > 0:
        return False
    move = g.plan[0]
    move.action, move.source, move.target, move.kind, g.scratch.most = action, source, target, 0, most
    return True


@kernel
def _cashings(g: View[Scratch]) -> None:
    match, now = g.match, g.now
    count, move = g.card_count, g.plan[0]
    for i in range(count):
        for j in range(i + 1, count):
            for k in range(j + 1, count):
                cards = (g.cards[i], g.cards[j], g.cards[k])
                for kind in range(min(3, match.kinds)):
                    allowed = kind == 0 or match.may_buy[now.seat, kind]
                    if not allowed or payout(g, cards[0], cards[1], cards[2], kind) < 0:
                        continue
                    for shown in range(4):
                        target = cards[shown] if shown < 3 else NOWHERE
                        held = target == NOWHERE or (target < match.size and now.holds[now.seat, target])
                        if held and _offer(g, Action.CASH.value, NOWHERE, target, 0):
                            move.kind = kind
                            move.cards[0], move.cards[1], move.cards[2] = cards


@kernel
def _list_movers(g: View[Scratch], source: int, target: int) -> int:
    """Make `movers` the units that a move may take, and return how many of them can go."""
    match, now, s = g.match, g.now, g.scratch
    if now.phase == Phase.MARCH:
        list_fresh(g, s.movers, source)
    for kind in range(match.kinds):
        if source == NOWHERE:
            s.movers[kind] = placeable(g, kind) if now.round > 0 else int(kind == next_starter(g, now.seat))
            s.movers[kind] *= may_place(g, now.seat, kind, target)
        elif now.phase != Phase.MARCH:
            s.movers[kind] = now.units[now.seat, source, kind]
            s.movers[kind] *= now.terms.fortifiers[kind] or now.phase != Phase.FORTIFY
        s.movers[kind] *= match.enters[target] >> kind & 1
    count = size(g, s.movers)
    return count if source == NOWHERE else min(count, size(g, now.units[now.seat, source]) - match.stay)


@kernel
def _offer_from(g: View[Scratch], t: int) -> None:
    """Offer each move that starts from one of the seat's territories, or is made on it."""
    match, now, s = g.match, g.now, g.scratch
    phase = now.phase
    if phase == Phase.CAPITAL or phase == Phase.REFUGE:
        _offer(g, Action.PICK.value, NOWHERE, t, 0)
    elif phase == Phase.PLACE or phase == Phase.SPREAD:
        if _list_movers(g, NOWHERE, t) > 0:
            _offer(g, Action.PLACE.value, NOWHERE, t, room(g, t))
    elif phase == Phase.FORTIFY:
        spare = _list_movers(g, t, t) if not match.restricts else now.total[t] - match.stay
        reach = list_reach(g, s.flood, t, now.terms.fortify > ADJACENT) if spare > 0 else 0
        for index in range(1, reach):
            there = s.flood.queue[index]
            most = min(_list_movers(g, t, there) if match.restricts else spare, room(g, there))
            if most > 0:
                _offer(g, Action.FORTIFY.value, t, there, most)
    elif phase == Phase.ATTACK or (
        phase == Phase.MARCH and (match.movement == STEP or t == now.marker[now.seat])
    ):
        spare = list_fresh(g, s.movers, t) if phase == Phase.MARCH else now.total[t] - match.stay
        for index in range(
            match.first_arc[t], match.first_arc[t + 1] if spare > 0 or phase == Phase.MARCH else 0
        ):
            arc = match.arcs[index]
            if phase == Phase.MARCH:
                most = march_limit(g, arc, s.movers, spare)
                if most >= 0:
                    _offer(g, Action.MARCH.value, t, arc.target, most)
            elif is_open(g, now.seat, arc.target) and attackers(g, t, arc.target) > 0:
                can_harm = arc.occupies or now.total[arc.target] > 1
                if can_harm:
                    _offer(g, Action.FIGHT.value, t, arc.target, 0)


@kernel
def _fill(g: View[Scratch]) -> None:
    """Give the chosen move any number of units that it allows, taking the kinds in any order."""
    match, s = g.match, g.scratch
    move, most = g.plan[0], s.most
    _list_movers(g, move.source, move.target)
    for kind in range(match.kinds):
        place = below(g.random, kind + 1)
        s.order[kind] = s.order[place]
        s.order[place] = kind
    count = NOWHERE
    for index in range(match.kinds):
        kind = s.order[index]
        if count == NOWHERE and s.movers[kind] > 0:
            most = min(most, s.movers[kind]) if move.action == Action.PLACE else most
            least = g.now.pending_least if move.action == Action.OCCUPY else 1
            count = least + below(g.random, most - least + 1)
        move.units[kind] = min(s.movers[kind], max(0, count))
        count -= move.units[kind]


@kernel
def decide(g: View[Scratch]) -> None:
    """Write any legal move in `g.plan`."""
    match, now, s = g.match, g.now, g.scratch
    phase, seat = now.phase, to_move(g)
    propose(g, Action.END.value, NOWHERE, NOWHERE)
    stepping = phase == Phase.MARCH and match.movement == STEP
    may_end = phase == Phase.ATTACK or phase == Phase.FORTIFY or stepping
    may_end |= phase == Phase.PLACE and (now.terms.saving or first_placeable(g) == NOWHERE)
    s.offers, s.most = int(may_end or (phase == Phase.CASH and now.hand[seat] < now.terms.hand_limit)), 0
    if phase == Phase.CASH:
        _cashings(g)
    elif phase == Phase.OCCUPY:
        source, target = now.pending_source, now.pending_target
        _offer(g, Action.OCCUPY.value, source, target, most_to_move_in(g, source, target))
    elif phase == Phase.DRAFT:
        for barred in range(2):
            for t in range(match.size):
                if now.owner[t] == UNDEALT and match.barred[seat, t] == barred:
                    _offer(g, Action.PICK.value, NOWHERE, t, 0)
            if s.offers > 0:
                break
    elif phase == Phase.BATTLE:
        for index in range(now.march_count):
            earlier = 0
            while now.marches[earlier].target != now.marches[index].target:
                earlier += 1
            if earlier == index:
                _offer(g, Action.FIGHT.value, NOWHERE, now.marches[index].target, 0)
    else:
        if phase == Phase.MARCH and now.rolls[seat] < match.max_rolls:
            _offer(g, Action.RECRUIT.value, NOWHERE, NOWHERE, 0)
        for t in range(match.size):
            if now.holds[seat, t]:
                _offer_from(g, t)
        for number in range(match.power_count if phase == Phase.PLACE else 0):
            if for_sale(g, funds(g)) >> number & 1 and _offer(g, Action.BUY.value, NOWHERE, NOWHERE, 0):
                g.plan[0].kind = number
    if s.most > 0:
        _fill(g)
