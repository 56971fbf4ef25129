"""A name that does nothing, in a board or in its rules, is not passed over in silence."""

import pytest

import exactrisk as er
from exactrisk.boards import Bonus, MapWarning
from tests.boards.test_forms import read

MAP = """format = 1
borders = [["A", "B"]]
{}
[territories]
A = {{ kind = "castle", region = "West" }}
B = {{ region = "East", {} }}
"""


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("top", "place", "fault"),
    [
        ('dropped = ["Wset"]', "cap = 9", "'Wset', which is no bonus .* Did you mean 'West'"),
        (
            'dropped = ["West"]\n[regions]\nWest = 1\nEast = 1',
            "cap = 9",
            "West is in `dropped`, but .* counts",
        ),
        ("[kinds.castel]\ndefence = 4", "cap = 9", "kind 'castel'. Did you mean 'castle'"),
        ("", 'tags = ["delt"]', "tag 'delt' does nothing. Did you mean 'dealt'"),
        ("", 'tags = ["Start"]', "tag 'Start' does nothing. Did you mean 'start'"),
    ],
)
def test_a_board_opens_and_names_it(top, place, fault, written):
    with pytest.warns(MapWarning, match=fault):
        board = er.load_board(written("map.toml", MAP.format(top, place)))
    assert len(board.faults) == 1 and read(board.to_toml()) == board


def test_names_that_are_meant_raise_no_fault():
    board = read(
        MAP.format('dropped = ["West"]\n[kinds.fort]\ndefence = 1', 'kind = "forest", tags = ["star-a"]')
    )
    assert board.faults == ()
    extra, over = Bonus("Extra", ["A"], 1), Bonus("Both", ["A", "B"], 3, overrides=["Extra"])
    for edited in (
        board.edited(add=extra).edited(remove="Extra"),
        board.edited(add=[extra, over]).edited(remove="Extra"),
        board.edited(add=Bonus("West", ["A"], 2)),
    ):
        again = read(edited.to_toml())
        assert (again, again.file_faults) == (edited, ())


def test_a_board_that_leaves_a_kind_to_the_rules_may_drop_and_override(written):
    rules = written("rules.toml", 'format = 1\nextends = "classic"\n[kinds.mine]\npays = 2\n')
    both = '[[bonuses]]\nname = "Both"\nterritories = ["A", "B"]\nvalue = 1\noverrides = ["West"]\n'
    text = MAP.format('dropped = ["B (mine)"]\n[kinds.fort]\ndefence = 1', 'kind = "mine"') + both
    board = er.load_board(written("map.toml", text), rules=rules)
    assert (board.faults, er.income(board, ["A", "B"]).total) == ((), 4)


def test_a_misspelt_kind_in_the_rules_is_refused_where_it_matters(written):
    text = 'format = 1\nextends = "classic"\n[kinds.castel]\npays = 4\n'
    rules, board = er.load_rules(written("rules.toml", text)), read(MAP.format("", "cap = 9"))
    with pytest.raises(er.ExactRiskError, match=r"'castel'.*Did you mean 'castle'.*\[kinds.castle\]"):
        er.income(board, "A", rules=rules)
    assert er.income("classic", "Peru", rules=rules).total == 3
    assert er.income(board, "A", rules=written("both.toml", text + "[kinds.castle]\n")).total == 3
