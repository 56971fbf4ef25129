"""The exact chances of a round and of a battle within a match, from the battle solvers."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from exactrisk.base.chance import Exact, Number, ratio
from exactrisk.base.distribution import Weights
from exactrisk.battles.battle import battle
from exactrisk.combat.formulas import is_flat, weights
from exactrisk.combat.phased import attacks
from exactrisk.combat.phased.solver import PhaseSolver
from exactrisk.combat.showdown.cards import left_after, win_chance
from exactrisk.combat.solvers import combat_for
from exactrisk.combat.terms import Terms
from exactrisk.play.match import Match
from exactrisk.play.moves import Counts, Ending, common, minus, taken
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules
from exactrisk.rules.tables.showdown import Showdown

Endings = Mapping[Ending, Number]
CHOOSES_AS_WITH = 30  # a side that may pick its dice plays a larger battle as it would with this many a side


def manner(rules: Rules) -> dict[str, bool]:
    """How these rules fight, as the fields of a `Match`."""
    combat = rules.combat
    return {
        "whole_army": bool(rules.showdown) or combat.whole_armies,
        "by_rounds": combat_for(rules).by_rounds,
    }


def chooses_dice(match: Match, rules: Rules) -> bool:
    """Whether a side picks how many dice to roll, in a match's battles under one of its crossings' rules."""
    return match.play == "optimal" and (rules.fewer_dice or rules.defender_sees_roll)


@lru_cache(maxsize=1024)
def counts_dice(match: Match, crossing: int, stop_at: int = 0) -> bool:
    """Whether a battle can be won with other than the usual number of units rolling."""
    rules = match.crossings[crossing]
    if match.whole_army or rules.reshape:
        return False
    chooses = rules.fewer_dice and match.play == "optimal"
    if rules.phased or not chooses:
        some_sit_out = any(not {*match.kinds} <= {*phase.units[0]} for phase in rules.combat.phases)
        return chooses or some_sit_out or any(bonus.more_dice for bonus in rules.attacker.bonuses)
    # Plain dice are far quicker to solve without counting, and best play with them seldom holds any back.
    dice, terms = rules.attacker.dice, Terms.of(rules, "optimal", stop_at)
    solver = PhaseSolver(terms, [match.army((CHOOSES_AS_WITH,))], [match.army((dice,))], exact=False)
    return any(
        move[0].total < min(a, dice)
        for a, d in product(range(1, CHOOSES_AS_WITH + 1), range(1, dice + 1))
        if (move := solver.first_move(solver.start(match.army((a,)), match.army((d,)))))
    )


def _showdown(rules: Showdown, attackers: int, defenders: int) -> Endings:
    """Unlike a battle that a user asks about, this one may be fought by a marker with no soldiers."""
    win = win_chance(attackers - defenders, rules)
    return {
        Ending((left_after(attackers, won, rules),), (left_after(defenders, not won, rules),), won): chance
        for won, chance in ((True, win), (False, Exact(1 - win)))
        if chance
    }


def ending(match: Match, attackers: Army, defenders: Army, rolled: int = 0) -> Ending:
    """The end of a round or a battle of dice that leaves these armies."""
    won = bool(attackers and not defenders)
    return Ending(match.counts(attackers), match.counts(defenders), won, rolled * won)


def _counted(match: Match, terms: Terms, attackers: Counts, defenders: Counts, exact: bool) -> Endings:
    """The endings with the units that rolled last, from best to worst as a battle lists them."""
    ours, theirs = match.army(attackers), match.army(defenders)
    lefts = attacks.Counting(terms, [ours], [theirs], exact).lefts(ours, theirs)
    found = [(ending(match, *left), chance) for left, chance in lefts]
    found.sort(key=lambda e: (not e[0].won, sum(e[0].defenders) - sum(e[0].attackers), e[0]))
    return Weights.of(found)


@lru_cache(maxsize=2048)
def endings(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, exact: bool = False, stop_at: int = 0
) -> Endings:
    """How a battle can end, when it goes on until `stop_at` attackers are left. A bombardment is never won."""
    rules = match.crossings[crossing]
    if rules.showdown:
        return _showdown(rules.showdown, attackers[0], defenders[0])
    if counts_dice(match, crossing, stop_at):
        return _counted(match, Terms.of(rules, match.play, stop_at), attackers, defenders, exact)
    armies = match.army(attackers), match.army(defenders)
    found = combat_for(rules).outcomes(*armies, exact=exact, play=match.play, stop_at=stop_at)
    return {Ending(match.counts(a), match.counts(d), won and rules.occupy): p for a, d, won, p in found}


@lru_cache(maxsize=8192)
def _losses(
    match: Match, crossing: int, attackers: Counts, defenders: Counts
) -> list[tuple[Counts, Counts, Number]]:
    armies = match.army(attackers), match.army(defenders)
    solved = battle(*armies, match.crossings[crossing], play="strongest", exact=True, max_rounds=1)
    return [
        (minus(attackers, match.counts(a)), minus(defenders, match.counts(d)), p)
        for (a, d), p in solved.outcomes.items()
    ]


def _chosen_round(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, rolling: Counts
) -> Endings:
    """A round as the solver lists it. With one kind of unit, any choices are the best for a fight to the end."""
    terms = Terms.of(match.crossings[crossing], ("optimal", match.play))
    armies = match.army(attackers), match.army(defenders)
    if not (way := attacks.with_units(terms, *armies, match.army(rolling) if rolling else None)):
        return {Ending(attackers, defenders, False): Exact(1)}
    ends, values = [ending(match, *left) for left in way.endings], [0.0] * len(way.endings)
    if match.play == "optimal" and not is_flat(way.formula):
        spare = [0 if terms.rules.phased else max(0, army.total - CHOOSES_AS_WITH) for army in armies]
        sizes = [((a - spare[0],), (d - spare[1],)) for (a,), (d,), *_ in ends]
        values = [
            chance_to_win(match, crossing, a, d) if a[0] and d[0] else float(a[0] > 0) for a, d in sizes
        ]
    chances = zip(ends, weights(way.formula, values, True, exact=True), strict=True)
    return Weights.of((end, ratio(p.numerator, p.denominator)) for end, p in chances if p)


@lru_cache(maxsize=32768)
def one_round(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, rolling: Counts = ()
) -> Endings:
    """How one round can end, in fractions. The attacker rolls with `rolling`, or else with its strongest."""
    rules = match.crossings[crossing]
    if (rolling and rules.phased) or chooses_dice(match, rules):
        return _chosen_round(match, crossing, attackers, defenders, rolling)
    if counts_dice(match, crossing):
        return _counted(match, Terms.of(rules, "strongest", max_rounds=1), attackers, defenders, True)
    # Units beyond a few of each kind neither roll nor die, so large armies share the rounds of small ones.
    few = (max(rules.attacker.dice, rules.defender.dice) + 1,) * len(attackers)
    ours, theirs = rolling or attackers, defenders
    if not rules.phased:
        ours, theirs = common(ours, few), common(theirs, few)
        if rules.casualties == "die":  # only those who roll can die
            ours = taken(ours, rules.attacker.dice, match.stays_first[::-1])
            ranked = (unit.name for unit in reversed(rules.ranked("defender")))
            best = tuple(match.kinds.index(name) for name in ranked if name in match.kinds)
            theirs = taken(theirs, rules.defender.dice, best) if rules.occupy else theirs
    found: dict[Ending, Number] = {}
    for lost, killed, chance in _losses(match, crossing, ours, theirs):
        if rolling and rules.casualties != "die":
            lost = taken(attackers, sum(lost), match.stays_first[:: 1 if rules.casualties == "owner" else -1])
        a, d = minus(attackers, lost), minus(defenders, killed)
        ending = Ending(a, d, won := any(a) and not any(d), sum(rolling) * won)
        found[ending] = found.get(ending, 0) + chance
    return found


@lru_cache(maxsize=65536)
def chance_to_win(match: Match, crossing: int, attackers: Counts, defenders: Counts) -> float:
    """The chance of taking a territory in a fight to the end."""
    rules = match.crossings[crossing]
    if rules.showdown:
        return float(win_chance(attackers[0] - defenders[0], rules.showdown))
    armies = match.army(attackers), match.army(defenders)
    return float(battle(*armies, rules, play=match.play, exact=False).win) if rules.occupy else 0.0
