"""Route searches against trying every path, with battles from a plain recursion."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations, product

import networkx as nx
import pytest

import exactrisk as er
from exactrisk import boards
from exactrisk.base.limits import Clock
from tests.boards.plain_turn import best_chance
from tests.boards.samples import random_board

DEFENCE = {"countryside": 6, "forest": 7, "castle": 8}


@cache
def one_round(dice, sides):
    kills = [
        sum(a > d for a, d in zip(sorted(attack)[::-1], sorted(defence)[::-1], strict=False))
        for attack in product(range(sides[0]), repeat=dice[0])
        for defence in product(range(sides[1]), repeat=dice[1])
    ]
    return {count: Fraction(kills.count(count), len(kills)) for count in set(kills)}


@cache
def plain_chance(attackers, steps):
    """Each step is (sides, defenders, the target's cap)."""
    (sides, defenders, cap), later = steps[0], steps[1:]
    if attackers < 1:
        return 0
    if not defenders:
        return plain_chance(min(attackers, cap or attackers) - 1, later) if later else 1
    dice = min(3, attackers), min(2, defenders)
    return sum(
        chance * plain_chance(attackers - min(dice) + kills, ((sides, defenders - kills, cap), *later))
        for kills, chance in one_round(dice, sides).items()
    )


def sides_of(board, source, target):
    return 3 if board.graph[source][target]["ways"][0].river else 6, DEFENCE[board.territories[target].kind]


def chance_along(board, path, attackers, garrisons):
    if not all(board.graph.has_edge(*arc) for arc in pairwise(path)):
        return -1
    steps = tuple((sides_of(board, a, b), garrisons[b], board.cap(b)) for a, b in pairwise(path))
    return plain_chance(attackers, steps)


def setting(seed):
    board, draw = random_board(seed, kinds=list(DEFENCE), rivers=True), random.Random(seed)
    return board, {name: draw.randint(0, 3) for name in board.territories}


@pytest.mark.parametrize("seed", range(15))
def test_best_route(seed):
    board, garrisons = setting(seed)
    found = boards.best_route(board, "T0", "T6", 9, "thrones", garrisons=garrisons)
    paths = nx.all_simple_paths(board.graph, "T0", "T6")
    assert found.win == max(chance_along(board, path, 9, garrisons) for path in paths)
    assert found.win == chance_along(board, found.path, 9, garrisons)
    assert found.to_frame()["taken"].iloc[-1] == found.win
    assert (found.proved_best, found.gap, found.exact) == (True, 0, True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_conquest_order(seed):
    board, garrisons = setting(seed)
    wanted = ["T1", "T2", "T3", "T4"]
    best = max(chance_along(board, ("T0", *order), 12, garrisons) for order in permutations(wanted))
    found = boards.conquest_order(board, "T0", wanted, 12, "thrones", garrisons=garrisons)
    assert sorted(found.path[1:]) == wanted
    assert ("the army splits" in repr(found)) == (best < 0)
    assert found.proved_best
    if best >= 0:
        assert found.win == best == chance_along(board, found.path, 12, garrisons)
        assert "proved best among single marches" in repr(found)
    else:
        units = {"T0": 13} | {name: garrisons[name] for name in wanted}
        arcs = {arc: sides_of(board, *arc) for arc in board.graph.subgraph(units).edges}
        caps = {name: board.cap(name) for name in wanted if board.cap(name)}
        assert found.win == best_chance(arcs, units, ["T0"], wanted, caps=caps)


def test_the_best_route_need_not_be_the_shortest():
    found = boards.best_route("classic", "Brazil", "Egypt", 30, garrison=1, garrisons={"North Africa": 40})
    assert found.path[1:3] == ("Venezuela", "Central America")
    assert "North Africa" in boards.best_route("classic", "Brazil", "Egypt", 30, avoid="Venezuela").path


def test_near_certain_routes_are_still_told_apart():
    found = boards.best_route("classic", "Ural", "India", 90, garrisons={"China": 2})
    assert 1 - found.win < 1e-17
    assert found.path[1] == "China"


def test_a_mixed_army_is_played_for_the_whole_route():
    army = "3 infantry + 2 cavalry"
    found = boards.best_route("classic", "Ural", "India", army, "elite", garrison=2, garrisons={"China": 1})
    assert (found.path[1], found.proved_best) == ("China", True)
    assert found.win == er.campaign(army, [1, 2], "elite").win


def test_counting_on_the_territory_and_floats():
    exact = boards.best_route("classic", "Peru", "Egypt", 9)
    floats = boards.best_route("classic", "Peru", "Egypt", 10, on_territory=True, exact=False)
    assert not floats.exact
    assert floats.win == pytest.approx(float(exact.win))


def test_a_search_out_of_time_says_so_with_a_true_gap():
    garrisons = {name: 1 + place % 4 for place, name in enumerate(sorted(er.load_board().regions["Asia"]))}
    hurried, best = (
        boards.conquest_order("classic", "Alaska", "Asia", 30, garrisons=garrisons, time_limit=limit)
        for limit in (0, 60)
    )
    assert "not proved" in repr(hurried)
    assert best.proved_best
    assert hurried.win <= best.win <= hurried.win + hurried.gap


def test_too_few_attackers_have_no_chance():
    assert boards.best_route("classic", "Argentina", "Siam", 2).win == 0


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: boards.best_route("classic", "Peru", "Peru", 5), "starts and ends"),
        (lambda: boards.best_route("classic", "Peru", "Indonesia", 5, avoid="Siam"), "No chain of attacks"),
        (
            lambda: boards.best_route("classic", "Peru", "Siam", 5, garrisons={"Chna": 1}),
            "Did you mean 'China'",
        ),
        (lambda: boards.best_route("thrones", "Myr", "Lys", 30), "holds at most 30"),
        (lambda: boards.best_route("thrones", "Myr", "Lys", 9, garrisons={"Lys": 26}), "at most 25"),
        (lambda: boards.conquest_order("classic", "Peru", "Asia", 30), "cannot be reached"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        ask()


@pytest.mark.parametrize(("gap", "text"), [(1e-9, "<0.0001%"), (1 - 1e-9, ">99.9999%"), (0.25, "25.0000%")])
def test_a_gap_near_nothing_or_all_does_not_print_as_either(gap, text):
    hurried = replace(boards.best_route("classic", "Alaska", "Alberta", 3), proved_best=False, gap=gap)
    assert f"another may add up to {text}" in repr(hurried)


ARMS = ["L1", "L2", "L3", "R1", "R2", "R3"]
FORK = nx.path_graph(["L3", "L2", "L1", "Home", "R1", "R2", "R3"])
POSITION = """territory,owner,units,neighbours
Home,red,11,"Keep, Field"
Keep,blue,30,"Home, Goal"
Field,red,1,"Home, Farm"
Farm,blue,1,"Field, Goal"
Goal,blue,1,"Keep, Farm"
"""


@pytest.fixture
def position(tmp_path):
    (path := tmp_path / "position.csv").write_text(POSITION)
    return path


def test_an_army_splits_at_a_fork():
    best, hurried = (boards.conquest_order(FORK, "Home", ARMS, 20, time_limit=limit) for limit in (30, 0))
    assert (f"{best.win:.3%}", best.proved_best) == ("29.596%", True)
    assert best.to_frame()["taken"].iloc[-1] == best.campaign.win == best.win
    assert (f"{hurried.win:.1%}", hurried.proved_best) == ("28.5%", False)
    assert best.win <= hurried.win + hurried.gap < 0.6


def test_a_mixed_army_splits_at_a_fork():
    ask = {"garrison": 1, "play": "strongest"}
    cavalry, mixed, infantry = (
        boards.conquest_order(FORK, "Home", ["L1", "R1"], army, "elite", **ask).win
        for army in ("5 cavalry", "3 cavalry + 2 infantry", "5 infantry")
    )
    assert infantry < mixed < cavalry
    # Artillery attacks as infantry does, so this mixed army has the chance of a plain one that never switches.
    alike = boards.conquest_order(FORK, "Home", ["L1", "R1"], "3 artillery + 2 infantry", "elite", **ask)
    assert alike.win == boards.conquest_order(FORK, "Home", ["L1", "R1"], 5, garrison=1, time_limit=0).win


def test_a_route_uses_the_owners_and_units_of_its_file(position):
    found = boards.best_route(position, "Home", "Goal", 10)
    assert found.path == ("Home", "Field", "Farm", "Goal")
    assert found.win == er.campaign(10, [1, 1]).win
    assert "crosses its own Field" in repr(found)
    assert f"{boards.best_route(position, 'Home', 'Goal', 10, avoid='Field').win:.2%}" == "0.26%"
    assert boards.conquest_order(position, "Home", ["Field", "Farm", "Goal"], 10).win == found.win
    assert boards.conquest_order(position, "Home", ["Keep", "Field"], 10).win == er.battle(10, 30).win
    with pytest.raises(er.ExactRiskError, match="nothing to take that its owner lacks"):
        boards.conquest_order(position, "Home", "Field", 10)


def test_garrisons_that_are_given_replace_those_of_the_file(position):
    usual = boards.best_route(position, "Home", "Goal", 10, garrison=3, avoid="Field")
    assert usual.win == er.campaign(10, [3, 3]).win
    assert "units are not used" in repr(usual)
    named = boards.best_route(position, "Home", "Goal", 10, garrisons={"Field": 2})
    assert named.win == er.campaign(10, [2, 1, 1]).win


def test_units_that_a_route_cannot_use_are_named():
    found = boards.best_route("overwhelm", "A1", "E1", 10)
    assert found.win == er.campaign(10, [3, 3, 3, 3]).win
    assert "owners and units are not used" in repr(found)


@pytest.mark.parametrize("stay", [0, 2])
def test_a_route_leaves_behind_what_the_rules_or_the_board_ask(stay):
    ring = er.load_board(nx.cycle_graph("ABCDEF"))
    held = {"B": 3, "C": 1, "E": 0, "F": 0}
    best = max(er.campaign(8, way, leave=stay).win for way in ([3, 1], [0, 0, 2, 1]))
    for board, rules in ((ring, er.load_rules(stay_behind=stay)), (replace(ring, stay_behind=stay), None)):
        found = boards.best_route(board, "A", "C", 8, rules, garrison=2, garrisons=held)
        assert (found.win, found.proved_best) == (best, True)


def test_a_search_stops_at_its_first_look_at_an_empty_clock(monkeypatch):
    from exactrisk.search import marching

    solved = []
    monkeypatch.setattr(marching, "series", lambda *a, series=marching.series: solved.append(a) or series(*a))
    monkeypatch.setattr(Clock, "left", property(lambda _: 0 if solved else 9))
    found = boards.conquest_order("classic", "Alaska", "Asia", "9 infantry + 9 cavalry", "elite", garrison=1)
    assert (len(solved), len(found.path), found.proved_best) == (1, 13, False)


def test_a_route_that_cannot_keep_its_time_limit_is_refused():
    with pytest.raises(er.TooLarge, match="half of the search's time limit"):
        boards.best_route(
            "classic", "Alaska", "Madagascar", "150 inf + 90 cav", "elite", garrison=9, time_limit=3
        )


def test_terrain_that_the_rules_cannot_fight_on_refuses_only_a_route_that_goes_there():
    board = er.load_board(nx.path_graph("ABC")).edited(add=boards.Territory("C", kind="forest"))
    assert boards.conquest_order(board, "A", "B", 9, "warzone").win == er.battle(9, 3, "warzone").win
    with pytest.raises(er.ExactRiskError, match="no battle can be fought"):
        boards.conquest_order(board, "A", ["B", "C"], 9, "warzone")


def test_the_die_that_stays_at_home_rolls_too():
    line = nx.path_graph("ABC")
    found = boards.best_route(line, "A", "C", 6, "dice-wars", garrison=2)
    assert found.win == er.battle(6, 2, "dice-wars").win * er.battle(5, 2, "dice-wars").win
    assert boards.conquest_order(line, "B", ["A", "C"], 6, "dice-wars").win == 0
