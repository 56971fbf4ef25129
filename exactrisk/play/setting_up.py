"""From a board, rules and players to a match, with a clear refusal where the three do not fit together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import networkx as nx

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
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
from exactrisk.play import dealing, goals, levels, powers, seats
from exactrisk.play.match import NO_CAP, Arc, Match, Pay, SetUp
from exactrisk.play.moves import FREE, NEUTRAL, NOWHERE
from exactrisk.play.plain import engine
from exactrisk.play.position import Position
from exactrisk.play.sets import Sets
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.tables.terrain import Kind


def board_and_rules(board: BoardLike, rules: RulesLike | None) -> tuple[Board, Rules]:
    """The board under the rules. A bare map, which says nothing about income, pays as their game usually does."""
    if rules is None:
        board = load_board(board)
        rules = own_rules(board)
    board, rules = board_under(board, rules)
    return usually_scored(board, rules), rules


def _setup(board: Board, rules: Rules) -> str:
    turn = rules.turn
    return turn.setup or ("board" if seats.starts(board) and not turn.neutral_share else "deal")


def for_players(board: BoardLike, rules: RulesLike | None, players: seats.Players) -> tuple[Board, Rules]:
    """As `board_and_rules`, with the settings that the rules have for so many players."""
    plain, rules = board_and_rules(board, rules)
    if not (rules.strategy.schedule or rules._players):
        return plain, rules
    count = len(seats.seated(plain, rules.turn, players, players is None and _setup(plain, rules) == "board"))
    return board_and_rules(board, rules._for_players(count))


def set_up(
    board: BoardLike, rules: RulesLike | None = None, players: seats.Players = None, *, resumed: bool = False
) -> Match:
    """The match that these rules give on this board. One that is `resumed` from a position has no set-up."""
    plain, rules = for_players(board, rules, players)
    turn = rules.turn
    board, sets, notes = levels.for_match(plain, rules)
    _refuse_unplayable(board, rules)
    may_join = any(power.borders or power.captures for power in rules.strategy.powers)
    if not (resumed or may_join):  # single turns can be played on any board
        refuse_unconnected(board)
    setup = "position" if resumed else _setup(board, rules)
    seated = seats.seated(
        board, turn, (rules._players or None) if players is None else players, setup == "board"
    )
    team, match, homes = seats.teams(turn, len(seated)), laid_out(board, rules, seated), seats.homes(board)
    match = replace(
        match,
        team=team,
        opening=dealing.opening(match, setup),
        homes=tuple(match.numbers[homes[s]] if s in homes and setup == "board" else NOWHERE for s in seated),
        seat_bonus=turn._seat_bonuses(len(seated)),
    )
    match = goals.aimed(with_ways(match, sets), sets)
    if may_join and not resumed:
        refuse_unconnected(board, match)
    told = (*_left_out(match), *goals.left_out(match), *powers.left_out(match))
    return replace(match, notes=(*plain._notes(), *notes, *told))


def with_ways(match: Match, sets: Sets, nth: int | None = None) -> Match:
    """The match with its battles, its powers and terms, and where its units may go.

    Of several ways across one border, it has the best, or else the `nth`.
    """
    board, rules, index = match.board, match.rules, match.numbers
    crossings: dict[Rules, int] = {}
    numbers: dict[tuple[Kind, Way], int] = {}

    def arc_to(target: str, way: Way) -> Arc:
        if (key := (board.kind(target), way)) not in numbers:
            # An army that fights by showdown never bombards, and `_left_out` says so.
            fought = crossing(rules, key[0], way if match.combat.has_rounds else replace(way, type="normal"))
            numbers[key] = crossings.setdefault(fought, len(crossings))
        return Arc(numbers[key], way.occupies, way.type != "hyperspace")

    def way_in(source: str, target: str) -> Way:
        ways: tuple[Way, ...] = board.graph[source][target]["ways"]
        return best_way(board, rules, source, target) if nth is None else ways[nth % len(ways)]

    def ends(graph: nx.DiGraph) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(sorted(index[end] for end in graph[name])) for name in index)

    arcs = tuple(
        {t: arc_to(match.names[t], way_in(source, match.names[t])) for t in targets}
        for source, targets in zip(index, ends(board.graph), strict=True)
    )
    enters, raises = _admissions(match, sets)
    match = replace(
        match,
        arcs=arcs,
        powers=powers.powers(match, sets, arc_to),
        crossings=tuple(crossings),
        fortify_to=ends(board.links("fortify")),
        sight=ends(board.links("view")) if any(turn.fog != "none" for turn in rules._turns) else (),
        enters=enters,
        raises=raises,
    )
    return powers.with_terms(match, sets)


def _admissions(match: Match, sets: Sets) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A bit for each kind of unit that may enter each territory, and for each that may be raised there."""
    every = (1 << len(match.kinds)) - 1
    enters, raises = [every] * len(match.names), [every] * len(match.names)
    for kind, unit in enumerate(map(match.rules.unit, match.kinds)):
        shut, homes = (
            set(sets.numbered(names, ("units", unit.name), match.numbers))
            for names in (unit.cannot_enter, unit.raised_in)
        )
        for territory in range(len(match.names)) if shut or homes else ():
            enters[territory] -= (territory in shut) << kind
            raises[territory] -= (territory in shut or bool(homes and territory not in homes)) << kind
    return tuple(enters if min(enters) < every else ()), tuple(raises if min(raises) < every else ())


def laid_out(board: Board, rules: Rules, seated: Sequence[str]) -> Match:
    """The rules laid on an empty board: enough for caps and income, and so to plan some attacks.

    `set_up` adds what a whole game needs. That includes `with_ways`, since terrain that the rules cannot fight on
    must refuse only a question that goes there.
    """
    turn, count = rules.turn, len(seated)
    index = {name: number for number, name in enumerate(board.territories)}
    nothing = (0,) * len(index)
    is_mixed = rules._supplies_every_kind or any(place.army for place in board.territories.values())
    units = rules.units if is_mixed else rules.units[:1]
    kinds = tuple(unit.name for unit in units)
    point = math.lcm(*(unit.cost.denominator for unit in units))
    showdown = None if combat_for(rules).has_rounds else showdown_of(rules)
    match = Match(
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
        sight=(),
        kinds=kinds,
        costs=tuple(int(unit.cost * point) for unit in units),
        point=point,
        stays_first=tuple(kinds.index(unit.name) for unit in rules.ranked("attacker") if unit in units),
        limits=tuple(unit.limit or NO_CAP for unit in units),
        enters=(),
        raises=(),
        bonuses=() if showdown else tuple(_bonuses(board, index, any(each.bonuses for each in rules._turns))),
        powers=(),
        terms={},
        seat_bonus=(0,) * count,
        recruits=tuple(face for face in showdown.recruit_table if face is not None) if showdown else (),
        max_rolls=showdown.max_rolls if showdown else 0,
        goals=(),
        missions=(),
        points=(),
        may_buy=((True,) * len(kinds),) * count,
        may_cash=(any(each.cards != "none" for each in rules._turns),) * count,
        barred=(frozenset(),) * count,
        notes=(),
    )
    return replace(match, terms={(0, 1): powers.terms_of(match, turn)})


def as_written(board: Board, rules: Rules) -> tuple[Match, Position]:
    """The position that a board's owners and units give. Where it states no units, the turn's settings do."""
    if rules.strategy.schedule:
        board, rules = board_and_rules(board, rules._for_players(len(seats.in_order(board, rules.turn))))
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
    match = replace(match, opening=dealing.opening(match, "written"))
    return match, engine.holding(match, match.opening.owners, match.opening.units)


def _refuse_unplayable(board: Board, rules: Rules) -> None:
    refuse_bombardment(rules)
    if not combat_for(rules).has_rounds and rules.turn.movement != "marker":
        raise ExactRiskError(
            f'{rules.label} recruits soldiers onto a marker, which contradicts movement="{rules.turn.movement}".',
            'Use movement="marker".',
            settled_by=("movement",),
        )


def refuse_unconnected(board: Board, match: Match | None = None) -> None:
    """Refuse a board on which no game could be played to its end, even with the powers of a match."""
    reach = nx.Graph(board.conquests.edges)
    reach.add_nodes_from(board.territories)
    for bonus in board.bonuses:
        if bonus.captures:
            reach.add_edges_from((member, bonus.onto) for member in bonus.territories)
    for power in match.powers if match else ():
        links = [each[:2] for each in power.openings if each.arc and each.arc.occupies]
        links += [
            (power.holding.members[0] if power.holding and power.holding.members else 0, t)
            for t in power.captures
        ]
        reach.add_edges_from((match.names[a], match.names[b]) for a, b in links if match)
    if len(pieces := sorted(nx.connected_components(reach), key=len)) > 1:
        raise ExactRiskError(
            f"{board.label} is in {len(pieces)} pieces that are not connected, so a game on it could never "
            f"be won. The smallest piece is {listed(sorted(pieces[0]))}.",
            "Add a border that joins it to the rest.",
        )


def _bonuses(board: Board, index: Mapping[str, int], ever_pay: bool) -> Iterator[Pay]:
    every = [b if ever_pay or levels.is_laid(board, b) else replace(b, value=0) for b in board.bonuses]
    acting = [b for b in every if b.territories and (b.units or b.captures or b.overrides)]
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
            of_power=levels.is_laid(board, bonus),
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
    views = any(each.views and not (each.arc or each.fortifies) for p in match.powers for each in p.openings)
    if not match.sight and (views or any(b.type == "view" for b in board.borders)):
        yield "There is no fog, so powers and borders that only give a view do nothing."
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
    every = match.rules._for_players(0).strategy.schedule if match.rules._players else ()
    if every and all(when.players and len(match.seats) not in when.players for when in every):
        yield f"No [[when]] is for {len(match.seats)} players, so none has any effect."
    if turn.free_placement and is_stated and not any(match.opening.allowances):
        yield "The units start where the board puts them. To let the seats place them, set free_placement=true."
    if {"starting_units", "units_each"} <= turn._chosen:
        yield "starting_units is left out, since units_each is set too."
