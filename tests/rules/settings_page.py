"""Writes docs/settings.md from the table of settings. Run: python -m tests.rules.settings_page"""

import json
import re
import textwrap
from fractions import Fraction
from pathlib import Path

from exactrisk.rules import die, forms, parts, settings
from exactrisk.rules.tables import battle, showdown, terrain, turn

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"

OPENING = """\
<!-- Do not edit this page. To write it again, run: python -m tests.rules.settings_page -->

# Every key of a rules file

This page lists each key that a [rules file](rules.md) may hold. Most are also **settings**, which change one value
without a file: `--set ties=nobody` on the command line, or `ties="nobody"` in Python. Each section says how its
settings are named. A key that is marked † is no setting, though the others in its table are.

Keys, keywords and settings may be in any letter case, with `-` for `_`. A unit or an option keeps the spelling that
it was first given. A list may also be one text with commas, as in `--set fortify_units=infantry,cavalry`. Unknown
keys and wrong values are errors, which are reported together, each with its line. A name has 1 to 60 printable
characters, and starts with neither a digit nor a space. [Limits](limits.md) gives the largest sizes."""

# Each section has a heading, an introduction and its rows.
SECTIONS = [
    ("The file", "These keys stand at the top of the file, and are no settings.", settings.ABOUT_A_FILE),
    (
        "The battle",
        "These keys stand at the top of the file, and each is a setting. A rule that would have no effect is "
        "refused, such as `luck` where no phase has a kill rate. The exceptions are `fewer_dice`, "
        "`commits_first` and a side's `dice`, which matter only where dice are paired. As a setting, `none` "
        "lifts `pairs`, `rounds` or a cap.",
        settings.TOP,
    ),
    ("Tables and the site", "These also stand at the top of the file, and are no settings.", settings.TABLES),
    (
        "`[attacker]` and `[defender]`",
        "As a setting, a key follows `attacker_` or `defender_`, as in `attacker_dice`.",
        battle.SIDE,
    ),
    (
        "`[units.NAME]`",
        "As a setting, a key follows the unit's name, as in `ogre_hit_points`. The setting `ogre_sides` gives "
        "both of its dice.",
        battle.UNIT,
    ),
    ("A loaded die", "Where a die is a table, it has these keys.", die.LOADED_DIE),
    (
        "A dice step",
        "Steps change paired and summed dice only. The dice are sorted, the steps run in order, and the dice "
        "are sorted again.",
        forms.rows_of(die.Step),
    ),
    (
        "A bonus",
        "A bonus belongs to a unit or a side. It has one or more effects, and holds while all of its conditions "
        "do, which are `side`, `when` and `against`. They are judged at the start of each phase, and count the "
        "units that are alive.",
        battle.BONUS,
    ),
    (
        "`[[phases]]`",
        "The dead are removed before the next phase, and the battle ends as soon as a side is empty.",
        battle.PHASE,
    ),
    (
        "`[reshape]`",
        "This is the method of Balanced Blitz, for plain paired dice only. A battle's endings are listed from "
        "the best to the worst for the attacker, and then changed in four steps. These keys are no settings.",
        forms.rows_of(parts.Reshape),
    ),
    (
        "`[kinds.NAME]`",
        "To change a kind that exists already, give only the keys that differ. As a setting, a key follows the "
        "kind's name, as in `castle_defence`. A board file may hold this table and `[income]` too, and the "
        "rules win over it, key by key.",
        terrain.KIND,
    ),
    (
        "`[income]`",
        "Each key is a setting. No preset has this table, so a board keeps its own scoring under any preset.",
        terrain.INCOME,
    ),
    ("`[[income.pairs]]`", "Each of these tables pays for pairs of territories.", terrain.PAIRS),
    (
        "`[turn]`",
        'Each key is a setting, and the value `"none"` switches it off. A file starts from the turn of the '
        "preset that it extends, or else of the preset whose `name` it carries, or else of classic Risk. "
        "Settings that contradict each other are refused. So is a `seat_order`, `dealt_kinds`, `powers` or "
        "`victory` of yours that does not fit the board; a preset's own values give way instead, so that its "
        "game can be tried on any map.",
        turn.TURN,
    ),
    (
        "`[showdown]`",
        "Each key is a setting of rules that have this table, as `overwhelm` does. Overwhelm's text does not "
        "say who wins at equal strength. That is `ties`, at the top of the file.",
        showdown.SHOWDOWN,
    ),
    (
        "`[options.NAME]`",
        "An option holds these keys, and any of the battle's keys and the tables above. Options apply in the "
        "order of the file, whatever order you ask for them in. Their `modifier`s and `more_dice` add up, and "
        "their steps and their sides' bonuses follow on from each other. Two options that give one key two "
        "values contradict each other, and are refused together.",
        settings.ABOUT_AN_OPTION,
    ),
]


def _table(*rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def _default(row):
    if row.default is forms.REQUIRED:
        return "required"
    if row.usual or row.default in (None, ()):
        return row.usual or "none"
    return f"`{row.default if isinstance(row.default, Fraction) else json.dumps(row.default)}`"


def _values(form):
    """What a key takes, with each keyword followed by what it means."""
    if form is die.DIE:
        return "a die"
    if form is forms.NAME:
        return "a name"

    def keyword(found):
        means = form.words.get(found[1])
        return f"`{found[0]}` ({means})" if means and means != found[1] else f"`{found[0]}`"

    text, as_in, example = form.wanted.partition(", as in ")
    example, or_list, rest = example.partition(", or a list")
    return re.sub(r'"([^"]+)"', keyword, text) + (f"{as_in}`{example}`{or_list}{rest}" if example else "")


def _line(key, row):
    return f"`{key}` †" if row.file_only else f"`{key}`", _values(row.form), _default(row), row.meaning


def _codes(keys):
    return ", ".join(f"`{key}`" for key in keys)


def _stated(table):
    return ", ".join(f"`{key} = {json.dumps(value)}`" for key, value in table.items()) or "nothing"


def _appendix(rows):
    """The table that some sections end with."""
    if rows is forms.rows_of(die.Step):
        kinds = [
            (f'`"{do}"`', _codes(k.needs), _codes(k.takes), k.effect) for do, k in die.STEP_KINDS.items()
        ]
        return [_table(("`do`", "Needs", "May have", "Effect"), *kinds)]
    if rows is battle.SIDE:
        return [f"A **die** is {die.DIE.wanted}."]
    if rows is terrain.KIND:
        kinds = [
            (f"`{name}`", _stated({k: getattr(kind, k) for k in rows if getattr(kind, k) != rows[k].default}))
            for name, kind in terrain.usual_kinds().items()
        ]
        intro = (
            "These kinds come from Risk of Thrones, and every map may use them. A territory that names none is "
            "countryside."
        )
        return [intro, _table(("Kind", "What it has"), *kinds)]
    if rows is terrain.INCOME:
        scorings = [(f"`{name}`", _stated(table)) for name, table in terrain.usual_scorings().items()]
        intro = "Classic Risk pays a third of the territories, and at least 3, and the bonuses that the board lists."
        return [intro, _table(("`scoring`", "What differs from that"), *scorings)]
    return []


def page():
    """The text of the page."""
    blocks = [OPENING]
    for heading, introduction, rows in SECTIONS:
        lines = [_line(key, row) for key, row in rows.items()]
        blocks += [f"## {heading}", textwrap.fill(introduction, 120, break_on_hyphens=False)]
        blocks.append(_table(("Key", "Values", "Default", "Meaning"), *lines))
        blocks += _appendix(rows)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
