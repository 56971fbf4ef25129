"""Choosing a whole turn: whether to try to win, to put a rival out for its cards, or to play on as usual.

An aim is a set of territories. Its campaign gives a chance, and `_outlook` turns what follows into a chance of
winning the game.
"""

from __future__ import annotations

from exactrisk.play.compiled.bots.planner.campaigns import cover
from exactrisk.play.compiled.bots.planner.evaluation import income, is_goal, is_rival
from exactrisk.play.compiled.bots.planner.paths import chance_of
from exactrisk.play.compiled.bots.planner.scratch import PlannerView
from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import NOBODY
from exactrisk.play.compiled.legal import set_value

_GOAL, _EVERY_RIVAL, _NONE = -1, -2, -3  # the aims that are not one rival's seat
_LEAST_CHANCE, _WORTHWHILE = 0.15, 0.002
_LOSS = 0.95  # small garrisons fall a little more easily than large ones
_SPREAD = 2.5  # the variance of a campaign's cost, for each unit of it


@kernel
def rough_cost(g: PlannerView, units: float, land: int) -> float:
    """About how many units it takes to beat so many on so many territories, with no detour."""
    return float(_LOSS * units / g.match.ease + g.match.guard * land)


@kernel
def _outlook(g: PlannerView, units: float, land: int, cards: int, cashed: int, out: int) -> float:
    """The seat's chance of winning with so much, once the seats whose bits are set in `out` have gone."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    card, earned = set_value(g, cashed) / 3, match.base_income[min(land, match.size)] + now.earned[now.seat]
    own = (1 + max(0.0, units) + w.income * max(0, earned) + w.cards * card * cards) * (
        w.daring if out else 1
    )
    others, rivals, threat = 0.0, 0, 0.0
    for seat in range(match.seats):
        if now.held[seat] > 0 and seat != now.seat and not out >> seat & 1:
            strength = 1 + s.strength[seat] + w.income * income(g, seat) + w.cards * card * now.hand[seat]
            if is_rival(g, seat):
                others, rivals = others + strength**w.sharpness, rivals + 1
                threat = max(threat, s.mobile[seat] + s.due[seat])
            else:
                own += strength
    share = 1 / (1 + others / own**w.sharpness)
    if rivals > 1:  # it may be put out for its cards in its turn
        cost = 1 + rough_cost(g, max(0.0, units), land)
        share *= 1 - min(1.0, w.wary * cards * card / cost) * chance_of(threat - 1.3 * cost, _SPREAD * cost)
    return float(share)


@kernel
def _after_kill(g: PlannerView, prey: int, units: float, land: int, free: float, sets: int) -> float:
    """The outlook once a rival is out. If its cards must be cashed at once, they may pay for the next kill."""
    match, now, s, w = g.match, g.now, g.scratch, g.scratch.weights
    cards, cashed, out = now.hand[now.seat] - 3 * sets, now.cashed + sets, 0
    best, failed, chance = 0.0, 0.0, 1.0
    while prey != NOBODY:
        out, cards, paid = out | 1 << prey, cards + now.hand[prey] * match.may_cash[now.seat], 0
        while cards >= now.terms.hand_limit + (paid == 0):
            paid, cashed, cards = paid + max(1, set_value(g, cashed)), cashed + 1, cards - 3
        units, free, prey, least = units + paid, 0.5 * free + paid, NOBODY, free
        outlook = _outlook(g, units, land, cards, cashed, out)
        best = max(best, failed + chance * outlook)
        for rival in range(match.seats if paid else 0):
            cost = 1.15 * rough_cost(g, s.strength[rival], now.held[rival]) + 2
            net = cost - now.hand[rival] * set_value(g, cashed) / 3
            if s.hate[rival] > 0 and not out >> rival & 1 and cost < free and net < least:
                prey, least = rival, net
        if prey != NOBODY:
            cost = 1.15 * rough_cost(g, s.strength[prey], now.held[prey]) + 2
            success = chance_of(free - cost, _SPREAD * cost)
            failed, chance = failed + chance * (1 - success) * w.setback * outlook, chance * success
            units, free, land = units - cost + now.held[prey], free - cost, land + now.held[prey]
    return best


@kernel
def _mark(g: PlannerView, aim: int) -> tuple[int, float]:
    """Make an aim's territories `wanted`. Return how many must be taken, and about the least that would cost."""
    match, now, s = g.match, g.now, g.scratch
    count, units = 0, 0.0
    for t in range(match.size):
        owner = now.owner[t]
        wanted = (
            is_goal(g, now.seat, t)
            if aim == _GOAL
            else owner == aim or (aim == _EVERY_RIVAL and s.hate[owner] > 0)
        )
        s.campaign.wanted[t] = wanted
        count, units = count + wanted, units + wanted * s.defence[t]
    needed = s.lacking[now.seat] if aim == _GOAL else count
    return needed, rough_cost(g, needed if needed < count else units, needed)


@kernel
def choose_campaign(g: PlannerView, hand: int, sets: int) -> tuple[float, bool]:
    """The best outlook with `hand` units to add, `sets` of them from cards, and whether a campaign gives it.

    If so, that campaign is left in the scratch.
    """
    match, now, s, w, c = g.match, g.now, g.scratch, g.scratch.weights, g.scratch.campaign
    units, land, most = s.strength[now.seat] + hand, now.held[now.seat], s.mobile[now.seat] + hand
    units -= hand * (now.pending_source >= 0)  # those are on the board already
    usual = _outlook(g, units, land, now.hand[now.seat] - 3 * sets, now.cashed + sets, 0) * (1 - s.doomed)
    best, chosen, planned, fallback = usual, _NONE, _NONE, min(0.95, w.setback) * usual
    for turn in range(_EVERY_RIVAL, match.seats + 1):  # the last turn makes the best plan again
        aim = turn if turn < match.seats else chosen
        one_of_many = aim >= 0 and s.hate[aim] > 0 and s.rivals > 1
        if aim == planned or not (
            one_of_many or aim == _EVERY_RIVAL or (aim == _GOAL and s.lacking[now.seat] > 0)
        ):
            continue
        if aim >= 0:
            needed, cost = now.owned[aim], rough_cost(g, s.strength[aim], now.owned[aim])
        else:
            needed, cost = _mark(g, aim)
        chance = chance_of(most - cost, _SPREAD * cost)  # at best
        if needed <= 0 or (turn < match.seats and chance + (1 - chance) * fallback <= best + _WORTHWHILE):
            continue
        won = 1.0
        if aim >= 0:
            won = _after_kill(g, aim, units - cost + match.guard * needed, land + needed, most - cost, sets)
            if turn < match.seats and chance * won + (1 - chance) * fallback <= best:
                continue
            _mark(g, aim)
        least = max(_LEAST_CHANCE, (best - fallback) / (won - fallback)) if turn < match.seats else 0.0
        chance, planned = cover(g, now.seat, needed, hand, aim < 0, least), aim
        if chance > _LEAST_CHANCE and turn < match.seats:
            taken = c.count - c.army_count
            won = 1.0 if aim < 0 else _after_kill(g, aim, units - c.losses, land + taken, c.left, sets)
            if chance * won + (1 - chance) * fallback > best:
                best, chosen = chance * won + (1 - chance) * fallback, aim
    c.all_in = chosen < 0
    return best, chosen != _NONE
