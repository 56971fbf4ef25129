"""Balance studies, fair starts and tuned maps, checked against plain simulations of what they claim."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import exactrisk as er
from exactrisk.fairness.whole_games import luck
from exactrisk.fairness.whole_games.games import Games, _rows, quantile
from exactrisk.play.played import Played
from exactrisk.play.sampling.run import Run

pytestmark = pytest.mark.slow

PLAIN = er.load_rules("classic", cards="none", units_each=3)
GREEDY = {"bots": "greedy", "workers": 0}


@pytest.fixture(scope="module")
def study():
    return er.balance("classic", PLAIN, players=2, bots=["greedy", "planner"], games=600, workers=0)


def test_the_price_of_the_second_seat_holds_in_an_independent_simulation():
    start = er.fair_start("classic", PLAIN, players=2, **GREEDY)
    assert start.seat_bonus == [0, 5]
    assert max(win.high - win for win in start.after) <= 0.015
    classic, draw, firsts = er.load_board("classic"), Random(1), []
    for seed in range(100, 150):
        places = draw.sample(list(classic.territories.items()), len(classic.territories))
        board = replace(classic, territories=dict(places))
        firsts.append(er.simulate(board, start.rules, players=2, games=100, seed=seed, **GREEDY).wins[0])
    assert np.mean(firsts) == pytest.approx(0.5, abs=0.03)


def test_seats_that_are_even_get_no_advice():
    start = er.fair_start("classic", PLAIN.adjusted(seat_bonus=[0, 5]), players=2, games=8000, **GREEDY)
    assert (start.seat_bonus, start.after) == ([0, 5], start.before)
    assert start.verdict.startswith("The seats are even")


def test_a_bonus_that_is_too_large_is_replaced():
    start = er.fair_start("classic", PLAIN.adjusted(seat_bonus=[0, 30]), players=2, **GREEDY)
    assert start.seat_bonus in ([0, 4], [0, 5])


def test_a_study_opens_with_its_verdicts_and_agrees_with_compare(study):
    assert repr(study).split("\n\n")[1].startswith("Seat 1 wins")
    compared = er.compare(PLAIN, PLAIN, measures="seat 1 wins", players=2, games=600, bots="greedy")
    assert study.wins[0] == compared["seat 1 wins"][PLAIN.label]
    assert list(study.continents) == [bonus.name for bonus in er.load_board("classic").continents]
    assert study.continents["Australia"].low > 0
    assert study.skill.low > 0.5
    frame = study.to_frame()
    assert ((frame.low <= frame.value) & (frame.value <= frame.high)).all()
    assert (frame.attrs["exact"], frame.attrs["sampled"], frame.attrs["seed"]) == (False, True, 1)


def test_a_study_says_when_the_bots_disagree():
    found = er.balance(
        "classic", PLAIN, players=2, bots=["greedy", "random"], games=400, max_rounds=30, workers=0
    )
    assert any("depends on how people play" in verdict for verdict in found.verdicts)
    assert found.findings["stalling"].startswith('The game can stall with "random"')


@pytest.mark.parametrize("extension", ["html", "md", "tex", "pdf", "csv", "xlsx", "json", "parquet", "png"])
def test_a_study_exports(study, tmp_path, extension):
    er.export(study, path := tmp_path / f"study.{extension}")
    if extension in ("html", "md", "tex"):
        assert "Seat 1 wins" in path.read_text()
    elif extension in ("pdf", "png"):
        assert path.stat().st_size > 10_000
    else:
        assert er.read_table(path)["value"].tolist() == pytest.approx(study.to_frame()["value"].tolist())


def test_a_study_in_which_no_game_ends_says_so():
    found = er.balance("classic", PLAIN, players=4, games=20, max_rounds=1, **GREEDY)
    assert (found.wins, found.unfinished, found.seat_bonus) == ([], 1, [0] * 4)
    assert "No game ended" in repr(found)
    assert json.loads(json.dumps(found.to_dict()))["seat_edge"] is None


def test_snowballing_is_read_from_the_leaders():
    leaders = np.array([[1, 0, 1, 0, 0], [1, 1, -1, -1, -1], [0, 1, 0, 1, 0]], np.int8)
    shares = np.array([[1.0, 0], [0, 1], [0, 0]])
    rows = _rows((0, 1), Played(shares, np.array([6, 3, 5]), None, leaders))
    assert (rows.decided[:2].tolist(), rows.changes[:2].tolist()) == ([4, 1], [3, 0])
    assert np.unpackbits(rows.leads, axis=2, count=5).sum(axis=0).tolist() == [
        [2, 2, 1, 1, 1],
        [1, 2, 0, 1, 1],
    ]


def test_a_quantiles_interval_covers_the_truth_as_often_as_it_says():
    samples = np.random.default_rng(1).random((1000, 200))
    covered = np.mean([(found := quantile(row, 0.9, 1)).low <= 0.9 <= found.high for row in samples])
    assert 0.94 <= covered <= 0.99


@pytest.mark.parametrize(
    ("rules", "low", "high"),
    [({"defender_sides": 1, "ties": "attacker", "round_limit": 1}, 0.99, 1), ({}, 0, 0.3)],
)
def test_the_deal_explains_everything_only_where_the_dice_decide_nothing(rules, low, high):
    run = Run.of("classic", PLAIN.adjusted(**rules), 2, "greedy", 1, 100)
    share = luck.deal_share(Games.of(run, 1), 300)
    assert low <= share <= high


def test_the_deal_has_nothing_to_explain_where_one_seat_always_wins():
    run = Run.of("classic", PLAIN.adjusted(attacker_sides=1, round_limit=1), 2, "greedy", 1, 100)
    games = Games.of(run, 30)
    assert games.wins == [1, 0]
    assert luck.deal_share(games, 30) is None


def test_a_continent_that_pays_far_too_much_is_cut_and_written_back(tmp_path):
    classic = er.load_board("classic")
    rich = classic.edited(add=replace(classic.bonus("Australia"), value=20))
    tuned = er.fairness.tune_board(rich, PLAIN, players=3, games=600, **GREEDY)
    tuned.save(tmp_path / "new.toml")
    assert er.load_board(tmp_path / "new.toml").bonus("Australia").value == tuned.bonuses["Australia"] < 6


def test_what_a_power_pays_is_not_tuned_as_if_it_were_a_continent():
    classic = er.load_board("classic")
    site, castle = classic.territories["Siam"], classic.territories["Peru"]
    board = classic.edited(add=[replace(site, tags=("site-of-rhllor",)), replace(castle, kind="castle")])
    board = board.edited(add=replace(classic.bonus("Australia"), value=20))
    rules = er.load_rules(PLAIN, powers=["rhllor"], power_garrison=1, power_penalty=2)
    tuned = er.fairness.tune_board(board, rules, players=3, games=100, **GREEDY)
    assert tuned.bonuses["Australia"] < 6
    assert "Resurrection" not in str(tuned)


def test_a_weak_start_is_strengthened(tmp_path, cli):
    names = "ABCDEFGH"
    rows = [
        f"{n},{names[i - 1]};{names[(i + 1) % 8]},{('red', 'blue')[i // 4]},{(8, 4)[i // 4]}"
        for i, n in enumerate(names)
    ]
    (old := tmp_path / "ring.csv").write_text("\n".join(["territory,neighbours,owner,units", *rows]))
    rules = er.load_rules("classic", cards="none", round_limit=10)
    flags = ["--set", "cards=none", "--set", "round_limit=10", "--bots", "greedy"]
    status, out, err = cli("balance", old, *flags, "--fix-map", tmp_path / "new.toml")
    assert (status, "Red wins" in out) == (0, True), err
    shares = [
        er.simulate(board, rules, games=4000, seed=9, **GREEDY).wins[0]
        for board in (old, tmp_path / "new.toml")
    ]
    assert shares[0] > 0.75
    assert abs(shares[1] - 0.5) < 0.08
    assert (
        "input of this command"
        in cli("balance", tmp_path / "new.toml", "--fix-map", tmp_path / "new.toml")[2]
    )


def test_a_factions_power_is_priced_for_the_seat_that_has_it(tmp_path):
    (file := tmp_path / "faction.toml").write_text(
        'format = 1\nextends = "classic"\n[turn]\ncards = "none"\n[powers.tribute]\nseat = 2\nincome = 4\n'
    )
    loss = er.balance("classic", file, players=2, games=600, **GREEDY).tools["the power tribute"]
    runs = (Run.of("classic", er.load_rules(file, tribute_income=n), 2, "greedy", 9, 500) for n in (4, 0))
    with_it, without = (replace(run, shuffled=True).played(range(4000)).shares[:, 1].mean() for run in runs)
    assert loss == pytest.approx(with_it - without, abs=0.07) and loss > 0.4  # three standard errors
