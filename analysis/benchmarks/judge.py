"""How often the default balance study finds what is not there, and how often it finds and mends a planted fault.

Each fault is planted in a small board that is otherwise the same from every side. Whether a fix mended it is judged
apart from the study, in new games of the untrained planner.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

import exactrisk as er
from analysis.benchmarks.timing import Row
from exactrisk.base.workers import Failure, run_tasks
from exactrisk.boards import Board, Bonus
from exactrisk.fairness.whole_games import worth
from exactrisk.fairness.whole_games.balance import Balance
from exactrisk.fairness.whole_games.games import Games
from exactrisk.play.sampling.run import MAX_ROUNDS, Run, restricted

FIRST_SEED, FIRST_FOR_THREE = 5000, 7000  # the study was designed on other seeds
_CHECKED = 16_000  # games


def _ring(bonuses: tuple[int, ...], reach: int = 1) -> Board:
    """Continents of three territories in a circle."""
    graph = nx.relabel_nodes(nx.circulant_graph(3 * len(bonuses), range(1, reach + 1)), "T{}".format)
    return er.load_board(graph).edited(
        add=map(Bonus, "WXYZ", np.reshape(list(graph), (-1, 3)).tolist(), bonuses)
    )


def _in_equal_parts(owners: Sequence[str], continents: int) -> Board:
    board = _ring((2,) * continents)
    held = zip(
        board.territories.values(), np.repeat(owners, 3 * continents // len(owners)).tolist(), strict=True
    )
    return board.edited(add=[replace(place, owner=owner, units=3) for place, owner in held])


def _weak_start() -> Board:
    board, held = _ring((2, 2, 2, 2)), {"T1": ("red", 9), "T7": ("blue", 3)}
    starts = ((place, *held.get(name, (None, 2))) for name, place in board.territories.items())
    return board.edited(add=[replace(place, owner=owner, units=units) for place, owner, units in starts])


def _with_knights() -> er.Rules:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "knights.toml").write_text(
            'format = 1\nextends = "classic"\n[turn]\npurchases = "all"\ncards = "none"\nunits_each = 2\n'
            '[units.knight]\nplural = "knights"\ncost = 1\nattack = 10\ndefence = 10\n'
        )
        return er.load_rules(path)


def _played(study: Balance, players: int, seed: int) -> Games:
    return Games.of(
        Run.of(study.board, study.rules, players, "planner", 10**6 + seed, MAX_ROUNDS), _CHECKED, workers=0
    )


def _finds_anything(study: Balance, board: Board, *real: str) -> bool:
    """Whether a study changes the map, or finds more than the edge of moving first and what else is `real`."""
    return bool(study.findings.keys() - {"seats", *real} or study.board.to_toml() != board.to_toml())


def _in_a_duel(board: Board, seed: int) -> bool:
    return _finds_anything(er.balance(board, players=2, seed=seed, workers=0), board)


def _in_thirds(seed: int) -> tuple[bool, bool]:
    """Whether it finds anything, and whether it states a verdict on the seats.

    Among three, patient players can really wait for ever. And on this ring the first seat wins from 5% to over 60%
    with the bots that different seeds train, so no verdict on the seats is a fact about the game.
    """
    board = _in_equal_parts(["red", "blue", "green"], 3)
    study = er.balance(board, players=3, seed=seed, workers=0)
    is_stated = bool(study._study.fields.uneven_sides) or study.verdicts[0].startswith("The seats are even")
    return _finds_anything(study, board, "stalling"), is_stated


def rich_continent(seed: int) -> bool:
    """Whether it is named, and is then worth at most 3 points more than the others. It starts 9 ahead."""
    study = er.balance(_ring((2, 12, 2, 2)), players=2, seed=seed, workers=0)
    games = _played(study, 2, seed)
    rich, usual = (worth.continent_trial(games, study.board.bonus(n), _CHECKED, workers=0).gain for n in "XZ")
    return "X pays far too much" in study.findings.get("continents", "") and rich <= usual + 0.03


def weak_start(seed: int) -> bool:
    """Whether it is named, and its seat then wins within 7 points of an equal share."""
    study = er.balance(_weak_start(), seed=seed, workers=0)
    return (
        "red is the best" in study.findings.get("starts", "")
        and abs(_played(study, 2, seed).edges[1]) <= 0.07
    )


def cheap_unit(seed: int) -> bool:
    """Whether it is named, and a seat that may not buy it then wins three quarters of its usual share."""
    study = er.balance(_ring((2, 2, 2, 2)), _with_knights(), players=2, seed=seed, workers=0)
    free = _played(study, 2, seed)
    runs = (replace(free.run, match=restricted(free.run.match, seat, units=["knight"])) for seat in (0, 1))
    without = sum(Games.of(run, _CHECKED // 2, workers=0).wins[seat] for seat, run in enumerate(runs))
    return "too cheap" in study.findings.get("knights", "") and without >= 0.75


def _count(case: Callable[[int], Any], seeds: int, first: int = FIRST_SEED) -> Any:
    found = [each for _, each in run_tasks(case, {n: first + n for n in range(seeds)}, None, None)]
    for each in found:
        if isinstance(each, Failure):
            raise each.as_error()
    return np.sum(found, axis=0).tolist()


def measure() -> Iterator[Row]:
    """It uses all the cores, with one study on each."""
    er.simulate("classic", games=1)  # compiles
    dealt, halves = (
        _count(partial(_in_a_duel, board), 20)
        for board in (_ring((2, 2, 2, 2)), _in_equal_parts(["red", "blue"], 4))
    )
    thirds, stated = _count(_in_thirds, 20, FIRST_FOR_THREE)
    for job, found in (
        ("a false finding, on a ring that is dealt", dealt),
        ("a false finding, on a ring in two fixed halves", halves),
        ("a false finding, on a ring in three fixed thirds", thirds),
        ("a verdict on the seats of that ring, where it depends on how people play", stated),
    ):
        yield Row(f"Studies with {job}", f"{found} of 20", "≤ 1 of 20", found <= 1)
    for job, case in (
        ("rich continent", rich_continent),
        ("weak start", weak_start),
        ("cheap unit", cheap_unit),
    ):
        found = _count(case, 10)
        yield Row(f"Studies that find and mend a {job}", f"{found} of 10", "≥ 9 of 10", found >= 9)
