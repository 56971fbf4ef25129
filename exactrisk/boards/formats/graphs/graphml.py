"""GraphML and GEXF. networkx's readers would take entities, lose lines and invent nodes."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from exactrisk.base.errors import ExactRiskError
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import merged, yes_or_no
from exactrisk.boards.formats.graphs.attributes import GraphDraft, upturned
from exactrisk.boards.formats.markup import line_of, parse_xml, xml_tree
from exactrisk.boards.formats.refusals import located
from exactrisk.boards.formats.words import OF_A_BORDER, Words, is_silent, meaning
from exactrisk.boards.names import Names, listed

_GROUPS = " groups of nodes (give the nodes a `continent` attribute to make continents)"


def read(text: str, source: str, words: Words) -> Board:
    root, draft = parse_xml(text, source), GraphDraft(source, words)
    graph = next(root.iter("graph"), None)
    if graph is None:
        raise located((source, line_of(root)), "the file holds no <graph>.")
    if root.tag == "gexf":
        return _gexf(graph, draft)
    if len(root.findall("graph")) > 1:
        draft.fault("The file holds several graphs; only the first is read.")
    return _GraphML(root, draft).board(graph)


class _GraphML:
    def __init__(self, root: Element, draft: GraphDraft) -> None:
        self.root, self.draft = root, draft
        self.names = {key.get("id"): key.get("attr.name", key.get("id")) for key in root.iter("key")}
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        for key in root.iter("key"):
            name, scope = key.get("attr.name", key.get("id", "")), key.get("for", "all")
            if (default := (key.findtext("default") or "").strip()) and meaning(name):
                if scope == "all":
                    scope = "edge" if meaning(name) in OF_A_BORDER else "node"
                self.defaults.get(scope, {})[name] = default

    def own(self, element: Element) -> dict[Any, Any]:
        found = merged(
            (self.names.get(d.get("key"), d.get("key")), (d.text or "").strip())
            for d in element.findall("data")
        )
        # yEd keeps the label and the position in elements of its own.
        drawn: dict[Any, Any] = {"label": (element.findtext("data//nodelabel") or "").strip()}
        for shape in element.findall("data/*/geometry"):
            drawn.update(x=shape.get("x"), y=shape.get("y"))
        return {key: value for key, value in (*drawn.items(), *found.items()) if value}

    def data(self, element: Element) -> dict[Any, Any]:
        return self.defaults.get(element.tag, {}) | self.own(element)

    def board(self, graph: Element) -> Board:
        draft = self.draft
        for node in graph.iter("node"):
            if node.find("graph") is None:  # a node that holds a graph is only a group
                with draft.at(line_of(node)):
                    draft.node(node.get("id", ""), self.data(node))
            elif not any(
                meaning(str(k)) == "region" for n in node.findall("graph/node") for k in self.data(n)
            ):
                draft.unused[_GROUPS] = None
        self._edges(graph, False)
        self._continents_beside()
        names = (value for key, value in self.own(graph).items() if meaning(str(key)) == "name")
        return draft.finished(next(names, None))

    def _edges(self, graph: Element, outer: bool) -> None:
        usual = graph.get("edgedefault", "directed" if outer else "").lower() == "directed"
        for inner in graph.findall("*/graph"):
            self._edges(inner, usual)
        for edge in graph:
            with self.draft.at(line_of(edge)):
                if edge.tag == "edge":
                    directed = yes_or_no(edge.get("directed", usual), "directed")
                    ends = [edge.get("source", ""), edge.get("target", "")]
                    # yEd calls every edge directed, so there the arrows that were drawn decide.
                    for arrows in edge.findall("data//arrows")[:1]:
                        tail, head = (arrows.get(end, "none") != "none" for end in ("source", "target"))
                        directed, ends = head != tail, ends[::-1] if tail and not head else ends
                    self.draft.edge(ends[0], ends[1], self.data(edge), directed)
                elif edge.tag == "hyperedge":
                    self._hyperedge(edge)

    def _hyperedge(self, edge: Element) -> None:
        ends = sorted(edge.findall("endpoint"), key=lambda end: end.get("type") != "out")
        if len(ends) != 2 or any(end.get("type", "undir") != "undir" for end in ends):
            raise ExactRiskError(
                "a hyperedge with directions, or with other than two ends, has no single reading as borders.",
                "Write an <edge> for each border that it stands for.",
            )
        self.draft.edge(ends[0].get("node", ""), ends[1].get("node", ""), self.own(edge), False)

    def _continents_beside(self) -> None:
        """Home-made XML may wrap the GraphML, and list the continents' bonuses beside it."""
        named = {place.region for place in self.draft.territories.values() if place.region}
        regions = Names("continent", named)
        for element in self.root.iter("continent"):
            fields = tree if isinstance(tree := xml_tree(element), dict) else {"name": tree}
            meant = {meaning(key): value for key, value in fields.items()}
            name = str(meant.get("name", meant.get("id", "")))
            self.draft.unused |= {
                key: None for key in fields if meaning(key) not in ("bonus", "units") and not is_silent(key)
            }
            with self.draft.at(line_of(element)):
                region = regions.get(name) or regions.get(meant.get("id")) or name
                self.draft.pay(region, meant.get("bonus", meant.get("units", 0)))
        unpaid = sorted(named - self.draft.values.keys())
        if unpaid and self.root.find(".//continent") is not None:
            self.draft.fault(f"The list of continents lacks {listed(unpaid)}; each pays 0.")


def _gexf(graph: Element, draft: GraphDraft) -> Board:
    titles: dict[tuple[str | None, str | None], str] = {}
    defaults: dict[str | None, dict[str, str]] = {}
    for group in graph.findall("attributes"):
        for attribute in group:
            title = titles[group.get("class"), attribute.get("id")] = attribute.get("title", "")
            if (default := attribute.findtext("default")) and meaning(title):
                defaults.setdefault(group.get("class"), {})[title] = default.strip()

    def data(element: Element) -> dict[Any, Any]:
        keys = ((given.get("for", given.get("id")), given) for given in element.findall("attvalues/attvalue"))
        own = merged((titles.get((element.tag, key), key), given.get("value")) for key, given in keys)
        return defaults.get(element.tag, {}) | own

    for node in graph.iter("node"):
        if node.find("nodes") is None:
            drawn: dict[str, Any] = {"label": node.get("label")}
            for place in node.findall("position"):
                drawn |= upturned(place.get("x"), place.get("y"))
            with draft.at(line_of(node)):
                draft.node(node.get("id", ""), drawn | data(node))
        if node.find("nodes") is not None or node.get("pid"):
            draft.unused[_GROUPS] = None
    for edge in graph.iter("edge"):
        with draft.at(line_of(edge)):
            directed = edge.get("type", graph.get("defaultedgetype", "")).lower() == "directed"
            own = data(edge) | {"weight": edge.get("weight")}
            draft.edge(edge.get("source", ""), edge.get("target", ""), own, directed)
    return draft.finished(graph.get("name"))
