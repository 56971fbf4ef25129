"""The rules that a board carries, as features that a question may use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import Any

from exactrisk.boards.model import BoardModel
from exactrisk.boards.parts import Bonus, Border, Territory, is_neutral
from exactrisk.boards.scoring import BASE_SETTINGS
from exactrisk.rules.tables.terrain import Terrain

# These name, hold or draw the parts of a board, and are no rule in themselves.
_NO_RULE = "name territories borders declared scoring kinds rules stand_in kind region position option"
# The fields that make up each feature. Any other field is a feature by its own name.
_FIELDS = {
    "starting_owners": "owner",
    "starting_units": "units",
    "mixed_armies": "army",
    "caps": "cap default_cap",
    "terrain": "defence",
    "seas": "naval port",
    "cities": "trades",
    "one_way_borders": "one_way",
    "rivers": "river",
    "bonus_values": "value dropped pays collects source pays_bonuses regions_by_size count_settlements "
    "land_trade sea_trade pairs",
    "conditions_on_bonuses": "required overrides",
    "factories": "onto factory",
    "base_income": " ".join(BASE_SETTINGS),
    "dice": "sides",
}
_FEATURES = {name: feature for feature, names in _FIELDS.items() for name in names.split()}
_BORDERS = {"bombard": "bombardments", "fortify": "fortifying_borders", "view": "view_borders"}


def _feature(part: Any, name: str) -> str:
    match part, name:
        case Territory(), "owner" | "units" if is_neutral(part):
            return "neutral_units"
        case Border(type=kind), "type":
            return _BORDERS.get(kind, "types_of_border")
        case Border(), "attack" | "defence":
            return "border_modifiers"
        case Bonus(captures=True), "onto" | "factory":
            return "autocaptures"
    return _FEATURES.get(name, name)


def _parts(board: BoardModel) -> Iterator[tuple[Any, Any]]:
    yield from ((None, board), (None, board.scoring))
    kinds = Terrain().over(board.kinds)
    for name, territory in board.territories.items():
        yield name, territory
        if kind := board.kind_names.get(territory.kind):  # any other is defined by the rules
            yield name, kinds[kind]
    yield from (((border.source, border.target), border) for border in board.borders)
    yield from ((bonus.name, bonus) for bonus in board.declared)


def features(board: BoardModel) -> dict[str, list[Any]]:
    """Each feature that a board has, with the fields that state it: those that are not at their default."""
    found: dict[str, list[Any]] = {}
    stated: dict[type, list[Any]] = {}
    for where, part in _parts(board):
        if type(part) not in stated:
            skipped = {*_NO_RULE.split(), *(("source", "target") if isinstance(part, Border) else ())}
            stated[type(part)] = [each for each in fields(part) if each.compare and each.name not in skipped]
        for each in stated[type(part)]:
            if (value := getattr(part, each.name)) != (0 if each.default is MISSING else each.default):
                found.setdefault(_feature(part, each.name), []).append((where, each.name, value))
    return found
