"""The sums, minima and maxima that give one state's value from its successors' values.

They are the same in every state, so they are laid out once, as numbered slots. Slot 0 is the payoff
of standing still, then come the successors, then the choices of casualties, each between two earlier
slots. A round is a weighted sum of slots. Python runs this one state at a time, and `batches` runs it
on many states at once.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import itemgetter, mul
from typing import Any, NamedTuple

from exactrisk.combat.paired.model import BattleModel, RoundOutcome
from exactrisk.combat.paired.numerators import Numbers

STAND = 0
# The value of a successor that a side lacks the units to reach: worse for the chooser than any other.
OUT_OF_REACH = 1e100

Places = Sequence[int]  # of some commitments or moves, among all that a side has
Above = Callable[[Any, Any], bool]


class Sum(NamedTuple):
    """A round's weights and slots. `stay` is the chance of an idle round, where not yet divided out."""

    weights: tuple[Any, ...]
    pick: Callable[[Sequence[Any]], Sequence[Any]]
    slots: tuple[int, ...]
    stay: Any

    def value(self, slots: Sequence[Any], idle: Any) -> Any:
        """The weighted sum, where a round that changes nothing is worth `idle`."""
        return sum(map(mul, self.weights, self.pick(slots))) + self.stay * idle


class BestCommitment(NamedTuple):
    """A state's value, the attacker's commitment, and the defender's for each roll that it sees."""

    value: Any
    attack: int
    replies: Sequence[int]


def above_by(tolerance: float) -> Above:
    """A strict comparison in which values within a relative `tolerance` are equal."""
    factor = 1 + tolerance
    return (lambda x, y: x > (y * factor if y > 0 else y / factor)) if tolerance else operator.gt


class Program:
    """The slots and sums of one game."""

    def __init__(self, game: BattleModel, numbers: Numbers) -> None:
        self._game, self._numbers = game, numbers
        self.defender_first = game.terms.rules.commits_first == "defender"
        self._attacker_picks_own = game.attacker.chooser == "attacker"
        # The value where the defender lacks the units for a move. Where the attacker does, it is the opposite.
        self.no_column = OUT_OF_REACH if self._attacker_picks_own else -OUT_OF_REACH
        options = dict.fromkeys(outcome[1:] for _, outcome in game.outcomes if any(game.losses(outcome)))
        self.successors = list(dict.fromkeys((a, d) for moves in options for a in moves[0] for d in moves[1]))
        self._successor_slots = {moves: slot for slot, moves in enumerate(self.successors, 1)}
        self._node_slots: dict[tuple[bool, int, int], int] = {}
        self.slot_of = {moves: self._casualty_slot(*moves) for moves in options}
        self.nodes = list(self._node_slots)  # (whether the attacker picks, the slot preferred, the other)
        replies = range(len(game.defender.commits))
        # sums[attack][roll seen][defence]
        self.sums = [
            [
                [self._sum(attack, d, roll) for d in replies]
                for roll in (game.rounds[attack, 0] if replies else ())
            ]
            for attack in range(len(game.attacker.commits))
        ]
        self.every_sum = [term for by_roll in self.sums for row in by_roll for term in row]
        self.size = len(self.successors) + len(self.nodes), sum(len(term.slots) for term in self.every_sum)
        self.longest_sum = max(
            (sum(len(max((t.slots for t in row), key=len)) for row in s) for s in self.sums), default=0
        )

    def _node(self, attacker_picks: bool, slots: Sequence[int]) -> int:
        def between(left: int, right: int) -> int:
            next_slot = 1 + len(self.successors) + len(self._node_slots)
            return self._node_slots.setdefault((attacker_picks, left, right), next_slot)

        return reduce(between, slots)

    def _casualty_slot(self, attacker_moves: Places, defender_moves: Places) -> int:
        """The attacker picks first, whether among its own units or the defender's."""
        grid = [[self._successor_slots[a, d] for d in defender_moves] for a in attacker_moves]
        rows = grid if self._attacker_picks_own else zip(*grid, strict=True)
        return self._node(True, [self._node(False, row) for row in rows])

    def _sum(self, attack: int, defence: int, roll: Any) -> Sum:
        game, scaled = self._game, self._numbers.scaled
        outcomes: list[RoundOutcome] = game.rounds[attack, defence][roll]
        moving = [outcome for outcome in outcomes if any(game.losses(outcome))]
        stay = sum(outcome.chance for outcome in outcomes) - sum(outcome.chance for outcome in moving)
        divisor = 1 if game.loops_by_roll else 1 - stay
        weights: dict[int, Any] = {} if divisor else {STAND: scaled(1, 0)}
        for outcome in moving:
            slot = self.slot_of[outcome[1:]]
            weights[slot] = weights.get(slot, 0) + scaled(outcome.chance / divisor, sum(game.losses(outcome)))
        kept = scaled(stay if game.loops_by_roll else 0, 0)
        return Sum(tuple(weights.values()), itemgetter(*weights, STAND, STAND), tuple(weights), kept)

    def slots(self, stand: Any, rows: Sequence[Sequence[Any]], columns: Sequence[int]) -> list[Any]:
        """Every slot's value. A pair of moves (a, d) leads to the value `rows[a][columns[d]]`."""
        slots = [stand, *[rows[a][columns[d]] for a, d in self.successors]]
        for attacker_picks, left, right in self.nodes:
            x, y = slots[left], slots[right]
            slots.append(y if (y > x) == attacker_picks else x)
        return slots

    def sums_of(self, choice: BestCommitment) -> list[Sum]:
        """The sum that these commitments lead to after each roll that the defender sees."""
        return [row[reply] for row, reply in zip(self.sums[choice.attack], choice.replies, strict=True)]

    def _fork(self, slot: int, slots: Sequence[Any], above: Above) -> tuple[int, int]:
        """The slot that is chosen at a choice of casualties, and the one that is turned down."""
        attacker_picks, left, right = self.nodes[slot - 1 - len(self.successors)]
        better = above(slots[right], slots[left]) if attacker_picks else above(slots[left], slots[right])
        return (right, left) if better else (left, right)

    def resolve(self, slot: int, slots: Sequence[Any], above: Above) -> tuple[int, int]:
        """The pair of moves that the choosers make at `slot`."""
        while slot > len(self.successors):
            slot, _ = self._fork(slot, slots, above)
        return self.successors[slot - 1]

    def passed_over(self, slot: int, slots: Sequence[Any], above: Above) -> Iterator[int]:
        """The slots that the choosers turn down on the way from `slot`."""
        while slot > len(self.successors):
            slot, other = self._fork(slot, slots, above)
            yield other

    def rivals(
        self, slots: Sequence[Any], attacks: Places, defences: Places, choice: BestCommitment
    ) -> Iterator[tuple[int, int, Any, int, Any]]:
        """For each commitment that is open: its side, itself and its value, and the one chosen and its value."""
        first = self.defender_first and not self._game.seen
        for attack in attacks:
            value = self.choose(slots, [attack], choice.replies if first else defences).value
            yield 0, attack, value, choice.attack, choice.value
        for row, reply in zip(self.sums[choice.attack], choice.replies, strict=True):
            values = {
                d: self.choose(slots, attacks, [d]).value if first else row[d].value(slots, choice.value)
                for d in defences
            }
            yield from ((1, defence, value, reply, values[reply]) for defence, value in values.items())

    def choose(
        self, slots: Sequence[Any], attacks: Places, defences: Places, above: Above = operator.gt
    ) -> BestCommitment:
        """Both sides' best commitments. Of equal ones, the earliest in its menu is taken."""
        if self._game.seen:
            choices = (self._after_the_roll(slots, attack, defences, above) for attack in attacks)
            return reduce(lambda best, choice: choice if above(choice.value, best.value) else best, choices)
        best: Any = None
        sums, swap = self.sums, self.defender_first
        for first in defences if swap else attacks:
            reply = None
            for second in attacks if swap else defences:
                attack, defence = (second, first) if swap else (first, second)
                weights, pick, _, _ = sums[attack][0][defence]
                value = sum(map(mul, weights, pick(slots)))
                if reply is None or (above(value, reply[0]) if swap else above(reply[0], value)):
                    # One reply that is this good rules out the first player's commitment.
                    if best is not None and not (above(best[0], value) if swap else above(value, best[0])):
                        break
                    reply = value, attack, (defence,)
            else:
                best = reply
        return BestCommitment(*best)

    def _after_the_roll(
        self, slots: Sequence[Any], attack: int, defences: Places, above: Above
    ) -> BestCommitment:
        """The defender's best reply to each roll.

        With idle rounds, the replies depend on the state's own value. Each pass fixes them, divides
        the idle rounds out, and picks again; the value only falls, so this ends.
        """
        rows = self.sums[attack]
        if all(any(not row[d].slots for d in defences) for row in rows):
            idle = [next(d for d in defences if not row[d].slots) for row in rows]
            best = BestCommitment(slots[STAND], attack, idle)
        else:
            best = BestCommitment(OUT_OF_REACH, attack, ())
        moving = [{d: sum(map(mul, row[d].weights, row[d].pick(slots))) for d in defences} for row in rows]
        own = best.value if best.replies else 0
        while True:
            replies = []
            for row, values in zip(rows, moving, strict=True):
                worth = [(value + row[d].stay * own, d) for d, value in values.items()]
                replies.append(reduce(lambda x, y: y if above(x[0], y[0]) else x, worth)[1])
            value = sum(values[d] for values, d in zip(moving, replies, strict=True))
            if not self._game.loops_by_roll:
                return BestCommitment(value, attack, replies)
            if not any(row[d].slots for row, d in zip(rows, replies, strict=True)):
                return best
            own = value / (1 - sum(row[d].stay for row, d in zip(rows, replies, strict=True)))
            if not above(best.value, own):
                return best if above(own, best.value) else BestCommitment(own, attack, replies)
            best = BestCommitment(own, attack, replies)
