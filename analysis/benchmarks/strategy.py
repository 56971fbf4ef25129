"""Games with fog or missions: how fast they are, how far `trained` can be trusted in them, and which missions win."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import exactrisk as er
from analysis.benchmarks.bots import MOST_GAIN
from analysis.benchmarks.games import SEED
from analysis.benchmarks.timing import Row, faster, paired
from analysis.designs import SALT_BOARD, SALT_IN_FULL
from exactrisk.fairness.whole_games.games import points_text

# Each game's board and rules, and the same rules with nothing hidden.
CASES = {
    "classic with light fog": ("classic", "classic with fog=light", "classic"),
    "classic with medium fog": ("classic", "classic with fog=medium", "classic"),
    "classic with missions": ("classic", "classic with victory=missions", "classic"),
    "thrones": ("thrones", "thrones", "thrones with fog=none"),
    "Salt & Signal in full": (SALT_BOARD, SALT_IN_FULL, er.load_rules(SALT_IN_FULL, fog="none")),
}
MISSION_GAMES = 10_000


def speeds() -> Iterator[Row]:
    """Each is on one core, with four seats."""
    for name, (board, rules, clear) in CASES.items():
        for bot in ("planner", "greedy") if board == "classic" else ("planner",):
            games = 10_000 if bot == "greedy" else 40 if board == "thrones" else 400
            play = partial(er.simulate, board, players=4, games=games, bots=bot, seed=SEED, workers=1)
            hidden, usual = paired(partial(play, rules), partial(play, clear))
            yield faster(f"`{bot}`, {name}, a game", hidden / games, usual / games, 1 / 3)


def gains() -> Iterator[Row]:
    """They use all the cores. The topic `challenges` has Thrones."""
    for name, (board, rules, _) in CASES.items():
        if board != "thrones":
            gain = er.challenge(board, rules, players=4, bots="trained", seed=SEED).gain
            goal = f"≤ {100 * MOST_GAIN[4]:g} points"
            yield Row(f"Gain against `trained`: {name}", points_text(gain, "+"), goal, gain <= MOST_GAIN[4])


def missions() -> Iterator[Row]:
    """The share of the wins that goes with each boxed mission, for 3 to 6 seats."""
    play = partial(er.simulate, "classic", "classic with victory=missions", games=MISSION_GAMES, seed=SEED)
    for bot in ("trained", "planner"):
        found = [play(players=seats, bots=bot).missions for seats in (3, 4, 5, 6)]
        for name in found[-1]:
            yield Row(
                f"{name}, with `{bot}`", "; ".join(each[name].text(".1%") for each in found if name in each)
            )


def measure() -> Iterator[Row]:
    """All three."""
    for part in (speeds, gains, missions):
        yield from part()
