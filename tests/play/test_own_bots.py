from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import exactrisk as er
from analysis.benchmarks.hunter import Hunter
from exactrisk.boards import Border
from exactrisk.play import dealing
from exactrisk.play.compiled import api
from exactrisk.play.moves import Action, Ending, Move, Phase, taken
from exactrisk.play.plain import engine, fighting, legal
from exactrisk.play.sampling.run import Run
from tests.play.tables import RING, Table, line
from tests.play.test_compiled import assert_drawn_from, assert_same_position
from tests.play.test_properties import random_run

RULES = er.load_rules("classic", round_limit=3)


def in_phase(phase, move):
    def cheat(view):
        return move(view) if view.phase == phase else view.advice()

    return cheat


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (in_phase("place", lambda view: view.place("B", 3)), "places 3 infantry on B. It does not hold B"),
        (in_phase("place", lambda view: view.place("A", 9)), "from 1 to 3 units"),
        (in_phase("place", lambda view: view.end()), 'phase is "place", in which it may place'),
        (in_phase("attack", lambda view: view.attack("A", "C")), "attacks C from A. No border"),
        (in_phase("attack", lambda view: view.attack("A", "B", stop_at=50)), "stop_at"),
        (in_phase("attack", lambda view: view.attack("A", "Q")), "unknown territory 'Q'"),
        (in_phase("attack", lambda view: view.end()._replace(target=99)), "is not a move"),
        (in_phase("attack", lambda view: None), "None is not a move"),
        (in_phase("attack", lambda view: 1 / 0), "It raised ZeroDivisionError"),
    ],
)
@pytest.mark.parametrize("compiled", [True, False])
def test_an_illegal_move_names_the_bot_the_move_and_the_seed(bot, message, compiled):
    with pytest.raises(
        er.ExactRiskError, match=f"The bot cheat failed as red in round 1 of game 0, with seed 42.*{message}"
    ):
        er.simulate(RING, RULES, bots=[bot, "greedy" if compiled else bot], seed=42)


@pytest.mark.parametrize("rivals", [[], ["greedy"]])
def test_a_bot_that_never_ends_its_turn_is_stopped(monkeypatch, rivals):
    monkeypatch.setattr("exactrisk.play.sampling.run.MAX_MOVES_IN_A_TURN", 50)
    board, rules = line(("a", 5), ("a", 5), ("b", 50)), RULES.adjusted(fortify="unlimited")
    with pytest.raises(er.ExactRiskError, match="50 moves without ending its turn"):
        er.simulate(board, rules, bots=[in_phase("fortify", lambda view: view.moves[0]), *rivals])


def test_a_view_hides_the_rivals_cards_and_cannot_change_the_game():
    table, seen = Table("classic", players=2, units_each=1), []
    for rivals in ((7, 8), (20, 43)):
        table.now.hands = [(0, 42), rivals]
        seen.append(table.view._now)
    view, before = table.view, table.now.key()
    assert seen[0] == seen[1] and view.cards == ("Alaska (infantry)", "wild")
    assert view.cards_held == {"seat 1": 2, "seat 2": 2}
    view._now.units[0] = (99,)
    assert table.now.key() == before
    with pytest.raises(AttributeError):
        view.round = 5


@pytest.mark.parametrize("game", ["classic", "elite", "clone-wars", "thrones", "overwhelm"])
def test_a_bot_that_picks_from_the_listed_moves_can_play_every_game_against_the_planner(game):
    class Dabbler:
        def move(self, view):
            return view.random.choice(view.moves)

    board = "classic" if game == "elite" else game
    found = er.simulate(board, er.load_rules(game, round_limit=4), games=2, bots=[Dabbler, "planner"])
    assert found.bots == ("Dabbler", "planner") and sum(found.wins) == 1


@pytest.mark.parametrize("rivals", [[], ["greedy"]])
def test_each_game_gets_a_fresh_copy_of_a_bot(rivals):
    class Counting:
        def __init__(self):
            self.rounds = []

        def move(self, view):
            assert view.round >= max(self.rounds, default=0)
            self.rounds.append(view.round)
            return view.advice()

    bot = Counting()
    assert er.simulate(RING, RULES, games=20, bots=[bot, *rivals]).games == 20 and not bot.rounds


def anything(view):
    """Any legal move, with those that no built-in bot makes."""
    match, now, random = view._match, view._now, view.random
    options = list(legal.choices(match, now))
    action = random.choice(sorted({each.move.action for each in options}))
    move, least, most = random.choice([each for each in options if each.move.action == action])
    if action == Action.CASH:
        return move._replace(cards=tuple(random.sample(move.cards, 3)))
    if move.units:
        kinds = tuple(random.sample(range(len(match.kinds)), len(match.kinds)))
        odd = move._replace(units=taken(move.units, random.randint(least, most), kinds))
    else:
        odd = move._replace(stop_at=random.randint(0, 4))
    return odd if legal.is_legal(match, now, odd) else random.choice(view.moves)


def replay(run, games=(0, 1)):
    """Follow compiled games in the plain engine, where each position that a bot is asked about must be the same."""
    made, match = Counter(), run.match
    assert run.compiled
    for game in games:
        now, (ask, dice), asked = run.first_position(game), run.seated(game), []

        def checked(seen, now=now, ask=ask, asked=asked):
            assert seen == replace(now, moved={t: units for t, units in now.moved.items() if any(units)})
            asked.extend(plan := ask(seen))
            return plan

        bots, seed = run._lineup([game])[0], dealing.dice_seeds([game], run.seed)[0]
        seated, deals = [(checked, dice)], run._deals([game])
        for move, result, g in api.steps(match, bots, deals, seed, run.max_rounds, seated.__getitem__):
            assert legal.is_legal(match, now, move)
            if asked:
                assert move == (own := asked.pop())._replace(cards=tuple(sorted(own.cards)))
                made[move.action, bool(move.units or move.stop_at or move.kind)] += 1
            fights = move.action == Action.FIGHT and result
            if not fights or sum(map(sum, fighting.sides(match, now, move)[1:])) < 9:
                assert result in engine.results(match, now, move, exact=False)
            engine.apply(match, now, move, result)
            assert_same_position(match, now, g)
        assert now.shares or now.round > run.max_rounds
        assert run.played(range(game, game + 1)).rounds[0] == min(now.round, run.max_rounds)
    return made


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100))
def test_any_legal_move_under_random_rules_has_the_same_effect_in_both_engines(seed):
    if run := random_run(seed, [anything, anything, "random"], **[{}, {"fewer_dice": True}][seed % 2]):
        replay(replace(run, bots=(*run.bots[:-1], "greedy")))


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (
            "classic with fewer_dice=true",
            [(Action.ROLL, True), (Action.ROLL, False), (Action.FIGHT, True), (Action.CASH, False)],
        ),
        ("classic with defender-sees-roll", [(Action.ROLL, False), (Action.FIGHT, True)]),
        ("risiko with tournament", [(Action.ROLL, False), (Action.FIGHT, True)]),
        ("elite", [(Action.ROLL, True), (Action.CASH, False)]),
        ("clone-wars", [(Action.RETREAT, False), (Action.ROLL, False), (Action.FIGHT, True)]),
        ("classic with movement=marker", [(Action.RETREAT, False)]),
    ],
)
def test_moves_that_no_built_in_bot_makes_have_the_same_effect_in_both_engines(rules, moves):
    game = er.load_rules(rules, units_each=3)
    made = replay(Run.of("classic", game, None, [anything, anything, anything, "random"], 1, 12))
    assert [move for move in moves if not made[move]] == []


@pytest.mark.parametrize("rules", ["classic", "classic with defender-sees-roll"])
@pytest.mark.parametrize(
    "move",
    [
        lambda view: view.roll("A", "B", 2),
        lambda view: view.roll("A", "B"),
        lambda view: view.attack("A", "B", stop_at=3),
    ],
)
def test_a_bots_own_way_of_fighting_has_the_exact_chances(rules, move):
    table = Table(line(("red", 7), ("blue", 4)), rules, minimum_income=0, round_limit=1, fewer_dice=True)

    def once(view):
        return move(view) if view.units("A") + view.units("B") == 11 else view.advice()

    run = Run(table.match, (once, "greedy"), 1)
    exact = engine.results(table.match, table.now, move(table.view), exact=False)
    assert_drawn_from(Counter(run.log(game)[0][1] for game in range(300)), exact)


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_advice_is_the_move_that_the_adviser_would_make_in_that_game(bot):
    def advised(view):
        return view.advice(bot) if view.phase == "spread" else view.advice("greedy")

    own, built_in = (Run.of("classic", None, None, [each, "planner"], 1, 9).log(0) for each in (advised, bot))
    assert own[:38] == built_in[:38] and (own == built_in) == (bot == "greedy")


def test_a_game_depends_only_on_its_number_and_replays():
    bots = [anything, "planner", anything]
    found = er.simulate(
        line(*[("red", 3), ("blue", 3), ("green", 3)] * 2),
        er.load_rules("classic"),
        bots=bots,
        games=8,
        max_rounds=30,
    )
    together = found._run.played(range(8))
    assert len(set(together.rounds)) > 1
    for number in (7, 3):
        game = found.game(number)
        assert game.rounds == together.rounds[number]
        assert game.winners == tuple(found.seats[seat] for seat in np.flatnonzero(together.shares[number]))


def test_a_bot_may_play_games_of_the_same_match_while_it_thinks():
    run = Run.of(RING, RULES, None, [anything, "greedy"], 1, 9)

    def pondering(view):
        for bots in (run.bots, ("greedy", "random")):
            replace(run, bots=bots, seed=2).played(range(2))
        return anything(view)

    assert [replace(run, bots=(pondering, "greedy")).log(n) for n in range(3)] == list(map(run.log, range(3)))


def test_ctrl_c_in_a_bot_keeps_the_games_so_far_and_harms_no_later_one():
    begun = []

    class Interrupted:
        def __init__(self):
            begun.append(self)

        def move(self, view):
            if len(begun) == 2:
                raise KeyboardInterrupt
            return anything(view)

    found = er.simulate(RING, RULES, bots=[Interrupted, "greedy"], games=9)
    assert found.interrupted and found.games == 1
    assert found.game(0).moves == er.simulate(RING, RULES, bots=[anything, "greedy"], games=1).game(0).moves


def test_only_a_table_with_a_built_in_rival_is_compiled():
    tables = [anything, "greedy"], ["perfect", "planner"], [anything, "perfect"], [anything, anything]
    assert [Run.of(RING, RULES, None, bots, 1, 9).compiled for bots in tables] == [True, True, False, False]


def test_a_bot_with_a_built_in_name_is_asked_for_no_more_games_than_were_ordered():
    begun = []

    class Namesake:
        name = "greedy"

        def __init__(self):
            begun.append(self)

        def move(self, view):
            return view.advice()

    found = er.simulate(line(("red", 30), ("blue", 1)), RULES, bots=[Namesake, "greedy"], games=30)
    assert "No seat is shown to be best" in str(found) and len(begun) == 30


def test_hunter_plays_whole_games():
    found = er.simulate("classic", bots=[Hunter, "greedy", "greedy", "greedy"], games=4)
    assert found.wins[0] > 0.5


@pytest.mark.parametrize(
    ("settings", "values"),
    [
        ({}, [4, 6, 25]),
        ({"card_cap": 5}, [4, 5, 5]),
        ({"cards": [1, 2, 3]}, [1, 2, 3]),
        ({"cards": "fixed"}, [10, 10, 10]),
        ({"cards": "none"}, [0, 0, 0]),
    ],
)
def test_the_view_says_what_the_next_set_pays(settings, values):
    table = Table(RING, **settings)
    for table.now.cashed, value in zip((0, 1, 7), values, strict=True):
        assert table.view.next_set == value


def test_the_view_follows_a_conquest():
    table = Table(line(("red", 6), ("blue", 1), ("green", 1)), minimum_income=0)
    assert (table.view.conquest, table.view.conquered, table.view.rivals) == (None, False, ("blue", "green"))
    view = table.do("attack", "A", "B", result=Ending((5,), (0,), True)).view
    assert view.conquest._asdict() == {"source": "A", "target": "B", "least": 3, "most": 5}
    view = table.do("occupy", 4).view
    assert (view.conquest, view.conquered, view.rivals) == (None, True, ("green",))
    assert view.seats == ("red", "blue", "green") and view.allies == ()
    assert not table.do("end").do("end").make(Move(Action.DRAW), 0).view.conquered


def test_the_view_names_capitals_once_they_are_chosen():
    table = Table(RING, victory="capitals")
    view = table.do("pick", "C").view
    assert (view.capital("red"), view.capital("blue"), Table(RING).view.capital("red")) == ("C", None, None)
    with pytest.raises(er.ExactRiskError, match=r"unknown seat 'reed'.*Did you mean 'red'"):
        view.capital("reed")


def test_the_view_shows_every_seat_during_a_draft_and_the_units_to_spread():
    table = Table("classic", players=4, setup="draft", teams="alternate")
    assert (table.view.rivals, table.view.allies) == (("seat 2", "seat 4"), ("seat 3",))
    while table.now.phase == Phase.DRAFT:
        table.make(table.view.moves[0])
    assert table.view.in_hand.total == 30 - len(table.view.mine)


def test_the_view_shows_markers_and_marked_areas():
    table = Table("overwhelm", "overwhelm", 4)
    view, names = table.view, table.match.names
    assert list(view.markers.values()) == [names[t] for t in table.now.markers]
    assert view.areas(view.seats[2]) == tuple(names[t] for t in table.match.areas[2]) != ()


def test_the_view_shows_what_is_left_to_spend_and_the_pieces_that_have_marched():
    board = line(
        ("red", 5), ("green", 2), ("blue", 3), ("grey", 1), borders=[Border("A", end) for end in "BCD"]
    )
    table = Table(board, "elite", movement="step", teams="alternate", purchases="all", minimum_income=3)
    assert (table.view.to_spend, table.do("place", "A", 1).view.to_spend) == (3, 2)
    view = (
        table.do("place", "A", 2)
        .do("march", "A", "C", 1)
        .do("march", "A", "B", 2)
        .do("march", "A", "B", 1)
        .view
    )
    assert {name: army.total for name, army in view.attackers.items()} == {"B": 3}
    assert (view.moved("C").total, view.moved("A").total) == (1, 0)
    assert [view.army("C", seat).total for seat in (None, "red", "blue", "green")] == [4, 1, 3, 0]


def test_the_odds_of_a_battle_that_is_not_on_the_board():
    board = line(("red", 1), ("blue", 6), borders=[Border("A", "B", attack=1, one_way=True)])
    view, usual = Table(board).view, float(er.battle(5, 6).win)
    assert view.win_chance("A", "B") == 0 and view.win_chance("A", "B", attackers=1, defenders=0) == 1
    assert view.win_chance(attackers=5, defenders=6) == pytest.approx(usual)
    real = Table(line(("red", 6), ("blue", 6), borders=board.borders)).view.win_chance("A", "B")
    assert view.win_chance("A", "B", attackers=5) == real > usual + 0.1
    threatened = Table(line(("red", 1), ("blue", 6))).view
    assert threatened.win_chance("B", "A", defenders=6) == pytest.approx(usual)
    assert threatened.win_chance("B", "A") == pytest.approx(float(er.battle(5, 1).win))
    with pytest.raises(er.ExactRiskError, match="needs a source and a target, or else"):
        view.win_chance("A", attackers=5, defenders=6)
