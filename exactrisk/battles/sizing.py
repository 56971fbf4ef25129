"""The search for the smallest army that reaches a chance.

One pass in floats gives the chance of every size up to a limit, which doubles until it is enough.
Only sizes whose float is within its error bound of the target are solved again, exactly.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from exactrisk.base.chance import Exact, Number, complement, percent
from exactrisk.base.errors import Unreachable
from exactrisk.battles.ladder import heights
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.series import series
from exactrisk.combat.solvers import fight
from exactrisk.combat.stages import Stage
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role, Rules

_NEGLIGIBLE = 1e-200  # below this, floats cannot show whether a chance is still rising
_MOST_FOR_EACH_OPPONENT = 40  # where the rules give no quicker sign that no army is enough


@dataclass(frozen=True)
class Question:
    """The chance of `role` with a number of `unit` beside `alongside`, against the stages' armies."""

    role: Role
    stages: Sequence[Stage]
    unit: str
    alongside: Army
    on_territory: bool

    @property
    def rules(self) -> Rules:
        return self.stages[0].terms.rules

    @property
    def staying(self) -> int:
        return self.rules.stay_behind if self.on_territory else 0

    @property
    def only_rises(self) -> bool:
        """Whether one more unit can never hurt, as in one exchange at a kill rate with nothing else to it."""
        rules, combat = self.rules, self.rules.combat
        bare = not (self.stages[1:] or self.alongside or rules.attacker.bonuses or rules.defender.bonuses)
        return bare and combat.rounds == 1 and [phase.mechanic for phase in combat.phases] == ["rate"]

    def army(self, count: int) -> Army:
        return self.alongside + self.rules.army({self.unit: count})

    def chances(self, counts: Sequence[int], exact: bool) -> tuple[list[Number], float]:
        """Each count's chance, and a bound on their error."""
        terms, opponent = self.stages[0].terms, self.stages[0].fresh
        if len(self.stages) > 1:
            options = [terms.remainders(self.army(count), self.staying) for count in counts]
            solved = series("attacker", list(chain(*options)), self.stages, exact)
            wins = iter(solved.wins())
            return [max(islice(wins, len(each))) for each in options], solved.error_bound
        plain = not self.alongside and self.unit == self.rules.units[0].name
        own: Any = counts if plain else list(map(self.army, counts))
        sides: Any = (own, [opponent]) if self.role == "attacker" else ([opponent], own)
        if exact and len(counts) == 1:
            attackers, defenders = (self.rules.army(side[0]) for side in sides)
            cells, bound = (
                [[fight(terms, terms.remainders(attackers, self.staying), defenders, exact).answer.win]],
                0.0,
            )
        else:
            table = win_chances(
                sides[0],
                sides[1],
                self.rules,
                play=terms.play,
                exact=exact,
                on_territory=self.on_territory,
                stop_at=terms.stop_at,
            )
            cells, bound = table.cells, table.about.get("error_bound", 0.0)
        if self.role == "attacker":
            return [row[0] if exact else float(row[0]) for row in cells], bound
        return list(map(complement, cells[0])), bound

    def best_case(self, stage: Stage) -> Number:
        """The attacker's chance with plenty of units against a few of this stage's, before any reshaping."""
        terms = replace(stage.terms, rules=replace(stage.terms.rules, reshape=None), stop_at=0)
        few = {name: min(count, 2 * terms.rules.defender.dice + 1) for name, count in stage.fresh.items()}
        plenty = terms.rules.attacker.dice * (sum(few.values()) + 1)
        beside = Army({name: min(count, plenty) for name, count in self.alongside.items()})
        attackers = self.rules.army(beside) + self.rules.army({self.unit: plenty})
        return fight(terms, [attackers], self.rules.army(few), exact=False).answer.win


def _first_enough(
    question: Question, counts: range, target: Exact, exact: bool
) -> tuple[int | None, list[Number]]:
    chances, bound = question.chances(counts, exact=False)
    low, high = float(target) - 2 * bound, float(target) + 2 * bound
    close = []
    for count, chance in zip(counts, chances, strict=True):
        if not exact or target in (0, 1):  # a float is 0 or 1 only when the chance is
            if chance >= low and chance >= target:
                return count, chances
        elif chance >= low:
            close.append(count)
            if chance > high:
                break
    sure = close.pop() if close and chances[counts.index(close[-1])] > high else None
    settled = zip(close, question.chances(close, exact=True)[0], strict=True) if close else ()
    return next((count for count, chance in settled if chance >= target), sure), chances


def _around(question: Question, counts: range, target: Exact) -> range:
    """The few counts near the target, found by halving, where the chance only rises."""
    margin = 0 if target in (0, 1) else 1e-9
    low, high = (
        bisect_left(counts, level, key=lambda count: float(question.chances([count], exact=False)[0][0]))
        for level in (float(target) - margin, float(target) + margin)
    )
    return counts[max(0, low - 2) : high + 3]


def _refuse_hopeless_dice(question: Question, target: Exact, wanted: str) -> None:
    """With paired dice, a large army against a few shows whether any army can win, or be sure to."""
    best = min(map(question.best_case, question.stages))
    if best == 0:
        raise Unreachable(
            f"{wanted}: these dice can never take the territory.", "Change the rules or the options."
        )
    if target == 1 > best and not any(stage.terms.rules.reshape for stage in question.stages):
        raise Unreachable(f"{wanted}: the dice can always go wrong.", "Ask for less, such as 99%.")


def _refuse_certainty(question: Question, wanted: str) -> None:
    """Under any rules, an army that cannot be sure against one unit is not worth trying against more."""
    stage = max(question.stages, key=lambda stage: bool(stage.fresh))
    if stage.fresh and not (stage.terms.goal or stage.terms.stop_at):
        lone = stage._replace(fresh=question.rules.army({next(iter(stage.fresh)): 1}))
        small = replace(question, stages=[lone], alongside=Army({}), on_territory=False)
        if not question.alongside and max(small.chances(range(1, _MOST_FOR_EACH_OPPONENT + 1), False)[0]) < 1:
            raise Unreachable(
                f"{wanted}: even with {_MOST_FOR_EACH_OPPONENT} units against one, the dice can go wrong.",
                "Ask for less, such as 99%.",
            )


def smallest(
    question: Question, target: Exact, most: int | None, exact: bool
) -> tuple[int, dict[int, Number]]:
    """The lowest count up to `most` that reaches `target`, and the chances of the counts around it."""
    attacking, stages = question.role == "attacker", question.stages
    wanted = f"No army {'wins' if attacking else 'holds'} with a chance of {percent(target)}"
    phased = any(stage.terms.rules.phased for stage in stages)
    by_dice = not (phased or any(stage.terms.rules.reshape for stage in stages))
    if attacking and target and not phased:
        _refuse_hopeless_dice(question, target, wanted)
    if phased and target == 1:
        _refuse_certainty(question, wanted)
    least = max(0, 1 + question.staying * attacking - question.alongside.total)
    opponents = sum(stage.fresh.total + 1 for stage in stages)
    if most is not None and most < least:
        raise Unreachable(f"{wanted}: the cap leaves no room for an army.")
    first = least + 8 + opponents * 3 // 2 + stages[0].terms.stop_at
    best: Number = 0
    for height in heights(first, most):
        counts = range(least, height + 1)
        counts = _around(question, counts, target) if question.only_rises else counts
        found, chances = _first_enough(question, counts, target, exact)
        if found is not None:
            return found, {
                count: chances[count - counts.start] for count in counts if abs(count - found) <= 2
            }
        before, best = best, max(chances)
        if height == most:
            break
        flat = _NEGLIGIBLE < best <= before * (1 + 1e-12) and best < float(target) - 1e-9
        if flat or (by_dice and not attacking and (target == 1 or best == 0)):
            raise Unreachable(
                f"{wanted}: with these dice, the chance stops at {percent(best)}.", "Ask for less."
            )
        if phased and height > _MOST_FOR_EACH_OPPONENT * opponents and (best == 0 or target == 1):
            raise Unreachable(
                f"{wanted}: up to {question.army(height)}, the best is {percent(best)}.", "Ask for less."
            )
    raise Unreachable(f"{wanted}: at the cap, {question.army(height)} has {percent(best)}.", "Ask for less.")
