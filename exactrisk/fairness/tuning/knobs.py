"""The settings that a search may change, alone or by family; the values to try; and how large each change is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, parse_number
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.rules.catalog import Standing, settings_of
from exactrisk.rules.die import DIE
from exactrisk.rules.forms import FROM_ZERO, Setting, is_number
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import setting_name

_ANY_NUMBER = Setting(FROM_ZERO, None, "")  # which is tried from a tenth to ten times its value
OPTIONS = "options"
_SOLD = (4, 6, 8, 10, 12, 20)  # the sides of the dice that shops have


class Change(NamedTuple):
    """A setting with its new value; or an option to switch on, where `is_option`."""

    name: str
    value: Any
    size: Fraction
    is_option: bool = False

    def __hash__(self) -> int:
        return hash(str(self))  # a value may be a list

    def __str__(self) -> str:
        return self.name if self.is_option else f"{self.name}={self.value}"


def applied(rules: Rules, changes: tuple[Change, ...]) -> Rules:
    """`rules` with these changes."""
    options = [change.name for change in changes if change.is_option]
    return rules.adjusted(*options, **{c.name: c.value for c in changes if not c.is_option})


def effect(rules: Rules) -> Rules | str:
    """What the rules come to, however they were written: +1 on a d6 and a d7 may be the same."""
    return replace(rules, options=(), settings=()) if isinstance(rules, Rules) else rules.label


def _size(now: Any, value: Any) -> Fraction:
    """A change relative to the value now. A switch, or a change from nothing, counts 1 a step."""
    with suppress(ExactRiskError):
        old, new = parse_number(now, "A setting"), parse_number(value, "A setting")
        return abs(new - old) / (abs(old) or 1)
    return Exact(1)


def _current(rules: Rules, match: Any = None) -> dict[str, Standing]:
    """Each setting as it is now. With a `match`, the seats, the income and the dice are those of its board."""
    if not isinstance(rules, Rules):  # a user's own object
        return {name: Standing(_ANY_NUMBER, "", ("",), value, True) for name, value in rules.settings.items()}
    now = settings_of(match.rules if match else rules)
    if match:
        values = {name: getattr(match.board.scoring, name) for name in _families(rules, now)["income"]}
        for name, value in (values | {"seat_bonus": match.seat_bonus}).items():
            now[name] = now[name]._replace(value=value)
    return now


def _families(rules: Rules, now: Mapping[str, Standing]) -> dict[str, list[str]]:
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


def _usual(rules: Rules, match: Any = None) -> list[str]:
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


def dice_near(sides: int) -> list[int]:
    """The next die down and the next die up that can be bought, and any such die of these sides."""
    below, above = [n for n in _SOLD if n < sides], [n for n in _SOLD if n > sides]
    return [*below[-1:], *[sides] * (sides in _SOLD), *above[:1]]


def _practical(name: str, row: Setting, values: list[Any], match: Any) -> list[Any]:
    """Those of the usual values that a table would accept: dice that can be bought, and a small seat bonus."""
    from exactrisk.fairness.whole_games.extra_units import small

    if name == "seat_bonus":
        return [each for each in values if max(each) <= small(match) * match.combat.token]
    return [each for each in values if each in _SOLD] if row.form is DIE else values


def unit_settings(rules: Rules, kinds: Sequence[str]) -> dict[str, Any]:
    """Small changes to the cost, the dice and the hits of each of `kinds` but the first, as a value for `vary`."""
    now = _current(rules)
    least = rules.unit(kinds[0]).cost
    half = Exact(1, 2) if least < 2 else Exact(1)
    vary: dict[str, Any] = {}
    for kind in kinds[1:]:
        costs = (rules.unit(kind).cost + steps * half for steps in (-4, -2, -1, 1, 2, 4))
        vary[f"{setting_name(kind)}_cost"] = [
            int(cost) if cost.denominator == 1 else float(cost) for cost in costs if cost >= least
        ]
    special, members = [("units", kind) for kind in kinds[1:]], _families(rules, now)
    for name in members["faces"]:
        if now[name].path[:2] in special and is_number(sides := now[name].value):
            apart = [name.removesuffix("sides") + use for use in ("attack", "defence")]
            names = [name, *apart] if name.endswith("_sides") else [name]
            vary |= dict.fromkeys(names, dice_near(sides))
    for name in members["hits"]:
        if (each := now[name]).path[:2] in special:  # any kill rate, or one more or fewer of a whole number
            values = each.row.to_try(each.value)
            vary[name] = [n for n in values if isinstance(n, float) or abs(n - each.value) == 1]
    return {name: values for name, values in vary.items() if values}


def _wanted(vary: Any, now: Mapping[str, Any], groups: Mapping[str, list[str]]) -> dict[str, Any]:
    """Each setting to vary, with its values or None."""
    given = dict(vary) if isinstance(vary, Mapping) else dict.fromkeys(map(str, listed(vary, "settings")))
    if not given:
        raise ExactRiskError("vary is empty.", "Name at least one setting that may change.")
    wanted: dict[str, Any] = {}
    for key, values in given.items():
        name = setting_name(str(key).strip())
        # "modifiers" is also the setting that says how they are read.
        readings = name == "modifiers" and values is not None and isinstance(listed(values, name)[0], str)
        if name in groups and not readings:
            wanted |= {setting: wanted.get(setting, values) for setting in groups[name]}
        elif name in now or name == OPTIONS:
            wanted[name] = values
        else:
            raise unknown("setting to vary", key, dict.fromkeys([*groups, OPTIONS, *now]))
    return wanted


def knobs(rules: Rules, vary: Any, match: Any = None) -> list[list[Change]]:
    """For each setting or option that may change, its changes from the smallest up.

    `match` is the game that is played, where the targets are about whole games.
    """
    now, found = _current(rules, match), []
    groups = _families(rules, now)
    for name, values in _wanted(_usual(rules, match) if vary is None else vary, now, groups).items():
        own = None if values is None else listed(values, f"values for {name}")
        if name == OPTIONS:
            options = own or rules.available_options
            each = [[Change(option, True, Exact(1), is_option=True)] for option in options]
        else:
            old = now[name].value
            tried = own or now[name].row.to_try(old)
            if not tried and name not in groups.get("faces", ()):  # a loaded die has no next size
                raise ExactRiskError(f"There are no usual values for {name}.", "List those to try.")
            tried = _practical(name, now[name].row, tried, match) if match and not own else tried
            each = [[Change(name, value, _size(old, value)) for value in tried if value != old]]
        for changes in each:
            usable = [change for change in changes if _alters(rules, change, strict=own is not None)]
            if usable:
                found.append(sorted(usable, key=lambda change: change.size))
    if not found:
        raise ExactRiskError(
            f"That leaves nothing to change in {rules.label}.", "Vary other settings or values."
        )
    return found


def _alters(rules: Rules, change: Change, strict: bool) -> bool:
    """Whether a change is one. A value that the rules refuse is an error only if the user gave it."""
    try:
        return bool(applied(rules, (change,)) != rules and change.size)
    except ExactRiskError:
        if strict:
            raise
        return False
