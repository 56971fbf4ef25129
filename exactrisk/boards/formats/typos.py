"""Names so nearly alike that one is probably a typo for the other."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from exactrisk.boards.model import BoardModel
from exactrisk.boards.names import fold
from exactrisk.boards.parts import KINDS, Territory, is_neutral

_LONGEST = 60  # longer names are not compared letter by letter
_SERIES = 6  # so many names that are a letter apart were made that way on purpose
_WORD = re.compile(r"\d+|[^\W\d_]+")
_ROMAN = re.compile("[ivx]+")
_Words = tuple[str, ...]


def likely_typos(
    territories: Mapping[str, Territory], arcs: Iterable[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    """Each doubtful owner, territory or continent, as a territory that shows it and a sentence.

    Real maps have names that are much alike, so the doubtful name must also be little used, as a slip is.
    """
    places = list(territories.values())
    owned = [place for place in places if not is_neutral(place)]
    owners = Counter(place.owner or "" for place in owned)
    first = {place.owner: place.name for place in reversed(owned)}
    for name, other in _alike(owners, owners):
        yield first[name], f"The owners {name!r} and {other!r} are read as enemies. Are they one player?"

    regions = Counter(place.region for place in places if place.region)
    beside: dict[str, set[str]] = {name: set() for name in territories}
    for a, b in arcs:
        beside[a].add(b)
        beside[b].add(a)
    homeless = {place.name for place in places if not place.region} if regions else set()
    uses = {place.name: len(beside[place.name]) + (1 if place.region else 0) for place in places}
    lone = {name for name in territories if len(beside[name]) < 2 or name in homeless}
    for name, other in _alike(uses, lone, lambda a, b: b in beside[a]):
        yield name, f"{name} is read as a territory of its own. Is it a slip for {other!r}?"

    first = {place.region: place.name for place in reversed(places)}
    for name, other in _alike(regions, {name for name, size in regions.items() if size < 3}):
        yield first[name], f"{name} is read as a continent of its own. Is it a slip for {other!r}?"


def misspelt(names: Collection[str], known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each of `names` that looks like a slip for one of `known`, and that one."""
    uses = dict.fromkeys(names, 0) | dict.fromkeys(known, 1)
    return ((name, other) for name, other in _alike(uses, names) if uses[name] < uses[other])


def misspelt_kinds(board: BoardModel) -> Iterator[tuple[str, str]]:
    """Each new kind that no territory has, with the kind on the map that it was probably meant to change."""
    new = [kind.name for kind in board.kinds if kind.name not in KINDS]
    used = {place.kind for place in board.territories.values()} if new else ()
    return misspelt(new, sorted(board.kind_names.get(kind) or kind for kind in used))


def _alike(
    uses: Mapping[str, int], doubtful: Collection[str], apart: Callable[[str, str], bool] = lambda a, b: False
) -> Iterator[tuple[str, str]]:
    """Pairs of a likely slip and the name that was meant, which is the more used.

    Names that are a letter apart share a key, so no name is compared with all the others.
    """
    words = {name: _words(name) for name in uses}
    spellings: dict[str, list[str]] = {}
    for name in uses:
        # Only case, spacing and accents are dropped: 1-11 is not 11-1, and a sign may be all that differs.
        key = re.sub(r"(?<!\d) | (?!\d)", "", _plain(re.sub(r"(?<!\w)-(?=\d)", "~", name)))
        spellings.setdefault(key, []).append(name)
    near: dict[tuple[_Words, str, _Words], list[str]] = {
        key: [] for name in uses if name in doubtful for key in _keys(words[name])
    }
    for name in uses if near else ():
        for shared in _keys(words[name]):
            if shared in near:
                near[shared].append(name)
    found: dict[str, str] = {}
    for groups, sure in ((spellings.values(), True), (near.values(), False)):
        for group in (group for group in groups if 1 < len(group) < _SERIES):
            ranked = sorted(group, key=lambda name: (-uses[name], len(name)))
            for name, other in ((name, other) for n, name in enumerate(ranked) for other in ranked[:n]):
                if not apart(name, other) and (
                    sure or (name in doubtful and _typo(words[name], words[other]))
                ):
                    found.setdefault(name, other)
    yield from found.items()


def _plain(name: str) -> str:
    return fold(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)))


def _words(name: str) -> _Words:
    """A name's words and numbers. A capital starts a word, so that ZoneA is like Zone A."""
    if len(name) > _LONGEST:
        return ()
    return tuple(_WORD.findall(_plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def _keys(words: _Words) -> Iterator[tuple[_Words, str, _Words]]:
    """The name with one of its words whole or short of a letter. Numbers and initials must match."""
    for place, word in enumerate(words):
        if len(word) > 2 and not word.isdigit() and not _ROMAN.fullmatch(word):
            for short in dict.fromkeys(word[:n] + word[n + 1 :] for n in range(len(word) + 1)):
                yield words[:place], short, words[place + 1 :]


def _typo(these: _Words, those: _Words) -> bool:
    """Whether two names that share a key differ as typing makes them differ, and not as Iran and Iraq do."""
    differing = [sorted(pair, key=len) for pair in zip(these, those, strict=True) if pair[0] != pair[1]]
    if not differing:
        return False
    short, long = differing[0]
    at = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    if len(short) < len(long):
        doubled = at > 0 and long[at] == long[at - 1]
        return doubled or (len(long) > 4 and at > 0)
    if short[at + 1 :] == long[at + 1 :]:  # Gambia and Zambia, or Iceland and Ireland, differ at the start
        return len(short) > 7 or (len(short) > 4 and at > 1)
    return short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
