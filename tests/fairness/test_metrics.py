"""Each metric against the plain solver or single battles, and against its known trap."""

import json
import math
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import networkx as nx
import pytest

import exactrisk as er
from exactrisk import fairness
from tests.brute import Brute

ELITE = er.load_rules("elite", attacker_sides=3, defender_sides=3, cavalry_attack=4, artillery_defence=4)
NEVER = er.load_rules("thrones", "castle", "river", "add-to-roll")


def rows(result):
    return [dict(zip(result.table.columns, row, strict=True)) for row in result.table.rows]


def armies(kinds, most):
    return [
        army for size in range(1, most + 1) for army in combinations_with_replacement(sorted(kinds), size)
    ]


def test_attrition_is_the_limit_of_whole_battles():
    found = fairness.attrition(sizes=[1, 10, 100])
    ratios = [row["attrition"] for row in rows(found)]
    assert found["attrition"] == Fraction(7161, 8391)
    assert ratios[0] == Fraction(7, 5)
    errors = [abs(ratio - found["attrition"]) for ratio in ratios]
    assert errors[0] > errors[1] > Fraction(1, 100) > errors[2]
    assert fairness.attrition(NEVER)["attrition"] == math.inf


def test_attrition_when_the_defender_sees_the_roll():
    rules = er.load_rules("classic", "defender-sees-roll")
    assert fairness.attrition(rules, sizes=2).attrition == Fraction(1945, 1943)
    assert er.compare(rules, measures="attrition")["attrition"][rules.label] == Fraction(1945, 1943)
    assert fairness.attrition(rules, sizes=2, play="strongest").attrition == Fraction(7161, 8391)


@pytest.mark.parametrize("ties", ["defender", "attacker", "nobody"])
def test_the_defenders_best_reply_is_the_best_of_every_plan(ties):
    rules = er.load_rules("classic", "defender-sees-roll", attacker_sides=3, defender_sides=4, ties=ties)
    rolls = [tuple(sorted(roll)[:0:-1]) for roll in product(range(3), repeat=3)]

    def mean(attack, dice, loser):
        pairs = [
            (a, d)
            for roll in product(range(4), repeat=dice)
            for a, d in zip(attack, sorted(roll)[::-1], strict=False)
        ]
        lost = sum(a < d if loser == "attacker" else a > d for a, d in pairs)
        return Fraction(lost + sum(a == d for a, d in pairs) * (ties not in (loser, "nobody")), 4**dice)

    plans = [dict(zip(set(rolls), dice, strict=True)) for dice in product((1, 2), repeat=len(set(rolls)))]
    lost, killed = (
        [sum(mean(roll, plan[roll], loser) for roll in rolls) for plan in plans]
        for loser in ("attacker", "defender")
    )
    assert fairness.attrition(rules, sizes=1).attrition == max(
        a / d for a, d in zip(lost, killed, strict=True)
    )


def test_attrition_of_elites_from_every_roll():
    lost = killed = 0
    for roll in product(range(4), repeat=5):
        for a, d in zip(sorted(roll[:3])[::-1], sorted(roll[3:])[::-1], strict=False):
            lost, killed = lost + (a <= d), killed + (a > d)
    found = fairness.attrition(ELITE, attacking="cav", defending="art", sizes=2)
    assert found["attrition"] == Fraction(lost, killed)


@pytest.mark.parametrize("rules", ["dice-wars", "warzone", "hit-rolls"])
def test_attrition_says_why_whole_armies_have_no_one_figure(rules):
    found = fairness.attrition(rules, sizes=3)
    assert found.attrition is None
    assert "the whole army fights" in found.notes[0]
    assert found.rows[0].attackers_lost == er.battle(3, 3, rules).attacker_losses.mean


def test_attrition_when_ties_kill_both():
    rules = er.load_rules(attacker_dice=1, defender_dice=1, ties="both")
    assert fairness.attrition(rules, sizes=1).attrition == 1


def test_a_sure_thing_past_the_first_armies_tried_is_found():
    weak = er.load_rules("warzone", army_attack_kill_rate=0.1)
    assert fairness.break_even(weak, up_to=2).attackers == 15  # 1.5 kills round up to 2


def test_units_with_the_same_die_are_not_taken_for_one_kind():
    rules = er.load_rules("clone-wars", tank_sides=6, tank_hit_points=2)
    assert fairness.value_of_skill(rules, up_to=1).battles == 4
    assert fairness.dominance("tank", "guy", rules, up_to=1).better > 0


def test_break_even_decides_before_rounding():
    last = rows(fairness.break_even(up_to=7, chance="80%"))[-1]
    assert (last["attackers"], f"{last['with_one_fewer']:.5f}") == (11, "0.79983")


@pytest.mark.parametrize("rules", ["risiko", er.load_rules("thrones", "castle", "river")])
def test_break_even_agrees_with_single_battles(rules):
    for row in rows(fairness.break_even(rules, up_to=4)):
        wins = [er.battle(row["attackers"] - fewer, row["defenders"], rules).win for fewer in (0, 1)]
        assert wins[0] == row["win"] >= Fraction(1, 2) > wins[1]


def test_break_even_where_nothing_is_enough():
    for found in fairness.break_even(NEVER), fairness.break_even(chance=1, up_to=3):
        assert found["attackers"] is None
        assert "no attack is enough" in repr(found)


def test_an_exchange_rate_is_bracketed():
    for row in rows(fairness.exchange_rate("tank", "clone-wars", screen=[0, 3, 12], opponent=[2, 9])):

        def chance(army, row=row):
            if row["role"] == "attacker":
                return er.battle(army, row["opponent"], "clone-wars").win
            return 1 - er.battle(row["opponent"], army, "clone-wars").win

        low, high = (chance(row["screen"] + int(row[end])) for end in ("low", "high"))
        assert low < chance({"guy": row["screen"], "tank": 1}) == row["chance"] < high
        assert row["low"] < row["rate"] < row["high"] == row["low"] + 1
        assert row["worth_its_price"] == (row["low"] >= 3)


def test_exchange_rates_at_the_extremes():
    assert fairness.exchange_rate("cavalry", "elite", role="defence", count=2)["rate"] == 1
    assert fairness.exchange_rate("infantry", NEVER)["rate"] is None
    unmatched = fairness.exchange_rate(
        "tank", er.load_rules("clone-wars", guy_attack=1), role="attack", screen=0
    )
    assert (unmatched["high"], unmatched["worth_its_price"]) == (None, "always")


def test_dominance_lists_every_counter_example():
    rules = er.load_rules("clone-wars", attacker_sides=3, defender_sides=3, tank_sides=5)
    brute, own = Brute(rules), [(), *armies(["guy", "tank"], 2)]
    worse = [
        gap
        for army, enemy in product(own, own[1:])
        if (
            gap := brute.value(tuple(sorted((*army, "guy", "guy"))), enemy)
            - brute.value(tuple(sorted((*army, "tank"))), enemy)
        )
        > 0
    ]
    found = fairness.dominance("tank", "2 guys", rules, role="attacker", up_to=2)
    assert 0 < len(worse) < found["battles"] == 30
    assert [row["shortfall"] for row in rows(found)] == sorted(worse, reverse=True)
    assert not found["dominates"]


@pytest.mark.parametrize("exact", [True, False])
def test_dominance_of_plays_units_and_rules(exact):
    def dominates(*arguments, **options):
        return fairness.dominance(*arguments, up_to=4, exact=exact, **options)["dominates"]

    assert dominates("optimal", "strongest", "elite")
    assert not dominates("weakest", "strongest", "elite")
    assert dominates("infantry", "cavalry", "elite", role="defender")
    assert not dominates("infantry", "cavalry", "elite")
    classic, risiko = er.load_rules("classic"), er.load_rules("risiko")
    assert dominates(classic, risiko, role="attacker")
    assert not dominates(classic, risiko, role="defender")


@pytest.mark.parametrize("opponent", ["optimal", "weakest"])
def test_value_of_skill_against_the_plain_solver(opponent):
    battles = list(product(armies(["infantry", "cavalry"], 4), armies(["infantry", "artillery"], 4)))

    def gain(more, less):
        solvers = Brute(ELITE, more), Brute(ELITE, less)
        return max(solvers[0].value(*battle) - solvers[1].value(*battle) for battle in battles)

    found = fairness.value_of_skill(ELITE, up_to=4, simple="weakest", opponent=opponent)
    assert found["attacker_gain"] == gain(("optimal", opponent), ("weakest", opponent)) > 0
    assert found["defender_gain"] == gain((opponent, "weakest"), (opponent, "optimal")) > 0
    assert found["battles"] == len(battles)
    assert f"against {opponent} play" in found.about["play"]


@pytest.mark.slow
def test_skill_in_elite_risk_is_common_and_small():
    found, floats = (fairness.value_of_skill("elite", exact=exact) for exact in (True, False))
    assert f"{found['differ']:.0%}" == "62%"
    assert floats["differ"] == found["differ"]
    gaps = [row["largest_difference"] for row in rows(found)]
    assert 0 < gaps[-3] < gaps[-2] < gaps[-1] < Fraction(1, 100)


def test_luck_from_the_plain_solvers_endings():
    brute, army = Brute(er.load_rules("classic")), ("infantry",)
    found = fairness.upsets(size=3, ratios=1.5)
    assert found["upset"] == (1 - brute.value(army * 5, army * 3) + brute.value(army * 3, army * 5)) / 2
    margins = [(len(a) - len(d), p) for (a, d), p in brute.endings(army * 3, army * 3).items()]
    low, high = (
        min(m for m, _ in margins if sum(p for n, p in margins if n <= m) >= Fraction(level, 10))
        for level in (1, 9)
    )
    assert found["band"] == high - low


def test_doubt_between_single_dice():
    # Against one defender, n single dice win with chance 1 - (7/12)^n.
    p = [1 - Fraction(7, 12) ** n for n in range(6)]
    low, middle, high = (
        n + (Fraction(k, 10) - p[n]) / (p[n + 1] - p[n]) for n, k in ((0, 1), (1, 5), (4, 9))
    )
    assert fairness.upsets(er.load_rules(attacker_dice=1), size=1)["doubt"] == (high - low) / middle
    assert fairness.upsets(NEVER)["doubt"] is None


def test_a_bias_is_not_taken_for_luck():
    found = fairness.luck_and_skill("thrones with castle, river")
    assert found["upset"] > 2 * fairness.upsets()["upset"]
    assert found["less_luck"]


def test_length():
    assert dict(fairness.length(attackers=2, defenders=1)) == {1: Fraction(125, 216), 2: Fraction(91, 216)}


def test_a_dealt_seats_reach_from_every_deal():
    board = er.load_board(nx.relabel_nodes(nx.lollipop_graph(3, 4), "t{}".format))
    for dealt in (list(board.territories), ["t0", "t3", "t6"]):
        for row in rows(fairness.seat_fairness(board, 2, dealt=dealt)):
            hands = list(combinations(dealt, row["territories"]))
            reach = sum(len({to for at in hand for to in board.graph[at]} - set(hand)) for hand in hands)
            assert row["reach"] == Fraction(reach, len(hands))
            assert row["first_strike"] == er.battle(6, 3, on_territory=True).win


def test_fixed_seats():
    seats = {"south": dict.fromkeys(["Indonesia", "New Guinea", "Western Australia", "Eastern Australia"], 2)}
    seats |= {"north": {"Siam": 4}, "far": ["Peru"]}
    south, north, far = rows(found := fairness.seat_fairness("classic", seats))
    assert (south["income"], south["reach"], south["nearest_to"], found["income_gap"]) == (5, 1, 0, 2)
    assert south["first_strike"] == north["struck_first"] == er.battle(6, 4).win
    assert north["first_strike"] == er.battle(6, 2).win
    assert (south["struck_first"], far["first_strike"], far["steps_to_rival"]) == (None, None, 6)
    allied = fairness.seat_fairness("classic", seats, teams=[["north", "south"]])
    assert allied["first_strike_gap"] is None


def test_seats_open_with_what_was_measured():
    first = repr(fairness.seat_fairness("classic", 2)).split("Gap in")[0]
    assert "before anyone moves" in first
    assert "Not measured" in first


def test_seats_follow_the_rules_or_name_what_they_leave_out():
    rules = er.load_rules("classic", minimum_income=9, seat_bonus=[0, 4], round_limit=9)
    found, plain = (fairness.seat_fairness("classic", 2, rules=each) for each in (rules, "classic"))
    assert [row.income - plain.rows[0].income for row in found.rows] == [2, 6]
    assert found.rows[1].first_strike == er.battle(3 + 9 + 4 - 1, 3).win
    assert found.about["not_used"] == "round_limit in the rules"
    assert (
        fairness.seat_fairness("classic", 2, rules="classic with neutral_share=1/3").rows[0].territories == 14
    )
    assert "starting owners" in fairness.seat_fairness("clone-wars", 4).about["not_used"]
    allied = fairness.seat_fairness("clone-wars", teams=[["red", "yellow"], ["blue", "grey"]])
    assert fairness.seat_fairness("clone-wars").rows == allied.rows


def test_a_stand_in_says_so():
    assert "say nothing of the real one" in " ".join(fairness.seat_fairness("clone-wars").notes)


@pytest.mark.parametrize("exact", [None, False])
def test_every_metric_shows_and_says_whether_it_is_exact(exact):
    for result in (
        fairness.attrition(exact=exact),
        fairness.break_even(exact=exact),
        fairness.exchange_rate("tank", "clone-wars", screen=2, exact=exact),
        fairness.dominance("guy", "tank", "clone-wars", up_to=2, exact=exact),
        fairness.value_of_skill("elite", up_to=2, exact=exact),
        fairness.upsets(exact=exact),
        fairness.luck_and_skill("elite", size=2, exact=exact),
        fairness.seat_fairness("classic", 3, exact=exact),
        fairness.sensitivity("risiko", exact=exact),
        fairness.compare("risiko", size=3, exact=exact),
        fairness.tune("classic", "3 v 3 > 60%", "ties", exact=exact),
    ):
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["about"]["exact"] is (exact is None)
        assert len(result.to_frame()) > 0
        assert "<table" in result._repr_html_()
        assert ("Numbers: exact" in repr(result)) is (exact is None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fairness.attrition(sizes=[]), "list of sizes is empty"),
        (lambda: fairness.break_even(chance=50), "write 50%"),
        (lambda: fairness.exchange_rate("tnak", "clone-wars"), "Did you mean 'tank'"),
        (lambda: fairness.exchange_rate("tank", "clone-wars", opponent=0), "no units"),
        (lambda: fairness.dominance("optimal", "cavalry", "elite"), "same sort"),
        (lambda: fairness.dominance(er.load_rules(), er.load_rules("elite")), "different units"),
        (lambda: fairness.value_of_skill("elite", up_to=500), "Lower up_to"),
        (lambda: fairness.value_of_skill(simple="strong"), "Did you mean 'strongest'"),
        (lambda: fairness.upsets(ratios=1), "above 1"),
        (lambda: fairness.seat_fairness("classic"), "fixes no starts"),
        (lambda: fairness.seat_fairness("clone-wars", ["red", "gray"]), "Did you mean 'grey'"),
        (lambda: fairness.seat_fairness("clone-wars", teams=["red", "yellow"]), "list of lists"),
        (lambda: fairness.seat_fairness("classic", {"a": "Peru", "b": "Peru"}), "of its own"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(er.ExactRiskError, match=message):
        call()
