"""Tune one stage of the planner's weights by self-play, and write them to `weights.toml`.

    python -m analysis.planner.tune crowd --generations 10 --games 6000

It is the evolution that `bots="trained"` uses, on several matches at once, from the weights that are there. Some
seats play the fixed strategies, earlier generations or `greedy`, so that it does not learn only to beat itself.
"""

from __future__ import annotations

import argparse
import re
from contextlib import ExitStack

import numpy as np

from analysis.designs import SALT_BOARD, SALT_IN_FULL, SALT_RULES
from exactrisk import load_rules
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.compiled.bots.planner.weights import FILE, TUNED
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.training.evolution import Climb, searching
from exactrisk.play.training.strategies import strategies
from exactrisk.play.training.variation import nudged, shape, varied

LEARNING = 0.75
GREEDY, RARITY = 0.35, 4  # the share of the games against `greedy`, and how much more their rare losses count
# Only games with a round limit say anything about these weights.
FIXED = ("last_fear", "fading", "late_horizon", "late_boost", "final")
NO_CARDS = {"cards": "none", "units_each": 3}
CAPITALS, DOMINATION = {"victory": "capitals"}, {"victory": "domination"}
DEALT = DOMINATION | {"setup": "deal"}
# Each match: its board, rules and settings, its seats, and its share of the games.
MATCHES = {
    "duel": [
        ("classic", "classic", {}, 2, 0.35),
        ("classic", "classic", {"neutral_share": "1/3"}, 2, 0.3),
        ("classic", "risiko", {}, 2, 0.2),
        ("classic", "elite", {}, 2, 0.15),
    ],
    "slow duel": [("classic", "classic", NO_CARDS, 2, 0.6), (SALT_BOARD, SALT_RULES, DEALT, 2, 0.4)],
    "capital duel": [
        ("classic", "classic", CAPITALS, 2, 0.7),
        ("classic", "classic", CAPITALS | NO_CARDS, 2, 0.3),
    ],
    "open duel": [(SALT_BOARD, SALT_RULES, {}, 2, 0.6), (SALT_BOARD, SALT_RULES, DOMINATION, 2, 0.4)],
    "wide duel": [("thrones", "thrones with open-board", {}, 2, 1.0)],
    "crowd": [
        ("classic", "classic", {}, 4, 0.5),
        ("classic", "classic", {}, 3, 0.15),
        ("classic", "classic", CAPITALS, 4, 0.2),
        ("classic", "elite", {}, 4, 0.15),
    ],
    "slow crowd": [
        ("classic", "classic", NO_CARDS, 3, 0.5),
        (SALT_BOARD, SALT_RULES, {}, 4, 0.4),
        ("thrones", "thrones with open-board", {}, 4, 0.1),
    ],
    "scoring duel": [
        (SALT_BOARD, SALT_IN_FULL, {}, 2, 0.6),
        (SALT_BOARD, SALT_IN_FULL, {"points_to_win": 50}, 2, 0.4),
    ],
    "scoring crowd": [
        (SALT_BOARD, SALT_IN_FULL, {}, 4, 0.5),
        (SALT_BOARD, SALT_IN_FULL, {"points_to_win": 50}, 3, 0.25),
        (SALT_BOARD, SALT_IN_FULL, {"fog": "light", "setup": "deal", "points_to_win": 40}, 5, 0.25),
    ],
    "mission crowd": [("classic", "classic", {"victory": "missions"}, seats, 0.25) for seats in (3, 4, 5, 6)],
    "fog crowd": [
        ("classic", "classic", {"fog": "medium"}, 4, 0.6),
        ("classic", "classic", {"fog": "light"}, 4, 0.4),
    ],
    "slow fog crowd": [
        ("thrones", "thrones", {}, 4, 0.5),
        ("classic", "classic", NO_CARDS | {"fog": "medium"}, 3, 0.25),
        (SALT_BOARD, SALT_RULES, {"fog": "medium"}, 4, 0.25),
    ],
    "marching": [("clone-wars", "clone-wars", {}, 4, 1.0)],
    "racing": [("overwhelm", "overwhelm", {}, 4, 1.0)],
}


def save(stage: str, factors: dict[str, float]) -> None:
    """Write a stage's column, as it was at the start with these factors on it."""
    text = FILE.read_text("utf-8")
    for name, by in factors.items():
        row = [float(f"{getattr(w, name) * (by if each == stage else 1):.3g}") for each, w in TUNED.items()]
        text = re.sub(rf"(?m)^{name} = .*$", f"{name} = {row}", text)
    FILE.write_text(text, "utf-8")


def tune(stage: str, generations: int, games: int, seed: int) -> None:
    """Evolve the weights, and save them at the end, since new workers would read them."""
    style, climb, earlier, arenas = Style("tuned"), Climb(), [], []
    with ExitStack() as stack:
        for board, rules, settings, seats, share in MATCHES[stage]:
            run = Run.of(board, load_rules(rules, **settings), seats, "planner", seed, MAX_ROUNDS)
            search = searching(f"Tuning {stage}", run, int(share * games * generations), None, None)
            arenas.append(stack.enter_context(search))
        match = arenas[0].run.match
        # One game's powers say nothing of another's, so their weight is left to training.
        free = [
            name != "powers" and (name not in FIXED or bool(match.turn.round_limit)) for name in varied(match)
        ]
        for _ in range(generations):
            earlier += [style] * 3
            evidence = []
            for arena in arenas:
                rivals, count = [*strategies(arena.run.match, style), *earlier], arena.budget // generations
                among = arena.evidence(style, rivals, LEARNING, int((1 - GREEDY) * count))
                found = np.concatenate(
                    [among, RARITY * arena.evidence(style, ["greedy"], 0, int(GREEDY * count))]
                )
                evidence.append(found.sum(axis=1)[:, : len(free)] * free)  # the same on every side
            step = np.zeros(shape(match))
            step[:, : len(free)] = climb.step(np.concatenate(evidence))
            style = Style(style.name, nudged(match, style, step).factors)
    save(stage, dict(style.factors))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stage", choices=MATCHES)
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--games", type=int, default=6000, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    tune(**vars(parser.parse_args()))
