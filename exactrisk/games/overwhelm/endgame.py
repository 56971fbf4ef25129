"""The chance of forcing a win within a few turns, against an opponent who plays only to prevent it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from exactrisk.base.chance import Exact
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.limits import Budget
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.combat.showdown.cards import PLAY, left_after, showdown_of, throw_chance, win_chance
from exactrisk.combat.showdown.recruiting import recruited
from exactrisk.games.overwhelm.game import OverwhelmPosition
from exactrisk.games.overwhelm.rules import WHOLE_RACE, about
from exactrisk.play.moves import NOWHERE
from exactrisk.rules.questions import question

MAX_STEPS = 300_000
MAX_TURNS = 30
NEVER, SURE = Fraction(0), Fraction(1)


class _Army(NamedTuple):
    """One player's part of a position. One that has no areas is out."""

    areas: frozenset[tuple[int, int]]  # each with its soldiers
    marker: int
    rolls: int

    def given(self, area: int, soldiers: int) -> _Army:
        """With more soldiers on an area, or fewer."""
        areas = dict(self.areas)
        areas[area] = areas.get(area, 0) + soldiers
        return self._replace(areas=frozenset(areas.items()))

    def marched(self, to: int, sent: int, arrived: int) -> _Army:
        """After its marker's move."""
        return _Army(self.given(self.marker, -sent).given(to, arrived).areas, to, 0)


class _Turn(NamedTuple):
    mover: _Army
    other: _Army
    heros: bool
    turns: int  # the hero's that are still to come, counting this one if it is the hero's

    def then(self, mover: _Army, other: _Army) -> _Turn:
        """The other player's turn, once this one has left the armies so."""
        return _Turn(other, mover, not self.heros, self.turns - 1 if self.heros else self.turns)


class _Endgame:
    """Minimax with chance. Values are the hero's, who is the player to move at the start.

    The engine's steps are far too slow for this search, so it takes its own, and a test compares the two.
    """

    def __init__(self, start: OverwhelmPosition) -> None:
        match, now = start.match, start.now
        seats = [now.seat, *(match.seats.index(name) for name in start.markers if name != start.to_move)]
        self.armies = [
            _Army(
                frozenset((at, now.units[at][0]) for at in now.held(seat)), now.markers[seat], now.rolls[seat]
            )
            for seat in seats
        ]
        self._needs = [frozenset(match.areas[seat]) for seat in seats]
        self._names, self._rules = match.names, showdown_of(start.rules)
        self._lines = [[match.numbers[to] for to in match.board.conquests[name]] for name in match.names]
        self._die = [(soldiers, Fraction(p)) for soldiers, p in recruited(1, self._rules).items()]
        self._bounds: dict[_Turn, tuple[Fraction, Fraction]] = {}
        self._budget = Budget(MAX_STEPS, "Ask for fewer turns.")

    def value(self, now: _Turn, low: Fraction = NEVER, high: Fraction = SURE) -> Fraction:
        """Exact between `low` and `high`; outside them, only a bound on that side (alpha-beta)."""
        self._budget.spend()
        hero, rival = (now.mover, now.other) if now.heros else (now.other, now.mover)
        mine, theirs = dict(hero.areas), dict(rival.areas)
        missing = len(self._needs[0].difference(mine))
        if not missing or not theirs:
            return SURE
        # A turn takes one area at most, towards either way of winning.
        if not mine or self._needs[1].issubset(theirs) or min(missing, len(theirs)) > now.turns:
            return NEVER
        least, most = self._bounds.get(now, (NEVER, SURE))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        found = self.best(now, low, high)[0]
        self._bounds[now] = (found if found > low else least, found if found < high else most)
        return found

    def best(self, now: _Turn, low: Fraction = NEVER, high: Fraction = SURE) -> tuple[Fraction, str]:
        """The value of the mover's best action, and that action in words."""
        mover, other, heros, turns = now
        found, defended = [], dict(other.areas)
        for to, sent in self._actions(mover, last=heros and turns == 1):
            if to == NOWHERE:
                value = self._recruiting(now)
            elif to in defended:
                value = self._battle(now, to, sent)
            else:
                value = self.value(now.then(mover.marched(to, sent, sent), other), low, high)
            found.append((value, "recruit" if to == NOWHERE else f"move {sent:,} to {self._names[to]}"))
            low, high = (max(low, value), high) if heros else (low, min(high, value))
            if low >= high:
                break
        if not found:  # a marker on a dead end, with no rolls left
            return self.value(now.then(mover, other)), "pass"
        return (max if heros else min)(found, key=lambda option: option[0])

    def _actions(self, mover: _Army, last: bool) -> Iterator[tuple[int, int]]:
        """Moves as (area, soldiers). Recruiting goes nowhere."""
        stack, lines = dict(mover.areas)[mover.marker], self._lines[mover.marker]
        yield from ((to, stack) for to in lines)
        if last:  # only a capture can still win, and more soldiers never hurt
            return
        if mover.rolls < self._rules.max_rolls:
            yield NOWHERE, 0
        for to in lines:
            yield from ((to, sent) for sent in range(self._rules.token, stack, self._rules.token))

    def _recruiting(self, now: _Turn) -> Fraction:
        rolled = now.mover._replace(rolls=now.mover.rolls + 1)
        grown = ((rolled.given(rolled.marker, soldiers), p) for soldiers, p in self._die)
        return sum((p * self.value(now.then(army, now.other)) for army, p in grown), NEVER)

    def _battle(self, now: _Turn, to: int, sent: int) -> Fraction:
        mover, other, heros, _ = now
        rules, held = self._rules, dict(other.areas)[to]
        wanted, unwanted = win_chance(sent - held, rules), throw_chance(sent - held, rules)
        won = lost = NEVER
        if wanted or unwanted:
            victor, rest = mover.marched(to, sent, left_after(sent, True, rules)), other.areas - {(to, held)}
            fled = [
                _Army(rest, refuge if other.marker == to else other.marker, other.rolls).given(
                    refuge, left_after(held, False, rules)
                )
                for refuge, _ in rest
            ]
            values = (self.value(now.then(victor, army)) for army in fled or [other._replace(areas=rest)])
            won = min(values) if heros else max(values)
        if min(wanted, unwanted) < 1:
            beaten = mover.marched(mover.marker, sent, left_after(sent, False, rules))
            lost = self.value(now.then(beaten, other.given(to, left_after(held, True, rules) - held)))
        win = wanted if (won >= lost) == heros else unwanted
        return win * won + (1 - win) * lost


@result
class ForcedWin(Findings):
    """Whether a player can force a win."""

    win: Exact = figure("It wins in time", chance=True)
    first: str | None = figure("Its best first action", "Its best first action, or None if it cannot win.")


@question(WHOLE_RACE)
def forced_win(start: OverwhelmPosition, turns: int = 2) -> ForcedWin:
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
    if not isinstance(start, OverwhelmPosition):
        raise ExactRiskError(f"forced_win takes a position from overwhelm.position(), not {shown(start)}.")
    start.refuse_if_over()
    if len(start.markers) != 2:
        raise ExactRiskError(
            f"Best play is defined for two players, not {len(start.markers)}.", "Name two in players."
        )
    search = _Endgame(start)
    hero, rival = search.armies
    rows = []
    for allowed in track(range(1, whole(turns, "The number of turns", 1, MAX_TURNS) + 1), "Looking ahead"):
        win, first = search.best(_Turn(hero, rival, True, allowed))
        rows.append((allowed, Exact(win), first if win else None))
    return ForcedWin(
        Table(f"Can {start.to_move} force a win?", ("turns", "win", "first"), rows, ["win"]),
        about(start.rules, board=start.board.label, play=PLAY),
        ["The opponent plays only to prevent a win within these turns. Soldiers move in whole tokens."],
        win=Exact(win),
        first=first if win else None,
    )
