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
from exactrisk.play.match import NO_CAP, Arc, Holding, Match, Opening, Pay, Terms
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE
from exactrisk.play.position import Position

_NEVER = 10**9
_OWNERS = {NEUTRAL: NOBODY, FREE: UNDEALT}


def _card_values(terms: Terms) -> Sequence[int]:
    return cards.SEQUENCE if isinstance(terms.turn.cards, str) else terms.turn.cards


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _openings(match: Match) -> list[tuple[int, Opening]]:
    """Each border of a power, with that power's bit. The best comes last."""
    every = ((1 << number, each) for number, power in enumerate(match.powers) for each in power.openings)
    return sorted(every, key=lambda pair: pair[1].merit)


def _holdings(match: Match) -> list[Holding]:
    """The test of each goal, mission and power. A mission without one never passes it, and a power always does."""
    missions = (each.holding or Holding((), 1) for each in match.missions)
    powers = (each.holding or Holding((), 0) for each in match.powers)
    return [*(goal.holding for goal in match.goals), *missions, *powers]


def _set_lists(starts: Array, items: Array, lists: Iterable[Sequence[Any]]) -> None:
    lists = list(lists)
    starts[: len(lists) + 1] = np.cumsum([0, *map(len, lists)])
    if flat := [item for each in lists for item in each]:
        items[: len(flat)] = flat


def _needs(pay: Pay) -> tuple[int, ...]:
    needed = pay.members if pay.onto == NOWHERE or pay.captures else (*pay.members, pay.onto)
    return tuple(dict.fromkeys(needed))


def _load_ways(to: MatchRecord, match: Match) -> list[set[int]]:
    """Make room for every border that a power can open. Return the sources from which each territory can be taken."""
    every, openings = match.widest_ways, _openings(match)
    arcs = [
        [
            (t, end, *own[end]) if end in own else (t, t, *Arc(arc.crossing, False, False))
            for end, arc in each.items()
        ]
        for t, (own, each) in enumerate(zip(match.arcs, every.arcs, strict=True))
    ]
    roads = [
        [end if end in match.fortify_to[t] else t for end in each] for t, each in enumerate(every.fortify_to)
    ]
    arc_at, road_at = (
        {pair: index for index, pair in enumerate((t, end) for t, ends in enumerate(each) for end in ends)}
        for each in (every.arcs, every.fortify_to)
    )
    for number, (bit, (source, target, arc, _, fortifies, views)) in enumerate(openings):
        is_road = fortifies and target not in match.fortify_to[source]
        places = arc_at[source, target] if arc else NOWHERE, road_at[source, target] if is_road else NOWHERE
        to.openings[number] = bit, (source, target, *(arc or Arc(0, False, False))), *places, views
    taking = {(t, end) for t, each in enumerate(match.arcs) for end, arc in each.items() if arc.occupies}
    taking |= {each[:2] for _, each in openings if each.arc and each.arc.occupies}
    sources: list[set[int]] = [set() for _ in arcs]
    near = [0] * len(arcs)
    for source, target in taking:
        sources[target].add(source)
        near[source] |= 1 << target % layout.WINDOW
    _set_lists(to.first_arc, to.board_arcs, arcs)
    _set_lists(
        to.first_entry, to.entries, (sorted(arc_at[s, t] for s in each) for t, each in enumerate(sources))
    )
    _set_lists(to.first_road, to.roads, roads)
    _set_lists(to.first_sight, to.sights, match.sight)
    to.arcs, to.near, to.opening_count = to.board_arcs, near, len(openings)
    return sources


def _load_board(to: MatchRecord, match: Match) -> None:
    places, sources, start = range(len(match.names)), _load_ways(to, match), match.opening
    needs = [_needs(pay) for pay in match.bonuses]
    shares: list[list[int]] = [[] for _ in places]
    for number, (pay, members) in enumerate(zip(match.bonuses, needs, strict=True)):
        inside = set(members)
        needed = pay.needed + len(inside - set(pay.members))
        ways_in = sum(not sources[t] <= inside for t in members)
        to.bonuses[number] = needed, pay.value, pay.onto, ways_in, pay.captures, pay.universal, pay.of_power
        for territory in members:
            shares[territory].append(number)
    _set_lists(to.first_member, to.members, needs)
    _set_lists(to.first_share, to.shares, shares)
    _set_lists(to.first_override, to.overrides, (pay.overrides for pay in match.bonuses))
    to.size, to.cap, to.bonus_count = len(places), match.caps, len(needs)
    to.first_owner = [_OWNERS.get(owner, owner) for owner in start.owners]
    to.first_units = start.specials or 0
    to.first_units[: len(places), 0] = start.units
    if support.mapped(match):
        from scipy.sparse.csgraph import shortest_path

        steps = shortest_path(np.array([[t in each for each in sources] for t in places]), unweighted=True)
        to.distance = np.minimum(steps, len(places))


def _load_seats(to: MatchRecord, match: Match) -> None:
    to.seats, to.team = len(match.seats), [*match.team, *range(len(match.seats), layout.OWNERS)]
    to.rivals = [_bits(np.flatnonzero(to.team != team).tolist()) for team in to.team]
    to.seat_bonus, to.home = match.seat_bonus, match.homes
    to.may_buy, to.may_cash = match.may_buy, match.may_cash
    for seat, (areas, barred) in enumerate(zip(match.areas, match.barred, strict=True)):
        to.area_count[seat], to.areas[seat, : len(areas)] = len(areas), areas
        to.wanted_by[list(areas)] |= 1 << seat
        to.barred[seat, list(barred)] = True


def _load_units(to: MatchRecord, match: Match) -> None:
    turn = match.turn
    to.kinds, to.costs, to.point = len(match.kinds), match.costs, match.point
    to.max_rolls, to.recruits, to.recruit_faces = match.max_rolls, match.recruits, len(match.recruits)
    to.extras, to.limits = match.opening.extras or 0, match.limits
    to.enters, to.raises, to.entrenches = match.enters or -1, match.raises or -1, match.entrenches
    to.restricts = bool(match.enters or match.raises or match.entrenches or min(match.limits) < NO_CAP)
    to.movement = support.MOVEMENTS.index(turn.movement)
    to.stay, to.stays_first, to.keep_empty = match.stay_behind, match.stays_first, turn.keep_empty
    to.guard = 1 if match.abandons and turn.movement == "conquest" else match.stay_behind
    to.idle, to.whole_army, to.by_rounds = match.rules.stay_behind, match.whole_army, match.by_rounds
    to.empty_defends, to.uses_up_cards = match.empty_defends, match.uses_up_cards


def _load_aims(to: MatchRecord, match: Match) -> None:
    holdings, sets, tests = _holdings(match), list[Sequence[int]](), []
    for members, needed, units, continents, parts, capitals in holdings:
        tests.append((len(sets), len(parts), needed, units, continents, capitals))
        sets += [members, *parts]
    _set_lists(to.first_tested, to.tested, sets)
    sides = [{match.team[seat] for seat in goal.seats} for goal in match.goals]
    aims = [
        (_bits(seat for seat, team in enumerate(match.team) if team in each), NOWHERE, 0) for each in sides
    ]
    aims += [(-1, each.prey, each.pays) for each in match.missions]
    for number, aim in enumerate(aims):
        to.aims[number] = tests[number], *aim
    gifts = []
    for number, power in enumerate(match.powers):
        to.powers[number] = (
            tests[len(aims) + number],
            _bits(power.seats),
            power.cost,
            power.needs,
            power.income,
        )
        gifts += [(1 << number, *each, False) for each in power.factories]
        gifts += [(1 << number, territory, 0, True) for territory in power.captures]
    to.gifts[: len(gifts)], to.gift_count, to.power_count = gifts, len(gifts), len(match.powers)
    to.captors = any(each.captures for each in match.bonuses) or any(each.captures for each in match.powers)
    to.goal_count, to.mission_count, to.has_goals = len(match.goals), len(match.missions), bool(aims)
    to.counts_units, to.by_capitals = any(each.units for each in holdings), match.by_capitals
    to.kills_count = match.turn.kills_by_others == "count"
    to.has_points, to.scores = bool(match.points), match.points or 0
    to.points_to_win = match.points_to_win if match.points and match.points_to_win else NO_CAP
    to.round_limit = min(match.turn.round_limit or _NEVER, _NEVER)


def _load_terms(to: MatchRecord, match: Match) -> None:
    for number, ((powers, first_round), terms) in enumerate(match.terms.items()):
        turn, values, row = terms.turn, _card_values(terms), to.terms[number]
        to.incomes[number, : len(terms.base_income)], to.card_lists[number, : len(values)] = (
            terms.base_income,
            values,
        )
        row["fortifiers"][: len(match.kinds)], to.changers = terms.fortifiers, to.changers | powers
        for name in set(row.dtype.names) & vars(turn).keys() - {"powers"}:
            if isinstance(value := getattr(turn, name), int):
                row[name] = value
        for name, value in {
            "number": number,
            "powers": powers,
            "first_round": first_round,
            "attack_shift": terms.attack_shift,
            "defence_shift": terms.defence_shift,
            "purchases": support.PURCHASES.index(turn.purchases),
            "has_cards": turn.cards != "none",
            "fixed_cards": turn.cards == "fixed",
            "cards_repeat": turn.cards_repeat and not isinstance(turn.cards, str),
            "card_steps": len(values),
            "card_then": cards.THEN_ADD if turn.cards == "rising" else 0,
            "card_cap": 0 if turn.cards == "none" else NO_CAP if turn.card_cap is None else turn.card_cap,
            "targets": {"all": -1, "neutrals": 1 << NOBODY, "none": 0}[turn.attacks],
            "retreats": support.RETREATS.index(turn.retreats),
            "fortify": support.FORTIFYING.index(turn.fortify),
            "fog": support.FOGS.index(turn.fog),
        }.items():
            row[name] = value
    to.base_income, to.card_values, to.has_fog = to.incomes[0], to.card_lists[0], bool(match.sight)
    to.changes = bool(match.powers) or len(match.terms) > 1 or match.turn.attacks != "all"
    shifts = {each.attack_shift + each.defence_shift for each in match.terms.values()}
    to.grounds = max(math.gcd(len(match.crossings), *shifts), 1)
    is_free = len(set(match.team)) == len(match.seats) and not (
        any(match.barred) or to.restricts or to.changes
    )
    to.near_is_exact = len(match.names) <= layout.WINDOW and is_free


def new_record(match: Match, memory: np.dtype[Any]) -> Game:
    """A record of this layout that holds the board, the seats and the turn of a match."""
    every, holdings = match.widest_ways, _holdings(match)
    lengths = {
        layout.PLACES: max(len(match.names) + cards.WILDS, layout.WINDOW),  # or cards, or the bits of a word
        layout.LINKS: max(sum(map(len, each)) for each in (every.arcs, every.fortify_to)) + layout.LANES,
        layout.WAYS: sum(map(len, every.arcs)) + layout.LANES * len(match.names),
        layout.WINDOWS: math.ceil(len(match.names) / layout.WINDOW),
        layout.BONUSES: len(match.bonuses) + 1,
        layout.MEMBERS: sum(len(pay.members) + 1 + len(pay.overrides) for pay in match.bonuses) + 1,
        layout.CROSSINGS: max(len(match.crossings), 1),
        layout.FACES: max(len(match.recruits), *(len(_card_values(each)) for each in match.terms.values())),
        layout.SIGHTS: sum(map(len, match.sight)),
        layout.TERMS: len(match.terms),
        layout.AIMS: len(match.goals) + len(match.missions),
        layout.SETS: sum(1 + len(each.parts) for each in holdings) + 1,
        layout.TESTED: sum(len(each.members) + sum(map(len, each.parts)) for each in holdings),
        layout.POWERS: len(match.powers),
        layout.GIFTS: sum(len(each.factories) + len(each.captures) for each in match.powers),
        layout.OPENINGS: sum(len(each.openings) for each in match.powers),
        layout.MAPPED: support.mapped(match),
        layout.PLAN: 4 * len(match.names) + 4096,
        layout.OPTIONS: 2 * len(match.names),
        layout.MARCHES: 16,
        layout.SLOTS: 256,
        layout.OUTCOMES: 1024,
    }
    g: Any = Handle(np.zeros(1, memory)[0], lengths)
    for load in (_load_board, _load_seats, _load_units, _load_aims, _load_terms):
        load(g.match, match)
    g.now.terms, g.now.foes = g.match.terms[0], g.match.rivals
    return g


def _load_territories(to: PositionRecord, board: MatchRecord, now: Position) -> None:
    size, bonuses = board.size, board.bonus_count
    owners = np.array([_OWNERS.get(owner, owner) for owner in now.owners])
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
    to.taken, to.fortified, to.regrouped = False, now.fortified, now.regrouped
    to.fought[list(now.fought)] = to.taken[list(now.taken)] = True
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
    to.powers, to.bought, to.saved, to.scores = now.powers, now.bought, now.saved, now.scores
    to.killers, to.spent, g.hidden.missions = now.killers, now.spent, now.missions
    to.cashed, to.won, to.changed, to.unseen_count = now.cashed, False, False, 0
    holder[: len(match.names) + cards.WILDS] = layout.DECK
    holder[list(now.discards)] = layout.DISCARDED
    for seat, hand in enumerate(now.hands):
        holder[list(hand)], to.hand[seat], to.alive[seat] = seat, len(hand), now.is_alive(seat)
    g.planned, g.played, g.moves, g.playing, g.battle.halfway = 0, 0, 0, True, False
    for number, stream in enumerate((g.hidden.dice, g.hidden.shuffle, g.random)):
        stream.state = np.uint64((seed + number * layout.STREAM_GAP) % 2**64)
