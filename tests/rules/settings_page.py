"""Writes docs/settings.md from the table of settings. Run: python -m tests.rules.settings_page"""

import json
import re
import textwrap
from fractions import Fraction
from pathlib import Path

from exactrisk.base.display import in_words
from exactrisk.rules import army, die, forms, limits, parts, settings
from exactrisk.rules.tables import battle, showdown, strategy, terrain, turn

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"

OPENING = """\
<!-- Do not edit this page. To write it again, run: python -m tests.rules.settings_page -->

# Every key of a rules file

A key of a [rules file](rules.md) is also a **setting**, as in `--set ties=nobody`, unless its section or a † says that
it is not.

- A range such as "1 to 12" means a whole number, and an empty default means none.
- A **count** is from 0 to {count:,}, an **amount** is from -{faces} to {faces}, and a
  **payment** is from {payment}.
- A **switch** is `true` or `false`.
- A **share** is from 0 to 1, and is written as `0.6`, `"3/5"` or `"60%"`.
- A **die** is a number of sides from 1 to {faces}, as `8` or `"d8"`, a list of faces, or a [loaded die](#a-loaded-die).
- A **name** has 1 to 60 printable characters, and starts with neither a digit nor a space.
- A **list** of names or numbers may also be written with commas, as in `--set fortify_units=infantry,cavalry`.

Keys and keywords may be in any letter case, with `-` for `_`. [Limits](limits.md) gives the largest sizes."""

# Each section has a heading, an introduction and its rows. Where the heading is a key, its meaning comes first.
SECTIONS = [
    (
        "The file",
        "These keys stand at the top, and are not settings.",
        settings.ABOUT_A_FILE | settings.TABLES,
    ),
    (
        "The battle",
        "These also stand at the top. A **hit** costs a side one unit, or one hit point. A rule that would have no "
        "effect is refused, apart from `fewer_dice`, `commits_first` and a side's `dice`, which matter only to "
        "paired dice. As a setting, `none` lifts `pairs`, `rounds` or a cap.",
        settings.TOP,
    ),
    ("`[attacker]` and `[defender]`", "A setting starts with the side, as in `attacker_dice`.", battle.SIDE),
    (
        "`[units.NAME]`",
        "A setting starts with the unit, as in `ogre_cost`, and `ogre_sides` gives both of its dice. A key that "
        "starts with `attack_` or `defence_` overrides the plain key in that role.",
        battle.UNIT,
    ),
    ("A loaded die", "An example is `{ weights = [1, 1, 2] }`.", die.LOADED_DIE),
    (
        "A dice step",
        'A step, such as `{ do = "add", amount = 1 }`, changes paired and summed dice only. The dice are sorted '
        "before and after the steps, which run in order.",
        forms.rows_of(die.Step),
    ),
    (
        "A bonus",
        "A bonus, such as `{ highest = 1 }`, has one or more effects. It holds while `side`, `when` and `against` "
        "all do, judged on the units that are alive at the start of each phase.",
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
        "They are first listed from the attacker's best to its worst: wins first, then by its lead in units, and "
        "then by the value of its own survivors and of the defender's. This needs plain paired dice, and has no "
        "settings.",
        forms.rows_of(parts.Reshape),
    ),
    (
        "`[kinds.NAME]`",
        "A setting starts with the kind, as in `castle_defence`. A board file may hold this table and `[income]` "
        "too, and the rules win over it, key by key. In a rules file, a kind may also change the battles for it with "
        f"{in_words(f'`{key}`' for key in battle.OF_ONE_BATTLE)}, as in `attacker.dice = 2`.",
        terrain.KIND,
    ),
    (
        "`[income]`",
        "What it leaves out stays as the board has it, and no preset has this table.",
        terrain.INCOME,
    ),
    ("`[[income.pairs]]`", "", terrain.PAIRS),
    (
        "`[turn]`",
        'A **seat** is a player\'s place in the order of play. The value `"none"` switches a key off. It lifts '
        "`maximum_income` and `hand_limit`, makes `keep_empty`, `advance` and `bonuses` false, and is 0 for "
        "`minimum_income`, `territories_per_unit`, "
        '`territory_bonus` and `neutral_units`. To undo an earlier value of these, give `"default"`, or `None` '
        'in Python. For any other key that has no such choice, `"none"` means its default. A file starts '
        "from the turn of the preset that it extends, or else of the preset whose `name` it carries, or else of "
        "classic Risk. Settings that contradict each other are refused. So is a `seat_order`, `dealt_kinds`, "
        "`powers` or `victory` of yours that does not fit the board, while a preset's own gives way.",
        turn.TURN,
    ),
    (
        "A holding test",
        "A **set** is a list of names, each of which is a territory, a continent, `kind:NAME` or `tag:NAME`. "
        "[Goals, powers and fog](strategy.md) explains this section and the next seven. Their keys are not settings, "
        "unless the section says so.",
        strategy.rows_of(strategy.HoldingTest),
    ),
    ("`[[goals]]`", "", strategy.rows_of(strategy.Goal)),
    ("`[points]`", "The setting `points_to_win` changes `to_win`.", strategy.POINTS),
    ("`[[missions]]`", "", strategy.rows_of(strategy.Mission)),
    (
        "`[powers.NAME]`",
        "A setting starts with the power, as in `beacon_income`. A level has no setting for `cost`, and any other "
        "power has none for `garrison` or `cap`.",
        strategy.POWER,
    ),
    (
        "A power's factory",
        'An example is `{ units = 2, onto = ["kind:city"] }`.',
        strategy.rows_of(strategy.Factory),
    ),
    (
        "A power's border",
        'An example is `{ type = "view", to = ["Asia"] }`.',
        strategy.rows_of(strategy.PowerBorder),
    ),
    (
        "`[[when]]`",
        "Its other keys are those of `[turn]`, and a later table wins over an earlier one. A round or a power may "
        f"change only {in_words(f'`{key}`' for key in turn.TURN if key in turn.CHANGEABLE)}.",
        strategy.WHEN,
    ),
    (
        "`[showdown]`",
        "The page on [Overwhelm](games/overwhelm.md) says which defaults are readings of its text. At equal "
        "strength, `ties` must name a winner.",
        showdown.SHOWDOWN,
    ),
    (
        "`[options.NAME]`",
        "It holds these keys, and any of the battle and the tables above. Options always apply in the order of the "
        "file. Their `modifier`s and `more_dice` add up, and their steps and their sides' bonuses follow on. Two "
        "that give any other key different values are refused together.",
        settings.ABOUT_AN_OPTION,
    ),
]
# The keys that are headings, and so need no line in a table.
HEADED = {
    key: row
    for key, row in (settings.FILE | {"income.pairs": terrain.INCOME["pairs"]}).items()
    if any(re.search(rf"`\[+{key}(\.NAME)?\]", heading) for heading, _, _ in SECTIONS)
}
# What the page explains once, and so names briefly in its tables.
BRIEFLY = {
    forms.SWITCH.wanted: "switch",
    forms.FROM_ZERO.wanted: "count",
    forms.FROM_ONE.wanted: "positive count",
    turn.TURN["seat_bonus"].form.wanted: "list of counts",
    forms.rows_of(die.Step)["ranks"].form.wanted: "list of ranks",
    die.FACE.wanted: "amount",
    terrain.KIND["pays"].form.wanted: "payment",
    forms.TEXT.wanted: "text",
    die.DIE.wanted: "die",
    die.STEPS.wanted: "[steps](#a-dice-step)",
    forms.NAME.wanted: "name",
    forms.SET.wanted: "[set](#a-holding-test)",
    strategy.HOLDS.wanted: "[holding test](#a-holding-test)",
    forms.SHARE.wanted: "share",
    turn.TURN["neutral_share"].form.wanted: "share below 1",
    die.SIDES.wanted: f"1 to {die.MAX_FACES}",
    battle.BONUS["units"].form.wanted: "name or list",
    battle.SIDE["bonus"].form.wanted: "[bonus](#a-bonus) or list",
    battle.SIDE["explode"].form.wanted: f'0 to {limits.MAX_EXPLOSIONS}, or "always"',
}
# The keywords of these keys need no gloss, or have it in the key's meaning.
PLAIN = (
    *(settings.TOP[key] for key in ("ties", "rounding", "if_both_die")),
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
        return "" if row.usual in ("none", "no limit") else row.usual
    return f"`{row.default if isinstance(row.default, Fraction) else json.dumps(row.default)}`"


def _is_listed_below(row):
    return len(" ".join(row.form.words.values()).split()) > LONGEST_GLOSSES


def _values(row):
    """What a key takes, with each keyword followed by what it means."""

    def keyword(found):
        means = row not in PLAIN and row.form.words.get(found[1])
        return f"`{found[0]}` ({means})" if means and means != found[1] else f"`{found[0]}`"

    if _is_listed_below(row) or row is forms.rows_of(die.Step)["do"]:
        return "see below"
    if row in (battle.PHASE["mechanic"], battle.PHASE["casualties"]):
        return "as above"
    text = BRIEFLY.get(row.form.wanted, row.form.wanted).replace("a whole number from ", "")
    text = re.sub(r", (as in|each headed) .*", "", text)
    return re.sub(r'"([^"]+)"', keyword, text.removeprefix("a "))


def _keys_table(rows):
    """Keys that share a row share a line, and a default that all share is left to the introduction."""
    keys = {}
    for key, row in rows.items():
        if row not in HEADED.values():
            keys.setdefault(id(row), (row, []))[1].append(key)
    lines = [
        (_codes(alike) + (" †" if row.file_only else ""), _values(row), _default(row), row.meaning)
        for row, alike in keys.values()
    ]
    table = [("Key", "Values", "Default", "Meaning"), *lines]
    if len({line[2] for line in lines}) == 1:
        table = [(key, values, meaning) for key, values, _, meaning in table]
    return _table(*table)


def _introduction(heading, introduction):
    meanings = (row.meaning for key, row in HEADED.items() if re.search(rf"`\[+{key}(\.NAME)?\]", heading))
    return _wrapped(" ".join([*dict.fromkeys(meanings), introduction]))


def _keywords(key, row):
    items = (
        _wrapped(f'- `"{word}"`: {means[0].upper()}{means[1:]}.', "  ")
        for word, means in row.form.words.items()
    )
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
            "Every map may use these kinds from Risk of Thrones, and the default is countryside. To change one, "
            "give only the keys that differ."
        )
        return [_wrapped(intro), _stated(("Kind", "What it has"), kinds)]
    if rows is terrain.INCOME:
        intro = "Classic Risk pays a third of the territories, and at least 3, and the bonuses that the board lists."
        return [intro, _stated(("`scoring`", "What differs from that"), terrain.usual_scorings())]
    return []


def page():
    """The text of the page."""
    payment = terrain.KIND["pays"].form.wanted.partition(" from ")[2]
    blocks = [OPENING.format(faces=die.MAX_FACES, count=army.MAX_ARMY, payment=payment)]
    for heading, introduction, rows in SECTIONS:
        blocks += [f"## {heading}", _introduction(heading, introduction), _keys_table(rows)]
        blocks += [_keywords(key, row) for key, row in rows.items() if _is_listed_below(row)]
        blocks += _appendix(rows)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
