import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.base import limits

BLITZ = er.load_rules("global-domination", "balanced-blitz")
HOPELESS = er.load_rules("thrones", "castle", "river", "add-to-roll")


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0, "5/12", 0.5, "90%", "0.999999999999999999999"])
@pytest.mark.parametrize("how", [{}, {"on_territory": True}, {"stop_at": 2}], ids=str)
def test_armies_needed_is_the_first_that_is_enough(chance, how):
    target, least = er.Exact(str(chance).replace("90%", "0.9")), 1 + ("on_territory" in how)
    assert er.armies_needed(1, chance, **how) == next(
        a for a in count(least) if er.battle(a, 1, **how).win >= target
    )
    assert er.armies_needed([2, 1], chance, **how) == next(
        a for a in count(least) if er.campaign(a, [2, 1], **how).win >= target
    )
    assert er.defenders_needed(4, chance, **how) == next(
        d for d in count(1) if 1 - er.battle(4, d, **how).win >= target
    )


def test_a_target_within_rounding_of_a_chance_is_settled_exactly():
    win, hair = er.battle(40, 35).win, Fraction(1, 10**40)
    assert [er.armies_needed(35, target) for target in (win - hair, win, win + hair)] == [40, 40, 41]


def test_needed_counts_one_unit_beside_others():
    found = er.armies_needed("4 artillery", 0.8, "elite", unit="cav", alongside=3)
    wins = [er.battle({"infantry": 3, "cavalry": n}, "4 artillery", "elite").win for n in (found - 1, found)]
    assert wins[0] < 0.8 <= wins[1]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: er.armies_needed(100_000, 1), "always go wrong"),
        (lambda: er.armies_needed(100_000, 0.01, HOPELESS), "never take"),
        (lambda: er.armies_needed([3, 3], 0.01, ["thrones", HOPELESS]), "never take"),
        (lambda: er.armies_needed(30, 0.5, er.load_rules("thrones", "castle"), cap="city"), "at the cap, 24"),
        (lambda: er.defenders_needed(3, 1), "stops at"),
        (lambda: er.defenders_needed(3, 0.1, er.load_rules(attacker_sides=[7])), "stops at 0%"),
    ],
)
def test_no_army_is_enough(ask, cause):
    with pytest.raises(er.Unreachable, match=cause):
        ask()


def test_certainty_is_reachable_where_the_rules_give_it():
    assert er.armies_needed(5, 1, er.load_rules(attacker_sides=[7])) == 1
    assert er.battle(er.armies_needed(5, 1, BLITZ), 5, BLITZ).win == 1
    assert er.defenders_needed(9, 1, HOPELESS) == 1


def test_reshaping_is_the_same_in_battles_tables_and_campaigns():
    solved = er.battle(9, 8, BLITZ)
    assert not solved.exact
    assert sum(solved.outcomes.values()) == pytest.approx(1)
    assert sum(p for (_, left), p in solved.outcomes.items() if not left) == pytest.approx(solved.win)
    assert er.win_table(9, 8, BLITZ).loc[9, 8] == pytest.approx(solved.win)
    chained = sum(
        p * er.battle(a.total - 1, 2, BLITZ).win for (a, d), p in solved.outcomes.items() if a.total > 1
    )
    assert er.campaign(9, [8, 2], BLITZ).win == pytest.approx(chained)


def test_survivors_of_unfinished_battles():
    assert {a.total for a, d in er.battle(11, 5, stop_at=7).outcomes if d} == {6, 7}
    assert {a.total for a, d in er.battle(11, 5, reserve=7).outcomes if d} == {7}
    assert er.battle("2 inf + 2 cav", 2, "elite", reserve="2 cavalry").win == er.battle(2, 2).win
    assert er.battle(5, 5, max_rounds=1).attacker_losses == {
        a.total: p for (a, _), p in er.single_round(3, 2).outcomes.items()
    }


def test_endings_given_a_win_and_a_loss_make_up_the_whole():
    solved = er.battle(6, 5)
    parts = solved.given_win().attacker_losses.mean, solved.given_loss().attacker_losses.mean
    assert solved.win * parts[0] + (1 - solved.win) * parts[1] == solved.attacker_losses.mean
    with pytest.raises(er.ExactRiskError, match="has no chance"):
        er.battle(3, 3, HOPELESS).given_win()


def test_each_step_of_a_campaign():
    solved = er.campaign(4, [1, 0, 2])
    assert solved.reach[0] == 1
    assert solved.taken[0] == er.battle(4, 1).win
    assert solved.reach[1] == solved.taken[1] == er.battle(4, 1).attackers_left.at_least(2)
    assert solved.survivors.at_least(1) == solved.win == solved.taken[2]


def test_luck_over_several_battles_adds_the_margins():
    both = er.luck([(1, 1, 1, 0), (1, 1, 1, 0)])
    assert (both.margin, both.better, both.worse) == (2, 0, 1 - Fraction(5, 12) ** 2)
    assert er.luck((7, 5, 2, 0), role="defender").percentile == 1 - er.luck((7, 5, 2, 0)).percentile


@given(st.integers(1, 60), st.integers(1, 60))
def test_more_units_never_hurt_in_classic_risk(attackers, defenders):
    win = er.battle(attackers, defenders).win
    assert er.battle(attackers, defenders + 1).win < win < er.battle(attackers + 1, defenders).win


def test_a_float_is_0_or_1_only_when_the_chance_is():
    for attackers, defenders in ((1, 3000), (3000, 1), (300_000, 100_000), (100_000, 300_000)):
        assert 0 < er.battle(attackers, defenders, exact=False).win < 1
    table = er.win_table(2000, 2000, exact=False).to_numpy()
    assert table.min() > 0
    assert table.max() < 1
    assert 0 < er.campaign(3, [2000, 1], exact=False).win < 1


def test_a_table_counted_on_the_territory_starts_with_no_attack():
    table = er.win_table(3, 2, on_territory=True)
    assert list(table.loc[1]) == [0, 0]
    assert table.loc[3, 2] == er.battle(2, 2).win
    assert "on the territory" in table.attrs["count"]


def test_a_battle_survives_pickling_without_its_tables():
    solved = er.battle("3 inf + 2 cav", "2 inf + 1 art", "elite", reserve=1)
    outcomes = solved.outcomes
    assert pickle.loads(pickle.dumps(solved)).outcomes == outcomes


def test_armies_above_a_cap_are_noted():
    assert "cap of 30" in repr(er.battle(10, 31, er.load_rules("thrones", "castle")))
    assert not er.battle(10, 30, er.load_rules("thrones", "castle")).notes


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: er.battle(1, 5, on_territory=True), "must stay behind"),
        (lambda: er.battle(0, 5), "no attacker"),
        (lambda: er.battle(5, 5, play="optimum"), "Did you mean 'optimal'"),
        (lambda: er.battle(5, 5, stop_at=-1), "at least 0"),
        (lambda: er.battle(5, 5, reserve=5), "leaves no attack"),
        (lambda: er.battle(5, 5, min_chance=90), "write 90%"),
        (lambda: er.battle(5, 5, BLITZ, exact=True), "exact=False"),
        (lambda: er.battle(5, 5, BLITZ).rounds, "no rounds"),
        (lambda: er.win_table([], 3), "empty"),
        (lambda: er.win_table(2.5, 3), "whole number"),
        (lambda: er.campaign(5, []), "empty"),
        (lambda: er.campaign(5, 3), "list of armies"),
        (lambda: er.campaign(5, [1, 1], ["classic"] * 3), "3 entries for 2 steps"),
        (lambda: er.campaign(5, [1, 1], ["classic", "clone-wars"]), "same units"),
        (lambda: er.campaign(5, [2, 1], er.load_rules("thrones", "artillery")), "cannot occupy"),
        (lambda: er.armies_needed(5, 1.5), "from 0 to 1"),
        (lambda: er.spread_garrison(5, 2, 3), "cannot be spread"),
        (lambda: er.best_retreat(5, 2, territory=-1), "from 0"),
        (lambda: er.luck((5, 5, 2, 2)), "stop_at=2"),
        (lambda: er.luck((5, 5, 9, 0)), "cannot end"),
        (lambda: er.luck([]), "A result is"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        ask()


@pytest.mark.slow
@pytest.mark.parametrize(
    "ask",
    [
        lambda: er.battle(10**6, 10**6),
        lambda: er.battle("100 inf + 100 cav", "100 inf + 100 art", "elite"),
        lambda: er.battle("5000 inf + 5000 cav", "5000 inf + 5000 art", "elite", play="strongest"),
        lambda: er.win_table(5000, 5000),
        lambda: er.campaign(10**6, [10**5] * 3),
        lambda: er.battle(20_000, 20_000).outcomes,
    ],
)
def test_a_job_too_large_for_fractions_names_the_way_out(ask):
    with pytest.raises(er.TooLarge, match="exact=False"):
        ask()


def test_a_job_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "_memory", lambda: 1e8)
    with pytest.raises(er.TooLarge, match="GB"):
        er.win_table(5000, 5000, exact=False)


def test_a_small_battle_loads_no_heavy_library():
    code = (
        "import sys, exactrisk as er; from exactrisk.cli.app import main\n"
        "try: main(['battle', '7 infantry + 3 cavalry', '4 infantry + 2 artillery', '--rules', 'elite'])\n"
        "finally: print(sorted({'pandas', 'sympy', 'scipy', 'numba', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.endswith("[]\n")


def test_a_reserve_counts_among_the_attackers_at_which_the_attack_stops():
    solved = er.battle(10, 5, stop_at=5, reserve=3)
    assert solved.win == er.battle(7, 5, stop_at=2).win
    assert {a.total for a, d in solved.outcomes if d} == {4, 5}
    assert "at 5 or fewer attackers" in repr(solved)
    assert er.battle(10, 5, stop_at=2, reserve=3).win == er.battle(7, 5).win


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: er.waves([2], 31, rules),
        lambda rules: er.best_retreat(2, 31, rules, territory=1),
        lambda rules: er.transition_matrix(2, 31, rules),
        lambda rules: er.best_dice(2, 31, rules),
        lambda rules: er.best_replies(2, 31, rules),
        lambda rules: er.campaign(2, [31], rules),
        lambda rules: er.needed(31, 0.01, rules),
        lambda rules: er.win_table([2], [31], rules).attrs,
        lambda rules: er.luck((2, 31, 0, 31), rules),
        lambda rules: er.battle(2, 31, rules).rounds,
        lambda rules: er.battle(2, 31, rules).policy,
    ],
)
def test_every_question_notes_an_army_above_its_cap(ask):
    assert "cap of 30" in " ".join(repr(ask(er.load_rules("thrones", "castle"))).split())


def test_a_campaign_says_which_rules_on_conquests_it_sets_aside():
    castle = er.load_rules("thrones", "castle")
    assert "holds only 30" in er.campaign(40, [1, 1], castle).notes[0]
    assert not er.campaign(40, [1, 1], castle, caps=30).notes
    assert "keep 2 behind" in er.campaign(9, [1, 1], er.load_rules(stay_behind=2)).notes[0]


def test_role_is_the_name_of_a_side_everywhere():
    found = er.needed(10, 0.5, role="defender")
    assert found.win == pytest.approx(er.battle(10, found.needed).win) == 1 - found.chance


def test_a_long_chain_is_garrisoned_or_refused_at_once():
    assert [army.total for army in er.spread_garrison(30, 30, 8, exact=False).spread] == [2] * 7 + [16]
    with pytest.raises(er.TooLarge):
        er.spread_garrison(500, 500, 50, exact=False)


def test_dice_that_no_army_can_roll_add_no_states():
    """One attacker never wins here and two can, but only one of the two may attack."""
    steps = [{"do": "add", "amount": 2, "ranks": [2]}, {"do": "sort"}]
    rules = er.load_rules(
        "elite", attacker_steps=steps, infantry_attack=1, cavalry_attack=1, infantry_defence=2
    )
    assert er.campaign("1 inf + 1 cav", [1, 1], rules, exact=False).win == 0
    assert len(er.battle("1 inf + 1 cav", 1, rules, on_territory=True).policy.to_frame()) == 2
