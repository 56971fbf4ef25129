"""A position on the board, and the turn that leads to the next: buy, place, move, then fight."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Summary, Table
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, whole
from exactrisk.battles.battle import battle
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names
from exactrisk.boards.terrain import best_way, board_rules, crossing
from exactrisk.games.clone_wars.pieces import force, two_pieces
from exactrisk.play import position as general
from exactrisk.play.match import Match
from exactrisk.play.plain.resuming import resumed
from exactrisk.play.position import Resumable
from exactrisk.play.seats import scaled, spread, starts
from exactrisk.play.setting_up import board_and_rules, set_up
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

ORDER = ("red", "blue", "yellow", "grey")
ALLY = {"red": "yellow", "yellow": "red", "blue": "grey", "grey": "blue"}
_TEAM = {"red": "clones", "yellow": "clones", "blue": "droids", "grey": "droids"}
_FACTIONS = Names("faction", ORDER)
_STARTING_GUYS = 20
_STEPPING = ("usual_scoring", "purchases", "movement", "keep_empty")  # what `Position` takes for granted
_MOST_POSITIONS = 100_000

Stacks = dict[tuple[str, str], Army]  # by faction and system
Start = Mapping[str, Mapping[str, ArmyLike] | Sequence[str]]


@dataclass(frozen=True, repr=False)
class Position(Resumable):
    """Every faction's pieces. `order` begins with the faction to move.

    `turn` gives the exact chances of one turn, and `exactrisk.simulate(position)` lets bots play on to the end.
    """

    board: Board
    rules: Rules
    order: tuple[str, ...]
    stacks: tuple[tuple[tuple[str, str], Army], ...]

    def pieces(self, faction: str) -> dict[str, Army]:
        """A faction's pieces, by system."""
        faction = _FACTIONS.find(faction)
        return {system: army for (owner, system), army in self.stacks if owner == faction}

    def enemies(self, faction: str) -> dict[str, Army]:
        """The other team's pieces, by system. Allies count as one army."""
        team, pooled = _TEAM[_FACTIONS.find(faction)], dict[str, Army]()
        for (owner, system), army in self.stacks:
            if _TEAM[owner] != team:
                pooled[system] = pooled[system] + army if system in pooled else army
        return pooled

    def income(self, faction: str) -> int:
        """What the board pays for the systems in which a faction has a piece, alone or with its ally."""
        held = self.pieces(faction)
        return max(income(self.board, held).total, 0) if held else 0

    @property
    def winner(self) -> str | None:
        """The last team with a piece: clones or droids."""
        teams = {_TEAM[faction] for (faction, _), _ in self.stacks}
        return teams.pop() if len(teams) == 1 else None

    def _with(self, stacks: Stacks) -> Position:
        return replace(self, stacks=tuple(sorted(item for item in stacks.items() if item[1])))

    def _check_open(self) -> None:
        if self.winner:
            raise ExactRiskError(
                f"The game is over: the {self.winner} have won.", "Start from another position."
            )

    def turn(
        self, *, buy: Mapping[str, ArmyLike] | None = None, moves: Iterable[tuple[str, str, ArmyLike]] = ()
    ) -> dict[Position, Number]:
        """Each position that can follow a turn, with its chance. A move is (from, to, pieces).

        Battles are fought to the end with best play. Of two allies, the later to move loses first.
        """
        self._check_open()
        faction, enemies = self.order[0], self.enemies(self.order[0])
        arrived, marches = self._moved(self._bought({} if buy is None else buy), moves)
        others = {key: army for key, army in self.stacks if key[0] != faction}
        futures: list[tuple[Stacks, Any]] = [
            (others | {(faction, s): a for s, a in arrived.items()}, Exact(1))
        ]
        for system in sorted(system for system in enemies if arrived.get(system)):
            rules = self._battle_for(system, marches[system])
            endings = battle(arrived[system], enemies[system], rules).outcomes
            if len(futures) * len(endings) > _MOST_POSITIONS:
                raise TooLarge(f"This turn can end in over {_MOST_POSITIONS:,} ways.", "Start fewer battles.")
            futures = [
                (stacks | {(faction, system): left} | self._shared_out(system, held), chance * p)
                for stacks, chance in futures
                for (left, held), p in endings.items()
            ]
        following = replace(self, order=(*self.order[1:], faction))
        return {following._with(stacks): chance for stacks, chance in futures}

    def _battle_for(self, system: str, marching: Mapping[str, Army]) -> Rules:
        """Armies that march in from several sides fight under the border of the largest."""
        source = max(marching, key=lambda source: marching[source].total)
        return crossing(self.rules, self.board.kind(system), best_way(self.board, source, system))

    def _bought(self, buy: Mapping[str, ArmyLike]) -> dict[str, Army]:
        faction, pieces = self.order[0], self.pieces(self.order[0])
        if not isinstance(buy, Mapping):
            raise ExactRiskError(
                f'buy gives the new pieces by system, as {{"Duro": "1 tank"}}, not {shown(buy)}.'
            )
        for name, army in buy.items():
            if (system := self.board.find(name)) not in pieces:
                raise ExactRiskError(f"{faction} has no piece in {system}.", "Place new pieces where it has.")
            pieces[system] += self.rules.army(army)
        if (cost := sum(map(self.rules.cost, buy.values()))) > self.income(faction):
            raise ExactRiskError(
                f"That costs {cost}, and {faction} has {self.income(faction)} to spend.", "Buy less."
            )
        return pieces

    def _moved(
        self, staying: dict[str, Army], moves: Iterable[tuple[str, str, ArmyLike]]
    ) -> tuple[dict[str, Army], dict[str, dict[str, Army]]]:
        """The pieces in each system after the moves, and those that entered it from each other system."""
        none, marches = self.rules.army(0), dict[str, dict[str, Army]]()
        for move in moves if isinstance(moves, Iterable) else [moves]:
            if isinstance(move, str) or not isinstance(move, Sequence) or len(move) != 3:
                raise ExactRiskError(f"moves is a list of (from, to, pieces), and {shown(move)} is not one.")
            source, target, army = (
                self.board.find(move[0]),
                self.board.find(move[1]),
                self.rules.army(move[2]),
            )
            if not self.board.conquests.has_edge(source, target):
                raise ExactRiskError(
                    f"{target} is not one move from {source}.", "Take one border or one jump."
                )
            there = staying.get(source, none)
            if any(count > there[name] for name, count in army.items()):
                raise ExactRiskError(f"{source} has {there} yet to move, not {army}. Each piece moves once.")
            staying[source] = there - army
            entering = marches.setdefault(target, {})
            entering[source] = entering.get(source, none) + army
        for target, entering in marches.items():
            staying[target] = sum(entering.values(), staying.get(target, none))
        return staying, marches

    def _shared_out(self, system: str, survivors: Army) -> Stacks:
        shares = {}
        for faction in self.order:
            if _TEAM[faction] != _TEAM[self.order[0]] and (had := self.pieces(faction).get(system)):
                kept = self.rules.army({name: min(count, survivors[name]) for name, count in had.items()})
                shares[faction, system], survivors = kept, survivors - kept
        return shares

    def _in_play(self) -> tuple[Match, general.Position]:
        self._check_open()
        order = [faction for faction in self.order if self.pieces(faction)]
        sides = [[n for n, f in enumerate(order, 1) if _TEAM[f] == team] for team in ("clones", "droids")]
        rules = _with_the_turn(self.rules)
        if (
            sorted(sides) != [list(range(first, len(order) + 1, 2)) for first in (1, 2)]
            or not rules.turn.teams
        ):
            rules = rules.adjusted(teams=sides)
        match = set_up(self.board, rules, order, resumed=True)
        return match, resumed(match, dict(self.stacks), order[0])

    @property
    def summary(self) -> Summary:
        facts = [("Winner", self.winner) if self.winner else ("To move", self.order[0])]
        facts.append(("Income", ", ".join(f"{faction} {self.income(faction)}" for faction in self.order)))
        rows = [(faction, system, str(army)) for (faction, system), army in self.stacks]
        title = f"A position on {self.board.label}"
        return Summary(title, facts, [Table(title, ("faction", "system", "pieces"), rows)])

    @property
    def about(self) -> dict[str, Any]:
        return {**self.board.about, "rules": self.rules.label}


def _with_the_turn(rules: Rules) -> Rules:
    usual = load_rules("clone-wars").turn
    wanted = {
        key: getattr(usual, key) for key in _STEPPING if getattr(rules.turn, key) != getattr(usual, key)
    }
    return load_rules(rules, **wanted)


def _starting(board: Board, rules: Rules, faction: str, given: Any) -> dict[str, Army]:
    if isinstance(given, Mapping):
        return {board.find(system): rules.army(army) for system, army in given.items()}
    total, is_chosen = rules.turn.starting_units or _STARTING_GUYS, "starting_units" in rules.turn._chosen
    if given is None:
        names = [
            name for owner, held in starts(board).items() if _FACTIONS.get(owner) == faction for name in held
        ]
        own = [board.territories[name] for name in names]
        even = spread([t.name for t in own], total)
        units = [even[t.name] if t.units is None else t.units for t in own]
        return dict(
            zip(names, map(rules.army, scaled(units, total) if is_chosen and own else units), strict=True)
        )
    return {system: rules.army(n) for system, n in spread(sorted(board.holding(given)), total).items()}


def position(
    board: BoardLike = "clone-wars",
    rules: RulesLike = "clone-wars",
    *,
    start: Start | None = None,
    tanks: int = 0,
    order: Sequence[str] = ORDER,
) -> Position:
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
        The tanks that each faction starts with. They go to its systems in turn, nearest the enemy first.
    order
        The four factions, in the order of play.

    Returns
    -------
    Position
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
    if start is not None and not isinstance(start, Mapping):
        raise ExactRiskError(f'start gives systems by faction, as {{"red": ["Duro"]}}, not {shown(start)}.')
    given = {_FACTIONS.find(faction): systems for faction, systems in (start or {}).items()}
    stacks = {
        (faction, system): army
        for faction in seats
        for system, army in _starting(board, game, faction, given.get(faction)).items()
    }
    setup = Position(board, game, seats, ())._with(stacks)
    if len({_TEAM[faction] for (faction, _), _ in setup.stacks}) < 2:
        raise ExactRiskError(
            f"Both teams need pieces on {board.label}.",
            'Give start={"red": [...], "blue": [...]}, or give the board\'s systems an owner.',
        )
    for faction in seats:
        own, enemies = setup.pieces(faction), setup.enemies(faction)
        if both := own.keys() & enemies.keys():
            raise ExactRiskError(f"Both teams have pieces in {min(both)}.", "Start them apart.")
        away = nx.multi_source_dijkstra_path_length(board.conquests.reverse(copy=False), set(enemies))
        front = [system for _, system in sorted((away.get(s, len(board.territories)), s) for s in own)]
        for system, count in spread(front, tanks).items():
            stacks[faction, system] += force(game, 0, count)
    return setup._with(stacks)
