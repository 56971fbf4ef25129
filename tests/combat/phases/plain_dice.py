"""Dice as docs/rules.md describes them. A die is a tuple of equally likely faces, unless it is `Endless`."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count, pairwise


@dataclass(frozen=True, order=True)
class Endless:
    """A die whose highest face is rolled again and added, without limit."""

    faces: tuple[int, ...]

    @property
    def top(self):
        return max(self.faces)

    @property
    def again(self):
        return Fraction(self.faces.count(self.top), len(self.faces))

    @property
    def stops(self):
        return [(face, Fraction(1, len(self.faces))) for face in self.faces if face < self.top]


def listed(form, more_sides=0):
    """The faces of a die as a file writes it. One with no sides left shows 0."""
    if isinstance(form, list):
        return tuple(sorted(form))
    if isinstance(form, dict):
        weights = zip(form.get("faces", count(1)), form["weights"], strict=False)
        return tuple(sorted(face for face, weight in weights for _ in range(weight)))
    return tuple(range(1, int(str(form).removeprefix("d")) + more_sides + 1)) or (0,)


@cache
def exploded(faces, times):
    if times == "always":
        return Endless(faces)
    if not times:
        return faces
    later = exploded(faces, times - 1)
    return tuple(sorted(face + more * (face == max(faces)) for face in faces for more in later))


def mean(die):
    if isinstance(die, Endless):
        return mean(die.faces) / (1 - die.again)
    return Fraction(sum(die), len(die))


def at_most(die, number):
    """The chance that a die shows this number or less."""
    if not isinstance(die, Endless):
        return Fraction(sum(face <= number for face in die), len(die))
    if number < 1:
        return Fraction(0)
    return sum(p for face, p in die.stops if face <= number) + die.again * at_most(die, number - die.top)


def _until_they_stop(throws, pick, change, judge):
    """The chance of each verdict, where a state holds dice that must still be thrown.

    `pick(state)` is the endless die to throw next, and `change(state, face, stops)` is the state after it.
    A run of explosions comes back to a state that it has been in, so its chances are a geometric series.
    """

    @cache
    def verdicts(state):
        if pick(state) is None:
            return {judge(state): Fraction(1)}
        reached, chance = {}, Fraction(1)
        while pick(state) and state not in reached:
            reached[state], die = chance, pick(state)
            state, chance = change(state, die.top, False), chance * die.again
        if state in reached:
            round_again = chance / reached[state]
            for each in list(reached)[list(reached).index(state) :]:
                reached[each] /= 1 - round_again
        stops = [
            (change(each, face, True), reach * p)
            for each, reach in reached.items()
            for face, p in pick(each).stops
        ]
        return mixed(stops if state in reached else [*stops, (state, chance)])

    def mixed(states):
        found = defaultdict(Fraction)
        for state, chance in states:
            for verdict, p in verdicts(state).items():
                found[verdict] += chance * p
        return found

    return mixed(throws)


def _first_throws(hands):
    """Each way for the other dice to fall, as (value, side, die if it is endless). The endless ones show 0 so far."""
    throws = {(): Fraction(1)}
    for side, hand in enumerate(hands):
        for die in hand:
            faces, waits = ((0,), (die,)) if isinstance(die, Endless) else (die, ())
            before, throws = throws, defaultdict(Fraction)
            for throw, chance in before.items():
                for face, times in Counter(faces).items():
                    throws[tuple(sorted((*throw, (face, side, waits))))] += chance * times / len(faces)
    return throws.items()


def paired_without_limit(hands, wide, judge):
    """The chance of each `judge(attack, defence)`, which cannot tell gaps of `wide` or more apart.

    The lowest die that has not stopped is thrown next, so only the gaps below it can grow, and those are cut.
    """

    def lowest(dice):
        return next((at for at, (_, _, waits) in enumerate(dice) if waits), None)

    def pick(dice):
        return None if lowest(dice) is None else dice[lowest(dice)][2][0]

    def change(dice, face, stops):
        value, side, waits = dice[at := lowest(dice)]
        dice = sorted([*dice[:at], (value + face, side, () if stops else waits), *dice[at + 1 :]])
        values, may_close = [0], False
        for below, above in pairwise(dice):
            may_close = may_close or below[2]
            gap = above[0] - below[0]
            values.append(values[-1] + (gap if may_close else min(gap, wide)))
        return tuple((value, *die[1:]) for value, die in zip(values, dice, strict=True))

    def judged(dice):
        return judge(*([value for value, its, _ in reversed(dice) if its == side] for side in (0, 1)))

    return _until_they_stop(_first_throws(hands), pick, change, judged)


def summed_without_limit(hands, head_start):
    """The chance that the attacker's sum is ahead (1), level (0) or behind (-1). The side that trails throws next."""

    def thrower(state):
        lead, waiting = state
        trailing = [side for side, trails in enumerate((lead <= 0, lead >= 0)) if trails and waiting[side]]
        return trailing[0] if trailing else None

    def sign(state):
        return (state[0] > 0) - (state[0] < 0)

    def pick(state):
        side = thrower(state)
        return None if side is None else state[1][side][0]

    def change(state, face, stops):
        (lead, waiting), side = state, thrower(state)
        left = tuple(dice[1:] if stops and its == side else dice for its, dice in enumerate(waiting))
        return lead + (-face if side else face), left

    starts = []
    for throw, chance in _first_throws(hands):
        lead = head_start + sum(-value if side else value for value, side, _ in throw)
        waiting = [[die for _, its, waits in throw for die in waits if its == side] for side in (0, 1)]
        starts.append(((lead, tuple(map(tuple, waiting))), chance))
    return _until_they_stop(starts, pick, change, sign)
