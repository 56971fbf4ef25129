"""The bot `trained`: the planner fitted to one match by self-play, and kept on disk."""

from __future__ import annotations

import dataclasses
import json
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from exactrisk.base import caching
from exactrisk.base.files import write_text
from exactrisk.play.bots.roster import TRAINED
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.evolution import Arena, Climb, best_reply, searching
from exactrisk.play.training.strategies import NEVER, strategies
from exactrisk.play.training.variation import Floats, joined, nudged, parts, split, towards

_ROUNDS, _MOST_ROUNDS, _GENERATIONS = 3, 12, 3
_LEARNING = 0.7  # the share of the seats that try a change; the others play known styles
_REPLYING, _TESTING, _EVOLVING, _CHOOSING = 0.1, 0.02, 0.12, 0.03  # shares of the budget, each time
_PRUNING, _CONFIRMING = 0.1, 0.3  # the same for each kind of unit, and for a last search
_SHARP = 0.1  # where a reply has gained this much, others may lie where a short search misses them
_LARGEST_BUDGET = 100_000  # games, so that its replies can be as strong as a challenge's
_CLEAR = 2.0  # standard errors
_TOLERATED = 0.02  # a reply that clearly gains more than this calls for another round


def _evolved(arena: Arena, style: Style, known: list[Style]) -> Style:
    """A style after self-play, among the fixed strategies and all the `known` styles."""
    match, climb, games = arena.run.match, Climb(), int(_EVOLVING * arena.budget / _GENERATIONS)
    for _ in range(_GENERATIONS):
        evidence = arena.evidence(style, [*strategies(match, style), *known * 4], _LEARNING, games)
        style = nudged(match, style, climb.step(evidence))
    return style


def _reply(
    arena: Arena, field: Style, known: list[Style], way: float, effort: float
) -> tuple[Style, Floats, Style]:
    """The best reply to a field, what its parts win in new games, and the field once it has learnt from that.

    Each part of the field goes so much of the way to the reply's, if that is clearly the better.
    """
    match, games = arena.run.match, int(_TESTING * arena.budget)
    reply, _ = best_reply(arena, field, known, int(effort * arena.budget), _GENERATIONS)
    won, usual = arena.shares([reply, field], field, games)
    seats, both = np.array([len(sides) / arena.sides for sides in parts(match)]), (won + usual) / 2
    is_better = won - usual > _CLEAR * np.sqrt(2 * both * (1 - both / seats).clip(0) / games)
    learnt = joined(map(towards, split(match, field), split(match, reply), (way * is_better).tolist()))
    return reply, won, learnt


def _conceded(arena: Arena, won: Floats) -> Floats:
    """What each part of a field gives up to a reply. Only in a duel can the parts be judged apart."""
    return won[::-1] if arena.sides == 2 else np.full(len(won), won.sum() / len(won))


def _met(arena: Arena, field: Style, known: list[Style]) -> Floats:
    """What each part of a field concedes to the best of the fixed strategies and the `known` styles."""
    best, _ = arena.best([*strategies(arena.run.match, field), *known], field, int(_CHOOSING * arena.budget))
    return _conceded(arena, arena.shares([best], field, int(_TESTING * arena.budget))[0])


def _hardest(arena: Arena, fields: list[Style], conceded: Floats, known: list[Style]) -> tuple[Style, Floats]:
    """The parts that concede least, joined, and what they concede. An early one must first meet the later styles."""
    match, columns, met = arena.run.match, range(conceded.shape[1]), np.zeros(conceded.shape, bool)
    met[-1] = True
    while True:
        top = conceded.argmin(axis=0)
        field = joined(split(match, fields[n])[part] for part, n in enumerate(top))
        if met[top, columns].all():
            return field, conceded[top, columns]
        won = _met(arena, field, known)
        conceded[top, columns] = np.maximum(won, (conceded[top, columns] + won) / 2)
        met[top, columns] = True


def _pruned(arena: Arena, field: Style, most: Floats, known: list[Style]) -> Style:
    """The field, once each part has given up each kind of unit that it does better without.

    So small a loss hides from evolution, and shows only where two bots have the same deals and dice. A part keeps
    a unit if it would otherwise concede more than its `most`, since the unit may be what deters another style.
    """
    match = arena.run.match

    def without(kind: str, chosen: Iterable[bool]) -> Style:
        each = zip(split(match, field), chosen, strict=True)
        return joined(
            replace(part, tastes={**part.tastes, kind: NEVER}) if drop else part for part, drop in each
        )

    for kind in match.kinds[1:]:
        won, usual = arena.shares(
            [without(kind, [True] * len(most)), field], field, int(_PRUNING * arena.budget)
        )
        if (helps := won > usual).any():
            conceded = _met(arena, without(kind, helps), known)
            field = without(kind, helps & (conceded <= most))
    return field


def train(run: Run, workers: int | None, cluster: Any, games: int | None = None) -> Style:
    """Make a line of fields, each fitted to all that beat the earlier ones, and keep the hardest to beat.

    Self-play alone can end in a field that a quite different style beats, such as one that never attacks. Where
    replies gain much, the way to one may be worse than either end, so they are candidates too.
    """
    field, known, candidates, is_sharp = Style(TRAINED), list[Style](), list[Style](), False
    run, conceded = replace(run, bots=(field,) * len(run.bots)), np.empty((0, len(parts(run.match))))
    with searching("Training the planner", run, games, workers, cluster, _LARGEST_BUDGET) as arena:
        fair = 1 / arena.sides
        leeway = _TOLERATED + _CLEAR * math.sqrt(fair * (1 - fair) / (_TESTING * arena.budget))
        for round_ in range(_MOST_ROUNDS + 1):
            way = 1 / min(round_ + 1, _ROUNDS)
            reply, won, learnt = _reply(arena, field, known, way, _REPLYING)
            known += [field, reply]
            if is_sharp := is_sharp or won.sum() > fair + _SHARP:
                candidates.append(joined(towards(field, part, 1) for part in split(run.match, reply)))
                conceded = np.vstack([conceded, 0 * won])  # until it is put to the test
            candidates, conceded = [*candidates, field], np.vstack([conceded, _conceded(arena, won)])
            if round_ % _ROUNDS == 0 < round_:
                hardest, least = _hardest(arena, candidates, conceded, known)
                if round_ == _MOST_ROUNDS or least.sum() <= fair + leeway:
                    hardest = _pruned(arena, hardest, least + leeway / len(least), known)
                    if round_ == _MOST_ROUNDS or not is_sharp:
                        break
                    reply, won, learnt = _reply(arena, hardest, known, way, _CONFIRMING)
                    if won.sum() <= fair + leeway:
                        break
                    known.append(reply)
            field = _evolved(arena, learnt, known)
    return hardest


def _file(run: Run) -> Path:
    """Where a run's trained style is kept. The name stands for all that training rests on."""
    match = run.match
    held = [
        getattr(match, each.name)
        for each in dataclasses.fields(match)
        if each.name not in ("board", "rules", "crossings")
    ]
    texts = match.board.to_toml(), match.rules.to_toml()
    key = caching.digest([caching.library_digest(), texts, held, run.start, run.seed, run.max_rounds])
    return caching.usual_folder() / "trained" / f"{key}.json"


def _fitted(run: Run, workers: int | None, cluster: Any) -> Style:
    """The style for a run's match and seed. A file that cannot be read or written costs only a new training."""
    with suppress(OSError, ValueError, TypeError):
        return joined(Style(**part) for part in json.loads(_file(run).read_bytes()))
    style = train(run, workers, cluster)
    with suppress(OSError, ValueError):
        (path := _file(run)).parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps([asdict(part) for part in split(run.match, style)]))
    return style


def trained(run: Run, workers: int | None = None, cluster: Any = None) -> Run:
    """The run with a fitted style in place of the name "trained", which its variants then keep."""
    if TRAINED not in run.bots:
        return run
    style = _fitted(Run(run.match, run.bots, run.seed, run.max_rounds, start=run.start), workers, cluster)
    return replace(run, bots=tuple(style if bot == TRAINED else bot for bot in run.bots))
