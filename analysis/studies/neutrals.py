"""The boxed game for two, in which each player places half of the neutral army.

The engine spreads that army evenly. Here each player chooses one of the `WAYS`, and that game between them is solved.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.studies.common import kept
from analysis.studies.fields import Setup, Shares, runs
from analysis.studies.opened import layout, opened
from exactrisk.base.matrix_game import solve
from exactrisk.fairness.whole_games.games import Games
from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL
from exactrisk.play.sampling.run import Run

# Each way scores the neutral territories, and shares its units evenly among so many of the best.
WAYS = {"spread": None, "block": 4, "block hard": 2, "hem in": 4, "pile": 1}


def _scores(match: Match, owners: NDArray[np.int64], seat: int, way: str) -> NDArray[np.float64]:
    """Blocking is by the rival's lead in a territory's continent, and the rest by its lead among the neighbours."""
    (inside, borders), lead = layout(match), (owners == 1 - seat) * 1.0 - (owners == seat)
    return np.asarray(inside @ (lead @ inside / inside.sum(axis=0)) if "block" in way else borders @ lead)


def _placed(mixes: Sequence[Sequence[float]], run: Run, deal: Deals, random: np.random.Generator) -> Deals:
    """Each seat draws its way with the chances of its mix."""
    owners, units = deal.owners[0], deal.units[0]
    neutral = np.flatnonzero(owners == NEUTRAL)
    each, units[neutral] = (units[neutral].sum() - len(neutral)) // 2, 1
    for seat, mix in enumerate(mixes):
        way, shuffled = list(WAYS)[random.choice(len(WAYS), p=mix)], random.permutation(neutral)
        best = shuffled[np.argsort(-_scores(run.match, owners, seat, way)[shuffled], kind="stable")]
        np.add.at(units, np.resize(best[: WAYS[way]], each), 1)
    return deal


def _played(run: Run, mixes: Sequence[Sequence[float]], games: int) -> Games:
    return Games.of(opened(run, partial(_placed, mixes)), games, workers=0)


class Placed(NamedTuple):
    """One field. `trials` has the first seat's share for each pair of ways, with a row for each of its own.

    `shares` are from new games, in which each seat mixes its ways as well as it can.
    """

    trials: Sequence[Sequence[float]]
    mixes: Sequence[Mapping[str, float]]
    shares: Shares


@kept
def placed(setup: Setup, trying: int, games: int, **settings: Any) -> dict[str, Placed]:
    """In each field, try each pair of ways in so many games, and then play the best mixes."""
    found, ways = {}, np.eye(len(WAYS)).tolist()
    for name, run in runs(setup, **settings).items():
        trial = replace(run, seed=run.seed + 1)
        trials = [
            [round(float(_played(trial, [ours, theirs], trying).shares_of(0).mean()), 4) for theirs in ways]
            for ours in ways
        ]
        best = solve([list(map(Fraction, row)) for row in trials])
        mixes = [list(map(float, mix)) for mix in (best.rows, best.columns)]
        named = [{way: round(chance, 4) for way, chance in zip(WAYS, mix, strict=True)} for mix in mixes]
        found[name] = Placed(trials, named, Shares.of(_played(run, mixes, games)))
    return found
