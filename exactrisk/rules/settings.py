"""Every key of a rules file, put together from the rows in `tables`, and the settings that change those keys."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from exactrisk.rules import forms
from exactrisk.rules.forms import TEXT, Rows, Setting, named, table
from exactrisk.rules.limits import MAX_ENTRIES, MAX_OPTIONS, MAX_UNITS
from exactrisk.rules.overlaying import Document, KeyPath
from exactrisk.rules.parts import FORMAT, ROLES, Reshape
from exactrisk.rules.respelling import setting_name, spelling
from exactrisk.rules.tables import battle, showdown, strategy, terrain, turn

TOP = {**battle.BATTLE, "modifiers": battle.MODIFIERS, **battle.COMBAT}
_SIDES = {
    role: Setting(table(battle.SIDE, f"{role} = {{ dice = {dice} }}"), None, "These say how each side rolls.")
    for role, dice in battle.USUAL_DICE.items()
}
_KIND = {**terrain.KIND, **{key: (TOP | _SIDES)[key] for key in battle.OF_ONE_BATTLE}}
TABLES = {
    **_SIDES,
    "units": Setting(
        named(
            "units", table(battle.UNIT, "tank = { cost = 3 }"), "units = { tank = { cost = 3 } }", MAX_UNITS
        ),
        None,
        "These are the kinds of unit, by default only `infantry`. A bare count means the first kind.",
        group="units",
    ),
    "reshape": Setting(
        table(forms.rows_of(Reshape)),
        None,
        "A battle's endings are pulled towards the likely ones, as in Balanced Blitz.",
    ),
    **terrain.BOARD_TABLES,
    "kinds": terrain.BOARD_TABLES["kinds"]._replace(form=terrain.kinds_of(_KIND)),
    "caps": Setting(
        named("caps", forms.FROM_ONE, "caps = { city = 25 }", 100 * MAX_ENTRIES),
        None,
        "This gives each kind's `cap` briefly, as in `city = 25`. The key `terrain` stands for mountains, forests "
        "and swamps. On a map, a key that is nearly a kind's name is refused as a slip.",
        group="terrain",
    ),
    "site": Setting(
        forms.NAME,
        None,
        "The defender has the defence and the cap of this kind of territory.",
        group="terrain",
    ),
    "turn": Setting(table(turn.TURN), None, "This says how a whole game is played.", group="turn"),
    **strategy.TABLES,
    "showdown": Setting(
        table(showdown.SHOWDOWN),
        None,
        "With this table, strength and cards settle a battle.",
        group="showdown",
    ),
}
CHANGES = TOP | TABLES  # what a file and its options can both hold
ABOUT_AN_OPTION = {
    "description": Setting(TEXT, None, "This describes the option."),
    "group": Setting(TEXT, None, "Options of one group exclude each other."),
    "same_as": Setting(TEXT, None, "It is only a second name for that option."),
}
ABOUT_A_FILE = {
    "format": Setting(
        forms.passing(str(FORMAT), lambda value: type(value) is int),
        forms.REQUIRED,
        "Every later release opens this version of the format.",
    ),
    "name": Setting(TEXT, None, "Results are labelled with this.", usual="the file's name"),
    "description": Setting(TEXT, None, "This describes the rules."),
    "source": Setting(TEXT, None, "The rules come from here."),
    "extends": Setting(
        TEXT,
        None,
        "Start from this preset or file. Tables are merged, its steps run before yours, and your other values "
        "replace its own.",
    ),
    "with": Setting(
        forms.either(forms.names(TEXT), forms.passing("", lambda value: value == [])),
        None,
        "These options are always on.",
    ),
    "options": Setting(
        named("options", table(ABOUT_AN_OPTION | CHANGES), "options = { fog = { pairs = 1 } }", MAX_OPTIONS),
        None,
        "An option is a named change, which is off until it is asked for.",
    ),
}
FILE = ABOUT_A_FILE | CHANGES


class Place(NamedTuple):
    """A setting's row, and the keys of a file that it changes."""

    row: Setting
    paths: tuple[KeyPath, ...]


def _within(rows: Rows, *path: str, prefix: str = "") -> dict[str, Place]:
    return {prefix + key: Place(row, ((*path, key),)) for key, row in rows.items() if not row.file_only}


def places(document: Document) -> Mapping[str, Place]:
    """The settings of these rules by name. Where a unit's name makes two alike, the later one has it."""
    powers = tuple((name, "behind" in power) for name, power in document.get("powers", {}).items())
    units, kinds = tuple(document["units"]), tuple(document.get("kinds", ()))
    return _places(units, kinds, powers, "points" in document, "showdown" in document)


@lru_cache(maxsize=64)
def _places(
    units: tuple[str, ...],
    kinds: tuple[str, ...],
    powers: tuple[tuple[str, bool], ...],
    has_points: bool,
    has_showdown: bool,
) -> Mapping[str, Place]:
    found = _within(TOP)
    for unit in units:
        prefix = f"{setting_name(unit)}_"
        found |= _within(battle.UNIT, "units", unit, prefix=prefix)
        both = tuple(("units", unit, key) for key in battle.DIE_KEY.values())
        found[f"{prefix}sides"] = Place(battle.UNIT["attack"], both)
    for role in ROLES:
        found |= _within(battle.SIDE, role, prefix=f"{role}_")
    found |= _within(turn.TURN, "turn") | _within(terrain.INCOME, "income")
    taken = {spelling(name) for name in (*units, *ROLES)}
    for kind in (*terrain.usual_kinds(), *kinds):
        if spelling(kind) not in taken:
            found |= _within(terrain.KIND, "kinds", kind, prefix=f"{setting_name(spelling(kind))}_")
    if has_points:
        found |= _within(strategy.POINTS, "points", prefix="points_")
    for name, is_level in powers:
        keys = ("income", "garrison", "cap") if is_level else ("income", "cost")
        rows = {key: strategy.POWER[key] for key in keys}
        found = _within(rows, "powers", name, prefix=f"{setting_name(spelling(name))}_") | found
    if has_showdown:
        found |= _within(showdown.SETTINGS, "showdown")
    return found
