"""Who fights in an attack or at the end of a march, and what becomes of the survivors."""

from __future__ import annotations

from exactrisk.play import cards
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, Counts, Ending, Move, Phase, common, minus, plus, taken
from exactrisk.play.plain import territories
from exactrisk.play.position import Position


def free_to_leave(match: Match, stack: Counts) -> Counts:
    """A stack without those that must stay behind, which are its least valuable attackers."""
    return minus(stack, taken(stack, match.stay_behind, match.stays_first))


def fighters(match: Match, stack: Counts) -> Counts:
    """Those of a stack that roll in an attack. Units that stay only because hits cannot kill them roll too."""
    return minus(stack, taken(stack, match.rules.stay_behind, match.stays_first))


def is_defended(match: Match, now: Position, target: int) -> bool:
    """Whether the seat must win a battle to enter. In a showdown even a rival's empty area fights."""
    owner = now.owners[target]
    if match.are_allies(now.seat, owner):
        return False
    return any(now.garrison(target)) or (match.combat.beaten_survive and owner != NEUTRAL)


def sides(match: Match, now: Position, move: Move) -> tuple[int, Counts, Counts]:
    """The crossing, the attackers and the defenders of a round or a fight.

    Armies that march in from several sides fight under the border of the largest.
    """
    if now.phase == Phase.ATTACK:
        source, attackers = move.source, fighters(match, now.units[move.source])
    else:
        marches = [(start, units) for start, end, units in now.marches if end == move.target]
        source = max(marches, key=lambda march: sum(march[1]))[0]
        attackers = tuple(map(sum, zip(*(units for _, units in marches), strict=True)))
    return match.arcs[source][move.target].crossing, attackers, now.garrison(move.target)


def most_to_move_in(match: Match, now: Position, source: int, target: int) -> Counts:
    """The largest and strongest group that can occupy a conquest."""
    return match.strongest(free_to_leave(match, now.units[source]), match.caps[target])


def _defenders_left(match: Match, now: Position, target: int, survivors: Counts) -> None:
    """Where allies defend together, the one that moves sooner keeps its pieces first."""
    count = len(match.seats)
    holders = [seat % count for seat in range(now.seat, now.seat + count) if now.holds(seat % count, target)]
    if not holders:
        now.units[target] = survivors
    kept = {}
    for seat in holders:
        kept[seat] = common(now.stack(seat, target), survivors)
        survivors = minus(survivors, kept[seat])
    for seat in sorted(kept, key=lambda seat: seat == now.owners[target]):  # the owner may need an heir
        territories.put(match, now, seat, target, kept[seat])


def _unwon(match: Match, now: Position, target: int, ending: Ending) -> None:
    if any(ending.defenders) or match.combat.beaten_survive:
        _defenders_left(match, now, target, ending.defenders)
    else:
        territories.hand_over(now, target, NEUTRAL, match.nobody)


def attack(match: Match, now: Position, move: Move, ending: Ending | None) -> None:
    """The end of a round or a fight from one territory. With no `ending`, the target was empty.

    Where a whole army fights at once, all that may leave move in. If none can, the target is left neutral and empty.
    """
    source, target = move.source, move.target
    with territories.refereed(match, now):
        if ending:
            territories.remove(
                match, now, now.seat, source, minus(sides(match, now, move)[1], ending.attackers)
            )
        most = sum(most_to_move_in(match, now, source, target))
        if ending and not (ending.won and most):
            _unwon(match, now, target, ending)
        else:
            territories.hand_over(now, target, now.seat, match.nobody)
            usual = match.crossings[match.arcs[source][target].crossing].attacker.dice
            least = 1 if ending is None else most if match.whole_army else min(ending.rolled or usual, most)
            now.conquered, now.phase, now.pending = True, Phase.OCCUPY, (source, target, least)
    if now.shares and now.pending:
        occupy(match, now, most_to_move_in(match, now, source, target))
    elif now.phase == Phase.ATTACK:
        _cash_or_attack(now)


def occupy(match: Match, now: Position, units: Counts) -> None:
    """Move in after a conquest."""
    assert now.pending
    (source, target, _), now.pending = now.pending, None
    now.units[target] = units
    territories.remove(match, now, now.seat, source, units)
    if not now.shares:
        _cash_or_attack(now)


def _cash_or_attack(now: Position) -> None:
    # A seat starts its attacks with four cards at most, so only a rival's can have made it six.
    now.mid_turn = len(now.hands[now.seat]) >= cards.MUST_CASH_AT_ONCE
    now.phase = Phase.CASH if now.mid_turn else Phase.ATTACK


def _enter(match: Match, now: Position, target: int, units: Counts) -> None:
    if not match.are_allies(now.seat, now.owners[target]):
        territories.hand_over(now, target, now.seat, match.nobody)
    territories.add(match, now, now.seat, target, units)


def march(match: Match, now: Position, move: Move) -> None:
    """Pieces take one step. If the target is defended they wait there for the battle."""
    with territories.refereed(match, now):
        territories.remove(match, now, now.seat, move.source, move.units)
        if is_defended(match, now, move.target):
            now.marches.append((move.source, move.target, move.units))
        else:
            _arrive(match, now, move.target, move.units)


def _arrive(match: Match, now: Position, target: int, units: Counts) -> None:
    now.conquered |= not match.are_allies(now.seat, now.owners[target])
    _enter(match, now, target, units)
    if match.turn.movement == "marker":
        now.markers[now.seat] = target
    else:
        now.moved[target] = plus(now.moved.get(target, match.nobody), units)


def _thin_marches(now: Position, target: int, survivors: Counts) -> None:
    """The survivors are counted as belonging to the earliest marches."""
    for number, (source, end, units) in enumerate(now.marches):
        if end == target:
            now.marches[number] = (source, end, common(units, survivors))
            survivors = minus(survivors, common(units, survivors))


def _disband(now: Position, target: int) -> list[tuple[int, Counts]]:
    here = [(source, units) for source, end, units in now.marches if end == target and any(units)]
    now.marches = [each for each in now.marches if each[1] != target]
    return here


def fall_back(match: Match, now: Position, target: int) -> None:
    """The attackers of a target go back to where they came from."""
    for source, units in _disband(now, target):
        _enter(match, now, source, units)


def battle(match: Match, now: Position, target: int, ending: Ending, goes_on: bool) -> None:
    """The end of a round or a fight between marching pieces and the defenders of their target."""
    beaten = now.owners[target]
    with territories.refereed(match, now):
        _thin_marches(now, target, ending.attackers)
        if ending.won:
            _disband(now, target)
            _arrive(match, now, target, ending.attackers)
            if match.combat.beaten_survive and beaten != NEUTRAL and now.is_alive(beaten):
                now.phase, now.fleeing = Phase.REFUGE, (beaten, ending.defenders, target)
        else:
            _unwon(match, now, target, ending)
            if goes_on and any(ending.attackers):
                now.fought |= {target}
            else:
                fall_back(match, now, target)
    if now.shares and now.fleeing:
        take_refuge(match, now, territories.largest(now, beaten))


def take_refuge(match: Match, now: Position, refuge: int) -> None:
    """The survivors of a beaten army go to another area of their own, with the marker if it was with them."""
    assert now.fleeing
    (seat, units, lost), now.fleeing = now.fleeing, None
    territories.add(match, now, seat, refuge, units)
    if now.markers[seat] == lost:
        now.markers[seat] = refuge
    if not now.shares:
        now.phase = Phase.BATTLE
