"""A game of Overwhelm by name, one turn at a time."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number
from exactrisk.base.display import Chart, Summary, Table, in_words
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import Names
from exactrisk.games._arguments import mapping
from exactrisk.games.overwhelm.rules import about, glossary, overwhelm_rules
from exactrisk.games.overwhelm.seats import Players, pair, racers
from exactrisk.play.goals import with_areas
from exactrisk.play.match import Match
from exactrisk.play.moves import Action, Move, Phase
from exactrisk.play.plain import engine, legal, territories
from exactrisk.play.plain.resuming import NamedPosition, resumed, skip
from exactrisk.play.position import Position
from exactrisk.play.seats import home_soldiers
from exactrisk.play.setting_up import set_up
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables import showdown as checks


class Stack(NamedTuple):
    """Who holds an area, and with how many soldiers."""

    owner: str
    soldiers: int


def _with_their_areas(match: Match, now: Position) -> list[int]:
    return [seat for seat, areas in enumerate(match.areas) if all(now.holds(seat, at) for at in areas)]


class OverwhelmPosition(NamedPosition):
    """A moment in a game. `recruit` and `move` give each position that may follow, with its chance.

    `exactrisk.simulate(position)` lets bots play on from it to the end.
    """

    @property
    def stacks(self) -> dict[str, Stack]:
        """Each held area's owner and soldiers."""
        return {area: Stack(owner, army.total) for (owner, area), army in self.armies.items()}

    @property
    def markers(self) -> dict[str, str]:
        """Where each player who is still in the game has its marker."""
        match, now = self.match, self.now
        return {match.seats[seat]: match.names[now.markers[seat]] for seat in territories.living(match, now)}

    @property
    def rolls(self) -> dict[str, int]:
        """Each player's rolls since its last move."""
        return dict(zip(self.match.seats, self.now.rolls, strict=True))

    @property
    def winner(self) -> str | None:
        """Who has won, if anyone."""
        return in_words(self.winners) if self.winners else None

    @property
    def won_by(self) -> str | None:
        """How the game was won: by "areas", by "elimination", or by "territories" where the rules allow that."""
        if not self.winners:
            return None
        if _with_their_areas(self.match, self.now):
            return "areas"
        return "elimination" if self.markers.keys() <= set(self.winners) else "territories"

    @property
    def _key(self) -> Hashable:
        return super()._key, self.match.areas, frozenset(self.markers.items()), frozenset(self.rolls.items())

    def _choices(self) -> tuple[Position, dict[int, legal.OpenMove]]:
        """A copy to play on, and what its marker may do, by the area that it enters."""
        self.refuse_if_over()
        now = self.now.copy()
        skip(self.match, now, Phase.CASH, Phase.PLACE)
        marches = (each for each in legal.choices(self.match, now) if each.move.action == Action.MARCH)
        return now, {choice.move.target: choice for choice in marches}

    def recruit(self) -> dict[OverwhelmPosition, Number]:
        """The player to move rolls the die. Recruits land on its marker."""
        now, _ = self._choices()
        if not legal.is_legal(self.match, now, Move(Action.RECRUIT)):
            raise ExactRiskError(
                f"{self.to_move} has recruited {now.rolls[now.seat]} times since its last move, and must move."
            )
        return self._next_turns(engine.after(self.match, now, Move(Action.RECRUIT)))

    def move(
        self, to: str, soldiers: int | None = None, *, retreat_to: str | None = None
    ) -> dict[OverwhelmPosition, Number]:
        """The player to move takes its marker and `soldiers`, by default all, along one line.

        A beaten defender goes to `retreat_to`: by default to its marker, or else to its largest stack.
        """
        match, (now, choices) = self.match, self._choices()
        here, to = self.markers[self.to_move], self.board.find(to)
        if not (choice := choices.get(match.numbers[to])):
            ends = ", ".join(match.names[at] for at in choices) or "nowhere"
            raise ExactRiskError(f"No line leads from {here} to {to}. The marker can go to: {ends}.")
        sent = (
            choice.most if soldiers is None else checks.soldiers(soldiers, "The soldiers moved", choice.least)
        )
        if sent > choice.most:
            raise ExactRiskError(f"{here} can send {choice.most:,} soldiers, so {sent:,} cannot leave it.")
        refuges = self._refuges(to)
        if retreat_to is not None and (retreat_to := self.board.find(retreat_to)) not in refuges:
            raise ExactRiskError(
                f"Nobody can retreat from {to} to {retreat_to}.", "Name another area of the defender's."
            )
        engine.apply(match, now, choice.move._replace(units=(sent,)))
        if not now.marches:
            return self._next_turns([(now, Exact(1))])
        endings = engine.after(match, now, Move(Action.FIGHT, target=choice.move.target))
        for later, _ in endings:
            if later.fleeing:
                engine.apply(match, later, Move(Action.PICK, target=match.numbers[retreat_to or refuges[0]]))
        return self._next_turns(endings)

    def _refuges(self, lost: str) -> list[str]:
        """Where the defender of an area could go, the default first."""
        stacks = self.stacks
        owner = stacks.pop(lost).owner if lost in stacks else None
        if owner is None or owner == self.to_move:
            return []
        areas, marker = [area for area, stack in stacks.items() if stack.owner == owner], self.markers[owner]
        return sorted(areas, key=lambda area: (area != marker, -stacks[area].soldiers, area))

    @property
    def table(self) -> Table:
        markers = self.markers
        rows = [
            (owner, area, army.total, markers[owner] == area) for (owner, area), army in self.armies.items()
        ]
        columns = ("player", "area", "soldiers", "marker")
        return Table("Areas held", columns, rows, chart=Chart("player area", "soldiers"))

    @property
    def summary(self) -> Summary:
        state = f"{self.winner} has won by {self.won_by}" if self.winner else f"{self.to_move} to move"
        needs = [
            (name, tuple(sorted(self.match.names[at] for at in areas)), self.rolls[name])
            for name, areas in zip(self.match.seats, self.match.areas, strict=True)
            if name in self.markers
        ]
        players = Table("Players", ("player", "needs", "rolls_since_moving"), needs)
        return Summary(f"Overwhelm: {state}", tables=[self.table, players])

    @property
    def about(self) -> dict[str, Any]:
        return about(self.rules, board=self.board.label)

    @property
    def figures(self) -> dict[str, Any]:
        return {"to_move": self.to_move, "winner": self.winner, "won_by": self.won_by}


@glossary.documented
def position(
    board: BoardLike = "overwhelm",
    rules: RulesLike = "overwhelm",
    *,
    players: Players = None,
    stacks: Mapping[str, tuple[str, int]] | None = None,
    markers: Mapping[str, str] | None = None,
    rolls: Mapping[str, int] | None = None,
) -> OverwhelmPosition:
    """Set up a game of Overwhelm, or describe a later moment in one.

    Parameters
    ----------
    board
        The map, whose tags mark each colour's corner and areas.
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
    OverwhelmPosition
        `recruit` and `move` give each position that may follow, with its exact chance.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.position(players=["black", "blue"]).stacks["A1"]
    Stack(owner='black', soldiers=1000)
    """
    board, (game, showdown) = load_board(board), overwhelm_rules(rules)
    seated = racers(board, players)
    names = [racer.name for racer in seated]
    match, known = set_up(board, game, names, resumed=True), Names("player", names)
    match = with_areas(match, ([match.numbers[area] for area in racer.areas] for racer in seated))
    held = {}
    if stacks is None:
        held = {racer.corner: Stack(racer.name, home_soldiers(board, game, racer.corner)) for racer in seated}
    for area, given in mapping(stacks, "stacks must be a mapping").items():
        owner, count = pair(given, f"The stack on {area}", "(owner, soldiers)")
        held[board.find(area)] = Stack(known.find(owner), checks.soldiers(count, f"The soldiers on {area}"))
    marked = {racer.name: racer.corner for racer in seated}
    for name, area in mapping(markers, "markers must be a mapping").items():
        marked[known.find(name)] = board.find(area)
    for name, area in marked.items():
        if area not in held or held[area].owner != name:
            raise ExactRiskError(
                f"{name} does not hold {area}, where its marker is.", "Give its area in markers."
            )
    now = resumed(match, {(owner, area): match.army((n,)) for area, (owner, n) in held.items()})
    now.markers = [match.numbers[marked[name]] for name in names]
    for name, count in mapping(rolls, "rolls must be a mapping").items():
        now.rolls[names.index(known.find(name))] = whole(count, f"The rolls of {name}", 0, showdown.max_rolls)
    if finished := _with_their_areas(match, now):
        territories.finish(match, now, [match.team[finished[0]]])
    return OverwhelmPosition(board, game, match, now)
