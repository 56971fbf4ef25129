"""Each analysis that needs no dice, against a brute force on small random boards."""

from fractions import Fraction
from itertools import combinations, permutations

import pytest

import exactrisk as er
from exactrisk import boards
from tests.boards.samples import HARBOUR, plain_bonus, random_board, rows

SEEDS = range(12)


def reached(arcs, starts, allowed):
    found = set(starts)
    while more := {b for a, b in arcs if a in found and b in allowed} - found:
        found |= more
    return found


def both_ways(board):
    return {*board.graph.edges, *((b, a) for a, b in board.graph.edges)}


def in_one_piece(arcs, names):
    return reached(arcs, [min(names)], names) == set(names)


@pytest.mark.parametrize("seed", SEEDS)
def test_choke_points_and_bridges(seed):
    board = random_board(seed)
    arcs, names, found = both_ways(board), set(board.territories), boards.connectivity(board)
    assert set(found["choke_points"]) == {name for name in names if not in_one_piece(arcs, names - {name})}
    assert set(found["bridges"]) == {
        (a, b) for a, b in arcs if a < b and not in_one_piece(arcs - {(a, b), (b, a)}, names)
    }


def test_distances_and_centrality_follow_one_way_borders():
    steps = {row["territory"]: row["steps"] for row in rows(boards.distances(HARBOUR, "Wood"))}
    assert (steps["Bay"], steps["Shrine"]) == (3, 1)
    assert boards.distances("classic", "Argentina")["farthest"] == 9
    assert boards.centrality(boards.load_board("overwhelm"))["most_central"] == "C3"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_seal_is_smallest_and_then_nearest(seed):
    board = random_board(seed, 9)
    held, arcs = {"T1", "T2"}, list(board.graph.edges)
    rest = set(board.territories) - {"T8"}

    def kept(guards):
        """What stays ours, or None if the enemy gets in."""
        lost = reached(arcs, ["T8"], rest - set(guards))
        return None if lost & held else rest - lost

    seals = [guards for size in range(4) for guards in combinations(rest, size) if kept(guards)]
    found = boards.seal(board, held, against="T8")
    assert kept(found["guards"])
    assert len(found["guards"]) == len(seals[0])
    assert board.entrances({*held, *found["to_take"]}) == found["guards"]


def test_a_seal_may_lie_outside_the_holding():
    found = boards.seal("classic", ["New Guinea", "Western Australia", "Eastern Australia"])
    assert (found["guards"], len(found["entrances"])) == (("Indonesia",), 2)
    assert boards.seal("classic", er.load_board().territories)["guards"] == ()


@pytest.mark.parametrize("seed", range(4))
def test_shapley_values_average_over_every_order(seed):
    board = random_board(seed, 5)
    orders = list(permutations(board.territories))
    added = dict.fromkeys(board.territories, 0)
    for order in orders:
        for place, name in enumerate(order):
            added[name] += er.income(board, order[: place + 1]).total - er.income(board, order[:place]).total
    found = boards.shapley(board)
    values = {row["territory"]: row["shapley"] + found["base_share"] for row in rows(found)}
    assert values == {name: Fraction(total, len(orders)) for name, total in added.items()}


@pytest.mark.parametrize("connected", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_best_holding(seed, connected):
    board, size = random_board(seed, 10), 1 + seed % 6
    arcs = both_ways(board)
    allowed = [
        set(h) for h in combinations(board.territories, size) if not connected or in_one_piece(arcs, h)
    ]
    found = boards.best_holding(board, size, connected=connected)
    held = {row["territory"] for row in rows(found)}
    assert held in allowed
    assert found["income"] == 3 + plain_bonus(board, held) == 3 + max(plain_bonus(board, h) for h in allowed)
    assert found["proved_best"]


def test_a_search_out_of_time_reports_a_true_gap():
    hurried, best = (boards.best_holding("thrones", 12, time_limit=limit) for limit in (0, 60))
    assert not hurried["proved_best"]
    assert hurried["income"] <= best["income"] <= hurried["income"] + hurried["gap"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_deal_against_every_hand(seed):
    board = random_board(seed, 11)
    dealt = list(board.territories)[seed % 3 :]
    deal = boards.opening_deal(board, 2 + seed % 2, dealt=dealt)
    assert sum(seat.territories for seat in deal.seats) == len(dealt)
    for number, seat in enumerate(deal.seats, 1):
        hands = [set(hand) for hand in combinations(dealt, seat.territories)]
        incomes = [Fraction(3 + plain_bonus(board, hand)) for hand in hands]
        assert seat.mean == sum(incomes) / len(hands)
        assert seat.variance == sum((income - seat.mean) ** 2 for income in incomes) / len(hands)
        paying = [set(bonus.territories) for bonus in board.declared if bonus.value > 0]
        assert seat.any_bonus == Fraction(sum(any(s <= hand for s in paying) for hand in hands), len(hands))
        first = set(board.declared[0].territories)
        assert deal.chance("B0", seat=number) == Fraction(sum(first <= hand for hand in hands), len(hands))


def test_the_deal_gives_up_only_on_the_hard_part():
    seat = boards.opening_deal("thrones", 4, time_limit=0).seats[0]
    assert (seat.any_bonus, seat.mean) == (None, boards.opening_deal("thrones", 4).seats[0].mean)


def test_a_citys_loss_is_the_fall_in_trade():
    board = er.load_board("thrones")
    every = er.income(board, board.territories)
    for row in rows(boards.trade_cities(board)):
        rest = er.income(board, set(board.territories) - {row["city"]})
        assert row["trade_lost"] == every.land_trade + every.sea_trade - rest.land_trade - rest.sea_trade


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: boards.best_holding("classic", 43), "only 42"),
        (lambda: boards.best_holding("classic", 4, time_limit=-1), "cannot be negative"),
        (lambda: boards.opening_deal("classic", 43), "cannot go round"),
        (lambda: boards.opening_deal("classic", 3).chance("Asia", seat=4), "only 3 seats"),
        (lambda: boards.seal("classic", "Asia", against="Siam"), "both held"),
        (lambda: boards.seal("classic", []), "nothing to seal"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        ask()


def test_a_penalty_takes_no_more_than_there_is_in_hand():
    sets = [boards.Bonus("Plague", ["Siam"], -5), boards.Bonus("Mill", ["Siam"], 4, onto="Siam")]
    paid = boards.income(boards.load_board().edited(add=sets), "Siam")
    assert (paid.in_hand, paid.onto, paid.total) == (0, {"Siam": 4}, 4)
    assert paid.to_frame()["units"].sum() == 4


def test_what_a_kind_of_territory_pays_is_part_of_its_shapley_value(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'format = 1\nborders = [["A", "B"]]\n[territories]\nA = { kind = "mine" }\nB = {}\n[kinds.mine]\npays = 3\n'
    )
    assert [tuple(row) for row in er.boards.shapley(path).rows] == [("A", 3, 3, 0), ("B", 0, 0, 0)]
