"""From a rules file's tables, named options and settings to the fields of one `Rules`."""

from __future__ import annotations

import json
import numbers
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, Protocol

from exactrisk.base.chance import fraction_text
from exactrisk.base.errors import ExactRiskError, nearest, shown, unknown
from exactrisk.base.files import check_nesting
from exactrisk.rules import building, forms, phases
from exactrisk.rules.documents import migrate_turn_of_format_1
from exactrisk.rules.faults import note, refuse, report
from exactrisk.rules.limits import MAX_ENTRIES, MAX_OPTIONS, MAX_UNITS, check_total
from exactrisk.rules.overlaying import SUMMED, Document, adds_up, entries, listed, overlay, value_at
from exactrisk.rules.parts import FORMAT, ROLES, Reshape
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.settings import ABOUT_AN_OPTION, FILE, Place, places
from exactrisk.rules.tables import showdown, strategy, terrain, turn
from exactrisk.rules.tables.battle import BATTLE

_WITHOUT_A_FILE = {"site": 'Ask for the kind of territory as an option, as in "thrones with castle". '}


class Loaded(Protocol):
    """What a `Rules` remembers of how it was made, so that it can be made again with changes."""

    @property
    def _document(self) -> str: ...
    @property
    def _players(self) -> int: ...
    @property
    def options(self) -> tuple[str, ...]: ...
    @property
    def settings(self) -> tuple[tuple[str, str], ...]: ...
    @property
    def label(self) -> str: ...


def _setting(place: Place, value: Any) -> Document:
    """One setting as the tables of a rules file."""
    changes: Document = {}
    for *tables, key in place.paths:
        table = changes
        for part in tables:
            table = table.setdefault(part, {})
        table[key] = value
    return changes


def _changes(option: Document) -> Document:
    return {key: value for key, value in option.items() if key not in ABOUT_AN_OPTION}


def meant(document: Document, names: Sequence[str]) -> dict[str, Document]:
    """The options that these names stand for. One that is the `same_as` another is only a second name for it."""
    options, found = document["options"], {}
    for name in names:
        own = options[name]
        other = known_as(own.get("same_as", name), options)
        if "same_as" in own and (other not in options or "same_as" in options[other] or _changes(own)):
            refuse(
                f"The option {name} has same_as = {shown(other)}. That must name an ordinary option, "
                "and then this one can hold only a description."
            )
        else:
            found[other] = options[other]
    return found


def _in_force(document: Document, names: Sequence[str]) -> list[str]:
    """The options in the file's own order, so that the order in which they are asked for never matters."""
    known = {spelling(name): name for name in document["options"]}
    wanted = set()
    for name in names:
        if isinstance(name, str) and spelling(name) in known:
            wanted.add(known[spelling(name)])
        else:
            report(unknown("option", name, document["options"]))
            wanted.add(nearest(name, document["options"]))  # the rest of the file may rely on it
    return [name for name in document["options"] if name in wanted]


def _refuse_clashes(changes: Mapping[str, Document]) -> None:
    first: dict[Any, tuple[str, Any]] = {}
    for name, change in changes.items():
        for path, value in entries(change):
            if path == ("group",):
                path, value = ("group", spelling(value)), name
            elif path == ("description",) or path[-1] in SUMMED or adds_up(path) or value == {}:
                continue
            other, other_value = first.setdefault(tuple(map(spelling, path)), (name, value))
            if other_value != value:
                refuse(
                    f"{other} and {name} contradict each other, as to {path[-1]}.",
                    "Keep one.",
                    settled_by=("options",),
                )


def _applied(document: Document, options: Sequence[str], settings: Mapping[str, Any]) -> Document:
    for option in meant(document, options).values():
        document = overlay(document, _changes(option), SUMMED)
    known = places(document) if settings else {}
    for name, value in settings.items():
        document = overlay(document, _setting(known[name], value), SUMMED)
    return document


def _plain(value: Any) -> Any:
    """A setting's value in the types of a TOML file."""
    if isinstance(value, bool | str | bytes):
        return value
    if isinstance(value, numbers.Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
        return int(number) if number.denominator == 1 else fraction_text(number)
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    return _plain(list(islice(value, MAX_ENTRIES + 1))) if isinstance(value, Iterable) else value


def _checked_settings(known: Mapping[str, Place], settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings under their standard names, with values as a file has them."""
    values: dict[str, Any] = {}
    for written, value in settings.items():
        name = written if written in known else known_as(written, known)
        if name not in known and known_as(name, FILE) in FILE:
            raise ExactRiskError(
                f"unknown setting {shown(name)}.",
                _WITHOUT_A_FILE.get(spelling(name), "")
                + f"`{known_as(name, FILE)}` is a key of a rules file: write it in a file that `extends` these rules.",
            )
        if name not in known:
            raise unknown("setting", name, known)
        if name in values:
            raise ExactRiskError(f"The setting {name} is given twice, in different spellings.", "Keep one.")
        check_nesting(value, f"The setting {name}")
        values[name] = forms.checked_setting(name, known[name].row, _plain(value))
    return values


def _settings_of(rules: Loaded) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in rules.settings}


def adjust(
    rules: Loaded, options: Sequence[str], settings: Mapping[str, Any], players: int
) -> dict[str, Any]:
    """The fields of `rules` with more options, and with settings that replace any earlier ones of the same name."""
    document = json.loads(rules._document)
    added = [name for name in _in_force(document, options) if name not in rules.options]
    values = _settings_of(rules)
    if values or settings:
        known = places(_applied(document, [*rules.options, *added], {}))
        values |= _checked_settings(known, settings)
        for option, table in meant(document, added).items():
            for name, value in values.items():
                _refuse_clashes({option: table, f"{name}={shown(value)}": _setting(known[name], value)})
    return resolve(document, [*rules.options, *added], values, players)


def given_twice(rules: Loaded, names: Sequence[str]) -> list[str]:
    """The options that `names` ask for more than once, in any spelling or under a second name."""
    document = json.loads(rules._document)
    asked = [option for name in names for option in meant(document, _in_force(document, [name]))]
    return [option for option in dict.fromkeys(asked) if asked.count(option) > 1]


def flattened(rules: Loaded) -> Document:
    """The tables of a file that gives `rules` with no option or setting."""
    document, settings = _applied(json.loads(rules._document), rules.options, {}), _settings_of(rules)
    whens, settings = strategy.under_settings(document, settings, rules._players)
    document, on = _applied(document, (), settings) | whens, meant(document, rules.options)
    if "powers" in document:  # an option that is on everywhere is not written, so no power may name it
        document["powers"] = {
            name: power
            | {
                key: [each for each in listed(power[key]) if known_as(each, on) not in on]
                for key in power.keys() & {"with", "defends_with"}
            }
            for name, power in document["powers"].items()
        }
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
    file = flattened(rules)
    place = places(file).get(name)
    return value_at(file, place.paths[0]) if place else None


def _set_values(table: Document) -> Document:
    """`table` without its unset values, which TOML cannot write."""
    return {k: _set_values(v) if isinstance(v, dict) else v for k, v in table.items() if v is not None}


def _turn(
    document: Document, settings: Mapping[str, Any], players: int
) -> tuple[strategy.Strategy, turn.Turn]:
    document = strategy.turn_for(document, players, settings)
    return strategy.resolved(document, turn.resolved(document, settings), players)


def resolve(
    document: Document, options: Sequence[str], settings: Mapping[str, Any], players: int = 0
) -> dict[str, Any]:
    """The fields of the rules that a checked file gives under these options and settings, for so many players."""
    document = terrain.with_sites(document | {"units": document.get("units") or {"infantry": {}}})
    check_total(len(document["options"]), MAX_OPTIONS, "options")
    in_force = _in_force(document, options)
    _refuse_clashes(meant(document, in_force))
    final = terrain.at_site(forms.defaults(BATTLE) | _applied(document, in_force, settings))
    if final["defender_sees_roll"] and final["commits_first"] == "defender":
        refuse(
            "defender-sees-roll and defender-commits-first contradict each other: "
            "a defender that has seen the roll commits second.",
            "Keep one.",
            settled_by=("options",),
        )
    check_total(len(final["units"]), MAX_UNITS, "kinds of unit")
    aims, own_turn = _turn(migrated := migrate_turn_of_format_1(final), settings, players)
    for count in () if players else {count for when in aims.schedule for count in when.players}:
        _turn(migrated, settings, count)  # so that a contradiction shows at once
    cards = showdown.resolved(final)
    units = tuple(building.unit(final, name) for name in final["units"])
    attacker, defender = (building.side(final, role, phases.has_hands(final)) for role in ROLES)
    combat = phases.combat(final, units, (attacker, defender))
    for cause in (unsound := list(phases.unsound_modifiers(final, combat, units))):
        note(cause)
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
        turn=own_turn,
        strategy=aims,
        _players=players,
        terrain=terrain.resolved(final),
        showdown=cards,
        _document=json.dumps(document),
        _refusal=unsound[0] if unsound else "",
        **{key: final[key] for key in BATTLE},
    )
