"""The parts that a set of rules is made of: units, sides, bonuses and the phases of a round."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from exactrisk.base.chance import Exact
from exactrisk.rules import forms
from exactrisk.rules.die import Die, Step
from exactrisk.rules.forms import FROM_ONE, Form, either, one_of, passing, setting

FORMAT = 1
Role: TypeAlias = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
# The mechanics in which a side throws one hand of dice, which dice steps can change.
HAND_MECHANICS = ("paired", "sums")
# When a bonus may hold.
CONDITIONS = {
    "first-round": "in the first round",
    "outnumbering": "while it has more units than the enemy",
    "outnumbered": "while it has fewer units than the enemy",
}


class HitTarget(NamedTuple):
    """A die hits on `number` or more where `high` is true, and otherwise on `number` or less."""

    number: int
    high: bool

    def eased(self, amount: int) -> HitTarget:
        """The target on which `amount` more numbers hit."""
        return HitTarget(self.number - amount if self.high else self.number + amount, self.high)

    def is_hit(self, face: int) -> bool:
        """Whether this face hits."""
        return face >= self.number if self.high else face <= self.number

    def chance(self, die: Die) -> Fraction:
        """The chance that `die` hits."""
        return die.at_least(self.number) if self.high else 1 - die.at_least(self.number + 1)

    def __str__(self) -> str:
        return f"hits on {self.number} or {'more' if self.high else 'less'}"


@dataclass(frozen=True)
class DiceBonus:
    """A change to one side's dice that holds only under its conditions.

    `steps` and `more_dice` change the side's hand. `die`, `to_hit` and `kill_rate` change its `units`,
    where no names mean all.
    """

    giver: str = ""  # the unit that must be alive
    when: str = ""
    against: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    more_dice: int = 0
    units: tuple[str, ...] = ()
    die: Die | None = None
    to_hit: int = 0
    kill_rate: Fraction = Fraction(0)

    def reaches(self, unit: Unit) -> bool:
        """Whether the changes to units apply to this one."""
        return not self.units or unit.name in self.units

    def __str__(self) -> str:
        who = " and ".join(f"each {name}" for name in self.units) or "every unit"
        rolls = " and ".join(f"each {name}'s" for name in self.units)
        effects = {
            ", ".join(map(str, self.steps)): self.steps,
            f"{self.more_dice:+} to the limit on dice": self.more_dice,
            f"a {self.die} for {who}": self.die,
            f"{self.to_hit:+} to hit {f'on {rolls} own roll' if rolls else 'for every unit'}": self.to_hit,
            f"{float(self.kill_rate):+g} to the kill rate of {who}": self.kill_rate,
        }
        conditions = {
            f"while it has any {self.giver}": self.giver
            and (self.units != (self.giver,) or self.steps or self.more_dice),
            f"while the enemy has any {' or '.join(self.against)}": self.against,
            CONDITIONS.get(self.when, ""): self.when,
        }
        what, when = (" and ".join(text for text, on in each.items() if on) for each in (effects, conditions))
        return f"{what} {when}".strip()


@dataclass(frozen=True)
class Unit:
    """A kind of piece. Its target numbers and kill rates are given for attack, and then for defence."""

    name: str
    plural: str
    cost: int | Fraction
    attack: Die
    defence: Die
    hit_points: int = 1
    dice: int = 1
    targets: tuple[HitTarget | None, ...] = (None, None)
    kill_rates: tuple[Fraction | None, ...] = (None, None)
    limit: int | None = None
    raised_in: tuple[str, ...] = ()
    cannot_enter: tuple[str, ...] = ()

    def die(self, role: Role) -> Die:
        """Its die as attacker or defender."""
        return self.attack if role == "attacker" else self.defence

    def target(self, role: Role) -> HitTarget | None:
        """What its die must show to hit, if it rolls against a number."""
        return self.targets[ROLES.index(role)]

    def kill_rate(self, role: Role) -> Fraction | None:
        """Its chance to hit, if it has a kill rate."""
        return self.kill_rates[ROLES.index(role)]

    def strength(self, role: Role) -> tuple[object, ...]:
        """What makes one unit stronger than another: the hits that it scores on average, and then its dice."""
        target = self.target(role)
        chance = (target.chance(self.die(role)) if target else 0) + (self.kill_rate(role) or 0)
        return self.dice * chance, self.dice, self.die(role).strength

    def roll_text(self, role: Role) -> str:
        """How it rolls, in words."""
        target, rate = self.target(role), self.kill_rate(role)
        words = f"kill rate {float(rate):g}" if rate is not None else str(self.die(role))
        if target:
            words += f", {target}"
        return f"{self.dice} × {words}" if self.dice > 1 else words


@dataclass(frozen=True)
class Side:
    """How one side rolls: its limit on dice, its plain die, its dice steps and its territory's cap."""

    dice: int
    plain: Die
    steps: tuple[Step, ...]
    cap: int | None
    bonuses: tuple[DiceBonus, ...] = ()
    last_steps: int = 0  # how many of the steps run after those of any bonus

    @property
    def _most_dice(self) -> int:
        """Its limit on dice, when every bonus that raises it is in force."""
        return self.dice + sum(max(0, bonus.more_dice) for bonus in self.bonuses)


@dataclass(frozen=True)
class RoundPhase:
    """One exchange of hits within a round. `units` names those that roll, for each of the two sides."""

    name: str
    mechanic: str
    units: tuple[tuple[str, ...], ...]
    casualties: str
    first_round_only: bool = False
    dice_each: int | None = None  # where set, it replaces each unit's own number of dice


_ROUNDINGS = {
    "nearest": "rounded to the nearest whole number",
    "weighted": "rounded up with a chance equal to the fraction",
    "down": "rounded down",
    "up": "rounded up",
}
_LOSSES = either(
    one_of({"all": "all its units", "difference": "a unit for each point of difference"}),
    passing("a number of units", lambda value: type(value) is int and value > 0),
)
_SPARED = {"nobody-survives": "nobody is left", "defender-survives": "one defender survives"}


@dataclass(frozen=True)
class CombatSystem:
    """The phases of a round, and the rules that end a battle early."""

    phases: tuple[RoundPhase, ...]
    rounds: int | None = setting(
        either(FROM_ONE, forms.LIFTED),
        None,
        "The attack has failed if the defender is not beaten after this many rounds.",
        usual="no limit",
    )
    luck: Fraction = setting(
        forms.SHARE,
        Exact(0),
        "With kill rates, the kills are `luck` × the hits rolled + (1 − `luck`) × the hits expected, rounded once.",
        tries=(0, 0.16, 0.25, 0.5, 0.75, 1),
    )
    rounding: str = setting(
        one_of(_ROUNDINGS),
        "nearest",
        'With `"nearest"` half a kill goes up, and with `"weighted"` 4.2 becomes 5 with '
        "chance 0.2, and otherwise 4.",
        tries=("nearest", "down", "up"),
    )
    loser_loses: int | str = setting(
        _LOSSES, "all", "Where dice are summed, the side with the lower sum loses this, and at least 1."
    )
    if_both_die: str = setting(
        one_of(_SPARED),
        "nobody-survives",
        "This applies when both sides would die together.",
    )
    min_attackers: int = setting(FROM_ONE, 1, "A round does not begin with fewer attackers.")
    attacker_keeps: int = setting(
        forms.whole_number(0, 100), 0, "Hits never take the attacker below this many units."
    )
    match_dice: bool = setting(
        forms.SWITCH,
        False,
        "A round does not begin if the attacker has fewer units to roll than the defender.",
    )

    @property
    def mechanics(self) -> set[str]:
        """The ways in which these phases turn dice into hits."""
        return {phase.mechanic for phase in self.phases}

    @property
    def whole_armies(self) -> bool:
        """Whether there is a phase with no limit on how many units roll."""
        return self.mechanics != {"paired"}


def _number(wanted: str, test: Callable[[float], bool]) -> Form:
    return passing(f"a number {wanted}", lambda value: forms.is_number(value) and test(value))


_TAIL = _number("from 0 to below 0.5", lambda value: 0 <= value < 0.5)
_POWER = _number("from 1 to 10", lambda value: 1 <= value <= 10)


@dataclass(frozen=True)
class Reshape:
    """A pull of a battle's outcomes towards the likely ones, as in Balanced Blitz."""

    snap: float = setting(_TAIL, 0.0, "First, a win chance this close to 0 or 1 becomes 0 or 1.")
    win_power: float = setting(
        _POWER,
        1.0,
        "Then the odds of winning are raised to this power, and wins and losses rescaled to match.",
    )
    trim: float = setting(_TAIL, 0.0, "Then this share of the chance is cut off each end of the list.")
    outcome_power: float = setting(
        _POWER,
        1.0,
        "Last, each ending's chance is raised to this power, with the win chance kept.",
    )
