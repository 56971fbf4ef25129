"""Battles of strength and cards, and whole games of them, written from docs/games/overwhelm.md."""

from fractions import Fraction
from functools import cache
from itertools import product

from gmpy2 import mpq

USUAL = {
    "card_table": [[0, 1, -1], [-1, 0, 1], [1, -1, 0]],
    "bonus": 500,
    "winner_loss": "1/10",
    "loser_loss": "1/2",
    "rounding": "nearest",
    "token": 100,
    "max_rolls": 4,
}


@cache
def chance_of(wanted):
    """The value of a game in which the rows play for the cells that are `wanted`, and the columns against them.

    With three cards a side, sixths are enough for the best mixes. That the two sides meet proves it.
    """

    def mixes(lines):
        for mix in product(range(7), repeat=len(lines)):
            if sum(mix) == 6:
                yield [
                    sum(n * cell for n, cell in zip(mix, reply, strict=True))
                    for reply in zip(*lines, strict=True)
                ]

    assured = max(map(min, mixes(wanted)))
    assert assured == min(map(max, mixes(list(zip(*wanted, strict=True)))))
    return mpq(assured, 6)


class PlainShowdown:
    def __init__(self, file):
        self.table, self.ties = USUAL | file["showdown"], file.get("ties", "defender")
        faces = enumerate(self.table["recruit_table"], 1)
        faces = [self.table.get(f"face_{number}", face) for number, face in faces]
        self.recruits = [face for face in faces if face != "reroll"]

    def left(self, stack, won):
        share, token = (
            stack * Fraction(self.table["winner_loss" if won else "loser_loss"]),
            self.table["token"],
        )
        amounts = range(0, stack + 2 * token, token)
        lost = {
            "down": max(amount for amount in amounts if amount <= share),
            "up": min(amount for amount in amounts if amount >= share),
            "nearest": min(amounts, key=lambda amount: (abs(amount - share), amount)),
        }
        return max(0, stack - lost[self.table["rounding"]])

    def battle(self, attackers, defenders, after):
        """`after(attackers, defenders, won)` is the attacker's value, for which both sides pick their cards."""

        def wins(card):
            lead = attackers - defenders + card * self.table["bonus"]
            return lead > 0 or (lead == 0 and self.ties == "attacker")

        grid = [[wins(card) for card in row] for row in self.table["card_table"]]
        values = {
            won: after(self.left(attackers, won), self.left(defenders, not won), won)
            for won in {won for row in grid for won in row}
        }
        worst, best = min(values.values()), max(values.values())
        return worst + (best - worst) * chance_of(
            tuple(tuple(values[w] == best for w in row) for row in grid)
        )


def first_side_wins_the_race(
    showdown,
    arcs,
    owners,
    units,
    rounds,
    *,
    roads,
    caps,
    team,
    stay,
    seat_bonus,
    enough,
    areas,
    unfinished=None,
):
    """Territories and seats are numbers. `areas` has a goal for each seat, and `roads` have one fortifying move.

    A state is (owners, units, markers, rolls). A marker starts on its seat's largest stack, and takes at least
    one soldier with it if any can go.
    """
    places, seats = range(len(owners)), range(len(team))

    def put(values, changes):
        return tuple(changes.get(at, value) for at, value in enumerate(values))

    def added(units, at, more):
        return put(units, {at: min(caps[at], units[at] + more)})

    def side(owners, its):
        return {at for at in places if owners[at] is not None and team[owners[at]] == its}

    def has_won(owners, its):
        ours, goals = (
            side(owners, its),
            [goal for seat, goal in enumerate(areas) if goal and team[seat] == its],
        )
        return not side(owners, 1 - its) or len(ours) >= enough or any(ours >= {*goal} for goal in goals)

    def holding(owners, seat):
        return [at for at in places if owners[at] == seat]

    def best(seat, values):
        return (min if team[seat] else max)(values)

    @cache
    def begin(owners, units, markers, rolls, turn):
        seat = turn % len(team)
        if turn == rounds * len(team):
            ours, theirs = (
                (len(held), sum(units[at] for at in held)) for held in (side(owners, 0), side(owners, 1))
            )
            return mpq(1 + (ours > theirs) - (ours < theirs), 2) if unfinished is None else unfinished
        if seat not in owners:
            return begin(owners, units, markers, rolls, turn + 1)
        return place(owners, units, markers, rolls, turn, seat_bonus[seat] * (turn < len(team)))

    def place(owners, units, markers, rolls, turn, hand):
        seat = turn % len(team)
        if hand and (room := [at for at in holding(owners, seat) if units[at] < caps[at]]):
            return best(
                seat, [place(owners, added(units, at, 1), markers, rolls, turn, hand - 1) for at in room]
            )
        here, values = markers[seat], []
        if rolls[seat] < showdown.table["max_rolls"]:
            rolled = put(rolls, {seat: rolls[seat] + 1})
            grown = [fortify(owners, added(units, here, n), markers, rolled, turn) for n in showdown.recruits]
            values.append(sum(grown) * mpq(1, len(grown)))
        for target in (b for a, b in arcs if a == here):
            if owners[target] == seat or target not in side(owners, team[seat]):
                room = caps[target] - units[target] * (owners[target] == seat)
                most = max(0, min(units[here] - stay, room))
                for sent in range(min(1, most), most + 1):
                    home = put(units, {here: units[here] - sent})
                    values.append(move(owners, home, markers, put(rolls, {seat: 0}), turn, target, sent))
        return best(seat, values) if values else fortify(owners, units, markers, rolls, turn)

    def move(owners, units, markers, rolls, turn, target, sent):
        seat, beaten = turn % len(team), owners[target]
        arrived, flip = put(markers, {seat: target}), team[seat]

        def after(attackers, defenders, won):
            if not won:
                back = added(put(units, {target: defenders}), markers[seat], attackers)
                return fortify(owners, back, markers, rolls, turn)
            taken, there = put(owners, {target: seat}), put(units, {target: attackers})
            if has_won(taken, flip):
                return 1 - flip
            if beaten is None or beaten not in taken:
                return fortify(taken, there, arrived, rolls, turn)
            values = []
            for refuge in holding(taken, beaten):
                fled = put(arrived, {beaten: refuge} if markers[beaten] == target else {})
                values.append(fortify(taken, added(there, refuge, defenders), fled, rolls, turn))
            return best(beaten, values)

        if beaten == seat:
            return fortify(owners, added(units, target, sent), arrived, rolls, turn)
        if beaten is None and not units[target]:
            return after(sent, 0, True)
        return abs(flip - showdown.battle(sent, units[target], lambda *end: abs(flip - after(*end))))

    @cache
    def fortify(owners, units, markers, rolls, turn):
        seat, found = turn % len(team), [units]
        for a, b in roads:
            if owners[a] == owners[b] == seat:
                moves = range(1, min(units[a] - stay, caps[b] - units[b]) + 1)
                found += [put(units, {a: units[a] - n, b: units[b] + n}) for n in moves]
        return best(seat, [begin(owners, each, markers, rolls, turn + 1) for each in found])

    markers = tuple(max(holding(owners, seat), key=lambda at: units[at]) for seat in seats)
    return begin(tuple(owners), tuple(units), markers, (0,) * len(team), 0)
