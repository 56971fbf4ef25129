"""The lists in a sheet: where each starts, what it lists, and the cells that people leave implied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from exactrisk.base.errors import shown
from exactrisk.boards.formats.coercion import is_number
from exactrisk.boards.formats.homemade.matrix import corner
from exactrisk.boards.formats.homemade.records import NEIGHBOURS_BESIDE, MapRecord, Pieces, label_of
from exactrisk.boards.formats.refusals import located
from exactrisk.boards.formats.sheets import HEADER_WITHIN, Row
from exactrisk.boards.formats.words import PLAIN, Words, meaning
from exactrisk.boards.names import fold

_NAMES = {"territory", "name", "id"}


class SheetList(NamedTuple):
    """A list of borders, territories or continents."""

    of: str
    label: str
    records: list[MapRecord]

    def add_to(self, pieces: Pieces) -> None:
        getattr(pieces, f"add_{self.of}")(self.label, self.records)


def _lists_what(cells: list[str], words: Words) -> str | None:
    """What a row would head a list of."""
    keys = {words.meaning(cell) for cell in cells[:1000] if cell and len(cell) < 50} - {None}
    if {"from", "to"} <= keys or {"from", "neighbours"} <= keys:
        return "borders"
    if keys & {"region", "region_id"} and "neighbours" in keys:
        return "territories"
    if keys & {"territory", "name"} and len(keys) > 1:
        return "territories"
    if "id" in keys and keys & {"neighbours", "region_id"}:
        return "territories"
    return "continents" if keys & {"region", "region_id"} and keys & {"bonus", "units", "id"} else None


def _header(rows: list[Row], words: Words) -> int | None:
    """The header's place. A row whose cells recur below it, as A and B may, is not a header."""
    found = []
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        if _lists_what(cells, words):
            below = {fold(cell) for _, row in rows[place + 1 : place + 200] if row != cells for cell in row}
            meant = [fold(cell) for cell in cells if words.meaning(cell)]
            sure = sum(words.rank(word) <= PLAIN or word == "region" for word in meant)
            letters = [word for word in meant if len(word) < 3 and word != "id" and len(meant) < 4]
            numbered = not sure and re.search(r"\d", "".join(meant))
            if below.isdisjoint(letters if sure else meant) and not numbered:
                found.append((not sure, place))
    if found:
        return min(found)[1]
    if rows and words.meaning(rows[0][1][0]) in ("territory", "name") and not _bare_pairs(rows):
        widths = {len(cells) for _, cells in rows}
        return 0 if len(rows[0][1]) > 1 or widths == {1} else None
    # One known word is enough above a row that has only a name and numbers.
    for place, ((_, cells), (_, under)) in enumerate(pairwise(rows[:HEADER_WITHIN])):
        named = [words.meaning(cell) == "territory" for cell in cells]
        texts = [bool(cell) and not is_number(cell) for cell in under]
        if len(under) > 2 and any(named) and named[: len(under)] == texts:
            return place
    return None


def _bare_pairs(rows: list[Row]) -> bool:
    """Whether the rows are pairs of names that recur, as a list of borders is and prose is not."""
    names = [fold(cell) for _, cells in rows for cell in cells]
    if not all(len(cells) == 2 for _, cells in rows) or any(re.search(r"[:,;|]| - ", name) for name in names):
        return False
    numbers = [all(is_number(cells[side]) for _, cells in rows[1:]) for side in (0, 1)]
    return len(set(names)) < len(names) and numbers[0] == numbers[1]


def _is_total(cells: list[str]) -> bool:
    """Whether a row is a spreadsheet's sum: the word, and then only numbers."""
    word, *rest = filter(None, cells)
    return fold(word).rstrip(":") in ("total", "totals", "sum") and not re.search(r"[^\W\d]", "".join(rest))


def _is_rule(cells: list[str]) -> bool:
    """Whether a row only underlines the header, or gives its columns' units."""
    return all(re.fullmatch(r"[-=_:]*|\[.*\]", cell) for cell in cells)


def fit(rows: list[Row], words: Words) -> int:
    """How well rows split one way read as a list."""
    if corner(rows) is not None:
        return 1000
    if (place := _header(rows, words)) is not None:
        return 2 + sum(bool(words.meaning(cell)) for cell in rows[place][1])
    return 1 if sum(len(cells) == 2 for _, cells in rows) > len(rows) / 2 else 0


def lists(pieces: Pieces, rows: list[Row], source: str) -> Iterator[SheetList]:
    """The lists in a sheet, which may stand one above or beside another."""
    rows = [(line, cells) for line, cells in rows if not cells[0].startswith(("# ", "```"))]
    words, place = pieces.words, _header(rows, pieces.words)
    if place is None:
        if rows and _bare_pairs(rows) and words.meaning(label_of(source)) != "region":
            yield _pairs(pieces, rows, source)
        return
    heading, starts = rows[place][1], [place]
    for row, (_, cells) in enumerate(rows[place + 1 :], place + 1):
        filled = cells if heading[0] else cells[1:]  # a row of Markdown starts with a bar
        plain = all(len(cell) > 1 and words.meaning(cell) and words.rank(cell) <= PLAIN for cell in filled)
        if plain and cells != heading and _lists_what(cells, words):
            starts.append(row)
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        heading, body = rows[start][1], rows[start + 1 : end]
        body = [
            (line, cells)
            for line, cells in body
            if cells != heading
            and not (line == body[0][0] and _is_rule(cells))
            and not (line == body[-1][0] and _is_total(cells))
        ]
        if body and (paid := _bonus_row(heading, body[-1][1])):
            line, _ = body.pop()
            yield SheetList("continents", " the headings", [MapRecord((source, line), own) for own in paid])
        gaps = (n for n in range(2, min(len(heading), 200)) if heading[n] and not heading[n - 1])
        beside = (n for n in gaps if _lists_what(heading[n:], words) and _repeats(heading, n, words))
        cut = next(beside, None)
        for part in [slice(None)] if cut is None else [slice(cut), slice(cut, None)]:
            if own := [(line, cells[part]) for line, cells in body if any(cells[part])]:
                yield _list(pieces, heading[part], own, source)


def _bonus_row(heading: list[str], cells: list[str]) -> list[dict[str, str]]:
    """The continents that head columns, where a last row gives the bonus under each."""
    (_, word), *rest = [(key, cell) for key, cell in zip(heading, cells, strict=False) if cell] or [("", "")]
    if meaning(word) != "bonus" or not all(is_number(n) and not meaning(key) for key, n in rest):
        return []
    return [{"continent": key, word: number} for key, number in rest]


def _repeats(heading: list[str], cut: int, words: Words) -> bool:
    """Whether the columns from `cut` on are a list of their own, and not more columns of the first."""
    left, right = ({words.meaning(cell) for cell in part} - {None} for part in (heading[:cut], heading[cut:]))
    return bool(left & right) or {"from", "to"} <= right


def _pairs(pieces: Pieces, rows: list[Row], source: str) -> SheetList:
    later = {fold(cell) for _, cells in rows[1:] for cell in cells}
    if later.isdisjoint(map(fold, rows[0][1])):
        line, cells = rows.pop(0)
        if not all(map(pieces.words.meaning, cells)):
            pieces.faults.append(
                f"Line {line}: {shown(','.join(cells))} is taken for a header, since neither name recurs. "
                "If it is a border, put from,to above it."
            )
    firsts, seconds = ({fold(cells[side]) for _, cells in rows} for side in (0, 1))
    if firsts.isdisjoint(seconds) and len(rows) in (len(firsts), len(seconds)) and len(rows) > 3:
        pieces.faults.append(
            "The rows are read as borders, but they could be territories and their continents. "
            "Put from,to or territory,continent above them."
        )
    return SheetList(
        "borders", " pairs", [MapRecord((source, n), {"from": a, "to": b}) for n, (a, b) in rows]
    )


def _list(pieces: Pieces, heading: list[str], body: list[Row], source: str) -> SheetList:
    words, keys = pieces.words, _keys(_without_repeats(heading, body), pieces.words)
    last = words.meaning(keys[-1])
    longer = sum(len(cells) > len(keys) for _, cells in body)
    spills = last == "neighbours" or (last == "territory" and longer > 1)
    records = []
    for line, cells in body:
        if len(cells) > len(keys) and not spills:
            cause = f"{shown(cells[-1])} is beyond the last heading."
            raise located((source, line), cause, "Put quotes round a name that holds the separator.")
        held: dict[str, list[str]] = {}
        for column, cell in enumerate(cells):
            if cell:
                held.setdefault(keys[min(column, len(keys) - 1)], []).append(cell)
        records.append(
            MapRecord((source, line), {key: v[0] if len(v) == 1 else v for key, v in held.items()})
        )
    found = {words.meaning(key): key for key in sorted(keys, key=words.rank)[::-1]}
    of = _of(found, records, _lists_what(heading, words) or "territories", source, words)
    if of == "territories":
        records = _filled_down(pieces, _without_scratch(pieces, records, found), found)
        _check_units(records, found, words)
    ends = (f"`{found[end]}`" for end in ("from", "to", "id", "territory", "neighbours") if end in found)
    return SheetList(of, f" {' and '.join(ends)}" if of == "borders" else "", records)


def _without_repeats(heading: list[str], body: list[Row]) -> list[str]:
    """Columns that repeat the first one's heading, and name its territories, are its neighbours."""
    cut = next((n for n in range(1, len(heading)) if fold(heading[n]) == fold(heading[0])), 0)
    if not cut or len({*map(fold, heading[cut:])}) > 1:
        return heading
    names = {fold(cells[0]) for _, cells in body}
    named = [fold(cell) in names for _, cells in body for cell in cells[cut:] if cell]
    return [*heading[:cut], NEIGHBOURS_BESIDE] if 2 * sum(named) > len(named) else heading


def _without_scratch(
    pieces: Pieces, records: list[MapRecord], found: dict[str | None, str]
) -> list[MapRecord]:
    """Lone cells with no name, below a blank row at the end of a list, are somebody's notes."""
    own = {found[meaning] for meaning in _NAMES if meaning in found}
    end = next((n for n, record in enumerate(records) if own.isdisjoint(record.fields)), 0)
    if not end or any(len(record.fields) > 1 or own & record.fields.keys() for record in records[end:]):
        return records
    last, first = (records[n].where[1] or 0 for n in (end - 1, end))
    if first == last + 1:
        return records
    pieces.faults.append(
        f"Line {first}: the rows from here on stand apart and have no name, so they are not used."
    )
    return records[:end]


def _keys(heading: list[str], words: Words) -> list[str]:
    """A key for each column. Neighbours that run on over several columns share one."""
    keys: list[str] = []
    first: dict[str, str] = {}
    for column, cell in enumerate(heading, 1):
        if not cell:
            runs_on = keys and words.meaning(keys[-1]) == "neighbours"
            keys.append(keys[-1] if runs_on else f"column {column}")
        elif words.meaning(cell) == "neighbours":
            stem = "" if words.rank(cell) == PLAIN and cell[-1].isdigit() else cell.rstrip("0123456789 #_")
            keys.append(first.setdefault(stem.lower(), cell))
        elif cell.isdigit() and keys and words.meaning(keys[-1]) == "neighbours":
            keys.append(keys[-1])
        else:
            keys.append(f"{cell} (column {column})" if cell in heading[: column - 1] else cell)
    return keys


def _of(found: dict[str | None, str], records: list[MapRecord], usual: str, source: str, words: Words) -> str:
    """What a list is of, now that its cells can be seen."""

    def cells(meaning: str) -> list[object]:
        return [record.fields.get(found.get(meaning, ""), "") for record in records]

    def are_distinct(meaning: str) -> bool:
        return len(set(map(str, cells(meaning)))) == len(records)

    if usual != "territories":
        return usual
    own = next((meaning for meaning in ("territory", "name", "id") if meaning in found), "region")
    if "neighbours" in found:
        single = all(cell and not re.search(r"[,;|\n]|\d \d", str(cell)) for cell in cells("neighbours"))
        bare = found.keys() <= {own, "neighbours", "type", "one_way", "river", "direction", None}
        repeats = not are_distinct(own)
        return "borders" if bare and single and all(cells(own)) and (repeats or own == "id") else usual
    if "region" in found and "territory" in found:
        # A space may part names too, unless other columns describe one territory.
        marks = r"[,;|\s/+]" if found.keys() <= {"region", "territory", "bonus", None} else r"[,;|\n]"
        lists = sum(bool(re.search(marks, str(cell))) for cell in cells("territory"))
        once = are_distinct("region")
        counts = all(is_number(cell) for cell in cells("territory") if cell) and "name" not in found
        chosen = "members" in words.given and words.chose(found["territory"])
        return "continents" if once and (counts or chosen or 2 * lists >= len(records)) else usual
    if "region" in found or found.keys() & {"x", "y", "kind", "owner"}:
        return usual
    file = Path(source).name.lower()
    named = re.search("continent|bonus", file) and "territor" not in file
    ids = "region_id" in found and "id" not in found and are_distinct("region_id")
    return "continents" if ids or ("region_id" not in found and ("bonus" in found or named)) else usual


def _filled_down(pieces: Pieces, records: list[MapRecord], found: dict[str | None, str]) -> list[MapRecord]:
    """Rows with the continent, or the territory, that is written only once for a group of them."""
    own = [found[meaning] for meaning in _NAMES if meaning in found]
    key = found.get("region", "") if own else ""
    written = [fold(str(record.fields[key])) for record in records if key in record.fields]
    blanks = len(records) - len(written)
    once = len(set(written)) == len(written) > 0 and blanks > 0
    if once and key not in records[0].fields:
        if blanks > len(written) > 1:
            raise located(
                records[0].where,
                "each continent is written once, but not on the first row of its group, so it is unclear where a "
                "group starts.",
                f"Fill in `{key}` on every row.",
            )
        once = False
    if once:
        pieces.assumed["a continent covers the rows down to the next one"] = None
    kept, group, above = [], dict[str, object](), dict[str, object]()
    for record in records:
        fields = record.fields
        if once and key in fields:
            group = {key: fields[key]}
        if own and fields.keys().isdisjoint(own):
            if once and fields.keys() <= {key, found.get("bonus")}:  # a row that only heads its group
                group |= fields
                continue
            if found.get("neighbours") in fields:
                fields = above | fields
        above = {name: fields[name] for name in own if name in fields}
        kept.append(record._replace(fields=group | fields))
    return kept


def _check_units(records: list[MapRecord], found: dict[str | None, str], words: Words) -> None:
    """`Armies` beside a continent may be its bonus, or the units that start on each territory."""
    if "bonus" in found or not {"units", "region"} <= found.keys() or words.rank(found["units"]) <= PLAIN:
        return
    key = found["units"]
    paid = {(str(r.fields.get(found["region"])), str(r.fields[key])) for r in records if key in r.fields}
    if len(paid) == len(dict(paid)) and len(set(dict(paid).values())) > 1:
        doubt = f"is `{key}` each continent's bonus, or the units on each territory?"
        raise located(records[0].where, doubt, answers=[{"bonus": [key]}, {"units": [key]}])
