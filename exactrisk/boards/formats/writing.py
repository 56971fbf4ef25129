"""Writing a board as TOML that is pleasant to edit: one line for each border and territory."""

from __future__ import annotations

import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import tomli_w

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.file_kinds import FileKind, check_kind
from exactrisk.base.files import PathLike, safe_write
from exactrisk.boards.model import BoardModel
from exactrisk.boards.parts import KINDS
from exactrisk.boards.scoring import BASE_SETTINGS, as_scoring

FORMAT = 1
# Lists of plain pairs, and the border that each makes.
PAIR_LISTS: dict[str, dict[str, Any]] = {
    "borders": {},
    "rivers": {"river": True},
    "hyperspace": {"type": "hyperspace"},
}


def usual_rules(scoring: str) -> str:
    """The preset for a board that names none: its scoring's game, where that game has dice."""
    return "classic" if scoring == "overwhelm" else scoring


def _value(value: Any) -> str:
    """tomli_w quotes the text; it would spread lists and tables over many lines."""
    if isinstance(value, dict):
        return "{ " + ", ".join(_entry(*item) for item in value.items()) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    plain = int(value) if isinstance(value, float) and value.is_integer() else value
    return tomli_w.dumps({"v": plain})[4:-1]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_]+", key) else _value(key)


def _entry(key: str, value: Any) -> str:
    return f"{_key(key)} = {_value(value)}"


def _table(heading: str, entries: dict[str, Any]) -> list[str]:
    return [heading, *(_entry(*item) for item in entries.items())]


def _changed(part: Any, *left_out: str) -> dict[str, Any]:
    """A part's fields that are not at their defaults."""
    pairs = ((field, getattr(part, field.name)) for field in fields(part) if field.name not in left_out)
    return {field.name: value for field, value in pairs if value != field.default}


def to_toml(board: BoardModel) -> str:
    """The text that `load_board` reads as the same board."""
    usual = vars(as_scoring(board.scoring.name))
    head = {
        "format": FORMAT,
        "name": board.name,
        "scoring": board.scoring.name,
        **{key: value for key in BASE_SETTINGS if (value := getattr(board.scoring, key)) != usual[key]},
        **({"rules": board.rules} if board.rules != usual_rules(board.scoring.name) else {}),
        **{key: v for key in ("stand_in", "sides", "default_cap", "dropped") if (v := getattr(board, key))},
        **({} if board.stay_behind is None else {"stay_behind": board.stay_behind}),
    }
    lists: dict[str, list[Any]] = {key: [] for key in PAIR_LISTS}
    for border in board.borders:
        way = _changed(border, "source", "target")
        if key := next((key for key, plain in PAIR_LISTS.items() if plain == way), None):
            lists[key].append([border.source, border.target])
        else:
            lists["borders"].append({"from": border.source, "to": border.target, **way})
    lists["roads"] = [road.territories for road in board.roads]
    blocks = [[_entry(*item) for item in head.items()]]
    blocks += [
        [f"{key} = [", *(f"  {_value(i)}," for i in items), "]"] for key, items in lists.items() if items
    ]
    for kind in board.kinds:
        plain = vars(KINDS.get(kind.name, type(kind)(kind.name)))
        changes = {key: 0 if v is None else v for key, v in vars(kind).items() if v != plain[key]}
        blocks.append(_table(f"[kinds.{_key(kind.name)}]", changes))
    if income := {k: v for k, v in vars(board.scoring).items() if v != usual[k] and k not in BASE_SETTINGS}:
        if "pairs" in income:
            income["pairs"] = list(map(vars, board.scoring.pairs))
        blocks.append(_table("[income]", income))
    places = {
        name: _changed(place, "name", "army") | ({"units": place.army} if place.army else {})
        for name, place in board.territories.items()
    }
    blocks.append(_table("[territories]", places))
    # [regions] must list every region or none, or a misspelt region could not be told from a real one.
    regions = {
        bonus.name: bonus.value
        for bonus in board.declared
        if bonus.territories == board.regions.get(bonus.name)
        and not _changed(bonus, "name", "territories", "value")
    }
    if not {*board.dropped, *(bonus.name for bonus in board.declared)}.issuperset(board.regions):
        regions = {}
    if regions:
        blocks.append(_table("[regions]", regions))
    blocks += [
        _table("[[bonuses]]", _changed(bonus)) for bonus in board.declared if bonus.name not in regions
    ]
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def check_path(board: BoardModel, path: PathLike) -> None:
    """Refuse a path that this board cannot be saved to."""
    if Path(path).suffix.lower() not in ((".toml", ".map", ".txt") if board.origin else (".toml",)):
        raise ExactRiskError(
            f"Cannot save a board as {path}: give a name that ends in .toml.",
            "A board that was read from a Domination or Conquest file can also be saved as .map or .txt.",
        )
    check_kind(path, FileKind.MAP)


def save(board: BoardModel, path: PathLike) -> None:
    """Write a .toml file; or as .map or .txt, the Domination or Conquest file that the board came from."""
    check_path(board, path)
    origin = None if Path(path).suffix.lower() == ".toml" else board.origin
    data = origin.rewritten(board) if origin else to_toml(board).encode()
    with safe_write(path) as scratch:
        scratch.write_bytes(data)
