"""The part of the rules that describes the kinds of territory and what a holding pays.

`terrain.toml` holds the defaults. A board's `[kinds]` and `[income]` tables change them, and the same tables
in a rules file change the board's.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.rules import forms
from exactrisk.rules.die import FACE
from exactrisk.rules.faults import refuse, report
from exactrisk.rules.forms import NAME, REQUIRED, SWITCH, Setting, setting
from exactrisk.rules.overlaying import SUMMED, entries, overlay
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.shipped import shipped
from exactrisk.rules.tables.battle import OF_ONE_BATTLE

Stated = tuple[tuple[str, Any], ...]  # the keys that a table gives, with their values
_MOST_KINDS = 100
PAYMENT = forms.whole_number(-(10**6), 10**6)
_LINKS = {
    "border": "they share an ordinary border, which counts as land trade",
    "road": "a road joins them, with no other of those kinds between, which counts as land trade",
    "sea": "they both border the same naval territory, which counts as sea trade",
}


def _trait(meaning: str) -> Any:
    return setting(SWITCH, False, meaning, file_only=True)


@dataclass(frozen=True)
class Kind:
    """What a kind of territory, such as a castle, means for play."""

    name: str
    cap: int | None = setting(
        forms.either(forms.FROM_ZERO, forms.LIFTED),
        None,
        "It holds this many units, and 0 means no limit. A territory's own `cap` comes first.",
        usual="no limit",
        tries=forms.caps_near,
    )
    defence: int = setting(FACE, 0, "The defender has this modifier there.", tries=forms.around(3))
    option: str | None = None  # the name that rules may have for a battle there, beside its own
    port: bool = _trait("It is a settlement. It can attack the sea, and does not add to its region's size.")
    trades: bool = _trait("It counts as a city for land trade and sea trade.")
    naval: bool = _trait("It is at sea, so only a `port` can attack or fortify it across an ordinary border.")
    collects: bool = _trait("A region that is worth its size needs this territory, and pays onto it.")
    pays: int = setting(PAYMENT, 0, "It pays its holder this many units each turn.", group="income")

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

    kinds: tuple[str, ...] = setting(
        forms.names(NAME, most=_MOST_KINDS), REQUIRED, "Both ends are of these kinds."
    )
    pays: int = setting(PAYMENT, REQUIRED, "Each pair pays this many units.")
    linked_by: str = setting(forms.one_of(_LINKS), "border", "This makes them a pair.")

    def __str__(self) -> str:
        return f"{self.pays} for each pair of {' or '.join(self.kinds)} linked by {self.linked_by}"


@cache
def usual_kinds() -> Mapping[str, Kind]:
    """The kinds of territory that need no definition."""
    return {name: Kind(name, **table) for name, table in shipped("tables/terrain.toml")["kinds"].items()}


def usual_scorings() -> dict[str, dict[str, Any]]:
    """Each game's way of scoring, as its differences from classic Risk."""
    return shipped("tables/terrain.toml")["scorings"]


def _check_scoring(name: str) -> None:
    if spelling(name) not in usual_scorings():
        raise ExactRiskError(f"the scoring must be one of {', '.join(usual_scorings())}.")


def _income(form: forms.Form, meaning: str, example: Any = None) -> Setting:
    return Setting(form, None, meaning, usual="the board's", example=example)


KIND = forms.rows_of(Kind)
PAIRS = forms.rows_of(Pairs)
INCOME = {
    "scoring": _income(
        forms.such_that(forms.TEXT._replace(wanted="a game's name"), _check_scoring),
        "Income starts from this game's way of scoring.",
        "clone-wars",
    ),
    "pays_bonuses": _income(SWITCH, "Bonuses for holding territories are paid.", False),
    "regions_by_size": _income(
        SWITCH,
        "A region pays its number of territories, unless the board gives it a value. One with a castle needs it "
        "and its open land, and pays there. Any other needs all its territories, and pays anywhere.",
    ),
    "count_settlements": _income(SWITCH, "Cities, castles and ruins count in that number too."),
    "land_trade": _income(
        PAYMENT,
        "Each pair of cities that a road joins, with no other city between, pays this, whoever holds the road.",
    ),
    "sea_trade": _income(
        PAYMENT, "Each city on a sea pays this to a player who holds that sea and all its cities."
    ),
    "pairs": Setting(
        forms.tables(forms.table(PAIRS), 20, "a list of tables, each headed [[income.pairs]]"),
        None,
        "A player is paid for holding both ends of a linked pair. This has no settings.",
        file_only=True,
    ),
}


def kinds_of(rows: forms.Rows) -> forms.Form:
    """The table of kinds, each of which may have these keys."""
    return forms.named("kinds", forms.table(rows), "kinds = { volcano = { defence = 3 } }", _MOST_KINDS)


# A board file holds these too.
BOARD_TABLES = {
    "kinds": Setting(
        kinds_of(KIND),
        None,
        "Each kind of territory that a rules file defines becomes an option, which puts the battle there.",
        group="terrain",
    ),
    "income": Setting(
        forms.table(INCOME), None, "This says which sets of territories pay a bonus.", group="income"
    ),
}


@dataclass(frozen=True)
class Terrain:
    """What a file says about kinds and income. Whatever it leaves out stays as the board has it."""

    kinds: tuple[tuple[str, Stated], ...] = ()
    income: Stated = ()
    # Each option that puts the battle on a kind, and that kind. Options on offer are no part of the terrain.
    sites: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    # The caps of kinds that a board defines.
    other_caps: tuple[tuple[str, int], ...] = field(default=(), compare=False)
    battles: tuple[tuple[str, str], ...] = ()  # the kinds that change a battle as an option does, and how

    def over(self, kinds: Iterable[Kind] = ()) -> dict[str, Kind]:
        """Every kind by name: the usual ones, changed by a board's own `kinds` and then by this file."""
        every = {**usual_kinds(), **{kind.name: kind for kind in kinds}}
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
        kinds = [text for text in kinds if text not in (f"{name} is plain" for name, _ in self.battles)]
        kinds += [f"a battle for {name} has {changes}" for name, changes in self.battles]
        income = dict(self.income)
        paid = [*map(str, income.pop("pairs", ())), *(f"{key} = {value}" for key, value in income.items())]
        return {key: "; ".join(words) for key, words in (("Terrain", kinds), ("Scoring", paid)) if words}


def _battle(kind: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in kind.items() if key in OF_ONE_BATTLE}


def _in_words(changes: Mapping[str, Any]) -> str:
    """As a file would have them."""
    texts = (
        f"{'.'.join(path)} = {json.dumps(value, ensure_ascii=False)}" for path, value in entries(changes)
    )
    return re.sub(r'"(\w+)":', r"\1 =", ", ".join(texts))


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
        stated |= {key: value for key, value in table.items() if value is not None and key in KIND}
        if stated.get("cap") == 0:
            stated["cap"] = None
    income = {key: value for key, value in document.get("income", {}).items() if value is not None}
    if "pairs" in income:
        income["pairs"] = tuple(Pairs(**forms.parsed(PAIRS, each)) for each in income["pairs"])
    sites = (
        (name, option["site"]) for name, option in document.get("options", {}).items() if "site" in option
    )
    return Terrain(
        tuple((name, tuple(stated.items())) for name, stated in kinds.items()),
        tuple(income.items()),
        tuple(sites),
        tuple(other_caps.items()),
        tuple(
            (name, _in_words(how))
            for name, kind in document.get("kinds", {}).items()
            if (how := _battle(kind))
        ),
    )


def with_sites(document: dict[str, Any]) -> dict[str, Any]:
    """The file with an option for each kind that it defines, so that a battle can be fought there."""
    options = dict(document["options"])
    for kind, table in document.get("kinds", {}).items():
        name = known_as(kind, options)
        if name in options and options[name] != shipped("common.toml")["options"].get(name):
            if "site" not in options[name] and (table.get("defence") is not None or _battle(table)):
                refuse(
                    f"[kinds.{kind}] and [options.{name}] both say how that territory defends.", "Keep one."
                )
        elif "site" not in document or _battle(table):
            words = f"The battle is for a territory of the kind {kind}."
            options[name] = {"description": words, "group": "site", "site": kind}
    return document | {"options": options}


def at_site(document: dict[str, Any]) -> dict[str, Any]:
    """The file with the defence, the cap and the battle of its `site`, if it has one."""
    if "site" not in document:
        return document
    kinds = resolved(document).over()
    if (name := known_as(document["site"], kinds)) not in kinds:
        report(unknown("kind of territory", name, kinds, "site"))
        return document
    own = document.get("kinds", {})
    document = overlay(document, _battle(own.get(known_as(name, own), {})), SUMMED)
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
