"""KsirK's world.desktop: an INI file whose [onu] section names the sections of the countries and continents."""

from __future__ import annotations

import configparser
import re
from typing import Any

from exactrisk.base.errors import shown
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import agree
from exactrisk.boards.formats.homemade.join import Joiner
from exactrisk.boards.formats.homemade.records import MapRecord, Pieces
from exactrisk.boards.formats.refusals import cut_off, located, locating
from exactrisk.boards.formats.words import Words

_READ = ("countries", "continents", "id", "neighbours", "continent-countries", "bonus")


class _Section(dict[str, Any]):
    """configparser hands over each line's value as a list, and would keep only the last for a key."""

    def __setitem__(self, key: str, value: Any) -> None:
        if key in _READ and isinstance(value, list) and key in self:
            agree(self, key, value, f"`{key}`")
        super().__setitem__(key, value)


def read(text: str, source: str) -> Board:
    limits.check_count(text.count("\n"), limits.ROWS, "lines", source)
    limits.check_count(text.count(","), limits.JSON_VALUES, "values", source)
    file = configparser.ConfigParser(
        delimiters="=",
        strict=False,
        interpolation=None,
        allow_no_value=True,
        default_section="\0",
        dict_type=_Section,
    )
    try:
        with locating((source, None)):
            file.read_string(re.sub(r"[ \t]+", " ", text).replace("\n ", "\n"))
    except configparser.Error as error:
        raise located((source, getattr(error, "lineno", 1)), "this is not a line of an INI file.") from None
    if not file.get("onu", "countries", fallback=None):
        raise cut_off(source, text, "it has no [onu] section that lists the countries")

    def names(section: str, key: str) -> list[str]:
        written = re.split(r"(?<!\\),", file[section].get(key) or "")
        return [name.replace("\\,", ",").strip() for name in written if name.strip()]

    def sections(key: str, listed: str, list_is: str, fact: str, fact_is: str) -> list[MapRecord]:
        found = []
        for name in names("onu", key):
            if name not in file:
                raise cut_off(source, text, f"[onu] lists {shown(name)}, which has no section")
            own = {"name": name, "id": file[name].get("id"), fact_is: file[name].get(fact)}
            found.append(MapRecord((source, None), own | {list_is: names(name, listed)}))
        return found

    pieces = Pieces(source, Words(), name=file["onu"].get("name"))
    pieces.add_territories("", sections("countries", "neighbours", "neighbours", "central-point", "position"))
    pieces.add_continents("", sections("continents", "continent-countries", "members", "bonus", "bonus"))
    pieces.taken.clear()
    pieces.leave({"goals": None} if names("onu", "goals") else {})
    return Joiner(pieces).board()
