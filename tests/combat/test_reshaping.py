"""Reshaped battles against the plain four steps, in far more digits than a float has."""

from fractions import Fraction

import pytest
from gmpy2 import mpq
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.combat.reshaping import reshaped
from exactrisk.rules.parts import Reshape
from tests.combat.phases import plain_reshaping
from tests.combat.phases.systems import loaded

SHAPES = st.fixed_dictionaries(
    {
        "snap": st.sampled_from([0, 0.01]),
        "win_power": st.sampled_from([1, 1.3, 10]),
        "trim": st.sampled_from([0, 0.1, 0.49]),
        "outcome_power": st.sampled_from([1, 1.8, 10]),
    }
)


def plainly(endings, shape):
    return {end: chance for end, _, chance in plain_reshaping.reshaped(endings, **shape)}


def distance(ours, theirs):
    return sum(abs(mpq(ours.get(end, 0)) - theirs.get(end, 0)) for end in {*ours, *theirs}) / 2


@pytest.mark.slow
@settings(max_examples=25)
@given(SHAPES, st.sampled_from([3, 40, 1200]), st.sampled_from([1, 1.15]))
def test_the_endings_are_within_the_bound(shape, attackers, odds):
    sides = attackers, int(attackers * odds)
    true = er.battle(*sides).outcomes
    endings = [(end, not end[1], mpq(p.numerator, p.denominator)) for end, p in true.items()]
    found = er.battle(*sides, loaded({"format": 1, "extends": "classic", "reshape": shape}))
    assert distance(found.outcomes, plainly(endings, shape)) <= found.error_bound < 1e-5


@given(SHAPES, st.lists(st.integers(200, 10**4), min_size=2, max_size=12), st.data())
def test_the_bound_holds_however_the_true_chances_err(shape, weights, data):
    shape, shift = shape | {"snap": 0}, Fraction(1, 10**7)
    true = [Fraction(weight, sum(weights)) for weight in weights]
    wins, source, target = (data.draw(st.integers(least, len(true) - 1)) for least in (1, 0, 0))
    erring = list(enumerate(p + shift * ((at == target) - (at == source)) for at, p in enumerate(true)))
    found, bound = reshaped(dict(erring[:wins]), dict(erring[wins:]), Reshape(**shape), float(shift))
    assert distance(found, plainly([(at, at < wins, mpq(p)) for at, p in enumerate(true)], shape)) <= bound


def test_the_names_of_units_do_not_say_which_endings_are_trimmed():
    def survivors(weak, strong):
        units = {weak: {"attack": 6}, strong: {"attack": 8}}
        file = {"format": 1, "units": units, "attacker": {"dice": 3}, "defender": {"dice": 2}}
        rules = loaded(file | {"casualties": "die", "reshape": {"trim": 0.3}})
        outcomes = er.battle({weak: 2, strong: 2}, 4, rules).outcomes
        return {(a[weak], a[strong], d.total): chance for (a, d), chance in outcomes.items()}

    assert survivors("ant", "bee") == pytest.approx(survivors("bee", "ant"), abs=1e-12)


@pytest.mark.parametrize(("ties", "sides", "win"), [("attacker", (10, 2), 1), ("defender", (2, 10), 0)])
def test_a_chance_on_the_very_point_snaps(ties, sides, win):
    file = {"format": 1, "ties": ties, "attacker": {"sides": sides[0]}, "defender": {"sides": sides[1]}}
    assert abs(er.battle(1, 1, loaded(file)).win - win) == Fraction(1, 20)
    rules = loaded(file | {"reshape": {"snap": 0.05}})
    found = er.battle(1, 1, rules)
    assert (found.win, len(found.outcomes), er.win_table(1, 1, rules).iloc[0, 0]) == (win, 1, win)
