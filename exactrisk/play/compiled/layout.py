"""The one record, always called `g`, that holds a match, a position in it and the bots' working space.

Compiled code passes it as a single pointer. An array that is sized to the match lies outside the record, which holds
its address, so the same compiled code serves every match. Only the lists with one number for each territory lie
inside, with room for the largest board: they take about 3 MB, and the bots are quicker for it.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from exactrisk.boards import limits
from exactrisk.play.compiled.planner.styles import Style, Weights
from exactrisk.play.moves import Phase

State: TypeAlias = Any
Part: TypeAlias = Any  # a record or an array within the state

# Lengths that depend on the match. The last three grow during play.
PLACES, LINKS, BONUSES, MEMBERS, CROSSINGS = "places", "links", "bonuses", "members", "crossings"
FACES, MAPPED, PLAN, MARCHES, SLOTS, OUTCOMES = "faces", "mapped", "plan", "marches", "slots", "outcomes"
SEATS, KINDS, MOST_PLACES = 32, 8, limits.TERRITORIES + 72
NOBODY, UNDEALT = SEATS, SEATS + 1  # the two owners that are not seats
OWNERS = SEATS + 2
DECK, DISCARDED = -1, -2  # where a card is, if no seat has it
ATTACKER, DEFENDER = 0, 1
CONQUEST, STEP, MARKER = range(3)
NO_FORTIFYING, ADJACENT, CONNECTED, UNLIMITED = range(4)
NO_PURCHASES, FROM_TERRITORIES, FROM_ALL = range(3)
DICE, CARDS, WHIMS, DAYDREAMS = range(4)  # the streams of random numbers; the last two are the bots'
ROUNDS, ENDINGS, SHOWDOWN, VOLLEYS = range(4)  # the ways to settle a battle

WINDOW = 48  # territories in one word of bits
BY_MARGIN = -1  # the loser of a sum loses as many units as it fell short by
FEW = 6
ODDS = 40  # the planner's tables go up to this many units a side
DEPTH, CHOICES = 8, 4  # the longest route that the planner tries, and the ways on from each territory
_LONG = 2**20  # stands for the length of a row that depends on the match
MOST_MAPPED = 1_500  # the most territories whose distances from each other are kept


def _field(kind: Any, shape: tuple[int | str, ...]) -> Any:
    """An array, or else the address, length and stride of one. The empty `items` gives the form of its rows."""
    if all(isinstance(length, int) for length in shape):
        return kind, shape
    rows = [_LONG if isinstance(length, str) else length for length in shape[1:]]
    span = [("address", "u8"), ("length", "i8"), ("stride", "i8"), ("items", kind, (0, *rows))]
    return np.dtype(span, align=True, metadata={"shape": shape})


def _record(ints: str = "", floats: str = "", flags: str = "", **others: Any) -> np.dtype[Any]:
    fields: list[Any] = [(name, "i8") for name in ints.split()] + [(name, "f8") for name in floats.split()]
    fields += [(name, _field(*form)) for name, form in others.items()] + [
        (name, "?") for name in flags.split()
    ]
    return np.dtype(fields, align=True)


def _each(names: str, kind: Any, *shape: int | str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), (kind, shape))


_GROUP = ("i8", (KINDS,))
ARC = _record("source target crossing", flags="occupies retreats")
# `needed` counts `onto` too, where that must be held.
BONUS = _record("needed value onto ways_in", flags="captures universal")
WAY_IN = _record("source crossing", "ease")  # a copy of what the planner reads most about each of `entries`
MOVE = _record("action source target kind stop_at", units=_GROUP, cards=("i8", (3,)))
OUTCOME = _record("rolled", "below", lost=("i4", (KINDS,)), killed=("i4", (KINDS,)))
SLOT = _record("key first count", flags="final")
ESTIMATE = _record(floats="win lost killed left")
# A round can tell apart `leads` sizes of either side's lead in units.
CROSSING = _record(
    "method dice floor rounds keeps least loser_loses leads",
    "ease luck",
    "only_rollers is_plain sums weighted spares_defender",
    hit=("f8", (2, KINDS)),  # the chance that one of a kind's dice hits, in each role
    rolls=("i8", (2, KINDS)),
    sides=("i8", (2, KINDS)),
    plain=(SLOT, (FEW + 1, FEW + 1)),  # the slots of its rounds, by the units that matter, if it `is_plain`
    reach=("i8", (2,)),
    odds=(ESTIMATE, (ODDS + 1, ODDS + 1)),
)
SHOWDOWN_RULES = _record(
    "token rounding",
    leads=("i8", (3,)),
    chances=("f8", (4,)),
    losses=("i8", (2, 2)),
)
LEG = _record(
    "at owner count tried slack",
    "force chance value standing menace defence",
    "card_due",
    choices=(_record("arc", "score win left"), (CHOICES + 1,)),
)
RACER = _record("marker rolls held lacks goal steps")

_MIND = _record(
    "stamp length searcher depth front_runner",
    "thrift land card future horizon reach",
    "card_due dominant closing",
    weights=(_record(floats=" ".join(Weights._fields)), ()),
    legs=(LEG, (DEPTH + 1,)),
    route=("i8", (DEPTH,)),
    route_chance=("f8", (DEPTH,)),
    **_each("hate boost bounty prize strength", "f8", OWNERS),
    **_each("left", "i8", OWNERS),
    **_each("owner claimed amount list counted heading present way_in", "i8", MOST_PLACES),
    **_each("attack defence menace special rate base pull threat worth force value", "f8", MOST_PLACES),
    **_each("stale searched", "?", MOST_PLACES),
    **_each("seen missing broken", "i8", BONUSES),
    **_each("cost full", "f8", BONUSES),
    **_each("units unmoved", "i8", PLACES, KINDS),
    **_each("in_hand trial", "i8", KINDS),
    racers=(RACER, (SEATS,)),
)

# A list for each territory or bonus is a stretch of one array, from `first_x[i]` up to `first_x[i + 1]`.
_MATCH = {
    **_each("cap base_income wanted_by near", "i8", MOST_PLACES),
    **_each("first_arc first_entry first_road first_share", "i8", MOST_PLACES),
    **_each("first_member first_override", "i8", BONUSES),
    **_each("entries roads", "i8", LINKS),
    **_each("members shares overrides", "i8", MEMBERS),
    **_each("team seat_bonus home area_count", "i8", OWNERS),
    **_each("costs stays_first", "i8", KINDS),
    **_each("recruits card_values", "i8", FACES),
    "ways_in": (WAY_IN, (LINKS,)),
    "arcs": (ARC, (LINKS,)),
    "bonuses": (BONUS, (BONUSES,)),
    "crossings": (CROSSING, (CROSSINGS,)),
    "showdown": (SHOWDOWN_RULES, ()),
    "areas": ("i8", (SEATS, PLACES)),
    "distance": ("i2", (MAPPED, MAPPED)),
    "edge": ("f8", (2, KINDS)),  # how many plain units one of each kind is worth, in each role
    "dice": ("i8", (2,)),
    "ranked": ("i8", (2, KINDS)),  # the kinds from the least valuable up, in each role
    "styles": (_MIND["weights"], (SEATS, len(Style._fields))),
    "brain": ("i8", (SEATS, len(Phase))),  # which compiled bot answers for each seat in each phase
    "fortifiers": ("?", (KINDS,)),
    "may_cash": ("?", (OWNERS,)),
    "may_buy": ("?", (SEATS, KINDS)),
    "barred": ("?", (SEATS, MOST_PLACES)),
}
_POSITION = {
    **_each("owner total", "i8", MOST_PLACES),  # the total counts guests too
    "units": ("i8", (OWNERS, PLACES, KINDS)),
    "holds": ("?", (OWNERS, MOST_PLACES)),
    "held_of": ("i8", (BONUSES, OWNERS)),
    "holder": ("i8", (MOST_PLACES,)),  # of each card
    **_each("held owned earned spare hand marker rolls capital", "i8", OWNERS),
    **_each("won alive", "?", OWNERS),
    "fought": ("?", (MOST_PLACES,)),
    **_each("in_hand attackers defenders fleeing scratch fitting", "i8", KINDS),
    "moved": ("i8", (PLACES, KINDS)),
    "marches": (MOVE, (MARCHES,)),
}
_WORK = {
    "seeds": ("u8", (4,)),
    "plan": (MOVE, (PLAN,)),
    "slots": (SLOT, (SLOTS,)),
    "outcomes": (OUTCOME, (OUTCOMES,)),
    **_each("asked paused", "i8", 2, KINDS),  # `paused` has the armies of a battle that is `halfway`
    **_each("queue marks paid", "i8", MOST_PLACES),
    **_each("acting silenced", "?", BONUSES),
    "mind": (_MIND, ()),
}
STATE = _record(
    # The match.
    "size seats kinds bonus_count captors point stay idle guard movement fortify purchases to_win round_limit "
    "max_rolls recruit_faces card_steps card_then card_cap territory_bonus max_rounds "
    # The position.
    "seat round phase points cashed pending_source pending_target pending_least march_count fugitive fled_from "
    # The run.
    "slots_used outcomes_used game moves planned played result asked_key asked_slot asked_crossing offers most "
    "work_left volleys rolled",
    flags="keep_empty whole_army by_rounds shielded fixed_cards unit_cards by_capitals "
    "conquered bonus_used mid_turn changed playing has_showdown has_goals asked_once halfway",
    **_MATCH,
    **_POSITION,
    **_WORK,
)
