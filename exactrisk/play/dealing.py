"""Set-up: who starts where and with how many units, and the random deal for each game of a run."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.deals import pile
from exactrisk.boards.parts import DEALT_TAG
from exactrisk.play.match import Match, SetUp
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE, Counts
from exactrisk.play.seats import home_soldiers, scaled, too_few

BOXED_UNITS = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}  # for each player, by the number of players
_BOXED_TERRITORIES, _BOXED_TOTAL = 42, 120
_DEAL, _DICE, _MISSIONS, _STYLES = 1, 2, 3, 4
Numbers = NDArray[np.int64]


class Deals(NamedTuple):
    """A row for each game: each territory's owner and units, and each seat's units to place and mission."""

    owners: Numbers
    units: Numbers
    spare: Numbers
    missions: Numbers


def _with_total(start: SetUp, total: int, caps: Sequence[int]) -> SetUp:
    """The opening in which each seat has `total` units, whatever the board gives it."""
    units, count = list(start.units), len(start.allowances)
    if (hand := len(range(0, start.owners.count(FREE) - start.neutrals, count))) > total:
        raise too_few(total, hand)
    for seat, places_more in enumerate(start.allowances):
        own = [at for at, owner in enumerate(start.owners) if owner == seat]
        if not places_more or sum(units[at] for at in own) > total:
            for at, share in zip(own, scaled([units[at] for at in own], total), strict=True):
                units[at] = min(share, caps[at])
    return start._replace(units=tuple(units), allowances=(total,) * count)


def _specials(match: Match, start: SetUp) -> tuple[Counts, ...]:
    """The units of other kinds than the first, in the armies that the board gives and that no deal replaces."""
    found = []
    for place, owner, units in zip(match.board.territories.values(), start.owners, start.units, strict=True):
        try:
            army = match.counts(match.rules.army(place.army or 0))
        except ExactRiskError as error:
            cause = f"{match.board.label} puts {place.army} on {place.name}, under {match.rules.label}. {error.cause}"
            raise ExactRiskError(cause, error.way_out) from None
        found.append(match.nobody if owner == FREE else match.strongest((0, *army[1:]), units))
    return tuple(found) if any(map(any, found)) else ()


def _freed(match: Match, start: SetUp) -> SetUp:
    """The opening in which the seats place their plain units. A preset asks this only of a full start."""
    turn, seats = match.turn, range(len(match.seats))
    totals = [
        sum(n for n, owner in zip(start.units, start.owners, strict=True) if owner == seat) for seat in seats
    ]
    if "free_placement" not in turn._chosen and min(totals) < (turn.starting_units or 0):
        return start
    kept = [max(sum(each), 1) for each in start.specials] or [1] * len(start.units)
    units = (
        min(n, least) if owner >= 0 else n
        for n, least, owner in zip(start.units, kept, start.owners, strict=True)
    )
    return start._replace(units=tuple(units), allowances=tuple(map(max, totals, start.allowances)))


def _finished(match: Match, start: SetUp) -> SetUp:
    """The opening with what the board and the rules say about kinds of unit and about placing them."""
    start = start._replace(specials=_specials(match, start))
    if start.setup == "board" and match.turn.free_placement:
        start = _freed(match, start)
    if start.setup not in ("position", "written") and match.turn.extra_units:
        start = start._replace(extras=match.counts(match.rules.army(match.turn.extra_units)))
    for seat, name in enumerate(match.seats):
        own = [each for each, owner in zip(start.specials, start.owners, strict=False) if owner == seat]
        for kind, count in enumerate(map(sum, zip(start.extras or match.nobody, *own, strict=True))):
            if count > match.limits[kind]:
                unit = match.rules.units[kind]
                raise ExactRiskError(
                    f"{name} would start with {count} {unit.plural}, and their limit is {unit.limit}.",
                    "Lower one, or raise the other.",
                )
    return start


def opening(match: Match, setup: str) -> SetUp:
    """What the rules and the board fix about the start of every game.

    The set-up "written" is a position in the middle of one, so nothing in it is dealt or scaled to a total.
    """
    board, rules, seats, caps = match.board, match.rules, match.seats, match.caps
    turn, count, soldiers = rules.turn, len(seats), match.combat.starting_army
    by_total = turn._chosen & {"starting_units", "units_each"} == {"starting_units"}
    by_total = by_total and setup not in ("position", "written")
    each = None if by_total else turn.units_each
    each = each[min(max(count - 2, 0), len(each) - 1)] if isinstance(each, tuple) else each
    dealt = set(pile.to_deal(board, turn)) if setup in ("deal", "draft") else set()
    neutrals = pile.neutrals(board, turn, len(dealt), count) if dealt else 0
    if setup == "board":
        dealt = set(board.tagged(DEALT_TAG))
    owners, units, neutral_units, placing = [], [], [], set()
    for territory, cap in zip(board.territories.values(), caps, strict=True):
        guard = turn._neutrals(board.kind(territory.name).defence)
        if territory.name in dealt:
            owner, stated = FREE, each
        elif setup in ("board", "written") and territory.owner in seats:
            owner, stated = seats.index(territory.owner), each if territory.units is None else territory.units
        elif territory.units is None or (territory.owner and soldiers is not None):
            owner, stated = NEUTRAL, guard or 0
        else:
            owner, stated = NEUTRAL, territory.units
        if soldiers is not None and owner >= 0:
            stated = home_soldiers(board, rules, territory.name)
        elif soldiers is not None and owner == FREE and not (each or by_total):
            stated = soldiers
        if stated is None:
            placing |= set(range(count)) if owner == FREE else {owner}
        elif stated > cap and stated == territory.units and not (by_total and owner >= 0):
            raise ExactRiskError(
                f"{territory.name} starts with {stated} units, and holds at most {cap}.",
                "Lower one, or raise the other.",
            )
        owners.append(owner)
        units.append(min(1 if stated is None else stated, cap))
        neutral_units.append(min(cap, (-1 if stated is None else stated) if guard is None else guard))
    boxed = Fraction(BOXED_UNITS.get(count) or Fraction(_BOXED_TOTAL, count))
    size = sum(owner != NEUTRAL for owner in owners)
    allowance = turn.starting_units or pile.rounded(boxed * size / _BOXED_TERRITORIES)
    allowances = tuple(allowance if seat in placing else 0 for seat in range(count))
    start = SetUp(setup, tuple(owners), tuple(units), neutrals, tuple(neutral_units), allowances)
    return _finished(match, _with_total(start, allowance, caps) if by_total else start)


def _scrambled(numbers: NDArray[np.uint64], salt: ArrayLike) -> NDArray[np.uint64]:
    """SplitMix64's mixing step (Steele, Lea and Flood 2014), so that no game depends on those before it."""
    z = numbers + (np.atleast_1d(salt).astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def _seeds(games: ArrayLike, seed: int, purpose: int) -> NDArray[np.uint64]:
    return _scrambled(_scrambled(np.array([seed], np.uint64), purpose), games)


def dice_seeds(games: ArrayLike, seed: int) -> NDArray[np.uint64]:
    """The seed of all that is left to chance after the deal, for each game number."""
    return _seeds(games, seed, _DICE)


def style_draws(games: ArrayLike, seed: int, sides: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each game number and side, by which a bot that mixes styles picks one."""
    return _scrambled(_seeds(games, seed, _STYLES)[:, None], np.arange(sides)) / 2**64


def deal(match: Match, games: ArrayLike, seed: int, given: tuple[int, Sequence[int]] | None = None) -> Deals:
    """The deal of each game number. With `given`, a seat gets those territories, in exchange where it can."""
    free = np.flatnonzero(np.array(match.opening.owners) == FREE)
    order = np.argsort(_scrambled(_seeds(games, seed, _DEAL)[:, None], free), axis=1)
    deals = handed_round(match, free[order], given)
    return deals._replace(missions=missions(match, games, seed)) if match.missions else deals


def missions(match: Match, games: ArrayLike, seed: int) -> Numbers:
    """The mission of each seat, for each game number."""
    order = np.argsort(
        _scrambled(_seeds(games, seed, _MISSIONS)[:, None], np.arange(len(match.missions))), axis=1
    )
    return order[:, : len(match.seats)]


def handed_round(
    match: Match, shuffled: NDArray[np.intp], given: tuple[int, Sequence[int]] | None = None
) -> Deals:
    """The deal for each row of `shuffled`, which is an order of the territories that are dealt."""
    start, count = match.opening, len(match.seats)
    owners = np.tile(np.array(start.owners, np.int64), (len(shuffled), 1))
    free = np.flatnonzero(np.array(start.owners) == FREE)
    takers = np.arange(len(free) - start.neutrals) % count
    takers = np.full_like(takers, FREE) if start.setup == "draft" else takers
    np.put_along_axis(owners, shuffled, np.concatenate([takers, np.full(start.neutrals, NEUTRAL)]), axis=1)
    units = np.tile(np.array(start.units, np.int64), (len(shuffled), 1))
    if given:
        _give(owners, shuffled, *given)
        units[:, given[1]] = np.maximum(units[:, given[1]], 1)
    if start.neutrals:
        units[:, free] = np.where(owners[:, free] == NEUTRAL, _guards(match, owners, free), units[:, free])
    drafted = (owners == FREE).sum(axis=1)[:, None]
    have = np.stack([np.einsum("gt,gt->g", units, owners == seat) for seat in range(count)], axis=1)
    have += (drafted - np.arange(count) + count - 1) // count
    spare = np.maximum(np.array(start.allowances) - have, 0) + sum(start.extras)
    return Deals(owners, units, spare, np.full_like(spare, NOWHERE))


def _guards(match: Match, owners: Numbers, free: NDArray[np.intp]) -> Numbers:
    """Unless the rules say otherwise, neutrals stand as thickly as the players do, and evenly spread."""
    start = match.opening
    total = pile.rounded(Fraction(sum(start.allowances) * start.neutrals, len(free) - start.neutrals))
    rank = np.cumsum(owners[:, free] == NEUTRAL, axis=1)
    even = np.clip((total - rank) // start.neutrals + 1, 1, np.array(match.caps)[free])
    stated = np.array(start.neutral_units)[free]
    return np.where(stated < 0, even, stated)


def _give(owners: Numbers, shuffled: NDArray[np.intp], seat: int, gift: Sequence[int]) -> None:
    for territory in gift:
        if territory in shuffled[:1]:
            spare = (np.take_along_axis(owners, shuffled, axis=1) == seat) & ~np.isin(shuffled, gift)
            rows = np.flatnonzero(spare.any(axis=1))
            owners[rows, shuffled[rows, spare[rows].argmax(axis=1)]] = owners[rows, territory]
        owners[:, territory] = seat
