"""Who fights in an attack or at the end of a march, and what becomes of the survivors."""

from __future__ import annotations

from exactrisk.play.cards import MUST_CASH_AT_ONCE
from exactrisk.play.compiled.basics import add, arc_between, best_of, clear, is_defended, largest, size
from exactrisk.play.compiled.dice import WON, fight
from exactrisk.play.compiled.ground import hand_over, referee, remove, station
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER, KINDS, MARKER, NOBODY, Part, State
from exactrisk.play.moves import NOWHERE, Action, Phase


@kernel
def _fought(g: State, move: Part, crossing: int) -> bool:
    """Set `g.attackers` on the target's garrison. If this is false, the same call goes on with the battle."""
    target = move.target
    clear(g.defenders)
    add(g.defenders, g.units[g.owner[target], target], 1)
    if size(g.defenders) < g.total[target]:
        for seat in range(g.seats):
            add(g.defenders, g.units[seat, target], int(seat != g.owner[target]))
    if g.halfway:
        g.attackers, g.defenders = g.paused[ATTACKER], g.paused[DEFENDER]
    g.result = fight(g, crossing, move.stop_at, move.action == Action.ROLL)
    g.halfway = g.result < 0
    if g.halfway:
        g.paused[ATTACKER], g.paused[DEFENDER] = g.attackers, g.defenders
    return not g.halfway


@kernel
def _unwon(g: State, target: int) -> None:
    """Leave the defenders' survivors. Where allies stand together, the one that moves sooner keeps its own first."""
    if size(g.defenders) == 0 and not g.has_showdown:
        hand_over(g, target, NOBODY)
        return
    owner, left, lost = g.owner[target], g.fitting, g.scratch
    clear(left)
    add(left, g.defenders, 1)
    clear(g.fleeing)
    for turn in range(g.seats + 1):
        seat = (g.seat + turn) % g.seats if turn < g.seats else NOBODY
        if g.holds[seat, target]:
            for kind in range(KINDS):
                kept = min(g.units[seat, target, kind], left[kind])
                lost[kind], left[kind] = g.units[seat, target, kind] - kept, left[kind] - kept
            if seat == owner:
                add(g.fleeing, lost, 1)
            else:
                remove(g, seat, target, lost)
    remove(g, owner, target, g.fleeing)  # last, since it may need an heir


@kernel
def _cash_or_attack(g: State) -> None:
    g.mid_turn = g.hand[g.seat] >= MUST_CASH_AT_ONCE
    g.phase = Phase.CASH.value if g.mid_turn else Phase.ATTACK.value


@inlined
def occupy(g: State, units: Part) -> None:
    """Move in after a conquest."""
    add(g.units[g.seat, g.pending_target], units, 1)
    g.total[g.pending_target] = size(units)
    remove(g, g.seat, g.pending_source, units)
    g.pending_source = NOWHERE
    if g.phase != Phase.OVER:
        _cash_or_attack(g)


@kernel
def attack(g: State, move: Part) -> bool:
    """A fight from one territory. Nothing happens, and this is false, until it has ended."""
    source, target, seat = move.source, move.target, g.seat
    stack, least, won, beaten = g.units[seat, source], 1, True, g.owner[target]
    if g.total[target] > 0:
        crossing = arc_between(g, source, target).crossing
        best_of(g, g.scratch, stack, g.total[source] - g.idle)
        clear(g.attackers)
        add(g.attackers, g.scratch, 1)
        if not _fought(g, move, crossing):
            return False
        add(g.scratch, g.attackers, -1)
        remove(g, seat, source, g.scratch)
        rolled = g.rolled if g.rolled else g.crossings[crossing].dice
        least, won = g.total[source] if g.whole_army else rolled, g.result == WON
    most = max(0, min(g.total[source] - g.stay, g.cap[target]))
    won = won and most > 0
    if won:
        hand_over(g, target, seat)
        g.conquered, g.phase = True, Phase.OCCUPY.value
        g.pending_source, g.pending_target, g.pending_least = source, target, min(least, most)
    else:
        _unwon(g, target)
    if g.has_goals or g.held[beaten] == 0 or g.held[seat] == 0:
        referee(g)
    if g.phase == Phase.OVER and won:
        best_of(g, g.scratch, stack, most)
        occupy(g, g.scratch)
    elif g.phase == Phase.ATTACK:
        _cash_or_attack(g)
    return True


@kernel
def _enter(g: State, target: int, units: Part, arriving: bool) -> None:
    """Put units on a territory that is not defended, either `arriving` there or falling back."""
    if g.team[g.owner[target]] != g.team[g.seat]:
        hand_over(g, target, g.seat)
        g.conquered |= arriving
    station(g, g.seat, target, units)
    if arriving and g.movement == MARKER:
        g.marker[g.seat] = target
    elif arriving:
        add(g.moved[target], units, 1)


@kernel
def march(g: State, move: Part) -> None:
    """Pieces take one step. If the target is defended they wait there for the battle."""
    remove(g, g.seat, move.source, move.units)
    if is_defended(g, move.target):
        g.marches[g.march_count] = move
        g.march_count += 1
    else:
        _enter(g, move.target, move.units, True)
    referee(g)


@kernel
def disband(g: State, target: int, going_back: bool) -> None:
    """End the marches into a territory."""
    kept = 0
    for index in range(g.march_count):
        each = g.marches[index]
        if each.target != target:
            g.marches[kept] = each
            kept += 1
        elif going_back and size(each.units) > 0:
            _enter(g, each.source, each.units, False)
    g.march_count = kept


@kernel
def take_refuge(g: State, refuge: int) -> None:
    """The survivors of a beaten army go to another area of their own, with the marker if it was with them."""
    station(g, g.fugitive, refuge, g.fleeing)
    if g.marker[g.fugitive] == g.fled_from:
        g.marker[g.fugitive] = refuge
    g.fugitive = NOBODY
    if g.phase != Phase.OVER:
        g.phase = Phase.BATTLE.value


@kernel
def battle(g: State, move: Part) -> bool:
    """A round or a fight between marching pieces and their target. It is false until it has ended."""
    target, beaten, most, source = move.target, g.owner[move.target], -1, NOWHERE
    clear(g.attackers)
    for index in range(g.march_count):
        each = g.marches[index]
        if each.target == target:
            add(g.attackers, each.units, 1)
            if size(each.units) > most:
                most, source = size(each.units), each.source
    if not _fought(g, move, arc_between(g, source, target).crossing):
        return False
    for kind in range(g.kinds):  # the survivors are counted as belonging to the earliest marches
        left = g.attackers[kind]
        for index in range(g.march_count):
            each = g.marches[index]
            if each.target == target:
                each.units[kind] = min(each.units[kind], left)
                left -= each.units[kind]
    if g.result == WON:
        disband(g, target, False)
        _enter(g, target, g.attackers, True)
        if g.has_showdown and beaten != NOBODY and g.held[beaten] > 0:
            g.phase, g.fugitive, g.fled_from = Phase.REFUGE.value, beaten, target
            clear(g.fleeing)
            add(g.fleeing, g.defenders, 1)
    else:
        _unwon(g, target)
        if move.action == Action.ROLL and size(g.attackers) > 0:
            g.fought[target] = True
        else:
            disband(g, target, True)
    referee(g)
    if g.phase == Phase.OVER and g.fugitive != NOBODY:
        take_refuge(g, largest(g, beaten))
    return True
