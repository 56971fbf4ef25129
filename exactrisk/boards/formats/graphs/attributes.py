"""Boards from nodes and edges, such as a networkx graph's. Attributes have the names that a list's columns have."""

from __future__ import annotations

from typing import Any

import networkx as nx

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import integer, merged, point, same
from exactrisk.boards.formats.draft import Draft, crossing
from exactrisk.boards.formats.refusals import which
from exactrisk.boards.formats.words import ASKED, OF_A_BORDER, OF_A_TERRITORY, TOLD, Words, is_silent
from exactrisk.boards.names import checked_name
from exactrisk.boards.parts import BORDER_TYPE_NAMES, Territory, Way

_OF_A_NODE = ("territory", "name", *OF_A_TERRITORY)
_PLAIN_WEIGHTS = {(key, value) for key in ("weight", "Weight", "value") for value in ("1", "1.0")}


class GraphDraft(Draft):
    """A board under construction from nodes and edges with attributes."""

    def __init__(self, source: str, words: Words) -> None:
        super().__init__(source, strict=True)
        self.words = words
        self.values: dict[str, int] = {}
        self._guests: dict[str, list[str]] = {}  # each continent's members whose own continent is another
        self.took("territories", [" nodes"])
        self.took("borders", [" edges"])
        self.called: dict[str, str] = {}  # our own words for attributes that the reader supplies

    def _known(self, data: dict[Any, Any], wanted: tuple[str, ...]) -> dict[str, Any]:
        """Attributes by meaning, without the blank ones (a NaN is not equal to itself)."""
        found: dict[str, Any] = {}
        first: dict[str, str] = {}
        for key in sorted(data, key=lambda key: self.words.rank(str(key))):
            value, meant = data[key], self.words.meaning(str(key)) or ""
            meant = "region" if meant == "region_id" else meant
            if meant in ASKED and isinstance(value, list):  # as GML gives an attribute that is repeated
                value = merged((key, each) for each in value).get(key)
            if value is None or (isinstance(value, str | float) and (value != value or value == "")):
                continue
            twice = meant in ASKED and meant in found
            if meant in wanted and meant not in found:
                found[meant], first[meant] = value, str(key)
                if meant in TOLD:
                    self.took(TOLD[meant], [self.called.get(key, str(key))])
            elif twice and same(found[meant], value):
                continue
            elif twice and self.words.rank(first[meant]) == self.words.rank(str(key)):
                raise which("", ASKED[meant], [first[meant], str(key)])
            elif not (is_silent(str(key)) or meant == "ignore" or (key, str(value)) in _PLAIN_WEIGHTS):
                self.unused[str(key)] = None
                if wanted is _OF_A_NODE:
                    self.words.unread.setdefault(str(key), []).append(value)
        return found

    def node(self, key: str, attributes: dict[Any, Any]) -> None:
        """Add a territory."""
        data = self._known(attributes, _OF_A_NODE)
        cap, units = (integer(str(data[word]), word) if word in data else None for word in ("cap", "units"))
        region, owner = (str(data[word]) if word in data else None for word in ("region", "owner"))
        position = data.get("position")
        if isinstance(position, str | dict | None):
            position = point(data.get("x"), data.get("y"))
        territory = Territory(
            str(data.get("territory", data.get("name", key))),
            kind=data.get("kind", "countryside"),
            region=region,
            cap=cap or None,
            position=position,
            tags=data.get("tags", ()),
            owner=owner,
            units=units,
        )
        self.add(key, territory)
        if "bonus" in data and territory.region:
            self.pay(territory.region, data["bonus"])
        elif "bonus" in data:
            self.unused[" the bonus of a territory with no continent"] = None

    def also_in(self, key: str, region: str) -> None:
        """Put a territory in one more continent, as when one lies inside another."""
        self.count_members(1)
        self._guests.setdefault(checked_name(region, "A continent"), []).append(key)

    def pay(self, region: str, bonus: Any) -> None:
        """Give a continent its bonus."""
        value = integer(str(bonus), f"The bonus of {region}")
        if (earlier := self.values.setdefault(checked_name(region, "A continent"), value)) != value:
            raise ExactRiskError(f"{region} pays both {value} and {earlier}.", "Keep one.")

    def edge(self, a: str, b: str, attributes: dict[Any, Any], directed: bool) -> None:
        """Add a border."""
        data = self._known({key: value for key, value in attributes.items() if key != "ways"}, OF_A_BORDER)
        ways = attributes.get("ways")
        if isinstance(ways, tuple | list) and all(isinstance(way, Way) for way in ways):
            stated = [dict(vars(way)) for way in ways]
        else:
            # Graph editors use `type` for their own ends, so a word that is not ours is passed over.
            kind = BORDER_TYPE_NAMES.get(data.pop("type", None)) or "normal"
            stated = [crossing(self, {key: str(value) for key, value in data.items()}) | {"type": kind}]
        for way in stated:
            self.link(a, b, **{**way, "one_way": directed or way.get("one_way", False)})

    def finished(self, name: Any = None) -> Board:
        """The board, with its continents."""
        with self.at():
            values = self.values | {name: self.values.get(name, 0) for name in self._guests}
            self.continents(values, self._guests)
        regions = dict.fromkeys(place.region for place in self.territories.values() if place.region)
        if self.values:
            self.note_unpaid([region for region in regions if region not in self.values])
        return self.board(name)


def upturned(x: str | None, y: str | None) -> dict[str, Any]:
    """A position from Gephi or Graphviz, whose y runs up the page."""
    return {"x": x, "y": f"-{y}".replace("--", "")}


def from_graph(graph: nx.Graph, source: str, words: Words) -> Board:
    """The board of a networkx graph: its arcs are one-way, and its edges two-way."""
    draft = GraphDraft(source, words)
    with draft.at():
        for node, data in graph.nodes(data=True):
            draft.node(str(node), data)
        for a, b, data in graph.edges(data=True):
            draft.edge(str(a), str(b), data, graph.is_directed())
    return draft.finished(graph.graph.get("name"))
