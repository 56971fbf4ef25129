"""Paired dice that explode without limit, whose rolls are too many ever to list.

Imagine a line that rises from 0, one number at a time. A die stops when the line reaches its value, with a
chance that repeats in a cycle. The k-th highest die of a side stops when fewer than k are left, so the order in
which the dice stop decides every pair. A whole cycle in which nothing happens is divided out.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from exactrisk.base.errors import ExactRiskError
from exactrisk.dice.rolls import Hand, in_hand, refuse_past
from exactrisk.rules.die import Die

# For each pair from the top: 1 where the attacker's die is higher, 0 for a tie, or -1.
Signs = tuple[int, ...]
_MAX_STEPS = 300_000


class _Sweep(NamedTuple):
    """The dice that have not stopped, and for each pair its attacker's lead so far and whether that is final."""

    attack: tuple[int, ...]
    defence: tuple[int, ...]
    pairs: tuple[tuple[int, bool], ...]


def refusal(what: str) -> ExactRiskError:
    """The error for something that only dice with a last face allow."""
    return ExactRiskError(
        f'Dice with explode = "always" have no highest result, so they cannot be {what}.',
        "Limit the explosions, as in explode = 3.",
    )


def _added(hand: Hand) -> list[int]:
    """What the steps add to each rank. They must keep the dice in order, since values are never listed."""
    added = [0] * len(in_hand(hand))
    for step in hand.steps:
        if step.do == "add":
            ranks = step.ranks or range(1, len(added) + 1)
            added = [n + step.amount if rank in ranks else n for rank, n in enumerate(added, 1)]
        elif step.do == "drop" and step.end == "lowest":
            added = added[: max(1, len(added) - (step.count or 1))]
        elif step.do not in ("extra", "upgrade", "sort"):
            raise refusal(f"changed by the step '{step}'")
        if any(above < below for above, below in pairwise(added)):
            raise refusal(f"changed by the step '{step}', which can put a die above a higher one")
    return added


@cache
def _stopping(
    dice: tuple[Die, ...], left: tuple[int, ...], line: int
) -> list[tuple[tuple[int, ...], Fraction]]:
    """How many of each die are left once the line reaches this number, with the chance."""
    each = []
    for die, count in zip(dice, left, strict=True):
        on = die.at_least(line + 1) / die.at_least(line) if count else Fraction(0)
        ways = ((n, math.comb(count, n) * on**n * (1 - on) ** (count - n)) for n in range(count + 1))
        each.append([way for way in ways if way[1]])
    return [
        (tuple(n for n, _ in way), math.prod((p for _, p in way), start=Fraction(1)))
        for way in product(*each)
    ]


def _pair(lead: int, final: bool, attack_on: bool, defence_on: bool) -> tuple[int, bool]:
    """A pair after the line has moved. A die that has not stopped is worth at least one more."""
    lead += 0 if final else attack_on - defence_on
    if final or not (attack_on or defence_on) or lead * (attack_on - defence_on) > 0:
        return (lead > 0) - (lead < 0), True
    return lead, False


def comparisons(attack: Hand, defence: Hand, compared: int) -> dict[Signs, Fraction]:
    """The chance of each way in which the `compared` highest pairs can fall."""
    hands = [Counter(held.die for held in in_hand(hand)) for hand in (attack, defence)]
    attack_dice, defence_dice = map(tuple, hands)
    every = [*attack_dice, *defence_dice]
    if any(die.faces[0][0] < 1 for die in every):
        raise refusal("set against a die with a face below 1")
    cycle = math.lcm(*(die.faces[-1][0] for die in every if die.endless))
    cycle *= math.ceil(max(die.faces[-1][0] for die in every) / cycle)  # other dice stop within the first
    work = 0

    def moved(now: _Sweep, line: int) -> Iterator[tuple[_Sweep, Fraction]]:
        ways = product(_stopping(attack_dice, now.attack, line), _stopping(defence_dice, now.defence, line))
        for (ours, p), (theirs, q) in ways:
            pairs = (_pair(*pair, sum(ours) > k, sum(theirs) > k) for k, pair in enumerate(now.pairs))
            yield _Sweep(ours, theirs, tuple(pairs)), p * q

    @cache
    def settled(start: _Sweep) -> dict[Signs, Fraction]:
        nonlocal work
        if all(final for _, final in start.pairs):
            return {tuple(sign for sign, _ in start.pairs): Fraction(1)}
        chances = {start: Fraction(1)}
        for line in range(1, cycle + 1):
            before, chances = chances, defaultdict(Fraction)
            for now, chance in before.items():
                for after, p in moved(now, line):
                    refuse_past(work := work + 1, _MAX_STEPS)
                    chances[after] += chance * p
        onward = 1 - chances.pop(start, Fraction(0))
        found: dict[Signs, Fraction] = defaultdict(Fraction)
        for after, chance in chances.items():
            for signs, p in settled(after).items():
                found[signs] += chance * p / onward
        return found

    leads = [(ours - theirs, False) for ours, theirs in zip(_added(attack), _added(defence), strict=False)]
    refuse_past(max(abs(lead) for lead, _ in leads) // cycle, 100)
    return settled(_Sweep(tuple(hands[0].values()), tuple(hands[1].values()), tuple(leads[:compared])))
