"""Every float figure is within the bound that comes with it, even where floats cannot order two choices."""

import random
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.base import limits
from exactrisk.combat import close_calls, interface, stages
from exactrisk.combat.paired import referee
from tests.combat.phases.systems import loaded, system
from tests.combat.variants import armies, variants

PHASED = er.load_rules("elite", attacker_bonus={"highest": 1, "when": "first-round"})
ALIKE = loaded(
    {"format": 1, "units": {"ant": {}, "bee": {}}, "attacker": {"dice": 3}, "defender": {"dice": 2}}
)
QUESTIONS = {
    "battle": lambda **how: er.battle("3 inf + 1 cav", "50 inf + 12 art", "elite", **how),
    "reserve": lambda **how: er.battle("300 inf + 3 cav", 4, "elite", **how),
    "like kinds": lambda **how: er.battle("70 inf + 2 cav + 1 art", "1 inf + 1 cav", "elite", **how),
    "phased": lambda **how: er.battle("70 inf + 2 cav", "1 inf + 1 art", PHASED, **how),
    "campaign": lambda **how: er.campaign("100 inf + 1 cav + 1 art", ["1 inf + 1 art", 1], "elite", **how),
    "phased campaign": lambda **how: er.campaign("70 inf + 1 cav", [1, 1], PHASED, **how),
    "waves": lambda **how: er.waves([2, "1 cav"], "70 inf + 3 art", "elite", **how),
    "retreat": lambda **how: er.best_retreat("70 inf + 2 cav", 1, "elite", territory=1, survivor=0, **how),
}


@contextmanager
def without_fractions():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(close_calls, "PATIENT_SECONDS", 0)
        patch.setattr(limits, "QUICK_SECONDS", 0)
        yield


@contextmanager
def only_long_numbers(compiled):
    """No job is solved again in fractions, and long numbers start too short for a proof."""
    with compiled(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "QUICK_SECONDS", 0)
        for module in (interface, stages):
            patch.setattr(module, "settled", lambda *_: None)
        yield


def error_and_bound(floats, exact):
    """The most by which the chance of any set of endings is wrong, and the bound that the result gives for it."""
    ours, theirs = floats.outcomes, exact.outcomes
    about = floats.to_dict()["about"]
    error = sum(abs(ours.get(end, 0) - theirs.get(end, 0)) for end in {*ours, *theirs}) / 2
    return error, about.get("error_bound", about.get("relative_error_bound"))


def assert_right_or_refused(ask, exact):
    try:
        with without_fractions():
            error, bound = error_and_bound(ask(), exact)
    except er.TooLarge as refusal:
        assert "close calls" in str(refusal)
    else:
        assert error <= bound < 1e-9


def test_reference_values():
    assert round(QUESTIONS["campaign"](exact=False).survivors.mean, 3) == 98.474
    assert round(QUESTIONS["battle"](exact=False).defender_losses.mean, 5) == 4.11596


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_fractions_settle_close_calls_or_the_endings_are_refused(name, compiled):
    exact = QUESTIONS[name](exact=True)
    for way in (nullcontext, compiled):
        with way():
            error, bound = error_and_bound(QUESTIONS[name](exact=False), exact)
            assert error <= bound < 1e-11
            with without_fractions(), pytest.raises(er.TooLarge, match="close calls"):
                _ = QUESTIONS[name](exact=False).outcomes


@pytest.mark.parametrize("name", ["battle", "phased", "campaign", "waves"])
def test_past_the_limit_only_the_chance_to_win_is_given(name):
    exact = QUESTIONS[name](exact=True)
    with without_fractions():
        floats = QUESTIONS[name](exact=False)
        assert abs(floats.win - exact.win) <= floats.error_bound < 1e-11
        assert "on average" in repr(exact) and "on average" not in repr(floats)
        assert floats.to_dict()["win"] == floats.win and "first move" not in repr(floats)
        if name in ("campaign", "waves"):
            assert floats.taken == (None, floats.win)
            return
        for ask in (
            lambda: floats.rounds,
            floats.given_win,
            lambda: QUESTIONS[name](exact=False, min_chance=exact.win / 10**40),
        ):
            with pytest.raises(er.TooLarge, match="close calls"):
                ask()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["battle", "reserve", "like kinds", "campaign", "waves"])
def test_long_numbers_settle_close_calls(name, compiled):
    with only_long_numbers(compiled):
        error, bound = error_and_bound(QUESTIONS[name](exact=False), QUESTIONS[name](exact=True))
    assert error <= bound < 1e-11


@settings(max_examples=25)
@given(variants(), armies(), armies(), st.sampled_from([3, 6]))
def test_long_numbers_have_every_value_to_their_length(rules, attackers, defenders, length):
    exact, floats = (er.battle(attackers, defenders, rules, exact=e)._fight.solver for e in (True, False))
    attacker, defender = exact.valued.attacker, exact.valued.defender
    long = referee.Referee(floats, None, [len(defender.states)] * len(attacker.states), length, False)
    for a, d in product(range(len(attacker.states)), range(len(defender.states))):
        error = exact.chance(exact.table[a][d], a, d) - long.chance(long.table[a][d], a, d)
        assert 0 <= error * 2 ** (20 * length) < 1000


@pytest.mark.parametrize("rules", [er.load_rules("elite"), PHASED], ids=["paired", "phased"])
def test_who_stays_behind_can_be_a_close_call(rules):
    rules = rules.adjusted(cavalry_attack={"weights": [10**17 + 1, *[10**17] * 5]}, cavalry_cost=2)
    sides = "2 inf + 1 cav", 2, rules
    worths = {"territory": 50, "survivor": {"inf": 1, "cav": 1}}
    for ask in (partial(er.battle, *sides), partial(er.best_retreat, *sides, **worths)):
        floats, exact = (ask(on_territory=True, exact=flag) for flag in (False, True))
        assert floats.attackers == exact.attackers == rules.army("2 inf")
        error, bound = error_and_bound(floats, exact)
        assert error <= bound < 1e-11


@pytest.mark.slow
def test_doubtful_endings_are_not_reshaped():
    blitz = replace(
        er.load_rules("elite"), reshape=er.load_rules("global-domination", "balanced-blitz").reshape
    )
    sides = "3 inf + 1 cav", "50 inf + 12 art", blitz
    assert sum(er.battle(*sides).outcomes.values()) == pytest.approx(1)
    with without_fractions(), pytest.raises(er.TooLarge, match="close calls"):
        _ = er.battle(*sides).outcomes
    waves = [2, 2], "1 inf + 1 art", [blitz.adjusted(occupy=False), blitz]
    with pytest.raises(er.ExactRiskError, match="had best spare"):
        er.waves(*waves)
    assert er.waves(*waves, play="strongest").win > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["battle", "phased", "long"])
def test_all_that_follows_from_the_play_agrees(name, compiled):
    floats, exact = (QUESTIONS.get(name, QUESTIONS["battle"])(exact=flag) for flag in (False, True))
    if name == "long":
        with only_long_numbers(compiled):
            assert floats._fight._followed.referees
    assert floats.rounds.mean == pytest.approx(exact.rounds.mean, rel=1e-12)
    for given_that in ("given_win", "given_loss"):
        ours, theirs = (getattr(each, given_that)().outcomes for each in (floats, exact))
        assert dict(ours) == pytest.approx(dict(theirs), abs=1e-12)
    sides = floats.attackers, floats.defenders, floats.rules
    ours, theirs = (er.transition_matrix(*sides, exact=flag) for flag in (False, True))
    assert ours.states == theirs.states
    assert abs(ours.to_scipy() - theirs.to_scipy()).max() < 1e-15


def test_a_narrow_place_makes_the_choice_of_who_stays_a_close_call():
    floats, exact = (
        er.campaign("60 inf + 4 cav", [1, 1, 5], "elite", caps=[None, 2], exact=e) for e in (False, True)
    )
    error, bound = error_and_bound(floats, exact)
    assert error <= bound < 1e-11


def test_true_ties_raise_no_doubt():
    with without_fractions():
        for floats in (
            er.battle("5 inf + 2 cav + 2 art", "3 inf + 2 cav + 1 art", "elite", exact=False),
            er.battle("9 guys + 8 tanks", "7 guys + 6 tanks", "clone-wars", exact=False),
            er.campaign("9 guys + 8 tanks", ["2 guys + 4 tanks", 2], "clone-wars", exact=False),
            er.campaign("5 inf + 2 cav + 2 art", ["2 inf + 1 cav", 2], "elite", exact=False),
        ):
            assert sum(floats.outcomes.values()) == pytest.approx(1)


@pytest.mark.slow
@settings(max_examples=25)
@given(variants(), armies(3), armies(2), st.booleans(), st.sampled_from([None, None, "1/2"]))
def test_any_paired_rules_with_a_vast_reserve(compiled, rules, many, few, attacks, least):
    many = rules.army(many) + rules.army(60)
    sides = (many, few) if attacks else (few, many)
    exact = er.battle(*sides, rules, min_chance=least)
    for way in (nullcontext, compiled, partial(only_long_numbers, compiled)):
        with way():
            error, bound = error_and_bound(er.battle(*sides, rules, exact=False, min_chance=least), exact)
            assert error <= bound < 1e-9
            assert_right_or_refused(partial(er.battle, *sides, rules, exact=False, min_chance=least), exact)


@pytest.mark.slow
@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_any_combat_system_with_a_reserve(seed):
    file, sides, _ = system(seed)
    for unit in file["units"].values():
        unit.pop("hit_points", None)
    rules, side = loaded(file), random.Random(seed).randrange(2)
    sides[side] = rules.army(sides[side]) + rules.army(12 if rules.combat.whole_armies else 40)
    exact = er.battle(*sides, rules)
    error, bound = error_and_bound(er.battle(*sides, rules, exact=False), exact)
    assert error <= bound < 1e-9
    assert_right_or_refused(partial(er.battle, *sides, rules, exact=False), exact)


@pytest.mark.parametrize(
    ("sides", "rules"),
    [((1200, 1200), "classic"), (("200 ant + 2 bee", 230), ALIKE)],
    ids=["band", "like kinds"],
)
def test_the_bound_covers_endings_that_another_method_finds_than_the_chance_to_win(sides, rules):
    floats, exact = (er.battle(*sides, rules, play="strongest", exact=flag) for flag in (False, True))
    errors = (Fraction(floats.outcomes.get(end, 0)) - chance for end, chance in exact.outcomes.items())
    assert sum(map(abs, errors)) / 2 <= floats.error_bound < 1e-10
