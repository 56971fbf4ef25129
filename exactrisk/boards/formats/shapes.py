"""The shapes in which people write a table in JSON or YAML, each turned into plain records."""

from __future__ import annotations

import re
from typing import Any

from exactrisk.boards.formats.arrows import ARROW, forwards, is_one_way
from exactrisk.boards.formats.entries import Index, Record, Where, is_number, mentions
from exactrisk.boards.formats.markup import merged, text_of
from exactrisk.boards.formats.words import PLAIN, Words, is_silent, meaning, squeezed

# Our own keys, for values that the file gives by their place. See `Pieces.took`.
_LIST = {"territory": " each list of neighbours", "region": " members"}
_BONUS = " the bonus beside each continent"
_CONTINENT = " the continent beside each territory"


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, dict | list)


def records(table: Any, of: str, label: str, where: Where) -> list[Record]:
    """The territories or the continents in an object keyed by name or id, or in a list."""
    table = _unwrapped(table)
    if isinstance(table, list) and table and all(map(_is_filed, table)):
        table = merged(pair for item in table for pair in item.items())
    if isinstance(table, dict):
        if of == "territory" and all(
            isinstance(v, dict) and v.keys() <= table.keys() for v in table.values()
        ):
            return [Record(where, {_LIST[of]: value}, key) for key, value in table.items()]  # {"A": {"B": 1}}
        texts = [str(value) for value in table.values() if _is_scalar(value) and value is not None]
        plain = _meaning_of_texts(texts, list(table), of, label)
        return [
            Record(where, {plain: value} if _is_scalar(value) else _fields(value, of, named=True), key)
            for key, value in table.items()
        ]
    if not isinstance(table, list):
        return []
    return [Record(where, {"name": item} if _is_scalar(item) else _fields(item, of)) for item in table]


def _unwrapped(table: Any) -> Any:
    """A list with its items' fields brought out from where GeoJSON and the graph libraries keep them."""
    for key in ("data", "properties", "attributes") if isinstance(table, list) else ():
        if all(isinstance(item, dict) and isinstance(item.get(key), dict) for item in table):
            return [item[key] | {k: v for k, v in item.items() if k != key} for item in table]
    return table


def _is_filed(item: Any) -> bool:
    """Whether a list's item is written `- Name: ...`."""
    return isinstance(item, dict) and len(item) == 1 and meaning(next(iter(item))) not in ("name", "id")


def _meaning_of_texts(texts: list[str], keys: list[str], of: str, label: str) -> str:
    """What the value is in `Name: value`."""
    if "name" in squeezed(label):
        return "name"
    if of == "region" and all(map(is_number, texts)):
        return _BONUS
    if any(re.search("[,;|]", text) for text in texts) or meaning(label) == "neighbours":
        return _LIST[of]
    if of == "territory" and set(texts) <= set(keys) and sorted(texts) != keys:
        return _LIST[of]
    return _CONTINENT if of == "territory" and len(set(texts)) < len(texts) else "name"


def _fields(item: Any, of: str, named: bool = False) -> dict[str, Any]:
    """An object's fields, or those of a row such as [name, continent, [neighbours]] or [name, bonus]."""
    if isinstance(item, dict):
        return item
    if (
        named
        and of == "region"
        and item
        and is_number(item[0])
        and not any(map(is_number, item[1:]))
        and item[1:]
    ):
        return {_BONUS: item[0], _LIST[of]: item[1] if isinstance(item[1], list) else item[1:]}
    lists = [cell for cell in item if isinstance(cell, list)]
    if named and (not lists or len(lists) == len(item)):
        return {_LIST[of]: item}
    cells = [cell for cell in item if _is_scalar(cell)]
    fields: dict[str, Any] = {}
    if not named and cells and is_number(cells[0]):
        fields["id"] = cells.pop(0)
    words, numbers = [c for c in cells if not is_number(c)], [c for c in cells if is_number(c)]
    words = [word for word in words if not re.fullmatch(r"#\w{3,8}", str(word))]
    if words and not named:
        fields["name"] = words.pop(0)
    if of == "region" and numbers:
        fields[_BONUS] = numbers.pop(0)
    if of == "territory" and lists and (words or len(numbers) in (1, 3)):
        fields[_CONTINENT] = (words or numbers).pop(0)
    if of == "territory" and len(numbers) == 2:
        fields["x"], fields["y"], numbers = *numbers, []
    if len(lists) == 2 and of == "territory":
        places = [cell for cell in lists if len(cell) == 2 and all(map(is_number, cell))]
        if len(places) == 1:
            fields["position"] = lists.pop(lists.index(places[0]))
    if lists or words:
        fields[_LIST[of]], words = (lists.pop(0), words) if lists else (words, [])
    rest = [*words, *numbers, *lists, *(cell for cell in item if isinstance(cell, dict))]
    return fields | ({" the rest of each row": rest} if rest else {})


def nested(groups: list[Record], words: Words, known: Index) -> tuple[list[Record], list[tuple[int, Record]]]:
    """Continents without the whole territories that they hold, and those, each with its continent's row."""
    bare, held = [], list[tuple[int, Record]]()
    for row, group in enumerate(groups):
        fields = dict(group.fields)
        inner = {key: value for key, value in fields.items() if not _is_scalar(value) and not is_silent(key)}
        # Lists of known territories, under keys that are none of them, hold members and not neighbours.
        lists = all(
            not known.get(key) and isinstance(held, list) and all(map(known.get, mentions(held[:3])))
            for key, held in inner.items()
            if held
        )
        keys = [key for key in inner if words.meaning(key) in ("territory", "region")]
        if not keys and len(inner) == 1 and _holds_records(next(iter(inner.values()))):
            keys = list(inner)
        if keys and _holds_records(fields[keys[0]]):
            held += [(row, place) for place in records(fields.pop(keys[0]), "territory", "", group.where)]
        elif not keys and not (lists and any(inner.values())) and group.key is not None:
            # The territories are the continent's own keys, beside its bonus.
            own = {k: v for k, v in fields.items() if k in inner or (meaning(k) is None and _is_text(k, v))}
            if own and (len(own) > 1 or not fields.keys() & {"name", "id"}):
                held += [(row, place) for place in records(own, "territory", "", group.where)]
                fields = {key: value for key, value in fields.items() if key not in own}
        bare.append(group._replace(fields=fields))
    return bare, held


def _is_text(key: str, value: Any) -> bool:
    return isinstance(value, str) and not is_number(value) and not is_silent(key)


def _plainly(key: str) -> str | None:
    return meaning(key) if Words().rank(key) == PLAIN else None


def _holds_records(value: Any) -> bool:
    if isinstance(value, dict):
        return not all(map(is_number, value.values())) and "neighbours" not in map(_plainly, value)
    return not all(map(_is_scalar, value))


def pairs(table: Any, where: Where, words: Words) -> list[Record]:
    """The borders in a list of pairs, each [a, b], "a - b" or an object with two ends; or none."""
    found = []
    items = _unwrapped(table) if isinstance(table, list) else []
    # An arrow is one-way where other borders are written without one.
    arrows = [isinstance(item, str) and bool(is_one_way(item)) for item in items]
    mixed = any(arrows) and not all(arrows)
    for item, arrow in zip(items, arrows, strict=True):
        way = {"one_way": "yes" if arrow else "no"} if mixed else {}
        if isinstance(item, str):
            marks = rf" ?(?:{ARROW}|--|[,|]) ?| - "
            item = re.split(marks if re.search(marks, item) else "-", forwards(item))
        if isinstance(item, list) and len(item) >= 2 and all(map(_is_scalar, item)):
            ends = {"from": item[0], "to": item[1]}
            # A third value describes the border, unless the rows are of many lengths.
            if len(item) > 3 or (isinstance(table[0], list) and len(item) != len(table[0])):
                return []
            found.append(ends | way | {" the third value of each pair": item[2:]})
        elif isinstance(item, dict) and (fields := _ends(item, words)):
            found.append(fields)
        else:
            return []
    return [Record(where, fields) for fields in found]


def _ends(item: dict[str, Any], words: Words) -> dict[str, Any]:
    meanings = {words.meaning(key) for key in item}
    if "from" in meanings and "to" in meanings:
        return item
    if len(item) == 2 and all(map(_is_scalar, item.values())) and "name" not in meanings:
        return dict(zip(("from", "to"), map(text_of, item.values()), strict=True))
    return {}
