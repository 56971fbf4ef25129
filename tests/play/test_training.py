"""The bot `trained`: what it learns, that it can be repeated, and when it is kept."""

import os
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import exactrisk as er
from analysis.designs import SALT_BOARD, SALT_RULES
from exactrisk.base import caching
from exactrisk.base.workers import kept_workers, run_tasks
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.sampling.run import Run
from exactrisk.play.training import evolution, fitting, mixing, variation
from exactrisk.play.training.strategies import strategies
from tests.play.tables import RING, line

BRIEF = er.load_rules("classic", cards="none", round_limit=2)


def run_of(board, rules, players=2, seed=1):
    return Run.of(board, rules, players, "trained", seed, 100)


@pytest.mark.slow
def test_it_is_harder_to_beat_in_a_game_that_the_planner_misjudges():
    fitted = fitting.train(run_of(SALT_BOARD, SALT_RULES), 0, None, games=3000)
    before, after = (
        er.challenge(SALT_BOARD, SALT_RULES, players=2, bots=bot, games=5000, workers=0).gain
        for bot in ("planner", fitted)
    )
    assert after.high < before.low


@pytest.mark.slow
def test_training_follows_from_the_seed_on_any_number_of_workers():
    here, apart, other = (
        fitting.train(run_of(RING, BRIEF, seed=seed), workers, None, games=600)
        for seed, workers in ((1, 0), (1, 2), (2, 0))
    )
    assert here == apart != other


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """The runs for which training is asked. Each gets the same style at once."""
    asked, last = [], Style("trained", {"fear": 0.1}, {"infantry": 1.5}, {"A": -2.0})
    last = replace(last, others=((0.25, Style("trained", {"fear": 3})),))
    monkeypatch.setattr(caching, "usual_folder", lambda: tmp_path)
    monkeypatch.setattr(caching, "library_digest", lambda: "today")
    monkeypatch.setattr(
        fitting,
        "train",
        lambda run, *_, **__: asked.append(run) or Style("trained", {"hate": 1 / 3}, last=last),
    )
    return asked


def test_a_style_is_kept_until_something_that_it_rests_on_changes(trainings, monkeypatch):
    first, again = (fitting.trained(run_of(RING, BRIEF)).bots for _ in range(2))
    assert first == again and len(trainings) == 1
    fitting.trained(run_of(RING, BRIEF, seed=2))
    fitting.trained(run_of(RING, BRIEF.adjusted(attacker_sides=8)))
    fitting.trained(run_of(line(*[("red", 2), ("blue", 2)] * 2), BRIEF))
    fitting.trained(run_of("classic", BRIEF, 2))
    fitting.trained(run_of("classic", BRIEF, 3))
    monkeypatch.setattr(caching, "library_digest", lambda: "tomorrow")
    fitting.trained(run_of(RING, BRIEF))
    assert len(trainings) == 7


@pytest.mark.parametrize("damage", ["", '[{"name": "trained", "fac', "[]", "[1]", '[{"colour": 1}]'])
def test_a_damaged_file_costs_only_a_new_training(trainings, tmp_path, damage):
    first = fitting.trained(run_of(RING, BRIEF)).bots
    (file,) = tmp_path.rglob("*.json")
    file.write_text(damage)
    assert fitting.trained(run_of(RING, BRIEF)).bots == first and len(trainings) == 2


def test_every_study_of_whole_games_takes_it_and_trains_once(trainings):
    found = er.simulate(RING, BRIEF, bots=["trained", "greedy"], games=3)
    assert found.bots == ("trained", "greedy") and found.game(2).moves
    assert "trained" in str(er.fair_start(RING, BRIEF, bots="trained", games=100))
    assert "trained" in str(er.balance(RING, BRIEF, bots=["greedy", "trained"], games=100))
    assert "trained" in str(er.solve_game(RING, BRIEF, bots="trained"))
    assert len(trainings) == 1


def test_it_gives_no_advice():
    with pytest.raises(er.ExactRiskError, match="plays only in a seat of its own"):
        er.simulate(RING, BRIEF, bots=[lambda view: view.advice("trained"), "greedy"], games=1)


def test_the_last_side_may_have_a_style_of_its_own():
    run, timid = run_of("classic", "classic"), Style("timid", {"thrift": 1000, "patience": 100})

    def first_seat_wins(style):
        return replace(run, bots=(style, style)).played(range(100)).shares[:, 0].mean()

    assert first_seat_wins(replace(timid, last=Style("usual"))) < 0.2
    assert first_seat_wins(Style("usual", last=timid)) > 0.95


def test_a_search_joins_the_best_style_for_each_side():
    timid, usual = Style("timid", {"thrift": 1000, "patience": 100}), Style("usual")
    styles = [replace(timid, last=usual), replace(usual, last=timid), timid]
    with evolution.searching("Testing", Run.of("classic", None, 2, usual, 1, 100), 600, 0, None) as arena:
        best, scores = arena.best(styles, usual, 600)
    assert best == usual and scores[2].share < 0.2


def test_the_fixed_strategies_cover_each_unit_goal_and_power():
    def names(*game):
        return {each.name for each in strategies(run_of(*game).match, Style("base"))}

    assert {"always buy lancer", "never buy bombard", "guard the goal"} <= names(SALT_BOARD, SALT_RULES)
    assert sum(name.startswith("rush the") for name in names("thrones", "thrones", 4)) == 4
    assert "hunt for cards" in names("classic", "classic") - names("classic", BRIEF)


@pytest.mark.parametrize(("tolerated", "is_kept"), [(1, False), (-2, True)])
def test_it_gives_up_a_useless_unit_unless_it_would_then_concede_too_much(monkeypatch, tolerated, is_kept):
    monkeypatch.setattr(fitting, "_TOLERATED", tolerated)
    rules = er.load_rules("elite", artillery_attack=2, artillery_defence=2)
    fond = Style("fond", tastes={"artillery": 1000})
    fond = replace(fond, others=((0.5, fond),))
    with evolution.searching("Testing", Run.of("classic", rules, 2, fond, 1, 100), 2000, 0, None) as arena:
        pruned = fitting._pruned(arena, fond, [])
    assert {pruned.drawn(luck).tastes["artillery"] > 0 for luck in (0.1, 0.9)} == {is_kept}


@pytest.mark.parametrize(("gain", "is_kept"), [(-0.01, False), (0, False), (0.0005, False), (0.01, True)])
def test_a_unit_that_gains_next_to_nothing_is_given_up(monkeypatch, gain, is_kept):
    monkeypatch.setattr(fitting, "_best_known", lambda arena, field, known: field)
    arena = SimpleNamespace(run=run_of("classic", "elite"), sides=2, budget=50_000)
    arena.shares = lambda *_: np.array([[0.25, 0.25], [0.25 + gain, 0.25 + gain]])
    arena.contests = lambda *_: np.full((2, 2), 0.25)
    pruned = fitting._pruned(arena, Style("fond", tastes={"artillery": 1}), [])
    assert {part.tastes["artillery"] > 0 for part in fitting.split(arena.run.match, pruned)} == {is_kept}


@pytest.mark.parametrize(("wins", "kept"), [([0.5], 0), ([0.7, 0.6, 0.5], 2), ([0.8, 0.6, 0.7, 0.9], 1)])
def test_it_learns_from_long_searches_until_one_fails_or_keeps_the_hardest(monkeypatch, wins, kept):
    fields = [Style(f"field {n}") for n in range(5)]

    def reply(arena, field, known, is_long):
        assert is_long
        return Style("reply"), np.full(2, wins[fields.index(field)] / 2), np.full(2, 1 / 4)

    monkeypatch.setattr(fitting, "_reply", reply)
    monkeypatch.setattr(fitting, "_learnt", lambda arena, field, *_: fields[fields.index(field) + 1])
    monkeypatch.setattr(fitting, "_evolved", lambda arena, style, known: style)
    monkeypatch.setattr(fitting, "_met", lambda *_: np.zeros(2))
    arena = SimpleNamespace(run=run_of(RING, BRIEF), sides=2, budget=50_000)
    assert fitting._confirmed(arena, fields[0], []) == fields[kept]


def test_a_mixture_plays_each_game_in_one_of_its_styles_as_often_as_it_says():
    usual, timid = Style("usual"), Style("timid", {"thrift": 1000, "patience": 100})
    mixed = replace(usual, others=((0.25, timid),))
    run, games = run_of("classic", "classic"), range(100, 300)
    found, *pure = (replace(run, bots=(each, usual)).played(games) for each in (mixed, usual, timid))
    as_usual, as_timid = (
        (found.rounds == each.rounds) & (found.shares == each.shares).all(1) for each in pure
    )
    assert (as_usual | as_timid).all()
    assert (~as_usual).sum() / (pure[0].rounds != pure[1].rounds).sum() == pytest.approx(0.25, abs=0.1)
    game = games[np.argmin(as_usual)]
    assert replace(run, bots=(mixed, usual)).log(game) == replace(run, bots=(timid, usual)).log(game)


def test_the_two_sides_draw_their_styles_apart():
    mixed = Style("one", others=((0.5, Style("other")),))
    drawn = replace(run_of(RING, BRIEF), bots=(mixed, mixed))._drawn(range(1000))
    assert sorted(map(len, drawn.values())) == pytest.approx([250] * 4, abs=50)


def test_an_exact_solution_says_which_style_of_a_mixture_it_follows():
    usual = Style("usual")
    mixed = er.solve_game(RING, BRIEF, bots=replace(usual, others=((0.4, Style("timid", {"thrift": 9})),)))
    assert mixed.win == er.solve_game(RING, BRIEF, bots=usual).win and "likeliest" in " ".join(mixed.notes)


def test_the_hardest_mixture_is_the_equilibrium():
    """Rock, paper and scissors, where scissors win twice as much against paper, and a fourth that always loses."""
    edges = np.array([[0, -1, 1, 2], [1, 0, -2, 2], [-1, 2, 0, 2], [-2, -2, -2, 0]]) / 10
    styles = [Style("plan", tastes={"plan": n}) for n in range(4)]

    def contests(pairs, games):
        return np.array(
            [[0.25 + edges[int(a.tastes["plan"]), int(b.tastes["plan"])] / 2] * 2 for a, b in pairs]
        )

    duels = mixing.Duels(SimpleNamespace(run=run_of(RING, BRIEF), budget=1, contests=contests))
    assert duels.equilibrium(styles[:2]) == Style("trained", tastes={"plan": 1})
    for part in variation.split(run_of(RING, BRIEF).match, duels.equilibrium(styles)):
        assert part.tastes == {"plan": 0}
        assert {each.tastes["plan"]: p for p, each in part.others} == pytest.approx({1: 0.25, 2: 0.25})


def test_a_change_of_thrift_keeps_the_price_of_a_fight():
    match = run_of(RING, BRIEF).match
    change = np.zeros(variation.shape(match))
    change[:, variation.varied(match).index("thrift")] = 2
    factors = variation.nudged(match, Style("usual"), change).factors
    assert factors["hate"] == factors["thrift"] > 1


def test_training_leaves_patience_as_it_is_stated():
    match, patient = run_of(RING, BRIEF).match, Style("patient", {"patience": 100, "fear": 4})
    assert variation.towards(Style("usual"), patient, 0.5).factors == {"fear": pytest.approx(2)}
    assert "patience" not in variation.nudged(match, Style("usual"), np.ones(variation.shape(match))).factors


@pytest.mark.slow
def test_the_stages_of_a_search_share_their_workers():
    def workers():
        return {pid for _, pid in run_tasks(lambda _: os.getpid(), {0: 0}, 1, None)}

    with kept_workers():
        first, second = workers(), workers()
    assert first == second != workers()
