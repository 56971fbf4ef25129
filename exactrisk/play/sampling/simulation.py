"""`simulate`: bots play many whole games, to show who wins and how long it takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from exactrisk.base.chance import percent
from exactrisk.base.display import Fact, Summary, Table, in_words
from exactrisk.base.distribution import Distribution
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.estimate import Estimate, long_tailed
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.play.bots.roster import Bot
from exactrisk.play.played import Played
from exactrisk.play.position import Resumable
from exactrisk.play.sampling.batches import batches
from exactrisk.play.sampling.ranking import Ranking
from exactrisk.play.sampling.replay import Replay
from exactrisk.play.sampling.run import LONGEST, MAX_ROUNDS, Run
from exactrisk.play.seats import Players
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

MAX_GAMES = 10**9
_SHUFFLED_GAMES = 400
# How many games ended in each round with each set of winning seats. Whole numbers add up alike in any order.
Tally = Counter[tuple[int, tuple[int, ...]]]
# How many times a mission was dealt to a seat that shared the win with so many seats, which is 0 if it lost.
Dealt = Counter[tuple[int, int]]


def _tally(played: Played) -> tuple[Tally, Dealt]:
    rows, counts = np.unique(np.column_stack([played.rounds, played.shares > 0]), axis=0, return_counts=True)
    ends = {
        (int(r[0]), tuple(np.flatnonzero(r[1:]).tolist())): int(n) for r, n in zip(rows, counts, strict=True)
    }
    dealt, won = played.missions >= 0, played.shares > 0
    sharing = won * won.sum(axis=1, keepdims=True)
    return Counter(ends), Counter(zip(played.missions[dealt].tolist(), sharing[dealt].tolist(), strict=True))


@result
class Simulation(Result):
    """The results of many whole games. Every figure is sampled, and none is exact."""

    games: int = figure(means="The number played.", printed=False)
    seed: int = figure(printed=False)
    bots: tuple[str, ...] = figure(means="The name of each seat's bot.", printed=False)
    interrupted: bool = figure(means="Whether Ctrl-C left fewer games than were asked for.", printed=False)
    seats: tuple[str, ...]
    _tally: Tally = field(hash=False)
    _dealt: Dealt = field(hash=False)
    _run: Run = field(compare=False)

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, counted from 1. A seat with no ally is a team of one."""
        team = self._run.match.team
        return tuple(tuple(s + 1 for s, its in enumerate(team) if its == each) for each in sorted(set(team)))

    @cached_property
    def _games_won(self) -> list[float]:
        won = [Fraction(0)] * len(self.teams)
        for (_, seats), count in self._tally.items():
            for team in (winners := {self._run.match.team[seat] for seat in seats}):
                won[team] += Fraction(count, len(winners))
        return list(map(float, won))

    @property
    def wins(self) -> list[Estimate]:
        """Each seat's share of all the games. Allies split their team's wins evenly."""
        team = self._run.match.team
        return [Estimate.share(self._games_won[its], self.games, team.count(its)) for its in team]

    @property
    def team_wins(self) -> list[Estimate]:
        """The share of all the games that each of `teams` won."""
        return [Estimate.share(won, self.games) for won in self._games_won]

    @cached_property
    def _by_mission(self) -> dict[str, tuple[int, Estimate]]:
        dealt, won = Counter[str](), dict[str, Fraction]()
        for (number, sharing), count in sorted(self._dealt.items()):
            dealt[name := self._run.match.missions[number].name] += count
            won[name] = won.get(name, 0) + Fraction(count * bool(sharing), sharing or 1)
        return {name: (count, Estimate.share(float(won[name]), count)) for name, count in dealt.items()}

    @property
    def missions(self) -> dict[str, Estimate]:
        """For each mission, the share of the wins that went to the seat that was dealt it."""
        return {name: share for name, (_, share) in self._by_mission.items()}

    @property
    def _equal_shares(self) -> list[float]:
        """What `wins` would be if the teams shared the finished games equally."""
        team, each = self._run.match.team, (1 - self.unfinished / self.games) / len(self.teams)
        return [each / team.count(its) for its in team]

    @property
    def unfinished(self) -> int:
        """The number of games that were stopped at `max_rounds`. They count as nobody's win."""
        return sum(count for (_, seats), count in self._tally.items() if not seats)

    @cached_property
    def rounds(self) -> Distribution:
        """The round in which a game ended, among the games that did end."""
        ended = Counter[int]()
        for (last, seats), count in self._tally.items():
            if seats:
                ended[last] += count
        shares = [(last, count / ended.total()) for last, count in ended.items()]
        return Distribution.of("rounds", shares, self.about)

    @property
    def mean_rounds(self) -> Estimate | None:
        """The mean of `rounds` with its interval, or None if no game ended."""
        if not self.rounds:
            return None
        ended = self.games - self.unfinished
        mean = Estimate.mean(float(self.rounds.mean), float(self.rounds.variance), ended)
        return long_tailed(mean, ended, max(self.rounds))

    def game(self, number: int) -> Replay:
        """One of the games again, move by move. They are numbered from 0."""
        if whole(number, "A game's number") >= self.games:
            raise ExactRiskError(
                f"There is no game {number}: the games are numbered 0 to {self.games - 1:,}."
            )
        return Replay.of(self._run, int(number))

    @property
    def table(self) -> Table:
        match = self._run.match
        rows = [
            (seat + 1, self.seats[seat], self.bots[seat], match.team[seat] + 1, win.value, win.low, win.high)
            for seat, win in enumerate(self.wins)
        ]
        columns = ("seat", "player", "bot", "team", "wins", "low", "high")
        return Table("Each seat's share of the games", columns, rows, columns[-3:])

    @property
    def summary(self) -> Summary:
        def shown(wins: Estimate) -> tuple[float, str]:
            return wins.value, f"{percent(wins.low, 1)} to {percent(wins.high, 1)}"

        columns, tables = ("wins", "95% interval"), []
        rows = [
            (name, bot, *shown(win)) for name, bot, win in zip(self.seats, self.bots, self.wins, strict=True)
        ]
        tables.append(Table("Each seat's share of the games", ("seat", "bot", *columns), rows, ["wins"]))
        if len(self.teams) < len(self.seats):
            names = (" and ".join(self.seats[seat - 1] for seat in team) for team in self.teams)
            sides = [(name, *shown(win)) for name, win in zip(names, self.team_wins, strict=True)]
            tables.append(Table("Each team's share of the games", ("team", *columns), sides, ["wins"]))
        if ranked := sorted(self._by_mission.items(), key=lambda item: -item[1][1]):
            cards = [(name, count, *shown(win)) for name, (count, win) in ranked]
            tables.append(
                Table(
                    "Each mission's share when it is dealt", ("mission", "dealt", *columns), cards, ["wins"]
                )
            )
        games = f"{self.games:,} sampled games" if self.games > 1 else "1 sampled game"
        title = f"{games} on {self._run.match.board.label}"
        return Summary(title, self.facts, tables, self.notes, opening=[self._headline])

    def _in_any_order(self, ranking: Ranking, names: list[str]) -> Ranking:
        """Where like bots have fixed starts, only the differences that games in shuffled orders show too."""
        run = replace(self._run, shuffled=True)
        if run.match.opening.setup != "board" or len(set(run.names)) > 1 or not run.shuffles:
            return ranking
        if run.in_python:  # a user's bot is asked for no more games than the user ordered
            return ranking._replace(clear=[])
        games = range(min(self.games, _SHUFFLED_GAMES))
        shares = run.played(games).shares
        won = (shares[:, np.subtract(team, 1)].sum(axis=1) for team in self.teams)
        again = Ranking.of(dict(zip(names, won, strict=True)), run.blocks(games))
        return ranking._replace(clear=[pair for pair in ranking.clear if pair in again.clear])

    @cached_property
    def _headline(self) -> str:
        wins, sides = self.team_wins, ("seat" if len(self.teams) == len(self.seats) else "team")
        if self.unfinished == self.games:
            return "No game ended. Raise max_rounds, or give the rules a round_limit."
        names = [in_words(self.seats[seat - 1] for seat in team) for team in self.teams]
        ranking = Ranking.of_wins(names, self._games_won)
        if not ranking.clear:
            return f"These games show no clear difference between the {sides}s."
        if not (ranking := self._in_any_order(ranking, names)).clear:
            return (
                f"No {sides} is shown to be best, since the order in which bots break ties can favour one of the "
                "board's starts. `balance` compares the starts in random orders."
            )
        top, bottom = (f"{name} ({percent(wins[names.index(name)], 1)})" for name in ranking.clear[0])
        if ranking.best and ranking.worst:
            return f"The most games went to {top}, and the fewest to {bottom}. That is more than chance."
        if ranking.best or ranking.worst:
            end = f"most games went to {top}" if ranking.best else f"fewest games went to {bottom}"
            return f"The {end}. That is more than chance."
        return f"Clearly more games went to {top} than to {bottom}, but no {sides} stands apart from all the others."

    @property
    def facts(self) -> list[Fact]:
        share = percent(self.unfinished / self.games, 1)
        stopped = f"{self.unfinished:,} ({share}) had not ended after round {self._run.max_rounds:,}"
        facts = [Fact("Unfinished games", stopped if self.unfinished else "none")]
        if (mean := self.mean_rounds) is None:
            return facts
        interval = (
            f" (95% interval: {max(mean.low, 1):.1f} to {mean.high:.1f})" if mean.high < LONGEST else ""
        )
        half, most = self.rounds.quantile("50%"), self.rounds.quantile("95%")
        length = f"half of the finished games were over by round {half}, and 95% by round {most}"
        return [Fact("Mean rounds", f"{mean:.1f}{interval}"), Fact("Length", length), *facts]

    @property
    def notes(self) -> list[str]:
        """What to bear in mind when reading the figures."""
        notes = []
        if self.interrupted:
            notes.append("The run was interrupted, so these are only the games played until then.")
        if self.unfinished:
            notes.append("An unfinished game is nobody's win, so the shares add up to less than 100%.")
        notes.append("These figures describe these bots, and people may play differently.")
        return [*notes, *self._run.match.notes]

    @property
    def about(self) -> dict[str, Any]:
        return self._run.about() | {"games": self.games, "sampled": True, "exact": False}

    @property
    def figures(self) -> dict[str, Any]:
        wins, mean = self.wins, self.mean_rounds
        return {
            "wins": [win.value for win in wins],
            "intervals": [[win.low, win.high] for win in wins],
            "first_seat": wins[0].value,
            "first_seat_low": wins[0].low,
            "first_seat_high": wins[0].high,
            "seat_gap": max(wins) - min(wins),
            "teams": list(self.teams),
            "team_wins": [win.value for win in self.team_wins],
            "team_intervals": [[win.low, win.high] for win in self.team_wins],
            "rounds_mean": None if mean is None else mean.value,
            "rounds": dict(self.rounds),
            "unfinished": self.unfinished,
            **({"missions": {name: win.value for name, win in self.missions.items()}} if self._dealt else {}),
            **super().figures,
            "notes": self.notes,
        }


@question(GAME)
def simulate(
    board: BoardLike | Resumable = "classic",
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    games: int = 1000,
    bots: Bot | Sequence[Bot] = "planner",
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> Simulation:
    """Find how often each seat wins a whole game, and how long the game lasts, by letting bots play it.

    The figures are sampled, so each comes with a 95% interval. Ctrl-C stops a long run and returns the
    games that have been played so far.

    Parameters
    ----------
    board
        The name of a board that comes with exactrisk, the path of a map file, or a `Board`. It may also be a
        position from `games.clone_wars.position` or `games.overwhelm.position`, to play on from there.
    rules
        A preset's name, a rules file or a `Rules`. By default the board's own rules are used.
    players
        The number of seats, or their names in the order of play. By default there is a seat for each bot in
        a list of bots, or else for each owner that the board names, or else there are four.
    games
        How many games to play. With 1,000 a share is known to about 3 points, and with 10,000 to about 1.
    bots
        One bot for all the seats, or a list with one for each. A bot is "planner", "trained", "planner-bold",
        "planner-cautious", "planner-patient", "greedy", "random", "perfect", or your own class with a method
        `move(view)`.
    seed
        The number that fixes the deals and the dice. The same seed always gives the same games.
    max_rounds
        A game that is still going after this many rounds is stopped, and is counted as unfinished.

    Returns
    -------
    Simulation
        `wins` has each seat's share of the games, `rounds` the distribution of their length, and
        `unfinished` the number that did not end. `game(17)` replays one of them. Where
        missions are dealt, `missions` has the share that each one wins.

    Examples
    --------
    >>> import exactrisk as er
    >>> rules = er.load_rules("classic", cards="none", units_each=3)
    >>> duels = er.simulate("classic", rules, players=2, games=2000, bots="greedy")
    >>> duels.wins[0].low > 0.6  # going first is a real advantage
    True
    """
    games = whole(games, "The number of games", 1, MAX_GAMES)
    run = trained(Run.of(board, rules, players, bots, seed, max_rounds), workers, cluster)
    tally, dealt = Tally(), Dealt()
    try:
        with closing(batches(run, range(games), _tally, workers=workers, cluster=cluster)) as played:
            for ends, missions in played:
                tally, dealt = tally + ends, dealt + missions  # at once, so that Ctrl-C splits no batch
    except KeyboardInterrupt:
        if not tally:
            raise
    return Simulation(
        games=tally.total(),
        seed=run.seed,
        bots=run.names,
        interrupted=tally.total() < games,
        seats=run.match.seats,
        _tally=tally,
        _dealt=dealt,
        _run=run,
    )
