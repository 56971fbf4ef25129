"""A plain solver that shares no logic with exactrisk: every throw of every die, and recursion on fractions.

It reads `Rules` only as data. An army is a sorted tuple of unit names.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import prod
from operator import itemgetter


def units(army):
    """From a mapping of counts."""
    return tuple(sorted(Counter(army).elements()))


def without(army, lost):
    return tuple(sorted((Counter(army) - Counter(lost)).elements()))


def fair(sides):
    return tuple((face, 1) for face in range(1, sides + 1))


def mean(faces):
    return Fraction(sum(face * weight for face, weight in faces), sum(weight for _, weight in faces))


def quality(faces):
    """Dice are ranked by their mean, and then by their faces from the highest down."""
    return mean(faces), faces[::-1]


def chances(faces):
    return [(face, Fraction(weight, sum(w for _, w in faces))) for face, weight in faces]


def orders(dice):
    """Every way to lay dice out from the highest down."""
    return {order for order in permutations(dice) if all(x[0] >= y[0] for x, y in pairwise(order))}


def take_step(step, layouts):
    """(chance, layouts) after a step. A die is (value, its faces, its unit or "")."""
    if step.do == "reroll":
        dice = max(layouts, key=lambda layout: [(quality(faces), unit) for _, faces, unit in layout])
        low = sorted(
            (i for i, die in enumerate(dice) if die[0] in step.faces),
            key=lambda i: (dice[i][0], quality(dice[i][1]), dice[i][2]),
        )
        again = low[: step.count]
        new = [chances([f for f in dice[i][1] if not (step.repeat and f[0] in step.faces)]) for i in again]
        for throw in product(*new):
            shown = dict(zip(again, throw, strict=True))
            rolled = [(shown[i][0], *die[1:]) if i in shown else die for i, die in enumerate(dice)]
            each = [rolled] if again else layouts
            yield prod(p for _, p in throw), {order for layout in each for order in orders(layout)}
        return
    if step.do == "add":
        bonus = [step.amount if not step.ranks or rank in step.ranks else 0 for rank in range(1, 20)]
        layouts = {tuple((die[0] + bonus[i], *die[1:]) for i, die in enumerate(dice)) for dice in layouts}
    if step.do == "clamp":
        low, high = -99 if step.low is None else step.low, 99 if step.high is None else step.high
        layouts = {tuple((min(high, max(low, die[0])), *die[1:]) for die in dice) for dice in layouts}
    if step.do in ("sort", "drop"):
        layouts = {order for dice in layouts for order in orders(dice)}
    if step.do == "drop":
        for _ in range(step.count or 1):
            layouts = {(dice[:-1] if step.end == "lowest" else dice[1:]) or dice for dice in layouts}
    yield 1, layouts


class Brute:
    """`payoff(attackers, defenders)` is the attacker's when the battle ends; by default, 1 for a win."""

    def __init__(self, rules, play=("optimal", "optimal"), stop_at=0, goal=0, payoff=None, retreats=False):
        self.rules, self.stop_at, self.retreats = rules, stop_at, retreats
        self.play = dict(
            zip(("attacker", "defender"), (play, play) if isinstance(play, str) else play, strict=True)
        )
        self.goal = goal if rules.occupy else max(goal, 1)
        self.payoff = payoff or (lambda attackers, defenders: Fraction(len(defenders) <= self.goal))
        for method in ("throws", "round", "solve", "endings"):
            setattr(self, method, cache(getattr(self, method)))

    def faces(self, role, name):
        unit = next(unit for unit in self.rules.units if unit.name == name)
        return (unit.attack if role == "attacker" else unit.defence).faces

    def worth(self, role, army):
        """Sorts armies of one size from the least valuable to the most."""
        place = {unit.name: (unit.cost, i) for i, unit in enumerate(self.rules.units)}
        return sorted(
            ((mean(self.faces(role, n)), self.faces(role, n)[::-1], place[n]) for n in army), reverse=True
        )

    def throws(self, role, committed):
        """{(values, the ways to name their units): chance}"""
        side = getattr(self.rules, role)
        hand = [
            (self.faces(role, name), name) for name in sorted(committed, key=lambda n: self.worth(role, [n]))
        ]
        for step in side.steps:
            if step.do == "extra":
                hand += [(side.plain.faces, "")] * (step.count or 1)
            for _ in range((step.count or 1) * (step.do == "upgrade")):
                worst = min(range(len(hand)), key=lambda i: quality(hand[i][0]))
                hand[worst] = max(hand[worst][0], fair(step.sides), key=quality), hand[worst][1]
        found = defaultdict(Fraction)
        for throw in product(*(chances(faces) for faces, _ in hand)):
            dice = [(face, *die) for (face, _), die in zip(throw, hand, strict=True)]
            rolls = [(prod(p for _, p in throw), orders(dice))]
            for step in side.steps:
                rolls = [(p * q, after) for p, layouts in rolls for q, after in take_step(step, layouts)]
            for chance, layouts in rolls:
                kept = {order[: len(committed)] for dice in layouts for order in orders(dice)}
                names = {
                    named[: len(order)]
                    for order in kept
                    for named in permutations(committed)
                    if all(die[2] in ("", name) for die, name in zip(order, named, strict=False))
                }
                found[tuple(die[0] for die in min(kept)), frozenset(names)] += chance
        return found

    def round(self, attack, defence):
        """{attack roll: {(the attacker's possible dead, the defender's): chance}}"""
        found = defaultdict(lambda: defaultdict(Fraction))
        for (high, ours), p in self.throws("attacker", attack).items():
            for (low, theirs), q in self.throws("defender", defence).items():
                pairs = list(enumerate(zip(high, low, strict=False)))[: self.rules.pairs]
                lost = [i for i, (x, y) in pairs if x < y or (x == y and self.rules.ties == "defender")]
                won = [i for i, (x, y) in pairs if x > y or (x == y and self.rules.ties == "attacker")]
                dead = (
                    frozenset(tuple(sorted(names[i] for i in ranks)) for names in ways)
                    for ranks, ways in ((lost, ours), (won, theirs))
                )
                found[(high, ours) if self.rules.defender_sees_roll else None][tuple(dead)] += p * q
        return found

    def commitments(self, role, army):
        full = min(len(army), getattr(self.rules, role).dice)
        by_worth = sorted(set(combinations(army, full)), key=lambda c: self.worth(role, c))
        if self.play[role] != "optimal":
            return by_worth[-1:] if self.play[role] == "strongest" else by_worth[:1]
        free = self.rules.fewer_dice or (role == "defender" and self.rules.defender_sees_roll)
        return [
            commit
            for size in range(full, 0 if free else full - 1, -1)
            for commit in sorted(
                set(combinations(army, size)),
                key=lambda c: self.worth(role, c),
                reverse=self.rules.casualties != "die",
            )
        ]

    def survivors(self, role, army, dead):
        """What the army may become, starting with what its chooser likes best."""
        if self.rules.casualties != "die":
            dead = set(combinations(army, len(min(dead))))
        winner_picks = self.rules.casualties == "winner"
        chooser = ({"attacker", "defender"} - {role}).pop() if winner_picks else role
        left = {without(army, lost) for lost in dead}
        if left == {()} and role == "defender" and not self.rules.occupy:
            left = {(name,) for name in army}
        left = sorted(left, key=lambda units: self.worth(role, units), reverse=not winner_picks)
        return {"optimal": left, "strongest": left[:1], "weakest": left[-1:]}[self.play[chooser]]

    def after(self, attackers, defenders, dead, rounds):
        ours, theirs = (
            self.survivors("attacker", attackers, dead[0]),
            self.survivors("defender", defenders, dead[1]),
        )
        grid = [[(a, d, rounds and rounds - 1) for d in theirs] for a in ours]
        rows = zip(*grid, strict=True) if self.rules.casualties == "winner" else grid
        return max((min(row, key=lambda s: self.value(*s)) for row in rows), key=lambda s: self.value(*s))

    def play_out(self, state, attack, defences):
        """The value and the steps, where the defender has fixed a defence for each roll."""
        steps = defaultdict(Fraction)
        for roll, defence in defences.items():
            for dead, chance in self.round(attack, defence)[roll].items():
                idle = dead == ({()}, {()}) and state[2] is None
                steps[state if idle else self.after(*state[:2], dead, state[2])] += chance
        stay = steps.pop(state, 0)
        if stay == 1:
            return self.payoff(*state[:2]), {}
        steps = {to: chance / (1 - stay) for to, chance in steps.items()}
        return sum(chance * self.value(*to) for to, chance in steps.items()), steps

    def plans(self, state, attack, defences):
        rolls = list(self.round(attack, defences[0]))
        if len(rolls) == 1 or (self.rules.ties == "nobody" and state[2] is None):
            return [dict(zip(rolls, each, strict=True)) for each in product(defences, repeat=len(rolls))]
        return [
            {roll: min(defences, key=lambda d: self.play_out(state, attack, {roll: d})[0]) for roll in rolls}
        ]

    def solve(self, *state):
        attackers, defenders, rounds = state
        stop = self.payoff(attackers, defenders), {}
        if len(defenders) <= self.goal or len(attackers) <= self.stop_at or rounds == 0:
            return stop
        attacks, defences = self.commitments("attacker", attackers), self.commitments("defender", defenders)
        value = itemgetter(0)
        if self.rules.commits_first == "defender":
            best = min(
                (max((self.play_out(state, a, {None: d}) for a in attacks), key=value) for d in defences),
                key=value,
            )
        else:
            replies = (
                [self.play_out(state, a, plan) for plan in self.plans(state, a, defences)] for a in attacks
            )
            best = max((min(each, key=value) for each in replies), key=value)
        return max(stop, best, key=value) if self.retreats else best

    def value(self, attackers, defenders, rounds=None):
        return self.solve(attackers, defenders, rounds)[0]

    def endings(self, attackers, defenders, rounds=None, least=0):
        value, steps = self.solve(attackers, defenders, rounds)
        if not steps or value < least:
            return {(attackers, defenders): Fraction(1)}
        found = defaultdict(Fraction)
        for to, chance in steps.items():
            for end, p in self.endings(*to, least).items():
                found[end] += chance * p
        return dict(found)


def plain(outcomes):
    """exactrisk's outcomes with this module's armies as keys."""
    return {(units(a), units(d)): chance for (a, d), chance in outcomes.items()}


def campaign_value(attackers, chain, rules, leave=1, cap=None):
    """The best chance of taking every territory in `chain`; `rules` has an entry for each."""
    solver = Brute(rules[-1])
    for ahead, game in zip(chain[:0:-1], rules[-2::-1], strict=True):

        def payoff(left, defenders, solver=solver, ahead=ahead):
            going = min(len(left), cap or len(left)) - leave
            if defenders or going < 1:
                return Fraction(0)
            return max(solver.value(army, ahead) for army in set(combinations(left, going)))

        solver = Brute(game, payoff=payoff)
    return solver.value(attackers, chain[0])


def waves_value(waves, defenders, rules):
    """The best chance that `waves`, in turn, beat the defender."""
    solver = Brute(rules[-1])
    for ahead, game in zip(waves[:0:-1], rules[-2::-1], strict=True):
        solver = Brute(game, payoff=lambda _, left, solver=solver, ahead=ahead: solver.value(ahead, left))
    return solver.value(waves[0], defenders)
