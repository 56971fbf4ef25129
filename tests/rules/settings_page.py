"""Writes docs/settings.md from the table of settings. Run: python -m tests.rules.settings_page"""

import json
import re
import textwrap
from fractions import Fraction
from pathlib import Path

from exactrisk.rules import die, forms, limits, parts, settings
from exactrisk.rules.tables import battle, showdown, terrain, turn

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"

OPENING = """\
<!-- Do not edit this page. To write it again, run: python -m tests.rules.settings_page -->

# Every key of a rules file

Most keys of a [rules file](rules.md) are also **settings**, which change one value without a file, as
`--set ties=nobody` does. Each section says whether its keys are settings, and † marks an exception.

- A range such as "1 to 12" means a whole number. An empty default means that there is none.
- A **share** is from 0 to 1, and is written as `0.6`, `"3/5"` or `"60%"`.
- A **die** is a number of sides from 1 to {faces}, as `8` or `"d8"`, a list of faces, or a [loaded die](#a-loaded-die).
- A **name** has 1 to 60 printable characters, and starts with neither a digit nor a space.
- A **list** of names or numbers may also be written with commas, as in `--set fortify_units=infantry,cavalry`.

Keys and keywords may be in any letter case, with `-` for `_`. [Limits](limits.md) gives the largest sizes."""

# Each section has a heading, an introduction and its rows.
SECTIONS = [
    (
        "The file",
        "These keys stand at the top of the file, and are not settings.",
        settings.ABOUT_A_FILE | settings.TABLES,
    ),
    (
        "The battle",
        "These keys also stand at the top of the file, and each is a setting. A **hit** costs a side one unit, "
        "or one of a unit's `hit_points`. A rule that would have no effect is refused, apart from `fewer_dice`, "
        "`commits_first` and a side's `dice`, which matter only where dice are paired. As a setting, `none` "
        "lifts `pairs`, `rounds` or a cap.",
        settings.TOP,
    ),
    (
        "`[attacker]` and `[defender]`",
        "As a setting, a key follows the side's name, as in `attacker_dice`.",
        battle.SIDE,
    ),
    (
        "`[units.NAME]`",
        "As a setting, a key follows the unit's name, as in `ogre_hit_points`. The setting `ogre_sides` gives "
        "both of its dice.",
        battle.UNIT,
    ),
    ("A loaded die", "This is a table, such as `{ weights = [1, 1, 2] }`.", die.LOADED_DIE),
    (
        "A dice step",
        'A step is a table, such as `{ do = "add", amount = 1 }`, and changes paired and summed dice only. The '
        "dice are sorted, the steps run in order, and the dice are sorted again.",
        forms.rows_of(die.Step),
    ),
    (
        "A bonus",
        "A bonus is a table, such as `{ highest = 1 }`. It has one or more effects, and holds while all of its "
        "conditions do. Those are `side`, `when` and `against`, and are judged on the units that are alive at "
        "the start of each phase.",
        battle.BONUS,
    ),
    (
        "`[[phases]]`",
        "A **phase** is one exchange of hits. The dead are removed before the next, and the battle ends as soon "
        "as a side is empty.",
        battle.PHASE,
    ),
    (
        "`[reshape]`",
        "This is the method of Balanced Blitz, for plain paired dice only. A battle's endings are listed from "
        "the best to the worst for the attacker, and then changed in four steps. These keys are not settings.",
        forms.rows_of(parts.Reshape),
    ),
    (
        "`[kinds.NAME]`",
        "As a setting, a key follows the kind's name, as in `castle_defence`. A board file may hold this table "
        "and `[income]` too, and the rules win over it, key by key.",
        terrain.KIND,
    ),
    (
        "`[income]`",
        "Each key is a setting. No preset has this table, so a board keeps its own scoring under any preset.",
        terrain.INCOME,
    ),
    ("`[[income.pairs]]`", "A player is paid for holding both ends of a pair.", terrain.PAIRS),
    (
        "`[turn]`",
        'A **seat** is a player\'s place in the order of play. Each key is a setting, and `"none"` switches it '
        "off. A file starts from the turn of the preset that it extends, or else of the preset whose `name` it "
        "carries, or else of classic Risk. Settings that contradict each other are refused. So is a "
        "`seat_order`, `dealt_kinds`, `powers` or `victory` of yours that does not fit the board. A preset's own "
        "values give way instead, so that its game can be tried on any map.",
        turn.TURN,
    ),
    (
        "`[showdown]`",
        "A **showdown** settles a battle by strength and cards, as in [Overwhelm](games/overwhelm.md). Under such "
        "rules, each key is a setting. That game's text does not say who wins at equal strength, so `ties` does.",
        showdown.SHOWDOWN,
    ),
    (
        "`[options.NAME]`",
        "An option holds these keys, and any keys of the battle and the tables above. Options apply in the "
        "order of the file, whatever order you ask for them in. Their `modifier`s and `more_dice` add up, and "
        "their steps and their sides' bonuses follow on from each other. Two options that give any other key "
        "different values are refused together.",
        settings.ABOUT_AN_OPTION,
    ),
]
# What the page explains once, and so names briefly in its tables.
BRIEFLY = {
    die.DIE.wanted: "a die",
    die.STEPS.wanted: "a list of [steps](#a-dice-step)",
    forms.NAME.wanted: "a name",
    forms.SHARE.wanted: "a share",
    turn.TURN["neutral_share"].form.wanted: "a share below 1",
    die.SIDES.wanted: f"1 to {die.MAX_FACES}",
    battle.BONUS["units"].form.wanted: "one or more names",
    battle.SIDE["bonus"].form.wanted: "one or more [bonuses](#a-bonus)",
    battle.SIDE["explode"].form.wanted: f'0 to {limits.MAX_EXPLOSIONS}, or "always"',
}
# The keywords of these keys need no gloss, or have it in the key's meaning.
PLAIN = (
    *(settings.TOP[key] for key in ("ties", "rounding", "if_both_die")),
    battle.PHASE["casualties"],
    battle.BONUS["when"],
)
LONGEST_GLOSSES = 25  # words, past which they leave the table for a list below it


def _table(*rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def _wrapped(text, indent=""):
    return textwrap.fill(text, 120, subsequent_indent=indent, break_on_hyphens=False)


def _default(row):
    if row.default is forms.REQUIRED:
        return "required"
    if row.usual or row.default in (None, ()):
        return "" if row.usual == "none" else row.usual
    return f"`{row.default if isinstance(row.default, Fraction) else json.dumps(row.default)}`"


def _is_listed_below(row):
    return len(" ".join(row.form.words.values()).split()) > LONGEST_GLOSSES


def _values(row):
    """What a key takes, with each keyword followed by what it means."""

    def keyword(found):
        means = row not in PLAIN and row.form.words.get(found[1])
        return f"`{found[0]}` ({means})" if means and means != found[1] else f"`{found[0]}`"

    if _is_listed_below(row):
        return "see below"
    text = BRIEFLY.get(row.form.wanted, row.form.wanted).replace("a whole number from ", "")
    text = re.sub(r", (as in|each headed) .*", "", text)
    return re.sub(r'"([^"]+)"', keyword, text)


def _line(key, row):
    return f"`{key}` †" if row.file_only else f"`{key}`", _values(row), _default(row), row.meaning


def _keywords(key, row):
    items = (_wrapped(f'- With `"{word}"`, {means}.', "  ") for word, means in row.form.words.items())
    return f"**`{key}`**\n\n" + "\n".join(items)


def _codes(keys):
    return ", ".join(f"`{key}`" for key in keys)


def _stated(heading, tables):
    """What each of some named tables states. Those that state the same share a row."""
    names = {}
    for name, table in tables.items():
        stated = (
            f"`{key}`" if value is True else f"`{key} = {json.dumps(value)}`" for key, value in table.items()
        )
        names.setdefault(", ".join(stated) or "nothing", []).append(name)
    return _table(heading, *((_codes(alike), stated) for stated, alike in names.items()))


def _appendix(rows):
    """The table that some sections end with."""
    if rows is forms.rows_of(die.Step):
        kinds = [
            (f'`"{do}"`', _codes(k.needs), _codes(k.takes), k.effect) for do, k in die.STEP_KINDS.items()
        ]
        return [_table(("`do`", "Needs", "May have", "Effect"), *kinds)]
    if rows is terrain.KIND:
        kinds = {
            name: {k: getattr(kind, k) for k in rows if getattr(kind, k) != rows[k].default}
            for name, kind in terrain.usual_kinds().items()
        }
        intro = (
            "These kinds come from Risk of Thrones, and every map may use them. To change one, give only the keys "
            "that differ. A territory that names no kind is countryside."
        )
        return [_wrapped(intro), _stated(("Kind", "What it has"), kinds)]
    if rows is terrain.INCOME:
        intro = "Classic Risk pays a third of the territories, and at least 3, and the bonuses that the board lists."
        return [intro, _stated(("`scoring`", "What differs from that"), terrain.usual_scorings())]
    return []


def page():
    """The text of the page."""
    blocks = [OPENING.format(faces=die.MAX_FACES)]
    for heading, introduction, rows in SECTIONS:
        lines = [_line(key, row) for key, row in rows.items()]
        blocks += [f"## {heading}", _wrapped(introduction)]
        blocks.append(_table(("Key", "Values", "Default", "Meaning"), *lines))
        blocks += [_keywords(key, row) for key, row in rows.items() if _is_listed_below(row)]
        blocks += _appendix(rows)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
