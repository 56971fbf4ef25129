"""One side's sorted rolls and their weights, after its dice steps.

A roll is its values from the highest down, with every order in which the owner may put the units
behind them: equal dice can be swapped. Weights are whole numbers, or sympy expressions.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, groupby, permutations, product
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.rules.die import Die, Step

Values = tuple[int, ...]
Orders = frozenset[tuple[int, ...]]
Rolls = dict[tuple[Values, Orders], Any]

MAX_WORK = 3_000_000
MAX_SYMBOLIC_THROWS = 20_000
SPARE = -1  # the kind of a die that no unit rolls


class TooManyRolls(TooLarge):
    """Dice that are too much to list. Floats do not help, since rounds are always exact."""


class Held(NamedTuple):
    """A die in a hand: the kind that dies if it loses, and the name in its symbols."""

    die: Die
    kind: int
    name: str


@dataclass(frozen=True)
class Hand:
    """The dice of the units that a side commits, weakest first, and what is done to them."""

    dice: tuple[Held, ...]
    spare: Held
    steps: tuple[Step, ...]

    @property
    def size(self) -> int:
        """How many dice are left to compare."""
        change = {"extra": 1, "drop": -1}
        rolled = len(self.dice) + sum(change.get(step.do, 0) * (step.count or 1) for step in self.steps)
        return max(1, min(len(self.dice), rolled))

    @property
    def is_endless(self) -> bool:
        """Whether any die that is thrown explodes without limit."""
        return any(held.die.endless for held in in_hand(self))


Weigh = Callable[[Held], Sequence[tuple[int, Any]]]
Symbols = tuple[Weigh, Weigh] | None  # how each side's faces are weighed, where that is not in whole numbers


def plain_weights(held: Held) -> Sequence[tuple[int, Any]]:
    """Each face with its whole weight."""
    return held.die.faces


def _symbols(side: str, held: Held) -> Sequence[tuple[int, Any]]:
    import sympy

    name = re.sub(r"\s", "_", held.name)
    return [(face, sympy.Symbol(f"{side}_{name}_{face}")) for face, _ in held.die.faces]


# Symbols for the chances of the faces, for the attacker and for the defender.
FACE_SYMBOLS = partial(_symbols, "a"), partial(_symbols, "d")


def refuse_past(work: float, most: int = MAX_WORK, what: str = "list") -> None:
    """Stop before listing too many rolls."""
    if work > most:
        raise TooManyRolls(
            f"These dice have too many different rolls to {what} (over {most:,} steps).",
            "Use fewer dice, fewer faces or fewer kinds of unit.",
        )


def refuse_long_formula(hand: Hand) -> None:
    """Written out, a formula has a term for every throw, and for about three after each reroll."""
    throws = math.prod(len(held.die.faces) for held in in_hand(hand))
    rerolls = sum(step.do == "reroll" for step in hand.steps)
    refuse_past(throws * 3**rerolls, MAX_SYMBOLIC_THROWS, "write in symbols")


def in_hand(hand: Hand) -> list[Held]:
    """The dice that are thrown: upgrades and extra dice come before the roll."""
    dice = list(hand.dice)
    for step in hand.steps:
        if step.do == "extra":
            dice += [hand.spare] * (step.count or 1)
        elif step.do == "upgrade":
            better = Die.fair(step.sides).exploding(step.explode)
            worse = [i for i, held in enumerate(dice) if held.die.strength < better.strength]
            for i in sorted(worse, key=lambda i: dice[i].die.strength)[: step.count or 1]:
                dice[i] = Held(better, dice[i].kind, dice[i].name and f"d{step.sides}")
    return sorted(dice, key=lambda held: (held.die.strength, held.kind))


@lru_cache(maxsize=4096)
def _arrangements(groups: tuple[tuple[int, ...], ...]) -> Orders:
    refuse_past(10 * math.prod(math.factorial(len(group)) for group in groups if len(set(group)) > 1))
    each = [set(permutations(group)) if len(set(group)) > 1 else [group] for group in groups]
    return frozenset(tuple(chain.from_iterable(parts)) for parts in product(*each))


def _sort(values: Sequence[int], orders: Orders | list[tuple[int, ...]]) -> tuple[Values, Orders]:
    swapped: list[Orders] = []
    for order in orders:
        ties = groupby(sorted(zip(values, order, strict=True), reverse=True), key=lambda die: die[0])
        swapped.append(_arrangements(tuple(tuple(slot for _, slot in tie) for _, tie in ties)))
    return tuple(sorted(values, reverse=True)), swapped[0].union(*swapped[1:]) if swapped[1:] else swapped[0]


def _throw(dice: Sequence[Held], slots: Sequence[int], weigh: Weigh, keep: int) -> tuple[Rolls, int]:
    """Add one die at a time to the sorted rolls, so the product of all dice is never listed."""
    thrown: dict[tuple[tuple[int, int], ...], Any] = {(): 1}
    work = 0
    for held, slot in zip(dice, slots, strict=True):
        faces = weigh(held)
        refuse_past(work := work + len(thrown) * len(faces))
        grown: dict[tuple[tuple[int, int], ...], Any] = defaultdict(int)
        for roll, weight in thrown.items():
            for face, face_weight in faces:
                grown[tuple(sorted((*roll, (face, slot)), reverse=True)[:keep])] += weight * face_weight
        thrown = grown
    refuse_past(5 * len(thrown))
    rolls = {
        _sort([face for face, _ in roll], [tuple(slot for _, slot in roll)]): w for roll, w in thrown.items()
    }
    return rolls, work + 5 * len(thrown)


def _rerolled(
    step: Step, values: Values, orders: Orders, dice: Sequence[Held], weigh: Weigh
) -> Iterator[tuple[tuple[Values, Orders], Any]]:
    """The lowest faces go first, and among equal faces the worse die."""
    order = max(orders)
    due = sorted((value, order[i], i) for i, value in enumerate(values) if value in step.faces)
    again = due[: step.count]
    choices = []
    for _, slot, _ in again:
        faces = [(face, w) for face, w in weigh(dice[slot]) if not (step.repeat and face in step.faces)]
        if not faces:
            raise ExactRiskError(
                f"A {dice[slot].die} would be rerolled for ever.", "Leave out a face, or `repeat`."
            )
        whole = sum(weight for _, weight in faces)
        choices.append([(face, Fraction(w, whole) if isinstance(w, int) else w / whole) for face, w in faces])
    for shown in product(*choices):
        new = list(values)
        for (_, _, i), (face, _) in zip(again, shown, strict=True):
            new[i] = face
        yield _sort(new, [order] if again else orders), math.prod(chance for _, chance in shown)


def _changed(step: Step, values: Values, orders: Orders) -> tuple[Values, Orders]:
    if step.do == "add":
        ranks = step.ranks or range(1, len(values) + 1)
        added = (value + step.amount if rank in ranks else value for rank, value in enumerate(values, 1))
        return tuple(added), orders
    if step.do == "clamp":
        low = min(values) if step.low is None else step.low
        raised = [max(value, low) for value in values]
        return tuple(raised if step.high is None else [min(value, step.high) for value in raised]), orders
    values, orders = _sort(values, orders)
    if step.do == "drop":
        left = max(1, len(values) - (step.count or 1))
        kept = slice(left) if step.end == "lowest" else slice(-left, None)
        return values[kept], frozenset(order[kept] for order in orders)
    return values, orders


def _kinds(orders: Orders, kinds: Sequence[int], size: int, keep: int) -> Orders:
    """Whose die stands at each rank. A spare die that is kept stands in for a unit whose own was not."""
    named = set()
    for order in orders:
        ranked = [kinds[slot] for slot in order[:size]]
        idle = [kind for kind in kinds if kind != SPARE]
        for kind in ranked:
            if kind != SPARE:
                idle.remove(kind)
        for stand_ins in map(iter, permutations(idle, ranked.count(SPARE))):
            named.add(tuple(next(stand_ins) if kind == SPARE else kind for kind in ranked)[:keep])
    return frozenset(named)


@lru_cache(maxsize=512)
def sorted_rolls(hand: Hand, keep: int, weigh: Weigh = plain_weights) -> tuple[Rolls, int]:
    """The `keep` highest dice of each roll, with the orders of the kinds behind them, and its weight.

    The steps that it took come too, so that a limit on them holds whatever is in the cache.
    """
    dice = in_hand(hand)
    steps = [step for step in hand.steps if step.do not in ("extra", "upgrade")]
    one_kind = len({held.kind for held in hand.dice}) == 1
    # Dice are told apart only where a casualty or a reroll depends on which is which.
    alike = one_kind and not any(step.do == "reroll" for step in steps)
    slots = [0 if alike else dice.index(held) for held in dice]
    rolls, work = _throw(dice, slots, weigh, keep if alike and not steps else len(dice))
    for step in [*steps, Step("sort")] if steps else []:
        after: Rolls = defaultdict(int)
        work += 3 * len(rolls)
        refuse_past(work // 2)
        for (values, orders), weight in rolls.items():
            if step.do != "reroll":
                after[_changed(step, values, orders)] += weight
                continue
            for roll, chance in _rerolled(step, values, orders, dice, weigh):
                after[roll] += weight * chance
                refuse_past((work := work + 10) // 2)
        rolls = after
    kinds, only = [held.kind for held in dice], frozenset([(hand.dice[0].kind,) * keep])
    every = {orders for _, orders in rolls}
    named = {orders: only if one_kind else _kinds(orders, kinds, hand.size, keep) for orders in every}
    kept: Rolls = defaultdict(int)
    for (values, orders), weight in rolls.items():
        kept[values[:keep], named[orders]] += weight
    return dict(kept), work
