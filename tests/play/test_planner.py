"""The planner wins, and makes the moves that a sensible player would."""

import pytest

import exactrisk as er
from exactrisk.boards import Bonus
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.play import dealing
from exactrisk.play.compiled import api
from exactrisk.play.moves import END, Action, Phase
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
