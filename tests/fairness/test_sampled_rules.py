"""Measures of whole games in compare and tune."""

import json
from dataclasses import replace
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import exactrisk as er
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.sampling import Sampler
from exactrisk.fairness.tuning import rule_search
from exactrisk.fairness.tuning.targets import as_goals
from exactrisk.play.sampling.batches import batches
from exactrisk.play.sampling.run import Run

RING = er.load_board(nx.cycle_graph("ABCDEF"))
DUEL = er.load_rules("classic", cards="none", units_each=2)
ON_RING = {"board": RING, "players": 2, "bots": "greedy", "games": 600}


def played(rules, seed=1):
    """The first seat's share, and each game's length, counted from the shuffled games themselves."""
    games = replace(Run.of(RING, rules, 2, "greedy", seed, 500), shuffled=True).played(range(600))
    assert games.finished.all()
    return games.shares[:, 0].mean(), games.rounds


def test_a_sentence_is_read_as_its_targets():
    def read(text):
        return [(goal.measure.name, goal.limits) for goal in as_goals(text, {}, "targets", Sampler())]

    assert read("a seat edge under 2 points and a median of at most 20 rounds") == [
        ("seat edge", (("below", Fraction(1, 50)),)),
        ("median rounds", (("at_most", 20),)),
    ]
    assert read("seat edge < 2 points") == read("seat edge < 2%")
    assert [name for name, _ in read("2 cav and 1 inf v 3 above 50%")] == ["2 cav and 1 inf v 3"]


def test_compare_reads_shuffled_games():
    other = DUEL.adjusted(seat_bonus=[0, 12])
    found = er.compare(DUEL, other, seed=7, **ON_RING)
    for rules in (DUEL, other):
        first, rounds = played(rules, 7)
        win, alone = found["seat 1 wins"][rules.label], Estimate.share(600 * first, 600)
        assert win == first
        assert win.low < alone.low < alone.high < win.high  # games that share an order say less
        assert found["seat edge"][rules.label] == pytest.approx(abs(win - 0.5))
        assert found["median rounds"][rules.label] == np.sort(rounds)[299]
    about = found.to_dict()["about"]
    assert (about["sampled"], about["exact"], about["seed"]) == (True, False, 7)
    assert {"seat edge low", "seat edge high"} <= set(found.to_frame().columns)
    assert "clearly differs" in " ".join(found.notes)


def test_tune_shows_figures_from_fresh_seeds():
    found = er.tune(DUEL, "seat edge under 8 points", "seat_bonus", top=1, **ON_RING)
    assert found.met
    assert found.start.values["seat edge"] == pytest.approx(played(DUEL)[0] - 0.5)
    assert found.candidates[0].values["seat edge"] == pytest.approx(abs(played(found.rules, 2)[0] - 0.5))
    assert abs(er.simulate(rules=found.rules, seed=99, **ON_RING).wins[0] - 0.5) < 0.1


def test_a_candidate_that_fails_on_fresh_seeds_is_no_answer(monkeypatch):
    # Here the check is played with no seat bonus, as if the first success had been pure luck.
    monkeypatch.setattr(rule_search, "fresh", lambda run: Sampler(**ON_RING).run(DUEL))
    found = er.tune(DUEL, "seat edge under 8 points", "seat_bonus", top=1, **ON_RING)
    assert not found.met
    assert "not on fresh seeds" in " ".join(found.notes)


def test_two_changes_meet_two_targets():
    vary = {"seat_bonus": [[0, 4], [0, 40]], "round_limit": [1], "cards": ["fixed"]}
    targets = ["seat 1 wins < 25%", "long games <= 1", "1 v 1 < 50%"]
    found = er.tune(DUEL, targets, vary, top=1, **ON_RING)
    assert found.met
    assert set(found.candidates[0].settings) == {"seat_bonus", "round_limit"}
    assert found.candidates[0].values["1 v 1"] == Fraction(5, 12)


@pytest.mark.parametrize(
    "call",
    [
        lambda **where: er.compare(DUEL, measures="seat edge", **ON_RING, **where),
        lambda **where: er.tune(DUEL, "seat edge under 8 points", "seat_bonus", top=1, **ON_RING, **where),
        lambda **where: er.fairness.tune_board("classic", DUEL, players=2, bots="greedy", games=4, **where),
    ],
)
def test_workers_reach_every_game(call, monkeypatch):
    asked = []

    def spy(*given, workers=None, **more):
        asked.append(workers)
        return batches(*given, workers=0, **more)

    monkeypatch.setattr("exactrisk.fairness.whole_games.games.batches", spy)
    call(workers=3)
    assert set(asked) == {3}


def test_with_no_board_a_game_is_played_on_its_own():
    boards = [Sampler().run(er.load_rules(name)).match.board for name in ("thrones", "risiko")]
    assert [board.name for board in boards] == [er.load_board(name).name for name in ("thrones", "classic")]


def test_the_commands_take_a_board(cli, tmp_path):
    RING.save(board := tmp_path / "ring.toml")
    shared = ["--board", board, "--players", 2, "--games", 300, "--bots", "greedy", "--seed", 3, "--json"]
    status, out, _ = cli("compare", "classic", "--set", "cards=none", *shared)
    assert (status, json.loads(out)["about"]["games"]) == (0, "300")
    status, out, _ = cli("tune", "seat 1 wins < 50%", "--vary", "seat_bonus=[0,1],[0,30]", *shared)
    assert json.loads(out)["best"]["settings"] == {"seat_bonus": [0, 30]}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: er.tune("classic", "1 v 1 = 50%", players=3), "none of these is"),
        (lambda: er.compare(DUEL, measures="seat 3 wins", **ON_RING), "no seat 3"),
        (lambda: er.fairness.sensitivity("classic", "seat edge < 2%"), "Use compare or tune"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(er.ExactRiskError, match=message):
        call()


def test_rules_that_always_stall_are_as_long_as_the_limit():
    stalls = er.load_rules("classic", cards="none", units_each=1, minimum_income=0, maximum_income=0)
    found = er.compare(stalls, measures="median rounds", players=2, games=4, bots="greedy", workers=0)
    assert found["median rounds"][stalls.label] == 500
