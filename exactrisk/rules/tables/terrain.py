"""The part of the rules that describes the kinds of territory and what a holding pays.

`terrain.toml` holds the defaults. A board's `[kinds]` and `[income]` tables change them, and the same tables
in a rules file change the board's.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.base.files import parse_toml, read_text
from exactrisk.rules.respelling import known_as, setting_name, spelling

Stated = tuple[tuple[str, Any], ...]  # the keys that a table gives, with their values
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Kind:
    """What a kind of territory, such as a castle, means for play."""

    name: str
    cap: int | None = None  # the most units that it holds
    defence: int = 0  # the defender's modifier
    option: str | None = None  # the name that rules may have for a battle there, beside its own
    port: bool = False  # a settlement: it can attack the sea, and adds nothing to its region's size
    trades: bool = False
    naval: bool = False
    collects: bool = False  # a region that is worth its size pays onto this territory
    pays: int = 0  # units a turn for holding it

    def __str__(self) -> str:
        traits = {
            f"defends at {self.defence:+}": self.defence,
            f"holds {self.cap}": self.cap,
            f"pays {self.pays} a turn": self.pays,
            "is at sea": self.naval,
            "can attack the sea": self.port,
            "trades": self.trades,
            "collects its region's bonus": self.collects,
        }
        return f"{self.name} {', '.join(text for text, has in traits.items() if has) or 'is plain'}"


@dataclass(frozen=True)
class Pairs:
    """A payment for each pair of held territories of these kinds that are linked by border, road or sea."""

    kinds: tuple[str, ...]
    pays: int
    linked_by: str = "border"

    def __str__(self) -> str:
        return f"{self.pays} for each pair of {' or '.join(self.kinds)} linked by {self.linked_by}"


@cache
def _shipped(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path.name)


def usual_kinds() -> dict[str, Kind]:
    """The kinds of territory that need no definition."""
    return {name: Kind(name, **table) for name, table in _shipped(_HERE / "terrain.toml")["kinds"].items()}


def usual_scorings() -> dict[str, dict[str, Any]]:
    """Each game's way of scoring, as its differences from classic Risk."""
    return _shipped(_HERE / "terrain.toml")["scorings"]


@dataclass(frozen=True)
class Terrain:
    """What a file says about kinds and income. Whatever it leaves out stays as the board has it."""

    kinds: tuple[tuple[str, Stated], ...] = ()
    income: Stated = ()
    # Each option that puts the battle on a kind, and that kind. Options on offer are no part of the terrain.
    sites: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    other_caps: tuple[tuple[str, int], ...] = field(
        default=(), compare=False
    )  # for kinds that a board defines

    def over(self, kinds: Iterable[Kind] = ()) -> dict[str, Kind]:
        """Every kind by name: the usual ones, changed by a board's own `kinds` and then by this file."""
        every = usual_kinds() | {kind.name: kind for kind in kinds}
        for written, cap in self.other_caps:
            if (name := known_as(written, every)) in every:
                every[name] = replace(every[name], cap=cap)
        for written, stated in self.kinds:
            name = known_as(written, every)
            every[name] = replace(every.get(name, Kind(name)), **dict(stated))
        return every

    def readings(self) -> dict[str, str]:
        """The kinds and the income that these rules speak of, in words."""
        named = {spelling(name) for name, _ in self.kinds} | {spelling(kind) for _, kind in self.sites}
        kinds = [str(kind) for kind in self.over().values() if spelling(kind.name) in named]
        income = dict(self.income)
        paid = [*map(str, income.pop("pairs", ())), *(f"{key} = {value}" for key, value in income.items())]
        return {key: "; ".join(words) for key, words in (("Terrain", kinds), ("Scoring", paid)) if words}


def setting_paths(document: Mapping[str, Any]) -> dict[str, list[tuple[str, ...]]]:
    """The settings, such as `castle_defence` and `land_trade`, and the keys that they change."""
    keys = ("scoring", "pays_bonuses", "regions_by_size", "count_settlements", "land_trade", "sea_trade")
    paths: dict[str, list[tuple[str, ...]]] = {key: [("income", key)] for key in keys}
    taken = {spelling(name) for name in (*document.get("units", ()), "attacker", "defender")}
    for kind in (*usual_kinds(), *document.get("kinds", ())):
        if spelling(kind) not in taken:
            prefix = setting_name(spelling(kind))
            paths |= {f"{prefix}_{key}": [("kinds", kind, key)] for key in ("cap", "defence", "pays")}
    return paths


def resolved(document: Mapping[str, Any]) -> Terrain:
    """The terrain of a checked rules file or board file."""
    kinds: dict[str, dict[str, Any]] = {}
    known = {**usual_kinds(), **{name: Kind(name) for name in document.get("kinds", ())}}
    # `[caps]` is the short way to give caps alone, and its `terrain` stands for three kinds.
    other_caps = dict(document.get("caps", {}))
    for name, cap in document.get("caps", {}).items():
        for kind in (*usual_kinds().values(), *known.values()):
            if spelling(name) in (spelling(kind.name), kind.option):
                kinds[known_as(kind.name, known)] = {"cap": cap}
                other_caps.pop(name, None)
    for name, table in document.get("kinds", {}).items():
        stated = kinds.setdefault(known_as(name, known), {})
        stated |= {key: value for key, value in table.items() if value is not None}
        if stated.get("cap") == 0:
            stated["cap"] = None
    income = {key: value for key, value in document.get("income", {}).items() if value is not None}
    if "pairs" in income:
        income["pairs"] = tuple(Pairs(**{**each, "kinds": tuple(each["kinds"])}) for each in income["pairs"])
    sites = (
        (name, option["site"]) for name, option in document.get("options", {}).items() if "site" in option
    )
    return Terrain(
        tuple((name, tuple(stated.items())) for name, stated in kinds.items()),
        tuple(income.items()),
        tuple(sites),
        tuple(other_caps.items()),
    )


def with_sites(document: dict[str, Any]) -> dict[str, Any]:
    """The file with an option for each kind that it defines, so that a battle can be fought there."""
    options = dict(document["options"])
    for kind, table in document.get("kinds", {}).items():
        name = known_as(kind, options)
        if name in options and options[name] != _shipped(_HERE.parent / "common.toml")["options"].get(name):
            if "site" not in options[name] and table.get("defence") is not None:
                raise ExactRiskError(
                    f"[kinds.{kind}] and [options.{name}] both say how that territory defends.", "Keep one."
                )
        elif "site" not in document:
            words = f"The battle is for a territory of the kind {kind}."
            options[name] = {"description": words, "group": "site", "site": kind}
    return document | {"options": options}


def at_site(document: dict[str, Any]) -> dict[str, Any]:
    """The file with the defence and the cap of its `site`, if it has one, given to the defender."""
    if "site" not in document:
        return document
    kinds = resolved(document).over()
    if (name := known_as(document["site"], kinds)) not in kinds:
        raise unknown("kind of territory", name, kinds, "site")
    defender = {"cap": kinds[name].cap, **document.get("defender", {})}
    return document | {"defender": defender | {"modifier": defender.get("modifier", 0) + kinds[name].defence}}


def caps(document: Mapping[str, Any]) -> tuple[tuple[str, int], ...]:
    """What each kind of territory holds, in rules that speak of terrain, and then the file's other caps."""
    terrain, found = resolved(document), dict[str, int]()
    if terrain.sites or document.get("kinds") or "site" in document:
        for kind in terrain.over().values():
            if kind.cap and found.setdefault(kind.option or kind.name, kind.cap) != kind.cap:
                found[kind.name] = kind.cap
    others = {
        name: cap for name, cap in document.get("caps", {}).items() if known_as(name, found) not in found
    }
    return (*sorted(found.items(), key=lambda item: item[1]), *others.items())
