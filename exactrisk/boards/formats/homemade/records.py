"""The pieces of a home-made map. Sheets, trees and text all hand their records in here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards import limits
from exactrisk.boards.formats.coercion import (
    NO,
    NOTHING,
    YES,
    agree,
    integer,
    is_number,
    is_scalar,
    mentions,
    plain,
    same,
)
from exactrisk.boards.formats.draft import Account
from exactrisk.boards.formats.entries import Entry, Index, mutual_share, pays, split_names
from exactrisk.boards.formats.refusals import Keys, Where, located, locating, which
from exactrisk.boards.formats.words import (
    ASKED,
    OF_A_BORDER,
    OF_A_TERRITORY,
    TOLD,
    Words,
    is_continent_name,
    is_players,
    is_silent,
    paid_title,
    squeezed,
)
from exactrisk.boards.names import fold

# Our own keys, for values that a file gives by their place. See `Account.took`.
BONUS_BESIDE, CONTINENT_BESIDE = " the bonus beside each continent", " the continent beside each territory"
NEIGHBOURS_BESIDE, OTHER_NUMBERS = " its list of neighbours", " the other numbers on each line"


class MapRecord(NamedTuple):
    """A row or an object, under the file's own keys. `key` is what it was filed under."""

    where: Where
    fields: dict[str, Any]
    key: str | None = None


class KeyedColumns:
    """The keys of some records, by meaning. It remembers which were used."""

    def __init__(self, records: list[MapRecord], words: Words) -> None:
        self.words, self.source = words, records[0].where[0] if records else ""
        self.values: dict[str, dict[int, Any]] = {}
        for row, record in enumerate(records):
            for key, value in record.fields.items():
                if value not in (None, "", [], {}):
                    self.values.setdefault(key, {})[row] = value
        if len(self.values) > limits.COLUMNS:
            raise ExactRiskError(f"{self.source} has over {limits.COLUMNS:,} columns or keys in one table.")
        self.left = {key: words.meaning(key) for key in self.values}
        self.taken: list[str] = []

    def named(self, *meanings: str | None) -> list[str]:
        """The unused keys with the first of these meanings that any has, the surest first."""
        found = ([key for key, meant in self.left.items() if meant == meaning] for meaning in meanings)
        return sorted(next(filter(None, found), []), key=self.words.rank)

    def single(self, *meanings: str) -> dict[int, Any]:
        """Each row's value for a meaning. Two keys that are as likely and disagree raise a question."""
        keys, found = self.named(*meanings), dict[int, Any]()
        self.taken, ask = [], ASKED.get(meanings[0])
        for key in keys:
            if all(same(found.get(row, value), value) for row, value in self.values[key].items()):
                found |= self.take(key)
            elif ask and self.words.rank(key) == self.words.rank(keys[0]):
                raise which(self.source, ask, [keys[0], key])
        return found

    def take(self, key: str) -> dict[int, Any]:
        """Each row's value under a key, which then counts as used."""
        self.left.pop(key, None)
        self.taken.append(key)
        return self.values[key]

    @cached_property
    def _neighbours(self) -> set[str]:
        said = (name for key in self.named("neighbours")[:1] for name in self.mentions(key))
        return {*map(fold, split_names(set(said)))}

    def _fit(self, names: list[str]) -> int:
        """How many of the neighbours these names explain."""
        return len(self._neighbours & {*map(fold, names)})

    def rest(self) -> dict[str, list[Any]]:
        """The values under the keys that were not used."""
        return {key: [*self.values[key].values()] for key in self.left}

    def find_groups(self, filed: list[str]) -> None:
        """A key such as `area` holds no names if its values recur, while other words tell the rows apart."""
        usual = [key for meaning in ("territory", "name", "id") for key in self.named(meaning)]
        cells = {key: self.mentions(key) for key in usual if self.is_plain(key)}
        apart = [
            n for n in (filed, *cells.values()) if len(set(n)) == len(n) > 2 and not all(map(is_number, n))
        ]
        for key in self.named("territory") if apart else ():
            names = cells.get(key, [])
            recur = 3 * len(set(names)) <= 2 * len(names) > 0
            if recur and not self.words.chose(key) and self._fit(names) <= max(map(self._fit, apart)):
                self.left[key] = None if self.named("region") else "region"

    def find_names(self) -> None:
        """Where no key that should hold the names does, take the one whose values the neighbours name."""
        usual = [key for meaning in ("name", "territory", "id") for key in self.named(meaning)]
        others = [*self.named("region"), *self.named("region_id"), *self.named(None)[:30]]
        fits = {key: self._fit(self.mentions(key)) for key in usual + others if self.is_plain(key)}
        best = max((key for key in others if key in fits), key=fits.__getitem__, default=None)
        chosen = self.words.chose(*usual)
        if not best or chosen or any(map(fits.get, usual)) or (usual and self.is_numeric(best)):
            return
        if 2 * fits[best] > len(self._neighbours):
            self.left |= dict.fromkeys(self.named("territory"), None) | {best: "name"}

    def drop_labels(self, key: str, places: list[Entry]) -> None:
        """In `{"north": "Fen"}` or `{"sea": ["Fen"]}`, the values are the territories and the keys are not."""
        held = {row: value for row, value in self.values[key].items() if isinstance(value, dict)}
        index = Index(places if held else [])
        inside = {row: mentions([*value.values()]) for row, value in held.items()}
        names = [name for name in mentions([*inside.values()]) if not is_number(name)]
        if index.share(names[:30]) >= 0.8 and not index.share(mentions([*held.values()])):
            self.values[key] |= inside

    def ticked(self, key: str) -> list[int]:
        """The rows that say yes, under a key that only says yes or no."""
        said = {}
        for row, value in self.values[key].items():
            said[row] = word = str(value).strip().lower()
            if word not in YES and word not in NO + NOTHING:
                return []
        return [row for row, word in said.items() if word in YES]

    def is_plain(self, key: str) -> bool:
        """Whether a key holds single values, and no lists or objects."""
        return all(map(is_scalar, self.values[key].values()))

    def is_numeric(self, key: str) -> bool:
        """Whether a key holds only numbers."""
        return all(map(is_number, self.values[key].values()))

    def mentions(self, key: str) -> list[str]:
        """Every name under a key."""
        return mentions(list(self.values[key].values()))


class Adjacency(NamedTuple):
    """One or more borders from `a`. `table` tells one list from another, since each may be directed or not."""

    where: Where
    table: str
    a: Entry | str
    others: list[str]
    way: dict[str, Any] | None = None  # None in a list of neighbours, as against a list of pairs


@dataclass
class Pieces(Account):
    """What has been found so far, what was taken for what, and what was left."""

    source: str
    words: Words
    strict: bool = False  # a name that is not defined is an error, as it is in a spreadsheet
    sure_of_bonuses: str = ""  # their key, unless it may be about the territory itself, as Income may
    name: str | None = None
    territories: list[Entry] = field(default_factory=list)
    continents: list[Entry] = field(default_factory=list)
    links: list[Adjacency] = field(default_factory=list)
    arrows: dict[Where, bool] = field(default_factory=dict)  # the lines that say whether they are one-way
    unread: dict[str, Any] = field(default_factory=dict)  # the values under the unused keys
    used: Keys = field(default_factory=dict)  # the keys that hold neighbours or members
    may_pay: list[str] = field(default_factory=list)  # the unused keys that give every continent a number
    doubt: ExactRiskError | None = None  # to raise, unless the file turns out to have a key for continents

    def use(self, what: str, keys: list[str]) -> None:
        """Note the keys that hold the neighbours or the members, so that advice can add to them."""
        self.used.setdefault(what, []).extend(key for key in keys if not key.startswith(" "))

    def leave(self, values: Mapping[str, Any]) -> None:
        """Note keys that are not used, and what they hold, unless they say nothing about play."""
        for key, value in values.items():
            held = self.unread.setdefault(key, [])
            if not is_silent(key) and not self.words.ignores(key):
                self.unused[key] = None
                held.append(value)
            elif is_players(key):
                held.append(value)

    def add_territories(self, label: str, records: list[MapRecord]) -> list[Entry]:
        """Add territories, or more facts about those that another table gave."""
        limits.check_count(len(records), 2 * limits.BORDERS, "territories", self.source)
        self._owners_or_continents([record for record in records if record.fields.get(CONTINENT_BESIDE)])
        columns = KeyedColumns(records, self.words)
        columns.find_groups(keyed := [record.key for record in records if record.key is not None])
        if not keyed:
            columns.find_names()
        first = not self.territories
        entries = _entries(records, columns, self.territories, ("territory", "name"))
        if first:
            self.took("territories", [label] if label else columns.taken[:1])
        self._add_neighbours(label, records, entries, columns)
        if not columns.named("region"):
            columns.left |= dict.fromkeys(columns.named("region_id"), "region")
            for key in columns.named("bonus")[:1]:  # as "Asia (+7)" under "Continent (bonus)"
                if all(paid_title(title)[1] for title in columns.mentions(key)):
                    columns.left[key] = "region"
        self._add_ticks(entries, columns)
        for key in columns.named("region")[:1]:  # each may hold its whole continent, with the bonus
            if whole := {str(value): value for value in columns.values[key].values() if pays(value)}:
                self.add_continents(key, [MapRecord((columns.source, None), one) for one in whole.values()])
        for meaning in OF_A_TERRITORY:
            for row, value in columns.single(meaning).items():
                if meaning != "position":
                    _state(entries[row], meaning, value, records[row].where)
                elif entries[row].facts.setdefault(meaning, value) != value:  # such as its label's
                    self.faults.append(f"{entries[row].name} has two positions, and is drawn at the first.")
            if meaning == "bonus" and columns.taken:
                self.sure_of_bonuses = columns.taken[0] if "bonus" in columns.taken[0].lower() else ""
            if meaning in TOLD:
                self.took(TOLD[meaning], columns.taken)
        self._add_armies(entries, columns)
        # A key of unknown meaning may turn out to name each territory's continent.
        for key in columns.named(None):
            for row, value in columns.values[key].items():
                entries[row].facts.setdefault("other", {})[key] = value
        # Another spelling of a territory's own name is no loss, nor is a list that the user has chosen against.
        index = Index(self.territories if columns.left else [])
        chose = self.words.chose(*self.used.get("neighbours", []))
        for key in columns.left:
            held = {} if chose else columns.values[key]
            self.leave(
                {key: [value for row, value in held.items() if index.get(str(value)) is not entries[row]]}
            )
        return entries

    def _owners_or_continents(self, records: list[MapRecord]) -> None:
        """An unlabelled word and number are a continent and its bonus, or else a player and the units there."""
        places = [record.fields for record in records]
        groups = list(dict.fromkeys(plain(own[CONTINENT_BESIDE]) for own in places))
        chosen = {self.words.meaning(group) for group in groups if self.words.chose(group)}
        if "owner" in chosen:
            for own in places:
                own[" owner"], own[" units"] = own.pop(CONTINENT_BESIDE), own.pop(BONUS_BESIDE, None)
            return
        paid = [own for own in places if BONUS_BESIDE in own]
        numbers = [plain(own[BONUS_BESIDE]) for own in paid]
        homes = [plain(own[CONTINENT_BESIDE]) for own in paid]
        why = ""
        if len({*zip(homes, numbers, strict=True)}) > len({*homes}):
            counts = [str(len(own.get(NEIGHBOURS_BESIDE, ()))) for own in paid]
            rows = [[str(first + row) for row in range(len(paid))] for first in (0, 1)]
            if numbers not in (counts, *rows):
                why = (
                    "The number beside it differs from line to line, so it is no bonus, but it may be units."
                )
            for own in paid:
                own[OTHER_NUMBERS] = own.pop(BONUS_BESIDE)
        elif paid and groups[1:] and not any(map(is_continent_name, groups)):
            why = "Nothing says whether the number beside it is a bonus or a player's units."
        if why and "region" not in chosen:
            self.doubt = continent_or_player(records[0].where, groups, groups[:1], why)

    def _add_ticks(self, entries: list[Entry], columns: KeyedColumns) -> None:
        """A column for each continent or player, with a tick beside each of its territories."""
        for meaning in ("region", "owner"):
            keys = list(filter(self.words.chose, columns.named(meaning)))
            for key in keys:
                rows = columns.ticked(key)
                if rows and (keys[1:] or not is_number(columns.values[key][rows[0]])):  # alone, 1 is an id
                    del columns.left[key]
                    self.took(TOLD[meaning], [key])
                    name, bonus = paid_title(key)
                    if meaning == "region":
                        heading = MapRecord(entries[0].where, {" the bonus in each heading": bonus}, name)
                        self.add_continents(key, [heading])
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

    def _add_armies(self, entries: list[Entry], columns: KeyedColumns) -> None:
        """A column for each player, where every territory has units in exactly one."""
        armies = {}
        for key in columns.named(None)[:30]:
            with suppress(ExactRiskError):
                held = {row: n for row, cell in columns.values[key].items() if (n := integer(cell, key)) > 0}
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
        self, label: str, records: list[MapRecord], entries: list[Entry], columns: KeyedColumns
    ) -> None:
        named = columns.named("neighbours")[:30]
        tried = named or [key for key in columns.named(None, "to")[:30] if not is_silent(key)]
        for key in tried:
            columns.drop_labels(key, self.territories)
        index = Index(self.territories, [name for key in named for name in columns.mentions(key)])
        arcs = {
            key: {
                (entries[row], index.get(name))
                for row, value in columns.values[key].items()
                for name in index.split(mentions(value))
            }
            for key in tried
        }
        if named:
            keys = [key for key in named if index.share(columns.mentions(key)) >= 0.5] or named[:1]
        else:
            keys = [key for key in tried if mutual_share(arcs[key]) >= 0.5]
        chosen = list(filter(self.words.chose, keys))
        columns.taken = []
        for key in chosen or keys:
            rivals = (other for other in columns.taken if columns.values[other].keys() & columns.values[key])
            if rival := next(rivals, None):
                if arcs[rival] == arcs[key]:
                    del columns.left[key]
                    continue
                if not chosen:
                    raise which(columns.source, "neighbours", [*dict.fromkeys([rival, key, *keys])])
            for row, value in columns.take(key).items():
                self.link(Adjacency(records[row].where, label, entries[row], mentions(value)))
                for item in value if isinstance(value, list) else []:
                    if isinstance(item, dict):
                        self.leave({k: None for k, v in item.items() if mentions(v) != mentions(item)})
        self.took("borders", columns.taken)
        self.use("neighbours", columns.taken)
        for entry, record in zip(entries, records, strict=True):
            if columns.taken and record.fields and record.fields.keys().isdisjoint(columns.taken):
                entry.facts["unlisted"] = True

    def add_continents(self, label: str, records: list[MapRecord]) -> list[Entry]:
        """Add continents, or more facts about those that another table gave."""
        limits.check_count(len(records), limits.BONUSES, "continents", self.source)
        columns = KeyedColumns(records, self.words)
        columns.left |= dict.fromkeys(columns.named("region_id"), "id")
        first = not self.continents
        names = ("name", "region") if columns.named("name") else ("region",)
        entries = _entries(records, columns, self.continents, names)
        if first:
            self.took("continents", [label] if label else columns.taken[:1])
        index = Index(self.territories)
        for key in columns.named("territory") + columns.named("region") + columns.named(None)[:30]:
            if columns.is_numeric(key):
                if columns.left[key] == "territory":  # how many it has
                    del columns.left[key]
            elif columns.left[key] or (not is_silent(key) and index.share(columns.mentions(key)) >= 0.8):
                for row, value in columns.take(key).items():
                    entries[row].facts.setdefault("members", []).extend(mentions(value))
                self.use("members", [key])
                if not self.words.chose(*columns.named("territory")):
                    break
        for row, value in columns.single("bonus", "units").items():
            entries[row].bonuses.append((records[row].where, value))
        self.took("bonuses", columns.taken)
        for key in columns.named(None):
            is_whole = columns.is_numeric(key) and len(columns.values[key]) == len(entries)
            if is_whole and (not is_silent(key) or squeezed(key) == "points"):  # as numbers, no outline
                self.may_pay.append(key)
        self.leave(columns.rest())
        return entries

    def add_borders(self, label: str, records: list[MapRecord]) -> None:
        """Add borders that are listed as pairs."""
        columns = KeyedColumns(records, self.words)
        for key in columns.named("id") if columns.named("id")[1:] else ():
            if squeezed(key) in ("id", "index"):  # beside `territory_id`, it only numbers the rows
                columns.take(key)
        starts = columns.single("from", "territory", "id", "name", "region", "region_id")
        split = list if columns.named("to") else split_names
        ends = columns.single("to", "neighbours")
        ways = {meaning: columns.single(meaning) for meaning in (*OF_A_BORDER, "two_way", "direction")}
        # With no list of territories, each end may have its continent beside it.
        keys = [] if self.territories else columns.named("region")
        homes = list(map(columns.take, keys)) if len(keys) == 2 else []
        places: dict[tuple[str, str], MapRecord] = {}
        for row, record in enumerate(records):
            a, others = mentions(starts.get(row)), split(mentions(ends.get(row)))
            if len(a) != 1 or not others:
                cause = f"the {'to' if a else 'from'!r} end of a border is empty."
                raise located(record.where, cause, "Fill it or remove the border; is the file cut off?")
            way = {meaning: values[row] for meaning, values in ways.items() if row in values}
            self.link(Adjacency(record.where, label, a[0], others, way))
            for name, home in zip((a[0], others[0]), homes, strict=False):
                if group := plain(home.get(row)):
                    places[fold(name), group] = MapRecord(record.where, {keys[0]: group}, name)
        if places:
            self.settle()
            self.add_territories("", [*places.values()])
        self.took("borders", [label])
        self.leave(columns.rest())

    def known(self) -> list[Entry]:
        """The territories so far, which with no list of their own are the ends of the borders."""
        if self.territories:
            return self.territories
        spelt: dict[str, Entry] = {}
        for link in self.links:
            for name in map(str, (link.a, *link.others)):
                spelt.setdefault(fold(name), Entry(link.where, {"name": name}))
        return list(spelt.values())

    def settle(self) -> None:
        """Make the `known` territories the list, so that a further table adds facts about them."""
        self.territories[:] = self.known()

    def link(self, link: Adjacency) -> None:
        self.links.append(link)
        limits.check_count(len(self.links), 2 * limits.BORDERS, "links", self.source)


def continent_or_player(where: Where, names: list[str], if_continents: list[str], why: str) -> ExactRiskError:
    """The question to ask about groups of territories that could be either."""
    answers = [{"owner": names[:1]}, {"owner": names}, {"continent": if_continents}]
    return located(where, f"is {shown(names[0])} a continent or a player? {why}", answers=answers)


def label_of(source: str) -> str:
    """What `--key` calls a file or a sheet."""
    return source.rpartition(", sheet ")[2] if ", sheet " in source else Path(source).stem


def _state(place: Entry, meaning: str, value: Any, where: Where) -> None:
    """Note a fact of a territory. It may have several continents and tags, but only one of anything else."""
    values = value if isinstance(value, list) else [value]
    if meaning == "owner":
        pair = sorted(value.values() if isinstance(value, dict) else values, key=is_number)
        if [*map(is_number, pair)] == [False, True] and "id" not in value:  # a player, and units
            values = pair[:1]
            _state(place, "units", pair[1], where)
    if meaning in ("region", "tags"):
        place.facts.setdefault(meaning, []).extend(map(plain, values) if meaning == "region" else values)
        return
    with locating(where):
        for each in values:
            agree(place.facts, meaning, each, f"`{meaning}` of {place.name}")


def _entries(
    records: list[MapRecord], columns: KeyedColumns, known: list[Entry], names: tuple[str, ...]
) -> list[Entry]:
    """Each record's entry, which is new unless an earlier row or table has the same id or name."""
    for key in (key for meaning in names for key in columns.named(meaning)):
        if not columns.is_plain(key):
            columns.left[key] = None
    ids = {key: columns.take(key) for key in columns.named("id")[:4]}
    spare = columns.named("name") if columns.named(names[0]) and names[0] != "name" else []
    chosen = [meaning for meaning in names if columns.words.chose(*columns.named(meaning))]
    if spare and not chosen and columns.is_numeric(columns.named(names[0])[0]):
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
                    record.where, "the name is empty.", "Fill it or remove the row; is the file cut off?"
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
