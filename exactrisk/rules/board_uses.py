"""What questions on a board commonly use. The features' names are those of `boards.features`."""

from __future__ import annotations

from exactrisk.rules.questions import ARMIES, Call, Uses, own_code


def on_board(names: str) -> str:
    """Declare features that a question uses."""
    return " ".join(f"board.{name}" for name in names.split())


def left_out(names: str) -> str:
    """Declare features that a reader might expect to count, so that they are named even on a shipped board."""
    return " ".join(f"-board.{name}" for name in names.split())


SHAPE = "kinds.*", on_board("one_way_borders types_of_border seas")
BONUS_VALUES = (
    "income -minimum_income -maximum_income -territories_per_unit kinds.*",
    on_board("bonus_values factories autocaptures cities seas roads types_of_border"),
)
BONUSES = BONUS_VALUES, on_board("conditions_on_bonuses")
INCOME = BONUSES, "income", on_board("base_income")
CAPS = "terrain.*_cap caps.*", on_board("caps")
DEFENCES = "terrain.*_defence site", on_board("terrain rivers border_modifiers")
BOARD_DICE = on_board("dice stay_behind")
CONQUEST = ARMIES, "terrain", SHAPE, CAPS, DEFENCES, BOARD_DICE
STARTS = on_board("starting_owners starting_units neutral_units")
DEAL = INCOME, "setup dealt_kinds neutral_share seat_bonus", on_board("tags neutral_units")
COSTS = CONQUEST, INCOME, "-showdown", on_board("neutral_units")
REVIEW = COSTS, on_board("bombardments")
ANY_GAME = (
    CONQUEST,
    INCOME,
    STARTS,
    "battle dice units cost turn showdown",
    on_board("tags bombardments fortifying_borders"),
)


def _idle_in_a_game(call: Call) -> str:
    turn = call.rules.turn
    idle = ["attacker_cap", "defender_cap"]
    if turn.cards == "none":
        idle.append("territory_bonus")
    if not turn.powers:
        idle += ["power_penalty", "power_garrison"]
    if call.rules.showdown:
        idle += ["minimum_income", "maximum_income", "territories_per_unit"]
    return " ".join(f"-{name}" for name in idle)


GAME = ANY_GAME, _idle_in_a_game, own_code


def if_played(call: Call) -> Uses:
    """For a question whose measures may be those of whole games."""
    return ANY_GAME if "bots" in call.about else ""
