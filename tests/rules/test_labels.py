"""Every label that a result prints loads again as the same rules."""

import warnings
from fractions import Fraction
from pathlib import Path

import pytest

import exactrisk as er
from tests.rules.test_rules import FIXTURE, same_game


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_loads_again(rules):
    with warnings.catch_warnings(action="error"):
        again = er.load_rules(rules.label)
    assert same_game(again, rules)
    assert (again.label, repr(again)) == (rules.label, repr(rules))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("classic", {"attacker_steps": [{"do": "add", "amount": 1, "ranks": [1, 2]}, {"do": "sort"}]}),
        ("classic", {"attacker_sides": {"weights": [1, Fraction(1, 3), 0.5]}, "ties": "both"}),
        ("classic", {"defender_sides": [2, 2, 6], "fewer_dice": True, "pairs": None, "explode": "always"}),
        ("classic", {"attacker_bonus": {"highest": 1, "when": "first-round"}, "rounds": 3}),
        ("elite", {"cavalry_cost": Fraction(7, 3), "artillery_cost": 1.5}),
        ("warzone", {"luck": 0.16, "army_attack_kill_rate": "65%"}),
        ("risk-europe", {"phases": [{"name": "it's, [odd] with x=1", "mechanic": "target"}, {}]}),
        ("2210", {"commander_sides": 10}),
        ("overwhelm", {"bonus": 900}),
    ],
)
def test_settings_of_every_shape(name, settings):
    assert_loads_again(er.load_rules(name, **settings))


def test_a_name_means_the_file_of_that_name_in_the_working_folder_and_no_other():
    rules = er.load_rules(FIXTURE, "leader", ties="attacker")  # the file itself switches `night` on
    Path("any.toml").write_text(FIXTURE.read_text())
    with pytest.raises(er.ExactRiskError, match="Everything"):
        er.load_rules(rules.label)
    Path("any.toml").rename("Everything.toml")
    assert_loads_again(rules)


def test_a_name_gives_the_file_as_it_is_now():
    Path("house.toml").write_text("format = 1\nties = 'nobody'")
    assert er.load_rules("house.toml").label == "house"
    Path("house.toml").write_text("format = 1\nties = 'attacker'")
    assert er.load_rules("house with leader").ties == "attacker"


def test_names_that_look_like_labels():
    text = "format = 1\nname = 'tea with milk'\noptions.'fog, with rain=1'.ties = 'nobody'"
    Path("tea with milk.toml").write_text(text)
    assert_loads_again(er.load_rules("tea with milk.toml", "fog, with rain=1", "leader", pairs=1))


def test_saved_rules_keep_their_label_and_take_more_changes():
    er.load_rules("thrones", "castle", attacker_modifier=1).save("saved.toml")
    rules = er.load_rules("saved.toml", "river", attacker_modifier=1)
    assert rules.label == "thrones with castle, attacker_modifier=1 with river, attacker_modifier=1"
    Path("saved.toml").unlink()
    assert_loads_again(rules)


@pytest.mark.parametrize("options", [(), ("owner-picks-casualties",)])
def test_an_edited_copy_of_a_preset_is_labelled_by_its_file(options):
    saved = er.load_rules("elite", *options)
    Path("mine.toml").write_text(saved.to_toml().replace("attack = 8", "attack = 10"))
    rules = er.load_rules("mine.toml", "leader")
    assert (rules.name, rules.label) == (saved.label, "mine.toml with leader")
    assert_loads_again(rules)
    assert er.load_rules(saved.label) == saved
    rules.save("mine.toml")
    assert same_game(er.load_rules("mine.toml"), rules)
    assert_loads_again(er.load_rules("mine.toml"))


def test_a_slip_in_a_label_names_the_option():
    with pytest.raises(er.ExactRiskError, match="Did you mean 'castle'"):
        er.load_rules("thrones with castel")


@pytest.mark.parametrize(
    ("name", "options"),
    [("classic", ["leader", "Leader"]), ("lord-of-the-rings", ["attacker-leader", "leader"])],
)
def test_an_option_given_twice_counts_once_and_says_so(name, options):
    with pytest.warns(UserWarning, match="leader was given twice, and counts once"):
        rules = er.load_rules(name, *options)
    assert same_game(rules, er.load_rules(name, "leader"))
    assert "counts once" in repr(er.battle(2, 2, rules))
    assert "counts once" in repr(er.load_rules(name, options[0]).adjusted(options[1]))
    assert "counts once" not in repr(er.load_rules(name, "leader"))
