"""Questions about the settings of loaded rules: which there are, what they are now, and which the user gave."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError
from exactrisk.rules import building, resolving
from exactrisk.rules.documents import preset_in_name
from exactrisk.rules.forms import Setting
from exactrisk.rules.loading import load_rules, presets
from exactrisk.rules.model import Rules
from exactrisk.rules.overlaying import Document, KeyPath, entries, value_at
from exactrisk.rules.parts import ROLES
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.settings import CHANGES, Place, places
from exactrisk.rules.shipped import preset_tables
from exactrisk.rules.tables.battle import DIE_KEY, OF_ONE_BATTLE, SUPPLY
from exactrisk.rules.tables.turn import TURN


class Standing(NamedTuple):
    """A setting as it stands in one set of rules."""

    row: Setting
    group: str
    path: KeyPath  # the key of a file that it changes, or the first of them
    value: Any
    is_written: bool  # the rules state it, and do not leave it to the default


class Example(NamedTuple):
    """A setting with a value that `load_rules(preset, **{name: value})` takes, and that the preset has not."""

    name: str
    group: str
    preset: str
    value: Any


def _group(path: KeyPath, row: Setting | None = None) -> str:
    return (row and row.group) or CHANGES[path[0]].group or "dice"


def _value(rules: Rules, file: Document, name: str, place: Place) -> Any:
    match place.paths[0]:
        case ["turn", key]:
            return getattr(rules.turn, key)
        case ["showdown", key] if rules.showdown:
            return rules.showdown.settings[key]
        case ["kinds", kind, key]:
            kinds = rules.terrain.over()
            return getattr(kinds[known_as(kind, kinds)], key)
        case ["units", unit, "cost"]:
            return rules.unit(unit).cost
        case ["units", unit, "attack" | "defence"]:
            keys = [path[-1] for path in place.paths]
            dice = [building.written_die(file, role, unit) for role in ROLES if DIE_KEY[role] in keys]
            return dice[0] if dice[0] == dice[-1] else None
        case [_, "modifier"]:  # this setting adds to the modifier of the file
            return json.loads(dict(rules.settings).get(name, "0"))
        case ["attacker" | "defender" as role, key]:
            return rules.side(role).cap if key == "cap" else building.side_table(file, role)[key]
    written = value_at(file, place.paths[0])
    return place.row.default if written is None else written


def settings_of(rules: Rules) -> dict[str, Standing]:
    """Each setting that these rules take, by name. Units and kinds of territory each bring their own."""
    file, found = resolving.flattened(rules), {}
    for name, place in places(file).items():
        path = place.paths[0]
        if path[0] == "showdown" and rules.showdown and name not in rules.showdown.settings:
            continue  # a face that this die does not have
        is_written = all(value_at(file, each) is not None for each in place.paths)
        found[name] = Standing(
            place.row, _group(path, place.row), path, _value(rules, file, name, place), is_written
        )
    return found


def _preset(rules: Rules) -> str:
    return rules._preset or preset_in_name(rules.name) or rules.turn.origin


@lru_cache(maxsize=256)
def _given(rules: Rules) -> dict[str, tuple[str, KeyPath]]:
    document = json.loads(rules._document)
    preset = dict(entries(preset_tables(_preset(rules))))
    changes = [(path, value) for path, value in entries(document) if value != preset.get(path)]
    for option in resolving.meant(document, rules.options).values():
        changes += entries(option)
    known = places(resolving.flattened(rules))
    names = {
        tuple(map(spelling, place.paths[0])): name for name, place in known.items() if not place.paths[1:]
    }
    found = {}
    for path, value in changes:
        if path[0] in CHANGES and value != {} and path != ("turn", "origin") and path[2:] != ("plural",):
            of_a_battle = path[0] == "kinds" and path[-1] in OF_ONE_BATTLE
            name = names.get(tuple(map(spelling, path)), ".".join(path[of_a_battle:]))
            row = known[name].row if name in known else SUPPLY.get(path[-1]) if path[0] == "units" else None
            found[name] = _group(path, row), path
    for name, _ in rules.settings:
        found[name] = _group(known[name].paths[0], known[name].row), known[name].paths[0]
    return found


def given(rules: Rules) -> dict[str, str]:
    """The settings that the user gave, as keywords, through options or in a file, each with its group.

    A file gives those in which it differs from the preset that it extends, or from which it was saved. A key that
    no setting changes is named by its path, as "attacker.more_dice". A plural is no rule, and is left out.
    """
    return {name: group for name, (group, _) in _given(rules).items()}


def owner(rules: Rules, name: str) -> str:
    """The unit or the kind of territory that a given setting belongs to, if any, in its standard spelling."""
    path = _given(rules)[name][1]
    return spelling(path[1]) if path[0] in ("units", "kinds", "caps") else ""


def changed_by(rules: Rules, name: str) -> dict[str, str]:
    """The settings of the turn that a given `when`, or a power's `turn`, changes, each with its group."""
    aims = rules.strategy
    match _given(rules)[name][1]:
        case ["when"]:
            terms = [each.turn for each in aims.schedule]
        case ["powers", power, "turn"]:
            terms = [
                each.turn for each in (*aims.powers, *aims.levels) if spelling(each.name) == spelling(power)
            ]
        case _:
            terms = []
    return {key: _group(("turn", key), TURN[key]) for stated in terms for key, _ in stated}


def added_units(rules: Rules) -> list[str]:
    """The kinds of unit that the preset does not have."""
    return [unit.name for unit in rules.units if unit.name not in load_rules(_preset(rules))._plurals]


def examples() -> Iterator[Example]:
    """Every setting, under the first preset that takes another value for it. One unit or kind stands for all."""
    done = set()
    for preset in dict.fromkeys(["classic", *presets(dice_only=False)]):
        rules = load_rules(preset)
        for name, each in settings_of(rules).items():
            key = (each.path[0], name.endswith("sides"), re.sub(r"\d+", "", each.path[-1]))
            for value in (each.row.example, *each.row.to_try(each.value), each.row.form.example):
                if key not in done and value not in (None, each.value):
                    with suppress(ExactRiskError):
                        rules.adjusted(**{name: value})
                        done.add(key)
                        yield Example(name, each.group, preset, value)
