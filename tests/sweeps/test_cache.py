"""A kept cell is never stale, and a cell that could be is not kept."""

import functools
import inspect
import os
from fractions import Fraction

import pytest

import exactrisk as er
from exactrisk.cli import ask
from exactrisk.sweeps import cache, sweeping

DUEL = {"attackers": 1, "defenders": 1}
MAP = "territory,neighbours\nA,B\nB,A\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Sweep one cell, and return its row and whether it had to be solved."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "usual"))
    solved, answer_cell = [], sweeping.answer_cell
    monkeypatch.setattr(sweeping, "answer_cell", lambda *given: solved.append(1) or answer_cell(*given))

    def run(question, grid, **options):
        solved.clear()
        row = er.sweep(question, grid, workers=0, **options).iloc[0]
        assert row["error"] is None
        return row, bool(solved)

    return run


def write_rules(folder, ties):
    (folder / "house.toml").write_text('format = 1\nextends = "base.toml"\n')
    (folder / "base.toml").write_text(f'format = 1\nextends = "classic"\nties = "{ties}"\n')


def test_the_librarys_questions_are_kept_by_default(run):
    assert [run(er.battle, DUEL)[1] for _ in range(2)] == [True, False]
    assert run(er.battle, DUEL, read="attacker_losses.mean")[1]
    assert run(er.battle, DUEL | {"attackers": {"infantry": 2}})[1]
    assert run(er.battle, DUEL, cache=False)[1]


@pytest.mark.parametrize(
    "question",
    [
        lambda **grid: er.battle(**grid),
        functools.wraps(er.battle)(lambda **grid: er.battle(**grid)),
        functools.partial(er.battle, goal=0),
    ],
    ids=["lambda", "wrapper", "partial"],
)
def test_a_users_function_is_kept_only_under_a_name(run, question):
    assert [run(question, DUEL)[1] for _ in range(2)] == [True, True]
    assert [run(question, DUEL, cache=name)[1] for name in ("first", "first", "second")] == [
        True,
        False,
        True,
    ]


def test_functions_under_one_name_have_their_own_cells(run):
    questions = [
        lambda n: n + 1,
        lambda n: n + 2,
        *(functools.partial(lambda more, n: n + more, more) for more in (3, 4)),
    ]
    assert [run(question, {"n": 0}, cache="cells")[0]["value"] for question in questions] == [1, 2, 3, 4]


def test_equal_looking_inputs_have_their_own_cells(run):
    for _ in range(2):
        for value in (1, 1.0, True, "1", Fraction(1), [1], (1,)):
            row, _ = run(lambda x: type(x).__name__, {"x": [value]}, cache="cells")
            assert row["value"] == type(value).__name__


@pytest.mark.parametrize(
    ("question", "grid"),
    [
        (er.battle, DUEL | {"rules": "house.toml"}),
        (er.battle, DUEL | {"rules": "house.toml with attacker_dice=2"}),
        (er.campaign, {"attackers": 1, "defenders": [[1]], "rules": [["house.toml"]]}),
        (er.fairness.luck_and_skill, {"size": 2, "baseline": "house.toml"}),
    ],
)
def test_rules_are_keyed_by_their_content_and_by_what_they_extend(run, tmp_path, question, grid):
    solved = []
    for ties in ("defender", "defender", "attacker"):
        write_rules(tmp_path, ties)
        solved.append(run(question, grid)[1])
    assert solved == [True, False, True]


def test_a_board_is_keyed_by_its_content(run, tmp_path):
    found = []
    for text in (MAP, MAP, MAP + "C,A\n"):
        (tmp_path / "map.csv").write_text(text)
        found.append(run(er.boards.connectivity, {"board": "map.csv"})[1])
    assert found == [True, False, True]


@pytest.mark.parametrize("loaded", [False, True])
def test_a_board_is_keyed_by_the_rules_that_it_names(run, tmp_path, loaded):
    head = 'format = 1\nname = "Pair"\nrules = "house.toml"\nborders = [["A", "B"]]\n'
    (tmp_path / "map.toml").write_text(head + "[territories]\nA = {}\nB = {}\n")
    chances = []
    for ties in ("defender", "defender", "attacker"):
        write_rules(tmp_path, ties)
        board = er.load_board("map.toml") if loaded else "map.toml"
        grid = {"board": [board], "start": "A", "target": "B", "attackers": 1, "garrison": 1}
        row, solved = run(er.boards.best_route, grid, read="win")
        chances.append((row["win"], solved))
    assert chances == [(Fraction(5, 12), True), (Fraction(5, 12), False), (Fraction(7, 12), True)]


def test_every_argument_that_takes_rules_or_a_board_is_keyed_as_one():
    for question in ask._questions().values():
        for name, parameter in inspect.signature(question).parameters.items():
            assert "RulesLike" not in str(parameter.annotation) or name in cache.RULES_ARGUMENTS
            assert "BoardLike" not in str(parameter.annotation) or name == "board"


def test_a_map_that_is_edited_during_the_sweep_is_not_kept(run, tmp_path):
    def question(board):
        (tmp_path / board).write_text(MAP + "C,A\n")

    for _ in range(2):
        (tmp_path / "map.csv").write_text(MAP)
        assert run(question, {"board": "map.csv"}, cache="cells")[1]


def test_a_users_bot_is_never_kept(run):
    grid = {"players": 2, "games": 1, "max_rounds": 1, "bots": lambda view: view.advice()}
    assert [run(er.simulate, grid)[1] for _ in range(2)] == [True, True]


def test_a_function_with_no_source_is_not_kept(run):
    for answer in (1, 2):
        with pytest.warns(RuntimeWarning, match="cannot be read"):
            assert run(eval(f"lambda x: {answer}"), {"x": 0}, cache="cells")[1]


@pytest.mark.parametrize("value", [len, "notes.txt"])
def test_a_named_cache_says_what_it_cannot_keep(run, tmp_path, value):
    (tmp_path / "notes.txt").touch()
    for _ in range(2):
        with pytest.warns(RuntimeWarning, match="Not every cell can be kept: x "):
            assert run(lambda x: 1, {"x": value}, cache="cells")[1]


def test_ctrl_c_in_a_simulation_stops_the_sweep(run, monkeypatch):
    from exactrisk.play.sampling.run import Run

    played = Run.played

    def interrupted(self, games, *more):
        if games[0]:
            raise KeyboardInterrupt
        return played(self, games, *more)

    monkeypatch.setattr(Run, "played", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run(er.simulate, {"players": 2, "games": 9, "max_rounds": 1, "bots": "greedy"})


def test_a_cell_is_solved_again_when_the_library_has_changed(run, tmp_path, monkeypatch):
    preset = tmp_path / "library" / "preset.toml"
    preset.parent.mkdir()
    monkeypatch.setattr("exactrisk.base.caching._PACKAGE", preset.parent)
    solved = []
    for text in ("old", "old", "new"):
        preset.write_text(text)
        os.utime(preset, (0, 0))
        solved.append(run(er.battle, DUEL)[1])
    assert solved == [True, False, True]
    monkeypatch.setattr("exactrisk.base.caching.VERSION", "next")
    assert [run(er.battle, DUEL)[1] for _ in range(2)] == [True, False]
    os.utime(preset, (2**32, 2**32))  # edited after this process loaded it
    assert [run(er.battle, DUEL)[1] for _ in range(2)] == [True, True]


def test_the_default_cache_is_the_users_and_may_be_unwritable(run, tmp_path):
    run(er.battle, DUEL)
    folder = tmp_path / "usual" / "exactrisk"
    (folder / "sweeps.sqlite").write_text("not a database, but long enough to be read as one")
    with pytest.warns(RuntimeWarning, match="cannot be resumed"):
        assert run(er.battle, DUEL)[0]["win"] == Fraction(5, 12)
    with pytest.raises(er.ExactRiskError, match="Delete that file"):
        run(er.battle, DUEL, cache=folder)
