"""GML files, which networkx parses."""

from __future__ import annotations

import re

import networkx as nx

from exactrisk.base.errors import TooLarge
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.graphs.attributes import from_graph
from exactrisk.boards.formats.refusals import located
from exactrisk.boards.formats.words import Words


def read(text: str, source: str, words: Words) -> Board:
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
        line = min(int(place[1]), text.count("\n") + 1) if place else None
        raise located((source, line), f"the GML is broken or cut off ({str(error)[:100]}).") from None
    for _, data in graph.nodes(data=True):
        if isinstance(drawn := data.pop("graphics", None), dict):
            data.update({axis: drawn[axis] for axis in "xy" if axis in drawn})
    for *_, data in graph.edges(data=True):
        data.pop("graphics", None)
    return from_graph(graph, source, words)
