"""How far `trained` can be trusted in each game: what a challenger gains, and whether a ban ever helps a seat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import exactrisk as er
from analysis.benchmarks.bots import MOST_GAIN
from analysis.benchmarks.games import GAMES
from analysis.benchmarks.timing import Row
from analysis.designs import SALT_BOARD, SALT_RULES
from exactrisk.base.estimate import Estimate, is_real
from exactrisk.fairness.whole_games.games import Games, fresh, mean, points_text, side_seats
from exactrisk.play.sampling.run import MAX_ROUNDS, Run, restricted
from exactrisk.play.training.fitting import trained
from exactrisk.play.training.variation import tracks_of

SEED = 2030  # the training was designed on other seeds
# Each game's board, rules and settings, and the games for each ban.
CASES: dict[str, tuple[Any, Any, dict[str, Any], int]] = {
    "classic": ("classic", "classic", {}, 0),
    "classic with capitals": ("classic", "classic", {"victory": "capitals"}, 0),
    **{name: (board, name, {}, 800 if name == "thrones" else 2_000) for name, board in GAMES.items()},
    "Salt & Signal": (SALT_BOARD, SALT_RULES, {}, 4_000),
    "Salt & Signal, dealt and without capitals": (
        SALT_BOARD,
        SALT_RULES,
        {"victory": "domination", "setup": "deal"},
        4_000,
    ),
}


def _gains_from_bans(run: Run, games: int) -> dict[str, Estimate]:
    """What a side gains if it alone may not use a unit or a power. Each side takes its turn, on the same deals."""
    match, sides = run.match, side_seats(run.match)
    bans: dict[str, dict[str, Any]] = {kind: {"units": [kind]} for kind in match.kinds[1:]}
    bans |= {track: {"tracks": [track]} for track in tracks_of(match)}
    usual = Games.of(run, games // len(sides)) if bans else None
    found = {}
    for name, ban in bans.items():
        assert usual
        gains = np.zeros(usual.count)
        for side, seats in enumerate(sides):
            banned = match
            for seat in seats:
                banned = restricted(banned, seat, **ban)
            gains += Games.of(replace(run, match=banned), usual.count).shares_of(side) - usual.shares_of(side)
        found[name] = mean(gains / len(sides), usual.blocks)
    return found


def measure() -> Iterator[Row]:
    """It uses all the cores. A style that an earlier run trained is read from the disk."""
    for seats in (2, 4):
        won = er.challenge("classic", players=seats, bots="greedy", seed=SEED).share
        yield Row(f"A challenger against `greedy`, {seats} seats", won.text(".1%"), "≥ 90%", won >= 0.9)
    for name, (board, preset, settings, games) in CASES.items():
        rules = er.load_rules(preset, **settings)
        for seats in (4,) if rules.turn.teams else (2, 4):
            run = trained(Run.of(board, rules, seats, "trained", SEED, MAX_ROUNDS))
            most = MOST_GAIN[len(side_seats(run.match))]
            gain = er.challenge(board, rules, bots=run.bots, seed=SEED + 1).gain
            job = f"{name}, {seats} seats"
            yield Row(
                f"Gain against `trained`: {job}",
                points_text(gain, "+"),
                f"≤ {100 * most:g} points",
                gain <= most,
            )
            if gains := _gains_from_bans(fresh(run, 2), games):
                best = max(gains, key=gains.__getitem__)
                helps = any(each > 0 and is_real(each, len(gains)) for each in gains.values())
                measured = f"{points_text(gains[best], '+')}, without {best}"
                yield Row(f"Most gained by a ban: {job}", measured, "no clear gain", not helps)
