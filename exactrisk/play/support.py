"""Which rules a fast path knows. It declines all else, so that no new rule is ignored in silence.

A fast path declares the fields that it knows in each part of the rules and of the board. Any other field must be
at its default.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.play.match import Match

# The values that are known, by field. A class among them stands for all its instances.
Known = Mapping[str, tuple[Any, ...]]
# By part. None stands for a part that the fast path never reads, and leaves wholly to `Combat`.
Support = Mapping[str, Known | None]
_ANY = (object,)


def any_value(*names: str) -> dict[str, tuple[Any, ...]]:
    """The fields that these texts name, each with any value."""
    return dict.fromkeys(" ".join(names).split(), _ANY)


# These have done their work once a match has been set up and dealt, or never bear on play.
SET_UP = any_value(
    "origin minimum_income maximum_income territories_per_unit usual_scoring seat_order powers power_penalty",
    "power_garrison dealt_kinds units_each starting_units neutral_share neutral_units terrain_neutrals",
    "free_placement extra_units",
)
PLAIN_BOARD = {
    "territory": any_value("name kind region cap position tags owner units army"),
    "border": any_value("source target one_way river attack defence")
    | {"type": ("normal", "hyperspace", "attack", "fortify", "view", "bombard")},
    "income": any_value("name territories value source required overrides"),
}
LEFT_TO_COMBAT = dict.fromkeys(("rules", "combat", "phase", "unit", "side", "bonus", "showdown"))


def unknown_rule(match: Match, support: Support) -> str:
    """A rule of the match that a fast path does not know, such as "turn.fog". It is empty if none is."""
    for part, stated in _parts(match).items():
        if (known := support.get(part, {})) is not None and (name := next(_unknown(stated, known), "")):
            return f"{part}.{name}"
    return ""


def _parts(match: Match) -> dict[str, Sequence[Any]]:
    board, every = match.board, (match.rules, *match.crossings)
    sides = [side for rules in every for side in (rules.attacker, rules.defender)]
    return {
        "rules": every,
        "turn": [*(rules.turn for rules in every), *match.turns],
        "strategy": [aims := match.rules.strategy],
        "goal": aims.goals,
        "points": [aims.points] if aims.points else [],
        "mission": aims.missions,
        "power": (powers := [*aims.powers, *aims.levels]),
        "factory": [each for power in powers for each in power.factories],
        "opening": [each for power in powers for each in power.borders],
        "holds": [each.holds for each in (*aims.goals, *aims.missions, *powers) if each.holds],  # type: ignore[attr-defined]
        "when": aims.schedule,
        "combat": [rules.combat for rules in every],
        "phase": [phase for rules in every for phase in rules.combat.phases],
        "unit": [unit for rules in every for unit in rules.units],
        "side": sides,
        "bonus": [bonus for side in sides for bonus in side.bonuses],
        "showdown": [showdown_of(rules) for rules in every if not combat_for(rules).has_rounds],
        "territory": list(board.territories.values()),
        "border": board.borders,
        "income": board.bonuses,
    }


def _unknown(stated: Sequence[Any], known: Known) -> Iterator[str]:
    kinds = dict.fromkeys(map(type, stated))
    for name, default in {field.name: field.default for kind in kinds for field in fields(kind)}.items():
        if name.startswith("_") or known.get(name) == _ANY:
            continue
        allowed = known.get(name, (default,))
        classes = tuple(each for each in allowed if isinstance(each, type))
        for value in (getattr(part, name, default) for part in stated):
            if value not in allowed and not isinstance(value, classes):
                yield f'{name}="{value}"' if name in known else name
