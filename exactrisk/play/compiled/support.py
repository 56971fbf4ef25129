"""What the compiled engine can play. It declines all else, so a rule that is new to it is never ignored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from itertools import chain
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.play.compiled import layout
from exactrisk.play.match import Match
from exactrisk.rules.model import Rules

# Each in the order of its constants in `layout`.
MOVEMENTS = ("conquest", "step", "marker")
FORTIFYING = ("none", "adjacent", "connected", "unlimited")
PURCHASES = ("none", "territories", "all")
ROUNDINGS = ("down", "nearest", "up")

# The fields that it plays, or that setting up or the exact solver deals with. Any other must have its default.
_FIELDS = {
    "turn": (
        "origin", "minimum_income", "maximum_income", "territories_per_unit", "usual_scoring", "seat_bonus",
        "purchases", "cards", "card_cap", "territory_bonus", "unit_cards", "movement", "keep_empty", "max_units",
        "fortify", "fortify_units", "setup", "dealt_kinds", "units_each", "starting_units", "neutral_share",
        "neutral_units", "terrain_neutrals", "seat_order", "teams", "powers", "power_penalty", "power_garrison",
        "victory", "round_limit",
    ),
    "rules": (
        "name", "description", "source", "options", "settings", "units", "attacker", "defender", "ties", "pairs",
        "casualties", "fewer_dice", "commits_first", "defender_sees_roll", "stay_behind", "occupy", "caps",
        "reshape", "combat", "turn", "terrain", "showdown",
    ),
    "combat": (
        "phases", "rounds", "luck", "rounding", "loser_loses", "if_both_die", "min_attackers", "attacker_keeps",
        "match_dice",
    ),
    "phase": ("name", "mechanic", "units", "casualties", "first_round_only", "dice_each"),
    "unit": ("name", "plural", "cost", "attack", "defence", "hit_points", "dice", "targets", "kill_rates"),
    "side": ("dice", "plain", "steps", "cap", "bonuses", "last_steps"),
    "bonus": ("giver", "when", "against", "steps", "more_dice", "units", "die", "to_hit", "kill_rate"),
    "showdown": (
        "recruit_table", "card_table", "bonus", "ties", "winner_loss", "loser_loss", "rounding", "token",
        "max_rolls", "start",
    ),
}  # fmt: skip
# The words that it knows, for each field on whose word it acts.
_WORDS = {
    "turn.movement": MOVEMENTS,
    "turn.fortify": FORTIFYING,
    "turn.purchases": PURCHASES,
    "turn.cards": ("rising", "fixed", "none"),
    "turn.setup": ("board", "deal", "draft"),
    "turn.victory": ("domination", "capitals", "areas"),
    "combat.loser_loses": ("all", "difference"),
    "combat.if_both_die": ("nobody-survives", "defender-survives"),
    "phase.mechanic": ("paired", "target", "sums", "rate"),
    "bonus.when": ("", "first-round", "outnumbering", "outnumbered"),
    "showdown.rounding": ROUNDINGS,
}


def _parts(rules: Rules) -> Iterator[tuple[str, Any]]:
    yield from (("rules", rules), ("turn", rules.turn), ("combat", rules.combat))
    yield from (("phase", phase) for phase in rules.combat.phases)
    yield from (("unit", unit) for unit in rules.units)
    for side in (rules.attacker, rules.defender):
        yield "side", side
        yield from (("bonus", bonus) for bonus in side.bonuses)
    if not combat_for(rules).has_rounds:
        yield "showdown", showdown_of(rules)


@lru_cache(maxsize=16)
def unknown_rule(match: Match) -> str:
    """A rule of the match that the compiled engine does not know, such as "turn.missions". It is empty if none is."""
    for part, stated in chain.from_iterable(map(_parts, (match.rules, *match.crossings))):
        for field in fields(stated):
            name, value = f"{part}.{field.name}", getattr(stated, field.name)
            if field.name not in _FIELDS[part] and not field.name.startswith("_") and value != field.default:
                return name
            if name in _WORDS and isinstance(value, str) and value not in _WORDS[name]:
                return f'{name}="{value}"'
    return ""


def mapped(match: Match) -> int:
    """The number of territories whose distances from each other are needed."""
    return len(match.names) if match.turn.movement == "marker" else 0


def excess(match: Match) -> str:
    """What a match has too many of, in words. It is empty if the match fits."""
    counts = {
        "seats": (len(match.seats), layout.SEATS),
        "territories and levels of powers": (len(match.names), layout.MOST_PLACES - 64),
        "kinds of unit": (len(match.kinds), layout.KINDS),
        "territories where markers move": (mapped(match), layout.MOST_MAPPED),
    }
    over = (f"up to {most:,} {what}, and this has {n:,}" for what, (n, most) in counts.items() if n > most)
    return next(over, "")


def require(match: Match) -> None:
    """Refuse a match that the compiled engine cannot play. Only the planner has no plain form to fall back on."""
    if rule := unknown_rule(match):
        raise ExactRiskError(
            f"The planner does not know the rule {rule}.", 'Leave it out, or use bots="greedy".'
        )
    if too_many := excess(match):
        raise TooLarge(f"The planner plays matches of {too_many}.", 'Make it smaller, or use bots="greedy".')
