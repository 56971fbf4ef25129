"""WarGear boards: the designer's XML, with all data in attributes, or the same names in JSON."""

from __future__ import annotations

from typing import Any

from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import ids, integer, point, text_of
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.markup import holder_of, line_of, parse_json, parse_xml, records
from exactrisk.boards.names import Names, fold
from exactrisk.boards.parts import Bonus, Territory, number
from exactrisk.boards.scoring import Scoring

_Attributes = dict[str, Any]

_LISTS = {"territories": "territory", "borders": "border", "continents": "continent"}
_TYPES = {
    "Default": "normal",
    "Attack Only": "attack",
    "Fortify Only": "fortify",
    "View Only": "view",
    "Artillery": "bombard",
}
_BORDER_TYPES = Names("type of border", _TYPES)
_DIRECTIONS = Names("direction", ["Two-way", "One-way"])
_READ = {
    *(" line", "tid", "xpos", "ypos", "max_units", "scenario_seat", "scenario_units", "boardid", "borderid"),
    *("fromid", "toid", "direction", "type", "ftattackmod", "ftdefendmod", "tfattackmod", "tfdefendmod"),
    *("continentid", "bonus", "members", "factory", "factory_type"),
    *("abandon_territories", "max_territory_units"),
    *("attacker_dice_sides", "defender_dice_sides", "bonus_per_x_territories", "min_bonus_units"),
}
_USUAL = [("unit_placement", "Enabled"), ("bonus_multiplier", "1"), ("turn_order", "seat")]
_LOCKS = ("lock_seat_order", "lock_starting_bonus", "lock_win_condition")
_OF_THE_SITE = (*_LOCKS, "game_history", "fog_override")


def read(text: str, source: str) -> Board:
    draft = Draft(source)
    if text.lstrip().startswith("<"):
        root = parse_xml(text, source)
        lists: dict[str, list[_Attributes]] = {
            key: [{**e.attrib, " line": line_of(e)} for e in root.iter(tag)] for key, tag in _LISTS.items()
        }
        about, rules = (next((dict(e.attrib) for e in root.iter(tag)), {}) for tag in ("board", "rules"))
    else:
        data = parse_json(text, source)
        with draft.at():
            found = holder_of(data, "territories")
            lists = {key: list(map(_flat, records(found, key, tag))) for key, tag in _LISTS.items()}
            about, rules = _flat(found.get("board")), _flat(found.get("rules"))
    for key, add in (("territories", _territory), ("borders", _border), ("continents", _continent)):
        for record in lists[key]:
            with draft.at(record.get(" line")):
                add(draft, record)
            draft.leave({k: v for k, v in record.items() if (k, v) not in _USUAL}, _READ)
    with draft.at():
        settings = _settings(rules)
    if settings["stay_behind"] == 0:
        draft.fault(
            "abandon_territories is on, so no unit has to stay behind in routes, conquests and games."
        )
    else:
        rules.pop("abandon_revert", None)
    if str(rules.get("card_switch")).lower() == "on":
        draft.unused[" `card_switch` and the other settings for cards"] = None
    with draft.at():
        game = _game(draft, rules)
    draft.leave({k: v for k, v in rules.items() if (k, v) not in _USUAL and k not in _OF_THE_SITE}, _READ)
    return draft.board(about.get("boardname"), rules=game, **settings)


def _game(draft: Draft, rules: _Attributes) -> str:
    """WarGear's dice are the classic ones. The settings that this reads are taken out of `rules`."""
    changes = ["cards=none"] if fold(text_of(rules.get("card_switch"))) == "off" else []
    on_each = fold(text_of(rules.get("initial_units_type"))) in ("", "territory")
    if on_each and "scenario" not in fold(text_of(rules.get("initial_setup"))):
        rules.pop("initial_units_type", None)
        if units := _limit(rules.pop("initial_units_count", None), "initial_units_count"):
            changes.append(f"units_each={units}")
    elif "initial_units_count" in rules:
        draft.unused["initial_units_count"] = None
    return " with ".join(filter(None, ["classic", ", ".join(changes)]))


def _flat(record: Any) -> _Attributes:
    """Attributes, however a converter from XML marked them."""
    if not isinstance(record, dict):
        return {}
    inner = record.get("@attributes")
    merged = {**record, **inner} if isinstance(inner, dict) else record
    return {key.strip("@_- "): value for key, value in merged.items()}


def _limit(value: Any, what: str) -> int | None:
    """A count for which 0 and words such as Unlimited mean that there is none."""
    return None if text_of(value).isalpha() else max(integer(value, what, 0), 0) or None


def _territory(draft: Draft, record: _Attributes) -> None:
    key = str(integer(record.get("tid"), "A territory's tid"))
    seat = _limit(record.get("scenario_seat"), "scenario_seat")
    territory = Territory(
        text_of(record.get("name")) or f"Territory {key}",
        cap=_limit(record.get("max_units"), "max_units"),
        position=point(record.get("xpos"), record.get("ypos")),
        owner=f"seat {seat}" if seat else None,
        units=_limit(record.get("scenario_units"), "scenario_units"),
    )
    draft.add(key, territory)


def _border(draft: Draft, record: _Attributes) -> None:
    a, b = (str(integer(record.get(key), f"A border's {key}")) for key in ("fromid", "toid"))
    written = text_of(record.get("type"))
    kind = _TYPES[_BORDER_TYPES.find("Default" if written in ("", "0") else written)]
    one_way = _DIRECTIONS.find(text_of(record.get("direction")) or "Two-way") == "One-way"
    forth, back = (
        {
            fact: value
            for fact, key in (("attack", f"{way}attackmod"), ("defence", f"{way}defendmod"))
            if (value := integer(record.get(key), key, 0))
        }
        for way in ("ft", "tf")
    )
    draft.link(a, b, type=kind, one_way=one_way or forth != back, **forth)
    if not one_way and forth != back:
        draft.link(b, a, type=kind, one_way=True, **back)


def _continent(draft: Draft, record: _Attributes) -> None:
    name = text_of(record.get("name")) or f"Continent {len(draft.bonuses) + 1}"
    members = draft.members(ids(record.get("members")), name)
    value = integer(record.get("bonus"), f"The bonus of {name}", 0)
    site = integer(record.get("factory"), f"The factory of {name}", -1)
    onto = draft.name(str(site), name) if site >= 0 else None
    kind = fold(text_of(record.get("factory_type"))).replace(" ", "")
    if onto is None or kind in ("", "0"):
        kind = "standard"
    elif kind not in ("standard", "universal", "autocapture"):
        draft.fault(f"{name} is a factory of the unknown type {kind[:40]!r}; it is read as a standard one.")
        kind = "standard"
    # WarGear's AutoCapture also pays its units: wargear.net/help/display/Factories.
    factory = "autocapture-paying" if kind == "autocapture" else kind
    draft.bonus(Bonus(name, members, value, onto=onto, factory=factory))


def _settings(rules: _Attributes) -> dict[str, Any]:
    per, least = (
        _limit(rules.get(key, 3), key) or 0 for key in ("bonus_per_x_territories", "min_bonus_units")
    )
    sides = tuple(
        number(integer(rules.get(key), key, 6) or 6, key, 1)
        for key in ("attacker_dice_sides", "defender_dice_sides")
    )
    abandons = fold(text_of(rules.get("abandon_territories"))) in ("on", "yes", "1", "true")
    return {
        "scoring": Scoring("classic", per, least),
        "sides": None if sides == (6, 6) else sides,
        "stay_behind": 0 if abandons else None,
        "default_cap": _limit(rules.get("max_territory_units"), "max_territory_units"),
    }
