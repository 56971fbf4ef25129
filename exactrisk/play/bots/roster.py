"""Bots by name or as a user's own code, how each is asked for its moves, and why a user's move is refused."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.play.bots.simple import at_random, greedy
from exactrisk.play.bots.view import View
from exactrisk.play.compiled.bots.planner.styles import Style
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action, Move, Phase
from exactrisk.play.plain import hiding, holdings, legal
from exactrisk.play.position import Position
from exactrisk.play.wording import move_text

# A name; or a class or an object with a method `move(view)`; or a function of a view.
Bot: TypeAlias = Any
# It gives the next moves. Chance decides nothing before the last of them.
Player: TypeAlias = Callable[[Position], Sequence[Move]]
TRAINED = "trained"
_PLAIN = ("greedy", "random", "perfect")
_BUILDERS = {Action.FIGHT: "attack"}  # the view's other moves have their action's name


def name_of(bot: Bot) -> str:
    """What results call a bot."""
    names = bot, getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__
    return next(name for name in names if isinstance(name, str))


def is_compiled(bot: Bot) -> bool:
    """Whether a bot of a lineup is one of those that the compiled engine has built in."""
    return isinstance(bot, Style) or (isinstance(bot, str) and bot != "perfect")


def is_users(bot: Bot) -> bool:
    """Whether a bot of a lineup is a user's own code."""
    return not isinstance(bot, str | Style)


def _checked(bot: Bot) -> Bot:
    if isinstance(bot, Style):
        return bot
    if not isinstance(bot, str):
        if callable(getattr(bot, "move", None)) or (callable(bot) and not isinstance(bot, type)):
            return bot
        if isinstance(getattr(bot, "bot", None), Style):
            raise ExactRiskError("That is the result of a challenge, and not a bot.", "Give its .bot.")
        raise ExactRiskError(
            f'A bot is a name such as "greedy", or a class with a method move(self, view), not {shown(bot)}.'
        )
    name = bot.strip().casefold().replace("_", "-")
    if name not in (*_PLAIN, TRAINED):
        from exactrisk.play.compiled import api

        if name not in api.BOTS:
            raise unknown("bot", bot, sorted({*_PLAIN, TRAINED, *api.BOTS}))
    return name


def listed(bots: Bot | Sequence[Bot]) -> list[Bot]:
    """One bot or several as a list. Text may name several, with commas between them."""
    if isinstance(bots, str):
        return bots.split(",")
    return list(bots) if isinstance(bots, list | tuple) else [bots]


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
    if is_users(bot):
        return _users(match, bot, random)
    seen: Callable[[Position], Position] = partial(hiding.as_seen, match) if match.sight else lambda now: now
    if bot == "greedy":
        return lambda now: [greedy(match, seen(now))]
    if bot == "random":
        return lambda now: [at_random(match, seen(now), random)]
    if bot == "perfect":
        from exactrisk.search.perfect import choose

        return lambda now: [choose(match, now)]
    from exactrisk.play.compiled import api

    if bot == TRAINED:  # a run has put a style in its place, so this is advice
        raise ExactRiskError(
            'The bot "trained" plays only in a seat of its own.', 'Ask "planner" for advice.'
        )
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


def _is_well_formed(match: Match, move: Any) -> bool:
    if not (isinstance(move, Move) and isinstance(move.units, tuple) and isinstance(move.cards, tuple)):
        return False
    numbers = (move.source, move.target, move.kind, move.stop_at, *move.units, *move.cards)
    return (
        isinstance(move.action, Action)
        and all(type(number) is int for number in numbers)
        and all(NOWHERE <= end < len(match.names) for end in (move.source, move.target))
        and len(move.units) in (0, len(match.kinds))
        and 0 <= move.kind < len(match.powers if move.action == Action.BUY else match.kinds)
    )


def _cause(match: Match, now: Position, move: Move) -> str:
    options = list(legal.choices(match, now))
    alike = [c for c in options if c.move[:3] == move[:3] and bool(c.move.units) == bool(move.units)]
    own = move.target if move.action == Action.PLACE else move.source
    if own != NOWHERE and not now.holds(now.to_move, own):
        return f"It does not hold {match.names[own]}."
    if move.action == Action.CASH and now.phase == Phase.CASH:
        return "Those cards are not a set that it can cash in that way."
    if move.action == Action.BUY and now.phase == Phase.PLACE:
        return "It has that power, or cannot pay, or does not meet its conditions. view.for_sale lists what it can buy."
    if alike and move.units:
        units, least, most = match.army(alike[0].move.units), alike[0].least, alike[0].most
        limit = ", as far as it can pay for them" if now.points and len(match.kinds) > 1 else ""
        return f"It may take from {least} to {most} units there, out of {units}{limit}."
    if alike:
        return "stop_at must be below the number of attackers, in a battle that can be broken off."
    if move.action in (Action.FIGHT, Action.ROLL) and now.phase == Phase.ATTACK and own != NOWHERE:
        if move.target not in holdings.ways(match, now).arcs[own]:
            return f"No border leads there from {match.names[own]}."
        if match.are_allies(now.seat, now.owners[move.target]):
            return "Its own side holds that territory."
        if sum(now.units[own]) <= match.stay_behind:
            return f"{match.names[own]} has no unit to spare, since {match.stay_behind} must stay behind."
        if (attacks := holdings.terms(match, now).turn.attacks) != "all" and not holdings.may_take(
            match, now, move.target
        ):
            return f'The rules now have attacks = "{attacks}".'
        if legal.attackers(match, now, own, move.target) <= 0:
            return f"{match.names[own]} was taken in this turn, or has no unit that may enter there."
    kinds = dict.fromkeys(_BUILDERS.get(c.move.action, c.move.action.name.lower()) for c in options)
    return (
        f'The phase is "{now.phase.name.lower()}", in which it may {" or ".join(kinds)}. '
        "view.moves lists the moves that are open."
    )


def refusal(match: Match, now: Position, move: Any) -> str | None:
    """Why a bot's answer is not a legal move, or None if it is one."""
    if not _is_well_formed(match, move):
        return (
            f"It made an illegal move: {shown(move)} is not a move. "
            'Return one that the view builds, such as view.end() or view.advice("greedy").'
        )
    if legal.is_legal(match, now, move):
        return None
    return f"It made an illegal move: it {move_text(match, now.phase, move)}. {_cause(match, now, move)}"
