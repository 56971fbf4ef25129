"""The first round: what each seat can claim and strike, and how much of that it owes to the turn order.

Two plans are measured apart. In the land grab, each faction spreads into as many systems as it can without a
battle. In the strike, it throws all that it can at one enemy system, and the others have only bought.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import networkx as nx

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.display import Chart, Table
from exactrisk.base.errors import whole
from exactrisk.base.progress import track
from exactrisk.base.result import Findings, figure, result
from exactrisk.battles.win_table import win_chances
from exactrisk.boards.earnings.income import income
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.uses import CONQUEST, INCOME, left_out, on_board
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.purchase import affordable
from exactrisk.fairness.variants import Solving
from exactrisk.games.clone_wars.game import ORDER, TEAM, CloneWarsPosition, Start, position
from exactrisk.games.clone_wars.pieces import force, glossary
from exactrisk.play.moves import Action, Move, Phase
from exactrisk.play.plain import fighting
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules, RulesLike

_PURSE, _DONE = ("purse",), ("done",)
_FRONT_GUYS, _STARTING_SYSTEMS = 5, 4
_FIRST_INCOME = _STARTING_SYSTEMS


class _FirstTurn(NamedTuple):
    seat: int
    faction: str
    income: int
    reach: int
    second_income: int
    from_order: Number
    target: str | None
    strike: Number | None


def _reach(setup: CloneWarsPosition, faction: str) -> set[str]:
    return {near for system in setup.pieces(faction) for near in (system, *setup.board.conquests[system])}


def _claim(setup: CloneWarsPosition, faction: str, barred: set[str], wanted: set[str]) -> set[str]:
    """The most systems that one turn's pieces can stand in, and among those the most that are `wanted`."""
    flows = nx.DiGraph()
    flows.add_edge("pieces", _PURSE, capacity=setup.income(faction) // min(u.cost for u in setup.rules.units))
    flows.add_node(_DONE)
    for system, army in setup.pieces(faction).items():
        flows.add_edge("pieces", ("from", system), capacity=army.total)
        flows.add_edge(_PURSE, ("from", system))
        for near in sorted({system, *setup.board.conquests[system]} - barred):
            flows.add_edge(("from", system), ("to", near))
            flows.add_edge(("to", near), _DONE, capacity=1, weight=int(near not in wanted))
    flow = nx.max_flow_min_cost(flows, "pieces", _DONE)
    return {node[1] for node in flows.pred[_DONE] if flow[node][_DONE]}


def _land_grab(setup: CloneWarsPosition, order: Sequence[str]) -> dict[str, int]:
    """Each faction's income once all have spread as far as they can, in this order."""
    held = {faction: set(setup.pieces(faction)) for faction in order}
    for seat, faction in enumerate(order):
        rivals = [other for other in order if TEAM[other] != TEAM[faction]]
        later = [_reach(setup, rival) for rival in rivals if rival in order[seat:]]
        barred = set[str]().union(*(held[rival] for rival in rivals))
        held[faction] = _claim(setup, faction, barred, set[str]().union(*later))
    return {
        faction: income(setup.board, systems).total if systems else 0 for faction, systems in held.items()
    }


def _duel(
    rules: Rules, attack: Army, budget: int, defence: Army, defence_budget: int, solving: Solving
) -> tuple[Number, dict[str, Any]]:
    """The attacker's chance when the defender has bought first, and each has bought its best."""
    attacks, defences = (
        [army, *(army + extra for extra in affordable(Exact(points), rules))]
        for army, points in ((attack, budget), (defence, defence_budget))
    )
    solved = win_chances(attacks, defences, rules, **solving)
    return min(map(max, zip(*solved.cells, strict=True))), solved.about


def _strike(setup: CloneWarsPosition, faction: str, solving: Solving) -> tuple[str | None, Number | None]:
    """The enemy system that a faction is likeliest to take in its first turn, if any is in reach."""
    match, now = setup.match, setup.now
    own, earlier, chances = setup.pieces(faction), setup.seating[: setup.seating.index(faction)], {}
    for system, defence in setup.enemies(faction).items():
        if near := [source for source in setup.board.conquests.pred[system] if source in own]:
            target = match.numbers[system]
            marches = [(match.numbers[source], target, match.counts(own[source])) for source in near]
            arrived = replace(now, phase=Phase.BATTLE, marches=marches)
            crossing, attackers, _ = fighting.sides(match, arrived, Move(Action.FIGHT, target=target))
            spent = sum(setup.income(rival) for rival in earlier if system in setup.pieces(rival))
            rules, attack = match.crossings[crossing], match.army(attackers)
            chances[system] = _duel(rules, attack, setup.income(faction), defence, spent, solving)[0]
    return max(sorted(chances.items()), key=lambda item: item[1], default=(None, None))


def _facing(rules: Rules, tanks: int, solving: Solving) -> tuple[Number, Number, dict[str, Any]]:
    """Between two facing stacks, the chance of a strike by the first to move and by the second."""
    stack = force(rules, _FRONT_GUYS, tanks)
    first, about = _duel(rules, stack, _FIRST_INCOME, stack, 0, solving)
    return first, _duel(rules, stack, _FIRST_INCOME, stack, _FIRST_INCOME, solving)[0], about


@result
class FirstRound(Findings):
    """The first round of Clone Wars. The two strikes are by 5 guys with 4 points to spend, at an equal stack."""

    strike_first: Number = figure("Striking before the enemy has bought wins", chance=True)
    strike_second: Number = figure("Striking after the enemy has bought wins", chance=True)
    first_team_leads_by: int = figure("The first team's second income leads by")
    lead_from_order: Number = figure(
        "The part of that lead due to turn order", "That lead, minus its mean over who moves first."
    )


_USES = (
    CONQUEST,
    INCOME,
    "cost starting_units extra_units",
    on_board("starting_owners starting_units mixed_armies"),
    left_out("neutral_units caps"),
)


@glossary.question(_USES)
def opening(
    board: BoardLike = "clone-wars",
    rules: RulesLike = "clone-wars",
    *,
    start: Start | None = None,
    tanks: int = 0,
    order: Sequence[str] = ORDER,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> FirstRound:
    """Find what the turn order gives each faction in the first round of Clone Wars.

    Two plans are measured apart. In one, each faction spreads into empty systems. In the other, it throws all
    that it can at one enemy system.

    Parameters
    ----------
    order
        The four factions in their order of play.

    Returns
    -------
    FirstRound
        The worth of striking first, and a row for each faction with its income, reach and best strike.

    Examples
    --------
    >>> import exactrisk as er
    >>> seats = er.games.clone_wars.opening()
    >>> f"{seats.strike_first:.0%} against {seats.strike_second:.0%}"
    '88% against 53%'
    """
    tanks = whole(tanks, "The number of tanks")
    setup = position(board, rules, start=start, tanks=tanks, order=order)
    order, solving = setup.seating, Solving(play=play, exact=exact)
    first, second, about = _facing(setup.rules, math.ceil(ratio(tanks, _STARTING_SYSTEMS)), solving)
    grabs = [_land_grab(setup, order[i:] + order[:i]) for i in range(len(order))]
    rows = []
    for seat, faction in enumerate(track(order, "Trying first strikes"), 1):
        if own := setup.pieces(faction):
            later, reach = grabs[0][faction], len(_reach(setup, faction) - own.keys())
            edge = later - ratio(sum(grab[faction] for grab in grabs), len(grabs))
            strike = _strike(setup, faction, solving)
            rows.append(_FirstTurn(seat, faction, setup.income(faction), reach, later, edge, *strike))
    sign = {faction: 1 if TEAM[faction] == TEAM[order[0]] else -1 for faction in order}
    chart = Chart("seat faction", "income second_income | strike")
    table = Table(f"The first round on {setup.board.label}", _FirstTurn._fields, rows, ["strike"], chart)
    notes = [
        f"The first two figures are for open ground. In each, {_FRONT_GUYS} guys with {_FIRST_INCOME} points to "
        "spend attack an equal stack, before it has bought or after.",
        "The second income is what a faction earns after spreading into as many systems as it can without a "
        "battle. From order is how much of that it owes to its place in the turn order.",
        "A strike is the other plan, in which a faction throws all it can at one enemy system. That system has "
        "had its owner's purchase if the owner moved earlier.",
    ]
    return FirstRound(
        table,
        about | {**setup.board.about, "starting_tanks": tanks},
        notes,
        strike_first=first,
        strike_second=second,
        first_team_leads_by=sum(sign[row.faction] * row.second_income for row in rows),
        lead_from_order=sum(sign[row.faction] * row.from_order for row in rows),
    )


@result
class StartingTanks(Findings):
    """The attacker's chances in the opening with no tanks, with them spread out, and with them in one system.

    Moving first is worth the chance of a strike when moving first, minus that when moving second.
    """

    first_strike_change: Number = figure("Tanks change the first strike by", chance=True)
    first_move_worth_without: Number = figure("Moving first is worth, with no tanks", chance=True)
    first_move_worth_spread: Number = figure("Moving first is worth, tanks spread", chance=True)
    first_move_worth_together: Number = figure("Moving first is worth, tanks together", chance=True)


@glossary.question(_USES)
def starting_tanks(
    tanks: int = 3,
    board: BoardLike = "clone-wars",
    rules: RulesLike = "clone-wars",
    *,
    start: Start | None = None,
    play: PlayLike = "optimal",
    exact: bool | None = None,
) -> StartingTanks:
    """Find how the opening of Clone Wars changes if each faction starts with tanks.

    Returns
    -------
    StartingTanks
        What moving first is worth with and without them, and a row for each opening attack.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.clone_wars.starting_tanks().first_strike_change < 0
    True
    """
    tanks, solving = whole(tanks, "The number of tanks", 1), Solving(play=play, exact=exact)
    setups = [position(board, rules, start=start, tanks=count) for count in (0, tanks)]
    game, each = setups[0].rules, math.ceil(ratio(tanks, _STARTING_SYSTEMS))
    bare, spread, massed = (_facing(game, count, solving) for count in (0, each, tanks))
    stacks = [force(game, _FRONT_GUYS, count) for count in (0, tanks)]
    (even, _), (_, both) = win_chances(stacks, stacks, game, play=play, exact=exact).cells
    unopposed = _duel(game, stacks[1], _FIRST_INCOME, stacks[0], 0, solving)[0]
    cases: list[tuple[str, Any, Any]] = [
        ("moving first, tanks spread", bare[0], spread[0]),
        ("moving second, tanks spread", bare[1], spread[1]),
        ("moving first, tanks together", bare[0], massed[0]),
        ("moving second, tanks together", bare[1], massed[1]),
        ("equal stacks, tanks together, nothing bought", even, both),
        ("moving first, tanks together, against none", bare[0], unopposed),
    ]
    for faction in ORDER:
        without, added = (_strike(setup, faction, solving)[1] for setup in setups)
        if without is not None:
            cases.append((f"{faction}'s best strike on {setups[0].board.label}", without, added))
    rows = [(*case, case[2] - case[1]) for case in cases]
    columns = ("attack", "without", "with", "change")
    table = Table(f"The opening with {force(game, 0, tanks)} for each faction", columns, rows, columns[1:])
    note = (
        f"Facing systems of {_FRONT_GUYS} guys each have {each} of the tanks (spread) or all (together), "
        f"and {_FIRST_INCOME} points to spend. "
        "The first move's worth is the chance moving first less that moving second."
    )
    return StartingTanks(
        table,
        bare[2] | setups[0].board.about,
        [note],
        first_strike_change=spread[0] - bare[0],
        first_move_worth_without=bare[0] - bare[1],
        first_move_worth_spread=spread[0] - spread[1],
        first_move_worth_together=massed[0] - massed[1],
    )
