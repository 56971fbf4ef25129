"""What an answer did not use is said at its top, wherever the answer goes."""

import json
import pickle
import shlex
import warnings
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pytest

import exactrisk as er
from exactrisk.boards import Border, Road, Territory, loading
from exactrisk.boards.scoring import Scoring
from exactrisk.rules.questions import NotUsedWarning
from tests.outputs import exported, printed
from tests.play.positions import LINE, position

RULES = er.load_rules("classic", ties="attacker", cards="fixed", fortify="none")
UNUSED = "cards and fortify in the rules"
SENTENCE = f"Not used: this answer takes no account of {UNUSED}."
RIVER = LINE.edited(add=Border("A", "B", river=True))


def unused(answer):
    return answer.about.get("not_used")


@pytest.mark.parametrize("ask", [partial(er.battle, 3, 2), partial(er.needed, 2, 0.5)])
def test_every_form_of_a_result_says_it_once(ask):
    found = pickle.loads(pickle.dumps(ask(RULES)))
    assert repr(found).split("\n\n")[1] == SENTENCE
    for text in (repr(found), found._repr_html_(), exported(found, ".md"), exported(found, ".html")):
        assert text.count("Not used") == 1
    assert found.to_dict()["about"]["not_used"] == found.to_frame().attrs["not_used"] == UNUSED
    assert UNUSED in exported(found, ".csv")
    assert SENTENCE in " ".join(er.plot(found).get_supxlabel().split())


def test_the_parts_of_a_battle_keep_it():
    found = er.battle(3, 2, RULES)
    assert {unused(part) for part in (found.rounds, found.policy, found.attacker_losses)} == {UNUSED}


def test_a_frame_says_it_and_a_bare_answer_warns():
    table = er.win_table(2, 2, RULES)
    assert repr(table).startswith(SENTENCE)
    assert SENTENCE in table._repr_html_() and SENTENCE in exported(table, ".md")
    with pytest.warns(NotUsedWarning, match=SENTENCE) as said:
        er.armies_needed(2, 0.5, RULES)
    assert [each.filename for each in said] == [__file__]


def test_only_the_question_that_the_user_asked_decides():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = er.boards.review(RIVER, er.load_rules("hit-rolls", cards="fixed"), garrison=1)
        assert repr(found).count("Not used") == 1


def test_a_preset_on_a_shipped_board_says_nothing(tmp_path):
    for preset in er.presets(dice_only=False):
        er.load_rules(preset).save(path := tmp_path / f"{preset}.toml")
        assert unused(er.battle(300, 100, path) if preset == "overwhelm" else er.battle(3, 1, path)) is None
    for name in loading.SHIPPED:
        assert unused(er.boards.distances(name)) is None


def test_options_files_and_the_rules_that_a_board_names_are_the_users(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'format = 1\nextends = "classic"\n[turn]\ncards = "fixed"\n[options.short.turn]\nround_limit = 5\n'
    )
    assert unused(er.battle(3, 2, path)) == "cards in the rules"
    assert unused(er.battle(3, 2, f"{path} with short")) == "cards and round_limit in the rules"
    board = er.Board("Pair", {"A": Territory("A")}, rules=str(path))
    assert unused(er.income(board, "A")) == "cards in the rules"


def test_a_shipped_board_is_named_only_where_a_reader_would_expect_it_to_count():
    assert "caps" in unused(er.games.classic.opening(4, "thrones", armies=50))
    edited = er.load_board("thrones").edited(add=Border("Winterfell", "Riverrun", attack=1))
    assert unused(er.boards.distances(edited)) == "the board's border modifiers"


def test_a_board_is_read_once(tmp_path, monkeypatch):
    RIVER.save(path := tmp_path / "map.toml")
    read, parse = [], loading.parse
    monkeypatch.setattr(loading, "parse", lambda *values: read.append(values) or parse(*values))
    assert "rivers" in unused(er.boards.connectivity(path))
    assert len(read) == 1


def test_a_new_field_of_a_board_is_named_until_it_is_declared():
    @dataclass(frozen=True)
    class Walled(Territory):
        walls: int = 0

    board = LINE.edited(add=Walled("B", units=2, walls=1))
    assert unused(er.best_turn(board, take="B")) == "the board's walls"


def test_use_can_depend_on_the_call():
    assert unused(er.battle(3, 2, "classic with stay_behind=2")) == "stay_behind in the rules"
    assert unused(er.battle(3, 2, "classic with stay_behind=2", on_territory=True)) is None
    assert unused(er.battle(3, 2, "clone-wars with tank_cost=5")) == "tank_cost in the rules"
    assert unused(er.fairness.best_buy(5, 2, "clone-wars with tank_cost=5")) is None
    assert unused(er.battle(3, 2, "warzone with fewer_dice=true")) == "fewer_dice in the rules"
    assert unused(er.compare("classic", RULES, measures=["3 v 2"])) == UNUSED
    assert unused(er.compare("classic", RULES, measures={"own": lambda rules: len(rules.turn.cards)})) is None


@pytest.mark.parametrize("question", [er.armies_needed, partial(er.needed, 2)])
def test_a_sweep_says_it(question, tmp_path):
    grid = {"chance": 0.5, "rules": ["classic with cards=fixed", "elite with cards=none"]} | (
        {"defenders": 2} if question is er.armies_needed else {}
    )
    for _ in ("asked", "kept"):
        table = er.sweep(question, grid, workers=0, cache=tmp_path)
        assert table.attrs["not_used"] == "cards in the rules"


@pytest.mark.parametrize(
    ("command", "setting"),
    [
        ("battle 3 2", "cards=fixed"),
        ("battle 3 2 --rounds", "cards=fixed"),
        ("table --attackers 2 --defenders 2", "cards=fixed"),
        ("ask length", "cards=fixed"),
        ("board classic", "cards=fixed"),
        ("board thrones --show territories", "minimum_income=1"),
        ("board thrones --show connectivity", "castle_defence=1"),
        ("board classic --income Siam", "ties=nobody"),
        ("simulate classic --game 0 --bots greedy --max-rounds 1", "attacker_cap=5"),
    ],
)
def test_a_command_says_it(command, setting):
    words, name = [*command.split(), "--set", setting], setting.partition("=")[0]
    assert f"Not used: this answer takes no account of {name} in the rules." in printed(*words)
    assert json.loads(printed(*words, "--json"))["about"]["not_used"] == f"{name} in the rules"


def test_a_paper_says_it_first(tmp_path):
    er.report(RULES, path := tmp_path / "paper.tex", sections="mathematics")
    abstract = " ".join(path.read_text(encoding="utf-8").partition("{abstract}")[2].split())
    assert abstract.startswith(f"Not used: this paper takes no account of {UNUSED}.")


def test_the_explorer_says_it_above_the_figures():
    from exactrisk.output.explorer.battles import _answer

    shown = _answer(partial(er.battle, 3, 2, RULES), True)
    assert SENTENCE in shown.facts and "Not used" not in shown.details


HOUSE = """format = 1
extends = "classic"
units.knight = { plural = "knights", cost = 2, attack = "d8" }
kinds = { volcano = { defence = 2, cap = 8 }, desert = { defence = -1 } }
"""
ISLE = """format = 1
borders = [["Cove", "Peak"], ["Peak", "Fen"], ["Fen", "Cove"]]
[territories]
Cove = { owner = "red", units = 5 }
Peak = { kind = "volcano", owner = "blue", units = 2 }
Fen = { owner = "blue", units = 2 }
"""
KNIGHT, VOLCANO, DESERT = "the unit knight", "volcano_defence, volcano_cap", "desert_defence"
TURN = "turn isle.toml --rules house.toml --take Peak"
GAME = "simulate isle.toml --rules house.toml --game 0 --bots greedy --max-rounds 1"
CLASSIC = "simulate classic --game 0 --bots greedy --max-rounds 1"


@pytest.fixture
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("house", HOUSE), ("isle", ISLE)):
        (tmp_path / f"{name}.toml").write_text(text)


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("battle 5 4 --rules elite --set cavalry_attack=20", "cavalry_attack"),
        ("battle '2 cav' 4 --rules elite --set cavalry_attack=20", ""),
        ("battle '2 cav' '2 cav' --rules elite --set infantry_attack=20", "infantry_attack"),
        ("table --attackers 2 --defenders 2 --rules elite --set cavalry_attack=20", "cavalry_attack"),
        ("needed 2 --chance 50% --rules elite --set cavalry_attack=20", "cavalry_attack"),
        ("needed 2 --chance 50% --rules elite --set cavalry_attack=20 --unit cav", ""),
        ("campaign 4 1 1 --rules elite --set cavalry_attack=20", "cavalry_attack"),
        ("battle 5 4 --rules house.toml --set knight_attack=12", f"{KNIGHT}, {VOLCANO}, {DESERT}"),
        ("battle '2 knights' 4 --rules house.toml --with volcano", DESERT),
        ("campaign '4 knights' 1@volcano 1 --rules house.toml", f"volcano_cap, {DESERT}"),
        ("campaign 8 2 2 2 --set stay_behind=3", "stay_behind"),
        ("campaign 8 2 2 2 --set stay_behind=3 --on-territory", ""),
        ("needed 2 --chance 50% --set stay_behind=3", "stay_behind"),
        ("compare house.toml --measure '5 v 4'", f"{KNIGHT}, {VOLCANO}, {DESERT}"),
        ("compare 'house.toml with volcano' --measure '2 knights v 2'", DESERT),
        ("compare 'house.toml with volcano' --measure 'purchase 2'", DESERT),
        (f"{TURN} --set units_each=9 --set purchases=all", f"{DESERT}, units_each"),
        (f"{TURN} --set purchases=all --set infantry_cost=3", DESERT),
        (f"{TURN} --set modifiers=roll", f"{KNIGHT}, {DESERT}"),
        (f"{GAME} --set units_each=7", f"{KNIGHT}, {DESERT}, units_each"),
        (f"{GAME} --set cards=none --set unit_cards=true", f"{KNIGHT}, {DESERT}, unit_cards"),
        (f"{GAME} --set fortify=none --set fortify_units=infantry", f"{KNIGHT}, {DESERT}, fortify_units"),
        (f"{GAME} --set setup=deal --set seat_order=blue,red", f"{KNIGHT}, {DESERT}, seat_order"),
        (f"{GAME} --set neutral_units=4", f"{KNIGHT}, {DESERT}, neutral_units"),
        (
            f"{GAME} --set neutral_units=4 --set neutral_share=1/3 --set terrain_neutrals=2",
            f"{KNIGHT}, {DESERT}",
        ),
        (f"{CLASSIC} --set neutral_share=1/3 --set terrain_neutrals=2", "terrain_neutrals"),
        (f"{CLASSIC} --set land_trade=3 --set sea_trade=4", "land_trade, sea_trade"),
        (
            f"{CLASSIC} --set usual_scoring=thrones --set count_settlements=true",
            "usual_scoring, count_settlements",
        ),
        (f"{CLASSIC} --rules dice-wars --set attacker_dice=1", "attacker_dice"),
        (
            "board thrones --income Winterfell --set land_trade=3 --set sea_trade=4 --set count_settlements=true",
            "",
        ),
        (
            "battle 5 5 --rules hit-rolls --set attacker_dice=1 --set commits_first=defender",
            "attacker_dice, commits_first",
        ),
        ("battle '2 cav' 3 --rules elite --set cavalry_defence=12", "cavalry_defence"),
        ("battle 3 '2 cav' --rules elite --set cavalry_attack=12 --set attacker_sides=8", "cavalry_attack"),
        (
            "battle '2 knights' 3 --rules house.toml --with volcano --set attacker_sides=12",
            f"{DESERT}, attacker_sides",
        ),
        (f"{GAME} --set units_each=7 --set setup=deal --set purchases=all", DESERT),
        (f"{GAME} --set units_each=7 --set starting_units=9", f"{KNIGHT}, {DESERT}, starting_units"),
        ("round 3 2 --with defender-sees-roll", "defender_sees_roll"),
        ("battle 3 2 --set modifiers=roll", "modifiers"),
        ("battle 3 2 --set modifiers=roll --set attacker_modifier=1", ""),
        ("battle '2 knights' 2 --rules house.toml --with volcano --set modifiers=roll", DESERT),
        ("board isle.toml --rules house.toml", f"{KNIGHT}, {DESERT}"),
        ("board isle.toml --rules house.toml --income Cove", f"{KNIGHT}, {VOLCANO}, {DESERT}"),
    ],
)
def test_what_is_not_in_play_is_named_and_nothing_else(command, named):
    about = json.loads(printed(*shlex.split(command), "--json"))["about"]
    assert about.get("not_used", "").partition(" in the rules")[0].replace(" and ", ", ") == named


@pytest.mark.usefixtures("house")
def test_a_search_names_what_it_could_not_have_tried():
    ask = partial(er.tune, "house.toml", "3 v 2 = 50%")
    assert unused(ask("ties")) == f"{KNIGHT}, {VOLCANO} and {DESERT} in the rules"
    assert unused(ask(max_tries=5)) == f"{VOLCANO} and {DESERT} in the rules"
    with pytest.raises(er.ExactRiskError, match="cards is a rule of whole games"):
        ask("cards")
    assert unused(ask({"options": ["volcano"]})) == f"{KNIGHT} in the rules"


@pytest.mark.usefixtures("house")
def test_armies_and_kinds_in_other_forms():
    rules = er.load_rules("house.toml", "volcano", desert_defence=0)
    assert KNIGHT in unused(er.waves([2, 2], 2, rules))
    assert KNIGHT not in unused(er.waves([2, {"knight": 1}], 2, rules))
    assert KNIGHT not in unused(er.waves(iter([2, "1 knight"]), 2, rules))
    assert KNIGHT in unused(er.boards.best_route("isle.toml", "Cove", "Fen", 3, "house.toml"))
    assert KNIGHT not in unused(er.boards.best_route("isle.toml", "Cove", "Fen", "3 knights", "house.toml"))
    assert unused(er.battle(3, 2, "thrones with terrain, castle_cap=9, mountain_defence=3")) == (
        "castle_cap in the rules"
    )


@pytest.mark.usefixtures("house")
def test_a_sweep_does_not_name_what_one_of_its_cells_used():
    grid = {"attackers": [2, "2 knights"], "defenders": 2, "rules": "house.toml"}
    assert "knight" not in er.sweep(er.battle, grid, workers=0, cache=False).attrs.get("not_used", "")


def test_roads_are_named_where_they_neither_pay_nor_carry_units():
    board = LINE.edited(add=Road(("A", "B")))
    assert "roads" in unused(er.income(board, "A"))
    assert "roads" not in unused(er.income(board, "A", scoring="thrones"))
    assert "roads" not in unused(er.income(board, "A", rules="classic with land_trade=1"))
    assert unused(er.simulate(board, games=1, bots="greedy", max_rounds=1, workers=0)) is None


@pytest.mark.parametrize(
    ("own", "settings", "named"),
    [
        ({}, "setup=deal", "starting units"),
        ({"sides": (8, 6)}, "attacker_sides=6, defender_sides=6", "dice"),
        ({"borders": (*LINE.borders, Border("A", "C", type="bombard"))}, "movement=step", "bombardments"),
        ({"stay_behind": 2}, "stay_behind=1", "stay behind"),
        ({"scoring": Scoring(minimum_income=9)}, "minimum_income=3", "base income"),
    ],
)
def test_what_the_rules_overrule_on_a_board_is_named(own, settings, named):
    ask = partial(er.simulate, games=20, bots="greedy", max_rounds=5, workers=0)
    board = replace(LINE, **own) if own else LINE.edited(add=replace(LINE.territories["A"], units=9))
    found = ask(board, f"classic with {settings}")
    assert (unused(ask(board)), unused(found)) == (None, f"the board's {named}")
    assert found.figures | {"notes": ()} == ask(LINE, f"classic with {settings}").figures | {"notes": ()}


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["greedy", "planner"])
@pytest.mark.parametrize(
    ("rules", "idle"),
    [
        *(
            (preset, {"attacker_dice": 1, "defender_dice": 1})
            for preset in ("hit-rolls", "dice-wars", "warzone")
        ),
        ("elite with cards=none, purchases=none, fewer-dice, unit_cards=false", {"unit_cards": True}),
    ],
)
def test_settings_that_a_game_names_do_not_change_it(rules, idle, bots):
    ask, plain = (
        partial(er.simulate, "classic", games=10, bots=bots, max_rounds=30, workers=0),
        er.load_rules(rules),
    )
    found = ask(plain.adjusted(**idle))
    assert all(name in unused(found) for name in idle)
    assert found.figures == ask(plain).figures


def test_the_land_of_an_owner_who_does_not_play_has_neutrals():
    board, rules = position("r2 b2 g2", "AB BC"), "classic with neutral_units=4"
    ask = partial(er.simulate, board, rules, games=1, bots="greedy", max_rounds=1, workers=0)
    assert [unused(ask(players=n)) for n in np.arange(2, 4)] == [None, "neutral_units in the rules"]


def test_a_map_without_modifiers_names_their_reading():
    assert unused(er.best_turn(LINE, "classic with modifiers=roll", take="B")) == "modifiers in the rules"
    assert unused(er.best_turn(RIVER, "classic with modifiers=roll", take="B")) is None
