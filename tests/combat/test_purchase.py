"""The best buy, against every mix solved by the plain solver."""

from fractions import Fraction
from itertools import product

import pytest

import exactrisk as er
from exactrisk.fairness.purchase import best_buy, plain_match
from tests.brute import Brute, units

SMALL = {"attacker_sides": 3, "defender_sides": 3}
TANKS = er.load_rules("clone-wars", tank_sides=6, tank_cost=2, **SMALL)
ELITE = er.load_rules("elite", cavalry_attack=5, artillery_defence=5, **SMALL)


@pytest.mark.parametrize(("rules", "budget", "joining"), [(TANKS, 5, 0), (ELITE, 3, 0), (TANKS, 3, 1)])
@pytest.mark.parametrize(("role", "share"), [("attacker", 1), ("defender", 0), ("both", Fraction(1, 4))])
def test_no_mix_beats_the_best_buy(rules, budget, joining, role, share):
    brute, enemy, chances = Brute(rules), units(rules.army(3)), {}
    for counts in product(range(budget + 1), repeat=len(rules.units)):
        if 0 < sum(n * unit.cost for n, unit in zip(counts, rules.units, strict=True)) <= budget:
            army = units({unit.name: n for n, unit in zip(counts, rules.units, strict=True)})
            whole = tuple(sorted(army + units(rules.army(joining))))
            chances[army] = share * brute.value(whole, enemy) + (1 - share) * (1 - brute.value(enemy, whole))
    bought = best_buy(budget, 3, rules, role=role, attack_share="1/4", joining=joining)
    assert bought.chance == max(chances.values())
    assert all(mix.chance == chances[units(mix.army)] for mix in bought.mixes)
    floats = best_buy(budget, 3, rules, role=role, attack_share="1/4", joining=joining, exact=False)
    assert (floats.army, type(floats.chance)) == (bought.army, float)


def test_a_mix_beats_both_pure_armies():
    bought = best_buy(12, 12, "clone-wars")
    by_tanks = {mix.army["tank"]: round(float(mix.chance), 6) for mix in bought.mixes}
    assert by_tanks == {0: 0.584298, 1: 0.696851, 2: 0.714778, 3: 0.632398, 4: 0.299853}
    assert bought.best_pure.army == {"guy": 12}
    assert bought.to_dict()["army"] == {"guy": 6, "tank": 2}


def test_money_is_left_unspent_where_a_unit_does_harm():
    # This guy always loses his pair, and the defender then removes the tank.
    rules = er.load_rules("clone-wars", "winner-picks-casualties", guy_attack=[1], tank_attack=20)
    bought = best_buy(4, 2, rules)
    assert bought.army == {"tank": 1}
    assert bought.chance > er.battle("1 tank + 1 guy", 2, rules).win


@pytest.mark.parametrize("exact", [True, False])
def test_a_unit_with_a_plain_die_matches_plain_units_exactly(exact):
    rules = er.load_rules("elite")
    match, _ = plain_match(rules.army("4 artillery"), rules.army(5), rules, "attacker", exact=exact)
    assert match[1:] == (4, 4, 4)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((0, 3), {}, "buys nothing"),
        ((3, 0), {}, "no opponent"),
        (("lots", 3), {}, "budget must be a number"),
        ((3, 3), {"role": "atack"}, "Did you mean 'attacker'"),
        ((10**9, 3, "elite"), {}, "over 200,000 mixes"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(er.ExactRiskError, match=message):
        best_buy(*arguments, **options)
