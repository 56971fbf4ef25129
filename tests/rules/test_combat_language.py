"""Phases, abilities and bonuses in a rules file: what they are read as, and what is refused."""

from fractions import Fraction

import pytest

import exactrisk as er
from tests.rules.test_rules import FIXTURE, same_game, saved


def loaded(tmp_path, text, *options, **settings):
    return er.load_rules(saved(tmp_path, f"format = 1\n{text}"), *options, **settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("luck = 0.5", '`luck` has no effect, since no phase has the mechanic "rate"'),
        ("loser_loses = 2", "`loser_loses` has no effect"),
        ("extends = 'hit-rolls'\nties = 'both'", "ties.*has no effect"),
        ("extends = 'hit-rolls'\nattacker.bonus = { highest = 1 }", "`highest`.*has no effect"),
        ("extends = 'dice-wars'\npairs = 1", "`pairs` has no effect"),
        ("extends = 'warzone'\nexplode = 1", "`explode` has no effect"),
        ("extends = 'warzone'\nattacker.explode = 1", "`explode` has no effect"),
        ("extends = 'warzone'\nunits.army.attack = 8", "die.*has no effect"),
        ("extends = 'warzone'\nluck = 2", "line 3: luck: it must be from 0 to 1"),
        ("extends = 'hit-rolls'\n[units.dragon]", "dragon never rolls, since it has no hits_on"),
        ("extends = 'hit-rolls'\ncasualties = 'die'", "pairs no dice"),
        ("extends = 'hit-rolls'\nunits.tank.hits_on = 4", "both hits_on"),
        ("mechanic = 'target'", "No unit can roll"),
        ("mechanic = 'hits'", 'line 2: mechanic: should be "paired", "target", "sums" or "rate"'),
        ("units.archer.hits_on = 5", "archer has no effect.*first_strike"),
        ("units.archer.first_strike = true", "archer rolls in the phase 'first strike', so it needs hits_on"),
        ("units.ogre.hit_point = 2", "Did you mean 'hit_points'"),
        ("units.ogre.hit_points = 0", "line 2: units.ogre.hit_points"),
        ("casualties = 'die'\nunits.ogre.dice = 2", "ties each die to one unit"),
        ("units.pike.bonus = { die = 8, against = 'horse' }", "bonus of pike: unknown unit 'horse'"),
        ("units.pike.bonus = { when = 'first-round' }", "needs at least one effect"),
        ("units.pike.bonus = { hihgest = 1 }", "Did you mean 'highest'"),
        ("units.pike.bonus = { highest = 1, units = 'pike' }", "whole roll"),
        ("attacker.bonus = { highest = 1, side = 'defender' }", "cannot have side"),
        ("attacker.bonus = { to_hit = 1 }", "`to_hit` has no effect"),
        ("attacker.bonus = { more_dice = -3 }", "no dice"),
        ("[[phases]]\nside = 'attacker'", "cannot be for one side only"),
        ("[[phases]]\nunits = ['elf']", "unknown unit 'elf'"),
        ("[[phases]]\nwhen = 'first-round'", "Every phase is for the first round"),
        ("explode = true", "how many times"),
        ("explode = 'always'\nattacker.sides = 1", "two or more faces"),
        ("extends = 'global-domination'\nwith = ['balanced-blitz']\nties = 'both'", "reshape"),
        ("extends = 'risiko'\nwith = ['tournament', 'fewer-dice']", "contradict"),
        ("extends = 'overwhelm'\nrounds = 2", "roll no dice"),
        ("options.a.same_as = 'b'\nwith = ['a']", "must name an ordinary option"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused(tmp_path, text, cause):
    with pytest.raises(er.ExactRiskError, match=cause) as refusal:
        loaded(tmp_path, text)
    assert "house.toml" in str(refusal.value)


def test_rules_of_plain_paired_dice_keep_their_engine(tmp_path):
    plain = [
        FIXTURE,
        "classic with explode=always",
        "elite",
        "2210",
        "lord-of-the-rings with attacker-leader",
    ]
    assert not any(er.load_rules(name).phased for name in plain)
    assert not loaded(tmp_path, "[[phases]]\nmechanic = 'paired'").phased


def test_a_value_for_both_roles_replaces_those_for_one(tmp_path):
    def numbers(rules):
        return [rules.unit("bomber").target(role).number for role in ("attacker", "defender")]

    assert numbers(er.load_rules("hit-rolls", bomber_hits_up_to=2)) == [2, 2]
    assert numbers(er.load_rules("hit-rolls", bomber_defence_hits_up_to=2)) == [4, 2]
    text = "extends = 'hit-rolls'\nunits.bomber = { attack_hits_up_to = 5, hits_up_to = 3 }"
    assert numbers(loaded(tmp_path, text)) == [5, 3]


def test_the_bonuses_of_options_add_up_and_are_saved(tmp_path):
    text = "options.a.attacker.bonus = { highest = 1 }\n"
    text += "options.b.Attacker.Bonus = [{ Every = 1, when = 'First Round' }]"
    rules = loaded(tmp_path, text, "a", "b")
    assert er.single_round(1, 1, rules).mean_losses[1] == Fraction(26, 36)
    rules.save(tmp_path / "copy.toml")
    assert same_game(er.load_rules(tmp_path / "copy.toml"), rules)


def test_a_bonus_comes_before_the_final_steps():
    rules = er.load_rules("legacy", defender_bonus={"highest": 1})
    assert er.battle(4, 3, rules).win == er.battle(4, 3, "legacy with bunker").win


def test_rules_are_described_in_words():
    text = " ".join(
        repr(er.load_rules("risk-europe", attacker_bonus={"to_hit": 1, "against": "siege"})).split()
    )
    for words in (
        "Phase 2 (archers)",
        "2 × d6, hits on 3 or more",
        "+1 to hit for every unit while the enemy has any siege",
    ):
        assert words in text
