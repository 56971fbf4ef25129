import tomllib
from fractions import Fraction

import pytest
import tomli_w

import exactrisk as er


def written(tmp_path, text):
    (tmp_path / "house.toml").write_text(f"format = 1\n{text}")
    return tmp_path / "house.toml"


@pytest.mark.parametrize("preset", ["classic", "elite", "clone-wars", "thrones", "overwhelm"])
def test_a_file_takes_the_turn_of_the_preset_that_it_extends_or_is_named_after(preset, tmp_path):
    turn = er.load_rules(preset).turn
    assert turn.origin == preset
    assert er.load_rules(written(tmp_path, f'name = "elite"\nextends = "{preset}"')).turn == turn
    saved = tomllib.loads(er.load_rules(preset, ties="attacker").to_toml())
    del saved["turn"], saved["format"]  # as it was saved before there were turns
    old = written(tmp_path, tomli_w.dumps(saved))
    assert er.load_rules(old).turn == turn
    assert er.load_rules(old, round_limit=9).turn == er.load_rules(preset, round_limit=9).turn
    assert f"based on that of {preset}" in repr(er.load_rules(old))


def test_any_other_file_takes_the_classic_turn(tmp_path):
    assert er.load_rules(written(tmp_path, "")).turn == er.load_rules("risiko").turn == er.load_rules().turn


def test_settings_are_read_in_any_spelling_and_survive_saving(tmp_path):
    rules = er.load_rules("clone-wars with teams=none, victory=70%, neutral-share=1/3, cards=[3, 5]")
    assert (rules.turn.teams, rules.turn.victory) == (None, Fraction(7, 10))
    assert (rules.turn.neutral_share, rules.turn.cards) == (Fraction(1, 3), (3, 5))
    for each in (rules, er.load_rules(cards=None, fortify=None), er.load_rules(cards="None", fortify="NONE")):
        each.save(tmp_path / "saved.toml")
        assert er.load_rules(tmp_path / "saved.toml").turn == each.turn
    assert (each.turn.cards, each.turn.fortify) == ("none", "none")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"minimum_income": 5, "maximum_income": 4}, "contradict"),
        ({"cards": "none", "card_cap": 10}, "contradict"),
        ({"setup": "board", "neutral_share": 0.3}, "contradict"),
        ({"movement": "marker", "keep_empty": False}, "contradict"),
        ({"units_each": 9, "max_units": 8}, "contradict"),
        ({"teams": [[1, 2], [2, 3]]}, "seat 2 is listed twice"),
        ({"teams": [[0, 1]]}, "lists of seats"),
        ({"victory": "150%"}, "share of the territories"),
        ({"neutral_share": 1}, "below 1"),
        ({"fortify": "conected"}, 'Did you mean "connected"'),
        ({"fortify_units": ["tank"]}, "unknown unit"),
        ({"round_limit": 0}, "from 1"),
        ({"seat_bonus": 3}, "a count for each seat"),
        ({"cards": []}, "list of values"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(er.ExactRiskError, match=message):
        er.load_rules(**settings)


def test_a_fault_in_a_file_names_its_line(tmp_path):
    with pytest.raises(er.ExactRiskError, match=r"line 4: turn\.round_limt.*'round_limit'"):
        er.load_rules(written(tmp_path, "[turn]\ncards = 'none'\nround_limt = 3"))


@pytest.mark.parametrize(
    ("setting", "off"),
    [
        *(
            (name, 0)
            for name in ("minimum_income", "territories_per_unit", "territory_bonus", "neutral_units")
        ),
        ("keep_empty", False),
    ],
)
def test_none_switches_off_a_rule_that_is_on_by_default(setting, off, tmp_path):
    er.load_rules(f"classic with {setting}=none").save(path := tmp_path / "house.toml")
    assert er.load_rules(path).turn == er.load_rules(**{setting: off}).turn != er.load_rules().turn


def test_none_lifts_the_most_that_a_board_pays():
    board = er.load_board("classic").scored(maximum_income=4, pays_bonuses=False)
    paid = [
        er.income(board, [*board.territories], rules=each)
        for each in ("classic", "classic with maximum_income=none")
    ]
    assert [each.total for each in paid] == [4, 14]


@pytest.mark.parametrize("setting", ["minimum_income", "maximum_income", "neutral_units", "keep_empty"])
def test_pythons_none_undoes_a_setting(setting, tmp_path):
    rules = er.load_rules(**{setting: False if setting == "keep_empty" else 5}).adjusted(**{setting: None})
    rules.save(path := tmp_path / "house.toml")
    assert rules.turn == er.load_rules(rules.label).turn == er.load_rules(path).turn == er.load_rules().turn


def test_a_lifted_limit_is_not_described():
    assert "at most" not in repr(
        er.simulate("classic", "classic with maximum_income=none", games=1, bots="greedy")
    )
