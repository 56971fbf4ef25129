"""What an answer did not use is said at its top, wherever the answer goes."""

import json
import pickle
import warnings
from dataclasses import dataclass
from functools import partial

import pytest

import exactrisk as er
from exactrisk.boards import Border, Territory, loading
from exactrisk.rules.questions import NotUsedWarning
from tests.outputs import exported, printed
from tests.play.positions import LINE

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
