"""A board under construction. Readers feed it parts under the file's own keys, and it notes the faults."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from exactrisk.base.errors import ExactRiskError, nearest, shown, unknown
from exactrisk.boards import limits
from exactrisk.boards.board import Board
from exactrisk.boards.formats.coercion import (
    NOTHING,
    THOUSANDS,
    agree,
    integer,
    mentions,
    plain,
    point,
    yes_or_no,
)
from exactrisk.boards.formats.refusals import relocated
from exactrisk.boards.formats.typos import likely_typos
from exactrisk.boards.formats.words import TOLD, is_silent, meaning
from exactrisk.boards.names import Names, fold, listed
from exactrisk.boards.parts import BORDER_TYPE_NAMES, Bonus, Border, Territory, is_army, known_kind

_Arc = tuple[str, str, str]  # from, to and the type of border
_SUGGESTIONS = 20  # finding the nearest name is slow on a large board
_FAULTS = 1000
_OFF = ("0", "off", "no", "none", "false", "unlimited")


@dataclass(kw_only=True)
class Account:
    """What a reader took for what, what it assumed, and what it dropped or left."""

    taken: dict[str, dict[str, None]] = field(default_factory=dict)
    assumed: dict[str, None] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    unused: dict[str, None] = field(default_factory=dict)  # keys and settings; our own start with a space

    def took(self, what: str, keys: Iterable[str]) -> None:
        """Note what was taken for what. A key that starts with a space is our own word for a place in a row."""
        for key in keys:
            self.taken.setdefault(what, {})[key.strip() if key.startswith(" ") else f"`{key[:60]}`"] = None

    def keys_for(self, what: str) -> list[str]:
        """The keys or headings of the file itself that were taken for this."""
        return [key.strip("`") for key in self.taken.get(what, ()) if key.startswith("`")]

    @property
    def reading(self) -> str:
        """All of it in one line."""
        order = ("territories", "borders", *TOLD.values())
        said = [
            f"{what} from {' and '.join(list(self.taken[what])[:3])}" for what in order if what in self.taken
        ]
        return f"Read {'; '.join([', '.join(said), *self.assumed])}." if said else ""


class Draft(Account):
    """Add every territory first, then the links and bonuses.

    A name that is not defined is an error if `strict`, and otherwise a fault: other people's maps
    are played with such slips in them.
    """

    def __init__(self, source: str, *, strict: bool = False, parallel: bool = False) -> None:
        """With `parallel`, two borders of one type may have different modifiers."""
        super().__init__()
        self.source, self.strict = source, strict
        self.territories: dict[str, Territory] = {}
        self.bonuses: dict[str, Bonus] = {}
        self.missing: dict[str, None] = {}
        self.kinds: list[str] = []  # the kinds of territory that the file defines
        self._name_of: dict[str, str] = {}
        self._lines: dict[str, int | None] = {}
        self._arcs: dict[_Arc, dict[str, Any]] = {}  # all that is stated about each
        self._only: set[_Arc] = set()  # those that are stated to be one-way, and nothing else
        self._both: set[_Arc] = set()  # and those that are stated to be two-way
        self._parallel: list[Border] | None = [] if parallel else None
        self._line: int | None = None
        self._links = self._members = 0

    @contextmanager
    def at(self, line: int | None = None, file: str = "") -> Iterator[None]:
        """Errors and faults in this block name the line, and errors also the file: by default, `source`."""
        self._line = line
        try:
            yield
        except ExactRiskError as error:
            relocated(error, (file or self.source, line))
            raise
        finally:
            self._line = None

    def fault(self, text: str) -> None:
        """Note something that was dropped or changed."""
        if len(self.faults) < _FAULTS:
            self.faults.append(f"Line {self._line}: {text}" if self._line else text)
        elif len(self.faults) == _FAULTS:
            self.faults.append(f"The file has more than {_FAULTS:,} faults; the rest are not listed.")

    def unknown_continent(self, name: str, known: Iterable[str]) -> ExactRiskError:
        """The error for a continent that is not defined, which a reader may raise or note as a fault."""
        return unknown("continent", name, known if len(self.faults) < _SUGGESTIONS else ())

    def note_missing(self) -> None:
        """Put the names that were never defined before all other faults."""
        self.faults.insert(0, f"Never defined: {listed(map(shown, self.missing), 3)}. Is the file cut off?")

    def note_unpaid(self, continents: list[str]) -> None:
        """Note continents that have no bonus, where others have one."""
        if continents:
            self.fault(f"No bonus is given for {listed(continents)}; each pays 0.")

    def leave(self, settings: Mapping[str, Any], read: Container[str]) -> None:
        """Note the settings that are not `read`, unless they are switched off or say nothing about play."""
        for key, value in settings.items():
            if key not in read and value and str(value).lower() not in _OFF and not is_silent(key):
                self.unused[key] = None

    def add(self, key: str, territory: Territory) -> None:
        """Define the territory that the file calls `key`."""
        if key in self._name_of:
            raise ExactRiskError(f"territory {shown(key)} is defined twice.", "Remove or rename one.")
        if (kind := known_kind(territory.kind, territory.name, self.kinds)) != territory.kind:
            territory = replace(territory, kind=kind)
        if territory.name in self.territories:
            name = _unused(territory.name, key, self.territories)
            self.fault(f"Two territories are called {territory.name}; one is now {name}.")
            territory = replace(territory, name=name)
        self._name_of[key] = territory.name
        self.territories[territory.name], self._lines[territory.name] = territory, self._line
        limits.check_count(len(self.territories), limits.TERRITORIES, "territories", "the board")

    @cached_property
    def _keys(self) -> Names:
        return Names("territory", self._name_of)

    def name(self, key: str, user: str) -> str | None:
        """The territory that `user` refers to, or None after noting that there is none."""
        found = self._keys.find(key) if self.strict else self._keys.get(key)
        if found is not None:
            return self._name_of[found]
        self.missing[key] = None
        close = len(self.faults) < _SUGGESTIONS and not key.isdigit() and nearest(key, self._name_of)
        hint = f" Did you mean {close!r}?" if close else ""
        self.fault(f"{user} links to {shown(key)}, which is not a territory; dropped.{hint}")
        return None

    def link(self, source: str, target: str, *, one_way: bool | None = True, **way: Any) -> None:
        """Add a border, or more facts about one of that type. Two that mirror each other become one.

        With `one_way=None`, a border that is there keeps its directions, and a new one is two-way.
        """
        self._links += 1
        limits.check_count(self._links, 2 * limits.BORDERS, "links", "the board")
        a = self.name(source, self._name_of.get(target, "A border"))
        b = self.name(target, a or "A border")
        if a is None or b is None:
            return
        if a == b:
            self.fault(f"{a} links to itself; dropped.")
            return
        kind = Border(a, b, **way).type if way else "normal"
        facts = {key: value for key, value in way.items() if key != "type"}
        arcs = [(a, b, kind), (b, a, kind)][: 1 if one_way else 2]
        if one_way is None:
            arcs = [arc for arc in arcs if arc in self._arcs] or arcs
        if all(arc in self._arcs and facts == self._arcs[arc] for arc in arcs):
            self.fault(f"{a} links to {b} more than once; the repeat is dropped.")
        earlier = [self._arcs.get(arc, {}) for arc in arcs]
        differs = any(
            old.get(key, new) != new for old in earlier for key, new in facts.items() if key != "river"
        )
        if differs and self._parallel is not None:
            self.fault(f"Two borders of {a} and {b} have different modifiers; the attacker may use either.")
            self._parallel.append(Border(a, b, one_way=len(arcs) == 1, **way))
            return
        if one_way is False:
            self._both.update(arcs)
        elif one_way and not any(facts.values()):
            self._only.update(arcs)
        if arcs[0] in self._both and ((a, b, kind) in self._only) != ((b, a, kind) in self._only):
            self.fault(f"The border of {a} and {b} is given as one-way and as two-way; it is two-way.")
        for arc in arcs:
            known = self._arcs.setdefault(arc, {})
            for key, value in facts.items():
                agree(known, key, value, f"`{key}` on the border from {arc[0]} to {arc[1]}")

    def members(self, keys: Iterable[str], user: str) -> tuple[str, ...]:
        """The territories of a bonus."""
        wanted = list(keys)
        self.count_members(len(wanted))
        return tuple(name for key in wanted if (name := self.name(key, user)))

    def count_members(self, more: int) -> None:
        """Refuse a file whose bonuses have too many members in all."""
        self._members += more
        limits.check_count(self._members, limits.MEMBERSHIPS, "members of bonuses", "the board")

    def bonus(self, bonus: Bonus) -> None:
        """Add a bonus whose territories are already named as the board names them."""
        if bonus.name in self.bonuses:
            if self.strict:
                raise ExactRiskError(f"bonus {shown(bonus.name)} is defined twice.", "Remove or rename one.")
            bonus = replace(bonus, name=_unused(bonus.name, str(len(self.bonuses) + 1), self.bonuses))
        self.bonuses[bonus.name] = bonus
        limits.check_count(len(self.bonuses), limits.BONUSES, "bonuses", "the board")

    def continents(self, values: dict[str, int], guests: Mapping[str, list[str]] | None = None) -> None:
        """Add a bonus for each of these regions, from the territories that say they are in it.

        `guests` gives the keys of a region's other members, as when one continent lies inside another.
        """
        members: dict[str | None, list[str]] = {}
        for name, territory in self.territories.items():
            members.setdefault(territory.region, []).append(name)
        for region, keys in (guests or {}).items():
            members.setdefault(region, []).extend(self._name_of[key] for key in keys)
        for region, value in values.items():
            self.bonus(Bonus(region, tuple(members.get(region, ())), value))

    def board(self, name: Any = None, **settings: Any) -> Board:
        borders, done = [], set()
        for (a, b, kind), facts in self._arcs.items():
            if (a, b, kind) not in done:
                back = self._arcs.get((b, a, kind))
                two_way = back is not None and all(
                    back.get(key, 0) == facts.get(key, 0) for key in (*back, *facts)
                )
                done.add((b, a, kind) if two_way else (a, b, kind))
                borders.append(Border(a, b, type=kind, one_way=not two_way, **facts))
        borders += self._parallel or ()
        if not isinstance(name, str) or not name.strip():
            name = Path(self.source).stem.strip() or "Board"
        typos = likely_typos(self.territories, (arc[:2] for arc in self._arcs))
        for place, doubt in islice(typos, _SUGGESTIONS):
            with self.at(self._lines.get(place)):
                self.fault(doubt)
        if self.unused:
            names = listed((key[1:] if key[:1] == " " else f"`{key[:100]}`" for key in self.unused), 60)
            self.faults.insert(min(len(self.faults), 1), f"Not used: {names}.")
        with self.at():
            if not self.territories:
                raise ExactRiskError("there are no territories. Is the file cut off?")
            return Board(
                name.strip()[: limits.NAME_LENGTH],
                self.territories,
                borders=tuple(borders),
                declared=tuple(self.bonuses.values()),
                file_faults=tuple(self.faults),
                reading=self.reading,
                **settings,
            )


def _unused(name: str, key: str, taken: dict[str, Any]) -> str:
    candidate, copy = f"{name[:150]} ({key[:20]})", len(taken)
    while candidate in taken:
        candidate, copy = f"{name[:150]} ({copy})", copy + 1
    return candidate


def territory(
    draft: Draft, name: str, region: str | None, facts: dict[str, Any], *, decimal_commas: bool = False
) -> Territory:
    """The territory with these cells or attributes, which are already sorted by meaning."""
    cap, units = integer(facts["cap"], "cap") if "cap" in facts else None, facts.get("units")
    if "units" in facts and not (isinstance(units, str) and is_army(units)):
        units = integer(units, "units")
    kind, owner = plain(facts.get("kind")) or "countryside", plain(facts.get("owner"))
    try:
        kind = known_kind(kind, name)
    except ExactRiskError:
        if draft.strict:
            raise
        draft.unused[f" the terrain `{kind[:40]}`"], kind = None, "countryside"
    tags = (tag for text in mentions(facts.get("tags")) for tag in re.split("[;,]", text))
    return Territory(
        name,
        kind=kind,
        region=region,
        cap=cap or None,
        position=_position(draft, name, facts, decimal_commas),
        tags=tuple(filter(str.strip, tags)),
        owner=None if owner.lower() in (*NOTHING, "-1") else owner,
        units=units if units or draft.strict else None,  # programs write 0 for a game that has not begun
    )


def _position(draft: Draft, name: str, facts: dict[str, Any], commas: bool) -> tuple[float, float] | None:
    both = facts.get("position")
    if "x" not in facts and "y" not in facts:
        if isinstance(both, dict):
            both = [{meaning(key): value for key, value in both.items()}.get(axis) for axis in "xy"]
        pair = re.findall(r"-?[\d.]+", both[:100]) if isinstance(both, str) else both
        return point(*pair) if isinstance(pair, list) and len(pair) == 2 else None
    cells = [plain(facts.get(axis)) for axis in "xy"]
    if commas:
        cells = [cell.replace(",", ".") for cell in cells]
    found = point(*cells)
    if found is None:
        draft.fault(f"The position of {name}, {shown(tuple(cells))}, is not two numbers; dropped.")
    elif doubtful := next((cell for cell in cells if THOUSANDS.fullmatch(cell)), None):
        draft.fault(f"In the position of {name}, {doubtful} is read as {doubtful.replace(',', '')}.")
    return found


def crossing(draft: Draft, facts: dict[str, Any]) -> dict[str, Any]:
    """How a border with these facts is crossed, as `Draft.link` takes it."""
    if not facts:  # as for most borders of a large map
        return {}
    way: dict[str, Any] = {key: integer(facts[key], key) for key in ("attack", "defence") if key in facts}
    said = [(key, yes_or_no(facts[key], key)) for key in ("one_way", "river") if key in facts]
    if "direction" in facts:
        said.append(("one_way", yes_or_no(facts["direction"], "direction")))
    if "two_way" in facts:
        said.append(("one_way", not yes_or_no(facts["two_way"], "two-way")))
    kind = plain(facts.get("type"))
    if fold(kind) == "river":
        said.append(("river", True))
    elif fold(kind) in ("one way", "oneway", "directed", "two way", "twoway", "undirected"):
        said.append(("one_way", fold(kind) in ("one way", "oneway", "directed")))
    elif fold(kind) not in ("", "land", "sea", "border", "default"):
        if draft.strict or BORDER_TYPE_NAMES.get(kind):
            way["type"] = kind
        else:
            draft.unused[f" the type of border `{kind[:40]}`"] = None
    for key, value in said:
        agree(way, key, value, f"`{key}`")
    return way
