"""What `Combat` says of a round and of a battle, in a match's own counts, and remembered."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from exactrisk.base.chance import Number
from exactrisk.base.distribution import Weights
from exactrisk.combat.showdown.cards import left_after, played, showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.play.match import Match
from exactrisk.play.moves import Counts, Ending, common, minus, taken
from exactrisk.rules.army import Army

Endings = Mapping[Ending, Number]


@lru_cache(maxsize=1024)
def counts_dice(match: Match, crossing: int, stop_at: int = 0) -> bool:
    """Whether a battle can be won with other than the usual number of units rolling."""
    return combat_for(match.crossings[crossing]).counts_dice(match.kinds, match.play, stop_at)


def ending(match: Match, attackers: Army, defenders: Army, rolled: int = 0) -> Ending:
    """The end of a round or a battle of dice that leaves these armies."""
    return ending_of(match.counts(attackers), match.counts(defenders), rolled)


def ending_of(attackers: Counts, defenders: Counts, rolled: int) -> Ending:
    """The same, from counts."""
    won = any(attackers) and not any(defenders)
    return Ending(attackers, defenders, won, rolled if won else 0)


def _best_first(match: Match, outcomes: Iterable[tuple[Any, Number]]) -> Endings:
    found = [(ending(match, *left), chance) for left, chance in outcomes]
    found.sort(key=lambda e: (not e[0].won, sum(e[0].defenders) - sum(e[0].attackers), e[0]))
    return Weights.of(found)


@lru_cache(maxsize=2048)
def endings(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, exact: bool = False, stop_at: int = 0
) -> Endings:
    """How a battle can end, when it goes on until `stop_at` attackers are left. A bombardment is never won."""
    rules, armies = match.crossings[crossing], (match.army(attackers), match.army(defenders))
    if counts_dice(match, crossing, stop_at):
        counted = combat_for(rules).counted_outcomes(*armies, exact=exact, play=match.play, stop_at=stop_at)
        return _best_first(match, counted)
    found = combat_for(rules).outcomes(*armies, exact=exact, play=match.play, stop_at=stop_at)
    return {Ending(match.counts(a), match.counts(d), won and rules.occupy): p for a, d, won, p in found}


def with_cards(match: Match, attackers: Counts, defenders: Counts, spent: tuple[int, ...]) -> Endings:
    """How a showdown can end, and with which cards, when each side has `spent` some and plays for this battle."""
    rules, (ours,), (theirs,) = showdown_of(match.rules), attackers, defenders
    return {
        Ending(
            (left_after(ours, won, rules),), (left_after(theirs, not won, rules),), won, 0, tuple(cards)
        ): chance
        for (*cards, won), chance in played(ours - theirs, rules, spent).items()
    }


def used_up(match: Match, spent: tuple[int, ...], cards: tuple[int, ...]) -> tuple[int, ...]:
    """What each side has spent once it has played one more card. A pile that is all spent comes back."""
    table = showdown_of(match.rules).card_table
    piles = zip(spent, cards, (len(table), len(table[0])), strict=True)
    return tuple((gone | 1 << card) % ((1 << count) - 1) for gone, card, count in piles)


@lru_cache(maxsize=8192)
def _losses(
    match: Match, crossing: int, attackers: Counts, defenders: Counts
) -> list[tuple[Counts, Counts, Number]]:
    combat, armies = combat_for(match.crossings[crossing]), (match.army(attackers), match.army(defenders))
    return [
        (minus(attackers, match.counts(a)), minus(defenders, match.counts(d)), p)
        for a, d, _, p in combat.outcomes(*armies, exact=True, play="strongest", max_rounds=1)
    ]


@lru_cache(maxsize=32768)
def one_round(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, rolling: Counts = ()
) -> Endings:
    """How one round can end, in fractions. The attacker rolls with `rolling`, or else with its strongest."""
    rules, armies = match.crossings[crossing], (match.army(attackers), match.army(defenders))
    combat = combat_for(rules)
    if (rolling and not combat.plain_dice) or combat.chooses_dice(match.play):
        chosen = combat.round(*armies, match.army(rolling) if rolling else None, match.play)
        return Weights.of((ending(match, *left), chance) for left, chance in chosen)
    if counts_dice(match, crossing):
        return _best_first(
            match, combat.counted_outcomes(*armies, exact=True, play="strongest", max_rounds=1)
        )
    # Units beyond a few of each kind neither roll nor die, so large armies share the rounds of small ones.
    few = (max(rules.attacker.dice, rules.defender.dice) + 1,) * len(attackers)
    ours, theirs = rolling or attackers, defenders
    if combat.plain_dice:
        ours, theirs = common(ours, few), common(theirs, few)
        if rules.casualties == "die":  # only those who roll can die
            ours = match.strongest(ours, rules.attacker.dice)
            ranked = (unit.name for unit in reversed(rules.ranked("defender")))
            best = tuple(match.kinds.index(name) for name in ranked if name in match.kinds)
            theirs = taken(theirs, rules.defender.dice, best) if rules.occupy else theirs
    found = Weights[Ending]()
    for lost, killed, chance in _losses(match, crossing, ours, theirs):
        if rolling and rules.casualties != "die":
            lost = taken(attackers, sum(lost), match.stays_first[:: 1 if rules.casualties == "owner" else -1])
        found[ending_of(minus(attackers, lost), minus(defenders, killed), sum(rolling))] += chance
    return found


@lru_cache(maxsize=65536)
def chance_to_win(match: Match, crossing: int | None, attackers: Counts, defenders: Counts) -> float:
    """The chance of taking a territory in a fight to the end. With no crossing, no terrain or border changes it."""
    rules = match.rules if crossing is None else match.crossings[crossing]
    armies = match.army(attackers), match.army(defenders)
    return float(combat_for(rules).win(*armies, exact=False, play=match.play)) if rules.occupy else 0.0
