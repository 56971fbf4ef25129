"""Every question under rules that need the general solver, and under rules without dice."""

import pickle
from copy import copy
from fractions import Fraction
from itertools import count, product

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.combat.solvers import combat_for
from tests.combat.variants import armies, variants

BOTH = er.load_rules(ties="both")
WARZONE = er.load_rules("warzone", luck=0.75)
SYSTEMS = [
    BOTH,
    WARZONE,
    er.load_rules("dice-wars"),
    er.load_rules("hit-rolls"),
    er.load_rules("risk-europe"),
    er.load_rules("risiko", "tournament"),
]
FLEETS = "1 submarine + 1 cruiser", "1 submarine + 1 battleship", "hit-rolls"
every_system = pytest.mark.parametrize("rules", SYSTEMS, ids=str)


def generally(rules):
    """The same rules, sent to the general solver."""
    twin = copy(rules)
    vars(twin)["phased"] = True
    return twin


@settings(max_examples=15)
@given(variants(), armies(4), armies(3), armies(2), st.sampled_from([0, 3]))
def test_both_solvers_give_the_same_answers(rules, attackers, defenders, more, territory):
    rules = rules.adjusted(occupy=True)
    questions = [
        lambda rules: er.battle(attackers, defenders, rules, stop_at=1).outcomes,
        lambda rules: er.battle(attackers, defenders, rules).rounds.mean,
        lambda rules: er.win_table([attackers, more], [defenders], rules, on_territory=True).to_dict(),
        lambda rules: er.campaign(attackers, [more, defenders], rules).outcomes,
        lambda rules: er.waves([more, attackers], defenders, rules).taken,
        lambda rules: er.best_retreat(attackers, defenders, rules, territory=territory).value,
        lambda rules: er.best_retreat(attackers, defenders, rules, territory=territory).outcomes,
        lambda rules: er.spread_garrison(attackers, defenders, 2, rules, least=0).hold,
    ]
    assert [ask(generally(rules)) for ask in questions] == [ask(rules) for ask in questions]


def test_both_sides_dying_is_a_third_outcome():
    solved = er.battle(1, 1, BOTH)
    assert (solved.win, solved.both_die, solved.both_survive) == (Fraction(5, 12), Fraction(1, 6), 0)
    assert solved.given_loss().both_die == Fraction(2, 7)
    assert er.battle(1, 1, BOTH, min_chance="1%").win == Fraction(5, 12)
    assert er.best_retreat(1, 1, BOTH, territory=100).win == Fraction(5, 12)
    assert "Both sides die" in repr(solved)
    assert solved.to_dict()["both_die_exact"] == "1/6"
    assert er.waves([1, 1], 1, BOTH).taken == (Fraction(5, 12), Fraction(7, 12) + Fraction(5, 12) ** 2)


def test_a_battle_can_end_with_both_sides_alive():
    solved = er.battle(3, 3, "dice-wars")
    assert solved.both_survive == 1 - Fraction(3527, 7776)
    assert dict(solved.rounds) == {1: 1}
    assert er.luck((3, 3, 1, 3), "dice-wars").better == solved.win
    assert pickle.loads(pickle.dumps(solved)).outcomes == solved.outcomes


@every_system
def test_series_are_battles_one_after_another(rules):
    first = er.battle(6, 2, rules).outcomes.items()
    assert er.campaign(6, [2, 3], rules).win == sum(
        p * er.battle(a.total - 1, 3, rules).win for (a, d), p in first if a.total > 1 and not d
    )
    first = er.battle(3, 4, rules).outcomes.items()
    waves = sum(p * (1 if a and not d else er.battle(4, d, rules).win) for (a, d), p in first)
    assert er.waves([3, 4], 4, rules).win == waves
    assert er.waves([3, 4], 4, rules, exact=False).win == pytest.approx(waves, abs=1e-13)


def test_a_long_campaign_does_not_overflow_the_stack():
    assert er.campaign(3, [0] * 200, "warzone", leave=0).win == 1


@every_system
def test_tables_and_sizes_agree_with_battles(rules):
    table = er.win_table(4, 3, rules)
    assert all(table.loc[a, d] == er.battle(a, d, rules).win for a, d in product(range(1, 5), range(1, 4)))
    assert er.armies_needed(3, 0.9, rules) == next(a for a in count(1) if er.battle(a, 3, rules).win >= 0.9)
    assert er.defenders_needed(4, 0.9, rules) == next(
        d for d in count(1) if er.battle(4, d, rules).win <= 0.1
    )


def test_certainty_is_reachable_only_where_the_mechanic_gives_it():
    assert er.armies_needed(10, 1, "warzone") == 16
    assert er.defenders_needed(10, 1, "warzone") == 7
    assert er.armies_needed(2, 1, "dice-wars") == 13
    with pytest.raises(er.Unreachable, match="can go wrong"):
        er.armies_needed(50, 1, "hit-rolls")


@every_system
def test_garrisons_against_every_spread(rules):
    spreads = [spread for spread in product(range(1, 5), repeat=3) if sum(spread) == 6]
    best = max(1 - er.campaign(8, spread, rules).win for spread in spreads)
    assert er.spread_garrison(8, 6, 3, rules).hold == best


@pytest.mark.parametrize("battle", [FLEETS, (3, 2, BOTH), (3, 2, WARZONE), (1, 1, "warzone")], ids=str)
def test_solving_the_matrix_gives_the_battle(battle):
    matrix, solved = er.transition_matrix(*battle), er.battle(*battle)
    assert len(set(matrix.states)) == len(set(matrix.to_frame().index)) == len(matrix.states)
    size = len(matrix.transient)
    visits = (sympy.eye(size) - matrix.to_sympy("Q")).T.LUsolve(sympy.eye(size)[:, 0]).T
    chances = [Fraction(str(chance)) for chance in visits * matrix.to_sympy("R")]
    assert dict(zip(map(tuple, matrix.absorbing), chances, strict=True)) == solved.outcomes
    assert Fraction(str(sum(visits))) == solved.rounds.mean


def test_a_symbolic_matrix_of_hit_rolls():
    symbolic, plain = (er.transition_matrix(2, 1, "hit-rolls", symbolic=flag) for flag in (True, False))
    fair = {at: sympy.sympify(form) for at, form in symbolic.entries.items()}
    fair = {
        at: form.subs(dict.fromkeys(form.free_symbols, sympy.Rational(1, 6))) for at, form in fair.items()
    }
    assert fair == plain.entries


def test_the_policy_tells_wounds_apart_and_prices_each_casualty():
    policy = er.battle(*FLEETS).policy
    assert policy.to_frame().situation.str.contains("battleship").any()
    options = er.battle("1 tank + 1 bomber", 1, "hit-rolls").policy.at("1 tank + 1 bomber", 1).options
    tank, bomber = (er.battle(army, 1, "hit-rolls").win for army in ("1 tank", "1 bomber"))
    assert {(str(o.units), o.cost) for o in options if o.win < 1} == {
        ("1 tank", 0),
        ("1 bomber", bomber - tank),
    }


def test_advice_on_dice_where_there_is_a_choice():
    assert er.best_dice(3, 2, BOTH).win == er.battle(3, 2, BOTH.adjusted("fewer-dice")).win
    with pytest.raises(er.ExactRiskError, match="no number of dice to choose"):
        er.best_dice(3, 2, "hit-rolls")
    with pytest.raises(er.ExactRiskError, match="plain paired dice"):
        er.best_replies(3, 2, "warzone")


@pytest.mark.parametrize("rules", [*SYSTEMS, er.load_rules("classic"), er.load_rules("overwhelm")], ids=str)
def test_one_function_gives_the_endings_under_any_rules(rules):
    sizes = (1100, 1000) if rules.showdown else (4, 3)
    found = combat_for(rules).outcomes(*map(rules.army, sizes), exact=True)
    assert sum(ending.chance for ending in found) == 1
    assert sum(ending.chance for ending in found if ending.won) == er.battle(*sizes, rules).win


def test_rules_without_dice_answer_three_questions():
    assert er.battle(1100, 1000, "overwhelm").win == Fraction(2, 3)
    assert er.win_table(1100, 1000, "overwhelm").loc[1000, 1000] == Fraction(1, 3)
    assert er.armies_needed(1000, 1, "overwhelm") == 1600
    assert er.needed(1000, 1, "overwhelm", role="defender").win == 0


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: er.battle(1100, 1000, rules, stop_at=100),
        lambda rules: er.win_table(300, 300, rules, play="weakest"),
        lambda rules: er.needed([100, 100], 0.5, rules),
        lambda rules: er.campaign(1100, [100], rules),
        lambda rules: er.waves([100], 100, rules),
        lambda rules: er.transition_matrix(100, 100, rules),
        lambda rules: er.best_retreat(100, 100, rules, territory=1),
        lambda rules: er.spread_garrison(100, 100, 2, rules),
        lambda rules: er.best_dice(100, 100, rules),
        lambda rules: er.best_replies(100, 100, rules),
        lambda rules: er.luck((1100, 1000, 1000, 500), rules),
    ],
)
def test_rules_without_dice_refuse_the_rest(ask):
    with pytest.raises(er.ExactRiskError, match="strength and cards"):
        ask("overwhelm")


def test_huge_exchanges_are_sized_by_halving_and_their_endings_refused():
    found = er.needed(600, 0.9, WARZONE)
    assert er.battle(found.needed - 1, 600, WARZONE).win < 0.9 <= er.battle(found.needed, 600, WARZONE).win
    with pytest.raises(er.TooLarge, match="endings"):
        _ = er.battle(10_000, 6_000, WARZONE, exact=False).outcomes
