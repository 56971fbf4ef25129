"""`tune_board`: better bonuses and starts for a map, tested with whole games.

A continent's *pull* is what being dealt it adds to the logarithm of a seat's odds of winning, for each of its
territories. Odds are used, since shares level off near 100% and would make ten times the bonuses look even. The
bonuses are even when all continents pull alike.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.display import Summary, Table, in_words
from exactrisk.base.estimate import Z
from exactrisk.base.files import PathLike
from exactrisk.base.progress import working
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.analysis.continents import suggested_bonuses
from exactrisk.boards.board import Board
from exactrisk.boards.editing import revalued
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import listed
from exactrisk.boards.parts import Territory
from exactrisk.boards.uses import GAME
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.whole_games import worth
from exactrisk.fairness.whole_games.fair_start import Extras, evened, outcome, seat_verdict, trial_table
from exactrisk.fairness.whole_games.games import Games, Where, count_text, fresh, points_text, side_seats
from exactrisk.play.bots.roster import Bot
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players, spread
from exactrisk.play.setting_up import set_up
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

_MAX_TESTED = 10  # continents
_REFINEMENTS = 2
_RESAMPLES = 1_000
_GAMES = 1_200


@result
class BoardTuning(Result):
    """A map with the changes that helped when they were tested. If none did, `board` is the map as it was."""

    board: Board
    verdicts: Sequence[str] = figure(means="What was changed and its measured effect, in words.")
    bonuses: dict[str, int] = figure(means="The new value of each changed bonus.")
    units: dict[str, int] = figure(means="The new starting units of each changed territory.")
    _old: Board
    _evidence: Sequence[Table]
    _run: Run = field(compare=False)

    def save(self, path: PathLike) -> None:
        """Write the changed map: as `.toml`, or as `.map` if it came from a Domination or Conquest file."""
        self.board.save(path)

    @property
    def table(self) -> Table:
        old = self._old
        bonuses = [("bonus", name, old.bonus(name).value, n) for name, n in self.bonuses.items()]
        units = [("starting units", name, old.territories[name].units, n) for name, n in self.units.items()]
        return Table("Changes", ("change", "of", "old", "new"), [*bonuses, *units])

    @property
    def summary(self) -> Summary:
        notes = [
            "A continent's worth is the gain, in points of the share of games won, from being dealt all of it. "
            "Brackets are 95% intervals.",
            "The gap between continents is the standard deviation of their pull, which is the gain in the "
            "logarithm of the odds of winning for each of a continent's territories.",
            f"The changes were found with seed {self._run.seed}, and tested with seed {fresh(self._run).seed}.",
            *self._run.match.notes,
        ]
        tables = [table for table in (self.table, *self._evidence) if table.rows]
        return Summary(f"Tuning {self._old.label}", (), tables, notes, opening=self.verdicts)

    @property
    def about(self) -> dict[str, Any]:
        return self._run.about() | {"sampled": True, "exact": False}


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


def _on_board(run: Run, board: Board, rules: RulesLike | None) -> Run:
    """The same seats, bots and seed on a changed board."""
    named = run.match.opening.setup == "board"
    return replace(run, match=set_up(board, rules, run.match.seats if named else len(run.bots)))


def _better_bonuses(
    run: Run, board: Board, rules: RulesLike | None, count: int, where: Where
) -> tuple[dict[str, int], str, list[Table]]:
    """Start from the advice of `continent_values`, refine it by the pulls, and test the best on new games."""
    # The advice breaks ties by the board's order, so it is asked about the board in the order of the names.
    declared = tuple(sorted(board.declared, key=lambda bonus: bonus.name))
    by_name = replace(board, territories=dict(sorted(board.territories.items())), declared=declared)
    advised = suggested_bonuses(by_name, rules) if run.match.bonuses else {}
    values = {bonus.name: bonus.value for bonus in run.match.board.continents}
    ranked = dict.fromkeys([*advised, *sorted(values, key=lambda name: (-values[name], name))])
    likely = map(run.match.board.bonus, list(ranked)[: 2 * _MAX_TESTED])
    names = [bonus.name for bonus in likely if worth.can_be_given(run, bonus)][:_MAX_TESTED]
    if len(names) < 2:
        return {}, "There are no two continents with bonuses to weigh against each other.", []
    advised = {name: value for name, value in advised.items() if name in names}

    def pulls(of: Run, changes: Mapping[str, int]) -> _Pulls:
        return _Pulls(_on_board(of, revalued(board, changes), rules) if changes else of, names, count, where)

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


def _starting_units(run: Run, board: Board, extras: Extras) -> dict[str, int]:
    """The units on each starting territory that changes. Units that seats were to place are spread evenly."""
    match, units = run.match, dict[str, int]()
    start = match.opening
    for seats, extra in zip(side_seats(match), extras, strict=True):
        for seat, more in zip(seats, spread(list(map(str, seats)), extra).values(), strict=True):
            own = {match.names[t]: t for t, owner in enumerate(start.owners) if owner == seat}
            spare = max(start.allowances[seat] - sum(start.units[t] for t in own.values()), 0)
            for name, added in spread(sorted(own), spare + more).items():
                units[name] = min(start.units[own[name]] + added, match.caps[own[name]])
    stated = (
        {name: place.units for name, place in board.territories.items()} if match.turn.free_placement else {}
    )
    stated |= {match.names[t]: n for t, n in enumerate(start.units) if not any(start.allowances)}
    return {name: n for name, n in units.items() if n != stated.get(name) and name in board.territories}


def _with_units(board: Board, units: Mapping[str, int]) -> Board:
    def grown(place: Territory, count: int) -> Territory:
        more = count - (place.units or 0)
        return replace(place, units=count, army=f"{place.army} + {more}" if place.army and more > 0 else None)

    return board.edited(add=[grown(board.territories[name], n) for name, n in units.items()])


@question(GAME)
def tune_board(
    board: BoardLike,
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = "planner",
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> BoardTuning:
    """Find better bonuses for a map, and better starting units where the map fixes who starts where.

    Bonuses are changed so that each continent is about as good to start with, for its size, as any other.
    Starting units are changed so that the seats win equally often. Each change is tested on new games, and is
    dropped unless it helps.

    Parameters
    ----------
    rules, bots, seed, max_rounds
        As for `fair_start`.
    games
        How many games to play in each experiment. By default there are 1,200 for each continent, and enough
        to know each seat's share to 1.5 points.

    Returns
    -------
    BoardTuning
        `board` is the changed map, and `save(path)` writes it. `bonuses` and `units` list the changes, and
        `verdicts` gives their measured effect.

    Examples
    --------
    >>> import exactrisk as er
    >>> from dataclasses import replace
    >>> classic = er.load_board("classic")
    >>> rich = classic.edited(add=replace(classic.bonus("Australia"), value=20))
    >>> er.fairness.tune_board(rich, bots="greedy", games=120).bonuses["Australia"] < 6
    True
    """
    old, where = load_board(board, rules=rules), Where(workers=workers, cluster=cluster)
    run = replace(trained(Run.of(old, rules, players, bots, seed, max_rounds), **where), shuffled=True)
    with working("Tuning the map"):
        bonuses, verdict, tables = _better_bonuses(run, old, rules, games or _GAMES, where)
        new, verdicts, units = revalued(old, bonuses) if bonuses else old, [verdict], dict[str, int]()
        fixed = (
            combat_for(run.match.rules).starting_army is not None
            or "starting_units" in run.match.turn._chosen
        )
        if run.match.opening.setup == "board" and not fixed:
            now = Games.enough(_on_board(run, new, rules), games, **where)

            def with_extras(extras: Extras) -> Run:
                changed = _with_units(new, _starting_units(now.run, new, extras))
                return _on_board(run, changed, rules) if any(extras) else now.run

            test = evened(now, with_extras, 3, games, **where)
            verdicts.append(seat_verdict(now))
            if test.helps:
                units = _starting_units(now.run, new, test.extras)
                new = _with_units(new, units)
                verdicts[-1] += f" Starting them with {in_words(test.extras)} more units {outcome(test)}"
                tables.append(trial_table(test, "What do the new starts change?", test.extras))
            elif now.is_uneven:
                verdicts[-1] += " No starting units that were tried made new games clearly more even."
        elif run.match.opening.setup == "board":
            verdicts.append(
                "These rules set the starting armies themselves. `fair_start` can even out the seats."
            )
    return BoardTuning(
        board=new, verdicts=verdicts, bonuses=bonuses, units=units, _old=old, _evidence=tables, _run=run
    )
