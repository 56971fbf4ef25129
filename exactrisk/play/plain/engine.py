"""A game move by move: its first position, what chance may make of a move, and the position that follows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random

from exactrisk.base.chance import Number, ratio
from exactrisk.combat.sampling import sample
from exactrisk.play import battles, rolling
from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, NOWHERE, Action, Ending, Move, Outcome, Phase, common, minus
from exactrisk.play.plain import fighting, flow, holdings, income, territories
from exactrisk.play.position import Position


def empty(match: Match) -> Position:
    """A position with nothing on the board."""
    seats, places = len(match.seats), len(match.names)
    return Position(
        owners=[NEUTRAL] * places,
        units=[match.nobody] * places,
        spare=[0] * seats,
        hands=[()] * seats,
        markers=[NOWHERE] * seats,
        rolls=[0] * seats,
        capitals=[NOWHERE] * seats,
        powers=[0] * seats,
        bought=[0] * seats,
        saved=[0] * seats,
        scores=[0] * seats,
        missions=[NOWHERE] * seats,
        killers=[NOWHERE] * seats,
        spent=[(0, 0)] * seats,
        in_hand=match.nobody,
    )


def holding(match: Match, owners: Iterable[int], units: Iterable[int]) -> Position:
    """A position with these owners, and so many units, which are plain unless the board says. No turn has begun."""
    now = empty(match)
    now.owners, now.units = list(owners), list(map(match.plain, units))
    for territory, (_, *specials) in enumerate(match.opening.specials):
        now.units[territory] = (now.units[territory][0] - sum(specials), *specials)
    return now


def start(match: Match, deals: Deals, row: int = 0) -> Position:
    """The position after one of the deals, at the first decision."""
    now = holding(match, deals.owners[row].tolist(), deals.units[row].tolist())
    now.spare, now.missions = deals.spare[row].tolist(), deals.missions[row].tolist()
    holdings.review(match, now)
    flow.settle(match, now)
    return now


def is_fought(match: Match, now: Position, move: Move) -> bool:
    """Whether a move is an attack that meets a defence."""
    return move.action in (Action.ROLL, Action.FIGHT) and fighting.is_defended(match, now, move.target)


def _equally_likely(match: Match, now: Position, move: Move) -> list[Outcome]:
    if move.action == Action.RECRUIT:
        return list(match.recruits)
    return list(income.deck(match, now)) if move.action == Action.DRAW else [None]


def results(match: Match, now: Position, move: Move, exact: bool = True) -> Mapping[Outcome, Number]:
    """Each result that a legal move can have, with its chance."""
    if not is_fought(match, now, move):
        options = _equally_likely(match, now, move)
        return {option: ratio(options.count(option), len(options)) for option in options}
    sides = fighting.sides(match, now, move)
    if match.uses_up_cards:
        return dict(battles.with_cards(match, *sides[1:], fighting.spent(now, move.target)).items())
    if move.action == Action.ROLL:
        return dict(battles.one_round(match, *sides, move.units).items())
    return dict(battles.endings(match, *sides, exact, move.stop_at).items())


def sampled(match: Match, now: Position, move: Move, random: Random) -> Outcome:
    """One result of a legal move, drawn with its true chance."""
    if not is_fought(match, now, move):
        return random.choice(_equally_likely(match, now, move))
    sides = fighting.sides(match, now, move)
    if match.uses_up_cards:
        return sample(results(match, now, move), random)
    if move.action == Action.ROLL:
        return sample(battles.one_round(match, *sides, move.units), random)
    return rolling.fought(match, *sides, move.stop_at, random)


def apply(match: Match, now: Position, move: Move, result: Outcome = None) -> None:
    """Make a legal move, which has had this result, and go on to the next decision."""
    seat, leaves = now.seat, move.action in (Action.END, Action.DRAW)
    match move.action:
        case Action.BUY:
            income.buy(match, now, move.kind)
        case Action.PICK if now.phase == Phase.REFUGE:
            fighting.take_refuge(match, now, move.target)
        case Action.PICK | Action.PLACE if not now.round:
            _set_up(match, now, move)
        case Action.CASH:
            income.cash(match, now, move)
        case Action.PLACE:
            now.points -= income.price(match, now, move.units)
            now.in_hand = minus(now.in_hand, common(now.in_hand, move.units))
            territories.add(match, now, seat, move.target, move.units)
        case Action.ROLL | Action.FIGHT:
            assert result is None or isinstance(result, Ending)
            _fight(match, now, move, result)
        case Action.OCCUPY:
            fighting.occupy(match, now, move.units)
        case Action.MARCH:
            if match.turn.movement == "marker":
                now.rolls[seat], now.phase = 0, Phase.BATTLE
            fighting.march(match, now, move)
        case Action.RETREAT:
            with territories.refereed(match, now):
                fighting.fall_back(match, now, move.target, by_choice=True)
        case Action.RECRUIT:
            assert isinstance(result, int)
            territories.add(match, now, seat, now.markers[seat], match.plain(result))
            now.rolls[seat], now.phase = now.rolls[seat] + 1, Phase.FORTIFY
        case Action.FORTIFY:
            territories.remove(match, now, seat, move.source, move.units)
            territories.add(match, now, seat, move.target, move.units)
            if (turn := holdings.terms(match, now).turn).fortify == "unlimited":
                now.regrouped += 1
            else:
                now.fortified += 1
                leaves = now.fortified >= turn.fortify_moves
        case Action.DRAW:
            assert isinstance(result, int)
            now.discards = frozenset() if result in now.discards else now.discards
            now.hands[seat] = tuple(sorted((*now.hands[seat], result)))
    # Powers stand while a battle is undecided, so that a fight is the same as a run of rolls.
    is_stalled = move.action in (Action.ROLL, Action.FIGHT) and now.phase == Phase.ATTACK
    if not (
        now.marches
        or now.pending
        or (is_stalled and now.owners[move.source] == seat and any(now.units[move.target]))
    ):
        holdings.review(match, now)
    territories.judge(match, now)
    if leaves and not now.shares:
        flow.leave_phase(match, now)
    flow.settle(match, now)


def _set_up(match: Match, now: Position, move: Move) -> None:
    if now.phase == Phase.DRAFT:
        now.owners[move.target] = now.seat
    elif now.phase == Phase.SPREAD:
        territories.add(match, now, now.seat, move.target, move.units)
        now.spare[now.seat] -= 1
    else:
        now.capitals[now.seat] = move.target
    now.seat = (now.seat + 1) % len(match.seats)


def _fight(match: Match, now: Position, move: Move, ending: Ending | None) -> None:
    if now.phase == Phase.BATTLE:
        assert ending
        fighting.battle(match, now, move.target, ending, goes_on=move.action == Action.ROLL)
    else:
        fighting.attack(match, now, move, ending)


def after(match: Match, now: Position, move: Move, exact: bool = True) -> list[tuple[Position, Number]]:
    """Each position that a legal move can lead to, with its chance. `now` is left as it is."""
    found = []
    for result, chance in results(match, now, move, exact).items():
        later = now.copy()
        apply(match, later, move, result)
        found.append((later, chance))
    return found
