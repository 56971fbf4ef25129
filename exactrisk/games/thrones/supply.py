"""Getting units to where they are needed, under the caps: fortifying, and factories."""

from __future__ import annotations

from collections.abc import Mapping

import networkx as nx

from exactrisk.base.display import Table
from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.base.result import Findings, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.terrain import board_under
from exactrisk.boards.uses import CAPS, INCOME, SHAPE, left_out, on_board
from exactrisk.play.match import NO_CAP, Match
from exactrisk.play.plain import fighting, territories
from exactrisk.play.plain.income import capture, collect
from exactrisk.play.plain.resuming import alone
from exactrisk.play.position import Position
from exactrisk.rules.model import Rules
from exactrisk.rules.questions import question


def _holding(board: Board, rules: Rules, units: Mapping[str, int]) -> tuple[Match, Position]:
    if not isinstance(units, Mapping):
        raise ExactRiskError(
            f'Give the units on each territory held, as {{"Winterfell": 12}}, not {shown(units)}.'
        )
    stacks = {board.find(name): whole(count, f"The units on {name}") for name, count in units.items()}
    match, now = alone(board, rules, {name: rules.army(count) for name, count in stacks.items()})
    for name, count in stacks.items():
        if count > (cap := match.caps[match.numbers[name]]):
            raise ExactRiskError(f"{name} holds at most {cap}, not {count}.", "Give it fewer.")
    return match, now


def _held(match: Match, now: Position) -> dict[str, int]:
    return {match.names[at]: sum(now.garrison(at)) for at in now.held(now.seat)}


@result
class Fortifying(Findings):
    """Where a fortifying move can go."""

    spare: int = figure("Units that may leave")
    destinations: tuple[str, ...] = figure(means="The territories that have room for some of them.")
    only_by_road: tuple[str, ...] = figure(means="Those that only a road reaches.")


_HOLDING = CAPS, "max_units", left_out("starting_owners starting_units neutral_units")


@question(_HOLDING, SHAPE, "fortify* stay_behind", on_board("stay_behind roads cities fortifying_borders"))
def fortify(
    source: str, units: Mapping[str, int], board: BoardLike = "thrones", *, blockades: bool = False
) -> Fortifying:
    """Find where one fortifying move can go, and how many units the caps let it take there.

    A move crosses one border, or follows a road as far as the next city.

    Parameters
    ----------
    source
        The territory that the units leave.
    units
        The player's units on each territory that it holds, as `{"Winterfell": 12}`.
    blockades
        Whether a road is closed where it passes through a territory that the player does not hold.

    Returns
    -------
    Fortifying
        The `destinations`, with a row for each.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.fortify("Winterfell", {"Winterfell": 12, "Castle Black": 25}).destinations
    ('Castle Black',)
    """
    board, rules = board_under(board)
    match, now = _holding(board, rules, units)
    stacks, source = _held(match, now), board.find(source)
    if source not in stacks:
        raise ExactRiskError(f"{source} is not held.", "Add it, with its units.")
    spare = sum(fighting.free_to_leave(match, now.units[match.numbers[source]]))
    passable = {source, *(stacks.keys() - set(board.cities))}
    roads = board.road_graph
    inner = nx.node_connected_component(roads.subgraph(passable), source) if source in roads else set()
    clear = inner | nx.node_boundary(roads, inner)
    rows = []
    for name, arc in board.links("fortify")[source].items():
        types = {way.type for way in arc["ways"]} - ({"road"} if blockades and name not in clear else set())
        if name in stacks and types:
            by = "border" if "normal" in types else "road" if "road" in types else "power"
            at = match.numbers[name]
            cap = match.caps[at] if match.caps[at] < NO_CAP else None
            rows.append((name, by, stacks[name], cap, min(spare, territories.room(match, now, at))))
    rows.sort()
    return Fortifying(
        Table(f"Fortifying from {source} on {board.label}", ("to", "by", "units", "cap", "can_move"), rows),
        {**board.about, "blockades": bool(blockades), "exact": True},
        spare=spare,
        destinations=tuple(name for name, *_, fits in rows if fits),
        only_by_road=tuple(name for name, by, *_, fits in rows if fits and by == "road"),
    )


@result
class Factories(Findings):
    """A player's income at the start of a turn."""

    in_hand: int = figure("Units to place freely")
    placed: int = figure("Units placed by factories")
    wasted: int = figure("Units lost to caps")
    captured: tuple[str, ...] = figure("Taken without dice")


@question(_HOLDING, INCOME)
def factories(units: Mapping[str, int], board: BoardLike = "thrones") -> Factories:
    """Find what a player's factories make at the start of a turn, and how much the caps waste.

    A factory is a bonus that pays onto a fixed territory.

    Parameters
    ----------
    units
        The player's units on each territory that it holds, as `{"Winterfell": 12}`.
    board
        A board's name, a board file, or a `Board`. To include the powers, pass `with_powers(board)`.

    Returns
    -------
    Factories
        The units in hand, placed and wasted, with a row for each territory that is paid onto.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.thrones.factories({"Winterfell": 12}).in_hand
    3
    """
    board, rules = board_under(board)
    match, now = _holding(board, rules, units)
    captured = income(board, _held(match, now)).captures
    capture(match, now)
    paid, later = income(board, _held(match, now)), now.copy()
    collect(match, later)
    rows = []
    for name, made in paid.onto.items():
        before, after = (sum(each.garrison(match.numbers[name])) for each in (now, later))
        placed = after - before
        rows.append((name, before, made, placed, max(made - placed, 0), after))
    columns = ("territory", "before", "made", "placed", "wasted", "after")
    return Factories(
        Table(f"Factories on {board.label}", columns, rows),
        {**board.about, "exact": True},
        in_hand=paid.in_hand,
        placed=sum(placed for *_, placed, _, _ in rows),
        wasted=sum(wasted for *_, wasted, _ in rows),
        captured=captured,
    )
