"""Which moves are legal, and why a move is not."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from exactrisk.play.match import Match
from exactrisk.play.moves import END, FREE, NOWHERE, Action, Counts, Move, Phase, common, minus
from exactrisk.play.plain import fighting, flow, holdings, income, territories
from exactrisk.play.position import Position


class OpenMove(NamedTuple):
    """A move that is open. Where it takes units, any `least` to `most` of those in `move.units` will do."""

    move: Move
    least: int = 0
    most: int = 0


def choices(match: Match, now: Position, source: int | None = None) -> Iterator[OpenMove]:
    """All that the seat to move may do. `source` leaves out the moves that start from other territories."""
    seat = now.to_move
    held = now.held(seat)
    sources = [each for each in held if source in (None, each)]
    match now.phase:
        case Phase.DRAFT:
            free = [t for t, owner in enumerate(now.owners) if owner == FREE]
            allowed = [t for t in free if t not in match.barred[seat]] or free
            yield from (OpenMove(Move(Action.PICK, target=t)) for t in allowed)
        case Phase.CAPITAL | Phase.REFUGE:
            yield from (OpenMove(Move(Action.PICK, target=t)) for t in held)
        case Phase.SPREAD | Phase.PLACE:
            yield from _placings(match, now, held)
        case Phase.CASH:
            yield from map(OpenMove, _cashings(match, now))
        case Phase.ATTACK:
            yield from _attacks(match, now, sources)
        case Phase.OCCUPY:
            assert now.pending
            start, end, least = now.pending
            most = sum(fighting.most_to_move_in(match, now, start, end))
            yield OpenMove(
                Move(Action.OCCUPY, start, end, match.admitted(now.units[start], end)), least, most
            )
        case Phase.MARCH:
            yield from _steps(match, now, sources) if match.turn.movement == "step" else _marker(match, now)
        case Phase.BATTLE:
            yield from _battles(match, now)
        case Phase.FORTIFY:
            yield from _fortifyings(match, now, sources)
        case Phase.DRAW:
            yield OpenMove(Move(Action.DRAW))


def _placings(match: Match, now: Position, held: list[int]) -> Iterator[OpenMove]:
    hand = income.placeable(match, now) if now.round else income.next_starter(match, now, now.seat)
    for target in held:
        units = match.admitted(hand, target, placing=now.round > 0)
        if (most := min(sum(units), territories.room(match, now, target))) > 0:
            yield OpenMove(Move(Action.PLACE, target=target, units=units), 1, most)
    if now.round:
        yield from (OpenMove(Move(Action.BUY, kind=power)) for power in income.buyable(match, now))
        if holdings.terms(match, now).turn.saving or (match.powers and not flow.can_place(match, now)):
            yield OpenMove(END)


def _cashings(match: Match, now: Position) -> Iterator[Move]:
    for three in income.sets(match, now):
        targets = [NOWHERE, *income.shown_and_held(match, now, three)]
        for kind, target in product(income.payouts(match, now, three), targets):
            yield Move(Action.CASH, target=target, cards=three, kind=kind)
    if not income.must_cash(match, now):
        yield END


def by_rounds(match: Match, now: Position) -> bool:
    """Whether the seat may fight a round at a time."""
    return match.by_rounds and holdings.terms(match, now).turn.retreats != "none"


def _fights(match: Match, now: Position, move: Move) -> Iterator[OpenMove]:
    yield OpenMove(move)
    if may_stop := by_rounds(match, now):
        yield OpenMove(move._replace(action=Action.ROLL))
    if may_stop and match.rules.fewer_dice and fighting.is_defended(match, now, move.target):
        crossing, attackers, _ = fighting.sides(match, now, move)
        dice = min(match.crossings[crossing].attacker._most_dice, sum(attackers))
        yield OpenMove(move._replace(action=Action.ROLL, units=attackers), 1, dice)


def attackers(match: Match, now: Position, source: int, target: int) -> int:
    """How many units could leave one of the seat's territories to take another."""
    if source in now.taken and not holdings.terms(match, now).turn.advance:
        return 0
    if match.enters:
        return sum(fighting.free_to_leave(match, now.units[source], target))
    return sum(now.units[source]) - match.stay_behind


def _attacks(match: Match, now: Position, sources: list[int]) -> Iterator[OpenMove]:
    arcs = holdings.ways(match, now).arcs
    for source in sources:
        for target, arc in arcs[source].items() if sum(now.units[source]) > match.stay_behind else ():
            can_harm = (arc.occupies or sum(now.units[target]) > 1) and holdings.may_take(match, now, target)
            if can_harm and attackers(match, now, source, target) > 0:
                yield from _fights(match, now, Move(Action.FIGHT, source, target))
    yield OpenMove(END)


def _marches(match: Match, now: Position, source: int) -> Iterator[OpenMove]:
    stack = now.stack(now.seat, source)
    fresh = minus(stack, common(stack, now.moved.get(source, match.nobody)))
    for target, arc in holdings.ways(match, now).arcs[source].items():
        is_ours = match.are_allies(now.seat, now.owners[target]) and target not in match.barred[now.seat]
        if arc.occupies and (is_ours or holdings.may_take(match, now, target)):
            if fighting.is_defended(match, now, target):
                room = match.caps[target] - sum(sum(units) for _, end, units in now.marches if end == target)
            else:
                room = territories.room(match, now, target)
            able = match.admitted(fresh, target)
            most = min(max(min(sum(able), sum(stack) - match.stay_behind), 0), room)
            yield OpenMove(Move(Action.MARCH, source, target, able), min(1, most), most)


def _steps(match: Match, now: Position, sources: list[int]) -> Iterator[OpenMove]:
    yield from (choice for source in sources for choice in _marches(match, now, source) if choice.most)
    yield OpenMove(END)


def _marker(match: Match, now: Position) -> Iterator[OpenMove]:
    found = [OpenMove(Move(Action.RECRUIT))] if now.rolls[now.seat] < match.max_rolls else []
    for choice in _marches(match, now, now.markers[now.seat]):
        target, owner = choice.move.target, now.owners[choice.move.target]
        able = choice.most or not match.combat.has_rounds or not fighting.is_defended(match, now, target)
        if able and (owner == now.seat or not match.are_allies(now.seat, owner)):
            found.append(choice)
    yield from found or [OpenMove(END)]


def _may_break_off(match: Match, now: Position, target: int) -> bool:
    """Whether all the attackers of a target may leave the battle. Those that made a jump cannot."""
    arcs = holdings.ways(match, now).arcs
    return by_rounds(match, now) and all(arcs[s][end].retreats for s, end, _ in now.marches if end == target)


def _may_retreat(match: Match, now: Position, target: int) -> bool:
    if holdings.terms(match, now).turn.retreats != "walkers":
        return _may_break_off(match, now, target)
    arcs = holdings.ways(match, now).arcs
    return match.by_rounds and any(
        arcs[s][t].retreats and any(units) for s, t, units in now.marches if t == target
    )


def _battles(match: Match, now: Position) -> Iterator[OpenMove]:
    for target in dict.fromkeys(end for _, end, _ in now.marches):
        yield from _fights(match, now, Move(Action.FIGHT, target=target))
        if target in now.fought and _may_retreat(match, now, target):
            yield OpenMove(Move(Action.RETREAT, target=target))


def fortifiable(match: Match, now: Position, source: int) -> list[int]:
    """Where one fortifying move from a territory can go."""
    reached, roads = [source], holdings.ways(match, now).fortify_to
    for here in reached:  # the list grows as it is read
        reached += [t for t in roads[here] if now.holds(now.seat, t) and t not in reached]
        if holdings.terms(match, now).turn.fortify == "adjacent":
            break
    return sorted(reached[1:])


def _fortifyings(match: Match, now: Position, sources: list[int]) -> Iterator[OpenMove]:
    fortifiers = holdings.terms(match, now).fortifiers
    for source in sources:
        stack = now.stack(now.seat, source)
        units = tuple(count if may else 0 for count, may in zip(stack, fortifiers, strict=True))
        if (spare := min(sum(units), sum(stack) - match.stay_behind)) > 0:
            for target in fortifiable(match, now, source):
                able = match.admitted(units, target)
                if (most := min(spare, sum(able), territories.room(match, now, target))) > 0:
                    yield OpenMove(Move(Action.FORTIFY, source, target, able), 1, most)
    yield OpenMove(END)


def _allows(match: Match, now: Position, choice: OpenMove, units: Counts) -> bool:
    if not choice.move.units or len(units) != len(choice.move.units):
        return units == choice.move.units
    within = all(0 <= n <= most for n, most in zip(units, choice.move.units, strict=True))
    paid = now.phase != Phase.PLACE or income.price(match, now, units) <= now.points
    return within and paid and choice.least <= sum(units) <= choice.most


def legal_moves(match: Match, now: Position) -> Iterator[Move]:
    """Every legal move, apart from fights with a stop, which are only runs of rolls."""
    for choice in choices(match, now):
        for units in product(*(range(min(n, choice.most) + 1) for n in choice.move.units)):
            if _allows(match, now, choice, units):
                yield choice.move._replace(units=units)


def is_legal(match: Match, now: Position, move: Move) -> bool:
    """Whether the seat to move may make this move."""
    bare = move._replace(units=(), cards=tuple(sorted(move.cards)), stop_at=0)
    if not any(
        choice.move._replace(units=()) == bare and _allows(match, now, choice, move.units)
        for choice in choices(match, now, move.source)
        if choice.move.target == move.target
    ):
        return False
    if not move.stop_at:
        return True
    stoppable = move.action == Action.FIGHT and _may_break_off(match, now, move.target)
    return stoppable and 0 < move.stop_at < sum(fighting.sides(match, now, move)[1])
