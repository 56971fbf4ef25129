import json
import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

import exactrisk as er
from exactrisk.games import clone_wars, overwhelm
from exactrisk.play.sampling import simulation
from exactrisk.play.sampling.run import Run
from tests.play.tables import RING, line

YARDSTICK = er.load_rules("classic", cards="none", units_each=3, round_limit=100)
THREE_ROUNDS = er.load_rules("classic", cards="none", round_limit=3)


class Copycat:
    def move(self, view):
        return view.advice("greedy")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shares", "rounds"),
    [([0.663, 0.337], 14.1), ([0.360, 0.328, 0.312], 17.8), ([0.290, 0.285, 0.216, 0.208], 22.8)],
)
def test_greedy_gives_the_reference_shares(shares, rounds):
    found = er.simulate("classic", YARDSTICK, players=len(shares), games=25_000, bots="greedy", workers=0)
    for win, share in zip(found.wins, shares, strict=True):
        # The reference shares were sampled too, from 50,000 games. Three standard errors are at most 0.0112.
        standard_error = (share * (1 - share) * (1 / found.games + 1 / 50_000)) ** 0.5
        assert win == pytest.approx(share, abs=3 * standard_error)
    assert found.rounds.mean == pytest.approx(rounds, abs=0.25)
    assert found.unfinished == 0 and sum(found.wins) == pytest.approx(1)


def test_four_units_for_the_second_seat_even_a_duel():
    found = er.simulate(
        "classic", YARDSTICK.adjusted(seat_bonus=[0, 4]), players=2, games=10_000, bots="greedy"
    )
    assert found.wins[0] == pytest.approx(0.51, abs=0.02)


@pytest.mark.parametrize(("bot", "games"), [("greedy", 20_000), (Copycat, 600)])
def test_both_engines_agree_with_the_exact_chance(bot, games):
    win = er.simulate(RING, THREE_ROUNDS, games=games, bots=bot, workers=0).wins[0]
    assert abs(win - 0.5587840723243617) < 0.75 * (win.high - win.low)


@pytest.mark.parametrize(
    "rules",
    [
        "classic with cards=none, teams=[[1, 3]], round_limit=2",
        "classic with ties=both, victory=75%, cards=none, round_limit=2",
        "clone-wars with teams=none, round_limit=2",
        "dice-wars with cards=none, round_limit=2",
    ],
)
def test_sampled_shares_agree_with_the_solved_ones(rules):
    board = line(("a", 2), ("b", 3), ("c", 2), ("b", 1))
    exact = er.solve_game(board, rules, bots="greedy").wins
    for chance, share in zip(exact, er.simulate(board, rules, games=4000, bots="greedy").wins, strict=True):
        assert abs(share - chance) <= share.high - share.low


def test_the_perfect_bot_gets_the_solved_chance():
    board, rules = line(("a", 3), ("b", 3)), er.load_rules(cards="none", round_limit=1)
    share = er.simulate(board, rules, games=150, bots="perfect", workers=0).wins[0]
    assert abs(share - 208367138941435 / 270826551115776) <= share.high - share.low


def test_pieces_that_wait_for_their_battle_are_shown():
    marched = er.simulate(line(("a", 9), ("b", 1)), "clone-wars", games=1, bots="greedy").game(0).at(2)
    assert marched.attackers == {"B": {"guy": 9}} and "Attacking B  9 guys" in repr(marched)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (4321, 10_000)])
def test_an_interval_is_wilsons(wins, games):
    share = pickle.loads(pickle.dumps(er.Estimate.share(wins, games)))
    assert (share.low, share.high) == pytest.approx(binomtest(wins, games).proportion_ci(method="wilson"))
    assert share.value == float(share) == wins / games


@pytest.mark.parametrize("rules", er.presets())
def test_every_preset_plays_on_a_small_board(rules):
    found = er.simulate(RING, er.load_rules(rules, round_limit=2), games=3, bots=["random", "greedy"])
    assert sum(found.wins) == pytest.approx(1) and found.game(2).rounds <= 2


def test_games_that_do_not_end_are_counted_and_given_to_nobody():
    found = er.simulate(RING, games=200, bots="greedy", max_rounds=2)
    assert 0 < found.unfinished < 200
    assert sum(found.wins) == pytest.approx(1 - found.unfinished / 200)
    assert max(found.rounds) == 2 and f"{found.unfinished} (" in repr(found)
    never = er.simulate("classic", games=2, bots="random", max_rounds=1)
    assert (never.unfinished, never.mean_rounds, never.to_dict()["rounds_mean"]) == (2, None, None)
    assert (never.game(0).winners, never.game(0).rounds) == ((), 1)


def test_allies_split_their_teams_wins():
    found = er.simulate("classic", YARDSTICK.adjusted(teams=[[1, 3]]), players=3, games=200, bots="greedy")
    assert found.teams == ((1, 3), (2,)) and "seat 1 and seat 3" in repr(found)
    assert found.wins == [found.team_wins[0] / 2, found.team_wins[1], found.team_wins[0] / 2]


@pytest.mark.parametrize("bots", ["greedy", [Copycat, "random"]])
def test_the_replays_add_up_to_the_result(bots):
    found = er.simulate(RING, THREE_ROUNDS, games=40, bots=bots, seed=5)
    games = [found.game(number) for number in range(40)]
    assert sum(("red" in g.winners) / len(g.winners) for g in games) == pytest.approx(40 * found.wins[0])
    assert sum(game.rounds for game in games) == pytest.approx(40 * found.rounds.mean)
    assert found != er.simulate(RING, THREE_ROUNDS, games=40, bots=bots, seed=6)
    with pytest.raises(er.ExactRiskError, match="numbered 0 to 39"):
        found.game(40)


def test_any_move_of_a_long_game_can_be_looked_at():
    game = er.simulate("classic", YARDSTICK, games=1, bots="greedy").game(0)
    assert {army.total for army in game.at(0).armies.values()} == {3}
    assert set(game.at(-1).owners.values()) == set(game.winners)
    placings = [row for row in game.moves if row.what.startswith("places")]
    assert placings[-1].move > 200
    for row in placings:
        before, after = (sum(a.total for a in game.at(n).armies.values()) for n in (row.move - 1, row.move))
        assert after - before == int(row.what.split()[1])


@pytest.mark.slow
def test_the_result_is_the_same_on_any_workers_and_on_a_cluster():
    import distributed

    ask = {"board": RING, "rules": THREE_ROUNDS, "games": 120, "bots": [lambda view: view.advice(), "random"]}
    here = er.simulate(**ask, workers=0)
    assert er.simulate(**ask, workers=2) == here
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, processes=True, dashboard_address=None, host="127.0.0.1"
    ) as cluster:
        assert er.simulate(**ask, cluster=cluster) == here


def test_ctrl_c_returns_the_games_played_so_far(monkeypatch):
    played = Run.played

    def until_interrupted(run, games, leaders):
        if games.start > 10:
            raise KeyboardInterrupt
        return played(run, games, leaders)

    monkeypatch.setattr(Run, "played", until_interrupted)
    found = er.simulate(RING, THREE_ROUNDS, games=10**6, bots="random", workers=0)
    monkeypatch.undo()
    assert found.interrupted and "interrupted" in repr(found) and 10 < found.games < 100
    assert found.wins == er.simulate(RING, THREE_ROUNDS, games=found.games, bots="random").wins


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr("exactrisk.play.sampling.batches._BATCH_CELLS", 4000)

    def peak(games):
        tracemalloc.start()
        simulation.simulate(RING, THREE_ROUNDS, games=games, bots="greedy", workers=0)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(10)
    assert peak(60_000) < 1.5 * peak(6000)


@pytest.mark.parametrize("bot", ["greedy", Copycat])
def test_a_run_can_hold_its_deal_and_record_its_leaders(bot):
    run = replace(Run.of("classic", YARDSTICK, 2, bot, 3, 40), one_deal=4)
    played = run.played(range(4), leaders=True)
    assert len(np.unique(played.starts, axis=0)) == 1 and len(set(played.rounds)) > 1
    for rounds, leaders, shares in zip(played.rounds, played.leaders, played.shares, strict=True):
        assert (leaders >= 0).sum() == rounds and shares[leaders[rounds - 1]] == 1


def test_bots_play_on_from_a_position():
    stacks = {"C2": ("black", 0), "E2": ("black", 0), "A5": ("black", 100), "E5": ("blue", 100)}
    late = overwhelm.position(
        players=["black", "blue"], stacks=stacks, markers={"black": "A5"}, rolls={"black": 4}
    )
    found = er.simulate(late, games=5, bots="greedy")
    assert (found.wins, found.rounds.mean) == ([1, 0], 1)
    start = {"red": {"A": 30}, "yellow": {"A": 1}, "grey": {"B": 1}}
    found = er.simulate(clone_wars.position(line(*[(None, None)] * 2), start=start), games=5, bots="greedy")
    assert (found.seats, found.team_wins) == (("red", "yellow", "grey"), [1, 0])
    with pytest.raises(er.ExactRiskError, match="its own rules"):
        er.simulate(late, "classic")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ({"bots": "gredy"}, "Did you mean 'greedy'"),
        ({"bots": ["greedy"] * 3, "players": 2}, "lists 3 bots"),
        ({"bots": 7}, "A bot is a name"),
        ({"games": 0}, "at least 1"),
        ({"seed": -1}, "at least 0"),
        ({"workers": 2, "cluster": "x"}, "Keep one"),
    ],
)
def test_bad_arguments_are_refused(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        er.simulate("classic", **{"bots": "random"} | ask)


def test_the_command_gives_what_the_function_gives(cli, tmp_path):
    ask = "simulate classic --players 3 --games 50 --bots greedy --seed 9 --set cards=none --set units_each=3"
    status, out, _ = cli(*ask.split(), "--json", "-o", tmp_path / "seats.csv")
    found, same = (
        json.loads(out),
        er.simulate("classic", YARDSTICK, players=3, games=50, bots="greedy", seed=9),
    )
    assert (status, found["wins"], found["seed"], found["unfinished"]) == (0, same.wins, 9, 0)
    assert found["intervals"] == [[win.low, win.high] for win in same.wins]
    assert found["rounds_mean"] == same.rounds.mean and found["about"]["sampled"]
    assert list(er.read_table(tmp_path / "seats.csv")["wins"]) == same.wins
    assert f"Won by  {same.game(17).winners[0]}" in cli(*ask.split(), "--game", 17)[1]


def test_results_plot_and_a_game_has_a_slider():
    found = er.simulate(RING, THREE_ROUNDS, games=30, bots="greedy")
    assert [bar.get_height() for bar in er.plot(found).axes[0].patches] == found.wins
    game = found.game(3)
    assert er.plot(game).axes[0].lines[0].get_ydata()[-1] == list(game.at(-1).owners.values()).count("red")
    slider = er.explore(game)
    assert slider.moment.move == 0 and len(slider.scene["game"]["frames"]) == len(game.moves) + 1
    slider.move = len(game.moves)
    assert slider.moment.owners == game.at(-1).owners != game.at(0).owners
