"""Territories and continents as a home-made file gives them, and finding one by any of its names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from exactrisk.boards.formats.markup import text_of
from exactrisk.boards.formats.words import is_silent, meaning, squeezed
from exactrisk.boards.names import fold

Where = tuple[str, int | None]  # a file, and a line if it is known
NOTHING = ("", "-", "–", "—", "none", "null", "n/a", "~")
YES, NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0", "")


class Record(NamedTuple):
    """A row or an object, under the file's own keys. `key` is what it was filed under."""

    where: Where
    fields: dict[str, Any]
    key: str | None = None


@dataclass(eq=False)
class Entry:
    """A territory or a continent: its name and ids by the key that gave each, and its facts by meaning."""

    where: Where
    keys: dict[str, str]
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """Its name, or failing that its first id."""
        return self.keys.get("name") or next(iter(self.keys.values()))


def is_number(value: Any) -> bool:
    """Whether a value is a number, in digits or as text."""
    return not isinstance(value, list | dict) and bool(re.fullmatch(r"[-+]?\d{1,15}([.,]\d+)?", str(value)))


def pays(value: Any) -> bool:
    """Whether a value is one continent: an object with a bonus of its own."""
    return isinstance(value, dict) and any(meaning(k) == "bonus" and is_number(v) for k, v in value.items())


def mentions(value: Any) -> list[str]:
    """The names or ids in a list, in an object keyed by them, or in objects that each hold one."""
    if isinstance(value, dict):
        named = [key for key in value if meaning(key) in ("id", "name", "to", "territory", "neighbours")]
        if named:
            return mentions(value[named[0]])
        return [key for key, held in value.items() if str(held).lower() not in ("0", "false")]
    if isinstance(value, list):
        return [name for item in value for name in mentions(item)]
    return [text] if (text := text_of(value)) else []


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
        return len(
            {self.get(name) for name in self.split(set(_texts(value))) if not is_number(name)} - {None}
        )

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
                    ways = (re.split(mark, part.removeprefix("and ")) for mark in (" ?/ ?| and | & ", r"\s+"))
                    found += next((words for words in ways if all(map(self.get, words))), [part])
        return found

    def share(self, texts: Iterable[str]) -> float:
        """How much of these texts names an entry, from 0 to 1."""
        names = self.split(texts)
        return sum(self.get(name) is not None for name in names) / max(len(names), 1)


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
        yield from (value, value.rstrip("0123456789 "))


def _run_together(name: str) -> str:
    """NewGuinea is New Guinea; but an accent may be a slip, and -1 is not 1."""
    return (
        squeezed(name) if name.isascii() and len(name) < 100 and not re.search(r"\d\W+\d|^-", name) else name
    )


def mutual_share(pairs: Iterable[tuple[Any, Any]]) -> float:
    """How many of these links are also listed from the other end, from 0 to 1."""
    arcs = set(pairs)
    return sum(a != b and (b, a) in arcs for a, b in arcs) / max(len(arcs), 1)
