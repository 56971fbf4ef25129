"""`challenge`: the search for a way of playing that beats a table of bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np

from exactrisk.base.chance import percent
from exactrisk.base.display import Fact, Summary, Table
from exactrisk.base.errors import whole
from exactrisk.base.estimate import Estimate, gap
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import GAME
from exactrisk.fairness.whole_games import habits
from exactrisk.fairness.whole_games.games import MAX_GAMES, Games, fresh, points, points_text, share
from exactrisk.play.bots.roster import Bot
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.sampling.run import MAX_ROUNDS, Run
from exactrisk.play.seats import Players
from exactrisk.play.training.evolution import LONG_SEARCH, SEARCHING, Score, best_reply, searching, seated
from exactrisk.play.training.fitting import trained
from exactrisk.rules.model import RulesLike
from exactrisk.rules.questions import question

_FEWEST_GAMES, _FEWEST_USUAL = 200, 100
_VAGUE = 0.1  # a wider interval could hide a gain that matters
_TESTING, _USUAL = 0.17, 0.05  # shares of the games


@result
class Challenge(Result):
    """The best strategy that a search found against a field of bots. Every figure is sampled."""

    share: Estimate = figure(means="The challenger's share of the games, over all the seats.", printed=False)
    gain: Estimate = figure(means="That share, less what the field's own bot wins there.", printed=False)
    how: str = figure(means="What the challenger does differently, in words.", printed=False)
    games: int = figure(means="The number of new games that `share` comes from.", printed=False)
    bot: Style
    _usual: Estimate
    _unfinished: float
    _searched: int
    _scores: list[Score] = field(hash=False)
    _habits: list[habits.Difference] = field(hash=False)
    _run: Run = field(compare=False)

    @property
    def _headline(self) -> str:
        if self.gain.low > 0:
            return f"A challenger gains {points(self.gain)} points against this field. It {self.how}."
        if self.gain.high - self.gain.low > _VAGUE:
            return (
                "These games are too few to tell whether some strategy beats this field. Play more of them."
            )
        return "The search found no strategy that clearly beats this field."

    @property
    def facts(self) -> list[Fact]:
        return [
            Fact("The challenger wins", f"{self.share.text('.1%')} of {self.games:,} new games"),
            Fact("The bot that it replaces wins", f"{self._usual.text('.1%')}, over all the seats"),
            Fact("Gain, in points", points_text(self.gain, "+")),
        ]

    @property
    def table(self) -> Table:
        found = [(each, Estimate.share(each.share * each.games, each.games)) for each in self._scores]
        rows = [(each.style.name, each.games, won.value, won.low, won.high) for each, won in found]
        columns = ("strategy", "games", "wins", "low", "high")
        return Table("The fixed strategies, as the search first tried them", columns, rows, columns[2:])

    @property
    def summary(self) -> Summary:
        rows = [(each.habit.counted, round(each.own, 2), round(each.field, 2)) for each in self._habits]
        shown = Table("Where the two differ, on average", ("habit", "challenger", "field"), rows)
        title = f"A challenge on {self._run.match.board.label}"
        return Summary(
            title, self.facts, [*[shown] * bool(rows), self.table], self.notes, opening=[self._headline]
        )

    @property
    def notes(self) -> list[str]:
        """What to bear in mind when reading the figures."""
        notes = [
            f"The search played {self._searched:,} games, and tried only styles of the planner. A better strategy "
            "may exist, so the gain is a lower bound on what a player could gain. Ranges are 95% intervals.",
            "A fixed strategy was dropped as soon as it fell behind, so its games may be few. Its wins are the "
            "mean over the seats, and the last seat may have had more or fewer games than the rest.",
        ]
        if self._unfinished:
            notes.append(
                f"{percent(self._unfinished, 1)} of the challenger's games had not ended after round "
                f"{self._run.max_rounds:,}. An unfinished game is nobody's win."
            )
        return [*notes, *self._run.match.notes]

    @property
    def about(self) -> dict[str, Any]:
        return self._run.about() | {"games": self.games, "sampled": True, "exact": False}

    @property
    def figures(self) -> dict[str, Any]:
        counted = {each.habit.counted: [each.own, each.field] for each in self._habits}
        ends = {"share_low": self.share.low, "share_high": self.share.high}
        ends |= {"gain_low": self.gain.low, "gain_high": self.gain.high}
        return (
            super().figures
            | {"share": self.share.value, "gain": self.gain.value}
            | ends
            | {"habits": counted, "notes": self.notes}
        )


@question(GAME)
def challenge(
    board: BoardLike = "classic",
    rules: RulesLike | None = None,
    *,
    players: Players = None,
    bots: Bot | Sequence[Bot] = "planner",
    games: int | None = None,
    seed: int = 1,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    cluster: Any = None,
) -> Challenge:
    """Search for the strategy that beats a table of bots, and say what it does.

    A large gain means that the game may have a dominant strategy, and that figures from these bots cannot be
    trusted. The challenger takes each seat or team in turn. It tries fixed strategies, such as hunting for cards
    or never buying some unit, and then searches onward from the best of them.

    Parameters
    ----------
    rules
        A preset's name, a rules file or a `Rules`. By default the board's own rules are used.
    bots
        The field, which is the bot in all the other seats. It may be any bot or list that `simulate` takes.
    games
        About how many games to play in all. By default there are from 4,000 to 30,000, more where they are
        short, and 2,000 against a bot of your own.
    seed
        The number that fixes the search, the deals and the dice.
    max_rounds
        A game that is still going after this many rounds is stopped, and is nobody's win.

    Returns
    -------
    Challenge
        `share` and `gain` come from new games that the search did not see. `how` says what the challenger does
        differently, and `bot` is the challenger, which `bots=` accepts.

    Examples
    --------
    >>> import exactrisk as er
    >>> found = er.challenge("classic", players=2, bots="greedy", games=600)
    >>> found.gain.low > 0.3
    True
    """
    games = None if games is None else whole(games, "The number of games", _FEWEST_GAMES, MAX_GAMES)
    run = trained(Run.of(board, rules, players, bots, seed, max_rounds), workers, cluster)
    with searching("Searching for a challenger", run, games, workers, cluster) as arena:
        best, scores, _ = best_reply(arena, None, [], int(SEARCHING * arena.budget), LONG_SEARCH)
        best, sides, where = replace(best, name="challenger"), arena.sides, arena.where
        runs = [seated(run, [best, *[None] * (sides - 1)], side) for side in range(sides)]
        each = int(_TESTING * arena.budget) // sides + 1
        tests = [Games.of(one, range(n * each, (n + 1) * each), **where) for n, one in enumerate(runs)]
        ended = Games.of(fresh(run), max(int(_USUAL * arena.budget), _FEWEST_USUAL), **where).unfinished
        different = habits.differences(runs, sides * each)
    won = np.array([test.shares_of(side) for side, test in enumerate(tests)])
    found = share(won.ravel(), np.concatenate([test.blocks for test in tests]), won.mean(axis=1).repeat(each))
    usual = Estimate((1 - ended) / sides, (1 - ended.high) / sides, (1 - ended.low) / sides)
    return Challenge(
        share=found,
        gain=gap(found, usual),
        how=habits.told(different),
        games=won.size,
        bot=best,
        _usual=usual,
        _unfinished=float(np.mean([test.unfinished for test in tests])),
        _searched=arena.games,
        _scores=sorted(scores, key=lambda score: -score.share),
        _habits=different,
        _run=run,
    )
