"""Random bots on random boards under random rules. Whatever they do, the books must balance."""

from dataclasses import replace
from random import Random

import hypothesis
import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import exactrisk as er
from exactrisk.boards import Board, Bonus, Border, Territory
from exactrisk.play.moves import Action, Ending, Phase
from exactrisk.play.plain import engine, fighting, legal
from exactrisk.play.sampling.run import Run

CHOICES = {
    "cards": ["rising", "fixed", "none", [1, 2]],
    "fortify": ["adjacent", "connected", "unlimited", "none"],
    "setup": ["deal", "draft"],
    "units_each": ["none", 1, 3],
    "neutral_share": [0, "1/4"],
    "victory": ["domination", "capitals", "90%"],
    "round_limit": ["none", 2, 6],
    "teams": ["none", "alternate"],
    "purchases": ["none", "territories", "all"],
    "movement": ["conquest", "conquest", "step", "marker"],
    "keep_empty": [True, False],
    "max_units": ["none", 5],
    "stay_behind": [0, 1, 2],
    "maximum_income": ["none", 3],
}


def random_board(rng, modifiers=True):
    graph = nx.connected_watts_strogatz_graph(rng.randint(6, 9), 3, 0.5, seed=rng.randrange(10**6))
    names = [f"T{n}" for n in graph]
    kinds = ["countryside", "countryside", *(("forest", "castle") if modifiers else ("city", "city"))]
    territories = {n: Territory(n, kind=rng.choice(kinds), cap=rng.choice([None, None, 4, 8])) for n in names}
    borders = [
        Border(
            names[a],
            names[b],
            type=rng.choice(["normal", "normal", "hyperspace"]),
            one_way=rng.random() < 0.1,
        )
        for a, b in graph.edges
    ]
    borders += [
        Border(*rng.sample(names, 2), type=kind, attack=int(modifiers))
        for kind in ("bombard", "attack", "fortify")
    ]
    bonuses = [
        Bonus("set", rng.sample(names, 2), rng.randint(-4, 3)),
        Bonus("some", rng.sample(names, 3), 2, required=2, overrides=["set"] * rng.randint(0, 1)),
        Bonus("factory", rng.sample(names, 1), rng.randint(-2, 3), onto=rng.choice(names)),
        Bonus("capture", rng.sample(names, 2), 0, onto=rng.choice(names), factory="autocapture"),
    ]
    return Board("Random", territories, borders=tuple(borders), declared=tuple(bonuses))


def random_run(seed, bots, **settings):
    rng = Random(seed)
    chosen = {key: rng.choice(options) for key, options in CHOICES.items() if rng.random() < 0.5}
    preset, players = (
        rng.choice(["classic", "elite", "clone-wars", "thrones", "overwhelm"]),
        rng.randint(2, 4),
    )
    try:
        rules = er.load_rules(preset, **chosen, **settings)
        return Run.of(
            random_board(rng, not rules.showdown), rules, players, rng.choices(bots, k=players), seed, 10
        )
    except er.ExactRiskError:  # the settings contradict each other
        return None


def on_board(now):
    groups = [*now.units, *now.guests.values(), *(units for *_, units in now.marches)]
    return sum(map(sum, groups)) + (sum(now.fleeing[1]) if now.fleeing else 0)


def change(match, now, move, result):
    """The least and the most by which a move may change the number of units on the board."""
    if isinstance(result, Ending):
        _, attackers, defenders = fighting.sides(match, now, move)
        lost = sum(attackers) + sum(defenders) - sum(result.attackers) - sum(result.defenders)
        # Those who go home may find no room there, and a beaten army may have nowhere to flee to.
        homeless = sum(result.defenders if result.won else result.attackers) * (now.phase == Phase.BATTLE)
        return -lost - homeless, -lost
    if move.action == Action.PLACE:
        return sum(move.units), sum(move.units)
    most = {Action.CASH: match.turn.territory_bonus, Action.RECRUIT: result}.get(move.action, 0)
    return -sum(now.fleeing[1]) if now.fleeing else 0, most


@pytest.mark.slow
@settings(max_examples=100, phases=[hypothesis.Phase.generate])
@given(st.integers(0, 10**9))
def test_units_are_conserved_caps_are_kept_and_the_game_ends_or_is_stopped(seed):
    assume(run := random_run(seed, ["random", "greedy"]))
    match = run.match
    quiet = replace(match, bonuses=())  # the same move, with nothing made as the next turn starts
    now, before = run.first_position(0), run.first_position(0)
    for move, result in run.moves(0, now):
        assert legal.is_legal(match, before, move)
        (least, most), count = change(match, before, move, result), on_board(before)
        engine.apply(quiet, before, move, result)
        assert least <= on_board(before) - count <= most
        for territory, owner in enumerate(now.owners):
            garrison = now.garrison(territory)
            assert min(garrison) >= 0 and sum(garrison) <= match.caps[territory]
            assert owner < 0 or any(garrison) or match.turn.keep_empty or now.pending
        held = [card for hand in now.hands for card in hand] + list(now.discards)
        assert len(held) == len(set(held))
        before = now.copy()
    assert sum(now.shares) == 1 if now.shares else now.round == 11


@given(st.integers(0, 10**9))
def test_a_turns_income_is_what_the_board_says(seed):
    board = random_board(Random(seed))
    run = Run.of(board, er.load_rules(units_each=1), 2, "random", seed, 1)
    now = run.first_position(0)
    assume(now.phase == Phase.PLACE and now.seat == 0)
    paid = er.income(board, [run.match.names[t] for t in now.held(0)])
    assert now.in_hand == (paid.in_hand,)
    for name, units in paid.onto.items():
        assert now.units[run.match.numbers[name]][0] <= max(1 + units, 0)
