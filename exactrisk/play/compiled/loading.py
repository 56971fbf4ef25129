"""Copying a match and a position into the compiled engine's record."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from exactrisk.play import cards
from exactrisk.play.compiled import layout, support
from exactrisk.play.compiled.layout import NOBODY, UNDEALT, Game, MatchRecord, PositionRecord
from exactrisk.play.compiled.records import Array, Handle, lengthen
from exactrisk.play.match import NO_CAP, Match, Pay
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE
from exactrisk.play.position import Position

_NEVER = 10**9


def _card_values(match: Match) -> Sequence[int]:
    return cards.SEQUENCE if isinstance(match.turn.cards, str) else match.turn.cards


def _set_lists(starts: Array, items: Array, lists: Iterable[Sequence[Any]]) -> None:
    lists = list(lists)
    starts[: len(lists) + 1] = np.cumsum([0, *map(len, lists)])
    if flat := [item for each in lists for item in each]:
        items[: len(flat)] = flat


def _needs(pay: Pay) -> tuple[int, ...]:
    needed = pay.members if pay.onto == NOWHERE or pay.captures else (*pay.members, pay.onto)
    return tuple(dict.fromkeys(needed))


def _load_board(to: MatchRecord, match: Match) -> None:
    places = range(len(match.names))
    arcs = [[(t, end, *arc) for end, arc in match.arcs[t].items()] for t in places]
    entries: list[list[int]] = [[] for _ in places]
    sources: list[set[int]] = [set() for _ in places]
    for index, (source, target, _, occupies, _) in enumerate(arc for each in arcs for arc in each):
        if occupies:
            entries[target].append(index)
            sources[target].add(source)
    needs = [_needs(pay) for pay in match.bonuses]
    shares: list[list[int]] = [[] for _ in places]
    for number, (pay, members) in enumerate(zip(match.bonuses, needs, strict=True)):
        inside = set(members)
        needed = pay.needed + len(inside - set(pay.members))
        ways_in = sum(not sources[t] <= inside for t in members)
        to.bonuses[number] = needed, pay.value, pay.onto, ways_in, pay.captures, pay.universal
        for territory in members:
            shares[territory].append(number)
    _set_lists(to.first_arc, to.arcs, arcs)
    _set_lists(to.first_entry, to.entries, entries)
    _set_lists(to.first_road, to.roads, match.fortify_to)
    _set_lists(to.first_member, to.members, needs)
    _set_lists(to.first_share, to.shares, shares)
    _set_lists(to.first_override, to.overrides, (pay.overrides for pay in match.bonuses))
    to.size, to.cap, to.base_income = len(places), match.caps, match.base_income
    to.bonus_count, to.captors = len(needs), any(pay.captures for pay in match.bonuses)
    to.near = [sum({1 << end % layout.WINDOW for end in each if each[end].occupies}) for each in match.arcs]
    alone = len(set(match.team)) == len(match.seats)
    to.near_is_exact = len(places) <= layout.WINDOW and alone and not any(match.barred)
    if support.mapped(match):
        from scipy.sparse.csgraph import shortest_path

        steps = shortest_path(np.array([[t in each for each in sources] for t in places]), unweighted=True)
        to.distance = np.minimum(steps, len(places))


def _load_seats(to: MatchRecord, match: Match) -> None:
    to.seats, to.team = len(match.seats), [*match.team, *range(len(match.seats), layout.OWNERS)]
    to.seat_bonus, to.home = match.seat_bonus, match.homes
    to.may_buy, to.may_cash = match.may_buy, match.may_cash
    for seat, (areas, barred) in enumerate(zip(match.areas, match.barred, strict=True)):
        to.area_count[seat], to.areas[seat, : len(areas)] = len(areas), areas
        to.wanted_by[list(areas)] |= 1 << seat
        to.barred[seat, list(barred)] = True


def _load_turn(to: MatchRecord, match: Match) -> None:
    turn, values = match.turn, _card_values(match)
    to.kinds, to.costs, to.point = len(match.kinds), match.costs, match.point
    to.purchases = support.PURCHASES.index(turn.purchases)
    to.max_rolls, to.recruits, to.recruit_faces = match.max_rolls, match.recruits, len(match.recruits)

    to.card_values, to.card_steps = values, len(values)
    to.card_then = cards.THEN_ADD if turn.cards == "rising" else 0
    to.card_cap = 0 if turn.cards == "none" else NO_CAP if turn.card_cap is None else turn.card_cap
    to.fixed_cards, to.unit_cards = turn.cards == "fixed", turn.unit_cards
    to.territory_bonus = turn.territory_bonus

    to.movement = support.MOVEMENTS.index(turn.movement)
    to.fortify, to.fortifiers = support.FORTIFYING.index(turn.fortify), match.fortifiers
    to.stay, to.stays_first, to.keep_empty = match.stay_behind, match.stays_first, turn.keep_empty
    to.guard = 1 if match.abandons and turn.movement == "conquest" else match.stay_behind
    to.idle, to.whole_army, to.by_rounds = match.rules.stay_behind, match.whole_army, match.by_rounds

    to.has_goals, to.by_capitals = turn.victory != "domination", turn.victory == "capitals"
    to.to_win, to.round_limit = match.territories_to_win, min(turn.round_limit or _NEVER, _NEVER)


def new_record(match: Match, memory: np.dtype[Any]) -> Game:
    """A record of this layout that holds the board, the seats and the turn of a match."""
    lengths = {
        layout.PLACES: max(len(match.names) + cards.WILDS, layout.WINDOW),  # or cards, or the bits of a word
        layout.LINKS: max(sum(map(len, each)) for each in (match.arcs, match.fortify_to)) + layout.LANES,
        layout.WAYS: sum(map(len, match.arcs)) + layout.LANES * len(match.names),
        layout.WINDOWS: math.ceil(len(match.names) / layout.WINDOW),
        layout.BONUSES: len(match.bonuses) + 1,
        layout.MEMBERS: sum(len(pay.members) + 1 + len(pay.overrides) for pay in match.bonuses) + 1,
        layout.CROSSINGS: max(len(match.crossings), 1),
        layout.FACES: max(len(match.recruits), len(_card_values(match))),
        layout.MAPPED: support.mapped(match),
        layout.PLAN: 4 * len(match.names) + 4096,
        layout.OPTIONS: 2 * len(match.names),
        layout.MARCHES: 16,
        layout.SLOTS: 256,
        layout.OUTCOMES: 1024,
    }
    g: Any = Handle(np.zeros(1, memory)[0], lengths)
    for load in (_load_board, _load_seats, _load_turn):
        load(g.match, match)
    return g


def _load_territories(to: PositionRecord, board: MatchRecord, now: Position) -> None:
    size, bonuses = board.size, board.bonus_count
    owners = np.array([{NEUTRAL: NOBODY, FREE: UNDEALT}.get(owner, owner) for owner in now.owners])
    rows = [*range(board.seats), NOBODY, UNDEALT]
    units, holds = to.units[:, :size, : board.kinds], to.holds[:, :size]
    units[rows], holds[rows] = 0, False
    units[owners, np.arange(size)], holds[owners, np.arange(size)] = now.units, True
    for (territory, seat), stack in now.guests.items():
        units[seat, territory], holds[seat, territory] = stack, True
    to.owner, to.total = owners, units[rows].sum(axis=(0, 2))
    to.held, to.owned = holds.sum(axis=1), np.bincount(owners, minlength=layout.OWNERS)
    bits = holds.T << np.arange(size)[:, None] % layout.WINDOW
    to.held_bits = np.add.reduceat(bits, range(0, size, layout.WINDOW))
    ends, pays = board.first_member[: bonuses + 1], board.bonuses[:bonuses]
    running = np.zeros((ends[-1] + 1, layout.OWNERS), np.int64)
    np.cumsum(holds.T[board.members[: ends[-1]]], axis=0, out=running[1:])
    to.held_of = held_of = np.diff(running[ends], axis=0)
    to.earned = pays["value"] @ (held_of >= pays["needed"][:, None])


def _load_this_turn(to: PositionRecord, now: Position) -> None:
    to.seat, to.round, to.phase = now.seat, now.round, now.phase
    to.in_hand, to.points = now.in_hand, now.points
    to.conquered, to.bonus_used, to.mid_turn = now.conquered, now.bonus_used, now.mid_turn
    to.pending_source, to.pending_target, to.pending_least = now.pending or (NOWHERE, NOWHERE, 0)
    to.fugitive, to.fleeing, to.fled_from = now.fleeing or (NOBODY, 0, NOWHERE)
    to.moved, to.fought, to.march_count = 0, False, len(now.marches)
    to.fought[list(now.fought)] = True
    for territory, stack in now.moved.items():
        to.moved[territory, : len(stack)] = stack
    lengthen(to, "marches", len(now.marches))
    for march, (source, target, stack) in zip(to.marches, now.marches, strict=False):
        march["source"], march["target"], march["units"][: len(stack)] = source, target, stack


def load_position(g: Game, match: Match, now: Position, seed: int = 0) -> None:
    """Copy in a position, for a bot to decide on or for the engine to play on from."""
    to, holder = g.now, g.hidden.holder
    _load_territories(to, g.match, now)
    _load_this_turn(to, now)
    to.spare, to.marker, to.rolls, to.capital = now.spare, now.markers, now.rolls, now.capitals
    to.cashed, to.won, to.changed = now.cashed, False, False
    holder[: len(match.names) + cards.WILDS] = layout.DECK
    holder[list(now.discards)] = layout.DISCARDED
    for seat, hand in enumerate(now.hands):
        holder[list(hand)], to.hand[seat], to.alive[seat] = seat, len(hand), now.is_alive(seat)
    g.planned, g.played, g.moves, g.playing, g.battle.halfway = 0, 0, 0, True, False
    for number, stream in enumerate((g.hidden.dice, g.hidden.shuffle, g.random)):
        stream.state = np.uint64((seed + number * layout.STREAM_GAP) % 2**64)
