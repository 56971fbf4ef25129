"""How a battle can end, and the losses and survivors that follow from that."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exactrisk.base.chance import Number
from exactrisk.base.display import Fact, Summary, Table, cell_text
from exactrisk.base.distribution import Distribution, total
from exactrisk.base.result import Result, result
from exactrisk.combat.numbers import float_chance
from exactrisk.rules.army import Army

_SHOWN_ENDINGS = 6
_ENDING_COLUMNS = ("attackers_left", "defenders_left", "chance")


def spread_text(left: Distribution) -> str:
    """Survivors in a line. Outcomes are skewed, so a band says more than a deviation."""
    return f"{cell_text(left.mean)} on average; 10% to 90% band: {left.quantile(0.1)} to {left.quantile(0.9)}"


def chance_that(
    outcomes: Mapping[tuple[Army, Army], Number], happens: Callable[[Army, Army], object]
) -> Number:
    """The chance that `happens(attackers left, defenders left)`."""
    chances = [chance for left, chance in outcomes.items() if happens(*left)]
    if not isinstance(next(iter(outcomes.values())), float):
        return total(chances)
    return float_chance(float(total(chances)), len(chances) == len(outcomes))


class Losses(Result):
    """How many units each side loses and keeps, in any kind of battle."""

    if TYPE_CHECKING:  # so that a subclass may make it a field

        @property
        def outcomes(self) -> Mapping[tuple[Army, Army], Number]:
            """The chance of each (attackers left, defenders left), from best to worst for the attacker."""

    @property
    def _sizes(self) -> tuple[int, int]:
        """The number of attackers and of defenders at the start."""
        raise NotImplementedError

    def _spread(self, name: str, count: Callable[[Army, Army], int]) -> Distribution:
        return Distribution.of(name, ((count(*left), p) for left, p in self.outcomes.items()), self.about)

    @cached_property
    def attackers_left(self) -> Distribution:
        """The number of attackers that survive."""
        return self._spread("attackers_left", lambda a, _: a.total)

    @cached_property
    def defenders_left(self) -> Distribution:
        """The number of defenders that survive."""
        return self._spread("defenders_left", lambda _, d: d.total)

    @cached_property
    def attacker_losses(self) -> Distribution:
        """The number of attackers lost."""
        return self._spread("attacker_losses", lambda a, _: self._sizes[0] - a.total)

    @cached_property
    def defender_losses(self) -> Distribution:
        """The number of defenders lost."""
        return self._spread("defender_losses", lambda _, d: self._sizes[1] - d.total)


@result
class Survivors(Losses):
    """What follows from the `outcomes` of a battle between `attackers` and `defenders`."""

    attackers: Army
    defenders: Army

    @property
    def _sizes(self) -> tuple[int, int]:
        return self.attackers.total, self.defenders.total

    @cached_property
    def both_die(self) -> Number:
        """The chance that no unit is left on either side. That is not a win for the attacker."""
        return chance_that(self.outcomes, lambda a, d: not (a or d))

    @cached_property
    def both_survive(self) -> Number:
        """The chance that the battle ends with units left on both sides."""
        return chance_that(self.outcomes, lambda a, d: a and d)

    def _other_endings(self) -> list[Fact]:
        """Every way to miss a win, where the defender's wiping out the attack is not the only one."""
        if not (self.both_die or self.both_survive):
            return []
        endings = {
            "Defender wins": chance_that(self.outcomes, lambda a, d: d and not a),
            "Both sides die": self.both_die,
            "Both sides survive": self.both_survive,
        }
        return [Fact(label, chance, True) for label, chance in endings.items() if chance]

    @property
    def table(self) -> Table:
        rows = [(str(a), str(d), a.total, d.total, p) for (a, d), p in self.outcomes.items()]
        columns = ("attackers_left", "defenders_left", "attackers_total", "defenders_total", "chance")
        return Table(f"Endings of {self.attackers} against {self.defenders}", columns, rows, ["chance"])

    def _survivor_facts(self) -> list[tuple[str, str]]:
        return [
            ("Attackers left", spread_text(self.attackers_left)),
            ("Defenders left", spread_text(self.defenders_left)),
        ]

    def _likeliest(self) -> Table:
        likeliest = sorted(self.outcomes.items(), key=lambda item: -float(item[1]))[:_SHOWN_ENDINGS]
        rows = [(str(a), str(d), p) for (a, d), p in likeliest]
        return Table("Likeliest survivors", _ENDING_COLUMNS, rows, ["chance"], is_excerpt=True)


@result
class Endings(Survivors):
    """A battle's endings under a condition, such as a win.

    `outcomes` has the chance of each (attackers left, defenders left), given the condition.
    """

    condition: str
    outcomes: Mapping[tuple[Army, Army], Number]
    about: dict[str, Any] = field(compare=False)

    @property
    def summary(self) -> Summary:
        title = f"{self.attackers} against {self.defenders}, given {self.condition}"
        return Summary(title, self._survivor_facts(), [self._likeliest()])
