"""A user's own bot among planners, against the same table in the plain engine."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from analysis.benchmarks.hunter import Hunter
from analysis.benchmarks.timing import Row, faster, paired, timed
from exactrisk.play.bots.roster import Bot
from exactrisk.play.bots.view import View
from exactrisk.play.moves import Move
from exactrisk.play.sampling.run import MAX_ROUNDS, Run

GAMES = 20
SEED = 2026


def trivial(view: View) -> Move:
    """It leaves every decision to `greedy`."""
    return view.advice("greedy")


def _among_planners(bot: Bot) -> Run:
    run = Run.of("classic", None, None, [bot, *["planner"] * 3], SEED, MAX_ROUNDS)
    run.played(range(1))  # compiles, and fetches the odds
    return run


def _in_the_plain_engine(run: Run) -> None:
    for game in range(GAMES):
        deque(run.moves(game, run.first_position(game)), maxlen=0)


def measure() -> Iterator[Row]:
    """Each is on one core. The two engines have the same deals, but not the same dice."""
    run, hunting = _among_planners(trivial), _among_planners(Hunter)
    ours, plain = paired(lambda: run.played(range(GAMES)), lambda: _in_the_plain_engine(run))
    yield faster("A trivial bot of one's own among three planners, a game", ours / GAMES, plain / GAMES, 5)
    seconds, _ = timed(lambda: hunting.played(range(GAMES)))
    yield Row("Hunter among three planners", f"{GAMES / seconds:.0f} games a second")
