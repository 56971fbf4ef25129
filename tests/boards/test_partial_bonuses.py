"""Bonuses that need only some members, override others or capture, against a plain listing of every case."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import networkx as nx
import pytest

import exactrisk as er
from exactrisk import boards
from exactrisk.boards import Bonus, Territory
from exactrisk.boards.deals.counting import hands_by_bonus
from tests.boards.samples import random_board


def tangled_board(seed):
    draw, board = random.Random(seed), random_board(seed, 6)
    names, bonuses = list(board.territories), []
    for n in range(5):
        members = draw.sample(names, draw.randint(1, 5))
        onto = draw.choice([None, None, draw.choice(names)])
        bonuses.append(
            Bonus(
                f"B{n}",
                members,
                draw.randint(-2, 6),
                required=draw.randint(1, len(members)),
                overrides=[f"B{other}" for other in range(5) if other != n and draw.random() < 0.2],
                onto=onto,
                factory=draw.choice(["standard", "autocapture", "autocapture-paying"])
                if onto
                else "standard",
                source=draw.choice(["region", "land_trade"]),
            )
        )
    return board.edited(add=[*bonuses, *(Territory(name, kind="city") for name in names[:3])])


def holds(bonus, held):
    enough = len(set(bonus.territories) & set(held)) >= (bonus.required or len(bonus.territories))
    return enough and (bonus.onto is None or bonus.factory != "standard" or bonus.onto in held)


def value(bonus):
    return 0 if bonus.factory == "autocapture" else bonus.value


def pay(board, held):
    mine = [bonus for bonus in board.declared if holds(bonus, held)]
    return sum(value(bonus) for bonus in mine if not any(bonus.name in other.overrides for other in mine))


SEEDS = pytest.mark.parametrize("seed", range(12))


@SEEDS
def test_income_and_the_best_holding(seed):
    board = tangled_board(seed)
    for size in range(1, 7):
        hands = list(combinations(board.territories, size))
        assert [er.income(board, hand).total for hand in hands] == [3 + pay(board, hand) for hand in hands]
        best = boards.best_holding(board, size)
        assert (best.income, best.proved_best) == (3 + max(pay(board, hand) for hand in hands), True)
        counted = hands_by_bonus(list(board.territories), board.bonuses, 6)[size]
        assert sorted(counted.elements()) == sorted(pay(board, hand) for hand in hands)


@SEEDS
def test_shapley_values_and_the_loss_of_a_city(seed):
    board = tangled_board(seed)
    added = dict.fromkeys(board.territories, 0)
    for order in permutations(board.territories):
        for place, name in enumerate(order):
            added[name] += pay(board, order[: place + 1]) - pay(board, order[:place])
    found = {row.territory: row.shapley for row in boards.shapley(board).rows}
    assert found == {name: Fraction(total, 720) for name, total in added.items()}
    every = set(board.territories)
    lost = {row.city: row.trade_lost + row.regions_lost for row in boards.trade_cities(board).rows}
    assert lost == {city: pay(board, every) - pay(board, every - {city}) for city in ("T0", "T1", "T2")}


@SEEDS
@pytest.mark.parametrize(("players", "cards"), [(2, 6), (2, 5), (3, 6)])
def test_the_deal(seed, players, cards):
    board = tangled_board(seed)
    dealt = list(board.territories)[:cards]
    deals = [[order[seat::players] for seat in range(players)] for order in permutations(dealt)]

    def mean(values):
        return Fraction(sum(values), len(deals))

    found = boards.opening_deal(board, players, dealt=dealt)
    for place, seat in enumerate(found.seats):
        paid = [pay(board, deal[place]) for deal in deals]
        assert (seat.mean, seat.variance) == (3 + mean(paid), mean(p * p for p in paid) - mean(paid) ** 2)
        paying = [bonus for bonus in board.declared if value(bonus) > 0]
        assert seat.any_bonus == mean(any(holds(bonus, deal[place]) for bonus in paying) for deal in deals)
    for bonus in board.declared:
        assert found.chance(bonus.name) == mean(any(holds(bonus, hand) for hand in deal) for deal in deals)
        assert found.chance(bonus.name, seat=2) == mean(holds(bonus, deal[1]) for deal in deals)


def test_a_long_ladder_pays_only_its_top_step():
    board = er.load_board(nx.path_graph([f"T{n}" for n in range(40)]))
    mines = list(board.territories)[:24]
    steps = [
        Bonus(f"{n} mines", mines, n, required=n, overrides=[f"{m} mines" for m in range(1, n)])
        for n in range(1, 13)
    ]
    board = board.edited(add=steps)
    assert er.income(board, mines[:7]).regions == 7
    assert boards.shapley(board).rows[0].shapley == Fraction(12, 24)
    assert boards.opening_deal(board, 4).seats[0].mean == 3 + Fraction(10 * 24, 40)


def test_a_paying_autocapture_pays_whether_or_not_it_captures():
    taker = Bonus("Bailey", ["Peru", "Brazil"], 3, onto="Japan", factory="autocapture-paying")
    board = er.load_board().edited(add=taker)
    first, later = (er.income(board, ["Peru", "Brazil", *more]) for more in ([], ["Japan"]))
    assert (first.total, first.onto, first.captures) == (6, {"Japan": 3}, ("Japan",))
    assert (later.total, later.captures) == (6, ())
    assert er.income(board.edited(add=replace(taker, factory="autocapture")), ["Peru", "Brazil"]).total == 3


def test_a_partial_bonus_is_priced_on_the_members_that_are_enough():
    board = er.load_board()
    found = boards.continent_values(
        board.edited(add=Bonus("Isles", board.regions["Australia"], 1, required=2))
    )
    isles, australia = found.rows[-1], found.rows[-2]
    assert (isles.territories, isles.to_take) == (2, australia.to_take / 2)


def test_mistakes_in_a_bonus():
    with pytest.raises(er.ExactRiskError, match="requires 3 territories, but it has only 2"):
        Bonus("Pair", ["A", "B"], 1, required=3)
    board = er.load_board().edited(
        add=Bonus("Oil", ["Ural", "Peru", "Siam"], 1, required=2, overrides="Azia")
    )
    assert "Oil overrides Azia" in board.faults[0]
    assert board.edited(remove=[Territory("Ural"), Territory("Peru")]).bonus("Oil").met({"Siam"})
