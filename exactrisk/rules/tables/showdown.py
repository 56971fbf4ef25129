"""The `[showdown]` table of a rules file: battles that are settled by strength and cards, with no dice.

The table also holds the recruiting die, since it decides how strong the armies that meet are.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact, parse_chance
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown, whole
from exactrisk.rules.parts import ROLES

MAX_SOLDIERS = 10**12
MAX_FACES = 100
MAX_CARDS = 30
MAX_ROLLS = 1000

FACE = re.compile(r"face_([1-9]\d{0,2})")
_CARD_RESULTS = {"attacker": 1, "draw": 0, "defender": -1}
_ROUNDINGS = {"nearest": "to the nearest", "down": "down to a multiple of", "up": "up to a multiple of"}
# The keys that only dice battles use, each with the value that it has when a file leaves it out.
_DICE_KEYS = {"casualties": "owner", "commits_first": "attacker", "occupy": True} | dict.fromkeys(
    ("attacker", "defender", "pairs", "fewer_dice", "defender_sees_roll", "modifiers", "reshape", "phases")
)


def soldiers(value: object, what: str, least: int = 0) -> int:
    """A number of soldiers, checked."""
    return whole(value, what, least, MAX_SOLDIERS)


def listed(value: Any, what: str, most: int) -> list[Any]:
    """The items of a user's list, checked for length."""
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else []
    if not items:
        raise ExactRiskError(f"{what} must be a list of one or more entries, not {shown(value)}.")
    if len(items) > most:
        raise TooLarge(f"{what} can have at most {most} entries, not {len(items):,}.")
    return items


def _choice(value: object, what: str, choices: Iterable[str]) -> str:
    if not isinstance(value, str) or value.casefold() not in choices:
        raise unknown(what, value, choices)
    return value.casefold()


def _recruit_table(table: object) -> tuple[int | None, ...]:
    faces = tuple(
        None if face in (None, "reroll") else soldiers(face, f"Face {number} of the recruit table")
        for number, face in enumerate(listed(table, "recruit_table", MAX_FACES), 1)
    )
    if not any(faces):
        raise ExactRiskError("No face of the recruit table gives soldiers.", "Give at least one face some.")
    return faces


def _card_result(cell: Any) -> int:
    if isinstance(cell, str):
        return _CARD_RESULTS[_choice(cell, "card result", _CARD_RESULTS)]
    if cell not in (1, 0, -1):
        raise ExactRiskError(
            f"card_table holds 1 (the attacker's card wins), -1 (the defender's) or 0, not {shown(cell)}."
        )
    return int(cell)


def _card_table(table: object) -> tuple[tuple[int, ...], ...]:
    rows = tuple(
        tuple(map(_card_result, listed(row, "A row of card_table", MAX_CARDS)))
        for row in listed(table, "card_table", MAX_CARDS)
    )
    if len(set(map(len, rows))) > 1:
        raise ExactRiskError(
            "The rows of card_table differ in length.", "Give one entry for each defence card."
        )
    return rows


CHECKS: dict[str, Callable[[Any], Any]] = {
    "recruit_table": _recruit_table,
    "card_table": _card_table,
    "bonus": lambda value: soldiers(value, "bonus"),
    "ties": lambda value: _choice(value, "winner of ties", ("defender", "attacker")),
    "winner_loss": lambda value: parse_chance(value, "winner_loss"),
    "loser_loss": lambda value: parse_chance(value, "loser_loss"),
    "rounding": lambda value: _choice(value, "rounding", _ROUNDINGS),
    "token": lambda value: soldiers(value, "token", 1),
    "max_rolls": lambda value: whole(value, "max_rolls", 0, MAX_ROLLS),
    "start": lambda value: soldiers(value, "start", 1),
}


@dataclass(frozen=True, kw_only=True)
class Showdown:
    """How a battle without dice is settled. docs/games/overwhelm.md explains each field."""

    recruit_table: tuple[int | None, ...] = (100, 100, 100, 1000, 1000, 10000, None, None)  # None: roll again
    card_table: tuple[tuple[int, ...], ...] = ((0, 1, -1), (-1, 0, 1), (1, -1, 0))  # a row per attack card
    bonus: int = 500
    ties: str = "defender"
    winner_loss: Fraction = Exact(1, 10)  # noqa: RUF009
    loser_loss: Fraction = Exact(1, 2)  # noqa: RUF009
    rounding: str = "nearest"
    token: int = 100
    max_rolls: int = 4
    start: int = 1000

    def __post_init__(self) -> None:
        for key, check in CHECKS.items():
            object.__setattr__(self, key, check(getattr(self, key)))

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that can be changed, with its value here."""
        faces = {f"face_{number}": face for number, face in enumerate(self.recruit_table, 1)}
        return {key: getattr(self, key) for key in CHECKS} | faces

    def readings(self) -> dict[str, str]:
        """These rules in words."""
        words = {result: name for name, result in _CARD_RESULTS.items()}
        faces = ", ".join("roll again" if face is None else str(face) for face in self.recruit_table)
        return {
            "Battle": f"the side with more strength wins, and ties go to the {self.ties}",
            "Strength": f"a side's soldiers, plus {self.bonus:,} if its hidden card beats the other's",
            "Cards": "; ".join(
                f"attack card {number}: {', '.join(words[cell] for cell in row)}"
                for number, row in enumerate(self.card_table, 1)
            ),
            "Losses": f"the winner loses {self.winner_loss} of its soldiers and the loser {self.loser_loss}, "
            f"rounded {_ROUNDINGS[self.rounding]} {self.token:,}",
            "Recruits": f"the die's faces give {faces}; at most {self.max_rolls} rolls between moves",
            "Start": f"{self.start:,} soldiers each",
        }


def with_faces(table: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `Showdown`, with each key such as `face_6` written into the recruit table."""
    fields = {key: value for key, value in table.items() if key in CHECKS}
    faces = list(_recruit_table(fields.get("recruit_table", Showdown.recruit_table)))
    names = [f"face_{number}" for number in range(1, len(faces) + 1)]
    for key in sorted(table.keys() - fields.keys()):
        if key not in names:
            raise unknown("setting", key, [*CHECKS, *names])
        faces[names.index(key)] = table[key]
    return fields | {"recruit_table": faces}


def plain_label(label: str) -> str:
    """A label such as "overwhelm (d6, bonus=900)" in the form that `load_rules` reads."""
    if not (found := re.fullmatch(r"([\w-]+) \((.+)\)", label)):
        return label
    changes = found[2].translate(str.maketrans("()", "[]"))
    return f"{found[1]} with " + re.sub(r"\breroll\b(?!-)", '"reroll"', changes)


def setting_paths(document: Mapping[str, Any]) -> dict[str, list[tuple[str, ...]]]:
    """The settings that change this table. Rules with dice have none, and `ties` is a top-level key."""
    if "showdown" not in document:
        return {}
    faces = len(document["showdown"].get("recruit_table", Showdown.recruit_table))
    keys = [*(key for key in CHECKS if key != "ties"), *(f"face_{n}" for n in range(1, faces + 1))]
    return {key: [("showdown", key)] for key in keys}


def resolved(document: Mapping[str, Any]) -> Showdown | None:
    """The table's value, or None for rules with dice."""
    if "showdown" not in document:
        return None
    stray = [key for key, unset in _DICE_KEYS.items() if (document.get(key) or unset or None) != unset]
    stray += ["occupy"] * (document.get("occupy") is False)
    units = list(document["units"].values())
    if len(units) > 1 or set(units[0]) - {"plural", "cost"}:
        stray.append("units")
    for role in ROLES:
        if amount := document.get(role, {}).get("modifier"):
            raise ExactRiskError(
                f"The {role}'s modifier of {amount:+} has no effect, since a [showdown] rolls no dice.",
                "Remove it.",
            )
    if stray:
        raise ExactRiskError(
            f"These rules have a [showdown] table, so their battles count one kind of soldier and roll no "
            f"dice. The change to `{stray[0]}` would have no effect: remove it."
        )
    return Showdown(**with_faces(document["showdown"]), ties=document.get("ties", "defender"))
