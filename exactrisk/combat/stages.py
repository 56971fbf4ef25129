"""What the questions can ask of battles in a row, whichever way they are solved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from exactrisk.base import limits
from exactrisk.base.chance import Number, ratio, to_float
from exactrisk.combat.close_calls import is_open, settled
from exactrisk.combat.numbers import float_chance
from exactrisk.combat.terms import Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role

T = TypeVar("T")
METHOD = "backward induction over the whole series of battles"


class Stage(NamedTuple):
    """One battle: its terms, the army that is new in it, and the armies that survivors may enter it as."""

    terms: Terms
    fresh: Army
    entering: Callable[[Army], list[Army]]


@dataclass(frozen=True)
class SeriesEndings:
    """For each battle, the chance that it is fought and that the attacker wins it; and how the series can end."""

    reached: tuple[Number, ...]
    won: tuple[Number, ...]
    _final: Mapping[tuple[int, Army, Army], Any]  # numerators, reduced only when asked for
    _denominators: Sequence[Any]
    doubt: float = 0.0  # the chance that floats have led to other play than the exact one

    def outcomes(self) -> dict[tuple[int, Army, Army], Number]:
        """The chance of each (last battle, attackers left, defenders left)."""
        if isinstance(self._denominators[0], float):
            return {end: float_chance(mass, len(self._final) == 1) for end, mass in self._final.items()}
        return {
            end: ratio(mass.numerator, mass.denominator * self._denominators[end[0]])
            for end, mass in self._final.items()
        }

    def in_floats(self) -> SeriesEndings:
        """The same, rounded."""
        final = {end: to_float(chance) for end, chance in self.outcomes().items()}
        return SeriesEndings(tuple(map(to_float, self.reached)), tuple(map(to_float, self.won)), final, [1.0])


class Series(ABC):
    """`stages`, fought by one of `armies` on the side that is `carried` from each to the next."""

    def __init__(self, carried: Role, armies: Sequence[Army], stages: Sequence[Stage], exact: bool) -> None:
        self._carried, self._armies, self._stages, self.exact = carried, armies, stages, exact

    def _sides(self, own: T, fresh: T) -> tuple[T, T]:
        """The attacker's and the defender's, from what is the carried side's and what is the other's."""
        return (own, fresh) if self._carried == "attacker" else (fresh, own)

    @property
    def _is_reshaped(self) -> bool:
        return any(stage.terms.rules.reshape for stage in self._stages)

    @property
    @abstractmethod
    def error_bound(self) -> float:
        """A bound on the error of the win chance, where it is a float."""

    @abstractmethod
    def wins(self) -> list[Number]:
        """The attacker's chance in the whole series, for each of the first armies."""

    @abstractmethod
    def _follow(self) -> tuple[Army, SeriesEndings]:
        """As `followed`, in this series' own numbers."""

    @cached_property
    def followed(self) -> tuple[Army, SeriesEndings]:
        """The best of the first armies, and what comes of it. Fractions settle the close calls of floats."""
        army, endings = self._follow()
        if self._is_reshaped:
            return army, endings

        def exactly() -> tuple[Army, SeriesEndings]:
            twin = type(self)(self._carried, self._armies, self._stages, True)
            with limits.within(limits.allowed() / len(self._stages)):
                best, found = twin._follow()
            return best, found.in_floats()

        return settled(endings.doubt, self.error_bound, exactly) or (army, endings)

    @property
    def is_settled(self) -> bool:
        """Whether the play that is followed is the exact one. If not, only the chance of winning is known."""
        return not is_open(self.followed[1].doubt, self.error_bound)

    def about(self, on_territory: bool) -> dict[str, Any]:
        """The assumptions of the whole series."""
        labels = [stage.terms.rules.label for stage in self._stages]
        about = self._stages[-1].terms.about(on_territory, self.exact, METHOD)
        about["rules"] = "; ".join(labels) if len(set(labels)) > 1 else labels[0]
        if not all(stage.terms.rules.resumable for stage in self._stages):
            about["between_battles"] = "only the survivors carry over, and each battle starts afresh"
        return about if self.exact else about | {"error_bound": self.error_bound}
