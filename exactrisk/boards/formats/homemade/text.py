"""Plain text with a line for each territory. What each field is follows from which names recur."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from exactrisk.base.errors import shown
from exactrisk.boards import limits
from exactrisk.boards.formats.coercion import is_number, mentions
from exactrisk.boards.formats.entries import Entry, Index, mutual_share
from exactrisk.boards.formats.homemade.records import (
    BONUS_BESIDE,
    CONTINENT_BESIDE,
    NEIGHBOURS_BESIDE,
    OTHER_NUMBERS,
    MapRecord,
    Pieces,
    label_of,
)
from exactrisk.boards.formats.refusals import Where, located
from exactrisk.boards.formats.sheets import numbered_lines
from exactrisk.boards.formats.words import (
    ARROW,
    TABLES,
    forwards,
    is_one_way,
    is_players,
    is_setup,
    is_silent,
    meaning,
    paid_title,
    squeezed,
)
from exactrisk.boards.names import listed

_MARKS = re.compile(ARROW + r"|[,;|:=\t\[\]{}]|--| [-–—] | [-–—]$| borders ")
_HEADING = re.compile(
    r"[\W_]{0,9}(?:continent\W{1,3})?(?P<name>[^\W\d][^,;|:=(\t]{0,200}?)[\s,;|:=(\-–]{1,9}"
    r"(?:(?:bonus|(?:is )?worth)\W{0,3})?(?P<bonus>[-+]?\d{1,4})(?: ?(?:bonus|armies|troops|units)){0,2}[\W_]{0,9}",
    re.I,
)
_BRACKETED = re.compile(r"^([^(:,]{1,200})\(([^)]{1,200})\)(?= ?[:\-–])")
_LABELLED = re.compile(r"([^\W\d][\w ]{0,30}+)[:=](.*)")


@dataclass(eq=False)
class _Line:
    where: Where
    text: str
    words: list[str]
    numbers: list[str]
    id: str | None = None

    @property
    def name(self) -> str:
        return self.words[0] if self.words else self.id or ""


def add_lines(pieces: Pieces, texts: list[tuple[str, str]]) -> bool:
    """Add the map in some files' lines, and say whether there was one."""
    raw: list[tuple[Where, str]] = []
    for text, source in texts:
        numbered = numbered_lines(text, source)
        limits.check_count(len(re.findall(r"[,;|\s]+", text)), limits.JSON_VALUES, "words", source)
        turned = (((source, n), forwards(line)) for n, line in numbered)
        raw += _without_setup(pieces, [(where, line) for where, line in turned if _has_content(line)])
    if _in_blocks(pieces, raw):
        return True
    if 2 * sum(bool(_BRACKETED.match(line)) for _, line in raw) > len(raw):  # Name (Continent): A, B
        raw = [(where, _BRACKETED.sub(r"\1,\2", line)) for where, line in raw]
    marked = 2 * sum(bool(_MARKS.search(line)) for _, line in raw) > len(raw) / 2
    lines = [_split(where, line, marked) for where, line in raw]
    _refuse_typed_lines(lines)
    numbers = sum(len(line.numbers) for line in lines if line.id)
    by_number = numbers > sum(len(line.words[1:]) for line in lines)
    found = (by_number and _by_number(pieces, lines)) or _by_name(pieces, lines)
    _note_arrows(pieces, dict(raw))
    return found


def _without_setup(pieces: Pieces, raw: list[tuple[Where, str]]) -> Iterator[tuple[Where, str]]:
    """Leave a paragraph on who starts where unread, since its lines look like those of territories."""
    section, last = "", None
    for where, line in raw:
        heading, is_new = line.strip("#=*[]: "), last is not None and where[1] != last + 1
        last, was_empty = where[1], section not in pieces.unread
        if is_new and is_setup(heading):
            section = heading
        elif not section or (is_new and not was_empty) or meaning(heading) in TABLES:
            section = ""
            yield where, line
        else:
            pieces.unread.setdefault(section, []).append(_split(where, line, True).words)
            pieces.unused[section] = None


def _refuse_typed_lines(lines: list[_Line]) -> None:
    """In `border,Moor,Fen`, the first word is no name. Reading it as one would garble the map."""
    typed = [line for line in lines if line.words[1:] and meaning(line.name) in TABLES]
    if len(typed) > 0.8 * len(lines) and len({meaning(line.name) for line in typed}) > 1:
        raise located(
            typed[0].where,
            f"the lines start with what they are, such as {shown(typed[0].name)}, and that form is not read.",
            "Leave that word out, and put each kind of line under a header of its own, such as "
            "continent,bonus or territory,continent or from,to.",
        )


def add_beside(pieces: Pieces, text: str, source: str) -> bool:
    """Add a file with no header whose lines all say one thing about known territories, and say whether it does."""
    meant, index = pieces.words.meaning(label := label_of(source)), Index(pieces.known())
    if meant == "neighbours":
        return add_lines(pieces, [(text, source)])
    numbered, marked = numbered_lines(text, source), bool(_MARKS.search(text))
    lines = [_split((source, n), line, marked) for n, line in numbered if _has_content(line)]
    if not lines:
        return False
    if all(len(line.words) == 1 and len(line.numbers) == 2 and index.get(line.name) for line in lines):
        pieces.settle()
        places = [
            MapRecord(line.where, dict(zip("xy", line.numbers, strict=True)), line.name) for line in lines
        ]
        pieces.add_territories("", places)
        return True
    if meant == "bonus" and all(paid := [_HEADING.fullmatch(line.text[:300]) for line in lines]):
        rows = zip(lines, filter(None, paid), strict=True)
        bonuses = [MapRecord(line.where, {BONUS_BESIDE: h["bonus"]}, h["name"].strip()) for line, h in rows]
        pieces.add_continents(label, bonuses)
        return True
    if meant == "region" and all(
        len(line.words) == 2 and index.get(line.name) and not index.get(line.words[1]) for line in lines
    ):
        pieces.settle()
        homes = [MapRecord(line.where, {CONTINENT_BESIDE: line.words[1]}, line.name) for line in lines]
        pieces.add_territories("", homes)
        return True
    # Each continent has a line, or else a column.
    columns: dict[int, list[str]] = {}
    for row in text.split("\n"):
        for column, cell in enumerate(re.split("[,;\t]", row)):
            columns.setdefault(column, []).append(cell)
    turned = [_split(lines[0].where, ",".join(cells), True) for cells in columns.values() if any(cells)]
    for own in (lines, turned):
        groups = {line: _group(line) for line in own}
        # With no bonus, and no name that says so, a list of territories could be a player's.
        lists = all(
            (group[BONUS_BESIDE] or meant == "region")
            and not line.numbers[1:]
            and index.share(group["members"]) >= 0.5
            for line, group in groups.items()
        )
        if own and lists and index.share(group["name"] for group in groups.values()) <= 0.5:
            pieces.settle()
            pieces.add_continents(label, [MapRecord(line.where, group) for line, group in groups.items()])
            return True
    return False


def _group(line: _Line) -> dict[str, Any]:
    """The continent on a line such as `West 2: Moor, Fen`."""
    head = _HEADING.fullmatch(line.name)
    name, bonus = (head["name"], head["bonus"]) if head else (line.name, next(iter(line.numbers), None))
    return {"name": name, BONUS_BESIDE: bonus, "members": line.words[1:]}


def _note_arrows(pieces: Pieces, texts: dict[Where, str]) -> None:
    """An arrow is one-way where other borders are written without one. On every line, it is only a separator."""
    lines = (link.where for link in pieces.links if link.others and link.where in texts)
    ways = {where: is_one_way(texts[where]) for where in lines}
    if any(ways.values()) and not all(ways.values()):
        pieces.arrows = {where: way for where, way in ways.items() if way is not None}
        pieces.assumed["an arrow with one head is a one-way border"] = None
    for where in pieces.arrows:
        if len(re.findall(ARROW, texts[where])) > 1 or re.search("←|<[-=]++(?!>)", texts[where]):
            pieces.faults.append(
                f"Line {where[1]}: every border here is read as starting from the first name. "
                "Give each arrow a line of its own, with one name at each end."
            )


def _has_content(line: str) -> bool:
    if line.startswith(("//", ";", "%", "```")) or (line.startswith("#") and not _HEADING.fullmatch(line)):
        return False  # a comment
    return bool(re.search(r"\w", line))


def _split(where: Where, text: str, marked: bool) -> _Line:
    plain = re.sub(r"^(?:[-*•>]+ ?(?=\D)|(\d+)[.)] )", lambda found: f"{found[1]}," if found[1] else "", text)
    cells = [cell.strip(" '\"") for cell in (_MARKS.split(plain) if marked else re.split(r"[\s,:]+", plain))]
    cells = [
        part for cell in cells for part in (cell.split() if re.fullmatch(r"[\d ]+", cell) else [cell]) if part
    ]
    key = cells.pop(0) if cells and cells[0].isdigit() else None
    return _Line(where, text, [c for c in cells if not is_number(c)], list(filter(is_number, cells)), key)


def _in_blocks(pieces: Pieces, raw: list[tuple[Where, str]]) -> bool:
    """Several lines to a territory, such as `Territory: Moor` and then `Neighbours: Fen, Keep`."""
    facts = [(at, found[1].strip(), found[2].strip()) for at, line in raw if (found := _LABELLED.match(line))]
    meant = [pieces.words.meaning(key) for _, key, _ in facts]
    if meant.count("neighbours") < 2 or not {"territory", "name"} & set(meant):
        return False
    first = next(word for word in meant if word in ("territory", "name", "id"))
    # A continent that is named less often than once to a territory is a heading for those below it.
    headed, places, above = meant.count("region") < meant.count(first), list[MapRecord](), dict[str, str]()
    homes = Index.of(value for (*_, value), word in zip(facts, meant, strict=True) if word == "region")
    for (where, key, value), word in zip(facts, meant, strict=True):
        if homes.get(key) and is_number(value):
            pieces.add_continents(" their own lines", [MapRecord(where, {BONUS_BESIDE: value}, key)])
        elif word == first:
            places.append(MapRecord(where, {**above, key: value}))
        elif headed and word in ("region", "bonus"):
            above = (above if word == "bonus" else {}) | {key: value}
        elif places:
            own = places[-1].fields
            own[key] = [*mentions(own[key]), value] if key in own else value
        elif word == "region":
            return False  # it is unclear whether each continent belongs to the territory above it or below
    pieces.add_territories("", [place for place in places if len(place.fields) > 1])
    return True


def _by_number(pieces: Pieces, lines: list[_Line]) -> bool:
    """Lines of an id, perhaps a name, a continent and a position, and then the ids of neighbours."""
    rows = [line for line in lines if line.id and line.numbers]
    shares = [mutual_share((row.id, n) for row in rows for n in row.numbers[skip:]) for skip in range(4)]
    if len({row.id for row in rows}) < len(rows) and all(len(row.numbers) == 1 for row in rows[1:]):
        _add_pairs(pieces, lines, {row: (row.id, row.numbers[0]) for row in rows})
        return True
    # Lines that share an id but not a name are about something else.
    named = {(row.id, row.name) for row in rows if row.words}
    if max(shares) < 0.5 or len(named) > len(dict(named)):
        return False
    skip = shares.index(max(shares))
    counted = all(row.numbers[skip - 1 : skip] == [str(len(row.numbers) - skip)] for row in rows)
    lasts = [row.words[-1] for row in rows if row.words[1:]]
    has_continent = len(lasts) == len(rows) > 2 * len(set(lasts)) - 2
    fields = {}
    for row in rows:
        before = row.numbers[: skip - 1 if counted else skip]
        own: dict[str, Any] = {"id": row.id, NEIGHBOURS_BESIDE: row.numbers[skip:]}
        if len(before) % 2:
            own[BONUS_BESIDE if has_continent else CONTINENT_BESIDE] = before.pop(0)
        if has_continent:
            own[CONTINENT_BESIDE] = row.words.pop()
        own["name"] = " ".join(row.words)
        fields[row] = own | dict(zip("xy", before, strict=False))
    _add(pieces, lines, fields, set())
    return True


def _by_name(pieces: Pieces, lines: list[_Line]) -> bool:
    """Lines of a name, perhaps a continent, and the names of neighbours, with any numbers among them."""
    rows = [line for line in lines if len(line.words) > 1]
    if len(rows) < 2:
        return False
    firsts, seconds = ({row.words[column] for row in rows} for column in (0, 1))
    if len(firsts) < len(rows) and not any(row.words[2:] or row.numbers for row in rows):
        if firsts.isdisjoint(seconds):
            return False
        _add_pairs(pieces, lines, {row: (row.name, row.words[1]) for row in rows})
        return True
    if len(firsts) < 0.75 * len(seconds):  # the continent comes first
        for row in rows:
            row.words[:2] = row.words[1::-1]
    index = Index.of(line.name for line in lines if line.words)
    said = {row: index.split(row.words[1:]) for row in rows}
    mentioned = {index.get(name) for names in said.values() for name in names}
    places = [
        line
        for line in lines
        if line.words and (index.get(line.name) in mentioned or any(map(index.get, said.get(line, []))))
    ]
    # A continent that territories name is no territory, though a line may give its bonus.
    places = [place for place in places if place.words[1:] or not place.numbers]
    index = Index.of(place.name for place in places)
    rows = [place for place in places if place.words[1:]]
    if len(rows) < 2:
        return False
    column = _continent_column(rows, index)
    groups = _lists_of_members(rows, mentioned={index.get(n) for r in rows for n in said[r]}, index=index)
    groups |= {row for row in rows if paid_title(row.name)[1] and index.get(row.name) not in mentioned}
    fields = {}
    for place in places:
        own: dict[str, Any] = {"name": place.name, "id": place.id}
        others = place.words[1:]
        if place not in groups:
            own[CONTINENT_BESIDE] = others.pop(column) if column is not None and others else None
            numbers = list(place.numbers)
            if len(numbers) in (1, 3) and column is not None:
                own[BONUS_BESIDE] = numbers.pop(0)
            own |= dict(zip("xy", numbers, strict=True)) if len(numbers) == 2 else {OTHER_NUMBERS: numbers}
            fields[place] = own | {NEIGHBOURS_BESIDE: others}
    if index.share(name for own in fields.values() for name in own[NEIGHBOURS_BESIDE]) < 0.5:
        return False
    _add(pieces, lines, fields, groups)
    return True


def _continent_column(rows: list[_Line], index: Index) -> int | None:
    """The field, next after the name or last, whose few values are seldom territories."""
    for column in (0, -1):
        values = [row.words[1:][column] for row in rows]
        few = len(set(values)) < len(values) and len(set(values)) <= 1 + len(rows) / 2
        # A continent may share its name with a territory, but a slip is seldom made twice.
        strangers = [value for value in values if not index.get(value)]
        recurs = len(set(strangers)) < len(strangers) >= len(values) / 3
        if few and (index.share(values) < 0.5 or (recurs and index.share(set(values)) <= 0.5)):
            return column
    return None


def _lists_of_members(rows: list[_Line], mentioned: set[Entry | None], index: Index) -> set[_Line]:
    """The lines like `Continent: A, B, C`: nothing borders them, and they share out most territories."""
    lists = [row for row in rows if index.get(row.name) not in mentioned]
    members = [index.get(name) for row in lists for name in index.split(row.words[1:])]
    shared_out = len(set(members)) >= 0.9 * len(members) and len(members) >= 0.8 * (len(rows) - len(lists))
    return set(lists) if shared_out and (len(lists) > 1 or any(r.numbers for r in lists)) else set()


def _add_pairs(pieces: Pieces, lines: list[_Line], ends: dict[_Line, tuple[str | None, str]]) -> None:
    pieces.add_borders(
        " pairs", [MapRecord(line.where, {"from": a, "to": b}) for line, (a, b) in ends.items()]
    )
    _add(pieces, lines, {line: {} for line in ends}, set())


def _add(pieces: Pieces, lines: list[_Line], fields: dict[_Line, dict[str, Any]], lists: set[_Line]) -> None:
    """Add the territories, and as continents the other lines that head some of them or are named by some."""
    named = Index.of(str(own[CONTINENT_BESIDE]) for own in fields.values() if own.get(CONTINENT_BESIDE))
    in_columns = any(own.get(CONTINENT_BESIDE) for own in fields.values())
    groups: dict[_Line, dict[str, Any]] = {}
    places, passed = [], []
    for line in lines:
        heading = _HEADING.fullmatch(line.text[:300])
        if line in fields:
            if own := fields[line]:
                places.append(MapRecord(line.where, own))
                if groups and not in_columns and not lists:
                    next(reversed(groups.values()))["members"].append(own.get("id") or own["name"])
        elif line in lists:
            groups[line] = _group(line)
        elif is_players(line.name) and line.words[1:]:
            pieces.leave({line.name: line.words[1:]})
        elif meaning(line.name) == "region" and len(line.words) == 2 and not heading:  # Continent: West
            groups[line] = {"name": line.words[1], BONUS_BESIDE: None, "members": []}
        elif heading and groups and squeezed(heading["name"]) == "bonus":
            next(reversed(groups.values()))[BONUS_BESIDE] = heading["bonus"]
        elif heading and not is_silent(heading["name"]):
            groups[line] = {
                "name": heading["name"].strip(" '\""),
                BONUS_BESIDE: heading["bonus"],
                "members": [],
            }
        elif len(line.words) == 1 and not is_silent(line.name) and not meaning(line.name):
            bonus = next(iter(line.numbers), None)
            groups[line] = {"id": line.id, "name": line.name, BONUS_BESIDE: bonus, "members": []}
        elif places and not (len(line.words) == 1 and meaning(line.name)):
            passed.append(line)
    filled = {own["name"] for own in groups.values() if own["members"]}
    kept = {
        line: own
        for line, own in groups.items()
        if own["name"] in filled or named.get(own["name"]) or named.get(line.id or "-")
    }
    if len(kept) == 1 and not any(own[BONUS_BESIDE] for own in kept.values()):  # a title
        kept = {}
    first = places[0].where if places else lines[0].where
    for line, own in groups.items():
        if line not in kept and (own[BONUS_BESIDE] or line.where > first or line.where[0] != first[0]):
            passed.append(line)
    if passed:
        used = {line.where[0] for line in (*fields, *kept)}
        for line in passed:
            label = "the other lines" if line.where[0] in used else label_of(line.where[0])
            pieces.unread.setdefault(label, []).append(line.words)
            pieces.words.files.add(label)
        found = (f"line {line.where[1]} ({shown(line.text, 40)})" for line in passed)
        pieces.faults.append(f"Not understood, and so not used: {listed(found, 5)}.")
    if places:
        pieces.add_territories(" each line", places)
    if kept:
        called = all(re.match(r"(?i)\W*continent\b", line.text) for line in kept)
        label = "continent" if called else " their own lines"
        pieces.add_continents(label, [MapRecord(line.where, own) for line, own in kept.items()])
