"""Territories and continents as a file gives them, and finding one by any of its names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from exactrisk.boards.formats.coercion import NOTHING, is_number
from exactrisk.boards.formats.refusals import Where
from exactrisk.boards.formats.words import is_silent, meaning, squeezed
from exactrisk.boards.names import fold

_LONGEST_NAME = 5  # in words, where only spaces part the names


@dataclass(eq=False)
class Entry:
    """A territory or a continent: its name and ids by the key that gave each, and its facts by meaning."""

    where: Where
    keys: dict[str, str]
    facts: dict[str, Any] = field(default_factory=dict)
    bonuses: list[tuple[Where, Any]] = field(default_factory=list)  # a continent's, each time it is given

    @property
    def members(self) -> list[str]:
        """What a continent lists as its territories."""
        return self.facts.get("members", [])

    @property
    def name(self) -> str:
        """Its name, or failing that its first id."""
        return self.keys.get("name") or next(iter(self.keys.values()))


class Index:
    """Entries by name or id. Where ids of two kinds clash, the kind that explains most of `wanted` wins."""

    def __init__(self, entries: Sequence[Entry], wanted: Iterable[str] = ()) -> None:
        kinds: dict[str, dict[str, Entry]] = {"name": {}}
        for entry in entries:
            for kind, key in entry.keys.items():
                kinds.setdefault(kind, {}).setdefault(key, entry)
        asked = {part for text in wanted for part in re.findall(r"[^\s,;|]+", text)}
        self._exact: dict[str, Entry] = {}
        for known in sorted(kinds.values(), key=lambda known: -len(asked & known.keys())):
            self._exact = known | self._exact
        # With no numbers of their own, entries are known by their place, counted from 0 or from 1.
        if not any(map(str.isdigit, self._exact)) and asked & {"0", str(len(entries))}:
            places = enumerate(entries, 0 if "0" in asked else 1)
            self._exact |= {str(place): entry for place, entry in places}
        self._loose: dict[str, Entry | None] = {}
        for key, entry in self._exact.items():
            for loose in {fold(key), _run_together(key)}:
                self._loose[loose] = entry if self._loose.get(loose, entry) is entry else None

    @classmethod
    def of(cls, names: Iterable[str]) -> Index:
        """An index of bare names."""
        return cls([Entry(("", None), {"name": name}) for name in names])

    def named(self, value: Any) -> int:
        """How many entries a value names, at any depth. A number could be anything, so it names none."""
        names = self.split(set(_texts(value)))
        return len({self.get(name) for name in names if not is_number(name)} - {None})

    def get(self, text: str) -> Entry | None:
        """The entry that this names, whatever its case and spaces."""
        if not self._exact:  # an empty index only splits, and folding each name would take most of the time
            return None
        return self._exact.get(text) or self._loose.get(fold(text)) or self._loose.get(_run_together(text))

    def split(self, texts: Iterable[str]) -> list[str]:
        """Each name in texts that may hold several."""
        found: list[str] = []
        for text in texts:
            if self.get(text):
                found.append(text)
                continue
            for part in re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text):
                part = part.strip() if self.get(part.strip()) else part.strip(" \t[]{}'\"")
                if self.get(part):
                    found.append(part)
                elif part.lower() not in NOTHING:
                    found += self._run_on(part.removeprefix("and ")) or [part]
        return found

    def _run_on(self, text: str) -> list[str]:
        """The names in a text that holds nothing else. A name may have several words, so the longest goes first."""
        if not self._exact:
            return []
        for mark in (" ?/ ?| and | & ", " ?[+:] ?"):
            if all(map(self.get, names := re.split(mark, text))):
                return names
        words, names, start = text.split(), [], 0
        if not all(re.search(r"\w", word) for word in words):  # `1 - 5` may be a range
            return []
        while start < len(words):
            ends = range(min(start + _LONGEST_NAME, len(words)), start, -1)
            runs = (" ".join(words[start:end]) for end in ends)
            name = next(filter(self.get, runs), None)
            if name is None:
                return []
            names.append(name)
            start += name.count(" ") + 1
        return names

    def share(self, texts: Iterable[str]) -> float:
        """How much of these texts names an entry, from 0 to 1."""
        names = self.split(texts)
        return sum(self.get(name) is not None for name in names) / max(len(names), 1)


split_names = Index([]).split  # where no names are known yet


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield str(key)
            if not is_silent(str(key)) or meaning(str(key)) in ("name", "id"):
                yield from _texts(item)
    elif isinstance(value, list | tuple | set):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield from (value, value.rstrip("0123456789 ()"))


def _run_together(name: str) -> str:
    """NewGuinea is New Guinea; but an accent may be a slip, and -1 is not 1."""
    simple = name.isascii() and len(name) < 100 and not re.search(r"\d\W+\d|^-", name)
    return squeezed(name) if simple else name


def mutual_share(pairs: Iterable[tuple[Any, Any]]) -> float:
    """How many of these links are also listed from the other end, from 0 to 1."""
    arcs = set(pairs)
    return sum(a != b and (b, a) in arcs for a, b in arcs) / max(len(arcs), 1)


def pays(value: Any) -> bool:
    """Whether a value is one continent: an object with a bonus of its own."""
    return isinstance(value, dict) and any(meaning(k) == "bonus" and is_number(v) for k, v in value.items())
