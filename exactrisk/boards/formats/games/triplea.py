"""TripleA's game XML (github.com/triplea-game/triplea): territories, two-way connections and who starts where."""

from __future__ import annotations

from collections import Counter

from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import agree, integer
from exactrisk.boards.formats.draft import Draft
from exactrisk.boards.formats.markup import line_of, parse_xml
from exactrisk.boards.parts import Territory

_READ = ("info", "map", "initialize", "playerlist", "attachmentlist", "attatchmentlist")
_PASSED_OVER = (*_READ, "loader", "triplea")


def read(text: str, source: str) -> Board:
    root, draft = parse_xml(text, source), Draft(source)
    owners: dict[str | None, str | None] = {}
    for entry in root.iter("territoryowner"):
        with draft.at(line_of(entry)):
            agree(owners, name := entry.get("territory"), entry.get("owner"), f"The owner of {name}")
    units: Counter[str | None] = Counter()
    for entry in root.iter("unitplacement"):
        name, player = entry.get("territory"), entry.get("owner")
        with draft.at(line_of(entry)):
            count = integer(entry.get("quantity"), "A quantity of units", 1)
            # A sea zone has no owner, so it goes to the first who has units there.
            if player and (owner := owners.setdefault(name, player)) != player:
                draft.unused[f" the units of {player[:40]} on territories of {str(owner)[:40]}"] = None
            else:
                units[name] += count
        draft.unused[" `unitType` (an owner's units on a territory are added up)"] = None
    for alliance, count in Counter(entry.get("alliance", "") for entry in root.iter("alliance")).items():
        if count > 1:
            draft.unused[f" the alliance `{alliance[:40]}` (to play allies, set `teams`)"] = None
    for place in root.findall("map/territory"):
        name, water = place.get("name", ""), place.get("water", "").lower() == "true"
        with draft.at(line_of(place)):
            tags = ("water",) if water else ()
            draft.add(name, Territory(name, tags=tags, owner=owners.get(name), units=units.get(name)))
        if water:
            draft.unused[" `water` (a sea zone is an ordinary territory, with the tag water)"] = None
    for border in root.findall("map/connection"):
        with draft.at(line_of(border)):
            draft.link(border.get("t1", ""), border.get("t2", ""), one_way=False)
    draft.unused |= dict.fromkeys(f"<{part.tag}>" for part in root if part.tag not in _PASSED_OVER)
    draft.unused |= dict.fromkeys(f"<{part.tag}>" for part in root.findall("map/grid"))
    for attachment in (*root.findall("*/*[@attachto]"), *root.findall("*/*[@attatchto]")):
        of_land = attachment.get("type") == "territory"
        names = [option.get("name", "") for option in attachment]
        draft.unused |= dict.fromkeys(names if of_land else [" attachments to units and players"])
    return draft.board(next((info.get("name") for info in root.iter("info")), None))
