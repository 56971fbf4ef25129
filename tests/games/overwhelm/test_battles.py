from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactrisk import ExactRiskError, TooLarge
from exactrisk.base.matrix_game import solve
from exactrisk.games import overwhelm
from exactrisk.games.overwhelm import Rules
from tests.games.overwhelm import plain


def matrices(cells):
    return st.integers(1, 6).flatmap(
        lambda width: st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=6)
    )


def assert_equilibrium(payoffs, value, rows, columns):
    """Neither side can do better against the other's mix, which proves the value."""
    assert sum(rows) == sum(columns) == 1
    assert min(*rows, *columns) >= 0
    assert (
        min(sum(p * row[j] for p, row in zip(rows, payoffs, strict=True)) for j in range(len(columns)))
        == value
    )
    assert max(sum(p * cell for p, cell in zip(columns, row, strict=True)) for row in payoffs) == value


@given(matrices(st.integers(-9, 9)))
def test_any_matrix_game(payoffs):
    assert_equilibrium(payoffs, *solve(payoffs))


@given(matrices(st.integers(-1, 1)), st.sampled_from(["attacker", "defender"]))
def test_any_card_table(table, ties):
    for attackers in (400, 500, 600, 1000, 1100, 1500, 1600):
        found = overwhelm.battle(attackers, 1000, Rules(card_table=table, ties=ties))
        power = [
            [(attackers + 500 * (cell == 1), 1000 + 500 * (cell == -1)) for cell in row] for row in table
        ]
        wins = [[a > d or (a == d and ties == "attacker") for a, d in row] for row in power]
        assert_equilibrium(wins, found.win, found.attacker_cards, found.defender_cards)
        assert found.cards_decide == (len({cell for row in wins for cell in row}) == 2)


def test_the_default_odds_at_every_lead():
    found = [overwhelm.battle(1000 + lead, 1000).win * 3 for lead in range(-600, 800, 100)]
    assert found == [0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3]


def test_an_empty_area_can_hold_against_a_small_stack():
    assert (overwhelm.battle(500, 0).win, overwhelm.battle(600, 0).win) == (Fraction(2, 3), 1)


def test_the_bonus_is_power_and_not_men():
    found = overwhelm.battle(1600, 1900)
    assert (found.if_won, found.if_lost) == ((1400, 1000), (800, 1700))
    assert found.to_frame()["chance"].tolist() == [Fraction(1, 3), Fraction(2, 3)]


@given(plain.small_rules)
def test_the_card_game_covers_every_lead_once(rules):
    rows = overwhelm.card_game(rules).table.rows
    for lead in range(-502, 503):
        fits = [
            w for low, high, w, *_ in rows if (low is None or low <= lead) and (high is None or lead <= high)
        ]
        assert fits == [plain.win(1000 + lead, 1000, rules)]


def test_losses_round_to_the_nearest_hundred_with_fifty_going_down():
    assert [overwhelm.losses(n, won=True) for n in (500, 600, 1500, 1600)] == [0, 100, 100, 200]
    assert [overwhelm.losses(n, won=False) for n in (0, 100, 200, 300)] == [0, 0, 100, 100]


@given(plain.small_rules, st.integers(0, 60), st.booleans())
def test_losses_under_any_rules(rules, fifties, won):
    assert overwhelm.losses(50 * fifties, won, rules) == 50 * fifties - plain.left(50 * fifties, won, rules)


def test_recruits_under_each_reading():
    assert overwhelm.recruits(0) == {0: 1}
    assert overwhelm.recruits(1) == {100: Fraction(1, 2), 1000: Fraction(1, 3), 10000: Fraction(1, 6)}
    assert overwhelm.recruits(1, "nothing-on-7-and-8").mean == Fraction("1537.5")
    assert overwhelm.recruits() == overwhelm.recruits(4, "d6")
    assert overwhelm.recruits(50).mean == 50 * 2050


@given(plain.small_rules, st.integers(0, 5))
def test_recruits_match_listing_every_roll(rules, rolls):
    sums = list(map(sum, plain.throws(rolls, rules)))
    assert overwhelm.recruits(rolls, rules) == {n: Fraction(sums.count(n), len(sums)) for n in sums}


def test_too_many_different_totals_are_refused():
    with pytest.raises(TooLarge, match="fewer rolls"):
        overwhelm.recruits(9, Rules(recruit_table=[n**6 for n in range(1, 101)]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: overwhelm.battle(0, 100), "attackers must be at least 1"),
        (lambda: overwhelm.battle(100, 0.5), "whole number"),
        (lambda: overwhelm.losses(-100, won=True), "at least 0"),
        (lambda: overwhelm.losses(100, won="no"), "True or False"),
        (lambda: overwhelm.recruits(-1), "at least 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ExactRiskError, match=message):
        call()
