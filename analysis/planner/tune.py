"""Tune one set of the planner's weights by self-play, and print it for `play/compiled/bots/planner/styles.py`.

    python analysis/planner/tune.py crowd --generations 12 --games 2000

In every game each team plays with its own random change to the weights. After a generation of games, the weights
move towards the changes that won (an evolution strategy, on the weights' logarithms). Some games are against
`greedy`, so that the planner does not learn only to beat itself.
"""

from __future__ import annotations

import argparse

import numpy as np

from exactrisk import load_rules
from exactrisk.play import dealing
from exactrisk.play.compiled import api
from exactrisk.play.compiled.bots.planner.styles import STYLES, Style, StyleWeights
from exactrisk.play.match import Match
from exactrisk.play.setting_up import set_up

SPREAD = 0.45  # of the logarithm of a weight, from game to game
PACE = 0.6  # how far a generation moves the weights
MAX_ROUNDS = 50
USUAL_ROUNDS = 16
# The share of a win that each round costs every team, since each would rather the others fought.
HASTE = 0.006
# These games say little about these weights.
FIXED = ("discount", "last_fear", "fading", "late_horizon", "late_boost", "final", "goal", "patience")
NO_CARDS = {"cards": "none", "units_each": 3}
# Each match: its board, rules and settings, its seats, its share of the games, and whether the rivals are greedy.
MATCHES = {
    "duel": [
        ("classic", "classic", {}, 2, 6, False),
        ("classic", "classic", NO_CARDS, 2, 2, False),
        ("classic", "classic", {}, 2, 3, True),
        ("thrones", "thrones", {}, 2, 0.3, False),
    ],
    "crowd": [
        ("classic", "classic", {}, 4, 5, False),
        ("classic", "classic", NO_CARDS, 3, 1.5, False),
        ("classic", "classic", {}, 4, 4, True),
        ("thrones", "thrones", {}, 4, 0.3, False),
    ],
    "marching": [("clone-wars", "clone-wars", {}, None, 1, False)],
}


def lesson(
    match: Match, which: str, weights: StyleWeights, against_greedy: bool, random: np.random.Generator
):
    """Play one game, and return each team's change times how much more it won than was to be expected."""
    teams, seed = max(match.team) + 1, int(random.integers(2**62))
    changes = random.standard_normal((teams, len(weights))) * [
        name not in FIXED for name in StyleWeights._fields
    ]
    if teams == 2 and not against_greedy:
        changes[1] = -changes[0]
    tried = [StyleWeights(*np.exp(SPREAD * change) * weights) for change in changes]
    styles: list[str | Style] = [STYLES["planner"]._replace(**{which: each}) for each in tried]
    expected = np.full(teams, 1 / teams)
    if against_greedy:
        own = np.arange(teams) == random.integers(teams)
        styles = [style if mine else "greedy" for style, mine in zip(styles, own, strict=True)]
        changes, expected = 3 * changes * own[:, None], own * 0.97  # a loss here is rare, and so tells more
    won = np.zeros(teams)
    # Two teams swap seats, which cancels the first move.
    turns = 2 if teams == 2 and not against_greedy else 1
    for turn in range(turns):
        seated = (np.array(match.team) + turn) % teams
        deals, seeds = dealing.deal(match, [0], seed), dealing.dice_seeds([0], seed)
        played = api.play_games(match, [styles[team] for team in seated], deals, seeds, MAX_ROUNDS, False)
        won += np.bincount(seated, played.shares[0]) / turns
        if teams > 2 and not against_greedy:
            won -= HASTE * (played.rounds[0] - USUAL_ROUNDS)
    return (won - expected) @ changes


def tune(which: str, generations: int, games: int, seed: int) -> None:
    """Print the weights after each generation."""
    random, weights, listed = np.random.default_rng(seed), getattr(STYLES["planner"], which), MATCHES[which]
    matches = [
        set_up(board, load_rules(name, **settings), seats) for board, name, settings, seats, *_ in listed
    ]
    shares = np.array([share for *_, share, _ in listed])
    for generation in range(generations):
        drawn = np.sort(random.choice(len(matches), games, p=shares / shares.sum()))
        lessons = np.array([lesson(matches[i], which, weights, listed[i][-1], random) for i in drawn])
        evidence = lessons.sum(axis=0) / np.sqrt((lessons**2).sum(axis=0) + 1e-9)  # in standard errors
        step = PACE * SPREAD * np.clip(evidence, -4, 4) / 2 / (1 + generation / 4)
        weights = StyleWeights(*(float(f"{value:.3g}") for value in np.exp(step) * weights))
        print(weights, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("which", choices=MATCHES)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    tune(**vars(parser.parse_args()))
