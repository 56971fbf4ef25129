"""Conquer Club's XML (conquerclub.com/forum/viewtopic.php?p=4015804). Older maps say country for territory."""

from __future__ import annotations

from dataclasses import replace
from xml.etree.ElementTree import Element

from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import agree, integer, point
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.markup import child_text, line_of, parse_xml
from exactrisk.boards.formats.words import is_silent
from exactrisk.boards.names import Names, checked_name
from exactrisk.boards.parts import DEALT_TAG, Bonus, Territory
from exactrisk.boards.scoring import Scoring

_STARTING_UNITS = 3
_LISTS = {"continent", "territory", "country", "continents", "territories", "positions"}
_READ = {
    "map": {*_LISTS, "minreinforcement", "reinforcements"},
    "territory": {"borders", "bombardments", "neutral"},
    "continent": {"bonus", "components", "required", "overrides"},
}


def read(text: str, source: str) -> Board:
    root, draft = parse_xml(text, source), Draft(source)
    places = [e for path in ("territory", "country", "territories/territory") for e in root.findall(path)]
    groups = [*root.findall("continent"), *root.findall("continents/continent")]
    for kind, elements in (("map", [root]), ("territory", places), ("continent", groups)):
        for tag in (child.tag for element in elements for child in element):
            if tag not in _READ[kind] and not is_silent(tag):
                draft.unused[f" `{tag[:60]}` in a {kind}"] = None
    for place in places:
        with draft.at(line_of(place)):
            draft.add(child_text(place, "name"), _territory(draft, place))
    _positions(draft, root)
    for place in places:
        for path, kind in (("borders/*", "normal"), ("bombardments/*", "bombard")):
            for border in place.findall(path):
                with draft.at(line_of(border)):
                    draft.link(child_text(place, "name"), child_text(border, "."), type=kind)
                if border.get("condition"):
                    draft.unused[" `condition` (such a border is always open)"] = None
    for group in groups:
        with draft.at(line_of(group)):
            _continent(draft, group)
    known = Names("continent", draft.bonuses)
    for name, bonus in draft.bonuses.items():
        for other in bonus.overrides:
            if known.get(other) in (None, name):
                draft.fault(f"{name} overrides {other}, which is not another bonus that was read; dropped.")
        kept = (found for other in bonus.overrides if (found := known.get(other)) and found != name)
        draft.bonuses[name] = replace(bonus, overrides=tuple(kept))
    with draft.at():
        scoring = _scoring(draft, root)
    return draft.board(child_text(root, "title"), scoring=scoring)


def _territory(draft: Draft, place: Element) -> Territory:
    neutral = place.find("neutral")
    if neutral is not None and neutral.get("killer", "no") != "no":
        draft.unused["killer"] = None
    return Territory(
        child_text(place, "name"),
        position=point(child_text(place, "coordinates/smallx"), child_text(place, "coordinates/smally")),
        owner=None if neutral is None else "neutral",
        units=None if neutral is None else integer(neutral.text, "The neutral units"),
    )


def _positions(draft: Draft, root: Element) -> None:
    """Each starting position goes to a seat of its own, and the other territories are still dealt."""
    starts: dict[str, tuple[str, int]] = {}
    for seat, position in enumerate(root.findall("positions/position"), 1):
        for place in position:
            with draft.at(line_of(place)):
                if name := draft.name(child_text(place, "."), "A starting position"):
                    start = f"seat {seat}", integer(place.get("start"), "`start`", _STARTING_UNITS)
                    agree(starts, name, start, f"The starting position of {name}")
    if not starts:
        return
    for name, land in draft.territories.items():
        if name in starts:
            draft.territories[name] = replace(land, owner=starts[name][0], units=starts[name][1])
        elif not land.owner:
            draft.territories[name] = replace(land, tags=(DEALT_TAG,))
    draft.unused[" the shuffling of `positions` (the first goes to seat 1, and so on)"] = None


def _continent(draft: Draft, group: Element) -> None:
    name = checked_name(child_text(group, "name"), "A continent")
    parts, members = group.findall("components/*"), list[str]()
    required = integer(child_text(group, "required"), f"The number that {name} requires", len(parts))
    for part in parts:
        inner = draft.bonuses.get(child_text(part, ".")) if part.tag == "continent" else None
        odd = next((f"the attribute {key}" for key in part.attrib if key != " line"), "")
        if part.tag == "continent" and (inner is None or inner.required or required != len(parts)):
            odd = f"the continent {child_text(part, '.')[:60]}"
        if odd:
            return draft.fault(f"The bonus {name} is dropped: its components, with {odd}, are no plain set.")
        members += draft.members(inner.territories if inner else [child_text(part, ".")], name)
    value = integer(child_text(group, "bonus"), f"The bonus of {name}", 0)
    overrides = tuple(
        other for each in group.findall("overrides/*") if (other := child_text(each, ".")) != name
    )
    some = required if required != len(parts) else None
    return draft.bonus(Bonus(name, tuple(members), value, required=some, overrides=overrides))


def _scoring(draft: Draft, root: Element) -> Scoring:
    """The base income. One band of territories, counted from the first, is a rate and a most."""
    scoring = Scoring(minimum_income=integer(child_text(root, "minreinforcement"), "minreinforcement", 3))
    bands = root.findall("reinforcements/reinforcement")
    if len(bands) == 1 and child_text(bands[0], "lower") in ("0", "1"):
        per, upper = (integer(child_text(bands[0], key), key) for key in ("divisor", "upper"))
        most = max(upper // max(per, 1), scoring.minimum_income) if upper < len(draft.territories) else None
        return replace(scoring, territories_per_unit=per, maximum_income=most)
    if bands:
        draft.unused[" `reinforcements` in several bands"] = None
    return scoring
