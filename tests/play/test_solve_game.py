"""Whole games solved exactly, against reference values and a plain search that shares no code with the solver."""

import json
from dataclasses import replace
from fractions import Fraction

import networkx as nx
import pytest

import exactrisk as er
from exactrisk.boards import Bonus
from exactrisk.search import layered_game
from tests.play.plain_best_play import first_side_wins, numbered
from tests.play.positions import LINE, PAIR, RING, position


def rules(base="classic", **settings):
    return er.load_rules(base, **{"cards": "none"} | settings)


def plainly(board, rounds, **settings):
    number = {name: at for at, name in enumerate(board.territories)}
    seats = list(dict.fromkeys(t.owner for t in board.territories.values() if t.owner))
    return first_side_wins(
        [(number[a], number[b]) for a, b in board.graph.edges],
        [seats.index(t.owner) if t.owner else None for t in board.territories.values()],
        [t.units for t in board.territories.values()],
        rounds,
        bonuses=numbered(board.bonuses, number),
        **settings,
    )


@pytest.fixture
def move_by_move(monkeypatch):
    return lambda: monkeypatch.setattr(layered_game, "can_play", lambda *_: False)


@pytest.mark.parametrize(
    ("board", "settings", "bots", "win"),
    [
        (PAIR, {"round_limit": 1}, None, Fraction(208367138941435, 270826551115776)),
        (PAIR, {"round_limit": 2}, None, 0.7822984787136176),
        (LINE, {"round_limit": 2}, None, 0.5010575705522375),
        (RING, {"round_limit": 1}, None, 0.4602787466081679),
        (RING, {"round_limit": 2}, None, 0.529658734961037),
        (RING, {"round_limit": 3}, None, 0.5835848915342678),
        (RING, {"round_limit": 2, "minimum_income": 1}, None, Fraction(827549577228361, 1624959306694656)),
        (RING, {"round_limit": 2, "fortify": "none"}, None, 0.5194634272115561),
        (RING, {"round_limit": 3}, "greedy", 0.5587840723243617),
    ],
)
def test_reference_values(board, settings, bots, win):
    solved = er.solve_game(board, rules(**settings), bots=bots, time_limit=600)
    assert (float(solved.win) if isinstance(win, float) else solved.win) == win
    assert solved.exact
    assert (solved.low, solved.high, solved.wins) == (solved.win, solved.win, (solved.win, 1 - solved.win))


CHAIN = position("r3 r1 r1 b3", "AB BC CD D>A", "ABC")
VARIANTS = [
    (position("r1 -0 b4", "AB BC"), 2, {}),
    (position("r9 b1 -1", "AB BC C>A"), 1, {}),
    (CHAIN, 1, {"fortify": "connected"}),
    (position("r3 r3 r1 b2", "AB BC CD"), 1, {"fortify": "unlimited"}),
    (LINE, 2, {"ties": "nobody"}),
    (position("r2 b1 b1", "AB BC CA"), 2, {"ties": "both"}),
    (LINE, 2, {"max_units": 4, "seat_bonus": [0, 2]}),
]


@pytest.mark.parametrize(("board", "rounds", "settings"), VARIANTS)
def test_both_methods_agree_with_the_plain_search(board, rounds, settings, move_by_move):
    game = rules(round_limit=rounds, minimum_income=1, **settings)
    layered = er.solve_game(board, game)
    move_by_move()
    general = er.solve_game(board, game)
    assert layered.about["method"] != general.about["method"]
    assert layered.win == general.win == plainly(board, rounds, minimum_income=1, **settings)


def test_teams_and_a_share_of_the_board(move_by_move):
    board = position("r3 b2 g1 y2", "AB BC CD DA")
    game = rules(round_limit=2, minimum_income=1, teams=[[1, 3], [2, 4]], victory="75%")
    solved = er.solve_game(board, game)
    assert solved.win == plainly(board, 2, minimum_income=1, team=(0, 1, 0, 1), enough=3)
    assert solved.wins == (solved.win / 2, (1 - solved.win) / 2) * 2
    move_by_move()
    assert er.solve_game(board, game.adjusted(round_limit=1)).win == plainly(
        board, 1, minimum_income=1, team=(0, 1, 0, 1), enough=3
    )


def test_both_sides_choose_their_dice():
    board, settings = position("r4 b2 b1", "AB AC"), {"minimum_income": 1, "attacker_sides": 10}
    solved = er.solve_game(board, rules(round_limit=1, **settings).adjusted("fewer-dice"))
    assert solved.win == plainly(board, 1, fewer_dice=True, **settings) != plainly(board, 1, **settings)


def test_a_deal_is_the_mean_of_its_positions():
    solved = er.solve_game(nx.path_graph("ABC"), rules(round_limit=1, units_each=2))
    # The first seat is dealt two of the three territories.
    deals = [[0, 0, 1], [0, 1, 0], [1, 0, 0]]
    arcs = [(0, 1), (1, 0), (1, 2), (2, 1)]
    assert solved.win == sum(first_side_wins(arcs, owners, [2] * 3, 1) for owners in deals) / 3


def test_a_draft_is_played_for_the_best_position():
    solved = er.solve_game(nx.path_graph("ABC"), rules(round_limit=1, units_each=2, setup="draft"))
    arcs = [(0, 1), (1, 0), (1, 2), (2, 1)]
    lacking = [
        first_side_wins(arcs, [int(at == theirs) for at in range(3)], [2] * 3, 1) for theirs in range(3)
    ]
    assert solved.win == max(min(lacking[at] for at in range(3) if at != first) for first in range(3))
    assert solved.moves[0].move.startswith("picks")


@pytest.mark.parametrize("base", ["dice-wars", "warzone"])
def test_the_methods_agree_where_whole_armies_fight(base, move_by_move):
    game = rules(base, round_limit=2, minimum_income=1)
    layered = er.solve_game(LINE, game)
    move_by_move()
    assert er.solve_game(LINE, game).win == layered.win


@pytest.mark.parametrize(
    ("board", "game"),
    [
        (position("r2 b2", "AB"), rules("elite", round_limit=1, minimum_income=1)),
        (position("r2 b1", "AB"), rules("clone-wars", round_limit=1, teams="none")),
        (LINE, rules(round_limit=1, minimum_income=1, stay_behind=0, keep_empty=False)),
        (position("r2 r1 b2 b1", "AB BC CD"), rules(round_limit=1, minimum_income=1, victory="capitals")),
        (LINE.edited(add=Bonus("Mill", ["A"], 1, onto="A")), rules(round_limit=1, minimum_income=1)),
    ],
)
def test_perfect_gets_the_solved_chance_and_greedy_no_more(board, game):
    best = er.solve_game(board, game).win
    assert er.solve_game(board, game, bots="perfect").win == best
    assert er.solve_game(board, game, bots=["greedy", "perfect"]).win <= best
    assert er.solve_game(board, game, bots=["perfect", "greedy"]).win >= best


def test_bounds_without_a_round_limit():
    board, game = position("r2 -1 b1", "AB BC"), rules()
    rough, close = (er.solve_game(board, game, gap=gap) for gap in (0.9, 0.4))
    assert (close.win, close.wins, close.exact) == (None, None, False)
    assert rough.low <= close.low < close.high <= rough.high
    assert close.high - close.low <= 0.4
    low, high = (plainly(board, close.rounds - 1, unfinished=end) for end in (0, 1))
    assert low - 1e-9 <= close.low < close.high <= high + 1e-9
    low, high = (plainly(board, close.rounds, unfinished=end) for end in (0, 1))
    assert close.low <= low < high <= close.high
    greedy = er.solve_game(PAIR, game, bots="greedy", gap=0.001)
    assert 0 < greedy.high - greedy.low <= 0.001
    assert "wider than was asked" in repr(er.solve_game(RING, game, time_limit=0))


@pytest.mark.parametrize("bots", ["greedy", ["random", "greedy"], ["perfect", "random"]])
def test_sampled_shares_agree_with_the_exact_ones(bots, monkeypatch):
    from exactrisk.play.sampling.run import Run

    monkeypatch.setattr(Run, "compiled", False)
    game = rules(round_limit=2, minimum_income=1)
    sampled = er.simulate(LINE, game, games=600, bots=bots, seed=1, workers=1).wins[0]
    exact = er.solve_game(LINE, game, bots=bots).win
    assert abs(sampled.value - exact) < sampled.high - sampled.low


def test_three_seats_have_exact_chances_under_fixed_bots():
    board = position("r3 b3 g3", "AB BC CA")
    assert sum(er.solve_game(board, rules(round_limit=2), bots="greedy").wins) == 1
    with pytest.raises(er.ExactRiskError, match="only between two sides"):
        er.solve_game(board, rules(round_limit=2))


@pytest.mark.slow
def test_cards_are_left_out_only_where_they_cannot_matter():
    board, settings = position("r2 b1 b1", "AB BC"), {"minimum_income": 1, "max_units": 2}
    short, long = (er.solve_game(board, rules(cards="rising", round_limit=n, **settings)) for n in (3, 4))
    assert short.win == plainly(board, 3, **settings)
    assert "see every hand" not in repr(short)
    assert "see every hand" in repr(long)


def test_the_best_moves_keep_the_chance():
    solved = er.solve_game(RING, rules(round_limit=2), exact=False)
    assert solved.win == pytest.approx(0.529658734961037, abs=solved.about["error_bound"])
    assert solved.moves[0].move.startswith("places")
    assert [row.chance for row in solved.moves[:2]] == pytest.approx([solved.win] * 2)
    assert all(row.its_chance is None or row.its_chance <= row.chance + 1e-12 for row in solved.moves)


@pytest.mark.parametrize(
    ("board", "game"),
    [
        ("classic", rules(round_limit=1)),
        (RING, rules(round_limit=40)),
        ("clone-wars", None),
        ("thrones", "thrones with open-board"),
    ],
)
def test_a_game_that_is_too_large_points_to_simulate(board, game):
    with pytest.raises(er.TooLarge, match="simulate"):
        er.solve_game(board, game, time_limit=1)


def test_the_command(cli, tmp_path):
    replace(PAIR, name="Pair").save(path := tmp_path / "pair.toml")
    status, output, _ = cli("solve", path, "--set", "round_limit=1", "--json")
    assert (status, json.loads(output)["win_exact"]) == (0, "208367138941435/270826551115776")
    assert "proved bounds" in cli("solve", path, "--bots", "greedy", "--gap", "1%")[1]
    assert cli("solve", "classic")[0] == 2
