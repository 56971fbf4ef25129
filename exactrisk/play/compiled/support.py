"""What the compiled engine can play. It declines all else, so a rule that is new to it is never ignored."""

from __future__ import annotations

from fractions import Fraction

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.play.compiled import layout
from exactrisk.play.match import Match
from exactrisk.play.support import PLAIN_BOARD, SET_UP, Support, any_value, unknown_rule

# Each in the order of its constants in `layout`.
MOVEMENTS = ("conquest", "step", "marker")
FORTIFYING = ("none", "adjacent", "connected", "unlimited")
PURCHASES = ("none", "territories", "all")
FOGS = ("none", "light", "medium")
RETREATS = ("none", "together", "walkers")
ROUNDINGS = ("down", "nearest", "up")

# The fields that it plays, or that the exact solver deals with.
SUPPORT: Support = PLAIN_BOARD | {
    "income": PLAIN_BOARD["income"]
    | any_value("onto")
    | {"factory": ("standard", "universal", "autocapture", "autocapture-paying")},
    "turn": SET_UP
    | any_value("seat_bonus card_cap territory_bonus unit_cards keep_empty max_units")
    | any_value("fortify_units teams round_limit bonuses last_place_income saving cards_repeat hand_limit")
    | any_value("advance fortify_moves")
    | {"fog": FOGS, "retreats": RETREATS, "attacks": ("all", "neutrals", "none")}
    | {"empty_areas": ("defend", "fall"), "showdown_cards": ("reused", "used-up")}
    | {"kills_by_others": ("fallback", "count")}
    | {"movement": MOVEMENTS, "fortify": FORTIFYING, "purchases": PURCHASES}
    | {"cards": ("rising", "fixed", "none", tuple), "setup": ("board", "deal", "draft", None)}
    | {"victory": ("domination", "capitals", "areas", "missions", Fraction)},
    "strategy": any_value("goals points missions powers tracks schedule"),
    "holds": any_value("of at_least units continents"),
    "goal": any_value("holds seat"),
    "points": any_value("for_ to_win"),
    "mission": any_value("name holds puts_out pays"),
    "power": any_value("name holds seat cost needs behind track garrison cap income with_ defends_with")
    | any_value("factories captures borders turn"),
    "factory": any_value("units onto"),
    "opening": any_value("from_ to attack") | {"type": PLAIN_BOARD["border"]["type"]},
    "when": any_value("players from_round until_round turn"),
    "rules": any_value(
        "name description source options settings units attacker defender ties pairs casualties fewer_dice",
        "commits_first defender_sees_roll stay_behind occupy caps reshape combat turn strategy terrain showdown",
    ),
    "combat": any_value("phases rounds luck rounding min_attackers attacker_keeps match_dice")
    | {"loser_loses": ("all", "difference", int), "if_both_die": ("nobody-survives", "defender-survives")},
    "phase": any_value("name units casualties first_round_only dice_each")
    | {"mechanic": ("paired", "target", "sums", "rate")},
    "unit": any_value(
        "name plural cost attack defence hit_points dice targets kill_rates limit raised_in cannot_enter"
    ),
    "side": any_value("dice plain steps cap bonuses last_steps"),
    "bonus": any_value("giver against steps more_dice units die to_hit kill_rate")
    | {"when": ("", "first-round", "outnumbering", "outnumbered")},
    "showdown": any_value("recruit_table card_table bonus ties winner_loss loser_loss token max_rolls start")
    | {"rounding": ROUNDINGS},
}


def mapped(match: Match) -> int:
    """The number of territories whose distances from each other are needed."""
    return len(match.names) if match.turn.movement == "marker" else 0


def refusal(match: Match) -> ExactRiskError | None:
    """Why the compiled engine cannot play a match. Only the planner has no plain form to fall back on."""
    if rule := unknown_rule(match, SUPPORT):
        return ExactRiskError(
            f"The planner does not know the rule {rule}.", 'Leave it out, or use bots="greedy".'
        )
    for what, count, most in (
        ("seats", len(match.seats), layout.SEATS),
        ("territories and levels of powers", len(match.names), layout.MOST_PLACES - 64),
        ("kinds of unit", len(match.kinds), layout.KINDS),
        ("powers", len(match.powers), layout.MOST_POWERS),
        ("territories where markers move", mapped(match), layout.MOST_MAPPED),
    ):
        if count > most:
            return TooLarge(
                f"The planner plays matches of up to {most:,} {what}, and this has {count:,}.",
                'Make it smaller, or use bots="greedy".',
            )
    return None
