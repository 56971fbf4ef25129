"""Turns and whole games under rules drawn from the whole language, against plain searches, as equal fractions."""

import random
import re
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from pathlib import Path
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import Board, Bonus, Border, Territory
from exactrisk.combat.formulas import quick, weights, worth
from exactrisk.combat.solvers import combat_for
from exactrisk.play import battles, dealing, rolling
from exactrisk.play.moves import NEUTRAL, Action, Ending, Move
from exactrisk.play.plain import engine
from exactrisk.play.plain.income import placeable
from exactrisk.play.setting_up import as_written, set_up
from exactrisk.rules.tables.turn import SETTINGS
from exactrisk.search import layered_game
from exactrisk.search.best_turn import paid
from tests.boards.plain_turn import best_chance
from tests.brute import units
from tests.combat.phases.plain_attack import PlainAttack
from tests.combat.phases.systems import loaded, system
from tests.combat.variants import EACH_STEP
from tests.play.plain_best_play import base_income, by_the_engine, collected, first_side_wins, numbered
from tests.play.positions import OWNERS, position

SEEDS = st.integers(0, 10**6)
FAULTS = Path(__file__).parent / "faults"
REROLLS = [{"do": "reroll", "faces": [1]}, {"do": "reroll", "faces": [1, 2], "count": 1}]
ALLIES = {"red": ("red", "green"), "blue": ("blue",)}
# The settings that the searches written from the docs know.
INCOME = {"minimum_income": [0, 1], "maximum_income": [1], "territories_per_unit": [0, 2]}
PLAYING = INCOME | {
    "keep_empty": [False],
    "max_units": [3, 4],
    "fortify": ["connected", "unlimited", "none"],
    "fortify_units": [["ant"], ["bee", "cat"]],
    "victory": ["capitals", "areas", "3/4"],
    "seat_order": [["blue", "red"]],
    "units_each": [1, 2],
    "neutral_units": [1, 2],
    "terrain_neutrals": [1, 2],
}
# Those that only the plain engine knows.
ENGINE = {
    "cards": ["rising", "fixed", [1, 2]],
    "card_cap": [1],
    "territory_bonus": [0, 1],
    "unit_cards": [True],
    "movement": ["step", "step", "marker"],
    "power_penalty": [1],
    "power_garrison": [0, 1],
}
SETTING_UP = {
    "usual_scoring": ["clone-wars", "overwhelm"],
    "dealt_kinds": [["countryside", "forest"]],
    "units_each": [1, [2, 1]],
    "starting_units": [2, 3],
    "neutral_share": ["1/5"],
}
REFUSALS = "|".join(
    [
        "has no effect, since that side rolls no dice",  # rules.md
        "contradict each other",  # whole-games.md
        "victory asks for",
        "too few for . players",
        "plans a chain of conquests",  # solving.md
        "only one target",
        "too large to solve",
        "too many different rolls",  # limits.md
    ]
)


def test_reference_values(monkeypatch):
    monkeypatch.chdir(FAULTS)
    sees = er.load_rules("classic", "defender-sees-roll", ties="both")
    assert er.best_turn("two.csv", sees, take="B").win == er.battle(3, 3, sees).win
    worst = er.best_turn("worst-turn-board.toml", "worst-turn-rules.toml", take=["T1", "T2"])
    assert f"{worst.win:.2%}" == "15.87%"
    assert er.solve_game("two.csv", "two-solve.toml").win == pytest.approx(0.8024970687744498, rel=1e-15)
    solved = er.solve_game("moves-board.toml", "moves-rules.toml")
    assert solved.win == solved.moves[0].chance == Fraction(15, 64)
    rules = [er.load_rules("spared.toml", "artillery"), "spared.toml"]
    assert er.waves(["3 inf", "1 c"], "1 a + 1 b", rules).win == 0


@pytest.mark.parametrize("rules", ["classic with defender-sees-roll", "risiko with tournament"])
def test_perfect_may_stop_after_a_round_as_the_solver_does(rules):
    board, game = position("r5 b6", "AB"), er.load_rules(rules, cards="none", round_limit=1, minimum_income=0)
    best = er.solve_game(board, game)
    assert best.moves[0].move.startswith("rolls one round")
    assert er.solve_game(board, game, bots="perfect").win >= best.win
    assert er.simulate(board, game, bots="perfect", games=20, workers=1).unfinished == 0


def test_a_round_with_fewer_dice_counts_the_whole_army_for_a_bonus():
    rules = er.load_rules("classic", "fewer-dice", attacker_bonus={"every": 9, "when": "outnumbering"})
    match = set_up(position("r6 b1", "AB"), rules)
    assert battles.one_round(match, 0, (5,), (1,), (1,)) == {((5,), (0,), True, 1): 1}


@pytest.mark.parametrize("phases", [[{}], [{"units": ["ant"]}, {}]])
@pytest.mark.parametrize("when", [{}, {"when": "outnumbering"}, {"when": "first-round"}])
@pytest.mark.parametrize("more", [1, -1])
def test_a_fight_moves_in_as_many_as_rolled_last(more, when, phases):
    file = {"format": 1, "units": {"ant": {"attack": 3, "defence": 2}}, "phases": phases, "ties": "both"}
    file |= {"attacker": {"dice": 2, "bonus": [{"more_dice": more} | when]}, "defender": {"dice": 1}}
    file |= {"turn": {"minimum_income": 0}}
    match, plain = set_up(position("r5 b3 b1", "AB BC"), loaded(file)), PlainAttack(file)
    now, fight = engine.start(match, dealing.deal(match, [0], 1)), Move(Action.FIGHT, 0, 1)
    after, plain.by_rounds = engine.after(match, now, fight), False
    for least in (1, 2, 3):
        chance = plain.between(4, 3, lambda a, d, rolled, n=least: d == 3 and min(rolled, 4 - a) == n)
        assert sum(p for later, p in after if later.pending == (0, 1, least)) == chance
    rolled = {engine.sampled(match, now, fight, random.Random(seed)) for seed in range(30)}
    assert rolled <= engine.results(match, now, fight).keys()


def test_a_fight_that_is_best_with_one_die_moves_in_one():
    worst = {"attacker_dice": 2, "attacker_steps": [{"do": "drop", "end": "highest"}]}
    match = set_up(position("r6 b1", "AB"), er.load_rules("classic", "fewer-dice", **worst))
    rolled = [rolling.fought(match, 0, (5,), (1,), 0, random.Random(seed)) for seed in range(5)]
    assert {end.rolled for end in (*battles.endings(match, 0, (5,), (1,)), *rolled) if end.won} == {1}


def drawn_rules(draw):
    """Any combat system. Half have only paired dice, where there is most to choose."""
    paired = draw.random() < 0.5
    while True:
        file, sides, _ = system(draw.randrange(10**9))
        mechanics = {phase["mechanic"] for phase in file["phases"]}
        if not paired or mechanics == {"paired"}:
            break
    file |= {"occupy": True, "stay_behind": draw.choice([1, 1, 0, 2]), "turn": {"purchases": "none"}}
    if "paired" in mechanics:
        file |= {key: True for key in ("fewer_dice", "defender_sees_roll") if draw.random() < 0.4}
        if file.get("defender_sees_roll"):
            file.pop("commits_first", None)
    if paired and draw.random() < 0.4:  # rounds, and whole battles, in which nothing happens
        file |= {"ties": "nobody"} | draw.choice([{}, {}, {"rounds": 1}, {"rounds": 2}])
        file["units"]["ant"] |= {"attack": draw.choice([1, 2]), "defence": draw.choice([1, 2])}
    if len(file["phases"]) > 1 or "dice" in file["units"]["ant"]:  # the plain search throws every die
        file.pop("explode", None)
    if draw.random() < 0.5:
        for unit in file["units"].values():
            unit.pop("hit_points", None)
    return file, sides


def drawn_dice(draw):
    """Any combat system, with dice steps. The plain battle cannot follow a unit's own die through them."""
    file, _ = drawn_rules(draw)
    has_hand = any(phase["mechanic"] in ("paired", "sums") for phase in file["phases"])
    free = has_hand and file["casualties"] != "die"
    file["modifiers"] = draw.choice(["roll", *["sides"] * ("explode" not in file), *["highest"] * free])
    for role, key in product(("attacker", "defender"), ("steps", "final_steps")):
        if free and draw.random() < 0.25:
            # A reroll comes first, since the docs do not say which of two equal dice an earlier step changes.
            first = draw.choices(REROLLS, k=key == "steps" and draw.random() < 0.5)
            file[role] |= {key: [*first, *draw.choices(EACH_STEP, k=draw.randint(1, 2))], "sides": 2}
    return file


def merit(border):
    return border.type != "bombard", border.attack - 3 * border.river - border.defence


def drawn_board(draw, file, stacks):
    """Any ground, borders and bonuses. `stacks` are as in `position`, but the first has a unit to attack with."""
    names, turn, territories = "ABCD"[: len(stacks)], file["turn"], {}
    rough = any(phase["mechanic"] != "rate" for phase in file["phases"]) or draw.random() < 0.1
    file["kinds"] = {"forest": {"defence": rough * draw.choice([1, 2, -1]), "cap": draw.choice([2, 3, 5])}}
    file["kinds"] |= {"city": {"pays": 1}, "naval": {"cap": 3}}
    for name, (owner, count) in zip(names, stacks, strict=True):
        kind = draw.choice([*["countryside"] * 7, *["forest"] * 3, "city", *["naval"] * (name == "A")])
        place = Territory(name, kind=kind, cap=draw.choice([*[None] * 6, 2, 4]), owner=OWNERS[owner])
        count = int(count) + file["stay_behind"] * (name == "A" or (owner != "-" and draw.random() < 0.7))
        territories[name] = replace(place, units=min(count, cap_of(place, file)))

    def border(source, target, types, one_way):
        way = {key: rough * draw.choice([0, 0, 0, 0, 1, -1]) for key in ("attack", "defence")}
        way |= {"type": draw.choice(types), "river": rough and draw.random() < 0.05}
        return Border(source, target, one_way=draw.random() < one_way, **way)

    usual, others = [*["normal"] * 4, "attack", "hyperspace"], ["bombard", "bombard", "fortify", "attack"]
    borders = [border(draw.choice(names[:at]), names[at], usual, 0.15) for at in range(1, len(names))]
    pairs = list(combinations(names, 2))
    for pair in draw.sample(pairs, draw.randint(0, min(2, len(pairs)))):
        extra = border(*draw.sample(pair, 2), others, 0.5)
        rivals = [merit(each) for each in borders if {each.source, each.target} == {*pair}]
        borders += [extra] * (merit(extra) not in rivals)  # the docs do not say which of two equals is taken
    member, site = draw.sample(names, 2)
    factory = draw.choice(
        ["standard", "standard", "universal", "universal", "autocapture", "autocapture-paying"]
    )
    bonuses = [
        Bonus("set", draw.sample(names, 2), draw.choice([1, 1, -1]), required=draw.choice([None, 1])),
        Bonus("mill", [member], draw.choice([1, 1, -1]), onto=site, factory=factory),
    ]
    bonuses = [bonus for bonus in bonuses if draw.random() < 0.35]
    if bonuses[1:] and draw.random() < 0.5:
        bonuses[1] = replace(bonuses[1], overrides=("set",))
    if turn.get("victory") == "areas":  # no seat starts with its area
        for seat in ("red", "blue"):
            rivals = [t for t in territories.values() if t.owner not in ALLIES[seat]]
            area = draw.choice(rivals)
            territories[area.name] = replace(area, tags=(*area.tags, f"marked-{seat}"))
    for power in turn.get("powers", ()):
        territories["A"] = replace(territories["A"], tags=(*territories["A"].tags, f"site-of-{power}"))
    return Board("Drawn", territories, borders=tuple(borders), declared=tuple(bonuses))


def drawn_case(draw, stacks, choices, **turn):
    """A board and a rules file, whose turn has some of these `choices`."""
    file, seats = drawn_dice(draw), len({stack[0] for stack in stacks} - {"-"})
    choices = choices | {"seat_bonus": [[draw.randint(0, 1) for _ in range(seats)]]}
    file["turn"] |= {"minimum_income": draw.randint(0, 1), "cards": "none"}
    file["turn"] |= {key: draw.choice(each) for key, each in choices.items() if draw.random() < 0.25} | turn
    if seats > 2:
        file["turn"]["teams"] = draw.choice(["alternate", [[1, 3]]])
    if file["turn"]["cards"] == "none":
        file["turn"].pop("card_cap", None)
    if file["turn"].get("movement") == "marker":
        file["turn"].pop("keep_empty", None)
    return drawn_board(draw, file, stacks), file


def cap_of(place, file):
    usual = file["kinds"].get(place.kind, {}).get("cap", 999)
    return min(place.cap or usual, file["turn"].get("max_units", 999))


def unstated(board, file):
    """The same board, without the figures that the settings of the turn would give."""
    turn, places = file["turn"], {}
    for name, place in board.territories.items():
        defence = file["kinds"].get(place.kind, {}).get("defence", 0)
        guard = turn.get("neutral_units", 0)
        guard = turn.get("terrain_neutrals", guard) if defence > 0 else guard
        usual = turn.get("units_each") if place.owner else guard
        places[name] = replace(place, units=None) if place.units == usual else place
    return replace(board, territories=places)


def ways_in(board, file):
    """The plain attack for each (source, target, occupies, merit). Only a port can attack the sea."""
    found = {}
    for border in board.borders:
        for source, target in border.arcs if border.type not in ("fortify", "view") else ():
            start, kind = (board.territories[name].kind for name in (source, target))
            if kind == "naval" and start != "city" and border.type == "normal":
                continue
            attack = border.attack - 3 * border.river
            defence = border.defence + file["kinds"].get(kind, {}).get("defence", 0)
            plain = PlainAttack(file | {"occupy": border.type != "bombard"}, (attack, defence))
            found[source, target, *merit(border)] = plain
    return found


def best_ways(board, file):
    """In a whole game, the attacker takes the better border that can occupy."""
    number = list(board.territories).index
    return {(number(way[0]), number(way[1])): plain for way, plain in sorted(ways_in(board, file).items())}


def income_of(board, file):
    """The bonuses of the board and of its ground, and the settings that go with them."""
    mines = [Bonus(name, [name], 1) for name in board.of_kind("city")]
    return [*board.declared, *mines], {key: value for key, value in file["turn"].items() if key in INCOME}


def drawn_turn(draw):
    stacks = [f"r{draw.randint(2, 4)}", f"b{draw.randint(1, 2)}", draw.choice("bbr-") + draw.choice("012")]
    stacks += [draw.choice("rbg") + draw.choice("12")] * (draw.random() < 0.3)
    choices = {"movement": [*["conquest"] * 9, "step"], "purchases": ["all", "territories"]}
    return drawn_case(draw, stacks, PLAYING | ENGINE | choices)


def check_a_turn(draw):
    board, file = drawn_turn(draw)
    places = board.territories.values()
    order = list(dict.fromkeys([*file["turn"].get("seat_order", ()), *(t.owner for t in places if t.owner)]))
    side = {owner: order.index(owner) % 2 for owner in order} | {None: None}
    owners, stacks = {t.name: t.owner for t in places}, {t.name: t.units for t in places}
    rivals = [name for name in owners if side[owners[name]] != side["red"]]
    wanted = draw.sample(rivals, min(len(rivals), draw.choice([1, 2])))
    asked = {"player": "red", "take": wanted, "place": draw.randint(0, 1)}
    search = partial(er.best_turn, unstated(board, file), rules := loaded(file), **asked)
    found = search()
    ways, caps = ways_in(board, file), {t.name: cap_of(t, file) for t in places}

    def plainly(player, stacks, place, **more):
        shut = {name for name, owner in owners.items() if owner != player and side[owner] == side[player]}
        arcs = {way: plain.between for way, plain in ways.items() if way[1] not in shut}
        mine = [name for name in owners if owners[name] == player]
        more |= {"stay": file["stay_behind"], "keeps": file.get("attacker_keeps", 0), "caps": caps}
        return best_chance(arcs, stacks, mine, wanted, place, shelling=[w for w in ways if not w[2]], **more)

    best = plainly("red", stacks, asked["place"])
    # The plain search never goes back into a territory that was emptied and lost, so it bounds nothing there.
    assert (found.win, found.high) == (best, best if found.proved_best else 1)
    assert found.proved_best or not (rules.turn.keep_empty or rules.stay_behind)
    assert not found.openings or found.openings[0].win == best
    assert search(exact=False).win == pytest.approx(best, rel=1e-12)
    with mock.patch("exactrisk.search.conquest._solved", lambda *_: None):
        hurried, floats = (search(exact=exact) for exact in (True, False))
    assert hurried.win <= best <= hurried.high
    assert floats.win == pytest.approx(hurried.win, rel=1e-12)
    stacks = {name: count + found.placing.get(name, 0) for name, count in stacks.items()}
    for row in found.attacks:
        stacks[row.source] -= row.lost + (row.move_in or 0)
        stacks[row.target] += (row.move_in or 0) - row.killed
        if row.move_in or not stacks[row.target]:
            owners[row.target] = "red" if row.move_in else None
    for row in found.rivals:
        (bonuses, income), held = income_of(board, file), {n for n in owners if owners[n] == row.rival}
        grown, hand = collected(bonuses, held, stacks, caps, rules.turn.keep_empty, **income)
        base = {"none": 0, "all": hand}.get(rules.turn.purchases, min(hand, base_income(len(held), **income)))
        hand += base // file["units"]["ant"]["cost"] - base
        replies = (plainly(row.rival, grown, hand, need=need) for need in (1, None))
        assert (row.places, row.breaks, row.retakes) == (hand, *replies)
    return best


def assert_solved(board, file, plainly):
    """Both methods give the plain search's fraction, and so does the first of the best moves."""
    search = partial(er.solve_game, board, loaded(file))
    solutions, best = [search()], plainly()
    if "layer" in solutions[0].about["method"]:
        floats = search(exact=False)
        assert abs(floats.win - best) <= floats.about["error_bound"]
        with mock.patch.object(layered_game, "can_play", lambda *_: False):
            solutions.append(search())
    for solved in solutions:
        assert solved.win == best
        assert not solved.moves or solved.moves[0].chance == pytest.approx(best, rel=1e-12)
    return best


def drawn_game(draw):
    rounds = draw.choice([1, 1, 2])
    stacks = [f"r{draw.randint(1, 3)}", f"b{draw.randint(1, 3)}"]
    stacks += [draw.choice("rbg-") + draw.choice("012") for _ in range(draw.randint(0, 3 - rounds))]
    board, file = drawn_case(draw, stacks, PLAYING, round_limit=rounds)
    if not file["stay_behind"]:  # units could then walk in circles, which only the engine's search follows
        file["turn"].pop("keep_empty", None)
    return board, file


def check_a_game(draw):
    board, file = drawn_game(draw)
    turn, places, number = (
        file["turn"],
        board.territories.values(),
        {n: i for i, n in enumerate(board.territories)},
    )
    seats = list(dict.fromkeys([*turn.get("seat_order", ()), *(t.owner for t in places if t.owner)]))
    owners = [seats.index(t.owner) if t.owner else None for t in places]
    ways, (bonuses, income) = best_ways(board, file), income_of(board, file)
    roads = [
        arc for each in board.borders if each.type in ("normal", "hyperspace", "fortify") for arc in each.arcs
    ]
    search = partial(
        first_side_wins,
        list(ways),
        owners,
        [t.units for t in places],
        turn["round_limit"],
        battles={arc: plain.between for arc, plain in ways.items()},
        shelling=[arc for arc, plain in ways.items() if plain.goal],
        roads=[(number[a], number[b]) for a, b in roads if "ant" in turn.get("fortify_units", ["ant"])],
        bonuses=numbered(bonuses, number),
        caps=[cap_of(t, file) for t in places],
        team=[seat % 2 for seat in range(len(seats))],
        enough=Fraction(turn["victory"]) * len(places) if "/" in turn.get("victory", "") else 999,
        stay=file["stay_behind"],
        keeps=file.get("attacker_keeps", 0),
        **income,
        **{key: turn[key] for key in ("fortify", "seat_bonus", "keep_empty") if key in turn},
    )

    def with_capitals(picked=()):
        if (seat := len(picked)) == len(seats):
            return search(areas=[picked] * seat)
        own = [at for at, owner in enumerate(owners) if owner == seat]
        return (min if seat % 2 else max)(with_capitals((*picked, at)) for at in own)

    areas = [[number[name] for name in board.tagged(f"marked-{seat}")] for seat in seats]
    plainly = with_capitals if turn.get("victory") == "capitals" else partial(search, areas=areas)
    return assert_solved(unstated(board, file), file, plainly)


def drawn_engine_game(draw):
    """Mixed armies, a set-up, enough rounds for a set of cards, or else a plain position."""
    stacks = [f"r{draw.randint(1, 2)}", "b1", draw.choice("rbg-") + draw.choice("01")]
    choices, turn = PLAYING | ENGINE, {"round_limit": 1}
    if (shape := draw.random()) < 0.35:
        stacks = stacks[: draw.choice([2, 2, 3])]
        turn |= dict.fromkeys(("minimum_income", "maximum_income"), 4 - len(stacks))
        turn |= {"purchases": draw.choice(["all", "territories"])}
    elif shape < 0.6:
        stacks, choices = ["r1", "b1", "b1"], choices | SETTING_UP | {"victory": ["capitals"]}
        turn |= {"setup": draw.choice(["deal", "draft"])}
    elif shape < 0.65:
        stacks = ["r1", "-0", "b1"]
        turn = {"round_limit": 4, "cards": draw.choice(ENGINE["cards"]), "minimum_income": 1, "max_units": 2}
    else:
        choices |= {"powers": [["others"], ["dragons"]], "starting_units": [2, 3]}
    return drawn_case(draw, stacks, choices, **turn)


def check_an_engine_game(draw):
    board, file = drawn_engine_game(draw)

    def plainly():
        match = set_up(board, loaded(file))
        return by_the_engine(match, best_ways(match.board, file))

    return assert_solved(board, file, plainly)


# Runs of seeds, less the slow ones. The last has more mixed armies, a scoring, and a game in which cards are cashed.
CASES = {
    check_a_turn: {*range(1098, 1143)} - {1108, 1116},
    check_a_game: {*range(442, 487)} - {445, 476},
    check_an_engine_game: {*range(269, 304)} - {283, 291, 293, 296}
    | {191, 200, 212, 213, 246, 363, 164, 609},
}


@pytest.mark.slow
@pytest.mark.parametrize("check", CASES)
def test_drawn_cases_have_the_plain_answer(check):
    """A refusal must be one that the docs state. Few cases may be refused, and many must hang on the dice."""
    chances = []
    for seed in sorted(CASES[check]):
        print("seed", seed)
        try:
            chances.append(check(random.Random(seed)))
        except er.ExactRiskError as error:
            assert re.search(REFUSALS, str(error))
    assert len(chances) >= 0.85 * len(CASES[check])
    assert sum(2 * chance not in (0, 1, 2) for chance in chances) >= len(chances) / 4


def test_every_setting_of_the_turn_is_drawn():
    drawn = [drawn_engine_game(random.Random(seed))[1]["turn"] for seed in CASES[check_an_engine_game]]
    assert set().union(*drawn) == set(SETTINGS)


@pytest.mark.slow
@settings(max_examples=30)
@given(SEEDS, st.booleans())
def test_mixed_armies_choose_for_what_follows(seed, maximises):
    assert_chosen_as_plainly(*drawn_rules(random.Random(seed)), seed, maximises)


@pytest.mark.parametrize("seed", range(8))
def test_a_stalemate_within_a_battle_that_may_be_fought_again(seed):
    kinds = {"ant": {"attack": 1, "defence": 1}, "bee": {"attack": 2, "defence": 2, "hit_points": 2}}
    file = {"format": 1, "units": kinds, "ties": "nobody", "defender_sees_roll": True, "fewer_dice": True}
    file |= {"attacker": {"dice": 2}, "defender": {"dice": 2}}
    assert_chosen_as_plainly(file, [{"ant": 1, "bee": 1}] * 2, seed, seed % 2 == 0)


def assert_chosen_as_plainly(file, sides, seed, maximises):
    rules, plain = loaded(file), PlainAttack(file)

    def after(attackers, defenders, rolled):
        told = rolled if not (defenders or plain.whole_army) else 0
        return Fraction(random.Random(f"{seed} {attackers} {defenders} {told}").randint(0, 20), 20)

    armies, found = list(map(rules.army, sides)), [0]
    combat = combat_for(rules)
    for _, endings, formula in combat.attacks(*armies, "optimal", by_round=combat.by_rounds):
        # Those who roll are at least those who are left, and a plain battle does not count them.
        values = [after(units(a), units(d), min(rolled, a.total)) for a, d, rolled in endings]
        seen = [quick(value if maximises else 1 - value) for value in values]
        found.append(abs((not maximises) - worth(formula, seen, maximises, exact=True)))
        chances = weights(formula, seen, maximises, exact=True)
        assert (sum(chances), sum(p * quick(v) for p, v in zip(chances, values, strict=True))) == (
            1,
            found[-1],
        )
    assert max(found) == plain.best(sides, lambda a, d, rolled: after(a, d, min(rolled, len(a))))


@pytest.mark.parametrize(("stacks", "place"), [("r4 b3 r1", 2), ("r6 b3 -0", 0)])
def test_units_that_would_hinder_an_attack_are_left_out_of_the_way(stacks, place):
    file = {"format": 1, "units": {"ant": {"attack": 3, "defence": 3}}, "defender": {"dice": 2}}
    file |= {"attacker": {"dice": 3, "bonus": [{"every": 3, "when": "outnumbered"}]}}
    board, attack = position(stacks, "AB AC"), PlainAttack(file).between
    held = {name: t.units for name, t in board.territories.items()}
    found = er.best_turn(board, loaded(file), take="B", place=place)
    best = best_chance(dict.fromkeys(board.graph.edges, attack), held, "AC" if place else "A", "B", place)
    assert found.win == found.high == best > er.battle(5, 3, loaded(file)).win


def test_a_turn_counts_the_neutrals_that_the_rules_put_on_rough_ground():
    board = position("r5 -0", "AB").edited(add=Territory("B", kind="forest"))
    found = er.best_turn(board, er.load_rules(neutral_units=1, terrain_neutrals=3), take="B")
    assert found.win == er.battle(4, 3, er.load_rules(defender_modifier=1)).win


def test_a_turn_is_not_called_best_where_a_stack_could_pass_through_an_emptied_territory():
    rules = er.load_rules(stay_behind=0, keep_empty=False)
    lone, backed = (
        er.best_turn(position(f"r1 b1 {last}", "AB AC"), rules, take="B") for last in ("b1", "r5")
    )
    assert (lone.win, lone.proved_best) == (er.battle(1, 1).win, True)
    assert (backed.win, backed.high, backed.proved_best) == (lone.win, 1, False)
    with pytest.raises(er.ExactRiskError, match="only one target"):
        er.best_turn(position("r3 b1 b1", "AB BC"), rules, eliminate="blue")


@pytest.mark.parametrize(
    ("bonus", "settings", "places"),
    [
        (Bonus("Guns", ["C"], 1, onto="A", factory="universal", overrides=["Cs"]), {}, 4),
        (Bonus("Guns", ["C"], 1, onto="C", overrides=["Cs"]), {}, 3),
        (Bonus("Mine", ["C"], 1), {"purchases": "all", "infantry_cost": 2}, 2),
        (Bonus("Mine", ["C"], 1), {"purchases": "territories", "infantry_cost": 2}, 3),
        (Bonus("Plague", ["C"], -1, onto="C"), {"minimum_income": 0}, 1),
    ],
)
def test_a_rival_has_what_the_engine_would_pay_it(bonus, settings, places):
    board, rules = position("r3 -0 b1", "AB BC", "C").edited(add=bonus), er.load_rules(**settings)
    match = set_up(board, rules, ["blue", "red"])
    now = engine.start(match, dealing.deal(match, [0], 1))
    grown, hand = paid(*as_written(match.board, match.rules), 1)
    assert grown.units == now.units
    assert hand == placeable(match, now)[0] == places


def test_a_winner_that_cannot_move_in_leaves_the_territory_empty():
    settings = {"ties": "both", "attacker_keeps": 1, "stay_behind": 0, "minimum_income": 0, "round_limit": 1}
    board, rules = position("r2 b1 b1", "AB BC"), er.load_rules("classic", cards="none", **settings)
    match = set_up(board, rules)
    now = engine.start(match, dealing.deal(match, [0], 1))
    engine.apply(match, now, Move(Action.FIGHT, 0, 1), Ending((1,), (0,), True))
    assert (now.owners, now.units) == ([0, NEUTRAL, 1], [(1,), (0,), (1,)])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_best_route_is_the_best_campaign_where_the_sides_choose_their_dice(seed):
    draw = random.Random(seed)
    rules = er.load_rules(
        "classic", "fewer-dice", "defender-sees-roll", attacker_sides=draw.choice([3, 6, 9])
    )
    rules = rules.adjusted(**draw.choice([{}, {"ties": "both"}, {"rounds": 3}]))
    guards = {name: draw.randint(1, 3) for name in "BCDEF"}
    board = position("r8 " + " ".join(f"b{count}" for count in guards.values()), "AB AC BD CD CE DF EF")
    found = er.boards.best_route(board, "A", "F", 7, rules)
    paths = nx.all_simple_paths(board.graph, "A", "F")
    assert found.proved_best
    assert found.win == max(er.campaign(7, [guards[name] for name in path[1:]], rules).win for path in paths)
