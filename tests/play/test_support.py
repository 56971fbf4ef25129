"""A fast path declines the settings and the parts of a board that it does not list."""

from dataclasses import dataclass, fields, replace

import pytest

import exactrisk as er
from exactrisk.boards import Bonus, Border, Territory
from exactrisk.play.compiled import support as compiled
from exactrisk.play.setting_up import set_up
from exactrisk.play.support import unknown_rule
from exactrisk.rules.tables.turn import SETTINGS, Turn
from exactrisk.search import layered_game
from tests.play.positions import LINE

ONE_ROUND = er.load_rules("classic", cards="none", round_limit=1, minimum_income=1)


@dataclass(frozen=True)
class LaterTurn(Turn):
    missions: bool = False


@dataclass(frozen=True)
class LaterTerritory(Territory):
    walls: int = 0


def with_turn(**settings):
    match = set_up(LINE, ONE_ROUND)
    turn = LaterTurn(**{each.name: getattr(match.turn, each.name) for each in fields(Turn)} | settings)
    return replace(match, rules=replace(match.rules, turn=turn))


@pytest.mark.parametrize("support", [layered_game.SUPPORT, compiled.SUPPORT], ids=["layered", "compiled"])
def test_only_real_settings_are_listed_and_a_new_one_is_declined(support):
    assert set(support["turn"]) <= {*SETTINGS, "origin"}
    assert unknown_rule(with_turn(missions=True), support) == "turn.missions"
    assert unknown_rule(with_turn(victory="votes"), support) == 'turn.victory="votes"'
    assert unknown_rule(with_turn(), support) == ""
    walled = LINE.edited(add=LaterTerritory("B", units=2, walls=1))
    assert unknown_rule(set_up(walled, ONE_ROUND), support) == "territory.walls"


def test_a_part_that_a_fast_path_does_not_mention_is_declined():
    silent = {part: known for part, known in compiled.SUPPORT.items() if part != "unit"}
    assert unknown_rule(with_turn(), silent) == "unit.name"


def test_the_layered_search_declines_a_new_setting_a_new_value_and_a_new_part_of_a_board():
    assert layered_game.can_play(with_turn(), 2)
    for settings in ({"missions": True}, {"victory": "missions"}, {"fortify": "twice"}):
        assert not layered_game.can_play(with_turn(**settings), 2)
    walled = LINE.edited(add=LaterTerritory("B", units=2, walls=1))
    assert not layered_game.can_play(set_up(walled, ONE_ROUND), 2)


def test_a_declined_game_is_solved_move_by_move(monkeypatch):
    quick = er.solve_game(LINE, ONE_ROUND)
    monkeypatch.delitem(layered_game.SUPPORT["turn"], "round_limit")
    general = er.solve_game(LINE, ONE_ROUND)
    assert "layer" in quick.about["method"] and "move by move" in general.about["method"]
    assert quick.win == general.win


def test_a_turn_and_a_route_name_what_they_do_not_use():
    rules = er.load_rules(fortify="none", keep_empty=False, max_units=9)
    assert er.best_turn(LINE, rules, take="B").about["not_used"] == "fortify in the rules"
    route = er.boards.best_route(LINE, "A", "C", 2, rules)
    assert route.about["not_used"] == "fortify and keep_empty in the rules"
    board = LINE.edited(
        add=[Bonus("Raid", ["C"], 0, onto="B", factory="autocapture"), Border("A", "C", type="bombard")]
    )
    assert er.best_turn(board, take="B").about["not_used"] == "the board's autocaptures"
    route = er.boards.best_route(board, "A", "C", 2)
    assert route.about["not_used"] == "the board's bombardments and autocaptures"
    assert "Not used" not in repr(er.best_turn(LINE, take="B"))
