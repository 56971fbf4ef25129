"""What questions on a board commonly use. The features' names are those of `boards.features`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from numbers import Integral
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.deals.pile import LEVEL_TAG
from exactrisk.boards.parts import is_neutral
from exactrisk.boards.scoring import BASE_SETTINGS, Scoring
from exactrisk.boards.terrain import is_bare, overrules, usually_scored
from exactrisk.combat.solvers import combat_for
from exactrisk.rules.battle_uses import (
    ARMIES,
    if_modified,
    only_units_of,
    own_code,
    owned_by,
    site_kinds,
    unless_paired,
)
from exactrisk.rules.model import Rules
from exactrisk.rules.parts import ROLES
from exactrisk.rules.questions import Call, Uses
from exactrisk.rules.respelling import spelling
from exactrisk.rules.tables.terrain import Kind
from exactrisk.rules.tables.turn import Turn


def on_board(names: str) -> str:
    """Declare features that a question uses."""
    return " ".join(f"board.{name}" for name in names.split())


def left_out(names: str) -> str:
    """Declare features that a reader might expect to count, so that they are named even on a shipped board."""
    return " ".join(f"-board.{name}" for name in names.split())


def _kinds_on_the_map(call: Call) -> set[Kind]:
    """Empty if there is no map, or if these rules are a variant that leaves one of its kinds undefined."""
    with suppress(ExactRiskError):
        if call.board is not None:
            board = call.board.under(call.rules)
            return set(map(board.kind, board.territories))
    return set()


def _on_the_map(call: Call) -> str:
    """Withdraw the kinds of territory that the map lacks, unless the question adds to it."""
    rules = call.rules
    if call.arguments.get("add") or not rules.terrain.kinds or not (kinds := _kinds_on_the_map(call)):
        return ""
    names = {spelling(name) for kind in kinds for name in (kind.name, kind.option) if name}
    # A kind may be fought on through an option whose site is another kind, and the levels of powers are plain.
    sites = (kind for option, kind in rules.terrain.sites if spelling(option) in names)
    kept = {*names, *map(spelling, (*sites, *site_kinds(rules))), "countryside"}
    return owned_by(
        (name for name in rules.terrain.over() if spelling(name) not in kept), "-terrain", "-income"
    )


def _if_roads_pay(call: Call) -> str:
    rescored = call.board is None or call.arguments.get("scoring") or call.rules.turn.usual_scoring
    if not rescored and call.board.roads and _kinds_on_the_map(call):
        scoring = call.board.under(call.rules).scoring
        if not scoring.land_trade and all(pairs.linked_by != "road" for pairs in scoring.pairs):
            return ""
    return on_board("roads")


def _if_the_map_can_pay(call: Call) -> str:
    """Withdraw the ways of paying that the map has nothing for, and its base income where the rules replace it."""
    if call.arguments.get("add") or call.arguments.get("scoring") or not (kinds := _kinds_on_the_map(call)):
        return ""
    rules, board, idle = call.rules, call.board.under(call.rules), []
    has_cities = any(kind.trades for kind in kinds)
    if not (has_cities and board.roads):
        idle.append("land_trade")
    if not (has_cities and any(kind.naval for kind in kinds)):
        idle.append("sea_trade")
    if not (board.scoring.regions_by_size or usually_scored(board, rules).scoring.regions_by_size):
        idle.append("count_settlements")
    if not is_bare(board, rules):
        idle.append("usual_scoring")
    stated = [key for key in BASE_SETTINGS if getattr(call.board.scoring, key) != getattr(Scoring, key)]
    if stated and all(getattr(rules.turn, key) is not None for key in stated):
        idle.append("board.base_income")
    return " ".join(f"-{name}" for name in idle)


def _unless_overruled(call: Call) -> str:
    """The board's own dice and `stay_behind` give way to those that the rules state."""
    rules, board, idle = call.rules, call.board, []
    if board is not None and board.sides and all(overrules(rules, board, f"{role}_sides") for role in ROLES):
        idle.append("dice")
    if board is not None and board.stay_behind is not None and overrules(rules, board, "stay_behind"):
        idle.append("stay_behind")
    return left_out(" ".join(idle))


def if_modified_on_the_map(call: Call) -> str:
    """A modifier may also come from terrain, from an option named after it, from a border or from a power."""
    if call.board is None or not if_modified(call) or call.rules.turn.powers or call.rules.strategy.powers:
        return ""
    options = set(map(spelling, call.rules.available_options))
    on_land = any(kind.defence or spelling(kind.name) in options for kind in _kinds_on_the_map(call))
    return "" if on_land or {"rivers", "border_modifiers"} & set(call.board._features) else "-modifiers"


def plain_armies(call: Call) -> str:
    """The units on a board are all of the first kind, and only the `attackers` may have others."""
    return only_units_of(call, [1, call.arguments.get("attackers", 0)])


def written_armies(call: Call, *others: Any) -> str:
    """The same for a question that also fights with the armies that a board names, and any `others`."""
    places = call.board.territories.values() if call.board is not None else ()
    return only_units_of(call, [1, *others, *(place.army for place in places if place.army)])


def gives_units(board: Any) -> bool:
    """Whether a board has owners, and states the units of each of their territories."""
    if board is None or "starting_owners" not in board._features:
        return False
    return all(place.units is not None for place in board.territories.values() if place.owner)


SHAPE = "kinds.*", on_board("one_way_borders types_of_border seas"), _on_the_map
BONUS_VALUES = (
    "income -minimum_income -maximum_income -territories_per_unit kinds.*",
    on_board("bonus_values factories autocaptures cities seas types_of_border"),
    _if_roads_pay,
    _on_the_map,
    _if_the_map_can_pay,
)
BONUSES = BONUS_VALUES, on_board("conditions_on_bonuses")
INCOME = BONUSES, "income", on_board("base_income"), _on_the_map, _if_the_map_can_pay
CAPS = "terrain.*_cap caps.*", on_board("caps"), _on_the_map
DEFENCES = "terrain.*_defence site", on_board("terrain rivers border_modifiers"), _on_the_map
BOARD_DICE = on_board("dice stay_behind"), _unless_overruled
CONQUEST = ARMIES, "terrain", SHAPE, CAPS, DEFENCES, BOARD_DICE
STARTS = on_board("starting_owners starting_units neutral_units")
DEAL = INCOME, "setup dealt_kinds neutral_share seat_bonus", on_board("tags neutral_units")
COSTS = CONQUEST, plain_armies, INCOME, "-showdown", on_board("neutral_units")
REVIEW = COSTS, on_board("bombardments")
ANY_GAME = (
    CONQUEST,
    INCOME,
    STARTS,
    "battle dice units cost turn strategy showdown",
    on_board("tags bombardments fortifying_borders roads mixed_armies view_borders"),
)


# Settings that act only beside others, which may be those of some round or power.
_ACTING: dict[str, Callable[[Turn, Rules], object]] = {
    "territory_bonus hand_limit": lambda turn, _: turn.cards != "none",
    "unit_cards": lambda turn, rules: turn.cards != "none" and rules.units[1:],
    "cards_repeat": lambda turn, _: isinstance(turn.cards, tuple),
    "fortify_units": lambda turn, _: turn.fortify != "none",
    "fortify_moves": lambda turn, _: turn.fortify in ("adjacent", "connected"),
    "advance": lambda turn, _: turn.movement == "conquest",
    "empty_areas showdown_cards": lambda _, rules: not combat_for(rules).has_rounds,
    "retreats": lambda _, rules: combat_for(rules).has_rounds,
    "kills_by_others": lambda _, rules: any(each.puts_out for each in rules.strategy.missions),
    "board.view_borders": lambda turn, _: turn.fog != "none",
}


def _numbers_of_players(call: Call) -> list[int]:
    """Those that a call asks about, which are none where it leaves that to the board."""
    players = call.arguments.get("players")
    given = list(players) if isinstance(players, Collection) else [players]
    if all(isinstance(each, Integral) for each in given):
        return list(map(int, given))  # type: ignore[arg-type]
    return [] if players is None else [len(given)]


def _idle_in_a_game(call: Call) -> str:
    if call.rules.strategy.schedule and len(numbers := _numbers_of_players(call)) == 1:
        call = call._replace(rules=call.rules._for_players(numbers[0]))
    turn = call.rules.turn
    idle = ["attacker_cap", "defender_cap"]
    for names, acts in _ACTING.items():
        idle += [] if any(acts(each, call.rules) for each in call.rules._turns) else names.split()
    if not turn.powers:
        idle += ["power_penalty", "power_garrison"]
    if not combat_for(call.rules).has_rounds:
        idle += BASE_SETTINGS
    if not combat_for(call.rules).rolls_dice:
        idle.append("board.dice")
    if turn.movement != "conquest":
        idle.append("board.bombardments")
    from_the_board = turn.setup == "board" or not (turn.setup or turn.neutral_share)
    if from_the_board and gives_units(call.board) and not call.board.tagged("dealt"):
        idle.append("dealt_kinds")
        if "starting_units" not in turn._chosen:  # which units_each would overrule
            idle.append("units_each")
    if turn.units_each and "units_each" in turn._chosen:
        idle.append("starting_units")
    if call.board is not None:
        idle += _idle_at_the_start(call, from_the_board and "starting_owners" in call.board._features)
    return " ".join(f"-{name}" for name in idle)


def _idle_at_the_start(call: Call, from_the_board: bool) -> Iterator[str]:
    """Nothing may start neutral, and a deal does without the units that the board gives its owners."""
    turn, places = call.rules.turn, call.board.territories.values()
    if from_the_board:
        owners = {place.owner for place in places}
        count = min(_numbers_of_players(call), default=len(owners))
        has_neutrals = count < len(owners) or any(map(is_neutral, places))
    else:
        has_neutrals = bool(turn.neutral_share or turn.dealt_kinds or "neutral_units" in call.board._features)
        yield from ("seat_order", "free_placement")
        if not turn.dealt_kinds:
            yield "board.starting_units"
        if not has_neutrals:
            yield "board.mixed_armies"
    if not (has_neutrals or turn.powers or call.board.tagged(LEVEL_TAG)):
        yield from ("neutral_units", "terrain_neutrals")
    elif (kinds := _kinds_on_the_map(call)) and all(kind.defence <= 0 for kind in kinds):
        yield "terrain_neutrals"


def _if_supplied(call: Call) -> Uses:
    return "" if call.rules._supplies_every_kind else written_armies


GAME = ANY_GAME, _idle_in_a_game, unless_paired, _if_supplied, if_modified_on_the_map, own_code


def if_played(call: Call) -> Uses:
    """For a question whose measures may be those of whole games."""
    return ANY_GAME if "bots" in call.about else ""
