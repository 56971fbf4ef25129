"""The table of settings, and all that follows from it."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import exactrisk as er
from exactrisk.rules import catalog, forms, settings
from tests.rules import settings_page
from tests.rules.test_rules import same_game, saved


def test_the_reference_page_is_up_to_date():
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.page(), settings_page.__doc__


def test_the_reference_page_has_every_key_with_its_meaning():
    text = settings_page.PAGE.read_text(encoding="utf-8")
    keys = {key for key, _ in forms.every_row(settings.FILE)}
    for key, row in forms.every_row(settings.FILE):
        in_a_table = rf"^\| [^|]*`{key}`.* \| {re.escape(row.meaning)}"
        as_a_heading = rf"^## .*[\[.]{key}[].].*\n\n" + r"\s".join(map(re.escape, row.meaning.split()))
        assert re.search(f"(?m){in_a_table}|{as_a_heading}", text), key
        assert re.fullmatch(r"[A-Z].*\.", row.meaning), key
    assert {"format", "weights", "linked_by", "face_N", "dice_each", "round_limit"} <= keys


def row_of(setting):
    return setting.row.meaning, re.sub(r"\d+", "", setting.path[-1])


def test_every_setting_has_an_example_that_is_saved_and_named_as_given(tmp_path):
    covered = []
    for name, group, preset, value in catalog.examples():
        plain = er.load_rules(preset)
        rules = plain.adjusted(**{name: value})
        before, after = (catalog.settings_of(each)[name] for each in (plain, rules))
        assert before.value != after.value, name
        assert catalog.given(rules) == {name: group}
        rules.save(tmp_path / "copy.toml")
        assert same_game(er.load_rules(tmp_path / "copy.toml"), rules)
        covered.append(row_of(after))
    for preset in er.presets(dice_only=False):
        rows = catalog.settings_of(er.load_rules(preset))
        assert [name for name, each in rows.items() if row_of(each) not in covered] == []


@pytest.mark.parametrize("preset", er.presets(dice_only=False))
def test_a_preset_gives_nothing_and_nor_does_its_saved_copy(tmp_path, preset):
    er.load_rules(preset).save(tmp_path / "copy.toml")
    extended = saved(tmp_path, f"format = 1\nextends = '{preset}'")
    for rules in (preset, tmp_path / "copy.toml", extended):
        assert catalog.given(er.load_rules(rules)) == {}


def test_options_and_files_give_settings(tmp_path):
    assert catalog.given(er.load_rules("thrones", "river", "castle", cards="fixed")) == {
        "site": "terrain",
        "attacker_modifier": "dice",
        "cards": "turn",
    }
    saved(
        tmp_path, "format = 1\nextends = 'elite'\nUnits.Cavalry.Attack = 10\ncasualties = 'die'", "base.toml"
    )
    text = "format = 1\nextends = 'base.toml'\nturn.minimum_income = 1\noptions.fog.defender.more_dice = 1"
    rules = er.load_rules(saved(tmp_path, text))
    assert catalog.given(rules) == {"cavalry_attack": "units", "minimum_income": "income"}
    assert catalog.given(rules.adjusted("fog"))["defender.more_dice"] == "dice"


def test_all_the_errors_of_a_file_are_reported_together_with_their_lines(tmp_path):
    text = """format = 1
    tie = "both"
    attacker.cap = 5
    defender.dice = 2
    attacker.dice = 13
    [[phases]]
    mechanic = "paired"
    [[phases]]
    mechanic = "targt"
    [units]
    orc = { cost = 1, attack = "d0" }
    elf = { cost = 0 }
    [[income.pairs]]
    kinds = ["city"]
    """
    with pytest.raises(er.ExactRiskError, match=r"house\.toml has 6 errors") as refusal:
        er.load_rules(saved(tmp_path, text))
    assert re.findall(r"house\.toml, line (\d+): (\S+):", str(refusal.value)) == [
        ("2", "tie"),
        ("5", "attacker.dice"),
        ("9", "phases[2].mechanic"),
        ("11", "units.orc.attack"),
        ("12", "units.elf.cost"),
        ("13", "income.pairs[1].pays"),
    ]
    assert 'Did you mean "target"?' in str(refusal.value)


def test_a_flood_of_errors_is_cut_short(tmp_path):
    with pytest.raises(er.ExactRiskError, match="more than 50 errors") as refusal:
        er.load_rules(saved(tmp_path, "format = 1\n" + "".join(f"key{n} = 1\n" for n in range(2000))))
    assert str(refusal.value).count("\n") == 50


def test_a_die_may_be_written_as_d8(tmp_path):
    text = """format = 1
    attacker = { sides = "d10", steps = [{ do = "upgrade", sides = "d12" }] }
    units.orc = { attack = "d8", defence = "D4", bonus = { die = "d6" } }
    """
    rules = er.load_rules(saved(tmp_path, text))
    assert rules == er.load_rules(saved(tmp_path, re.sub(r'"[dD](\d+)"', r"\1", text)))
    assert er.load_rules("elite", cavalry_sides="d10").label == "elite with cavalry_sides=10"


@pytest.mark.parametrize(
    ("preset", "name", "text", "value"),
    [
        ("elite", "fortify_units", "infantry,cavalry", ["infantry", "cavalry"]),
        ("elite", "fortify_units", "cavalry", ["cavalry"]),
        ("classic", "seat_order", "dark red, blue", ["dark red", "blue"]),
        ("classic", "seat_bonus", "0, 4", [0, 4]),
        ("classic", "cards", "3,5", [3, 5]),
        ("classic", "teams", "[1,3],[2,4]", [[1, 3], [2, 4]]),
        ("classic", "attacker_sides", "2,2,6", [2, 2, 6]),
        ("overwhelm", "recruit_table", "100,500,reroll", [100, 500, "reroll"]),
        ("overwhelm", "card_table", "[0,1],[1,0]", [[0, 1], [1, 0]]),
    ],
)
def test_a_list_may_be_a_text_with_commas(cli, preset, name, text, value):
    rules = er.load_rules(preset, **{name: value})
    assert er.load_rules(preset, **{name: text}) == rules
    status, out, _ = cli("rules", preset, "--set", f"{name}={text}")
    assert (status, rules.label in out) == (0, True)


@pytest.mark.parametrize("name", ["units_each", "attacker_sides"])
def test_a_number_with_a_thousands_comma_is_not_taken_for_a_list(name):
    with pytest.raises(er.ExactRiskError, match="not '1,000'"):
        er.load_rules(**{name: "1,000"})


@pytest.mark.parametrize(
    ("given", "field", "value"),
    [
        ({"recruit_table": [100, None, 200.0]}, "recruit_table", (100, None, 200)),
        ({"recruit_table": np.array([100, 200])}, "recruit_table", (100, 200)),
        ({"face_10": None, "recruit_table": range(1, 11)}, "recruit_table", (*range(1, 10), None)),
        ({"card_table": (row for row in [("attacker", "Draw")])}, "card_table", ((1, 0),)),
        ({"winner_loss": Fraction(1, 4)}, "winner_loss", Fraction(1, 4)),
        ({"loser_loss": Decimal("0.3")}, "loser_loss", Fraction(3, 10)),
        ({"ties": "Attacker"}, "ties", "attacker"),
    ],
)
def test_a_showdown_takes_pythons_own_values(tmp_path, given, field, value):
    rules = er.load_rules("overwhelm", **given)
    assert getattr(rules.showdown, field) == value
    rules.save(tmp_path / "copy.toml")
    assert (
        er.load_rules(tmp_path / "copy.toml").showdown
        == er.load_rules(rules.label).showdown
        == rules.showdown
    )
