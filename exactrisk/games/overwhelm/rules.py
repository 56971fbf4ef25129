"""The ways to name Overwhelm's rules, and what its results say of them."""

from __future__ import annotations

import os
import re
from typing import Any

from exactrisk.base.errors import nearest
from exactrisk.base.files import note_loaded
from exactrisk.boards.uses import SHAPE, left_out, on_board
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.games._arguments import Glossary
from exactrisk.rules import model
from exactrisk.rules.loading import load_rules
from exactrisk.rules.questions import Call
from exactrisk.rules.tables.showdown import Showdown

glossary = Glossary(
    rules="Overwhelm's rules, or the name of one of their options.",
    rolls="The turns that each player spends recruiting. By default, all that the rules allow.",
)
LEVEL_START = "Both sides start level, recruit, and then fight one battle with everything."


def _if_rolls_are_not_given(call: Call) -> str:
    return "max_rolls" if call.arguments.get("rolls") is None else ""


RECRUITS = "recruit_table face_*", _if_rolls_are_not_given
LOSSES = "winner_loss loser_loss rounding token"
CARDS = "ties card_table bonus"
RACE = SHAPE, on_board("tags starting_owners"), left_out("neutral_units terrain rivers border_modifiers caps")
WHOLE_RACE = RACE, "ties showdown", on_board("starting_units")


def Rules(**settings: Any) -> model.Rules:
    """Change some of Overwhelm's rules. This is short for `load_rules("overwhelm", **settings)`.

    Parameters
    ----------
    **settings
        Values such as `bonus=1000`, `face_6=3000` or `ties="attacker"`. docs/settings.md lists them.

    Returns
    -------
    Rules
        Give it to any question as `rules`.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.games.overwhelm.Rules(bonus=1000).adjusted("nothing-on-7-and-8").label
    'overwhelm with nothing-on-7-and-8, bonus=1000'
    """
    return load_rules("overwhelm", **settings)


def overwhelm_rules(rules: model.RulesLike | None) -> tuple[model.Rules, Showdown]:
    """The rules, which one of Overwhelm's options may name by itself, and their `[showdown]` table."""
    is_word = isinstance(rules, str) and re.fullmatch(r"[\w-]+", rules) and not os.path.exists(rules)
    if is_word and nearest(str(rules), Rules().available_options):
        game = Rules().adjusted(str(rules))
        note_loaded("rules", rules, game)
    else:
        game = Rules() if rules is None else load_rules(rules)
    return game, showdown_of(game)


def about(rules: model.Rules, **more: Any) -> dict[str, Any]:
    """The assumptions that every result records."""
    return {"rules": rules.label, **more, "exact": True}
