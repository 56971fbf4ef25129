"""A run of games. Each game has a number, and depends only on that number and the run's seeds."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from exactrisk.base.errors import ExactRiskError, TooLarge, whole
from exactrisk.boards.loading import BoardLike
from exactrisk.play import dealing, levels
from exactrisk.play.bots import roster
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.dealing import Deals
from exactrisk.play.match import Match
from exactrisk.play.moves import FREE, Action, Log, Move, Outcome, Phase
from exactrisk.play.plain import engine, territories
from exactrisk.play.played import Played
from exactrisk.play.position import Position, Resumable
from exactrisk.play.sampling.renumbering import renumbered
from exactrisk.play.seats import Players
from exactrisk.play.setting_up import set_up
from exactrisk.play.wording import assumptions
from exactrisk.rules.model import RulesLike

if TYPE_CHECKING:
    from exactrisk.play.compiled.api import Seating

MAX_ROUNDS = 500  # unless more are asked for, up to the longest
LONGEST = 100_000
MAX_SEED = 2**63 - 1
MAX_MOVES_IN_A_TURN = 50_000
_VAST = 250  # territories


@dataclass(frozen=True, eq=False)
class Run:
    """A match, its bots and its seeds.

    `deal_seed` deals by another seed than the dice use, and `one_deal` gives every game that game's deal.
    `given` is a seat and the numbers of the territories that it gets at each deal.
    In a `shuffled` run, each block of games has its own random order of the territories.
    """

    match: Match
    bots: tuple[roster.Bot, ...]
    seed: int
    max_rounds: int = MAX_ROUNDS
    deal_seed: int | None = None
    one_deal: int | None = None
    given: tuple[int, tuple[int, ...]] | None = None
    start: Position | None = None  # in place of a deal
    shuffled: bool = False

    @staticmethod
    def of(
        board: BoardLike | Resumable,
        rules: RulesLike | None,
        players: Players,
        bots: Any,
        seed: int,
        max_rounds: int,
    ) -> Run:
        """A run from a user's arguments. A list of bots says how many play, unless `players` does."""
        listed = roster.listed(bots)
        if not isinstance(board, Resumable):
            players = len(listed) if players is None and listed[1:] else players
            match, start = set_up(board, rules, players), None
        elif rules is None and players is None:
            match, start = board.in_play()
        else:
            raise ExactRiskError("A position has its own rules and players, so leave those two out.")
        return Run(
            match,
            roster.lineup(listed, len(match.seats)),
            whole(seed, "The seed", 0, MAX_SEED),
            whole(max_rounds, "max_rounds", 1, LONGEST),
            start=start,
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat's bot."""
        return tuple(map(roster.name_of, self.bots))

    @property
    def shuffles(self) -> bool:
        """A position is played on as it stands, and `perfect` would have to solve each order anew."""
        return self.shuffled and not self.start and "perfect" not in self.names

    def _block(self, game: int) -> int:
        """A new order costs as much as many quick games, so the blocks grow from one game towards forty.

        On a very large board a game costs more than an order, and few are played, so each has its own.
        """
        return math.isqrt(2 * game) + game // 40 if self.shuffles and len(self.match.names) < _VAST else game

    def blocks(self, games: Iterable[int]) -> NDArray[np.int64]:
        """The block of each of these games. Games are independent only if their blocks differ."""
        return np.fromiter(map(self._block, games), np.int64)

    def in_order_of(self, game: int) -> Run:
        """The run that is not shuffled, and has this game of a shuffled one."""
        if not self.shuffles:
            return self
        match = renumbered(self.match, self._dealt_by, self._block(game))
        given = self.given and (
            self.given[0],
            tuple(match.numbers[self.match.names[t]] for t in self.given[1]),
        )
        return replace(self, match=match, given=given, shuffled=False)

    def about(self) -> dict[str, Any]:
        """The assumptions that every result of this run records."""
        bots = ", ".join(self.names) if len(set(self.names)) > 1 else f"{self.names[0]} in every seat"
        ties = {"ties between territories": "broken in random orders"} if self.shuffles else {}
        return assumptions(self.match) | {"bots": bots, "seed": self.seed} | ties

    @cached_property
    def compiled(self) -> bool:
        """Whether the compiled engine plays these games. It comes back to Python for the bots that it lacks."""
        if not any(map(roster.is_compiled, self.bots)):
            return False
        from exactrisk.play.compiled import api

        return api.can_play(self.match)

    @property
    def in_python(self) -> bool:
        """Whether any seat's moves are chosen in Python."""
        return not (self.compiled and all(map(roster.is_compiled, self.bots)))

    @cached_property
    def _mixed(self) -> dict[int, Style]:
        """The seats that draw a style for each game, and those styles."""
        styles = {n: bot.on_side(self.match, n) for n, bot in enumerate(self.bots) if isinstance(bot, Style)}
        return {seat: style for seat, style in styles.items() if style.others}

    def _drawn(self, games: Sequence[int]) -> dict[Run, list[int]]:
        """Runs in which no bot mixes styles, each with those of the games that it plays."""
        team, found = self.match.team, defaultdict(list)
        for game, luck in zip(games, dealing.style_draws(games, self.seed, len(team)).tolist(), strict=True):
            drawn = {seat: style.drawn(luck[team[seat]]) for seat, style in self._mixed.items()}
            found[tuple(drawn.items())].append(game)
        return {
            replace(self, bots=tuple(dict(drawn).get(seat, bot) for seat, bot in enumerate(self.bots))): own
            for drawn, own in found.items()
        }

    def _lineup(self, games: Sequence[int]) -> tuple[list[roster.Bot], Seating]:
        """The bots as the compiled engine takes them."""
        bots = [bot if roster.is_compiled(bot) else None for bot in self.bots]
        return bots, (lambda row: self.seated(games[row])) if self.in_python else None

    @property
    def _dealt_by(self) -> int:
        return self.seed if self.deal_seed is None else self.deal_seed

    def _deals(self, games: Sequence[int]) -> Deals:
        numbers = np.asarray(games) if self.one_deal is None else np.full(len(games), self.one_deal)
        return dealing.deal(self.match, numbers, self._dealt_by, self.given)

    def first_position(self, game: int) -> Position:
        """A game as it is dealt."""
        return self.start.copy() if self.start else engine.start(self.match, self._deals([game]))

    def played(self, games: Sequence[int], leaders: bool = False) -> Played:
        """Play the games with these rising numbers, here and now. The leaders are recorded only if asked for."""
        if self.shuffles:
            parts = []
            for _, (first, *rest) in groupby(games, self._block):
                run = self.in_order_of(first)
                part = run.played([first, *rest], leaders)
                own_order = [run.match.numbers[name] for name in self.match.names]
                parts.append(part._replace(starts=part.starts[:, own_order]))
            return Played(*map(np.concatenate, zip(*parts, strict=True)))
        if self._mixed:
            runs = self._drawn(games)
            parts = [run.played(own, leaders) for run, own in runs.items()]
            order = np.argsort(np.concatenate(list(runs.values())))
            return Played(*(np.concatenate(each)[order] for each in zip(*parts, strict=True)))
        if self.compiled:
            from exactrisk.play.compiled import api

            seeds = dealing.dice_seeds(np.asarray(games), self.seed)
            deals, (bots, seating) = self.start or self._deals(games), self._lineup(games)
            return api.play_games(self.match, bots, deals, seeds, self.max_rounds, leaders, seating)
        found = Played(
            np.zeros((len(games), len(self.bots))),
            np.zeros(len(games), np.int64),
            np.zeros((len(games), len(self.match.names)), np.int64),
            np.full((len(games), self.max_rounds if leaders else 0), -1, np.int8),
            np.zeros((len(games), len(self.bots)), np.int64),
        )
        for row, game in enumerate(games):
            self._record(found, row, game, self.first_position(game))
        return found

    def _record(self, found: Played, row: int, game: int, now: Position) -> None:
        was, found.starts[row], found.missions[row] = now.round, now.owners, now.missions
        for _ in self.moves(game, now):
            if not was and now.phase > Phase.DRAFT and (found.starts[row] == FREE).any():
                found.starts[row] = np.where(found.starts[row] == FREE, now.owners, found.starts[row])
            if was and found.leaders.size and (was < now.round or now.shares):
                ended = now.round if now.shares else now.round - 1
                found.leaders[row, was - 1 : ended] = territories.leader(self.match, now)
            was = now.round
        found.shares[row], found.rounds[row] = now.shares or 0, min(now.round, self.max_rounds)

    def log(self, game: int) -> Log:
        """One game's moves, with what chance made of each."""
        if self._mixed:
            return next(iter(self._drawn([game]))).log(game)
        if not self.compiled:
            return list(self.moves(game, self.first_position(game)))
        from exactrisk.play.compiled import api

        seed = dealing.dice_seeds([game], self.seed)[0]
        deals, (bots, seating) = self.start or self._deals([game]), self._lineup([game])
        return api.logged_game(self.match, bots, deals, seed, self.max_rounds, seating)

    def moves(self, game: int, now: Position) -> Iterator[tuple[Move, Outcome]]:
        """Play a game in the plain engine. `now` follows it, and is as each move has left it."""
        ask, dice = self.seated(game)
        while now.shares is None and now.round <= self.max_rounds:
            for move in [Move(Action.DRAW)] if now.phase == Phase.DRAW else ask(now):
                result = engine.sampled(self.match, now, move, dice)
                engine.apply(self.match, now, move, result)
                yield move, result
                if now.shares or now.round > self.max_rounds:
                    return

    def seated(self, game: int) -> tuple[roster.Player, Random]:
        """What asks a game's bots for their moves in Python, and the dice that Python throws in it."""
        dice = Random(int(dealing.dice_seeds([game], self.seed)[0]))
        players = [roster.player(self.match, bot, Random(dice.getrandbits(64))) for bot in self.bots]
        turn, made = (0, 0), 0

        def ask(now: Position) -> Sequence[Move]:
            nonlocal turn, made
            if not now.round or turn != (now.round, now.seat):
                turn, made = (now.round, now.seat), 0
            made += len(plan := self._plan(players, game, now, made))
            return plan

        return ask, dice

    def _plan(self, players: list[roster.Player], game: int, now: Position, made: int) -> Sequence[Move]:
        try:
            if made > MAX_MOVES_IN_A_TURN:
                raise ExactRiskError(f"It made {MAX_MOVES_IN_A_TURN:,} moves without ending its turn.")
            return players[now.to_move](now)
        except Exception as error:
            cause, way_out = f"It raised {type(error).__name__}: {error}", ""
            if isinstance(error, ExactRiskError):
                cause, way_out = error.cause, error.way_out
            raise (TooLarge if isinstance(error, TooLarge) else ExactRiskError)(
                f"The bot {self.names[now.to_move]} failed as {self.match.seats[now.to_move]} in "
                f"round {now.round} of game {game}, with seed {self.seed}. {cause}",
                way_out,
            ) from error


def restricted(
    match: Match,
    seat: int,
    *,
    units: Sequence[str] = (),
    cards: bool = False,
    tracks: Sequence[str] = (),
    powers: Sequence[str] = (),
) -> Match:
    """The match in which one seat alone may not buy some units, use cards, climb some tracks or have some powers."""
    banned = {match.rules.unit(name).name for name in units}
    names = (level.name for track in levels.named(match.rules, tracks) for level in track.levels)
    may_buy, may_cash, barred = list(match.may_buy), list(match.may_cash), list(match.barred)
    may_buy[seat] = tuple(
        may and kind not in banned for may, kind in zip(may_buy[seat], match.kinds, strict=True)
    )
    may_cash[seat] &= not cards
    barred[seat] |= {match.numbers[name] for name in names if name in match.numbers}
    own = tuple(
        each._replace(seats=each.seats - {seat}) if each.name in powers else each for each in match.powers
    )
    return replace(match, may_buy=tuple(may_buy), may_cash=tuple(may_cash), barred=tuple(barred), powers=own)
