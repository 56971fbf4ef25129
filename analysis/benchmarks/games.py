"""Whole games: the compiled engine against a plain Python loop, and the planner against the other bots."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import cache

import networkx as nx

import exactrisk as er
from analysis.benchmarks.plain_game import rounds_played
from analysis.benchmarks.timing import Row, faster, footprint, paired, timed
from exactrisk.boards import Board, Bonus, Border, Territory
from exactrisk.play.bots.roster import Bot

GAMES = {"elite": "classic", "clone-wars": "clone-wars", "thrones": "thrones", "overwhelm": "overwhelm"}
BASELINE_GAMES = 100
SEED = 2026  # the planner was tuned on other seeds


@cache
def _classic() -> tuple[list[list[int]], list[tuple[list[int], int]]]:
    board = er.load_board("classic")
    number = {name: index for index, name in enumerate(board.territories)}
    neighbours = [[number[other] for other in board.graph[name]] for name in number]
    return neighbours, [([number[name] for name in each.territories], each.value) for each in board.bonuses]


def _baseline() -> None:
    dice = random.Random(SEED)
    for _ in range(BASELINE_GAMES):
        rounds_played(*_classic(), 4, dice)


def baseline_seconds() -> float:
    """The time of one game of the plain loop, on the classic board with 4 seats."""
    return timed(_baseline)[0] / BASELINE_GAMES


def _speed(job: str, board: str, rules, bot: str, games: int, goal: float) -> Row:
    def ours() -> None:
        er.simulate(board, rules, players=4, games=games, bots=bot, seed=SEED, workers=1)

    ours()  # compiles, and fetches the odds
    seconds, baseline = paired(ours, _baseline)
    return faster(f"{job}, a game", seconds / games, baseline / BASELINE_GAMES, goal)


def made_up_map(name: str, graph: nx.Graph) -> Board:
    """A board whose continents are a graph's clusters, each paying by its size and its ways in."""
    graph = nx.relabel_nodes(nx.convert_node_labels_to_integers(graph), lambda number: f"T{number}")
    clusters = [sorted(each) for each in nx.community.greedy_modularity_communities(graph, resolution=1.3)]
    bonuses = [
        Bonus(f"C{n}", each, round((len(each) + len(nx.node_boundary(graph, set(graph) - set(each)))) / 3))
        for n, each in enumerate(clusters)
    ]
    borders = tuple(Border(*pair) for pair in graph.edges)
    return Board(name, {name: Territory(name) for name in graph}, borders=borders, declared=tuple(bonuses))


UNTUNED: dict[str, Callable[[], nx.Graph]] = {
    "a grid of 30": lambda: nx.grid_2d_graph(5, 6),
    "a ring of 8 islands": lambda: nx.ring_of_cliques(8, 5),
    "a mesh of 72": lambda: nx.triangular_lattice_graph(8, 14),
    "a honeycomb of 70": lambda: nx.hexagonal_lattice_graph(5, 5),
    "a small world of 90": lambda: nx.connected_watts_strogatz_graph(90, 6, 0.05, seed=SEED),
}


def share(board, rules, bot: Bot, rival: Bot, seats: int, games: int) -> float:
    """The share of the wins that one `bot` gets against rivals in all the other seats, taking each seat in turn."""
    lineups = [[bot if seat == own else rival for seat in range(seats)] for own in range(seats)]
    runs = (
        er.simulate(board, rules, games=games // seats, bots=bots, seed=SEED + own)
        for own, bots in enumerate(lineups)
    )
    return sum(float(run.wins[own]) for own, run in enumerate(runs)) / seats


def margin(won: float, games: int) -> float:
    """The 95% margin of a share."""
    return float(1.96 * (won * (1 - won) / games) ** 0.5)


def with_margin(won: float, games: int) -> str:
    """A share, with its 95% margin."""
    return f"{won:.1%} ± {margin(won, games):.1%} of {games:,} games"


def _strength(job: str, board, seats: int, games: int, goal: float) -> Row:
    won = share(board, "classic", "planner", "greedy", seats, games)
    return Row(job, with_margin(won, games), f"≥ {goal:.0%}", won >= goal)


def _unfinished(rules: str, board: str, games: int = 400) -> Row:
    count = er.simulate(board, rules, players=4, games=games, seed=SEED).unfinished
    return Row(
        f"Games of {rules} that `planner` does not end", f"{count} of {games}", "< 10%", count < games / 10
    )


def _memory() -> Row:
    code = (
        'import exactrisk as er; er.simulate("classic", er.load_rules("classic", units_each=3), players=2, '
    )
    few, many = (footprint(f'{code}games={games}, bots="greedy", workers=1)')[1] for games in (50_000, 10**6))
    measured = f"{many:,.0f} MB, against {few:,.0f} MB for 50,000"
    return Row("The memory of a million games", measured, "no growth", many < 1.05 * few)


def measure() -> Iterator[Row]:
    """Each speed is on one core, against the plain loop in plain_game.py."""
    plain = er.load_rules("classic", cards="none", units_each=3, round_limit=100)
    yield _speed("`greedy`, classic board, 4 seats", "classic", plain, "greedy", 20_000, 50)
    yield _speed("`planner`, classic", "classic", "classic", "planner", 400, 1 / 3)
    for rules, board in GAMES.items():
        yield _speed(f"`planner`, {rules}", board, rules, "planner", 100, 0.2)
    yield _strength("`planner` against `greedy`, duels", "classic", 2, 10_000, 0.97)
    yield _strength("`planner` against three `greedy`", "classic", 4, 4000, 0.97)
    for name, graph in UNTUNED.items():
        yield _strength(
            f"Duels on {name}, which it was not tuned on", made_up_map(name, graph()), 2, 1000, 0.85
        )
    for rules, board in {"classic": "classic", **GAMES}.items():
        yield _unfinished(rules, board)
    yield _memory()
