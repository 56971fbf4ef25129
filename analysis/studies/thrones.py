"""Whole games of Risk of Thrones between four players, with its fog and cards, on boards of the real size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import exactrisk as er
from analysis.studies.common import kept
from analysis.studies.fields import NEW_SEED, SEED, Setup, Shares, alone, board, followed, gains
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import Games
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.moves import Action, Ending
from exactrisk.play.plain import holdings
from exactrisk.play.sampling.run import Run, restricted
from exactrisk.play.training.fitting import train
from exactrisk.play.training.strategies import strategies
from exactrisk.play.training.variation import tracks_of

SEATS, LONGEST = 4, 100  # a game is stopped after so many rounds
JUDGED = 30  # rounds, after which a game with a lone strategy goes to the leader
OPENING = 10  # rounds. After them the winner takes whatever is left, which says little of what it is worth
CONTESTED = ("others", "rhllor")  # the tracks that the bots take unasked
TRAINING, CHALLENGING = 20_000, 10_000  # games, all on the first board


def on(number: int) -> Setup:
    """The game on one of the family's boards."""
    return Setup("thrones", SEATS, number)


@kept
def trained(setup: Setup, games: int) -> Style:
    """The planner after so many games of self-play, which are far more than a study could afford on these boards."""
    return train(setup.run("planner", SEED), None, None, most=games)


class Challenger(NamedTuple):
    """The best style that a search found against the trained bot, and what it gained in new games."""

    style: Style
    gain: Estimate


@kept
def challenger(setup: Setup, training: int, games: int, **settings: Any) -> Challenger:
    """A challenge of so many games, to the bot that had so many of `training` without the `settings`."""
    options: dict[str, Any] = {"players": SEATS, "games": games, "seed": NEW_SEED, "max_rounds": LONGEST}
    places, rules = board(setup.game, setup.board), er.load_rules(setup.rules, **settings)
    found = er.challenge(places, rules, bots=trained(setup, training), **options)
    return Challenger(found.bot, found.gain)


def _rushing(run: Run, track: str) -> Style:
    [style] = (each for each in strategies(run.match, run.bots[0]) if each.name == f"rush the {track} track")
    return style


@cache
def fields() -> dict[str, Style]:
    """The trained bot, its challenger, and the trained bot when it rushes each of the `CONTESTED` tracks."""
    first = trained(on(1), TRAINING)
    rushes = (_rushing(on(1).run(first), track) for track in CONTESTED)
    return {each.name: each for each in (first, challenger(on(1), TRAINING, CHALLENGING).style, *rushes)}


def _runs(setup: Setup, settlements: bool = False, **settings: Any) -> dict[str, Run]:
    """Each field's games. With `settlements`, a region's cities, castles and ruins count towards its bonus."""
    places = board(setup.game, setup.board)
    places = places.scored(count_settlements=True) if settlements else places
    run = Run.of(places, er.load_rules(setup.rules, **settings), SEATS, "planner", 0, LONGEST)
    return {
        name: replace(run, bots=(style,) * SEATS, seed=NEW_SEED * (n + 1) + setup.board)
        for n, (name, style) in enumerate(fields().items())
    }


@kept
def gained(setup: Setup, rival: str, deals: int) -> float:
    """What another field's style, or a bot of that name, gains alone against the trained field."""
    return round(float(gains(_runs(setup)["trained"], fields().get(rival, rival), deals)[0].mean()), 4)


@kept
def shares(setup: Setup, games: int) -> Shares:
    """Enough games of the trained field to check a rebuilt bot by."""
    return Shares.of(Games.of(_runs(setup)["trained"], games, workers=0))


def _counted(run: Run, game: int, seat: int | None = None) -> Counter[str]:
    """What one seat does in a game, or what all do. Income and levels are counted in the `OPENING`."""
    counts, seen, turn, fought = Counter({"games": 1}), set[str](), (0, 0), set[tuple[int, int]]()
    levels = {name for names in tracks_of(run.match).values() for name in names}
    places = run.match.board
    rivers = {arc for border in places.borders if border.river for arc in border.arcs}
    for own, now, move, result in followed(run, game):
        names = own.match.names
        if not now.round or seat not in (None, now.seat):
            continue
        if is_new := turn != (now.round, now.seat):
            turn, fought = (now.round, now.seat), set()
        if is_new and now.round <= OPENING:
            held = {names[t] for t in now.held(now.seat)}
            seen |= held & levels
            counts["base"] += own.match.base_income[len(held)]
            for bonus in places.bonuses:
                if bonus.source in ("region", "land_trade", "sea_trade") and bonus.needs <= held:
                    counts["land" if bonus.source == "region" else "trade"] += bonus.units
        counts["sets of cards"] += move.action == Action.CASH
        is_battle = isinstance(result, Ending) and sum(now.garrison(move.target))
        if is_battle and (move.source, move.target) not in fought:
            fought.add((move.source, move.target))
            source, target = names[move.source], names[move.target]
            counts.update(battles=1, rivers=(source, target) in rivers)
            counts["artillery"] += not holdings.ways(own.match, now).arcs[move.source][move.target].occupies
            if target not in levels and places.territories[target].kind == "castle":
                is_full = sum(now.garrison(move.target)) >= own.match.caps[move.target]
                counts.update({"castles": 1, "full castles": is_full})
    return counts + Counter(sorted(seen))


@kept
def events(setup: Setup, games: int, **settings: Any) -> dict[str, dict[str, int]]:
    """In each field, the battles of each kind, the income by its source, and the games in which each level is held."""
    return {
        name: dict(sum((_counted(run, game) for game in range(games)), Counter[str]()))
        for name, run in _runs(setup, **settings).items()
    }


class Played(NamedTuple):
    """One field's games on one board."""

    wins: Sequence[float]
    rounds: float
    unfinished: int


@kept
def played(setup: Setup, games: int, **settings: Any) -> dict[str, Played]:
    """Each seat's share of the games in each field."""
    found = {}
    for name, run in _runs(setup, **settings).items():
        ended = replace(run, shuffled=True).played(range(games))
        wins = ended.shares.mean(axis=0).round(4).tolist()
        found[name] = Played(wins, float(np.median(ended.rounds)), int((~ended.finished).sum()))
    return found


class Lone(NamedTuple):
    """A lone player's share of the games in each field, and its counts in two openings of each."""

    wins: Mapping[str, float]
    counts: Mapping[str, int]


def _winner(run: Run, deal: int) -> int:
    """A barred player cannot finish off a rival who hides in a track, so a long game goes to its leader."""
    ended = replace(run, max_rounds=JUDGED).played([deal], leaders=True)
    return int(ended.shares[0].argmax() if ended.finished[0] else ended.leaders[0, -1])


def _lone(setup: Setup, runs: Mapping[str, Run], deals: int, changed: Callable[[Run, int], Run]) -> Lone:
    """The player takes each seat of each deal in turn, in the run that is `changed` for that seat."""
    wins, counts = {}, Counter[str]()
    for name, run in runs.items():
        orders = (replace(run, shuffled=True).in_order_of(deal) for deal in range(deals))
        won = [_winner(changed(each, s), deal) == s for deal, each in enumerate(orders) for s in range(SEATS)]
        wins[name], seat = round(float(np.mean(won)), 4), setup.board % SEATS
        short = replace(changed(run, seat), max_rounds=OPENING)
        counts += _counted(short, 0, seat) + _counted(short, 1, seat)
    return Lone(wins, dict(counts))


@kept
def rushing(setup: Setup, track: str, deals: int) -> Lone:
    """One player makes for a track as soon as it can, in each field that does not."""
    runs = {name: run for name, run in _runs(setup).items() if track not in name}
    return _lone(setup, runs, deals, lambda run, seat: alone(run, _rushing(run, track))[seat])


@kept
def barred(setup: Setup, track: str, deals: int, **settings: Any) -> Lone:
    """One player may not enter a track's levels."""

    def changed(run: Run, seat: int) -> Run:
        return replace(run, match=restricted(run.match, seat, tracks=[track]))

    return _lone(setup, _runs(setup, **settings), deals, changed)
