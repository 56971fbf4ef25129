"""The pieces of a home-made map. Sheets, trees and text all hand their records in here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards import limits
from exactrisk.boards.formats.draft import integer
from exactrisk.boards.formats.entries import (
    Entry,
    Index,
    Record,
    Where,
    is_number,
    mentions,
    mutual_share,
    pays,
)
from exactrisk.boards.formats.keyed import Columns
from exactrisk.boards.formats.markup import agree, text_of
from exactrisk.boards.formats.words import (
    CHOSEN,
    Keys,
    Question,
    Words,
    is_players,
    is_silent,
    paid_title,
    which,
)
from exactrisk.boards.names import fold

_OF_A_TERRITORY = ("region", "bonus", "kind", "cap", "owner", "units", "x", "y", "position", "tags")
TOLD = {"region": "continents", "bonus": "bonuses", "owner": "owners", "units": "units"}  # in the reading
_OF_A_BORDER = ("type", "one_way", "two_way", "direction", "river", "attack", "defence")


class Link(NamedTuple):
    """One or more borders from `a`. `table` tells one list from another, since each may be directed or not."""

    where: Where
    table: str
    a: Entry | str
    others: list[str]
    way: dict[str, Any] | None = None  # None in a list of neighbours, as against a list of pairs


@dataclass
class Pieces:
    """What has been found so far, what was taken for what, and what was left."""

    source: str
    words: Words
    strict: bool = False  # a name that is not defined is an error, as it is in a spreadsheet
    sure_of_bonuses: str = ""  # their key, unless it may be about the territory itself, as Income may
    name: str | None = None
    territories: list[Entry] = field(default_factory=list)
    continents: list[Entry] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    arrows: dict[Where, bool] = field(default_factory=dict)  # the lines that say whether they are one-way
    taken: dict[str, dict[str, None]] = field(default_factory=dict)
    assumed: dict[str, None] = field(default_factory=dict)
    unused: dict[str, None] = field(default_factory=dict)
    unread: dict[str, Any] = field(default_factory=dict)  # the values under those keys
    used: Keys = field(default_factory=dict)  # the keys that hold neighbours or members
    faults: list[str] = field(default_factory=list)

    def took(self, what: str, keys: Iterable[str]) -> None:
        """Note what was taken for what. A key that starts with a space is our own word for a place in a row."""
        for key in keys:
            self.taken.setdefault(what, {})[key.strip() if key.startswith(" ") else f"`{key[:60]}`"] = None

    @property
    def reading(self) -> str:
        """What was taken for what, in one line."""
        order = ("territories", "borders", *TOLD.values())
        said = [
            f"{what} from {' and '.join(list(self.taken[what])[:3])}" for what in order if what in self.taken
        ]
        return f"Read {'; '.join([', '.join(said), *self.assumed])}." if said else ""

    def use(self, what: str, keys: list[str]) -> None:
        """Note the keys that hold the neighbours or the members, so that advice can add to them."""
        self.used.setdefault(what, []).extend(key for key in keys if not key.startswith(" "))

    def leave(self, values: Mapping[str, Any]) -> None:
        """Note keys that are not used, and what they hold, unless they say nothing about play."""
        for key, value in values.items():
            held = self.unread.setdefault(key, [])
            if not is_silent(key) and self.words.meaning(key) != "ignore":
                self.unused[key] = None
                held.append(value)
            elif is_players(key):
                held.append(value)

    def add_territories(self, label: str, records: list[Record]) -> list[Entry]:
        """Add territories, or more facts about those that another table gave."""
        limits.check_count(len(records), 2 * limits.BORDERS, "territories", self.source)
        columns = Columns(records, self.words)
        columns.find_groups(keyed := [record.key for record in records if record.key is not None])
        if not keyed:
            columns.find_names()
        first = not self.territories
        entries = _entries(records, columns, self.territories, ("territory", "name"))
        if first:
            self.took("territories", [label] if label else columns.taken[:1])
        self._add_neighbours(label, records, entries, columns)
        columns.left |= {} if columns.named("region") else dict.fromkeys(columns.named("region_id"), "region")
        self._add_ticks(entries, columns)
        for key in columns.named("region")[:1]:  # each may hold its whole continent, with the bonus
            if whole := {str(value): value for value in columns.values[key].values() if pays(value)}:
                self.add_continents(key, [Record((columns.source, None), one) for one in whole.values()])
        for meaning in _OF_A_TERRITORY:
            for row, value in columns.single(meaning).items():
                if meaning != "position":
                    _state(entries[row], meaning, value, records[row].where)
                elif entries[row].facts.setdefault(meaning, value) != value:  # such as its label's
                    self.faults.append(f"{entries[row].name} has two positions, and is drawn at the first.")
            if meaning == "bonus" and columns.taken:
                self.sure_of_bonuses = columns.taken[0] * ("bonus" in columns.taken[0].lower())
            if meaning in TOLD:
                self.took(TOLD[meaning], columns.taken)
        self._add_armies(entries, columns)
        # A key of unknown meaning may turn out to name each territory's continent.
        for key in columns.named(None):
            for row, value in columns.values[key].items():
                entries[row].facts.setdefault("other", {})[key] = value
        # Another spelling of a territory's own name is no loss, nor is a list that the user has chosen against.
        index = Index(self.territories if columns.left else [])
        chose = self._chose(self.used.get("neighbours", []))
        self.leave(
            {
                key: [
                    value
                    for row, value in columns.values[key].items()
                    if not chose and index.get(str(value)) is not entries[row]
                ]
                for key in columns.left
            }
        )
        return entries

    def _add_ticks(self, entries: list[Entry], columns: Columns) -> None:
        """A column for each continent or player, with a tick beside each of its territories."""
        for meaning in ("region", "owner"):
            keys = [key for key in columns.named(meaning) if self._chose([key])]
            for key in keys:
                rows = columns.ticked(key)
                if rows and (keys[1:] or not is_number(columns.values[key][rows[0]])):  # alone, 1 is an id
                    del columns.left[key]
                    self.took(TOLD[meaning], [key])
                    name, bonus = paid_title(key)
                    if meaning == "region":
                        self.add_continents(
                            key, [Record(entries[0].where, {" the bonus in each heading": bonus}, name)]
                        )
                    for row in rows:
                        _state(entries[row], meaning, name, entries[row].where)
        if columns.named("region") or any("region" in entry.facts for entry in entries):
            return
        # Columns that share the territories out are part of the map. One that cuts across, as Port may, is not.
        ticks = {key: columns.ticked(key) for key in columns.named(None) if not is_silent(key)}
        counts = Counter(row for rows in ticks.values() for row in rows)
        parts = {key: rows for key, rows in ticks.items() if any(counts[row] == 1 for row in rows)}
        counts = Counter(row for rows in parts.values() for row in rows)
        if len(parts) > 1 and [*counts.values()].count(1) >= 0.8 * len(entries):
            for key, rows in parts.items():
                self.leave({key: {entries[row].name for row in rows}})

    def _add_armies(self, entries: list[Entry], columns: Columns) -> None:
        """A column for each player, where every territory has units in exactly one."""
        armies = {}
        for key in columns.named(None)[:30]:
            with suppress(ExactRiskError):
                held = {
                    row: n for row, value in columns.values[key].items() if (n := integer(value, key)) > 0
                }
                if 0 < len(held) < len(entries) and not is_silent(key):
                    armies[key] = held
        if (
            sorted(row for held in armies.values() for row in held) == list(range(len(entries)))
            and any(units > 1 for held in armies.values() for units in held.values())
            and not any(entry.facts.keys() & {"owner", "units"} for entry in entries)
        ):
            for key, held in armies.items():
                columns.take(key)
                for row, units in held.items():
                    entries[row].facts |= {"owner": key, "units": units}
            self.took("owners", armies)

    def _add_neighbours(
        self, label: str, records: list[Record], entries: list[Entry], columns: Columns
    ) -> None:
        named = columns.named("neighbours")
        unnamed = [] if named else [key for key in columns.named(None, "to")[:30] if not is_silent(key)]
        for key in [*named[:30], *unnamed]:
            columns.drop_labels(key, self.territories)
        index = Index(self.territories, [name for key in named[:30] for name in columns.mentions(key)])
        arcs = {
            key: {
                (entries[row], index.get(name))
                for row, value in columns.values[key].items()
                for name in index.split(mentions(value))
            }
            for key in [*named[:30], *unnamed]
        }
        keys = [key for key in named[:30] if index.share(columns.mentions(key)) >= 0.5] or named[:1]
        keys += [key for key in unnamed if mutual_share(arcs[key]) >= 0.5]
        keys = [
            key for key in keys if self.words.rank(key) == self.words.rank(keys[0]) or not self._chose(keys)
        ]
        columns.taken = []
        for key in keys:
            if rival := next(
                (k for k in columns.taken if columns.values[k].keys() & columns.values[key]), None
            ):
                if arcs[rival] == arcs[key]:
                    del columns.left[key]
                    continue
                if not self._chose(keys):
                    raise which(columns.source, "neighbours", [*dict.fromkeys([rival, key, *keys])])
            for row, value in columns.take(key).items():
                self.link(Link(records[row].where, label, entries[row], mentions(value)))
                for item in value if isinstance(value, list) else []:
                    if isinstance(item, dict):
                        self.leave({k: None for k, v in item.items() if mentions(v) != mentions(item)})
        self.took("borders", columns.taken)
        self.use("neighbours", columns.taken)
        for entry, record in zip(entries, records, strict=True):
            if columns.taken and record.fields and record.fields.keys().isdisjoint(columns.taken):
                entry.facts["unlisted"] = True

    def _chose(self, keys: list[str]) -> bool:
        return any(self.words.rank(key) == CHOSEN for key in keys)

    def add_continents(self, label: str, records: list[Record]) -> list[Entry]:
        """Add continents, or more facts about those that another table gave."""
        limits.check_count(len(records), limits.BONUSES, "continents", self.source)
        columns = Columns(records, self.words)
        columns.left |= dict.fromkeys(columns.named("region_id"), "id")
        first = not self.continents
        names = ("name", "region") if columns.named("name") else ("region",)
        entries = _entries(records, columns, self.continents, names)
        if first:
            self.took("continents", [label] if label else columns.taken[:1])
        index = Index(self.territories)
        for key in columns.named("territory") + columns.named("region") + columns.named(None)[:30]:
            values = columns.values[key].values()
            if all(map(is_number, values)):
                if columns.left[key] == "territory":  # how many it has
                    del columns.left[key]
            elif columns.left[key] or (not is_silent(key) and index.share(columns.mentions(key)) >= 0.8):
                for row, value in columns.take(key).items():
                    entries[row].facts.setdefault("members", []).extend(mentions(value))
                self.use("members", [key])
                if not self._chose(columns.named("territory")):
                    break
        for row, value in columns.single("bonus", "units").items():
            entries[row].facts.setdefault("bonus", []).append((records[row].where, value))
        self.took("bonuses", columns.taken)
        self.leave({key: [*columns.values[key].values()] for key in columns.left})
        return entries

    def add_borders(self, label: str, records: list[Record]) -> None:
        """Add borders that are listed as pairs."""
        columns = Columns(records, self.words)
        starts = columns.single("from", "territory", "id", "name", "region", "region_id")
        split = list if columns.named("to") else Index([]).split
        ends = columns.single("to", "neighbours")
        ways = {meaning: columns.single(meaning) for meaning in _OF_A_BORDER}
        # With no list of territories, each end may have its continent beside it.
        keys = [] if self.territories else columns.named("region")
        homes = list(map(columns.take, keys)) if len(keys) == 2 else []
        places: dict[tuple[str, str], Record] = {}
        for row, record in enumerate(records):
            a, others = mentions(starts.get(row)), split(mentions(ends.get(row)))
            if len(a) != 1 or not others:
                raise located(
                    record.where,
                    f"the {'to' if a else 'from'!r} end of a border is empty. Fill it or remove the border; "
                    "is the file cut off?",
                )
            way = {meaning: values[row] for meaning, values in ways.items() if row in values}
            self.link(Link(record.where, label, a[0], others, way))
            for name, home in zip((a[0], others[0]), homes, strict=False):
                if group := plain(home.get(row)):
                    places[fold(name), group] = Record(record.where, {keys[0]: group}, name)
        if places:
            self.territories[:] = self.known()
            self.add_territories("", [*places.values()])
        self.took("borders", [label])
        self.leave({key: [*columns.values[key].values()] for key in columns.left})

    def known(self) -> list[Entry]:
        """The territories so far, which with no list of their own are the ends of the borders."""
        if self.territories:
            return self.territories
        spelt: dict[str, Entry] = {}
        for link in self.links:
            for name in map(str, (link.a, *link.others)):
                spelt.setdefault(fold(name), Entry(link.where, {"name": name}))
        return list(spelt.values())

    def link(self, link: Link) -> None:
        """Add borders."""
        self.links.append(link)
        limits.check_count(len(self.links), 2 * limits.BORDERS, "links", self.source)


def label_of(source: str) -> str:
    """What `--key` calls a file or a sheet."""
    return source.rpartition(", sheet ")[2] if ", sheet " in source else Path(source).stem


def located(where: Where, text: str, answers: list[Keys] | None = None) -> ExactRiskError:
    """An error that names the file and the line. With `answers`, it is a question."""
    text = f"{where[0]}{f', line {where[1]}' if where[1] else ''}: {text}"
    return Question(text, answers) if answers else ExactRiskError(text)


def _state(place: Entry, meaning: str, value: Any, where: Where) -> None:
    """Note a fact of a territory. It may have several continents and tags, but only one of anything else."""
    values = value if isinstance(value, list) else [value]
    if meaning in ("region", "tags"):
        place.facts.setdefault(meaning, []).extend(map(plain, values) if meaning == "region" else values)
        return
    try:
        for each in values:
            agree(place.facts, meaning, each, f"`{meaning}` of {place.name}")
    except ExactRiskError as error:
        raise located(where, str(error)) from None


def _entries(
    records: list[Record], columns: Columns, known: list[Entry], names: tuple[str, ...]
) -> list[Entry]:
    """Each record's entry, which is new unless an earlier row or table has the same id or name."""
    for key in (key for meaning in names for key in columns.named(meaning)):
        if not columns.is_plain(key):
            columns.left[key] = None
    ids = {key: columns.take(key) for key in columns.named("id")[:4]}
    spare = columns.named("name") if columns.named(names[0]) and names[0] != "name" else []
    chosen = [
        meaning for meaning in names if any(columns.words.rank(k) == CHOSEN for k in columns.named(meaning))
    ]
    if spare and not chosen and all(map(is_number, columns.values[columns.named(names[0])[0]].values())):
        ids["number"], chosen = columns.single(names[0]), ["name"]
    titles = columns.single(*chosen, *names)
    columns.taken += ids
    earlier, seen = Index(known, [record.key or "" for record in records]), dict[Any, Entry]()
    entries = []
    for row, record in enumerate(records):
        given = {"name": titles.get(row), "key": record.key, **{k: v.get(row) for k, v in ids.items()}}
        keys = {kind: found[0] for kind, value in given.items() if (found := mentions(value))}
        if not keys:
            if record.where[1]:
                raise located(
                    record.where, "the name is empty. Fill it or remove the row; is the file cut off?"
                )
            keys = {"key": str(row)}
        same = tuple(keys.values())
        if entry := seen.get(same):
            entry.facts["repeated"] = record.where
        elif entry := next(filter(None, map(earlier.get, same)), None):
            entry.keys = keys | entry.keys
        else:
            known.append(entry := Entry(record.where, keys))
            limits.check_count(len(known), limits.BONUSES, "entries", record.where[0])
        entries.append(seen.setdefault(same, entry))
    return entries


def plain(value: Any) -> str:
    """A fact as text: the first name in it, where it is a list or an object."""
    return next(iter(mentions(value)), "") if isinstance(value, list | dict) else text_of(value)
