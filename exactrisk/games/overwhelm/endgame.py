"""The chance of forcing a win within a few turns, against an opponent who plays only to prevent it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from exactrisk.base.chance import Exact
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.limits import Budget
from exactrisk.base.progress import track
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY, throw_chance, win_chance
from exactrisk.games.overwhelm.game import Position
from exactrisk.games.overwhelm.rules import about, omitted

MAX_STEPS = 300_000
MAX_TURNS = 30
NEVER, SURE = Fraction(0), Fraction(1)


class _Search:
    """Minimax with chance. Values are the hero's, and `turns` counts the hero's turns still to come."""

    def __init__(self, start: Position) -> None:
        self.hero = start.to_move
        self._needed = next(seat.areas for seat in start._seats if seat.name == self.hero)
        self._bounds: dict[tuple[Position, int], tuple[Fraction, Fraction]] = {}
        self._budget = Budget(MAX_STEPS, "Ask for fewer turns.")

    def value(self, now: Position, turns: int, low: Fraction = NEVER, high: Fraction = SURE) -> Fraction:
        """Exact between `low` and `high`; outside them, only a bound on that side (alpha-beta)."""
        self._budget.spend()
        if now.winner:
            return SURE if now.winner == self.hero else NEVER
        mine = {area for area, stack in now._stacks if stack.owner == self.hero}
        # A turn takes one area at most, towards either way of winning.
        if min(len(set(self._needed) - mine), len(now._stacks) - len(mine)) > turns:
            return NEVER
        least, most = self._bounds.get((now, turns), (NEVER, SURE))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        found = self.best(now, turns, low, high)[0]
        self._bounds[now, turns] = (found if found > low else least, found if found < high else most)
        return found

    def best(
        self, now: Position, turns: int, low: Fraction = NEVER, high: Fraction = SURE
    ) -> tuple[Fraction, str]:
        heros = now.to_move == self.hero
        turns -= heros
        found = []
        for action in self._actions(now, last=not turns):
            if action is None:
                value = sum((p * self.value(after, turns) for after, p in now.recruit().items()), NEVER)
            elif now._is_battle(action[0]):
                value = self._battle(now, *action, turns)
            else:
                value = self.value(now._arrived(*action), turns, low, high)
            found.append((value, f"move {action[1]:,} to {action[0]}" if action else "recruit"))
            low, high = (max(low, value), high) if heros else (low, min(high, value))
            if low >= high:
                break
        if not found:  # a marker on a dead end, with no rolls left
            return self.value(now._next(now.stacks, now.markers, now.rules.max_rolls), turns), "pass"
        return (max if heros else min)(found, key=lambda option: option[0])

    @staticmethod
    def _actions(now: Position, last: bool) -> Iterator[tuple[str, int] | None]:
        """Moves as (area, soldiers), and None for recruiting."""
        here, token = now.markers[now.to_move], now.rules.token
        stack, lines = now.stacks[here].soldiers, now.board.conquests[here]
        yield from ((to, stack) for to in lines)
        if last:  # only a capture can still win, and more soldiers never hurt
            return
        if now.rolls[now.to_move] < now.rules.max_rolls:
            yield None
        for to in lines:
            yield from ((to, sent) for sent in range(token, stack, token))

    def _battle(self, now: Position, to: str, sent: int, turns: int) -> Fraction:
        attacking = now.to_move == self.hero
        lead = sent - now.stacks[to].soldiers
        wanted, unwanted = win_chance(lead, now.rules), throw_chance(lead, now.rules)
        won = lost = NEVER
        if wanted or unwanted:
            refuges: list[str | None] = [*now._refuges(to)] or [None]
            won = (min if attacking else max)(self.value(now._won(to, sent, at), turns) for at in refuges)
        if min(wanted, unwanted) < 1:
            lost = self.value(now._lost(to, sent), turns)
        win = wanted if (won >= lost) == attacking else unwanted
        return win * won + (1 - win) * lost


class ForcedWin(OldFindings):
    """Whether a player can force a win.

    Attributes
    ----------
    win
        The chance that it wins within the turns allowed.
    first
        The first action of its best plan, or None if it cannot win.
    """

    win: Exact
    first: str | None
    _labels: ClassVar = {"win": "It wins in time", "first": "Its best first action"}


def forced_win(start: Position, turns: int = 2) -> ForcedWin:
    """Find the chance that the player to move can force a win within a few turns, in a game of two.

    Both players choose freely: whether to recruit or move, how many tokens to send, which card to play and
    where to retreat. The opponent plays only to prevent that win.

    Parameters
    ----------
    start
        The position to start from, as `position` gives it.
    turns
        The number of the player's own turns in which it must win.

    Returns
    -------
    ForcedWin
        The chance to `win` and the `first` action to take, with a row for each number of turns.

    Examples
    --------
    >>> import exactrisk as er
    >>> start = er.games.overwhelm.position(players=["black", "blue"])
    >>> print(er.games.overwhelm.forced_win(start, 1).win)
    0
    """
    if not isinstance(start, Position):
        raise ExactRiskError(f"forced_win takes a position from overwhelm.position(), not {shown(start)}.")
    start._check_open()
    if len(start.markers) != 2:
        raise ExactRiskError(
            f"Best play is defined for two players, not {len(start.markers)}.", "Name two in players."
        )
    search = _Search(start)
    rows = []
    for allowed in track(range(1, whole(turns, "The number of turns", 1, MAX_TURNS) + 1), "Looking ahead"):
        win, first = search.best(start, allowed)
        rows.append((allowed, Exact(win), first if win else None))
    return ForcedWin(
        Table(f"Can {search.hero} force a win?", ("turns", "win", "first"), rows, ["win"]),
        {"win": Exact(win), "first": first if win else None},
        about(start.rules, board=start.board.label, play=PLAY),
        [
            "The opponent plays only to prevent a win within these turns. Soldiers move in whole tokens.",
            *omitted(start.board, start.rules),
        ],
        ["win"],
    )
