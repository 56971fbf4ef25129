"""A game of Clone Wars by name, one turn at a time: buy, place, move, then fight."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import networkx as nx

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Fact, Table, in_words
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, whole
from exactrisk.battles.battle import battle
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names
from exactrisk.boards.terrain import board_rules
from exactrisk.games._arguments import mapping
from exactrisk.games.clone_wars.pieces import two_pieces
from exactrisk.play.battles import ending
from exactrisk.play.match import Match
from exactrisk.play.moves import END, Action, Move, Phase
from exactrisk.play.plain import engine, fighting, legal
from exactrisk.play.plain.resuming import NamedPosition, resumed, skip
from exactrisk.play.position import Position
from exactrisk.play.seats import scaled, spread, starts
from exactrisk.play.setting_up import board_and_rules, set_up
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

ORDER = ("red", "blue", "yellow", "grey")
TEAM = {"red": "clones", "yellow": "clones", "blue": "droids", "grey": "droids"}
_FACTIONS = Names("faction", ORDER)
_STARTING_GUYS = 20
_STEPPING = ("usual_scoring", "purchases", "movement", "keep_empty")  # what `turn` takes for granted
_MOST_POSITIONS = 100_000

Start = Mapping[str, Mapping[str, ArmyLike] | Sequence[str]]


@dataclass(frozen=True, eq=False, repr=False)
class CloneWarsPosition(NamedPosition):
    """Every faction's pieces.

    `turn` gives the exact chances of one turn, and `exactrisk.simulate(position)` lets bots play on to the end.
    """

    seating: tuple[str, ...]  # the order of the first round, with any factions that have no pieces

    @property
    def order(self) -> tuple[str, ...]:
        """The four factions, beginning with the one to move."""
        first = self.seating.index(self.to_move)
        return self.seating[first:] + self.seating[:first]

    @property
    def stacks(self) -> tuple[tuple[tuple[str, str], Army], ...]:
        """Each faction and system, with the pieces there."""
        return tuple(self.armies.items())

    def pieces(self, faction: str) -> dict[str, Army]:
        """A faction's pieces, by system."""
        faction = _FACTIONS.find(faction)
        return {system: army for (owner, system), army in self.stacks if owner == faction}

    def enemies(self, faction: str) -> dict[str, Army]:
        """The other team's pieces, by system. Allies count as one army."""
        match, team = self.match, TEAM[_FACTIONS.find(faction)]
        systems = (system for owner, system in self.armies if TEAM[owner] != team)
        return {system: match.army(self.now.garrison(match.numbers[system])) for system in systems}

    def income(self, faction: str) -> int:
        """The points that the board pays for the systems in which a faction has a piece, alone or with its ally."""
        held = self.pieces(faction)
        return income(self.board, held).in_hand if held else 0

    @property
    def winner(self) -> str | None:
        """The team that has won: clones or droids."""
        return in_words(sorted({TEAM[faction] for faction in self.winners})) if self.winners else None

    @property
    def _key(self) -> Hashable:
        return self.order, self.stacks, self._record

    def turn(
        self, *, buy: Mapping[str, ArmyLike] | None = None, moves: Iterable[tuple[str, str, ArmyLike]] = ()
    ) -> dict[CloneWarsPosition, Number]:
        """Each position that can follow a turn, with its chance. A move is (from, to, pieces).

        Battles are fought to the end with best play. Of two allies, the later to move loses first.
        """
        self.refuse_if_over()
        match, now = self.match, self.now.copy()
        self._buy(now, mapping(buy, 'buy gives the new pieces by system, as {"Duro": "1 tank"}'))
        skip(match, now, Phase.PLACE)
        for move in moves if isinstance(moves, Iterable) else [moves]:
            self._march(now, move)
        if now.phase == Phase.MARCH:  # unless a move has won the game
            engine.apply(match, now, END)
        futures: list[tuple[Position, Number]] = [(now, Exact(1))]
        for target in sorted({end for _, end, _ in now.marches}, key=match.names.__getitem__):
            futures = _fought(match, futures, Move(Action.FIGHT, target=target))
        return self._next_turns(futures)

    def _buy(self, now: Position, buy: Mapping[str, ArmyLike]) -> None:
        match, faction = self.match, self.to_move
        # The engine drops the points of a faction that can place nothing.
        points = Exact(now.points, match.point) if now.phase == Phase.PLACE else self.income(faction)
        if (cost := sum(map(self.rules.cost, buy.values()))) > points:
            raise ExactRiskError(f"That costs {cost}, and {faction} has {points} to spend.", "Buy less.")
        for name, pieces in buy.items():
            system, army = self.board.find(name), self.rules.army(pieces)
            if system not in self.pieces(faction):
                raise ExactRiskError(f"{faction} has no piece in {system}.", "Place new pieces where it has.")
            self._play(now, Move(Action.PLACE, target=match.numbers[system], units=match.counts(army)))

    def _march(self, now: Position, move: tuple[str, str, ArmyLike]) -> None:
        if isinstance(move, str) or not isinstance(move, Sequence) or len(move) != 3:
            raise ExactRiskError(f"moves is a list of (from, to, pieces), and {shown(move)} is not one.")
        source, target = map(self.board.find, move[:2])
        if not self.board.conquests.has_edge(source, target):
            raise ExactRiskError(f"{target} is not one move from {source}.", "Take one border or one jump.")
        match, army = self.match, self.rules.army(move[2])
        self._play(now, Move(Action.MARCH, match.numbers[source], match.numbers[target], match.counts(army)))

    def _play(self, now: Position, move: Move) -> None:
        match = self.match
        if now.shares or not any(move.units):
            return
        if not legal.is_legal(match, now, move):
            army, target = match.army(move.units), match.names[move.target]
            if move.action == Action.PLACE:
                raise ExactRiskError(f"{target} has no room for {army}.", "Place fewer there.")
            raise ExactRiskError(
                f"{match.names[move.source]} cannot send {army} to {target}.",
                "Each piece moves once, and any cap or stay_behind must be kept to.",
            )
        engine.apply(match, now, move)

    @property
    def facts(self) -> list[Fact]:
        incomes = ", ".join(f"{faction} {self.income(faction)}" for faction in self.order)
        state = Fact("Winner", self.winner) if self.winner else Fact("To move", self.to_move)
        return [state, Fact("Income", incomes)]

    @property
    def table(self) -> Table:
        rows = [(faction, system, str(army)) for (faction, system), army in self.stacks]
        return Table(f"A position on {self.board.label}", ("faction", "system", "pieces"), rows)

    @property
    def about(self) -> dict[str, Any]:
        return {**self.board.about, "rules": self.rules.label}


def _fought(
    match: Match, futures: list[tuple[Position, Number]], fight: Move
) -> list[tuple[Position, Number]]:
    """Each future after one more battle. Its sides play their best, where a bot's would play their strongest."""
    found = [(now, chance) for now, chance in futures if now.shares]
    if not (going := [(now, chance) for now, chance in futures if not now.shares]):
        return found
    crossing, attackers, defenders = fighting.sides(match, going[0][0], fight)
    outcomes = battle(match.army(attackers), match.army(defenders), match.crossings[crossing]).outcomes
    if len(going) * len(outcomes) > _MOST_POSITIONS:
        raise TooLarge(f"This turn can end in over {_MOST_POSITIONS:,} ways.", "Start fewer battles.")
    for (now, chance), (left, p) in product(going, outcomes.items()):
        later = now.copy()
        engine.apply(match, later, fight, ending(match, *left))
        found.append((later, chance * p))
    return found


def _with_the_turn(rules: Rules) -> Rules:
    usual = load_rules("clone-wars").turn
    wanted = {
        key: getattr(usual, key) for key in _STEPPING if getattr(rules.turn, key) != getattr(usual, key)
    }
    return load_rules(rules, **wanted)


def _match(board: Board, rules: Rules, factions: list[str]) -> Match:
    """The match of those who have pieces, in which the clones and the droids are the teams."""
    sides = [[n for n, each in enumerate(factions, 1) if TEAM[each] == team] for team in ("clones", "droids")]
    alternate = [list(range(first, len(factions) + 1, 2)) for first in (1, 2)]
    rules = _with_the_turn(rules)
    if sorted(sides) != alternate or not rules.turn.teams:
        rules = rules.adjusted(teams=sides)
    return set_up(board, rules, factions, resumed=True)


def _starting(board: Board, rules: Rules, faction: str, given: Any) -> dict[str, Army]:
    if isinstance(given, Mapping):
        return {board.find(system): rules.army(army) for system, army in given.items()}
    total = rules.turn.starting_units or _STARTING_GUYS
    if given is not None:
        return {system: rules.army(n) for system, n in spread(sorted(board.holding(given)), total).items()}
    own = [name for owner, held in starts(board).items() if _FACTIONS.get(owner) == faction for name in held]
    stated = (board.territories[name].units for name in own)
    units = [even if n is None else n for n, even in zip(stated, spread(own, total).values(), strict=True)]
    if own and "starting_units" in rules.turn._chosen:
        units = scaled(units, total)
    armies = (board.territories[name].army or n for name, n in zip(own, units, strict=True))
    return dict(zip(own, map(rules.army, armies), strict=True))


def position(
    board: BoardLike = "clone-wars",
    rules: RulesLike = "clone-wars",
    *,
    start: Start | None = None,
    tanks: int = 0,
    order: Sequence[str] = ORDER,
) -> CloneWarsPosition:
    """Set up a game of Clone Wars, from which single turns can be worked out exactly.

    Parameters
    ----------
    board
        The map. Its own scoring gives the income; a map that states none pays a point for each system.
    rules
        Rules with two kinds of unit, the guy and then the tank.
    start
        For any faction, either its systems, over which the rules' `starting_units` (20 guys) are spread
        evenly, or its pieces in each system. A faction that is left out starts where the board says.
    tanks
        The tanks that each faction starts with, in place of any in `extra_units`. They go to
        its systems in turn, nearest the enemy first.
    order
        The four factions, in the order of play.

    Returns
    -------
    CloneWarsPosition
        `pieces` and `income` describe a faction, and `turn` gives each position that a turn can lead to.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.clone_wars.position(tanks=3).pieces("yellow")["Toydaria"]
    Army({'guy': 5, 'tank': 1})
    """
    game, tanks = two_pieces(rules), whole(tanks, "The number of tanks")
    board = board_and_rules(board, _with_the_turn(game))[0]
    game = board_rules(board, game)
    seats = tuple(map(_FACTIONS.find, order)) if isinstance(order, list | tuple) else ()
    if sorted(seats) != sorted(ORDER):
        raise ExactRiskError(f"The order lists {', '.join(ORDER)}, once each, not {shown(order)}.")
    start = mapping(start, 'start gives systems by faction, as {"red": ["Duro"]}')
    given = {_FACTIONS.find(faction): systems for faction, systems in start.items()}
    stacks = {
        (faction, system): army
        for faction in seats
        for system, army in _starting(board, game, faction, given.get(faction)).items()
        if army
    }
    held = {team: {system for faction, system in stacks if TEAM[faction] == team} for team in TEAM.values()}
    if not all(held.values()):
        raise ExactRiskError(
            f"Both teams need pieces on {board.label}.",
            'Give start={"red": [...], "blue": [...]}, or give the board\'s systems an owner.',
        )
    if both := held["clones"] & held["droids"]:
        raise ExactRiskError(f"Both teams have pieces in {min(both)}.", "Start them apart.")
    factions = list(dict.fromkeys(faction for faction, _ in stacks))
    extras = dict(game.army(game.turn.extra_units or 0))
    for faction in factions:
        enemies = {system for other, system in stacks if TEAM[other] != TEAM[faction]}
        away = nx.multi_source_dijkstra_path_length(board.conquests.reverse(copy=False), enemies)
        front = sorted((away.get(s, len(board.territories)), s) for owner, s in stacks if owner == faction)
        for kind, total in (extras | ({game.units[1].name: tanks} if tanks else {})).items():
            for system, count in spread([system for _, system in front], total).items():
                stacks[faction, system] += game.army({kind: count})
    match = _match(board, game, factions)
    return CloneWarsPosition(board, game, match, resumed(match, dict(sorted(stacks.items()))), seats)
