"""What decides a game: an early lead, the better player, the deal or the dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.estimate import Estimate, bounded, long_tailed
from exactrisk.fairness.whole_games.games import (
    Games,
    Where,
    fresh,
    mean,
    quantile,
    share,
    side_seats,
    with_bots,
)

REPLAYS = 8  # of each deal
_FEWEST = 30  # fewer games than this say too little of a round, or of the deal


class Snowballing(NamedTuple):
    """The leader is the side of the seat with the most territories, and then the most units."""

    leader_wins: dict[int, Estimate]  # by round, among the games that went on after it
    decided: Estimate  # the round by which, in 90% of games, the winner had taken the lead for good
    lead_changes: Estimate  # in a game, on average


def snowballing(games: Games) -> Snowballing:
    """How well the lead foretells the winner. The games must have recorded their leaders."""
    rows, ended, blocks = games.rows, games.finished, games.blocks
    leads = np.unpackbits(rows.leads, axis=2, count=min(rows.rounds[ended].max(), games.run.max_rounds))
    going, won = leads[:, 0] > 0, leads[:, 1]
    least = max(min(_FEWEST, games.count // 2), going[:, 0].sum() // 20, 1)
    by_round = {
        int(r) + 1: share(won[going[:, r], r], blocks[going[:, r]])
        for r in np.flatnonzero(going.sum(axis=0) >= least)
    }
    decided = quantile(rows.decided[ended], 0.9, max(games.run.max_rounds, rows.decided.max()), blocks[ended])
    changes = rows.changes[ended]
    return Snowballing(
        by_round, decided, long_tailed(mean(changes, blocks[ended]), len(changes), changes.max())
    )


def in_each_seat(games: Games, count: int, only: Sequence[int] = ()) -> list[tuple[int, range]]:
    """Each side with an equal part of the first `count` games, so that no seat's edge colours a result."""
    sides = only or range(games.rows.shares.shape[1])
    each = max(count // len(sides), 1)
    return [(side, range(n * each, (n + 1) * each)) for n, side in enumerate(sides)]


def over_seats(by_side: Sequence[Games]) -> Estimate | None:
    """The share of the finished games that is won by a player who is the first side in the first games, and so on."""
    won = [games.shares_of(side)[games.finished] for side, games in enumerate(by_side)]
    if not (usual := [np.full(len(each), each.mean()) for each in won if len(each)]):
        return None
    blocks = np.concatenate([games.blocks[games.finished] for games in by_side])
    return share(np.concatenate(won), blocks, np.concatenate(usual))


def skill(games: Games, strong: Any, weak: Any, count: int, **where: Unpack[Where]) -> Estimate | None:
    """The share of the finished games that one side with the `strong` bot wins, when the rest have the `weak` one."""
    played, sides = [], side_seats(games.run.match)
    for side, numbers in in_each_seat(games, count):
        bots = [strong if seat in sides[side] else weak for seat in range(len(games.run.bots))]
        played.append(Games.of(with_bots(games.run, bots), numbers, **where))
    return over_seats(played)


def deal_share(games: Games, deals: int, **where: Unpack[Where]) -> Estimate | None:
    """The share of the variance in who wins that the deal explains, beyond the order of play.

    Each deal is played several times with new dice. If two plays of one deal have the same winner no more often
    than two unrelated games do, the deal explains nothing; if they always do, it explains everything.
    """
    runs = (replace(fresh(games.run, 2 + n), deal_seed=games.run.seed) for n in range(REPLAYS))
    played = [Games.of(run, max(deals, _FEWEST), **where) for run in runs]
    return explained(np.stack([each.rows.shares for each in played], axis=1), played[0].blocks)


def explained(wins: NDArray[np.float64], blocks: NDArray[np.int64] | None = None) -> Estimate | None:
    """The share of the variance of `wins` that lies between deals. They are by deal, then by play, then by side."""
    sums, squares = wins.sum(axis=1), np.square(wins).sum(axis=(1, 2))
    alike = (np.square(sums).sum(axis=1) - squares) / (REPLAYS * (REPLAYS - 1))
    by_seat = sums.mean(axis=0) / REPLAYS
    # Each deal's part in the two variances, to first order, which gives the ratio its interval.
    unrelated = 2 * sums @ by_seat / REPLAYS - by_seat @ by_seat
    unrelated -= (sums / REPLAYS).var(axis=0, ddof=1).sum() / len(wins)  # no deal is unrelated to itself
    between, whole = alike - unrelated, squares / REPLAYS - unrelated
    if whole.mean() < 1e-9:
        return None
    ratio = between.mean() / whole.mean()
    return bounded(mean(ratio + (between - ratio * whole) / whole.mean(), blocks), len(wins), 0, 1)
