"""What a user's bot sees, and the moves that it builds. Everything here goes by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.boards.names import Names
from exactrisk.play import battles, cards
from exactrisk.play.match import Match
from exactrisk.play.moves import END, NEUTRAL, NOWHERE, Action, Counts, Move, Phase, plus, taken
from exactrisk.play.plain import fighting, hiding, holdings, income, legal, territories
from exactrisk.play.position import Position
from exactrisk.play.wording import card_name, move_text
from exactrisk.rules.army import MAX_ARMY, Army, ArmyLike

if TYPE_CHECKING:
    from exactrisk.boards.board import Board
    from exactrisk.rules.model import Rules
    from exactrisk.rules.tables.strategy import Mission
    from exactrisk.rules.tables.turn import Turn


class Conquest(NamedTuple):
    """A territory that has just been taken. From `least` to `most` units must move in from `source`."""

    source: str
    target: str
    least: int
    most: int


class View:
    """The position as the seat to move sees it. Nothing done to it changes the game.

    A bot's `move` method gets a view, and returns one of the moves that the view builds.
    """

    __slots__ = ("_advise", "_hidden", "_match", "_now", "_random")

    def __init__(
        self, match: Match, now: Position, random: Random, advise: Callable[[str, Position], Move]
    ) -> None:
        self._match, self._random, self._advise = match, random, advise
        self._now, self._hidden = hiding.as_seen(match, now), hiding.out_of_sight(match, now)

    @property
    def board(self) -> Board:
        """The board, with its continents and borders."""
        return self._match.board

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._match.rules

    @property
    def turn(self) -> Turn:
        """The settings of the turn that hold for the bot now, as the round and its powers have changed them."""
        return holdings.terms(self._match, self._now, self._now.to_move).turn

    @property
    def random(self) -> Random:
        """A source of chance that follows the seed. A bot that uses it plays the same games each time."""
        return self._random

    @property
    def me(self) -> str:
        """The name of the bot's seat."""
        return self._match.seats[self._now.to_move]

    @property
    def seats(self) -> tuple[str, ...]:
        """Every seat in the order of play, with those that are out."""
        return self._match.seats

    def _others(self, allied: bool) -> tuple[str, ...]:
        match, now = self._match, self._now
        living = territories.living(match, now) if now.round else range(len(match.seats))
        others = (seat for seat in living if seat != now.to_move)
        return tuple(match.seats[seat] for seat in others if match.are_allies(now.to_move, seat) == allied)

    @property
    def rivals(self) -> tuple[str, ...]:
        """The seats of other teams that are still in the game."""
        return self._others(allied=False)

    @property
    def allies(self) -> tuple[str, ...]:
        """The other seats of the bot's team that are still in the game."""
        return self._others(allied=True)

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
        """How many units of the first kind the bot can still place. Starting units go down one at a time."""
        return 1 if self._now.phase == Phase.SPREAD else income.placeable(self._match, self._now)[0]

    @property
    def in_hand(self) -> Army:
        """The units that the bot has yet to put down: its starting units, its income, or its beaten army."""
        match, now = self._match, self._now
        if now.fleeing:
            return match.army(now.fleeing[1])
        if now.round:
            return match.army(now.in_hand)
        spare = now.spare[now.seat]
        extras = taken(match.opening.extras or match.nobody, spare, tuple(range(len(match.kinds)))[::-1])
        return match.army(plus(extras, match.plain(spare - sum(extras))))

    @property
    def to_spend(self) -> Fraction:
        """The income with which it can still buy units of any kind, besides those `in_hand`."""
        return Fraction(self._now.points, self._match.point)

    @property
    def conquered(self) -> bool:
        """Whether the bot has taken a territory in this turn."""
        return self._now.conquered and self._now.seat == self._now.to_move

    @property
    def conquest(self) -> Conquest | None:
        """What is to be occupied, in the phase "occupy"."""
        if self._now.phase != Phase.OCCUPY:
            return None
        move, least, most = next(legal.choices(self._match, self._now))
        return Conquest(self._match.names[move.source], self._match.names[move.target], least, most)

    @property
    def cards(self) -> tuple[str, ...]:
        """The bot's own cards."""
        return tuple(card_name(self._match, card) for card in self._now.hands[self._now.to_move])

    @property
    def cards_held(self) -> dict[str, int]:
        """How many cards each seat has."""
        return dict(zip(self._match.seats, map(len, self._now.hands), strict=True))

    @property
    def next_set(self) -> int:
        """What the next set of cards pays. With fixed values this is the most, and with no cards it is 0."""
        return cards.next_value(self.turn, self._now.cashed)

    @property
    def points(self) -> dict[str, int]:
        """Each seat's score."""
        return dict(zip(self._match.seats, self._now.scores, strict=True))

    @property
    def mission(self) -> Mission | None:
        """The bot's own mission, with its `holds`, `puts_out` and `pays`. It is None if there is none left to meet."""
        match, number = self._match, self._now.missions[self._now.to_move]
        return None if number == NOWHERE else self.rules.strategy.deck(len(match.seats))[number]

    @property
    def for_sale(self) -> dict[str, int]:
        """The powers that the bot can buy now, with their costs."""
        numbers = income.buyable(self._match, self._now) if self._now.phase == Phase.PLACE else []
        return {self._match.powers[n].name: self._match.powers[n].cost for n in numbers}

    @property
    def marker(self) -> str | None:
        """Where the bot's marker stands, in a game that has markers."""
        return self._name(self._now.markers[self._now.to_move])

    @property
    def markers(self) -> dict[str, str | None]:
        """Where each seat's marker stands."""
        return dict(zip(self._match.seats, map(self._name, self._now.markers), strict=True))

    @property
    def attackers(self) -> dict[str, Army]:
        """The pieces that have marched into each defended territory, and have yet to finish their battle."""
        return {self._match.names[t]: self._match.army(units) for t, units in self._now.attackers().items()}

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
        try:  # bots ask by the million, and nearly always in the board's own spelling
            return self._match.numbers[territory]  # type: ignore[index]
        except (KeyError, TypeError):
            return NOWHERE if territory is None else self._match.numbers[self.board.find(territory)]

    def _name(self, territory: int) -> str | None:
        return None if territory == NOWHERE else self._match.names[territory]

    def _seat(self, seat: str) -> int:
        if seat not in self._match.seats:
            raise unknown("seat", seat, self._match.seats)
        return self._match.seats.index(seat)

    def _counts(self, units: ArmyLike) -> Counts:
        if type(units) is int and 0 <= units <= MAX_ARMY:  # the usual case, which needs no parsing
            return self._match.plain(units)
        army = self.rules.army(units)
        if absent := [kind for kind in army if kind not in self._match.kinds]:
            raise ExactRiskError(f"Nothing in these rules supplies {absent[0]}, so nobody has any.")
        return self._match.counts(army)

    def capital(self, seat: str) -> str | None:
        """The capital that a seat chose, whoever holds it now. It is None if there is none, or none yet."""
        return self._name(self._now.capitals[self._seat(seat)])

    def areas(self, seat: str) -> tuple[str, ...]:
        """The marked areas by which a seat wins, in a game that has them."""
        return tuple(self._match.names[t] for t in self._match.areas[self._seat(seat)])

    def powers(self, seat: str) -> tuple[str, ...]:
        """The powers that a seat is seen to have, with the levels that it holds."""
        return holdings.named(self._match, self._now, self._seat(seat))

    def sees(self, territory: str) -> bool:
        """Whether a territory is clear of fog."""
        return self._number(territory) not in self._hidden

    def owner(self, territory: str) -> str | None:
        """The name of the seat that owns a territory, or None if it is neutral or if fog hides its owner."""
        owner = self._now.owners[self._number(territory)]
        return self._match.seats[owner] if owner >= 0 else None

    def army(self, territory: str, seat: str | None = None) -> Army | None:
        """The units on a territory by kind, or None in fog. Where allies share it, `seat` asks for those of one."""
        at, now = self._number(territory), self._now
        if at in self._hidden:
            return None
        return self._match.army(now.garrison(at) if seat is None else now.stack(self._seat(seat), at))

    def moved(self, territory: str) -> Army:
        """The pieces on a territory that have had their step in this turn."""
        return self._match.army(self._now.moved.get(self._number(territory), self._match.nobody))

    def units(self, territory: str) -> int | None:
        """The number of units on a territory, or None if fog hides them."""
        return None if (at := self._number(territory)) in self._hidden else sum(self._now.garrison(at))

    def room(self, territory: str) -> int:
        """How many more units a territory can hold. It is a huge number where there is no cap."""
        return territories.room(self._match, self._now, self._number(territory))

    def targets(self, territory: str) -> tuple[str, ...]:
        """The territories that the bot may try to take from this one. Its own side holds none of them."""
        match, now = self._match, self._now
        ends = [
            t for t, arc in holdings.ways(match, now).arcs[self._number(territory)].items() if arc.occupies
        ]
        if now.fleeing:  # it is not the bot's turn
            return tuple(match.names[t] for t in ends if not match.are_allies(now.to_move, now.owners[t]))
        return tuple(match.names[t] for t in ends if holdings.may_take(match, now, t))

    def win_chance(
        self,
        source: str | None = None,
        target: str | None = None,
        *,
        attackers: ArmyLike | None = None,
        defenders: ArmyLike | None = None,
    ) -> float:
        """The chance that all who can leave `source` take `target`, if they fight to the end.

        `attackers` or `defenders` fight in place of those who are there. Give both and no territories for a
        battle that no terrain or border changes.
        """
        match, now = self._match, self._now
        if source is None or target is None:
            if source or target or attackers is None or defenders is None:
                raise ExactRiskError(
                    "win_chance needs a source and a target, or else attackers and defenders."
                )
            crossing, stack, garrison, owner, end = None, match.nobody, match.nobody, None, NOWHERE
        else:
            start, end = self._number(source), self._number(target)
            side = (
                now.to_move if now.holds(now.to_move, start) or now.owners[start] < 0 else now.owners[start]
            )
            if end not in match.ways_for(now.powers[side]).arcs[start]:
                raise ExactRiskError(f"{source} has no border that leads into {target}.")
            for name, at, units in ((source, start, attackers), (target, end, defenders)):
                if at in self._hidden and units is None:
                    raise ExactRiskError(f"Fog hides the units on {name}.", "Give attackers= or defenders=.")
            crossing, stack = fighting.crossing(match, now, side, start, end), now.stack(side, start)
            garrison, owner = now.garrison(end), now.owners[end]
            if attackers is None and not any(fighting.free_to_leave(match, stack, end)):
                return 0.0
            if attackers is None and defenders is None and match.are_allies(side, owner):
                return 1.0
        ours = fighting.fighters(match, stack, end) if attackers is None else self._counts(attackers)
        theirs = garrison if defenders is None else self._counts(defenders)
        if not any(ours) or not (any(theirs) or (match.empty_defends and owner != NEUTRAL)):
            return float(any(ours))
        return battles.chance_to_win(match, crossing, ours, theirs)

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
        match, now, counts = self._match, self._now, self._counts(units)
        if now.phase == Phase.SPREAD and isinstance(units, int) and units == 1:  # whichever kind is next
            counts = income.next_starter(match, now, now.seat)
        return Move(Action.PLACE, target=self._number(territory), units=counts)

    def buy(self, power: str) -> Move:
        """The move that pays for a power."""
        names = [each.name for each in self._match.powers]
        return Move(Action.BUY, kind=names.index(Names("power", names).find(power)))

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
