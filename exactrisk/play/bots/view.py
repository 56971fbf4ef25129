"""What a user's bot sees, and the moves that it builds. Everything here goes by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random
from typing import TYPE_CHECKING

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.play import battles, cards
from exactrisk.play.match import Match
from exactrisk.play.moves import END, NOWHERE, Action, Counts, Move, Phase, taken
from exactrisk.play.plain import fighting, income, legal, territories
from exactrisk.play.position import Position
from exactrisk.play.wording import card_name, move_text
from exactrisk.rules.army import Army, ArmyLike

if TYPE_CHECKING:
    from exactrisk.boards.board import Board
    from exactrisk.rules.model import Rules


def _without_rivals_cards(match: Match, now: Position) -> Position:
    """A copy in which each rival's cards are swapped for as many others, so that they cannot be read."""
    seen = now.copy()
    unseen = iter(
        sorted(set(range(len(match.names) + cards.WILDS)) - now.discards - {*now.hands[now.to_move]})
    )
    for seat, hand in enumerate(now.hands):
        if seat != now.to_move:
            seen.hands[seat] = tuple(next(unseen) for _ in hand)
    return seen


class View:
    """The position as the seat to move sees it. Nothing done to it changes the game.

    A bot's `move` method gets a view, and returns one of the moves that the view builds.
    """

    __slots__ = ("_advise", "_match", "_now", "_random")

    def __init__(
        self, match: Match, now: Position, random: Random, advise: Callable[[str, Position], Move]
    ) -> None:
        self._match, self._random, self._advise = match, random, advise
        self._now = _without_rivals_cards(match, now)

    @property
    def board(self) -> Board:
        """The board, with its continents and borders."""
        return self._match.board

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._match.rules

    @property
    def random(self) -> Random:
        """A source of chance that follows the seed. A bot that uses it plays the same games each time."""
        return self._random

    @property
    def me(self) -> str:
        """The name of the bot's seat."""
        return self._match.seats[self._now.to_move]

    @property
    def round(self) -> int:
        """The round, counted from 1. It is 0 during set-up."""
        return self._now.round

    @property
    def phase(self) -> str:
        """What must be decided, such as "place" or "attack". docs/whole-games.md lists the phases."""
        return self._now.phase.name.lower()

    @property
    def mine(self) -> tuple[str, ...]:
        """The bot's territories, in the board's order."""
        return tuple(self._match.names[t] for t in self._now.held(self._now.to_move))

    @property
    def to_place(self) -> int:
        """How many units of the first kind the bot can still place."""
        return 1 if self._now.phase == Phase.SPREAD else income.placeable(self._match, self._now)[0]

    @property
    def cards(self) -> tuple[str, ...]:
        """The bot's own cards."""
        return tuple(card_name(self._match, card) for card in self._now.hands[self._now.to_move])

    @property
    def cards_held(self) -> dict[str, int]:
        """How many cards each seat has."""
        return dict(zip(self._match.seats, map(len, self._now.hands), strict=True))

    @property
    def marker(self) -> str | None:
        """Where the bot's marker stands, in a game that has markers."""
        at = self._now.markers[self._now.to_move]
        return None if at == NOWHERE else self._match.names[at]

    @property
    def moves(self) -> list[Move]:
        """The moves that are open. One that takes units is listed once, with as many as it can take."""
        found = []
        for move, _, most in legal.choices(self._match, self._now):
            if move.action == Action.PLACE:
                kinds = [kind for kind, count in enumerate(move.units) if count]
                found += [move._replace(units=taken(move.units, most, (kind,))) for kind in kinds]
            else:
                found.append(move._replace(units=move.units and self._match.strongest(move.units, most)))
        return found

    def describe(self, move: Move) -> str:
        """A move in words."""
        return move_text(self._match, self._now.phase, move)

    def _number(self, territory: str | None) -> int:
        return NOWHERE if territory is None else self._match.numbers[self.board.find(territory)]

    def _counts(self, units: ArmyLike) -> Counts:
        army = self.rules.army(units)
        if absent := [kind for kind in army if kind not in self._match.kinds]:
            raise ExactRiskError(f"Nothing in these rules supplies {absent[0]}, so nobody has any.")
        return self._match.counts(army)

    def owner(self, territory: str) -> str | None:
        """The name of the seat that owns a territory, or None if it is neutral."""
        owner = self._now.owners[self._number(territory)]
        return self._match.seats[owner] if owner >= 0 else None

    def army(self, territory: str) -> Army:
        """The units on a territory, by kind."""
        return self._match.army(self._now.garrison(self._number(territory)))

    def units(self, territory: str) -> int:
        """The number of units on a territory."""
        return sum(self._now.garrison(self._number(territory)))

    def room(self, territory: str) -> int:
        """How many more units a territory can hold. It is a huge number where there is no cap."""
        return territories.room(self._match, self._now, self._number(territory))

    def targets(self, territory: str) -> tuple[str, ...]:
        """The territories that can be taken from this one, and that neither the bot nor an ally holds."""
        match, now = self._match, self._now
        ends = [t for t, arc in match.arcs[self._number(territory)].items() if arc.occupies]
        return tuple(match.names[t] for t in ends if not match.are_allies(now.to_move, now.owners[t]))

    def win_chance(self, source: str, target: str) -> float:
        """The chance that all who can leave `source` take `target`, if they fight to the end."""
        match, start, end = self._match, self._number(source), self._number(target)
        if end not in match.arcs[start]:
            raise ExactRiskError(f"{source} has no border that leads into {target}.")
        stack, defenders = self._now.stack(self._now.to_move, start), self._now.garrison(end)
        attackers = fighting.free_to_leave(match, stack)
        if not any(attackers) or not fighting.is_defended(match, self._now, end):
            return float(any(attackers))
        attackers = fighting.fighters(match, stack)
        return battles.chance_to_win(match, match.arcs[start][end].crossing, attackers, defenders)

    def advice(self, bot: str = "greedy") -> Move:
        """The move that one of exactrisk's own bots would make here."""
        return self._advise(bot, self._now)

    def end(self) -> Move:
        """The move that does no more in this phase."""
        return END

    def pick(self, territory: str) -> Move:
        """The move that names a territory: in a draft, as a capital, or as a refuge."""
        return Move(Action.PICK, target=self._number(territory))

    def cash(self, three: Iterable[str], kind: str | None = None) -> Move:
        """The move that cashes three of `view.cards`, for a special `kind` of unit if one is named."""
        hand, numbers = list(zip(self.cards, self._now.hands[self._now.to_move], strict=True)), []
        for name in three:
            if not (same := [card for shows, card in hand if shows == name and card not in numbers]):
                raise ExactRiskError(f"{shown(name)} is not among the bot's cards.")
            numbers.append(same[0])
        number = self._counts({kind: 1}).index(1) if kind else 0
        return Move(Action.CASH, cards=tuple(sorted(numbers)), kind=number)

    def place(self, territory: str, units: ArmyLike) -> Move:
        """The move that places units, given as a count or as text such as "1 tank"."""
        return Move(Action.PLACE, target=self._number(territory), units=self._counts(units))

    def attack(self, source: str | None, target: str, *, stop_at: int = 0) -> Move:
        """The move that fights until the target falls, or until `stop_at` attackers are left.

        In the phase "battle" the attackers have already marched in, so `source` is None.
        """
        return Move(Action.FIGHT, self._number(source), self._number(target), stop_at=stop_at)

    def roll(self, source: str | None, target: str, units: ArmyLike | None = None) -> Move:
        """The move that fights one round. `units` are those who roll, where the rules allow fewer dice."""
        rolling = () if units is None else self._counts(units)
        return Move(Action.ROLL, self._number(source), self._number(target), rolling)

    def occupy(self, units: ArmyLike) -> Move:
        """The move that sends units into the territory that has just been taken."""
        source, target, _ = self._now.pending or (NOWHERE, NOWHERE, 0)
        return Move(Action.OCCUPY, source, target, self._counts(units))

    def march(self, source: str, target: str, units: ArmyLike) -> Move:
        """The move that takes pieces, or the marker with them, one step."""
        return Move(Action.MARCH, self._number(source), self._number(target), self._counts(units))

    def retreat(self, target: str) -> Move:
        """The move that sends the attackers of a target back to where they came from."""
        return Move(Action.RETREAT, target=self._number(target))

    def recruit(self) -> Move:
        """The move that rolls for soldiers."""
        return Move(Action.RECRUIT)

    def fortify(self, source: str, target: str, units: ArmyLike) -> Move:
        """The move that shifts units between two of the bot's territories."""
        return Move(Action.FORTIFY, self._number(source), self._number(target), self._counts(units))

    def __repr__(self) -> str:
        return f"<View: {self.me} in round {self.round}, in the phase {self.phase!r}>"
