"""Overwhelm's rules as a Python value, and the ways to name them."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.base.files import PathLike
from exactrisk.play.omissions import board_omits, turn_omits
from exactrisk.rules import model
from exactrisk.rules.loading import load_rules
from exactrisk.rules.respelling import spelling
from exactrisk.rules.tables.showdown import CHECKS, Showdown, plain_label, with_faces

if TYPE_CHECKING:
    from exactrisk.boards import Board

_PRESET = load_rules("overwhelm")
_DICE = {
    option: table.recruit_table
    for option in ("reroll-7-and-8", "nothing-on-7-and-8", "d6")
    if (table := _PRESET.adjusted(option).showdown)
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Showdown):
    """Overwhelm's rules, written in Python. The preset `"overwhelm"` and a rules file say the same things.

    Parameters
    ----------
    recruit_table
        The soldiers that each face of the recruiting die gives. `None` or `"reroll"` means roll again.
    card_table
        A row for each attack card and a column for each defence card. An entry is 1 if the attack card
        wins, -1 if the defence card wins, and 0 for a draw.
    bonus
        The strength that the winning card adds.
    ties
        Who wins when the strengths are equal: `"defender"` or `"attacker"`.
    winner_loss, loser_loss
        The share of its soldiers that each side loses in a battle.
    rounding
        How a loss is rounded to whole tokens: `"nearest"`, `"down"` or `"up"`.
    token
        The soldiers that the smallest token stands for.
    max_rolls
        The most turns that a player may spend recruiting between two moves.
    start
        The soldiers that each player starts with.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.Rules().adjusted("nothing-on-7-and-8", bonus=1000)
    <Rules: overwhelm (nothing-on-7-and-8, bonus=1000)>
    """

    _loaded: model.Rules | None = field(default=None, init=False, compare=False)

    name = "overwhelm"
    available_options = tuple(_DICE)

    def adjusted(self, *options: str, **settings: Any) -> Rules:
        """These rules with a reading of the die and other settings. `face_6=3000` changes one face."""
        for option in options:
            if not isinstance(option, str) or spelling(option) not in _DICE:
                raise unknown("option", option, _DICE)
        dice = [{"recruit_table": _DICE[name]} for name in set(map(spelling, options))]
        if len(dice) + ("recruit_table" in settings) > 1:
            raise ExactRiskError(
                "Each option, and recruit_table, says what the die gives.", "Keep one of them."
            )
        return Rules(**with_faces(_fields(self) | (dice[0] if dice else {}) | settings))

    @property
    def label(self) -> str:
        """The name, with whatever differs from the default reading."""
        if self._loaded:
            return self._loaded.label
        options, settings = self._changes()
        texts = (
            f"{key}={value}".replace(",)", ")").replace("None", "reroll") for key, value in settings.items()
        )
        changes = ", ".join([*options, *texts])
        return f"{self.name} ({changes})" if changes else self.name

    def _changes(self) -> tuple[list[str], dict[str, Any]]:
        settings = {key: value for key, value in _fields(self).items() if value != getattr(Showdown, key)}
        options = [name for name, table in _DICE.items() if table == settings.get("recruit_table")]
        return options, {k: v for k, v in settings.items() if not (options and k == "recruit_table")}

    def _as_preset(self) -> model.Rules:
        """The same rules as `load_rules` gives them."""
        return self._loaded or _as_settings(self)

    def save(self, path: PathLike) -> None:
        """Write these rules as a rules file, which every command accepts."""
        self._as_preset().save(path)

    def __repr__(self) -> str:
        return f"<Rules: {self.label}>"


RulesLike: TypeAlias = Rules | model.RulesLike | None
DEFAULT = Rules()


def _fields(table: Showdown) -> dict[str, Any]:
    return {key: getattr(table, key) for key in CHECKS}


def as_rules(rules: RulesLike) -> Rules:
    """`Rules` from themselves, an option's name, the preset, a rules file, a label, or nothing."""
    if isinstance(rules, Rules):
        return rules
    if rules is None:
        return DEFAULT
    if not isinstance(rules, str | os.PathLike | model.Rules):
        raise ExactRiskError(
            f'rules must be "overwhelm", one of its options, a rules file or a Rules object, not {shown(rules)}.'
        )
    if isinstance(rules, str) and not os.path.exists(rules):
        if re.fullmatch(r"[\w-]+", rules) and spelling(rules) != Rules.name:
            return DEFAULT.adjusted(rules)
        rules = plain_label(rules)
    loaded = load_rules(rules)
    if not loaded.showdown:
        raise ExactRiskError(
            f"{loaded.label} settles its battles with dice, and this question is about Overwhelm.",
            'Use "overwhelm", or a rules file that extends it.',
        )
    found = Rules(**_fields(loaded.showdown))
    object.__setattr__(found, "_loaded", loaded)
    return found


def about(rules: Rules, **more: Any) -> dict[str, Any]:
    """The assumptions that every result records."""
    return {"rules": rules.label, **more, "exact": True}


def omitted(board: Board, rules: Rules) -> list[str]:
    """Notes on whatever the board or a rules file holds that a race or an endgame does not use."""
    return board_omits(board, "neutrals", "terrain", "caps") + turn_omits(rules._loaded or _PRESET)


@lru_cache(maxsize=64)
def _as_settings(rules: Rules) -> model.Rules:
    options, settings = rules._changes()
    if "recruit_table" in settings:
        settings["recruit_table"] = ["reroll" if face is None else face for face in rules.recruit_table]
    return _PRESET.adjusted(*options, **settings)
