"""From a board, rules and players to a match, with a clear refusal where the three do not fit together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import networkx as nx

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.boards.loading import BoardLike, load_board
from exactrisk.boards.names import listed
from exactrisk.boards.parts import Way
from exactrisk.boards.terrain import (
    best_way,
    board_under,
    crossing,
    own_rules,
    refuse_bombardment,
    usually_scored,
)
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.play import dealing, powers, seats
from exactrisk.play.match import NO_CAP, Arc, Match, Pay, SetUp
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE
from exactrisk.play.plain import engine
from exactrisk.play.position import Position
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.tables.terrain import Kind


def board_and_rules(board: BoardLike, rules: RulesLike | None) -> tuple[Board, Rules]:
    """The board under the rules. A bare map, which says nothing about income, pays as their game usually does."""
    if rules is None:
        board = load_board(board)
        rules = own_rules(board)
    board, rules = board_under(board, rules)
    return usually_scored(board, rules), rules


def set_up(
    board: BoardLike, rules: RulesLike | None = None, players: seats.Players = None, *, resumed: bool = False
) -> Match:
    """The match that these rules give on this board. One that is `resumed` from a position has no set-up."""
    plain, rules = board_and_rules(board, rules)
    turn = rules.turn
    board, notes = powers.for_match(plain, turn)
    _refuse_unplayable(board, rules)
    if not resumed:  # single turns can be played on any board
        refuse_unconnected(board)
    setup = turn.setup or ("board" if seats.starts(board) and not turn.neutral_share else "deal")
    setup = "position" if resumed else setup
    seated = seats.seated(board, turn, players, setup == "board")
    team, match = seats.teams(turn, len(seated)), laid_out(board, rules, seated)
    opening = dealing.opening(board, rules, seated, setup, match.caps)
    homes, index, fortifying = seats.homes(board), match.numbers, board.links("fortify")
    arcs, crossings = _arcs(board, rules, index)
    marked = [seats.marked_areas(board, name) if turn.victory == "areas" else () for name in seated]
    if turn.victory == "areas" and not resumed:
        seats.check_areas(board, turn, seated)
    match = replace(
        match,
        team=team,
        opening=opening,
        homes=tuple(index[homes[s]] if s in homes and setup == "board" else NOWHERE for s in seated),
        arcs=arcs,
        crossings=crossings,
        fortify_to=tuple(tuple(sorted(index[end] for end in fortifying[name])) for name in index),
        seat_bonus=turn._seat_bonuses(len(seated)),
        territories_to_win=_territories_to_win(rules, opening, team),
        areas=tuple(tuple(index[name] for name in areas) for areas in marked),
    )
    _refuse_areas_held(match)
    return replace(match, notes=(*plain._notes(), *notes, *_left_out(match)))


def laid_out(board: Board, rules: Rules, seated: Sequence[str]) -> Match:
    """The rules laid on an empty board: enough for caps and income, and so to plan some attacks.

    `set_up` adds what a whole game needs. That includes `arcs`, since terrain that the rules cannot fight on
    must refuse only a question that goes there.
    """
    turn, count = rules.turn, len(seated)
    index = {name: number for number, name in enumerate(board.territories)}
    nothing = (0,) * len(index)
    units = rules.units if turn._supplies_every_kind else rules.units[:1]
    kinds = tuple(unit.name for unit in units)
    point = math.lcm(*(unit.cost.denominator for unit in units))
    showdown = None if combat_for(rules).has_rounds else showdown_of(rules)
    return Match(
        board=board,
        rules=rules,
        names=tuple(index),
        seats=tuple(seated),
        team=tuple(range(count)),
        opening=SetUp("position", (NEUTRAL,) * len(index), nothing, 0, nothing, (0,) * count),
        homes=(NOWHERE,) * count,
        caps=tuple(min(board.cap(name) or NO_CAP, turn.max_units or NO_CAP) for name in index),
        arcs=(),
        crossings=(),
        fortify_to=(),
        kinds=kinds,
        costs=tuple(int(unit.cost * point) for unit in units),
        point=point,
        stays_first=tuple(kinds.index(unit.name) for unit in rules.ranked("attacker") if unit in units),
        fortifiers=tuple(kind in (turn.fortify_units or kinds) for kind in kinds),
        bonuses=() if showdown else tuple(_bonuses(board, index)),
        base_income=tuple(0 if showdown else board.scoring.base(n) for n in range(len(index) + 1)),
        seat_bonus=(0,) * count,
        recruits=tuple(face for face in showdown.recruit_table if face is not None) if showdown else (),
        max_rolls=showdown.max_rolls if showdown else 0,
        territories_to_win=len(index) + 1,
        areas=((),) * count,
        may_buy=((True,) * len(kinds),) * count,
        may_cash=(turn.cards != "none",) * count,
        barred=(frozenset(),) * count,
        notes=(),
    )


def as_written(board: Board, rules: Rules) -> tuple[Match, Position]:
    """The position that a board's owners and units give. Where it states no units, the turn's settings do."""
    if not (seated := seats.in_order(board, rules.turn)):
        raise ExactRiskError(
            f"{board.label} gives no territory an owner, so it is not a position.",
            "Give each territory an owner and units in the board file.",
        )
    lacking = [name for name, t in board.territories.items() if t.owner in seated and t.units is None]
    if lacking and rules.turn.units_each is None:
        raise ExactRiskError(
            f"{board.label} does not say how many units are on {listed(lacking)}.", "Add them."
        )
    match = laid_out(board, rules, seated)
    if rules.turn.teams:
        match = replace(match, team=seats.teams(rules.turn, len(seated)))
    written = dealing.opening(board, rules, seated, "written", match.caps)
    return match, engine.holding(match, written.owners, written.units)


def _refuse_unplayable(board: Board, rules: Rules) -> None:
    refuse_bombardment(rules)
    if not combat_for(rules).has_rounds and rules.turn.movement != "marker":
        raise ExactRiskError(
            f'{rules.label} recruits soldiers onto a marker, which contradicts movement="{rules.turn.movement}".',
            'Use movement="marker".',
            settled_by=("movement",),
        )


def refuse_unconnected(board: Board) -> None:
    """Refuse a board on which no game could be played to its end."""
    reach = nx.Graph(board.conquests.edges)
    reach.add_nodes_from(board.territories)
    for bonus in board.bonuses:
        if bonus.captures:
            reach.add_edges_from((member, bonus.onto) for member in bonus.territories)
    if len(pieces := sorted(nx.connected_components(reach), key=len)) > 1:
        raise ExactRiskError(
            f"{board.label} is in {len(pieces)} pieces that are not connected, so a game on it could never "
            f"be won. The smallest piece is {listed(sorted(pieces[0]))}.",
            "Add a border that joins it to the rest.",
        )


def _arcs(
    board: Board, rules: Rules, index: Mapping[str, int]
) -> tuple[tuple[dict[int, Arc], ...], tuple[Rules, ...]]:
    crossings: dict[Rules, int] = {}
    numbers: dict[tuple[Kind, Way], int] = {}
    arcs: list[dict[int, Arc]] = []
    for source in index:
        arcs.append({})
        for target in sorted(board.graph[source], key=index.__getitem__):
            kind, way = board.kind(target), best_way(board, rules, source, target)
            if (kind, way) not in numbers:
                # An army that fights by showdown never bombards, and `_left_out` says so.
                fought = crossing(
                    rules, kind, way if combat_for(rules).has_rounds else replace(way, type="normal")
                )
                numbers[kind, way] = crossings.setdefault(fought, len(crossings))
            arcs[-1][index[target]] = Arc(numbers[kind, way], way.occupies, way.type != "hyperspace")
    return tuple(arcs), tuple(crossings)


def _bonuses(board: Board, index: Mapping[str, int]) -> Iterator[Pay]:
    acting = [b for b in board.bonuses if b.territories and (b.units or b.captures or b.overrides)]
    numbers = {bonus.name: number for number, bonus in enumerate(acting)}
    for bonus in acting:
        yield Pay(
            members=tuple(index[name] for name in bonus.territories),
            needed=bonus.required or len(bonus.territories),
            value=bonus.units,
            onto=index.get(bonus.onto or "", NOWHERE),
            captures=bonus.captures,
            overrides=tuple(numbers[name] for name in bonus.overrides if name in numbers),
            universal=bonus.factory == "universal" and bonus.onto not in bonus.territories,
        )


def _territories_to_win(rules: Rules, opening: SetUp, team: tuple[int, ...]) -> int:
    share, size = rules.turn.victory, len(opening.owners)
    if not isinstance(share, Fraction):
        return size + 1
    dealt = [n % len(team) for n in range(opening.owners.count(FREE) - opening.neutrals)]
    sides = [team[seat] for seat in (*opening.owners, *dealt) if seat >= 0]
    if (most := max(map(sides.count, team))) >= share * size:
        raise ExactRiskError(
            f"victory asks for {math.ceil(share * size)} of the {size} territories, and one side starts with "
            f"{most}.",
            "Ask for a larger share.",
        )
    return math.ceil(share * size)


def _refuse_areas_held(match: Match) -> None:
    """A game is won when a territory changes hands, so it cannot start with a goal that is already met."""
    for seat, areas in enumerate(match.areas if match.opening.setup != "position" else ()):
        if areas and all(match.are_allies(seat, match.opening.owners[at]) for at in areas):
            raise ExactRiskError(
                f"victory asks for the areas that are marked for {match.seats[seat]}, and its side starts with "
                "them all.",
                "Mark an area that it does not hold.",
            )


def _left_out(match: Match) -> Iterator[str]:
    """A sentence for each part of the rules or the board that plays no part in this match."""
    turn, board = match.turn, match.board
    if idle := [unit.plural for unit in match.rules.units if unit.name not in match.kinds]:
        yield f'Nothing in these rules supplies {listed(idle)}. To let income buy them, set purchases="all".'
    if match.opening.setup == "board" and (
        absent := [o for o in seats.starts(board) if o not in match.seats]
    ):
        yield f"The territories of {listed(absent)} start neutral, since nobody plays them."
    if (
        turn.victory == "areas"
        and match.opening.setup != "position"
        and (lacking := [s for s, a in zip(match.seats, match.areas, strict=True) if not a])
    ):
        yield f"The board marks no areas for {listed(lacking)}, who can win only by being the last one left."
    if board.tagged(LEVEL_TAG) or any(border.type == "view" for border in board.borders):
        yield "Bots see the whole board, so powers and borders that only give a view do nothing."
    if match.rules.attacker.cap or match.rules.defender.cap:
        yield "A cap on one side of a battle is left out. To cap every territory, set max_units."
    owned = [t for t in board.territories.values() if t.owner in match.seats]
    is_dealt = FREE in match.opening.owners
    is_stated = match.opening.setup == "board" and not is_dealt and all(t.units is not None for t in owned)
    if turn.units_each and is_stated:
        yield 'units_each is left out, since the board gives the starting units. To use it, set setup="deal".'
    if not match.by_rounds and not match.whole_army:
        yield "Under these rules a battle is not played a round at a time, so each one is fought to its end."
    if turn.movement != "conquest" and any(not arc.occupies for arcs in match.arcs for arc in arcs.values()):
        yield "The board's bombardments are left out, since armies here fight only by marching in."
    if match.recruits and (board.scoring.base(len(match.names)) or any(b.units for b in board.bonuses)):
        yield "Income from territories and bonuses is left out, since soldiers here come from recruiting rolls."
    if board.sides and not match.combat.rolls_dice:
        yield "The board's own dice are left out, since these rules roll none."
    if turn.dealt_kinds and is_dealt and not board.of_kind(*turn.dealt_kinds):
        yield f"The board has no {' or '.join(sorted(turn.dealt_kinds))}, so all its territories are dealt."
    if "dealt_kinds" in turn._chosen and not is_dealt:
        yield "dealt_kinds is left out, since nothing is dealt."
    if "seat_order" in turn._chosen and is_dealt:
        yield "seat_order is left out, since the board's owners play no part in a deal."
    if {"starting_units", "units_each"} <= turn._chosen:
        yield "starting_units is left out, since units_each is set too."
