"""The race for the marked areas: one player against garrisons that stand still, or all with nobody blocking.

Blank areas cost nothing but a turn, so without garrisons the race is a shortest walk through the areas.
With them it is a finite decision process, solved backwards from the deadline; that walk's length rules
out every state that cannot finish in time.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

import networkx as nx
from gmpy2 import mpq

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, Unreachable, whole
from exactrisk.base.limits import Budget
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import Names
from exactrisk.combat.showdown.cards import PLAY, left_after, throw_chance, win_chance
from exactrisk.combat.showdown.recruiting import one_roll
from exactrisk.games._arguments import mapping
from exactrisk.games.overwhelm.rules import RACE, WHOLE_RACE, about, glossary, overwhelm_rules
from exactrisk.games.overwhelm.seats import Players, Racer, corners, racers
from exactrisk.play.seats import home_soldiers, marked_areas
from exactrisk.rules.model import RulesLike
from exactrisk.rules.tables import showdown as checks

MAX_STATES = 1_000_000
MAX_TURNS = 100
_TURNS_FOR_GARRISONS = 4


class Walks:
    """Shortest walks that end having passed through a player's areas."""

    def __init__(self, board: Board, racer: Racer) -> None:
        self._lines = board.conquests
        self._distances = {area: nx.shortest_path_length(self._lines, target=area) for area in racer.areas}
        self.moves: Callable[[str, frozenset[str]], float] = cache(self._moves)
        self.steps = cache(self._steps)
        self.missing = missing = frozenset(racer.areas) - {racer.corner}
        if self.moves(racer.corner, missing) == math.inf:
            raise Unreachable(
                f"No walk from {racer.corner} on {board.label} passes through all of "
                f"{', '.join(racer.areas)}.",
                "Check the board's lines.",
            )
        self.route = [racer.corner]
        while missing:
            self.route.append(self.steps(self.route[-1], missing)[0][1])
            missing -= {self.route[-1]}

    def distance(self, here: str, area: str) -> float:
        return self._distances[area].get(here, math.inf)

    def _steps(self, here: str, missing: frozenset[str]) -> list[tuple[float, str]]:
        """Each next area with the moves still needed from it, fewest first."""
        return sorted((self.moves(to, missing - {to}), to) for to in self._lines[here])

    def _moves(self, here: str, missing: frozenset[str]) -> float:
        rest = (self.distance(here, area) + self.moves(area, missing - {area}) for area in missing)
        return min(rest, default=0)


class RaceState(NamedTuple):
    here: str
    stack: int
    rolls: int
    missing: frozenset[str]
    garrisons: frozenset[tuple[str, int]]


class RaceSearch:
    """The chance of finishing from a state within a number of turns."""

    def __init__(self, walks: Walks, rules: checks.Showdown) -> None:
        self._walks, self._rules = walks, rules
        die = one_roll(rules)
        self._die = [(amount, mpq(faces, sum(die.values()))) for amount, faces in die.items()]
        self._win = cache(lambda lead: mpq(*win_chance(lead, rules).as_integer_ratio()))
        self._can_win = cache(lambda lead: bool(win_chance(lead, rules) or throw_chance(lead, rules)))
        self._left = cache(partial(left_after, rules=rules))
        self._known: dict[tuple[RaceState, int], mpq] = {}
        self._budget = Budget(MAX_STATES, "Ask for fewer turns, or give fewer garrisons.")

    def value(self, now: RaceState, turns: int) -> mpq:
        if (known := self._known.get((now, turns))) is not None:
            return known
        if self._walks.moves(now.here, now.missing) > turns:
            return 0
        if not now.missing or self._beats_all(now) or self._known.get((now, turns - 1)) == 1:
            found = 1
        else:
            found = self.best(now, turns)[0]
        self._budget.spend()
        self._known[now, turns] = found
        return found

    def _beats_all(self, now: RaceState) -> bool:
        """Whether the stack is sure to take every garrison, in any order."""
        stack, largest = now.stack, max((held for _, held in now.garrisons), default=0)
        for _ in now.garrisons:
            if self._win(stack - largest) < 1:
                return False
            stack = self._left(stack, True)
        return True

    def best(self, now: RaceState, turns: int) -> tuple[mpq, str | None]:
        found: tuple[mpq, str | None] = (0, None)
        for option in self._options(now, turns - 1):
            found = option if option[0] > found[0] else found
            if found[0] == 1:
                break
        return found

    def _options(self, now: RaceState, turns: int) -> Iterator[tuple[mpq, str]]:
        here, stack, rolls, missing, held = now
        garrisons, token, steps = dict(held), self._rules.token, self._walks.steps(here, missing)
        for moves, to in steps:
            if to in garrisons:
                yield self._attack(now, to, garrisons[to], turns), f"attack {to}"
            elif moves <= turns:
                yield self.value(RaceState(to, stack, 0, missing - {to}, held), turns), f"move to {to}"
        if self._walks.moves(here, missing) > turns:
            return
        if rolls < self._rules.max_rolls:
            grown = (
                (RaceState(here, stack + amount, rolls + 1, missing, held), p) for amount, p in self._die
            )
            yield sum(chance * self.value(after, turns) for after, chance in grown), "recruit"
        for _, to in steps:
            # Only a raid that is sure to be beaten: one that won would leave the stack behind.
            if to in garrisons and stack > token and not self._can_win(token - garrisons[to]):
                yield self.value(self._beaten(now, to, token, garrisons[to]), turns), f"raid {to}"

    def _beaten(self, now: RaceState, to: str, sent: int, held: int) -> RaceState:
        garrisons = now.garrisons - {(to, held)} | {(to, self._left(held, True))}
        return RaceState(now.here, now.stack - sent + self._left(sent, False), 0, now.missing, garrisons)

    def _attack(self, now: RaceState, to: str, held: int, turns: int) -> mpq:
        win, chance = self._win(now.stack - held), 0
        if win > 0:
            rest = now.garrisons - {(to, held)}
            chance += win * self.value(
                RaceState(to, self._left(now.stack, True), 0, now.missing - {to}, rest), turns
            )
        if win < 1:
            chance += (1 - win) * self.value(self._beaten(now, to, now.stack, held), turns)
        return chance


@result
class Race(Findings):
    """One player's race for its marked areas."""

    fewest_moves: int = figure(means="The length of the shortest route through the areas.")
    route: list[str] = figure("A shortest route")
    turns: int = figure("Turns allowed")
    win: Exact = figure("It finishes in time", chance=True)
    first: str | None = figure("Its best first action")


@glossary.question(WHOLE_RACE)
def race(
    board: BoardLike = "overwhelm",
    rules: RulesLike = "overwhelm",
    *,
    player: str | None = None,
    start: str | None = None,
    areas: list[str] | None = None,
    soldiers: int | None = None,
    garrisons: Mapping[str, int] | None = None,
    turns: int | None = None,
) -> Race:
    """Find a player's best chance of holding all its marked areas within a number of turns.

    The only opposition is garrisons that stand still.

    Parameters
    ----------
    player
        A colour that the board marks. The default is the first.
    start
        The area that the player starts on, in place of its corner.
    areas
        The areas that it must hold, in place of those that the board marks.
    soldiers
        The soldiers that it starts with. The default is its starting army in a game.
    garrisons
        The soldiers on opponents' areas, as `{"C2": 1500}`.
    turns
        The deadline. The default is the length of the shortest route, plus 4 if there are garrisons.

    Returns
    -------
    Race
        The shortest `route`, the chance to `win` in time and the best `first` action, with a row for each
        deadline.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.race(player="black", garrisons={"C2": 1500}).fewest_moves
    9
    """
    board, (game, showdown) = load_board(board), overwhelm_rules(rules)
    if start is None or areas is None:
        starts = corners(board)
        player = next(iter(starts)) if player is None else Names("player", starts).find(player)
        start = starts[player] if start is None else start
        areas = list(marked_areas(board, player)) if areas is None else areas
    racer = Racer.on(board, str(player or "The player"), start, areas)
    held = {
        board.find(area): checks.soldiers(count, f"The garrison of {area}")
        for area, count in mapping(garrisons, "garrisons must be a mapping").items()
    }
    if racer.corner in held:
        raise ExactRiskError(
            f"The player starts on {racer.corner}, so no garrison can be there.", "Remove it."
        )
    walks = Walks(board, racer)
    fewest = len(walks.route) - 1
    if turns is None:
        turns = fewest + _TURNS_FOR_GARRISONS if held else fewest
    turns = whole(turns, "The number of turns", 0, MAX_TURNS)
    if soldiers is None:
        soldiers = home_soldiers(board, game, racer.corner)
    stack = checks.soldiers(soldiers, "The number of soldiers", 1)
    search = RaceSearch(walks, showdown)
    now = RaceState(racer.corner, stack, 0, walks.missing, frozenset(held.items()))
    rows = []
    for allowed in track(range(min(fewest, turns), turns + 1), "Racing"):
        win, first = search.best(now, allowed) if fewest else (1, None)
        rows.append((allowed, ratio(*win.as_integer_ratio()), first))
    title = f"The race from {racer.corner} for {', '.join(racer.areas)}"
    rivals = [f"{count} on {area}" for area, count in held.items()]
    return Race(
        Table(title, ("turns", "win", "first"), rows, ["win"]),
        about(game, board=board.label, play=PLAY, garrisons=rivals or "none"),
        [
            "Garrisons neither recruit nor attack, and a beaten one leaves the race.",
            "The best for each deadline is chosen from: recruit, move everything, raid with one token.",
            f"The player starts with {stack:,} soldiers. The only rivals are the garrisons listed above, whatever "
            "owners and units the board has.",
        ],
        fewest_moves=fewest,
        route=walks.route,
        turns=turns,
        win=ratio(*win.as_integer_ratio()),
        first=first,
    )


@result
class OpeningRace(Findings):
    """A race in which nobody fights."""

    fewest_moves: int = figure("Moves that end the game")
    first_player_wins: Exact = figure("The player who moves first wins", chance=True)
    can_be_blocked: bool = figure(
        "Every player can be blocked in time", "Whether a rival can reach one of each player's areas in time."
    )


@glossary.question(RACE)
def opening_race(
    board: BoardLike = "overwhelm", rules: RulesLike = "overwhelm", *, players: Players = None
) -> OpeningRace:
    """Find who wins if every player walks straight to its marked areas, and nobody blocks.

    In the rows, `win` is each player's chance over the roll for who goes first, and `rival_arrives` is the
    fewest moves in which a rival could stand on one of its areas.

    Parameters
    ----------
    players
        The colours that play, in order; or a mapping from each player to its corner and its areas. The
        default is every colour on the board.

    Returns
    -------
    OpeningRace
        How long that race takes, and how often the first player wins it.

    Examples
    --------
    >>> import exactrisk as er
    >>> print(er.games.overwhelm.opening_race().first_player_wins)
    1
    """
    board, (game, _) = load_board(board), overwhelm_rules(rules)
    seated = racers(board, players)
    walks = [Walks(board, racer) for racer in seated]
    moves, count = [len(walk.route) - 1 for walk in walks], len(seated)
    winners = [
        min(((first + n) % count for n in range(count)), key=moves.__getitem__) for first in range(count)
    ]
    rows = []
    for index, (racer, walk) in enumerate(zip(seated, walks, strict=True)):
        rival = min(walk.distance(other.corner, a) for other in seated if other != racer for a in racer.areas)
        arrives = None if rival == math.inf else int(rival)
        rows.append((racer.name, moves[index], ratio(winners.count(index), count), arrives, walk.route))
    return OpeningRace(
        Table("The opening race", ("player", "moves", "win", "rival_arrives", "route"), rows, ["win"]),
        about(game, board=board.label),
        [
            "Nobody recruits or blocks, and crossing a rival's path costs no turn.",
            "Tied rolls for the order of play are rolled again.",
        ],
        fewest_moves=min(moves),
        first_player_wins=ratio(moves.count(min(moves)), count),
        can_be_blocked=all(arrives is not None and arrives < needed for _, needed, _, arrives, _ in rows),
    )
