"""The games of one experiment, and the figures that are read from them, each with its 95% interval.

A *side* is a team, or a seat that has no ally.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.chance import percent
from exactrisk.base.display import in_words
from exactrisk.base.errors import whole
from exactrisk.base.estimate import Estimate, Z, bounded, is_real, tail
from exactrisk.play.bots import roster
from exactrisk.play.match import Match
from exactrisk.play.played import Played
from exactrisk.play.sampling.batches import batches
from exactrisk.play.sampling.run import MAX_SEED, Run

MAX_GAMES = 2_000_000  # of one experiment, since a study keeps a row for each game
PRECISION = 0.015  # how well a study knows each side's share, unless the user fixes the number of games
_FIRST, _ENOUGH = (
    500,
    3 * math.ceil((Z / PRECISION) ** 2 / 4),
)  # past that, too few games end for more to help
_VAGUE = 0.25  # the widest interval for which a sentence gives one figure
NOTICEABLE = 0.02  # a smaller edge than this is called fair, and gets no advice


class Where(TypedDict, total=False):
    """Where games are played, as in `simulate`."""

    workers: int | None
    cluster: Any


class Rows(NamedTuple):
    """What is kept of each game. The last three are empty unless the leaders were recorded."""

    shares: NDArray[np.float64]  # of the win, by side; all 0 in a game that did not end
    rounds: NDArray[np.int64]
    decided: NDArray[np.int64]  # the round from which the winner led to the end
    changes: NDArray[np.int64]  # of lead
    leads: NDArray[np.uint8]  # a bit for each round in two rows: the game went on, and its leader won


def _rows(team: tuple[int, ...], played: Played) -> Rows:
    sides = np.array(team)
    shares = played.shares @ (sides[:, None] == np.arange(sides.max() + 1))
    going = (played.leaders >= 0) & played.finished[:, None]
    leading = sides[played.leaders]
    won = going & (np.take_along_axis(shares, leading, axis=1) > 0)
    last_wrong = np.where(going & ~won, np.arange(1, going.shape[1] + 1), 0).max(axis=1, initial=0)
    changes = (going[:, 1:] & (leading[:, 1:] != leading[:, :-1])).sum(axis=1)
    return Rows(
        shares, played.rounds, last_wrong + 1, changes, np.packbits(np.stack([going, won], axis=1), axis=2)
    )


def effective(values: NDArray[Any], blocks: NDArray[Any] | None) -> float:
    """How many independent games would say as much of the mean as these, which are alike within their `blocks`.

    This is the effective sample size of Korn and Graubard. The blocks differ in size, so the variance is the
    jackknife's, and the degrees of freedom are Satterthwaite's, in which the largest blocks count most.
    """
    from scipy.special import stdtrit

    if blocks is None or (sizes := np.bincount(blocks).astype(float)).max(initial=0) <= 1:
        return len(values)
    if (freedom := np.square(sizes).sum() ** 2 / (sizes**4).sum() - 1) < 1:
        return 1
    count, off = len(values), values - values.mean()
    between, within = np.square(np.bincount(blocks, off) / (1 - sizes / count)).sum(), np.square(off).sum()
    alike = between / within if within > 1e-9 else 1
    return float(max(count / max(alike * (stdtrit(freedom, tail()) / Z) ** 2, 1), 1))


def apart(blocks: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
    """The blocks of several runs, one after another, with no number used by two of them."""
    return np.concatenate([each * len(blocks) + n for n, each in enumerate(blocks)])


def holds(overall: Estimate, each: Iterable[float], among: int = 1, least: float = 0) -> bool:
    """Whether a difference is real and above `least` in all the games, and has half of that in `each` field."""
    sign = math.copysign(1, overall)
    return is_real(overall, among) and abs(overall) > least and all(sign * one > least / 2 for one in each)


def mean(values: NDArray[Any], blocks: NDArray[Any] | None = None) -> Estimate:
    """The mean of one value from each game."""
    alike = len(values) / effective(values, blocks)  # which already allows for having few blocks
    return Estimate.mean(float(values.mean()), float(values.var()) * alike, len(values))


def share(values: NDArray[Any], blocks: NDArray[Any] | None = None, usual: Any = 0) -> Estimate:
    """The mean of a value from 0 to 1, such as a side's part of each win.

    Where the design makes games differ, `usual` has the mean of each one's kind, so that no block is blamed for it.
    """
    value, games = float(values.sum().round(6)) / len(values), effective(values - usual, blocks)
    found = Estimate.share(value * games, games)
    return Estimate(value, found.low, found.high)


def quantile(values: NDArray[Any], level: float, most: float, blocks: NDArray[Any] | None = None) -> Estimate:
    """The round that `level` of the games stay within. Its interval comes from the games' ranks.

    Where it needs a rank beyond those of the games, it runs to round 1 or to the `most` that there can be.
    """
    count, ordered = len(values), np.concatenate([[min(values.min(), 1)], np.sort(values), [most]])
    found = ordered[math.ceil(count * level)]
    games = min(effective(values < found, blocks), effective(values <= found, blocks))
    half = Z * count * math.sqrt(level * (1 - level) / games)
    ranks = math.floor(count * level - half), math.ceil(count * level + half) + 1
    return Estimate(found, *ordered[np.clip(ranks, 0, count + 1)])


def roughly(share: Estimate) -> str:
    """A share for a sentence, or its interval where that is too wide for one figure to stand for it."""
    if share.high - share.low > _VAGUE:
        return f"between {percent(share.low, 0)} and {percent(share.high, 0)}"
    return percent(share.value, 0)


def points(share: float, sign: str = "") -> str:
    """A difference of two shares, in percentage points."""
    return f"{100 * share:{sign}.1f}"


def points_text(share: Estimate | None, sign: str = "") -> str:
    """The same with its interval, for a table."""
    if share is None:
        return "-"
    return Estimate(100 * share, 100 * share.low, 100 * share.high).text(f"{sign}.1f")


def count_text(count: Estimate | None, places: int = 0) -> str:
    """A count with its interval, for a table."""
    return "-" if count is None else Estimate(count, max(count.low, 0), count.high).text(f".{places}f")


def side_seats(match: Match) -> list[list[int]]:
    """The seats of each side."""
    return [[s for s, its in enumerate(match.team) if its == side] for side in range(max(match.team) + 1)]


def allies(match: Match) -> list[list[str]]:
    """The names of each side's seats."""
    return [[match.seats[seat] for seat in seats] for seats in side_seats(match)]


def side_names(match: Match) -> list[str]:
    """What to call each side."""
    return [f"the team of {in_words(each)}" if each[1:] else each[0] for each in allies(match)]


def with_bots(run: Run, bots: Any) -> Run:
    """The same games, played by other bots."""
    return replace(run, bots=roster.lineup(roster.listed(bots), len(run.bots)))


def fresh(run: Run, step: int = 1) -> Run:
    """Other deals and dice, for checking what was found with these."""
    return replace(run, seed=(run.seed + step) % (MAX_SEED + 1))


@dataclass(frozen=True, eq=False)
class Games:
    """Games that have been played. Shares are of the games that ended.

    They are always shuffled, so that no verdict comes from the order in which a board lists its territories.
    """

    run: Run
    rows: Rows
    numbers: range
    _blocks: NDArray[np.int64] | None = None

    @staticmethod
    def of(run: Run, games: int | range, *, leaders: bool = False, **where: Unpack[Where]) -> Games:
        """Play the first so many games of `run`, or those of a range."""
        run = replace(run, shuffled=True)
        numbers = games if isinstance(games, range) else range(whole(games, "games", 1, MAX_GAMES))
        summarise = partial(_rows, run.match.team)
        with closing(batches(run, numbers, summarise, leaders=leaders, **where)) as parts:
            return Games(run, _joined(list(parts)), numbers)

    @staticmethod
    def growing(
        run: Run, games: int | None, most: int = _ENOUGH, *, leaders: bool = False, **where: Unpack[Where]
    ) -> Iterator[Games]:
        """More and more games, up to `games` or, if that is None, until each side's share is known to 1.5 points."""
        most = most if games is None else whole(games, "games", 1, MAX_GAMES)
        yield (played := Games.of(run, min(_FIRST, most), leaders=leaders, **where))
        # So few blocks can overstate how alike their games are, so the first step is at most what even sides need.
        limit = (Z / PRECISION) ** 2 * played.fair * (1 - played.fair)
        while played.count < most and (games or (played.margin > PRECISION and played.wins)):
            needed = played.count * (8 if games else (played.margin / PRECISION) ** 2)
            needed = min(needed, limit if played.count < limit and not games else most)
            wanted = min(math.ceil(needed / 100) * 100, most)
            more = Games.of(run, range(played.count, wanted), leaders=leaders, **where)
            yield (played := Games(played.run, _joined([played.rows, more.rows]), range(wanted)))

    @staticmethod
    def enough(run: Run, games: int | None, most: int = _ENOUGH, **where: Unpack[Where]) -> Games:
        """The last of `growing`."""
        *_, played = Games.growing(run, games, most, **where)
        return played

    @staticmethod
    def pooled(parts: Sequence[Games]) -> Games:
        """The games of several runs with different seeds, as if they were the first run's."""
        if not parts[1:]:
            return parts[0]
        rows = _joined([each.rows for each in parts])
        return Games(parts[0].run, rows, range(len(rows.rounds)), apart([each.blocks for each in parts]))

    @property
    def count(self) -> int:
        """The number of games, whether or not they ended."""
        return len(self.rows.rounds)

    @cached_property
    def finished(self) -> NDArray[np.bool_]:
        """Whether each game ended."""
        return np.asarray(self.rows.shares.any(axis=1))

    @cached_property
    def blocks(self) -> NDArray[np.int64]:
        """The block that each game was in."""
        return self.run.blocks(self.numbers) if self._blocks is None else self._blocks

    @property
    def fair(self) -> float:
        """An equal share."""
        return 1 / int(self.rows.shares.shape[1])

    @cached_property
    def wins(self) -> list[Estimate]:
        """Each side's share of the wins. It is empty if no game ended."""
        return [
            share(won, self.blocks[self.finished]) for won in self.rows.shares[self.finished].T if len(won)
        ]

    @property
    def margin(self) -> float:
        """How far any side's true share may be from its sampled one."""
        return max((max(win.high - win, win - win.low) for win in self.wins), default=1.0)

    @property
    def edges(self) -> list[Estimate]:
        """Each side's share minus an equal share."""
        return [Estimate(win - self.fair, win.low - self.fair, win.high - self.fair) for win in self.wins]

    @cached_property
    def _least_edges(self) -> list[float]:
        """The size that each side's edge has at least, by exact binomial bounds that hold for all sides at once."""
        from scipy.special import betaincinv

        risk, least = tail(len(self.wins) if self.wins[2:] else 1), []
        for win, won in zip(self.wins, self.rows.shares[self.finished].T, strict=False):
            games = effective(won, self.blocks[self.finished])
            part, fair = (win, self.fair) if win > self.fair else (1 - win, 1 - self.fair)
            least.append(max(float(betaincinv(part * games, (1 - part) * games + 1, risk)) - fair, 0))
        return least

    @property
    def largest_edge(self) -> Estimate | None:
        """How far the most favoured or the least favoured side is from an equal share."""
        if not (found := self.edges):
            return None
        return Estimate(max(map(abs, found)), max(self._least_edges), max(max(x.high, -x.low) for x in found))

    @property
    def uneven_sides(self) -> list[int]:
        """The sides whose edge is both real and large enough to notice."""
        return [
            side for side, edge in enumerate(self.edges) if self._least_edges[side] and abs(edge) > NOTICEABLE
        ]

    @property
    def is_uneven(self) -> bool:
        """Whether there is such a side."""
        return bool(self.uneven_sides)

    @property
    def unfinished(self) -> Estimate:
        """The share of the games that were stopped at `max_rounds`."""
        return share(~self.finished, self.blocks)

    @property
    def finishes(self) -> bool:
        """Whether most of the games ended, as they must for their shares to count."""
        return self.unfinished <= 0.5

    def rounds_within(self, level: float) -> Estimate:
        """The round by which this share of the games were over.

        An unfinished game counts as `max_rounds` long, or rules that mostly stall would look short.
        """
        most = min(self.run.max_rounds, self.run.match.turn.round_limit or math.inf)
        return quantile(self.rows.rounds, level, most, self.blocks)

    def length(self, level: float) -> Estimate | None:
        """The same for a reader, who is shown no length if no game ended."""
        return self.rounds_within(level) if self.wins else None

    @property
    def mean_rounds(self) -> Estimate:
        """The mean length of all the games, whether or not they ended."""
        return bounded(mean(self.rows.rounds, self.blocks), self.count, 0, self.run.max_rounds)

    def shares_of(self, sides: Any) -> NDArray[np.float64]:
        """For each game, what one side won, or the side given for that game. An unfinished game is no win."""
        return self.rows.shares[np.arange(self.count), sides]


def _joined(parts: list[Rows]) -> Rows:
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))
