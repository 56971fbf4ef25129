"""The planner wins, and makes the moves that a sensible player would."""

from dataclasses import replace
from itertools import groupby
from random import Random

import networkx as nx
import pytest

import exactrisk as er
from analysis.benchmarks.games import made_up_map
from analysis.benchmarks.hunter import Hunter
from exactrisk.boards import Bonus, Border
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.play import dealing
from exactrisk.play.compiled import api
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.moves import END, NEUTRAL, Action, Move, Phase
from exactrisk.play.plain import engine
from exactrisk.play.setting_up import set_up
from tests.play.tables import Table, line
from tests.play.test_compiled import GAMES, game_of, played


def share_of_last_team(match, bot, rival, games):
    ours = [team == match.team[-1] for team in match.team]
    return played(match, [bot if own else rival for own in ours], range(games)).shares[:, ours].sum() / games


def moves_of(match, bots, games):
    for game in range(games):
        log = api.logged_game(match, bots, dealing.deal(match, [game], 1), game, 40)
        yield from log


def plan(table):
    """The planner's next moves, once it has placed its units."""
    while table.now.phase == Phase.PLACE:
        for move in api.choose(table.match, table.now, "planner"):
            table.make(move)
    return api.choose(table.match, table.now, "planner")


@pytest.mark.parametrize("name", GAMES)
def test_it_beats_greedy_from_the_last_seat_in_every_game(name):
    assert share_of_last_team(game_of(name), "planner", "greedy", 60) > 0.85


@pytest.mark.parametrize("bot", ["planner", "planner-bold", "planner-cautious"])
def test_every_style_wins_most_duels_as_second_player(bot):
    assert share_of_last_team(set_up("classic", "classic", 2), bot, "greedy", 200) > 0.85


@pytest.mark.parametrize("rules", ["dice-wars", "warzone", "risk-europe", "classic with ties=both"])
def test_it_beats_greedy_under_other_combat_systems(rules):
    assert share_of_last_team(set_up("classic", rules, 2), "planner", "greedy", 60) > 0.8


@pytest.mark.parametrize("name", GAMES)
def test_its_games_end(name):
    assert played(game_of(name), ["planner"] * 4, range(20)).shares.sum() == pytest.approx(20)


def test_it_buys_fewer_tanks_as_they_get_dearer():
    def tanks(cost):
        match = set_up("clone-wars", er.load_rules("clone-wars", tank_cost=cost))
        bought = [m.units for m, _ in moves_of(match, ["planner"] * 4, 3) if m.action == Action.PLACE]
        return sum(units[1] for units in bought)

    assert tanks(2) > tanks(3) > tanks(12)


def test_a_lover_of_cavalry_at_a_fractional_price_takes_infantry_only_as_change():
    board = replace(er.load_board("classic"), declared=())  # continents would pay in infantry
    match = set_up(board, er.load_rules("elite", cavalry_cost="5/4", cards="none", units_each=3), 4)
    lover = Style("lover", tastes={"cavalry": 1000, "artillery": -1000})
    moves = (move for move, _ in moves_of(match, [lover] * 4, 2))
    turns = [list(own) for places, own in groupby(moves, lambda m: m.action == Action.PLACE) if places]
    assert max(map(len, turns)) > 2
    assert max(sum(move.units[0] for move in turn) for turn in turns) <= 1


def test_it_climbs_power_tracks_that_are_cheap():
    match = set_up("thrones", er.load_rules("thrones", power_penalty=0, power_garrison=1), 4)
    levels = {match.names.index(name) for name in match.board.tagged(LEVEL_TAG)}
    assert any(
        m.action == Action.OCCUPY and m.target in levels for m, _ in moves_of(match, ["planner"] * 4, 2)
    )


def test_it_recruits_but_moves_before_it_must():
    match = game_of("overwhelm")
    actions = [move.action for move, _ in moves_of(match, ["planner"] * 4, 5)]
    assert 0 < actions.count(Action.RECRUIT) < 2 * actions.count(Action.MARCH)


@pytest.mark.parametrize(("pair", "target"), [(["A", "B"], 0), (["B", "C"], 2)])
def test_it_takes_the_territory_that_completes_a_bonus(pair, target):
    board = line((None, 2), ("red", 5), (None, 2), (None, 20), ("blue", 30), bonuses=[Bonus("Pair", pair, 3)])
    (move,) = plan(Table(board, cards="none"))
    assert (move.action, move.target) == (Action.FIGHT, target)


def test_it_fortifies_towards_the_front():
    table = Table(line(("red", 9), ("red", 1), ("blue", 9)), cards="none", minimum_income=0).make(END)
    (move,) = plan(table)
    assert (move.action, move.source, move.target) == (Action.FORTIFY, 0, 1)


@pytest.mark.parametrize(("middle", "action"), [("blue", Action.END), ("red", Action.FIGHT)])
def test_in_the_last_turn_it_attacks_only_if_it_is_behind(middle, action):
    board = line(("red", 4), (middle, 4), ("blue", 3))
    table = Table(board, cards="none", minimum_income=0, round_limit=1, fortify="none").make(END)
    assert plan(table)[0].action == action


def test_it_does_not_see_its_rivals_cards():
    table, plans = Table("classic", players=3, units_each=3), []
    for hand in ((0, 1, 2), (0, 1, 3)):  # a set, and no set
        table.now.hands[1] = hand
        plans.append(api.choose(table.match, table.now, "planner"))
    assert plans[0] == plans[1]


def played_out(table, dice=1):
    """The position after the planner's turn, with seeded dice."""
    match, now, seat, random = table.match, table.now, table.now.seat, Random(dice)
    while now.seat == seat and now.shares is None:
        for move in [Move(Action.DRAW)] if now.phase == Phase.DRAW else api.choose(match, now, "planner"):
            engine.apply(match, now, move, engine.sampled(match, now, move, random))
    return now


def star(*places):
    """Green is in the middle, and keeps the other territories apart, so no one army can take them all."""
    names = "BCDEFG"[: len(places)]
    pairs = [Border(*names[at : at + 2]) for at in range(0, len(names), 2)]
    return line(("green", 60), *places, borders=pairs + [Border("A", name) for name in names[::2]])


def test_it_puts_a_rival_out_with_several_armies_if_its_cards_pay():
    def kills(cards, cashed):
        tables = [
            Table(star(*[("red", 16), ("blue", 12)] * 3), players=["red", "blue", "green"]) for _ in range(20)
        ]
        for table in tables:
            table.now.hands[1], table.now.cashed = cards, cashed
        return sum(not played_out(table, dice).is_alive(1) for dice, table in enumerate(tables))

    assert kills((0, 1, 2, 3, 4), 12) > 7 and kills((), 0) == 0


def test_it_cashes_a_set_that_a_rival_could_kill_it_for():
    def first_move(threat):
        places = [("green", 6), ("blue", threat), (None, 400), ("blue", 30), (None, 400), ("red", 30)]
        table = Table(line(*places), players=["green", "red", "blue"], minimum_income=1)
        table.now.hands[0], table.now.phase = (0, 1, 2), Phase.CASH
        return api.choose(table.match, table.now, "planner")[0].action

    assert (first_move(1), first_move(16)) == (Action.END, Action.CASH)


def with_capitals(board):
    """Red's turn, with the capitals at the two ends."""
    table = Table(board, victory="capitals", cards="none")
    while table.now.phase == Phase.CAPITAL:
        table.do("pick", table.match.names[-table.now.seat])
    return table


def test_it_marches_on_a_capital_that_it_can_take():
    table = with_capitals(line(("red", 30), *[(None, 1)] * 8, ("blue", 4)))
    assert played_out(table).shares == (1, 0)


def test_it_stays_in_a_capital_that_a_rival_could_take():
    fork = [Border(*pair) for pair in ("AB", "BC", "AD", "DE")]
    places = [("red", 20), (None, 1), (None, 1), (None, 1), ("blue", 28)]
    board = line(*places, borders=fork, bonuses=[Bonus("Lure", ["B", "C"], 2)])
    assert played_out(with_capitals(board)).units[0][0] >= 18


def test_it_does_not_open_a_way_to_its_capital():
    def takes_the_bonus(army):
        board = line(
            ("red", 9), ("blue", 1), ("red", 1), ("blue", army), bonuses=[Bonus("Lure", ["A", "B"], 3)]
        )
        return played_out(with_capitals(board)).owners[1] == 0

    assert takes_the_bonus(25) is False and takes_the_bonus(3) is True


def test_it_travels_to_a_prize_beyond_its_routes():
    def held(pays):
        places = [("blue", 3), (None, 400), ("red", 40), *[(None, 2)] * 9]
        table = Table(
            line(*places, bonuses=[Bonus("Prize", ["L"], pays)]), players=["red", "blue"], cards="none"
        )
        return played_out(table).owners[-1] == 0

    assert held(15) and not held(0)


def test_only_its_patience_ends_a_stand_off():
    match = set_up("classic", er.load_rules("classic", cards="none"), 4)
    usual, patient = (
        played(match, [bot] * 4, range(30), 150).shares.sum() for bot in ("planner", "planner-patient")
    )
    assert usual == 30 and patient < 25


def test_waiting_for_its_patience_to_end_gains_little_on_an_open_map():
    match = set_up(made_up_map("open", nx.triangular_lattice_graph(7, 16)), "classic", 4)
    assert played(match, [*["planner"] * 3, "planner-patient"], range(60), 150).shares[:, -1].mean() < 0.5


def test_no_focus_is_so_sharp_that_it_loses_its_way():
    match = set_up("classic", er.load_rules("classic", cards="none"), 4)
    assert played(match, [Style("sharp", {"focus": 1000})] * 4, range(10), 150).shares.sum() == 10


def test_it_does_not_spread_itself_thin_over_a_wide_neutral_board():
    match = set_up("thrones", "thrones with open-board", 2)
    assert (
        played(match, ["planner", Style("eager", {"stranding": 0.05})], range(60)).shares[:, 0].mean() > 0.8
    )


def test_its_drafts_vary_with_the_seed():
    match = set_up("classic", er.load_rules("classic", setup="draft"), 4)
    assert len({tuple(row) for row in played(match, ["planner"] * 4, range(20), 1).starts.tolist()}) == 20


def test_a_tie_in_land_is_settled_by_pieces_and_not_by_their_force():
    board = line(("red", 9), (None, 1), (None, 30), ("blue", 8))
    table = Table(board, "elite", minimum_income=0, round_limit=1, fortify="none", cards="none").make(END)
    table.now.owners[2], table.now.units[2], table.now.units[3] = NEUTRAL, (1, 0, 0), (0, 0, 8)
    assert plan(table)[0].action == Action.FIGHT


@pytest.mark.slow
def test_hunter_wins_no_more_than_its_share():
    wins = [
        er.simulate(
            "classic", bots=[Hunter if seat == own else "planner" for seat in range(4)], games=25
        ).wins[own]
        for own in range(4)
    ]
    assert sum(wins) / 4 < 0.3
