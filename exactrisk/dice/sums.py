"""Two sides that each add up their dice, and how far apart the sums fall."""

from __future__ import annotations

import math
import operator
from collections import Counter
from functools import cache, lru_cache
from typing import Any

from gmpy2 import mpq, mpz, pack, unpack

from exactrisk.base.distribution import Weights
from exactrisk.dice import endless
from exactrisk.dice.rolls import (
    Hand,
    Symbols,
    Weigh,
    in_hand,
    plain_weights,
    refuse_long_formula,
    refuse_past,
    sorted_rolls,
)
from exactrisk.rules.die import Die

MAX_SUMMED_DICE = 5000
_MAX_BITS = 400_000_000


def _is_plain(hand: Hand) -> bool:
    """Whether every die counts as it falls, so that the dice need no sorting."""
    return all(step.do in ("add", "sort", "upgrade") for step in hand.steps)


def _by_powers(hand: Hand) -> dict[int, Any]:
    """A die is a polynomial. Packed into one whole number, its powers are found by one quick multiplication."""
    dice = Counter(held.die for held in in_hand(hand))
    bits = 1 + math.prod(sum(w for _, w in die.faces) ** count for die, count in dice.items()).bit_length()
    refuse_past(bits * sum(n * (die.faces[-1][0] - die.faces[0][0]) for die, n in dice.items()), _MAX_BITS)
    packed, least, ranks = mpz(1), 0, range(1, len(hand.dice) + 1)
    for die, count in dice.items():
        weights, low = dict(die.faces), die.faces[0][0]
        packed *= pack([weights.get(face, 0) for face in range(low, die.faces[-1][0] + 1)], bits) ** count
        least += low * count
    least += sum(s.amount * len(set(ranks) & set(s.ranks or ranks)) for s in hand.steps if s.do == "add")
    return {least + more: weight for more, weight in enumerate(unpack(packed, bits)) if weight}


@lru_cache(maxsize=512)
def _sums(hand: Hand, weigh: Weigh | None) -> dict[int, Any]:
    """The weight of each sum."""
    if not weigh and _is_plain(hand):
        return _by_powers(hand)
    if weigh:
        refuse_long_formula(hand)
    refuse_past(math.comb(len(hand.dice) + len(hand.dice[-1].die.faces), len(hand.dice)) * len(hand.dice))
    rolls = sorted_rolls(hand, hand.size, weigh or plain_weights)[0]
    sums = Weights.of((sum(values), weight) for (values, _), weight in rolls.items())
    return sums if weigh else Weights.whole(sums)  # rerolls give fractions


def _last_throws(hand: Hand) -> Hand:
    """The hand in which each endless die shows the face on which it stops exploding."""
    if not _is_plain(hand):
        raise endless.refusal("added up after they are rerolled, dropped or clamped")
    dice = (h._replace(die=Die(h.die.faces[:-1])) if h.die.endless else h for h in in_hand(hand))
    return Hand(tuple(dice), hand.spare, tuple(step for step in hand.steps if step.do == "add"))


def _endless_signs(attack: Hand, defence: Hand) -> dict[int, Any]:
    """The side that is behind learns whether one of its dice explodes again, until it has no die left to ask.

    The lead swings back and forth for as long as they do, and such a cycle is summed as a geometric series.
    """
    dice = [[held.die for held in in_hand(hand) if held.die.endless] for hand in (attack, defence)]
    leads = Weights(_by_powers(_last_throws(attack))).plus(_by_powers(_last_throws(defence)), operator.sub)
    refuse_past((len(dice[0]) + 1) * (len(dice[1]) + 1) * len(leads) * sum(map(len, dice)))
    refuse_past(sum(map(len, dice)), 200)
    again = [[mpq(die.faces[-1][1], sum(w for _, w in die.faces)) for die in each] for each in dice]

    @cache
    def chance(sign: int, ours: int, theirs: int, lead: int) -> Any:
        """The chance that the lead ends with this sign, when so many dice of each side may still explode."""
        passed: dict[int, tuple[Any, Any]] = {}
        total, reach = mpq(0), mpq(1)
        while lead not in passed:
            passed[lead] = total, reach
            side = int(lead > 0 or (lead == 0 and not ours))
            if not (left := theirs if side else ours):
                return total + reach if (lead > 0) - (lead < 0) == sign else total
            total += reach * (1 - again[side][left - 1]) * chance(sign, ours - 1 + side, theirs - side, lead)
            reach *= again[side][left - 1]
            lead += dice[side][left - 1].faces[-1][0] * (1 - 2 * side)
        before, first_reach = passed[lead]
        return before + (total - before) / (1 - reach / first_reach)

    signs = {s: sum(w * chance(s, *map(len, dice), lead) for lead, w in leads.items()) for s in (-1, 0, 1)}
    return Weights.whole({sign: weight for sign, weight in signs.items() if weight})


def margins(attack: Hand, defence: Hand, sizes: bool, weigh: Symbols) -> dict[int, Any]:
    """The weight of each lead of the attacker's sum. Without `sizes`, the leads are only -1, 0 and 1."""
    if attack.is_endless or defence.is_endless:
        if sizes or weigh:
            raise endless.refusal("written in symbols" if weigh else 'used with loser_loses = "difference"')
        return _endless_signs(attack, defence)
    ours, theirs = _sums(attack, weigh and weigh[0]), _sums(defence, weigh and weigh[1])
    if sizes:
        refuse_past(len(ours) * len(theirs))
        return Weights(ours).plus(theirs, operator.sub)
    leads = Weights[int]()
    for sign, (winner, loser) in ((1, (ours, theirs)), (-1, (theirs, ours))):
        below = 0
        for total in sorted({*ours, *theirs}):
            leads[sign] += winner.get(total, 0) * below
            below += loser.get(total, 0)
    leads[0] = sum(weight * theirs.get(total, 0) for total, weight in ours.items())
    return {lead: weight for lead, weight in leads.items() if weight != 0}
