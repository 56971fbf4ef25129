"""What a board holds, and what follows from it: kinds, caps, bonuses, graphs and what looks wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from itertools import combinations, pairwise, permutations
from typing import Any

import networkx as nx

from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.boards import limits
from exactrisk.boards.names import Names, checked_name, listed
from exactrisk.boards.parts import BORDER_TYPES, Bonus, Border, Road, Territory, Way, known_kind, number
from exactrisk.boards.scoring import Scoring, as_scoring
from exactrisk.rules.tables.terrain import Kind, Terrain

_USES = Names("use of a border", ["attack", "occupy", "fortify", "view"])


@dataclass(frozen=True, repr=False)
class BoardModel:
    """The data of a `Board`. The modules that check, edit and write a board need no more than this."""

    name: str
    territories: Mapping[str, Territory]
    _: KW_ONLY
    borders: tuple[Border, ...] = ()
    roads: tuple[Road, ...] = ()
    declared: tuple[Bonus, ...] = ()  # the bonuses that are written down; `bonuses` has them all
    dropped: tuple[str, ...] = ()  # derived bonuses that do not count
    scoring: Scoring = field(default_factory=Scoring)
    rules: str = "classic"  # the preset that its battles use, unless told otherwise
    sides: tuple[int, int] | None = None  # the attacker's and the defender's dice, if not the preset's
    default_cap: int | None = None
    stand_in: bool = False
    file_faults: tuple[str, ...] = field(default=(), compare=False)
    kinds: tuple[Kind, ...] = ()  # the kinds of territory that are its own, or differ from the usual ones
    stay_behind: int | None = None  # the units that cannot leave a territory, where the board says
    reading: str = field(default="", compare=False)  # what the reader took for what, in one line
    native_rules: str | None = field(default=None, compare=False)  # its game's combat, if `rules` is not that
    origin: Any = field(default=None, compare=False)  # the file that it came from, for writing it back
    _as_shipped: Mapping[str, Any] = field(default_factory=dict, compare=False)  # its unedited features

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_name(self.name, "A board"))
        object.__setattr__(self, "scoring", as_scoring(self.scoring))
        if not self.territories:
            raise ExactRiskError(f"{self.name} has no territories. A board needs at least one.")
        if self.default_cap is not None:
            number(self.default_cap, "default_cap", 1)
        if self.stay_behind is not None:
            whole(self.stay_behind, "stay_behind", 0, 100)
        own = [kind.name for kind in self.kinds]
        for kind, name in {place.kind: name for name, place in self.territories.items()}.items():
            known_kind(kind, name, own)
        limits.check_count(len(self.territories), limits.TERRITORIES, "territories")
        limits.check_count(len(self.borders), limits.BORDERS, "borders")
        limits.check_count(len(self.declared), limits.BONUSES, "bonuses")
        members = sum(len(bonus.territories) for bonus in self.declared)
        limits.check_count(members, limits.MEMBERSHIPS, "members of bonuses")

    def __hash__(self) -> int:
        return hash((self.name, len(self.territories), len(self.borders), self.scoring))

    def __getstate__(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @property
    def label(self) -> str:
        """The name to show beside any figure: a stand-in says that it is one."""
        return f"{self.name} (stand-in)" if self.stand_in else self.name

    @cached_property
    def _names(self) -> Names:
        return Names("territory", self.territories)

    def find(self, name: str) -> str:
        """A territory's name as the board spells it."""
        return self._names.find(name, self.label)

    def holding(self, names: str | Iterable[str]) -> frozenset[str]:
        """The territories named. A continent's or a region's name stands for all of its own."""
        if not isinstance(names, Iterable):
            raise ExactRiskError(f"A holding is a list of territories' names, not {shown(names)}.")
        held: set[str] = set()
        for name in [names] if isinstance(names, str) else names:
            if found := self._names.get(name):
                held.add(found)
            else:
                groups = dict(self.regions)
                for bonus in self.bonuses:  # a continent that holds another is more than its own region
                    groups[bonus.name] = (*groups.get(bonus.name, ()), *bonus.territories)
                held.update(groups[Names("territory", [*self.territories, *groups]).find(name, self.label)])
        return frozenset(held)

    @cached_property
    def kind_names(self) -> Names:
        """The kinds of territory that this board knows, to be found in any spelling."""
        return Names("kind of territory", Terrain().over(self.kinds))

    @cached_property
    def _kinds(self) -> Mapping[str, Kind]:
        every, spelt = Terrain().over(self.kinds), self.kind_names.find
        return {name: every[spelt(place.kind, name)] for name, place in self.territories.items()}

    def kind(self, territory: str) -> Kind:
        """What a territory's kind means on this board: its `defence`, its `cap`, whether it `trades`."""
        return self._kinds[self.find(territory)]

    def of_kind(self, *kinds: str) -> tuple[str, ...]:
        """The territories of any of these kinds."""
        wanted = set(map(self.kind_names.find, kinds))
        return tuple(name for name, kind in self._kinds.items() if kind.name in wanted)

    def tagged(self, tag: str) -> tuple[str, ...]:
        """The territories that carry a tag."""
        return tuple(name for name, territory in self.territories.items() if tag in territory.tags)

    def cap(self, name: str) -> int | None:
        """The most units that a territory holds, or None."""
        return self.territories[self.find(name)].cap or self.kind(name).cap or self.default_cap

    @cached_property
    def cities(self) -> tuple[str, ...]:
        """The territories that trade: cities and castles."""
        return tuple(name for name, kind in self._kinds.items() if kind.trades)

    @cached_property
    def regions(self) -> Mapping[str, tuple[str, ...]]:
        """Each region's territories."""
        members: dict[str, list[str]] = {}
        for name, territory in self.territories.items():
            if territory.region:
                members.setdefault(territory.region, []).append(name)
        return {region: tuple(names) for region, names in members.items()}

    @cached_property
    def bonuses(self) -> tuple[Bonus, ...]:
        """Every set that pays under the board's scoring: continents, factories and trade."""
        taken = {bonus.name for bonus in self.declared} | set(self.dropped)
        every = (*self.declared, *(bonus for bonus in self._implied() if bonus.name not in taken))
        return every if self.scoring.pays_bonuses else tuple(replace(bonus, value=0) for bonus in every)

    def _implied(self) -> Iterator[Bonus]:
        """Every bonus that nobody wrote down: regions, kinds of territory that pay, and trade."""
        scoring, cities = self.scoring, set(self.cities)
        yield from (self._region(name, members) for name, members in self.regions.items())
        for name, kind in self._kinds.items():
            if kind.pays:
                yield Bonus(f"{name[:130]} ({kind.name})", (name,), kind.pays)
        if scoring.land_trade:
            for a, b in self._pairs(cities, "road"):
                yield Bonus(f"{a[:95]} – {b[:95]}", (a, b), scoring.land_trade, source="land_trade")
        for sea in self._seas() if scoring.sea_trade else ():
            if ports := sorted(cities.intersection(self.coasts[sea])):
                value = scoring.sea_trade * len(ports)
                yield Bonus(f"{sea[:190]} route", (sea, *ports), value, source="sea_trade")
        paid: Counter[tuple[str, str, str]] = Counter()
        for rule in scoring.pairs:
            ends = self.of_kind(*(self.kind_names.find(kind, "income.pairs") for kind in rule.kinds))
            for a, b in self._pairs(set(ends), rule.linked_by):
                paid[a, b, rule.linked_by] += rule.pays
        for (a, b, link), value in paid.items():
            source = "sea_trade" if link == "sea" else "land_trade"
            yield Bonus(f"{a[:90]} – {b[:90]} by {link}", (a, b), value, source=source)

    def _seas(self) -> list[str]:
        return [name for name, kind in self._kinds.items() if kind.naval]

    def _pairs(self, ends: set[str], link: str) -> list[tuple[str, str]]:
        groups: Iterable[Iterable[str]] = self.coasts.edges
        if link == "road":
            groups = road_stretches(self.road_graph, ends)
        elif link == "sea":
            groups = (self.coasts[sea] for sea in self._seas())
        pairs: set[tuple[str, str]] = set()
        for group in groups:
            for pair in combinations(sorted(ends.intersection(group)), 2):
                pairs.add(pair)
                limits.check_count(len(pairs), limits.BONUSES, f"pairs of cities joined by {link}")
        return sorted(pairs)

    def _region(self, name: str, members: tuple[str, ...]) -> Bonus:
        if not self.scoring.regions_by_size:
            return Bonus(name, members, 0)
        land = [member for member in members if not self._kinds[member].port]
        seats = [member for member in members if self._kinds[member].collects]
        value = len(members if self.scoring.count_settlements else land)
        return Bonus(name, (*land, *seats), value, onto=seats[0]) if seats else Bonus(name, members, value)

    def paying(self, held: Set[str]) -> tuple[Bonus, ...]:
        """The bonuses that act for a player with these territories: those held, and not overridden."""
        met = [bonus for bonus in self.bonuses if bonus.met(held)]
        overridden = {name for bonus in met for name in bonus.overrides}
        return tuple(bonus for bonus in met if bonus.name not in overridden)

    @cached_property
    def continents(self) -> tuple[Bonus, ...]:
        """The bonuses other than trade, and other than what a kind of territory pays by itself."""
        named = {*self.regions, *(bonus.name for bonus in self.declared)}
        return tuple(bonus for bonus in self.bonuses if bonus.source == "region" and bonus.name in named)

    def bonus(self, name: str) -> Bonus:
        """The continent or route of this name."""
        named = {bonus.name: bonus for bonus in self.bonuses}
        return named[Names("continent or bonus", named).find(name, self.label)]

    @cached_property
    def graph(self) -> nx.DiGraph:
        """A frozen graph of attacks, bombardments included. An arc's `ways` lists each way across."""
        return self._arcs("attack")

    @cached_property
    def conquests(self) -> nx.DiGraph:
        """The arcs of `graph` along which a territory can be taken."""
        return self._arcs("occupy")

    def links(self, use: str) -> nx.DiGraph:
        """A frozen graph of where one can attack, occupy, fortify (along roads too) or view."""
        return self._arcs(_USES.find(use))

    def _arcs(self, use: str) -> nx.DiGraph:
        graph = nx.DiGraph(name=self.label)
        for name, territory in self.territories.items():
            graph.add_node(name, **{**vars(territory), "cap": self.cap(name)})
        ways: dict[tuple[str, str], dict[Way, None]] = {}
        for border in self.borders:
            if use in BORDER_TYPES[border.type]:
                for arc in border.arcs:
                    if use == "view" or border.type != "normal" or self._can_cross(*arc):
                        ways.setdefault(arc, {})[border.way] = None
        if use == "fortify":
            for stretch in road_stretches(self.road_graph, self.cities):
                limits.check_count(len(ways) + len(stretch) ** 2, 10 * limits.BORDERS, "ways to fortify")
                for a, b in permutations(stretch, 2):
                    ways.setdefault((a, b), {})[Way("road")] = None
        graph.add_edges_from((a, b, {"ways": tuple(across)}) for (a, b), across in ways.items())
        return nx.freeze(graph)

    def _can_cross(self, source: str, target: str) -> bool:
        return not self._kinds[target].naval or self._kinds[source].port

    @cached_property
    def coasts(self) -> nx.Graph:
        """Which territories touch, whichever way an attack may go."""
        touching = nx.empty_graph(self.territories)
        touching.add_edges_from((b.source, b.target) for b in self.borders if b.type == "normal")
        return nx.freeze(touching)

    @cached_property
    def road_graph(self) -> nx.Graph:
        """The roads, step by step."""
        return nx.freeze(nx.Graph([step for road in self.roads for step in pairwise(road.territories)]))

    @cached_property
    def counts(self) -> Mapping[str, int]:
        """Territories, borders (pairs with an attack either way), one-way ones, continents, their total."""
        one_way = sum(not self.graph.has_edge(b, a) for a, b in self.graph.edges)
        return {
            "territories": len(self.territories),
            "borders": (self.graph.number_of_edges() + one_way) // 2,
            "one_way_borders": one_way,
            "continents": len(self.continents),
            "bonus_total": sum(bonus.value for bonus in self.continents),
        }

    def entrances(self, holding: str | Iterable[str]) -> tuple[str, ...]:
        """The territories of a holding that can be taken from outside it."""
        held = self.holding(holding)
        return tuple(sorted(name for name in held if not held.issuperset(self.conquests.pred[name])))


def road_stretches(roads: nx.Graph, stops: Collection[str]) -> Iterator[list[str]]:
    """Each piece of the road network that none of `stops` interrupts, with the stops at its ends."""
    stops = set(stops)
    yield from ([a, b] for a, b in roads.edges if a in stops and b in stops)
    for inner in nx.connected_components(roads.subgraph(set(roads) - stops)):
        yield sorted(inner | nx.node_boundary(roads, inner))


def shape_faults(board: BoardModel) -> Iterator[str]:
    """Territories that cannot be reached or left, likely slips, and continents that cannot pay."""
    graph = nx.DiGraph(board.conquests.edges)
    graph.add_nodes_from(board.territories)
    graph.add_edges_from(
        (member, bonus.onto) for bonus in board.declared if bonus.captures for member in bonus.territories
    )
    # Of equal parts the first in the file counts as the main one, so that the report is stable.
    order = {name: place for place, name in enumerate(board.territories)}
    parts = nx.strongly_connected_components(graph)
    main = min(parts, key=lambda part: (-len(part), min(map(order.__getitem__, part))))
    root = next(iter(main))
    reached, returning = main | nx.descendants(graph, root), main | nx.ancestors(graph, root)
    if cut_off := [name for name in board.territories if name not in reached]:
        yield f"Unreachable from the rest of the board: {listed(cut_off, 30)}."
    if traps := [name for name in board.territories if name in reached and name not in returning]:
        yield f"No way back to the rest of the board from: {listed(traps, 30)}."
    yield from _half_borders(board)
    if empty := [bonus.name for bonus in board.continents if not bonus.territories]:
        yield f"No territories in: {listed(empty)}."
    named = {bonus.name for bonus in board.bonuses}
    for bonus in board.declared:
        if missing := [name for name in bonus.overrides if name not in named]:
            yield f"{bonus.name} overrides {listed(missing)}, but the board has no bonus of that name."


def _half_borders(board: BoardModel) -> Iterator[str]:
    """A one-way border with a type or a modifier was meant; a plain one is often half of a border."""
    arcs = {arc for border in board.borders for arc in border.arcs}
    for border in board.borders:
        if (border.target, border.source) not in arcs and border.way == Way():
            yield f"One-way, perhaps a slip: {border.source} attacks {border.target}, but not the reverse."
