"""The `[turn]` table: the part of the rules that says how a whole game is played."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactrisk.base.chance import parse_chance
from exactrisk.base.errors import ExactRiskError, unknown
from exactrisk.rules import forms
from exactrisk.rules.army import MAX_ARMY, parse_army, unit_named
from exactrisk.rules.faults import note, refuse, reporting
from exactrisk.rules.forms import FROM_ONE, FROM_ZERO, SWITCH, TEXT, Form, either, list_of, one_of, setting
from exactrisk.rules.respelling import spelling
from exactrisk.rules.shipped import preset_tables
from exactrisk.rules.tables.terrain import usual_scorings


def stated(key: str, value: Any) -> str:
    """A setting, as results name it."""
    return f"{key} = {str(value).lower() if isinstance(value, bool) else value}"


def _share(wanted: str, refused: int) -> Form:
    def fits(value: Any) -> bool:
        try:
            return parse_chance(value) != refused
        except ExactRiskError:
            return False

    return forms.passing(wanted, fits)._replace(parse=parse_chance, tries=forms.scaled)


def _check_teams(teams: list[list[int]]) -> None:
    seats = [seat for team in teams for seat in team]
    if twice := [seat for seat in seats if seats.count(seat) > 1]:
        raise ExactRiskError(f"seat {twice[0]} is listed twice.", "Put each seat in one team.")


def _rising_bonuses(now: Sequence[int] | None) -> Iterator[list[int]]:
    """Each seat gets a little more than the one before."""
    if (seats := len(now or ())) > 1:
        for most in (1, 2, 3, 4, 6, 8, 12):
            yield [round(most * seat / (seats - 1)) for seat in range(seats)]


_KEYWORD = TEXT._replace(parse=lambda text: text.strip().casefold())
_NAMES = forms.names(TEXT)
_PURCHASES = {
    "none": "all income is in the first kind of unit",
    "territories": "the income for territories buys any units",
    "all": "income buys any units",
}
_CARDS = {
    "rising": "sets pay 4, 6, 8, 10, 12, 15, then 5 more each",
    "fixed": "sets pay 4, 6, 8 or 10",
    "none": "none",
}
_MOVEMENT = {
    "conquest": "attacks are made one at a time, and the winner moves in",
    "step": "every piece may move one step, and then the battles are fought",
    "marker": "a turn is one move of the marker, or one recruiting roll",
}
_FORTIFY = {
    "adjacent": "one move to a neighbour",
    "connected": "one move through the seat's own territories",
    "unlimited": "any number of moves",
    "none": "none",
}
_SETUP = {
    "board": "the board says who holds what",
    "deal": "the territories are shuffled and handed round from the first seat, so early seats may get one more",
    "draft": "the seats take turns to pick a free territory",
}
_VICTORY = {
    "domination": "be the last side left",
    "capitals": "hold every capital",
    "areas": "hold your marked areas, or be the last side left",
    "missions": "meet your secret mission, or be the last side left",
}
_FOG = {
    "none": "every seat sees the whole board",
    "light": "every owner is seen, but units only next door",
    "medium": "owners and units are seen only next door",
}
_ATTACKS = {"all": "any rival or neutral", "neutrals": "only neutrals", "none": "nobody"}
_RETREATS = {
    "together": "an attack may be broken off, unless some of its pieces jumped",
    "walkers": "pieces that walked may retreat, while those that jumped fight on",
    "none": "every battle is fought to its end",
}
_KILLS = {"fallback": "its `holds` takes over", "count": "it is met"}
_TEAMS = forms.such_that(list_of(list_of(FROM_ONE, ""), "lists of seats, as [[1, 3], [2, 4]]"), _check_teams)
# The settings that a round or a power may change.
CHANGEABLE = {
    "minimum_income", "maximum_income", "territories_per_unit", "bonuses", "last_place_income", "purchases",
    "saving", "cards", "cards_repeat", "card_cap", "hand_limit", "territory_bonus", "unit_cards", "attacks",
    "advance", "retreats", "fortify", "fortify_moves", "fortify_units", "fog",
}  # fmt: skip
# Results name these wherever they are not at their default.
_NOTABLE = (
    "bonuses", "last_place_income", "saving", "hand_limit", "attacks", "advance", "retreats", "empty_areas",
    "showdown_cards", "fortify_moves", "free_placement", "extra_units", "kills_by_others",
)  # fmt: skip
# What "none" stands for, where the default would leave the rule on.
_OFF = {
    **dict.fromkeys(("maximum_income", "hand_limit"), MAX_ARMY),
    **dict.fromkeys(("keep_empty", "advance", "bonuses"), False),
    **dict.fromkeys(("minimum_income", "territories_per_unit", "territory_bonus", "neutral_units"), 0),
}
_BASE_INCOME = {"usual": "the board's, usually 3", "tries": forms.around(2, 1), "family": "income"}


@dataclass(frozen=True)
class Turn:
    """How a whole game is played. None means "not stated"."""

    origin: str = setting(
        _KEYWORD,
        "classic",
        "Results name this preset as the turn's basis. It changes no rule.",
        file_only=True,
    )
    minimum_income: int | None = setting(
        FROM_ZERO,
        None,
        "The income for territories, before bonuses, is at least this.",
        group="income",
        **_BASE_INCOME,
    )
    maximum_income: int | None = setting(
        FROM_ZERO,
        None,
        "That income is at most this.",
        usual="the board's, usually none",
        group="income",
    )
    territories_per_unit: int | None = setting(
        FROM_ZERO,
        None,
        "This many territories earn one unit, and with 0 none do.",
        group="income",
        **_BASE_INCOME,
    )
    usual_scoring: str | None = setting(
        _KEYWORD,
        None,
        "A map that says nothing about income is paid by this `scoring` of `[income]`.",
        example="clone-wars",
        group="income",
    )
    seat_bonus: tuple[int, ...] | None = setting(
        list_of(FROM_ZERO, "a list with a count for each seat, as [0, 4]"),
        None,
        "Each seat places this many extra units in its first turn.",
        tries=_rising_bonuses,
        example=[0, 4],
    )
    bonuses: bool = setting(SWITCH, True, "Continents and other sets pay. Powers pay in any case.")
    last_place_income: int = setting(
        FROM_ZERO,
        0,
        "A seat gets this much more while no seat has fewer territories, and some seat has more.",
    )
    purchases: str = setting(one_of(_PURCHASES), "none", "Units are bought at their `cost`.")
    saving: bool = setting(
        SWITCH,
        False,
        "A seat may keep what it could spend, or with no `purchases` its new units, for a later turn.",
    )
    cards: str | tuple[int, ...] = setting(
        either(one_of(_CARDS), list_of(FROM_ZERO, "a list of values")),
        "rising",
        "Rising sets are counted over all seats. The fixed 10 is for one of each, and "
        "the rest are for three alike. The last value of a list repeats.",
    )
    cards_repeat: bool = setting(SWITCH, False, "A list of `cards` starts again when it runs out.")
    hand_limit: int = setting(
        forms.whole_number(3, MAX_ARMY),
        5,
        "A seat that starts its turn with this many cards must cash any set. With one more, it must do so at once.",
        tries=(3, 4, 5, 6, 7),
    )
    card_cap: int | None = setting(FROM_ZERO, None, "A set pays at most this much.", tries=forms.caps_near)
    territory_bonus: int = setting(
        FROM_ZERO, 2, "Once a turn, this many units go onto a held territory that a cashed card shows."
    )
    unit_cards: bool = setting(
        SWITCH,
        False,
        "Three cavalry or three artillery cards may pay the previous set's value in the rules' second or third "
        "kind of unit. Fixed cards have no previous value.",
    )
    movement: str = setting(one_of(_MOVEMENT), "conquest", "Armies move in this way.")
    attacks: str = setting(one_of(_ATTACKS), "all", "A seat may take territories from these.")
    advance: bool = setting(SWITCH, True, "A territory that was taken in this turn may attack.")
    retreats: str = setting(one_of(_RETREATS), "together", "This says who may leave a battle.")
    empty_areas: str = setting(
        one_of({"defend": "with a card", "fall": "with no battle"}),
        "defend",
        "In a `[showdown]`, a rival's areas with no soldiers do this.",
    )
    showdown_cards: str = setting(
        one_of({"reused": "", "used-up": ""}),
        "reused",
        "A card that is used up stays face up until its seat has played all its attack cards, or all its defence "
        "cards.",
    )
    fog: str = setting(
        one_of(_FOG), "none", "Allies share what they see, and a view border counts as next door."
    )
    keep_empty: bool = setting(
        SWITCH, True, "A territory with no units keeps its owner. Otherwise it becomes neutral."
    )
    max_units: int | None = setting(
        FROM_ONE, None, "No territory holds more units. Other caps hold too.", example=8
    )
    fortify: str = setting(
        one_of(_FORTIFY),
        "adjacent",
        "These moves follow a seat's attacks, and never leave its territories.",
    )
    fortify_moves: int = setting(
        FROM_ONE,
        1,
        'A seat may make this many, where `fortify` is `"adjacent"` or `"connected"`.',
        tries=(1, 2, 3),
    )
    fortify_units: tuple[str, ...] | None = setting(
        _NAMES, None, "Only these kinds of unit may fortify.", usual="all", example=["cavalry"]
    )
    setup: str | None = setting(
        one_of(_SETUP),
        None,
        "This gives territories their first owners.",
        usual='`"board"` if the board gives owners, and otherwise `"deal"`',
        tries=("deal", "draft"),
        example="draft",
    )
    dealt_kinds: tuple[str, ...] | None = setting(
        _NAMES,
        None,
        "These kinds are dealt, and the rest start neutral.",
        usual="all",
        example=["city"],
    )
    units_each: int | tuple[int, ...] | None = setting(
        either(FROM_ONE, list_of(FROM_ONE, "a list of counts for 2, 3 and more players")),
        None,
        "Every dealt territory starts with this many units, and no more are placed.",
        usual="1, and the seats take turns to place the rest",
    )
    starting_units: int | None = setting(
        FROM_ONE,
        None,
        "Each seat starts with this total, unless you set `units_each` too. The units that a board gives its "
        "owners are scaled to your total.",
        usual="40, 35, 30, 25 or 20 for 2 to 6 seats, and then 120 ÷ seats, on 42 territories; in proportion on "
        "other boards",
        example=50,
    )
    free_placement: bool = setting(
        SWITCH,
        False,
        "The seats place the units that a board gives them as they like, with one on each territory.",
    )
    extra_units: str | None = setting(
        either(FROM_ZERO, TEXT, wanted='an army, as "3 tanks"')._replace(tries=()),
        None,
        "Each seat places these at the end of set-up, on top of its own.",
        example=3,
    )
    neutral_share: Fraction = setting(
        _share('a share that is at least 0 and below 1, as "1/3"', 1),
        Fraction(0),
        "This share of the deal goes to nobody. The boxed two-player game has a third.",
        example="1/3",
    )
    neutral_units: int | None = setting(
        FROM_ZERO,
        None,
        "A neutral territory starts with this many units. The board's own figure comes first.",
        usual="as many as on a seat's territory if dealt, and otherwise 0",
    )
    terrain_neutrals: int | None = setting(
        FROM_ZERO,
        None,
        "This replaces that where terrain helps the defence.",
        usual="`neutral_units`",
    )
    seat_order: str | tuple[str, ...] | None = setting(
        either(one_of({"clockwise": "round the board"}), list_of(TEXT, "a list of the board's owners")),
        None,
        "The board's owners play in this order. Names given in `players` come first.",
        usual="as the board names them",
    )
    teams: str | tuple[tuple[int, ...], ...] | None = setting(
        either(one_of({"alternate": "odd seats against even"}), _TEAMS),
        None,
        "The seats of a team do not attack each other.",
    )
    powers: tuple[str, ...] | None = setting(
        forms.names(_KEYWORD),
        None,
        "Only these tracks are laid. Any rules may name `others`, `children`, `dragons` and `rhllor`.",
        usual="the preset's, and the file's own",
        example=["dragons"],
    )
    power_penalty: int = setting(FROM_ZERO, 0, "A power site costs its holder this many units each turn.")
    power_garrison: int | None = setting(
        FROM_ZERO, None, "Each level of a power track starts with this many neutrals.", usual="`0`"
    )
    victory: str | Fraction = setting(
        either(one_of(_VICTORY), _share('a share of the territories, as "70%"', 0)),
        "domination",
        "This wins. Each seat picks its capital after set-up. Its marked areas are "
        "tagged `marked-` and its name. A share that one side starts with is refused. The missions are "
        "the boxed ones, unless the file has its own.",
        tries=("domination", "90%", "80%", "70%", "60%", "capitals"),
    )
    kills_by_others: str = setting(
        one_of(_KILLS),
        "fallback",
        "This applies to a mission to put out a seat, once a third side has done so.",
    )
    round_limit: int | None = setting(
        FROM_ONE,
        None,
        "After this round the most points win, then the most territories, then the most units. Sides that are still "
        "level share the win.",
        tries=(5, 10, 15, 20, 30, 50),
    )
    # The settings that the user gave. A preset's own give way to a board that they do not fit; these do not.
    _chosen: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    def readings(self, has_points: bool = False) -> dict[str, str]:
        """The main parts of the turn in words, as results print them."""
        parts = [f"based on that of {self.origin}", forms.in_words(self, "movement")]
        if self.purchases != "none":
            parts.append(forms.in_words(self, "purchases"))
        parts += [
            stated(key, value) for key in _NOTABLE if (value := getattr(self, key)) != TURN[key].default
        ]
        cards = forms.in_words(self, "cards") or f"sets pay {', '.join(map(str, self.cards))}, and then " + (
            "start again" if self.cards_repeat else "stay level"
        )
        if self.card_cap is not None:
            cards += f", but at most {self.card_cap}"
        fortifying = forms.in_words(self, "fortify")
        if self.fortify_units and self.fortify != "none":
            fortifying += f" ({', '.join(self.fortify_units)} only)"
        goal = forms.in_words(self, "victory") or f"hold {float(self.victory) * 100:g}% of the board"
        if self.round_limit:
            most = "have the most points" if has_points else "hold the most territories"
            goal += f"; after round {self.round_limit}, {most}"
        fog = {} if self.fog == "none" else {"Fog": forms.in_words(self, "fog")}
        return {"Turn": "; ".join(parts), "Cards": cards, "Fortifying": fortifying, **fog, "To win": goal}

    def _neutrals(self, defence: int) -> int | None:
        """The units on a neutral territory whose terrain gives the defender this much."""
        return (
            self.terrain_neutrals if defence > 0 and self.terrain_neutrals is not None else self.neutral_units
        )

    def _seat_bonuses(self, players: int) -> tuple[int, ...]:
        if self.seat_bonus and len(self.seat_bonus) != players:
            raise ExactRiskError(
                f"seat_bonus has {len(self.seat_bonus)} entries, and the game has {players} players.",
                "Give one for each seat.",
                settled_by=("seat_bonus",),
            )
        return self.seat_bonus or (0,) * players


def _or_none(key: str, form: Form) -> Form:
    """Any rule of the turn can be switched off, or left to its default. Python's None means the latter."""

    def read(value: Any) -> Any:
        word = "default" if value is None else spelling(value) if isinstance(value, str) else ""
        if word == "default" and key in _OFF:
            return word
        return "none" if value is None or word == "none" else form.read(value)

    return form._replace(read=read)


TURN = {key: row._replace(form=_or_none(key, row.form)) for key, row in forms.rows_of(Turn).items()}
SETTINGS = tuple(key for key, row in TURN.items() if not row.file_only)


def _note_unknown(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    """Only a game on a board refuses these, since a saved file must open."""
    for name in names:
        if spelling(name) not in known:
            note(str(unknown(kind, name, known)))


def _stated(table: Mapping[str, Any], document: Mapping[str, Any]) -> dict[str, Any]:
    # Unless "none" is one of a setting's choices, or is in `_OFF`, it means that the setting is not given.
    given = {key: value for key, value in table.items() if value != "none" or value in TURN[key].form.words}
    given |= {key: _OFF[key] for key in _OFF if table.get(key) == "none"}
    values = forms.parsed(TURN, given | {key: None for key in _OFF if table.get(key) == "default"})
    _note_unknown("scoring", [values.get("usual_scoring", "classic")], usual_scorings())
    plurals = {name: unit.get("plural", name) for name, unit in document["units"].items()}
    if "fortify_units" in values:
        written, values["fortify_units"] = values["fortify_units"], ()
        for name in written:
            with reporting():
                values["fortify_units"] += (unit_named(name, plurals),)
    if "extra_units" in values:
        with reporting():
            if army := parse_army(values.pop("extra_units"), plurals):
                values["extra_units"] = str(army)
    return values


def values_of(table: Mapping[str, Any], document: Mapping[str, Any]) -> dict[str, Any]:
    """The value of each setting in a table that changes the turn of a checked file."""
    return {key: TURN[key].default for key in table} | _stated(table, document)


def resolved(document: Mapping[str, Any], settings: Collection[str]) -> Turn:
    """The turn of a checked file, whose options and `settings` have been applied."""
    table = document.get("turn", {})
    values = _stated(table, document)
    usual = preset_tables(values.get("origin", Turn.origin)).get("turn", {})
    chosen = frozenset(key for key in values if key in settings or table[key] != usual.get(key))
    turn = Turn(**values, _chosen=chosen)
    _refuse_contradictions(turn)
    return turn


def _refuse_contradictions(turn: Turn) -> None:
    def clash(pair: str, why: str, way_out: str = "Keep one.") -> None:
        refuse(f"{pair} contradict each other{why and ': '}{why}.", way_out)

    least, most = turn.minimum_income, turn.maximum_income
    if least is not None and most is not None and least > most:
        clash(
            f"minimum_income={least} and maximum_income={most}",
            "",
            "Lower the minimum, or raise the maximum.",
        )
    if turn.card_cap is not None and turn.cards == "none":
        clash('card_cap and cards="none"', "there are no cards to limit")
    if turn.neutral_share and turn.setup == "board":
        why = "the board says who holds what, so nothing is dealt"
        clash('neutral_share and setup="board"', why, 'Use setup="deal", or leave neutral_share out.')
    if turn.movement == "marker" and not turn.keep_empty:
        clash(
            'movement="marker" and keep_empty=false',
            "a marker needs a territory to stand on, even an empty one",
        )
    if isinstance(turn.units_each, int) and turn.max_units and turn.units_each > turn.max_units:
        why = "a territory cannot start with more than it holds"
        clash(f"units_each={turn.units_each} and max_units={turn.max_units}", why, "Lower units_each.")
