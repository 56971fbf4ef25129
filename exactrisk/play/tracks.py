"""The four power tracks, as data. Each level is a territory, with borders and factories of its own."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from exactrisk.boards.board import Board


@dataclass(frozen=True)
class Scope:
    """The territories that a power acts on: those of some kinds, those with a tag, or the power sites."""

    kinds: tuple[str, ...] = ()
    tag: str | None = None
    sites: bool = False

    def on(self, board: Board, sites: Collection[str]) -> tuple[str, ...]:
        """Its territories on a board whose tracks start at `sites`."""
        if self.sites:
            return tuple(dict.fromkeys([*sites, *board.of_kind("power-site")]))
        return board.tagged(self.tag) if self.tag else board.of_kind(*self.kinds)


@dataclass(frozen=True)
class PowerBorder:
    """One-way borders from a level to each territory in a scope, or `back` from each."""

    type: str
    to: Scope
    attack: int = 0
    back: bool = False


@dataclass(frozen=True)
class Factory:
    """Units each turn onto every territory held in a scope, or onto the site (0) or a level (1 to 3)."""

    units: int
    onto: Scope | int


@dataclass(frozen=True)
class Level:
    """One power. `captures` are taken without dice."""

    name: str
    links: tuple[PowerBorder, ...] = ()
    factories: tuple[Factory, ...] = ()
    captures: Scope | None = None
    cap: int | None = None


@dataclass(frozen=True)
class Track:
    """Three levels, entered in order from a power site."""

    name: str
    site: str
    levels: tuple[Level, Level, Level]


_SITE = 0
_SITES = Scope(sites=True)
_FORESTS = Scope(("forest",))
_RUINS = Scope(("ruins",))
_CITIES = Scope(("city", "castle"))

TRACKS = (
    Track(
        "others",
        "Heart of Winter",
        (
            Level("Wights", factories=(Factory(3, _SITE),)),
            Level(
                "Winter is Coming",
                (PowerBorder("bombard", Scope(tag="north")),),
                (Factory(2, _SITE),),
                captures=Scope(tag="north-of-the-wall"),
            ),
            Level("The Long Night", (PowerBorder("fortify", _RUINS),), (Factory(1, _RUINS),)),
        ),
    ),
    Track(
        "children",
        "Isle of Faces",
        (
            Level("Weirwood Faces", (PowerBorder("view", _FORESTS),)),
            Level(
                "The Greenseers",
                (PowerBorder("fortify", _FORESTS), PowerBorder("view", _SITES)),
                (Factory(1, _FORESTS),),
            ),
            Level(
                "The Skinchangers",
                (PowerBorder("attack", _FORESTS), PowerBorder("fortify", _FORESTS, back=True)),
            ),
        ),
    ),
    Track(
        "dragons",
        "Valyria",
        (
            Level("Airborne Scouts", (PowerBorder("view", Scope(tag="near-valyria")),)),
            Level("Dragon Knights", (PowerBorder("bombard", Scope(("city", "castle", "ruins"))),)),
            Level(
                "Mother of Dragons", (PowerBorder("attack", Scope(("castle",)), 1),), (Factory(3, 2),), cap=10
            ),
        ),
    ),
    Track(
        "rhllor",
        "Stygai",
        (
            Level("Vision in the Flames", (PowerBorder("view", _CITIES), PowerBorder("view", _SITES))),
            Level("Resurrection", factories=(Factory(1, _CITIES),)),
            Level("Shadowspawn", (PowerBorder("bombard", _CITIES, 1),), cap=10),
        ),
    ),
)
LEVELS = tuple(level for track in TRACKS for level in track.levels)
