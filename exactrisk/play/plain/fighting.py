"""Who fights in an attack or at the end of a march, and what becomes of the survivors."""

from __future__ import annotations

from collections.abc import Collection

from exactrisk.play import battles
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, NOWHERE, Counts, Ending, Move, Phase, common, minus, plus
from exactrisk.play.plain import holdings, income, territories
from exactrisk.play.position import Position


def fighters(match: Match, stack: Counts, target: int = NOWHERE) -> Counts:
    """Those of a stack that roll in an attack: its most valuable, of the kinds that may enter the target.

    Units that stay only because hits cannot kill them roll too.
    """
    able = stack if target == NOWHERE else match.admitted(stack, target)
    return match.strongest(able, sum(stack) - match.rules.stay_behind)


def free_to_leave(match: Match, stack: Counts, target: int = NOWHERE) -> Counts:
    """The same, without any that must stay behind."""
    able = fighters(match, stack, target)
    return match.strongest(able, sum(able) - match.stay_behind + match.rules.stay_behind)


def is_defended(match: Match, now: Position, target: int) -> bool:
    """Whether the seat must win a battle to enter. In a showdown even a rival's empty area may fight."""
    owner = now.owners[target]
    if match.are_allies(now.seat, owner):
        return False
    return any(now.garrison(target)) or (match.empty_defends and owner != NEUTRAL)


def crossing(match: Match, now: Position, seat: int, source: int, target: int) -> int:
    """The rules of a seat's attack, with those that the powers of both sides bring."""
    ground = match.ways_for(now.powers[seat] if seat >= 0 else 0).arcs[source][target].crossing
    if not match.powers:
        return ground
    attack, defence = (holdings.terms(match, now, each) for each in (seat, now.owners[target]))
    return ground + attack.attack_shift + defence.defence_shift


def sides(match: Match, now: Position, move: Move) -> tuple[int, Counts, Counts]:
    """The crossing, the attackers and the defenders of a round or a fight.

    Armies that march in from several sides fight under the border of the largest.
    """
    if now.phase == Phase.ATTACK:
        source, attackers = move.source, fighters(match, now.units[move.source], move.target)
    else:
        marches = [(start, units) for start, end, units in now.marches if end == move.target]
        source = max(marches, key=lambda march: sum(march[1]))[0]
        attackers = tuple(map(sum, zip(*(units for _, units in marches), strict=True)))
    return crossing(match, now, now.seat, source, move.target), attackers, now.garrison(move.target)


def spent(now: Position, target: int) -> tuple[int, int]:
    """The showdown cards that the attacker has used up, and those of the defender. Neutrals always have all."""
    owner = now.owners[target]
    return now.spent[now.seat][0], 0 if owner == NEUTRAL else now.spent[owner][1]


def _use_up(match: Match, now: Position, target: int, cards: tuple[int, ...]) -> None:
    (attack, defence), owner = battles.used_up(match, spent(now, target), cards), now.owners[target]
    now.spent[now.seat] = attack, now.spent[now.seat][1]
    if owner != NEUTRAL:
        now.spent[owner] = now.spent[owner][0], defence


def most_to_move_in(match: Match, now: Position, source: int, target: int) -> Counts:
    """The largest and strongest group that can occupy a conquest."""
    return match.strongest(free_to_leave(match, now.units[source], target), match.caps[target])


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
    rules = match.crossings[crossing(match, now, now.seat, source, target)]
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
            territories.note_taken(match, now, target)
            usual = rules.attacker.dice
            least = 1 if ending is None else most if match.whole_army else min(ending.rolled or usual, most)
            now.conquered, now.phase, now.pending = True, Phase.OCCUPY, (source, target, least)
    if now.shares and now.pending:
        occupy(match, now, most_to_move_in(match, now, source, target))
    elif now.phase == Phase.ATTACK:
        _cash_or_attack(match, now)


def occupy(match: Match, now: Position, units: Counts) -> None:
    """Move in after a conquest."""
    assert now.pending
    (source, target, _), now.pending = now.pending, None
    now.units[target] = units
    territories.remove(match, now, now.seat, source, units)
    if not now.shares:
        _cash_or_attack(match, now)


def _cash_or_attack(match: Match, now: Position) -> None:
    is_over = len(now.hands[now.seat]) > holdings.terms(match, now).turn.hand_limit
    now.mid_turn = is_over and income.must_cash(match, now)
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


def _disband(now: Position, target: int, staying: Collection[int] = ()) -> list[tuple[int, Counts]]:
    here = [each for each in now.marches if each[1] == target and not (each[0] in staying and any(each[2]))]
    now.marches = [each for each in now.marches if each not in here]
    return [(source, units) for source, _, units in here if any(units)]


def fall_back(match: Match, now: Position, target: int, by_choice: bool = False) -> None:
    """The attackers of a target go back to where they came from. If that is `by_choice`, those that jumped stay."""
    arcs = holdings.ways(match, now).arcs
    jumps = [source for source, end, _ in now.marches if end == target and not arcs[source][end].retreats]
    for source, units in _disband(now, target, jumps if by_choice else ()):
        _enter(match, now, source, units)


def battle(match: Match, now: Position, target: int, ending: Ending, goes_on: bool) -> None:
    """The end of a round or a fight between marching pieces and the defenders of their target."""
    beaten = now.owners[target]
    if ending.cards:
        _use_up(match, now, target, ending.cards)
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
