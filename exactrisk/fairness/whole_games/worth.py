"""What a continent, a start, a unit, the cards or a power is worth, as the change in a side's share of wins.

Winners hold continents because they are winning, so nothing here is read from ordinary games. Each figure comes
from changing one thing for one side, and playing the same deals again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.estimate import Estimate, bounded
from exactrisk.boards.parts import Bonus
from exactrisk.fairness.whole_games.games import Games, Where, fresh, mean, quantile, side_seats
from exactrisk.fairness.whole_games.luck import in_each_seat
from exactrisk.play import dealing
from exactrisk.play.moves import FREE
from exactrisk.play.sampling.ranking import Ranking
from exactrisk.play.sampling.renumbering import renumbered
from exactrisk.play.sampling.run import Run, restricted
from exactrisk.play.setting_up import set_up

Shares = NDArray[np.float64]


class Worths(NamedTuple):
    """What each of several things is worth, and which of them clearly differ."""

    gains: Mapping[str, Estimate] = {}
    ranking: Ranking = Ranking([], [])


class PairedGames(NamedTuple):
    """What one side won in each game with a change, and without it. The sides take turns to be that one."""

    after: Shares
    before: Shares
    blocks: NDArray[np.int64]

    @staticmethod
    def of(
        games: Games,
        changed: Callable[[int], Run],
        count: int,
        only: Sequence[int] = (),
        **where: Unpack[Where],
    ) -> PairedGames:
        """Play about `count` of the games again, as `changed` has them for each side, or for `only` some."""
        parts = in_each_seat(games, count, only)
        stop = parts[-1][1].stop
        plain = games if games.count >= stop else Games.of(games.run, stop, **where)
        after = [Games.of(changed(side), numbers, **where).shares_of(side) for side, numbers in parts]
        before = [plain.shares_of(side)[numbers] for side, numbers in parts]
        return PairedGames(np.concatenate(after), np.concatenate(before), plain.blocks[:stop])

    @property
    def gain(self) -> Estimate:
        """The change in the side's share."""
        return bounded(mean(self.after - self.before, self.blocks), len(self.after), -1, 1)


def size(continent: Bonus) -> int:
    """How many territories it takes to hold a continent."""
    return continent.required or len(continent.territories)


def _given(run: Run, continent: Bonus, side: int) -> Run:
    members = sorted(continent.territories)[: continent.required]
    if continent.onto:
        members.append(continent.onto)
    gift = tuple(dict.fromkeys(run.match.numbers[name] for name in members))
    return replace(run, given=(side_seats(run.match)[side][0], gift))


def can_be_given(run: Run, continent: Bonus) -> bool:
    """Whether any side can start with this continent, and still leave every seat a territory."""
    run = replace(run, match=renumbered(run.match, run.seed, 0))
    match, seats = run.match, set(range(len(run.bots)))
    if not match.bonuses:
        return False
    gifts = (_given(run, continent, side).given for side in range(len(side_seats(match))))
    deals = (row for gift in gifts for row in dealing.deal(match, np.arange(20), run.seed, gift).owners)
    return all(seats <= set(row) or (row == FREE).sum() >= len(seats) for row in deals)


def continent_trial(games: Games, continent: Bonus, count: int, **where: Unpack[Where]) -> PairedGames:
    """Deal a side all of a continent, in exchange for other territories where there are any."""
    return PairedGames.of(games, lambda side: _given(games.run, continent, side), count, **where)


def continents(games: Games, bonuses: Iterable[Bonus], count: int, **where: Unpack[Where]) -> Worths:
    """The gain from being dealt each continent. They are ranked by the gain for each territory."""
    gains, each = {}, {}
    for bonus in bonuses:
        trial = continent_trial(games, bonus, count, **where)
        gains[bonus.name], each[bonus.name] = trial.gain, (trial.after - trial.before) / size(bonus)
    return Worths(gains, Ranking.of(each, trial.blocks)) if gains else Worths()


def ban(games: Games, count: int, *, banned: dict[str, Any], **where: Unpack[Where]) -> Estimate:
    """What a side loses when it alone may not use something that it could. `banned` is as for `restricted`."""
    if banned.get("tracks") and not games.run.match.turn.round_limit and games.wins:
        # A seat that may not enter a power's levels cannot finish off a rival there, so the leader wins on time.
        match = games.run.match
        longest = quantile(games.rows.rounds[games.finished], 0.95, games.run.max_rounds)
        timed = match.rules.adjusted(round_limit=min(int(longest), games.run.max_rounds))
        games = Games.of(replace(games.run, match=replace(match, rules=timed)), 1, **where)

    def without(side: int) -> Run:
        match = games.run.match
        for seat in side_seats(match)[side]:
            match = restricted(match, seat, **banned)
        return replace(games.run, match=match)

    match = games.run.match
    holders = {
        match.team[s] for each in match.powers if each.name in banned.get("powers", ()) for s in each.seats
    }
    barred, free, blocks = PairedGames.of(games, without, count, sorted(holders), **where)
    return PairedGames(free, barred, blocks).gain


def bans(run: Run) -> dict[str, dict[str, Any]]:
    """Each thing that a side could be made to do without. `greedy` buys no special units, so it cannot price them."""
    match = run.match
    found: dict[str, dict[str, Any]] = {"cards": {"cards": True}} if any(match.may_cash) else {}
    if any(turn.purchases != "none" for turn in match.turns) and "greedy" not in run.names:
        found |= {match.rules.unit(kind).plural: {"units": [kind]} for kind in match.kinds[1:]}
    for track in match.turn.powers or ():
        if restricted(match, 0, tracks=[track]).barred[0]:
            found[f"the {track} power"] = {"tracks": [track]}
    for power in match.powers:
        if power.seats and power.name not in match.numbers:  # a level is priced with its track
            found[f"the power {power.name}"] = {"powers": [power.name]}
    return found


def starts(games: Games, board: Any, count: int, **where: Unpack[Where]) -> Worths:
    """The edge of each start that the board fixes, averaged over every place in the order of play.

    It is empty where moving the seats round would change who is allied with whom, or where some order of
    play finishes no game.
    """
    match = games.run.match
    seats, sides = match.seats, [tuple(match.seats[seat] for seat in each) for each in side_seats(match)]
    turns = []
    for turn in range(len(seats)):
        moved = set_up(board, match.rules, seats[turn:] + seats[:turn])
        team = dict(zip(moved.seats, moved.team, strict=True))
        if len(order := [one for side in sides for one in {team[name] for name in side}]) > len(sides):
            return Worths()
        run = replace(fresh(games.run, turn), match=moved)
        played = Games.of(run, max(count // len(seats), 1), **where)
        if not (ended := played.finished).any():
            return Worths()
        turns.append((played.rows.shares[ended], order, played.blocks[ended] * len(seats) + turn))
    # Each game is set against the usual share of its place in the order of play, which would otherwise be noise.
    usual = np.concatenate([shares for shares, _, _ in turns]).mean(axis=0)
    over = np.concatenate([(shares - usual)[:, order] for shares, order, _ in turns])
    each = {" and ".join(side): edge for side, edge in zip(sides, over.T, strict=True)}
    blocks, span = np.concatenate([blocks for _, _, blocks in turns]), (-games.fair, 1 - games.fair)
    edges = {name: bounded(mean(edge, blocks), len(edge), *span) for name, edge in each.items()}
    return Worths(edges, Ranking.of(each, blocks))
