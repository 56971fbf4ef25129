"""The three theorems, against the solver."""

from itertools import product

import pytest

import exactrisk as er
from exactrisk.fairness.metrics.closed_form import classic_win


@pytest.mark.parametrize(
    ("rules", "slope", "variance"),
    [
        ("classic", "2387/2797", "45832106880/21881515573"),
        ("risiko", "4907/2869", "178157405664/23615200909"),
        ("thrones with castle", "5699/3517", "234365220864/43502789413"),
    ],
)
def test_the_limit_laws_reference_values(rules, slope, variance):
    law = er.limit_law(rules, defenders=10)
    assert (law.slope, law.variance) == (er.Exact(slope), er.Exact(variance))


@pytest.mark.parametrize("rules", ["classic", "classic with ties=nobody", "classic with ties=both", "risiko"])
def test_each_further_defender_adds_the_slope_and_the_variance(rules):
    law = er.limit_law(rules, defenders=10, chances="50%")
    small, large = (er.battle(6 * size, size, rules, exact=False).attacker_losses for size in (16, 22))
    assert (large.mean - small.mean) / 6 == pytest.approx(law.slope, rel=1e-3)
    assert (large.variance - small.variance) / 6 == pytest.approx(law.variance, rel=1e-2)


def test_the_rule_of_thumb_is_measured_against_the_solver():
    law = er.limit_law(defenders=(10, 30))
    assert [row.solver for row in law.rows] == [
        er.armies_needed(row.defenders, row.chance) for row in law.rows
    ]
    assert [row.rule_of_thumb for row in law.rows] == [
        law.attackers(row.defenders, row.chance) for row in law.rows
    ]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("hit-rolls", "whole army"),
        ("global-domination with balanced-blitz", "reshaped"),
        ("thrones with castle, river, add-to-roll", "never kill"),
    ],
)
def test_rules_with_no_limit_law_say_why(rules, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        er.limit_law(rules)


def test_the_closed_form_is_the_solvers_fraction():
    for armies in [*product(range(1, 11), repeat=2), (31, 4), (3, 25), (20, 21)]:
        assert classic_win(*armies) == er.battle(*armies).win, armies


@pytest.mark.parametrize(("dice", "faces"), [*product(range(1, 7), (1, 2, 6)), (3, 9)])
def test_one_more_face_makes_up_for_losing_ties(dice, faces):
    rules = er.load_rules(
        "classic", attacker_dice=dice, defender_dice=dice, attacker_sides=faces + 1, defender_sides=faces
    )
    chances = {(a.total, d.total): p for (a, d), p in er.single_round(dice, dice, rules).outcomes.items()}
    assert chances == {(d, a): p for (a, d), p in chances.items()}
