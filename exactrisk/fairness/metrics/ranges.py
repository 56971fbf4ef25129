"""The armies that a metric ranges over, and the record of how it was found."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.purchase import affordable
from exactrisk.fairness.variants import has_dice
from exactrisk.rules.army import Army
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Role, Rules, RulesLike, Unit

MAX_ARMIES = 5_000
MAX_LISTED = 10_000
QUICK_PHASED_ARMIES = 60  # a side, where a round has phases and is far slower to solve


def listed(given: Any, what: str) -> list[Any]:
    """One value or several, as a list with something in it."""
    several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    items = list(itertools.islice(given, MAX_LISTED + 1)) if several else [given]
    if not items:
        raise ExactRiskError(f"The list of {what} is empty.", "Give at least one.")
    if len(items) > MAX_LISTED:
        raise TooLarge(f"The list of {what} can have at most {MAX_LISTED:,} entries.")
    return items


def dice_rules(rules: RulesLike, question: str) -> Rules:
    """Rules with dice battles, which `question` needs."""
    game = load_rules(rules)
    if not has_dice(game):
        raise ExactRiskError(
            f"{question} is about battles of dice, and {game.label} settles a battle at once, by strength and "
            "cards.",
            "Use compare, or the questions in exactrisk.games.overwhelm.",
        )
    return game


def unit_or_plain(rules: Rules, name: str | None) -> Unit:
    """The unit named, or else the rules' first."""
    return rules.units[0] if name is None else rules.unit(name)


def pure(rules: Rules, unit: Unit, count: int) -> Army:
    """An army of one kind."""
    return rules.army({unit.name: count})


def every_army(rules: Rules, role: Role, most: int) -> list[Army]:
    """Each army of 1 to `most` units, smallest first. Kinds that fight alike in `role` count as one."""
    kinds: dict[Any, str] = {}
    for unit in rules.units:
        kinds.setdefault(unit.die(role) if combat_for(rules).plain_dice else unit.name, unit.name)
    if math.comb(most + len(kinds), most) - 1 > MAX_ARMIES:
        raise TooLarge(f"There are over {MAX_ARMIES:,} armies of up to {most:,} units.", "Lower up_to.")
    names = list(kinds.values())
    return [
        rules.army({name: chosen.count(name) for name in names})
        for size in range(1, most + 1)
        for chosen in itertools.combinations_with_replacement(names, size)
    ]


def largest_size(rules: Rules, size: int, bought: bool = False) -> int:
    """`size`, or less if the rules have phases and every army that large would be slow to solve.

    With `bought`, the armies are those that cost as much as that many plain units.
    """

    def armies(count: int) -> int:
        if bought:
            return len(affordable(Exact(count * rules.units[0].cost), rules))
        return math.comb(count + len(rules.units), count) - 1

    if combat_for(rules).plain_dice or len(rules.units) == 1:
        return size
    return next((count - 1 for count in range(2, size + 1) if armies(count) > QUICK_PHASED_ARMIES), size)


def recorded(about: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    """A solver's assumptions as a metric's. Its note on caps is of one table, and not of the metric."""
    return {key: value for key, value in about.items() if key != "caps"} | more


def cap_notes(rules: Rules) -> list[str]:
    """Warnings where the rules cap a territory, or where both sides can die."""
    notes = []
    if rules.attacker.cap or rules.defender.cap:
        notes.append("Armies are taken as given, even above a territory's cap.")
    together = rules.ties == "both" or rules.combat.mechanics & {"target", "rate"}
    if together and rules.combat.if_both_die == "nobody-survives":
        notes.append("A battle in which both sides die is not a win for the attacker, so it counts as held.")
    return notes
