"""The whole game as positions: set-up, turns, moves, retreats and both ways to win."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.combat.showdown.cards import left_after, win_chance
from exactrisk.games.overwhelm.recruiting import one_roll
from exactrisk.games.overwhelm.rules import DEFAULT, Rules, RulesLike, about, as_rules
from exactrisk.games.overwhelm.seats import Players, Seat, by_name, named, opened, pair, seats
from exactrisk.play.position import Resumable
from exactrisk.rules.tables import showdown as checks

if TYPE_CHECKING:
    from exactrisk.boards import Board
    from exactrisk.boards.loading import BoardLike
    from exactrisk.play import position as general
    from exactrisk.play.match import Match


class Stack(NamedTuple):
    """Who holds an area, and with how many soldiers."""

    owner: str
    soldiers: int


@dataclass(frozen=True, repr=False)
class Position(Resumable):
    """A moment in a game. `recruit` and `move` give each position that may follow, with its chance.

    `exactrisk.simulate(position)` lets bots play on from it to the end.
    """

    board: Board = field(hash=False)
    rules: Rules = field(hash=False)
    _seats: tuple[Seat, ...] = field(hash=False)
    to_move: str
    _stacks: frozenset[tuple[str, Stack]]
    _markers: frozenset[tuple[str, str]]
    _rolls: frozenset[tuple[str, int]]

    @property
    def stacks(self) -> dict[str, Stack]:
        """Each held area's owner and soldiers."""
        return dict(self._stacks)

    @property
    def markers(self) -> dict[str, str]:
        """Where each player who is still in the game has its marker."""
        return dict(self._markers)

    @property
    def rolls(self) -> dict[str, int]:
        """Each player's rolls since its last move."""
        return dict(self._rolls)

    @cached_property
    def _victory(self) -> tuple[str | None, str | None]:
        for name, _, areas in self._seats:
            if {area for area, stack in self._stacks if stack.owner == name}.issuperset(areas):
                return name, "areas"
        return (next(iter(self.markers)), "elimination") if len(self._markers) == 1 else (None, None)

    @property
    def winner(self) -> str | None:
        """Who has won, if anyone."""
        return self._victory[0]

    @property
    def won_by(self) -> str | None:
        """How the game was won: "areas" or "elimination"."""
        return self._victory[1]

    def _next(self, stacks: Mapping[str, Stack], markers: Mapping[str, str], rolls: int) -> Position:
        order = [seat.name for seat in self._seats if seat.name in markers]
        return replace(
            self,
            to_move=order[(order.index(self.to_move) + 1) % len(order)],
            _stacks=frozenset(stacks.items()),
            _markers=frozenset(markers.items()),
            _rolls=frozenset((self.rolls | {self.to_move: rolls}).items()),
        )

    def _check_open(self) -> None:
        if self.winner:
            raise ExactRiskError(f"The game is over: {self.winner} has won by {self.won_by}.")

    def recruit(self) -> dict[Position, Exact]:
        """The player to move rolls the die. Recruits land on its marker."""
        self._check_open()
        player, stacks, markers = self.to_move, self.stacks, self.markers
        if (rolls := self.rolls[player]) >= self.rules.max_rolls:
            raise ExactRiskError(f"{player} has recruited {rolls} times since its last move, and must move.")
        area, die = markers[player], one_roll(self.rules)
        found = {}
        for amount, faces in die.items():
            grown = stacks | {area: Stack(player, stacks[area].soldiers + amount)}
            found[self._next(grown, markers, rolls + 1)] = ratio(faces, sum(die.values()))
        return found

    def move(
        self, to: str, soldiers: int | None = None, *, retreat_to: str | None = None
    ) -> dict[Position, Exact]:
        """The player to move takes its marker and `soldiers`, by default all, along one line.

        A beaten defender goes to `retreat_to`: by default to its marker, or else to its largest stack.
        """
        self._check_open()
        here, to = self.markers[self.to_move], self.board.find(to)
        if not self.board.conquests.has_edge(here, to):
            choices = ", ".join(self.board.conquests[here]) or "nowhere"
            raise ExactRiskError(f"No line leads from {here} to {to}. The marker can go to: {choices}.")
        stack = self.stacks[here].soldiers
        sent = stack if soldiers is None else checks.soldiers(soldiers, "The soldiers moved", min(1, stack))
        if sent > stack:
            raise ExactRiskError(f"{here} has {stack:,} soldiers, so {sent:,} cannot leave it.")
        refuges = self._refuges(to)
        refuge = next(iter(refuges), None) if retreat_to is None else self.board.find(retreat_to)
        if refuge is not None and refuge not in refuges:
            raise ExactRiskError(
                f"Nobody can retreat from {to} to {refuge}.", "Name another area of the defender's."
            )
        if not self._is_battle(to):
            return {self._arrived(to, sent): Exact(1)}
        win = win_chance(sent - self.stacks[to].soldiers, self.rules)
        endings = ((self._won(to, sent, refuge), win), (self._lost(to, sent), Exact(1 - win)))
        return {after: chance for after, chance in endings if chance}

    def _is_battle(self, to: str) -> bool:
        return any(area == to and stack.owner != self.to_move for area, stack in self._stacks)

    def _refuges(self, lost: str) -> list[str]:
        """Where the defender of an area could go, the default first."""
        if not self._is_battle(lost):
            return []
        stacks = self.stacks
        owner = stacks.pop(lost).owner
        areas = [area for area, stack in stacks.items() if stack.owner == owner]
        return sorted(areas, key=lambda area: (area != self.markers[owner], -stacks[area].soldiers, area))

    def _leaving(self, soldiers: int) -> dict[str, Stack]:
        stacks, here = self.stacks, self.markers[self.to_move]
        return stacks | {here: Stack(self.to_move, stacks[here].soldiers - soldiers)}

    def _arrived(self, to: str, sent: int) -> Position:
        stacks = self._leaving(sent)
        stacks[to] = Stack(self.to_move, sent + (stacks[to].soldiers if to in stacks else 0))
        return self._next(stacks, self.markers | {self.to_move: to}, 0)

    def _won(self, to: str, sent: int, refuge: str | None) -> Position:
        stacks, markers = self._leaving(sent), self.markers | {self.to_move: to}
        beaten, defenders = stacks[to]
        stacks[to] = Stack(self.to_move, left_after(sent, True, self.rules))
        if refuge is None:
            del markers[beaten]
        else:
            stacks[refuge] = Stack(beaten, stacks[refuge].soldiers + left_after(defenders, False, self.rules))
            markers[beaten] = refuge if markers[beaten] == to else markers[beaten]
        return self._next(stacks, markers, 0)

    def _lost(self, to: str, sent: int) -> Position:
        stacks = self._leaving(sent - left_after(sent, False, self.rules))
        stacks[to] = Stack(stacks[to].owner, left_after(stacks[to].soldiers, True, self.rules))
        return self._next(stacks, self.markers, 0)

    def _in_play(self) -> tuple[Match, general.Position]:
        from exactrisk.play.plain.resuming import resumed
        from exactrisk.play.setting_up import set_up

        self._check_open()
        seated = [seat for seat in self._seats if seat.name in self.markers]
        match = set_up(self.board, self.rules._as_preset(), [seat.name for seat in seated], resumed=True)
        areas = tuple(tuple(sorted(match.numbers[area] for area in seat.areas)) for seat in seated)
        match = replace(match, areas=areas)
        stacks = {(owner, area): match.army((soldiers,)) for area, (owner, soldiers) in self._stacks}
        now = resumed(match, stacks, self.to_move)
        now.markers = [match.numbers[self.markers[name]] for name in match.seats]
        now.rolls = [self.rolls[name] for name in match.seats]
        return match, now

    @property
    def summary(self) -> Summary:
        rows = [
            (stack.owner, area, stack.soldiers, self.markers[stack.owner] == area)
            for area, stack in sorted(self._stacks, key=lambda held: (held[1].owner, held[0]))
        ]
        state = f"{self.winner} has won by {self.won_by}" if self.winner else f"{self.to_move} to move"
        needs = [(name, areas, self.rolls[name]) for name, _, areas in self._seats if name in self.markers]
        tables = [
            Table("Areas held", ("player", "area", "soldiers", "marker"), rows),
            Table("Players", ("player", "needs", "rolls_since_moving"), needs),
        ]
        return Summary(f"Overwhelm: {state}", tables=tables)

    @property
    def about(self) -> dict[str, Any]:
        return about(self.rules, board=self.board.label)

    @property
    def figures(self) -> dict[str, Any]:
        return {"to_move": self.to_move, "winner": self.winner, "won_by": self.won_by}


def position(
    board: BoardLike = "overwhelm",
    rules: RulesLike = DEFAULT,
    *,
    players: Players = None,
    stacks: Mapping[str, tuple[str, int]] | None = None,
    markers: Mapping[str, str] | None = None,
    rolls: Mapping[str, int] | None = None,
) -> Position:
    """Set up a game of Overwhelm, or describe a later moment in one.

    Parameters
    ----------
    board
        The map, whose tags mark each colour's corner and areas.
    rules
        Overwhelm's rules, one of their options, or a rules file that extends them.
    players
        The colours that play, starting with the one to move. For a board that marks nothing, give each
        player's corner and areas, as `{"red": ("A1", ["C2", "E2"]), ...}`.
    stacks
        For a later moment, every area that is held, with its owner and its soldiers.
    markers
        The area of each marker that has left its corner.
    rolls
        How many times each player has recruited since it last moved.

    Returns
    -------
    Position
        `recruit` and `move` give each position that may follow, with its exact chance.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.position(players=["black", "blue"]).stacks["A1"]
    Stack(owner='black', soldiers=1000)
    """
    from exactrisk.boards.terrain import crossing
    from exactrisk.play.seats import home_soldiers

    board, rules = opened(board), as_rules(rules)
    seated, game = seats(board, players), rules._as_preset()
    ground = board.under(game)
    for _, target, ways in ground.conquests.edges(data="ways"):
        for way in ways:  # a showdown refuses terrain that it would otherwise ignore
            crossing(game, ground.kind(target), way)
    names = [seat.name for seat in seated]
    held = (
        {seat.corner: Stack(seat.name, home_soldiers(board, game, seat.corner)) for seat in seated}
        if stacks is None
        else {}
    )
    for area, given in by_name(stacks, "stacks").items():
        owner, count = pair(given, f"The stack on {area}", "(owner, soldiers)")
        held[board.find(area)] = Stack(named(owner, names), checks.soldiers(count, f"The soldiers on {area}"))
    marked = {seat.name: seat.corner for seat in seated}
    marked |= {named(name, names): board.find(area) for name, area in by_name(markers, "markers").items()}
    for name, area in marked.items():
        if area not in held or held[area].owner != name:
            raise ExactRiskError(
                f"{name} does not hold {area}, where its marker is.", "Give its area in markers."
            )
    rolled = dict.fromkeys(names, 0)
    for name, count in by_name(rolls, "rolls").items():
        rolled[named(name, names)] = whole(count, f"The rolls of {name}", 0, rules.max_rolls)
    return Position(
        board,
        rules,
        seated,
        names[0],
        frozenset(held.items()),
        frozenset(marked.items()),
        frozenset(rolled.items()),
    )
