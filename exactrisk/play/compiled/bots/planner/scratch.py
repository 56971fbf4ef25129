"""The planner's working space. Values are counted in units, as in `StyleWeights`."""

from __future__ import annotations

from typing import TypeAlias

from exactrisk.play.compiled.bots.planner.styles import Style, StyleWeights
from exactrisk.play.compiled.layout import BONUSES, KINDS, OPTIONS, OWNERS, PLACES, SEATS, Stream, View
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
    """Only `styles` and the stamps matter from one decision to the next."""

    styles = array(StyleWeights, SEATS, len(Style._fields))
    # The survey, with which a decision starts.
    stamp: int  # the number of this decision
    weights: StyleWeights  # those in force
    front_runner: int  # the rival with the most territories
    thrift: float  # the value of one of the seat's own units
    land: float  # of a territory
    card: float  # of a card
    horizon: float  # of an income of one unit
    future: float  # 1 if the seat has another turn, and otherwise 0
    fear: float  # the weight of what could be lost
    reach: float  # the cost within which a bonus counts as close
    card_due: bool  # the next conquest earns a card
    dominant: bool  # the seat is far stronger than all its rivals
    closing: bool  # this is the last turn of the game
    strength = array(float, OWNERS)  # each owner's units
    hate = array(float, OWNERS)  # the value of killing one of them
    boost = array(float, OWNERS)  # the new units that it may bring to any one border; -inf if no threat
    prize = array(float, OWNERS)  # for putting it out
    bounty = array(float, OWNERS)  # the part of that which is paid for each unit spent on the way
    quarry = array(int, PLACES)  # the territories of a rival that may be hunted
    counted = array(int, PLACES)  # a stamp on each army that has been counted for that hunt
    attack = array(float, PLACES)  # the force that can leave each territory
    special = array(float, PLACES)  # its value as a capital or an area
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
    fresh = array(int, KINDS)  # the soldiers with the marker
    option_arc = array(int, OPTIONS)  # or RECRUITING
    option_soldiers = array(int, OPTIONS)
    option_wins = array(float, OPTIONS)  # summed over its rollouts
    option_rate = array(float, OPTIONS)  # how good it looks
    ranking = array(int, OPTIONS)  # the options, the best first
    rollout: Rollout


PlannerView: TypeAlias = View[Scratch]
