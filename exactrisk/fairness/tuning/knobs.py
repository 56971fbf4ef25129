"""The settings that a search may change, the values to try, and how large each change is."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, parse_number
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.fairness.tuning.settings import current, families, usual
from exactrisk.rules.model import Rules
from exactrisk.rules.respelling import setting_name

OPTIONS = "options"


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
    now, found = current(rules, match), []
    groups = families(rules, now)
    for name, values in _wanted(usual(rules, match) if vary is None else vary, now, groups).items():
        own = None if values is None else listed(values, f"values for {name}")
        if name == OPTIONS:
            options = own or rules.available_options
            each = [[Change(option, True, Exact(1), is_option=True)] for option in options]
        else:
            old = now[name].value
            tried = own or now[name].row.to_try(old)
            if not tried and name not in groups.get("faces", ()):  # a loaded die has no next size
                raise ExactRiskError(f"There are no usual values for {name}.", "List those to try.")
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
