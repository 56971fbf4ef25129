"""From a rules file's tables, named options and settings to the fields of one `Rules`."""

from __future__ import annotations

import json
import numbers
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol

from exactrisk.base.chance import fraction_text
from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.files import check_nesting
from exactrisk.rules import building, phases
from exactrisk.rules.limits import MAX_OPTIONS, MAX_UNITS, check_total
from exactrisk.rules.overlaying import BY_ROLE, Document, KeyPath, adds_up, entries, overlay
from exactrisk.rules.parts import FORMAT, ROLES, Reshape
from exactrisk.rules.respelling import known_as, respelt, setting_name, spelling
from exactrisk.rules.tables import showdown, terrain, turn

_DEFAULTS: Document = {
    "ties": "defender",
    "pairs": None,
    "casualties": "owner",
    "fewer_dice": False,
    "commits_first": "attacker",
    "defender_sees_roll": False,
    "stay_behind": 1,
    "occupy": True,
}
_SUMMED = ("modifier", "more_dice")
_ABOUT_AN_OPTION = ("description", "group", "same_as")
_UNIT_SETTINGS = (
    *("cost", "attack", "defence", "hit_points", "dice", "first_strike", "explode", "bonus"),
    *(f"{role}{key}" for key in BY_ROLE for role in ("", "attack_", "defence_")),
)
_SIDE_SETTINGS = ("dice", "sides", "modifier", "cap", "steps", "explode", "bonus")
_COMBAT_SETTINGS = ("mechanic", "phases", "explode", *phases.COMBAT_KEYS)


class Loaded(Protocol):
    """What a `Rules` remembers of how it was made, so that it can be made again with changes."""

    @property
    def _document(self) -> str: ...
    @property
    def options(self) -> tuple[str, ...]: ...
    @property
    def settings(self) -> tuple[tuple[str, str], ...]: ...
    @property
    def label(self) -> str: ...


def _setting_paths(document: Document) -> dict[str, list[KeyPath]]:
    paths: dict[str, list[KeyPath]] = {}
    for unit in document["units"]:
        prefix = setting_name(unit)
        paths |= {f"{prefix}_{key}": [("units", unit, key)] for key in _UNIT_SETTINGS}
        paths[f"{prefix}_sides"] = [("units", unit, "attack"), ("units", unit, "defence")]
    for role in ROLES:
        paths |= {f"{role}_{key}": [(role, key)] for key in _SIDE_SETTINGS}
    for table in (turn, terrain, showdown):
        paths |= table.setting_paths(document)
    return {**{key: [(key,)] for key in (*_DEFAULTS, "modifiers", *_COMBAT_SETTINGS)}, **paths}


def _setting(document: Document, name: str, value: Any) -> Document:
    """One setting as the tables of a rules file."""
    paths = _setting_paths(document)
    if name not in paths:
        raise unknown("setting", name, paths)
    changes: Document = {}
    for *tables, key in paths[name]:
        table = changes
        for part in tables:
            table = table.setdefault(part, {})
        table[key] = value
    return changes


def _changes(option: Document) -> Document:
    return {key: value for key, value in option.items() if key not in _ABOUT_AN_OPTION}


def _meant(document: Document, names: Sequence[str]) -> dict[str, Document]:
    """The options that these names stand for. One that is the `same_as` another is only a second name for it."""
    options, meant = document["options"], {}
    for name in names:
        own = options[name]
        other = known_as(own.get("same_as", name), options)
        if "same_as" in own and (other not in options or "same_as" in options[other] or _changes(own)):
            raise ExactRiskError(
                f"The option {name} has same_as = {shown(other)}. That must name an ordinary option, "
                "and then this one can hold only a description."
            )
        meant[other] = options[other]
    return meant


def _in_force(document: Document, names: Sequence[str]) -> list[str]:
    """The options in the file's own order, so that the order in which they are asked for never matters."""
    known = {spelling(name): name for name in document["options"]}
    for name in names:
        if not isinstance(name, str) or spelling(name) not in known:
            raise unknown("option", name, document["options"])
    wanted = {known[spelling(name)] for name in names}
    return [name for name in document["options"] if name in wanted]


def _refuse_clashes(changes: Mapping[str, Document]) -> None:
    first: dict[Any, tuple[str, Any]] = {}
    for name, change in changes.items():
        for path, value in entries(change):
            if path == ("group",):
                path, value = ("group", spelling(value)), name
            elif path == ("description",) or path[-1] in _SUMMED or adds_up(path) or value == {}:
                continue
            other, other_value = first.setdefault(tuple(map(spelling, path)), (name, value))
            if other_value != value:
                raise ExactRiskError(
                    f"{other} and {name} contradict each other, as to {path[-1]}.", "Keep one."
                )


def _applied(document: Document, options: Sequence[str], settings: Mapping[str, Any]) -> Document:
    for option in _meant(document, options).values():
        document = overlay(document, _changes(option), _SUMMED)
    for name, value in settings.items():
        document = overlay(document, _setting(document, name, value), _SUMMED)
    return document


def _plain(value: Any) -> Any:
    """A setting's value in the types of a TOML file."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else fraction_text(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _respelt_settings(document: Document, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings under their standard names, with values as a file has them."""
    names, values = _setting_paths(document), dict[str, Any]()
    for written, value in settings.items():
        name = known_as(written, names)
        if name in values:
            raise ExactRiskError(f"The setting {name} is given twice, in different spellings.", "Keep one.")
        check_nesting(value, f"The setting {name}")
        # TOML has no value for "nothing", so a rule of the turn that is switched off is saved as a word.
        values[name] = "none" if value is None and name in turn.SETTINGS else respelt(_plain(value), name)
    return values


def _settings_of(rules: Loaded) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in rules.settings}


def adjust(rules: Loaded, options: Sequence[str], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of `rules` with more options, and with settings that replace any earlier ones of the same name."""
    document = json.loads(rules._document)
    added = [name for name in _in_force(document, options) if name not in rules.options]
    values = _settings_of(rules)
    if values or settings:
        from exactrisk.rules.schema import check_setting

        current = _applied(document, [*rules.options, *added], {})
        values |= _respelt_settings(current, settings)
        for name, value in values.items():
            change = _setting(current, name, value)
            if value is None and not (name == "rounds" or name.endswith(("pairs", "_cap"))):
                raise ExactRiskError(f"The setting {name} needs a value.")
            check_setting(name, change)
            for option, table in _meant(document, added).items():
                _refuse_clashes({option: table, f"{name}={shown(value)}": change})
    return resolve(document, [*rules.options, *added], values)


def given_twice(rules: Loaded, names: Sequence[str]) -> list[str]:
    """The options that `names` ask for more than once, in any spelling or under a second name."""
    document = json.loads(rules._document)
    meant = [option for name in names for option in _meant(document, _in_force(document, [name]))]
    return [option for option in dict.fromkeys(meant) if meant.count(option) > 1]


def flattened(rules: Loaded) -> Document:
    """The tables of a file that gives `rules` with no option or setting."""
    document = _applied(json.loads(rules._document), rules.options, _settings_of(rules))
    on = _meant(document, rules.options)
    options = document.pop("options")
    taken = {spelling(option["group"]) for option in on.values() if "group" in option}
    kept = {
        k: option
        for k, option in options.items()
        if known_as(option.get("same_as", k), on) not in on
        and not ("group" in option and spelling(option["group"]) in taken)
    }
    return _set_values({"format": FORMAT, **document, "name": rules.label, "options": kept})


def written(rules: Loaded, name: str) -> Any:
    """The value that these rules write for a setting, or None where they leave it to the default."""
    table: Any = flattened(rules)
    for key in _setting_paths(table).get(name, [(name,)])[0]:
        table = (table or {}).get(key)
    return table


def _set_values(table: Document) -> Document:
    """`table` without its unset values, which TOML cannot write."""
    return {k: _set_values(v) if isinstance(v, dict) else v for k, v in table.items() if v is not None}


def resolve(document: Document, options: Sequence[str], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of the rules that a checked file gives under these options and settings."""
    document = terrain.with_sites(document | {"units": document.get("units") or {"infantry": {}}})
    check_total(len(document["options"]), MAX_OPTIONS, "options")
    in_force = _in_force(document, options)
    _refuse_clashes(_meant(document, in_force))
    final = terrain.at_site(_DEFAULTS | _applied(document, in_force, settings))
    if final["defender_sees_roll"] and final["commits_first"] == "defender":
        raise ExactRiskError(
            "defender-sees-roll and defender-commits-first contradict each other: "
            "a defender that has seen the roll commits second.",
            "Keep one.",
        )
    check_total(len(final["units"]), MAX_UNITS, "kinds of unit")
    cards = showdown.resolved(final)
    if cards and (stray := [key for key in _COMBAT_SETTINGS if key in final]):
        raise ExactRiskError("These rules have a [showdown] table and roll no dice.", f"Remove `{stray[0]}`.")
    units = tuple(building.unit(final, name) for name in final["units"])
    attacker, defender = (building.side(final, role, phases.has_hands(final)) for role in ROLES)
    combat = phases.combat(final, units, (attacker, defender))
    return dict(
        name=final["name"],
        description=final.get("description", ""),
        source=final.get("source", ""),
        options=tuple(in_force),
        settings=tuple((name, json.dumps(value)) for name, value in settings.items()),
        units=units,
        attacker=attacker,
        defender=defender,
        combat=combat,
        caps=terrain.caps(final),
        reshape=Reshape(**final["reshape"]) if final.get("reshape") else None,
        turn=turn.resolved(final, settings),
        terrain=terrain.resolved(final),
        showdown=cards,
        _document=json.dumps(document),
        _refusal=next(phases.unsound_modifiers(final, combat, units), ""),
        **{key: final[key] for key in _DEFAULTS},
    )
