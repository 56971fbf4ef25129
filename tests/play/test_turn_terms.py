"""`best_turn` under powers, terms and mixed armies, against a search of every move of the plain engine."""

from random import Random

import pytest

import exactrisk as er
from exactrisk.boards import Border
from exactrisk.play.moves import END, Action, Phase
from exactrisk.play.plain import engine, flow, legal
from exactrisk.play.setting_up import set_up
from exactrisk.search import expectimax
from tests.combat.phases.systems import loaded
from tests.play.strategies import OPTIONS, some
from tests.play.tables import line

TERMS = {"advance": [False, True], "attacks": ["neutrals", "all", "all"], "retreats": ["none"]}
MIXED = "1 infantry + 2 tank"


def plainly(board, rules, targets, place, round_):
    match = set_up(board, rules.adjusted(cards="none"))
    now = engine.holding(match, match.opening.owners, match.opening.units)
    now.round, known = round_, {}
    flow.begin_turn(match, now, 0)
    now.phase, now.in_hand = Phase.PLACE, match.plain(place)
    flow.settle(match, now)

    def worth(now, move):
        """A roll that changes nothing is made again."""
        others = [(later, p) for later, p in engine.after(match, now, move) if later.key() != now.key()]
        return sum(p * value(later) for later, p in others) / sum(p for _, p in others) if others else 0

    def value(now):
        if all(now.owners[match.numbers[name]] == 0 for name in targets):
            return 1
        if (key := now.key()) not in known:
            moves = [move for move in legal.legal_moves(match, now) if move != END]
            moves = [m for m in moves if m.action != Action.FIGHT or not legal.by_rounds(match, now)]
            known[key] = max((worth(now, move) for move in moves), default=0)
        return known[key]

    return value(now)


def drawn(seed):
    rng, names = Random(seed), "BCDE"
    first = ("red", 3, {"army": MIXED}) if seed % 5 == 0 else ("red", rng.randint(3, 4))
    others = [(rng.choice(["blue", "blue", None]), rng.randint(1, 2)) for _ in names]
    borders = [
        Border(*pair) for pair in ("AB", "AC", rng.choice(["BD", "CD"]), rng.choice(["BE", "DE"]), "EF", "FG")
    ]
    board = line(first, *others, (None, 9), ("blue", 1), borders=borders)
    ways = {
        "with": [["sharp"], ["timid"]],
        "defends_with": [["wall"], ["timid"]],
        "turn": [some(rng, TERMS, 0.5)],
    }
    ways["borders"] = [[{"from": ["A", "B"], "to": [rng.choice("DE")]}]]
    tests = [
        {"of": [rng.choice(names)]},
        {"of": [rng.choice(names)]},
        {"at_least": 2},
        {"of": ["A"], "units": 3},
    ]
    powers = {
        name: {"holds": rng.choice(tests)} | some(rng, ways, 0.5) for name in ("one", "two")[: seed % 3]
    }
    if "two" in powers and rng.random() < 0.5:
        powers["two"]["needs"] = ["one"]
    tank = {"attack": 6} | some(rng, {"cannot_enter": [["B"]]}, 0.7)
    when = [{"until_round": 1, "bonuses": False} | some(rng, TERMS, 0.4)]
    file = {"format": 1, "extends": "classic", "options": OPTIONS, "powers": powers, "when": when}
    rules = loaded(file | {"units": {"tank": tank}, "casualties": "die"})
    most = (
        1 if first[2:] else 2
    )  # so that all of a mixed army rolls, since the plain search cannot choose who does
    return board, rules, rng.sample(names, rng.randint(1, 2)), rng.randint(0, most), rng.randint(1, 2)


@pytest.mark.parametrize("seed", range(80))
def test_the_chance_is_that_of_the_best_of_all_moves(seed):
    board, rules, targets, place, round_ = drawn(seed)
    turn = er.best_turn(board, rules, take=targets, place=place, round=round_, exact=True)
    assert turn.proved_best and turn.win == plainly(board, rules, targets, place, round_)
    assert sum(turn.placing.values()) == place
    assert {row.target for row in turn.attacks if row.move_in} >= set(targets if turn.win else ())
    assert all(row.breaks is None or 0 <= row.retakes <= row.breaks <= 1 for row in turn.rivals)


def with_power(**power):
    return loaded({"format": 1, "extends": "classic", "powers": {"camp": {"with": ["leader"]} | power}})


def test_a_power_that_was_bought_counts_once_it_is_named():
    board, rules = line(("red", 5), ("blue", 3)), with_power(cost=5)
    assert er.best_turn(board, rules, take="B", exact=True).win == er.battle(4, 3).win
    bought = er.best_turn(board, rules, take="B", bought={"red": "Camp"}, exact=True)
    assert bought.win == er.battle(4, 3, "classic with leader").win
    with pytest.raises(er.ExactRiskError, match="Did you mean 'camp'"):
        er.best_turn(board, rules, take="B", bought="campp")


def test_a_turn_states_the_powers_and_the_truce_under_which_it_starts():
    board, rules = line(("red", 5), ("blue", 3)), with_power(cost=5, turn={"attacks": "neutrals"})
    free, bound = (er.best_turn(board, rules, take="B", bought=bought) for bought in ((), "camp"))
    assert "powers" not in free.about and "neutrals" not in " ".join(free.notes)
    assert (bound.win, bound.about["powers"]) == (0, "camp") and '"neutrals"' in " ".join(bound.notes)


def test_a_turn_with_too_many_moves_leaves_the_power_alone_and_says_so(monkeypatch):
    board, rules = line((None, 1), ("red", 12), ("blue", 9), ("blue", 1)), with_power(holds={"of": ["A"]})
    best = er.best_turn(board, rules, take="C")
    assert best.proved_best and best.attacks[0].target == "A"
    monkeypatch.setattr(expectimax, "MOST_STEPS", 50)
    found = er.best_turn(board, rules, take="C")
    assert found.win == pytest.approx(er.battle(11, 9).win) and found.win < best.win <= found.high
    assert not found.proved_best and "plans that leave A alone" in str(found)
    with pytest.raises(er.TooLarge, match="could change powers at A"):
        er.best_turn(board, rules, take=["A", "C"])
