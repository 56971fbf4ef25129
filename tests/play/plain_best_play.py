"""Whole games by trying everything: one search that is written from the docs, and one through the plain engine."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import permutations
from types import SimpleNamespace

import numpy as np

from exactrisk.combat.formulas import quick
from exactrisk.play import dealing
from exactrisk.play.moves import FREE, Action, Ending, Phase
from exactrisk.play.plain import engine, fighting, legal
from tests.boards.plain_turn import paired
from tests.brute import units as listed
from tests.combat.phases.plain_attack import settled
from tests.play.plain_showdown import PlainShowdown


def base_income(held, minimum_income=3, maximum_income=999, territories_per_unit=3):
    return min(max(minimum_income, territories_per_unit and held // territories_per_unit), maximum_income)


def numbered(bonuses, number):
    """The same bonuses, with numbers for territories."""
    return [
        SimpleNamespace(
            **vars(b) | {"territories": [*map(number.get, b.territories)], "onto": number.get(b.onto)}
        )
        for b in bonuses
    ]


def acting(bonuses, held):
    """Territories may have any names here. A factory that only pays its holder needs its site too."""
    met = [
        bonus
        for bonus in bonuses
        if len(held & {*bonus.territories}) >= (bonus.required or len(bonus.territories))
        and (bonus.onto in {None, *held} or bonus.factory != "standard")
    ]
    ours = [bonus for bonus in met if bonus.factory != "universal" or bonus.onto in held]
    return [bonus for bonus in met if not any(bonus.name in other.overrides for other in ours)]


def collected(bonuses, held, units, caps, keep_empty=True, **income):
    """The `units` by territory once the factories have paid, and the number in hand."""
    paid = Counter()
    for bonus in acting(bonuses, held):
        if bonus.factory != "autocapture" and (bonus.onto in {None, *held} or bonus.factory == "universal"):
            paid[bonus.onto] += bonus.value
    grown = {at: max(min(n, not keep_empty), min(n + paid[at], caps[at])) for at, n in units.items()}
    return grown, max(0, base_income(len(held), **income) + paid[None])


def first_side_wins(
    arcs,
    owners,
    units,
    rounds,
    *,
    bonuses=(),
    fortify="adjacent",
    seat_bonus=None,
    ties="defender",
    attacker_sides=6,
    fewer_dice=False,
    max_units=999,
    team=(0, 1),
    enough=999,
    unfinished=None,
    battles=None,
    stay=1,
    keeps=0,
    caps=None,
    shelling=(),
    roads=None,
    keep_empty=True,
    areas=((), ()),
    **income,
):
    """Territories and seats are numbers, and a neutral's owner is None. `arcs` has each (source, target).

    Those in `shelling` cannot occupy, and `roads` are the ones that fortify. `areas` has a goal for each seat.
    With `unfinished`, that is the value of a game that is still going after `rounds`, which may be a fraction.
    `battles` may give each arc an attack, as `paired` makes. The units that a side `keeps` roll unless they `stay`.
    """
    places, home = range(len(owners)), max(stay, keeps)
    battles = battles or dict.fromkeys(arcs, paired((attacker_sides, 6), ties, fewer_dice))
    caps = [min(cap, max_units) for cap in caps or [999 for _ in places]]
    roads = arcs if roads is None else roads

    def put(values, changes):
        return tuple(changes.get(at, value) for at, value in enumerate(values))

    def side(owners, its):
        return [at for at in places if owners[at] is not None and team[owners[at]] == its]

    def has_won(owners, its):
        ours = {*side(owners, its)}
        goals = [goal for seat, goal in enumerate(areas) if goal and team[seat] == its]
        return not side(owners, 1 - its) or len(ours) >= enough or any(ours >= {*goal} for goal in goals)

    def holding(owners, seat):
        return {at for at in places if owners[at] == seat}

    @cache
    def begin(owners, units, turn):
        played, seat = divmod(turn, len(team))
        if played == rounds and unfinished is None:
            ours, theirs = (
                (len(held), sum(units[at] for at in held)) for held in (side(owners, 0), side(owners, 1))
            )
            return Fraction(1 + (ours > theirs) - (ours < theirs), 2)
        if seat not in owners:
            return begin(owners, units, turn + 1)
        for bonus in acting(bonuses, holding(owners, seat)):
            if bonus.factory.startswith("autocapture") and bonus.onto not in side(owners, team[seat]):
                owners, units = put(owners, {bonus.onto: seat}), put(units, {bonus.onto: int(not keep_empty)})
        if has_won(owners, team[seat]):
            return 1 - team[seat]
        if turn >= rounds * len(team):
            return unfinished
        grown, hand = collected(
            bonuses, holding(owners, seat), dict(enumerate(units)), caps, keep_empty, **income
        )
        return place(
            owners, put(units, grown), turn, hand + (seat_bonus[seat] if seat_bonus and not played else 0)
        )

    def best(turn, values):
        return (min if team[turn % len(team)] else max)(values)

    @cache
    def place(owners, units, turn, hand):
        room = [at for at in places if owners[at] == turn % len(team) and units[at] < caps[at]]
        if not (hand and room):
            return attack(owners, units, turn)
        return best(turn, (place(owners, put(units, {at: units[at] + 1}), turn, hand - 1) for at in room))

    def result(owners, units, turn, source, target, lost, killed, dice):
        seat = turn % len(team)
        units = put(units, {source: units[source] - lost, target: units[target] - killed})
        if units[target]:
            return attack(owners, units, turn)
        most = min(units[source] - home, caps[target])
        owners = put(owners, {target: seat if most else None})
        if has_won(owners, team[seat]):
            return 1 - team[seat]
        moves = range(min(dice, most), most + 1)
        return best(
            turn, (attack(owners, put(units, {source: units[source] - n, target: n}), turn) for n in moves)
        )

    def fought(owners, units, turn, source, target):
        """The attack is valued for the side that makes it."""
        flip, later = team[turn % len(team)], partial(result, owners, units, turn, source, target)
        chance = battles[source, target](
            units[source] - stay, units[target], lambda *end: abs(flip - later(*end))
        )
        return abs(flip - chance)

    @cache
    def attack(owners, units, turn):
        seat = turn % len(team)
        values = [begin(owners, each, turn + 1) for each in fortified(owners, units, seat)]
        for source, target in (arc for arc in arcs if arc not in shelling or units[arc[1]] > 1):
            if owners[source] == seat and units[source] > home and target not in side(owners, team[seat]):
                now = owners, units, turn, source, target
                values.append(fought(*now) if units[target] else result(*now, 0, 0, 1))
        return best(turn, values)

    def fortified(owners, units, seat):
        pairs = {(a, b) for a, b in roads if owners[a] == owners[b] == seat and fortify != "none"}
        for _ in places if fortify != "adjacent" else ():
            pairs |= {(a, d) for a, b in pairs for c, d in pairs if b == c and a != d}
        found = [units]
        for now in found if fortify == "unlimited" else [units]:
            for a, b in pairs:
                moves = range(1, min(now[a] - home, caps[b] - now[b]) + 1)
                found += {put(now, {a: now[a] - n, b: now[b] + n}) for n in moves}.difference(found)
        return found

    return begin(tuple(owners), tuple(units), 0)


def by_the_engine(match, attacks=None, rounds=None, unfinished=None):
    """The first side's chance. The engine says what a move does, and `attacks` has a plain battle for each arc.

    Without those, the engine gives the chances too. A game that is still going after `rounds` is worth `unfinished`.
    """
    positions = {}

    def keyed(now):
        positions.setdefault(key := now.key(), now)
        return key

    def made(now, move, ending):
        engine.apply(match, later := now.copy(), move, ending)
        return keyed(later)

    def fought(key, move):
        """An attack that changes nothing is made again. One that never does is given up, or else falls back."""
        now, marching = positions[key], positions[key].phase == Phase.BATTLE
        marches = [each for each in now.marches if each[1] == move.target]
        source = max(marches, key=lambda each: sum(each[2]))[0] if marching else move.source
        plain, flip = attacks[source, move.target], match.team[now.seat]
        _, *armies = fighting.sides(match, now, move)
        if isinstance(plain, PlainShowdown):

            def shown(ours, theirs, won):
                return abs(flip - value(made(now, move, Ending((ours,), (theirs,), won))))

            return abs(flip - plain.battle(*map(sum, armies), shown))
        step = move._replace(action=Action.ROLL) if plain.by_rounds else move

        def after(again, attackers, defenders, rolled):
            ours, theirs = (match.counts(Counter(army)) for army in (attackers, defenders))
            later = made(now, step, Ending(ours, theirs, bool(attackers and not defenders), rolled))
            return again if later == key else abs(flip - value(later))

        start = tuple(plain.army(listed(match.army(army))) for army in armies)
        stalemate = abs(flip - value(made(now, move, Ending(*armies, False)))) if marching else 0
        return abs(flip - settled(lambda again: plain.once(start, partial(after, again)), stalemate))

    def rolled(key, move):
        """The same by the engine's chances, as a list that is empty if the attack never changes anything."""
        after = [(keyed(later), quick(p)) for later, p in engine.after(match, positions[key], move)]
        after = [(later, p) for later, p in after if later != key]
        return [sum(p * value(later) for later, p in after) / sum(p for _, p in after)] if after else []

    @cache
    def options(key):
        """The values of the moves that use something up, and the positions after those that may be undone."""
        now, values, others = positions[key], [], []
        for move in legal.legal_moves(match, now):
            marched = move.action == Action.MARCH and move[1:3] in [each[:2] for each in now.marches]
            if marched:
                continue
            if move.action in (Action.ROLL, Action.FIGHT) and fighting.is_defended(match, now, move.target):
                if attacks is not None:
                    values += [fought(key, move)] if move.action == Action.FIGHT else []
                elif move.action == Action.ROLL or not legal.by_rounds(match, now):
                    values += rolled(key, move)
                continue
            (later, _), *_ = after = engine.after(match, now, move)
            same_turn = (later.round, later.seat, later.shares) == (now.round, now.seat, None)
            if same_turn and move.action in (Action.FIGHT, Action.OCCUPY, Action.FORTIFY):
                others.append(keyed(later))
            else:
                values.append(sum(quick(chance) * value(keyed(each)) for each, chance in after))
        return values, others

    @cache
    def value(key):
        now, reached = positions[key], [key]
        if now.shares:
            return sum(share for share, team in zip(now.shares, match.team, strict=True) if not team)
        if unfinished is not None and now.round - 1 + Fraction(now.seat, len(match.team)) >= rounds:
            return unfinished
        for each in reached:
            reached += set(options(each)[1]).difference(reached)
        return (min if match.team[now.to_move] else max)(v for each in reached for v in options(each)[0])

    orders = list(permutations(at for at, owner in enumerate(match.opening.owners) if owner == FREE))
    deals = dealing.handed_round(match, np.array(orders, np.intp))
    return sum(value(keyed(engine.start(match, deals, row))) for row in range(len(orders))) / len(orders)
