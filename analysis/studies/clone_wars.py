"""Whole games of Clone Wars. Side 0 is the clones, whoever moves first."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import networkx as nx

import exactrisk as er
from analysis.studies.common import kept
from analysis.studies.families import MAX_ROUNDS, Outcomes, board
from exactrisk.games import clone_wars
from exactrisk.play.sampling.run import Run, restricted

GAME = "clone-wars"
READING = ("even-start", "retreat-together")
CLONES, DROIDS = ("red", "yellow"), ("blue", "grey")
_ORDERS = ("red", "blue", "yellow", "grey"), ("blue", "red", "grey", "yellow")


def nearer(number: int) -> int:
    """The systems of a board that are fewer steps from the clones' starts, minus those nearer the droids'."""
    places = board(GAME, number)
    clones, droids = (
        nx.multi_source_dijkstra_path_length(
            places.conquests, {name for name, each in places.territories.items() if each.owner in team}
        )
        for team in (CLONES, DROIDS)
    )
    return sum((clones[name] < droids[name]) - (clones[name] > droids[name]) for name in clones)


def _run(number: int, bot: str, first: int, tanks: int, settings: dict[str, Any]) -> Run:
    rules, places = er.load_rules(GAME, *READING, **settings), board(GAME, number)
    if tanks:
        start = clone_wars.position(places, rules, tanks=tanks, order=_ORDERS[first])
        return Run.of(start, None, None, bot, number, MAX_ROUNDS)
    return Run.of(places, rules, _ORDERS[first], bot, number, MAX_ROUNDS)


@kept
def played(
    boards: range, games: int, bot: str = "planner", first: int = 0, tanks: int = 0, **settings: Any
) -> Outcomes:
    """Games in which the side `first` moves first, and each faction starts with `tanks`."""
    found = Outcomes.of((_run(number, bot, first, tanks, settings) for number in boards), games)
    return found._replace(shares=found.shares[..., ::-1]) if first else found


@kept
def without_tanks(boards: range, games: int, side: int, **settings: Any) -> Outcomes:
    """Games in which one side alone may not buy tanks."""

    def barred(run: Run) -> Run:
        match = run.match
        for seat in (side, side + 2):
            match = restricted(match, seat, units=["tank"])
        return replace(run, match=match)

    return Outcomes.of((barred(_run(number, "planner", 0, 0, settings)) for number in boards), games)


@kept
def evened(boards: range, games: int, bot: str, rate: float, start: float) -> Outcomes:
    """Games in which the team with less room gets extra credits in its first turns, shared between its factions.

    The droids get `start` credits, and `rate` more for each system by which the clones are `nearer`.
    """

    def run(number: int) -> Run:
        credits = round(start + rate * nearer(number))
        halves = (abs(credits) + 1) // 2, abs(credits) // 2
        bonus = [0, halves[0], 0, halves[1]] if credits > 0 else [halves[0], 0, halves[1], 0]
        return _run(number, bot, 0, 0, {"seat_bonus": bonus})

    return Outcomes.of(map(run, boards), games)
