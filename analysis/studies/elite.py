"""Whole games of Elite Risk: what is bought and fielded, and how fixed habits of buying fare."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

import exactrisk as er
from analysis.studies.common import kept
from analysis.studies.fields import NEW_SEED, Setup, alone, followed, gains, runs, study
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games.games import mean, with_bots
from exactrisk.play.bots.view import View
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.moves import Action, Ending, Move
from exactrisk.play.sampling.run import Run
from exactrisk.play.training.strategies import NEVER

Tastes = tuple[float, float]  # for cavalry and for artillery
INFANTRY, CAVALRY, ARTILLERY = (NEVER, NEVER), (-NEVER, NEVER), (NEVER, -NEVER)
_LONGEST = 100  # rounds
_WATCHED, COUNTED = 30, 15  # deals, and the rounds of each. A rare stand-off would swamp the counts


def setup(players: int, price: str = "1") -> Setup:
    """The boxed game for two, or a deal for more, in which an elite costs `price`."""
    settings = ["neutral_share=1/3"] * (players == 2)
    settings += [f"{kind}_cost={price}" for kind in ("cavalry", "artillery") if price != "1"]
    return Setup(f"elite with {', '.join(settings)}" if settings else "elite", players, 0, 0.7)


class Fielded(NamedTuple):
    """The units that were bought with income, by kind, and the battles that began with full dice.

    A battle is filed under how many of the attacker's three dice and of the defender's two were d8s, as in "3 v 0".
    """

    games: int
    bought: Sequence[int]
    battles: Mapping[str, int]
    fortified: int
    turns: int
    sets: Sequence[int]  # of cards, by the kind in which they were paid


def _fielded(games: Sequence[tuple[Run, int, int | None]]) -> Fielded:
    """Count in each (run, game, seat), where None is for all the seats."""
    bought, sets, battles, fortified, turns = np.zeros(3, int), [0] * 3, Counter[str](), 0, 0
    for run, game, seat in games:
        fought, turn = set[tuple[int, int]](), (0, 0)
        for _, now, move, result in followed(replace(run, max_rounds=COUNTED), game):
            if not now.round or seat not in (None, now.seat):
                continue
            if turn != (now.round, now.seat):
                fought, turn, turns = set(), (now.round, now.seat), turns + 1
            if move.action == Action.PLACE:
                bought += np.subtract(move.units, now.in_hand).clip(0)
            elif isinstance(result, Ending) and (move.source, move.target) not in fought:
                fought.add((move.source, move.target))
                attack, defence = now.garrison(move.source), now.garrison(move.target)
                if sum(attack) > 3 and sum(defence) >= 2:
                    battles[f"{min(attack[1], 3)} v {min(defence[2], 2)}"] += 1
            fortified += move.action == Action.FORTIFY
            sets[move.kind] += move.action == Action.CASH
    return Fielded(len(games), bought.tolist(), dict(sorted(battles.items())), fortified, turns, sets)


@kept
def fielded(setup: Setup, games: int) -> dict[str, Fielded]:
    """Follow each field's games."""
    return {name: _fielded([(run, n, None) for n in range(games)]) for name, run in runs(setup).items()}


class Habit(NamedTuple):
    """What a lone buyer gained, and the units that it bought with income, by kind."""

    gain: Estimate
    bought: Sequence[int]


def _liking(style: Style, tastes: Tastes | None) -> Style:
    return style.with_taste("cavalry", tastes[0]).with_taste("artillery", tastes[1]) if tastes else style


def _bought(run: Run, style: Any, deals: int) -> Sequence[int]:
    watched = range(min(deals, _WATCHED))
    return _fielded([(each, n, seat) for seat, each in enumerate(alone(run, style)) for n in watched]).bought


@kept
def habit(setup: Setup, own: Tastes, rivals: Tastes | None, games: int, **settings: Any) -> dict[str, Habit]:
    """In each field, one player has the tastes `own`, and the rest have the `rivals`' or else their own."""
    found = {}
    for name, usual in runs(setup, **settings).items():
        style, run = _liking(usual.bots[0], own), with_bots(usual, _liking(usual.bots[0], rivals))
        deals = games // len(run.bots)
        found[name] = Habit(mean(*gains(run, style, deals)), _bought(run, style, deals))
    return found


@dataclass
class Mixer:
    """A buyer of cavalry that takes each unit as infantry with some `chance`, or once a territory has `enough`.

    The planner cannot do this itself, since at one price its tastes make it buy nearly all of one kind.
    """

    style: Any
    chance: float = 0
    enough: int | None = None

    def move(self, view: View) -> Move:
        """The style's own move, but for the kinds that it buys."""
        move = view.advice(self.style)
        if view.phase != "place" or move.action != Action.PLACE:
            return move
        infantry, cavalry, artillery = move.units
        bought = max(cavalry - view.in_hand["cavalry"], 0)
        swapped = sum(view.random.random() < self.chance for _ in range(bought))
        if self.enough is not None and (there := view.army(view._match.names[move.target])):
            swapped = min(max(there["cavalry"] + cavalry - self.enough, 0), bought)
        return move._replace(units=(infantry + swapped, cavalry - swapped, artillery))


@kept
def mixing(setup: Setup, games: int, **rule: Any) -> dict[str, Habit]:
    """In each field, a `Mixer` with this rule meets players who buy nothing but cavalry."""
    found = {}
    for name, usual in runs(setup).items():
        cavalry, deals = _liking(usual.bots[0], CAVALRY), games // len(usual.bots)
        run, mixer = replace(with_bots(usual, cavalry), max_rounds=_LONGEST), Mixer(cavalry, **rule)
        found[name] = Habit(mean(*gains(run, mixer, deals)), _bought(run, mixer, deals))
    return found


@kept
def reply_to_cavalry(setup: Setup, games: int) -> Habit:
    """The best that a full challenge finds against trained players who buy nothing but cavalry."""
    field = replace(_liking(study(setup).fields["trained"].style, CAVALRY), name="cavalry")
    found = er.challenge(
        "classic", setup.rules, players=setup.players, bots=field, games=games, seed=NEW_SEED, workers=0
    )
    return Habit(found.gain, _bought(setup.run(field), found.bot, games))
