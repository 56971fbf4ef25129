from collections import Counter
from math import comb

import networkx as nx
import numpy as np
import pytest

import exactrisk as er
from exactrisk.boards import Border
from exactrisk.games import thrones
from exactrisk.play.dealing import deal
from exactrisk.play.setting_up import set_up
from tests.play.tables import RING, line


def dealt(board="classic", players=None, rules="classic", games=50, given=None, **settings):
    match = set_up(board, er.load_rules(rules, **settings), players)
    return match, deal(match, np.arange(games), 7, given)


@pytest.mark.parametrize(("players", "units"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20), (8, 15)])
def test_a_deal_goes_round_from_the_first_seat_and_gives_the_boxed_armies(players, units):
    _, deals = dealt(players=players)
    held = [len(range(seat, 42, players)) for seat in range(players)]
    assert all(np.bincount(row).tolist() == held for row in deals.owners)
    assert (deals.spare + held == units).all()


def test_starting_armies_grow_with_the_board():
    assert (dealt(nx.cycle_graph(84), 2)[1].spare == 80 - 42).all()


def test_every_deal_is_as_likely_as_any_other():
    _, deals = dealt(RING, 2, games=6000, setup="deal")
    counts = Counter(map(tuple, deals.owners))
    assert len(counts) == 6 and all(abs(count - 1000) < 100 for count in counts.values())


def test_the_boxed_two_player_game_has_forty_neutral_units_on_fourteen_territories():
    _, deals = dealt(players=2, neutral_share="1/3")
    neutral = deals.owners == -1
    assert (neutral.sum(axis=1) == 14).all() and ((deals.units * neutral).sum(axis=1) == 40).all()
    assert set(deals.units[neutral]) == {2, 3} and (deals.spare == 26).all()


def test_a_holding_that_is_given_at_the_deal_is_swapped_in():
    _, deals = dealt(players=4, given=(2, (38, 39, 40, 41)))
    assert (deals.owners[:, 38:] == 2).all()
    assert all(np.bincount(row).tolist() == [11, 11, 10, 10] for row in deals.owners)


@pytest.mark.parametrize(("players", "each"), [(2, 6), (4, 4), (7, 2)])
def test_thrones_deals_the_cities_as_the_merchants_scenario_does(players, each):
    match, deals = dealt("thrones", players, "thrones", games=1)
    start = dict(zip(match.names, zip(deals.owners[0], deals.units[0], strict=True), strict=True))
    assert {name for name, (owner, units) in start.items() if owner >= 0 and units == each} == set(
        match.board.cities
    )
    assert all(start[name] == (-1, units) for name, units in thrones.neutral_garrisons().items())
    assert start["Mother of Dragons"] == (-1, 5) and not deals.spare.any()


def test_seats_follow_players_then_the_rules_then_the_board():
    assert set_up("clone-wars").seats == ("red", "blue", "yellow", "grey")
    assert set_up("clone-wars").team == (0, 1, 0, 1)
    assert set_up("clone-wars", "classic").seats == ("grey", "blue", "red", "yellow")
    assert set_up("clone-wars", players=["Grey", "red"]).seats == ("grey", "red")
    assert set_up("overwhelm").seats == ("black", "yellow", "blue", "green")
    assert set_up(line(("seat 2", 1), ("seat 1", 1))).seats == ("seat 1", "seat 2")


def test_the_rules_win_over_the_board_and_the_board_over_the_usual_scoring():
    board = er.load_board("classic").scored(minimum_income=5, territories_per_unit=2)
    assert set_up(board).base_income[1:15:13] == (5, 7)
    assert set_up(board, er.load_rules(minimum_income=1, maximum_income=6)).base_income[1:15:13] == (1, 6)
    assert set_up(board, "clone-wars").base_income[14] == 7
    assert set_up(nx.path_graph(14), "clone-wars").base_income[14] == 14


def test_what_plays_no_part_is_named(tmp_path):
    assert "supplies tanks" in " ".join(set_up("clone-wars", "clone-wars with purchases=none").notes)
    assert "yellow start neutral" in " ".join(set_up("clone-wars", players=2).notes)
    assert "powers are left out" in " ".join(set_up("classic", "thrones").notes)
    assert "units_each is left out" in " ".join(set_up(RING, "classic with units_each=3").notes)
    assert "set max_units" in " ".join(set_up(RING, "classic with defender_cap=9").notes)
    assert "There is no fog" in " ".join(set_up("thrones", "thrones with open-board").notes)


@pytest.mark.parametrize(
    ("board", "rules", "players", "message"),
    [
        (RING, "classic with setup=deal", 5, "4 territories to deal, which is too few for 5 players"),
        (RING, "classic", 3, "starting territories to 2 players"),
        (RING, "classic", ["red", "bleu"], "Did you mean 'blue'"),
        (RING, "classic", ["red", "Red"], "twice"),
        (RING, "classic with victory=50%", 2, "one side starts with 2"),
        ("classic", "classic", 1, "at least 2"),
        ("classic", "classic with setup=board", 2, "to 0 players"),
        ("classic", "classic with seat_bonus=[0, 1]", 3, "one for each seat"),
        ("classic", "classic with teams=[[1, 5]]", 4, "names seat 5"),
        ("classic", "classic with teams=[[1, 2]]", 2, "nobody has a rival"),
        ("thrones", "thrones with artillery", 2, "no attack takes a territory"),
        ("overwhelm", "overwhelm with movement=step", 2, "contradicts"),
        (line(("a", 9, {"cap": 5}), ("b", 1)), "classic", 2, "holds at most 5"),
        (
            line(("a", 1), ("b", 1), ("a", 1), borders=[Border("A", "B")]),
            "classic",
            2,
            "2 pieces.*piece is C",
        ),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(board, rules, players, message):
    with pytest.raises(er.ExactRiskError, match=message):
        er.simulate(board, rules, players=players, games=1, bots="random")


def totals(match, deals):
    return [(deals.units * (deals.owners == s)).sum() + deals.spare[0, s] for s in range(len(match.seats))]


@pytest.mark.parametrize(
    ("board", "rules", "total"),
    [
        ("clone-wars", "clone-wars", 42),
        ("clone-wars", "clone-wars", 9),
        ("classic", "classic", 15),
        ("thrones", "thrones", 50),
        ("overwhelm", "overwhelm", 700),
        ("classic", "overwhelm", 70),
        (line(("a", 9), ("a", None), ("b", None), ("b", 1)), "classic", 5),
        (line(("a", 2, {"cap": 2}), ("a", 1), ("b", 0)), "classic", 7),
    ],
)
def test_starting_units_is_each_seats_total(board, rules, total):
    match, deals = dealt(board, None, rules, games=1, starting_units=total)
    assert set(totals(match, deals)) == {total}


def test_starting_units_keeps_the_boards_proportions_and_a_presets_own_gives_way():
    board = line(("red", 1), ("red", 3), ("red", 5), ("blue", 3))
    assert set_up(board, "clone-wars").opening.units == (1, 3, 5, 3)
    assert set_up(board, "clone-wars with even-start, starting_units=15").opening.units == (1, 5, 9, 15)
    setup = er.games.clone_wars.position(rules="clone-wars with starting_units=40", start={"red": ["Duro"]})
    assert [[army.total for army in setup.pieces(f).values()] for f in ("red", "blue")] == [[40], [10] * 4]


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("classic", "classic with neutral_share=1/3"),
        ("thrones", "thrones"),
        ("thrones", "thrones with dealt_kinds=['Power Site', 'forest'], neutral_share=1/4"),
        (line((None, 5), *[(None, None)] * 5), "classic"),
    ],
)
def test_the_odds_of_a_deal_are_those_of_the_deal_that_games_use(board, rules):
    match, deals = dealt(board, 2, rules, games=200)
    odds = er.boards.opening_deal(board, 2, rules=rules, time_limit=0)
    assert [seat.territories for seat in odds.seats] == [(deals.owners[0] == seat).sum() for seat in (0, 1)]
    assert odds.dealt == {match.names[t] for t in np.flatnonzero((deals.owners >= 0).any(axis=0))}


def test_a_deal_follows_the_settings_that_bear_on_it():
    odds = er.boards.opening_deal("classic", 2, rules="classic with neutral_share=1/3, seat_bonus=[0, 4]")
    assert odds.chance("Australia", seat=1) * comb(42, 4) == comb(14, 4)
    assert odds.seats[1].mean == odds.seats[0].mean + 4
    bare = er.boards.opening_deal(nx.path_graph(14), 2, rules="classic with usual_scoring=clone-wars")
    assert bare.seats[0].mean == 7
    with pytest.raises(er.ExactRiskError, match='setup="draft", so nothing is dealt'):
        er.boards.opening_deal("classic", 2, rules="classic with setup=draft")


MARKED = line(("red", 1, {"tags": ["marked-bleu"]}), ("blue", 1, {"tags": ["marked-Red"]}))


@pytest.mark.parametrize(
    ("board", "settings", "message"),
    [
        (RING, {"seat_order": ["bleu", "red"]}, "seat_order.*Did you mean 'blue'"),
        (RING, {"seat_order": ["red", "Red"]}, "seat_order names someone twice"),
        ("classic", {"seat_order": ["red"]}, "names no owners"),
        ("thrones", {"dealt_kinds": ["city", "castel"]}, "dealt_kinds.*Did you mean 'castle'"),
        (RING, {"dealt_kinds": ["citty"]}, "dealt_kinds.*Did you mean 'city'"),
        ("classic", {"dealt_kinds": ["city"]}, "Classic has no city"),
        ("classic", {"victory": "areas"}, "needs areas to hold"),
        (MARKED, {"victory": "areas"}, "Did you mean 'marked-blue'"),
        ("thrones", {"powers": ["dragon"]}, "Did you mean 'dragons'"),
        ("classic", {"powers": ["dragons"]}, "nowhere to start"),
        ("classic", {"fortify_units": ["infantree"]}, "infantree"),
        ("classic", {"usual_scoring": "thornes"}, "usual_scoring.*Did you mean 'thrones'"),
        ("classic", {"starting_units": 5}, "cannot hold a seat's 11 territories"),
        ("clone-wars", {"starting_units": 3}, "cannot hold a seat's 4 territories"),
    ],
)
def test_a_setting_that_finds_nothing_to_act_on_is_refused(board, settings, message):
    with pytest.raises(er.ExactRiskError, match=message):
        set_up(board, er.load_rules(**settings))


def test_a_misspelt_seat_order_is_refused_in_a_file_and_in_a_turn(tmp_path):
    (tmp_path / "typo.toml").write_text('format = 1\nextends = "classic"\nturn.seat_order = ["bleu", "red"]')
    with pytest.raises(er.ExactRiskError, match="Did you mean 'blue'"):
        er.best_turn(RING, tmp_path / "typo.toml", take="B")


@pytest.mark.parametrize("preset", ["clone-wars", "thrones", "overwhelm"])
def test_a_presets_own_names_give_way_to_a_board_that_lacks_them(preset, tmp_path):
    er.load_rules(preset).save(tmp_path / "mine.toml")
    assert set_up(RING, tmp_path / "mine.toml").seats == ("red", "blue")
    assert len(set_up("classic", preset).seats) == 4
