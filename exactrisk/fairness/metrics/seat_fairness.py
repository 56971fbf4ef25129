"""What each seat starts with on a board: income, reach and the first strike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from exactrisk.base.chance import Number, ratio
from exactrisk.base.display import Fact, Table
from exactrisk.base.errors import ExactRiskError, shown, unknown, whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.battle import battle
from exactrisk.boards import Board, income, opening_deal
from exactrisk.boards.deals.opening import Deal
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.terrain import board_under, ways_in
from exactrisk.boards.uses import BOARD_DICE, CONQUEST, DEAL, INCOME, SHAPE, left_out, on_board
from exactrisk.combat.budget import wants_exact
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.metrics.ranges import listed
from exactrisk.fairness.variants import Solving
from exactrisk.play import seats
from exactrisk.rules.battle_uses import ARMIES
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import Call, Uses, question

Starts = dict[str, dict[str, int]]  # each seat's units on each of its territories


def _known(named: list[Any], starts: Starts) -> list[Any]:
    for seat in named:
        if seat not in list(starts):
            raise unknown("seat", seat, starts)
    return named


def _starts(board: Board, rules: Rules, players: Any, garrison: int) -> Starts:
    starts: Starts = {}
    if isinstance(players, Mapping):
        for seat, held in players.items():
            if isinstance(held, Mapping):
                starts[str(seat)] = {board.find(name): whole(n, "A garrison") for name, n in held.items()}
            else:
                starts[str(seat)] = dict.fromkeys(sorted(board.holding(held)), garrison)
    else:
        units = {name: garrison if t.units is None else t.units for name, t in board.territories.items()}
        starts = {seat: {name: units[name] for name in own} for seat, own in seats.starts(board).items()}
        if not starts:
            raise ExactRiskError(
                f"{board.label} fixes no starts.",
                "Give players as a number for a deal, or map each seat to its territories.",
            )
        order = seats.in_order(board, rules.turn) if players is None else listed(players, "players")
        starts = {seat: starts[seat] for seat in _known(list(order), starts)}
    names = [name for held in starts.values() for name in held]
    if len(starts) < 2 or not all(starts.values()) or len(names) > len(set(names)):
        raise ExactRiskError("Give two or more seats, each with territories of its own.")
    return starts


def _rivals(starts: Starts, teams: Iterable[Iterable[str]], rules: Rules) -> dict[str, list[str]]:
    if not teams:
        sides = dict(zip(starts, seats.teams(rules.turn, len(starts)), strict=True))
        return {seat: [other for other in starts if sides[other] != sides[seat]] for seat in starts}
    allies = {seat: {seat} for seat in starts}
    for team in listed(teams, "teams"):
        if isinstance(team, str):
            raise ExactRiskError(f'teams is a list of lists, as [["red", "yellow"]], not {shown(teams)}.')
        members = _known(listed(team, "a team's seats"), starts)
        for seat in members:
            allies[seat].update(members)
    return {seat: [other for other in starts if other not in allies[seat]] for seat in starts}


def _seat_bonus(rules: Rules, place: int) -> int:
    extra = rules.turn.seat_bonus or ()
    return extra[place] if place < len(extra) else 0


def _strike(
    board: Board, rules: Rules, arc: tuple[str, str], units: int, defenders: int, solving: Solving
) -> Number | None:
    """The chance along one border for `units` on the territory; None if they are too few to attack."""
    fighting = min(units, board.cap(arc[0]) or units) - rules.stay_behind
    if fighting < 1:
        return None
    return max(battle(fighting, defenders, way, **solving).win for way in ways_in(board, rules, *arc))


def _fixed(
    board: Board, starts: Starts, rivals: dict[str, list[str]], rules: Rules, solving: Solving
) -> Table:
    graph, order = board.conquests, list(starts)
    steps = {
        seat: {name: far for far, layer in enumerate(nx.bfs_layers(graph, list(held))) for name in layer}
        for seat, held in starts.items()
    }
    incomes = {seat: income(board, held) for seat, held in starts.items()}
    strikes: list[tuple[Any, str, str, str]] = []
    extra = {seat: _seat_bonus(rules, place) for place, seat in enumerate(order)}
    for seat, held in track(starts.items(), "Trying first strikes"):
        for source, target in graph.out_edges(held):
            for rival in (rival for rival in rivals[seat] if target in starts[rival]):
                units = held[source] + extra[seat] + incomes[seat].in_hand + incomes[seat].onto.get(source, 0)
                chance = _strike(board, rules, (source, target), units, starts[rival][target], solving)
                if chance is not None:
                    strikes.append((chance, seat, rival, f"{source} to {target}"))
    rows = []
    for seat, held in starts.items():
        others = [steps[other] for other in order if other != seat]
        nearest = sum(
            0 < far < min(other.get(name, math.inf) for other in others) for name, far in steps[seat].items()
        )
        contact = [
            steps[seat][name] for rival in rivals[seat] for name in starts[rival] if name in steps[seat]
        ]
        best = max((s for s in strikes if s[1] == seat), key=lambda s: s[0], default=(None,) * 4)
        early = [s[0] for s in strikes if s[2] == seat and order.index(s[1]) < order.index(seat)]
        reach = sum(far == 1 for far in steps[seat].values())
        opening = seat, len(held), sum(held.values()), incomes[seat].total + extra[seat], reach, nearest
        rows.append((*opening, min(contact, default=None), best[0], best[3], max(early, default=None)))
    columns = ["seat", "territories", "units", "income", "reach", "nearest_to", "steps_to_rival"]
    columns += ["first_strike", "strike", "struck_first"]
    title = f"What each seat starts with on {board.label}"
    return Table(title, columns, rows, ("first_strike", "struck_first"))


def _dealt(board: Board, deal: Deal, garrison: int, rules: Rules, solving: Solving) -> Table:
    cards, rows = len(deal.dealt), []
    for number, seat in enumerate(deal.seats, 1):
        # A territory is in reach if the hand misses it, and does not also miss all that can attack it.
        reach = 0
        for name, sources in board.conquests.pred.items():
            rest = len(deal.dealt - {name})
            ways = len(deal.dealt.intersection(sources) - {name})
            reach += math.comb(rest, seat.territories) - math.comb(rest - ways, seat.territories)
        extra = _seat_bonus(rules, number - 1)
        fighting = garrison + extra + board.scoring.base(seat.territories) - rules.stay_behind
        strike = battle(fighting, garrison, rules, **solving).win if fighting > 0 else None
        expected = ratio(reach, math.comb(cards, seat.territories))
        rows.append((number, seat.territories, seat.mean, seat.any_bonus, expected, strike))
    columns = ("seat", "territories", "income", "any_bonus", "reach", "first_strike")
    title = f"What each seat is dealt on {board.label}, on average"
    return Table(title, columns, rows, ("any_bonus", "first_strike"))


def _gap(table: Table, column: str) -> Number | None:
    values = [row[column] for row in table.records()]
    if all(value is None for value in values):
        return None
    known: list[Number] = [value or 0 for value in values]
    return max(known) - min(known)


@result
class SeatFairness(Findings):
    """What each seat starts with. It says nothing of who wins. A gap is the best seat's figure minus the worst's."""

    income_gap: Number | None = figure("Gap in first income")
    reach_gap: Number | None = figure("Gap in territories within reach")
    first_strike_gap: Number | None = figure("Gap in the chance of a first attack", chance=True)

    @property
    def facts(self) -> list[Fact]:
        left_out = "who wins: moving first can decide a game even where every gap is 0 (see simulate)"
        scope = Fact("Measured", "what each seat has before anyone moves"), Fact("Not measured", left_out)
        return [*scope, *super().facts]


def _uses(call: Call) -> Uses:
    players, both = call.arguments["players"], (ARMIES, INCOME, SHAPE, BOARD_DICE, "seat_bonus")
    if players is not None and not isinstance(players, Iterable):
        return (
            both,
            DEAL,
            "-battle.*_cap",
            left_out("starting_owners starting_units terrain rivers border_modifiers caps"),
        )
    starts = left_out if isinstance(players, Mapping) else on_board
    seated = "seat_order teams", starts("starting_owners starting_units"), left_out("neutral_units")
    return both, CONQUEST, "-battle.*_cap", seated


@question(_uses)
def seat_fairness(
    board: BoardLike,
    players: int | Iterable[str] | Mapping[str, Any] | None = None,
    *,
    teams: Iterable[Iterable[str]] = (),
    dealt: str | Iterable[str] | None = None,
    garrison: int = 3,
    rules: RulesLike | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> SeatFairness:
    """Compare what each seat has before anyone moves: its income, its reach and its first attack.

    This does not measure who wins. Seats that start alike can still be far from even, because one of them
    moves first. To measure that, play whole games with `simulate`.

    Parameters
    ----------
    players
        A number, for a random deal; or the board's own seats, in their order of play; or a mapping from each
        seat to its territories, or to the units on each. The default is the board's own seats.
    teams
        The seats that are allies, as `[["red", "yellow"]]`. The default is the teams in the rules, if any.
    dealt
        In a random deal, the territories that are dealt. The default is that of `opening_deal`.
    garrison
        The units on a territory for which none are stated.
    rules
        The rules to use instead of the board's own.

    Returns
    -------
    SeatFairness
        A row for each seat, and the gap between the best seat and the worst in each measure.

    Examples
    --------
    >>> import exactrisk as er
    >>> print(er.fairness.seat_fairness("classic", 3).income_gap)
    0
    """
    (board, game), garrison = board_under(board, rules), whole(garrison, "The garrison", 1)
    solving = Solving(play=play, exact=exact)
    if players is None or isinstance(players, Iterable):
        if dealt is not None:
            raise ExactRiskError(
                "dealt is for a random deal.", "Give players as a number, or leave dealt out."
            )
        starts = _starts(board, game, players, garrison)
        table = _fixed(board, starts, _rivals(starts, teams, game), game, solving)
        notes = [
            "Reach counts the territories one step away. Nearest to counts those that the seat can reach "
            "before any other seat.",
            "The first strike is the chance of a seat's best attack on a rival, with its whole income on the "
            "attacking territory. Struck first is the best such attack on it by a seat that moves earlier.",
            f"A territory with no stated units has {garrison}.",
        ]
    else:
        if teams:
            raise ExactRiskError("teams is for named seats.", "Name the players, or leave teams out.")
        dealing = None if rules is None else game.adjusted(setup="deal")
        deal = opening_deal(board, whole(players, "The number of players", 2), dealt=dealt, rules=dealing)
        table = _dealt(board, deal, garrison, game, solving)
        notes = [
            "Income and reach are means over all deals. Reach counts the territories one step away.",
            f"The first strike is the chance that a garrison of {garrison}, with the seat's base income, "
            f"beats {garrison} on open ground.",
        ]
    if board.stand_in:
        notes.append("The board is a stand-in: these figures say nothing of the real one.")
    floats = any(isinstance(cell, float) for row in table.rows for cell in row)
    about = {
        **board.about,
        "measures": "the opening only, and not the chance of winning the game",
        "rules": game.label,
        "play": play if isinstance(play, str) else ", ".join(play),
        "count": "units are counted on the territory",
        "exact": wants_exact(exact) and not floats,
    }
    pay, reach, strike = (_gap(table, column) for column in ("income", "reach", "first_strike"))
    return SeatFairness(table, about, notes, income_gap=pay, reach_gap=reach, first_strike_gap=strike)
