"""Each rule of a turn, worked by hand, and whole small games against values computed elsewhere."""

from fractions import Fraction
from itertools import product

import pytest

import exactrisk as er
from exactrisk.boards import Bonus, Border
from exactrisk.games import clone_wars, overwhelm
from exactrisk.play import cards
from exactrisk.play.bots.simple import greedy
from exactrisk.play.moves import Action, Ending, Move, Phase
from exactrisk.play.plain import engine, flow, legal
from exactrisk.play.sampling.run import restricted
from tests.play.tables import RING, Table, line


def won(*attackers):
    return Ending(attackers, (0,) * len(attackers), True)


def first_seats_chance(table, moves, exact):
    known = {}

    def value(now):
        if now.shares:
            return now.shares[0]
        if (key := now.key()) not in known:
            values = (
                sum(p * value(later) for later, p in engine.after(table.match, now, move, exact))
                for move in moves(table.match, now)
            )
            known[key] = (min if now.to_move else max)(values)
        return known[key]

    return value(table.now)


def test_trying_every_legal_move_gives_the_reference_value():
    table = Table(line(("red", 3), ("blue", 3)), cards="none", round_limit=1)
    assert first_seats_chance(table, legal.legal_moves, True) == Fraction(208367138941435, 270826551115776)


def test_greedy_on_the_ring_gives_the_reference_value():
    table = Table(RING, cards="none", round_limit=3)
    chance = first_seats_chance(table, lambda match, now: [greedy(match, now)], False)
    assert chance == pytest.approx(0.5587840723243617, abs=1e-12)


def test_a_conquest_moves_in_at_least_the_dice_and_earns_one_card():
    table = Table(line(("red", 4), ("blue", 1), (None, 0), ("blue", 1)), seat_bonus=[2, 0])
    table.do("place", "A", 5).do("roll", "A", "B", result=won(8))
    assert [table.may("occupy", n) for n in (2, 3, 8, 9)] == [False, True, True, False]
    table.do("occupy", 8).do("attack", "B", "C")  # an empty territory needs no dice
    table.do("occupy", 1).do("end")
    assert table.may("fortify", "B", "A", 6) and not table.may("fortify", "B", "A", 7)
    table.do("end").make(Move(Action.DRAW), 5)
    assert (table.now.hands, table.view.me, table.view.to_place) == ([(5,), ()], "blue", 3)


@pytest.mark.parametrize(
    ("fortify", "far", "again"), [("adjacent", 0, 0), ("connected", 1, 0), ("unlimited", 1, 1)]
)
def test_fortifying(fortify, far, again):
    table = Table(line(("red", 1), ("red", 1), ("red", 1), ("blue", 1), ("red", 1)), fortify=fortify)
    table.do("place", "A", 3).do("end")
    assert table.may("fortify", "A", "C", 1) == far and not table.may("fortify", "A", "E", 1)
    assert (table.do("fortify", "A", "B", 1).view.me == "red") == again


def test_a_beaten_seats_cards_are_cashed_at_once_down_to_four():
    table = Table(line(("red", 9), ("blue", 1), *[("green", 1)] * 7))
    table.do("place", "A", 3).now.hands = [(0, 1, 3, 4), (2, 5, 6, 7), ()]
    table.do("attack", "A", "B", result=won(11)).do("occupy", 11)
    assert not table.may("end") and not table.may("cash", table.view.cards[:2] + table.view.cards[3:4])
    table.make(Move(Action.CASH, cards=(0, 3, 6))).make(Move(Action.CASH, cards=(1, 4, 7)))
    assert (table.view.to_place, table.units[:2]) == (4 + 6, [3, 11])  # the territory bonus comes once
    assert table.do("place", "B", 10).view.phase == "attack"


def test_five_cards_must_be_cashed_and_the_discards_come_back():
    table = Table(line(("red", 9), (None, 0), ("blue", 1), ("blue", 1)), minimum_income=0)
    table.now.hands = [(0, 1, 2, 3, 4), (5,)]
    flow.begin_turn(table.match, table.now, 0)
    assert not table.may("end")
    table.make(Move(Action.CASH, cards=(0, 1, 2))).do("place", "A", 4).do("attack", "A", "B").do("occupy", 1)
    table.do("end").do("end")
    assert engine.results(table.match, table.now, Move(Action.DRAW)) == dict.fromkeys(
        range(3), Fraction(1, 3)
    )


@pytest.mark.parametrize(
    ("settings", "three", "cashed", "pays"),
    [
        ({}, (0, 1, 2), 7, {0: 25}),
        ({"card_cap": 12}, (0, 1, 2), 7, {0: 12}),
        ({"cards": [2, 9]}, (0, 1, 2), 7, {0: 9}),
        ({"cards": "fixed"}, (1, 4, 7), 7, {0: 6}),
        ({"cards": "fixed"}, (2, 5, 42), 0, {0: 8}),
        ({"cards": "fixed"}, (0, 42, 43), 0, {0: 10}),
        ({"unit_cards": True}, (1, 4, 42), 3, {0: 10, 1: 8}),
        ({"unit_cards": True}, (1, 4, 42), 0, {0: 4}),
    ],
)
def test_what_a_set_pays(settings, three, cashed, pays):
    assert cards.payouts(er.load_rules(**settings).turn, three, 42, cashed, 3) == pays


def test_the_round_limit_counts_territories_then_units_by_team():
    def shares(*places, **settings):
        table = Table(line(*places), round_limit=1, minimum_income=0, fortify="none", **settings)
        while not table.now.shares:
            table.do("end")
        return table.now.shares

    assert shares(("a", 9), ("b", 1), ("b", 1)) == (0, 1)
    assert shares(("a", 2), ("b", 1), ("c", 2)) == (0.5, 0, 0.5)
    assert shares(("a", 1), ("b", 9), ("c", 1), teams=[[1, 3]]) == (0.5, 0, 0.5)


def test_allies_do_not_attack_each_other_and_neutrals_need_not_be_beaten():
    table = Table(line(("a", 1), ("b", 5), ("c", 1), (None, 9)), players=["b", "c", "a"], teams=[[1, 3]])
    assert not table.do("place", "B", 3).may("attack", "B", "A")
    assert table.do("attack", "B", "C", result=won(7)).now.shares == (0.5, 0, 0.5)


def test_a_share_of_the_board_or_the_capitals_win():
    board = line(("a", 5), ("b", 1), ("b", 1), ("a", 1), (None, 1))
    assert Table(board, victory="60%").do("place", "A", 3).do("attack", "A", "B", result=won(7)).now.shares
    assert (
        not Table(board, victory="61%").do("place", "A", 3).do("attack", "A", "B", result=won(7)).now.shares
    )
    table = Table(board, victory="capitals").do("pick", "D").do("pick", "B").do("place", "A", 3)
    assert table.do("attack", "A", "B", result=won(7)).now.shares == (1, 0)


def test_a_draft_and_the_starting_units_go_one_at_a_time():
    table = Table(line(*[(None, None)] * 3), players=2, setup="draft", starting_units=3)
    assert not table.do("pick", "B").may("pick", "B")
    table.do("pick", "A").do("pick", "C").do("place", "C", 1).do("place", "A", 1).do("place", "A", 1)
    assert (table.now.owners, table.units, table.now.round) == ([1, 0, 0], [3, 1, 2], 1)


def test_captures_come_before_factories_and_income_and_caps_bind_them_all():
    bonuses = [
        Bonus("takes", ["A"], 0, onto="B", factory="autocapture"),
        Bonus("makes", ["A"], 9, onto="B"),
        Bonus("any two", ["A", "B", "C"], 2, required=2, overrides=["small"]),
        Bonus("small", ["A"], 1),
    ]
    table = Table(line(("a", 1, {"cap": 3}), ("b", 3, {"cap": 4}), ("b", 1, {"cap": 2}), bonuses=bonuses))
    assert (table.now.owners, table.units, table.view.to_place) == ([0, 0, 1], [1, 4, 1], 3 + 2)
    assert not table.may("place", "A", 3) and not table.may("place", "B", 1)
    table.do("place", "A", 2).do("attack", "B", "C", result=won(3))  # what did not fit is lost
    assert table.units == [3, 2, 2]


def test_a_factory_fills_an_empty_territory_for_its_owner():
    board = line(("a", 2), ("a", 0), ("b", 2), bonuses=[Bonus("makes", ["A"], 2, onto="B")])
    table = Table(board, keep_empty=False)
    assert (table.now.owners, table.units, table.now.guests) == ([0, 0, 1], [2, 2, 2], {})


def test_borders_keep_their_direction_their_modifiers_and_their_type():
    borders = [
        Border("B", "A", one_way=True),
        Border("A", "C", river=True),
        Border("A", "D", type="bombard"),
        Border("C", "D"),
    ]
    table = Table(
        line(("a", 8), ("b", 2), ("b", 10, {"kind": "castle"}), ("b", 2), borders=borders), "thrones"
    )
    assert not table.do("place", "A", 3).may("attack", "A", "B")
    assert table.view.win_chance("A", "C") == pytest.approx(0.000164717, rel=1e-5)
    table.do("attack", "A", "D", result=Ending((10,), (1,), False))
    assert table.view.owner("D") == "b" and not table.may("attack", "A", "D")


def test_elite_income_is_any_mix_but_continents_pay_infantry_and_only_infantry_fortifies():
    board = line(("a", 1), ("a", 1), ("b", 1), bonuses=[Bonus("home", ["A", "B"], 2)])
    table = Table(board, "elite")
    assert not table.may("place", "A", "4 cavalry")
    table.do("place", "A", "2 cavalry + 1 artillery + 2 infantry").do("end")
    assert table.may("fortify", "A", "B", 3) and not table.may("fortify", "A", "B", "1 cavalry")


def test_a_banned_seat_alone_cannot_buy_a_unit():
    table = Table("clone-wars", "clone-wars with even-start")
    assert table.may("place", "Duro", "1 tank + 1 guy") and not table.may("place", "Duro", "1 tank + 2 guys")
    table.match = restricted(table.match, 0, units=["tanks"])
    assert not table.may("place", "Duro", "1 tank")
    assert table.do("place", "Duro", 4).do("end").may("place", "Utapau", "1 tank")


def test_pieces_step_once_and_may_retreat_unless_they_jumped():
    borders = [Border("A", "B"), Border("B", "C"), Border("A", "D", type="hyperspace"), Border("A", "C")]
    table = Table(line(("red", 8), (None, 0), ("blue", 4), ("blue", 4), borders=borders), "clone-wars")
    table.do("place", "A", 1).do("march", "A", "B", 1).do("march", "A", "C", 4).do("march", "A", "D", 4)
    assert not table.may("march", "B", "C", 1) and table.view.owner("A") is None
    assert not table.do("end").may("retreat", "C")
    for target in "CD":
        table.do("roll", None, target, result=Ending((3, 0), (3, 0), False))
    assert not table.may("retreat", "D") and not table.may("attack", None, "D", stop_at=1)
    assert table.do("retreat", "C").units == [3, 1, 3, 3]


def spread_of(match, futures):
    found = {}
    for now, chance in futures:
        stacks = frozenset(
            ((seat, match.names[t]), match.army(now.stack(s, t)))
            for s, seat in enumerate(match.seats)
            for t in now.held(s)
        )
        found[stacks] = found.get(stacks, 0) + chance
    return found


def test_a_clone_wars_position_and_the_engine_agree_on_a_battle_against_allies():
    start = {"red": {"A": 2, "C": 1}, "blue": {"B": 1}, "yellow": {"D": 1}, "grey": {"B": 2}}
    setup = clone_wars.position(line(*[(None, None)] * 4), start=start)
    table = Table(RING)
    table.match, table.now = setup.in_play()
    table.do("place", "C", 2).do("march", "A", "B", 2).do("march", "C", "B", 2).do("march", "C", "D", 1).do(
        "end"
    )
    futures = engine.after(table.match, table.now, table.view.attack(None, "B"))
    expected = setup.turn(buy={"C": 2}, moves=[("A", "B", 2), ("C", "B", 2), ("C", "D", 1)])
    assert spread_of(table.match, futures) == {frozenset(after.stacks): p for after, p in expected.items()}


@pytest.mark.parametrize(("sent", "held"), list(product([300, 1500], [0, 1200])))
def test_an_overwhelm_position_and_the_engine_agree_on_a_battle(sent, held):
    stacks = {"A1": ("black", 1500), "B1": ("blue", held), "E5": ("blue", 100), "E4": ("blue", 0)}
    setup = overwhelm.position(players=["black", "blue"], stacks=stacks, markers={"blue": "B1"})
    table = Table(RING)
    table.match, table.now = match, _ = setup.in_play()
    table.do("march", "A1", "B1", sent)
    futures = engine.after(match, table.now, table.view.attack(None, "B1"))
    for now, _ in futures:
        if now.phase == Phase.REFUGE:
            engine.apply(match, now, Move(Action.PICK, target=match.numbers["E4"]))
    expected = setup.move("B1", sent, retreat_to="E4")
    assert spread_of(match, futures) == {
        frozenset(((owner, area), match.army((n,))) for area, (owner, n) in after.stacks.items()): p
        for after, p in expected.items()
    }
    markers = {tuple(match.names[t] for t in now.markers) for now, _ in futures}
    assert markers == {(after.markers["black"], after.markers["blue"]) for after in expected}


def test_a_marker_recruits_four_times_at_most_and_wins_by_its_areas():
    board = line(("a", 1), (None, 0, {"tags": ["marked-a"]}), (None, 0), (None, 0), ("b", 1))
    table = Table(board, "overwhelm")
    assert engine.results(table.match, table.now, table.view.recruit())[100] == Fraction(1, 2)
    for _ in range(8):
        table.do("recruit", result=100)
    assert not table.may("recruit") and not table.may("end")
    assert (table.do("march", "A", "B", 1400).now.shares, table.units) == ((1, 0), [0, 1400, 0, 0, 1400])
