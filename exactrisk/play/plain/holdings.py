"""What follows from what a seat holds: its powers, the terms on which it plays, its points, and whether it has won."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from exactrisk.play.match import Holding, Match, Mission, Power, Terms, Ways
from exactrisk.play.moves import NEUTRAL, NOWHERE
from exactrisk.play.position import Position


def members(match: Match, team: int) -> list[int]:
    """The seats of a team."""
    return [seat for seat, its in enumerate(match.team) if its == team]


def meets(now: Position, holding: Holding, seats: Collection[int]) -> bool:
    """Whether some seats pass a holding test between them."""

    def count(places: Iterable[int]) -> int:
        held = (t for t in places if t != NOWHERE and any(now.holds(seat, t) for seat in seats))
        return sum(sum(now.garrison(t)) >= holding.units for t in held)

    whole = sum(count(part) == len(part) for part in holding.parts)
    return (
        count(now.capitals if holding.capitals else holding.members) >= holding.needed
        and whole >= holding.continents
    )


def qualifies(now: Position, seat: int, power: Power, others: int) -> bool:
    """Whether a seat with the powers `others` meets every condition of one more, apart from its cost."""
    is_open = seat in power.seats and not power.needs & ~others
    return is_open and (not power.holding or meets(now, power.holding, [seat]))


def powers_of(match: Match, now: Position, seat: int) -> int:
    """The powers whose conditions a seat meets."""
    had = 0
    for number, power in enumerate(match.powers):
        if (not power.cost or now.bought[seat] >> number & 1) and qualifies(now, seat, power, had):
            had |= 1 << number
    return had


def review(match: Match, now: Position) -> None:
    """Judge who has which power."""
    if match.powers:
        now.powers = [powers_of(match, now, seat) for seat in range(len(match.seats))]


def own_powers(match: Match, now: Position) -> list[Power]:
    """Those of the seat whose turn it is."""
    return [power for number, power in enumerate(match.powers) if now.powers[now.seat] >> number & 1]


def named(match: Match, now: Position, seat: int) -> tuple[str, ...]:
    """The names of a seat's powers, after those of the levels that it holds."""
    levels = (each.name for each in match.rules.strategy.levels if each.name in match.numbers)
    own = (power.name for number, power in enumerate(match.powers) if now.powers[seat] >> number & 1)
    return tuple(dict.fromkeys([*(name for name in levels if now.holds(seat, match.numbers[name])), *own]))


def terms(match: Match, now: Position, seat: int | None = None) -> Terms:
    """The rules for a seat, which by default is the one whose turn it is. Neutrals have no powers."""
    seat = now.seat if seat is None else seat
    return match.terms_for(now.powers[seat] if seat >= 0 else 0, now.round)


def ways(match: Match, now: Position) -> Ways:
    """Those of the seat to move."""
    return match.ways_for(now.powers[now.to_move])


def may_take(match: Match, now: Position, territory: int) -> bool:
    """Whether the seat whose turn it is may try to take a territory."""
    owner, attacks = now.owners[territory], terms(match, now).turn.attacks if now.round else "all"
    is_foe = (
        not match.are_allies(now.seat, owner)
        if attacks == "all"
        else attacks == "neutrals" and owner == NEUTRAL
    )
    return is_foe and territory not in match.barred[now.seat]


def is_met(match: Match, now: Position, mission: Mission, side: Collection[int]) -> bool:
    """Whether the seats of a side have met a mission."""
    prey = mission.prey
    if prey != NOWHERE and prey not in side:
        if now.is_alive(prey):
            return False
        if now.killers[prey] in side or match.turn.kills_by_others == "count":
            return True
    return bool(mission.holding and meets(now, mission.holding, side))


def has_won(match: Match, now: Position) -> bool:
    """Whether the seat whose turn it is has met a goal or its mission. A mission that pays is paid here."""
    seat, side = now.seat, members(match, match.team[now.seat])
    if now.missions[seat] != NOWHERE and is_met(
        match, now, mission := match.missions[now.missions[seat]], side
    ):
        if not mission.pays:
            return True
        now.missions[seat], now.scores[seat] = NOWHERE, now.scores[seat] + mission.pays
    return any(not goal.seats.isdisjoint(side) and meets(now, goal.holding, side) for goal in match.goals)


def score(match: Match, now: Position) -> None:
    """Give each seat its points for a round."""
    for seat in range(len(match.seats)) if match.points else ():
        now.scores[seat] += sum(match.points[territory] for territory in now.held(seat))
