"""How long a battle of phases will take by each method, so that one is picked or the job is refused at once."""

from __future__ import annotations

import math

from exactrisk.base import limits
from exactrisk.combat.phased.model import PhaseModel

# Seconds in Python for a phase of one state, for one of its outcomes, and for one way to take the hits.
_STATE, _OUTCOME, _CASUALTY = 5e-5, 4e-6, 1.2e-6
_STATE_BYTES = 400
_TABLE_FROM_SECONDS = 0.4


class Costs:
    """The estimates for one solver. They depend only on the job, so a refusal is repeatable."""

    def __init__(self, model: PhaseModel, exact: bool, has_payoff: bool) -> None:
        self._model, self._exact, self._has_payoff = model, exact, has_payoff
        self._phases, self._rounds = len(model.stages), model.clocks
        self._states, self._size, self._pairs = model.states, model.size, model.size.pairs
        self._reached = self._within_reach()
        self._spent = self._checked = 0.0
        in_python = self._python(self._reached, self._size.casualties)
        self.tabled = (
            self._fits_table()
            and (self._size.casualties > self._size.outcomes or not exact)
            and in_python > _TABLE_FROM_SECONDS + self._table()[0]
        )

    @property
    def _is_steady_fire(self) -> bool:
        """Whether nothing but the rounding of kills is left to chance."""
        combat = self._model.rules.combat
        return combat.mechanics == {"rate"} and not combat.luck

    def _within_reach(self) -> float:
        """How many pairs of states are solved one by one. A short or a certain battle comes to few."""
        model, sizes = self._model, self._model.sizes
        starts = len(model.sides[0].armies) * len(model.sides[1].armies)
        if self._is_steady_fire and all(size.casualties == size.outcomes for size in sizes):
            return min(self._pairs, starts * min(sum(model.lives), model.limit or math.inf))
        at_once = model.rules.combat.mechanics == {"sums"} and model.rules.combat.loser_loses == "all"
        rounds = 1 if at_once else min(model.limit or 20, 20)
        reached = float(starts)
        for size in (sizes * rounds)[:-1]:
            reached = min(reached * 4 * size.casualties, self._pairs)
        return min(reached, self._pairs) if rounds < 20 else self._pairs

    def _fits_table(self) -> bool:
        """The compiled table knows no defender that sees the roll, and no choice of dice that may end in no hit."""
        model, rules = self._model, self._model.rules
        picks_dice = "paired" in rules.combat.mechanics and (
            rules.fewer_dice
            or any(stage.is_tied for stage in model.stages)
            or any(len({(u.die(t.role), u.dice) for u in t.units}) > 1 for t in model.sides)
            or any(bonus.die for side in (rules.attacker, rules.defender) for bonus in side.bonuses)
        )
        may_idle = rules.ties == "nobody" or model.sides[0].keeps or model.stages[0].spares_defender
        sees = any(stage.defender_sees for stage in model.stages)
        return not (model.is_one_exchange or (picks_dice and may_idle) or sees)

    def _python(self, pairs: float, casualties: float) -> float:
        each = self._phases * _STATE + self._size.outcomes * _OUTCOME + casualties * _CASUALTY
        return pairs * self._rounds * each

    def _table(self) -> tuple[float, float]:
        """The seconds and the bytes of the compiled table."""
        model, size = self._model, self._size
        slots = sum(len(troops.slots) for troops in model.sides)
        each = self._phases * 1.5e-7 + size.outcomes * 4e-9 + size.hits * slots * 1.5e-10
        if not all(map(model.takes_hits_singly, model.stages)):
            each += size.casualties * 3e-9
        endings = self._pairs * 1e-5 if self._has_payoff and model.limit is not None else 0
        seconds = (
            self._rounds * (self._pairs * each + 2e-5) + endings + sum(self._states) * self._phases * 2e-4
        )
        memory = self._pairs * self._phases * (8 * self._rounds + 50)
        return seconds, memory + self._states[0] * self._phases * size.hits * 8

    @property
    def _followed(self) -> float:
        """About how many pairs of states the best play can come to."""
        model = self._model
        tied = any(stage.is_tied for stage in model.stages)  # then the dice, and not a plan, pick the dead
        spread = math.prod(len(troops.slots) for troops in model.sides) ** (1.4 if tied else 0.75)
        return min(self._reached, math.prod(life + 1 for life in model.lives) * spread)

    def _words(self, pairs: float) -> tuple[float, float]:
        """The length of an exact value and of a weight, in words of 64 bits."""
        model = self._model
        weight = (8 if self._is_steady_fire else 1.3 * sum(map(sum, model.dice))) / 64
        if model.limit is not None:
            return 2 * weight * min(model.limit, sum(model.lives)), 1 + weight
        if all(stage.is_volley for stage in model.stages):  # each state has its own chance of an idle round
            return 0.6 * weight * pairs**0.95, 1 + weight
        return weight * min(pairs, sum(model.lives)), 1 + weight

    def _afford(self, what: str, pairs: float, passes: float = 1) -> None:
        size, states = self._size, pairs * self._rounds
        seconds = self._python(
            pairs, min(size.casualties, 8 * size.outcomes) if self.tabled else size.casualties
        )
        memory = states * self._phases * _STATE_BYTES + (0 if self.tabled else size.casualties * 100)
        if self._exact and not self._model.is_one_exchange:
            value, weight = self._words(pairs)
            seconds += states * (size.outcomes + 10 * self._phases) * value * weight * 3e-9
            memory += states * (self._phases + 1) * value * 8
        count = f"{pairs:,.0f}" if pairs < 1e12 else f"{pairs:.0e}"
        what = f"{what} about {count} pairs of armies" if pairs > 1 else f"{what} every way to take the hits"
        limits.afford(what, passes * seconds, memory, self._exact and not self._model.is_one_exchange)

    def afford_values(self) -> None:
        """Refuse to find the values, if that is too much."""
        if self._model.is_one_exchange and not (self._has_payoff or self._model.terms.goal):
            return  # all that matters is who is wiped out
        if self.tabled:
            count = f"{self._pairs:,.0f}" if self._pairs < 1e12 else f"{self._pairs:.0e}"
            limits.afford(f"Solving about {count} pairs of armies", *self._table(), exact=False)
        if self._exact or not self.tabled:
            self._afford("Solving", self._followed if self.tabled else self._reached)

    def afford_endings(self) -> None:
        """Refuse to follow the play to every ending, if that is too much."""
        self._afford("Following the play through", self._followed, passes=1.5)

    def spend(self, casualties: int) -> None:
        """Count a state that is being solved, and stop a job that has turned out far larger than foreseen."""
        self._spent += _STATE + casualties * _CASUALTY
        if self._spent > self._checked + 1:
            self._checked = self._spent
            limits.afford("Solving these battles", self._spent / 2, 0, self._exact)
