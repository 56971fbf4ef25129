"""Each seat's exact chance between fixed bots, found by following every result of the dice a round at a time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.limits import Budget, Clock
from exactrisk.combat.formulas import quick
from exactrisk.play.bots import roster
from exactrisk.play.match import Match
from exactrisk.play.moves import Action, Move, Phase
from exactrisk.play.plain import engine
from exactrisk.play.position import Position
from exactrisk.search.backward_induction import keep_time
from exactrisk.search.expectimax import MOST_STEPS, Starts, position_key

# Positions, each with the moves that its bot has already settled on, and its chance.
Crowd = dict[Hashable, tuple[Position, tuple[Move, ...], Any]]


class _EveryDraw(Random):
    """Stands in for a bot's source of chance, and gives it each possible run of draws in turn."""

    _drawn: list[list[int]]  # each draw so far, and how many results it has

    def each(self, decide: Callable[[], Sequence[Move]]) -> Iterator[tuple[Sequence[Move], Any]]:
        """All that `decide` can return, with the chance of each."""
        self._drawn = []
        while True:
            self._used, chance = 0, quick(1)
            moves = decide()
            for _, count in self._drawn:
                chance /= count
            yield moves, chance
            while self._drawn and self._drawn[-1][0] + 1 == self._drawn[-1][1]:
                self._drawn.pop()
            if not self._drawn:
                return
            self._drawn[-1][0] += 1

    def _randbelow(self, count: int) -> int:  # choice, randint, sample and shuffle all come through here
        if self._used == len(self._drawn):
            self._drawn.append([0, count])
        self._used += 1
        return self._drawn[self._used - 1][0]

    def getrandbits(self, bits: int) -> int:
        """A few bits are a draw like any other. Many are the seed of a planner, which is held fixed."""
        return self._randbelow(2**bits) if bits < 16 else 0

    def random(self) -> float:
        """A float has too many values to try them all."""
        raise ExactRiskError(
            "A bot that draws a random float has no exact chance.",
            "Let it use choice or randint, or use simulate.",
        )


class FixedBots:
    """A match between bots. `wins` has each seat's chance to have won so far, and `going` the games that go on."""

    def __init__(self, match: Match, starts: Starts, bots: Sequence[roster.Bot], clock: Clock) -> None:
        self.match, self._clock = match, clock
        self._budget, self._draws = Budget(MOST_STEPS, ""), _EveryDraw()
        self._players = [roster.player(match, bot, self._draws) for bot in bots]
        self.wins, self.rounds, self.positions = [quick(0)] * len(bots), 0, 0
        self.going: Crowd = {}
        for now, chance in starts:
            self._join(self.going, now, (), chance)

    def _join(self, crowd: Crowd, now: Position, planned: tuple[Move, ...], chance: Any) -> None:
        key = position_key(self.match, now), planned
        crowd[key] = now, planned, chance + (crowd[key][2] if key in crowd else 0)

    def play_round(self) -> None:
        """Play one more round. If that is cut short, nothing has changed."""
        wins, turns = self.wins, {(0, 0): self.going}
        while turns and (turn := min(turns))[0] <= self.rounds + 1:
            for now, planned, chance in turns.pop(turn).values():
                self.positions += 1
                for later, rest, share in self._following(now, planned):
                    reached = chance * share
                    if later.shares:
                        wins = [w + reached * quick(s) for w, s in zip(wins, later.shares, strict=True)]
                    else:
                        self._join(turns.setdefault((later.round, later.seat), {}), later, rest, reached)
        self.wins, self.rounds = wins, self.rounds + 1
        self.going = {key: entry for crowd in turns.values() for key, entry in crowd.items()}

    def _following(
        self, now: Position, planned: Sequence[Move]
    ) -> Iterator[tuple[Position, tuple[Move, ...], Any]]:
        """Each position after one more move. A move that changes nothing will be made again, so it is divided out."""
        keep_time(self._clock)
        if now.shares:
            yield now, (), 1
            return
        if not planned and now.phase == Phase.DRAW:
            planned = [Move(Action.DRAW)]
        plans = [(planned, 1)] if planned else self._draws.each(lambda: self._players[now.to_move](now))
        found, here = [], position_key(self.match, now)
        for (move, *rest), chance in plans:
            results = engine.after(self.match, now, move)
            self._budget.spend(len(results))
            found += [(later, tuple(rest), chance * quick(share)) for later, share in results]
        found = [each for each in found if each[1] or position_key(self.match, each[0]) != here]
        if not (whole := sum(share for _, _, share in found)):
            raise ExactRiskError(
                f"The bot of {self.match.seats[now.to_move]} repeats a move that changes nothing."
            )
        yield from ((later, rest, share / whole) for later, rest, share in found)
