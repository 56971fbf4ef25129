"""Every path through the engine, against the plain solver, as equal fractions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.combat.paired import fight
from exactrisk.combat.paired.one_kind import duel_exact
from tests.brute import Brute, campaign_value, plain, units, waves_value
from tests.combat.variants import PLAYS, armies, variants

STOPS = st.sampled_from([0, 0, 0, 1, 2])


def assert_close(floats, exact):
    assert type(floats.win) is float
    assert abs(Fraction(floats.win) - exact.win) <= floats.error_bound < 1e-9
    assert (floats.win == 0) == (exact.win == 0)
    assert floats.win < 1 or exact.win == 1
    assert dict(floats.outcomes) == pytest.approx(dict(exact.outcomes), abs=1e-12)


@pytest.mark.slow
@settings(max_examples=250)
@given(
    variants(),
    armies(),
    armies(),
    st.tuples(PLAYS, PLAYS),
    STOPS,
    STOPS,
    st.sampled_from([None, None, None, 1, 3]),
)
def test_any_variant(compiled, rules, attackers, defenders, play, stop_at, goal, max_rounds):
    how = {"play": play, "stop_at": stop_at, "goal": goal, "max_rounds": max_rounds}
    brute, start = Brute(rules, play, stop_at, goal), (units(attackers), units(defenders), max_rounds)
    exact = er.battle(attackers, defenders, rules, **how)
    assert exact.win == brute.value(*start)
    assert plain(exact.outcomes) == brute.endings(*start)
    assert_close(er.battle(attackers, defenders, rules, exact=False, **how), exact)
    with compiled():
        assert_close(er.battle(attackers, defenders, rules, exact=False, **how), exact)


@pytest.mark.slow
@settings(max_examples=150)
@given(variants(kinds=1, choices=False), st.integers(1, 22), st.integers(1, 22), STOPS, STOPS)
def test_one_kind_with_any_dice(compiled, rules, attackers, defenders, stop_at, goal):
    brute, how = Brute(rules, stop_at=stop_at, goal=goal), {"stop_at": stop_at, "goal": goal}
    start = ("infantry",) * attackers, ("infantry",) * defenders
    exact = er.battle(attackers, defenders, rules, **how)
    assert exact.win == brute.value(*start)
    assert plain(exact.outcomes) == brute.endings(*start)
    with compiled():
        assert_close(er.battle(attackers, defenders, rules, exact=False, **how), exact)
        table = er.win_table(attackers, defenders, rules, exact=False, **how)
        picked = er.win_table([attackers, 1], [defenders], rules, exact=False, **how)
    for a, d in product(table.index, table.columns):
        truth = brute.value(("infantry",) * a, ("infantry",) * d)
        assert abs(Fraction(table.loc[a, d]) - truth) <= table.attrs["error_bound"]
        assert (table.loc[a, d] == 0) == (truth == 0)
    assert list(picked[defenders]) == pytest.approx(
        [table.loc[attackers, defenders], table.loc[1, defenders]]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        er.load_rules("classic"),
        er.load_rules("classic", ties="nobody"),
        er.load_rules("classic", pairs=1),
        er.load_rules("risiko", ties="nobody", attacker_sides=4, defender_sides=3),
        er.load_rules("thrones", "castle", "river"),
        er.load_rules("thrones", "artillery"),
    ],
    ids=str,
)
def test_skipping_the_interior_at_every_small_size(rules):
    brute = Brute(rules)
    for a, d in product(range(1, 15), repeat=2):
        solved = er.battle(a, d, rules)
        assert solved.win == brute.value(("infantry",) * a, ("infantry",) * d)
        assert plain(solved.outcomes) == brute.endings(("infantry",) * a, ("infantry",) * d)
    assert solved.method == duel_exact.METHOD


@pytest.mark.parametrize("ties", ["defender", "nobody"])
def test_the_float_band_at_a_size_where_its_tails_are_cut(compiled, monkeypatch, ties):
    monkeypatch.setattr("exactrisk.combat.paired.one_kind.duel_floats._FULL_TAILS_UP_TO", 0)
    rules = er.load_rules(ties=ties)
    exact = er.battle(700, 820 if ties == "defender" else 1400, rules)
    with compiled():
        floats = er.battle(exact.attackers, exact.defenders, rules, exact=False)
        assert floats.method == fight.BAND_METHOD
        assert abs(Fraction(floats.win) - exact.win) <= floats.error_bound < 1e-10
        assert len(floats.outcomes) < 700 + exact.defenders.total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "option", "attackers", "defenders"),
    [
        ("elite", None, "2 inf + 2 cav + 1 art", "1 inf + 1 cav + 1 art"),
        ("elite", "defender-commits-first", "2 inf + 2 cav", "2 inf + 1 art"),
        ("clone-wars", "winner-picks-casualties", "2 guys + 2 tanks", "2 guys + 1 tank"),
        ("clone-wars", "fewer-dice", "2 guys + 2 tanks", "2 guys + 1 tank"),
        ("classic", "defender-sees-roll", 6, 6),
        ("classic", "defender-bonus-die", 5, 4),
        ("star-wars-trilogy", "two-fighters", 5, 4),
    ],
)
def test_presets_with_their_real_dice(name, option, attackers, defenders):
    rules = er.load_rules(name, *filter(None, [option]))
    solved = er.battle(attackers, defenders, rules)
    assert plain(solved.outcomes) == Brute(rules).endings(units(solved.attackers), units(solved.defenders))


@pytest.mark.parametrize("repeat", [True, False])
@pytest.mark.parametrize("count", [1, None])
def test_rerolls_of_mixed_dice(repeat, count):
    step = {"do": "reroll", "faces": [1, 2], "repeat": repeat} | ({"count": count} if count else {})
    rules = er.load_rules(
        "elite", attacker_sides=3, cavalry_attack=4, defender_sides=3, attacker_steps=[step]
    )
    solved = er.battle("1 infantry + 2 cavalry", 3, rules)
    assert plain(solved.outcomes) == Brute(rules).endings(units(solved.attackers), units(solved.defenders))


@pytest.mark.slow
@pytest.mark.parametrize("sides", [(2, 2), (3, 2), (2, 3), (1, 1), (2, 1)])
def test_seeing_the_roll_where_ties_kill_nobody(sides):
    rules = er.load_rules(
        "classic", "defender-sees-roll", ties="nobody", attacker_sides=sides[0], defender_sides=sides[1]
    )
    exact = er.battle(4, 3, rules)
    assert exact.win == Brute(rules).value(("infantry",) * 4, ("infantry",) * 3)
    assert sum(exact.outcomes.values()) == 1
    assert sum(p for (_, left), p in exact.outcomes.items() if not left) == exact.win
    assert er.battle(4, 3, rules, exact=False).win == pytest.approx(float(exact.win), abs=1e-13)


@pytest.mark.slow
@settings(max_examples=40)
@given(variants(), armies(5), armies(), st.sampled_from(["0.11", "0.37", "0.73"]))
def test_giving_up_below_a_chance(compiled, rules, attackers, defenders, least):
    exact = er.battle(attackers, defenders, rules, min_chance=least)
    endings = Brute(rules).endings(units(attackers), units(defenders), None, Fraction(least))
    assert plain(exact.outcomes) == endings
    assert exact.win == sum(p for (_, left), p in endings.items() if len(left) <= (not rules.occupy))
    with compiled():
        assert_close(er.battle(attackers, defenders, rules, min_chance=least, exact=False), exact)


@settings(max_examples=40)
@given(variants(), armies(5).filter(lambda army: sum(army.values()) > 2), armies(3))
def test_the_best_unit_stays_behind_or_in_reserve(rules, attackers, defenders):
    brute, whole = Brute(rules), units(attackers)
    best = [
        max(brute.value(army, units(defenders)) for army in combinations(whole, len(whole) - n))
        for n in (1, 2)
    ]
    assert er.battle(attackers, defenders, rules, on_territory=True).win == best[0]
    assert er.win_table([attackers], [defenders], rules, on_territory=True).iloc[0, 0] == best[0]
    assert er.battle(attackers, defenders, rules, reserve=2).win == best[1]


@pytest.mark.slow
@settings(max_examples=50)
@given(
    st.data(),
    armies(6),
    st.lists(armies(2), min_size=1, max_size=3),
    st.integers(0, 2),
    st.sampled_from([None, 3]),
)
def test_campaigns(compiled, data, attackers, chain, leave, cap):
    rules = [data.draw(variants()).adjusted(occupy=True) for _ in chain]
    solved = er.campaign(attackers, chain, rules, leave=leave, caps=cap)
    assert solved.win == campaign_value(units(attackers), list(map(units, chain)), rules, leave, cap)
    assert sum(solved.outcomes.values()) == 1
    with compiled():
        floats = er.campaign(attackers, chain, rules, leave=leave, caps=cap, exact=False)
    assert abs(Fraction(floats.win) - solved.win) <= floats.error_bound
    assert floats.taken == pytest.approx(solved.taken, abs=1e-12)


@settings(max_examples=50)
@given(st.data(), st.lists(armies(3), min_size=1, max_size=3), armies(4))
def test_waves(data, waves, defenders):
    rules = [data.draw(variants()) for _ in waves]
    solved = er.waves(waves, defenders, rules)
    assert solved.win == waves_value(list(map(units, waves)), units(defenders), rules)
    assert sum(solved.defenders_left.values()) == 1
    assert er.waves(waves, defenders, rules, exact=False).win == pytest.approx(solved.win, abs=1e-12)


@pytest.mark.slow
@settings(max_examples=50)
@given(variants(), armies(), armies(3), st.sampled_from([0, 3, Fraction(7, 2), 20]))
def test_retreats(compiled, rules, attackers, defenders, territory):
    def payoff(left, holding):
        return rules.cost({name: left.count(name) for name in left}) + territory * (
            len(holding) <= (not rules.occupy)
        )

    start = units(attackers), units(defenders)
    solved, brute = (
        er.best_retreat(attackers, defenders, rules, territory=territory),
        Brute(rules, payoff=payoff, retreats=True),
    )
    assert solved.value == brute.value(*start)
    assert solved.without_retreat == Brute(rules, payoff=payoff).value(*start)
    assert plain(solved.outcomes) == brute.endings(*start)
    with compiled():
        floats = er.best_retreat(attackers, defenders, rules, territory=territory, exact=False)
    assert floats.value == pytest.approx(solved.value, abs=1e-12)
    assert floats.win == pytest.approx(solved.win, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "attackers", "garrison", "territories"),
    [("classic", 9, 8, 3), ("risiko", 10, 7, 4), ("clone-wars", "3 guys + 1 tank", "3 guys + 1 tank", 2)],
)
def test_garrisons_against_every_spread(rules, attackers, garrison, territories):
    game = er.load_rules(rules)
    defenders = units(game.army(garrison))
    places = (p for p in product(range(territories), repeat=len(defenders)) if len(set(p)) == territories)
    spreads = {
        tuple(tuple(u for u, at in zip(defenders, p, strict=True) if at == i) for i in range(territories))
        for p in places
    }
    # The campaign solver has its own check above; the pruning is what is on trial here.
    holds = [1 - er.campaign(attackers, [Counter(army) for army in spread], game).win for spread in spreads]
    assert er.spread_garrison(attackers, garrison, territories, game).hold == max(holds)


@pytest.mark.parametrize("settings", [{}, {"ties": "nobody"}, {"defender_dice": 3}])
def test_a_large_float_table_is_within_its_bound_and_keeps_its_small_chances(settings):
    """Wide enough for several chunks a row, and for the cells that are only filled in."""
    rules = er.load_rules(**settings)
    table = er.win_table(700, 1300, rules, exact=False)
    for a, d in product((3, 150, 700), (2, 513, 514, 515, 516, 1027, 1300)):
        truth = er.battle(a, d, rules).win
        error = abs(Fraction(table.loc[a, d]) - truth)
        assert error <= table.attrs["error_bound"]
        assert error <= truth / 10**9 or truth < 1e-250
