"""One turn's attacks by trying everything, written from the rules of a turn and sharing no logic with the solver."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import product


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
):
    """`arcs` gives the sides of both dice for each (source, target), or else a function as `paired` makes.

    A third entry tells apart several ways across one border. Those in `shelling` cannot occupy.
    The units that a side `keeps` cannot leave, but roll unless they `stay`.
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

    @cache
    def value(counts, held, hand):
        have = dict(zip(names, counts, strict=True))
        if len(held & wanted) >= (need or len(wanted)):
            return Fraction(1)
        if hand and (room := [name for name in held if have[name] < caps.get(name, 999)]):
            return max(value(changed(counts, {name: 1}), held, hand - 1) for name in room)
        best = Fraction(0)
        for arc, way in arcs.items():
            source, target, *_ = arc
            if source in held and target not in held and have[source] > max(stay, keeps):
                if arc in shelling and have[target] < 2:
                    continue
                if not have[target]:
                    best = max(best, after(counts, held, arc, 0, 0, 1))
                    continue
                attack = way if callable(way) else paired(way, ties, fewer)
                later = partial(after, counts, held, arc)
                best = max(best, attack(have[source] - stay, have[target], later))
        return best

    wanted = frozenset(wanted)
    return value(tuple(units.values()), frozenset(mine), place)
