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
from exactrisk.fairness.whole_games.fields import Fields
from exactrisk.fairness.whole_games.games import (
    Games,
    Where,
    allies,
    apart,
    holds,
    mean,
    quantile,
    side_seats,
)
from exactrisk.fairness.whole_games.luck import in_each_seat
from exactrisk.play import dealing
from exactrisk.play.moves import FREE
from exactrisk.play.sampling.ranking import Ranking
from exactrisk.play.sampling.renumbering import renumbered
from exactrisk.play.sampling.run import Run, restricted

Shares = NDArray[np.float64]
_RANKINGS = 4  # so that they and the other verdicts together seldom find what is not there


class Worths(NamedTuple):
    """What each of several things is worth, and which of them clearly differ in every field."""

    gains: Mapping[str, Estimate] = {}
    ranking: Ranking = Ranking([], [])
    disputed: Sequence[tuple[str, str]] = ()  # (better, worse) overall, but not in each field

    @staticmethod
    def of(gains: Mapping[str, Estimate], each: Sequence[Mapping[str, Shares]], blocks: Any) -> Worths:
        """From what is to be ranked, in each game of each field."""
        order, clear = Ranking.of({n: np.concatenate([f[n] for f in each]) for n in gains}, blocks, _RANKINGS)
        sure = [(a, b) for a, b in clear if all(field[a].mean() > field[b].mean() for field in each)]
        return Worths(gains, Ranking(order, sure), [pair for pair in clear if pair not in sure])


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

    @staticmethod
    def pooled(parts: Iterable[PairedGames]) -> PairedGames:
        """Those of several fields together."""
        after, before, blocks = zip(*parts, strict=True)
        return PairedGames(np.concatenate(after), np.concatenate(before), apart(blocks))

    @property
    def gain(self) -> Estimate:
        """The change in the side's share."""
        return bounded(mean(self.after - self.before, self.blocks), len(self.after), -1, 1)


class Loss(NamedTuple):
    """What a side loses by a ban, over all the fields and in each."""

    overall: Estimate
    each: Mapping[str, Estimate]

    def is_crippling(self, fields: Fields, among: int) -> bool:
        """Whether it is half of a side's share, allowing for so many bans."""
        return self.overall > 0 and holds(self.overall, self.each.values(), among, fields.first.fair / 2)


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


def dealing_in(fields: Fields, share: float) -> Callable[[Bonus], list[PairedGames]]:
    """What makes that trial in each field, in this share of an experiment.

    Fixed starts take every place in the order of play, or a continent would get the edge of the seat beside it.
    """
    played = fields.rotated(share) or {name: [g] for name, g in (fields.finishing or fields.played).items()}

    def trials(continent: Bonus) -> list[PairedGames]:
        counts = {name: max(fields.count(name, share) // len(own), 1) for name, own in played.items()}
        return [
            PairedGames.pooled(
                continent_trial(games, continent, counts[name], **fields.budget.where) for games in own
            )
            for name, own in played.items()
        ]

    return trials


def continents(bonuses: Iterable[Bonus], trials: Callable[[Bonus], Sequence[PairedGames]]) -> Worths:
    """The gain from being dealt each continent, from its trial in each field. They are ranked for their size."""
    if not (found := {bonus: trials(bonus) for bonus in bonuses}):
        return Worths()
    pooled = {bonus.name: PairedGames.pooled(own) for bonus, own in found.items()}
    each = [
        {
            bonus.name: (trial.after - trial.before) / size(bonus)
            for bonus, trial in zip(found, field, strict=True)
        }
        for field in zip(*found.values(), strict=True)
    ]
    return Worths.of(
        {name: trial.gain for name, trial in pooled.items()}, each, next(iter(pooled.values())).blocks
    )


def loss(fields: Fields, tool: str, share: float) -> Loss | None:
    """What a side loses without one of the `bans`, in the fields that can use it."""
    trials = {
        name: _banned(games, fields.count(name, share), bans(games.run)[tool], fields.budget.where)
        for name, games in fields.finishing.items()
        if tool in bans(games.run)
    }
    if not trials:
        return None
    # Sides that take turns have an equal share to lose on average, whatever a lucky sample says.
    most = 1 if bans(fields.first.run).get(tool, {}).get("powers") else fields.first.fair
    each = {name: bounded(trial.gain, np.inf, -1, most) for name, trial in trials.items()}
    return Loss(bounded(PairedGames.pooled(trials.values()).gain, np.inf, -1, most), each)


def _banned(games: Games, count: int, banned: dict[str, Any], where: Where) -> PairedGames:
    """A side with something, and without it. `banned` is as for `restricted`."""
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
    return PairedGames(free, barred, blocks)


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


def _edges(turns: Sequence[Games]) -> dict[str, Shares]:
    """Each start's edge in each of the games that ended. The usual share of its place would otherwise be noise."""
    usual = np.concatenate([games.rows.shares[games.finished] for games in turns]).mean(axis=0)
    edges = {" and ".join(side): list[Shares]() for side in allies(turns[0].run.match)}
    for games in turns:
        sides, over = list(map(set, allies(games.run.match))), games.rows.shares[games.finished] - usual
        for side, own in zip(allies(turns[0].run.match), edges.values(), strict=True):
            own.append(over[:, sides.index(set(side))])
    return {name: np.concatenate(own) for name, own in edges.items()}


def starts(fields: Fields, share: float) -> Worths:
    """The edge of each start that the board fixes, averaged over every place in the order of play.

    It is empty where the starts cannot be moved round, or where some order of play finishes no game.
    """
    played, fair = fields.rotated(share).values(), fields.first.fair
    if not (played and all(games.wins for turns in played for games in turns)):
        return Worths()
    each, blocks = list(map(_edges, played)), apart([g.blocks[g.finished] for turns in played for g in turns])
    pooled = {name: np.concatenate([field[name] for field in each]) for name in each[0]}
    edges = {name: bounded(mean(edge, blocks), len(edge), -fair, 1 - fair) for name, edge in pooled.items()}
    return Worths.of(edges, each, blocks)
