"""The solver of phases against its plain twin, and against the plain twin of paired dice."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings

import exactrisk as er
from exactrisk.combat.phased import costs
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.terms import Terms
from exactrisk.dice.rolls import FACE_SYMBOLS
from tests.brute import Brute, units
from tests.combat.phases.plain import Plain
from tests.combat.phases.systems import loaded, system
from tests.combat.variants import PLAYS, armies, variants

SEEDS = range(70)


def solved(rules, sides, exact=True, play="optimal", payoff=None, may_retreat=False, **terms):
    attackers, defenders = map(rules.army, sides)
    solver = PhaseSolver(Terms.of(rules, play, **terms), [attackers], [defenders], exact, payoff, may_retreat)
    return solver, solver.model.start(attackers, defenders)


def by_army(solver, chances):
    found = defaultdict(int)
    for state, chance in chances.items():
        found[tuple(map(units, solver.model.armies(state)))] += chance
    return dict(found)


def spoils(attackers, defenders):
    """A payoff that cares for every survivor on both sides."""
    ours, theirs = Counter(attackers), Counter(defenders)
    return Fraction(
        1 + ours["ant"] + 2 * ours["bee"] + 3 * ours["cat"], 11 + 9 * theirs["bee"] + 5 * theirs.total()
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_systems(monkeypatch, seed):
    file, sides, terms = system(seed)
    payoff, retreats = (spoils, seed % 2 == 0) if seed % 3 == 0 else (None, False)
    rules, plain = loaded(file), Plain(file, **terms, payoff=payoff, retreats=retreats)
    wanted = plain.value(tuple(map(plain.army, sides)))
    for table_from in (1e9, -1e9):  # state by state, and then with the compiled table
        monkeypatch.setattr(costs, "_TABLE_FROM_SECONDS", table_from)
        solver, start = solved(rules, sides, True, payoff=payoff, may_retreat=retreats, **terms)
        endings = solver.endings({start: 1})
        assert solver.value(start) == wanted
        assert sum(endings.values()) == 1
        assert sum(p * plain.payoff(*left) for left, p in by_army(solver, endings).items()) == wanted
        if steps := solver.step(start):
            assert sum(p * solver.value(to) for to, p in steps.items()) == wanted == solver.fighting_on(start)
        rough, begin = solved(rules, sides, False, payoff=payoff, may_retreat=retreats, **terms)
        assert abs(Fraction(rough.value(begin)) - wanted) <= rough.error_bound * wanted
        assert abs(Fraction(rough.complement(begin)) - (1 - wanted)) <= rough.error_bound * (1 - wanted)
        assert by_army(rough, rough.endings({begin: 1})) == pytest.approx(by_army(solver, endings), rel=1e-12)
        assert all(choice.cost == 0 for choice in solver.options(start) if choice.best)


def has_plain_faces(file):
    return "explode" not in file and all(phase["mechanic"] != "rate" for phase in file["phases"])


@pytest.mark.parametrize("seed", [seed for seed in SEEDS[:30] if has_plain_faces(system(seed)[0])])
def test_a_round_in_symbols_gives_the_fractions_for_fair_dice(seed):
    file, sides, terms = system(seed)
    solver, start = solved(loaded(file), sides, **terms)
    formulas = {to: sympy.sympify(formula) for to, formula in solver.step(start, FACE_SYMBOLS).items()}

    def fair(symbol):
        side, name, *given, _ = symbol.name.split("_")
        sides = int(given[0][1:]) if given else file["units"][name]["attack" if side == "a" else "defence"]
        return sympy.Rational(1, sides)

    values = {to: f.xreplace({s: fair(s) for s in f.free_symbols}) for to, f in formulas.items()}
    assert values == solver.step(start)


@settings(max_examples=25)
@given(variants(), armies(3), armies(3), PLAYS, PLAYS)
def test_plain_paired_dice_end_as_the_other_twin_says(rules, attackers, defenders, ours, theirs):
    solver, start = solved(rules, (attackers, defenders), play=(ours, theirs))
    wanted = Brute(rules, (ours, theirs)).endings(units(attackers), units(defenders))
    assert by_army(solver, solver.endings({start: 1})) == wanted


def test_a_defender_that_sees_the_roll_weighs_idle_rolls():
    rules = er.load_rules(
        "classic", "defender-sees-roll", ties="nobody", attacker_sides=3, defender_sides=2, attacker_dice=2
    )
    solver, start = solved(rules, (3, 3))
    assert solver.value(start) == Brute(rules).value(units({"infantry": 3}), units({"infantry": 3}))


def test_a_two_hit_unit_is_not_merged_with_a_one_hit_unit_that_has_its_die(tmp_path):
    same = {"attack": 3, "defence": 3}
    file = {"format": 1, "attacker": {"dice": 3}, "defender": {"dice": 2}}
    file["units"] = {"ant": same, "ogre": same | {"hit_points": 2}}
    rules, plain, found = loaded(file), Plain(file), []
    for attackers in ({"ant": 2}, {"ant": 1, "ogre": 1}, {"ogre": 2}):
        solver, start = solved(rules, (attackers, {"ant": 2}))
        found.append(solver.value(start))
        assert found[-1] == plain.value((plain.army(attackers), plain.army({"ant": 2})))
    assert found[0] < found[1] < found[2]


@pytest.mark.parametrize("table_from", [1e9, -1e9])
@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("hit-rolls", ("14 infantry + 5 tanks + 2 bombers", "1 infantry + 1 bomber")),
        ("hit-rolls", ("1 infantry + 1 bomber", "14 infantry + 5 tanks + 2 bombers")),
        ("elite with ties=both", ("40 infantry + 2 cavalry", "1 infantry")),
        ("2210 with ties=both", ("1 mod + 1 commander", "60 mods + 2 commanders")),
    ],
)
def test_floats_play_as_fractions_do_in_lopsided_battles(monkeypatch, table_from, name, sides):
    monkeypatch.setattr(costs, "_TABLE_FROM_SECONDS", table_from)
    (exact, start), (rough, begin) = (solved(er.load_rules(name), sides, each) for each in (True, False))
    small = min(exact.value(start), exact.complement(start))
    assert 0 < small < 1e-17
    assert min(rough.value(begin), rough.complement(begin)) == pytest.approx(
        small, rel=rough.error_bound, abs=0
    )
    wanted = by_army(exact, exact.endings({start: 1}))
    assert by_army(rough, rough.endings({begin: 1})) == pytest.approx(wanted, rel=1e-10, abs=0)
