"""A challenge finds the weaknesses that are planted for it, and its figures hold in other games."""

import json

import pytest

import exactrisk as er
from exactrisk.play.compiled.bots.planner.styles import Style
from tests.play.tables import RING, line

pytestmark = pytest.mark.slow


def duel(field, rules="classic", games=1500, **more):
    return er.challenge("classic", rules, players=2, bots=field, games=games, workers=0, **more)


def test_it_beats_greedy_and_its_bot_does_so_again_in_other_games():
    found = duel("greedy")
    assert found.share.low > 0.9 and found.gain.low < found.share - 0.5 < found.gain.high
    with pytest.raises(er.ExactRiskError, match=r"Give its \.bot"):
        er.simulate("classic", bots=found)
    assert er.plot(found).axes[0].patches[0].get_width() == found.share
    lineups = [found.bot, "greedy"], ["greedy", found.bot]
    again = [
        er.simulate("classic", bots=bots, games=300, seed=9).wins[own] for own, bots in enumerate(lineups)
    ]
    assert sum(again) / 2 == pytest.approx(found.share.value, abs=0.04)


def test_it_finds_a_unit_that_the_field_neglects():
    rules = er.load_rules("elite", cavalry_attack=20, cavalry_defence=20, units_each=4)
    found = duel(Style("frugal", tastes={"cavalry": -1000}), rules)
    assert found.gain.low > 0.1 and "buys more cavalry" in found.how


def test_it_finds_a_field_that_leaves_its_capital_open():
    careless = Style(
        "careless", dict.fromkeys(["doom", "citadel", "mass", "outlets", "rally", "setback"], 1e-4)
    )
    found = duel(careless, er.load_rules("classic", victory="capitals"))
    assert found.gain.low > 0.1 and "guards the goal" in found.how


def test_it_finds_a_weakness_that_only_one_seat_has():
    found = duel(Style("lopsided", {"thrift": 1000, "patience": 100}, last=Style("usual")))
    assert found.gain.low > 0.25


def test_it_finds_no_gain_where_play_decides_nothing():
    apart = line(("red", 1), (None, 500), ("blue", 1))
    found = er.challenge(apart, er.load_rules("classic", round_limit=2), games=400, workers=0)
    assert found.gain == 0 and "too few to tell" in str(found)
    found = er.challenge(apart, er.load_rules("classic", round_limit=2), games=4000, workers=0)
    assert found.gain == 0 and "no strategy that clearly beats" in str(found)


def test_an_unfinished_game_is_nobodys_win():
    apart = line(("red", 1), (None, 500), ("blue", 1))
    found = er.challenge(apart, games=200, max_rounds=2, workers=0)
    assert (found.share, found.gain) == (0, 0) and "had not ended after round 2" in " ".join(found.notes)


def test_a_bot_of_ones_own_can_be_the_field():
    def idle(view):
        return view.end() if view.phase == "attack" else view.advice("greedy")

    found = er.challenge(RING, er.load_rules("classic", round_limit=3), bots=idle, games=300, workers=0)
    assert found.gain.low > 0.1 and "attacks more often" in found.how


def test_the_same_seed_gives_the_same_challenge_on_any_number_of_workers():
    here, apart = (er.challenge("classic", players=3, bots="greedy", games=300, workers=n) for n in (0, 2))
    assert here == apart and here.bot == apart.bot


def test_results_from_its_bot_still_say_which_rules_were_not_used():
    rules = er.load_rules("classic", cards="none", territory_bonus=5)
    named, styled = (er.simulate("classic", rules, bots=bot, games=1) for bot in ("planner", Style("any")))
    assert named.about["not_used"] == styled.about["not_used"] != ""


def test_the_command_gives_its_figures_and_says_that_they_are_a_bound(cli):
    status, out, _ = cli("challenge", "classic", "--players", 2, "--bots", "greedy", "--games", 300, "--json")
    found = json.loads(out)
    assert status == 0 and found["gain_low"] < found["gain"] < found["gain_high"]
    assert "lower bound" in found["notes"][0] and found["about"]["seed"] == 1


@pytest.mark.parametrize(
    ("asked", "cause"), [({"games": 10}, "number of games"), ({"bots": "trainde"}, "trained")]
)
def test_bad_arguments_are_named(asked, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        er.challenge("classic", **asked)
