"""The search for the extra units that even out the sides.

A side's share of the wins grows about geometrically with its extra units. So one probe measures the rate, and
Newton's method on the logarithms of the shares does the rest. All tries use the same deals and dice. It goes by
the median of the fields, so that one odd way to play does not set the fix for all the others.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.display import in_words
from exactrisk.boards.parts import Territory
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.games import Games, side_names, side_seats
from exactrisk.fairness.whole_games.trial import SEARCHING
from exactrisk.play.match import Match
from exactrisk.play.moves import FREE, NEUTRAL
from exactrisk.play.plain import income
from exactrisk.play.plain.engine import holding
from exactrisk.play.seats import spread

Extras = tuple[int, ...]  # for each side

_MAX_STEPS = 3
_CLEAR_EFFECT = 0.35  # in the logarithm of the odds: enough to stand out from the noise
_EVEN = 2  # times the noise
_SMALL, _LEAST_INCOME = 1.5, 3  # a small fix gives a seat at most so many turns of its income


class Lever(NamedTuple):
    """A way to give the sides extra units: the design with some, that change in words, and the most for one side."""

    applied: Callable[[Extras], Design]
    words: Callable[[Extras], str]
    most: int
    at_rest: bool = True  # whether no extras leave the design as it is


def small(match: Match) -> int:
    """The most extra units that are small beside a seat's first income, in the combat system's smallest pieces."""
    start, seats = match.opening, range(len(match.seats))
    if match.recruits:
        earned = match.max_rolls * sum(match.recruits) / len(match.recruits)
    elif FREE in start.owners:
        earned = match.base_income[
            (len(match.names) - start.owners.count(NEUTRAL) - start.neutrals) // len(seats)
        ]
    else:
        now = holding(match, start.owners, start.units)
        earned = sum(income.earned(match, replace(now, seat=seat, round=1)) for seat in seats) / len(seats)
    return math.ceil(_SMALL * max(earned / match.combat.token, _LEAST_INCOME))


def _by_seat(match: Match, extras: Extras) -> list[int]:
    """Allies share their team's units."""
    shared = {
        seat: len(range(place, extra, len(seats)))
        for seats, extra in zip(side_seats(match), extras, strict=True)
        for place, seat in enumerate(seats)
    }
    return [shared[seat] for seat in range(len(match.seats))]


def in_the_first_turn(design: Design, match: Match, alone: bool) -> Lever:
    """A `seat_bonus`. Unless this number of players is `alone`, and the rules know no other, it gets its own table."""

    def bonus(extras: Extras) -> list[int]:
        return [count * match.combat.token for count in _by_seat(match, extras)]

    def applied(extras: Extras) -> Design:
        if alone and not any(when.players for when in design.rules.strategy.schedule):
            return design._replace(rules=design.rules.adjusted(seat_bonus=bonus(extras)))
        table = {"players": len(match.seats), "seat_bonus": bonus(extras)}
        return design._replace(rules=design.rules._with_when(table))

    def words(extras: Extras) -> str:
        instead = f", in place of {in_words(match.seat_bonus)}," if any(match.seat_bonus) else ""
        whose = "the seats" if alone else f"the seats of {len(match.seats)} players"
        return f"giving {whose} {in_words(bonus(extras))} extra units in their first turn{instead}"

    return Lever(applied, words, small(match) * min(map(len, side_seats(match))), not any(match.seat_bonus))


def armies(match: Match) -> list[int]:
    """The units with which each side starts, on a board that fixes the starts."""
    start = match.opening
    own = [
        sum(n for n, its in zip(start.units, start.owners, strict=True) if its == s)
        for s in range(len(match.seats))
    ]
    return [sum(max(own[seat], start.allowances[seat]) for seat in seats) for seats in side_seats(match)]


def on_the_map(design: Design, match: Match) -> Lever | None:
    """More units on the starts, if the board says how many they have. They may also make up for a smaller army."""
    start, board = match.opening, design.board
    if (
        start.setup != "board"
        or match.combat.starting_army is not None
        or "starting_units" in match.turn._chosen
    ):
        return None

    def grown(place: Territory, count: int) -> Territory:
        more = count - (place.units or 0)
        return replace(place, units=count, army=f"{place.army} + {more}" if place.army and more > 0 else None)

    def applied(extras: Extras) -> Design:
        """Units that the seats were to place are spread evenly."""
        units = {}
        for seat, more in enumerate(_by_seat(match, extras)):
            own = {match.names[t]: t for t, owner in enumerate(start.owners) if owner == seat}
            spare = max(start.allowances[seat] - sum(start.units[t] for t in own.values()), 0)
            for name, added in spread(sorted(own), spare + more).items():
                units[name] = min(start.units[own[name]] + added, match.caps[own[name]])
        stated = {name: place.units for name, place in board.territories.items() if match.turn.free_placement}
        stated |= {match.names[t]: n for t, n in enumerate(start.units) if not any(start.allowances)}
        changed = (name for name, n in units.items() if n != stated.get(name) and name in board.territories)
        return design._replace(
            board=board.edited(add=[grown(board.territories[n], units[n]) for n in changed])
        )

    def words(extras: Extras) -> str:
        each = (f"{name} with {n}" for name, n in zip(side_names(match), extras, strict=True) if n)
        return f"starting {in_words(each)} more units"

    return Lever(applied, words, max(armies(match)) - min(armies(match)) + small(match))


def _logs(fields: Fields) -> NDArray[np.float64]:
    """Half a win is added, so that a side that never wins still has a logarithm."""
    logs = np.log(
        [
            games.rows.shares.sum(axis=0).round(6) + 0.5
            for games in (fields.finishing or fields.played).values()
        ]
    )
    middle = np.median(logs - logs.mean(axis=1, keepdims=True), axis=0)
    return np.asarray(middle - middle.mean())


def _off(fields: Fields) -> float:
    """The unevenness of the sides' median edges."""
    edges = [games.edges for games in fields.finishing.values()]
    return float(np.square(np.median(edges, axis=0)).sum()) if edges else np.inf


def unevenness(games: Games) -> float:
    """The sum of the squares of the edges."""
    return float(np.square(games.edges).sum()) if games.wins else np.inf


def evening(fields: Fields, lever: Lever) -> Extras:
    """The fewest extras that bring the fields about as close to even as any that were tried."""
    sides, share = len(fields.pooled.wins), 1 if len(fields.played) == 1 else 0.5

    def play(extras: Extras) -> Fields:
        return fields.under(lever.applied(extras), SEARCHING, share)

    def noise(extras: Extras) -> float:
        """The unevenness that chance alone gives to a try."""
        return (1 - 1 / sides) / tried[extras].pooled.count

    start = fields if lever.at_rest else play((0,) * sides)
    weakest = int(_logs(start).argmin())
    probe = tuple(lever.most * (side == weakest) for side in range(sides))
    tried = {(0,) * sides: start, probe: play(probe)}
    rate = float(_logs(tried[probe])[weakest] - _logs(start)[weakest]) * sides / (sides - 1) / lever.most
    extras = min(tried, key=lambda each: _off(tried[each]))
    for _ in range(_MAX_STEPS if rate > 0 else 0):
        wanted = np.array(extras) - _logs(tried[extras]) / rate
        step = tuple(map(int, np.rint(wanted - wanted.min()).clip(0, lever.most)))
        if step in tried:
            break
        tried[step] = play(step)
        if _off(tried[step]) <= _EVEN * noise(step):
            return step  # it rests on all the games so far, and more tries would only follow their own noise
        # The newest two tries say how steep the curve is here, if they are far enough apart.
        moved, changed = np.array(step) - extras, _logs(tried[step]) - _logs(tried[extras])
        moved = moved - moved.mean()
        if (along := float(moved @ changed)) > _CLEAR_EFFECT * np.linalg.norm(moved):
            rate = along / float(moved @ moved)
        extras = step
    # Among the tries that the noise cannot tell from the best, the smallest wins.
    scores = {each: _off(tried[each]) - noise(each) for each in tried}
    return min((each for each in tried if scores[each] <= min(scores.values()) + noise(each)), key=sum)
