"""The settings that a search can vary, alone or by family, and those that it varies unasked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from exactrisk.base.chance import Exact
from exactrisk.combat.solvers import combat_for
from exactrisk.rules.catalog import Standing, settings_of
from exactrisk.rules.forms import FROM_ZERO, Setting, is_number
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import setting_name

_ANY_NUMBER = Setting(FROM_ZERO, None, "")  # which is tried from a tenth to ten times its value


def current(rules: Rules, match: Any = None) -> dict[str, Standing]:
    """Each setting as it is now. With a `match`, the seats, the income and the dice are those of its board."""
    if not isinstance(rules, Rules):  # a user's own object
        return {name: Standing(_ANY_NUMBER, "", ("",), value, True) for name, value in rules.settings.items()}
    now = settings_of(match.rules if match else rules)
    if match:
        values = {name: getattr(match.board.scoring, name) for name in families(rules, now)["income"]}
        for name, value in (values | {"seat_bonus": match.seat_bonus}).items():
            now[name] = now[name]._replace(value=value)
    return now


def families(rules: Rules, now: Mapping[str, Standing]) -> dict[str, list[str]]:
    """The settings that each family's name, such as "faces", stands for."""
    found: dict[str, list[str]] = {each.row.family: [] for each in now.values() if each.row.family}
    if not found:
        return {}
    # The sides come before the units.
    for name, each in sorted(now.items(), key=lambda item: item[1].path[0] == "units"):
        family, (table, *keys) = each.row.family, each.path
        if table != "units":
            belongs = table in ("turn", "showdown") or combat_for(rules).has_rounds
        elif family == "costs":  # the first unit is the measure of the others
            belongs = keys[0] != rules.units[0].name
        elif family == "faces":  # two dice that are alike change together
            both = now[f"{name.rpartition('_')[0]}_sides"]
            alike = both.is_written and both.value is not None
            belongs = each.is_written and alike == (each is both)
        else:
            belongs = each.is_written
        if family and belongs:
            found[family].append(name)
    return found


def usual(rules: Rules, match: Any = None) -> list[str]:
    """What may change when the user does not say. With a `match`, the targets are about whole games."""
    if not isinstance(rules, Rules):
        return [name for name, value in rules.settings.items() if is_number(value)]
    if not combat_for(rules).has_rounds:
        names = ["faces", "bonus", "ties", "winner_loss", "loser_loss", "max_rolls"]
        return [*names, "start"] if match else names
    mechanics = rules.combat.mechanics
    applies = {
        "faces": mechanics != {"rate"} and not match,
        "dice": "paired" in mechanics,
        "ties": mechanics & {"paired", "sums"},
        "hits": True,
        "luck": "rate" in mechanics,
    }
    names = [name for name, does in applies.items() if does]
    return ["seat_bonus", "cards", "income", "victory", *names] if match else [*names, "costs"]


def unit_settings(rules: Rules, kinds: Sequence[str]) -> dict[str, Any]:
    """Small changes to the cost, the dice and the hits of each of `kinds` but the first, as a value for `vary`."""
    now = current(rules)
    least = rules.unit(kinds[0]).cost
    half = Exact(1, 2) if least < 2 else Exact(1)
    vary: dict[str, Any] = {}
    for kind in kinds[1:]:
        costs = (rules.unit(kind).cost + steps * half for steps in (-4, -2, -1, 1, 2, 4))
        vary[f"{setting_name(kind)}_cost"] = [
            int(cost) if cost.denominator == 1 else float(cost) for cost in costs if cost >= least
        ]
    special, members = [("units", kind) for kind in kinds[1:]], families(rules, now)
    for name in members["faces"]:
        if now[name].path[:2] in special and is_number(sides := now[name].value):
            apart = [name.removesuffix("sides") + use for use in ("attack", "defence")]
            names = [name, *apart] if name.endswith("_sides") else [name]
            vary |= dict.fromkeys(names, range(max(2, sides - 2), sides + 3))
    for name in members["hits"]:
        if (each := now[name]).path[:2] in special:  # any kill rate, or one more or fewer of a whole number
            values = each.row.to_try(each.value)
            vary[name] = [n for n in values if isinstance(n, float) or abs(n - each.value) == 1]
    return {name: values for name, values in vary.items() if values}
