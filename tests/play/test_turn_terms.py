"""`best_turn` under powers, terms and mixed armies, against plain searches of every move."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

import pytest

import exactrisk as er
from exactrisk.boards import Border
from exactrisk.play.moves import END, Action, Phase
from exactrisk.play.plain import engine, flow, legal
from exactrisk.play.setting_up import set_up
from exactrisk.search import conquest
from tests.boards.plain_turn import best_mixed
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


def mixed(seed):
    rng = Random(seed)
    tank = {"attack": 5, "defence": 3} | some(rng, {"cannot_enter": [["B"], ["D"]]}, 0.4)
    units = {"infantry": {"attack": 3, "defence": 3}, "tank": tank, "gun": {"attack": 2, "defence": 5}}
    ways = {"casualties": rng.choice(["die", "owner", "winner"]), "fewer_dice": rng.random() < 0.5}
    rules = loaded({"format": 1, "extends": "classic", "units": units} | ways)
    sizes = rng.randint(4, 5), rng.randint(1, 2), rng.randint(1, 2), 1, rng.randint(1, 2)
    stacks = {
        name: tuple(sorted(rng.choices(list(units), k=n))) for name, n in zip("ABCDE", sizes, strict=True)
    }
    caps = {"C": 2} if seed % 3 == 0 else {}
    places = [
        (
            "red" if name in "AE" else "blue",
            len(army),
            {"army": str(rules.army(Counter(army))), "cap": caps.get(name)},
        )
        for name, army in stacks.items()
    ]
    board = line(*places, borders=[Border(*pair) for pair in ("AB", "AC", rng.choice(["BD", "CD"]), "DE")])
    barred = {("tank", name) for name in tank.get("cannot_enter", ())}
    wanted, place = rng.sample("BCD", rng.randint(2, 3)), rng.randint(0, 1)
    best = best_mixed(rules, list(board.graph.edges), stacks, "AE", wanted, place, caps, barred)
    return partial(er.best_turn, board, rules, take=wanted, place=place), best


@pytest.mark.parametrize("seed", range(24))
def test_mixed_armies_choose_who_rolls_who_dies_and_who_moves_in(seed, monkeypatch):
    search, best = mixed(seed)
    turn = search()
    assert turn.proved_best and turn.win == turn.high == best
    monkeypatch.setattr(conquest, "_solved", lambda *_: None)
    assert search().win <= best


def test_a_plan_names_the_kinds_of_unit(cli, tmp_path):
    board = line(("red", 6, {"army": "4 infantry + 2 cavalry"}), ("blue", 1), ("blue", 2))
    turn = er.best_turn(board, "elite", eliminate="blue")
    assert turn.attacks[0].move_in == "3 infantry + 2 cavalry"
    assert turn.openings[0].dice == "1 infantry + 2 cavalry" and turn.rivals == []
    board.save(path := tmp_path / "mixed.toml")
    asked = "turn", path, "--rules", "elite", "--eliminate", "blue"
    assert all("3 infantry + 2 cavalry" in cli(*asked, *more)[1] for more in ((), ["--json"]))


def test_any_kind_of_unit_may_be_placed_and_a_rival_buys_the_best():
    board = line(("red", 5), ("blue", 1), ("blue", 4))
    turn = er.best_turn(board, "elite", take="B", place="1 infantry + 2 cavalry")
    assert turn.placing == {"A": "1 infantry + 2 cavalry"}
    assert turn.win == er.battle("5 infantry + 2 cavalry", 1, "elite").win
    (blue,), left = turn.rivals, turn.attacks[-1].move_in
    assert (blue.retakes, blue.proved_best) == (er.battle("3 infantry + 3 cavalry", left, "elite").win, False)


DETOUR = line((None, 1), ("red", 12), ("blue", 9), ("blue", 1)), with_power(holds={"of": ["A"]})


@pytest.mark.parametrize("take", ["C", ["A", "C"]])
def test_a_turn_that_is_too_large_to_search_still_wins_a_power_on_the_way(take, monkeypatch):
    best = er.best_turn(*DETOUR, take=take)
    assert best.notes[0] == "With the conquest of A, red gains camp."
    assert best.proved_best and best.attacks[0].target == "A" and best.win > er.battle(11, 9).win
    monkeypatch.setattr(conquest, "_solved", lambda *_: None)
    found = er.best_turn(*DETOUR, take=take)
    takes_a = Fraction(855, 1296)  # in one round; three units then move in
    rest = (er.battle(8 - lost, 9, "classic with leader").win * (1 - takes_a) ** lost for lost in range(8))
    assert (found.win, found.proved_best, found.high) == (takes_a * sum(rest), False, 1)


def test_a_large_mixed_army_gets_a_plan_with_its_true_chance(monkeypatch):
    """Artillery attacks as infantry does, so it has the chance of the plain army along the same line."""
    places = [("blue", 2)] * 5
    army = line(("red", 16, {"army": "10 infantry + 6 artillery"}), *places)
    rules = er.load_rules("elite", fewer_dice=False)
    monkeypatch.setattr(conquest, "_MOST_SOLVED", 2)
    found = er.best_turn(army, rules, eliminate="blue")
    assert (found.win, found.proved_best) == (er.campaign(15, [2] * 5).win, False)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [seed for seed in range(40) if seed % 5 and seed % 3])
def test_pruning_keeps_the_best_plan_where_powers_change(seed, monkeypatch):
    board, rules, targets, place, round_ = drawn(seed)
    search = partial(er.best_turn, board, rules, take=targets, place=place, round=round_, time_limit=600)
    listed = search()
    monkeypatch.setattr(conquest, "PRUNED_FROM", 0)
    assert ((scouted := search()).win, scouted.openings) == (listed.win, listed.openings)
