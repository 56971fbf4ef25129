"""Fire in which each side scores hits by itself: dice against a target number, and kill rates."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from gmpy2 import divexact, mpq, mpz, unpack

from exactrisk.base.distribution import Weights
from exactrisk.dice import endless
from exactrisk.dice.comparing import MAX_SYMBOLIC_WORK
from exactrisk.dice.rolls import Held, TooManyRolls, Weigh, refuse_past
from exactrisk.rules.parts import HitTarget

# The weight of each number of hits, leaving out those that cannot happen; and the sum of the weights.
Volley = tuple[dict[int, Any], Any]
# Dice that hit with the same chance, and how many of them there are.
Groups = tuple[tuple[Any, int], ...]
_MAX_BITS = 4_000_000_000


def _binomial(chance: Any, dice: int) -> dict[int, Any]:
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    if not (hit and miss):
        return {dice if hit else 0: 1}
    weights = {0: mpz(miss) ** dice}
    for hits in range(dice):
        weights[hits + 1] = divexact(weights[hits] * ((dice - hits) * hit), (hits + 1) * miss)
    return weights


def hits(groups: Groups) -> Volley:
    """How many of these dice hit."""
    dice = sum(count for _, count in groups)
    bits = 2 + int(sum(count * math.log2(chance.denominator) for chance, count in groups))
    if dice * bits > (_MAX_BITS if len(groups) == 1 else _MAX_BITS / 10):
        raise TooManyRolls(
            f"The hits of {dice:,} dice or units that fire at once are too many to list.",
            "Use smaller armies.",
        )
    total = math.prod(chance.denominator**count for chance, count in groups)
    if len(groups) == 1:
        return _binomial(*groups[0]), total
    # Each die is the polynomial miss + hit × x. With a large power of 2 for x, whole numbers multiply them.
    dice_as_numbers = ((p.denominator - p.numerator + (p.numerator << bits)) ** count for p, count in groups)
    weights = unpack(math.prod(dice_as_numbers, start=mpz(1)), bits)
    return {count: weight for count, weight in enumerate(weights) if weight}, total


@lru_cache(maxsize=64)
def kills(groups: Groups, luck: Fraction, rounding: str) -> Volley:
    """luck × the hits rolled + (1 − luck) × the hits expected, rounded once at the end."""
    rolled, total = hits(groups) if luck else ({0: 1}, 1)
    sure = mpq(luck.denominator - luck.numerator, luck.denominator) * sum(
        chance * count for chance, count in groups
    )
    scale = math.lcm(sure.denominator, luck.denominator) * 2
    start = int(sure * scale) + {"nearest": scale // 2, "up": scale - 1}.get(rounding, 0)
    each = int(luck * scale)
    weights: dict[int, Any] = defaultdict(int)
    for count, weight in rolled.items():
        whole, part = divmod(start + each * count, scale)
        if rounding != "weighted":
            weights[whole] += weight
            continue
        weights[whole] += weight * (scale - part)
        if part:
            weights[whole + 1] += weight * part
    return dict(weights), total * (scale if rounding == "weighted" else 1)


def hits_in_symbols(dice: Sequence[tuple[Held, HitTarget, int]], weigh: Weigh) -> Volley:
    """How many hit, of so many of each die with its target, in the symbols of the dice's faces."""
    refuse_past(math.prod(count + 1 for *_, count in dice), MAX_SYMBOLIC_WORK // 100, "write in symbols")
    parts = []
    for held, target, count in dice:
        if held.die.endless:
            raise endless.refusal("written in symbols")
        hit, miss = (sum(w for face, w in weigh(held) if target.is_hit(face) == on) for on in (True, False))
        terms = {n: math.comb(count, n) * hit**n * miss ** (count - n) for n in range(count + 1)}
        parts.append({n: term for n, term in terms.items() if term != 0})
    return reduce(Weights.plus, parts, Weights({0: 1})), 1
