"""The tables that say what players aim for: goals, points, missions and powers, and when a rule holds.

The names in a set are only checked once there is a board.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from exactrisk.base.display import in_words
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.rules import forms
from exactrisk.rules.die import FACE
from exactrisk.rules.faults import note, refuse, report
from exactrisk.rules.forms import (
    FROM_ONE,
    FROM_ZERO,
    NAME,
    REQUIRED,
    SET,
    TEXT,
    Form,
    Setting,
    either,
    setting,
)
from exactrisk.rules.limits import MAX_ENTRIES
from exactrisk.rules.overlaying import Document, overlay
from exactrisk.rules.respelling import known_as, spelling
from exactrisk.rules.shipped import preset_tables, shipped
from exactrisk.rules.tables import turn
from exactrisk.rules.tables.battle import OF_ONE_BATTLE
from exactrisk.rules.tables.terrain import PAYMENT, Stated

MAX_POWERS, MAX_LISTED = 60, 100
Seats = tuple[int | str, ...]  # each by its place from 1, or by its name


def rows_of(kind: Any) -> dict[str, Setting]:
    """A record's keys. A field such as `with_` stands for a key that Python keeps for itself."""
    return {name.removesuffix("_"): row for name, row in forms.rows_of(kind).items()}


def _record(kind: Any, example: str) -> Form:
    """A table that becomes the dataclass `kind`."""
    fields = dict(zip(rows := rows_of(kind), forms.rows_of(kind), strict=True))

    def parse(table: Mapping[str, Any]) -> Any:
        return kind(**{fields[key]: value for key, value in forms.parsed(rows, table).items()})

    return forms.table(rows, example)._replace(parse=parse)


def _one_or_more(item: Form, wanted: str) -> Form:
    return either(item._replace(parse=lambda value: (value,)), forms.list_of(item, ""), wanted=wanted)


def _list(item: Form, key: str) -> Form:
    return forms.tables(item, MAX_LISTED, f"a list of tables, each headed [[{key}]]")


def _changes(table: Stated) -> str:
    return ", ".join(turn.stated(*each) for each in table)


_SEATS = _one_or_more(either(FROM_ONE, TEXT), "a seat's number or name, or a list of them")
_NAMES = either(forms.names(TEXT), forms.passing("", lambda value: value == [])._replace(parse=tuple))


@dataclass(frozen=True)
class HoldingTest:
    """Whether a seat holds enough of some territories."""

    of: tuple[str, ...] = setting(SET, (), "These territories count.", usual="the whole board")
    at_least: int | None = setting(FROM_ONE, None, "This many of them are enough.", usual="all")
    units: int = setting(FROM_ZERO, 0, "A territory counts only with this many units on it.")
    continents: int = setting(
        FROM_ZERO,
        0,
        "This many whole continents are needed besides those in `of`. Without `of` or `at_least`, nothing else is.",
    )

    def __str__(self) -> str:
        land = in_words(self.of) or "the board"
        parts = [f"{self.at_least} of {land}" if self.of else f"{self.at_least} territories"]
        if not self.at_least:
            parts = [land] if self.of or not self.continents else []
        if self.continents:
            parts.append(f"{self.continents} {'more ' * bool(self.of)}continent{'s' * (self.continents > 1)}")
        return f"hold {', and '.join(parts)}" + (f" with {self.units} units on each" if self.units else "")


HOLDS = _record(HoldingTest, 'holds = { of = ["Asia"] }')


def _seats(seats: Seats) -> str:
    return in_words(f"seat {seat}" if isinstance(seat, int) else seat for seat in seats)


@dataclass(frozen=True)
class Goal:
    """A way to win at once."""

    holds: HoldingTest = setting(HOLDS, REQUIRED, "A seat wins when it meets this test.")
    seat: Seats = setting(_SEATS, (), "Only these seats have the goal.", usual="all")

    def __str__(self) -> str:
        return f"{self.holds} ({_seats(self.seat)} only)" if self.seat else str(self.holds)


@dataclass(frozen=True)
class Mission:
    """A goal that one seat is dealt in secret."""

    name: str = setting(TEXT, "", "Results call the mission this.", usual="its task in words")
    holds: HoldingTest | None = setting(HOLDS, None, "It is met by meeting this test.")
    puts_out: int | None = setting(
        FROM_ONE,
        None,
        "It is met by putting this seat out, and is left out of a game that lacks the seat. `holds` is then only "
        "for a player who cannot do that, such as the seat itself.",
    )
    pays: int | None = setting(FROM_ONE, None, "It scores this many points, once, and does not win the game.")

    def __str__(self) -> str:
        return self.name or self._task

    @property
    def _task(self) -> str:
        return f"put out seat {self.puts_out}" if self.puts_out else str(self.holds)

    @property
    def _in_full(self) -> str:
        fallback = f", or else {self.holds}" * bool(self.puts_out and self.holds)
        text = self._task + fallback + f", for {self.pays} points" * bool(self.pays)
        return f"{self.name} ({text})" if self.name else text


def _check_mission(table: Mapping[str, Any]) -> None:
    if not {"holds", "puts_out"} & table.keys():
        raise ExactRiskError("a mission needs `holds` or `puts_out`.")


_SCORED = forms.named("sets", PAYMENT, 'for = { Asia = 2, "kind:city" = 1 }', MAX_ENTRIES, TEXT)


@dataclass(frozen=True)
class Points:
    """What is scored at the end of each round."""

    for_: Stated = setting(
        _SCORED._replace(parse=lambda table: tuple(table.items())),
        (),
        "Each territory that a name stands for scores this many points for its holder.",
        file_only=True,
    )
    to_win: int | None = setting(
        FROM_ONE, None, "The game ends with the round in which a side has this many."
    )

    def __str__(self) -> str:
        scores = in_words(f"{points} for {name}" for name, points in self.for_)
        parts = [f"each territory scores every round: {scores}"] if scores else []
        return "; ".join(parts + [f"the game ends at {self.to_win}"] * bool(self.to_win))


@dataclass(frozen=True)
class Factory:
    """Units that a power puts on the board."""

    units: int = setting(PAYMENT, REQUIRED, "Each territory gets this many units a turn.")
    onto: tuple[str, ...] = setting(
        SET, REQUIRED, "It pays onto those of these territories that the seat holds."
    )


_BORDERS = dict.fromkeys(("normal", "hyperspace", "attack", "bombard", "fortify", "view"), "")


@dataclass(frozen=True)
class PowerBorder:
    """One-way borders that a power opens."""

    type: str = setting(forms.one_of(_BORDERS), "attack", "They are of this type, as in a board file.")
    from_: tuple[str, ...] = setting(
        SET, (), "They lead from each of these.", usual="the power's own territories"
    )
    to: tuple[str, ...] = setting(SET, (), "They lead to each of these.", usual="the power's own territories")
    attack: int = setting(FACE, 0, "An attack across them has this modifier.")

    def __str__(self) -> str:
        ends = (f" {word} {in_words(end)}" for word, end in (("from", self.from_), ("to", self.to)) if end)
        return f"{self.type} borders{''.join(ends)}" + f" at {self.attack:+}" * bool(self.attack)


_IN_PLAY = {key: turn.TURN[key] for key in turn.SETTINGS}
_TURN = forms.table(_IN_PLAY, "turn = { fortify_moves = 2 }")._replace(
    parse=lambda table: tuple(table.items())
)


@dataclass(frozen=True)
class Power:
    """Rules that hold only for a seat that meets all of some conditions."""

    name: str = ""
    holds: HoldingTest | None = setting(
        HOLDS, None, "A seat has it while it meets this test.", file_only=True
    )
    seat: Seats = setting(_SEATS, (), "Only these seats can have it.", usual="all", file_only=True)
    cost: int | None = setting(FROM_ONE, None, "A seat must buy it, once, with this much of its income.")
    needs: tuple[str, ...] = setting(_NAMES, (), "A seat must have these powers too.", file_only=True)
    behind: str | None = setting(
        TEXT,
        None,
        "It is a level: a new territory that is conquered from this territory or level. Its holder has the power.",
        file_only=True,
    )
    track: str | None = setting(
        NAME, None, "A first level gives its track this name.", usual="its own name", file_only=True
    )
    garrison: int | None = setting(
        FROM_ZERO, None, "The level starts with this many neutrals.", usual="`power_garrison`"
    )
    cap: int | None = setting(FROM_ONE, None, "The level holds this many units.", usual="no limit")
    income: int = setting(PAYMENT, 0, "It pays this as the turn starts. Below 0, it is a penalty.")
    with_: tuple[str, ...] = setting(_NAMES, (), "These options hold in the seat's attacks.", file_only=True)
    defends_with: tuple[str, ...] = setting(_NAMES, (), "These hold in its defence.", file_only=True)
    factories: tuple[Factory, ...] = setting(
        _list(_record(Factory, ""), "powers.NAME.factories"),
        (),
        "They pay as the turn starts.",
        file_only=True,
    )
    captures: tuple[str, ...] = setting(
        _NAMES, (), "The seat takes this set without dice as its turn starts.", file_only=True
    )
    borders: tuple[PowerBorder, ...] = setting(
        _list(_record(PowerBorder, ""), "powers.NAME.borders"), (), "The seat may use these.", file_only=True
    )
    turn: Stated = setting(_TURN, (), "These settings of `[turn]` hold for the seat.", file_only=True)

    def __str__(self) -> str:
        ways = {
            str(self.holds): self.holds,
            f"be {_seats(self.seat)}": self.seat,
            f"have {in_words(self.needs)}": self.needs,
            f"pay {self.cost}": self.cost,
            f"conquer it from {self.behind}": self.behind,
        }
        gives = {
            f"{self.income:+} income": self.income,
            f"attacks with {in_words(self.with_)}": self.with_,
            f"defends with {in_words(self.defends_with)}": self.defends_with,
            **{f"{each.units} onto {in_words(each.onto)}": True for each in self.factories},
            f"captures {in_words(self.captures)}": self.captures,
            **dict.fromkeys(map(str, self.borders), True),
            _changes(self.turn): self.turn,
        }
        how, what = (", ".join(text for text, on in each.items() if on) for each in (ways, gives))
        return f"{self.name} ({how}): {what or 'nothing of its own'}"


@dataclass(frozen=True)
class Track:
    """The levels behind one site. Each comes after the one from which it is conquered."""

    name: str
    site: str
    levels: tuple[Power, ...]


@dataclass(frozen=True)
class When:
    """Settings of the turn that hold only in some rounds, or for some numbers of players."""

    players: tuple[int, ...] = setting(
        _one_or_more(forms.whole_number(2, 100), "a number of players, or a list of them"),
        (),
        "They hold with this many seats.",
        usual="any",
    )
    from_round: int = setting(FROM_ONE, 1, "They hold from this round on.")
    until_round: int | None = setting(FROM_ONE, None, "They hold up to and including this round.")
    turn: Stated = ()

    @property
    def is_timed(self) -> bool:
        """Whether it depends on the round."""
        return self.from_round > 1 or self.until_round is not None

    def holds_in(self, round_: int) -> bool:
        """Whether this is one of its rounds."""
        return self.from_round <= round_ <= (self.until_round or round_)

    def __str__(self) -> str:
        conditions = {
            f"with {' or '.join(map(str, self.players))} players": self.players,
            f"from round {self.from_round}": self.from_round > 1,
            f"until round {self.until_round}": self.until_round,
        }
        return f"{' '.join(text for text, on in conditions.items() if on) or 'always'}, {_changes(self.turn)}"


def _check_when(table: Mapping[str, Any]) -> None:
    if table.get("from_round", 1) > table.get("until_round", table.get("from_round", 1)):
        raise ExactRiskError("until_round comes before from_round, so it would never hold.")
    if table.keys() <= WHEN.keys():
        raise ExactRiskError("it changes nothing.", "Add a setting of [turn] to it.")


WHEN, POWER, POINTS = rows_of(When), rows_of(Power), rows_of(Points)
_POWER, _POINTS = _record(Power, "beacon = { cost = 5, income = 1 }"), _record(Points, "")
_MISSIONS = _list(forms.such_that(_record(Mission, ""), _check_mission), "missions")
TABLES = {
    key: Setting(form, None, meaning, group="strategy")
    for key, form, meaning in (
        ("goals", _list(_record(Goal, ""), "goals"), "The first seat to meet any goal wins at once."),
        ("points", _POINTS, "Every seat scores at the end of each round."),
        ("missions", _MISSIONS, "Each seat is dealt one in secret, and wins when it meets it."),
        (
            "powers",
            forms.named("powers", _POWER, "[powers.beacon]", MAX_POWERS),
            "A power changes the rules for each seat that meets all its conditions.",
        ),
        (
            "when",
            _list(forms.such_that(forms.table(WHEN | _IN_PLAY), _check_when), "when"),
            "These tables change settings of `[turn]` in some rounds, or for some numbers of players.",
        ),
    )
}


@dataclass(frozen=True)
class Strategy:
    """What players aim for, beyond what `[turn]` says."""

    goals: tuple[Goal, ...] = ()
    points: Points | None = None
    missions: tuple[Mission, ...] = ()
    powers: tuple[Power, ...] = ()  # those that are not levels
    tracks: tuple[Track, ...] = ()  # all that are defined; the turn says which are laid
    schedule: tuple[When, ...] = ()
    _boxed: bool = field(default=False, compare=False)  # the missions are not the file's own

    @property
    def levels(self) -> list[Power]:
        """Those of every track."""
        return [level for track in self.tracks for level in track.levels]

    @property
    def has_points(self) -> bool:
        """Whether anything scores."""
        return bool(self.points and self.points.for_) or any(mission.pays for mission in self.missions)

    def deck(self, seats: int) -> list[Mission]:
        """The missions that can be dealt to so many seats."""
        return [each for each in self.missions if (each.puts_out or 0) <= seats]

    def readings(self) -> dict[str, str]:
        """These rules in words."""
        parts: dict[str, Iterable[object]] = {
            "Goals": self.goals,
            "Points": [self.points] if self.points else [],
            "Missions": (each._in_full for each in self.missions),
            "Powers": (*self.powers, *(each for each in self.levels if each not in usual().levels)),
            "When": self.schedule,
        }
        return {key: text for key, each in parts.items() if (text := "; ".join(map(str, each)))}


@cache
def usual() -> Strategy:
    """The tracks of Risk of Thrones, which any rules may name in `powers`."""
    return Strategy(tracks=_tracks(_powers(preset_tables("thrones")["powers"])))


def _powers(tables: Mapping[str, Document]) -> dict[str, Power]:
    """Each power by name, in an order in which it follows those that it needs."""
    powers = {}
    for name, table in tables.items():
        power = _POWER.parse(table)
        needs = tuple(known_as(each, tables) for each in power.needs)
        for each in set(needs) - tables.keys():
            report(unknown("power", each, tables, f"What {name} needs"))
        behind = power.behind and known_as(power.behind, tables)
        powers[name] = replace(power, name=name, needs=needs, behind=behind)
    before = {
        name: [each for each in (*power.needs, power.behind) if each in powers]
        for name, power in powers.items()
    }
    try:
        TopologicalSorter(before).prepare()
    except CycleError as error:
        circle = " needs ".join(reversed(error.args[1]))
        is_own = len(error.args[1]) == 2 and powers[error.args[1][0]].behind == error.args[1][0]
        way_out = "A level is a new territory, so give it a name of its own." if is_own else "Break it."
        refuse(f"Powers need each other in a circle, so nobody could have them: {circle}.", way_out)
        return {}
    ordered: dict[str, Power] = {}
    while len(ordered) < len(powers):
        name = next(n for n in powers if n not in ordered and all(each in ordered for each in before[n]))
        ordered[name] = powers[name]
    return ordered


def _tracks(powers: Mapping[str, Power]) -> tuple[Track, ...]:
    first: dict[str, Power] = {}
    for name, power in powers.items():
        if power.behind:
            first[name] = first.get(power.behind, power)
    tracks = tuple(
        Track(
            (root.track or name).casefold(),
            root.behind or "",
            tuple(powers[n] for n in first if first[n] is root),
        )
        for name, root in first.items()
        if root.name == name
    )
    for number, track in enumerate(tracks):
        if spelling(track.name) in (spelling(each.name) for each in tracks[:number]):
            refuse(f"Two tracks are called {track.name}.", "Give `track` only to the first level of each.")
    return tracks


def _check_options(power: Power, document: Document) -> None:
    for name in (*power.with_, *power.defends_with):
        options = document["options"]
        if (option := options.get(known_as(name, options))) is None:
            report(unknown("option", name, options, f"The power {power.name}"))
            continue
        option = options.get(known_as(option.get("same_as", name), options), option)
        if more := [key for key in option if key not in (*OF_ONE_BATTLE, "description", "group")]:
            refuse(
                f"The power {power.name} brings the option {name}, whose `{more[0]}` cannot differ between battles.",
                f"Such an option may change {in_words(OF_ONE_BATTLE)}.",
            )
        elif "showdown" in document:
            refuse(f"The power {power.name} changes a battle of dice, and a [showdown] rolls none.")


def _check_power(power: Power, powers: Mapping[str, Power], document: Document) -> None:
    name, conditions = power.name, [key for key in ("holds", "seat", "cost", "needs") if getattr(power, key)]
    if power.behind and conditions:
        refuse(
            f"{name} is a level, which is had only by conquering it.",
            f"Remove `{conditions[0]}` or `behind`.",
        )
    elif not power.behind and not conditions:
        refuse(
            f"Nothing says who has the power {name}.", "Give it `holds`, `seat`, `cost`, `needs` or `behind`."
        )
    if power.behind and power.behind in powers and not powers[power.behind].behind:
        refuse(f"{name} is behind {power.behind}, which is no territory or level.", "Use `needs`.")
    if power.track and power.behind in powers:
        refuse(f"{name} is not a first level, so it takes no `track`.", "Remove it.")
    for key in ("track", "garrison", "cap"):
        if getattr(power, key) is not None and not power.behind:
            refuse(f"The power {name} is not a level, so it has no `{key}`.", "Remove it, or add `behind`.")
    for border in power.borders:
        has_own = power.behind or (power.holds and power.holds.of)
        if bool(border.from_) + bool(border.to) < (1 if has_own else 2):
            refuse(f"A border of the power {name} needs `from` {'or' if has_own else 'and'} `to`.")
    _check_options(power, document)


def _in_play(table: Iterable[tuple[str, Any]], document: Document, whose: str) -> Stated:
    """The values of some settings that change during a game."""
    written = dict(table)
    for key in written.keys() - turn.CHANGEABLE:
        refuse(
            f"{whose} changes {key}, which must be the same for the whole game.",
            "Set it in [turn], or in a [[when]] that depends only on the players.",
        )
    return tuple(turn.values_of(written, document).items())


def _whens(document: Document) -> Iterator[When]:
    for table in document.get("when", ()):
        changes = tuple((key, value) for key, value in table.items() if key not in WHEN)
        yield When(**forms.parsed(WHEN, table), turn=changes)


def turn_for(document: Document, players: int, settings: Collection[str]) -> Document:
    """The file with the settings for this many players in its `[turn]`. Those given by name stay."""
    table = dict(document["turn"])
    for when in _whens(document):
        if not when.is_timed and (players in when.players or not when.players):
            table |= {key: value for key, value in when.turn if key not in settings}
    return document | {"turn": table}


def under_settings(
    document: Document, settings: Mapping[str, Any], players: int
) -> tuple[Document, Document]:
    """The `[[when]]` tables with which some settings still win once they are written into a file, and those left.

    A setting that was given for so many players becomes a table of its own, so that the other tables stand.
    """
    tables = [
        (table, when.is_timed) for table, when in zip(document.get("when", ()), _whens(document), strict=True)
    ]
    clashing = {
        key: settings[key] for table, timed in tables if not timed for key in table if key in settings
    }
    if not clashing:
        return {}, dict(settings)
    if players:
        rest = {key: value for key, value in settings.items() if key not in clashing}
        last = {
            "players": players,
            **{key: "none" if value is None else value for key, value in clashing.items()},
        }
        return {"when": [*document["when"], last]}, rest
    kept = (
        {key: value for key, value in table.items() if timed or key not in clashing}
        for table, timed in tables
    )
    return {"when": [table for table in kept if table.keys() - WHEN.keys()]}, dict(settings)


def _schedule(document: Document, players: int) -> tuple[When, ...]:
    """Every `[[when]]`. Once the players are known, only what is left to depend on the round."""
    found: list[When] = []
    for when in _whens(document):
        if players and when.players and players not in when.players:
            continue
        if when.is_timed:
            found.append(replace(when, turn=_in_play(when.turn, document, "A [[when]] for some rounds")))
        elif players:
            later = dict(when.turn)
            found = [
                replace(old, turn=tuple(each for each in old.turn if each[0] not in later)) for old in found
            ]
        else:
            found.append(replace(when, turn=tuple(turn.values_of(dict(when.turn), document).items())))
    return tuple(found)


def resolved(document: Document, own: turn.Turn, players: int) -> tuple[Strategy, turn.Turn]:
    """The strategy of a checked file, and its turn once that lays the file's own tracks."""
    tables, named = document.get("powers", {}), [spelling(name) for name in own.powers or ()]
    defined = {spelling(table.get("track", "")) for table in tables.values()}
    lent = [each.name for t in usual().tracks if t.name in set(named) - defined for each in t.levels]
    tables = overlay({"powers": {n: preset_tables("thrones")["powers"][n] for n in lent}}, {"powers": tables})
    powers = _powers(tables["powers"])
    for name, power in powers.items():
        _check_power(power, powers, document)
        powers[name] = replace(power, turn=_in_play(power.turn, document, f"The power {name}"))
    tracks = _tracks(powers)
    known = [spelling(track.name) for track in (*tracks, *usual().tracks)]
    for name in set(named) - set(known):  # only a game on a board refuses it, since a saved file must open
        note(str(unknown("power track", name, dict.fromkeys(known))))
    if "powers" not in own._chosen and document["turn"].get("powers") != "none":
        added = [track.name for track in tracks if spelling(track.name) not in named]
        own = replace(own, powers=(*(own.powers or ()), *added) or None)
    boxed = shipped("tables/missions.toml")["missions"] if own.victory == "missions" else []
    return Strategy(
        TABLES["goals"].form.parse(document.get("goals", [])),
        _POINTS.parse(document["points"]) if document.get("points") else None,
        _MISSIONS.parse(document.get("missions") or boxed),
        tuple(power for power in powers.values() if not power.behind),
        tracks,
        _schedule(document, players),
        not document.get("missions"),
    ), own
