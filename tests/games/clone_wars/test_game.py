from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.games import clone_wars
from tests.games.clone_wars.plain import win

LINE = er.load_board(nx.path_graph("ABCDE"))


def test_the_set_up_is_the_texts():
    setup = clone_wars.position()
    assert setup.order == ("red", "blue", "yellow", "grey")
    assert {faction: set(setup.pieces(faction)) for faction in setup.order} == {
        "red": {"Coruscant", "Duro", "Byss", "Alderaan"},
        "yellow": {"Ilum", "Malastare", "Toydaria", "Bogden"},
        "blue": {"Mustafar", "Utapau", "Geonosis", "Polis Massa"},
        "grey": {"Kashyyyk", "Felucia", "Mygeeto", "Saleucami"},
    }
    assert all(army == {"guy": 5} for _, army in setup.stacks)
    assert [setup.income(faction) for faction in setup.order] == [4] * 4
    assert "stand-in" in repr(setup)


def test_guys_spread_evenly_and_tanks_go_to_the_front():
    setup = clone_wars.position(LINE, start={"red": ["A", "B", "C"], "blue": ["E"]}, tanks=2)
    assert setup.pieces("red") == {"A": {"guy": 7}, "B": {"guy": 7, "tank": 1}, "C": {"guy": 6, "tank": 1}}
    assert setup.pieces("blue") == {"E": {"guy": 20, "tank": 2}}


def test_nobody_stays_behind_and_only_occupied_systems_score():
    setup = clone_wars.position(LINE, start={"red": {"A": 2}, "yellow": {"B": 1}, "blue": {"E": 1}})
    (after,) = setup.turn(buy={"A": 1}, moves=[("A", "B", 3)])
    assert after.pieces("red") == {"B": {"guy": 3}}
    assert (after.income("red"), after.income("yellow"), after.income("grey")) == (1, 1, 0)
    assert after.order == ("blue", "yellow", "grey", "red")


def test_unspent_points_are_lost():
    now = clone_wars.position()
    for _ in range(4):
        (now,) = now.turn()
    assert now == clone_wars.position()


def test_a_piece_takes_a_border_or_a_jump_but_not_both():
    setup = clone_wars.position()
    (after,) = setup.turn(moves=[("Coruscant", "Jabiim", 2)])
    assert after.pieces("red")["Jabiim"] == {"guy": 2}
    with pytest.raises(er.ExactRiskError, match="moves once"):
        setup.turn(moves=[("Coruscant", "Jabiim", 2), ("Jabiim", "Felucia", 2)])


def test_pieces_from_two_systems_fight_both_allies_and_can_end_the_game():
    start = {"red": {"A": 2, "C": "1 tank"}, "blue": {"B": 1}, "grey": {"B": 1}}
    futures = clone_wars.position(LINE, start=start).turn(moves=[("A", "B", 2), ("C", "B", "1 tank")])
    won = {
        team: sum(p for after, p in futures.items() if after.winner == team) for team in ("clones", "droids")
    }
    assert won == {"clones": win(2, 1, 2), "droids": 1 - win(2, 1, 2)}
    assert {(after.income("blue"), after.income("grey")) for after in futures} == {(0, 0), (1, 0), (1, 1)}
    with pytest.raises(er.ExactRiskError, match="game is over"):
        next(iter(futures)).turn()


def test_battles_in_one_turn_are_independent():
    setup = clone_wars.position(LINE, start={"red": {"C": 2}, "blue": {"B": 1, "D": 1}})
    futures = setup.turn(moves=[("C", "B", 1), ("C", "D", 1)])
    assert sorted(futures.values()) == [Fraction(n, 144) for n in (25, 35, 35, 49)]


def test_the_first_to_move_takes_a_contested_system():
    start = {"red": ["B"], "blue": ["D"]}
    seats = clone_wars.opening(LINE, start=start)
    # Red is ahead of blue in three of the four rotations.
    assert [row[1:6] for row in seats.table.rows] == [
        ("red", 1, 2, 3, Fraction(1, 4)),
        ("blue", 1, 2, 2, Fraction(-1, 4)),
    ]
    assert (seats["first_team_leads_by"], seats["lead_from_order"]) == (1, Fraction(1, 2))
    assert "stand-in" not in repr(seats)


@given(st.integers(0, 10**6), st.integers(1, 2))
def test_a_land_grab_is_the_best_of_all_placings_and_moves(seed, guys):
    graph = nx.relabel_nodes(nx.gnm_random_graph(9, 14, seed), str)
    homes = ["0"] * guys + ["1"]
    options = [({home, *graph[home]} - {"8"}) for home in homes]
    anywhere = set().union(*options)  # a bought guy can be placed on either system
    best = max(len(set(ends)) for ends in product(*options, anywhere, anywhere))
    seats = clone_wars.opening(graph, start={"red": {"0": guys, "1": 1}, "blue": {"8": 1}}, exact=False)
    assert seats.table.rows[0][4] == best


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: clone_wars.position("classic"), "Both teams need pieces"),
        (lambda: clone_wars.position(order=["red", "red", "blue", "grey"]), "once each"),
        (lambda: clone_wars.position(start={"gray": ["Kessel"]}), "Did you mean 'grey'"),
        (lambda: clone_wars.position(start={"red": ["Felucia"]}), "Start them apart"),
        (lambda: clone_wars.position(start=["Duro"]), "by faction"),
        (lambda: clone_wars.position().turn(buy={"Duro": "2 tanks"}), "has 4 to spend"),
        (lambda: clone_wars.position().turn(buy={"Naboo": 1}), "no piece in Naboo"),
        (lambda: clone_wars.position().turn(buy=3), "by system"),
        (lambda: clone_wars.position().turn(moves=[("Duro", "Kessel", 1)]), "not one move"),
        (lambda: clone_wars.position().turn(moves=("Duro", "Byss", 1)), "is not one"),
    ],
)
def test_illegal_play_is_refused(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        ask()


def test_income_follows_the_boards_own_scoring():
    board = er.load_board("clone-wars")
    assert clone_wars.position(board.scored(territories_per_unit=2)).income("red") == 2
    assert clone_wars.position(board.scored(minimum_income=7)).income("red") == 7
    assert clone_wars.position(board.scored("classic")).income("red") == 3
    start = {"red": ["A"], "blue": ["E"]}
    assert clone_wars.position(LINE.scored(minimum_income=5), start=start).income("red") == 5


def test_a_faction_with_no_pieces_has_no_turn():
    (after,) = clone_wars.position(LINE, start={"red": ["A"], "grey": ["E"]}).turn()
    assert after.order == ("grey", "red", "blue", "yellow")


def test_a_turn_keeps_to_caps_and_to_those_who_must_stay():
    rules = er.load_rules("clone-wars", max_units=3, stay_behind=1)
    setup = clone_wars.position(LINE, rules, start={"red": {"A": 3}, "blue": {"E": 1}})
    with pytest.raises(er.ExactRiskError, match="no room"):
        setup.turn(buy={"A": 1})
    with pytest.raises(er.ExactRiskError, match="cannot send"):
        setup.turn(moves=[("A", "B", 3)])


def test_bots_play_on_after_a_faction_is_out():
    start = {"red": {"A": 3}, "blue": {"B": 1}, "grey": {"E": 3}}
    futures = clone_wars.position(LINE, start=start).turn(moves=[("A", "B", 3)])
    after = next(each for each in futures if not each.pieces("blue"))
    assert after.order[0] == "grey"
    assert "grey" in str(er.simulate(after, games=5, bots="greedy"))
