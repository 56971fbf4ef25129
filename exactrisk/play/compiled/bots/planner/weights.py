"""What the planner cares about, and by how much. analysis/planner/tune.py found the weights by self-play."""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    """Values are counted in units: a gain of 2 is worth losing two units for. The defaults are for a duel."""

    # What is worth having.
    horizon: float = 1.91  # an income of one unit a turn
    land: float = 0.257  # a territory, apart from its income
    progress: float = 0.505  # the part of a bonus's worth that comes from being close to it
    closeness: float = 1.2  # the turns of income within which a bonus counts as close
    entrances: float = 0.387  # how quickly a bonus loses its appeal with each way into it
    breaking: float = 3.49  # a rival's bonus, against one's own
    denying: float = 0.0704  # the same for one that the rival nearly holds
    card: float = 0.497  # a card, against a third of a set
    hoard: float = 0.103  # a set is kept for later while it pays less than this share of one's units
    kill: float = 1.0  # putting a rival out, apart from its cards
    goal: float = 12.0  # a capital, or an area that the seat needs
    final: float = 12.0  # a territory in the last round before the limit
    fading: float = 0.02  # what is left of that a round earlier
    late_horizon: float = 0.3  # an income of one unit, for each turn that is left
    # Whom to harm, and at what price.
    hate: float = 0.778  # the rivals' units, against one's own
    focus: float = 1.42  # how far that falls on the strongest rival
    thrift: float = 1.0  # one's own units, in an even game
    press: float = 0.213  # how much cheaper one's units are when one leads
    patience: float = 50.0  # the round by which units count for half, so that stand-offs end
    income: float = 3.31  # income against units, in judging who is strong
    # When to start a campaign.
    cards: float = 1.0  # a card in hand, against a third of a set
    sharpness: float = 2.0  # the power of its strength to which a seat's chance of winning is in proportion
    daring: float = 1.0  # one's strength after a kill, against the same strength without
    setback: float = 0.6  # the part of one's chance of winning that a failed campaign leaves
    # The strongest reply.
    wary: float = 1.0  # how much one's cards tempt a rival
    careful: float = 1.0  # how much dearer one's units are while one could be put out
    alarm: float = 0.2  # the chance of losing before the next turn at which a set is cashed
    dread: float = 1.0  # the new units that a rival brings to its campaign, against those that it can expect
    doom: float = 3.0  # losing the game, against all one's units
    # Journeys.
    travel: float = 1.0  # a distant prize, against one next door
    muster: float = 0.3  # a unit in the army that will set out for it
    # What to buy.
    numbers: float = 0.1  # the share of its cost that a special unit must make up for
    offence: float = 0.7  # how far an attacking army is bought for attack, and not for defence
    # What to fear.
    fear: float = 0.181  # losing what a rival could take
    last_fear: float = 0.8  # the same in the last round before the limit
    trade: float = 0.167  # the units that such an attack would cost
    boost: float = 0.703  # the part of a rival's income that may turn up at any one border
    late_boost: float = 0.9  # the same in the last two rounds before the limit
    pooling: float = 0.754  # the part of the rivals' pieces nearby that may join in one attack
    exposure: float = 0.195  # a new bonus that cannot be held
    # Where to keep units.
    idle: float = 0.211  # a unit with nothing to attack
    mass: float = 0.0617  # a unit in the largest stack
    rally: float = 0.0559  # the same after a conquest
    front: float = 0.259  # a unit at the front, when fortifying or marching
    lure: float = 0.0656  # and how much more beside a prize
    discount: float = 0.97  # each further step of a route
    # Where a marker moves. These are counted in steps, but for the last four.
    hurry: float = 0.3  # the loss from a turn of recruiting
    shyness: float = 1.2  # and from a lost battle
    spoiling: float = 0.5  # the gain from taking a rival's area or beating its marker
    blocking: float = 3.0  # the same if that rival is about to win
    soldiers: float = 0.4  # the power of its soldiers to which a seat's chance of winning is in proportion
    nearness: float = 0.43  # the share by which each step nearer its areas raises that chance
    trust: float = 0.1  # the head start of the rule of thumb's move, so that noise alone does not overrule it
    rollouts: float = 3.0  # the games that are first imagined for each move


TUNED = dict(
    duel=Weights(),
    crowd=Weights(
        horizon=1.6,
        land=0.179,
        progress=0.476,
        closeness=1.44,
        entrances=0.205,
        breaking=1.09,
        denying=0.23,
        card=0.598,
        hoard=1.0,
        kill=4.78,
        hate=0.3,
        focus=1.53,
        press=0.277,
        income=1.9,
        fear=0.55,
        trade=0.345,
        boost=0.377,
        pooling=0.796,
        exposure=0.312,
        idle=0.232,
        mass=0.0678,
        rally=0.0687,
        front=0.345,
        lure=0.0517,
    ),
    marching=Weights(
        horizon=9.45,
        land=0.261,
        progress=0.521,
        closeness=1.25,
        entrances=0.195,
        breaking=0.645,
        denying=0.228,
        card=0.716,
        hoard=0.161,
        kill=3.15,
        fading=0.2,
        late_horizon=1.0,
        hate=4.59,
        focus=1.49,
        press=0.28,
        income=2.63,
        fear=0.145,
        trade=0.458,
        boost=0.325,
        pooling=0.571,
        exposure=0.214,
        idle=0.18,
        mass=0.0407,
        rally=0.0411,
        front=0.19,
        lure=0.0624,
    ),
)
TUNED["slow duel"], TUNED["slow crowd"], TUNED["racing"] = TUNED["duel"], TUNED["crowd"], TUNED["duel"]
