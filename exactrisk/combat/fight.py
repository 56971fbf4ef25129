"""One battle under any rules: this module picks the way to solve it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactrisk.base.chance import Number
from exactrisk.combat.interface import Fight
from exactrisk.combat.paired.fight import PairedFight
from exactrisk.combat.terms import PlayLike, Terms
from exactrisk.rules.army import Army
from exactrisk.rules.model import Rules


class Ending(NamedTuple):
    """One way in which a battle can end. `won` says whether the attacker has taken the territory."""

    attackers: Army
    defenders: Army
    won: bool
    chance: Number


def fight(
    terms: Terms, candidates: Sequence[Army], defenders: Army, exact: bool, least: Fraction | None = None
) -> Fight:
    """The best of `candidates` against `defenders`. The attack also ends once its chance is below `least`."""
    if not terms.rules.phased:
        return PairedFight(terms, candidates, defenders, exact, least)
    from exactrisk.combat.phased.fight import PhasedFight

    return PhasedFight(terms, candidates, defenders, exact, least)


def endings(
    attackers: Army,
    defenders: Army,
    rules: Rules,
    *,
    exact: bool,
    play: PlayLike = "optimal",
    stop_at: int = 0,
) -> list[Ending]:
    """Every way in which a battle can end under any rules, from best to worst for the attacker.

    The attackers are those that fight. Both sides can be dead, and both can be alive: in a battle of
    strength and cards, even the beaten defender has survivors.
    """
    if not rules.showdown:
        terms = Terms.of(rules, play, stop_at)
        outcomes = fight(terms, [attackers], defenders, exact).outcomes
        return [Ending(*left, terms.is_win(*left), chance) for left, chance in outcomes.items()]
    from exactrisk.combat.showdown import questions as showdown

    showdown.refuse_dice_terms(rules, stop_at=stop_at, play=play != "optimal")
    solved = showdown.battle(attackers.total, defenders.total, rules)
    return [
        Ending(rules.army(left[0]), rules.army(left[1]), won, chance if exact else float(chance))
        for left, won, chance in ((solved.if_won, True, solved.win), (solved.if_lost, False, 1 - solved.win))
        if chance
    ]
