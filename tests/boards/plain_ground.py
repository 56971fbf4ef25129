"""What the ground is worth and what it pays, written from docs/settings.md and docs/board-files.md."""

from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx

from exactrisk.boards import Bonus

PLAIN = {"cap": 999, "defence": 0, "pays": 0} | dict.fromkeys(("port", "trades", "naval", "collects"), False)
KINDS = {
    "forest": {"cap": 20, "defence": 1},
    "city": {"cap": 25, "port": True, "trades": True},
    "naval": {"cap": 30, "naval": True},
}
SCORINGS = {
    "classic": {},
    "thrones": {"regions_by_size": True, "land_trade": 1, "sea_trade": 1},
    "clone-wars": {"territories_per_unit": 1, "minimum_income": 0, "pays_bonuses": False},
    "overwhelm": {"territories_per_unit": 0, "minimum_income": 0, "pays_bonuses": False},
}
BASE = ("minimum_income", "maximum_income", "territories_per_unit")


def kind_of(kind, file):
    return PLAIN | KINDS.get(kind, {}) | file.get("kinds", {}).get(kind, {})


def cap_of(place, file):
    return min(place.cap or kind_of(place.kind, file)["cap"] or 999, file["turn"].get("max_units", 999))


def having(trait, board, file):
    return [name for name, place in board.territories.items() if kind_of(place.kind, file)[trait]]


def arcs_of(border, board, file):
    """Only a port can cross an ordinary border into the sea."""
    seas, ports = having("naval", board, file), having("port", board, file)
    return [(a, b) for a, b in border.arcs if border.type != "normal" or b not in seas or a in ports]


def by_road(board, stops):
    """The pairs that a road joins with none of `stops` between."""
    roads = nx.Graph([step for road in board.roads for step in pairwise(road.territories)])
    return [
        (a, b)
        for a, b in combinations(roads, 2)
        if any(not {*path[1:-1]} & {*stops} for path in nx.all_simple_paths(roads, a, b))
    ]


def fortifying(board, file):
    """Each (source, target) of one fortifying move."""
    borders = [each for each in board.borders if each.type in ("normal", "hyperspace", "fortify")]
    roads = by_road(board, having("trades", board, file))
    return [
        *(arc for each in borders for arc in arcs_of(each, board, file)),
        *roads,
        *(r[::-1] for r in roads),
    ]


def touching(board, name):
    ends = [{each.source, each.target} for each in board.borders if each.type == "normal"]
    return {other for pair in ends if name in pair for other in pair - {name}}


def regions(board, file, scoring):
    for region in {place.region for place in board.territories.values()} - {None}:
        members = [name for name, place in board.territories.items() if place.region == region]
        land = [name for name in members if name not in having("port", board, file)]
        castles = [name for name in members if name in having("collects", board, file)]
        size = len(members if scoring.get("count_settlements") else land)
        if castles:
            yield Bonus(region, sorted({*land, *castles}), size, onto=castles[0])
        else:
            yield Bonus(region, members, size)


def trade(board, file, scoring):
    """Each set of territories, with what it pays."""
    cities, seas = {*having("trades", board, file)}, having("naval", board, file)
    for pair in by_road(board, cities):
        yield pair, scoring.get("land_trade", 0) * (cities >= {*pair})
    for sea in seas:
        ports = cities & touching(board, sea)
        yield sorted({sea, *ports}), scoring.get("sea_trade", 0) * len(ports)
    for rule in scoring.get("pairs", ()):
        ends = [name for name, place in board.territories.items() if place.kind in rule["kinds"]]
        for a, b in combinations(ends, 2):
            linked = {
                "border": b in touching(board, a),
                "road": {a, b} in map(set, by_road(board, ends)),
                "sea": any({a, b} <= touching(board, sea) for sea in seas),
            }
            yield (a, b), rule["pays"] * linked[rule.get("linked_by", "border")]


def income_of(board, file):
    """Every bonus that pays on this board, and the settings of the base income."""
    turn, own = file["turn"], file.get("income", {})
    usual = "classic" if board.declared else turn.get("usual_scoring", "classic")
    scoring = SCORINGS[own.get("scoring", usual)] | own | {key: turn[key] for key in BASE if key in turn}
    sets = [([name], kind_of(place.kind, file)["pays"]) for name, place in board.territories.items()]
    sets += trade(board, file, scoring)
    bonuses = [*board.declared, *(Bonus(f"set {n}", *each) for n, each in enumerate(sets) if each[1])]
    if scoring.get("regions_by_size"):
        bonuses += regions(board, file, scoring)
    if not scoring.get("pays_bonuses", True):
        bonuses = [replace(bonus, value=0) for bonus in bonuses]
    return bonuses, {key: scoring[key] for key in BASE if key in scoring}
