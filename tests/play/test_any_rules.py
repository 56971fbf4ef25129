"""Turns and whole games under rules drawn from the whole language, against plain searches, as equal fractions."""

import random
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import Bonus, Border, Territory
from exactrisk.combat.formulas import quick, weights, worth
from exactrisk.combat.solvers import combat_for
from exactrisk.play import battles, dealing, rolling
from exactrisk.play.moves import NEUTRAL, Action, Ending, Move
from exactrisk.play.plain import engine
from exactrisk.play.plain.income import placeable
from exactrisk.play.setting_up import as_written, set_up
from exactrisk.rules.settings import FILE
from exactrisk.rules.tables.showdown import SHOWDOWN
from exactrisk.rules.tables.turn import CHANGEABLE
from exactrisk.search import layered_game
from exactrisk.search.best_turn import paid
from tests.boards.plain_ground import arcs_of, cap_of, fortifying, income_of, kind_of
from tests.boards.plain_turn import best_chance
from tests.brute import units
from tests.combat.phases.plain import ROLES
from tests.combat.phases.plain_attack import PlainAttack
from tests.combat.phases.plain_reshaping import PlainReshaped
from tests.combat.phases.systems import loaded
from tests.play import drawing
from tests.play import test_strategy_searches as searches
from tests.play.plain_best_play import base_income, by_the_engine, collected, first_side_wins, numbered
from tests.play.plain_showdown import PlainShowdown, first_side_wins_the_race
from tests.play.positions import position

SEEDS = st.integers(0, 10**6)
FAULTS = Path(__file__).parent / "faults"
REFUSALS = "|".join(
    [
        "has no effect, since that side rolls no dice",  # rules.md
        r"no battle can be fought with .*\[showdown\]",
        "contradict each other",  # whole-games.md
        "victory asks for",
        "dealt_kinds leaves nothing to deal",
        "too few for . players",
        "too large to solve",
        "pieces that are not connected",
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
    assert battles.one_round(match, 0, (5,), (1,), (1,)) == {((5,), (0,), True, 1, ()): 1}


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


def unstated(board, file):
    """The same board, without the figures that the settings of the turn would give."""
    turn, places = file["turn"], {}
    for name, place in board.territories.items():
        defence = kind_of(place.kind, file)["defence"]
        guard = turn.get("neutral_units", 0)
        guard = turn.get("terrain_neutrals", guard) if defence > 0 else guard
        usual = turn.get("units_each") if place.owner else guard
        places[name] = replace(place, units=None) if place.units == usual else place
    return replace(board, territories=places)


def ways_in(board, file):
    """The plain attack for each (source, target, occupies, merit)."""
    found, kind = {}, PlainReshaped if "reshape" in file else PlainAttack
    for border in board.borders:
        for source, target in arcs_of(border, board, file) if border.type not in ("fortify", "view") else ():
            attack, defence = drawing.modifiers_of(border, file)
            defence += kind_of(board.territories[target].kind, file)["defence"]
            if "showdown" not in file:
                plain = kind(file | {"occupy": border.type != "bombard"}, (attack, defence))
                found[source, target, *drawing.merit(border, file)] = plain
            elif border.type != "bombard":
                found[source, target, *drawing.merit(border, file)] = PlainShowdown(file)
    return found


def best_ways(board, file):
    """In a whole game, the attacker takes the better border that can occupy."""
    number = list(board.territories).index
    return {(number(way[0]), number(way[1])): plain for way, plain in sorted(ways_in(board, file).items())}


def seats_of(board, file):
    """A board that has no positions is in clockwise order as it stands."""
    first = file["turn"].get("seat_order", "clockwise")
    owners = [place.owner for place in board.territories.values() if place.owner]
    return list(dict.fromkeys(owners if first == "clockwise" else [*first, *owners]))


def in_digits(chance, file):
    """Reshaping gives only floats."""
    return pytest.approx(float(chance), abs=1e-13) if "reshape" in file else chance


def check_a_turn(draw):
    board, file, _ = case = drawing.drawn_turn(draw)
    places = board.territories.values()
    order = seats_of(board, file)
    side = {owner: order.index(owner) % 2 for owner in order} | {None: None}
    owners, stacks = {t.name: t.owner for t in places}, {t.name: t.units for t in places}
    rivals = [name for name in owners if side[owners[name]] != side["red"]]
    wanted = draw.sample(rivals, min(len(rivals), draw.choice([1, 2])))
    asked = {"player": "red", "take": wanted, "place": draw.randint(0, 1)}
    search = partial(er.best_turn, unstated(board, file), rules := case.rules(), **asked)
    if file["turn"].get("movement", "conquest") != "conquest":
        with pytest.raises(er.ExactRiskError, match="plans a chain of conquests"):
            search()
        return 0
    if "reshape" in file:
        with pytest.raises(er.ExactRiskError, match="no exact answer"):
            search(exact=True)
    found = search()
    ways, caps = ways_in(board, file), {t.name: cap_of(t, file) for t in places}

    def plainly(player, stacks, place, **more):
        shut = {name for name, owner in owners.items() if owner != player and side[owner] == side[player]}
        arcs = {way: plain.between for way, plain in ways.items() if way[1] not in shut}
        mine = [name for name in owners if owners[name] == player]
        more |= {"stay": file["stay_behind"], "keeps": file.get("attacker_keeps", 0), "caps": caps}
        more["keep_empty"] = rules.turn.keep_empty
        return best_chance(arcs, stacks, mine, wanted, place, shelling=[w for w in ways if not w[2]], **more)

    best = plainly("red", stacks, asked["place"])
    assert (found.win, found.high, found.proved_best) == (in_digits(best, file), found.win, True)
    assert not found.openings or found.openings[0].win == in_digits(best, file)
    assert search(exact=False).win == pytest.approx(float(best), rel=1e-12)
    with mock.patch("exactrisk.search.conquest._solved", lambda *_: None):
        hurried, floats = (search(exact=exact) for exact in (None, False))
    assert hurried.win <= best <= hurried.high or in_digits(best, file) in (hurried.win, hurried.high)
    assert floats.win == pytest.approx(hurried.win, rel=1e-12)
    stacks = {name: count + found.placing.get(name, 0) for name, count in stacks.items()}
    for row in found.attacks:
        stacks[row.source] -= row.lost + (row.move_in or 0)
        stacks[row.target] += (row.move_in or 0) - row.killed
        if row.move_in or not stacks[row.target]:
            owners[row.target] = "red" if row.move_in else None
        if not (stacks[row.source] or rules.turn.keep_empty):
            owners[row.source] = None
    for row in found.rivals:
        (bonuses, income), held = income_of(board, file), {n for n in owners if owners[n] == row.rival}
        grown, hand = collected(bonuses, held, stacks, caps, rules.turn.keep_empty, **income)
        base = {"none": 0, "all": hand}.get(rules.turn.purchases, min(hand, base_income(len(held), **income)))
        hand += base // file["units"]["ant"]["cost"] - base
        replies = (in_digits(plainly(row.rival, grown, hand, need=need), file) for need in (1, None))
        assert (row.places, row.breaks, row.retakes) == (hand, *replies)
    return best


def assert_bounded(search, plainly, most_rounds):
    """The bounds are the plain values, with unfinished games lost and won, after a turn of the last round."""
    with mock.patch("exactrisk.search.solve_game._MOST_ROUNDS", most_rounds):
        solved = search()
    assert solved.win is solved.wins is None
    assert solved.high - solved.low <= 0.01 or any("wider than was asked" in note for note in solved.notes)
    for part in range(seats := len(solved.seats)):
        rounds = solved.rounds - Fraction(part, seats)
        low, high = (plainly(rounds=rounds, unfinished=end) for end in (0, 1))
        if (solved.low, solved.high) == pytest.approx((float(low), float(high)), abs=1e-6):
            assert solved.low <= low <= high <= solved.high
            return solved, low
    pytest.fail(f"No turn of round {solved.rounds} has the bounds {solved.low} and {solved.high}.")


def assert_won(search, plainly):
    """The plain fraction, or a float within the bound that it states. So is the first of the best moves."""
    solved, best = search(), plainly()
    if solved.exact:
        assert solved.win == best
    if "layer" in solved.about["method"] or not solved.exact:
        floats = search(exact=False)
        assert abs(quick(floats.win) - best) <= floats.about["error_bound"] < 1e-6
    for move in solved.moves[:1]:  # its chance is that of the side that makes it
        its = 1 - best if solved.seats.index(move.player) % 2 else best
        assert move.chance == pytest.approx(float(its), rel=1e-12)
    return solved, best


def assert_solved(board, case, plainly):
    """Both methods agree with the plain search."""
    search = partial(er.solve_game, board, case.rules())
    bounded = partial(assert_bounded, most_rounds=2 if len(board.territories) == 2 else 1)
    check = assert_won if "round_limit" in case.file["turn"] else bounded
    solved, best = check(search, plainly := cache(plainly))
    assert solved.exact == (check is assert_won and "reshape" not in case.file)
    if "layer" in solved.about["method"]:
        with mock.patch.object(layered_game, "can_play", lambda *_: False):
            check(search, plainly)
    return best


def laid_out(board, file):
    """What the searches that are written from the docs need of a board, with numbers for territories and seats."""
    turn, places, seats = file["turn"], board.territories.values(), seats_of(board, file)
    number = list(board.territories).index
    may_fortify = "ant" in turn.get("fortify_units", ["ant"]) and turn.get("fortify") != "none"
    return {
        "owners": [seats.index(t.owner) if t.owner else None for t in places],
        "roads": [(number(a), number(b)) for a, b in fortifying(board, file) if may_fortify],
        "caps": [cap_of(t, file) for t in places],
        "team": [seat % 2 for seat in range(len(seats))],
        "enough": Fraction(turn["victory"]) * len(places) if "/" in turn.get("victory", "") else 999,
        "areas": [[number(name) for name in board.tagged(f"marked-{seat}")] for seat in seats],
        "stay": file["stay_behind"],
        "seat_bonus": turn.get("seat_bonus", [0] * len(seats)),
    }


def check_a_game(draw):
    board, file, _ = case = drawing.drawn_game(draw)
    turn, layout = file["turn"], laid_out(board, file)
    ways, (bonuses, income) = best_ways(board, file), income_of(board, file)
    search = partial(
        first_side_wins,
        list(ways),
        units=[t.units for t in board.territories.values()],
        rounds=turn.get("round_limit"),
        battles={arc: plain.between for arc, plain in ways.items()},
        shelling=[arc for arc, plain in ways.items() if plain.goal],
        bonuses=numbered(bonuses, {name: at for at, name in enumerate(board.territories)}),
        keeps=file.get("attacker_keeps", 0),
        **layout,
        **income,
        **{key: turn[key] for key in ("fortify", "keep_empty") if key in turn},
    )

    def with_capitals(picked=(), **horizon):
        if (seat := len(picked)) == len(layout["team"]):
            return search(areas=[picked] * seat, **horizon)
        own = [at for at, owner in enumerate(layout["owners"]) if owner == seat]
        return (min if seat % 2 else max)(with_capitals((*picked, at), **horizon) for at in own)

    return assert_solved(
        unstated(board, file), case, with_capitals if turn.get("victory") == "capitals" else search
    )


def check_a_race(draw):
    board, file, _ = case = drawing.drawn_race(draw)
    start, places = file["showdown"].get("start"), board.territories.values()
    search = partial(
        first_side_wins_the_race,
        PlainShowdown(file),
        list(best_ways(board, file)),
        units=[min(start, cap_of(t, file)) if start and t.owner else t.units for t in places],
        rounds=file["turn"].get("round_limit"),
        **laid_out(board, file),
    )
    return assert_solved(unstated(board, file), case, search)


def check_an_engine_game(draw):
    board, file, _ = case = drawing.drawn_engine_game(draw)

    def plainly(**horizon):
        match = set_up(board, loaded(file))
        return by_the_engine(match, best_ways(match.board, file), **horizon)

    return assert_solved(board, case, plainly)


# Runs of seeds, less the slow ones, and then those that bring the rarer keys. In the very last, cards are cashed.
CASES = {
    check_a_turn: {*range(10000, 10050)} - {10014}
    | {
        10075,
        10107,
        10157,
        10189,
        10204,
        10232,
        10257,
        10285,
        10303,
        10332,
        10347,
        10633,
        10795,
        10807,
        10849,
    },
    check_a_game: {*range(10000, 10050)} - {10005, 10007, 10033, 10046} | {10098, 10181, 10274, 10285, 10309},
    check_a_race: {*range(10000, 10040)},
    check_an_engine_game: {*range(10000, 10035)} - {10016}
    | {10060, 10076, 10087, 10124, 10127, 10139, 10151, 10313, 10466, 10898},
}
# Those among them that are refused, and so count for no key.
REFUSED = {
    check_a_turn: set(),
    check_a_game: {10038},
    check_a_race: {10011, 10020, 10033},
    check_an_engine_game: set(),
}
DRAWS = {
    check_a_turn: drawing.drawn_turn,
    check_a_game: drawing.drawn_game,
    check_a_race: drawing.drawn_race,
    check_an_engine_game: drawing.drawn_engine_game,
}
NO_BEARING = {
    "name": "It only labels the results.",
    "description": "It only says what the rules, or an option, are for.",
    "source": "It only says where the rules come from.",
    "turn.origin": "It only names a preset in the results.",
}
NOT_IN_A_TURN = {f"showdown.{key}": "best_turn refuses any showdown." for key in SHOWDOWN}
USED_UP = {
    "turn.showdown_cards": "best_turn refuses any showdown, and best play refuses cards that are used up."
}
NOT_TERMS = {
    f"terms.{key}": "It cannot change during a game, so only its value in [turn] is ever played."
    for key in FILE["turn"].form.tables[0].keys() - CHANGEABLE - {"origin"}
}
SECRET = dict.fromkeys(
    ("turn.fog", "terms.fog", "turn.victory=missions", "missions"), "solve_game refuses games with secrets."
) | {f"missions.{key}": "solve_game refuses missions." for key in FILE["missions"].form.tables[0]}
# What no single key shows.
FEATURES = {
    "no round limit": lambda file: "round_limit" not in file["turn"],
    "a showdown": lambda file: "showdown" in file,
    "paired dice without limit": lambda file: (
        drawing.is_endless(file) and "paired" in drawing.mechanics(file)
    ),
    "summed dice without limit": lambda file: drawing.is_endless(file) and "sums" in drawing.mechanics(file),
    "targets without limit": lambda file: drawing.is_endless(file) and "target" in drawing.mechanics(file),
    "a list of faces": lambda file: any(isinstance(die, list) for die in file["units"]["ant"].values()),
    "reshaping with a choice of dice": lambda file: {"reshape", "fewer_dice"} <= file.keys(),
    "trimming with mixed armies": lambda file: (
        "trim" in file.get("reshape", {}) and file["turn"]["purchases"] != "none"
    ),
    "reshaping with idle rolls that are seen": lambda file: (
        {"reshape", "defender_sees_roll"} <= file.keys() and file.get("ties") == "nobody"
    ),
    "a reroll after another step": lambda file: any(
        step["do"] == "reroll" for role in ROLES for step in file.get(role, {}).get("steps", [])[1:]
    ),
    "an option for rivers": lambda file: "options" in file,
    "areas that are dealt": lambda file: (
        file["turn"].get("victory") == "areas" and file["turn"].get("setup") in ("deal", "draft")
    ),
    "steps on dice whose units differ": lambda file: (
        file.get("casualties") == "die"
        and "steps" in file["attacker"] | file["defender"]
        and ("hit_points" in file["units"]["ant"] or file["turn"]["purchases"] != "none")
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("check", CASES)
def test_drawn_cases_have_the_plain_answer(check):
    """A refusal must be one that the docs state. Few cases may be refused, and many must hang on the dice."""
    chances, refused = [], set()
    for seed in sorted(CASES[check]):
        print("seed", seed)
        try:
            chances.append(check(random.Random(seed)))
        except er.ExactRiskError as error:
            assert re.search(REFUSALS, str(error))
            refused.add(seed)
    assert refused == REFUSED[check]
    assert len(chances) >= 0.85 * len(CASES[check])
    assert sum(2 * chance not in (0, 1, 2) for chance in chances) >= len(chances) / 4


def inner_name(name, key):
    """One name for a table wherever it can stand. What an option holds counts as the file's own."""
    shared = dict.fromkeys(("attacker", "defender"), "side.") | {"options": "", "bonus": "bonus."}
    shared |= dict.fromkeys(("steps", "final_steps"), "step.")
    shared |= dict.fromkeys(("attack", "defence", "sides", "die"), "die.")
    shared |= {"holds": "holds.", "when": "terms."} | ({"turn": "terms."} if name == "powers." else {})
    return shared.get(key, f"{name}{key}.")


def catalogue(rows=FILE, name=""):
    """Every key that a file can hold, and every keyword that is not a key's default."""
    for key, row in rows.items():
        yield name + key
        yield from (f"{name}{key}={word}" for word in row.form.words if word != row.default)
        for inner in row.form.tables:
            yield from catalogue(inner, inner_name(name, key))


def keys_in(table, name=""):
    """The same of one file. Only the first kind of unit counts, since most cases have no other."""
    for key, value in table.items():
        yield name + re.sub(r"\d+$", "N", key)
        yield f"{name}{key}={value}"
        if not name and key in ("units", "kinds", "options", "powers"):
            value = [each for called, each in value.items() if called not in ("bee", "cat")]
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from keys_in(inner, inner_name(name, key))


def drawn_by(check, seed):
    case = DRAWS[check](random.Random(seed))
    movement = case.file["turn"].get("movement", "conquest")
    if check is check_a_turn and movement != "conquest":  # only the refusal is checked
        return {f"turn.movement={movement}", *["showdown", "a showdown"] * ("showdown" in case.file)}
    features = {name for name, has in FEATURES.items() if has(case.file)}
    return features.union(*map(keys_in, case.files.values()))


@pytest.mark.parametrize(
    ("checks", "cases", "exceptions"),
    [
        ([check_a_turn], searches.TURNS, NO_BEARING | NOT_TERMS | USED_UP | NOT_IN_A_TURN),
        (
            [check_a_game, check_a_race, check_an_engine_game],
            searches.GAMES,
            NO_BEARING | NOT_TERMS | USED_UP | SECRET,
        ),
    ],
    ids=["best_turn", "solve_game"],
)
def test_every_setting_is_drawn(checks, cases, exceptions):
    every = {*catalogue(), *FEATURES}
    assert every >= exceptions.keys()
    drawn = set().union(
        *(drawn_by(check, seed) for check in checks for seed in CASES[check] - REFUSED[check]),
        *(keys_in(file) for _, file in cases),
    )
    assert {each for each in every - drawn if not {each, each.partition("=")[0]} & exceptions.keys()} == set()


@pytest.mark.parametrize("ask", [partial(er.best_turn, take="B"), er.solve_game], ids=["turn", "game"])
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"occupy": False}, "chain of conquests|no attack takes a territory"),
        ({"reshape": {"trim": 0.1}, "ties": "both"}, "plain paired dice"),
        *(
            ({"explode": "always"} | changes, "have no highest result")
            for changes in (
                {"attacker": {"steps": [{"do": "reroll", "faces": [1]}]}},
                {"attacker": {"steps": [{"do": "clamp", "high": 4}]}},
                {"attacker": {"steps": [{"do": "drop", "end": "highest"}]}},
                {"attacker": {"steps": [{"do": "add", "amount": 1, "ranks": [2]}]}},
                {"attacker": {"steps": [{"do": "extra"}]}, "mechanic": "sums"},
                {"attacker": {"sides": [0, 1], "explode": 0}},
                {"defender_sees_roll": True},
                {"mechanic": "sums", "loser_loses": "difference"},
                {"casualties": "die", "units": {"ant": {"hit_points": 2}}},
            )
        ),
    ],
    ids=str,
)
def test_what_the_docs_refuse_is_refused(ask, changes, cause):
    with pytest.raises(er.ExactRiskError, match=cause):
        ask(position("r4 b2", "AB"), loaded({"format": 1, "turn": {"round_limit": 1}} | changes))


@pytest.mark.parametrize(
    ("stacks", "settings", "rounds", "gap", "move"),
    [
        ("r2 b1 b1", {"minimum_income": 0, "stay_behind": 0, "keep_empty": False}, 1, 0.01, "moves"),
        ("r2 r1 b2", {"minimum_income": 1, "fortify": "unlimited"}, 2, 0.7, "fortifies"),
    ],
)
def test_the_best_moves_leave_a_circle_whose_two_bounds_have_different_ways_out(
    stacks, settings, rounds, gap, move
):
    rules = er.load_rules("classic", cards="none", **settings)
    with mock.patch("exactrisk.search.solve_game._MOST_ROUNDS", rounds):
        solved = er.solve_game(position(stacks, "AB BC"), rules, gap=gap)
    assert any(row.move.startswith(move) for row in solved.moves)


@pytest.mark.parametrize(("stacks", "teams"), [("r2 b2 r1", "none"), ("r2 b2 g1", "alternate")])
def test_a_side_that_starts_with_its_marked_areas_is_refused(stacks, teams):
    board = position(stacks, "AB BC")
    marked = replace(board.territories["C"], tags=("marked-red",))
    rules = er.load_rules("classic", victory="areas", teams=teams, round_limit=1)
    with pytest.raises(er.ExactRiskError, match="marked for red, and its side starts with them all"):
        er.solve_game(replace(board, territories={**board.territories, "C": marked}), rules)


def test_a_side_picks_its_card_to_lose_a_battle_that_would_cost_it_the_game():
    table = {"card_table": [[1, 1], [-1, -1]], "bonus": 5, "winner_loss": 1, "loser_loss": 0, "token": 1}
    file = {"format": 1, "stay_behind": 0, "showdown": table | {"max_rolls": 0}}
    rules = loaded(
        file | {"turn": {"cards": "none", "movement": "marker", "fortify": "none", "round_limit": 2}}
    )
    solved = er.solve_game(position("r1 b4 b0 r1", "AB BC CD"), rules)
    assert solved.win == solved.moves[0].chance == 1


@pytest.mark.parametrize("bots", [None, "greedy"])
def test_the_error_bound_of_a_game_counts_its_reshaped_battles(bots):
    file = {"format": 1, "units": {"ant": {}}, "attacker": {"dice": 3}, "defender": {"dice": 2}}
    file |= {"reshape": {"win_power": 10, "trim": 0.4, "outcome_power": 10}}
    file |= {"turn": {"cards": "none", "minimum_income": 0, "round_limit": 1}}
    board, rules = position("r6 b5 b1", "A>B C>B"), loaded(file)
    with mock.patch.object(layered_game, "can_play", lambda *_: False):
        solved = er.solve_game(board, rules, bots=bots)
    assert 0 < solved.about["error_bound"] < 1e-13
    attacks = dict.fromkeys([(0, 1), (2, 1)], PlainReshaped(file).between)
    best = first_side_wins(list(attacks), [0, 1, 1], [6, 5, 1], 1, battles=attacks, minimum_income=0)
    assert bots or abs(quick(solved.win) - best) <= solved.about["error_bound"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_mixed_armies_choose_whose_dice_go_through_the_steps(seed):
    draw = random.Random(seed)
    file, sides = drawing.drawn_rules(draw, paired=True)
    drawing.tie_dice_to_units(file, everywhere=True)
    drawing.drawn_steps(draw, file, drawing.STEPS, drawing.REROLLS)
    assert_chosen_as_plainly(file, sides, seed, seed % 2 == 0)


@pytest.mark.slow
@settings(max_examples=30)
@given(SEEDS, st.booleans())
def test_mixed_armies_choose_for_what_follows(seed, maximises):
    assert_chosen_as_plainly(*drawing.drawn_rules(random.Random(seed)), seed, maximises)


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


def test_a_game_weighs_a_river_as_the_rules_do_when_it_picks_a_border():
    ways = Border("A", "B", river=True), Border("A", "B", type="attack", attack=-2)
    file = {"format": 1, "options": {"river": {"attacker": {"modifier": -1}}}}
    rules = loaded(file | {"turn": {"round_limit": 1, "minimum_income": 0}})
    both, river = (replace(position("r4 b3", "AB"), borders=each) for each in (ways, ways[:1]))
    assert er.solve_game(both, rules).win == er.solve_game(river, rules).win


def test_a_turn_counts_the_neutrals_that_the_rules_put_on_rough_ground():
    board = position("r5 -0", "AB").edited(add=Territory("B", kind="forest"))
    found = er.best_turn(board, er.load_rules(neutral_units=1, terrain_neutrals=3), take="B")
    assert found.win == er.battle(4, 3, er.load_rules(defender_modifier=1)).win


def test_a_stack_passes_through_a_territory_that_another_has_emptied():
    rules = er.load_rules(stay_behind=0, keep_empty=False)
    turn = er.best_turn(position("r1 b1 r5", "AB AC"), rules, take="B")
    assert (turn.win, turn.high) == (1 - (1 - er.battle(1, 1).win) * (1 - er.battle(5, 1).win),) * 2
    # The one unit on A can only fail, so the turn that succeeds has to walk in behind it.
    turn = er.best_turn(position("r1 b1 b1 r5", "AB BC AD"), rules, take=["B", "C"])
    assert ("D", "A", 0) in [(row.source, row.target, row.defenders) for row in turn.attacks]
    assert turn.attacks[-1].chance_after == 1 and turn.proved_best


def test_a_turn_with_too_many_ways_to_walk_gives_a_plan_that_keeps_its_targets():
    board, rules = position("r60 b20 b20 r60", "AB BC AD"), er.load_rules(stay_behind=0, keep_empty=False)
    turn = er.best_turn(board, rules, eliminate="blue")
    assert (turn.high, turn.proved_best) == (1, False) and "never go back" in str(turn)
    assert "another plan may do far better" in str(turn)
    kept, free = (er.best_turn(board, er.load_rules(stay_behind=stay), eliminate="blue") for stay in (1, 0))
    assert kept.win < turn.win < free.win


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
