"""The race for the marked areas: one player against garrisons, or all players with nobody blocking."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from exactrisk.base.chance import Exact, ratio
from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.base.progress import track
from exactrisk.base.questions import question
from exactrisk.base.result import OldFindings
from exactrisk.combat.showdown.cards import PLAY
from exactrisk.games.overwhelm.race_search import RaceSearch, RaceState, Walks
from exactrisk.games.overwhelm.rules import DEFAULT, RulesLike, about, as_rules, omitted
from exactrisk.games.overwhelm.seats import Players, by_name, corners, named, opened, seat, seats
from exactrisk.rules.tables import showdown as checks

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike

MAX_TURNS = 100


class Race(OldFindings):
    """One player's race for its marked areas.

    Attributes
    ----------
    fewest_moves
        The length of the shortest route through the areas.
    route
        One route of that length.
    turns
        The deadline.
    win
        The chance of finishing by the deadline.
    first
        The first action of the best plan.
    """

    fewest_moves: int
    route: list[str]
    turns: int
    win: Exact
    first: str | None
    _labels: ClassVar = {
        "route": "A shortest route",
        "turns": "Turns allowed",
        "win": "It finishes in time",
        "first": "Its best first action",
    }


@question
def race(
    board: BoardLike = "overwhelm",
    rules: RulesLike = DEFAULT,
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
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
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
    from exactrisk.play.seats import home_soldiers, marked_areas

    board, rules = opened(board), as_rules(rules)
    if start is None or areas is None:
        starts = corners(board)
        player = next(iter(starts)) if player is None else named(player, starts)
        start = starts[player] if start is None else start
        areas = list(marked_areas(board, player)) if areas is None else areas
    racer = seat(board, str(player or "The player"), start, areas)
    held = {
        board.find(area): checks.soldiers(count, f"The garrison of {area}")
        for area, count in by_name(garrisons, "garrisons").items()
    }
    if racer.corner in held:
        raise ExactRiskError(
            f"The player starts on {racer.corner}, so no garrison can be there.", "Remove it."
        )
    walks = Walks(board, racer)
    fewest = len(walks.route) - 1
    turns = whole(fewest + 4 * bool(held) if turns is None else turns, "The number of turns", 0, MAX_TURNS)
    if soldiers is None:
        soldiers = home_soldiers(board, rules._as_preset(), racer.corner)
    stack = checks.soldiers(soldiers, "The number of soldiers", 1)
    search, now = (
        RaceSearch(walks, rules),
        RaceState(racer.corner, stack, 0, walks.missing, frozenset(held.items())),
    )
    rows = []
    for allowed in track(range(min(fewest, turns), turns + 1), "Racing"):
        win, first = search.best(now, allowed) if fewest else (1, None)
        rows.append((allowed, ratio(*win.as_integer_ratio()), first))
    return Race(
        Table(
            f"The race from {racer.corner} for {', '.join(racer.areas)}",
            ("turns", "win", "first"),
            rows,
            ["win"],
        ),
        {
            "fewest_moves": fewest,
            "route": walks.route,
            "turns": turns,
            "win": ratio(*win.as_integer_ratio()),
            "first": first,
        },
        about(
            rules, board=board.label, play=PLAY, garrisons=[f"{n} on {a}" for a, n in held.items()] or "none"
        ),
        [
            "Garrisons neither recruit nor attack, and a beaten one leaves the race.",
            "The best for each deadline is chosen from: recruit, move everything, raid with one token.",
            f"The player starts with {stack:,} soldiers. The only rivals are the garrisons listed above, whatever "
            "owners and units the board has.",
            *omitted(board, rules),
        ],
        ["win"],
    )


class OpeningRace(OldFindings):
    """A race in which nobody fights.

    Attributes
    ----------
    fewest_moves
        The fewest moves in which any player wins.
    first_player_wins
        The chance that whoever moves first wins.
    can_be_blocked
        Whether a rival can reach one of each player's areas before it finishes.
    """

    fewest_moves: int
    first_player_wins: Exact
    can_be_blocked: bool
    _labels: ClassVar = {
        "fewest_moves": "Moves that end the game",
        "first_player_wins": "The player who moves first wins",
        "can_be_blocked": "Every player can be blocked in time",
    }


@question
def opening_race(
    board: BoardLike = "overwhelm", rules: RulesLike = DEFAULT, *, players: Players = None
) -> OpeningRace:
    """Find who wins if every player walks straight to its marked areas, and nobody blocks.

    In the rows, `win` is each player's chance over the roll for who goes first, and `rival_arrives` is the
    fewest moves in which a rival could stand on one of its areas.

    Parameters
    ----------
    rules
        `"overwhelm"`, one of its options, a rules file that extends it, a label, or a `Rules`.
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
    board, rules = opened(board), as_rules(rules)
    seated = seats(board, players)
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
    figures = {
        "fewest_moves": min(moves),
        "first_player_wins": ratio(moves.count(min(moves)), count),
        "can_be_blocked": all(arrives is not None and arrives < needed for _, needed, _, arrives, _ in rows),
    }
    return OpeningRace(
        Table("The opening race", ("player", "moves", "win", "rival_arrives", "route"), rows, ["win"]),
        figures,
        about(rules, board=board.label),
        [
            "Nobody recruits or blocks, and crossing a rival's path costs no turn.",
            "Tied rolls for the order of play are rolled again.",
            *omitted(board, rules),
        ],
        ["first_player_wins"],
    )
