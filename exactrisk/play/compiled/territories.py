"""Units that arrive and leave, territories that change hands, and the seats that lose or win by it."""

from __future__ import annotations

from exactrisk.play.compiled.holdings import meets
from exactrisk.play.compiled.kernels import deferred, inlined, kernel
from exactrisk.play.compiled.layout import DISCARDED, NOBODY, WINDOW, AimRecord, Game, View
from exactrisk.play.compiled.legal import largest, room
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.units import add, best_of, clear, size
from exactrisk.play.moves import NOWHERE, Phase


@inlined
def set_holder(g: View, seat: int, territory: int, step: int) -> None:
    """Count a territory as held by a seat (`step` is 1), or as no longer held (-1)."""
    match, now = g.match, g.now
    now.holds[seat, territory] = step > 0
    now.held[seat] += step
    now.held_bits[territory // WINDOW, seat] += step << territory % WINDOW
    for index in range(match.first_share[territory], match.first_share[territory + 1]):
        bonus = match.shares[index]
        had = now.held_of[bonus, seat]
        now.held_of[bonus, seat] = had + step
        completes = had + (step > 0) == match.bonuses[bonus].needed
        now.earned[seat] += step * match.bonuses[bonus].value * completes  # an `if` is often mispredicted


@inlined
def _set_owner(g: Game, territory: int, owner: int) -> None:
    g.now.owned[g.now.owner[territory]] -= 1
    g.now.owned[owner] += 1
    g.now.owner[territory], g.now.changed = owner, True
    if not g.now.holds[owner, territory]:
        set_holder(g, owner, territory, 1)


@kernel
def reassign(g: View, territory: int, owner: int) -> None:
    """Show an empty territory as another owner's, which the referee does not notice."""
    now, old = g.now, g.now.owner[territory]
    if owner != old:
        set_holder(g, old, territory, -1)
        now.owner[territory], now.owned[old], now.owned[owner] = (
            owner,
            now.owned[old] - 1,
            now.owned[owner] + 1,
        )
        set_holder(g, owner, territory, 1)


@inlined
def hand_over(g: Game, territory: int, owner: int) -> None:
    """Give a territory, with no units, to a new owner in place of all who were there."""
    seat = g.now.owner[territory]
    while True:
        if g.now.holds[seat, territory]:
            g.now.total[territory] -= size(g, g.now.units[seat, territory])
            clear(g.now.units[seat, territory])
            set_holder(g, seat, territory, -1)
        if g.now.total[territory] == 0:
            break
        seat = seat + 1 if seat + 1 < g.match.seats else 0  # on to the guests
    _set_owner(g, territory, owner)


@inlined
def remove(g: Game, seat: int, territory: int, units: Array) -> None:
    """Take some of a seat's units off a territory, which it may lose by that."""
    add(g, g.now.units[seat, territory], units, -1)
    g.now.total[territory] -= size(g, units)
    owns = g.now.owner[territory] == seat
    if (owns and g.match.keep_empty) or seat == NOBODY or size(g, g.now.units[seat, territory]) > 0:
        return
    set_holder(g, seat, territory, -1)
    if owns:
        heir = 0
        while heir < NOBODY and not g.now.holds[heir, territory]:
            heir += 1
        _set_owner(g, territory, heir)


@kernel
def station(g: Game, seat: int, territory: int, units: Array) -> None:
    """Add to a seat's units on its own or an ally's territory. Those above the cap are lost."""
    best_of(g, g.scratch.fitting, units, room(g, territory), NOWHERE)
    count = size(g, g.scratch.fitting)
    add(g, g.now.units[seat, territory], g.scratch.fitting, 1)
    g.now.total[territory] += count
    if count > 0 and not g.now.holds[seat, territory]:
        set_holder(g, seat, territory, 1)


@kernel
def station_plain(g: Game, seat: int, territory: int, count: int) -> None:
    """The same for units of the first kind, on a territory that the seat holds."""
    count = min(count, room(g, territory))
    g.now.units[seat, territory, 0] += count
    g.now.total[territory] += count


@kernel
def rank(g: Game, seats: int) -> tuple[int, int, int]:
    """For the seats whose bits are set: whether any is in the game, their points, and their territories and units."""
    alive, points, score = 0, 0, 0
    for seat in range(g.match.seats):
        if seats >> seat & 1:
            alive, points = alive | g.now.alive[seat], points + g.now.scores[seat]
    for territory in range(g.match.size):
        held = False
        for seat in range(g.match.seats):
            if seats >> seat & 1 and g.now.holds[seat, territory]:
                held = True
                score += size(g, g.now.units[seat, territory])
        score += held << 48
    return alive, points, score


@kernel
def finish(g: Game, teams: int) -> None:
    """End the game with a win for the teams whose bits are set in `teams`."""
    g.now.phase = Phase.OVER.value
    for seat in range(g.match.seats):
        g.now.won[seat] = teams >> g.match.team[seat] & 1


@kernel
def _is_met(g: Game, aim: AimRecord) -> bool:
    now, rivals = g.now, g.match.rivals[g.now.seat]
    if aim.prey != NOWHERE and rivals >> aim.prey & 1:
        killer = now.killers[aim.prey]
        if now.alive[aim.prey]:
            return False
        if g.match.kills_count or (killer != NOWHERE and not rivals >> killer & 1):
            return True
    return bool(aim.seats >> now.seat & 1 and meets(g, aim.test, now.seat, True))


@deferred
def judge(g: Game) -> None:
    """End the game if the seat whose turn it is has met a goal or its mission. A mission that pays is paid."""
    match, now, mission = g.match, g.now, g.hidden.missions[g.now.seat]
    for step in range(-1 if mission != NOWHERE else 0, match.goal_count):
        aim = match.aims[match.goal_count + mission if step < 0 else step]
        if now.phase != Phase.OVER and _is_met(g, aim):
            if aim.pays:
                g.hidden.missions[now.seat], now.scores[now.seat] = NOWHERE, now.scores[now.seat] + aim.pays
            else:
                finish(g, 1 << match.team[now.seat])


@kernel
def _put_out(g: Game, seat: int, mover_lives: bool) -> None:
    match, now = g.match, g.now
    heir = now.seat if mover_lives and match.may_cash[now.seat] else DISCARDED
    for card in range(match.size + 2):
        if g.hidden.holder[card] == seat:
            g.hidden.holder[card] = heir
    if heir != DISCARDED:
        now.hand[heir] += now.hand[seat]
    now.hand[seat], now.alive[seat], now.changed = 0, False, True
    now.killers[seat] = now.seat if match.mission_count else NOWHERE


@kernel
def referee(g: Game) -> None:
    """Put out the seats that have nothing left, and see whether the game is won."""
    match, now = g.match, g.now
    before, after, mover_lives = 0, 0, now.held[now.seat] > 0 or now.march_count > 0
    for seat in range(match.seats):
        if now.alive[seat]:
            before |= 1 << match.team[seat]
            if now.held[seat] > 0 or (seat == now.seat and mover_lives):
                after |= 1 << match.team[seat]
            else:
                _put_out(g, seat, mover_lives)
        marker = now.marker[seat]
        if marker != NOWHERE and not now.holds[seat, marker] and seat != now.fugitive:
            now.marker[seat] = largest(g, seat)
    if now.changed:
        now.changed = False
        if after & (after - 1) == 0:
            finish(g, after if after else before)
        elif match.has_goals:
            judge(g)
