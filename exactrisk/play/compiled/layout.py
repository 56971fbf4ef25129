"""The records that compiled code works on. The outermost, always called `g`, is passed as a single pointer.

The engine's `g` is a `Game`. A bot's is a `View`, which lies in the same memory but has only some of its fields.
Arrays are sized to the match, but for the four lists of `MOST_PLACES`, which the bots read quicker inside the record.
"""

from __future__ import annotations

from typing import Generic, TypeVar

import numpy as np

from exactrisk.boards import limits
from exactrisk.play.compiled.records import array
from exactrisk.play.moves import Phase

# Lengths that depend on the match. The last three grow during play.
PLACES, LINKS, BONUSES, MEMBERS, CROSSINGS = "places", "links", "bonuses", "members", "crossings"
FACES, MAPPED, PLAN, WAYS, WINDOWS = "faces", "mapped", "plan", "ways", "windows"
TERMS, AIMS, SETS, TESTED, POWERS, GIFTS = "terms", "aims", "sets", "tested", "powers", "gifts"
OPENINGS, SIGHTS = "openings", "sights"
OPTIONS, MARCHES, SLOTS, OUTCOMES = "options", "marches", "slots", "outcomes"
SEATS, KINDS, MOST_POWERS, MOST_PLACES = 32, 8, 62, limits.TERRITORIES + 72
MOST_MAPPED = 1_500  # the most territories whose distances from each other are kept
NOBODY, UNDEALT = SEATS, SEATS + 1  # the two owners that are not seats
OWNERS = SEATS + 2
DECK, DISCARDED = -1, -2  # where a card is, if no seat has it
ATTACKER, DEFENDER = 0, 1
CONQUEST, STEP, MARKER = range(3)
NO_FORTIFYING, ADJACENT, CONNECTED, UNLIMITED = range(4)
NO_PURCHASES, FROM_TERRITORIES, FROM_ALL = range(3)
NO_FOG, LIGHT_FOG, MEDIUM_FOG = range(3)
NO_RETREATS, TOGETHER, WALKERS = range(3)
ROUNDS, ENDINGS, SHOWDOWN, VOLLEYS = range(4)  # the ways to settle a battle

WINDOW = 48  # territories in one word of bits
LANES = 6  # neighbours that are looked at together, since the end of a loop of varying length is mispredicted
BY_MARGIN = -1  # the loser of a sum loses as many units as it fell short by
FEW = 6  # the most units a side that matter to a round of a crossing that `is_plain`
ODDS = 40  # the tables of estimates go up to this many units a side
STREAM_GAP = 1 << 56  # between the seeds of a game's dice, its cards and its bots

DEFERRED = (  # the kernels that only goals, powers and fog need
    *("review", "follow_powers", "can_buy", "judge", "draw_fog", "lift_fog"),
    *("imagine", "weigh_goals", "weigh_powers", "shift_battles", "shop"),
)

Scratch = TypeVar("Scratch")


class Stream:
    """A source of random numbers."""

    state: np.uint64


class ArcRecord:
    """The way from one territory into another. One that is closed to the seat leads back to its source."""

    source: int
    target: int
    crossing: int  # the number of its battle's rules; the planner adds the shifts that it expects
    occupies: bool  # otherwise it only bombards
    retreats: bool  # marching pieces may fall back along it


class WayIn:
    """A copy of what the planner reads most about an arc of `entries`."""

    source: int
    crossing: int
    ease: float


class BonusRecord:
    """As `Pay`."""

    needed: int  # it counts `onto` too, where that must be held
    value: int
    onto: int  # the territory that it pays onto, or NOWHERE
    ways_in: int  # its members that can be entered from outside it
    captures: bool  # it takes `onto` without dice
    universal: bool  # it pays `onto` whoever holds that
    of_power: bool  # it pays even while `bonuses` is off


class HoldingRecord:
    """As `Holding`."""

    members: int  # the number of its set; the sets after that are its parts
    parts: int
    needed: int
    units: int
    continents: int
    capitals: bool


class AimRecord:
    """A goal or a mission."""

    test: HoldingRecord
    seats: int  # a bit for each whose side it is open to
    prey: int
    pays: int


class PowerRecord:
    """As `Power`."""

    test: HoldingRecord
    seats: int
    cost: int
    needs: int
    income: int


class Gift:
    """A factory or a capture of a power."""

    power: int  # its bit
    territory: int
    units: int
    captures: bool


class OpeningRecord:
    """As `Opening`."""

    power: int  # its bit
    arc: ArcRecord
    arc_at: int  # its place among the `arcs`, or NOWHERE
    road_at: int  # and among the `roads`
    views: bool


class TermsRecord:
    """As `Terms`, with the settings of its turn."""

    number: int
    powers: int  # those of the powers that change the terms with which they hold
    first_round: int
    attack_shift: int
    defence_shift: int
    purchases: int  # NO_PURCHASES, FROM_TERRITORIES or FROM_ALL
    last_place_income: int
    card_steps: int  # the length of its `card_values`
    card_then: int  # how much more each later set pays
    card_cap: int  # the most that a set pays
    hand_limit: int
    territory_bonus: int  # the units for cashing the card of a territory that is held
    targets: int  # a bit for each owner that may be attacked, unless it is an ally
    retreats: int  # NO_RETREATS, TOGETHER or WALKERS
    fortify: int  # NO_FORTIFYING, ADJACENT, CONNECTED or UNLIMITED
    fortify_moves: int
    fog: int  # NO_FOG, LIGHT_FOG or MEDIUM_FOG
    bonuses: bool
    saving: bool
    has_cards: bool
    cards_repeat: bool
    fixed_cards: bool  # a set pays by its symbols
    unit_cards: bool  # three of a symbol may be paid in that kind of unit
    advance: bool
    fortifiers = array(bool, KINDS)  # the kinds that may


class MoveRecord:
    """As `Move`."""

    action: int
    source: int
    target: int
    kind: int
    stop_at: int
    units = array(int, KINDS)
    cards = array(int, 3)


class LossRow:
    """One way in which a round or a battle can end."""

    rolled: int  # as in `Ending`
    below: float  # the chance of this way or an earlier one; infinite for the last
    lost = array(np.int32, KINDS)  # attackers
    killed = array(np.int32, KINDS)  # defenders


class Slot:
    """Where the chances of one round or battle are kept."""

    key: int  # a hash of its crossing and armies
    first: int  # of its `outcomes`
    count: int  # 0 while the slot is empty
    final: bool  # nobody can die, so the battle is over


class Forecast:
    """What to expect from a battle between plain units."""

    win: float  # the attackers' chance
    lost: float  # the mean number of attackers that die
    killed: float  # and of defenders
    left: float  # attackers, after a win


class Crossing:
    """One kind of battle."""

    method: int  # ROUNDS, ENDINGS, SHOWDOWN or VOLLEYS
    dice: int  # the attacker's limit
    floor: int  # the defenders that cannot be killed
    leads: int  # a round can tell apart this many sizes of either side's lead in units
    only_rollers: bool  # no other unit can die in a round
    is_plain: bool  # one kind of unit, and dice that depend only on its numbers
    ease: float  # defenders killed for each attacker lost
    reach = array(int, 2)  # how many units of a kind matter to a round, in each role
    plain = array(Slot, FEW + 1, FEW + 1)  # its rounds, by the units that matter, if it `is_plain`
    odds = array(Forecast, ODDS + 1, ODDS + 1)  # by attackers and defenders
    # The rest are for volleys.
    rounds: int  # the most that are fought
    least: int  # the fewest attackers that fight on
    keeps: int  # the attackers that cannot die
    loser_loses: int  # in a round of sums; it may be BY_MARGIN
    luck: float  # the share of the hits that dice decide
    sums: bool  # the sides compare the sums of their dice
    weighted: bool  # part of a hit is rounded up with that chance
    spares_defender: bool  # one is left if both sides would die
    hit = array(float, 2, KINDS)  # the chance that one of a kind's dice hits, in each role
    rolls = array(int, 2, KINDS)  # the dice that each unit throws
    sides = array(int, 2, KINDS)  # of those dice


class ShowdownRecord:
    """A battle without dice."""

    token: int  # losses are whole numbers of these
    rounding: int  # down, to the nearest or up
    leads = array(int, 3)  # at which the attacker's chance changes
    chances = array(float, 4)  # below the first of those, and from each
    losses = array(int, 2, 2)  # the winner's share and the loser's, as fractions


class MatchRecord:
    """All that stays the same from deal to victory, but for the copies that follow a seat's powers."""

    # The board. A list for each territory or bonus is a stretch of one array, from `first_x[i]` to `first_x[i + 1]`.
    size: int  # the number of territories
    bonus_count: int
    captors: bool  # some bonus or power captures
    near_is_exact: bool  # no bit of `near` is shared, and a seat may attack every neighbour that it lacks
    cap = array(int, MOST_PLACES)  # the most units on each territory
    near = array(int, MOST_PLACES)  # a bit for each neighbour it can take; those a WINDOW apart share one
    distance = array(np.int16, MAPPED, MAPPED)  # in steps, where markers move
    first_arc = array(int, PLACES)
    board_arcs = array(ArcRecord, LINKS)  # out of each territory, and then LANES to spare
    arcs = array(ArcRecord, LINKS)  # the same for the seat to move
    first_entry = array(int, PLACES)
    entries = array(int, LINKS)  # the numbers of the arcs by which each territory can be taken
    first_way = array(int, PLACES)
    ways_in = array(WayIn, WAYS)  # `entries`, with each territory's repeated to fill a whole number of LANES
    first_road = array(int, PLACES)
    roads = array(int, LINKS)  # the neighbours that the seat to move can fortify from each territory
    first_sight = array(int, PLACES)
    sights = array(int, SIGHTS)  # those that anyone can see from it
    first_owner = array(int, PLACES)  # before the deal
    first_units = array(int, PLACES, KINDS)  # the same, if it is neutral; the special units in any case
    bonuses = array(BonusRecord, BONUSES)
    first_member = array(int, BONUSES)
    members = array(int, MEMBERS)  # each bonus's territories
    first_share = array(int, PLACES)
    shares = array(int, MEMBERS)  # each territory's bonuses
    first_override = array(int, BONUSES)
    overrides = array(int, MEMBERS)  # the bonuses that each bonus silences
    # The seats.
    seats: int
    team = array(int, OWNERS)  # an owner that is no seat is a team of its own
    seat_bonus = array(int, OWNERS)  # more units in the first round
    rivals = array(int, OWNERS)  # a bit for each owner of another team
    home = array(int, OWNERS)  # where each marker starts, if the board says
    area_count = array(int, OWNERS)
    areas = array(int, SEATS, PLACES)  # the territories by which each seat wins
    wanted_by = array(int, PLACES)  # a bit for each seat whose area it is
    may_cash = array(bool, OWNERS)  # this and the next two are handicaps
    may_buy = array(bool, SEATS, KINDS)
    barred = array(bool, SEATS, PLACES)
    # Units and income.
    kinds: int
    point: int  # what one unit of income is worth, so that every cost is whole
    max_rolls: int  # for recruits, between two moves of a marker
    recruit_faces: int
    recruits = array(int, FACES)  # the equally likely results of a recruiting roll
    costs = array(int, KINDS)  # in points
    base_income = array(int, PLACES)  # by the number of territories held, under the terms in force
    card_values = array(int, FACES)  # what the first sets pay under those
    extras = array(int, KINDS)  # the starting units that each seat places last
    restricts: bool  # not every unit may be raised anywhere, or may attack wherever it has an arc
    limits = array(int, KINDS)  # on each seat's units
    enters = array(int, PLACES)  # a bit for each kind that may enter each territory
    raises = array(int, PLACES)  # and for each that may be raised there
    # Moving and winning.
    movement: int  # CONQUEST, STEP or MARKER
    stay: int  # the units that must stay on a territory when the rest leave
    guard: int  # the same, but at least enough to keep it
    keep_empty: bool  # a territory with no units keeps its owner
    entrenches: bool  # it can matter which territories were taken in a turn
    has_goals: bool  # a goal or a mission can be met
    counts_units: bool  # some holding test asks for units
    by_capitals: bool  # each seat picks one
    goal_count: int
    mission_count: int
    aims = array(AimRecord, AIMS)  # the goals, and then the missions
    kills_count: bool  # a mission to put out a seat is met whoever does that
    first_tested = array(int, SETS)
    tested = array(int, TESTED)  # the territories of each set that a holding test names
    has_points: bool
    scores = array(int, PLACES)  # the points for each territory
    points_to_win: int
    round_limit: int
    # Powers and terms.
    deferred = array(int, len(DEFERRED))  # their addresses, if the match needs them
    changes: bool  # a seat's powers or terms can change
    has_fog: bool  # under some terms
    power_count: int
    powers = array(PowerRecord, POWERS)
    gift_count: int
    gifts = array(Gift, GIFTS)
    opening_count: int
    openings = array(OpeningRecord, OPENINGS)  # the best last
    changers: int  # the powers that change the terms
    terms = array(TermsRecord, TERMS)
    incomes = array(int, TERMS, PLACES)  # the `base_income` of each
    card_lists = array(int, TERMS, FACES)  # and its `card_values`
    # Battles.
    idle: int  # the units of an attacking territory that do not fight
    whole_army: bool  # all of an army fights at once, and all its survivors move in
    by_rounds: bool  # the bots may break off a battle
    shielded: bool  # cheap units take the hits while the best few roll
    has_showdown: bool
    empty_defends: bool  # it takes a battle to enter a rival's empty territory
    uses_up_cards: bool  # so Python settles each showdown
    grounds: int  # the crossings that no power has changed
    showdown_rules: ShowdownRecord
    crossings = array(Crossing, CROSSINGS)
    dice = array(int, 2)  # each role's limit
    ranked = array(int, 2, KINDS)  # the kinds from the least valuable up, in each role
    stays_first = array(int, KINDS)  # the order in which kinds are left behind
    ease: float  # that of the commonest crossing
    edge = array(float, 2, KINDS)  # how many plain units one of each kind is worth, in each role


class PositionRecord:
    """All that changes during a game and is open to every seat."""

    seat: int  # whose turn it is
    round: int  # 0 during set-up
    phase: int
    cashed: int  # sets, by all seats
    changed: bool  # an owner has changed since the referee last looked
    owner = array(int, MOST_PLACES)
    total = array(int, MOST_PLACES)  # the units on each territory, with those of guests
    units = array(int, OWNERS, PLACES, KINDS)
    holds = array(bool, OWNERS, PLACES)  # as owner or as guest
    held_bits = array(int, WINDOWS, OWNERS)  # the same, with a word for each WINDOW
    held_of = array(int, BONUSES, OWNERS)  # the members of each bonus that each seat holds
    # For each seat.
    held = array(int, OWNERS)  # territories, as owner or as guest
    owned = array(int, OWNERS)  # and as owner
    earned = array(int, OWNERS)  # the value of its complete bonuses
    spare = array(int, OWNERS)  # starting units that are yet to be placed
    hand = array(int, OWNERS)  # how many cards it has
    marker = array(int, OWNERS)  # where that stands, or NOWHERE
    rolls = array(int, OWNERS)  # for recruits, since its marker moved
    capital = array(int, OWNERS)  # or NOWHERE
    powers = array(int, OWNERS)  # a bit for each that it has
    bought = array(int, OWNERS)  # and for each that it has paid for
    saved = array(int, OWNERS)  # points to spend
    scores = array(int, OWNERS)
    killers = array(int, OWNERS)  # the seat in whose turn it was put out, where missions ask
    spent = array(int, OWNERS, 2)  # its showdown cards that are used up, in each role
    foes = array(int, OWNERS)  # a bit for each owner that it may attack
    alive = array(bool, OWNERS)
    won = array(bool, OWNERS)
    # What holds for the seat to move.
    terms: TermsRecord
    laid: int  # the powers whose borders are among the `arcs` and `roads`
    unseen_count: int
    unseen = array(int, PLACES)  # the territories that fog hides; they are empty, and in medium fog neutral
    sees_owners: bool  # of those
    # These last for one turn at most.
    in_hand = array(int, KINDS)  # units to place, of fixed kinds
    points: int  # to spend on any kinds
    conquered: bool  # so a card is due
    bonus_used: bool  # the `territory_bonus` has been paid
    fortified: int  # moves, where their number is limited
    regrouped: int  # and where it is not
    taken = array(bool, PLACES)  # in this turn, if the match `entrenches`
    mid_turn: bool  # a rival's cards are being cashed, and the attacks will go on
    pending_source: int  # of a conquest that is yet to be occupied, or NOWHERE
    pending_target: int
    pending_least: int  # the fewest units to move in
    moved = array(int, PLACES, KINDS)  # pieces that have had their step
    march_count: int
    marches = array(MoveRecord, MARCHES)  # those that wait for a battle
    fought = array(bool, PLACES)  # the targets at which a round has been rolled
    fugitive: int  # the seat whose beaten army needs a refuge, or NOBODY
    fleeing = array(int, KINDS)  # that army
    fled_from: int  # and the territory that it lost


class View(Generic[Scratch]):
    """All that the seat to move can reach."""

    planned: int  # the number of moves in `plan`
    card_count: int  # the number of `cards`
    mission: int  # its own or NOWHERE, if the match has any
    random: Stream  # for the bots' own choices
    now: PositionRecord
    match: MatchRecord
    scratch: Scratch  # working space, which the engine and each bot declare for themselves
    plan = array(MoveRecord, PLAN)  # its answer; chance decides nothing before the last of these moves
    cards = array(int, PLACES)  # its own, in order, when it is asked to cash them


class Hidden:
    """What no seat may know."""

    dice: Stream
    shuffle: Stream  # it decides which card is drawn
    holder = array(int, PLACES)  # of each card: a seat, DECK or DISCARDED
    missions = array(int, OWNERS)
    # What fog covers while a bot is asked.
    owner = array(int, PLACES)
    guests = array(int, PLACES)  # a bit for each
    units = array(int, OWNERS, PLACES, KINDS)
    markers = array(int, OWNERS)
    powers = array(int, OWNERS)


class BattleRecord:
    """The battle under way."""

    rolled: int  # as in `Ending`
    halfway: bool  # it has stopped for Python, and will go on
    given: bool  # Python has fought it, and left its survivors in `paused`
    won: bool  # if it is given
    volleys: int  # fired before it stopped
    draw: float  # the random number by which Python settles a showdown
    cards = array(int, 2)  # and the cards that were played in it
    attackers = array(int, KINDS)  # and then their survivors
    defenders = array(int, KINDS)
    paused = array(int, 2, KINDS)  # the two armies when it stopped


class OddsCache:
    """The exact chances that Python has supplied so far, and the last that were looked for."""

    slots_used: int
    slots = array(Slot, SLOTS)  # a hash table, whose length is a power of 2
    outcomes_used: int
    outcomes = array(LossRow, OUTCOMES)
    asked_key: int
    asked_slot: int  # where the answer belongs
    asked_crossing: int
    asked_once: bool  # the battle is too large to solve, so Python rolls it
    asked = array(int, 2, KINDS)  # as much of each army as matters


class EngineScratch:
    """The engine's working space. Nothing here outlasts a move."""

    fallen = array(int, KINDS)  # the units that attack, and then those of them that died
    occupiers = array(int, KINDS)  # those that move in after the conquest that ends a game
    fitting = array(int, KINDS)  # the arrivals for which a territory has room
    unclaimed = array(int, KINDS)  # the surviving defenders that no seat has kept yet
    guest_lost = array(int, KINDS)  # the dead among one ally's defenders
    owner_lost = array(int, KINDS)  # and among the owner's
    spared = array(int, KINDS)  # what a negative factory leaves
    drained = array(int, KINDS)  # and what it takes
    paid = array(int, PLACES)  # onto each territory by factories
    seen = array(bool, PLACES)  # by the seat to move
    deck = array(int, PLACES)  # the cards that can be drawn
    acting = array(bool, BONUSES)  # the bonuses that pay the seat
    silenced = array(bool, BONUSES)  # those that another overrides


class Game(View[EngineScratch]):
    """All that the engine can reach."""

    scratch: EngineScratch
    game: int  # the number of the one under way
    playing: bool  # it has been dealt
    waiting: bool  # for a seat that is played in Python
    max_rounds: int  # after which it is given up
    moves: int  # made in this round
    played: int  # the moves of the plan that have been made
    result: int  # of the last move, or why it is not yet made
    work_left: int  # until the next pause
    battle: BattleRecord
    cache: OddsCache
    hidden: Hidden
    looks_far = array(bool, SEATS)  # its bot reads more than its neighbours, so fog must be drawn for it
    deciders = array(
        int, SEATS, len(Phase)
    )  # the address of the bot that answers for each seat in each phase, or 0 where Python does
