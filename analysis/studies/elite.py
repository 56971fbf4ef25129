"""Whole games of Elite Risk between planners that differ only in what they may buy."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from analysis.studies.classic import run_of
from analysis.studies.common import kept
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import Games
from exactrisk.fairness.whole_games.luck import over_seats
from exactrisk.play.sampling.run import restricted

Barred = tuple[str, ...]


@kept
def lone_buyer(
    barred: Barred, rivals_barred: Barred, players: int, bot: str, games: int, seed: int, **settings: Any
) -> Estimate:
    """The share of the finished games won by one seat that may not buy `barred`, as the mean over all seats."""
    run, each = run_of("elite", players, bot, seed, **settings), max(games // players, 1)
    played = []
    for lone in range(players):
        match = run.match
        for seat in range(players):
            match = restricted(match, seat, units=barred if seat == lone else rivals_barred)
        played.append(Games.of(replace(run, match=match), range(lone * each, (lone + 1) * each), workers=0))
    found = over_seats(played)
    assert found is not None
    return found
