import json
import pickle
from fractions import Fraction
from itertools import product

import pytest

import exactrisk as er
from exactrisk.games import clone_wars
from tests.games.clone_wars.plain import side, value, win


def mixes(budget):
    return [(budget - 3 * tanks, tanks) for tanks in range(budget // 3 + 1)]


@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_each_budgets_best_mix_matches_brute_force(role):
    def chance(mix, budget):
        return win(*mix, budget) if role == "attacker" else 1 - win(budget, 0, *mix)

    worth = clone_wars.tank_worth(9, role=role)
    for budget, _, tanks, best, guys, alone in worth.table.rows:
        top = max(mixes(budget), key=lambda mix: chance(mix, budget))
        assert (tanks, best, guys) == (top[1], chance(top, budget), chance((budget, 0), budget))
        assert alone == (chance((0, budget // 3), budget) if budget >= 3 else None)
        assert clone_wars.best_purchase(budget, role=role).chance == best
    assert (worth["first_pays_at"], worth["pays_from"], worth["tanks_alone_ever_pay"]) == (8, 8, False)


def test_twelve_points_against_twelve_guys():
    by_tanks = sorted(clone_wars.best_purchase(12).mixes, key=lambda mix: mix.army["tank"])
    assert [f"{mix.chance:.6f}" for mix in by_tanks] == [
        "0.584298",
        "0.696851",
        "0.714778",
        "0.632398",
        "0.299853",
    ]


def test_a_purchase_joins_what_is_there_and_faces_the_named_opponent():
    best = max(win(2 + guys, tanks, 3, 1) for guys, tanks in mixes(4))
    assert clone_wars.best_purchase(4, "3 guys + 1 tank", joining=2).chance == best
    assert clone_wars.best_purchase(4, joining="1 tank").opponent == {"guy": 7}


def test_a_tanks_worth_follows_its_cost():
    cheap, dear = (clone_wars.tank_worth(8, er.load_rules("clone-wars", tank_cost=n)) for n in (1, 8))
    assert (cheap["pays_from"], cheap["tanks_alone_ever_pay"]) == (1, True)
    assert (dear["pays_from"], dear["largest_gain"]) == (None, 0)


@pytest.mark.parametrize("tanks", [1, 2])
def test_the_fair_price_lies_between_the_guys_that_do_worse_and_better(tanks):
    for screen, _, chance, low, high, price in clone_wars.fair_price(3, tanks=tanks, opponent=5).table.rows:
        worse, better = (win(screen + int(points * tanks), 0, 5) for points in (low, high))
        assert worse <= chance == win(screen, tanks, 5) < better
        assert high - low == Fraction(1, tanks)
        assert (price - low) / (high - low) == (chance - worse) / (better - worse)


def test_a_tank_that_rolls_a_guys_die_is_worth_one_guy():
    price = clone_wars.fair_price(4, er.load_rules("clone-wars", tank_sides=6), role="defender")
    assert {row[5] for row in price.table.rows} == {1}
    assert price["worth_its_cost_from"] is None


def test_a_tank_first_earns_its_price_at_the_budget_from_which_it_is_bought():
    assert clone_wars.fair_price(9)["worth_its_cost_from"] + 3 == clone_wars.tank_worth(12)["pays_from"]


def test_a_whole_number_may_come_as_a_float():
    assert clone_wars.tank_worth(4.0) == clone_wars.tank_worth(4)
    assert clone_wars.opening(tanks=3.0) == clone_wars.opening(tanks=3)


def test_readings_give_the_reference_figures():
    found = clone_wars.readings(up_to=8)
    rows = {row[0]: [f"{chance:.6f}" for chance in row[2:6]] for row in found.table.rows}
    assert (rows["default"][0], rows["default"][2]) == ("0.567593", "0.970332")
    assert (rows["highest-pair-only"][0], rows["winner-picks-casualties"][2]) == ("0.368748", "0.770911")
    assert found["flips_guys"] == found["flips_tanks"] == ("highest-pair-only",)
    assert clone_wars.readings(3, 1, up_to=1).table.rows[0][3:6] == (
        win(2, 1, 2, 1),
        win(2, 1, 3),
        win(3, 0, 2, 1),
    )


@pytest.mark.parametrize("territory", [0, 4, Fraction(25, 2)])
@pytest.mark.parametrize(("walked", "jumped"), [((2, 1), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (2, 1))])
def test_retreat_by_each_route_matches_brute_force(walked, jumped, territory):
    guys, tanks = walked[0] + jumped[0], walked[1] + jumped[1]
    arrivals = [
        side(guys, tanks),
        side(guys, tanks, True),
        tuple(sorted(side(*walked) + side(*jumped, True))),
    ]
    for survivor, defence in product([1, Fraction(1, 3)], [(3, 0), (3, 1)]):
        found = clone_wars.retreat(
            {"guy": guys, "tank": tanks},
            {"guy": defence[0], "tank": defence[1]},
            jumped={"guy": jumped[0], "tank": jumped[1]},
            territory=territory,
            survivor=survivor,
        )
        expected = [value(attack, side(*defence), territory, survivor) for attack in arrivals]
        assert [row[1] for row in found.table.rows] == expected
        assert found["right_to_retreat"] == expected[0] - expected[1]
        assert expected[1] <= found["value"] == expected[2] <= expected[0]
        assert found.table.rows[1][3] == 0


def test_a_retreat_comes_only_after_a_round():
    assert clone_wars.retreat(1, 2, territory=0)["value"] == Fraction(55, 216)
    # With nothing to win, two guys leave after any first round that spares one of them.
    assert clone_wars.retreat(2, 9, territory=0).table.rows[0][2:] == (0, Fraction(295 + 420, 1296))


def test_the_win_chance_counts_the_stranded_who_fight_on():
    attack, territory, step = side(1, 1) + side(3, 0, True), Fraction(137, 101), Fraction(1, 10**12)
    low, high = (value(attack, side(4), prize, 1) for prize in (territory, territory + step))
    found = clone_wars.retreat("4 guys + 1 tank", 4, jumped=3, territory=territory)
    assert found["win"] == (high - low) / step
    assert found.table.rows[2][3] > 0


def test_retreat_agrees_with_the_general_solver_and_in_floats():
    general = er.best_retreat("5 guys + 1 tank", 6, "clone-wars", territory=15)
    exact, floats = (
        clone_wars.retreat("5 guys + 1 tank", 6, jumped=3, territory=15, exact=e) for e in (True, False)
    )
    assert [row[1] for row in exact.table.rows[:2]] == [general.value, general.without_retreat]
    assert exact.table.rows[0][2] == general.win
    for ours, theirs in zip(floats.table.rows, exact.table.rows, strict=True):
        assert all(isinstance(number, float) for number in ours[1:])
        assert ours[1:] == pytest.approx([float(number) for number in theirs[1:]], rel=1e-10)


@pytest.mark.parametrize("play", ["optimal", "strongest", "weakest"])
@pytest.mark.parametrize("options", [(), ("winner-picks-casualties",), ("highest-pair-only", "fewer-dice")])
def test_with_nothing_to_save_a_retreat_is_a_plain_battle(play, options):
    rules = er.load_rules("clone-wars", *options)
    found = clone_wars.retreat("3 guys + 1 tank", 3, rules, jumped=2, territory=1, survivor=0, play=play)
    plain = er.battle("3 guys + 1 tank", 3, rules, play=play).win
    assert [row[1:] for row in found.table.rows] == [(plain, plain, 0)] * 3


def test_allies_pool_their_pieces():
    held = clone_wars.defend_together(4, {"red": 2, "yellow": "1 tank"})
    rows = dict(held.table.rows)
    assert held["together"] == 1 - win(4, 0, 2, 1)
    assert (rows["red alone"], rows["yellow alone"]) == (1 - win(4, 0, 2), 1 - win(4, 0, 0, 1))
    pair = clone_wars.defend_together(1, {"red": 1, "yellow": 1})
    assert pair["in_turn"] == 1 - Fraction(5, 12) ** 2
    assert pair["gain"] == Fraction(5, 12) ** 2 - Fraction(55, 216) * Fraction(5, 12)


def test_turn_order_between_facing_stacks_matches_brute_force():
    first = max(win(5 + guys, tanks, 5) for guys, tanks in mixes(4))
    second = min(max(win(5 + g, t, 5 + dg, dt) for g, t in mixes(4)) for dg, dt in mixes(4))
    seats = clone_wars.opening()
    assert (seats["strike_first"], seats["strike_second"]) == (first, second)
    # On the stand-in, only blue and yellow touch, and blue moves before yellow.
    assert [row[6:] for row in seats.table.rows] == [
        (None, None),
        ("Toydaria", first),
        ("Polis Massa", second),
        (None, None),
    ]
    swapped = clone_wars.opening(order=["yellow", "blue", "red", "grey"])
    assert [row[7] for row in swapped.table.rows[:2]] == [first, second]

    tanks = clone_wars.starting_tanks()
    spread = max(win(5 + guys, 1 + bought, 5, 1) for guys, bought in mixes(4))
    assert tanks["first_strike_change"] == spread - first
    assert tanks["first_move_worth_without"] == first - second
    assert clone_wars.opening(tanks=3)["strike_first"] == spread == tanks.table.rows[-2][2]
    assert tanks.table.rows[4][1:3] == (win(5, 0, 5), win(5, 3, 5, 3))


@pytest.mark.parametrize(
    "ask",
    [
        lambda **k: clone_wars.tank_worth(4, **k),
        lambda **k: clone_wars.fair_price(2, **k),
        lambda **k: clone_wars.readings(3, 1, up_to=3, **k),
        lambda **k: clone_wars.retreat(3, 3, **k),
        lambda **k: clone_wars.defend_together(3, {"blue": 1, "grey": 1}, **k),
        clone_wars.opening,
        clone_wars.starting_tanks,
    ],
)
def test_every_answer_shows_pickles_and_agrees_in_floats(ask):
    exact, floats = ask(), ask(exact=False)
    assert (exact.about["exact"], floats.about["exact"]) == (True, False)
    assert repr(pickle.loads(pickle.dumps(exact))) == repr(exact)
    assert len(json.loads(json.dumps(exact.to_dict()))["rows"]) == len(exact.table.rows)
    for name, figure in exact.figures.items():
        assert floats[name] == (pytest.approx(float(figure)) if isinstance(figure, Fraction) else figure)
    assert ("stand-in" in repr(exact)) == ("board" in exact.about)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: clone_wars.best_purchase(0), "buys nothing"),
        (lambda: clone_wars.tank_worth(2.5), "whole number"),
        (lambda: clone_wars.tank_worth(10**6), "at most"),
        (lambda: clone_wars.tank_worth(5, "classic"), "two units"),
        (lambda: clone_wars.fair_price(role="thief"), "unknown role"),
        (lambda: clone_wars.fair_price(opponent=0), "no opponent"),
        (lambda: clone_wars.readings(2, 3), "at least 3"),
        (lambda: clone_wars.retreat(3, 3, jumped="1 tank"), "counted among"),
        (lambda: clone_wars.retreat(3, 0), "no defender"),
        (lambda: clone_wars.retreat(0, 3), "no attacker"),
        (lambda: clone_wars.retreat(territory=-1), "less than nothing"),
        (lambda: clone_wars.retreat(10**6, 10**6, jumped=1000), "would need|too many"),
        (lambda: clone_wars.defend_together(3, [1, 2]), "two allies"),
        (lambda: clone_wars.defend_together(3, {"red": 1, "yellow": 0}), "yellow has no pieces"),
        (lambda: clone_wars.starting_tanks(0), "at least 1"),
    ],
)
def test_bad_input_is_refused(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        ask()


def test_the_opening_follows_a_boards_scoring_and_names_what_it_leaves_out():
    board = er.load_board("clone-wars").scored(territories_per_unit=2)
    halved, plain = (clone_wars.opening(each, exact=False) for each in (board, "clone-wars"))
    assert all(
        0 < new.second_income <= old.second_income // 2
        for new, old in zip(halved.rows, plain.rows, strict=True)
    )
    found = clone_wars.opening(rules="clone-wars with round_limit=5", exact=False)
    assert found.about["not_used"] == "round_limit in the rules"
    assert "not_used" not in plain.about
