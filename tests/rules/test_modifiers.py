"""Under every mechanic, a modifier helps the side that it is for, or is refused by name."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest
import tomli_w

import exactrisk as er
from exactrisk.boards import Border
from exactrisk.play import dealing, rolling
from exactrisk.play.bots.simple import greedy
from exactrisk.play.compiled import api, layout, methods
from exactrisk.play.plain import engine
from exactrisk.play.setting_up import set_up
from tests.combat.phases.systems import system
from tests.play.tables import line
from tests.play.test_compiled import assert_drawn_from

PRESETS = er.presets(dice_only=False)
DICELESS = ("warzone", "overwhelm")
SIGNS = {"attacker": 1, "defender": -1}
# What B is and how it is reached; whether that helps the attacker; and what a refusal calls it.
GROUNDS = {
    "castle": ({"kind": "castle"}, {}, -1, "castle"),
    "forest": ({"kind": "forest"}, {}, -1, "forest"),
    "river": ({}, {"river": True}, -1, "river"),
    "uphill": ({}, {"defence": 1}, -1, "border"),
    "downhill": ({}, {"attack": 1}, 1, "border"),
    "exposed": ({}, {"defence": -1}, 1, "border"),
}


def duel(place=None, way=None):
    return line(("red", 5), ("blue", 2, place or {}), borders=[Border("A", "B", **way or {})])


@pytest.mark.parametrize("reading", ["sides", "roll", "highest"])
@pytest.mark.parametrize("preset", [*PRESETS, "star-wars-trilogy with three-capital-ships"])
def test_each_step_of_a_sides_modifier_helps_it(preset, reading):
    for role, sign in SIGNS.items():

        def rules(amount, role=role):
            return er.load_rules(preset, modifiers=reading, **{f"{role}_modifier": amount})

        if preset in DICELESS or (preset, reading) == ("hit-rolls", "highest"):
            with pytest.raises(er.ExactRiskError, match=rf"{role}'s modifier of \+1 has no effect"):
                rules(1)
            continue
        for unit in er.load_rules(preset).units:
            army = {unit.name: 2}
            low, plain, high = (sign * er.battle(army, army, rules(amount)).win for amount in (-1, 0, 1))
            assert low < plain < high


@pytest.mark.parametrize(
    ("preset", "effect"),
    [
        *product(["classic", "dice-wars", "risk-europe"], ["highest", "every"]),
        ("hit-rolls", "to_hit"),
        ("warzone with luck=1", "kill_rate"),
    ],
)
def test_a_bonus_helps_its_side(preset, effect):
    step = 0.2 if effect == "kill_rate" else 1
    for role, sign in SIGNS.items():
        variants = (er.load_rules(preset, **{f"{role}_bonus": {effect: n * step}}) for n in (-1, 0, 1))
        assert all(a < b for a, b in pairwise(sign * er.battle(3, 3, each).win for each in variants))


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_the_ground_helps_its_side_in_a_turn_a_route_and_a_game(preset):
    rules = er.load_rules(preset, cards="none", minimum_income=0, territories_per_unit=0, round_limit=1)
    rules = rules.adjusted(fog="none")
    rules = rules.adjusted(victory="domination") if rules.showdown else rules.adjusted(movement="conquest")
    questions = [
        lambda board: er.battle(4, 2, *er.boards.attack_rules(board, "A", "B", rules)).win,
        lambda board: er.solve_game(board, rules, bots="greedy").wins[0],
    ]
    if not rules.showdown:
        questions += [
            lambda board: er.best_turn(board, rules, take="B").win,
            lambda board: er.boards.best_route(board, "A", "B", 4, rules).win,
        ]
    for question in questions:
        plain = None if preset in DICELESS else question(duel())
        for place, way, sign, name in GROUNDS.values():
            if preset in DICELESS:
                with pytest.raises(er.ExactRiskError, match=f"{name}.*has no effect"):
                    question(duel(place, way))
            else:
                assert sign * (question(duel(place, way)) - plain) > 0


@pytest.mark.parametrize("ground", ["castle", "downhill"])
@pytest.mark.parametrize(
    "preset", ["classic", "dice-wars", "hit-rolls", "hit-rolls with modifiers=roll", "risk-europe"]
)
def test_both_engines_roll_the_modified_dice(preset, ground):
    board = duel(*GROUNDS[ground][:2])
    match = set_up(board, er.load_rules(preset, cards="none", minimum_income=0, round_limit=1))
    deals, bots, random = dealing.deal(match, [0], 1), ("greedy", "greedy"), Random(1)
    now = engine.start(match, deals)
    exact = engine.results(match, now, greedy(match, now), exact=False)
    attackers = 5 - match.rules.stay_behind
    win = er.battle(attackers, 2, *er.boards.attack_rules(board, "A", "B", preset)).win
    assert sum(p for ending, p in exact.items() if ending.won) == pytest.approx(win)
    firsts = (next(api.steps(match, bots, deals, seed, 1)) for seed in dealing.dice_seeds(range(300), 1))
    assert_drawn_from(Counter(result for _, result, _ in firsts), exact)
    crossing = match.arcs[0][1].crossing
    rolled = (rolling.fought(match, crossing, (attackers,), (2,), 0, random) for _ in range(300))
    assert_drawn_from(Counter(rolled), exact)


def test_the_twin_leaves_to_the_solver_a_volley_whose_units_a_modifier_has_reordered(tmp_path):
    units = "units = { ace = { hits_on = 5 }, oaf = { hits_on = 6, cost = 2 } }"
    (tmp_path / "r.toml").write_text(f'format = 1\nmechanic = "target"\nturn.purchases = "all"\n{units}')
    matches = (set_up(duel(way={"river": river}), tmp_path / "r.toml") for river in (False, True))
    assert [methods.method(m, m.crossings[0]) for m in matches] == [layout.VOLLEYS, layout.ENDINGS]


@pytest.mark.parametrize(("reading", "chance"), [("sides", Fraction(4, 8)), ("roll", Fraction(4, 6))])
def test_low_and_high_target_numbers_gain_alike(tmp_path, reading, chance):
    for key in ("hits_up_to = 2", "hits_on = 5"):
        (tmp_path / "r.toml").write_text(f'format = 1\nmechanic = "target"\nunits.man.{key}')
        rules = er.load_rules(tmp_path / "r.toml", modifiers=reading, defender_modifier=2)
        assert er.single_round(1, 1, rules).mean_losses == (chance, Fraction(1, 3))


def test_a_modifier_that_exploding_dice_could_reverse_is_refused():
    for rules in ("risk-europe with explode=1", "classic with explode=1, attacker_sides=2"):
        with pytest.raises(er.ExactRiskError, match="modifier of -1 could work the wrong way"):
            er.load_rules(rules, attacker_modifier=-1)
    wins = [er.battle(3, 2, f"classic with explode=1, attacker_modifier={n}").win for n in range(-3, 3)]
    assert wins == sorted(set(wins))


@pytest.mark.parametrize("seed", range(20))
def test_no_modifier_works_backwards_in_a_random_combat_system(seed, tmp_path):
    file, armies, _ = system(seed)
    (tmp_path / "r.toml").write_text(tomli_w.dumps(file))
    rules = er.load_rules(tmp_path / "r.toml")
    plain = er.battle(*armies, rules).win
    for (role, sign), reading in product(SIGNS.items(), ["sides", "roll", "highest"]):
        try:
            changed = rules.adjusted(modifiers=reading, **{f"{role}_modifier": 1})
        except er.ExactRiskError as refusal:
            assert f"The {role}'s modifier of +1" in str(refusal)
        else:
            assert sign * (er.battle(*armies, changed).win - plain) >= 0


def test_the_games_own_positions_use_the_ground_or_refuse_it():
    def taken(board):
        after = er.games.clone_wars.position(board).turn(moves=[("A", "B", 4)])
        return sum(chance for position, chance in after.items() if position.winner == "clones")

    castle = duel({"kind": "castle"})
    assert taken(castle) == er.battle(4, 2, "clone-wars with defender_sides=8").win
    assert taken(replace(duel(), sides=(8, 6))) == er.battle(4, 2, "clone-wars with attacker_sides=8").win
    with pytest.raises(er.ExactRiskError, match="castle"):
        er.games.overwhelm.position(castle, players={"red": ("A", ["B"]), "blue": ("B", ["A"])})


def test_a_saved_file_with_such_a_modifier_opens_and_its_battles_are_refused(tmp_path):
    (path := tmp_path / "saved.toml").write_text(
        "format = 1\nexplode = 1\nattacker.modifier = -5\nunits.man = {}"
    )
    rules = er.load_rules(path)
    with pytest.raises(er.ExactRiskError, match="modifier of -5 could work the wrong way"):
        er.battle(3, 2, rules)
    assert er.battle(3, 2, rules.adjusted(modifiers="roll")).win < er.battle(3, 2).win


def test_a_bonus_for_the_highest_die_finds_it_after_a_step():
    lowered, raised = ({"do": "add", "amount": n, "ranks": [1]} for n in (-2, 2))
    bonus = er.load_rules("classic", attacker_steps=[lowered], attacker_bonus={"highest": 2})
    steps = er.load_rules("classic", attacker_steps=[lowered, {"do": "sort"}, raised])
    assert er.battle(3, 1, bonus).win == er.battle(3, 1, steps).win != er.battle(3, 1).win


def test_ground_that_harms_the_defender_gets_the_usual_neutrals(tmp_path):
    (path := tmp_path / "bog.toml").write_text(
        'format = 1\nborders = [["A", "B"], ["B", "C"], ["C", "D"]]\n[kinds.bog]\ndefence = -1\n[territories]\n'
        'A = {owner = "r", units = 2}\nB = {kind = "bog"}\nC = {kind = "castle"}\nD = {owner = "b", units = 2}\n'
    )
    match = set_up(path, er.load_rules("classic", neutral_units=1, terrain_neutrals=5))
    assert match.opening.units[1:3] == (1, 5)
