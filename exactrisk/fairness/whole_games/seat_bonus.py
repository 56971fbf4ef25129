"""The search for the extra units that even out the sides.

A side's share of the wins grows about geometrically with its extra units. So one probe measures the rate, and
Newton's method on the logarithms of the shares does the rest. All tries use the same deals and dice.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.estimate import gap
from exactrisk.fairness.whole_games.games import Games, Where, fresh
from exactrisk.play.sampling.run import Run

Extras = tuple[int, ...]  # for each side

_MAX_PROBES = 6
_MAX_STEPS = 5
_CLEAR_EFFECT = 0.35  # in the logarithm of the odds: enough to stand out from the noise
_MOST_STEPS_OF_UNITS = 500


class ExtrasTrial(NamedTuple):
    """The extras that are advised, and games without and with them, on a seed that the search never saw."""

    extras: Extras
    before: Games
    after: Games

    @property
    def helps(self) -> bool:
        """Whether there are any. There are only if the sides were uneven, and they leave them clearly more even."""
        return any(self.extras)


def _logs(games: Games) -> NDArray[np.float64]:
    """Half a win is added, so that a side that never wins still has a logarithm."""
    logs = np.log(games.rows.shares.sum(axis=0).round(6) + 0.5)
    return np.asarray(logs - logs.mean())


def _unevenness(games: Games) -> float:
    return float(np.square(games.edges).sum()) if games.wins else np.inf


def _search(play: Callable[[Extras], Games], sides: int, probe: int) -> Extras:
    tried = {(nothing := (0,) * sides): (start := play(nothing))}
    weakest, rate = int(_logs(start).argmin()), 0.0
    for _ in range(_MAX_PROBES):
        extras = tuple(probe if side == weakest else 0 for side in range(sides))
        tried[extras] = play(extras)
        gain = float(_logs(tried[extras])[weakest] - _logs(start)[weakest]) * sides / (sides - 1)
        rate, probe = gain / probe, 2 * probe
        if gain > _CLEAR_EFFECT:
            break
    extras = min(tried, key=lambda each: _unevenness(tried[each]))
    for _ in range(_MAX_STEPS if rate > 0 else 0):
        wanted = np.array(extras) - _logs(tried[extras]) / rate
        step = tuple(map(int, np.rint(wanted - wanted.min()).clip(0, _MOST_STEPS_OF_UNITS)))
        if step in tried:
            break
        tried[step] = play(step)
        # The newest two tries say how steep the curve is here, if they are far enough apart.
        moved, changed = np.array(step) - extras, _logs(tried[step]) - _logs(tried[extras])
        moved = moved - moved.mean()
        if (along := float(moved @ changed)) > _CLEAR_EFFECT * np.linalg.norm(moved):
            rate = along / float(moved @ moved)
        extras = step
    # Among tries that the noise cannot tell from the best, the smallest wins.
    near = min(map(_unevenness, tried.values())) + (1 - 1 / sides) / start.count
    return min((each for each in tried if _unevenness(tried[each]) <= near), key=sum)


def evened(
    now: Games, with_extras: Callable[[Extras], Run], probe: int, games: int | None, **where: Unpack[Where]
) -> ExtrasTrial:
    """Search for the extras that even out `now`, and test them. `with_extras` makes the run for each try."""
    sides = now.rows.shares.shape[1]
    if not now.is_uneven:
        return ExtrasTrial((0,) * sides, now, now)

    def play(extras: Extras) -> Games:
        run = with_extras(extras)
        return now if run is now.run else Games.of(run, now.count, **where)

    extras = _search(play, sides, probe)
    before = Games.enough(fresh(now.run), games, **where)
    if any(extras):
        after = Games.enough(fresh(with_extras(extras)), games, **where)
        was, left = before.largest_edge, after.largest_edge
        if was is not None and left is not None and gap(was, left).low > 0:
            return ExtrasTrial(extras, before, after)
    return ExtrasTrial((0,) * sides, before, before)
