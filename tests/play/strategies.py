"""Random rules that combine goals, points, missions, powers, fog and rules that depend on the round."""

from dataclasses import replace
from random import Random

import exactrisk as er
from exactrisk.boards import Bonus
from exactrisk.play.sampling.run import Run
from tests.combat.phases.systems import loaded
from tests.play.test_properties import CHOICES, random_board

CHANGEABLE = {
    "minimum_income": [1, 5],
    "bonuses": [False, True],
    "last_place_income": [2],
    "purchases": ["none", "territories", "all"],
    "saving": [True, False],
    "cards": ["none", "fixed", [1, 2, 3]],
    "cards_repeat": [True],
    "hand_limit": [3, 4],
    "attacks": ["all", "all", "neutrals", "none"],
    "advance": [False, True],
    "retreats": ["none", "walkers", "together"],
    "fortify": ["adjacent", "connected", "unlimited", "none"],
    "fortify_moves": [2, 3],
    "fog": ["light", "medium", "none"],
}
FIXED = {
    "kills_by_others": ["count"],
    "empty_areas": ["fall"],
    "showdown_cards": ["used-up"],
    "fog": ["light", "medium"],
}
OPTIONS = {
    "sharp": {"ties": "attacker"},
    "timid": {"attacker": {"dice": 2}},
    "wall": {"defender": {"dice": 3}},
}


def some(rng, choices, chance):
    return {key: rng.choice(each) for key, each in choices.items() if rng.random() < chance}


def holding(rng, names, most=4):
    of = rng.sample(names, rng.randint(1, most))
    tests = [{"of": of}, {"of": of, "at_least": rng.randint(1, len(of))}, {"at_least": rng.randint(3, 6)}]
    return rng.choice(tests) | some(rng, {"units": [1, 2, 3], "continents": [1]}, 0.2)


def power(rng, names, earlier, dice):
    def places():
        return rng.sample(names, 2)

    ways = {"holds": [holding(rng, names, 2)], "seat": [1, [2, 3]], "cost": [1, 4], "needs": [earlier[-1:]]}
    types = ["normal", "hyperspace", "attack", "bombard", "fortify", "view"]
    border = {"type": rng.choice(types), "from": places(), "to": places(), "attack": dice * rng.randint(0, 1)}
    gives = {
        "income": [-2, 2],
        "factories": [[{"units": rng.choice([-1, 2]), "onto": places()}]],
        "captures": [places()[:1]],
        "borders": [[border]],
        "turn": [some(rng, CHANGEABLE, 0.2)],
    }
    gives |= {"with": [["sharp"], ["timid"]], "defends_with": [["wall"], ["timid"]]} if dice else {}
    how = {key: value for key, value in some(rng, ways, 0.35).items() if value}
    return (how or {"holds": holding(rng, names, 1)}) | some(rng, gives, 0.35)


def strategy(rng, names, dice=True):
    """The tables of a rules file. Each part is in about half of them."""
    powers = {}
    for name in ("one", "two", "three")[: rng.randint(1, 3)]:
        powers[name] = power(rng, names, list(powers), dice)
    if rng.random() < 0.3:
        powers["level"] = {
            "behind": rng.choice(names),
            "garrison": 1,
            "income": 1,
            "turn": {"fortify_moves": 2},
        }
    missions = [
        {"holds": holding(rng, names)} | some(rng, {"puts_out": [1, 2], "pays": [3]}, 0.4) for _ in range(4)
    ]
    rounds = [{"until_round": 1}, {"from_round": 3}, {"from_round": 2, "until_round": 4}, {"players": [2, 3]}]
    tables = {
        "goals": [{"holds": holding(rng, names, 6)} | some(rng, {"seat": [1, 2]}, 0.3)],
        "points": {"for": {name: rng.randint(-1, 3) for name in names[:3]}} | some(rng, {"to_win": [9]}, 0.5),
        "missions": missions,
        "powers": powers,
        "when": [each | {"saving": True} | some(rng, CHANGEABLE, 0.2) for each in rng.sample(rounds, 2)],
    }
    return {key: value for key, value in tables.items() if rng.random() < (0.7 if key == "powers" else 0.4)}


def _drawn(rng, bots, seed):
    preset = rng.choice(["classic", "elite", "elite", "clone-wars", "clone-wars", "thrones", "overwhelm"])
    board, players = random_board(rng, dice := preset != "overwhelm"), rng.randint(2, 4)
    names, kinds = list(board.territories), [unit.name for unit in er.load_rules(preset).units]
    board = board.edited(add=[Bonus("east", names[:2], 1), Bonus("west", names[2:5], 2)])
    if kinds[1:] and rng.random() < 0.3:
        guard = replace(board.territories[names[0]], units=3, army=f"2 {kinds[0]} + 1 {kinds[1]}")
        board = replace(board, territories={**board.territories, names[0]: guard})
    gates = {"limit": [2, 4], "raised_in": [names[::2]], "cannot_enter": [names[1::3]]}
    turn = some(rng, CHANGEABLE, 0.15) | some(rng, FIXED, 0.3)
    turn |= some(rng, {"extra_units": [f"2 {kinds[-1]}"]}, 0.2)
    file = {
        "format": 1,
        "extends": preset,
        "turn": turn,
        "units": {kind: some(rng, gates, 0.4) for kind in kinds[1:]},
    }
    rules = loaded(file | {"options": OPTIONS if dice else {}} | strategy(rng, names, dice))
    return Run.of(
        board, rules.adjusted(**some(rng, CHOICES, 0.3)), players, rng.choices(bots, k=players), seed, 10
    )


def random_run(seed, bots):
    """A run under the first rules that the seed draws which do not contradict themselves or the board."""
    rng = Random(seed)
    for _ in range(50):
        try:
            return _drawn(rng, bots, seed)
        except er.ExactRiskError:
            pass
    raise AssertionError("No rules could be drawn.")
