"""Bots by name or as a user's own code, and how each is asked for its moves."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.play.bots.refusing import refusal
from exactrisk.play.bots.simple import at_random, greedy
from exactrisk.play.bots.view import View
from exactrisk.play.match import Match
from exactrisk.play.moves import Move
from exactrisk.play.position import Position

# A name; or a class or an object with a method `move(view)`; or a function of a view.
Bot: TypeAlias = Any
# It gives the next moves. Chance decides nothing before the last of them.
Player: TypeAlias = Callable[[Position], Sequence[Move]]
_PLAIN = ("greedy", "random", "perfect")


def name_of(bot: Bot) -> str:
    """What results call a bot."""
    names = bot, getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__
    return next(name for name in names if isinstance(name, str))


def _checked(bot: Bot) -> Bot:
    if not isinstance(bot, str):
        if callable(getattr(bot, "move", None)) or (callable(bot) and not isinstance(bot, type)):
            return bot
        raise ExactRiskError(
            f'A bot is a name such as "greedy", or a class with a method move(self, view), not {shown(bot)}.'
        )
    name = bot.strip().casefold().replace("_", "-")
    if name not in _PLAIN:
        from exactrisk.play.compiled import api

        if name not in api.BOTS:
            raise unknown("bot", bot, sorted({*_PLAIN, *api.BOTS}))
    return name


def listed(bots: Bot | Sequence[Bot]) -> list[Bot]:
    """One bot or several as a list. Text may name several, with commas between them."""
    return (
        bots.split(",") if isinstance(bots, str) else list(bots) if isinstance(bots, list | tuple) else [bots]
    )


def lineup(bots: Bot | Sequence[Bot], seats: int) -> tuple[Bot, ...]:
    """A bot for each seat, from one for all of them or from a list."""
    given = listed(bots)
    if len(given) not in (1, seats):
        raise ExactRiskError(
            f"bots lists {len(given)} bots, and the game has {seats} players.",
            "Give one bot for each seat, or one for all of them, or change players.",
        )
    return tuple(map(_checked, given)) * (seats // len(given))


def player(match: Match, bot: Bot, random: Random) -> Player:
    """A bot that is ready for one game."""
    if not isinstance(bot, str):
        return _users(match, bot, random)
    if bot == "greedy":
        return lambda now: [greedy(match, now)]
    if bot == "random":
        return lambda now: [at_random(match, now, random)]
    if bot == "perfect":
        from exactrisk.search.perfect import choose

        return lambda now: [choose(match, now)]
    from exactrisk.play.compiled import api

    return lambda now: api.choose(match, now, bot, random.getrandbits(63))


def _users(match: Match, bot: Bot, random: Random) -> Player:
    # Each game gets a fresh bot, so that no game depends on which ones its worker played before.
    fresh = bot() if isinstance(bot, type) else copy.deepcopy(bot)
    decide = getattr(fresh, "move", fresh)

    def advise(name: str, seen: Position) -> Move:
        return player(match, _checked(name), random)(seen)[0]

    def moves(now: Position) -> list[Move]:
        move = decide(View(match, now, random, advise))
        if reason := refusal(match, now, move):
            raise ExactRiskError(reason)
        return [move]

    return moves
