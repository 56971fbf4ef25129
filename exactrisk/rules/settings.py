"""Every key of a rules file, put together from the rows in `tables`, and the settings that change those keys."""

from __future__ import annotations

from typing import NamedTuple

from exactrisk.rules import forms
from exactrisk.rules.forms import TEXT, Rows, Setting, named, table
from exactrisk.rules.limits import MAX_ENTRIES, MAX_OPTIONS, MAX_UNITS
from exactrisk.rules.overlaying import Document, KeyPath
from exactrisk.rules.parts import FORMAT, ROLES, Reshape
from exactrisk.rules.respelling import setting_name, spelling
from exactrisk.rules.tables import battle, showdown, terrain, turn

TOP = {**battle.BATTLE, "modifiers": battle.MODIFIERS, **battle.COMBAT}
TABLES = {
    **{
        role: Setting(table(battle.SIDE, f"{role} = {{ dice = {dice} }}"), None, f"How the {role} rolls.")
        for role, dice in battle.USUAL_DICE.items()
    },
    "units": Setting(
        named(
            "units", table(battle.UNIT, "tank = { cost = 3 }"), "units = { tank = { cost = 3 } }", MAX_UNITS
        ),
        None,
        "The kinds of unit. A bare count of units means the first kind.",
        usual="`infantry`",
        group="units",
    ),
    "reshape": Setting(table(forms.rows_of(Reshape)), None, "Outcomes are pulled towards the likely ones."),
    **terrain.BOARD_TABLES,
    "caps": Setting(
        named("caps", forms.FROM_ONE, "caps = { city = 25 }", 100 * MAX_ENTRIES),
        None,
        "A short way to give each kind's `cap`, as in `city = 25`. The key `terrain` stands for mountains, forests "
        "and swamps. On a map, a key that is nearly a kind's name is refused as a slip.",
        group="terrain",
    ),
    "site": Setting(
        forms.NAME,
        None,
        "The defender has the defence and the cap of this kind of territory.",
        group="terrain",
    ),
    "turn": Setting(table(turn.TURN), None, "How a whole game is played.", group="turn"),
    "showdown": Setting(table(showdown.SHOWDOWN), None, "Battles use cards and no dice.", group="showdown"),
}
CHANGES = TOP | TABLES  # what a file and its options can both hold
ABOUT_AN_OPTION = {
    "description": Setting(TEXT, None, "What the option does."),
    "group": Setting(TEXT, None, "Two options of one group are refused together."),
    "same_as": Setting(TEXT, None, "The option is only a second name for that one, and holds no changes."),
}
ABOUT_A_FILE = {
    "format": Setting(
        forms.passing(str(FORMAT), lambda value: type(value) is int),
        forms.REQUIRED,
        "The version of the file format. Every later release opens it.",
    ),
    "name": Setting(TEXT, None, "Results are labelled with this.", usual="the file's name"),
    "description": Setting(TEXT, None, "What the rules are."),
    "source": Setting(TEXT, None, "Where the rules come from."),
    "extends": Setting(
        TEXT,
        None,
        "The preset or file to start from. Tables are merged, its steps run before yours, and your other values "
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
        "Named changes, which are off until they are asked for.",
    ),
}
FILE = ABOUT_A_FILE | CHANGES


class Place(NamedTuple):
    """A setting's row, and the keys of a file that it changes."""

    row: Setting
    paths: tuple[KeyPath, ...]


def _within(rows: Rows, *path: str, prefix: str = "") -> dict[str, Place]:
    return {prefix + key: Place(row, ((*path, key),)) for key, row in rows.items() if not row.file_only}


def places(document: Document) -> dict[str, Place]:
    """The settings of these rules by name. Where a unit's name makes two alike, the later one has it."""
    found = _within(TOP)
    for unit in document["units"]:
        prefix = f"{setting_name(unit)}_"
        found |= _within(battle.UNIT, "units", unit, prefix=prefix)
        both = tuple(("units", unit, key) for key in battle.DIE_KEY.values())
        found[f"{prefix}sides"] = Place(battle.UNIT["attack"], both)
    for role in ROLES:
        found |= _within(battle.SIDE, role, prefix=f"{role}_")
    found |= _within(turn.TURN, "turn") | _within(terrain.INCOME, "income")
    taken = {spelling(name) for name in (*document["units"], *ROLES)}
    for kind in (*terrain.usual_kinds(), *document.get("kinds", ())):
        if spelling(kind) not in taken:
            found |= _within(terrain.KIND, "kinds", kind, prefix=f"{setting_name(spelling(kind))}_")
    if "showdown" in document:
        found |= _within(showdown.SETTINGS, "showdown")
    return found
