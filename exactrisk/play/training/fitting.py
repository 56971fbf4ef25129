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
from exactrisk.play.training.evolution import (
    LONG_SEARCH,
    MOST_GAMES,
    SEARCHING,
    Arena,
    Climb,
    best_reply,
    searching,
)
from exactrisk.play.training.mixing import Duels
from exactrisk.play.training.strategies import NEVER, strategies
from exactrisk.play.training.variation import Floats, joined, nudged, parts, split, towards

_ROUNDS, _GENERATIONS = 3, 3
_MOST_ROUNDS, _MOST_REPLIES, _MOST_CONFIRMATIONS = 12, 16, 4
_LEARNING = 0.7  # the share of the seats that try a change; the others play known styles
_REPLYING, _TESTING, _EVOLVING, _CHOOSING = 0.1, 0.02, 0.12, 0.03  # shares of the budget, each time
_PRUNING, _CONFIRMING = 0.1, 0.3  # the same for each kind of unit, and for a long search
_SHARP = 0.1  # where a reply has gained this much, others may lie where a short search misses them
_LARGEST_BUDGET = 100_000  # games, so that its replies can be as strong as a challenge's
_SHORTEST = 1.2  # the budgets that the fewest rounds take
_CLEAR = 2.0  # standard errors
_TOLERATED = 0.02  # a reply that clearly gains more than this calls for another round
_WORTH = 0.003  # what a unit must gain, since a bad one that is seldom bought can seem harmless by luck


def _evolved(arena: Arena, style: Style, known: list[Style]) -> Style:
    """A style after self-play, among the fixed strategies and all the `known` styles."""
    match, climb, games = arena.run.match, Climb(), int(_EVOLVING * arena.budget / _GENERATIONS)
    for _ in range(_GENERATIONS):
        evidence = arena.evidence(style, [*strategies(match, style), *known * 4], _LEARNING, games)
        style = nudged(match, style, climb.step(evidence))
    return style


def _reply(arena: Arena, field: Style, known: list[Style], is_long: bool) -> tuple[Style, Floats, Floats]:
    """The best reply to a field, and what its parts and the field's win in new games.

    A long search has at least the games of a challenge's.
    """
    longest = max(_CONFIRMING * arena.budget, SEARCHING * min(arena.budget, MOST_GAMES))
    games, generations = (longest, LONG_SEARCH) if is_long else (_REPLYING * arena.budget, _GENERATIONS)
    reply, *_ = best_reply(arena, field, known, int(games), generations)
    won, usual = arena.shares([reply, field], field, int(_TESTING * arena.budget))
    return reply, won, usual


def _learnt(arena: Arena, field: Style, reply: Style, won: Floats, usual: Floats, way: float) -> Style:
    """The field, with each part moved so much of the way to the reply's, if that was clearly the better."""
    match, games = arena.run.match, int(_TESTING * arena.budget)
    seats, both = np.array([len(sides) / arena.sides for sides in parts(match)]), (won + usual) / 2
    is_better = won - usual > _CLEAR * np.sqrt(2 * both * (1 - both / seats).clip(0) / games)
    return joined(map(towards, split(match, field), split(match, reply), (way * is_better).tolist()))


def _conceded(arena: Arena, won: Floats) -> Floats:
    """What each part of a field gives up to a reply. Only in a duel can the parts be judged apart."""
    return won[::-1] if arena.sides == 2 else np.full(len(won), won.sum() / len(won))


def _best_known(arena: Arena, field: Style, known: list[Style]) -> Style:
    """The best of the fixed strategies and the `known` styles against a field."""
    return arena.best([*strategies(arena.run.match, field), *known], field, int(_CHOOSING * arena.budget))[0]


def _met(arena: Arena, field: Style, known: list[Style]) -> Floats:
    """What each part of a field concedes to that style."""
    best = _best_known(arena, field, known)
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


def _gains(arena: Arena, won: Floats, least: float) -> bool:
    """Whether a reply that has won so much in its test clearly gains more than `least`."""
    fair = 1 / arena.sides
    return bool(won.sum() > fair + least + _CLEAR * math.sqrt(fair * (1 - fair) / (_TESTING * arena.budget)))


def _pruned(arena: Arena, field: Style, known: list[Style]) -> Style:
    """The field, once each part has given up each kind of unit that it does as well without.

    A small loss hides from evolution, and shows only where two bots have the same deals and dice. A part keeps
    a unit that deters some other style.
    """
    match = arena.run.match

    def without(kind: str, chosen: Iterable[bool]) -> Style:
        each = zip(split(match, field), chosen, strict=True)
        return joined(part.with_taste(kind, NEVER) if drop else part for part, drop in each)

    for kind in match.kinds[1:]:
        all_without = without(kind, [True] * len(parts(match)))
        won, usual = arena.shares([all_without, field], field, int(_PRUNING * arena.budget))
        if (idle := usual - won < _WORTH / len(won)).any():
            pruned = without(kind, idle)
            best = _best_known(arena, pruned, known)
            after, before = arena.contests([(best, pruned), (best, field)], int(_CHOOSING * arena.budget))
            field = without(kind, idle & (_conceded(arena, after - before) <= _TOLERATED / len(idle)))
    return field


def _confirmed(arena: Arena, field: Style, known: list[Style]) -> Style:
    """The field, once it has learnt from each long search that clearly beat it."""
    fields, conceded = [], []
    for _ in range(_MOST_CONFIRMATIONS):
        reply, won, usual = _reply(arena, field, known, is_long=True)
        if not _gains(arena, won, 0):
            return field
        known += [field, reply]
        fields.append(field)
        conceded.append(_conceded(arena, won))
        field = _evolved(arena, _learnt(arena, field, reply, won, usual, 1 / 2), known)
    return _hardest(arena, fields, np.array(conceded), known)[0]


def _by_self_play(arena: Arena, known: list[Style]) -> Style | None:
    """Make a line of fields, each fitted to all that beat the earlier ones, and return the hardest to beat.

    It gives up on a duel in which a reply gains much, since there every field may have an answer.
    """
    field, fields, conceded = Style(TRAINED), [], []
    for round_ in range(_MOST_ROUNDS + 1):
        reply, won, usual = _reply(arena, field, known, is_long=False)
        known += [field, reply]
        if arena.sides == 2 and _gains(arena, won, _SHARP):
            return None
        fields.append(field)
        conceded.append(_conceded(arena, won))
        if round_ % _ROUNDS == 0 < round_:
            hardest, least = _hardest(arena, fields, table := np.array(conceded), known)
            if arena.is_spent or not _gains(arena, least, _TOLERATED):
                break
            conceded = list(table)
        field = _evolved(arena, _learnt(arena, field, reply, won, usual, 1 / min(round_ + 1, _ROUNDS)), known)
    # Short games are often decided by an opening that only a long search finds, and they leave time for one.
    # In a duel, no third side stops such an opening.
    is_short = arena.budget >= (MOST_GAMES // 2 if arena.sides == 2 else MOST_GAMES)
    return _confirmed(arena, hardest, known) if is_short and not arena.is_brief else hardest


def _by_double_oracle(arena: Arena, known: list[Style]) -> Style:
    """Add the best reply to the best mixture of the `known` styles, until a long search finds none that gains."""
    duels, is_long = Duels(arena), False
    for _ in range(_MOST_REPLIES):
        reply, won, _ = _reply(arena, duels.equilibrium(known), known, is_long)
        known.append(reply)
        if ((holds := not _gains(arena, won, 0)) and is_long) or arena.is_spent:
            break
        is_long = holds and not arena.is_brief
    return duels.equilibrium(known)


def train(
    run: Run, workers: int | None, cluster: Any, games: int | None = None, most: int | None = None
) -> Style:
    """The planner, fitted to a run's match. With `most`, it plays about so many games in all, and no long search."""
    run, known = replace(run, bots=(Style(TRAINED),) * len(run.bots)), list[Style]()
    if most:
        games = int(most / (_SHORTEST + (_PRUNING * 2 + _CHOOSING * 3) * len(run.match.kinds[1:])))
    with searching("Training the planner", run, games, workers, cluster, _LARGEST_BUDGET) as arena:
        arena.is_brief = bool(most)
        return _pruned(arena, _by_self_play(arena, known) or _by_double_oracle(arena, known), known)


def _file(run: Run, most: int | None = None) -> Path:
    """Where a run's trained style is kept. The name stands for all that training rests on."""
    match = run.match
    held = [
        getattr(match, each.name)
        for each in dataclasses.fields(match)
        if each.name not in ("board", "rules", "crossings")
    ]
    texts = match.board.to_toml(), match.rules.to_toml()
    key = caching.digest([caching.library_digest(), texts, held, run.start, run.seed, run.max_rounds, most])
    return caching.usual_folder() / "trained" / f"{key}.json"


def _read(others: Iterable[Any] = (), **part: Any) -> Style:
    return Style(**part, others=tuple((chance, _read(**other)) for chance, other in others))


def _fitted(run: Run, workers: int | None, cluster: Any, most: int | None) -> Style:
    """The style for a run's match and seed. A file that cannot be read or written costs only a new training."""
    with suppress(OSError, ValueError, TypeError):
        return joined(_read(**part) for part in json.loads(_file(run, most).read_bytes()))
    style = train(run, workers, cluster, most=most)
    with suppress(OSError, ValueError):
        (path := _file(run, most)).parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps([asdict(part) for part in split(run.match, style)]))
    return style


def trained(run: Run, workers: int | None = None, cluster: Any = None, most: int | None = None) -> Run:
    """The run with a fitted style in place of the name "trained", which its variants then keep."""
    if TRAINED not in run.bots:
        return run
    style = _fitted(
        Run(run.match, run.bots, run.seed, run.max_rounds, start=run.start), workers, cluster, most
    )
    return replace(run, bots=tuple(style if bot == TRAINED else bot for bot in run.bots))
