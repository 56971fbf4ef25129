"""What a key or a column holds, from the words that people call it by."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown, unknown
from exactrisk.boards.formats.refusals import Keys

CHOSEN, PLAIN, LIKELY = range(3)  # how sure a meaning is: the lowest wins

_PLACES = ["territory", "country", "planet", "system", "area", "province", "node"]
_ENDS = [*_PLACES, "name", "region", "id", "t", "c"]
_PLAIN = {
    "from": ["a", "from", "source", "origin", "src", *(p + end for p in _ENDS for end in "a1")],
    "to": ["b", "to", "target", "destination", "dst", "dest", *(p + end for p in _ENDS for end in "b2")],
    "name": ["name", "territoryname", "countryname"],
    "id": ["id", "index", "territoryid", "countryid", "nodeid", "provinceid"],
    "territory": [*_PLACES, "territories", "countries", "provinces", "planets", "nodes", "members"],
    "neighbours": [
        *(word + end for word in ("neighbour", "neighbor", "border", "connection") for end in ("", "s")),
        *("adjacent", "adjacentto", "adjoining", "adjacency", "adjacencies", "connectedto", "edges", "links"),
    ],
    "region": ["continent", "continents", "continentname", "superregion", "superregions"],
    "region_id": ["continentid", "regionid", "superregionid", "continentindex"],
    "bonus": ["bonus", "bonuses", "continentbonus", "regionbonus"],
    "kind": ["kind", "terrain"],
    "type": ["type", "bordertype"],
    "cap": ["cap", "maxunits"],
    "owner": ["owner", "owners", "startingfaction", "initialowner", "startingowner"],
    "units": [
        "units",
        "startingunits",
        "initialarmies",
        "startingarmies",
        "armycount",
        "troopcount",
        "unitcount",
    ],
    "one_way": ["oneway", "directed"],
    "two_way": ["twoway", "bidirectional"],
    "defence": ["defence", "defense"],
    "position": ["position", "positions", "pos"],
    "river": ["river", "rivers"],
    **{word: [word] for word in ("x", "y", "attack", "direction", "tags")},
}
_MEANING = {word: meaning for meaning, words in _PLAIN.items() for word in words}
_A_PLACE = "(territor(y|ies)|countr(y|ies)|provinces?|nodes?|members?)"
# Tried in order on a key's words, with single spaces between them.
_LIKELY = {
    None: r".*\b(colou?rs?|count|width|style|cards?|path|points|per|min|max|size)\b.*"
    r"|(num|number|no|nb|n|total|is|has) (?!(armies|troops|units)$).*",
    "from": r"(from|source) ?(territory|country|planet|system|area|province|node|region|name)? ?(id)?",
    "to": r"(to|target) ?(territory|country|planet|system|area|province|node|region|name)? ?(id)?",
    "bonus": r".*(bonus|reinforce|reward).*|(continent |region |control |army )?(values?|worth|income)"
    r"|(extra|continent) (armies|troops|units)",
    "neighbours": r".*(neighbo|adjac|adjoin|border|connect|voisin|vecin|vizinh|nachbar|limitrof|fronte?i?er).*"
    r"|adj( list)? ?\d*|link ?\d+|linked( to)?|touches|next to",
    "name": rf"label|title|(display|full|{_A_PLACE}) ?names?|names|nom|nombre|nome",
    "id": rf"key|code|slug|idx|identifier|uid|number|no|abbr(eviation)?|short name|{_A_PLACE} (code|key|number)",
    "region": r"(.* )?continent(e|es|s)?( .*)?|kontinente?|(.* (to|by) )?regions?( names?)?|groups?|sectors?( id)?",
    "territory": rf"{_A_PLACE} ?(ids|list|data)?|areas|systems|lands|zones|cities|tiles|states|vertices"
    r"|territoires?|territori[oa]?s?|pais(es)?|pays",
    "units": r"(num |number of )?(armies|troops|units)",
    "owner": r"player( name)?|(held|owned|controlled) by",
    "position": r"coord(inate)?s?|cent(er|re)|location|layout"
    r"|(army|label) position",
    "x": r"(pos|position|cent(er|re)|coord) x|x ?(pos|position|coord|coordinate)|cx",
    "y": r"(pos|position|cent(er|re)|coord) y|y ?(pos|position|coord|coordinate)|cy",
}
_SILENT = re.compile(
    r"\b(.*colou?r|rgb|fill|stroke|card|wildcard|deck|image|img|pic|picture|icon|sprite|texture|background|svg|d"
    r"|path|polygon|outline|shape|geometry|point|coord|coordinate|position|location|layout|cent(er|re)"
    r"|x|y|z|[xy] ?\d|lat|lon"
    r"|lng|latitude|longitude|width|height|size|scale|zoom|radius|offset|font|style|label|title|name|description"
    r"|desc|note|comment|author|creator|credit|licen[cs]e|version|date|created|updated|url|file|schema|format"
    r"|id|uuid|count|total|view ?box|bound|xmlns)s?\b"
    r"|^((min|max|num|number of|no of) ?)?players?$|^(num|number of|no of|nb) (territ|countr|contin|neighb|border)"
)
# A bare number, as in "Zone 2", may be part of the name, so a bonus needs a sign or a word beside it.
_PAID = re.compile(
    r"(.+?) ?(?:[(\[](?:(?:bonus|worth)[:=]? ?)?\+?(\d+)[a-z ]*[)\]]"
    r"|(?:[:=,]? ?\bbonus ?[:=]? ?\+?|[:=,] ?\+?| [-–—] \+?|\+)(\d+)(?: (?:bonus|armies|troops|units))*"
    r"| (\d+)(?: (?:bonus|armies|troops|units))+)",
    re.I,
)
ARROW = r"<[-=]{1,9}>?|[-=]{1,9}>|[→←↔]"  # as in `Moor -> Fen` and `Fen <-> Keep`
OF_A_TERRITORY = ("region", "bonus", "kind", "cap", "owner", "units", "x", "y", "position", "tags")
OF_A_BORDER = ("type", "river", "attack", "defence", "one_way")
TABLES = ("territory", "region", "neighbours")  # the meanings that a whole table may have
# The meanings that a user may name, in the user's words.
_NAMED = {
    **dict.fromkeys(["territories", "territory", "members"], "territory"),
    **dict.fromkeys(["continents", "continent"], "region"),
    **dict.fromkeys(["neighbours", "neighbors", "borders"], "neighbours"),
    **{word: word for word in ("name", "id", "bonus", "from", "to", "x", "y", "owner", "units", "cap")},
    **{word: word for word in ("kind", "river", "attack", "defence", "type", "map", "ignore")},
}
# The facts of play, which two keys may not give differently, and the user's word for each.
ASKED = {"region": "continent"} | {
    word: word for word in ("bonus", "kind", "cap", "owner", "units", "river", "attack", "defence", "type")
}
TOLD = {"region": "continents", "bonus": "bonuses", "owner": "owners", "units": "units"}  # in `board.reading`


@lru_cache(4096)
def _spaced(key: str) -> str:
    """A key's words in lower case, whether it was written bonusArmies, bonus_armies or Bonus (armies)."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", key[:100]))
    return re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain)).strip().casefold()


def squeezed(key: str) -> str:
    """A key or a name without its case, accents, spaces and marks."""
    return _spaced(key).replace(" ", "") or key


@lru_cache(4096)
def _usual(key: str) -> tuple[str | None, int]:
    key = re.sub(r" \(column \d+\)$", "", key)  # a heading that is written twice
    word = squeezed(key)
    if word in _MEANING:
        return _MEANING[word], PLAIN
    if _MEANING.get(word.rstrip("0123456789")) == "neighbours":
        return "neighbours", PLAIN
    if end := _MEANING.get(word.removesuffix("id"), "") if word.endswith("id") else "":
        return (end if end in ("from", "to", "neighbours", "owner") else None), LIKELY
    return next((found for found, sign in _LIKELY.items() if re.fullmatch(sign, _spaced(key))), None), LIKELY


def meaning(key: str) -> str | None:
    """What a key or a column of this name usually holds."""
    return _usual(key)[0]


def is_silent(key: str) -> bool:
    """Whether a key plainly says nothing about play, as a colour or an outline does."""
    return bool(_SILENT.search(_spaced(key))) and meaning(key) not in ("bonus", "neighbours", "region")


def is_players(key: str) -> bool:
    """Whether a key is for the players, who may each list what they hold."""
    return squeezed(key) in ("players", "player", "factions", "teams")


def is_setup(heading: str) -> bool:
    """Whether a heading stands over who starts where, and with what."""
    return bool(re.fullmatch(r"setup|start(ing\w*)?|players|owners|armies|units", squeezed(heading)))


def is_player_name(name: str) -> bool:
    """Whether a name is a colour or a seat, as those of players are."""
    colours = "red|blue|green|yellow|black|white|gr[ae]y|orange|purple|pink|brown"
    seats = rf"({colours})( (player|army|team|side|faction))?|(p|player|team|seat) ?\d+|player .+|neutral"
    return bool(re.fullmatch(seats, _spaced(name)))


def is_continent_name(name: str) -> bool:
    """Whether a name is that of one of the Earth's continents."""
    return bool(re.fullmatch(r"(\w+ )?america|europe|africa|asia|australia|oceania", _spaced(name)))


def paid_title(title: str) -> tuple[str, str | None]:
    """A continent's name, and its bonus if that stands in its title, as in "Asia (+7)"."""
    paid = _PAID.fullmatch(" ".join(title[:300].split()))
    return (paid[1], paid[2] or paid[3] or paid[4]) if paid else (title, None)


def is_aside(key: str) -> bool:
    """Whether a key is about something that may name territories freely, as a mission does."""
    return bool(re.search("mission|objective|goal|capital|note|read ?me", key, re.I))


class Words:
    """The usual meanings, after those that the user has named."""

    def __init__(self, keys: Mapping[str, str] | None = None) -> None:
        if not isinstance(keys, Mapping | None):
            raise ExactRiskError(f'`keys` is a mapping such as {{"neighbours": "links"}}, not {shown(keys)}.')
        self.given = {str(what).lower(): str(names).split(",") for what, names in (keys or {}).items()}
        self.chosen: dict[str, str] = {}
        self._unseen: dict[str, str] = {}
        for what, names in self.given.items():
            if what not in _NAMED:
                raise unknown("meaning for a key", what, _NAMED)
            for name in names:
                if self.chosen.setdefault(squeezed(name), _NAMED[what]) != _NAMED[what]:
                    raise ExactRiskError(f"The key {shown(name)} is given two meanings.", "Keep one.")
                self._unseen[squeezed(name)] = name
        # What a reader made of the keys, for the check on its result.
        self.unread: dict[str, Any] = {}  # under the name that would choose each
        self.used: Keys = {}  # those that hold neighbours or members, which more keys may add to
        self.missing: set[str] = set()  # the names that were dropped, since they are no territories
        self.files: set[str] = set()  # those of the unread that are whole files or sheets

    def also(self, more: Keys) -> Words:
        """These meanings and more, for a fresh reading."""
        every = {what: [*self.given.get(what, ()), *more.get(what, ())] for what in (*self.given, *more)}
        anew = {squeezed(name): _NAMED[what] for what, names in more.items() for name in names}
        keys = {}
        for what, names in every.items():
            if kept := [name for name in names if anew.get(squeezed(name), _NAMED[what]) == _NAMED[what]]:
                keys[what] = ",".join({name[:100].replace(",", " "): None for name in kept})
        return Words(keys)

    def meaning(self, key: str) -> str | None:
        """What this key holds."""
        self._unseen.pop(squeezed(key), None)
        return self.chosen.get(squeezed(key)) or meaning(key)

    def rank(self, key: str) -> int:
        """How sure that meaning is."""
        return CHOSEN if squeezed(key) in self.chosen else _usual(key)[1]

    def chose(self, *keys: str) -> bool:
        """Whether the user has named any of these keys."""
        return any(squeezed(key) in self.chosen for key in keys)

    def ignores(self, key: str) -> bool:
        """Whether the user has said to do without this key."""
        return self.meaning(key) == "ignore"

    def check_seen(self, source: str) -> None:
        """Refuse a name that the user gave and the file lacks."""
        for name in self._unseen.values():
            raise ExactRiskError(f"{source} has no key or column called {shown(name)} that can be chosen.")


def forwards(text: str) -> str:
    """`Fen <- Moor` as `Moor -> Fen`. Any other text is left as it is."""
    ends = re.split(r"<[-=]{1,9}+(?!>)|←", text)
    if len(ends) != 2 or re.search("[,;|:>]", text):
        return text
    return f"{ends[1].strip()} -> {ends[0].strip(' -*•')}"


def is_one_way(text: str) -> bool | None:
    """Whether a text's arrow has one head, or None if it has no arrow."""
    found = re.search(ARROW, text.lstrip("-=>→ "))  # an arrow at the start is only a bullet
    return None if found is None else not re.fullmatch("<.+>|↔", found[0])
