"""The two simple bots: `greedy`, which is the fixed yardstick, and `random`, which is the floor."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from exactrisk.play.match import Match
from exactrisk.play.moves import END, Action, Move, Phase, minus, taken
from exactrisk.play.plain import flow, holdings, income, legal, territories
from exactrisk.play.position import Position


def greedy(match: Match, now: Position) -> Move:
    """Pile everything on one border, and attack while ahead. docs/whole-games.md defines each move."""
    match now.phase:
        case Phase.CAPITAL | Phase.REFUGE:
            return Move(Action.PICK, target=territories.largest(now, now.to_move))
        case Phase.SPREAD:
            return min(legal.choices(match, now), key=lambda each: sum(now.units[each.move.target])).move
        case Phase.CASH:
            return Move(Action.CASH, cards=income.sets(match, now)[0])
        case Phase.PLACE:
            return _place(match, now) if flow.can_place(match, now) else END
        case Phase.ATTACK:
            return _best(_attacks(match, now))
        case Phase.OCCUPY:
            return _occupy(match, now)
        case Phase.MARCH:
            return _best(_steps(match, now)) if match.turn.movement == "step" else _marker(match, now)
        case Phase.FORTIFY:
            return END
    return next(legal.choices(match, now)).move


def _targets(match: Match, now: Position, source: int) -> list[int]:
    arcs = holdings.ways(match, now).arcs[source]
    return [t for t, arc in arcs.items() if arc.occupies and holdings.may_take(match, now, t)]


def _place(match: Match, now: Position) -> Move:
    kind, count = next((kind, n) for kind, n in enumerate(income.placeable(match, now)) if n)
    homes = (t for t in now.held(now.seat) if any(match.admitted(match.plain(1, kind), t, placing=True)))
    own = [t for t in homes if territories.room(match, now, t) > 0]
    front = [t for t in own if _targets(match, now, t)]
    target = max(front or own, key=lambda t: sum(now.stack(now.seat, t)))
    return Move(
        Action.PLACE, target=target, units=match.plain(min(count, territories.room(match, now, target)), kind)
    )


def _best(leads: Iterator[tuple[int, Move]]) -> Move:
    lead, move = max(leads, key=lambda option: option[0], default=(0, END))
    return move if lead > 0 else END


def _attacks(match: Match, now: Position) -> Iterator[tuple[int, Move]]:
    for source in now.held(now.seat):
        for target in _targets(match, now, source) if sum(now.units[source]) - match.stay_behind >= 2 else ():
            if (spare := legal.attackers(match, now, source, target)) >= 2:
                yield spare - sum(now.units[target]), Move(Action.FIGHT, source, target)


def _occupy(match: Match, now: Position) -> Move:
    move, least, most = next(legal.choices(match, now))
    if not match.turn.keep_empty:  # or it would lose the source, and go back to take it again for ever
        most = max(least, min(most, sum(now.units[move.source]) - 1))
    return move._replace(units=match.strongest(move.units, most))


def _steps(match: Match, now: Position) -> Iterator[tuple[int, Move]]:
    attacked = {target for _, target, _ in now.marches}
    for source in now.held(now.seat):
        stack = now.stack(now.seat, source)
        fresh = minus(stack, now.moved.get(source, match.nobody))
        for target in _targets(match, now, source):
            if target not in attacked:
                able = match.admitted(fresh, target)
                spare = min(sum(able), sum(stack) - max(1, match.stay_behind))
                units = match.strongest(able, min(spare, match.caps[target]))
                yield spare - sum(now.garrison(target)), Move(Action.MARCH, source, target, units)


def _marker(match: Match, now: Position) -> Move:
    options = list(legal.choices(match, now))
    if options[0].move.action != Action.MARCH:
        return options[0].move
    wanted = [t for t in range(len(match.names)) if holdings.may_take(match, now, t)]
    ring = {t for t in wanted if t in match.areas[now.seat]} or set(wanted)
    near, ends = set(ring), {option.move.target for option in options}
    every = holdings.ways(match, now).arcs
    while ring and not ring & ends:
        ring = {t for t, arcs in enumerate(every) if any(arcs[end].occupies for end in ring & arcs.keys())}
        ring -= near
        near |= ring
    move, _, most = next(option for option in options if option.move.target == min(ring & ends or ends))
    return move._replace(units=match.strongest(move.units, most))


def at_random(match: Match, now: Position, random: Random) -> Move:
    """Any move that is open, with any number of units. It fights each battle to its end."""
    options = [c for c in legal.choices(match, now) if c.move.action != Action.ROLL]
    move, least, most = random.choice(options)
    if not move.units:
        return move
    kinds = tuple(random.sample(range(len(match.kinds)), len(match.kinds)))
    if now.phase == Phase.PLACE:  # of one kind, so that it can be paid for
        kind = next(kind for kind in kinds if move.units[kind])
        kinds, most = (kind,), min(most, move.units[kind])
    return move._replace(units=taken(move.units, random.randint(least, most), kinds))
