"""The limit law of long battles, and the rule of thumb that follows from it. docs/theorems.md has the proof.

With full dice, a round costs the attacker X units and the defender Y. The attacker's losses against D defenders
are then close to normal, with mean sD and variance vD, where s = E[X] / E[Y] and v = Var(X - sY) / E[Y].
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import Any

from exactrisk.base.chance import Number, parse_chance
from exactrisk.base.display import Table
from exactrisk.base.distribution import total
from exactrisk.base.errors import ExactRiskError, TooLarge, Unreachable, whole
from exactrisk.base.limits import QUICK_SECONDS, within
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.needed import needed
from exactrisk.fairness.metrics.attrition import full_dice_round, mean_losses, without_attrition
from exactrisk.fairness.metrics.ranges import cap_notes, dice_rules, listed, pure, unit_or_plain
from exactrisk.rules.battle_uses import AS_GIVEN, BATTLE
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question


@result
class LimitLaw(Findings):
    """What a long battle costs the attacker. Each row checks the rule of thumb against the solver."""

    slope: Number = figure("Attackers lost for each defender (s)")
    variance: Number = figure("Their variance for each defender (v)")
    constant: float = figure(
        "Fitted constant (c, a float)", "What the last few rounds add to the rule of thumb."
    )
    largest_error: int | None = figure("Largest error below, in attackers")

    def attackers(self, defenders: int, chance: Number | str) -> int:
        """About how many attackers beat this many defenders with this chance, by the rule of thumb."""
        return _rounded(_normal(self.slope, self.variance, defenders, chance) + self.constant)


def _normal(slope: Number, variance: Number, defenders: int, chance: Number | str) -> float:
    if (wanted := float(parse_chance(chance))) in (0, 1):
        raise ExactRiskError("The rule of thumb needs a chance between 0 and 1, such as 90%.")
    count = whole(defenders, "The number of defenders", 1)
    return float(slope * count) + NormalDist().inv_cdf(wanted) * math.sqrt(variance * count)


def _rounded(attackers: float) -> int:
    return max(math.floor(attackers + 0.5), 1)


@question(BATTLE, AS_GIVEN)
def limit_law(
    rules: RulesLike = "classic",
    *,
    attacking: str | None = None,
    defending: str | None = None,
    defenders: int | Iterable[int] = (10, 30, 100, 300),
    chances: Number | str | Iterable[Number | str] = ("50%", "75%", "90%", "99%"),
) -> LimitLaw:
    """Find what a long battle costs the attacker, and a rule of thumb for the attackers needed.

    Against D defenders, the attacker's losses are close to a normal distribution with mean sD and variance vD.
    So about sD + z√(vD) + c attackers are needed, where z is the normal quantile of the chance that is wanted:
    0 for 50%, and 1.28 for 90%.

    Parameters
    ----------
    defenders
        The defences against which the rule of thumb is compared with the solver.
    chances
        The chances of winning for which it is compared.

    Returns
    -------
    LimitLaw
        The exact `slope` s and `variance` v, the fitted `constant` c, and a row for each comparison.
        `attackers(defenders, chance)` applies the rule of thumb.

    Examples
    --------
    >>> import exactrisk as er
    >>> law = er.limit_law("classic")
    >>> law.slope, law.attackers(100, "90%"), er.armies_needed(100, "90%")
    (Exact(2387, 2797), 106, 106)
    """
    game = dice_rules(rules, "The limit law")
    attack, defence = unit_or_plain(game, attacking), unit_or_plain(game, defending)
    if cause := "its outcomes are reshaped afterwards" if game.reshape else without_attrition(game):
        raise ExactRiskError(
            f"The limit law needs a long battle of rounds that are all alike, and under {game.label} {cause}.",
            "Use armies_needed, which solves the battle itself.",
        )
    losses = full_dice_round(game, attack, defence)
    lost, killed = mean_losses(losses)
    if not killed:
        raise Unreachable(f"Under {game.label} the attacker can never kill a defender, so no army is enough.")
    slope = lost / killed
    variance = total((x - slope * y) ** 2 * p for (x, y), p in losses.items()) / killed
    checks: list[tuple[int, Any, float, int]] = []
    skipped = []
    for size in track(listed(defenders, "defenders"), "Checking against the solver"):
        for chance in listed(chances, "chances"):
            normal = _normal(slope, variance, size, chance)
            try:
                with within(QUICK_SECONDS):
                    found = needed(pure(game, defence, size), chance, game, unit=attack.name, exact=False)
                checks.append((size, parse_chance(chance), normal, found.needed))
            except TooLarge:
                skipped.append(size)
    constant = round(sum(true - normal for *_, normal, true in checks) / max(len(checks), 1), 1)
    rows = [
        (*given, (rule := _rounded(normal + constant)), true, rule - true) for *given, normal, true in checks
    ]
    notes = [
        "Against D defenders, about sD + z√(vD) + c attackers are needed, where z is 0 for a chance of 50%, "
        "0.67 for 75%, 1.28 for 90% and 2.33 for 99%.",
        "s and v are exact. The solver's figures are for best play, and come from floats.",
    ]
    if skipped:
        notes.append(f"The solver would be slow from {min(skipped):,} defenders, so some rows are left out.")
    if game.fewer_dice:
        notes.append("s and v leave out the right to roll fewer dice. The solver's figures include it.")
    if game.defender_sees_roll:
        notes.append("In s and v, the defender answers each attack roll so as to make s as large as it can.")
    columns = ("defenders", "chance", "rule_of_thumb", "solver", "error")
    return LimitLaw(
        Table(f"The limit law for {attack.plural} that attack {defence.plural}", columns, rows, ["chance"]),
        {"rules": game.label, "count": "attackers are the units that can fight", "exact": True},
        notes + cap_notes(game),
        slope=slope,
        variance=variance,
        constant=constant,
        largest_error=max((abs(row[-1]) for row in rows), default=None),
    )
