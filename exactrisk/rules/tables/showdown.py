"""The `[showdown]` table of a rules file: battles that are settled by strength and cards, with no dice.

The table also holds the recruiting die, since it decides how strong the armies that meet are.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import Exact, parse_chance
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown, whole
from exactrisk.base.literals import written_list
from exactrisk.rules import forms
from exactrisk.rules.faults import report
from exactrisk.rules.forms import Form, Setting, parsed_by, setting
from exactrisk.rules.parts import ROLES
from exactrisk.rules.tables.battle import BATTLE, COMBAT

MAX_SOLDIERS = 10**12
MAX_FACES = 100
MAX_CARDS = 30
MAX_ROLLS = 1000

_CARD_RESULTS = {"attacker": 1, "draw": 0, "defender": -1}
_ROUNDINGS = {"nearest": "to the nearest", "down": "down to a multiple of", "up": "up to a multiple of"}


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


def _face(face: Any, what: str) -> int | str:
    is_reroll = face is None or (isinstance(face, str) and face.casefold() == "reroll")
    return "reroll" if is_reroll else soldiers(face, what)


def _written_faces(table: object) -> list[int | str]:
    faces = listed(written_list(table) if isinstance(table, str) else table, "recruit_table", MAX_FACES)
    return [_face(face, f"Face {number} of the recruit table") for number, face in enumerate(faces, 1)]


def _recruit_table(table: object) -> tuple[int | None, ...]:
    faces = tuple(None if isinstance(face, str) else face for face in _written_faces(table))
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


def _written_cards(table: object) -> Any:
    _card_table(rows := written_list(table) if isinstance(table, str) else table)
    return rows


def _count(name: str, least: int, most: int = MAX_SOLDIERS) -> Form:
    return parsed_by(
        f"a whole number from {least} to {most:,}", lambda value: whole(value, name, least, most)
    )


def _loss(name: str) -> Form:
    return parsed_by(forms.SHARE.wanted, lambda value: parse_chance(value, name))


_RECRUITS = Form(f'a list of up to {MAX_FACES} counts or "reroll"', _written_faces, _recruit_table)
_ROUNDING = parsed_by(
    forms.one_of(_ROUNDINGS).wanted, lambda value: _choice(value, "rounding", _ROUNDINGS), tuple(_ROUNDINGS)
)


@dataclass(frozen=True, kw_only=True)
class Showdown:
    """How a battle without dice is settled."""

    recruit_table: tuple[int | None, ...] = setting(
        forms.such_that(_RECRUITS, _recruit_table),
        (100, 100, 100, 1000, 1000, 10000, None, None),  # None: roll again
        "Each face of the recruiting die gives this many soldiers.",
        usual='`[100, 100, 100, 1000, 1000, 10000, "reroll", "reroll"]`',
        example=[100, 1000],
    )
    card_table: tuple[tuple[int, ...], ...] = setting(
        Form(f"a list of up to {MAX_CARDS} rows", _written_cards, _card_table),
        ((0, 1, -1), (-1, 0, 1), (1, -1, 0)),
        "Rows are attack cards, and columns are defence cards. An entry is 1 if the attack card wins, −1 if it "
        "loses, and 0 for a draw.",
        example=[[1, 1], [1, -1]],
    )
    bonus: int = setting(_count("bonus", 0), 500, "The winning card adds this strength, but no soldiers.")
    ties: str = "defender"  # a file has this key at its top
    winner_loss: Fraction = setting(
        _loss("winner_loss"), Exact(1, 10), "The winner loses this share of its soldiers.", example="1/4"
    )
    loser_loss: Fraction = setting(
        _loss("loser_loss"), Exact(1, 2), "The loser loses this share of its soldiers.", example="3/4"
    )
    rounding: str = setting(
        _ROUNDING, "nearest", 'A loss is rounded to a `token` in this way. With `"nearest"` a half goes down.'
    )
    token: int = setting(
        _count("token", 1),
        100,
        "The smallest token is this many soldiers. Tables of chances count in tokens.",
    )
    max_rolls: int = setting(
        _count("max_rolls", 0, MAX_ROLLS),
        4,
        "A player may spend at most this many turns recruiting between two moves. `recruits(n)` ignores it.",
    )
    start: int = setting(
        _count("start", 1),
        1000,
        "Each starting territory has this many soldiers. On a board with Overwhelm's `scoring`, a "
        "corner's own `units` hold unless you set this.",
    )

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that can be changed, with its value here."""
        faces = {f"face_{number}": face for number, face in enumerate(self.recruit_table, 1)}
        return {key: getattr(self, key) for key in (*forms.rows_of(Showdown), "ties")} | faces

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


def _face_row(number: object) -> Setting:
    form = Form('a count or "reroll"', lambda face: _face(face, f"Face {number}"), tries=forms.scaled)
    meaning = "This replaces one face of `recruit_table`, as `face_6 = 3000` does."
    return Setting(form, None, meaning, example=3000, family="faces")


SHOWDOWN = {**forms.rows_of(Showdown), "face_N": _face_row("N")}
# Any face is a setting, since another setting may give the die more of them.
SETTINGS = {**forms.rows_of(Showdown), **{f"face_{n}": _face_row(n) for n in range(1, MAX_FACES + 1)}}


def _fields(table: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `Showdown`, with each key such as `face_6` written into the recruit table."""
    fields = forms.parsed(forms.rows_of(Showdown), table)
    faces = list(fields.get("recruit_table", Showdown.recruit_table))
    names = [f"face_{number}" for number in range(1, len(faces) + 1)]
    for key in sorted(table.keys() - fields.keys()):
        if key in names:
            faces[names.index(key)] = table[key]
        else:
            report(unknown("setting", key, [*Showdown.__dataclass_fields__, *names]))
    return fields | {"recruit_table": _recruit_table(faces)}


def _rules_of_dice(document: Mapping[str, Any]) -> Iterator[ExactRiskError]:
    """The refusal of each rule that needs dice."""
    stray = [
        key for key in BATTLE if key not in ("ties", "stay_behind") and document[key] != BATTLE[key].default
    ]
    for role in ROLES:
        if amount := document.get(role, {}).get("modifier"):
            cause = f"The {role}'s modifier of {amount:+} has no effect, since a [showdown] rolls no dice."
            yield ExactRiskError(cause, "Remove it.")
        elif document.get(role):
            stray.append(role)
    stray += [key for key in ("modifiers", "reshape", "phases") if document.get(key)]
    units = list(document["units"].values())
    if len(units) > 1 or set(units[0]) - {"plural", "cost"}:
        stray.append("units")
    for key in stray:
        yield ExactRiskError(
            "These rules have a [showdown] table, so their battles count one kind of soldier and roll no dice.",
            f"The change to `{key}` would have no effect: remove it.",
            settled_by=(key,),
        )
    for key in COMBAT:
        if key in document and key not in stray:
            yield ExactRiskError(
                "These rules have a [showdown] table and roll no dice.", f"Remove `{key}`.", settled_by=(key,)
            )


def resolved(document: Mapping[str, Any]) -> Showdown | None:
    """The table's value, or None for rules with dice."""
    if "showdown" not in document:
        return None
    for error in (stray := list(_rules_of_dice(document))):
        report(error)
    fields = _fields(document["showdown"])
    ties = _choice(document["ties"], "winner of ties", ("defender", "attacker"))
    if stray:
        raise stray[0]  # the checks of dice would only say it again
    return Showdown(**fields, ties=ties)
