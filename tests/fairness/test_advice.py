"""A verdict must hold in each field, a fix must harm none, and a study must say why and what comes into play."""

from collections import Counter
from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import numpy as np
import pytest

import exactrisk as er
from exactrisk.base import progress
from exactrisk.base.estimate import Estimate
from exactrisk.boards import Border
from exactrisk.fairness.whole_games import (
    dissent,
    extra_units,
    fixing,
    map_edits,
    strength,
    trial,
    worth,
)
from exactrisk.fairness.whole_games.fields import Design, Fields
from exactrisk.fairness.whole_games.games import Games, Rows
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.sampling.replay import Replay
from exactrisk.play.setting_up import set_up
from tests.combat.phases.systems import loaded
from tests.fairness.test_noise import FIXED, GREEDY, QUICK, RING, fields_of, ring
from tests.play.tables import line

pytestmark = pytest.mark.slow

PLANNER = {"bots": "planner", "workers": 0}
KNIGHTS = {"format": 1, "extends": "classic", "turn": {"purchases": "all", "cards": "none", "units_each": 2}}
KNIGHTS["units"] = {"knight": {"plural": "knights", "cost": 1, "attack": 10, "defence": 10}}


@pytest.fixture(scope="module")
def duels():
    """What makes fields in which the first seat won these shares of 4,000 games."""
    fields = er.fair_start(RING, QUICK, players=2, games=1, **GREEDY)._study.fields

    def games(share, stalled=0):
        won = np.eye(2)[1 * (np.random.default_rng(1).permutation(4000) >= 4000 * share)]
        won[: int(4000 * stalled)] = 0
        return Games(replace(fields.first.run, shuffled=False), Rows(won, *[np.ones(4000)] * 4), range(4000))

    return lambda *shares, **more: replace(
        fields, played={n: games(x, **more) for n, x in zip("abc", shares, strict=False)}
    )


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ((0.6, 0.7, 0.65), "Seat 1 wins 65.0% of games, where 50% would be fair. That holds in each field"),
        (
            (0.7, 0.7, 0.5),
            'Whether the seats are even depends on how people play: seat 1 wins from 50% with "c"',
        ),
        ((0.7, 0.7, 0.512), "Whether the seats are even depends"),
        ((0.6, 0.4), "Whether the seats are even depends"),
        ((0.535, 0.535, 0.505), "The seats may be uneven, but not every field shows it"),
        ((0.51, 0.49, 0.5), "The seats are even"),
    ],
)
def test_a_verdict_is_stated_only_if_it_holds_in_each_field(duels, shares, verdict):
    assert duels(*shares).verdict.replace("50.0%", "50%").startswith(verdict)


def test_a_change_that_helps_on_average_but_harms_one_field_or_one_table_fails(duels):
    before, good, bad = duels(0.8, 0.8, 0.54), duels(0.53, 0.53, 0.47), duels(0.55, 0.55, 0.32)
    assert trial.evens(before, good) and not trial.harm([before], [good])
    assert not trial.evens(before, bad) and trial.harm([before], [bad]).endswith(
        '4.0 to 18.0 points with "c"'
    )
    assert trial.harm([before, before], [good, bad]).endswith("and 2 players")
    assert trial.harm([before], [duels(0.5, 0.5, 0.5, stalled=0.2)]).startswith(
        "stalemates rose from 0% to 20%"
    )


def test_a_change_that_leaves_most_of_an_edge_is_not_advised(duels):
    assert trial.evens(duels(0.89), duels(0.7)) and not trial.evens(duels(0.89), duels(0.8))


def test_one_odd_field_does_not_set_the_extra_units(duels, monkeypatch):
    def under(_, design, *__):
        extra = np.diff(design.rules.turn.seat_bonus)[0]
        return duels(*1 / (1 + np.exp(0.4 * extra - np.array([0.8, 0.8, 3]))))

    monkeypatch.setattr(Fields, "under", under)
    start = duels(0.69, 0.69, 0.95)
    assert extra_units.evening(start, extra_units.in_the_first_turn(start.design, start.match, True)) == (
        0,
        2,
    )


@pytest.mark.parametrize(
    ("beats", "is_dominant"),
    [
        ({"rush": ["trained", "challenger"]}, True),
        ({"rush": ["trained", "challenger"], "wall": ["rush"]}, False),
        ({"rush": ["trained"]}, False),
        ({"challenger": ["trained", "rush", "wall"]}, False),
    ],
)
def test_a_dominant_strategy_beats_every_field_and_has_no_answer(beats, is_dominant, monkeypatch):
    def gains(_, pairs, __):
        return [
            Estimate(x, x - 0.01, x + 0.01)
            for a, b in pairs
            for x in [0.2 * (b.name in beats.get(a.name, ()))]
        ]

    monkeypatch.setattr(strength, "_gains", gains)
    monkeypatch.setattr(strength.habits, "told", str)
    first, *styles = map(Style, ("trained", "challenger", "rush", "wall"))
    rivals = [strength.Rival(style, *gains(0, [(style, first)], 0), "attacks") for style in styles]
    found = strength.Strength({style.name: style for style in (first, *styles[:2])}, rivals)
    assert ('("rush")' in (said := strength._dominant(None, found, 0))) == bool(said) == is_dominant


@pytest.mark.parametrize(
    ("stalling", "fields"),
    [("", "wall challenger"), ("wall", "challenger rush"), ("wall challenger rush", "planner")],
)
def test_a_rival_that_stalls_takes_no_place_among_the_fields(stalling, fields):
    gains = {"challenger": 0.2, "wall": 0.3, "rush": 0, "planner": -0.2}
    rivals = [
        strength.Rival(Style(name), Estimate(x, x - 0.01, x + 0.01), [Mock(size=1)])
        for name, x in gains.items()
    ]
    found = strength._other_fields(rivals, -0.1, lambda style: style.name not in stalling)
    assert [style.name for style in found] == fields.split()


@pytest.fixture(scope="module")
def strong():
    return er.balance(ring(12, 1, [2, 12, 2, 2]), players=2, games=1000, workers=0)


def test_a_study_trains_challenges_and_mends_a_rich_continent(strong, tmp_path):
    assert next(iter(strong.by_bot)) == "trained" and len(strong.bots) > 1 and strong.gain.low < 0.1
    assert "X pays far too much" in strong.findings["continents"] and strong.board.bonus("X").value == 2
    assert strong.summary.opening == [*strong.verdicts, strong.caveat]
    with pytest.warns(UserWarning, match="also changes the map"):
        strong.save(tmp_path / "rules.toml")
    strong.save(tmp_path / "rules.toml", tmp_path / "map.toml")
    played = er.simulate(
        tmp_path / "map.toml", tmp_path / "rules.toml", players=2, games=1500, seed=9, **PLANNER
    )
    assert strong.wins[0] > 0.68 and abs(played.wins[0] - 0.5) < 0.1


def test_the_cause_and_the_typical_game_go_with_the_verdict(strong):
    assert strong.verdicts[1].startswith("Why: Seat 2 loses")
    assert strong.typical_game.winners == ("seat 1",)


@pytest.mark.parametrize(("gain", "is_finding"), [(0.0, True), (0.3, False)])
def test_a_ban_that_helps_is_no_finding_where_the_bot_is_known_to_play_badly(strong, gain, is_finding):
    study, helps = strong._study, Estimate(-0.1, -0.12, -0.08)
    rival = study.strength.best._replace(gain=Estimate(gain, gain - 0.02, gain + 0.02))
    tools = {"cards": worth.Loss(helps, dict.fromkeys(study.fields.played, helps))}
    told = replace(
        strong, _studies=[replace(study, tools=tools, strength=study.strength._replace(rivals=[rival]))]
    )
    assert any("is a trap, or it is used badly" in each for each in told.verdicts)
    assert ("cards" in told.findings) == is_finding


@pytest.mark.parametrize(
    ("shares", "other", "goes_against"),
    [((0.7, 0.7), 0.5, True), ((0.7, 0.7), 0.9, False), ((0.7, 0.7), 0.69, False), ((0.5, 0.5), 0.6, True)],
)
def test_only_games_that_clearly_go_against_a_verdict_cast_doubt_on_it(duels, shares, other, goes_against):
    assert bool(dissent.doubt(duels(*shares), duels(other).first)) == goes_against
    assert not dissent.doubt(duels(*shares), duels(other, stalled=0.6).first)


@pytest.mark.parametrize(
    ("gain", "untrained", "added"), [(0, 0.7, "even"), (-0.3, 0.7, ""), (-0.3, 0.4, "again")]
)
def test_a_strong_style_or_a_second_training_overturns_a_verdict(duels, monkeypatch, gain, untrained, added):
    shares, start = {"alike": 0.7, "keener": 0.9, "even": 0.5, "again": 0.3}, duels(0.7, 0.7)
    styles = {name: Style(name, {"fear": share}) for name, share in shares.items()}

    def games(run, *_, **__):
        return duels(run.bots[0].factors["fear"]).first

    def rivals_of(_, found, __):
        return [strength.Rival(style, Estimate(gain, gain, gain), []) for style in found]

    monkeypatch.setattr(Games, "of", games)
    monkeypatch.setattr(
        Fields, "joined", lambda f, name, run: replace(f, played={**f.played, name: games(run)})
    )
    monkeypatch.setattr(dissent, "rivals_of", rivals_of)
    monkeypatch.setattr(dissent, "trained", lambda *_, **__: Mock(bots=[styles["again"]]))
    start = replace(start, played=dict(zip(("trained", "challenger"), start.played.values(), strict=True)))
    known = strength.Strength({}, rivals_of(0, [styles["alike"]], 0), reserves=list(styles.values())[:3])
    found = list(dissent.dissent(start, known, duels(untrained).first))
    assert (
        [each.styles["dissenter"].factors for _, each in found] == [styles[added].factors]
        if added
        else not found
    )
    assert all(fields.verdict.startswith("Whether the seats are even depends") for fields, _ in found)


def test_among_three_seats_no_units_are_advised_for_an_edge_that_only_some_play_gives():
    start = er.fair_start(RING, QUICK, players=3, games=1, **GREEDY)._study.fields

    def games(*shares):
        won = np.eye(3)[np.random.default_rng(1).choice(3, 4000, p=shares)]
        return Games(replace(start.first.run, shuffled=False), Rows(won, *[np.ones(4000)] * 4), range(4000))

    fields = replace(start, played={"a": games(0.6, 0.2, 0.2), "b": games(0.3, 0.35, 0.35)})
    fix = fixing.evened(
        fixing.Fix(fields.design, [fields]), partial(extra_units.in_the_first_turn, alone=True)
    )
    assert not fix.changes and "no seat has the same edge in every field" in fix.seats[3]


def test_a_unit_that_is_too_cheap_is_found_and_a_price_of_ones_own_can_be_checked():
    rules = loaded(KNIGHTS)
    study = er.balance(RING, rules, players=2, games=400, **PLANNER)
    assert "too cheap" in study.findings["knights"] and 1 < study.rules.unit("knight").cost <= 3
    own = er.balance(RING, rules, players=2, games=400, fix=rules.adjusted(knight_cost=50), **PLANNER)
    assert "a seat without knights won just as often." in own.verdicts[0]
    assert study.tools["knights"].high <= 0.5, "a seat has only half of the wins to lose"
    sharper = er.balance(RING, rules, players=2, games=100, fix=rules.adjusted(knight_attack=12), **PLANNER)
    assert sharper.verdicts[0].endswith("so they are too cheap.")
    worse = er.balance(RING, QUICK, players=2, games=200, fix=QUICK.adjusted(seat_bonus=[30, 0]), **GREEDY)
    assert (
        worse.verdicts[1].startswith("Your change (classic with")
        and "not advised" in worse.verdicts[1]
        and worse.rules == QUICK
        and not own._edits_the_map
    )


def test_one_file_holds_the_fix_for_each_number_of_players(tmp_path, cli):
    RING.save(board := tmp_path / "ring.toml")
    flags = (
        "--set",
        "cards=none",
        "--set",
        "units_each=1",
        "--players",
        "2,3",
        "--bots",
        "greedy",
        "--games",
        500,
    )
    status, out, _ = cli(
        "balance", board, *flags, "-o", tmp_path / "fixed.toml", "--typical-game", tmp_path / "a.md"
    )
    assert (status, "With 3 players:" in out, "Won by" in (tmp_path / "a.md").read_text()) == (0, True, True)
    for players in (2, 3):
        match = set_up(RING, tmp_path / "fixed.toml", players)
        assert match.seat_bonus[0] == 0 < match.seat_bonus[-1] <= extra_units.small(match) == 5
    assert set_up(RING, tmp_path / "fixed.toml", 4).seat_bonus == (0,) * 4


@pytest.mark.parametrize("typed", ["2-3", "2..4", "2,3,", "2;3"])
def test_numbers_of_players_that_are_not_a_list_are_refused_with_an_example(cli, typed):
    code, _, err = cli("balance", "classic", "--players", typed)
    assert code and "as 2,3,5" in err


def test_an_edge_that_new_games_do_not_confirm_gets_no_advice(duels, monkeypatch):
    monkeypatch.setattr(Fields, "under", lambda *_: duels(0.51))
    lucky = duels(0.53)
    fix = fixing.evened(fixing.Fix(lucky.design, [lucky]), partial(extra_units.in_the_first_turn, alone=True))
    assert lucky.pooled.is_uneven and not fix.changes and "did not confirm" in fix.seats[2]


def test_a_fix_for_one_number_of_players_keeps_the_files_bonus_for_another():
    rules = QUICK._with_when({"players": 3, "seat_bonus": [0, 1, 2]})
    fixed = er.fair_start(RING, rules, players=2, games=400, **GREEDY).rules
    assert set_up(RING, fixed, 2).seat_bonus[1] > 0 and set_up(RING, fixed, 3).seat_bonus == (0, 1, 2)


UNEVEN = line(("red", 14), (None, 1), ("blue", 3), (None, 1), (None, 9), (None, 1), ("green", 3), (None, 1))


def test_where_a_few_units_cannot_help_the_map_is_edited():
    board = line(("red", 20), (None, 2), (None, 2), ("blue", 2))
    study = er.balance(board, QUICK, games=400, **GREEDY)
    assert study.verdicts[1].startswith("Why: Blue starts with 2 units where a rival has 20")
    assert max(study.seat_bonus) <= 5 and study.board.to_toml() != board.to_toml()
    assert study.wins[0] > 0.95 and abs(study.fair_start.after[0] - 0.5) < 0.25


def test_where_an_edit_fails_its_test_another_kind_is_tried(monkeypatch):
    held, refusals = {"T1": ("red", 9), "T7": ("blue", 3)}, ["it does harm"]
    starts = ((place, *held.get(name, (None, 2))) for name, place in RING.territories.items())
    board = RING.edited(add=[replace(place, owner=owner, units=units) for place, owner, units in starts])
    monkeypatch.setattr(fixing, "_with_units", lambda fix, *_: fix)
    monkeypatch.setattr(map_edits, "_MOST_EDITS", 6)  # so that the first search leaves some budget
    first = er.balance(board, QUICK, games=200, **GREEDY).changes
    monkeypatch.setattr(fixing, "harm", lambda *_: refusals.pop() if refusals else "")
    second = er.balance(board, QUICK, games=200, **GREEDY).changes
    assert first and second and first[0].split()[:3] != second[0].split()[:3]


def test_a_symmetric_map_is_not_edited_to_make_up_for_the_order_of_play():
    study = er.balance(line(("red", 40), ("blue", 40)), QUICK.adjusted(attacker_sides=7), games=200, **GREEDY)
    assert study.fair_start.after[0] > 0.8 and "did not help enough" in study.verdicts[0]
    assert not study.changes and "starts" not in study.findings


def test_a_map_maker_has_every_kind_of_edit():
    board = UNEVEN.edited(add=[Border("H", "A"), er.boards.Bonus("East", ["B", "C"], 3)])
    edits = list(map_edits._Editor(Design.of(board, QUICK), fields_of(board, 100)).edits())
    kinds = {" ".join(each.words.split()[:3]) for each in edits}
    assert kinds >= {"moving the start", "changing the neutral", "changing the bonus", "removing the border"}
    assert "adding a border" in kinds and len(
        {each.board.to_toml() for each in edits} - {board.to_toml()}
    ) == len(edits)


def test_who_puts_whom_out_and_the_incomes_are_those_of_the_replays():
    study = er.balance(UNEVEN, QUICK, games=80, **GREEDY)
    fought, stories = Counter(), study._course.every
    for story in stories:
        game = Replay.of(story.run, story.number)
        seats = [set(game.at(n).owners.values()) - {None} for n in range(len(game.moves) + 1)]
        steps = zip(game.moves, seats, seats[1:], strict=False)
        outs = [(*(was - now), move.seat, move.round) for move, was, now in steps if was != now]
        names = story.run.match.seats
        assert outs == [(names[out.victim], names[out.killer], out.round) for out in story.outs]
        fought.update(
            what.split()[1]
            for _, what in {(m[1:3], m.what) for m in game.moves if m.what.startswith("attacks")}
        )
    assert study.fighting == {name: fought[name] / len(stories) for name in UNEVEN.territories}
    assert "its rivals have from 3 to 14" in study._course.cause and "rivals average" in study._course.cause
    assert study.income["red"][0] == 3 and study.holders["A"] == "red"


def test_rules_that_never_come_into_play_are_a_finding_and_have_no_worth():
    file = KNIGHTS | {"powers": {"far": {"holds": {"of": ["T0"], "units": 900}, "income": 1}}}
    file["powers"]["near"] = {"holds": {"of": ["T0"]}, "income": 1}
    file |= {"goals": [{"holds": {"at_least": 10}}, {"holds": {"at_least": 2, "units": 900}}]}
    file |= {"units": {"ogre": {"plural": "ogres", "cost": 900}}}
    board = RING.edited(add=[Border("T0", "T6", one_way=True), Border("T1", "T2", type="bombard")])
    study = er.balance(board, loaded(file), players=2, games=800, **PLANNER)
    used = {rule: share > 0 for rule, share in study.in_play.items()}
    assert list(used.values()) == [False, False, True, True, False, False, True]
    assert list(study.tools) == ["the power near"]
    assert "Never bought: ogres. Never taken: the power far. Never met: the goal" in study.findings["rules"]


def test_a_game_that_the_deal_can_win_is_followed_too():
    rules = loaded(KNIGHTS | {"goals": [{"holds": {"of": ["T0", "T1"]}}]})
    study = er.balance(RING, rules, players=2, games=800, **GREEDY)
    assert any(not story.turns for story in study._course.every) and study.wins[0].low > 0.5
    assert "of its wins from the goal to hold" in next(study._course._goal(0))


def test_a_goal_that_nobody_could_meet_does_not_turn_the_planner_from_the_game():
    plain, distant = (
        loaded(KNIGHTS | more) for more in ({}, {"goals": [{"holds": {"of": ["T0"], "units": 900}}]})
    )
    usual, tempted = (er.simulate(RING, rules, players=2, games=600, **PLANNER) for rules in (plain, distant))
    assert tempted.wins[0] == pytest.approx(usual.wins[0], abs=0.06) and usual.wins[0] > 0.7


def test_patient_players_who_stall_are_told_of_with_a_rule_that_ends_the_game():
    study = er.balance(FIXED, QUICK, games=60, max_rounds=60, fix=QUICK, workers=0)
    assert "had no winner after 60 rounds. With " in study.findings["stalling"]


def test_a_continent_does_not_get_the_edge_of_the_seat_that_starts_in_it():
    halves = RING.edited(
        add=[replace(RING.territories[f"T{n}"], owner="AB"[n // 6], units=3) for n in range(12)]
    )
    found = worth.continents(halves.continents, worth.dealing_in(fields_of(halves, 10), 1500))
    assert not (found.ranking.clear or found.disputed)


@pytest.mark.parametrize(("owner", "name"), [(Fields, "growing"), (worth, "continents"), (fixing, "evened")])
def test_ctrl_c_returns_what_has_been_measured(owner, name, monkeypatch, tmp_path):
    def stop(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(owner, name, stop)
    study = er.balance(RING, QUICK, players=2, games=100, **GREEDY)
    assert study.interrupted and "stopped early" in repr(study) and not study.changes
    assert study.wins[0].high - study.wins[0].low > 0.1
    with pytest.raises(er.ExactRiskError, match="stopped before it had a fix"):
        study.save(tmp_path / "fixed.toml")


def test_the_budget_follows_from_the_job_and_one_bar_covers_it(monkeypatch):
    tasks = []
    monkeypatch.setattr(progress.Task, "__init__", _recording(progress.Task.__init__, tasks))
    small, again, larger = (er.balance(RING, QUICK, players=2, budget=n, **GREEDY) for n in (0.05, 0.05, 0.1))
    assert repr(small) == repr(again) and larger.about["games"] == 2 * small.about["games"]
    assert [task.done for task in tasks if task.label == "Studying the game"] == pytest.approx(
        [tasks[0].total] * 3
    )
    with pytest.raises(er.ExactRiskError, match="multiple of the usual work"):
        er.balance(RING, budget=0)


def _recording(make, made):
    return lambda task, *given: made.append(task) or make(task, *given)


def test_tune_drops_a_change_that_meets_its_target_but_makes_the_seats_less_even():
    how = {"board": RING, "players": 2, "games": 300, "bots": "greedy"}
    found = er.tune(QUICK, "median rounds <= 4", {"seat_bonus": [[60, 0]]}, **how)
    assert not found.met and "is not advised, since the largest edge rose" in " ".join(found.notes)
