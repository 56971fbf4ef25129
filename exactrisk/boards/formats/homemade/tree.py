"""Finding the map in a tree of lists and objects (JSON, YAML or XML), from its keys and its shape."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.boards.formats.coercion import is_number, is_scalar, mentions, merged, text_of
from exactrisk.boards.formats.entries import Entry, Index, mutual_share, pays, split_names
from exactrisk.boards.formats.homemade.matrix import add_matrix, is_square
from exactrisk.boards.formats.homemade.records import BONUS_BESIDE, CONTINENT_BESIDE, MapRecord, Pieces
from exactrisk.boards.formats.refusals import Ambiguity, Where, which
from exactrisk.boards.formats.words import (
    ARROW,
    LIKELY,
    PLAIN,
    TABLES,
    Words,
    forwards,
    is_aside,
    is_one_way,
    is_player_name,
    is_players,
    is_silent,
    meaning,
    squeezed,
)

_MOST_TABLES = 40
_LIST = {"territory": " each list of neighbours", "region": " members"}  # our own keys, as `BONUS_BESIDE` is
_TOP = " the top level"
_Way = Callable[["Tree", str, Any], None]  # a method that reads a labelled table


class Tree:
    """Adds to some pieces the map that a tree holds, if there is one."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.words, self.where = pieces, pieces.words, (pieces.source, None)
        self.opened = 0  # the tables found under headings

    def add(self, tree: Any, depth: int = 0, label: str = _TOP) -> None:
        """Read a set of tables, or one bare table, or go down into the wrapper that holds either."""
        if isinstance(tree, list) and len(tree) == 1 and isinstance(tree[0], dict):
            tree = tree[0]
        if not isinstance(tree, dict | list) or depth > 4:
            return None
        if isinstance(tree, dict):  # a continent's or a player's territories may be one text
            texts = [k for k, v in tree.items() if isinstance(v, str) and self.words.chose(k)]
            tree = tree | {k: [tree[k]] for k in texts if self.words.meaning(k) in ("region", "owner")}
        inner = _branches(tree)
        if chosen := [key for key in inner if self.words.meaning(key) == "map"]:
            return self.add(inner[chosen[0]], depth + 1, chosen[0])
        fit, way = self._best_reading(tree)
        named = isinstance(tree, dict) and any(map(self._is_table, inner))
        # A territory may be called Borderlands, so a key's word counts for less than a shape that fits,
        # unless most keys are words with different meanings.
        sure = named and any(self.words.rank(key) <= PLAIN and self._is_table(key) for key in inner)
        sure = sure or (named and 2 * len({*map(self.words.meaning, inner)} - {None}) > max(len(inner), 2))
        owners = [key for key in inner if self.words.chose(key) and self.words.meaning(key) == "owner"]
        if isinstance(tree, dict) and owners:  # what each player holds may stand beside the bare territories
            rest = {key: value for key, value in tree.items() if key not in owners}
            if not named and self._fit(Tree._territories, rest) and way is not Tree._continents:
                self._territories(label, rest)
                return self._others({key: inner[key] for key in owners})
        if fit and not sure:
            return way(self, label, tree)
        if isinstance(tree, dict):
            # Bare territories may stand beside the tables of continents and bonuses.
            plain = {key: self.words.meaning(key) for key in inner if self.words.rank(key) <= PLAIN}
            beside = {key: inner[key] for key in plain if plain[key] in ("region", "bonus")}
            rest = {key: value for key, value in tree.items() if key not in beside}
            bare = len(beside) == len(plain) and not any(map(is_square, rest.values()))
            if beside and bare and self._fit(Tree._territories, rest):
                self._territories(label, rest)
                return self._facts(beside)
            self._settings(tree)
        if len(inner) > _MOST_TABLES:
            return None
        maps = [key for key, value in inner.items() if not named and self._is_map(value)]
        if len(maps) > 1:
            raise which(self.pieces.source, "map", maps)
        if not named and (maps or len(inner) == 1):
            key = (maps or list(inner))[0]
            self.add(inner.pop(key), depth + 1, key)
            return self._others(inner)
        return self._tables(inner)

    def _is_table(self, key: str) -> bool:
        return self.words.meaning(key) in TABLES

    def _is_map(self, tree: Any) -> bool:
        """Whether a tree has a table of territories or of borders, or continents that hold those."""
        tables = _branches(tree) if isinstance(tree, dict) else {}
        return any(
            self._is_table(key) and (self.words.meaning(key) != "region" or self._best_reading(table)[0])
            for key, table in tables.items()
        )

    def _settings(self, tree: dict[str, Any]) -> None:
        for key, value in tree.items():
            if isinstance(value, str) and (meaning(key) == "name" or squeezed(key) in ("mapname", "map")):
                self.pieces.name = value
            elif not isinstance(value, dict | list) and value != "map":
                self.pieces.leave({key: value})

    def _best_reading(self, table: Any) -> tuple[int, _Way]:
        """How many borders a table gives when it is read in the way that gives most, and that way."""
        ways = (Tree._territories, Tree._continents, Tree._borders)
        return max(((self._fit(way, table), way) for way in ways), key=lambda reading: reading[0])

    def _fit(self, way: _Way, table: Any) -> int:
        trial = Pieces(self.pieces.source, self.words)
        try:
            way(Tree(trial), _TOP, table)
        except TooLarge:
            raise
        except ExactRiskError as error:
            return 1 if isinstance(error, Ambiguity) else 0  # a question is worth asking; the rest misfit
        names = [name for link in trial.links for name in link.others]
        if not trial.territories:
            ends = [*names, *(str(link.a) for link in trial.links)]
            return len(names) if len(set(ends)) < len(ends) else 0
        index = Index(trial.territories, names)
        arcs = [(link.a, index.get(name)) for link in trial.links for name in index.split(link.others)]
        found = sum(b is not None and b is not a for a, b in arcs)
        # Continents border each other, or pay. Groups that do neither are wrappers, or separate maps.
        homes = [
            (a, b, a.facts.get("homes") == b.facts.get("homes"))
            for a, b in arcs
            if b and isinstance(a, Entry)
        ]
        within, across = ([(a, b) for a, b, same in homes if same == wanted] for wanted in (True, False))
        joined = mutual_share(across) if mutual_share(within) > 0.5 else across
        if way is Tree._continents and not (joined or any(c.bonuses for c in trial.continents)):
            return 0
        return found if 2 * found >= len(arcs) else 0

    def _first(self, tables: dict[str, Any], *meanings: str) -> list[str]:
        found = (key for key in tables if self.words.meaning(key) in meanings)
        return sorted(found, key=lambda key: (self.words.rank(key), len(key)))

    def _tables(self, tables: dict[str, Any]) -> None:
        """Read the territories first, then the continents, and then the tables that refer to them."""
        left = {key: value for key, value in tables.items() if not self.words.ignores(key)}
        first = partial(self._first, left)
        fit = cache(lambda way, key: self._fit(way, tables[key]))  # each is a whole reading of the table
        # A word such as `zones` may stand for continents as well as for territories.
        zones = {key: left.pop(key) for key in first("territory") if self._holds_groups(key, left)}
        places = first("territory")[:1]
        if places and not self.words.chose(places[0]):
            rivals = [key for key in first("territory") if fit(Tree._territories, key)]
            if len(rivals) > 1:
                raise which(self.pieces.source, "territories", rivals)
            places = rivals or places
        if not places:
            places = [key for key in first("region") if fit(Tree._territories, key)][:1]
        groups = first("region")
        if not places and len(groups) > 1 and not fit(Tree._continents, groups[0]):
            places = [key for key in groups if squeezed(key) == "regions"]
        places = places or [key for key in first("name") if _is_plain_list(left[key])][:1]
        usual = [key for key in first("neighbours") if meaning(key) == "neighbours"]
        if not places and not self.pieces.territories and not usual:
            unnamed = [key for key in left if not is_silent(key) and key not in first("neighbours")]
            readings = {key: self._best_reading(left[key]) for key in unnamed}
            fitting = [key for key, (fits, way) in readings.items() if fits and way is not Tree._borders]
            if len(fitting) > 1:
                raise which(self.pieces.source, "territories", fitting)
            for key in fitting or [key for key in readings if readings[key][0]][:1]:
                readings[key][1](self, key, left.pop(key))
        for key in places:
            grouped = fit(Tree._continents, key) > fit(Tree._territories, key)
            (self._continents if grouped else self._territories)(key, left.pop(key))
        self._facts(left | zones, [*zones])

    def _holds_groups(self, key: str, tables: dict[str, Any]) -> bool:
        """Whether a table's entries share out other names, which are on the map while their own are not."""
        if self.words.rank(key) != LIKELY:
            return False
        trial = Pieces(self.pieces.source, self.words)
        with suppress(ExactRiskError):
            Tree(trial)._continents(key, tables[key])
        members = split_names(name for group in trial.continents for name in group.members)
        groups, borders = Index(trial.continents), [tables[k] for k in self._first(tables, "neighbours")]
        if trial.territories or groups.share(members) or groups.named(borders):
            return False
        if borders:
            return 2 * Index.of(members).named(borders) > len(members)
        paid = all(group.bonuses for group in trial.continents)
        return paid and len({*members}) == len(members) > len(trial.continents)

    def _facts(self, tables: dict[str, Any], zones: Sequence[str] = ()) -> None:
        """Read the tables that refer to the territories. Those in `zones` hold continents, whatever their keys."""
        left = {key: value for key, value in tables.items() if not self.words.ignores(key)}
        first = partial(self._first, left)
        for key in first("neighbours"):
            self._neighbours(key, left.pop(key))
        for key in first("river"):
            if rivers := self._pairs(left[key]):
                del left[key]
                self.pieces.add_borders(key, [r._replace(fields={"river": "yes"} | r.fields) for r in rivers])
        for key in (*first("region", "region_id"), *zones):
            self._continents_or_homes(key, left.pop(key))
        for key in first("bonus"):
            self._bonuses(key, left.pop(key))
        self._others(left)

    def _territories(self, label: str, table: Any) -> None:
        self.pieces.add_territories(label, _records(table, "territory", label, self.where))

    def _continents(self, label: str, table: Any) -> None:
        known = Index(self.pieces.known())
        if _is_flat(table) and known.named([*table.values()]) > len(table):  # each text is a list of members
            table = {name: [members] for name, members in table.items()}
        groups, held = _nested(_records(table, "region", label, self.where), self.words, known)
        entries = self.pieces.add_continents(label, groups)
        if held:
            places = self.pieces.add_territories(" each continent", [record for _, record in held])
            for (row, _), place in zip(held, places, strict=True):
                place.facts.setdefault("homes", []).append(entries[row])

    def _pairs(self, table: Any) -> list[MapRecord]:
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
            if isinstance(item, list) and len(item) >= 2 and all(map(is_scalar, item)):
                ends = {"from": item[0], "to": item[1]}
                # A third value describes the border, unless the rows are of many lengths.
                if len(item) > 3 or (isinstance(table[0], list) and len(item) != len(table[0])):
                    return []
                found.append(ends | way | {" the third value of each pair": item[2:]})
            elif isinstance(item, dict) and (fields := _ends(item, self.words)):
                found.append(fields)
            else:
                return []
        return [MapRecord(self.where, fields) for fields in found]

    def _borders(self, label: str, table: Any) -> None:
        if found := self._pairs(table):
            self.pieces.add_borders(label, found)
            if meaning(label) is None:
                self.pieces.use("neighbours", [label])

    def _neighbours(self, label: str, table: Any) -> None:
        places = self.pieces.territories
        if is_square(table) and len(table) == len(places or table) and len(table) > 2:
            names = [place.name for place in places] or [str(row) for row in range(len(table))]
            rows = [(self.where, name, mentions(row)) for name, row in zip(names, table, strict=True)]
            add_matrix(self.pieces, label, names, rows)
        elif self._pairs(table):
            self._borders(label, table)
        elif self._sorts_pairs(table):
            for part in table.values():
                self._borders(label, part)
        elif isinstance(table, list) and len(table) == len(places) and _lists_of_numbers(table):
            self._territories(label, {place.name: row for place, row in zip(places, table, strict=True)})
        else:
            self._territories(label, table)

    def _sorts_pairs(self, table: Any) -> bool:
        """Whether a table holds lists of pairs under labels, such as `land` and `sea`, that are in no pair."""
        return (
            isinstance(table, dict)
            and all(self._pairs(part) for part in table.values())
            and table.keys().isdisjoint(mentions([*table.values()]))
            and not Index(self.pieces.territories).share(table)
        )

    def _continents_or_homes(self, label: str, table: Any) -> None:
        """A table about continents is keyed by continent, or gives each territory's continent."""
        known, homes = self.pieces.known(), table
        if isinstance(table, list) and all(isinstance(row, list) and len(row) == 2 for row in table):
            homes = {str(name): home for name, home in table}
        elif _is_plain_list(table) and len(table) == len(self.pieces.territories):
            homes = {place.name: home for place, home in zip(known, table, strict=True)}
        if self.words.chose(label) and (pays(table) or self._lists_places(table)):
            self._continents(label, {label: table})
        elif (
            _is_flat(homes)
            and len(set(homes.values())) < len(homes) == len(table)
            and Index(known).share(homes) > 0.5
        ):
            self.pieces.settle()
            key = label if self.words.meaning(label) == "region" else "continent"
            self.pieces.add_territories(label, self._one_each(key, homes))
        else:
            self._continents(label, table)

    def _lists_places(self, table: Any) -> bool:
        names = mentions(table) if _is_plain_list(table) else []
        return bool(names) and Index(self.pieces.known(), names).share(names) > 0.5

    def _armies(self, label: str, table: Any) -> bool:
        """Read the units on each of a player's territories, as in `red: {Moor: 3}`, and say whether there were any."""
        is_one = self.words.chose(label) and (self.words.given.get("owner", [])[1:] or is_player_name(label))
        held = {label: table} if is_one and _is_flat(table) else _branches(table)
        stacks, known = {owner: self._stacks(own) for owner, own in held.items()}, Index(self.pieces.known())
        rows = [(owner, *stack) for owner in held for stack in stacks[owner]]
        if not rows or any(known.named(held[owner]) > len(stacks[owner]) for owner in held):
            return False
        self.pieces.settle()
        records = [MapRecord(self.where, {" owner": owner, " units": n}, name) for owner, name, n in rows]
        self.pieces.add_territories(label, records)
        for what, own in (("owners", "owner"), ("units", "units")):
            del self.pieces.taken[what][own]
            self.pieces.took(what, [label])
        return True

    def _stacks(self, own: Any) -> list[tuple[str, Any]]:
        """Each territory and its units, in a player's record or in one of its fields."""
        for table in [own, *(_branches(own).values() if isinstance(own, dict) else ())]:
            items = table if isinstance(table, list) else [table]
            pairs = [pair for item in items if _is_flat(item) for pair in _pairs_in(item)]
            names = [name for name, _ in pairs]
            if all(is_number(units) for _, units in pairs) and self._lists_places(names):
                return pairs
        return []

    def _by_territory(self, label: str, table: Any) -> Any:
        """Each territory's owner, where a table lists each owner's territories instead."""
        lists = {label: table} if self.words.chose(label) and _is_plain_list(table) else table
        owners = _branches(lists) if isinstance(lists, dict | list) else {}
        if owners and all(isinstance(own, dict) for own in owners.values()):
            lists = {owner: self._listed_places(own) for owner, own in owners.items()}
        flat = isinstance(lists, dict) and all(map(_is_plain_list, lists.values()))
        if flat and self._lists_places(mentions([*lists.values()])):
            split = Index(self.pieces.known()).split
            return merged((name, owner) for owner, own in lists.items() for name in split(mentions(own)))
        return table

    def _listed_places(self, record: dict[str, Any]) -> Any:
        """The territories that a record lists, or else the record."""
        key = next((key for key in record if not is_silent(key) and self._lists_places(record[key])), None)
        if key is None:
            return record
        self.pieces.leave({other: value for other, value in record.items() if other != key})
        return record[key]

    def _one_each(self, key: str, table: dict[str, Any]) -> list[MapRecord]:
        """The records of a table with one fact for each territory or continent."""
        return [MapRecord(self.where, {key: value}, name) for name, value in table.items()]

    def _bonuses(self, label: str, table: Any) -> None:
        known = self.pieces.continents
        if isinstance(table, list) and len(table) == len(known) and all(map(is_number, table)):
            table = {entry.name: value for entry, value in zip(known, table, strict=True)}
        if _is_flat(table):
            self.pieces.add_continents(label, self._one_each(label, table))
        else:
            self._continents(label, table)

    def _others(self, tables: dict[str, Any]) -> None:
        """Tables whose keys do not say what they are."""
        pieces = self.pieces
        for key, table in tables.items():
            what = self.words.meaning(key)
            if what == "owner" and self._armies(key, table):
                continue
            if what == "owner":
                table = self._by_territory(key, table)
            if what in ("name", "position", "owner", "units") and isinstance(table, dict):
                self._territories_from_members()
                if what != "name" or self.words.chose(key):
                    pieces.settle()
                if Index(pieces.territories, table).share(table) > 0.5:
                    pieces.add_territories(key, self._one_each(key, table))
                    continue
            if what == "name" and not pieces.territories and isinstance(table, list):
                self._territories(key, table)
            elif isinstance(table, dict) and all(is_silent(k) and not is_players(k) for k in table):
                continue
            elif self._is_heading(key, table):
                self._under_heading(table)
            elif is_silent(key) and (groups := self._continents_within(table)):
                self._facts(groups)
            elif is_silent(key) or is_players(key) or what == "owner" or not self._by_shape(key, table):
                pieces.leave({key: table})

    def _continents_within(self, table: Any) -> dict[str, Any]:
        """The continents that the map lacks, where a table about its looks lists their members."""
        if self.pieces.continents or not isinstance(table, dict):
            return {}
        groups = {key: inner for key, inner in table.items() if self.words.meaning(key) == "region"}
        return groups if groups and Index(self.pieces.known()).named(groups) > 1 else {}

    def _is_heading(self, key: str, table: Any) -> bool:
        """Whether a key such as `meta` or `rules` only stands over other tables. Their keys are words, not names."""
        if not isinstance(table, dict) or self.words.meaning(key) or is_silent(key) or is_aside(key):
            return False
        if not 0 < len(_branches(table)) <= _MOST_TABLES - self.opened or self._is_map(table) or pays(table):
            return False
        words = len(table) == 1 or any(self.words.meaning(inner) or is_silent(inner) for inner in table)
        return words and not Index(self.pieces.known()).share(table)

    def _under_heading(self, tree: dict[str, Any]) -> None:
        tables = _branches(tree)
        self.opened += len(tables)
        for key in sorted(tree, key=lambda key: self.words.meaning(key) != "region"):
            if key in tables and (self.words.chose(key) or self._is_lacking(key, tables[key])):
                self._facts({key: tables[key]})
            else:
                self.pieces.leave({key: tree[key]})

    def _is_lacking(self, key: str, table: Any) -> bool:
        """Whether a table is about this map, and gives what it lacks. More of the same could be another map's."""
        pieces, what = self.pieces, meaning(key)
        homes = Index.of({*mentions([place.facts.get("region") for place in pieces.territories])})
        has = {
            "neighbours": bool(pieces.links),
            "region": any("members" in group.facts for group in pieces.continents),
            "bonus": any(group.bonuses for group in pieces.continents),
        }
        if has.get(what or "") or (what == "region" and _is_plain_list(table)):
            return False
        if what == "region" and self.words.rank(key) == PLAIN and not pieces.continents:
            return True  # its members may be numbers, which name nothing for sure
        return bool(homes.named(table) or Index([*pieces.known(), *pieces.continents]).named(table))

    def _territories_from_members(self) -> None:
        if not self.pieces.territories:
            split = Index(self.pieces.known()).split
            names = split(name for group in self.pieces.continents for name in group.members)
            if places := [MapRecord(self.where, {}, name) for name in names]:
                self.pieces.add_territories(" each continent", places)

    def _by_shape(self, key: str, table: Any) -> bool:
        """Take a table for the borders or the continents, if those are missing and it looks like them."""
        pieces, index = self.pieces, Index(self.pieces.territories)
        if not pieces.territories:
            return False
        if not pieces.links:
            ends = mentions([list(pair.fields.values())[:2] for pair in self._pairs(table)])
            as_pairs = index.share(ends) >= 0.8
            as_matrix = is_square(table) and len(table) == len(pieces.territories) > 2
            if (
                as_pairs
                or as_matrix
                or (self._fit(Tree._territories, table) and index.share(mentions(table)) >= 0.8)
            ):
                self._neighbours(key, table)
                return True
        if pieces.continents:
            return False
        trial = Pieces(pieces.source, self.words, territories=pieces.territories)
        with suppress(ExactRiskError):
            trial.add_continents(key, _records(table, "region", key, self.where))
        members = [name for group in trial.continents for name in group.members]
        if len(set(members)) == len(members) >= 0.8 * len(pieces.territories) and index.share(members) >= 0.8:
            self._continents(key, table)
        elif any(group.bonuses and not is_number(group.name) for group in trial.continents):
            said = [value for place in pieces.territories for value in place.facts.get("other", {}).values()]
            said += [place.facts.get("region") for place in pieces.territories]
            if set(mentions(said)) >= {group.name for group in trial.continents}:
                self._continents(key, table)
        return bool(pieces.continents)


def _branches(tree: dict[str, Any] | list[Any]) -> dict[str, Any]:
    """The lists and objects in a tree, unless they are empty. Those of a list go by their names."""
    if isinstance(tree, list):
        names = (item.get("name") if isinstance(item, dict) else None for item in tree)
        tree = {str(name or place + 1): tree[place] for place, name in enumerate(names)}
    return {key: value for key, value in tree.items() if isinstance(value, dict | list) and value}


def _pairs_in(item: dict[str, Any]) -> list[tuple[str, Any]]:
    """Each name with its value, in `{Moor: 3, Fen: 1}` or in `{territory: Moor, count: 3}`."""
    first, *rest = sorted(item, key=lambda key: meaning(key) != "territory") or [""]
    is_record = meaning(first) == "territory" and len(rest) == 1
    return [(text_of(item[first]), item[rest[0]])] if is_record else [*item.items()]


def _is_flat(table: Any) -> bool:
    return isinstance(table, dict) and all(map(is_scalar, table.values()))


def _is_plain_list(table: Any) -> bool:
    return isinstance(table, list) and all(map(is_scalar, table))


def _lists_of_numbers(table: list[Any]) -> bool:
    return all(isinstance(row, list) and all(map(is_number, row)) for row in table)


def _records(table: Any, of: str, label: str, where: Where) -> list[MapRecord]:
    """The territories or the continents in an object keyed by name or id, or in a list."""
    table = _unwrapped(table)
    if isinstance(table, list) and table and all(map(_is_filed, table)):
        table = merged(pair for item in table for pair in item.items())
    if isinstance(table, dict):
        linked = all(isinstance(value, dict) and value.keys() <= table.keys() for value in table.values())
        if of == "territory" and linked:  # {"A": {"B": 1}}
            return [MapRecord(where, {_LIST[of]: value}, key) for key, value in table.items()]
        texts = [str(value) for value in table.values() if is_scalar(value) and value is not None]
        words = " ".join(texts).split() if any(map(_is_plain_list, table.values())) else []
        among_lists = bool(words) and Index.of(table).share(words) > 0.5  # a list with a slip in it
        plain = _LIST[of] if among_lists else _meaning_of_texts(texts, list(table), of, label)
        return [
            MapRecord(where, {plain: value} if is_scalar(value) else _fields(value, of, named=True), key)
            for key, value in table.items()
        ]
    if not isinstance(table, list):
        return []
    return [MapRecord(where, {"name": item} if is_scalar(item) else _fields(item, of)) for item in table]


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
        return BONUS_BESIDE
    if any(re.search("[,;|]", text) for text in texts) or meaning(label) == "neighbours":
        return _LIST[of]
    if of == "territory" and {*Index.of(keys).split(texts)} <= set(keys) and sorted(texts) != keys:
        return _LIST[of]
    return CONTINENT_BESIDE if of == "territory" and len(set(texts)) < len(texts) else "name"


def _fields(item: Any, of: str, named: bool = False) -> dict[str, Any]:
    """An object's fields, or those of a row such as [name, continent, [neighbours]] or [name, bonus]."""
    if isinstance(item, dict):
        return item
    if named and of == "region" and item[1:] and is_number(item[0]) and not any(map(is_number, item[1:])):
        return {BONUS_BESIDE: item[0], _LIST[of]: item[1] if isinstance(item[1], list) else item[1:]}
    lists = [cell for cell in item if isinstance(cell, list)]
    if named and (not lists or len(lists) == len(item)):
        return {_LIST[of]: item}
    cells = [cell for cell in item if is_scalar(cell)]
    fields: dict[str, Any] = {}
    if not named and cells and is_number(cells[0]):
        fields["id"] = cells.pop(0)
    words, numbers = [c for c in cells if not is_number(c)], [c for c in cells if is_number(c)]
    words = [word for word in words if not re.fullmatch(r"#\w{3,8}", str(word))]
    if words and not named:
        fields["name"] = words.pop(0)
    if of == "region" and numbers:
        fields[BONUS_BESIDE] = numbers.pop(0)
    if of == "territory" and lists and (words or len(numbers) in (1, 3)):
        if words and len(numbers) in (1, 3):
            fields[BONUS_BESIDE] = numbers.pop(0)
        fields[CONTINENT_BESIDE] = (words or numbers).pop(0)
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


def _nested(
    groups: list[MapRecord], words: Words, known: Index
) -> tuple[list[MapRecord], list[tuple[int, MapRecord]]]:
    """Continents without the whole territories that they hold, and those, each with its continent's row."""
    bare, held = [], list[tuple[int, MapRecord]]()
    for row, group in enumerate(groups):
        fields = dict(group.fields)
        inner = {key: value for key, value in fields.items() if not is_scalar(value) and not is_silent(key)}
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
            held += [(row, place) for place in _records(fields.pop(keys[0]), "territory", "", group.where)]
        elif not keys and not (lists and any(inner.values())) and group.key is not None:
            # The territories are the continent's own keys, beside its bonus.
            own = {k: v for k, v in fields.items() if k in inner or (meaning(k) is None and _is_text(k, v))}
            if own and (len(own) > 1 or not fields.keys() & {"name", "id"}):
                held += [(row, place) for place in _records(own, "territory", "", group.where)]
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
    return not all(map(is_scalar, value))


def _ends(item: dict[str, Any], words: Words) -> dict[str, Any]:
    meanings = {words.meaning(key) for key in item}
    if "from" in meanings and "to" in meanings:
        return item
    if len(item) == 2 and all(map(is_scalar, item.values())) and "name" not in meanings:
        return dict(zip(("from", "to"), map(text_of, item.values()), strict=True))
    return {}
