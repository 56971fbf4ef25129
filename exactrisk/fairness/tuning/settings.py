"""The settings of a set of rules as they are now, and the other values that are worth trying for each."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact, parse_number
from exactrisk.fairness.variants import showdown_of
from exactrisk.rules.model import ROLES, Rules
from exactrisk.rules.resolving import _setting_paths, flattened
from exactrisk.rules.respelling import setting_name
from exactrisk.rules.tables import turn

_CHOICES = {
    "ties": ("defender", "nobody", "attacker"),
    "casualties": ("die", "owner", "winner"),
    "commits_first": ROLES,
    "modifiers": ("sides", "roll", "highest"),
    "rounding": ("nearest", "down", "up"),
    "cards": ("rising", "fixed", "none"),
    "victory": ("domination", "90%", "80%", "70%", "60%", "capitals"),
    "fortify": ("adjacent", "connected", "unlimited", "none"),
    "setup": ("deal", "draft"),
    "round_limit": (5, 10, 15, 20, 30, 50),
    "luck": (0, 0.16, 0.25, 0.5, 0.75, 1),
    "pairs": (1, 2, 3),
    "stay_behind": (0, 1, 2),
}
_HITS = ("hits_on", "hits_up_to", "kill_rate", "hit_points")
_INCOME = ("minimum_income", "territories_per_unit")
_SCALES = tuple(map(Fraction, ("1/10", "1/4", "1/2", "3/4", "3/2", "2", "3", "5", "10")))


def current(rules: Any, match: Any = None) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Each setting's value now, and the settings that each group's name stands for.

    With a `match`, the income and the dice are those of its board.
    """
    now, groups = _battle_settings(match.rules if match else rules)
    if isinstance(rules, Rules):
        file = flattened(rules)
        written = {name: _written(file, paths[0]) for name, paths in _setting_paths(file).items()}
        whole_game = {name: getattr(rules.turn, name) for name in turn.SETTINGS}
        whole_game |= {name: getattr(match.board.scoring, name) for name in _INCOME if match}
        now = written | whole_game | now
        groups["hits"] = [
            name for name, value in written.items() if name.endswith(_HITS) and value is not None
        ]
        groups["income"] = list(_INCOME)
    return now, groups


def _written(file: Mapping[str, Any], path: tuple[str, ...]) -> Any:
    table: Any = file
    for key in path:
        table = table.get(key) if isinstance(table, Mapping) else None
    return table


def usual(rules: Any, match: Any = None) -> list[str]:
    """What may change when the user does not say. With a `match`, the targets are about whole games."""
    if showdown_of(rules):
        names = ["faces", "bonus", "ties", "winner_loss", "loser_loss", "max_rolls"]
        return [*names, "start"] if match else names
    mechanics = rules.combat.mechanics
    names = ["faces"] * (mechanics != {"rate"}) + ["dice"] * ("paired" in mechanics)
    names += ["ties"] * bool(mechanics & {"paired", "sums"}) + ["hits"] + ["luck"] * ("rate" in mechanics)
    if match:
        return ["seat_bonus", "cards", "income", "victory", *(name for name in names if name != "faces")]
    return [*names, "costs"]


def _battle_settings(rules: Any) -> tuple[dict[str, Any], dict[str, list[str]]]:
    if showdown := showdown_of(rules):
        now = showdown.settings
        return now, {"faces": [name for name in now if name.startswith("face_")]}
    if not isinstance(rules, Rules):
        return dict(rules.settings), {}
    file, given = flattened(rules), {name: json.loads(value) for name, value in rules.settings}
    plain = ("ties", "pairs", "casualties", "commits_first", "stay_behind")
    now = {name: getattr(rules, name) for name in (*plain, "fewer_dice", "defender_sees_roll", "occupy")}
    now["modifiers"] = file.get("modifiers", "sides")
    for role in ROLES:
        table = file.get(role, {})
        now[f"{role}_dice"] = rules.side(role).dice - table.get("more_dice", 0)
        now[f"{role}_sides"] = table.get("sides", 6)
        now[f"{role}_modifier"] = given.get(f"{role}_modifier", 0)
        now[f"{role}_cap"], now[f"{role}_steps"] = rules.side(role).cap, table.get("steps")
    groups = {
        group: [f"{role}_{key}" for role in ROLES]
        for group, key in (("faces", "sides"), ("dice", "dice"), ("modifiers", "modifier"), ("caps", "cap"))
    }
    groups["costs"] = [f"{setting_name(unit.name)}_cost" for unit in rules.units[1:]]
    for unit in rules.units:
        table, name = file["units"][unit.name], setting_name(unit.name)
        attack, defence = (
            table.get("attack", now["attacker_sides"]),
            table.get("defence", now["defender_sides"]),
        )
        now |= {f"{name}_cost": unit.cost, f"{name}_attack": attack, f"{name}_defence": defence}
        now[f"{name}_sides"] = attack if attack == defence else None
        own = [key for key in ("attack", "defence") if key in table]
        groups["faces"] += [f"{name}_{key}" for key in (["sides"] if own[1:] and attack == defence else own)]
    return now, groups


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Fraction) and not isinstance(value, bool)


def nearby(name: str, now: Any, dice_rules: bool, match: Any = None) -> list[Any]:
    """The values worth trying when the user names none."""
    if isinstance(now, bool):
        return [not now]
    if name in _CHOICES and (dice_rules or isinstance(now, str)):
        return list(_CHOICES[name])
    if name == "seat_bonus" and match:  # each seat gets a little more than the one before
        seats = len(match.seats)
        return [
            [round(most * seat / (seats - 1)) for seat in range(seats)] for most in (1, 2, 3, 4, 6, 8, 12)
        ]
    if name in _INCOME and now is not None:
        return [count for count in (now - 2, now - 1, now + 1, now + 2) if count > 0]
    if name.endswith("kill_rate") and now is not None:
        rates = (parse_number(now, name) + Exact(step, 20) for step in range(-4, 5))
        return [float(rate) for rate in rates if 0 < rate <= 1]
    if name.endswith(_HITS) and now is not None:
        return list(range(max(1, now - 2), now + 3))
    kind = name.rpartition("_")[2] if dice_rules else ""
    if kind == "cap":
        return list(range(5, max(2 * (now or 0), 40) + 1, 5))
    if not _is_number(now):
        return []
    if kind in ("sides", "attack", "defence"):
        return list(range(max(2, now - 4), now + 5))
    if kind == "dice":
        return list(range(max(1, now - 2), now + 3))
    if kind == "modifier":
        return list(range(now - 3, now + 4))
    scaled = [now * scale for scale in _SCALES]
    if kind == "cost":
        return [cost for cost in range(round(now) - 6, round(now) + 7) if cost > 0]
    return sorted({round(value) for value in scaled} | {now + 1}) if isinstance(now, int) else scaled


def unit_settings(rules: Rules, kinds: Sequence[str]) -> dict[str, Any]:
    """Small changes to the cost, the dice and the hits of each of `kinds` but the first, as a value for `vary`."""
    now, groups = current(rules)
    least = rules.unit(kinds[0]).cost
    half = Exact(1, 2) if least < 2 else Exact(1)
    vary: dict[str, Any] = {}
    for name in (f"{setting_name(kind)}_cost" for kind in kinds[1:]):
        costs = (now[name] + steps * half for steps in (-4, -2, -1, 1, 2, 4))
        vary[name] = [int(cost) if cost.denominator == 1 else float(cost) for cost in costs if cost >= least]
    special = tuple(f"{setting_name(kind)}_" for kind in kinds[1:])
    for name in groups["faces"]:
        if name.startswith(special) and _is_number(now[name]):
            apart = [name.removesuffix("sides") + use for use in ("attack", "defence")]
            names = [name, *apart] if name.endswith("_sides") else [name]
            vary |= dict.fromkeys(names, range(max(2, now[name] - 2), now[name] + 3))
    for name in groups["hits"]:
        if name.startswith(special):
            values = nearby(name, now[name], True)
            vary[name] = (
                values if name.endswith("kill_rate") else [n for n in values if abs(n - now[name]) == 1]
            )
    return {name: values for name, values in vary.items() if values}
