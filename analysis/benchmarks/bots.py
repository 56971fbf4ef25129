"""The planner against Hunter and other simple strategies, and the time that training and a challenge take."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from typing import Any

import exactrisk as er
from analysis.benchmarks.games import SEED, UNTUNED, baseline_seconds, made_up_map, margin, share, with_margin
from analysis.benchmarks.hunter import Hunter
from analysis.benchmarks.opponents import guard_capital, one_card, sit_tight
from analysis.benchmarks.timing import Row, at_most, process_seconds, timed
from exactrisk.play.bots.roster import name_of
from exactrisk.play.compiled.bots.planner.styles import STYLES
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.training.fitting import train
from exactrisk.play.training.strategies import strategies

MOST_GAIN = {2: 0.05, 4: 0.10}  # by the number of sides
PLAIN_GAMES = 25_000
_GAMES, _GAMES_IN_PYTHON = 2_000, 400


def _hunter(job: str, board: Any, games: int, goal: float) -> Row:
    won = share(board, "classic", Hunter, "planner", 4, games)
    if abs(won - goal) < margin(won, games):  # too close to call, on either side of the goal
        games *= 5
        won = share(board, "classic", Hunter, "planner", 4, games)
    return Row(
        f"Hunter alone against three `planner`, {job}", with_margin(won, games), f"≤ {goal:.0%}", won <= goal
    )


def _against_hunters(job: str, seats: int, games: int, goal: float) -> Row:
    won = share("classic", "classic", "planner", Hunter, seats, games)
    return Row(f"`planner` {job}", with_margin(won, games), f"≥ {goal:.0%}", won >= goal)


def _simple(victory: str, seats: int) -> Row:
    """The best of many noisy figures, so it overstates the gain if anything."""
    rules = er.load_rules("classic", victory=victory)
    match = Run.of("classic", rules, seats, "planner", SEED, MAX_ROUNDS).match
    own = [sit_tight, one_card, *[guard_capital] * (victory == "capitals")]
    tried = dict.fromkeys(strategies(match, STYLES["planner"])[1:], _GAMES) | dict.fromkeys(
        own, _GAMES_IN_PYTHON
    )
    won = {bot: share("classic", rules, bot, "planner", seats, games) for bot, games in tried.items()}
    best = max(won, key=won.__getitem__)
    gain = won[best] - 1 / seats
    return Row(
        f"The best of {len(tried)} simple strategies against `planner`: {victory}, {seats} seats",
        f"{100 * gain:+.1f} points ({name_of(best)}: {with_margin(won[best], tried[best])})",
        f"≤ {100 * MOST_GAIN[seats]:g} points",
        gain <= MOST_GAIN[seats],
    )


def _times() -> Iterator[Row]:
    run = Run.of("classic", None, 4, "planner", SEED, MAX_ROUNDS)
    jobs = {
        "Training": lambda: train(run, 1, None),
        "A challenge": lambda: er.challenge("classic", players=4, seed=SEED, workers=1),
    }
    for name, job in jobs.items():
        before, (ours, _) = baseline_seconds(), timed(job, 1)
        baseline = PLAIN_GAMES * min(before, baseline_seconds())
        yield at_most(
            f"{name} on classic with 4 seats, against {PLAIN_GAMES:,} plain games", ours, baseline, 1
        )
    with tempfile.TemporaryDirectory() as cache:
        code = f"import os; os.environ['NUMBA_CACHE_DIR'] = {cache!r}; import exactrisk as er; er.simulate(games=1)"
        first = process_seconds("-c", code, repeat=1)
    yield Row(
        "The first game, which compiles the engine and the planner", f"{first:.0f} s", "≤ 45 s", first <= 45
    )


def measure() -> Iterator[Row]:
    """The times are on one core."""
    yield _hunter("classic", "classic", 1_000, 0.30)
    for name, graph in UNTUNED.items():
        yield _hunter(f"on {name}", made_up_map(name, graph()), _GAMES_IN_PYTHON, 0.35)
    yield _against_hunters("alone against three Hunters", 4, _GAMES_IN_PYTHON, 0.25)
    yield _against_hunters("in duels against Hunter", 2, 6_000, 0.58)
    for victory in ("domination", "capitals"):
        yield from (_simple(victory, seats) for seats in MOST_GAIN)
    ended = 1 - er.simulate("classic", players=4, games=_GAMES, seed=SEED, max_rounds=100).unfinished / _GAMES
    yield Row(
        "Classic games of four that end within 100 rounds",
        f"{ended:.1%} of {_GAMES:,}",
        "≥ 95%",
        ended >= 0.95,
    )
    yield from _times()
