import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import Bonus, Road, Territory
from exactrisk.games import thrones
from tests.games.thrones.plain import realm


def towns(graph, extra=()):
    graph = nx.relabel_nodes(graph, str)
    parts = [*(Territory(name, kind="city") for name in graph), *map(Road, graph.edges), *extra]
    return er.load_board(graph).edited(add=parts).scored("thrones")


@given(st.integers(0, 10**6), st.integers(1, 15), st.integers(2, 4))
def test_the_deal_matches_every_possible_hand(seed, roads, players):
    board = towns(nx.gnm_random_graph(7, roads, seed), [Bonus("League", ["0", "3", "5"], 4)])
    deal = thrones.merchants(players, board)
    assert sum(row[1] for row in deal.table.rows) == 7
    for row, spread in zip(deal.table.rows, deal.incomes, strict=True):
        counts = Counter(er.income(board, hand).total for hand in combinations(board.cities, row[1]))
        assert dict(spread) == {paid: Fraction(n, counts.total()) for paid, n in counts.items()}
        assert (row[4], row[8]) == (spread.mean, spread.at_least(4))


def test_the_stand_ins_deal_agrees_with_its_moments():
    deal, seat = (
        thrones.merchants(3),
        er.boards.opening_deal("thrones", 3, dealt=er.load_board("thrones").cities).seats[0],
    )
    assert (deal.incomes[0].mean, deal.incomes[0].variance) == (seat.mean, seat.variance)
    assert (
        deal.incomes[0].at_most(deal["income_low"] - 1) < 0.1 <= deal.incomes[0].at_most(deal["income_low"])
    )
    assert deal["first_seat_leads_by"] == deal.incomes[0].mean - deal.incomes[-1].mean


def test_tangled_roads_lose_only_the_quantiles(monkeypatch):
    monkeypatch.setattr("exactrisk.boards.deals.counting._MOST_STATES", 5)
    deal = thrones.merchants(2, towns(nx.complete_graph(6)))
    assert (deal.incomes, deal["income_low"], deal["mean_income"]) == ((), None, 6)
    assert "too tangled" in repr(deal)


def test_cities_start_with_two_to_six_units():
    assert [thrones.merchants(n)["units_on_each_city"] for n in (2, 3, 6, 9)] == [6, 5, 2, 2]
    assert thrones.merchants(2, realm(), units=3).table.rows[0][1:4] == (2, 6, Fraction(2, 3))


def test_terrain_starts_with_three_neutrals_and_open_land_with_none():
    board = realm()
    assert thrones.neutral_garrisons(board) == {"Moor": 0, "Wood": 3, "Tower": 3, "Bay": 0, "Shrine": 0}
    board = board.edited(add=Territory("Moor", units=7))
    changed = thrones.neutral_garrisons(board, neutrals={"terrain": 5, "castle": 9}, deal_castles=False)
    assert (changed["Moor"], changed["Wood"], changed["Keep"]) == (7, 5, 4)
    assert thrones.merchants(2, board, deal_castles=False)["neutral_units"] == 7 + 3 + 3 + 3


def test_trade_against_land():
    found = thrones.trade_or_land(realm())
    assert {row[0]: row[1:5] for row in found.table.rows} == {
        "regions": (2, 2, 1, 4),
        "land trade": (2, 2, 2, 3),
        "sea trade": (1, 2, 2, 3),
        "all trade": (3, 4, 4, 4),
    }
    assert found.table.rows[3][5:] == (Fraction(4, 7), Fraction(2, 3), 1)
    assert (found["land_per_territory"], found["pays_more_together"]) == (Fraction(1, 2), "trade")


def test_two_shores_pays_its_reference_incomes(shared):
    rows = thrones.trade_or_land(shared / "boards" / "two-shores.toml").table.rows
    assert [row[2] for row in rows] == [6, 4, 5, 9]


def test_a_road_carries_units_to_the_next_city_within_its_cap():
    units = {"Gate": 9, "Keep": 1, "Moor": 2, "Ford": 25, "Wood": 1}
    found = thrones.fortify("Gate", units, realm())
    assert found.table.rows == [
        ("Ford", "border", 25, 25, 0),
        ("Keep", "road", 1, 4, 3),
        ("Moor", "road", 2, None, 8),
    ]
    assert thrones.fortify("Ford", units, realm())["destinations"] == ("Gate", "Wood")


def test_a_blockade_needs_the_whole_road_held():
    units = {"Gate": 9, "Keep": 1, "Moor": 2}
    assert thrones.fortify("Gate", units, realm(), blockades=True)["destinations"] == ()
    assert thrones.fortify("Gate", units | {"Tower": 1}, realm(), blockades=True)["only_by_road"] == (
        "Keep",
        "Moor",
    )


def test_powers_fortify_one_way():
    board, units = thrones.with_powers(), {"The Long Night": 5, "Oros": 5}
    assert thrones.fortify("The Long Night", units, board).table.rows == [("Oros", "power", 5, 20, 4)]
    assert thrones.fortify("Oros", units, board)["destinations"] == ()


@pytest.mark.parametrize("ask", [thrones.merchants, thrones.trade_or_land, thrones.powers, thrones.payback])
def test_answers_on_the_stand_in_say_so_and_can_be_kept(ask):
    found = ask()
    assert "stand-in" in found.table.title
    assert "stand-in" in json.loads(json.dumps(found.to_dict()))["about"]["board"]
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: thrones.merchants(1), "at least 2"),
        (lambda: thrones.merchants(4, realm()), "fewer players"),
        (lambda: thrones.merchants(4, "classic"), "no city"),
        (lambda: thrones.merchants(units=26), "holds only 25"),
        (lambda: thrones.merchants(neutrals={"ruin": 2}), "Did you mean 'ruins'"),
        (lambda: thrones.merchants(neutrals=3), "by kind"),
        (lambda: thrones.trade_or_land("classic"), "no trade"),
        (lambda: thrones.fortify("Lys", {"Myr": 3}), "not held"),
        (lambda: thrones.factories({"Lys": 26}), "at most 25"),
        (lambda: thrones.factories(["Lys"]), "units on each"),
    ],
)
def test_bad_input_is_refused(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        ask()
