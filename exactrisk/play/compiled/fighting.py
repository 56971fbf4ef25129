"""Who fights in an attack or at the end of a march, and what becomes of the survivors."""

from __future__ import annotations

from exactrisk.play.compiled.dice import UNWON, WON, fight
from exactrisk.play.compiled.holdings import crossing_of
from exactrisk.play.compiled.income import has_set
from exactrisk.play.compiled.kernels import inlined, kernel
from exactrisk.play.compiled.layout import ATTACKER, DEFENDER, KINDS, MARKER, NOBODY, Game, MoveRecord
from exactrisk.play.compiled.legal import arc_between, is_defended, largest, most_to_move_in
from exactrisk.play.compiled.records import Array
from exactrisk.play.compiled.territories import hand_over, referee, remove, station
from exactrisk.play.compiled.units import add, best_of, clear, copy, size
from exactrisk.play.moves import NOWHERE, Action, Phase


@kernel
def _crossing(g: Game, source: int, target: int) -> int:
    ground = arc_between(g, source, target).crossing
    return crossing_of(g, ground, g.now.seat, g.now.owner[target]) if g.match.changers else ground


@inlined
def _fought(g: Game, move: MoveRecord, crossing: int) -> bool:
    """Set the attackers on the target's garrison. If this is false, the same call goes on with the battle."""
    now, battle = g.now, g.battle
    target = move.target
    copy(g, battle.defenders, now.units[now.owner[target], target])
    if size(g, battle.defenders) < now.total[target]:
        for seat in range(g.match.seats):
            if seat != now.owner[target]:
                add(g, battle.defenders, now.units[seat, target], 1)
    if battle.halfway or battle.given:
        battle.attackers, battle.defenders = battle.paused[ATTACKER], battle.paused[DEFENDER]
    if battle.given:
        g.result, battle.given = WON if battle.won else UNWON, False
    else:
        g.result = fight(g, crossing, move.stop_at, move.action == Action.ROLL)
    battle.halfway = g.result < 0
    if battle.halfway:
        battle.paused[ATTACKER], battle.paused[DEFENDER] = battle.attackers, battle.defenders
    return not battle.halfway


@kernel
def _unwon(g: Game, target: int) -> None:
    """Leave the defenders' survivors. Where allies stand together, the one that moves sooner keeps its own first."""
    match, now, s, battle = g.match, g.now, g.scratch, g.battle
    if size(g, battle.defenders) == 0 and not match.has_showdown:
        hand_over(g, target, NOBODY)
        return
    s.unclaimed = battle.defenders
    owner, left = now.owner[target], s.unclaimed
    clear(s.owner_lost)
    for turn in range(match.seats + 1):
        seat = (now.seat + turn) % match.seats if turn < match.seats else NOBODY
        if now.holds[seat, target]:
            lost = s.owner_lost if seat == owner else s.guest_lost
            for kind in range(KINDS):
                kept = min(now.units[seat, target, kind], left[kind])
                lost[kind], left[kind] = now.units[seat, target, kind] - kept, left[kind] - kept
            if seat != owner:
                remove(g, seat, target, lost)
    remove(g, owner, target, s.owner_lost)  # last, since it may need an heir


@inlined
def _cash_or_attack(g: Game) -> None:
    g.now.mid_turn = g.now.hand[g.now.seat] > g.now.terms.hand_limit and has_set(g)
    g.now.phase = Phase.CASH.value if g.now.mid_turn else Phase.ATTACK.value


@inlined
def occupy(g: Game, units: Array) -> None:
    """Move in after a conquest."""
    now = g.now
    add(g, now.units[now.seat, now.pending_target], units, 1)
    now.total[now.pending_target] = size(g, units)
    remove(g, now.seat, now.pending_source, units)
    now.pending_source = NOWHERE
    if now.phase != Phase.OVER:
        _cash_or_attack(g)


@inlined
def attack(g: Game, move: MoveRecord) -> bool:
    """A fight from one territory. Nothing happens, and this is false, until it has ended."""
    match, now, s, battle = g.match, g.now, g.scratch, g.battle
    source, target, seat = move.source, move.target, now.seat
    stack, least, won, beaten = now.units[seat, source], 1, True, now.owner[target]
    if now.total[target] > 0:
        # The search for the arc is slow, and most boards have one kind of battle.
        crossing = _crossing(g, source, target) if match.crossings.length > 1 else 0
        best_of(g, s.fallen, stack, now.total[source] - match.idle, target)
        copy(g, battle.attackers, s.fallen)
        if not _fought(g, move, crossing):
            return False
        add(g, s.fallen, battle.attackers, -1)
        remove(g, seat, source, s.fallen)
        rolled = battle.rolled if battle.rolled else match.crossings[crossing].dice
        least, won = now.total[source] if match.whole_army else rolled, g.result == WON
    most = most_to_move_in(g, source, target)
    won = won and most > 0
    if won:
        hand_over(g, target, seat)
        now.conquered, now.phase = True, Phase.OCCUPY.value
        if match.entrenches:
            now.taken[target] = True
        now.pending_source, now.pending_target, now.pending_least = source, target, min(least, most)
    else:
        _unwon(g, target)
    if match.has_goals or now.held[beaten] == 0 or now.held[seat] == 0:
        referee(g)
    if now.phase == Phase.OVER and won:
        best_of(g, s.occupiers, stack, most, target)
        occupy(g, s.occupiers)
    elif now.phase == Phase.ATTACK:
        _cash_or_attack(g)
    return True


@kernel
def _enter(g: Game, target: int, units: Array, arriving: bool) -> None:
    """Put units on a territory that is not defended, either `arriving` there or falling back."""
    match, now = g.match, g.now
    if match.team[now.owner[target]] != match.team[now.seat]:
        hand_over(g, target, now.seat)
        now.conquered |= arriving
    station(g, now.seat, target, units)
    if arriving and match.movement == MARKER:
        now.marker[now.seat] = target
    elif arriving:
        add(g, now.moved[target], units, 1)


@kernel
def march(g: Game, move: MoveRecord) -> None:
    """Pieces take one step. If the target is defended they wait there for the battle."""
    remove(g, g.now.seat, move.source, move.units)
    if is_defended(g, move.target):
        if g.now.march_count >= g.now.marches.length:
            raise IndexError("There is no room for another march.")
        g.now.marches[g.now.march_count] = move
        g.now.march_count += 1
    else:
        _enter(g, move.target, move.units, True)
    referee(g)


@kernel
def disband(g: Game, target: int, going_back: bool, by_choice: bool) -> None:
    """End the marches into a territory. If that is `by_choice`, those that jumped stay."""
    kept = 0
    for index in range(g.now.march_count):
        each = g.now.marches[index]
        stays = each.target != target
        if stays or (
            by_choice and size(g, each.units) > 0 and not arc_between(g, each.source, target).retreats
        ):
            g.now.marches[kept] = each
            kept += 1
        elif going_back and size(g, each.units) > 0:
            _enter(g, each.source, each.units, False)
    g.now.march_count = kept


@kernel
def take_refuge(g: Game, refuge: int) -> None:
    """The survivors of a beaten army go to another area of their own, with the marker if it was with them."""
    now = g.now
    station(g, now.fugitive, refuge, now.fleeing)
    if now.marker[now.fugitive] == now.fled_from:
        now.marker[now.fugitive] = refuge
    now.fugitive = NOBODY
    if now.phase != Phase.OVER:
        now.phase = Phase.BATTLE.value


@kernel
def storm(g: Game, move: MoveRecord) -> bool:
    """A round or a fight between marching pieces and their target. It is false until it has ended."""
    match, now, battle = g.match, g.now, g.battle
    target, beaten, most, source = move.target, now.owner[move.target], -1, NOWHERE
    clear(battle.attackers)
    for index in range(now.march_count):
        each = now.marches[index]
        if each.target == target:
            add(g, battle.attackers, each.units, 1)
            if size(g, each.units) > most:
                most, source = size(g, each.units), each.source
    if not _fought(g, move, _crossing(g, source, target)):
        return False
    for kind in range(match.kinds):  # the survivors are counted as belonging to the earliest marches
        left = battle.attackers[kind]
        for index in range(now.march_count):
            each = now.marches[index]
            if each.target == target:
                each.units[kind] = min(each.units[kind], left)
                left -= each.units[kind]
    if g.result == WON:
        disband(g, target, False, False)
        _enter(g, target, battle.attackers, True)
        if match.has_showdown and beaten != NOBODY and now.held[beaten] > 0:
            now.phase, now.fugitive, now.fled_from = Phase.REFUGE.value, beaten, target
            now.fleeing = battle.defenders
    else:
        _unwon(g, target)
        if move.action == Action.ROLL and size(g, battle.attackers) > 0:
            now.fought[target] = True
        else:
            disband(g, target, True, False)
    referee(g)
    if now.phase == Phase.OVER and now.fugitive != NOBODY:
        take_refuge(g, largest(g, beaten))
    return True
