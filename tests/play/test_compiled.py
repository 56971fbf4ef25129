"""The compiled engine against the plain one, and its dice against the exact solver."""

import threading
from collections import Counter
from dataclasses import field, fields, make_dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.play import battles, dealing
from exactrisk.play.bots.simple import at_random, greedy
from exactrisk.play.compiled import api, entries, kernels, layout, pointers, view
from exactrisk.play.compiled import engine as compiled_engine
from exactrisk.play.compiled import legal as compiled_legal
from exactrisk.play.compiled.bots import MODULES, scratch_name
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.moves import END, FREE, NEUTRAL, Action, Phase
from exactrisk.play.plain import engine, fighting, hiding, legal, territories
from exactrisk.play.sampling.run import restricted
from exactrisk.play.setting_up import set_up
from tests.combat.phases.systems import loaded
from tests.play import strategies
from tests.play.tables import Table, line
from tests.play.test_properties import random_run

GAMES = {"classic": "classic", "elite": "classic", "clone-wars": 0, "thrones": 0, "overwhelm": 0}


def game_of(name):
    return set_up(GAMES[name] or name, name, 4)


def played(match, bots, games, max_rounds=500, seed=1, leaders=False):
    deals, seeds = dealing.deal(match, games, seed), dealing.dice_seeds(games, seed)
    return api.play_games(match, bots, deals, seeds, max_rounds, leaders)


def assert_same_position(match, now, g):
    size, seats, kinds, at = len(match.names), len(match.seats), len(match.kinds), g.now
    owners = [{layout.NOBODY: NEUTRAL, layout.UNDEALT: FREE}.get(o, o) for o in at.owner[:size].tolist()]
    assert owners == now.owners
    assert list(map(tuple, at.units[at.owner[:size], range(size), :kinds].tolist())) == now.units
    assert at.total[:size].tolist() == [sum(now.garrison(t)) for t in range(size)]
    assert all(tuple(at.units[seat, t, :kinds]) == units for (t, seat), units in now.guests.items())
    assert [tuple(np.flatnonzero(g.hidden.holder[: size + 2] == seat)) for seat in range(seats)] == now.hands
    assert (at.phase, at.round, at.seat, at.cashed) == (now.phase, now.round, now.seat, now.cashed)
    assert (at.points, tuple(at.in_hand[:kinds])) == (now.points, now.in_hand)
    for ours, theirs in ((at.marker, now.markers), (at.rolls, now.rolls), (at.capital, now.capitals)):
        assert ours[:seats].tolist() == theirs
    for name in ("powers", "bought", "saved", "scores", "killers"):
        assert getattr(at, name)[:seats].tolist() == getattr(now, name)
    assert g.hidden.missions[:seats].tolist() == now.missions
    assert list(map(tuple, at.spent[:seats].tolist())) == now.spent
    assert at.held[:seats].tolist() == [len(now.held(seat)) for seat in range(seats)]


def replay(match, bots, game=0, max_rounds=6, asking=False):
    """Follow a compiled game in the plain engine. With `asking`, the planner must choose the same there."""
    deals, plan, leaders = dealing.deal(match, [game], 1), [], []
    now, seed = engine.start(match, deals), dealing.dice_seeds([game], 1)[0]
    whims = (int(seed) + 2 * layout.STREAM_GAP) % 2**64
    for move, result, g in api.steps(match, bots, deals, seed, max_rounds):
        assert legal.is_legal(match, now, move), move
        bot, before = bots[now.to_move], now.round
        if move.action == Action.DRAW:
            assert result in engine.results(match, now, move)
        elif bot == "greedy":
            assert move == greedy(match, hiding.as_seen(match, now))
        elif bot != "random" and asking:
            plan = plan or api.choose(match, now, bot, whims)
            assert move == plan.pop(0)
        engine.apply(match, now, move, result)
        assert_same_position(match, now, g)
        whims = int(g.random.state)
        if before and (now.round > before or now.shares):
            leaders.append(territories.leader(match, now))
    whole = played(match, bots, [game], max_rounds, leaders=True)
    ended = now.shares and now.round <= max_rounds
    assert whole.shares[0].tolist() == pytest.approx(now.shares if ended else [0] * len(bots))
    assert whole.rounds[0] == min(now.round, max_rounds)
    assert whole.leaders[0, : len(leaders)].tolist() == leaders
    return now


@pytest.mark.parametrize("name", GAMES)
def test_each_game_replays_in_the_plain_engine(name):
    match = game_of(name)
    replay(match, ("planner", "greedy", "random", "planner-bold"), max_rounds=7, asking=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_random_rules_on_random_boards_replay_in_the_plain_engine(seed):
    if run := random_run(seed, ["random", "greedy", "planner", "planner-cautious"]):
        match = restricted(run.match, 0, units=run.match.kinds[seed % 3 :][:1], cards=seed % 2 == 0)
        replay(match if seed % 4 < 2 else run.match, run.bots, seed, 10, asking=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_random_goals_powers_and_fog_replay_in_the_plain_engine(seed):
    run = strategies.random_run(seed, ["random", "random", "greedy", "planner", "planner"])
    match = (
        restricted(run.match, 0, units=run.match.kinds[:1], powers=["one"]) if seed % 7 == 0 else run.match
    )
    replay(match, run.bots, seed, 8, asking=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["dice-wars", "warzone", "hit-rolls", "risk-europe", "risiko with tournament", "classic with ties=both"],
)
def test_other_combat_systems_replay_in_the_plain_engine(rules):
    match = set_up("classic", er.load_rules(rules, units_each=3), 3)
    replay(match, ("planner", "greedy", "random"), max_rounds=3)


@pytest.mark.parametrize("when", [{}, {"when": "outnumbering"}, {"when": "first-round"}])
def test_the_fewest_to_move_in_follow_a_bonus_of_dice(when):
    rules = er.load_rules("classic", attacker_bonus={"more_dice": 1} | when, minimum_income=0)
    match, fewest = set_up(line(("red", 7), ("blue", 3), ("blue", 1)), rules), set()
    deals = dealing.deal(match, [0], 1)
    for seed in dealing.dice_seeds(range(30), 1):
        move, result, g = next(api.steps(match, ("greedy", "greedy"), deals, seed, 1))
        now = engine.start(match, deals)
        assert result in engine.results(match, now, move, exact=False)
        engine.apply(match, now, move, result)
        if now.pending:
            assert g.now.pending_least == now.pending[2]
            fewest.add(now.pending[2])
    assert max(fewest) == (3 if when.get("when") == "first-round" else 4)


@pytest.mark.parametrize("value", [-2, 3])
def test_universal_factories_replay_in_the_plain_engine(value):
    names = list((classic := er.load_board("classic")).territories)
    guns = [
        er.boards.Bonus(a, [a], value, onto=b, factory="universal", overrides=[names[0]] * (a != names[0]))
        for a, b in pairwise(names)
    ]
    guns[0] = er.boards.Bonus(names[0], names, 1, required=1)
    match = set_up(classic.edited(add=guns), er.load_rules("classic", units_each=3, neutral_share="1/3"), 2)
    replay(match, ("planner", "greedy"), max_rounds=3)


def test_a_game_does_not_depend_on_those_played_before_it():
    match, bots = game_of("elite"), ("planner", "greedy", "random", "planner")
    together, alone = played(match, bots, range(6)), played(game_of("elite"), bots, [5])
    assert together.rounds[5] == alone.rounds[0] and (together.shares[5] == alone.shares[0]).all()


def assert_drawn_from(drawn, chances):
    """A chi-squared test that a true sample fails about once in 10,000 seeds."""
    from scipy.stats import chi2

    count = sum(drawn.values())
    assert set(drawn) <= set(chances)
    cells = [(drawn[each], count * float(p)) for each, p in chances.items() if count * p >= 5]
    if (rest := count - sum(expected for _, expected in cells)) > 1:
        cells.append((count - sum(seen for seen, _ in cells), rest))
    assert sum((seen - expected) ** 2 / expected for seen, expected in cells) < chi2.isf(1e-4, len(cells))


@pytest.mark.parametrize(
    ("rules", "attackers", "defenders"),
    [
        ("classic", 9, 7),
        ("classic with ties=both", 6, 4),
        ("classic with defender-sees-roll", 6, 4),
        ("classic with defender-sees-roll", 16, 12),  # too large to solve, so it is rolled
        ("global-domination with balanced-blitz", 7, 5),
        ("risiko with tournament", 7, 4),
        ("risk-europe", 6, 4),
        ("dice-wars", 5, 3),
        ("hit-rolls", 7, 4),
        ("warzone with weighted-round, luck=0.75", 9, 6),
    ],
)
def test_battles_end_with_the_exact_chances(rules, attackers, defenders):
    game = er.load_rules(rules, cards="none", minimum_income=0, round_limit=1)
    match = set_up(line(("red", attackers), ("blue", defenders)), game)
    deals, bots = dealing.deal(match, [0], 1), ("greedy", "greedy")
    now = engine.start(match, deals)
    exact = engine.results(match, now, greedy(match, now), exact=False)
    firsts = (next(api.steps(match, bots, deals, seed, 1)) for seed in dealing.dice_seeds(range(600), 1))
    assert_drawn_from(Counter(result for _, result, _ in firsts), exact)


def two_phases(bonus, phases=2, **more):
    turn = {"cards": "none", "round_limit": 1, "minimum_income": 0}
    tables = [{"name": f"phase {number}"} for number in range(phases)]
    return loaded({"format": 1, "extends": "classic", "phases": tables, "turn": turn, **bonus, **more})


def test_a_lead_that_changes_hands_within_a_round():
    rules = two_phases({"defender": {"bonus": {"every": 3, "when": "outnumbered"}}})
    board = line(("red", 22), ("blue", 20))
    exact = er.solve_game(board, rules, bots="greedy").win
    sampled = er.simulate(board, rules, bots="greedy", games=50_000, workers=1).wins[0]
    assert round(float(exact), 5) == 0.20578
    assert sampled.low < exact < sampled.high


@settings(max_examples=12)
@given(
    st.sampled_from(["attacker", "defender"]),
    st.sampled_from([{"every": 2}, {"more_dice": 1}, {"die": 3}]),
    st.sampled_from(["outnumbering", "outnumbered"]),
    st.integers(1, 3),
    st.sampled_from(
        [{}, {"ties": "both"}, {"attacker_keeps": 2}, {"min_attackers": 3}, {"match_dice": True}]
    ),
)
def test_each_round_has_the_chances_of_the_true_armies(role, effect, when, phases, more):
    rules = two_phases({role: {"bonus": effect | {"when": when}}}, phases, **more)
    match, seeds = set_up(line(("red", 21), ("blue", 16)), rules), dealing.dice_seeds(range(12), 1)
    deals = dealing.deal(match, [0], 1)
    fight = greedy(match, now := engine.start(match, deals))
    for seed in seeds:
        result = next(api.steps(match, ("greedy", "greedy"), deals, seed, 1))[1]
        stream, (_, ours, theirs) = [int(seed)], fighting.sides(match, now, fight)
        while ours[0] and theirs[0]:
            chances = battles.one_round(match, 0, ours, theirs)
            if list(chances) == [(ours, theirs, False, 0, ())]:
                break
            draw = split_mix(stream)
            ours, theirs, *_ = list(chances)[
                sum(draw >= below for below in list(accumulate(chances.values()))[:-1])
            ]
        assert result[:2] == (ours, theirs)


def split_mix(state):
    """The next number of the compiled engine's stream of dice."""
    z = state[0] = (state[0] + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return Fraction((z ^ z >> 31) >> 11, 2**53)


@pytest.mark.parametrize("rules", ["classic", "elite", "hit-rolls"])
def test_a_long_battle_comes_back_to_python_where_ctrl_c_is_noticed(rules, monkeypatch):
    game = er.load_rules(rules, cards="none", minimum_income=0, round_limit=1)
    match, run, pauses = set_up(line(("red", 14_000_000), ("blue", 9_000_000)), game), entries.runner(), []

    def watched(*arguments):
        if (status := run(*arguments)) == compiled_engine.PAUSED:
            pauses.append(api._record(match, threading.get_ident()).battle.halfway)
            if len(pauses) == 1:
                raise KeyboardInterrupt
        return status

    monkeypatch.setattr(entries, "runner", lambda: watched)
    deals, bots = dealing.deal(match, [0], 1), ("greedy", "greedy")
    with pytest.raises(KeyboardInterrupt):
        api.logged_game(match, bots, deals, 5, 1)
    assert pauses == [True]
    fresh = set_up(match.board, game)
    assert api.logged_game(match, bots, deals, 5, 1) == api.logged_game(fresh, bots, deals, 5, 1)


def test_the_record_is_sized_to_the_match():
    def outside(record):
        inner = (each for name, each in vars(record).items() if name != "_memory")
        return sum(each.nbytes if isinstance(each, np.ndarray) else outside(each) for each in inner)

    fresh = api._record.__wrapped__(game_of("classic"), 0)
    assert view.memory_layout().itemsize + outside(fresh) < 1.5e6


def test_the_planner_takes_any_list_of_card_values():
    rules = er.load_rules("classic", cards=list(range(4, 304)), units_each=3)
    replay(set_up("classic", rules, 3), ("planner", "greedy", "planner"), max_rounds=8)


def test_marches_beyond_the_first_room():
    match = set_up("classic", er.load_rules("clone-wars", units_each=40, teams="none"), 2)
    replay(match, ("random", "planner"), max_rounds=1)
    assert len(api._record(match, threading.get_ident()).now.marches) > 16


def test_mixed_armies_end_with_the_exact_chances():
    match = set_up(line(("red", 1), ("blue", 4)), er.load_rules("clone-wars", minimum_income=9, teams="none"))
    deals, endings = dealing.deal(match, [0], 1), Counter()
    for seed in dealing.dice_seeds(range(600), 1):
        log = api.logged_game(match, (Style("a buyer", {"numbers": 0.01}), "greedy"), deals, seed, 1)
        army = next(move.units for move, _ in log if move.action == Action.MARCH)
        move, result = next(entry for entry in log if entry[0].action in (Action.ROLL, Action.FIGHT))
        endings[result] += 1
    assert min(army) > 0
    assert_drawn_from(
        endings,
        (battles.one_round if move.action == Action.ROLL else battles.endings)(match, 0, army, (4, 0)),
    )


@pytest.mark.parametrize("phase", [Phase.PLACE, Phase.ATTACK, Phase.FORTIFY])
def test_random_moves_have_the_same_chances_in_both_engines(phase):
    table = Table(line(("red", 3), ("red", 2), ("blue", 1), ("red", 2)), "elite", minimum_income=2)
    random = Random(1)
    while table.now.phase != phase:
        table.make(greedy(table.match, table.now) if table.now.phase == Phase.PLACE else END)
    plain = Counter(at_random(table.match, table.now, random) for _ in range(4000))
    compiled = Counter(
        api.choose(table.match, table.now, "random", random.getrandbits(63))[0] for _ in range(500)
    )
    assert_drawn_from(compiled, {move: count / 4000 for move, count in plain.items()})


def test_a_match_that_is_too_large_is_left_to_the_plain_engine():
    match = set_up("classic", er.load_rules("classic", units_each=1), 33)
    assert not api.can_play(match)
    with pytest.raises(er.ExactRiskError, match="up to 32 seats, and this has 33"):
        api.choose(match, engine.start(match, dealing.deal(match, [0], 1)), "planner")


def with_new_field(part, value):
    """A copy of a part of the rules, whose class has gained the field `treaties`."""
    grown = make_dataclass(
        "Grown", [("treaties", bool, field(default=False))], bases=(type(part),), frozen=True
    )
    return grown(**{each.name: getattr(part, each.name) for each in fields(part)}, treaties=value)


@pytest.mark.parametrize("part", ["turn", "combat", "attacker"])
def test_a_rule_that_is_new_is_left_to_the_plain_engine(part):
    usual = game_of("classic")
    unused, used = (
        replace(
            usual, rules=replace(usual.rules, **{part: with_new_field(getattr(usual.rules, part), value)})
        )
        for value in (False, True)
    )
    assert api.can_play(unused) and not api.can_play(used)
    with pytest.raises(er.ExactRiskError, match=r"The planner does not know the rule \w+\.treaties"):
        api.choose(used, engine.start(usual, dealing.deal(usual, [0], 1)), "planner")


def test_a_new_choice_for_a_setting_or_a_new_mechanic_is_left_to_the_plain_engine():
    match = game_of("classic")
    rules, (phase,) = match.rules, match.rules.combat.phases
    votes = replace(rules, turn=replace(rules.turn, victory="votes"))
    duels = replace(rules, combat=replace(rules.combat, phases=(replace(phase, mechanic="duels"),)))
    assert not api.can_play(replace(match, rules=votes))
    assert not api.can_play(replace(match, crossings=(duels,)))


@pytest.mark.parametrize("name", er.presets())
def test_every_preset_is_supported(name):
    assert api.can_play(set_up(line(("red", 3), ("blue", 2)), er.load_rules(name, teams="none")))


@pytest.mark.parametrize("module", sorted(set(MODULES.values())))
def test_a_bot_can_name_no_memory_but_its_view_and_its_own_scratch(module):
    whole, seen = view.memory_layout().fields, view.view_layout(module).fields
    assert set(seen) == {
        "match",
        "now",
        "cards",
        "card_count",
        "mission",
        "random",
        "plan",
        "planned",
        "scratch",
    }
    assert all(seen[name] == whole[scratch_name(module) if name == "scratch" else name] for name in seen)


def test_a_bot_that_reads_the_cards_or_the_dice_does_not_compile():
    as_view = pointers.reader(view.view_layout("greedy"))
    numba.njit("i8(i8)")(lambda address: as_view(address).now.hand[1])
    for peek in (lambda a: as_view(a).hidden.holder[0], lambda a: as_view(a).scratch.deck[0]):
        with pytest.raises(numba.TypingError, match="Unknown attribute"):
            numba.njit("i8(i8)")(peek)


def test_a_bot_is_shown_its_own_cards_and_nothing_of_the_last_hand_shown():
    table = Table("classic", players=3, units_each=3)
    match, now, g = table.match, table.now, api._record(table.match, -threading.get_ident())
    now.hands, now.phase = [(3, 4, 5, 9), (6, 7, 8), ()], Phase.CASH
    for seat, phase, shown in (
        (0, Phase.CASH, [3, 4, 5, 9]),
        (1, Phase.CASH, [6, 7, 8]),
        (2, Phase.ATTACK, []),
    ):
        now.seat, now.phase = seat, phase
        api.choose(match, now, "greedy")
        assert np.trim_zeros(g.cards).tolist() == shown and g.card_count == len(shown)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_plan_that_overflows_stops_the_game():
    match = game_of("classic")
    api._record(match, threading.get_ident())._memory["plan"]["length"] = (
        1  # greedy ends a turn with two moves
    )
    with pytest.raises(RuntimeError, match="A compiled bot"):
        played(match, ("greedy",) * 4, [0])


def test_the_cache_key_follows_every_file_and_each_imported_constant(tmp_path, monkeypatch):
    keys = [kernels.digest(tmp_path)]
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "new.py").write_text("CAUTION = 1")
    keys.append(kernels.digest(tmp_path))
    monkeypatch.setattr(compiled_legal, "FIXED_MIXED", 11)  # from play/cards.py
    assert len({*keys, kernels.digest(tmp_path)}) == 3


def test_games_go_on_from_a_position():
    match, bots = game_of("elite"), ("planner", "greedy", "greedy", "random")
    start = replay(match, bots, max_rounds=5)
    now = start.copy()
    for move, result, g in api.steps(match, bots, start, 7, 9):
        assert legal.is_legal(match, now, move)
        engine.apply(match, now, move, result)
        assert_same_position(match, now, g)
    assert now.shares or now.round == 10
    assert api.play_games(match, bots, start, [3, 7], 9, False).rounds[1] == min(now.round, 9)
