"""What a battle of phases will cost by each method, so that one is picked or the job is refused at once."""

from __future__ import annotations

import math
from typing import NamedTuple

from exactrisk.base import limits
from exactrisk.combat.numbers import rounding_bound
from exactrisk.combat.phased.model import PhaseModel
from exactrisk.dice.clash import PhaseClash
from exactrisk.rules.model import Rules

# Seconds in Python for a phase of one state, for one of its outcomes, and for one way to take the hits.
_STATE, _OUTCOME, _CASUALTY = 5e-5, 4e-6, 1.2e-6
_STATE_BYTES = 400
_STEP_SECONDS, _STEP_BYTES = 4e-5, 500
_TABLE_FROM_SECONDS = 0.4
_HUGE = 10**60  # counts stop here, so that their products still fit a float


class _Size(NamedTuple):
    """How many ways one phase of an average state can go, or a whole round, found without listing them."""

    outcomes: float
    casualties: float  # the ways to take the hits of those outcomes
    hits: float  # the pairs of numbers of hits, up to the most that can be scored


def _most_dice(rules: Rules, stage: PhaseClash, side: int) -> int:
    troops, phase = stage.sides[side], stage.phase
    each = {
        unit.name: phase.dice_each or unit.dice for unit in troops.units if unit.name in phase.units[side]
    }
    dice = max(sum(army[name] * n for name, n in each.items()) for army in troops.armies)
    if phase.mechanic != "paired":
        return dice
    return min(dice, rules.side(troops.role).dice * max(each.values(), default=0))


def _outcomes(rules: Rules, stage: PhaseClash, dice: list[int], hits: list[int]) -> float:
    combat, mechanic = rules.combat, stage.phase.mechanic
    if mechanic == "target" or (mechanic == "rate" and combat.luck):
        return math.prod(1 + most / 2 for most in hits)
    if mechanic == "rate":
        return 4 if combat.rounding == "weighted" else 1
    if mechanic == "sums":
        return sum(hits) / 2 if combat.loser_loses == "difference" else 3
    menus = 1
    for thrower, count in zip(stage.throwers, dice, strict=True):
        troops = thrower.troops
        kinds = troops.slots if thrower.is_tied else {unit.die(troops.role) for unit in troops.units}
        menus *= math.comb(len(kinds) + count - 1 + rules.fewer_dice, count)
    return (min(dice) + 2) * max(1, min(menus, _HUGE) / 2) * (50 if stage.defender_sees else 1)


def _count(pairs: float) -> str:
    return f"{pairs:,.0f}" if pairs < 1e12 else f"{pairs:.0e}"


def afford_steps(what: str, steps: float) -> None:
    """Refuse to list so many steps from state to state, if that is too much."""
    limits.afford(
        f"Listing {what} {steps:,.0f} steps", steps * _STEP_SECONDS, steps * _STEP_BYTES, exact=False
    )


class Costs:
    """The estimates for one solver. They depend only on the job, so a refusal is repeatable."""

    def __init__(self, model: PhaseModel, exact: bool, has_payoff: bool) -> None:
        self._model, self._exact, self._has_payoff = model, exact, has_payoff
        self._phases, self._rounds = len(model.stages), model.clocks
        self._dice = [[_most_dice(model.rules, stage, side) for side in (0, 1)] for stage in model.stages]
        # About how many states each side can come to.
        self._states = [min(model.sides[side].most_states(model.taking(side)), _HUGE) for side in (0, 1)]
        self._pairs = math.prod(self._states)
        self._sizes = list(map(self._size_of, model.stages, self._dice))
        self._size = _Size(*map(sum, zip(*self._sizes, strict=True)))
        self._reached = self._within_reach()
        self._spent = self._checked = 0.0
        in_python = self._python(self._reached, self._size.casualties)
        self.tabled = (
            self._fits_table()
            and (self._size.casualties > self._size.outcomes or not exact)
            and in_python > _TABLE_FROM_SECONDS + self._table()[0]
        )

    def _size_of(self, stage: PhaseClash, dice: list[int]) -> _Size:
        rules, lives = self._model.rules, self._model.lives
        loses = rules.combat.loser_loses
        most = {"paired": [min(dice)] * 2, "sums": [loses] * 2 if isinstance(loses, int) else lives}
        hits = list(map(min, most.get(stage.phase.mechanic, dice[::-1]), lives))
        outcomes = casualties = _outcomes(rules, stage, dice, hits)
        for troops, count, life, taken in zip(stage.sides, self._states, lives, hits, strict=True):
            ways = math.comb(len(troops.slots) - 1 + taken // 2, len(troops.slots) - 1)
            casualties *= min(max(1, count / (life + 1) / 2), ways)
        return _Size(outcomes, casualties, math.prod(1 + taken for taken in hits))

    @property
    def rounding(self) -> float:
        """A bound on the relative error of float odds, and so of a chance and of its complement.

        A mean moves the logarithm of the odds no further than its terms do, so errors only add up.
        """
        model, life, terms = self._model, sum(self._model.lives), 0
        if self.tabled:
            stages = zip(model.stages, self._dice, strict=True)
            terms = max(life if stage.is_volley else (min(dice) + 2) ** 2 for stage, dice in stages)
            terms += life if "sums" in model.rules.combat.mechanics else 0
        return rounding_bound(
            (life + 2 if model.limit is None else model.limit) * self._phases, 2 * terms + 28
        )

    @property
    def _is_steady_fire(self) -> bool:
        """Whether nothing but the rounding of kills is left to chance."""
        combat = self._model.rules.combat
        return combat.mechanics == {"rate"} and not combat.luck

    def _within_reach(self) -> float:
        """How many pairs of states are solved one by one. A short or a certain battle comes to few."""
        model, sizes = self._model, self._sizes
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
        listing = sum(self._states) * self._phases * 2e-4
        seconds = self._rounds * (self._pairs * each + 2e-5) + endings + listing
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
        weight = (8 if self._is_steady_fire else 1.3 * sum(map(sum, self._dice))) / 64
        if model.limit is not None:
            return 2 * weight * min(model.limit, sum(model.lives)), 1 + weight
        if all(stage.is_volley for stage in model.stages):  # each state has its own chance of an idle round
            return 0.6 * weight * pairs**0.95, 1 + weight
        return weight * min(pairs, sum(model.lives)), 1 + weight

    def _afford(self, what: str, pairs: float, passes: float = 1) -> None:
        size, states = self._size, pairs * self._rounds
        casualties = min(size.casualties, 8 * size.outcomes) if self.tabled else size.casualties
        seconds = self._python(pairs, casualties)
        memory = states * self._phases * _STATE_BYTES + (0 if self.tabled else size.casualties * 100)
        if self._exact and not self._model.is_one_exchange:
            value, weight = self._words(pairs)
            seconds += states * (size.outcomes + 10 * self._phases) * value * weight * 3e-9
            memory += states * (self._phases + 1) * value * 8
        what += f" about {_count(pairs)} pairs of armies" if pairs > 1 else " every way to take the hits"
        limits.afford(what, passes * seconds, memory, self._exact and not self._model.is_one_exchange)

    def afford_values(self) -> None:
        """Refuse to find the values, if that is too much."""
        if self._model.is_one_exchange and not (self._has_payoff or self._model.terms.goal):
            return  # all that matters is who is wiped out
        if self.tabled:
            limits.afford(f"Solving about {_count(self._pairs)} pairs of armies", *self._table(), exact=False)
        if self._exact or not self.tabled:
            self._afford("Solving", self._followed if self.tabled else self._reached)

    def afford_endings(self) -> None:
        """Refuse to follow the play to every ending, if that is too much."""
        self._afford("Following the play through", self._followed, passes=1.5)

    def afford_outcomes(self, battles: int = 1) -> None:
        """Refuse to list the endings if that is too much. Even a single exchange can have a great many."""
        self.afford_endings()
        model, combat = self._model, self._model.rules.combat
        if model.is_one_exchange:
            spread = float(combat.luck) ** 2 if "rate" in combat.mechanics else 1
            steps = battles * 2.5 * self._size.outcomes * spread
            count, bits = min(steps, self._pairs), 3 * sum(model.lives) if self._exact else 0
            seconds = steps * (1.2e-5 + bits * 4e-9) + count * (8e-5 + 1e-3 * (bits / 1e4) ** 1.5)
            limits.afford(f"Listing about {count:,.0f} endings", seconds, count * (1500 + bits), self._exact)

    def afford_chain(self) -> None:
        """Refuse to list the steps from every state, if that is sure to be too much."""
        self.afford_outcomes()
        if self._model.limit is None:
            afford_steps("about", math.prod(self._model.lives) * self._size.outcomes / 2)

    def spend(self, casualties: int) -> None:
        """Count a state that is being solved, and stop a job that has turned out far larger than foreseen."""
        self._spent += _STATE + casualties * _CASUALTY
        if self._spent > self._checked + 1:
            self._checked = self._spent
            limits.afford("Solving these battles", self._spent / 2, 0, self._exact)
