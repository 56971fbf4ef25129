"""Two sides' rolls, paired from the top: who loses what, and with what weight."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError
from exactrisk.dice import endless
from exactrisk.dice.rolls import (
    SPARE,
    Hand,
    Held,
    Orders,
    Rolls,
    Symbols,
    Values,
    plain_weights,
    refuse_long_formula,
    refuse_past,
    sorted_rolls,
)
from exactrisk.rules.model import Role, Rules, Unit

# The ways in which a side may take a round's losses, each as the sorted kinds that die.
Losers = frozenset[tuple[int, ...]]
LossWeights = dict[tuple[Losers, Losers], Any]

MAX_SYMBOLIC_WORK = 30_000
_ATTACKER_LOSES, _NOBODY_LOSES, _DEFENDER_LOSES, _BOTH_LOSE = -1, 0, 1, 2
_ON_A_TIE = {
    "defender": _ATTACKER_LOSES,
    "nobody": _NOBODY_LOSES,
    "attacker": _DEFENDER_LOSES,
    "both": _BOTH_LOSE,
}


class Listing(NamedTuple):
    """A round's outcomes, and the steps that it took to list each side's rolls and to compare them."""

    outcomes: dict[Any, LossWeights]
    attack_work: int
    defence_work: int
    comparing_work: int


def hand(rules: Rules, role: Role, kinds: Sequence[Unit], counts: Sequence[int], named: bool = False) -> Hand:
    """The dice of `counts` units of each kind. With `named`, dice carry their unit's name, for symbols."""
    if rules.phased:
        raise ExactRiskError(
            f"This question needs a round that is one pairing of plain dice, and {rules.label} has more than that."
        )
    side, tied = rules.side(role), rules.casualties == "die"
    dice = tuple(
        Held(unit.die(role), kind if tied else 0, unit.name if named else "")
        for kind, (unit, count) in enumerate(zip(kinds, counts, strict=True))
        for _ in range(count)
    )
    return Hand(dice, Held(side.plain, SPARE, "extra" if named else ""), side.steps)


@lru_cache(maxsize=8192)
def _losses(orders: Orders, results: tuple[int, ...], lost: int) -> Losers:
    ranks = [rank for rank, result in enumerate(results) if result in (lost, _BOTH_LOSE)]
    return frozenset(tuple(sorted(order[rank] for rank in ranks)) for order in orders)


def _answers(
    attack: Rolls, defence: Rolls, pairs: int, ties: str
) -> tuple[dict[Values, dict[Any, Any]], int]:
    """For each attack roll, the weight of each (results, defender's orders); and the steps taken.

    One rank is settled at a time, and defence rolls that differ only in settled ranks merge.
    That costs far less than setting every roll against every other.
    """
    attacks, tie = [values for values, _ in attack], _ON_A_TIE[ties]
    # With one kind a side, it matters only how many pairs are lost, not which.
    alike = all(
        len({kind for _, orders in rolls for order in orders for kind in order}) == 1
        for rolls in (attack, defence)
    )
    open_rolls: dict[Values, dict[Any, Any]] = {(): {((), *roll): w for roll, w in defence.items()}}
    work = 0
    for rank in range(pairs):
        settled: dict[Values, dict[Any, Any]] = {}
        starts = {values[: rank + 1] for values in attacks}
        refuse_past((work := work + sum(len(open_rolls[start[:-1]]) for start in starts)) // 4)
        for start in starts:
            face, merged = start[-1], settled.setdefault(start, defaultdict(int))
            for (results, rest, orders), weight in open_rolls[start[:-1]].items():
                result = tie if face == rest[0] else _DEFENDER_LOSES if face > rest[0] else _ATTACKER_LOSES
                so_far = tuple(sorted((*results, result))) if alike else (*results, result)
                merged[so_far, rest[1:], orders] += weight
        open_rolls = settled
    return open_rolls, work


def outcomes_by_roll(
    attack: Rolls, defence: Rolls, pairs: int, ties: str
) -> tuple[dict[tuple[Values, Orders], LossWeights], int]:
    """For each attack roll, the joint weight of it and of each pair of losses; and the steps taken."""
    answers, work = _answers(attack, defence, pairs, ties)
    work += sum(len(answers[values[:pairs]]) for values, _ in attack)
    refuse_past(work // 4)
    by_roll = {}
    for (values, orders), weight in attack.items():
        outcomes: LossWeights = defaultdict(int)
        for (results, _, defence_orders), answer in answers[values[:pairs]].items():
            ours = _losses(orders, results, _ATTACKER_LOSES)
            outcomes[ours, _losses(defence_orders, results, _DEFENDER_LOSES)] += answer
        by_roll[values, orders] = {lost: weight * answer for lost, answer in outcomes.items()}
    return by_roll, work


def _endless_listing(
    attack: Hand, defence: Hand, ties: str, compared: int, seen: int, weigh: object
) -> Listing:
    if weigh:
        raise endless.refusal("written in symbols")
    if seen:
        raise endless.refusal("listed for a defender that sees the roll")
    if any(len({held.kind for held in each.dice}) > 1 for each in (attack, defence)):
        raise endless.refusal('used with casualties = "die" in a mixed army')
    orders = [frozenset([(each.dice[0].kind,) * compared]) for each in (attack, defence)]
    outcomes: LossWeights = defaultdict(int)
    for signs, chance in endless.comparisons(attack, defence, compared).items():
        results = tuple(sign or _ON_A_TIE[ties] for sign in signs)
        lost = _losses(orders[0], results, _ATTACKER_LOSES), _losses(orders[1], results, _DEFENDER_LOSES)
        outcomes[lost] += chance
    return Listing({None: dict(outcomes)}, 0, 0, 0)


@lru_cache(maxsize=4096)
def round_outcomes(
    attack: Hand, defence: Hand, ties: str, pairs: int | None, seen: int = 0, weigh: Symbols = None
) -> Listing:
    """The chance of each pair of losses, split by what the defender sees before it commits.

    It sees the `seen` highest attack dice; where that is none, the only key is None.
    """
    compared = min(attack.size, defence.size, pairs or attack.size)
    if attack.is_endless or defence.is_endless:
        return _endless_listing(attack, defence, ties, compared, seen, weigh)
    if weigh:
        refuse_long_formula(attack)
        refuse_long_formula(defence)
        plain = round_outcomes(attack, defence, ties, pairs, seen)
        refuse_past(plain.comparing_work, MAX_SYMBOLIC_WORK, "write in symbols")
    weigh_attack, weigh_defence = weigh or (plain_weights, plain_weights)
    attack_rolls, attack_work = sorted_rolls(attack, max(compared, min(seen, attack.size)), weigh_attack)
    defence_rolls, defence_work = sorted_rolls(defence, compared, weigh_defence)
    by_roll: dict[Any, LossWeights]
    by_roll, work = outcomes_by_roll(attack_rolls, defence_rolls, compared, ties)
    if not seen:
        by_roll = {None: Weights.of(pair for outcomes in by_roll.values() for pair in outcomes.items())}
    if not weigh:
        whole = sum(sum(outcomes.values()) for outcomes in by_roll.values())
        by_roll = {
            roll: {lost: Fraction(w, whole) for lost, w in each.items()} for roll, each in by_roll.items()
        }
    return Listing(by_roll, attack_work, defence_work, work)
