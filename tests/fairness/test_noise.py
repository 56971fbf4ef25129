"""A finding must be more than chance, and more than the order of a file. An interval must cover the truth."""

from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import exactrisk as er
from exactrisk.base.estimate import Estimate, bounded, gap, is_real
from exactrisk.boards import Bonus
from exactrisk.fairness.whole_games import luck, verdicts, worth
from exactrisk.fairness.whole_games.fields import Design, seat_verdict
from exactrisk.fairness.whole_games.games import Games, Rows, quantile, share
from exactrisk.output.papers import whole_games
from exactrisk.output.papers.paper import Paper
from exactrisk.play.sampling.ranking import Ranking
from exactrisk.play.sampling.renumbering import renumbered
from exactrisk.play.sampling.run import Run
from exactrisk.play.setting_up import set_up

QUICK = er.load_rules("classic", cards="none", units_each=3)
GREEDY = {"bots": "greedy", "workers": 0}


def ring(size, reach, bonuses, owners=()):
    """A board that looks the same from each quarter, apart from its bonuses."""
    graph = nx.relabel_nodes(nx.circulant_graph(size, range(1, reach + 1)), "T{}".format)
    board, quarters = er.load_board(graph), np.reshape(list(graph), (4, -1)).tolist()
    held = [
        replace(board.territories[name], owner=owner, units=3)
        for owner, quarter in zip(owners, quarters, strict=False)
        for name in quarter
    ]
    return board.edited(add=[*map(Bonus, "WXYZ", quarters, bonuses), *held])


RING = ring(12, 1, [2] * 4)
FIXED = ring(16, 2, [2] * 4, ("red", "blue", "green", "gold"))


def backwards(board):
    """The same board, with its territories, borders, continents and their members listed the other way round."""
    bonuses = tuple(replace(bonus, territories=bonus.territories[::-1]) for bonus in board.declared[::-1])
    territories = dict(reversed(board.territories.items()))
    return replace(board, territories=territories, borders=board.borders[::-1], declared=bonuses)


def unplayed(board, players=None, seed=1):
    return Games.of(Run.of(board, QUICK, players, "greedy", seed, 500), 1)


def won_by(winners, sides):
    """Games with these winners."""
    run, nothing = Run.of("classic", QUICK, sides, "greedy", 1, 500), np.zeros(len(winners))
    return Games(run, Rows(np.eye(sides)[winners], *[nothing] * 4), range(len(winners)))


@pytest.fixture(scope="module")
def study():
    return er.balance(RING, QUICK, games=200, **GREEDY)


def fields_of(board, games):
    return er.fair_start(board, QUICK, games=1, **GREEDY)._study.fields.under(
        Design.of(board, QUICK), 0, games
    )


def having(study, **found):
    return replace(study._study, **found)


@pytest.mark.parametrize(("things", "games", "block"), [(2, 4, 1), (4, 600, 1), (12, 200, 1), (4, 600, 20)])
def test_things_that_are_alike_are_seldom_told_apart(things, games, block):
    draw, blocks = np.random.default_rng(1), np.arange(games) // block

    def ranking():
        chances = draw.uniform(0, 0.6, (things, games // block))[:, blocks]
        return Ranking.of(dict(enumerate(1.0 * (draw.random(chances.shape) < chances))), blocks)

    assert np.mean([bool(ranking().clear) for _ in range(500)]) <= 0.05


@pytest.mark.parametrize(
    ("won", "best", "worst", "order"),
    [
        ([95, 110, 100], None, None, "abc"),
        ([95, 200, 100], "b", None, "bca"),
        ([100, 200, 190], None, "a", "bca"),
        ([100, 150, 125], None, None, "bca"),
        ([200, 100, 300], "c", "b", "cab"),
    ],
)
def test_the_best_must_beat_each_of_the_others(won, best, worst, order):
    found = Ranking.of_wins("abc", won)
    assert (found.best, found.worst, "".join(found.order)) == (best, worst, order)


def test_a_difference_must_be_larger_to_be_real_among_many():
    found = gap(Estimate(0.8, 0.77, 0.85), Estimate(0.6, 0.48, 0.64))
    assert (found.value, found.low, found.high) == pytest.approx((0.2, 0.15, 0.33))
    for slight in (Estimate(0.11, 0.01, 0.5), Estimate(-0.11, -0.5, -0.01)):
        assert (is_real(slight), is_real(slight, 4)) == (True, False)


def test_identical_continents_are_not_ranked(study):
    assert "For its size, no continent is clearly better to start with than another." in study.verdicts
    assert min(gain.low for gain in study.continents.values()) > 0
    assert [row[0] for row in study.summary.tables[-1].rows] == list("WXYZ")


def test_a_richer_continent_is_found_but_is_not_the_best_while_others_are_unmeasured(study):
    rich = ring(12, 1, [2, 12, 2, 2])
    found = worth.continents(rich.continents, worth.dealing_in(fields_of(rich, 300), 300))
    said, _ = verdicts.on_continents(having(study, continents=found))
    assert said.startswith("For its size, X is the best continent to start with. Being dealt it")
    paper = Paper("A map", "", "")
    finding = whole_games.worth(
        paper, replace(study, _studies=[having(study, continents=found, unmeasured=["V"])])
    )
    assert finding.startswith(
        "Only 4 of the 5 continents were measured. Among those, and for its size, X is a"
    )
    assert "best" not in repr(paper.verdicts)


def test_only_bonuses_that_were_measured_are_changed(monkeypatch):
    monkeypatch.setattr(worth, "can_be_given", lambda run, bonus: bonus.name in "WX")
    tuned = er.fairness.tune_board(ring(12, 1, [40, 1, 40, 1]), QUICK, games=200, **GREEDY)
    assert "W" in tuned.bonuses.keys() <= {"W", "X"}
    assert tuned.verdicts[0].endswith("That covers 2 of the 4 continents, and leaves out Y, Z.")


def test_the_bots_ties_make_no_start_the_best_but_more_units_do(study):
    assert er.simulate(FIXED, QUICK, games=1000, **GREEDY).wins[2].low > 0.33  # though it moves third
    alike = worth.starts(fields_of(FIXED, 40), 800)
    assert "no start on the board is clearly better" in verdicts.on_starts(having(study, starts=alike))[0]
    strong = FIXED.edited(add=[replace(FIXED.territories[f"T{n}"], units=9) for n in range(4, 8)])
    found = worth.starts(fields_of(strong, 40), 200)
    assert "the start of blue is the best" in verdicts.on_starts(having(study, starts=found))[0]


@pytest.mark.parametrize("board", [FIXED, RING])
def test_the_order_of_a_file_changes_no_shuffled_game_on_any_split_of_the_work(board):
    seats = set_up(board, QUICK).seats
    one, other = (unplayed(each, seats).run for each in (board, backwards(board)))
    whole, parts = one.played(range(30)), [other.played(part) for part in (range(14), range(14, 30))]
    assert np.array_equal(whole.shares, np.concatenate([part.shares for part in parts]))
    assert np.array_equal(whole.starts, np.concatenate([part.starts[:, ::-1] for part in parts]))


STUDIES = {
    "balance": lambda board: er.balance(board, QUICK, games=40, **GREEDY),
    "fair_start": lambda board: er.fair_start(board, QUICK, players=2, games=200, **GREEDY),
    "tune_board": lambda board: er.fairness.tune_board(board, QUICK, games=24, **GREEDY),
    "compare": lambda board: er.compare(QUICK, board=board, bots="greedy", games=40),
    "tune": lambda board: er.tune(
        QUICK, "seat 1 wins < 20%", {"seat_bonus": [[0, 9, 9, 9]]}, board=board, bots="greedy", games=40
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("question", STUDIES)
def test_the_order_of_a_file_changes_no_figure_of_a_study(question):
    board = ring(12, 1, [40, 40, 1, 1]).edited(add=Bonus("V", ["T0", "T4", "T8"], 2, required=2))
    one, other = (STUDIES[question](each) for each in (board, backwards(board)))
    assert sorted(repr(one).splitlines()) == sorted(repr(other).splitlines())
    assert "Ties between territories: broken in random orders" in repr(one)


def test_the_order_of_a_file_does_not_number_the_kinds_of_battle():
    board = RING.edited(add=replace(RING.territories["T1"], kind="castle"))
    one, other = (set_up(each, "thrones with dealt_kinds=none") for each in (board, backwards(board)))
    assert one.crossings != other.crossings
    one, again = renumbered(one, 1, 0), renumbered(other, 1, 0)
    assert (one.arcs, one.crossings) == (again.arcs, again.crossings)
    assert one.crossings == other.crossings


def test_seats_with_fixed_starts_are_judged_in_shuffled_games():
    assert Games.of(unplayed(FIXED).run, 1000).wins[2] < 0.32
    compared = er.compare(QUICK, board=FIXED, measures="seat 3 wins", bots="greedy", games=1000)
    assert compared["seat 3 wins"][QUICK.label] < 0.32


@pytest.mark.parametrize("game", ["thrones", "clone-wars", "overwhelm"])
def test_a_renumbered_match_is_the_same_game(game):
    def by_name(match):
        def named(numbers):
            return [match.names[t] if t >= 0 else None for t in numbers]

        def pay(each):
            return sorted(named(each.members)), each.needed, each.value, named([each.onto]), each.captures

        start = match.opening
        arcs = (
            {match.names[end]: (match.crossings[n], *rest) for end, (n, *rest) in each.items()}
            for each in match.arcs
        )
        roads = (set(named(each)) for each in match.fortify_to)
        places = zip(start.owners, start.units, start.neutral_units, match.caps, arcs, roads, strict=True)
        pays = sorted(repr((pay(b), [pay(match.bonuses[n]) for n in b.overrides])) for b in match.bonuses)
        goals = [set(named(each)) for each in match.areas]
        return dict(zip(match.names, places, strict=True)), pays, goals, named(match.homes)

    other = renumbered(match := set_up(game), 1, 0)
    assert other.names != match.names
    assert by_name(other) == by_name(match)


@pytest.mark.parametrize(("sides", "games"), [(2, 4), (6, 12), (6, 300)])
def test_fair_seats_are_seldom_called_uneven(sides, games):
    fair = won_by([0] * games, sides)
    shares = np.eye(sides)[np.random.default_rng(1).integers(sides, size=(300, games))]
    played = [replace(fair, rows=fair.rows._replace(shares=each)) for each in shares]
    assert np.mean([each.is_uneven for each in played]) <= 0.05
    assert np.mean([each.largest_edge.low > 0 for each in played]) <= 0.05


def test_only_seats_with_a_real_edge_are_named():
    games = won_by(np.repeat(range(4), [110, 105, 105, 50]), 4)
    assert seat_verdict(games) == "Seat 4 wins only 13.5% of games, where 25% would be fair."


def test_a_simulation_names_the_last_seat_only_if_it_stands_apart():
    def headline(bots):
        return er.simulate(RING, QUICK, bots=bots, games=300, workers=0)._headline

    assert "fewest" not in (crowd := headline(["random", "greedy", "random", "random"]))
    assert crowd.startswith("The most games went to seat 2")
    assert "and the fewest to seat 1" in headline(["random", "greedy"])


@pytest.mark.parametrize("kind", ["each deal leans a little", "a few deals decide"])
def test_the_interval_for_the_deal_covers_the_truth_with_few_deals(kind):
    draw, truth, size = np.random.default_rng(1), 0.09, (500, 30, 1)
    chances = draw.beta(*[(1 / truth - 1) / 2] * 2, size)
    if kind == "a few deals decide":
        chances = draw.choice([0, 0.5, 1], size, p=[truth / 2, 1 - truth, truth / 2])
    winners = draw.random((*size[:2], luck.REPLAYS)) < chances
    found = [luck.explained(np.eye(2)[1 * each]) for each in winners]
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.95
    assert min(each.high for each in found) > truth
    assert np.mean(found) == pytest.approx(truth, abs=0.007)


def test_a_mean_outside_its_range_keeps_its_reach():
    found = bounded(Estimate(-0.04, -0.08, 0), 10**6, 0, 1)
    assert (found.value, found.low, found.high) == pytest.approx((0, 0, 0.04))


@pytest.mark.parametrize(("level", "games"), [(0.95, 10), (0.95, 40), (0.5, 3)])
def test_a_quantiles_interval_reaches_past_a_few_games(level, games):
    samples = 1 + np.random.default_rng(1).random((400, games))
    assert (
        np.mean([(found := quantile(row, level, 2)).low <= 1 + level <= found.high for row in samples])
        >= 0.95
    )


def test_an_interval_allows_for_games_that_share_an_order():
    draw, blocks = np.random.default_rng(1), np.arange(1200) // 20
    samples = draw.random((600, 1200)) < draw.uniform(0, 0.5, (600, 60))[:, blocks]
    alone, within = (
        np.mean([(found := share(row, given)).low <= 0.25 <= found.high for row in samples])
        for given in (None, blocks)
    )
    assert alone < 0.8
    assert 0.93 <= within <= 0.98


def test_an_interval_allows_for_a_few_large_blocks_among_small_ones():
    draw, blocks = np.random.default_rng(1), unplayed(RING).run.blocks(range(200))
    samples = draw.random((2000, 200)) < draw.beta(2, 6, (2000, blocks[-1] + 1))[:, blocks]
    assert np.mean([(found := share(row, blocks)).low <= 0.25 <= found.high for row in samples]) >= 0.95


def test_games_of_one_length_leave_the_mean_in_doubt():
    mean = er.simulate(RING, QUICK.adjusted(round_limit=1), games=3, **GREEDY).mean_rounds
    assert mean == 1 < mean.high - 0.5


@pytest.mark.parametrize("games", [10, 30, 200])
def test_the_interval_for_the_mean_length_allows_for_rare_long_games(games):
    duels = er.simulate("classic", players=2, games=2000, **GREEDY)
    picks = np.random.default_rng(1).choice(2000 - duels.unfinished, (300, games))
    ended = [game for game in duels._tally.elements() if game[1]]
    samples = (replace(duels, games=games, _tally=Counter(ended[n] for n in row)) for row in picks)
    found = [each.mean_rounds for each in samples]
    assert np.mean([each.low <= duels.mean_rounds <= each.high for each in found]) >= 0.95


def test_a_ban_that_helps_is_reported_as_helping(study):
    tools = {
        "cards": Estimate(0.1, 0.05, 0.15),
        "knights": Estimate(-0.2, -0.25, -0.15),
        "ogres": Estimate(-0.051, -0.101, -0.001),
    }
    losses = {name: worth.Loss(loss, {"greedy": loss}) for name, loss in tools.items()}
    costs, helps, unclear = (words for _, words, _ in verdicts.on_tools(having(study, tools=losses)))
    assert costs == "A seat that had to do without cards won less often, by 10.0 points."
    assert helps.startswith("A seat that had to do without knights won more often, by 20.0 points.")
    assert "is a trap, or it is used badly by greedy" in helps
    assert unclear == "Having to do without ogres made no clear difference to a seat's wins."


def test_a_stalemate_counts_as_a_long_game_in_a_study_and_in_a_comparison(monkeypatch):
    monkeypatch.setattr("exactrisk.play.sampling.run.MAX_ROUNDS", 5)
    played = replace(Run.of(RING, QUICK, None, "greedy", 1, 5), shuffled=True).played(range(100))
    assert np.median(played.rounds[played.finished]) < np.median(played.rounds) == 5
    study = er.balance(RING, QUICK, games=100, max_rounds=5, **GREEDY)
    compared = er.compare(QUICK, QUICK, measures="median rounds", board=RING, games=100, **GREEDY)
    assert study.median_rounds == compared["median rounds"][QUICK.label] == 5


@pytest.mark.parametrize(("limit", "said"), [(4, []), (5, ["Half of the games are over by round 5."])])
def test_a_verdict_does_not_say_that_games_are_over_when_they_stalled(limit, said):
    study = er.balance(RING, QUICK, games=100, max_rounds=limit, **GREEDY)
    assert [each for each in study.verdicts if each.startswith("Half")] == said
    assert f"a stalemate counts as {limit} rounds" in " ".join(study.summary.notes)


def test_an_equal_player_has_an_equal_share_of_skill_where_games_stall():
    games = Games.of(Run.of(RING, QUICK, 4, "greedy", 1, 5), 400)
    found = luck.skill(games, "greedy", "greedy", 400)
    assert games.unfinished.low > 0.3
    assert found.low < 0.25 < found.high


@pytest.mark.parametrize("teams", [None, [[1, 2, 3], [4]]])
def test_a_plots_equal_share_is_of_the_games_that_ended(teams):
    rules = QUICK.adjusted(teams=teams) if teams else QUICK
    games = er.simulate(RING, rules, games=200, max_rounds=3, **GREEDY)
    (line,) = (line for line in er.plot(games).axes[0].lines if line.get_linestyle() == "--")
    parts = np.array([1 / 6] * 3 + [1 / 2] if teams else [1 / 4] * 4)
    assert 0 < games.unfinished < 200
    assert line.get_ydata()[::2] == pytest.approx(parts * sum(games.wins))


def test_a_seats_edge_does_not_widen_the_interval_of_a_share_over_the_seats():
    run = Run.of("classic", QUICK, 2, "greedy", 1, 300)
    played = [Games.of(run, range(side * 1000, (side + 1) * 1000), workers=0) for side in (0, 1)]
    assert played[0].wins[0].low > 0.6
    found = luck.over_seats(played)
    assert found.low < 0.5 < found.high < found.low + 0.07


def test_a_simulation_names_no_seat_that_only_the_order_of_the_file_favours():
    played = er.simulate(FIXED, QUICK, games=4000, **GREEDY)
    assert Ranking.of_wins(played.seats, played._games_won).best == "green"
    assert "green" not in played.summary.opening[0]
    stronger = FIXED.edited(add=replace(FIXED.territories["T9"], units=40))
    assert "most games went to green" in er.simulate(stronger, QUICK, **GREEDY).summary.opening[0]


def test_a_verdict_from_a_few_games_gives_its_interval():
    study = er.balance(RING, QUICK, players=2, games=4, **GREEDY)
    shares = [each for each in study.verdicts[-1].split(". ") if each.startswith(("The leader", "Skill"))]
    assert len(shares) == 2 and all(" between " in each for each in shares)
    assert study.snowballing.decided.high <= 500
    assert not any("95% by" in each or "9 games out of 10" in each for each in study.verdicts)
