"""Drafts in which the players search ahead, in place of the planner's rule of thumb.

The method follows Gibson, Desai and Zhao (2010). A finished draft is valued by a model that is fitted to whole
games, and a tree search (UCT) picks the continent that leads to the best such value.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from analysis.studies.common import kept
from analysis.studies.fields import NEW_SEED, Setup, Shares, runs, study
from analysis.studies.opened import Opening, layout, opened
from exactrisk.base.compiling import compiled
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import Games, apart, mean
from exactrisk.play.bots import roster
from exactrisk.play.dealing import Deals
from exactrisk.play.moves import FREE, Action, Move
from exactrisk.play.plain import engine
from exactrisk.play.sampling.run import Run

EXPLORING, WHIM = 0.15, 0.3  # UCT's constant, and the noise in the picks beyond its tree
TASTE, COHESION, MOST_UNITS = 2.5, 0.5, 4  # of the random drafts that the model is fitted to
STAGES, SHRINKING = 5, 2.0  # of the fitting, and its penalty on the square of each term
UNFINISHED = 0.1  # a field that leaves more of its games so is too slow to fit
_BLOCK = 100  # games with one list of extra units

Floats, Numbers = NDArray[np.float64], NDArray[np.int64]


class Values(NamedTuple):
    """A seat's chance is in proportion to e to the power of its terms' sum."""

    seats: Sequence[float]
    unit: float  # for each extra one in the first turn
    continents: Mapping[str, Sequence[float]]  # by the number of its territories that the seat holds


def _at_random(run: Run, deal: Deals, random: np.random.Generator) -> Deals:
    """Each seat has its own liking for each continent, so that the drafts run from scattered to whole continents."""
    (inside, borders), owners, seats = layout(run.match), deal.owners[0], len(run.bots)
    tastes = random.uniform(0, TASTE) * random.normal(size=(seats, inside.shape[1])) @ inside.T
    for pick in range(len(owners)):
        seat = pick % seats
        appeal = tastes[seat] + COHESION * borders @ (owners == seat) + random.gumbel(size=len(owners))
        owners[np.where(owners == FREE, appeal, -math.inf).argmax()] = seat
    return deal


def _fitted(features: Floats, won: Floats) -> Floats:
    """The terms of a conditional logit model, from a row of features for each game and seat."""

    def loss(terms: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ terms, axis=1)
        slope = np.einsum("gs,gsf->f", np.exp(logs) - won, features)
        return SHRINKING * terms @ terms - (won * logs).sum(), slope + 2 * SHRINKING * terms

    return np.asarray(minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x)


@compiled
def _searched(worths: Floats, base: Floats, start: Numbers, left: Numbers, trials: int, random: Any) -> int:
    """The continent of the next pick. Each seat in the tree picks for its own chance of winning."""
    seats, count = start.shape
    children, path = np.zeros((trials + 1, count), np.int64), np.zeros(left.sum() + 1, np.int64)
    visits, wins = np.zeros(trials + 1), np.zeros((trials + 1, seats))
    first, last = start.sum(), start.sum() + left.sum()
    for trial in range(1, trials + 1):
        held, free, strength = start.copy(), left.copy(), base.copy()
        node = depth = 0
        in_tree = True
        for pick in range(first, last):
            seat, best, chosen = pick % seats, -math.inf, 0
            for c in range(count):
                if not free[c]:
                    continue
                if not in_tree:
                    denied = 0.0
                    for rival in range(seats):
                        if rival != seat:
                            denied = max(denied, worths[c, held[rival, c] + 1] - worths[c, held[rival, c]])
                    appeal = worths[c, held[seat, c] + 1] - worths[c, held[seat, c]]
                    appeal += denied / (seats - 1) + WHIM * random.random()
                elif children[node, c]:
                    child = children[node, c]
                    doubt = math.sqrt(math.log(visits[node]) / visits[child])
                    appeal = wins[child, seat] / visits[child] + EXPLORING * doubt
                else:
                    appeal = 2 + random.random()  # each pick is tried once before any is tried again
                if appeal > best:
                    best, chosen = appeal, c
            if in_tree:
                if not children[node, chosen]:
                    children[node, chosen], in_tree = trial, False
                depth += 1
                path[depth] = node = children[node, chosen]
            held[seat, chosen] += 1
            free[chosen] -= 1
        for seat in range(seats):
            for c in range(count):
                strength[seat] += worths[c, held[seat, c]]
            strength[seat] = math.exp(strength[seat])
        total = strength.sum()
        for step in range(depth + 1):
            visits[path[step]] += 1
            for seat in range(seats):
                wins[path[step], seat] += strength[seat] / total
    chosen, most = 0, 0.0
    for c in range(count):
        if children[0, c] and visits[children[0, c]] > most:
            chosen, most = c, visits[children[0, c]]
    return chosen


class Drafter(NamedTuple):
    """One that imagines so many drafts for each pick. With no `trials`, it makes the planner's own picks.

    In each game it adds normal noise of the spread `doubt` to the worth of each further territory of a continent.
    """

    trials: int
    doubt: float


USUAL, SURE, DEEP = Drafter(300, 0.1), Drafter(300, 0), Drafter(2000, 0)
QUICK, BY_RULE = Drafter(60, USUAL.doubt), Drafter(0, 0)


def _drafted(
    model: Values, drafters: Sequence[Drafter], run: Run, deal: Deals, random: np.random.Generator
) -> Deals:
    """Within the continent that it finds, a searcher takes the territory that leaves it the fewest neighbours."""
    (inside, borders), owners, seats = layout(run.match), deal.owners[0], np.arange(len(drafters))
    rows = [row for _, row in sorted(model.continents.items())]
    worths = np.array([np.pad(row, (0, max(map(len, rows)) - len(row))) for row in rows])
    beliefs = [worths + random.normal(0, each.doubt, worths.shape).cumsum(axis=1) for each in drafters]
    base = np.array(model.seats) + model.unit * np.array(run.match.seat_bonus)
    planner = roster.player(run.match, run.bots[0], Random(int(random.integers(2**62))))
    now = engine.start(run.match, deal)
    for pick in range(len(owners)):
        seat, free, held = pick % len(seats), owners == FREE, owners == seats[:, None]
        if trials := drafters[seat].trials:
            continent = _searched(beliefs[seat], base, held @ inside, free @ inside, trials, random)
            able = np.flatnonzero(free & inside[:, continent])
            after = held[seat] | np.eye(len(owners), dtype=bool)[able]
            neighbours = ((after @ borders > 0) & ~after).sum(axis=1)
            move = Move(Action.PICK, target=int(able[(neighbours + random.random(len(able))).argmin()]))
        else:
            [move] = planner(now)
        engine.apply(run.match, now, move, None)
        owners[move.target] = seat
    return deal


def _rows(run: Run, games: range) -> Iterator[tuple[Floats, Floats]]:
    """For each game that ends, the features of each seat's draft, and its share of the win."""
    ended, (inside, _), seats = run.played(games), layout(run.match), np.arange(len(run.bots))
    for owners, shares in zip(ended.starts[ended.finished], ended.shares[ended.finished], strict=True):
        held = (owners == seats[:, None]) @ inside
        steps = (held[:, [n]] > np.arange(size) for n, size in enumerate(inside.sum(axis=0)))
        yield np.column_stack([np.eye(len(seats)), run.match.seat_bonus, *steps]), shares


@kept
def values(setup: Setup, field: str, games: int) -> Values:
    """The model for one of a study's fields, fitted again after each of the `STAGES` of so many games.

    The first stage has random drafts, and each later one has searches with the model so far.
    """
    usual, rows = runs(setup)[field], list[tuple[Floats, Floats]]()
    seats, sizes = len(usual.bots), layout(usual.match)[0].sum(axis=0)
    names = sorted(each.name for each in usual.match.board.continents)
    opening: Opening = _at_random
    for stage in range(STAGES):
        for start in range(stage * games, (stage + 1) * games, _BLOCK):
            extra = np.random.default_rng([usual.seed, start]).integers(MOST_UNITS + 1, size=seats).tolist()
            run = setup.run(usual.bots[0], usual.seed + NEW_SEED // 2, seat_bonus=extra)
            block = range(start, start + min(_BLOCK, games))
            rows += _rows(opened(replace(run, shuffled=True), opening), block)
        terms = _fitted(*map(np.array, zip(*rows, strict=True)))
        own, unit, *steps = np.split(terms, np.cumsum([seats, 1, *sizes[:-1]]))
        worths = ([0.0, *each.cumsum().round(3).tolist()] for each in steps)
        model = Values(own.round(3).tolist(), round(float(unit[0]), 3), dict(zip(names, worths, strict=True)))
        opening = partial(_drafted, model, [QUICK] * seats)
    return model


def _played(run: Run, step: int, model: Values, drafters: Sequence[Drafter], games: int) -> Games:
    run = opened(replace(run, seed=run.seed + step), partial(_drafted, model, drafters))
    return Games.of(run, games, workers=0)


def fields(setup: Setup) -> list[str]:
    """Those of a study's fields that get a model."""
    return [name for name, field in study(setup).fields.items() if field.shares.unfinished < UNFINISHED]


@kept
def searched(setup: Setup, field: str, fitting: int, drafter: Drafter, games: int, **settings: Any) -> Shares:
    """A field's games, where each seat drafts alike. A price is tested in other games than those that set it."""
    run, model = runs(setup, **settings)[field], values(setup, field, fitting)
    return Shares.of(_played(run, len(settings), model, [drafter] * len(run.bots), games))


@kept
def gained(setup: Setup, fitting: int, own: Drafter, others: Drafter, games: int) -> Estimate:
    """What one trained bot gains by drafting in its `own` way, as the mean over the seats."""
    run, model = runs(setup)["trained"], values(setup, "trained", fitting)
    seats = range(len(run.bots))
    played = [
        _played(
            run, 2 + seat, model, [own if each == seat else others for each in seats], games // len(seats)
        )
        for seat in seats
    ]
    gains = [each.shares_of(seat) - each.finished * each.fair for seat, each in enumerate(played)]
    return mean(np.concatenate(gains), apart([each.blocks for each in played]))


def price(setup: Setup, fitting: int, games: int) -> list[int]:
    """The extra units that would bring each seat level with the best, by its shares and by the models' worth of one."""
    shares = [searched(setup, field, fitting, USUAL, games).wins for field in fields(setup)]
    logs = np.log(shares).mean(axis=0)
    unit = np.mean([values(setup, field, fitting).unit for field in fields(setup)])
    return [round(each) for each in ((logs.max() - logs) / unit).tolist()]
