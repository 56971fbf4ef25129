"""The bot `trained`: the planner fitted to one match by self-play, and kept on disk."""

from __future__ import annotations

import dataclasses
import json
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
from exactrisk.play.training.strategies import strategies
from exactrisk.play.training.variation import joined, nudged, parts, split, towards

_ROUNDS, _GENERATIONS = 3, 3
_LEARNING = (
    0.7  # the share of the seats that try a change; the others play earlier styles and fixed strategies
)
_REPLYING, _TESTING, _EVOLVING, _CHOOSING = 0.1, 0.02, 0.12, 0.04  # shares of the games, each time
_CLEAR = 2.0  # the standard errors by which a reply must win, for the field to move towards it
_recent: dict[Any, Style] = {}  # a bot may ask for its advice at every move


def _evolved(arena: Arena, style: Style, known: list[Style]) -> Style:
    """A style after self-play, among the fixed strategies and all the `known` styles."""
    match, climb, games = arena.run.match, Climb(), int(_EVOLVING * arena.budget / _GENERATIONS)
    for _ in range(_GENERATIONS):
        evidence = arena.evidence(style, [*strategies(match, style), *known * 4], _LEARNING, games)
        style = nudged(match, style, climb.step(evidence))
    return style


def _reply(arena: Arena, field: Style, known: list[Style], way: float) -> tuple[Style, float, Style]:
    """The best reply to a field, what it wins in new games, and the field once it has learnt from that.

    Each part of the field goes so much of the way to the reply's, if that is clearly the better.
    """
    match, games = arena.run.match, int(_TESTING * arena.budget)
    reply, _ = best_reply(arena, field, known, int(_REPLYING * arena.budget), _GENERATIONS)
    won, usual = arena.shares([reply, field], field, games)
    seats = np.array([len(sides) / arena.sides for sides in parts(match)])
    both = (won + usual) / 2
    is_better = won - usual > _CLEAR * np.sqrt(2 * both * (1 - both / seats).clip(0) / games)
    learnt = joined(map(towards, split(match, field), split(match, reply), (way * is_better).tolist()))
    return reply, float(won.sum()), learnt


def train(run: Run, workers: int | None, cluster: Any, games: int | None = None) -> Style:
    """Make a line of fields, each fitted to all that beat the earlier ones, and keep the hardest to beat.

    Self-play alone can end in a field that a quite different style beats, such as one that never attacks.
    """
    fields, known, conceded = [Style(TRAINED)], list[Style](), []
    run = replace(run, bots=(fields[0],) * len(run.bots))
    with searching("Training the planner", run, games, workers, cluster) as arena:
        for done in range(_ROUNDS + 1):
            reply, won, learnt = _reply(arena, fields[-1], known, 1 / (done + 1))
            known += [fields[-1], reply]
            conceded.append(won)
            if done < _ROUNDS:
                fields.append(_evolved(arena, learnt, known))
        # An early field has not yet met the later styles.
        finalists = sorted(range(len(fields)), key=conceded.__getitem__)[:2]
        for n in finalists:
            won = arena.best(known, fields[n], int(_CHOOSING * arena.budget))[0].share
            conceded[n] = max(won, (conceded[n] + won) / 2)
        print("   conceded", [round(c, 2) for c in conceded], finalists)
    return fields[min(finalists, key=conceded.__getitem__)]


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


def fitted(run: Run, workers: int | None, cluster: Any) -> Style:
    """The style for a run's match and seed. A file that cannot be read or written costs only a new training."""
    key = run.match, run.start and run.start.key(), run.seed, run.max_rounds
    if key not in _recent:
        try:
            style = joined(Style(**part) for part in json.loads(_file(run).read_bytes()))
        except (OSError, ValueError, TypeError):
            style = train(run, workers, cluster)
            with suppress(OSError, ValueError):
                (path := _file(run)).parent.mkdir(parents=True, exist_ok=True)
                write_text(path, json.dumps([asdict(part) for part in split(run.match, style)]))
        _recent.clear()
        _recent[key] = style
    return _recent[key]
