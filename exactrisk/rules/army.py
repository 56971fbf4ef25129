"""Armies, and the many ways in which people write them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown, whole

MAX_ARMY = 10_000_000
_MAX_TEXT = 2_000
_PLAIN_WORDS = ("army", "armies", "unit", "units", "troop", "troops")
_BETWEEN = r"(?:[\s+,;&]|\band\b)*"
_COUNT = r"(?P<count>[-−]?\s*(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)(?:/\d+)?)"


class Army(Mapping[str, int]):
    """An immutable count of each unit. A unit that is absent counts 0."""

    __slots__ = ("_counts", "_hash", "_plurals")

    def __init__(self, counts: Mapping[str, int], plurals: Mapping[str, str] | None = None) -> None:
        self._counts = {name: count for name, count in counts.items() if count}
        self._plurals = plurals or {}
        self._hash = hash(frozenset(self._counts.items()))

    @property
    def total(self) -> int:
        """The number of units."""
        return sum(self._counts.values())

    def __getitem__(self, name: str) -> int:
        return self._counts.get(name, 0)

    def __contains__(self, name: object) -> bool:
        return name in self._counts

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Army):
            return self._counts == other._counts
        return isinstance(other, Mapping) and self._counts == {k: n for k, n in other.items() if n}

    def __lt__(self, other: Army) -> bool:
        return (self.total, sorted(self.items())) < (other.total, sorted(other.items()))

    def __add__(self, other: Army) -> Army:
        plurals = self._plurals or other._plurals
        return Army({name: self[name] + other[name] for name in (*plurals, *self, *other)}, plurals)

    def __sub__(self, other: Army) -> Army:
        if any(count > self[name] for name, count in other.items()):
            raise ExactRiskError(f"Cannot take {other} out of {self}.")
        return Army({name: count - other[name] for name, count in self.items()}, self._plurals)

    def __reduce__(self) -> tuple[Any, ...]:
        return Army, (self._counts, self._plurals)

    def __str__(self) -> str:
        terms = (f"{n} {name if n == 1 else self._plurals.get(name, name)}" for name, n in self.items())
        return " + ".join(terms) or "0"

    def __repr__(self) -> str:
        return f"Army({self._counts})"


ArmyLike: TypeAlias = int | str | Mapping[str, int]


def parse_army(army: object, plurals: Mapping[str, str]) -> Army:
    """An army from a count, text or a mapping. `plurals` has the rules' units, in order."""
    if isinstance(army, Army) and all(name in plurals for name in army):
        terms: list[tuple[str, Any]] = list(army.items())
    elif isinstance(army, Mapping):
        terms = [(unit_named(name, plurals), count) for name, count in army.items()]
    elif isinstance(army, str):
        terms = [(unit_named(word or next(iter(plurals)), plurals), n) for word, n in _terms(army, plurals)]
    elif isinstance(army, list | tuple) or army is None:
        raise ExactRiskError(
            f'An army is a count, or text such as "3 {next(iter(plurals))}", not {shown(army)}.'
        )
    else:
        terms = [(next(iter(plurals)), army)]
    counts = dict.fromkeys(plurals, 0)
    for name, count in terms:
        counts[name] += whole(count, "A count of units", most=MAX_ARMY)
    return Army(counts, plurals)


def unit_named(word: object, plurals: Mapping[str, str]) -> str:
    """The unit that `word` means: its name or plural in any case, or a prefix that only it has."""
    if not isinstance(word, str):
        raise unknown("unit", word, plurals)
    if word in plurals:
        return word
    key = " ".join(word.casefold().split())
    for forms in ([key], [key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)]):
        for name, plural in plurals.items():
            if name.casefold() in forms or plural.casefold() in forms:
                return name
    if key in _PLAIN_WORDS:
        return next(iter(plurals))
    for prefix in filter(None, (key, key.removesuffix("s"))):
        found = [name for name in plurals if name.casefold().startswith(prefix)]
        if len(found) > 1:
            raise ExactRiskError(f"{shown(word)} could be {' or '.join(found)}.", "Write more of the name.")
        if found:
            return found[0]
    raise unknown("unit", word, plurals)


def army_size(text: str) -> int:
    """The number of units in an army that is written for rules which are not yet known."""
    terms = _terms(text, {"guy": "guys", "tank": "tanks"})
    return sum(whole(count, "A count of units", most=MAX_ARMY) for _, count in terms)


def _terms(text: str, plurals: Mapping[str, str]) -> list[tuple[str, Any]]:
    if len(text) > _MAX_TEXT:
        raise TooLarge(f"An army's text can have at most {_MAX_TEXT:,} characters.")
    # Known names come first, since one may hold a digit, a comma or a leading x.
    known = "|".join(map(re.escape, sorted({*plurals, *plurals.values()}, key=len, reverse=True)))
    end = r"(?=\s*(?:$|[+,;&]|\band\b)|\s+[-−]?\d)"
    name = rf"(?:(?:[x×*]\s*)??(?P<known>{known}){end}|(?:[×*]|x(?![^\W\d])|(?<=\d)x)?\s*(?P<word>[^\d+,;&]*?){end})"
    term = re.compile(rf"{_COUNT}\s*{name}{_BETWEEN}", re.IGNORECASE)
    rest = " ".join(text.split())
    terms: list[tuple[str, Any]] = []
    while rest or not terms:
        found = term.match(rest)
        word = found and (found["known"] or found["word"])
        # "1,5" and "1 000" are more likely one number than two armies.
        if not found or (
            not word and re.match(r"[\d,]+[ ,]+\d", rest[: found.end() + 1]) and rest[found.end() :]
        ):
            example = " + ".join(f"{n} {plural}" for n, plural in zip((7, 3), plurals.values(), strict=False))
            raise ExactRiskError(
                f"Cannot read the army {shown(text)}.", f'Write a count, or text such as "{example}".'
            )
        digits = re.sub(r"[,\s]", "", found["count"]).replace("−", "-")
        if not digits.lstrip("-").isdecimal():
            raise ExactRiskError(f"A count of units must be a whole number, not {digits}.")
        terms.append((str(word), int(digits)))
        rest = rest[found.end() :]
    return terms
