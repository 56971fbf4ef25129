"""Finding the map in a tree of lists and objects (JSON, YAML or XML), from its keys and its shape."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.boards.formats.entries import Entry, Index, Record, is_number, mentions, pays
from exactrisk.boards.formats.markup import merged
from exactrisk.boards.formats.matrix import add_matrix, is_square
from exactrisk.boards.formats.pieces import Pieces
from exactrisk.boards.formats.shapes import nested, pairs, records
from exactrisk.boards.formats.words import (
    CHOSEN,
    PLAIN,
    Question,
    is_aside,
    is_players,
    is_silent,
    meaning,
    squeezed,
    which,
)

_MOST_TABLES = 40
_TABLES = ("territory", "region", "neighbours")
_TOP = " the top level"


def add_tree(pieces: Pieces, tree: Any) -> bool:
    """Add the map that a tree holds, and say whether there was one."""
    _Tree(pieces).add(tree, 0)
    return bool(pieces.territories or pieces.links)


class _Tree:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces, self.words, self.where = pieces, pieces.words, (pieces.source, None)
        self.opened = 0  # the tables found under headings

    def add(self, tree: Any, depth: int, label: str = _TOP) -> None:
        """Read a set of tables, or one bare table, or go down into the wrapper that holds either."""
        if isinstance(tree, list) and len(tree) == 1 and isinstance(tree[0], dict):
            tree = tree[0]
        if not isinstance(tree, dict | list) or depth > 4:
            return None
        if isinstance(tree, dict):  # a continent's or a player's territories may be one text
            texts = [k for k, v in tree.items() if isinstance(v, str) and self.words.rank(k) == CHOSEN]
            tree = tree | {k: [tree[k]] for k in texts if self.words.meaning(k) in ("region", "owner")}
        inner = _branches(tree)
        if chosen := [key for key in inner if self.words.meaning(key) == "map"]:
            return self.add(inner[chosen[0]], depth + 1, chosen[0])
        fit, add = self._best_reading(tree)
        named = isinstance(tree, dict) and self._has_tables(inner)
        # A territory may be called Borderlands, so a key's word counts for less than a shape that fits.
        if fit and not (named and any(self.words.rank(key) <= 1 and self._is_table(key) for key in inner)):
            return add(label, tree)
        if isinstance(tree, dict):
            # Bare territories may stand beside the tables of continents and bonuses.
            plain = {key: self.words.meaning(key) for key in inner if self.words.rank(key) <= PLAIN}
            beside = {key: inner[key] for key in plain if plain[key] in ("region", "bonus")}
            rest = {key: value for key, value in tree.items() if key not in beside}
            if beside and len(beside) == len(plain) and self._fit("_territories", rest):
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
        return self.words.meaning(key) in _TABLES

    def _has_tables(self, tree: dict[str, Any]) -> bool:
        return any(self._is_table(key) and isinstance(value, dict | list) for key, value in tree.items())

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

    def _best_reading(self, table: Any) -> tuple[int, Callable[[str, Any], None]]:
        """How many borders a table gives when it is read in the way that gives most, and that way."""
        ways = ("_territories", "_continents", "_borders")
        fits = [self._fit(way, table) for way in ways]
        return max(fits), getattr(self, ways[fits.index(max(fits))])

    def _fit(self, way: str, table: Any) -> int:
        trial = Pieces(self.pieces.source, self.words)
        try:
            getattr(_Tree(trial), way)(_TOP, table)
        except TooLarge:
            raise
        except ExactRiskError as error:
            return isinstance(error, Question)  # a question is worth asking; any other error is a misfit
        names = [name for link in trial.links for name in link.others]
        if not trial.territories:
            ends = [*names, *(str(link.a) for link in trial.links)]
            return len(names) if len(set(ends)) < len(ends) else 0
        index = Index(trial.territories, names)
        arcs = [(link.a, index.get(name)) for link in trial.links for name in index.split(link.others)]
        found = sum(b is not None and b is not a for a, b in arcs)
        # Continents border each other, or pay. Groups that do neither are wrappers, or separate maps.
        joined = (b and a.facts.get("homes") != b.facts.get("homes") for a, b in arcs if isinstance(a, Entry))
        if way == "_continents" and not (any(joined) or any("bonus" in c.facts for c in trial.continents)):
            return 0
        return found if 2 * found >= len(arcs) else 0

    def _first(self, tables: dict[str, Any], *meanings: str) -> list[str]:
        found = (key for key in tables if self.words.meaning(key) in meanings)
        return sorted(found, key=lambda key: (self.words.rank(key), len(key)))

    def _tables(self, tables: dict[str, Any]) -> None:
        """Read the territories first, then the continents, and then the tables that refer to them."""
        left = {key: value for key, value in tables.items() if self.words.meaning(key) != "ignore"}
        first = partial(self._first, left)
        places = first("territory")[:1]
        if places and self.words.rank(places[0]) != CHOSEN:
            rivals = [key for key in first("territory") if self._fit("_territories", left[key])]
            if len(rivals) > 1:
                raise which(self.pieces.source, "territories", rivals)
            places = rivals or places
        if not places:
            places = [key for key in first("region") if self._fit("_territories", left[key])][:1]
        if (
            not places
            and len(groups := first("region")) > 1
            and not self._fit("_continents", left[groups[0]])
        ):
            places = [key for key in groups if squeezed(key) == "regions"]
        places = places or [key for key in first("name") if _is_plain_list(left[key])][:1]
        usual = [key for key in first("neighbours") if meaning(key) == "neighbours"]
        if not places and not self.pieces.territories and not usual:
            readings = {
                key: self._best_reading(left[key])
                for key in left
                if not is_silent(key) and key not in first("neighbours")
            }
            fitting = [key for key, (fit, add) in readings.items() if fit and add != self._borders]
            if len(fitting) > 1:
                raise which(self.pieces.source, "territories", fitting)
            for key in fitting or [key for key in readings if readings[key][0]][:1]:
                readings[key][1](key, left.pop(key))
        for key in places:
            table = left.pop(key)
            grouped = self._fit("_continents", table) > self._fit("_territories", table)
            (self._continents if grouped else self._territories)(key, table)
        self._facts(left)

    def _facts(self, tables: dict[str, Any]) -> None:
        """Read the tables that refer to the territories."""
        left = {key: value for key, value in tables.items() if self.words.meaning(key) != "ignore"}
        first = partial(self._first, left)
        for key in first("neighbours"):
            self._neighbours(key, left.pop(key))
        for key in first("river"):
            if rivers := pairs(left[key], self.where, self.words):
                del left[key]
                self.pieces.add_borders(key, [r._replace(fields={"river": "yes"} | r.fields) for r in rivers])
        for key in first("region", "region_id"):
            self._continents_or_homes(key, left.pop(key))
        for key in first("bonus"):
            self._side_table(key, left.pop(key), self.pieces.add_continents)
        self._others(left)

    def _territories(self, label: str, table: Any) -> None:
        self.pieces.add_territories(label, records(table, "territory", label, self.where))

    def _continents(self, label: str, table: Any) -> None:
        groups, held = nested(
            records(table, "region", label, self.where), self.words, Index(self.pieces.known())
        )
        entries = self.pieces.add_continents(label, groups)
        if held:
            places = self.pieces.add_territories(" each continent", [record for _, record in held])
            for (row, _), place in zip(held, places, strict=True):
                place.facts.setdefault("homes", []).append(entries[row])

    def _borders(self, label: str, table: Any) -> None:
        if found := pairs(table, self.where, self.words):
            self.pieces.add_borders(label, found)
            self.pieces.use("neighbours", [label] * (meaning(label) is None))

    def _neighbours(self, label: str, table: Any) -> None:
        places = self.pieces.territories
        if is_square(table) and len(table) == len(places or table) and len(table) > 2:
            names = [place.name for place in places] or [str(row) for row in range(len(table))]
            rows = [(self.where, name, mentions(row)) for name, row in zip(names, table, strict=True)]
            add_matrix(self.pieces, label, names, rows)
        elif pairs(table, self.where, self.words):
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
            and all(pairs(part, self.where, self.words) for part in table.values())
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
        if self.words.rank(label) == CHOSEN and (pays(table) or self._lists_places(table)):
            self._continents(label, {label: table})
        elif (
            _is_flat(homes)
            and len(set(homes.values())) < len(homes) == len(table)
            and Index(known).share(homes) > 0.5
        ):
            self.pieces.territories[:] = known
            self._side_table(label, homes, self.pieces.add_territories, "continent")
        else:
            self._continents(label, table)

    def _lists_places(self, table: Any) -> bool:
        names = mentions(table) if _is_plain_list(table) else []
        return bool(names) and Index(self.pieces.known(), names).share(names) > 0.5

    def _by_territory(self, label: str, table: Any) -> Any:
        """Each territory's owner, where a table lists each owner's territories instead."""
        lists = {label: table} if self.words.rank(label) == CHOSEN and _is_plain_list(table) else table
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

    def _side_table(
        self, label: str, table: Any, add: Callable[[str, list[Record]], Any], key: str = ""
    ) -> None:
        """A table with one fact for each territory or continent."""
        known = self.pieces.continents if add == self.pieces.add_continents else self.pieces.territories
        if isinstance(table, list) and len(table) == len(known) and all(map(is_number, table)):
            table = {entry.name: value for entry, value in zip(known, table, strict=True)}
        if add == self.pieces.add_continents and not _is_flat(table):
            self._continents(label, table)
        elif isinstance(table, dict):
            key = label if self.words.meaning(label) == meaning(key or label) else key or label
            add(label, [Record(self.where, {key: value}, name) for name, value in table.items()])
        else:
            self.pieces.leave({label: table})

    def _others(self, tables: dict[str, Any]) -> None:
        """Tables whose keys do not say what they are."""
        pieces = self.pieces
        for key, table in tables.items():
            what = self.words.meaning(key)
            if what == "owner":
                table = self._by_territory(key, table)
            if what in ("name", "position", "owner", "units") and isinstance(table, dict):
                self._territories_from_members()
                if what != "name" or self.words.rank(key) == CHOSEN:
                    pieces.territories[:] = pieces.known()
                if Index(pieces.territories, table).share(table) > 0.5:
                    self._side_table(key, table, pieces.add_territories)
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
            if key in tables and (self.words.rank(key) == CHOSEN or self._is_lacking(key, tables[key])):
                self._facts({key: tables[key]})
            else:
                self.pieces.leave({key: tree[key]})

    def _is_lacking(self, key: str, table: Any) -> bool:
        """Whether a table is about this map, and gives what it lacks. More of the same could be another map's."""
        pieces, what = self.pieces, meaning(key)
        homes = Index.of({*mentions([place.facts.get("region") for place in pieces.territories])})
        facts = {fact for group in pieces.continents for fact in group.facts}
        has = {"neighbours": pieces.links, "region": "members" in facts, "bonus": "bonus" in facts}
        if has.get(what or "") or (what == "region" and _is_plain_list(table)):
            return False
        if what == "region" and self.words.rank(key) == PLAIN and not pieces.continents:
            return True  # its members may be numbers, which name nothing for sure
        return bool(homes.named(table) or Index([*pieces.known(), *pieces.continents]).named(table))

    def _territories_from_members(self) -> None:
        if not self.pieces.territories:
            names = [name for group in self.pieces.continents for name in group.facts.get("members", [])]
            self.pieces.add_territories(" each continent", [Record(self.where, {}, name) for name in names])

    def _by_shape(self, key: str, table: Any) -> bool:
        """Take a table for the borders or the continents, if those are missing and it looks like them."""
        pieces, index = self.pieces, Index(self.pieces.territories)
        if not pieces.territories:
            return False
        if not pieces.links:
            ends = mentions([list(pair.fields.values())[:2] for pair in pairs(table, self.where, self.words)])
            if index.share(ends) >= 0.8 or (
                self._fit("_territories", table) and index.share(mentions(table)) >= 0.8
            ):
                self._neighbours(key, table)
                return True
        if pieces.continents:
            return False
        trial = Pieces(pieces.source, self.words, territories=pieces.territories)
        with suppress(ExactRiskError):
            trial.add_continents(key, records(table, "region", key, self.where))
        members = [name for group in trial.continents for name in group.facts.get("members", [])]
        if len(set(members)) == len(members) >= 0.8 * len(pieces.territories) and index.share(members) >= 0.8:
            self._continents(key, table)
        elif any("bonus" in group.facts and not is_number(group.name) for group in trial.continents):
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


def _is_flat(table: Any) -> bool:
    return isinstance(table, dict) and not any(isinstance(value, dict | list) for value in table.values())


def _is_plain_list(table: Any) -> bool:
    return isinstance(table, list) and not any(isinstance(item, dict | list) for item in table)


def _lists_of_numbers(table: list[Any]) -> bool:
    return all(isinstance(row, list) and all(map(is_number, row)) for row in table)
