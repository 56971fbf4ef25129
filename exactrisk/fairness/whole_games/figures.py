"""The figures of a balance study."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from exactrisk.base.display import Table
from exactrisk.base.estimate import Estimate
from exactrisk.base.result import Result
from exactrisk.fairness.whole_games.fair_start import FairStart
from exactrisk.fairness.whole_games.games import (
    Games,
    side_names,
)
from exactrisk.fairness.whole_games.luck import Snowballing
from exactrisk.fairness.whole_games.worth import Worths, size
from exactrisk.play.match import Match


@dataclass(frozen=True, repr=False, eq=False)
class Study(Result):
    """A study of a whole game. Every figure is an `Estimate`, with a `value` and a 95% interval.

    `wins`, `median_rounds` and `unfinished` are those of the first bot, and `by_bot` has every bot's `wins`.
    Where there are teams, a share belongs to a team. A worth is a change in the share of games won.
    """

    _played: Mapping[str, Games]
    fair_start: FairStart
    _fixed: Mapping[str, Games] = field(default_factory=dict)  # the other bots' games with the fix
    _: KW_ONLY
    snowballing: Snowballing | None = None
    skill: Estimate | None = None  # the share that the stronger bot wins against weaker ones
    deal: Estimate | None = None  # the share of the result that the deal explains
    _continents: Worths = field(default_factory=Worths)
    _starts: Worths = field(default_factory=Worths)
    tools: Mapping[str, Estimate] = field(default_factory=dict)  # cards, special units and powers
    _rivals: tuple[str, str] = ("", "")
    _left_out: Sequence[str] = ()

    @property
    def _main(self) -> Games:
        return next(iter(self._played.values()))

    @property
    def _match(self) -> Match:
        return self._main.run.match

    @property
    def wins(self) -> list[Estimate]:
        """Each seat's share of the wins."""
        return self._main.wins

    @property
    def by_bot(self) -> dict[str, list[Estimate]]:
        """Each seat's share of the wins, under each bot."""
        return {bot: games.wins for bot, games in self._played.items()}

    @property
    def median_rounds(self) -> Estimate | None:
        """The round by which half of the finished games were over."""
        return self._main.length(0.5)

    @property
    def unfinished(self) -> Estimate:
        """The share of games that were stalemates."""
        return self._main.unfinished

    @property
    def seat_bonus(self) -> list[int]:
        """The extra units for each seat's first turn that were found to even out the seats."""
        return self.fair_start.seat_bonus

    @property
    def continents(self) -> Mapping[str, Estimate]:
        """What a seat gains by being dealt each continent."""
        return dict(self._continents.gains)

    @property
    def starts(self) -> Mapping[str, Estimate]:
        """The edge of each start that the board fixes, apart from the order of play."""
        return dict(self._starts.gains)

    def _size(self, continent: str) -> int:
        return size(self._match.board.bonus(continent))

    def _figures(self) -> Iterator[tuple[str, str, str, Estimate | None]]:
        """(measure, of what, bot, figure) for everything that was measured."""
        names, first = side_names(self._match), next(iter(self._played))
        for bot, games in self._played.items():
            yield from (
                ("share of wins", name, bot, win) for name, win in zip(names, games.wins, strict=False)
            )
            yield "median rounds", "", bot, games.length(0.5)
            yield "95th percentile of rounds", "", bot, games.length(0.95)
            yield "share unfinished", "", bot, games.unfinished
        with_fix = {first: self.fair_start._test.after} if self.fair_start._test.helps else {}
        for bot, games in {**with_fix, **self._fixed}.items():
            for name, win in zip(names, games.wins, strict=False):
                yield "share of wins with the seat bonus", name, bot, win
        if snow := self.snowballing:
            yield from (("leader wins", f"round {n}", first, share) for n, share in snow.leader_wins.items())
            yield "round by which 90% are decided", "", first, snow.decided
            yield "changes of lead", "", first, snow.lead_changes
        yield "stronger bot wins", f"against {self._rivals[1]}", self._rivals[0], self.skill
        yield "share explained by the deal", "", first, self.deal
        for measure, found in (("continent", self.continents), ("start", self.starts), ("tool", self.tools)):
            yield from ((f"worth of a {measure}", name, first, gain) for name, gain in found.items())

    @property
    def table(self) -> Table:
        rows = [(*what, x.value, x.low, x.high) for *what, x in self._figures() if x is not None]
        return Table(
            "Every figure, with its 95% interval", ("measure", "of", "bot", "value", "low", "high"), rows
        )
