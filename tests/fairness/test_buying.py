"""The purchase as a game between two buyers, and the advice that rests on it."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk import fairness
from exactrisk.base.matrix_game import solve_large
from exactrisk.fairness.tuning.unit_advice import usual_budgets
from tests.brute import Brute

PIKE_AND_SHOT = """
format = 1
extends = "classic"
casualties = "die"
[units]
musketeer = { cost = 2, attack = 8, defence = 6 }
pikeman = { plural = "pikemen", cost = 2, attack = 4, defence = 10 }
"""
# Each die beats the next more often than not, and the last beats the first.
CYCLE = """
format = 1
[units]
rock = { attack = [2, 4, 9], defence = [2, 4, 9] }
paper = { attack = [3, 5, 7], defence = [3, 5, 7] }
scissors = { attack = [1, 6, 8], defence = [1, 6, 8] }
"""


@pytest.fixture
def written(tmp_path):
    def load(text):
        (path := tmp_path / "rules.toml").write_text(text)
        return er.load_rules(path)

    return load


def armies(rules, budget):
    for counts in product(range(budget + 1), repeat=len(rules.units)):
        if 0 < sum(n * unit.cost for n, unit in zip(counts, rules.units, strict=True)) <= budget:
            yield tuple(sorted(u.name for n, u in zip(counts, rules.units, strict=True) for _ in range(n)))


@pytest.mark.parametrize(("text", "budgets"), [(CYCLE, (1, 1)), (CYCLE, (2, 2)), (PIKE_AND_SHOT, (4, 3))])
def test_no_army_does_better_against_the_other_sides_plan(written, text, budgets):
    rules = written(text)
    found, brute = fairness.purchase_game(budgets[0], rules, defender_budget=budgets[1]), Brute(rules)
    attack, defence = (
        {
            tuple(sorted(name for name, n in rules.army(row.army).items() for _ in range(n))): row.how_often
            for row in found.rows
            if row.role == role
        }
        for role in ("attacker", "defender")
    )
    assert sum(attack.values()) == sum(defence.values()) == 1
    best_attack = max(
        sum(p * brute.value(a, d) for d, p in defence.items()) for a in armies(rules, budgets[0])
    )
    best_defence = min(
        sum(p * brute.value(a, d) for a, p in attack.items()) for d in armies(rules, budgets[1])
    )
    assert best_attack == found.win == best_defence == 1 - found.hold
    floats = fairness.purchase_game(budgets[0], rules, defender_budget=budgets[1], exact=False)
    assert floats.win == pytest.approx(float(found.win), abs=1e-12)
    assert isinstance(floats.win, float)


def test_dice_in_a_cycle_must_be_bought_at_random(written):
    found = fairness.purchase_game(1, written(CYCLE))
    assert found.mixed
    assert found.win == Fraction(4, 9)  # 5/9, 4/9 and 3/9, a third of the time each


@given(st.lists(st.lists(st.integers(0, 9), min_size=5, max_size=5), min_size=1, max_size=6))
def test_a_large_game_is_solved_from_a_part_of_it(cells):
    rows, columns = range(len(cells)), range(5)
    value, mine, theirs = solve_large(cells, rows, columns)
    assert max(sum(cells[i][k] * p for k, p in theirs.items()) for i in rows) == value
    assert min(sum(cells[i][k] * p for i, p in mine.items()) for k in columns) == value


def test_clone_wars_at_twenty():
    assert f"{fairness.purchase_game(20, 'clone-wars').win:.1%}" == "57.9%"
    found = fairness.unit_advice("clone-wars", budgets=20, vary={"tank_cost": [2, 4]})
    assert [each.changes for each in found.suggestions] == ["tank_cost=4"]


def test_each_suggestion_is_measured_and_helps(written):
    rules = written(PIKE_AND_SHOT)
    vary = {"musketeer_cost": [1.5, 3], "pikeman_cost": [1.5, 2.5], "pikeman_defence": [9, 11]}
    found = fairness.unit_advice(rules, budgets=10, vary=vary, exact=True)
    assert (found.fair, found.never_bought, found.advice) == (False, ("musketeer",), "pikeman_defence=9")
    assert "favours the defender" in found.verdict
    assert not any("1.5" in each.changes for each in found.suggestions)
    for each in found.suggestions:
        assert each.before == (fairness.purchase_game(10, rules).win,)
        assert each.after == (fairness.purchase_game(10, each.rules).win,)
        assert abs(each.after[0] - 0.5) < abs(each.before[0] - 0.5)
    # Without pikemen, the defender's best army is ten infantry, against which the best attack wins 63.9%.
    pikemen = found.units.rows[-1]
    assert pikemen.defender_loses == fairness.best_buy(10, 10, rules).win - found.rows[0].win


def test_rules_within_the_target_get_no_suggestion(written):
    rules = written(PIKE_AND_SHOT).adjusted(pikeman_defence=9)
    found = fairness.unit_advice(rules, budgets=10)
    assert (found.fair, found.suggestions, found.advice) == (True, (), None)
    assert "49.9% of the time, which is fair" in found.verdict
    assert not fairness.unit_advice(rules, budgets=10, every_unit=True, vary={"musketeer_attack": 9}).fair


def test_two_changes_are_tried_when_one_is_not_enough():
    found = fairness.unit_advice("clone-wars", vary={"tank_cost": [2, 4], "tank_sides": [7, 9]})
    assert sorted({row.budget for row in found.rows}) == [10, 15, 20]
    assert (found.advice, found.suggestions[0].fair) == ("tank_cost=4, tank_sides=9", True)


def test_the_usual_budgets_buy_several_of_the_dearest_unit():
    found = fairness.unit_advice("clone-wars with tank_cost=8", within="50%")
    assert min(row.budget for row in found.rows) >= 3 * 8


def test_a_few_kinds_can_be_tested_at_budgets_that_all_would_not_allow():
    rules = er.load_rules("risk-europe")
    assert usual_budgets(rules, ["footman", "siege"])[-1] >= 3 * 10
    assert usual_budgets(rules, [unit.name for unit in rules.units])[-1] < 10
    every = fairness.unit_advice("risk-europe", budgets=3, within="50%")
    assert "siege" not in every.never_bought
    assert "No budget here buys three archers or cavalry or siege" in " ".join(every.notes)


def test_a_purchase_of_units_that_roll_against_a_number():
    # One artillery hits on 2 and one tank on 3, both at once, and the attacker must be the only one left.
    found = fairness.purchase_game(6, "hit-rolls", defender_budget=4, units=["artillery", "tank"])
    assert (found.attacker_buys, found.win) == ("1 tank", Fraction(3 * 4, 36 - 3 * 4))
    assert "both sides die" in found.notes[-1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fairness.purchase_game(0.5, "clone-wars"), "buys nothing"),
        (lambda: fairness.purchase_game(1000, "overwhelm"), "nothing to buy"),
        (lambda: fairness.purchase_game(30, "elite"), "smaller budget"),
        (lambda: fairness.unit_advice("clone-wars", budgets=[]), "empty"),
        (lambda: fairness.unit_advice("clone-wars", vary="tank_kost"), "Did you mean 'tank_cost'"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(er.ExactRiskError, match=message):
        call()


def test_of_two_costs_that_do_equally_well_the_whole_one_comes_first():
    rules = er.load_rules("clone-wars", tank_cost=1, tank_sides=20)
    first, second = fairness.unit_advice(rules, budgets=5, vary={"tank_cost": [3.5, 4]}).suggestions
    assert first.after == pytest.approx(second.after)
    assert (first.changes, second.changes) == ("tank_cost=4", "tank_cost=3.5")
