"""The search for bonuses that make a map's continents equally good to start with.

A continent's *pull* is what being dealt it adds to the logarithm of a seat's odds of winning, for each of its
territories. Odds are used, since shares level off near 100% and would make ten times the bonuses look even. The
bonuses are even when all continents pull alike.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.display import Table, in_words
from exactrisk.base.estimate import Z
from exactrisk.boards.analysis.continents import suggested_bonuses
from exactrisk.boards.board import Board
from exactrisk.boards.editing import revalued
from exactrisk.boards.names import listed
from exactrisk.fairness.whole_games import worth
from exactrisk.fairness.whole_games.games import Games, Where, count_text, fresh, points_text
from exactrisk.play.sampling.run import Run
from exactrisk.play.setting_up import set_up
from exactrisk.rules.model import RulesLike

MAX_TESTED = 10  # continents
_REFINEMENTS = 2
_RESAMPLES = 1_000


class _Pulls:
    """The continents' pulls on one board, from games in which a side is dealt each."""

    def __init__(self, run: Run, names: Sequence[str], count: int, where: Where) -> None:
        self.names, self.games = names, Games.of(run, count, **where)
        bonuses = [run.match.board.bonus(name) for name in names]
        self.trials = [worth.continent_trial(self.games, bonus, count, **where) for bonus in bonuses]
        _, plain, blocks = self.trials[0]
        blocks = np.unique(blocks, return_inverse=True)[1]
        self._won = np.array([np.bincount(blocks, won) for won in (*(t.after for t in self.trials), plain)])
        self._counts, self._sizes = np.bincount(blocks), np.array(list(map(worth.size, bonuses)))

    def of(self, blocks: Any = slice(None)) -> NDArray[np.float64]:
        wins = self._won[:, blocks].sum(axis=1) + 0.5
        odds = np.log(wins / (self._counts[blocks].sum() + 1 - wins))
        return np.asarray((odds[:-1] - odds[-1]) / self._sizes)

    def resampled(self) -> NDArray[np.float64]:
        """The pulls in resamples of the blocks of games, which are the same resamples for every board."""
        picks, count = np.random.default_rng(0), len(self._counts)
        return np.array([self.of(picks.integers(count, size=count)) for _ in range(_RESAMPLES)])

    @property
    def gap(self) -> float:
        return float(self.of().std())

    def steps(self, values: Mapping[str, int]) -> dict[str, int]:
        """The bonuses, each moved a step towards the middle pull if it is clearly away from it."""
        off, noise = self.of() - np.median(self.of()), self.resampled().std(axis=0)
        return {
            name: max(value - int(np.sign(away)) * max(round(value / 4), 1), 1)
            if abs(away) > Z * blur and value > 0
            else value
            for (name, value), away, blur in zip(values.items(), off, noise, strict=True)
        }


def on_board(run: Run, board: Board, rules: RulesLike | None) -> Run:
    """The same seats, bots and seed on a changed board."""
    named = run.match.opening.setup == "board"
    return replace(run, match=set_up(board, rules, run.match.seats if named else len(run.bots)))


def better_bonuses(
    run: Run, board: Board, rules: RulesLike | None, count: int, where: Where
) -> tuple[dict[str, int], str, list[Table]]:
    """Start from the advice of `continent_values`, refine it by the pulls, and test the best on new games."""
    # The advice breaks ties by the board's order, so it is asked about the board in the order of the names.
    declared = tuple(sorted(board.declared, key=lambda bonus: bonus.name))
    by_name = replace(board, territories=dict(sorted(board.territories.items())), declared=declared)
    advised = suggested_bonuses(by_name, rules) if run.match.bonuses else {}
    values = {bonus.name: bonus.value for bonus in run.match.board.continents}
    ranked = dict.fromkeys([*advised, *sorted(values, key=lambda name: (-values[name], name))])
    likely = map(run.match.board.bonus, list(ranked)[: 2 * MAX_TESTED])
    names = [bonus.name for bonus in likely if worth.can_be_given(run, bonus)][:MAX_TESTED]
    if len(names) < 2:
        return {}, "There are no two continents with bonuses to weigh against each other.", []
    advised = {name: value for name, value in advised.items() if name in names}

    def pulls(of: Run, changes: Mapping[str, int]) -> _Pulls:
        return _Pulls(on_board(of, revalued(board, changes), rules) if changes else of, names, count, where)

    if changes := _search(partial(pulls, run), {name: values[name] for name in names}, advised):
        changes, verdict, tables = _tested(changes, values, pulls(fresh(run), {}), pulls(fresh(run), changes))
    else:
        verdict = "No change of bonuses that was tried made the continents more even, so none is advised."
        tables = []
    if left_out := [name for name in values if name not in names]:
        verdict += (
            f" That covers {len(names)} of the {len(values)} continents, and leaves out {listed(left_out)}."
        )
    return changes, verdict, tables


def _search(
    pulls: Callable[[Mapping[str, int]], _Pulls], values: Mapping[str, int], advised: dict[str, int]
) -> dict[str, int]:
    """The changes to `values` that leave the least gap between the continents."""
    tries = [(changes, pulls(changes)) for changes in ([{}, advised] if advised else [{}])]
    for _ in range(_REFINEMENTS):
        changes, found = min(tries, key=lambda each: each[1].gap)
        stepped = changes | found.steps({**values, **changes})
        stepped = {name: value for name, value in stepped.items() if value != values[name]}
        if all(stepped != earlier for earlier, _ in tries):
            tries.append((stepped, pulls(stepped)))
    return min(tries, key=lambda each: each[1].gap)[0]


def _tested(
    changes: dict[str, int], values: Mapping[str, int], before: _Pulls, after: _Pulls
) -> tuple[dict[str, int], str, list[Table]]:
    """The changes if they helped in new games; the verdict; and its evidence."""
    low, high = np.quantile(before.resampled().std(axis=1) - after.resampled().std(axis=1), [0.025, 0.975])
    moves = [f"{name} from {values[name]} to {value}" for name, value in changes.items()]
    change = in_words(moves) if len(moves) <= 6 else f"{len(moves)} bonuses"
    if low <= 0:
        verdict = (
            f"The best try was to change {change}. In new games that moved the gap between the continents from "
            f"{before.gap:.3f} to {after.gap:.3f}, which is not clearly better, so it is not advised. More "
            "games (--games) may settle it."
        )
        return {}, verdict, _evidence(before, after)
    if after.games.unfinished.low > before.games.unfinished.high + 0.05:
        verdict = "New bonuses made the continents more even, but more games stalled, so none is advised."
        return {}, verdict, []
    verdict = (
        f"Change {change}. In new games that narrowed the gap between the continents from {before.gap:.3f} to "
        f"{after.gap:.3f} (by {low:.3f} to {high:.3f}, as a 95% interval)."
    )
    return changes, verdict, _evidence(before, after)


def _evidence(before: _Pulls, after: _Pulls) -> list[Table]:
    worths = [
        (name, points_text(was.gain), points_text(now.gain))
        for name, was, now in zip(before.names, before.trials, after.trials, strict=True)
    ]
    both = before.games, after.games
    effects = [
        ("Largest edge of a seat, in points", *(points_text(games.largest_edge) for games in both)),
        ("Median rounds", *(count_text(games.length(0.5)) for games in both)),
        ("Stalemates in 100 games", *(points_text(games.unfinished) for games in both)),
    ]
    return [
        Table("What is it worth to be dealt each continent?", ("continent", "before", "after"), worths),
        Table("What else do the new bonuses change?", ("measure", "before", "after"), effects),
    ]
