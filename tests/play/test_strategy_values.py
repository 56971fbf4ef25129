"""Exact values of small games with goals, points and powers. They were computed apart from this project."""

import pytest

import exactrisk as er
from tests.combat.phases.systems import loaded
from tests.play.tables import RING, line

LINE = line(("red", 3), (None, 1), (None, 2), (None, 1), ("blue", 3))
ON_C = {"holds": {"of": ["C"]}}
CASES = {
    "none": ({}, 0.529658734961037, 0.33049583215282524),
    "goal": ({"goals": [{"holds": {"of": ["A", "B", "C"]}}]}, 0.8522553222778144, 0.8904906696897411),
    "points": ({"points": {"for": {"B": 1, "C": 2}}}, 0.5945354944861877, 0.4002907385223798),
    "to_win": ({"points": {"for": {"C": 1}, "to_win": 1}}, 0.6221471250860547, 0.34331819236638184),
    "advance": ({"turn": {"advance": False}}, 0.508374797662337, 0.33220054286197664),
    "truce": ({"when": [{"until_round": 1, "attacks": "neutrals"}]}, 0.5345342465405468, 0.33049583215282524),
    "income": ({"powers": {"mine": ON_C | {"income": 2}}}, 0.8060019766648964, 0.3987670479796566),
    "leader": ({"powers": {"camp": ON_C | {"with": ["leader"]}}}, 0.7071831740740451, 0.41159739280274354),
}


def with_tables(tables):
    turn = {"cards": "none", "round_limit": 2} | tables.get("turn", {})
    return loaded({"format": 1, "extends": "classic", **tables, "turn": turn})


@pytest.mark.parametrize("board", [0, 1], ids=["ring", "line"])
@pytest.mark.parametrize("case", CASES)
def test_reference_values(case, board):
    tables, *values = CASES[case]
    solved = er.solve_game((RING, LINE)[board], with_tables(tables))
    assert float(solved.win) == pytest.approx(values[board], abs=1e-13)
    assert solved.about["exact"]
