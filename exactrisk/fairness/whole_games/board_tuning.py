"""`tune_board`: better bonuses and starts for a map, tested with whole games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from exactrisk.base.display import Summary, Table, in_words
from exactrisk.base.files import PathLike
from exactrisk.base.progress import working
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.editing import revalued
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.combat.solvers import combat_for
from exactrisk.fairness.whole_games.bonuses import better_bonuses, on_board
from exactrisk.fairness.whole_games.fair_start import outcome, seat_verdict, trial_table
from exactrisk.fairness.whole_games.games import Games, Where, fresh, side_seats
from exactrisk.fairness.whole_games.seat_bonus import Extras, evened
from exactrisk.play.bots.roster import Bot
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players, spread
from exactrisk.rules.board_uses import GAME
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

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
    stated = {match.names[t]: n for t, n in enumerate(start.units)} if not any(start.allowances) else {}
    return {name: n for name, n in units.items() if n != stated.get(name) and name in board.territories}


def _with_units(board: Board, units: Mapping[str, int]) -> Board:
    return board.edited(add=[replace(board.territories[name], units=n) for name, n in units.items()])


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
    run = replace(Run.of(old, rules, players, bots, seed, max_rounds), shuffled=True)
    with working("Tuning the map"):
        bonuses, verdict, tables = better_bonuses(run, old, rules, games or _GAMES, where)
        new, verdicts, units = revalued(old, bonuses) if bonuses else old, [verdict], dict[str, int]()
        fixed = (
            combat_for(run.match.rules).starting_army is not None
            or "starting_units" in run.match.turn._chosen
        )
        if run.match.opening.setup == "board" and not fixed:
            now = Games.enough(on_board(run, new, rules), games, **where)

            def with_extras(extras: Extras) -> Run:
                changed = _with_units(new, _starting_units(now.run, new, extras))
                return on_board(run, changed, rules) if any(extras) else now.run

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
