"""The bot `perfect`, which plays the solver's moves."""

from __future__ import annotations

from functools import lru_cache

from exactrisk.base.errors import TooLarge
from exactrisk.base.limits import MAX_SECONDS, Clock
from exactrisk.play.match import Match
from exactrisk.play.moves import Move
from exactrisk.play.position import Position
from exactrisk.search.best_play import BestPlay
from exactrisk.search.expectimax import every_deal


@lru_cache(maxsize=2)
def _solved(match: Match) -> tuple[BestPlay, dict[object, Move]]:
    if not match.turn.round_limit:
        raise TooLarge(
            "Perfect play needs a game that is sure to end.", "Set a round_limit, or use another bot."
        )
    turns = match.turn.round_limit * len(match.seats)
    return BestPlay(match, every_deal(match), turns, Clock(MAX_SECONDS)), {}


def choose(match: Match, now: Position) -> Move:
    """A best move. The whole match is solved when the first one is asked for."""
    solved, moves = _solved(match)
    if (key := now.key()) not in moves:
        moves[key] = solved.best(now.copy()).move
    return moves[key]
