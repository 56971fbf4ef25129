"""The search for fair rules, against trying every combination."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.fairness import Target
from exactrisk.games import overwhelm

NOW = {"attacker_sides": 6, "defender_sides": 6, "defender_dice": 2, "ties": "defender"}
GRID = {
    "attacker_sides": [4, 5, 6, 7],
    "defender_sides": [5, 6, 8],
    "defender_dice": [1, 2, 3],
    "ties": ["defender", "nobody"],
}


@pytest.fixture(scope="module")
def everything():
    """(settings changed, size of the change, win chance) for the whole grid."""
    found = []
    for values in product(*GRID.values()):
        changed = {name: value for name, value in zip(GRID, values, strict=True) if value != NOW[name]}
        size = sum(1 if k == "ties" else Fraction(abs(v - NOW[k]), NOW[k]) for k, v in changed.items())
        found.append((len(changed), size, er.battle(4, 4, er.load_rules(**changed)).win))
    return found


@pytest.mark.slow
@settings(max_examples=25)
@given(st.integers(1, 99), st.sampled_from([0, 1, 5]))
def test_the_nearest_rules_are_those_of_a_full_search(everything, aim, within):
    aim, within = Fraction(aim, 100), Fraction(within, 100)
    found = er.tune("classic", ("4 v 4", aim, within), GRID, max_changes=4, top=3)
    hits = sorted((count, size) for count, size, win in everything if abs(win - aim) <= within)
    assert found.met == bool(hits)
    if hits:
        assert [(len(each.settings), each.size) for each in found.candidates] == hits[:3]
    else:
        misses = [abs(each.values["4 v 4"] - aim) for each in found.candidates]
        assert misses == sorted(abs(win - aim) for *_, win in everything)[:3]
        assert "Nearest miss" in repr(found)


@pytest.mark.slow
def test_any_candidate_can_be_saved_and_played(tmp_path):
    found = er.tune("classic", "Equal armies of 10 win half the time", ["faces", "options"], top=3)
    for rank, candidate in enumerate(found.candidates, 1):
        found.save(tmp_path / "fair.toml", rank=rank)
        win = er.battle(10, 10, tmp_path / "fair.toml").win
        assert win == candidate.values["10 v 10"]
        assert abs(win - Fraction(1, 2)) <= Fraction(1, 100)
    assert len(found.candidates) == 3


class Lottery:
    def __init__(self, **settings):
        self.settings, self.label = settings, f"lottery {settings}"

    def adjusted(self, **changes):
        return Lottery(**self.settings | changes)


@pytest.mark.parametrize("vary", [None, "prize"])
def test_a_users_own_object_can_be_tuned(vary):
    mean = Target(lambda game: game.settings["prize"] / 4, 50)
    found = er.tune(Lottery(prize=100, name="weekly"), mean, vary)
    assert (found.met, found.rules.settings["prize"]) == (True, 200)
    assert "prize=200" in repr(found)


def test_every_target_must_be_met():
    first = er.tune("classic", "10 v 10 = 50%")
    both = er.tune("classic", ["10 v 10 = 50%", Target("1 v 1", at_least="45%")])
    assert er.battle(1, 1, first.rules).win < 0.45 <= er.battle(1, 1, both.rules).win
    assert 0.49 <= er.battle(10, 10, both.rules).win <= 0.51


@pytest.mark.parametrize(
    "target",
    [
        "1 v 1 = 7/12",
        "1 vs 1 == 58% +- 1%",
        "1 v 1>0.5",
        "equal armies of 1 win 58% of the time",
        ("1 v 1", 0.58),
        ("1 v 1", "58%", "1%"),
        {"1 v 1": "7/12"},
        {"duel": "1 v 1 >= 7/12"},
        ("1 v 1 > 50%", "attrition < 1"),
        Target(lambda rules: er.battle(1, 1, rules).win, above=0.5, below=0.6),
        lambda rules: rules.ties == "attacker",
    ],
)
def test_ways_to_write_a_target(target):
    assert [each.changes for each in er.tune("classic", target, "ties").candidates] == ["ties=attacker"]


def test_rules_that_already_meet_the_target_come_first():
    assert er.tune("classic", "10 v 10 > 50%").candidates[0].changes == "no change"


def test_idle_changes_and_other_spellings_are_left_out():
    vary = {"defender_sides": [7], "defender_modifier": [1], "stay_behind": [0]}
    found = er.tune("thrones", "10 v 10 = 30% +- 1%", vary)
    assert [each.changes for each in found.candidates] == ["defender_sides=7"]


@pytest.mark.parametrize(
    ("rules", "target", "vary", "changes"),
    [
        ("clone-wars", "a tank is worth its price behind 2", "costs", "tank_cost=2"),
        ("clone-wars", "a tank is worth its price", "faces", "tank_sides=7"),
        ("elite", "5 cav v 5 art < 50%", "artillery_defence", "artillery_defence=9"),
        ("thrones with castle", "10 v 10 > 30%", "defender_modifier", "defender_modifier=-1"),
        ("thrones with castle", "10 v 10 < 1%", {"modifiers": ["roll"]}, "modifiers=roll"),
        ("thrones with castle, attacker_cap=25", "full v full = 10% ± 1%", "caps", "attacker_cap=35"),
        ("classic", "10 v 10 = 45%", "options", "defender-sees-roll"),
        ("classic", "10 v 10 = 19%", "dice", "defender_dice=3"),
    ],
)
def test_each_kind_of_setting(rules, target, vary, changes):
    assert er.tune(rules, target, vary, top=1).candidates[0].changes == changes


def test_a_search_cut_short_says_so():
    found = er.tune("classic", "10 v 10 = 50%", max_tries=4)
    assert (found.met, found.complete, found.tried) == (False, False, 4)
    assert "more are left to try" in repr(found)


def test_candidates_that_the_rules_or_the_measure_refuse_are_passed_over():
    options = {"options": ["castle", "terrain", "river", "add-to-roll"]}
    found = er.tune("thrones", (lambda rules: er.armies_needed(10, 0.9, rules), 27), options)
    assert [each.changes for each in found.candidates] == ["castle"]
    assert "contradict" in " ".join(found.notes)


@pytest.mark.slow
def test_a_game_without_dice_battles(tmp_path):
    def mean_roll(rules):
        return overwhelm.recruits(1, rules).mean

    found = er.tune(overwhelm.Rules(), (mean_roll, 1200, 20), ["face_6", "bonus", "winner_loss", "options"])
    assert found.candidates[0].settings == {"face_6": 5000}
    assert found.rules == overwhelm.Rules().adjusted(face_6=5000)
    found.save(tmp_path / "rules.toml")
    assert mean_roll(tmp_path / "rules.toml") == Fraction(7300, 6)
    assert er.tune("overwhelm", "recruits 1 = 1200 +- 20").candidates[0].changes == "face_6=5000"


def test_the_numbers_of_other_combat_systems_are_varied():
    found = er.tune("hit-rolls", "1 v 1 = 5/11 +- 0.001", top=1)  # both hit on 1: 5 of the 11 deciding rolls
    assert found.candidates[0].changes == "infantry_defence_hits_up_to=1"
    assert er.tune("warzone", "3 v 2 < 100%", "luck", top=1).met


def test_a_price_set_against_plain_units_is_tested_with_both_sides_buying():
    found = er.tune("clone-wars", "a tank is worth its price", "costs", top=1)
    before, after = (er.fairness.purchase_game(10, rules).win for rules in ("clone-wars", found.rules))
    note = f"{before:.1%} as given and {after:.1%} with the first candidate, and then nobody buys tanks"
    assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("target", "vary", "message"),
    [
        ("10 v 10", None, "has no aim"),
        ("10 v 10 = 50", None, "write 50%"),
        ([], None, "empty"),
        (None, None, "Cannot read the measure"),
        (Target("1 v 1", 0.5, above=0.4), None, "both a value and a limit"),
        (("attrition", 1, -1), None, "negative"),
        ("1 v 1 = 50%", "face", "Did you mean 'faces'"),
        ("1 v 1 = 50%", {"ties": ["nobdy"]}, "ties"),
        ("1 v 1 = 50%", {"options": ["castle"]}, "unknown option"),
        ("1 v 1 = 50%", "costs", "nothing to change"),
        ("1 v 1 = 50%", "attacker_steps", "no usual values"),
    ],
)
def test_refusals(target, vary, message):
    with pytest.raises(er.ExactRiskError, match=message):
        er.tune("classic", target, vary)
