"""The win chance of three dice against two as a finite sum, with no recursion. docs/theorems.md derives it.

It is far slower than the solver, and is here so that the papers can check the formula that they print.
"""

from __future__ import annotations

from itertools import product
from math import comb

from exactrisk.base.chance import Exact, Number
from exactrisk.base.distribution import total
from exactrisk.dice.single import single_round


def _chances(attack_dice: int, defence_dice: int) -> list[Number]:
    """The chance that a classic round costs the attacker 0, 1 or 2 units."""
    outcomes = single_round(attack_dice, defence_dice).outcomes.items()
    return [total(p for (lost, _), p in outcomes if lost.total == count) for count in range(3)]


def classic_win(attackers: int, defenders: int) -> Number:
    """The chance that this many attackers, all of which can fight, beat this many defenders."""
    p, q = _chances(3, 2), _chances(2, 2)
    (one, _, _), (two, _, _), (three, _, _), (alone, _, _) = (
        _chances(*n) for n in ((1, 1), (2, 1), (3, 1), (1, 2))
    )

    def single(d: int) -> Number:
        return one * alone ** (d - 1)

    def edge(a: int, d: int) -> Number:
        """The chance from a state in which some side is short of dice."""
        if not (a and d):
            return Exact(not d)
        if a == 1:
            return single(d)
        if d == 1:
            return 1 - (1 - one) * (1 - two) * (1 - three) ** (a - 2)
        last = 1 - (1 - one) * (1 - two) if d % 2 else 1
        return q[0] ** (d // 2) * last + total(
            q[0] ** j * q[1] * single(d - 2 * j - 1) for j in range(d // 2)
        )

    def reached(a: int, d: int) -> Number:
        """The chance of passing through a state in which both sides still roll full dice."""
        lost, (rounds, odd) = attackers - a, divmod(attackers - a + defenders - d, 2)
        doubles = range(max(lost - rounds, 0), 0 if odd else lost // 2 + 1)
        return total(
            comb(rounds, m)
            * comb(rounds - m, lost - 2 * m)
            * p[2] ** m
            * p[1] ** (lost - 2 * m)
            * p[0] ** (rounds - lost + m)
            for m in doubles
        )

    if attackers < 3 or defenders < 2:
        return edge(attackers, defenders)
    return total(
        reached(a, d) * p[lost] * edge(a - lost, d - 2 + lost)
        for a, d, lost in product(range(3, attackers + 1), range(2, defenders + 1), range(3))
        if a - lost < 3 or d - 2 + lost < 2
    )
