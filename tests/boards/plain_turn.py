"""One turn's attacks by trying everything, written from the rules of a turn and sharing no logic with the solver."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product

from tests.brute import Brute, without


@cache
def throw(dice, sides=(6, 6), ties="defender"):
    """The chance of each (attackers lost, defenders lost)."""
    counts = Counter()
    for attack, defence in product(*(product(range(n), repeat=k) for n, k in zip(sides, dice, strict=True))):
        pairs = list(zip(sorted(attack)[::-1], sorted(defence)[::-1], strict=False))
        lost = sum(a < d or (a == d and ties in ("defender", "both")) for a, d in pairs)
        counts[lost, sum(a > d or (a == d and ties in ("attacker", "both")) for a, d in pairs)] += 1
    return {losses: Fraction(count, counts.total()) for losses, count in counts.items()}


def paired(sides=(6, 6), ties="defender", fewer=False):
    """Classic dice. `after(lost, killed, least)` is the attacker's chance once a round has been rolled."""

    def attack(attackers, defenders, after):
        def rolled(*dice):
            results = {losses: p for losses, p in throw(dice, sides, ties).items() if any(losses)}
            return sum(p * after(*losses, dice[0]) for losses, p in results.items()) / sum(results.values())

        ours, theirs = (range(1 if fewer else n, n + 1) for n in (min(3, attackers), min(2, defenders)))
        return max(min(rolled(a, d) for d in theirs) for a in ours)

    return attack


def best_chance(
    arcs,
    units,
    mine,
    wanted,
    place=0,
    *,
    stay=1,
    caps=None,
    fewer=False,
    ties="defender",
    need=None,
    shelling=(),
    keeps=0,
    keep_empty=True,
):
    """`arcs` gives the sides of both dice for each (source, target), or else a function as `paired` makes.

    A third entry tells apart several ways across one border. Those in `shelling` cannot occupy.
    The units that a side `keeps` cannot leave, but roll unless they `stay`.
    Without `keep_empty`, a territory is lost when its last unit dies or leaves, and can be walked into again.
    """
    names, caps = list(units), caps or {}

    def changed(counts, changes):
        return tuple(count + changes.get(name, 0) for name, count in zip(names, counts, strict=True))

    def after(counts, held, arc, lost, killed, dice):
        have, (source, target, *_) = dict(zip(names, counts, strict=True)), arc
        if arc in shelling:
            killed = min(killed, have[target] - 1)
        most = min(have[source] - lost - max(stay, keeps), caps.get(target, 999))
        if killed < have[target] or most < 1:
            return value(changed(counts, {source: -lost, target: -killed}), held, 0)
        return max(
            value(changed(counts, {source: -lost - n, target: n - killed}), held | {target}, 0)
            for n in range(min(dice, most), most + 1)
        )

    def standing(counts, held):
        return counts, frozenset(name for name in held if keep_empty or counts[names.index(name)])

    def attacks(counts, held):
        have = dict(zip(names, counts, strict=True))
        for arc in arcs:
            source, target, *_ = arc
            can_harm = target not in held and (arc not in shelling or have[target] > 1)
            if can_harm and source in held and have[source] > max(stay, keeps):
                yield arc, have[source], have[target]

    def walked(*start):
        """All that can be reached without a roll."""
        found = [start]
        for counts, held in found:
            for (source, target, *_), ours, theirs in attacks(counts, held):
                for n in range(0 if theirs else min(ours - max(stay, keeps), caps.get(target, 999))):
                    later = standing(changed(counts, {source: -n - 1, target: n + 1}), held | {target})
                    found += [later] * (later not in found)
        return found

    @cache
    def rolled(counts, held):
        if len(held & wanted) >= (need or len(wanted)):
            return Fraction(1)
        best = Fraction(0)
        for arc, ours, theirs in attacks(counts, held):
            if theirs:
                attack = arcs[arc] if callable(arcs[arc]) else paired(arcs[arc], ties, fewer)
                best = max(best, attack(ours - stay, theirs, partial(after, counts, held, arc)))
        return best

    @cache
    def value(counts, held, hand):
        counts, held = standing(counts, held)
        if hand and (room := [name for name in held if counts[names.index(name)] < caps.get(name, 999)]):
            return max(value(changed(counts, {name: 1}), held, hand - 1) for name in room)
        return max(rolled(*each) for each in walked(counts, held))

    wanted = frozenset(wanted)
    return value(tuple(units.values()), frozenset(mine), place)


def best_mixed(rules, arcs, stacks, mine, wanted, place, caps, barred):
    """The same for armies of several kinds, which are sorted tuples of names. One unit stays, and it is the weakest."""
    dice, names = Brute(rules), list(stacks)

    def fighters(stack, target):
        able = [unit for unit in stack if (unit, target) not in barred]
        return tuple(
            sorted(sorted(able, key=lambda unit: dice.worth("attacker", [unit]))[::-1][: len(stack) - 1])
        )

    def changed(have, held, changes, hand=0):
        return value(tuple((have | changes).values()), held, hand)

    def after(have, held, source, target, lost, left, rolled):
        stack = without(have[source], lost)
        if left:
            return changed(have, held, {source: stack, target: left})
        most = min(len(fighters(stack, target)), caps.get(target, 999))
        able = [unit for unit in stack if (unit, target) not in barred]
        parts = {part for n in range(min(rolled, most), most + 1) for part in combinations(able, n)}
        return max(
            changed(have, held | {target}, {source: without(stack, part), target: part}) for part in parts
        )

    def attack(have, held, source, target):
        ours, theirs = fighters(have[source], target), have[target]

        def chosen(dead, rolled):
            mine, its = dice.survivors("attacker", ours, dead[0]), dice.survivors("defender", theirs, dead[1])
            grid = [
                [after(have, held, source, target, without(ours, a), d, rolled) for d in its] for a in mine
            ]
            return max(map(min, zip(*grid, strict=True) if rules.casualties == "winner" else grid))

        return max(
            min(
                sum(p * chosen(dead, len(attack)) for dead, p in dice.round(attack, defence)[None].items())
                for defence in dice.commitments("defender", theirs)
            )
            for attack in dice.commitments("attacker", ours)
        )

    @cache
    def value(armies, held, hand):
        have = dict(zip(names, armies, strict=True))
        if held >= set(wanted):
            return Fraction(1)
        if hand:
            more = ({name: tuple(sorted((*have[name], rules.units[0].name)))} for name in held)
            return max(changed(have, held, each, hand - 1) for each in more)
        ways = [(s, t) for s, t in arcs if s in held and t not in held and fighters(have[s], t)]
        return max((attack(have, held, *way) for way in ways), default=Fraction(0))

    return value(tuple(stacks.values()), frozenset(mine), place)
