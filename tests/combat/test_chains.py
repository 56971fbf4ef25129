"""Matrices, rounds and policies: the parts of a battle that follow its steps."""

import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from scipy.sparse import identity
from scipy.sparse.linalg import spsolve

import exactrisk as er
from tests.brute import Brute, units
from tests.combat.variants import armies, variants
from tests.dice.test_rounds import with_real_chances

CHAINS = [
    (4, 3, er.load_rules("classic")),
    (3, 3, er.load_rules("classic", ties="nobody")),
    (3, 3, er.load_rules("classic", "defender-sees-roll")),
    (3, 3, er.load_rules("thrones", "artillery")),
    ("2 infantry + 1 cavalry", "1 infantry + 1 artillery", er.load_rules("elite")),
    ("1 guy + 2 tanks", "1 guy + 1 tank", er.load_rules("clone-wars", "winner-picks-casualties")),
]


@pytest.mark.parametrize(("attackers", "defenders", "rules"), CHAINS, ids=str)
def test_solving_the_matrix_gives_the_battle(attackers, defenders, rules):
    matrix, solved = er.transition_matrix(attackers, defenders, rules), er.battle(attackers, defenders, rules)
    size = len(matrix.transient)
    visits = (sympy.eye(size) - matrix.to_sympy("Q")).T.LUsolve(sympy.eye(size)[:, 0]).T
    endings = [Fraction(str(chance)) for chance in visits * matrix.to_sympy("R")]
    assert dict(zip(matrix.absorbing, endings, strict=True)) == solved.outcomes
    assert Fraction(str(sum(visits))) == solved.rounds.mean
    floats = spsolve((identity(size) - matrix.to_scipy("Q")).tocsc(), matrix.to_scipy("R").toarray())[0]
    assert list(floats) == pytest.approx(endings, abs=1e-14)


@pytest.mark.parametrize(("attackers", "defenders", "rules"), CHAINS, ids=str)
def test_every_form_of_the_matrix_agrees(attackers, defenders, rules):
    matrix = er.transition_matrix(attackers, defenders, rules)
    frame, graph = matrix.to_frame(), matrix.to_networkx()
    assert set(frame.sum(axis=1)) == {1}
    assert np.array_equal(
        nx.to_numpy_array(graph, matrix.states, weight="chance"), matrix.to_scipy().toarray()
    )
    assert matrix.to_sympy().is_upper
    symbolic = er.transition_matrix(attackers, defenders, rules, symbolic=True)
    assert symbolic.states == matrix.states
    assert {at: with_real_chances(form, rules) for at, form in symbolic.entries.items()} == matrix.entries
    with pytest.raises(er.ExactRiskError, match="holds no numbers"):
        symbolic.to_scipy()


@pytest.mark.slow
@settings(max_examples=40)
@given(variants(), armies(), armies(3))
def test_rounds_are_the_powers_of_the_matrix(rules, attackers, defenders):
    matrix, rounds = (
        er.transition_matrix(attackers, defenders, rules),
        er.battle(attackers, defenders, rules).rounds,
    )
    frame, goal = matrix.to_frame().to_numpy(), not rules.occupy
    over = [i for i, (a, d) in enumerate(matrix.states) if not a or d.total <= goal]
    chances = np.eye(len(frame), dtype=int).astype(object)[0]
    for count in range(5):
        if count <= max(rounds, default=0):
            assert rounds.at_most(count) == sum(chances[over])
        chances = chances @ frame
    assert sum(rounds.values()) + rounds.longer + rounds.endless == 1


def test_idle_rounds_have_an_exact_mean_and_variance():
    rounds = er.battle(1, 1, er.load_rules(ties="nobody")).rounds  # geometric, with 5 in 6 to end
    assert (rounds.mean, rounds.variance, rounds[3], rounds.at_least(3)) == (
        Fraction(6, 5),
        Fraction(6, 25),
        Fraction(5, 216),
        Fraction(1, 36),
    )


def test_a_battle_that_cannot_end():
    solved = er.battle(3, 2, er.load_rules(ties="nobody", attacker_sides=1, defender_sides=1))
    assert solved.win == 0
    assert solved.outcomes == {(solved.attackers, solved.defenders): 1}
    assert (solved.rounds.endless, solved.rounds.mean) == (1, math.inf)
    assert "Never ends" in repr(solved.rounds)


@settings(max_examples=40)
@given(variants(), armies(), armies(3).filter(lambda army: sum(army.values()) > 1))
def test_each_commitment_costs_what_the_brute_force_says(rules, attackers, defenders):
    rules = rules.adjusted(commits_first="attacker")
    brute, state = Brute(rules), (units(attackers), units(defenders), None)
    decision = er.battle(attackers, defenders, rules).policy.at(attackers, defenders)
    defences = brute.commitments("defender", state[1])
    assert {
        units(o.units): o.win for o in decision.options if (o.side, o.decision) == ("attacker", "roll")
    } == {
        attack: min(brute.play_out(state, attack, plan)[0] for plan in brute.plans(state, attack, defences))
        for attack in brute.commitments("attacker", state[0])
    }
    assert all(option.cost == 0 for option in decision.options if option.best)


def test_the_policy_says_what_to_give_up_in_any_state():
    policy = er.battle("1 guy + 1 tank", 1, "clone-wars").policy
    options = policy.at("2 guys + 1 tank", 1).options  # larger than the battle itself
    given_up = {str(option.units): option for option in options if option.decision.startswith("give up")}
    assert given_up["1 guy"].best
    assert given_up["1 tank"].cost == er.battle("1 guy + 1 tank", 1, "clone-wars").win - er.battle(2, 1).win
    assert len(policy.to_frame()) == 3


def test_replies_to_each_roll_average_to_the_win_chance():
    for rules in (er.load_rules("classic"), er.load_rules("classic", ties="nobody")):
        replies = er.best_replies(6, 5, rules).to_frame()
        assert sum(replies.chance * replies.win) == er.battle(6, 5, rules.adjusted("defender-sees-roll")).win
    dutch = er.best_replies(30, 30).to_frame().set_index("attack_roll").defender_rolls
    assert (len(dutch), dutch["6-6"], dutch["1-1"]) == (21, "1 infantry", "2 infantry")
