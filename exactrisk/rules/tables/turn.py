"""The `[turn]` table: the part of the rules that says how a whole game is played."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from exactrisk.base.chance import parse_chance
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import parse_toml, read_text
from exactrisk.rules.army import unit_named
from exactrisk.rules.respelling import spelling

_PRESETS = Path(__file__).parent.parent / "presets"
# For these, "none" is a choice of its own. For the rest it means that the setting is not stated.
_MAY_BE_NONE = ("cards", "fortify", "purchases")
_NAME_LISTS = ("dealt_kinds", "seat_order", "fortify_units")

_MOVEMENT = {
    "conquest": "attacks are made one at a time, and the winner moves in",
    "step": "every piece may move one step, and then the battles are fought",
    "marker": "a turn is one move of the marker, or one recruiting roll",
}
_PURCHASES = {"territories": "the income for territories buys any units", "all": "income buys any units"}
_CARDS = {"rising": "sets pay 4, 6, 8, 10, 12, 15, then 5 more each", "fixed": "sets pay 4, 6, 8 or 10"}
_FORTIFY = {
    "adjacent": "one move to a neighbour",
    "connected": "one move through the seat's own territories",
    "unlimited": "any number of moves",
    "none": "none",
}
_VICTORY = {
    "domination": "be the last side left",
    "capitals": "hold every capital",
    "areas": "hold your marked areas, or be the last side left",
}


@dataclass(frozen=True)
class Turn:
    """How a whole game is played. docs/whole-games.md explains each setting. None means "not stated"."""

    origin: str = "classic"  # the preset whose turn this one started from
    minimum_income: int | None = None
    maximum_income: int | None = None
    territories_per_unit: int | None = None
    usual_scoring: str | None = None
    seat_bonus: tuple[int, ...] | None = None
    purchases: str = "none"
    cards: str | tuple[int, ...] = "rising"
    card_cap: int | None = None
    territory_bonus: int = 2
    unit_cards: bool = False
    movement: str = "conquest"
    keep_empty: bool = True
    max_units: int | None = None
    fortify: str = "adjacent"
    fortify_units: tuple[str, ...] | None = None
    setup: str | None = None
    dealt_kinds: tuple[str, ...] | None = None
    units_each: int | tuple[int, ...] | None = None
    starting_units: int | None = None
    neutral_share: Fraction = Fraction(0)
    neutral_units: int | None = None
    terrain_neutrals: int | None = None
    seat_order: str | tuple[str, ...] | None = None
    teams: str | tuple[tuple[int, ...], ...] | None = None
    powers: tuple[str, ...] | None = None
    power_penalty: int = 0
    power_garrison: int | None = None
    victory: str | Fraction = "domination"
    round_limit: int | None = None
    # The settings that the user gave. A preset's own give way to a board that they do not fit; these do not.
    _chosen: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    def readings(self) -> dict[str, str]:
        """The turn in words, as results print it."""
        return _in_words(self)

    def _neutrals(self, defence: int) -> int | None:
        """The units on a neutral territory whose terrain gives the defender this much."""
        return (
            self.terrain_neutrals if defence > 0 and self.terrain_neutrals is not None else self.neutral_units
        )

    def _seat_bonuses(self, players: int) -> tuple[int, ...]:
        if self.seat_bonus and len(self.seat_bonus) != players:
            raise ExactRiskError(
                f"seat_bonus has {len(self.seat_bonus)} entries, and the game has {players} players.",
                "Give one for each seat.",
            )
        return self.seat_bonus or (0,) * players


SETTINGS = tuple(each.name for each in fields(Turn) if each.name not in ("origin", "_chosen"))


def _cards(turn: Turn) -> str:
    if turn.cards == "none":
        return "none"
    values = _CARDS.get(str(turn.cards)) or f"sets pay {', '.join(map(str, turn.cards))}, and then stay level"
    return values + ("" if turn.card_cap is None else f", but at most {turn.card_cap}")


def _in_words(turn: Turn) -> dict[str, str]:
    """The main parts of a turn, each as a phrase."""
    parts = [f"based on that of {turn.origin}", _MOVEMENT[turn.movement], _PURCHASES.get(turn.purchases)]
    victory = turn.victory
    goal = _VICTORY[victory] if isinstance(victory, str) else f"hold {float(victory) * 100:g}% of the board"
    limit = f"; after round {turn.round_limit}, hold the most territories" if turn.round_limit else ""
    only = f" ({', '.join(turn.fortify_units)} only)" if turn.fortify_units and turn.fortify != "none" else ""
    return {
        "Turn": "; ".join(filter(None, parts)),
        "Cards": _cards(turn),
        "Fortifying": _FORTIFY[turn.fortify] + only,
        "To win": goal + limit,
    }


def setting_paths(document: Mapping[str, Any]) -> dict[str, list[tuple[str, ...]]]:
    """Where in a rules file each setting is written."""
    return {name: [("turn", name)] for name in SETTINGS}


@cache
def _table_of_preset(name: str) -> dict[str, Any]:
    for path in _PRESETS.glob("*.toml"):
        if path.stem == name:
            return dict(parse_toml(read_text(path), path.name).get("turn", {}))
    return {}


def _frozen(value: Any, key: str) -> Any:
    if isinstance(value, list):
        return tuple(item if key in _NAME_LISTS else _frozen(item, key) for item in value)
    return value.strip().casefold() if isinstance(value, str) else value


def resolved(document: Mapping[str, Any], settings: Collection[str]) -> Turn:
    """The turn of a checked file, whose options and `settings` have been applied."""
    table = document.get("turn") or {}
    if "origin" not in table:
        # A saved preset extends nothing, and is named as in "thrones with castle" or "overwhelm (d6)".
        name = str(document.get("name", "")).partition(" with ")[0].partition(" (")[0]
        table = _table_of_preset(spelling(name)) | table
    values: dict[str, Any] = {}
    for key, written in table.items():
        value = "none" if written is None else _frozen(written, key)
        if value != "none" or key in _MAY_BE_NONE:
            values[key] = value
    if "neutral_share" in values:
        values["neutral_share"] = parse_chance(values["neutral_share"])
    if values.get("victory", "domination") not in ("domination", "capitals", "areas"):
        values["victory"] = parse_chance(values["victory"])
    if "fortify_units" in values:
        plurals = {name: unit.get("plural", name) for name, unit in document["units"].items()}
        values["fortify_units"] = tuple(unit_named(name, plurals) for name in values["fortify_units"])
    usual = _table_of_preset(spelling(values.get("origin", Turn.origin)))
    chosen = frozenset(key for key in values if key in settings or table[key] != usual.get(key))
    turn = Turn(**values, _chosen=chosen)
    _refuse_contradictions(turn)
    return turn


def _refuse_contradictions(turn: Turn) -> None:
    least, most = turn.minimum_income, turn.maximum_income
    clashes = {
        f"minimum_income={least} and maximum_income={most} contradict each other. Lower the minimum, "
        "or raise the maximum.": least is not None and most is not None and least > most,
        'card_cap and cards="none" contradict each other: there are no cards to limit. Keep one.': (
            turn.card_cap is not None and turn.cards == "none"
        ),
        'neutral_share and setup="board" contradict each other: the board says who holds what, so '
        'nothing is dealt. Use setup="deal", or leave neutral_share out.': (
            turn.neutral_share and turn.setup == "board"
        ),
        'movement="marker" and keep_empty=false contradict each other: a marker needs a territory to '
        "stand on, even an empty one. Keep one.": turn.movement == "marker" and not turn.keep_empty,
        f"units_each={turn.units_each} and max_units={turn.max_units} contradict each other: a territory "
        "cannot start with more than it holds. Lower units_each.": (
            isinstance(turn.units_each, int) and turn.units_each > (turn.max_units or turn.units_each)
        ),
    }
    for message, applies in clashes.items():
        if applies:
            raise ExactRiskError(message)
