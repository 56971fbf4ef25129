"""One attack within a turn, by trying every choice for what follows it. It is written from docs/solving.md."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from types import SimpleNamespace

from gmpy2 import mpq

from tests.brute import chances, orders, take_step
from tests.combat.phases import plain_dice
from tests.combat.phases.plain import KEYS, ROLES, Plain
from tests.combat.phases.plain_dice import Endless

STEP = {"count": None, "ranks": (), "end": "lowest", "repeat": False, "low": None, "high": None}
NOBODY = -1  # rolls an extra die


def weighed(die):
    return tuple(sorted(Counter(die).items()))


def quality(die):
    """Dice are ranked by their mean, and then by their faces from the highest down."""
    return plain_dice.mean(die), sorted({*getattr(die, "faces", die)}, reverse=True)


def stepped(steps, layouts):
    """Each (chance, layouts) that the steps make of one throw."""
    rolls = [(1, layouts)]
    for step in (SimpleNamespace(**STEP | step) for step in steps):
        rolls = [(p * q, after) for p, layouts in rolls for q, after in take_step(step, layouts)]
    return rolls


def settled(step, value):
    """Where `step` leads if it is taken for ever. Aitken's formula finds the end of a straight stretch."""
    while (once := step(value)) != value:
        twice = step(once)
        if bend := twice - 2 * once + value:
            end = value - (once - value) ** 2 / bend
            if step(end) == end:
                return end
        value = twice
    return value


class PlainAttack(Plain):
    """It adds each side's dice steps, and the `modifiers` of the ground, to the plain battle."""

    def __init__(self, file, modifiers=(0, 0)):
        super().__init__(file)
        self.left, self.commitments = cache(self.left), cache(self.commitments)
        self.modifiers = dict.fromkeys(("sides", "roll", "highest"), (0, 0))
        own = [file.get(role, {}).get("modifier", 0) for role in ROLES]
        self.modifiers[file.get("modifiers", "sides")] = modifiers[0] + own[0], modifiers[1] + own[1]
        self.whole_army = any(phase["mechanic"] != "paired" for phase in self.phases)
        bonuses = [unit.get("bonus", {}) for unit in self.units.values()]
        bonuses += [bonus for role in ROLES for bonus in file.get(role, {}).get("bonus", [])]
        self.by_rounds = not (
            self.whole_army
            or self.rounds
            or "reshape" in file
            or any(each.get("when") == "first-round" for each in (*self.phases, *bonuses))
            or any(unit.get("hit_points", 1) > 1 for unit in self.units.values())
        )

    def sized(self, form, side, unit=None):
        """A die that a unit brings, or else its side. A unit's `explode` comes first, and then its side's."""
        rules = self.file | self.file.get(ROLES[side], {}) | self.units.get(unit, {})
        faces = plain_dice.listed(form, self.modifiers["sides"][side])
        return plain_dice.exploded(faces, rules.get("explode", 0))

    def plain_die(self, side):
        return self.file.get(ROLES[side], {}).get("sides", 6)

    def die(self, name, side, bonuses=()):
        given = [(b["die"], b.get("giver")) for b in bonuses if "die" in b and name in b["units"]]
        form, unit = [(self.units[name].get(KEYS[side], self.plain_die(side)), name), *given][-1]
        return self.sized(form, side, unit)

    def hit_chance(self, name, side, mechanic, bonuses=()):
        """The sides that a modifier adds are hits, also for a unit that hits on low faces."""
        low = self.key(name, side, "hits_up_to") is not None
        more = self.modifiers["roll"][side] + low * self.modifiers["sides"][side]
        return super().hit_chance(name, side, mechanic, [*bonuses, {"units": [name], "to_hit": more}])

    def steps(self, side, bonuses):
        """The side's steps, the modifier, the bonuses and the final steps. The highest die is the one of rank 1."""
        own = self.file[ROLES[side]]
        ground = {"every": self.modifiers["roll"][side], "highest": self.modifiers["highest"][side]}
        givers = [own, *own.get("bonus", []), *(unit.get("bonus", {}) for unit in self.units.values())]
        unsorted = any(step.get("ranks") for giver in givers for step in giver.get("steps", []))
        steps = [*own.get("steps", []), *[{"do": "sort"}] * any(ground.values())]
        for bonus in (ground, *bonuses):
            steps += bonus.get("steps", [])
            if bonus.get("highest") and unsorted:
                steps.append({"do": "sort"})
            steps += [{"do": "add", "amount": bonus.get("every", 0)}]
            steps += [{"do": "add", "amount": bonus.get("highest", 0), "ranks": [1]}]
        return [*steps, *own.get("final_steps", []), {"do": "sort"}]

    def hand(self, side, armies, fought, at, commit):
        """The unit behind each die that counts, each (die, its unit) that is thrown, and the steps.

        A unit is its first place in that list. Of equal dice, the least valuable unit's is changed first.
        """
        phase, bonuses = self.phases[at], self.bonuses(side, armies, fought)
        ranked = sorted(commit, key=lambda unit: (self.worth(unit[0], side), unit[1]))
        units = [u for u in ranked for _ in range(phase.get("dice_each", self.units[u[0]].get("dice", 1)))]
        hand = [(self.die(u[0], side, bonuses), units.index(u) if self.tied(at) else 0) for u in units]
        steps = self.steps(side, bonuses)
        for step in steps:
            for _ in range(step.get("count", 1)):
                if step["do"] == "extra":
                    hand.append((self.sized(self.plain_die(side), side), NOBODY if self.tied(at) else 0))
                elif step["do"] == "upgrade":
                    die, unit = worst = min(hand, key=lambda held: quality(held[0]))
                    hand[hand.index(worst)] = max(die, self.sized(step["sides"], side), key=quality), unit
        return units, hand, steps

    def rolls(self, side, armies, fought, at, commit):
        """Where dice belong to units, a roll has every order in which their owner may put them."""
        if self.phases[at]["mechanic"] not in ("paired", "sums") or not commit:
            return super().rolls(side, armies, fought, at, commit)
        units, hand, steps = self.hand(side, armies, fought, at, commit)
        throws, found = defaultdict(Fraction), defaultdict(Fraction)
        for throw in product(*(chances(weighed(die)) for die, _ in hand)):
            dice = [(face, weighed(die), unit) for (face, _), (die, unit) in zip(throw, hand, strict=True)]
            throws[tuple(sorted(dice, reverse=True))] += math.prod(p for _, p in throw)
        for thrown, chance in throws.items():
            for p, layouts in stepped(steps, orders(thrown) if self.tied(at) else {thrown}):
                kept = {layout[: len(units)] for layout in layouts}
                named = self.standing(units, kept) if self.tied(at) else ()
                found[tuple(die[0] for die in min(kept)), named] += chance * p
        return found

    @staticmethod
    def standing(units, layouts):
        """Each order of units behind the dice. An extra die stands for a unit whose own was not kept."""
        return frozenset(
            order
            for layout in layouts
            for order in permutations(units, len(layout))
            if all(die[2] in (NOBODY, units.index(unit)) for die, unit in zip(layout, order, strict=True))
        )

    @staticmethod
    def losers(named, ranks):
        return frozenset(tuple(sorted(order[i] for i in ranks)) for order in named) if ranks else 0

    def without_limit(self, mechanic, hands):
        """{hits: chance} where some dice never stop exploding. Only gaps that no step can close are cut."""
        dice = [[die for die, _ in hand] for _, hand, _ in hands]

        def after_steps(side, values):
            units, _, steps = hands[side]
            assert all(step["do"] not in ("reroll", "clamp") for step in steps)  # rules.md refuses those
            ((_, layouts),) = stepped(steps, {tuple((value,) for value in values)})
            return [value for (value,) in min(layouts)][: len(units)]

        def hits(*values):
            return tuple(map(len, self.compared(mechanic, *map(after_steps, (0, 1), values))))

        if mechanic == "paired":
            wide = 1 + sum(abs(step.get("amount", 0)) for _, _, steps in hands for step in steps)
            return plain_dice.paired_without_limit(dice, wide, hits)
        # Steps that keep all the dice add the same to every sum.
        ours, theirs = (after_steps(side, [0] * len(dice[side])) for side in (0, 1))
        assert (len(ours), len(theirs)) == tuple(map(len, dice))
        size, found = self.file.get("loser_loses", "all"), defaultdict(Fraction)
        for lead, chance in plain_dice.summed_without_limit(dice, sum(ours) - sum(theirs)).items():
            ranks = self.compared(mechanic, [lead], [0])
            found[tuple(len(each) * (99 if size == "all" else size) for each in ranks)] += chance
        return found

    def results(self, armies, fought, at, commits):
        """The same in gmpy2's fractions, which are several times quicker."""
        mechanic, hands = self.phases[at]["mechanic"], []
        if mechanic in ("paired", "sums"):
            if not all(commits):
                return {None: {(0, 0): mpq(1)}}
            hands = [self.hand(side, armies, fought, at, commits[side]) for side in (0, 1)]
        if any(isinstance(die, Endless) for _, hand, _ in hands for die, _ in hand):
            found = {None: self.without_limit(mechanic, hands)}
        else:
            found = super().results(armies, fought, at, commits)
        return {roll: {hits: mpq(p) for hits, p in each.items()} for roll, each in found.items()}

    def phase(self, armies, fought, at, later):
        """`later(armies, fought, at, rolled)` is the attacker's value once this phase is over."""

        @cache
        def hit(hits, rolled):
            ours, theirs = (self.left(side, armies[side], hits[side], at) for side in (0, 1))
            if ours == theirs == [()] and self.file.get("if_both_die") == "defender-survives":
                theirs = self.left(1, armies[1], sum(life for _, life in armies[1]) - 1, at)
            grid = [[later((a, d), *self.onward(fought, at), rolled) for d in theirs] for a in ours]
            return max(map(min, zip(*grid, strict=True) if self.casualties(at) == "winner" else grid))

        def by_roll(attack, defence):
            results = self.results(armies, fought, at, (attack, defence))
            return {
                roll: sum(p * hit(h, len(attack)) for h, p in each.items()) for roll, each in results.items()
            }

        attacks, defences = (self.commitments(side, armies, fought, at) for side in (0, 1))
        grid = [[by_roll(attack, defence) for defence in defences] for attack in attacks]
        if self.file.get("commits_first") == "defender" and None in grid[0][0]:
            return min(max(each[None] for each in column) for column in zip(*grid, strict=True))
        return max(sum(min(each[roll] for each in row) for roll in row[0]) for row in grid)

    def once(self, start, after):
        """One round or one battle. `after(attackers, defenders, rolled)` values the names of those who are left."""

        @cache
        def ended(armies, rolled=0):
            return after(*(tuple(name for name, _ in army) for army in armies), rolled)

        def repeated(armies, again):
            def later(left, fought, at, rolled):
                if left != armies:
                    return value(left, fought, at, rolled)
                return self.phase(armies, fought, at, later) if at else again

            return self.phase(armies, 1, 0, later)

        @cache
        def value(armies, fought, at, rolled):
            if self.is_over(armies, fought, at) or (self.by_rounds and fought and not at):
                return ended(armies, rolled)
            if fought and not at and self.rounds is None:
                return settled(lambda again: repeated(armies, again), ended(armies))
            return self.phase(armies, fought, at, value)

        return value(start, 0, 0, 0)

    def best(self, sides, after):
        """An attack that kills nobody may be made again, but is worth nothing if it never does."""
        start = tuple(map(self.army, sides))

        def attempt(again):
            return self.once(
                start,
                lambda a, d, rolled: (
                    again if (len(a), len(d)) == tuple(map(len, start)) else after(a, d, rolled)
                ),
            )

        return settled(attempt, 0)

    def between(self, attackers, defenders, after):
        """The same for the first kind of unit. `after(lost, killed, least)` is told the fewest that must move in."""
        name = next(iter(self.units))
        return self.best(
            ({name: attackers}, {name: defenders}),
            lambda a, d, rolled: after(
                attackers - len(a), defenders - len(d), 999 if self.whole_army else rolled
            ),
        )
