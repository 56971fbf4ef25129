"""The best turn, against reference values and a plain search of every legal plan."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

import exactrisk as er
from exactrisk.boards import Border, Territory
from exactrisk.play.moves import NEUTRAL
from exactrisk.play.setting_up import as_written
from exactrisk.search import best_turn, conquest
from exactrisk.search.front import PlannedAttack
from tests.boards.plain_turn import best_chance
from tests.play.positions import position

FIVE = position("b1 b1 r9 b1 b1", "AB BC CD DE")
PINCER = position("r4 b5 r4", "AB BC")


def plainly(board, wanted, place=0, player="red", units=None, mine=None, **settings):
    units = units or {name: t.units for name, t in board.territories.items()}
    mine = mine or [name for name, t in board.territories.items() if t.owner == player]
    return best_chance(dict.fromkeys(board.graph.edges, (6, 6)), units, mine, wanted, place, **settings)


def scattered(seed):
    draw = random.Random(seed)
    pairs = {"AC", "BD", "CE", "DE", *draw.sample(list(map("".join, combinations("ABCDE", 2))), 2)}
    borders = " ".join(">".join(pair) if draw.random() < 0.2 else pair for pair in sorted(pairs))
    stacks = [f"r{draw.randint(3, 6)}", f"r{draw.randint(1, 4)}", *(f"b{draw.randint(0, 2)}" for _ in "CDE")]
    return position(" ".join(stacks), borders), draw.sample("CDE", draw.randint(1, 3)), draw.randint(0, 2)


def test_reference_values():
    assert er.best_turn(FIVE, player="red", eliminate="blue").win == Fraction(
        634199211636875, 962938848411648
    )
    pincer = er.best_turn(PINCER, player="red", take=["B"], place=3)
    assert (float(pincer.win), pincer.placing, pincer.high) == (0.8351393550663415, {"A": 3}, pincer.win)
    assert pincer.openings[0].win == pincer.win > pincer.openings[1].win


@pytest.mark.parametrize("seed", range(12))
def test_every_legal_plan_is_searched_on_a_small_board(seed):
    board, wanted, place = scattered(seed)
    found = er.best_turn(board, take=wanted, place=place)
    assert found.win == found.high == plainly(board, wanted, place)
    assert found.proved_best
    assert sum(found.placing.values()) == place


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (er.load_rules("classic", "fewer-dice", ties="attacker"), {"fewer": True, "ties": "attacker"}),
        (er.load_rules(ties="nobody"), {"ties": "nobody"}),
        (er.load_rules(ties="both"), {"ties": "both"}),
        (er.load_rules(stay_behind=0), {"stay": 0}),
        (er.load_rules(stay_behind=2), {"stay": 2}),
        (er.load_rules(max_units=6), {"caps": dict.fromkeys("ABCDE", 6)}),
    ],
)
def test_other_rules(rules, settings):
    board = position("r6 r3 b2 b1 b2", "AC AD BD DE")
    assert er.best_turn(board, rules, take=[*"CDE"], place=2).win == plainly(board, "CDE", 2, **settings)


def test_a_bombardment_softens_a_target():
    board = position("r3 b4 r5", "AB").edited(add=Border("C", "B", type="bombard", one_way=True))
    assert (
        er.best_turn(board, take="B").win == plainly(board, "B", shelling={("C", "B")}) > er.battle(2, 4).win
    )


@pytest.mark.parametrize("rules", ["dice-wars", "warzone", "hit-rolls", "classic with defender-sees-roll"])
def test_a_lone_attack_has_the_chance_of_its_battle(rules):
    found = er.best_turn(position("r6 b3", "AB"), rules, take="B")
    assert found.win == er.battle(6, 3, rules, on_territory=True).win


@pytest.mark.parametrize("seed", range(12))
def test_a_plan_in_a_hurry_is_playable_and_its_bound_holds(seed):
    board, wanted, place = scattered(seed)
    found = er.best_turn(board, take=wanted, place=place, time_limit=0)
    assert found.win <= plainly(board, wanted, place) <= found.high


def test_a_march_in_a_hurry_is_a_campaign():
    found = er.best_turn(position("r12 b3 b2 b4", "AB BC CD"), eliminate="blue", place=2, time_limit=0)
    assert found.win == er.campaign(13, [3, 2, 4]).win
    assert "no legal plan has more than" in repr(found)


def test_a_lopsided_turn_keeps_its_precision():
    board = position("r60 b1 b1", "AB AC")
    exact, floats = (er.best_turn(board, eliminate="blue", exact=wanted) for wanted in (True, False))
    assert exact.win == plainly(board, "BC")
    assert 0 < 1 - exact.win < 1e-20
    assert floats.win < 1
    assert floats.attacks == exact.attacks


def test_a_rivals_reply_is_solved_for_the_position_that_the_attacks_leave():
    board = position("r7 b1 b1 g4", "AB BC CD BD")
    found = er.best_turn(board, eliminate="blue", place=1)
    units = {"A": 8, "B": 1, "C": 1, "D": 4}
    for row in found.attacks:
        units[row.source] -= row.lost + (row.move_in or 0)
        units[row.target] += (row.move_in or 0) - row.killed
    (green,) = found.rivals
    assert (green.rival, green.places, green.proved_best) == ("green", 3, True)
    assert green.retakes == plainly(board, "BC", 3, units=units, mine="D")
    assert green.breaks == plainly(board, "BC", 3, units=units, mine="D", need=1)


def test_a_turn_reads_its_position_as_a_whole_game_does():
    unstated = position("r0 -0 b0", "AB BC").edited(add=[Territory("A", owner="red"), Territory("B", cap=2)])
    rules = er.load_rules(units_each=[6, 4], neutral_units=5)
    assert er.best_turn(unstated, rules, take="B").win == er.battle(5, 2).win
    with pytest.raises(er.ExactRiskError, match="C starts with 9 units, and holds at most 6"):
        er.best_turn(FIVE, er.load_rules(max_units=6), player="red", take="B")


def test_a_turn_leaves_neutral_a_territory_on_which_both_sides_died():
    match, now = as_written(position("r2 b1 r2 b1", "AB BC BD"), er.load_rules(ties="both"))
    best_turn._carry_out(match, now, PlannedAttack("A", "B", 1, 1, 1, 1, None, 1, match.rules))
    assert now.owners == [0, NEUTRAL, 0, 1]


def on_classic(**stacks):
    board = er.load_board("classic")
    held = {name.replace("_", " "): units for name, units in stacks.items()}
    changed = {
        name: replace(t, owner="red" if name in held else "blue", units=held.get(name, 2))
        for name, t in board.territories.items()
    }
    return replace(board, territories=changed)


def test_a_continent_of_the_classic_board():
    found = er.best_turn(
        on_classic(Brazil=12, Middle_East=2), player="red", take="Africa", place=1, time_limit=600
    )
    assert (found.exact, found.proved_best, len(found.searched)) == (True, True, 6)
    assert er.campaign(12, [2] * 6).win < found.win < found.high < found.win + 0.15
    sealed = er.best_turn(on_classic(Siam=12), player="red", take="Australia")
    assert "proved best among all legal plans" in repr(sealed)


def test_a_distant_target_is_reached_through_others():
    found = er.best_turn(on_classic(Argentina=12), player="red", take="Egypt")
    assert found.win >= er.campaign(11, [2, 2, 2]).win
    assert [row.target for row in found.attacks if row.move_in][-1] == "Egypt"


def test_a_front_that_is_too_large_gets_a_plan_and_a_bound(monkeypatch):
    best_plan = best_turn.best_plan
    monkeypatch.setattr(best_turn, "best_plan", lambda *given, **_: best_plan(*given, links=400_000))
    found = er.best_turn(on_classic(Ukraine=30, Alaska=14), player="red", take="Asia", place=4)
    assert not found.proved_best
    assert 0.5 < found.win < found.high
    assert {row.target for row in found.attacks if row.move_in} >= set(found.targets)


def test_nothing_to_do_and_no_way_to_do_it():
    assert er.best_turn(PINCER, take="A", place=2).win == 1
    assert er.best_turn(position("r1 b1", "AB"), take="B").win == 0
    assert er.best_turn(position("r5 b1", "B>A"), take="B").win == 0


@pytest.mark.parametrize(
    ("board", "ask", "message"),
    [
        ("classic", {"take": "Siam"}, "gives no territory an owner"),
        (PINCER, {}, "Say what the turn is for"),
        (PINCER, {"take": "B", "player": "rde"}, "Did you mean 'red'"),
        (PINCER, {"eliminate": "red"}, "on its own side"),
        (PINCER, {"take": "B", "place": -1}, "at least 0"),
        (position("r900 b5", "AB"), {"take": "B"}, "at most 500"),
        ("clone-wars", {"take": "Naboo"}, 'movement="conquest"'),
    ],
)
def test_bad_questions(board, ask, message):
    with pytest.raises(er.ExactRiskError, match=message):
        er.best_turn(board, **ask)


def test_the_command(cli, tmp_path):
    PINCER.save(path := tmp_path / "pincer.toml")
    status, output, _ = cli("turn", path, "--player", "red", "--take", "B", "--place", 3, "--json")
    assert (status, json.loads(output)["win"]) == (0, 0.8351393550663415)
    assert "3 on A" in cli("turn", path, "--eliminate", "blue", "--place", 3)[1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_pruning_keeps_the_best_plan(seed, monkeypatch):
    board, wanted, place = scattered(seed)
    if seed % 2:
        board = board.edited(
            add=[Border("A", "E", type="bombard"), replace(board.territories["D"], units=4, cap=4)]
        )
    rules = er.load_rules(**[{}, {"stay_behind": 0}, {"ties": "nobody", "defender_dice": 3}][seed % 3])
    listed = er.best_turn(board, rules, take=wanted, place=place)
    monkeypatch.setattr(conquest, "PRUNED_FROM", 0)
    scouted = er.best_turn(board, rules, take=wanted, place=place, time_limit=600)
    assert (scouted.win, scouted.openings, scouted.proved_best) == (listed.win, listed.openings, True)
