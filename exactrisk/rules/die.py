"""Dice, and the steps that change a roll."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from exactrisk.base.chance import parse_number
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.base.limits import check_count
from exactrisk.rules import forms
from exactrisk.rules.forms import COUNT, REQUIRED, Setting, list_of, one_of, setting
from exactrisk.rules.limits import MAX_DICE, MAX_STEPS

MAX_FACES = 1000


def _times(count: int) -> str:
    return "once" if count == 1 else f"up to {count} times"


@dataclass(frozen=True)
class Die:
    """Faces in rising order, each with a whole weight.

    An `endless` die is rolled again and added up for as long as it shows its highest face.
    """

    faces: tuple[tuple[int, int], ...]
    endless: bool = False
    exploded: str = field(default="", compare=False)  # a short name for a long list of faces

    @staticmethod
    def fair(sides: int) -> Die:
        """A die numbered from 1. One that has lost all its sides shows 0."""
        if sides > MAX_FACES:
            raise TooLarge(f"A die can have at most {MAX_FACES:,} sides, not {sides:,}.")
        return Die(tuple((face, 1) for face in range(1, sides + 1)) or ((0, 1),))

    @staticmethod
    def written(form: Any) -> Die:
        """From a rules file: a number of sides, a list of faces, or a table of weights."""
        if isinstance(form, int):
            return Die.fair(form)
        if isinstance(form, list):
            form = {"faces": form, "weights": [1] * len(form)}
        weights = [parse_number(weight, "A weight") for weight in form["weights"]]
        faces = form.get("faces", range(1, len(weights) + 1))
        if len(faces) != len(weights) or min(weights) < 0 or not any(weights):
            raise ExactRiskError("a loaded die needs one weight for each face, none negative and not all 0")
        scale = math.lcm(*(weight.denominator for weight in weights))
        if scale * max(weights) > 10**18:
            raise TooLarge("a loaded die's weights can have at most 18 digits over their common denominator")
        counts: Counter[int] = Counter()
        for face, weight in zip(faces, weights, strict=True):
            counts[face] += int(weight * scale)
        common = math.gcd(*counts.values())
        return Die(tuple((face, count // common) for face, count in sorted(counts.items()) if count))

    def exploding(self, times: int | str) -> Die:
        """This die when its highest face is rolled again and added, up to `times` times or "always"."""
        if not times:
            return self
        (top, top_weight), whole = self.faces[-1], sum(weight for _, weight in self.faces)
        if isinstance(times, str):
            if len(self.faces) < 2 or self.faces[0][0] < 1:
                raise ExactRiskError(
                    f'A die with explode = "always" needs two or more faces, all above 0, and a {self} does '
                    "not have them.",
                    "Give explode a number.",
                )
            return Die(self.faces, endless=True)
        check_count(
            (times + 1) * len(self.faces), MAX_FACES, "faces", f"An exploding {self}", "Lower explode."
        )
        counts: Counter[int] = Counter()
        for again in range(times + 1):
            for face, weight in self.faces if again == times else self.faces[:-1]:
                counts[again * top + face] += top_weight**again * weight * whole ** (times - again)
        return Die(tuple(sorted(counts.items())), exploded=f"{self} exploding {_times(times)}")

    def at_least(self, number: int) -> Fraction:
        """The chance of `number` or more."""
        (top, top_weight), whole = self.faces[-1], sum(weight for _, weight in self.faces)
        again = max(0, (number - 1) // top) if self.endless else 0
        reaching = sum(weight for face, weight in self.faces if face >= number - again * top)
        return Fraction(top_weight**again * reaching, whole ** (again + 1))

    @property
    def is_fair(self) -> bool:
        """Whether this is a plain die numbered from 1."""
        return not self.endless and self.faces == tuple((face, 1) for face in range(1, len(self.faces) + 1))

    @cached_property
    def strength(self) -> tuple[Any, ...]:
        """What makes one die better than another: its mean, then its highest faces."""
        weights = sum(weight for _, weight in (self.faces[:-1] if self.endless else self.faces))
        return Fraction(sum(face * weight for face, weight in self.faces), weights), self.faces[::-1]

    def __str__(self) -> str:
        if self.endless or self.exploded:
            return self.exploded or f"{Die(self.faces)} exploding without limit"
        if self.is_fair:
            return f"d{len(self.faces)}"
        return "d[" + ", ".join(f"{face}×{n}" if n > 1 else str(face) for face, n in self.faces) + "]"


def _sides(value: Any) -> Any:
    found = isinstance(value, str) and re.fullmatch(r"\s*1?[dD](\d{1,9})\s*", value)
    return forms.whole_number(1, MAX_FACES).read(int(found[1]) if found else value)


SIDES = forms.Form(
    f'a number of sides from 1 to {MAX_FACES}, as 8 or "d8"', _sides, tries=forms.around(4, 2), example=8
)
FACE = forms.whole_number(-MAX_FACES, MAX_FACES)
_FACES = list_of(FACE, "a list of faces", MAX_FACES)
LOADED_DIE = {
    "weights": Setting(
        list_of(forms.Form("", lambda weight: weight), "a list of numbers", MAX_FACES),
        REQUIRED,
        "Each face comes up in proportion to its weight.",
    ),
    "faces": Setting(_FACES, None, "These faces go with the weights.", usual="1, 2, 3, ..."),
}
DIE = forms.such_that(
    forms.either(SIDES, _FACES, forms.table(LOADED_DIE, "{ weights = [1, 1, 2] }")), Die.written
)


class StepKind(NamedTuple):
    """What a kind of step does, the keys that it needs, and those that it may have."""

    effect: str
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()


STEP_KINDS = {
    "upgrade": StepKind(
        "Before the roll, the worst dice are replaced by this die, where it is better. A modifier changes its "
        "sides too.",
        ("sides",),
        ("count",),
    ),
    "extra": StepKind(
        "Before the roll, the side adds plain dice, which a later `upgrade` can replace. No more "
        "dice are compared than there are units, and an extra die that is kept stands for a unit whose die was not.",
        takes=("count",),
    ),
    "reroll": StepKind(
        "The lowest face, and then the worst die, is rolled again first. The dice are then sorted. If an earlier "
        "step changed one of two equal dice, the better die is taken to be the one that now ranks higher.",
        ("faces",),
        ("count", "repeat"),
    ),
    "add": StepKind("The dice of these ranks gain the amount, and are not sorted.", ("amount",), ("ranks",)),
    "clamp": StepKind("Every die is kept within one or both bounds.", takes=("low", "high")),
    "drop": StepKind(
        "The dice are sorted, and some are dropped, but never the last one.", takes=("count", "end")
    ),
    "sort": StepKind("The dice are sorted."),
}


@dataclass(frozen=True)
class Step:
    """One change to a side's dice."""

    do: str = setting(one_of(dict.fromkeys(STEP_KINDS, "")), REQUIRED, "The step does this.")
    count: int | None = setting(COUNT, None, "The step takes this many dice.", usual="1, or all for `reroll`")
    sides: int = setting(SIDES, 0, "An `upgrade` gives this die.", usual="none")
    faces: tuple[int, ...] = setting(_FACES, (), "These faces are rolled again.")
    repeat: bool = setting(forms.SWITCH, False, "A die is rolled again until it shows another face.")
    amount: int = setting(FACE, 0, "This is added.", usual="none")
    ranks: tuple[int, ...] = setting(
        list_of(COUNT, f"a list of ranks from 1 to {MAX_DICE}", MAX_DICE),
        (),
        "A die's rank is its place when the dice were last sorted, where 1 is the highest.",
        usual="all",
    )
    low: int | None = setting(FACE, None, "No die counts less.")
    high: int | None = setting(FACE, None, "No die counts more.")
    end: str = setting(one_of({"lowest": "", "highest": ""}), "lowest", "Dice are dropped from this end.")
    explode: int | str = 0  # how the die of an upgrade explodes

    @staticmethod
    def written(table: dict[str, Any]) -> Step:
        """From a rules file."""
        return Step(**forms.parsed(forms.rows_of(Step), table))

    def __str__(self) -> str:
        count = self.count or 1
        faces = " or ".join(map(str, self.faces))
        limits = [
            f"{word} {n}" for word, n in (("at least", self.low), ("at most", self.high)) if n is not None
        ]
        return {
            "upgrade": f"turn {count} into a d{self.sides}",
            "extra": f"roll {count} more",
            "reroll": f"reroll {self.count or 'all'} showing {faces}{' until it does not' if self.repeat else ''}",
            "add": f"{self.amount:+} to "
            + (f"rank {' and '.join(map(str, self.ranks))}" if self.ranks else "every die"),
            "clamp": f"make each {' and '.join(limits)}",
            "drop": f"drop the {self.end} {count}",
            "sort": "sort",
        }[self.do]


def _check_step(step: dict[str, Any]) -> None:
    do, given = step["do"], step.keys() - {"do"}
    _, needs, takes = STEP_KINDS[do]
    if missing := set(needs) - given:
        raise ExactRiskError(f"the step {do!r} needs {missing.pop()!r}.")
    if stray := given - {*needs, *takes}:
        raise ExactRiskError(f"the step {do!r} does not take {min(stray)!r}.")
    if do == "clamp" and not given:
        raise ExactRiskError("the step 'clamp' needs 'low' or 'high'.")
    if step.get("low", -MAX_FACES) > step.get("high", MAX_FACES):
        raise ExactRiskError("'low' is above 'high'.")


_STEP = forms.such_that(forms.table(forms.rows_of(Step), '{ do = "add", amount = 1 }'), _check_step)
STEPS = forms.tables(_STEP, MAX_STEPS, 'a list of steps, as in [{ do = "add", amount = 1 }]')
