"""Boards from networkx graphs and GML files. Attributes have the names that a list's columns have."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import networkx as nx

from exactrisk.base.errors import ExactRiskError, TooLarge
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.draft import Draft, integer, point
from exactrisk.boards.formats.facts import crossing
from exactrisk.boards.formats.markup import merged, same
from exactrisk.boards.formats.pieces import TOLD, Pieces
from exactrisk.boards.formats.words import ASKED, Words, is_silent, which
from exactrisk.boards.names import Names, checked_name, listed
from exactrisk.boards.parts import BORDER_TYPES, Territory, Way

_TYPES = Names("type of border", BORDER_TYPES)
_OF_A_NODE = {
    "territory",
    "name",
    "region",
    "bonus",
    "kind",
    "cap",
    "owner",
    "units",
    "x",
    "y",
    "position",
    "tags",
}
_OF_AN_EDGE = {"type", "river", "attack", "defence", "one_way"}
_PLAIN_WEIGHTS = {(key, value) for key in ("weight", "Weight", "value") for value in ("1", "1.0")}


class GraphDraft(Draft):
    """A board under construction from nodes and edges with attributes."""

    def __init__(self, source: str, words: Words) -> None:
        super().__init__(source, strict=True)
        self.words = words
        self.values: dict[str, int] = {}
        self._guests: dict[str, list[str]] = {}  # each continent's members whose own continent is another
        self.told = Pieces(source, words)  # only for its account of what was taken for what
        self.told.took("territories", [" nodes"])
        self.told.took("borders", [" edges"])
        self.called: dict[str, str] = {}  # our own words for attributes that the reader supplies

    def _known(self, data: dict[Any, Any], wanted: set[str]) -> dict[str, Any]:
        """Attributes by meaning, without the blank ones (a NaN is not equal to itself)."""
        found: dict[str, Any] = {}
        first: dict[str | None, str] = {}
        for key in sorted(data, key=lambda key: self.words.rank(str(key))):
            value, meant = data[key], self.words.meaning(str(key))
            meant = "region" if meant == "region_id" else meant
            if meant in ASKED and isinstance(value, list):  # as GML gives an attribute that is repeated
                value = merged((key, each) for each in value).get(key)
            if value is None or (isinstance(value, str | float) and (value != value or value == "")):
                continue
            if meant in wanted and meant not in found:
                found[meant], first[meant] = value, str(key)
                if meant in TOLD:
                    self.told.took(TOLD[meant], [self.called.get(key, str(key))])
            elif meant in ASKED and meant in found and same(found[meant], value):
                continue
            elif (
                meant in ASKED
                and meant in found
                and len({*map(self.words.rank, (first[meant], str(key)))}) < 2
            ):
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
        territory = Territory(
            str(data.get("territory", data.get("name", key))),
            kind=data.get("kind", "countryside"),
            region=region,
            cap=cap or None,
            position=point(data.get("x"), data.get("y")),
            tags=data.get("tags", ()),
            owner=owner,
            units=units,
        )
        if not isinstance(position := data.get("position"), str | dict | None):
            territory = replace(territory, position=position)
        self.add(key, territory)
        if "bonus" in data and territory.region:
            self.pay(territory.region, data["bonus"])
        elif "bonus" in data:
            self.unused[" the bonus of a territory with no continent"] = None

    def also_in(self, key: str, region: str) -> None:
        """Put a territory in one more continent, as when one lies inside another."""
        self._members += 1
        limits.check_count(self._members, limits.MEMBERSHIPS, "members of bonuses", "the board")
        self._guests.setdefault(checked_name(region, "A continent"), []).append(self._name_of[key])

    def pay(self, region: str, bonus: Any) -> None:
        """Give a continent its bonus."""
        value = integer(str(bonus), f"The bonus of {region}")
        if (earlier := self.values.setdefault(checked_name(region, "A continent"), value)) != value:
            raise ExactRiskError(f"{region} pays both {value} and {earlier}.", "Keep one.")

    def edge(self, a: str, b: str, attributes: dict[Any, Any], directed: bool) -> None:
        """Add a border."""
        data = self._known({key: value for key, value in attributes.items() if key != "ways"}, _OF_AN_EDGE)
        ways = attributes.get("ways")
        if isinstance(ways, tuple | list) and all(isinstance(way, Way) for way in ways):
            stated = [dict(vars(way)) for way in ways]
        else:
            # Graph editors use `type` for their own ends, so a word that is not ours is passed over.
            kind = _TYPES.get(data.pop("type", None)) or "normal"
            stated = [crossing(self, {key: str(value) for key, value in data.items()}) | {"type": kind}]
        for way in stated:
            self.link(a, b, **{**way, "one_way": directed or way.get("one_way", False)})

    def finished(self, name: Any = None) -> Board:
        """The board, with its continents."""
        with self.at():
            self.continents(self.values | {name: self.values.get(name, 0) for name in self._guests})
            for region, guests in self._guests.items():
                own = self.bonuses[region]
                self.bonuses[region] = replace(own, territories=(*own.territories, *guests))
        regions = dict.fromkeys(place.region for place in self.territories.values() if place.region)
        if self.values and (unpaid := [region for region in regions if region not in self.values]):
            self.fault(f"No bonus is given for {listed(unpaid)}; each pays 0.")
        return self.board(name, reading=self.told.reading)


def from_graph(graph: nx.Graph, source: str, words: Words) -> Board:
    """The board of a networkx graph: its arcs are one-way, and its edges two-way."""
    draft = GraphDraft(source, words)
    with draft.at():
        for node, data in graph.nodes(data=True):
            draft.node(str(node), data)
        for a, b, data in graph.edges(data=True):
            draft.edge(str(a), str(b), data, graph.is_directed())
    return draft.finished(graph.graph.get("name"))


def read(text: str, source: str, words: Words) -> Board:
    """The board in a GML file."""
    limits.check_count(len(text.split()), limits.JSON_VALUES, "values", source)
    # networkx takes quadratic time over a long line, and refuses a border that is listed twice.
    tokens = re.compile(r'("[^"]*+"|#.*+)|\]')
    longest = max(map(len, text.split("\n")))
    lined = tokens.sub(lambda token: token[1] or "]\n", text) if longest > 10_000 else text
    if not re.search(r"\bmultigraph\b", text):
        lined = re.sub(r"\bgraph(\s*+)\[", r"graph\1[ multigraph 1 ", lined, count=1)
    try:
        graph = nx.parse_gml(lined.split("\n"), label=None)
    except RecursionError:
        raise TooLarge(f"{source}: the GML is nested too deeply.") from None
    except Exception as error:  # networkx raises half a dozen kinds on a damaged file
        place = re.search(r"at \((\d+), \d+\)", str(error))
        line = f", line {min(int(place[1]), text.count(chr(10)) + 1)}" if place else ""
        raise ExactRiskError(f"{source}{line}: the GML is broken or cut off ({str(error)[:100]}).") from None
    for _, data in graph.nodes(data=True):
        if isinstance(drawn := data.pop("graphics", None), dict):
            data.update({axis: drawn[axis] for axis in "xy" if axis in drawn})
    for *_, data in graph.edges(data=True):
        data.pop("graphics", None)
    return from_graph(graph, source, words)
