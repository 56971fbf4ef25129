"""Graphviz DOT (graphviz.org/doc/info/lang.html): nodes are territories, and clusters are continents."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import agree
from exactrisk.boards.formats.graphs.attributes import GraphDraft, upturned
from exactrisk.boards.formats.refusals import located, locating
from exactrisk.boards.formats.words import ASKED, Words, meaning, paid_title

_TOKEN = re.compile(
    r"(?:\s++|//.*+|^#.*+|/\*(?s:.*?)(?:\*/|\Z))*+"
    r'(?:(?P<mark>--|->|[{}\[\];,=:+])|"(?P<quoted>(?:[^"\\]|\\(?s:.))*+)"|<(?P<html>(?:[^<>]|<[^<>]*+>)*+)>'
    r"|(?P<word>-?[\w.\x80-\U0010ffff]++)|(?P<other>.)|\Z)",
    re.M,
)
# Graphviz's own attributes, which only draw the picture.
_DRAWN = re.compile(
    r"(arrow|font|pen|label|head|tail|same|fixed|image|x?l[pa]).+|l(head|tail)|dir|constraint|weight|len|minlen|margin"
    r"|group|peripheries|tooltip|href|target|sides|regular|pin|decorate|class|orientation|ordering|rank|sortv?"
)
_TRUE = ("true", "yes", "1")
Attributes = dict[str, str]


@dataclass(eq=False)
class _Scope:
    """A graph or a subgraph: its settings, the defaults in force, and what it holds."""

    name: str = ""
    node: Attributes = field(default_factory=dict)
    edge: Attributes = field(default_factory=dict)
    outer: _Scope | None = None
    depth: int = 0
    graph: Attributes = field(default_factory=dict)
    nodes: dict[str, None] = field(default_factory=dict)
    inner: dict[str, _Scope] = field(default_factory=dict)  # a subgraph may be opened again by its name

    @cached_property
    def clusters(self) -> list[_Scope]:
        """The clusters that it is or lies in, the innermost first. Ask only once the file is read."""
        own = self.name.lower().startswith("cluster") or self.graph.get("cluster", "").lower() in _TRUE
        if self.outer is None:
            return []
        return [self, *self.outer.clusters] if own else self.outer.clusters


class _Parser:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source, self.tokens = text, source, _TOKEN.finditer(text)
        self.line, self.place, self.count, self.kind, self.value = 1, 0, 0, "", ""
        self.nodes: dict[str, tuple[int, Attributes]] = {}
        self.edges: list[tuple[int, str, str, str, Attributes]] = []
        self.stated: dict[str, Attributes] = {}
        self.subgraphs: dict[_Scope, None] = {}
        # The subgraphs that declare each node, and those whose edges mention it.
        self.declared: dict[str, dict[_Scope, None]] = {}
        self.mentioned: dict[str, dict[_Scope, None]] = {}
        self.advance()

    def advance(self) -> str:
        passed, token = self.value, next(self.tokens, None)
        self.kind = (token and token.lastgroup) or "end"
        self.value = token[self.kind] if token and token.lastgroup else ""
        if token and token.lastgroup:
            self.line += self.text.count("\n", self.place, token.end())
            self.place = token.end()
        self.count += 1
        limits.check_count(self.count, limits.JSON_VALUES, "words", self.source)
        return passed

    def at(self, *values: str) -> bool:
        return self.kind in ("mark", "word") and self.value.lower() in values

    def skip(self, *values: str) -> str:
        return self.advance().lower() if self.at(*values) else ""

    def expected(self, what: str) -> ExactRiskError:
        found = "the end of the file" if self.kind == "end" else shown(self.value, 40)
        return located(
            (self.source, self.line), f"the DOT is broken or cut off (expected {what}, not {found})."
        )

    def name(self) -> str:
        if self.kind not in ("word", "quoted", "html"):
            raise self.expected("a name")
        kind, parts = self.kind, [self.advance()]
        while self.skip("+"):
            parts.append(self.advance())
        text = "".join(parts)
        if kind == "html":
            return html.unescape(re.sub("<[^>]*>", " ", text)).strip()
        return re.sub(r"\\[nlr]", " ", text.replace('\\"', '"').replace("\\\n", ""))

    def attributes(self) -> Attributes:
        found: Attributes = {}
        while self.skip("["):
            while not self.skip("]"):
                key = self.name()
                self.state(found, {key: self.name() if self.skip("=") else "true"})
                self.skip(",", ";")
        return found

    def state(self, known: Attributes, more: Attributes) -> None:
        """Graphviz lets a later value replace an earlier one, which for a fact of play is a slip."""
        for key, value in more.items():
            if key in known and meaning(key) in ASKED:
                with locating((self.source, self.line)):
                    agree(known, key, value, f"`{key}`")
            known[key] = value

    def block(self, scope: _Scope) -> dict[str, None]:
        """Read the statements in braces, and give all the nodes that the subgraph now has."""
        limits.check_count(scope.depth, limits.NESTING, "levels of nesting", self.source)
        if not self.skip("{"):
            raise self.expected("{")
        while not self.skip("}"):
            if what := self.skip("graph", "node", "edge"):
                settings = getattr(scope, what) | self.attributes()
                limits.check_count(len(settings), 200, "attributes", self.source)
                setattr(scope, what, settings)
            elif not self.skip(";", ","):
                scope.nodes |= self.statement(scope)
        return scope.nodes

    def statement(self, scope: _Scope) -> dict[str, None]:
        line, nested = self.line, self.at("{", "subgraph")
        ends = [self.end(scope)]
        if not nested and not self.at("--", "->"):
            for name in ends[0]:
                self.declared.setdefault(name, {})[scope] = None
        marks = []
        while mark := self.skip("--", "->"):
            marks.append(mark)
            ends.append(self.end(scope))
        own = self.attributes()
        for name in ends[0] if len(ends) == 1 and own else ():
            self.state(self.stated.setdefault(name, {}), own)
        for mark, (these, those) in zip(marks, pairwise(ends), strict=True):
            links = len(self.edges) + len(these) * len(those)
            limits.check_count(links, 2 * limits.BORDERS, "links", self.source)
            settings = scope.edge | own
            self.edges += [(line, a, mark, b, settings) for a, b in product(these, those)]
        return {name: None for end in ends for name in end}

    def end(self, scope: _Scope) -> dict[str, None]:
        """A node, several between commas, or a subgraph; or nothing, after reading a setting."""
        if self.at("{", "subgraph"):
            title = self.name() if self.skip("subgraph") and not self.at("{") else ""
            inner = _Scope(title, scope.node, scope.edge, scope, scope.depth + 1)
            if title in scope.inner:
                inner = scope.inner[title]
                self.count += len(inner.nodes)  # it stands for all of them
            elif title:
                scope.inner[title] = inner
            self.subgraphs[inner] = None
            return self.block(inner) if self.at("{") or not title else inner.nodes
        names: dict[str, None] = {}
        while not names or self.skip(","):
            line, name = self.line, self.name()
            if not names and self.skip("="):
                self.state(scope.graph, {name: self.name()})
                return {}
            while self.skip(":"):  # a port only says where the line is drawn
                self.name()
            names[name] = None
            self.nodes.setdefault(name, (line, dict(scope.node)))
            limits.check_count(len(self.nodes), limits.TERRITORIES, "territories", self.source)
            self.mentioned.setdefault(name, {})[scope] = None
        return names


def read(text: str, source: str, words: Words) -> Board:
    parser, top, draft = _Parser(text, source), _Scope(), GraphDraft(source, words)
    strict = parser.skip("strict")
    directed = parser.skip("graph", "digraph") == "digraph"
    title = "" if parser.at("{") else parser.name()
    parser.block(top)
    parser.skip(";")
    if parser.kind != "end":
        raise parser.expected("the end of the file")
    for name, (line, usual) in parser.nodes.items():
        if "invis" not in (own := usual | parser.stated.get(name, {})).get("style", ""):
            # A node is in the clusters that declare it; failing that, in the first whose edges mention it.
            scopes = [scope for scope in parser.declared.get(name, ()) if scope.clusters]
            scopes = scopes or [scope for scope in parser.mentioned[name] if scope.clusters][:1]
            clusters = sorted({c: None for scope in scopes for c in scope.clusters}, key=lambda c: -c.depth)
            home, *others = [*map(_continent, clusters)] or [{}]
            given = _node(name, own)
            draft.called = dict.fromkeys(home.keys() - given.keys(), " clusters")
            with draft.at(line):
                draft.node(name, home | given)
                for other in others:
                    draft.also_in(name, other["continent"])
    for cluster in (_continent(scope) for scope in parser.subgraphs if scope in scope.clusters):
        with draft.at():
            for word in cluster.keys() - {"continent"}:
                draft.pay(cluster["continent"], cluster[word])
    seen = set()
    # Graphviz allows only one kind of edge in a file. People mix them, and then mean what they draw.
    mixed = len({mark for _, _, mark, _, _ in parser.edges}) > 1
    for line, a, mark, b, own in parser.edges:
        way = own.get("dir", "forward" if (mark == "->" if mixed else directed) else "none").lower()
        head = way in ("forward", "both") and own.get("arrowhead") != "none"
        tail = way in ("back", "both") and own.get("arrowtail") != "none"
        # With no arrows, people often write a border from both ends.
        ends = frozenset((a, b)) if head == tail else (a, b, head) if strict else object()
        key = ends, frozenset(_of_play(own).items())
        if "invis" not in own.get("style", "") and key not in seen:
            seen.add(key)
            with draft.at(line):
                draft.edge(*((b, a) if tail and not head else (a, b)), _of_play(own), head != tail)
    return draft.finished(top.graph.get("label") or (title if len(title) > 1 else None))


def _of_play(own: Attributes) -> Attributes:
    return {key: value for key, value in own.items() if not _DRAWN.fullmatch(key)}


def _node(name: str, own: Attributes) -> Attributes:
    found = _of_play(own) | {"label": own.get("label", "").replace("\\N", name).strip()}
    if place := re.fullmatch(r"(-?[\d.]+), ?(-?[\d.]+)!?", own.get("pos", "")):
        found |= upturned(place[1], place[2])
    return found


def _continent(cluster: _Scope) -> Attributes:
    """A cluster's name and bonus, which may be an attribute or stand in the label, as in "Asia (+7)"."""
    label = cluster.graph.get("label", "").strip() or re.sub("(?i)^cluster", "", cluster.name).strip("_ ")
    found = {key: value for key, value in cluster.graph.items() if meaning(key) == "bonus"}
    label, bonus = paid_title(label)
    found = found or ({"bonus": bonus} if bonus else {})
    return found | {"continent": label if label and not label.isdigit() else f"Continent {label}".strip()}
