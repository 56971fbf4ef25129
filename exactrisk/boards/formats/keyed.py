"""The keys or columns of some records, and which of them holds what."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards import limits
from exactrisk.boards.formats.entries import NO, NOTHING, YES, Entry, Index, Record, is_number, mentions
from exactrisk.boards.formats.markup import same
from exactrisk.boards.formats.words import ASKED, CHOSEN, Words, which
from exactrisk.boards.names import fold


class Columns:
    """The keys of some records, by meaning. It remembers which were used."""

    def __init__(self, records: list[Record], words: Words) -> None:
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
        return {*map(fold, Index([]).split(set(said)))}

    def _fit(self, names: list[str]) -> int:
        """How many of the neighbours these names explain."""
        return len(self._neighbours & {*map(fold, names)})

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
            if recur and self.words.rank(key) != CHOSEN and self._fit(names) <= max(map(self._fit, apart)):
                self.left[key] = None if self.named("region") else "region"

    def find_names(self) -> None:
        """Where no key that should hold the names does, take the one whose values the neighbours name."""
        usual = [key for meaning in ("name", "territory", "id") for key in self.named(meaning)]
        others = [*self.named("region"), *self.named("region_id"), *self.named(None)[:30]]
        fits = {key: self._fit(self.mentions(key)) for key in usual + others if self.is_plain(key)}
        best = max((key for key in others if key in fits), key=fits.__getitem__, default=None)
        chosen = any(self.words.rank(key) == CHOSEN for key in usual)
        if best and not chosen and 2 * fits[best] > len(self._neighbours) and not any(map(fits.get, usual)):
            numeric = all(map(is_number, self.values[best].values()))
            if not (numeric and usual):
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
        return not any(isinstance(value, list | dict) for value in self.values[key].values())

    def mentions(self, key: str) -> list[str]:
        """Every name under a key."""
        return mentions(list(self.values[key].values()))
