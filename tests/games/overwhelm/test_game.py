import pickle
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.games import overwhelm
from exactrisk.games.overwhelm import Rules, endgame, races
from tests.games.overwhelm.plain import small_rules

ROW = er.load_board(nx.path_graph("abcde"))
RING = er.load_board(nx.cycle_graph("abcde"))
PLAYERS = {"red": ("a", ["b", "c", "d"]), "blue": ("e", ["a", "b", "c"])}


def on_the_row(stacks=None, markers=None, **more):
    return overwhelm.position(ROW, players=PLAYERS, stacks=stacks, markers=markers, **more)


def only(positions):
    (found,) = positions
    assert positions[found] == 1
    return found


def test_set_up_and_clockwise_turns():
    now, order = overwhelm.position(), []
    assert now.stacks == {area: (player, 1000) for player, area in now.markers.items()}
    assert "stand-in" in str(now)
    for _ in range(5):
        order.append(now.markers[now.to_move])
        now = next(iter(now.recruit()))
    assert order == ["A1", "E1", "E5", "A5", "A1"]


def test_recruits_land_on_the_marker():
    now = on_the_row({"a": ("red", 300), "b": ("red", 0), "e": ("blue", 100)}, {"red": "b"})
    assert {after.stacks["b"].soldiers: p for after, p in now.recruit().items()} == overwhelm.recruits(1)


def test_four_rolls_between_moves():
    now = on_the_row()
    for _ in range(8):
        now = next(iter(now.recruit()))
    with pytest.raises(er.ExactRiskError, match="must move"):
        now.recruit()
    assert only(now.move("b")).rolls == {"red": 0, "blue": 4}


def test_a_blank_area_is_taken_and_an_emptied_one_is_kept():
    now = only(only(on_the_row().move("b", 300)).move("d"))
    assert now.stacks == {"a": ("red", 700), "b": ("red", 300), "d": ("blue", 1000), "e": ("blue", 0)}
    assert only(now.move("a")).stacks["a"] == ("red", 1000)


def test_a_battle_and_both_retreats():
    stacks = {"a": ("red", 2000), "b": ("blue", 1500), "d": ("blue", 100), "e": ("blue", 200)}
    now = on_the_row(stacks, {"blue": "b"})
    (won, win), (lost, _) = now.move("b", 1600, retreat_to="d").items()
    assert win == Fraction(2, 3)
    assert won.stacks == {"a": ("red", 400), "b": ("red", 1400), "d": ("blue", 900), "e": ("blue", 200)}
    assert won.markers == {"red": "b", "blue": "d"}
    assert lost.stacks == stacks | {"a": ("red", 1200), "b": ("blue", 1400)}
    assert lost.markers == now.markers
    assert next(iter(now.move("b"))).stacks["e"] == ("blue", 1000)


def test_winning_by_areas():
    now = on_the_row({"b": ("red", 0), "c": ("red", 100), "e": ("blue", 100)}, {"red": "c"})
    after = only(now.move("d"))
    assert (now.winner, after.winner, after.won_by) == (None, "red", "areas")
    with pytest.raises(er.ExactRiskError, match="game is over"):
        after.recruit()


def test_winning_by_elimination_needs_every_rival_out():
    stacks = {"a": ("red", 5000), "b": ("blue", 100), "c": ("green", 0)}
    players = PLAYERS | {"green": ("c", ["a", "d", "e"])}
    now = overwhelm.position(ROW, players=players, stacks=stacks, markers={"blue": "b"})
    now = only(now.move("b"))
    assert (now.winner, now.to_move) == (None, "green")
    now = only(next(iter(now.recruit())).move("c"))
    assert (now.winner, now.won_by) == ("red", "elimination")


def test_a_position_is_a_value():
    now = on_the_row()
    assert now == on_the_row() == pickle.loads(pickle.dumps(now))
    assert len({now, on_the_row(), on_the_row(rolls={"red": 1}), *now.recruit()}) == 5


def test_a_marker_keeps_to_caps():
    now = overwhelm.position(ROW, Rules(max_units=1000), players=PLAYERS)
    assert only(now.recruit()).stacks["a"] == ("red", 1000)


def plain_forced_win(start, turns):
    """Every action, retreat and pair of cards, played by the engine with no pruning."""
    hero = start.to_move

    @cache
    def value(now, turns):
        if now.winner or not turns:
            return int(now.winner == hero)
        mover, other = (max, min) if now.to_move == hero else (min, max)
        turns -= now.to_move == hero
        here, stacks, options = now.markers[now.to_move], now.stacks, []
        if now.rolls[now.to_move] < now.rules.showdown.max_rolls:
            options.append(sum(p * value(after, turns) for after, p in now.recruit().items()))
        for to, sent in product(now.board.graph[here], range(100, stacks[here].soldiers + 1, 100) or [0]):
            rival = to in stacks and stacks[to].owner != now.to_move
            refuges = [a for a in stacks if rival and a != to and stacks[a].owner == stacks[to].owner]
            # In a cycle of cards the even mix is best whichever result a side wants.
            endings = [now.move(to, sent, retreat_to=refuge) for refuge in refuges or [None]]
            options.append(other(sum(p * value(after, turns) for after, p in e.items()) for e in endings))
        return mover(options)

    return value(start, turns)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hundreds", "owner", "settings"),
    [
        ((1, 1, 1, 0), "blue", {}),
        ((2, 0, 2, 0), "blue", {"bonus": 100}),
        ((1, 1, 2, 1), "red", {}),
        ((2, 0, 3, 0), "red", {"bonus": 100, "ties": "attacker"}),
        ((1, 0, 2, 0), "red", {"rounding": "up", "max_rolls": 1}),
    ],
)
def test_forced_wins_match_the_whole_tree(hundreds, owner, settings):
    owners = ["red", owner, "blue", "blue"]
    stacks = {area: (who, 100 * n) for area, who, n in zip("bcde", owners, hundreds, strict=True)}
    players = {"red": ("b", ["b", "c", "d"]), "blue": ("d", ["a", "c", "e"])}
    now = overwhelm.position(RING, Rules(recruit_table=[0, 200], **settings), players=players, stacks=stacks)
    expected = [plain_forced_win(now, turns) for turns in (1, 2, 3)]
    assert overwhelm.forced_win(now, 3).to_frame()["win"].tolist() == expected
    assert 0 < expected[-1] < 1


def test_a_forced_elimination():
    found = overwhelm.forced_win(on_the_row({"d": ("red", 1100), "e": ("blue", 1000)}, {"red": "d"}), 1)
    assert (found["win"], found["first"]) == (Fraction(2, 3), "move 1,100 to e")


def test_a_player_with_no_action_passes():
    board = nx.DiGraph([("a", "b"), ("b", "c")])
    players = {"red": ("a", ["b", "c"]), "blue": ("c", ["a"])}
    now = overwhelm.position(board, Rules(max_rolls=0), players=players)
    assert overwhelm.forced_win(now, 2)["win"] == Fraction(1, 3)


def plain_race(rules, garrisons, turns):
    """Play the real game, against an opponent whose turns are dropped and whose survivors leave."""
    board = nx.cycle_graph("abcde")
    board.add_node("far")
    board = er.load_board(board)
    players = {"red": ("a", ["c", "d"]), "blue": ("far", ["a"])}

    def without_blue(after):
        now = after.now.copy()
        now.seat, now.units[after.match.numbers["far"]] = 0, (0,)
        return replace(after, now=now)

    @cache
    def value(now, turns):
        held, marker, rolls = now.stacks, now.markers["red"], now.rolls["red"]
        if now.winner or not turns:
            return int(now.winner == "red")
        actions = [now.recruit()] if rolls < rules.showdown.max_rolls else []
        for to in board.graph[marker]:
            actions.append(now.move(to))
            if held[marker][1] and all(a.markers["red"] == marker for a in now.move(to, 100)):
                actions.append(now.move(to, 100))
        return max(
            sum(p * value(without_blue(after), turns - 1) for after, p in action.items())
            for action in actions
        )

    stacks = {"a": ("red", rules.showdown.start)} | {area: ("blue", n) for area, n in garrisons.items()}
    return value(
        overwhelm.position(board, rules, players=players, stacks=stacks | {"far": ("blue", 0)}), turns
    )


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::exactrisk.boards.MapWarning")
@given(
    small_rules, st.dictionaries(st.sampled_from("bcde"), st.sampled_from([0, 300, 1000, 1600]), min_size=1)
)
@settings(max_examples=25)
def test_the_race_matches_playing_the_game(rules, garrisons):
    found = overwhelm.race(RING, rules, start="a", areas=["c", "d"], garrisons=garrisons, turns=5)
    assert found.to_frame()["win"].tolist() == [plain_race(rules, garrisons, n) for n in (3, 4, 5)]


def test_raids_wear_down_a_garrison():
    found = overwhelm.race(ROW, Rules(max_rolls=0), start="a", areas=["b"], garrisons={"b": 1600}, turns=4)
    assert [row[1:] for row in found.table.rows[:2]] == [(0, None), (Fraction(1, 3), "raid b")]


@pytest.mark.parametrize(
    ("board", "start", "areas"),
    [("classic", "Siam", ["Brazil", "Iceland", "Japan"]), ("overwhelm", "A1", ["C2", "E2", "B5"])],
)
def test_the_fewest_moves_match_walking_everywhere(board, start, areas):
    graph, walkers, moves = er.load_board(board).graph, {(start, frozenset(areas))}, 0
    while all(missing for _, missing in walkers):
        walkers, moves = {(to, missing - {to}) for at, missing in walkers for to in graph[at]}, moves + 1
    found = overwhelm.race(board, start=start, areas=areas)
    assert (found["fewest_moves"], len(found["route"]), found["win"]) == (moves, moves + 1, 1)
    assert nx.is_path(graph, found["route"])
    assert set(areas) <= set(found["route"])
    assert overwhelm.race(board, start=start, areas=areas, turns=moves - 1)["win"] == 0


def test_the_opening_race_goes_to_the_nearest_and_then_to_the_earliest():
    players = {"red": ("a", ["b"]), "blue": ("c", ["a"]), "green": ("e", ["d"])}
    found = overwhelm.opening_race(ROW, players=players)
    assert [row[:4] for row in found.table.rows] == [
        ("red", 1, Fraction(1, 3), 1),
        ("blue", 2, 0, 0),
        ("green", 1, Fraction(2, 3), 1),
    ]
    assert (found["first_player_wins"], found["can_be_blocked"]) == (Fraction(2, 3), False)


def test_the_stand_in_is_even_and_says_what_it_is():
    found = overwhelm.opening_race()
    assert found.to_frame()["win"].tolist() == [Fraction(1, 4)] * 4
    assert "stand-in" in str(found)
    assert "stand-in" in str(overwhelm.race(player="Green"))


def test_searches_past_their_limit_are_refused(monkeypatch):
    monkeypatch.setattr(races, "MAX_STATES", 50)
    monkeypatch.setattr(endgame, "MAX_STEPS", 50)
    with pytest.raises(er.TooLarge, match="fewer turns"):
        overwhelm.race(garrisons={"C2": 9000})
    with pytest.raises(er.TooLarge, match="fewer turns"):
        overwhelm.forced_win(on_the_row(), 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: on_the_row().move("c"), "No line leads from a to c"),
        (lambda: on_the_row().move("b", 1100), "cannot leave"),
        (lambda: on_the_row().move("b", 0), "at least 1"),
        (lambda: on_the_row().move("b", retreat_to="e"), "Nobody can retreat"),
        (lambda: on_the_row(markers={"red": "b"}), "does not hold b"),
        (lambda: on_the_row({"a": 100}), r"\(owner, soldiers\)"),
        (lambda: on_the_row(rolls={"red": 5}), "at most 4"),
        (lambda: overwhelm.position(players=["black"]), "2 to 12 players"),
        (lambda: overwhelm.position(players=["black", "Black"]), "share a corner"),
        (lambda: overwhelm.forced_win(overwhelm.position()), "two players"),
        (lambda: overwhelm.race(player="blak"), "Did you mean 'black'"),
        (lambda: overwhelm.race("classic"), "marks no corners"),
        (lambda: overwhelm.race(garrisons={"A1": 100}), "starts on A1"),
        (lambda: overwhelm.race(garrisons=[100]), "must be a mapping"),
        (lambda: overwhelm.race("classic", start="Siam", areas=["Asia"]), "at most 6 areas"),
        (lambda: overwhelm.race(nx.DiGraph([("a", "b")]), start="b", areas=["a"]), "No walk"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(er.ExactRiskError, match=message):
        call()
