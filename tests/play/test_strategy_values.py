"""Small games with goals, points and powers, solved exactly. The reference values come from outside this project."""

from random import Random

import pytest

import exactrisk as er
from exactrisk.base.limits import Clock
from exactrisk.boards import Border
from exactrisk.play.setting_up import set_up
from exactrisk.search.best_play import BestPlay
from exactrisk.search.expectimax import Expectimax, every_deal
from tests.combat.phases.systems import loaded
from tests.play.strategies import OPTIONS, some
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


def drawn(seed):
    rng, names = Random(seed), "ABC"
    units = [rng.randint(1, 3) for _ in names]
    borders = [Border(*pair) for pair in ["AB", "BC", "AC"][: rng.randint(2, 3)]]
    board = line(("red", units[0]), (rng.choice([None, "blue"]), 1), ("blue", units[2]), borders=borders)
    terms = {"advance": [False, True], "attacks": ["neutrals", "none", "all"], "last_place_income": [1]}
    gives = {
        "income": [1, -1],
        "with": [["sharp"]],
        "defends_with": [["wall"]],
        "turn": [some(rng, terms, 0.4)],
    }
    tables = {
        "goals": [{"holds": {"of": ["A", "B"]}} | some(rng, {"seat": [1, 2]}, 0.5)],
        "points": {"for": {name: rng.randint(-1, 2) for name in names}} | some(rng, {"to_win": [1, 3]}, 0.6),
        "powers": {name: {"holds": {"of": [name]}} | some(rng, gives, 0.5) for name in rng.sample(names, 2)},
        "when": [
            rng.choice([{"until_round": 1}, {"from_round": 2}]) | {"bonuses": False} | some(rng, terms, 0.5)
        ],
        "ties": "both",
    }
    turn = {"minimum_income": rng.randint(0, 1)} | some(rng, terms, 0.2)
    return board, with_tables(
        some(rng, {key: [each] for key, each in tables.items()}, 0.5) | {"options": OPTIONS, "turn": turn}
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_quick_search_agrees_with_a_search_of_the_engines_moves(seed):
    match = set_up(*drawn(seed))
    if seed % 4 == 0:  # with no end, it gives bounds
        match = set_up(match.board, match.rules.adjusted(round_limit="none"))
    starts = every_deal(match)
    quick = BestPlay(match, starts, 4, Clock(60))
    low, high = Expectimax(match, 4, Clock(60)).expected(starts)
    assert quick.layered and quick.fraction() == low and quick.high == pytest.approx(float(high))
