"""A plain twin of docs/settings.md: every throw of every die, one hit at a time, and recursion on fractions.

It reads the tables of a rules file, and shares nothing with exactrisk. An army is a sorted tuple of (name, life).
"""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.combat.phases.plain_dice import at_most, exploded, listed, mean

ROLES = ("attacker", "defender")
KEYS = ("attack", "defence")


def added(parts):
    """The chance of each sum of independent numbers, each given as {number: chance}."""
    sums = defaultdict(Fraction)
    for shown in product(*(part.items() for part in parts)):
        sums[sum(n for n, _ in shown)] += math.prod(p for _, p in shown)
    return {n: p for n, p in sums.items() if p}


def hit(army, i):
    name, life = army[i]
    return tuple(sorted(army[:i] + ((name, life - 1),) * (life > 1) + army[i + 1 :]))


class Plain:
    def __init__(self, file, play=("optimal", "optimal"), stop_at=0, goal=0, max_rounds=None, **ending):
        self.file, self.units, self.play, self.stop_at = file, file["units"], play, stop_at
        self.goal = goal if file.get("occupy", True) else max(goal, 1)
        self.keeps = file.get("attacker_keeps", 0), int(not file.get("occupy", True))
        self.rounds = min({max_rounds, file.get("rounds")} - {None}, default=None)
        self.payoff = ending.get("payoff") or (lambda a, d: Fraction(bool(a) and len(d) <= self.goal))
        self.retreats = ending.get("retreats", False)
        self.phases = [{"mechanic": file.get("mechanic", "paired"), **p} for p in file.get("phases", [{}])]
        self.first = [name for name, unit in self.units.items() if unit.get("first_strike")]
        if self.first:
            rate = any(phase["mechanic"] == "rate" for phase in self.phases)
            self.phases.insert(0, {"mechanic": "rate" if rate else "target", "units": self.first})
        for method in ("value", "results", "rolls", "after", "worth"):
            setattr(self, method, cache(getattr(self, method)))

    def army(self, counts):
        return tuple(
            sorted((name, self.units[name].get("hit_points", 1)) for name in Counter(counts).elements())
        )

    def key(self, name, side, key):
        return self.units[name].get(f"{KEYS[side]}_{key}", self.units[name].get(key))

    def die(self, name, side, bonuses=()):
        sides = [
            self.units[name].get(KEYS[side], 6),
            *(b["die"] for b in bonuses if "die" in b and name in b["units"]),
        ]
        return exploded(listed(sides[-1]), self.file.get("explode", 0))

    def hit_chance(self, name, side, mechanic, bonuses=()):
        """None for a unit that cannot roll in such a phase."""
        own, die = [b for b in bonuses if name in b["units"]], self.die(name, side, bonuses)
        easier = sum(b.get("to_hit", 0) for b in own)
        high, low, rate = (self.key(name, side, key) for key in ("hits_on", "hits_up_to", "kill_rate"))
        if mechanic == "rate" and rate is not None:
            return min(1, max(0, Fraction(rate) + sum(Fraction(b.get("kill_rate", 0)) for b in own)))
        if mechanic == "target" and (high, low) != (None, None):
            return 1 - at_most(die, high - easier - 1) if low is None else at_most(die, low + easier)
        return None

    def worth(self, name, side):
        unit, die = self.units[name], self.die(name, side)
        hits = sum(self.hit_chance(name, side, mechanic) or 0 for mechanic in ("target", "rate"))
        dice = unit.get("dice", 1)
        return (
            dice * hits,
            dice,
            mean(die),
            unit.get("cost", 1),
            list(self.units).index(name),
        )

    def bonuses(self, side, armies, fought):
        ours, theirs = armies[side], armies[1 - side]
        given = [{"units": list(self.units), **b} for b in self.file.get(ROLES[side], {}).get("bonus", [])]
        for name, unit in self.units.items():
            if "bonus" in unit and any(name == each for each, _ in ours):
                given.append({"units": [name], "giver": name, **unit["bonus"]})
        holds = {"first-round": not fought, "outnumbering": len(ours) > len(theirs), None: True}
        holds["outnumbered"] = len(ours) < len(theirs)
        return [
            bonus
            for bonus in given
            if holds[bonus.get("when")]
            and bonus.get("side", ROLES[side]) == ROLES[side]
            and ("against" not in bonus or any(name == bonus["against"] for name, _ in theirs))
        ]

    def commitments(self, side, armies, fought, at):
        phase, role = self.phases[at], ROLES[side]
        everyone = [n for n in self.units if n not in self.first or phase["mechanic"] in ("paired", "sums")]
        able = tuple(unit for unit in armies[side] if unit[0] in phase.get("units", everyone))
        if phase.get("side", role) != role or (fought and "when" in phase):
            return [()]
        if phase["mechanic"] != "paired" or not able:
            return [able]
        most = self.file[role]["dice"] + sum(
            b.get("more_dice", 0) for b in self.bonuses(side, armies, fought)
        )
        most, ranked = min(most, len(able)), sorted(able, key=lambda u: (self.worth(u[0], side), u[1]))
        if self.play[side] != "optimal":
            return [tuple(ranked[-most:] if self.play[side] == "strongest" else ranked[:most])]
        free = self.file.get("fewer_dice") or (side and self.file.get("defender_sees_roll"))
        return sorted({c for size in range(1 if free else most, most + 1) for c in combinations(able, size)})

    def rolls(self, side, armies, fought, at, commit):
        """{hits: chance} for a volley, and else {the dice from the top, each with its unit: chance}."""
        phase, bonuses = self.phases[at], self.bonuses(side, armies, fought)
        dice = [u for u in commit for _ in range(phase.get("dice_each", self.units[u[0]].get("dice", 1)))]
        found = defaultdict(Fraction)
        if phase["mechanic"] in ("paired", "sums"):
            for throw in product(*(Counter(self.die(name, side, bonuses)).items() for name, _ in dice)):
                shown = sorted(zip([face for face, _ in throw], dice, strict=True), reverse=True)
                every, highest = (sum(b.get(key, 0) for b in bonuses) for key in ("every", "highest"))
                values = sorted(
                    (face + every + highest * (i == 0) for i, (face, _) in enumerate(shown)), reverse=True
                )
                chance = math.prod(
                    Fraction(n, len(self.die(u[0], side, bonuses)))
                    for (_, n), u in zip(throw, dice, strict=True)
                )
                found[tuple(values), tuple(shown) if self.tied(at) else ()] += chance
            return found
        chances = [self.hit_chance(name, side, phase["mechanic"], bonuses) or 0 for name, _ in dice]
        rolled = added([{1: Fraction(p), 0: 1 - Fraction(p)} for p in chances])
        if phase["mechanic"] == "target":
            return rolled
        luck = Fraction(self.file.get("luck", 0))
        for hits, chance in rolled.items():
            kills = luck * hits + (1 - luck) * sum(chances)
            part, rounding = kills % 1, self.file.get("rounding", "nearest")
            up = {"nearest": 2 * part >= 1, "weighted": part, "down": 0, "up": part > 0}[rounding]
            found[math.floor(kills)] += chance * (1 - up)
            found[math.floor(kills) + 1] += chance * up
        return {n: p for n, p in found.items() if p}

    def casualties(self, at):
        return self.phases[at].get("casualties", self.file.get("casualties", "owner"))

    def tied(self, at):
        return self.casualties(at) == "die" and self.phases[at]["mechanic"] == "paired"

    def compared(self, mechanic, attack, defence):
        """The ranks at which the attacker loses, and those at which the defender does."""
        pairs = list(zip(attack, defence, strict=False))[: self.file.get("pairs")]
        if mechanic == "sums" and pairs:
            pairs = [(sum(attack), sum(defence))]
        ties = self.file.get("ties", "defender")
        lost = [i for i, (x, y) in enumerate(pairs) if x < y or (x == y and ties in ("defender", "both"))]
        won = [i for i, (x, y) in enumerate(pairs) if x > y or (x == y and ties in ("attacker", "both"))]
        return lost, won

    def results(self, armies, fought, at, commits):
        """{what the defender sees: {(hits on the attacker, hits on the defender): chance}}"""
        mechanic = self.phases[at]["mechanic"]
        found = defaultdict(lambda: defaultdict(Fraction))
        throws = [self.rolls(side, armies, fought, at, commits[side]).items() for side in (0, 1)]
        for (ours, p), (theirs, q) in product(*throws):
            if mechanic in ("target", "rate"):
                found[None][theirs, ours] += p * q
                continue
            lost, won = self.compared(mechanic, ours[0], theirs[0])
            hits = len(lost), len(won)
            if mechanic == "sums":
                rule = self.file.get("loser_loses", "all")
                size = {"all": 99, "difference": max(1, abs(sum(ours[0]) - sum(theirs[0])))}.get(rule, rule)
                hits = size * len(lost), size * len(won)
            elif self.tied(at):
                hits = self.losers(ours[1], lost), self.losers(theirs[1], won)
            found[ours if mechanic == "paired" and self.file.get("defender_sees_roll") else None][hits] += (
                p * q
            )
        return found

    @staticmethod
    def losers(shown, ranks):
        """The sets of units that can stand at these ranks, since an owner orders its equal dice."""
        wanted = [shown[i][0] for i in ranks]
        ways = (way for way in combinations(shown, len(ranks)) if [face for face, _ in way] == wanted)
        return frozenset(tuple(unit for _, unit in way) for way in ways) if ranks else 0

    def left(self, side, army, hits, at):
        winner = self.casualties(at) == "winner"
        play = self.play[1 - side if winner else side]
        if not isinstance(hits, int):
            ways = set()
            for losers in hits:
                rest = list((Counter(army) - Counter(losers)).elements())
                ways.add(tuple(sorted(rest + [(name, life - 1) for name, life in losers if life > 1])))
            ways = [way for way in ways if len(way) >= min(len(army), self.keeps[side])]
            if not ways:
                return self.left(side, army, len(min(hits)), at)
            ranked = sorted(self.units, key=lambda name: self.worth(name, side), reverse=True)
            ways.sort(
                key=lambda way: (
                    [sum(u[0] == n for u in way) for n in ranked],
                    [sorted((u[1] for u in way if u[0] == n), reverse=True) for n in ranked],
                )
            )
            return {"optimal": ways, "strongest": ways[-1:], "weakest": ways[:1]}[play]
        ways = {army}
        for _ in range(min(hits, sum(life for _, life in army))):
            before, ways = ways, set()
            for way in before:
                open_ = [i for i, (_, life) in enumerate(way) if life > 1 or len(way) > self.keeps[side]]
                if open_ and play != "optimal" and (play == "strongest") != winner:
                    open_ = [
                        min(open_, key=lambda i, w=way: (w[i][1] == 1, self.worth(w[i][0], side), w[i][1]))
                    ]
                elif open_ and play != "optimal":
                    open_ = [max(open_, key=lambda i, w=way: (self.worth(w[i][0], side), -w[i][1]))]
                ways |= {hit(way, i) for i in open_} or {way}
        return sorted(ways)

    def onward(self, fought, at):
        if at + 1 < len(self.phases):
            return fought, at + 1
        return (fought + 1 if self.rounds is not None else 1), 0

    def after(self, armies, fought, at, hits):
        """The armies that best play leaves."""
        ours, theirs = (self.left(side, armies[side], hits[side], at) for side in (0, 1))
        if ours == theirs == [()] and self.file.get("if_both_die") == "defender-survives":
            theirs = self.left(1, armies[1], sum(life for _, life in armies[1]) - 1, at)
        grid = [[(a, d) for d in theirs] for a in ours]
        if grid == [[armies]]:
            return armies

        def value(each):
            return self.value(each, *self.onward(fought, at))

        rows = zip(*grid, strict=True) if self.casualties(at) == "winner" else grid
        return max((min(row, key=value) for row in rows), key=value)

    def is_over(self, armies, fought, at):
        a, d = map(len, armies)
        if not a or d <= self.goal or fought == self.rounds:
            return True
        short = self.file.get("match_dice") and min(a, self.file["attacker"]["dice"]) < min(
            d, self.file["defender"]["dice"]
        )
        return not at and (a <= self.stop_at or a < self.file.get("min_attackers", 1) or bool(short))

    def line(self, armies, fought, at, attack, replies):
        """The part of the value that comes from hits in one phase, and the chance of none."""
        gain = idle = 0
        for roll, defence in replies.items():
            for hits, chance in self.results(armies, fought, at, (attack, defence))[roll].items():
                left = self.after(armies, fought, at, hits)
                if left == armies:
                    idle += chance
                else:
                    gain += chance * self.value(left, *self.onward(fought, at))
        return gain, idle

    def value(self, armies, fought=0, at=0):
        stand = self.payoff(*(tuple(name for name, _ in army) for army in armies))
        if self.is_over(armies, fought, at):
            return stand
        repeats = not at and fought and self.rounds is None
        span = range(len(self.phases)) if repeats else [at]
        attacks, defences = (
            list(product(*(self.commitments(s, armies, fought, p) for p in span))) for s in (0, 1)
        )

        def worth(attack, defence):
            value, reach = 0, 1
            for phase, ours, theirs in zip(span, attack, defence, strict=True):
                replies = dict.fromkeys(self.results(armies, fought, phase, (ours, theirs)), theirs)
                if None not in replies:  # the tests give a defender that sees the roll no idle rolls
                    menu = self.commitments(1, armies, fought, phase)
                    replies = {
                        r: min(
                            menu,
                            key=lambda d, r=r, at=phase, a=ours: self.line(armies, fought, at, a, {r: d}),
                        )
                        for r in replies
                    }
                gain, idle = self.line(armies, fought, phase, ours, replies)
                value, reach = value + reach * gain, reach * idle
            if repeats:
                return stand if reach == 1 else value / (1 - reach)
            return value + (reach and reach * self.value(armies, *self.onward(fought, at)))

        if self.file.get("commits_first") == "defender":
            best = min(max(worth(a, d) for a in attacks) for d in defences)
        else:
            best = max(min(worth(a, d) for d in defences) for a in attacks)
        return max(best, stand) if self.retreats and not at else best
