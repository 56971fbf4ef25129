"""One attack within a turn, by trying every choice for what follows it. It is written from docs/solving.md."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from types import SimpleNamespace

from gmpy2 import mpq

from tests.brute import chances, quality, take_step
from tests.combat.phases.plain import KEYS, ROLES, Plain, faces

STEP = {"count": None, "ranks": (), "end": "lowest", "repeat": False}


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
        self.modifiers[file.get("modifiers", "sides")] = modifiers
        self.whole_army = any(phase["mechanic"] != "paired" for phase in self.phases)
        bonuses = [unit.get("bonus", {}) for unit in self.units.values()]
        bonuses += [bonus for role in ROLES for bonus in file.get(role, {}).get("bonus", [])]
        self.by_rounds = not (
            self.whole_army
            or self.rounds
            or any(each.get("when") == "first-round" for each in (*self.phases, *bonuses))
            or any(unit.get("hit_points", 1) > 1 for unit in self.units.values())
        )

    def sized(self, sides, side):
        return faces(max(0, sides + self.modifiers["sides"][side]), self.file.get("explode", 0)) or (0,)

    def die(self, name, side, bonuses=()):
        given = [b["die"] for b in bonuses if "die" in b and name in b["units"]]
        return self.sized([self.units[name].get(KEYS[side], 6), *given][-1], side)

    def hit_chance(self, name, side, mechanic, bonuses=()):
        """The sides that a modifier adds are hits, also for a unit that hits on low faces."""
        low = self.key(name, side, "hits_up_to") is not None
        more = self.modifiers["roll"][side] + low * self.modifiers["sides"][side]
        return super().hit_chance(name, side, mechanic, [*bonuses, {"units": [name], "to_hit": more}])

    def rolls(self, side, armies, fought, at, commit):
        phase, own = self.phases[at], self.file[ROLES[side]]
        if phase["mechanic"] not in ("paired", "sums") or not commit:
            return super().rolls(side, armies, fought, at, commit)
        bonuses, found = self.bonuses(side, armies, fought), defaultdict(Fraction)
        ground = {"every": self.modifiers["roll"][side], "highest": self.modifiers["highest"][side]}
        steps = [*own.get("steps", []), *[{"do": "sort"}] * any(ground.values())]
        for bonus in (ground, *bonuses):  # the highest die is the one of rank 1
            if bonus.get("highest") and any(step.get("ranks") for step in own.get("steps", [])):
                steps.append({"do": "sort"})
            steps += [{"do": "add", "amount": bonus.get("every", 0)}]
            steps += [{"do": "add", "amount": bonus.get("highest", 0), "ranks": [1]}]
        steps += [*own.get("final_steps", []), {"do": "sort"}]

        def weighed(die):
            return tuple(sorted(Counter(die).items()))

        dice = [u for u in commit for _ in range(phase.get("dice_each", self.units[u[0]].get("dice", 1)))]
        hand = [weighed(self.die(name, side, bonuses)) for name, _ in dice]
        for step in steps:
            if step["do"] == "extra":
                hand.append(weighed(self.sized(own["sides"], side)))
            elif step["do"] == "upgrade":
                hand = sorted([*hand, weighed(self.sized(step["sides"], side))], key=quality)[1:]
        throws = defaultdict(Fraction)
        for throw in product(*map(chances, hand)):
            shown = [face for face, _ in throw]
            named = sorted(zip(shown, dice, strict=True), reverse=True) if self.tied(at) else ()
            thrown = tuple(sorted(zip(shown, hand, strict=True), reverse=True))
            throws[thrown, tuple(named)] += math.prod(p for _, p in throw)
        for (thrown, named), chance in throws.items():
            rolls = [(chance, {thrown})]
            for step in (SimpleNamespace(**STEP | step) for step in steps):
                rolls = [(p * q, after) for p, layouts in rolls for q, after in take_step(step, layouts)]
            for p, layouts in rolls:
                found[tuple(face for face, _ in min(layouts))[: len(dice)], named] += p
        return found

    def results(self, *asked):
        """The same in gmpy2's fractions, which are several times quicker."""
        found = super().results(*asked).items()
        return {roll: {hits: mpq(p) for hits, p in each.items()} for roll, each in found}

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
