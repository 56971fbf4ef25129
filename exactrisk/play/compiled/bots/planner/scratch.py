"""The planner's working space. Values are counted in units, as in `Weights`."""

from __future__ import annotations

from typing import TypeAlias

from exactrisk.play.compiled.bots.planner.weights import Weights
from exactrisk.play.compiled.layout import (
    BONUSES,
    KINDS,
    MOST_POWERS,
    OPTIONS,
    OWNERS,
    PLACES,
    SEATS,
    Stream,
    View,
)
from exactrisk.play.compiled.legal import Flood
from exactrisk.play.compiled.records import array

DEPTH, CHOICES = 8, 4  # the longest route that the planner tries, and the ways on from each territory


class NextAttack:
    """An attack with which a route may go on."""

    arc: int
    score: float  # its value on its own
    win: float  # its chance
    left: float  # attackers, after a win


class RouteStep:
    """One step of a route."""

    at: int  # the territory that it reaches
    force: float  # the units that are free to go on
    chance: float  # of getting this far
    value: float  # of the route so far
    standing: float  # the value of stopping here
    way: int  # the worst threat to it then
    count: int  # the number of `choices`
    tried: int  # how many of them
    slack: int  # how much further the route may stray from the best choices
    choices = array(NextAttack, CHOICES + 1)  # the best first
    owner: int  # this and the rest are as they were before the step, so that it can be undone
    menace: float
    defence: float
    card_due: bool


class Label:
    """What a search for paths knows of a territory."""

    stamp: int  # the search that last reached it
    rank: float  # its place in the queue; -inf once it has left that
    length: float  # of the way to it
    cost: float  # in units that die or stay behind
    value: float  # of the way's prizes, less its losses
    arc: int  # its last step
    root: int  # the territory that it starts from
    crossing: int  # the last by which a step into it was priced, or NOWHERE
    step: float  # that price


class Search:
    """A search for paths."""

    stamp: int
    open = array(bool, PLACES)  # the seat may try to take it, and its campaign has yet to
    spare: float  # the units in hand that no way needs yet
    count: int  # of `waiting`
    waiting = array(int, PLACES)
    labels = array(Label, PLACES)


class Column:
    """An army's part in a campaign."""

    force: float
    room: int  # for more units
    extra: int  # the units that it gets from the hand
    cost: float  # the mean for its tree, in units that die or stay behind
    spread: float  # the variance of that
    slack: float  # the units that it could spare for more
    limit: float  # the most force that the caps on its way let it use
    hardest: float  # the losses in its greatest battle
    hardest_arc: int


class Campaign:
    """A forest of attacks. Each array is by territory, but for `nodes`."""

    count: int  # of `nodes`
    army_count: int  # the nodes that are armies, which come first
    main: int  # the army with the most to do
    first: int  # the one that attacks next
    losses: float  # the mean number of units that die
    left: float  # and of those that can go on afterwards
    all_in: bool  # it wins the game, so no goal needs a guard
    nodes = array(int, PLACES)
    wanted = array(bool, PLACES)  # it has yet to be given to an army
    root = array(int, PLACES)  # the army that takes it, or NOWHERE
    arc = array(int, PLACES)  # by which it is taken
    branches = array(int, PLACES)  # the attacks from it
    load = array(float, PLACES)  # the cost of it and of all behind it
    armies = array(Column, PLACES)


class RolloutSeat:
    """A seat in a rollout."""

    marker: int
    rolls: int  # for recruits, since its marker moved
    held: int  # territories
    lacks: int  # areas
    goal: int  # the territory that it heads for
    steps: int  # about how many it needs for all its areas


class Rollout:
    """An imagined game with markers."""

    dice: Stream  # which have nothing to do with the real ones
    racers = array(RolloutSeat, SEATS)
    owner = array(int, PLACES)
    force = array(float, PLACES)  # the soldiers on each territory


class Scratch:
    """Only the seats' styles, `yields`, `site` and the stamps matter from one decision to the next."""

    styles = array(Weights, SEATS, 2)  # for a duel, and for more sides
    tastes = array(float, SEATS, KINDS)  # as in `Style`
    prizes = array(float, SEATS, PLACES)
    power_prizes = array(float, SEATS, MOST_POWERS)
    yields = array(float, MOST_POWERS)  # what each power is worth in a turn
    site = array(bool, PLACES)  # some bonus needs this territory alone
    # The survey, with which a decision starts.
    stamp: int  # the number of this decision
    weights: Weights  # those in force
    front_runner: int  # the rival with the most territories
    rivals: int  # the seats that play against this one
    thrift: float  # the value of one of the seat's own units
    land: float  # of a territory
    rent: float  # the income of an average one
    card: float  # of a card
    horizon: float  # of an income of one unit
    future: float  # 1 if the seat has another turn, and otherwise 0
    mass: float  # this and the next are the weights, as impatience has raised them
    rally: float
    fear: float  # the weight of what could be lost
    reach: float  # the cost within which a bonus counts as close
    card_due: bool  # the next conquest earns a card
    dominant: bool  # the seat is far stronger than all its rivals
    closing: bool  # this is the last turn of the game
    pieces = array(int, OWNERS)  # each owner's units
    strength = array(float, OWNERS)  # their force
    hate = array(float, OWNERS)  # the value of killing one of them
    boost = array(float, OWNERS)  # the new units that it may bring to any one border; -inf if no threat
    prize = array(float, OWNERS)  # for putting it out
    mobile = array(float, OWNERS)  # the force that can leave its territories
    due = array(float, OWNERS)  # the units that it can expect from its income and cards
    attack = array(float, PLACES)  # the force that can leave each territory
    special = array(float, PLACES)  # its value for goals, points and powers
    # Goals and powers.
    turns: int  # that the seat expects to have after this one
    to_win: int  # the territories with which the seat wins; more than the board has, if no number will do
    points = array(float, OWNERS)  # those that each seat can expect soon
    goal_cost = array(float, SEATS)  # of the goal to which each is nearest
    lacking = array(int, SEATS)  # the territories that it must take for that
    wanted_by = array(int, PLACES)  # a bit for each seat for which a territory is one that will do
    listing: int  # the number of the last list of the territories that count for a test
    listed_count: int
    listed = array(int, PLACES)
    listed_in = array(int, PLACES)  # the last list that had each territory
    shifts = array(int, OWNERS, 2)  # of each owner's crossings, in each role
    appeal = array(float, MOST_POWERS)  # the gain from buying each power
    # The strongest reply.
    danger: float  # the chance that the seat is put out before its next turn
    doomed: float  # and that a rival meets its goal
    doom: float  # the cost of that
    siege = array(float, PLACES)  # the force with which a rival could win by taking each territory
    brought = array(float, PLACES)  # the force with which one rival could go on from each territory
    siege_crossing = array(int, PLACES)
    kept = array(int, PLACES)  # the units that stay there to stop it, beyond the usual guard
    # Campaigns and journeys.
    search: Search
    campaign: Campaign
    muster_at: int  # where the journey's army gathers, or NOWHERE
    muster: float  # the value of one more unit there
    trophy = array(float, PLACES)  # what each territory brings by itself
    spur = array(float, PLACES)  # its value as a step of the journey, less the danger of opening a way
    # A route changes these as it supposes conquests, and puts them back.
    owner = array(int, PLACES)
    open = array(bool, PLACES)  # the seat may try to take it
    defence = array(float, PLACES)  # the force on each territory
    menace = array(float, PLACES)  # the force with which a rival could attack from it
    left = array(int, OWNERS)  # each owner's territories
    # Each bonus, worked out when it is first asked about.
    seen = array(int, BONUSES)  # the stamp of that decision
    full = array(float, BONUSES)  # the value of holding it
    missing = array(int, BONUSES)  # the members that the seat lacks
    cost = array(float, BONUSES)  # of taking those
    harm = array(float, BONUSES, OWNERS)  # the value of taking one from each owner
    broken = array(int, BONUSES)  # the members that the route has taken from their owners
    # The territories among which a decision chooses.
    candidates = array(int, PLACES)
    rate = array(float, PLACES)  # how good each looks
    stale = array(bool, PLACES)  # a move has been planned since it was rated
    # Routes.
    searcher: int  # the territory from which one starts
    depth: int  # the most steps to try
    legs = array(RouteStep, DEPTH + 1)  # the route that is being tried
    length: int  # of the best one found
    first: int  # the arc with which that starts
    claimed = array(int, PLACES)  # the army that counts on taking each territory, or NOWHERE
    # Placing and buying.
    in_hand = array(int, KINDS)  # units of fixed kinds that the plan has yet to place
    allowed = array(int, KINDS)  # how many more of each kind it may place
    placed = array(int, PLACES)  # by the plan so far
    units = array(int, PLACES, KINDS)  # each stack, with those
    batch = array(int, PLACES)  # the best number to place next
    idleness = array(float, PLACES)  # the cost of a unit there, if it has nothing to attack
    searched = array(bool, PLACES)  # it is rated by a search for routes
    trial = array(int, KINDS)  # a stack with one more purchase
    # Fortifying.
    pull = array(float, PLACES)  # how useful one spare unit is on each territory; marches use it too
    pulled = array(int, PLACES)  # the territories that have a pull, from the front backwards
    standing = array(float, PLACES)  # the value of each garrison as it is
    flood: Flood  # where a garrison can go
    # Marching, with the plan's moves so far counted as made.
    present = array(int, PLACES)  # the seat's pieces on each territory, or marching into it
    force = array(float, PLACES)  # their force
    unmoved = array(int, PLACES, KINDS)  # those that have yet to march
    worth = array(float, PLACES)  # of holding the territory
    threat = array(float, PLACES)  # the force that the rivals could bring against it
    way_in = array(int, PLACES)  # the crossing by which it is taken to be attacked
    value = array(float, PLACES)  # of ending the turn so
    heading = array(int, PLACES)  # the target of the best march from it
    group = array(int, PLACES)  # and the number of pieces
    manner = array(int, PLACES)  # of the best joint attack on it
    attackers = array(int, KINDS)  # in the battle that is next
    # Racing, in which an option is one move of the marker.
    fresh = array(int, KINDS)  # the soldiers with the marker, or those that may fortify
    option_arc = array(int, OPTIONS)  # or RECRUITING
    option_soldiers = array(int, OPTIONS)
    option_wins = array(float, OPTIONS)  # summed over its rollouts
    option_rate = array(float, OPTIONS)  # how good it looks
    ranking = array(int, OPTIONS)  # the options, the best first
    rollout: Rollout


PlannerView: TypeAlias = View[Scratch]
