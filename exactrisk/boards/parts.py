"""What a board is made of: territories and their kinds, borders, roads and bonus sets."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, cast

from exactrisk.base.errors import ExactRiskError, shown, whole
from exactrisk.boards import limits
from exactrisk.boards.names import Names, checked_name, fold
from exactrisk.rules.army import army_size
from exactrisk.rules.tables.terrain import Kind, usual_kinds

RIVER_MODIFIER = -3
DEALT_TAG = "dealt"  # such a territory is dealt at random, even where others have owners
KINDS = usual_kinds()
# What each type of border allows.
BORDER_TYPES = {
    "normal": {"attack", "occupy", "fortify", "view"},
    "hyperspace": {"attack", "occupy", "fortify", "view"},
    "attack": {"attack", "occupy", "view"},
    "bombard": {"attack", "view"},
    "fortify": {"fortify"},
    "view": {"view"},
}
_KINDS = Names("kind of territory", KINDS)
BORDER_TYPE_NAMES = Names("type of border", BORDER_TYPES)
_FACTORIES = Names("type of factory", ["standard", "universal", "autocapture", "autocapture-paying"])
_SOURCES = Names("source of income", ["region", "land_trade", "sea_trade"])
_of_the_rules: ContextVar[tuple[str, ...]] = ContextVar("kinds that the rules define", default=())


def own_kinds(kinds: Mapping[str, Kind]) -> tuple[Kind, ...]:
    """Those of these kinds of territory that are new, or differ from the usual ones."""
    return tuple(kind for name, kind in kinds.items() if kind != KINDS.get(name))


@contextmanager
def allowing(kinds: Iterable[str]) -> Iterator[None]:
    """Boards that are read in this block may also use these kinds, which their rules define."""
    token = _of_the_rules.set((*_of_the_rules.get(), *kinds))
    try:
        yield
    finally:
        _of_the_rules.reset(token)


def known_kind(kind: str, territory: str, own: Iterable[str] = ()) -> str:
    """The spelling of a territory's kind, or an error if nothing defines it. `own` are the board's kinds."""
    known = (*KINDS, *own, *_of_the_rules.get())
    try:
        return kind if kind in known else Names("kind of territory", known).find(kind, territory)
    except ExactRiskError as error:
        more = "To add a kind, write a [kinds.NAME] table in the board's file or in the rules given."
        raise ExactRiskError(error.cause, f"{error.way_out} {more}".strip()) from None


def _settle(part: object, **values: Any) -> None:
    for key, value in values.items():
        object.__setattr__(part, key, value)


def number(value: Any, what: str, least: int = -limits.NUMBER) -> int:
    """A whole number of a size that a board can hold."""
    return whole(value, what, least, limits.NUMBER)


def _names(names: Any, what: str) -> tuple[str, ...]:
    if isinstance(names, str):
        names = [names]
    if not isinstance(names, Iterable):
        raise ExactRiskError(f"{what} must be a list of names, not {shown(names)}.")
    return tuple(map(str, sorted(names, key=str) if isinstance(names, set | frozenset) else names))


def is_army(text: str) -> bool:
    """Whether this names a kind of unit after a count, and so is no mere number."""
    return bool(re.match(r"\s*\d+\s*[x×*]?\s*[^\W\d_](?![-+]?\d)", text))


def _position(position: Any, name: str) -> tuple[float, float]:
    try:
        x, y = map(float, position)
    except (TypeError, ValueError, OverflowError):
        x = y = math.nan
    if not (abs(x) <= limits.NUMBER and abs(y) <= limits.NUMBER):
        raise ExactRiskError(f"The position of {name} must be two numbers, not {shown(position)}.")
    return x, y


@dataclass(frozen=True)
class Territory:
    """A place to hold. `cap` replaces its kind's cap, and y runs down the page as in a picture.

    `owner` and `units` are its state at the start, where the board fixes one. If `units` is given as text, such
    as "5 guys + 1 tank", that becomes its `army`, and `units` is their number.
    """

    name: str
    _: KW_ONLY
    kind: str = "countryside"
    region: str | None = None
    cap: int | None = None
    position: tuple[float, float] | None = None
    tags: tuple[str, ...] = ()
    owner: str | None = None
    units: int | None = None
    army: str | None = None

    def __post_init__(self) -> None:
        name, units = checked_name(self.name, "A territory"), cast(object, self.units)
        if isinstance(units, str) and is_army(units):
            _settle(self, army=" ".join(units.split()), units=army_size(units))
        elif self.army and army_size(self.army) != units:  # it has been given another count since
            _settle(self, army=None)
        _settle(
            self,
            name=name,
            kind=_KINDS.get(self.kind) or checked_name(self.kind, f"The kind of {name}"),
            region=None if self.region is None else checked_name(self.region, f"The region of {name}"),
            cap=None if self.cap is None else number(self.cap, f"The cap of {name}", 1),
            position=None if self.position is None else _position(self.position, name),
            tags=tuple(checked_name(tag, "A tag") for tag in _names(self.tags, f"The tags of {name}")),
            owner=None if self.owner is None else checked_name(self.owner, f"The owner of {name}"),
            units=None if self.units is None else number(self.units, f"The units on {name}", 0),
        )


def is_neutral(place: Territory) -> bool:
    """Whether no player starts with it. A file may say so by the owner "neutral", or by giving none."""
    return fold(place.owner or "neutral") == "neutral"


@dataclass(frozen=True)
class Way:
    """One way across an arc. `attack` and `defence` are its own modifiers, beside river and terrain."""

    type: str = "normal"
    river: bool = False
    attack: int = 0
    defence: int = 0

    @property
    def occupies(self) -> bool:
        """Whether a winning attack this way takes the territory."""
        return "occupy" in BORDER_TYPES.get(self.type, ())


@dataclass(frozen=True)
class Border:
    """A link from `source` to `target`, and back unless it is `one_way`.

    Its type is normal, hyperspace, or only attack, bombard, fortify or view.
    """

    source: str
    target: str
    _: KW_ONLY
    type: str = "normal"
    one_way: bool = False
    river: bool = False
    attack: int = 0
    defence: int = 0

    def __post_init__(self) -> None:
        _settle(
            self,
            type=BORDER_TYPE_NAMES.find(self.type),
            one_way=bool(self.one_way),
            river=bool(self.river),
            attack=number(self.attack, "A border's attack modifier"),
            defence=number(self.defence, "A border's defence modifier"),
        )

    @property
    def way(self) -> Way:
        """How it is crossed."""
        return Way(self.type, self.river, self.attack, self.defence)

    @property
    def arcs(self) -> list[tuple[str, str]]:
        """Its directions."""
        return [(self.source, self.target), (self.target, self.source)][: 1 if self.one_way else 2]


@dataclass(frozen=True)
class Road:
    """A run of bordering territories. Runs that share a territory join there."""

    territories: tuple[str, ...]

    def __post_init__(self) -> None:
        _settle(self, territories=_names(self.territories, "A road"))
        if len(self.territories) < 2:
            raise ExactRiskError(f"A road needs two territories or more, not {shown(self.territories)}.")


@dataclass(frozen=True)
class Bonus:
    """A set of territories that pays `value` units a turn to a player who holds it.

    Parameters
    ----------
    name
        What the set is called, such as a continent's name.
    territories
        Its members.
    value
        The units that it pays. A negative value is a penalty.
    onto
        The territory that the units are put on. A bonus that has one is a factory; others pay in hand.
    factory
        A "standard" or "universal" factory is income only for a player who holds `onto` too. In a game, a
        "universal" one also acts on anyone else who holds it.
        An "autocapture" takes `onto` without dice and pays nothing. An "autocapture-paying" takes it, and
        then pays onto it.
    source
        What the income counts as: "region", "land_trade" or "sea_trade".
    required
        How many of the members are enough, as in "any 3 of these 5". By default all are needed.
    overrides
        The names of other bonuses that pay nothing to a player who holds this one.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.boards.Bonus("Oases", ["A", "B", "C"], 2, required=2).met({"A", "C"})
    True
    """

    name: str
    territories: tuple[str, ...]
    value: int
    _: KW_ONLY
    onto: str | None = None
    factory: str = "standard"
    source: str = "region"
    required: int | None = None
    overrides: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        name = checked_name(self.name, "A bonus")
        _settle(
            self,
            name=name,
            territories=tuple(dict.fromkeys(_names(self.territories, f"The territories of {name}"))),
            value=number(self.value, f"The value of {name}"),
            factory=_FACTORIES.find(self.factory, name),
            source=_SOURCES.find(self.source, name),
            overrides=tuple(dict.fromkeys(_names(self.overrides, f"The bonuses that {name} overrides"))),
        )
        if self.required is not None:
            size = len(self.territories)
            required = number(self.required, f"The number of territories that {name} requires", 1)
            if required > size:
                raise ExactRiskError(f"{name} requires {required} territories, but it has only {size}.")
            _settle(self, required=required if required < size else None)
        if name in self.overrides:
            raise ExactRiskError(f"{name} cannot override itself.", "Name another bonus.")
        if self.onto is None and self.factory != "standard":
            raise ExactRiskError(f"{name} is a factory, so it needs `onto`: the territory that it acts on.")

    @property
    def captures(self) -> bool:
        """Whether it takes `onto` without dice."""
        return self.factory.startswith("autocapture")

    @cached_property
    def needs(self) -> frozenset[str]:
        """The territories that count towards it. Unless it has `required`, a player must hold them all."""
        if self.onto is None or self.captures or not self.territories:
            return frozenset(self.territories)
        return frozenset((*self.territories, self.onto))

    def met(self, held: Set[str]) -> bool:
        """Whether a player with these territories holds it. `Board.paying` also applies overrides."""
        if self.required is None:
            return bool(self.needs) and self.needs <= held
        enough = sum(name in held for name in self.territories) >= self.required
        return enough and (self.onto is None or self.captures or self.onto in held)

    @property
    def units(self) -> int:
        """The income that it brings."""
        return self.value if self.territories and self.factory != "autocapture" else 0
