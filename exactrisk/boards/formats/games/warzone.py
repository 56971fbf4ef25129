"""Warzone maps: the JSON `map` object of the game's API, and the `settings` of a game beside it."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import ids, integer, merged, text_of
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.markup import holder_of, parse_json, records
from exactrisk.boards.parts import Bonus, Territory
from exactrisk.boards.scoring import Scoring

_INCOME = ("bonusarmyper", "minimumarmybonus")
_LISTS = ("territories", "bonuses", "overriddenbonuses", "connectedto", "territoryids")
_READ = {*_LISTS, *_INCOME, "value", "amount", "settings"}


def read(text: str, source: str) -> Board:
    data, draft = parse_json(text, source), Draft(source)
    settings: dict[str, Any] = {}
    with suppress(ExactRiskError):
        settings = given if isinstance(given := holder_of(data, "settings")["settings"], dict) else {}
    with draft.at():
        found = holder_of(data, "territories")
        territories, bonuses = records(found, "territories", "territory"), records(found, "bonuses", "bonus")
        keys = [str(integer(record.get("id"), "A territory's id")) for record in territories]
        for key, record in zip(keys, territories, strict=True):
            draft.add(key, Territory(text_of(record.get("name")) or f"Territory {key}"))
        for key, record in zip(keys, territories, strict=True):
            for other in ids(record.get("connectedto")):
                draft.link(key, other)
        changed = _overridden(settings)
        for place, record in enumerate(bonuses, 1):
            name = text_of(record.get("name")) or f"Bonus {place}"
            written = changed.pop(text_of(record.get("id")), record.get("value", record.get("amount")))
            value = integer(written, f"The value of {name}", 0)
            draft.bonus(Bonus(name, draft.members(ids(record.get("territoryids")), name), value))
        for key in changed:
            draft.fault(f"The settings override bonus {key[:20]}, which the map does not have.")
        per, least = (integer(settings.get(key), key, 3) for key in _INCOME)
        scoring = Scoring("classic", per, least)
        stand_guard = text_of(settings.pop("onearmystandsguard", True)).lower() != "false"
    for record in (found, *territories, *bonuses, settings):
        draft.leave(record, _READ)
    return draft.board(
        found.get("name"), scoring=scoring, stay_behind=None if stand_guard else 0, native_rules="warzone"
    )


def _overridden(settings: dict[str, Any]) -> dict[str, Any]:
    """Each changed bonus's value, by its id."""
    given = settings.get("overriddenbonuses")
    if isinstance(given, dict) and all(map(str.isdigit, given)):
        return dict(given)
    changes = records(settings, "overriddenbonuses", "")
    return merged((text_of(each.get("bonusid")), each.get("value")) for each in changes)
