"""`best_turn` and `solve_game` under each setting of docs/strategy.md, against plain searches of the engine's moves."""

from functools import reduce
from random import Random

import pytest

import exactrisk as er
from exactrisk.boards import Bonus
from exactrisk.play.setting_up import set_up
from tests.combat.phases.systems import loaded
from tests.play.plain_best_play import by_the_engine
from tests.play.strategies import CHANGEABLE, OPTIONS
from tests.play.tables import line
from tests.play.test_turn_terms import plainly

HOLDS = [{"of": ["A", "B"], "at_least": 1}, {"of": ["A", "B"], "units": 2}, {"continents": 1}]
ON_B = {"holds": {"of": ["B"]}}
TERMS = [{key: each} for key, values in CHANGEABLE.items() for each in values if key != "fog"]
TERMS += [
    {"maximum_income": 5, "territories_per_unit": 1},
    {"cards": "fixed", "card_cap": 5, "territory_bonus": 1},
    {"fortify_units": ["infantry"]},
    {"cards": "fixed", "unit_cards": True},
]
SETTINGS = [
    {"empty_areas": "fall"},
    {"kills_by_others": "count"},
    {"free_placement": True},
    {"extra_units": "1 infantry"},
]
BATTLES = [
    {"attacker": {"dice": 1}, "defender": {"sides": 8}},
    {"pairs": 1, "defender_sees_roll": True},
    {"explode": "always"},
    {"rounds": 1},
    *({"ties": each} for each in ("attacker", "both", "nobody")),
]
POWERS = [
    *({"holds": holds, "income": 1, "with": ["sharp"]} for holds in HOLDS),
    {"seat": 2, "defends_with": ["wall"]},
    {"cost": 1, "income": 1},
    {"behind": "B", "garrison": 1, "cap": 2, "track": "craft", "income": 1},
    ON_B | {"captures": ["C"]},
    ON_B | {"factories": [{"units": 1, "onto": ["B"]}]},
    *(
        {"seat": 1, "borders": [{"type": each, "from": ["A"], "to": ["C"], "attack": 1}]}
        for each in ("attack", "normal", "hyperspace", "bombard", "fortify", "view")
    ),
]
TANK = {"cost": 1, "attack": 8, "limit": 1, "raised_in": ["A"], "cannot_enter": ["C"]}
# Parts of a rules file. A case is one of these, and others that are drawn.
PARTS = [
    *({"turn": each} for each in TERMS + SETTINGS),
    *({"when": [{"until_round": 1} | each]} for each in TERMS),
    {"when": [{"from_round": 1, "players": [2], "attacks": "neutrals"}]},
    {"powers": {"one": ON_B | {"turn": {"advance": False}}}},
    *({"powers": {"one": each}} for each in POWERS),
    {"powers": {"one": ON_B, "two": {"seat": 1, "needs": ["one"], "with": ["timid"]}}},
    *({"kinds": {"city": each}} for each in BATTLES),
    {"goals": [{"holds": {"of": ["A", "C"]}, "seat": 1}]},
    {"points": {"for": {"B": 1, "C": 2}, "to_win": 3}},
    {"units": {"tank": TANK}, "casualties": "die", "turn": {"purchases": "all"}},
]
SECRETS = [
    {"turn": {"fog": "light"}},
    {"when": [{"from_round": 1, "fog": "medium"}]},
    {"when": [{"from_round": 1, "fog": "light"}]},
    {"turn": {"fog": "medium"}},
    {
        "turn": {"victory": "missions"},
        "missions": [{"name": n, "puts_out": 1, "pays": 1} | ON_B for n in "xy"],
    },
]


def merged(first, second):
    both = {key: first[key] | second[key] for key in first.keys() & second.keys() & {"turn"}}
    return first | second | both


def drawn(part, seed):
    rng = Random(seed)
    turn = {"cards": "none", "round_limit": 1, "minimum_income": 1}
    file = {"format": 1, "extends": "classic", "options": OPTIONS, "turn": turn}
    file = reduce(merged, [*rng.sample(PARTS, 2), part], file)
    city = {"kind": "city"} if "kinds" in file else {}
    places = ("red", rng.randint(2, 3)), (rng.choice([None, "blue"]), 1, city), ("blue", rng.randint(1, 2))
    return line(*places, bonuses=[Bonus("West", ["A", "B"], 1)]), file


def once_placed(file):
    """The file without the settings that say where new units come from, since `place` gives those."""
    if isinstance(file, list):
        return list(map(once_placed, file))
    if not isinstance(file, dict):
        return file
    file = {key: once_placed(each) for key, each in file.items() if key not in ("free_placement", "card_cap")}
    return file | {"purchases": "none"} if "purchases" in file else file


RATE = {"mechanic": "rate", "units": {"infantry": {"attack_kill_rate": 0.6, "defence_kill_rate": 0.7}}}
LUCKY = (
    line(("red", 3), ("blue", 1, {"kind": "city"}), ("blue", 1)),
    {"format": 1, "kinds": {"city": {"luck": 0.5}}, "turn": {"cards": "none", "round_limit": 1}} | RATE,
)
GAMES = [LUCKY] + [drawn(part, seed) for seed, part in enumerate(PARTS)]
TURNS = GAMES + [drawn(part, seed) for seed, part in enumerate(SECRETS)]


@pytest.mark.parametrize(("board", "file"), TURNS)
def test_a_turn(board, file):
    turn = er.best_turn(board, loaded(file), take=["C"], place=1, exact=True)
    assert turn.proved_best and turn.win == plainly(board, loaded(once_placed(file)), ["C"], 1, 1)


@pytest.mark.parametrize(("board", "file"), GAMES)
def test_a_game(board, file):
    match = set_up(board, rules := loaded(file))
    assert er.solve_game(board, rules, exact=True, time_limit=8).win == by_the_engine(match)


@pytest.mark.parametrize("part", SECRETS)
def test_a_game_with_secrets_is_refused(part):
    board, file = drawn(part, 0)
    with pytest.raises(er.ExactRiskError, match=r"fog hides|is a secret"):
        er.solve_game(board, loaded(file))


@pytest.mark.parametrize(("table", "path"), [("when", "when"), ("powers", "powers.one.turn")])
def test_a_turn_names_the_changed_settings_that_it_leaves_out(table, path):
    terms = {"purchases": "all", "fortify": "none", "advance": False}
    tables = {"when": [{"until_round": 1} | terms], "powers": {"one": {"seat": 1, "turn": terms}}}
    rules = loaded({"format": 1, "extends": "classic", table: tables[table]})
    turn = er.best_turn(line(("red", 3), ("blue", 1)), rules, take="B")
    assert turn.about["not_used"] == f"{path}.purchases and {path}.fortify in the rules"


def test_a_game_names_a_changed_setting_that_cannot_act():
    file = {"turn": {"cards": "none"}, "when": [{"until_round": 1, "hand_limit": 4, "advance": False}]}
    rules = loaded({"format": 1, "extends": "classic"} | file)
    games = er.simulate(line(("red", 3), ("blue", 1)), rules, bots="greedy", games=1)
    assert games.about["not_used"] == "when.hand_limit in the rules"
