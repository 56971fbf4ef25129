"""Seats, teams and starting places: who plays, in what order, with whom, and from where."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from numbers import Integral
from typing import Any, TypeAlias, cast

from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.boards.board import Board
from exactrisk.boards.names import Names, checked_name, fold, listed
from exactrisk.boards.terrain import overrules
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.turn import Turn

MAX_SEATS = 100
USUAL_SEATS = 4
_MARK = "marked-"
# A number of players, their names in the order of play, or None for the board's own.
Players: TypeAlias = int | Sequence[str] | None


def tables(players: Players | Sequence[int]) -> list[Players]:
    """The players of each table, from those of one table or from a list of numbers of players."""
    given: list[Any] = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else []
    if given and all(isinstance(each, Integral) for each in given):
        return list(dict.fromkeys(map(int, given)))
    return [given or cast(Players, players)]


def starts(board: Board) -> dict[str, list[str]]:
    """The territories of each owner that the board names, in the order in which they first appear."""
    held: dict[str, list[str]] = {}
    for name, territory in board.territories.items():
        if territory.owner and fold(territory.owner) != "neutral":
            held.setdefault(territory.owner, []).append(name)
    return held


def homes(board: Board) -> dict[str, str]:
    """Each owner's territory with the tag `start`."""
    tagged = (board.territories[name] for name in board.tagged("start"))
    return {start.owner: start.name for start in tagged if start.owner}


def clockwise(board: Board, places: dict[str, str]) -> list[str]:
    """The owners of these places, clockwise round their middle. Without positions they keep their order."""
    spots = {owner: at for owner, name in places.items() if (at := board.territories[name].position)}
    if not spots or len(spots) < len(places):
        return list(places)
    x, y = (sum(axis) / len(spots) for axis in zip(*spots.values(), strict=True))
    # y runs down the page, so a rising angle turns clockwise.
    return sorted(spots, key=lambda owner: math.atan2(spots[owner][1] - y, spots[owner][0] - x))


def in_order(board: Board, turn: Turn) -> list[str]:
    """The board's owners in the order that the rules give for them, and otherwise in the board's."""
    held = starts(board)
    if turn.seat_order == "clockwise":
        return clockwise(board, {owner: own[0] for owner, own in held.items()} | homes(board))
    if all(re.fullmatch(r"seat \d+", owner) for owner in held):  # as imported maps name them
        held = {owner: held[owner] for owner in sorted(held, key=lambda owner: int(owner[5:]))}
    known = Names("owner", held)
    named = [owner for name in turn.seat_order or () if (owner := known.get(name))]
    if "seat_order" in turn._chosen:
        where = board.label if held else f"{board.label}, which names no owners"
        for name in turn.seat_order or ():
            known.find(name, f"seat_order, on {where}")
        if len(set(named)) < len(named):
            raise ExactRiskError(
                f"seat_order names someone twice: {', '.join(named)}.", "Name each owner once."
            )
    return list(dict.fromkeys([*named, *held]))


def seated(board: Board, turn: Turn, players: Players, from_board: bool) -> tuple[str, ...]:
    """The names of the seats in the order of play. With `from_board`, they are owners on the board."""
    owners = in_order(board, turn)
    if players is None or not isinstance(players, Iterable) or isinstance(players, str):
        usual = len(owners) if owners[1:] or from_board else max(min(USUAL_SEATS, len(board.territories)), 2)
        count = usual if players is None else whole(players, "The number of players", 2, MAX_SEATS)
        if from_board and max(count, 2) > len(owners):
            raise ExactRiskError(
                f"{board.label} gives starting territories to {len(owners)} "
                f"{'player' if len(owners) == 1 else 'players'}, and this game needs {max(count, 2)}.",
                'Give more of its territories an owner, or deal them out with the setting setup="deal".',
                settled_by=("players", "setup"),
            )
        return tuple(owners[:count] if from_board else (f"seat {n + 1}" for n in range(count)))
    known = Names("owner", owners)
    names = [
        known.find(name, board.label) if from_board else checked_name(name, "A player") for name in players
    ]
    whole(len(names), "The number of players", 2, MAX_SEATS)
    if len(set(map(fold, names))) < len(names):
        raise ExactRiskError(f"players names someone twice: {shown(names)}.", "Name each player once.")
    return tuple(names)


def teams(turn: Turn, seats: int) -> tuple[int, ...]:
    """The team of each seat, numbered from 0. A seat that no team lists plays alone."""
    if isinstance(turn.teams, str):
        return tuple(seat % 2 for seat in range(seats))
    first = {seat - 1: min(team) - 1 for team in turn.teams or () for seat in team}
    if first and max(first) >= seats:
        raise ExactRiskError(
            f"teams names seat {max(first) + 1}, and the game has {seats} players.",
            "Change one of the two.",
            settled_by=("teams",),
        )
    leaders = [first.get(seat, seat) for seat in range(seats)]
    if len(set(leaders)) < 2:
        raise ExactRiskError("teams puts every seat in one team, so nobody has a rival.", "Make two or more.")
    return tuple(sorted(set(leaders)).index(leader) for leader in leaders)


def marked_areas(board: Board, seat: str) -> tuple[str, ...]:
    """The territories that a seat must hold to win, where marked areas decide the game."""
    wanted = fold(_MARK + seat)
    return tuple(name for name, place in board.territories.items() if wanted in map(fold, place.tags))


def check_areas(board: Board, turn: Turn, seats: Sequence[str]) -> None:
    """Refuse victory by areas where a seat's are tagged with a wrong name, or no seat has any."""
    lacking = [seat for seat in seats if not marked_areas(board, seat)]
    if "victory" in turn._chosen and len(lacking) == len(seats):
        raise ExactRiskError(
            f'victory="areas" needs areas to hold, and {board.label} marks none for {listed(seats)}.',
            f'Give some territories the tag "{_MARK}{seats[0]}", and so on, or choose another victory.',
        )
    owners = starts(board)
    if owners.keys() & set(lacking):
        known = Names("tag", [_MARK + owner for owner in (*owners, *seats)])
        for name, place in board.territories.items():
            for tag in (tag for tag in place.tags if tag.casefold().startswith(_MARK)):
                known.find(tag, f"{board.label}, {name}")


def spread(places: Sequence[str], count: int) -> dict[str, int]:
    """`count` units shared out evenly. The first places get those that are left over."""
    return {place: len(range(i, count, len(places))) for i, place in enumerate(places)}


def too_few(total: int, territories: int) -> ExactRiskError:
    """The refusal of a `starting_units` that cannot hold a seat's territories."""
    return ExactRiskError(
        f"starting_units={total} cannot hold a seat's {territories} territories.", "Raise it."
    )


def scaled(units: Sequence[int], total: int) -> list[int]:
    """`total` units in the proportions of `units`. No garrison is emptied."""
    least = [min(count, 1) for count in units]
    if sum(least) > total:
        raise too_few(total, sum(least))
    weights = [max(count - 1, 0) for count in units]
    weights = weights if any(weights) else least if any(least) else [1] * len(units)
    ends = [(total - sum(least)) * reached // sum(weights) for reached in accumulate(weights, initial=0)]
    return [kept + end - start for kept, (start, end) in zip(least, pairwise(ends), strict=True)]


def home_soldiers(board: Board, rules: Rules, territory: str) -> int:
    """What a seat's territory starts with under a showdown: the board's units, unless the rules state others."""
    place = board.territories[territory]
    if place.owner and place.units is not None and not overrules(rules, board, "start"):
        return place.units
    return showdown_of(rules).start
