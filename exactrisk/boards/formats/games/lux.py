"""Lux Delux boards: XML with continents that hold countries."""

from __future__ import annotations

import re
from statistics import fmean
from xml.etree.ElementTree import Element

from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import ids, integer, point
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.markup import child_text, line_of, parse_xml
from exactrisk.boards.names import checked_name
from exactrisk.boards.parts import Territory

_START = ("initialowner", "initialarmies")  # Lux counts its seats from 0
_READ = {"continent", "continentname", "bonus", "country", "adjoining", *_START}
_DRAWN = {"armylocation", "labellocation", "line", "theme", "email", "webpage"}


def read(text: str, source: str) -> Board:
    root = parse_xml(_without_description(text), source)
    draft = Draft(source)
    values: dict[str, int] = {}
    countries = []
    for place, continent in enumerate(root.findall(".//continent"), 1):
        with draft.at(line_of(continent)):
            name = checked_name(child_text(continent, "continentname") or f"Continent {place}", "A continent")
            name = f"{name[:180]} ({place})" if name in values else name
            values[name] = integer(child_text(continent, "bonus"), f"The bonus of {name}", 0)
        for country in continent.findall("country"):
            with draft.at(line_of(country)):
                key = str(integer(child_text(country, "id"), "A country's id"))
                title = child_text(country, "name") or f"Country {key}"
                seat, units = (integer(child_text(country, tag), tag, -1) for tag in _START)
                territory = Territory(
                    title,
                    region=name,
                    position=_position(country),
                    owner=f"seat {seat + 1}" if seat >= 0 else None,
                    units=units if units > 0 else None,
                )
                draft.add(key, territory)
                countries.append((key, country))
    for key, country in countries:
        with draft.at(line_of(country)):
            for other in ids(child_text(country, "adjoining")):
                draft.link(key, other)
    with draft.at():
        draft.continents(values)
    for element in (root, *root.iter("continent"), *root.iter("country")):
        draft.leave({part.tag: part.text or len(part) for part in element}, _READ | _DRAWN)
    return draft.board(child_text(root, "title"))


def _without_description(text: str) -> str:
    """Lux does not read its files as XML, so authors put raw HTML in the description."""
    start, end = text.find("<description>"), text.find("</description>")
    return text[:start] + "\n" * text.count("\n", start, end) + text[end + 14 :] if 0 <= start < end else text


def _position(country: Element) -> tuple[float, float] | None:
    written = child_text(country, "armylocation") or country.findtext("polygon", "").strip()
    words = written.replace(", ", ",")
    pairs = (word.partition(",") for word in re.split(r"\s+", words, maxsplit=2000)[:2000])
    corners = [corner for x, _, y in pairs if (corner := point(x, y))]
    # Lux measures y upwards.
    return (fmean(x for x, _ in corners), -fmean(y for _, y in corners)) if corners else None
