"""One battle of a match, fought with random dice."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from exactrisk.base.chance import Number
from exactrisk.combat.sampling import sample
from exactrisk.combat.solvers import CHOOSES_AS_WITH, combat_for
from exactrisk.play import battles
from exactrisk.play.match import Match
from exactrisk.play.moves import Counts, Ending


def fought(
    match: Match, crossing: int, attackers: Counts, defenders: Counts, stop_at: int, random: Random
) -> Ending:
    """One ending of a battle that goes on until `stop_at` attackers are left."""
    rules = match.crossings[crossing]
    combat = combat_for(rules)
    if not combat.can_sample(match.play):
        return sample(battles.endings(match, crossing, attackers, defenders, False, stop_at), random)
    if not combat.plain_dice:
        ours, theirs, rolled = combat.sample(match.army(attackers), match.army(defenders), stop_at, random)
        return battles.ending(match, ours, theirs, rolled if battles.counts_dice(match, crossing) else 0)
    # Plain dice have few different rounds, and the match remembers them.
    one_round = _best_round if combat.chooses_dice(match.play) else battles.one_round
    left, spared = Ending(attackers, defenders, False), 0 if rules.occupy else 1
    while sum(left.attackers) > stop_at and sum(left.defenders) > spared:
        chances = one_round(match, crossing, left.attackers, left.defenders)
        if list(chances) == [left]:  # these dice can never decide anything
            break
        left = sample(chances, random)
    return left


@lru_cache(maxsize=32768)
def _best_losses(match: Match, crossing: int, ours: int, theirs: int) -> list[tuple[int, int, int, Number]]:
    """The losses on each side, the attackers that roll where that is counted, and the chance."""
    counted = battles.counts_dice(match, crossing)
    return [
        (ours - a.total, theirs - d.total, rolled if counted else 0, p)
        for (a, d, rolled), p in combat_for(match.crossings[crossing]).best_round(ours, theirs)
    ]


def _best_round(match: Match, crossing: int, attackers: Counts, defenders: Counts) -> battles.Endings:
    (ours,), (theirs,) = attackers, defenders
    losses = _best_losses(match, crossing, min(ours, CHOOSES_AS_WITH), min(theirs, CHOOSES_AS_WITH))
    return {battles.ending_of((ours - a,), (theirs - d,), rolled): p for a, d, rolled, p in losses}
